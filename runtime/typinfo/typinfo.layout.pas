{ The records in which the compiler describes types.

  Nothing in them is aligned, and a name takes only as many bytes as it has. So what follows a name has no field, and is
  reached through a method. One description refers to another through a cell that holds its address. }
unit TypInfo.Layout;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  TTypeKind = System.TTypeKind;
  TTypeKinds = set of TTypeKind;

const
  ptField = 0;
  ptStatic = 1;
  ptVirtual = 2;
  ptConst = 3;

  tkProcedure = tkProcVar;
  tkString = tkSString;
  tkAny = [Low(TTypeKind)..High(TTypeKind)];
  tkMethods = [tkMethod];
  tkProperties = tkAny - tkMethods - [tkUnknown];

type
{$minenumsize 1}{$packset 1}
  TOrdType = (otSByte, otUByte, otSWord, otUWord, otSLong, otULong, otSQWord, otUQWord);
  TFloatType = (ftSingle, ftDouble, ftExtended, ftComp, ftCurr);
  TMethodKind = (mkProcedure, mkFunction, mkConstructor, mkDestructor, mkClassProcedure, mkClassFunction,
    mkClassConstructor, mkClassDestructor, mkOperatorOverload);
  TParamFlag = (pfVar, pfConst, pfArray, pfAddress, pfReference, pfOut, pfConstRef, pfHidden, pfHigh, pfSelf, pfVmt,
    pfResult);
  TParamFlags = set of TParamFlag;
  TIntfFlag = (ifHasGuid, ifDispInterface, ifDispatch, ifHasStrGUID);
  TIntfFlags = set of TIntfFlag;
  TIntfFlagsBase = set of TIntfFlag;
  TCallConv = (ccReg, ccCdecl, ccPascal, ccStdCall, ccSafeCall, ccCppdecl, ccFar16, ccOldFPCCall, ccInternProc,
    ccSysCall, ccSoftFloat, ccMWPascal);
  ShortStringBase = string[255];

  PTypeInfo = ^TTypeInfo;
  PPTypeInfo = ^PTypeInfo;
  TypeInfoPtr = PPTypeInfo;
  TTypeInfo = packed record
    Kind: TTypeKind;
    Name: ShortString;
  end;

  PPropInfo = ^TPropInfo;
  TPropInfo = packed record
  private
    function GetPropType: PTypeInfo; inline;
    function GetNext: PPropInfo;
  public
    PropTypeRef: PPTypeInfo;
    GetProc, SetProc, StoredProc: CodePointer;
    Index, Default: LongInt;
    NameIndex: SmallInt;
    { Two bits each for the kinds of GetProc, SetProc and StoredProc, then one for having an index. }
    PropProcs: Byte;
    Name: ShortString;
    property PropType: PTypeInfo read GetPropType;
    property Tail: PPropInfo read GetNext;
    property Next: PPropInfo read GetNext;
  end;
  TProcInfoProc = procedure(PropInfo: PPropInfo) of object;
  PPropList = ^TPropList;
  TPropList = array[0..65535] of PPropInfo;

  PPropData = ^TPropData;
  TPropData = packed record
  private
    function GetProp(Index: Word): PPropInfo;
    function GetTail: Pointer;
  public
    PropCount: Word;
    PropList: record end;
    property Prop[Index: Word]: PPropInfo read GetProp;
    property Tail: Pointer read GetTail;
  end;

  TArrayTypeData = packed record
  private
    function GetElType: PTypeInfo; inline;
    function GetDims(Index: Byte): PTypeInfo; inline;
  public
    Size, ElCount: SizeInt;
    ElTypeRef: PPTypeInfo;
    DimCount: Byte;
    DimsRef: array[0..255] of PPTypeInfo;
    property ElType: PTypeInfo read GetElType;
    property Dims[Index: Byte]: PTypeInfo read GetDims;
  end;

  PManagedField = ^TManagedField;
  TManagedField = packed record
  private
    function GetTypeRef: PTypeInfo; inline;
  public
    TypeRefRef: PPTypeInfo;
    FldOffset: SizeInt;
    property TypeRef: PTypeInfo read GetTypeRef;
  end;
  PInitManagedField = PManagedField;
  TInitManagedField = TManagedField;

  PProcedureParam = ^TProcedureParam;
  TProcedureParam = packed record
  private
    function GetParamType: PTypeInfo; inline;
    function GetFlags: Byte; inline;
  public
    ParamFlags: TParamFlags;
    ParamTypeRef: PPTypeInfo;
    Name: ShortString;
    property ParamType: PTypeInfo read GetParamType;
    property Flags: Byte read GetFlags;
  end;

  PProcedureSignature = ^TProcedureSignature;
  TProcedureSignature = packed record
  private
    function GetResultType: PTypeInfo; inline;
  public
    Flags: Byte;
    CC: TCallConv;
    ResultTypeRef: PPTypeInfo;
    ParamCount: Byte;
    function GetParam(ParamIndex: Integer): PProcedureParam;
    property ResultType: PTypeInfo read GetResultType;
  end;

  { Where a parameter is passed. No description has one: the unit Rtti only needs the name. }
  PParameterLocations = ^TParameterLocations;
  TParameterLocations = record
    Count: Byte;
  end;

  PVmtMethodParam = ^TVmtMethodParam;
  TVmtMethodParam = packed record
  private
    function GetNext: PVmtMethodParam;
  public
    ParamType: PPTypeInfo;
    Flags: TParamFlags;
    Name: ShortString;
    property Next: PVmtMethodParam read GetNext;
  end;

  PIntfMethodEntry = ^TIntfMethodEntry;
  TIntfMethodEntry = packed record
  private
    function GetParam(Index: Word): PVmtMethodParam;
    function GetNext: PIntfMethodEntry;
  public
    ResultType: PPTypeInfo;
    CC: TCallConv;
    Kind: TMethodKind;
    ParamCount: Word;
    Name: ShortString;
    property Param[Index: Word]: PVmtMethodParam read GetParam;
    property Next: PIntfMethodEntry read GetNext;
  end;

  { Without $M+ only the count is there, and RTTICount is $FFFF. }
  PIntfMethodTable = ^TIntfMethodTable;
  TIntfMethodTable = packed record
  private
    function GetMethod(Index: Word): PIntfMethodEntry;
  public
    Count, RTTICount: Word;
    property Method[Index: Word]: PIntfMethodEntry read GetMethod;
  end;

  { The managed fields of a record follow this. }
  PRecInitData = ^TRecInitData;
  TRecInitData = packed record
    Terminator: Pointer;
    Size: LongInt;
    ManagementOp: Pointer;
    ManagedFieldCount: LongInt;
  end;

  PInterfaceData = ^TInterfaceData;
  TInterfaceData = packed record
  private
    function GetUnitName: ShortString;
    function GetIIDStr: ShortString;
    function GetPropertyTable: PPropData;
    function GetMethodTable: PIntfMethodTable;
  public
    Parent: PPTypeInfo;
    Flags: TIntfFlagsBase;
    property UnitName: ShortString read GetUnitName;
    property IIDStr: ShortString read GetIIDStr;
    property PropertyTable: PPropData read GetPropertyTable;
    property MethodTable: PIntfMethodTable read GetMethodTable;
    case Byte of
      0: (GUID: TGuid; UnitNameField: ShortString);
      1: (IID: TGuid);
  end;
  PInterfaceRawData = PInterfaceData;
  TInterfaceRawData = TInterfaceData;

  PClassData = ^TClassData;
  TClassData = packed record
  private
    function GetPropertyTable: PPropData;
  public
    ClassType: TClass;
    Parent: PPTypeInfo;
    PropCount: SmallInt;
    UnitName: ShortString;
    property PropertyTable: PPropData read GetPropertyTable;
  end;

  PTypeData = ^TTypeData;
  TTypeData = packed record
  private
    function GetBaseType: PTypeInfo; inline;
    function GetCompType: PTypeInfo; inline;
    function GetParentInfo: PTypeInfo; inline;
    function GetFirstType: PTypeInfo; inline;
    function GetSecondType: PTypeInfo; inline;
    function GetElType: PTypeInfo; inline;
    function GetIIDStr: ShortString;
    function GetRecInitData: PRecInitData;
  public
    property RecInitData: PRecInitData read GetRecInitData;
    property BaseType: PTypeInfo read GetBaseType;
    property CompType: PTypeInfo read GetCompType;
    property ParentInfo: PTypeInfo read GetParentInfo;
    property HelperParent: PTypeInfo read GetFirstType;
    property ExtendedInfo: PTypeInfo read GetSecondType;
    property IntfParent: PTypeInfo read GetFirstType;
    property RawIntfParent: PTypeInfo read GetFirstType;
    property IIDStr: ShortString read GetIIDStr;
    property ElType2: PTypeInfo read GetSecondType;
    property ElType: PTypeInfo read GetElType;
    property InstanceType: PTypeInfo read GetFirstType;
    property RefType: PTypeInfo read GetFirstType;
    case TTypeKind of
      tkAString: (CodePage: TSystemCodePage);
      tkInteger, tkChar, tkEnumeration, tkBool, tkWChar, tkSet, tkInt64, tkQWord: (
        OrdType: TOrdType;
        case TTypeKind of
          tkInteger: (MinValue, MaxValue: LongInt; BaseTypeRef: PPTypeInfo; NameList: ShortString);
          tkInt64: (MinInt64Value, MaxInt64Value: Int64);
          tkQWord: (MinQWordValue, MaxQWordValue: QWord);
          tkSet: (SetSize: SizeInt; CompTypeRef: PPTypeInfo));
      tkFloat: (FloatType: TFloatType);
      tkSString: (MaxLength: Byte);
      tkClass: (ClassType: TClass; ParentInfoRef: PPTypeInfo; PropCount: SmallInt; UnitName: ShortString);
      tkRecord: (
        RecInitInfo: Pointer;
        RecSize: LongInt;
        case Boolean of
          False: (ManagedFldCount: LongInt);
          True: (TotalFieldCount: LongInt));
      tkHelper: (HelperParentRef, ExtendedInfoRef: PPTypeInfo; HelperProps: SmallInt; HelperUnit: ShortString);
      tkMethod: (MethodKind: TMethodKind; ParamCount: Byte; ParamList: array[0..1023] of Char);
      tkProcVar: (ProcSig: TProcedureSignature);
      tkInterface: (IntfParentRef: PPTypeInfo; IntfFlags: TIntfFlagsBase; GUID: TGuid; IntfUnit: ShortString);
      tkInterfaceRaw: (RawIntfParentRef: PPTypeInfo; RawIntfFlags: TIntfFlagsBase; IID: TGuid;
        RawIntfUnit: ShortString);
      tkArray: (ArrayData: TArrayTypeData);
      tkDynArray: (ElSize: PtrUInt; ElType2Ref: PPTypeInfo; VarType: LongInt; ElTypeRef: PPTypeInfo;
        DynUnitName: ShortStringBase);
      tkClassRef: (InstanceTypeRef: PPTypeInfo);
      tkPointer: (RefTypeRef: PPTypeInfo);
  end;

