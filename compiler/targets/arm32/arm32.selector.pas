{ Selects the arithmetic of 32-bit Arm, on integers and on floats. }
unit Arm32.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Arm32.Conditions, Arm32.Forms, Codegen.Code, Codegen.FormSelector, Codegen.Selector, IR.Instructions, IR.Modules;

type
  TArm32Selector = class(TConditionSelector)
  private
    function Computed(Form: TFormName; const Sources: array of TVirtual; Immediate: Int64 = 0): TVirtual;
    function IsPrivateProduct(Value: TValue): Boolean;
    function SelectWithBorrow(Value: TValue): Boolean;
    procedure SelectBinary(Value: TValue);
    procedure SelectDivision(Value: TValue);
    procedure SelectShift(Value: TValue);
    procedure SelectFloat(Value: TValue);
  protected
    procedure MatchIndex(var Match: TMatch; Size: Integer); override;
    procedure SelectComputation(Value: TValue); override;
    procedure SelectInstruction(Value: TValue); override;
    procedure AddCallee(Call: PInstruction; const Cursor: TArgumentCursor); override;
  public
    constructor Create(AModule: TModule; ACode: TCode);
    { A signature has a bit for each float, set for a single, and then a bit that ends it. A call has one in Size and
      Operation. }
    function OwnSignature: Integer;
  end;

implementation

uses Base.Diagnostics, IR.Opcodes;

constructor TArm32Selector.Create(AModule: TModule; ACode: TCode);
begin
  inherited Create(AModule, ACode);
  SystemCallRegisters := [R7, R0, 1, 2, 3, 4, 5];
  TailCallRegister := R3;
end;

procedure ExtendSignature(var Signature: Integer; ValueType: TValueType);
begin
  if ValueType in FloatTypes then
    Signature := (Signature shl 1 or Ord(ValueType = vtF32)) and $FF or $100 * Ord(Signature >= $80);
end;

function TArm32Selector.OwnSignature: Integer;
var
  Index: Integer;
begin
  Result := 1;
  for Index := Routine.ParameterTypes.Count - 1 downto 0 do
    ExtendSignature(Result, Routine.ParameterTypes[Index]);
end;

procedure TArm32Selector.AddCallee(Call: PInstruction; const Cursor: TArgumentCursor);
var
  Index, Signature: Integer;
begin
  inherited AddCallee(Call, Cursor);
  Signature := 1;
  for Index := Call^.C - 1 downto 0 do
    ExtendSignature(Signature, Routine.TypeOf(Routine.Operands[Call^.B + Index]));
  Code.At(Current)^.Operation := Byte(Signature);
  Code.At(Current)^.Size := Signature shr 8;
end;

{ The instructions for pairs want neighbouring registers. }
procedure TArm32Selector.SelectInstruction(Value: TValue);
var
  Index: Integer;
begin
  if not IsPairExchange(Value) then
  begin
    inherited SelectInstruction(Value);
    Exit;
  end;
  Start(moExchangePair);
  AddFixed(VirtualOf(Value), [ofWritten, ofEarly], R0);
  AddFixed(UpperResultOf(Value), [ofWritten, ofEarly], R0 + 1);
  for Index := 0 to 4 do
    if Index in [1, 2] then
      AddFixed(VirtualOf(Routine.ListItem(Value, Index)), [], R0 + 1 + Index)
    else
      AddUse(Routine.ListItem(Value, Index));
end;

function TArm32Selector.Computed(Form: TFormName; const Sources: array of TVirtual; Immediate: Int64): TVirtual;
begin
  Result := Temporary(vtI32);
  Emit(Form, Result, Sources, Immediate);
end;

procedure TArm32Selector.MatchIndex(var Match: TMatch; Size: Integer);
var
  Access, Sum, Shift: PInstruction;
begin
  Access := Routine.At(Root);
  Sum := Routine.At(Match.Base);
  if (Access^.ValueType in FloatTypes) or (Access^.Op = opStore) and (Routine.TypeOf(Access^.B) in FloatTypes) or
    not CanIndex(Match.Base) then
    Exit;
  Match.Base := Sum^.A;
  Match.Index := Sum^.B;
  Match.Scale := 1;
  Shift := Routine.At(Sum^.B);
  if CanAbsorb(Sum^.B, opShiftLeft) and Routine.IsConstant(Shift^.B) and (ConstantCount(Shift) < 8) then
  begin
    Match.Index := Shift^.A;
    Match.Scale := 1 shl ConstantCount(Shift);
  end;
