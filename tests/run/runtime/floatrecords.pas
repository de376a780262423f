program FloatRecords;
{$mode objfpc}
const
  Samples: array[0..3] of Double = (0, 1, -6.25, 1e-310);
var
  Sample: Double;
  S: TSingleRec;
  D: TDoubleRec;
begin
  for Sample in Samples do
  begin
    D.Value := Sample;
    WriteLn(D.Sign, ' ', D.Exp, ' ', D.Frac, ' ', D.Mantissa, ' ', D.Exponent, ' ', D.SpecialType);
  end;
  S.Value := 1.5;
  S.Exp := S.Exp + 2;
  S.Sign := True;
  WriteLn(S.Value:0:2, ' ', S.Mantissa, ' ', S.Exponent, ' ', S.Fraction:0:2);
  D.BuildUp(False, QWord(1) shl 51, 3);
  WriteLn(D.Value:0:2);
  WriteLn(Utf8CodePointLen('e'#$CC#$81'x', 4, True), ' ', Utf8CodePointLen(#$E2#$82#$AC, 2, False), ' ',
    Utf8CodePointLen(#$80, 1, False));
end.
