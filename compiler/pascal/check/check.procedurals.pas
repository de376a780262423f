{ Routines as values.

  In fpc's own modes `@Name` is the routine, and a procedural variable is called only with parentheses. In Delphi's
  and Turbo's, the bare name is the routine wherever one is wanted and a call elsewhere, and `@` gives a plain pointer.
  Either way the name stays an ekOverloads until its use says which overload is meant. }
unit Check.Procedurals;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

function SignaturesMatch(A, B: TSignature): Boolean;
{ The overload that a value of the procedural type Target can hold, or nil. }
function MatchingRoutine(Overloads: PExpression; Target: TType): TRoutineSymbol;
{ Whether a value of another type, Source, converts to the procedural type Target. }
function SuitsProcedural(Value: PExpression; Source, Target: TType): Boolean;

function RoutineValue(Overloads: PExpression; Routine: TRoutineSymbol; Target: TType): PExpression;
{ The first overload, with a procedural type of its own. }
function NaturalRoutineValue(Overloads: PExpression): PExpression;
{ The address of the code of a routine or procedural value, as the pointer type Target. }
function CodeAddress(Value: PExpression; Target: TType): PExpression;

implementation

uses Syntax.Switches, Syntax.Tree, Model.Types, Check.Calls, Check.Nodes, Check.Overloads, Check.Ranking, Check.State;

function ConventionOf(Signature: TSignature): TConvention;
begin
  Result := Signature.Convention;
  if Result = cvDefault then
    Result := cvRegister;
end;

function SignaturesMatch(A, B: TSignature): Boolean;
var
  Index: Integer;
begin
  if (Length(A.Parameters) <> Length(B.Parameters)) or (ConventionOf(A) <> ConventionOf(B)) then
    Exit(False);
  for Index := 0 to High(A.Parameters) do
    if (A.Parameters[Index].Passing <> B.Parameters[Index].Passing) or
      not EqualTypes(A.Parameters[Index].Typ, B.Parameters[Index].Typ) then
      Exit(False);
  Result := EqualTypes(A.ResultType, B.ResultType);
end;

function IsNested(Routine: TRoutineSymbol): Boolean;
begin
  Result := (Routine.Owner <> nil) and ((rfAnonymous in Routine.Flags) or not (rfUnitBody in Routine.Owner.Flags));
end;

{ Whether a method is named with something that can be its Self. }
function HasSubject(Overloads: PExpression; Routine: TRoutineSymbol): Boolean;
begin
  Result := Routine.HasSelf and (Overloads^.Left <> nil) and
    ((rfClassMethod in Routine.Flags) or not (Overloads^.Left^.Kind in [ekType, ekClass]));
end;

function Suits(Overloads: PExpression; Routine: TRoutineSymbol; Target: TType): Boolean;
begin
  case Target.RoutineKind of
    rtPlain: Result := not Routine.HasSelf and not IsNested(Routine);
    rtMethod: Result := HasSubject(Overloads, Routine) or (Routine.HasSelf and IsDelphi);
  else
    Result := not Routine.HasSelf and not ((efAddressOf in Overloads^.Flags) and HasFeature(msClassicProcVars));
  end;
  Result := Result and SignaturesMatch(Routine.Signature, Target.Signature);
end;

function MatchingRoutine(Overloads: PExpression; Target: TType): TRoutineSymbol;
var
  Index: Integer;
begin
  if (efAddressOf in Overloads^.Flags) or HasFeature(msClassicProcVars) then
    for Index := 0 to Overloads^.Count - 1 do
      if Candidate(Overloads, Index).Kind = syRoutine then
      begin
        Result := TRoutineSymbol(Candidate(Overloads, Index));
        if Suits(Overloads, Result, Target) then
          Exit;
      end;
  Result := nil;
end;

function SuitsProcedural(Value: PExpression; Source, Target: TType): Boolean;
begin
  if Source.Kind = tyRoutine then
    Result := (Value^.Kind = ekRoutine) and (Source.RoutineKind = rtPlain) and (Target.RoutineKind = rtNested) and
      SignaturesMatch(Source.Signature, Target.Signature)
  else
    Result := IsPlainPointer(Source) and (Target.RoutineKind = rtPlain) and HasFeature(msPointerToProcVar);
end;

function RoutineValue(Overloads: PExpression; Routine: TRoutineSymbol; Target: TType): PExpression;
begin
  if rfIntrinsic in Routine.Flags then
    Exit(WrongName('cannot take the address of ', Routine, ', which is built in'));
  if rfLocal in Routine.Flags then
    Exit(WrongName('cannot take the address of ', Routine, ', which is declared local'));
  Result := NewExpression(ekRoutine, Target);
  Result^.Position := Overloads^.Position;
  Result^.Symbol := Routine;
  if HasSubject(Overloads, Routine) then
  begin
    { Through a class reference, this finds the code of an instance's method. }
    Result^.Left := Overloads^.Left;
    if (Result^.Left^.Kind = ekType) or (Result^.Left^.Typ.Kind <> tyClassReference) then
      Result^.Left := SelfArgument(Overloads^.Left, Routine, True);
    Result^.Dispatch := DispatchOf(Overloads, Routine);
    if IsWrong(Result^.Left) then
      Result := Invalid;
  end;
end;

{ Of the overloads in the innermost scope, the one that was declared first. }
function FirstRoutine(Overloads: PExpression): TRoutineSymbol;
var
  Index: Integer;
  Symbol: TSymbol;
begin
  Result := nil;
  for Index := 0 to Overloads^.Count - 1 do
  begin
    Symbol := Candidate(Overloads, Index);
    if (Symbol.Kind = syRoutine) and
      ((Result = nil) or ((Symbol.Module = Result.Module) and (Symbol.Structure = Result.Structure))) then
      Result := TRoutineSymbol(Symbol);
  end;
end;

function NaturalRoutineValue(Overloads: PExpression): PExpression;
var
  Routine: TRoutineSymbol;
  Kind: TRoutineKind;
begin
  Routine := FirstRoutine(Overloads);
  if Routine = nil then
    Exit(WrongName('the generic routine ', Overloads^.Symbol, ' must be specialized'));
  if HasSubject(Overloads, Routine) then
    Kind := rtMethod
  else if IsNested(Routine) and HasFeature(msNestedProcVars) then
    Kind := rtNested
  else
    Kind := rtPlain;
  Result := RoutineValue(Overloads, Routine, Context.NewRoutineType(Routine.Signature, Kind));
end;

function CodeAddress(Value: PExpression; Target: TType): PExpression;
begin
  if Value^.Kind = ekOverloads then
    Value := NaturalRoutineValue(Value);
  if IsWrong(Value) then
    Result := Value
  else if (Value^.Kind = ekRoutine) and (Value^.Dispatch = dkStatic) then
  begin
    Result := Retyped(Value, Target);
    Result^.Left := nil;
  end
  else if Value^.Typ.RoutineKind = rtPlain then
    Result := Reinterpreted(Value, Target)
  else
    Result := NewConversion(cvMethodCode, Value, Target);
end;

end.
