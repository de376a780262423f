{ Dates and times as text, by patterns such as 'yyyy-mm-dd hh:nn', and back. }
unit SysUtils.DateText;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TFormatDateTimeOption = (fdoInterval);
  TFormatDateTimeOptions = set of TFormatDateTimeOption;

function FormatDateTime(const Pattern: AnsiString; DateTime: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions = []): AnsiString; overload;
function FormatDateTime(const Pattern: AnsiString; DateTime: TDateTime;
  Options: TFormatDateTimeOptions = []): AnsiString; overload;
procedure DateTimeToString(out Text: AnsiString; const Pattern: AnsiString; DateTime: TDateTime;
  Options: TFormatDateTimeOptions = []); overload;
procedure DateTimeToString(out Text: AnsiString; const Pattern: AnsiString; DateTime: TDateTime;
  const Settings: TFormatSettings; Options: TFormatDateTimeOptions = []); overload;
function DateToStr(Date: TDateTime; const Settings: TFormatSettings): AnsiString; overload;
function DateToStr(Date: TDateTime): AnsiString; overload;
function TimeToStr(Time: TDateTime; const Settings: TFormatSettings): AnsiString; overload;
function TimeToStr(Time: TDateTime): AnsiString; overload;
function DateTimeToStr(DateTime: TDateTime; const Settings: TFormatSettings; ForceTime: Boolean = False): AnsiString;
  overload;
function DateTimeToStr(DateTime: TDateTime; ForceTime: Boolean = False): AnsiString; overload;

