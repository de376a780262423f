{ The operators on variants.

  Each operand belongs to a family, and the families are ordered so that an operation works in the later of the two:
  an integer and a date give a date. A string or a Boolean that meets a number counts as one. }
unit System.VariantOperators;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses System.Types, System.VariantData;

type
  { Whether to compare Null is an error, finds it unlike everything, or takes it for the least of values. }
  TNullCompareRule = (ncrError, ncrStrict, ncrLoose);

var
  NullEqualityRule: TNullCompareRule = ncrLoose;
  NullMagnitudeRule: TNullCompareRule = ncrLoose;

function VariantOperation(Operation: TVarOp; const Left, Right: Variant): Variant;
{ For opNegate and opNot. }
function VariantUnary(Operation: TVarOp; const Value: Variant): Variant;
function VariantComparison(Operation: TVarOp; const Left, Right: Variant): Boolean;

implementation

uses {$ifdef CPUX86_64} System.X87, {$else} System.Maths, {$endif} System.Fractions, System.Strings,
  System.Variants;

type
  TFamily = (faBoolean, faString, faUnicode, faInteger, faInt64, faFloat, faCurrency, faDate, faNull, faEmpty, faOther);

function FamilyOf(const Value: Variant): TFamily;
begin
  case VariantTarget(Value).VType of
    varEmpty: Result := faEmpty;
    varNull: Result := faNull;
    varBoolean: Result := faBoolean;
    varString: Result := faString;
    varOleStr, varUString: Result := faUnicode;
    varSmallInt, varInteger, varShortInt..varWord: Result := faInteger;
    varLongWord..varQWord: Result := faInt64;
    varSingle, varDouble: Result := faFloat;
    varCurrency: Result := faCurrency;
    varDate: Result := faDate;
  else
    Result := faOther;
  end;
end;

function CommonFamily(const Left, Right: Variant): TFamily;
var
  Lesser: TFamily;
begin
  Result := FamilyOf(Left);
  Lesser := FamilyOf(Right);
  if Lesser > Result then
  begin
    Result := Lesser;
    Lesser := FamilyOf(Left);
  end;
  if (Result in [faString, faUnicode]) and (Lesser = faBoolean) or
    (Result = faInteger) and (FamilyOf(Right) = faBoolean) then
    Result := faBoolean
  else if (Result in [faInteger, faInt64]) and (Lesser in [faString, faUnicode]) then
    Result := faFloat;
end;

procedure RefuseOperation(const Left, Right: Variant); noreturn;
begin
  RefuseVariant(VariantOperationFailure, TVarData(Left).VType, TVarData(Right).VType);
end;

function Raised(Base, Exponent: Double): Double;
var
  Count: Int64;
begin
  if (Frac(Exponent) <> 0) or (Abs(Exponent) > High(LongInt)) then
    Exit(Exp(Exponent * Ln(Base)));
  Result := 1;
  Count := Abs(Trunc(Exponent));
  while Count > 0 do
  begin
    if Odd(Count) then
      Result := Result * Base;
    Count := Count shr 1;
    if Count > 0 then
      Base := Base * Base;
  end;
  if Exponent < 0 then
    Result := 1 / Result;
end;

function OnFloats(Operation: TVarOp; Left, Right: Double): Double;
begin
  case Operation of
    opAdd: Result := Left + Right;
    opSubtract: Result := Left - Right;
    opMultiply: Result := Left * Right;
    opDivide: Result := Left / Right;
  else
    Result := Raised(Left, Right);
  end;
end;

function OnCurrencies(Operation: TVarOp; const Left, Right: Variant): Currency;
begin
  case Operation of
    opAdd: Result := VariantToCurrency(Left) + VariantToCurrency(Right);
    opSubtract: Result := VariantToCurrency(Left) - VariantToCurrency(Right);
  else
    Result := OnFloats(Operation, VariantToFloat(Left), VariantToFloat(Right));
  end;
end;

function IntegerVariant(Value: Int64; IsWide: Boolean): Variant;
begin
  if IsWide or (Value <> LongInt(Value)) then
    Result := VariantOfBits(varInt64, Value)
  else
    Result := VariantOfBits(varInteger, Value);
