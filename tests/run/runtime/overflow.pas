{ exit: 202 }
{ only: lathe }
{ Running out of stack is run-time error 202, and what was written is not lost. }
program Overflow;

{$mode objfpc}

function Descend(Outer: PInteger): Integer;
var
  Inner: Integer;
begin
  Inner := Outer^ + 1;
  if Inner = 0 then
    Exit(0);
  Result := Descend(@Inner) xor Inner;
end;

var
  Start: Integer = 0;
begin
  WriteLn('going down');
  WriteLn(Descend(@Start));
end.
