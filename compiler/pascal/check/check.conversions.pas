{ The conversions that need no cast: those of assignments and arguments.

  Check.Ranking says whether one is allowed. This unit builds it. }
unit Check.Conversions;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Takes any designator, and reports one that does not suit. }
function Convert(Value: PExpression; Target: TType): PExpression;
{ For an operand whose NativeLevel is not lvNone. }
function ConvertNatively(Value: PExpression; Target: TType): PExpression;
{ Between types that are both as wide as a pointer. A constant stays one. }
function AsPointerType(Value: PExpression; Target: TType): PExpression;
{ The 16 bytes as a constant TGuid. }
function GuidConstant(const Bytes: AnsiString): PExpression;
{ The TGuid of an interface, or the string of a CORBA one. }
function InterfaceIdentifier(Intf: TType): PExpression;

implementation

uses
  Syntax.Tree, Model.Types, Check.Arrays, Check.Calls, Check.Closures, Check.Nodes, Check.Ordinals, Check.Overloads,
  Check.Places, Check.Procedurals, Check.Ranking, Check.Reals, Check.Sets, Check.State, Check.Strings, Check.Values,
  Check.Variants;

function AsPointerType(Value: PExpression; Target: TType): PExpression;
begin
  if IsOrdinalConstant(Value) or (Value^.Kind = ekAddress) then
    Result := Retyped(Value, Target)
  else
    Result := Reinterpreted(Value, Target);
end;

function GuidConstant(const Bytes: AnsiString): PExpression;
var
  Typ: TType;

  function Number(Offset: Integer; Part: TType): PExpression;
  var
    Index: Integer;
    Value: Int64;
  begin
    Value := 0;
    for Index := Part.Size downto 1 do
      Value := Value shl 8 + Ord(Bytes[Offset + Index]);
    Result := NewOrdinal(Value, Part);
  end;

  function FieldValue(Field: TVariableSymbol): PExpression;
  var
    Index: Integer;
  begin
    Result := NewExpression(ekFieldValue, Field.Typ);
    Result^.Symbol := Field;
    if Field.Typ.Kind <> tyArray then
      Result^.Left := Number(Field.Offset, Field.Typ)
    else
    begin
      Result^.Left := NewExpression(ekAggregate, Field.Typ);
      ReserveOperands(Result^.Left, Field.Typ.Size);
      for Index := 0 to Field.Typ.Size - 1 do
        Result^.Left^.Operands^[Index] := Number(Field.Offset + Index, Field.Typ.Element);
    end;
  end;

begin
  Typ := Context.RuntimeType('TGuid');
  if Length(Bytes) <> 16 then
    Exit(NewExpression(ekZero, Typ));
  Result := WithOperands(ekAggregate, Typ,
    [FieldValue(Typ.Fields[0]), FieldValue(Typ.Fields[1]), FieldValue(Typ.Fields[2]), FieldValue(Typ.Fields[3])]);
end;

function InterfaceIdentifier(Intf: TType): PExpression;
begin
  if tfCorba in Intf.Flags then
    Result := NewText(Intf.Guid)
  else if not (tfHasGuid in Intf.Flags) then
    Result := WrongType('the interface ', Intf, ' has no GUID')
  else
    Result := GuidConstant(Intf.Guid);
end;

function ToPointer(Value: PExpression; Target: TType): PExpression;
begin
  if IsLiteral(Value) then
    Result := ConvertText(Value, Target)
  else if Value^.Typ.Kind = tyRoutine then
    Result := CodeAddress(Value, Target)
  else if Value^.Typ.Kind = tyInteger then
    Result := Resized(Value, Target)
  else if not (Value^.Typ.Kind in [tyArray, tyOpenArray]) then
    Result := AsPointerType(Value, Target)
  else if IsPlace(Value) then
    Result := Retyped(AddressOf(Value), Target)
  else
    Result := WrongAt(Value^.Position, 'a variable is expected');
end;

function ToChar(Value: PExpression; Target: TType): PExpression;
begin
  if Value^.Typ.Size <= Target.Size then
    Result := ConvertOrdinal(Value, Target)
  else if (Value^.Kind = ekConstant) and (Value^.Value^.Ordinal <= 255) then
    Result := Resized(Value, Target)
  else if Value^.Kind = ekConstant then
    Result := NewOrdinal(Ord('?'), Target)
  else
    Result := Resized(CallRuntime('WideCharToChar', [Value]), Target);
end;

{ An object as its ancestor, which is the first part of it. }
function ToAncestor(Value: PExpression; Target: TType): PExpression;
var
  Steps: TSteps;
begin
  Steps.Clear;
  if not IsPlace(Value) then
    Value := Steps.Hold(Value);
  Result := Dereferenced(AddressOf(Value), Target);
  Result := Steps.Yield(Result);
end;

function ConvertValue(Value: PExpression; Target: TType): PExpression;
var
  Source: TType;
