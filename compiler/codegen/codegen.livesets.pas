{ The set of live values at the start of each block.

  One set at a time is open, as a plain bit set with a list of the words in use. The others are stored as their words
  that are not zero. So each operation takes time in proportion to what is live, not to the size of the routine. }
unit Codegen.LiveSets;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors;

type
  TStoredWord = record
    Bits: QWord;
    Index: Integer;
  end;

  TStoredSet = record
    First, Count: Integer;
  end;

  TLiveSets = class
  private
    IsListed: TBooleans;
    Stored: specialize TVector<TStoredWord>;
    Sets: specialize TVector<TStoredSet>;
    procedure List(Index: Integer);
    function IsStored(Block: Integer): Boolean;
  public
    { The open set. Every word that is not zero is in Listed. }
    Words: specialize TVector<QWord>;
    Listed: TIntegers;
    { Makes all sets empty. }
    procedure Reset(BlockCount, ValueCount: Integer);
    procedure Clear;
    function Contains(Value: Integer): Boolean; inline;
    procedure Include(Value: Integer); inline;
    procedure Exclude(Value: Integer); inline;
    { Takes the words that are zero out of Listed. }
    procedure Compact;
    procedure Unite(Block: Integer);
    procedure Open(Block: Integer);
    { Makes the open set that of a block, which it must contain. Returns whether that one grew. }
    function Store(Block: Integer): Boolean;
    { Replaces the contents of Values. }
    procedure ListMembers(var Values: TIntegers);
  end;

implementation

uses Base.BitSets;

procedure TLiveSets.Reset(BlockCount, ValueCount: Integer);
begin
  Words.Reset(ValueCount shr 6 + 1, 0);
  IsListed.Reset(Words.Count, False);
  Listed.Clear;
  Stored.Clear;
  Sets.Reset(BlockCount, Default(TStoredSet));
end;

procedure TLiveSets.List(Index: Integer);
begin
  IsListed.Items[Index] := True;
  Listed.Add(Index);
end;

procedure TLiveSets.Clear;
var
  Index: Integer;
begin
  for Index := 0 to Listed.Count - 1 do
  begin
    Words.Items[Listed.Items[Index]] := 0;
    IsListed.Items[Listed.Items[Index]] := False;
  end;
  Listed.Clear;
end;

function TLiveSets.Contains(Value: Integer): Boolean;
begin
  Result := (Words.Items[Value shr 6] shr (Value and 63)) and 1 <> 0;
end;

procedure TLiveSets.Include(Value: Integer);
begin
  if not IsListed.Items[Value shr 6] then
    List(Value shr 6);
  Words.Items[Value shr 6] := Words.Items[Value shr 6] or (QWord(1) shl (Value and 63));
end;

procedure TLiveSets.Exclude(Value: Integer);
begin
  Words.Items[Value shr 6] := Words.Items[Value shr 6] and not (QWord(1) shl (Value and 63));
end;

procedure TLiveSets.Compact;
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to Listed.Count - 1 do
    if Words.Items[Listed.Items[Index]] = 0 then
      IsListed.Items[Listed.Items[Index]] := False
    else
    begin
      Listed.Items[Kept] := Listed.Items[Index];
      Inc(Kept);
    end;
  Listed.Count := Kept;
end;

procedure TLiveSets.Unite(Block: Integer);
var
  Place, Index: Integer;
begin
  for Place := Sets.Items[Block].First to Sets.Items[Block].First + Sets.Items[Block].Count - 1 do
  begin
    Index := Stored.Items[Place].Index;
    if not IsListed.Items[Index] then
      List(Index);
    Words.Items[Index] := Words.Items[Index] or Stored.Items[Place].Bits;
  end;
end;

procedure TLiveSets.Open(Block: Integer);
begin
  Clear;
  Unite(Block);
end;

function TLiveSets.IsStored(Block: Integer): Boolean;
var
  Place: Integer;
begin
  if Sets.Items[Block].Count <> Listed.Count then
    Exit(False);
  for Place := Sets.Items[Block].First to Sets.Items[Block].First + Listed.Count - 1 do
    if Stored.Items[Place].Bits <> Words.Items[Stored.Items[Place].Index] then
      Exit(False);
  Result := True;
end;

function TLiveSets.Store(Block: Integer): Boolean;
var
  Index, First: Integer;
begin
  Compact;
  Result := not IsStored(Block);
  if not Result then
    Exit;
  if Sets.Items[Block].Count < Listed.Count then
  begin
    Sets.Items[Block].First := Stored.Count;
    Sets.Items[Block].Count := Listed.Count;
    Stored.Resize(Stored.Count + Listed.Count);
  end;
  First := Sets.Items[Block].First;
  for Index := 0 to Listed.Count - 1 do
  begin
    Stored.Items[First + Index].Index := Listed.Items[Index];
    Stored.Items[First + Index].Bits := Words.Items[Listed.Items[Index]];
  end;
end;

procedure TLiveSets.ListMembers(var Values: TIntegers);
var
  Index: Integer;
  Bits: QWord;
begin
  Values.Clear;
  for Index := 0 to Listed.Count - 1 do
  begin
    Bits := Words[Listed[Index]];
    while Bits <> 0 do
    begin
      Values.Add(Listed[Index] * 64 + LowestBit(Bits));
      Bits := Bits and (Bits - 1);
    end;
  end;
end;

end.
