{ TDateTime, the calendar and the clock.

  A TDateTime counts days from 30 December 1899, and its fraction is the time of day, whatever its sign. The calendar is
  reckoned in years that start in March, so that the leap day comes last. }
unit SysUtils.Dates;

{$mode objfpc}{$H+}

interface

const
  HoursPerDay = 24;
  MinsPerHour = 60;
  SecsPerMin = 60;
  MSecsPerSec = 1000;
  MinsPerDay = HoursPerDay * MinsPerHour;
  SecsPerHour = SecsPerMin * MinsPerHour;
  SecsPerDay = MinsPerDay * SecsPerMin;
  MSecsPerDay = SecsPerDay * MSecsPerSec;
  DateDelta = 693594;
  UnixDateDelta = 25569;
  JulianEpoch = TDateTime(-2415018.5);
  UnixEpoch = TDateTime(UnixDateDelta);
  MinDateTime: TDateTime = -693593.0;
  MaxDateTime: TDateTime = 2958465.99999;

type
  PDayTable = ^TDayTable;
  TDayTable = array[1..12] of Word;

  TSystemTime = record
    Year, Month, Day, DayOfWeek: Word;
    Hour, Minute, Second, Millisecond: Word;
  end;

  TTimeStamp = record
    Time: LongInt; { milliseconds since midnight }
    Date: LongInt; { 1 is the first day of year 1 }
  end;

const
  MonthDays: array[Boolean] of TDayTable = ((31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31),
    (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31));

function IsLeapYear(Year: Word): Boolean;
function TryEncodeDate(Year, Month, Day: Word; out Date: TDateTime): Boolean;
function TryEncodeTime(Hour, Minute, Second, Millisecond: Word; out Time: TDateTime): Boolean;
function EncodeDate(Year, Month, Day: Word): TDateTime;
function EncodeTime(Hour, Minute, Second, Millisecond: Word): TDateTime;
function ComposeDateTime(Date, Time: TDateTime): TDateTime;
function DateTimeToTimeStamp(DateTime: TDateTime): TTimeStamp;
function TimeStampToDateTime(const Stamp: TTimeStamp): TDateTime;
function TimeStampToMSecs(const Stamp: TTimeStamp): Comp;
function MSecsToTimeStamp(Milliseconds: Comp): TTimeStamp;
procedure DecodeDate(Date: TDateTime; out Year, Month, Day: Word);
procedure DecodeTime(Time: TDateTime; out Hour, Minute, Second, Millisecond: Word);
{ Sunday is 1. }
function DayOfWeek(DateTime: TDateTime): Integer;
function DecodeDateFully(DateTime: TDateTime; out Year, Month, Day, WeekDay: Word): Boolean;
procedure DateTimeToSystemTime(DateTime: TDateTime; out Parts: TSystemTime);
function SystemTimeToDateTime(const Parts: TSystemTime): TDateTime;
procedure IncAMonth(var Year, Month, Day: Word; Months: Integer = 1);
function IncMonth(DateTime: TDateTime; Months: Integer = 1): TDateTime;
procedure ReplaceTime(var DateTime: TDateTime; NewTime: TDateTime);
procedure ReplaceDate(var DateTime: TDateTime; NewDate: TDateTime);
function FloatToDateTime(Value: Extended): TDateTime;

function Now: TDateTime;
function Date: TDateTime;
function Time: TDateTime;
procedure GetLocalTime(out Parts: TSystemTime);
function CurrentYear: Word;
{ In minutes, and positive west of Greenwich. }
function GetLocalTimeOffset: Integer;
function GetTickCount64: QWord;
function GetTickCount: LongWord;
function FileDateToDateTime(FileDate: Int64): TDateTime;
function DateTimeToFileDate(DateTime: TDateTime): Int64;

implementation

uses SysUtils.Exceptions, SysUtils.Zones;

const
  DaysFromFirstMarch = 693899; { from 1 March of year 0 to day 0 }
  DaysIn400Years = 146097;

function IsLeapYear(Year: Word): Boolean;
begin
  Result := (Year mod 4 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0));
end;

function TryEncodeDate(Year, Month, Day: Word; out Date: TDateTime): Boolean;
var
  Years, Months: Integer;
