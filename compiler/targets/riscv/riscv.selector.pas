{ Selects RISC-V instructions for arithmetic, at either width.

  An i32 fills a 64-bit register with its sign, whatever it means, as the calling convention has it. So comparisons and
  bitwise operations are the same for both types, and extending a sign is no instruction. The base instruction set has
  no rotation, byte swap or bit search; those are made of shifts. }
unit RiscV.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, IR.Instructions, IR.Modules, IR.Opcodes, RiscV.Conditions, RiscV.Forms;

type
  TRiscVSelector = class(TConditionSelector)
  private
    function IsNatural(Value: TValue): Boolean;
    procedure KeepLowBits(Source: TVirtual; Bits: Integer; IsSigned: Boolean);
    function SelectWithConstant(Source: PInstruction; Constant: Int64): Boolean;
    procedure SelectBinary(Source: PInstruction);
    procedure SelectMultiplyHigh(Source: PInstruction);
    function Shifted(Op: TOpcode; Source: PInstruction; IsNegated: Boolean): TVirtual;
    procedure SelectShift(Source: PInstruction);
    procedure SelectSwap(Source: PInstruction);
    procedure SelectBitSearch(Source: PInstruction);
    procedure SelectExtend(Source: PInstruction);
    procedure SelectFloat(Source: PInstruction);
  protected
    function Representative(Value: TValue): TValue; override;
    procedure CheckFloats(Value: TValue; Bias: Integer); override;
    procedure SelectComputation(Value: TValue); override;
  public
    constructor Create(AModule: TModule; ACode: TCode);
  end;

implementation

uses Base.BitSets, Base.Diagnostics, Codegen.Forms, Codegen.FormSelector;

const
  Plain: array[opAdd..opShiftRightSigned] of TFormName = (fmAdd, fmSubtract, fmMultiply, fmHighSigned, fmHighUnsigned,
    fmDivideSigned, fmDivideUnsigned, fmRemainderSigned, fmRemainderUnsigned, fmAnd, fmOr, fmXor, fmShiftLeft,
    fmShiftRight, fmShiftSigned);

constructor TRiscVSelector.Create(AModule: TModule; ACode: TCode);
begin
  inherited Create(AModule, ACode);
  SystemCallRegisters := [A7, A0, A1, 12, 13, 14, 15];
  TailCallRegister := T3;
  HasZeroRegister := True;
  ExtendsSigns := True;
end;

