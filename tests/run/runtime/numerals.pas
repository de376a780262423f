{ Integers and enumerations as text, both ways. }
program Numerals;

{$mode objfpc}{$H+}

type
  TColour = (Red, Green);

const
  Texts: array[0..17] of string = ('', ' 12', '12 ', '-', '+5', '$FF', '$FFFFFFFF', '0x1f', '%101', '&17', '-$10',
    '1.5',
    '9223372036854775807', '9223372036854775808', '-9223372036854775808', '18446744073709551616', 'GREEN', 'gre');

var
  T: string;
  Small, Code: Integer;
  Large: Int64;
  Unsigned: QWord;
  Colour: TColour;
begin
  for T in Texts do
  begin
    { Val reads an Integer as wide as a pointer, and then truncates it. }
    Val(T, Large, Code);
    Small := Integer(Large);
    if (SizeOf(Pointer) = 8) or (Length(T) < 19) then
      Val(T, Small, Code);
    Write('[', T, '] ', Small, '/', Code);
    Val(T, Large, Code);
    Write(' ', Large, '/', Code);
    Val(T, Unsigned, Code);
    WriteLn(' ', Unsigned, '/', Code);
  end;
  Val('GREEN', Colour, Code);
  WriteLn(Colour:8, '|', Code, '|', True:6, '|', -12:5, '|', 12:-5, '|', 'c':3, '|', High(QWord));
  Val('gre', Colour, Code);
  WriteLn(Code, ' ', HexStr(48879, 6), ' ', BinStr(5, 4), ' ', OctStr(64, 3));
  WriteStr(T, 1, ' ', 2.5:0:1, ' word');
  ReadStr(T, Small);
  WriteLn(T, ' ', Small);
end.
