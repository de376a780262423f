{ Between a streamed component and its text, which starts `object Name: TClass`. }
unit Classes.ObjectText;

{$mode objfpc}{$H+}

interface

uses Classes.Streams;

procedure ObjectBinaryToText(Input, Output: TStream);
procedure ObjectTextToBinary(Input, Output: TStream);

implementation

uses SysUtils, Classes.Basics, Classes.Fields, Classes.Drivers, Classes.Filers, Classes.Streaming;

const
  Step = '  ';

type
  TPrinter = class(TReader)
    Text: AnsiString;
    procedure PutQuoted(const Value: UnicodeString);
    procedure PutBinary(const Indent: AnsiString);
    procedure PutValue(const Indent: AnsiString);
    procedure PutProperties(const Indent: AnsiString);
    procedure PutObject(const Indent: AnsiString);
  end;

procedure TPrinter.PutQuoted(const Value: UnicodeString);
var
  Letter: WideChar;
  Open: Boolean;
begin
  Open := False;
  for Letter in Value do
  begin
    if Open <> (Ord(Letter) in [32..126]) then
      Text := Text + '''';
    Open := Ord(Letter) in [32..126];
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
  Bytes := ReadBinary;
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
    vaInt8, vaInt16, vaInt32, vaInt64, vaQWord: Text := Text + IntToStr(ReadInt64);
    vaExtended, vaSingle, vaCurrency, vaDate: Text := Text + StrExtended(ReadFloat);
    vaWString, vaUString, vaUTF8String: PutQuoted(ReadUnicodeString);
    vaBinary: PutBinary(Indent);
    vaString, vaLString:
      begin
        Bytes := ReadString;
        PutQuoted(BytesToUnicode(Pointer(Bytes), Length(Bytes), CP_ASCII));
      end;
    vaSet:
      begin
        ReadValue;
        Text := Text + '[';
        while not EndOfList do
          Text := Text + Copy(', ', 1, 2 * Ord(Text[Length(Text)] <> '[')) + ReadStr;
        ReadListEnd;
        Text := Text + ']';
      end;
    vaList, vaCollection:
      begin
        Text := Text + Openings[ReadValue = vaCollection];
        while not EndOfList do
        begin
          Text := Text + LineEnding + Indent + Step;
          if Kind = vaList then
            PutValue(Indent + Step)
          else
          begin
            ReadListBegin;
            Text := Text + 'item' + LineEnding;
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
    Text := Text + Indent + ReadStr + ' = ';
    PutValue(Indent);
    Text := Text + LineEnding;
  end;
  ReadListEnd;
end;

procedure TPrinter.PutObject(const Indent: AnsiString);
var
  Kind, Name: AnsiString;
begin
  Kind := ReadComponentClassName(Self);
  Name := ReadStr;
  if Name <> '' then
    Name := Name + ': ';
  Text := Text + Indent + 'object ' + Name + Kind + LineEnding;
  PutProperties(Indent + Step);
  while not EndOfList do
    PutObject(Indent + Step);
  ReadListEnd;
  Text := Text + Indent + 'end' + LineEnding;
end;

procedure ObjectBinaryToText(Input, Output: TStream);
var
  Printer: TPrinter;
begin
  Printer := TPrinter.Create(Input, 0);
  try
    Printer.ReadSignature;
    Printer.PutObject('');
    Output.WriteBuffer(Printer.Text[1], Length(Printer.Text));
  finally
    Printer.Free;
  end;
end;

type
  TTextParser = class(TWriter)
    Text: AnsiString;
    Next: PChar;
    procedure Refuse(const Expected: AnsiString); noreturn;
    function Take(const Allowed: TSysCharSet): AnsiString;
    function Peek: Char;
    function Accept(Symbol: Char): Boolean;
    function TakeName: AnsiString;
    function AcceptWord(const Wanted: AnsiString): Boolean;
    function AcceptObject: Boolean;
    procedure ParseString;
    procedure ParseNumber;
    procedure ParseBinary;
    procedure ParseValue;
    procedure ParseProperty;
    procedure ParseObject;
  end;

const
  NameChars = ['A'..'Z', 'a'..'z', '0'..'9', '_', '.'];
  HexDigits = ['0'..'9', 'A'..'F', 'a'..'f'];

procedure TTextParser.Refuse(const Expected: AnsiString);
begin
  raise EParserError.Create(Expected + ' expected on line ' +
    IntToStr(1 + Copy(Text, 1, Next - PChar(Text)).CountChar(#10)));
end;

function TTextParser.Take(const Allowed: TSysCharSet): AnsiString;
var
  Start: PChar;
begin
  Start := Next;
  while Next^ in Allowed do
    Inc(Next);
  Result := BytesToString(Start, Next - Start);
end;

function TTextParser.Peek: Char;
begin
  Take([#1..' ']);
  Result := Next^;
end;

function TTextParser.Accept(Symbol: Char): Boolean;
begin
  Result := Peek = Symbol;
  Inc(Next, Ord(Result));
end;

function TTextParser.TakeName: AnsiString;
begin
  if not (Peek in NameChars) then
    Refuse('A name');
  Result := Take(NameChars);
end;

function TTextParser.AcceptWord(const Wanted: AnsiString): Boolean;
begin
  Peek;
  Result := (StrLIComp(Next, PChar(Wanted), Length(Wanted)) = 0) and not (Next[Length(Wanted)] in NameChars);
  Inc(Next, Length(Wanted) * Ord(Result));
end;

function TTextParser.AcceptObject: Boolean;
begin
  Result := AcceptWord('object') or AcceptWord('inherited') or AcceptWord('inline');
end;

procedure TTextParser.ParseString;
var
  Value: UnicodeString;
  Bytes: AnsiString;
  IsWide: Boolean;
begin
  Value := '';
  IsWide := False;
  repeat
    Peek;
    while Next^ in ['''', '#'] do
      if Accept('#') then
      begin
        Value := Value + WideChar(StrToIntDef(Take(['0'..'9']), 0));
        IsWide := IsWide or (Ord(Value[Length(Value)]) > High(Byte));
      end
      else
      begin
        Bytes := AnsiExtractQuotedStr(Next, '''');
        Value := Value + BytesToUnicode(Pointer(Bytes), Length(Bytes), CP_ASCII);
      end;
  until not Accept('+');
  Bytes := UnicodeToPage(Value, CP_ASCII);
  if IsWide then
    WriteWideString(Value)
  else
    WriteString(Bytes);
end;

procedure TTextParser.ParseNumber;
var
  Numeral: AnsiString;
  Whole: Int64;
  Value: Extended;
  Code: Integer;
begin
  Numeral := Take(NameChars + ['$', '+', '-']);
  if TryStrToInt64(Numeral, Whole) then
  begin
    WriteInteger(Whole);
    Exit;
  end;
  Val(Numeral.TrimRight(['s', 'c', 'd']), Value, Code);
  if Code <> 0 then
    Refuse('A number');
  WriteFloat(Value);
end;

procedure TTextParser.ParseBinary;
var
  Digits, Bytes: AnsiString;
begin
  Digits := '';
  while Peek in HexDigits do
    Digits := Digits + Take(HexDigits);
  if not Accept('}') then
    Refuse('}');
  SetLength(Bytes, Length(Digits) div 2);
  HexToBin(PChar(Digits), Pointer(Bytes), Length(Bytes));
  WriteBinary(Bytes);
end;

procedure TTextParser.ParseValue;
begin
  if Peek in ['''', '#'] then
    ParseString
  else if Peek in ['0'..'9', '$', '-'] then
    ParseNumber
  else if Accept('{') then
    ParseBinary
  else if Accept('[') then
  begin
    WriteValue(vaSet);
    while not Accept(']') do
      if not Accept(',') then
        WriteStr(TakeName);
    WriteListEnd;
  end
  else if Accept('(') then
  begin
    WriteListBegin;
    while not Accept(')') do
      ParseValue;
    WriteListEnd;
  end
  else if Accept('<') then
  begin
    WriteValue(vaCollection);
    while AcceptWord('item') do
    begin
      WriteListBegin;
      while not AcceptWord('end') do
        ParseProperty;
      WriteListEnd;
    end;
    if not Accept('>') then
      Refuse('>');
    WriteListEnd;
  end
  else
    WriteIdent(TakeName);
end;

procedure TTextParser.ParseProperty;
begin
  WriteStr(TakeName);
  if not Accept('=') then
    Refuse('=');
  ParseValue;
end;

procedure TTextParser.ParseObject;
var
  Name: AnsiString;
  HasChild: Boolean;
begin
  Name := TakeName;
  if Accept(':') then
    WriteStr(TakeName)
  else
  begin
    WriteStr(Name);
    Name := '';
  end;
  WriteStr(Name);
  repeat
    HasChild := AcceptObject;
    if HasChild or AcceptWord('end') then
      Break;
    ParseProperty;
  until False;
  WriteListEnd;
  while HasChild do
  begin
    ParseObject;
    HasChild := AcceptObject;
    if not HasChild and not AcceptWord('end') then
      Refuse('end');
  end;
  WriteListEnd;
end;

procedure ObjectTextToBinary(Input, Output: TStream);
const
  ByteOrderMark = #$EF#$BB#$BF;
var
  Parser: TTextParser;
  Bytes: TBytes;
begin
  Bytes := RestOf(Input);
  Parser := TTextParser.Create(Output, 0);
  try
    Parser.Text := BytesToString(Pointer(Bytes), Length(Bytes));
    Parser.Next := PChar(Parser.Text) + Length(ByteOrderMark) * Ord(Parser.Text.StartsWith(ByteOrderMark));
    if not Parser.AcceptObject then
      Parser.Refuse('object');
    Parser.WriteSignature;
    Parser.ParseObject;
  finally
    Parser.Free;
  end;
end;

end.