function DerefTypeInfoPtr(Info: TypeInfoPtr): PTypeInfo; inline;
function GetTypeData(TypeInfo: PTypeInfo): PTypeData; inline;
{ The address that follows a name's last character. }
function AfterName(constref Name: ShortString): Pointer; inline;
function AlignTypeData(Address: Pointer): Pointer; inline;
function AlignTParamFlags(Address: Pointer): Pointer; inline;
function AlignPTypeInfo(Address: Pointer): Pointer; inline;

implementation

function DerefTypeInfoPtr(Info: TypeInfoPtr): PTypeInfo;
begin
  if Info = nil then
    Result := nil
  else
    Result := Info^;
end;

function AfterName(constref Name: ShortString): Pointer;
begin
  Result := PByte(@Name) + 1 + Length(Name);
end;

function GetTypeData(TypeInfo: PTypeInfo): PTypeData;
begin
  Result := AfterName(TypeInfo^.Name);
end;

function AlignTypeData(Address: Pointer): Pointer;
begin
  Result := Address;
end;

function AlignTParamFlags(Address: Pointer): Pointer;
begin
  Result := Address;
end;

function AlignPTypeInfo(Address: Pointer): Pointer;
begin
  Result := Address;
end;

function TPropInfo.GetPropType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(PropTypeRef);
end;

function TArrayTypeData.GetElType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ElTypeRef);
end;

