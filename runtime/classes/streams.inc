{ TStream, and the streams over memory. }

const
  ChunkSize = 32768;
  { In the header of a 16-bit resource: $FF and the type of raw data; and its flags. }
  RawDataMark = $0AFF;
  ResourceFlags = $1030;

threadvar
  { The stream whose default Seek is passing a call on. If it comes back, neither was overridden. }
  Seeking: TStream;

procedure TStream.InvalidSeek;
begin
  raise EStreamError.Create(ClassName + '.Seek not implemented');
end;

procedure TStream.ReadNotImplemented;
begin
  raise EStreamError.Create('Reading from ' + ClassName + ' is not supported');
end;

procedure TStream.WriteNotImplemented;
begin
  raise EStreamError.Create('Writing to ' + ClassName + ' is not supported');
end;

function TStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  ReadNotImplemented;
end;

function TStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  WriteNotImplemented;
end;

function TStream.Seek(Offset: LongInt; Origin: Word): LongInt;
begin
  if Seeking = Self then
    InvalidSeek;
  Result := Seek(Int64(Offset), TSeekOrigin(Origin));
end;

function TStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
var
  Outer: TStream;
begin
  if Offset <> LongInt(Offset) then
    RangeError;
  Outer := Seeking;
  Seeking := Self;
  try
    Result := Seek(LongInt(Offset), Word(Ord(Origin)));
  finally
    Seeking := Outer;
  end;
end;

function TStream.GetPosition: Int64;
begin
  Result := Seek(Int64(0), soCurrent);
end;

procedure TStream.SetPosition(const Pos: Int64);
begin
  Seek(Pos, soBeginning);
end;

function TStream.GetSize: Int64;
var
  Here: Int64;
begin
  Here := Seek(Int64(0), soCurrent);
  Result := Seek(Int64(0), soEnd);
  Seek(Here, soBeginning);
end;

procedure TStream.SetSize64(const NewSize: Int64);
begin
  SetSize(NewSize);
end;

procedure TStream.SetSize(NewSize: LongInt);
begin
end;

procedure TStream.SetSize(const NewSize: Int64);
begin
  if NewSize <> LongInt(NewSize) then
    RangeError;
  SetSize(LongInt(NewSize));
end;

procedure TStream.Discard(const Count: Int64);
begin
  DiscardLarge(Count, ChunkSize);
end;

procedure TStream.DiscardLarge(Count: Int64; const MaxBufferSize: LongInt);
var
  Buffer: TBytes;
begin
  SetLength(Buffer, MaxBufferSize);
  while Count > 0 do
  begin
    if Count < Length(Buffer) then
      SetLength(Buffer, Count);
    ReadBuffer(Buffer[0], Length(Buffer));
    Dec(Count, Length(Buffer));
  end;
end;

procedure TStream.FakeSeekForward(Offset: Int64; const Origin: TSeekOrigin; const Pos: Int64);
begin
  if Origin = soBeginning then
    Dec(Offset, Pos);
  if (Offset < 0) or (Origin = soEnd) then
    InvalidSeek;
  Discard(Offset);
end;

procedure TStream.ReadBuffer(var Buffer; Count: LongInt);
var
  Done, Part: LongInt;
begin
  Done := 0;
  while Done < Count do
  begin
    Part := Read(PByte(@Buffer)[Done], Count - Done);
    if Part <= 0 then
      raise EReadError.Create('Stream read error');
    Inc(Done, Part);
  end;
end;

procedure TStream.WriteBuffer(const Buffer; Count: LongInt);
var
  Done, Part: LongInt;
begin
  Done := 0;
  while Done < Count do
  begin
    Part := Write(PByte(@Buffer)[Done], Count - Done);
    if Part <= 0 then
      raise EWriteError.Create('Stream write error');
    Inc(Done, Part);
  end;
end;

{ A Count of zero stands for the whole of Source. }
function TStream.CopyFrom(Source: TStream; Count: Int64): Int64;
var
  Buffer: array[0..ChunkSize - 1] of Byte;
  Part: LongInt;
begin
  if Count = 0 then
    Source.Position := 0;
  Result := 0;
  repeat
    Part := ChunkSize;
    if Count = 0 then
      Part := Source.Read(Buffer, Part)
    else
    begin
      if Count - Result < Part then
        Part := Count - Result;
      Source.ReadBuffer(Buffer, Part);
    end;
    if Part <= 0 then
      Exit;
    WriteBuffer(Buffer, Part);
    Inc(Result, Part);
  until False;
end;

function TStream.ReadByte: Byte;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadWord: Word;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadDWord: Cardinal;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadQWord: QWord;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadAnsiString: AnsiString;
begin
  SetLength(Result, LongInt(ReadDWord));
  ReadBuffer(Pointer(Result)^, Length(Result));
end;

procedure TStream.WriteByte(Value: Byte);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteWord(Value: Word);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteDWord(Value: Cardinal);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteQWord(Value: QWord);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteAnsiString(const S: AnsiString);
begin
  WriteDWord(Length(S));
  WriteBuffer(Pointer(S)^, Length(S));
end;

function TCustomMemoryStream.GetSize: Int64;
begin
  Result := FSize;
end;

function TCustomMemoryStream.GetPosition: Int64;
begin
  Result := FPosition;
end;

