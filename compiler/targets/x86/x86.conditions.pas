{ Selects what sets and reads the flags: comparisons, branches, conditional moves, and the steps of a switch.

  A comparison is repeated just before each branch or move that uses it, so the flags never have to be kept. }
unit X86.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, IR.Instructions, IR.Opcodes, X86.Floats;

type
  TConditionSelector = class(TFloatSelector)
  private
    function TestBit(Masked: PInstruction): Boolean;
    procedure TestMask(Value: TValue; Mask: Int64);
    function TestAgainstZero(Value: TValue): Integer;
    function CompareNarrow(Load, Constant: TValue; var Condition: TCondition): Boolean;
    function CompareIntegers(Comparison: TValue): Integer;
    function Compare(Comparison: TValue): Integer;
    function SetFlags(Condition: TValue; AllowsCompound: Boolean): Integer;
    procedure EndWithBranch(Condition: Integer);
  protected
    function SelectWithCarry(Value: TValue): Boolean;
    procedure SelectCompare(Value: TValue);
    procedure SelectSelect(Value: TValue);
    procedure SelectBranch(Condition: TValue); override;
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); override;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); override;
    procedure JumpThroughTable(Index: TVirtual; FirstEntry, Count: Integer); override;
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; override;
  end;

implementation

uses Base.BitSets, Codegen.Registers, X86.Addresses, X86.Forms, X86.Registers, X86.Shapes;

const
  Codes: array[TCondition] of Integer = (ccEqual, ccNotEqual, ccLess, ccLessOrEqual, ccGreater, ccGreaterOrEqual,
    ccBelow, ccBelowOrEqual, ccAbove, ccAboveOrEqual);

{ Matches (X shr N) and 1, and X and (1 shl N). }
function TConditionSelector.TestBit(Masked: PInstruction): Boolean;
var
  Shift: PInstruction;
  Shifted, Bits: TValue;
begin
  Shifted := Masked^.A;
  Bits := Masked^.B;
  if Routine.At(Bits)^.Op = opShiftLeft then
  begin
    Shifted := Masked^.B;
    Bits := Masked^.A;
  end;
  Shift := Routine.At(Shifted);
  if (Shift^.Op in [opShiftRightUnsigned, opShiftRightSigned]) and Routine.IsConstantOf(Bits, 1) then
    Bits := Shift^.A
  else if (Shift^.Op <> opShiftLeft) or not Routine.IsConstantOf(Shift^.A, 1) then
    Exit(False);
  Result := IsPrivate(Shifted) and not Routine.IsConstant(Shift^.B);
  if not Result then
    Exit;
  Emit(shPlain, mnBt, SizeOfValue(Shifted));
  AddUse(Bits);
  AddUse(Shift^.B);
end;

{ A shift to the right moves into the mask, and a mask within one byte tests only that byte. }
procedure TConditionSelector.TestMask(Value: TValue; Mask: Int64);
var
  Source: PInstruction;
  Count: Int64;
  Skipped, Size: Integer;
  Address: TMatch;
begin
  Source := Routine.At(Value);
  if (Source^.Op = opShiftRightUnsigned) and IsPrivate(Value) and Routine.IsConstant(Source^.B) then
  begin
    Count := Routine.At(Source^.B)^.Bits;
    if (QWord(Count) < 31) and (QWord(Mask) shr (31 - Count) = 0) then
    begin
      Mask := Mask shl Count;
      Value := Source^.A;
      Source := Routine.At(Value);
    end;
  end;
  Skipped := LowestBit(QWord(Mask) or QWord(1) shl 31) div 8;
  if IsFoldableLoad(Value) and (QWord(Mask) shr (8 * Skipped) <= High(Byte)) and
    (Skipped < AccessSize(Source^.ValueType, Source^.Width)) then
  begin
    Address := MatchAccess(Value);
    Inc(Address.Offset, Skipped);
    OnMemory(mnTest, 1, Address);
    SetImmediate(Mask shr (8 * Skipped));
    Exit;
  end;
  Size := SizeOfValue(Value);
  if Mask >= 0 then
    Size := 4 - 3 * Ord(Mask <= High(Byte));
  Emit(shPlain, mnTest, Size);
  AddMemoryOrUse(Value);
  SetImmediate(Mask);
end;

{ Returns the code that holds if the value is not zero. }
function TConditionSelector.TestAgainstZero(Value: TValue): Integer;
var
  Source: PInstruction;
  Size: Integer;
