{ IEEE 754 arithmetic in integers, for a CPU without it. The code generator calls these by name, with a float's bits.

  Each operation works out its result with ten bits to spare, the last of them sticky, and rounds once. The rounding
  mode and the masks are those of ExtendedControl, and an exception that is not masked raises the error that a trap
  would. As with SSE, the first NaN wins, made quiet. Underflow and inexact results never raise. }
unit System.SoftFloats;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

function SoftAdd(Left, Right: QWord): QWord;
function SoftSubtract(Left, Right: QWord): QWord;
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

function RoundsToNearest: Boolean; inline;
begin
  Result := {$ifdef FPUSOFT} Control {$else} FloatControl {$endif} and (RoundingBits[1] or RoundingBits[2]) = 0;
end;

function Rounding: TRounding; inline;
begin
  if RoundsToNearest then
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

function IsNormal(Value: QWord): Boolean; inline;
begin
  Result := LongWord(LongWord(Value shr 52) and $7FF - 1) < $7FE;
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
  if (LongWord(Exponent - 1) < $7FD) and RoundsToNearest then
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

function SoftAdd(Left, Right: QWord): QWord;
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

function SoftSubtract(Left, Right: QWord): QWord;
begin
  if not IsNaN(Right) then
    Right := Right xor SignBit;
  Result := SoftAdd(Left, Right);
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

function SoftMultiply(Left, Right: QWord): QWord;
var
  Sign, Product: QWord;
  Exponent, Other: LongInt;
begin
  Sign := (Left xor Right) and SignBit;
  if not (IsNormal(Left) and IsNormal(Right)) and (HasNoDigits(Left) or HasNoDigits(Right)) then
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

function SpecialQuotient(Left, Right: QWord): QWord;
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

{ Long division, eleven bits at a time. Each digit is guessed from the top bits, and is too small by one at most. }
function SoftDivide(Left, Right: QWord): QWord;
var
  Rest, Divisor, Quotient: QWord;
  Exponent, Other, Step: LongInt;
  Digit: LongWord;
begin
  if HasNoDigits(Left) or HasNoDigits(Right) then
    Exit(SpecialQuotient(Left, Right));
  Rest := Unpack(Left, Exponent) shr (Top - 52);
  Divisor := Unpack(Right, Other) shr (Top - 52);
  Inc(Exponent, Bias - Other);
  if Rest < Divisor then
  begin
    Rest := Rest shl 1;
    Dec(Exponent);
  end;
  Dec(Rest, Divisor);
  Quotient := 1;
  for Step := 1 to 5 do
  begin
    Rest := Rest shl 11;
    Digit := LongWord(Rest shr 32) div LongWord(Divisor shr 32 + 1);
    Dec(Rest, Divisor * Digit);
    if Rest >= Divisor then
    begin
      Dec(Rest, Divisor);
      Inc(Digit);
    end;
    Quotient := Quotient shl 11 or Digit;
  end;
  Result := Pack((Left xor Right) and SignBit, Exponent, Quotient shl (Top - 55) or QWord(Ord(Rest <> 0)));
end;

{ One bit of the root for each two of the value. }
function SoftSquareRoot(Value: QWord): QWord;
const
  RootBits = 55;
var
  Rest, Root: QWord;
  Exponent, Step: LongInt;
begin
  if IsNaN(Value) then
    Exit(FirstNaN(Value, Value));
  if (Size(Value) = 0) or (Value = Infinite) then
    Exit(Value);
  if Int64(Value) < 0 then
    Exit(Invalid);
  Value := Unpack(Value, Exponent);
  if not Odd(Exponent) then
    Value := Value shl 1;
  Rest := 0;
  Root := 0;
  for Step := 1 to RootBits do
  begin
    Rest := Rest shl 2 or Value shr 62;
    Value := Value shl 2;
    Root := Root shl 1;
    if Rest > Root shl 1 then
    begin
      Dec(Rest, Root shl 1 + 1);
      Inc(Root);
    end;
  end;
  Result := Pack(0, (Exponent + Bias) shr 1, Root shl (Top + 1 - RootBits) or QWord(Ord(Rest <> 0)));
end;

function SoftOrder(Left, Right: QWord): LongInt;
begin
  if IsNaN(Left) or IsNaN(Right) then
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
  if Magnitude >= SingleInfinite then
  begin
    Result := Result or Infinite or QWord(Magnitude) shl 29;
    if Magnitude > SingleInfinite then
      Result := FirstNaN(Result, Result);
  end
  else if Magnitude <> 0 then
  begin
    Shift := 0;
    if Magnitude shr 23 = 0 then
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
begin
  Result := ToInteger(Value, roTowardZero);
end;

function SoftRound(Value: QWord): Int64;
begin
  Result := ToInteger(Value, Rounding);
end;

end.
