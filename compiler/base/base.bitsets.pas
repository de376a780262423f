{ Sets of small integers, one bit each, whose size is chosen at run time; and operations on the bits of a word. }
unit Base.BitSets;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

type
  TBitSet = record
    Words: array of QWord;
    WordCount: Integer;
    { Empties the set, and makes room for the members 0 to Size - 1. }
    procedure Reset(Size: Integer);
    function Contains(Member: Integer): Boolean; inline;
    procedure Include(Member: Integer); inline;
    procedure Exclude(Member: Integer); inline;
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

end.
