{ The local rules that may need new instructions: cheaper forms of an operation, and sums that cancel.

  Each rule looks at one instruction and the few that it uses. A float rule never changes a bit of a result. }
unit Opt.Rules;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Builder, IR.Instructions;

{ Returns a value equal to a computation, emitting what that takes, or NoValue if no rule applies. }
function Rewrite(Emitter: TEmitter; const Instruction: TInstruction): TValue;

implementation

uses Base.BitSets, IR.Arithmetic, IR.Folding, IR.Opcodes, IR.Routines, Opt.Narrowing;

{ Gives the constant of a value of the form Op(X, constant). }
function HasConstant(Routine: TRoutine; const Instruction: TInstruction; Op: TOpcode; out Bits: Int64): Boolean;
begin
  Result := (Instruction.Op = Op) and Routine.IsConstant(Instruction.B);
  Bits := 0;
  if Result then
    Bits := Routine.At(Instruction.B)^.Bits;
end;

function RewriteAdd(Emitter: TEmitter; const Instruction, Left, Right: TInstruction): TValue;
begin
  if Right.Op = opNegate then
    Result := Emitter.Binary(opSubtract, Instruction.A, Right.A)
  else if (Left.Op = opNegate) and (Right.Op <> opConstant) then
    Result := Emitter.Binary(opSubtract, Instruction.B, Left.A)
  else if (Left.Op = opSubtract) and (Left.B = Instruction.B) then
    Result := Left.A
  else if (Right.Op = opSubtract) and (Right.B = Instruction.A) then
    Result := Right.A
  else if (Left.Op = opSubtract) and (Right.Op = opConstant) and Emitter.Routine.IsConstant(Left.A) then
    Result := Emitter.Binary(opSubtract, Emitter.Binary(opAdd, Left.A, Instruction.B), Left.B)
  else
    Result := NoValue;
end;

function RewriteSubtract(Emitter: TEmitter; const Instruction, Left, Right: TInstruction): TValue;
begin
  if Right.Op = opNegate then
    Result := Emitter.Binary(opAdd, Instruction.A, Right.A)
  else if (Left.Op = opAdd) and (Left.A = Instruction.B) then
    Result := Left.B
  else if (Left.Op = opAdd) and (Left.B = Instruction.B) then
    Result := Left.A
  else if (Right.Op = opAdd) and (Right.A = Instruction.A) then
    Result := Emitter.Unary(opNegate, Right.B)
  else if (Right.Op = opSubtract) and (Right.A = Instruction.A) then
    Result := Right.B
  else if (Left.Op = opAdd) and (Right.Op = opAdd) and (Left.A = Right.A) then
    Result := Emitter.Binary(opSubtract, Left.B, Right.B)
  else if (Left.Op in [opGlobal, opSlot]) and (Right.Op = Left.Op) and (Left.A = Right.A) then
    Result := Emitter.Constant(Instruction.ValueType, Int64(Left.C) - Right.C)
  else
    Result := NoValue;
end;

function RewriteByConstant(Emitter: TEmitter; const Instruction, Left: TInstruction; Bits: QWord): TValue;
var
  Inner: Int64;
begin
  Result := NoValue;
  if (Instruction.Op = opMultiply) and HasConstant(Emitter.Routine, Left, opShiftLeft, Inner) then
    Result := Emitter.WithConstant(opMultiply, Left.A, Int64(Bits shl Inner))
  else if (Instruction.Op = opShiftLeft) and HasConstant(Emitter.Routine, Left, opMultiply, Inner) then
    Result := Emitter.WithConstant(opMultiply, Left.A, Inner shl Bits)
  else if (Instruction.Op = opShiftLeft) and HasConstant(Emitter.Routine, Left, opShiftRightUnsigned, Inner) and
    (QWord(Inner) = Bits) then
    Result := Emitter.WithConstant(opAnd, Left.A, Int64(-1) shl Bits)
  else if (Instruction.Op = opShiftRightUnsigned) and (Left.Op = opShiftRightSigned) and
    (Bits = QWord(BitCount(Left.ValueType) - 1)) then
    Result := Emitter.Binary(opShiftRightUnsigned, Left.A, Instruction.B)
  else if IsPowerOfTwo(Bits) then
    case Instruction.Op of
      opMultiply: Result := Emitter.WithConstant(opShiftLeft, Instruction.A, LowestBit(Bits));
      opDivideUnsigned: Result := Emitter.WithConstant(opShiftRightUnsigned, Instruction.A, LowestBit(Bits));
      opRemainderUnsigned: Result := Emitter.WithConstant(opAnd, Instruction.A, Int64(Bits - 1));
    end;
end;

function RewriteRotation(Emitter: TEmitter; const Left, Right: TInstruction): TValue;
var
  Up, Down: Int64;
begin
  Result := NoValue;
  if HasConstant(Emitter.Routine, Left, opShiftLeft, Up) and
    HasConstant(Emitter.Routine, Right, opShiftRightUnsigned, Down) and (Left.A = Right.A) and
    (Up + Down = BitCount(Left.ValueType)) then
    Result := Emitter.Binary(opRotateLeft, Left.A, Left.B);
end;

function RewriteBinary(Emitter: TEmitter; const Instruction, Left, Right: TInstruction): TValue;
var
  Mask: Int64;
