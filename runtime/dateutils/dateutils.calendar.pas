{ Years, months, weeks and days: where each starts and ends, and how far into one a moment lies.

  Weeks are those of ISO 8601. One starts on Monday, and belongs to the year and the month of its Thursday. }
unit DateUtils.Calendar;

{$mode objfpc}{$H+}

interface

const
  DayMonday = 1;
  DayTuesday = 2;
  DayWednesday = 3;
  DayThursday = 4;
  DayFriday = 5;
  DaySaturday = 6;
  DaySunday = 7;

  MonthJanuary = 1;
  MonthFebruary = 2;
  MonthMarch = 3;
  MonthApril = 4;
  MonthMay = 5;
  MonthJune = 6;
  MonthJuly = 7;
  MonthAugust = 8;
  MonthSeptember = 9;
  MonthOctober = 10;
  MonthNovember = 11;
  MonthDecember = 12;

  DaysPerWeek = 7;
  WeeksPerFortnight = 2;
  MonthsPerYear = 12;
  YearsPerDecade = 10;
  YearsPerCentury = 100;
  YearsPerMillennium = 1000;
  DaysPerYear: array[Boolean] of Word = (365, 366);

function Today: TDateTime;
function Yesterday: TDateTime;
function Tomorrow: TDateTime;
function IsSameDay(Value, Basis: TDateTime): Boolean;
function IsSameMonth(Value, Basis: TDateTime): Boolean;
function IsToday(Value: TDateTime): Boolean;
function IsInLeapYear(Value: TDateTime): Boolean;
function DaysInAYear(Year: Word): Word;
function DaysInYear(Value: TDateTime): Word;
function DaysInAMonth(Year, Month: Word): Word;
function DaysInMonth(Value: TDateTime): Word;
function WeeksInAYear(Year: Word): Word;
function WeeksInYear(Value: TDateTime): Word;

function MonthOfTheYear(Value: TDateTime): Word;
function DayOfTheYear(Value: TDateTime): Word;
function DayOfTheMonth(Value: TDateTime): Word;
function DayOfTheWeek(Value: TDateTime): Word;
function PreviousDayOfWeek(Day: Word): Word;
{ Whether the day is the first of its name in the month, or the second, and so on. }
function NthDayOfWeek(Value: TDateTime): Word;
function WeekOfTheYear(Value: TDateTime): Word; overload;
function WeekOfTheYear(Value: TDateTime; out Year: Word): Word; overload;
function WeekOf(Value: TDateTime): Word;
function WeekOfTheMonth(Value: TDateTime): Word; overload;
function WeekOfTheMonth(Value: TDateTime; out Year, Month: Word): Word; overload;
function HourOfTheYear(Value: TDateTime): Word;
function MinuteOfTheYear(Value: TDateTime): LongWord;
function SecondOfTheYear(Value: TDateTime): LongWord;
function MilliSecondOfTheYear(Value: TDateTime): Int64;
function HourOfTheMonth(Value: TDateTime): Word;
function MinuteOfTheMonth(Value: TDateTime): Word;
function SecondOfTheMonth(Value: TDateTime): LongWord;
function MilliSecondOfTheMonth(Value: TDateTime): LongWord;
function HourOfTheWeek(Value: TDateTime): Word;
function MinuteOfTheWeek(Value: TDateTime): Word;
function SecondOfTheWeek(Value: TDateTime): LongWord;
function MilliSecondOfTheWeek(Value: TDateTime): LongWord;
function HourOfTheDay(Value: TDateTime): Word;
function MinuteOfTheDay(Value: TDateTime): Word;
function SecondOfTheDay(Value: TDateTime): LongWord;
function MilliSecondOfTheDay(Value: TDateTime): LongWord;
function MinuteOfTheHour(Value: TDateTime): Word;
function SecondOfTheHour(Value: TDateTime): Word;
function MilliSecondOfTheHour(Value: TDateTime): LongWord;
function SecondOfTheMinute(Value: TDateTime): Word;
function MilliSecondOfTheMinute(Value: TDateTime): Word;
function MilliSecondOfTheSecond(Value: TDateTime): Word;

