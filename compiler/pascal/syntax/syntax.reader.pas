{ The ground floor of the parser: the current token, lookahead, new nodes and errors.

  The parser is a tower of classes, one for each part of the grammar, each in a unit of its own: Reader, Expressions,
  Statements, Signatures, Types, Members, Declarations and Parser.

  A syntax error is reported and raises TSyntaxError. The nearest list of statements, members or declarations catches
  it, skips to where its next item seems to start, and goes on. An error that comes within a few tokens of that is
  probably an echo, and is not shown. }
unit Syntax.Reader;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, Base.Vectors, Syntax.Directives, Syntax.Switches, Syntax.Tokens, Syntax.Tree;

type
  TSyntaxError = class
  end;

  { Where the next node of a list goes. }
  PLink = ^PNode;
  TTokens = specialize TVector<TToken>;

  TTokenReader = class(TDirectiveReader)
  private
    Ahead: TTokens;
    AheadStart: Integer;
    TokenCount, QuietUntil: Int64;
    Spare, SpareEnd: PNode;
    procedure TakeAhead;
    procedure DemandKind(Kind: TTokenKind);
    procedure RefuseNesting;
  protected
    Token: TToken;
    Depth: Integer;
    procedure Advance; inline;
    { The meaning of a later token; tkNone for a plain name. }
    function Peek(Distance: Integer = 1): TTokenKind;
    function PeekKind(Distance: Integer = 1): TTokenKind;
    { Reads the current token, a caret, again as the start of a string such as ^M. }
    procedure RescanAsText;
    function Accept(Meaning: TTokenKind): Boolean; inline;
    procedure Expect(Meaning: TTokenKind); inline;
    function Has(Feature: TModeSwitch): Boolean; inline;
    function InDelphi: Boolean; inline;

    { At the current token. }
    function NewNode(Kind: TNodeKind): PNode;
    { Makes a node at the current token, and passes that. }
    function TakeNode(Kind: TNodeKind): PNode;
    { Makes a node of the current token, which must be a name, and passes that. }
    function TakeName(Kind: TNodeKind): PNode;
    function TakeText(Kind: TNodeKind): PNode;
    function TakeLabel(Kind: TNodeKind): PNode;
    { Names with commas between them. }
    function ParseNames: PNode;

    procedure Nest; inline;
    procedure Complain(const Text: AnsiString);
    procedure ComplainOf(const Expected: AnsiString);
    procedure Demand(const Expected: AnsiString); noreturn;
    { Skips to one of Stops that is outside all that opens on the way. }
    procedure SkipTo(const Stops: TTokenKinds);
  end;

procedure Append(var Tail: PLink; Node: PNode); inline;
procedure Mark(Node: PNode; Flag: TNodeFlag); inline;
procedure SetName(Node: PNode; const Spelled: AnsiString);

implementation

uses Base.Diagnostics, Base.Text, Syntax.Inputs;

const
  NodesAtOnce = 32;
  EchoReach = 3;

procedure Append(var Tail: PLink; Node: PNode);
begin
  Tail^ := Node;
  Tail := @Node^.Next;
end;

procedure Mark(Node: PNode; Flag: TNodeFlag);
begin
  Include(Node^.Flags, Flag);
end;

procedure SetName(Node: PNode; const Spelled: AnsiString);
begin
  Node^.Value := Intern(Spelled);
  Node^.Name := Folded(Node^.Value);
end;

procedure TTokenReader.TakeAhead;
begin
  Token := Ahead.Items[AheadStart];
  Inc(AheadStart);
  if AheadStart = Ahead.Count then
  begin
    AheadStart := 0;
    Ahead.Count := 0;
  end;
end;

procedure TTokenReader.Advance;
begin
  Inc(TokenCount);
  if Ahead.Count = 0 then
    Scan(Token)
  else
    TakeAhead;
end;

function TTokenReader.PeekKind(Distance: Integer): TTokenKind;
var
  Later: TToken;
begin
  Later := Token;
  while Ahead.Count - AheadStart < Distance do
  begin
    Scan(Later);
    Ahead.Add(Later);
  end;
  Result := Ahead.Items[AheadStart + Distance - 1].Kind;
end;

function TTokenReader.Peek(Distance: Integer): TTokenKind;
begin
  PeekKind(Distance);
  Result := Ahead.Items[AheadStart + Distance - 1].Meaning;
end;

