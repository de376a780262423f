{ Crt without a terminal: the text comes through alone, and the cursor is still followed. }
program TurboCrt;
uses Crt;
var
  Index: Integer;
begin
  TextColor(Yellow + Blink); TextBackground(Blue);
  Write('abc'); WriteLn(WhereX, ' ', TextAttr);
  LowVideo; WriteLn(WhereY, ' ', TextAttr); NormVideo;
  ClrScr; GotoXY(10, 5); ClrEol; Index := WhereX * 100 + WhereY; WriteLn(Index, ' ', WindMax);
  Window(3, 9, 60, 12); Index := WhereX * 100 + WhereY; Write(Index, ' ', WindMin);
  for Index := 1 to 12 do
    Write(' ', Ord(ReadKey));
  Delay(1);
end.
