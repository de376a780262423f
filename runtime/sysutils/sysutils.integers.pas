{ Integers and Booleans to strings and back. }
unit SysUtils.Integers;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

var
  { The spellings of each truth value. The first is written, and empty lists stand for True and False. }
  TrueBoolStrs, FalseBoolStrs: array of AnsiString;

function IntToStr(Value: LongInt): AnsiString; overload;
function IntToStr(Value: Int64): AnsiString; overload;
function IntToStr(Value: QWord): AnsiString; overload;
function UIntToStr(Value: QWord): AnsiString;
function IntToHex(Value: QWord; Digits: Integer): AnsiString; overload;
function IntToHex(Value: LongInt; Digits: Integer): AnsiString; overload;
function IntToHex(Value: Int64; Digits: Integer): AnsiString; overload;
function IntToHex(Value: ShortInt): AnsiString; overload;
function IntToHex(Value: Byte): AnsiString; overload;
function IntToHex(Value: SmallInt): AnsiString; overload;
function IntToHex(Value: Word): AnsiString; overload;
function IntToHex(Value: LongInt): AnsiString; overload;
function IntToHex(Value: LongWord): AnsiString; overload;
function IntToHex(Value: Int64): AnsiString; overload;
function IntToHex(Value: QWord): AnsiString; overload;

function TryStrToInt(const S: AnsiString; out Value: LongInt): Boolean;
function TryStrToInt64(const S: AnsiString; out Value: Int64): Boolean;
function TryStrToQWord(const S: AnsiString; out Value: QWord): Boolean;
function TryStrToDWord(const S: AnsiString; out Value: DWord): Boolean;
function TryStrToUInt(const S: AnsiString; out Value: Cardinal): Boolean;
function TryStrToUInt64(const S: AnsiString; out Value: QWord): Boolean;
function StrToInt(const S: AnsiString): LongInt;
function StrToInt64(const S: AnsiString): Int64;
function StrToQWord(const S: AnsiString): QWord;
function StrToDWord(const S: AnsiString): DWord;
function StrToUInt(const S: AnsiString): Cardinal;
function StrToUInt64(const S: AnsiString): QWord;
function StrToIntDef(const S: AnsiString; Fallback: LongInt): LongInt;
function StrToInt64Def(const S: AnsiString; Fallback: Int64): Int64;
function StrToQWordDef(const S: AnsiString; Fallback: QWord): QWord;
function StrToDWordDef(const S: AnsiString; Fallback: DWord): DWord;
function StrToUIntDef(const S: AnsiString; Fallback: Cardinal): Cardinal;
function StrToUInt64Def(const S: AnsiString; Fallback: QWord): QWord;

function BoolToStr(Value: Boolean; const WhenTrue, WhenFalse: AnsiString): AnsiString; overload;
function BoolToStr(Value: Boolean; UseBoolStrs: Boolean = False): AnsiString; overload;
function TryStrToBool(const S: AnsiString; out Value: Boolean; const Settings: TFormatSettings): Boolean; overload;
function TryStrToBool(const S: AnsiString; out Value: Boolean): Boolean; overload;
function StrToBool(const S: AnsiString; const Settings: TFormatSettings): Boolean; overload;
function StrToBool(const S: AnsiString): Boolean; overload;
function StrToBoolDef(const S: AnsiString; Fallback: Boolean; const Settings: TFormatSettings): Boolean; overload;
function StrToBoolDef(const S: AnsiString; Fallback: Boolean): Boolean; overload;

implementation

uses SysUtils.Exceptions, SysUtils.Strings, SysUtils.Floats;

function IntToStr(Value: LongInt): AnsiString;
begin
  Result := StrSigned(Value);
end;

function IntToStr(Value: Int64): AnsiString;
begin
  Result := StrSigned(Value);
end;

function IntToStr(Value: QWord): AnsiString;
begin
  Result := StrUnsigned(Value);
end;

function UIntToStr(Value: QWord): AnsiString;
begin
  Result := StrUnsigned(Value);
end;

function IntToHex(Value: QWord; Digits: Integer): AnsiString;
const
  Numerals: array[0..15] of Char = '0123456789ABCDEF';
var
  Index: SizeInt;
begin
  if Digits <= BsrQWord(Value or 1) div 4 then
    Digits := BsrQWord(Value or 1) div 4 + 1;
  SetLength(Result, Digits);
  for Index := Digits - 1 downto 0 do
  begin
    PChar(Pointer(Result))[Index] := Numerals[Value and 15];
    Value := Value shr 4;
  end;
end;

function IntToHex(Value: LongInt; Digits: Integer): AnsiString;
begin
  Result := IntToHex(QWord(LongWord(Value)), Digits);
end;

function IntToHex(Value: Int64; Digits: Integer): AnsiString;
begin
  Result := IntToHex(QWord(Value), Digits);
end;

function IntToHex(Value: ShortInt): AnsiString;
begin
  Result := IntToHex(LongInt(Value), 2);
end;

function IntToHex(Value: Byte): AnsiString;
begin
  Result := HexStr(Value, 2);
end;

function IntToHex(Value: SmallInt): AnsiString;
begin
  Result := IntToHex(LongInt(Value), 4);
end;

function IntToHex(Value: Word): AnsiString;
begin
  Result := HexStr(Value, 4);
end;

function IntToHex(Value: LongInt): AnsiString;
begin
  Result := HexStr(Value, 8);
