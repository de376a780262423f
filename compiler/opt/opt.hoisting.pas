{ Moves what does not change in a loop to just before it, from the innermost loop outwards.

  A load moves if nothing in the loop can write its location, and it cannot newly fault: its address is always valid, or
  the loop was sure to use the same pointer before doing anything that can be seen. Where only stores to exactly that
  location write it, as with a global sum, the loop keeps its value in a register and still makes the stores, so that a
  handler or a callee finds memory up to date. }
unit Opt.Hoisting;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, IR.Opcodes, Opt.Aliases, Opt.Context, Opt.LoopWrites;

type
  THoisting = class(TPass)
  private
    FLoops: TLoops;
    FAliases: TAliases;
    FWrites: TLoopWrites;
    FLoop: TLoop;
    FPreheader: TBlock;
    { Whether entering the loop is sure to come to the instruction being visited, with no call on the way. }
    FIsSure: Boolean;
    { Whether nothing so far can have left the loop or ended that certainty. }
    FStaysSure: Boolean;
    { Whether a store has been passed. A handler in a caller may look at it, so what can trap stays behind it. }
    FHasStored: Boolean;
    { By pointer: the last loop that is sure to use it, and the offset that it uses. All below that is readable. }
    FUsingLoops, FUsedOffsets: TIntegers;
    { The loads of locations that the loop also stores to. }
    FCarried: TValues;
    function IsOutside(Value: TValue): Boolean; inline;
    function HasInvariantOperands(Value: TValue): Boolean;
    procedure Hoist(Value: TValue);
    procedure NoteUse(Address: TValue; Offset: Integer);
    function EndsCertainty(const Instruction: TInstruction): Boolean;
    function MayRunFirst(const Location: TLocation): Boolean;
    procedure VisitLoad(Load: TValue);
    procedure VisitBlock(Block: TBlock);
    function FindAccesses(const Location: TLocation; ValueType: TValueType; var Accesses: TValues): Boolean;
    procedure Carry(Load: TValue);
    procedure VisitLoop;
  protected
    procedure Run; override;
  end;

implementation

uses Opt.Addresses, Opt.Effects, Opt.LoopShape;

const
  { Each carried location takes a register, and a scan of the loop. }
  CarriedLimit = 6;
  CarriedBlockLimit = 64;

function THoisting.IsOutside(Value: TValue): Boolean;
begin
  Result := (Routine.At(Value)^.Block = NoBlock) or not FLoops.Contains(FLoop, Routine.At(Value)^.Block);
end;

function THoisting.HasInvariantOperands(Value: TValue): Boolean;
var
  Index: Integer;
begin
  Routine.ResolveOperands(Value);
  for Index := 0 to FixedOperands[Routine.At(Value)^.Op] - 1 do
    if not IsOutside(Routine.Operand(Value, Index)) then
      Exit(False);
  Result := True;
end;

procedure THoisting.Hoist(Value: TValue);
begin
  if not Context.Permits then
    Exit;
  Routine.Unlink(Value);
  Routine.Link(Value, FPreheader, Routine.BlockAt(FPreheader)^.Last);
end;

procedure THoisting.NoteUse(Address: TValue; Offset: Integer);
begin
  if (FUsingLoops.Items[Address] <> FLoop) or (Offset > FUsedOffsets.Items[Address]) then
    FUsedOffsets.Items[Address] := Offset;
  FUsingLoops.Items[Address] := FLoop;
end;

{ A fault must not move ahead of a call, or of a store that a handler of this routine would see. }
function THoisting.EndsCertainty(const Instruction: TInstruction): Boolean;
begin
  Result := (Instruction.Op in [opCall, opIntrinsic, opTry]) or
    (Instruction.Op in MemoryWriters) and IsGuarded(Routine, Instruction.Block);
end;

{ Whether a load can come before the loop without a new fault, or an earlier one. }
function THoisting.MayRunFirst(const Location: TLocation): Boolean;
begin
  if FAliases.IsAlwaysReadable(Location) then
    Exit(True);
  Result := FUsingLoops.Items[Location.Base] = FLoop;
  if FIsSure then
    Result := Result or not FHasStored or (Location.Owner <> NoOwner)
  else
    Result := Result and (Location.Offset >= 0) and (Location.Offset < FUsedOffsets.Items[Location.Base]);
end;

procedure THoisting.VisitLoad(Load: TValue);
var
  Location: TLocation;
begin
  Location := FAliases.LocationOf(Load);
  if not MayRunFirst(Location) then
    Exit;
  if not FWrites.MayWrite(FLoop, Location) then
    Hoist(Load)
  else if (FCarried.Count < CarriedLimit) and (Routine.At(Load)^.Width = wdWhole) and
    not FWrites.MayWrite(FLoop, Location, True) then
    FCarried.Add(Load);
end;

{ A comparison stays beside its branch, where it costs nothing. }
procedure THoisting.VisitBlock(Block: TBlock);
var
  Value, Next: TValue;
  Instruction: PInstruction;
