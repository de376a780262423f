{ Floats and currency to strings and back, under format settings. Every form starts from what Str gives. }
unit SysUtils.Floats;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TFloatFormat = (ffGeneral, ffExponent, ffFixed, ffNumber, ffCurrency);
  TFloatValue = (fvExtended, fvCurrency, fvSingle, fvReal, fvDouble, fvComp);

  { The value is 0.Digits times ten to the Exponent. The digits end in #0, and zero has none. }
  TFloatRec = record
    Exponent: Integer;
    Negative: Boolean;
    Digits: array[0..18] of Char;
  end;

const
  MinCurrency: Currency = -922337203685477.5807;
  MaxCurrency: Currency = 922337203685477.5807;

function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
function FloatToStr(Value: Extended; const Settings: TFormatSettings): AnsiString; overload;
function FloatToStr(Value: Double; const Settings: TFormatSettings): AnsiString; overload;
function FloatToStr(Value: Single; const Settings: TFormatSettings): AnsiString; overload;
function FloatToStr(Value: Currency; const Settings: TFormatSettings): AnsiString; overload;
function FloatToStr(Value: Int64; const Settings: TFormatSettings): AnsiString; overload;
function FloatToStr(Value: Extended): AnsiString; overload;
function FloatToStr(Value: Double): AnsiString; overload;
function FloatToStr(Value: Single): AnsiString; overload;
function FloatToStr(Value: Currency): AnsiString; overload;
function FloatToStr(Value: Int64): AnsiString; overload;
function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer;
  const Settings: TFormatSettings): AnsiString; overload;
function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer): AnsiString; overload;
function CurrToStr(Value: Currency; const Settings: TFormatSettings): AnsiString; overload;
function CurrToStr(Value: Currency): AnsiString; overload;
function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat; Precision, Digits: Integer): LongInt;
  overload;
procedure FloatToDecimal(out Decimal: TFloatRec; const Value; Kind: TFloatValue; Precision, Decimals: Integer);
  overload;
procedure FloatToDecimal(out Decimal: TFloatRec; Value: Extended; Precision, Decimals: Integer); overload;

function TextToFloat(Buffer: PChar; out Value; Kind: TFloatValue; const Settings: TFormatSettings): Boolean; overload;
function TextToFloat(Buffer: PChar; out Value; Kind: TFloatValue): Boolean; overload;
function TextToFloat(Buffer: PChar; out Value: Extended): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Extended; const Settings: TFormatSettings): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Double; const Settings: TFormatSettings): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Single; const Settings: TFormatSettings): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Extended): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Double): Boolean; overload;
function TryStrToFloat(const S: AnsiString; out Value: Single): Boolean; overload;
function StrToFloat(const S: AnsiString; const Settings: TFormatSettings): Extended; overload;
function StrToFloat(const S: AnsiString): Extended; overload;
function StrToFloatDef(const S: AnsiString; Fallback: Extended; const Settings: TFormatSettings): Extended; overload;
function StrToFloatDef(const S: AnsiString; Fallback: Extended): Extended; overload;
function TryStrToCurr(const S: AnsiString; out Value: Currency; const Settings: TFormatSettings): Boolean; overload;
function TryStrToCurr(const S: AnsiString; out Value: Currency): Boolean; overload;
function StrToCurr(const S: AnsiString; const Settings: TFormatSettings): Currency; overload;
function StrToCurr(const S: AnsiString): Currency; overload;
function StrToCurrDef(const S: AnsiString; Fallback: Currency): Currency; overload;
function TryFloatToCurr(Value: Extended; var Amount: Currency): Boolean;
function FloatToCurr(Value: Extended): Currency;
function TextToFloat(Buffer: PChar; out Value: Extended; const Settings: TFormatSettings): Boolean; overload;
function StrToCurrDef(const S: AnsiString; Fallback: Currency; const Settings: TFormatSettings): Currency; overload;
function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): LongInt; overload;

implementation

uses System.FloatText, SysUtils.Exceptions, SysUtils.Strings;

