{ An action is a command that several clients share, each through a link. }

constructor TBasicActionLink.Create(AClient: TObject);
begin
  AssignClient(AClient);
end;

destructor TBasicActionLink.Destroy;
begin
  if FAction <> nil then
    FAction.UnRegisterChanges(Self);
end;

procedure TBasicActionLink.AssignClient(AClient: TObject);
begin
end;

procedure TBasicActionLink.Change;
begin
  if Assigned(FOnChange) then
    FOnChange(FAction);
end;

function TBasicActionLink.IsOnExecuteLinked: Boolean;
begin
  Result := True;
end;

procedure TBasicActionLink.SetAction(Value: TBasicAction);
begin
  if FAction <> nil then
    FAction.UnRegisterChanges(Self);
  if Value <> nil then
    Value.RegisterChanges(Self);
end;

procedure TBasicActionLink.SetOnExecute(Value: TNotifyEvent);
begin
end;

function TBasicActionLink.Execute(AComponent: TComponent): Boolean;
begin
  FAction.ActionComponent := AComponent;
  try
    Result := FAction.Execute;
  finally
    if FAction <> nil then
      FAction.ActionComponent := nil;
  end;
end;

function TBasicActionLink.Update: Boolean;
begin
  Result := FAction.Update;
end;

constructor TBasicAction.Create(AOwner: TComponent);
begin
  inherited;
  FClients := TFPList.Create;
end;

destructor TBasicAction.Destroy;
begin
  inherited;
  while (FClients <> nil) and (FClients.Count > 0) do
    UnRegisterChanges(TBasicActionLink(FClients.Last));
  FClients.Free;
end;

procedure TBasicAction.Change;
begin
  if Assigned(FOnChange) then
    FOnChange(Self);
end;

procedure TBasicAction.SetOnExecute(Value: TNotifyEvent);
var
  Link: Pointer;
begin
  for Link in FClients do
    TBasicActionLink(Link).SetOnExecute(Value);
  FOnExecute := Value;
  Change;
end;

function TBasicAction.HandlesTarget(Target: TObject): Boolean;
begin
  Result := False;
end;

procedure TBasicAction.UpdateTarget(Target: TObject);
begin
end;

procedure TBasicAction.ExecuteTarget(Target: TObject);
begin
end;

function TBasicAction.Execute: Boolean;
begin
  Result := Assigned(FOnExecute);
  if Result then
    FOnExecute(Self);
end;

function TBasicAction.Update: Boolean;
begin
  Result := Assigned(FOnUpdate);
  if Result then
    FOnUpdate(Self);
end;

procedure TBasicAction.RegisterChanges(Value: TBasicActionLink);
begin
  Value.FAction := Self;
  FClients.Add(Value);
end;

procedure TBasicAction.UnRegisterChanges(Value: TBasicActionLink);
begin
  if FClients.Remove(Value) >= 0 then
    Value.FAction := nil;
end;