begin
  Next := Routine.BlockAt(Block)^.First;
  repeat
    Value := Next;
    Instruction := Routine.At(Value);
    Next := Instruction^.Next;
    if FIsSure and not FHasStored and (Instruction^.Op in [opLoad, opStore]) then
      NoteUse(Instruction^.A, Instruction^.C * Ord(Instruction^.Flags and ifArea in [ifField, ifReference]));
    FHasStored := FHasStored or Routine.KeepsFaults and (Instruction^.Op in MemoryWriters);
    if EndsCertainty(Instruction^) then
    begin
      FIsSure := False;
      FStaysSure := False;
    end
    else if Instruction^.Op = opLoad then
    begin
      if (Instruction^.Flags and ifVolatile = 0) and HasInvariantOperands(Value) then
        VisitLoad(Value);
    end
    else if (Instruction^.Op in Computations - [opCompare]) and HasInvariantOperands(Value) and
      Context.IsRepeatable(Instruction^) and (FIsSure and not FHasStored or IsSpeculable(Routine, Instruction^)) then
      Hoist(Value);
  until Next = NoValue;
end;

{ Fails unless they all move a whole value of the one type. }
function THoisting.FindAccesses(const Location: TLocation; ValueType: TValueType; var Accesses: TValues): Boolean;
var
  Place: Integer;
  Value: TValue;
  Instruction: PInstruction;
begin
  for Place := FLoops.Loops.Items[FLoop].First to FLoops.LastPlace(FLoop) do
  begin
    Value := Routine.BlockAt(FLoops.Blocks.Items[Place])^.First;
    repeat
      Instruction := Routine.At(Value);
      if (Instruction^.Op in [opLoad..opZeroMemory]) and IsSameLocation(FAliases.LocationOf(Value), Location) then
      begin
        if (Instruction^.Op > opStore) or (Instruction^.Width <> wdWhole) or (Instruction^.Flags and ifVolatile <> 0) or
          (Instruction^.ValueType <> ValueType) and (Routine.TypeOf(Instruction^.B) <> ValueType) then
          Exit(False);
        Accesses.Add(Value);
      end;
      Value := Instruction^.Next;
    until Value = NoValue;
  end;
  Result := True;
end;

procedure THoisting.Carry(Load: TValue);
var
  Accesses: TValues;
  First: TInstruction;
  Variable: TVariable;
  Value: TValue;
begin
  Accesses.Clear;
  First := Routine.At(Load)^;
  if (First.Op <> opLoad) or not FindAccesses(FAliases.LocationOf(Load), First.ValueType, Accesses) or
    not Context.Permits then
    Exit;
  Variable := Routine.Variables.Add(First.ValueType);
  Emitter.MoveBefore(Routine.BlockAt(FPreheader)^.Last);
  Emitter.Position := First.Position;
  Emitter.Place(MakeInstruction(opSet, vtVoid, Emitter.Place(First), NoValue, Variable));
  while Accesses.Count > 0 do
  begin
    Value := Accesses.Pop;
    Emitter.MoveBefore(Value);
    if Routine.At(Value)^.Op = opStore then
      Emitter.Place(MakeInstruction(opSet, vtVoid, Routine.At(Value)^.B, NoValue, Variable))
    else
      Routine.Replace(Value, Emitter.Place(MakeInstruction(opGet, First.ValueType, NoValue, NoValue, Variable)));
  end;
end;

{ The blocks of inner loops are skipped: what could leave them now stands in their preheaders. Control is sure to come
  to a block if it dominates the latch and no earlier block can leave the loop or call. }
procedure THoisting.VisitLoop;
var
  Place, Index: Integer;
  Block, Latch: TBlock;
begin
  FPreheader := PreheaderOf(Context, FLoops, FLoop);
  Latch := LatchOf(Context, FLoops, FLoop);
  FCarried.Clear;
  while FUsingLoops.Count < Routine.Instructions.Count do
    FUsingLoops.Add(NoLoop);
  FUsedOffsets.Resize(FUsingLoops.Count);
  FStaysSure := True;
  FHasStored := False;
  Place := FLoops.Loops.Items[FLoop].First;
  while Place <= FLoops.LastPlace(FLoop) do
  begin
    Block := FLoops.Blocks.Items[Place];
    if FLoops.LoopOf.Items[Block] <> FLoop then
    begin
      Inc(Place, FLoops.Loops.Items[FLoops.LoopOf.Items[Block]].Count);
      FStaysSure := False;
      Continue;
    end;
    FIsSure := FStaysSure and Context.Dominators.Dominates(Block, Latch);
    VisitBlock(Block);
    for Index := 0 to Routine.SuccessorCount(Block) - 1 do
      FStaysSure := FStaysSure and FLoops.Contains(FLoop, Routine.Successor(Block, Index));
    Inc(Place);
  end;
  if FLoops.Loops.Items[FLoop].Count <= CarriedBlockLimit then
    for Index := 0 to FCarried.Count - 1 do
      Carry(FCarried.Items[Index]);
end;

procedure THoisting.Run;
var
  Loop: TLoop;
begin
  if not Context.Order.HasCycles or Context.Loops.AreTooDeep then
    Exit;
  if FWrites = nil then
    FWrites := TLoopWrites.Create;
  FLoops := ShapeLoops(Context);
  FAliases := Context.Aliases;
  FWrites.Find(Routine, FLoops, FAliases);
  FUsingLoops.Clear;
  for Loop := 1 to FLoops.Loops.Count - 1 do
  begin
    FLoop := Loop;
    VisitLoop;
  end;
end;

end.
