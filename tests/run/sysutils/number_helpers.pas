{ The methods of integers and floats, and TStringBuilder.CopyTo. }
{$mode objfpc}{$H+}
uses SysUtils;
var
  Small: Byte;
  Signed: SmallInt;
  Large: QWord;
  Real: Double;
  Short: Single;
  Builder: TStringBuilder;
  Letters: array of Char;
begin
  Small := 5;
  Small.SetBit(7);
  Small.ClearBit(0);
  Small.ToggleBit(1);
  WriteLn(Small.ToBinString, ' ', Small.ToHexString, ' ', Small.TestBit(7), ' ', Small.TestBit(6));
  Signed := -2;
  WriteLn(Signed.ToBinString, ' ', Signed.ToString, ' ', Signed.ToSingle:0:1, ' ', SmallInt.Size);
  Large := High(QWord) - QWord.Parse('8');
  Large.ClearBit(63);
  WriteLn(Large, ' ', Integer.ToString(12), ' ', Integer.Parse('-7'), ' ', Large.ToHexString(3));
  WriteLn(Byte.TryParse('200', Small), ' ', Small, ' ', SmallInt.TryParse('x', Signed));
  Real := -6.5;
  WriteLn(Real.Sign, ' ', Real.Exp, ' ', Real.Frac, ' ', Real.Exponent, ' ', Real.Mantissa, ' ', Real.SpecialType);
  Real.Sign := False;
  WriteLn(Real.ToString, ' ', Real.Fraction:0:3, ' ', Double.IsNan(Double.NaN), ' ', Real.IsNan);
  Short := Single.NegativeInfinity;
  WriteLn(Short.IsInfinity, ' ', Short.IsPositiveInfinity, ' ', Short.IsNegativeInfinity);
  Builder := TStringBuilder.Create('abcdef');
  Letters := ['.', '.', '.', '.'];
  Builder.CopyTo(2, Letters, 1, 2);
  WriteLn(Letters[0], Letters[1], Letters[2], Letters[3]);
  Builder.Free;
end.
