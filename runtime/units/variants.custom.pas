{ The kinds of variant that a program adds. An instance of TCustomVariantType takes a code and handles its values. }
unit Variants.Custom;

{$mode objfpc}{$H+}

interface

const
  CMinVarType = $100;
  CFirstUserType = $10F;

type
  TVarCompareResult = (crLessThan, crEqual, crGreaterThan);

  TCustomVariantType = class(TInterfacedObject)
  private
    FVarType: TVarType;
  protected
    procedure SimplisticClear(var V: TVarData);
    procedure SimplisticCopy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean = False);
    procedure RaiseInvalidOp;
    procedure RaiseCastError;
    procedure RaiseDispError;
    procedure DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer); virtual;
    function LeftPromotion(const V: TVarData; const Operation: TVarOp; out RequiredVarType: TVarType): Boolean; virtual;
    function RightPromotion(const V: TVarData; const Operation: TVarOp; out RequiredVarType: TVarType): Boolean;
      virtual;
    procedure VarDataInit(var Dest: TVarData);
    procedure VarDataClear(var Dest: TVarData);
    procedure VarDataCopy(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCopyNoInd(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCast(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType); overload;
    procedure VarDataCastTo(var Dest: TVarData; const AVarType: TVarType); overload;
    procedure VarDataFromStr(var V: TVarData; const Value: AnsiString);
    procedure VarDataFromOleStr(var V: TVarData; const Value: WideString);
    function VarDataToStr(const V: TVarData): AnsiString;
    function VarDataIsByRef(const V: TVarData): Boolean;
    function VarDataIsStr(const V: TVarData): Boolean;
  public
    constructor Create; overload;
    constructor Create(RequestedVarType: TVarType); overload;
    destructor Destroy; override;
    function IsClear(const V: TVarData): Boolean; virtual;
    procedure Cast(var Dest: TVarData; const Source: TVarData); virtual;
    procedure CastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType); virtual;
    procedure Clear(var V: TVarData); virtual; abstract;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); virtual; abstract;
    procedure BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp); virtual;
    procedure UnaryOp(var Right: TVarData; const Operation: TVarOp); virtual;
    function CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean; virtual;
    procedure Compare(const Left, Right: TVarData; var Relationship: TVarCompareResult); virtual;
    property VarType: TVarType read FVarType;
  end;
  TCustomVariantTypeClass = class of TCustomVariantType;

function FindCustomVariantType(const AVarType: TVarType; out CustomVariantType: TCustomVariantType): Boolean; overload;
function FindCustomVariantType(const TypeName: AnsiString; out CustomVariantType: TCustomVariantType): Boolean;
  overload;

implementation

uses SysUtils, Variants.Errors;

var
  { By code, from CMinVarType. }
  Handlers: array of TCustomVariantType;

function HandlerOf(Kind: TVarType): TCustomVariantType;
begin
  Result := nil;
  if (Kind >= CMinVarType) and (Kind - CMinVarType < Length(Handlers)) then
    Result := Handlers[Kind - CMinVarType];
end;

function FindCustomVariantType(const AVarType: TVarType; out CustomVariantType: TCustomVariantType): Boolean;
begin
  CustomVariantType := HandlerOf(AVarType);
  Result := CustomVariantType <> nil;
end;

function FindCustomVariantType(const TypeName: AnsiString; out CustomVariantType: TCustomVariantType): Boolean;
var
  Handler: TCustomVariantType;
begin
  CustomVariantType := nil;
  for Handler in Handlers do
    if (Handler <> nil) and SameText(Handler.ClassName, TypeName) then
      CustomVariantType := Handler;
  Result := CustomVariantType <> nil;
end;

procedure RetainCustom(var Data: TVarData);
var
  Source: TVarData;
begin
  Source := Data;
  if HandlerOf(Source.VType) = nil then
    Exit;
  Data.VType := varEmpty;
  HandlerOf(Source.VType).Copy(Data, Source, False);
end;

procedure ReleaseCustom(var Data: TVarData);
begin
  if HandlerOf(Data.VType) <> nil then
    HandlerOf(Data.VType).Clear(Data);
