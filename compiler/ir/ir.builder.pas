{ Writes instructions into a routine, folding each as it comes.

  A front end need not know SSA: it reads and writes variables, and IR.Variables places the phis once the control flow
  is complete. Within a block a read gives the last value written, so straight code folds at once. Code that follows a
  jump goes into a block that nothing reaches, and is removed with the other dead blocks. }
unit IR.Builder;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, IR.Fragments, IR.Instructions, IR.Opcodes, IR.Routines;

type
  { Emits computations at one place. This much serves the passes too. }
  TEmitter = class
  public
    Routine: TRoutine;
    { New instructions go into Block, ahead of Before or else at its end, and bear Position. }
    Block: TBlock;
    Before: TValue;
    Position: TPosition;
    procedure MoveBefore(Value: TValue);
    function Emit(Instruction: TInstruction): TValue;
    function Place(const Instruction: TInstruction): TValue; virtual;

    function Constant(ValueType: TValueType; Bits: Int64): TValue;
    function PointerConstant(Bits: Int64): TValue;
    function Truth(Value: Boolean): TValue;
    { The result has the type of A. }
    function Unary(Op: TOpcode; A: TValue): TValue;
    function Binary(Op: TOpcode; A, B: TValue): TValue;
    function WithConstant(Op: TOpcode; A: TValue; Bits: Int64): TValue;
    function Convert(Op: TOpcode; ValueType: TValueType; A: TValue): TValue;
    function Extend(ValueType: TValueType; Width: TWidth; A: TValue): TValue;
    { Any integer as ValueType: truncated, or extended from 32 bits. }
    function Resize(ValueType: TValueType; A: TValue; Signed: Boolean): TValue;
    function Compare(Condition: TCondition; A, B: TValue): TValue;
    function CompareWith(Condition: TCondition; A: TValue; Bits: Int64): TValue;
    function LogicalNot(A: TValue): TValue;
    function Select(Condition, IfTrue, IfFalse: TValue): TValue;
    { Whether Outcome, the opAdd, opSubtract or opMultiply of A and B, has wrapped. }
    function Overflowed(Op: TOpcode; A, B, Outcome: TValue; Signed: Boolean): TValue;

    function Load(ValueType: TValueType; Width: TWidth; Address: TValue; Offset: Integer = 0;
      Flags: Byte = 0): TValue;
    procedure Store(Width: TWidth; Address, Value: TValue; Offset: Integer = 0; Flags: Byte = 0);
    procedure CopyMemory(Target, Source: TValue; Size: Integer; TargetFlags: Byte = 0);
    procedure ZeroMemory(Target: TValue; Size: Integer; Flags: Byte = 0);
    function Call(ResultType: TValueType; Callee: TValue; const Arguments: array of TValue;
      Flags: Byte = 0): TValue;
    function Intrinsic(Kind: TIntrinsic; ResultType: TValueType; const Arguments: array of TValue): TValue;
  end;

  { One arm of a switch: the values Low to High go to Target. }
  TSwitchArm = record
    Low, High: Int64;
    Target: TBlock;
  end;
  TSwitchArms = specialize TVector<TSwitchArm>;

  { Builds a whole routine, control flow included. }
  TBuilder = class(TEmitter)
  private
    { For each variable, its value in the block that last touched it. }
    FCurrentValues: TValues;
    FCurrentBlocks: TBlocks;
    procedure Terminate(Op: TOpcode; A: TValue; const Targets: array of TBlock);
    procedure DropUnusedRegions;
  public
    { The landing of the innermost open region. A block takes it when it is entered. }
    Landing: TBlock;
    procedure Start(ARoutine: TRoutine);
    { Parameters are added before anything else. }
    function AddParameter(ValueType: TValueType): TValue;
    procedure Finish;
    function Place(const Instruction: TInstruction): TValue; override;

    { A variable that was never written reads as zero. }
    function NewVariable(ValueType: TValueType): TVariable;
    function ReadVariable(Variable: TVariable): TValue;
    procedure WriteVariable(Variable: TVariable; Value: TValue);

    function NewBlock: TBlock;
    { Goes on in a block that is still empty. An open block falls into it. }
    procedure Enter(Target: TBlock);
    { False between a terminator and the next Enter. }
    function IsOpen: Boolean;
    function IsJumpedTo(Target: TBlock): Boolean;

    procedure Jump(Target: TBlock);
    procedure Branch(Condition: TValue; IfTrue, IfFalse: TBlock; Flags: Byte = 0);
    { The arms may come in any order but must not overlap. Their bounds are signed numbers of the value's type. }
    procedure Switch(Value: TValue; const Arms: TSwitchArms; Fallback: TBlock);
    procedure Return(Value: TValue = NoValue);
    procedure Unreachable;

    { Starts a region and returns its landing, to be entered after CloseRegion. If it never is, the region goes. }
    function OpenRegion(Kind: TBlockKind = bkLanding): TBlock;
    procedure CloseRegion;
    { What is built between these two does nothing but fill the variable. They do not nest. }
    procedure OpenFilling(Variable: TGlobal);
    procedure CloseFilling;
  end;

implementation

uses Base.Maps, Base.Sorting, IR.Folding;

procedure TEmitter.MoveBefore(Value: TValue);
begin
  Block := Routine.At(Value)^.Block;
  Before := Value;
  Position := Routine.At(Value)^.Position;
end;

function TEmitter.Emit(Instruction: TInstruction): TValue;
begin
  Result := Fold(Routine, Instruction);
  if Result = NoValue then
    Result := Place(Instruction);
end;

function TEmitter.Place(const Instruction: TInstruction): TValue;
begin
  Result := Routine.Insert(Instruction, Block, Before);
  Routine.At(Result)^.Position := Position;
end;

function TEmitter.Constant(ValueType: TValueType; Bits: Int64): TValue;
begin
  Result := Routine.Constant(ValueType, Bits);
end;

function TEmitter.PointerConstant(Bits: Int64): TValue;
begin
  Result := Routine.Constant(Routine.PointerType, Bits);
end;

function TEmitter.Truth(Value: Boolean): TValue;
begin
  Result := Routine.Constant(vtI32, Ord(Value));
end;

function TEmitter.Unary(Op: TOpcode; A: TValue): TValue;
begin
  Result := Emit(MakeInstruction(Op, Routine.TypeOf(A), A));
end;

function TEmitter.Binary(Op: TOpcode; A, B: TValue): TValue;
begin
  if Op in Shifts then
    B := Resize(vtI32, B, False);
  Result := Emit(MakeInstruction(Op, Routine.TypeOf(A), A, B));
end;

function TEmitter.WithConstant(Op: TOpcode; A: TValue; Bits: Int64): TValue;
begin
  if Op in Shifts then
    Result := Binary(Op, A, Constant(vtI32, Bits))
  else
    Result := Binary(Op, A, Constant(Routine.TypeOf(A), Bits));
end;

function TEmitter.Convert(Op: TOpcode; ValueType: TValueType; A: TValue): TValue;
begin
  Result := Emit(MakeInstruction(Op, ValueType, A));
end;

function TEmitter.Extend(ValueType: TValueType; Width: TWidth; A: TValue): TValue;
begin
  if (Width = wdWhole) or (WidthSizes[Width] >= TypeSizes[ValueType]) then
    Result := Resize(ValueType, A, True)
  else
    Result := Emit(MakeInstruction(opExtend, ValueType, A, NoValue, NoValue, Ord(Width)));
end;

function TEmitter.Resize(ValueType: TValueType; A: TValue; Signed: Boolean): TValue;
begin
  if Routine.TypeOf(A) = ValueType then
    Result := A
  else if ValueType = vtI32 then
    Result := Convert(opTruncate, vtI32, A)
  else
    Result := Extend(vtI64, WidthOfSize(vtI64, 4, Signed), A);
end;

function TEmitter.Compare(Condition: TCondition; A, B: TValue): TValue;
begin
  Result := Emit(MakeInstruction(opCompare, vtI32, A, B, NoValue, Ord(Condition)));
end;

function TEmitter.CompareWith(Condition: TCondition; A: TValue; Bits: Int64): TValue;
begin
  Result := Compare(Condition, A, Constant(Routine.TypeOf(A), Bits));
end;

function TEmitter.LogicalNot(A: TValue): TValue;
begin
  Result := CompareWith(cdEqual, A, 0);
end;

function TEmitter.Select(Condition, IfTrue, IfFalse: TValue): TValue;
begin
  Result := Emit(MakeInstruction(opSelect, Routine.TypeOf(IfTrue), Condition, IfTrue, IfFalse));
end;

function TEmitter.Overflowed(Op: TOpcode; A, B, Outcome: TValue; Signed: Boolean): TValue;
var
  First, Second: TValue;
begin
  if not Signed then
    case Op of
      opAdd: Exit(Compare(cdBelow, Outcome, A));
      opSubtract: Exit(Compare(cdBelow, A, B));
    else
      Exit(CompareWith(cdNotEqual, Binary(opMultiplyHighUnsigned, A, B), 0));
    end;
  if Op = opMultiply then
  begin
    First := Binary(opMultiplyHighSigned, A, B);
    Exit(Compare(cdNotEqual, First, WithConstant(opShiftRightSigned, Outcome, BitCount(Routine.TypeOf(A)) - 1)));
  end;
  { A sum must lie on the side of A that the sign of B points to, and a difference on the other side. }
  First := CompareWith(cdLess, B, 0);
  if Op = opAdd then
    Second := Compare(cdLess, Outcome, A)
  else
    Second := Compare(cdGreater, Outcome, A);
  Result := Compare(cdNotEqual, Second, First);
end;

function TEmitter.Load(ValueType: TValueType; Width: TWidth; Address: TValue; Offset: Integer; Flags: Byte): TValue;
var
  Instruction: TInstruction;
begin
  if WidthSizes[Width] >= TypeSizes[ValueType] then
    Width := wdWhole;
  Instruction := MakeInstruction(opLoad, ValueType, Address, NoValue, Offset, Ord(Width));
  Instruction.Flags := Flags;
  Result := Emit(Instruction);
end;

procedure TEmitter.Store(Width: TWidth; Address, Value: TValue; Offset: Integer; Flags: Byte);
var
  Instruction: TInstruction;
begin
  if WidthSizes[Width] >= TypeSizes[Routine.TypeOf(Value)] then
    Width := wdWhole;
  Instruction := MakeInstruction(opStore, vtVoid, Address, Value, Offset, Ord(UnsignedWidths[Width]));
  Instruction.Flags := Flags;
  Emit(Instruction);
end;

procedure TEmitter.CopyMemory(Target, Source: TValue; Size: Integer; TargetFlags: Byte);
var
  Instruction: TInstruction;
begin
  Instruction := MakeInstruction(opCopyMemory, vtVoid, Target, Source, Size);
  Instruction.Flags := TargetFlags;
  if Size > 0 then
    Place(Instruction);
end;

procedure TEmitter.ZeroMemory(Target: TValue; Size: Integer; Flags: Byte);
var
  Instruction: TInstruction;
begin
  Instruction := MakeInstruction(opZeroMemory, vtVoid, Target, NoValue, Size);
  Instruction.Flags := Flags;
  if Size > 0 then
    Place(Instruction);
end;

function TEmitter.Call(ResultType: TValueType; Callee: TValue; const Arguments: array of TValue; Flags: Byte): TValue;
var
  Index: Integer;
begin
  Result := Place(MakeInstruction(opCall, ResultType, Callee, Routine.ReserveList(Length(Arguments)),
    Length(Arguments)));
  Routine.At(Result)^.Flags := Flags;
  for Index := 0 to High(Arguments) do
    Routine.SetListItem(Result, Index, Arguments[Index]);
end;

function TEmitter.Intrinsic(Kind: TIntrinsic; ResultType: TValueType; const Arguments: array of TValue): TValue;
begin
  Result := Call(ResultType, NoValue, Arguments);
  Routine.At(Result)^.Op := opIntrinsic;
  Routine.At(Result)^.Detail := Ord(Kind);
  if Kind = inCaptureContext then
    Routine.CapturesContext := True;
end;

procedure TBuilder.Start(ARoutine: TRoutine);
begin
  Routine := ARoutine;
  Block := EntryBlock;
  Before := NoValue;
  Position := Routine.Position;
  Landing := NoBlock;
  FCurrentValues.Clear;
  FCurrentBlocks.Clear;
end;

function TBuilder.AddParameter(ValueType: TValueType): TValue;
begin
  Result := Place(MakeInstruction(opParameter, ValueType, NoValue, NoValue, Routine.ParameterTypes.Add(ValueType)));
end;

{ A landing is made before the blocks of its region are entered, and an outer one before an inner one. }
procedure TBuilder.DropUnusedRegions;
var
  Current, Outer: TBlock;
begin
  for Current := EntryBlock to Routine.Blocks.Count - 1 do
  begin
    Outer := Routine.BlockAt(Current)^.Landing;
    while (Outer <> NoBlock) and (Routine.BlockAt(Outer)^.First = NoValue) do
      Outer := Routine.BlockAt(Outer)^.Landing;
    Routine.BlockAt(Current)^.Landing := Outer;
    if (Routine.BlockAt(Current)^.Kind in LandingKinds) and (Routine.BlockAt(Current)^.First = NoValue) then
      Routine.KeepOnlySuccessor(Routine.Predecessor(Current, 0), 0);
  end;
end;

procedure TBuilder.Finish;
begin
  Unreachable;
  DropUnusedRegions;
end;

function TBuilder.Place(const Instruction: TInstruction): TValue;
begin
  if Block = NoBlock then
    Block := NewBlock;
  Result := Routine.Insert(Instruction, Block, Before);
  Routine.At(Result)^.Position := Position;
end;

function TBuilder.NewVariable(ValueType: TValueType): TVariable;
begin
  Result := Routine.Variables.Add(ValueType);
  FCurrentValues.Add(NoValue);
  FCurrentBlocks.Add(-1);
end;

function TBuilder.ReadVariable(Variable: TVariable): TValue;
begin
  if FCurrentBlocks.Items[Variable] <> Block then
  begin
    FCurrentValues.Items[Variable] := Place(MakeInstruction(opGet, Routine.Variables.Items[Variable], NoValue, NoValue,
      Variable));
    FCurrentBlocks.Items[Variable] := Block;
  end;
  Result := FCurrentValues.Items[Variable];
end;

procedure TBuilder.WriteVariable(Variable: TVariable; Value: TValue);
begin
  Place(MakeInstruction(opSet, vtVoid, Value, NoValue, Variable));
  FCurrentValues.Items[Variable] := Value;
  FCurrentBlocks.Items[Variable] := Block;
end;

function TBuilder.NewBlock: TBlock;
begin
  Result := Routine.AddBlock(Landing);
end;

procedure TBuilder.Enter(Target: TBlock);
begin
  Jump(Target);
  Block := Target;
  Routine.BlockAt(Target)^.Landing := Landing;
end;

function TBuilder.IsOpen: Boolean;
begin
  Result := Block <> NoBlock;
end;

function TBuilder.IsJumpedTo(Target: TBlock): Boolean;
begin
  Result := Routine.PredecessorCount(Target) > 0;
end;

procedure TBuilder.Terminate(Op: TOpcode; A: TValue; const Targets: array of TBlock);
var
  Target: TBlock;
begin
  Place(MakeInstruction(Op, vtVoid, A));
  for Target in Targets do
    Routine.AddEdge(Block, Target);
  Block := NoBlock;
end;

procedure TBuilder.Jump(Target: TBlock);
begin
  if IsOpen then
    Terminate(opJump, NoValue, [Target]);
end;

procedure TBuilder.Branch(Condition: TValue; IfTrue, IfFalse: TBlock; Flags: Byte);
var
  Source: TBlock;
begin
  Source := Block;
  if Routine.IsConstantOf(Condition, 0) or (IfTrue = IfFalse) then
    Jump(IfFalse)
  else if Routine.IsConstant(Condition) then
    Jump(IfTrue)
  else if IsOpen then
  begin
    Terminate(opBranch, Condition, [IfTrue, IfFalse]);
    Routine.Terminator(Source)^.Flags := Flags;
  end;
end;

procedure TBuilder.Switch(Value: TValue; const Arms: TSwitchArms; Fallback: TBlock);
var
  Order: TIntegers;
  Bounds: TKeys;
  Successors: TKeyIndex;
  Index: Integer;
  Item: TSwitchCase;
begin
  if not IsOpen then
    Exit;
  Bounds.Clear;
  for Index := 0 to Arms.Count - 1 do
  begin
    if Routine.IsConstant(Value) and (Routine.At(Value)^.Bits >= Arms.Items[Index].Low) and
      (Routine.At(Value)^.Bits <= Arms.Items[Index].High) then
      Fallback := Arms.Items[Index].Target;
    Bounds.Add(Arms.Items[Index].Low);
  end;
  if Routine.IsConstant(Value) or (Arms.Count = 0) then
  begin
    Jump(Fallback);
    Exit;
  end;
  ListIndices(Order, Arms.Count);
  SortByKey(Order, Bounds.Items);
  Place(MakeInstruction(opSwitch, vtVoid, Value, Routine.Cases.Count, Arms.Count));
  Successors.Clear;
  Successors.Enter(Fallback);
  for Index := 0 to Arms.Count - 1 do
  begin
    Item.Low := Arms.Items[Order[Index]].Low;
    Item.High := Arms.Items[Order[Index]].High;
    Item.Successor := Successors.Enter(Arms.Items[Order[Index]].Target);
    Routine.Cases.Add(Item);
  end;
  for Index := 0 to Successors.Count - 1 do
    Routine.AddEdge(Block, Successors.Keys[Index]);
  Block := NoBlock;
end;

procedure TBuilder.Return(Value: TValue);
begin
  if IsOpen then
    Terminate(opReturn, Value, []);
end;

procedure TBuilder.Unreachable;
begin
  if IsOpen then
    Terminate(opUnreachable, NoValue, []);
end;

function TBuilder.OpenRegion(Kind: TBlockKind): TBlock;
var
  Body: TBlock;
begin
  Result := NewBlock;
  Routine.BlockAt(Result)^.Kind := Kind;
  Body := NewBlock;
  Terminate(opTry, NoValue, [Body, Result]);
  Landing := Result;
  Enter(Body);
end;

procedure TBuilder.CloseRegion;
begin
  Landing := Routine.BlockAt(Landing)^.Landing;
  if IsOpen then
    Enter(NewBlock);
end;

procedure TBuilder.OpenFilling(Variable: TGlobal);
var
  Filling: TFilling;
  Inside: TBlock;
begin
  Inside := NewBlock;
  Terminate(opBranch, Truth(True), [Inside, NewBlock]);
  Filling.Guard := Routine.Instructions.Count - 1;
  Filling.Limit := Filling.Guard;
  Filling.Variable := Variable;
  Routine.Fillings.Add(Filling);
  Enter(Inside);
end;

procedure TBuilder.CloseFilling;
begin
  Routine.Fillings.Items[Routine.Fillings.Count - 1].Limit := Routine.Instructions.Count;
  Enter(Routine.Successor(Routine.At(Routine.Fillings.Last.Guard)^.Block, 1));
end;

end.
