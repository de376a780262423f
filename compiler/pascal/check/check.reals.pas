{ Floats, Currency and Comp: their constants, conversions and arithmetic.

  A literal is a Single if that holds it exactly, and otherwise an Extended. An operation has the type of its wider
  float operand. Currency and Comp are integers underneath, and go through Extended wherever integers will not do.
  On the x87, as in fpc, a product or quotient of Currency is rounded to four places only when it is stored. }
unit Check.Reals;

{$mode objfpc}{$H+}

interface

uses Base.SoftFloat, Model.Checked, Model.Symbols;

function RealLiteral(const Digits: AnsiString): PExpression;
{ The value of a float constant. }
function FloatOf(Constant: PExpression): TFloat;
{ Rounds to Typ. }
function NewReal(const Value: TFloat; Typ: TType): PExpression;

{ From an integer or real to any real type. }
function ConvertToReal(Value: PExpression; Target: TType): PExpression;
{ An Int64 from a float, by prTruncate or prRound. }
function RealToInteger(Primitive: TPrimitive; Value: PExpression): PExpression;
{ Arithmetic or a comparison. Each operand is an integer or a real. }
function RealOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
{ poNegate or poAbsolute. }
function RealUnary(Operation: TOperation; Value: PExpression): PExpression;

implementation

uses Syntax.Switches, Model.Constants, Model.Types, Check.Integers, Check.Nodes, Check.Ordinals, Check.State;

const
  CurrencyScale = 10000;

function FormatOf(Typ: TType): TFloatFormat;
begin
  case Typ.Size of
    4: Result := ffSingle;
    8: Result := ffDouble;
  else
    Result := ffExtended;
  end;
end;

{ A literal keeps 64 bits even where Extended is Double, since Currency has that many. }
function WideFloatOf(Constant: PExpression): TFloat;
begin
  Result := FloatOfBits(ffExtended, QWord(Constant^.Value^.Ordinal), Constant^.Value^.Exponent);
end;

function NewWideReal(const Wide: TFloat; Typ: TType): PExpression;
begin
  Result := NewConstant(RealConstant(Wide.Bits, Wide.Top), Typ);
end;

function FloatOf(Constant: PExpression): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatConvert(FormatOf(Constant^.Typ), WideFloatOf(Constant), Flags);
end;

function NewReal(const Value: TFloat; Typ: TType): PExpression;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := NewWideReal(FloatConvert(ffExtended, FloatConvert(FormatOf(Typ), Value, Flags), Flags), Typ);
end;

function RealLiteral(const Digits: AnsiString): PExpression;
var
  Flags: TFloatFlags;
  Value: TFloat;
  Narrow: TType;
begin
  Flags := [];
  if not ParseFloat(ffExtended, Digits, Value, Flags) then
    Exit(Wrong('wrong real number'));
  Narrow := Context.SingleType;
  if Here.Switches^.FloatPrecision = 64 then
    Narrow := Context.DoubleType;
  Flags := [];
  FloatConvert(FormatOf(Narrow), Value, Flags);
  if Flags = [] then
    Result := NewReal(Value, Narrow)
  else
    Result := NewWideReal(Value, Context.ExtendedType);
end;

{ The integer inside a Currency or Comp, or the other way round. }
function Recast(Value: PExpression; Typ: TType): PExpression;
begin
  if Value^.Kind = ekConstant then
    Result := Retyped(Value, Typ)
  else
    Result := Reinterpreted(Value, Typ);
end;

{ The ten-thousandths in a Currency: an integer, or a float if they are not rounded yet. Other values stay. }
function Unscaled(Value: PExpression): PExpression;
begin
  if Value^.Typ.Kind <> tyCurrency then
    Result := Value
  else if efUnrounded in Value^.Flags then
    Result := Value^.Left^.Operands^[0]
  else
    Result := Recast(Value, Context.Int64Type);
end;

