{ Compares moments, measures the time between them, and moves them.

  Before 30 December 1899 a TDateTime counts days backwards but the time of day forwards, so arithmetic is done on
  Elapsed, which runs one way throughout. }
unit DateUtils.Spans;

{$mode objfpc}{$H+}

interface

uses SysUtils, Types;

const
  OneHour = TDateTime(1) / HoursPerDay;
  OneMinute = TDateTime(1) / MinsPerDay;
  OneSecond = TDateTime(1) / SecsPerDay;
  OneMillisecond = TDateTime(1) / MSecsPerDay;
  ApproxDaysPerMonth: Double = 30.4375;
  ApproxDaysPerYear: Double = 365.25;

function DateTimeDiff(ANow, AThen: TDateTime): TDateTime;
function SameDateTime(A, B: TDateTime): Boolean;
function SameDate(A, B: TDateTime): Boolean;
function SameTime(A, B: TDateTime): Boolean;
function CompareDateTime(A, B: TDateTime): TValueRelationship;
function CompareDate(A, B: TDateTime): TValueRelationship;
function CompareTime(A, B: TDateTime): TValueRelationship;
function DateTimeInRange(Value, First, Last: TDateTime; Inclusive: Boolean = True): Boolean;
function DateInRange(Value, First, Last: TDate; Inclusive: Boolean = True): Boolean;
{ The range may pass midnight. }
function TimeInRange(Value, First, Last: TTime; Inclusive: Boolean = True): Boolean;

