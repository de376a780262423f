{ Passes records by value, and long lists of floats, as C does, to and from the routines that have C's convention.

  Elsewhere a record travels by its address. Here those same addresses are handed to IR.Calls, which does the rest for
  both languages. Methods and nested routines have no counterpart in C, and managed records none either. }
unit Lower.Foreign;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Builder, IR.Calls, IR.Conventions, IR.Instructions, IR.Machines, IR.Opcodes;

function IsPlainRecord(Typ: TType): Boolean;
{ Whether the signature has such a record, if it is that of a plain routine. }
function HasForeignRecords(Signature: TSignature): Boolean;
{ Whether the arguments of such a routine may travel otherwise than those of any call in the IR. }
function NeedsPlan(const Machine: TMachine; Signature: TSignature): Boolean;
{ For a plain routine that is called in C's way. Extras are the types of the arguments beyond its parameters. }
function PlanFor(const Machine: TMachine; Signature: TSignature; const Extras: array of TValueType): TCallPlan;
{ Calls any routine. The arguments are in the order of Lower.Shapes. }
function CallWith(Emitter: TEmitter; const Machine: TMachine; Signature: TSignature; IsPlain: Boolean;
  ResultType: TValueType; Target: TValue; const Arguments: array of TValue): TValue;
function ShapeOf(const Machine: TMachine; Typ: TType): TShape;

implementation

uses Syntax.Switches, Syntax.Tree, Lower.Shapes;

const
  ForeignConventions = [cvCDecl, cvStdCall, cvSystemV];

function IsPlainRecord(Typ: TType): Boolean;
begin
  Result := (Typ <> nil) and (Typ.Kind = tyRecord) and not (tfManaged in Typ.Flags);
end;

function IsByValue(Parameter: TVariableSymbol): Boolean;
begin
  Result := IsPlainRecord(Parameter.Typ) and (Parameter.Passing in [paValue, paConst]);
end;

function HasForeignRecords(Signature: TSignature): Boolean;
var
  Parameter: TVariableSymbol;
begin
  if not (Signature.Convention in ForeignConventions)
    or HasResultAddress(Signature) and not IsPlainRecord(Signature.ResultType) then
    Exit(False);
  Result := HasResultAddress(Signature);
  for Parameter in Signature.Parameters do
    Result := Result or IsByValue(Parameter);
end;

procedure AddLeaves(var Shape: TShape; Typ: TType; Offset: Integer);
var
  Index: Integer;
  Field: TVariableSymbol;
begin
  if Typ.Size = 0 then
    Exit;
  if (Typ.Kind = tyRecord) and not (tfBitPacked in Typ.Flags) then
    for Field in Typ.Fields do
    begin
      Shape.HasUnion := Shape.HasUnion or ((Shape.IntegerBytes or Shape.FloatBytes) shr (Offset + Field.Offset) <> 0);
      AddLeaves(Shape, Field.Typ, Offset + Field.Offset);
    end
  else if (Typ.Kind = tyArray) and not (tfBitPacked in Typ.Flags) then
    for Index := 0 to Typ.Size div Typ.Element.Size - 1 do
      AddLeaves(Shape, Typ.Element, Offset + Index * Typ.Element.Size)
  else if IsScalar(Typ) then
    Shape.AddLeaf(ValueTypeOf(Typ), Offset, Typ.Size)
  else
    Shape.AddLeaf(vtVoid, Offset, Typ.Size);
  Shape.HasPointer := Shape.HasPointer or (Typ.Kind in [tyPointer, tyRoutine, tyClass]);
end;

function ShapeOfValue(const Machine: TMachine; ValueType: TValueType): TShape;
var
  Size: Integer;
begin
  Size := TypeSizes[ValueType];
  if ValueType = vtF80 then
    Size := Machine.Convention.LongDoubleSize;
  Result := ScalarShape(ValueType, Size, Machine.Convention.AlignmentOf(Size));
end;

function ShapeOf(const Machine: TMachine; Typ: TType): TShape;
begin
  if Typ = nil then
    Exit(ShapeOfValue(Machine, vtVoid));
  if IsScalar(Typ) then
    Exit(ShapeOfValue(Machine, ValueTypeOf(Typ)));
  Result := ScalarShape(vtVoid, Typ.Size, Typ.Alignment);
  if Typ.Size <= LargestInRegisters then
    AddLeaves(Result, Typ, 0);
end;

function PlanFor(const Machine: TMachine; Signature: TSignature; const Extras: array of TValueType): TCallPlan;
var
  Parameter: TVariableSymbol;
  Extra: TValueType;
begin
  Result := TCallPlan.Create(Machine.Convention);
  Result.Start(ShapeOf(Machine, Signature.ResultType), Signature.HasVarArgs);
  for Parameter in Signature.Parameters do
  begin
    if PassesAddress(Parameter) and not IsByValue(Parameter) then
      Result.Add(ShapeOfValue(Machine, Machine.PointerType))
    else
      Result.Add(ShapeOf(Machine, Parameter.Typ));
    if HasBound(Parameter) then
      Result.Add(ShapeOfValue(Machine, Machine.PointerType));
  end;
  for Extra in Extras do
    Result.Add(ShapeOfValue(Machine, Extra), False);
end;

function NeedsPlan(const Machine: TMachine; Signature: TSignature): Boolean;
var
  Plan: TCallPlan;
begin
  Result := HasForeignRecords(Signature);
  if Result or not (Signature.Convention in ForeignConventions) or HasResultAddress(Signature)
    or Signature.HasVarArgs or (Machine.Convention.Registers[arFloat] = 0) then
    Exit;
  Plan := PlanFor(Machine, Signature, []);
  Result := not Plan.IsPlain;
  Plan.Free;
end;

function CallWith(Emitter: TEmitter; const Machine: TMachine; Signature: TSignature; IsPlain: Boolean;
  ResultType: TValueType; Target: TValue; const Arguments: array of TValue): TValue;
var
  Plan: TCallPlan;
  Extras: array of TValueType;
  First, Index: Integer;
  Flags: Byte;
begin
  Flags := ifVariadic * Ord(Signature.HasVarArgs);
  if not IsPlain or not NeedsPlan(Machine, Signature) then
    Exit(Emitter.Call(ResultType, Target, Arguments, Flags));
  First := Ord(HasResultAddress(Signature));
  Extras := nil;
  SetLength(Extras, Length(Arguments) - First - ArgumentCount(Signature));
  for Index := 0 to High(Extras) do
    Extras[Index] := Emitter.Routine.TypeOf(Arguments[Length(Arguments) - Length(Extras) + Index]);
  Plan := PlanFor(Machine, Signature, Extras);
  Result := Plan.Call(Emitter, Target, Arguments[First..High(Arguments)], Flags);
  Plan.Free;
  if (First > 0) and (Signature.ResultType.Size > 0) then
    Emitter.CopyMemory(Arguments[0], Result, Signature.ResultType.Size);
end;

end.
