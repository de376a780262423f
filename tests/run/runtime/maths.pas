{ The elementary functions to a Double's precision, and the numbers that a seed gives. }
program Maths;

{$mode objfpc}{$H+}

const
  Values: array[0..7] of Double = (1e-9, 0.3, 1, 2.75, 10, 99.5, 700, 1234567.125);

var
  X: Double;
begin
  for X in Values do
    WriteLn(Double(Sin(-X)):20, Double(Cos(X)):20, Double(ArcTan(X)):20, Double(Ln(X)):20, Double(Exp(-Frac(X))):20,
      Int(-X):12:1);
  X := 700;
  WriteLn(Double(Exp(X)):20, Double(Exp(-X)):20, Exp(X - X):5:1);
  RandSeed := 1;
  WriteLn(Random(1000), ' ', Random(Int64(1000000000000)), ' ', Random:0:12, ' ', Random(-1000), ' ', Random(0));
  RandSeed := 1;
  WriteLn(Random(1000));
end.
