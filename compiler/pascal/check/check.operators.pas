{ Unary and binary operators.

  The types of the operands choose the family that does the work: integers, reals, strings, sets, pointers. Where the
  language gives the operator no meaning, the program's overloads are tried. }
unit Check.Operators;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

{ These take any designators. }
function Binary(Op: TOperator; Left, Right: PExpression): PExpression;
function Unary(Op: TOperator; Operand: PExpression): PExpression;
{ `@Operand`, or `@@Operand` for opProcedureAddress. }
function TakeAddress(Op: TOperator; Operand: PExpression): PExpression;
{ Whether `+` joins the two as strings. }
function JoinsAsText(Left, Right: PExpression): Boolean;

implementation

uses Base.Names, Base.Text, Syntax.Switches, Model.Lookup, Model.Symbols, Model.Types, Check.Arrays, Check.Calls,
  Check.Casts, Check.Conversions, Check.Nodes, Check.Ordinals, Check.Overloads, Check.Places, Check.Procedurals,
  Check.Properties, Check.Ranking, Check.Reals, Check.Sets, Check.Standard, Check.State, Check.Strings, Check.Values,
  Check.Variants;

const
  Operations: array[opNone..opGreaterOrEqual] of TOperation = (poNone, poAdd, poSubtract, poMultiply, poDivide,
    poDivide, poModulo, poNone, poAnd, poOr, poXor, poShiftLeft, poShiftRight, poXor, poEqual, poNotEqual, poLess,
    poLessEqual, poGreater, poGreaterEqual);
  Equalities = [opEqual, opNotEqual];
  Orderings = [opEqual..opGreaterOrEqual];
  NumberKinds = RealKinds + [tyInteger];
  ReferenceKinds = [tyNil, tyPointer, tyClass, tyInterface, tyClassReference, tyDynamicArray, tyRoutine];

function OperatorText(Op: TOperator): AnsiString;
begin
  Result := TextFrom(Spelling(OperatorName(Op)), Length('operator ') + 1);
end;

function RefuseBinary(Op: TOperator; Left, Right: PExpression): PExpression;
begin
  Result := Wrong('the operator ' + Quoted(OperatorText(Op)) + ' does not apply to ' + Describe(Left) + ' and ' +
    Describe(Right));
end;

function RefuseUnary(Op: TOperator; Operand: PExpression): PExpression;
begin
  Result := Wrong('the operator ' + Quoted(OperatorText(Op)) + ' does not apply to ' + Describe(Operand));
end;

function JoinsAsText(Left, Right: PExpression): Boolean;
begin
  Result := IsTextual(Left^.Typ) and IsTextual(Right^.Typ) and (Left^.Kind < ekType) and (Right^.Kind < ekType) and
    ((Left^.Typ.Kind <> tyPointer) or (Right^.Typ.Kind <> tyPointer));
end;

function CompareReferences(Op: TOperator; Left, Right: PExpression): PExpression;
begin
  if IsOrdinalConstant(Left) and IsOrdinalConstant(Right) then
    Result := NewBoolean(Holds(Operations[Op], Ord(Left^.Value^.Ordinal > Right^.Value^.Ordinal) -
      Ord(Left^.Value^.Ordinal < Right^.Value^.Ordinal)))
  else
    Result := NewComparison(Operations[Op], Left, Right);
end;

function AsCodeOrPointer(Value: PExpression): PExpression;
begin
  if Value^.Typ.Kind = tyRoutine then
    Result := CodeAddress(Value, Context.PointerType)
  else
    Result := AsPointerType(Value, Context.PointerType);
end;

function AreComparable(Left, Right: PExpression): Boolean;
begin
  if (Left^.Typ.Kind = tyNil) or (Right^.Typ.Kind = tyNil) then
    Result := True
  else if IsPlainPointer(Left^.Typ) or IsPlainPointer(Right^.Typ) then
    Result := (Left^.Typ.Kind = Right^.Typ.Kind) or HasFeature(msClassicProcVars) or
      (tyRoutine in [Left^.Typ.Kind, Right^.Typ.Kind])
  else if [Left^.Typ.Kind, Right^.Typ.Kind] = [tyClass, tyInterface] then
    Result := (NativeLevel(Left, Right^.Typ) <> lvNone) or (NativeLevel(Right, Left^.Typ) <> lvNone)
  else
    Result := (Left^.Typ.Kind = Right^.Typ.Kind) and
      ((NativeLevel(Left, Right^.Typ) <> lvNone) or (NativeLevel(Right, Left^.Typ) <> lvNone) or
      (Left^.Typ.Kind in [tyClassReference, tyRoutine]));
end;

function PointerDifference(Left, Right: PExpression): PExpression;
var
  Size: Int64;
begin
  Size := 1;
  if Right^.Typ.Kind = tyPointer then
    Size := Right^.Typ.Element.Size;
  Result := IntegerOperation(poSubtract, Resized(Left, Context.SizeIntType), Resized(Right, Context.SizeIntType));
  if Size > 1 then
    Result := IntegerOperation(poDivide, Result, NewSize(Size));
end;

function ArrayAsPointer(Value, Other: PExpression): PExpression;
begin
  Result := Value;
  if IsCharArray(Value^.Typ) and (Value^.Typ.Low = 0) and (Other^.Typ.Kind in [tyInteger, tyPointer, tyNil]) then
    Result := Convert(Value, Context.PointerTo(Value^.Typ.Element));
end;

function ReferenceOperation(Op: TOperator; Left, Right: PExpression): PExpression;
begin
  Result := nil;
  Left := ArrayAsPointer(Left, Right);
  Right := ArrayAsPointer(Right, Left);
  if (Op = opPlus) and (Left^.Typ.Kind = tyInteger) and AllowsArithmetic(Right^.Typ) then
    Result := Displaced(Right, Stride(Left, Right^.Typ))
  else if (Op in [opPlus, opMinus]) and AllowsArithmetic(Left^.Typ) and (Right^.Typ.Kind = tyInteger) then
  begin
    if Op = opMinus then
      Right := IntegerUnary(poNegate, Right);
    Result := Displaced(Left, Stride(Right, Left^.Typ));
  end
  else if (Left^.Typ.Kind in ReferenceKinds) and (Right^.Typ.Kind in ReferenceKinds) and AreComparable(Left, Right) then
  begin
    if (Left^.Typ.Kind = tyClass) and (Right^.Typ.Kind = tyInterface) then
      Left := Convert(Left, Right^.Typ)
    else if (Left^.Typ.Kind = tyInterface) and (Right^.Typ.Kind = tyClass) then
      Right := Convert(Right, Left^.Typ);
    if (Op in Equalities) or ((Op in Orderings) and ([Left^.Typ.Kind, Right^.Typ.Kind] <= [tyPointer, tyNil])) then
      Result := CompareReferences(Op, AsCodeOrPointer(Left), AsCodeOrPointer(Right))
    else if (Op = opMinus) and (Left^.Typ.Kind = tyPointer) and (Right^.Typ.Kind in [tyPointer, tyNil]) then
      Result := PointerDifference(Left, Right);
  end;
end;

function TextOperation(Op: TOperator; Left, Right: PExpression): PExpression;
begin
  if Op = opPlus then
    Result := Concatenate([Left, Right])
  else if not (Op in Orderings) then
    Result := nil
  else if (Left^.Typ.Kind = tyChar) and (Right^.Typ.Kind = tyChar) then
    Result := OrdinalComparison(Operations[Op], Left, Right)
  else
    Result := StringComparison(Operations[Op], Left, Right);
end;

{ A pointer and an array that could be one are compared as addresses. }
function AreCharAddresses(Left, Right: TType): Boolean;
begin
  Result := ([Left.Kind, Right.Kind] = [tyPointer, tyArray]) and (Left.Low = Right.Low) and
    (CharWidth(Left) = CharWidth(Right));
end;

{ Gives nil where the language has no such operation. }
function NativeBinary(Op: TOperator; Left, Right: PExpression): PExpression;
var
  Kinds: TTypeKinds;
begin
  Result := nil;
  Kinds := [Left^.Typ.Kind, Right^.Typ.Kind];
  if Op = opIn then
  begin
    if (Left^.Typ.Kind = tyVariant) and (Right^.Typ.Kind = tySet) then
      Left := Convert(Left, Context.Int64Type);
    if (Right^.Typ.Kind = tySet) and IsOrdinal(Left^.Typ) and
      ((Right^.Typ.Element = nil) or SameOrdinalFamily(Left^.Typ, Right^.Typ.Element)) then
      Result := Membership(Left, Right);
  end
  else if Kinds = [tySet] then
  begin
    if Op <> opXor then
      Result := SetOperation(Operations[Op], Left, Right);
  end
  else if Op in [opPower, opSymmetricDifference] then
    Result := nil
  else if (Kinds = [tyInteger]) and (Op = opMod) and HasFeature(msIsoMod) then
    Result := StandardModulo(Left, Right)
  else if (Kinds = [tyInteger]) and (Op <> opDivide) then
    Result := IntegerOperation(Operations[Op], Left, Right)
  else if Kinds <= NumberKinds then
  begin
    if Op in [opPlus..opDivide] + Orderings then
      Result := RealOperation(Operations[Op], Left, Right);
  end
  else if Kinds = [tyBoolean] then
  begin
    if Op in [opAnd, opOr, opXor] + Orderings then
      Result := BooleanOperation(Operations[Op], Left, Right);
  end
  else if (Op in [opPlus, opMinus]) and (Kinds <= [tyEnum, tyInteger]) and
    (tfIncomplete in Left^.Typ.Flags + Right^.Typ.Flags) then
    { Within its own declaration, an enumeration's values can be added. }
    Result := IntegerOperation(Operations[Op], AsInteger(Left), AsInteger(Right))
  else if Kinds = [tyEnum] then
  begin
    if (Op in Orderings) and SameOrdinalFamily(Left^.Typ, Right^.Typ) then
      Result := OrdinalComparison(Operations[Op], Left, Right);
  end
  else if JoinsAsText(Left, Right) and ((Op = opPlus) or not AreCharAddresses(Left^.Typ, Right^.Typ)) then
    Result := TextOperation(Op, Left, Right)
  else
    Result := ReferenceOperation(Op, Left, Right);
end;

function OverloadedBinary(Op: TOperator; Left, Right: PExpression): PExpression;
var
  Routine: TRoutineSymbol;
begin
  Routine := FindOperator(Op, [Left, Right]);
  if Routine <> nil then
    Exit(CallRoutine(Routine, nil, [Left, Right]));
  Result := nil;
  if Op = opNotEqual then
    Result := OverloadedBinary(opEqual, Left, Right);
  if Result <> nil then
    Result := Unary(opNot, Result);
end;

function JoinArrays(Left, Right: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := Left^.Typ;
  if Typ.Kind <> tyDynamicArray then
    Typ := Right^.Typ;
  if (NativeLevel(Left, Typ) = lvNone) or (NativeLevel(Right, Typ) = lvNone) then
    Exit(nil);
  Result := WithOperands(ekConcat, Typ, [Convert(Left, Typ), Convert(Right, Typ)]);
end;

{ In a comparison with nil or with another of its kind, a procedural value is not called. }
function AsComparand(Op: TOperator; Operand, Other: PExpression): PExpression;
begin
  if (Op in Equalities) and IsCallable(Operand^.Typ) and (Other^.Typ.Kind = tyNil) and
    not (TypeAsValue(Operand).Kind in ReferenceKinds - [tyRoutine]) then
    Result := Operand
  else if (Operand^.Kind = ekOverloads) and (TypeAsValue(Other).Kind = tyRoutine) and
    (MatchingRoutine(Operand, Other^.Typ) <> nil) then
    Result := Convert(Operand, Other^.Typ)
  else
    Result := AsValue(Operand);
end;

{ A list is a set only beside a set, another list, or `in`. }
function StaysList(Op: TOperator; Operand, Other: PExpression): Boolean;
var
  Element: TType;
begin
  Result := (Operand^.Kind = ekList) and not IsWrong(Other) and (not IsSetList(Operand, Element) or
    not ((Other^.Kind = ekList) or (TypeAsValue(Other).Kind = tySet) or
    ((Op = opIn) and (TypeAsValue(Other).Kind in OrdinalKinds + [tyVariant]))));
end;

function AreForVariants(Left, Right: TType): Boolean;
begin
  Result := (tyVariant in [Left.Kind, Right.Kind]) and SuitsVariant(Left) and SuitsVariant(Right);
end;

function Binary(Op: TOperator; Left, Right: PExpression): PExpression;
var
  Position: Integer;
  Original: PExpression;
begin
  if Op = opIs then
    Exit(TypeTest(Left, Right));
  if Op = opAs then
    Exit(CheckedCast(Left, Right));
  Position := Here.Position;
  Original := AsOperand(Left);
  Right := AsOperand(Right);
  Left := Original;
  if not StaysList(Op, Left, Right) then
    Left := AsComparand(Op, Left, Right);
  if not StaysList(Op, Right, Original) then
    Right := AsComparand(Op, Right, Original);
  Here.Position := Position;
  if IsWrong(Left) or IsWrong(Right) then
    Exit(Invalid);
  Result := NativeBinary(Op, Left, Right);
  if (Result = nil) and (Op = opPlus) and HasFeature(msArrayOperators) and
    (tyDynamicArray in [Left^.Typ.Kind, Right^.Typ.Kind]) then
    Result := JoinArrays(Left, Right);
  if (Result = nil) and not AreForVariants(Left^.Typ, Right^.Typ) then
    Result := OverloadedBinary(Op, Left, Right);
  if (Result = nil) and (tyVariant in [Left^.Typ.Kind, Right^.Typ.Kind]) then
    Result := VariantBinary(Op, Left, Right);
  if Result = nil then
    Result := RefuseBinary(Op, Left, Right);
end;

function Unary(Op: TOperator; Operand: PExpression): PExpression;
var
  Routine: TRoutineSymbol;
begin
  Operand := AsValue(Operand);
  if IsWrong(Operand) or ((Op = opPlus) and (Operand^.Typ.Kind in NumberKinds)) then
    Result := Operand
  else if (Operand^.Typ.Kind = tyInteger) and (Op = opNot) then
    Result := IntegerUnary(poNot, Operand)
  else if Operand^.Typ.Kind = tyInteger then
    Result := IntegerUnary(poNegate, Operand)
  else if (Operand^.Typ.Kind = tyBoolean) and (Op = opNot) then
    Result := BooleanNegation(Operand)
  else if (Operand^.Typ.Kind in RealKinds) and (Op = opMinus) then
    Result := RealUnary(poNegate, Operand)
  else if Operand^.Typ.Kind = tyVariant then
    Result := VariantUnary(Op, Operand)
  else
  begin
    Routine := FindOperator(Op, [Operand]);
    if Routine = nil then
      Exit(RefuseUnary(Op, Operand));
    Result := CallRoutine(Routine, nil, [Operand]);
  end;
end;

{ The offset that `@P^.A[1]` gives for a constant P, or nil. }
function ConstantAddress(Place: PExpression): PExpression;
begin
  Result := nil;
  if (Place^.Kind = ekDereference) or ((Place^.Kind = ekField) and (Place^.Left^.Typ.Kind = tyClass)) then
  begin
    if IsOrdinalConstant(Place^.Left) then
      Result := Place^.Left;
  end
  else if (Place^.Kind in [ekField, ekConvert]) or
    ((Place^.Kind = ekIndex) and (Place^.Left^.Typ.Kind = tyArray) and (Place^.Right^.Kind = ekConstant)) then
    Result := ConstantAddress(Place^.Left);
  if (Result <> nil) and (Place^.Kind = ekField) then
    Result := Displaced(Result, NewSize(TVariableSymbol(Place^.Symbol).Offset))
  else if (Result <> nil) and (Place^.Kind = ekIndex) then
    Result := Displaced(Result, NewSize((Place^.Right^.Value^.Ordinal - Place^.Left^.Typ.Low) * Place^.Typ.Size));
end;

function TakeAddress(Op: TOperator; Operand: PExpression): PExpression;
begin
  case Operand^.Kind of
    ekOverloads:
      begin
        Include(Operand^.Flags, efAddressOf);
        Exit(Operand);
      end;
    ekLabel: Exit(Operand);
    ekProperty: Operand := ReadProperty(Operand);
    ekType, ekUnit, ekBuiltin: Exit(Expected('a variable or a routine', Operand));
  end;
  if (Op = opProcedureAddress) and not HasFeature(msClassicProcVars) then
    Exit(Wrong('''@@'' needs the mode delphi or tp'));
  if (Operand^.Typ <> nil) and (Operand^.Typ.Kind = tyRoutine) and (Op = opAddress) and
    HasFeature(msClassicProcVars) then
    Exit(CodeAddress(Operand, Context.PointerType));
  Operand := UsePlace(Origin(Operand), puAddress);
  if IsWrong(Operand) then
    Exit(Operand);
  Result := ConstantAddress(Operand);
  if Result = nil then
    Result := AddressOf(Operand);
  if IsOn(swTypedAddress) then
    Result := Retyped(Result, Context.PointerTo(Operand^.Typ))
  else
    Result := Retyped(Result, Context.PointerType);
end;

end.