function TManagedField.GetTypeRef: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(TypeRefRef);
end;

function TProcedureParam.GetParamType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ParamTypeRef);
end;

function TProcedureSignature.GetResultType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ResultTypeRef);
end;

function TTypeData.GetBaseType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(BaseTypeRef);
end;

function TTypeData.GetCompType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(CompTypeRef);
end;

function TTypeData.GetParentInfo: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ParentInfoRef);
end;

function TTypeData.GetFirstType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(HelperParentRef);
end;

function TTypeData.GetSecondType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ExtendedInfoRef);
end;

function TTypeData.GetElType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ElTypeRef);
end;

function TTypeData.GetIIDStr: ShortString;
begin
  Result := PInterfaceData(@Self)^.IIDStr;
end;

function TArrayTypeData.GetDims(Index: Byte): PTypeInfo;
begin
  Result := DerefTypeInfoPtr(DimsRef[Index]);
end;

function TProcedureParam.GetFlags: Byte;
begin
  Result := PByte(@ParamFlags)^;
end;

function TPropInfo.GetNext: PPropInfo;
begin
  Result := AfterName(Name);
end;

function TClassData.GetPropertyTable: PPropData;
begin
  Result := AfterName(UnitName);
end;

function TInterfaceData.GetUnitName: ShortString;
begin
  Result := UnitNameField;
