{ Turns text into tokens.

  Scan is the hottest routine of the front end. It makes no string and reads each character once. Directives and macros
  are left to a descendant, so that a bare scanner can read the expression of a $if. }
unit Syntax.Scanner;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, Syntax.Literals, Syntax.Options, Syntax.Switches, Syntax.Tokens;

type
  TScanner = class(TLiteralReader)
  private
    function ScanName(var Token: TToken; IsEscaped: Boolean): Boolean;
    function ScanRare(var Token: TToken): Boolean;
    procedure ScanAssembler(var Token: TToken);
    procedure ReportCharacter;
  protected
    HasMacros: Boolean;
    { With Cursor at a directive. Returns True if it has made a token of it. }
    function ObeyDirective(var Token: TToken): Boolean; virtual;
    { Returns True if the name is a macro, whose text is then read next. }
    function ExpandMacro(const Token: TToken): Boolean; virtual;
  public
    constructor CreateForText(TheOptions: TSyntaxOptions; TheSwitches: PSwitches; const Text: AnsiString;
      Position: TPosition);
    procedure Scan(var Token: TToken);
  end;

implementation

uses Base.Text, Syntax.Inputs;

var
  IsNameCharacter: array[Char] of Boolean;
  { The symbols that no other character can extend. }
  LoneSymbols: array[Char] of TTokenKind;

constructor TScanner.CreateForText(TheOptions: TSyntaxOptions; TheSwitches: PSwitches; const Text: AnsiString;
  Position: TPosition);
begin
  Options := TheOptions;
  Switches := TheSwitches;
  Reserved := ReservedWords(Switches^);
  PushText(Intern(Text), NoName, Position);
end;

function TScanner.ObeyDirective(var Token: TToken): Boolean;
begin
  SkipComment;
  Result := False;
end;

function TScanner.ExpandMacro(const Token: TToken): Boolean;
begin
  Result := False;
end;

{ Returns False for a macro. }
function TScanner.ScanName(var Token: TToken; IsEscaped: Boolean): Boolean;
var
  Start, Place: PChar;
  Spelled: TName;
  Meaning: TTokenKind;
begin
  Start := Cursor;
  Place := Start + 1;
  while IsNameCharacter[Place^] do
    Inc(Place);
  Cursor := Place;
  Spelled := InternBytes(Start, Place - Start);
  Token.Value := Spelled;
  Token.Name := Folded(Spelled);
  Token.Kind := tkName;
  Meaning := tkNone;
  if not IsEscaped then
    Meaning := MeaningOf(Token.Name);
  Token.Meaning := Meaning;
  if Meaning in Reserved then
  begin
    Token.Kind := Meaning;
    if Meaning = tkAsm then
      ScanAssembler(Token);
  end
  else if HasMacros then
    Exit(not ExpandMacro(Token));
  Result := True;
end;

{ Gathers the text up to `end`. Comments and what conditionals leave out become blanks, so that an offset in the text
  is an offset in the file. A block that includes other text becomes a source of its own, named after its place. }
