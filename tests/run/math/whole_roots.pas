program WholeRoots;
{$mode objfpc}
var
  Root, Number: LongWord;
  Wide: Int64;
  Faults: LongInt = 0;
begin
  for Root := 1 to 65535 do
  begin
    Number := Root * Root;
    Inc(Faults, Ord(Trunc(Sqrt(Number)) <> Root));
    Dec(Number);
    Inc(Faults, Ord(Trunc(Sqrt(Number)) <> Root - 1));
    Number := Root * Root + Root;
    Inc(Faults, Ord(Round(Sqrt(Number)) <> Root));
    Inc(Number);
    Inc(Faults, Ord(Round(Sqrt(Number)) <> Root + 1));
  end;
  Wide := High(LongInt);
  Wide := Wide * Wide - 1;
  WriteLn(Faults, ' ', (SizeOf(Extended) = 8) or (Trunc(Sqrt(Wide)) = High(LongInt) - 1));
end.