end;

function TInterfaceData.GetIIDStr: ShortString;
begin
  Result := PShortString(AfterName(UnitNameField))^;
end;

function TInterfaceData.GetMethodTable: PIntfMethodTable;
begin
  Result := PropertyTable^.Tail;
end;

function TInterfaceData.GetPropertyTable: PPropData;
begin
  Result := AfterName(UnitNameField);
  if ifHasStrGUID in Flags then
    Result := AfterName(PShortString(Result)^);
end;

function TTypeData.GetRecInitData: PRecInitData;
begin
  Result := PRecInitData(GetTypeData(RecInitInfo));
end;

function TVmtMethodParam.GetNext: PVmtMethodParam;
begin
  Result := AfterName(Name);
end;

function TIntfMethodEntry.GetParam(Index: Word): PVmtMethodParam;
var
  Step: Integer;
begin
  if Index >= ParamCount then
    Exit(nil);
  Result := AfterName(Name);
  for Step := 1 to Index do
    Result := Result^.Next;
end;

function TIntfMethodEntry.GetNext: PIntfMethodEntry;
begin
  Result := Pointer(Param[ParamCount - 1]^.Next);
end;

function TIntfMethodTable.GetMethod(Index: Word): PIntfMethodEntry;
var
  Step: Integer;
begin
  if (RTTICount = High(Word)) or (Index >= RTTICount) then
    Exit(nil);
  Result := PIntfMethodEntry(PByte(@Self) + SizeOf(Self));
  for Step := 1 to Index do
    Result := Result^.Next;
end;

function TPropData.GetProp(Index: Word): PPropInfo;
var
  Step: Integer;
begin
  if Index >= PropCount then
    Exit(nil);
  Result := PPropInfo(@PropList);
  for Step := 1 to Index do
    Result := Result^.Next;
end;

function TPropData.GetTail: Pointer;
begin
  if PropCount = 0 then
    Result := @PropList
  else
    Result := Prop[PropCount - 1]^.Next;
end;

function TProcedureSignature.GetParam(ParamIndex: Integer): PProcedureParam;
var
  Step: Integer;
begin
  if (ParamIndex < 0) or (ParamIndex >= ParamCount) then
    Exit(nil);
  Result := PProcedureParam(PByte(@ParamCount) + 1);
  for Step := 1 to ParamIndex do
    Result := AfterName(Result^.Name);
end;

end.
