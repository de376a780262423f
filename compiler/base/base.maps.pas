{ A hash map from 64-bit keys to values.

  Entries lie in the order of their insertion, and an open-addressed table of indices finds them. So a walk over a map
  never depends on the hash, even when the keys are addresses. A local map needs Clear first. }
unit Base.Maps;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

type
  { Numbers distinct keys from zero. }
  TKeyIndex = record
  private
    Slots: array of Integer; { a key's index plus one, or zero for a free slot }
    SlotCount: Integer;      { zero or a power of two; at least twice Count }
    function SlotOf(Key: Int64): Integer;
    procedure Grow;
  public
    Keys: array of Int64;
    Count: Integer;
    { Returns -1 for a key that is absent. }
    function IndexOf(Key: Int64): Integer;
    { Returns the key's index, which is the last if the key is new. }
    function Enter(Key: Int64): Integer;
    { Takes constant time, and keeps the room. }
    procedure Clear;
  end;

  generic TMap<T> = record
  private
    Index: TKeyIndex;
  public
    Values: array of T; { the first Count, in the order of insertion }
    function Count: Integer;
    function KeyAt(Position: Integer): Int64;
    { The key's place in Values, or -1. }
    function IndexOf(Key: Int64): Integer;
    function Contains(Key: Int64): Boolean;
    function Find(Key: Int64; out Value: T): Boolean;
    function Get(Key: Int64; const Absent: T): T;
    procedure Put(Key: Int64; Value: T);
    procedure Clear;
  end;

  TIntegerMap = specialize TMap<Integer>;

function PairKey(Upper, Lower: Integer): Int64; inline;

implementation

function PairKey(Upper, Lower: Integer): Int64;
begin
  Result := (Int64(Upper) shl 32) or Int64(Cardinal(Lower));
end;

{ The slot that holds the key, or the free one where it belongs. }
function TKeyIndex.SlotOf(Key: Int64): Integer;
const
  GoldenRatio = -7046029254386353131; { 2^64 / phi }
begin
  Result := Integer(((Key xor (Key shr 29)) * GoldenRatio) shr 33) and (SlotCount - 1);
  while (Slots[Result] <> 0) and (Keys[Slots[Result] - 1] <> Key) do
    Result := (Result + 1) and (SlotCount - 1);
end;

procedure TKeyIndex.Grow;
var
  Position: Integer;
begin
  SlotCount := 2 * SlotCount;
  if SlotCount = 0 then
    SlotCount := 8;
  if SlotCount > Length(Slots) then
  begin
    SetLength(Slots, SlotCount);
    SetLength(Keys, SlotCount div 2);
  end;
  FillChar(Slots[0], SizeInt(SlotCount) * SizeOf(Integer), 0);
  for Position := 0 to Count - 1 do
    Slots[SlotOf(Keys[Position])] := Position + 1;
end;

function TKeyIndex.IndexOf(Key: Int64): Integer;
begin
  if Count = 0 then
    Exit(-1);
  Result := Slots[SlotOf(Key)] - 1;
end;

function TKeyIndex.Enter(Key: Int64): Integer;
var
  Slot: Integer;
begin
  if 2 * Count >= SlotCount then
    Grow;
  Slot := SlotOf(Key);
  if Slots[Slot] = 0 then
  begin
    Keys[Count] := Key;
    Inc(Count);
    Slots[Slot] := Count;
  end;
  Result := Slots[Slot] - 1;
end;

procedure TKeyIndex.Clear;
begin
  Count := 0;
  SlotCount := 0;
end;

function TMap.Count: Integer;
begin
  Result := Index.Count;
end;

function TMap.KeyAt(Position: Integer): Int64;
begin
  Result := Index.Keys[Position];
end;

function TMap.IndexOf(Key: Int64): Integer;
begin
  Result := Index.IndexOf(Key);
end;

function TMap.Contains(Key: Int64): Boolean;
begin
  Result := Index.IndexOf(Key) >= 0;
end;

function TMap.Find(Key: Int64; out Value: T): Boolean;
var
  Position: Integer;
begin
  Position := Index.IndexOf(Key);
  Result := Position >= 0;
  if Result then
    Value := Values[Position];
end;

function TMap.Get(Key: Int64; const Absent: T): T;
var
  Position: Integer;
begin
  Position := Index.IndexOf(Key);
  if Position < 0 then
    Exit(Absent);
  Result := Values[Position];
end;

procedure TMap.Put(Key: Int64; Value: T);
var
  Position: Integer;
begin
  Position := Index.Enter(Key);
  if Position >= Length(Values) then
    SetLength(Values, Length(Index.Keys));
  Values[Position] := Value;
end;

procedure TMap.Clear;
begin
  Index.Clear;
end;

end.