function DaySpan(ANow, AThen: TDateTime): Double;
function YearSpan(ANow, AThen: TDateTime): Double;
function MonthSpan(ANow, AThen: TDateTime): Double;
function WeekSpan(ANow, AThen: TDateTime): Double;
function HourSpan(ANow, AThen: TDateTime): Double;
function MinuteSpan(ANow, AThen: TDateTime): Double;
function SecondSpan(ANow, AThen: TDateTime): Double;
function MilliSecondSpan(ANow, AThen: TDateTime): Double;
function MilliSecondsBetween(ANow, AThen: TDateTime): Int64;
function SecondsBetween(ANow, AThen: TDateTime): Int64;
function MinutesBetween(ANow, AThen: TDateTime): Int64;
function HoursBetween(ANow, AThen: TDateTime): Int64;
function DaysBetween(ANow, AThen: TDateTime): Integer;
function WeeksBetween(ANow, AThen: TDateTime): Integer;
{ By the calendar, and without regard to the time of day. }
procedure PeriodBetween(ANow, AThen: TDateTime; out Years, Months, Days: Word);
function MonthsBetween(ANow, AThen: TDateTime; Exact: Boolean = False): Integer;
function YearsBetween(ANow, AThen: TDateTime; Exact: Boolean = False): Integer;
function WithinPastYears(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastMonths(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastWeeks(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastDays(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastHours(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastMinutes(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastSeconds(ANow, AThen: TDateTime; Count: Int64): Boolean;
function WithinPastMilliSeconds(ANow, AThen: TDateTime; Count: Int64): Boolean;

function IncYear(Value: TDateTime; Count: Integer = 1): TDateTime;
function IncWeek(Value: TDateTime; Count: Integer = 1): TDateTime;
function IncDay(Value: TDateTime; Count: Integer = 1): TDateTime;
function IncHour(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncMinute(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncSecond(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncMilliSecond(Value: TDateTime; Count: Int64 = 1): TDateTime;

implementation

uses DateUtils.Fields, DateUtils.Calendar;

{ Days since day zero began. }
function Elapsed(Value: TDateTime): Double;
begin
  Result := Value;
  if Value < 0 then
    Result := Int(Value) - Frac(Value);
end;

function MomentAt(Days: Double): TDateTime;
begin
  Result := Days;
  if (Days < 0) and (Frac(Days) < -OneMillisecond / 2) then
    Result := Int(Days) - 2 - Frac(Days)
  else if Days < 0 then
    Result := Int(Days);
end;

function Order(A, B: Double): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function DateTimeDiff(ANow, AThen: TDateTime): TDateTime;
begin
  Result := Elapsed(ANow) - Elapsed(AThen);
end;

function SameDateTime(A, B: TDateTime): Boolean;
begin
  Result := MilliSecondsBetween(A, B) = 0;
end;

function SameDate(A, B: TDateTime): Boolean;
begin
  Result := Trunc(A) = Trunc(B);
end;

function SameTime(A, B: TDateTime): Boolean;
begin
  Result := SameDateTime(Abs(Frac(A)), Abs(Frac(B)));
end;

function CompareDateTime(A, B: TDateTime): TValueRelationship;
begin
  Result := Order(Elapsed(A), Elapsed(B)) * Ord(not SameDateTime(A, B));
end;

function CompareDate(A, B: TDateTime): TValueRelationship;
begin
  Result := Order(Int(A), Int(B));
end;

function CompareTime(A, B: TDateTime): TValueRelationship;
begin
  Result := CompareDateTime(Abs(Frac(A)), Abs(Frac(B)));
end;

function DateTimeInRange(Value, First, Last: TDateTime; Inclusive: Boolean): Boolean;
begin
  Result := (CompareDateTime(First, Value) < Ord(Inclusive)) and (CompareDateTime(Value, Last) < Ord(Inclusive));
end;

function DateInRange(Value, First, Last: TDate; Inclusive: Boolean): Boolean;
begin
  Result := DateTimeInRange(Int(Value), Int(First), Int(Last), Inclusive);
end;

function TimeInRange(Value, First, Last: TTime; Inclusive: Boolean): Boolean;
begin
  if CompareTime(First, Last) > 0 then
    Result := not TimeInRange(Value, Last, First, not Inclusive)
  else
    Result := DateTimeInRange(Abs(Frac(Value)), Abs(Frac(First)), Abs(Frac(Last)), Inclusive);
end;

function DaySpan(ANow, AThen: TDateTime): Double;
begin
  Result := Abs(DateTimeDiff(ANow, AThen));
end;

function YearSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) / ApproxDaysPerYear;
end;

function MonthSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) / ApproxDaysPerMonth;
end;

function WeekSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) / DaysPerWeek;
end;

function HourSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) * HoursPerDay;
end;

function MinuteSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) * MinsPerDay;
end;

function SecondSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) * SecsPerDay;
end;

function MilliSecondSpan(ANow, AThen: TDateTime): Double;
begin
  Result := DaySpan(ANow, AThen) * MSecsPerDay;
end;

function MilliSecondsBetween(ANow, AThen: TDateTime): Int64;
begin
  Result := Trunc(MilliSecondSpan(ANow, AThen) + 0.5);
end;

function SecondsBetween(ANow, AThen: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(ANow, AThen) div MSecsPerSec;
end;

function MinutesBetween(ANow, AThen: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(ANow, AThen) div (SecsPerMin * MSecsPerSec);
end;

function HoursBetween(ANow, AThen: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(ANow, AThen) div (SecsPerHour * MSecsPerSec);
end;

function DaysBetween(ANow, AThen: TDateTime): Integer;
begin
  Result := MilliSecondsBetween(ANow, AThen) div MSecsPerDay;
end;

function WeeksBetween(ANow, AThen: TDateTime): Integer;
begin
  Result := DaysBetween(ANow, AThen) div DaysPerWeek;
end;

procedure PeriodBetween(ANow, AThen: TDateTime; out Years, Months, Days: Word);
var
  Whole, Rest: Integer;
begin
  if AThen > ANow then
  begin
    PeriodBetween(AThen, ANow, Years, Months, Days);
    Exit;
  end;
  Whole := (YearOf(ANow) - YearOf(AThen)) * MonthsPerYear + MonthOf(ANow) - MonthOf(AThen);
  Rest := DayOf(ANow) - DayOf(AThen);
  if Rest < 0 then
  begin
    Dec(Whole);
    Inc(Rest, DaysInMonth(AThen));
  end;
  Years := Whole div MonthsPerYear;
  Months := Whole mod MonthsPerYear;
  Days := Rest;
end;

function MonthsBetween(ANow, AThen: TDateTime; Exact: Boolean): Integer;
var
  Years, Months, Days: Word;
begin
  if not Exact then
    Exit(Trunc(MilliSecondsBetween(ANow, AThen) / (MSecsPerDay * ApproxDaysPerMonth)));
  PeriodBetween(ANow, AThen, Years, Months, Days);
  Result := Years * MonthsPerYear + Months;
end;

function YearsBetween(ANow, AThen: TDateTime; Exact: Boolean): Integer;
var
  Years, Months, Days: Word;
begin
  if not Exact then
    Exit(Trunc(MilliSecondsBetween(ANow, AThen) / (MSecsPerDay * ApproxDaysPerYear)));
  PeriodBetween(ANow, AThen, Years, Months, Days);
  Result := Years;
end;

function WithinPastYears(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := YearsBetween(ANow, AThen) <= Count;
end;

function WithinPastMonths(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := MonthsBetween(ANow, AThen) <= Count;
end;

function WithinPastWeeks(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := WeeksBetween(ANow, AThen) <= Count;
end;

function WithinPastDays(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := DaysBetween(ANow, AThen) <= Count;
end;

function WithinPastHours(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := HoursBetween(ANow, AThen) <= Count;
end;

function WithinPastMinutes(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := MinutesBetween(ANow, AThen) <= Count;
end;

function WithinPastSeconds(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := SecondsBetween(ANow, AThen) <= Count;
end;

function WithinPastMilliSeconds(ANow, AThen: TDateTime; Count: Int64): Boolean;
begin
  Result := MilliSecondsBetween(ANow, AThen) <= Count;
end;

function IncYear(Value: TDateTime; Count: Integer): TDateTime;
begin
  Result := IncMonth(Value, Count * MonthsPerYear);
end;

function IncWeek(Value: TDateTime; Count: Integer): TDateTime;
begin
  Result := IncDay(Value, Count * DaysPerWeek);
end;

function IncDay(Value: TDateTime; Count: Integer): TDateTime;
begin
  Result := MomentAt(Elapsed(Value) + Count);
end;

function IncHour(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := MomentAt(Elapsed(Value) + Count / HoursPerDay);
end;

function IncMinute(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := MomentAt(Elapsed(Value) + Count / MinsPerDay);
end;

function IncSecond(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := MomentAt(Elapsed(Value) + Count / SecsPerDay);
end;

function IncMilliSecond(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := MomentAt(Elapsed(Value) + Count / MSecsPerDay);
end;

end.
