{ Kinds of variant whose values have properties and methods, which are found by name when the program runs. }
unit Variants.Invokeable;

{$mode objfpc}{$H+}

interface

uses Variants.Custom;

type
  IVarInvokeable = interface
    ['{1CB65C52-BBCB-41A6-9E58-7FB916BEEB2D}']
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: AnsiString;
      const Arguments: TVarDataArray): Boolean;
    function DoProcedure(const V: TVarData; const Name: AnsiString; const Arguments: TVarDataArray): Boolean;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: AnsiString): Boolean;
    function SetProperty(var V: TVarData; const Name: AnsiString; const Value: TVarData): Boolean;
  end;

  { Each of the four methods says whether the value has such a member. }
  TInvokeableVariantType = class(TCustomVariantType, IVarInvokeable)
  protected
    procedure DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer); override;
  public
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: AnsiString;
      const Arguments: TVarDataArray): Boolean; virtual;
    function DoProcedure(const V: TVarData; const Name: AnsiString; const Arguments: TVarDataArray): Boolean; virtual;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: AnsiString): Boolean; virtual;
    function SetProperty(var V: TVarData; const Name: AnsiString; const Value: TVarData): Boolean; virtual;
  end;

  IVarInstanceReference = interface
    ['{5C176802-3F89-428D-850E-9F54F50C2293}']
    function GetInstance(const V: TVarData): TObject;
  end;

  { Its properties are the published ones of an instance. }
  TPublishableVariantType = class(TInvokeableVariantType, IVarInstanceReference)
  protected
    function GetInstance(const V: TVarData): TObject; virtual; abstract;
  public
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: AnsiString): Boolean; override;
    function SetProperty(var V: TVarData; const Name: AnsiString; const Value: TVarData): Boolean; override;
  end;

implementation

uses TypInfo;

procedure TInvokeableVariantType.DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
var
  Name: AnsiString;
  Arguments: TVarDataArray;
  Unwanted: Variant;
  Index: SizeInt;
  IsKnown: Boolean;
begin
  Name := PChar(@CallDesc^.ArgTypes[CallDesc^.ArgCount]);
  SetLength(Arguments, CallDesc^.ArgCount);
  for Index := 0 to High(Arguments) do
    Arguments[Index] := PVarData(PPointer(Params)[Index])^;
  if CallDesc^.CallType = DISPATCH_PROPERTYPUT then
    IsKnown := (Length(Arguments) = 1) and SetProperty(Source, Name, Arguments[0])
  else if Dest = nil then
    IsKnown := DoProcedure(Source, Name, Arguments) or DoFunction(TVarData(Unwanted), Source, Name, Arguments)
  else
    IsKnown := (Arguments = nil) and GetProperty(Dest^, Source, Name) or DoFunction(Dest^, Source, Name, Arguments);
  if not IsKnown then
    RaiseDispError;
end;

function TInvokeableVariantType.DoFunction(var Dest: TVarData; const V: TVarData; const Name: AnsiString;
  const Arguments: TVarDataArray): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.DoProcedure(const V: TVarData; const Name: AnsiString;
  const Arguments: TVarDataArray): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.GetProperty(var Dest: TVarData; const V: TVarData; const Name: AnsiString): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.SetProperty(var V: TVarData; const Name: AnsiString; const Value: TVarData): Boolean;
begin
  Result := False;
end;

function TPublishableVariantType.GetProperty(var Dest: TVarData; const V: TVarData; const Name: AnsiString): Boolean;
begin
  Variant(Dest) := GetPropValue(GetInstance(V), Name);
  Result := True;
end;

function TPublishableVariantType.SetProperty(var V: TVarData; const Name: AnsiString; const Value: TVarData): Boolean;
begin
  SetPropValue(GetInstance(V), Name, Variant(Value));
  Result := True;
end;

end.