{ Whether the value plainly lies between zero and the greatest i32. }
function TRiscVSelector.IsNatural(Value: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  case Source^.Op of
    opLoad, opExtend: Result := Source^.Width in [wdUnsigned8, wdUnsigned16];
    opAnd: Result := Routine.IsConstant(Source^.B) and (Routine.At(Source^.B)^.Bits shr 31 = 0);
    opShiftRightUnsigned: Result := Routine.IsConstant(Source^.B) and
      (Routine.At(Source^.B)^.Bits and (BitCount(Source^.ValueType) - 1) >= BitCount(Source^.ValueType) - 31);
  else
    Result := Source^.Op = opCompare;
  end;
end;

function TRiscVSelector.Representative(Value: TValue): TValue;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Result := Value;
  if (Source^.Op = opExtend) and (WidthSizes[Source^.Width] < 4) then
    Exit;
  if IsNatural(Source^.A) or (Routine.TypeOf(Source^.A) = vtI32) and
    ((Source^.Width = wdSigned32) or (Source^.ValueType = vtI32)) then
    Result := Source^.A;
end;

procedure TRiscVSelector.KeepLowBits(Source: TVirtual; Bits: Integer; IsSigned: Boolean);
const
  Returns: array[Boolean] of TFormName = (fmShiftRightBy, fmShiftSignedBy);
begin
  Source := Step(fmShiftLeftBy, WordSize, [Source], 8 * WordSize - Bits);
  Step(Returns[IsSigned], WordSize, [Source], 8 * WordSize - Bits);
end;

function TRiscVSelector.SelectWithConstant(Source: PInstruction; Constant: Int64): Boolean;
const
  Bitwise: array[opAnd..opXor] of TFormName = (fmAndImmediate, fmOrImmediate, fmXorImmediate);
begin
  Result := True;
  if Source^.Op = opSubtract then
    Constant := -Constant;
  if (Source^.Op <= opSubtract) and FitsSigned(Constant, 12) then
    Step(fmAddImmediate, TypeSizes[Source^.ValueType], [VirtualOf(Source^.A)], Constant)
  else if (Source^.Op >= opAnd) and FitsSigned(Constant, 12) then
    Step(Bitwise[Source^.Op], WordSize, [VirtualOf(Source^.A)], Constant)
  else if (Source^.Op = opAnd) and IsPowerOfTwo(QWord(Constant) + 1) then
    KeepLowBits(VirtualOf(Source^.A), CountBits(Constant), False)
  else
    Result := False;
end;

procedure TRiscVSelector.SelectBinary(Source: PInstruction);
var
  Left: TVirtual;
begin
  if Routine.IsConstant(Source^.B) and SelectWithConstant(Source, Routine.At(Source^.B)^.Bits) then
    Exit;
  if Source^.Op in Divisions then
    CheckDivisor(Source^.B);
  if MayOverflow(Source) then
  begin
    Left := Step(fmXor, 8, [VirtualOf(Source^.A), ConstantVirtual(vtI64, Low(Int64))]);
    Left := Step(fmOr, 8, [Left, Step(fmNot, 8, [VirtualOf(Source^.B)])]);
    Start(moCheckDivisor);
    Add(Left, []);
  end;
  Left := VirtualOrZero(Source^.A);
  Step(Plain[Source^.Op], TypeSizes[Source^.ValueType], [Left, VirtualOf(Source^.B)]);
end;

{ With both factors in upper halves, the upper register of the product is the whole product. }
procedure TRiscVSelector.SelectMultiplyHigh(Source: PInstruction);
var
  Left, Right: TVirtual;
begin
  Left := VirtualOf(Source^.A);
  Right := VirtualOf(Source^.B);
  if Source^.Op = opMultiplyHighSigned then
    Left := Step(fmMultiply, 8, [Left, Right])
  else
  begin
    Left := Step(fmShiftLeftBy, 8, [Left], 32);
    Right := Step(fmShiftLeftBy, 8, [Right], 32);
    Left := Step(fmHighUnsigned, 8, [Left, Right]);
  end;
  Step(fmShiftSignedBy, 8, [Left], 32);
end;

function TRiscVSelector.Shifted(Op: TOpcode; Source: PInstruction; IsNegated: Boolean): TVirtual;
const
  ByConstant: array[opShiftLeft..opShiftRightSigned] of TFormName = (fmShiftLeftBy, fmShiftRightBy, fmShiftSignedBy);
var
  Size: Integer;
  Count: TVirtual;
begin
  Size := TypeSizes[Source^.ValueType];
  if Routine.IsConstant(Source^.B) then
    Exit(Step(ByConstant[Op], Size, [VirtualOf(Source^.A)],
      Routine.At(Source^.B)^.Bits * (1 - 2 * Ord(IsNegated)) and (8 * Size - 1)));
  Count := VirtualOf(ShiftCount(Source));
  if IsNegated then
    Count := Step(fmNegate, WordSize, [Count]);
  Result := Step(Plain[Op], Size, [VirtualOf(Source^.A), Count]);
end;

procedure TRiscVSelector.SelectShift(Source: PInstruction);
var
  Upper, Lower: TVirtual;
begin
  if Source^.Op < opRotateLeft then
  begin
    Shifted(Source^.Op, Source, False);
    Exit;
  end;
  Upper := Shifted(opShiftLeft, Source, Source^.Op = opRotateRight);
  Lower := Shifted(opShiftRightUnsigned, Source, Source^.Op = opRotateLeft);
  Step(fmOr, WordSize, [Upper, Lower]);
end;

procedure TRiscVSelector.SelectSwap(Source: PInstruction);
var
  Size, Index: Integer;
  Gathered, Part: TVirtual;
begin
  Size := TypeSizes[Source^.ValueType];
  Gathered := VirtualOf(Source^.A);
  for Index := 1 to Size - 1 do
  begin
    Part := Step(fmShiftRightBy, Size, [VirtualOf(Source^.A)], 8 * Index);
    Part := Step(fmAndImmediate, Size, [Part], High(Byte));
    Gathered := Step(fmShiftLeftBy, Size, [Gathered], 8);
    Gathered := Step(fmOr, Size, [Gathered, Part]);
  end;
end;

{ A binary search for the highest bit, with no branch. The lowest is the highest once it is the only one. }
procedure TRiscVSelector.SelectBitSearch(Source: PInstruction);
var
  Size, Level: Integer;
  Rest, Found, Skipped: TVirtual;
begin
  Size := TypeSizes[Source^.ValueType];
  Rest := VirtualOf(Source^.A);
  if Source^.Op = opLowestBit then
  begin
    Skipped := Step(fmNegate, Size, [Rest]);
    Rest := Step(fmAnd, Size, [Skipped, Rest]);
  end;
  Found := None;
  for Level := LowestBit(4 * Size) downto 1 do
  begin
    Skipped := Step(fmShiftRightBy, Size, [Rest], 1 shl Level);
    Skipped := Step(fmIsNotZero, Size, [Skipped]);
    Skipped := Step(fmShiftLeftBy, WordSize, [Skipped], Level);
    Rest := Step(fmShiftRight, Size, [Rest, Skipped]);
    if Found = None then
      Found := Skipped
    else
      Found := Step(fmOr, Size, [Found, Skipped]);
  end;
  Rest := Step(fmShiftRightBy, Size, [Rest], 1);
  Step(fmOr, Size, [Found, Rest]);
end;

procedure TRiscVSelector.SelectExtend(Source: PInstruction);
begin
  if (Source^.Op = opTruncate) or (Source^.Width = wdSigned32) or
    (Source^.Width = wdUnsigned32) and (Source^.ValueType = vtI32) then
    Step(fmSignedWord, 4, [VirtualOf(Source^.A)])
  else if Source^.Width = wdUnsigned8 then
    Step(fmAndImmediate, WordSize, [VirtualOf(Source^.A)], High(Byte))
  else
    KeepLowBits(VirtualOf(Source^.A), 8 * WidthSizes[Source^.Width], Source^.Width in SignedWidths);
end;

procedure TRiscVSelector.SelectFloat(Source: PInstruction);
const
  Arithmetic: array[opFloatAdd..opFloatAbsolute] of TFormName = (fmFloatAdd, fmFloatSubtract, fmFloatMultiply,
    fmFloatDivide, fmSquareRoot, fmFloatNegate, fmFloatAbsolute);
  Resizes: array[vtF32..vtF64] of TFormName = (fmToSingle, fmToDouble);
  FromIntegers: array[vtI32..vtI64] of TFormName = (fmFrom32, fmFrom64);
  ToIntegers: array[opFloatTruncate..opFloatRound, vtI32..vtI64] of TFormName =
    ((fmTruncate32, fmTruncate64), (fmRound32, fmRound64));
  Reinterpretations: array[Boolean] of TFormName = (fmBitsOfFloat, fmFloatOfBits);
var
  Left: TVirtual;
  Size: Integer;
begin
  Left := VirtualOf(Source^.A);
  Size := SizeOfValue(Source^.A);
  case Source^.Op of
    opFloatAdd..opFloatDivide: Step(Arithmetic[Source^.Op], Size, [Left, VirtualOf(Source^.B)]);
    opSquareRoot..opFloatAbsolute: Step(Arithmetic[Source^.Op], Size, [Left]);
    opFloatResize: Step(Resizes[Source^.ValueType], Size, [Left]);
    opSignedToFloat: Step(FromIntegers[Routine.TypeOf(Source^.A)], TypeSizes[Source^.ValueType], [Left]);
    opFloatTruncate, opFloatRound: Step(ToIntegers[Source^.Op, Source^.ValueType], Size, [Left]);
    opReinterpret: Step(Reinterpretations[Source^.ValueType in FloatTypes], Size, [Left]);
  end;
end;

procedure TRiscVSelector.CheckFloats(Value: TValue; Bias: Integer);
var
  Magnitude: TVirtual;
begin
  Magnitude := Step(fmBitsOfFloat, SizeOfValue(Value), [VirtualOf(Value)]);
  Magnitude := Step(fmShiftRightBy, WordSize, [Magnitude], 8 * SizeOfValue(Value) - 1 - MagnitudeBits);
  Magnitude := Step(fmAndImmediate, WordSize, [Magnitude], 1 shl MagnitudeBits - 1);
  if Bias <> 0 then
    Magnitude := Step(fmAddImmediate, WordSize, [Magnitude], Bias);
  Start(moCheckFloats);
  Add(Magnitude, []);
end;

procedure TRiscVSelector.SelectComputation(Value: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  case Source^.Op of
    opAdd..opMultiply, opDivideSigned..opXor: SelectBinary(Source);
    opMultiplyHighSigned, opMultiplyHighUnsigned:
      if SizeOfValue(Value) = WordSize then
        SelectBinary(Source)
      else
        SelectMultiplyHigh(Source);
    opShiftLeft..opRotateRight: SelectShift(Source);
    opNegate: Step(fmNegate, SizeOfValue(Value), [VirtualOf(Source^.A)]);
    opNot: Step(fmNot, WordSize, [VirtualOf(Source^.A)]);
    opSwapBytes: SelectSwap(Source);
    opLowestBit, opHighestBit: SelectBitSearch(Source);
    opExtend, opTruncate: SelectExtend(Source);
    opFloatAdd..opReinterpret: SelectFloat(Source);
    opCompare: SelectCompare(Source);
    opSelect: SelectSelect(Value);
  else
    InternalError('an IR instruction cannot be selected');
  end;
  Finish(Value);
end;

end.