end;

function IntToHex(Value: LongWord): AnsiString;
begin
  Result := HexStr(Int64(Value), 8);
end;

function IntToHex(Value: Int64): AnsiString;
begin
  Result := HexStr(Value, 16);
end;

function IntToHex(Value: QWord): AnsiString;
begin
  Result := HexStr(Value, 16);
end;

procedure Refuse(const S: AnsiString); noreturn; noinline;
begin
  raise EConvertError.Create('"' + S + '" is an invalid integer');
end;

function TryStrToInt(const S: AnsiString; out Value: LongInt): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function TryStrToInt64(const S: AnsiString; out Value: Int64): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function TryStrToQWord(const S: AnsiString; out Value: QWord): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function TryStrToDWord(const S: AnsiString; out Value: DWord): Boolean;
var
  Wide: QWord;
begin
  Result := TryStrToQWord(S, Wide) and (Wide <= High(DWord));
  Value := DWord(Wide);
end;

function TryStrToUInt(const S: AnsiString; out Value: Cardinal): Boolean;
begin
  Result := TryStrToDWord(S, Value);
end;

function TryStrToUInt64(const S: AnsiString; out Value: QWord): Boolean;
begin
  Result := TryStrToQWord(S, Value);
end;

function StrToInt(const S: AnsiString): LongInt;
begin
  if not TryStrToInt(S, Result) then
    Refuse(S);
end;

function StrToInt64(const S: AnsiString): Int64;
begin
  if not TryStrToInt64(S, Result) then
    Refuse(S);
end;

function StrToQWord(const S: AnsiString): QWord;
begin
  if not TryStrToQWord(S, Result) then
    Refuse(S);
end;

function StrToDWord(const S: AnsiString): DWord;
begin
  if not TryStrToDWord(S, Result) then
    Refuse(S);
end;

function StrToUInt(const S: AnsiString): Cardinal;
begin
  Result := StrToDWord(S);
end;

function StrToUInt64(const S: AnsiString): QWord;
begin
  Result := StrToQWord(S);
end;

function StrToIntDef(const S: AnsiString; Fallback: LongInt): LongInt;
begin
  if not TryStrToInt(S, Result) then
    Result := Fallback;
end;

function StrToInt64Def(const S: AnsiString; Fallback: Int64): Int64;
begin
  if not TryStrToInt64(S, Result) then
    Result := Fallback;
end;

function StrToQWordDef(const S: AnsiString; Fallback: QWord): QWord;
begin
  if not TryStrToQWord(S, Result) then
    Result := Fallback;
end;

function StrToDWordDef(const S: AnsiString; Fallback: DWord): DWord;
begin
  if not TryStrToDWord(S, Result) then
    Result := Fallback;
end;

function StrToUIntDef(const S: AnsiString; Fallback: Cardinal): Cardinal;
begin
  Result := StrToDWordDef(S, Fallback);
end;

function StrToUInt64Def(const S: AnsiString; Fallback: QWord): QWord;
begin
  Result := StrToQWordDef(S, Fallback);
end;

procedure NameTruthValues;
begin
  if TrueBoolStrs = nil then
    TrueBoolStrs := ['True'];
  if FalseBoolStrs = nil then
    FalseBoolStrs := ['False'];
end;

function BoolToStr(Value: Boolean; const WhenTrue, WhenFalse: AnsiString): AnsiString;
begin
  if Value then
    Result := WhenTrue
  else
    Result := WhenFalse;
end;

function BoolToStr(Value: Boolean; UseBoolStrs: Boolean): AnsiString;
begin
  if not UseBoolStrs then
    Exit(BoolToStr(Value, '-1', '0'));
  NameTruthValues;
  Result := BoolToStr(Value, TrueBoolStrs[0], FalseBoolStrs[0]);
end;

function IsAmong(const S: AnsiString; const Spellings: array of AnsiString): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to High(Spellings) do
    if SameText(S, Spellings[Index]) then
      Exit(True);
  Result := False;
end;

function TryStrToBool(const S: AnsiString; out Value: Boolean; const Settings: TFormatSettings): Boolean;
var
  Number: Double;
begin
  NameTruthValues;
  Result := TryStrToFloat(S, Number, Settings);
  if not Result then
  begin
    Number := Ord(IsAmong(S, TrueBoolStrs));
    Result := (Number <> 0) or IsAmong(S, FalseBoolStrs);
  end;
  if Result then
    Value := Number <> 0;
end;

function TryStrToBool(const S: AnsiString; out Value: Boolean): Boolean;
begin
  Result := TryStrToBool(S, Value, DefaultFormatSettings);
end;

function StrToBool(const S: AnsiString; const Settings: TFormatSettings): Boolean;
begin
  if not TryStrToBool(S, Result, Settings) then
    raise EConvertError.Create('"' + S + '" is not a valid boolean.');
end;

function StrToBool(const S: AnsiString): Boolean;
begin
  Result := StrToBool(S, DefaultFormatSettings);
end;

function StrToBoolDef(const S: AnsiString; Fallback: Boolean; const Settings: TFormatSettings): Boolean;
begin
  if not TryStrToBool(S, Result, Settings) then
    Result := Fallback;
end;

function StrToBoolDef(const S: AnsiString; Fallback: Boolean): Boolean;
begin
  Result := StrToBoolDef(S, Fallback, DefaultFormatSettings);
end;

end.
