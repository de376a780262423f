{ Finds the code that does nothing but fill variables: initializations and finalizations of units, and statements.

  Once lowered, such code calls the heap and the string routines, and the optimizer cannot tell that from an effect. The
  checked tree still can. Every global that the code mentions counts as filled, even if it seems only to be read, since
  two dynamic arrays can share their elements. Whatever might raise, or might not end, is an effect. }
unit Lower.Fillers;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, Lower.Catalog;

{ Sets the Fills of those routines. }
procedure FindFillers(Catalog: TCatalog);

{ The managed global that is all that the statement changes, or nil. The optimizer sees to the other globals. }
function FilledVariable(Catalog: TCatalog; Statement: PStatement): TVariableSymbol;

implementation

uses Base.Maps, Base.Names, Syntax.Tree, Model.Types, Lower.Managers;

const
  { Calls that nest deeper count as an effect, and so recursion does. }
  CallDepthLimit = 8;
  { The functions of the runtime that only compute their result. }
  QuietFunctions: array[0..16] of AnsiString = ('dupestring', 'hexstr', 'inttohex', 'inttostr', 'lowercase',
    'paramcount', 'paramstr', 'pos', 'quotedstr', 'shortcopy', 'space', 'stringcopy', 'stringofchar', 'trim',
    'unicodecopy', 'upcase', 'uppercase');

type
  TInspection = class
    Catalog: TCatalog;
    Variables: TVariableList;
    { The serial numbers of the routines that have been found quiet. }
    Cleared: TKeyIndex;
    Depth: Integer;
    { Whether the code must not even write to a variable. }
    OnlyReads: Boolean;
    function IsQuietType(Typ: TType): Boolean;
    function IsQuietVariable(Variable: TVariableSymbol): Boolean;
    function IsQuietNode(Node: PExpression): Boolean;
    function IsQuiet(Expression: PExpression): Boolean;
    function AreQuiet(First: PStatement): Boolean;
    function IsQuietRoutine(Routine: TRoutineSymbol): Boolean;
    function IsFilling(Statement: PStatement): Boolean;
  end;

function IsPositive(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekConstant) and (Value^.Typ.Kind = tyInteger) and (Value^.Value^.Ordinal > 0);
end;

{ A length below zero would raise. }
function IsValidLength(Value: PExpression): Boolean;
begin
  while (Value^.Kind = ekBinary) and (Value^.Operation = poAdd) and IsPositive(Value^.Right) do
    Value := Value^.Left;
  Result := ((Value^.Kind = ekConstant) and (Value^.Value^.Ordinal >= 0))
    or ((Value^.Kind = ekPrimitive) and (Value^.Primitive = prLength));
end;

function IsQuietPrimitive(Node: PExpression): Boolean;
var
  Index: Integer;
begin
  Result := not (Node^.Primitive in [prSquareRoot, prTruncate, prRound, prClassOf]);
  if Node^.Primitive = prSetLength then
    for Index := 1 to Node^.Count - 1 do
      Result := Result and IsValidLength(Node^.Operands^[Index]);
end;

function IsQuietOperation(Operation: TOperation; Right: PExpression): Boolean;
begin
  Result := (Right^.Typ.Kind <> tyFloat) and (not (Operation in [poDivide, poModulo]) or IsPositive(Right));
end;

function IsQuietFunction(Routine: TSymbol): Boolean;
var
  Name: AnsiString;
begin
  Result := False;
  if Routine.Module.IsRuntime and (Routine.Structure = nil) then
    for Name in QuietFunctions do
      Result := Result or (Spelling(Routine.Name) = Name);
end;

function TInspection.IsQuietType(Typ: TType): Boolean;
begin
  Result := (Typ = nil) or ((Typ.Kind <> tyVariant) and (TraitsOf(Catalog, Typ) <= [trShared]));
end;

function TInspection.IsQuietVariable(Variable: TVariableSymbol): Boolean;
begin
  Result := (Variable.Storage <> stAbsolute) and (Variable.Flags * [vfThread, vfExternal, vfPublic] = []);
  if Variable.Storage = stGlobal then
    Variables.Add(Variable);
end;

function TInspection.IsQuietNode(Node: PExpression): Boolean;
begin
  case Node^.Kind of
    ekConstant, ekZero, ekAggregate, ekFieldValue, ekAddress, ekUnary, ekAnd, ekOr, ekConcat, ekSet, ekRange, ekIn:
      Result := True;
    ekIndex: Result := (Node^.Left^.Typ.Kind = tyArray) or not (OnlyReads and Catalog.Context.HasHandlers);
    ekSequence: Result := not OnlyReads;
    ekRoutine: Result := Node^.Left = nil;
    ekVariable: Result := IsQuietVariable(TVariableSymbol(Node^.Symbol));
    ekField: Result := Node^.Left^.Typ.Kind <> tyClass;
    ekConvert: Result := (Node^.Conversion <> cvFloat) and (Node^.Left^.Typ.Kind <> tyPointer);
    ekBinary, ekCompare: Result := IsQuietOperation(Node^.Operation, Node^.Right);
    ekPrimitive: Result := IsQuietPrimitive(Node) and (not OnlyReads or (Node^.Primitive in [prLength, prHigh]));
    ekCall:
      Result := (Node^.Dispatch = dkStatic) and
        (IsQuietFunction(Node^.Symbol) or not OnlyReads and IsQuietRoutine(TRoutineSymbol(Node^.Symbol)));
  else
    Result := False;
  end;
end;

function TInspection.IsQuiet(Expression: PExpression): Boolean;
var
  Index: Integer;
