{ Loops. `for in` becomes a counting loop, or a while loop over an enumerator. }
unit Check.Loops;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

function CheckWhile(Node: PNode): PStatement;
function CheckRepeat(Node: PNode): PStatement;
function CheckFor(Node: PNode): PStatement;
function CheckForIn(Node: PNode): PStatement;
{ `for Counter := First to Last do Body`, where the three have one type. }
function NewLoop(Counter, First, Last: PExpression; Body: PStatement): PStatement;

implementation

uses Base.Names, Syntax.Switches, Model.Lookup, Model.Symbols, Model.Types, Check.Arrays, Check.Assignments,
  Check.Calls, Check.Conversions, Check.Expressions, Check.Inquiries, Check.Integers, Check.Jumps, Check.Names,
  Check.Nodes, Check.Ordinals, Check.Overloads, Check.Places, Check.Properties, Check.Ranking, Check.Sets, Check.State,
  Check.Statements, Check.Strings, Check.Values;

function NewLoop(Counter, First, Last: PExpression; Body: PStatement): PStatement;
begin
  Result := NewStatement(skFor, First);
  Result^.Operation := poAdd;
  Result^.Target := Counter;
  Result^.Limit := Last;
  Result^.Body := Body;
end;

function CheckLoopBody(Node: PNode): PStatement;
begin
  Inc(Here.LoopDepth);
  Result := CheckStatement(Node);
  Dec(Here.LoopDepth);
end;

function CheckWhile(Node: PNode): PStatement;
begin
  Result := NewStatement(skWhile);
  Result^.Value := CheckAs(Node^.Condition, Context.BooleanType);
  Result^.Body := CheckLoopBody(Node^.Body);
end;

function CheckRepeat(Node: PNode): PStatement;
begin
  Result := NewStatement(skRepeat);
  Result^.Body := CheckLoopBody(Node^.Body);
  Result^.Value := CheckAs(Node^.Condition, Context.BooleanType);
end;

{ An inline variable without a type takes Natural. }
function CheckCounter(Node: PNode; Natural: TType): PExpression;
begin
  if Node^.Kind = nkInlineVariable then
    Result := DeclareInline(Node^.Names, InlineType(Node, Natural))
  else
    Result := CheckDestination(Node);
end;

function IsCounterPlace(Place: PExpression): Boolean;
begin
  if IsBitPacked(Place) then
    Exit(False);
  while (Place^.Kind = ekConvert) or ((Here.Switches^.Mode = mdTurbo) and
    ((Place^.Kind = ekField) or ((Place^.Kind = ekIndex) and (Place^.Right^.Kind = ekConstant)))) do
    Place := Place^.Left;
  if (Place^.Kind = ekDereference) and (Place^.Left^.Kind = ekAddress) then
    Exit(True);
  if Place^.Kind <> ekVariable then
    Exit(False);
  if (TVariableSymbol(Place^.Symbol).Storage <> stGlobal) and (Place^.Symbol.Owner <> Here.Routine) and
    (Here.Switches^.Mode <> mdTurbo) then
    Exit(False);
  Result := (Here.Switches^.Mode = mdTurbo) or
    (([vfThread, vfTypedConstant] * TVariableSymbol(Place^.Symbol).Flags = []) and
    not (TVariableSymbol(Place^.Symbol).Passing in [paVar, paOut]));
end;

{ The body may not change the counter, except in Turbo Pascal. }
function CheckCountedBody(Counter: PExpression; Body: PNode): PStatement;
var
  Locks: Boolean;
begin
  Locks := (Counter^.Kind = ekVariable) and (Here.Switches^.Mode <> mdTurbo);
  if Locks then
    Include(TVariableSymbol(Counter^.Symbol).Flags, vfLoopCounter);
  Result := CheckLoopBody(Body);
  if Locks then
    Exclude(TVariableSymbol(Counter^.Symbol).Flags, vfLoopCounter);
end;

function CheckFor(Node: PNode): PStatement;
var
  Outer: TScope;
  Counter, First, Last: PExpression;
