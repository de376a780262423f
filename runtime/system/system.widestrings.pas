{ UnicodeString and WideString, which are alike: counted strings of UTF-16. System.Unicode converts them. }
unit System.WideStrings;

{$mode objfpc}{$H+}

interface

uses System.Types;

function UnicodeResize(Owned: Pointer; Length: SizeInt): Pointer;
function UnicodeAppend(Owned, Tail: Pointer): Pointer;
function UnicodeAppendChar(Owned: Pointer; Tail: WideChar): Pointer;
function UnicodeAppendAll(Owned: Pointer; Parts: PPointer; Count: SizeInt): Pointer;
function UnicodeConcat(Left, Right: Pointer): Pointer;
function UnicodeConcatAll(Parts: PPointer; Count: SizeInt): Pointer;

function UnicodeEqual(const Left, Right: UnicodeString): Boolean;
function UnicodeCompare(const Left, Right: UnicodeString): SizeInt;
function UnicodeCopy(const S: UnicodeString; Index, Count: SizeInt): UnicodeString;
procedure UnicodeDelete(var S: UnicodeString; Index, Count: SizeInt);
procedure UnicodeInsert(const Source: UnicodeString; var S: UnicodeString; Index: SizeInt);

function FindWideChars(Pattern: PWideChar; PatternLength: SizeInt; Chars: PWideChar; Length, Offset: SizeInt): SizeInt;

