{ IEEE 754 arithmetic in integers, for a CPU without it. The code generator calls these by name, with a float's bits.

  Each operation works out its result with ten bits to spare, the last of them sticky, and rounds once. The rounding
  mode and the masks are those of ExtendedControl, and an exception that is not masked raises the error that a trap
  would. As with SSE, the first NaN wins, made quiet. Underflow and inexact results never raise.

  Sums, products and conversions of ordinary numbers take a short way, in single words and with few branches. }
unit System.SoftFloats;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

function SoftAdd(Left, Right: QWord): QWord;
function SoftMultiply(Left, Right: QWord): QWord;
function SoftDivide(Left, Right: QWord): QWord;
function SoftSquareRoot(Value: QWord): QWord;
{ Below zero for less, zero for equal, and otherwise above. }
function SoftOrder(Left, Right: QWord): LongInt;
function SoftWiden(Value: LongWord): QWord;
function SoftNarrow(Value: QWord): LongWord;
function SoftIntegerToDouble(Value: Int64): QWord;
function SoftIntegerToSingle(Value: Int64): LongWord;
function SoftTruncate(Value: QWord): Int64;
function SoftRound(Value: QWord): Int64;
{ What FloatControl and SetFloatControl become. }
function SoftGetControl: LongWord;
procedure SoftSetControl(Value: LongWord);

implementation

uses System.Types, System.Machine, System.Errors;

type
  TRounding = (roNearest, roDown, roUp, roTowardZero);
  { The bits of their masks in the control word. }
  TFault = (faInvalid = 0, faZeroDivide = 2, faOverflow = 3);

const
  SignBit = QWord(1) shl 63;
  HiddenBit = QWord(1) shl 52;
  QuietBit = QWord(1) shl 51;
  { In the upper word: the sign and the exponent, and the least bit of those. }
  HeadingBits = LongWord($FFF00000);
  UpperHiddenBit = LongWord(1 shl 20);
  Infinite = QWord($7FF) shl 52;
  SingleInfinite = $7F800000;
  Bias = 1023;
  SingleBias = 127;
  { A significand in hand has its top bit here. }
  Top = 62;

threadvar
  Control: LongWord;

function SoftGetControl: LongWord;
begin
  Result := Control;
end;

procedure SoftSetControl(Value: LongWord);
begin
  Control := Value;
end;

{ Zero for rounding to the nearest. }
function RoundingMode: LongWord; inline;
begin
  Result := {$ifdef FPUSOFT} Control {$else} FloatControl {$endif} and (RoundingBits[1] or RoundingBits[2]);
end;

function Rounding: TRounding; inline;
begin
  if RoundingMode = 0 then
    Result := roNearest
  else
    Result := TRounding(ExtendedControl shr 10 and 3);
end;

procedure Signal(Fault: TFault; Error: LongInt); noinline;
begin
  if not Odd(ExtendedControl shr Ord(Fault)) then
    RaiseError(Error, nil);
end;

function Invalid: QWord;
begin
  Signal(faInvalid, 207);
  Result := SignBit or Infinite or QuietBit;
end;

function Size(Value: QWord): QWord; inline;
begin
  Result := Value and not SignBit;
end;

function IsSpecial(Value: QWord): Boolean; inline;
begin
  Result := LongWord(Value shr 52) and $7FF = $7FF;
end;

function Upper(Value: QWord): LongWord; inline;
begin
  Result := LongWord(Value shr 32);
end;

function Joined(UpperWord, LowerWord: LongWord): QWord; inline;
begin
  Result := QWord(UpperWord) shl 32 or LowerWord;
end;

{ What a shift to the right by less than 32 moves into the next word. }
function SpillRight(Value, Count: LongWord): LongWord; inline;
begin
  Result := LongWord(Value shl 1) shl (Count xor 31);
end;

function UpperProduct(Left, Right: LongWord): LongWord; inline;
begin
  Result := Upper(QWord(Left) * Right);
end;

function ExponentOf(Value: QWord): LongWord; inline;
begin
  Result := LongWord(Upper(Value) shl 1) shr 21;
end;

{ For a normal value. }
function DigitsOf(Value: QWord): QWord; inline;
begin
  Result := Value and (HiddenBit - 1) or HiddenBit;
end;

{ Whether rounding is to the nearest, and both exponents lie in the middle quarter of their range. No result then
  overflows or underflows. }