procedure TCustomMemoryStream.SetPointer(Ptr: Pointer; ASize: PtrInt);
begin
  FMemory := Ptr;
  FSize := ASize;
end;

function TCustomMemoryStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  if (FPosition < 0) or (FPosition >= FSize) or (Count <= 0) then
    Exit(0);
  Result := Count;
  if Result > FSize - FPosition then
    Result := FSize - FPosition;
  Move(PByte(FMemory)[FPosition], Buffer, Result);
  Inc(FPosition, Result);
end;

function TCustomMemoryStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  case Origin of
    soBeginning: FPosition := Offset;
    soCurrent: Inc(FPosition, Offset);
    soEnd: FPosition := FSize + Offset;
  end;
  Result := FPosition;
end;

procedure TCustomMemoryStream.SaveToStream(Stream: TStream);
const
  Step = 1 shl 30;
var
  Done: PtrInt;
begin
  for Done := 0 to FSize div Step - 1 do
    Stream.WriteBuffer(PByte(FMemory)[Done * Step], Step);
  Stream.WriteBuffer(PByte(FMemory)[FSize - FSize mod Step], FSize mod Step);
end;

procedure TCustomMemoryStream.SaveToFile(const FileName: AnsiString);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmCreate);
  try
    SaveToStream(Stream);
  finally
    Stream.Free;
  end;
end;

destructor TMemoryStream.Destroy;
begin
  Clear;
end;

procedure TMemoryStream.Clear;
begin
  FSize := 0;
  FPosition := 0;
  SetCapacity(0);
end;

procedure TMemoryStream.SetCapacity(NewCapacity: PtrInt);
begin
  FMemory := Realloc(NewCapacity);
  FCapacity := NewCapacity;
end;

function TMemoryStream.Realloc(var NewCapacity: PtrInt): Pointer;
begin
  Result := ReAllocMemory(FMemory, NewCapacity);
end;

procedure TMemoryStream.SetSize(const NewSize: Int64);
begin
  FSize := NewSize * Ord(NewSize > 0);
  SetCapacity(FSize);
  if FPosition > FSize then
    FPosition := FSize;
end;

function TMemoryStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  if (Count <= 0) or (FPosition < 0) then
    Exit(0);
  if FPosition + Count > FCapacity then
    SetCapacity(FPosition + Count + FCapacity div 2);
  if FPosition > FSize then
    FillChar(PByte(FMemory)[FSize], FPosition - FSize, 0);
  Move(Buffer, PByte(FMemory)[FPosition], Count);
  Inc(FPosition, Count);
  if FPosition > FSize then
    FSize := FPosition;
  Result := Count;
end;

procedure TMemoryStream.LoadFromStream(Stream: TStream);
var
  Before: Int64;
begin
  Before := FPosition;
  Clear;
  CopyFrom(Stream, 0);
  if Before < FSize then
    FPosition := Before;
end;

procedure TMemoryStream.LoadFromFile(const FileName: AnsiString);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmOpenRead or fmShareDenyWrite);
  try
    LoadFromStream(Stream);
  finally
    Stream.Free;
  end;
end;

function TStream.ReadComponent(Instance: TComponent): TComponent;
var
  Reader: TReader;
begin
  Reader := TReader.Create(Self, FilerBufferSize);
  try
    Result := Reader.ReadRootComponent(Instance);
  finally
    Reader.Free;
  end;
end;

procedure TStream.WriteDescendent(Instance, Ancestor: TComponent);
var
  Writer: TWriter;
begin
  Writer := TWriter.Create(Self, FilerBufferSize);
  try
    Writer.WriteDescendent(Instance, Ancestor);
  finally
    Writer.Free;
  end;
end;

procedure TStream.WriteComponent(Instance: TComponent);
begin
  WriteDescendent(Instance, nil);
end;

procedure TStream.ReadResHeader;
begin
  if (ReadWord <> RawDataMark) or (ReadByte <> 0) then
    raise EInvalidImage.Create('Invalid stream format');
  while ReadByte <> 0 do
    ;
  ReadWord;
  ReadDWord;
end;

procedure TStream.WriteResourceHeader(const ResName: AnsiString; var FixupInfo: LongInt);
begin
  WriteWord(RawDataMark);
  WriteByte(0);
  WriteBuffer(PChar(ResName)^, Length(ResName) + 1);
  WriteWord(ResourceFlags);
  WriteDWord(0);
  FixupInfo := Position;
end;

procedure TStream.FixupResourceHeader(FixupInfo: LongInt);
var
  Stop: Int64;
begin
  Stop := Position;
  Position := FixupInfo - SizeOf(LongWord);
  WriteDWord(Stop - FixupInfo);
  Position := Stop;
end;

function TStream.ReadComponentRes(Instance: TComponent): TComponent;
begin
  ReadResHeader;
  Result := ReadComponent(Instance);
end;

procedure TStream.WriteDescendentRes(const ResName: AnsiString; Instance, Ancestor: TComponent);
var
  Start: LongInt;
begin
  WriteResourceHeader(ResName, Start);
  WriteDescendent(Instance, Ancestor);
  FixupResourceHeader(Start);
end;

procedure TStream.WriteComponentRes(const ResName: AnsiString; Instance: TComponent);
begin
  WriteDescendentRes(ResName, Instance, nil);
end;
