{ targets: x86_64 }
{ The types that operators give with 64 bits and the x87, as overloading reveals them. }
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
end.
