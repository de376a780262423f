{ In this mode Char and PChar are wide. }
{$mode delphiunicode}
var
  Text: string;
  Cursor: PChar;
  Letter: Char;
begin
  Text := 'abc';
  Cursor := PChar(Text);
  Letter := Cursor[1];
  WriteLn(SizeOf(Letter), ' ', Ord(Letter));
  SetString(Text, nil, 5);
  WriteLn(Length(Text));
end.
