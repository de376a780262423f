{ Checks the invariants that the IR's units state: links, edges, types, regions and dominance.

  Under --verify this runs after each pass, so that a fault is blamed on the pass that made it. }
unit IR.Verifier;

{$mode objfpc}{$H+}

interface

uses Base.Positions, IR.Routines;

type
  TFault = record
    Text: string;
    Position: TPosition;
  end;

{ Gives the first broken invariant. Blocks that control cannot reach are not looked at. }
function FindFault(Routine: TRoutine; out Fault: TFault): Boolean;

implementation

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Opcodes;

type
  TVerifier = class
  private
    FRoutine: TRoutine;
    FFlow: TFlow;
    FFault: TFault;
    { The instruction being checked, and by value whether the walk has passed it. }
    FValue: TValue;
    FPassed: TBooleans;
    procedure Require(Holds: Boolean; const Text: string);
    function TypesFit(const Instruction: TInstruction): Boolean;
    procedure CheckOperands;
    procedure CheckCases(const Instruction: TInstruction);
    procedure CheckEdges(Block: TBlock);
    procedure CheckRegion(Block: TBlock);
    procedure CheckBlock(Block: TBlock);
  end;

procedure TVerifier.Require(Holds: Boolean; const Text: string);
begin
  if Holds or (FFault.Text <> '') then
    Exit;
  FFault.Text := OpcodeNames[FRoutine.At(FValue)^.Op] + ': ' + Text;
  FFault.Position := FRoutine.InSource(FRoutine.At(FValue)^.Position);
  if FFault.Position = NoPosition then
    FFault.Position := FRoutine.Position;
end;

function TVerifier.TypesFit(const Instruction: TInstruction): Boolean;
var
  Own, A, B: TValueType;
  Index: Integer;
begin
  Own := Instruction.ValueType;
  A := vtVoid;
  B := vtVoid;
  if FixedOperands[Instruction.Op] > 0 then
    A := FRoutine.TypeOf(Instruction.A);
  if FixedOperands[Instruction.Op] > 1 then
    B := FRoutine.TypeOf(Instruction.B);
  case Instruction.Op of
    opParameter:
      Result := (Instruction.C < FRoutine.ParameterTypes.Count) and (Own = FRoutine.ParameterTypes[Instruction.C]);
    opPhi:
      begin
        Result := True;
        for Index := 0 to Instruction.C - 1 do
          Result := Result and (FRoutine.TypeOf(FRoutine.ListItem(FValue, Index)) = Own);
      end;
    opGet: Result := Own = FRoutine.Variables[Instruction.C];
    opSet: Result := A = FRoutine.Variables[Instruction.C];
    opAdd..opXor: Result := (Own in IntegerTypes) and (A = Own) and (B = Own);
    opShiftLeft..opRotateRight: Result := (Own in IntegerTypes) and (A = Own) and (B = vtI32);
    opNegate..opHighestBit: Result := (Own in IntegerTypes) and (A = Own);
    opExtend:
      Result := (Own in IntegerTypes) and (A in IntegerTypes) and (Instruction.Width <> wdWhole) and
        (WidthSizes[Instruction.Width] < TypeSizes[Own]);
    opTruncate: Result := (Own = vtI32) and (A = vtI64);
    opFloatAdd..opFloatDivide: Result := (Own in FloatTypes) and (A = Own) and (B = Own);
    opSquareRoot..opFloatAbsolute: Result := (Own in FloatTypes) and (A = Own);
    opFloatResize: Result := (Own in FloatTypes) and (A in FloatTypes);
    opSignedToFloat: Result := (Own in FloatTypes) and (A in IntegerTypes);
    opFloatTruncate, opFloatRound: Result := (Own in IntegerTypes) and (A in FloatTypes);
    opReinterpret: Result := (Own <> A) and (TypeSizes[Own] = TypeSizes[A]);
    opSplat: Result := (Own = vtV128) and (TypeSizes[A] >= LaneSizes[Instruction.Lane]);
    opVector:
      Result := (Own = vtV128) and (A = Own) and (TOpcode(Instruction.C) in LaneOpcodes[Instruction.Lane]) and
        ((B = Own) <> (TOpcode(Instruction.C) in Shifts));
    opLane: Result := (Own = vtF64) and (A = vtV128) and (B = vtI32);
    opEqualBytes: Result := (Own = vtI32) and (A = vtV128) and (B = A);
    opCompare: Result := (Own = vtI32) and (A = B) and ((A in IntegerTypes) or (Instruction.Condition < cdBelow));
    opSelect: Result := (A = vtI32) and (B = Own) and (FRoutine.TypeOf(Instruction.C) = Own);
    opLoad:
      Result := (A = FRoutine.PointerType) and (WidthSizes[Instruction.Width] < TypeSizes[Own]) and
        ((Own in IntegerTypes) or (Instruction.Width = wdWhole));
    opStore:
      Result := (A = FRoutine.PointerType) and (WidthSizes[Instruction.Width] < TypeSizes[B]) and
        ((B in IntegerTypes) or (Instruction.Width = wdWhole)) and not (Instruction.Width in SignedWidths);
    opCopyMemory: Result := (A = FRoutine.PointerType) and (B = A);
    opZeroMemory, opCall: Result := A = FRoutine.PointerType;
    opBranch: Result := A = vtI32;
    opSwitch: Result := A in IntegerTypes;
    opReturn: Result := A = FRoutine.ResultType;
  else
    Result := Instruction.Op in [opIntrinsic, opJump, opTry, opUnreachable];
  end;
end;

procedure TVerifier.CheckOperands;
var
  Index: Integer;
  Operand: TValue;
  Definition: PInstruction;
  Where: TBlock;
