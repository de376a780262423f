{ IEEE 754 arithmetic in integers, so that the host's FPU never shapes the output.

  An operation unpacks its operands to a sign, an exponent and a 64-bit significand, works out the result to 128 bits
  with the last one sticky, and rounds once, to the nearest with ties to even. It adds to Flags what the hardware would
  signal, so that a caller can decline to fold what would trap. NaNs follow SSE: the first one wins, made quiet. }
unit Base.SoftFloat;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

type
  TFloatFormat = (ffSingle, ffDouble, ffExtended);
  TFloatFlag = (flInvalid, flDivideByZero, flOverflow, flUnderflow, flInexact);
  TFloatFlags = set of TFloatFlag;
  TFloatClass = (fcZero, fcFinite, fcInfinite, fcNaN);
  TFloatOrder = (foLess, foEqual, foGreater, foUnordered);
  TFloatRounding = (frNearest, frTowardZero);

  { In memory a value is Bits, cut to its size, and then for an extended one Top. }
  TFloat = record
    Bits: QWord;
    Top: Word; { an extended value's sign and exponent; otherwise zero }
    Format: TFloatFormat;
  end;

const
  { What a Pascal program has unmasked by default. }
  TrappingFlags = [flInvalid, flDivideByZero, flOverflow];

function FloatOfBits(Format: TFloatFormat; Bits: QWord; Top: Word = 0): TFloat;
function FloatOfInteger(Format: TFloatFormat; Value: Int64; var Flags: TFloatFlags): TFloat;
function FloatOfUnsigned(Format: TFloatFormat; Value: QWord; var Flags: TFloatFlags): TFloat;
{ Rounds (Upper + Lower / 2^64) * 2^Scale. }
function FloatOfScaled(Format: TFloatFormat; Upper, Lower: QWord; Scale: Integer; var Flags: TFloatFlags): TFloat;
{ Reads digits with an optional sign, point and exponent, as in '-1.5e3'. Fails on anything else. }
function ParseFloat(Format: TFloatFormat; const Text: AnsiString; out Value: TFloat; var Flags: TFloatFlags): Boolean;
function FloatConvert(Format: TFloatFormat; const Value: TFloat; var Flags: TFloatFlags): TFloat;
{ A value out of range is invalid, and gives the bits of Low(Int64). }
function FloatToInteger(const Value: TFloat; Rounding: TFloatRounding; var Flags: TFloatFlags): Int64;
function FloatToUnsigned(const Value: TFloat; Rounding: TFloatRounding; var Flags: TFloatFlags): QWord;

function FloatClass(const Value: TFloat): TFloatClass;
function FloatIsNegative(const Value: TFloat): Boolean;
function FloatNegate(const Value: TFloat): TFloat;
function FloatAbsolute(const Value: TFloat): TFloat;
function FloatCompare(const Left, Right: TFloat): TFloatOrder;

{ The operands may differ in format. The result has the wider one. }
function FloatAdd(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
function FloatSubtract(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
function FloatMultiply(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
function FloatDivide(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
function FloatSquareRoot(const Value: TFloat; var Flags: TFloatFlags): TFloat;

implementation

uses Base.BitSets, Base.Decimals, Base.Wide;

const
  Precision: array[TFloatFormat] of Integer = (24, 53, 64);
  Bias: array[TFloatFormat] of Integer = (127, 1023, 16383);
  SignBit: array[TFloatFormat] of Integer = (31, 63, 15);
  TopBit = QWord($8000000000000000);
  QuietBit = QWord($4000000000000000);
  DefaultNaN = QWord($C000000000000000);

type
  { A finite value is Significand * 2^Scale, with the top bit set. A NaN's payload is aligned likewise. }
  TUnpacked = record
    Significand: QWord;
    Scale: Integer;
    Kind: TFloatClass;
    Negative: Boolean;
  end;

function FloatOfBits(Format: TFloatFormat; Bits: QWord; Top: Word): TFloat;
begin
  if Format = ffSingle then
    Bits := Cardinal(Bits);
  Result.Bits := Bits;
  Result.Top := Top;
  Result.Format := Format;
end;

function FloatIsNegative(const Value: TFloat): Boolean;
begin
  if Value.Format = ffExtended then
    Result := Value.Top shr SignBit[ffExtended] <> 0
  else
    Result := Value.Bits shr SignBit[Value.Format] <> 0;
end;

function FloatNegate(const Value: TFloat): TFloat;
begin
  Result := Value;
  if Value.Format = ffExtended then
    Result.Top := Word(Value.Top xor (1 shl SignBit[ffExtended]))
  else
    Result.Bits := Value.Bits xor (QWord(1) shl SignBit[Value.Format]);
end;

function WithSign(const Value: TFloat; Negative: Boolean): TFloat;
begin
  if FloatIsNegative(Value) = Negative then
    Result := Value
  else
    Result := FloatNegate(Value);
end;

function FloatAbsolute(const Value: TFloat): TFloat;
begin
  Result := WithSign(Value, False);
end;

function SpecialExponent(Format: TFloatFormat): Integer;
begin
  Result := 2 * Bias[Format] + 1;
end;

{ Significand has its integer bit at the top. Only the extended format stores that bit. }
function Assemble(Format: TFloatFormat; Negative: Boolean; Exponent: Integer; Significand: QWord): TFloat;
begin
  if Format = ffExtended then
    Result := FloatOfBits(Format, Significand, Word(Exponent))
  else
    Result := FloatOfBits(Format,
      (QWord(Exponent) shl (Precision[Format] - 1)) or ((Significand shl 1) shr (65 - Precision[Format])));
  Result := WithSign(Result, Negative);
end;

function Unpacked(const Value: TFloat): TUnpacked;
var
  Exponent, Shift: Integer;
begin
  Result.Negative := FloatIsNegative(Value);
  Result.Significand := Value.Bits shl (64 - Precision[Value.Format]);
  if Value.Format = ffExtended then
    Exponent := Value.Top
  else
    Exponent := Integer(Value.Bits shr (Precision[Value.Format] - 1));
  Exponent := Exponent and SpecialExponent(Value.Format);
  if Exponent = 0 then
    Exponent := 1
  else
    Result.Significand := Result.Significand or TopBit;
  Result.Scale := Exponent - Bias[Value.Format] - 63;
  if Exponent <> SpecialExponent(Value.Format) then
    Result.Kind := fcFinite
  else if Result.Significand = TopBit then
    Result.Kind := fcInfinite
  else
    Result.Kind := fcNaN;
  if Result.Kind <> fcFinite then
    Exit;
  if Result.Significand = 0 then
    Result.Kind := fcZero
  else
  begin
    Shift := 63 - HighestBit(Result.Significand);
    Result.Significand := Result.Significand shl Shift;
    Dec(Result.Scale, Shift);
  end;
end;

function FloatClass(const Value: TFloat): TFloatClass;
begin
  Result := Unpacked(Value).Kind;
end;

function Zero(Format: TFloatFormat; Negative: Boolean): TFloat;
begin
  Result := Assemble(Format, Negative, 0, 0);
end;

function Infinity(Format: TFloatFormat; Negative: Boolean): TFloat;
begin
  Result := Assemble(Format, Negative, SpecialExponent(Format), TopBit);
end;

function Invalid(Format: TFloatFormat; var Flags: TFloatFlags): TFloat;
begin
  Include(Flags, flInvalid);
  Result := Assemble(Format, True, SpecialExponent(Format), DefaultNaN);
end;

{ Whether a whole part and its binary fraction round away from zero. }
function RoundsUp(const Value: TWide): Boolean;
begin
  Result := (Value.Lower > TopBit) or ((Value.Lower = TopBit) and (Value.Upper and 1 = 1));
end;

{ Rounds (Value.Upper + Value.Lower / 2^64) * 2^Scale. }
function Rounded(Format: TFloatFormat; Negative: Boolean; Value: TWide; Scale: Integer; var Flags: TFloatFlags): TFloat;
var
  Exponent, Spare: Integer;
  Significand: QWord;
begin
  if (Value.Upper = 0) and (Value.Lower = 0) then
    Exit(Zero(Format, Negative));
  Exponent := Scale - Normalize(Value) + 63 + Bias[Format];
  Spare := 64 - Precision[Format];
  if Exponent < 1 then
  begin
    ShiftRightSticky(Value, 1 - Exponent);
    Exponent := 1;
  end;
  ShiftRightSticky(Value, Spare);
  Significand := Value.Upper shl Spare;
  if RoundsUp(Value) then
  begin
    Significand := (Value.Upper + 1) shl Spare;
    if Significand = 0 then
    begin
      Significand := TopBit;
      Inc(Exponent);
    end;
  end;
  if Significand < TopBit then
    Exponent := 0;
  if Value.Lower <> 0 then
    Include(Flags, flInexact);
  if (Value.Lower <> 0) and (Exponent = 0) then
    Include(Flags, flUnderflow);
  if Exponent < SpecialExponent(Format) then
    Exit(Assemble(Format, Negative, Exponent, Significand));
  Flags := Flags + [flOverflow, flInexact];
  Result := Infinity(Format, Negative);
end;

function Repacked(Format: TFloatFormat; const Value: TUnpacked; var Flags: TFloatFlags): TFloat;
begin
  if Value.Kind in [fcZero, fcFinite] then
    Exit(Rounded(Format, Value.Negative, WideOf(Value.Significand, 0), Value.Scale, Flags));
  if Value.Kind = fcInfinite then
    Exit(Infinity(Format, Value.Negative));
  if Value.Significand and QuietBit = 0 then
    Include(Flags, flInvalid);
  Result := Assemble(Format, Value.Negative, SpecialExponent(Format), Value.Significand or QuietBit);
end;

{ The result when either operand is a NaN. }
function FirstNaN(Format: TFloatFormat; const Left, Right: TUnpacked; var Flags: TFloatFlags): TFloat;
begin
  if Right.Kind = fcNaN then
    Result := Repacked(Format, Right, Flags);
  if Left.Kind = fcNaN then
    Result := Repacked(Format, Left, Flags);
end;

function FloatConvert(Format: TFloatFormat; const Value: TFloat; var Flags: TFloatFlags): TFloat;
begin
  Result := Repacked(Format, Unpacked(Value), Flags);
end;

function FloatOfScaled(Format: TFloatFormat; Upper, Lower: QWord; Scale: Integer; var Flags: TFloatFlags): TFloat;
begin
  Result := Rounded(Format, False, WideOf(Upper, Lower), Scale, Flags);
end;

function FloatOfUnsigned(Format: TFloatFormat; Value: QWord; var Flags: TFloatFlags): TFloat;
begin
  Result := FloatOfScaled(Format, Value, 0, 0, Flags);
end;

function FloatOfInteger(Format: TFloatFormat; Value: Int64; var Flags: TFloatFlags): TFloat;
begin
  if Value < 0 then
    Result := FloatNegate(FloatOfUnsigned(Format, QWord(-Value), Flags))
  else
    Result := FloatOfUnsigned(Format, QWord(Value), Flags);
end;

function ParseFloat(Format: TFloatFormat; const Text: AnsiString; out Value: TFloat; var Flags: TFloatFlags): Boolean;
var
  Number: TBinaryNumber;
begin
  Result := ParseDecimal(Text, Number);
  Value := Rounded(Format, Number.Negative, Number.Significand, Number.Scale, Flags);
end;

{ Rounds to a whole number, whose magnitude must not pass the limit for its sign. }
function WholeBits(const Value: TFloat; Rounding: TFloatRounding; PositiveLimit, NegativeLimit: QWord;
  var Flags: TFloatFlags): QWord;
var
  Parts: TUnpacked;
  Split: TWide;
begin
  Parts := Unpacked(Value);
  if Parts.Scale <= 0 then
  begin
    Split := WideOf(Parts.Significand, 0);
    ShiftRightSticky(Split, -Parts.Scale);
    Result := Split.Upper;
    if (Rounding = frNearest) and RoundsUp(Split) then
      Inc(Result);
    if (Parts.Negative and (Result <= NegativeLimit)) or (not Parts.Negative and (Result <= PositiveLimit)) then
    begin
      if Split.Lower <> 0 then
        Include(Flags, flInexact);
      if Parts.Negative then
        Result := QWord(-Int64(Result));
      Exit;
    end;
  end;
  Include(Flags, flInvalid);
  Result := TopBit;
end;

function FloatToInteger(const Value: TFloat; Rounding: TFloatRounding; var Flags: TFloatFlags): Int64;
begin
  Result := Int64(WholeBits(Value, Rounding, QWord(High(Int64)), TopBit, Flags));
end;

function FloatToUnsigned(const Value: TFloat; Rounding: TFloatRounding; var Flags: TFloatFlags): QWord;
begin
  Result := WholeBits(Value, Rounding, High(QWord), 0, Flags);
end;

function IsSmaller(const Left, Right: TUnpacked): Boolean;
begin
  if (Left.Kind <> fcFinite) or (Right.Kind <> fcFinite) then
    Result := Left.Kind < Right.Kind
  else if Left.Scale <> Right.Scale then
    Result := Left.Scale < Right.Scale
  else
    Result := Left.Significand < Right.Significand;
end;

function FloatCompare(const Left, Right: TFloat): TFloatOrder;
const
  Order: array[Boolean] of TFloatOrder = (foGreater, foLess);
var
  A, B: TUnpacked;
begin
  A := Unpacked(Left);
  B := Unpacked(Right);
  if fcNaN in [A.Kind, B.Kind] then
    Result := foUnordered
  else if (A.Kind = fcZero) and (B.Kind = fcZero) then
    Result := foEqual
  else if (A.Negative <> B.Negative) or IsSmaller(B, A) then
    Result := Order[A.Negative]
  else if IsSmaller(A, B) then
    Result := Order[not A.Negative]
  else
    Result := foEqual;
end;

function Wider(const Left, Right: TFloat): TFloatFormat;
begin
  if Left.Format > Right.Format then
    Result := Left.Format
  else
    Result := Right.Format;
end;

function Sum(Format: TFloatFormat; const Large, Small: TUnpacked; var Flags: TFloatFlags): TFloat;
var
  Total, Part: TWide;
begin
  if (Large.Negative <> Small.Negative) and not IsSmaller(Small, Large) then
    if Large.Kind = fcInfinite then
      Exit(Invalid(Format, Flags))
    else
      Exit(Zero(Format, False));
  if (Large.Kind <> fcFinite) or (Small.Kind <> fcFinite) then
    Exit(Repacked(Format, Large, Flags));
  Total := WideOf(Large.Significand, 0);
  Part := WideOf(Small.Significand, 0);
  ShiftRightSticky(Total, 1); { room for a carry }
  ShiftRightSticky(Part, 1 + Large.Scale - Small.Scale);
  if Large.Negative = Small.Negative then
    AddWide(Total, Part)
  else
    SubtractWide(Total, Part);
  Result := Rounded(Format, Large.Negative, Total, Large.Scale + 1, Flags);
end;

function FloatAdd(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
var
  A, B: TUnpacked;
begin
  A := Unpacked(Left);
  B := Unpacked(Right);
  if fcNaN in [A.Kind, B.Kind] then
    Result := FirstNaN(Wider(Left, Right), A, B, Flags)
  else if IsSmaller(A, B) then
    Result := Sum(Wider(Left, Right), B, A, Flags)
  else
    Result := Sum(Wider(Left, Right), A, B, Flags);
end;

function FloatSubtract(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
begin
  if FloatClass(Right) = fcNaN then
    Result := FloatAdd(Left, Right, Flags)
  else
    Result := FloatAdd(Left, FloatNegate(Right), Flags);
end;

function FloatMultiply(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
var
  A, B: TUnpacked;
  Format: TFloatFormat;
begin
  A := Unpacked(Left);
  B := Unpacked(Right);
  Format := Wider(Left, Right);
  if fcNaN in [A.Kind, B.Kind] then
    Result := FirstNaN(Format, A, B, Flags)
  else if not (fcInfinite in [A.Kind, B.Kind]) then
    Result := Rounded(Format, A.Negative <> B.Negative, WideProduct(A.Significand, B.Significand),
      A.Scale + B.Scale + 64, Flags)
  else if fcZero in [A.Kind, B.Kind] then
    Result := Invalid(Format, Flags)
  else
    Result := Infinity(Format, A.Negative <> B.Negative);
end;

function FloatDivide(const Left, Right: TFloat; var Flags: TFloatFlags): TFloat;
var
  A, B: TUnpacked;
  Format: TFloatFormat;
begin
  A := Unpacked(Left);
  B := Unpacked(Right);
  Format := Wider(Left, Right);
  if fcNaN in [A.Kind, B.Kind] then
    Exit(FirstNaN(Format, A, B, Flags));
  if (A.Kind = fcFinite) and (B.Kind = fcFinite) then
    Exit(Rounded(Format, A.Negative <> B.Negative, WideQuotient(A.Significand, B.Significand),
      A.Scale - B.Scale - 63, Flags));
  if A.Kind = B.Kind then
    Exit(Invalid(Format, Flags));
  if A.Kind < B.Kind then
    Exit(Zero(Format, A.Negative <> B.Negative));
  if A.Kind = fcFinite then
    Include(Flags, flDivideByZero);
  Result := Infinity(Format, A.Negative <> B.Negative);
end;

function FloatSquareRoot(const Value: TFloat; var Flags: TFloatFlags): TFloat;
var
  Parts: TUnpacked;
  Radicand: TWide;
  Excess: Integer;
begin
  Parts := Unpacked(Value);
  if Parts.Negative and (Parts.Kind in [fcFinite, fcInfinite]) then
    Exit(Invalid(Value.Format, Flags));
  if Parts.Kind <> fcFinite then
    Exit(Repacked(Value.Format, Parts, Flags));
  Excess := Parts.Scale and 1;
  Radicand := WideOf(Parts.Significand, 0);
  ShiftRightSticky(Radicand, Excess);
  Result := Rounded(Value.Format, False, WideRoot(Radicand), (Parts.Scale + Excess - 64) div 2, Flags);
end;

end.
