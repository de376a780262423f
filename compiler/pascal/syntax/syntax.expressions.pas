{ Parses expressions by precedence climbing, and the names of types, which may stand in them.

  In Delphi's syntax `A < B > (C)` could be two comparisons or a generic call. The parser cannot ask what A is, so it
  goes by the tokens: the brackets must hold only names of types, and what follows must not be the start of an operand,
  other than a parenthesis. }
unit Syntax.Expressions;

{$mode objfpc}{$H+}

interface

uses Syntax.Reader, Syntax.Tokens, Syntax.Tree;

type
  TLevel = (lvNone, lvRelation, lvSum, lvProduct, lvPower, lvOperand);

  TExpressionParser = class(TTokenReader)
  private
    function AtTypeArguments: Boolean;
    function ParseTypeArguments(Generic: PNode): PNode;
    function ParseNamePart(Kind: TNodeKind; Owner: PNode; IsType: Boolean): PNode;
    function ParseSpecialization(Owner: PNode): PNode;
    function ParseInherited: PNode;
    function ParseArgument: PNode;
    function ParseCall(Callee: PNode): PNode;
    function ParseUnary(Op: TOperator): PNode;
    function ParsePrimary: PNode;
    function ParseRecordValue: PNode;
  protected
    function AtSpecialize: Boolean; inline;
    { Passes the `>` that ends generic arguments, even if the scanner joined it to what follows. }
    procedure CloseAngle;
    function ParseAnonymous: PNode; virtual; abstract;
    function ParseString: PNode;
    { A type that is given by its name, `string` and `file` among them. }
    function ParseTypeName: PNode;
    function ParseTypeNames: PNode;
    function ParseSelectors(Operand: PNode): PNode;
    function ParseFactor: PNode;
    { Applies to Operand the operators that follow, of Level and above. }
    function ParseSteps(Operand: PNode; Level: TLevel): PNode;
    function ParseExpression: PNode;
    function ParseRange(Lower: PNode; Level: TLevel): PNode;
    { Expressions and ranges, with commas between them. }
    function ParseElements: PNode;
    function ParseInitial: PNode;
  end;

{ The operator that a token is between two operands, or opNone. }
function BinaryOperator(Kind: TTokenKind): TOperator;

implementation

uses Base.Names, Syntax.Switches;

const
  { Beyond this many tokens, `<` is taken for a comparison. }
  TypeArgumentReach = 256;
  Selectors = [tkDot, tkOpen, tkOpenBracket, tkCaret];

var
  Levels: array[TTokenKind] of TLevel;
  Operators: array[TTokenKind] of TOperator;

function BinaryOperator(Kind: TTokenKind): TOperator;
begin
  Result := Operators[Kind];
end;

function TExpressionParser.AtTypeArguments: Boolean;
var
  Distance, Unclosed: Integer;
begin
  Unclosed := 1;
  for Distance := 1 to TypeArgumentReach do
  begin
    case PeekKind(Distance) of
      tkName, tkString, tkFile, tkDot, tkComma: ;
      tkLess: Inc(Unclosed);
      tkGreater: Dec(Unclosed);
      tkShiftRight: Dec(Unclosed, 2);
    else
      Break;
    end;
    if Unclosed <= 0 then
      Exit((Unclosed = 0) and not (PeekKind(Distance + 1) in
        [tkName..tkText, tkPlus, tkMinus, tkOpenBracket, tkAtSign, tkNot, tkNil, tkInherited]));
  end;
  Result := False;
end;

function TExpressionParser.AtSpecialize: Boolean;
begin
  Result := (Token.Meaning = tkSpecialize) and not InDelphi and (PeekKind = tkName);
end;

procedure TExpressionParser.CloseAngle;
begin
  case Token.Kind of
    tkGreaterOrEqual: Token.Kind := tkEqual;
    tkShiftRight: Token.Kind := tkGreater;
  else
    Expect(tkGreater);
    Exit;
  end;
  Token.Meaning := Token.Kind;
  Inc(Token.Position);
end;

function TExpressionParser.ParseTypeArguments(Generic: PNode): PNode;
begin
  Result := NewNode(nkSpecialize);
  Result^.Position := Generic^.Position;
  Result^.Operand := Generic;
  Expect(tkLess);
  Result^.Arguments := ParseTypeNames;
  CloseAngle;
end;

