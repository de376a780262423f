{ Conversions to and from a Variant. The compiler calls them for assignments and casts. }
unit System.Variants;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Objects, System.VariantData;

var
  { Whether Null refuses to become a number or a string. If not, it is zero or NullAsStringValue. }
  NullStrictConvert: Boolean = True;
  NullAsStringValue: AnsiString;
  OleVariantInt64AsDouble: Boolean;

function Unassigned: Variant;
function Null: Variant;

{ For an integer, a Boolean, an error code, or the ten-thousandths of a Currency. }
function VariantOfBits(Kind: TVarType; Bits: Int64): Variant;
function VariantOfFloat(Kind: TVarType; Value: Double): Variant;
function VariantOfString(const Value: RawByteString): Variant;
function VariantOfUnicode(const Value: UnicodeString): Variant;
function VariantOfInterface(const Value: IUnknown): Variant;
{ With only the kinds that OLE knows. }
function VariantForOle(const Value: Variant): Variant;
{ The same for what was a variant already, whose integers are judged by their values. }
function VariantToOle(const Value: Variant): Variant;

function VariantToInt64(const Value: Variant): Int64;
function VariantToFloat(const Value: Variant): Double;
function VariantToDate(const Value: Variant): TDateTime;
function VariantToCurrency(const Value: Variant): Currency;
function VariantToBoolean(const Value: Variant): Boolean;
function VariantToString(const Value: Variant): RawByteString;
function VariantToUnicode(const Value: Variant): UnicodeString;
function VariantToChar(const Value: Variant): Char;
function VariantToWideChar(const Value: Variant): WideChar;
function VariantToInterface(const Value: Variant): IUnknown;

procedure VarClear(var Value: Variant);
procedure VarCast(var Target: Variant; const Source: Variant; Kind: LongInt);
procedure ClearVariantData(var Data: TVarData);
procedure CopyVariantData(var Target: TVarData; const Source: TVarData);

{ Programs may call these, but not replace them. }
{$push}{$J-}
const
  VarClearProc: procedure(var Data: TVarData) = @ClearVariantData;
  VarCopyProc: procedure(var Target: TVarData; const Source: TVarData) = @CopyVariantData;
{$pop}

implementation

uses System.Strings, System.Conversions;

function Unassigned: Variant;
begin
  TVarData(Result).VType := varEmpty;
end;

function Null: Variant;
begin
  TVarData(Result).VType := varNull;
end;

function VariantOfBits(Kind: TVarType; Bits: Int64): Variant;
begin
  TVarData(Result).VType := Kind;
  TVarData(Result).VInt64 := Bits;
end;

function VariantOfFloat(Kind: TVarType; Value: Double): Variant;
begin
  TVarData(Result).VType := Kind;
  if Kind = varSingle then
    TVarData(Result).VSingle := Value
  else
    TVarData(Result).VDouble := Value;
end;

function VariantOfCounted(Kind: TVarType; Value: Pointer): Variant;
begin
  TVarData(Result).VType := Kind;
  TVarData(Result).VPointer := Value;
  VariantRetain(@Result);
end;

function VariantOfString(const Value: RawByteString): Variant;
begin
  Result := VariantOfCounted(varString, Pointer(Value));
end;

function VariantOfUnicode(const Value: UnicodeString): Variant;
begin
  Result := VariantOfCounted(varOleStr, Pointer(Value));
end;

function VariantOfInterface(const Value: IUnknown): Variant;
begin
  Result := VariantOfCounted(varUnknown, Pointer(Value));
end;

function VariantForOle(const Value: Variant): Variant;
begin
  case TVarData(Value).VType of
    varSmallInt, varShortInt..varLongWord: Result := VariantOfBits(varInteger, VariantToInt64(Value));
    varString: Result := VariantOfUnicode(VariantToUnicode(Value));
  else
    Result := Value;
  end;
end;

function VariantToOle(const Value: Variant): Variant;
var
  Number: Int64;
begin
  if not (TVarData(Value).VType in [varLongWord, varInt64, varQWord]) then
    Exit(VariantForOle(Value));
  Number := TVarData(Value).VInt64;
  if TVarData(Value).VType = varLongWord then
    Number := TVarData(Value).VLongWord;
  if (Number = LongInt(Number)) and ((Number >= 0) or (TVarData(Value).VType = varInt64)) then
    Result := VariantOfBits(varInteger, Number)
  else if OleVariantInt64AsDouble then
    Result := VariantOfFloat(varDouble, VariantToFloat(Value))
  else if Number >= 0 then
    Result := VariantOfBits(varInt64, Number)
  else
    Result := Value;
end;

