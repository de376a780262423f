{ Moving, filling, searching and comparing bytes.

  Most blocks are short, so each routine first serves those with two loads that may overlap, and with no loop. Longer
  ones go sixteen bytes at a time, and the longest are left to the CPU's own string instructions, which are slow to
  start. }
unit System.Memory;

{$mode objfpc}{$H+}

interface

uses System.Types;

procedure Move(const Source; var Dest; Count: SizeInt);
procedure MoveChar0(const Source; var Dest; Count: SizeInt);

procedure FillChar(var X; Count: SizeInt; Value: Byte); overload;
procedure FillChar(var X; Count: SizeInt; Value: Char); overload;
procedure FillChar(var X; Count: SizeInt; Value: Boolean); overload;
procedure FillByte(var X; Count: SizeInt; Value: Byte);
procedure FillWord(var X; Count: SizeInt; Value: Word);
procedure FillDWord(var X; Count: SizeInt; Value: LongWord);
procedure FillQWord(var X; Count: SizeInt; Value: QWord);

{ The place of the first Value, or -1. A negative Count sets no limit. }
function IndexByte(const Buffer; Count: SizeInt; Value: Byte): SizeInt;
function IndexChar(const Buffer; Count: SizeInt; Value: Char): SizeInt;
function IndexChar0(const Buffer; Count: SizeInt; Value: Char): SizeInt;
function IndexWord(const Buffer; Count: SizeInt; Value: Word): SizeInt;
function IndexDWord(const Buffer; Count: SizeInt; Value: LongWord): SizeInt;
function IndexQWord(const Buffer; Count: SizeInt; Value: QWord): SizeInt;

{ Below, at or above zero, as the first elements that differ compare. }
function CompareByte(const Left, Right; Count: SizeInt): SizeInt;
function CompareChar(const Left, Right; Count: SizeInt): SizeInt;
function CompareChar0(const Left, Right; Count: SizeInt): SizeInt;
function CompareWord(const Left, Right; Count: SizeInt): SizeInt;
function CompareDWord(const Left, Right; Count: SizeInt): SizeInt;

{ A hint that memory will be read soon. The CPU is left to see that for itself. }
procedure Prefetch(const Memory); inline;

function StrLen(Chars: PChar): SizeInt; overload;
function Align(Value: PtrUInt; Alignment: PtrUInt): PtrUInt; overload;
function Align(Value: Pointer; Alignment: PtrUInt): Pointer; overload;

implementation

uses System.Machine;

const
  StringInstructionsFrom = 768;
  EachByte = QWord($0101010101010101);

type
  PWordPair = ^TWordPair;
  TWordPair = record
    First, Second: QWord;
  end;

{ Count is over 16. The last bytes are read first, since an overlapping target would spoil them. }
procedure MoveUpwards(Source, Target: PByte; Count: SizeInt);
var
  Last, Pair: TWordPair;
  Offset: SizeInt;
begin
  Dec(Count, 16);
  Last := PWordPair(Source + Count)^;
  Offset := 0;
  repeat
    Pair := PWordPair(Source + Offset)^;
    PWordPair(Target + Offset)^ := Pair;
    Inc(Offset, 16);
  until Offset >= Count;
  PWordPair(Target + Count)^ := Last;
end;

procedure MoveDownwards(Source, Target: PByte; Count: SizeInt);
var
  First, Pair: TWordPair;
begin
  First := PWordPair(Source)^;
  Dec(Count, 16);
  repeat
    Pair := PWordPair(Source + Count)^;
    PWordPair(Target + Count)^ := Pair;
    Dec(Count, 16);
  until Count <= 0;
  PWordPair(Target)^ := First;
end;

procedure MoveLong(Source, Target: PByte; Count: SizeInt); noinline;
begin
  if PtrUInt(Target - Source) < PtrUInt(Count) then
    MoveDownwards(Source, Target, Count)
  else if (Count < StringInstructionsFrom) or (PtrUInt(Source - Target) < StringInstructionsFrom) then
    MoveUpwards(Source, Target, Count)
  else
    CopyForward(Target, Source, Count);
end;

