{ The widestring manager: the routines that know code pages, letter case and the order of words.

  It starts with those of ASCII. It is part of a program only if that names it, as CWString does; other programs call
  those routines directly. }
unit System.Locales;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Machine, System.Unicode;

type
  TStandardCodePageEnum = (scpAnsi, scpConsoleInput, scpConsoleOutput, scpFileSystemSingleByte);

  { The routines for WideString are there to be called. Conversions and SysUtils use those for UnicodeString. }
  PUnicodeStringManager = ^TUnicodeStringManager;
  TUnicodeStringManager = record
    Wide2AnsiMoveProc: procedure(Source: PWideChar; var Target: RawByteString; CodePage: TSystemCodePage;
      Count: SizeInt);
    Ansi2WideMoveProc: procedure(Source: PChar; CodePage: TSystemCodePage; var Target: WideString; Count: SizeInt);
    UpperWideStringProc, LowerWideStringProc: function(const S: WideString): WideString;
    CompareWideStringProc: function(const Left, Right: WideString; Options: TCompareOptions): PtrInt;
    CharLengthPCharProc: function(const Chars: PChar): PtrInt;
    CodePointLengthProc: function(const Chars: PChar; Room: PtrInt): PtrInt;
    UpperAnsiStringProc, LowerAnsiStringProc: function(const S: AnsiString): AnsiString;
    CompareStrAnsiStringProc, CompareTextAnsiStringProc: function(const Left, Right: AnsiString): PtrInt;
    StrCompAnsiStringProc, StrICompAnsiStringProc: function(Left, Right: PChar): PtrInt;
    StrLCompAnsiStringProc, StrLICompAnsiStringProc: function(Left, Right: PChar; Most: PtrUInt): PtrInt;
    StrLowerAnsiStringProc, StrUpperAnsiStringProc: function(Chars: PChar): PChar;
    ThreadInitProc, ThreadFiniProc: procedure;
    Unicode2AnsiMoveProc: procedure(Source: PWideChar; var Target: RawByteString; CodePage: TSystemCodePage;
      Count: SizeInt);
    Ansi2UnicodeMoveProc: procedure(Source: PChar; CodePage: TSystemCodePage; var Target: UnicodeString;
      Count: SizeInt);
    UpperUnicodeStringProc, LowerUnicodeStringProc: function(const S: UnicodeString): UnicodeString;
    CompareUnicodeStringProc: function(const Left, Right: UnicodeString; Options: TCompareOptions): PtrInt;
    GetStandardCodePageProc: function(const Kind: TStandardCodePageEnum): TSystemCodePage;
  end;
  TWideStringManager = TUnicodeStringManager;

{ The bytes of the first character, and with WithMarks of the combining marks after it. It is 0 if the character
  does not end within Room, and the negated count of bytes to skip if they are no character. }
function Utf8CodePointLen(Chars: PChar; Room: SizeInt; WithMarks: Boolean): SizeInt;

{ What the manager starts with. All but the first of each kind go back through the manager. }
function AsciiUpper(const S: AnsiString): AnsiString;
function AsciiLower(const S: AnsiString): AnsiString;
function AsciiCompare(const Left, Right: AnsiString): PtrInt;
function AsciiCompareFolded(const Left, Right: AnsiString): PtrInt;
function AsciiUpperUnicode(const S: UnicodeString): UnicodeString;
function AsciiLowerUnicode(const S: UnicodeString): UnicodeString;
function CompareByCodes(const Left, Right: UnicodeString; Options: TCompareOptions): PtrInt;
procedure ManagedAnsiToWide(Source: PChar; CodePage: TSystemCodePage; var Target: WideString; Count: SizeInt);
function ManagedWideUpper(const S: WideString): WideString;
function ManagedWideLower(const S: WideString): WideString;
function ManagedWideCompare(const Left, Right: WideString; Options: TCompareOptions): PtrInt;
function ManagedCharCount(const Chars: PChar): PtrInt;
function ManagedCodePointLength(const Chars: PChar; Room: PtrInt): PtrInt;
function ManagedStrComp(Left, Right: PChar): PtrInt;
function ManagedStrIComp(Left, Right: PChar): PtrInt;
function ManagedStrLComp(Left, Right: PChar; Most: PtrUInt): PtrInt;
function ManagedStrLIComp(Left, Right: PChar; Most: PtrUInt): PtrInt;
function ManagedStrLower(Chars: PChar): PChar;
function ManagedStrUpper(Chars: PChar): PChar;
function DefaultStandardPage(const Kind: TStandardCodePageEnum): TSystemCodePage;

