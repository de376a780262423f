{ The exceptions and small types of Classes, and TPersistent with its observers and its registry of classes. }
unit Classes.Basics;

{$mode objfpc}{$H+}

interface

uses SysUtils, Types, Classes.Filers;

const
  SGUIDObserved = '{663C603C-3F3C-4CC5-823C-AC8079F979E5}';
  SGUIDObserver = '{BC7376EA-199C-4C2A-8684-F4805F0691CA}';

type
  HResult = System.HRESULT;
  THandle = System.THandle;
  TNotifyEvent = procedure(Sender: TObject) of object;
  TGetStrProc = procedure(const S: AnsiString) of object;
  TDuplicates = Types.TDuplicates;
  TPoint = Types.TPoint;
  TSmallPoint = Types.TSmallPoint;
  TRect = Types.TRect;
  TAlignment = (taLeftJustify, taRightJustify, taCenter);
  TLeftRight = taLeftJustify..taRightJustify;
  TShiftStateEnum = (ssShift, ssAlt, ssCtrl, ssLeft, ssRight, ssMiddle, ssDouble, ssMeta, ssSuper, ssHyper, ssAltGr,
    ssCaps, ssNum, ssScroll, ssTriple, ssQuad, ssExtra1, ssExtra2);
  TShiftState = set of TShiftStateEnum;
  THelpContext = -MaxLongint..MaxLongint;

  EStreamError = class(Exception);
  EFCreateError = class(EStreamError);
  EFOpenError = class(EStreamError);
  EFilerError = class(EStreamError);
  EReadError = class(EFilerError);
  EWriteError = class(EFilerError);
  EClassNotFound = class(EFilerError);
  EMethodNotFound = class(EFilerError);
  EInvalidImage = class(EFilerError);
  EResNotFound = class(Exception);
  EListError = class(Exception);
  EBitsError = class(Exception);
  EStringListError = class(Exception);
  EComponentError = class(Exception);
  EParserError = class(Exception);
  EOutOfResources = class(EOutOfMemory);
  EInvalidOperation = class(Exception);
  EObserver = class(Exception);
  TExceptionClass = class of Exception;

  TFPObservedOperation = (ooChange, ooFree, ooAddItem, ooDeleteItem, ooCustom);

  {$push}{$interfaces corba}
  IFPObserved = interface
    [SGUIDObserved]
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
  end;

  IFPObserver = interface
    [SGUIDObserver]
    procedure FPOObservedChanged(ASender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;
  {$pop}

  { What TPersistent and TList each hold in order to be observed. }
  TObservers = object
    Items: array of IFPObserver;
    procedure Attach(Observer: TObject);
    procedure Detach(Observer: TObject);
    procedure Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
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

  { Its interfaces count no references. }
  TInterfacedPersistent = class(TPersistent, IInterface)
  protected
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; virtual; cdecl;
  end;

const
  dupIgnore = Types.dupIgnore;
  dupAccept = Types.dupAccept;
  dupError = Types.dupError;

function Point(X, Y: Integer): TPoint;
function Rect(Left, Top, Right, Bottom: Integer): TRect;
function Bounds(Left, Top, Width, Height: Integer): TRect;

function GetClass(const Name: AnsiString): TPersistentClass;
function FindClass(const Name: AnsiString): TPersistentClass;
procedure RegisterClassAlias(Kind: TPersistentClass; const Name: AnsiString);
procedure RegisterClass(Kind: TPersistentClass);
procedure RegisterClasses(const Kinds: array of TPersistentClass);
procedure UnRegisterClass(Kind: TPersistentClass);

procedure BinToHex(Bytes, Digits: PChar; Count: Integer);
function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
function LineStart(Buffer, Position: PChar): PChar;

implementation

function Point(X, Y: Integer): TPoint;
begin
  Result := Types.Point(X, Y);
end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
begin
  Result := Types.Rect(Left, Top, Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: Integer): TRect;
begin
  Result := Types.Bounds(Left, Top, Width, Height);
end;

function AsObserver(Observer: TObject): IFPObserver;
begin
  if not Observer.GetInterface(IFPObserver, Result) then
    raise EObserver.Create('Instance of class ' + Observer.ClassName + ' is not an observer.');
end;

procedure TObservers.Attach(Observer: TObject);
begin
  Insert(AsObserver(Observer), Items, Length(Items));
end;

procedure TObservers.Detach(Observer: TObject);
var
  Index: Integer;
begin
  for Index := High(Items) downto 0 do
    if Items[Index] = AsObserver(Observer) then
      Delete(Items, Index, 1);
end;

{ An observer may detach itself as it is told. }
procedure TObservers.Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
var
  Index: Integer;
begin
  for Index := High(Items) downto 0 do
    if Index < Length(Items) then
      Items[Index].FPOObservedChanged(Sender, Operation, Data);
end;

procedure RefuseAssignment(Source, Dest: TPersistent);
var
  Name: AnsiString;
begin
  Name := 'Nil';
  if Source <> nil then
    Name := Source.ClassName;
  raise EConvertError.Create('Cannot assign a ' + Name + ' to a ' + Dest.ClassName + '.');
end;

destructor TPersistent.Destroy;
begin
  FObservers.Notify(Self, ooFree, nil);
end;

procedure TPersistent.AssignTo(Dest: TPersistent);
begin
  RefuseAssignment(Self, Dest);
end;

procedure TPersistent.Assign(Source: TPersistent);
begin
  if Source = nil then
    RefuseAssignment(nil, Self);
  Source.AssignTo(Self);
end;

procedure TPersistent.DefineProperties(Filer: TFiler);
begin
end;

function TPersistent.GetOwner: TPersistent;
begin
  Result := nil;
end;

function TPersistent.GetNamePath: AnsiString;
begin
  Result := ClassName;
  if (GetOwner <> nil) and (GetOwner.GetNamePath <> '') then
    Result := GetOwner.GetNamePath + '.' + Result;
end;

procedure TPersistent.FPOAttachObserver(AObserver: TObject);
begin
  FObservers.Attach(AObserver);
end;

procedure TPersistent.FPODetachObserver(AObserver: TObject);
begin
  FObservers.Detach(AObserver);
end;

procedure TPersistent.FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
begin
  FObservers.Notify(ASender, AOperation, Data);
end;

function TInterfacedPersistent._AddRef: LongInt; cdecl;
begin
  Result := -1;
end;

function TInterfacedPersistent._Release: LongInt; cdecl;
begin
  Result := -1;
end;

function TInterfacedPersistent.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := E_NOINTERFACE * Ord(not GetInterface(IID, Obj));
end;

type
  TRegistration = record
    Name: AnsiString;
    Kind: TPersistentClass;
  end;

var
  Registrations: array of TRegistration;

function GetClass(const Name: AnsiString): TPersistentClass;
var
  Index: Integer;
begin
  for Index := 0 to High(Registrations) do
    if SameText(Registrations[Index].Name, Name) then
      Exit(Registrations[Index].Kind);
  Result := nil;
end;

function FindClass(const Name: AnsiString): TPersistentClass;
begin
  Result := GetClass(Name);
  if Result = nil then
    raise EClassNotFound.Create('Class "' + Name + '" not found');
end;

procedure RegisterClassAlias(Kind: TPersistentClass; const Name: AnsiString);
begin
  if GetClass(Name) <> nil then
    Exit;
  SetLength(Registrations, Length(Registrations) + 1);
  Registrations[High(Registrations)].Name := Name;
  Registrations[High(Registrations)].Kind := Kind;
end;

procedure RegisterClass(Kind: TPersistentClass);
begin
  RegisterClassAlias(Kind, Kind.ClassName);
end;

procedure RegisterClasses(const Kinds: array of TPersistentClass);
var
  Kind: TPersistentClass;
begin
  for Kind in Kinds do
    RegisterClass(Kind);
end;

procedure UnRegisterClass(Kind: TPersistentClass);
var
  Index: Integer;
begin
  for Index := High(Registrations) downto 0 do
    if Registrations[Index].Kind = Kind then
      Delete(Registrations, Index, 1);
end;

procedure BinToHex(Bytes, Digits: PChar; Count: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    Move(HexStr(Ord(Bytes[Index]), 2)[1], Digits[2 * Index], 2);
end;

function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
var
  Value: Integer;
begin
  Result := 0;
  while (Result < Count) and (Digits[0] <> #0) and (Digits[1] <> #0) and
    TryStrToInt('$' + Digits[0] + Digits[1], Value) do
  begin
    Bytes[Result] := Chr(Value);
    Inc(Result);
    Inc(Digits, 2);
  end;
end;

function LineStart(Buffer, Position: PChar): PChar;
begin
  Result := Position;
  while (Result > Buffer) and (Result[-1] <> #10) do
    Dec(Result);
end;

end.
