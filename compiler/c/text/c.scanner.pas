{ Splits C's text into preprocessing tokens.

  The text is read in place, and ends with a zero byte. A backslash may join two lines anywhere, but nearly always does
  so between tokens. So a token is measured as if it did not, and only one that ends at a splice is measured again, in
  a copy without splices. }
unit C.Scanner;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

uses Base.Positions, C.Tokens;

type
  TScanner = record
  private
    Start, Stop: PChar;
    Origin: TPosition;
    function SkipComment(Place: PChar): PChar;
    function SkipSpace: Byte;
    procedure ScanAcrossSplices(var Token: TToken);
  public
    Cursor: PChar;
    { Whether a line has ended since the last token. }
    IsAtLineStart: Boolean;
    { In a directive, the end of the line is the end of the text. }
    IsInDirective: Boolean;
    procedure Open(Source: TSource);
    function Position: TPosition; inline;
    procedure Scan(out Token: TToken);
    { Moves to the end of the line, as a group that is skipped requires: it need not hold valid tokens. }
    procedure SkipLine;
    { Moves to the next line that starts with '#', or to the end. }
    procedure SkipToDirective;
    { Reads <name> or "name", with its marks. Gives an empty string, and reads nothing, if neither comes next. }
    function ScanHeaderName: AnsiString;
  end;

{ Whether Text is exactly one token. }
function ScanText(const Text: AnsiString; var Token: TToken): Boolean;

implementation

uses Base.Diagnostics, Base.Names, Base.Text;