begin
  for Index := 0 to FRoutine.OperandCount(FValue) - 1 do
  begin
    Operand := FRoutine.Operand(FValue, Index);
    Definition := FRoutine.At(Operand);
    Where := FRoutine.At(FValue)^.Block;
    if FRoutine.At(FValue)^.Op = opPhi then
      Where := FRoutine.Predecessor(Where, Index);
    if not FFlow.IsReachable(Where) or (Definition^.Op in FloatingOpcodes) then
      Continue;
    Require((Definition^.Block <> NoBlock) and (Definition^.ValueType <> vtVoid), 'an operand is no value');
    Require(FFlow.Dominates(Definition^.Block, Where) and
      (FPassed[Operand] or (FRoutine.At(FValue)^.Op = opPhi)), 'an operand does not dominate its use');
  end;
  Require(TypesFit(FRoutine.At(FValue)^), 'the types do not fit');
end;

procedure TVerifier.CheckCases(const Instruction: TInstruction);
var
  Index: Integer;
begin
  for Index := Instruction.B to Instruction.B + Instruction.C - 1 do
  begin
    Require(FRoutine.Cases[Index].Successor < FRoutine.SuccessorCount(Instruction.Block), 'a case has no successor');
    Require((FRoutine.Cases[Index].Low <= FRoutine.Cases[Index].High) and
      ((Index = Instruction.B) or (FRoutine.Cases[Index - 1].High < FRoutine.Cases[Index].Low)),
      'the cases are out of order');
  end;
end;

procedure TVerifier.CheckEdges(Block: TBlock);
const
  Counts: array[opJump..opUnreachable] of Integer = (1, 2, -1, 2, 0, 0);
var
  Index: Integer;
  Edge: TEdge;
  Op: TOpcode;
begin
  Op := FRoutine.At(FValue)^.Op;
  if Op = opSwitch then
    CheckCases(FRoutine.At(FValue)^)
  else
    Require(FRoutine.SuccessorCount(Block) = Counts[Op], 'the number of successors is wrong');
  for Index := 0 to FRoutine.SuccessorCount(Block) - 1 do
  begin
    Edge := FRoutine.SuccessorEdge(Block, Index);
    Require((Edge.Index < FRoutine.PredecessorCount(Edge.Block)) and
      (FRoutine.Predecessor(Edge.Block, Edge.Index) = Block) and
      (FRoutine.PredecessorEdge(Edge.Block, Edge.Index).Index = Index), 'the two ends of an edge disagree');
    Require((FRoutine.BlockAt(Edge.Block)^.Kind in LandingKinds) = ((Op = opTry) and (Index = 1)),
      'a landing must be the second successor of a try');
    Require(Edge.Block <> EntryBlock, 'the entry block has a predecessor');
  end;
end;

procedure TVerifier.CheckRegion(Block: TBlock);
var
  Landing: TBlock;
begin
  if FRoutine.BlockAt(Block)^.Kind in LandingKinds then
    Require((FRoutine.PredecessorCount(Block) = 1) and (FRoutine.At(FRoutine.BlockAt(Block)^.First)^.Op <> opPhi),
      'a landing has a phi or a second predecessor');
  Landing := FRoutine.BlockAt(Block)^.Landing;
  if Landing <> NoBlock then
    Require((FRoutine.BlockAt(Landing)^.Kind in LandingKinds) and FFlow.IsReachable(Landing) and
      FFlow.Dominates(FFlow.Dominators[Landing], Block) and not FFlow.Dominates(Landing, Block),
      'the block is not inside the region of its landing');
end;

procedure TVerifier.CheckBlock(Block: TBlock);
var
  Previous: TValue;
  Instruction: PInstruction;
begin
  Previous := NoValue;
  FValue := FRoutine.BlockAt(Block)^.First;
  Require((FValue <> NoValue) and (FRoutine.BlockAt(Block)^.Kind <> bkRemoved), 'a block is empty');
  CheckRegion(Block);
  while (FValue <> NoValue) and (FFault.Text = '') do
  begin
    Instruction := FRoutine.At(FValue);
    Require((Instruction^.Block = Block) and (Instruction^.Previous = Previous) and
      ((Instruction^.Next = NoValue) = (FValue = FRoutine.BlockAt(Block)^.Last)), 'the links are broken');
    Require((Instruction^.Op in Terminators) = (Instruction^.Next = NoValue), 'a block must end at its terminator');
    if Instruction^.Op in [opPhi, opParameter] then
      Require((FRoutine.At(Previous)^.Op in [opNothing, Instruction^.Op]) and
        ((Block = EntryBlock) = (Instruction^.Op = opParameter)), 'it is out of place');
    if Instruction^.Op = opPhi then
      Require(Instruction^.C = FRoutine.PredecessorCount(Block), 'it needs one value for each predecessor');
    if FFault.Text = '' then
      CheckOperands;
    if Instruction^.Op in Terminators then
      CheckEdges(Block);
    FPassed[FValue] := True;
    Previous := FValue;
    FValue := Instruction^.Next;
  end;
end;

function FindFault(Routine: TRoutine; out Fault: TFault): Boolean;
var
  Verifier: TVerifier;
  Place: Integer;
begin
  Verifier := TVerifier.Create;
  Verifier.FRoutine := Routine;
  Verifier.FFlow := TFlow.Create;
  Verifier.FFlow.FindDominators(Routine);
  Verifier.FPassed.Reset(Routine.Instructions.Count, False);
  for Place := 0 to Verifier.FFlow.Order.Count - 1 do
    Verifier.CheckBlock(Verifier.FFlow.Order[Place]);
  Fault := Verifier.FFault;
  Result := Fault.Text <> '';
  Verifier.FFlow.Free;
  Verifier.Free;
end;

end.
