{ The patterns in the IR, and the small steps of selection, that are the same for every target. }
unit Codegen.Patterns;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Registers, Codegen.Switches, IR.Instructions, IR.Opcodes;

type
  TPatternSelector = class(TSwitchSelector)
  protected
    { Makes an instruction, in no block and with no operands, that gives the constant. }
    function ConstantRecipe(ValueType: TValueType; Bits: Int64): Integer; virtual; abstract;
    { Whether the value is an i32 whose instruction clears the upper half of its register. }
    function IsZeroExtended(Value: TValue): Boolean; virtual;
    function Representative(Value: TValue): TValue; override;

    function WordSize: Integer; inline;
    function SizeOfValue(Value: TValue): Integer; inline;
    function ConstantVirtual(ValueType: TValueType; Bits: Int64): TVirtual;
    { The count of a shift, less a mask that the instruction applies anyway. }
    function ShiftCount(Shift: PInstruction): TValue;
    { Looks through private conversions that leave the low Size bytes as they are. }
    function LowPart(Value: TValue; Size: Integer): TValue;
    { Whether one load of some width can do an extension and the load that it extends. }
    function IsExtendingLoad(Extension: PInstruction; out Width: TWidth): Boolean;
    { Whether the value is a comparison that can be made again where it is used. One of floats might trap elsewhere. }
    function IsRepeatable(Condition: TValue): Boolean;
    { A frame object where the arguments on the stack start. The return address lies just under it, and the frame
      pointer points just under that. }
    function ArgumentsObject: Integer;
    procedure StartTableJump(FirstEntry, Count: Integer);
    { A fixed operand that is not hidden. }
    procedure AddShown(Value: TValue; Place: TRegister; Flags: TOperandFlags = []);
  end;

implementation

function TPatternSelector.IsZeroExtended(Value: TValue): Boolean;
begin
  Result := False;
end;

{ The upper half of an i32's register may hold anything, unless the target says otherwise. }
function TPatternSelector.Representative(Value: TValue): TValue;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if (Source^.Op = opTruncate) or (Source^.Width = wdUnsigned32) and IsZeroExtended(Source^.A) then
    Result := Source^.A
  else
    Result := Value;
end;

function TPatternSelector.WordSize: Integer;
begin
  Result := Code.Facts.WordSize;
end;

function TPatternSelector.SizeOfValue(Value: TValue): Integer;
begin
  Result := TypeSizes[Routine.TypeOf(Value)];
end;

function TPatternSelector.ConstantVirtual(ValueType: TValueType; Bits: Int64): TVirtual;
var
  Recipe: Integer;
begin
  Recipe := ConstantRecipe(ValueType, Bits);
  Result := Temporary(ValueType);
  Code.VirtualAt(Result)^.Recipe := Recipe;
end;

function TPatternSelector.ShiftCount(Shift: PInstruction): TValue;
var
  Masked: PInstruction;
  Mask: Integer;
begin
  Result := Shift^.B;
  Masked := Routine.At(Result);
  Mask := BitCount(Shift^.ValueType) - 1;
  if (Masked^.Op = opAnd) and Routine.IsConstant(Masked^.B) and (Routine.At(Masked^.B)^.Bits and Mask = Mask) then
    Result := Masked^.A;
end;

function TPatternSelector.LowPart(Value: TValue; Size: Integer): TValue;
var
  Source: PInstruction;
begin
  Result := Value;
  Source := Routine.At(Result);
  while ((Source^.Op = opTruncate) or (Source^.Op = opExtend) and (WidthSizes[Source^.Width] >= Size)) and
    IsPrivate(Result) do
  begin
    Result := Source^.A;
    Source := Routine.At(Result);
  end;
end;

function TPatternSelector.IsExtendingLoad(Extension: PInstruction; out Width: TWidth): Boolean;
var
  Load: PInstruction;
begin
  Load := Routine.At(Extension^.A);
  Width := Extension^.Width;
  Result := IsFoldableLoad(Extension^.A);
  if not Result or (AccessSize(Load^.ValueType, Load^.Width) >= WidthSizes[Width]) then
    Exit;
  Result := (Width in SignedWidths) or not (Load^.Width in SignedWidths);
  Width := Load^.Width;
end;

function TPatternSelector.IsRepeatable(Condition: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Condition);
  Result := (Source^.Op = opCompare) and
    ((Routine.TypeOf(Source^.A) in IntegerTypes) or (Source^.Block = Routine.At(Root)^.Block));
end;

function TPatternSelector.ArgumentsObject: Integer;
begin
  Result := Code.AddObject(0, 1);
  Code.Objects.Items[Result].IsArgument := True;
end;

procedure TPatternSelector.StartTableJump(FirstEntry, Count: Integer);
begin
  Start(moJumpTable)^.Address.Target := FirstEntry;
  Code.At(Current)^.Address.Offset := Count;
end;

procedure TPatternSelector.AddShown(Value: TValue; Place: TRegister; Flags: TOperandFlags);
begin
  AddFixed(VirtualOf(Value), Flags, Place);
  Exclude(Code.OperandAt(Code.Operands.Count - 1)^.Flags, ofHidden);
end;

end.
