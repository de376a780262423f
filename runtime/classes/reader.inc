{ TReader: builds components from what its driver reads.

  A property that holds a component gives that one's name, which is looked up once the whole root has been read. }

const
  FloatKinds = [vaExtended, vaSingle, vaCurrency, vaDate];

procedure TFiler.SetRoot(ARoot: TComponent);
begin
  FRoot := ARoot;
end;

procedure TAbstractObjectReader.FlushBuffer;
begin
end;

constructor TReader.Create(Stream: TStream; BufferSize: Integer);
begin
  FDriver := CreateDriver(Stream, BufferSize);
end;

destructor TReader.Destroy;
begin
  FDriver.Free;
end;

function TReader.CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectReader;
begin
  Result := TBinaryObjectReader.Create(Stream, BufferSize);
end;

procedure TReader.FlushBuffer;
begin
  FDriver.FlushBuffer;
end;

procedure TReader.Read(var Buffer; Count: LongInt);
begin
  FDriver.Read(Buffer, Count);
end;

function TReader.NextValue: TValueType;
begin
  Result := FDriver.NextValue;
end;

function TReader.ReadValue: TValueType;
begin
  Result := FDriver.ReadValue;
end;

procedure TReader.CheckValue(Value: TValueType);
begin
  if NextValue <> Value then
    RefusePropertyValue;
  ReadValue;
end;

function TReader.EndOfList: Boolean;
begin
  Result := NextValue = vaNull;
end;

procedure TReader.ReadSignature;
begin
  FDriver.ReadSignature;
end;

procedure TReader.ReadListBegin;
begin
  CheckValue(vaList);
end;

procedure TReader.ReadListEnd;
begin
  CheckValue(vaNull);
end;

function TReader.ReadBoolean: Boolean;
begin
  if not (NextValue in [vaFalse, vaTrue]) then
    RefusePropertyValue;
  Result := ReadValue = vaTrue;
end;

function TReader.ReadChar: Char;
var
  Text: AnsiString;
begin
  Text := ReadString;
  if Length(Text) <> 1 then
    RefusePropertyValue;
  Result := Text[1];
end;

function TReader.ReadWideChar: WideChar;
var
  Text: UnicodeString;
begin
  Text := ReadUnicodeString;
  if Length(Text) <> 1 then
    RefusePropertyValue;
  Result := Text[1];
end;

function TReader.ReadUnicodeChar: UnicodeChar;
begin
  Result := ReadWideChar;
end;

function TReader.ReadInteger: LongInt;
begin
  case ReadValue of
    vaInt8: Result := FDriver.ReadInt8;
    vaInt16: Result := FDriver.ReadInt16;
    vaInt32: Result := FDriver.ReadInt32;
  else
    RefusePropertyValue;
  end;
end;

function TReader.ReadInt64: Int64;
begin
  if not (NextValue in [vaInt64, vaQWord]) then
    Exit(ReadInteger);
  ReadValue;
  Result := FDriver.ReadInt64;
end;

function TReader.ReadFloat: Extended;
begin
  if not (NextValue in FloatKinds) then
    Exit(ReadInt64);
  case ReadValue of
    vaSingle: Result := FDriver.ReadSingle;
    vaCurrency: Result := FDriver.ReadCurrency;
    vaDate: Result := FDriver.ReadDate;
  else
    Result := FDriver.ReadFloat;
  end;
end;

function TReader.ReadSingle: Single;
begin
  Result := ReadFloat;
end;

function TReader.ReadCurrency: Currency;
begin
  if NextValue <> vaCurrency then
    Exit(ReadFloat);
  ReadValue;
  Result := FDriver.ReadCurrency;
end;

function TReader.ReadDate: TDateTime;
begin
  Result := ReadFloat;
end;

function TReader.ReadIdent: AnsiString;
begin
  if not (NextValue in [vaIdent, vaNil, vaFalse, vaTrue, vaNull]) then
    RefusePropertyValue;
  Result := FDriver.ReadIdent(ReadValue);
end;

function TReader.ReadSet(EnumType: Pointer): Integer;
begin
  if NextValue <> vaSet then
    Exit(ReadInteger);
  ReadValue;
  Result := FDriver.ReadSet(EnumType);
end;

function TReader.ReadString: AnsiString;
begin
  if NextValue in [vaWString, vaUString] then
    Exit(ReadUnicodeString);
  if not (NextValue in [vaString, vaLString, vaUTF8String]) then
    RefusePropertyValue;
  Result := FDriver.ReadString(ReadValue);
end;

function TReader.ReadUnicodeString: UnicodeString;
begin
  if NextValue = vaUTF8String then
    Result := UTF8Decode(ReadString)
  else if not (NextValue in [vaWString, vaUString]) then
    Result := ReadString
  else if ReadValue = vaWString then
    Result := FDriver.ReadWideString
  else
    Result := FDriver.ReadUnicodeString;
end;

function TReader.ReadWideString: WideString;
begin
  Result := ReadUnicodeString;
end;

function TReader.ReadVariant: Variant;
begin
  case NextValue of
    vaNil, vaNull: TVarData(Result).VType := Ord(ReadValue = vaNull) * varNull;
    vaInt8: Result := ShortInt(ReadInteger);
    vaInt16: Result := SmallInt(ReadInteger);
    vaInt32: Result := ReadInteger;
    vaInt64: Result := ReadInt64;
    vaQWord: Result := QWord(ReadInt64);
    vaFalse, vaTrue: Result := ReadBoolean;
    vaCurrency: Result := ReadCurrency;
    vaSingle: Result := ReadSingle;
    vaExtended: Result := ReadFloat;
    vaDate: Result := ReadDate;
    vaWString, vaUString, vaUTF8String: Result := ReadWideString;
  else
    Result := ReadString;
  end;
end;

procedure TReader.CopyValue(Writer: TWriter);
var
  Data: TMemoryStream;
begin
  case NextValue of
    vaIdent, vaNil, vaNull: Writer.WriteIdent(ReadIdent);
    vaList:
      begin
        ReadListBegin;
        Writer.WriteListBegin;
        while not EndOfList do
          CopyValue(Writer);
        ReadListEnd;
        Writer.WriteListEnd;
      end;
    vaBinary:
      begin
        ReadValue;
        Data := TMemoryStream.Create;
        try
          FDriver.ReadBinary(Data);
          Writer.Driver.WriteBinary(Data.Memory^, Data.Size);
        finally
          Data.Free;
        end;
      end;
  else
    Writer.WriteVariant(ReadVariant);
  end;
end;

{ The name that is sought is cleared once its property has been read. }
function TReader.Seeks(const Name: AnsiString): Boolean;
begin
  Result := SameText(Name, FPropName);
  if Result then
    FPropName := '';
end;

procedure TReader.DefineProperty(const Name: AnsiString; AReadData: TReaderProc; WriteData: TWriterProc;
  HasData: Boolean);
begin
  if Assigned(AReadData) and Seeks(Name) then
  begin
    AReadData(Self);
    FPropName := '';
  end;
end;

procedure TReader.DefineBinaryProperty(const Name: AnsiString; AReadData, WriteData: TStreamProc; HasData: Boolean);
var
  Data: TMemoryStream;
begin
  if not Assigned(AReadData) or not Seeks(Name) then
    Exit;
  CheckValue(vaBinary);
  Data := TMemoryStream.Create;
  try
    FDriver.ReadBinary(Data);
    AReadData(Data);
  finally
    Data.Free;
  end;
end;

function TReader.Error(const Message: AnsiString): Boolean;
begin
  Result := False;
  if Assigned(FOnError) then
    FOnError(Self, Message, Result);
end;

procedure TReader.PropertyError;
begin
  FDriver.SkipValue;
  raise EReadError.Create('Unknown property: "' + FPropName + '"');
end;

function TReader.FindMethod(ARoot: TComponent; const AMethodName: AnsiString): CodePointer;
var
  IsMissing: Boolean;
begin
  Result := ARoot.MethodAddress(AMethodName);
  IsMissing := Result = nil;
  if Assigned(FOnFindMethod) then
    FOnFindMethod(Self, AMethodName, Result, IsMissing);
  if IsMissing then
    RefusePropertyValue;
end;

procedure TReader.ReadMethodProperty(Instance: TPersistent; Info: PPropInfo);
var
  Method: TMethod;
  Name: AnsiString;
  Handled: Boolean;
begin
  Method := Default(TMethod);
  Handled := False;
  if NextValue = vaNil then
    ReadValue
  else
  begin
    Name := ReadIdent;
    if Assigned(FOnSetMethodProperty) then
      FOnSetMethodProperty(Self, Instance, Info, Name, Handled);
    if not Handled then
      Method.Code := FindMethod(Root, Name);
    if Method.Code = nil then
      Exit;
    Method.Data := Root;
  end;
  SetMethodProp(Instance, Info, Method);
end;

procedure TReader.ReadObjectProperty(Instance: TPersistent; Info: PPropInfo);
var
  Reference: TComponentReference;
begin
  if NextValue = vaCollection then
  begin
    ReadValue;
    ReadCollection(GetObjectProp(Instance, Info) as TCollection);
    Exit;
  end;
  Reference.Root := Root;
  Reference.Holder := Instance;
  Reference.Info := Info;
  Reference.Name := ReadIdent;
  if Reference.Name = 'nil' then
    SetReference(Reference, nil)
  else
    Insert(Reference, FReferences, Length(FReferences));
end;

procedure TReader.ReadPropValue(Instance: TPersistent; PropInfo: Pointer);
var
  Info: PPropInfo absolute PropInfo;
  Number: LongInt;
  Text: AnsiString;
begin
  if not IsWriteableProp(Info) and (NextValue <> vaCollection) then
    raise EReadError.Create('Property is read-only');
  case Info^.PropType^.Kind of
    tkInteger, tkInt64, tkQWord:
      if NextValue <> vaIdent then
        SetOrdProp(Instance, Info, ReadInt64)
      else if Assigned(FindIdentToInt(Info^.PropType)) and FindIdentToInt(Info^.PropType)(ReadIdent, Number) then
        SetOrdProp(Instance, Info, Number)
      else
        RefusePropertyValue;
    tkChar: SetOrdProp(Instance, Info, Ord(ReadChar));
    tkWChar, tkUChar: SetOrdProp(Instance, Info, Ord(ReadWideChar));
    tkBool: SetOrdProp(Instance, Info, Ord(ReadBoolean));
    tkEnumeration: SetOrdProp(Instance, Info, ElementNamed(Info^.PropType, ReadIdent));
    tkSet: SetOrdProp(Instance, Info, ReadSet(GetTypeData(Info^.PropType)^.CompType));
    tkFloat: SetFloatProp(Instance, Info, ReadFloat);
    tkSString, tkAString:
      begin
        Text := ReadString;
        if Assigned(FOnReadStringProperty) then
          FOnReadStringProperty(Self, Instance, Info, Text);
        SetStrProp(Instance, Info, Text);
      end;
    tkWString, tkUString: SetUnicodeStrProp(Instance, Info, ReadUnicodeString);
    tkVariant: SetVariantProp(Instance, Info, ReadVariant);
    tkMethod: ReadMethodProperty(Instance, Info);
    tkClass, tkInterface, tkInterfaceRaw: ReadObjectProperty(Instance, Info);
  else
    RefusePropertyValue;
  end;
end;

function TReader.IsMissingHandled(Instance: TPersistent; IsPath: Boolean): Boolean;
var
  Skip: Boolean;
begin
  Result := False;
  Skip := False;
  if Assigned(FOnPropertyNotFound) then
    FOnPropertyNotFound(Self, Instance, FPropName, IsPath, Result, Skip);
  if Skip and not Result then
    FDriver.SkipValue;
  Result := Result or Skip;
end;

procedure TReader.ReadPropertyAt(Instance: TPersistent; const Path: AnsiString);
var
  Dot: SizeInt;
  Info: PPropInfo;
begin
  Dot := Pos('.', Path);
  FPropName := Copy(Path, 1, Pos('.', Path + '.') - 1);
  Info := GetPropInfo(Instance, FPropName);
  if (Info = nil) and (Dot = 0) then
  begin
    Instance.DefineProperties(Self);
    if FPropName = '' then
      Exit;
  end;
  if Info = nil then
  begin
    if IsMissingHandled(Instance, Dot > 0) then
      Exit;
    Info := GetPropInfo(Instance, FPropName);
  end;
  if Info = nil then
    PropertyError
  else if Dot = 0 then
    ReadPropValue(Instance, Info)
  else if (Info^.PropType^.Kind = tkClass) and (GetObjectProp(Instance, Info) is TPersistent) then
    ReadPropertyAt(TPersistent(GetObjectProp(Instance, Info)), Copy(Path, Dot + 1, Length(Path)))
  else
  begin
    FDriver.SkipValue;
    raise EReadError.Create('Invalid property path');
  end;
end;

procedure TReader.ReadProperty(AInstance: TPersistent);
var
  Path, Holder: AnsiString;
begin
  Path := FDriver.BeginProperty;
  FCanHandleExceptions := True;
  try
    ReadPropertyAt(AInstance, Path);
  except
    on Failure: Exception do
    begin
      Holder := AInstance.ClassName;
      if (AInstance is TComponent) and (TComponent(AInstance).Name <> '') then
        Holder := TComponent(AInstance).Name;
      Holder := 'Error reading ' + Holder + '.' + Path + ': ' + Failure.Message;
      if not Error(Holder) then
        raise EReadError.Create(Holder);
    end;
  end;
end;

procedure TReader.ReadCollection(Collection: TCollection);
var
  Item: TCollectionItem;
begin
  Collection.BeginUpdate;
  try
    Collection.Clear;
    while not EndOfList do
    begin
      if NextValue <> vaList then
        ReadInteger;
      ReadListBegin;
      Item := Collection.Add;
      while not EndOfList do
        ReadProperty(Item);
      ReadListEnd;
    end;
    ReadListEnd;
  finally
    Collection.EndUpdate;
  end;
end;

procedure TReader.ReadData(Instance: TComponent);
var
  OuterOwner, OuterParent: TComponent;
begin
  while not EndOfList do
    ReadProperty(Instance);
  ReadListEnd;
  OuterOwner := FOwner;
  OuterParent := FParent;
  try
    FOwner := Instance.GetChildOwner;
    if FOwner = nil then
      FOwner := Root;
    FParent := Instance.GetChildParent;
    while not EndOfList do
      ReadComponent(nil);
    ReadListEnd;
  finally
    FOwner := OuterOwner;
    FParent := OuterParent;
  end;
  if Instance = Root then
    FixupReferences;
end;

function TReader.ComponentClassNamed(const Name: AnsiString): TComponentClass;
var
  Kind: TClass;
begin
  Kind := nil;
  if Root <> nil then
    Kind := FindPublishedFieldClass(PVmt(Root.ClassType), Name);
  if Kind = nil then
    Kind := GetClass(Name);
  Result := nil;
  if (Kind <> nil) and Kind.InheritsFrom(TComponent) then
    Result := TComponentClass(Kind);
  if Assigned(FOnFindComponentClass) then
    FOnFindComponentClass(Self, Name, Result);
  if Result = nil then
    raise EClassNotFound.Create('Class "' + Name + '" not found');
end;

{ The constructor can tell from the state that the component is being loaded. }
function NewLoadingComponent(Kind: TComponentClass; Owner: TComponent; Flags: TFilerFlags): TComponent;
begin
  Result := TComponent(Kind.NewInstance);
  Result.FComponentState := [csLoading];
  if ffInline in Flags then
    Include(Result.FComponentState, csInline);
  try
    Result.Create(Owner);
  except
    Result.Free;
    raise;
  end;
end;

function TReader.ComponentFor(Flags: TFilerFlags; const Kind, Name: AnsiString): TComponent;
begin
  Result := nil;
  if ffInherited in Flags then
  begin
    Result := FLookupRoot.FindComponent(Name);
    if (Result = nil) and Assigned(FOnAncestorNotFound) then
      FOnAncestorNotFound(Self, Name, ComponentClassNamed(Kind), Result);
    if Result = nil then
      raise EReadError.Create('Ancestor class for "' + Name + '" not found.');
    Exit;
  end;
  if Assigned(FOnCreateComponent) then
    FOnCreateComponent(Self, ComponentClassNamed(Kind), Result);
  if Result = nil then
    Result := NewLoadingComponent(ComponentClassNamed(Kind), FOwner, Flags);
end;

procedure TReader.ReadContents(Component: TComponent);
var
  OuterRoot: TComponent;
begin
  OuterRoot := FLookupRoot;
  if csInline in Component.ComponentState then
    FLookupRoot := Component;
  Component.FComponentState := Component.FComponentState + [csLoading, csReading];
  try
    Component.ReadState(Self);
  finally
    Exclude(Component.FComponentState, csReading);
    FLookupRoot := OuterRoot;
  end;
  Insert(Component, FLoaded, Length(FLoaded));
end;

function TReader.ReadComponent(Component: TComponent): TComponent;
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: AnsiString;
begin
  FDriver.BeginComponent(Flags, Position, Kind, Name);
  Result := Component;
  if Component = nil then
    try
      Result := ComponentFor(Flags, Kind, Name);
    except
      on Failure: Exception do
      begin
        if not Error(Failure.Message) then
          raise;
        FDriver.SkipComponent(False);
        Exit(nil);
      end;
    end;
  if not (ffInherited in Flags) then
  begin
    Result.SetParentComponent(FParent);
    if Assigned(FOnSetName) then
      FOnSetName(Self, Result, Name);
    Result.Name := Name;
  end;
  ReadContents(Result);
  if (ffChildPos in Flags) and (FParent <> nil) then
    FParent.SetChildOrder(Result, Position);
end;

procedure TReader.BeginReferences;
begin
  FLoaded := nil;
end;

procedure TReader.EndReferences;
begin
  FReferences := nil;
end;

procedure TReader.FixupReferences;
var
  Index: SizeInt;
begin
  for Index := 0 to High(FReferences) do
  begin
    if Assigned(FOnReferenceName) then
      FOnReferenceName(Self, FReferences[Index].Name);
    Resolve(FReferences[Index]);
  end;
  FReferences := nil;
end;

{ A component that an ancestor's stream has loaded too is told only once. }
procedure TReader.FinishLoading;
var
  Component: TComponent;
begin
  for Component in FLoaded do
    if not PostponesLoaded(Component) and (csLoading in Component.ComponentState) then
      Component.Loaded;
  FLoaded := nil;
  GlobalFixupReferences;
end;

procedure TReader.ReadComponents(AOwner, AParent: TComponent; Proc: TReadComponentsProc);
var
  Component: TComponent;
begin
  Root := AOwner;
  FLookupRoot := AOwner;
  FOwner := AOwner;
  FParent := AParent;
  while not EndOfList do
  begin
    FDriver.BeginRootComponent;
    Component := ReadComponent(nil);
    if Assigned(Proc) then
      Proc(Component);
  end;
  ReadListEnd;
  FixupReferences;
  FinishLoading;
end;

function TReader.ReadRootComponent(ARoot: TComponent): TComponent;
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: AnsiString;
begin
  FDriver.BeginRootComponent;
  FDriver.BeginComponent(Flags, Position, Kind, Name);
  Result := ARoot;
  if ARoot = nil then
    Result := ComponentClassNamed(Kind).Create(nil);
  try
    if ARoot = nil then
      Result.Name := Name
    else if not (csDesigning in ARoot.ComponentState) then
    begin
      ARoot.FComponentState := ARoot.FComponentState + [csLoading, csReading];
      ARoot.Name := UniqueGlobalName(ARoot, Name);
    end;
    FRoot := Result;
    FLookupRoot := Result;
    FLoaded := [Result];
    ReadContents(Result);
    FinishLoading;
  except
    FReferences := nil;
    if ARoot = nil then
      Result.Free;
    raise;
  end;
end;
