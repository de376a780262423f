{ Reads a moment by a pattern of FormatDateTime's, and reads and writes ISO 8601. }
unit DateUtils.Scanning;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses SysUtils;

function ScanDateTime(const Pattern, S: AnsiString; constref Settings: TFormatSettings; Start: Integer = 1): TDateTime;
  overload;
function ScanDateTime(const Pattern, S: AnsiString; Start: Integer = 1): TDateTime; overload;

function TryISOStrToDate(const S: AnsiString; out Value: TDateTime): Boolean;
{ The offset is what takes the time to UTC, in minutes. }
function TryISOTZStrToTZOffset(const Zone: AnsiString; out Offset: Integer): Boolean;
function TryISOStrToTime(const S: AnsiString; out Value: TDateTime): Boolean;
function TryISOStrToDateTime(const S: AnsiString; out Value: TDateTime): Boolean;
function TryISO8601ToDate(const S: AnsiString; out Value: TDateTime; ReturnUTC: Boolean = True): Boolean;
function ISO8601ToDate(const S: AnsiString; ReturnUTC: Boolean = True): TDateTime;
function ISO8601ToDateDef(const S: AnsiString; Fallback: TDateTime; ReturnUTC: Boolean = True): TDateTime;
function DateToISO8601(Value: TDateTime; InputIsUTC: Boolean = True): AnsiString;

implementation

uses DateUtils.Fields, DateUtils.Spans, DateUtils.Epochs;

type
  TScanner = record
    Text: AnsiString;
    Position: SizeInt;
    Field: PChar; { in the pattern }
    FieldPlace: SizeInt;
    Settings: ^TFormatSettings;
    Year, Month, Day, Hour, Minute, Second, MilliSecond: Integer;
    AfterHours: Boolean;
    procedure Expect(Wanted: Char);
    function Number(Digits: Integer): Integer;
    function Choice(const Names: array of AnsiString): Integer;
    procedure ScanHalfDay(const Morning, Afternoon: AnsiString);
    procedure ScanYear(Count: Integer);
    procedure ScanField(Letter: Char; Count: Integer);
    procedure Scan(const Pattern: AnsiString);
  end;

procedure TScanner.Expect(Wanted: Char);
begin
  if (Position > Length(Text)) or (UpCase(Text[Position]) <> UpCase(Wanted)) then
    raise EConvertError.CreateFmt('Mismatch char "%s" <> "%s" at pattern position %d, string position %d.',
      [Copy(Text, Position, 1), Wanted, FieldPlace, Position]);
  Inc(Position);
end;

function TScanner.Number(Digits: Integer): Integer;
var
  First: SizeInt;
begin
  First := Position;
  Result := 0;
  while (Position <= Length(Text)) and (Position < First + Digits) and (Text[Position] in ['0'..'9']) do
  begin
    Result := 10 * Result + Ord(Text[Position]) - Ord('0');
    Inc(Position);
  end;
  if Position = First then
    raise EConvertError.CreateFmt('Pattern mismatch char "%s" at position %d.', [Field^, Position]);
end;

{ Counts from one. }
function TScanner.Choice(const Names: array of AnsiString): Integer;
begin
  for Result := 1 to Length(Names) do
    if AnsiSameText(Copy(Text, Position, Length(Names[Result - 1])), Names[Result - 1]) then
    begin
      Inc(Position, Length(Names[Result - 1]));
      Exit;
    end;
  raise EConvertError.CreateFmt('Can''t match any allowed value at pattern position %d, string position %d.',
    [FieldPlace, Position]);
end;

procedure TScanner.ScanHalfDay(const Morning, Afternoon: AnsiString);
begin
  Hour := Hour mod 12 + 12 * (Choice([Morning, Afternoon]) - 1);
end;

procedure TScanner.ScanYear(Count: Integer);
var
  Earliest: Integer;
begin
  Year := Number(2 + 2 * Ord(Count > 2));
  if Count > 2 then
    Exit;
  Earliest := CurrentYear - Settings^.TwoDigitYearCenturyWindow;
  Inc(Year, Earliest div 100 * 100);
  if (Settings^.TwoDigitYearCenturyWindow > 0) and (Year < Earliest) then
    Inc(Year, 100);
end;

{ Count is how often the letter stands in a row. }
procedure TScanner.ScanField(Letter: Char; Count: Integer);
begin
  if (Letter = 'M') and AfterHours then
    Letter := 'N';
  AfterHours := Letter = 'H';
  case Letter of
    'Y': ScanYear(Count);
    'M':
      case Count of
        1, 2: Month := Number(2);
        3: Month := Choice(Settings^.ShortMonthNames);
      else
        Month := Choice(Settings^.LongMonthNames);
      end;
    'D':
      case Count of
        1, 2: Day := Number(2);
        3: Choice(Settings^.ShortDayNames);
        4: Choice(Settings^.LongDayNames);
        5: Scan(Settings^.ShortDateFormat);
      else
        Scan(Settings^.LongDateFormat);
      end;
    'H': Hour := Number(2);
    'N': Minute := Number(2);
    'S': Second := Number(2);
    'Z': MilliSecond := Number(3);
    'T':
      if Count = 1 then
        Scan(Settings^.ShortTimeFormat)
      else
        Scan(Settings^.LongTimeFormat);
    'C': Scan(Settings^.ShortDateFormat + ' ' + Settings^.LongTimeFormat);
  end;
end;

procedure TScanner.Scan(const Pattern: AnsiString);
var
  Next: PChar;
  Letter: Char;
  Count: Integer;

  function Takes(Wanted: PChar): Boolean;
  begin
    Result := StrLIComp(Next, Wanted, StrLen(Wanted)) = 0;
    if Result then
      Inc(Next, StrLen(Wanted));
  end;

begin
  Next := PChar(Pattern);
  while (Next^ <> #0) and (Position <= Length(Text)) do
  begin
    Field := Next;
    FieldPlace := Next - PChar(Pattern) + 1 + Ord(Next^ in ['"', '''']);
    if Takes('am/pm') then
      ScanHalfDay('am', 'pm')
    else if Takes('ampm') then
      ScanHalfDay(Settings^.TimeAMString, Settings^.TimePMString)
    else if Takes('a/p') then
      ScanHalfDay('a', 'p')
    else if Next^ in ['"', ''''] then
      for Letter in AnsiExtractQuotedStr(Next, Next^) do
        Expect(Letter)
    else
    begin
      Letter := UpCase(Next^);
      Count := 1;
      case Letter of
        'Y', 'M', 'D', 'H', 'N', 'S', 'Z', 'T', 'C':
          begin
            while UpCase(Next[Count]) = Letter do
              Inc(Count);
            ScanField(Letter, Count);
          end;
        '/': Expect(Settings^.DateSeparator);
        ':': Expect(Settings^.TimeSeparator);
        '?': Inc(Position);
      else
        Expect(Letter);
      end;
      Inc(Next, Count);
    end;
  end;
  if Next^ <> #0 then
    raise EConvertError.CreateFmt('Couldn''t match entire pattern string. Input too short at pattern position %d.',
      [Next - PChar(Pattern) + 1]);
end;

function ScanDateTime(const Pattern, S: AnsiString; constref Settings: TFormatSettings; Start: Integer): TDateTime;
var
  Scanner: TScanner;
begin
  Scanner := Default(TScanner);
  Scanner.Text := S;
  Scanner.Position := Start;
  Scanner.Settings := @Settings;
  Scanner.Scan(Pattern);
  with Scanner do
  begin
    Result := 0;
    if (Year > 0) and (Month > 0) and (Day > 0) then
      Result := EncodeDate(Year, Month, Day);
    Result := IncMilliSecond(Result, ((Hour * 60 + Minute) * 60 + Second) * 1000 + MilliSecond);
  end;
end;

function ScanDateTime(const Pattern, S: AnsiString; Start: Integer): TDateTime;
begin
  Result := ScanDateTime(Pattern, S, DefaultFormatSettings, Start);
end;

{ Each letter of the shape stands for a digit of the number with that index: `aa:bb`. The others must match. }
function HasShape(const S, Shape: AnsiString; out Numbers: array of Word): Boolean;
var
  Index: SizeInt;
begin
  FillWord(Numbers, Length(Numbers), 0);
  Result := Length(S) = Length(Shape);
  for Index := 1 to Length(Shape) do
    if Result and (Shape[Index] in ['a'..'c']) and (S[Index] in ['0'..'9']) then
      Numbers[Ord(Shape[Index]) - Ord('a')] := 10 * Numbers[Ord(Shape[Index]) - Ord('a')] + Ord(S[Index]) - Ord('0')
    else
      Result := Result and (S[Index] = Shape[Index]) and not (Shape[Index] in ['a'..'c']);
end;

{ Takes the zone off the end. }
function TakeZone(var S: AnsiString): AnsiString;
var
  Start: SizeInt;
begin
  Start := LastDelimiter('Z+-', S);
  if Start <= LastDelimiter('T ', S) then
    Exit('');
  Result := Copy(S, Start, MaxInt);
  SetLength(S, Start - 1);
end;

function TryISOStrToDate(const S: AnsiString; out Value: TDateTime): Boolean;
var
  Numbers: array[0..2] of Word;
begin
  Value := 0;
  Result := (HasShape(S, 'aaaa-bb-cc', Numbers) or HasShape(S, 'aaaabbcc', Numbers)) and TryEncodeDate(Numbers[0],
    Numbers[1], Numbers[2], Value);
end;

function TryISOTZStrToTZOffset(const Zone: AnsiString; out Offset: Integer): Boolean;
var
  Numbers: array[0..1] of Word;
  Digits: AnsiString;
begin
  Offset := 0;
  if (Zone = '') or (Zone = 'Z') then
    Exit(True);
  Digits := Copy(Zone, 2, MaxInt);
  Result := (Zone[1] in ['+', '-']) and (HasShape(Digits, 'aa:bb', Numbers) or HasShape(Digits, 'aabb',
    Numbers) or HasShape(Digits, 'aa', Numbers));
  if Result then
    Offset := (Numbers[0] * 60 + Numbers[1]) * (1 - 2 * Ord(Zone[1] = '+'));
end;

function TryISOStrToTime(const S: AnsiString; out Value: TDateTime): Boolean;
var
  Clock, Fraction: AnsiString;
  Numbers: array[0..2] of Word;
  Thousandths: array[0..0] of Word;
  Offset: Integer;
begin
  Value := 0;
  Clock := S;
  Result := TryISOTZStrToTZOffset(TakeZone(Clock), Offset);
  Fraction := '';
  if Pos('.', Clock) > 0 then
    Fraction := Copy(Clock, Pos('.', Clock), MaxInt);
  SetLength(Clock, Length(Clock) - Length(Fraction));
  Result := Result and HasShape(Copy(Copy(Fraction, 2, 3) + '000', 1, 3), 'aaa', Thousandths) and
    (HasShape(Clock, 'aa:bb:cc', Numbers) or HasShape(Clock, 'aabbcc', Numbers) or HasShape(Clock, 'aa:bb', Numbers) or
    HasShape(Clock, 'aabb', Numbers) or HasShape(Clock, 'aa', Numbers)) and
    TryEncodeTime(Numbers[0], Numbers[1], Numbers[2], Thousandths[0], Value);
  if Result then
    Value := Value + Offset * OneMinute;
end;

{ In UTC, if there is a zone. }
function ScanMoment(const S: AnsiString; out Value: TDateTime): Boolean;
var
  Split: SizeInt;
  Time: TDateTime;
begin
  Split := LastDelimiter('T ', S);
  if Split = 0 then
    Exit(TryISOStrToDate(S, Value));
  Result := TryISOStrToDate(Copy(S, 1, Split - 1), Value) and TryISOStrToTime(Copy(S, Split + 1, MaxInt), Time);
  if Result then
    Value := IncMilliSecond(Value, Round(Time * MSecsPerDay))
  else
    Value := 0;
end;

{ The time as it is written, whatever its zone. }
function TryISOStrToDateTime(const S: AnsiString; out Value: TDateTime): Boolean;
var
  Local: AnsiString;
begin
  Local := S;
  if LastDelimiter('T ', S) > 0 then
    TakeZone(Local);
  Result := ScanMoment(Local, Value);
end;

function TryISO8601ToDate(const S: AnsiString; out Value: TDateTime; ReturnUTC: Boolean): Boolean;
begin
  Result := ScanMoment(S, Value);
  if Result and not ReturnUTC then
    Value := UniversalTimeToLocal(Value);
end;

function ISO8601ToDate(const S: AnsiString; ReturnUTC: Boolean): TDateTime;
begin
  if not TryISO8601ToDate(S, Result, ReturnUTC) then
    raise EConvertError.CreateFmt('Invalid date/timestamp : "%s"', [S]);
end;

function ISO8601ToDateDef(const S: AnsiString; Fallback: TDateTime; ReturnUTC: Boolean): TDateTime;
begin
  if not TryISO8601ToDate(S, Result, ReturnUTC) then
    Result := Fallback;
end;

function DateToISO8601(Value: TDateTime; InputIsUTC: Boolean): AnsiString;
const
  Signs: array[Boolean] of Char = '+-';
var
  Offset: Integer = 0;
begin
  Result := FormatDateTime('yyyy"-"mm"-"dd"T"hh":"nn":"ss"."zzz', Value);
  if not InputIsUTC then
    Offset := GetLocalTimeOffset;
  if Offset = 0 then
    Result := Result + 'Z'
  else
    Result := Result + Format('%s%.2d:%.2d', [Signs[Offset > 0], Abs(Offset) div 60, Abs(Offset) mod 60]);
end;

end.
