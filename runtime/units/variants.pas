{ Questions about variants, their arrays and their exceptions. System has the conversions and the operators. }
unit Variants;

{$mode objfpc}{$H+}{$reexport}

interface

uses Variants.DynamicArrays, Variants.Errors, Variants.Custom, Variants.Invokeable;

type
  TVariantRelationship = (vrEqual, vrLessThan, vrGreaterThan, vrNotEqual);

const
  OrdinalVarTypes = [varSmallInt, varInteger, varBoolean, varShortInt..varQWord];
  FloatVarTypes = [varSingle, varDouble, varCurrency];
  { DISP_E_PARAMNOTFOUND, which marks a parameter that was left out. }
  VAR_PARAMNOTFOUND = HRESULT($80020004);

function Null: Variant;
function Unassigned: Variant;

function VarType(const V: Variant): TVarType;
function VarTypeDeRef(const V: Variant): TVarType;
function VarAsType(const V: Variant; AVarType: TVarType): Variant;
function VarIsType(const V: Variant; AVarType: TVarType): Boolean; overload;
function VarIsType(const V: Variant; const AVarTypes: array of TVarType): Boolean; overload;
function VarIsByRef(const V: Variant): Boolean;
function VarIsEmpty(const V: Variant): Boolean;
function VarIsNull(const V: Variant): Boolean;
function VarIsClear(const V: Variant): Boolean;
function VarIsCustom(const V: Variant): Boolean;
function VarIsOrdinal(const V: Variant): Boolean;
function VarIsFloat(const V: Variant): Boolean;
function VarIsNumeric(const V: Variant): Boolean;
function VarIsStr(const V: Variant): Boolean;
function VarIsBool(const V: Variant): Boolean;
function VarIsError(const V: Variant): Boolean; overload;
function VarIsError(const V: Variant; out AResult: HRESULT): Boolean; overload;
function VarIsEmptyParam(const V: Variant): Boolean;
function VarAsError(AResult: HRESULT): Variant;
function EmptyParam: Variant;
procedure VarCheckEmpty(const V: Variant);
procedure VarCopy(var Dest: Variant; const Source: Variant);
procedure VarCopyNoInd(var Dest: Variant; const Source: Variant);
function FindVarData(const V: Variant): PVarData;
function VarSupports(const V: Variant; const IID: TGuid; out Intf): Boolean; overload;
function VarSupports(const V: Variant; const IID: TGuid): Boolean; overload;

function VarToStr(const V: Variant): AnsiString;
function VarToStrDef(const V: Variant; const ADefault: AnsiString): AnsiString;
function VarToWideStr(const V: Variant): WideString;
function VarToWideStrDef(const V: Variant; const ADefault: WideString): WideString;
function VarToUnicodeStr(const V: Variant): UnicodeString;
function VarToUnicodeStrDef(const V: Variant; const ADefault: UnicodeString): UnicodeString;
function VarToDateTime(const V: Variant): TDateTime;
function VarFromDateTime(const DateTime: TDateTime): Variant;

function VarInRange(const AValue, AMin, AMax: Variant): Boolean;
function VarEnsureRange(const AValue, AMin, AMax: Variant): Variant;
function VarSameValue(const A, B: Variant): Boolean;
function VarCompareValue(const A, B: Variant): TVariantRelationship;

function VarArrayCreate(const Bounds: array of SizeInt; AVarType: TVarType): Variant;
function VarArrayOf(const Values: array of Variant): Variant;
function VarArrayRef(const A: Variant): Variant;
function VarArrayAsPSafeArray(const A: Variant): PVarArray;
function VarIsArray(const A: Variant; AResolveByRef: Boolean = True): Boolean;
function VarArrayDimCount(const A: Variant): LongInt;
function VarArrayLowBound(const A: Variant; Dim: LongInt): LongInt;
function VarArrayHighBound(const A: Variant; Dim: LongInt): LongInt;
function VarArrayLock(const A: Variant): Pointer;
procedure VarArrayUnlock(const A: Variant);
function VarTypeIsValidArrayType(AVarType: TVarType): Boolean;
function VarTypeIsValidElementType(AVarType: TVarType): Boolean;

implementation

uses SysUtils;

function Null: Variant;
begin
  Result := System.Null;
end;

function Unassigned: Variant;
begin
  Result := System.Unassigned;
end;