begin
  Result := (Year >= 1) and (Year <= 9999) and (Month >= 1) and (Month <= 12) and (Day >= 1) and
    (Day <= MonthDays[IsLeapYear(Year), Month]);
  Years := Year - Ord(Month < 3);
  Months := (Month + 9) mod 12;
  if Result then
    Date := 365 * Years + Years div 4 - Years div 100 + Years div 400 + (153 * Months + 2) div 5 + Day - 1 -
      DaysFromFirstMarch;
end;

function TryEncodeTime(Hour, Minute, Second, Millisecond: Word; out Time: TDateTime): Boolean;
begin
  Result := (Hour < HoursPerDay) and (Minute < MinsPerHour) and (Second < SecsPerMin) and (Millisecond < MSecsPerSec);
  if not Result then
    Exit;
  Time := ((Hour * MinsPerHour + Minute) * SecsPerMin + Second) * MSecsPerSec + Millisecond;
  Time := Time / MSecsPerDay;
end;

function EncodeDate(Year, Month, Day: Word): TDateTime;
begin
  if not TryEncodeDate(Year, Month, Day, Result) then
    raise EConvertError.CreateFmt('%d-%d-%d is not a valid date specification', [Year, Month, Day]);
end;

function EncodeTime(Hour, Minute, Second, Millisecond: Word): TDateTime;
begin
  if not TryEncodeTime(Hour, Minute, Second, Millisecond, Result) then
    raise EConvertError.CreateFmt('%d:%d:%d.%d is not a valid time specification',
      [Hour, Minute, Second, Millisecond]);
end;

function ComposeDateTime(Date, Time: TDateTime): TDateTime;
begin
  if Date < 0 then
    Result := Trunc(Date) - Abs(Frac(Time))
  else
    Result := Trunc(Date) + Abs(Frac(Time));
end;

function DateTimeToTimeStamp(DateTime: TDateTime): TTimeStamp;
var
  Milliseconds: Int64;
begin
  Milliseconds := Round(DateTime * MSecsPerDay);
  Result.Time := Abs(Milliseconds) mod MSecsPerDay;
  Result.Date := DateDelta + Milliseconds div MSecsPerDay;
end;

function TimeStampToDateTime(const Stamp: TTimeStamp): TDateTime;
begin
  Result := ComposeDateTime(Stamp.Date - DateDelta, Stamp.Time / MSecsPerDay);
end;

function TimeStampToMSecs(const Stamp: TTimeStamp): Comp;
begin
  Result := Int64(Stamp.Date) * MSecsPerDay + Stamp.Time;
end;

function MSecsToTimeStamp(Milliseconds: Comp): TTimeStamp;
begin
  Result.Date := Round(Milliseconds) div MSecsPerDay;
  Result.Time := Round(Milliseconds) mod MSecsPerDay;
end;

procedure DecodeDate(Date: TDateTime; out Year, Month, Day: Word);
var
  Days, Centuries, Years, Months: Int64;
begin
  Year := 0;
  Month := 0;
  Day := 0;
  if Date <= -DateDelta then
    Exit;
  Days := DateTimeToTimeStamp(Date).Date - DateDelta + DaysFromFirstMarch;
  Centuries := (4 * Days + 3) div DaysIn400Years;
  Dec(Days, Centuries * DaysIn400Years div 4);
  Years := (4 * Days + 3) div 1461;
  Dec(Days, Years * 1461 div 4);
  Months := (5 * Days + 2) div 153;
  Day := Days - (153 * Months + 2) div 5 + 1;
  Month := (Months + 2) mod 12 + 1;
  Year := 100 * Centuries + Years + Ord(Month < 3);
end;

procedure DecodeTime(Time: TDateTime; out Hour, Minute, Second, Millisecond: Word);
var
  Count: LongInt;
begin
  Count := DateTimeToTimeStamp(Time).Time;
  Hour := Count div (SecsPerHour * MSecsPerSec);
  Minute := Count div (SecsPerMin * MSecsPerSec) mod MinsPerHour;
  Second := Count div MSecsPerSec mod SecsPerMin;
  Millisecond := Count mod MSecsPerSec;
end;

function DayOfWeek(DateTime: TDateTime): Integer;
begin
  Result := ((Trunc(DateTime) - 1) mod 7 + 7) mod 7 + 1;
