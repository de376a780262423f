{ DateUtils, about the turns of years and on both sides of day zero. }
program Calendar;
{$mode objfpc}{$H+}
uses SysUtils, DateUtils;

function Shown(Value: TDateTime): string;
begin
  Result := FormatDateTime('yyyy-mm-dd hh:nn:ss.zzz ', Value);
end;

procedure Examine(Value, Other: TDateTime);
var
  Year, Month, Week, Day: Word;
begin
  DecodeDateWeek(Value, Year, Week, Day);
  Write(Shown(Value), Year, 'W', Week, '-', Day, ' ', EncodeDateWeek(Year, Week, Day) = DateOf(Value), ' ');
  DecodeDateMonthWeek(Value, Year, Month, Week, Day);
  WriteLn(Month, 'W', Week, ' ', WeeksInYear(Value), ' ', DayOfTheYear(Value), ' ', MilliSecondOfTheYear(Value), ' ',
    SecondOfTheWeek(Value), ' ', MinuteOfTheMonth(Value), ' ', MilliSecondOfTheHour(Value));
  WriteLn('  ', Shown(StartOfTheWeek(Value)), Shown(EndOfTheMonth(Value)), Shown(IncYear(Value, -1)));
  WriteLn('  ', Shown(IncHour(Value, -30)), Shown(IncDay(Value, 3)), Shown(IncMilliSecond(Value, 999)));
  PeriodBetween(Value, Other, Year, Month, Day);
  WriteLn('  ', Year, ' ', Month, ' ', Day, ' ', MonthsBetween(Value, Other), ' ', DaysBetween(Value, Other), ' ',
    SecondsBetween(Other, Value), ' ', YearSpan(Value, Other):0:4, ' ', CompareDateTime(Value, Other), ' ',
    DateTimeToUnix(Value), ' ', Shown(UnixToDateTime(DateTimeToUnix(Value))));
end;

const
  Stamps: array[0..7] of string = ('2021-03-04T05:06:07Z', '2021-03-04T05:06:07.890+02:30', '20210304T050607-0100',
    '2021-03-04 05:06', '2021-13-04T05:06:07', 'text', '2021-03-04T23:06:07-05', '2021-03-04T0a:06:07');
var
  Other, Value: TDateTime;
  Text: string;
  Index: Integer;
begin
  Other := EncodeDateTime(2000, 1, 31, 12, 0, 0, 0);
  Examine(EncodeDateTime(2021, 1, 3, 23, 59, 59, 500), Other);
  Examine(EncodeDateTime(2024, 12, 30, 0, 0, 1, 0), Other);
  Examine(EncodeDateTime(2020, 2, 29, 12, 0, 0, 0), Other);
  Examine(EncodeDateTime(2001, 3, 1, 1, 2, 3, 4), Other);
  Examine(EncodeDateTime(1969, 7, 20, 20, 17, 40, 0), Other);
  Value := EncodeDateTime(1899, 12, 28, 6, 0, 0, 0);
  WriteLn(Shown(IncHour(Value, 30)), Shown(IncDay(Value, 5)), Shown(IncHour(1.25, -60)), HoursBetween(Value, 1.5));
  WriteLn(Shown(EncodeDayOfWeekInMonth(2021, 11, 4, DayThursday)), Shown(EncodeDateMonthWeek(2021, 5, 1, 1)),
    Shown(EncodeDateDay(2020, 366)), Shown(RecodeMinute(Other, 7)));
  WriteLn(DateTimeToJulianDate(Other):0:2, ' ', Shown(ModifiedJulianDateToDateTime(59000.25)),
    DateTimeToDosDateTime(Other), ' ', Shown(DosDateTimeToDateTime(1234567890)), DateTimeToMac(Other));
  WriteLn(TimeInRange(0.05, 0.9, 0.1), DateInRange(5.5, 5.9, 6), SameTime(1.5, 7.5), CompareDate(1.2, 1.7),
    IsValidTime(24, 0, 0, 0), ' ', Shown(UniversalTimeToLocal(Other, 90)), DateToISO8601(Other));
  for Text in Stamps do
    if TryISO8601ToDate(Text, Value) then
      WriteLn(Shown(Value))
    else
      WriteLn('not ', Text);
  WriteLn(Shown(ScanDateTime('yyyymmdd"T"hhnnss', '20210304T050607')), Shown(ScanDateTime('h:mm am/pm', '1:05 PM')),
    Shown(ScanDateTime('ddd, d mmmm yyyy', 'Thu, 4 march 2021')), Shown(ScanDateTime('yyyy/m/d', '2021-3-4')));
  for Index := 1 to 7 do
    try
      case Index of
        1: EncodeDateTime(2021, 2, 29, 0, 0, 0, 0);
        2: RecodeDay(Other, 32);
        3: EncodeDateWeek(2021, 54);
        4: ScanDateTime('yyyy-mm', '2021/03');
        5: ISO8601ToDate('text');
        6: EncodeDateDay(2021, 0);
        7: ScanDateTime('yyyy-mm', '2021');
      end;
    except
      on E: Exception do
        if Index in [2, 4] then
          WriteLn(E.ClassName)
        else
          WriteLn(E.ClassName, ': ', E.Message);
    end;
end.