function VarType(const V: Variant): TVarType;
begin
  Result := TVarData(V).VType;
end;

function VarTypeDeRef(const V: Variant): TVarType;
begin
  Result := VariantTarget(V).VType;
end;

function VarAsType(const V: Variant; AVarType: TVarType): Variant;
begin
  VarCast(Result, V, AVarType);
end;

function VarIsType(const V: Variant; AVarType: TVarType): Boolean;
begin
  Result := VarTypeDeRef(V) = AVarType;
end;

function VarIsType(const V: Variant; const AVarTypes: array of TVarType): Boolean;
var
  Kind: TVarType;
begin
  for Kind in AVarTypes do
    if VarTypeDeRef(V) = Kind then
      Exit(True);
  Result := False;
end;

function VarIsByRef(const V: Variant): Boolean;
begin
  Result := VarType(V) and varByRef <> 0;
end;

function VarIsEmpty(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) = varEmpty;
end;

function VarIsNull(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) = varNull;
end;

function VarIsClear(const V: Variant): Boolean;
var
  Handler: TCustomVariantType;
begin
  if FindCustomVariantType(VarTypeDeRef(V), Handler) then
    Result := Handler.IsClear(VariantTarget(V))
  else
    Result := VarIsEmpty(V) or (VarIsType(V, [varUnknown, varDispatch]) and (VariantTarget(V).VUnknown = nil));
end;

function VarIsCustom(const V: Variant): Boolean;
begin
  Result := IsCustomVariant(VarTypeDeRef(V));
end;

function VarIsOrdinal(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) in OrdinalVarTypes;
end;

function VarIsFloat(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) in FloatVarTypes;
end;

function VarIsNumeric(const V: Variant): Boolean;
begin
  Result := VarIsOrdinal(V) or VarIsFloat(V);
end;

function VarIsStr(const V: Variant): Boolean;
begin
  Result := VarIsType(V, [varString, varOleStr, varUString]);
end;

function VarIsBool(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) = varBoolean;
end;

function VarIsError(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) = varError;
end;

function VarIsError(const V: Variant; out AResult: HRESULT): Boolean;
begin
  Result := VarIsError(V);
  AResult := 0;
  if Result then
    AResult := VariantTarget(V).VError;
end;

function VarIsEmptyParam(const V: Variant): Boolean;
begin
  Result := VarIsError(V) and (VariantTarget(V).VError = VAR_PARAMNOTFOUND);
end;

function VarAsError(AResult: HRESULT): Variant;
begin
  Result := VariantOfBits(varError, AResult);
end;

function EmptyParam: Variant;
begin
  Result := VarAsError(VAR_PARAMNOTFOUND);
end;

procedure VarCheckEmpty(const V: Variant);
begin
  if VarIsEmpty(V) then
    raise EVariantError.Create('Variant is empty');
end;

procedure VarCopy(var Dest: Variant; const Source: Variant);
begin
  Dest := Source;
end;

procedure VarCopyNoInd(var Dest: Variant; const Source: Variant);
begin
  VarCast(Dest, Source, varVariant);
end;

function FindVarData(const V: Variant): PVarData;
begin
  Result := @V;
  while Result^.VType = varByRef or varVariant do
    Result := Result^.VPointer;
end;

function VarSupports(const V: Variant; const IID: TGuid; out Intf): Boolean;
begin
  Result := VarIsType(V, [varUnknown, varDispatch]) and Supports(VariantToInterface(V), IID, Intf);
end;

function VarSupports(const V: Variant; const IID: TGuid): Boolean;
var
  Found: IUnknown;
begin
  Result := VarSupports(V, IID, Found);
end;

function VarToStr(const V: Variant): AnsiString;
begin
  Result := VarToStrDef(V, NullAsStringValue);
end;

function VarToStrDef(const V: Variant; const ADefault: AnsiString): AnsiString;
begin
  if VarIsNull(V) then
    Result := ADefault
  else
    Result := V;
end;

function VarToWideStr(const V: Variant): WideString;
begin
  Result := VarToUnicodeStr(V);
end;

function VarToWideStrDef(const V: Variant; const ADefault: WideString): WideString;
begin
  Result := VarToUnicodeStrDef(V, ADefault);
end;

function VarToUnicodeStr(const V: Variant): UnicodeString;
begin
  Result := VarToUnicodeStrDef(V, UnicodeString(NullAsStringValue));
