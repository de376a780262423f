{ TReader and TWriter: values in the binary form of fpc and Delphi, each behind a byte that tells its kind.

  TPersistent names these classes, so they cannot name it. Classes.Streaming adds what has to do with components. }
unit Classes.Filers;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Drivers, Classes.Streams;

const
  FilerSignature: array[1..4] of Char = 'TPF0';

type
  TReader = class;
  TWriter = class;
  TReaderProc = procedure(Reader: TReader) of object;
  TWriterProc = procedure(Writer: TWriter) of object;
  TStreamProc = procedure(Stream: TStream) of object;

  TFiler = class(TObject)
  protected
    FStream: TStream;
    FRoot, FAncestor: TObject;
    { A writer puts this before each name. A reader seeks the property of this name, and clears it once that is read. }
    FPropertyPath: AnsiString;
  public
    { Nothing is buffered, so the stream is always just past the last value. }
    constructor Create(Stream: TStream; BufferSize: Integer);
    procedure DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); virtual; abstract;
    procedure DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc;
      HasData: Boolean); virtual; abstract;
    property Ancestor: TObject read FAncestor write FAncestor;
  end;

  TReader = class(TFiler)
  private
    FNext: TValueType;
    FHasNext: Boolean;
    FDriver: TAbstractObjectReader;
    function ReadBytes(Count: SizeInt): RawByteString;
    function Seeks(const Name: AnsiString): Boolean;
  protected
    function CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectReader; virtual;
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
    destructor Destroy; override;
    procedure DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc; HasData: Boolean);
      override;
    procedure Read(var Buffer; Count: LongInt); virtual;
    function NextValue: TValueType;
    function ReadValue: TValueType;
    procedure CheckValue(Value: TValueType);
    function EndOfList: Boolean;
    procedure ReadSignature;
    procedure ReadListBegin;
    procedure ReadListEnd;
    { A name: a length byte and its characters, with no kind before them. }
    function ReadStr: AnsiString;
    function ReadBinary: RawByteString;
    function ReadBoolean: Boolean;
    function ReadChar: Char;
    function ReadInteger: LongInt;
    function ReadInt64: Int64;
    function ReadFloat: Extended;
    function ReadSingle: Single;
    function ReadCurrency: Currency;
    function ReadDate: TDateTime;
    function ReadIdent: AnsiString;
    function ReadString: AnsiString;
    function ReadUnicodeString: UnicodeString;
    function ReadWideString: WideString;
    property Driver: TAbstractObjectReader read FDriver;
  end;

  TWriter = class(TFiler)
  private
    FDriver: TAbstractObjectWriter;
  protected
    function CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectWriter; virtual;
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
    destructor Destroy; override;
    procedure DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc; HasData: Boolean);
      override;
    procedure Write(const Buffer; Count: LongInt); virtual;
    procedure WriteValue(Value: TValueType);
    procedure WriteSignature;
    procedure WriteListBegin;
    procedure WriteListEnd;
    procedure WriteStr(const Name: ShortString);
    procedure WriteBinary(const Bytes: RawByteString);
    procedure WriteBoolean(Value: Boolean);
    procedure WriteChar(Value: Char);
    procedure WriteInteger(Value: Int64);
    procedure WriteFloat(Value: Extended);
    procedure WriteSingle(Value: Single);
    procedure WriteCurrency(Value: Currency);
    procedure WriteDate(Value: TDateTime);
    procedure WriteIdent(const Ident: AnsiString);
    procedure WriteString(const Value: AnsiString);
    procedure WriteUnicodeString(const Value: UnicodeString);
    procedure WriteWideString(const Value: WideString);
    property Driver: TAbstractObjectWriter read FDriver;
  end;

procedure RefusePropertyValue; noreturn;

implementation

uses Classes.Basics;

const
  IntegerKinds = [vaInt8, vaInt16, vaInt32, vaInt64, vaQWord];
  WordKinds: array[0..3] of TValueType = (vaFalse, vaTrue, vaNil, vaNull);
  Words: array[0..3] of AnsiString = ('False', 'True', 'nil', 'Null');

procedure RefusePropertyValue;
begin
  raise EReadError.Create('Invalid value for property');
end;

constructor TFiler.Create(Stream: TStream; BufferSize: Integer);
begin
  FStream := Stream;
end;

constructor TReader.Create(Stream: TStream; BufferSize: Integer);
begin
  inherited;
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

constructor TWriter.Create(Stream: TStream; BufferSize: Integer);
begin
  inherited;
  FDriver := CreateDriver(Stream, BufferSize);
end;

destructor TWriter.Destroy;
begin
  FDriver.Free;
end;

function TWriter.CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectWriter;
begin
  Result := TBinaryObjectWriter.Create(Stream, BufferSize);
end;

function TReader.Seeks(const Name: AnsiString): Boolean;
begin
  Result := SameText(Name, FPropertyPath);
  if Result then
    FPropertyPath := '';
end;

procedure TReader.DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
  HasData: Boolean);
begin
  if Assigned(ReadData) and Seeks(Name) then
    ReadData(Self);
end;