{ All is put together in buffers on the stack, and only the result is a string. What does not fit is dropped. }
procedure Put(var Text: TFloatImage; Value: Char; Count: SizeInt = 1); noinline;
begin
  while (Count > 0) and (Text.Length < Length(Text.Chars)) do
  begin
    Text.Chars[Text.Length] := Value;
    Inc(Text.Length);
    Dec(Count);
  end;
end;

procedure PutChars(var Text: TFloatImage; Chars: PChar; Count: SizeInt); noinline;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    Put(Text, Chars[Index]);
end;

procedure MakeImage(const Value; Kind: TFloatValue; Width, Decimals: SizeInt; out Image: TFloatImage);
const
  Sizes: array[TFloatValue] of Byte = (SizeOf(Extended), 0, 4, 8, 8, 0);
var
  Whole: Extended;
begin
  if Kind = fvCurrency then
    CurrencyImage(Int64(Value), Width, Decimals, Image)
  else if Kind = fvComp then
  begin
    Whole := Int64(Value);
    FloatImage(@Whole, SizeOf(Whole), Width, Decimals, Image);
  end
  else
    FloatImage(@Value, Sizes[Kind], Width, Decimals, Image);
end;

type
  { For an infinity or a NaN, Digits is its name. }
  TScientific = record
    IsFinite, Negative: Boolean;
    Exponent: Integer; { of the first digit }
    Digits: TFloatImage;
  end;

procedure Analyse(const Value; Kind: TFloatValue; Precision: Integer; out Number: TScientific);
const
  ExtendedPunctuation = 7 + Ord(SizeOf(Extended) > SizeOf(Double));
  Punctuation: array[TFloatValue] of Byte = (ExtendedPunctuation, 6, 6, 7, 7, ExtendedPunctuation);
var
  Mark, Index: SizeInt;
begin
  MakeImage(Value, Kind, Precision + Punctuation[Kind], NoDecimals, Number.Digits);
  with Number, Digits do
  begin
    IsFinite := Length > System.Length('-Inf');
    if not IsFinite then
      Exit;
    Negative := (Chars[0] = '-') and (Chars[1] <> '0');
    Mark := IndexChar(Chars, Length, 'E');
    Exponent := 0;
    for Index := Mark + 2 to Length - 1 do
      Exponent := 10 * Exponent + Ord(Chars[Index]) - Ord('0');
    if Chars[Mark + 1] = '-' then
      Exponent := -Exponent;
    Chars[0] := Chars[1];
    Length := Mark - 2;
    Move(Chars[3], Chars[1], Length - 1);
  end;
end;

procedure DropTrailingZeros(var Digits: TFloatImage);
begin
  while (Digits.Length > 0) and (Digits.Chars[Digits.Length - 1] = '0') do
    Dec(Digits.Length);
end;

{ Whole of the digits go before the point. It may be more than there are, or below one. }
procedure PutPointed(var Text: TFloatImage; const Digits: TFloatImage; Whole: SizeInt; Point: Char);
var
  Index: SizeInt;
begin
  if Whole <= 0 then
    Put(Text, '0');
  for Index := Whole * Ord(Whole < 0) to Digits.Length - 1 do
  begin
    Put(Text, Point, Ord(Index = Whole));
    if Index < 0 then
      Put(Text, '0')
    else
      Put(Text, Digits.Chars[Index]);
  end;
  Put(Text, '0', Whole - Digits.Length);
end;

procedure PutExponent(var Text: TFloatImage; Exponent, LeastDigits: Integer; WithPlus: Boolean);
var
  Power, Places: Integer;
begin
  Put(Text, 'E');
  Put(Text, '-', Ord(Exponent < 0));
  Put(Text, '+', Ord(WithPlus and (Exponent >= 0)));
  Power := 1000;
  for Places := 4 downto 1 do
  begin
    Put(Text, Chr(Ord('0') + Abs(Exponent) div Power mod 10), Ord((Abs(Exponent) >= Power) or (Places <= LeastDigits)));
    Power := Power div 10;
  end;
end;

procedure PutGeneral(var Text: TFloatImage; var Number: TScientific; Point: Char);
var
  Shown: SizeInt;