end;

{ A result that would overflow 64 bits is a float. }
function OnIntegers(Operation: TVarOp; Left, Right: Int64; IsWide: Boolean): Variant;
var
  Estimate: Double;
begin
  Estimate := OnFloats(Operation, Left, Right);
  if Abs(Estimate) >= 9223372036854775808.0 then
    Exit(VariantOfFloat(varDouble, Estimate));
  case Operation of
    opAdd: Result := IntegerVariant(Left + Right, IsWide);
    opSubtract: Result := IntegerVariant(Left - Right, IsWide);
    opMultiply: Result := IntegerVariant(Left * Right, IsWide);
  else
    Result := IntegerVariant(Trunc(Estimate), IsWide);
  end;
end;

function Arithmetic(Operation: TVarOp; Family: TFamily; const Left, Right: Variant): Variant;
begin
  if (Family = faString) and (Operation = opAdd) then
    Result := VariantOfString(VariantToString(Left) + VariantToString(Right))
  else if (Family = faUnicode) and (Operation = opAdd) then
    Result := VariantOfUnicode(VariantToUnicode(Left) + VariantToUnicode(Right))
  else if (Family in [faInteger, faInt64]) and (Operation <> opDivide) then
    Result := OnIntegers(Operation, VariantToInt64(Left), VariantToInt64(Right), Family = faInt64)
  else if (Family = faCurrency) and ((Operation <> opDivide) or (FamilyOf(Left) = faCurrency)) then
    Result := OnCurrencies(Operation, Left, Right)
  else if (Family = faDate) and ((Operation = opAdd) or
    ((Operation = opSubtract) and (FamilyOf(Left) <> FamilyOf(Right)))) then
    Result := VariantOfFloat(varDate, OnFloats(Operation, VariantToFloat(Left), VariantToFloat(Right)))
  else
    Result := OnFloats(Operation, VariantToFloat(Left), VariantToFloat(Right));
end;

function OnBits(Operation: TVarOp; Left, Right: Int64; IsWide: Boolean): Int64;
begin
  case Operation of
    opIntDivide: Result := Left div Right;
    opModulus: Result := Left mod Right;
    opAnd: Result := Left and Right;
    opOr: Result := Left or Right;
    opXor: Result := Left xor Right;
    opShiftLeft:
      if IsWide then
        Result := Left shl Right
      else
        Result := LongInt(Left) shl Right;
  else
    if IsWide then
      Result := Left shr Right
    else
      Result := LongInt(Left) shr Right;
  end;
end;

{ Null is an unknown value, which need not matter to `and` and `or`. }
function WithNull(Operation: TVarOp; const Other: Variant): Variant;
begin
  if (Operation in [opAnd, opOr]) and (FamilyOf(Other) < faNull) and (VariantToBoolean(Other) = (Operation = opOr)) then
    Result := Other
  else
    Result := Null;
end;

function VariantOperation(Operation: TVarOp; const Left, Right: Variant): Variant;
var
  Family: TFamily;
  IsWide: Boolean;
begin
  Family := CommonFamily(Left, Right);
  if Family = faOther then
  begin
    Result := Left;
    if not Assigned(VariantHooks.Operate) or not VariantHooks.Operate(TVarData(Result), TVarData(Right), Operation) then
      RefuseOperation(Left, Right);
  end
  else if Family = faEmpty then
    Result := Unassigned
  else if FamilyOf(Left) = faNull then
    Result := WithNull(Operation, Right)
  else if Family = faNull then
    Result := WithNull(Operation, Left)
  else if Operation in [opAdd..opDivide, opPower] then
    Result := Arithmetic(Operation, Family, Left, Right)
  else if (Family = faBoolean) and (Operation in [opAnd, opOr, opXor]) then
    Result := OnBits(Operation, Ord(VariantToBoolean(Left)), Ord(VariantToBoolean(Right)), False) <> 0
  else
  begin
    IsWide := faInt64 in [FamilyOf(Left), FamilyOf(Right)];
    Result := IntegerVariant(OnBits(Operation, VariantToInt64(Left), VariantToInt64(Right), IsWide), IsWide);
  end;
end;

