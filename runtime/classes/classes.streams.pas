{ Streams over files, memory and strings. }
unit Classes.Streams;

{$mode objfpc}{$H+}

interface

uses SysUtils;

const
  soFromBeginning = 0;
  soFromCurrent = 1;
  soFromEnd = 2;
  fmCreate = $FF00;
  fmOpenRead = SysUtils.fmOpenRead;
  fmOpenWrite = SysUtils.fmOpenWrite;
  fmOpenReadWrite = SysUtils.fmOpenReadWrite;

type
  TSeekOrigin = (soBeginning, soCurrent, soEnd);

  { A subclass overrides either Seek, and either SetSize: by default each calls the other. }
  TStream = class(TObject)
  protected
    procedure InvalidSeek; virtual;
    procedure Discard(const Count: Int64);
    procedure DiscardLarge(Count: Int64; const MaxBufferSize: LongInt);
    procedure FakeSeekForward(Offset: Int64; const Origin: TSeekOrigin; const Pos: Int64);
    function GetPosition: Int64; virtual;
    procedure SetPosition(const Pos: Int64); virtual;
    function GetSize: Int64; virtual;
    procedure SetSize64(const NewSize: Int64); virtual;
    procedure SetSize(NewSize: LongInt); virtual; overload;
    procedure SetSize(const NewSize: Int64); virtual; overload;
    procedure ReadNotImplemented;
    procedure WriteNotImplemented;
  public
    function Read(var Buffer; Count: LongInt): LongInt; virtual; overload;
    function Write(const Buffer; Count: LongInt): LongInt; virtual; overload;
    function Seek(Offset: LongInt; Origin: Word): LongInt; virtual; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; virtual; overload;
    procedure ReadBuffer(var Buffer; Count: LongInt);
    procedure WriteBuffer(const Buffer; Count: LongInt);
    function CopyFrom(Source: TStream; Count: Int64): Int64;
    function ReadByte: Byte;
    function ReadWord: Word;
    function ReadDWord: Cardinal;
    function ReadQWord: QWord;
    function ReadAnsiString: AnsiString;
    procedure WriteByte(Value: Byte);
    procedure WriteWord(Value: Word);
    procedure WriteDWord(Value: Cardinal);
    procedure WriteQWord(Value: QWord);
    procedure WriteAnsiString(const S: AnsiString); virtual;
    property Position: Int64 read GetPosition write SetPosition;
    property Size: Int64 read GetSize write SetSize64;
  end;

  IStreamPersist = interface
    ['{B8CD12A3-267A-11D4-83DA-00C04F60B2DD}']
    procedure LoadFromStream(Stream: TStream);
    procedure SaveToStream(Stream: TStream);
  end;

  TOwnerStream = class(TStream)
  protected
    FOwner: Boolean;
    FSource: TStream;
  public
    constructor Create(ASource: TStream);
    destructor Destroy; override;
    property Source: TStream read FSource;
    property SourceOwner: Boolean read FOwner write FOwner;
  end;

  THandleStream = class(TStream)
  private
    FHandle: THandle;
  protected
    procedure SetSize(const NewSize: Int64); override;
  public
    constructor Create(AHandle: THandle);
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
    property Handle: THandle read FHandle;
  end;

  TFileStream = class(THandleStream)
  private
    FFileName: AnsiString;
  public
    constructor Create(const AFileName: AnsiString; Mode: Word; Rights: Cardinal = &666);
    destructor Destroy; override;
    function Flush: Boolean;
    property FileName: AnsiString read FFileName;
  end;

  TCustomMemoryStream = class(TStream)
  private
    FMemory: Pointer;
    FSize, FPosition: PtrInt;
  protected
    function GetSize: Int64; override;
    function GetPosition: Int64; override;
    procedure SetPointer(Ptr: Pointer; ASize: PtrInt);
  public
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
    procedure SaveToStream(Stream: TStream);
    procedure SaveToFile(const FileName: AnsiString);
    property Memory: Pointer read FMemory;
  end;

  TMemoryStream = class(TCustomMemoryStream)
  private
    FCapacity: PtrInt;
    procedure SetCapacity(NewCapacity: PtrInt);
  protected
    function Realloc(var NewCapacity: PtrInt): Pointer; virtual;
    property Capacity: PtrInt read FCapacity write SetCapacity;
  public
    destructor Destroy; override;
    procedure Clear;
    procedure LoadFromStream(Stream: TStream);
    procedure LoadFromFile(const FileName: AnsiString);
    procedure SetSize(const NewSize: Int64); override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
  end;

  TBytesStream = class(TMemoryStream)
  private
    FBytes: TBytes;
  protected
    function Realloc(var NewCapacity: PtrInt): Pointer; override;
  public
    constructor Create(const ABytes: TBytes); virtual; overload;
    property Bytes: TBytes read FBytes;
  end;

  TStringStream = class(TBytesStream)
  private
    FEncoding: TEncoding;
    FOwnsEncoding: Boolean;
    function GetDataString: AnsiString;
    function GetUnicodeDataString: UnicodeString;
  public
    constructor Create(const ABytes: TBytes); override; overload;
    constructor Create(const S: AnsiString = ''); overload;
    constructor Create(const S: AnsiString; AEncoding: TEncoding; AOwnsEncoding: Boolean = True); overload;
    constructor Create(const S: AnsiString; CodePage: Integer); overload;
    constructor Create(const S: UnicodeString); overload;
    constructor Create(const S: UnicodeString; AEncoding: TEncoding; AOwnsEncoding: Boolean = True); overload;
    constructor CreateRaw(const S: RawByteString);
    destructor Destroy; override;
    function ReadString(Count: LongInt): AnsiString;
    procedure WriteString(const S: AnsiString);
    function ReadUnicodeString(Count: LongInt): UnicodeString;
    procedure WriteUnicodeString(const S: UnicodeString);
    property DataString: AnsiString read GetDataString;
    property UnicodeDataString: UnicodeString read GetUnicodeDataString;
    property Encoding: TEncoding read FEncoding;
    property OwnsEncoding: Boolean read FOwnsEncoding;
  end;

  TRawByteStringStream = class(TBytesStream)
  public
    constructor Create(const S: RawByteString); overload;
    function DataString: RawByteString;
    function ReadString(Count: LongInt): RawByteString;
    procedure WriteString(const S: RawByteString);
  end;

