{ Variants. Each conversion and operator becomes a call of the runtime, which looks at the value when it runs. }
unit Check.Variants;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

{ Whether values of the type convert to a variant and back. }
function SuitsVariant(Typ: TType): Boolean;
{ How little a parameter of that type is liked for a variant argument. }
function VariantDistance(Target: TType): Integer;
function ToVariant(Value: PExpression; Target: TType): PExpression;
function FromVariant(Value: PExpression; Target: TType): PExpression;

{ One operand is a variant. Gives nil if the other cannot become one. }
function VariantBinary(Op: TOperator; Left, Right: PExpression): PExpression;
function VariantUnary(Op: TOperator; Value: PExpression): PExpression;
{ `Value[Indices]`, which is a property. }
function VariantItem(Value, Indices: PExpression): PExpression;
{ `Value.Name`, which is a property too. What it means is found when it runs. }
function VariantMember(Value: PExpression; Name: PNode): PExpression;
{ Whether it is such a member. The list of its arguments is its last operand. }
function IsLateBound(Designator: PExpression): Boolean;
function AwaitsArguments(Designator: PExpression): Boolean;
function WithArguments(Member, Arguments: PExpression): PExpression;
{ The member as a statement. }
function CallLateBound(Member: PExpression): PExpression;

implementation

uses Syntax.Switches, Model.Types, Check.Arrays, Check.Assignments, Check.Calls, Check.Conversions, Check.Inquiries,
  Check.Loops,
  Check.Names, Check.Nodes, Check.Ordinals, Check.Places, Check.Properties, Check.State, Check.Strings, Check.Values;

function SuitsVariant(Typ: TType): Boolean;
begin
  case Typ.Kind of
    tyInterface: Result := not (tfCorba in Typ.Flags);
    tyDynamicArray: Result := SuitsVariant(Typ.Element);
  else
    Result := (Typ.Kind in OrdinalKinds + RealKinds + [tyVariant, tyNil]) or IsTextual(Typ);
  end;
end;

function VariantDistance(Target: TType): Integer;
begin
  case Target.Kind of
    tyBoolean: Result := 0;
    tyInteger:
      if Target.Size < 8 then
        Result := Target.Size
      else
        Result := 40;
    tyFloat: Result := 10 + Target.Size;
    tyCurrency, tyComp: Result := 19;
    tyUnicodeString: Result := 30 + Ord(Target.Original <> Target);
    tyAnsiString: Result := 32 + Ord(Target.CodePage <> 0);
    tyShortString: Result := 34;
    tyChar: Result := 41;
  else
    Result := 42;
  end;
end;

function IsDate(Typ: TType): Boolean;
begin
  Result := (Typ = Context.RuntimeType('TDateTime')) or (Typ = Context.RuntimeType('TDate')) or
    (Typ = Context.RuntimeType('TTime'));
end;

{ The code under which a variant, or an array in one, holds a value of the type. }
function KindOf(Typ: TType): PExpression;
const
  Integers: array[Boolean, 0..3] of AnsiString = (
    ('varByte', 'varWord', 'varLongWord', 'varQWord'), ('varShortInt', 'varSmallInt', 'varInteger', 'varInt64'));
begin
  case Typ.Kind of
    tyInteger: Result := RuntimeConstant(Integers[IsSigned(Typ), Typ.Size div 2 - Typ.Size div 8]);
    tyEnum: Result := RuntimeConstant('varInt64');
    tyBoolean: Result := RuntimeConstant('varBoolean');
    tyCurrency: Result := RuntimeConstant('varCurrency');
    tyFloat, tyComp:
      if IsDate(Typ) then
        Result := RuntimeConstant('varDate')
      else
        Result := RuntimeConstant('varDouble');
    tyInterface: Result := RuntimeConstant('varUnknown');
    tyVariant: Result := RuntimeConstant('varVariant');
  else
    Result := RuntimeConstant('varOleStr');
  end;
end;

function ListOf(const Items: array of PExpression): PExpression;
begin
  Result := WithOperands(ekList, Context.UntypedType, Items);
end;

function WithItem(List, Item: PExpression): PExpression;
begin
  Result := JoinLists([List, ListOf([Item])]);
end;

