{ Reads and writes a published property, given its description.

  A property is reached through a field, a plain method or a virtual one, with or without an index. TAccess knows these
  ways once, and is specialized for each type that a property can have, so that every call has its true signature. }
unit TypInfo.Access;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$R-}{$Q-}

interface

uses TypInfo.Layout;

type
  generic TAccess<T> = record
  private type
    PValue = ^T;
    TReader = function: T of object;
    TIndexedReader = function(Index: LongInt): T of object;
    TWriter = procedure(const Value: T) of object;
    TIndexedWriter = procedure(Index: LongInt; const Value: T) of object;
  public
    class function Fetch(Instance: TObject; Info: PPropInfo; Way: Byte; Accessor: CodePointer): T; static;
    class function Get(Instance: TObject; Info: PPropInfo): T; static;
    class procedure Put(Instance: TObject; Info: PPropInfo; const Value: T); static;
  end;

function IsReadableProp(PropInfo: PPropInfo): Boolean; overload;
function IsWriteableProp(PropInfo: PPropInfo): Boolean; overload;
function IsStoredProp(Instance: TObject; PropInfo: PPropInfo): Boolean; overload;

function GetOrdProp(Instance: TObject; PropInfo: PPropInfo): Int64; overload;
procedure SetOrdProp(Instance: TObject; PropInfo: PPropInfo; Value: Int64); overload;
function GetInt64Prop(Instance: TObject; PropInfo: PPropInfo): Int64; overload;
procedure SetInt64Prop(Instance: TObject; PropInfo: PPropInfo; const Value: Int64); overload;
function GetEnumProp(Instance: TObject; PropInfo: PPropInfo): AnsiString; overload;
procedure SetEnumProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString); overload;
function GetSetProp(Instance: TObject; PropInfo: PPropInfo; Brackets: Boolean = False): AnsiString; overload;
procedure SetSetProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString); overload;

function GetRawByteStrProp(Instance: TObject; PropInfo: PPropInfo): RawByteString; overload;
procedure SetRawByteStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: RawByteString); overload;
function GetStrProp(Instance: TObject; PropInfo: PPropInfo): AnsiString; overload;
procedure SetStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString); overload;
function GetUnicodeStrProp(Instance: TObject; PropInfo: PPropInfo): UnicodeString; overload;
procedure SetUnicodeStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: UnicodeString); overload;
function GetWideStrProp(Instance: TObject; PropInfo: PPropInfo): WideString; overload;
procedure SetWideStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: WideString); overload;

function GetFloatProp(Instance: TObject; PropInfo: PPropInfo): Extended; overload;
procedure SetFloatProp(Instance: TObject; PropInfo: PPropInfo; Value: Extended); overload;

function GetPointerProp(Instance: TObject; PropInfo: PPropInfo): Pointer; overload;
procedure SetPointerProp(Instance: TObject; PropInfo: PPropInfo; Value: Pointer); overload;
function GetRawInterfaceProp(Instance: TObject; PropInfo: PPropInfo): Pointer; overload;
procedure SetRawInterfaceProp(Instance: TObject; PropInfo: PPropInfo; Value: Pointer); overload;
function GetObjectProp(Instance: TObject; PropInfo: PPropInfo; MinClass: TClass = nil): TObject; overload;
procedure SetObjectProp(Instance: TObject; PropInfo: PPropInfo; Value: TObject); overload;
function GetInterfaceProp(Instance: TObject; PropInfo: PPropInfo): IInterface; overload;
procedure SetInterfaceProp(Instance: TObject; PropInfo: PPropInfo; const Value: IInterface); overload;
function GetMethodProp(Instance: TObject; PropInfo: PPropInfo): TMethod; overload;
procedure SetMethodProp(Instance: TObject; PropInfo: PPropInfo; const Value: TMethod); overload;
function GetDynArrayProp(Instance: TObject; PropInfo: PPropInfo): Pointer; overload;
procedure SetDynArrayProp(Instance: TObject; PropInfo: PPropInfo; const Value: Pointer); overload;
function GetVariantProp(Instance: TObject; PropInfo: PPropInfo): Variant; overload;
procedure SetVariantProp(Instance: TObject; PropInfo: PPropInfo; const Value: Variant); overload;

implementation

uses SysUtils, TypInfo.Ordinals, TypInfo.Search;

const
  IndexedBit = 64;

function ReadingWay(Info: PPropInfo): Byte;
begin
  Result := Info^.PropProcs and 3;
end;

