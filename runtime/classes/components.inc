{ TComponent: a named object that owns others, and tells those who ask when it is freed. }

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
  RemoveFixupReferences(Self, '');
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
    Child.SetField(False);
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
procedure TComponent.SetField(Enable: Boolean);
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
    FOwner.ValidateRename(Self, FName, NewName)
  else
    ValidateRename(nil, FName, NewName);
  SetField(False);
  ChangeName(NewName);
  SetField(True);
end;

procedure TComponent.ValidateRename(AComponent: TComponent; const CurName, NewName: AnsiString);
begin
  if (AComponent <> nil) and not SameText(CurName, NewName) and (FindComponent(NewName) <> nil) then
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
  AComponent.ValidateContainer(Self);
  ValidateRename(AComponent, '', AComponent.FName);
  if AComponent.FOwner <> nil then
    AComponent.FOwner.RemoveComponent(AComponent);
  Owned.Add(AComponent);
  AComponent.FOwner := Self;
  AComponent.SetField(True);
  if csDesigning in FComponentState then
    AComponent.SetDesigning(True);
  Notification(AComponent, opInsert);
end;

procedure TComponent.RemoveComponent(AComponent: TComponent);
begin
  Notification(AComponent, opRemove);
  AComponent.SetField(False);
  Owned.Remove(AComponent);
  AComponent.FOwner := nil;
end;

procedure TComponent.SetSubComponent(IsSubComponent: Boolean);
begin
  Exclude(FComponentStyle, csSubComponent);
  if IsSubComponent then
    Include(FComponentStyle, csSubComponent);
end;

procedure TComponent.SetParentComponent(Value: TComponent);
begin
end;

procedure TComponent.SetDesigning(Value, SetChildren: Boolean);
var
  Child: TComponent;
begin
  SetState([csDesigning], Value);
  if SetChildren then
    for Child in Self do
      Child.SetDesigning(Value);
end;

procedure TComponent.SetState(State: TComponentState; Enable: Boolean);
begin
  FComponentState := FComponentState - State;
  if Enable then
    FComponentState := FComponentState + State;
end;

procedure TComponent.SetAncestor(Value: Boolean);
var
  Child: TComponent;
begin
  SetState([csAncestor], Value);
  for Child in Self do
    Child.SetAncestor(Value);
end;

procedure TComponent.SetDesignInstance(Value: Boolean);
begin
  SetState([csDesignInstance], Value);
end;

procedure TComponent.SetInline(Value: Boolean);
begin
  SetState([csInline], Value);
end;

function TComponent.GetChildOwner: TComponent;
begin
  Result := nil;
end;

function TComponent.GetChildParent: TComponent;
begin
  Result := Self;
end;

procedure TComponent.SetChildOrder(Child: TComponent; Order: Integer);
begin
end;

procedure TComponent.ReadState(Reader: TReader);
begin
  Reader.ReadData(Self);
end;

procedure TComponent.WriteState(Writer: TWriter);
begin
  Writer.WriteData(Self);
end;

procedure TComponent.ValidateContainer(AComponent: TComponent);
begin
  AComponent.ValidateInsert(Self);
end;

procedure TComponent.ValidateInsert(AComponent: TComponent);
begin
end;

function TComponent.Itself: TComponent;
begin
  Result := Self;
end;

function TComponent.QueryInterface(constref IID: TGuid; out Obj): HResult; cdecl;
begin
  Result := E_NOINTERFACE * Ord(not GetInterface(IID, Obj));
end;

function TComponent._AddRef: LongInt; cdecl;
begin
  Result := -1;
end;

function TComponent._Release: LongInt; cdecl;
begin
  Result := -1;
end;

function TComponent.IsImplementorOf(const Intf: IInterface): Boolean;
var
  Reference: IInterfaceComponentReference;
begin
  Result := Supports(Intf, IInterfaceComponentReference, Reference) and (Reference.GetComponent = Self);
end;

procedure TComponent.ReferenceInterface(const Intf: IInterface; Operation: TOperation);
var
  Reference: IInterfaceComponentReference;
begin
  if not Supports(Intf, IInterfaceComponentReference, Reference) then
    Exit;
  if Operation = opInsert then
    Reference.GetComponent.FreeNotification(Self)
  else
    Reference.GetComponent.RemoveFreeNotification(Self);
end;

function TComponent.ExecuteAction(Action: TBasicAction): Boolean;
begin
  Result := Action.HandlesTarget(Self);
  if Result then
    Action.ExecuteTarget(Self);
end;

function TComponent.UpdateAction(Action: TBasicAction): Boolean;
begin
  Result := Action.HandlesTarget(Self);
  if Result then
    Action.UpdateTarget(Self);
end;
