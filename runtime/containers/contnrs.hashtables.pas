{ Hash tables with strings for keys. Each slot has a chain of nodes, made when it is first needed.

  A table keeps the size that it is given, and is walked slot by slot. With fpc's sizes and hash, the order is fpc's. }
unit Contnrs.HashTables;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses SysUtils, Contnrs.Lists;

type
  EDuplicate = class(Exception);
  EKeyNotFound = class(Exception);

  THashFunction = function(const S: AnsiString; const TableSize: LongWord): LongWord;

  THTCustomNode = class(TObject)
  private
    FKey: AnsiString;
  public
    constructor CreateWith(const AString: AnsiString);
    function HasKey(const AKey: AnsiString): Boolean;
    property Key: AnsiString read FKey;
  end;
  THTCustomNodeClass = class of THTCustomNode;

  THTDataNode = class(THTCustomNode)
  private
    FData: Pointer;
  public
    property Data: Pointer read FData write FData;
  end;

  THTStringNode = class(THTCustomNode)
  private
    FData: AnsiString;
  public
    property Data: AnsiString read FData write FData;
  end;

  THTObjectNode = class(THTCustomNode)
  private
    FData: TObject;
  public
    property Data: TObject read FData write FData;
  end;

  THTNode = THTDataNode;

  THTOwnedObjectNode = class(THTObjectNode)
  public
    destructor Destroy; override;
  end;

  TDataIteratorMethod = procedure(Item: Pointer; const Key: AnsiString; var Continue: Boolean) of object;
  TDataIteratorCallBack = procedure(Item: Pointer; const Key: AnsiString; var Continue: Boolean);

  TFPCustomHashTable = class(TObject)
  private
    FChains: TFPObjectList;
    FSize, FCount: LongWord;
    FHashFunction: THashFunction;
    function GetDensity: LongWord;
    function GetNumberOfCollisions: LongWord;
    function GetVoidSlots: LongWord;
    function GetLoadFactor: Double;
    function GetAverageChainLength: Double;
    function GetMaxChainLength: LongWord;
    procedure SetHashTableSize(const Value: LongWord);
    function Visit(Method: TDataIteratorMethod; CallBack: TDataIteratorCallBack): THTCustomNode;
    function NewNode(const AKey: AnsiString): THTCustomNode;
  protected
    function Chain(const Index: LongWord): TFPObjectList;
    function CreateNewNode(const AKey: AnsiString): THTCustomNode; virtual; abstract;
    procedure AddNode(ANode: THTCustomNode); virtual;
    function ChainLength(const ChainIndex: LongWord): LongWord; virtual;
    function FindOrCreateNew(const AKey: AnsiString): THTCustomNode; virtual;
    procedure SetHashFunction(AHashFunction: THashFunction); virtual;
    function FindChainForAdd(const AKey: AnsiString): TFPObjectList;
  public
    constructor Create;
    constructor CreateWith(AHashTableSize: LongWord; AHashFunction: THashFunction);
    destructor Destroy; override;
    procedure ChangeTableSize(const ANewSize: LongWord); virtual;
    procedure Clear; virtual;
    procedure Delete(const AKey: AnsiString); virtual;
    function Find(const AKey: AnsiString): THTCustomNode;
    function IsEmpty: Boolean;
    property HashFunction: THashFunction read FHashFunction write SetHashFunction;
    property Count: LongWord read FCount;
    property HashTableSize: LongWord read FSize write SetHashTableSize;
    property HashTable: TFPObjectList read FChains;
    property VoidSlots: LongWord read GetVoidSlots;
    property LoadFactor: Double read GetLoadFactor;
    property AVGChainLen: Double read GetAverageChainLength;
    property MaxChainLength: LongWord read GetMaxChainLength;
    property NumberOfCollisions: LongWord read GetNumberOfCollisions;
    property Density: LongWord read GetDensity;
  end;

  TIteratorMethod = TDataIteratorMethod;

  TFPDataHashTable = class(TFPCustomHashTable)
  protected
    function CreateNewNode(const AKey: AnsiString): THTCustomNode; override;
    function GetData(const Index: AnsiString): Pointer; virtual;
    procedure SetData(const Index: AnsiString; AValue: Pointer); virtual;
    function ForEachCall(AMethod: TDataIteratorMethod): THTDataNode; virtual;
  public
    procedure Add(const AKey: AnsiString; AItem: Pointer); virtual;
    function Iterate(AMethod: TDataIteratorMethod): Pointer; virtual; overload;
    function Iterate(AMethod: TDataIteratorCallBack): Pointer; virtual; overload;
    property Items[const Index: AnsiString]: Pointer read GetData write SetData; default;
  end;

  TStringIteratorMethod = procedure(Item: AnsiString; const Key: AnsiString; var Continue: Boolean) of object;
  TStringIteratorCallBack = procedure(Item: AnsiString; const Key: AnsiString; var Continue: Boolean);

  TFPStringHashTable = class(TFPCustomHashTable)
  protected
    function CreateNewNode(const AKey: AnsiString): THTCustomNode; override;
    function GetData(const Index: AnsiString): AnsiString; virtual;
    procedure SetData(const Index: AnsiString; const AValue: AnsiString); virtual;
    function ForEachCall(AMethod: TStringIteratorMethod): THTStringNode; virtual;
  public
    procedure Add(const AKey: AnsiString; const AItem: AnsiString); virtual;
    function Iterate(AMethod: TStringIteratorMethod): AnsiString; virtual; overload;
    function Iterate(AMethod: TStringIteratorCallBack): AnsiString; virtual; overload;
    property Items[const Index: AnsiString]: AnsiString read GetData write SetData; default;
  end;

  TObjectIteratorMethod = procedure(Item: TObject; const Key: AnsiString; var Continue: Boolean) of object;
  TObjectIteratorCallBack = procedure(Item: TObject; const Key: AnsiString; var Continue: Boolean);

  TFPObjectHashTable = class(TFPCustomHashTable)
  private
    FOwnsObjects: Boolean;
  protected
    function CreateNewNode(const AKey: AnsiString): THTCustomNode; override;
    function GetData(const Index: AnsiString): TObject; virtual;
    procedure SetData(const Index: AnsiString; AValue: TObject); virtual;
    function ForEachCall(AMethod: TObjectIteratorMethod): THTObjectNode; virtual;
  public
    constructor Create(AOwnsObjects: Boolean = True);
    constructor CreateWith(AHashTableSize: LongWord; AHashFunction: THashFunction; AOwnsObjects: Boolean = True);
    property OwnsObjects: Boolean read FOwnsObjects;
    procedure Add(const AKey: AnsiString; AItem: TObject); virtual;
    function Iterate(AMethod: TObjectIteratorMethod): TObject; virtual; overload;
    function Iterate(AMethod: TObjectIteratorCallBack): TObject; virtual; overload;
    property Items[const Index: AnsiString]: TObject read GetData write SetData; default;
  end;

