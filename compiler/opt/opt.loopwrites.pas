{ What each loop can write, so that a pass can tell which locations keep their values all the way round.

  A loop lists its first stores one by one. Further ones, and all calls, only add to a set of memory.

  A loop whose exit test depends on nothing but memory that the loop leaves alone is waiting for another thread or a
  signal handler. Pascal programs do that with plain variables, so what such a test reads counts as written. }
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
    FRoutine: TRoutine;
    FLoops: TLoops;
    FAliases: TAliases;
    FLoads: TValues;
    FWrites: specialize TVector<TWrites>;
    procedure AddStore(var Writes: TWrites; const Location: TLocation);
    function GatherLoads(Loop: TLoop; Value: TValue; Depth: Integer): Boolean;
    procedure NotePolling(Loop: TLoop; Block: TBlock);
    procedure AddBlock(var Writes: TWrites; Block: TBlock);
  public
    procedure Find(Routine: TRoutine; Loops: TLoops; Aliases: TAliases);
    { With ByOthers, stores to exactly that location do not count. }
    function MayWrite(Loop: TLoop; const Location: TLocation; ByOthers: Boolean = False): Boolean;
  end;

implementation

uses IR.Opcodes, Opt.Facts;

const
  PollingDepth = 5;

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

procedure TLoopWrites.AddBlock(var Writes: TWrites; Block: TBlock);
var
  Value: TValue;
begin
  Value := FRoutine.BlockAt(Block)^.First;
  repeat
    case FRoutine.At(Value)^.Op of
      opStore..opZeroMemory: AddStore(Writes, FAliases.LocationOf(Value));
      opCall, opIntrinsic: Writes.Memory := Writes.Memory or FAliases.WritesOf(Value);
    end;
    Value := FRoutine.At(Value)^.Next;
  until Value = NoValue;
end;

{ Fails if the value depends on anything that the loop computes, other than loads of locations that it does not store. }
function TLoopWrites.GatherLoads(Loop: TLoop; Value: TValue; Depth: Integer): Boolean;
var
  Instruction: PInstruction;
  Location: TLocation;
  Index: Integer;
begin
  Instruction := FRoutine.At(Value);
  if not FLoops.Contains(Loop, Instruction^.Block) then
    Exit(True);
  Result := (Depth > 0) and (Instruction^.Op in Computations - [opSelect] + [opLoad]) and
    GatherLoads(Loop, Instruction^.A, Depth - 1) and GatherLoads(Loop, Instruction^.B, Depth - 1);
  if not Result or (Instruction^.Op <> opLoad) then
    Exit;
  Location := FAliases.LocationOf(Value);
  for Index := 0 to FWrites.Items[Loop].Count - 1 do
    Result := Result and not IsSameLocation(FWrites.Items[Loop].Stores[Index], Location);
  FLoads.Add(Value);
end;

procedure TLoopWrites.NotePolling(Loop: TLoop; Block: TBlock);
var
  Side: Integer;
  Target: TBlock;
begin
  if FRoutine.Terminator(Block)^.Op <> opBranch then
    Exit;
  for Side := 0 to 1 do
  begin
    Target := FRoutine.Successor(Block, Side);
    FLoads.Clear;
    if not FLoops.Contains(Loop, Target) and GatherLoads(Loop, FRoutine.Terminator(Block)^.A, PollingDepth) then
      while FLoads.Count > 0 do
        FWrites.Items[Loop].Memory := FWrites.Items[Loop].Memory or FAliases.LocationOf(FLoads.Pop).Memory;
  end;
end;

{ A loop that holds a region can come round through its landing, after anything that the region did. }
procedure TLoopWrites.Find(Routine: TRoutine; Loops: TLoops; Aliases: TAliases);
var
  Place, Index: Integer;
  Loop, Parent: TLoop;
  Block: TBlock;
begin
  FRoutine := Routine;
  FLoops := Loops;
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
    AddBlock(FWrites.Items[Loop], Block);
    if Routine.BlockAt(Block)^.Kind in LandingKinds then
    begin
      FWrites.Items[Loop].Memory := AllMemory;
      FWrites.Items[Loop].HasUnlistedSlots := True;
    end;
  end;
  for Place := 0 to Loops.Blocks.Count - 1 do
    if Loops.LoopOf.Items[Loops.Blocks.Items[Place]] <> NoLoop then
      NotePolling(Loops.LoopOf.Items[Loops.Blocks.Items[Place]], Loops.Blocks.Items[Place]);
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
