{ TDataModule, which owns components that do not show; components in files; and TRecall. }
unit Classes.Modules;

{$mode objfpc}{$H+}

interface

uses Classes.Basics, Classes.Core;

type
  TDataModule = class(TComponent)
  private
    FDesign: array[0..4] of LongInt; { the height, the two offsets, the width and the PPI }
    FOnCreate, FOnDestroy: TNotifyEvent;
    FOldCreateOrder: Boolean;
    FPlace: Integer;
    function GetPoint(Which: Integer): TPoint;
    procedure SetPoint(Which: Integer; const Value: TPoint);
    procedure ReadDesign(Reader: TReader);
    procedure WriteDesign(Writer: TWriter);
  protected
    procedure DoCreate; virtual;
    procedure DoDestroy; virtual;
    procedure DefineProperties(Filer: TFiler); override;
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
    function HandleCreateException: Boolean; virtual;
  public
    { For a subclass, a handler that RegisterInitComponentHandler named must read the form. }
    constructor Create(AOwner: TComponent); override;
    constructor CreateNew(AOwner: TComponent); overload;
    constructor CreateNew(AOwner: TComponent; CreateMode: Integer); virtual; overload;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    property DesignOffset: TPoint index 0 read GetPoint write SetPoint;
    property DesignSize: TPoint index 1 read GetPoint write SetPoint;
    property DesignPPI: LongInt read FDesign[4] write FDesign[4];
  published
    property OnCreate: TNotifyEvent read FOnCreate write FOnCreate;
    property OnDestroy: TNotifyEvent read FOnDestroy write FOnDestroy;
    property OldCreateOrder: Boolean read FOldCreateOrder write FOldCreateOrder;
  end;
  TDataModuleClass = class of TDataModule;

  { Puts back, when it is freed, what an object held when it was made. }
  TRecall = class(TObject)
  private
    FStorage, FReference: TPersistent;
  public
    constructor Create(AStorage, AReference: TPersistent);
    destructor Destroy; override;
    procedure Store;
    procedure Forget;
    property Reference: TPersistent read FReference;
  end;

function ReadComponentResFile(const FileName: AnsiString; Instance: TComponent): TComponent;
procedure WriteComponentResFile(const FileName: AnsiString; Instance: TComponent);

var
  { A designer sets this, to learn which components go on each page of its palette. }
  RegisterComponentsProc: procedure(const Page: AnsiString; Kinds: array of TComponentClass);

procedure RegisterComponents(const Page: AnsiString; const Kinds: array of TComponentClass);

implementation

uses Classes.References, Classes.Streams;

const
  DesignNames: array[0..4] of AnsiString = ('Height', 'HorizontalOffset', 'VerticalOffset', 'Width', 'PPI');
  PlaceOfX: array[0..1] of Byte = (1, 3);
  PlaceOfY: array[0..1] of Byte = (2, 0);
  UsualPPI = 96;

constructor TDataModule.Create(AOwner: TComponent);
begin
  CreateNew(AOwner);
  if (ClassType = TDataModule) or (csDesigning in ComponentState) then
    Exit;
  if not InitInheritedComponent(Self, TDataModule) then
    raise EStreamError.Create('Failed to initialize component class "' + ClassName +
      '": No streaming method available.');
end;

constructor TDataModule.CreateNew(AOwner: TComponent);
begin
  CreateNew(AOwner, 0);
end;

constructor TDataModule.CreateNew(AOwner: TComponent; CreateMode: Integer);
begin
  inherited Create(AOwner);
  DesignPPI := UsualPPI;
end;

procedure TDataModule.AfterConstruction;
begin
  DoCreate;
end;

procedure TDataModule.BeforeDestruction;
begin
  inherited;
  DoDestroy;
end;

function TDataModule.HandleCreateException: Boolean;
begin
  Result := Assigned(ApplicationHandleException);
  if Result then
    ApplicationHandleException(Self);
end;

procedure TDataModule.DoCreate;
begin
  try
    if Assigned(FOnCreate) then
      FOnCreate(Self);
  except
    if not HandleCreateException then
      raise;
  end;
end;

procedure TDataModule.DoDestroy;
begin
  try
    if Assigned(FOnDestroy) then
      FOnDestroy(Self);
  except
    if Assigned(ApplicationHandleException) then
      ApplicationHandleException(Self);
  end;
end;

procedure TDataModule.GetChildren(Proc: TGetChildProc; Root: TComponent);
var
  Child: TComponent;
begin
  if Root = Self then
    for Child in Self do
      if not Child.HasParent then
        Proc(Child);
end;

function TDataModule.GetPoint(Which: Integer): TPoint;
begin
  Result := Point(FDesign[PlaceOfX[Which]], FDesign[PlaceOfY[Which]]);
end;

procedure TDataModule.SetPoint(Which: Integer; const Value: TPoint);
begin
  FDesign[PlaceOfX[Which]] := Value.X;
  FDesign[PlaceOfY[Which]] := Value.Y;
end;

procedure TDataModule.ReadDesign(Reader: TReader);
begin
  FDesign[FPlace] := Reader.ReadInteger;
end;

procedure TDataModule.WriteDesign(Writer: TWriter);
begin
  Writer.WriteInteger(FDesign[FPlace]);
end;

procedure TDataModule.DefineProperties(Filer: TFiler);
var
  Place: Integer;
  Differs: Boolean;
begin
  Differs := not (Filer.Ancestor is TDataModule) or
    (CompareByte(FDesign, TDataModule(Filer.Ancestor).FDesign, SizeOf(FDesign)) <> 0);
  for Place := 0 to High(FDesign) do
  begin
    FPlace := Place;
    Filer.DefineProperty(DesignNames[Place], @ReadDesign, @WriteDesign, Differs);
  end;
end;

constructor TRecall.Create(AStorage, AReference: TPersistent);
begin
  FStorage := AStorage;
  FReference := AReference;
  Store;
end;

destructor TRecall.Destroy;
begin
  if FReference <> nil then
    FReference.Assign(FStorage);
  Forget;
end;

procedure TRecall.Store;
begin
  if FReference <> nil then
    FStorage.Assign(FReference);
end;

procedure TRecall.Forget;
begin
  FReference := nil;
  FStorage.Free;
  FStorage := nil;
end;

function ReadComponentResFile(const FileName: AnsiString; Instance: TComponent): TComponent;
begin
  with TFileStream.Create(FileName, fmOpenRead) do
    try
      Result := ReadComponentRes(Instance);
    finally
      Free;
    end;
end;

procedure WriteComponentResFile(const FileName: AnsiString; Instance: TComponent);
begin
  with TFileStream.Create(FileName, fmCreate) do
    try
      WriteComponentRes(Instance.ClassName, Instance);
    finally
      Free;
    end;
end;

procedure RegisterComponents(const Page: AnsiString; const Kinds: array of TComponentClass);
begin
  if not Assigned(RegisterComponentsProc) then
    raise EComponentError.Create('Invalid component registration');
  RegisterComponentsProc(Page, Kinds);
end;

end.
