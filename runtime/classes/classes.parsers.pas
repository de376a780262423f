{ TParser cuts the text form of a component into tokens. }
unit Classes.Parsers;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Core;

const
  toEOF = #0;
  toSymbol = #1;
  toString = #2;
  toInteger = #3;
  toFloat = #4;
  toWString = #5;

type
  TParser = class(TObject)
  private
    FText: AnsiString;
    FNext, FLineStart: PChar;
    FToken, FFloatType: Char;
    FSpelling: AnsiString;
    FCharacters: UnicodeString;
    FSourceLine: Integer;
    function Take(const Allowed: TSysCharSet): AnsiString;
    procedure SkipBlanks;
    procedure TakeNumber;
    procedure TakeQuoted;
    procedure TakeString;
  public
    { Reads the rest of the stream. }
    constructor Create(Stream: TStream);
    procedure CheckToken(Wanted: Char);
    procedure CheckTokenSymbol(const Wanted: AnsiString);
    procedure Error(const Ident: AnsiString);
    procedure ErrorFmt(const Ident: AnsiString; const Args: array of const);
    procedure ErrorStr(const Message: AnsiString);
    procedure HexToBinary(Stream: TStream);
    function NextToken: Char;
    function SourcePos: LongInt;
    function TokenComponentIdent: AnsiString;
    function TokenFloat: Extended;
    function TokenInt: Int64;
    function TokenString: AnsiString;
    function TokenWideString: WideString;
    function TokenSymbolIs(const Wanted: AnsiString): Boolean;
    property FloatType: Char read FFloatType;
    property SourceLine: Integer read FSourceLine;
    property Token: Char read FToken;
  end;

implementation

uses Classes.Basics, Classes.Fields;

const
  Digits = ['0'..'9'];
  HexDigits = Digits + ['A'..'F', 'a'..'f'];
  Letters = ['A'..'Z', 'a'..'z', '_'];
  ByteOrderMark = #$EF#$BB#$BF;

constructor TParser.Create(Stream: TStream);
begin
  FText := RestOf(Stream);
  FNext := PChar(FText) + Length(ByteOrderMark) * Ord(FText.StartsWith(ByteOrderMark));
  FLineStart := FNext;
  FSourceLine := 1;
  NextToken;
end;

function TParser.Take(const Allowed: TSysCharSet): AnsiString;
var
  Start: PChar;
begin
  Start := FNext;
  while FNext^ in Allowed do
    Inc(FNext);
  Result := BytesToString(Start, FNext - Start);
end;

