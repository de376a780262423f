{ targets: x86_64 i386 }
program Extended_Records;
{$mode objfpc}
const
  Samples: array[0..3] of Double = (0, 1, -6.25, 1e-310);
var
  Sample: Double;
  E: TExtended80Rec;
begin
  for Sample in Samples do
  begin
    E.Value := Sample;
    WriteLn(E.Sign, ' ', E.Exp, ' ', E.Frac, ' ', E.Mantissa, ' ', E.Exponent, ' ', E.SpecialType);
  end;
end.