end;

function CastCustom(var Target: TVarData; const Source: TVarData; Kind: TVarType): Boolean;
begin
  Result := True;
  if HandlerOf(Kind) <> nil then
    HandlerOf(Kind).Cast(Target, Source)
  else if HandlerOf(Source.VType) <> nil then
    HandlerOf(Source.VType).CastTo(Target, Source, Kind)
  else
    Result := False;
end;

{ Finds who handles an operation, and casts the other operand as it asks. Gives nil if nobody does. }
function Promote(var Left, Right: Variant; Operation: TVarOp): TCustomVariantType;
var
  Kind: TVarType;
begin
  Result := HandlerOf(TVarData(Left).VType);
  if (Result <> nil) and Result.RightPromotion(TVarData(Right), Operation, Kind) then
  begin
    VarCast(Right, Right, Kind);
    Exit;
  end;
  Result := HandlerOf(TVarData(Right).VType);
  if (Result <> nil) and Result.LeftPromotion(TVarData(Left), Operation, Kind) then
    VarCast(Left, Left, Kind)
  else
    Result := nil;
end;

function OperateOnCustom(var Left: TVarData; const Right: TVarData; Operation: TVarOp): Boolean;
var
  Operand: Variant;
  Handler: TCustomVariantType;
begin
  Operand := Variant(Right);
  if Operation in [opNegate, opNot] then
    Handler := HandlerOf(Left.VType)
  else
    Handler := Promote(Variant(Left), Operand, Operation);
  Result := Handler <> nil;
  if Result and (Operation in [opNegate, opNot]) then
    Handler.UnaryOp(Left, Operation)
  else if Result then
    Handler.BinaryOp(Left, TVarData(Operand), Operation);
end;

function CompareCustom(const Left, Right: TVarData; Operation: TVarOp; out Holds: Boolean): Boolean;
var
  First, Second: Variant;
  Handler: TCustomVariantType;
begin
  if (Left.VType <= varNull) or (Right.VType <= varNull) then
    Exit(False);
  First := Variant(Left);
  Second := Variant(Right);
  Handler := Promote(First, Second, opCompare);
  Result := Handler <> nil;
  Holds := Result and Handler.CompareOp(TVarData(First), TVarData(Second), Operation);
end;

function InvokeCustom(Outcome: PVarData; var Source: TVarData; Call: PCallDesc; Arguments: Pointer): Boolean;
begin
  Result := HandlerOf(Source.VType) <> nil;
  if Result then
    HandlerOf(Source.VType).DispInvoke(Outcome, Source, Call, Arguments);
end;

constructor TCustomVariantType.Create;
begin
  if Length(Handlers) < CFirstUserType - CMinVarType then
    Create(CFirstUserType)
  else
    Create(CMinVarType + Length(Handlers));
end;

constructor TCustomVariantType.Create(RequestedVarType: TVarType);
begin
  if not IsCustomVariant(RequestedVarType) or (HandlerOf(RequestedVarType) <> nil) then
    raise EVariantError.CreateFmt('The variant type $%.4x is reserved or in use', [RequestedVarType]);
  FVarType := RequestedVarType;
  if FVarType - CMinVarType >= Length(Handlers) then
    SetLength(Handlers, FVarType - CMinVarType + 1);
  Handlers[FVarType - CMinVarType] := Self;
  VariantHooks.Retain := @RetainCustom;
  VariantHooks.Release := @ReleaseCustom;
  VariantHooks.Cast := @CastCustom;
  VariantHooks.Operate := @OperateOnCustom;
  VariantHooks.Compare := @CompareCustom;
  VariantHooks.Invoke := @InvokeCustom;
end;

destructor TCustomVariantType.Destroy;
begin
  if HandlerOf(FVarType) = Self then
    Handlers[FVarType - CMinVarType] := nil;
  inherited Destroy;
end;

procedure TCustomVariantType.SimplisticClear(var V: TVarData);
begin
  VarDataInit(V);
end;

procedure TCustomVariantType.SimplisticCopy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Dest := Source;
end;

