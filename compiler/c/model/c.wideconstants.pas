{ Computes with constants of 128 bits: __int128, and the long double of some targets. }
unit C.WideConstants;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Decimals, Base.SoftFloat, Base.Wide, C.Tokens;

{ A comparison gives zero or one. A divisor is not zero. }
function CalculateWide(Operation: TTokenKind; Left, Right: TWide; IsSigned: Boolean): TWide;
function NumberOfWide(const Value: TWide; IsSigned: Boolean): TBinaryNumber;
{ Toward zero. }
function WideOfQuadruple(const Bits: TWide): TWide;
function CalculateQuadruple(Operation: TTokenKind; const Left, Right: TWide): TWide;
function CompareQuadruples(const Left, Right: TWide): TFloatOrder;
function CalculateFloat(Operation: TTokenKind; const Left, Right: TFloat): TFloat;

implementation

uses C.Conditions, C.Quadruples;

function IsNegative(const Value: TWide): Boolean;
begin
  Result := Int64(Value.Upper) < 0;
end;

function IsZero(const Value: TWide): Boolean;
begin
  Result := Value.Upper or Value.Lower = 0;
end;

function IsBelow(const Left, Right: TWide): Boolean;
begin
  Result := (Left.Upper < Right.Upper) or (Left.Upper = Right.Upper) and (Left.Lower < Right.Lower);
end;

function NegatedIf(Condition: Boolean; const Value: TWide): TWide;
begin
  Result := Value;
  if Condition then
    Result := WideOf((not Value.Upper) + QWord(Ord(Value.Lower = 0)), (not Value.Lower) + 1);
end;

{ To the left for a positive count. }
function Shifted(const Value: TWide; Count: Integer; IsSigned: Boolean = False): TWide;
var
  Step: Integer;
begin
  Result := Value;
  for Step := 1 to Count do
    ShiftIn(Result, False);
  for Step := 1 to -Count do
    Result := WideOf(Result.Upper shr 1 or QWord(Ord(IsSigned and IsNegative(Value))) shl 63,
      Result.Upper shl 63 or Result.Lower shr 1);
end;

{ One step of long division: the next bit of the quotient. }
procedure DivideStep(var Quotient, Rest: TWide; const Divisor: TWide);
begin
  ShiftIn(Quotient, not IsBelow(Rest, Divisor));
  if Odd(Quotient.Lower) then
    SubtractWide(Rest, Divisor);
end;

function Divided(Operation: TTokenKind; Left, Right: TWide; IsSigned: Boolean): TWide;
var
  Quotient, Rest: TWide;
  Step: Integer;
begin
  Quotient := NegatedIf(IsSigned and IsNegative(Left), Left);
  Rest := WideOf(0, 0);
  for Step := 1 to 128 do
  begin
    ShiftIn(Rest, IsNegative(Quotient));
    DivideStep(Quotient, Rest, NegatedIf(IsSigned and IsNegative(Right), Right));
  end;
  if Operation = tkPercent then
    Result := NegatedIf(IsSigned and IsNegative(Left), Rest)
  else
    Result := NegatedIf(IsSigned and (IsNegative(Left) <> IsNegative(Right)), Quotient);
end;

function CalculateWide(Operation: TTokenKind; Left, Right: TWide; IsSigned: Boolean): TWide;
begin
  Result := Left;
  case Operation of
    tkStar:
      begin
        Result := WideProduct(Left.Lower, Right.Lower);
        Inc(Result.Upper, Left.Lower * Right.Upper + Left.Upper * Right.Lower);
      end;
    tkSlash, tkPercent: Result := Divided(Operation, Left, Right, IsSigned);
    tkPlus: AddWide(Result, Right);
    tkMinus: SubtractWide(Result, Right);
    tkShiftLeft: Result := Shifted(Left, Integer(Right.Lower and 127));
    tkShiftRight: Result := Shifted(Left, -Integer(Right.Lower and 127), IsSigned);
  else
    Result.Lower := QWord(Calculate(Operation, Int64(Left.Lower), Int64(Right.Lower), True));
    Result.Upper := QWord(Calculate(Operation, Int64(Left.Upper), Int64(Right.Upper), not IsSigned));
    if (Operation >= tkLess) and (Left.Upper <> Right.Upper) then
      Result.Lower := Result.Upper;
    if Operation >= tkLess then
      Result.Upper := 0;
  end;
end;

function NumberOfWide(const Value: TWide; IsSigned: Boolean): TBinaryNumber;
begin
  Result.Negative := IsSigned and IsNegative(Value);
  Result.Significand := NegatedIf(Result.Negative, Value);
  Result.Scale := 64;
end;

function Extended(const Bits: TWide): TFloat;
begin
  Result := FloatOfQuadruple(ffExtended, Bits, True);
end;

