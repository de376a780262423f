{ Reads and writes a published property, given its name. An unknown name raises EPropertyError. }
unit TypInfo.Named;

{$mode objfpc}{$H+}

interface

function IsStoredProp(Instance: TObject; const PropName: AnsiString): Boolean; overload;
function IsReadableProp(Instance: TObject; const PropName: AnsiString): Boolean; overload;
function IsReadableProp(AClass: TClass; const PropName: AnsiString): Boolean; overload;
function IsWriteableProp(Instance: TObject; const PropName: AnsiString): Boolean; overload;
function IsWriteableProp(AClass: TClass; const PropName: AnsiString): Boolean; overload;
function GetOrdProp(Instance: TObject; const PropName: AnsiString): Int64; overload;
procedure SetOrdProp(Instance: TObject; const PropName: AnsiString; const Value: Int64); overload;
function GetInt64Prop(Instance: TObject; const PropName: AnsiString): Int64; overload;
procedure SetInt64Prop(Instance: TObject; const PropName: AnsiString; const Value: Int64); overload;
function GetEnumProp(Instance: TObject; const PropName: AnsiString): AnsiString; overload;
procedure SetEnumProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString); overload;
function GetSetProp(Instance: TObject; const PropName: AnsiString; Brackets: Boolean = False): AnsiString; overload;
procedure SetSetProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString); overload;
function GetStrProp(Instance: TObject; const PropName: AnsiString): AnsiString; overload;
procedure SetStrProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString); overload;
function GetRawByteStrProp(Instance: TObject; const PropName: AnsiString): RawByteString; overload;
procedure SetRawByteStrProp(Instance: TObject; const PropName: AnsiString; const Value: RawByteString); overload;
function GetUnicodeStrProp(Instance: TObject; const PropName: AnsiString): UnicodeString; overload;
procedure SetUnicodeStrProp(Instance: TObject; const PropName: AnsiString; const Value: UnicodeString); overload;
function GetWideStrProp(Instance: TObject; const PropName: AnsiString): WideString; overload;
procedure SetWideStrProp(Instance: TObject; const PropName: AnsiString; const Value: WideString); overload;
function GetFloatProp(Instance: TObject; const PropName: AnsiString): Extended; overload;
procedure SetFloatProp(Instance: TObject; const PropName: AnsiString; const Value: Extended); overload;
function GetPointerProp(Instance: TObject; const PropName: AnsiString): Pointer; overload;
procedure SetPointerProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer); overload;
function GetRawInterfaceProp(Instance: TObject; const PropName: AnsiString): Pointer; overload;
procedure SetRawInterfaceProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer); overload;
function GetObjectProp(Instance: TObject; const PropName: AnsiString; MinClass: TClass = nil): TObject; overload;
procedure SetObjectProp(Instance: TObject; const PropName: AnsiString; const Value: TObject); overload;
function GetInterfaceProp(Instance: TObject; const PropName: AnsiString): IInterface; overload;
procedure SetInterfaceProp(Instance: TObject; const PropName: AnsiString; const Value: IInterface); overload;
function GetMethodProp(Instance: TObject; const PropName: AnsiString): TMethod; overload;
procedure SetMethodProp(Instance: TObject; const PropName: AnsiString; const Value: TMethod); overload;
function GetDynArrayProp(Instance: TObject; const PropName: AnsiString): Pointer; overload;
procedure SetDynArrayProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer); overload;
function GetVariantProp(Instance: TObject; const PropName: AnsiString): Variant; overload;
procedure SetVariantProp(Instance: TObject; const PropName: AnsiString; const Value: Variant); overload;

implementation

uses TypInfo.Access, TypInfo.Search;

function IsStoredProp(Instance: TObject; const PropName: AnsiString): Boolean;
begin
  Result := IsStoredProp(Instance, FindPropInfo(Instance, PropName));
end;

function IsReadableProp(Instance: TObject; const PropName: AnsiString): Boolean;
begin
  Result := IsReadableProp(FindPropInfo(Instance, PropName));
end;

function IsReadableProp(AClass: TClass; const PropName: AnsiString): Boolean;
begin
  Result := IsReadableProp(FindPropInfo(AClass, PropName));
end;

function IsWriteableProp(Instance: TObject; const PropName: AnsiString): Boolean;
begin
  Result := IsWriteableProp(FindPropInfo(Instance, PropName));
