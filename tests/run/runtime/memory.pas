{ Move, FillChar, IndexByte and CompareByte agree with plain loops at every length, alignment and overlap. }
program Memory;

{$mode objfpc}{$H+}

var
  Actual, Expected, Original: array[0..1199] of Byte;

procedure Compare(Code: Integer);
var
  Index: Integer;
begin
  for Index := 0 to High(Actual) do
    if Actual[Index] <> Expected[Index] then
      Halt(Code);
  Actual := Original;
  Expected := Original;
end;

procedure Check(From, Target, Count: Integer);
var
  Index, Found: Integer;
begin
  Move(Actual[From], Actual[Target], Count);
  for Index := 0 to Count - 1 do
    Expected[Target + Index] := Original[From + Index];
  Compare(1);
  FillChar(Actual[Target], Count, 200);
  for Index := 0 to Count - 1 do
    Expected[Target + Index] := 200;
  Compare(2);
  Found := -1;
  for Index := Count - 1 downto 0 do
    if Original[From + Index] = Original[Target] then
      Found := Index;
  if IndexByte(Original[From], Count, Original[Target]) <> Found then
    Halt(3);
  Actual[Target] := Original[Target] + 1;
  if (CompareByte(Actual[From], Original[From], Count) > 0) <> ((Target >= From) and (Target < From + Count)) then
    Halt(4);
  Actual[Target] := Original[Target];
end;

var
  Round: Integer;
begin
  for Round := 0 to High(Original) do
    Original[Round] := Random(40);
  Actual := Original;
  Expected := Original;
  for Round := 1 to 4000 do
    Check(Random(1 shl Random(10)), Random(1 shl Random(10)), Random(1 shl Random(10)));
  WriteLn('agreed');
end.
