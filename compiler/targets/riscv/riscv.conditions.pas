{ Selects comparisons, branches, choices and the steps of a switch. There are no flags: a branch compares by itself. }
unit RiscV.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.FormSelector, IR.Instructions, IR.Opcodes, RiscV.Forms;

type
  TTest = record
    Condition: TCondition;
    Left, Right: TVirtual;
  end;

  TConditionSelector = class(TFormSelector)
  private
    function TestFor(Condition: TValue): TTest;
    procedure AddTest(Test: TTest; Flags: TOperandFlags);
    procedure BranchOn(Condition: TCondition; Left, Right: TVirtual);
    procedure CompareFloats(Source: PInstruction);
    procedure CompareForEquality(Source: PInstruction);
    procedure CompareForOrder(Source: PInstruction);
  protected
    { Gives a new integer. }
    function Step(Form: TFormName; Size: Integer; const Sources: array of TVirtual; Immediate: Int64 = 0): TVirtual;
    { Makes the last step give the value instead. }
    procedure Finish(Value: TValue);
    function IsSmall(Value: TValue; Bias: Integer = 0): Boolean;
    procedure SelectCompare(Source: PInstruction);
    procedure SelectSelect(Value: TValue);
    procedure SelectBranch(Condition: TValue); override;
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); override;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); override;
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; override;
  end;

implementation

uses Codegen.Forms, RiscV.Emitter;

const
  { The machine has these only with their operands exchanged. }
  Reversed = [cdLessOrEqual, cdGreater, cdBelowOrEqual, cdAbove];
  Codes: array[TCondition] of Integer = (ccEqual, ccNotEqual, ccLess, ccGreaterOrEqual, ccLess, ccGreaterOrEqual,
    ccBelow, ccAboveOrEqual, ccBelow, ccAboveOrEqual);

function TConditionSelector.Step(Form: TFormName; Size: Integer; const Sources: array of TVirtual;
  Immediate: Int64): TVirtual;
begin
  Result := Temporary(Routine.PointerType);
  EmitForm(Ord(Form), Size, Result, Sources, Immediate);
end;

procedure TConditionSelector.Finish(Value: TValue);
var
  Target: TVirtual;
begin
  Target := VirtualOf(Value);
  Code.OperandAt(Code.At(Current)^.FirstOperand)^.Value := Target;
end;

function TConditionSelector.IsSmall(Value: TValue; Bias: Integer): Boolean;
begin
  Result := Routine.IsConstant(Value) and FitsSigned(Routine.At(Value)^.Bits + Bias, 12);
end;

function TConditionSelector.TestFor(Condition: TValue): TTest;
var
  Source: PInstruction;
begin
  Source := Routine.At(Condition);
  if (Source^.Op = opCompare) and (Routine.TypeOf(Source^.A) in IntegerTypes) then
  begin
    Result.Condition := Source^.Condition;
    Result.Left := VirtualOrZero(Source^.A);
    Result.Right := VirtualOrZero(Source^.B);
    Exit;
  end;
  Result.Condition := cdNotEqual;
  Result.Left := VirtualOf(Condition);
  Result.Right := None;
end;

procedure TConditionSelector.AddTest(Test: TTest; Flags: TOperandFlags);
begin
  Code.At(Current)^.Condition := Codes[Test.Condition];
  if Test.Condition in Reversed then
    AddOrZero(Test.Right, Flags);
  AddOrZero(Test.Left, Flags);
  if not (Test.Condition in Reversed) then
    AddOrZero(Test.Right, Flags);
end;

procedure TConditionSelector.BranchOn(Condition: TCondition; Left, Right: TVirtual);
var
  Test: TTest;
begin
  Test.Condition := Condition;
  Test.Left := Left;
  Test.Right := Right;
  Start(moBranch);
  AddTest(Test, []);
end;

procedure TConditionSelector.SelectBranch(Condition: TValue);
begin
  Start(moBranch);
  AddTest(TestFor(Condition), []);
end;

procedure TConditionSelector.SelectSelect(Value: TValue);
begin
  Start(moChoose, 0, SizeOfValue(Value));
  AddResult(Value);
  AddTest(TestFor(Routine.At(Value)^.A), [ofLate]);
  AddOrZero(VirtualOrZero(Routine.At(Value)^.B), [ofTied]);
  AddOrZero(VirtualOrZero(Routine.At(Value)^.C), [ofTied]);
end;