begin
  Result := ccNotEqual;
  Source := Routine.At(Value);
  Size := SizeOfValue(Value);
  if (Source^.Op = opAnd) and IsPrivate(Value) then
  begin
    if TestBit(Source) then
      Exit(ccBelow);
    if not Routine.IsConstant(Source^.B) or not IsImmediate(Source^.B) then
    begin
      Emit(shPlain, mnTest, Size);
      AddUse(Source^.A);
      AddMemoryOrUse(Source^.B);
      Exit;
    end;
    TestMask(Source^.A, Routine.At(Source^.B)^.Bits);
    Exit;
  end;
  if IsFoldableLoad(Value) then
    OnMemory(mnCmp, AccessSize(Source^.ValueType, Source^.Width), MatchAccess(Value))
  else if (Source^.Op = opExtend) and IsPrivate(Value) and not Routine.IsConstant(Source^.A) then
  begin
    Emit(shPlain, mnCmp, WidthSizes[Source^.Width]);
    AddUse(Source^.A, [ofMayBeSlot]);
  end
  else
  begin
    Emit(shPlain, mnCmp, Size);
    AddUse(Value, [ofMayBeSlot]);
  end;
  SetImmediate(0);
end;

{ Compares memory of a narrow width with a constant in its range. Two-byte immediates decode slowly, and are left out. }
function TConditionSelector.CompareNarrow(Load, Constant: TValue; var Condition: TCondition): Boolean;
var
  Width: TWidth;
  Bits, Least: Int64;
begin
  if not IsFoldableLoad(Load) or (Routine.At(Load)^.Width = wdWhole) or not Routine.IsConstant(Constant) then
    Exit(False);
  Width := Routine.At(Load)^.Width;
  Bits := Routine.At(Constant)^.Bits;
  Least := 0;
  if Width in SignedWidths then
    Least := -(Int64(1) shl (8 * WidthSizes[Width] - 1));
  Result := (QWord(Bits - Least) shr (8 * WidthSizes[Width]) = 0) and
    ((WidthSizes[Width] <> 2) or (ShortInt(Bits) = Bits));
  if not Result then
    Exit;
  if not (Width in SignedWidths) and (Condition in [cdLess..cdGreaterOrEqual]) then
    Inc(Condition, Ord(cdBelow) - Ord(cdLess));
  OnMemory(mnCmp, WidthSizes[Width], MatchAccess(Load));
  SetImmediate(Bits);
end;

function TConditionSelector.CompareIntegers(Comparison: TValue): Integer;
var
  Condition: TCondition;
  Left, Right: TValue;
begin
  Condition := Routine.At(Comparison)^.Condition;
  Left := Routine.At(Comparison)^.A;
  Right := Routine.At(Comparison)^.B;
  if not IsImmediate(Right) and (IsImmediate(Left) or IsWholeLoad(Left)) then
  begin
    Condition := SwappedConditions[Condition];
    Left := Right;
    Right := Routine.At(Comparison)^.A;
  end;
  if (Condition <= cdNotEqual) and Routine.IsConstantOf(Right, 0) then
    Exit(TestAgainstZero(Left) xor Ord(Condition = cdEqual));
  if not CompareNarrow(Left, Right, Condition) then
  begin
    Emit(shPlain, mnCmp, SizeOfValue(Left));
    if IsImmediate(Right) then
      AddMemoryOrUse(Left)
    else if IsWholeLoad(Right) then
      AddUse(Left)
    else
      AddUse(Left, [ofMayBeSlot]);
    AddSource(Right);
  end;
  Result := Codes[Condition];
end;

{ A comparison that is made twice must not fold a load, or the load would be too. }
function TConditionSelector.Compare(Comparison: TValue): Integer;
var
  Epoch: Integer;
begin
  Epoch := Facts.Items[Root].Epoch;
  if Facts.Items[Comparison].UseCount > 1 then
    Facts.Items[Root].Epoch := -1;
  if Routine.TypeOf(Routine.At(Comparison)^.A) in FloatTypes then
    Result := CompareFloats(Comparison)
  else
    Result := CompareIntegers(Comparison);
  Facts.Items[Root].Epoch := Epoch;
  Include(Code.At(Current)^.Flags, mfLeavesFlags);
end;

{ Returns the code that holds if the i32 is not zero. }
function TConditionSelector.SetFlags(Condition: TValue; AllowsCompound: Boolean): Integer;
begin
  if IsRepeatable(Condition) and (AllowsCompound or (Routine.At(Condition)^.Condition > cdNotEqual) or
    (Routine.TypeOf(Routine.At(Condition)^.A) in IntegerTypes)) then
    Exit(Compare(Condition));
  Result := TestAgainstZero(Condition);
  Include(Code.At(Current)^.Flags, mfLeavesFlags);
end;

procedure TConditionSelector.EndWithBranch(Condition: Integer);
begin
  Include(Code.At(Current)^.Flags, mfLeavesFlags);
  Start(moBranch)^.Condition := Condition;
end;

procedure TConditionSelector.SelectBranch(Condition: TValue);
begin
  EndWithBranch(SetFlags(Condition, True));
end;

