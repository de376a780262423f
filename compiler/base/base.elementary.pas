{ The elementary functions, in soft extended floats.

  Each reduces its argument and sums a series from the smallest term up, so the result is within a few units of the
  last of 64 bits. That is enough for constants, which are mostly rounded to a Double in the end. }
unit Base.Elementary;

{$mode objfpc}{$H+}

interface

uses Base.SoftFloat;

type
  TElementary = (elExp, elLn, elSin, elCos, elArcTan);

{ Fails for an argument that is not finite, is out of the function's domain, or is too large to reduce. }
function Elementary(Kind: TElementary; const Argument: TFloat; out Value: TFloat): Boolean;

implementation

const
  Terms = 32;
  Bias = 16383;

function Whole(Value: Int64): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatOfInteger(ffExtended, Value, Flags);
end;

function Plus(const A, B: TFloat): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatAdd(A, B, Flags);
end;

function Minus(const A, B: TFloat): TFloat;
begin
  Result := Plus(A, FloatNegate(B));
end;

function Times(const A, B: TFloat): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatMultiply(A, B, Flags);
end;

function Over(const A, B: TFloat): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatDivide(A, B, Flags);
end;

{ Bits * 2^Scale. }
function Scaled(Bits: QWord; Scale: Integer): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatOfScaled(ffExtended, Bits, 0, Scale, Flags);
end;

type
  { A constant to 96 bits, in two parts. The first has 32, so that its small multiples are exact. }
  TLongConstant = record
    Head, Tail: TFloat;
  end;

function LnOfTwo: TLongConstant;
begin
  Result.Head := Scaled($B17217F7, -32);
  Result.Tail := Scaled(QWord($D1CF79ABC9E3B398), -96);
end;

function HalfPi: TLongConstant;
begin
  Result.Head := Scaled($C90FDAA2, -31);
  Result.Tail := Scaled($2168C234C4C6628B, -95);
end;

{ What is left of X after the nearest multiple of Step. }
function Reduced(const X: TFloat; const Step: TLongConstant; out Count: Int64): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Count := FloatToInteger(Over(X, Plus(Step.Head, Step.Tail)), frNearest, Flags);
  Result := Minus(Minus(X, Times(Whole(Count), Step.Head)), Times(Whole(Count), Step.Tail));
end;

function Exponential(const X: TFloat): TFloat;
var
  Rest: TFloat;
  Count: Int64;
  Term: Integer;
begin
  Rest := Reduced(X, LnOfTwo, Count);
  Result := Whole(1);
  for Term := Terms downto 1 do
    Result := Plus(Whole(1), Over(Times(Rest, Result), Whole(Term)));
  Result := Times(Result, Scaled(1, Count));
end;

{ X + X * Square / 3 + X * Square^2 / 5 + ... }
function OddSeries(const X, Square: TFloat): TFloat;
var
  Term: Integer;
begin
  Result := Whole(0);
  for Term := Terms downto 1 do
    Result := Times(Square, Plus(Over(Whole(1), Whole(2 * Term + 1)), Result));
  Result := Plus(X, Times(X, Result));
end;

function Logarithm(const X: TFloat): TFloat;
const
  RootOfTwo = QWord($B504F333F9DE6484);
var
  Count: Integer;
  Ratio: TFloat;
begin
  Count := X.Top - Bias + Ord(X.Bits > RootOfTwo);
  Ratio := Times(X, Scaled(1, -Count));
  Ratio := Over(Minus(Ratio, Whole(1)), Plus(Ratio, Whole(1)));
  Result := Times(Whole(2), OddSeries(Ratio, Times(Ratio, Ratio)));
  Result := Plus(Times(Whole(Count), LnOfTwo.Head), Plus(Times(Whole(Count), LnOfTwo.Tail), Result));
end;

{ The sine of X plus so many right angles. }
function Sine(const X: TFloat; Quarters: Integer): TFloat;
var
  Rest: TFloat;
  Count: Int64;
  Term, Order: Integer;
begin
  Rest := Reduced(X, HalfPi, Count);
  Inc(Count, Quarters);
  Result := Whole(1);
  for Term := Terms downto 1 do
  begin
    Order := 2 * Term + Ord(not Odd(Count));
    Result := Minus(Whole(1), Over(Times(Times(Rest, Rest), Result), Whole(Order * (Order - 1))));
  end;
  if not Odd(Count) then
    Result := Times(Rest, Result);
  if Count and 2 <> 0 then
    Result := FloatNegate(Result);
end;

function ArcTangent(const X: TFloat): TFloat;
var
  Right: TFloat;
begin
  Right := Plus(HalfPi.Head, HalfPi.Tail);
  if FloatIsNegative(X) then
    Result := FloatNegate(ArcTangent(FloatNegate(X)))
  else if FloatCompare(X, Whole(2)) = foGreater then
    Result := Minus(Right, ArcTangent(Over(Whole(1), X)))
  else if FloatCompare(X, Scaled(1, -1)) = foGreater then
  begin
    Result := Over(Minus(X, Whole(1)), Plus(X, Whole(1)));
    Result := Plus(Over(Right, Whole(2)), ArcTangent(Result));
  end
  else
    Result := OddSeries(X, FloatNegate(Times(X, X)));
end;

function Elementary(Kind: TElementary; const Argument: TFloat; out Value: TFloat): Boolean;
var
  X: TFloat;
begin
  X := Times(Argument, Whole(1));
  Value := X;
  Result := FloatClass(X) in [fcZero, fcFinite];
  if Kind = elLn then
    Result := (FloatClass(X) = fcFinite) and not FloatIsNegative(X) and (X.Top > 0)
  else if Kind <> elArcTan then
    Result := Result and (FloatCompare(FloatAbsolute(X), Scaled(1, 30)) = foLess);
  if Result then
    case Kind of
      elExp: Value := Exponential(X);
      elLn: Value := Logarithm(X);
      elSin: Value := Sine(X, 0);
      elCos: Value := Sine(X, 1);
      elArcTan: Value := ArcTangent(X);
    end;
end;

end.
