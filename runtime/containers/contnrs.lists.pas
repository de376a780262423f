{ Lists of objects, components and classes. A list that owns its objects frees each one that it drops. }
unit Contnrs.Lists;

{$mode objfpc}{$H+}

interface

uses Classes;

type
  TObjectListCallback = procedure(Data: TObject; Argument: Pointer) of object;
  TObjectListStaticCallback = procedure(Data: TObject; Argument: Pointer);

  TFPObjectList = class(TObject)
  private
    FOwnsObjects: Boolean;
    FList: TFPList;
    function GetCount: Integer; inline;
    procedure SetCount(Value: Integer);
  protected
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; AObject: TObject);
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
  public
    constructor Create; overload;
    constructor Create(FreeObjects: Boolean); overload;
    destructor Destroy; override;
    procedure Clear;
    function Add(AObject: TObject): Integer; inline;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPObjectList;
    function Extract(Item: TObject): TObject;
    function Remove(AObject: TObject): Integer;
    function IndexOf(AObject: TObject): Integer;
    function FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
    procedure Insert(Index: Integer; AObject: TObject);
    function First: TObject;
    function Last: TObject;
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Assign(Source: TFPObjectList);
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    function GetEnumerator: TFPListEnumerator;
    procedure ForEachCall(Callback: TObjectListCallback; Argument: Pointer); overload;
    procedure ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer); overload;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    property List: TFPList read FList;
  end;

  TObjectList = class(TList)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(Ptr: Pointer; Action: TListNotification); override;
    function GetItem(Index: Integer): TObject;
    procedure SetItem(Index: Integer; AObject: TObject);
  public
    constructor Create; overload;
    constructor Create(FreeObjects: Boolean); overload;
    function Add(AObject: TObject): Integer;
    function Extract(Item: TObject): TObject;
    function Remove(AObject: TObject): Integer;
    function IndexOf(AObject: TObject): Integer;
    function FindInstanceOf(AClass: TClass; AExact: Boolean = True; AStartAt: Integer = 0): Integer;
    procedure Insert(Index: Integer; AObject: TObject);
    function First: TObject;
    function Last: TObject;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
  end;

  { A component that is freed leaves the list. }
  TComponentList = class(TObjectList)
  private
    FWatcher: TComponent;
  protected
    procedure Notify(Ptr: Pointer; Action: TListNotification); override;
    function GetItems(Index: Integer): TComponent;
    procedure SetItems(Index: Integer; AComponent: TComponent);
    procedure HandleFreeNotify(Sender: TObject; AComponent: TComponent);
  public
    destructor Destroy; override;
    function Extract(Item: TComponent): TComponent;
    function First: TComponent;
    function Last: TComponent;
    property Items[Index: Integer]: TComponent read GetItems write SetItems; default;
  end;

  TClassList = class(TList)
  protected
    function GetItems(Index: Integer): TClass;
    procedure SetItems(Index: Integer; AClass: TClass);
  public
    function Add(AClass: TClass): Integer;
    function Extract(Item: TClass): TClass;
    function Remove(AClass: TClass): Integer;
    function IndexOf(AClass: TClass): Integer;
    function First: TClass;
    function Last: TClass;
    procedure Insert(Index: Integer; AClass: TClass);
    property Items[Index: Integer]: TClass read GetItems write SetItems; default;
  end;

function IsInstanceOf(Item: TObject; AClass: TClass; Exact: Boolean): Boolean;

implementation

type
  TWatcher = class(TComponent)
    List: TComponentList;
    procedure Notification(AComponent: TComponent; Operation: TOperation); override;
  end;

function IsInstanceOf(Item: TObject; AClass: TClass; Exact: Boolean): Boolean;
begin
  Result := (Item is AClass) and (not Exact or (Item.ClassType = AClass));
end;

function FindInstance(Items: PPointerList; Count: Integer; AClass: TClass; Exact: Boolean; Start: Integer): Integer;
begin
  for Result := Start to Count - 1 do
    if (Result >= 0) and IsInstanceOf(TObject(Items^[Result]), AClass, Exact) then
      Exit;
  Result := -1;
end;

constructor TFPObjectList.Create;
begin
  Create(True);
end;

constructor TFPObjectList.Create(FreeObjects: Boolean);
begin
  FList := TFPList.Create;
  FOwnsObjects := FreeObjects;
end;

destructor TFPObjectList.Destroy;
begin
  if FList <> nil then
    Clear;
  FList.Free;
  inherited Destroy;
end;

function TFPObjectList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TFPObjectList.SetCount(Value: Integer);
begin
  FList.Count := Value;
end;

function TFPObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(FList[Index]);
end;

procedure TFPObjectList.SetItem(Index: Integer; AObject: TObject);
var
  Old: TObject;
begin
  Old := Items[Index];
  FList[Index] := AObject;
  if FOwnsObjects and (Old <> AObject) then
    Old.Free;
end;

function TFPObjectList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

procedure TFPObjectList.SetCapacity(NewCapacity: Integer);
begin
  FList.Capacity := NewCapacity;
end;

procedure TFPObjectList.Clear;
var
  Index: Integer;
begin
  if FOwnsObjects then
    for Index := Count - 1 downto 0 do
      Items[Index].Free;
  FList.Clear;
end;

function TFPObjectList.Add(AObject: TObject): Integer;
begin
  Result := FList.Add(AObject);
end;

procedure TFPObjectList.Delete(Index: Integer);
begin
  if FOwnsObjects then
    Items[Index].Free;
  FList.Delete(Index);
end;