procedure TTokenReader.RescanAsText;
begin
  if (Ahead.Count > 0) or (Cursor^ <= ' ') then
    Demand('an expression');
  Dec(Cursor);
  ScanText(Token);
end;

function TTokenReader.Accept(Meaning: TTokenKind): Boolean;
begin
  Result := Token.Meaning = Meaning;
  if Result then
    Advance;
end;

procedure TTokenReader.DemandKind(Kind: TTokenKind);
begin
  Demand(DescribeKind(Kind));
end;

procedure TTokenReader.Expect(Meaning: TTokenKind);
begin
  if Token.Meaning <> Meaning then
    DemandKind(Meaning);
  Advance;
end;

function TTokenReader.Has(Feature: TModeSwitch): Boolean;
begin
  Result := Feature in Token.Switches^.Features;
end;

function TTokenReader.InDelphi: Boolean;
begin
  Result := Token.Switches^.Mode = mdDelphi;
end;

function TTokenReader.NewNode(Kind: TNodeKind): PNode;
begin
  if Spare = SpareEnd then
  begin
    Spare := Options.Arena.Allocate(NodesAtOnce * SizeOf(TNode));
    SpareEnd := Spare + NodesAtOnce;
  end;
  Result := Spare;
  Inc(Spare);
  Result^.Kind := Kind;
  Result^.Position := Token.Position;
  Result^.Switches := Token.Switches;
end;

function TTokenReader.TakeNode(Kind: TNodeKind): PNode;
begin
  Result := NewNode(Kind);
  Advance;
end;

function TTokenReader.TakeName(Kind: TNodeKind): PNode;
begin
  if Token.Kind <> tkName then
    DemandKind(tkName);
  Result := NewNode(Kind);
  Result^.Name := Token.Name;
  Result^.Value := Token.Value;
  Advance;
end;

function TTokenReader.TakeText(Kind: TNodeKind): PNode;
begin
  Result := NewNode(Kind);
  Result^.First := Pointer(Token.Bytes);
  Result^.Value := Token.Value;
  if (Kind = nkText) and Token.IsWide then
    Mark(Result, nfWide);
  Advance;
end;

function TTokenReader.TakeLabel(Kind: TNodeKind): PNode;
begin
  if Token.Kind <> tkInteger then
    Exit(TakeName(Kind));
  Result := NewNode(Kind);
  SetName(Result, IntegerText(Token.Value));
  Advance;
end;

function TTokenReader.ParseNames: PNode;
var
  Tail: PLink;
begin
  Result := TakeName(nkName);
  Tail := @Result^.Next;
  while Accept(tkComma) do
    Append(Tail, TakeName(nkName));
end;

procedure TTokenReader.RefuseNesting;
begin
  Fatal(Token.Position, 'this nests deeper than the limit of ' + IntegerText(MaximumNesting) + ' levels');
end;

procedure TTokenReader.Nest;
begin
  Inc(Depth);
  if Depth > MaximumNesting then
    RefuseNesting;
end;

procedure TTokenReader.Complain(const Text: AnsiString);
begin
  if not Failed or ((TokenCount >= QuietUntil) and (Token.Kind <> tkEndOfFile)) then
    Report(Token.Position, Text);
  QuietUntil := TokenCount + EchoReach;
end;

procedure TTokenReader.ComplainOf(const Expected: AnsiString);
var
  Advice: AnsiString;
begin
  Advice := '';
  if (Token.Kind = tkName) and (Token.Meaning in [tkAs..tkTry]) then
    Advice := ', which needs {$mode objfpc} or {$mode delphi}';
  Complain('expected ' + Expected + ' but found ' + DescribeToken(Token) + Advice);
end;

procedure TTokenReader.Demand(const Expected: AnsiString);
begin
  ComplainOf(Expected);
  raise TSyntaxError.Create;
end;

procedure TTokenReader.SkipTo(const Stops: TTokenKinds);
var
  Blocks: Integer;
begin
  Blocks := 0;
  while (Token.Kind <> tkEndOfFile) and not ((Blocks = 0) and (Token.Kind in Stops)) do
  begin
    if Token.Kind in [tkBegin, tkCase, tkTry, tkAsm, tkRepeat, tkRecord] then
      Inc(Blocks)
    else if (Token.Kind in [tkEnd, tkUntil]) and (Blocks > 0) then
      Dec(Blocks);
    Advance;
  end;
  QuietUntil := TokenCount + EchoReach;
end;

end.
