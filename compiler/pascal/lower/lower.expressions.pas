{ Lowers an expression to the value or the location that its user asks for.

  A counted value is either borrowed, and then someone else keeps it alive to the end of the statement, or owned. A
  call's result is owned. If it is assigned, it moves into its variable with no counting at all; otherwise a temporary
  holds it. }
unit Lower.Expressions;

{$mode objfpc}{$H+}

interface

uses Model.Checked, IR.Instructions, Lower.Code;

{ Any scalar. A counted one is borrowed. }
function LowerValue(Code: TCode; Expression: PExpression): TValue;
{ An ordinal, made as wide as a pointer. }
function LowerIndex(Code: TCode; Expression: PExpression): TValue;
{ A counted scalar, in whichever state costs nothing. An owned one must be stored before anything can raise. }
function LowerCounted(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;
function LowerOwned(Code: TCode; Expression: PExpression): TValue;
{ Any expression. One that is no place gets a temporary, unless it is a scalar. }
function LowerLocation(Code: TCode; Expression: PExpression): TLocation;
function LowerAddress(Code: TCode; Expression: PExpression): TValue;
{ For its effects alone. }
procedure LowerEffects(Code: TCode; Expression: PExpression);
{ Writes a value to fresh memory, which does not become an owner. }
procedure LowerBorrowedInto(Code: TCode; const Target: TLocation; Expression: PExpression);

implementation

uses
  Base.Diagnostics, Base.SoftFloat, Model.Constants, Model.Symbols, Model.Types, IR.Fragments, IR.Opcodes,
  Lower.Arithmetic, Lower.Arrays, Lower.Calls, Lower.Catalog, Lower.Classes, Lower.Closures, Lower.Conditions,
  Lower.Data, Lower.Facts, Lower.Frames, Lower.Locations, Lower.Managers, Lower.Sets, Lower.Shapes, Lower.Statements,
  Lower.Strings, Lower.Temporaries, Lower.TypeInfo;

function LowerConstant(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Float: TFloat;
  Text: TStaticValue;
begin
  Typ := Expression^.Typ;
  case Expression^.Value^.Kind of
    ckOrdinal: Result := Code.Constant(ValueTypeOf(Typ), Expression^.Value^.Ordinal);
    ckReal:
      begin
        Float := FloatOfConstant(Expression);
        Result := Code.Routine.Constant(ValueTypeOf(Typ), Int64(Float.Bits), Float.Top);
      end;
    ckSet: Result := SmallSetConstant(Code, Expression^.Value^.Members, Typ);
  else
    Text := TextValue(Code.Catalog, Expression^.Value^, Typ);
    Result := Code.Displaced(Code.AddressOf(Text.Target), Text.Offset);
  end;
end;

function LowerConversion(Code: TCode; Expression: PExpression): TValue;
begin
  case Expression^.Conversion of
    cvReinterpret: Result := LoadFrom(Code, LowerLocation(Code, Expression));
    cvStringToPointer: Result := Code.CallHelper('StringChars', [LowerValue(Code, Expression^.Left)]);
    cvSet: Result := LoadFrom(Code, LowerSetConversion(Code, Expression));
    cvMethodCode: Result := Code.LoadPointer(LowerAddress(Code, Expression^.Left));
  else
    Result := LowerChain(Code, Expression);
  end;
end;

function LowerPrimitive(Code: TCode; Expression: PExpression): TValue;
var
  Operand: PExpression;
begin
  Operand := Expression^.Operands^[0];
  case Expression^.Primitive of
    prLength, prHigh: Result := Normalized(Code, LowerExtent(Code, Operand, Expression^.Primitive), Expression^.Typ);
    prClassOf: Result := TableOf(Code, LowerSelf(Code, Operand), Operand^.Typ);
    prTruncate: Result := Code.Convert(opFloatTruncate, vtI64, LowerValue(Code, Operand));
    prRound: Result := Code.Convert(opFloatRound, vtI64, LowerValue(Code, Operand));
    prSquareRoot: Result := Code.Unary(opSquareRoot, LowerValue(Code, Operand));
  else
    InternalError('a primitive has no value');
  end;
end;

{ A scalar that is not counted, or that is known to be borrowed. }
function LowerPlain(Code: TCode; Expression: PExpression): TValue;
begin
  case Expression^.Kind of
    ekConstant: Result := LowerConstant(Code, Expression);
    ekZero: Result := Code.Constant(ValueTypeOf(Expression^.Typ), 0);
    ekVariable, ekField, ekIndex, ekDereference, ekSequence: Result := LoadFrom(Code, LowerLocation(Code, Expression));
    ekClass: Result := ClassValue(Code, Expression^.Subject);
    ekRoutine: Result := LowerCodeAddress(Code, Expression);
    ekAddress: Result := LowerAddress(Code, Expression^.Left);
    ekConvert: Result := LowerConversion(Code, Expression);
    ekUnary, ekBinary, ekAnd, ekOr: Result := LowerChain(Code, Expression);
    ekCompare: Result := LowerComparison(Code, Expression);
    ekSet: Result := LowerSmallSet(Code, Expression);
    ekIn: Result := LowerMembership(Code, Expression);
    ekIs, ekAs: Result := LowerClassTest(Code, Expression);
    ekCall: Result := LowerCall(Code, Expression);
    ekPrimitive: Result := LowerPrimitive(Code, Expression);
    ekTypeInfo:
      Result := Code.Displaced(Code.AddressOf(TypeInfoCell(Code.Catalog, Expression^.Subject)), Code.PointerSize);
    ekLabel: Refuse(Expression^.Position, 'the address of a label');
  else
    InternalError('an expression cannot be lowered to a value');
  end;
end;

{ Whether a counted value can change its type and keep its state, because both types release it alike. }
function KeepsOwner(Conversion: PExpression): Boolean;
begin
  Result := IsCounted(Conversion^.Left^.Typ) and (ManagerKey(Conversion^.Left^.Typ) = ManagerKey(Conversion^.Typ));
end;

function LowerCounted(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;
begin
  IsOwned := True;
  case Expression^.Kind of
    ekCall: Exit(LowerCall(Code, Expression));
    ekAggregate, ekPrimitive: Exit(LowerNewArray(Code, Expression));
    ekConcat:
      if Expression^.Typ.Kind = tyDynamicArray then
        Exit(LowerNewArray(Code, Expression))
      else
        Exit(LowerConcatenation(Code, Expression));
    ekSequence:
      begin
        LowerSequence(Code, Expression^.Statements);
        Exit(LowerCounted(Code, Expression^.Left, IsOwned));
      end;
    ekConvert:
      if Expression^.Conversion = cvString then
        Exit(LowerToCountedString(Code, Expression, IsOwned))
      else if Expression^.Conversion = cvInterface then
        Exit(LowerToInterface(Code, Expression, IsOwned))
      else if Expression^.Conversion = cvReference then
        Exit(LowerToReference(Code, Expression))
      else if KeepsOwner(Expression) then
        Exit(LowerCounted(Code, Expression^.Left, IsOwned));
  end;
  IsOwned := False;
  Result := LowerPlain(Code, Expression);
end;

function LowerValue(Code: TCode; Expression: PExpression): TValue;
var
  IsOwned: Boolean;
begin
  if IsManaged(Expression^.Typ) then
  begin
    Result := LowerCounted(Code, Expression, IsOwned);
    if IsOwned then
      Hold(Code, Result, Expression^.Typ);
  end
  else if (Expression^.Kind = ekConvert) and (Expression^.Conversion = cvInterface) then
    Result := LowerToInterface(Code, Expression, IsOwned)
  else
    Result := LowerPlain(Code, Expression);
end;

function LowerOwned(Code: TCode; Expression: PExpression): TValue;
var
  IsOwned: Boolean;
begin
  Result := LowerCounted(Code, Expression, IsOwned);
  if not IsOwned then
    RetainValue(Code, Result, Expression^.Typ);
end;

function LowerIndex(Code: TCode; Expression: PExpression): TValue;
begin
  Result := Code.Resize(Code.PointerType, LowerValue(Code, Expression), IsSigned(Expression^.Typ));
end;

function FieldOf(Code: TCode; const Whole: TLocation; Field: TVariableSymbol; Typ: TType): TLocation;
begin
  if Field.BitSize > 0 then
    Result := BitsOf(Code, Whole, Typ, Code.PointerConstant(Field.BitOffset), Field.BitSize)
  else
    Result := PartOf(Code, Whole, Typ, Field.Offset);
  if vfInVariant in Field.Flags then
    Result.Area := UnknownArea;
end;

function LowerField(Code: TCode; Expression: PExpression): TLocation;
begin
  if Expression^.Left^.Typ.Kind = tyClass then
  begin
    Result := InMemory(Expression^.Left^.Typ, LowerValue(Code, Expression^.Left));
    Result.Area := ifField;
  end
  else
    Result := LowerLocation(Code, Expression^.Left);
  Result := FieldOf(Code, Result, TVariableSymbol(Expression^.Symbol), Expression^.Typ);
end;

procedure LowerAggregateInto(Code: TCode; const Target: TLocation; Aggregate: PExpression);
var
  Index: Integer;
  Operand: PExpression;
begin
  if not (Aggregate^.Typ.Kind in ArrayKinds) then
    Code.ZeroMemory(AddressAt(Code, Target), Aggregate^.Typ.Size);
  for Index := 0 to Aggregate^.Count - 1 do
  begin
    Operand := Aggregate^.Operands^[Index];
    if Operand^.Kind = ekFieldValue then
      LowerBorrowedInto(Code, FieldOf(Code, Target, TVariableSymbol(Operand^.Symbol), Operand^.Symbol.Typ),
        Operand^.Left)
    else
      LowerBorrowedInto(Code, ElementOf(Code, Target, Aggregate^.Typ, Code.PointerConstant(Index), 0), Operand);
  end;
end;

procedure LowerBorrowedInto(Code: TCode; const Target: TLocation; Expression: PExpression);
var
  Source: TValue;
begin
  if IsScalar(Target.Typ) then
    StoreTo(Code, Target, LowerValue(Code, Expression))
  else if Expression^.Kind = ekAggregate then
    LowerAggregateInto(Code, Target, Expression)
  else if Target.Typ.Kind = tyShortString then
    LowerShortInto(Code, AddressAt(Code, Target), Code.PointerConstant(Target.Typ.High), Expression)
  else
  begin
    Source := LowerAddress(Code, Expression);
    Code.CopyMemory(AddressAt(Code, Target), Source, Target.Typ.Size);
  end;
end;

{ The address of an aggregate that is no place. }
function LowerAggregate(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
begin
  Typ := Expression^.Typ;
  if (Expression^.Kind = ekZero) or ((Expression^.Kind = ekConstant) and (Expression^.Value^.Kind = ckOrdinal)) then
  begin
    Result := TemporaryRoom(Code, Typ.Size, Typ.Alignment);
    Code.ZeroMemory(Result, Typ.Size);
  end
  else if IsConstantData(Expression) then
    Result := Code.AddressOf(ConstantData(Code.Catalog, Expression))
  else if Expression^.Kind = ekCall then
    Result := LowerCall(Code, Expression)
  else if Expression^.Kind = ekAggregate then
  begin
    Result := TemporaryRoom(Code, Typ.Size, Typ.Alignment);
    LowerAggregateInto(Code, InMemory(Typ, Result), Expression);
  end
  else if Expression^.Kind = ekRoutine then
    Result := LowerClosure(Code, Expression)
  else if Typ.Kind = tySet then
    Result := LowerLargeSet(Code, Expression)
  else if Typ.Kind in [tyShortString, tyArray] then
    Result := LowerToCharacters(Code, Expression)
  else
    InternalError('an expression cannot be lowered to an aggregate');
end;

{ A number that is reached by casting the address of bytes, or of an untyped parameter, may lie anywhere. }
function LowerDereference(Code: TCode; Expression: PExpression): TLocation;
var
  Address: PExpression;
  Origin: TType;
begin
  Result := InMemory(Expression^.Typ, LowerValue(Code, Expression^.Left));
  if not Code.Catalog.Module.Machine.NeedsAlignment or not (Expression^.Typ.Kind in [tyInteger, tyChar, tyFloat]) then
    Exit;
  Address := Expression^.Left;
  while (Address^.Kind = ekConvert) and (Address^.Left^.Typ.Kind = tyPointer) or
    (Address^.Kind = ekBinary) and (Address^.Operation = poOffset) do
    Address := Address^.Left;
  Origin := nil;
  if Address^.Kind = ekAddress then
    Origin := Address^.Left^.Typ
  else if (Address^.Typ.Kind = tyPointer) and (Address^.Typ.Element.Size > 0) then
    Origin := Address^.Typ.Element;
  Result.IsPacked := (Origin <> nil) and (Origin.Alignment < Expression^.Typ.Alignment);
end;

function LowerLocation(Code: TCode; Expression: PExpression): TLocation;
var
  Variable: TVariableSymbol;
begin
  case Expression^.Kind of
    ekVariable:
      begin
        Variable := TVariableSymbol(Expression^.Symbol);
        if Variable.Storage = stAbsolute then
          Result := LowerLocation(Code, Variable.Initial)
        else
          Result := LocateVariable(Code, Variable);
        if Result.Typ <> Expression^.Typ then
          Result := Retyped(Code, Result, Expression^.Typ);
        Exit;
      end;
    ekField: Exit(LowerField(Code, Expression));
    ekIndex: Exit(LowerElement(Code, Expression));
    ekDereference: Exit(LowerDereference(Code, Expression));
    ekSequence:
      begin
        LowerSequence(Code, Expression^.Statements);
        Exit(LowerLocation(Code, Expression^.Left));
      end;
    ekConvert:
      if Expression^.Conversion = cvReinterpret then
      begin
        NoteCast(Code, Expression);
        Exit(Retyped(Code, LowerLocation(Code, Expression^.Left), Expression^.Typ));
      end
      else if Expression^.Conversion = cvSet then
        Exit(LowerSetConversion(Code, Expression));
  end;
  if IsScalar(Expression^.Typ) then
    Result := OfValue(Expression^.Typ, LowerValue(Code, Expression))
  else
    Result := InMemory(Expression^.Typ, LowerAggregate(Code, Expression));
end;

function LowerAddress(Code: TCode; Expression: PExpression): TValue;
begin
  Result := AddressAt(Code, LowerLocation(Code, Expression));
end;

procedure LowerEffects(Code: TCode; Expression: PExpression);
begin
  if Expression^.Kind = ekSequence then
  begin
    LowerSequence(Code, Expression^.Statements);
    if Expression^.Left <> nil then
      LowerEffects(Code, Expression^.Left);
  end
  else if Expression^.Kind = ekCall then
    LowerCallStatement(Code, Expression)
  else if (Expression^.Kind = ekPrimitive) and (Expression^.Primitive in [prInclude, prExclude]) then
    LowerSetChange(Code, Expression)
  else if (Expression^.Kind = ekPrimitive) and (Expression^.Primitive = prInitialize) then
    InitializeParts(Code, LowerLocation(Code, Expression^.Operands^[0]))
  else if (Expression^.Kind = ekPrimitive) and (Expression^.Primitive = prFinalize) then
    FinalizeAt(Code, LowerLocation(Code, Expression^.Operands^[0]))
  else if (Expression^.Kind = ekPrimitive) and (Expression^.Primitive in [prSetLength, prInsert, prDelete]) then
    LowerArrayChange(Code, Expression)
  else if not (Expression^.Kind in [ekConstant, ekZero]) then
    LowerLocation(Code, Expression);
end;

end.
