{ Integers, enumerations and the statements that branch and loop on them. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks;

type
  TColor = (Red, Green = 5, Blue);
  {$packenum 1}
  TSmall = (One, Two, Three);
  TDigit = 0..9;
  TIndex = type LongWord;
  TMixed = record
    Tag: TSmall;
    Half: Word;
    Digit: TDigit;
    Wide: Int64;
    Last: Char;
  end;

function Kind(X: LongInt): Char; begin Result := 'i' end;
function Kind(X: LongWord): Char; begin Result := 'u' end;
function Kind(X: Int64): Char; begin Result := 'I' end;
function Kind(X: QWord): Char; begin Result := 'U' end;
function Kind(X: TIndex): Char; begin Result := 'x' end;
function Kind(X: Double): Char; begin Result := 'd' end;

function Classify(X: Int64): Integer;
begin
  case X of
    -5..-1: Result := 1;
    0, 2, 4: Result := 2;
    10..20, 100: Result := 3;
    $100000000: Result := 4;
  else
    Result := 0;
  end;
end;

var
  Ticks: Integer;

function Tick: Integer;
begin
  Inc(Ticks);
  Result := Ticks;
end;

function Digits(A, B, C: Integer): Integer; begin Result := 100 * A + 10 * B + C end;

var
  B: Byte = 200;
  S: ShortInt = -3;
  I: LongInt = -8;
  C: LongWord = $FFFFFFFF;
  L: Int64 = -1;
  Q: QWord = High(QWord);
  Sum: Integer;
  Counter: Byte;
  Small: TSmall;
  Truth: LongBool;
begin
  Check((SizeOf(TColor) = 4) and (SizeOf(TSmall) = 1) and (SizeOf(TDigit) = 1) and (SizeOf(TMixed) = 24));
  Check((Ord(Blue) = 6) and (Succ(One) = Two) and (Pred(High(TSmall)) = TSmall.Two));
  Check((B + B = 400) and (B - 201 = -1) and (C + C = $1FFFFFFFE) and (I * C < 0));
  Check((I div 3 = -2) and (I mod 3 = -2) and (Q div 2 = High(Int64)) and (Q mod 10 = 5));
  Check((I shr 1 = $7FFFFFFC) and (C shl 4 = $FFFFFFF0) and (L shr 63 = 1) and (1 shl 40 = $10000000000));
  Check((1 shl 63 < 0) and (QWord(1) shl 63 > C) and (QWord(1) shl 63 > 0));
  Check((B shl 24 = $C8000000) and (1 shl (B - 169) < 0));
  Check((not B = 55) and (not C = 0) and (I and C = $FFFFFFF8) and (I or B = -8) and (S xor B = -203));
  Check((Q > 1) and (C > I) and (L < 0) and (Q > C));
  Check((Byte(I) = 248) and (ShortInt(B) = -56) and (LongInt(C) = -1) and (QWord(I) = Q - 7) and (Word(S) = 65533));
  Check(Kind(I) + Kind(C) + Kind(I + I) + Kind(C + C) + Kind(C - C) + Kind(TIndex(1)) + Kind(S) = 'iuIUIxi');
  Check((Abs(I) = 8) and Odd(S) and (Sqr(I) = 64) and (Hi(C) = $FFFF) and (Chr(65) = 'A'));
  Check((Classify(-3) = 1) and (Classify(4) = 2) and (Classify(3) = 0) and (Classify(100) = 3));
  Check((Classify($100000000) = 4) and (Classify(21) = 0) and (Classify(-6) = 0));
  Sum := 0;
  for Counter := 250 to 255 do
    Sum += Counter;
  for Counter := 3 downto 4 do
    Sum := 0;
  for Small in TSmall do
    Inc(Sum, Ord(Small));
  Check(Sum = 1518);
  I := 0;
  repeat
    Inc(I);
    if Odd(I) then
      Continue;
    while True do
      Break;
    Dec(Sum, I);
  until I = 5;
  Check(Sum = 1512);
  Check(Digits(Tick, Ticks, Tick) = 221);
  Truth := Sum > 0;
  Check(Truth and (LongInt(Truth) = -1) and (Truth = True));
end.
