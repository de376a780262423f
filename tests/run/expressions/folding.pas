{ The values that operators give, and the constants that they fold to, on every target. }
program folding;
{$mode objfpc}{$H+}

const
  Ln10 = Ln(10);
  Wave = Sin(1) + Cos(100) + ArcTan(3) + Exp(-2.5);
  Parts = Int(2.75) + 10 * Frac(2.75);
  Turned = RolByte(129, 1) + RorWord(1) + SarLongint(-8, 1) + PopCnt(Byte(7)) + BsrDWord(8);

var
  B: Byte = 200;
  W: Word = 5;
  C: LongWord = $F0F0F0F0;
  I: LongInt = -1;
  Q: QWord = High(QWord);
  S: Single = 0.1;
  D: Double = 0.1;
  M: Currency = 1.5;
begin
  WriteLn(B shl 24, ' ', I shr 1, ' ', C and not 15, ' ', W - C, ' ', Q > I, ' ', Q > $100000000, ' ', -7 mod 3);
  WriteLn(Hi($1234), ' ', Lo(B), ' ', Swap(W), ' ', Ord(LongBool(True)), ' ', Low(Int64), ' ', High(QWord) - 1);
  WriteLn(S = 0.1, ' ', D = Double(0.1), ' ', M * M:0:4, ' ', M / 7:0:4, ' ', Round(2.5), ' ', Trunc(-M));
  WriteLn(Ln10:0:14, ' ', Wave:0:14, ' ', Parts:0:1, ' ', Turned);
end.
