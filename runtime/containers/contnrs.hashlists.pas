{ Lists whose items are also found by name.

  The entries lie in order in one array, and their names one after another in a second. Entries with the same low bits
  of hash form a chain, newest first, so a name that is added again hides the older one. An entry whose item is nil
  cannot be found. A list of a few entries has no chains, and is searched from its end. }
unit Contnrs.HashLists;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses Classes, Contnrs.Lists;

const
  MaxHashListSize = MaxInt div 16;

type
  PHashItem = ^THashItem;
  THashItem = record
    HashValue: LongWord;
    StrIndex, NextIndex: Integer;
    Data: Pointer;
  end;
  PHashItemList = ^THashItemList;
  THashItemList = array[0..MaxHashListSize div 2] of THashItem;

  TFPHashList = class(TObject)
  private
    FEntries: PHashItemList;
    FCount, FCapacity: Integer;
    FChains: array of Integer;
    FNames: PChar;
    FNamesUsed, FNamesCapacity: Integer;
    function Entry(Index: Integer): PHashItem; inline;
    function NameAt(Offset: Integer): PShortString; inline;
    function StoreName(const Name: ShortString): Integer;
    function Matches(Index: Integer; const Name: ShortString; Hash: LongWord): Boolean; inline;
    function Search(const Name: ShortString; Hash: LongWord): Integer;
    procedure Link(Index: Integer);
    procedure Unlink(Index: Integer);
  protected
    function Get(Index: Integer): Pointer;
    procedure Put(Index: Integer; Item: Pointer);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer); noinline;
    procedure ReHash;
  public
    constructor Create;
    destructor Destroy; override;
    class procedure Error(const Msg: AnsiString; Data: PtrInt);
    function Add(const AName: ShortString; Item: Pointer): Integer;
    procedure Clear;
    function NameOfIndex(Index: Integer): ShortString;
    function HashOfIndex(Index: Integer): LongWord;
    function GetNextCollision(Index: Integer): Integer;
    procedure Delete(Index: Integer);
    function Expand: TFPHashList;
    function Extract(Item: Pointer): Pointer;
    function IndexOf(Item: Pointer): Integer;
    function Find(const AName: ShortString): Pointer;
    function FindIndexOf(const AName: ShortString): Integer;
    function FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
    function Rename(const AOldName, ANewName: ShortString): Integer;
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer); overload;
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer); overload;
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PHashItemList read FEntries;
    property Strs: PChar read FNames;
  end;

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

{ FNV-1a, with the upper half folded in, since the low bits pick the chain. }
function FPHash(Chars: PChar; Count: Integer): LongWord; overload;
function FPHash(const Name: ShortString): LongWord; overload;

implementation

uses SysUtils;

const
  Unchained = 8;

function FPHash(Chars: PChar; Count: Integer): LongWord;
var
  Index: Integer;
begin
  Result := 2166136261;
  for Index := 0 to Count - 1 do
    Result := (Result xor Ord(Chars[Index])) * 16777619;
  Result := Result xor (Result shr 16);
end;

function FPHash(const Name: ShortString): LongWord;
begin
  Result := FPHash(@Name[1], Length(Name));
end;

constructor TFPHashList.Create;
begin
  inherited Create;
end;

destructor TFPHashList.Destroy;
begin
  Clear;
  inherited Destroy;
end;

class procedure TFPHashList.Error(const Msg: AnsiString; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPHashList.RaiseIndexError(Index: Integer);
begin
  raise EListError.Create('List index exceeds bounds (' + IntToStr(Index) + ')');
end;

function TFPHashList.Entry(Index: Integer): PHashItem;
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    RaiseIndexError(Index);
  Result := @FEntries^[Index];
end;

function TFPHashList.NameAt(Offset: Integer): PShortString;
begin
  Result := PShortString(FNames + Offset);
end;

function TFPHashList.StoreName(const Name: ShortString): Integer;
begin
  Result := FNamesUsed;
  Inc(FNamesUsed, Length(Name) + 1);
  if FNamesUsed > FNamesCapacity then
  begin
    FNamesCapacity := 2 * FNamesUsed + 32;
    ReallocMem(FNames, FNamesCapacity);
  end;
  Move(Name, FNames[Result], Length(Name) + 1);
end;

function TFPHashList.Matches(Index: Integer; const Name: ShortString; Hash: LongWord): Boolean;
begin
  with FEntries^[Index] do
    Result := (HashValue = Hash) and (Data <> nil) and (NameAt(StrIndex)^ = Name);
end;

function TFPHashList.Search(const Name: ShortString; Hash: LongWord): Integer;
begin
  if FChains = nil then
    Result := FCount - 1
  else
    Result := FChains[Hash and High(FChains)];
  while (Result >= 0) and not Matches(Result, Name, Hash) do
    Result := FEntries^[Result].NextIndex;
end;

procedure TFPHashList.Link(Index: Integer);
begin
  with FEntries^[Index] do
    if FChains = nil then
      NextIndex := Index - 1
    else
    begin
      NextIndex := FChains[HashValue and High(FChains)];
      FChains[HashValue and High(FChains)] := Index;
    end;
end;

procedure TFPHashList.Unlink(Index: Integer);
var
  Place: PInteger;
begin
  if FChains = nil then
    Exit;
  Place := @FChains[FEntries^[Index].HashValue and High(FChains)];
  while Place^ <> Index do
    Place := @FEntries^[Place^].NextIndex;
  Place^ := FEntries^[Index].NextIndex;
end;

procedure TFPHashList.ReHash;
var
  Index: Integer;
begin
  if FCapacity <= Unchained then
    FChains := nil
  else
    SetLength(FChains, 2 shl BsrDWord(FCapacity - 1));
  FillDWord(Pointer(FChains)^, Length(FChains), High(LongWord));
  for Index := 0 to FCount - 1 do
    Link(Index);
end;

function TFPHashList.Get(Index: Integer): Pointer;
begin
  Result := Entry(Index)^.Data;
end;

procedure TFPHashList.Put(Index: Integer; Item: Pointer);
begin
  Entry(Index)^.Data := Item;
end;

procedure TFPHashList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxHashListSize) then
    Error('The maximum list capacity is reached (%d)', NewCapacity);
  FCapacity := NewCapacity;
  ReallocMem(FEntries, SizeInt(FCapacity) * SizeOf(THashItem));
  ReHash;
