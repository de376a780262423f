{ Reads statements.

  A label is a statement of its own, so a run of cases does not nest, and `else if` is read by a loop. After a syntax
  error, reading goes on with the next statement of the enclosing block. }
unit C.Statements;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Positions, C.Assembly, C.Tree;

type
  TStatementList = record
    First, Last: PStatement;
  end;

  { What the statement in hand lies within. A target is -1 where there is none. }
  TSurroundings = record
    BreakTarget, ContinueTarget: Integer;
    Switch: PStatement;
    Cleanup: PCleanup;
    Block: Integer;
  end;

  TStatementParser = class(TAssemblyParser)
  private
    { The labels of the function that have names. A label's Value is its number. }
    NamedLabels: TSymbols;
    FunctionLabels: specialize TMap<TSymbol>;
    function NewLabel: Integer;
    function DeclareLabel: TSymbol;
    function ParseLabelName: TSymbol;
    procedure ParseLocalLabels;
    procedure ParseCase(Statement: PStatement);
    function ParseLabel: PStatement;
    function ParseCondition: PExpression;
    function ParseIf: PStatement;
    procedure ParseLoopBody(Loop: PStatement);
    function ParseWhile: PStatement;
    function ParseFor: PStatement;
    procedure CheckArms(Switch: PStatement);
    function ParseSwitch: PStatement;
    function ParseJump: PStatement;
    function ParseReturn: PStatement;
    function ParseUnlabelled: PStatement;
    function ParseStatement: PStatement;
    function StartsDeclaration: Boolean;
    procedure ParseItem(var List: TStatementList);
    procedure ParseItemOrRecover(var List: TStatementList);
    function OpenBlock: PStatement;
    procedure CloseBlock(Block: PStatement; const List: TStatementList);
    function ParseBlock(IsExpression: Boolean): PStatement;
  protected
    Around: TSurroundings;
    function NewStatement(Kind: TStatementKind; Value: PExpression = nil): PStatement;
    procedure ParseDeclaration(var List: TStatementList); virtual; abstract;
    function ParseStatementExpression: PExpression; override;
    function ParseLabelAddress: PExpression; override;
    { Reads the body of Enclosing. }
    procedure ParseBody(ParameterSizes: PExpression);
  end;

{ Nil adds nothing. }
procedure AddStatement(var List: TStatementList; Statement: PStatement);

implementation

uses Base.Diagnostics, Base.Sorting, Base.Vectors, IR.Descriptions, C.Reader, C.Tokens, C.Types, C.Warnings;

procedure AddStatement(var List: TStatementList; Statement: PStatement);
begin
  if Statement = nil then
    Exit;
  if List.Last = nil then
    List.First := Statement
  else
    List.Last^.Next := Statement;
  List.Last := Statement;
end;

function TStatementParser.NewStatement(Kind: TStatementKind; Value: PExpression): PStatement;
begin
  Result := Translated.Arena.Allocate(SizeOf(TStatement));
  Result^.Kind := Kind;
  Result^.Value := Value;
  Result^.Position := Token.Position;
  Result^.IsQuiet := Token.Flags and tfExpanded <> 0;
  Result^.Cleanup := Around.Cleanup;
end;

function TStatementParser.NewLabel: Integer;
begin
  Result := Enclosing.Body.Labels.Add(Around.Cleanup);
end;

function TStatementParser.DeclareLabel: TSymbol;
begin
  Result := NewSymbol(syObject, Token.Name, nil, Token.Position);
  Result.Value := NewLabel;
  NamedLabels.Add(Result);
end;

function TStatementParser.ParseLabelName: TSymbol;
begin
  if Token.Kind <> tkIdentifier then
    Fail('a label');
  Result := TSymbol(Lookup(nsLabel, Token.Name));
  if (Result = nil) and not FunctionLabels.Find(Token.Name, Result) then
  begin
    Result := DeclareLabel;
    FunctionLabels.Put(Token.Name, Result);
  end;
  Advance;
end;

procedure TStatementParser.ParseLocalLabels;
begin
  repeat
    Bind(nsLabel, Token.Name, DeclareLabel);
    ExpectName;
  until not Accept(tkComma);
  Expect(tkSemicolon);
end;

function TStatementParser.ParseLabelAddress: PExpression;
var
  Position: TPosition;
  Target: Integer;
begin
  if Enclosing = nil then
    Fail('an expression');
  Position := Token.Position;
  Advance;
  Target := ParseLabelName.Value;
  Result := NewInteger(Types.VoidPointer, Enclosing.Body.AddressedLabels.Enter(Target) + 1, Position);
end;

procedure TStatementParser.ParseCase(Statement: PStatement);
var
  Switch: PStatement;
  Arm: PArm;
begin
  Switch := Around.Switch;
  if Switch = nil then
  begin
    Error(Token.Position, Described(Token) + ' belongs in a switch');
    Switch := NewStatement(skSwitch, Reject(Token.Position, ''));
  end;
  if Accept(tkDefault) then
  begin
    if Switch^.HasDefault then
      Error(Statement^.Position, 'the switch has a default already');
    Switch^.HasDefault := True;
    Statement^.Target := Switch^.Target + 1;
    Exit;
  end;
  Advance;
  Statement^.Target := NewLabel;
  Arm := Translated.Arena.Allocate(SizeOf(TArm));
  Arm^.Position := Token.Position;
  Arm^.Target := Statement^.Target;
  Arm^.Low := Normalized(Switch^.Value^.Typ, ParseInteger);
  Arm^.High := Arm^.Low;
  if Accept(tkEllipsis) then
    Arm^.High := Normalized(Switch^.Value^.Typ, ParseInteger);
  Arm^.Next := Switch^.Arms;
  Switch^.Arms := Arm;
end;

{ Gives nil if no label comes next. }
function TStatementParser.ParseLabel: PStatement;
begin
  if not (Token.Kind in [tkCase, tkDefault]) and ((Token.Kind <> tkIdentifier) or (Peek^.Kind <> tkColon)) then
    Exit(nil);
  Result := NewStatement(skLabel);
  if Token.Kind = tkIdentifier then
  begin
    Result^.Symbol := ParseLabelName;
    Result^.Target := Result^.Symbol.Value;
    if sfDefined in Result^.Symbol.Flags then
      RejectSecond(Result^.Symbol.Name, Result^.Position, Result^.Symbol, 'labels two places');
    Include(Result^.Symbol.Flags, sfDefined);
    Result^.Symbol.Position := Result^.Position;
    Enclosing.Body.Labels[Result^.Target] := Around.Cleanup;
    Enclosing.Body.NamedLabels.Add(Result);
  end
  else
    ParseCase(Result);
  Expect(tkColon);
end;

function TStatementParser.ParseCondition: PExpression;
begin
  Expect(tkLeftParenthesis);
  Result := Tested(ParseExpression);
  Expect(tkRightParenthesis);
end;

function TStatementParser.ParseIf: PStatement;
var
  Last: PStatement;
begin
  Result := NewStatement(skIf);
  Last := Result;
  repeat
    Advance;
    Last^.Value := ParseCondition;
    Last^.Body := ParseStatement;
    if not Accept(tkElse) then
      Exit;
    if Token.Kind <> tkIf then
      Break;
    Last^.Alternative := NewStatement(skIf);
    Last := Last^.Alternative;
  until False;
  Last^.Alternative := ParseStatement;
end;

procedure TStatementParser.ParseLoopBody(Loop: PStatement);
var
  Outer: TSurroundings;
begin
  Outer := Around;
  Loop^.Target := NewLabel;
  Around.BreakTarget := Loop^.Target;
  Around.ContinueTarget := NewLabel;
  Loop^.Body := ParseStatement;
  Around := Outer;
end;

function TStatementParser.ParseWhile: PStatement;
begin
  Result := NewStatement(skWhile);
  if Accept(tkDo) then
  begin
    Result^.Kind := skDo;
    ParseLoopBody(Result);
  end;
  Expect(tkWhile);
  Result^.Value := ParseCondition;
  if Result^.Kind = skDo then
    Expect(tkSemicolon)
  else
    ParseLoopBody(Result);
end;

function TStatementParser.ParseFor: PStatement;
var
  List: TStatementList;
  Loop: PStatement;
begin
  Result := OpenBlock;
  Loop := NewStatement(skWhile);
  List := Default(TStatementList);
  Advance;
  Expect(tkLeftParenthesis);
  if StartsDeclaration then
    ParseDeclaration(List)
  else if not Accept(tkSemicolon) then
  begin
    AddStatement(List, NewStatement(skEvaluate));
    List.Last^.Value := ParseExpression;
    Expect(tkSemicolon);
  end;
  if Token.Kind <> tkSemicolon then
    Loop^.Value := Tested(ParseExpression);
  Expect(tkSemicolon);
  if Token.Kind <> tkRightParenthesis then
    Loop^.Step := ParseExpression;
  Expect(tkRightParenthesis);
  ParseLoopBody(Loop);
  AddStatement(List, Loop);
  CloseBlock(Result, List);
end;

procedure TStatementParser.CheckArms(Switch: PStatement);
var
  Arms: specialize TVector<PArm>;
  Keys: TKeys;
  Order: TIntegers;
  Arm: PArm;
  Index: Integer;
  Bias: Int64;
  Subject: PExpression;
begin
  Arms.Clear;
  Keys.Clear;
  Bias := Low(Int64) * Ord(not Switch^.Value^.Typ.IsSigned);
  Arm := Switch^.Arms;
  while Arm <> nil do
  begin
    if (Arm^.High xor Bias) < (Arm^.Low xor Bias) then
      Error(Arm^.Position, 'this range is empty');
    Arms.Add(Arm);
    Keys.Add(Arm^.Low xor Bias);
    Arm := Arm^.Next;
  end;
  ListIndices(Order, Arms.Count);
  SortByKey(Order, Keys.Items);
  for Index := 1 to Arms.Count - 1 do
    if (Keys[Order[Index]] <= Arms[Order[Index - 1]]^.High xor Bias) and (Switch^.Value^.Kind <> ekError) then
      Error(Arms[Order[Index - Ord(Order[Index - 1] < Order[Index])]]^.Position, 'the switch has this case already');
  Subject := Switch^.Value;
  if Subject^.Kind = ekConvert then
    Subject := Subject^.Left;
  Switch^.NamesEveryValue := Subject^.Typ.Plain.IsEnumeration and
    (Arms.Count >= Subject^.Typ.Plain.Enumerators.Count);
end;

function TStatementParser.ParseSwitch: PStatement;
var
  Outer: TSurroundings;
begin
  Result := NewStatement(skSwitch);
  Advance;
  Result^.Value := Promoted(ParseCondition);
  if not (Result^.Value^.Typ.Kind in IntegerKinds) then
    Result^.Value := RejectTypes(Result^.Value^.Position, 'a switch needs an integer, and this is %',
      Result^.Value^.Typ)
  else if Result^.Value^.Typ.Kind in WideKinds then
    NotImplemented(Result^.Value^.Position, 'a switch on 128 bits');
  Outer := Around;
  Result^.Target := NewLabel;
  NewLabel;
  Around.BreakTarget := Result^.Target;
  Around.Switch := Result;
  Result^.Body := ParseStatement;
  Around := Outer;
  CheckArms(Result);
end;

{ A `break` after a jump is a common habit, and harmless. }
function TStatementParser.ParseJump: PStatement;
var
  Keyword: TTokenKind;
begin
  Result := NewStatement(skGoto);
  Keyword := Token.Kind;
  Advance;
  Result^.IsQuiet := Result^.IsQuiet or (Keyword = tkBreak);
  if Keyword = tkBreak then
    Result^.Target := Around.BreakTarget
  else if Keyword = tkContinue then
    Result^.Target := Around.ContinueTarget
  else if Accept(tkStar) then
    Result^.Value := CheckCast(Types.VoidPointer, ParseExpression, Result^.Position)
  else
    Result^.Target := ParseLabelName.Value;
  if (Result^.Target < 0) and (Keyword = tkBreak) then
    Error(Result^.Position, '''break'' belongs in a loop or a switch')
  else if Result^.Target < 0 then
    Error(Result^.Position, '''continue'' belongs in a loop');
  Expect(tkSemicolon);
end;

{ So is a `return` of a constant, which other compilers may ask for. }
function TStatementParser.ParseReturn: PStatement;
var
  Wanted: TType;
begin
  Result := NewStatement(skReturn);
  Wanted := Enclosing.Typ.Base;
  Advance;
  if Token.Kind <> tkSemicolon then
  begin
    Result^.Value := ParseExpression;
    if Wanted.Kind <> tyVoid then
      Result^.Value := AsIfAssigned(Result^.Value, Wanted, 'the result')
    else if not (Result^.Value^.Typ.Kind in [tyError, tyVoid]) then
      Warn(Options, wnMissingResult, Result^.Position, 'this value is dropped, since the function returns ''void''');
  end;
  Result^.IsQuiet := Result^.IsQuiet or (Result^.Value = nil) or (Result^.Value^.Kind in [ekInteger, ekFloat]);
  Expect(tkSemicolon);
end;

{ Gives nil for an empty statement. }
function TStatementParser.ParseUnlabelled: PStatement;
begin
  Nest;
  SkipAttributes;
  Result := nil;
  case Token.Kind of
    tkSemicolon: Advance;
    tkLeftBrace: Result := ParseBlock(False);
    tkIf: Result := ParseIf;
    tkWhile, tkDo: Result := ParseWhile;
    tkFor: Result := ParseFor;
    tkSwitch: Result := ParseSwitch;
    tkGoto, tkContinue, tkBreak: Result := ParseJump;
    tkReturn: Result := ParseReturn;
    tkAsm:
      begin
        Result := NewStatement(skAssembly);
        Result^.Value := ParseAssembly(Result^.Assembly);
      end;
  else
    Result := NewStatement(skEvaluate);
    Result^.Value := ParseExpression;
    Expect(tkSemicolon);
  end;
  Dec(Nesting);
end;

{ Gives a list: the labels, and then the statement. }
function TStatementParser.ParseStatement: PStatement;
var
  List: TStatementList;
  Labelled: PStatement;
begin
  List := Default(TStatementList);
  repeat
    Labelled := ParseLabel;
    AddStatement(List, Labelled);
  until Labelled = nil;
  AddStatement(List, ParseUnlabelled);
  Result := List.First;
end;

function TStatementParser.StartsDeclaration: Boolean;
begin
  while Token.Kind = tkExtension do
    Advance;
  Result := StartsType(Token) or (Token.Kind = tkStaticAssert)
    or (Token.Kind = tkIdentifier) and (Peek^.Kind = tkIdentifier) and (Lookup(nsOrdinary, Token.Name) = nil);
end;

procedure TStatementParser.ParseItem(var List: TStatementList);
var
  Labelled: PStatement;
begin
  Labelled := ParseLabel;
  if Labelled <> nil then
    AddStatement(List, Labelled)
  else if Accept(tkLabel) then
    ParseLocalLabels
  else if StartsDeclaration then
    ParseDeclaration(List)
  else
    AddStatement(List, ParseUnlabelled);
end;

procedure TStatementParser.ParseItemOrRecover(var List: TStatementList);
var
  Point: TRecoveryPoint;
  Outer: TSurroundings;
begin
  Point := RecoveryPoint;
  Outer := Around;
  try
    ParseItem(List);
  except
    on ESyntaxError do
    begin
      Around := Outer;
      IsInStaticInitializer := False;
      Recover(Point);
    end;
  end;
end;

function TStatementParser.OpenBlock: PStatement;
var
  Block: TDebugBlock;
begin
  Block.Start := Token.Position;
  Block.Stop := Token.Position;
  Block.Parent := Around.Block;
  if Depth > 0 then
    Around.Block := Enclosing.Body.Blocks.Add(Block) + 1;
  OpenScope;
  Result := NewStatement(skBlock);
  Result^.Target := NewLabel;
end;

procedure TStatementParser.CloseBlock(Block: PStatement; const List: TStatementList);
begin
  Block^.Body := List.First;
  if Around.Block > 0 then
  begin
    Enclosing.Body.Blocks.Items[Around.Block - 1].Stop := Token.Position;
    Around.Block := Enclosing.Body.Blocks[Around.Block - 1].Parent;
  end;
  Block^.Cleanup := Around.Cleanup;
  Around.Cleanup := Enclosing.Body.Labels[Block^.Target];
  CloseScope;
end;

{ The function's own block shares its scope with the parameters. }
function TStatementParser.ParseBlock(IsExpression: Boolean): PStatement;
var
  List: TStatementList;
  Index: Integer;
begin
  Result := OpenBlock;
  if Depth = 1 then
    for Index := 0 to Enclosing.Body.Parameters.Count - 1 do
      if Enclosing.Body.Parameters[Index].Name <> NoName then
        Introduce(Enclosing.Body.Parameters[Index]);
  Expect(tkLeftBrace);
  List := Default(TStatementList);
  while Token.Kind <> tkRightBrace do
    ParseItemOrRecover(List);
  if IsExpression and (List.Last <> nil) and (List.Last^.Kind = skEvaluate) then
  begin
    Result^.Value := Decayed(List.Last^.Value);
    List.Last^.Value := NewInteger(Types.Int, 0, Token.Position);
  end;
  Enclosing.Body.EndPosition := Token.Position;
  CloseBlock(Result, List);
  Advance;
end;

function TStatementParser.ParseStatementExpression: PExpression;
var
  Outer: PExpression;
begin
  if Enclosing = nil then
    Fail('an expression');
  Outer := TakeSizes;
  Result := NewNode(ekStatements, Types.Basic[tyVoid], Token.Position);
  Enclosing.Body.StatementExpressions.Add(Result);
  Result^.Detail := ParseBlock(True);
  if Result^.Statement^.Value <> nil then
    Result^.Typ := Result^.Statement^.Value^.Typ.Plain;
  Sizes := Outer;
end;

procedure TStatementParser.ParseBody(ParameterSizes: PExpression);
var
  List: TStatementList;
  Index: Integer;
begin
  Around := Default(TSurroundings);
  Around.BreakTarget := -1;
  Around.ContinueTarget := -1;
  NamedLabels.Clear;
  FunctionLabels.Clear;
  List := Default(TStatementList);
  if ParameterSizes <> nil then
    AddStatement(List, NewStatement(skEvaluate, ParameterSizes));
  AddStatement(List, ParseBlock(False));
  Enclosing.Body.Statements := List.First;
  for Index := 0 to NamedLabels.Count - 1 do
    if not (sfDefined in NamedLabels[Index].Flags) then
      Error(NamedLabels[Index].Position, 'there is no label ' + QuotedName(NamedLabels[Index].Name));
end;

end.
