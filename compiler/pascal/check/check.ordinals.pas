{ Conversions between ordinals, and the operators on integers and Booleans.

  The types of integer operations are fpc's, found by asking it. In short: arithmetic is as wide as a pointer, or 64
  bits if an operand is, and unsigned only if no operand could make it negative or one is a QWord. Shifts have at least
  32 bits. Bitwise operations stay as narrow as they can. }
unit Check.Ordinals;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Model.Checked, Model.Symbols;

const
  Comparisons = [poEqual..poGreaterEqual];

{ Whether a comparison is true of two values whose difference has the sign of Order. }
function Holds(Comparison: TOperation; Order: Integer): Boolean;

{ The plain integer type with the size and sign of an ordinal or pointer type. }
function IntegerFor(Typ: TType): TType;
{ Extends or cuts an ordinal or pointer, with no check. }
function Resized(Value: PExpression; Target: TType): PExpression;
{ The ordinal's number. }
function AsInteger(Value: PExpression): PExpression;
{ As an assignment does, between ordinals of one kind. }
function ConvertOrdinal(Value: PExpression; Target: TType): PExpression;
{ Reports a constant that Target does not hold: as an error where fpc does, and otherwise as a warning. }
procedure CheckRange(Constant: PExpression; Target: TType; IsStrict: Boolean = False);

function IntegerOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
function IntegerUnary(Operation: TOperation; Value: PExpression): PExpression;
{ Takes characters and enumerations too. }
function OrdinalComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
function BooleanOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
function BooleanNegation(Value: PExpression): PExpression;

implementation

uses Base.Diagnostics, Syntax.Switches, Model.Types, Model.Warnings, Check.Integers, Check.Nodes, Check.State;

function Holds(Comparison: TOperation; Order: Integer): Boolean;
begin
  case Comparison of
    poEqual: Result := Order = 0;
    poNotEqual: Result := Order <> 0;
    poLess: Result := Order < 0;
    poLessEqual: Result := Order <= 0;
    poGreater: Result := Order > 0;
  else
    Result := Order >= 0;
  end;
end;

function IntegerFor(Typ: TType): TType;
begin
  Result := Context.IntegerType(Typ.Size, IsSigned(Typ));
end;

function Resized(Value: PExpression; Target: TType): PExpression;
begin
  if (Value^.Typ = Target) or IsWrong(Value) then
    Result := Value
  else if IsOrdinalConstant(Value) then
  begin
    Result := NewOrdinal(Wrapped(Value^.Value^.Ordinal, Target), Target);
    Result^.Position := Value^.Position;
  end
  else
    Result := NewConversion(cvOrdinal, Value, Target);
end;

function AsInteger(Value: PExpression): PExpression;
begin
  Result := Value;
  if Value^.Typ.Kind <> tyInteger then
    Result := Resized(Value, IntegerFor(Value^.Typ));
end;

procedure ReportRange(Constant: PExpression; Target: TType; IsStrict: Boolean);
var
  Message: AnsiString;
begin
  Message := 'the constant ' + ConstantText(Constant) + ' is out of the range ' +
    ConstantText(NewOrdinal(Target.Low, Target)) + '..' + ConstantText(NewOrdinal(Target.High, Target));
  if IsStrict or IsOn(swRangeChecks) or (Target.Kind = tyEnum) then
    Error(Constant^.Position, Message)
  else
    Warn(wnConstantRange, Here.Switches, Constant^.Position, Message);
end;

procedure CheckRange(Constant: PExpression; Target: TType; IsStrict: Boolean);
begin
  if not FitsIn(Constant, Target) then
    ReportRange(Constant, Target, IsStrict);
end;

function ConvertBoolean(Value: PExpression; Target: TType): PExpression;
begin
  if tfAllOnes in Value^.Typ.Flags * Target.Flags then
    if Value^.Typ.Size <= Target.Size then
      Exit(Resized(Value, Target));
  if Value^.Kind = ekConstant then
  begin
    if Value^.Value^.Ordinal = 0 then
      Exit(NewOrdinal(0, Target));
    Exit(NewOrdinal(1 - 2 * Ord(tfAllOnes in Target.Flags), Target));
  end;
  if tfAllOnes in Value^.Typ.Flags then
    Value := NewComparison(poNotEqual, Value, NewOrdinal(0, Value^.Typ));
  if tfAllOnes in Target.Flags then
    Value := NewUnary(poNegate, Resized(Value, Context.LongIntType));
  Result := Resized(Value, Target);
end;

function ConvertOrdinal(Value: PExpression; Target: TType): PExpression;
begin
  if Value^.Typ = Target then
    Exit(Value);
  if Target.Kind = tyBoolean then
    Exit(ConvertBoolean(Value, Target));
  if IsOrdinalConstant(Value) then
    CheckRange(Value, Target);
  Result := Resized(Value, Target);
  if (Result^.Kind = ekConvert) and IsOn(swRangeChecks) and not Covers(Target, Value^.Typ) then
    Include(Result^.Flags, efRangeCheck);
end;

function IsSigned64(Typ: TType): Boolean;
begin
  Result := (Typ.Size = 8) and IsSigned(Typ);
end;

function IsNatural(Value: PExpression): Boolean;
begin
  Result := not IsSigned(Value^.Typ) or ((Value^.Kind = ekConstant) and not IsNegative(Value));
end;

{ Whether both can be taken as unsigned, and one is so at this size. }
function AreUnsigned(Left, Right: PExpression; Size: Integer): Boolean;
begin
  Result := IsNatural(Left) and IsNatural(Right) and
    (((Left^.Typ.Size = Size) and not IsSigned(Left^.Typ)) or ((Right^.Typ.Size = Size) and not IsSigned(Right^.Typ)));
end;

function WiderSize(Left, Right: PExpression): Integer;
begin
  Result := Left^.Typ.Size;
  if Right^.Typ.Size > Result then
    Result := Right^.Typ.Size;
end;

{ The type of arithmetic in which neither operand has 64 bits. }
function NativeType(Operation: TOperation; Left, Right: PExpression): TType;
begin
  if (Context.SizeIntType.Size = 4) and
    not (Covers(Context.LongIntType, Left^.Typ) and Covers(Context.LongIntType, Right^.Typ)) then
  begin
    if AreUnsigned(Left, Right, 4) and (Operation <> poSubtract) then
      Exit(Context.LongWordType);
    Exit(Context.Int64Type);
  end;
  if (Operation in [poAdd, poMultiply]) and not IsSigned(Left^.Typ) and not IsSigned(Right^.Typ) then
    Result := Context.SizeUIntType
  else
    Result := Context.SizeIntType;
end;

function ArithmeticType(Operation: TOperation; Left, Right: PExpression): TType;
begin
  if WiderSize(Left, Right) < 8 then
    Result := NativeType(Operation, Left, Right)
  else if Operation in [poDivide, poModulo] then
    Result := Context.IntegerType(8, not AreUnsigned(Left, Right, 8))
  else
    Result := Context.IntegerType(8, IsSigned64(Left^.Typ) or IsSigned64(Right^.Typ));
end;

function BitwiseType(Operation: TOperation; Left, Right: PExpression): TType;
var
  Size: Integer;
  Unsigned: TType;
begin
  Size := WiderSize(Left, Right);
  if IsSigned(Left^.Typ) = IsSigned(Right^.Typ) then
    Exit(Context.IntegerType(Size, IsSigned(Left^.Typ)));
  if Operation <> poAnd then
    Exit(ArithmeticType(Operation, Left, Right));
  Unsigned := Left^.Typ;
  if IsSigned(Unsigned) then
    Unsigned := Right^.Typ;
  if Unsigned.Size < Size then
    Result := Context.IntegerType(Size, True)
  else if Size >= 4 then
    Result := Context.IntegerType(Size, False)
  else
    Result := Context.IntegerType(2 * Size, True);
end;

function OperationType(Operation: TOperation; Left, Right: PExpression): TType;
begin
  case Operation of
    poAnd, poOr, poXor: Result := BitwiseType(Operation, Left, Right);
    poShiftLeft, poShiftRight:
      if Left^.Typ.Size = 8 then
        Result := IntegerFor(Left^.Typ)
      else
        Result := Context.IntegerType(4, IsSigned(Left^.Typ));
  else
    Result := ArithmeticType(Operation, Left, Right);
  end;
end;

{ Any type that holds both operands compares them rightly, so this takes a narrow one. }
function ComparisonType(Left, Right: PExpression): TType;
begin
  Result := IntegerFor(Left^.Typ);
  if Covers(Result, Right^.Typ) or ((Right^.Kind = ekConstant) and FitsIn(Right, Result)) then
    Exit;
  Result := IntegerFor(Right^.Typ);
  if Covers(Result, Left^.Typ) or ((Left^.Kind = ekConstant) and FitsIn(Left, Result)) then
    Exit;
  if WiderSize(Left, Right) < 4 then
    Result := Context.LongIntType
  else if WiderSize(Left, Right) = 4 then
    Result := Context.Int64Type
  else
    Result := ArithmeticType(poEqual, Left, Right);
end;

function OrdinalComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Typ: TType;
begin
  if (Left^.Kind = ekConstant) and (Right^.Kind = ekConstant) then
    Exit(NewBoolean(Holds(Operation, CompareOrdinals(Left, Right))));
  Typ := Left^.Typ;
  if Right^.Typ <> Typ then
    Typ := ComparisonType(Left, Right);
  Result := NewComparison(Operation, Resized(Left, Typ), Resized(Right, Typ));
end;

{ An operand that does not fit the operation's type is a fault only where it is computed with. }
function Operand(Operation: TOperation; Value: PExpression; Typ: TType): PExpression;
begin
  if (Operation in [poAdd..poModulo]) and (Value^.Kind <> ekConstant) then
    Result := ConvertOrdinal(Value, Typ)
  else
    Result := Resized(Value, Typ);
end;

function IntegerOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Typ: TType;
begin
  if Operation in Comparisons then
    Exit(OrdinalComparison(Operation, Left, Right));
  Typ := OperationType(Operation, Left, Right);
  if Right^.Kind = ekConstant then
  begin
    if (Operation in [poDivide, poModulo]) and (Right^.Value^.Ordinal = 0) then
      Exit(Wrong('division by zero'));
    if Left^.Kind = ekConstant then
      Exit(FoldIntegers(Operation, Left, Right, Typ));
  end;
  Result := NewBinary(Operation, Operand(Operation, Left, Typ), Operand(Operation, Right, Typ));
  if (Operation in [poAdd..poDivide]) and IsOn(swOverflowChecks) then
    Include(Result^.Flags, efOverflowCheck);
end;

function IntegerUnary(Operation: TOperation; Value: PExpression): PExpression;
var
  Typ: TType;
begin
  if Value^.Kind = ekConstant then
  begin
    if Operation = poNot then
      Exit(NewOrdinal(not Value^.Value^.Ordinal, Context.IntegerType(8, not IsUnsigned64(Value^.Typ))));
    if (Operation = poNegate) or IsNegative(Value) then
      Exit(FoldNegation(Value));
    Exit(Value);
  end;
  if Operation = poNot then
    Exit(NewUnary(poNot, Resized(Value, IntegerFor(Value^.Typ))));
  if not Covers(Context.LongIntType, Value^.Typ) then
    Typ := Context.Int64Type
  else if Operation = poAbsolute then
    Typ := Context.LongIntType
  else
    Typ := Context.SizeIntType;
  Result := NewUnary(Operation, ConvertOrdinal(Value, Typ));
  if IsOn(swOverflowChecks) and (Operation = poNegate) then
    Include(Result^.Flags, efOverflowCheck);
end;

function FoldBooleans(Operation: TOperation; Left, Right: Boolean): PExpression;
begin
  case Operation of
    poAnd: Result := NewBoolean(Left and Right);
    poOr: Result := NewBoolean(Left or Right);
  else
    Result := NewBoolean(Left <> Right);
  end;
end;

{ A cast or a file can leave any bits in a Boolean. As in fpc, `= True` holds for all but zero. }
function CompareBooleans(Operation: TOperation; Left, Right: PExpression): PExpression;
const
  Opposites: array[poEqual..poNotEqual] of TOperation = (poNotEqual, poEqual);
begin
  if not (Operation in [poEqual, poNotEqual]) then
    Result := OrdinalComparison(Operation, Left, Right)
  else if (Right^.Kind = ekConstant) and (Right^.Value^.Ordinal = 1) then
    Result := OrdinalComparison(Opposites[Operation], Left, NewBoolean(False))
  else if (Left^.Kind = ekConstant) and (Left^.Value^.Ordinal = 1) then
    Result := OrdinalComparison(Opposites[Operation], Right, NewBoolean(False))
  else
    Result := OrdinalComparison(Operation, Left, Right);
end;

function BooleanOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
begin
  Left := ConvertOrdinal(Left, Context.BooleanType);
  Right := ConvertOrdinal(Right, Context.BooleanType);
  if Operation in Comparisons then
    Result := CompareBooleans(Operation, Left, Right)
  else if (Left^.Kind = ekConstant) and (Right^.Kind = ekConstant) then
    Result := FoldBooleans(Operation, Left^.Value^.Ordinal <> 0, Right^.Value^.Ordinal <> 0)
  else if (Operation = poXor) or IsOn(swCompleteBooleans) then
    Result := NewBinary(Operation, Left, Right)
  else if (Left^.Kind = ekConstant) and ((Left^.Value^.Ordinal <> 0) = (Operation = poOr)) then
    Result := Left
  else if Operation = poAnd then
    Result := NewExpression(ekAnd, Context.BooleanType, Left, Right)
  else
    Result := NewExpression(ekOr, Context.BooleanType, Left, Right);
end;

function BooleanNegation(Value: PExpression): PExpression;
begin
  Result := ConvertOrdinal(Value, Context.BooleanType);
  if Result^.Kind = ekConstant then
    Result := NewBoolean(Result^.Value^.Ordinal = 0)
  else
    Result := NewUnary(poNot, Result);
  if Value^.Typ.Size > 1 then
    Result := ConvertOrdinal(Result, Value^.Typ);
end;

end.
