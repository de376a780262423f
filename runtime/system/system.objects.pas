{ TObject, the method table behind it, and the helpers for `is` and `as`.

  The table has fpc's layout (see docs/runtime.md). The compiler calls NewInstance before a constructor and FreeInstance
  after a destructor, so those two are plain methods here. }
unit System.Objects;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  vmtInstanceSize = 0;
  vmtParent = 2 * SizeOf(Pointer);
  vmtClassName = 3 * SizeOf(Pointer);
  vmtDynamicTable = 4 * SizeOf(Pointer);
  vmtMethodTable = 5 * SizeOf(Pointer);
  vmtFieldTable = 6 * SizeOf(Pointer);
  vmtTypeInfo = 7 * SizeOf(Pointer);
  vmtInitTable = 8 * SizeOf(Pointer);
  vmtAutoTable = 9 * SizeOf(Pointer);
  vmtIntfTable = 10 * SizeOf(Pointer);
  vmtMsgStrPtr = 11 * SizeOf(Pointer);
  vmtMethodStart = 12 * SizeOf(Pointer);
  vmtDestroy = vmtMethodStart;
  vmtNewInstance = vmtMethodStart + SizeOf(Pointer);
  vmtFreeInstance = vmtMethodStart + 2 * SizeOf(Pointer);
  vmtSafeCallException = vmtMethodStart + 3 * SizeOf(Pointer);
  vmtDefaultHandler = vmtMethodStart + 4 * SizeOf(Pointer);
  vmtAfterConstruction = vmtMethodStart + 5 * SizeOf(Pointer);
  vmtBeforeDestruction = vmtMethodStart + 6 * SizeOf(Pointer);
  vmtDefaultHandlerStr = vmtMethodStart + 7 * SizeOf(Pointer);
  vmtDispatch = vmtMethodStart + 8 * SizeOf(Pointer);
  vmtDispatchStr = vmtMethodStart + 9 * SizeOf(Pointer);
  vmtEquals = vmtMethodStart + 10 * SizeOf(Pointer);
  vmtGetHashCode = vmtMethodStart + 11 * SizeOf(Pointer);
  vmtToString = vmtMethodStart + 12 * SizeOf(Pointer);

  S_OK = 0;
  S_FALSE = 1;
  E_NOTIMPL = HRESULT($80004001);
  E_NOINTERFACE = HRESULT($80004002);
  E_UNEXPECTED = HRESULT($8000FFFF);

  vtInteger = 0;
  vtBoolean = 1;
  vtChar = 2;
  vtExtended = 3;
  vtString = 4;
  vtPointer = 5;
  vtPChar = 6;
  vtObject = 7;
  vtClass = 8;
  vtWideChar = 9;
  vtPWideChar = 10;
  vtAnsiString = 11;
  vtCurrency = 12;
  vtVariant = 13;
  vtInterface = 14;
  vtWideString = 15;
  vtInt64 = 16;
  vtQWord = 17;
  vtUnicodeString = 18;