var
  WideStringManager: TUnicodeStringManager = (
    Wide2AnsiMoveProc: @DefaultUnicode2AnsiMove; Ansi2WideMoveProc: @ManagedAnsiToWide;
    UpperWideStringProc: @ManagedWideUpper; LowerWideStringProc: @ManagedWideLower;
    CompareWideStringProc: @ManagedWideCompare; CharLengthPCharProc: @ManagedCharCount;
    CodePointLengthProc: @ManagedCodePointLength; UpperAnsiStringProc: @AsciiUpper;
    LowerAnsiStringProc: @AsciiLower; CompareStrAnsiStringProc: @AsciiCompare;
    CompareTextAnsiStringProc: @AsciiCompareFolded; StrCompAnsiStringProc: @ManagedStrComp;
    StrICompAnsiStringProc: @ManagedStrIComp; StrLCompAnsiStringProc: @ManagedStrLComp;
    StrLICompAnsiStringProc: @ManagedStrLIComp; StrLowerAnsiStringProc: @ManagedStrLower;
    StrUpperAnsiStringProc: @ManagedStrUpper; ThreadInitProc: nil; ThreadFiniProc: nil;
    Unicode2AnsiMoveProc: @DefaultUnicode2AnsiMove; Ansi2UnicodeMoveProc: @DefaultAnsi2UnicodeMove;
    UpperUnicodeStringProc: @AsciiUpperUnicode; LowerUnicodeStringProc: @AsciiLowerUnicode;
    CompareUnicodeStringProc: @CompareByCodes; GetStandardCodePageProc: @DefaultStandardPage);

{ It is nil in a program that does not name the manager. }
function ActiveManager: PUnicodeStringManager; inline;
procedure GetUnicodeStringManager(out Manager: TUnicodeStringManager);
procedure SetUnicodeStringManager(const Manager: TUnicodeStringManager); overload;
procedure SetUnicodeStringManager(const Manager: TUnicodeStringManager; out Old: TUnicodeStringManager); overload;
procedure GetWideStringManager(out Manager: TUnicodeStringManager);
procedure SetWideStringManager(const Manager: TUnicodeStringManager); overload;
procedure SetWideStringManager(const Manager: TUnicodeStringManager; out Old: TUnicodeStringManager); overload;

implementation

uses System.Memory, System.Strings, System.WideStrings;

{ As Utf8CodePointLen, for one character. }
function ReadCodePoint(Bytes: PByte; Room: SizeInt; out Code: LongWord): SizeInt;
var
  Index: SizeInt;
begin
  Code := Bytes[0];
  case Code of
    $00..$7F: Exit(1);
    $C2..$DF: Result := 2;
    $E0..$EF: Result := 3;
    $F0..$F4: Result := 4;
  else
    Exit(-1);
  end;
  if Result > Room then
    Exit(0);
  Code := Code and ($7F shr Result);
  for Index := 1 to Result - 1 do
  begin
    if Bytes[Index] and $C0 <> $80 then
      Exit(-Index);
    Code := Code shl 6 + Bytes[Index] and $3F;
  end;
end;

function IsCombiningMark(Code: LongWord): Boolean;
begin
  case Code of
    $0300..$036F, $1AB0..$1AFF, $1DC0..$1DFF, $20D0..$20FF, $FE20..$FE2F: Result := True;
  else
    Result := False;
  end;
end;

function Utf8CodePointLen(Chars: PChar; Room: SizeInt; WithMarks: Boolean): SizeInt;
var
  Code: LongWord;
  Size: SizeInt;
begin
  if Room <= 0 then
    Exit(0);
  Result := ReadCodePoint(PByte(Chars), Room, Code);
  while WithMarks and (Result > 0) and (Result < Room) do
  begin
    Size := ReadCodePoint(PByte(Chars) + Result, Room - Result, Code);
    if (Size = 0) and (PByte(Chars)[Result] in [$CC, $CD, $E1, $E2, $EF]) then
      Exit(0);
    if (Size <= 0) or not IsCombiningMark(Code) then
      Break;
    Inc(Result, Size);
  end;
end;

function AsciiUpper(const S: AnsiString): AnsiString;
begin
  Result := UpCase(S);
end;

function AsciiLower(const S: AnsiString): AnsiString;
begin
  Result := LowerCase(S);
end;

function SignOf(Value: PtrInt): PtrInt;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function AsciiCompare(const Left, Right: AnsiString): PtrInt;
begin
  Result := SignOf(StringCompare(Left, Right));
end;

function AsciiCompareFolded(const Left, Right: AnsiString): PtrInt;
var
  Index, Shorter: SizeInt;
begin
  Shorter := Length(Left);
  if Length(Right) < Shorter then
    Shorter := Length(Right);
  for Index := 1 to Shorter do
    if Left[Index] <> Right[Index] then
    begin
      Result := Ord(LowerCase(Left[Index])) - Ord(LowerCase(Right[Index]));
      if Result <> 0 then
        Exit(SignOf(Result));
    end;
  Result := SignOf(Length(Left) - Length(Right));
