{ What each computation gives for known operands, with the target's widths and rounding.

  This is the meaning of the IR: folding and the interpreter both ask here. An i32 or f32 is held sign-extended. }
unit IR.Arithmetic;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes;

function Wrapped(ValueType: TValueType; Bits: Int64): Int64; inline;
function AsUnsigned(ValueType: TValueType; Bits: Int64): QWord; inline;
function LeastOf(ValueType: TValueType): Int64;
function GreatestOf(ValueType: TValueType): Int64;
function ExtendBits(Width: TWidth; Bits: Int64): Int64;
function ConditionHolds(Condition: TCondition; A, B: Int64): Boolean;
function UnsignedHighProduct(A, B: QWord): QWord;
function ConstantOf(ValueType: TValueType; Bits: Int64; SignAndExponent: Word = 0): TInstruction;

{ For opAdd to opHighestBit. Fails where the machine traps or leaves the result undefined. }
function EvaluateInteger(Op: TOpcode; ValueType: TValueType; A, B: Int64; out Outcome: Int64): Boolean;

{ For any computation but opSelect; the operands and the outcome are constants. Fails as above, and also where a
  floating-point exception could be raised or the bits depend on the target. MayRound allows an inexact float, rounded
  to the nearest. }
function Evaluate(const Instruction, A, B: TInstruction; MayRound: Boolean; out Outcome: TInstruction): Boolean;

implementation

uses Base.BitSets, Base.SoftFloat;

function Wrapped(ValueType: TValueType; Bits: Int64): Int64;
begin
  if TypeSizes[ValueType] = 4 then
    Result := Integer(Bits)
  else
    Result := Bits;
end;

function AsUnsigned(ValueType: TValueType; Bits: Int64): QWord;
begin
  if TypeSizes[ValueType] = 4 then
    Result := Cardinal(Bits)
  else
    Result := QWord(Bits);
end;

function LeastOf(ValueType: TValueType): Int64;
begin
  Result := not GreatestOf(ValueType);
end;

function GreatestOf(ValueType: TValueType): Int64;
begin
  if ValueType = vtI32 then
    Result := High(Integer)
  else
    Result := High(Int64);
end;

function ExtendBits(Width: TWidth; Bits: Int64): Int64;
begin
  case Width of
    wdSigned8: Result := ShortInt(Bits);
    wdUnsigned8: Result := Byte(Bits);
    wdSigned16: Result := SmallInt(Bits);
    wdUnsigned16: Result := Word(Bits);
    wdSigned32: Result := Integer(Bits);
    wdUnsigned32: Result := Cardinal(Bits);
  else
    Result := Bits;
  end;
end;

{ Sign extension keeps the unsigned order, so one comparison serves both widths. }
function ConditionHolds(Condition: TCondition; A, B: Int64): Boolean;
begin
  case Condition of
    cdEqual: Result := A = B;
    cdLess: Result := A < B;
    cdGreater: Result := A > B;
    cdBelow: Result := QWord(A) < QWord(B);
    cdAbove: Result := QWord(A) > QWord(B);
  else
    Result := not ConditionHolds(NegatedConditions[Condition], A, B);
  end;
end;

function UnsignedHighProduct(A, B: QWord): QWord;
const
  Half = QWord($FFFFFFFF);
var
  Middle, Other: QWord;
begin
  Middle := (A shr 32) * (B and Half) + ((A and Half) * (B and Half)) shr 32;
  Other := (A and Half) * (B shr 32) + Middle and Half;
  Result := (A shr 32) * (B shr 32) + Middle shr 32 + Other shr 32;
end;

function HighProduct(ValueType: TValueType; A, B: Int64; Signed: Boolean): Int64;
begin
  if ValueType = vtI32 then
    Result := Int64((AsUnsigned(vtI32, A) * AsUnsigned(vtI32, B)) shr 32)
  else
    Result := Int64(UnsignedHighProduct(QWord(A), QWord(B)));
  if Signed and (A < 0) then
    Result := Result - B;
  if Signed and (B < 0) then
    Result := Result - A;
end;

function Shifted(Op: TOpcode; ValueType: TValueType; A: Int64; Count: Integer): Int64;
var
  Bits: QWord;
  Mask: Integer;
begin
  Mask := BitCount(ValueType) - 1;
  Count := Count and Mask;
  Bits := AsUnsigned(ValueType, A);
  case Op of
    opShiftLeft: Result := Int64(Bits shl Count);
    opShiftRightUnsigned: Result := Int64(Bits shr Count);
    opShiftRightSigned: Result := SarInt64(A, Count);
    opRotateLeft: Result := Int64(Bits shl Count or Bits shr (-Count and Mask));
  else
    Result := Int64(Bits shr Count or Bits shl (-Count and Mask));
  end;
end;

function SwappedBytes(ValueType: TValueType; Bits: Int64): Int64;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to TypeSizes[ValueType] - 1 do
    Result := Result shl 8 or (Bits shr (8 * Index) and $FF);
end;

