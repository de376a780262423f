{ Selects what sets and reads the flags: comparisons, branches, conditional moves, and the steps of a switch.

  A comparison is repeated just before each branch or move that uses it, so the flags never have to be kept. A branch on
  zero, on one bit or on a sign needs no flags. }
unit AArch64.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses AArch64.Forms, Codegen.Code, Codegen.FormSelector, IR.Instructions, IR.Opcodes;

type
  TConditionSelector = class(TFormSelector)
  private
    procedure CompareWithConstant(Value: TVirtual; ValueType: TValueType; Constant: Int64);
    procedure TestAgainstZero(Value: TValue);
    function Compare(Comparison: TValue): Integer;
    function SetFlags(Condition: TValue): Integer;
    procedure BranchOnRegister(Condition: Integer; Value: TVirtual; Size, Bit: Integer);
    procedure BranchOnValue(Value: TValue; IfZero: Boolean);
  protected
    procedure Emit(Form: TFormName; Size: Integer; Target: TVirtual; const Sources: array of TVirtual;
      Immediate: Int64 = 0);
    { Gives a new value. }
    function Step(Form: TFormName; Size: Integer; ValueType: TValueType; const Sources: array of TVirtual;
      Immediate: Int64 = 0): TVirtual;
    function IsZeroExtended(Value: TValue): Boolean; override;
    function IsPattern(Value: TValue): Boolean;
    procedure AddConstant(Target, Source: TVirtual; ValueType: TValueType; Constant: Int64);
    procedure SelectCompare(Value: TValue);
    procedure SelectSelect(Value: TValue);
    procedure SelectBranch(Condition: TValue); override;
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); override;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); override;
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; override;
  end;

implementation

uses AArch64.Fields, Base.BitSets;

const
  Codes: array[TCondition] of Integer = (ccEqual, ccNotEqual, ccLess, ccLessOrEqual, ccGreater, ccGreaterOrEqual,
    ccBelow, ccBelowOrEqual, ccAbove, ccAboveOrEqual);
  FloatCodes: array[cdEqual..cdGreaterOrEqual] of Integer = (ccEqual, ccNotEqual, ccMinus, ccBelowOrEqual, ccGreater,
    ccGreaterOrEqual);

procedure TConditionSelector.Emit(Form: TFormName; Size: Integer; Target: TVirtual; const Sources: array of TVirtual;
  Immediate: Int64);
begin
  EmitForm(Ord(Form), Size, Target, Sources, Immediate);
end;

function TConditionSelector.Step(Form: TFormName; Size: Integer; ValueType: TValueType;
  const Sources: array of TVirtual; Immediate: Int64): TVirtual;
begin
  Result := Temporary(ValueType);
  Emit(Form, Size, Result, Sources, Immediate);
end;