end;

function IsWriteableProp(AClass: TClass; const PropName: AnsiString): Boolean;
begin
  Result := IsWriteableProp(FindPropInfo(AClass, PropName));
end;

function GetOrdProp(Instance: TObject; const PropName: AnsiString): Int64;
begin
  Result := GetOrdProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetOrdProp(Instance: TObject; const PropName: AnsiString; const Value: Int64);
begin
  SetOrdProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetInt64Prop(Instance: TObject; const PropName: AnsiString): Int64;
begin
  Result := GetInt64Prop(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetInt64Prop(Instance: TObject; const PropName: AnsiString; const Value: Int64);
begin
  SetInt64Prop(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetEnumProp(Instance: TObject; const PropName: AnsiString): AnsiString;
begin
  Result := GetEnumProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetEnumProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString);
begin
  SetEnumProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetSetProp(Instance: TObject; const PropName: AnsiString; Brackets: Boolean): AnsiString;
begin
  Result := GetSetProp(Instance, FindPropInfo(Instance, PropName), Brackets);
end;

procedure SetSetProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString);
begin
  SetSetProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetStrProp(Instance: TObject; const PropName: AnsiString): AnsiString;
begin
  Result := GetStrProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetStrProp(Instance: TObject; const PropName: AnsiString; const Value: AnsiString);
begin
  SetStrProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetRawByteStrProp(Instance: TObject; const PropName: AnsiString): RawByteString;
begin
  Result := GetRawByteStrProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetRawByteStrProp(Instance: TObject; const PropName: AnsiString; const Value: RawByteString);
begin
  SetRawByteStrProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetUnicodeStrProp(Instance: TObject; const PropName: AnsiString): UnicodeString;
begin
  Result := GetUnicodeStrProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetUnicodeStrProp(Instance: TObject; const PropName: AnsiString; const Value: UnicodeString);
begin
  SetUnicodeStrProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetWideStrProp(Instance: TObject; const PropName: AnsiString): WideString;
begin
  Result := GetWideStrProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetWideStrProp(Instance: TObject; const PropName: AnsiString; const Value: WideString);
begin
  SetWideStrProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetFloatProp(Instance: TObject; const PropName: AnsiString): Extended;
begin
  Result := GetFloatProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetFloatProp(Instance: TObject; const PropName: AnsiString; const Value: Extended);
begin
  SetFloatProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetPointerProp(Instance: TObject; const PropName: AnsiString): Pointer;
begin
  Result := GetPointerProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetPointerProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer);
begin
  SetPointerProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetRawInterfaceProp(Instance: TObject; const PropName: AnsiString): Pointer;
begin
  Result := GetRawInterfaceProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetRawInterfaceProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer);
begin
  SetRawInterfaceProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetObjectProp(Instance: TObject; const PropName: AnsiString; MinClass: TClass): TObject;
begin
  Result := GetObjectProp(Instance, FindPropInfo(Instance, PropName), MinClass);
end;

procedure SetObjectProp(Instance: TObject; const PropName: AnsiString; const Value: TObject);
begin
  SetObjectProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetInterfaceProp(Instance: TObject; const PropName: AnsiString): IInterface;
begin
  Result := GetInterfaceProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetInterfaceProp(Instance: TObject; const PropName: AnsiString; const Value: IInterface);
begin
  SetInterfaceProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetMethodProp(Instance: TObject; const PropName: AnsiString): TMethod;
begin
  Result := GetMethodProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetMethodProp(Instance: TObject; const PropName: AnsiString; const Value: TMethod);
begin
  SetMethodProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetVariantProp(Instance: TObject; const PropName: AnsiString): Variant;
begin
  Result := GetVariantProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetVariantProp(Instance: TObject; const PropName: AnsiString; const Value: Variant);
begin
  SetVariantProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

function GetDynArrayProp(Instance: TObject; const PropName: AnsiString): Pointer;
begin
  Result := GetDynArrayProp(Instance, FindPropInfo(Instance, PropName));
end;

procedure SetDynArrayProp(Instance: TObject; const PropName: AnsiString; const Value: Pointer);
begin
  SetDynArrayProp(Instance, FindPropInfo(Instance, PropName), Value);
end;

end.
