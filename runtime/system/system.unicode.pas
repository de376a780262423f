{ Code pages, and conversion between strings of bytes and of UTF-16.

  UTF-8 is converted in full. Any other page is left to the widestring manager, which at first takes it for Latin-1: a
  byte is the character of that number, and a character over 255 becomes '?'. }
unit System.Unicode;

{$mode objfpc}{$H+}

interface

uses System.Types;

var
  DefaultSystemCodePage: TSystemCodePage;
  DefaultUnicodeCodePage: TSystemCodePage = CP_UTF16;
  DefaultFileSystemCodePage: TSystemCodePage;
  DefaultRTLFileSystemCodePage: TSystemCodePage;
  UTF8CompareLocale: TSystemCodePage;

function StringToUnicode(const S: RawByteString): UnicodeString;
function BytesToUnicode(Bytes: PChar; Count: SizeInt; CodePage: TSystemCodePage): UnicodeString;
function UnicodeToString(const S: UnicodeString): RawByteString;
function UnicodeToPage(const S: UnicodeString; CodePage: TSystemCodePage): RawByteString;
function WideCharToUnicode(Value: WideChar): UnicodeString;
function WideCharToChar(Value: WideChar): Char;
function PWideCharToUnicode(Chars: PWideChar): UnicodeString;
function WideCharsToUnicode(const Chars: array of WideChar; StopAtZero: Boolean): UnicodeString;
procedure UnicodeToWideChars(var Target: array of WideChar; const S: UnicodeString);
function IsUTF8Page(CodePage: TSystemCodePage): Boolean;
function ActualPage(CodePage: TSystemCodePage): TSystemCodePage;
{ The conversions that need no manager. }
procedure DefaultAnsi2UnicodeMove(Source: PChar; CodePage: TSystemCodePage; var Target: UnicodeString; Count: SizeInt);
procedure DefaultUnicode2AnsiMove(Source: PWideChar; var Target: RawByteString; CodePage: TSystemCodePage;
  Count: SizeInt);
function ToSingleByteFileSystemEncodedFileName(const Name: RawByteString): RawByteString; overload;
function ToSingleByteFileSystemEncodedFileName(const Name: UnicodeString): RawByteString; overload;

function StringCodePage(const S: RawByteString): TSystemCodePage; overload;
function StringCodePage(const S: UnicodeString): TSystemCodePage; overload;
procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean = True);
procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);

function UTF8Encode(const S: UnicodeString): RawByteString; overload;
function UTF8Encode(const S: RawByteString): RawByteString; overload;
function UTF8Decode(const S: RawByteString): UnicodeString;
function UTF8ToString(const S: RawByteString): UnicodeString; overload;
function UTF8ToString(const Bytes: array of Byte): UnicodeString; overload;
function AnsiToUtf8(const S: RawByteString): RawByteString;
function Utf8ToAnsi(const S: RawByteString): RawByteString;
{ These give the number of elements with the closing zero. With a nil Target they only count. }
function UnicodeToUtf8(Target: PChar; Capacity: SizeUInt; Source: PWideChar; Count: SizeUInt): SizeUInt; overload;
function UnicodeToUtf8(Target: PChar; Source: PWideChar; Capacity: SizeInt): SizeInt; overload;
function Utf8ToUnicode(Target: PWideChar; Capacity: SizeUInt; Source: PChar; Count: SizeUInt): SizeUInt; overload;
function Utf8ToUnicode(Target: PWideChar; Source: PChar; Capacity: SizeInt): SizeInt; overload;

function WideCharToString(Chars: PWideChar): UnicodeString;
function WideCharLenToString(Chars: PWideChar; Count: SizeInt): UnicodeString;
procedure WideCharToStrVar(Chars: PWideChar; out Target: UnicodeString); overload;
procedure WideCharToStrVar(Chars: PWideChar; out Target: AnsiString); overload;
procedure WideCharLenToStrVar(Chars: PWideChar; Count: SizeInt; out Target: UnicodeString); overload;
procedure WideCharLenToStrVar(Chars: PWideChar; Count: SizeInt; out Target: AnsiString); overload;
function StringToWideChar(const S: RawByteString; Target: PWideChar; Capacity: SizeInt): PWideChar;
function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
function WideStringToUCS4String(const S: WideString): UCS4String;
function UCS4StringToWideString(const S: UCS4String): WideString;

