{ Finds the published properties of a class.

  Each class describes only its own, so a search walks up through the ancestors, and the first match hides the rest. }
unit TypInfo.Search;

{$mode objfpc}{$H+}

interface

uses SysUtils, TypInfo.Layout;

type
  EPropertyError = class(Exception);
  EPropertyConvertError = class(Exception);

function IsNamed(const Name: ShortString; const Wanted: AnsiString): Boolean;

{ These give nil if there is no such property. }
function GetPropInfo(TypeInfo: PTypeInfo; const PropName: AnsiString): PPropInfo; overload;
function GetPropInfo(TypeInfo: PTypeInfo; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo; overload;
function GetPropInfo(AClass: TClass; const PropName: AnsiString; Kinds: TTypeKinds = []): PPropInfo; overload;
function GetPropInfo(Instance: TObject; const PropName: AnsiString; Kinds: TTypeKinds = []): PPropInfo; overload;
function IsPublishedProp(AClass: TClass; const PropName: AnsiString): Boolean; overload;
function IsPublishedProp(Instance: TObject; const PropName: AnsiString): Boolean; overload;

{ These raise EPropertyError instead. }
function FindPropInfo(AClass: TClass; const PropName: AnsiString; Kinds: TTypeKinds = []): PPropInfo; overload;
function FindPropInfo(Instance: TObject; const PropName: AnsiString; Kinds: TTypeKinds = []): PPropInfo; overload;
function PropType(AClass: TClass; const PropName: AnsiString): TTypeKind; overload;
function PropType(Instance: TObject; const PropName: AnsiString): TTypeKind; overload;
function PropIsType(AClass: TClass; const PropName: AnsiString; Kind: TTypeKind): Boolean; overload;
function PropIsType(Instance: TObject; const PropName: AnsiString; Kind: TTypeKind): Boolean; overload;
function GetObjectPropClass(AClass: TClass; const PropName: AnsiString): TClass; overload;
function GetObjectPropClass(Instance: TObject; const PropName: AnsiString): TClass; overload;

{ In order of declaration, from the first ancestor's on. }
procedure GetPropInfos(TypeInfo: PTypeInfo; PropList: PPropList);
{ Only counts if PropList is nil. }
function GetPropList(TypeInfo: PTypeInfo; Kinds: TTypeKinds; PropList: PPropList; Sorted: Boolean = True): LongInt;
  overload;
{ The caller frees PropList. }
function GetPropList(TypeInfo: PTypeInfo; out PropList: PPropList): SizeInt; overload;
function GetPropList(AClass: TClass; out PropList: PPropList): Integer; overload;
function GetPropList(Instance: TObject; out PropList: PPropList): Integer; overload;

implementation

function IsNamed(const Name: ShortString; const Wanted: AnsiString): Boolean;
begin
  Result := (Length(Name) = Length(Wanted)) and (StrLIComp(@Name[1], PChar(Wanted), Length(Name)) = 0);
end;

function OwnProperties(TypeInfo: PTypeInfo): PPropData;
begin
  Result := PClassData(GetTypeData(TypeInfo))^.PropertyTable;
end;

function GetPropInfo(TypeInfo: PTypeInfo; const PropName: AnsiString): PPropInfo;
var
  Index: Integer;
begin
  while TypeInfo <> nil do
  begin
    Result := PPropInfo(@OwnProperties(TypeInfo)^.PropList);
    for Index := 1 to OwnProperties(TypeInfo)^.PropCount do
    begin
      if IsNamed(Result^.Name, PropName) then
        Exit;
      Result := Result^.Next;
    end;
    TypeInfo := GetTypeData(TypeInfo)^.ParentInfo;
  end;
  Result := nil;
end;

function GetPropInfo(TypeInfo: PTypeInfo; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(TypeInfo, PropName);
  if (Result <> nil) and (Kinds <> []) and not (Result^.PropType^.Kind in Kinds) then
    Result := nil;
end;

function GetPropInfo(AClass: TClass; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(PTypeInfo(AClass.ClassInfo), PropName, Kinds);
end;

function GetPropInfo(Instance: TObject; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(Instance.ClassType, PropName, Kinds);
end;

function IsPublishedProp(AClass: TClass; const PropName: AnsiString): Boolean;
begin
  Result := GetPropInfo(AClass, PropName) <> nil;
end;

function IsPublishedProp(Instance: TObject; const PropName: AnsiString): Boolean;
begin
  Result := GetPropInfo(Instance, PropName) <> nil;
end;

function FindPropInfo(AClass: TClass; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(AClass, PropName, Kinds);
  if Result = nil then
    raise EPropertyError.CreateFmt('Unknown property: "%s"', [PropName]);
end;

function FindPropInfo(Instance: TObject; const PropName: AnsiString; Kinds: TTypeKinds): PPropInfo;
begin
  Result := FindPropInfo(Instance.ClassType, PropName, Kinds);
end;

function PropType(AClass: TClass; const PropName: AnsiString): TTypeKind;
begin
  Result := FindPropInfo(AClass, PropName)^.PropType^.Kind;
end;

function PropType(Instance: TObject; const PropName: AnsiString): TTypeKind;
begin
  Result := PropType(Instance.ClassType, PropName);
end;

function PropIsType(AClass: TClass; const PropName: AnsiString; Kind: TTypeKind): Boolean;
begin
  Result := PropType(AClass, PropName) = Kind;
end;

function PropIsType(Instance: TObject; const PropName: AnsiString; Kind: TTypeKind): Boolean;
begin
  Result := PropType(Instance, PropName) = Kind;
end;

function GetObjectPropClass(AClass: TClass; const PropName: AnsiString): TClass;
begin
  Result := GetTypeData(FindPropInfo(AClass, PropName, [tkClass])^.PropType)^.ClassType;
end;

function GetObjectPropClass(Instance: TObject; const PropName: AnsiString): TClass;
begin
  Result := GetObjectPropClass(Instance.ClassType, PropName);
end;

procedure GetPropInfos(TypeInfo: PTypeInfo; PropList: PPropList);
var
  Info: PPropInfo;
  Index: Integer;
begin
  FillChar(PropList^, GetTypeData(TypeInfo)^.PropCount * SizeOf(PPropInfo), 0);
  while TypeInfo <> nil do
  begin
    Info := PPropInfo(@OwnProperties(TypeInfo)^.PropList);
    for Index := 1 to OwnProperties(TypeInfo)^.PropCount do
    begin
      if PropList^[Info^.NameIndex] = nil then
        PropList^[Info^.NameIndex] := Info;
      Info := Info^.Next;
    end;
    TypeInfo := GetTypeData(TypeInfo)^.ParentInfo;
  end;
end;

function GetPropList(TypeInfo: PTypeInfo; Kinds: TTypeKinds; PropList: PPropList; Sorted: Boolean): LongInt;
var
  All: array of PPropInfo;
  Info: PPropInfo;
  Place: Integer;
begin
  SetLength(All, GetTypeData(TypeInfo)^.PropCount);
  GetPropInfos(TypeInfo, Pointer(All));
  Result := 0;
  for Info in All do
    if Info^.PropType^.Kind in Kinds then
    begin
      Place := Result;
      Inc(Result);
      if PropList = nil then
        Continue;
      while Sorted and (Place > 0) and (PropList^[Place - 1]^.Name > Info^.Name) do
      begin
        PropList^[Place] := PropList^[Place - 1];
        Dec(Place);
      end;
      PropList^[Place] := Info;
    end;
end;

function GetPropList(TypeInfo: PTypeInfo; out PropList: PPropList): SizeInt;
begin
  Result := GetTypeData(TypeInfo)^.PropCount;
  PropList := nil;
  if Result > 0 then
    PropList := GetMem(Result * SizeOf(PPropInfo));
  GetPropInfos(TypeInfo, PropList);
end;

function GetPropList(AClass: TClass; out PropList: PPropList): Integer;
begin
  Result := GetPropList(PTypeInfo(AClass.ClassInfo), PropList);
end;

function GetPropList(Instance: TObject; out PropList: PPropList): Integer;
begin
  Result := GetPropList(Instance.ClassType, PropList);
end;

end.