begin
  Source := Value^.Typ;
  if (Source = Target) or (Source.Kind = tyError) then
    Exit(Value);
  if (Source.Kind = tyNil) and (Target.Kind <> tyVariant) then
    Exit(NewOrdinal(0, Target));
  if (Source.Kind = tyVariant) and not (Target.Kind in [tyError, tyUntyped, tyVariant, tyOpenArray]) then
    Exit(FromVariant(Value, Target));
  case Target.Kind of
    tyError: Result := Invalid;
    tyVariant: Result := ToVariant(Value, Target);
    tyUntyped: Result := Value;
    tyInteger, tyBoolean, tyEnum: Result := ConvertOrdinal(Value, Target);
    tyChar: Result := ToChar(Value, Target);
    tyFloat, tyCurrency, tyComp: Result := ConvertToReal(Value, Target);
    tyShortString, tyAnsiString, tyUnicodeString: Result := ConvertText(Value, Target);
    tyPointer: Result := ToPointer(Value, Target);
    tySet: Result := ConvertSet(Value, Target);
    tyOpenArray: Result := ToOpenArray(Value, Target);
    tyArray:
      if Source.Kind = tyArray then
        Result := Reinterpreted(Value, Target)
      else if Source.Kind = tyPointer then
        Result := Dereferenced(Value, Target)
      else if Source.Kind = tyOpenArray then
        Result := Dereferenced(AddressOf(Value), Target)
      else
        Result := ConvertText(Value, Target);
    tyDynamicArray:
      if Source.Kind in [tyArray, tyOpenArray] + StringKinds then
        Result := CopyToDynamicArray(Value, Target)
      else
        Result := AsPointerType(Value, Target);
    tyInterface:
      if Source.Kind = tyClass then
        Result := Reinterpreted(NewConversion(cvInterface, Value, ListedInterface(Source, Target)), Target)
      else
        Result := AsPointerType(Value, Target);
    tyClass, tyClassReference: Result := AsPointerType(Value, Target);
    tyRoutine:
      if Value^.Kind in [ekRoutine, ekConstant] then
        Result := Retyped(Value, Target)
      else
        Result := Reinterpreted(Value, Target);
  else
    if Source.Kind = tyInterface then
      Result := Reinterpreted(InterfaceIdentifier(Source), Target)
    else if Source.Size = Target.Size then
      Result := Reinterpreted(Value, Target)
    else
      Result := ToAncestor(Value, Target);
  end;
end;

function ConvertNatively(Value: PExpression; Target: TType): PExpression;
begin
  if SuitsReference(Value, Target) then
    Exit(ToReference(Value, Target));
  case Value^.Kind of
    ekList:
      if Target.Kind in ArrayKinds then
        Exit(ListToArray(Value, Target));
    ekType:
      if Target.Kind <> tyUntyped then
        Value := InterfaceIdentifier(Value^.Typ);
    ekOverloads:
      if (Target.Kind = tyRoutine) and (MatchingRoutine(Value, Target) <> nil) then
        Exit(RoutineValue(Value, MatchingRoutine(Value, Target), Target))
      else if (efAddressOf in Value^.Flags) and (Target.Kind = tyPointer) then
        Exit(CodeAddress(Value, Target));
  end;
  if not IsCallable(Value^.Typ) or not ((Target.Kind = tyUntyped) or EqualTypes(Value^.Typ, Target)) then
    Value := AsValue(Value);
  Result := ConvertValue(Value, Target);
end;

{ Says what is wrong with the first item that does not suit. }
function RefuseList(List: PExpression; Target: TType): PExpression;
var
  Index: Integer;
begin
  if Target.Kind = tySet then
    Exit(Mismatch(AsValue(List), Target));
  if Target.Kind in [tyOpenArray, tyDynamicArray] then
    for Index := 0 to List^.Count - 1 do
      if List^.Operands^[Index]^.Kind = ekRange then
        Exit(WrongAt(List^.Operands^[Index]^.Position, 'a range cannot stand in an array constructor'))
      else if LevelOf(List^.Operands^[Index], Target.Element) = lvNone then
        Exit(Convert(List^.Operands^[Index], Target.Element));
  Result := Mismatch(List, Target);
end;

function Convert(Value: PExpression; Target: TType): PExpression;
var
  Conversion: TRoutineSymbol;
begin
  if (Value^.Typ = Target) and (Value^.Kind < ekType) then
    Exit(Value);
  Value := AsOperand(Value);
  if NativeLevel(Value, Target) <> lvNone then
    Exit(ConvertNatively(Value, Target));
  Conversion := FindConversion(opImplicit, Value, Target);
  if Conversion <> nil then
    Result := ConvertValue(CallRoutine(Conversion, nil, [Value]), Target)
  else if Value^.Kind = ekList then
    Result := RefuseList(Value, Target)
  else if (Value^.Kind = ekOverloads) and (Target.Kind <> tyRoutine) then
    Result := Mismatch(AsValue(Value), Target)
  else
    Result := Mismatch(Value, Target);
end;

end.