end;

function VarToUnicodeStrDef(const V: Variant; const ADefault: UnicodeString): UnicodeString;
begin
  if VarIsNull(V) then
    Result := ADefault
  else
    Result := V;
end;

function VarToDateTime(const V: Variant): TDateTime;
begin
  Result := V;
end;

function VarFromDateTime(const DateTime: TDateTime): Variant;
begin
  Result := DateTime;
end;

function VarInRange(const AValue, AMin, AMax: Variant): Boolean;
begin
  Result := (AValue >= AMin) and (AValue <= AMax);
end;

function VarEnsureRange(const AValue, AMin, AMax: Variant): Variant;
begin
  if AValue < AMin then
    Result := AMin
  else if AValue > AMax then
    Result := AMax
  else
    Result := AValue;
end;

function VarSameValue(const A, B: Variant): Boolean;
begin
  Result := VarCompareValue(A, B) = vrEqual;
end;

function VarCompareValue(const A, B: Variant): TVariantRelationship;
begin
  if A = B then
    Result := vrEqual
  else if VarIsType(A, [varEmpty, varNull]) or VarIsType(B, [varEmpty, varNull]) then
    Result := vrNotEqual
  else if A < B then
    Result := vrLessThan
  else
    Result := vrGreaterThan;
end;

function VarArrayCreate(const Bounds: array of SizeInt; AVarType: TVarType): Variant;
begin
  Result := VariantOfArray(Bounds, AVarType);
end;

function VarArrayOf(const Values: array of Variant): Variant;
var
  Index: SizeInt;
begin
  Result := VariantOfArray([0, High(Values)], varVariant);
  for Index := 0 to High(Values) do
    Result[Index] := Values[Index];
end;

function VarArrayRef(const A: Variant): Variant;
begin
  VariantElements(A);
  if VarIsByRef(A) then
    Exit(A);
  TVarData(Result).VType := VarType(A) or varByRef;
  TVarData(Result).VPointer := @TVarData(A).VArray;
end;

function VarArrayAsPSafeArray(const A: Variant): PVarArray;
begin
  Result := VariantElements(A);
end;

function VarIsArray(const A: Variant; AResolveByRef: Boolean): Boolean;
begin
  if AResolveByRef then
    Result := VarTypeDeRef(A) and varArray <> 0
  else
    Result := VarType(A) and varArray <> 0;
end;

function VarArrayDimCount(const A: Variant): LongInt;
begin
  Result := 0;
  if VarIsArray(A) then
    Result := VariantElements(A)^.DimCount;
end;

function VarArrayLowBound(const A: Variant; Dim: LongInt): LongInt;
begin
  Result := VariantBound(A, Dim).LowBound;
end;

function VarArrayHighBound(const A: Variant; Dim: LongInt): LongInt;
begin
  Result := VariantBound(A, Dim).LowBound + VariantBound(A, Dim).ElementCount - 1;
end;

function VarArrayLock(const A: Variant): Pointer;
begin
  Inc(VariantElements(A)^.LockCount);
  Result := VariantElements(A)^.Data;
end;

procedure VarArrayUnlock(const A: Variant);
begin
  Dec(VariantElements(A)^.LockCount);
end;

function VarTypeIsValidArrayType(AVarType: TVarType): Boolean;
begin
  Result := (AVarType < varString) and (VariantValueSize(AVarType) <> 0);
end;

function VarTypeIsValidElementType(AVarType: TVarType): Boolean;
var
  Handler: TCustomVariantType;
begin
  AVarType := AVarType and not (varByRef or varArray);
  Result := (AVarType <= varNull) or (VariantValueSize(AVarType) <> 0) or FindCustomVariantType(AVarType, Handler);
end;

function DateToText(Value: TDateTime): AnsiString;
begin
  if Trunc(Value) = 0 then
    Result := TimeToStr(Value)
  else
    Result := DateTimeToStr(Value);
end;

function TextToDate(const Text: AnsiString; out Value: TDateTime): Boolean;
begin
  Result := TryStrToDateTime(Text, Value);
end;

initialization
  VariantHooks.Refuse := @RaiseVariantError;
  VariantHooks.ToText := @VariantToString;
  VariantHooks.DateToText := @DateToText;
  VariantHooks.TextToDate := @TextToDate;
end.
