{ What standard Pascal (ISO 7185) has beyond the other modes, or does otherwise: `mod`, buffer variables, the forms
  that Write gives, and files that need no name.

  The work on files is done by the runtime's unit ISO7185, which the mode brings in. }
unit Check.Standard;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

function CallStandard(const Name: AnsiString; const Arguments: array of PExpression): PExpression;
{ The remainder that is never negative. }
function StandardModulo(Left, Right: PExpression): PExpression;
{ `Channel^`, for a text or typed file. }
function BufferVariable(Channel: PExpression): PExpression;
{ Marks the files in a new variable as never opened. Gives nil if it holds none. }
function ClearFiles(Place: PExpression): PStatement;
{ Surrounds the statements of a block with the start and the end of its files. }
function WithFiles(Statements: PStatement): PStatement;

implementation

uses Base.Names, Syntax.Switches, Syntax.Tree, Model.Lookup, Model.Types, Check.Calls, Check.Integers, Check.Nodes,
  Check.Ordinals, Check.Overloads, Check.Places, Check.Spelling, Check.State;

function CallStandard(const Name: AnsiString; const Arguments: array of PExpression): PExpression;
var
  Search: TSearch;
begin
  Search.StartTable(TUnitSymbol(Here.Scope.Module.UnitNames.Find(FoldedName('ISO7185'))).Exported, FoldedName(Name));
  Search.First;
  Result := CallWith(NewOverloads(Search, nil), Arguments);
end;

function StandardModulo(Left, Right: PExpression): PExpression;
var
  Steps: TSteps;
begin
  Steps.Clear;
  if Right^.Kind <> ekConstant then
  begin
    Right := Steps.Hold(Right);
    { A negative divisor is the same error as zero. }
    Steps.Add(NewIf(OrdinalComparison(poLess, Right, NewInteger(0)), NewAssignment(Right, NewOrdinal(0, Right^.Typ))));
  end
  else if IsNegative(Right) then
    Exit(WrongAt(Right^.Position, 'the right operand of mod must be positive in standard Pascal'));
  Result := IntegerOperation(poModulo, Left, Right);
  if IsSigned(Left^.Typ) and not IsWrong(Result) then
    Result := IntegerOperation(poModulo, IntegerOperation(poAdd, Result, Right), Right);
  Result := Steps.Yield(Result);
end;

function BufferVariable(Channel: PExpression): PExpression;
begin
  if Channel^.Typ.Kind = tyText then
    Result := Dereferenced(CallStandard('TextWindow', [Channel]), Context.CharType)
  else if tfHasWindow in Channel^.Typ.Flags then
    Result := Dereferenced(CallStandard('FileWindow', [Channel]), Channel^.Typ.Element)
  else
    Result := Expected('a pointer, or a file that standard Pascal declares', Channel);
end;

function ClearFiles(Place: PExpression): PStatement;
begin
  Result := nil;
  if HasFeature(msIsoIo) and (tfHasFile in Place^.Typ.Flags) then
    Result := NewEvaluation(CallStandard('ClearFiles', [Place, NewSize(Place^.Typ.Size)]));
end;

{ The files in a program's heading, other than Input and Output, are those that its command line names. }
procedure BindParameters(var Steps: TSteps);
var
  Name: PNode;
  Symbol: TSymbol;
  Count: Integer;
begin
  Count := 0;
  Name := Here.Scope.Module.Parameters;
  while Name <> nil do
  begin
    Symbol := Lookup(Here.Scope, Name^.Name);
    if Symbol = nil then
      UnknownName(Name)
    else if (Symbol.Kind = syVariable) and (Symbol.Typ.Kind in [tyText, tyFile]) and not Symbol.Module.IsRuntime then
    begin
      Inc(Count);
      Steps.Evaluate(CallStandard('BindFile', [NewVariable(TVariableSymbol(Symbol)), NewInteger(Count)]));
    end;
    Name := Name^.Next;
  end;
end;

function WithFiles(Statements: PStatement): PStatement;
var
  Before, After: TSteps;
  Variables: TVariables;
  Variable: TVariableSymbol;
  Guarded: PStatement;
begin
  Before.Clear;
  After.Clear;
  Variables := Here.Routine.Locals;
  if rfUnitBody in Here.Routine.Flags then
    Variables := Copy(Here.Scope.Module.Globals.Items, 0, Here.Scope.Module.Globals.Count);
  for Variable in Variables do
  begin
    if Variable.Storage = stLocal then
      Before.Add(ClearFiles(NewVariable(Variable)));
    if Variable.Typ.Kind in [tyText, tyFile] then
      After.Evaluate(CallStandard('EndFile', [NewVariable(Variable)]));
  end;
  if (rfUnitBody in Here.Routine.Flags) and HasFeature(msIsoProgramParameters) then
    BindParameters(Before);
  if After.First <> nil then
  begin
    Include(Here.BodyFlags, bfHasTry);
    Guarded := NewStatement(skTryFinally);
    Guarded^.Body := Statements;
    Guarded^.Alternative := After.First;
    Statements := Guarded;
  end;
  Before.Add(Statements);
  Result := Before.First;
end;

end.