type
  TObject = class;
  TClass = class of TObject;
  PClass = ^TClass;

  TInstanceRoutine = procedure(Instance: Pointer);

  PInterfaceEntry = ^TInterfaceEntry;
  TInterfaceEntry = record
    IID: PGuid;           { nil for a CORBA interface }
    VTable: Pointer;      { nil if the interface is delegated }
    IOffset: SizeInt;     { where an instance holds VTable }
    IIDStr: PShortString;
    Getter: function(Instance: Pointer): Pointer; { for `implements`: gives the interface, owned. Otherwise nil }
  end;

  PInterfaceTable = ^TInterfaceTable;
  TInterfaceTable = record
    EntryCount: SizeInt;
    Prepare: TInstanceRoutine; { nil, or runs the Initialize operators of all fields }
    Entries: array[0..0] of TInterfaceEntry;
  end;

  PVmt = ^TVmt;
  PPVmt = ^PVmt;
  TVmt = record
    vInstanceSize: SizeInt;
    vInstanceSize2: SizeInt;
    vParentRef: PPVmt;
    vClassName: PShortString;
    vDynamicTable: Pointer;
    vMethodTable: Pointer;
    vFieldTable: Pointer;
    vTypeInfo: Pointer;
    vInitTable: Pointer;
    vParent: PVmt;
    vIntfTable: PInterfaceTable;
    vMsgStrPtr: Pointer;
    vDestroy, vNewInstance, vFreeInstance, vSafeCallException, vDefaultHandler, vAfterConstruction: CodePointer;
    vBeforeDestruction, vDefaultHandlerStr, vDispatch, vDispatchStr, vEquals, vGetHashCode, vToString: CodePointer;
  end;

  TObject = class
  public
    constructor Create;
    destructor Destroy; virtual;
    class function NewInstance: TObject; virtual; inline;
    procedure FreeInstance; virtual;
    function SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HRESULT; virtual;
    procedure DefaultHandler(var Message); virtual;
    procedure AfterConstruction; virtual;
    procedure BeforeDestruction; virtual;
    procedure DefaultHandlerStr(var Message); virtual;
    procedure Dispatch(var Message); virtual;
    procedure DispatchStr(var Message); virtual;
    function Equals(Obj: TObject): Boolean; virtual;
    function GetHashCode: PtrInt; virtual;
    function ToString: AnsiString; virtual;

    procedure Free;
    class function InitInstance(Instance: Pointer): TObject;
    procedure CleanupInstance;
    class function ClassType: TClass;
    class function ClassInfo: Pointer;
    class function ClassName: ShortString;
    class function ClassNameIs(const Name: AnsiString): Boolean;
    class function ClassParent: TClass;
    class function InstanceSize: SizeInt;
    class function InheritsFrom(AClass: TClass): Boolean;
    class function MethodAddress(const Name: ShortString): CodePointer;
    class function MethodName(Address: CodePointer): ShortString;
    function FieldAddress(const Name: ShortString): Pointer;
    class function UnitName: AnsiString;
    class function QualifiedClassName: AnsiString;

    function GetInterface(const IID: TGuid; out Obj): Boolean; overload;
    function GetInterface(const IIDStr: ShortString; out Obj): Boolean; overload;
    function GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
    function GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
    class function GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
    class function GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
    class function GetInterfaceTable: PInterfaceTable;
  end;

  IUnknown = interface
    ['{00000000-0000-0000-C000-000000000046}']
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  end;
  IInterface = IUnknown;

  { An element of an `array of const`. }
  PVarRec = ^TVarRec;
  TVarRec = record
    case VType: SizeInt of
      vtInteger: (VInteger: LongInt);
      vtBoolean: (VBoolean: Boolean);
      vtChar: (VChar: Char);
      vtExtended: (VExtended: PExtended);
      vtString: (VString: PShortString);
      vtPointer: (VPointer: Pointer);
      vtPChar: (VPChar: PChar);
      vtObject: (VObject: TObject);
      vtClass: (VClass: TClass);
      vtWideChar: (VWideChar: WideChar);
      vtPWideChar: (VPWideChar: PWideChar);
      vtAnsiString: (VAnsiString: Pointer);
      vtCurrency: (VCurrency: PCurrency);
      vtVariant: (VVariant: PVariant);
      vtInterface: (VInterface: Pointer);
      vtWideString: (VWideString: Pointer);
      vtInt64: (VInt64: PInt64);
      vtQWord: (VQWord: PQWord);
      vtUnicodeString: (VUnicodeString: Pointer);
  end;

procedure ConstructionFailed(Instance: TObject);
function InstanceIs(Instance: TObject; Target: TClass): Boolean;
function InstanceAs(Instance: TObject; Target: TClass): TObject;
function ClassIs(Value, Target: TClass): Boolean;
function ClassAs(Value, Target: TClass): TClass;

implementation

uses System.Machine, System.Memory, System.Heap, System.Strings, System.Errors, System.Reflection, System.Interfaces;

function TableOf(Instance: TObject): PVmt; inline;
begin
  Result := PPVmt(Instance)^;
end;

function ClassIs(Value, Target: TClass): Boolean;
begin
  while Value <> nil do
  begin
    if Value = Target then
      Exit(True);
    Value := TClass(PVmt(Value)^.vParent);
  end;
  Result := False;
