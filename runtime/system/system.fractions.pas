{ The whole and the fractional part of a float. }
unit System.Fractions;

{$mode objfpc}{$H+}

interface

uses System.Types;

function Int(X: ValReal): ValReal;
function Frac(X: ValReal): ValReal;

implementation

function Int(X: ValReal): ValReal;
const
  TwoTo63 = 9223372036854775808.0;
begin
  if not (Abs(X) < TwoTo63) then
    Exit(X);
  Result := Trunc(X);
  if Result = 0 then
    Result := Result * X; { keeps the sign }
end;

function Frac(X: ValReal): ValReal;
begin
  Result := X - Int(X);
end;

end.
