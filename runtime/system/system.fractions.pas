{ The whole and the fractional part of a float. }
unit System.Fractions;

{$mode objfpc}{$H+}

interface

uses System.Types;

function Int(X: ValReal): ValReal;
function Frac(X: ValReal): ValReal;

implementation

{ The x87 rounds much faster than it truncates. }
function Int(X: ValReal): ValReal;
const
  TwoTo63 = 9223372036854775808.0;
  LongestRounded = High(LongInt); { which every float type holds exactly }
var
  Whole: Int64;
begin
  if not (Abs(X) < TwoTo63) then
    Exit(X);
  if Abs(X) > LongestRounded then
    Exit(Trunc(X));
  Whole := Round(X);
  if Abs(Whole) > Abs(X) then
    Dec(Whole, 2 * Ord(Whole > 0) - 1);
  Result := Whole;
  if Whole = 0 then
    Result := Result * X; { keeps the sign }
end;

function Frac(X: ValReal): ValReal;
begin
  Result := X - Int(X);
end;

end.
