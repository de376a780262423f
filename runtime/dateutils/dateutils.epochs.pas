{ Moments as other systems count them, and in other time zones. }
unit DateUtils.Epochs;

{$mode objfpc}{$H+}

interface

{ An offset is in minutes, and positive east of Greenwich. }
function UniversalTimeToLocal(Value: TDateTime; Offset: Integer): TDateTime; overload;
function UniversalTimeToLocal(Value: TDateTime): TDateTime; overload;
function LocalTimeToUniversal(Value: TDateTime; Offset: Integer): TDateTime; overload;
function LocalTimeToUniversal(Value: TDateTime): TDateTime; overload;

function DateTimeToUnix(Value: TDateTime; InputIsUTC: Boolean = True): Int64;
function UnixToDateTime(Seconds: Int64; ReturnUTC: Boolean = True): TDateTime;
function UnixTimeStampToMac(Seconds: Int64): Int64;
function MacTimeStampToUnix(Seconds: Int64): Int64;
function DateTimeToMac(Value: TDateTime): Int64;
function MacToDateTime(Seconds: Int64): TDateTime;

function DateTimeToJulianDate(Value: TDateTime): Double;
function DateTimeToModifiedJulianDate(Value: TDateTime): Double;
function TryJulianDateToDateTime(Days: Double; out Value: TDateTime): Boolean;
function JulianDateToDateTime(Days: Double): TDateTime;
function TryModifiedJulianDateToDateTime(Days: Double; out Value: TDateTime): Boolean;
function ModifiedJulianDateToDateTime(Days: Double): TDateTime;

function DateTimeToDosDateTime(Value: TDateTime): LongInt;
function DosDateTimeToDateTime(Bits: LongInt): TDateTime;

implementation

uses SysUtils, DateUtils.Fields, DateUtils.Spans;

const
  ModifiedJulianStart = 2400000.5;
  MacSecondsBeforeUnix = 2082844800;
  DosFirstYear = 1980;

function UniversalTimeToLocal(Value: TDateTime; Offset: Integer): TDateTime;
begin
  Result := IncMinute(Value, Offset);
end;

function UniversalTimeToLocal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, -GetLocalTimeOffset);
end;

function LocalTimeToUniversal(Value: TDateTime; Offset: Integer): TDateTime;
begin
  Result := IncMinute(Value, -Offset);
end;

function LocalTimeToUniversal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, GetLocalTimeOffset);
end;

function DateTimeToUnix(Value: TDateTime; InputIsUTC: Boolean): Int64;
begin
  if not InputIsUTC then
    Value := LocalTimeToUniversal(Value);
  Result := Round(DateTimeDiff(RecodeMilliSecond(Value, 0), UnixDateDelta) * SecsPerDay);
end;

function UnixToDateTime(Seconds: Int64; ReturnUTC: Boolean): TDateTime;
begin
  Result := IncSecond(UnixDateDelta, Seconds);
  if not ReturnUTC then
    Result := UniversalTimeToLocal(Result);
end;

function UnixTimeStampToMac(Seconds: Int64): Int64;
begin
  Result := Seconds + MacSecondsBeforeUnix;
end;

function MacTimeStampToUnix(Seconds: Int64): Int64;
begin
  Result := Seconds - MacSecondsBeforeUnix;
end;

function DateTimeToMac(Value: TDateTime): Int64;
begin
  Result := UnixTimeStampToMac(DateTimeToUnix(Value));
end;

function MacToDateTime(Seconds: Int64): TDateTime;
begin
  Result := UnixToDateTime(MacTimeStampToUnix(Seconds));
end;

function DateTimeToJulianDate(Value: TDateTime): Double;
begin
  Result := DateTimeDiff(Value, 0) - JulianEpoch;
end;

function DateTimeToModifiedJulianDate(Value: TDateTime): Double;
begin
  Result := DateTimeToJulianDate(Value) - ModifiedJulianStart;
end;

function TryJulianDateToDateTime(Days: Double; out Value: TDateTime): Boolean;
begin
  Result := (Days + JulianEpoch >= MinDateTime) and (Days + JulianEpoch <= MaxDateTime);
  if Result then
    Value := IncMilliSecond(0, Round((Days + JulianEpoch) * MSecsPerDay));
end;

function JulianDateToDateTime(Days: Double): TDateTime;
begin
  if not TryJulianDateToDateTime(Days, Result) then
    raise EConvertError.CreateFmt('%f Julian cannot be represented as a DateTime', [Days]);
end;

function TryModifiedJulianDateToDateTime(Days: Double; out Value: TDateTime): Boolean;
begin
  Result := TryJulianDateToDateTime(Days + ModifiedJulianStart, Value);
end;

function ModifiedJulianDateToDateTime(Days: Double): TDateTime;
begin
  Result := JulianDateToDateTime(Days + ModifiedJulianStart);
end;

function DateTimeToDosDateTime(Value: TDateTime): LongInt;
begin
  Result := LongInt((YearOf(Value) - DosFirstYear) shl 25 or MonthOf(Value) shl 21 or DayOf(Value) shl 16 or
    HourOf(Value) shl 11 or MinuteOf(Value) shl 5 or SecondOf(Value) shr 1);
end;

function DosDateTimeToDateTime(Bits: LongInt): TDateTime;
begin
  Result := EncodeDateTime(Bits shr 25 and 127 + DosFirstYear, Bits shr 21 and 15, Bits shr 16 and 31,
    Bits shr 11 and 31, Bits shr 5 and 63, Bits and 31 * 2, 0);
end;

end.
