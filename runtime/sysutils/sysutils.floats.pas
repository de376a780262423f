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
function StrToCurrDef(const S: AnsiString; Fallback: Currency): Currency;
function TryFloatToCurr(Value: Extended; var Amount: Currency): Boolean;
function FloatToCurr(Value: Extended): Currency;

implementation

uses SysUtils.Exceptions;

function Image(const Value; Kind: TFloatValue; Width, Decimals: SizeInt): AnsiString;
begin
  case Kind of
    fvExtended: Result := StrExtended(Extended(Value), Width, Decimals);
    fvCurrency: Result := StrCurrency(Currency(Value), Width, Decimals);
    fvSingle: Result := StrSingle(Single(Value), Width, Decimals);
    fvComp: Result := StrExtended(Int64(Value), Width, Decimals);
  else
    Result := StrDouble(Double(Value), Width, Decimals);
  end;
  while Result[1] = ' ' do
    Delete(Result, 1, 1);
end;

type
  TScientific = record
    Sign, Digits: AnsiString;
    Exponent: Integer; { of the first digit }
  end;

{ For an infinity or a NaN, this gives False and the name as Digits. }
function Analyse(const Value; Kind: TFloatValue; Precision: Integer; out Number: TScientific): Boolean;
const
  ExtendedPunctuation = 7 + Ord(SizeOf(Extended) > SizeOf(Double));
  Punctuation: array[TFloatValue] of Byte = (ExtendedPunctuation, 6, 6, 7, 7, ExtendedPunctuation);
var
  Text: AnsiString;
  Mark: SizeInt;
begin
  Text := Image(Value, Kind, Precision + Punctuation[Kind], -1);
  Mark := Pos('E', Text);
  Number.Digits := Text;
  if Mark = 0 then
    Exit(False);
  Number.Sign := Copy(Text, 1, Ord(Text[1] = '-'));
  Val(Copy(Text, Mark + 1, Length(Text)), Number.Exponent);
  Number.Digits := Copy(Text, Length(Number.Sign) + 1, Mark - Length(Number.Sign) - 1);
  Delete(Number.Digits, 2, 1);
  if Number.Digits[1] = '0' then
    Number.Sign := '';
  Result := True;
end;

function WithoutTrailingZeros(const Digits: AnsiString): AnsiString;
var
  Last: SizeInt;
begin
  Last := Length(Digits);
  while (Last > 0) and (Digits[Last] = '0') do
    Dec(Last);
  Result := Copy(Digits, 1, Last);
end;

function Joined(const Whole, Fraction: AnsiString; const Settings: TFormatSettings): AnsiString;
begin
  if Fraction = '' then
    Exit(Whole);
  Result := Whole + Settings.DecimalSeparator + Fraction;
end;

function ExponentText(Exponent, LeastDigits: Integer; const Plus: AnsiString): AnsiString;
begin
  Result := StrSigned(Abs(Exponent));
  Result := StringOfChar('0', LeastDigits - Length(Result)) + Result;
  if Exponent < 0 then
    Result := 'E-' + Result
  else
    Result := 'E' + Plus + Result;
end;

function General(const Number: TScientific; Precision: Integer; const Settings: TFormatSettings): AnsiString;
var
  Digits: AnsiString;
  Whole: SizeInt;
begin
  Digits := WithoutTrailingZeros(Number.Digits);
  Whole := Number.Exponent + 1;
  if Digits = '' then
    Result := '0'
  else if (Whole > Precision) or (Number.Exponent < -5) then
    Result := Joined(Digits[1], Copy(Digits, 2, Length(Digits)), Settings) + ExponentText(Number.Exponent, 0, '')
  else if Whole <= 0 then
    Result := Joined('0', StringOfChar('0', -Whole) + Digits, Settings)
  else
    Result := Joined(Copy(Digits + StringOfChar('0', Whole), 1, Whole), Copy(Digits, Whole + 1, Length(Digits)),
      Settings);
end;

function Exponential(const Number: TScientific; ExponentDigits: Integer; const Settings: TFormatSettings): AnsiString;
begin
  Result := Joined(Number.Digits[1], Copy(Number.Digits, 2, Length(Number.Digits)), Settings);
  if ExponentDigits > 4 then
    ExponentDigits := 4;
  if (ExponentDigits <> 0) or (Number.Exponent <> 0) then
    Result := Result + ExponentText(Number.Exponent, ExponentDigits, '+');
end;

{ Takes the sign off Text, a number with a fixed point, and puts in the separators. }
function Localize(var Text: AnsiString; Grouped: Boolean; const Settings: TFormatSettings): Boolean;
var
  Point: SizeInt;
