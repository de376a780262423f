{ The helper THelper for the Boolean type TTruth: its declaration or, if Bodies is defined, its methods. }
{$ifndef Bodies}
  THelper = type helper for TTruth
    class function Size: Integer; static;
    class function Parse(const S: AnsiString): Boolean; static;
    class function TryToParse(const S: AnsiString; out Value: Boolean): Boolean; static;
    class function ToString(Value: Boolean; UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): AnsiString; static;
    function ToString(UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): AnsiString;
    function ToInteger: Integer;
  end;
{$else}
class function THelper.Size: Integer;
begin
  Result := SizeOf(TTruth);
end;

class function THelper.Parse(const S: AnsiString): Boolean;
begin
  Result := StrToBool(S);
end;

class function THelper.TryToParse(const S: AnsiString; out Value: Boolean): Boolean;
begin
  Result := TryStrToBool(S, Value);
end;

class function THelper.ToString(Value: Boolean; UseBoolStrs: TUseBoolStrs): AnsiString;
begin
  Result := BoolToStr(Value, UseBoolStrs = TUseBoolStrs.True);
end;

function THelper.ToString(UseBoolStrs: TUseBoolStrs): AnsiString;
begin
  Result := ToString(Self, UseBoolStrs);
end;

function THelper.ToInteger: Integer;
begin
  Result := Integer(Self);
end;
{$endif}
