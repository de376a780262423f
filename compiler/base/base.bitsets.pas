{ Sets of small integers, one bit each, whose size is chosen at run time.

  Sets that are combined must have the same size. Assigning a set shares its bits: Assign copies them. }
unit Base.BitSets;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

type
  TBitSet = record
    Words: array of QWord;
    WordCount: Integer;
    { Empties the set, and makes room for the members 0 to Size - 1. }
    procedure Reset(Size: Integer);
    procedure Assign(const Other: TBitSet);
    function Contains(Member: Integer): Boolean; inline;
    procedure Include(Member: Integer); inline;
    procedure Exclude(Member: Integer); inline;
    { Returns whether the set grew. }
    function Unite(const Other: TBitSet): Boolean;
    procedure Subtract(const Other: TBitSet);
    procedure Intersect(const Other: TBitSet);
    { The least member that is at least From, or -1. }
    function Next(From: Integer): Integer;
  end;

{ The index of the lowest and of the highest one. Bits must not be zero. }
function LowestBit(Bits: QWord): Integer; inline;
function HighestBit(Bits: QWord): Integer; inline;
function CountBits(Bits: QWord): Integer;
function IsPowerOfTwo(Value: QWord): Boolean; inline;
{ Alignment must be a power of two. }
function AlignUp(Value, Alignment: Int64): Int64; inline;

implementation

function LowestBit(Bits: QWord): Integer;
begin
  Result := BsfQWord(Bits);
end;

function HighestBit(Bits: QWord): Integer;
begin
  Result := BsrQWord(Bits);
end;

function CountBits(Bits: QWord): Integer;
begin
  Result := 0;
  while Bits <> 0 do
  begin
    Bits := Bits and (Bits - 1);
    Inc(Result);
  end;
end;

function IsPowerOfTwo(Value: QWord): Boolean;
begin
  Result := (Value <> 0) and (Value and (Value - 1) = 0);
end;

function AlignUp(Value, Alignment: Int64): Int64;
begin
  Result := (Value + Alignment - 1) and -Alignment;
end;

procedure TBitSet.Reset(Size: Integer);
begin
  WordCount := Size div 64 + 1;
  if WordCount > Length(Words) then
    SetLength(Words, WordCount);
  FillChar(Words[0], WordCount * SizeOf(QWord), 0);
end;

procedure TBitSet.Assign(const Other: TBitSet);
var
  Index: Integer;
begin
  WordCount := Other.WordCount;
  if WordCount > Length(Words) then
    SetLength(Words, WordCount);
  for Index := 0 to WordCount - 1 do
    Words[Index] := Other.Words[Index];
end;

function TBitSet.Contains(Member: Integer): Boolean;
begin
  Result := (Words[Member shr 6] shr (Member and 63)) and 1 <> 0;
end;

procedure TBitSet.Include(Member: Integer);
begin
  Words[Member shr 6] := Words[Member shr 6] or (QWord(1) shl (Member and 63));
end;

procedure TBitSet.Exclude(Member: Integer);
begin
  Words[Member shr 6] := Words[Member shr 6] and not (QWord(1) shl (Member and 63));
end;

function TBitSet.Unite(const Other: TBitSet): Boolean;
var
  Index: Integer;
  Added: QWord;
begin
  Added := 0;
  for Index := 0 to WordCount - 1 do
  begin
    Added := Added or (Other.Words[Index] and not Words[Index]);
    Words[Index] := Words[Index] or Other.Words[Index];
  end;
  Result := Added <> 0;
end;

procedure TBitSet.Subtract(const Other: TBitSet);
var
  Index: Integer;
begin
  for Index := 0 to WordCount - 1 do
    Words[Index] := Words[Index] and not Other.Words[Index];
end;

procedure TBitSet.Intersect(const Other: TBitSet);
var
  Index: Integer;
begin
  for Index := 0 to WordCount - 1 do
    Words[Index] := Words[Index] and Other.Words[Index];
end;

function TBitSet.Next(From: Integer): Integer;
var
  Index: Integer;
  Bits: QWord;
begin
  Index := From shr 6;
  if Index >= WordCount then
    Exit(-1);
  Bits := (Words[Index] shr (From and 63)) shl (From and 63);
  while Bits = 0 do
  begin
    Inc(Index);
    if Index = WordCount then
      Exit(-1);
    Bits := Words[Index];
  end;
  Result := Index * 64 + LowestBit(Bits);
end;

end.
