{ Constants in IEEE's 128-bit format, which is long double on some targets. runtime/c/quadruple.h computes with them. }
unit C.Quadruples;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Decimals, Base.SoftFloat, Base.Wide;

function QuadrupleOf(const Number: TBinaryNumber): TWide;
function QuadrupleOfFloat(const Value: TFloat): TWide;
{ Without its lower bits, an extended value is the nearest toward zero. }
function FloatOfQuadruple(Format: TFloatFormat; const Bits: TWide; HasLowerBits: Boolean): TFloat;

implementation

const
  Bias = 16383;
  Infinite = $7FFF;
  SignBit = QWord(1) shl 63;

function QuadrupleOf(const Number: TBinaryNumber): TWide;
var
  Exponent, Step: Integer;
  Lost: QWord;
begin
  Result := Number.Significand;
  Exponent := Number.Scale + 63 + Bias;
  while (Result.Upper < SignBit) and (Result.Upper or Result.Lower <> 0) do
  begin
    Result := WideOf(Result.Upper shl 1 or Result.Lower shr 63, Result.Lower shl 1);
    Dec(Exponent);
  end;
  if (Result.Upper = 0) or (Exponent < -128) then
    Exit(WideOf(SignBit * QWord(Ord(Number.Negative)), 0));
  Lost := 0;
  for Step := 1 to 15 + (1 - Exponent) * Ord(Exponent < 1) do
  begin
    Lost := Result.Lower shl 63 or QWord(Ord(Lost <> 0));
    Result := WideOf(Result.Upper shr 1, Result.Upper shl 63 or Result.Lower shr 1);
  end;
  if (Lost > SignBit) or (Lost = SignBit) and Odd(Result.Lower) then
    Result := WideOf(Result.Upper + QWord(Ord(Result.Lower = High(QWord))), Result.Lower + 1);
  if Exponent >= Infinite then
    Result := WideOf(QWord(Infinite) shl 48, 0)
  else if Exponent > 1 then
    Inc(Result.Upper, QWord(Exponent - 1) shl 48);
  Result.Upper := Result.Upper or SignBit * QWord(Ord(Number.Negative));
end;

{ The extended format has the same exponent, and shows its leading bit. }
function QuadrupleOfFloat(const Value: TFloat): TWide;
var
  Flags: TFloatFlags;
  Long: TFloat;
begin
  Flags := [];
  Long := FloatConvert(ffExtended, Value, Flags);
  Result := WideOf(QWord(Long.Top) shl 48 or (Long.Bits shl 1) shr 16, Long.Bits shl 49);
end;

function FloatOfQuadruple(Format: TFloatFormat; const Bits: TWide; HasLowerBits: Boolean): TFloat;
var
  Flags: TFloatFlags;
  Top: Word;
  Significand: QWord;
begin
  Flags := [];
  Top := Bits.Upper shr 48;
  Significand := SignBit * QWord(Ord(Top and Infinite <> 0)) or (Bits.Upper shl 16) shr 1 or Bits.Lower shr 49;
  if HasLowerBits and (Bits.Lower shl 15 <> 0) then
    Significand := Significand or 1;
  Result := FloatConvert(Format, FloatOfBits(ffExtended, Significand, Top), Flags);
end;

end.