function LowBound(Value: PExpression; Dimension: Integer): PExpression;
begin
  Result := FindNamedMember(CallRuntime('VariantBound', [Value, NewSize(Dimension)]), 'LowBound');
end;

{ Copies between Part, which Indices lead to in an array, and the variant Table. }
function CopyElements(Part, Table, Indices: PExpression; IntoTable: Boolean): PStatement;
var
  Steps: TSteps;
  Counter, Count: PExpression;
begin
  if (Part^.Typ.Kind <> tyDynamicArray) and IntoTable then
    Exit(Assignment(VariantItem(Table, Indices), Part));
  if Part^.Typ.Kind <> tyDynamicArray then
    Exit(Assignment(Part, VariantItem(Table, Indices)));
  Steps.Clear;
  if not IntoTable then
  begin
    Count := FindNamedMember(CallRuntime('VariantBound', [Table, NewSize(Indices^.Count + 1)]), 'ElementCount');
    Steps.Evaluate(NewPrimitive(prSetLength, nil, [Part, Convert(Count, Context.SizeIntType)]));
  end;
  Counter := NewTemporary(Context.SizeIntType);
  Indices := WithItem(Indices, IntegerOperation(poAdd, Counter, LowBound(Table, Indices^.Count + 1)));
  Steps.Add(NewLoop(Counter, NewSize(0), HighOf(Part),
    CopyElements(ElementAt(Part, Counter), Table, Indices, IntoTable)));
  Result := Steps.First;
end;

{ The first element of each dimension gives the length of the next. }
function ArrayToVariant(Value: PExpression): PExpression;
var
  Steps: TSteps;
  Bounds, Part, Inner: PExpression;
begin
  Steps.Clear;
  Value := Steps.Hold(Value);
  Part := Value;
  Bounds := ListOf([NewSize(0), HighOf(Part)]);
  while Part^.Typ.Element.Kind = tyDynamicArray do
  begin
    Inner := Steps.Hold(NewOrdinal(0, Part^.Typ.Element));
    Steps.Add(NewIf(NewComparison(poGreater, LengthOf(Part), NewSize(0)),
      NewAssignment(Inner, ElementAt(Part, NewSize(0)))));
    Part := Inner;
    Bounds := WithItem(WithItem(Bounds, NewSize(0)), HighOf(Part));
  end;
  Result := Steps.Hold(CallRuntime('VariantOfArray', [Bounds, KindOf(Part^.Typ.Element)]));
  Steps.Add(CopyElements(Value, Result, ListOf([]), True));
  Result := Steps.Yield(Result);
end;

function VariantToArray(Value: PExpression; Target: TType): PExpression;
var
  Steps: TSteps;
begin
  Steps.Clear;
  Value := Repeatable(Value, Steps);
  Result := Steps.Hold(NewOrdinal(0, Target));
  Steps.Add(CopyElements(Result, Value, ListOf([]), False));
  Result := Steps.Yield(Result);
end;

function ToVariant(Value: PExpression; Target: TType): PExpression;
const
  OleHelpers: array[Boolean] of AnsiString = ('VariantForOle', 'VariantToOle');
var
  Typ: TType;
begin
  Typ := Value^.Typ;
  case Typ.Kind of
    tyVariant: Result := Value;
    tyInteger, tyEnum: Result := CallRuntime('VariantOfBits', [KindOf(Typ), Resized(Value, Context.Int64Type)]);
    tyBoolean:
      Result := CallRuntime('VariantOfBits',
        [KindOf(Typ), IntegerUnary(poNegate, AsInteger(ConvertOrdinal(Value, Context.BooleanType)))]);
    tyCurrency: Result := CallRuntime('VariantOfBits', [KindOf(Typ), Reinterpreted(Value, Context.Int64Type)]);
    tyFloat, tyComp: Result := CallRuntime('VariantOfFloat', [KindOf(Typ), Value]);
    tyNil: Result := CallRuntime('VariantOfUnicode', [NewText('')]);
    tyInterface: Result := CallRuntime('VariantOfInterface', [Value]);
    tyDynamicArray: Result := ArrayToVariant(Value);
  else
    if (CharWidth(Typ) = 2) or (Typ.CodePage = Utf8CodePage) then
      Result := CallRuntime('VariantOfUnicode', [Value])
    else
      Result := CallRuntime('VariantOfString', [Value]);
  end;
  if Target = Context.RuntimeType('OleVariant') then
    Result := CallRuntime(OleHelpers[Typ.Kind = tyVariant], [Reinterpreted(Result, Context.VariantType)]);
  Result := Reinterpreted(Result, Target);
