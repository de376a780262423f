{ targets: x86_64 }
{ The types that operators give with 64 bits and the x87, as overloading reveals them; and folded constants. }
program widening;
{$mode objfpc}{$H+}

function N(X: Byte): string; begin Result := ' Byte'; end;
function N(X: ShortInt): string; begin Result := ' ShortInt'; end;
function N(X: Word): string; begin Result := ' Word'; end;
function N(X: SmallInt): string; begin Result := ' SmallInt'; end;
function N(X: LongWord): string; begin Result := ' LongWord'; end;
function N(X: LongInt): string; begin Result := ' LongInt'; end;
function N(X: QWord): string; begin Result := ' QWord'; end;
function N(X: Int64): string; begin Result := ' Int64'; end;
function N(X: Single): string; begin Result := ' Single'; end;
function N(X: Double): string; begin Result := ' Double'; end;
function N(X: Extended): string; begin Result := ' Extended'; end;
function N(X: Currency): string; begin Result := ' Currency'; end;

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
  WriteLn(N(B + B), N(B - B), N(B * I), N(Q + I), N(Q + Int64(I)), N(Q div 3), N(Q div I), N(C mod C));
  WriteLn(N(B and B), N(B and 3), N(C and I), N(C or I), N(W xor B), N(B shl 1), N(I shr 1), N(not B), N(-B));
  WriteLn(N(I / 2), N(I * 1.5), N(I * 0.1), N(S * 2), N(S + D), N(D * 0.1), N(M * D), N(Sqr(B)), N(Abs(C)));
  WriteLn(N(1), N(200), N(200 + 200), N(1 shl 31), N(1 shl 40), N(not 1), N($FFFFFFFFFFFFFFFF), N(1 / 3), N(1.0 / 3.0));
  WriteLn(B shl 24, ' ', I shr 1, ' ', C and not 15, ' ', W - C, ' ', Q > I, ' ', Q > $100000000, ' ', -7 mod 3);
  WriteLn(Hi($1234), ' ', Lo(B), ' ', Swap(W), ' ', Ord(LongBool(True)), ' ', Low(Int64), ' ', High(QWord) - 1);
  WriteLn(S = 0.1, ' ', D = Double(0.1), ' ', M * M:0:4, ' ', M / 7:0:4, ' ', Round(2.5), ' ', Trunc(-M));
  WriteLn(Ln10:0:15, ' ', Wave:0:15, ' ', Parts:0:1, ' ', Turned);
end.