begin
  Shown := Number.Digits.Length;
  DropTrailingZeros(Number.Digits);
  if (Number.Exponent >= Shown) or (Number.Exponent < -5) then
  begin
    PutPointed(Text, Number.Digits, 1, Point);
    PutExponent(Text, Number.Exponent, 1, False);
  end
  else
    PutPointed(Text, Number.Digits, Number.Exponent + 1, Point);
end;

{ Image has a fixed point. Its sign is left out. }
procedure PutAmount(var Text: TFloatImage; const Image: TFloatImage; Point, Thousands: Char);
var
  Index, Whole: SizeInt;
begin
  Whole := IndexChar(Image.Chars, Image.Length, '.');
  if Whole < 0 then
    Whole := Image.Length;
  for Index := Ord(Image.Chars[0] in ['-', ' ']) to Image.Length - 1 do
  begin
    if Index = Whole then
      Put(Text, Point)
    else
      Put(Text, Image.Chars[Index]);
    Put(Text, Thousands, Ord((Thousands <> #0) and (Index < Whole - 1) and ((Whole - Index) mod 3 = 1)));
  end;
end;

function IsLoss(const Image: TFloatImage): Boolean;
var
  Index: SizeInt;
begin
  Result := False;
  for Index := 1 to Image.Length - 1 do
    Result := Result or (Image.Chars[0] = '-') and (Image.Chars[Index] in ['1'..'9']);
end;

procedure PutFixed(var Text: TFloatImage; const Image: TFloatImage; Format: TFloatFormat;
  const Settings: TFormatSettings);
type
  TLayout = array[0..5] of Char;
const
  Plain: array[Boolean] of TLayout = ('1', '-1');
  Gains: array[0..3] of TLayout = ('$1', '1$', '$ 1', '1 $');
  Losses: array[0..15] of TLayout = ('($1)', '-$1', '$-1', '$1-', '(1$)', '-1$', '1-$', '1$-', '-1 $', '-$ 1', '1 $-',
    '$ 1-', '$ -1', '1- $', '($ 1)', '(1 $)');
var
  Part: PChar;
begin
  if Format <> ffCurrency then
    Part := Plain[IsLoss(Image)]
  else if IsLoss(Image) then
    Part := Losses[Settings.NegCurrFormat and 15]
  else
    Part := Gains[Settings.CurrencyFormat and 3];
  repeat
    case Part^ of
      '$': PutChars(Text, Pointer(Settings.CurrencyString), Length(Settings.CurrencyString));
      '1': PutAmount(Text, Image, Settings.DecimalSeparator,
        Chr(Ord(Settings.ThousandSeparator) * Ord(Format <> ffFixed)));
    else
      Put(Text, Part^);
    end;
    Inc(Part);
  until Part^ = #0;
end;

function Render(const Value; Kind: TFloatValue; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString; noinline;
const
  MostDigits = 17;
  MostDecimals = 18;
var
  Number: TScientific;
  Text: TFloatImage;
begin
  Text.Length := 0;
  if Format >= ffFixed then
  begin
    if (Digits = -1) and (Format = ffCurrency) then
      Digits := Settings.CurrencyDecimals
    else if Digits < 0 then
      Digits := 2
    else if Digits > MostDecimals then
      Digits := MostDecimals;
    MakeImage(Value, Kind, 0, Digits, Number.Digits);
    Number.IsFinite := Number.Digits.Chars[Number.Digits.Length - 1] <= '9';
  end
  else
  begin
    if (Precision = -1) or (Precision > MostDigits) then
      Precision := MostDigits;
    Analyse(Value, Kind, Precision, Number);
    Put(Text, '-', Ord(Number.IsFinite and Number.Negative));
  end;
  if not Number.IsFinite then
    Text := Number.Digits
  else if Format >= ffFixed then
    PutFixed(Text, Number.Digits, Format, Settings)
  else if Format = ffGeneral then
    PutGeneral(Text, Number, Settings.DecimalSeparator)
  else
  begin
    PutPointed(Text, Number.Digits, 1, Settings.DecimalSeparator);
    if (Digits <> 0) or (Number.Exponent <> 0) then
      PutExponent(Text, Number.Exponent, Digits, True);
  end;
  Result := BytesToString(@Text.Chars, Text.Length);
end;

function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := Render(Value, fvExtended, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := Render(Value, fvDouble, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := Render(Value, fvSingle, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := Render(Value, fvCurrency, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := Render(Value, fvComp, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStr(Value: Extended; const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Double; const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Single; const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Currency; const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Int64; const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Extended): AnsiString;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Double): AnsiString;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Single): AnsiString;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Currency): AnsiString;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Int64): AnsiString;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Value, Format, 19, Digits, Settings);
end;

function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer): AnsiString;
begin
  Result := CurrToStrF(Value, Format, Digits, DefaultFormatSettings);
end;

function CurrToStr(Value: Currency; const Settings: TFormatSettings): AnsiString;
begin
  Result := CurrToStrF(Value, ffFixed, 4, Settings);
  while Result[Length(Result)] = '0' do
    SetLength(Result, Length(Result) - 1);
  if Result[Length(Result)] = Settings.DecimalSeparator then
    SetLength(Result, Length(Result) - 1);
end;

function CurrToStr(Value: Currency): AnsiString;
begin
  Result := CurrToStr(Value, DefaultFormatSettings);
end;

function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat; Precision, Digits: Integer): LongInt;
var
  Text: AnsiString;
begin
  Text := FloatToStrF(Value, Format, Precision, Digits);
  Result := Length(Text);
  Move(Text[1], Buffer^, Result);
end;

{ Half goes up. }
procedure KeepDigits(var Number: TScientific; Count: SizeInt);
begin
  with Number, Digits do
    if Count < 0 then
      Length := 0
    else if Count < Length then
    begin
      Length := Count;
      if Chars[Count] < '5' then
        Exit;
      while (Length > 0) and (Chars[Length - 1] = '9') do
        Dec(Length);
      if Length = 0 then
      begin
        Put(Digits, '0');
        Inc(Exponent);
      end;
      Inc(Chars[Length - 1]);
    end;
end;

procedure FloatToDecimal(out Decimal: TFloatRec; const Value; Kind: TFloatValue; Precision, Decimals: Integer);
const
  Trusted: array[TFloatValue] of Byte = (17, 19, 10, 16, 16, 19);
var
  Number: TScientific;
begin
  Decimal := Default(TFloatRec);
  Analyse(Value, Kind, Trusted[Kind], Number);
  if not Number.IsFinite then
  begin
    Decimal.Negative := Number.Digits.Chars[0] = '-';
    Decimal.Exponent := 32767;
    if Number.Digits.Chars[0] = 'N' then
      Decimal.Exponent := -32768;
    Exit;
  end;
  if Number.Digits.Chars[0] = '0' then
    Exit;
  if Number.Exponent + 1 + Int64(Decimals) < Precision then
    Precision := Number.Exponent + 1 + Decimals;
  if Precision > High(Decimal.Digits) then
    Precision := High(Decimal.Digits);
  KeepDigits(Number, Precision);
  DropTrailingZeros(Number.Digits);
  Move(Number.Digits.Chars, Decimal.Digits, Number.Digits.Length);
  Decimal.Negative := Number.Negative;
  Decimal.Exponent := Number.Exponent + 1;
end;

procedure FloatToDecimal(out Decimal: TFloatRec; Value: Extended; Precision, Decimals: Integer);
begin
  FloatToDecimal(Decimal, Value, fvExtended, Precision, Decimals);
end;

function TextToFloat(Buffer: PChar; out Value; Kind: TFloatValue; const Settings: TFormatSettings): Boolean;
var
  Text: AnsiString;
  Point, Code: SizeInt;
begin
  Text := Trim(Buffer);
  if (Settings.DecimalSeparator <> '.') and (Pos('.', Text) > 0) then
    Exit(False);
  Point := Pos(Settings.DecimalSeparator, Text);
  if Point > 0 then
    Text[Point] := '.';
  case Kind of
    fvExtended: Val(Text, Extended(Value), Code);
    fvCurrency: Val(Text, Currency(Value), Code);
    fvSingle: Val(Text, Single(Value), Code);
    fvComp: Val(Text, Int64(Value), Code);
  else
    Val(Text, Double(Value), Code);
  end;
  Result := Code = 0;
end;

function TextToFloat(Buffer: PChar; out Value; Kind: TFloatValue): Boolean;
begin
  Result := TextToFloat(Buffer, Value, Kind, DefaultFormatSettings);
end;

function TextToFloat(Buffer: PChar; out Value: Extended): Boolean;
begin
  Result := TextToFloat(Buffer, Value, fvExtended);
end;

function TryStrToFloat(const S: AnsiString; out Value: Extended; const Settings: TFormatSettings): Boolean;
begin
  Result := TextToFloat(PChar(S), Value, fvExtended, Settings);
end;

function TryStrToFloat(const S: AnsiString; out Value: Double; const Settings: TFormatSettings): Boolean;
begin
  Result := TextToFloat(PChar(S), Value, fvDouble, Settings);
end;

function TryStrToFloat(const S: AnsiString; out Value: Single; const Settings: TFormatSettings): Boolean;
begin
  Result := TextToFloat(PChar(S), Value, fvSingle, Settings);
end;

function TryStrToFloat(const S: AnsiString; out Value: Extended): Boolean;
begin
  Result := TryStrToFloat(S, Value, DefaultFormatSettings);
end;

function TryStrToFloat(const S: AnsiString; out Value: Double): Boolean;
begin
  Result := TryStrToFloat(S, Value, DefaultFormatSettings);
end;

function TryStrToFloat(const S: AnsiString; out Value: Single): Boolean;
begin
  Result := TryStrToFloat(S, Value, DefaultFormatSettings);
end;

function StrToFloat(const S: AnsiString; const Settings: TFormatSettings): Extended;
begin
  if not TryStrToFloat(S, Result, Settings) then
    raise EConvertError.Create('"' + S + '" is an invalid float');
end;

function StrToFloat(const S: AnsiString): Extended;
begin
  Result := StrToFloat(S, DefaultFormatSettings);
end;

function StrToFloatDef(const S: AnsiString; Fallback: Extended; const Settings: TFormatSettings): Extended;
begin
  if not TryStrToFloat(S, Result, Settings) then
    Result := Fallback;
end;

function StrToFloatDef(const S: AnsiString; Fallback: Extended): Extended;
begin
  Result := StrToFloatDef(S, Fallback, DefaultFormatSettings);
end;

function TryStrToCurr(const S: AnsiString; out Value: Currency; const Settings: TFormatSettings): Boolean;
begin
  Result := TextToFloat(PChar(S), Value, fvCurrency, Settings);
end;

function TryStrToCurr(const S: AnsiString; out Value: Currency): Boolean;
begin
  Result := TryStrToCurr(S, Value, DefaultFormatSettings);
end;

function StrToCurr(const S: AnsiString; const Settings: TFormatSettings): Currency;
begin
  if not TryStrToCurr(S, Result, Settings) then
    raise EConvertError.Create('"' + S + '" is an invalid float');
end;

function StrToCurr(const S: AnsiString): Currency;
begin
  Result := StrToCurr(S, DefaultFormatSettings);
end;

function StrToCurrDef(const S: AnsiString; Fallback: Currency): Currency;
begin
  if not TryStrToCurr(S, Result) then
    Result := Fallback;
end;

function TryFloatToCurr(Value: Extended; var Amount: Currency): Boolean;
begin
  Result := (Value >= MinCurrency) and (Value <= MaxCurrency);
  if Result then
    Amount := Value;
end;

function FloatToCurr(Value: Extended): Currency;
begin
  if not TryFloatToCurr(Value, Result) then
    raise EConvertError.Create('Invalid currency: "' + FloatToStr(Value) + '"');
end;

function TextToFloat(Buffer: PChar; out Value: Extended; const Settings: TFormatSettings): Boolean;
begin
  Result := TextToFloat(Buffer, Value, fvExtended, Settings);
end;

function StrToCurrDef(const S: AnsiString; Fallback: Currency; const Settings: TFormatSettings): Currency;
begin
  if not TryStrToCurr(S, Result, Settings) then
    Result := Fallback;
end;

function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): LongInt;
var
  Text: AnsiString;
begin
  Text := FloatToStrF(Value, Format, Precision, Digits, Settings);
  Result := Length(Text);
  Move(Pointer(Text)^, Buffer^, Result);
end;

end.