function UnicodeCharToString(Chars: PWideChar): UnicodeString;
function UnicodeCharLenToString(Chars: PWideChar; Count: SizeInt): UnicodeString;
function StringToUnicodeChar(const S: RawByteString; Target: PWideChar; Capacity: SizeInt): PWideChar;

implementation

uses System.Memory, System.Counted, System.Strings, System.WideStrings, System.Locales;

const
  Unknown = Ord('?');
  FirstHighSurrogate = $D800;
  FirstLowSurrogate = $DC00;
  FirstAstral = $10000;
  LongestRun = 256;
  { The bits that only characters past ASCII have, in eight bytes and in four words. }
  HighBitsOfBytes = QWord($8080808080808080);
  HighBitsOfWords = QWord($FF80FF80FF80FF80);

function IsUTF8Page(CodePage: TSystemCodePage): Boolean;
begin
  Result := (CodePage = CP_UTF8) or
    (DefaultSystemCodePage = CP_UTF8) and ((CodePage = CP_ACP) or (CodePage = CP_NONE));
end;

function IsSurrogate(Point: LongWord): Boolean;
begin
  Result := Point shr 11 = FirstHighSurrogate shr 11;
end;

{ A surrogate without its partner is given as it is. }
function TakeUTF16(Source: PWord; Count: SizeInt; var Index: SizeInt): LongWord; inline;
begin
  Result := Source[Index];
  Inc(Index);
  if (Result shr 10 = FirstHighSurrogate shr 10) and (Index < Count) and
    (Source[Index] shr 10 = FirstLowSurrogate shr 10) then
  begin
    Result := FirstAstral + (Result and $3FF) shl 10 + Source[Index] and $3FF;
    Inc(Index);
  end;
end;

function TakeUTF8(Source: PByte; Count: SizeInt; var Index: SizeInt): LongWord; inline;
const
  Smallest: array[1..3] of LongWord = ($80, $800, FirstAstral);
var
  Following, Taken: SizeInt;
begin
  Result := Source[Index];
  Inc(Index);
  if Result < $80 then
    Exit;
  if (Result < $C0) or (Result >= $F8) then
    Exit(Unknown);
  Following := 1 + Ord(Result >= $E0) + Ord(Result >= $F0);
  Result := Result and ($3F shr Following);
  for Taken := 1 to Following do
  begin
    if (Index = Count) or (Source[Index] and $C0 <> $80) then
      Exit(Unknown);
    Result := Result shl 6 or Source[Index] and $3F;
    Inc(Index);
  end;
  if (Result < Smallest[Following]) or (Result > $10FFFF) or IsSurrogate(Result) then
    Result := Unknown;
end;

procedure PutUTF16(Target: PWord; Point: LongWord);
begin
  if Point < FirstAstral then
    Target^ := Point
  else
  begin
    Target[0] := FirstHighSurrogate + (Point - FirstAstral) shr 10;
    Target[1] := FirstLowSurrogate + Point and $3FF;
  end;
end;

procedure PutUTF8(Target: PByte; Point: LongWord; Size: SizeInt);
const
  Leads: array[1..4] of Byte = (0, $C0, $E0, $F0);
var
  Index: SizeInt;
begin
  for Index := Size - 1 downto 1 do
  begin
    Target[Index] := $80 or Point and $3F;
    Point := Point shr 6;
  end;
  Target^ := Leads[Size] or Point;
end;

{ These count whole groups only, and no more than a run that is cheap to find again. }
function LeadingAscii(Source: PChar; Count: SizeInt): SizeInt; overload;
begin
  Result := 0;
  while (Result + 8 <= Count) and (Result < LongestRun) and (PQWord(Source + Result)^ and HighBitsOfBytes = 0) do
    Inc(Result, 8);
end;

function LeadingAscii(Source: PWideChar; Count: SizeInt): SizeInt; overload;
begin
  Result := 0;
  while (Result + 4 <= Count) and (Result < LongestRun) and (PQWord(Source + Result)^ and HighBitsOfWords = 0) do
    Inc(Result, 4);
end;

