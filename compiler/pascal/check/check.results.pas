{ Finds the statements that set a function's result, and makes a function that may not set it keep track.

  To assign to the result or a part of it, to pass it by reference and to take its address all set it. A function that
  can end without any of these gets a hidden flag, which lowering tests for the callers that use the value. }
unit Check.Results;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, Model.Checked, Model.Symbols;

type
  TStatements = specialize TVector<PStatement>;

{ The result variable, if leaving it unset would be a mistake that can be seen; otherwise nil. }
function WatchedResult(Routine: TRoutineSymbol): TVariableSymbol;
{ Looks at the statement's own expressions, and not at the statements within it. }
function SetsResult(Statement: PStatement; Variable: TSymbol): Boolean;
{ Lowering zeroes a scalar result anyway. This does it for the others. }
procedure ZeroResult(Routine: TRoutineSymbol);
{ Has a ShortString result start empty, as other strings do. }
procedure EmptyShortResult(Routine: TRoutineSymbol);
{ Gives the body its ResultIsSet, and has each of Setters raise it. }
procedure TrackResult(Routine: TRoutineSymbol; const Setters: TStatements);

implementation

uses Syntax.Tree, Model.Types, Check.Nodes, Check.State;

{ Strings and managed results start empty, and records and arrays are often filled only in part. A nested routine or
  an alias can set the result out of sight. }
function WatchedResult(Routine: TRoutineSymbol): TVariableSymbol;
begin
  Result := Routine.ResultVariable;
  if (Result <> nil) and (IsManaged(Result.Typ) or (Result.Typ.Kind in [tyRecord, tyObject, tyArray, tyShortString])
    or (Result.Flags * [vfCaptured, vfAliased] <> [])) then
    Result := nil;
end;

function IsWrittenOperand(Expression: PExpression; Index: Integer): Boolean;
var
  Signature: TSignature;
begin
  if Expression^.Kind = ekPrimitive then
    Exit(Expression^.Primitive in [prSetLength, prInclude, prExclude, prInitialize]);
  if Expression^.Kind <> ekCall then
    Exit(False);
  if Expression^.Dispatch = dkIndirect then
    Signature := Expression^.Right^.Typ.Signature
  else
    Signature := TRoutineSymbol(Expression^.Symbol).Signature;
  Result := (Index < Length(Signature.Parameters)) and (Signature.Parameters[Index].Passing in [paVar, paOut]);
end;

function IsWrittenLeft(Expression: PExpression; IsWritten: Boolean): Boolean;
begin
  case Expression^.Kind of
    ekAddress: Result := True;
    ekCall: Result := not (Expression^.Left^.Typ.Kind in [tyClass, tyClassReference]); { a helper's Self is a place }
    ekField: Result := IsWritten and (Expression^.Left^.Typ.Kind <> tyClass);
    ekIndex, ekConvert, ekSequence: Result := IsWritten;
  else
    Result := False;
  end;
end;

function AnySets(First: PStatement; Variable: TSymbol): Boolean;
begin
  while (First <> nil) and not SetsResult(First, Variable) and not AnySets(First^.Body, Variable)
    and not AnySets(First^.Alternative, Variable) do
    First := First^.Next;
  Result := First <> nil;
end;

{ IsWritten says whether the expression stands as a place that may be written. }
function Sets(Expression: PExpression; Variable: TSymbol; IsWritten: Boolean): Boolean;
var
  Index: Integer;
begin
  while Expression <> nil do
  begin
    if Expression^.Kind = ekVariable then
      Exit(IsWritten and (Expression^.Symbol = Variable));
    if Sets(Expression^.Right, Variable, False) or AnySets(Expression^.Statements, Variable) then
      Exit(True);
    for Index := 0 to Expression^.Count - 1 do
      if Sets(Expression^.Operands^[Index], Variable, IsWrittenOperand(Expression, Index)) then
        Exit(True);
    IsWritten := (Expression^.Left <> nil) and IsWrittenLeft(Expression, IsWritten);
    Expression := Expression^.Left;
  end;
  Result := False;
end;

function SetsResult(Statement: PStatement; Variable: TSymbol): Boolean;
begin
  Result := Sets(Statement^.Target, Variable, True) or Sets(Statement^.Value, Variable, False)
    or Sets(Statement^.Limit, Variable, False);
end;

procedure Prepend(Routine: TRoutineSymbol; Target, Value: PExpression);
var
  First: PStatement;
begin
  First := NewAssignment(Target, Value);
  First^.Next := TBody(Routine.Body).Statements;
  TBody(Routine.Body).Statements := First;
end;

procedure ZeroResult(Routine: TRoutineSymbol);
begin
  if Routine.ResultVariable.Typ.Kind in [tySet, tyRoutine] then
    Prepend(Routine, NewVariable(Routine.ResultVariable), NewExpression(ekZero, Routine.ResultVariable.Typ));
end;

procedure EmptyShortResult(Routine: TRoutineSymbol);
begin
  if (Routine.ResultVariable <> nil) and (Routine.ResultVariable.Typ.Kind = tyShortString) then
    Prepend(Routine, NewExpression(ekIndex, Context.CharType, NewVariable(Routine.ResultVariable), NewSize(0)),
      NewOrdinal(0, Context.CharType));
end;

{ The statement becomes a block of itself and the flag's assignment, so that what points to it need not change. An
  assignment has set nothing if it raises, so there the flag comes second. }
procedure RaiseFlagAt(Statement: PStatement; Flag: TVariableSymbol);
var
  Original, Raising: PStatement;
begin
  Here.Position := Statement^.Position;
  Original := NewStatement(skBlock);
  Original^ := Statement^;
  Original^.Next := nil;
  Raising := NewAssignment(NewVariable(Flag), NewBoolean(True));
  Statement^.Kind := skBlock;
  if Original^.Kind = skAssign then
  begin
    Statement^.Body := Original;
    Original^.Next := Raising;
  end
  else
  begin
    Statement^.Body := Raising;
    Raising^.Next := Original;
  end;
end;

procedure TrackResult(Routine: TRoutineSymbol; const Setters: TStatements);
var
  Body: TBody;
  Index: Integer;
begin
  Body := TBody(Routine.Body);
  Body.ResultIsSet := Context.NewVariable(0, Context.BooleanType, Routine.Position, Routine.Scope);
  Body.ResultIsSet.Flags := [vfSynthetic, vfAssigned];
  Insert(Body.ResultIsSet, Body.Temporaries, Length(Body.Temporaries));
  Prepend(Routine, NewVariable(Body.ResultIsSet), NewBoolean(False));
  for Index := 0 to Setters.Count - 1 do
    RaiseFlagAt(Setters[Index], Body.ResultIsSet);
end;

end.
