{ Anonymous functions, and function references.

  An anonymous function is a nested routine, and its value is a nested procedural value. A function reference is an
  interface that wraps any procedural value. Wrapping a nested routine lets it outlive the routines around it, so their
  captured variables move to the heap. }
unit Check.Closures;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

function CheckAnonymous(Node: PNode): PExpression;
{ Reports a variable of an outer routine that an anonymous function in between could outlive. }
procedure CheckCapture(Variable: TVariableSymbol);

{ Whether a routine or procedural value can be wrapped as the function reference Target. }
function SuitsReference(Value: PExpression; Target: TType): Boolean;
function ToReference(Value: PExpression; Target: TType): PExpression;
function CallReference(Callee: PExpression; const Arguments: array of PExpression): PExpression;

implementation

uses
  Base.Names, Model.Lookup, Model.Types, Check.Calls, Check.Nodes, Check.Procedurals, Check.State;

function CheckAnonymous(Node: PNode): PExpression;
var
  Routine: TRoutineSymbol;
begin
  if Here.Routine = nil then
    Exit(Wrong('an anonymous function can stand only in a statement'));
  Routine := Context.Declarer.DeclareAnonymous(Node, Here.Scope);
  Result := NewExpression(ekRoutine, Context.NewRoutineType(Routine.Signature, rtNested));
  Result^.Symbol := Routine;
end;

procedure CheckCapture(Variable: TVariableSymbol);
var
  Routine: TRoutineSymbol;
begin
  if (Variable.Storage <> stResult) and not ((Variable.Storage = stParameter) and
    ((Variable.Passing in [paVar, paOut]) or (Variable.Typ.Kind in [tyOpenArray, tyUntyped]))) then
    Exit;
  Routine := Here.Routine;
  while (Routine <> nil) and (Routine <> Variable.Owner) and not (rfAnonymous in Routine.Flags) do
    Routine := Routine.Owner;
  if (Routine <> nil) and (Routine <> Variable.Owner) then
    WrongName('an anonymous function cannot capture ', Variable, ', which belongs to a caller');
end;

{ The routine that an ekOverloads means here, as a procedural value; or nil. }
function RoutineFor(Overloads: PExpression; Target: TType): PExpression;
var
  Kind: TRoutineKind;
  Typ: TType;
begin
  for Kind in TRoutineKind do
  begin
    Typ := Context.NewRoutineType(Target.Signature, Kind);
    if (MatchingRoutine(Overloads, Typ) <> nil) and ((Kind <> rtMethod) or (Overloads^.Left <> nil)) then
      Exit(RoutineValue(Overloads, MatchingRoutine(Overloads, Typ), Typ));
  end;
  Result := nil;
end;

{ A nested procedural variable will not do, since nothing can keep its frame alive. }
function SuitsReference(Value: PExpression; Target: TType): Boolean;
begin
  if not (tfFunctionReference in Target.Flags) then
    Result := False
  else if Value^.Kind = ekOverloads then
    Result := RoutineFor(Value, Target) <> nil
  else
    Result := (Value^.Typ.Kind = tyRoutine) and SignaturesMatch(Value^.Typ.Signature, Target.Signature) and
      ((Value^.Typ.RoutineKind <> rtNested) or (Value^.Kind = ekRoutine));
end;

function ToReference(Value: PExpression; Target: TType): PExpression;
var
  Outer: TRoutineSymbol;
begin
  if Value^.Kind = ekOverloads then
    Value := RoutineFor(Value, Target);
  if IsWrong(Value) then
    Exit(Value);
  if Value^.Typ.RoutineKind = rtNested then
  begin
    Outer := Value^.Symbol.Owner;
    while Outer <> nil do
    begin
      Include(Outer.Flags, rfFrameEscapes);
      Outer := Outer.Owner;
    end;
  end;
  Result := NewConversion(cvReference, Value, Target);
end;

function CallReference(Callee: PExpression; const Arguments: array of PExpression): PExpression;
begin
  Result := CallRoutine(TRoutineSymbol(FindMember(Callee^.Typ, FoldedName('Invoke'), nil)), Callee, Arguments);
end;

end.