procedure Move(const Source; var Dest; Count: SizeInt);
var
  From, Target: PByte;
  First, Middle, Last: QWord;
begin
  From := PByte(@Source);
  Target := PByte(@Dest);
  {$ifdef CPUXTENSA}
  MoveAligned(From, Target, Count);
  Exit;
  {$endif}
  if Count > 16 then
    MoveLong(From, Target, Count)
  else if Count >= 8 then
  begin
    First := PQWord(From)^;
    Last := PQWord(From + Count - 8)^;
    PQWord(Target)^ := First;
    PQWord(Target + Count - 8)^ := Last;
  end
  else if Count >= 4 then
  begin
    First := PLongWord(From)^;
    Last := PLongWord(From + Count - 4)^;
    PLongWord(Target)^ := LongWord(First);
    PLongWord(Target + Count - 4)^ := LongWord(Last);
  end
  else if Count > 0 then
  begin
    First := From[0];
    Middle := From[Count shr 1];
    Last := From[Count - 1];
    Target[0] := Byte(First);
    Target[Count shr 1] := Byte(Middle);
    Target[Count - 1] := Byte(Last);
  end;
end;

procedure MoveChar0(const Source; var Dest; Count: SizeInt);
var
  Zero: SizeInt;
begin
  Zero := IndexByte(Source, Count, 0);
  if Zero >= 0 then
    Count := Zero;
  Move(Source, Dest, Count);
end;

{ Size is at least 8, and a multiple of the period of Pattern. }
procedure FillPattern(Target: PByte; Size: SizeInt; Pattern: QWord);
var
  Last: PByte;
begin
  Last := Target + Size - 8;
  while PtrUInt(Target) + 24 <= PtrUInt(Last) do
  begin
    PQWord(Target)[0] := Pattern;
    PQWord(Target)[1] := Pattern;
    PQWord(Target)[2] := Pattern;
    PQWord(Target)[3] := Pattern;
    Inc(Target, 32);
  end;
  while PtrUInt(Target) < PtrUInt(Last) do
  begin
    PQWord(Target)^ := Pattern;
    Inc(Target, 8);
  end;
  PQWord(Last)^ := Pattern;
end;

procedure FillByte(var X; Count: SizeInt; Value: Byte);
var
  Target: PByte;
begin
  Target := PByte(@X);
  {$ifdef CPUXTENSA}
  FillAligned(Target, Count, Value);
  Exit;
  {$endif}
  if Count >= StringInstructionsFrom then
    FillBytes(Target, Count, Value)
  else if Count >= 8 then
    FillPattern(Target, Count, Value * EachByte)
  else
    while Count > 0 do
    begin
      Dec(Count);
      Target[Count] := Value;
    end;
end;

procedure FillChar(var X; Count: SizeInt; Value: Byte);
begin
  FillByte(X, Count, Value);
end;

procedure FillChar(var X; Count: SizeInt; Value: Char);
begin
  FillByte(X, Count, Ord(Value));
end;

procedure FillChar(var X; Count: SizeInt; Value: Boolean);
begin
  FillByte(X, Count, Ord(Value));
end;

procedure FillWord(var X; Count: SizeInt; Value: Word);
var
  Index: SizeInt;
begin
  if Count >= 4 then
    FillPattern(PByte(@X), 2 * Count, Value * QWord($0001000100010001))
  else
    for Index := 0 to Count - 1 do
      PWord(@X)[Index] := Value;
end;

procedure FillDWord(var X; Count: SizeInt; Value: LongWord);
begin
  if Count >= 2 then
    FillPattern(PByte(@X), 4 * Count, (QWord(Value) shl 32) or Value)
  else if Count = 1 then
    PLongWord(@X)^ := Value;
end;

procedure FillQWord(var X; Count: SizeInt; Value: QWord);
begin
  if Count > 0 then
    FillPattern(PByte(@X), 8 * Count, Value);
end;

{ Reads whole aligned blocks. Those never cross into another page, so reading past either end is safe. }
function IndexByte(const Buffer; Count: SizeInt; Value: Byte): SizeInt;
var
  Start: PByte;
  Skipped: SizeInt;
  Found: LongWord;