function AreModerate(Left, Right: QWord): Boolean; inline;
const
  Least = $300 shl 20;
begin
  Result := ((Upper(Left) - Least) or (Upper(Right) - Least)) and ($600 shl 20) or RoundingMode = 0;
end;

{ Rounds the bits of a float by those that follow. A carry goes on into the exponent, as it should. }
function Nearest(Value: QWord; Rest: LongWord): QWord; inline;
begin
  Result := Value + LongWord(Ord(Rest or LongWord(Value) and 1 > $80000000));
end;

function IsNaN(Value: QWord): Boolean; inline;
begin
  Result := Size(Value) > Infinite;
end;

{ One of the two is a NaN. }
function FirstNaN(Left, Right: QWord): QWord; noinline;
begin
  if IsNaN(Left) and (Left and QuietBit = 0) or IsNaN(Right) and (Right and QuietBit = 0) then
    Invalid;
  if IsNaN(Left) then
    Result := Left or QuietBit
  else
    Result := Right or QuietBit;
end;

function StickyShift(Value: QWord; Count: LongInt): QWord; inline;
begin
  if Count > Top then
    Exit(Ord(Value <> 0));
  Result := Value shr Count;
  Result := Result or QWord(Ord(Result shl Count <> Value));
end;

{ For a finite value other than zero. The exponent is biased. }
function Unpack(Value: QWord; out Exponent: LongInt): QWord; inline;
var
  Shift: LongInt;
begin
  Exponent := LongWord(Value shr 52) and $7FF;
  Result := Value and (HiddenBit - 1);
  if Exponent <> 0 then
    Exit((Result or HiddenBit) shl (Top - 52));
  Shift := Top - LongInt(HighestBit(Result));
  Exponent := Top - 52 + 1 - Shift;
  Result := Result shl Shift;
end;

{ Drops the last Count bits, of which the top one is worth a half. }
function Rounded(Value: QWord; Count: LongInt; IsNegative: Boolean; Mode: TRounding): QWord; inline;
begin
  if Mode = roNearest then
    Inc(Value, QWord(1) shl (Count - 1) - 1 + (Value shr Count) and 1)
  else if (Mode <> roTowardZero) and (IsNegative = (Mode = roDown)) then
    Inc(Value, QWord(1) shl Count - 1);
  Result := Value shr Count;
end;

{ What is taken off infinity for a result that is too large: one, if rounding goes toward zero. }
function Overflow(IsNegative: Boolean): LongWord;
begin
  Signal(faOverflow, 205);
  Result := 1 - LongWord(Rounded(3, 2, IsNegative, Rounding));
end;

{ The hidden bit is added into the exponent, and so is a carry out of the rounding. }
function PackAny(Sign: QWord; Exponent: LongInt; Significand: QWord): QWord; noinline;
begin
  if Exponent < 1 then
  begin
    Significand := StickyShift(Significand, 1 - Exponent);
    Exponent := 1;
  end;
  Result := QWord(LongWord(Exponent - 1)) shl 52 + Rounded(Significand, Top - 52, Sign <> 0, Rounding);
  if (Exponent >= $7FF) or IsSpecial(Result) then
    Result := Infinite - Overflow(Sign <> 0);
  Result := Result or Sign;
end;

function Pack(Sign: QWord; Exponent: LongInt; Significand: QWord): QWord; inline;
begin
  if (LongWord(Exponent - 1) < $7FD) and (RoundingMode = 0) then
    Result := (QWord(LongWord(Exponent - 1)) shl 52 + Rounded(Significand, Top - 52, False, roNearest)) or Sign
  else
    Result := PackAny(Sign, Exponent, Significand);
end;

function PackSingle(IsNegative: Boolean; Exponent: LongInt; Significand: QWord): LongWord;
begin
  if Exponent < 1 then
  begin
    Significand := StickyShift(Significand, 1 - Exponent);
    Exponent := 1;
  end;
  Result := LongWord(Exponent - 1) shl 23 + LongWord(Rounded(Significand, Top - 23, IsNegative, Rounding));
  if (Exponent >= $FF) or (Result >= SingleInfinite) then
    Result := SingleInfinite - Overflow(IsNegative);
  Result := Result or LongWord(Ord(IsNegative)) shl 31;
end;

