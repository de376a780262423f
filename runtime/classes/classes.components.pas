{ TComponent: a named object that owns others, and tells those who ask when it is freed. }
unit Classes.Components;

{$mode objfpc}{$H+}

interface

uses Classes.Basics, Classes.Lists;

type
  TComponent = class;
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

  TComponent = class(TInterfacedPersistent)
  private
    FOwner: TComponent;
    FName: TComponentName;
    FTag: PtrInt;
    FComponents, FFreeNotifies: TFPList;
    FComponentState: TComponentState;
    function Owned: TFPList;
    function GetComponent(Index: Integer): TComponent;
    function GetComponentCount: Integer;
    function GetComponentIndex: Integer;
    procedure SetComponentIndex(Value: Integer);
    procedure SetReference(Enable: Boolean);
  protected
    FComponentStyle: TComponentStyle;
    procedure ChangeName(const NewName: TComponentName);
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); virtual;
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
    property Owner: TComponent read FOwner;
  published
    property Name: TComponentName read FName write SetName stored False;
    property Tag: PtrInt read FTag write FTag default 0;
  end;
  TComponentClass = class of TComponent;

  { An owner of components that do not show. No form file is read for it. }
  TDataModule = class(TComponent)
  protected
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
  public
    constructor CreateNew(AOwner: TComponent); overload;
    constructor CreateNew(AOwner: TComponent; CreateMode: Integer); virtual; overload;
  end;

implementation

uses SysUtils;

function TComponentEnumerator.GetCurrent: TComponent;
begin
  Result := TComponent(inherited GetCurrent);
end;

constructor TComponent.Create(AOwner: TComponent);
begin
  FComponentStyle := [csInheritable];
  if AOwner <> nil then
    AOwner.InsertComponent(Self);
end;

destructor TComponent.Destroy;
var
  Listener: TComponent;
begin
  Destroying;
  while (FFreeNotifies <> nil) and (FFreeNotifies.Count > 0) do
  begin
    Listener := TComponent(FFreeNotifies.Last);
    Listener.Notification(Self, opRemove);
    RemoveFreeNotification(Listener);
  end;
  DestroyComponents;
  if FOwner <> nil then
    FOwner.RemoveComponent(Self);
  FFreeNotifies.Free;
  FComponents.Free;
  inherited;
end;

procedure TComponent.BeforeDestruction;
begin
  Destroying;
end;

procedure TComponent.Destroying;
var
  Index: Integer;
begin
  if csDestroying in FComponentState then
    Exit;
  Include(FComponentState, csDestroying);
  for Index := 0 to ComponentCount - 1 do
    Components[Index].Destroying;
end;

procedure TComponent.DestroyComponents;
var
  Child: TComponent;
begin
  while ComponentCount > 0 do
  begin
    Child := TComponent(FComponents.Last);
    FComponents.Delete(ComponentCount - 1);
    Child.SetReference(False);
    Child.FOwner := nil;
    Child.Free;
  end;
end;

function TComponent.Owned: TFPList;
begin
  if FComponents = nil then
    FComponents := TFPList.Create;
  Result := FComponents;
end;

function TComponent.GetComponent(Index: Integer): TComponent;
begin
  Result := TComponent(Owned[Index]);
end;

function TComponent.GetComponentCount: Integer;
begin
  if FComponents = nil then
    Exit(0);
  Result := FComponents.Count;
end;

function TComponent.GetComponentIndex: Integer;
begin
  if FOwner = nil then
    Exit(-1);
  Result := FOwner.Owned.IndexOf(Self);
end;

procedure TComponent.SetComponentIndex(Value: Integer);
begin
  if Value >= FOwner.ComponentCount then
    Value := FOwner.ComponentCount - 1;
  FOwner.Owned.Move(ComponentIndex, Value * Ord(Value > 0));
end;