procedure DecodeDateDay(Value: TDateTime; out Year, Day: Word);
procedure DecodeDateWeek(Value: TDateTime; out Year, Week, Day: Word);
procedure DecodeDateMonthWeek(Value: TDateTime; out Year, Month, Week, Day: Word);
procedure DecodeDayOfWeekInMonth(Value: TDateTime; out Year, Month, Nth, Day: Word);
function IsValidDateDay(Year, Day: Word): Boolean;
function IsValidDateWeek(Year, Week, Day: Word): Boolean;
function IsValidDateMonthWeek(Year, Month, Week, Day: Word): Boolean;
function TryEncodeDateDay(Year, Day: Word; out Value: TDateTime): Boolean;
function TryEncodeDateWeek(Year, Week: Word; out Value: TDateTime; Day: Word = DayMonday): Boolean;
function TryEncodeDateMonthWeek(Year, Month, Week, Day: Word; out Value: TDateTime): Boolean;
function TryEncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word; out Value: TDateTime): Boolean;
procedure InvalidDateDayError(Year, Day: Word);
function EncodeDateDay(Year, Day: Word): TDateTime;
procedure InvalidDateWeekError(Year, Week, Day: Word);
function EncodeDateWeek(Year, Week: Word; Day: Word = DayMonday): TDateTime;
procedure InvalidDateMonthWeekError(Year, Month, Week, Day: Word);
function EncodeDateMonthWeek(Year, Month, Week, Day: Word): TDateTime;
procedure InvalidDayOfWeekInMonthError(Year, Month, Nth, Day: Word);
function EncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word): TDateTime;

{ Something ends at its last millisecond. }
function StartOfTheDay(Value: TDateTime): TDateTime;
function EndOfTheDay(Value: TDateTime): TDateTime;
function StartOfADay(Year, Month, Day: Word): TDateTime; overload;
function EndOfADay(Year, Month, Day: Word): TDateTime; overload;
function StartOfADay(Year, DayOfYear: Word): TDateTime; overload;
function EndOfADay(Year, DayOfYear: Word): TDateTime; overload;
function StartOfTheWeek(Value: TDateTime): TDateTime;
function EndOfTheWeek(Value: TDateTime): TDateTime;
function StartOfAWeek(Year, Week: Word; Day: Word = DayMonday): TDateTime;
function EndOfAWeek(Year, Week: Word; Day: Word = DaySunday): TDateTime;
function StartOfAMonth(Year, Month: Word): TDateTime;
function EndOfAMonth(Year, Month: Word): TDateTime;
function StartOfTheMonth(Value: TDateTime): TDateTime;
function EndOfTheMonth(Value: TDateTime): TDateTime;
function StartOfAYear(Year: Word): TDateTime;
function EndOfAYear(Year: Word): TDateTime;
function StartOfTheYear(Value: TDateTime): TDateTime;
function EndOfTheYear(Value: TDateTime): TDateTime;

implementation

uses SysUtils, DateUtils.Fields;

function Today: TDateTime;
begin
  Result := Date;
end;

function Yesterday: TDateTime;
begin
  Result := Date - 1;
end;

function Tomorrow: TDateTime;
begin
  Result := Date + 1;
end;

function IsSameDay(Value, Basis: TDateTime): Boolean;
begin
  Result := Trunc(Value) = Trunc(Basis);
end;

function IsSameMonth(Value, Basis: TDateTime): Boolean;
begin
  Result := (YearOf(Value) = YearOf(Basis)) and (MonthOf(Value) = MonthOf(Basis));
end;

function IsToday(Value: TDateTime): Boolean;
begin
  Result := IsSameDay(Value, Date);
end;

function IsInLeapYear(Value: TDateTime): Boolean;
begin
  Result := IsLeapYear(YearOf(Value));
end;

function DaysInAYear(Year: Word): Word;
begin
  Result := DaysPerYear[IsLeapYear(Year)];
end;

function DaysInYear(Value: TDateTime): Word;
begin
  Result := DaysInAYear(YearOf(Value));
