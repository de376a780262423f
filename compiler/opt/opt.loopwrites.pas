{ What each loop can write, so that a pass can tell which locations keep their values all the way round.

  A loop lists its first stores one by one. Further ones, and all calls, only add to a set of memory. }
unit Opt.LoopWrites;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, IR.Routines, Opt.Aliases;

const
  ListedStoreLimit = 24;

type
  TWrites = record
    Memory: QWord;
    HasUnlistedSlots: Boolean;
    Count: Integer;
    Stores: array[0..ListedStoreLimit - 1] of TLocation;
  end;

  TLoopWrites = class
  private
    FAliases: TAliases;
    FWrites: specialize TVector<TWrites>;
    procedure AddStore(var Writes: TWrites; const Location: TLocation);
    procedure AddBlock(var Writes: TWrites; Routine: TRoutine; Block: TBlock);
  public
    procedure Find(Routine: TRoutine; Loops: TLoops; Aliases: TAliases);
    { With ByOthers, stores to exactly that location do not count. }
    function MayWrite(Loop: TLoop; const Location: TLocation; ByOthers: Boolean = False): Boolean;
  end;

implementation

uses IR.Opcodes, Opt.Facts;

procedure TLoopWrites.AddStore(var Writes: TWrites; const Location: TLocation);
var
  Index: Integer;
begin
  for Index := 0 to Writes.Count - 1 do
    if IsSameLocation(Writes.Stores[Index], Location) and (Writes.Stores[Index].Area = Location.Area) then
      Exit;
  if Writes.Count < ListedStoreLimit then
  begin
    Writes.Stores[Writes.Count] := Location;
    Inc(Writes.Count);
    Exit;
  end;
  Writes.Memory := Writes.Memory or Location.Memory;
  if Location.Owner < 0 then
    Writes.HasUnlistedSlots := True;
end;

procedure TLoopWrites.AddBlock(var Writes: TWrites; Routine: TRoutine; Block: TBlock);
var
  Value: TValue;
begin
  Value := Routine.BlockAt(Block)^.First;
  repeat
    case Routine.At(Value)^.Op of
      opStore..opZeroMemory: AddStore(Writes, FAliases.LocationOf(Value));
      opCall, opIntrinsic: Writes.Memory := Writes.Memory or FAliases.WritesOf(Value);
    end;
    Value := Routine.At(Value)^.Next;
  until Value = NoValue;
end;

{ A loop that holds a region can come round through its landing, after anything that the region did. }
procedure TLoopWrites.Find(Routine: TRoutine; Loops: TLoops; Aliases: TAliases);
var
  Place, Index: Integer;
  Loop, Parent: TLoop;
  Block: TBlock;
begin
  FAliases := Aliases;
  FWrites.Resize(Loops.Loops.Count);
  for Loop := 0 to Loops.Loops.Count - 1 do
  begin
    FWrites.Items[Loop].Memory := 0;
    FWrites.Items[Loop].HasUnlistedSlots := False;
    FWrites.Items[Loop].Count := 0;
  end;
  for Place := 0 to Loops.Blocks.Count - 1 do
  begin
    Block := Loops.Blocks.Items[Place];
    Loop := Loops.LoopOf.Items[Block];
    if Loop = NoLoop then
      Continue;
    AddBlock(FWrites.Items[Loop], Routine, Block);
    if Routine.BlockAt(Block)^.Kind in LandingKinds then
    begin
      FWrites.Items[Loop].Memory := AllMemory;
      FWrites.Items[Loop].HasUnlistedSlots := True;
    end;
  end;
  for Loop := 1 to Loops.Loops.Count - 1 do
  begin
    Parent := Loops.Loops.Items[Loop].Parent;
    if Parent = NoLoop then
      Continue;
    FWrites.Items[Parent].Memory := FWrites.Items[Parent].Memory or FWrites.Items[Loop].Memory;
    if FWrites.Items[Loop].HasUnlistedSlots then
      FWrites.Items[Parent].HasUnlistedSlots := True;
    for Index := 0 to FWrites.Items[Loop].Count - 1 do
      AddStore(FWrites.Items[Parent], FWrites.Items[Loop].Stores[Index]);
  end;
end;

function TLoopWrites.MayWrite(Loop: TLoop; const Location: TLocation; ByOthers: Boolean): Boolean;
var
  Index: Integer;
begin
  if (FWrites.Items[Loop].Memory and Location.Memory <> 0) or
    (Location.Owner < 0) and FWrites.Items[Loop].HasUnlistedSlots then
    Exit(True);
  for Index := 0 to FWrites.Items[Loop].Count - 1 do
    if FAliases.MayOverlap(FWrites.Items[Loop].Stores[Index], Location) and
      not (ByOthers and IsSameLocation(FWrites.Items[Loop].Stores[Index], Location)) then
      Exit(True);
  Result := False;
end;

end.
