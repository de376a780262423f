{ The methods of numbers, Booleans and GUIDs. }
unit SysUtils.NumberHelpers;

{$mode objfpc}{$H+}{$modeswitch typehelpers}{$modeswitch advancedrecords}

interface

uses SysUtils.Basics, SysUtils.Floats;

type
  {$scopedenums on}
  TUseBoolStrs = (False, True);

  TByteHelper = type helper for Byte
  const
    MinValue = Low(Byte);
    MaxValue = High(Byte);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Byte; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 2): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TShortIntHelper = type helper for ShortInt
  const
    MinValue = Low(ShortInt);
    MaxValue = High(ShortInt);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): ShortInt; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 2): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TWordHelper = type helper for Word
  const
    MinValue = Low(Word);
    MaxValue = High(Word);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Word; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 4): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TSmallIntHelper = type helper for SmallInt
  const
    MinValue = Low(SmallInt);
    MaxValue = High(SmallInt);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): SmallInt; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 4): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TCardinalHelper = type helper for Cardinal
  const
    MinValue = Low(Cardinal);
    MaxValue = High(Cardinal);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Cardinal; static;
    class function TryParse(const S: AnsiString; out Value: Cardinal): Boolean; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 8): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TIntegerHelper = type helper for Integer
  const
    MinValue = Low(Integer);
    MaxValue = High(Integer);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Integer; static;
    class function TryParse(const S: AnsiString; out Value: Integer): Boolean; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 8): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TQWordHelper = type helper for QWord
  const
    MinValue = Low(QWord);
    MaxValue = High(QWord);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): QWord; static;
    class function TryParse(const S: AnsiString; out Value: QWord): Boolean; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 16): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TInt64Helper = type helper for Int64
  const
    MinValue = Low(Int64);
    MaxValue = High(Int64);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Int64; static;
    class function TryParse(const S: AnsiString; out Value: Int64): Boolean; static;
    function ToString: AnsiString;
    function ToHexString(Digits: Integer = 16): AnsiString;
    function ToBoolean: Boolean;
    function ToDouble: Double;
  end;

  TSingleHelper = type helper for Single
  const
    Epsilon = Single(1.4012984643248171E-45);
    MaxValue = Single(3.4028234663852886E38);
    MinValue = -MaxValue;
    PositiveInfinity = Single(1.0 / 0.0);
    NegativeInfinity = Single(-1.0 / 0.0);
    NaN = Single(0.0 / 0.0);
  public
    class function Parse(const S: AnsiString): Single; static;
    class function TryParse(const S: AnsiString; out Value: Single): Boolean; static;
    function IsNan: Boolean;
    function IsInfinity: Boolean;
    function ToString: AnsiString; overload;
    function ToString(const Settings: TFormatSettings): AnsiString; overload;
    function ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
  end;

  TDoubleHelper = type helper for Double
  const
    Epsilon = Double(4.9406564584124654E-324);
    MaxValue = Double(1.7976931348623157E308);
    MinValue = -MaxValue;
    PositiveInfinity = Double(1.0 / 0.0);
    NegativeInfinity = Double(-1.0 / 0.0);
    NaN = Double(0.0 / 0.0);
  public
    class function Parse(const S: AnsiString): Double; static;
    class function TryParse(const S: AnsiString; out Value: Double): Boolean; static;
    function IsNan: Boolean;
    function IsInfinity: Boolean;
    function ToString: AnsiString; overload;
    function ToString(const Settings: TFormatSettings): AnsiString; overload;
    function ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
  end;

  TExtendedHelper = type helper for Extended
  const
    PositiveInfinity = Extended(1.0 / 0.0);
    NegativeInfinity = Extended(-1.0 / 0.0);
    NaN = Extended(0.0 / 0.0);
  public
    class function Parse(const S: AnsiString): Extended; static;
    class function TryParse(const S: AnsiString; out Value: Extended): Boolean; static;
    function IsNan: Boolean;
    function IsInfinity: Boolean;
    function ToString: AnsiString; overload;
    function ToString(const Settings: TFormatSettings): AnsiString; overload;
    function ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString; overload;
  end;

  TBooleanHelper = type helper for Boolean
    class function Parse(const S: AnsiString): Boolean; static;
    function ToInteger: Integer;
    function ToString(UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): AnsiString;
  end;

  TGuidHelper = record helper for TGuid
    class function NewGuid: TGuid; static;
    class function Empty: TGuid; static;
    class function Create(const S: AnsiString): TGuid; static;
    function ToString(SkipBrackets: Boolean = False): AnsiString;
  end;

implementation

uses SysUtils.Integers, SysUtils.Guids;

class function TByteHelper.Size: Integer;
begin
  Result := SizeOf(Byte);
end;

class function TByteHelper.Parse(const S: AnsiString): Byte;
begin
  Result := StrToInt(S);
end;

function TByteHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TByteHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TByteHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TByteHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TShortIntHelper.Size: Integer;
begin
  Result := SizeOf(ShortInt);
end;

class function TShortIntHelper.Parse(const S: AnsiString): ShortInt;
begin
  Result := StrToInt(S);
end;

function TShortIntHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TShortIntHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TShortIntHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TShortIntHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TWordHelper.Size: Integer;
begin
  Result := SizeOf(Word);
end;

class function TWordHelper.Parse(const S: AnsiString): Word;
begin
  Result := StrToInt(S);
end;

function TWordHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TWordHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TWordHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TWordHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TSmallIntHelper.Size: Integer;
begin
  Result := SizeOf(SmallInt);
