{ Parses statements. }
unit Syntax.Statements;

{$mode objfpc}{$H+}

interface

uses Syntax.Expressions, Syntax.Reader, Syntax.Tokens, Syntax.Tree;

type
  TStatementParser = class(TExpressionParser)
  private
    procedure ParseSequence(var Tail: PLink);
    function ParseLabelled(Name: PNode): PNode;
    function ParseSimple: PNode;
    function ParseIf: PNode;
    function ParseCase: PNode;
    function ParseWhile: PNode;
    function ParseRepeat: PNode;
    function ParseFor: PNode;
    function ParseWith: PNode;
    function ParseGoto: PNode;
    function ParseRaise: PNode;
    function ParseHandler: PNode;
    procedure ParseExceptPart(Statement: PNode);
    function ParseTry: PNode;
    function ParseInlineVariable(IsCounter: Boolean): PNode;
    function ParseStatement: PNode;
  protected
    function ParseType: PNode; virtual; abstract;
    { Passes the word that opens a list of statements, and stops at the word that closes it. }
    function ParseStatements: PNode;
    function ParseCompound: PNode;
    function ParseAssembler: PNode;
  end;

implementation

uses Base.Text, Syntax.Switches;

const
  Closers = [tkEndOfFile, tkEnd, tkUntil, tkExcept, tkFinally, tkFinalization];
  Openers = [tkName, tkBegin, tkIf, tkCase, tkWhile, tkRepeat, tkFor, tkWith, tkGoto, tkRaise, tkTry, tkAsm,
    tkInherited];
  { These show that a routine's `end` is missing. }
  Intruders = [tkProcedure, tkFunction, tkConstructor, tkDestructor, tkInitialization];

procedure TStatementParser.ParseSequence(var Tail: PLink);
var
  Statement: PNode;
begin
  repeat
    if Token.Kind in Intruders then
      Exit;
    Statement := ParseStatement;
    if Statement <> nil then
      Append(Tail, Statement);
    if Token.Kind = tkSemicolon then
      Advance
    else if Token.Kind in Closers then
      Exit
    else if Token.Kind in Openers then
      ComplainOf(''';''')
    else if (Token.Kind = tkElse) and (Statement = nil) then
    begin
      Complain('this ''else'' belongs to no ''if''; remove the '';'' before it');
      Advance;
    end
    else
      Demand(''';''');
  until False;
end;

function TStatementParser.ParseStatements: PNode;
var
  Compound: PNode;
  Tail: PLink;
  OuterDepth: Integer;
begin
  Compound := TakeNode(nkCompound);
  Tail := @Compound^.First;
  OuterDepth := Depth;
  repeat
    try
      ParseSequence(Tail);
      Break;
    except
      on TSyntaxError do
      begin
        Depth := OuterDepth;
        SkipTo(Closers + [tkSemicolon]);
      end;
    end;
  until False;
  Compound^.Value := Token.Position;
  Result := Compound;
end;

function TStatementParser.ParseCompound: PNode;
begin
  if Token.Kind <> tkBegin then
    Demand('''begin''');
  Result := ParseStatements;
  Expect(tkEnd);
end;

function TStatementParser.ParseAssembler: PNode;
begin
  Result := TakeText(nkAssembler);
  Expect(tkEnd);
  if Accept(tkOpenBracket) then
  begin
    if Token.Kind <> tkCloseBracket then
      Result^.Clobbers := ParseElements;
    Expect(tkCloseBracket);
  end;
end;

function TStatementParser.ParseLabelled(Name: PNode): PNode;
begin
  Result := Name;
  if Name^.Kind = nkInteger then
    SetName(Result, IntegerText(Name^.Value));
  Result^.Kind := nkLabelled;
  Advance;
  Result^.Body := ParseStatement;
end;

function TStatementParser.ParseSimple: PNode;
const
  Combined: array[tkAssign..tkSlashAssign] of TOperator = (opNone, opPlus, opMinus, opTimes, opDivide);
var
  Destination: PNode;
  Op: TOperator;
begin
  Result := ParseExpression;
  if (Token.Kind = tkColon) and (Result^.Kind in [nkName, nkInteger]) then
    Exit(ParseLabelled(Result));
  if not (Token.Kind in [tkAssign..tkSlashAssign]) then
    Exit;
  Destination := Result;
  Op := Combined[Token.Kind];
  if (Op <> opNone) and not (swCOperators in Token.Switches^.Enabled) then
    Complain('this operator needs {$coperators on}');
  Result := TakeNode(nkAssign);
  Result^.Op := Op;
  Result^.Destination := Destination;
  Result^.Source := ParseExpression;
end;

function TStatementParser.ParseIf: PNode;
var
  Branch: PNode;
begin
  Result := TakeNode(nkIf);
  Branch := Result;
  repeat
    Branch^.Condition := ParseExpression;
    Expect(tkThen);
    Branch^.ThenPart := ParseStatement;
    if not Accept(tkElse) then
      Exit;
    if Token.Kind <> tkIf then
      Break;
    Branch^.ElsePart := TakeNode(nkIf);
    Branch := Branch^.ElsePart;
  until False;
  Branch^.ElsePart := ParseStatement;
end;

function TStatementParser.ParseCase: PNode;
var
  Statement, Arm: PNode;
  Tail: PLink;
begin
  Statement := TakeNode(nkCase);
  Tail := @Statement^.Second;
  try
    Statement^.Operand := ParseExpression;
    Expect(tkOf);
    repeat
      Arm := NewNode(nkArm);
      Arm^.Labels := ParseElements;
      Expect(tkColon);
      Arm^.Body := ParseStatement;
      Append(Tail, Arm);
      if not (Token.Kind in [tkElse, tkOtherwise, tkEnd]) then
        Expect(tkSemicolon);
      while Accept(tkSemicolon) do ;
    until Token.Kind in [tkElse, tkOtherwise, tkEnd];
    if Token.Kind <> tkEnd then
      Statement^.ElsePart := ParseStatements;
  except
    on TSyntaxError do
      SkipTo([tkEnd]);
  end;
  Expect(tkEnd);
  Result := Statement;
end;

function TStatementParser.ParseWhile: PNode;
begin
  Result := TakeNode(nkWhile);
  Result^.Condition := ParseExpression;
  Expect(tkDo);
  Result^.Body := ParseStatement;
end;

function TStatementParser.ParseRepeat: PNode;
begin
  Result := NewNode(nkRepeat);
  Result^.Body := ParseStatements;
  Expect(tkUntil);
  Result^.Condition := ParseExpression;
end;

function TStatementParser.ParseFor: PNode;
begin
  Result := TakeNode(nkFor);
  if Token.Kind = tkVar then
    Result^.Counter := ParseInlineVariable(True)
  else
    Result^.Counter := ParseFactor;
  if Accept(tkIn) then
  begin
    Result^.Kind := nkForIn;
    Result^.Domain := ParseExpression;
  end
  else
  begin
    Result^.Domain := NewNode(nkRange);
    Expect(tkAssign);
    Result^.Domain^.Lower := ParseExpression;
    if Accept(tkDownTo) then
      Mark(Result, nfDownTo)
    else if not Accept(tkTo) then
      Demand('''to'' or ''downto''');
    Result^.Domain^.Upper := ParseExpression;
  end;
  Expect(tkDo);
  Result^.Body := ParseStatement;
end;

function TStatementParser.ParseWith: PNode;
var
  Tail: PLink;
begin
  Result := TakeNode(nkWith);
  Tail := @Result^.First;
  repeat
    Nest;
    Append(Tail, ParseExpression);
  until not Accept(tkComma);
  Expect(tkDo);
  Result^.Body := ParseStatement;
end;

function TStatementParser.ParseGoto: PNode;
begin
  if not (swGoto in Token.Switches^.Enabled) then
    Complain('''goto'' needs {$goto on}');
  Advance;
  Result := TakeLabel(nkGoto);
end;

function TStatementParser.ParseRaise: PNode;
begin
  Result := TakeNode(nkRaise);
  if Token.Kind in Closers + [tkSemicolon, tkElse, tkOtherwise] then
    Exit;
  Result^.Operand := ParseExpression;
  if not Accept(tkAt) then
    Exit;
  Result^.Address := ParseExpression;
  if Accept(tkComma) then
    Result^.Frame := ParseExpression;
end;

function TStatementParser.ParseHandler: PNode;
begin
  Expect(tkOn);
  if PeekKind = tkColon then
  begin
    Result := TakeName(nkHandler);
    Advance;
  end
  else
    Result := NewNode(nkHandler);
  Result^.Caught := ParseTypeName;
  Expect(tkDo);
  Result^.Body := ParseStatement;
end;

procedure TStatementParser.ParseExceptPart(Statement: PNode);
var
  Tail: PLink;
begin
  if (Peek = tkOn) and (PeekKind(2) = tkName) then
  begin
    Advance;
    Tail := @Statement^.First;
    repeat
      Append(Tail, ParseHandler);
      if not (Token.Kind in [tkElse, tkEnd]) then
        Expect(tkSemicolon);
      while Accept(tkSemicolon) do ;
    until Token.Kind in [tkElse, tkEnd];
  end;
  if Token.Kind <> tkEnd then
    Statement^.ElsePart := ParseStatements;
end;

function TStatementParser.ParseTry: PNode;
begin
  Result := NewNode(nkTryExcept);
  Result^.Body := ParseStatements;
  if Token.Kind = tkFinally then
  begin
    Result^.Kind := nkTryFinally;
    Result^.Cleanup := ParseStatements;
  end
  else if Token.Kind = tkExcept then
    ParseExceptPart(Result)
  else
    ComplainOf('''except'' or ''finally''');
  Expect(tkEnd);
end;

function TStatementParser.ParseInlineVariable(IsCounter: Boolean): PNode;
var
  IsConstant: Boolean;
begin
  IsConstant := Token.Kind = tkConst;
  if not (Token.Switches^.Mode in [mdObjFpc, mdDelphi]) then
    Complain('a declaration among statements needs {$mode objfpc} or {$mode delphi}');
  Result := TakeNode(nkInlineVariable);
  if IsCounter or IsConstant then
    Result^.Names := TakeName(nkName)
  else
    Result^.Names := ParseNames;
  if Accept(tkColon) then
    Result^.Typ := ParseType;
  if IsConstant then
  begin
    Mark(Result, nfConstant);
    Expect(tkEqual);
    Result^.DefaultValue := ParseExpression;
  end
  else if not IsCounter and (Result^.Names^.Next = nil) and Accept(tkAssign) then
    Result^.DefaultValue := ParseExpression
  else if not IsCounter and (Result^.Typ = nil) then
    Demand(''':'' or '':=''');
end;

function TStatementParser.ParseStatement: PNode;
var
  OuterDepth: Integer;
begin
  OuterDepth := Depth;
  Nest;
  case Token.Kind of
    tkBegin: Result := ParseCompound;
    tkIf: Result := ParseIf;
    tkCase: Result := ParseCase;
    tkWhile: Result := ParseWhile;
    tkRepeat: Result := ParseRepeat;
    tkFor: Result := ParseFor;
    tkWith: Result := ParseWith;
    tkGoto: Result := ParseGoto;
    tkRaise: Result := ParseRaise;
    tkTry: Result := ParseTry;
    tkAsm: Result := ParseAssembler;
    tkVar, tkConst: Result := ParseInlineVariable(False);
    tkSemicolon, tkElse, tkOtherwise, tkEndOfFile, tkEnd, tkUntil, tkExcept, tkFinally, tkFinalization: Result := nil;
    tkName..tkText, tkOpen, tkAtSign, tkInherited, tkString, tkFile, tkProcedure, tkFunction: Result := ParseSimple;
  else
    Demand('a statement');
  end;
  Depth := OuterDepth;
end;

end.
