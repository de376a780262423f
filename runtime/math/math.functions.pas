{ Angles, powers, logarithms and their kin, built on the elementary functions of System. }
unit Math.Functions;

{$mode objfpc}{$H+}

interface

uses Math.Control;

function DegToRad(Degrees: Float): Float;
function RadToDeg(Radians: Float): Float;
function GradToRad(Grads: Float): Float;
function RadToGrad(Radians: Float): Float;
function DegToGrad(Degrees: Float): Float;
function GradToDeg(Grads: Float): Float;
function CycleToRad(Cycles: Float): Float;
function RadToCycle(Radians: Float): Float;
function DegNormalize(Degrees: Float): Float;

function Tan(X: Float): Float;
function Cotan(X: Float): Float;
function Cot(X: Float): Float;
function Secant(X: Float): Float;
function Sec(X: Float): Float;
function Cosecant(X: Float): Float;
function Csc(X: Float): Float;
procedure SinCos(Angle: Single; out Sine, Cosine: Single); overload;
procedure SinCos(Angle: Double; out Sine, Cosine: Double); overload;
procedure SinCos(Angle: Extended; out Sine, Cosine: Extended); overload;
function ArcTan2(Y, X: Float): Float;
function ArcSin(X: Float): Float;
function ArcCos(X: Float): Float;
function Hypot(X, Y: Float): Float;

function Log10(X: Float): Float;
function Log2(X: Float): Float;
function LogN(Base, X: Float): Float;
function LnXP1(X: Float): Float;
function IntPower(Base: Float; Exponent: Integer): Float;
function Power(Base, Exponent: Float): Float;
operator **(Base, Exponent: Float): Float;
operator **(Base, Exponent: Int64): Int64;
function Ldexp(X: Float; Exponent: Integer): Float;
procedure Frexp(X: Float; out Mantissa: Float; out Exponent: Integer);

function Cosh(X: Float): Float;
function Sinh(X: Float): Float;
function Tanh(X: Float): Float;
function ArcCosh(X: Float): Float;
function ArcSinh(X: Float): Float;
function ArcTanh(X: Float): Float;
function ArCosh(X: Float): Float;
function ArSinh(X: Float): Float;
function ArTanh(X: Float): Float;

implementation

const
  Ln2 = 0.693147180559945309417232;
  Ln10 = 2.302585092994045684017991;

function DegToRad(Degrees: Float): Float;
begin
  Result := Degrees * (Pi / 180);
end;

function RadToDeg(Radians: Float): Float;
begin
  Result := Radians * (180 / Pi);
end;

function GradToRad(Grads: Float): Float;
begin
  Result := Grads * (Pi / 200);
end;

function RadToGrad(Radians: Float): Float;
begin
  Result := Radians * (200 / Pi);
end;

function DegToGrad(Degrees: Float): Float;
begin
  Result := Degrees * 200 / 180;
end;

function GradToDeg(Grads: Float): Float;
begin
  Result := Grads * 180 / 200;
end;

function CycleToRad(Cycles: Float): Float;
begin
  Result := Cycles * (2 * Pi);
end;

function RadToCycle(Radians: Float): Float;
begin
  Result := Radians / (2 * Pi);
end;

function DegNormalize(Degrees: Float): Float;
begin
  Result := Degrees - 360 * Int(Degrees / 360);
  if Result < 0 then
    Result := Result + 360;
end;

function Tan(X: Float): Float;
begin
  Result := Sin(X) / Cos(X);
end;

function Cotan(X: Float): Float;
begin
  Result := Cos(X) / Sin(X);
end;

function Cot(X: Float): Float;
begin
  Result := Cotan(X);
end;

function Secant(X: Float): Float;
begin
  Result := 1 / Cos(X);
end;

function Sec(X: Float): Float;
begin
  Result := Secant(X);
end;

function Cosecant(X: Float): Float;
begin
  Result := 1 / Sin(X);
end;

function Csc(X: Float): Float;
begin
  Result := Cosecant(X);
end;

procedure SinCos(Angle: Single; out Sine, Cosine: Single);
begin
  Sine := Sin(Angle);
  Cosine := Cos(Angle);
end;

procedure SinCos(Angle: Double; out Sine, Cosine: Double);
begin
  Sine := Sin(Angle);
  Cosine := Cos(Angle);
end;

procedure SinCos(Angle: Extended; out Sine, Cosine: Extended);
begin
  Sine := Sin(Angle);
  Cosine := Cos(Angle);
end;

function ArcTan2(Y, X: Float): Float;
begin
  if Abs(Y) > Abs(X) then
    Result := Pi / 2 - ArcTan(X / Abs(Y))
  else if X > 0 then
    Result := ArcTan(Abs(Y) / X)
  else if X < 0 then
    Result := Pi + ArcTan(Abs(Y) / X)
  else
    Result := 0;
  if Y < 0 then
    Result := -Result;
