{ Counted interfaces: the compiler's helpers, and the classes that implement IUnknown. }
unit System.Interfaces;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Objects;

const
  { Asking an interface for this gives the instance behind it. }
  IObjectInstance: TGuid = (Data1: $D91C9AF4; Data2: $3C93; Data3: $420F;
    Data4: ($A3, $03, $BF, $5B, $A8, $2B, $FD, $23));

type
  PUnknown = ^IUnknown;
  PInterface = PUnknown;

  IInvokable = interface(IUnknown)
  end;

  IEnumerator = interface(IUnknown)
    function GetCurrent: TObject;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: TObject read GetCurrent;
  end;

  IEnumerable = interface(IUnknown)
    function GetEnumerator: IEnumerator;
  end;

  IDispatch = interface(IUnknown)
    ['{00020400-0000-0000-C000-000000000046}']
    function GetTypeInfoCount(out Count: LongInt): HRESULT; stdcall;
    function GetTypeInfo(Index, LocaleID: LongInt; out TypeInfo): HRESULT; stdcall;
    function GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: LongInt;
      DispIDs: Pointer): HRESULT; stdcall;
    function Invoke(DispID: LongInt; const IID: TGuid; LocaleID: LongInt; Flags: Word; var Params;
      VarResult, ExcepInfo, ArgErr: Pointer): HRESULT; stdcall;
  end;
  PDispatch = ^IDispatch;

  TInterfacedObject = class(TObject, IUnknown)
  protected
    FRefCount: LongInt;
    FDestroyCount: LongInt;
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    class function NewInstance: TObject; override; inline;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    property RefCount: LongInt read FRefCount;
  end;
  TInterfacedClass = class of TInterfacedObject;

  { A part that shares the identity and the lifetime of its controller. }
  TAggregatedObject = class(TObject)
  private
    FController: Pointer;
    function GetController: IUnknown;
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    constructor Create(const AController: IUnknown);
    property Controller: IUnknown read GetController;
  end;

  { A part that shares only the lifetime. }
  TContainedObject = class(TAggregatedObject, IUnknown)
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; virtual; cdecl;
  end;

procedure InterfaceRetain(Value: Pointer);
procedure InterfaceRelease(Value: Pointer);
function InstanceSupports(Instance: TObject; const Id: TGuid): Boolean;
function InstanceAsInterface(Instance: TObject; const Id: TGuid): Pointer;
{ The same for a CORBA interface, which is not counted. }
function InstanceSupportsNamed(Instance: TObject; const Name: ShortString): Boolean;
function InstanceAsNamed(Instance: TObject; const Name: ShortString): Pointer;
function InterfaceSupports(Value: Pointer; const Id: TGuid): Boolean;
function InterfaceAsInterface(Value: Pointer; const Id: TGuid): Pointer;
function InterfaceInstance(Value: Pointer): TObject;

{ The interface that Entry describes, owned. Entry may be nil. }
function InterfaceOfEntry(Instance: TObject; Entry: PInterfaceEntry): Pointer;
{ Gives the new count. }
function AdjustCount(var Count: LongInt; Change: LongInt): LongInt; inline;

implementation

uses System.Machine, System.Memory, System.Errors;

procedure InterfaceRetain(Value: Pointer);
begin
  if Value <> nil then
    IUnknown(Value)._AddRef;
end;

procedure InterfaceRelease(Value: Pointer);
begin
  if Value <> nil then
    IUnknown(Value)._Release;
end;

function InterfaceOfEntry(Instance: TObject; Entry: PInterfaceEntry): Pointer;
begin
  if Entry = nil then
    Exit(nil);
  if Assigned(Entry^.Getter) then
    Exit(Entry^.Getter(Pointer(Instance)));
  Result := PByte(Instance) + Entry^.IOffset;
  if Entry^.IID <> nil then
    InterfaceRetain(Result);
end;

function Query(Value: Pointer; const Id: TGuid): Pointer;
var
  Found: Pointer;
begin
  Found := nil;
  if (Value = nil) or (IUnknown(Value).QueryInterface(Id, Found) <> S_OK) then
    Exit(nil);
  Result := Found;