begin
  if Count = 0 then
    Exit(-1);
  Start := PByte(@Buffer);
  Skipped := PtrUInt(Start) and 15;
  Found := MatchingBytes(Start - Skipped, Value) shr Skipped;
  Result := 0;
  if Found = 0 then
  begin
    Result := -Skipped;
    repeat
      Inc(Result, 16);
      if SizeUInt(Result) >= SizeUInt(Count) then
        Exit(-1);
      Found := MatchingBytes(Start + Result, Value);
    until Found <> 0;
  end;
  Inc(Result, LowestBit(Found));
  if SizeUInt(Result) >= SizeUInt(Count) then
    Result := -1;
end;

function IndexChar(const Buffer; Count: SizeInt; Value: Char): SizeInt;
begin
  Result := IndexByte(Buffer, Count, Ord(Value));
end;

function IndexChar0(const Buffer; Count: SizeInt; Value: Char): SizeInt;
var
  Zero: SizeInt;
begin
  Zero := IndexByte(Buffer, Count, 0);
  if Zero >= 0 then
    Count := Zero;
  Result := IndexByte(Buffer, Count, Ord(Value));
end;

function IndexWord(const Buffer; Count: SizeInt; Value: Word): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

function IndexDWord(const Buffer; Count: SizeInt; Value: LongWord): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PLongWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

function IndexQWord(const Buffer; Count: SizeInt; Value: QWord): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PQWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

{ The place of the first byte that differs; or Count or more. A short block is read as a whole one, if the page has
  room. }
function FirstDifference(Left, Right: PByte; Count: SizeInt): SizeInt; inline;
const
  PageSize = 4096;
var
  Different: LongWord;
begin
  Result := 0;
  {$ifdef LATHE_VECTORS}
  if (Count < 16) and ((PtrUInt(Left) or PtrUInt(Right)) and (PageSize - 1) > PageSize - 16) then
  {$endif}
  begin
    while (Result < Count) and (Left[Result] = Right[Result]) do
      Inc(Result);
    Exit;
  end;
  repeat
    Different := EqualBytes(Left + Result, Right + Result) xor $FFFF;
    if Different <> 0 then
      Exit(Result + LowestBit(Different));
    if Result + 16 >= Count then
      Exit(Count);
    Inc(Result, 16);
    if Result > Count - 16 then
      Result := Count - 16;
  until False;
end;

function CompareByte(const Left, Right; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  if Count <= 0 then
    Exit(0);
  Index := FirstDifference(PByte(@Left), PByte(@Right), Count);
  if Index >= Count then
    Exit(0);
  Result := SizeInt(PByte(@Left)[Index]) - PByte(@Right)[Index];
end;

function CompareChar(const Left, Right; Count: SizeInt): SizeInt;
begin
  Result := CompareByte(Left, Right, Count);
end;

function CompareChar0(const Left, Right; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if PByte(@Left)[Index] <> PByte(@Right)[Index] then
      Exit(2 * Ord(PByte(@Left)[Index] > PByte(@Right)[Index]) - 1)
    else if PByte(@Left)[Index] = 0 then
      Break;
  Result := 0;
end;

function CompareWord(const Left, Right; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if PWord(@Left)[Index] <> PWord(@Right)[Index] then
      Exit(2 * Ord(PWord(@Left)[Index] > PWord(@Right)[Index]) - 1);
  Result := 0;
end;

function CompareDWord(const Left, Right; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if PLongWord(@Left)[Index] <> PLongWord(@Right)[Index] then
      Exit(2 * Ord(PLongWord(@Left)[Index] > PLongWord(@Right)[Index]) - 1);
  Result := 0;
end;

function StrLen(Chars: PChar): SizeInt;
begin
  if Chars = nil then
    Exit(0);
  Result := IndexByte(Chars^, -1, 0);
end;

function Align(Value: PtrUInt; Alignment: PtrUInt): PtrUInt;
begin
  Inc(Value, Alignment - 1);
  Result := Value - Value mod Alignment;
end;

function Align(Value: Pointer; Alignment: PtrUInt): Pointer;
begin
  Result := Pointer(Align(PtrUInt(Value), Alignment));
end;

procedure Prefetch(const Memory);
begin
end;

end.
