{ The routines of all three kinds of string at their edges, and with an argument that is also the target. }
program Strings;

{$mode objfpc}{$H+}

var
  Long, Kept: AnsiString;
  Short: string[8];
  Wide: UnicodeString;
  Index: Integer;
begin
  for Index := -1 to 6 do
  begin
    Long := 'abcd';
    Kept := Long;
    Short := Long;
    Wide := UnicodeString(Long);
    Insert(Long, Long, Index);
    Insert('12345', Short, Index);
    Insert(Wide, Wide, Index);
    Write(Long, ' ', Short, ' ', Wide, ' ');
    Delete(Long, Index, 3);
    Delete(Short, Index, 3);
    Delete(Wide, Index, 30);
    Write(Long, ' ', Short, ' ', Wide, ' ', Copy(Kept, Index, 2), ' ', Copy(Short, Index, 2), ' ');
    WriteLn(Pos('c', Kept, Index), Pos('cd', Kept, Index), Pos('', Kept), Kept < Long, Short = Kept);
  end;
  for Index := 1 to 5 do
    Long := Long + '-' + Long;
  WriteLn(Length(Long), ' ', UpCase(Copy(Long, 1, 9)), ' ', LowerCase('ABC'), ' ', StringOfChar('*', 3));
  Wide := UTF8Decode('a'#$C3#$A9#$E2#$82#$AC#$F0#$9F#$98#$80#$FF);
  for Index := 1 to Length(Wide) do
    Write(HexStr(Ord(Wide[Index]), 4), ' ');
  WriteLn(Length(UTF8Encode(Wide)), ' ', StringCodePage(UTF8Encode(Wide)), ' ',
    Length(UnicodeStringToUCS4String(Wide)));
end.