function FoldFloats(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Flags: TFloatFlags;
  Order: TFloatOrder;
  Value: TFloat;
begin
  Flags := [];
  case Operation of
    poAdd: Value := FloatAdd(FloatOf(Left), FloatOf(Right), Flags);
    poSubtract: Value := FloatSubtract(FloatOf(Left), FloatOf(Right), Flags);
    poMultiply: Value := FloatMultiply(FloatOf(Left), FloatOf(Right), Flags);
    poDivide: Value := FloatDivide(FloatOf(Left), FloatOf(Right), Flags);
  else
    Order := FloatCompare(FloatOf(Left), FloatOf(Right));
    if Order = foUnordered then
      Exit(NewBoolean(Operation = poNotEqual));
    Exit(NewBoolean(Holds(Operation, Ord(Order) - Ord(foEqual))));
  end;
  if (Operation = poDivide) and (FloatClass(FloatOf(Right)) = fcZero) and
    (IsOn(swRangeChecks) or IsOn(swOverflowChecks)) and not IsDelphi then
    Exit(Wrong('division by zero'));
  Result := NewReal(Value, Left^.Typ);
end;

function FloatOperation(Operation: TOperation; Left, Right: PExpression; Typ: TType): PExpression;
begin
  Left := ConvertToReal(Left, Typ);
  Right := ConvertToReal(Right, Typ);
  if (Left^.Kind = ekConstant) and (Right^.Kind = ekConstant) then
    Result := FoldFloats(Operation, Left, Right)
  else if Operation in Comparisons then
    Result := NewComparison(Operation, Left, Right)
  else
    Result := NewBinary(Operation, Left, Right);
end;

function IntegerToFloat(Value: PExpression; Target: TType): PExpression;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  if Value^.Kind <> ekConstant then
    Result := NewConversion(cvIntegerToFloat,
      Resized(Value, Context.IntegerType(8, not IsUnsigned64(Value^.Typ))), Target)
  else if IsNegative(Value) then
    Result := NewReal(FloatOfInteger(FormatOf(Target), Value^.Value^.Ordinal, Flags), Target)
  else
    Result := NewReal(FloatOfUnsigned(FormatOf(Target), QWord(Value^.Value^.Ordinal), Flags), Target);
end;

function ToFloat(Value: PExpression; Target: TType): PExpression;
begin
  case Value^.Typ.Kind of
    tyInteger: Result := IntegerToFloat(Value, Target);
    tyComp: Result := IntegerToFloat(Recast(Value, Context.Int64Type), Target);
    tyCurrency:
      Result := ToFloat(FloatOperation(poDivide, Unscaled(Value), NewInteger(CurrencyScale), Context.ExtendedType),
        Target);
  else
    if Value^.Kind = ekConstant then
      Result := NewReal(FloatOf(Value), Target)
    else if Value^.Typ.Size = Target.Size then
      Result := Reinterpreted(Value, Target)
    else
      Result := NewConversion(cvFloat, Value, Target);
  end;
end;

function RealToInteger(Primitive: TPrimitive; Value: PExpression): PExpression;
const
  Roundings: array[Boolean] of TFloatRounding = (frTowardZero, frNearest);
var
  Flags: TFloatFlags;
begin
  if Value^.Kind <> ekConstant then
    Exit(NewPrimitive(Primitive, Context.Int64Type, [Value]));
  Flags := [];
  Result := NewOrdinal(FloatToInteger(FloatOf(Value), Roundings[Primitive = prRound], Flags), Context.Int64Type);
  if flInvalid in Flags then
    Result := Wrong('the constant is out of the range of Int64');
end;

function Rounded(Value: PExpression; Target: TType): PExpression;
begin
  Result := Recast(RealToInteger(prRound, Value), Target);
end;

{ Computes in the integers that stand for values of Typ. }
function ScaledOperation(Operation: TOperation; Left, Right: PExpression; Typ: TType): PExpression;
begin
  Result := IntegerOperation(Operation, Left, Right);
  if not (Operation in Comparisons) and not IsWrong(Result) then
    Result := Recast(Resized(Result, Context.Int64Type), Typ);
end;

{ The Currency that has so many ten-thousandths, a float. }
function ComputedCurrency(Count: PExpression; Target: TType): PExpression;
begin
  Result := Rounded(Count, Target);
  if (Result^.Kind = ekConvert) and Context.Machine.HasExtended then
    Include(Result^.Flags, efUnrounded);
end;

{ A number times ten thousand. A float that is no constant is scaled in its own precision, as in fpc. }
function Scaled(Value: PExpression): PExpression;
begin
  if (Value^.Typ.Kind = tyFloat) and (Value^.Kind <> ekConstant) then
    Result := FloatOperation(poMultiply, Value, NewInteger(CurrencyScale), Value^.Typ)
  else
    Result := FloatOperation(poMultiply, Value, NewInteger(CurrencyScale), Context.ExtendedType);
end;

function CurrencyConstant(Value: PExpression; Target: TType): PExpression;
var
  Flags: TFloatFlags;
  Scaled: TFloat;
begin
  Flags := [];
  Scaled := FloatMultiply(WideFloatOf(Value), FloatOfInteger(ffExtended, CurrencyScale, Flags), Flags);
  Result := NewOrdinal(FloatToInteger(Scaled, frNearest, Flags), Target);
  if flInvalid in Flags then
    Result := Wrong('the constant is out of the range of Currency');
end;

function ConvertToReal(Value: PExpression; Target: TType): PExpression;
begin
  if (Value^.Typ = Target) or IsWrong(Value) then
    Result := Value
  else if Target.Kind = tyFloat then
    Result := ToFloat(Value, Target)
  else if Value^.Typ.Kind = Target.Kind then
    Result := Recast(Value, Target)
  else if (Value^.Typ.Kind = tyInteger) and (Target.Kind = tyComp) then
    Result := Recast(Resized(Value, Context.Int64Type), Target)
  else if Value^.Typ.Kind = tyInteger then
    Result := ScaledOperation(poMultiply, Resized(Value, Context.Int64Type), NewInteger(CurrencyScale), Target)
  else if Target.Kind = tyComp then
    Result := Rounded(ToFloat(Value, Context.ExtendedType), Target)
  else if (Value^.Kind = ekConstant) and (Value^.Typ.Kind = tyFloat) then
    Result := CurrencyConstant(Value, Target)
  else
    Result := ComputedCurrency(Scaled(Value), Target);
end;

{ The ten-thousandths in any number. }
function Counted(Value: PExpression): PExpression;
begin
  Result := Unscaled(ConvertToReal(Value, Context.CurrencyType));
end;

{ Multiplies or divides two counts of ten-thousandths. }
function CurrencyProduct(Operation: TOperation; Left, Right: PExpression): PExpression;
const
  Inverse: array[poMultiply..poDivide] of TOperation = (poDivide, poMultiply);
begin
  Result := FloatOperation(Operation, Left, Right, Context.ExtendedType);
  Result := FloatOperation(Inverse[Operation], Result, NewInteger(CurrencyScale), Context.ExtendedType);
  Result := ComputedCurrency(Result, Context.CurrencyType);
end;

function IsWholeMultiple(Money, Factor: PExpression): Boolean;
begin
  Result := (Factor^.Typ.Kind = tyInteger) and not (efUnrounded in Money^.Flags);
end;

function CurrencyOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
begin
  if (Operation = poMultiply) and (IsWholeMultiple(Left, Right) or IsWholeMultiple(Right, Left)) then
    Exit(ScaledOperation(poMultiply, Unscaled(Left), Unscaled(Right), Context.CurrencyType));
  Left := Counted(Left);
  Right := Counted(Right);
  if IsWrong(Left) or IsWrong(Right) then
    Exit(Invalid);
  if Operation in [poMultiply, poDivide] then
    Exit(CurrencyProduct(Operation, Left, Right));
  if (Left^.Typ.Kind = tyInteger) and (Right^.Typ.Kind = tyInteger) then
    Exit(ScaledOperation(Operation, Left, Right, Context.CurrencyType));
  Result := FloatOperation(Operation, Left, Right, Context.ExtendedType);
  if not (Operation in Comparisons) then
    Result := ComputedCurrency(Result, Context.CurrencyType);
end;

{ The float that an operand asks for, or nil if it takes the other's. }
function FloatFor(Typ: TType): TType;
begin
  case Typ.Kind of
    tyInteger: Result := nil;
    tyComp: Result := Context.ExtendedType;
  else
    Result := Typ.Original;
  end;
end;

function RealOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Typ, Other: TType;
begin
  if (Left^.Typ.Kind = tyCurrency) or (Right^.Typ.Kind = tyCurrency) then
    Exit(CurrencyOperation(Operation, Left, Right));
  Typ := FloatFor(Left^.Typ);
  Other := FloatFor(Right^.Typ);
  if (Typ = nil) or ((Other <> nil) and (Other.Size > Typ.Size)) then
    Typ := Other;
  if Typ = nil then
    Typ := Context.DoubleType;
  if IsOn(swExcessPrecision) then
    Typ := Context.ExtendedType;
  Result := FloatOperation(Operation, Left, Right, Typ);
end;

function RealUnary(Operation: TOperation; Value: PExpression): PExpression;
begin
  if efUnrounded in Value^.Flags then
    Result := ComputedCurrency(RealUnary(Operation, Unscaled(Value)), Value^.Typ)
  else if Value^.Typ.Kind <> tyFloat then
  begin
    if Value^.Kind <> ekConstant then
      Result := Reinterpreted(NewUnary(Operation, Reinterpreted(Value, Context.Int64Type)), Value^.Typ)
    else if (Operation = poNegate) or IsNegative(Value) then
      Result := NewOrdinal(-Value^.Value^.Ordinal, Value^.Typ)
    else
      Result := Value;
  end
  else if Value^.Kind <> ekConstant then
    Result := NewUnary(Operation, Value)
  else if Operation = poNegate then
    Result := NewWideReal(FloatNegate(WideFloatOf(Value)), Value^.Typ)
  else
    Result := NewReal(FloatAbsolute(FloatOf(Value)), Value^.Typ);
end;

end.
