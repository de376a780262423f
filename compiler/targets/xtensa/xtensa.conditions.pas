{ Selects comparisons, branches and conditional moves. Xtensa has no flags, and no instruction that gives a truth value.

  A comparison that is not a branch becomes a witness: a word that is zero just when the comparison holds, or just when
  it fails. For an order, that is the difference between one operand and the lesser of the two. }
unit Xtensa.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.FormSelector, IR.Instructions, IR.Opcodes, Xtensa.Forms, Xtensa.Jumps;

const
  moSelect = moFirstOfMachine;  { the first source unless the third is zero, else the second }
  moBlock = moSelect + 1;       { copies or clears Immediate bytes, by words if the addresses allow that }

type
  TConditionSelector = class(TFormSelector)
  private
    function Witness(Value: TValue; out HoldsAtZero: Boolean): TVirtual;
    procedure EndWith(Test: TTest; const Sources: array of TVirtual; Number: Integer = 0);
    procedure BranchOnPair(Condition: TCondition; Left, Right: TVirtual);
    function BranchOnImmediate(Value: TVirtual; Condition: TCondition; Constant: Int64): Boolean;
  protected
    procedure Emit(Form: TFormName; Target: TVirtual; const Sources: array of TVirtual; Immediate: Int64 = 0;
      Second: Integer = 0);
    function Computed(Form: TFormName; const Sources: array of TVirtual; Immediate: Int64 = 0;
      Second: Integer = 0): TVirtual;
    procedure AddConstant(Target, Source: TVirtual; Constant: Int64);
    procedure SelectCompare(Value: TValue);
    procedure SelectSelect(Value: TValue);
    procedure SelectBranch(Condition: TValue); override;
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); override;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); override;
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; override;
  end;

implementation

uses Xtensa.Encoder;

const
  { These have no instruction, and are asked with the operands exchanged. }
  Mirrored = [cdLessOrEqual, cdGreater, cdBelowOrEqual, cdAbove];

procedure TConditionSelector.Emit(Form: TFormName; Target: TVirtual; const Sources: array of TVirtual;
  Immediate: Int64; Second: Integer);
begin
  EmitForm(Ord(Form), 4, Target, Sources, Immediate, Second);
end;

function TConditionSelector.Computed(Form: TFormName; const Sources: array of TVirtual; Immediate: Int64;
  Second: Integer): TVirtual;
begin
  Result := Temporary(vtI32);
  Emit(Form, Result, Sources, Immediate, Second);
end;

procedure TConditionSelector.AddConstant(Target, Source: TVirtual; Constant: Int64);
var
  Lowest: Integer;
begin
  Lowest := ShortInt(Constant);
  if Constant = Lowest then
    Emit(fmAddImmediate, Target, [Source], Constant)
  else if not IsNear(Constant) then
    Emit(fmAdd, Target, [Source, ConstantVirtual(vtI32, Constant)])
  else if Lowest = 0 then
    Emit(fmAddHundreds, Target, [Source], Constant)
  else
    Emit(fmAddImmediate, Target, [Computed(fmAddHundreds, [Source], Constant - Lowest)], Lowest);
end;

function TConditionSelector.Witness(Value: TValue; out HoldsAtZero: Boolean): TVirtual;
const
  Lessers: array[Boolean] of TFormName = (fmLeast, fmLeastUnsigned);
var
  Source: PInstruction;
  Left, Right: TVirtual;
begin
  Source := Routine.At(Value);
  HoldsAtZero := Source^.Condition in [cdEqual, cdLessOrEqual, cdGreaterOrEqual, cdBelowOrEqual, cdAboveOrEqual];
  Left := VirtualOf(Source^.A);
  if (Source^.Condition <= cdNotEqual) and Routine.IsConstantOf(Source^.B, 0) then
    Exit(Left);
  Right := VirtualOf(Source^.B);
  if Source^.Condition <= cdNotEqual then
    Exit(Computed(fmXor, [Left, Right]));
  Result := Computed(Lessers[Source^.Condition >= cdBelow], [Left, Right]);
  if Source^.Condition in Mirrored then
    Result := Computed(fmXor, [Result, Left])
  else
    Result := Computed(fmXor, [Result, Right]);
end;