function EvaluateInteger(Op: TOpcode; ValueType: TValueType; A, B: Int64; out Outcome: Int64): Boolean;
begin
  Outcome := 0;
  if (Op in Divisions) and (B = 0) or (Op in [opLowestBit, opHighestBit]) and (A = 0) or
    (Op in [opDivideSigned, opRemainderSigned]) and (B = -1) and (A = LeastOf(ValueType)) then
    Exit(False);
  case Op of
    opAdd: Outcome := A + B;
    opSubtract: Outcome := A - B;
    opMultiply: Outcome := A * B;
    opMultiplyHighSigned, opMultiplyHighUnsigned: Outcome := HighProduct(ValueType, A, B, Op = opMultiplyHighSigned);
    opDivideSigned: Outcome := A div B;
    opRemainderSigned: Outcome := A mod B;
    opDivideUnsigned: Outcome := Int64(AsUnsigned(ValueType, A) div AsUnsigned(ValueType, B));
    opRemainderUnsigned: Outcome := Int64(AsUnsigned(ValueType, A) mod AsUnsigned(ValueType, B));
    opAnd: Outcome := A and B;
    opOr: Outcome := A or B;
    opXor: Outcome := A xor B;
    opShiftLeft..opRotateRight: Outcome := Shifted(Op, ValueType, A, Integer(B));
    opNegate: Outcome := -A;
    opNot: Outcome := not A;
    opSwapBytes: Outcome := SwappedBytes(ValueType, A);
    opLowestBit: Outcome := LowestBit(AsUnsigned(ValueType, A));
    opHighestBit: Outcome := HighestBit(AsUnsigned(ValueType, A));
  end;
  Outcome := Wrapped(ValueType, Outcome);
  Result := True;
end;

function ConstantOf(ValueType: TValueType; Bits: Int64; SignAndExponent: Word): TInstruction;
begin
  Bits := Wrapped(ValueType, Bits);
  Result := MakeInstruction(opConstant, ValueType, Integer(Bits), Integer(Bits shr 32), SignAndExponent);
end;

function FormatOf(ValueType: TValueType): TFloatFormat;
begin
  Result := TFloatFormat(Ord(ValueType) - Ord(vtF32));
end;

function FloatOf(const Constant: TInstruction): TFloat;
begin
  Result := FloatOfBits(FormatOf(Constant.ValueType), AsUnsigned(Constant.ValueType, Constant.Bits), Word(Constant.C));
end;

function FloatOutcome(const Instruction, A, B: TInstruction; var Flags: TFloatFlags): TFloat;
begin
  case Instruction.Op of
    opFloatAdd: Result := FloatAdd(FloatOf(A), FloatOf(B), Flags);
    opFloatSubtract: Result := FloatSubtract(FloatOf(A), FloatOf(B), Flags);
    opFloatMultiply: Result := FloatMultiply(FloatOf(A), FloatOf(B), Flags);
    opFloatDivide: Result := FloatDivide(FloatOf(A), FloatOf(B), Flags);
    opSquareRoot: Result := FloatSquareRoot(FloatOf(A), Flags);
    opFloatNegate: Result := FloatNegate(FloatOf(A));
    opFloatAbsolute: Result := FloatAbsolute(FloatOf(A));
    opFloatResize: Result := FloatConvert(FormatOf(Instruction.ValueType), FloatOf(A), Flags);
  else
    Result := FloatOfInteger(FormatOf(Instruction.ValueType), A.Bits, Flags);
  end;
end;

function EvaluateFloat(const Instruction, A, B: TInstruction; MayRound: Boolean; out Outcome: TInstruction): Boolean;
var
  Flags: TFloatFlags;
  Float: TFloat;
  Bits: Int64;
begin
  Flags := [];
  if Instruction.ValueType in FloatTypes then
  begin
    Float := FloatOutcome(Instruction, A, B, Flags);
    Outcome := ConstantOf(Instruction.ValueType, Int64(Float.Bits), Float.Top);
    Exit((Flags * TrappingFlags = []) and (FloatClass(Float) <> fcNaN) and (MayRound or (Flags = [])));
  end;
  if Instruction.Op = opCompare then
  begin
    Bits := Ord(FloatCompare(FloatOf(A), FloatOf(B)));
    Outcome := ConstantOf(vtI32, Ord(ConditionHolds(Instruction.Condition, Bits, Ord(foEqual))));
    Exit(Bits <> Ord(foUnordered));
  end;
  Bits := FloatToInteger(FloatOf(A), frTowardZero, Flags);
  Outcome := ConstantOf(Instruction.ValueType, Bits);
  { Rounding a fraction depends on the mode that the program has set. }
  Result := (Outcome.Bits = Bits) and not (flInvalid in Flags) and
    ((Instruction.Op = opFloatTruncate) or (Flags = []));
end;

function Evaluate(const Instruction, A, B: TInstruction; MayRound: Boolean; out Outcome: TInstruction): Boolean;
var
  Bits: Int64;
begin
  Result := True;
  if (A.ValueType = vtV128) or (Instruction.ValueType = vtV128) then
    Exit(False);
  if (Instruction.Op <> opReinterpret) and ((A.ValueType in FloatTypes) or (Instruction.Op = opSignedToFloat)) then
    Exit(EvaluateFloat(Instruction, A, B, MayRound, Outcome));
  case Instruction.Op of
    opExtend: Bits := ExtendBits(Instruction.Width, A.Bits);
    opTruncate, opReinterpret: Bits := A.Bits;
    opCompare: Bits := Ord(ConditionHolds(Instruction.Condition, A.Bits, B.Bits));
  else
    Result := EvaluateInteger(Instruction.Op, Instruction.ValueType, A.Bits, B.Bits, Bits);
  end;
  Outcome := ConstantOf(Instruction.ValueType, Bits);
end;

end.