end;

function DecodeDateFully(DateTime: TDateTime; out Year, Month, Day, WeekDay: Word): Boolean;
begin
  DecodeDate(DateTime, Year, Month, Day);
  WeekDay := DayOfWeek(DateTime);
  Result := IsLeapYear(Year);
end;

procedure DateTimeToSystemTime(DateTime: TDateTime; out Parts: TSystemTime);
begin
  DecodeDate(DateTime, Parts.Year, Parts.Month, Parts.Day);
  DecodeTime(DateTime, Parts.Hour, Parts.Minute, Parts.Second, Parts.Millisecond);
  Parts.DayOfWeek := DayOfWeek(DateTime) - 1;
end;

function SystemTimeToDateTime(const Parts: TSystemTime): TDateTime;
begin
  Result := ComposeDateTime(EncodeDate(Parts.Year, Parts.Month, Parts.Day),
    EncodeTime(Parts.Hour, Parts.Minute, Parts.Second, Parts.Millisecond));
end;

procedure IncAMonth(var Year, Month, Day: Word; Months: Integer);
begin
  Inc(Months, 12 * Year + Month - 1);
  Year := Months div 12;
  Month := Abs(Months) mod 12 + 1;
  if Day > MonthDays[IsLeapYear(Year), Month] then
    Day := MonthDays[IsLeapYear(Year), Month];
end;

function IncMonth(DateTime: TDateTime; Months: Integer): TDateTime;
var
  Year, Month, Day: Word;
begin
  DecodeDate(DateTime, Year, Month, Day);
  IncAMonth(Year, Month, Day, Months);
  Result := ComposeDateTime(EncodeDate(Year, Month, Day), DateTime);
end;

procedure ReplaceTime(var DateTime: TDateTime; NewTime: TDateTime);
begin
  DateTime := ComposeDateTime(DateTime, NewTime);
end;

procedure ReplaceDate(var DateTime: TDateTime; NewDate: TDateTime);
begin
  DateTime := ComposeDateTime(NewDate, DateTime);
end;

function FloatToDateTime(Value: Extended): TDateTime;
begin
  if (Value < MinDateTime) or (Value > MaxDateTime) then
    raise EConvertError.CreateFmt('%f is not a valid date/time value.', [Value]);
  Result := Value;
end;

function ClockMilliseconds(Clock: PtrInt): Int64;
var
  Time: record
    Seconds, Nanoseconds: Int64;
  end;
begin
  SystemCall(SystemCalls.ClockTime, Clock, PtrInt(@Time));
  Result := Time.Seconds * MSecsPerSec + Time.Nanoseconds div 1000000;
end;

function LocalDateTime(UnixMilliseconds: Int64): TDateTime;
begin
  Result := UnixMilliseconds + ZoneOffset(UnixMilliseconds div MSecsPerSec) * MSecsPerSec;
  Result := Result / MSecsPerDay + UnixDateDelta;
end;

function Now: TDateTime;
begin
  Result := LocalDateTime(ClockMilliseconds(0));
end;

function Date: TDateTime;
begin
  Result := Trunc(Now);
end;

function Time: TDateTime;
begin
  Result := Frac(Now);
end;

procedure GetLocalTime(out Parts: TSystemTime);
begin
  DateTimeToSystemTime(Now, Parts);
end;

function CurrentYear: Word;
var
  Month, Day: Word;
begin
  DecodeDate(Now, Result, Month, Day);
end;

function GetLocalTimeOffset: Integer;
begin
  Result := -ZoneOffset(ClockMilliseconds(0) div MSecsPerSec) div SecsPerMin;
end;

function GetTickCount64: QWord;
begin
  Result := ClockMilliseconds(1);
end;

function GetTickCount: LongWord;
begin
  Result := LongWord(GetTickCount64);
end;

function FileDateToDateTime(FileDate: Int64): TDateTime;
begin
  Result := LocalDateTime(FileDate * MSecsPerSec);
end;

function DateTimeToFileDate(DateTime: TDateTime): Int64;
begin
  Result := Round((DateTime - UnixDateDelta) * MSecsPerDay) div MSecsPerSec;
  Dec(Result, ZoneOffset(Result - ZoneOffset(Result)));
end;

end.