function WritingWay(Info: PPropInfo): Byte;
begin
  Result := Info^.PropProcs shr 2 and 3;
end;

function BoundMethod(Instance: TObject; Way: Byte; Accessor: CodePointer): TMethod;
begin
  Result.Data := Instance;
  Result.Code := Accessor;
  if Way = ptVirtual then
    Result.Code := PCodePointer(PByte(Instance.ClassType) + PtrUInt(Accessor))^;
end;

class function TAccess.Fetch(Instance: TObject; Info: PPropInfo; Way: Byte; Accessor: CodePointer): T;
begin
  if Way = ptField then
    Result := PValue(PByte(Instance) + PtrUInt(Accessor))^
  else if Info^.PropProcs and IndexedBit <> 0 then
    Result := TIndexedReader(BoundMethod(Instance, Way, Accessor))(Info^.Index)
  else
    Result := TReader(BoundMethod(Instance, Way, Accessor))();
end;

class function TAccess.Get(Instance: TObject; Info: PPropInfo): T;
begin
  if not IsReadableProp(Info) then
    raise EPropertyError.CreateFmt('Cannot read property "%s"', [Info^.Name]);
  Result := Fetch(Instance, Info, ReadingWay(Info), Info^.GetProc);
end;

class procedure TAccess.Put(Instance: TObject; Info: PPropInfo; const Value: T);
begin
  if not IsWriteableProp(Info) then
    raise EPropertyError.CreateFmt('Cannot write to property "%s".', [Info^.Name]);
  if WritingWay(Info) = ptField then
    PValue(PByte(Instance) + PtrUInt(Info^.SetProc))^ := Value
  else if Info^.PropProcs and IndexedBit <> 0 then
    TIndexedWriter(BoundMethod(Instance, WritingWay(Info), Info^.SetProc))(Info^.Index, Value)
  else
    TWriter(BoundMethod(Instance, WritingWay(Info), Info^.SetProc))(Value);
end;

function IsReadableProp(PropInfo: PPropInfo): Boolean;
begin
  Result := ReadingWay(PropInfo) <> ptConst;
end;

function IsWriteableProp(PropInfo: PPropInfo): Boolean;
begin
  Result := WritingWay(PropInfo) <> ptConst;
end;

function IsStoredProp(Instance: TObject; PropInfo: PPropInfo): Boolean;
var
  Way: Byte;
begin
  Way := PropInfo^.PropProcs shr 4 and 3;
  if Way = ptConst then
    Result := PropInfo^.StoredProc <> nil
  else
    Result := specialize TAccess<Boolean>.Fetch(Instance, PropInfo, Way, PropInfo^.StoredProc);
end;

{ What is neither an ordinal nor a set counts as an address. }
function StorageOf(Info: PPropInfo): TOrdType;
begin
  if Info^.PropType^.Kind in [tkInteger, tkChar, tkEnumeration, tkBool, tkWChar, tkUChar, tkSet, tkInt64, tkQWord] then
    Result := GetTypeData(Info^.PropType)^.OrdType
  else if SizeOf(Pointer) = SizeOf(QWord) then
    Result := otUQWord
  else
    Result := otULong;
end;

function GetOrdProp(Instance: TObject; PropInfo: PPropInfo): Int64;
begin
  if PropInfo^.PropType^.Kind = tkInterface then
    Exit(PtrUInt(Pointer(GetInterfaceProp(Instance, PropInfo))));
  case StorageOf(PropInfo) of
    otSByte: Result := specialize TAccess<ShortInt>.Get(Instance, PropInfo);
    otUByte: Result := specialize TAccess<Byte>.Get(Instance, PropInfo);
    otSWord: Result := specialize TAccess<SmallInt>.Get(Instance, PropInfo);
    otUWord: Result := specialize TAccess<Word>.Get(Instance, PropInfo);
    otSLong, otULong: Result := specialize TAccess<LongInt>.Get(Instance, PropInfo);
  else
    Result := specialize TAccess<Int64>.Get(Instance, PropInfo);
  end;
end;

{ The setter shares the array, whose type it alone knows. A field gets it here. }
procedure SetDynArrayProp(Instance: TObject; PropInfo: PPropInfo; const Value: Pointer);
begin
  if WritingWay(PropInfo) = ptField then
    CopyArray(PByte(Instance) + PtrUInt(PropInfo^.SetProc), @Value, PropInfo^.PropType, 1)
  else
    specialize TAccess<Pointer>.Put(Instance, PropInfo, Value);
end;