end;

procedure TFPHashList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxHashListSize) then
    Error('List count (%d) out of bounds.', NewCount);
  while FCount < NewCount do
    Add('', nil);
  while FCount > NewCount do
    Delete(FCount - 1);
end;

function TFPHashList.Expand: TFPHashList;
begin
  if FCount = FCapacity then
    SetCapacity(FCapacity + FCapacity + 4 * Ord(FCapacity = 0));
  Result := Self;
end;

function TFPHashList.Add(const AName: ShortString; Item: Pointer): Integer;
begin
  Expand;
  Result := FCount;
  Inc(FCount);
  FEntries^[Result].HashValue := FPHash(AName);
  FEntries^[Result].StrIndex := StoreName(AName);
  FEntries^[Result].Data := Item;
  Link(Result);
end;

procedure TFPHashList.Clear;
begin
  FCount := 0;
  SetCapacity(0);
  ReallocMem(FNames, 0);
  FNamesUsed := 0;
  FNamesCapacity := 0;
end;

function TFPHashList.NameOfIndex(Index: Integer): ShortString;
begin
  Result := NameAt(Entry(Index)^.StrIndex)^;
end;

function TFPHashList.HashOfIndex(Index: Integer): LongWord;
begin
  Result := Entry(Index)^.HashValue;
end;

function TFPHashList.GetNextCollision(Index: Integer): Integer;
begin
  Result := -1;
  if (Index >= 0) and (Index < FCount) then
    Result := FEntries^[Index].NextIndex;
end;

procedure TFPHashList.Delete(Index: Integer);
begin
  Move(Entry(Index)[1], FEntries^[Index], (FCount - Index - 1) * SizeOf(THashItem));
  Dec(FCount);
  if Index = FCount then
    Unlink(Index)
  else
    ReHash;
end;

function TFPHashList.Extract(Item: Pointer): Pointer;
begin
  Result := nil;
  if Remove(Item) >= 0 then
    Result := Item;
end;

function TFPHashList.IndexOf(Item: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if FEntries^[Result].Data = Item then
      Exit;
  Result := -1;
end;

function TFPHashList.Find(const AName: ShortString): Pointer;
begin
  Result := FindWithHash(AName, FPHash(AName));
end;

function TFPHashList.FindIndexOf(const AName: ShortString): Integer;
begin
  Result := Search(AName, FPHash(AName));
end;

function TFPHashList.FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
var
  Index: Integer;
begin
  Index := Search(AName, AHash);
  if Index < 0 then
    Exit(nil);
  Result := FEntries^[Index].Data;
end;

function TFPHashList.Rename(const AOldName, ANewName: ShortString): Integer;
begin
  Result := FindIndexOf(AOldName);
  if Result < 0 then
    Exit;
  Unlink(Result);
  FEntries^[Result].HashValue := FPHash(ANewName);
  FEntries^[Result].StrIndex := StoreName(ANewName);
  Link(Result);
end;

function TFPHashList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPHashList.Pack;
var
  Index, Kept: Integer;
  OldNames: PChar;
begin
  OldNames := FNames;
  FNames := nil;
  FNamesUsed := 0;
  FNamesCapacity := 0;
  Kept := 0;
  for Index := 0 to FCount - 1 do
    if FEntries^[Index].Data <> nil then
    begin
      FEntries^[Kept] := FEntries^[Index];
      FEntries^[Kept].StrIndex := StoreName(PShortString(OldNames + FEntries^[Index].StrIndex)^);
      Inc(Kept);
    end;
  FreeMem(OldNames);
  FCount := Kept;
  SetCapacity(Kept);
end;

procedure TFPHashList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Items[Index] <> nil then
      Callback(Items[Index], Argument);
end;

procedure TFPHashList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Items[Index] <> nil then
      Callback(Items[Index], Argument);
end;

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
