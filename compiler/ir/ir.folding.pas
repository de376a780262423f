{ The local rules that need no new instruction: constants, identities and one spelling for each computation.

  The builder applies them to each instruction before it is placed, and the optimizer again whenever operands change.
  Afterwards a constant stands on the right, a constant is added rather than subtracted, and a constant part of an
  address lies in the offset of its load or store. }
unit IR.Folding;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, IR.Routines;

{ Returns an existing value that equals Instruction, or else NoValue, and may rewrite Instruction to a simpler equal.
  Instruction must be a copy that lies outside the routine, which may grow by a constant. }
function Fold(Routine: TRoutine; var Instruction: TInstruction): TValue;

{ Whether the form of a value shows that it is 0 or 1. }
function IsTruthValue(Routine: TRoutine; Value: TValue): Boolean;

{ Offsets stay well within 32 bits, so that a target can add a frame or section offset to one. }
function IsOffset(Bits: Int64): Boolean; inline;

implementation

uses IR.Arithmetic;

function IsOffset(Bits: Int64): Boolean;
const
  OffsetLimit = 1 shl 28;
begin
  Result := (Bits > -OffsetLimit) and (Bits < OffsetLimit);
end;

function IsTruthValue(Routine: TRoutine; Value: TValue): Boolean;
var
  Instruction: PInstruction;
begin
  Instruction := Routine.At(Value);
  Result := (Instruction^.Op = opCompare) or (Instruction^.Op = opConstant) and (QWord(Instruction^.Bits) <= 1) or
    (Instruction^.Op in [opAnd, opOr, opXor]) and (Routine.At(Instruction^.A)^.Op = opCompare) and
    (Routine.At(Instruction^.B)^.Op = opCompare);
end;

{ Makes Instruction another computation, and folds that. }
function Become(Routine: TRoutine; var Instruction: TInstruction; Op: TOpcode; A, B: TValue;
  Detail: Integer = 0): TValue;
begin
  Instruction.Op := Op;
  Instruction.A := A;
  Instruction.B := B;
  Instruction.C := NoValue;
  Instruction.Detail := Detail;
  Result := Fold(Routine, Instruction);
end;

function BecomeWith(Routine: TRoutine; var Instruction: TInstruction; Op: TOpcode; A: TValue; Bits: Int64;
  Detail: Integer = 0): TValue;
begin
  if Op in Shifts then
    Result := Become(Routine, Instruction, Op, A, Routine.Constant(vtI32, Bits))
  else
    Result := Become(Routine, Instruction, Op, A, Routine.Constant(Routine.TypeOf(A), Bits), Detail);
end;

function FoldShift(Routine: TRoutine; var Instruction: TInstruction; Count: Int64): TValue;
var
  Left: TInstruction;
  Last: Integer;
begin
  Result := NoValue;
  Left := Routine.At(Instruction.A)^;
  Last := BitCount(Instruction.ValueType) - 1;
  if Count and Last = 0 then
    Exit(Instruction.A);
  if Count <> Count and Last then
    Exit(BecomeWith(Routine, Instruction, Instruction.Op, Instruction.A, Count and Last));
  if (Left.Op <> Instruction.Op) or not Routine.IsConstant(Left.B) then
    Exit;
  Inc(Count, Routine.At(Left.B)^.Bits and Last);
  if (Count <= Last) or (Instruction.Op in [opRotateLeft, opRotateRight]) then
    Result := BecomeWith(Routine, Instruction, Instruction.Op, Left.A, Count)
  else if Instruction.Op = opShiftRightSigned then
    Result := BecomeWith(Routine, Instruction, Instruction.Op, Left.A, Last)
  else
    Result := Routine.Constant(Instruction.ValueType, 0);
end;