end;

function AsciiUpperUnicode(const S: UnicodeString): UnicodeString;
var
  Index: SizeInt;
begin
  Result := S;
  for Index := 1 to Length(S) do
    Result[Index] := UpCase(S[Index]);
end;

function AsciiLowerUnicode(const S: UnicodeString): UnicodeString;
begin
  Result := LowerCase(S);
end;

function CompareByCodes(const Left, Right: UnicodeString; Options: TCompareOptions): PtrInt;
begin
  if coIgnoreCase in Options then
    Exit(UnicodeCompare(UpCase(Left), UpCase(Right)));
  Result := UnicodeCompare(Left, Right);
end;

function Leading(Chars: PChar; Most: PtrUInt): AnsiString;
var
  Count: PtrUInt;
begin
  Count := 0;
  while (Count < Most) and (Chars[Count] <> #0) do
    Inc(Count);
  Result := BytesToString(Chars, Count);
end;

{ A change of case that would alter the length is not made. }
function Overwritten(Chars: PChar; const Text: AnsiString): PChar;
begin
  if Length(Text) = StrLen(Chars) then
    Move(Pointer(Text)^, Chars^, Length(Text));
  Result := Chars;
end;

procedure ManagedAnsiToWide(Source: PChar; CodePage: TSystemCodePage; var Target: WideString; Count: SizeInt);
begin
  Target := BytesToUnicode(Source, Count, CodePage);
end;

function ManagedWideUpper(const S: WideString): WideString;
begin
  Result := WideStringManager.UpperUnicodeStringProc(S);
end;

function ManagedWideLower(const S: WideString): WideString;
begin
  Result := WideStringManager.LowerUnicodeStringProc(S);
end;

function ManagedWideCompare(const Left, Right: WideString; Options: TCompareOptions): PtrInt;
begin
  Result := WideStringManager.CompareUnicodeStringProc(Left, Right, Options);
end;

function ManagedCharCount(const Chars: PChar): PtrInt;
begin
  Result := Length(UnicodeStringToUCS4String(StringToUnicode(PCharToString(Chars)))) - 1;
end;

function ManagedCodePointLength(const Chars: PChar; Room: PtrInt): PtrInt;
begin
  Result := Ord(Chars^ <> #0);
  if (Result > 0) and IsUTF8Page(CP_ACP) then
    Result := Utf8CodePointLen(Chars, Room, False);
end;

function ManagedStrComp(Left, Right: PChar): PtrInt;
begin
  Result := WideStringManager.CompareStrAnsiStringProc(Left, Right);
end;

function ManagedStrIComp(Left, Right: PChar): PtrInt;
begin
  Result := WideStringManager.CompareTextAnsiStringProc(Left, Right);
end;

function ManagedStrLComp(Left, Right: PChar; Most: PtrUInt): PtrInt;
begin
  Result := WideStringManager.CompareStrAnsiStringProc(Leading(Left, Most), Leading(Right, Most));
end;

function ManagedStrLIComp(Left, Right: PChar; Most: PtrUInt): PtrInt;
begin
  Result := WideStringManager.CompareTextAnsiStringProc(Leading(Left, Most), Leading(Right, Most));
end;

function ManagedStrLower(Chars: PChar): PChar;
begin
  Result := Overwritten(Chars, WideStringManager.LowerAnsiStringProc(Chars));
end;

function ManagedStrUpper(Chars: PChar): PChar;
begin
  Result := Overwritten(Chars, WideStringManager.UpperAnsiStringProc(Chars));
end;

function DefaultStandardPage(const Kind: TStandardCodePageEnum): TSystemCodePage;
begin
  Result := DefaultSystemCodePage;
end;

function ActiveManager: PUnicodeStringManager;
begin
  Result := AddressIfLive(@WideStringManager);
end;

procedure GetUnicodeStringManager(out Manager: TUnicodeStringManager);
begin
  Manager := WideStringManager;
end;

procedure SetUnicodeStringManager(const Manager: TUnicodeStringManager);
begin
  WideStringManager := Manager;
end;

procedure SetUnicodeStringManager(const Manager: TUnicodeStringManager; out Old: TUnicodeStringManager);
begin
  Old := WideStringManager;
  WideStringManager := Manager;
end;

procedure GetWideStringManager(out Manager: TUnicodeStringManager);
begin
  Manager := WideStringManager;
end;

procedure SetWideStringManager(const Manager: TUnicodeStringManager);
begin
  WideStringManager := Manager;
end;

procedure SetWideStringManager(const Manager: TUnicodeStringManager; out Old: TUnicodeStringManager);
begin
  Old := WideStringManager;
  WideStringManager := Manager;
end;

end.