procedure TFPObjectList.Exchange(Index1, Index2: Integer);
begin
  FList.Exchange(Index1, Index2);
end;

function TFPObjectList.Expand: TFPObjectList;
begin
  FList.Expand;
  Result := Self;
end;

function TFPObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(FList.Extract(Item));
end;

function TFPObjectList.Remove(AObject: TObject): Integer;
begin
  Result := FList.Remove(AObject);
  if FOwnsObjects and (Result >= 0) then
    AObject.Free;
end;

function TFPObjectList.IndexOf(AObject: TObject): Integer;
begin
  Result := FList.IndexOf(AObject);
end;

function TFPObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
begin
  Result := FindInstance(FList.List, Count, AClass, AExact, AStartAt);
end;

procedure TFPObjectList.Insert(Index: Integer; AObject: TObject);
begin
  FList.Insert(Index, AObject);
end;

function TFPObjectList.First: TObject;
begin
  Result := TObject(FList.First);
end;

function TFPObjectList.Last: TObject;
begin
  Result := TObject(FList.Last);
end;

procedure TFPObjectList.Move(CurIndex, NewIndex: Integer);
begin
  FList.Move(CurIndex, NewIndex);
end;

procedure TFPObjectList.Assign(Source: TFPObjectList);
begin
  Clear;
  FList.AddList(Source.FList);
end;

procedure TFPObjectList.Pack;
begin
  FList.Pack;
end;

procedure TFPObjectList.Sort(Compare: TListSortCompare);
begin
  FList.Sort(Compare);
end;

function TFPObjectList.GetEnumerator: TFPListEnumerator;
begin
  Result := FList.GetEnumerator;
end;

procedure TFPObjectList.ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListCallback(Callback), Argument);
end;

procedure TFPObjectList.ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListStaticCallback(Callback), Argument);
end;

constructor TObjectList.Create;
begin
  Create(True);
end;

constructor TObjectList.Create(FreeObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := FreeObjects;
end;

procedure TObjectList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  if FOwnsObjects and (Action = lnDeleted) then
    TObject(Ptr).Free;
  inherited Notify(Ptr, Action);
end;

function TObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(Get(Index));
end;

procedure TObjectList.SetItem(Index: Integer; AObject: TObject);
begin
  Put(Index, AObject);
end;

function TObjectList.Add(AObject: TObject): Integer;
begin
  Result := inherited Add(AObject);
end;

function TObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(inherited Extract(Item));
end;

function TObjectList.Remove(AObject: TObject): Integer;
begin
  Result := inherited Remove(AObject);
end;

function TObjectList.IndexOf(AObject: TObject): Integer;
begin
  Result := inherited IndexOf(AObject);
end;

function TObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
begin
  Result := FindInstance(List, Count, AClass, AExact, AStartAt);
end;

procedure TObjectList.Insert(Index: Integer; AObject: TObject);
begin
  inherited Insert(Index, AObject);
end;

function TObjectList.First: TObject;
begin
  Result := TObject(inherited First);
end;

function TObjectList.Last: TObject;
begin
  Result := TObject(inherited Last);
end;

procedure TWatcher.Notification(AComponent: TComponent; Operation: TOperation);
begin
  if Operation = opRemove then
    List.HandleFreeNotify(Self, AComponent);
  inherited Notification(AComponent, Operation);
end;

destructor TComponentList.Destroy;
begin
  inherited Destroy;
  FWatcher.Free;
end;

procedure TComponentList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  if FWatcher = nil then
  begin
    FWatcher := TWatcher.Create(nil);
    TWatcher(FWatcher).List := Self;
  end;
  if (Ptr <> nil) and (Action = lnAdded) then
    TComponent(Ptr).FreeNotification(FWatcher)
  else if Ptr <> nil then
    TComponent(Ptr).RemoveFreeNotification(FWatcher);
  inherited Notify(Ptr, Action);
end;

function TComponentList.GetItems(Index: Integer): TComponent;
begin
  Result := TComponent(Get(Index));
end;

procedure TComponentList.SetItems(Index: Integer; AComponent: TComponent);
begin
  Put(Index, AComponent);
end;

procedure TComponentList.HandleFreeNotify(Sender: TObject; AComponent: TComponent);
begin
  Extract(AComponent);
end;

function TComponentList.Extract(Item: TComponent): TComponent;
begin
  Result := TComponent(inherited Extract(Item));
end;

function TComponentList.First: TComponent;
begin
  Result := TComponent(inherited First);
end;

function TComponentList.Last: TComponent;
begin
  Result := TComponent(inherited Last);
end;

function TClassList.GetItems(Index: Integer): TClass;
begin
  Result := TClass(Get(Index));
end;

procedure TClassList.SetItems(Index: Integer; AClass: TClass);
begin
  Put(Index, AClass);
end;

function TClassList.Add(AClass: TClass): Integer;
begin
  Result := inherited Add(AClass);
end;

function TClassList.Extract(Item: TClass): TClass;
begin
  Result := TClass(inherited Extract(Item));
end;

function TClassList.Remove(AClass: TClass): Integer;
begin
  Result := inherited Remove(AClass);
end;

function TClassList.IndexOf(AClass: TClass): Integer;
begin
  Result := inherited IndexOf(AClass);
end;

function TClassList.First: TClass;
begin
  Result := TClass(inherited First);
end;

function TClassList.Last: TClass;
begin
  Result := TClass(inherited Last);
end;

procedure TClassList.Insert(Index: Integer; AClass: TClass);
begin
  inherited Insert(Index, AClass);
end;

end.
