{ AnsiString: the compiler's helpers (see docs/runtime.md) and the routines that programs call.

  A result starts empty, so a function may store a new string in it as a pointer, and nothing is counted on the way. }
unit System.Strings;

{$mode objfpc}{$H+}

interface

uses System.Types;

var
  { Gives a string in another code page. Until a unit such as CWString sets this, bytes are never converted. }
  Transcode: function(const S: RawByteString; CodePage: TSystemCodePage): RawByteString;

procedure CountedRetain(Value: Pointer);
procedure StringRelease(Value: Pointer);
function StringUnique(Owned: Pointer): Pointer;
function StringResize(Owned: Pointer; Length: SizeInt): Pointer;
function StringAppend(Owned, Tail: Pointer): Pointer;
function StringAppendChar(Owned: Pointer; Tail: Char): Pointer;
function StringAppendAll(Owned: Pointer; Parts: PPointer; Count: SizeInt): Pointer;
function StringConcat(Left, Right: Pointer): Pointer;
function StringConcatAll(Parts: PPointer; Count: SizeInt): Pointer;
function StringSetPage(Owned: Pointer; CodePage: Word): Pointer;
function StringConvertPage(Owned: Pointer; CodePage: Word): Pointer;
function StringChars(Value: Pointer): Pointer;

function StringEqual(const Left, Right: RawByteString): Boolean;
function StringCompare(const Left, Right: RawByteString): SizeInt;
function StringCopy(const S: RawByteString; Index, Count: SizeInt): RawByteString;
procedure StringDelete(var S: RawByteString; Index, Count: SizeInt);
procedure StringInsert(const Source: RawByteString; var S: RawByteString; Index: SizeInt);

function CharToString(Value: Char): RawByteString;
function PCharToString(Chars: PChar): RawByteString;
function CharsToString(const Chars: array of Char; StopAtZero: Boolean): RawByteString;
function BytesToString(Bytes: Pointer; Count: SizeInt): RawByteString;
procedure StringToChars(var Target: array of Char; const S: RawByteString);

{ The place, from one, of the first Pattern in Chars at or after Offset; or zero. }
function FindChars(Pattern: PChar; PatternLength: SizeInt; Chars: PChar; Length, Offset: SizeInt): SizeInt;