begin
  Outer := Here.Scope;
  First := CheckValue(Node^.Domain^.Lower);
  Last := CheckValue(Node^.Domain^.Upper);
  Counter := CheckCounter(Node^.Counter, First^.Typ);
  Focus(Node^.Counter);
  if (Counter^.Typ = nil) or not IsOrdinal(Counter^.Typ) then
    Counter := Expected('an ordinal variable', Counter)
  else if not IsCounterPlace(Counter) then
    Counter := Wrong('the counter of a for loop must be a plain variable');
  Counter := UsePlace(Counter, puAssign);
  Focus(Node);
  Result := NewLoop(Counter, Convert(First, Counter^.Typ), Convert(Last, Counter^.Typ), nil);
  if nfDownTo in Node^.Flags then
    Result^.Operation := poSubtract;
  Result^.Body := CheckCountedBody(Counter, Node^.Body);
  Here.Scope := Outer;
end;

{ One round of `for in`: the variable takes Element, and the body runs. }
function CheckRound(Node: PNode; Element: PExpression): PStatement;
var
  Steps: TSteps;
  Counter: PExpression;
begin
  Steps.Clear;
  Counter := CheckCounter(Node^.Counter, Element^.Typ);
  Focus(Node^.Counter);
  Element^.Position := Here.Position;
  Steps.Add(Assignment(Counter, Element));
  Steps.Add(CheckCountedBody(Counter, Node^.Body));
  Focus(Node);
  Result := Steps.First;
end;

function OverType(Node: PNode; Typ: TType): PStatement;
var
  Counter: PExpression;
