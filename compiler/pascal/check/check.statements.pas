{ Walks the syntax of statements, and checks the simple and the structured ones. }
unit Check.Statements;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

{ Gives a list, which is nil for an empty statement. }
function CheckStatement(Node: PNode): PStatement;

{ The type that an nkInlineVariable states, or else the one that a value of type Natural gives it. }
function InlineType(Node: PNode; Natural: TType): TType;
{ Declares a variable in a new scope, which becomes the current one. Name is the node that spells it. }
function DeclareInline(Name: PNode; Typ: TType): PExpression;

implementation

uses
  Base.Positions, Syntax.Switches, Model.Types, Check.Assembly, Check.Assignments, Check.Calls, Check.Cases,
  Check.Conversions, Check.Expressions, Check.Jumps, Check.Loops, Check.Names, Check.Nodes, Check.Places, Check.State,
  Check.Values, Check.Variants;

{ What inline variables hold ends with their block, unless another routine names them. After a jump out of the block,
  it lasts until they are declared again or the routine ends. }
procedure ReleaseInlineVariables(var Steps: TSteps; Outer: TScope);
var
  Symbol: TSymbol;
begin
  while Here.Scope <> Outer do
  begin
    Symbol := Here.Scope.Table.At(0);
    if (Symbol.Kind = syVariable) and IsManaged(Symbol.Typ) and not (vfCaptured in TVariableSymbol(Symbol).Flags) then
      Steps.Evaluate(NewPrimitive(prFinalize, nil, [NewVariable(TVariableSymbol(Symbol))]));
    Here.Scope := Here.Scope.Parent;
  end;
end;

function CheckCompound(Node: PNode): PStatement;
var
  Steps: TSteps;
  Outer: TScope;
begin
  Steps.Clear;
  Outer := Here.Scope;
  Node := Node^.Statements;
  while Node <> nil do
  begin
    Steps.Add(CheckStatement(Node));
    Node := Node^.Next;
  end;
  ReleaseInlineVariables(Steps, Outer);
  Result := Steps.First;
end;

function CheckIf(Node: PNode): PStatement;
var
  Link: ^PStatement;
begin
  Link := @Result;
  repeat
    Focus(Node);
    Link^ := NewStatement(skIf);
    Link^^.Flags := [];
    Link^^.Switches := Node^.Switches;
    Link^^.Value := CheckAs(Node^.Condition, Context.BooleanType);
    Link^^.Body := CheckStatement(Node^.ThenPart);
    Link := @Link^^.Alternative;
    Node := Node^.ElsePart;
  until (Node = nil) or (Node^.Kind <> nkIf);
  Link^ := CheckStatement(Node);
end;

function InlineType(Node: PNode; Natural: TType): TType;
begin
  if Node^.Typ <> nil then
    Result := Context.Declarer.ResolveType(Node^.Typ, Here.Scope)
  else if (Natural.Kind = tyInteger) and (Natural.Size < 4) then
    Result := Context.LongIntType
  else if Natural.Kind = tyNil then
    Result := Context.PointerType
  else
    Result := Natural;
end;

procedure EnterInNewScope(Symbol: TSymbol);
begin
  Here.Scope := TScope.Create(scBlock, Here.Scope);
  Here.Scope.Table.Add(Symbol);
end;

function DeclareInline(Name: PNode; Typ: TType): PExpression;
var
  Variable: TVariableSymbol;
begin
  Variable := Context.NewVariable(Name^.Value, Typ, Name^.Position, Here.Scope);
  Temporaries.Add(Variable);
  EnterInNewScope(Variable);
  Result := NewVariable(Variable);
end;

procedure DeclareInlineConstant(Name: PNode; Value: PExpression);
var
  Symbol: TConstantSymbol;
begin
  Symbol := TConstantSymbol.Create;
  Context.Prepare(Symbol, syConstant, Name^.Value, Name^.Position, Here.Scope);
  Symbol.Typ := Value^.Typ;
  Symbol.Value := Value^.Value^;
  EnterInNewScope(Symbol);
end;

function InferredType(Value: PExpression): TType;
begin
  if Value = nil then
    Result := Context.ErrorType
  else if IsTextConstant(Value) and (Value^.Typ.Kind = tyAnsiString) then
    Result := Context.StringType(Here.Switches)
  else if (Value^.Kind = ekConstant) and (Value^.Typ.Kind = tyFloat) then
    Result := Context.ExtendedType
  else
    Result := Value^.Typ;
end;

