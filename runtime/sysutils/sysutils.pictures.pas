{ FormatFloat: a number laid out by a picture such as '#,##0.00;(#,##0.00);nil'.

  The picture is first measured, to learn how many digits it shows. Then it is walked again, and each place holder takes
  its digit. The first one also takes all the digits that have no place. }
unit SysUtils.Pictures;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

function FormatFloat(const Format: AnsiString; Value: Extended; const Settings: TFormatSettings): AnsiString; overload;
function FormatFloat(const Format: AnsiString; Value: Extended): AnsiString; overload;
function FormatCurr(const Format: AnsiString; Value: Currency; const Settings: TFormatSettings): AnsiString; overload;
function FormatCurr(const Format: AnsiString; Value: Currency): AnsiString; overload;
{ Gives the length of the text, and puts no zero after it. }
function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar; const Settings: TFormatSettings): Integer;
  overload;
function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar): Integer; overload;

implementation

uses SysUtils.Floats;

type
  TPicture = record
    Text: AnsiString;
    Whole, LeastWhole, Decimals, LeastDecimals: Integer;
    Grouped, Scientific: Boolean;
  end;

{ The place after the element at Index: a quoted text, an exponent, or one character. }
function ElementEnd(const Text: AnsiString; Index: SizeInt): SizeInt;
begin
  Result := Index + 1;
  if Text[Index] in ['''', '"'] then
    Result := Pos(Text[Index], Text + Text[Index], Result) + 1
  else if (Text[Index] in ['e', 'E']) and (PChar(Text)[Index] in ['+', '-', '0']) then
    repeat
      Inc(Result);
    until PChar(Text)[Result - 1] <> '0';
end;

function Section(const Text: AnsiString; Number: Integer): AnsiString;
var
  Index, Next: SizeInt;
begin
  Result := '';
  Index := 1;
  while Index <= Length(Text) do
  begin
    Next := ElementEnd(Text, Index);
    if Text[Index] = ';' then
      Dec(Number)
    else if Number = 0 then
      Result := Result + Copy(Text, Index, Next - Index);
    Index := Next;
  end;
end;

function Measure(const Text: AnsiString): TPicture;
var
  Index: SizeInt;
  PastPoint: Boolean;
begin
  Result := Default(TPicture);
  Result.Text := Text;
  PastPoint := False;
  Index := 1;
  while Index <= Length(Text) do
  begin
    case Text[Index] of
      '.': PastPoint := True;
      ',': Result.Grouped := True;
      'e', 'E': Result.Scientific := Result.Scientific or (PChar(Text)[Index] in ['+', '-']);
      '0', '#':
        if PastPoint then
        begin
          Inc(Result.Decimals);
          if Text[Index] = '0' then
            Result.LeastDecimals := Result.Decimals;
        end
        else
        begin
          Inc(Result.Whole);
          Inc(Result.LeastWhole, Ord((Text[Index] = '0') or (Result.LeastWhole > 0)));
        end;
    end;
    Index := ElementEnd(Text, Index);
  end;
end;

function Paint(const Picture: TPicture; const Number: TFloatRec; const Settings: TFormatSettings): AnsiString;
var
  Count, Point, Power, Place: Integer; { Place counts down: 1 is the units, 0 the tenths }

  procedure PutDigitsDownTo(Last: Integer);
  begin
    while Place >= Last do
    begin
      if (Place > 0) and ((Place <= Point) or (Place <= Picture.LeastWhole)) or
        (Place <= 0) and ((Point - Place < Count) or (-Place < Picture.LeastDecimals)) then
      begin
        if Place = 0 then
          Result := Result + Settings.DecimalSeparator;
        if (Point - Place >= 0) and (Point - Place < Count) then
          Result := Result + Number.Digits[Point - Place]
        else
          Result := Result + '0';
        if Picture.Grouped and (Place > 1) and (Place mod 3 = 1) and (Settings.ThousandSeparator <> #0) then
          Result := Result + Settings.ThousandSeparator;
      end;
      Dec(Place);
    end;
  end;

  procedure PutExponent(const Element: AnsiString);
  var
    Digits: AnsiString;
  begin
    Result := Result + Element[1];
    if Power < 0 then
      Result := Result + '-'
    else if Element[2] = '+' then
      Result := Result + '+';
    Digits := StrSigned(Abs(Power));
    Result := Result + StringOfChar('0', Length(Element) - 2 - Length(Digits)) + Digits;
  end;

var
  Index, Next, Holder: SizeInt;
begin
  Result := '';
  Count := StrLen(PChar(@Number.Digits));
  Point := Number.Exponent;
  Power := 0;
  if Picture.Scientific then
  begin
    Power := (Point - Picture.Whole) * Ord(Count > 0);
    Point := Picture.Whole;
  end;
  Holder := Picture.Whole;
  Place := Holder;
  if Point > Place then
    Place := Point;
  Index := 1;
  while Index <= Length(Picture.Text) do
  begin
    Next := ElementEnd(Picture.Text, Index);
    case Picture.Text[Index] of
      '0', '#':
        begin
          PutDigitsDownTo(Holder);
          Dec(Holder);
        end;
      '.':
        if Picture.Whole + Picture.Decimals > 0 then
          PutDigitsDownTo(1);
      ',': ;
      '''', '"': Result := Result + Copy(Picture.Text, Index + 1, Next - Index - 2);
    else
      if (Next > Index + 1) and Picture.Scientific then
        PutExponent(Copy(Picture.Text, Index, Next - Index))
      else
        Result := Result + Copy(Picture.Text, Index, Next - Index);
    end;
    Index := Next;
  end;
end;

function FormatFloat(const Format: AnsiString; Value: Extended; const Settings: TFormatSettings): AnsiString;
const
  AllDigits = 18;
var
  Picture: TPicture;
  Number: TFloatRec;
  Text: AnsiString;
begin
  FloatToDecimal(Number, Value, AllDigits, MaxSmallint);
  Text := Section(Format, Ord(Number.Negative) + 2 * Ord(Number.Digits[0] = #0));
  Picture := Measure(Text);
  if Text = '' then
    Picture := Measure(Section(Format, 0));
  if (Abs(Number.Exponent) >= MaxSmallint) or (Picture.Text = '') or
    (Number.Exponent >= AllDigits) and not Picture.Scientific then
    Exit(FloatToStr(Value, Settings));
  if Picture.Scientific then
    FloatToDecimal(Number, Value, Picture.Whole + Picture.Decimals, MaxSmallint)
  else
    FloatToDecimal(Number, Value, AllDigits, Picture.Decimals);
  Result := Paint(Picture, Number, Settings);
  if (Value < 0) and (Text = '') then
    Result := '-' + Result;
end;

function FormatFloat(const Format: AnsiString; Value: Extended): AnsiString;
begin
  Result := FormatFloat(Format, Value, DefaultFormatSettings);
end;

function FormatCurr(const Format: AnsiString; Value: Currency; const Settings: TFormatSettings): AnsiString;
begin
  Result := FormatFloat(Format, Value, Settings);
end;

function FormatCurr(const Format: AnsiString; Value: Currency): AnsiString;
begin
  Result := FormatFloat(Format, Value);
end;

function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar; const Settings: TFormatSettings): Integer;
var
  Shown: AnsiString;
begin
  Shown := FormatFloat(Format, Value, Settings);
  Result := Length(Shown);
  Move(PChar(Shown)^, Buffer^, Result);
end;

function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar): Integer;
begin
  Result := FloatToTextFmt(Buffer, Value, Format, DefaultFormatSettings);
end;

end.