function TryStrToDate(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean; overload;
function TryStrToTime(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean; overload;
function TryStrToDateTime(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
  overload;
function TryStrToDate(const S: AnsiString; out Value: TDateTime): Boolean; overload;
function TryStrToDate(const S: AnsiString; out Value: TDateTime; const DateFormat: AnsiString;
  Separator: Char = #0): Boolean; overload;
function TryStrToTime(const S: AnsiString; out Value: TDateTime): Boolean; overload;
function TryStrToDateTime(const S: AnsiString; out Value: TDateTime): Boolean; overload;
function StrToDate(const S: AnsiString; const Settings: TFormatSettings): TDateTime; overload;
function StrToDate(const S: AnsiString): TDateTime; overload;
function StrToDate(const S: AnsiString; Separator: Char): TDateTime; overload;
function StrToDate(const S, DateFormat: AnsiString; Separator: Char): TDateTime; overload;
function StrToTime(const S: AnsiString; const Settings: TFormatSettings): TDateTime; overload;
function StrToTime(const S: AnsiString): TDateTime; overload;
function StrToDateTime(const S: AnsiString; const Settings: TFormatSettings): TDateTime; overload;
function StrToDateTime(const S: AnsiString): TDateTime; overload;
function StrToTime(const S: AnsiString; Separator: Char): TDateTime; overload;
function StrToDateDef(const S: AnsiString; Fallback: TDateTime; Separator: Char = #0): TDateTime;
function StrToTimeDef(const S: AnsiString; Fallback: TDateTime; Separator: Char = #0): TDateTime;
function StrToDateTimeDef(const S: AnsiString; Fallback: TDateTime): TDateTime; overload;
function StrToDateTimeDef(const S: AnsiString; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
  overload;
function TryStrToTime(const S: AnsiString; out Value: TDateTime; Separator: Char): Boolean; overload;

implementation

uses SysUtils.Exceptions, SysUtils.Strings, SysUtils.Dates;

function Numeral(Value: Int64; Digits: Integer): AnsiString;
var
  Index: SizeInt;
begin
  Result := StrSigned(Value, Digits);
  for Index := 0 to Length(Result) - 1 do
    if PChar(Pointer(Result))[Index] = ' ' then
      PChar(Pointer(Result))[Index] := '0';
end;

{ The length of the marker for morning and afternoon at Index, or zero. }
function MarkerLength(const Pattern: AnsiString; Index: SizeInt): SizeInt;
const
  Markers: array[0..2] of AnsiString = ('AM/PM', 'AMPM', 'A/P');
var
  Marker: AnsiString;
begin
  if Pattern[Index] in ['a', 'A'] then
    for Marker in Markers do
      if SameText(Copy(Pattern, Index, Length(Marker)), Marker) then
        Exit(Length(Marker));
  Result := 0;
end;

function TokenLength(const Pattern: AnsiString; Index: SizeInt): SizeInt;
begin
  Result := MarkerLength(Pattern, Index);
  if Pattern[Index] in ['''', '"'] then
    Result := Pos(Pattern[Index], Pattern + Pattern[Index], Index + 1) - Index + 1
  else if Result = 0 then
    repeat
      Inc(Result);
    until (UpCase(PChar(Pattern)[Index + Result - 1]) <> UpCase(Pattern[Index])) or
      not (UpCase(Pattern[Index]) in ['C', 'D', 'F', 'H', 'M', 'N', 'S', 'T', 'Y', 'Z']);
end;

function HasMarker(const Pattern: AnsiString): Boolean;
var
  Index: SizeInt;
begin
  if (Pos('a', Pattern) = 0) and (Pos('A', Pattern) = 0) then
    Exit(False);
  Index := 1;
  while (Index <= Length(Pattern)) and (MarkerLength(Pattern, Index) = 0) do
    Inc(Index, TokenLength(Pattern, Index));
  Result := Index <= Length(Pattern);
end;

function MarkerText(const Token: AnsiString; Afternoon: Boolean; const Settings: TFormatSettings): AnsiString;
begin
  if Length(Token) <> Length('AMPM') then
    Result := Copy(Token, 1 + Ord(Afternoon) * (Length(Token) div 2 + 1), Length(Token) div 2)
  else if Afternoon then
    Result := Settings.TimePMString
  else
    Result := Settings.TimeAMString;
end;

function Separator(Letter: Char): AnsiString;
begin
  if Letter = #0 then
    Exit('');
  Result := Letter;
end;

function Expand(const Pattern: AnsiString; DateTime: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions; Depth: Integer; IsTime: Boolean): AnsiString;
var
  Parts: TSystemTime;
  InInterval: Boolean;

  function Nested(const Inner: AnsiString; InnerIsTime: Boolean): AnsiString;
  begin
    Result := '';
    if Depth < 2 then
      Result := Expand(Inner, DateTime, Settings, Options, Depth + 1, InnerIsTime);
  end;

  function Clock(Value, PerDay, Count: Integer): AnsiString;
  begin
    if InInterval then
      Result := Numeral(Abs(Round(DateTime * MSecsPerDay)) div (MSecsPerDay div PerDay), Count)
    else
      Result := Numeral(Value, 1 + Ord(Count > 1));
  end;

  function Field(Token: PChar; Count: SizeInt; AfterHour: Boolean): AnsiString;
  begin
    case UpCase(Token^) of
      '''', '"': Result := BytesToString(Token + 1, Count - 2);
      '/': Result := Separator(Settings.DateSeparator);
      ':': Result := Separator(Settings.TimeSeparator);
      'Y':
        if Count > 2 then
          Result := Numeral(Parts.Year, 4)
        else
          Result := Numeral(Parts.Year mod 100, 2);
      'M':
        if AfterHour or IsTime or InInterval then
          Result := Clock(Parts.Minute, MinsPerDay, Count)
        else if (Count <= 2) or (Parts.Month = 0) then
          Result := Numeral(Parts.Month, Count)
        else if Count = 3 then
          Result := Settings.ShortMonthNames[Parts.Month]
        else
          Result := Settings.LongMonthNames[Parts.Month];
      'D':
        case Count of
          1, 2: Result := Numeral(Parts.Day, Count);
          3: Result := Settings.ShortDayNames[Parts.DayOfWeek + 1];
          4: Result := Settings.LongDayNames[Parts.DayOfWeek + 1];
          5: Result := Nested(Settings.ShortDateFormat, False);
        else
          Result := Nested(Settings.LongDateFormat, False);
        end;
      'H':
        if HasMarker(Pattern) then
          Result := Clock((Parts.Hour + 11) mod 12 + 1, HoursPerDay, Count)
        else
          Result := Clock(Parts.Hour, HoursPerDay, Count);
      'N': Result := Clock(Parts.Minute, MinsPerDay, Count);
      'S': Result := Clock(Parts.Second, SecsPerDay, Count);
      'Z': Result := Numeral(Parts.Millisecond, 1 + 2 * Ord(Count > 1));
      'T':
        if Count = 1 then
          Result := Nested(Settings.ShortTimeFormat, True)
        else
          Result := Nested(Settings.LongTimeFormat, True);
      'C', 'F':
        begin
          Result := Nested(Settings.ShortDateFormat, False);
          if (UpCase(Token^) = 'F') or (Parts.Hour + Parts.Minute + Parts.Second > 0) then
            Result := Result + ' ' + Nested(Settings.LongTimeFormat, True);
        end;
    else
      if Count > 1 then
        Result := MarkerText(BytesToString(Token, Count), Parts.Hour >= 12, Settings)
      else
        Result := UpCase(Token^);
    end;
  end;

var
  Index, Count: SizeInt;
  Token: PChar;
  AfterHour: Boolean;
begin
  DateTimeToSystemTime(DateTime, Parts);
  Result := '';
  AfterHour := False;
  InInterval := False;
  Index := 1;
  while Index <= Length(Pattern) do
  begin
    Token := PChar(Pattern) + Index - 1;
    Count := TokenLength(Pattern, Index);
    Inc(Index, Count);
    if (fdoInterval in Options) and (Token^ in ['[', ']']) then
      InInterval := Token^ = '['
    else
      Result := Result + Field(Token, Count, AfterHour);
    if UpCase(Token^) in ['A'..'Z'] then
      AfterHour := UpCase(Token^) = 'H';
  end;
end;

function FormatDateTime(const Pattern: AnsiString; DateTime: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions): AnsiString;
begin
  if Pattern = '' then
    Exit(Expand('c', DateTime, Settings, Options, 0, False));
  Result := Expand(Pattern, DateTime, Settings, Options, 0, False);
end;

function FormatDateTime(const Pattern: AnsiString; DateTime: TDateTime; Options: TFormatDateTimeOptions): AnsiString;
begin
  Result := FormatDateTime(Pattern, DateTime, DefaultFormatSettings, Options);
end;

procedure DateTimeToString(out Text: AnsiString; const Pattern: AnsiString; DateTime: TDateTime;
  Options: TFormatDateTimeOptions);
begin
  Text := FormatDateTime(Pattern, DateTime, Options);
end;

procedure DateTimeToString(out Text: AnsiString; const Pattern: AnsiString; DateTime: TDateTime;
  const Settings: TFormatSettings; Options: TFormatDateTimeOptions);
begin
  Text := FormatDateTime(Pattern, DateTime, Settings, Options);
end;

function DateToStr(Date: TDateTime; const Settings: TFormatSettings): AnsiString;
begin
  Result := FormatDateTime('ddddd', Date, Settings);
end;

function DateToStr(Date: TDateTime): AnsiString;
begin
  Result := FormatDateTime('ddddd', Date);
end;

function TimeToStr(Time: TDateTime; const Settings: TFormatSettings): AnsiString;
begin
  Result := FormatDateTime('tt', Time, Settings);
end;

function TimeToStr(Time: TDateTime): AnsiString;
begin
  Result := FormatDateTime('tt', Time);
end;

function DateTimeToStr(DateTime: TDateTime; const Settings: TFormatSettings; ForceTime: Boolean): AnsiString;
begin
  Result := FormatDateTime(Copy('cf', 1 + Ord(ForceTime), 1), DateTime, Settings);
end;

function DateTimeToStr(DateTime: TDateTime; ForceTime: Boolean): AnsiString;
begin
  Result := DateTimeToStr(DateTime, DefaultFormatSettings, ForceTime);
end;

type
  TDateParts = array[1..3] of Word; { day, month, year }

  TFields = record
    Count: Integer;
    Values, Lengths: array[0..3] of Integer;
  end;

{ Splits Text into at most four numerals. }
function ScanFields(const Text: AnsiString; const Separators: TSysCharSet; out Fields: TFields): Boolean;
var
  Letter: Char;
  Last: Integer;
begin
  Fields := Default(TFields);
  Last := 0;
  for Letter in Text do
    if (Letter in Separators) and (Fields.Lengths[Last] > 0) and (Last < High(Fields.Values)) then
      Inc(Last)
    else if (Letter in ['0'..'9']) and (Fields.Lengths[Last] < 4) then
    begin
      Fields.Values[Last] := 10 * Fields.Values[Last] + Ord(Letter) - Ord('0');
      Inc(Fields.Lengths[Last]);
    end
    else
      Exit(False);
  Fields.Count := Last + 1;
  Result := Fields.Lengths[Last] > 0;
end;

function FullYear(Year: Integer; const Settings: TFormatSettings): Integer;
var
  Earliest: Integer;
begin
  Earliest := CurrentYear - Settings.TwoDigitYearCenturyWindow;
  Result := Earliest div 100 * 100 + Year;
  if (Settings.TwoDigitYearCenturyWindow > 0) and (Result < Earliest) then
    Inc(Result, 100);
end;

{ The numerals that are given fill the day, then the month, then the year, in the order that the settings have them. }
function ScanDate(const S: AnsiString; out Parts: TDateParts; const Settings: TFormatSettings): Boolean;
var
  Fields: TFields;
  Wanted: set of 1..3;
  Letter: Char;
  Part, Taken: Integer;
begin
  if not ScanFields(Trim(S), [Settings.DateSeparator], Fields) or (Fields.Count > 3) then
    Exit(False);
  DecodeDate(Now, Parts[3], Parts[2], Parts[1]);
  Wanted := [1..Fields.Count];
  Taken := 0;
  for Letter in Settings.ShortDateFormat do
  begin
    Part := Pos(UpCase(Letter), 'DMY');
    if not (Part in Wanted) then
      Continue;
    Exclude(Wanted, Part);
    Parts[Part] := Fields.Values[Taken];
    if (Part = 3) and (Fields.Lengths[Taken] <= 2) then
      Parts[Part] := FullYear(Parts[Part], Settings);
    Inc(Taken);
  end;
  Result := Wanted = [];
end;

function TryStrToDate(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
var
  Parts: TDateParts;
begin
  Value := 0;
  Result := ScanDate(S, Parts, Settings) and TryEncodeDate(Parts[3], Parts[2], Parts[1], Value);
end;

function CutSuffix(var Text: AnsiString; const Suffix: AnsiString): Boolean;
begin
  Result := (Suffix <> '') and SameText(RightStr(Text, Length(Suffix)), Suffix);
  if Result then
    Text := Trim(Copy(Text, 1, Length(Text) - Length(Suffix)));
end;

function TryStrToTime(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
var
  Text: AnsiString;
  Fields: TFields;
  Morning, Afternoon: Boolean;
begin
  Value := 0;
  Text := Trim(S);
  Morning := CutSuffix(Text, Settings.TimeAMString) or CutSuffix(Text, 'AM');
  Afternoon := not Morning and (CutSuffix(Text, Settings.TimePMString) or CutSuffix(Text, 'PM'));
  if not ScanFields(Text, [Settings.TimeSeparator, Settings.DecimalSeparator], Fields) then
    Exit(False);
  if Morning or Afternoon then
    if Fields.Values[0] in [1..12] then
      Fields.Values[0] := Fields.Values[0] mod 12 + 12 * Ord(Afternoon)
    else
      Exit(False);
  Result := TryEncodeTime(Fields.Values[0], Fields.Values[1], Fields.Values[2], Fields.Values[3], Value);
end;

function TryStrToDateTime(const S: AnsiString; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
var
  Text: AnsiString;
  Gap: SizeInt;
  Time: TDateTime;
begin
  Text := Trim(S);
  Gap := Pos(' ', Text + ' ');
  if not TryStrToDate(Copy(Text, 1, Gap), Value, Settings) then
    Exit(TryStrToTime(Text, Value, Settings));
  Time := 0;
  Result := (Gap > Length(Text)) or TryStrToTime(Copy(Text, Gap, Length(Text)), Time, Settings);
  Value := ComposeDateTime(Value, Time);
end;

function SettingsWith(const DateFormat: AnsiString; Separator: Char): TFormatSettings;
begin
  Result := DefaultFormatSettings;
  Result.ShortDateFormat := DateFormat;
  if Separator <> #0 then
    Result.DateSeparator := Separator;
end;

function TryStrToDate(const S: AnsiString; out Value: TDateTime): Boolean;
begin
  Result := TryStrToDate(S, Value, DefaultFormatSettings);
end;

function TryStrToDate(const S: AnsiString; out Value: TDateTime; const DateFormat: AnsiString;
  Separator: Char): Boolean;
begin
  Result := TryStrToDate(S, Value, SettingsWith(DateFormat, Separator));
end;

function TryStrToTime(const S: AnsiString; out Value: TDateTime): Boolean;
begin
  Result := TryStrToTime(S, Value, DefaultFormatSettings);
end;

function TryStrToDateTime(const S: AnsiString; out Value: TDateTime): Boolean;
begin
  Result := TryStrToDateTime(S, Value, DefaultFormatSettings);
end;

function StrToDate(const S: AnsiString; const Settings: TFormatSettings): TDateTime;
var
  Parts: TDateParts;
begin
  if not ScanDate(S, Parts, Settings) then
    raise EConvertError.Create('"' + S + '" is not a valid date format');
  if not TryEncodeDate(Parts[3], Parts[2], Parts[1], Result) then
    raise EConvertError.Create('Invalid date');
end;

function StrToDate(const S: AnsiString): TDateTime;
begin
  Result := StrToDate(S, DefaultFormatSettings);
end;

function StrToDate(const S: AnsiString; Separator: Char): TDateTime;
begin
  Result := StrToDate(S, SettingsWith(ShortDateFormat, Separator));
end;

function StrToDate(const S, DateFormat: AnsiString; Separator: Char): TDateTime;
begin
  Result := StrToDate(S, SettingsWith(DateFormat, Separator));
end;

function StrToTime(const S: AnsiString; const Settings: TFormatSettings): TDateTime;
begin
  if not TryStrToTime(S, Result, Settings) then
    raise EConvertError.Create('"' + S + '" is not a valid time');
end;

function StrToTime(const S: AnsiString): TDateTime;
begin
  Result := StrToTime(S, DefaultFormatSettings);
end;

function StrToDateTime(const S: AnsiString; const Settings: TFormatSettings): TDateTime;
var
  Text: AnsiString;
  Gap: SizeInt;
begin
  if TryStrToDateTime(S, Result, Settings) then
    Exit;
  { The part at fault raises the error. }
  Text := Trim(S);
  Gap := Pos(' ', Text);
  if Gap > 0 then
    Result := ComposeDateTime(StrToDate(Copy(Text, 1, Gap - 1), Settings),
      StrToTime(TrimLeft(Copy(Text, Gap, MaxInt)), Settings))
  else if Pos(Settings.TimeSeparator, Text) > 0 then
    Result := StrToTime(Text, Settings)
  else
    Result := StrToDate(Text, Settings);
end;

function StrToDateTime(const S: AnsiString): TDateTime;
begin
  Result := StrToDateTime(S, DefaultFormatSettings);
end;

function TimeSettingsWith(Separator: Char): TFormatSettings;
begin
  Result := DefaultFormatSettings;
  if Separator <> #0 then
    Result.TimeSeparator := Separator;
end;

function StrToTime(const S: AnsiString; Separator: Char): TDateTime;
begin
  Result := StrToTime(S, TimeSettingsWith(Separator));
end;

function StrToDateDef(const S: AnsiString; Fallback: TDateTime; Separator: Char): TDateTime;
begin
  if not TryStrToDate(S, Result, ShortDateFormat, Separator) then
    Result := Fallback;
end;

function StrToTimeDef(const S: AnsiString; Fallback: TDateTime; Separator: Char): TDateTime;
begin
  if not TryStrToTime(S, Result, TimeSettingsWith(Separator)) then
    Result := Fallback;
end;

function StrToDateTimeDef(const S: AnsiString; Fallback: TDateTime): TDateTime;
begin
  if not TryStrToDateTime(S, Result) then
    Result := Fallback;
end;

function StrToDateTimeDef(const S: AnsiString; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
begin
  if not TryStrToDateTime(S, Result, Settings) then
    Result := Fallback;
end;

function TryStrToTime(const S: AnsiString; out Value: TDateTime; Separator: Char): Boolean;
begin
  Result := TryStrToTime(S, Value, TimeSettingsWith(Separator));
end;

end.
