{ The helper THelper for the integer type TNumber: its declaration or, if Bodies is defined, its methods. }
{$ifndef Bodies}
  THelper = type helper for TNumber
  const
    MinValue = Low(TNumber);
    MaxValue = High(TNumber);
  public
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): TNumber; static;
    class function TryParse(const S: AnsiString; out Value: TNumber): Boolean; static;
    class function ToString(Value: TNumber): AnsiString; overload; static;
    function ToString: AnsiString; overload;
    function ToHexString(Digits: Integer = 2 * SizeOf(TNumber)): AnsiString;
    function ToBinString: AnsiString;
    function ToBoolean: Boolean;
    function ToSingle: Single;
    function ToDouble: Double;
    function ToExtended: Extended;
    function TestBit(Index: Byte): Boolean;
    { These change the variable, and give its new value. }
    function SetBit(Index: Byte): TNumber;
    function ClearBit(Index: Byte): TNumber;
    function ToggleBit(Index: Byte): TNumber;
  end;
{$else}
class function THelper.Size: Integer;
begin
  Result := SizeOf(TNumber);
end;

class function THelper.Parse(const S: AnsiString): TNumber;
begin
  if (MinValue = 0) and (Size = 8) then
    Result := TNumber(StrToQWord(S))
  else
    Result := TNumber(StrToInt64(S));
end;

class function THelper.TryParse(const S: AnsiString; out Value: TNumber): Boolean;
var
  Fault: Integer;
begin
  Val(S, Value, Fault);
  Result := Fault = 0;
end;

class function THelper.ToString(Value: TNumber): AnsiString;
begin
  Result := IntToStr(Value);
end;

function THelper.ToString: AnsiString;
begin
  Result := IntToStr(Self);
end;

function THelper.ToHexString(Digits: Integer): AnsiString;
begin
  Result := IntToHex(Self, Digits);
end;

function THelper.ToBinString: AnsiString;
begin
  Result := BinStr(Int64(Self), 8 * Size);
end;

function THelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function THelper.ToSingle: Single;
begin
  Result := Self;
end;

function THelper.ToDouble: Double;
begin
  Result := Self;
end;

function THelper.ToExtended: Extended;
begin
  Result := Self;
end;

function THelper.TestBit(Index: Byte): Boolean;
begin
  Result := Odd(Self shr Index);
end;

function THelper.SetBit(Index: Byte): TNumber;
begin
  Self := Self or TNumber(TNumber(1) shl Index);
  Result := Self;
end;

function THelper.ClearBit(Index: Byte): TNumber;
begin
  Self := Self and not TNumber(TNumber(1) shl Index);
  Result := Self;
end;

function THelper.ToggleBit(Index: Byte): TNumber;
begin
  Self := Self xor TNumber(TNumber(1) shl Index);
  Result := Self;
end;
{$endif}