procedure TReader.DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc; HasData: Boolean);
var
  Data: TStream;
begin
  if not Assigned(ReadData) or not Seeks(Name) then
    Exit;
  Data := TRawByteStringStream.Create(ReadBinary);
  try
    ReadData(Data);
  finally
    Data.Free;
  end;
end;

procedure TReader.Read(var Buffer; Count: LongInt);
begin
  FDriver.Read(Buffer, Count);
end;

function TReader.ReadBytes(Count: SizeInt): RawByteString;
begin
  if Count > MaxInt then
    RefusePropertyValue;
  SetLength(Result, Count);
  Read(Pointer(Result)^, Count);
end;

function TReader.NextValue: TValueType;
begin
  if not FHasNext then
    FNext := TValueType(FStream.ReadByte);
  FHasNext := True;
  Result := FNext;
end;

function TReader.ReadValue: TValueType;
begin
  Result := NextValue;
  FHasNext := False;
end;

procedure TReader.CheckValue(Value: TValueType);
begin
  if ReadValue <> Value then
    RefusePropertyValue;
end;

function TReader.EndOfList: Boolean;
begin
  Result := NextValue = vaNull;
end;

procedure TReader.ReadSignature;
begin
  if ReadBytes(Length(FilerSignature)) <> FilerSignature then
    raise EReadError.Create('Invalid Filer Signature');
end;

procedure TReader.ReadListBegin;
begin
  CheckValue(vaList);
end;

procedure TReader.ReadListEnd;
begin
  CheckValue(vaNull);
end;

function TReader.ReadStr: AnsiString;
begin
  Result := ReadBytes(Ord(ReadValue));
end;

function TReader.ReadBinary: RawByteString;
begin
  CheckValue(vaBinary);
  Result := ReadBytes(FStream.ReadDWord);
end;

function TReader.ReadBoolean: Boolean;
begin
  if not (NextValue in [vaFalse, vaTrue]) then
    RefusePropertyValue;
  Result := ReadValue = vaTrue;
end;

function TReader.ReadChar: Char;
begin
  Result := PChar(ReadString)^;
end;

function TReader.ReadInteger: LongInt;
begin
  Result := LongInt(ReadInt64);
end;

function TReader.ReadInt64: Int64;
begin
  case ReadValue of
    vaInt8: Result := ShortInt(FStream.ReadByte);
    vaInt16: Result := SmallInt(FStream.ReadWord);
    vaInt32: Result := LongInt(FStream.ReadDWord);
    vaInt64, vaQWord: Result := Int64(FStream.ReadQWord);
  else
    RefusePropertyValue;
  end;
end;

{ The ten bytes of the x87's format, which other CPUs have no type for. }
function ReadExtended(Stream: TStream): Extended;
{$ifdef FPC_HAS_TYPE_EXTENDED}
begin
  Stream.ReadBuffer(Result, SizeOf(Result));
end;
{$else}
var
  Bits: QWord;
  Top, Exponent: Integer;
begin
  Bits := Stream.ReadQWord shl 1 shr 12;
  Top := Stream.ReadWord;
  Exponent := Top and $7FFF - 16383 + 1023;
  if Exponent <= 0 then
    Exit(0);
  if Exponent > 2047 then
    Exponent := 2047;
  Bits := Bits or QWord(Top shr 15 shl 11 + Exponent) shl 52;
  Result := PDouble(@Bits)^;
end;
{$endif}

function TReader.ReadFloat: Extended;
var
  Bits: QWord;
begin
  if NextValue in IntegerKinds then
    Exit(ReadInt64);
  if NextValue = vaSingle then
    Bits := FStream.ReadDWord
  else if NextValue in [vaCurrency, vaDate] then
    Bits := FStream.ReadQWord;
  case ReadValue of
    vaExtended: Result := ReadExtended(FStream);
    vaSingle: Result := PSingle(@Bits)^;
    vaCurrency: Result := PCurrency(@Bits)^;
    vaDate: Result := PDouble(@Bits)^;
  else
    RefusePropertyValue;
  end;
end;

function TReader.ReadSingle: Single;
begin
  Result := ReadFloat;
end;

function TReader.ReadCurrency: Currency;
begin
  Result := ReadFloat;
end;

function TReader.ReadDate: TDateTime;
begin
  Result := ReadFloat;
end;

function TReader.ReadIdent: AnsiString;
var
  Index: Integer;
begin
  for Index := 0 to High(Words) do
    if NextValue = WordKinds[Index] then
    begin
      ReadValue;
      Exit(Words[Index]);
    end;
  CheckValue(vaIdent);
  Result := ReadStr;
end;

function TReader.ReadString: AnsiString;
begin
  if NextValue in [vaWString, vaUString] then
    Exit(UTF8Encode(ReadUnicodeString));
  case ReadValue of
    vaString: Result := ReadStr;
    vaLString, vaUTF8String: Result := ReadBytes(FStream.ReadDWord);
  else
    RefusePropertyValue;
  end;
end;

function TReader.ReadUnicodeString: UnicodeString;
var
  Bytes: RawByteString;
begin
  if NextValue = vaUTF8String then
    Exit(UTF8Decode(ReadString));
  if not (NextValue in [vaWString, vaUString]) then
    Exit(UnicodeString(ReadString));
  ReadValue;
  Bytes := ReadBytes(2 * SizeInt(FStream.ReadDWord));
  Result := WideCharLenToString(Pointer(Bytes), Length(Bytes) div 2);
end;

function TReader.ReadWideString: WideString;
begin
  Result := ReadUnicodeString;
end;

procedure TWriter.DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
  HasData: Boolean);
