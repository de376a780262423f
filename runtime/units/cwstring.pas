{ Installs a widestring manager that follows the locale, with no C library.

  It converts UTF-8 and the usual code pages of single bytes, and knows the case of all of Unicode's letters unless the
  locale is plain C. A language's locale sorts words without regard to case first, and has no other rules. }
unit CWString;

{$mode objfpc}{$H+}

interface

procedure SetCWidestringManager;
{ For a locale's name, such as en_GB.UTF-8. }
procedure UseLocale(const Locale: AnsiString);

implementation

uses Character.Tables, CWString.Pages;

var
  KnowsLetters, SortsWords: Boolean;

function TableOf(Page: TSystemCodePage): PCodePage;
var
  Index: Integer;
begin
  for Index := 0 to High(CodePages) do
    if CodePages[Index].Page = Page then
      Exit(@CodePages[Index]);
  Result := nil;
end;

procedure Decode(Source: PChar; Page: TSystemCodePage; var Target: UnicodeString; Count: SizeInt);
var
  Table: PCodePage;
  Index: SizeInt;
begin
  DefaultAnsi2UnicodeMove(Source, Page, Target, Count);
  if IsUTF8Page(Page) then
    Exit;
  Table := TableOf(ActualPage(Page));
  for Index := 1 to Count do
    if Target[Index] < #128 then
      Continue
    else if (Table <> nil) and (Table^.Upper[Ord(Target[Index])] <> 0) then
      Target[Index] := WideChar(Table^.Upper[Ord(Target[Index])])
    else
      Target[Index] := '?';
end;

procedure Encode(Source: PWideChar; var Target: RawByteString; Page: TSystemCodePage; Count: SizeInt);
var
  Table: PCodePage;
  Index, Place: SizeInt;
begin
  DefaultUnicode2AnsiMove(Source, Target, Page, Count);
  if IsUTF8Page(Page) then
    Exit;
  Table := TableOf(ActualPage(Page));
  for Index := 0 to Count - 1 do
    if Source[Index] >= #128 then
    begin
      Place := -1;
      if Table <> nil then
        Place := IndexWord(Table^.Upper, Length(Table^.Upper), Ord(Source[Index]));
      Target[Index + 1] := '?';
      if Place >= 0 then
        Target[Index + 1] := Chr(Low(Table^.Upper) + Place);
    end;
end;

function IsAscii(const S: RawByteString): Boolean;
var
  Letter: Char;
begin
  for Letter in S do
    if Letter >= #128 then
      Exit(False);
  Result := True;
end;

function InPage(const S: RawByteString; Page: TSystemCodePage): RawByteString;
begin
  Result := S;
  if (Page <> CP_NONE) and (S <> '') and (ActualPage(StringCodePage(S)) <> ActualPage(Page)) then
    Result := UnicodeToPage(StringToUnicode(S), Page);
end;

procedure WriteInPage(var F: Text; const Value: RawByteString; Width: SizeInt);
begin
  WriteBytes(F, InPage(Value, GetTextCodePage(F)), Width);
end;

function UpperUnicode(const S: UnicodeString): UnicodeString;
begin
  if not KnowsLetters then
    Exit(AsciiUpperUnicode(S));
  Result := MappedString(S, ToUpperRanges);
end;

function LowerUnicode(const S: UnicodeString): UnicodeString;
begin
  if not KnowsLetters then
    Exit(AsciiLowerUnicode(S));
  Result := MappedString(S, ToLowerRanges);
end;

{ Bytes that are no text in their code page would be lost on the way, so there only ASCII changes. }
function IsText(const S: AnsiString): Boolean;
begin
  Result := KnowsLetters and not IsAscii(S) and (UnicodeToPage(StringToUnicode(S), StringCodePage(S)) = S);
end;

function UpperAnsi(const S: AnsiString): AnsiString;
begin
  if not IsText(S) then
    Exit(UpCase(S));
  Result := UnicodeToPage(UpperUnicode(StringToUnicode(S)), StringCodePage(S));
end;

function LowerAnsi(const S: AnsiString): AnsiString;
begin
  if not IsText(S) then
    Exit(LowerCase(S));
  Result := UnicodeToPage(LowerUnicode(StringToUnicode(S)), StringCodePage(S));
end;

function SignOf(Order: PtrInt): PtrInt;
begin
  Result := Ord(Order > 0) - Ord(Order < 0);
end;

{ Between words that differ only in case, the small letters come first. }
function CompareUnicode(const Left, Right: UnicodeString; Options: TCompareOptions): PtrInt;
begin
  if not SortsWords and not (coIgnoreCase in Options) then
    Exit(SignOf(UnicodeCompare(Left, Right)));
  Result := SignOf(UnicodeCompare(UpperUnicode(Left), UpperUnicode(Right)));
  if (Result = 0) and not (coIgnoreCase in Options) then
    Result := SignOf(UnicodeCompare(Right, Left));
end;

function CompareAnsiText(const Left, Right: AnsiString): PtrInt;
var
  Index: SizeInt;
begin
  Index := 0;
  while (Index < Length(Left)) and (Index < Length(Right)) and (PByte(Left)[Index] or PByte(Right)[Index] < 128) do
  begin
    Result := Ord(UpCase(PChar(Left)[Index])) - Ord(UpCase(PChar(Right)[Index]));
    if Result <> 0 then
      Exit(SignOf(Result));
    Inc(Index);
  end;
  Result := SignOf(StringCompare(UpperAnsi(Left), UpperAnsi(Right)));
end;

function CompareAnsi(const Left, Right: AnsiString): PtrInt;
begin
  if not SortsWords then
    Exit(SignOf(StringCompare(Left, Right)));
  Result := CompareAnsiText(Left, Right);
  if Result = 0 then
    Result := SignOf(StringCompare(Right, Left));
end;

procedure UseLocale(const Locale: AnsiString);
var
  Page: TSystemCodePage;
begin
  KnowsLetters := (Pos('UTF-8', UpCase(Locale)) > 0) or (Pos('UTF8', UpCase(Locale)) > 0);
  Page := CP_ASCII;
  if KnowsLetters or (Locale = '') then
    Page := CP_UTF8;
  SortsWords := Pos('_', Locale) > 0;
  SetMultiByteConversionCodePage(Page);
  SetMultiByteFileSystemCodePage(Page);
  SetMultiByteRTLFileSystemCodePage(Page);
  Transcode := @InPage;
  WriteTranscoded := @WriteInPage;
  with WideStringManager do
  begin
    Wide2AnsiMoveProc := @Encode;
    Unicode2AnsiMoveProc := @Encode;
    Ansi2UnicodeMoveProc := @Decode;
    UpperAnsiStringProc := @UpperAnsi;
    LowerAnsiStringProc := @LowerAnsi;
    UpperUnicodeStringProc := @UpperUnicode;
    LowerUnicodeStringProc := @LowerUnicode;
    CompareStrAnsiStringProc := @CompareAnsi;
    CompareTextAnsiStringProc := @CompareAnsiText;
    CompareUnicodeStringProc := @CompareUnicode;
  end;
end;

{ The first of these variables that is set names the locale. }
function Locale: AnsiString;
const
  Names: array[0..2] of AnsiString = ('LC_ALL=', 'LC_CTYPE=', 'LANG=');
var
  Name: AnsiString;
  Entry: PPChar;
begin
  Result := '';
  for Name in Names do
  begin
    Entry := EnvP;
    while (Result = '') and (Entry^ <> nil) do
    begin
      if Pos(Name, AnsiString(Entry^)) = 1 then
        Result := Entry^ + Length(Name);
      Inc(Entry);
    end;
  end;
end;

procedure SetCWidestringManager;
begin
  UseLocale(Locale);
end;

initialization
  SetCWidestringManager;
end.
