{ Selects AArch64 instructions for integer arithmetic and for indexing.

  The upper half of an i32's register may hold anything, so a truncation is no instruction. Neither is extending with
  zeros what a 32-bit instruction has just computed. A shift, an extension, a product or an inversion that only one
  instruction needs is done by that instruction. }
unit AArch64.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses AArch64.Floats, AArch64.Forms, Codegen.Code, Codegen.FormSelector, IR.Instructions, IR.Modules, IR.Opcodes;

type
  TAArch64Selector = class(TFloatSelector)
  private
    function IsConstantShift(Value: TValue): Boolean;
    function CountOf(Shift: TValue): Integer;
    function IsWordExtension(Value: TValue): Boolean;
    function FoldsIndex(Value, Left, Right: TValue): Boolean;
    function Folds(Value, Left, Right: TValue): Boolean;
    function SelectExtraction(Value: TValue): Boolean;
    procedure SelectBinary(Value: TValue);
    procedure SelectMultiply(Value: TValue);
    procedure SelectMultiplyHigh(Value: TValue);
    procedure SelectDivision(Value: TValue);
    procedure SelectShift(Value: TValue);
    procedure SelectBitSearch(Value: TValue);
  protected
    procedure MatchIndex(var Match: TMatch; Size: Integer); override;
    procedure SelectComputation(Value: TValue); override;
  public
    constructor Create(AModule: TModule; ACode: TCode);
  end;

implementation

uses Base.BitSets, Base.Diagnostics;

const
  Plain: array[opAdd..opSwapBytes] of TFormName = (fmAdd, fmSubtract, fmMultiply, fmHighSigned, fmHighUnsigned,
    fmDivideSigned, fmDivideUnsigned, fmDivideSigned, fmDivideUnsigned, fmAnd, fmOr, fmXor, fmShiftLeft, fmShiftRight,
    fmShiftSigned, fmRotate, fmRotate, fmNegate, fmNot, fmSwapBytes);

constructor TAArch64Selector.Create(AModule: TModule; ACode: TCode);
begin
  inherited Create(AModule, ACode);
  SystemCallRegisters := [X8, 0, 1, 2, 3, 4, 5];
  TailCallRegister := X9;
  HasZeroRegister := True;
end;

function TAArch64Selector.IsConstantShift(Value: TValue): Boolean;
begin
  Result := (Routine.At(Value)^.Op in [opShiftLeft..opShiftRightSigned]) and Routine.IsConstant(Routine.At(Value)^.B);
end;

function TAArch64Selector.CountOf(Shift: TValue): Integer;
begin
  Result := Routine.At(Routine.At(Shift)^.B)^.Bits and (8 * SizeOfValue(Shift) - 1);
end;

{ The extension of a load is left to the load. }
function TAArch64Selector.IsWordExtension(Value: TValue): Boolean;
begin
  Result := CanAbsorb(Value, opExtend) and (WidthSizes[Routine.At(Value)^.Width] = 4) and
    (Routine.At(Routine.At(Value)^.A)^.Op <> opLoad);
end;

procedure TAArch64Selector.MatchIndex(var Match: TMatch; Size: Integer);

  function IsScaled(Value: TValue): Boolean;
  begin
    Result := (Routine.At(Value)^.Op = opShiftLeft) and IsConstantShift(Value) and
      (CountOf(Value) = LowestBit(Size)) and
      not Facts.Items[Value].FeedsPhi;
  end;

var
  Sum: PInstruction;
begin
  Sum := Routine.At(Match.Base);
  if not CanIndex(Match.Base) then
    Exit;
  Match.Base := Sum^.A;
  Match.Index := Sum^.B;
  Match.Scale := 1;
  if IsScaled(Sum^.A) or IsWordExtension(Sum^.A) then
  begin
    Match.Base := Sum^.B;
    Match.Index := Sum^.A;
  end;
  if IsScaled(Match.Index) then
  begin
    Match.Index := Routine.At(Match.Index)^.A;
    Match.Scale := Size;
  end;
  if IsWordExtension(Match.Index) then
  begin
    Match.IndexWidth := Routine.At(Match.Index)^.Width;
    Match.Index := Routine.At(Match.Index)^.A;
  end;
end;

{ Matches the addition of an extended i32, which may be scaled. }
function TAArch64Selector.FoldsIndex(Value, Left, Right: TValue): Boolean;
const
  Extensions: array[wdSigned32..wdUnsigned32] of Integer = (6 * 8, 2 * 8);
var
  Count: Integer;
begin
  Count := 0;
  if (Routine.At(Right)^.Op = opShiftLeft) and IsConstantShift(Right) then
  begin
    Count := CountOf(Right);
    Right := Routine.At(Right)^.A;
  end;
  Result := (Routine.At(Value)^.Op = opAdd) and (SizeOfValue(Value) = 8) and (Count <= 4) and IsWordExtension(Right);
  if Result then
    Emit(fmAddExtended, 8, VirtualOf(Value), [VirtualOf(Left), VirtualOf(Routine.At(Right)^.A)],
      Extensions[Routine.At(Right)^.Width] + Count);
