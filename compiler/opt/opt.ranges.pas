{ Uses value ranges: folds the comparisons that they decide, and so the checks; drops masks and extensions that change
  nothing; and divides without a sign, or in 32 bits, where the operands allow it. }
unit Opt.Ranges;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, Opt.RangeWalk;

type
  TRanges = class(TRangeWalk)
  private
    function CheaperDivision(const Division: TInstruction): TValue;
    function WithoutExtension(const Extension: TInstruction): TValue;
    function WithoutCommonTerm(const Test: TInstruction): TValue;
    function CheaperHighProduct(const Product: TInstruction): TValue;
    function Decided(const Test: TInstruction): TValue;
    function Improved(Value: TValue): TValue;
    procedure DecideBranch(Value: TValue);
  protected
    procedure Visit(Value: TValue); override;
  end;

implementation

uses IR.Opcodes, Opt.Intervals, Opt.Journal;

function TRanges.CheaperDivision(const Division: TInstruction): TValue;
var
  Left, Right: TRange;
  Op: TOpcode;
  Width: TWidth;
begin
  Left := RangeOf(Division.A);
  Right := RangeOf(Division.B);
  Op := Division.Op;
  if (Left.Low >= 0) and (Right.Low >= 0) and (Op in [opDivideSigned, opRemainderSigned]) then
    Op := Succ(Op);
  if (Op = opRemainderUnsigned) and (Left.Low >= 0) and (Left.High < Right.Low) then
    Exit(Division.A);
  Width := WidthOfSize(Division.ValueType, 4, Op in [opDivideSigned, opRemainderSigned]);
  if (Width <> wdWhole) and IsWithin(Union(Left, Right), RangeOfWidth(vtI64, Width)) and
    not (Holds(Left, Low(Integer)) and Holds(Right, -1)) then
  begin
    Result := Emitter.Resize(vtI32, Division.A, False);
    Result := Emitter.Extend(vtI64, Width, Emitter.Binary(Op, Result, Emitter.Resize(vtI32, Division.B, False)));
  end
  else if Op <> Division.Op then
    Result := Emitter.Binary(Op, Division.A, Division.B)
  else
    Result := NoValue;
end;

function TRanges.WithoutExtension(const Extension: TInstruction): TValue;
begin
  Result := NoValue;
  if (Routine.TypeOf(Extension.A) >= Extension.ValueType) and
    IsWithin(RangeOf(Extension.A), RangeOfWidth(vtI64, Extension.Width)) then
    Result := Emitter.Resize(Extension.ValueType, Extension.A, False);
end;

{ An overflow check compares A + B or A - B with A. If that cannot wrap, it only asks about the sign of B. }
function TRanges.WithoutCommonTerm(const Test: TInstruction): TValue;
var
  Sum: TInstruction;
  Left, Right: TRange;
  Condition: TCondition;
begin
  Result := NoValue;
  Sum := Routine.At(Test.A)^;
  if not (Sum.Op in [opAdd, opSubtract]) or (Sum.A <> Test.B) then
    Exit;
  Left := RangeOf(Sum.A);
  Right := RangeOf(Sum.B);
  Condition := Test.Condition;
  if (Sum.Op = opAdd) and (Left.Low >= 0) and (Right.Low >= 0) and (Condition >= cdBelow) then
    Condition := SignedConditions[Condition]
  else if (Condition >= cdBelow) or not StaysInRange(Sum.Op, Sum.ValueType, Left, Right) then
    Exit;
  if Sum.Op = opSubtract then
    Condition := SwappedConditions[Condition];
  case Verdict(Right, Condition, Exactly(0)) of
    veNever: Result := Emitter.Truth(False);
    veAlways: Result := Emitter.Truth(True);
  else
    Result := Emitter.CompareWith(Condition, Sum.B, 0);
  end;
end;

{ The upper half of a product that fits is its sign, which is what an overflow check compares it with. }
function TRanges.CheaperHighProduct(const Product: TInstruction): TValue;
begin
  Result := NoValue;
  if StaysInRange(opMultiply, Product.ValueType, RangeOf(Product.A), RangeOf(Product.B)) and
    ((Product.Op = opMultiplyHighSigned) or (RangeOf(Product.A).Low >= 0) and (RangeOf(Product.B).Low >= 0)) then
    Result := Emitter.WithConstant(opShiftRightSigned, Emitter.Binary(opMultiply, Product.A, Product.B),
      BitCount(Product.ValueType) - 1);
end;

function TRanges.Decided(const Test: TInstruction): TValue;
const
  Grounds: array[Boolean] of TGround = (grRelation, grRanges);
var
  Outcome: TVerdict;
begin
  Outcome := Judge(Test.A, Test.Condition, Test.B);
  if Outcome = veUnknown then
    Exit(WithoutCommonTerm(Test));
  if Context.Journal <> nil then
    Context.Journal.NoteDecision(Test, Outcome = veAlways,
      Grounds[Verdict(RangeOf(Test.A), Test.Condition, RangeOf(Test.B)) = Outcome], RangeOf(Test.A), RangeOf(Test.B));
  Result := Emitter.Truth(Outcome = veAlways);
end;

function TRanges.Improved(Value: TValue): TValue;
var
  Instruction: TInstruction;
  Range: TRange;
begin
  Result := NoValue;
  Instruction := Routine.At(Value)^;
  if (Instruction.Op = opCompare) and (Routine.TypeOf(Instruction.A) in IntegerTypes) then
    Exit(Decided(Instruction));
  if Instruction.Op in Divisions then
    Exit(CheaperDivision(Instruction));
  if Instruction.Op in [opMultiplyHighSigned, opMultiplyHighUnsigned] then
    Exit(CheaperHighProduct(Instruction));
  Range := RangeOf(Value);
  if (Range.Low = Range.High) and (Instruction.Op <> opLoad) then
    Result := Emitter.Constant(Instruction.ValueType, Range.Low)
  else if Instruction.Op = opExtend then
    Result := WithoutExtension(Instruction)
  else if (Instruction.Op = opAnd) and Routine.IsConstant(Instruction.B) and
    (RangeOf(Instruction.A).Zeros or QWord(Routine.At(Instruction.B)^.Bits) = High(QWord)) then
    Result := Instruction.A
  else if (Instruction.Op = opSelect) and not Holds(RangeOf(Instruction.A), 0) then
    Result := Instruction.B;
end;

{ The test may have been made, and branched on, further up. Opt.Simplify removes the edge. }
procedure TRanges.DecideBranch(Value: TValue);
var
  Range: TRange;
  Outcome: TValue;
begin
  if not (Routine.At(Value)^.Op in [opBranch, opSwitch]) or Routine.IsConstant(Routine.At(Value)^.A) then
    Exit;
  Range := RangeOf(Routine.At(Value)^.A);
  if ((Range.Low = Range.High) or (Routine.At(Value)^.Op = opBranch) and not Holds(Range, 0)) and Context.Permits then
  begin
    Outcome := Emitter.Constant(Routine.TypeOf(Routine.At(Value)^.A), Range.Low);
    Routine.At(Value)^.A := Outcome;
  end;
end;

procedure TRanges.Visit(Value: TValue);
var
  Better: TValue;
begin
  if Routine.At(Value)^.Op in Terminators then
    DecideBranch(Value)
  else if (Routine.At(Value)^.Op in Computations) and Context.HasPermitsLeft then
  begin
    Emitter.MoveBefore(Value);
    Better := Improved(Value);
    if (Better <> NoValue) and Context.Permits then
      ReplaceKeepingRange(Value, Better);
  end;
end;

end.