{ For a finite number that is not zero. Its leading one is at bit 126, which leaves room for a carry. }
function Unpacked(const Bits: TWide): TBinaryNumber;
var
  Exponent: Integer;
begin
  Exponent := Integer(Bits.Upper shr 48 and $7FFF);
  Result.Negative := IsNegative(Bits);
  Result.Significand := WideOf(Bits.Upper shl 16 shr 16 or QWord(Ord(Exponent > 0)) shl 48, Bits.Lower);
  Result.Scale := Exponent + Ord(Exponent = 0) - 16383 - 47 - Normalize(Result.Significand);
  ShiftRightSticky(Result.Significand, 1);
end;

function WideOfQuadruple(const Bits: TWide): TWide;
var
  Number: TBinaryNumber;
begin
  if FloatClass(Extended(Bits)) <> fcFinite then
    Exit(WideOf(0, 0));
  Number := Unpacked(Bits);
  Result := NegatedIf(Number.Negative, Shifted(Number.Significand, Number.Scale - 64));
end;

function Sum(const Left, Right: TBinaryNumber): TBinaryNumber;
var
  Part: TWide;
begin
  if (Left.Scale < Right.Scale) or (Left.Scale = Right.Scale) and IsBelow(Left.Significand, Right.Significand) then
    Exit(Sum(Right, Left));
  Result := Left;
  Part := Right.Significand;
  ShiftRightSticky(Part, Left.Scale - Right.Scale);
  AddWide(Result.Significand, NegatedIf(Left.Negative <> Right.Negative, Part));
  Result.Negative := Left.Negative and not IsZero(Result.Significand);
end;

function Product(const Left, Right: TBinaryNumber): TBinaryNumber;
var
  Bit: Integer;
begin
  Result.Negative := Left.Negative <> Right.Negative;
  Result.Scale := Left.Scale + Right.Scale + 62;
  Result.Significand := WideOf(0, 0);
  for Bit := 0 to 126 do
  begin
    ShiftRightSticky(Result.Significand, 1);
    if Odd(Shifted(Right.Significand, -Bit).Lower) then
      AddWide(Result.Significand, Left.Significand);
  end;
end;

function Quotient(const Left, Right: TBinaryNumber): TBinaryNumber;
var
  Rest: TWide;
  Bit: Integer;
begin
  Result.Negative := Left.Negative <> Right.Negative;
  Result.Scale := Left.Scale - Right.Scale - 62;
  Result.Significand := WideOf(0, 0);
  Rest := Left.Significand;
  for Bit := 0 to 126 do
  begin
    DivideStep(Result.Significand, Rest, Right.Significand);
    ShiftIn(Rest, False);
  end;
  Result.Significand.Lower := Result.Significand.Lower or QWord(Ord(not IsZero(Rest)));
end;

function CalculateFloat(Operation: TTokenKind; const Left, Right: TFloat): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  case Operation of
    tkPlus: Result := FloatAdd(Left, Right, Flags);
    tkMinus: Result := FloatSubtract(Left, Right, Flags);
    tkStar: Result := FloatMultiply(Left, Right, Flags);
  else
    Result := FloatDivide(Left, Right, Flags);
  end;
end;

{ With a zero, an infinity or a NaN, the extended format gives the same result, unless that is the other operand. }
function CalculateQuadruple(Operation: TTokenKind; const Left, Right: TWide): TWide;
var
  LeftClass, RightClass: TFloatClass;
begin
  if Operation = tkMinus then
    Exit(CalculateQuadruple(tkPlus, Left, WideOf(Right.Upper xor QWord(1) shl 63, Right.Lower)));
  LeftClass := FloatClass(Extended(Left));
  RightClass := FloatClass(Extended(Right));
  if (Operation = tkPlus) and (LeftClass = fcZero) and (RightClass = fcFinite) then
    Result := Right
  else if (Operation = tkPlus) and (LeftClass = fcFinite) and (RightClass = fcZero) then
    Result := Left
  else if (LeftClass <> fcFinite) or (RightClass <> fcFinite) then
    Result := QuadrupleOfFloat(CalculateFloat(Operation, Extended(Left), Extended(Right)))
  else if Operation = tkPlus then
    Result := QuadrupleOf(Sum(Unpacked(Left), Unpacked(Right)))
  else if Operation = tkStar then
    Result := QuadrupleOf(Product(Unpacked(Left), Unpacked(Right)))
  else
    Result := QuadrupleOf(Quotient(Unpacked(Left), Unpacked(Right)));
end;

function CompareQuadruples(const Left, Right: TWide): TFloatOrder;
begin
  Result := FloatCompare(Extended(Left), Extended(Right));
  if (Result = foEqual) and (FloatClass(Extended(Left)) = fcFinite) then
    Result := FloatCompare(Extended(CalculateQuadruple(tkMinus, Left, Right)), FloatOfBits(ffExtended, 0));
end;

end.