{ A getter's result is counted, and the caller gets none of that count. }
function GetDynArrayProp(Instance: TObject; PropInfo: PPropInfo): Pointer;
var
  Counted: Pointer;
begin
  Result := specialize TAccess<Pointer>.Get(Instance, PropInfo);
  Counted := Result;
  if ReadingWay(PropInfo) <> ptField then
    DynArrayClear(Counted, PropInfo^.PropType);
end;

procedure SetOrdProp(Instance: TObject; PropInfo: PPropInfo; Value: Int64);
begin
  case StorageOf(PropInfo) of
    otSByte: specialize TAccess<ShortInt>.Put(Instance, PropInfo, Value);
    otUByte: specialize TAccess<Byte>.Put(Instance, PropInfo, Value);
    otSWord: specialize TAccess<SmallInt>.Put(Instance, PropInfo, Value);
    otUWord: specialize TAccess<Word>.Put(Instance, PropInfo, Value);
    otSLong, otULong: specialize TAccess<LongInt>.Put(Instance, PropInfo, Value);
  else
    specialize TAccess<Int64>.Put(Instance, PropInfo, Value);
  end;
end;

function GetInt64Prop(Instance: TObject; PropInfo: PPropInfo): Int64;
begin
  Result := GetOrdProp(Instance, PropInfo);
end;

procedure SetInt64Prop(Instance: TObject; PropInfo: PPropInfo; const Value: Int64);
begin
  SetOrdProp(Instance, PropInfo, Value);
end;

function GetEnumProp(Instance: TObject; PropInfo: PPropInfo): AnsiString;
begin
  Result := GetEnumName(PropInfo^.PropType, GetOrdProp(Instance, PropInfo));
end;

procedure SetEnumProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString);
var
  Ordinal: Integer;
begin
  Ordinal := GetEnumValue(PropInfo^.PropType, Value);
  if Ordinal < 0 then
    raise EPropertyError.CreateFmt('Unknown enumeration value: "%s"', [Value]);
  SetOrdProp(Instance, PropInfo, Ordinal);
end;

function GetSetProp(Instance: TObject; PropInfo: PPropInfo; Brackets: Boolean): AnsiString;
begin
  Result := SetToString(PropInfo, LongInt(GetOrdProp(Instance, PropInfo)), Brackets);
end;

procedure SetSetProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString);
begin
  SetOrdProp(Instance, PropInfo, StringToSet(PropInfo, Value));
end;

{ A field may be shorter than a ShortString, and takes no more than fits. }
procedure SetShortProp(Instance: TObject; Info: PPropInfo; const Value: AnsiString);
var
  Fitted: ShortString;
begin
  Fitted := Copy(Value, 1, GetTypeData(Info^.PropType)^.MaxLength);
  if WritingWay(Info) = ptField then
    Move(Fitted, PByte(Instance)[PtrUInt(Info^.SetProc)], Length(Fitted) + 1)
  else
    specialize TAccess<ShortString>.Put(Instance, Info, Fitted);
end;

function GetRawByteStrProp(Instance: TObject; PropInfo: PPropInfo): RawByteString;
begin
  case PropInfo^.PropType^.Kind of
    tkSString: Result := specialize TAccess<ShortString>.Get(Instance, PropInfo);
    tkAString: Result := specialize TAccess<RawByteString>.Get(Instance, PropInfo);
    tkWString, tkUString: Result := AnsiString(specialize TAccess<UnicodeString>.Get(Instance, PropInfo));
  else
    Result := '';
  end;
end;

procedure SetRawByteStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: RawByteString);
begin
  case PropInfo^.PropType^.Kind of
    tkSString: SetShortProp(Instance, PropInfo, Value);
    tkAString: specialize TAccess<RawByteString>.Put(Instance, PropInfo, Value);
    tkWString, tkUString: specialize TAccess<UnicodeString>.Put(Instance, PropInfo, UnicodeString(Value));
  end;
end;

function GetStrProp(Instance: TObject; PropInfo: PPropInfo): AnsiString;
begin
  Result := GetRawByteStrProp(Instance, PropInfo);
end;

procedure SetStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: AnsiString);
begin
  SetRawByteStrProp(Instance, PropInfo, Value);
end;

function GetUnicodeStrProp(Instance: TObject; PropInfo: PPropInfo): UnicodeString;
begin
  if PropInfo^.PropType^.Kind in [tkWString, tkUString] then
    Result := specialize TAccess<UnicodeString>.Get(Instance, PropInfo)
  else
    Result := UnicodeString(GetRawByteStrProp(Instance, PropInfo));
end;