end;

{ Emits the operation if it can do the work of its right operand too. }
function TAArch64Selector.Folds(Value, Left, Right: TValue): Boolean;
const
  Inverting: array[opAnd..opXor] of TFormName = (fmAndNot, fmOrNot, fmXorNot);
  Accumulating: array[opAdd..opSubtract] of TFormName = (fmMultiplyAdd, fmMultiplySubtract);
var
  Op: TOpcode;
  Inner: PInstruction;
begin
  Op := Routine.At(Value)^.Op;
  Inner := Routine.At(Right);
  Result := IsPrivate(Right);
  if not Result or FoldsIndex(Value, Left, Right) then
    Exit;
  if IsConstantShift(Right) then
    Emit(Plain[Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOrZero(Left), VirtualOf(Inner^.A)],
      64 * (Ord(Inner^.Op) - Ord(opShiftLeft)) + CountOf(Right))
  else if (Inner^.Op = opNot) and (Op >= opAnd) then
    Emit(Inverting[Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Left), VirtualOf(Inner^.A)])
  else if (Inner^.Op = opMultiply) and (Op <= opSubtract) then
    Emit(Accumulating[Op], SizeOfValue(Value), VirtualOf(Value),
      [VirtualOf(Inner^.A), VirtualOf(Inner^.B), VirtualOf(Left)])
  else
    Result := False;
end;

{ Matches (X shr N) and a mask of low bits. }
function TAArch64Selector.SelectExtraction(Value: TValue): Boolean;
var
  Source: PInstruction;
  Mask: QWord;
begin
  Source := Routine.At(Value);
  Mask := QWord(Routine.At(Source^.B)^.Bits);
  Result := (Source^.Op = opAnd) and IsPowerOfTwo(Mask + 1) and IsConstantShift(Source^.A) and IsPrivate(Source^.A) and
    (Routine.At(Source^.A)^.Op <> opShiftLeft) and (CountOf(Source^.A) + CountBits(Mask) < 8 * SizeOfValue(Value));
  if Result then
    Emit(fmExtract, SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Routine.At(Source^.A)^.A)],
      256 * CountBits(Mask) + CountOf(Source^.A));
end;

procedure TAArch64Selector.SelectBinary(Value: TValue);
const
  WithPattern: array[opAnd..opXor] of TFormName = (fmAndImmediate, fmOrImmediate, fmXorImmediate);
  Signs: array[opAdd..opSubtract] of Integer = (1, -1);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if (Source^.Op <= opSubtract) and Routine.IsConstant(Source^.B) then
    AddConstant(VirtualOf(Value), VirtualOf(Source^.A), Source^.ValueType,
      Signs[Source^.Op] * Routine.At(Source^.B)^.Bits)
  else if IsPattern(Source^.B) then
  begin
    if not SelectExtraction(Value) then
      Emit(WithPattern[Source^.Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Source^.A)],
        Routine.At(Source^.B)^.Bits);
  end
  else if not Folds(Value, Source^.A, Source^.B) and
    ((Source^.Op = opSubtract) or not Folds(Value, Source^.B, Source^.A)) then
    Emit(Plain[Source^.Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOrZero(Source^.A), VirtualOf(Source^.B)]);
end;

procedure TAArch64Selector.SelectMultiply(Value: TValue);
var
  Left: TVirtual;
  Right: PInstruction;
begin
  Left := VirtualOf(Routine.At(Value)^.A);
  Right := Routine.At(Routine.At(Value)^.B);
  if (Right^.Op = opConstant) and (Right^.Bits > 2) and IsPowerOfTwo(QWord(Right^.Bits - 1)) then
    Emit(fmAdd, SizeOfValue(Value), VirtualOf(Value), [Left, Left], LowestBit(QWord(Right^.Bits - 1)))
  else
    Emit(fmMultiply, SizeOfValue(Value), VirtualOf(Value), [Left, VirtualOf(Routine.At(Value)^.B)]);
end;

procedure TAArch64Selector.SelectMultiplyHigh(Value: TValue);
const
  Long: array[opMultiplyHighSigned..opMultiplyHighUnsigned] of TFormName = (fmLongSigned, fmLongUnsigned);
var
  Source: PInstruction;
  Product: TVirtual;