begin
  if not HasData or not Assigned(WriteData) then
    Exit;
  WriteStr(FPropertyPath + Name);
  WriteData(Self);
end;

procedure TWriter.DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc; HasData: Boolean);
var
  Data: TRawByteStringStream;
begin
  if not HasData or not Assigned(WriteData) then
    Exit;
  Data := TRawByteStringStream.Create('');
  try
    WriteData(Data);
    WriteStr(FPropertyPath + Name);
    WriteBinary(Data.DataString);
  finally
    Data.Free;
  end;
end;

procedure TWriter.Write(const Buffer; Count: LongInt);
begin
  FDriver.Write(Buffer, Count);
end;

procedure TWriter.WriteValue(Value: TValueType);
begin
  FStream.WriteByte(Ord(Value));
end;

procedure TWriter.WriteSignature;
begin
  Write(FilerSignature, SizeOf(FilerSignature));
end;

procedure TWriter.WriteListBegin;
begin
  WriteValue(vaList);
end;

procedure TWriter.WriteListEnd;
begin
  WriteValue(vaNull);
end;

procedure TWriter.WriteStr(const Name: ShortString);
begin
  Write(Name, Length(Name) + 1);
end;

procedure TWriter.WriteBinary(const Bytes: RawByteString);
begin
  WriteValue(vaBinary);
  FStream.WriteAnsiString(Bytes);
end;

procedure TWriter.WriteBoolean(Value: Boolean);
begin
  WriteValue(WordKinds[Ord(Value)]);
end;

procedure TWriter.WriteChar(Value: Char);
begin
  WriteString(Value);
end;

procedure TWriter.WriteInteger(Value: Int64);
const
  Kinds: array[0..3] of TValueType = (vaInt8, vaInt16, vaInt32, vaInt64);
var
  Width: Integer;
begin
  Width := Ord(Value <> ShortInt(Value)) + Ord(Value <> SmallInt(Value)) + Ord(Value <> LongInt(Value));
  WriteValue(Kinds[Width]);
  Write(Value, 1 shl Width);
end;

procedure TWriter.WriteFloat(Value: Extended);
{$ifdef FPC_HAS_TYPE_EXTENDED}
begin
  WriteValue(vaExtended);
  Write(Value, SizeOf(Value));
end;
{$else}
var
  Bits: QWord;
  Top, Exponent: Integer;
begin
  Bits := PQWord(@Value)^;
  Exponent := Bits shr 52 and 2047;
  Top := Bits shr 63 shl 15;
  Bits := Bits shl 12 shr 1 or QWord(Ord(Exponent > 0)) shl 63;
  if Exponent = 2047 then
    Inc(Top, $7FFF)
  else if Bits <> 0 then
  begin
    Inc(Top, Exponent + Ord(Exponent = 0) - 1023 + 16383 - (63 - HighestBit(Bits)));
    Bits := Bits shl (63 - HighestBit(Bits));
  end;
  WriteValue(vaExtended);
  Write(Bits, SizeOf(Bits));
  Write(Top, SizeOf(Word));
end;
{$endif}

procedure TWriter.WriteSingle(Value: Single);
begin
  WriteValue(vaSingle);
  Write(Value, SizeOf(Value));
end;

procedure TWriter.WriteCurrency(Value: Currency);
begin
  WriteValue(vaCurrency);
  Write(Value, SizeOf(Value));
end;

procedure TWriter.WriteDate(Value: TDateTime);
begin
  WriteValue(vaDate);
  Write(Value, SizeOf(Value));
end;

procedure TWriter.WriteIdent(const Ident: AnsiString);
var
  Index: Integer;
begin
  for Index := 0 to High(Words) do
    if SameText(Ident, Words[Index]) then
    begin
      WriteValue(WordKinds[Index]);
      Exit;
    end;
  WriteValue(vaIdent);
  WriteStr(Ident);
end;

procedure TWriter.WriteString(const Value: AnsiString);
begin
  if Length(Value) <= High(Byte) then
  begin
    WriteValue(vaString);
    WriteStr(Value);
  end
  else
  begin
    WriteValue(vaLString);
    FStream.WriteAnsiString(Value);
  end;
end;

procedure TWriter.WriteUnicodeString(const Value: UnicodeString);
begin
  WriteValue(vaUString);
  FStream.WriteDWord(Length(Value));
  Write(Pointer(Value)^, 2 * Length(Value));
end;

procedure TWriter.WriteWideString(const Value: WideString);
begin
  WriteValue(vaWString);
  FStream.WriteDWord(Length(Value));
  Write(Pointer(Value)^, 2 * Length(Value));
end;

end.
