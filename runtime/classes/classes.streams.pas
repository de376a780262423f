{ Streams over files, arrays of bytes and strings. }
unit Classes.Streams;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Core;

type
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
    procedure SetSize(const NewSize: Int64); override; overload;
  public
    constructor Create(AHandle: THandle);
    function Read(var Buffer; Count: LongInt): LongInt; override; overload;
    function Write(const Buffer; Count: LongInt): LongInt; override; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override; overload;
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
    constructor CreateRaw(const S: RawByteString); overload;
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

  { A program has no resources, so none is ever found. }
  TResourceStream = class(TCustomMemoryStream)
    constructor Create(Instance: TFPResourceHMODULE; const ResName: AnsiString; ResType: PChar);
    constructor CreateFromID(Instance: TFPResourceHMODULE; ResID: Integer; ResType: PChar);
  end;

implementation

uses Classes.Basics;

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

constructor TBytesStream.Create(const ABytes: TBytes);
begin
  FBytes := ABytes;
  Capacity := Length(FBytes);
  SetPointer(Pointer(FBytes), Capacity);
end;

function TBytesStream.Realloc(var NewCapacity: PtrInt): Pointer;
begin
  if NewCapacity <> Length(FBytes) then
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
  Position := 0;
end;

destructor TStringStream.Destroy;
begin
  if FOwnsEncoding then
    FEncoding.Free;
  inherited;
end;

function TStringStream.GetDataString: AnsiString;
begin
  Result := FEncoding.GetAnsiString(FBytes, 0, Size);
end;

function TStringStream.GetUnicodeDataString: UnicodeString;
begin
  Result := FEncoding.GetString(FBytes, 0, Size);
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
  Result := BytesToString(Memory, Size);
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

constructor TResourceStream.Create(Instance: TFPResourceHMODULE; const ResName: AnsiString; ResType: PChar);
begin
  raise EResNotFound.Create('Resource "' + ResName + '" not found');
end;

constructor TResourceStream.CreateFromID(Instance: TFPResourceHMODULE; ResID: Integer; ResType: PChar);
begin
  Create(Instance, IntToStr(ResID), ResType);
end;

end.
