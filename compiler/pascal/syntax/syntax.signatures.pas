{ Parses the heading of a routine: its name, parameters and result, and the directives that follow a declaration.

  No directive is a reserved word, and most follow a semicolon, where the next declaration could start with the same
  name. So a word counts as a directive only if the token after it does not make it a declaration. }
unit Syntax.Signatures;

{$mode objfpc}{$H+}

interface

uses Syntax.Reader, Syntax.Statements, Syntax.Tokens, Syntax.Tree;

type
  TDirectives = set of TDirective;

  TSignatureParser = class(TStatementParser)
  private
    function ParseParameterType: PNode;
    function ParseRoutineParameter: PNode;
    function ParseParameter: PNode;
    function ParseConstraint: PNode;
    function NamedOperator: TOperator;
    function ParseOperatorName(Routine: PNode): PNode;
    procedure ParsePath(Routine: PNode; IsGeneric: Boolean);
    procedure ParseLinkage(Directive: PNode; var Tail: PLink);
    procedure ParseDirectiveOf(Owner: PNode; var Tail: PLink);
    procedure ParseRoutineDirectives(Signature: PNode; const Allowed: TDirectives);
  protected
    { The directive that the current token spells, if it is one of Allowed. }
    function AtDirectiveOf(const Allowed: TDirectives): Boolean;
    { The same for the token after the current semicolon, unless one of Followers comes after it. }
    function BeforeDirectiveOf(const Allowed: TDirectives; const Followers: TTokenKinds): Boolean;
    function TakeDirective(Directive: TDirective): PNode;
    procedure ParseDirective(var Tail: PLink);
    { Adds to the node's Directives, without crossing a semicolon. }
    procedure ParseDirectives(Node: PNode; const Allowed: TDirectives);
    function ParseParameters(Closer: TTokenKind): PNode;
    function ParseTypeParameters: PNode;
    { Passes `procedure` or one of its kin. }
    function TakeRoutine(Kind: TNodeKind): PNode;
    function ParseSignature(Routine: PNode; MayOmitResult: Boolean = False): PNode;
    function AtHeading: Boolean;
    { Gives an nkRoutine or nkResolution, and passes the last semicolon. }
    function ParseRoutineHeading(IsMember: Boolean): PNode;
    { Notes a declaration that the listener does not know yet. }
    procedure Introduce(Declaration: PNode); virtual; abstract;
  end;

const
  Hints = [diExperimental..diDeprecated];
  Conventions = [diCDecl..diWinApi];
  RoutineWords = [tkProcedure, tkFunction, tkConstructor, tkDestructor, tkOperator];

function TailOfDirectives(Node: PNode): PLink;

implementation

uses Base.Names, Syntax.Expressions, Syntax.Switches;

const
  RoutineDirectives = [diAbstract..diVirtual, diCDecl..diPublic, diSection..diDispId, diEnumerator];
  { tkNone for a directive that has no word of its own. }
  DirectiveWords: array[TDirective] of TTokenKind = (
    tkAbstract, tkAssembler, tkCompilerProc, tkDynamic, tkExport, tkFar, tkFinal, tkForward, tkInline, tkInterrupt,
    tkIntrinsic, tkIoCheck, tkLocal, tkNear, tkNoInline, tkNoReturn, tkNoStackFrame, tkOverload, tkOverride,
    tkReintroduce, tkStatic, tkVarArgs, tkVirtual, tkCVar, tkCDecl, tkCppDecl, tkMicrosoftAbi, tkMicrosoftCDecl,
    tkMwPascal, tkOldFpcCall, tkPascal, tkRegister, tkSafeCall, tkSoftFloat, tkStdCall, tkSystemVAbi, tkSystemVCDecl,
    tkVectorCall, tkWinApi, tkExperimental, tkLibrary, tkPlatform, tkUnimplemented, tkDeprecated, tkAlias, tkExternal,
    tkWeakExternal, tkPublic, tkNameWord, tkSection, tkMessage, tkDispId, tkAbsolute, tkNone, tkIndex, tkRead, tkWrite,
    tkStored, tkDefault, tkImplements, tkNoDefault, tkReadOnly, tkWriteOnly, tkNone, tkEnumerator);
  { The name of a routine that overloads an operator is 'operator ' and this. }
  OperatorSymbols: array[TOperator] of AnsiString = (
    '', '+', '-', '*', '/', 'div', 'mod', '**', 'and', 'or', 'xor', 'shl', 'shr', '><', '=', '<>', '<', '<=', '>', '>=',
    'in', 'is', 'as', 'not', '@', '@@', ':=', 'explicit', 'inc', 'dec', 'enumerator', 'initialize', 'finalize',
    'addref', 'copy');

var
  DirectiveOfWord: array[TTokenKind] of TDirective;

function SpellsOneOf(Meaning: TTokenKind; const Allowed: TDirectives): Boolean;
begin
  Result := (DirectiveWords[DirectiveOfWord[Meaning]] = Meaning) and (DirectiveOfWord[Meaning] in Allowed);
end;

function TailOfDirectives(Node: PNode): PLink;
begin
  Result := @Node^.Third;
  while Result^ <> nil do
    Result := @Result^^.Next;
end;

function TSignatureParser.AtDirectiveOf(const Allowed: TDirectives): Boolean;
begin
  Result := SpellsOneOf(Token.Meaning, Allowed);
end;

function TSignatureParser.BeforeDirectiveOf(const Allowed: TDirectives; const Followers: TTokenKinds): Boolean;
begin
  Result := (Token.Kind = tkSemicolon) and SpellsOneOf(Peek, Allowed) and not (PeekKind(2) in Followers);
end;

function TSignatureParser.TakeDirective(Directive: TDirective): PNode;
begin
  Result := TakeNode(nkDirective);
  Result^.Variety := Ord(Directive);
end;

{ What may follow `external` and `public`. }
procedure TSignatureParser.ParseLinkage(Directive: PNode; var Tail: PLink);
begin
  if (Directive^.Directive <> diPublic) and (Token.Kind in [tkName, tkText]) and (Token.Meaning <> tkNameWord) then
    Directive^.Arguments := ParseExpression;
  while AtDirectiveOf([diName, diIndex]) do
    ParseDirective(Tail);
end;

procedure TSignatureParser.ParseDirective(var Tail: PLink);
var
  Node: PNode;
begin
  Node := TakeDirective(DirectiveOfWord[Token.Meaning]);
  Append(Tail, Node);
  case Node^.Directive of
    diDeprecated:
      if Token.Kind = tkText then
        Node^.Arguments := TakeText(nkText);
    diAlias:
    begin
      Expect(tkColon);
      Node^.Arguments := ParseExpression;
    end;
    diExternal, diWeakExternal, diPublic, diExport:
      if (Node^.Directive <> diExport) or (Token.Meaning = tkNameWord) then
        ParseLinkage(Node, Tail);
    diName, diSection, diMessage, diDispId, diAbsolute, diIndex, diDefault: Node^.Arguments := ParseExpression;
    diRead, diWrite: Node^.Arguments := ParseSelectors(TakeName(nkName));
    diStored:
      if (Token.Kind <> tkSemicolon) and not AtDirectiveOf([diDefault, diNoDefault]) then
        Node^.Arguments := ParseExpression;
    diImplements: Node^.Arguments := ParseTypeNames;
    diEnumerator: Node^.Arguments := TakeName(nkName);
  end;
end;

procedure TSignatureParser.ParseDirectiveOf(Owner: PNode; var Tail: PLink);
begin
  if (Token.Meaning = tkDeprecated) and (Owner^.Find(diDeprecated) <> nil) then
    Complain('this is declared deprecated already');
  ParseDirective(Tail);
end;

procedure TSignatureParser.ParseDirectives(Node: PNode; const Allowed: TDirectives);
var
  Tail: PLink;
begin
  Tail := TailOfDirectives(Node);
  while AtDirectiveOf(Allowed) do
    ParseDirectiveOf(Node, Tail);
end;

function TSignatureParser.ParseParameterType: PNode;
var
  IsPacked: Boolean;
begin
  IsPacked := Accept(tkPacked);
  if not IsPacked and (Token.Kind <> tkArray) then
    Exit(ParseTypeName);
  Result := NewNode(nkArrayType);
  Expect(tkArray);
  Expect(tkOf);
  if IsPacked then
    Mark(Result, nfPacked);
  if Accept(tkConst) then
    Result^.Kind := nkArrayOfConst
  else
    Result^.Element := ParseTypeName;
end;

{ ISO Pascal's form: `procedure Visit(Item: Integer)`. }
function TSignatureParser.ParseRoutineParameter: PNode;
begin
  Nest;
  Result := NewNode(nkParameter);
  Result^.Typ := TakeRoutine(nkRoutineType);
  Mark(Result^.Typ, nfIsNested);
  Result^.Names := TakeName(nkName);
  Result^.Typ^.Signature := ParseSignature(Result^.Typ);
  Dec(Depth);
end;

function TSignatureParser.ParseParameter: PNode;
var
  Passing: TPassing;
begin
  if (Token.Kind in [tkProcedure, tkFunction]) and Has(msNestedProcVars) then
    Exit(ParseRoutineParameter);
  Passing := paValue;
  case Token.Meaning of
    tkConst: Passing := paConst;
    tkVar: Passing := paVar;
    tkConstRef: if PeekKind = tkName then Passing := paConstRef;
    tkOut: if Has(msOut) and (PeekKind = tkName) then Passing := paOut;
  end;
  if Passing <> paValue then
    Advance;
  Result := NewNode(nkParameter);
  Result^.Variety := Ord(Passing);
  Result^.Names := ParseNames;
  if (Passing = paValue) or (Token.Kind = tkColon) then
  begin
    Expect(tkColon);
    Result^.Typ := ParseParameterType;
  end;
  if (Token.Kind = tkEqual) and (Result^.Typ <> nil) then
  begin
    if not Has(msDefaultParameters) then
      Complain('a default value needs {$mode objfpc} or {$mode delphi}');
    Advance;
    Result^.DefaultValue := ParseExpression;
  end;
end;

function TSignatureParser.ParseParameters(Closer: TTokenKind): PNode;
var
  Head: PNode;
  Tail: PLink;
begin
  Head := nil;
  Tail := @Head;
  Advance;
  if Token.Kind <> Closer then
    repeat
      Append(Tail, ParseParameter);
    until not Accept(tkSemicolon);
  if Token.Kind <> Closer then
    Demand(''';'' or ' + DescribeKind(Closer));
  Advance;
  Result := Head;
end;

function TSignatureParser.ParseConstraint: PNode;
var
  Flag: TNodeFlag;
begin
  case Token.Meaning of
    tkClass: Flag := nfClass;
    tkRecord: Flag := nfRecord;
    tkConstructor: Flag := nfConstructor;
  else
    Exit(ParseTypeName);
  end;
  Result := TakeNode(nkConstraint);
  Mark(Result, Flag);
end;

{ In `<A, B: class; C>` the constraint is that of both A and B. }
function TSignatureParser.ParseTypeParameters: PNode;
var
  Head, Group, Constraints: PNode;
  Tail, ConstraintTail: PLink;
begin
  Head := nil;
  Tail := @Head;
  Expect(tkLess);
  repeat
    Group := TakeName(nkTypeParameter);
    Append(Tail, Group);
    while Accept(tkComma) do
      Append(Tail, TakeName(nkTypeParameter));
    Constraints := nil;
    ConstraintTail := @Constraints;
    if Accept(tkColon) then
      repeat
        Append(ConstraintTail, ParseConstraint);
      until not Accept(tkComma);
    while Group <> nil do
    begin
      Group^.Constraints := Constraints;
      Introduce(Group);
      Group := Group^.Next;
    end;
  until not Accept(tkSemicolon);
  CloseAngle;
  Result := Head;
end;

function TSignatureParser.TakeRoutine(Kind: TNodeKind): PNode;
var
  Routine: TRoutineWord;
begin
  case Token.Meaning of
    tkProcedure: Routine := rkProcedure;
    tkFunction: Routine := rkFunction;
    tkConstructor: Routine := rkConstructor;
    tkDestructor: Routine := rkDestructor;
    tkOperator: Routine := rkOperator;
  else
    Demand('''procedure'' or ''function''');
  end;
  Result := TakeNode(Kind);
  Result^.Variety := Ord(Routine);
end;

function TSignatureParser.ParseSignature(Routine: PNode; MayOmitResult: Boolean): PNode;
begin
  Result := NewNode(nkSignature);
  if Token.Kind = tkOpen then
  begin
    Mark(Result, nfParentheses);
    Result^.Parameters := ParseParameters(tkClose);
  end;
  if (Routine^.Routine = rkOperator) and (Token.Kind = tkName) and (PeekKind = tkColon) then
  begin
    Result^.Name := Token.Name;
    Result^.Value := Token.Value;
    Advance;
  end;
  if Routine^.Op in [opInitialize..opCopy] then
    MayOmitResult := True;
  if (Routine^.Routine in [rkFunction, rkOperator]) and ((Token.Kind = tkColon) or not MayOmitResult) then
  begin
    if not Accept(tkColon) then
      Demand(''':'' and the type of the result');
    Result^.Typ := ParseTypeName;
  end;
end;

function DelphiOperator(const Name: AnsiString): TOperator;
begin
  case Name of
    'implicit': Result := opImplicit;
    'add', 'positive': Result := opPlus;
    'subtract', 'negative': Result := opMinus;
    'multiply': Result := opTimes;
    'divide': Result := opDivide;
    'intdivide': Result := opDiv;
    'modulus': Result := opMod;
    'leftshift': Result := opShl;
    'rightshift': Result := opShr;
    'logicalnot': Result := opNot;
    'logicaland', 'bitwiseand': Result := opAnd;
    'logicalor', 'bitwiseor': Result := opOr;
    'logicalxor', 'bitwisexor': Result := opXor;
    'equal': Result := opEqual;
    'notequal': Result := opNotEqual;
    'lessthan': Result := opLess;
    'lessthanorequal': Result := opLessOrEqual;
    'greaterthan': Result := opGreater;
    'greaterthanorequal': Result := opGreaterOrEqual;
  else
    Result := opNone;
  end;
end;

function TSignatureParser.NamedOperator: TOperator;
var
  Op: TOperator;
begin
  for Op := opExplicit to High(TOperator) do
    if OperatorSymbols[Op] = Spelling(Token.Name) then
      Exit(Op);
  Result := opNone;
  if InDelphi then
    Result := DelphiOperator(Spelling(Token.Name));
end;

function TSignatureParser.ParseOperatorName(Routine: PNode): PNode;
begin
  case Token.Kind of
    tkName: Routine^.Op := NamedOperator;
    tkAssign: Routine^.Op := opImplicit;
    tkNot: Routine^.Op := opNot;
  else
    Routine^.Op := BinaryOperator(Token.Kind);
  end;
  if Routine^.Op in [opNone, opIs, opAs] then
    Demand('an operator that can be overloaded');
  Result := TakeNode(nkPathName);
  SetName(Result, 'operator ' + OperatorSymbols[Routine^.Op]);
end;

procedure TSignatureParser.ParsePath(Routine: PNode; IsGeneric: Boolean);
var
  Tail: PLink;
  Part: PNode;
  IsSpecialized: Boolean;
begin
  Tail := @Routine^.First;
  repeat
    IsSpecialized := AtSpecialize and Accept(tkSpecialize);
    if (Routine^.Routine = rkOperator) and ((Token.Kind <> tkName) or not (PeekKind in [tkDot, tkLess])) then
      Part := ParseOperatorName(Routine)
    else
      Part := TakeName(nkPathName);
    if (Token.Kind = tkLess) and (IsGeneric or IsSpecialized or InDelphi) then
      Part^.TypeParameters := ParseTypeParameters;
    Append(Tail, Part);
  until not Accept(tkDot);
  Routine^.Name := Part^.Name;
  Routine^.Value := Part^.Value;
  Routine^.Position := Part^.Position;
end;

{ Semicolons between directives are optional, and so is the one before the first. Old code puts them in brackets. }
procedure TSignatureParser.ParseRoutineDirectives(Signature: PNode; const Allowed: TDirectives);
var
  Tail: PLink;
  IsClosed: Boolean;
begin
  Tail := @Signature^.Third;
  repeat
    IsClosed := Accept(tkSemicolon);
    if Accept(tkOpenBracket) then
    begin
      while AtDirectiveOf(Allowed) do
      begin
        ParseDirective(Tail);
        Accept(tkComma);
      end;
      Expect(tkCloseBracket);
    end
    else if AtDirectiveOf(Allowed) and ((Token.Meaning = tkAlias) or not (PeekKind in [tkColon, tkComma])) then
      ParseDirectiveOf(Signature, Tail)
    else
      Break;
  until False;
  { fpc lets the semicolon after a directive be missing, but for the last in a class. }
  if not IsClosed and ((Signature^.Directives = nil) or (Token.Kind = tkEnd)) then
    ComplainOf(''';''');
end;

function TSignatureParser.AtHeading: Boolean;
begin
  Result := (Token.Kind in RoutineWords) or ((Token.Kind = tkClass) and (Peek in RoutineWords))
    or ((Token.Meaning = tkGeneric) and not InDelphi and (PeekKind in [tkProcedure, tkFunction, tkClass]));
end;

function TSignatureParser.ParseRoutineHeading(IsMember: Boolean): PNode;
var
  IsGeneric, IsClass: Boolean;
  Parameter: PNode;
begin
  IsGeneric := Accept(tkGeneric);
  IsClass := Accept(tkClass);
  Result := TakeRoutine(nkRoutine);
  if IsClass then
    Mark(Result, nfClass);
  ParsePath(Result, IsGeneric);
  if IsMember and (Result^.Path^.Next <> nil) then
  begin
    Result^.Kind := nkResolution;
    Expect(tkEqual);
    Result^.Target := TakeName(nkName);
    Expect(tkSemicolon);
    Exit;
  end;
  Introduce(Result);
  Result^.Signature := ParseSignature(Result, not IsMember and not Has(msRepeatForward));
  if IsMember then
    ParseRoutineDirectives(Result^.Signature, RoutineDirectives - [diPublic])
  else
  begin
    Parameter := Result^.Signature^.Parameters;
    while Parameter <> nil do
    begin
      Introduce(Parameter);
      Parameter := Parameter^.Next;
    end;
    ParseRoutineDirectives(Result^.Signature, RoutineDirectives);
  end;
end;

procedure FillTable;
var
  Directive: TDirective;
begin
  for Directive := Low(TDirective) to High(TDirective) do
    if DirectiveWords[Directive] <> tkNone then
      DirectiveOfWord[DirectiveWords[Directive]] := Directive;
end;

initialization
  FillTable;
end.