end;

function HelperFor(Target: TType): AnsiString;
const
  Characters: array[1..2] of AnsiString = ('Char', 'WideChar');
  Strings: array[1..2] of AnsiString = ('String', 'Unicode');
begin
  case Target.Kind of
    tyInteger, tyEnum: Result := 'Int64';
    tyBoolean: Result := 'Boolean';
    tyChar: Result := Characters[Target.Size];
    tyCurrency: Result := 'Currency';
    tyInterface: Result := 'Interface';
    tyFloat, tyComp:
      if IsDate(Target) then
        Result := 'Date'
      else
        Result := 'Float';
  else
    Result := Strings[CharWidth(Target)];
  end;
end;

function FromVariant(Value: PExpression; Target: TType): PExpression;
begin
  if Target.Kind = tyDynamicArray then
    Exit(VariantToArray(Value, Target));
  Result := CallRuntime('VariantTo' + HelperFor(Target), [Value]);
  case Target.Kind of
    tyEnum: Result := Resized(Result, Target);
    tyInterface: Result := Reinterpreted(Result, Target);
  else
    if IsUnsigned64(Target) then
      Result := Resized(Result, Target);
    Result := Convert(Result, Target);
  end;
end;

function VariantBinary(Op: TOperator; Left, Right: PExpression): PExpression;
const
  Names: array[opPlus..opGreaterOrEqual] of AnsiString = ('opAdd', 'opSubtract', 'opMultiply', 'opDivide',
    'opIntDivide', 'opModulus', 'opPower', 'opAnd', 'opOr', 'opXor', 'opShiftLeft', 'opShiftRight', '', 'opCmpEQ',
    'opCmpNE', 'opCmpLT', 'opCmpLE', 'opCmpGT', 'opCmpGE');
begin
  if (Op in [opIn, opSymmetricDifference]) or not SuitsVariant(Left^.Typ) or not SuitsVariant(Right^.Typ) then
    Result := nil
  else if Op >= opEqual then
    Result := CallRuntime('VariantComparison', [RuntimeConstant(Names[Op]), Left, Right])
  else
    Result := CallRuntime('VariantOperation', [RuntimeConstant(Names[Op]), Left, Right]);
end;

function VariantUnary(Op: TOperator; Value: PExpression): PExpression;
begin
  case Op of
    opMinus: Result := CallRuntime('VariantUnary', [RuntimeConstant('opNegate'), Value]);
    opNot: Result := CallRuntime('VariantUnary', [RuntimeConstant('opNot'), Value]);
  else
    Result := Value;
  end;
end;

function VariantItem(Value, Indices: PExpression): PExpression;
begin
  Result := NewProperty(Context.RuntimeSymbol('VariantItem'), nil);
  ReserveOperands(Result, 2);
  Result^.Operands^[0] := Value;
  Result^.Operands^[1] := Indices;
end;

function VariantMember(Value: PExpression; Name: PNode): PExpression;
begin
  Result := NewProperty(Context.RuntimeSymbol('VariantMember'), nil);
  ReserveOperands(Result, 3);
  Result^.Operands^[0] := Value;
  Result^.Operands^[1] := NewText(Name^.Spelling);
  Result^.Operands^[2] := ListOf([]);
end;

function IsLateBound(Designator: PExpression): Boolean;
begin
  Result := (Designator^.Kind = ekProperty) and (Designator^.Count = 3) and Designator^.Symbol.Module.IsSystem and
    (Designator^.Symbol = Context.RuntimeSymbol('VariantMember'));
end;

function AwaitsArguments(Designator: PExpression): Boolean;
begin
  Result := IsLateBound(Designator) and (Designator^.Operands^[2]^.Count = 0);
end;

function WithArguments(Member, Arguments: PExpression): PExpression;
begin
  if IsWrong(Arguments) then
    Exit(Invalid);
  Result := Member;
  Result^.Operands^[2] := Arguments;
end;

function CallLateBound(Member: PExpression): PExpression;
begin
  Result := CallRuntime('CallVariantMember', Member^.Operands^[0..2]);
end;

end.
