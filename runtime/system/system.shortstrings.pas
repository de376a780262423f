{ ShortString: a length byte and up to 255 characters, in place.

  A target is passed untyped with its capacity, so one helper serves every `string[N]`. What does not fit is cut off. }
unit System.ShortStrings;

{$mode objfpc}{$H+}

interface

uses System.Types;

procedure ShortAssign(var Target; Capacity: SizeInt; const Source: ShortString);
procedure ShortResize(var S; Length, Capacity: SizeInt);
function ShortConcat(const Left, Right: ShortString): ShortString;
function ShortEqual(const Left, Right: ShortString): Boolean;
function ShortCompare(const Left, Right: ShortString): SizeInt;
function ShortCopy(const S: ShortString; Index, Count: SizeInt): ShortString;
procedure ShortDelete(var S; Index, Count: SizeInt);
procedure ShortInsert(const Source: ShortString; var S; Index, Capacity: SizeInt);

function ShortToString(const S: ShortString): RawByteString;
function StringToShort(const S: RawByteString): ShortString;
function CharToShort(Value: Char): ShortString;

function Pos(const Pattern, S: ShortString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(Pattern: Char; const S: ShortString; Offset: SizeInt = 1): SizeInt; overload;
function Pos(const Pattern: ShortString; const S: RawByteString; Offset: SizeInt = 1): SizeInt; overload;
procedure SetString(out S: OpenString; Chars: PChar; Length: SizeInt); overload;
function UpCase(const S: ShortString): ShortString; overload;
function LowerCase(const S: ShortString): ShortString; overload;
function Space(Count: Byte): ShortString;
function StrPas(Chars: PChar): ShortString; overload;

function ShortCompareText(const Left, Right: ShortString): SizeInt;

implementation

uses System.Memory, System.Strings;

const
  Longest = 255;

function Least(A, B: SizeInt): SizeInt; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

procedure Store(Target: PByte; Chars: Pointer; Length: SizeInt); inline;
begin
  Move(Chars^, Target[1], Length);
  Target^ := Length;
end;

procedure ShortAssign(var Target; Capacity: SizeInt; const Source: ShortString);
begin
  Store(@Target, @Source[1], Least(Length(Source), Capacity));
end;

procedure ShortResize(var S; Length, Capacity: SizeInt);
begin
  Byte(S) := Byte(Least(Length, Capacity));
end;

function ShortConcat(const Left, Right: ShortString): ShortString;
var
  First, Second: SizeInt;
begin
  First := Length(Left);
  Second := Least(Length(Right), Longest - First);
  Move(Right[1], PChar(@Result)[First + 1], Second);
  Move(Left[1], Result[1], First);
  Result[0] := Chr(First + Second);
end;

function ShortEqual(const Left, Right: ShortString): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and (CompareByte(Left[1], Right[1], Length(Left)) = 0);
end;

function ShortCompare(const Left, Right: ShortString): SizeInt;
begin
  Result := CompareByte(Left[1], Right[1], Least(Length(Left), Length(Right)));
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

function ShortCopy(const S: ShortString; Index, Count: SizeInt): ShortString;
begin
  if Index < 1 then
    Index := 1;
  Count := Least(Count, Length(S) - Index + 1);
  if Count < 0 then
    Count := 0;
  Store(Pointer(@Result), PChar(@S) + Index, Count);
end;

procedure ShortDelete(var S; Index, Count: SizeInt);
var
  Bytes: PByte;
begin
  Bytes := @S;
  if (Index < 1) or (Index > Bytes^) or (Count <= 0) then
    Exit;
  Count := Least(Count, Bytes^ - Index + 1);
  Dec(Bytes^, Count);
  Move(Bytes[Index + Count], Bytes[Index], Bytes^ - Index + 1);
end;

procedure ShortInsert(const Source: ShortString; var S; Index, Capacity: SizeInt);
var
  Old: PShortString;
begin
  Old := @S;
  if Index < 1 then
    Index := 1;
  ShortAssign(S, Capacity, ShortCopy(Old^, 1, Index - 1) + Source + ShortCopy(Old^, Index, Longest));
end;

function ShortToString(const S: ShortString): RawByteString;
begin
  Result := BytesToString(@S[1], Length(S));
end;

function StringToShort(const S: RawByteString): ShortString;
begin
  Store(Pointer(@Result), Pointer(S), Least(Length(S), Longest));
end;

function CharToShort(Value: Char): ShortString;
begin
  Result[0] := #1;
  Result[1] := Value;
end;

function Pos(const Pattern, S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindChars(@Pattern[1], Length(Pattern), @S[1], Length(S), Offset);
end;

function Pos(Pattern: Char; const S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindChars(@Pattern, 1, @S[1], Length(S), Offset);
end;

function Pos(const Pattern: ShortString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindChars(@Pattern[1], Length(Pattern), Pointer(S), Length(S), Offset);
end;

procedure SetString(out S: OpenString; Chars: PChar; Length: SizeInt);
begin
  Length := Least(Length, High(S));
  if Chars <> nil then
    Move(Chars^, S[1], Length);
  S[0] := Chr(Length);
end;

function UpCase(const S: ShortString): ShortString;
var
  Index: SizeInt;
begin
  Result[0] := S[0];
  for Index := 1 to Length(S) do
    Result[Index] := UpCase(S[Index]);
end;

function LowerCase(const S: ShortString): ShortString;
var
  Index: SizeInt;
begin
  Result[0] := S[0];
  for Index := 1 to Length(S) do
    Result[Index] := LowerCase(S[Index]);
end;

function Space(Count: Byte): ShortString;
begin
  Result[0] := Chr(Count);
  FillChar(Result[1], Count, ' ');
end;

function StrPas(Chars: PChar): ShortString;
begin
  Store(Pointer(@Result), Chars, Least(StrLen(Chars), Longest));
end;

function ShortCompareText(const Left, Right: ShortString): SizeInt;
begin
  Result := ShortCompare(UpCase(Left), UpCase(Right));
end;

end.
