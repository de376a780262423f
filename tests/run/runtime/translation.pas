{ Resource strings can be translated and put back. Also Real48 and the unit Character. }
program Translation;

{$mode objfpc}{$H+}

uses Character;

resourcestring
  Greeting = 'hello there, everybody';
  Kept = 'kept';

const
  OldReal: Real48 = ($82, 0, 0, 0, 0, $A0);

function Translate(Name, Value: AnsiString; Hash: LongInt; Argument: Pointer): AnsiString;
begin
  WriteLn(Name, ' ', Hash);
  Result := '';
  if Value <> 'kept' then
    Result := UpCase(Value);
end;

var
  Point, Sum: Integer;
begin
  SetUnitResourceStrings('Translation', @Translate, nil);
  WriteLn(Greeting, ' ', Kept);
  ResetResourceTables;
  WriteLn(Greeting, Real2Double(OldReal):5:1);
  Sum := 0;
  for Point := 0 to $24F do
    Sum := (Sum * 31 + Ord(GetUnicodeCategory(UnicodeChar(Point))) +
      Ord(ToLower(UnicodeChar(Point and $FF)))) mod 1000003;
  WriteLn(Sum, ' ', Ord(TCharacter.ToUpper(UnicodeChar($44F))), IsLetter(ConvertFromUtf32($10400), 1),
    IsWhiteSpace(#9));
end.