{ Asks a custom type to convert itself. Null is empty if that is allowed. }
function Foreign(const Data: TVarData; Kind: TVarType): Variant;
begin
  if (Data.VType = varNull) and not NullStrictConvert then
    Exit(Unassigned);
  if not IsCustomVariant(Data.VType) or not Assigned(VariantHooks.Cast) or
    not VariantHooks.Cast(TVarData(Result), Data, Kind) or (TVarData(Result).VType = Data.VType) then
    RefuseVariant(VariantCastFailure, Data.VType, Kind);
end;

function ParseReal(const Text: AnsiString; out Value: Double): Boolean;
var
  Code: SizeInt;
begin
  Val(Text, Value, Code);
  Result := Code = 0;
end;

function ParseTruth(const Text: AnsiString; out Value: Boolean): Boolean;
begin
  Value := LowerCase(Text) = 'true';
  Result := Value or (LowerCase(Text) = 'false');
end;

function TextToFloat(const Text: AnsiString; Kind: TVarType): Double;
var
  Truth: Boolean;
begin
  if ParseReal(Text, Result) then
    Exit;
  if (Kind <> varBoolean) or not ParseTruth(Text, Truth) then
    RefuseVariant(VariantCastFailure, varString, Kind);
  Result := Ord(Truth);
end;

function TextToInt64(const Text: AnsiString): Int64;
var
  Code: SizeInt;
begin
  Val(Text, Result, Code);
  if Code <> 0 then
    RefuseVariant(VariantCastFailure, varString, varInt64);
end;

function VariantToInt64(const Value: Variant): Int64;
var
  Data: TVarData;
begin
  Data := VariantTarget(Value);
  case Data.VType of
    varEmpty: Result := 0;
    varShortInt: Result := Data.VShortInt;
    varByte: Result := Data.VByte;
    varSmallInt: Result := Data.VSmallInt;
    varWord: Result := Data.VWord;
    varInteger, varError: Result := Data.VInteger;
    varLongWord: Result := Data.VLongWord;
    varInt64, varQWord: Result := Data.VInt64;
    varBoolean: Result := -Ord(Boolean(Data.VBoolean));
    varSingle, varDouble, varDate: Result := Round(VariantToFloat(Value));
    varCurrency: Result := Round(Data.VCurrency);
    varString, varOleStr, varUString: Result := TextToInt64(VariantToString(Value));
  else
    Result := VariantToInt64(Foreign(Data, varInt64));
  end;
end;

function VariantToFloat(const Value: Variant): Double;
var
  Data: TVarData;
begin
  Data := VariantTarget(Value);
  case Data.VType of
    varEmpty, varSmallInt, varInteger, varBoolean, varShortInt..varInt64: Result := VariantToInt64(Value);
    varQWord: Result := Data.VQWord;
    varSingle: Result := Data.VSingle;
    varDouble, varDate: Result := Data.VDouble;
    varCurrency: Result := Data.VCurrency;
    varString, varOleStr, varUString: Result := TextToFloat(VariantToString(Value), varDouble);
  else
    Result := VariantToFloat(Foreign(Data, varDouble));
  end;
end;

function HoldsText(const Value: Variant): Boolean;
begin
  case VariantTarget(Value).VType of
    varString, varOleStr, varUString: Result := True;
  else
    Result := False;
  end;
end;

function VariantToDate(const Value: Variant): TDateTime;
begin
  if not HoldsText(Value) or not Assigned(VariantHooks.TextToDate) or
    not VariantHooks.TextToDate(VariantToString(Value), Result) then
    Result := VariantToFloat(Value);
end;

function VariantToCurrency(const Value: Variant): Currency;
begin
  case VariantTarget(Value).VType of
    varCurrency: Result := VariantTarget(Value).VCurrency;
    varInt64: Result := VariantToInt64(Value);
  else
    Result := VariantToFloat(Value);
  end;
end;

function VariantToBoolean(const Value: Variant): Boolean;
begin
  if HoldsText(Value) then
    Result := TextToFloat(VariantToString(Value), varBoolean) <> 0
  else if VariantTarget(Value).VType = varNull then
    Result := VariantToBoolean(Foreign(VariantTarget(Value), varBoolean))
  else
    Result := VariantToFloat(Value) <> 0;
end;

function WithoutZeros(const Text: AnsiString): AnsiString;
var
  Last: SizeInt;
begin
  Last := Length(Text);
  if Pos('.', Text) > 0 then
    while Text[Last] = '0' do
      Dec(Last);
  Result := Copy(Text, 1, Last - Ord(Text[Last] = '.'));
end;

{ In the shorter of the fixed and the scientific form, as FloatToStr gives it. }
function FloatText(Value: Double; Digits: SizeInt): AnsiString;
var
  Mark, Exponent, Code: SizeInt;
