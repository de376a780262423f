{ The calendar, and dates as text. }
program Dates;

{$mode objfpc}{$H+}

uses SysUtils;

const
  Moments: array[0..5] of TDateTime = (0, 0.75, -1.25, 36585.5432175926, 45657.999, -693000);
  Patterns: array[0..5] of string = ('', 'yyyy-mm-dd hh:nn:ss.zzz', 'ddd dddd d/m/yy', 'h:m:s am/pm "at" mmm mmmm',
    'dddddd t tt', 'hh AMPM a/p z');
  Texts: array[0..6] of string = ('29-2-2000', '29-2-1900', '1-2-2003 4:05', '13:14:15.5', '1:02 PM', '25:00', 'x');

var
  Moment: TDateTime;
  Pattern: string;
  Year, Month, Day: Word;
  Count: Integer;
begin
  for Moment in Moments do
  begin
    for Pattern in Patterns do
      Write(FormatDateTime(Pattern, Moment), '|');
    WriteLn(DayOfWeek(Moment), ' ', DateTimeToStr(IncMonth(Moment, 12)));
  end;
  for Pattern in Texts do
    if TryStrToDateTime(Pattern, Moment) then
      WriteLn(Moment:0:8)
    else
      WriteLn('refused');
  for Count := -20000 to 80000 do
  begin
    DecodeDate(Count, Year, Month, Day);
    if EncodeDate(Year, Month, Day) <> Count then
      Halt(1);
  end;
  WriteLn(Abs(FileDateToDateTime(DateTimeToFileDate(Now)) - Now) < 1 / 24, CurrentYear > 2000);
end.