function Pos(const Pattern, S: RawByteString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(Pattern: Char; const S: RawByteString; Offset: SizeInt = 1): SizeInt; overload;
procedure SetString(out S: RawByteString; Chars: PChar; Length: SizeInt); overload;
procedure UniqueString(var S: RawByteString); overload;
function StringOfChar(Value: Char; Count: SizeInt): AnsiString; overload;
function UpCase(Value: Char): Char; overload;
function UpCase(const S: AnsiString): AnsiString; overload;
function LowerCase(Value: Char): Char; overload;
function LowerCase(const S: AnsiString): AnsiString; overload;
function StringRefCount(const S: RawByteString): SizeInt; overload;
function StringElementSize(const S: RawByteString): Word; overload;

implementation

uses System.Memory, System.Counted;

type
  TOneCharString = record
    Header: TStringHeader;
    Chars: array[0..7] of Char;
  end;

var
  NoChars: LongWord;
  OneCharStrings: array[Char] of TOneCharString;

procedure CountedRetain(Value: Pointer);
begin
  if Value <> nil then
    AddReference(Value);
end;

procedure StringRelease(Value: Pointer);
begin
  DropString(Value);
end;

function Duplicate(Owned: Pointer): Pointer; noinline;
begin
  Result := ResizeString(Owned, HeaderOf(Owned)^.Length, HeaderOf(Owned)^.ElementSize shr 1);
end;

function StringUnique(Owned: Pointer): Pointer;
begin
  Result := Owned;
  if (Owned <> nil) and (HeaderOf(Owned)^.References <> 1) then
    Result := Duplicate(Owned);
end;

function StringResize(Owned: Pointer; Length: SizeInt): Pointer;
begin
  Result := ResizeString(Owned, Length, NarrowShift);
end;

function HasRoomFor(Value: Pointer; Length: SizeInt): Boolean; inline;
begin
  Result := (HeaderOf(Value)^.References = 1) and (Length <= HeaderOf(Value)^.Capacity);
end;

function AppendSlowly(Owned, Tail: Pointer): Pointer; noinline;
begin
  Result := AppendStrings(Owned, @Tail, 1, NarrowShift);
end;

function StringAppend(Owned, Tail: Pointer): Pointer;
var
  Length, Added: SizeInt;
begin
  if Tail = nil then
    Exit(Owned);
  if Owned = nil then
  begin
    AddReference(Tail);
    Exit(Tail);
  end;
  Length := HeaderOf(Owned)^.Length;
  Added := HeaderOf(Tail)^.Length;
  if not HasRoomFor(Owned, Length + Added) then
    Exit(AppendSlowly(Owned, Tail));
  HeaderOf(Owned)^.Length := Length + Added;
  PChar(Owned)[Length + Added] := #0;
  Move(Tail^, PChar(Owned)[Length], Added);
  Result := Owned;
end;

function AppendCharSlowly(Owned: Pointer; Tail: Char): Pointer; noinline;
var
  Length: SizeInt;
begin
  Length := LengthOf(Owned);
  Result := ResizeString(Owned, Length + 1, NarrowShift);
  PChar(Result)[Length] := Tail;
end;

function StringAppendChar(Owned: Pointer; Tail: Char): Pointer;
var
  Length: SizeInt;
begin
  if (Owned = nil) or not HasRoomFor(Owned, HeaderOf(Owned)^.Length + 1) then
    Exit(AppendCharSlowly(Owned, Tail));
  Length := HeaderOf(Owned)^.Length;
  HeaderOf(Owned)^.Length := Length + 1;
  PChar(Owned)[Length] := Tail;
  PChar(Owned)[Length + 1] := #0;
  Result := Owned;
end;

function StringAppendAll(Owned: Pointer; Parts: PPointer; Count: SizeInt): Pointer;
begin
  Result := AppendStrings(Owned, Parts, Count, NarrowShift);
end;

function StringConcat(Left, Right: Pointer): Pointer;
var
  Length: SizeInt;
begin
  if (Left = nil) or (Right = nil) then
  begin
    Result := Pointer(PtrUInt(Left) or PtrUInt(Right));
    CountedRetain(Result);
    Exit;
  end;
  Length := HeaderOf(Left)^.Length;
  Result := NewString(Length + HeaderOf(Right)^.Length, NarrowShift);
  HeaderOf(Result)^.CodePage := HeaderOf(Left)^.CodePage;
  Move(Left^, Result^, Length);
  Move(Right^, PChar(Result)[Length], HeaderOf(Right)^.Length);
end;

function StringConcatAll(Parts: PPointer; Count: SizeInt): Pointer;
begin
  Result := JoinStrings(Parts, Count, NarrowShift);
end;

function StringSetPage(Owned: Pointer; CodePage: Word): Pointer;
begin
  Result := Owned;
  if (Owned = nil) or (HeaderOf(Owned)^.CodePage = CodePage) then
    Exit;
  Result := StringUnique(Owned);
  HeaderOf(Result)^.CodePage := CodePage;
end;

function StringConvertPage(Owned: Pointer; CodePage: Word): Pointer;
begin
  Result := Owned;
  if Assigned(Transcode) then
    RawByteString(Result) := Transcode(RawByteString(Owned), CodePage)
  else if CodePage <> CP_ACP then
    Result := StringSetPage(Owned, CodePage);
end;

function StringChars(Value: Pointer): Pointer;
begin
  Result := Value;
  if Value = nil then
    Result := @NoChars;
end;

{ Compares whole words. The last one may reach back into the lengths, which are equal. }
function SameChars(Left, Right: PByte; Length: SizeInt): Boolean;
begin
  repeat
    Dec(Length, SizeOf(PtrUInt));
    if PPtrUInt(Left + Length)^ <> PPtrUInt(Right + Length)^ then
      Exit(False);
  until Length <= 0;
  Result := True;
end;

function StringEqual(const Left, Right: RawByteString): Boolean;
begin
  if Pointer(Left) = Pointer(Right) then
    Exit(True);
  Result := (Pointer(Left) <> nil) and (Pointer(Right) <> nil) and
    (HeaderOf(Pointer(Left))^.Length = HeaderOf(Pointer(Right))^.Length) and
    SameChars(Pointer(Left), Pointer(Right), HeaderOf(Pointer(Left))^.Length);
end;

function StringCompare(const Left, Right: RawByteString): SizeInt;
var
  Shorter: SizeInt;
begin
  Shorter := Length(Left);
  if Length(Right) < Shorter then
    Shorter := Length(Right);
  Result := CompareByte(Pointer(Left)^, Pointer(Right)^, Shorter);
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

function StringCopy(const S: RawByteString; Index, Count: SizeInt): RawByteString;
begin
  Pointer(Result) := CopyString(Pointer(S), Index, Count, NarrowShift);
end;

procedure StringDelete(var S: RawByteString; Index, Count: SizeInt);
begin
  Pointer(S) := DeleteFromString(Pointer(S), Index, Count, NarrowShift);
end;

procedure StringInsert(const Source: RawByteString; var S: RawByteString; Index: SizeInt);
begin
  Pointer(S) := InsertInString(Pointer(S), Pointer(Source), Index, NarrowShift);
end;

{ Threads that race here store the same bytes, and the length, which tells that an entry is ready, comes last. }
function CharToString(Value: Char): RawByteString;
var
  Entry: ^TOneCharString;
begin
  Entry := @OneCharStrings[Value];
  if Entry^.Header.Length = 0 then
  begin
    Entry^.Chars[0] := Value;
    Entry^.Header.ElementSize := 1;
    Entry^.Header.References := -1;
    Entry^.Header.Length := 1;
  end;
  Pointer(Result) := @Entry^.Chars;
end;

function BytesToString(Bytes: Pointer; Count: SizeInt): RawByteString;
begin
  Pointer(Result) := NewStringFrom(Bytes, Count, NarrowShift);
end;

function PCharToString(Chars: PChar): RawByteString;
begin
  Result := BytesToString(Chars, StrLen(Chars));
end;

function CharsToString(const Chars: array of Char; StopAtZero: Boolean): RawByteString;
var
  Count: SizeInt;
begin
  Count := -1;
  if StopAtZero then
    Count := IndexByte(Chars[0], Length(Chars), 0);
  if Count < 0 then
    Count := Length(Chars);
  Result := BytesToString(@Chars[0], Count);
end;

procedure StringToChars(var Target: array of Char; const S: RawByteString);
var
  Count: SizeInt;
begin
  Count := Length(S);
  if Count > Length(Target) then
    Count := Length(Target);
  Move(Pointer(S)^, Target[0], Count);
  FillByte(Target[Count], Length(Target) - Count, 0);
end;

function FindChars(Pattern: PChar; PatternLength: SizeInt; Chars: PChar; Length, Offset: SizeInt): SizeInt;
var
  Last, Skipped: SizeInt;
begin
  Last := Length - PatternLength + 1;
  if (PatternLength > 0) and (Offset > 0) then
    while Offset <= Last do
    begin
      Skipped := IndexChar(Chars[Offset - 1], Last - Offset + 1, Pattern^);
      if Skipped < 0 then
        Break;
      Inc(Offset, Skipped);
      if CompareByte(Chars[Offset], Pattern[1], PatternLength - 1) = 0 then
        Exit(Offset);
      Inc(Offset);
    end;
  Result := 0;
end;

function Pos(const Pattern, S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindChars(Pointer(Pattern), Length(Pattern), Pointer(S), Length(S), Offset);
end;

function Pos(Pattern: Char; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  if (Offset < 1) or (Offset > Length(S)) then
    Exit(0);
  Result := IndexChar(PChar(Pointer(S))[Offset - 1], Length(S) - Offset + 1, Pattern);
  if Result < 0 then
    Exit(0);
  Inc(Result, Offset);
end;

procedure SetString(out S: RawByteString; Chars: PChar; Length: SizeInt);
begin
  if Chars = nil then
    Pointer(S) := ResizeString(nil, Length, NarrowShift)
  else
    Pointer(S) := NewStringFrom(Chars, Length, NarrowShift);
end;

procedure UniqueString(var S: RawByteString);
begin
  Pointer(S) := StringUnique(Pointer(S));
end;

function StringOfChar(Value: Char; Count: SizeInt): AnsiString;
begin
  Pointer(Result) := ResizeString(nil, Count, NarrowShift);
  FillByte(Pointer(Result)^, Count, Ord(Value));
end;

function UpCase(Value: Char): Char;
begin
  Result := Chr(Ord(Value) - 32 * Ord(Byte(Ord(Value) - Ord('a')) < 26));
end;

function LowerCase(Value: Char): Char;
begin
  Result := Chr(Ord(Value) + 32 * Ord(Byte(Ord(Value) - Ord('A')) < 26));
end;

function UpCase(const S: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Pointer(Result) := ResizeString(nil, Length(S), NarrowShift);
  for Index := 1 to Length(S) do
    PChar(Pointer(Result))[Index - 1] := UpCase(S[Index]);
end;

function LowerCase(const S: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Pointer(Result) := ResizeString(nil, Length(S), NarrowShift);
  for Index := 1 to Length(S) do
    PChar(Pointer(Result))[Index - 1] := LowerCase(S[Index]);
end;

function StringRefCount(const S: RawByteString): SizeInt;
begin
  if Pointer(S) = nil then
    Exit(0);
  Result := HeaderOf(Pointer(S))^.References;
end;

function StringElementSize(const S: RawByteString): Word;
begin
  Result := SizeOf(Char);
end;

end.
