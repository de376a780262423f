{ An array that grows at its end in amortized constant time.

  A vector in a class or a global starts empty. A local one needs Clear, Reset or Resize first, since nothing else sets
  its count. Assigning a vector shares its items, and growing one moves them. }
unit Base.Vectors;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  generic TVector<T> = record
  private
    procedure GrowAndStore(const Item: T);
    function Get(Index: Integer): T; inline;
    procedure Put(Index: Integer; const Item: T); inline;
  public
    Items: array of T; { longer than Count: the rest is spare room }
    Count: Integer;
    { Returns the new item's index. }
    function Add(const Item: T): Integer; inline;
    function Pop: T; inline;
    function Last: T; inline;
    { Keeps the room for reuse. }
    procedure Clear; inline;
    procedure Reserve(Capacity: Integer);
    { Items that this adds hold whatever was there before. }
    procedure Resize(NewCount: Integer);
    { Makes the vector NewCount copies of Value. }
    procedure Reset(NewCount: Integer; const Value: T);
    property Elements[Index: Integer]: T read Get write Put; default;
  end;

  TIntegers = specialize TVector<Integer>;
  TBooleans = specialize TVector<Boolean>;
  TStrings = specialize TVector<AnsiString>;

implementation

function TVector.Get(Index: Integer): T;
begin
  Result := Items[Index];
end;

procedure TVector.Put(Index: Integer; const Item: T);
begin
  Items[Index] := Item;
end;

procedure TVector.Reserve(Capacity: Integer);
var
  Room: SizeInt;
begin
  if Capacity <= Length(Items) then
    Exit;
  Room := 2 * Length(Items) + 4;
  if Room < Capacity then
    Room := Capacity;
  SetLength(Items, Room);
end;

procedure TVector.GrowAndStore(const Item: T);
var
  Saved: T;
begin
  Saved := Item; { it may be one of the items that are about to move }
  Reserve(Count + 1);
  Items[Count] := Saved;
end;

function TVector.Add(const Item: T): Integer;
begin
  if Count < Length(Items) then
    Items[Count] := Item
  else
    GrowAndStore(Item);
  Inc(Count);
  Result := Count - 1;
end;

function TVector.Pop: T;
begin
  Dec(Count);
  Result := Items[Count];
end;

function TVector.Last: T;
begin
  Result := Items[Count - 1];
end;

procedure TVector.Clear;
begin
  Count := 0;
end;

procedure TVector.Resize(NewCount: Integer);
begin
  Reserve(NewCount);
  Count := NewCount;
end;

procedure TVector.Reset(NewCount: Integer; const Value: T);
var
  Index: Integer;
begin
  Resize(NewCount);
  for Index := 0 to NewCount - 1 do
    Items[Index] := Value;
end;

end.