{ Moves the top bit of a number other than zero to its place. }
function Normalized(Significand: QWord; var Exponent: LongInt): QWord; inline;
var
  Shift: LongInt;
begin
  Shift := Top - LongInt(HighestBit(Significand));
  Dec(Exponent, Shift);
  if Shift < 0 then
    Result := Significand shr 1 or Significand and 1
  else
    Result := Significand shl Shift;
end;

function SpecialSum(Left, Right: QWord): QWord; noinline;
begin
  if IsNaN(Left) or IsNaN(Right) then
    Result := FirstNaN(Left, Right)
  else if Left xor Right = SignBit then
    Result := Invalid
  else if IsSpecial(Left) then
    Result := Left
  else
    Result := Right;
end;

function AnySum(Left, Right: QWord): QWord; noinline;
var
  Larger, Smaller: QWord;
  Exponent, Other: LongInt;
begin
  if IsSpecial(Left) or IsSpecial(Right) then
    Exit(SpecialSum(Left, Right));
  if Left xor Right = SignBit then
    Exit(QWord(Ord(Rounding = roDown)) shl 63);
  if Size(Left) < Size(Right) then
  begin
    Larger := Right;
    Right := Left;
    Left := Larger;
  end;
  if Size(Right) = 0 then
    Exit(Left);
  Larger := Unpack(Left, Exponent);
  Smaller := Unpack(Right, Other);
  Smaller := StickyShift(Smaller, Exponent - Other);
  if Int64(Left xor Right) < 0 then
    Dec(Larger, Smaller)
  else
    Inc(Larger, Smaller);
  Larger := Normalized(Larger, Exponent);
  Result := Pack(Left and SignBit, Exponent, Larger);
end;

{ A difference that has lost its whole upper word. It is exact, and no more than one bit of it is in Rest. }
function Cancelled(Heading: LongWord; Digits: Int64; Rest: LongWord): QWord; noinline;
var
  Exponent: LongInt;
begin
  Digits := 2 * Digits + Rest shr 31;
  if Digits = 0 then
    Exit(0);
  Exponent := Heading shr 20 and $7FF + Top - 53;
  Result := Normalized(QWord(Abs(Digits)), Exponent);
  Result := Pack((Joined(Heading, 0) xor QWord(Digits)) and SignBit, Exponent, Result);
end;

{ The smaller operand's digits are added to the bits of the larger, just as they are. Only if that changes the exponent
  are they taken apart. }
function SoftAdd(Left, Right: QWord): QWord;
var
  Aligned: QWord;
  Exchanges, Distance, Rest, Shift, Heading: LongWord;
begin
  if not AreModerate(Left, Right) then
    Exit(AnySum(Left, Right));
  Exchanges := -Ord(LongWord(Upper(Left) shl 1) < LongWord(Upper(Right) shl 1));
  Aligned := (Left xor Right) and Joined(Exchanges, Exchanges);
  Left := Left xor Aligned;
  Right := Right xor Aligned;
  Distance := ExponentOf(Left) - ExponentOf(Right);
  Aligned := DigitsOf(Right);
  if Distance < 32 then
  begin
    Rest := SpillRight(LongWord(Aligned), Distance);
    Aligned := Joined(Upper(Aligned) shr Distance,
      LongWord(Aligned) shr Distance or SpillRight(Upper(Aligned), Distance));
  end
  else if Distance < 64 then
  begin
    Dec(Distance, 32);
    Rest := LongWord(Aligned) shr Distance or SpillRight(Upper(Aligned), Distance) or
      LongWord(Ord(SpillRight(LongWord(Aligned), Distance) <> 0));
    Aligned := Upper(Aligned) shr Distance;
  end
  else
    Exit(Left);
  Heading := Upper(Left) and HeadingBits;
  if LongInt(Upper(Left) xor Upper(Right)) >= 0 then
  begin
    Inc(Left, Aligned);
    if Upper(Left) and HeadingBits <> Heading then
    begin
      Rest := Rest shr 1 or Rest and 1 or LongWord(Left) shl 31;
      Left := Joined(Upper(Left) - Heading + UpperHiddenBit, LongWord(Left)) shr 1 + Joined(Heading, 0);
    end;
    Exit(Nearest(Left, Rest));
  end;
  Dec(Left, Aligned + LongWord(Ord(Rest <> 0)));
  Rest := LongWord(-Rest);
  if Upper(Left) and HeadingBits = Heading then
    Exit(Nearest(Left, Rest));
  Left := Joined(Upper(Left) - Heading + UpperHiddenBit, LongWord(Left));
  if LongInt(Upper(Left)) <= 0 then
    Exit(Cancelled(Heading, Int64(Left), Rest));
  Shift := 1;
  if Upper(Left) < UpperHiddenBit shr 1 then
    Shift := 20 - HighestBit(Upper(Left));
  Result := Nearest(Joined(Heading - (Shift + 1) shl 20 + (Upper(Left) shl Shift or LongWord(Left) shr (32 - Shift)),
    LongWord(Left) shl Shift or Rest shr (32 - Shift)), Rest shl Shift);