procedure SetUnicodeStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: UnicodeString);
begin
  if PropInfo^.PropType^.Kind in [tkWString, tkUString] then
    specialize TAccess<UnicodeString>.Put(Instance, PropInfo, Value)
  else
    SetStrProp(Instance, PropInfo, AnsiString(Value));
end;

function GetWideStrProp(Instance: TObject; PropInfo: PPropInfo): WideString;
begin
  Result := GetUnicodeStrProp(Instance, PropInfo);
end;

procedure SetWideStrProp(Instance: TObject; PropInfo: PPropInfo; const Value: WideString);
begin
  SetUnicodeStrProp(Instance, PropInfo, Value);
end;

function GetFloatProp(Instance: TObject; PropInfo: PPropInfo): Extended;
begin
  case GetTypeData(PropInfo^.PropType)^.FloatType of
    ftSingle: Result := specialize TAccess<Single>.Get(Instance, PropInfo);
    ftDouble: Result := specialize TAccess<Double>.Get(Instance, PropInfo);
    ftComp: Result := specialize TAccess<Comp>.Get(Instance, PropInfo);
    ftCurr: Result := specialize TAccess<Currency>.Get(Instance, PropInfo);
  else
    Result := specialize TAccess<Extended>.Get(Instance, PropInfo);
  end;
end;

procedure SetFloatProp(Instance: TObject; PropInfo: PPropInfo; Value: Extended);
begin
  case GetTypeData(PropInfo^.PropType)^.FloatType of
    ftSingle: specialize TAccess<Single>.Put(Instance, PropInfo, Value);
    ftDouble: specialize TAccess<Double>.Put(Instance, PropInfo, Value);
    ftComp: specialize TAccess<Comp>.Put(Instance, PropInfo, Round(Value));
    ftCurr: specialize TAccess<Currency>.Put(Instance, PropInfo, Value);
  else
    specialize TAccess<Extended>.Put(Instance, PropInfo, Value);
  end;
end;

function GetPointerProp(Instance: TObject; PropInfo: PPropInfo): Pointer;
begin
  Result := specialize TAccess<Pointer>.Get(Instance, PropInfo);
end;

procedure SetPointerProp(Instance: TObject; PropInfo: PPropInfo; Value: Pointer);
begin
  specialize TAccess<Pointer>.Put(Instance, PropInfo, Value);
end;

function GetRawInterfaceProp(Instance: TObject; PropInfo: PPropInfo): Pointer;
begin
  Result := GetPointerProp(Instance, PropInfo);
end;

procedure SetRawInterfaceProp(Instance: TObject; PropInfo: PPropInfo; Value: Pointer);
begin
  SetPointerProp(Instance, PropInfo, Value);
end;

function GetObjectProp(Instance: TObject; PropInfo: PPropInfo; MinClass: TClass): TObject;
begin
  Result := TObject(GetPointerProp(Instance, PropInfo));
  if (MinClass <> nil) and not (Result is MinClass) then
    Result := nil;
end;

procedure SetObjectProp(Instance: TObject; PropInfo: PPropInfo; Value: TObject);
begin
  SetPointerProp(Instance, PropInfo, Value);
end;

function GetInterfaceProp(Instance: TObject; PropInfo: PPropInfo): IInterface;
begin
  Result := specialize TAccess<IInterface>.Get(Instance, PropInfo);
end;

procedure SetInterfaceProp(Instance: TObject; PropInfo: PPropInfo; const Value: IInterface);
begin
  if PropInfo^.PropType^.Kind <> tkInterface then
    raise EPropertyError.Create('Cannot set RAW interface from IUnknown interface');
  specialize TAccess<IInterface>.Put(Instance, PropInfo, Value);
end;

function GetMethodProp(Instance: TObject; PropInfo: PPropInfo): TMethod;
begin
  Result := TMethod(specialize TAccess<TProcInfoProc>.Get(Instance, PropInfo));
end;

procedure SetMethodProp(Instance: TObject; PropInfo: PPropInfo; const Value: TMethod);
begin
  specialize TAccess<TProcInfoProc>.Put(Instance, PropInfo, TProcInfoProc(Value));
end;

function GetVariantProp(Instance: TObject; PropInfo: PPropInfo): Variant;
begin
  Result := specialize TAccess<Variant>.Get(Instance, PropInfo);
end;

procedure SetVariantProp(Instance: TObject; PropInfo: PPropInfo; const Value: Variant);
begin
  specialize TAccess<Variant>.Put(Instance, PropInfo, Value);
end;

end.
