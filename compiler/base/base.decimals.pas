{ Turns a decimal numeral into binary, precisely enough to round it correctly to any format.

  The numeral is a fraction of two big whole numbers. Long division gives its first 127 bits, and a sticky bit for the
  rest. Digits and exponents past what any format can tell apart are cut first, so the time is bounded. }
unit Base.Decimals;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Wide;

type
  { Stands for (Significand.Upper + Significand.Lower / 2^64) * 2^Scale. }
  TBinaryNumber = record
    Significand: TWide;
    Scale: Integer;
    Negative: Boolean;
  end;

{ Fails, and gives zero, unless Text is digits with an optional sign, point and exponent. }
function ParseDecimal(const Text: AnsiString; out Number: TBinaryNumber): Boolean;

implementation

uses Base.BitSets, Base.Vectors;

const
  DigitLimit = 12000;    { no boundary between two extended values has as many significant digits }
  MagnitudeLimit = 5000; { ten to this power overflows every format, and its inverse underflows }

type
  { The lowest word first, and none that is zero at the top. }
  TBigNumber = specialize TVector<Cardinal>;

  { Stands for Digits * 10^Exponent. }
  TNumeral = record
    Digits: TBigNumber;
    DigitCount: Integer;
    Exponent: Int64;
  end;

procedure MultiplyAdd(var Number: TBigNumber; Factor, Addend: Cardinal);
var
  Index: Integer;
  Carry: QWord;
begin
  Carry := Addend;
  for Index := 0 to Number.Count - 1 do
  begin
    Carry := QWord(Number[Index]) * QWord(Factor) + Carry;
    Number[Index] := Cardinal(Carry);
    Carry := Carry shr 32;
  end;
  if Carry <> 0 then
    Number.Add(Cardinal(Carry));
end;

procedure MultiplyByPower(var Number: TBigNumber; Radix: Cardinal; Power: Integer);
var
  Factor: Cardinal;
begin
  while Power > 0 do
  begin
    Factor := 1;
    while (Power > 0) and (Factor <= High(Cardinal) div Radix) do
    begin
      Factor := Factor * Radix;
      Dec(Power);
    end;
    MultiplyAdd(Number, Factor, 0);
  end;
end;

function BitLength(const Number: TBigNumber): Integer;
begin
  Result := 32 * (Number.Count - 1) + HighestBit(Number.Last) + 1;
end;

function IsBelow(const Left, Right: TBigNumber): Boolean;
var
  Index: Integer;
begin
  if Left.Count <> Right.Count then
    Exit(Left.Count < Right.Count);
  for Index := Left.Count - 1 downto 0 do
    if Left[Index] <> Right[Index] then
      Exit(Left[Index] < Right[Index]);
  Result := False;
end;

procedure Subtract(var Total: TBigNumber; const Part: TBigNumber);
var
  Index: Integer;
  Difference: Int64;
begin
  Difference := 0;
  for Index := 0 to Total.Count - 1 do
  begin
    Difference := Int64(Total[Index]) - Ord(Difference < 0);
    if Index < Part.Count then
      Difference := Difference - Int64(Part[Index]);
    Total[Index] := Cardinal(Difference);
  end;
  while (Total.Count > 0) and (Total.Last = 0) do
    Dec(Total.Count);
end;

procedure Divide(var Numerator: TBigNumber; Exponent: Integer; var Number: TBinaryNumber);
var
  Denominator: TBigNumber;
  Excess, Step: Integer;
  Fits: Boolean;
begin
  Denominator.Clear;
  Denominator.Add(1);
  MultiplyByPower(Numerator, 10, Exponent);
  MultiplyByPower(Denominator, 10, -Exponent);
  Excess := BitLength(Numerator) - BitLength(Denominator);
  MultiplyByPower(Numerator, 2, -Excess);
  MultiplyByPower(Denominator, 2, Excess);
  for Step := 1 to 127 do
  begin
    Fits := not IsBelow(Numerator, Denominator);
    if Fits then
      Subtract(Numerator, Denominator);
    ShiftIn(Number.Significand, Fits);
    MultiplyAdd(Numerator, 2, 0);
  end;
  ShiftIn(Number.Significand, Numerator.Count > 0);
  Number.Scale := Excess - 63;
end;

function ReadSign(var Cursor: PChar): Boolean;
begin
  Result := Cursor^ = '-';
  if Cursor^ in ['+', '-'] then
    Inc(Cursor);
end;

{ Reads digits with at most one point among them, and returns whether there were any. }
function ReadDigits(var Cursor: PChar; var Numeral: TNumeral): Boolean;
var
  InFraction, Lost: Boolean;
begin
  Result := False;
  InFraction := False;
  Lost := False;
  while (Cursor^ in ['0'..'9']) or ((Cursor^ = '.') and not InFraction) do
  begin
    if Cursor^ = '.' then
      InFraction := True
    else
    begin
      Result := True;
      Dec(Numeral.Exponent, Ord(InFraction));
      if Numeral.DigitCount < DigitLimit then
      begin
        MultiplyAdd(Numeral.Digits, 10, Ord(Cursor^) - Ord('0'));
        Inc(Numeral.DigitCount, Ord(Numeral.Digits.Count > 0));
      end
      else
      begin
        Inc(Numeral.Exponent);
        Lost := Lost or (Cursor^ <> '0');
      end;
    end;
    Inc(Cursor);
  end;
  if Lost then
  begin
    MultiplyAdd(Numeral.Digits, 10, 1);
    Dec(Numeral.Exponent);
  end;
end;

function ReadExponent(var Cursor: PChar; var Numeral: TNumeral): Boolean;
var
  Negative: Boolean;
  Power: Int64;
begin
  if not (Cursor^ in ['e', 'E']) then
    Exit(True);
  Inc(Cursor);
  Negative := ReadSign(Cursor);
  Result := Cursor^ in ['0'..'9'];
  Power := 0;
  while Cursor^ in ['0'..'9'] do
  begin
    if Power < High(Integer) then
      Power := Power * 10 + Ord(Cursor^) - Ord('0');
    Inc(Cursor);
  end;
  if Negative then
    Power := -Power;
  Inc(Numeral.Exponent, Power);
end;

function ParseDecimal(const Text: AnsiString; out Number: TBinaryNumber): Boolean;
var
  Cursor: PChar;
  Numeral: TNumeral;
begin
  Cursor := PChar(Text);
  Number.Significand := WideOf(0, 0);
  Number.Scale := 0;
  Number.Negative := ReadSign(Cursor);
  Numeral.Digits.Clear;
  Numeral.DigitCount := 0;
  Numeral.Exponent := 0;
  Result := ReadDigits(Cursor, Numeral) and ReadExponent(Cursor, Numeral) and (Cursor = PChar(Text) + Length(Text));
  if Numeral.Exponent > MagnitudeLimit then
    Numeral.Exponent := MagnitudeLimit;
  if Numeral.Exponent < -MagnitudeLimit - Numeral.DigitCount then
    Numeral.Exponent := -MagnitudeLimit - Numeral.DigitCount;
  if Result and (Numeral.Digits.Count > 0) then
    Divide(Numeral.Digits, Integer(Numeral.Exponent), Number);
end;

end.
