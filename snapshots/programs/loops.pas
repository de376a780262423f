{ Counted loops, address modes, and a value that the loop does not change. }
program Loops;

{$mode objfpc}

function Dot(const Left, Right: array of LongInt; Scale: LongInt): Int64; noinline;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to High(Left) do
    Inc(Result, Left[Index] * Right[Index] * (Scale + 1));
end;

begin
  Halt(Dot([1, 2], [3, 4], ParamCount));
end.
