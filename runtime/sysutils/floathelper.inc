{ The helper THelper for the float TNumber, which the record TParts lays open: its members or, if Bodies is defined,
  its methods. }
{$ifndef Bodies}
    PositiveInfinity = TNumber(1.0 / 0.0);
    NegativeInfinity = TNumber(-1.0 / 0.0);
    NaN = TNumber(0.0 / 0.0);
  private
    function GetSign: Boolean;
    procedure SetSign(Value: Boolean);
    function GetExp: QWord;
    procedure SetExp(Value: QWord);
    function GetFrac: QWord;
    procedure SetFrac(Value: QWord);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): TNumber; static;
    class function Parse(const S: AnsiString; const Settings: TFormatSettings): TNumber; static;
    class function TryParse(const S: AnsiString; out Value: TNumber): Boolean; static;
    class function TryParse(const S: AnsiString; out Value: TNumber; const Settings: TFormatSettings): Boolean; static;
    class function IsNan(Value: TNumber): Boolean; static;
    class function IsInfinity(Value: TNumber): Boolean; static;
    class function ToString(Value: TNumber): AnsiString; static;
    class function IsPositiveInfinity(Value: TNumber): Boolean; static;
    class function IsNegativeInfinity(Value: TNumber): Boolean; static;
    class function ToString(Value: TNumber; const Settings: TFormatSettings): AnsiString; static;
    class function ToString(Value: TNumber; Format: TFloatFormat; Precision, Digits: Integer): AnsiString; static;
    function SpecialType: TFloatSpecial;
    function IsNan: Boolean;
    function IsInfinity: Boolean;
    function IsPositiveInfinity: Boolean;
    function IsNegativeInfinity: Boolean;
    function Exponent: Integer;
    function Fraction: Extended;
    function Mantissa: QWord;
    function ToString: AnsiString;
    function ToString(const Settings: TFormatSettings): AnsiString;
    function ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
    function ToString(Format: TFloatFormat; Precision, Digits: Integer; const Settings: TFormatSettings): AnsiString;
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
{$else}
function THelper.GetSign: Boolean;
begin
  Result := TParts(Self).Sign;
end;

procedure THelper.SetSign(Value: Boolean);
begin
  TParts(Self).Sign := Value;
end;

function THelper.GetExp: QWord;
begin
  Result := TParts(Self).Exp;
end;

procedure THelper.SetExp(Value: QWord);
begin
  TParts(Self).Exp := Value;
end;

function THelper.GetFrac: QWord;
begin
  Result := TParts(Self).Frac;
end;

procedure THelper.SetFrac(Value: QWord);
begin
  TParts(Self).Frac := Value;
end;

class function THelper.Size: Integer;
begin
  Result := SizeOf(TNumber);
end;

class function THelper.Parse(const S: AnsiString): TNumber;
begin
  Result := StrToFloat(S);
end;

class function THelper.Parse(const S: AnsiString; const Settings: TFormatSettings): TNumber;
begin
  Result := StrToFloat(S, Settings);
end;

class function THelper.TryParse(const S: AnsiString; out Value: TNumber): Boolean;
begin
  Result := TryStrToFloat(S, Value);
end;

class function THelper.TryParse(const S: AnsiString; out Value: TNumber; const Settings: TFormatSettings): Boolean;
begin
  Result := TryStrToFloat(S, Value, Settings);
end;

class function THelper.IsNan(Value: TNumber): Boolean;
begin
  Result := Value.IsNan;
end;

class function THelper.IsInfinity(Value: TNumber): Boolean;
begin
  Result := Value.IsInfinity;
end;

class function THelper.ToString(Value: TNumber): AnsiString;
begin
  Result := FloatToStr(Value);
end;

class function THelper.IsPositiveInfinity(Value: TNumber): Boolean;
begin
  Result := Value.IsPositiveInfinity;
end;

class function THelper.IsNegativeInfinity(Value: TNumber): Boolean;
begin
  Result := Value.IsNegativeInfinity;
end;

class function THelper.ToString(Value: TNumber; const Settings: TFormatSettings): AnsiString;
begin
  Result := Value.ToString(Settings);
end;

class function THelper.ToString(Value: TNumber; Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := Value.ToString(Format, Precision, Digits);
end;

function THelper.SpecialType: TFloatSpecial;
begin
  Result := TParts(Self).SpecialType;
end;

function THelper.IsNan: Boolean;
begin
  Result := SpecialType = fsNaN;
end;

function THelper.IsInfinity: Boolean;
begin
  Result := SpecialType in [fsInf, fsNInf];
end;

function THelper.IsPositiveInfinity: Boolean;
begin
  Result := SpecialType = fsInf;
end;

function THelper.IsNegativeInfinity: Boolean;
begin
  Result := SpecialType = fsNInf;
end;

function THelper.Exponent: Integer;
begin
  Result := TParts(Self).Exponent;
end;

function THelper.Fraction: Extended;
begin
  Result := TParts(Self).Fraction;
end;

function THelper.Mantissa: QWord;
begin
  Result := TParts(Self).Mantissa(True);
end;

function THelper.ToString: AnsiString;
begin
  Result := FloatToStr(Self);
end;

function THelper.ToString(const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStr(Self, Settings);
end;

function THelper.ToString(Format: TFloatFormat; Precision, Digits: Integer): AnsiString;
begin
  Result := FloatToStrF(Self, Format, Precision, Digits);
end;

function THelper.ToString(Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): AnsiString;
begin
  Result := FloatToStrF(Self, Format, Precision, Digits, Settings);
end;
{$endif}
