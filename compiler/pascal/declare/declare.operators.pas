{ Which operators a program may overload.

  An operator may be given a meaning only for operands that have none already. Those of a record must mention it. }
unit Declare.Operators;

{$mode objfpc}{$H+}

interface

uses Model.Symbols;

procedure CheckOperator(Routine: TRoutineSymbol);

implementation

uses Base.Diagnostics, Syntax.Tree, Model.Types;

const
  Comparisons = [opEqual, opNotEqual, opLess, opLessOrEqual, opGreater, opGreaterOrEqual];
  Equalities = [opEqual, opNotEqual];
  Arithmetic = [opPlus, opMinus, opTimes, opDivide];
  Logic = [opAnd, opOr, opXor];
  Management = [opInitialize, opFinalize, opAddRef, opCopy];
  Unary = [opNot, opImplicit, opExplicit, opInc, opDec, opEnumerator, opInitialize, opFinalize, opAddRef];
  NumberKinds = [tyInteger] + RealKinds;

function TakesOperands(Op: TOperator; Count: Integer): Boolean;
begin
  if Op in [opPlus, opMinus] then
    Result := (Count = 1) or (Count = 2)
  else if Op in Unary then
    Result := Count = 1
  else
    Result := Count = 2;
end;

function IsTextual(Typ: TType): Boolean;
begin
  Result := (Typ.Kind in StringKinds + [tyChar]) or
    ((Typ.Kind in [tyPointer, tyArray, tyOpenArray]) and (Typ.Element.Kind = tyChar));
end;

function IsBuiltInUnary(Op: TOperator; Typ: TType): Boolean;
begin
  case Op of
    opPlus, opMinus: Result := Typ.Kind in NumberKinds;
    opNot: Result := Typ.Kind in [tyInteger, tyBoolean];
    opInc, opDec: Result := IsOrdinal(Typ) or (Typ.Kind = tyPointer);
  else
    Result := False;
  end;
end;

function IsBuiltInBinary(Op: TOperator; Left, Right: TType): Boolean;
begin
  if Op = opIn then
    Result := IsOrdinal(Left) and (Right.Kind = tySet)
  else if (Left.Kind = tyInteger) and (Right.Kind = tyInteger) then
    Result := Op in Arithmetic + Comparisons + Logic + [opDiv, opMod, opShl, opShr]
  else if (Left.Kind in NumberKinds) and (Right.Kind in NumberKinds) then
    Result := Op in Arithmetic + Comparisons
  else if (Left.Kind = tyPointer) and (Right.Kind = tyPointer) then
    Result := Op in Comparisons + [opMinus]
  else if IsTextual(Left) and IsTextual(Right) then
    Result := Op in Comparisons + [opPlus]
  else if (Left.Kind = tyPointer) and (Right.Kind = tyInteger) then
    Result := Op in [opPlus, opMinus]
  else if Left.Kind <> Right.Kind then
    Result := (Op in Equalities) and ([Left.Kind, Right.Kind] = [tyPointer, tyClass]) and not IsTextual(Left)
  else
    case Left.Kind of
      tyBoolean: Result := Op in Comparisons + Logic;
      tyEnum: Result := Op in Comparisons;
      tySet: Result := Op in Comparisons + [opPlus, opMinus, opTimes, opSymmetricDifference];
      tyClass, tyInterface, tyClassReference, tyRoutine, tyDynamicArray: Result := Op in Equalities;
    else
      Result := False;
    end;
end;

function Mentions(Signature: TSignature; Typ: TType): Boolean;
var
  Parameter: TVariableSymbol;
begin
  Result := Signature.ResultType = Typ;
  for Parameter in Signature.Parameters do
    Result := Result or (Parameter.Typ = Typ);
end;

function IsManagementHeading(Routine: TRoutineSymbol): Boolean;
var
  Parameters: TVariables;
begin
  Parameters := Routine.Signature.Parameters;
  Result := (Routine.Signature.ResultType = nil) and (Parameters[0].Typ = Routine.Structure) and
    (Parameters[High(Parameters)].Typ = Routine.Structure) and (Parameters[High(Parameters)].Passing = paVar) and
    ((Routine.Op <> opCopy) or (Parameters[0].Passing = paConstRef));
end;

function IsConvertible(Source, Target: TType): Boolean;
begin
  Result := SameType(Source, Target) or ((Source.Kind in StringKinds) and (Target.Kind in StringKinds)) or
    ((Source.Kind = tyInteger) and (Target.Kind in NumberKinds)) or
    ((Source.Kind = tyClass) and DescendsFrom(Source, Target));
end;

function IsImpossible(Routine: TRoutineSymbol; const Operands: TVariables): Boolean;
begin
  if Routine.Op in [opImplicit, opExplicit] then
    Result := IsConvertible(Operands[0].Typ, Routine.Signature.ResultType) or
      ((Routine.Op = opExplicit) and IsOrdinal(Operands[0].Typ) and IsOrdinal(Routine.Signature.ResultType))
  else if Routine.Op = opEnumerator then
    Result := not (Routine.Signature.ResultType.Kind in StructureKinds + [tyError])
  else if (Routine.Op in [opInc, opDec]) and not SameType(Routine.Signature.ResultType, Operands[0].Typ) then
    Result := True
  else if Length(Operands) = 1 then
    Result := IsBuiltInUnary(Routine.Op, Operands[0].Typ)
  else
    Result := IsBuiltInBinary(Routine.Op, Operands[0].Typ, Operands[1].Typ);
end;

procedure CheckOperator(Routine: TRoutineSymbol);
begin
  if not TakesOperands(Routine.Op, Length(Routine.Signature.Parameters)) then
    Error(Routine.Position, 'the operator does not take that many operands')
  else if Routine.Op in Management then
  begin
    if not IsManagementHeading(Routine) then
      Error(Routine.Position, 'a management operator takes its own record by reference, and has no result');
  end
  else if Routine.Signature.ResultType = nil then
    Error(Routine.Position, 'the operator needs a result type')
  else if (Routine.Structure <> nil) and not Mentions(Routine.Signature, Routine.Structure) then
    Error(Routine.Position, 'the operator of a record must take or return that record')
  else if IsImpossible(Routine, Routine.Signature.Parameters) and not Routine.Module.IsRuntime then
    Error(Routine.Position, 'impossible operator overload for these types');
end;

end.
