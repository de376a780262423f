{ The routines of Math, to a Double's precision. }
program Functions;

{$mode objfpc}{$H+}

uses Math;

const
  Values: array[0..4] of Double = (-2.5, -0.3, 0.001, 0.75, 12.345);

var
  X, Zero: Double;
  Mantissa: Float;
  Exponent: Integer;
begin
  for X in Values do
  begin
    WriteLn(Floor(X), ' ', Ceil(X), ' ', Sign(X), RoundTo(X, -1):8:3, SimpleRoundTo(X, 0):8:3,
      Max(X, Sqr(X)):8:3, FMod(X, X / X + 1):8:3);
    WriteLn(Double(Tan(X)):20, Double(ArcTan2(X, -1)):20, Double(ArcSin(Frac(X))):20, Double(ArcCos(Frac(X))):20,
      Double(Hypot(X, 3)):20, Double(Power(X, 3)):20);
    WriteLn(Double(Sinh(X)):20, Double(Tanh(X)):20, Double(ArcSinh(X)):20, Double(Log10(Abs(X))):20,
      Double(LnXP1(Abs(X))):20, Double(Power(2, X)):20);
    Frexp(X, Mantissa, Exponent);
    WriteLn(Mantissa:0:6, ' ', Exponent);
  end;
  WriteLn(Double(Mean(Values)):20, Double(StdDev(Values)):20, MinValue(Values):8:3, MaxIntValue([3, 9, 2]));
  WriteLn(Min(3, 4), EnsureRange(7, 1, 5), InRange(2, 1, 3), IfThen(False, 1), CompareValue(1, 2),
    SameValue(0.1 + 0.2, 0.3));
  X := 1000;
  WriteLn(Floor(Log10(X)), ' ', Floor(Log2(X + 24)), ' ', Int64(2) ** Int64(10),
    Payment(0.05, 10, X, 0, ptEndOfPeriod):12:6);
  Zero := ParamCount;
  SetExceptionMask(GetExceptionMask + [exZeroDivide, exInvalidOp]);
  WriteLn(IsInfinite(1 / Zero), IsNan(Zero / Zero), IsNan(X), Ln(Zero):6);
  SetRoundMode(rmUp);
  WriteLn(Round(Zero + 1.25), ' ', GetRoundMode);
end.
