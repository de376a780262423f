{ Exact conversion between binary and decimal fractions.

  Both directions are one operation on a long integer: multiply it by a power of five and a power of two, either of
  which may be negative, and note whether anything was lost. That is enough to round correctly, and it needs no table
  and no FPU. }
unit System.Decimals;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  { The exact value of a Double has at most 767 digits. More only matter in not being zero. }
  DecimalCapacity = 800;

type
  { The value is 0.Digits times ten to the Point. Zero has no digits, and the first digit is never zero. }
  TDecimal = record
    Count, Point: SizeInt;
    Digits: array[0..DecimalCapacity - 1] of Byte;
  end;

  { The value is Mantissa times two to the Exponent. }
  TBinary = record
    Mantissa: QWord;
    Exponent: SizeInt;
  end;

procedure IntegerToDecimal(Value: QWord; out Decimal: TDecimal);
{ Rounds to Count digits. A tie goes to even from four on, and up below that, which is how fpc's nearly always go. }
procedure BinaryToDecimal(const Binary: TBinary; Count: SizeInt; out Decimal: TDecimal);
{ Rounds, half to even, to Precision bits, or fewer where the exponent would fall below LeastExponent. }
function DecimalToBinary(const Decimal: TDecimal; Precision, LeastExponent: SizeInt): TBinary;
{ Keeps the first Count digits, and adds one to the last of them if Up. }
procedure CutDecimal(var Decimal: TDecimal; Count: SizeInt; Up: Boolean);

implementation

uses System.Machine;

const
  { Past these, any value is infinite or zero in every format. They bound the long integer. }
  GreatestPoint = 4940;
  LeastPoint = -4960;
  LimbCapacity = 480;

type
  TLongInteger = record
    Count: SizeInt;
    Inexact: Boolean;
    Limbs: array[0..LimbCapacity] of LongWord; { the lowest first; the highest is not zero }
  end;

procedure MultiplyAdd(var Number: TLongInteger; Factor: LongWord; Carry: QWord);
var
  Index: SizeInt;
begin
  for Index := 0 to Number.Count - 1 do
  begin
    Inc(Carry, QWord(Number.Limbs[Index]) * Factor);
    Number.Limbs[Index] := LongWord(Carry);
    Carry := Carry shr 32;
  end;
  while Carry <> 0 do
  begin
    Number.Limbs[Number.Count] := LongWord(Carry);
    Inc(Number.Count);
    Carry := Carry shr 32;
  end;
end;

procedure Start(out Number: TLongInteger; Value: QWord);
begin
  Number.Count := 0;
  Number.Inexact := False;
  MultiplyAdd(Number, 0, Value);
end;

{ Gives the remainder. }
function Divide(var Number: TLongInteger; Divisor: LongWord): QWord;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := Number.Count - 1 downto 0 do
  begin
    Result := (Result shl 32) or Number.Limbs[Index];
    Number.Limbs[Index] := Result div Divisor;
    Dec(Result, QWord(Number.Limbs[Index]) * Divisor);
  end;
  if (Number.Count > 0) and (Number.Limbs[Number.Count - 1] = 0) then
    Dec(Number.Count);
end;

{ Takes from Power as much as gives a factor that fits a limb. }
function TakeFives(var Power: SizeInt): LongWord;
const
  Fives: array[0..13] of LongWord = (1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125,
    244140625, 1220703125);
begin
  Result := Fives[High(Fives)];
  if Power < High(Fives) then
    Result := Fives[Power];
  Dec(Power, High(Fives));
end;

procedure ShiftRight(var Number: TLongInteger; Bits: SizeInt);
var
  Index, Dropped: SizeInt;
  Pair: QWord;
begin
  if Bits <= 0 then
    Exit;
  Dropped := Bits shr 5;
  if Dropped >= Number.Count then
  begin
    Number.Inexact := Number.Inexact or (Number.Count > 0);
    Number.Count := 0;
    Exit;
  end;
  Pair := Number.Limbs[Dropped] and (QWord(1) shl (Bits and 31) - 1);
  for Index := 0 to Dropped - 1 do
    Pair := Pair or Number.Limbs[Index];
  Number.Inexact := Number.Inexact or (Pair <> 0);
  Number.Limbs[Number.Count] := 0;
  Dec(Number.Count, Dropped);
  for Index := 0 to Number.Count - 1 do
  begin
    Pair := (QWord(Number.Limbs[Index + Dropped + 1]) shl 32) or Number.Limbs[Index + Dropped];
    Number.Limbs[Index] := LongWord(Pair shr (Bits and 31));
  end;
  Dec(Number.Count, Ord(Number.Limbs[Number.Count - 1] = 0));
end;

procedure Scale(var Number: TLongInteger; Fives, Twos: SizeInt);
var
  Power: SizeInt;
begin
  Power := Fives;
  while Power > 0 do
    MultiplyAdd(Number, TakeFives(Power), 0);
  while Twos > 0 do
  begin
    Power := (Twos - 1) mod 31 + 1;
    MultiplyAdd(Number, LongWord(1) shl Power, 0);
    Dec(Twos, Power);
  end;
  ShiftRight(Number, -Twos);
  Power := -Fives;
  while Power > 0 do
    if Divide(Number, TakeFives(Power)) <> 0 then
      Number.Inexact := True;
end;

function BitLength(const Number: TLongInteger): SizeInt;
begin
  if Number.Count = 0 then
    Exit(0);
  Result := 32 * (Number.Count - 1) + SizeInt(HighestBit(Number.Limbs[Number.Count - 1])) + 1;
end;

{ Number has at most 27 digits. }
procedure TakeDigits(var Number: TLongInteger; out Decimal: TDecimal);
var
  Reversed: array[0..26] of Byte;
  Count, Index: SizeInt;
  Group: LongWord;
begin
  Count := 0;
  while Number.Count > 0 do
  begin
    Group := Divide(Number, 1000000000);
    for Index := Count to Count + 8 do
    begin
      Reversed[Index] := Group mod 10;
      Group := Group div 10;
    end;
    Inc(Count, 9);
  end;
  while (Count > 0) and (Reversed[Count - 1] = 0) do
    Dec(Count);
  for Index := 0 to Count - 1 do
    Decimal.Digits[Index] := Reversed[Count - 1 - Index];
  Decimal.Count := Count;
  Decimal.Point := Count;
end;

procedure IntegerToDecimal(Value: QWord; out Decimal: TDecimal);
var
  Number: TLongInteger;
begin
  Start(Number, Value);
  TakeDigits(Number, Decimal);
end;

procedure CutDecimal(var Decimal: TDecimal; Count: SizeInt; Up: Boolean);
begin
  Decimal.Count := Count;
  if not Up then
    Exit;
  while (Decimal.Count > 0) and (Decimal.Digits[Decimal.Count - 1] = 9) do
    Dec(Decimal.Count);
  if Decimal.Count = 0 then
  begin
    Decimal.Count := 1;
    Decimal.Digits[0] := 0;
    Inc(Decimal.Point);
  end;
  Inc(Decimal.Digits[Decimal.Count - 1]);
end;

procedure BinaryToDecimal(const Binary: TBinary; Count: SizeInt; out Decimal: TDecimal);
const
  Log10Of2 = 1292913986; { times two to the 32nd }
var
  Number: TLongInteger;
  Tens, Index: SizeInt;
  TieGoesUp: Boolean;
begin
  Start(Number, Binary.Mantissa);
  Tens := Count - ShiftArithmetic((BitLength(Number) - 1 + Binary.Exponent) * Int64(Log10Of2), 32);
  Scale(Number, Tens, Tens + Binary.Exponent);
  TakeDigits(Number, Decimal);
  if Decimal.Count = 0 then
    Exit;
  Dec(Decimal.Point, Tens);
  for Index := Count + 1 to Decimal.Count - 1 do
    Number.Inexact := Number.Inexact or (Decimal.Digits[Index] <> 0);
  TieGoesUp := Odd(Decimal.Digits[Count - 1]) or (SizeInt(HighestBit(Binary.Mantissa)) + Binary.Exponent < 2);
  CutDecimal(Decimal, Count, Decimal.Digits[Count] + Ord(Number.Inexact or TieGoesUp) > 5);
end;

function DecimalToBinary(const Decimal: TDecimal; Precision, LeastExponent: SizeInt): TBinary;
const
  Log2Of5 = 9972605231; { times two to the 32nd }
var
  Number: TLongInteger;
  Tens, Index, Excess: SizeInt;
  Half: Boolean;
begin
  Result.Mantissa := 0;
  Result.Exponent := LeastExponent;
  if (Decimal.Count = 0) or (Decimal.Point < LeastPoint) then
    Exit;
  Start(Number, 0);
  for Index := 0 to Decimal.Count - 1 do
    MultiplyAdd(Number, 10, Decimal.Digits[Index]);
  Tens := Decimal.Point;
  if Tens > GreatestPoint then
    Tens := GreatestPoint;
  Dec(Tens, Decimal.Count);
  { Aims a few bits over, then drops all but one that does not fit. }
  Result.Exponent := BitLength(Number) + Tens + ShiftArithmetic(Tens * Int64(Log2Of5), 32) - Precision - 4;
  Scale(Number, Tens, Tens - Result.Exponent);
  Excess := BitLength(Number) - Precision;
  if Result.Exponent + Excess < LeastExponent then
    Excess := LeastExponent - Result.Exponent;
  Inc(Result.Exponent, Excess);
  ShiftRight(Number, Excess - 1);
  Half := Divide(Number, 2) <> 0;
  if Half and (Number.Inexact or (Number.Count > 0) and Odd(Number.Limbs[0])) then
    MultiplyAdd(Number, 1, 1);
  if BitLength(Number) > Precision then
  begin
    Divide(Number, 2);
    Inc(Result.Exponent);
  end;
  for Index := Number.Count - 1 downto 0 do
    Result.Mantissa := (Result.Mantissa shl 32) or Number.Limbs[Index];
end;

end.
