{ Half of a surrogate pair stops a change of case, unless it is to be ignored. }
{$mode objfpc}{$H+}
uses SysUtils, Character;

procedure Show(const S: UnicodeString);
var
  Item: UnicodeChar;
begin
  for Item in TCharacter.ToUpper(S, [TCharacterOption.coIgnoreInvalidSequence]) do
    Write(Ord(Item), ' ');
  try
    WriteLn(Length(ToLower(S)));
  except
    on Fault: EArgumentException do
      WriteLn(Fault.Message);
  end;
end;

begin
  Show(UnicodeString('a') + UnicodeChar($D83D) + UnicodeChar($DE00));
  Show(UnicodeString('a') + UnicodeChar($D83D));
  Show(UnicodeChar($DE00) + UnicodeString('b'));
end.