end;

class function TSmallIntHelper.Parse(const S: AnsiString): SmallInt;
begin
  Result := StrToInt(S);
end;

function TSmallIntHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TSmallIntHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TSmallIntHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TSmallIntHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TCardinalHelper.Size: Integer;
begin
  Result := SizeOf(Cardinal);
end;

class function TCardinalHelper.Parse(const S: AnsiString): Cardinal;
begin
  Result := StrToDWord(S);
end;

class function TCardinalHelper.TryParse(const S: AnsiString; out Value: Cardinal): Boolean;
begin
  Result := TryStrToDWord(S, Value);
end;

function TCardinalHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TCardinalHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TCardinalHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TCardinalHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TIntegerHelper.Size: Integer;
begin
  Result := SizeOf(Integer);
end;

class function TIntegerHelper.Parse(const S: AnsiString): Integer;
begin
  Result := StrToInt(S);
end;

class function TIntegerHelper.TryParse(const S: AnsiString; out Value: Integer): Boolean;
begin
  Result := TryStrToInt(S, Value);
end;

function TIntegerHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TIntegerHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TIntegerHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TIntegerHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TQWordHelper.Size: Integer;
begin
  Result := SizeOf(QWord);
end;

class function TQWordHelper.Parse(const S: AnsiString): QWord;
begin
  Result := StrToQWord(S);
end;

class function TQWordHelper.TryParse(const S: AnsiString; out Value: QWord): Boolean;
begin
  Result := TryStrToQWord(S, Value);
end;

function TQWordHelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TQWordHelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TQWordHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TQWordHelper.ToDouble: Double;
begin
  Result := Self;
end;

class function TInt64Helper.Size: Integer;
begin
  Result := SizeOf(Int64);
end;

class function TInt64Helper.Parse(const S: AnsiString): Int64;
begin
  Result := StrToInt64(S);
end;

class function TInt64Helper.TryParse(const S: AnsiString; out Value: Int64): Boolean;
begin
  Result := TryStrToInt64(S, Value);
end;

function TInt64Helper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function TInt64Helper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function TInt64Helper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TInt64Helper.ToDouble: Double;
begin
  Result := Self;
end;

class function TSingleHelper.Parse(const S: AnsiString): Single;
begin
  Result := StrToFloat(S);
end;

class function TSingleHelper.TryParse(const S: AnsiString; out Value: Single): Boolean;
begin
  Result := TryStrToFloat(S, Value);
end;

function TSingleHelper.IsNan: Boolean;
begin
  Result := FloatToStr(Self) = 'Nan';
end;

function TSingleHelper.IsInfinity: Boolean;
begin
  Result := not IsNan and (Abs(Self) = PositiveInfinity);
end;

function TSingleHelper.ToString: AnsiString;
begin
  Result := FloatToStr(Self);
end;

function TSingleHelper.ToString(const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStr(Self, Settings);
end;

function TSingleHelper.ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Self, Format, Precision, Digits);
end;

class function TDoubleHelper.Parse(const S: AnsiString): Double;
begin
  Result := StrToFloat(S);
end;

class function TDoubleHelper.TryParse(const S: AnsiString; out Value: Double): Boolean;
begin
  Result := TryStrToFloat(S, Value);
end;

function TDoubleHelper.IsNan: Boolean;
begin
  Result := FloatToStr(Self) = 'Nan';
end;

function TDoubleHelper.IsInfinity: Boolean;
begin
  Result := not IsNan and (Abs(Self) = PositiveInfinity);
end;

function TDoubleHelper.ToString: AnsiString;
begin
  Result := FloatToStr(Self);
end;

function TDoubleHelper.ToString(const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStr(Self, Settings);
end;

function TDoubleHelper.ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Self, Format, Precision, Digits);
end;

class function TExtendedHelper.Parse(const S: AnsiString): Extended;
begin
  Result := StrToFloat(S);
end;

class function TExtendedHelper.TryParse(const S: AnsiString; out Value: Extended): Boolean;
begin
  Result := TryStrToFloat(S, Value);
end;

function TExtendedHelper.IsNan: Boolean;
begin
  Result := FloatToStr(Self) = 'Nan';
end;

function TExtendedHelper.IsInfinity: Boolean;
begin
  Result := not IsNan and (Abs(Self) = PositiveInfinity);
end;

function TExtendedHelper.ToString: AnsiString;
begin
  Result := FloatToStr(Self);
end;

function TExtendedHelper.ToString(const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStr(Self, Settings);
end;

function TExtendedHelper.ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Self, Format, Precision, Digits);
end;

class function TBooleanHelper.Parse(const S: AnsiString): Boolean;
begin
  Result := StrToBool(S);
end;

function TBooleanHelper.ToInteger: Integer;
begin
  Result := Ord(Self);
end;

function TBooleanHelper.ToString(UseBoolStrs: TUseBoolStrs): AnsiString;
begin
  Result := BoolToStr(Self, UseBoolStrs = TUseBoolStrs.True);
end;

class function TGuidHelper.NewGuid: TGuid;
begin
  CreateGUID(Result);
end;

class function TGuidHelper.Empty: TGuid;
begin
  Result := GUID_NULL;
end;

class function TGuidHelper.Create(const S: AnsiString): TGuid;
begin
  Result := StringToGUID(S);
end;

function TGuidHelper.ToString(SkipBrackets: Boolean): AnsiString;
begin
  Result := Copy(GUIDToString(Self), 1 + Ord(SkipBrackets), 38 - 2 * Ord(SkipBrackets));
end;

end.
