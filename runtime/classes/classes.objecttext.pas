{ Between a streamed component and its text, which starts `object Name: TClass`. }
unit Classes.ObjectText;

{$mode objfpc}{$H+}

interface

uses Classes.Core;

type
  { In oteLFM, the bytes of a string that are not ASCII are written as they are. }
  TObjectTextEncoding = (oteDFM, oteLFM);

procedure ObjectBinaryToText(Input, Output: TStream; Encoding: TObjectTextEncoding = oteDFM);
procedure ObjectTextToBinary(Input, Output: TStream);
procedure ObjectResourceToText(Input, Output: TStream);
procedure ObjectTextToResource(Input, Output: TStream);

implementation

uses SysUtils, Classes.Drivers, Classes.Parsers;

const
  Step = '  ';
  Printable: array[TObjectTextEncoding] of TSysCharSet = ([' '..'~'], [' '..'~', #128..#255]);

type
  TOpenWriter = class(TBinaryObjectWriter);

  TPrinter = class(TReader)
    Encoding: TObjectTextEncoding;
    Text: AnsiString;
    procedure PutQuoted(const Value: UnicodeString; const Plain: TSysCharSet);
    procedure PutBinary(const Indent: AnsiString);
    procedure PutValue(const Indent: AnsiString);
    procedure PutProperties(const Indent: AnsiString);
    procedure PutObject(const Indent: AnsiString);
  end;

procedure TPrinter.PutQuoted(const Value: UnicodeString; const Plain: TSysCharSet);
var
  Letter: WideChar;
  Open: Boolean;
begin
  Open := False;
  for Letter in Value do
  begin
    if Open <> CharInSet(Letter, Plain) then
      Text := Text + '''';
    Open := CharInSet(Letter, Plain);
    if Open then
      Text := Text + StringOfChar(Chr(Ord(Letter)), 1 + Ord(Letter = ''''))
    else
      Text := Text + '#' + IntToStr(Ord(Letter));
  end;
  Text := Text + StringOfChar('''', Ord(Open) + 2 * Ord(Value = ''));
end;

procedure TPrinter.PutBinary(const Indent: AnsiString);
var
  Bytes: RawByteString;
  Index: SizeInt;
begin
  ReadValue;
  Bytes := Driver.ReadString(vaLString);
  Text := Text + '{';
  for Index := 1 to Length(Bytes) do
  begin
    if Index mod 32 = 1 then
      Text := Text + LineEnding + Indent + Step;
    Text := Text + IntToHex(Ord(Bytes[Index]), 2);
  end;
  Text := Text + LineEnding + Indent + '}';
end;

procedure TPrinter.PutValue(const Indent: AnsiString);
const
  Openings: array[Boolean] of Char = ('(', '<');
var
  Kind: TValueType;
  Bytes: AnsiString;
begin
  Kind := NextValue;
  case Kind of
    vaInt8, vaInt16, vaInt32, vaInt64: Text := Text + IntToStr(ReadInt64);
    vaQWord: Text := Text + IntToStr(QWord(ReadInt64));
    vaExtended, vaSingle, vaCurrency, vaDate: Text := Text + StrExtended(ReadFloat);
    vaWString, vaUString, vaUTF8String: PutQuoted(ReadUnicodeString, Printable[oteDFM]);
    vaBinary: PutBinary(Indent);
    vaString, vaLString:
      begin
        Bytes := ReadString;
        PutQuoted(BytesToUnicode(Pointer(Bytes), Length(Bytes), CP_ASCII), Printable[Encoding]);
      end;
    vaSet:
      begin
        ReadValue;
        Text := Text + '[';
        while not EndOfList do
          Text := Text + Copy(', ', 1, 2 * Ord(Text[Length(Text)] <> '[')) + Driver.ReadStr;
        ReadListEnd;
        Text := Text + ']';
      end;
    vaList, vaCollection:
      begin
        Text := Text + Openings[ReadValue = vaCollection];
        while not EndOfList do
        begin
          if Kind = vaCollection then
            Text := Text + Indent;
          Text := Text + LineEnding + Indent + Step;
          if Kind = vaList then
            PutValue(Indent + Step)
          else
          begin
            Text := Text + 'item';
            if NextValue <> vaList then
              Text := Text + '[' + IntToStr(ReadInteger) + ']';
            ReadListBegin;
            Text := Text + LineEnding;
            PutProperties(Indent + Step + Step);
            Text := Text + Indent + Step + 'end';
          end;
        end;
        ReadListEnd;
        if Kind = vaList then
          Text := Text + LineEnding + Indent + ')'
        else
          Text := Text + '>';
      end;
  else
    Text := Text + ReadIdent;
  end;
end;

procedure TPrinter.PutProperties(const Indent: AnsiString);
begin
  while not EndOfList do
  begin
    Text := Text + Indent + Driver.ReadStr + ' = ';
    PutValue(Indent);
    Text := Text + LineEnding;
  end;
  ReadListEnd;
end;

procedure TPrinter.PutObject(const Indent: AnsiString);
var
  Flags: TFilerFlags;
  Position: Integer;
  Opening, Kind, Name: AnsiString;
begin
  Driver.BeginComponent(Flags, Position, Kind, Name);
  Opening := 'object ';
  if ffInherited in Flags then
    Opening := 'inherited '
  else if ffInline in Flags then
    Opening := 'inline ';
  if ffChildPos in Flags then
    Kind := Kind + '[' + IntToStr(Position) + ']';
  if Name <> '' then
    Name := Name + ': ';
  Text := Text + Indent + Opening + Name + Kind + LineEnding;
  PutProperties(Indent + Step);
  while not EndOfList do
    PutObject(Indent + Step);
  ReadListEnd;
  Text := Text + Indent + 'end' + LineEnding;
end;

procedure ObjectBinaryToText(Input, Output: TStream; Encoding: TObjectTextEncoding);
var
  Printer: TPrinter;
begin
  Printer := TPrinter.Create(Input, FilerBufferSize);
  try
    Printer.Encoding := Encoding;
    Printer.ReadSignature;
    Printer.PutObject('');
    Output.WriteBuffer(Printer.Text[1], Length(Printer.Text));
  finally
    Printer.Free;
  end;
end;

type
  TTextReader = class(TParser)
    Output: TOpenWriter;
    function Accept(Wanted: Char): Boolean;
    procedure Expect(Wanted: Char);
    function TakeName: AnsiString;
    function TakePosition: Integer;
    function AtObject: Boolean;
    procedure ParseString;
    procedure ParseBinary;
    procedure ParseItem;
    procedure ParseValue;
    procedure ParseProperty;
    procedure ParseObject;
  end;

function TTextReader.Accept(Wanted: Char): Boolean;
begin
  Result := Token = Wanted;
  if Result then
    NextToken;
end;

procedure TTextReader.Expect(Wanted: Char);
begin
  CheckToken(Wanted);
  NextToken;
end;

function TTextReader.TakeName: AnsiString;
begin
  Result := TokenComponentIdent;
  NextToken;
end;

{ A number in brackets, or -1 if there is none. }
function TTextReader.TakePosition: Integer;
begin
  if not Accept('[') then
    Exit(-1);
  CheckToken(toInteger);
  Result := TokenInt;
  NextToken;
  Expect(']');
end;

function TTextReader.AtObject: Boolean;
begin
  Result := TokenSymbolIs('object') or TokenSymbolIs('inherited') or TokenSymbolIs('inline');
end;

procedure TTextReader.ParseString;
var
  Bytes: AnsiString;
  Characters: UnicodeString;
  IsWide: Boolean;
begin
  Bytes := '';
  Characters := '';
  IsWide := False;
  repeat
    if Token <> toWString then
      CheckToken(Classes.Parsers.toString);
    IsWide := IsWide or (Token = toWString);
    Bytes := Bytes + TokenString;
    Characters := Characters + TokenWideString;
    NextToken;
  until not Accept('+');
  if IsWide then
    Output.WriteWideString(Characters)
  else
    Output.WriteString(Bytes);
end;

procedure TTextReader.ParseBinary;
var
  Data: TMemoryStream;
begin
  Data := TMemoryStream.Create;
  try
    HexToBinary(Data);
    Output.WriteBinary(Data.Memory^, Data.Size);
  finally
    Data.Free;
  end;
  Expect('}');
end;

procedure TTextReader.ParseItem;
var
  Position: Integer;
begin
  CheckTokenSymbol('item');
  NextToken;
  Position := TakePosition;
  if Position >= 0 then
    Output.WriteInteger(Position);
  Output.BeginList;
  while not TokenSymbolIs('end') do
    ParseProperty;
  NextToken;
  Output.EndList;
end;

procedure TTextReader.ParseValue;
begin
  if Token in [Classes.Parsers.toString, toWString] then
    ParseString
  else if Token in [toInteger, toFloat] then
  begin
    if Token = toInteger then
      Output.WriteInteger(TokenInt)
    else
      Output.WriteFloat(TokenFloat);
    NextToken;
  end
  else if Token = '{' then
    ParseBinary
  else if Accept('[') then
  begin
    Output.WriteValue(vaSet);
    while not Accept(']') do
      if not Accept(',') then
        Output.WriteStr(TakeName);
    Output.EndList;
  end
  else if Accept('(') then
  begin
    Output.BeginList;
    while not Accept(')') do
      ParseValue;
    Output.EndList;
  end
  else if Accept('<') then
  begin
    Output.BeginCollection;
    while not Accept('>') do
      ParseItem;
    Output.EndList;
  end
  else if Token = toSymbol then
    Output.WriteIdent(TakeName)
  else
    Error('Invalid property value');
end;

procedure TTextReader.ParseProperty;
begin
  Output.WriteStr(TakeName);
  Expect('=');
  ParseValue;
end;

procedure TTextReader.ParseObject;
var
  Flags: TFilerFlags;
  Kind, Name: AnsiString;
  Position: Integer;
begin
  Flags := [];
  if TokenSymbolIs('inherited') then
    Flags := [ffInherited]
  else if TokenSymbolIs('inline') then
    Flags := [ffInline]
  else
    CheckTokenSymbol('object');
  NextToken;
  Name := '';
  Kind := TakeName;
  if Accept(':') then
  begin
    Name := Kind;
    Kind := TakeName;
  end;
  Position := TakePosition;
  if Position >= 0 then
    Include(Flags, ffChildPos);
  Output.WriteHeading(Flags, Position, Kind, Name);
  while not AtObject and not TokenSymbolIs('end') do
    ParseProperty;
  Output.EndList;
  while not TokenSymbolIs('end') do
    ParseObject;
  NextToken;
  Output.EndList;
end;

procedure ObjectTextToBinary(Input, Output: TStream);
var
  Reader: TTextReader;
begin
  Reader := TTextReader.Create(Input);
  try
    Reader.Output := TOpenWriter.Create(Output, FilerBufferSize);
    Reader.Output.WriteSignature;
    Reader.ParseObject;
  finally
    Reader.Output.Free;
    Reader.Free;
  end;
end;

procedure ObjectResourceToText(Input, Output: TStream);
begin
  Input.ReadResHeader;
  ObjectBinaryToText(Input, Output);
end;

{ The resource is named after the root's class. }
procedure ObjectTextToResource(Input, Output: TStream);
var
  Binary: TMemoryStream;
  Flags: TFilerFlags;
  Position, Start: LongInt;
  Kind, Name: AnsiString;
begin
  Binary := TMemoryStream.Create;
  try
    ObjectTextToBinary(Input, Binary);
    Binary.Position := Length(FilerSignature);
    with TBinaryObjectReader.Create(Binary, FilerBufferSize) do
    begin
      BeginComponent(Flags, Position, Kind, Name);
      Free;
    end;
    Output.WriteResourceHeader(UpperCase(Kind), Start);
    Binary.SaveToStream(Output);
    Output.FixupResourceHeader(Start);
  finally
    Binary.Free;
  end;
end;

end.
