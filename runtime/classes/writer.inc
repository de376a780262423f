{ TWriter: gives its driver a component's published properties and then its children.

  Only what differs is written: from the ancestor if there is one, and otherwise from each property's default. }

procedure TAbstractObjectWriter.FlushBuffer;
begin
end;

constructor TWriter.Create(ADriver: TAbstractObjectWriter);
begin
  FDriver := ADriver;
end;

constructor TWriter.Create(Stream: TStream; BufferSize: Integer);
begin
  FDriver := CreateDriver(Stream, BufferSize);
  FOwnsDriver := True;
end;

destructor TWriter.Destroy;
begin
  if FOwnsDriver then
    FDriver.Free;
end;

function TWriter.CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectWriter;
begin
  Result := TBinaryObjectWriter.Create(Stream, BufferSize);
end;

procedure TWriter.SetRoot(ARoot: TComponent);
begin
  inherited;
  FLookupRoot := ARoot;
end;

procedure TWriter.FlushBuffer;
begin
  FDriver.FlushBuffer;
end;

procedure TWriter.Write(const Buffer; Count: LongInt);
begin
  FDriver.Write(Buffer, Count);
end;

procedure TWriter.WriteSignature;
begin
  FDriver.WriteSignature;
end;

procedure TWriter.WriteListBegin;
begin
  FDriver.BeginList;
end;

procedure TWriter.WriteListEnd;
begin
  FDriver.EndList;
end;

procedure TWriter.WriteBoolean(Value: Boolean);
begin
  FDriver.WriteBoolean(Value);
end;

procedure TWriter.WriteChar(Value: Char);
begin
  FDriver.WriteString(Value);
end;

procedure TWriter.WriteWideChar(Value: WideChar);
begin
  FDriver.WriteWideString(Value);
end;

procedure TWriter.WriteInteger(Value: Int64);
begin
  FDriver.WriteInteger(Value);
end;

procedure TWriter.WriteFloat(const Value: Extended);
begin
  FDriver.WriteFloat(Value);
end;

procedure TWriter.WriteSingle(const Value: Single);
begin
  FDriver.WriteSingle(Value);
end;

procedure TWriter.WriteCurrency(const Value: Currency);
begin
  FDriver.WriteCurrency(Value);
end;

procedure TWriter.WriteDate(const Value: TDateTime);
begin
  FDriver.WriteDate(Value);
end;

procedure TWriter.WriteIdent(const Ident: AnsiString);
begin
  FDriver.WriteIdent(Ident);
end;

procedure TWriter.WriteSet(Value: LongInt; SetType: Pointer);
begin
  FDriver.WriteSet(Value, SetType);
end;

procedure TWriter.WriteString(const Value: AnsiString);
begin
  FDriver.WriteString(Value);
end;

procedure TWriter.WriteUnicodeString(const Value: UnicodeString);
begin
  FDriver.WriteUnicodeString(Value);
end;

procedure TWriter.WriteWideString(const Value: WideString);
begin
  FDriver.WriteWideString(Value);
end;

procedure TWriter.WriteVariant(const Value: Variant);
begin
  FDriver.WriteVariant(Value);
end;

procedure TWriter.WriteBinary(AWriteData: TStreamProc);
var
  Data: TMemoryStream;
begin
  Data := TMemoryStream.Create;
  try
    AWriteData(Data);
    FDriver.WriteBinary(Data.Memory^, Data.Size);
  finally
    Data.Free;
  end;
end;

procedure TWriter.DefineProperty(const Name: AnsiString; ReadData: TReaderProc; AWriteData: TWriterProc;
  HasData: Boolean);
begin
  if not HasData or not Assigned(AWriteData) then
    Exit;
  FDriver.BeginProperty(FPropertyPath + Name);
  AWriteData(Self);
  FDriver.EndProperty;
end;

procedure TWriter.DefineBinaryProperty(const Name: AnsiString; ReadData, AWriteData: TStreamProc; HasData: Boolean);
begin
  if not HasData or not Assigned(AWriteData) then
    Exit;
  FDriver.BeginProperty(FPropertyPath + Name);
  WriteBinary(AWriteData);
  FDriver.EndProperty;
end;

procedure TWriter.WritePlainValue(Instance: TPersistent; Info: PPropInfo);
var
  Text: AnsiString;
begin
  case Info^.PropType^.Kind of
    tkChar: WriteChar(Chr(GetOrdProp(Instance, Info)));
    tkWChar, tkUChar: WriteWideChar(WideChar(GetOrdProp(Instance, Info)));
    tkBool: WriteBoolean(GetOrdProp(Instance, Info) <> 0);
    tkEnumeration: WriteIdent(GetEnumProp(Instance, Info));
    tkSet: WriteSet(GetOrdProp(Instance, Info), GetTypeData(Info^.PropType)^.CompType);
    tkFloat: WriteFloat(GetFloatProp(Instance, Info));
    tkWString: WriteWideString(GetUnicodeStrProp(Instance, Info));
    tkUString: WriteUnicodeString(GetUnicodeStrProp(Instance, Info));
    tkVariant: WriteVariant(GetVariantProp(Instance, Info));
    tkSString, tkAString:
      begin
        Text := GetStrProp(Instance, Info);
        if Assigned(FOnWriteStringProperty) then
          FOnWriteStringProperty(Self, Instance, Info, Text);
        WriteString(Text);
      end;
  else
    if Assigned(FindIntToIdent(Info^.PropType)) and
      FindIntToIdent(Info^.PropType)(GetOrdProp(Instance, Info), Text) then
      WriteIdent(Text)
    else
      WriteInteger(GetOrdProp(Instance, Info));
  end;
end;

procedure TWriter.WriteMethodProperty(Instance, Original: TPersistent; Info: PPropInfo);
var
  Method, Usual: TMethod;
  Name: AnsiString;
  Handled: Boolean;
begin
  Method := GetMethodProp(Instance, Info);
  Usual := Default(TMethod);
  if Original <> nil then
    Usual := GetMethodProp(Original, Info);
  Handled := False;
  if Assigned(FOnWriteMethodProperty) then
    FOnWriteMethodProperty(Self, Instance, Info, Method, Usual, Handled);
  if Handled or (Method.Code = Usual.Code) then
    Exit;
  Name := '';
  if Method.Code <> nil then
    Name := FLookupRoot.MethodName(Method.Code);
  if (Name = '') and (Method.Code <> nil) then
    Exit;
  FDriver.BeginProperty(FPropertyPath + Info^.Name);
  FDriver.WriteMethodName(Name);
  FDriver.EndProperty;
end;

procedure TWriter.WriteReference(Value, Original: TComponent; const Name: AnsiString);
var
  Path: AnsiString;
begin
  Path := PathOfComponent(Value, FLookupRoot);
  if (Value = Original) or (Path = '') or (Original <> nil) and SameText(Path, PathOfComponent(Original, FRootAncestor))
  then
    Exit;
  FDriver.BeginProperty(FPropertyPath + Name);
  WriteIdent(Path);
  FDriver.EndProperty;
end;

{ For an object that belongs to the property's holder. }
procedure TWriter.WritePart(Value, Original: TPersistent; const Name: AnsiString);
var
  Path: AnsiString;
  OuterAncestor: TPersistent;
begin
  Path := FPropertyPath;
  OuterAncestor := FAncestor;
  try
    FPropertyPath := Path + Name + '.';
    FAncestor := Original;
    WriteProperties(Value);
    if (Value is TCollection) and not ((Original is TCollection) and
      CollectionsEqual(TCollection(Value), TCollection(Original), FLookupRoot, FRootAncestor)) then
    begin
      FPropertyPath := '';
      FAncestor := nil;
      FDriver.BeginProperty(Path + Name);
      WriteCollection(TCollection(Value));
      FDriver.EndProperty;
    end;
  finally
    FPropertyPath := Path;
    FAncestor := OuterAncestor;
  end;
end;

function IsPart(Value: TObject): Boolean;
begin
  Result := (Value is TPersistent) and
    not ((Value is TComponent) and not (csSubComponent in TComponent(Value).ComponentStyle));
end;

procedure TWriter.WriteProperty(Instance: TPersistent; PropInfo: Pointer);
var
  Info: PPropInfo absolute PropInfo;
  Original: TPersistent;
  Value: TObject;
begin
  Original := nil;
  if (FAncestor <> nil) and ((Instance = Root) or (Instance.ClassType = FAncestor.ClassType)) and
    (GetPropInfo(FAncestor, Info^.Name) <> nil) then
    Original := FAncestor;
  if not IsReadableProp(Info) then
    Exit;
  if Info^.PropType^.Kind in [tkClass, tkInterface] then
  begin
    Value := ObjectInProperty(Instance, Info);
    if IsPart(Value) then
      WritePart(TPersistent(Value), TPersistent(ObjectInProperty(Original, Info)), Info^.Name)
    else if IsWriteableProp(Info) and ((Value = nil) or (Value is TComponent)) then
      WriteReference(TComponent(Value), TComponent(ObjectInProperty(Original, Info)), Info^.Name);
  end
  else if not IsWriteableProp(Info) then
    Exit
  else if Info^.PropType^.Kind = tkMethod then
    WriteMethodProperty(Instance, Original, Info)
  else if not HasUsualValue(Instance, Original, Info) then
  begin
    FDriver.BeginProperty(FPropertyPath + Info^.Name);
    WritePlainValue(Instance, Info);
    FDriver.EndProperty;
  end;
end;

procedure TWriter.WriteProperties(Instance: TPersistent);
var
  List: array of PPropInfo;
  Info: PPropInfo;
begin
  SetLength(List, GetTypeData(Instance.ClassInfo)^.PropCount);
  GetPropInfos(Instance.ClassInfo, PPropList(List));
  for Info in List do
    if IsStoredProp(Instance, Info) then
      WriteProperty(Instance, Info);
  Instance.DefineProperties(Self);
end;

procedure TWriter.WriteCollection(Value: TCollection);
var
  Item: TCollectionItem;
begin
  FDriver.BeginCollection;
  if Value <> nil then
    for Item in Value do
    begin
      WriteListBegin;
      WriteProperties(Item);
      WriteListEnd;
    end;
  WriteListEnd;
end;

procedure TWriter.AddAncestor(Child: TComponent);
begin
  Insert(Child, FAncestry.Children, Length(FAncestry.Children));
end;

procedure TWriter.WriteChildren(Component: TComponent);
var
  Outer: TAncestry;
  OuterRoot: TComponent;
begin
  Outer := FAncestry;
  OuterRoot := FRoot;
  try
    FAncestry := Default(TAncestry);
    FAncestry.Root := FRootAncestor;
    FAncestry.IsKnown := FAncestor is TComponent;
    if csInline in Component.ComponentState then
      FRoot := Component;
    if FAncestry.IsKnown and (csInline in TComponent(FAncestor).ComponentState) then
      FAncestry.Root := TComponent(FAncestor);
    if FAncestry.IsKnown then
      TComponent(FAncestor).GetChildren(@AddAncestor, FAncestry.Root);
    Component.GetChildren(@WriteComponent, FRoot);
  finally
    FAncestry := Outer;
    FRoot := OuterRoot;
  end;
end;

procedure TWriter.WriteData(Instance: TComponent);
var
  Flags: TFilerFlags;
  Position: Integer;
begin
  Flags := [];
  if (FAncestor <> nil) and (not (csInline in Instance.ComponentState) or
    (csAncestor in Instance.ComponentState) and FAncestry.IsKnown) then
    Flags := [ffInherited]
  else if csInline in Instance.ComponentState then
    Flags := [ffInline];
  Position := FAncestry.Position;
  if FAncestry.IsKnown and (Position <> FAncestry.AncestorPosition) then
    Include(Flags, ffChildPos);
  Inc(FAncestry.Position);
  FDriver.BeginComponent(Instance, Flags, Position);
  WriteProperties(Instance);
  WriteListEnd;
  if not IgnoreChildren then
    WriteChildren(Instance);
end;

procedure TWriter.ChooseAncestor(Component: TComponent);
var
  Index: Integer;
begin
  if FAncestry.IsKnown then
  begin
    Index := High(FAncestry.Children);
    while (Index >= 0) and not SameText(FAncestry.Children[Index].Name, Component.Name) do
      Dec(Index);
    FAncestry.AncestorPosition := Index;
    FAncestor := nil;
    FRootAncestor := FAncestry.Root;
    if Index >= 0 then
      FAncestor := FAncestry.Children[Index];
  end;
  if Assigned(FOnFindAncestor) and ((FAncestor = nil) or (FAncestor is TComponent)) then
    FOnFindAncestor(Self, Component, Component.Name, TComponent(FAncestor), FRootAncestor);
end;

procedure TWriter.WriteComponent(Component: TComponent);
var
  OuterAncestor: TPersistent;
  OuterRootAncestor: TComponent;
begin
  OuterAncestor := FAncestor;
  OuterRootAncestor := FRootAncestor;
  Include(Component.FComponentState, csWriting);
  try
    ChooseAncestor(Component);
    Component.WriteState(Self);
    FDriver.EndList;
  finally
    Exclude(Component.FComponentState, csWriting);
    FAncestor := OuterAncestor;
    FRootAncestor := OuterRootAncestor;
  end;
end;

procedure TWriter.WriteDescendent(ARoot, AAncestor: TComponent);
begin
  Root := ARoot;
  FAncestor := AAncestor;
  FRootAncestor := AAncestor;
  WriteSignature;
  WriteComponent(ARoot);
end;

procedure TWriter.WriteRootComponent(ARoot: TComponent);
begin
  WriteDescendent(ARoot, nil);
end;
