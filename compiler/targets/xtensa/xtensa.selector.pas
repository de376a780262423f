{ Selects the arithmetic of Xtensa. A shift takes its count from a special register, which no added move changes.

  Division traps by itself. So does a word at an odd address, which the runtime then emulates; that is too slow for
  copying a packed record or a short string, so blocks look at their addresses first. }
unit Xtensa.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, IR.Instructions, IR.Modules, Xtensa.Conditions, Xtensa.Forms;

type
  TXtensaSelector = class(TConditionSelector)
  private
    function SelectScaledSum(Target: TVirtual; Scaled, Other: TValue): Boolean;
    procedure SelectAdd(Value: TValue);
    function SelectExtraction(Value: TValue): Boolean;
    function UpperHalf(Value: TVirtual): TVirtual;
    procedure SelectUpperProduct(Value: TValue);
    procedure SelectShiftByConstant(Value: TValue; Count: Integer);
    procedure SelectShift(Value: TValue);
    procedure SelectUnary(Value: TValue);
    function IsAligned(Address: TValue): Boolean;
  protected
    procedure SelectComputation(Value: TValue); override;
    procedure SelectInstruction(Value: TValue); override;
  public
    constructor Create(AModule: TModule; ACode: TCode);
  end;

implementation

uses Base.BitSets, Base.Diagnostics, IR.Opcodes;

{ Xtensa.Emitter puts the number of a system call and its first argument where the kernel wants them. }
constructor TXtensaSelector.Create(AModule: TModule; ACode: TCode);
begin
  inherited Create(AModule, ACode);
  SystemCallRegisters := [A6, A2, 3, 4, 5, A8, A9];
  TailCallRegister := A8;
end;

function TXtensaSelector.SelectScaledSum(Target: TVirtual; Scaled, Other: TValue): Boolean;
const
  Sums: array[1..3] of TFormName = (fmAddTwice, fmAddFourTimes, fmAddEightTimes);
var
  Shift: PInstruction;
begin
  Shift := Routine.At(Scaled);
  Result := CanAbsorb(Scaled, opShiftLeft) and Routine.IsConstant(Shift^.B) and
    (QWord(Routine.At(Shift^.B)^.Bits - 1) < 3);
  if Result then
    Emit(Sums[Routine.At(Shift^.B)^.Bits], Target, [VirtualOf(Shift^.A), VirtualOf(Other)]);
end;

