{ TPersistent, and the registry of its classes. }

procedure RefuseAssignment(Source, Dest: TPersistent);
var
  Name: AnsiString;
begin
  Name := 'Nil';
  if Source <> nil then
    Name := Source.ClassName;
  raise EConvertError.Create('Cannot assign a ' + Name + ' to a ' + Dest.ClassName + '.');
end;

destructor TPersistent.Destroy;
begin
  FObservers.Notify(Self, ooFree, nil);
end;

procedure TPersistent.AssignTo(Dest: TPersistent);
begin
  RefuseAssignment(Self, Dest);
end;

procedure TPersistent.Assign(Source: TPersistent);
begin
  if Source = nil then
    RefuseAssignment(nil, Self);
  Source.AssignTo(Self);
end;

procedure TPersistent.DefineProperties(Filer: TFiler);
begin
end;

function TPersistent.GetOwner: TPersistent;
begin
  Result := nil;
end;

function TPersistent.GetNamePath: AnsiString;
begin
  Result := ClassName;
  if (GetOwner <> nil) and (GetOwner.GetNamePath <> '') then
    Result := GetOwner.GetNamePath + '.' + Result;
end;

procedure TPersistent.FPOAttachObserver(AObserver: TObject);
begin
  FObservers.Attach(AObserver);
end;

procedure TPersistent.FPODetachObserver(AObserver: TObject);
begin
  FObservers.Detach(AObserver);
end;

procedure TPersistent.FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
begin
  FObservers.Notify(ASender, AOperation, Data);
end;

function TInterfacedPersistent._AddRef: LongInt; cdecl;
begin
  Result := -1;
  if FOwnerInterface <> nil then
    Result := IInterface(FOwnerInterface)._AddRef;
end;

procedure TInterfacedPersistent.AfterConstruction;
begin
  if GetOwner <> nil then
    GetOwner.GetInterfaceWeak(IUnknown, FOwnerInterface);
end;

function TInterfacedPersistent._Release: LongInt; cdecl;
begin
  Result := -1;
  if FOwnerInterface <> nil then
    Result := IInterface(FOwnerInterface)._Release;
end;

function TInterfacedPersistent.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := E_NOINTERFACE * Ord(not GetInterface(IID, Obj));
end;

type
  TRegistration = record
    Name: AnsiString;
    Kind: TPersistentClass;
  end;

var
  Registrations: array of TRegistration;

function GetClass(const Name: AnsiString): TPersistentClass;
var
  Index: Integer;
begin
  for Index := 0 to High(Registrations) do
    if SameText(Registrations[Index].Name, Name) then
      Exit(Registrations[Index].Kind);
  Result := nil;
end;

function FindClass(const Name: AnsiString): TPersistentClass;
begin
  Result := GetClass(Name);
  if Result = nil then
    raise EClassNotFound.Create('Class "' + Name + '" not found');
end;

procedure RegisterClassAlias(Kind: TPersistentClass; const Name: AnsiString);
begin
  if GetClass(Name) <> nil then
    Exit;
  SetLength(Registrations, Length(Registrations) + 1);
  Registrations[High(Registrations)].Name := Name;
  Registrations[High(Registrations)].Kind := Kind;
end;

procedure RegisterClass(Kind: TPersistentClass);
begin
  RegisterClassAlias(Kind, Kind.ClassName);
end;

procedure RegisterClasses(const Kinds: array of TPersistentClass);
var
  Kind: TPersistentClass;
begin
  for Kind in Kinds do
    RegisterClass(Kind);
end;

procedure UnRegisterClass(Kind: TPersistentClass);
var
  Index: Integer;
begin
  for Index := High(Registrations) downto 0 do
    if Registrations[Index].Kind = Kind then
      Delete(Registrations, Index, 1);
end;

procedure UnRegisterClasses(const Kinds: array of TPersistentClass);
var
  Kind: TPersistentClass;
begin
  for Kind in Kinds do
    UnRegisterClass(Kind);
end;