end;

function TArm32Selector.IsPrivateProduct(Value: TValue): Boolean;
begin
  Result := (Routine.At(Value)^.Op = opMultiply) and IsPrivate(Value);
end;

{ Matches the upper half of a difference of pairs. }
function TArm32Selector.SelectWithBorrow(Value: TValue): Boolean;
var
  Source, Inner, Borrow: PInstruction;
begin
  Source := Routine.At(Value);
  Inner := Routine.At(Source^.A);
  Borrow := Routine.At(Source^.B);
  Result := (Source^.Op = opSubtract) and (Inner^.Op = opSubtract) and IsPrivate(Source^.A) and
    (Borrow^.Op = opCompare) and (Borrow^.Condition = cdBelow);
  if not Result then
    Exit;
  Compare(Source^.B);
  EmitFlexible(fmBorrow, VirtualOf(Value), VirtualOf(Inner^.A), Inner^.B);
end;

procedure TArm32Selector.SelectBinary(Value: TValue);
const
  Arithmetic: array[opAdd..opSubtract] of TFormName = (fmAdd, fmSubtract);
  Accumulating: array[opAdd..opSubtract] of TFormName = (fmMultiplyAdd, fmMultiplySubtract);
  Bitwise: array[opAnd..opXor] of TFormName = (fmAnd, fmOr, fmXor);
var
  Source, Other: PInstruction;
  Left, Right: TValue;
  Target: TVirtual;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  Left := Source^.A;
  Right := Source^.B;
  if (Source^.Op <> opSubtract) and not Routine.IsConstant(Right) and
    (IsFoldableShift(Left) or IsPrivateProduct(Left)) then
  begin
    Left := Source^.B;
    Right := Source^.A;
  end;
  Other := Routine.At(Right);
  if (Source^.Op = opAnd) and (Other^.Op = opConstant) and IsImmediate(not Other^.Bits) then
    Emit(fmClearImmediate, Target, [VirtualOf(Left)], not Other^.Bits)
  else if (Source^.Op = opAnd) and (Other^.Op = opNot) and IsPrivate(Right) then
    EmitFlexible(fmClear, Target, VirtualOf(Left), Other^.A)
  else if Source^.Op >= opAnd then
    EmitFlexible(Bitwise[Source^.Op], Target, VirtualOf(Left), Right)
  else if (Source^.Op = opAdd) and (Other^.Op = opConstant) and IsImmediate(-Other^.Bits) then
    AddConstant(Target, VirtualOf(Left), Other^.Bits)
  else if IsPrivateProduct(Right) then
    Emit(Accumulating[Source^.Op], Target, [VirtualOf(Other^.A), VirtualOf(Other^.B), VirtualOf(Left)])
  else if (Source^.Op = opSubtract) and Routine.IsConstant(Left) then
    EmitFlexible(fmReverse, Target, VirtualOf(Right), Left)
  else
    EmitFlexible(Arithmetic[Source^.Op], Target, VirtualOf(Left), Right);
end;

procedure TArm32Selector.SelectDivision(Value: TValue);
const
  Dividing: array[opDivideSigned..opRemainderUnsigned] of TFormName = (fmDivideSigned, fmDivideUnsigned,
    fmDivideSigned, fmDivideUnsigned);
var
  Source: PInstruction;
  Quotient: TVirtual;
begin
  Source := Routine.At(Value);
  Quotient := VirtualOf(Value);
  if Source^.Op > opDivideUnsigned then
    Quotient := Temporary(vtI32);
  CheckDivisor(Source^.B);
  Start(moDivide, Ord(Dividing[Source^.Op]));
  Add(Quotient, [ofWritten]);
  Add(Temporary(vtF64), [ofWritten]);
  Add(Temporary(vtF64), [ofWritten]);
  AddUse(Source^.A);
  AddUse(Source^.B);
  if Source^.Op > opDivideUnsigned then
    Emit(fmMultiplySubtract, VirtualOf(Value), [Quotient, VirtualOf(Source^.B), VirtualOf(Source^.A)]);
end;

{ Only a rotation takes its count modulo the width. }
procedure TArm32Selector.SelectShift(Value: TValue);
const
  ByRegister: array[TShift] of TFormName = (fmShiftLeft, fmShiftRight, fmShiftSigned, fmRotate);
  ByConstant: array[TShift] of TFormName = (fmLeftBy, fmRightBy, fmSignedBy, fmRotateBy);
var
  Source: PInstruction;
  Count: TVirtual;
