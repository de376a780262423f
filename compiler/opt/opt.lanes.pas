{ Decides whether the rounds of a loop can run side by side in the lanes of a vector.

  The loop must be one block, counted upwards by one. Each value in it gets a role. All its accesses must step through
  memory by their own size, which is the lane's, and each operation on what they load must give the right low bits when
  it is done at that size. Float sums are never reordered, since that changes their bits. }
unit Opt.Lanes;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Opcodes, IR.Routines, Opt.Counters;

const
  VectorSize = 16;

type
  TRole = (
    { It has no vector form, which is fine as long as nothing that needs one uses it. }
    roOther,
    roInvariant,
    { A counter, or a sum of multiples of counters and invariants. It grows by its stride each round. }
    roStepping,
    roLanes,
    { A phi that gathers lanes with one integer operation, or a step of that. }
    roGathering);

  TLaneAnalysis = class
  private
    FRoutine: TRoutine;
    FBlock: TBlock;
    FRoles: specialize TVector<TRole>;
    { By value: the stride of a stepping one, and the phi of a gathering one. }
    FDetails: specialize TVector<Int64>;
    function StrideOf(Value: TValue): Int64;
    function ClassifyPhi(Flow: TFlow; Phi: TValue): TRole;
    function ClassifyStep(Value: TValue): TRole;
    function ShiftsExactly(const Shift: TInstruction): Boolean;
    function ClassifyGathering(Value: TValue): TRole;
    function ClassifyComputation(Value: TValue): TRole;
    function AdmitAccess(Value: TValue): Boolean;
    function FindLaneSize: Boolean;
    function GathersWell(Phi: TValue): Boolean;
  public
    Counter: TCounter;
    LaneSize: Integer;
    Accesses: TValues;
    procedure Start(Routine: TRoutine);
    { Block must be the header of a shaped loop. }
    function Admits(Flow: TFlow; Block: TBlock): Boolean;
    function RoleOf(Value: TValue): TRole;
    function LaneOf(ValueType: TValueType): TLane;
    { The operation that merges the lanes of a gathering phi. }
    function GatheringOf(Phi: TValue): TOpcode;
  end;

implementation

uses Base.BitSets, Opt.Effects;

const
  AccessLimit = 8;

procedure TLaneAnalysis.Start(Routine: TRoutine);
begin
  FRoutine := Routine;
  FRoles.Resize(Routine.Instructions.Count);
  FDetails.Resize(Routine.Instructions.Count);
end;

function TLaneAnalysis.RoleOf(Value: TValue): TRole;
begin
  if FRoutine.At(Value)^.Block <> FBlock then
    Result := roInvariant
  else
    Result := FRoles.Items[Value];
end;

function TLaneAnalysis.StrideOf(Value: TValue): Int64;
begin
  Result := 0;
  if RoleOf(Value) = roStepping then
    Result := FDetails.Items[Value];
end;

function TLaneAnalysis.LaneOf(ValueType: TValueType): TLane;
begin
  case ValueType of
    vtF32: Result := lnF32;
    vtF64: Result := lnF64;
  else
    Result := TLane(LowestBit(LaneSize));
  end;
end;

function TLaneAnalysis.GatheringOf(Phi: TValue): TOpcode;
begin
  Result := FRoutine.At(FRoutine.ListItem(Phi, Counter.BackIndex))^.Op;
  if Result = opSubtract then
    Result := opAdd;
end;

function TLaneAnalysis.ClassifyPhi(Flow: TFlow; Phi: TValue): TRole;
var
  Found: TCounter;
begin
  FDetails.Items[Phi] := Phi;
  if not FindCounter(FRoutine, Flow, Phi, Found) then
    Exit(roGathering);
  FDetails.Items[Phi] := Found.Step;
  if (Found.Branch <> NoValue) and (Found.Tested = Found.Next) and (Found.Step = 1) and
    (Found.Condition in [cdLess, cdLessOrEqual, cdNotEqual]) and (RoleOf(Found.Limit) = roInvariant) then
    Counter := Found;
  Result := roStepping;
end;

function TLaneAnalysis.ClassifyStep(Value: TValue): TRole;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(Value);
  Result := roStepping;
  if Instruction^.Op = opAdd then
    FDetails.Items[Value] := StrideOf(Instruction^.A) + StrideOf(Instruction^.B)
  else if Instruction^.Op = opSubtract then
    FDetails.Items[Value] := StrideOf(Instruction^.A) - StrideOf(Instruction^.B)
  else if (Instruction^.Op = opMultiply) and FRoutine.IsConstant(Instruction^.B) then
    FDetails.Items[Value] := StrideOf(Instruction^.A) * FRoutine.At(Instruction^.B)^.Bits
  else if (Instruction^.Op = opShiftLeft) and FRoutine.IsConstant(Instruction^.B) then
    FDetails.Items[Value] := StrideOf(Instruction^.A) shl FRoutine.At(Instruction^.B)^.Bits
  else
    Result := roOther;
end;