end;

function InstanceSupports(Instance: TObject; const Id: TGuid): Boolean;
begin
  Result := (Instance <> nil) and (Instance.GetInterfaceEntry(Id) <> nil);
end;

{ The instance's own QueryInterface has the first word. The reference through which it is asked is not counted, since
  dropping it would free an instance that nothing holds yet. }
function InstanceAsInterface(Instance: TObject; const Id: TGuid): Pointer;
const
  UnknownId: TGuid = (Data1: 0; Data2: 0; Data3: 0; Data4: ($C0, 0, 0, 0, 0, 0, 0, $46));
var
  Entry: PInterfaceEntry;
begin
  Result := nil;
  if Instance = nil then
    Exit;
  Entry := Instance.GetInterfaceEntry(UnknownId);
  if (Entry <> nil) and (Entry^.VTable <> nil) then
    Result := Query(PByte(Instance) + Entry^.IOffset, Id);
  if Result = nil then
    Result := InterfaceOfEntry(Instance, Instance.GetInterfaceEntry(Id));
  if Result = nil then
    CastError;
end;

function InstanceSupportsNamed(Instance: TObject; const Name: ShortString): Boolean;
begin
  Result := (Instance <> nil) and (Instance.GetInterfaceEntryByStr(Name) <> nil);
end;

function InstanceAsNamed(Instance: TObject; const Name: ShortString): Pointer;
begin
  Result := nil;
  if (Instance <> nil) and not Instance.GetInterfaceByStr(Name, Result) then
    CastError;
end;

function InterfaceSupports(Value: Pointer; const Id: TGuid): Boolean;
begin
  Value := Query(Value, Id);
  Result := Value <> nil;
  InterfaceRelease(Value);
end;

function InterfaceAsInterface(Value: Pointer; const Id: TGuid): Pointer;
begin
  Result := Query(Value, Id);
  if (Result = nil) and (Value <> nil) then
    CastError;
end;

function InterfaceInstance(Value: Pointer): TObject;
begin
  Result := TObject(Query(Value, IObjectInstance));
end;

function AnswerQuery(Instance: TObject; constref IID: TGuid; out Obj): LongInt;
begin
  if Instance.GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

{ Gives the new count. }
function AdjustCount(var Count: LongInt; Change: LongInt): LongInt; inline;
begin
  if IsMultiThread then
    Exit(AtomicAdd(Count, Change) + Change);
  Result := Count + Change;
  Count := Result;
end;

function TInterfacedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;

function TInterfacedObject._AddRef: LongInt; cdecl;
begin
  Result := AdjustCount(FRefCount, 1);
end;

{ Only the first fall to zero destroys: the destructor may take and drop references of its own. }
procedure DestroyOnce(Instance: TInterfacedObject); noinline;
begin
  if AdjustCount(Instance.FDestroyCount, 1) = 1 then
    Instance.Destroy;
end;

function TInterfacedObject._Release: LongInt; cdecl;
begin
  Result := AdjustCount(FRefCount, -1);
  if Result = 0 then
    DestroyOnce(Self);
end;

{ The instance holds a reference to itself while its constructor runs. }
class function TInterfacedObject.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  TInterfacedObject(Result).FRefCount := 1;
end;

procedure TInterfacedObject.AfterConstruction;
begin
  AdjustCount(FRefCount, -1);
end;

procedure TInterfacedObject.BeforeDestruction;
begin
  if FRefCount <> 0 then
    RaiseError(204, nil);
end;

constructor TAggregatedObject.Create(const AController: IUnknown);
begin
  FController := Pointer(AController);
end;

function TAggregatedObject.GetController: IUnknown;
begin
  Result := IUnknown(FController);
end;

function TAggregatedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := IUnknown(FController).QueryInterface(IID, Obj);
end;

function TAggregatedObject._AddRef: LongInt; cdecl;
begin
  Result := IUnknown(FController)._AddRef;
end;

function TAggregatedObject._Release: LongInt; cdecl;
begin
  Result := IUnknown(FController)._Release;
end;

function TContainedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;

end.