end;

function DaysInAMonth(Year, Month: Word): Word;
begin
  Result := 0;
  if (Month >= 1) and (Month <= 12) then
    Result := MonthDays[IsLeapYear(Year), Month];
end;

function DaysInMonth(Value: TDateTime): Word;
begin
  Result := DaysInAMonth(YearOf(Value), MonthOf(Value));
end;

function WeeksInAYear(Year: Word): Word;
begin
  Result := WeekOfTheYear(EncodeDate(Year, 12, 28));
end;

function WeeksInYear(Value: TDateTime): Word;
begin
  Result := WeeksInAYear(YearOf(Value));
end;

function MonthOfTheYear(Value: TDateTime): Word;
begin
  Result := MonthOf(Value);
end;

function DayOfTheYear(Value: TDateTime): Word;
begin
  Result := Trunc(Value) - Trunc(StartOfTheYear(Value)) + 1;
end;

function DayOfTheMonth(Value: TDateTime): Word;
begin
  Result := DayOf(Value);
end;

function DayOfTheWeek(Value: TDateTime): Word;
begin
  Result := (DayOfWeek(Value) + 5) mod DaysPerWeek + 1;
end;

function PreviousDayOfWeek(Day: Word): Word;
begin
  if (Day < DayMonday) or (Day > DaySunday) then
    raise EConvertError.CreateFmt('%d is not a valid day of the week', [Day]);
  Result := (Day + 5) mod DaysPerWeek + 1;
end;

function NthDayOfWeek(Value: TDateTime): Word;
begin
  Result := (DayOf(Value) - 1) div DaysPerWeek + 1;
end;

function ThursdayOf(Value: TDateTime): TDateTime;
begin
  Result := StartOfTheWeek(Value) + DayThursday - DayMonday;
end;

function WeekOfTheYear(Value: TDateTime): Word;
begin
  Result := (DayOfTheYear(ThursdayOf(Value)) - 1) div DaysPerWeek + 1;
end;

function WeekOfTheYear(Value: TDateTime; out Year: Word): Word;
begin
  Year := YearOf(ThursdayOf(Value));
  Result := WeekOfTheYear(Value);
end;

function WeekOf(Value: TDateTime): Word;
begin
  Result := WeekOfTheYear(Value);
end;

function WeekOfTheMonth(Value: TDateTime): Word;
begin
  Result := NthDayOfWeek(ThursdayOf(Value));
end;

function WeekOfTheMonth(Value: TDateTime; out Year, Month: Word): Word;
begin
  Year := YearOf(ThursdayOf(Value));
  Month := MonthOf(ThursdayOf(Value));
  Result := WeekOfTheMonth(Value);
end;

function HourOfTheYear(Value: TDateTime): Word;
begin
  Result := (DayOfTheYear(Value) - 1) * HoursPerDay + HourOf(Value);
end;