begin
  Source := Routine.At(Value);
  if Source^.ValueType = vtI64 then
  begin
    Emit(Plain[Source^.Op], 8, VirtualOf(Value), [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
    Exit;
  end;
  Product := Temporary(vtI64);
  Emit(Long[Source^.Op], 8, Product, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
  Emit(fmShiftRightBy, 8, VirtualOf(Value), [Product], 32);
end;

procedure TAArch64Selector.SelectDivision(Value: TValue);
var
  Source: PInstruction;
  Quotient, Distance: TVirtual;
begin
  Source := Routine.At(Value);
  Quotient := VirtualOf(Value);
  if Source^.Op >= opRemainderSigned then
    Quotient := Temporary(Source^.ValueType);
  CheckDivisor(Source^.B);
  if MayOverflow(Source) then
  begin
    Distance := Step(fmXorImmediate, 8, vtI64, [VirtualOf(Source^.A)], Low(Int64));
    Distance := Step(fmOrNot, 8, vtI64, [Distance, VirtualOf(Source^.B)]);
    Start(moCheckDivisor, 0, 8);
    Add(Distance, []);
  end;
  Emit(Plain[Source^.Op], SizeOfValue(Value), Quotient, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
  if Source^.Op >= opRemainderSigned then
    Emit(fmMultiplySubtract, SizeOfValue(Value), VirtualOf(Value),
      [Quotient, VirtualOf(Source^.B), VirtualOf(Source^.A)]);
end;

{ There is no rotation to the left, but one to the right by the negated count. }
procedure TAArch64Selector.SelectShift(Value: TValue);
const
  ByConstant: array[opShiftLeft..opRotateRight] of TFormName = (fmShiftLeftBy, fmShiftRightBy, fmShiftSignedBy,
    fmRotateBy, fmRotateBy);
  Widening: array[wdSigned32..wdUnsigned32] of TFormName = (fmWidenSigned, fmWidenUnsigned);
var
  Source, Inner: PInstruction;
  Count: TVirtual;
  Places: Integer;
begin
  Source := Routine.At(Value);
  if Routine.IsConstant(Source^.B) then
  begin
    Places := CountOf(Value);
    if Source^.Op = opRotateLeft then
      Places := -Places and (8 * SizeOfValue(Value) - 1);
    Inner := Routine.At(Source^.A);
    if (Source^.Op = opShiftLeft) and (Source^.ValueType = vtI64) and (Places in [1..31]) and IsPrivate(Source^.A) and
      IsWordExtension(Source^.A) then
      Emit(Widening[Inner^.Width], 8, VirtualOf(Value), [VirtualOf(Inner^.A)], Places)
    else
      Emit(ByConstant[Source^.Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Source^.A)], Places);
    Exit;
  end;
  Count := VirtualOf(ShiftCount(Source));
  if Source^.Op = opRotateLeft then
  begin
    Count := Temporary(vtI32);
    Emit(fmNegate, 4, Count, [VirtualOf(ShiftCount(Source))]);
  end;
  Emit(Plain[Source^.Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Source^.A), Count]);
end;

procedure TAArch64Selector.SelectBitSearch(Value: TValue);
var
  Bits: TVirtual;
  Size: Integer;
begin
  Bits := VirtualOf(Routine.At(Value)^.A);
  Size := SizeOfValue(Value);
  if Routine.At(Value)^.Op = opLowestBit then
    Emit(fmLeadingZeros, Size, VirtualOf(Value), [Step(fmReverseBits, Size, vtI64, [Bits])])
  else
    Emit(fmXorImmediate, Size, VirtualOf(Value), [Step(fmLeadingZeros, Size, vtI64, [Bits])], 8 * Size - 1);
end;

procedure TAArch64Selector.SelectComputation(Value: TValue);
const
  Extensions: array[wdSigned8..wdUnsigned32] of TFormName = (fmSigned8, fmUnsigned8, fmSigned16, fmUnsigned16,
    fmSigned32, fmUnsigned32);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  case Source^.Op of
    opAdd, opSubtract, opAnd..opXor: SelectBinary(Value);
    opMultiply: SelectMultiply(Value);
    opMultiplyHighSigned, opMultiplyHighUnsigned: SelectMultiplyHigh(Value);
    opDivideSigned..opRemainderUnsigned: SelectDivision(Value);
    opShiftLeft..opRotateRight: SelectShift(Value);
    opNegate..opSwapBytes: Emit(Plain[Source^.Op], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Source^.A)]);
    opLowestBit, opHighestBit: SelectBitSearch(Value);
    opExtend: Emit(Extensions[Source^.Width], SizeOfValue(Value), VirtualOf(Value), [VirtualOf(Source^.A)]);
    opFloatAdd..opReinterpret: SelectFloat(Value);
    opSplat: SelectSplat(Value);
    opVector: SelectVector(Value);
    opLane: Emit(fmLane, 8, VirtualOf(Value), [VirtualOf(Source^.A)], Routine.At(Source^.B)^.Bits);
    opEqualBytes: SelectEqualBytes(Value);
    opCompare: SelectCompare(Value);
    opSelect: SelectSelect(Value);
  else
    InternalError('an IR instruction cannot be selected');
  end;
end;

end.