procedure TConditionSelector.CompareFloats(Source: PInstruction);
const
  Comparisons: array[cdEqual..cdGreaterOrEqual] of TFormName = (fmFloatEqual, fmFloatEqual, fmFloatLess,
    fmFloatLessOrEqual, fmFloatLess, fmFloatLessOrEqual);
var
  Sides: array[Boolean] of TVirtual;
  Outcome: TVirtual;
begin
  Sides[Source^.Condition >= cdGreater] := VirtualOf(Source^.A);
  Sides[Source^.Condition < cdGreater] := VirtualOf(Source^.B);
  Outcome := Step(Comparisons[Source^.Condition], SizeOfValue(Source^.A), [Sides[False], Sides[True]]);
  if Source^.Condition = cdNotEqual then
    Step(fmXorImmediate, WordSize, [Outcome], 1)
  else if Source^.Condition <> cdEqual then
    Code.At(Current)^.Opcode := moQuietForm;
end;

procedure TConditionSelector.CompareForEquality(Source: PInstruction);
const
  Tests: array[cdEqual..cdNotEqual] of TFormName = (fmIsZero, fmIsNotZero);
var
  Difference: TVirtual;
begin
  Difference := VirtualOf(Source^.A);
  if not IsSmall(Source^.B) then
    Difference := Step(fmXor, WordSize, [Difference, VirtualOf(Source^.B)])
  else if not Routine.IsConstantOf(Source^.B, 0) then
    Difference := Step(fmXorImmediate, WordSize, [Difference], Routine.At(Source^.B)^.Bits);
  Step(Tests[Source^.Condition], WordSize, [Difference]);
end;

{ To be at most a constant is to be less than the next. }
procedure TConditionSelector.CompareForOrder(Source: PInstruction);
const
  OnRegisters: array[Boolean] of TFormName = (fmLess, fmBelow);
  OnConstant: array[Boolean] of TFormName = (fmLessImmediate, fmBelowImmediate);
var
  IsUnsigned, IsReversed, IsNegated: Boolean;
  Left, Outcome: TVirtual;
begin
  IsUnsigned := Source^.Condition >= cdBelow;
  IsReversed := Source^.Condition in Reversed;
  IsNegated := Odd(Codes[Source^.Condition]);
  Left := VirtualOrZero(Source^.A);
  if not IsReversed and IsSmall(Source^.B) or IsReversed and IsSmall(Source^.B, 1) and
    (Routine.At(Source^.B)^.Bits > 0) then
  begin
    Outcome := Step(OnConstant[IsUnsigned], WordSize, [Left], Routine.At(Source^.B)^.Bits + Ord(IsReversed));
    IsNegated := IsNegated <> IsReversed;
  end
  else if IsReversed then
    Outcome := Step(OnRegisters[IsUnsigned], WordSize, [VirtualOrZero(Source^.B), Left])
  else
    Outcome := Step(OnRegisters[IsUnsigned], WordSize, [Left, VirtualOf(Source^.B)]);
  if IsNegated then
    Step(fmXorImmediate, WordSize, [Outcome], 1);
end;

procedure TConditionSelector.SelectCompare(Source: PInstruction);
begin
  if Routine.TypeOf(Source^.A) in FloatTypes then
    CompareFloats(Source)
  else if Source^.Condition <= cdNotEqual then
    CompareForEquality(Source)
  else
    CompareForOrder(Source);
end;

procedure TConditionSelector.BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
  Constant: Int64);
begin
  if ValueType = vtI32 then
    Constant := Integer(Constant);
  if Constant = 0 then
    BranchOn(Condition, Value, None)
  else
    BranchOn(Condition, Value, ConstantVirtual(ValueType, Constant));
end;

procedure TConditionSelector.BranchOnBit(Index: TVirtual; Mask: Int64);
var
  Shifted: TVirtual;
begin
  if WordSize = 4 then
    Mask := Integer(Mask);
  Shifted := Step(fmShiftRight, WordSize, [ConstantVirtual(Routine.PointerType, Mask), Index]);
  BranchOn(cdNotEqual, Step(fmAndImmediate, WordSize, [Shifted], 1), None);
end;

{ A difference that serves as an index is small, so its sign extends it with zeros. }
function TConditionSelector.SubtractConstant(Value: TValue; Constant: Int64): TVirtual;
begin
  Result := VirtualOf(Value);
  if not FitsSigned(-Constant, 12) then
    Result := Step(fmSubtract, SizeOfValue(Value), [Result, ConstantVirtual(Routine.TypeOf(Value), Constant)])
  else if Constant <> 0 then
    Result := Step(fmAddImmediate, SizeOfValue(Value), [Result], -Constant);
end;

end.
