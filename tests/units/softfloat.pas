{ Compares soft float with the FPU, on seeded random operands that crowd around the edges of each format. }
program SoftFloat;

{$mode objfpc}{$H+}{$Q-}{$R-}

uses Math, Base.SoftFloat;

const
  Rounds = 20000;

var
  Seed: QWord = 1;
  Failures: Integer = 0;
  Flags: TFloatFlags;

function RandomBits: QWord;
begin
  Seed := Seed xor (Seed shl 13);
  Seed := Seed xor (Seed shr 7);
  Seed := Seed xor (Seed shl 17);
  Result := Seed;
end;

function RandomExponent(Limit: Integer): QWord;
begin
  case RandomBits mod 8 of
    0: Result := RandomBits mod 3;
    1: Result := Limit - RandomBits mod 3;
    2: Result := RandomBits mod Limit;
  else
    Result := Limit div 2 - 8 + RandomBits mod 76;
  end;
end;

function RandomFloat(Format: TFloatFormat): TFloat;
var
  Fraction, Exponent: QWord;
begin
  Fraction := RandomBits;
  case RandomBits mod 5 of
    0: Fraction := 0;
    1: Fraction := Fraction shl (RandomBits mod 64);
    2: Fraction := not (Fraction shr (RandomBits mod 64));
  end;
  Exponent := RandomExponent($7FFF);
  case Format of
    ffSingle: Result := FloatOfBits(Format, RandomExponent($FF) shl 23 or Fraction shr 41);
    ffDouble: Result := FloatOfBits(Format, RandomExponent($7FF) shl 52 or Fraction shr 12);
    ffExtended: Result := FloatOfBits(Format, QWord(Ord(Exponent <> 0)) shl 63 or Fraction shr 1, Exponent);
  end;
  if Odd(RandomBits) then
    Result := FloatNegate(Result);
end;

procedure Check(Holds: Boolean; const What: string);
begin
  if Holds then
    Exit;
  WriteLn(What, ' differs at seed ', Seed);
  Inc(Failures);
end;

{ Which NaN results is up to each FPU. }
procedure Expect(const Soft: TFloat; const Hard; const What: string);
const
  Sizes: array[TFloatFormat] of Integer = (4, 8, 10);
var
  Wanted: TFloat;
begin
  Wanted := FloatOfBits(Soft.Format, 0);
  Move(Hard, Wanted, Sizes[Soft.Format]);
  Check((Soft.Bits = Wanted.Bits) and (Soft.Top = Wanted.Top)
    or (FloatClass(Soft) = fcNaN) and (FloatClass(Wanted) = fcNaN), What);
end;

type
  generic TTrial<T> = class
    class procedure Run(Format: TFloatFormat);
  end;

class procedure TTrial.Run(Format: TFloatFormat);
var
  A, B: TFloat;
  X, Y, Z: T;
  Narrow: Single;
  Whole: Int64;
begin
  A := RandomFloat(Format);
  B := RandomFloat(Format);
  Move(A, X, SizeOf(T));
  Move(B, Y, SizeOf(T));
  Z := X + Y;
  Expect(FloatAdd(A, B, Flags), Z, 'sum');
  Z := X - Y;
  Expect(FloatSubtract(A, B, Flags), Z, 'difference');
  Z := X * Y;
  Expect(FloatMultiply(A, B, Flags), Z, 'product');
  Z := X / Y;
  Expect(FloatDivide(A, B, Flags), Z, 'quotient');
  Z := Sqrt(X);
  Expect(FloatSquareRoot(A, Flags), Z, 'root');
  Narrow := X;
  Expect(FloatConvert(ffSingle, A, Flags), Narrow, 'narrowing');
  Whole := SarInt64(Int64(RandomBits), RandomBits mod 64);
  Z := Whole;
  Expect(FloatOfInteger(Format, Whole, Flags), Z, 'conversion');
  Check(FloatToInteger(A, frTowardZero, Flags) = Trunc(X), 'Trunc');
  Check(FloatToInteger(A, frNearest, Flags) = Round(X), 'Round');
  if FloatCompare(A, B) <> foUnordered then
    Check(((FloatCompare(A, B) = foLess) = (X < Y)) and ((FloatCompare(A, B) = foEqual) = (X = Y)), 'order');
end;

procedure ExpectParsed(const Text: string; Bits: QWord; Signals: TFloatFlags);
var
  Value: TFloat;
begin
  Flags := [];
  Check(ParseFloat(ffDouble, Text, Value, Flags) and (Value.Bits = Bits) and (Flags = Signals), Copy(Text, 1, 30));
end;

procedure ExpectQuotientFlags(Left, Right: Int64; Signals: TFloatFlags);
begin
  Flags := [];
  FloatDivide(FloatOfInteger(ffDouble, Left, Flags), FloatOfInteger(ffDouble, Right, Flags), Flags);
  Check(Flags = Signals, 'flags');
end;

type
  TSingleTrial = specialize TTrial<Single>;
  TDoubleTrial = specialize TTrial<Double>;
  TExtendedTrial = specialize TTrial<Extended>;

var
  Index: Integer;
  Value: TFloat;
begin
  SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  for Index := 1 to Rounds do
  begin
    TSingleTrial.Run(ffSingle);
    TDoubleTrial.Run(ffDouble);
    TExtendedTrial.Run(ffExtended);
  end;
  ExpectParsed('1.5', $3FF8000000000000, []);
  ExpectParsed('0.1', $3FB999999999999A, [flInexact]);
  ExpectParsed('000.000e99999999999999999999', 0, []);
  ExpectParsed('1e23', $44B52D02C7E14AF6, [flInexact]);
  ExpectParsed('9007199254740993', $4340000000000000, [flInexact]);
  ExpectParsed('9007199254740993.' + StringOfChar('0', 20000) + '1', $4340000000000001, [flInexact]);
  ExpectParsed('2.2250738585072011e-308', $000FFFFFFFFFFFFF, [flUnderflow, flInexact]);
  ExpectParsed('4.9e-324', 1, [flUnderflow, flInexact]);
  ExpectParsed('1e-99999', 0, [flUnderflow, flInexact]);
  ExpectParsed('1.8e308', $7FF0000000000000, [flOverflow, flInexact]);
  Check(not ParseFloat(ffDouble, '1e', Value, Flags) and not ParseFloat(ffDouble, '.', Value, Flags), 'refusal');
  ExpectQuotientFlags(1, 0, [flDivideByZero]);
  ExpectQuotientFlags(0, 0, [flInvalid]);
  ExpectQuotientFlags(1, 3, [flInexact]);
  ExpectQuotientFlags(1, 4, []);
  Halt(Ord(Failures > 0));
end.