{ A right shift brings down the bits above the lane, so those must be what the lane's own shift brings in. }
function TLaneAnalysis.ShiftsExactly(const Shift: TInstruction): Boolean;
var
  Operand: PInstruction;
begin
  Operand := FRoutine.At(Shift.A);
  Result := FRoutine.IsConstant(Shift.B) and (QWord(FRoutine.At(Shift.B)^.Bits) < QWord(8 * LaneSize)) and
    ((Shift.Op = opShiftLeft) or (TypeSizes[Shift.ValueType] = LaneSize) or
    (Operand^.Op = opLoad) and ((Operand^.Width in SignedWidths) = (Shift.Op = opShiftRightSigned)));
end;

function TLaneAnalysis.ClassifyGathering(Value: TValue): TRole;
var
  Instruction: PInstruction;
  Sum, Term: TValue;
begin
  Instruction := FRoutine.At(Value);
  Sum := Instruction^.A;
  Term := Instruction^.B;
  if (RoleOf(Sum) <> roGathering) and (Instruction^.Op in Commutative) then
  begin
    Sum := Instruction^.B;
    Term := Instruction^.A;
  end;
  Result := roOther;
  if (RoleOf(Sum) = roGathering) and (RoleOf(Term) in [roInvariant, roLanes]) and
    (Instruction^.Op in [opAdd, opSubtract, opOr, opXor]) and
    ((Instruction^.Op = GatheringOf(FDetails.Items[Sum])) or
    (Instruction^.Op = opSubtract) and (GatheringOf(FDetails.Items[Sum]) = opAdd)) then
  begin
    FDetails.Items[Value] := FDetails.Items[Sum];
    Result := roGathering;
  end;
end;

function TLaneAnalysis.ClassifyComputation(Value: TValue): TRole;
var
  Instruction: PInstruction;
  Roles: set of TRole;
  Fits: Boolean;
begin
  Instruction := FRoutine.At(Value);
  Roles := [RoleOf(Instruction^.A), RoleOf(Instruction^.B)] - [roInvariant];
  if Roles = [roStepping] then
    Exit(ClassifyStep(Value));
  if roGathering in Roles then
    Exit(ClassifyGathering(Value));
  if Instruction^.Op = opExtend then
    Fits := WidthSizes[Instruction^.Width] >= LaneSize
  else if Instruction^.Op = opTruncate then
    Fits := LaneSize <= 4
  else
    Fits := (Instruction^.ValueType <> vtF80) and (Instruction^.Op in LaneOpcodes[LaneOf(Instruction^.ValueType)]) and
      (not (Instruction^.Op in Shifts) or ShiftsExactly(Instruction^));
  Result := roOther;
  if Fits and (Roles = [roLanes]) then
    Result := roLanes;
end;

function TLaneAnalysis.AdmitAccess(Value: TValue): Boolean;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(Value);
  Result := (StrideOf(Instruction^.A) = LaneSize) and (RoleOf(Instruction^.B) in [roInvariant, roLanes]) and
    (Instruction^.Flags and ifVolatile = 0);
  FRoles.Items[Value] := roLanes;
end;

function TLaneAnalysis.FindLaneSize: Boolean;
var
  Value: TValue;
  Instruction: PInstruction;
  Size: Integer;
begin
  Accesses.Clear;
  Value := FRoutine.BlockAt(FBlock)^.First;
  repeat
    Instruction := FRoutine.At(Value);
    if Instruction^.Op in [opLoad, opStore] then
    begin
      Size := AccessSize(Instruction^.ValueType, Instruction^.Width);
      if Instruction^.Op = opStore then
        Size := AccessSize(FRoutine.TypeOf(Instruction^.B), Instruction^.Width);
      if (Size > 8) or (Accesses.Add(Value) > 0) and (Size <> LaneSize) then
        Exit(False);
      LaneSize := Size;
    end;
    Value := Instruction^.Next;
  until Value = NoValue;
  Result := (Accesses.Count > 0) and (Accesses.Count <= AccessLimit);
end;

function TLaneAnalysis.GathersWell(Phi: TValue): Boolean;
var
  Last: TValue;
begin
  Last := FRoutine.ListItem(Phi, Counter.BackIndex);
  Result := (FRoutine.TypeOf(Phi) in IntegerTypes) and (TypeSizes[FRoutine.TypeOf(Phi)] = LaneSize) and
    (Last <> Phi) and
    (RoleOf(Last) = roGathering) and (FDetails.Items[Last] = Phi);
end;

function TLaneAnalysis.Admits(Flow: TFlow; Block: TBlock): Boolean;
var
  Value: TValue;
begin
  FBlock := Block;
  Counter.Phi := NoValue;
  Result := FindLaneSize;
  Value := FRoutine.BlockAt(Block)^.First;
  while Result and (Value <> FRoutine.BlockAt(Block)^.Last) do
  begin
    case FRoutine.At(Value)^.Op of
      opPhi: FRoles.Items[Value] := ClassifyPhi(Flow, Value);
      opLoad, opStore: Result := (Counter.Phi <> NoValue) and AdmitAccess(Value);
      opAdd..opSelect:
        begin
          Result := Counter.Phi <> NoValue;
          if Result then
            FRoles.Items[Value] := ClassifyComputation(Value);
          Result := Result and ((RoleOf(Value) <> roOther) or IsSpeculable(FRoutine, FRoutine.At(Value)^));
        end;
    else
      Result := False;
    end;
    Value := FRoutine.At(Value)^.Next;
  end;
  Value := FRoutine.BlockAt(Block)^.First;
  while Result and (FRoutine.At(Value)^.Op = opPhi) do
  begin
    Result := (RoleOf(Value) = roStepping) or GathersWell(Value);
    Value := FRoutine.At(Value)^.Next;
  end;
end;

end.