const
  Letters = ['A'..'Z', 'a'..'z', '_', '$', #128..#255];
  Digits = ['0'..'9'];

var
  IsWordPart: array[Char] of Boolean;

{ The length of the splice at Place, or zero. Like gcc, this allows blanks after the backslash. }
function SpliceSize(Place: PChar): Integer;
begin
  if Place^ <> '\' then
    Exit(0);
  Result := 1;
  while Place[Result] in [' ', #9] do
    Inc(Result);
  if (Place[Result] = #13) and (Place[Result + 1] = #10) then
    Inc(Result, 2)
  else if Place[Result] in [#10, #13] then
    Inc(Result)
  else
    Result := 0;
end;

function PastSplices(Place: PChar): PChar;
begin
  while (Place^ = '\') and (SpliceSize(Place) > 0) do
    Inc(Place, SpliceSize(Place));
  Result := Place;
end;

function WithoutSplices(Start, Stop: PChar): AnsiString;
var
  Text: TTextBuilder;
begin
  Text.Clear;
  while Start < Stop do
  begin
    Text.AddChar(Start^);
    Start := PastSplices(Start + 1);
  end;
  Result := Text.ToText;
end;

{ The end of the literal whose quote is at Place, or nil if its line ends first. }
function EndOfQuote(Place: PChar): PChar;
begin
  Result := PastSplices(Place + 1);
  while Result^ <> Place^ do
  begin
    if Result^ = '\' then
      Result := PastSplices(Result + 1);
    if Result^ in [#0, #10, #13] then
      Exit(nil);
    Result := PastSplices(Result + 1);
  end;
  Inc(Result);
end;

function MeasureQuote(Place: PChar; out Kind: TTokenKind): PChar;
begin
  Result := EndOfQuote(Place);
  Kind := tkCharacter;
  if Place^ = '"' then
    Kind := tkString;
  if Result <> nil then
    Exit;
  Kind := tkOther;
  Result := Place + 1;
end;

function EndOfNumber(Place: PChar): PChar;
begin
  Result := Place + 1;
  while IsWordPart[Result^] or (Result^ = '.') or (Result^ in ['+', '-']) and (Result[-1] in ['e', 'E', 'p', 'P']) do
    Inc(Result);
end;

function MeasureWord(Place: PChar; out Kind: TTokenKind): PChar; inline;
begin
  Kind := tkIdentifier;
  Result := Place + 1;
  while IsWordPart[Result^] do
    Inc(Result);
  if (Result^ in ['"', '''']) and ((Result = Place + 1) and (Place^ in ['L', 'u', 'U'])
    or (Result = Place + 2) and (Place^ = 'u') and (Place[1] = '8')) then
    Result := MeasureQuote(Result, Kind);
end;

{ For an operator that may be doubled, and may be followed by '='. Doubled is tkEnd if it cannot be. }
function MeasureOperator(Place: PChar; Plain, Doubled: TTokenKind; out Kind: TTokenKind): PChar;
begin
  Kind := Plain;
  Result := Place + 1;
  if (Result^ = Place^) and (Doubled <> tkEnd) then
  begin
    Kind := Doubled;
    Inc(Result);
  end;
  if (Result^ <> '=') or not (Kind in [tkStar..tkGreater, tkNot]) then
    Exit;
  Inc(Result);
  case Kind of
    tkLess: Kind := tkLessOrEqual;
    tkGreater: Kind := tkGreaterOrEqual;
    tkNot: Kind := tkNotEqual;
  else
    Kind := TTokenKind(Ord(Kind) - Ord(tkStar) + Ord(tkStarAssign));
  end;
end;

function DigraphAt(Place: PChar): TTokenKind;
begin
  Result := tkEnd;
  case Ord(Place[0]) shl 8 + Ord(Place[1]) of
    Ord('<') shl 8 + Ord(':'): Result := tkLeftBracket;
    Ord(':') shl 8 + Ord('>'): Result := tkRightBracket;
    Ord('<') shl 8 + Ord('%'): Result := tkLeftBrace;
    Ord('%') shl 8 + Ord('>'): Result := tkRightBrace;
    Ord('%') shl 8 + Ord(':'): Result := tkHash;
    Ord('-') shl 8 + Ord('>'): Result := tkArrow;
  end;
end;

{ Returns the end of the token at Place. }
function Measure(Place: PChar; out Kind: TTokenKind): PChar;
begin
  Result := Place + 1;
  if Place^ in ['<', ':', '%', '-'] then
  begin
    Kind := DigraphAt(Place);
    if (Kind = tkHash) and (DigraphAt(Place + 2) = tkHash) then
      Kind := tkPaste;
    if Kind <> tkEnd then
      Exit(Place + 2 + 2 * Ord(Kind = tkPaste));
  end;
  case Place^ of
    'A'..'Z', 'a'..'z', '_', '$', #128..#255: Result := MeasureWord(Place, Kind);
    '0'..'9', '.':
      if (Place^ <> '.') or (Result^ in Digits) then
      begin
        Kind := tkNumber;
        Result := EndOfNumber(Place);
      end
      else if (Result^ = '.') and (Result[1] = '.') then
      begin
        Kind := tkEllipsis;
        Inc(Result, 2);
      end
      else
        Kind := tkDot;
    '"', '''': Result := MeasureQuote(Place, Kind);
    '(': Kind := tkLeftParenthesis;
    ')': Kind := tkRightParenthesis;
    '[': Kind := tkLeftBracket;
    ']': Kind := tkRightBracket;
    '{': Kind := tkLeftBrace;
    '}': Kind := tkRightBrace;
    '~': Kind := tkTilde;
    '?': Kind := tkQuestion;
    ':': Kind := tkColon;
    ';': Kind := tkSemicolon;
    ',': Kind := tkComma;
    '#': Result := MeasureOperator(Place, tkHash, tkPaste, Kind);
    '!': Result := MeasureOperator(Place, tkNot, tkEnd, Kind);
    '*': Result := MeasureOperator(Place, tkStar, tkEnd, Kind);
    '/': Result := MeasureOperator(Place, tkSlash, tkEnd, Kind);
    '%': Result := MeasureOperator(Place, tkPercent, tkEnd, Kind);
    '^': Result := MeasureOperator(Place, tkCaret, tkEnd, Kind);
    '+': Result := MeasureOperator(Place, tkPlus, tkIncrement, Kind);
    '-': Result := MeasureOperator(Place, tkMinus, tkDecrement, Kind);
    '&': Result := MeasureOperator(Place, tkAmpersand, tkAnd, Kind);
    '|': Result := MeasureOperator(Place, tkBar, tkOr, Kind);
    '<': Result := MeasureOperator(Place, tkLess, tkShiftLeft, Kind);
    '>': Result := MeasureOperator(Place, tkGreater, tkShiftRight, Kind);
    '=': Result := MeasureOperator(Place, tkAssign, tkEqual, Kind);
  else
    Kind := tkOther;
  end;
end;

function ScanText(const Text: AnsiString; var Token: TToken): Boolean;
begin
  Result := Measure(PChar(Text), Token.Kind) = PChar(Text) + Length(Text);
  Token.Name := NoName;
  if Token.Kind <= tkOther then
    Token.Name := Intern(Text);
end;

procedure TScanner.Open(Source: TSource);
begin
  Start := PChar(Source.Text);
  Stop := Start + Length(Source.Text);
  Origin := Source.Start;
  Cursor := Start + Length(ByteOrderMark) * Ord(StartsWith(Source.Text, ByteOrderMark));
  IsAtLineStart := True;
  IsInDirective := False;
end;

function TScanner.Position: TPosition;
begin
  Result := Origin + (Cursor - Start);
end;

{ Returns Place itself if the slash there opens no comment. }
function TScanner.SkipComment(Place: PChar): PChar;
begin
  Result := PastSplices(Place + 1);
  if Result^ = '/' then
  begin
    while (Result < Stop) and not (Result^ in [#10, #13]) do
      Result := PastSplices(Result + 1);
    Exit;
  end;
  if Result^ <> '*' then
    Exit(Place);
  repeat
    repeat
      Inc(Result);
    until (Result^ = '*') or (Result^ = #0);
    if Result >= Stop then
      Fatal(Origin + (Place - Start), 'this comment has no end');
  until (Result^ = '*') and (PastSplices(Result + 1)^ = '/');
  Result := PastSplices(Result + 1) + 1;
end;

{ Returns tfSpaced if there was any. }
function TScanner.SkipSpace: Byte;
var
  Place, After: PChar;
begin
  Result := 0;
  Place := Cursor;
  repeat
    After := Place;
    case Place^ of
      ' ', #9, #11, #12:
        repeat
          Inc(After);
        until After^ <> ' ';
      #10, #13:
        if not IsInDirective then
        begin
          Inc(After);
          IsAtLineStart := True;
        end;
      '/': After := SkipComment(Place);
      '\': After := PastSplices(Place);
    end;
    if After = Place then
      Break;
    if Place^ <> '\' then
      Result := tfSpaced;
    Place := After;
  until False;
  Cursor := Place;
end;

procedure TScanner.ScanAcrossSplices(var Token: TToken);
const
  Lookahead = 4;
var
  Finish: PChar;
  Text: AnsiString;
  Size, Index: SizeInt;
begin
  Size := Lookahead;
  repeat
    Size := 2 * Size;
    Finish := Cursor;
    for Index := 1 to Size do
      if Finish < Stop then
        Finish := PastSplices(Finish + 1);
    Text := WithoutSplices(Cursor, Finish);
    Index := Measure(PChar(Text), Token.Kind) - PChar(Text);
  until (Finish >= Stop) or (Index + Lookahead < Size) and ((Token.Kind <> tkOther) or (Pos(#10, Text) > 0));
  ScanText(Copy(Text, 1, Index), Token);
  for Size := 2 to Index do
    Cursor := PastSplices(Cursor + 1);
  Inc(Cursor);
end;

function HoldsLineEnd(Place, Stop: PChar): Boolean;
begin
  while (Place < Stop) and not (Place^ in [#10, #13]) do
    Inc(Place);
  Result := Place < Stop;
end;

procedure TScanner.Scan(out Token: TToken);
var
  Finish: PChar;
begin
  Token.Flags := SkipSpace;
  Token.Position := Position;
  Token.Name := NoName;
  if (Cursor >= Stop) or (Cursor^ = #10) or (Cursor^ = #13) then
  begin
    Token.Kind := tkEnd;
    Exit;
  end;
  if IsAtLineStart then
    Token.Flags := Token.Flags or tfStartsLine;
  IsAtLineStart := False;
  Finish := Measure(Cursor, Token.Kind);
  if (Finish^ = '\') or (Token.Kind in [tkCharacter, tkString]) and HoldsLineEnd(Cursor, Finish) then
    ScanAcrossSplices(Token)
  else
  begin
    if Token.Kind <= tkOther then
      Token.Name := InternBytes(Cursor, Finish - Cursor);
    Cursor := Finish;
  end;
end;

procedure TScanner.SkipLine;
var
  Place, After: PChar;
begin
  Place := Cursor;
  while (Place < Stop) and (Place^ <> #10) and (Place^ <> #13) do
  begin
    case Place^ of
      '/': After := SkipComment(Place);
      '\': After := PastSplices(Place);
      '"', '''': After := EndOfQuote(Place);
    else
      After := nil;
    end;
    if After > Place then
      Place := After
    else
      Inc(Place);
  end;
  Cursor := Place;
end;

procedure TScanner.SkipToDirective;
begin
  IsInDirective := False;
  repeat
    SkipLine;
    SkipSpace;
  until (Cursor >= Stop) or (Cursor^ = '#') or (DigraphAt(Cursor) = tkHash);
end;

function TScanner.ScanHeaderName: AnsiString;
const
  Closers: array[Boolean] of Char = ('"', '>');
var
  Finish: PChar;
begin
  Result := '';
  SkipSpace;
  if not (Cursor^ in ['<', '"']) then
    Exit;
  Finish := Cursor;
  repeat
    Finish := PastSplices(Finish + 1);
    if Finish^ in [#0, #10, #13] then
      Exit;
  until Finish^ = Closers[Cursor^ = '<'];
  Result := WithoutSplices(Cursor, Finish + 1);
  Cursor := Finish + 1;
end;

var
  Character: Char;

initialization
  for Character := Low(Char) to High(Char) do
    IsWordPart[Character] := Character in Letters + Digits;
end.