{ Matches the last step of a sum or difference of pairs, which adds or subtracts whether one word is below another. }
function TConditionSelector.SelectWithCarry(Value: TValue): Boolean;
const
  Mnemonics: array[opAdd..opSubtract] of TMnemonic = (mnAdc, mnSbb);
var
  Source, Carry, Inner: PInstruction;
begin
  Source := Routine.At(Value);
  Carry := Routine.At(Source^.B);
  Result := (WordSize = 4) and (Source^.Op <= opSubtract) and (Carry^.Op = opCompare) and
    (Carry^.Condition = cdBelow) and IsPrivate(Source^.B);
  if not Result then
    Exit;
  Emit(shPlain, mnCmp)^.Flags := [mfLeavesFlags];
  AddUse(Carry^.A);
  AddSource(Carry^.B);
  Emit(shInPlace, Mnemonics[Source^.Op]);
  AddResult(Value);
  Inner := Routine.At(Source^.A);
  if (Inner^.Op = Source^.Op) and IsPrivate(Source^.A) then
  begin
    AddUse(Inner^.A, [ofTied, ofMayBeSlot]);
    AddSource(Inner^.B, [ofLate]);
  end
  else
  begin
    AddUse(Source^.A, [ofTied, ofMayBeSlot]);
    SetImmediate(0);
  end;
end;

procedure TConditionSelector.SelectCompare(Value: TValue);
var
  Condition: Integer;
begin
  Condition := Compare(Value);
  Start(shSet)^.Condition := Condition;
  AddResult(Value);
  if Condition >= ccOrderedAndEqual then
    Add(Temporary(vtI32), [ofWritten]);
end;

procedure TConditionSelector.SelectSelect(Value: TValue);
var
  Source: PInstruction;
  Condition: Integer;
  Choices: array[0..1] of TVirtual;
  Flags: TOperandFlags;

  function Choice(Chosen: TValue): TVirtual;
  begin
    if (Source^.ValueType = vtF80) and Routine.IsConstant(Chosen) then
      Result := CopyToFrame(Chosen)
    else
      Result := VirtualOf(Chosen);
  end;

begin
  Source := Routine.At(Value);
  Choices[0] := Choice(Source^.B);
  Choices[1] := Choice(Source^.C);
  Condition := SetFlags(Source^.A, False);
  Start(shSelect, 0, SizeOfValue(Value))^.Condition := Condition;
  if Source^.ValueType = vtF80 then
  begin
    Flags := [ofInSlot, ofLate];
    Add(VirtualOf(Value), [ofWritten, ofInSlot, ofEarly]);
  end
  else
  begin
    Flags := [ofTied, ofMayBeSlot];
    AddResult(Value);
  end;
  Add(Choices[0], Flags);
  Add(Choices[1], Flags);
end;

procedure TConditionSelector.BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
  Constant: Int64);
begin
  Emit(shPlain, mnCmp, TypeSizes[ValueType]);
  Add(Value, [ofMayBeSlot]);
  if (ValueType = vtI32) or (Integer(Constant) = Constant) then
    SetImmediate(Integer(Constant))
  else
    Add(ConstantVirtual(ValueType, Constant), []);
  EndWithBranch(Codes[Condition]);
end;

procedure TConditionSelector.BranchOnBit(Index: TVirtual; Mask: Int64);
begin
  Emit(shPlain, mnBt, WordSize);
  Add(ConstantVirtual(Routine.PointerType, Mask), []);
  Add(Index, []);
  EndWithBranch(ccBelow);
end;

procedure TConditionSelector.JumpThroughTable(Index: TVirtual; FirstEntry, Count: Integer);
begin
  StartTableJump(FirstEntry, Count);
  if Module.Machine.IsPositionIndependent then
    Add(Temporary(Routine.PointerType), [ofWritten, ofEarly])
  else
    Add(Temporary(Routine.PointerType), [ofWritten]);
  Add(Index, []);
end;

function TConditionSelector.SubtractConstant(Value: TValue; Constant: Int64): TVirtual;
var
  ValueType: TValueType;
begin
  ValueType := Routine.TypeOf(Value);
  if (Constant = 0) and ((ValueType = Routine.PointerType) or IsZeroExtended(Value)) then
  begin
    Result := VirtualOf(Value);
    Code.VirtualAt(Result)^.Size := WordSize;
    Exit;
  end;
  Result := Temporary(Routine.PointerType);
  if Constant = 0 then
    Emit(shPlain, mnMov)
  else
    Emit(shInPlace, mnAdd, TypeSizes[ValueType]);
  Add(Result, [ofWritten]);
  AddUse(Value, [ofTied, ofMayBeSlot]);
  if Constant = 0 then
    Exit;
  if (ValueType = vtI32) or (Integer(-Constant) = -Constant) then
    SetImmediate(Integer(-Constant))
  else
    Add(ConstantVirtual(ValueType, -Constant), []);
end;

end.