function CheckInlineVariable(Node: PNode): PStatement;
var
  Steps: TSteps;
  Value, Variable: PExpression;
  Name: PNode;
  Typ: TType;
begin
  Steps.Clear;
  Value := nil;
  if (Node^.DefaultValue <> nil) and (Node^.Typ = nil) then
    Value := CheckValue(Node^.DefaultValue)
  else if Node^.DefaultValue <> nil then
    Value := CheckAs(Node^.DefaultValue, InlineType(Node, nil));
  if (nfConstant in Node^.Flags) and (Value^.Kind = ekConstant) then
  begin
    DeclareInlineConstant(Node^.Names, Value);
    Exit(nil);
  end;
  if (Value = nil) or (Node^.Typ = nil) then
    Typ := InlineType(Node, InferredType(Value))
  else
    Typ := Value^.Typ;
  Name := Node^.Names;
  while Name <> nil do
  begin
    Variable := DeclareInline(Name, Typ);
    if Value <> nil then
      Steps.Add(Assignment(Variable, Value))
    else if IsManaged(Typ) then
      Steps.Evaluate(NewPrimitive(prFinalize, nil, [Variable]));
    if nfConstant in Node^.Flags then
      Include(TVariableSymbol(Variable^.Symbol).Flags, vfReadOnly);
    Name := Name^.Next;
  end;
  Result := Steps.First;
end;

function WithSubject(Node: PNode; var Steps: TSteps): PExpression;
begin
  Result := CheckDesignator(Node);
  if (Result^.Kind = ekType) and (Result^.Typ.Kind in StructureKinds) then
    Exit;
  Result := AsValue(Result);
  case Result^.Typ.Kind of
    tyRecord, tyObject: Result := Pinned(Unrestricted(Result), Steps);
    tyClass, tyInterface, tyClassReference:
      if Result^.Kind <> ekVariable then
        Result := Steps.Hold(Result);
  else
    Result := Expected('a record, an object or a class', Result);
  end;
end;

function CheckWith(Node: PNode): PStatement;
var
  Steps: TSteps;
  Outer: TScope;
  Item: PNode;
  Subject: PExpression;
begin
  Steps.Clear;
  Outer := Here.Scope;
  Item := Node^.Items;
  while Item <> nil do
  begin
    Subject := WithSubject(Item, Steps);
    if IsWrong(Subject) then
      Break;
    Here.Scope := TScope.Create(scWith, Here.Scope);
    Here.Scope.Subject := Subject;
    Here.Scope.Structure := Subject^.Typ;
    if Subject^.Typ.Kind = tyClassReference then
      Here.Scope.Structure := Subject^.Typ.Element;
    Item := Item^.Next;
  end;
  if Item = nil then
    Steps.Add(CheckStatement(Node^.Body));
  Here.Scope := Outer;
  Result := Steps.First;
end;

{ A part of a try statement. }
function CheckRegion(Node: PNode; InHandler: Boolean): PStatement;
var
  Region: Integer;
  WasInHandler: Boolean;
begin
  Include(Here.BodyFlags, bfHasTry);
  Region := Here.Region;
  WasInHandler := Here.InHandler;
  Here.Region := NewRegion;
  Here.InHandler := InHandler;
  Result := CheckStatement(Node);
  Here.Region := Region;
  Here.InHandler := WasInHandler;
end;

function CheckTryFinally(Node: PNode): PStatement;
begin
  Result := NewStatement(skTryFinally);
  Result^.Body := CheckRegion(Node^.Body, False);
  Result^.Alternative := CheckRegion(Node^.Cleanup, False);
end;

function CheckHandler(Node: PNode): PStatement;
var
  Outer: TScope;
  Caught: TType;
begin
  Outer := Here.Scope;
  Focus(Node);
  Caught := Context.Declarer.ResolveType(Node^.Caught, Here.Scope);
  if Caught.Kind <> tyClass then
    Caught := WrongType('expected a class, but found ', Caught)^.Typ;
  Result := NewStatement(skHandler, NewClass(Caught));
  if Node^.Name <> 0 then
  begin
    Result^.Symbol := DeclareInline(Node, Caught)^.Symbol;
    Include(TVariableSymbol(Result^.Symbol).Flags, vfAssigned);
  end;
  Result^.Body := CheckRegion(Node^.Body, True);
  Here.Scope := Outer;
end;

function CheckTryExcept(Node: PNode): PStatement;
var
  Handlers: TSteps;
  Handler: PNode;
