{ Selects the flexible last operand, and what sets and reads the flags: comparisons, branches and conditional moves.

  A comparison is repeated just before each branch or move that uses it, so the flags never have to be kept. }
unit Arm32.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Arm32.Forms, Codegen.Code, Codegen.FormSelector, IR.Instructions, IR.Opcodes;

const
  moSet = moFirstOfMachine;  { whether Condition holds }
  moSelect = moSet + 1;      { the first source if Condition holds, else the second }
  moDivide = moSet + 2;      { by the form in Operation; the result is followed by two floats to work in }
  moExchangePair = moSet + 3;

  ShiftKinds: array[opShiftLeft..opRotateRight] of TShift = (shLeft, shRight, shSigned, shRotate, shRotate);

type
  TConditionSelector = class(TFormSelector)
  private
    procedure CompareWithConstant(Value: TVirtual; Constant: Int64);
    procedure TestAgainstZero(Value: TValue);
    function SetFlags(Condition: TValue): Integer;
  protected
    procedure Emit(Form: TFormName; Target: TVirtual; const Sources: array of TVirtual; Immediate: Int64 = 0);
    { The count of a shift by a constant, as the instruction wants it. }
    function ConstantCount(Shift: PInstruction): Integer;
    function IsFoldableShift(Value: TValue): Boolean;
    { Form is one with a shifted register. Right becomes an immediate or a shift, if it is one. }
    procedure EmitFlexible(Form: TFormName; Target, Left: TVirtual; Right: TValue);
    procedure AddConstant(Target, Source: TVirtual; Constant: Int64);
    { Returns the code that holds if the comparison does. }
    function Compare(Comparison: TValue): Integer;
    procedure SelectCompare(Value: TValue);
    procedure SelectSelect(Value: TValue);
    procedure SelectBranch(Condition: TValue); override;
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); override;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); override;
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; override;
  end;

implementation

const
  Codes: array[TCondition] of Integer = (ccEqual, ccNotEqual, ccLess, ccLessOrEqual, ccGreater, ccGreaterOrEqual,
    ccBelow, ccBelowOrEqual, ccAbove, ccAboveOrEqual);
  FloatCodes: array[cdEqual..cdGreaterOrEqual] of Integer = (ccEqual, ccNotEqual, ccMinus, ccBelowOrEqual, ccGreater,
    ccGreaterOrEqual);

procedure TConditionSelector.Emit(Form: TFormName; Target: TVirtual; const Sources: array of TVirtual;
  Immediate: Int64);
begin
  EmitForm(Ord(Form), 4, Target, Sources, Immediate);
end;

function TConditionSelector.ConstantCount(Shift: PInstruction): Integer;
begin
  Result := Routine.At(Shift^.B)^.Bits and 31;
  if Shift^.Op = opRotateLeft then
    Result := -Result and 31;
end;

function TConditionSelector.IsFoldableShift(Value: TValue): Boolean;
var
  Shift: PInstruction;
begin
  Shift := Routine.At(Value);
  Result := (Shift^.Op in Shifts) and IsPrivate(Value) and Routine.IsConstant(Shift^.B) and (ConstantCount(Shift) <> 0);
end;

procedure TConditionSelector.EmitFlexible(Form: TFormName; Target, Left: TVirtual; Right: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Right);
  if (Source^.Op = opConstant) and IsImmediate(Source^.Bits) then
    Emit(Succ(Form), Target, [Left], Source^.Bits)
  else if IsFoldableShift(Right) then
    Emit(Form, Target, [Left, VirtualOf(Source^.A)], ShiftField(ShiftKinds[Source^.Op], ConstantCount(Source)))
  else
    Emit(Form, Target, [Left, VirtualOf(Right)]);
end;