function Pos(const Pattern, S: UnicodeString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(Pattern: WideChar; const S: UnicodeString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(Pattern: Char; const S: UnicodeString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(const Pattern: RawByteString; const S: UnicodeString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(const Pattern: UnicodeString; const S: RawByteString; Offset: SizeInt = 1): SizeInt; overload;
procedure SetString(out S: UnicodeString; Chars: PWideChar; Length: SizeInt); overload;
procedure SetString(out S: UnicodeString; Chars: PChar; Length: SizeInt); overload;
procedure SetString(out S: WideString; Chars: PWideChar; Length: SizeInt); overload;
procedure SetString(out S: AnsiString; Chars: PWideChar; Length: SizeInt); overload;
procedure UniqueString(var S: UnicodeString); overload;
procedure UniqueString(var S: WideString); overload;
function StringOfChar(Value: WideChar; Count: SizeInt): UnicodeString; overload;
function UpCase(Value: WideChar): WideChar; overload;
function UpCase(const S: UnicodeString): UnicodeString; overload;
function LowerCase(Value: WideChar): WideChar; overload;
function LowerCase(const S: UnicodeString): UnicodeString; overload;
function StrLen(Chars: PWideChar): SizeInt; overload;
function StringRefCount(const S: UnicodeString): SizeInt; overload;
function StringElementSize(const S: UnicodeString): Word; overload;

implementation

uses System.Memory, System.Counted, System.Strings, System.Unicode, System.Locales;

function UnicodeResize(Owned: Pointer; Length: SizeInt): Pointer;
begin
  Result := ResizeString(Owned, Length, WideShift);
end;

function UnicodeAppend(Owned, Tail: Pointer): Pointer;
begin
  Result := AppendStrings(Owned, @Tail, 1, WideShift);
end;

function UnicodeAppendChar(Owned: Pointer; Tail: WideChar): Pointer;
var
  Length: SizeInt;
begin
  Length := LengthOf(Owned);
  Result := ResizeString(Owned, Length + 1, WideShift);
  PWideChar(Result)[Length] := Tail;
end;

function UnicodeAppendAll(Owned: Pointer; Parts: PPointer; Count: SizeInt): Pointer;
begin
  Result := AppendStrings(Owned, Parts, Count, WideShift);
end;

function UnicodeConcat(Left, Right: Pointer): Pointer;
var
  Parts: array[0..1] of Pointer;
begin
  Parts[0] := Left;
  Parts[1] := Right;
  Result := JoinStrings(@Parts[0], 2, WideShift);
end;

function UnicodeConcatAll(Parts: PPointer; Count: SizeInt): Pointer;
begin
  Result := JoinStrings(Parts, Count, WideShift);
end;

function UnicodeEqual(const Left, Right: UnicodeString): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and (CompareByte(Pointer(Left)^, Pointer(Right)^, 2 * Length(Left)) = 0);
end;

function UnicodeCompare(const Left, Right: UnicodeString): SizeInt;
var
  Shorter: SizeInt;
begin
  Shorter := Length(Left);
  if Length(Right) < Shorter then
    Shorter := Length(Right);
  Result := CompareWord(Pointer(Left)^, Pointer(Right)^, Shorter);
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

function UnicodeCopy(const S: UnicodeString; Index, Count: SizeInt): UnicodeString;
begin
  Pointer(Result) := CopyString(Pointer(S), Index, Count, WideShift);
end;

procedure UnicodeDelete(var S: UnicodeString; Index, Count: SizeInt);
begin
  Pointer(S) := DeleteFromString(Pointer(S), Index, Count, WideShift);
end;

procedure UnicodeInsert(const Source: UnicodeString; var S: UnicodeString; Index: SizeInt);
begin
  Pointer(S) := InsertInString(Pointer(S), Pointer(Source), Index, WideShift);
end;

function FindWideChars(Pattern: PWideChar; PatternLength: SizeInt; Chars: PWideChar; Length, Offset: SizeInt): SizeInt;
begin
  if (PatternLength > 0) and (Offset > 0) then
    for Result := Offset to Length - PatternLength + 1 do
      if (Chars[Result - 1] = Pattern^) and (CompareWord(Chars[Result - 1], Pattern^, PatternLength) = 0) then
        Exit;
  Result := 0;
end;

function Pos(const Pattern, S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindWideChars(Pointer(Pattern), Length(Pattern), Pointer(S), Length(S), Offset);
end;

function Pos(Pattern: WideChar; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindWideChars(@Pattern, 1, Pointer(S), Length(S), Offset);
end;

function Pos(Pattern: Char; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(WideChar(Ord(Pattern)), S, Offset);
end;

function Pos(const Pattern: RawByteString; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(StringToUnicode(Pattern), S, Offset);
end;

function Pos(const Pattern: UnicodeString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Pattern, StringToUnicode(S), Offset);
end;

procedure SetString(out S: UnicodeString; Chars: PWideChar; Length: SizeInt);
begin
  if Chars = nil then
    Pointer(S) := ResizeString(nil, Length, WideShift)
  else
    Pointer(S) := NewStringFrom(Chars, Length, WideShift);
end;

procedure SetString(out S: UnicodeString; Chars: PChar; Length: SizeInt);
begin
  if Chars = nil then
    Pointer(S) := ResizeString(nil, Length, WideShift)
  else
    S := BytesToUnicode(Chars, Length, CP_ACP);
end;

procedure SetString(out S: WideString; Chars: PWideChar; Length: SizeInt);
begin
  SetString(PUnicodeString(@S)^, Chars, Length);
end;

procedure SetString(out S: AnsiString; Chars: PWideChar; Length: SizeInt);
var
  Wide: UnicodeString;
begin
  SetString(Wide, Chars, Length);
  if Chars = nil then
    SetLength(S, Length)
  else
    S := AnsiString(Wide);
end;

procedure UniqueString(var S: UnicodeString);
begin
  Pointer(S) := StringUnique(Pointer(S));
end;

procedure UniqueString(var S: WideString);
begin
  Pointer(S) := StringUnique(Pointer(S));
end;

function StringOfChar(Value: WideChar; Count: SizeInt): UnicodeString;
begin
  Pointer(Result) := ResizeString(nil, Count, WideShift);
  FillWord(Pointer(Result)^, Count, Ord(Value));
end;

function UpCase(Value: WideChar): WideChar;
begin
  Result := WideChar(Ord(Value) - 32 * Ord(Word(Ord(Value) - Ord('a')) < 26));
end;

function LowerCase(Value: WideChar): WideChar;
begin
  Result := WideChar(Ord(Value) + 32 * Ord(Word(Ord(Value) - Ord('A')) < 26));
end;

function UpCase(const S: UnicodeString): UnicodeString;
begin
  if ActiveManager = nil then
    Exit(AsciiUpperUnicode(S));
  Result := ActiveManager^.UpperUnicodeStringProc(S);
end;

function LowerCase(const S: UnicodeString): UnicodeString;
var
  Index: SizeInt;
begin
  Result := S;
  for Index := 1 to Length(S) do
    Result[Index] := LowerCase(S[Index]);
end;

function StrLen(Chars: PWideChar): SizeInt;
begin
  if Chars = nil then
    Exit(0);
  Result := IndexWord(Chars^, -1, 0);
end;

function StringRefCount(const S: UnicodeString): SizeInt;
begin
  if Pointer(S) = nil then
    Exit(0);
  Result := HeaderOf(Pointer(S))^.References;
end;

function StringElementSize(const S: UnicodeString): Word;
begin
  Result := SizeOf(WideChar);
end;

end.