function FoldIdentity(Routine: TRoutine; var Instruction: TInstruction; Bits: Int64): TValue;
begin
  Result := NoValue;
  if Bits = 0 then
    case Instruction.Op of
      opAdd, opOr, opXor: Result := Instruction.A;
      opMultiply, opMultiplyHighSigned, opMultiplyHighUnsigned, opAnd: Result := Instruction.B;
    end
  else if Bits = 1 then
    case Instruction.Op of
      opMultiply, opDivideSigned, opDivideUnsigned: Result := Instruction.A;
      opRemainderSigned, opRemainderUnsigned: Result := Routine.Constant(Instruction.ValueType, 0);
    end
  else if Bits = -1 then
    case Instruction.Op of
      opAnd: Result := Instruction.A;
      opOr: Result := Instruction.B;
      opXor: Result := Become(Routine, Instruction, opNot, Instruction.A, NoValue);
      opMultiply: Result := Become(Routine, Instruction, opNegate, Instruction.A, NoValue);
    end;
end;

function FoldWithConstant(Routine: TRoutine; var Instruction: TInstruction; Bits: Int64): TValue;
var
  Left: TInstruction;
  Combined: Int64;
begin
  Left := Routine.At(Instruction.A)^;
  if Instruction.Op in Shifts then
    Exit(FoldShift(Routine, Instruction, Bits));
  if Instruction.Op = opSubtract then
    Exit(BecomeWith(Routine, Instruction, opAdd, Instruction.A, -Bits));
  if (Instruction.Op = opAdd) and (Left.Op in [opGlobal, opSlot]) and IsOffset(Bits + Left.C) then
  begin
    Inc(Left.C, Bits);
    Exit(Routine.Floating(Left));
  end;
  if (Instruction.Op in [opAdd, opMultiply, opAnd, opOr, opXor]) and (Left.Op = Instruction.Op) and
    Routine.IsConstant(Left.B) and
    EvaluateInteger(Left.Op, Left.ValueType, Routine.At(Left.B)^.Bits, Bits, Combined) then
    Exit(BecomeWith(Routine, Instruction, Left.Op, Left.A, Combined));
  if (Bits = 1) and (Instruction.Op in [opAnd, opXor]) and IsTruthValue(Routine, Instruction.A) then
    Exit(BecomeWith(Routine, Instruction, opCompare, Instruction.A, Ord(Instruction.Op = opAnd), Ord(cdEqual)));
  Result := FoldIdentity(Routine, Instruction, Bits);
end;

procedure SwapOperands(var Instruction: TInstruction);
var
  First: TValue;
begin
  First := Instruction.A;
  Instruction.A := Instruction.B;
  Instruction.B := First;
end;

function FoldBinary(Routine: TRoutine; var Instruction: TInstruction): TValue;
begin
  Result := NoValue;
  if (Instruction.Op in Commutative) and Routine.IsConstant(Instruction.A) then
    SwapOperands(Instruction);
  if Routine.IsConstant(Instruction.B) then
    Result := FoldWithConstant(Routine, Instruction, Routine.At(Instruction.B)^.Bits)
  else if Instruction.A = Instruction.B then
    case Instruction.Op of
      opSubtract, opXor: Result := Routine.Constant(Instruction.ValueType, 0);
      opAnd, opOr: Result := Instruction.A;
    end
  else if Routine.IsConstantOf(Instruction.A, 0) then
    if Instruction.Op = opSubtract then
      Result := Become(Routine, Instruction, opNegate, Instruction.B, NoValue)
    else if Instruction.Op in Shifts then
      Result := Instruction.A;
end;

{ Whether extending a value that came from an extension of width Inner, by width Outer, changes nothing. }
function Absorbs(Outer, Inner: TWidth): Boolean;
begin
  Result := (Inner <> wdWhole) and ((Outer = Inner) or
    (WidthSizes[Inner] < WidthSizes[Outer]) and ((Outer in SignedWidths) or not (Inner in SignedWidths)));
end;

function FoldExtend(Routine: TRoutine; var Instruction: TInstruction): TValue;
var
  Inner: TInstruction;
begin
  Result := NoValue;
  Inner := Routine.At(Instruction.A)^;
  if (Inner.ValueType = Instruction.ValueType) and (IsTruthValue(Routine, Instruction.A) or
    (Inner.Op in [opExtend, opLoad]) and Absorbs(Instruction.Width, Inner.Width)) then
    Result := Instruction.A
  else if (Inner.Op = opExtend) and Absorbs(Instruction.Width, Inner.Width) then
    Result := Become(Routine, Instruction, opExtend, Inner.A, NoValue, Inner.Detail)
  else if (Inner.Op = opTruncate) or (Inner.Op = opExtend) and
    (WidthSizes[Inner.Width] >= WidthSizes[Instruction.Width]) then
    Result := Become(Routine, Instruction, opExtend, Inner.A, NoValue, Instruction.Detail);