begin
  Str(Value:Digits + 7, Result);
  while Result[1] = ' ' do
    Delete(Result, 1, 1);
  Mark := Pos('E', Result);
  if Mark = 0 then
    Exit;
  Val(Copy(Result, Mark + 1, Length(Result)), Exponent, Code);
  if (Exponent >= Digits) or (Exponent < -5) then
    Exit(WithoutZeros(Copy(Result, 1, Mark - 1)) + 'E' + StrSigned(Exponent));
  Str(Value:0:Digits - 1 - Exponent, Result);
  Result := WithoutZeros(Result);
end;

function VariantToString(const Value: Variant): RawByteString;
const
  Truths: array[Boolean] of AnsiString = ('False', 'True');
var
  Data: TVarData;
begin
  Data := VariantTarget(Value);
  if (Data.VType = varDate) and Assigned(VariantHooks.DateToText) then
    Exit(VariantHooks.DateToText(Data.VDate));
  if (Data.VType = varNull) and not NullStrictConvert then
    Exit(NullAsStringValue);
  case Data.VType of
    varEmpty: Result := '';
    varSmallInt, varInteger, varShortInt..varInt64: Result := StrSigned(VariantToInt64(Value));
    varQWord: Result := StrUnsigned(Data.VQWord);
    varBoolean: Result := Truths[Data.VBoolean];
    varSingle: Result := FloatText(Data.VSingle, 10);
    varDouble, varDate: Result := FloatText(Data.VDouble, 15);
    varCurrency: Result := WithoutZeros(StrCurrency(Data.VCurrency, 0, 4));
    varString: Result := RawByteString(Data.VString);
    varOleStr, varUString: Result := AnsiString(UnicodeString(Data.VUString));
  else
    Result := VariantToString(Foreign(Data, varString));
  end;
end;

function VariantToUnicode(const Value: Variant): UnicodeString;
begin
  case VariantTarget(Value).VType of
    varOleStr, varUString: Result := UnicodeString(VariantTarget(Value).VUString);
  else
    Result := UnicodeString(VariantToString(Value));
  end;
end;

function VariantToChar(const Value: Variant): Char;
begin
  Result := PChar(VariantToString(Value))^;
end;

function VariantToWideChar(const Value: Variant): WideChar;
begin
  Result := PWideChar(VariantToUnicode(Value))^;
end;

function VariantToInterface(const Value: Variant): IUnknown;
var
  Data: TVarData;
begin
  Data := VariantTarget(Value);
  case Data.VType of
    varEmpty: Result := nil;
    varUnknown, varDispatch: Result := IUnknown(Data.VUnknown);
  else
    Result := VariantToInterface(Foreign(Data, varUnknown));
  end;
end;

procedure VarClear(var Value: Variant);
begin
  Value := Unassigned;
end;

procedure ClearVariantData(var Data: TVarData);
begin
  VarClear(Variant(Data));
end;

procedure CopyVariantData(var Target: TVarData; const Source: TVarData);
begin
  Variant(Target) := Variant(Source);
end;

function Converted(const Source: Variant; Kind: TVarType): Variant;
var
  Data: TVarData;
  Money: Currency;
begin
  Data := VariantTarget(Source);
  if (Data.VType = Kind) or (Kind = varVariant) then
    Exit(Variant(Data));
  if (Data.VType = varNull) and (Kind <> varEmpty) and NullStrictConvert then
    RefuseVariant(VariantCastFailure, varNull, Kind);
  case Kind of
    varEmpty, varNull: Result := VariantOfBits(Kind, 0);
    varSmallInt, varInteger, varError, varShortInt..varQWord: Result := VariantOfBits(Kind, VariantToInt64(Source));
    varBoolean: Result := VariantOfBits(Kind, -Ord(VariantToBoolean(Source)));
    varSingle, varDouble: Result := VariantOfFloat(Kind, VariantToFloat(Source));
    varDate: Result := VariantOfFloat(Kind, VariantToDate(Source));
    varCurrency:
      begin
        Money := VariantToCurrency(Source);
        Result := VariantOfBits(Kind, PInt64(@Money)^);
      end;
    varString: Result := VariantOfString(VariantToString(Source));
    varOleStr, varUString: Result := VariantOfCounted(Kind, Pointer(VariantToUnicode(Source)));
    varUnknown, varDispatch: Result := VariantOfCounted(Kind, Pointer(VariantToInterface(Source)));
  else
    if not Assigned(VariantHooks.Cast) or not VariantHooks.Cast(TVarData(Result), Data, Kind) then
      RefuseVariant(VariantCastFailure, Data.VType, Kind);
  end;
end;

procedure VarCast(var Target: Variant; const Source: Variant; Kind: LongInt);
begin
  Target := Converted(Source, Kind);
end;

end.
