{ A cdecl function returns a small record in registers. }
type
  TPair = record
    Left, Right: LongInt;
  end;

function Pair(Value: LongInt): TPair; cdecl;
begin
  Pair.Left := Value;
  Pair.Right := -Value;
end;

begin
  WriteLn(Pair(3).Left, ' ', Pair(4).Right);
end.