end;

function HasNoDigits(Value: QWord): Boolean; inline;
begin
  Result := IsSpecial(Value) or (Size(Value) = 0);
end;

function SpecialProduct(Left, Right: QWord): QWord; noinline;
begin
  Result := (Left xor Right) and SignBit;
  if IsNaN(Left) or IsNaN(Right) then
    Result := FirstNaN(Left, Right)
  else if IsSpecial(Left) or IsSpecial(Right) then
    if (Size(Left) = 0) or (Size(Right) = 0) then
      Result := Invalid
    else
      Result := Result or Infinite;
end;

function AnyProduct(Left, Right: QWord): QWord; noinline;
var
  Sign, Product: QWord;
  Exponent, Other: LongInt;
begin
  Sign := (Left xor Right) and SignBit;
  if HasNoDigits(Left) or HasNoDigits(Right) then
    Exit(SpecialProduct(Left, Right));
  Left := Unpack(Left, Exponent) shl 1;
  Right := Unpack(Right, Other) shl 1;
  Product := MultiplyHigh(Left, Right) or QWord(Ord(Left * Right <> 0));
  Inc(Exponent, Other - Bias);
  if Int64(Product) < 0 then
  begin
    Product := Product shr 1 or Product and 1;
    Inc(Exponent);
  end;
  Result := Pack(Sign, Exponent, Product);
end;

{ Numbers with few digits, such as small integers, need only one of the four products. }
function SoftMultiply(Left, Right: QWord): QWord;
var
  Heading, Rest: LongWord;
  Lowest, First, Second: QWord;
begin
  if not AreModerate(Left, Right) then
    Exit(AnyProduct(Left, Right));
  Heading := Upper(Left) and HeadingBits + Upper(Right) and HeadingBits - Bias shl 20;
  Left := Left shl 11 or SignBit;
  Right := DigitsOf(Right);
  Result := QWord(Upper(Left)) * Upper(Right);
  Rest := 0;
  if LongWord(Left) or LongWord(Right) <> 0 then
  begin
    Lowest := QWord(LongWord(Left)) * LongWord(Right);
    First := QWord(Upper(Left)) * LongWord(Right) + Upper(Lowest);
    Second := QWord(LongWord(Left)) * Upper(Right) + LongWord(First);
    Rest := LongWord(Second) or LongWord(Ord(LongWord(Lowest) <> 0));
    Result := Result + Upper(First) + Upper(Second);
  end;
  if Upper(Result) < UpperHiddenBit then
  begin
    Result := Result shl 1 or Rest shr 31;
    Rest := Rest shl 1;
    Dec(Heading, UpperHiddenBit);
  end;
  Result := Nearest(Joined(Heading + Upper(Result), LongWord(Result)), Rest);
end;

function SpecialQuotient(Left, Right: QWord): QWord; noinline;
begin
  Result := (Left xor Right) and SignBit;
  if IsNaN(Left) or IsNaN(Right) then
    Result := FirstNaN(Left, Right)
  else if Size(Left) = Size(Right) then
    Result := Invalid
  else if Size(Left) > Size(Right) then
  begin
    if not IsSpecial(Left) then
      Signal(faZeroDivide, 208);
    Result := Result or Infinite;
  end;
end;