function TConditionSelector.IsZeroExtended(Value: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Result := (Source^.ValueType = vtI32) and ((Source^.Op in [opAdd..opHighestBit, opCompare, opSelect]) or
    (Source^.Op in [opExtend, opLoad]) and (Source^.Width in [wdWhole, wdUnsigned8, wdUnsigned16]));
end;

function TConditionSelector.IsPattern(Value: TValue): Boolean;
begin
  Result := Routine.IsConstant(Value) and (PatternField(Routine.At(Value)^.Bits, SizeOfValue(Value)) <> Unencodable);
end;

procedure TConditionSelector.AddConstant(Target, Source: TVirtual; ValueType: TValueType; Constant: Int64);
begin
  if IsArithmeticImmediate(Constant) then
    Emit(fmAddImmediate, TypeSizes[ValueType], Target, [Source], Constant)
  else if IsArithmeticImmediate(-Constant) then
    Emit(fmSubtractImmediate, TypeSizes[ValueType], Target, [Source], -Constant)
  else
    Emit(fmAdd, TypeSizes[ValueType], Target, [Source, ConstantVirtual(ValueType, Constant)]);
end;

procedure TConditionSelector.CompareWithConstant(Value: TVirtual; ValueType: TValueType; Constant: Int64);
begin
  if IsArithmeticImmediate(Constant) then
    Emit(fmCompareImmediate, TypeSizes[ValueType], None, [Value], Constant)
  else if IsArithmeticImmediate(-Constant) then
    Emit(fmCompareNegated, TypeSizes[ValueType], None, [Value], -Constant)
  else
    Emit(fmCompare, TypeSizes[ValueType], None, [Value, ConstantVirtual(ValueType, Constant)]);
end;

procedure TConditionSelector.TestAgainstZero(Value: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if (Source^.Op <> opAnd) or not IsPrivate(Value) then
    CompareWithConstant(VirtualOf(Value), Source^.ValueType, 0)
  else if IsPattern(Source^.B) then
    Emit(fmTestImmediate, SizeOfValue(Value), None, [VirtualOf(Source^.A)], Routine.At(Source^.B)^.Bits)
  else
    Emit(fmTest, SizeOfValue(Value), None, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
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
    Emit(fmFloatCompare, SizeOfValue(Source^.A), None, [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
    Result := FloatCodes[Source^.Condition];
  end
  else if (Source^.Condition <= cdNotEqual) and Routine.IsConstantOf(Source^.B, 0) then
    TestAgainstZero(Source^.A)
  else if (Right^.Op = opConstant) and IsArithmeticImmediate(Abs(Right^.Bits)) then
    CompareWithConstant(VirtualOf(Source^.A), Right^.ValueType, Right^.Bits)
  else
    Emit(fmCompare, SizeOfValue(Source^.A), None, [VirtualOrZero(Source^.A), VirtualOf(Source^.B)]);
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
  Emit(fmSet, 4, VirtualOf(Value), [], Condition);
end;

procedure TConditionSelector.SelectSelect(Value: TValue);
const
  Selects: array[Boolean] of TFormName = (fmSelect, fmFloatSelect);
var
  Source: PInstruction;
  Condition: Integer;
begin
  Source := Routine.At(Value);
  Condition := SetFlags(Source^.A);
  Emit(Selects[Source^.ValueType in FloatTypes], SizeOfValue(Value), VirtualOf(Value),
    [VirtualOrZero(Source^.B), VirtualOrZero(Source^.C)], Condition);
end;

procedure TConditionSelector.BranchOnRegister(Condition: Integer; Value: TVirtual; Size, Bit: Integer);
begin
  Start(moBranch, 0, Size)^.Condition := Condition;
  Code.At(Current)^.Immediate := Bit;
  Add(Value, []);
end;

procedure TConditionSelector.BranchOnValue(Value: TValue; IfZero: Boolean);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if (Source^.Op <> opAnd) or not IsPrivate(Value) or not IsPattern(Source^.B) then
    BranchOnRegister(ccNotZero xor Ord(IfZero), VirtualOf(Value), SizeOfValue(Value), 0)
  else if IsPowerOfTwo(QWord(Routine.At(Source^.B)^.Bits)) then
    BranchOnRegister(ccBitSet xor Ord(IfZero), VirtualOf(Source^.A), 0, LowestBit(QWord(Routine.At(Source^.B)^.Bits)))
  else
  begin
    TestAgainstZero(Value);
    Start(moBranch)^.Condition := ccNotEqual xor Ord(IfZero);
  end;
end;

procedure TConditionSelector.SelectBranch(Condition: TValue);
var
  Source: PInstruction;
  WithZero: Boolean;
  Holding: Integer;
begin
  Source := Routine.At(Condition);
  if not IsRepeatable(Condition) then
  begin
    BranchOnValue(Condition, False);
    Exit;
  end;
  WithZero := (Routine.TypeOf(Source^.A) in IntegerTypes) and Routine.IsConstantOf(Source^.B, 0);
  if WithZero and (Source^.Condition <= cdNotEqual) then
    BranchOnValue(Source^.A, Source^.Condition = cdEqual)
  else if WithZero and (Source^.Condition in [cdLess, cdGreaterOrEqual]) then
    BranchOnRegister(ccBitClear xor Ord(Source^.Condition = cdLess), VirtualOf(Source^.A), 0,
      8 * SizeOfValue(Source^.A) - 1)
  else
  begin
    Holding := Compare(Condition);
    Start(moBranch)^.Condition := Holding;
  end;
end;

procedure TConditionSelector.BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
  Constant: Int64);
begin
  CompareWithConstant(Value, ValueType, Constant);
  Start(moBranch)^.Condition := Codes[Condition];
end;

procedure TConditionSelector.BranchOnBit(Index: TVirtual; Mask: Int64);
begin
  BranchOnRegister(ccBitSet, Step(fmShiftRight, 8, vtI64, [ConstantVirtual(vtI64, Mask), Index]), 0, 0);
end;

function TConditionSelector.SubtractConstant(Value: TValue; Constant: Int64): TVirtual;
begin
  if (Constant = 0) and ((Routine.TypeOf(Value) = vtI64) or IsZeroExtended(Value)) then
    Exit(VirtualOf(Value));
  Result := Temporary(vtI64);
  AddConstant(Result, VirtualOf(Value), Routine.TypeOf(Value), -Constant);
end;

end.
