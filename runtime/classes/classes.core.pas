{ The classes that name one another: streams, persistent objects, components, and the filers that stream them.

  Pascal needs such classes in one unit, so their bodies lie in a file for each subject. The filers are declared in
  filers.inc. }
unit Classes.Core;

{$mode objfpc}{$H+}

interface

uses SysUtils, TypInfo.Layout, Classes.Basics, Classes.Lists;

const
  soFromBeginning = 0;
  soFromCurrent = 1;
  soFromEnd = 2;
  fmCreate = $FF00;
  fmOpenRead = SysUtils.fmOpenRead;
  fmOpenWrite = SysUtils.fmOpenWrite;
  fmOpenReadWrite = SysUtils.fmOpenReadWrite;
  FilerBufferSize = 4096;

type
  TBasicAction = class;
  TCollection = class;
  TComponent = class;
  TFiler = class;
  TReader = class;
  TWriter = class;

  TSeekOrigin = (soBeginning, soCurrent, soEnd);

  { A subclass overrides either Seek, and either SetSize: by default each calls the other. }
  TStream = class(TObject)
  protected
    procedure InvalidSeek; virtual;
    procedure Discard(const Count: Int64);
    procedure DiscardLarge(Count: Int64; const MaxBufferSize: LongInt);
    procedure FakeSeekForward(Offset: Int64; const Origin: TSeekOrigin; const Pos: Int64);
    function GetPosition: Int64; virtual;
    procedure SetPosition(const Pos: Int64); virtual;
    function GetSize: Int64; virtual;
    procedure SetSize64(const NewSize: Int64); virtual;
    procedure SetSize(NewSize: LongInt); virtual; overload;
    procedure SetSize(const NewSize: Int64); virtual; overload;
    procedure ReadNotImplemented;
    procedure WriteNotImplemented;
  public
    function Read(var Buffer; Count: LongInt): LongInt; virtual; overload;
    function Write(const Buffer; Count: LongInt): LongInt; virtual; overload;
    function Seek(Offset: LongInt; Origin: Word): LongInt; virtual; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; virtual; overload;
    procedure ReadBuffer(var Buffer; Count: LongInt);
    procedure WriteBuffer(const Buffer; Count: LongInt);
    function CopyFrom(Source: TStream; Count: Int64): Int64;
    { With a nil Instance, one of the registered class is made. }
    function ReadComponent(Instance: TComponent): TComponent;
    function ReadComponentRes(Instance: TComponent): TComponent;
    procedure WriteComponent(Instance: TComponent);
    procedure WriteComponentRes(const ResName: AnsiString; Instance: TComponent);
    procedure WriteDescendent(Instance, Ancestor: TComponent);
    procedure WriteDescendentRes(const ResName: AnsiString; Instance, Ancestor: TComponent);
    procedure ReadResHeader;
    procedure WriteResourceHeader(const ResName: AnsiString; var FixupInfo: LongInt);
    procedure FixupResourceHeader(FixupInfo: LongInt);
    function ReadByte: Byte;
    function ReadWord: Word;
    function ReadDWord: Cardinal;
    function ReadQWord: QWord;
    function ReadAnsiString: AnsiString;
    procedure WriteByte(Value: Byte);
    procedure WriteWord(Value: Word);
    procedure WriteDWord(Value: Cardinal);
    procedure WriteQWord(Value: QWord);
    procedure WriteAnsiString(const S: AnsiString); virtual;
    property Position: Int64 read GetPosition write SetPosition;
    property Size: Int64 read GetSize write SetSize64;
  end;

  TCustomMemoryStream = class(TStream)
  private
    FMemory: Pointer;
    FSize, FPosition: PtrInt;
  protected
    function GetSize: Int64; override;
    function GetPosition: Int64; override;
    procedure SetPointer(Ptr: Pointer; ASize: PtrInt);
  public
    function Read(var Buffer; Count: LongInt): LongInt; override; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override; overload;
    procedure SaveToStream(Stream: TStream);
    procedure SaveToFile(const FileName: AnsiString);
    property Memory: Pointer read FMemory;
  end;

  TMemoryStream = class(TCustomMemoryStream)
  private
    FCapacity: PtrInt;
    procedure SetCapacity(NewCapacity: PtrInt);
  protected
    function Realloc(var NewCapacity: PtrInt): Pointer; virtual;
    property Capacity: PtrInt read FCapacity write SetCapacity;
  public
    destructor Destroy; override;
    procedure Clear;
    procedure LoadFromStream(Stream: TStream);
    procedure LoadFromFile(const FileName: AnsiString);
    procedure SetSize(const NewSize: Int64); override; overload;
    function Write(const Buffer; Count: LongInt): LongInt; override; overload;
  end;

  {$push}{$M+}
  TPersistent = class(TObject, IFPObserved)
  private
    FObservers: TObservers;
  protected
    procedure AssignTo(Dest: TPersistent); virtual;
    procedure DefineProperties(Filer: TFiler); virtual;
    function GetOwner: TPersistent; virtual;
  public
    destructor Destroy; override;
    procedure Assign(Source: TPersistent); virtual;
    function GetNamePath: AnsiString; virtual;
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
  end;
  {$pop}
  TPersistentClass = class of TPersistent;

  { Its interfaces count references only in its owner. }
  TInterfacedPersistent = class(TPersistent, IInterface)
  private
    FOwnerInterface: Pointer;
  protected
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    procedure AfterConstruction; override;
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; virtual; cdecl;
  end;

  TCollectionItem = class(TPersistent)
  private
    FCollection: TCollection;
    FID: Integer;
    function GetIndex: Integer;
  protected
    procedure Changed(AllItems: Boolean);
    function GetOwner: TPersistent; override;
    function GetDisplayName: AnsiString; virtual;
    procedure SetDisplayName(const Value: AnsiString); virtual;
    procedure SetCollection(Value: TCollection); virtual;
    procedure SetIndex(Value: Integer); virtual;
  public
    constructor Create(ACollection: TCollection); virtual;
    destructor Destroy; override;
    function GetNamePath: AnsiString; override;
    property Collection: TCollection read FCollection write SetCollection;
    property ID: Integer read FID;
    property Index: Integer read GetIndex write SetIndex;
    property DisplayName: AnsiString read GetDisplayName write SetDisplayName;
  end;
  TCollectionItemClass = class of TCollectionItem;

  TCollectionEnumerator = class(TFPListEnumerator)
    function GetCurrent: TCollectionItem;
    property Current: TCollectionItem read GetCurrent;
  end;

  TCollectionNotification = (cnAdded, cnExtracting, cnDeleting);
  TCollectionSortCompare = function(Item1, Item2: TCollectionItem): Integer;

  TCollection = class(TPersistent)
  private
    FItemClass: TCollectionItemClass;
    FItems: TFPList;
    FUpdateCount, FNextID: Integer;
    FPropName: AnsiString;
    function GetCount: Integer;
    procedure InsertItem(Item: TCollectionItem);
    procedure RemoveItem(Item: TCollectionItem);
  protected
    procedure Changed;
    function GetItem(Index: Integer): TCollectionItem;
    procedure SetItem(Index: Integer; Value: TCollectionItem);
    function GetAttrCount: Integer; virtual;
    function GetAttr(Index: Integer): AnsiString; virtual;
    function GetItemAttr(Index, ItemIndex: Integer): AnsiString; virtual;
    procedure SetItemName(Item: TCollectionItem); virtual;
    procedure Update(Item: TCollectionItem); virtual;
    procedure Notify(Item: TCollectionItem; Action: TCollectionNotification); virtual;
    property PropName: AnsiString read FPropName write FPropName;
    property UpdateCount: Integer read FUpdateCount;
  public
    constructor Create(AItemClass: TCollectionItemClass);
    destructor Destroy; override;
    function Owner: TPersistent;
    function Add: TCollectionItem;
    function Insert(Index: Integer): TCollectionItem;
    procedure Assign(Source: TPersistent); override;
    procedure BeginUpdate; virtual;
    procedure EndUpdate; virtual;
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(const Index1, Index2: Integer);
    procedure Move(const Index1, Index2: Integer);
    procedure Sort(const Compare: TCollectionSortCompare);
    function FindItemID(ID: Integer): TCollectionItem;
    function GetEnumerator: TCollectionEnumerator;
    property Count: Integer read GetCount;
    property ItemClass: TCollectionItemClass read FItemClass;
    property Items[Index: Integer]: TCollectionItem read GetItem write SetItem;
  end;

  TOwnedCollection = class(TCollection)
  private
    FOwner: TPersistent;
  protected
    function GetOwner: TPersistent; override;
  public
    constructor Create(AOwner: TPersistent; AItemClass: TCollectionItemClass);
  end;

  TComponentName = type AnsiString;
  TOperation = (opInsert, opRemove);
  TComponentState = set of (csLoading, csReading, csWriting, csDestroying, csDesigning, csAncestor, csUpdating,
    csFixups, csFreeNotification, csInline, csDesignInstance);
  TComponentStyle = set of (csInheritable, csCheckPropAvail, csSubComponent, csTransient);
  TGetChildProc = procedure(Child: TComponent) of object;

  TComponentEnumerator = class(TFPListEnumerator)
    function GetCurrent: TComponent;
    property Current: TComponent read GetCurrent;
  end;

  IInterfaceComponentReference = interface
    ['{3FEEC8E1-E400-4A24-BCAC-1F01476439B1}']
    function GetComponent: TComponent;
  end;

  TComponent = class(TPersistent, IUnknown, IInterfaceComponentReference)
  private
    FOwner: TComponent;
    FName: TComponentName;
    FTag: PtrInt;
    FDesignInfo: LongInt;
    FComponents, FFreeNotifies: TFPList;
    FComponentState: TComponentState;
    function Owned: TFPList;
    function GetComponent(Index: Integer): TComponent;
    function GetComponentCount: Integer;
    function GetComponentIndex: Integer;
    procedure SetComponentIndex(Value: Integer);
    procedure SetField(Enable: Boolean);
    procedure SetState(State: TComponentState; Enable: Boolean);
    function Itself: TComponent;
    function IInterfaceComponentReference.GetComponent = Itself;
  protected
    FComponentStyle: TComponentStyle;
    procedure ChangeName(const NewName: TComponentName);
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); virtual;
    function GetChildOwner: TComponent; virtual;
    function GetChildParent: TComponent; virtual;
    procedure SetChildOrder(Child: TComponent; Order: Integer); virtual;
    procedure ReadState(Reader: TReader); virtual;
    procedure SetAncestor(Value: Boolean);
    procedure SetDesignInstance(Value: Boolean);
    procedure SetInline(Value: Boolean);
    procedure ValidateContainer(AComponent: TComponent); virtual;
    procedure ValidateInsert(AComponent: TComponent); virtual;
    function QueryInterface(constref IID: TGuid; out Obj): HResult; virtual; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
    function GetOwner: TPersistent; override;
    procedure Loaded; virtual;
    procedure Loading; virtual;
    procedure Updating; virtual;
    procedure Updated; virtual;
    procedure Notification(AComponent: TComponent; Operation: TOperation); virtual;
    procedure SetDesigning(Value: Boolean; SetChildren: Boolean = True);
    procedure SetParentComponent(Value: TComponent); virtual;
    procedure SetName(const NewName: TComponentName); virtual;
    procedure ValidateRename(AComponent: TComponent; const CurName, NewName: AnsiString); virtual;
  public
    constructor Create(AOwner: TComponent); virtual;
    destructor Destroy; override;
    procedure BeforeDestruction; override;
    procedure DestroyComponents;
    procedure Destroying;
    procedure WriteState(Writer: TWriter); virtual;
    function ExecuteAction(Action: TBasicAction): Boolean; virtual;
    function UpdateAction(Action: TBasicAction): Boolean; virtual;
    function IsImplementorOf(const Intf: IInterface): Boolean;
    procedure ReferenceInterface(const Intf: IInterface; Operation: TOperation);
    function FindComponent(const AName: AnsiString): TComponent;
    procedure FreeNotification(AComponent: TComponent);
    procedure RemoveFreeNotification(AComponent: TComponent);
    function GetEnumerator: TComponentEnumerator;
    function GetNamePath: AnsiString; override;
    function GetParentComponent: TComponent; virtual;
    function HasParent: Boolean; virtual;
    procedure InsertComponent(AComponent: TComponent);
    procedure RemoveComponent(AComponent: TComponent);
    procedure SetSubComponent(IsSubComponent: Boolean);
    property Components[Index: Integer]: TComponent read GetComponent;
    property ComponentCount: Integer read GetComponentCount;
    property ComponentIndex: Integer read GetComponentIndex write SetComponentIndex;
    property ComponentState: TComponentState read FComponentState;
    property ComponentStyle: TComponentStyle read FComponentStyle;
    property DesignInfo: LongInt read FDesignInfo write FDesignInfo;
    property Owner: TComponent read FOwner;
  published
    property Name: TComponentName read FName write SetName stored False;
    property Tag: PtrInt read FTag write FTag default 0;
  end;
  TComponentClass = class of TComponent;

  { Ties an action to one of its clients. }
  TBasicActionLink = class(TObject)
  private
    FOnChange: TNotifyEvent;
  protected
    FAction: TBasicAction;
    procedure AssignClient(AClient: TObject); virtual;
    procedure Change; virtual;
    function IsOnExecuteLinked: Boolean; virtual;
    procedure SetAction(Value: TBasicAction); virtual;
    procedure SetOnExecute(Value: TNotifyEvent); virtual;
  public
    constructor Create(AClient: TObject); virtual;
    destructor Destroy; override;
    function Execute(AComponent: TComponent = nil): Boolean; virtual;
    function Update: Boolean; virtual;
    property Action: TBasicAction read FAction write SetAction;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
  end;
  TBasicActionLinkClass = class of TBasicActionLink;

  TBasicAction = class(TComponent)
  private
    FActionComponent: TComponent;
    FOnChange, FOnExecute, FOnUpdate: TNotifyEvent;
  protected
    FClients: TFPList;
    procedure Change; virtual;
    procedure SetOnExecute(Value: TNotifyEvent); virtual;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
    function HandlesTarget(Target: TObject): Boolean; virtual;
    procedure UpdateTarget(Target: TObject); virtual;
    procedure ExecuteTarget(Target: TObject); virtual;
    function Execute: Boolean; virtual;
    function Update: Boolean; virtual;
    procedure RegisterChanges(Value: TBasicActionLink);
    procedure UnRegisterChanges(Value: TBasicActionLink);
    property ActionComponent: TComponent read FActionComponent write FActionComponent;
    property OnExecute: TNotifyEvent read FOnExecute write SetOnExecute;
    property OnUpdate: TNotifyEvent read FOnUpdate write FOnUpdate;
  end;
  TBasicActionClass = class of TBasicAction;

{$include filers.inc}

function GetClass(const Name: AnsiString): TPersistentClass;
function FindClass(const Name: AnsiString): TPersistentClass;
procedure RegisterClassAlias(Kind: TPersistentClass; const Name: AnsiString);
procedure RegisterClass(Kind: TPersistentClass);
procedure RegisterClasses(const Kinds: array of TPersistentClass);
procedure UnRegisterClass(Kind: TPersistentClass);
procedure UnRegisterClasses(const Kinds: array of TPersistentClass);

implementation

uses System.Reflection, TypInfo, Classes.Streams, Classes.Drivers, Classes.Properties, Classes.References;

{$include streams.inc}
{$include persistents.inc}
{$include collections.inc}
{$include components.inc}
{$include actions.inc}
{$include reader.inc}
{$include writer.inc}

end.
