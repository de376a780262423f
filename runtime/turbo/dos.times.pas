{ The clock and the calendar of Dos, in local time. }
unit Dos.Times;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

type
  DateTime = packed record
    Year, Month, Day, Hour, Min, Sec: Word;
  end;

{ Sunday is 0. }
function WeekDay(Year, Month, Day: LongInt): LongInt;
procedure UnixDateToDT(Seconds: Int64; var Parts: DateTime);
function DTToUnixDate(const Parts: DateTime): Int64;
procedure PackTime(var Parts: DateTime; var Bits: LongInt);
procedure UnpackTime(Bits: LongInt; var Parts: DateTime);
function GetMsCount: Int64;
procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
procedure GetTime(var Hour, Minute, Second, Hundredths: Word);

{ The clock is the whole machine's, and these leave it alone. }
procedure SetDate(Year, Month, Day: Word);
procedure SetTime(Hour, Minute, Second, Hundredths: Word);

implementation

uses SysUtils.Zones, Unix;

const
  SecondsPerDay = 24 * 60 * 60;
  FirstYear = 1980;

{ Days since 1970 began. Years are counted from March, so that a leap day comes last. }
function DayNumber(Year, Month, Day: Int64): Int64;
const
  Start = 719469;
begin
  if Month <= 2 then
    Exit(DayNumber(Year - 1, Month + 12, Day));
  Result := 365 * Year + Year div 4 - Year div 100 + Year div 400 + (153 * (Month - 3) + 2) div 5 + Day - Start;
end;

function WeekDay(Year, Month, Day: LongInt): LongInt;
begin
  Result := (DayNumber(Year, Month, Day) mod 7 + 11) mod 7;
end;

procedure UnixDateToDT(Seconds: Int64; var Parts: DateTime);
var
  Days, Months: Int64;
begin
  Inc(Seconds, ZoneOffset(Seconds));
  Days := Seconds div SecondsPerDay - Ord(Seconds mod SecondsPerDay < 0);
  Dec(Seconds, Days * SecondsPerDay);
  Months := 12 * 1970 + Days * 4800 div 146097 + 1;
  while DayNumber(Months div 12, Months mod 12 + 1, 1) > Days do
    Dec(Months);
  Parts.Year := Months div 12;
  Parts.Month := Months mod 12 + 1;
  Parts.Day := Days - DayNumber(Parts.Year, Parts.Month, 0);
  Parts.Hour := Seconds div 3600;
  Parts.Min := Seconds div 60 mod 60;
  Parts.Sec := Seconds mod 60;
end;

function DTToUnixDate(const Parts: DateTime): Int64;
begin
  with Parts do
    Result := DayNumber(Year, Month, Day) * SecondsPerDay + Hour * 3600 + Min * 60 + Sec;
  Dec(Result, ZoneOffset(Result - ZoneOffset(Result)));
end;

procedure PackTime(var Parts: DateTime; var Bits: LongInt);
begin
  with Parts do
    Bits := (Year - FirstYear) shl 25 + Month shl 21 + Day shl 16 + Hour shl 11 + Min shl 5 + Sec div 2;
end;

procedure UnpackTime(Bits: LongInt; var Parts: DateTime);
begin
  Parts.Year := Bits shr 25 and 127 + FirstYear;
  Parts.Month := Bits shr 21 and 15;
  Parts.Day := Bits shr 16 and 31;
  Parts.Hour := Bits shr 11 and 31;
  Parts.Min := Bits shr 5 and 63;
  Parts.Sec := Bits and 31 * 2;
end;

function GetMsCount: Int64;
var
  Moment: TTimeVal;
begin
  FpGetTimeOfDay(@Moment, nil);
  Result := Moment.tv_sec * 1000 + Moment.tv_usec div 1000;
end;

procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
var
  Parts: DateTime;
begin
  UnixDateToDT(GetMsCount div 1000, Parts);
  Year := Parts.Year;
  Month := Parts.Month;
  Day := Parts.Day;
  DayOfWeek := WeekDay(Year, Month, Day);
end;

procedure GetTime(var Hour, Minute, Second, Hundredths: Word);
var
  Moment: Int64;
  Parts: DateTime;
begin
  Moment := GetMsCount;
  UnixDateToDT(Moment div 1000, Parts);
  Hour := Parts.Hour;
  Minute := Parts.Min;
  Second := Parts.Sec;
  Hundredths := Moment mod 1000 div 10;
end;

procedure SetDate(Year, Month, Day: Word);
begin
end;

procedure SetTime(Hour, Minute, Second, Hundredths: Word);
begin
end;

end.