end;

function ClassAs(Value, Target: TClass): TClass;
begin
  if (Value <> nil) and not ClassIs(Value, Target) then
    CastError;
  Result := Value;
end;

function InstanceIs(Instance: TObject; Target: TClass): Boolean;
begin
  Result := (Instance <> nil) and ClassIs(TClass(TableOf(Instance)), Target);
end;

function InstanceAs(Instance: TObject; Target: TClass): TObject;
begin
  if (Instance <> nil) and not InstanceIs(Instance, Target) then
    CastError;
  Result := Instance;
end;

{ An instance whose constructor failed gets no BeforeDestruction, so its destructor is called as a plain routine. }
procedure ConstructionFailed(Instance: TObject);
begin
  if Instance = nil then
    Exit;
  TInstanceRoutine(TableOf(Instance)^.vDestroy)(Pointer(Instance));
  Instance.FreeInstance;
end;

procedure InstallInterfaces(Instance: PByte; Table: PInterfaceTable);
var
  Entry: PInterfaceEntry;
  Index: SizeInt;
begin
  Entry := @Table^.Entries[0];
  for Index := Table^.EntryCount - 1 downto 0 do
    if Entry[Index].VTable <> nil then
      PPointer(Instance + Entry[Index].IOffset)^ := Entry[Index].VTable;
  if Assigned(Table^.Prepare) then
    Table^.Prepare(Instance);
end;

function InstallTables(Instance: Pointer; Table: PVmt): TObject; inline;
begin
  PPVmt(Instance)^ := Table;
  if Table^.vIntfTable <> nil then
    InstallInterfaces(Instance, Table^.vIntfTable);
  Result := TObject(Instance);
end;

constructor TObject.Create;
begin
end;

destructor TObject.Destroy;
begin
end;

class function TObject.NewInstance: TObject;
var
  Words: SizeInt;
  Instance: PPtrUInt;
begin
  Words := (PVmt(Self)^.vInstanceSize + 15) shr 4 * (16 div SizeOf(PtrUInt));
  Instance := HeapAllocate(Words * SizeOf(PtrUInt));
  repeat
    Dec(Words, 2);
    Instance[Words] := 0;
    Instance[Words + 1] := 0;
  until Words = 0;
  Result := InstallTables(Instance, PVmt(Self));
end;

class function TObject.InitInstance(Instance: Pointer): TObject;
begin
  FillByte(Instance^, PVmt(Self)^.vInstanceSize, 0);
  Result := InstallTables(Instance, PVmt(Self));
end;

procedure TObject.CleanupInstance;
begin
  if TableOf(Self)^.vInitTable <> nil then
    TInstanceRoutine(TableOf(Self)^.vInitTable)(Pointer(Self));
end;

procedure TObject.FreeInstance;
begin
  CleanupInstance;
  HeapRelease(Pointer(Self));
end;

procedure TObject.Free;
begin
  if Self <> nil then
    Self.Destroy;
end;

function TObject.SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HRESULT;
begin
  Result := E_UNEXPECTED;
end;

procedure TObject.DefaultHandler(var Message);
begin
end;

procedure TObject.DefaultHandlerStr(var Message);
begin
end;

procedure TObject.AfterConstruction;
begin
end;

procedure TObject.BeforeDestruction;
begin
end;

type
  TMessageHandler = procedure(Instance: TObject; var Message);

procedure TObject.Dispatch(var Message);
var
  Handler: CodePointer;
begin
  Handler := FindNumberedHandler(TableOf(Self), PLongWord(@Message)^);
  if Handler = nil then
    DefaultHandler(Message)
  else
    TMessageHandler(Handler)(Self, Message);
end;

procedure TObject.DispatchStr(var Message);
var
  Handler: CodePointer;
begin
  Handler := FindNamedHandler(TableOf(Self), PByte(@Message));
  if Handler = nil then
    DefaultHandlerStr(Message)
  else
    TMessageHandler(Handler)(Self, Message);
end;

function TObject.Equals(Obj: TObject): Boolean;
begin
  Result := Obj = Self;