function MinuteOfTheYear(Value: TDateTime): LongWord;
begin
  Result := HourOfTheYear(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheYear(Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheYear(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheYear(Value: TDateTime): Int64;
begin
  Result := Int64(SecondOfTheYear(Value)) * 1000 + MilliSecondOf(Value);
end;

function HourOfTheMonth(Value: TDateTime): Word;
begin
  Result := (DayOfTheMonth(Value) - 1) * HoursPerDay + HourOf(Value);
end;

function MinuteOfTheMonth(Value: TDateTime): Word;
begin
  Result := HourOfTheMonth(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheMonth(Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheMonth(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheMonth(Value: TDateTime): LongWord;
begin
  Result := Int64(SecondOfTheMonth(Value)) * 1000 + MilliSecondOf(Value);
end;

function HourOfTheWeek(Value: TDateTime): Word;
begin
  Result := (DayOfTheWeek(Value) - 1) * HoursPerDay + HourOf(Value);
end;

function MinuteOfTheWeek(Value: TDateTime): Word;
begin
  Result := HourOfTheWeek(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheWeek(Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheWeek(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheWeek(Value: TDateTime): LongWord;
begin
  Result := SecondOfTheWeek(Value) * 1000 + MilliSecondOf(Value);
end;

function HourOfTheDay(Value: TDateTime): Word;
begin
  Result := HourOf(Value);
end;

function MinuteOfTheDay(Value: TDateTime): Word;
begin
  Result := HourOfTheDay(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheDay(Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheDay(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheDay(Value: TDateTime): LongWord;
begin
  Result := SecondOfTheDay(Value) * 1000 + MilliSecondOf(Value);
end;

function MinuteOfTheHour(Value: TDateTime): Word;
begin
  Result := MinuteOf(Value);
end;

function SecondOfTheHour(Value: TDateTime): Word;
begin
  Result := MinuteOfTheHour(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheHour(Value: TDateTime): LongWord;
begin
  Result := SecondOfTheHour(Value) * 1000 + MilliSecondOf(Value);
end;

function SecondOfTheMinute(Value: TDateTime): Word;
begin
  Result := SecondOf(Value);
end;

function MilliSecondOfTheMinute(Value: TDateTime): Word;
begin
  Result := SecondOfTheMinute(Value) * 1000 + MilliSecondOf(Value);
end;

function MilliSecondOfTheSecond(Value: TDateTime): Word;
begin
  Result := MilliSecondOf(Value);
end;

procedure DecodeDateDay(Value: TDateTime; out Year, Day: Word);
begin
  Year := YearOf(Value);
  Day := DayOfTheYear(Value);
end;

procedure DecodeDateWeek(Value: TDateTime; out Year, Week, Day: Word);
begin
  Week := WeekOfTheYear(Value, Year);
  Day := DayOfTheWeek(Value);
end;

procedure DecodeDateMonthWeek(Value: TDateTime; out Year, Month, Week, Day: Word);
begin
  Week := WeekOfTheMonth(Value, Year, Month);
  Day := DayOfTheWeek(Value);
end;

procedure DecodeDayOfWeekInMonth(Value: TDateTime; out Year, Month, Nth, Day: Word);
begin
  DecodeDate(Value, Year, Month, Day);
  Nth := NthDayOfWeek(Value);
  Day := DayOfTheWeek(Value);
end;

function IsValidDateDay(Year, Day: Word): Boolean;
begin
  Result := IsValidDate(Year, 1, 1) and (Day >= 1) and (Day <= DaysInAYear(Year));
end;

function IsValidDateWeek(Year, Week, Day: Word): Boolean;
begin
  Result := IsValidDate(Year, 1, 1) and (Day in [1..7]) and (Week >= 1) and (Week <= WeeksInAYear(Year));
end;

function IsValidDateMonthWeek(Year, Month, Week, Day: Word): Boolean;
begin
  Result := IsValidDate(Year, Month, 1) and (Week in [1..5]) and (Day in [1..7]);
end;

function TryEncodeDateDay(Year, Day: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidDateDay(Year, Day);
  if Result then
    Value := StartOfAYear(Year) + Day - 1;
end;

{ The first week is the one that holds the fourth day. }
function DayInWeek(Year, Month, Week, Day: Word): TDateTime;
begin
  Result := StartOfTheWeek(EncodeDate(Year, Month, 4)) + (Week - 1) * DaysPerWeek + Day - 1;
end;

function TryEncodeDateWeek(Year, Week: Word; out Value: TDateTime; Day: Word): Boolean;
begin
  Result := IsValidDateWeek(Year, Week, Day);
  if Result then
    Value := DayInWeek(Year, MonthJanuary, Week, Day);
end;

function TryEncodeDateMonthWeek(Year, Month, Week, Day: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidDateMonthWeek(Year, Month, Week, Day);
  if Result then
    Value := DayInWeek(Year, Month, Week, Day);
end;

function TryEncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidDateMonthWeek(Year, Month, Nth, Day) and TryEncodeDate(Year, Month,
    (Nth - 1) * DaysPerWeek + (Day + DaysPerWeek - DayOfTheWeek(StartOfAMonth(Year, Month))) mod DaysPerWeek + 1,
    Value);
end;

procedure InvalidDateDayError(Year, Day: Word);
begin
  raise EConvertError.CreateFmt('Year %d does not have a day number %d', [Year, Day]);
end;

function EncodeDateDay(Year, Day: Word): TDateTime;
begin
  if not TryEncodeDateDay(Year, Day, Result) then
    InvalidDateDayError(Year, Day);
end;

procedure InvalidDateWeekError(Year, Week, Day: Word);
begin
  raise EConvertError.CreateFmt('%d %d %d is not a valid dateweek', [Year, Week, Day]);
end;

function EncodeDateWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  if not TryEncodeDateWeek(Year, Week, Result, Day) then
    InvalidDateWeekError(Year, Week, Day);
end;

procedure InvalidDateMonthWeekError(Year, Month, Week, Day: Word);
begin
  raise EConvertError.CreateFmt('Year %d, month %d, Week %d and day %d is not a valid date.', [Year, Month, Week, Day]);
end;

function EncodeDateMonthWeek(Year, Month, Week, Day: Word): TDateTime;
begin
  if not TryEncodeDateMonthWeek(Year, Month, Week, Day, Result) then
    InvalidDateMonthWeekError(Year, Month, Week, Day);
end;

procedure InvalidDayOfWeekInMonthError(Year, Month, Nth, Day: Word);
begin
  raise EConvertError.CreateFmt('Year %d Month %d NDow %d DOW %d is not a valid date', [Year, Month, Nth, Day]);
end;

function EncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word): TDateTime;
begin
  if not TryEncodeDayOfWeekInMonth(Year, Month, Nth, Day, Result) then
    InvalidDayOfWeekInMonthError(Year, Month, Nth, Day);
end;

function StartOfTheDay(Value: TDateTime): TDateTime;
begin
  Result := Int(Value);
end;

function EndOfTheDay(Value: TDateTime): TDateTime;
begin
  Result := ComposeDateTime(Int(Value), EncodeTime(23, 59, 59, 999));
end;

function StartOfADay(Year, Month, Day: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, Day);
end;

function EndOfADay(Year, Month, Day: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDate(Year, Month, Day));
end;

function StartOfADay(Year, DayOfYear: Word): TDateTime;
begin
  Result := StartOfAYear(Year) + DayOfYear - 1;
end;

function EndOfADay(Year, DayOfYear: Word): TDateTime;
begin
  Result := EndOfTheDay(StartOfADay(Year, DayOfYear));
end;

function StartOfTheWeek(Value: TDateTime): TDateTime;
begin
  Result := Int(Value) - DayOfTheWeek(Value) + DayMonday;
end;

function EndOfTheWeek(Value: TDateTime): TDateTime;
begin
  Result := EndOfTheDay(StartOfTheWeek(Value) + DaySunday - DayMonday);
end;

function StartOfAWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  Result := EncodeDateWeek(Year, Week, Day);
end;

function EndOfAWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDateWeek(Year, Week, Day));
end;

function StartOfAMonth(Year, Month: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, 1);
end;

function EndOfAMonth(Year, Month: Word): TDateTime;
begin
  Result := EndOfTheMonth(StartOfAMonth(Year, Month));
end;

function StartOfTheMonth(Value: TDateTime): TDateTime;
begin
  Result := StartOfAMonth(YearOf(Value), MonthOf(Value));
end;

function EndOfTheMonth(Value: TDateTime): TDateTime;
begin
  Result := EndOfADay(YearOf(Value), MonthOf(Value), DaysInMonth(Value));
end;

function StartOfAYear(Year: Word): TDateTime;
begin
  Result := EncodeDate(Year, 1, 1);
end;

function EndOfAYear(Year: Word): TDateTime;
begin
  Result := EndOfADay(Year, 12, 31);
end;

function StartOfTheYear(Value: TDateTime): TDateTime;
begin
  Result := StartOfAYear(YearOf(Value));
end;

function EndOfTheYear(Value: TDateTime): TDateTime;
begin
  Result := EndOfAYear(YearOf(Value));
end;

end.