begin
  Result := NoValue;
  case Instruction.Op of
    opAdd: Result := RewriteAdd(Emitter, Instruction, Left, Right);
    opSubtract: Result := RewriteSubtract(Emitter, Instruction, Left, Right);
    opOr, opXor:
      if Left.Op = opShiftLeft then
        Result := RewriteRotation(Emitter, Left, Right)
      else
        Result := RewriteRotation(Emitter, Right, Left);
    opShiftLeft..opRotateRight:
      if HasConstant(Emitter.Routine, Right, opAnd, Mask) and (not Mask and (BitCount(Left.ValueType) - 1) = 0) then
        Result := Emitter.Binary(Instruction.Op, Instruction.A, Right.A);
  end;
  if (Result = NoValue) and (Right.Op = opConstant) then
    Result := RewriteByConstant(Emitter, Instruction, Left, AsUnsigned(Right.ValueType, Right.Bits));
end;

function RewriteCompare(Emitter: TEmitter; const Instruction, Left: TInstruction; Bits: Int64): TValue;
var
  Inner: Int64;
  IfTrue: TValue;
begin
  Result := NoValue;
  if (Left.Op = opSelect) and Emitter.Routine.IsConstant(Left.B) and Emitter.Routine.IsConstant(Left.C) then
  begin
    IfTrue := Emitter.Compare(Instruction.Condition, Left.B, Instruction.B);
    Result := Emitter.Select(Left.A, IfTrue, Emitter.Compare(Instruction.Condition, Left.C, Instruction.B));
  end
  else if (Bits = 0) and (Instruction.Condition in [cdAbove, cdBelowOrEqual]) then
    Result := Emitter.Compare(TCondition(Ord(Instruction.Condition = cdAbove)), Instruction.A, Instruction.B)
  else if (Bits = 0) and (Instruction.Condition in [cdEqual, cdNotEqual]) and
    HasConstant(Emitter.Routine, Left, opRemainderSigned, Inner) and (Inner > 0) and IsPowerOfTwo(Inner) then
    Result := Emitter.Compare(Instruction.Condition, Emitter.WithConstant(opAnd, Left.A, Inner - 1), Instruction.B);
end;

{ Dividing by a power of two is multiplying by its reciprocal, if that is a normal number too. }
function RewriteFloatDivide(Emitter: TEmitter; const Instruction, Right: TInstruction): TValue;
const
  FractionBits: array[vtF32..vtF64] of Integer = (23, 52);
  Biases: array[vtF32..vtF64] of Integer = (127, 1023);
var
  Exponent: Int64;
begin
  Result := NoValue;
  if (Right.Op <> opConstant) or not (Right.ValueType in [vtF32, vtF64]) then
    Exit;
  Exponent := Right.Bits shr FractionBits[Right.ValueType];
  if (Right.Bits = Exponent shl FractionBits[Right.ValueType]) and (Exponent > 0) and
    (Exponent < 2 * Biases[Right.ValueType]) then
    Result := Emitter.WithConstant(opFloatMultiply, Instruction.A,
      (2 * Biases[Right.ValueType] - Exponent) shl FractionBits[Right.ValueType]);
end;

function RewriteConversion(Emitter: TEmitter; const Instruction, Left: TInstruction): TValue;
begin
  Result := NoValue;
  if Instruction.Op = opSignedToFloat then
  begin
    if (Left.Op = opExtend) and (Left.Width = wdSigned32) and (Emitter.Routine.TypeOf(Left.A) = vtI32) then
      Result := Emitter.Convert(opSignedToFloat, Instruction.ValueType, Left.A);
  end
  { Widening a float is exact, and so is making an f80 of an integer. }
  else if (Left.Op = opFloatResize) and (Emitter.Routine.TypeOf(Left.A) < Left.ValueType) then
    Result := Emitter.Convert(Instruction.Op, Instruction.ValueType, Left.A)
  else if (Instruction.Op = opFloatResize) and (Left.Op = opSignedToFloat) and (Left.ValueType = vtF80) then
    Result := Emitter.Convert(opSignedToFloat, Instruction.ValueType, Left.A);
end;

function RewriteSelect(Emitter: TEmitter; const Instruction, Test: TInstruction): TValue;
begin
  Result := NoValue;
  if (Test.Op = opCompare) and (Test.Condition = cdEqual) and Emitter.Routine.IsConstantOf(Test.B, 0) and
    IsTruthValue(Emitter.Routine, Test.A) then
    Result := Emitter.Select(Test.A, Instruction.C, Instruction.B);
end;

function Rewrite(Emitter: TEmitter; const Instruction: TInstruction): TValue;
var
  Left, Right: TInstruction;
begin
  Result := Narrow(Emitter, Instruction);
  if Result <> NoValue then
    Exit;
  Left := Emitter.Routine.At(Instruction.A)^;
  Right := Emitter.Routine.At(Instruction.B)^;
  case Instruction.Op of
    opAdd..opRotateRight: Result := RewriteBinary(Emitter, Instruction, Left, Right);
    opNegate:
      if Left.Op = opSubtract then
        Result := Emitter.Binary(opSubtract, Left.B, Left.A);
    opCompare:
      if (Right.Op = opConstant) and (Right.ValueType in IntegerTypes) then
        Result := RewriteCompare(Emitter, Instruction, Left, Right.Bits);
    opFloatDivide: Result := RewriteFloatDivide(Emitter, Instruction, Right);
    opFloatResize..opFloatRound: Result := RewriteConversion(Emitter, Instruction, Left);
    opSelect: Result := RewriteSelect(Emitter, Instruction, Left);
  end;
end;

end.
