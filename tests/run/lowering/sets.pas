program sets;
{$mode objfpc}
type
  TSmall = set of 0..31;
  TLarge = set of Byte;
  {$packset 1}
  TOdd = set of 40..90;
  TTiny = set of 16..22;

procedure Show(const Members: TLarge);
var
  I: Integer;
begin
  for I := -300 to 600 do
    if I in Members then Write(I, ' ');
  WriteLn;
end;

var
  Small: TSmall;
  Large: TLarge;
  Based: TOdd;
  Tiny: TTiny;
  A, B: Byte;
  I: Integer;
begin
  A := 3 + ParamCount;
  B := 6;
  Small := [A..B, 31, B + 4] - [4];
  Show(Small);
  Small := [B..A];
  Show(Small);
  Large := [A, 200..202, Byte(B * 20)..Byte(B * 20 + 2)];
  Include(Large, 255);
  Exclude(Large, 201);
  Show(Large);
  Show(Large * [0..121] + [9] - [4]);
  Based := [41, 90];
  Based := Based + [60];
  Show(Based);
  Tiny := [17, 22];
  Show(Tiny + Based);
  WriteLn([3] <= Large, Large >= [3, 4], Large = Large + [3], Large <> Large - [3]);
  for I := -70 to 300 do
  begin
    if I in [1, 5, 9, 63] then Write('a', I);
    if I in [70, 80, 90, 100] then Write('b', I);
    if I in [0, 100, 200, 250, 255] then Write('c', I);
    if I in [7..8, 254] then Write('d', I);
    if I in [A, B..Byte(B + 1)] then Write('e', I);
  end;
  WriteLn;
end.
