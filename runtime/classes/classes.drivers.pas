{ The binary format of fpc and Delphi: each value lies behind a byte that tells its kind.

  A component is its flags if any, its class's name, its own, a list of properties and a list of children. }
unit Classes.Drivers;

{$mode objfpc}{$H+}

interface

uses Classes.Core;

const
  FilerSignature: array[1..4] of Char = 'TPF0';

type
  TBinaryObjectReader = class(TAbstractObjectReader)
  private
    procedure Fill;
    function ReadBytes(Count: Int64): RawByteString;
  protected
    FStream: TStream;
    FBuffer: Pointer;
    FBufSize, FBufPos, FBufEnd: Integer;
    function ReadWord: Word;
    function ReadDWord: LongWord;
    function ReadQWord: QWord;
    function ReadExtended: Extended;
    procedure SkipProperty;
    procedure SkipSetBody;
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
    { Leaves the stream just past the last value. }
    destructor Destroy; override;
    function NextValue: TValueType; override;
    function ReadValue: TValueType; override;
    procedure BeginRootComponent; override;
    procedure BeginComponent(var Flags: TFilerFlags; var ChildPos: Integer; var CompClassName, CompName: AnsiString);
      override;
    function BeginProperty: AnsiString; override;
    procedure Read(var Buffer; Count: LongInt); override;
    procedure ReadBinary(const DestData: TMemoryStream); override;
    function ReadFloat: Extended; override;
    function ReadSingle: Single; override;
    function ReadDate: TDateTime; override;
    function ReadCurrency: Currency; override;
    function ReadIdent(ValueType: TValueType): AnsiString; override;
    function ReadInt8: ShortInt; override;
    function ReadInt16: SmallInt; override;
    function ReadInt32: LongInt; override;
    function ReadInt64: Int64; override;
    function ReadSet(EnumType: Pointer): Integer; override;
    procedure ReadSignature; override;
    function ReadStr: AnsiString; override;
    function ReadString(StringType: TValueType): AnsiString; override;
    function ReadWideString: WideString; override;
    function ReadUnicodeString: UnicodeString; override;
    procedure SkipComponent(SkipComponentInfos: Boolean); override;
    procedure SkipValue; override;
  end;

  TBinaryObjectWriter = class(TAbstractObjectWriter)
  private
    procedure WriteKindAnd(Kind: TValueType; const Value; Size: LongInt);
    procedure WriteCounted(Kind: TValueType; Elements: Pointer; Count, Size: LongInt);
  protected
    FStream: TStream;
    FBuffer: Pointer;
    FBufSize, FBufPos, FBufEnd: Integer;
    procedure WriteWord(Value: Word);
    procedure WriteDWord(Value: LongWord);
    procedure WriteQWord(Value: QWord);
    procedure WriteExtended(Value: Extended);
    procedure WriteValue(Value: TValueType);
    procedure WriteHeading(Flags: TFilerFlags; ChildPos: Integer; const Kind, Name: AnsiString);
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
    destructor Destroy; override;
    { A name: a length byte and its characters, with no kind before them. }
    procedure WriteStr(const Value: AnsiString);
    procedure FlushBuffer; override;
    procedure BeginCollection; override;
    procedure BeginComponent(Component: TComponent; Flags: TFilerFlags; ChildPos: Integer); override;
    procedure WriteSignature; override;
    procedure BeginList; override;
    procedure EndList; override;
    procedure BeginProperty(const PropName: AnsiString); override;
    procedure EndProperty; override;
    procedure Write(const Buffer; Count: LongInt); override;
    procedure WriteBinary(const Buffer; Count: LongInt); override;
    procedure WriteBoolean(Value: Boolean); override;
    procedure WriteFloat(const Value: Extended); override;
    procedure WriteSingle(const Value: Single); override;
    procedure WriteDate(const Value: TDateTime); override;
    procedure WriteCurrency(const Value: Currency); override;
    procedure WriteIdent(const Ident: AnsiString); override;
    procedure WriteInteger(Value: Int64); override;
    procedure WriteUInt64(Value: QWord); override;
    procedure WriteVariant(const Value: Variant); override;
    procedure WriteMethodName(const Name: AnsiString); override;
    procedure WriteSet(Value: LongInt; SetType: Pointer); override;
    procedure WriteString(const Value: AnsiString); override;
    procedure WriteWideString(const Value: WideString); override;
    procedure WriteUnicodeString(const Value: UnicodeString); override;
  end;

implementation

uses SysUtils, TypInfo, Classes.Basics, Classes.Properties;

const
  WordKinds: array[0..3] of TValueType = (vaFalse, vaTrue, vaNil, vaNull);
  Words: array[0..3] of AnsiString = ('False', 'True', 'nil', 'Null');
  FlagsMark = $F0;
  SmallestBuffer = 16;

function Lesser(A, B: Integer): Integer;
begin
  Result := A;
  if B < A then
    Result := B;
end;

constructor TBinaryObjectReader.Create(Stream: TStream; BufferSize: Integer);
begin
  FStream := Stream;
  FBufSize := BufferSize + SmallestBuffer * Ord(BufferSize = 0);
  FBuffer := GetMem(FBufSize);
end;

destructor TBinaryObjectReader.Destroy;
begin
  if FBufPos < FBufEnd then
    FStream.Seek(Int64(FBufPos - FBufEnd), soCurrent);
  FreeMem(FBuffer);
end;

procedure TBinaryObjectReader.Fill;
begin
  if FBufPos < FBufEnd then
    Exit;
  FBufPos := 0;
  FBufEnd := FStream.Read(FBuffer^, FBufSize);
  if FBufEnd <= 0 then
    raise EReadError.Create('Stream read error');
end;

procedure TBinaryObjectReader.Read(var Buffer; Count: LongInt);
var
  Done, Part: Integer;
begin
  Done := 0;
  while Done < Count do
  begin
    Fill;
    Part := Lesser(Count - Done, FBufEnd - FBufPos);
    Move(PByte(FBuffer)[FBufPos], PByte(@Buffer)[Done], Part);
    Inc(FBufPos, Part);
    Inc(Done, Part);
  end;
end;

{ A damaged count must not ask for more memory than the stream has bytes. }
function TBinaryObjectReader.ReadBytes(Count: Int64): RawByteString;
const
  Step = 65536;
var
  Part: Integer;
begin
  Result := '';
  while Length(Result) < Count do
  begin
    Part := Step;
    if Count - Length(Result) < Step then
      Part := Count - Length(Result);
    SetLength(Result, Length(Result) + Part);
    Read(Result[Length(Result) - Part + 1], Part);
  end;
end;

function TBinaryObjectReader.NextValue: TValueType;
begin
  Fill;
  Result := TValueType(PByte(FBuffer)[FBufPos]);
end;

function TBinaryObjectReader.ReadValue: TValueType;
begin
  Result := TValueType(Byte(ReadInt8));
end;

function TBinaryObjectReader.ReadWord: Word;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadDWord: LongWord;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadQWord: QWord;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadInt8: ShortInt;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadInt16: SmallInt;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadInt32: LongInt;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadInt64: Int64;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadSingle: Single;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadDate: TDateTime;
begin
  Read(Result, SizeOf(Result));
end;

function TBinaryObjectReader.ReadCurrency: Currency;
begin
  Read(Result, SizeOf(Result));
end;

{ The ten bytes of the x87's format, which other CPUs have no type for. }
function TBinaryObjectReader.ReadExtended: Extended;
{$ifdef FPC_HAS_TYPE_EXTENDED}
begin
  Read(Result, SizeOf(Result));
end;
{$else}
var
  Bits: QWord;
  Top, Exponent: Integer;
begin
  Bits := ReadQWord shl 1 shr 12;
  Top := ReadWord;
  Exponent := Top and $7FFF - 16383 + 1023;
  if Exponent <= 0 then
    Exit(0);
  if Exponent > 2047 then
    Exponent := 2047;
  Bits := Bits or QWord(Top shr 15 shl 11 + Exponent) shl 52;
  Result := PDouble(@Bits)^;
end;
{$endif}

function TBinaryObjectReader.ReadFloat: Extended;
begin
  Result := ReadExtended;
end;

procedure TBinaryObjectReader.ReadSignature;
begin
  if ReadBytes(Length(FilerSignature)) <> FilerSignature then
    raise EReadError.Create('Invalid stream format');
end;

procedure TBinaryObjectReader.BeginRootComponent;
begin
  ReadSignature;
end;

procedure TBinaryObjectReader.BeginComponent(var Flags: TFilerFlags; var ChildPos: Integer;
  var CompClassName, CompName: AnsiString);
var
  Bits: LongWord;
begin
  Bits := 0;
  if Byte(NextValue) >= FlagsMark then
    Bits := Byte(ReadValue) - FlagsMark;
  Flags := TFilerFlags(Bits);
  if ffChildPos in Flags then
    case ReadValue of
      vaInt8: ChildPos := ReadInt8;
      vaInt16: ChildPos := ReadInt16;
      vaInt32: ChildPos := ReadInt32;
    else
      RefusePropertyValue;
    end;
  CompClassName := ReadStr;
  CompName := ReadStr;
end;

function TBinaryObjectReader.BeginProperty: AnsiString;
begin
  Result := ReadStr;
end;

procedure TBinaryObjectReader.ReadBinary(const DestData: TMemoryStream);
var
  Bytes: RawByteString;
begin
  Bytes := ReadBytes(ReadDWord);
  DestData.Size := Length(Bytes);
  Move(Pointer(Bytes)^, DestData.Memory^, Length(Bytes));
end;

function TBinaryObjectReader.ReadIdent(ValueType: TValueType): AnsiString;
var
  Index: Integer;
begin
  for Index := 0 to High(Words) do
    if ValueType = WordKinds[Index] then
      Exit(Words[Index]);
  Result := ReadStr;
end;

function TBinaryObjectReader.ReadSet(EnumType: Pointer): Integer;
begin
  Result := 0;
  try
    while NextValue <> vaNull do
      Result := Result or 1 shl ElementNamed(EnumType, ReadStr);
  finally
    SkipSetBody;
  end;
end;

function TBinaryObjectReader.ReadStr: AnsiString;
begin
  Result := ReadBytes(Byte(ReadInt8));
end;

function TBinaryObjectReader.ReadString(StringType: TValueType): AnsiString;
begin
  if StringType = vaString then
    Exit(ReadStr);
  Result := ReadBytes(ReadDWord);
end;

function TBinaryObjectReader.ReadUnicodeString: UnicodeString;
var
  Bytes: RawByteString;
begin
  Bytes := ReadBytes(2 * Int64(ReadDWord));
  Result := WideCharLenToString(Pointer(Bytes), Length(Bytes) div 2);
end;

function TBinaryObjectReader.ReadWideString: WideString;
begin
  Result := ReadUnicodeString;
end;

procedure TBinaryObjectReader.SkipSetBody;
begin
  while ReadStr <> '' do
    ;
end;

procedure TBinaryObjectReader.SkipProperty;
begin
  ReadStr;
  SkipValue;
end;

procedure TBinaryObjectReader.SkipComponent(SkipComponentInfos: Boolean);
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: AnsiString;
begin
  if SkipComponentInfos then
    BeginComponent(Flags, Position, Kind, Name);
  while NextValue <> vaNull do
    SkipProperty;
  ReadValue;
  while NextValue <> vaNull do
    SkipComponent(True);
  ReadValue;
end;

procedure TBinaryObjectReader.SkipValue;
begin
  case ReadValue of
    vaInt8: ReadInt8;
    vaInt16: ReadInt16;
    vaInt32, vaSingle: ReadInt32;
    vaInt64, vaQWord, vaCurrency, vaDate: ReadInt64;
    vaExtended: ReadExtended;
    vaString, vaIdent: ReadStr;
    vaBinary, vaLString, vaUTF8String: ReadString(vaLString);
    vaWString, vaUString: ReadUnicodeString;
    vaSet: SkipSetBody;
    vaList:
      begin
        while NextValue <> vaNull do
          SkipValue;
        ReadValue;
      end;
    vaCollection:
      begin
        while NextValue <> vaNull do
        begin
          if NextValue <> vaList then
            SkipValue;
          ReadValue;
          while NextValue <> vaNull do
            SkipProperty;
          ReadValue;
        end;
        ReadValue;
      end;
  end;
end;

constructor TBinaryObjectWriter.Create(Stream: TStream; BufferSize: Integer);
begin
  FStream := Stream;
  FBufSize := BufferSize + SmallestBuffer * Ord(BufferSize = 0);
  FBuffer := GetMem(FBufSize);
end;

destructor TBinaryObjectWriter.Destroy;
begin
  FlushBuffer;
  FreeMem(FBuffer);
end;

procedure TBinaryObjectWriter.FlushBuffer;
begin
  FStream.WriteBuffer(FBuffer^, FBufPos);
  FBufPos := 0;
end;

procedure TBinaryObjectWriter.Write(const Buffer; Count: LongInt);
var
  Done, Part: Integer;
begin
  Done := 0;
  while Done < Count do
  begin
    Part := Lesser(Count - Done, FBufSize - FBufPos);
    Move(PByte(@Buffer)[Done], PByte(FBuffer)[FBufPos], Part);
    Inc(FBufPos, Part);
    Inc(Done, Part);
    if FBufPos = FBufSize then
      FlushBuffer;
  end;
end;

procedure TBinaryObjectWriter.WriteExtended(Value: Extended);
{$ifdef FPC_HAS_TYPE_EXTENDED}
begin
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
  Write(Bits, SizeOf(Bits));
  Write(Top, SizeOf(Word));
end;
{$endif}

procedure TBinaryObjectWriter.WriteWord(Value: Word);
begin
  Write(Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteDWord(Value: LongWord);
begin
  Write(Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteQWord(Value: QWord);
begin
  Write(Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteValue(Value: TValueType);
begin
  Write(Value, 1);
end;

procedure TBinaryObjectWriter.WriteKindAnd(Kind: TValueType; const Value; Size: LongInt);
begin
  WriteValue(Kind);
  Write(Value, Size);
end;

procedure TBinaryObjectWriter.WriteCounted(Kind: TValueType; Elements: Pointer; Count, Size: LongInt);
begin
  WriteKindAnd(Kind, Count, SizeOf(Count));
  Write(Elements^, Count * Size);
end;

procedure TBinaryObjectWriter.WriteSignature;
begin
  Write(FilerSignature, SizeOf(FilerSignature));
end;

procedure TBinaryObjectWriter.BeginCollection;
begin
  WriteValue(vaCollection);
end;

procedure TBinaryObjectWriter.BeginList;
begin
  WriteValue(vaList);
end;

procedure TBinaryObjectWriter.EndList;
begin
  WriteValue(vaNull);
end;

procedure TBinaryObjectWriter.BeginProperty(const PropName: AnsiString);
begin
  WriteStr(PropName);
end;

procedure TBinaryObjectWriter.EndProperty;
begin
end;

procedure TBinaryObjectWriter.WriteBinary(const Buffer; Count: LongInt);
begin
  WriteCounted(vaBinary, @Buffer, Count, 1);
end;

procedure TBinaryObjectWriter.WriteBoolean(Value: Boolean);
begin
  WriteValue(WordKinds[Ord(Value)]);
end;

procedure TBinaryObjectWriter.WriteFloat(const Value: Extended);
begin
  WriteValue(vaExtended);
  WriteExtended(Value);
end;

procedure TBinaryObjectWriter.WriteSingle(const Value: Single);
begin
  WriteKindAnd(vaSingle, Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteDate(const Value: TDateTime);
begin
  WriteKindAnd(vaDate, Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteCurrency(const Value: Currency);
begin
  WriteKindAnd(vaCurrency, Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteWideString(const Value: WideString);
begin
  WriteCounted(vaWString, Pointer(Value), Length(Value), 2);
end;

procedure TBinaryObjectWriter.WriteUnicodeString(const Value: UnicodeString);
begin
  WriteCounted(vaUString, Pointer(Value), Length(Value), 2);
end;

procedure TBinaryObjectWriter.WriteStr(const Value: AnsiString);
var
  Name: ShortString;
begin
  Name := Value;
  Write(Name, Length(Name) + 1);
end;

procedure TBinaryObjectWriter.BeginComponent(Component: TComponent; Flags: TFilerFlags; ChildPos: Integer);
begin
  WriteHeading(Flags, ChildPos, Component.ClassName, Component.Name);
end;

procedure TBinaryObjectWriter.WriteHeading(Flags: TFilerFlags; ChildPos: Integer; const Kind, Name: AnsiString);
begin
  if Flags <> [] then
    WriteValue(TValueType(FlagsMark + LongWord(Flags)));
  if ffChildPos in Flags then
    WriteInteger(ChildPos);
  WriteStr(Kind);
  WriteStr(Name);
end;

procedure TBinaryObjectWriter.WriteIdent(const Ident: AnsiString);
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

procedure TBinaryObjectWriter.WriteMethodName(const Name: AnsiString);
begin
  if Name = '' then
    WriteValue(vaNil)
  else
    WriteIdent(Name);
end;

procedure TBinaryObjectWriter.WriteInteger(Value: Int64);
const
  Kinds: array[0..3] of TValueType = (vaInt8, vaInt16, vaInt32, vaInt64);
var
  Width: Integer;
begin
  Width := Ord(Value <> ShortInt(Value)) + Ord(Value <> SmallInt(Value)) + Ord(Value <> LongInt(Value));
  WriteKindAnd(Kinds[Width], Value, 1 shl Width);
end;

procedure TBinaryObjectWriter.WriteUInt64(Value: QWord);
begin
  if Value <= High(LongInt) then
    WriteInteger(Value)
  else
    WriteKindAnd(vaQWord, Value, SizeOf(Value));
end;

procedure TBinaryObjectWriter.WriteSet(Value: LongInt; SetType: Pointer);
var
  Element: Integer;
begin
  WriteValue(vaSet);
  for Element := 0 to BitSizeOf(Value) - 1 do
    if Odd(Value shr Element) then
      WriteStr(GetEnumName(SetType, Element));
  WriteStr('');
end;

procedure TBinaryObjectWriter.WriteString(const Value: AnsiString);
begin
  if Length(Value) > High(Byte) then
    WriteCounted(vaLString, Pointer(Value), Length(Value), 1)
  else
  begin
    WriteValue(vaString);
    WriteStr(Value);
  end;
end;

procedure TBinaryObjectWriter.WriteVariant(const Value: Variant);
begin
  case TVarData(Value).VType of
    varEmpty: WriteValue(vaNil);
    varNull: WriteValue(vaNull);
    varShortInt, varSmallInt, varInteger, varInt64, varByte, varWord, varLongWord: WriteInteger(Value);
    varQWord: WriteUInt64(Value);
    varBoolean: WriteBoolean(Value);
    varCurrency: WriteCurrency(Value);
    varSingle: WriteSingle(Value);
    varDouble: WriteFloat(Value);
    varDate: WriteDate(Value);
    varOleStr, varString, varUString: WriteWideString(Value);
  else
    raise EWriteError.Create('Unsupported property variant type ' + IntToStr(TVarData(Value).VType));
  end;
end;

end.
