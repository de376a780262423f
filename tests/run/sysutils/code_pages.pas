{ Code pages and letter case under cwstring, a program's own manager, and an encoding of its own. }
{$mode objfpc}{$H+}
uses cwstring, SysUtils, Classes;

type
  TCyrillic = type AnsiString(1251);

  { Every character is stored one higher. }
  TShifted = class(TMBCSEncoding)
  protected
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte; ByteCount: Integer): Integer; override;
  end;

function TShifted.GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte; ByteCount: Integer): Integer;
begin
  for Result := 0 to ByteCount - 1 do
    Bytes[Result] := Ord(Chars[Result]) + 1;
  Result := ByteCount;
end;

procedure Show(const S: RawByteString);
var
  Letter: Char;
begin
  for Letter in S do
    Write(IntToHex(Ord(Letter), 2));
  WriteLn(' in ', StringCodePage(S));
end;

function Backwards(const Left, Right: AnsiString): PtrInt;
begin
  Result := CompareText(Right, Left);
end;

var
  Pages: array[0..5] of Word = (1251, 1252, 866, 28605, 20866, CP_ASCII);
  Wide: UnicodeString;
  Raw: RawByteString;
  List: TStringList;
  Cyrillic: TCyrillic;
  Eight: UTF8String;
  Page: Word;
begin
  Wide := 'a' + WideChar($E9) + WideChar($416) + WideChar($20AC);
  for Page in Pages do
  begin
    Raw := UTF8Encode(Wide);
    SetCodePage(Raw, Page);
    Show(Raw);
    Show(UTF8Encode(UnicodeString(Raw)));
    WriteLn(CodePageToCodePageName(Page), ' ', CodePageNameToCodePage(CodePageToCodePageName(Page)));
  end;
  Cyrillic := Wide;
  Eight := Cyrillic;
  Show(Cyrillic);
  Show(Eight);
  Show(AnsiString(Cyrillic));
  WriteLn(Cyrillic, ' ', Wide, ' ', CodePageNameToCodePage('nothing'));
  WriteLn(Ord(TEncoding.GetEncoding('windows-1251').GetString([$C6])[1]), ' ', TEncoding.ASCII.GetBytes(Wide)[1]);
  WriteLn(TEncoding.UTF8.GetByteCount(Wide, 2, 2), ' ', Length(TEncoding.UTF8.GetChars([$C3, $A9, 65])));
  WriteLn(TEncoding(TShifted.Create).GetBytes(UnicodeString('ab'))[1]);
  WriteLn(AnsiCompareStr('a', 'd'), ' ', AnsiCompareText('_', 'a'), ' ', AnsiStrLIComp('abc', 'ABd', 2));

  WideStringManager.CompareTextAnsiStringProc := @Backwards;
  List := TStringList.Create;
  List.CommaText := 'b,c,a';
  List.Sort;
  WriteLn(List.CommaText);
end.
