{ The drivers of TReader and TWriter. In fpc they define the format. Here they only carry its bytes, which is all that
  descendants such as those of fcl-base's StreamEx ask of them. }
unit Classes.Drivers;

{$mode objfpc}{$H+}

interface

uses Classes.Streams;

type
  TValueType = (vaNull, vaList, vaInt8, vaInt16, vaInt32, vaExtended, vaString, vaIdent, vaFalse, vaTrue, vaBinary,
    vaSet, vaLString, vaNil, vaCollection, vaSingle, vaCurrency, vaDate, vaWString, vaInt64, vaUTF8String, vaUString,
    vaQWord);

  TStreamDriver = class
  protected
    FStream: TStream;
    { These stay zero, since nothing is buffered. }
    FBufPos, FBufEnd: Integer;
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
  end;

  TBinaryObjectReader = class(TStreamDriver)
    procedure Read(var Buffer; Count: LongInt); virtual;
    function ReadStr: AnsiString;
  end;
  TAbstractObjectReader = TBinaryObjectReader;

  TBinaryObjectWriter = class(TStreamDriver)
    procedure Write(const Buffer; Count: LongInt); virtual;
    procedure WriteValue(Value: TValueType);
    procedure WriteStr(const Name: ShortString);
    procedure FlushBuffer;
  end;
  TAbstractObjectWriter = TBinaryObjectWriter;

implementation

constructor TStreamDriver.Create(Stream: TStream; BufferSize: Integer);
begin
  FStream := Stream;
end;

procedure TBinaryObjectReader.Read(var Buffer; Count: LongInt);
begin
  FStream.ReadBuffer(Buffer, Count);
end;

function TBinaryObjectReader.ReadStr: AnsiString;
begin
  SetLength(Result, FStream.ReadByte);
  Read(Pointer(Result)^, Length(Result));
end;

procedure TBinaryObjectWriter.Write(const Buffer; Count: LongInt);
begin
  FStream.WriteBuffer(Buffer, Count);
end;

procedure TBinaryObjectWriter.WriteValue(Value: TValueType);
begin
  FStream.WriteByte(Ord(Value));
end;

procedure TBinaryObjectWriter.WriteStr(const Name: ShortString);
begin
  Write(Name, Length(Name) + 1);
end;

procedure TBinaryObjectWriter.FlushBuffer;
begin
  { Each write has reached the stream already. }
end;

end.
