{ How TStrings loads and saves its lines. }

procedure TStrings.LoadFromStream(Stream: TStream; AEncoding: TEncoding);
var
  Bytes: TBytes;
  Mark: Integer;
begin
  Bytes := BytesOf(RestOf(Stream));
  Mark := TEncoding.GetBufferEncoding(Bytes, AEncoding, DefaultEncoding);
  Text := AEncoding.GetAnsiString(Bytes, Mark, Length(Bytes) - Mark);
  if TEncoding.IsStandardEncoding(AEncoding) then
    FEncoding := AEncoding;
  if soPreserveBOM in FOptions then
    WriteBOM := Mark > 0;
end;

procedure TStrings.SaveToStream(Stream: TStream; AEncoding: TEncoding);
var
  Bytes: TBytes;
begin
  if AEncoding = nil then
    AEncoding := DefaultEncoding;
  Bytes := AEncoding.GetAnsiBytes(Text);
  if WriteBOM then
    System.Insert(AEncoding.GetPreamble, Bytes, 0);
  Stream.WriteBuffer(Pointer(Bytes)^, Length(Bytes));
end;

procedure TStrings.LoadFromStream(Stream: TStream);
begin
  LoadFromStream(Stream, nil);
end;

procedure TStrings.SaveToStream(Stream: TStream);
begin
  SaveToStream(Stream, FEncoding);
end;

procedure TStrings.LoadFromFile(const FileName: AnsiString);
begin
  LoadFromFile(FileName, nil);
end;

procedure TStrings.SaveToFile(const FileName: AnsiString);
begin
  SaveToFile(FileName, nil);
end;

{ Without an encoding, these go through the plainer methods, which is where subclasses step in. }
procedure TStrings.LoadFromFile(const FileName: AnsiString; AEncoding: TEncoding);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmOpenRead or fmShareDenyWrite);
  try
    if AEncoding = nil then
      LoadFromStream(Stream)
    else
      LoadFromStream(Stream, AEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.SaveToFile(const FileName: AnsiString; AEncoding: TEncoding);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmCreate);
  try
    if AEncoding = nil then
      SaveToStream(Stream)
    else
      SaveToStream(Stream, AEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.ReadData(Reader: TReader);
begin
  Reader.ReadListBegin;
  Clear;
  while not Reader.EndOfList do
    Add(Reader.ReadString);
  Reader.ReadListEnd;
end;

procedure TStrings.WriteData(Writer: TWriter);
var
  S: AnsiString;
begin
  Writer.WriteListBegin;
  for S in Self do
    Writer.WriteString(S);
  Writer.WriteListEnd;
end;

procedure TStrings.DefineProperties(Filer: TFiler);
begin
  Filer.DefineProperty('Strings', @ReadData, @WriteData,
    not Equals(Filer.Ancestor) and ((Count > 0) or (Filer.Ancestor <> nil)));
end;

procedure TStrings.LoadFromStream(Stream: TStream; IgnoreEncoding: Boolean);
begin
  if IgnoreEncoding then
    Text := RestOf(Stream)
  else
    LoadFromStream(Stream, TEncoding(nil));
end;

procedure TStrings.SaveToStream(Stream: TStream; IgnoreEncoding: Boolean);
var
  Bytes: AnsiString;
begin
  if not IgnoreEncoding then
  begin
    SaveToStream(Stream, FEncoding);
    Exit;
  end;
  Bytes := Text;
  Stream.WriteBuffer(Pointer(Bytes)^, Length(Bytes));
end;

procedure TStrings.LoadFromFile(const FileName: AnsiString; IgnoreEncoding: Boolean);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmOpenRead or fmShareDenyWrite);
  try
    LoadFromStream(Stream, IgnoreEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.SaveToFile(const FileName: AnsiString; IgnoreEncoding: Boolean);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmCreate);
  try
    SaveToStream(Stream, IgnoreEncoding);
  finally
    Stream.Free;
  end;
end;
