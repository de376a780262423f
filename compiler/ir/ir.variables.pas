{ Turns the variables of a routine, its opGet and opSet instructions, into SSA values.

  Phis go at the iterated dominance frontier of a variable's writes (Cytron et al., 1991), and one walk of the dominator
  tree gives each read its value. Unlike a search backwards from each read, this does no work for a block that a
  variable merely passes through. Phis that no read needs are then dropped.

  An exception can leave a region at any instruction, so a landing cannot merge values as a phi does. Where a read sees
  a landing, and the region writes the variable, the landing loads it from a frame slot, and the region's entry and
  writes store it there. Reads within the region still use registers, and all other variables pay nothing.

  Thousands of variables at a join of thousands of ways would need an operand for each pair. So the phis have a budget
  in proportion to the routine, and the variables that come after it is spent live in the frame. The frontiers, which
  deep loops make large, draw on it too.

  Passes use this too: one that gives a value several definitions makes it a variable for a moment. }
unit IR.Variables;

{$mode objfpc}{$H+}

interface

uses Base.Chains, Base.Vectors, IR.Dominators, IR.Instructions, IR.Routines;

type
  TVariableRemover = class
  private
    FRoutine: TRoutine;
    FFlow: TFlow;
    FFrontiers, FWrites: TChains;
    { The phis made here are the values from FFirstPhi to FFirstPhi + FPhiVariables.Count - 1. }
    FFirstPhi: TValue;
    FPhiVariables: TIntegers;
    FPhiIsNeeded, FIsRead: TBooleans;
    FCurrent, FPending, FUndoValues: TValues;
    FUndoVariables, FUndoMarks, FStamps, FHomes: TIntegers;
    FOpenBlocks: TBlocks;
    FOperandsLeft: Int64;
    procedure FindAccesses;
    procedure FindFrontiers;
    procedure PlacePhis(Variable: TVariable);
    function NewHome(Variable: TVariable): TSlot;
    procedure MoveToFrame(First: TVariable);
    function IsNewPhi(Value: TValue): Boolean; inline;
    function Reaching(Variable: TVariable): TValue;
    procedure Define(Variable: TVariable; Value: TValue);
    procedure Need(Value: TValue);
    procedure RenameBlock(Block: TBlock);
    procedure Rename;
    procedure LoadAtLanding(Phi: TValue; Variable: TVariable);
    procedure StoreWrites(Variable: TVariable);
    procedure SettlePhis;
  public
    { Control must reach every block, and Flow must hold the dominators. It still does afterwards. }
    procedure Run(Routine: TRoutine; Flow: TFlow);
  end;

implementation

uses IR.Opcodes;

const
  NoHome = -1;
  { The budget of phi operands. }
  OperandsPerRoutine = 40000;
  OperandsPerInstruction = 8;
  { The register allocator pays in each block for each variable that is live there. }
  VariablesPerRoutine = 200;
  VariablesTimesBlocks = 16000000;

procedure UseHome(var Access: TInstruction; Home: TValue);
const
  Opcodes: array[opGet..opSet] of TOpcode = (opLoad, opStore);
begin
  Access.Op := Opcodes[Access.Op];
  Access.B := Access.A;
  Access.A := Home;
  Access.C := 0;
end;