{ Robert Sedgewick's hash. }
function RSHash(const S: AnsiString; const TableSize: LongWord): LongWord;

implementation

const
  DefaultSize = 196613;

function RSHash(const S: AnsiString; const TableSize: LongWord): LongWord;
var
  Factor: LongWord;
  Letter: Char;
begin
  Factor := 63689;
  Result := 0;
  for Letter in S do
  begin
    Result := Result * Factor + Ord(Letter);
    Factor := Factor * 378551;
  end;
  Result := (Result and $7FFFFFFF) mod TableSize;
end;

{ Primes that lie midway between powers of two. }
function FittingSize(Wanted: LongWord): LongWord;
const
  Sizes: array[0..27] of LongWord = (53, 97, 193, 389, 769, 1543, 3079, 6151, 12289, 24593, 49157, 98317, 196613,
    393241, 786433, 1572869, 3145739, 6291469, 12582917, 25165843, 50331653, 100663319, 201326611, 402653189,
    805306457, 1610612741, 3221225473, 4294967291);
begin
  for Result in Sizes do
    if Result >= Wanted then
      Exit;
  Result := Sizes[High(Sizes)];
end;

constructor THTCustomNode.CreateWith(const AString: AnsiString);
begin
  FKey := AString;
end;

function THTCustomNode.HasKey(const AKey: AnsiString): Boolean;
begin
  Result := FKey = AKey;
end;

destructor THTOwnedObjectNode.Destroy;
begin
  FData.Free;
  inherited Destroy;
end;

constructor TFPCustomHashTable.Create;
begin
  CreateWith(DefaultSize, @RSHash);
end;

constructor TFPCustomHashTable.CreateWith(AHashTableSize: LongWord; AHashFunction: THashFunction);
begin
  FHashFunction := AHashFunction;
  ChangeTableSize(AHashTableSize);
end;

destructor TFPCustomHashTable.Destroy;
begin
  FChains.Free;
  inherited Destroy;
end;

function TFPCustomHashTable.Chain(const Index: LongWord): TFPObjectList;
begin
  Result := TFPObjectList(FChains[Index]);
end;

function TFPCustomHashTable.ChainLength(const ChainIndex: LongWord): LongWord;
begin
  if Chain(ChainIndex) = nil then
    Exit(0);
  Result := Chain(ChainIndex).Count;
end;

function TFPCustomHashTable.GetDensity: LongWord;
var
  Slot: Integer;
begin
  Result := 0;
  for Slot := 0 to FChains.Count - 1 do
    Inc(Result, Ord(ChainLength(Slot) > 0));
end;

function TFPCustomHashTable.GetMaxChainLength: LongWord;
var
  Slot: Integer;
begin
  Result := 0;
  for Slot := 0 to FChains.Count - 1 do
    if ChainLength(Slot) > Result then
      Result := ChainLength(Slot);
end;

function TFPCustomHashTable.GetNumberOfCollisions: LongWord;
begin
  Result := FCount - Density;
end;

function TFPCustomHashTable.GetVoidSlots: LongWord;
begin
  Result := FSize - Density;
end;

function TFPCustomHashTable.GetLoadFactor: Double;
begin
  Result := FCount / FSize;
end;

function TFPCustomHashTable.GetAverageChainLength: Double;
begin
  Result := FCount / Density;
end;

procedure TFPCustomHashTable.SetHashTableSize(const Value: LongWord);
begin
  ChangeTableSize(Value);
end;

procedure TFPCustomHashTable.SetHashFunction(AHashFunction: THashFunction);
begin
  if not IsEmpty then
    raise Exception.Create('Hash table not empty.');
  FHashFunction := AHashFunction;
end;

{ Steps through the nodes. Slot and Place start at zero. }
{ Gives the node at which the visitor stopped. The visitors of all three tables take one address in the same way. }
function TFPCustomHashTable.Visit(Method: TDataIteratorMethod; CallBack: TDataIteratorCallBack): THTCustomNode;
var
  Slot, Place: Integer;
  GoOn: Boolean;
begin
  GoOn := True;
  for Slot := 0 to FChains.Count - 1 do
  begin
    Place := 0;
    while (Chain(Slot) <> nil) and (Place < Chain(Slot).Count) do
    begin
      Result := THTCustomNode(Chain(Slot)[Place]);
      if Assigned(Method) then
        Method(THTDataNode(Result).Data, Result.Key, GoOn)
      else
        CallBack(THTDataNode(Result).Data, Result.Key, GoOn);
      if not GoOn then
        Exit;
      Inc(Place);
    end;
  end;
  Result := nil;
end;

function TFPCustomHashTable.FindChainForAdd(const AKey: AnsiString): TFPObjectList;
var
  Slot: LongWord;
begin
  Slot := FHashFunction(AKey, FSize);
  if Chain(Slot) = nil then
    FChains[Slot] := TFPObjectList.Create(True);
  Result := Chain(Slot);
end;

procedure TFPCustomHashTable.AddNode(ANode: THTCustomNode);
begin
  FindChainForAdd(ANode.Key).Add(ANode);
end;

function TFPCustomHashTable.NewNode(const AKey: AnsiString): THTCustomNode;
begin
  if Find(AKey) <> nil then
    raise EDuplicate.Create('An item with key ' + AKey + ' already exists');
  Result := FindOrCreateNew(AKey);
end;

function TFPCustomHashTable.FindOrCreateNew(const AKey: AnsiString): THTCustomNode;
begin
  Result := Find(AKey);
  if Result <> nil then
    Exit;
  Result := CreateNewNode(AKey);
  AddNode(Result);
  Inc(FCount);
end;

function TFPCustomHashTable.Find(const AKey: AnsiString): THTCustomNode;
var
  Nodes: TFPObjectList;
  Place: Integer;
begin
  Nodes := Chain(FHashFunction(AKey, FSize));
  if Nodes <> nil then
    for Place := 0 to Nodes.Count - 1 do
      if THTCustomNode(Nodes[Place]).HasKey(AKey) then
        Exit(THTCustomNode(Nodes[Place]));
  Result := nil;
end;

procedure TFPCustomHashTable.ChangeTableSize(const ANewSize: LongWord);
var
  Old: TFPObjectList;
  Nodes, Node: Pointer;
begin
  Old := FChains;
  FSize := FittingSize(ANewSize);
  FChains := TFPObjectList.Create(True);
  FChains.Count := FSize;
  if Old <> nil then
    for Nodes in Old do
      if Nodes <> nil then
      begin
        TFPObjectList(Nodes).OwnsObjects := False;
        for Node in TFPObjectList(Nodes) do
          AddNode(THTCustomNode(Node));
      end;
  Old.Free;
end;

procedure TFPCustomHashTable.Clear;
begin
  FChains.Clear;
  FChains.Count := FSize;
  FCount := 0;
end;

procedure TFPCustomHashTable.Delete(const AKey: AnsiString);
var
  Node: THTCustomNode;
begin
  Node := Find(AKey);
  if Node = nil then
    Exit;
  FindChainForAdd(AKey).Remove(Node);
  Dec(FCount);
end;

function TFPCustomHashTable.IsEmpty: Boolean;
begin
  Result := FCount = 0;
end;

{ Every kind of node keeps one address in the same place. }
function DataOf(Node: THTCustomNode): Pointer;
begin
  if Node = nil then
    Exit(nil);
  Result := THTDataNode(Node).FData;
end;

function TFPDataHashTable.CreateNewNode(const AKey: AnsiString): THTCustomNode;
begin
  Result := THTDataNode.CreateWith(AKey);
end;

function TFPDataHashTable.GetData(const Index: AnsiString): Pointer;
begin
  Result := DataOf(Find(Index));
end;

procedure TFPDataHashTable.SetData(const Index: AnsiString; AValue: Pointer);
begin
  THTDataNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPDataHashTable.Add(const AKey: AnsiString; AItem: Pointer);
begin
  THTDataNode(NewNode(AKey)).Data := AItem;
end;

function TFPDataHashTable.ForEachCall(AMethod: TDataIteratorMethod): THTDataNode;
begin
  Result := THTDataNode(Visit(AMethod, nil));
end;

function TFPDataHashTable.Iterate(AMethod: TDataIteratorMethod): Pointer;
begin
  Result := DataOf(ForEachCall(AMethod));
end;

function TFPDataHashTable.Iterate(AMethod: TDataIteratorCallBack): Pointer;
begin
  Result := DataOf(Visit(nil, AMethod));
end;

function TFPStringHashTable.CreateNewNode(const AKey: AnsiString): THTCustomNode;
begin
  Result := THTStringNode.CreateWith(AKey);
end;

function TFPStringHashTable.GetData(const Index: AnsiString): AnsiString;
begin
  Result := AnsiString(DataOf(Find(Index)));
end;

procedure TFPStringHashTable.SetData(const Index: AnsiString; const AValue: AnsiString);
begin
  THTStringNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPStringHashTable.Add(const AKey: AnsiString; const AItem: AnsiString);
begin
  THTStringNode(NewNode(AKey)).Data := AItem;
end;

function TFPStringHashTable.ForEachCall(AMethod: TStringIteratorMethod): THTStringNode;
begin
  Result := THTStringNode(Visit(TDataIteratorMethod(AMethod), nil));
end;

function TFPStringHashTable.Iterate(AMethod: TStringIteratorMethod): AnsiString;
begin
  Result := AnsiString(DataOf(ForEachCall(AMethod)));
end;

function TFPStringHashTable.Iterate(AMethod: TStringIteratorCallBack): AnsiString;
begin
  Result := AnsiString(DataOf(Visit(nil, TDataIteratorCallBack(AMethod))));
end;

constructor TFPObjectHashTable.Create(AOwnsObjects: Boolean);
begin
  CreateWith(DefaultSize, @RSHash, AOwnsObjects);
end;

constructor TFPObjectHashTable.CreateWith(AHashTableSize: LongWord; AHashFunction: THashFunction;
  AOwnsObjects: Boolean);
begin
  inherited CreateWith(AHashTableSize, AHashFunction);
  FOwnsObjects := AOwnsObjects;
end;

function TFPObjectHashTable.CreateNewNode(const AKey: AnsiString): THTCustomNode;
begin
  if FOwnsObjects then
    Result := THTOwnedObjectNode.CreateWith(AKey)
  else
    Result := THTObjectNode.CreateWith(AKey);
end;

function TFPObjectHashTable.GetData(const Index: AnsiString): TObject;
begin
  Result := TObject(DataOf(Find(Index)));
end;

procedure TFPObjectHashTable.SetData(const Index: AnsiString; AValue: TObject);
begin
  THTObjectNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPObjectHashTable.Add(const AKey: AnsiString; AItem: TObject);
begin
  THTObjectNode(NewNode(AKey)).Data := AItem;
end;

function TFPObjectHashTable.ForEachCall(AMethod: TObjectIteratorMethod): THTObjectNode;
begin
  Result := THTObjectNode(Visit(TDataIteratorMethod(AMethod), nil));
end;

function TFPObjectHashTable.Iterate(AMethod: TObjectIteratorMethod): TObject;
begin
  Result := TObject(DataOf(ForEachCall(AMethod)));
end;

function TFPObjectHashTable.Iterate(AMethod: TObjectIteratorCallBack): TObject;
begin
  Result := TObject(DataOf(Visit(nil, TDataIteratorCallBack(AMethod))));
end;

end.