implementation

uses Classes.Basics;

const
  ChunkSize = 32768;

threadvar
  { The stream whose default Seek is passing a call on. If it comes back, neither was overridden. }
  Seeking: TStream;

procedure TStream.InvalidSeek;
begin
  raise EStreamError.Create('Seek not implemented in stream class ' + ClassName);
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

constructor TOwnerStream.Create(ASource: TStream);
begin
  FSource := ASource;
end;

destructor TOwnerStream.Destroy;
begin
  if FOwner then
    FreeAndNil(FSource);
end;

constructor THandleStream.Create(AHandle: THandle);
begin
  FHandle := AHandle;
end;

function THandleStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  Result := FileRead(FHandle, Buffer, Count);
  Inc(Result, Ord(Result < 0));
end;

function THandleStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  Result := FileWrite(FHandle, Buffer, Count);
  Inc(Result, Ord(Result < 0));
end;

function THandleStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Result := FileSeek(FHandle, Offset, Ord(Origin));
end;

procedure THandleStream.SetSize(const NewSize: Int64);
begin
  if not FileTruncate(FHandle, NewSize) then
    raise EInOutError.Create('Stream.SetSize failed');
  Position := NewSize;
end;

constructor TFileStream.Create(const AFileName: AnsiString; Mode: Word; Rights: Cardinal);
begin
  FFileName := AFileName;
  if Mode and fmCreate <> 0 then
    FHandle := FileCreate(AFileName, Mode and $FF, Rights)
  else
    FHandle := FileOpen(AFileName, Mode);
  if FHandle >= 0 then
    Exit;
  if Mode and fmCreate <> 0 then
    raise EFCreateError.Create('Unable to create file "' + AFileName + '": ' + SysErrorMessage(GetLastOSError));
  raise EFOpenError.Create('Unable to open file "' + AFileName + '": ' + SysErrorMessage(GetLastOSError));