{ A published field of the owner that has this component's name points to it. }
procedure TComponent.SetReference(Enable: Boolean);
var
  Field: PPointer;
begin
  if (FOwner = nil) or (FName = '') then
    Exit;
  Field := FOwner.FieldAddress(FName);
  if Field = nil then
    Exit;
  Field^ := nil;
  if Enable then
    Field^ := Self;
end;

procedure TComponent.ChangeName(const NewName: TComponentName);
begin
  FName := NewName;
end;

procedure TComponent.GetChildren(Proc: TGetChildProc; Root: TComponent);
begin
end;

function TComponent.GetOwner: TPersistent;
begin
  Result := FOwner;
end;

procedure TComponent.Loading;
begin
  Include(FComponentState, csLoading);
end;

procedure TComponent.Loaded;
begin
  Exclude(FComponentState, csLoading);
end;

procedure TComponent.Updating;
begin
  Include(FComponentState, csUpdating);
end;

procedure TComponent.Updated;
begin
  Exclude(FComponentState, csUpdating);
end;

procedure TComponent.Notification(AComponent: TComponent; Operation: TOperation);
var
  Index: Integer;
begin
  if Operation = opRemove then
    RemoveFreeNotification(AComponent);
  for Index := ComponentCount - 1 downto 0 do
    if Index < ComponentCount then
      Components[Index].Notification(AComponent, Operation);
end;

procedure TComponent.SetName(const NewName: TComponentName);
begin
  if NewName = FName then
    Exit;
  if (NewName <> '') and not IsValidIdent(NewName) then
    raise EComponentError.Create('"' + NewName + '" is not a valid component name');
  if FOwner <> nil then
    FOwner.ValidateRename(Self, FName, NewName);
  SetReference(False);
  ChangeName(NewName);
  SetReference(True);
end;

procedure TComponent.ValidateRename(AComponent: TComponent; const CurName, NewName: AnsiString);
begin
  if not SameText(CurName, NewName) and (FindComponent(NewName) <> nil) then
    raise EComponentError.Create('Duplicate name: A component named "' + NewName + '" already exists');
end;

function TComponent.FindComponent(const AName: AnsiString): TComponent;
begin
  if AName <> '' then
    for Result in Self do
      if SameText(Result.Name, AName) then
        Exit;
  Result := nil;
end;

procedure TComponent.FreeNotification(AComponent: TComponent);
begin
  if FFreeNotifies = nil then
    FFreeNotifies := TFPList.Create;
  if (AComponent = FOwner) or (FFreeNotifies.IndexOf(AComponent) >= 0) then
    Exit;
  FFreeNotifies.Add(AComponent);
  AComponent.FreeNotification(Self);
end;

procedure TComponent.RemoveFreeNotification(AComponent: TComponent);
begin
  if FFreeNotifies <> nil then
    FFreeNotifies.Remove(AComponent);
  if AComponent.FFreeNotifies <> nil then
    AComponent.FFreeNotifies.Remove(Self);
end;

function TComponent.GetEnumerator: TComponentEnumerator;
begin
  Result := TComponentEnumerator.Create(Owned);
end;

function TComponent.GetNamePath: AnsiString;
begin
  Result := FName;
end;

function TComponent.GetParentComponent: TComponent;
begin
  Result := nil;
end;

function TComponent.HasParent: Boolean;
begin
  Result := False;
end;

procedure TComponent.InsertComponent(AComponent: TComponent);
begin
  ValidateRename(AComponent, '', AComponent.FName);
  if AComponent.FOwner <> nil then
    AComponent.FOwner.RemoveComponent(AComponent);
  Owned.Add(AComponent);
  AComponent.FOwner := Self;
  AComponent.SetReference(True);
  Notification(AComponent, opInsert);
end;

procedure TComponent.RemoveComponent(AComponent: TComponent);
begin
  Notification(AComponent, opRemove);
  AComponent.SetReference(False);
  Owned.Remove(AComponent);
  AComponent.FOwner := nil;
end;

procedure TComponent.SetSubComponent(IsSubComponent: Boolean);
begin
  Exclude(FComponentStyle, csSubComponent);
  if IsSubComponent then
    Include(FComponentStyle, csSubComponent);
end;

constructor TDataModule.CreateNew(AOwner: TComponent);
begin
  CreateNew(AOwner, 0);
end;

constructor TDataModule.CreateNew(AOwner: TComponent; CreateMode: Integer);
begin
  inherited Create(AOwner);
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

procedure TComponent.SetParentComponent(Value: TComponent);
begin
end;

procedure TComponent.SetDesigning(Value, SetChildren: Boolean);
var
  Child: TComponent;
begin
  Exclude(FComponentState, csDesigning);
  if Value then
    Include(FComponentState, csDesigning);
  if SetChildren then
    for Child in Self do
      Child.SetDesigning(Value);
end;

end.