{ Only zero has 32 leading zeros. }
procedure TConditionSelector.SelectCompare(Value: TValue);
var
  Tested: TVirtual;
  HoldsAtZero: Boolean;
begin
  Tested := Witness(Value, HoldsAtZero);
  if HoldsAtZero then
    Emit(fmRightBy, VirtualOf(Value), [Computed(fmLeadingZeros, [Tested])], 5)
  else
    Emit(fmLeastUnsigned, VirtualOf(Value), [Tested, ConstantVirtual(vtI32, 1)]);
end;

procedure TConditionSelector.SelectSelect(Value: TValue);
var
  Source: PInstruction;
  Tested: TVirtual;
  HoldsAtZero: Boolean;
  Choices: array[Boolean] of TValue;
begin
  Source := Routine.At(Value);
  HoldsAtZero := False;
  if Routine.At(Source^.A)^.Op = opCompare then
    Tested := Witness(Source^.A, HoldsAtZero)
  else
    Tested := VirtualOf(Source^.A);
  Choices[False] := Source^.B;
  Choices[True] := Source^.C;
  Start(moSelect);
  AddResult(Value);
  AddUse(Choices[HoldsAtZero], [ofTied]);
  AddUse(Choices[not HoldsAtZero], [ofTied]);
  Add(Tested, [ofLate]);
end;

procedure TConditionSelector.EndWith(Test: TTest; const Sources: array of TVirtual; Number: Integer);
var
  Source: TVirtual;
begin
  Start(moBranch)^.Condition := Ord(Test);
  Code.At(Current)^.Immediate := Number;
  for Source in Sources do
    Add(Source, []);
end;

procedure TConditionSelector.BranchOnPair(Condition: TCondition; Left, Right: TVirtual);
const
  Tests: array[TCondition] of TTest = (teEqual, teNotEqual, teLess, teNotLess, teLess, teNotLess, teBelow, teNotBelow,
    teBelow, teNotBelow);
begin
  if Condition in Mirrored then
    EndWith(Tests[Condition], [Right, Left])
  else
    EndWith(Tests[Condition], [Left, Right]);
end;

function TConditionSelector.BranchOnImmediate(Value: TVirtual; Condition: TCondition; Constant: Int64): Boolean;
const
  WithZero: array[cdEqual..cdGreaterOrEqual] of TTest = (teZero, teNotZero, teNegative, teNegative, teNotNegative,
    teNotNegative);
  WithOthers: array[cdEqual..cdGreaterOrEqual] of TTest = (teEqualTo, teNotEqualTo, teLessThan, teLessThan,
    teNotLessThan, teNotLessThan);
begin
  Inc(Constant, Ord(Condition in Mirrored));
  Result := (Condition < cdBelow) and ((Constant = 0) or (ConstantNumber(Constant) >= 0));
  if not Result then
    Exit;
  if Constant = 0 then
    EndWith(WithZero[Condition], [Value])
  else
    EndWith(WithOthers[Condition], [Value], ConstantNumber(Constant));
end;

procedure TConditionSelector.SelectBranch(Condition: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Condition);
  if (Source^.Op = opAnd) and IsPrivate(Condition) then
    EndWith(teAny, [VirtualOf(Source^.A), VirtualOf(Source^.B)])
  else if Source^.Op <> opCompare then
    EndWith(teNotZero, [VirtualOf(Condition)])
  else if not Routine.IsConstant(Source^.B) or
    not BranchOnImmediate(VirtualOf(Source^.A), Source^.Condition, Routine.At(Source^.B)^.Bits) then
    BranchOnPair(Source^.Condition, VirtualOf(Source^.A), VirtualOf(Source^.B));
end;

procedure TConditionSelector.BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
  Constant: Int64);
begin
  if not BranchOnImmediate(Value, Condition, Constant) then
    BranchOnPair(Condition, Value, ConstantVirtual(vtI32, Constant));
end;

procedure TConditionSelector.BranchOnBit(Index: TVirtual; Mask: Int64);
begin
  EndWith(teBitSet, [ConstantVirtual(vtI32, Mask), Index]);
end;

function TConditionSelector.SubtractConstant(Value: TValue; Constant: Int64): TVirtual;
begin
  if Constant = 0 then
    Exit(VirtualOf(Value));
  Result := Temporary(vtI32);
  AddConstant(Result, VirtualOf(Value), -Constant);
end;

end.
