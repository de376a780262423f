{ A table from names to items, in which a name may have several items: overloads, or generics of different arities.

  The entries lie in one array in the order of their addition, and each bucket chains its own from the newest to the
  oldest. A small table has no buckets and is searched from its end, so the many scopes that hold a few parameters cost
  one allocation each. }
unit Model.Tables;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Names;

const
  NoEntry = -1;

type
  TTableEntry = record
    Name: TName;
    Older: Integer; { the next entry of its bucket }
    Item: TObject;
  end;

  TNameTable = class
  private
    FBuckets: array of Integer;
    FCount: Integer;
    procedure Link(Entry: Integer);
    procedure Rehash;
    function Search(Entry: Integer; Name: TName): Integer;
  protected
    FEntries: array of TTableEntry;
    procedure AddItem(Name: TName; Item: TObject);
  public
    { The newest entry of that name, or NoEntry. }
    function First(Name: TName): Integer;
    { The next older entry with the same name, or NoEntry. }
    function Next(Entry: Integer): Integer;
    { Entries are numbered from zero, oldest first. }
    property Count: Integer read FCount;
  end;

implementation

const
  SmallTable = 8;

{ Names are numbered densely, so their low bits serve as a hash. }
procedure TNameTable.Link(Entry: Integer);
var
  Bucket: Integer;
begin
  Bucket := FEntries[Entry].Name and High(FBuckets);
  FEntries[Entry].Older := FBuckets[Bucket];
  FBuckets[Bucket] := Entry;
end;

procedure TNameTable.Rehash;
var
  Index: Integer;
begin
  SetLength(FBuckets, 2 * Length(FEntries));
  for Index := 0 to High(FBuckets) do
    FBuckets[Index] := NoEntry;
  for Index := 0 to FCount - 1 do
    Link(Index);
end;

procedure TNameTable.AddItem(Name: TName; Item: TObject);
begin
  if FCount = 0 then
    SetLength(FEntries, SmallTable)
  else if FCount = Length(FEntries) then
  begin
    SetLength(FEntries, 2 * FCount);
    Rehash;
  end;
  FEntries[FCount].Name := Name;
  FEntries[FCount].Item := Item;
  FEntries[FCount].Older := FCount - 1;
  if FBuckets <> nil then
    Link(FCount);
  Inc(FCount);
end;

function TNameTable.Search(Entry: Integer; Name: TName): Integer;
begin
  while (Entry <> NoEntry) and (FEntries[Entry].Name <> Name) do
    Entry := FEntries[Entry].Older;
  Result := Entry;
end;

function TNameTable.First(Name: TName): Integer;
begin
  if FBuckets = nil then
    Result := Search(FCount - 1, Name)
  else
    Result := Search(FBuckets[Name and High(FBuckets)], Name);
end;

function TNameTable.Next(Entry: Integer): Integer;
begin
  Result := Search(FEntries[Entry].Older, FEntries[Entry].Name);
end;

end.
