{ Lists of objects that are also found by name, and that may own them. }
unit Contnrs.HashObjects;

{$mode objfpc}{$H+}

interface

uses Classes, Contnrs.Lists, Contnrs.HashLists;

type
  TFPHashObjectList = class(TObject)
  private
    FOwnsObjects: Boolean;
    FList: TFPHashList;
    function GetCount: Integer; inline;
    procedure SetCount(Value: Integer);
  protected
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; AObject: TObject);
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
  public
    constructor Create(FreeObjects: Boolean = True);
    destructor Destroy; override;
    procedure Clear;
    function Add(const AName: ShortString; AObject: TObject): Integer;
    function NameOfIndex(Index: Integer): ShortString;
    function HashOfIndex(Index: Integer): LongWord;
    function GetNextCollision(Index: Integer): Integer;
    procedure Delete(Index: Integer);
    function Expand: TFPHashObjectList;
    function Extract(Item: TObject): TObject;
    function Remove(AObject: TObject): Integer;
    function IndexOf(AObject: TObject): Integer;
    function Find(const AName: ShortString): TObject;
    function FindIndexOf(const AName: ShortString): Integer;
    function FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
    function Rename(const AOldName, ANewName: ShortString): Integer;
    function FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
    procedure Pack;
    procedure ForEachCall(Callback: TObjectListCallback; Argument: Pointer); overload;
    procedure ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer); overload;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    property List: TFPHashList read FList;
  end;

  { An object that enters itself in a list, and knows its name there. }
  TFPHashObject = class
  private
    FOwner: TFPHashObjectList;
    FName: AnsiString;
  protected
    function GetName: ShortString; virtual;
    function GetHash: LongWord; virtual;
  public
    constructor CreateNotOwned;
    constructor Create(HashObjectList: TFPHashObjectList; const AName: ShortString);
    procedure ChangeOwner(HashObjectList: TFPHashObjectList);
    procedure ChangeOwnerAndName(HashObjectList: TFPHashObjectList; const AName: ShortString);
    procedure Rename(const ANewName: ShortString);
    property Name: ShortString read GetName;
    property Hash: LongWord read GetHash;
  end;

implementation

constructor TFPHashObjectList.Create(FreeObjects: Boolean);
begin
  FList := TFPHashList.Create;
  FOwnsObjects := FreeObjects;
end;

destructor TFPHashObjectList.Destroy;
begin
  if FList <> nil then
    Clear;
  FList.Free;
  inherited Destroy;
end;

function TFPHashObjectList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TFPHashObjectList.SetCount(Value: Integer);
begin
  FList.Count := Value;
end;

function TFPHashObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(FList[Index]);
end;

procedure TFPHashObjectList.SetItem(Index: Integer; AObject: TObject);
begin
  if FOwnsObjects and (Items[Index] <> AObject) then
    Items[Index].Free;
  FList[Index] := AObject;
end;

function TFPHashObjectList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

procedure TFPHashObjectList.SetCapacity(NewCapacity: Integer);
begin
  FList.Capacity := NewCapacity;
end;

procedure TFPHashObjectList.Clear;
var
  Index: Integer;
begin
  if FOwnsObjects then
    for Index := 0 to Count - 1 do
      Items[Index].Free;
  FList.Clear;
end;

function TFPHashObjectList.Add(const AName: ShortString; AObject: TObject): Integer;
begin
  Result := FList.Add(AName, AObject);
end;

function TFPHashObjectList.NameOfIndex(Index: Integer): ShortString;
begin
  Result := FList.NameOfIndex(Index);
end;

function TFPHashObjectList.HashOfIndex(Index: Integer): LongWord;
begin
  Result := FList.HashOfIndex(Index);
end;

function TFPHashObjectList.GetNextCollision(Index: Integer): Integer;
begin
  Result := FList.GetNextCollision(Index);
end;

procedure TFPHashObjectList.Delete(Index: Integer);
begin
  Items[Index] := nil;
  FList.Delete(Index);
end;

function TFPHashObjectList.Expand: TFPHashObjectList;
begin
  FList.Expand;
  Result := Self;
end;

function TFPHashObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(FList.Extract(Item));
end;

function TFPHashObjectList.Remove(AObject: TObject): Integer;
begin
  Result := IndexOf(AObject);
  if Result >= 0 then
    Delete(Result);
end;

function TFPHashObjectList.IndexOf(AObject: TObject): Integer;
begin
  Result := FList.IndexOf(AObject);
end;

function TFPHashObjectList.Find(const AName: ShortString): TObject;
begin
  Result := TObject(FList.Find(AName));
end;

function TFPHashObjectList.FindIndexOf(const AName: ShortString): Integer;
begin
  Result := FList.FindIndexOf(AName);
end;

function TFPHashObjectList.FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
begin
  Result := FList.FindWithHash(AName, AHash);
end;

function TFPHashObjectList.Rename(const AOldName, ANewName: ShortString): Integer;
begin
  Result := FList.Rename(AOldName, ANewName);
end;

function TFPHashObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
begin
  for Result := AStartAt to Count - 1 do
    if (Result >= 0) and IsInstanceOf(Items[Result], AClass, AExact) then
      Exit;
  Result := -1;
end;

procedure TFPHashObjectList.Pack;
begin
  FList.Pack;
end;

procedure TFPHashObjectList.ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListCallback(Callback), Argument);
end;

procedure TFPHashObjectList.ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListStaticCallback(Callback), Argument);
end;

constructor TFPHashObject.CreateNotOwned;
begin
  inherited Create;
end;

constructor TFPHashObject.Create(HashObjectList: TFPHashObjectList; const AName: ShortString);
begin
  ChangeOwnerAndName(HashObjectList, AName);
end;

function TFPHashObject.GetName: ShortString;
begin
  Result := FName;
end;

function TFPHashObject.GetHash: LongWord;
begin
  Result := FPHash(PChar(FName), Length(FName));
end;

procedure TFPHashObject.ChangeOwner(HashObjectList: TFPHashObjectList);
begin
  ChangeOwnerAndName(HashObjectList, FName);
end;

procedure TFPHashObject.ChangeOwnerAndName(HashObjectList: TFPHashObjectList; const AName: ShortString);
begin
  FOwner := HashObjectList;
  FName := AName;
  FOwner.Add(AName, Self);
end;

procedure TFPHashObject.Rename(const ANewName: ShortString);
begin
  if FOwner.Rename(FName, ANewName) >= 0 then
    FName := ANewName;
end;

end.