begin
  if tfHasGaps in Typ.Flags then
    Exit(NewEvaluation(Wrong('''for in'' does not apply to an enumeration with gaps')));
  Counter := NewTemporary(Typ);
  Result := NewLoop(Counter, NewOrdinal(Typ.Low, Typ), NewOrdinal(Typ.High, Typ), CheckRound(Node, Duplicate(Counter)));
end;

function OverSet(Node: PNode; Domain: PExpression): PStatement;
var
  Steps: TSteps;
  Counter: PExpression;
  Typ: TType;
begin
  Steps.Clear;
  Typ := Domain^.Typ.Element;
  if Typ = nil then
  begin
    CheckRound(Node, Invalid);
    Exit(nil);
  end;
  if Domain^.Kind <> ekConstant then
    Domain := Steps.Hold(Domain);
  Counter := NewTemporary(Typ);
  Steps.Add(NewLoop(Counter, NewOrdinal(Typ.Low, Typ), NewOrdinal(Typ.High, Typ),
    NewIf(Membership(Counter, Domain), CheckRound(Node, Duplicate(Counter)))));
  Result := Steps.First;
end;

function CannotChange(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekConstant) or
    ((Value^.Kind = ekVariable) and (vfReadOnly in TVariableSymbol(Value^.Symbol).Flags));
end;

{ The type of the loop's variable, if that is declared already. }
function WantedElement(Node: PNode): TType;
begin
  Result := nil;
  if Node^.Counter^.Kind <> nkInlineVariable then
    Result := CheckDestination(Node^.Counter)^.Typ;
  Focus(Node);
end;

{ An array of several dimensions as one of the elements that the variable takes. }
function Flattened(Domain: PExpression; Wanted: TType): PExpression;
var
  Element: TType;
begin
  Result := Domain;
  Element := Domain^.Typ.Element;
  if (Wanted = nil) or (Wanted.Kind in StringKinds + [tyError]) then
    Exit;
  while (Element.Kind = tyArray) and not EqualTypes(Element, Wanted) do
    Element := Element.Element;
  if (Element <> Domain^.Typ.Element) and (Element.Size > 0) then
    Result := Reinterpreted(Domain, Context.NewArray(
      Context.NewSubrange(Context.SizeIntType, 0, Domain^.Typ.Size div Element.Size - 1), Element));
end;

function OverElements(Node: PNode; Domain: PExpression): PStatement;
var
  Steps: TSteps;
  Counter, First, Last: PExpression;
  IsHeld: Boolean;
begin
  Steps.Clear;
  IsHeld := (Domain^.Typ.Kind in StringKinds + [tyDynamicArray]) and not CannotChange(Domain);
  if IsHeld then
    Domain := Steps.Hold(Domain)
  else if Domain^.Typ.Kind = tyArray then
    Domain := Flattened(Pinned(Domain, Steps), WantedElement(Node));
  if Domain^.Typ.Kind in StringKinds then
  begin
    First := NewSize(1);
    Last := LengthOf(Domain);
  end
  else
  begin
    First := LowOf(Domain);
    Last := HighOf(Domain);
  end;
  Counter := NewTemporary(Context.SizeIntType);
  Steps.Add(NewLoop(Counter, Resized(First, Counter^.Typ), Resized(Last, Counter^.Typ),
    CheckRound(Node, ElementAt(Domain, Counter))));
  if IsHeld and IsManaged(Domain^.Typ) then
    Steps.Evaluate(NewPrimitive(prFinalize, nil, [Domain]));
  Result := Steps.First;
end;

function HasOnlyMembers(List: PExpression): Boolean;
var
  Index: Integer;
  Element: TType;
begin
  Result := IsSetList(List, Element);
  for Index := 0 to List^.Count - 1 do
    if List^.Operands^[Index]^.Kind = ekRange then
      Exit(True)
    else if IsOrdinalConstant(List^.Operands^[Index]) and not FitsIn(List^.Operands^[Index], Context.ByteType) then
      Result := False;
end;

{ A list that can be a set is one. Any other is walked in the order of its items. }
function ListAsDomain(Node: PNode; List: PExpression): PExpression;
var
  Element: TType;
  Index: Integer;
begin
  Element := WantedElement(Node);
  if (List^.Count = 0) or (HasOnlyMembers(List) and ((Element = nil) or IsOrdinal(Element))) then
    Exit(AsValue(List));
  if Element = nil then
    Element := InlineType(Node^.Counter, TypeAsValue(List^.Operands^[0]));
  Result := NewExpression(ekAggregate,
    Context.NewArray(Context.NewSubrange(Context.SizeIntType, 0, List^.Count - 1), Element));
  ReserveOperands(Result, List^.Count);
  for Index := 0 to List^.Count - 1 do
    Result^.Operands^[Index] := Convert(List^.Operands^[Index], Element);
end;

function HasEnumeratorRole(Symbol: TSymbol; const Role: AnsiString): Boolean;
var
  Directive: PNode;
begin
  Directive := Symbol.Directives;
  while (Directive <> nil) and ((Directive^.Directive <> diEnumerator) or (Directive^.Arguments = nil)) do
    Directive := Directive^.Next;
  Result := (Directive <> nil) and (Directive^.Arguments^.Name = FoldedName(Role));
end;

{ The member that says `enumerator Role`, or else the one of that name. }
function EnumeratorMember(Enumerator: PExpression; const Role: AnsiString): PExpression;
var
  Typ: TType;
  Entry: Integer;
begin
  Typ := Enumerator^.Typ;
  while (Typ <> nil) and (Typ.Members <> nil) do
  begin
    for Entry := 0 to Typ.Members.Count - 1 do
      if HasEnumeratorRole(Typ.Members.At(Entry), Role) then
        Exit(FindNamedMember(Enumerator, Typ.Members.At(Entry).Spelling));
    Typ := Typ.Parent;
  end;
  Result := FindNamedMember(Enumerator, Role);
  if Result = nil then
    Result := WrongType('the enumerator ', Enumerator^.Typ, ' has no ' + Role);
end;

function DestructorOf(Typ: TType): TRoutineSymbol;
var
  Entry: Integer;
begin
  while Typ <> nil do
  begin
    for Entry := 0 to Typ.Members.Count - 1 do
      if Typ.Members.At(Entry).Kind = syRoutine then
      begin
        Result := TRoutineSymbol(Typ.Members.At(Entry));
        if (Result.Form = rkDestructor) and Result.HasSelf and (Result.Signature.Required = 0) then
          Exit;
      end;
    Typ := Typ.Parent;
  end;
  Result := nil;
end;

function OverEnumerator(Node: PNode; Enumerator: PExpression): PStatement;
var
  Steps: TSteps;
  Loop, Guard: PStatement;
begin
  Steps.Clear;
  Enumerator := Steps.Hold(Enumerator);
  Loop := NewStatement(skWhile, Convert(EnumeratorMember(Enumerator, 'MoveNext'), Context.BooleanType));
  Loop^.Body := CheckRound(Node, AsValue(EnumeratorMember(Enumerator, 'Current')));
  if (Enumerator^.Typ.Kind in [tyClass, tyObject]) and (DestructorOf(Enumerator^.Typ) <> nil) then
  begin
    Guard := NewStatement(skTryFinally);
    Guard^.Body := Loop;
    Guard^.Alternative := NewEvaluation(CallRoutine(DestructorOf(Enumerator^.Typ), Enumerator, []));
    Include(Here.BodyFlags, bfHasTry);
    Loop := Guard;
  end;
  if Enumerator^.Typ.Kind in [tyClass, tyInterface] then
    Loop := NewIf(NewComparison(poNotEqual, Enumerator, NewOrdinal(0, Enumerator^.Typ)), Loop);
  Steps.Add(Loop);
  if IsManaged(Enumerator^.Typ) and (Enumerator^.Typ.Kind = tyInterface) then
    Steps.Evaluate(NewPrimitive(prFinalize, nil, [Enumerator]));
  Result := Steps.First;
end;

function YieldsElement(Enumerator, Wanted: TType): Boolean;
var
  Current: TSymbol;
begin
  Current := FindMember(Enumerator, FoldedName('Current'), nil);
  Result := (Wanted = nil) or (Current = nil) or (Current.Typ = nil) or
    (LevelOf(NewExpression(ekZero, Current.Typ), Wanted) <> lvNone);
end;

{ Gives nil if the program provides none. }
function EnumeratorOf(Domain: PExpression; Wanted: TType): PExpression;
var
  Routine: TRoutineSymbol;
begin
  Routine := FindOperator(opEnumerator, [Domain]);
  if (Routine <> nil) and (NativeLevel(Domain, Routine.Signature.Parameters[0].Typ) <= lv2) and
    YieldsElement(Routine.Signature.ResultType, Wanted) then
    Exit(CallRoutine(Routine, nil, [Domain]));
  Result := FindNamedMember(Domain, 'GetEnumerator');
  if Result <> nil then
    Result := AsValue(Result);
end;

function OverValue(Node: PNode; Domain: PExpression): PStatement;
var
  Enumerator: PExpression;
begin
  Enumerator := nil;
  if not IsWrong(Domain) then
    Enumerator := EnumeratorOf(Domain, WantedElement(Node));
  if (Domain^.Kind = ekConstant) and (Domain^.Typ.Kind = tyChar) then
    Domain := ConvertText(Domain, CommonString([Domain]));
  if (Enumerator <> nil) and not IsWrong(Enumerator) then
    Result := OverEnumerator(Node, Enumerator)
  else if Domain^.Typ.Kind = tySet then
    Result := OverSet(Node, Domain)
  else if Domain^.Typ.Kind in StringKinds + ArrayKinds then
    Result := OverElements(Node, Domain)
  else if Enumerator <> nil then
    Result := CheckRound(Node, Invalid)
  else
    Result := CheckRound(Node, Expected('an array, a string, a set or a value with an enumerator', Domain));
end;

function CheckForIn(Node: PNode): PStatement;
var
  Outer: TScope;
  Domain: PExpression;
begin
  Outer := Here.Scope;
  Domain := CheckDesignator(Node^.Domain);
  if Domain^.Kind = ekList then
    Domain := ListAsDomain(Node, Domain)
  else if (Domain^.Kind = ekType) and (Domain^.Typ.Kind in OrdinalKinds + [tySet, tyArray]) then
    Domain := NewExpression(ekType, LowOf(Domain)^.Typ)
  else
    Domain := AsValue(Domain);
  Focus(Node);
  if Domain^.Kind = ekType then
    Result := OverType(Node, Domain^.Typ)
  else
    Result := OverValue(Node, Domain);
  Here.Scope := Outer;
end;

end.