begin
  Source := Routine.At(Value);
  if Routine.IsConstant(Source^.B) and (ConstantCount(Source) <> 0) then
  begin
    Emit(ByConstant[ShiftKinds[Source^.Op]], VirtualOf(Value), [VirtualOf(Source^.A)], ConstantCount(Source));
    Exit;
  end;
  Count := VirtualOf(ShiftCount(Source));
  if Source^.Op = opRotateLeft then
    Count := Computed(fmReverseImmediate, [Count], 0)
  else if Source^.Op <> opRotateRight then
    Count := Computed(fmAndImmediate, [Count], 31);
  Emit(ByRegister[ShiftKinds[Source^.Op]], VirtualOf(Value), [VirtualOf(Source^.A), Count]);
end;

{ An integer is converted in a float register. }
procedure TArm32Selector.SelectFloat(Value: TValue);
const
  Arithmetic: array[opFloatAdd..opFloatAbsolute] of TFormName = (fmFloatAdd, fmFloatSubtract, fmFloatMultiply,
    fmFloatDivide, fmSquareRoot, fmFloatNegate, fmFloatAbsolute);
  Resizes: array[vtF32..vtF64] of TFormName = (fmToSingle, fmToDouble);
  ToIntegers: array[opFloatTruncate..opFloatRound] of TFormName = (fmTruncate, fmRound);
  Reinterpretations: array[Boolean] of TFormName = (fmBitsOfFloat, fmFloatOfBits);
var
  Source: PInstruction;
  Target, Left, Passing: TVirtual;
  Size: Integer;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  Left := VirtualOf(Source^.A);
  Size := SizeOfValue(Source^.A);
  case Source^.Op of
    opFloatAdd..opFloatDivide: EmitForm(Ord(Arithmetic[Source^.Op]), Size, Target, [Left, VirtualOf(Source^.B)]);
    opSquareRoot..opFloatAbsolute: EmitForm(Ord(Arithmetic[Source^.Op]), Size, Target, [Left]);
    opFloatResize: EmitForm(Ord(Resizes[Source^.ValueType]), Size, Target, [Left]);
    opSignedToFloat:
      begin
        Passing := Temporary(vtF32);
        Emit(fmFloatOfBits, Passing, [Left]);
        EmitForm(Ord(fmFromInteger), SizeOfValue(Value), Target, [Passing]);
      end;
    opFloatTruncate, opFloatRound:
      begin
        Passing := Temporary(vtF32);
        EmitForm(Ord(ToIntegers[Source^.Op]), Size, Passing, [Left]);
        Emit(fmBitsOfFloat, Target, [Passing]);
      end;
    opReinterpret: Emit(Reinterpretations[Source^.ValueType = vtF32], Target, [Left]);
  end;
end;

procedure TArm32Selector.SelectComputation(Value: TValue);
const
  Products: array[opMultiply..opMultiplyHighUnsigned] of TFormName = (fmMultiply, fmHighSigned, fmHighUnsigned);
  Unary: array[opNegate..opSwapBytes] of TFormName = (fmReverseImmediate, fmNot, fmSwapBytes);
  Extensions: array[TWidth] of TFormName = (fmMove, fmSigned8, fmUnsigned8, fmSigned16, fmUnsigned16, fmMove, fmMove);
var
  Source: PInstruction;
  Target: TVirtual;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  case Source^.Op of
    opAdd, opSubtract, opAnd..opXor:
      if not SelectWithBorrow(Value) then
        SelectBinary(Value);
    opMultiply..opMultiplyHighUnsigned:
      Emit(Products[Source^.Op], Target, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
    opDivideSigned..opRemainderUnsigned: SelectDivision(Value);
    opShiftLeft..opRotateRight: SelectShift(Value);
    opNegate..opSwapBytes: Emit(Unary[Source^.Op], Target, [VirtualOf(Source^.A)]);
    opLowestBit: Emit(fmLeadingZeros, Target, [Computed(fmReverseBits, [VirtualOf(Source^.A)])]);
    opHighestBit: Emit(fmXorImmediate, Target, [Computed(fmLeadingZeros, [VirtualOf(Source^.A)])], 31);
    opExtend: Emit(Extensions[Source^.Width], Target, [VirtualOf(Source^.A)]);
    opFloatAdd..opReinterpret: SelectFloat(Value);
    opCompare: SelectCompare(Value);
    opSelect: SelectSelect(Value);
  else
    InternalError('an IR instruction cannot be selected');
  end;
end;

end.