begin
  Result := (Text[1] = '-') and (Text <> '-0') and (WithoutTrailingZeros(Text) <> '-0.');
  Delete(Text, 1, Ord(Text[1] = '-'));
  Point := Pos('.', Text + '.');
  if Point <= Length(Text) then
    Text[Point] := Settings.DecimalSeparator;
  while Grouped and (Point > 4) and (Settings.ThousandSeparator <> #0) do
  begin
    Dec(Point, 3);
    Insert(Settings.ThousandSeparator, Text, Point);
  end;
end;

function AsMoney(const Amount: AnsiString; Negative: Boolean; const Settings: TFormatSettings): AnsiString;
const
  Gains: array[0..3] of AnsiString = ('$1', '1$', '$ 1', '1 $');
  Losses: array[0..15] of AnsiString = ('($1)', '-$1', '$-1', '$1-', '(1$)', '-1$', '1-$', '1$-', '-1 $', '-$ 1',
    '1 $-', '$ 1-', '$ -1', '1- $', '($ 1)', '(1 $)');
var
  Layout: AnsiString;
  Part: Char;
begin
  Layout := Gains[Settings.CurrencyFormat and 3];
  if Negative then
    Layout := Losses[Settings.NegCurrFormat and 15];
  Result := '';
  for Part in Layout do
    case Part of
      '$': Result := Result + Settings.CurrencyString;
      '1': Result := Result + Amount;
    else
      Result := Result + Part;
    end;
end;

function Render(const Value; Kind: TFloatValue; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
const
  MostDigits = 17;
  MostDecimals = 18;
var
  Number: TScientific;
  Negative: Boolean;
begin
  if (Precision = -1) or (Precision > MostDigits) then
    Precision := MostDigits;
  if not Analyse(Value, Kind, Precision, Number) then
    Exit(Number.Digits);
  if Format = ffGeneral then
    Exit(Number.Sign + General(Number, Precision, Settings));
  if Format = ffExponent then
    Exit(Number.Sign + Exponential(Number, Digits, Settings));
  if (Digits = -1) and (Format = ffCurrency) then
    Digits := Settings.CurrencyDecimals
  else if Digits < 0 then
    Digits := 2
  else if Digits > MostDecimals then
    Digits := MostDecimals;
  Result := Image(Value, Kind, 0, Digits);
  Negative := Localize(Result, Format <> ffFixed, Settings);
  if Format = ffCurrency then
    Result := AsMoney(Result, Negative, Settings)
  else if Negative then
    Result := '-' + Result;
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
  Result := WithoutTrailingZeros(CurrToStrF(Value, ffFixed, 4, Settings));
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
var
  Up: Boolean;
begin
  Up := (Count >= 0) and (Count < Length(Number.Digits)) and (Number.Digits[Count + 1] >= '5');
  Number.Digits := Copy(Number.Digits, 1, Count);
  if not Up then
    Exit;
  while (Count > 0) and (Number.Digits[Count] = '9') do
    Dec(Count);
  if Count = 0 then
  begin
    Number.Digits := '1';
    Inc(Number.Exponent);
  end
  else
    Number.Digits := Copy(Number.Digits, 1, Count - 1) + Succ(Number.Digits[Count]);
end;

procedure FloatToDecimal(out Decimal: TFloatRec; const Value; Kind: TFloatValue; Precision, Decimals: Integer);
const
  Trusted: array[TFloatValue] of Byte = (17, 19, 10, 16, 16, 19);
var
  Number: TScientific;
begin
  Decimal := Default(TFloatRec);
  if not Analyse(Value, Kind, Trusted[Kind], Number) then
  begin
    Decimal.Negative := Number.Digits = '-Inf';
    Decimal.Exponent := 32767;
    if Number.Digits = 'Nan' then
      Decimal.Exponent := -32768;
    Exit;
  end;
  if Number.Exponent + 1 + Int64(Decimals) < Precision then
    Precision := Number.Exponent + 1 + Decimals;
  if Precision > High(Decimal.Digits) then
    Precision := High(Decimal.Digits);
  KeepDigits(Number, Precision);
  StringToChars(Decimal.Digits, WithoutTrailingZeros(Number.Digits));
  if Decimal.Digits[0] = #0 then
    Exit;
  Decimal.Negative := Number.Sign <> '';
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
  Text := Buffer;
  while (Text <> '') and (Text[Length(Text)] = ' ') do
    SetLength(Text, Length(Text) - 1);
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
    raise EConvertError.Create('Invalid currency: ' + FloatToStr(Value));
end;

end.
