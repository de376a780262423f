{ Generic lists. They reach their items by type, so that reading and adding need no call. }
unit fgl.Lists;

{$mode objfpc}{$H+}

interface

uses fgl.Untyped;

type
  generic TFPGListEnumerator<T> = class(TObject)
  protected
    FList: TFPSList;
    FPosition: Integer;
    function GetCurrent: T; inline;
  public
    constructor Create(AList: TFPSList);
    function MoveNext: Boolean; inline;
    property Current: T read GetCurrent;
  end;

  generic TFPGList<T> = class(TFPSList)
  public type
    TCompareFunc = function(const Item1, Item2: T): Integer;
    PT = ^T;
    TTypeList = PT;
    PTypeList = ^TTypeList;
    TFPGListEnumeratorSpec = specialize TFPGListEnumerator<T>;
  protected
    FOnCompare: TCompareFunc;
    procedure CopyItem(Source, Target: Pointer); override;
    procedure Deref(Item: Pointer); override;
    function Get(Index: Integer): T; inline;
    procedure Put(Index: Integer; const Item: T); inline;
    function GetList: PTypeList; inline;
    function ItemPtrCompare(Item1, Item2: Pointer): Integer;
    function GetFirst: T;
    procedure SetFirst(const Value: T);
    function GetLast: T;
    procedure SetLast(const Value: T);
  public
    constructor Create;
    class function ItemIsManaged: Boolean; override;
    function Add(const Item: T): Integer; inline;
    function Extract(const Item: T): T;
    function GetEnumerator: TFPGListEnumeratorSpec;
    function IndexOf(const Item: T): Integer;
    procedure Insert(Index: Integer; const Item: T);
    function Remove(const Item: T): Integer;
    procedure Sort(Compare: TCompareFunc);
    property First: T read GetFirst write SetFirst;
    property Last: T read GetLast write SetLast;
    property Items[Index: Integer]: T read Get write Put; default;
    property List: PTypeList read GetList;
  end;

  generic TFPGObjectList<T: TObject> = class(specialize TFPGList<T>)
  protected
    FFreeObjects: Boolean;
    procedure Deref(Item: Pointer); override;
    procedure Put(Index: Integer; const Item: T);
  public
    constructor Create(AFreeObjects: Boolean = True);
    property Items[Index: Integer]: T read Get write Put; default;
    property FreeObjects: Boolean read FFreeObjects write FFreeObjects;
  end;

  { Counts a reference for each item, whether T is an interface or a class with _AddRef and _Release. }
  generic TFPGInterfacedObjectList<T> = class(specialize TFPGList<T>)
  protected
    procedure CopyItem(Source, Target: Pointer); override;
    procedure Deref(Item: Pointer); override;
    procedure Put(Index: Integer; const Item: T);
  public
    function Add(const Item: T): Integer;
    property Items[Index: Integer]: T read Get write Put; default;
  end;

implementation

constructor TFPGListEnumerator.Create(AList: TFPSList);
begin
  FList := AList;
  FPosition := -1;
end;

function TFPGListEnumerator.GetCurrent: T;
begin
  Result := T(FList[FPosition]^);
end;

function TFPGListEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FList.Count;
end;

constructor TFPGList.Create;
begin
  inherited Create(SizeOf(T));
end;

class function TFPGList.ItemIsManaged: Boolean;
begin
  Result := IsManagedType(T);
end;

procedure TFPGList.CopyItem(Source, Target: Pointer);
begin
  PT(Target)^ := PT(Source)^;
end;

procedure TFPGList.Deref(Item: Pointer);
begin
  Finalize(PT(Item)^);
end;

function TFPGList.Get(Index: Integer): T;
begin
  CheckIndex(Index);
  Result := PT(FList)[Index];
end;

procedure TFPGList.Put(Index: Integer; const Item: T);
begin
  CheckIndex(Index);
  PT(FList)[Index] := Item;
end;

function TFPGList.GetList: PTypeList;
begin
  Result := PTypeList(@FList);
end;

function TFPGList.ItemPtrCompare(Item1, Item2: Pointer): Integer;
begin
  Result := FOnCompare(PT(Item1)^, PT(Item2)^);
end;

function TFPGList.GetFirst: T;
begin
  if FCount = 0 then
    Exit(Default(T));
  Result := Get(0);
end;

function TFPGList.GetLast: T;
begin
  if FCount = 0 then
    Exit(Default(T));
  Result := Get(FCount - 1);
end;

procedure TFPGList.SetFirst(const Value: T);
begin
  inherited SetFirst(@Value);
end;

procedure TFPGList.SetLast(const Value: T);
begin
  inherited SetLast(@Value);
end;

function TFPGList.Add(const Item: T): Integer;
begin
  if FCount = FCapacity then
    Expand;
  Result := FCount;
  PT(FList)[Result] := Item;
  FCount := Result + 1;
end;

function TFPGList.Extract(const Item: T): T;
begin
  Result := Default(T);
  inherited Extract(@Item, @Result);
end;

function TFPGList.GetEnumerator: TFPGListEnumeratorSpec;
begin
  Result := TFPGListEnumeratorSpec.Create(Self);
end;

function TFPGList.IndexOf(const Item: T): Integer;
begin
  for Result := 0 to FCount - 1 do
    if PT(FList)[Result] = Item then
      Exit;
  Result := -1;
end;

procedure TFPGList.Insert(Index: Integer; const Item: T);
begin
  inherited Insert(Index, @Item);
end;

function TFPGList.Remove(const Item: T): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPGList.Sort(Compare: TCompareFunc);
begin
  FOnCompare := Compare;
  inherited Sort(@ItemPtrCompare);
end;

constructor TFPGObjectList.Create(AFreeObjects: Boolean);
begin
  inherited Create;
  FFreeObjects := AFreeObjects;
end;

procedure TFPGObjectList.Deref(Item: Pointer);
begin
  if FFreeObjects then
    TObject(Item^).Free;
end;

procedure TFPGObjectList.Put(Index: Integer; const Item: T);
begin
  if Get(Index) <> Item then
    Deref(InternalGet(Index));
  inherited Put(Index, Item);
end;

procedure TFPGInterfacedObjectList.CopyItem(Source, Target: Pointer);
begin
  if PPointer(Source)^ <> nil then
    T(Source^)._AddRef;
  Deref(Target);
  PPointer(Target)^ := PPointer(Source)^;
end;

procedure TFPGInterfacedObjectList.Deref(Item: Pointer);
begin
  if PPointer(Item)^ <> nil then
    T(Item^)._Release;
end;

procedure TFPGInterfacedObjectList.Put(Index: Integer; const Item: T);
begin
  TFPSList(Self)[Index] := @Item;
end;

function TFPGInterfacedObjectList.Add(const Item: T): Integer;
begin
  Result := TFPSList(Self).Add(@Item);
end;

end.