end;

function FoldTruncate(Routine: TRoutine; var Instruction: TInstruction): TValue;
var
  Inner: TInstruction;
begin
  Inner := Routine.At(Instruction.A)^;
  if Inner.Op <> opExtend then
    Result := NoValue
  else if WidthSizes[Inner.Width] < 4 then
    Result := Become(Routine, Instruction, opExtend, Inner.A, NoValue, Inner.Detail)
  else if Routine.TypeOf(Inner.A) = vtI32 then
    Result := Inner.A
  else
    Result := Become(Routine, Instruction, opTruncate, Inner.A, NoValue);
end;

function ExtendsWholeI32(Routine: TRoutine; const Instruction: TInstruction): Boolean;
begin
  Result := (Instruction.Op = opExtend) and (WidthSizes[Instruction.Width] = 4) and
    (Routine.TypeOf(Instruction.A) = vtI32);
end;

{ The condition on two i32 that matches Condition on their extensions by Width. }
function NarrowCondition(Condition: TCondition; Width: TWidth): Integer;
begin
  if Width = wdUnsigned32 then
    Condition := UnsignedConditions[Condition];
  Result := Ord(Condition);
end;

function FoldCompareWith(Routine: TRoutine; var Instruction: TInstruction; Bits: Int64): TValue;
var
  Left: TInstruction;
  Condition: TCondition;
begin
  Result := NoValue;
  Left := Routine.At(Instruction.A)^;
  Condition := Instruction.Condition;
  if ExtendsWholeI32(Routine, Left) and (ExtendBits(Left.Width, Bits) = Bits) then
    Exit(BecomeWith(Routine, Instruction, opCompare, Left.A, Bits, NarrowCondition(Condition, Left.Width)));
  if (Left.ValueType = vtI32) and IsTruthValue(Routine, Instruction.A) then
    if ConditionHolds(Condition, 0, Bits) = ConditionHolds(Condition, 1, Bits) then
      Exit(Routine.Constant(vtI32, Ord(ConditionHolds(Condition, 0, Bits))))
    else if ConditionHolds(Condition, 1, Bits) then
      Exit(Instruction.A)
    else if (Left.Op = opCompare) and (Routine.TypeOf(Left.A) in IntegerTypes) then
      Exit(Become(Routine, Instruction, opCompare, Left.A, Left.B, Ord(NegatedConditions[Left.Condition])));
  if not (Condition in [cdEqual, cdNotEqual]) then
    Exit;
  if (Bits = 0) and (Left.Op in [opSubtract, opXor]) then
    Result := Become(Routine, Instruction, opCompare, Left.A, Left.B, Ord(Condition))
  else if (Bits = 0) and (Left.Op in [opGlobal, opSlot]) then
    Result := Routine.Constant(vtI32, Ord(Condition = cdNotEqual));
end;

function FoldCompare(Routine: TRoutine; var Instruction: TInstruction): TValue;
var
  Left, Right: TInstruction;
begin
  Result := NoValue;
  if Routine.IsConstant(Instruction.A) then
  begin
    SwapOperands(Instruction);
    Instruction.Detail := Ord(SwappedConditions[Instruction.Condition]);
  end;
  Left := Routine.At(Instruction.A)^;
  Right := Routine.At(Instruction.B)^;
  if Instruction.A = Instruction.B then
    Result := Routine.Constant(vtI32, Ord(ConditionHolds(Instruction.Condition, 0, 0)))
  else if Right.Op = opConstant then
    Result := FoldCompareWith(Routine, Instruction, Right.Bits)
  else if ExtendsWholeI32(Routine, Left) and ExtendsWholeI32(Routine, Right) and (Left.Width = Right.Width) then
    Result := Become(Routine, Instruction, opCompare, Left.A, Right.A,
      NarrowCondition(Instruction.Condition, Left.Width));
