{ The seven fields of a moment, from year to millisecond: reading, checking and replacing them. }
unit DateUtils.Fields;

{$mode objfpc}{$H+}

interface

const
  RecodeLeaveFieldAsIs = High(Word);

function YearOf(Value: TDateTime): Word;
function MonthOf(Value: TDateTime): Word;
function DayOf(Value: TDateTime): Word;
function HourOf(Value: TDateTime): Word;
function MinuteOf(Value: TDateTime): Word;
function SecondOf(Value: TDateTime): Word;
function MilliSecondOf(Value: TDateTime): Word;
function DateOf(Value: TDateTime): TDateTime;
function TimeOf(Value: TDateTime): TDateTime;
function IsPM(Value: TDateTime): Boolean;
procedure DecodeDateTime(Value: TDateTime; out Year, Month, Day, Hour, Minute, Second, MilliSecond: Word);

function IsValidDate(Year, Month, Day: Word): Boolean;
function IsValidTime(Hour, Minute, Second, MilliSecond: Word): Boolean;
function IsValidDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): Boolean;
procedure InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; Base: TDateTime = 0);
function TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
function EncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
{ A length of time, which may have any number of hours. }
function TryEncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
function EncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word): TDateTime;

function TryRecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word;
  out Recoded: TDateTime): Boolean;
function RecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
function RecodeDate(Value: TDateTime; Year, Month, Day: Word): TDateTime;
function RecodeTime(Value: TDateTime; Hour, Minute, Second, MilliSecond: Word): TDateTime;
function RecodeYear(Value: TDateTime; Year: Word): TDateTime;
function RecodeMonth(Value: TDateTime; Month: Word): TDateTime;
function RecodeDay(Value: TDateTime; Day: Word): TDateTime;
function RecodeHour(Value: TDateTime; Hour: Word): TDateTime;
function RecodeMinute(Value: TDateTime; Minute: Word): TDateTime;
function RecodeSecond(Value: TDateTime; Second: Word): TDateTime;
function RecodeMilliSecond(Value: TDateTime; MilliSecond: Word): TDateTime;

implementation

uses SysUtils;

function PartsOf(Value: TDateTime): TSystemTime;
begin
  DateTimeToSystemTime(Value, Result);
end;

function YearOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Year;
end;

function MonthOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Month;
end;

function DayOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Day;
end;

function HourOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Hour;
end;

function MinuteOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Minute;
end;

function SecondOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Second;
end;

function MilliSecondOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).MilliSecond;
end;

function DateOf(Value: TDateTime): TDateTime;
begin
  Result := Int(Value);
end;

function TimeOf(Value: TDateTime): TDateTime;
begin
  Result := Frac(Value);
end;

function IsPM(Value: TDateTime): Boolean;
begin
  Result := HourOf(Value) >= 12;
end;

procedure DecodeDateTime(Value: TDateTime; out Year, Month, Day, Hour, Minute, Second, MilliSecond: Word);
begin
  DecodeDate(Value, Year, Month, Day);
  DecodeTime(Value, Hour, Minute, Second, MilliSecond);
end;

function IsValidDate(Year, Month, Day: Word): Boolean;
var
  Date: TDateTime;
begin
  Result := TryEncodeDate(Year, Month, Day, Date);
end;

function IsValidTime(Hour, Minute, Second, MilliSecond: Word): Boolean;
begin
  Result := (Hour < 24) and (Minute < 60) and (Second < 60) and (MilliSecond < 1000) or (Hour = 24) and (Minute or
    Second or MilliSecond = 0);
end;

function IsValidDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): Boolean;
begin
  Result := IsValidDate(Year, Month, Day) and IsValidTime(Hour, Minute, Second, MilliSecond);
end;

function Unless(Given, Old: Word): Word;
begin
  if Given = RecodeLeaveFieldAsIs then
    Result := Old
  else
    Result := Given;
end;

procedure InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; Base: TDateTime);

  function Shown(Given, Old: Word; Digits: Integer): AnsiString;
  begin
    if (Given = RecodeLeaveFieldAsIs) and (Base = 0) then
      Result := StringOfChar('?', Digits)
    else
      Result := Format('%.*d', [Digits, Unless(Given, Old)]);
  end;

begin
  raise EConvertError.Create('Invalid date/timestamp : "' + Shown(Year, YearOf(Base), 4) + DateSeparator +
    Shown(Month, MonthOf(Base), 2) + DateSeparator + Shown(Day, DayOf(Base), 2) + ' ' + Shown(Hour, HourOf(Base), 2) +
    TimeSeparator + Shown(Minute, MinuteOf(Base), 2) + TimeSeparator + Shown(Second, SecondOf(Base), 2) +
    DecimalSeparator + Shown(MilliSecond, MilliSecondOf(Base), 3) + '"');
end;

function TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
var
  Time: TDateTime;
begin
  Result := TryEncodeDate(Year, Month, Day, Value) and TryEncodeTime(Hour, Minute, Second, MilliSecond, Time);
  if Result then
    Value := ComposeDateTime(Value, Time);
end;

function EncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond, Result) then
    InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond);
end;

function TryEncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidTime(0, Minute, Second, MilliSecond);
  if Result then
    Value := (((Int64(Hour) * 60 + Minute) * 60 + Second) * 1000 + MilliSecond) / MSecsPerDay;
end;

function EncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeTimeInterval(Hour, Minute, Second, MilliSecond, Result) then
    raise EConvertError.CreateFmt('%d:%d:%d.%d is not a valid time specification', [Hour, Minute, Second, MilliSecond]);
end;

function TryRecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word;
  out Recoded: TDateTime): Boolean;
var
  Old: TSystemTime;
begin
  Old := PartsOf(Value);
  Result := TryEncodeDateTime(Unless(Year, Old.Year), Unless(Month, Old.Month), Unless(Day, Old.Day), Unless(Hour,
    Old.Hour), Unless(Minute, Old.Minute), Unless(Second, Old.Second), Unless(MilliSecond, Old.MilliSecond), Recoded);
end;

function RecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryRecodeDateTime(Value, Year, Month, Day, Hour, Minute, Second, MilliSecond, Result) then
    InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond, Value);
end;

const
  AsIs = RecodeLeaveFieldAsIs;

function RecodeDate(Value: TDateTime; Year, Month, Day: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Year, Month, Day, AsIs, AsIs, AsIs, AsIs);
end;

function RecodeTime(Value: TDateTime; Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, AsIs, Hour, Minute, Second, MilliSecond);
end;

function RecodeYear(Value: TDateTime; Year: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Year, AsIs, AsIs, AsIs, AsIs, AsIs, AsIs);
end;

function RecodeMonth(Value: TDateTime; Month: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, Month, AsIs, AsIs, AsIs, AsIs, AsIs);
end;

function RecodeDay(Value: TDateTime; Day: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, Day, AsIs, AsIs, AsIs, AsIs);
end;

function RecodeHour(Value: TDateTime; Hour: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, AsIs, Hour, AsIs, AsIs, AsIs);
end;

function RecodeMinute(Value: TDateTime; Minute: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, AsIs, AsIs, Minute, AsIs, AsIs);
end;

function RecodeSecond(Value: TDateTime; Second: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, AsIs, AsIs, AsIs, Second, AsIs);
end;

function RecodeMilliSecond(Value: TDateTime; MilliSecond: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, AsIs, AsIs, AsIs, AsIs, AsIs, AsIs, MilliSecond);
end;

end.