procedure TScanner.ScanAssembler(var Token: TToken);
var
  Text: TTextBuilder;
  Start, Origin, Home: PChar;
  Inserted: TToken;
  IsPieced: Boolean;

  procedure Blank;
  begin
    if Input.Start = Origin then
      while Start < Cursor do
      begin
        if Start^ in [#10, #13] then
          Text.AddChar(Start^)
        else
          Text.AddChar(' ');
        Inc(Start);
      end;
  end;

  procedure SkipQuoted;
  begin
    repeat
      Inc(Cursor, 1 + Ord((Start^ = '"') and (Cursor^ = '\') and (Cursor[1] <> #0)));
    until (Cursor^ = Start^) or (Cursor^ in [#0, #10, #13]);
    Inc(Cursor, Ord(Cursor^ = Start^));
  end;

begin
  Text.Clear;
  Inserted := Token;
  Token.Position := PositionOf(Cursor);
  Home := Input.Start;
  IsPieced := False;
  repeat
    Start := Cursor;
    Origin := Input.Start;
    IsPieced := IsPieced or (Origin <> Home);
    if AtEndOfInput then
    begin
      if not PopInput then
        Break;
    end
    else if (Start^ = '{') or ((Start^ = '(') and (Start[1] = '*')) then
    begin
      if AtDirective then
        ObeyDirective(Inserted)
      else
        SkipComment;
      Blank;
    end
    else if (Start^ = '/') and (Start[1] = '/') then
    begin
      SkipLine;
      Blank;
    end
    else
    begin
      if Start^ in ['''', '"'] then
        SkipQuoted
      else
        repeat
          Inc(Cursor);
        until not (IsNameCharacter[Cursor^] and (IsNameCharacter[Start^] or (Start^ in ['@', '.'])));
      if (Cursor - Start = 3) and (MeaningOf(Folded(InternBytes(Start, 3))) = tkEnd) then
      begin
        Cursor := Start;
        Break;
      end;
      Text.AddBytes(Start, Cursor - Start);
    end;
  until False;
  if IsPieced then
    Token.Position := AddSource(PositionText(Token.Position) + ' (asm)', Text.ToText).Start;
  SetText(Token, Text.ToText);
  Token.Kind := tkAsm;
end;

procedure TScanner.ReportCharacter;
begin
  if Cursor^ in ['!'..'~'] then
    Report(PositionOf(Cursor), 'the character ''' + Cursor^ + ''' has no meaning here')
  else
    Report(PositionOf(Cursor), 'the byte $' + HexText(Ord(Cursor^), 2) + ' may stand only in a string or a comment');
  repeat
    Inc(Cursor);
  until Cursor^ < #$80;
end;

{ Handles what Scan does not know. Returns whether that gave a token. }
function TScanner.ScanRare(var Token: TToken): Boolean;
begin
  Result := False;
  if AtEndOfInput then
  begin
    Token.Kind := tkEndOfFile;
    Result := not PopInput;
  end
  else if Cursor^ in [#0, EndOfTextMark] then
    Inc(Cursor)
  else if Cursor^ in ['{', '('] then
  begin
    if AtDirective then
      Exit(ObeyDirective(Token));
    SkipComment;
  end
  else if Cursor^ = '/' then
    SkipLine
  else
    ReportCharacter;
end;

procedure TScanner.Scan(var Token: TToken);
var
  Place: PChar;
  Kind: TTokenKind;
begin
  repeat
    Place := Cursor;
    while (Place^ = ' ') or (Place^ in [#9..#13]) do
      Inc(Place);
    Cursor := Place;
    Token.Position := PositionOf(Place);
    Token.Switches := Switches;
    Kind := LoneSymbols[Place^];
    if Kind <> tkNone then
      Break;
    case Place^ of
      'A'..'Z', 'a'..'z', '_':
        if ScanName(Token, False) then
          Exit
        else
          Continue;
      '0'..'9', '$', '%', '&', '''', '#':
      begin
        if (Place^ = '&') and (Place[1] in Letters) then
        begin
          Inc(Cursor);
          if ScanName(Token, True) then
            Exit;
          Continue;
        end;
        if Place^ in ['''', '#'] then
          ScanText(Token)
        else
          ScanNumber(Token);
        Token.Meaning := Token.Kind;
        Exit;
      end;
      '(':
        if Place[1] = '.' then
          Kind := tkOpenBracket
        else if Place[1] <> '*' then
          Kind := tkOpen;
      ':': if Place[1] = '=' then Kind := tkAssign else Kind := tkColon;
      '+': if Place[1] = '=' then Kind := tkPlusAssign else Kind := tkPlus;
      '-': if Place[1] = '=' then Kind := tkMinusAssign else Kind := tkMinus;
      '/':
        if Place[1] = '=' then
          Kind := tkSlashAssign
        else if Place[1] <> '/' then
          Kind := tkSlash;
      '.':
        case Place[1] of
          '.': Kind := tkDotDot;
          ')': Kind := tkCloseBracket;
        else
          Kind := tkDot;
        end;
      '*':
        case Place[1] of
          '*': Kind := tkPower;
          '=': Kind := tkStarAssign;
        else
          Kind := tkStar;
        end;
      '<':
        case Place[1] of
          '>': Kind := tkNotEqual;
          '=': Kind := tkLessOrEqual;
          '<': Kind := tkShiftLeft;
        else
          Kind := tkLess;
        end;
      '>':
        case Place[1] of
          '<': Kind := tkSymmetricDifference;
          '=': Kind := tkGreaterOrEqual;
          '>': Kind := tkShiftRight;
        else
          Kind := tkGreater;
        end;
    end;
    if Kind <> tkNone then
    begin
      if not (Kind in [tkOpen, tkColon, tkPlus, tkMinus, tkSlash, tkDot, tkStar, tkLess, tkGreater]) then
        Inc(Place);
      Break;
    end;
    if ScanRare(Token) then
    begin
      Token.Meaning := Token.Kind;
      Exit;
    end;
  until False;
  Token.Kind := Kind;
  Token.Meaning := Kind;
  Cursor := Place + 1;
end;

procedure FillTables;
var
  Character: Char;
  Kind: TTokenKind;
begin
  for Character := Low(Char) to High(Char) do
    IsNameCharacter[Character] := Character in NameCharacters;
  for Kind := tkPlus to tkAtSign do
    if Kind in [tkEqual, tkClose, tkOpenBracket, tkCloseBracket, tkComma, tkSemicolon, tkCaret, tkAtSign] then
      LoneSymbols[TokenText[Kind][1]] := Kind;
end;

initialization
  FillTables;
end.