function IsTruthText(const Value: Variant): Boolean;
begin
  Result := (FamilyOf(Value) in [faString, faUnicode]) and (UpCase(VariantToChar(Value)) in ['T', 'F']);
end;

function VariantUnary(Operation: TVarOp; const Value: Variant): Variant;
var
  Family: TFamily;
begin
  Family := FamilyOf(Value);
  if Family in [faNull, faOther] then
    Result := VariantOperation(Operation, Value, Value)
  else if (Operation = opNot) and ((Family = faBoolean) or IsTruthText(Value)) then
    Result := not VariantToBoolean(Value)
  else if (Operation = opNot) and (Family in [faInteger, faInt64]) then
    VarCast(Result, not VariantToInt64(Value), VariantTarget(Value).VType)
  else if Operation = opNot then
    Result := IntegerVariant(not VariantToInt64(Value), Family = faInt64)
  else if Family in [faEmpty, faBoolean, faInteger, faInt64] then
    Result := IntegerVariant(-VariantToInt64(Value), Family = faInt64)
  else
    Result := Arithmetic(opSubtract, Family, 0, Value);
end;

generic function Order<T>(const Left, Right: T): LongInt;
begin
  Result := Ord(Left > Right) - Ord(Left < Right);
end;

{ An empty variant comes before Null, and that before all values. }
{ An empty variant comes before Null, and that before any value. }
function RankOf(const Value: Variant): LongInt;
begin
  Result := Ord(FamilyOf(Value) <> faEmpty) + Ord(not (FamilyOf(Value) in [faNull, faEmpty]));
end;

function OrderOf(Family: TFamily; const Left, Right: Variant): LongInt;
begin
  case Family of
    faBoolean: Result := Ord(VariantToBoolean(Left)) - Ord(VariantToBoolean(Right));
    faString: Result := specialize Order<RawByteString>(VariantToString(Left), VariantToString(Right));
    faUnicode: Result := specialize Order<UnicodeString>(VariantToUnicode(Left), VariantToUnicode(Right));
    faInteger, faInt64: Result := specialize Order<Int64>(VariantToInt64(Left), VariantToInt64(Right));
    faFloat: Result := specialize Order<Double>(VariantToFloat(Left), VariantToFloat(Right));
    faCurrency: Result := specialize Order<Currency>(VariantToCurrency(Left), VariantToCurrency(Right));
    faDate: Result := specialize Order<Double>(VariantToDate(Left), VariantToDate(Right));
  else
    Result := RankOf(Left) - RankOf(Right);
  end;
end;

function VariantComparison(Operation: TVarOp; const Left, Right: Variant): Boolean;
var
  Family: TFamily;
  Sign: LongInt;
  Rule: TNullCompareRule;
begin
  Family := CommonFamily(Left, Right);
  if (Family >= faNull) and (faNull in [FamilyOf(Left), FamilyOf(Right)]) then
  begin
    Rule := NullMagnitudeRule;
    if Operation in [opCmpEQ, opCmpNE] then
      Rule := NullEqualityRule;
    if Rule = ncrError then
      RefuseOperation(Left, Right);
    if Rule = ncrStrict then
      Exit(Operation = opCmpNE);
    Family := faNull;
  end;
  if Family = faOther then
  begin
    if not Assigned(VariantHooks.Compare) or
      not VariantHooks.Compare(TVarData(Left), TVarData(Right), Operation, Result) then
      if (Operation in [opCmpEQ, opCmpNE]) and (faEmpty in [FamilyOf(Left), FamilyOf(Right)]) then
        Result := Operation = opCmpNE
      else
        RefuseOperation(Left, Right);
    Exit;
  end;
  if (Family = faBoolean) and ([FamilyOf(Left), FamilyOf(Right)] * [faString, faUnicode] <> []) then
    Family := faString;
  Sign := OrderOf(Family, Left, Right);
  case Operation of
    opCmpEQ: Result := Sign = 0;
    opCmpNE: Result := Sign <> 0;
    opCmpLT: Result := Sign < 0;
    opCmpLE: Result := Sign <= 0;
    opCmpGT: Result := Sign > 0;
  else
    Result := Sign >= 0;
  end;
end;

end.