{ Lists each variable's writes, and notes the variables that some block reads before it writes them. }
procedure TVariableRemover.FindAccesses;
var
  Place: Integer;
  Block: TBlock;
  Value: TValue;
  Instruction: PInstruction;
begin
  FWrites.Reset(FRoutine.Variables.Count);
  FIsRead.Reset(FRoutine.Variables.Count, False);
  FStamps.Reset(FRoutine.Variables.Count, NoBlock);
  for Place := 0 to FFlow.Order.Count - 1 do
  begin
    Block := FFlow.Order.Items[Place];
    Value := FRoutine.BlockAt(Block)^.First;
    repeat
      Instruction := FRoutine.At(Value);
      if Instruction^.Op = opSet then
      begin
        FWrites.Add(Instruction^.C, Value);
        FStamps.Items[Instruction^.C] := Block;
      end
      else if (Instruction^.Op = opGet) and (FStamps.Items[Instruction^.C] <> Block) then
        FIsRead.Items[Instruction^.C] := True;
      Value := Instruction^.Next;
    until Value = NoValue;
  end;
end;

procedure TVariableRemover.FindFrontiers;
var
  Place, Index: Integer;
  Join, Runner: TBlock;
begin
  FFrontiers.Reset(FRoutine.Blocks.Count);
  for Place := 1 to FFlow.Order.Count - 1 do
  begin
    Join := FFlow.Order.Items[Place];
    for Index := 0 to FRoutine.PredecessorCount(Join) - 1 do
    begin
      Runner := FRoutine.Predecessor(Join, Index);
      while (Runner <> FFlow.Dominators.Items[Join]) and (FOperandsLeft >= 0) and
        (FFrontiers.Values.Items[FFrontiers.Heads.Items[Runner]] <> Join) do
      begin
        FFrontiers.Add(Runner, Join);
        Dec(FOperandsLeft);
        Runner := FFlow.Dominators.Items[Runner];
      end;
    end;
  end;
end;

{ A landing gets a phi too, for now, if its region writes the variable. }
procedure TVariableRemover.PlacePhis(Variable: TVariable);
var
  Link: Integer;
  Block: TBlock;

  function AddPhi(Target: TBlock): Boolean;
  begin
    Result := (Target <> NoBlock) and (FStamps.Items[Target] <> Variable);
    if not Result then
      Exit;
    FStamps.Items[Target] := Variable;
    FRoutine.AddPhi(Target, FRoutine.Variables.Items[Variable]);
    FPhiVariables.Add(Variable);
    Dec(FOperandsLeft, FRoutine.PredecessorCount(Target));
    FOpenBlocks.Add(Target);
  end;

begin
  Link := FWrites.Heads.Items[Variable];
  while Link <> 0 do
  begin
    Block := FRoutine.At(FWrites.Values.Items[Link])^.Block;
    if (FOpenBlocks.Count = 0) or (FOpenBlocks.Last <> Block) then
      FOpenBlocks.Add(Block);
    while AddPhi(FRoutine.BlockAt(Block)^.Landing) do
      Block := FRoutine.BlockAt(Block)^.Landing;
    Link := FWrites.Links.Items[Link];
  end;
  while FOpenBlocks.Count > 0 do
  begin
    Link := FFrontiers.Heads.Items[FOpenBlocks.Pop];
    while Link <> 0 do
    begin
      AddPhi(FFrontiers.Values.Items[Link]);
      Link := FFrontiers.Links.Items[Link];
    end;
  end;
end;

function TVariableRemover.NewHome(Variable: TVariable): TSlot;
var
  Size: Integer;
begin
  Size := TypeSizes[FRoutine.Variables.Items[Variable]];
  Result := FRoutine.AddSlot(Size, Size and -Size);
  FHomes.Items[Variable] := Result;
end;

{ Makes loads and stores of the accesses to the variables from First on. Like the others, they start as zero. }
procedure TVariableRemover.MoveToFrame(First: TVariable);
var
  Variable: TVariable;
  Value, Home: TValue;
begin
  for Variable := First to FRoutine.Variables.Count - 1 do
    if FIsRead.Items[Variable] then
    begin
      Home := FRoutine.SlotAddress(NewHome(Variable));
      FRoutine.Insert(MakeInstruction(opZeroMemory, vtVoid, Home, NoValue, FRoutine.Slots.Last.Size), EntryBlock,
        FRoutine.FirstAfterPhis(EntryBlock));
    end;
  for Value := 1 to FFirstPhi - 1 do
    if (FRoutine.At(Value)^.Op in [opGet, opSet]) and (FHomes.Items[FRoutine.At(Value)^.C] <> NoHome) then
    begin
      Home := FRoutine.SlotAddress(FHomes.Items[FRoutine.At(Value)^.C]);
      UseHome(FRoutine.At(Value)^, Home);
    end;
end;

function TVariableRemover.IsNewPhi(Value: TValue): Boolean;
begin
  Result := Cardinal(Value - FFirstPhi) < Cardinal(FPhiVariables.Count);
end;

function TVariableRemover.Reaching(Variable: TVariable): TValue;
begin
  Result := FCurrent.Items[Variable];
  if Result = NoValue then
    Result := FRoutine.Constant(FRoutine.Variables.Items[Variable], 0);
end;

procedure TVariableRemover.Define(Variable: TVariable; Value: TValue);
begin
  FUndoVariables.Add(Variable);
  FUndoValues.Add(FCurrent.Items[Variable]);
  FCurrent.Items[Variable] := Value;
end;

procedure TVariableRemover.Need(Value: TValue);
begin
  if IsNewPhi(Value) and not FPhiIsNeeded.Items[Value - FFirstPhi] then
  begin
    FPhiIsNeeded.Items[Value - FFirstPhi] := True;
    FPending.Add(Value);
  end;
end;

procedure TVariableRemover.RenameBlock(Block: TBlock);
var
  Value, Found: TValue;
  Index: Integer;
  Edge: TEdge;
begin
  Value := FRoutine.BlockAt(Block)^.First;
  repeat
    case FRoutine.At(Value)^.Op of
      opPhi:
        if IsNewPhi(Value) then
          Define(FPhiVariables.Items[Value - FFirstPhi], Value);
      opSet:
        Define(FRoutine.At(Value)^.C, FRoutine.Resolved(FRoutine.At(Value)^.A));
      opGet:
        begin
          Found := Reaching(FRoutine.At(Value)^.C);
          Need(Found);
          FRoutine.Replace(Value, Found);
        end;
    end;
    Value := FRoutine.At(Value)^.Next;
  until Value = NoValue;
  for Index := 0 to FRoutine.SuccessorCount(Block) - 1 do
  begin
    Edge := FRoutine.SuccessorEdge(Block, Index);
    Value := FRoutine.BlockAt(Edge.Block)^.First;
    while IsNewPhi(Value) do
    begin
      Found := Reaching(FPhiVariables.Items[Value - FFirstPhi]);
      FRoutine.SetListItem(Value, Edge.Index, Found);
      Value := FRoutine.At(Value)^.Next;
    end;
  end;
end;

procedure TVariableRemover.Rename;
var
  Place, Mark: Integer;
  Block: TBlock;
begin
  FCurrent.Reset(FRoutine.Variables.Count, NoValue);
  FPhiIsNeeded.Reset(FPhiVariables.Count, False);
  for Place := 0 to FFlow.TreeOrder.Count - 1 do
  begin
    Block := FFlow.TreeOrder.Items[Place];
    while (FOpenBlocks.Count > 0) and (FOpenBlocks.Last <> FFlow.Dominators.Items[Block]) do
    begin
      FOpenBlocks.Pop;
      Mark := FUndoMarks.Pop;
      while FUndoValues.Count > Mark do
        FCurrent.Items[FUndoVariables.Pop] := FUndoValues.Pop;
    end;
    FOpenBlocks.Add(Block);
    FUndoMarks.Add(FUndoValues.Count);
    RenameBlock(Block);
  end;
  FOpenBlocks.Clear;
  FUndoMarks.Clear;
  FUndoValues.Clear;
  FUndoVariables.Clear;
end;

{ The load takes the phi's place, since no phi of a landing stays. }
procedure TVariableRemover.LoadAtLanding(Phi: TValue; Variable: TVariable);
var
  Landing, Entrance: TBlock;
  Home, Next: TValue;
  ValueType: TValueType;
begin
  ValueType := FRoutine.TypeOf(Phi);
  if FHomes.Items[Variable] = NoHome then
    NewHome(Variable);
  Home := FRoutine.SlotAddress(FHomes.Items[Variable]);
  Landing := FRoutine.At(Phi)^.Block;
  Entrance := FRoutine.Predecessor(Landing, 0);
  FRoutine.Insert(MakeInstruction(opStore, vtVoid, Home, FRoutine.ListItem(Phi, 0)), Entrance,
    FRoutine.BlockAt(Entrance)^.Last);
  Next := FRoutine.At(Phi)^.Next;
  FRoutine.Unlink(Phi);
  FRoutine.At(Phi)^ := MakeInstruction(opLoad, ValueType, Home);
  FRoutine.Link(Phi, Landing, Next);
  FStamps.Items[Landing] := Variable;
end;

{ Makes stores of the writes that lie in the region of a stamped landing. }
procedure TVariableRemover.StoreWrites(Variable: TVariable);
var
  Link: Integer;
  Landing: TBlock;
  Home: TValue;
  Write: PInstruction;
begin
  Home := FRoutine.SlotAddress(FHomes.Items[Variable]);
  Link := FWrites.Heads.Items[Variable];
  while Link <> 0 do
  begin
    Write := FRoutine.At(FWrites.Values.Items[Link]);
    Landing := FRoutine.BlockAt(Write^.Block)^.Landing;
    while (Landing <> NoBlock) and (FStamps.Items[Landing] <> Variable) do
      Landing := FRoutine.BlockAt(Landing)^.Landing;
    if Landing <> NoBlock then
      UseHome(Write^, Home);
    Link := FWrites.Links.Items[Link];
  end;
end;

{ The phis of one variable have consecutive numbers. }
procedure TVariableRemover.SettlePhis;
var
  Phi: TValue;
  Index: Integer;
  Variable: TVariable;
begin
  while FPending.Count > 0 do
  begin
    Phi := FPending.Pop;
    for Index := 0 to FRoutine.At(Phi)^.C - 1 do
      Need(FRoutine.ListItem(Phi, Index));
  end;
  FStamps.Reset(FRoutine.Blocks.Count, -1);
  for Index := 0 to FPhiVariables.Count - 1 do
  begin
    Phi := FFirstPhi + Index;
    Variable := FPhiVariables.Items[Index];
    if not FPhiIsNeeded.Items[Index] then
      FRoutine.Remove(Phi)
    else if FRoutine.BlockAt(FRoutine.At(Phi)^.Block)^.Kind in LandingKinds then
      LoadAtLanding(Phi, Variable);
    if (FHomes.Items[Variable] <> NoHome) and
      ((Index = FPhiVariables.Count - 1) or (FPhiVariables.Items[Index + 1] <> Variable)) then
      StoreWrites(Variable);
  end;
end;

procedure TVariableRemover.Run(Routine: TRoutine; Flow: TFlow);
var
  Variable: TVariable;
  Link, Placed: Integer;
begin
  FRoutine := Routine;
  FFlow := Flow;
  FOperandsLeft := OperandsPerRoutine + Int64(OperandsPerInstruction) * Routine.Instructions.Count;
  FindAccesses;
  FindFrontiers;
  FFirstPhi := Routine.Instructions.Count;
  FPhiVariables.Clear;
  FStamps.Reset(Routine.Blocks.Count, -1);
  FHomes.Reset(Routine.Variables.Count, NoHome);
  Placed := 0;
  for Variable := 0 to Routine.Variables.Count - 1 do
    if (FOperandsLeft < 0) or (Placed > VariablesPerRoutine + VariablesTimesBlocks div Routine.Blocks.Count) then
    begin
      MoveToFrame(Variable);
      Break;
    end
    else if FIsRead.Items[Variable] then
    begin
      PlacePhis(Variable);
      Inc(Placed);
    end;
  Rename;
  SettlePhis;
  for Link := 1 to FWrites.Values.Count - 1 do
    if Routine.At(FWrites.Values.Items[Link])^.Op = opSet then
      Routine.Remove(FWrites.Values.Items[Link]);
  Routine.Variables.Clear;
  Routine.ResolveCopies;
end;

end.
