{ The directives that come before every C file: the target's facts as macros, and the command line's.

  Only what needs the compiler's knowledge is made here. runtime/c/predefined.h derives the rest. }
unit C.Predefined;

{$mode objfpc}{$H+}

interface

uses IR.Machines, C.Tokens;

function PredefinedText(const Machine: TMachine; Options: TCOptions): AnsiString;
function IsCharSigned(const Machine: TMachine; Options: TCOptions): Boolean;
{ What __DATE__ and __TIME__ stand for, without quotes. SOURCE_DATE_EPOCH overrides the clock. }
function DateText: AnsiString;
function TimeText: AnsiString;

implementation

uses Base.Host, Base.Text, IR.Conventions;

const
  SecondsPerDay = 86400;

function IsCharSigned(const Machine: TMachine; Options: TCOptions): Boolean;
begin
  Result := (Options.CharSign > 0) or (Options.CharSign = 0) and Machine.Convention.CharIsSigned;
end;

function VersionText(Year: Integer): AnsiString;
begin
  case Year of
    1999: Result := '199901L';
    2011: Result := '201112L';
  else
    Result := '201710L';
  end;
end;

function PredefinedText(const Machine: TMachine; Options: TCOptions): AnsiString;
const
  Significands: array[TLongDouble] of AnsiString = ('53', '64', '113');
var
  Text: TTextBuilder;
  Convention: TConvention;

  procedure Define(const Name, Value: AnsiString; IsWanted: Boolean = True);
  begin
    if IsWanted then
      Text.AddLine('#define ' + Name + ' ' + Value);
  end;

begin
  Text.Clear;
  Convention := Machine.Convention;
  Define('__lathe_' + Machine.Name + '__', '1');
  Define('__STDC_VERSION__', VersionText(Options.Year), Options.Year >= 1999);
  Define('__STRICT_ANSI__', '1', Options.IsStrict);
  Define('__SIZEOF_POINTER__', IntegerText(Machine.PointerSize));
  Define('__SIZEOF_LONG_DOUBLE__', IntegerText(Convention.LongDoubleSize));
  Define('__LDBL_MANT_DIG__', Significands[Convention.LongDouble]);
  Define('__BIGGEST_ALIGNMENT__', IntegerText(Convention.LargestAlignment));
  Define('__CHAR_UNSIGNED__', '1', not IsCharSigned(Machine, Options));
  Define('__WCHAR_UNSIGNED__', '1', not Convention.WideCharIsSigned);
  Result := Text.ToText;
end;

function Now: Int64;
begin
  if not ParseNatural(EnvironmentValue('SOURCE_DATE_EPOCH'), Result) then
    Result := SecondsSinceEpoch;
end;

function DaysInMonth(Year, Month: Integer): Integer;
const
  Days: array[0..11] of Byte = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31);
begin
  Result := Days[Month] + Ord((Month = 1) and (Year mod 4 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0)));
end;

function DateText: AnsiString;
var
  Day, Months: Integer;
begin
  Day := Now div SecondsPerDay;
  Months := 1970 * 12;
  while Day >= DaysInMonth(Months div 12, Months mod 12) do
  begin
    Dec(Day, DaysInMonth(Months div 12, Months mod 12));
    Inc(Months);
  end;
  Result := Copy('JanFebMarAprMayJunJulAugSepOctNovDec', 1 + 3 * (Months mod 12), 3) + PadLeft(IntegerText(Day + 1), 3)
    + ' ' + IntegerText(Months div 12);
end;

function TwoDigits(Value: Integer): AnsiString;
begin
  Result := TextFrom(IntegerText(100 + Value), 2);
end;

function TimeText: AnsiString;
var
  Second: Integer;
begin
  Second := Now mod SecondsPerDay;
  Result := TwoDigits(Second div 3600) + ':' + TwoDigits(Second div 60 mod 60) + ':' + TwoDigits(Second mod 60);
end;

end.