{ At most 2^63 / (Divisor + 1), and right to 27 bits, for a divisor with its top bit set: a guess of 14 bits, and one
  step of Newton's method. }
function Reciprocal(Divisor: LongWord): LongWord; inline;
begin
  Result := High(LongWord) div (Divisor shr 16 + 1) shl 15 - 8;
  Inc(Result, UpperProduct(Result, LongWord(-2 * UpperProduct(Result, Divisor) - 4)));
end;

{ One step of long division. The digit may be a few too small, and Rest too large by as many divisors. }
function NextDigit(var Rest: QWord; Divisor: QWord; Inverse: LongWord; Bits: LongInt): LongWord; inline;
begin
  Result := UpperProduct(LongWord(Rest shr 23), Inverse) shr (29 - Bits);
  Rest := Rest shl Bits - Divisor * Result;
end;

function SoftDivide(Left, Right: QWord): QWord;
var
  Sign, Quotient: QWord;
  Exponent, Other: LongInt;
  Inverse, First, Second: LongWord;
begin
  Sign := (Left xor Right) and SignBit;
  if AreModerate(Left, Right) then
  begin
    Exponent := ExponentOf(Left) - ExponentOf(Right) + Bias;
    Left := DigitsOf(Left);
    Right := DigitsOf(Right);
  end
  else if HasNoDigits(Left) or HasNoDigits(Right) then
    Exit(SpecialQuotient(Left, Right))
  else
  begin
    Left := Unpack(Left, Exponent) shr (Top - 52);
    Right := Unpack(Right, Other) shr (Top - 52);
    Inc(Exponent, Bias - Other);
  end;
  if Int64(Left - Right) < 0 then
  begin
    Left := Left shl 1;
    Dec(Exponent);
  end;
  Inverse := Reciprocal(LongWord(Right shr 21));
  First := NextDigit(Left, Right, Inverse, 26);
  Second := NextDigit(Left, Right, Inverse, 27);
  while Int64(Left - Right) >= 0 do
  begin
    Dec(Left, Right);
    Inc(Second);
  end;
  Quotient := QWord(First) shl 27 + Second;
  Result := Pack(Sign, Exponent, Quotient shl (Top - 53) or QWord(Ord(Left <> 0)));
end;

{ The root of a number with one of its two top bits set. It is right to 16 bits after two steps of Heron's method from
  a tangent, and at most four too small after a division of what is left. }
function RoughRoot(Square: QWord): LongWord; inline;
begin
  Result := $6000 + Upper(Square) div $18000;
  Result := (Result + Upper(Square) div Result) shr 1;
  Result := (Result + Upper(Square) div Result) shr 1;
  Dec(Result, LongWord(Upper(Square) - Result * Result) shr 31);
  Result := Result shl 16 + LongWord((Upper(Square) - Result * Result) shl 15) div (Result + 1);
end;

function SpecialRoot(Value: QWord): QWord; noinline;
begin
  if IsNaN(Value) then
    Result := FirstNaN(Value, Value)
  else if (Size(Value) = 0) or (Value = Infinite) then
    Result := Value
  else
    Result := Invalid;
end;

{ One more division gives 54 bits, but for the last, which the remainder settles. }
function SoftSquareRoot(Value: QWord): QWord;
var
  Root: QWord;
  Rest: Int64;
  Exponent: LongInt;
  Rough: LongWord;
begin
  if (Upper(Value) >= Upper(Infinite)) or (Value = 0) then
    Exit(SpecialRoot(Value));
  Value := Unpack(Value, Exponent);
  if not Odd(Exponent) then
    Value := Value shl 1;
  Rough := RoughRoot(Value);
  Root := QWord(Rough) shl 22 + UpperProduct(LongWord((Value - QWord(Rough) * Rough) shr 4), Reciprocal(Rough)) shr 6;
  Rest := Int64(Value shl 44 - Root * Root);
  if Rest < 0 then
  begin
    Dec(Root);
    Inc(Rest, Int64(2 * Root + 1));
  end;
  while Rest - Int64(2 * Root + 1) >= 0 do
  begin
    Dec(Rest, Int64(2 * Root + 1));
    Inc(Root);
  end;
  Result := Pack(0, (Exponent + Bias) shr 1, Root shl (Top - 53) or QWord(Ord(Rest <> 0)));
end;

function SoftOrder(Left, Right: QWord): LongInt;
begin
  if (Upper(Left) <> Upper(Right)) and (Upper(Left) < Upper(Infinite)) and (Upper(Right) < Upper(Infinite)) then
    Result := LongInt(Upper(Left) - Upper(Right))
  else if IsNaN(Left) or IsNaN(Right) then
    Result := 1
  else if (Left = Right) or (Size(Left or Right) = 0) then
    Result := 0
  else if (Int64(Left) < Int64(Right)) <> (Int64(Left and Right) < 0) then
    Result := -1
  else
    Result := 1;
end;

function SoftWiden(Value: LongWord): QWord;
var
  Magnitude: LongWord;
  Shift: LongInt;
begin
  Result := QWord(Value shr 31) shl 63;
  Magnitude := Value and High(LongInt);
  if LongWord(Magnitude - 1 shl 23) < SingleInfinite - 1 shl 23 then
    Inc(Result, QWord(Magnitude) shl 29 + QWord(Bias - SingleBias) shl 52)
  else if Magnitude >= SingleInfinite then
  begin
    Result := Result or Infinite or QWord(Magnitude) shl 29;
    if Magnitude > SingleInfinite then
      Result := FirstNaN(Result, Result);
  end
  else if Magnitude <> 0 then
  begin
    Shift := 23 - LongInt(HighestBit(Magnitude));
    Inc(Result, QWord(LongWord(Magnitude shl Shift)) shl 29 + QWord(LongWord(Bias - SingleBias - Shift)) shl 52);
  end;
end;

function SoftNarrow(Value: QWord): LongWord;
var
  Exponent: LongInt;
  Significand: QWord;
begin
  Result := LongWord(Value shr 63) shl 31;
  if (LongWord(ExponentOf(Value) - (Bias - SingleBias + 1)) < $FD) and (RoundingMode = 0) then
    Exit(Result or LongWord(Nearest((Value - QWord(Bias - SingleBias) shl 52) shr 29, LongWord(Value) shl 3)));
  if IsNaN(Value) then
    Value := FirstNaN(Value, Value);
  if IsSpecial(Value) then
    Exit(Result or SingleInfinite or LongWord(Value shr 29) and $7FFFFF);
  if Size(Value) = 0 then
    Exit;
  Significand := Unpack(Value, Exponent);
  Result := PackSingle(Result <> 0, Exponent - Bias + SingleBias, Significand);
end;

function SoftIntegerToDouble(Value: Int64): QWord;
var
  Exponent: LongInt;
begin
  if Value = 0 then
    Exit(0);
  if Upper(QWord(Abs(Value))) = 0 then
  begin
    Exponent := HighestBit(LongWord(Abs(Value)));
    Result := QWord(LongWord(LongWord(Abs(Value)) shl (31 - Exponent))) shl 21;
    Exit((Result + QWord(LongWord(Bias - 1 + Exponent)) shl 52) or QWord(Value) and SignBit);
  end;
  Exponent := Bias + Top;
  Result := Normalized(QWord(Abs(Value)), Exponent);
  Result := Pack(QWord(Value) and SignBit, Exponent, Result);
end;

function SoftIntegerToSingle(Value: Int64): LongWord;
var
  Exponent: LongInt;
  Significand: QWord;
begin
  if Value = 0 then
    Exit(0);
  Exponent := SingleBias + Top;
  Significand := Normalized(QWord(Abs(Value)), Exponent);
  Result := PackSingle(Value < 0, Exponent, Significand);
end;

function ToInteger(Value: QWord; Mode: TRounding): Int64; inline;
var
  Exponent: LongInt;
  Magnitude: QWord;
begin
  if Size(Value) = 0 then
    Exit(0);
  Magnitude := Unpack(Value, Exponent);
  Dec(Exponent, Bias);
  if Exponent > Top then
  begin
    if Value <> SignBit or QWord(Bias + 63) shl 52 then
      Invalid;
    Exit(Low(Int64));
  end;
  if Exponent >= 52 then
    Magnitude := Magnitude shr (Top - Exponent)
  else
    Magnitude := Rounded(StickyShift(Magnitude, Top - 2 - Exponent), 2, Int64(Value) < 0, Mode);
  Result := Int64(Magnitude);
  if Int64(Value) < 0 then
    Result := -Result;
end;

function SoftTruncate(Value: QWord): Int64;
var
  Places: LongWord;
begin
  Places := ExponentOf(Value) - Bias;
  if Places > 31 then
    Exit(ToInteger(Value, roTowardZero));
  Result := Upper(Value shl 11 or SignBit) shr (31 - Places);
  if Int64(Value) < 0 then
    Result := -Result;
end;

function SoftRound(Value: QWord): Int64;
begin
  Result := ToInteger(Value, Rounding);
end;

end.