procedure Widen(Source: PChar; Target: PWideChar; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    PWord(Target)[Index] := Ord(Source[Index]);
end;

procedure Narrow(Source: PWideChar; Target: PChar; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    PByte(Target)[Index] := Byte(Ord(Source[Index]));
end;

function UnicodeToUtf8(Target: PChar; Capacity: SizeUInt; Source: PWideChar; Count: SizeUInt): SizeUInt;
var
  Index, Size: SizeInt;
  Point: LongWord;
begin
  Result := 0;
  if (Source = nil) or (Target <> nil) and (Capacity = 0) then
    Exit;
  Index := 0;
  while Index < SizeInt(Count) do
  begin
    Size := LeadingAscii(Source + Index, SizeInt(Count) - Index);
    if (Size > 0) and ((Target = nil) or (Result + SizeUInt(Size) < Capacity)) then
    begin
      if Target <> nil then
        Narrow(Source + Index, Target + Result, Size);
      Inc(Index, Size);
      Inc(Result, Size);
      Continue;
    end;
    Point := TakeUTF16(PWord(Source), Count, Index);
    if IsSurrogate(Point) then
      Continue;
    Size := 1 + Ord(Point >= $80) + Ord(Point >= $800) + Ord(Point >= FirstAstral);
    if Target <> nil then
      if Result + SizeUInt(Size) >= Capacity then
        Break
      else
        PutUTF8(PByte(Target) + Result, Point, Size);
    Inc(Result, Size);
  end;
  if Target <> nil then
    Target[Result] := #0;
  Inc(Result);
end;

function UnicodeToUtf8(Target: PChar; Source: PWideChar; Capacity: SizeInt): SizeInt;
begin
  Result := UnicodeToUtf8(Target, Capacity, Source, StrLen(Source));
end;

function Utf8ToUnicode(Target: PWideChar; Capacity: SizeUInt; Source: PChar; Count: SizeUInt): SizeUInt;
var
  Index: SizeInt;
  Size: SizeUInt;
  Point: LongWord;
begin
  Result := 0;
  if Source = nil then
    Exit;
  Index := 0;
  while Index < SizeInt(Count) do
  begin
    Size := LeadingAscii(Source + Index, SizeInt(Count) - Index);
    if (Size > 0) and ((Target = nil) or (Result + Size <= Capacity)) then
    begin
      if Target <> nil then
        Widen(Source + Index, Target + Result, Size);
      Inc(Index, Size);
      Inc(Result, Size);
      Continue;
    end;
    Point := TakeUTF8(PByte(Source), Count, Index);
    Size := 1 + Ord(Point >= FirstAstral);
    if Target <> nil then
      if Result + Size > Capacity then
        Break
      else
        PutUTF16(PWord(Target) + Result, Point);
    Inc(Result, Size);
  end;
  if (Target <> nil) and (Result < Capacity) then
    PWord(Target)[Result] := 0;
  Inc(Result);
end;

function Utf8ToUnicode(Target: PWideChar; Source: PChar; Capacity: SizeInt): SizeInt;
begin
  Result := Utf8ToUnicode(Target, Capacity, Source, StrLen(Source));
end;

procedure DefaultAnsi2UnicodeMove(Source: PChar; CodePage: TSystemCodePage; var Target: UnicodeString; Count: SizeInt);
begin
  SetLength(Target, Count);
  if (Count > 0) and IsUTF8Page(CodePage) then
    SetLength(Target, Utf8ToUnicode(Pointer(Target), Count, Source, Count) - 1)
  else
    Widen(Source, Pointer(Target), Count);
end;

function BytesToUnicode(Bytes: PChar; Count: SizeInt; CodePage: TSystemCodePage): UnicodeString;
begin
  if ActiveManager = nil then
    DefaultAnsi2UnicodeMove(Bytes, CodePage, Result, Count)
  else
    ActiveManager^.Ansi2UnicodeMoveProc(Bytes, ActualPage(CodePage), Result, Count);
end;

function StringToUnicode(const S: RawByteString): UnicodeString;
begin
  Result := BytesToUnicode(Pointer(S), Length(S), StringCodePage(S));
end;

function WideCharToChar(Value: WideChar): Char;
begin
  if Ord(Value) > 255 then
    Exit('?');
  Result := Chr(Ord(Value));
end;

procedure DefaultUnicode2AnsiMove(Source: PWideChar; var Target: RawByteString; CodePage: TSystemCodePage;
  Count: SizeInt);
var
  Index: SizeInt;
begin
  if (Count > 0) and IsUTF8Page(CodePage) then
  begin
    SetLength(Target, UnicodeToUtf8(nil, 0, Source, Count) - 1);
    UnicodeToUtf8(Pointer(Target), Length(Target) + 1, Source, Count);
  end
  else
  begin
    SetLength(Target, Count);
    for Index := 0 to Count - 1 do
      PChar(Pointer(Target))[Index] := WideCharToChar(Source[Index]);
  end;
  Pointer(Target) := StringSetPage(Pointer(Target), CodePage);
end;

function UnicodeToPage(const S: UnicodeString; CodePage: TSystemCodePage): RawByteString;
begin
  if ActiveManager = nil then
    DefaultUnicode2AnsiMove(Pointer(S), Result, CodePage, Length(S))
  else
    ActiveManager^.Unicode2AnsiMoveProc(Pointer(S), Result, ActualPage(CodePage), Length(S));
end;

function UnicodeToString(const S: UnicodeString): RawByteString;
begin
  Result := UnicodeToPage(S, DefaultSystemCodePage);
end;

function WideCharLenToString(Chars: PWideChar; Count: SizeInt): UnicodeString;
begin
  Pointer(Result) := NewStringFrom(Chars, Count, WideShift);
end;

function WideCharToUnicode(Value: WideChar): UnicodeString;
begin
  Result := WideCharLenToString(@Value, 1);
end;

function PWideCharToUnicode(Chars: PWideChar): UnicodeString;
begin
  Result := WideCharLenToString(Chars, StrLen(Chars));
end;

function WideCharsToUnicode(const Chars: array of WideChar; StopAtZero: Boolean): UnicodeString;
var
  Count: SizeInt;
begin
  Count := -1;
  if StopAtZero then
    Count := IndexWord(Chars[0], Length(Chars), 0);
  if Count < 0 then
    Count := Length(Chars);
  Result := WideCharLenToString(@Chars[0], Count);
end;

procedure UnicodeToWideChars(var Target: array of WideChar; const S: UnicodeString);
var
  Count: SizeInt;
begin
  Count := Length(S);
  if Count > Length(Target) then
    Count := Length(Target);
  Move(Pointer(S)^, Target[0], 2 * Count);
  FillWord(Target[Count], Length(Target) - Count, 0);
end;

function StringCodePage(const S: RawByteString): TSystemCodePage;
begin
  Result := CP_ACP;
  if Pointer(S) <> nil then
    Result := HeaderOf(Pointer(S))^.CodePage;
  if Result = CP_ACP then
    Result := DefaultSystemCodePage;
end;

function StringCodePage(const S: UnicodeString): TSystemCodePage;
begin
  Result := DefaultUnicodeCodePage;
end;

{ The default page names no encoding until the program sets it, so its bytes are left alone. }
procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean);
begin
  if Convert and Assigned(Transcode) then
    S := Transcode(S, CodePage);
  if Convert and (CodePage <> CP_ACP) and (CodePage <> CP_NONE) and (StringCodePage(S) <> CP_ACP) and
    (IsUTF8Page(CodePage) <> IsUTF8Page(StringCodePage(S))) then
    S := UnicodeToPage(StringToUnicode(S), CodePage)
  else
    Pointer(S) := StringSetPage(Pointer(S), CodePage);
end;

procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
begin
  DefaultSystemCodePage := CodePage;
end;

procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultFileSystemCodePage := CodePage;
end;

procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultRTLFileSystemCodePage := CodePage;
end;

function UTF8Encode(const S: UnicodeString): RawByteString;
begin
  Result := UnicodeToPage(S, CP_UTF8);
end;

function UTF8Encode(const S: RawByteString): RawByteString;
begin
  Result := S;
  if IsUTF8Page(StringCodePage(S)) then
    Pointer(Result) := StringSetPage(Pointer(Result), CP_UTF8)
  else
    Result := UnicodeToPage(StringToUnicode(S), CP_UTF8);
end;

function UTF8Decode(const S: RawByteString): UnicodeString;
begin
  Result := BytesToUnicode(Pointer(S), Length(S), CP_UTF8);
end;

function UTF8ToString(const S: RawByteString): UnicodeString;
begin
  Result := UTF8Decode(S);
end;

function AnsiToUtf8(const S: RawByteString): RawByteString;
begin
  Result := UTF8Encode(S);
end;

function Utf8ToAnsi(const S: RawByteString): RawByteString;
begin
  Result := UnicodeToString(UTF8Decode(S));
end;

function WideCharToString(Chars: PWideChar): UnicodeString;
begin
  Result := PWideCharToUnicode(Chars);
end;

procedure WideCharToStrVar(Chars: PWideChar; out Target: UnicodeString);
begin
  Target := PWideCharToUnicode(Chars);
end;

procedure WideCharToStrVar(Chars: PWideChar; out Target: AnsiString);
begin
  Target := UnicodeToString(PWideCharToUnicode(Chars));
end;

procedure WideCharLenToStrVar(Chars: PWideChar; Count: SizeInt; out Target: UnicodeString);
begin
  Target := WideCharLenToString(Chars, Count);
end;

procedure WideCharLenToStrVar(Chars: PWideChar; Count: SizeInt; out Target: AnsiString);
begin
  Target := UnicodeToString(WideCharLenToString(Chars, Count));
end;

function StringToWideChar(const S: RawByteString; Target: PWideChar; Capacity: SizeInt): PWideChar;
var
  Wide: UnicodeString;
begin
  Wide := Copy(StringToUnicode(S), 1, Capacity - 1);
  if Capacity > 0 then
    Move(StringChars(Pointer(Wide))^, Target^, 2 * (Length(Wide) + 1));
  Result := Target;
end;

{ A UCS4String ends in a zero, which its length counts. }
function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
var
  Index, Count: SizeInt;
begin
  SetLength(Result, Length(S) + 1);
  Index := 0;
  Count := 0;
  while Index < Length(S) do
  begin
    Result[Count] := TakeUTF16(Pointer(S), Length(S), Index);
    Inc(Count);
  end;
  SetLength(Result, Count + 1);
end;

function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
var
  Index, Count: SizeInt;
  Point: LongWord;
begin
  SetLength(Result, 2 * High(S));
  Count := 0;
  for Index := 0 to High(S) - 1 do
  begin
    Point := S[Index];
    if Point > $10FFFF then
      Point := Unknown;
    PutUTF16(PWord(Pointer(Result)) + Count, Point);
    Inc(Count, 1 + Ord(Point >= FirstAstral));
  end;
  SetLength(Result, Count);
end;

function WideStringToUCS4String(const S: WideString): UCS4String;
begin
  Result := UnicodeStringToUCS4String(S);
end;

function UCS4StringToWideString(const S: UCS4String): WideString;
begin
  Result := UCS4StringToUnicodeString(S);
end;

function UnicodeCharToString(Chars: PWideChar): UnicodeString;
begin
  Result := PWideCharToUnicode(Chars);
end;

function UnicodeCharLenToString(Chars: PWideChar; Count: SizeInt): UnicodeString;
begin
  Result := WideCharLenToString(Chars, Count);
end;

function StringToUnicodeChar(const S: RawByteString; Target: PWideChar; Capacity: SizeInt): PWideChar;
begin
  Result := StringToWideChar(S, Target, Capacity);
end;

function ActualPage(CodePage: TSystemCodePage): TSystemCodePage;
begin
  Result := CodePage;
  if (CodePage = CP_ACP) or (CodePage = CP_OEMCP) or (CodePage = CP_NONE) then
    Result := DefaultSystemCodePage;
end;

function ToSingleByteFileSystemEncodedFileName(const Name: RawByteString): RawByteString;
begin
  Result := Name;
end;

function ToSingleByteFileSystemEncodedFileName(const Name: UnicodeString): RawByteString;
begin
  Result := UnicodeToPage(Name, DefaultFileSystemCodePage);
end;

function UTF8ToString(const Bytes: array of Byte): UnicodeString;
begin
  Result := BytesToUnicode(@Bytes[0], Length(Bytes), CP_UTF8);
end;

end.