procedure TCustomVariantType.RaiseInvalidOp;
begin
  VarInvalidOp;
end;

procedure TCustomVariantType.RaiseCastError;
begin
  VarCastError;
end;

procedure TCustomVariantType.RaiseDispError;
begin
  RefuseVariant(VariantDispatchFailure);
end;

procedure TCustomVariantType.DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
begin
  RaiseDispError;
end;

function TCustomVariantType.LeftPromotion(const V: TVarData; const Operation: TVarOp;
  out RequiredVarType: TVarType): Boolean;
begin
  RequiredVarType := VarType;
  Result := True;
end;

function TCustomVariantType.RightPromotion(const V: TVarData; const Operation: TVarOp;
  out RequiredVarType: TVarType): Boolean;
begin
  RequiredVarType := VarType;
  Result := True;
end;

procedure TCustomVariantType.VarDataInit(var Dest: TVarData);
begin
  Dest := Default(TVarData);
end;

procedure TCustomVariantType.VarDataClear(var Dest: TVarData);
begin
  VarClear(Variant(Dest));
end;

procedure TCustomVariantType.VarDataCopy(var Dest: TVarData; const Source: TVarData);
begin
  Variant(Dest) := Variant(Source);
end;

procedure TCustomVariantType.VarDataCopyNoInd(var Dest: TVarData; const Source: TVarData);
begin
  VarDataCastTo(Dest, Source, varVariant);
end;

procedure TCustomVariantType.VarDataCast(var Dest: TVarData; const Source: TVarData);
begin
  VarDataCastTo(Dest, Source, VarType);
end;

procedure TCustomVariantType.VarDataCastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType);
begin
  VarCast(Variant(Dest), Variant(Source), AVarType);
end;

procedure TCustomVariantType.VarDataCastTo(var Dest: TVarData; const AVarType: TVarType);
begin
  VarDataCastTo(Dest, Dest, AVarType);
end;

procedure TCustomVariantType.VarDataFromStr(var V: TVarData; const Value: AnsiString);
begin
  Variant(V) := Value;
end;

procedure TCustomVariantType.VarDataFromOleStr(var V: TVarData; const Value: WideString);
begin
  Variant(V) := Value;
end;

function TCustomVariantType.VarDataToStr(const V: TVarData): AnsiString;
begin
  Result := Variant(V);
end;

function TCustomVariantType.VarDataIsByRef(const V: TVarData): Boolean;
begin
  Result := V.VType and varByRef <> 0;
end;

function TCustomVariantType.VarDataIsStr(const V: TVarData): Boolean;
begin
  Result := (V.VType = varString) or (V.VType = varOleStr) or (V.VType = varUString);
end;

function TCustomVariantType.IsClear(const V: TVarData): Boolean;
begin
  Result := False;
end;

procedure TCustomVariantType.Cast(var Dest: TVarData; const Source: TVarData);
begin
  if HandlerOf(Source.VType) = nil then
    RaiseCastError;
  HandlerOf(Source.VType).CastTo(Dest, Source, VarType);
end;

procedure TCustomVariantType.CastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType);
begin
  VarCastError(Source.VType, AVarType);
end;

procedure TCustomVariantType.BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp);
begin
  RaiseInvalidOp;
end;

procedure TCustomVariantType.UnaryOp(var Right: TVarData; const Operation: TVarOp);
begin
  RaiseInvalidOp;
end;

function TCustomVariantType.CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean;
const
  Accepted: array[opCmpEQ..opCmpGE] of set of TVarCompareResult = ([crEqual], [crLessThan, crGreaterThan],
    [crLessThan], [crLessThan, crEqual], [crGreaterThan], [crEqual, crGreaterThan]);
var
  Relationship: TVarCompareResult;
begin
  Relationship := crEqual;
  Compare(Left, Right, Relationship);
  Result := Relationship in Accepted[Operation];
end;

procedure TCustomVariantType.Compare(const Left, Right: TVarData; var Relationship: TVarCompareResult);
begin
  RaiseInvalidOp;
end;

end.
