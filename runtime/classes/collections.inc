{ A collection makes and owns its items, which are all of one class. }

constructor TCollectionItem.Create(ACollection: TCollection);
begin
  SetCollection(ACollection);
end;

destructor TCollectionItem.Destroy;
begin
  SetCollection(nil);
  inherited;
end;

function TCollectionItem.GetIndex: Integer;
begin
  if FCollection = nil then
    Exit(-1);
  Result := FCollection.FItems.IndexOf(Self);
end;

procedure TCollectionItem.Changed(AllItems: Boolean);
begin
  if (FCollection = nil) or (FCollection.FUpdateCount > 0) then
    Exit;
  if AllItems then
    FCollection.Update(nil)
  else
    FCollection.Update(Self);
end;

function TCollectionItem.GetOwner: TPersistent;
begin
  Result := FCollection;
end;

function TCollectionItem.GetDisplayName: AnsiString;
begin
  Result := ClassName;
end;

procedure TCollectionItem.SetDisplayName(const Value: AnsiString);
begin
  Changed(False);
end;

procedure TCollectionItem.SetCollection(Value: TCollection);
begin
  if Value = FCollection then
    Exit;
  if FCollection <> nil then
    FCollection.RemoveItem(Self);
  if Value <> nil then
    Value.InsertItem(Self);
end;

procedure TCollectionItem.SetIndex(Value: Integer);
begin
  if FCollection <> nil then
    FCollection.Move(Index, Value);
end;

function TCollectionItem.GetNamePath: AnsiString;
begin
  if FCollection = nil then
    Exit(ClassName);
  Result := FCollection.GetNamePath + '[' + IntToStr(Index) + ']';
end;

function TCollectionEnumerator.GetCurrent: TCollectionItem;
begin
  Result := TCollectionItem(inherited GetCurrent);
end;

constructor TCollection.Create(AItemClass: TCollectionItemClass);
begin
  FItemClass := AItemClass;
  FItems := TFPList.Create;
end;

destructor TCollection.Destroy;
begin
  FUpdateCount := 1;
  while (FItems <> nil) and (Count > 0) do
    TObject(FItems.Last).Free;
  FItems.Free;
  inherited;
end;

function TCollection.GetCount: Integer;
begin
  Result := FItems.Count;
end;

procedure TCollection.InsertItem(Item: TCollectionItem);
begin
  if not (Item is FItemClass) then
    Exit;
  FItems.Add(Item);
  Item.FCollection := Self;
  Item.FID := FNextID;
  Inc(FNextID);
  SetItemName(Item);
  Notify(Item, cnAdded);
  Changed;
end;

procedure TCollection.RemoveItem(Item: TCollectionItem);
begin
  Notify(Item, cnExtracting);
  FItems.Delete(FItems.IndexOfItem(Item, TFPList.TDirection.FromEnd));
  Item.FCollection := nil;
  Changed;
end;

procedure TCollection.Changed;
begin
  if FUpdateCount = 0 then
    Update(nil);
end;

function TCollection.GetItem(Index: Integer): TCollectionItem;
begin
  Result := TCollectionItem(FItems[Index]);
end;

procedure TCollection.SetItem(Index: Integer; Value: TCollectionItem);
begin
  GetItem(Index).Assign(Value);
end;

procedure TCollection.SetItemName(Item: TCollectionItem);
begin
end;

procedure TCollection.Update(Item: TCollectionItem);
begin
  FPONotifyObservers(Self, ooChange, Item);
end;

procedure TCollection.Notify(Item: TCollectionItem; Action: TCollectionNotification);
const
  Operations: array[TCollectionNotification] of TFPObservedOperation = (ooAddItem, ooDeleteItem, ooDeleteItem);
begin
  FPONotifyObservers(Self, Operations[Action], Item);
end;

function TCollection.Owner: TPersistent;
begin
  Result := GetOwner;
end;

function TCollection.Add: TCollectionItem;
begin
  Result := FItemClass.Create(Self);
end;

function TCollection.Insert(Index: Integer): TCollectionItem;
begin
  Result := Add;
  Result.Index := Index;
end;

procedure TCollection.Assign(Source: TPersistent);
var
  Item: TCollectionItem;
begin
  if not (Source is TCollection) then
    inherited Assign(Source)
  else if Source <> Self then
  begin
    Clear;
    for Item in TCollection(Source) do
      Add.Assign(Item);
  end;
end;

procedure TCollection.BeginUpdate;
begin
  Inc(FUpdateCount);
end;

procedure TCollection.EndUpdate;
begin
  Dec(FUpdateCount, Ord(FUpdateCount > 0));
  Changed;
end;

procedure TCollection.Clear;
begin
  if Count = 0 then
    Exit;
  BeginUpdate;
  try
    while Count > 0 do
      TObject(FItems.Last).Free;
  finally
    EndUpdate;
  end;
end;

procedure TCollection.Delete(Index: Integer);
begin
  Notify(GetItem(Index), cnDeleting);
  GetItem(Index).Free;
end;

procedure TCollection.Exchange(const Index1, Index2: Integer);
begin
  FItems.Exchange(Index1, Index2);
end;

procedure TCollection.Move(const Index1, Index2: Integer);
begin
  FItems.Move(Index1, Index2);
  if Index1 <> Index2 then
    Changed;
end;

procedure TCollection.Sort(const Compare: TCollectionSortCompare);
begin
  FItems.Sort(TListSortCompare(Compare));
  Changed;
end;

function TCollection.FindItemID(ID: Integer): TCollectionItem;
begin
  for Result in Self do
    if Result.ID = ID then
      Exit;
  Result := nil;
end;

function TCollection.GetEnumerator: TCollectionEnumerator;
begin
  Result := TCollectionEnumerator.Create(FItems);
end;

constructor TOwnedCollection.Create(AOwner: TPersistent; AItemClass: TCollectionItemClass);
begin
  FOwner := AOwner;
  inherited Create(AItemClass);
end;

function TOwnedCollection.GetOwner: TPersistent;
begin
  Result := FOwner;
end;

function TCollection.GetAttrCount: Integer;
begin
  Result := 0;
end;

function TCollection.GetAttr(Index: Integer): AnsiString;
begin
  Result := '';
end;

function TCollection.GetItemAttr(Index, ItemIndex: Integer): AnsiString;
begin
  Result := Items[ItemIndex].DisplayName;
end;