procedure TParser.SkipBlanks;
begin
  while FNext^ in [' ', #9, #10, #13] do
  begin
    Inc(FNext);
    if (FNext[-1] = #10) or (FNext[-1] = #13) and (FNext^ <> #10) then
    begin
      Inc(FSourceLine);
      FLineStart := FNext;
    end;
  end;
end;

procedure TParser.TakeNumber;
begin
  FToken := toInteger;
  FSpelling := FNext^;
  Inc(FNext);
  if FSpelling = '$' then
    FSpelling := FSpelling + Take(HexDigits)
  else
    FSpelling := FSpelling + Take(Digits);
  if (FSpelling = '$') or (FSpelling = '-') then
    ErrorFmt('Invalid integer number: %s', [FSpelling]);
  if FSpelling[1] = '$' then
    Exit;
  if FNext^ in ['.', 'e', 'E'] then
  begin
    FToken := toFloat;
    FSpelling := FSpelling + Take(Digits + ['.', 'e', 'E', '+', '-']);
  end;
  if FNext^ in ['s', 'S', 'd', 'D', 'c', 'C'] then
  begin
    FToken := toFloat;
    FFloatType := FNext^;
    Inc(FNext);
  end;
end;

procedure TParser.TakeQuoted;
var
  Bytes: AnsiString;
begin
  repeat
    Inc(FNext);
    Bytes := Take([#1..#255] - ['''', #10, #13]);
    if FNext^ <> '''' then
      Error('Unterminated string');
    Inc(FNext);
    if FNext^ = '''' then
      Bytes := Bytes + '''';
    FCharacters := FCharacters + BytesToUnicode(Pointer(Bytes), Length(Bytes), CP_ASCII);
    FSpelling := FSpelling + Bytes;
  until FNext^ <> '''';
end;

procedure TParser.TakeString;
var
  Code: Integer;
begin
  FToken := Classes.Parsers.toString;
  while FNext^ in ['''', '#'] do
    if FNext^ = '''' then
      TakeQuoted
    else
    begin
      Inc(FNext);
      Code := StrToIntDef(Take(Digits), 0);
      FCharacters := FCharacters + WideChar(Code);
      FSpelling := FSpelling + Chr(Code);
      if Code > 127 then
        FToken := toWString;
    end;
  if FToken = toWString then
    FSpelling := FCharacters;
end;

function TParser.NextToken: Char;
begin
  SkipBlanks;
  FSpelling := '';
  FCharacters := '';
  FFloatType := #0;
  FToken := FNext^;
  if FToken in Letters then
  begin
    FToken := toSymbol;
    FSpelling := Take(Letters + Digits);
  end
  else if FToken in Digits + ['-', '$'] then
    TakeNumber
  else if FToken in ['''', '#'] then
    TakeString
  else if FToken <> toEOF then
  begin
    FSpelling := FToken;
    Inc(FNext);
  end;
  Result := FToken;
end;

function TokenName(Token: Char): AnsiString;
const
  Names: array[toEOF..toWString] of AnsiString = ('EOF', 'Symbol', 'String', 'Integer', 'Float', 'WideString');
begin
  if Token > High(Names) then
    Exit(Token);
  Result := Names[Token];
end;

procedure TParser.CheckToken(Wanted: Char);
begin
  if FToken <> Wanted then
    ErrorFmt('Wrong token type: %s expected but %s found', [TokenName(Wanted), TokenName(FToken)]);
end;

procedure TParser.CheckTokenSymbol(const Wanted: AnsiString);
begin
  CheckToken(toSymbol);
  if not TokenSymbolIs(Wanted) then
    ErrorFmt('Wrong token symbol: %s expected but %s found', [Wanted, FSpelling]);
end;

procedure TParser.Error(const Ident: AnsiString);
begin
  ErrorStr(Ident);
end;

procedure TParser.ErrorFmt(const Ident: AnsiString; const Args: array of const);
begin
  ErrorStr(Format(Ident, Args));
end;

procedure TParser.ErrorStr(const Message: AnsiString);
begin
  raise EParserError.CreateFmt('%s (at %d,%d, stream offset %.8x)', [Message, FSourceLine, FNext - FLineStart + 1,
    SourcePos]);
end;

procedure TParser.HexToBinary(Stream: TStream);
var
  Numeral, Bytes: AnsiString;
begin
  SkipBlanks;
  while FNext^ in HexDigits do
  begin
    Numeral := Take(HexDigits);
    if Odd(Length(Numeral)) then
      Error('Unterminated byte value');
    SetLength(Bytes, Length(Numeral) div 2);
    Stream.WriteBuffer(Bytes[1], HexToBin(PChar(Numeral), PChar(Bytes), Length(Bytes)));
    SkipBlanks;
  end;
  NextToken;
end;

function TParser.SourcePos: LongInt;
begin
  Result := FNext - PChar(FText);
end;

function TParser.TokenComponentIdent: AnsiString;
begin
  CheckToken(toSymbol);
  FSpelling := FSpelling + Take(Letters + Digits + ['.']);
  Result := FSpelling;
end;

function TParser.TokenFloat: Extended;
var
  Code: Integer;
begin
  Val(FSpelling, Result, Code);
  if Code <> 0 then
    ErrorFmt('Invalid floating point number: %s', [FSpelling]);
end;

function TParser.TokenInt: Int64;
begin
  if not TryStrToInt64(FSpelling, Result) then
    Result := Int64(StrToQWord(FSpelling));
end;

function TParser.TokenString: AnsiString;
begin
  Result := FSpelling;
  if FFloatType <> #0 then
    Result := Result + FFloatType;
end;

function TParser.TokenWideString: WideString;
begin
  if FToken = toWString then
    Exit(FCharacters);
  Result := FSpelling;
end;

function TParser.TokenSymbolIs(const Wanted: AnsiString): Boolean;
begin
  Result := (FToken = toSymbol) and SameText(FSpelling, Wanted);
end;

end.