end;

destructor TFileStream.Destroy;
begin
  if FFileName <> '' then
    FileClose(FHandle);
end;

function TFileStream.Flush: Boolean;
begin
  Result := FileFlush(FHandle);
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
begin
  Clear;
  CopyFrom(Stream, 0);
  FPosition := 0;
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

constructor TBytesStream.Create(const ABytes: TBytes);
begin
  FBytes := ABytes;
  FCapacity := Length(FBytes);
  SetPointer(Pointer(FBytes), FCapacity);
end;

function TBytesStream.Realloc(var NewCapacity: PtrInt): Pointer;
begin
  SetLength(FBytes, NewCapacity);
  Result := Pointer(FBytes);
end;

constructor TStringStream.Create(const ABytes: TBytes);
begin
  inherited Create(ABytes);
  FEncoding := TEncoding.Default;
end;

constructor TStringStream.Create(const S: AnsiString);
begin
  Create(BytesOf(S));
end;

constructor TStringStream.CreateRaw(const S: RawByteString);
begin
  Create(BytesOf(S));
end;

constructor TStringStream.Create(const S: AnsiString; AEncoding: TEncoding; AOwnsEncoding: Boolean);
begin
  inherited Create(AEncoding.GetAnsiBytes(S));
  FEncoding := AEncoding;
  FOwnsEncoding := AOwnsEncoding and not TEncoding.IsStandardEncoding(AEncoding);
end;

constructor TStringStream.Create(const S: AnsiString; CodePage: Integer);
begin
  Create(S, TEncoding.GetEncoding(CodePage));
end;

constructor TStringStream.Create(const S: UnicodeString);
begin
  Create(S, TEncoding.Unicode);
end;

constructor TStringStream.Create(const S: UnicodeString; AEncoding: TEncoding; AOwnsEncoding: Boolean);
begin
  Create(AnsiString(''), AEncoding, AOwnsEncoding);
  WriteUnicodeString(S);
  FPosition := 0;
end;

destructor TStringStream.Destroy;
begin
  if FOwnsEncoding then
    FEncoding.Free;
  inherited;
end;

function TStringStream.GetDataString: AnsiString;
begin
  Result := FEncoding.GetAnsiString(FBytes, 0, FSize);
end;

function TStringStream.GetUnicodeDataString: UnicodeString;
begin
  Result := FEncoding.GetString(FBytes, 0, FSize);
end;

function TakeBytes(Stream: TStream; Count: LongInt): TBytes;
begin
  SetLength(Result, Count);
  SetLength(Result, Stream.Read(Pointer(Result)^, Count));
end;

procedure PutBytes(Stream: TStream; const Bytes: TBytes);
begin
  Stream.WriteBuffer(Pointer(Bytes)^, Length(Bytes));
end;

function TStringStream.ReadString(Count: LongInt): AnsiString;
begin
  Result := FEncoding.GetAnsiString(TakeBytes(Self, Count));
end;

function TStringStream.ReadUnicodeString(Count: LongInt): UnicodeString;
begin
  Result := FEncoding.GetString(TakeBytes(Self, Count));
end;

procedure TStringStream.WriteString(const S: AnsiString);
begin
  PutBytes(Self, FEncoding.GetAnsiBytes(S));
end;

procedure TStringStream.WriteUnicodeString(const S: UnicodeString);
begin
  PutBytes(Self, FEncoding.GetBytes(S));
end;

constructor TRawByteStringStream.Create(const S: RawByteString);
begin
  inherited Create(BytesOf(S));
end;

function TRawByteStringStream.DataString: RawByteString;
begin
  Result := BytesToString(FMemory, FSize);
end;

function TRawByteStringStream.ReadString(Count: LongInt): RawByteString;
begin
  SetLength(Result, Count);
  SetLength(Result, Read(Pointer(Result)^, Count));
end;

procedure TRawByteStringStream.WriteString(const S: RawByteString);
begin
  WriteBuffer(Pointer(S)^, Length(S));
end;

end.