end;

function TObject.GetHashCode: PtrInt;
begin
  Result := PtrInt(Self);
end;

function TObject.ToString: AnsiString;
begin
  Result := NameText(PByte(TableOf(Self)^.vClassName));
end;

class function TObject.ClassType: TClass;
begin
  Result := Self;
end;

class function TObject.ClassInfo: Pointer;
begin
  Result := PVmt(Self)^.vTypeInfo;
end;

class function TObject.ClassName: ShortString;
begin
  Result := PVmt(Self)^.vClassName^;
end;

class function TObject.ClassNameIs(const Name: AnsiString): Boolean;
begin
  Result := UpCase(NameText(PByte(PVmt(Self)^.vClassName))) = UpCase(Name);
end;

class function TObject.ClassParent: TClass;
begin
  Result := TClass(PVmt(Self)^.vParent);
end;

class function TObject.InstanceSize: SizeInt;
begin
  Result := PVmt(Self)^.vInstanceSize;
end;

class function TObject.InheritsFrom(AClass: TClass): Boolean;
begin
  Result := ClassIs(Self, AClass);
end;

class function TObject.MethodAddress(const Name: ShortString): CodePointer;
begin
  Result := FindPublishedMethod(PVmt(Self), PByte(@Name));
end;

class function TObject.MethodName(Address: CodePointer): ShortString;
begin
  Result := PublishedMethodName(PVmt(Self), Address);
end;

function TObject.FieldAddress(const Name: ShortString): Pointer;
var
  Offset: SizeInt;
begin
  Offset := FindPublishedField(TableOf(Self), PByte(@Name));
  if Offset = 0 then
    Exit(nil);
  Result := PByte(Self) + Offset;
end;

class function TObject.UnitName: AnsiString;
begin
  Result := DeclaringUnitName(PVmt(Self));
end;

class function TObject.QualifiedClassName: AnsiString;
begin
  Result := UnitName + '.' + NameText(PByte(PVmt(Self)^.vClassName));
end;

function TObject.GetInterface(const IID: TGuid; out Obj): Boolean;
begin
  if CompareByte(IID, IObjectInstance, SizeOf(TGuid)) = 0 then
    Pointer(Obj) := Pointer(Self)
  else
    Pointer(Obj) := InterfaceOfEntry(Self, GetInterfaceEntry(IID));
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterface(const IIDStr: ShortString; out Obj): Boolean;
begin
  Result := GetInterfaceByStr(IIDStr, Obj);
end;

function TObject.GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
begin
  Pointer(Obj) := InterfaceOfEntry(Self, GetInterfaceEntryByStr(IIDStr));
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
var
  Entry: PInterfaceEntry;
begin
  Entry := GetInterfaceEntry(IID);
  Pointer(Obj) := nil;
  if (Entry <> nil) and (Entry^.VTable <> nil) then
    Pointer(Obj) := PByte(Self) + Entry^.IOffset
  else if GetInterface(IID, Obj) then
    InterfaceRelease(Pointer(Obj));
  Result := Pointer(Obj) <> nil;
end;

class function TObject.GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
var
  Index: SizeInt;
begin
  if GetInterfaceTable <> nil then
    for Index := 0 to GetInterfaceTable^.EntryCount - 1 do
    begin
      Result := PInterfaceEntry(@GetInterfaceTable^.Entries) + Index;
      if (Result^.IID <> nil) and (CompareByte(Result^.IID^, IID, SizeOf(TGuid)) = 0) then
        Exit;
    end;
  Result := nil;
end;

class function TObject.GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
var
  Index: SizeInt;
begin
  if GetInterfaceTable <> nil then
    for Index := 0 to GetInterfaceTable^.EntryCount - 1 do
    begin
      Result := PInterfaceEntry(@GetInterfaceTable^.Entries) + Index;
      if (Result^.IIDStr <> nil) and (Result^.IIDStr^ = IIDStr) then
        Exit;
    end;
  Result := nil;
end;

class function TObject.GetInterfaceTable: PInterfaceTable;
begin
  Result := PVmt(Self)^.vIntfTable;
end;

end.
