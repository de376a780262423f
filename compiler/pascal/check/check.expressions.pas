{ Walks the syntax of an expression, and hands each form to the unit that knows it. }
unit Check.Expressions;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

{ The three degrees of Check.Values. }
function CheckDesignator(Node: PNode): PExpression;
function CheckOperand(Node: PNode): PExpression;
function CheckValue(Node: PNode): PExpression;
function CheckAs(Node: PNode; Typ: TType): PExpression;
{ The designator that a statement starts with, in which a function's own name is its result in every mode. }
function CheckDestination(Node: PNode): PExpression;
{ An ekConstant, converted to Typ unless that is nil. }
function CheckConstant(Node: PNode; Typ: TType): PExpression;
{ Applies the designator Callee to a list of arguments: a call or a cast. }
function CheckCall(Callee: PExpression; Arguments: PNode): PExpression;
{ The operands of an ekList. }
function CheckArguments(Arguments: PNode): PExpression;

implementation

uses Base.Names, Base.Vectors, Syntax.Switches, Model.Constants, Model.Lookup, Model.Types, Check.Arrays,
  Check.Builtins, Check.Calls, Check.Casts, Check.Closures, Check.Conversions, Check.Integers, Check.Names, Check.Nodes,
  Check.Operators, Check.Overloads, Check.Places, Check.Procedurals, Check.Properties, Check.Reals, Check.Standard,
  Check.State, Check.Strings, Check.Values, Check.Variants;

type
  TExpressionList = specialize TVector<PExpression>;

var
  { A stack of the strings that wait to be joined. }
  Parts: TExpressionList;

function CheckOperand(Node: PNode): PExpression;
begin
  Result := AsOperand(CheckDesignator(Node));
end;

function CheckDestination(Node: PNode): PExpression;
begin
  Here.InValue := False;
  Result := CheckDesignator(Node);
  Here.InValue := True;
end;

function CheckValue(Node: PNode): PExpression;
begin
  Result := AsValue(CheckDesignator(Node));
end;

function CheckAs(Node: PNode; Typ: TType): PExpression;
begin
  Result := Convert(CheckDesignator(Node), Typ);
end;

function CheckConstant(Node: PNode; Typ: TType): PExpression;
begin
  Result := CheckDesignator(Node);
  if Typ <> nil then
    Result := Convert(Result, Typ)
  else if (Result^.Kind = ekType) and (Result^.Typ.Kind = tyInterface) and not (tfCorba in Result^.Typ.Flags) then
    Result := NewConstant(TextConstant(Result^.Typ.Guid), Context.RuntimeType('TGuid'))
  else
    Result := AsValue(Result);
  if (Result^.Kind = ekZero) and (Result^.Typ.Kind in [tyRoutine, tyDynamicArray]) then
    Result := NewOrdinal(0, Result^.Typ);
  if IsWrong(Result) then
    Result := Invalid
  else if (Result^.Kind <> ekConstant) and ((Typ = nil) or not (Result^.Kind in [ekZero, ekClass])) then
    Result := WrongAt(Result^.Position, 'a constant is expected');
end;

function CheckItem(Node: PNode): PExpression;
var
  Lower: PExpression;
begin
  if Node^.Kind <> nkRange then
    Exit(CheckOperand(Node));
  Lower := CheckOperand(Node^.Lower);
  Result := NewExpression(ekRange, Lower^.Typ, Lower, CheckOperand(Node^.Upper));
  if IsWrong(Result^.Right) then
    Result := Invalid;
end;

function CheckItems(Items: PNode; AllowsRanges: Boolean): PExpression;
var
  Index: Integer;
  Switches: PSwitches;
  WasInValue: Boolean;
begin
  Switches := Here.Switches;
  WasInValue := Here.InValue;
  Here.InValue := True;
  Result := NewExpression(ekList, Context.UntypedType);
  ReserveOperands(Result, CountOf(Items));
  for Index := 0 to Result^.Count - 1 do
  begin
    if AllowsRanges then
      Result^.Operands^[Index] := CheckItem(Items)
    else
      Result^.Operands^[Index] := CheckOperand(Items);
    if IsWrong(Result^.Operands^[Index]) then
      Result^.Typ := Context.ErrorType;
    Items := Items^.Next;
  end;
  Here.InValue := WasInValue;
  Here.Position := Result^.Position;
  Here.Switches := Switches;
end;

function CheckArguments(Arguments: PNode): PExpression;
begin
  Result := CheckItems(Arguments, False);
end;

function CheckList(Node: PNode): PExpression;
begin
  Focus(Node);
  Result := CheckItems(Node^.Items, True);
  if IsWrong(Result) then
    Result := Invalid;
end;

{ Joins Left, Right and as many of the following steps as add a string. Step becomes the last of those taken. }
function CheckConcatenation(Left, Right: PExpression; var Step: PNode): PExpression;
var
  First: Integer;
begin
  First := Parts.Add(Left);
  Parts.Add(Right);
  Right := nil;
  while (Right = nil) and (Step^.Next <> nil) and (Step^.Next^.Op = opPlus) do
  begin
    Step := Step^.Next;
    Right := CheckOperand(Step^.Operand);
    if IsTextual(TypeAsValue(Right)) then
      Right := AsValue(Right);
    if IsTextual(Right^.Typ) then
    begin
      Parts.Add(Right);
      Right := nil;
    end;
  end;
  Focus(Step);
  Result := Concatenate(Parts.Items[First..Parts.Count - 1]);
  Parts.Count := First;
  if Right <> nil then
    Result := Binary(opPlus, Result, Right);
end;

function CheckChain(Node: PNode): PExpression;
var
  Step: PNode;
  Right: PExpression;
begin
  Result := CheckOperand(Node^.Operand);
  Step := Node^.Steps;
  while Step <> nil do
  begin
    Right := CheckOperand(Step^.Operand);
    Focus(Step);
    if (Step^.Op = opPlus) and JoinsAsText(Result, Right) then
      Result := CheckConcatenation(Result, Right, Step)
    else
      Result := Binary(Step^.Op, Result, Right);
    Step := Step^.Next;
  end;
end;

{ The 2 of `2.ToString`, or nil. }
function SubjectLiteral(Node: PNode): PNode;
begin
  while (Node^.Kind in [nkMember, nkCall]) and (Node^.Operand^.Kind <> nkInteger) do
    Node := Node^.Operand;
  Result := nil;
  if Node^.Kind = nkMember then
    Result := Node^.Operand;
end;

function CheckInteger(Node: PNode): PExpression;
begin
  Result := NewInteger(Node^.Value, nfUnsigned in Node^.Flags);
  if Node = Here.Negated then
    Result := FoldNegation(Result);
end;

function CheckUnary(Node: PNode): PExpression;
begin
  if (Node^.Op = opMinus) and (SubjectLiteral(Node^.Operand) <> nil) then
  begin
    Here.Negated := SubjectLiteral(Node^.Operand);
    Exit(CheckDesignator(Node^.Operand));
  end;
  Result := CheckDesignator(Node^.Operand);
  { Turbo Pascal reads `@Routine^` as `(@Routine)^`. }
  if (Node^.Operand^.Kind = nkDereference) and (Result^.Kind = ekDereference) and (Result^.Left^.Kind = ekRoutine) and
    (Node^.Operand^.Operand^.Kind = nkName) then
    Exit;
  if not (Node^.Op in [opAddress, opProcedureAddress]) then
    Result := AsValue(Result);
  Focus(Node);
  if Node^.Op in [opAddress, opProcedureAddress] then
    Result := TakeAddress(Node^.Op, Result)
  else
    Result := Unary(Node^.Op, Result);
end;

function CheckDereference(Node: PNode): PExpression;
begin
  Result := CheckDesignator(Node^.Operand);
  if (Result^.Kind = ekType) and (Result^.Typ.Kind = tyPointer) then
    Exit(NewExpression(ekType, Result^.Typ.Element));
  if (Result^.Kind = ekOverloads) and HasFeature(msClassicProcVars) and (TypeAsValue(Result).Kind = tyUntyped) then
    Result := CodeAddress(Result, Context.PointerType);
  Result := AsValue(Result);
  Focus(Node);
  if (Result^.Typ.Kind = tyRoutine) and (Result^.Kind = ekRoutine) then
    Result := Convert(Result, Context.PointerType);
  if Result^.Typ.Kind = tyNil then
    Result := Retyped(Result, Context.PointerType);
  if (Result^.Typ.Kind in [tyText, tyFile]) and HasFeature(msIsoIo) then
    Result := BufferVariable(Result)
  else if Result^.Typ.Kind <> tyPointer then
    Result := Expected('a pointer', Result)
  else if Result^.Typ.Element = nil then
    Result := Wrong('the type that this points to is not defined yet')
  else
    Result := Dereferenced(Result, Result^.Typ.Element);
end;

function DefaultPropertyOf(Typ: TType): TPropertySymbol;
var
  Helper: TType;
begin
  if Typ.Kind = tyClassReference then
    Typ := Typ.Element;
  Helper := FindHelper(Typ, Here.Scope);
  Result := FindDefaultProperty(Helper);
  if Result = nil then
    Result := FindDefaultProperty(Typ);
end;

function CheckIndex(Node: PNode): PExpression;
var
  Indices, Index: PExpression;
  Taken: Integer;
begin
  Result := CheckDesignator(Node^.Operand);
  Focus(Node);
  Indices := CheckItems(Node^.Arguments, True);
  if IsWrong(Indices) then
    Exit(Invalid);
  if AwaitsArguments(Result) then
    Exit(WithArguments(Result, Indices));
  for Taken := 0 to Indices^.Count - 1 do
  begin
    if (Result^.Kind = ekType) and (Result^.Typ.Kind in ArrayKinds) and Here.WantsTypeOnly then
      Result := NewExpression(ekZero, Result^.Typ);
    if not AwaitsIndices(Result) then
    begin
      if (Result^.Kind <> ekType) or (DefaultPropertyOf(Result^.Typ) = nil) then
        Result := AsValue(Result);
      Focus(Node);
      if Result^.Typ.Kind = tyVariant then
        Exit(VariantItem(Result, WithOperands(ekList, Indices^.Typ, Indices^.Operands^[Taken..Indices^.Count - 1])));
      if (Result^.Typ.Kind in StructureKinds + [tyClassReference]) and (DefaultPropertyOf(Result^.Typ) <> nil) then
        Result := NewProperty(DefaultPropertyOf(Result^.Typ), Result);
    end;
    if AwaitsIndices(Result) then
    begin
      Result^.Operands := PExpressionArray(@Indices^.Operands^[Taken]);
      Result^.Count := Indices^.Count - Taken;
      Exit;
    end;
    Index := Indices^.Operands^[Taken];
    if Index^.Kind = ekRange then
      Result := Sliced(Result, Index^.Left, Index^.Right)
    else
      Result := Indexed(Result, Index);
  end;
end;

{ A routine that says `overload` leaves the built-in one of its name in reach. }
function HiddenBuiltin(Callee, Arguments: PExpression): PExpression;
var
  Symbol: TSymbol;
  IsTied: Boolean;
  Best: TRoutineSymbol;
begin
  Result := nil;
  Symbol := Callee^.Symbol;
  if (Symbol.Kind <> syRoutine) or (Symbol.Structure <> nil) or not (rfOverload in TRoutineSymbol(Symbol).Flags) then
    Exit;
  Symbol := Context.Builtins.Find(Symbol.Name);
  if (Symbol = nil) or (Symbol.Kind <> syBuiltin) then
    Exit;
  Best := BestOverload(Callee, Arguments^.Operands^[0..Arguments^.Count - 1], IsTied);
  if (Best <> nil) and not ((Arguments^.Count = 1) and
    (Arguments^.Operands^[0]^.Typ.Kind in RealKinds + [tyInteger]) and
    (Best.Signature.Parameters[0].Typ.Kind <> Arguments^.Operands^[0]^.Typ.Kind)) then
    Exit;
  Result := NewExpression(ekBuiltin, Context.UntypedType);
  Result^.Symbol := Symbol;
end;

function CheckCall(Callee: PExpression; Arguments: PNode): PExpression;
var
  List: PExpression;
begin
  if Callee^.Kind = ekBuiltin then
    Exit(CallBuiltin(Callee, Arguments));
  if AwaitsArguments(Callee) then
    Exit(WithArguments(Callee, CheckArguments(Arguments)));
  if not (Callee^.Kind in [ekType, ekOverloads]) then
    Callee := AsUncalled(Callee);
  Here.Position := Callee^.Position;
  List := CheckArguments(Arguments);
  if IsWrong(Callee) or IsWrong(List) then
    Exit(Invalid);
  if Callee^.Kind = ekType then
  begin
    if List^.Count <> 1 then
      Exit(Wrong('a cast takes one value'));
    Exit(Cast(List^.Operands^[0], Callee^.Typ));
  end;
  if (Callee^.Kind = ekOverloads) and (HiddenBuiltin(Callee, List) <> nil) then
    Result := CallBuiltin(HiddenBuiltin(Callee, List), Arguments)
  else
    Result := CallWith(Callee, List^.Operands^[0..List^.Count - 1]);
end;

function IsNamedCreate(Node: PNode): Boolean;
begin
  Result := Node^.Name = FoldedName('Create');
end;

{ An nkMember, and the nkCall around it or nil. `TArray.Create(A, B)` is `[A, B]`. }
function CheckMember(Member, Call: PNode): PExpression;
var
  Subject: PExpression;
begin
  Subject := CheckQualifier(Member^.Operand);
  if (Subject^.Kind <> ekType) or (Subject^.Typ.Kind <> tyDynamicArray) or not IsNamedCreate(Member) or
    (FindMember(Subject^.Typ, Member^.Name, Here.Scope) <> nil) then
  begin
    Result := SelectMember(Subject, Member);
    if Call <> nil then
      Result := CheckCall(Result, Call^.Arguments);
    Exit;
  end;
  if Call = nil then
    Result := CheckArguments(nil)
  else
    Result := CheckArguments(Call^.Arguments);
  if not IsWrong(Result) then
    Result := Convert(Result, Subject^.Typ);
end;

function CheckParentheses(Node: PNode): PExpression;
begin
  Result := CheckDesignator(Node^.Operand);
  if Result^.Kind = ekProperty then
    Result := ReadProperty(Result);
end;

function CheckReal(Node: PNode): PExpression;
begin
  Result := RealLiteral(Node^.Text);
end;

function CheckDesignator(Node: PNode): PExpression;
begin
  Focus(Node);
  case Node^.Kind of
    nkName: Result := CheckName(Node, False);
    nkInteger: Result := CheckInteger(Node);
    nkReal: Result := CheckReal(Node);
    nkText: Result := TextLiteral(Node);
    nkNil: Result := NewOrdinal(0, Context.NilType);
    nkUnary: Result := CheckUnary(Node);
    nkChain: Result := CheckChain(Node);
    nkParentheses: Result := CheckParentheses(Node);
    nkMember: Result := CheckMember(Node, nil);
    nkIndex: Result := CheckIndex(Node);
    nkCall:
      case Node^.Operand^.Kind of
        nkName: Result := CheckCall(CheckName(Node^.Operand, True), Node^.Arguments);
        nkMember: Result := CheckMember(Node^.Operand, Node);
      else
        Result := CheckCall(CheckDesignator(Node^.Operand), Node^.Arguments);
      end;
    nkDereference: Result := CheckDereference(Node);
    nkSpecialize: Result := CheckSpecialization(Node);
    nkInherited: Result := CheckInherited(Node);
    nkBrackets: Result := CheckList(Node);
    nkAnonymous: Result := CheckAnonymous(Node);
    nkFormatted: Result := Wrong('a width can be given only in Write, WriteLn, WriteStr and Str');
    nkStringType..nkHelperType: Result := NewExpression(ekType, Context.Declarer.ResolveType(Node, Here.Scope));
  else
    Result := Wrong('an expression is expected');
  end;
end;

end.