begin
  Handlers.Clear;
  Context.HasHandlers := Context.HasHandlers or not Here.Scope.Module.IsRuntime;
  Result := NewStatement(skTryExcept);
  Result^.Body := CheckRegion(Node^.Body, False);
  Handler := Node^.Handlers;
  while Handler <> nil do
  begin
    Handlers.Add(CheckHandler(Handler));
    Handler := Handler^.Next;
  end;
  Result^.Handlers := Handlers.First;
  Result^.Alternative := CheckRegion(Node^.ElsePart, True);
  if (Node^.ElsePart <> nil) or (Node^.Handlers = nil) then
    Include(Result^.Flags, sfCatchesAll);
end;

function IsCall(Value: PExpression): Boolean;
begin
  while Value^.Kind = ekConvert do
    Value := Value^.Left;
  Result := IsWrong(Value) or (Value^.Typ = nil) or (Value^.Kind in [ekCall, ekSequence, ekAs]) or
    ((Value^.Kind = ekPrimitive) and not (Value^.Primitive in [prLength, prHigh]));
end;

function CheckEvaluation(Node: PNode): PStatement;
var
  Value: PExpression;
begin
  if Node^.Kind = nkName then
    Value := CheckName(Node, True)
  else
    Value := CheckDestination(Node);
  if IsLateBound(Value) then
    Value := CallLateBound(Value)
  else if Value^.Kind = ekProperty then
    Value := AsOperand(Value);
  if Value^.Kind = ekBuiltin then
    Value := CheckCall(Value, nil)
  else if (Value^.Kind = ekOverloads) or
    ((Value^.Typ <> nil) and IsCallable(Value^.Typ) and (Node^.Kind <> nkCall) and (Value^.Kind <> ekType)) or
    ((Value^.Kind = ekConvert) and IsCallable(Value^.Typ)) then
    Value := CallWith(Value, [])
  else if not IsCall(Value) or ((Node^.Kind in [nkChain, nkUnary]) and (Value^.Kind <> ekAs) and
    not IsWrong(Value)) then
    Value := WrongAt(Node^.Position, 'a statement is expected, but this is only a value');
  if (Value^.Kind = ekCall) and (Value^.Typ <> nil) and not IsOn(swExtendedSyntax) and
    ((Value^.Symbol = nil) or (TRoutineSymbol(Value^.Symbol).Form <> rkConstructor) or
    (efAllocates in Value^.Flags)) then
    Value := WrongAt(Node^.Position, 'the result of a function must be used under $X-');
  Result := NewEvaluation(Value);
end;

function CheckLabelled(Node: PNode): PStatement;
var
  Steps: TSteps;
begin
  Steps.Clear;
  Steps.Add(CheckLabel(Node));
  Steps.Add(CheckStatement(Node^.Body));
  Result := Steps.First;
end;

function StartOf(Node: PNode): TPosition;
begin
  while Node^.Kind in [nkAssign, nkChain, nkMember, nkIndex, nkCall, nkDereference, nkSpecialize] do
    Node := Node^.First;
  Result := Node^.Position;
end;

{ The one statement that stands for what the programmer wrote. }
function AsWritten(Statements: PStatement; Node: PNode): PStatement;
begin
  Result := Statements;
  if Statements = nil then
    Exit;
  if Statements^.Next <> nil then
  begin
    Result := NewStatement(skBlock);
    Result^.Body := Statements;
  end;
  Exclude(Result^.Flags, sfSynthetic);
  Result^.Position := StartOf(Node);
  Result^.Switches := Node^.Switches;
end;

function CheckStatement(Node: PNode): PStatement;
begin
  if Node = nil then
    Exit(nil);
  Focus(Node);
  case Node^.Kind of
    nkCompound: Exit(CheckCompound(Node));
    nkLabelled: Exit(CheckLabelled(Node));
    nkAssign: Result := CheckAssignment(Node);
    nkIf: Result := CheckIf(Node);
    nkCase: Result := CheckCase(Node);
    nkWhile: Result := CheckWhile(Node);
    nkRepeat: Result := CheckRepeat(Node);
    nkFor: Result := CheckFor(Node);
    nkForIn: Result := CheckForIn(Node);
    nkWith: Result := CheckWith(Node);
    nkGoto: Result := CheckGoto(Node);
    nkRaise: Result := CheckRaise(Node);
    nkTryFinally: Result := CheckTryFinally(Node);
    nkTryExcept: Result := CheckTryExcept(Node);
    nkAssembler: Result := CheckAssembler(Node);
    nkInlineVariable: Result := CheckInlineVariable(Node);
  else
    Result := CheckEvaluation(Node);
  end;
  Result := AsWritten(Result, Node);
end;

end.
