{ Floats as text, with the digits that fpc prints.

  A value is first rounded to the digits that its type is good for, and that decimal is then rounded, half away from
  zero, to what the format shows. So 2.5:0:0 is 3. Reading rounds correctly to the target's precision. }
unit System.FloatText;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  NoWidth = -32767;
  NoDecimals = -1;

type
  { Not yet padded, except in the default width. }
  TFloatImage = record
    Length: SizeInt;
    Chars: array[0..255] of Char;
  end;

{ Value points to a Single, Double or Extended, as Size says. }
procedure FloatImage(Value: Pointer; Size, Width, Decimals: SizeInt; out Image: TFloatImage);
procedure CurrencyImage(Scaled: Int64; Width, Decimals: SizeInt; out Image: TFloatImage);

{ These give zero, or the place, from one, of the first wrong character. }
function ParseFloat(Chars: PChar; Length: SizeInt; Value: Pointer; Size: SizeInt): SizeInt;
function ParseCurrency(Chars: PChar; Length: SizeInt; out Scaled: Int64): SizeInt;

implementation

uses System.Memory, System.Decimals;

type
  TFormat = record
    Precision: Byte; { bits of the mantissa, with the leading one }
    ExponentBits, Digits, ExponentDigits: Byte;
  end;

  TKind = (kiFinite, kiInfinite, kiNotANumber);

  TNumber = record
    Kind: TKind;
    Negative: Boolean;
    Decimal: TDecimal;
  end;

const
  { By size, in fours. }
  Formats: array[0..2] of TFormat = (
    (Precision: 24; ExponentBits: 8; Digits: 10; ExponentDigits: 2),
    (Precision: 53; ExponentBits: 11; Digits: 17; ExponentDigits: 3),
    (Precision: 64; ExponentBits: 15; Digits: 21; ExponentDigits: 4));
  CurrencyFormat: TFormat = (Precision: 0; ExponentBits: 0; Digits: 19; ExponentDigits: 2);
  CurrencyDecimals = 4;
  LongestImage = 255;
  MostDecimals = 216;

function FormatOf(Size: SizeInt): TFormat;
begin
  Result := Formats[Ord(Size > 4) + Ord(Size > 8)];
end;

function LeastExponent(const Format: TFormat): SizeInt;
begin
  Result := 3 - 1 shl (Format.ExponentBits - 1) - Format.Precision;
end;

function LeadingBit(const Format: TFormat): QWord;
begin
  Result := QWord(1) shl (Format.Precision - 1);
end;

{ Extended alone stores the leading bit, and has its sign and exponent after the mantissa. }
procedure Unpack(Value: Pointer; Size: SizeInt; const Format: TFormat; out Number: TNumber);
var
  Binary: TBinary;
  Top, Greatest: SizeInt;
begin
  if Size = 4 then
    Binary.Mantissa := PLongWord(Value)^
  else
    Binary.Mantissa := PQWord(Value)^;
  if Size > 8 then
    Top := PWord(Value)[4]
  else
    Top := Binary.Mantissa shr (Format.Precision - 1);
  Binary.Mantissa := Binary.Mantissa and (LeadingBit(Format) - 1);
  Greatest := 1 shl Format.ExponentBits - 1;
  Number.Negative := Top > Greatest;
  Top := Top and Greatest;
  if Top = Greatest then
  begin
    Number.Kind := TKind(1 + Ord(Binary.Mantissa <> 0));
    Exit;
  end;
  Number.Kind := kiFinite;
  Binary.Exponent := LeastExponent(Format);
  if Top > 0 then
  begin
    Inc(Binary.Mantissa, LeadingBit(Format));
    Inc(Binary.Exponent, Top - 1);
  end;
  BinaryToDecimal(Binary, Format.Digits, Number.Decimal);
end;

procedure Pack(const Number: TNumber; const Format: TFormat; Value: Pointer; Size: SizeInt);
var
  Binary: TBinary;
  Top, Greatest: SizeInt;
begin
  Binary := DecimalToBinary(Number.Decimal, Format.Precision, LeastExponent(Format));
  Top := Binary.Exponent - LeastExponent(Format) + Ord(Binary.Mantissa >= LeadingBit(Format));
  Greatest := 1 shl Format.ExponentBits - 1;
  if (Top >= Greatest) or (Number.Kind <> kiFinite) then
  begin
    Top := Greatest;
    Binary.Mantissa := LeadingBit(Format) + QWord(Ord(Number.Kind = kiNotANumber)) shl (Format.Precision - 2);
  end;
  if Number.Negative then
    Inc(Top, Greatest + 1);
  if Size > 8 then
    PWord(Value)[4] := Top
  else
    Binary.Mantissa := Binary.Mantissa and (LeadingBit(Format) - 1) or QWord(Top) shl (Format.Precision - 1);
  if Size = 4 then
    PLongWord(Value)^ := LongWord(Binary.Mantissa)
  else
    PQWord(Value)^ := Binary.Mantissa;
end;

{ A tail of 4999... up to the last digit or two is taken for the 5 that the program presumably meant: 2.675:0:2 is
  2.68. }
function NearlyHalf(const Decimal: TDecimal; Place: SizeInt): Boolean;
var
  Index: SizeInt;
begin
  if (Decimal.Digits[Place] <> 4) or (Place >= Decimal.Count - 3) or (Decimal.Digits[Decimal.Count - 2] < 8) then
    Exit(False);
  for Index := Place + 1 to Decimal.Count - 3 do
    if Decimal.Digits[Index] <> 9 then
      Exit(False);
  Result := True;
end;

procedure RoundToShow(var Decimal: TDecimal; Count: SizeInt; Lenient: Boolean);
begin
  if Count < 0 then
    Decimal.Count := 0
  else if Count < Decimal.Count then
    CutDecimal(Decimal, Count, (Decimal.Digits[Count] >= 5) or Lenient and NearlyHalf(Decimal, Count));
end;

procedure Put(var Image: TFloatImage; Value: Char);
begin
  Image.Chars[Image.Length] := Value;
  Inc(Image.Length);
end;

{ Digits outside the decimal are zeros. }
procedure PutDigits(var Image: TFloatImage; const Decimal: TDecimal; First, Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := First to First + Count - 1 do
    if (Index >= 0) and (Index < Decimal.Count) then
      Put(Image, Chr(Ord('0') + Decimal.Digits[Index]))
    else
      Put(Image, '0');
end;

function WholeDigits(const Decimal: TDecimal): SizeInt;
begin
  Result := Decimal.Point;
  if Result < 1 then
    Result := 1;
end;

procedure PutFixed(var Image: TFloatImage; var Number: TNumber; Decimals: SizeInt; Lenient: Boolean);
begin
  RoundToShow(Number.Decimal, Number.Decimal.Point + Decimals, Lenient);
  if Number.Negative then
    Put(Image, '-');
  PutDigits(Image, Number.Decimal, Number.Decimal.Point - WholeDigits(Number.Decimal), WholeDigits(Number.Decimal));
  if Decimals > 0 then
    Put(Image, '.');
  PutDigits(Image, Number.Decimal, Number.Decimal.Point, Decimals);
end;

procedure PutScientific(var Image: TFloatImage; var Number: TNumber; Digits, ExponentDigits: SizeInt; Lenient: Boolean);
const
  Signs: array[Boolean] of Char = (' ', '-');
  ExponentSigns: array[Boolean] of Char = ('+', '-');
var
  Exponent: SizeInt;
begin
  RoundToShow(Number.Decimal, Digits, Lenient);
  Put(Image, Signs[Number.Negative]);
  PutDigits(Image, Number.Decimal, 0, 1);
  Put(Image, '.');
  PutDigits(Image, Number.Decimal, 1, Digits - 1);
  Exponent := Number.Decimal.Point - Ord(Number.Decimal.Count > 0);
  Put(Image, 'E');
  Put(Image, ExponentSigns[Exponent < 0]);
  IntegerToDecimal(Abs(Exponent), Number.Decimal);
  PutDigits(Image, Number.Decimal, Number.Decimal.Count - ExponentDigits, ExponentDigits);
end;

procedure PutSpecial(var Image: TFloatImage; const Number: TNumber; Width: SizeInt);
var
  Name: PChar;
begin
  if Number.Kind = kiNotANumber then
    Name := 'Nan'
  else if Number.Negative then
    Name := '-Inf'
  else
    Name := '+Inf';
  while Image.Length < Width - StrLen(Name) do
    Put(Image, ' ');
  Move(Name^, Image.Chars[Image.Length], StrLen(Name));
  Inc(Image.Length, StrLen(Name));
end;

procedure Render(var Number: TNumber; const Format: TFormat; Width, Decimals: SizeInt; out Image: TFloatImage);
const
  Punctuation = 4; { two signs, the point and the E }
  MostCurrencyDigits = 26;
var
  Digits, MostDigits: SizeInt;
  IsBinary: Boolean;
begin
  Image.Length := 0;
  IsBinary := Format.Precision > 0;
  if Decimals > MostDecimals then
    Decimals := MostDecimals;
  if Number.Kind <> kiFinite then
    PutSpecial(Image, Number, Ord(Width <= NoWidth) * (Format.Digits + Punctuation + Format.ExponentDigits))
  else if (Decimals >= 0) and
    (Ord(Number.Negative) + WholeDigits(Number.Decimal) + Ord(Decimals > 0) + Decimals <= LongestImage) then
    PutFixed(Image, Number, Decimals, IsBinary)
  else
  begin
    MostDigits := MostCurrencyDigits;
    if IsBinary then
      MostDigits := Format.Digits;
    Digits := Width - Punctuation - Format.ExponentDigits;
    if Width <= NoWidth then
      Digits := Format.Digits
    else if Digits > MostDigits then
      Digits := MostDigits
    else if Digits < 2 then
      Digits := 2;
    PutScientific(Image, Number, Digits, Format.ExponentDigits, IsBinary);
  end;
end;

procedure FloatImage(Value: Pointer; Size, Width, Decimals: SizeInt; out Image: TFloatImage);
var
  Number: TNumber;
begin
  Unpack(Value, Size, FormatOf(Size), Number);
  Render(Number, FormatOf(Size), Width, Decimals, Image);
end;

procedure CurrencyImage(Scaled: Int64; Width, Decimals: SizeInt; out Image: TFloatImage);
var
  Number: TNumber;
begin
  Number.Kind := kiFinite;
  Number.Negative := Scaled < 0;
  IntegerToDecimal(QWord(Abs(Scaled)), Number.Decimal);
  if Scaled <> 0 then
    Dec(Number.Decimal.Point, CurrencyDecimals);
  Render(Number, CurrencyFormat, Width, Decimals, Image);
end;

type
  TScanner = record
    Next, Stop: PChar;
  end;

function Peek(const Scanner: TScanner): Char;
begin
  if Scanner.Next = Scanner.Stop then
    Exit(#0);
  Result := Scanner.Next^;
end;

function Accept(var Scanner: TScanner; Wanted: Char): Boolean;
begin
  Result := Peek(Scanner) = Wanted;
  Inc(Scanner.Next, Ord(Result));
end;

{ Gives whether it was a minus. }
function AcceptSign(var Scanner: TScanner): Boolean;
begin
  Result := not Accept(Scanner, '+') and Accept(Scanner, '-');
end;

{ Whether the rest is the three letters of Name, in either case. }
function RestIs(const Scanner: TScanner; Name: PChar): Boolean;
var
  Index: SizeInt;
begin
  Result := Scanner.Stop - Scanner.Next = 3;
  for Index := 0 to 2 do
    Result := Result and (Ord(Scanner.Next[Index]) or 32 = Ord(Name[Index]));
end;

procedure ScanDigits(var Scanner: TScanner; var Decimal: TDecimal; BeforePoint: Boolean);
var
  Digit: Byte;
begin
  while Peek(Scanner) in ['0'..'9'] do
  begin
    Digit := Ord(Scanner.Next^) - Ord('0');
    Inc(Scanner.Next);
    Inc(Decimal.Point, Ord(BeforePoint));
    if (Digit = 0) and (Decimal.Count = 0) then
      Dec(Decimal.Point)
    else if Decimal.Count < DecimalCapacity then
    begin
      Decimal.Digits[Decimal.Count] := Digit;
      Inc(Decimal.Count);
    end
    else if Decimal.Digits[DecimalCapacity - 1] = 0 then
      Decimal.Digits[DecimalCapacity - 1] := Ord(Digit <> 0);
  end;
end;

function ScanExponent(var Scanner: TScanner): SizeInt;
const
  Enormous = 100000000;
var
  Negative: Boolean;
begin
  Negative := AcceptSign(Scanner);
  Result := 0;
  while Peek(Scanner) in ['0'..'9'] do
  begin
    if Result < Enormous then
      Result := 10 * Result + Ord(Scanner.Next^) - Ord('0');
    Inc(Scanner.Next);
  end;
  if Negative then
    Result := -Result;
end;

function ScanUnsigned(var Scanner: TScanner; var Number: TNumber): Boolean;
begin
  if RestIs(Scanner, 'inf') then
    Number.Kind := kiInfinite
  else if RestIs(Scanner, 'nan') then
    Number.Kind := kiNotANumber;
  if not (Peek(Scanner) in ['0'..'9', '.']) then
    Exit(Number.Kind <> kiFinite);
  ScanDigits(Scanner, Number.Decimal, True);
  if Accept(Scanner, '.') then
    ScanDigits(Scanner, Number.Decimal, False);
  if Accept(Scanner, 'e') or Accept(Scanner, 'E') then
  begin
    if Scanner.Next = Scanner.Stop then
      Exit(False);
    Inc(Number.Decimal.Point, ScanExponent(Scanner));
  end;
  Result := Scanner.Next = Scanner.Stop;
end;

{ A wrong text gives zero. }
function Scan(Chars: PChar; Length: SizeInt; out Number: TNumber): SizeInt;
var
  Scanner: TScanner;
begin
  Scanner.Next := Chars;
  Scanner.Stop := Chars + Length;
  while Accept(Scanner, ' ') do ;
  Number.Kind := kiFinite;
  Number.Decimal.Count := 0;
  Number.Decimal.Point := 0;
  Number.Negative := AcceptSign(Scanner);
  if ScanUnsigned(Scanner, Number) then
    Exit(0);
  Number.Negative := False;
  Number.Decimal.Count := 0;
  Result := Scanner.Next - Chars + 1;
end;

function ParseFloat(Chars: PChar; Length: SizeInt; Value: Pointer; Size: SizeInt): SizeInt;
var
  Number: TNumber;
begin
  Result := Scan(Chars, Length, Number);
  Pack(Number, FormatOf(Size), Value, Size);
end;

function ParseCurrency(Chars: PChar; Length: SizeInt; out Scaled: Int64): SizeInt;
var
  Number: TNumber;
  Index: SizeInt;
  Magnitude: QWord;
begin
  Scaled := 0;
  Result := Scan(Chars, Length, Number);
  Inc(Number.Decimal.Point, CurrencyDecimals);
  RoundToShow(Number.Decimal, Number.Decimal.Point, False);
  if (Number.Kind <> kiFinite) or (Number.Decimal.Count > 0) and (Number.Decimal.Point > CurrencyFormat.Digits) then
    Exit(Length);
  Magnitude := 0;
  if Number.Decimal.Count > 0 then
    for Index := 0 to Number.Decimal.Point - 1 do
      Magnitude := 10 * Magnitude + QWord(Ord(Index < Number.Decimal.Count) * Number.Decimal.Digits[Index]);
  if Magnitude > QWord(High(Int64)) + QWord(Ord(Number.Negative)) then
    Exit(Length);
  Scaled := Int64(Magnitude);
  if Number.Negative then
    Scaled := -Scaled;
end;

end.