procedure TXtensaSelector.SelectAdd(Value: TValue);
var
  Source: PInstruction;
  Target: TVirtual;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  if Routine.IsConstant(Source^.B) then
    AddConstant(Target, VirtualOf(Source^.A), Routine.At(Source^.B)^.Bits)
  else if not SelectScaledSum(Target, Source^.B, Source^.A) and not SelectScaledSum(Target, Source^.A, Source^.B) then
    Emit(fmAdd, Target, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
end;

{ Matches a mask of up to sixteen low bits. }
function TXtensaSelector.SelectExtraction(Value: TValue): Boolean;
var
  Source: PInstruction;
  Mask: QWord;
begin
  Source := Routine.At(Value);
  Mask := QWord(Routine.At(Source^.B)^.Bits);
  Result := Routine.IsConstant(Source^.B) and (Mask > 0) and (Mask <= High(Word)) and IsPowerOfTwo(Mask + 1);
  if Result then
    Emit(fmExtract, VirtualOf(Value), [VirtualOf(Source^.A)], 0, CountBits(Mask));
end;

function TXtensaSelector.UpperHalf(Value: TVirtual): TVirtual;
begin
  Result := Computed(fmExtract, [Value], 16, 16);
end;

{ Not every core has an instruction for this, so it is made from four products of halves. Read without its sign, a
  negative factor makes the result too large by the other factor. }
procedure TXtensaSelector.SelectUpperProduct(Value: TValue);
var
  Left, Right, LeftTop, RightTop, First, Second, Top: TVirtual;
begin
  Left := VirtualOf(Routine.At(Value)^.A);
  Right := VirtualOf(Routine.At(Value)^.B);
  First := UpperHalf(Computed(fmMultiplyHalves, [Left, Right]));
  LeftTop := UpperHalf(Left);
  First := Computed(fmAdd, [Computed(fmMultiplyHalves, [LeftTop, Right]), First]);
  RightTop := UpperHalf(Right);
  Top := Computed(fmMultiplyHalves, [LeftTop, RightTop]);
  Top := Computed(fmAdd, [Top, UpperHalf(First)]);
  Second := Computed(fmMultiplyHalves, [Left, RightTop]);
  Second := Computed(fmAdd, [Second, Computed(fmExtract, [First], 0, 16)]);
  if Routine.At(Value)^.Op = opMultiplyHighSigned then
  begin
    Top := Computed(fmSubtract, [Top, Computed(fmAnd, [Computed(fmSignedBy, [Left], 31), Right])]);
    Top := Computed(fmSubtract, [Top, Computed(fmAnd, [Computed(fmSignedBy, [Right], 31), Left])]);
  end;
  Second := UpperHalf(Second);
  Emit(fmAdd, VirtualOf(Value), [Top, Second]);
end;

procedure TXtensaSelector.SelectShiftByConstant(Value: TValue; Count: Integer);
var
  Target, Left: TVirtual;
begin
  Target := VirtualOf(Value);
  Left := VirtualOf(Routine.At(Value)^.A);
  case Routine.At(Value)^.Op of
    opShiftLeft: Emit(fmLeftBy, Target, [Left], Count);
    opShiftRightSigned: Emit(fmSignedBy, Target, [Left], Count);
    opShiftRightUnsigned:
      if Count < 16 then
        Emit(fmRightBy, Target, [Left], Count)
      else
        Emit(fmExtract, Target, [Left], Count, 32 - Count);
  else
    if Routine.At(Value)^.Op = opRotateLeft then
      Count := 32 - Count;
    Emit(fmCountImmediate, None, [], Count);
    Emit(fmFunnel, Target, [Left, Left]);
  end;
end;

procedure TXtensaSelector.SelectShift(Value: TValue);
const
  Counts: array[opShiftLeft..opRotateRight] of TFormName = (fmCountLeft, fmCountRight, fmCountRight, fmCountLeft,
    fmCountRight);
  Shifting: array[opShiftLeft..opShiftRightSigned] of TFormName = (fmShiftLeft, fmShiftRight, fmShiftSigned);
var
  Source: PInstruction;
  Left: TVirtual;
begin
  Source := Routine.At(Value);
  if Routine.IsConstant(Source^.B) and (Routine.At(Source^.B)^.Bits and 31 <> 0) then
  begin
    SelectShiftByConstant(Value, Routine.At(Source^.B)^.Bits and 31);
    Exit;
  end;
  Left := VirtualOf(Source^.A);
  Emit(Counts[Source^.Op], None, [VirtualOf(ShiftCount(Source))]);
  if Source^.Op <= opShiftRightSigned then
    Emit(Shifting[Source^.Op], VirtualOf(Value), [Left])
  else
    Emit(fmFunnel, VirtualOf(Value), [Left, Left]);
end;

procedure TXtensaSelector.SelectUnary(Value: TValue);
var
  Source: PInstruction;
  Target, Left, Part: TVirtual;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  Left := VirtualOf(Source^.A);
  case Source^.Op of
    opNegate: Emit(fmNegate, Target, [Left]);
    opNot: Emit(fmAddImmediate, Target, [Computed(fmNegate, [Left])], -1);
    opSwapBytes:
      begin
        Emit(fmCountImmediate, None, [], 8);
        Part := Computed(fmFunnel, [UpperHalf(Left), Left]);
        Emit(fmFunnel, Target, [Left, Computed(fmFunnel, [Part, Part])]);
      end;
    opLowestBit, opHighestBit:
      begin
        if Source^.Op = opLowestBit then
          Left := Computed(fmAnd, [Computed(fmNegate, [Left]), Left]);
        Part := Computed(fmLeadingZeros, [Left]);
        Emit(fmXor, Target, [Part, ConstantVirtual(vtI32, 31)]);
      end;
  else
    if WidthSizes[Source^.Width] = 4 then
      Emit(fmMove, Target, [Left])
    else if Source^.Width in SignedWidths then
      Emit(fmExtendSign, Target, [Left], 8 * WidthSizes[Source^.Width] - 1)
    else
      Emit(fmExtract, Target, [Left], 0, 8 * WidthSizes[Source^.Width]);
  end;
end;

procedure TXtensaSelector.SelectComputation(Value: TValue);
const
  Plain: array[opSubtract..opXor] of TFormName = (fmSubtract, fmMultiply, fmIllegal, fmIllegal, fmDivideSigned,
    fmDivideUnsigned, fmRemainderSigned, fmRemainderUnsigned, fmAnd, fmOr, fmXor);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  case Source^.Op of
    opAdd: SelectAdd(Value);
    opMultiplyHighSigned, opMultiplyHighUnsigned: SelectUpperProduct(Value);
    opSubtract, opMultiply, opDivideSigned..opXor:
      if (Source^.Op <> opAnd) or not SelectExtraction(Value) then
        Emit(Plain[Source^.Op], VirtualOf(Value), [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
    opShiftLeft..opRotateRight: SelectShift(Value);
    opNegate..opExtend: SelectUnary(Value);
    opCompare: SelectCompare(Value);
    opSelect: SelectSelect(Value);
  else
    InternalError('an IR instruction cannot be selected');
  end;
end;

function TXtensaSelector.IsAligned(Address: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Address);
  Result := (Source^.Op = opSlot) and (Routine.Slots.Items[Source^.A].Alignment >= 4) and (Source^.C and 3 = 0);
end;

{ The operands of a block are a cursor for each address, and then the addresses. }
procedure TXtensaSelector.SelectInstruction(Value: TValue);
var
  Source: PInstruction;
  Index: Integer;
begin
  Source := Routine.At(Value);
  if not (Source^.Op in [opCopyMemory, opZeroMemory]) or
    IsAligned(Source^.A) and ((Source^.Op = opZeroMemory) or IsAligned(Source^.B)) then
  begin
    inherited SelectInstruction(Value);
    Exit;
  end;
  Start(moBlock, FixedOperands[Source^.Op])^.Immediate := Source^.C;
  for Index := 1 to FixedOperands[Source^.Op] do
    Add(Temporary(vtI32), [ofWritten, ofEarly]);
  for Index := 0 to FixedOperands[Source^.Op] - 1 do
    AddUse(Routine.Operand(Value, Index));
end;

end.
