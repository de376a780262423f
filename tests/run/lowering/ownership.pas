{ Whatever a routine owns is released once, also when an exception leaves it. }
program ownership;
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  IItem = interface
    function Number: Integer;
  end;
  TItem = class(TInterfacedObject, IItem)
    Value: Integer;
    destructor Destroy; override;
    function Number: Integer;
  end;
  TPair = record
    Tag: Byte;
    Item: IItem;
    Name: string;
    More: array[0..1] of IItem;
  end;
  TNode = record
    Item: IItem;
    Children: array of TNode;
  end;
  THolder = class
    Pair: TPair;
    constructor Create(Fails: Boolean);
  end;
  TItems = array of IItem;
  TTest = procedure;

var
  Alive: Integer;

destructor TItem.Destroy;
begin
  Dec(Alive);
end;

function TItem.Number: Integer;
begin
  Result := Value;
end;

function Make(Value: Integer): IItem;
var
  Item: TItem;
begin
  Item := TItem.Create;
  Item.Value := Value;
  Inc(Alive);
  Result := Item;
end;

function Throw: Integer;
begin
  Result := 0;
  raise TObject.Create;
end;

function MakePair(Value: Integer): TPair;
begin
  Result.Tag := Value;
  Result.Item := Make(Value);
  Result.Name := 'p' + Chr(48 + Value);
  Result.More[1] := Result.Item;
  if Value = 9 then Throw;
end;

constructor THolder.Create(Fails: Boolean);
begin
  Pair := MakePair(1);
  if Fails then Throw;
end;

procedure ByValue(Item: IItem; Pair: TPair; Items: array of IItem);
begin
  Item := Make(4);
  Pair.Item := Item;
  Items[0] := nil;
end;

procedure Give(out Item: IItem; out Pair: TPair);
begin
  Write(Item = nil, ' ', Pair.Item = nil, ' ');
  Item := Make(5);
end;

procedure Parameters;
var
  Item: IItem;
  Pair: TPair;
  Items: TItems;
begin
  Item := Make(1);
  Pair := MakePair(2);
  Items := [Item, Make(3)];
  ByValue(Item, Pair, Items);
  Write(Item.Number, Pair.Item.Number, Items[0].Number, Pair.Name, ' ');
  Give(Item, Pair);
end;

procedure Conditions;
var
  I: Integer;
begin
  for I := 1 to 4 do
    if Odd(I) and (Make(I).Number > 1) or (MakePair(I).Tag = 2) then Write(I);
  I := 0;
  while Make(I).Number < 3 do Inc(I);
end;

procedure Arrays;
var
  Items, Other: TItems;
  Grid: array of TItems;
begin
  Items := [Make(1), Make(2), Make(3)];
  Other := Copy(Items, 1, 2);
  Insert(Make(4), Other, 1);
  Delete(Items, 0, 2);
  Items := Concat(Items, Other);
  SetLength(Grid, 2, 3);
  Grid[1, 2] := Items[2];
  Write(Length(Items), Grid[1, 2].Number);
end;

procedure Records;
var
  A, B: TPair;
  P: ^TPair;
begin
  A := MakePair(1);
  B := A;
  B := B;
  A := Default(TPair);
  New(P);
  P^ := B;
  Write(P^.Name, P^.More[1].Number, A.Item = nil);
  Dispose(P);
  THolder.Create(False).Free;
end;

procedure Caught;
var
  I: Integer;
begin
  for I := 1 to 3 do
    try
      Write(Make(I).Number + Throw);
    except
    end;
end;

procedure InResult;
begin
  MakePair(9);
end;

procedure InConstructor;
begin
  THolder.Create(True);
end;

procedure Run(Test: TTest);
begin
  try
    Test();
  except
    Write('raised');
  end;
  WriteLn(' alive ', Alive);
end;

begin
  Run(@Parameters);
  Run(@Conditions);
  Run(@Arrays);
  Run(@Records);
  Run(@Caught);
  Run(@InResult);
  Run(@InConstructor);
end.