procedure TConditionSelector.AddConstant(Target, Source: TVirtual; Constant: Int64);
begin
  if IsImmediate(Constant) then
    Emit(fmAddImmediate, Target, [Source], Constant)
  else if IsImmediate(-Constant) then
    Emit(fmSubtractImmediate, Target, [Source], -Constant)
  else
    Emit(fmAdd, Target, [Source, ConstantVirtual(vtI32, Constant)]);
end;

procedure TConditionSelector.CompareWithConstant(Value: TVirtual; Constant: Int64);
begin
  if IsImmediate(Constant) then
    Emit(fmCompareImmediate, None, [Value], Constant)
  else if IsImmediate(-Constant) then
    Emit(fmCompareNegated, None, [Value], -Constant)
  else
    Emit(fmCompare, None, [Value, ConstantVirtual(vtI32, Constant)]);
end;

procedure TConditionSelector.TestAgainstZero(Value: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if (Source^.Op = opAnd) and IsPrivate(Value) then
    EmitFlexible(fmTest, None, VirtualOf(Source^.A), Source^.B)
  else
    CompareWithConstant(VirtualOf(Value), 0);
end;

function TConditionSelector.Compare(Comparison: TValue): Integer;
var
  Source, Right: PInstruction;
begin
  Source := Routine.At(Comparison);
  Right := Routine.At(Source^.B);
  Result := Codes[Source^.Condition];
  if Right^.ValueType in FloatTypes then
  begin
    EmitForm(Ord(fmFloatCompare), SizeOfValue(Source^.A), None, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
    Emit(fmTakeFlags, None, []);
    Result := FloatCodes[Source^.Condition];
  end
  else if (Source^.Condition <= cdNotEqual) and Routine.IsConstantOf(Source^.B, 0) then
    TestAgainstZero(Source^.A)
  else if (Right^.Op = opConstant) and IsImmediate(-Right^.Bits) then
    CompareWithConstant(VirtualOf(Source^.A), Right^.Bits)
  else
    EmitFlexible(fmCompare, None, VirtualOf(Source^.A), Source^.B);
end;

{ Returns the code that holds if the i32 is not zero. }
function TConditionSelector.SetFlags(Condition: TValue): Integer;
begin
  if IsRepeatable(Condition) then
    Exit(Compare(Condition));
  TestAgainstZero(Condition);
  Result := ccNotEqual;
end;

procedure TConditionSelector.SelectCompare(Value: TValue);
var
  Condition: Integer;
begin
  Condition := Compare(Value);
  Start(moSet)^.Condition := Condition;
  AddResult(Value);
end;

procedure TConditionSelector.SelectSelect(Value: TValue);
var
  Condition: Integer;
begin
  Condition := SetFlags(Routine.At(Value)^.A);
  Start(moSelect, 0, SizeOfValue(Value))^.Condition := Condition;
  AddResult(Value);
  AddUse(Routine.At(Value)^.B, [ofTied]);
  AddUse(Routine.At(Value)^.C, [ofTied]);
end;

procedure TConditionSelector.SelectBranch(Condition: TValue);
var
  Holding: Integer;
begin
  Holding := SetFlags(Condition);
  Start(moBranch)^.Condition := Holding;
end;

procedure TConditionSelector.BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
  Constant: Int64);
begin
  CompareWithConstant(Value, Constant);
  Start(moBranch)^.Condition := Codes[Condition];
end;

procedure TConditionSelector.BranchOnBit(Index: TVirtual; Mask: Int64);
var
  Shifted: TVirtual;
begin
  Shifted := Temporary(vtI32);
  Emit(fmShiftRight, Shifted, [ConstantVirtual(vtI32, Mask), Index]);
  Emit(fmTestImmediate, None, [Shifted], 1);
  Start(moBranch)^.Condition := ccNotEqual;
end;

function TConditionSelector.SubtractConstant(Value: TValue; Constant: Int64): TVirtual;
begin
  if Constant = 0 then
    Exit(VirtualOf(Value));
  Result := Temporary(vtI32);
  AddConstant(Result, VirtualOf(Value), -Constant);
end;

end.
