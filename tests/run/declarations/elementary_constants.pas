{ targets: x86_64 i386 }
{ The elementary functions may stand in constants, with all the digits of the x87. }
program Elementary_Constants;
const
  Values: array[1..20] of Extended = (Ln(2), Ln(10), Ln(1), Ln(0.999), Ln(1e-300), Exp(1), Exp(0), Exp(-7.5), Exp(700),
    Sin(1), Sin(-2.5), Sin(0), Cos(0.5), Cos(4), ArcTan(1), ArcTan(-0.3), ArcTan(50), Int(-2.75), Frac(-2.75), Int(1e30));
var
  Value: Extended;
begin
  for Value in Values do
    WriteLn(Value:25);
end.