{ `specialize B<T>`, which may follow a dot. }
function TExpressionParser.ParseSpecialization(Owner: PNode): PNode;
begin
  Advance;
  Result := TakeName(nkName);
  if Owner <> nil then
    Result^.Kind := nkMember;
  Result^.Operand := Owner;
  if Token.Kind = tkDot then
    Demand('''<'', since ''specialize'' goes after the last dot,');
  Result := ParseTypeArguments(Result);
end;

function TExpressionParser.ParseNamePart(Kind: TNodeKind; Owner: PNode; IsType: Boolean): PNode;
begin
  if AtSpecialize then
    Exit(ParseSpecialization(Owner));
  Result := TakeName(Kind);
  Result^.Operand := Owner;
  if (Token.Kind = tkLess) and InDelphi and (IsType or AtTypeArguments) then
    Result := ParseTypeArguments(Result);
end;

function TExpressionParser.ParseString: PNode;
begin
  Result := TakeNode(nkStringType);
  if Accept(tkOpenBracket) then
  begin
    Result^.Operand := ParseExpression;
    Expect(tkCloseBracket);
  end;
end;

function TExpressionParser.ParseTypeName: PNode;
var
  OuterDepth: Integer;
begin
  if Token.Kind = tkString then
    Exit(TakeNode(nkStringType));
  if Token.Kind = tkFile then
    Exit(TakeNode(nkFileType));
  if Token.Kind <> tkName then
    Demand('the name of a type');
  OuterDepth := Depth;
  Nest;
  Result := ParseNamePart(nkName, nil, True);
  while Accept(tkDot) do
  begin
    Nest;
    if (Token.Kind = tkString) and (Result^.Name = FoldedName('System')) then
      Result := TakeNode(nkStringType)
    else
      Result := ParseNamePart(nkMember, Result, True);
  end;
  Depth := OuterDepth;
end;

function TExpressionParser.ParseTypeNames: PNode;
var
  Tail: PLink;
begin
  Result := ParseTypeName;
  Tail := @Result^.Next;
  while Accept(tkComma) do
    Append(Tail, ParseTypeName);
end;

function TExpressionParser.ParseInherited: PNode;
begin
  if PeekKind <> tkName then
    Exit(TakeNode(nkInherited));
  Advance;
  Result := ParseNamePart(nkInherited, nil, False);
  if Result^.Kind = nkSpecialize then
    Result^.Operand^.Kind := nkInherited;
end;

function TExpressionParser.ParseArgument: PNode;
var
  Operand: PNode;
begin
  Result := ParseExpression;
  if Token.Kind <> tkColon then
    Exit;
  Operand := Result;
  Result := TakeNode(nkFormatted);
  Result^.Operand := Operand;
  Result^.Width := ParseExpression;
  if Accept(tkColon) then
    Result^.Precision := ParseExpression;
end;

function TExpressionParser.ParseCall(Callee: PNode): PNode;
var
  Tail: PLink;
begin
  Result := TakeNode(nkCall);
  Result^.Position := Callee^.Position;
  Result^.Operand := Callee;
  Tail := @Result^.Second;
  if Token.Kind <> tkClose then
    repeat
      Append(Tail, ParseArgument);
    until not Accept(tkComma);
  if Token.Kind <> tkClose then
    Demand(''','' or '')''');
  Advance;
end;

function TExpressionParser.ParseSelectors(Operand: PNode): PNode;
var
  OuterDepth: Integer;
begin
  Result := Operand;
  OuterDepth := Depth;
  while Token.Kind in Selectors do
  begin
    Nest;
    Operand := Result;
    case Token.Kind of
      tkDot:
      begin
        Advance;
        Result := ParseNamePart(nkMember, Operand, False);
      end;
      tkOpen: Result := ParseCall(Operand);
      tkOpenBracket:
      begin
        Result := TakeNode(nkIndex);
        Result^.Operand := Operand;
        Result^.Arguments := ParseElements;
        Expect(tkCloseBracket);
      end;
    else
      Result := TakeNode(nkDereference);
      Result^.Operand := Operand;
    end;
  end;
  Depth := OuterDepth;
end;

function TExpressionParser.ParseUnary(Op: TOperator): PNode;
begin
  Result := TakeNode(nkUnary);
  if (Op = opAddress) and Accept(tkAtSign) then
    Op := opProcedureAddress;
  Result^.Op := Op;
  Result^.Operand := ParseFactor;
  if (Op = opMinus) and Has(msIsoUnaryMinus) then
    Result^.Operand := ParseSteps(Result^.Operand, lvProduct)
  else if Op = opMinus then
    Result^.Operand := ParseSteps(Result^.Operand, lvPower);
end;

function TExpressionParser.ParsePrimary: PNode;
begin
  case Token.Kind of
    tkName: Result := ParseNamePart(nkName, nil, False);
    tkInteger:
    begin
      Result := NewNode(nkInteger);
      Result^.Value := Token.Value;
      if Token.IsUnsigned then
        Mark(Result, nfUnsigned);
      Advance;
    end;
    tkText: Result := TakeText(nkText);
    tkReal: Result := TakeText(nkReal);
    tkNil: Result := TakeNode(nkNil);
    tkOpen:
    begin
      Result := TakeNode(nkParentheses);
      Result^.Operand := ParseExpression;
      Expect(tkClose);
    end;
    tkOpenBracket:
    begin
      Result := TakeNode(nkBrackets);
      if Token.Kind <> tkCloseBracket then
        Result^.Items := ParseElements;
      Expect(tkCloseBracket);
    end;
    tkMinus: Result := ParseUnary(opMinus);
    tkPlus: Result := ParseUnary(opPlus);
    tkNot: Result := ParseUnary(opNot);
    tkAtSign: Result := ParseUnary(opAddress);
    tkInherited: Result := ParseInherited;
    tkString: Result := ParseString;
    tkFile: Result := ParseTypeName;
    tkCaret:
    begin
      RescanAsText;
      Result := TakeText(nkText);
    end;
  else
    if not (Token.Kind in [tkProcedure, tkFunction]) or not Has(msAnonymousFunctions) then
      Demand('an expression');
    Result := ParseAnonymous;
  end;
end;

function TExpressionParser.ParseFactor: PNode;
var
  OuterDepth: Integer;
begin
  OuterDepth := Depth;
  Nest;
  Result := ParsePrimary;
  Depth := OuterDepth;
  if Token.Kind in Selectors then
    Result := ParseSelectors(Result);
end;

function TExpressionParser.ParseSteps(Operand: PNode; Level: TLevel): PNode;
var
  Tail: PLink;
  Step: PNode;
  Kind: TTokenKind;
begin
  if Levels[Token.Kind] < Level then
    Exit(Operand);
  Result := NewNode(nkChain);
  Result^.Operand := Operand;
  Tail := @Result^.Second;
  repeat
    Kind := Token.Kind;
    Step := TakeNode(nkStep);
    Step^.Op := Operators[Kind];
    Step^.Operand := ParseSteps(ParseFactor, Succ(Levels[Kind]));
    Append(Tail, Step);
  until Levels[Token.Kind] < Level;
end;

function TExpressionParser.ParseExpression: PNode;
begin
  Result := ParseFactor;
  if Levels[Token.Kind] <> lvNone then
    Result := ParseSteps(Result, lvRelation);
end;

function TExpressionParser.ParseRange(Lower: PNode; Level: TLevel): PNode;
begin
  Result := NewNode(nkRange);
  Expect(tkDotDot);
  Result^.Lower := Lower;
  Result^.Upper := ParseSteps(ParseFactor, Level);
end;

function TExpressionParser.ParseElements: PNode;
var
  Head, Element: PNode;
  Tail: PLink;
begin
  Head := nil;
  Tail := @Head;
  repeat
    Element := ParseExpression;
    if Token.Kind = tkDotDot then
      Element := ParseRange(Element, lvRelation);
    Append(Tail, Element);
  until not Accept(tkComma);
  Result := Head;
end;

function TExpressionParser.ParseRecordValue: PNode;
var
  Tail: PLink;
  Field: PNode;
begin
  Result := TakeNode(nkRecordValue);
  Tail := @Result^.First;
  repeat
    Field := TakeName(nkFieldValue);
    Expect(tkColon);
    Field^.Initial := ParseInitial;
    Append(Tail, Field);
  until not Accept(tkSemicolon) or (Token.Kind = tkClose);
end;

function TExpressionParser.ParseInitial: PNode;
var
  Tail: PLink;
begin
  if Token.Kind <> tkOpen then
    Exit(ParseExpression);
  Nest;
  if (PeekKind = tkName) and (PeekKind(2) = tkColon) then
    Result := ParseRecordValue
  else
  begin
    Result := TakeNode(nkArrayValue);
    Tail := @Result^.First;
    if Token.Kind <> tkClose then
      repeat
        Append(Tail, ParseInitial());
      until not Accept(tkComma);
  end;
  Expect(tkClose);
  Dec(Depth);
  if (Result^.Kind = nkArrayValue) and (Result^.Items <> nil) and (Result^.Items^.Next = nil) then
  begin
    Result^.Kind := nkParentheses;
    Result := ParseSteps(ParseSelectors(Result), lvRelation);
  end;
end;

procedure Rank(Level: TLevel; const Kinds: array of TTokenKind; const Meanings: array of TOperator);
var
  Index: Integer;
begin
  for Index := 0 to High(Kinds) do
  begin
    Levels[Kinds[Index]] := Level;
    Operators[Kinds[Index]] := Meanings[Index];
  end;
end;

initialization
  Rank(lvRelation, [tkEqual, tkNotEqual, tkLess, tkLessOrEqual, tkGreater, tkGreaterOrEqual, tkIn],
    [opEqual, opNotEqual, opLess, opLessOrEqual, opGreater, opGreaterOrEqual, opIn]);
  Rank(lvSum, [tkPlus, tkMinus, tkOr, tkXor], [opPlus, opMinus, opOr, opXor]);
  Rank(lvProduct, [tkStar, tkSlash, tkDiv, tkMod, tkAnd, tkAs, tkIs, tkSymmetricDifference],
    [opTimes, opDivide, opDiv, opMod, opAnd, opAs, opIs, opSymmetricDifference]);
  Rank(lvProduct, [tkShl, tkShiftLeft, tkShr, tkShiftRight], [opShl, opShl, opShr, opShr]);
  Rank(lvPower, [tkPower], [opPower]);
end.
