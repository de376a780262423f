{ From what a name stands for to a value.

  A designator may be a type, a property, a routine or a list in brackets, and only its use says what becomes of it.
  That is settled in two steps. An operand has been read if it is a property and called if it can only be a call, but
  is still open where the type that it meets could matter. A value is closed: lowering can take it. }
unit Check.Values;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Leaves lists, routines that may be meant as values, and the names of interfaces. }
function AsOperand(Designator: PExpression): PExpression;
function AsValue(Designator: PExpression): PExpression;
{ The type that AsValue would give an operand, found without a message. It is untyped if there is none. }
function TypeAsValue(Operand: PExpression): TType;
{ Like AsValue, but a routine or procedural value is never called. }
function AsUncalled(Designator: PExpression): PExpression;

implementation

uses
  Model.Types, Syntax.Switches, Syntax.Tree, Check.Builtins, Check.Calls, Check.Nodes, Check.Overloads,
  Check.Procedurals, Check.Properties, Check.Sets, Check.State;

{ Whether naming the procedural value calls it. }
function IsCalledByName(Value: PExpression): Boolean;
begin
  Result := IsCallable(Value^.Typ) and HasFeature(msClassicProcVars) and
    (not (Value^.Kind in [ekRoutine, ekConstant, ekCall]) or (efProperty in Value^.Flags)) and
    (Value^.Typ.Signature.ResultType <> nil) and (Value^.Typ.Signature.Required = 0);
end;

function WithResult(Call: PExpression): PExpression;
begin
  Result := Call;
  if Call^.Typ = nil then
    Result := WrongAt(Call^.Position, 'a value is expected, but a procedure has none');
end;

function Called(Callee: PExpression): PExpression;
begin
  Here.Position := Callee^.Position;
  Result := WithResult(CallWith(Callee, []));
end;

function AsOperand(Designator: PExpression): PExpression;
begin
  Result := Designator;
  case Designator^.Kind of
    ekType:
      if Designator^.Typ.Kind = tyClass then
        Result := NewClass(Designator^.Typ)
      else if (Designator^.Typ.Kind <> tyInterface) or IsCallable(Designator^.Typ) then
        Result := Expected('a value', Designator);
    ekUnit: Result := Expected('a value', Designator);
    ekOverloads:
      if not (efAddressOf in Designator^.Flags) and not HasFeature(msClassicProcVars) then
        Result := Called(Designator);
    ekProperty: Result := ReadProperty(Designator);
    ekBuiltin: Result := WithResult(CallBuiltin(Designator, nil));
    ekCall, ekSequence, ekPrimitive: Result := WithResult(Designator);
  end;
end;

function AsUncalled(Designator: PExpression): PExpression;
begin
  Result := AsOperand(Designator);
  case Result^.Kind of
    ekType: Result := Expected('a value', Result);
    ekList: Result := ListToSet(Result);
    ekOverloads:
      if not (efAddressOf in Result^.Flags) then
        Result := Called(Result)
      else if HasFeature(msClassicProcVars) then
        Result := CodeAddress(Result, Context.PointerType)
      else
        Result := NaturalRoutineValue(Result);
  end;
end;

function AsValue(Designator: PExpression): PExpression;
begin
  if (Designator^.Kind in [ekConstant, ekVariable, ekField..ekIn]) and not IsCallable(Designator^.Typ) then
    Exit(Designator);
  Result := AsUncalled(Designator);
  if IsCalledByName(Result) then
    Result := Called(Result);
end;

function ResultWithoutArguments(Overloads: PExpression): TType;
var
  Routine: TRoutineSymbol;
  IsTied: Boolean;
begin
  Routine := BestOverload(Overloads, [], IsTied);
  if Routine = nil then
    Exit(Context.UntypedType);
  Result := Routine.Signature.ResultType;
  if (Routine.Form = rkConstructor) and (Overloads^.Left <> nil) then
  begin
    Result := Overloads^.Left^.Typ;
    if Result.Kind = tyClassReference then
      Result := Result.Element;
  end;
  if Result = nil then
    Result := Context.UntypedType;
end;

function TypeAsValue(Operand: PExpression): TType;
begin
  case Operand^.Kind of
    ekOverloads:
      if efAddressOf in Operand^.Flags then
        Result := Context.PointerType
      else
        Result := ResultWithoutArguments(Operand);
    ekType: Result := Context.UntypedType;
  else
    Result := Operand^.Typ;
    if IsCalledByName(Operand) then
      Result := Result.Signature.ResultType;
  end;
end;

end.