end;

function ArcSin(X: Float): Float;
begin
  Result := ArcTan2(X, Sqrt((1 - X) * (1 + X)));
end;

function ArcCos(X: Float): Float;
begin
  Result := ArcTan2(Sqrt((1 - X) * (1 + X)), X);
end;

function Hypot(X, Y: Float): Float;
begin
  if Abs(X) < Abs(Y) then
    Result := Hypot(Y, X)
  else if X = 0 then
    Result := 0
  else if (Abs(X) < 1e150) and (Abs(X) > 1e-150) then
    Result := Sqrt(Sqr(X) + Sqr(Y))
  else
    Result := Abs(X) * Sqrt(1 + Sqr(Y / X));
end;

{ The logarithm of a whole power must be whole, which a quotient can just miss. }
function Snapped(Logarithm, Base, X: Float): Float;
begin
  Result := Logarithm;
  if (Abs(Result) < 300) and (Abs(Result - Round(Result)) < 1e-12) and (IntPower(Base, Round(Result)) = X) then
    Result := Round(Result);
end;

function Log10(X: Float): Float;
begin
  Result := Snapped(Ln(X) / Ln10, 10, X);
end;

function Log2(X: Float): Float;
begin
  Result := Snapped(Ln(X) / Ln2, 2, X);
end;

function LogN(Base, X: Float): Float;
begin
  Result := Ln(X) / Ln(Base);
end;

{ The quotient makes up for what was lost in the sum. }
function LnXP1(X: Float): Float;
begin
  Result := 1 + X;
  if Result = 1 then
    Exit(X);
  Result := Ln(Result) * (X / (Result - 1));
end;

function ExpMinusOne(X: Float): Float;
begin
  Result := Exp(X);
  if Result = 1 then
    Exit(X);
  if Abs(X) > 1 then
    Exit(Result - 1);
  Result := (Result - 1) * (X / Ln(Result));
end;

function IntPower(Base: Float; Exponent: Integer): Float;
var
  Rest: Int64;
begin
  if Exponent < 0 then
    Base := 1 / Base;
  Result := 1;
  Rest := Abs(Int64(Exponent));
  while Rest > 0 do
  begin
    if Odd(Rest) then
      Result := Result * Base;
    Rest := Rest shr 1;
    if Rest > 0 then
      Base := Sqr(Base);
  end;
end;

function Power(Base, Exponent: Float): Float;
begin
  if (Abs(Exponent) <= MaxInt) and (Frac(Exponent) = 0) then
    Result := IntPower(Base, Trunc(Exponent))
  else if (Base = 0) and (Exponent > 0) then
    Result := 0
  else
    Result := Exp(Exponent * Ln(Base));
end;

operator **(Base, Exponent: Float): Float;
begin
  Result := Power(Base, Exponent);
end;

operator **(Base, Exponent: Int64): Int64;
begin
  Result := Round(IntPower(Base, Exponent));
end;

function Ldexp(X: Float; Exponent: Integer): Float;
begin
  Result := X * IntPower(2, Exponent div 2) * IntPower(2, Exponent - Exponent div 2);
end;

procedure Frexp(X: Float; out Mantissa: Float; out Exponent: Integer);
begin
  Exponent := 0;
  if (X <> 0) and not IsInfinite(X) then
  begin
    Exponent := Round(Log2(Abs(X)));
    Inc(Exponent, Ord(Abs(Ldexp(X, -Exponent)) >= 1));
  end;
  Mantissa := Ldexp(X, -Exponent);
end;

function Cosh(X: Float): Float;
begin
  Result := (Exp(X) + Exp(-X)) / 2;
end;

function Sinh(X: Float): Float;
begin
  Result := (ExpMinusOne(X) - ExpMinusOne(-X)) / 2;
end;

function Tanh(X: Float): Float;
begin
  Result := ExpMinusOne(-2 * Abs(X));
  Result := Abs(Result) / (2 + Result);
  if X < 0 then
    Result := -Result;
end;

function ArcCosh(X: Float): Float;
begin
  Result := Ln(X + Sqrt(X - 1) * Sqrt(X + 1));
end;

function ArcSinh(X: Float): Float;
begin
  Result := LnXP1(Abs(X) + Abs(X) * (Abs(X) / (1 + Hypot(1, X))));
  if X < 0 then
    Result := -Result;
end;

function ArcTanh(X: Float): Float;
begin
  Result := (LnXP1(X) - LnXP1(-X)) / 2;
end;

function ArCosh(X: Float): Float;
begin
  Result := ArcCosh(X);
end;

function ArSinh(X: Float): Float;
begin
  Result := ArcSinh(X);
end;

function ArTanh(X: Float): Float;
begin
  Result := ArcTanh(X);
end;

end.