end;

function FoldSelect(Routine: TRoutine; var Instruction: TInstruction): TValue;
begin
  Result := NoValue;
  if Routine.IsConstantOf(Instruction.A, 0) or (Instruction.B = Instruction.C) then
    Result := Instruction.C
  else if Routine.IsConstant(Instruction.A) then
    Result := Instruction.B
  else if Instruction.ValueType = vtI32 then
    if Routine.IsConstantOf(Instruction.B, 1) and Routine.IsConstantOf(Instruction.C, 0) then
      Result := BecomeWith(Routine, Instruction, opCompare, Instruction.A, 0, Ord(cdNotEqual))
    else if Routine.IsConstantOf(Instruction.B, 0) and Routine.IsConstantOf(Instruction.C, 1) then
      Result := BecomeWith(Routine, Instruction, opCompare, Instruction.A, 0, Ord(cdEqual));
end;

{ Fields are told apart by their offsets, so a field that is reached from another base than its instance loses that. }
procedure Rebase(var Access: TInstruction; Base: TValue; Distance: Integer);
begin
  Access.A := Base;
  Inc(Access.C, Distance);
  if Access.Flags and ifArea = ifField then
    Access.Flags := Access.Flags and not ifArea or ifPlain;
end;

procedure FoldAccess(Routine: TRoutine; var Instruction: TInstruction);
var
  Inner: TInstruction;
  Distance: Integer;
begin
  Inner := Routine.At(Instruction.A)^;
  if (Inner.Op = opAdd) and Routine.IsConstant(Inner.B) and IsOffset(Routine.At(Inner.B)^.Bits + Instruction.C) then
    Rebase(Instruction, Inner.A, Routine.At(Inner.B)^.Bits)
  else if (Inner.Op in [opGlobal, opSlot]) and (Inner.C <> 0) and IsOffset(Int64(Inner.C) + Instruction.C) then
  begin
    Distance := Inner.C;
    Inner.C := 0;
    Rebase(Instruction, Routine.Floating(Inner), Distance);
  end;
  if (Instruction.Op <> opStore) or (Instruction.Width = wdWhole) then
    Exit;
  Inner := Routine.At(Instruction.B)^;
  if (Inner.Op = opExtend) and (WidthSizes[Inner.Width] >= WidthSizes[Instruction.Width]) then
  begin
    Instruction.B := Inner.A;
    Instruction.Detail := Ord(WidthOfSize(Routine.TypeOf(Inner.A), WidthSizes[Instruction.Width], False));
  end;
end;

function Fold(Routine: TRoutine; var Instruction: TInstruction): TValue;
var
  Outcome: TInstruction;
begin
  Result := NoValue;
  if (Instruction.Op in Computations - [opSelect]) and Routine.IsConstant(Instruction.A) and
    ((Instruction.B = NoValue) or Routine.IsConstant(Instruction.B)) then
  begin
    if Evaluate(Instruction, Routine.At(Instruction.A)^, Routine.At(Instruction.B)^, Routine.RoundsToNearest,
      Outcome) then
      Result := Routine.Floating(Outcome);
    Exit;
  end;
  case Instruction.Op of
    opAdd..opRotateRight:
      if Instruction.ValueType in IntegerTypes then
        Result := FoldBinary(Routine, Instruction);
    opNegate, opNot, opSwapBytes, opFloatNegate, opReinterpret:
      if Routine.At(Instruction.A)^.Op = Instruction.Op then
        Result := Routine.At(Instruction.A)^.A;
    opExtend: Result := FoldExtend(Routine, Instruction);
    opTruncate: Result := FoldTruncate(Routine, Instruction);
    opFloatResize:
      if Routine.TypeOf(Instruction.A) = Instruction.ValueType then
        Result := Instruction.A;
    opCompare:
      if Routine.TypeOf(Instruction.A) in IntegerTypes then
        Result := FoldCompare(Routine, Instruction);
    opSelect: Result := FoldSelect(Routine, Instruction);
    opLoad, opStore: FoldAccess(Routine, Instruction);
  end;
end;

end.