begin
  while Expression <> nil do
  begin
    if (Expression^.Flags * [efRangeCheck, efOverflowCheck, efAllocates, efFrees] <> [])
      or not IsQuietType(Expression^.Typ) or not IsQuietNode(Expression) or not IsQuiet(Expression^.Right)
      or not AreQuiet(Expression^.Statements) then
      Exit(False);
    for Index := 0 to Expression^.Count - 1 do
      if not IsQuiet(Expression^.Operands^[Index]) then
        Exit(False);
    Expression := Expression^.Left;
  end;
  Result := True;
end;

function TInspection.AreQuiet(First: PStatement): Boolean;
var
  Index: Integer;
begin
  while First <> nil do
  begin
    if not (First^.Kind in [skBlock, skEvaluate, skAssign, skModify, skIf, skCase, skFor, skBreak, skContinue, skExit])
      or ((First^.Kind = skModify) and not IsQuietOperation(First^.Operation, First^.Value))
      or not IsQuiet(First^.Target) or not IsQuiet(First^.Value) or not IsQuiet(First^.Limit)
      or not AreQuiet(First^.Body) then
      Exit(False);
    if First^.Kind = skCase then
      for Index := 0 to First^.Table^.ArmCount - 1 do
        if not AreQuiet(First^.Table^.Arms^[Index]) then
          Exit(False);
    if First^.Next = nil then { loops through `else if` }
      First := First^.Alternative
    else if AreQuiet(First^.Alternative) then
      First := First^.Next
    else
      Exit(False);
  end;
  Result := True;
end;

{ The runtime's bodies are not checked yet. A function that keeps track of its result can stop the program. }
function TInspection.IsQuietRoutine(Routine: TRoutineSymbol): Boolean;
var
  Variable: TVariableSymbol;
begin
  if Cleared.IndexOf(Routine.Serial) >= 0 then
    Exit(True);
  if Routine.Module.IsRuntime or (Routine.Body = nil) or (TBody(Routine.Body).ResultIsSet <> nil)
    or (Routine.Form in [rkConstructor, rkDestructor]) or (Depth = CallDepthLimit) then
    Exit(False);
  for Variable in Routine.Locals do
    if not IsQuietType(Variable.Typ) then
      Exit(False);
  Inc(Depth);
  Result := AreQuiet(TBody(Routine.Body).Statements);
  Dec(Depth);
  if Result then
    Cleared.Enter(Routine.Serial);
end;

procedure Inspect(Catalog: TCatalog; Routine: TRoutineSymbol);
var
  Inspection: TInspection;
  Index: Integer;
begin
  Inspection := TInspection.Create;
  Inspection.Catalog := Catalog;
  if (Routine <> nil) and Inspection.IsQuietRoutine(Routine) then
    for Index := 0 to Inspection.Variables.Count - 1 do
      Catalog.Module.Globals[Catalog.GlobalOf(Routine)].Fills.Add(Catalog.GlobalOf(Inspection.Variables[Index]));
  Inspection.Free;
end;

procedure FindFillers(Catalog: TCatalog);
var
  Module: TUnitSymbol;
begin
  for Module in Catalog.Context.Units do
    if not Module.IsProgram then
    begin
      Inspect(Catalog, Module.Initializer);
      Inspect(Catalog, Module.Finalizer);
    end;
end;

{ Another variable would then see the stores to the elements. }
function SharesElements(Catalog: TCatalog; Value: PExpression): Boolean;
begin
  if (Value^.Kind = ekAggregate) and (Value^.Typ.Kind = tyDynamicArray) then
    Result := trShared in TraitsOf(Catalog, Value^.Typ.Element)
  else
    Result := not (Value^.Kind in [ekZero, ekConstant]) and (trShared in TraitsOf(Catalog, Value^.Typ));
end;

function TInspection.IsFilling(Statement: PStatement): Boolean;
var
  Index: Integer;
begin
  OnlyReads := True;
  if Statement^.Kind <> skEvaluate then
    Exit(IsQuiet(Statement^.Target) and IsQuiet(Statement^.Value) and not SharesElements(Catalog, Statement^.Value) and
      ((Statement^.Kind = skAssign) or IsQuietOperation(Statement^.Operation, Statement^.Value)));
  Result := IsQuietPrimitive(Statement^.Value);
  for Index := 0 to Statement^.Value^.Count - 1 do
    Result := Result and IsQuiet(Statement^.Value^.Operands^[Index]);
end;

{ The variable that holds the place which the statement writes, or nil. }
function WrittenVariable(Statement: PStatement): TVariableSymbol;
var
  Place: PExpression;
begin
  if Statement^.Kind in [skAssign, skModify] then
    Place := Statement^.Target
  else if (Statement^.Kind = skEvaluate) and (Statement^.Value^.Kind = ekPrimitive) and
    (Statement^.Value^.Primitive = prSetLength) then
    Place := Statement^.Value^.Operands^[0]
  else
    Exit(nil);
  while Place^.Kind in [ekField, ekIndex] do
    Place := Place^.Left;
  Result := nil;
  if Place^.Kind = ekVariable then
    Result := TVariableSymbol(Place^.Symbol);
end;

function FilledVariable(Catalog: TCatalog; Statement: PStatement): TVariableSymbol;
var
  Inspection: TInspection;
begin
  Result := WrittenVariable(Statement);
  if (Result = nil) or (Result.Storage <> stGlobal) or not IsManaged(Result.Typ) or
    Catalog.Context.CountsReferences then
    Exit(nil);
  Inspection := TInspection.Create;
  Inspection.Catalog := Catalog;
  if not Inspection.IsFilling(Statement) then
    Result := nil;
  Inspection.Free;
end;

end.
