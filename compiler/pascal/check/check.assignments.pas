{ Assignments: plain, compound as in `+=`, and by Inc and Dec. }
unit Check.Assignments;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

function CheckAssignment(Node: PNode): PStatement;
{ Both are designators. }
function Assignment(Target, Value: PExpression): PStatement;
{ Op is opInc or opDec. Amount may be nil. }
function Increment(Op: TOperator; Target, Amount: PExpression): PStatement;
{ The ordinal Value, moved by an integer and still of its type. }
function Stepped(Value: PExpression; Operation: TOperation; Amount: PExpression): PExpression;

implementation

uses Syntax.Switches, Model.Symbols, Model.Types, Check.Arrays, Check.Calls, Check.Conversions, Check.Expressions,
  Check.Integers, Check.Nodes, Check.Operators, Check.Ordinals, Check.Overloads, Check.Places, Check.Properties,
  Check.Sets, Check.State, Check.Values;

function Writable(Target: PExpression): PExpression;
begin
  if Target^.Kind in [ekType, ekUnit, ekOverloads, ekBuiltin, ekList, ekLabel] then
    Exit(Expected('a variable', Target));
  if (Target^.Kind = ekConvert) and (Target^.Conversion = cvOrdinal) and IsPlace(Target^.Left) and
    (Target^.Typ.Size < Target^.Left^.Typ.Size) and (Here.Switches^.Mode = mdTurbo) then
    Target := Dereferenced(AddressOf(Target^.Left), Target^.Typ);
  if (Target^.Kind = ekConvert) and (Target^.Conversion = cvMethodCode) and IsPlace(Target^.Left) then
    Target := Dereferenced(AddressOf(UsePlace(Target^.Left, puAssign)), Target^.Typ);
  Result := UsePlace(Target, puAssign);
  if Result^.Typ.Kind in [tyUntyped, tyOpenArray] then
    Result := WrongType('a value of type ', Result^.Typ, ' cannot be assigned');
end;

{ The assignment itself cuts a short string to its target. }
function Assignable(Value: PExpression; Typ: TType): PExpression;
begin
  Result := Convert(Value, Typ);
  if (Result^.Kind = ekConvert) and (Typ.Kind = tyShortString) and (Result^.Left^.Typ.Kind = tyShortString) and
    (Result <> Value) then
    Result := Result^.Left;
end;

function Assignment(Target, Value: PExpression): PStatement;
begin
  if Target^.Kind = ekProperty then
    Exit(WriteProperty(Target, AsOperand(Value)));
  Here.Position := Target^.Position;
  Target := Writable(Target);
  Value := Assignable(Value, Target^.Typ);
  Result := NewAssignment(Target, Value);
end;

function IsChecked: Boolean;
begin
  Result := IsOn(swRangeChecks) or IsOn(swOverflowChecks);
end;

function NewModification(Target: PExpression; Operation: TOperation; Value: PExpression): PStatement;
begin
  Result := NewStatement(skModify, Value);
  Result^.Target := Target;
  Result^.Operation := Operation;
end;

function Modification(Op: TOperator; Target, Value: PExpression): PStatement;
var
  Steps: TSteps;
begin
  Steps.Clear;
  if Target^.Kind = ekProperty then
    Exit(NewEvaluation(WrongAt(Target^.Position, 'a variable is expected')));
  Target := Repeatable(Writable(Target), Steps);
  Steps.Assign(Target, Assignable(Binary(Op, Target, Value), Target^.Typ));
  Result := Steps.First;
end;

{ As in fpc, `A[F()] += 1` is short for `A[F()] := A[F()] + 1`, with both calls, but `F().X += 1` makes one. }
function IsEvaluatedTwice(Target: PExpression): Boolean;
begin
  Result := (Target^.Kind < ekType) and not IsWrong(Target) and HasEffects(Target);
  while Result and (Target^.Kind in [ekField, ekIndex, ekDereference, ekConvert]) do
    Target := Target^.Left;
  Result := Result and (Target^.Kind <> ekCall);
end;

function CheckAssignment(Node: PNode): PStatement;
var
  Target, Value: PExpression;
begin
  Target := CheckDestination(Node^.Destination);
  if (Node^.Op = opNone) and (Target^.Kind = ekVariable)
    and not (vfAliased in TVariableSymbol(Target^.Symbol).Flags) then
    Dec(TVariableSymbol(Target^.Symbol).Readings);
  Value := CheckOperand(Node^.Source);
  Focus(Node);
  if Node^.Op = opNone then
    Result := Assignment(Target, Value)
  else if IsEvaluatedTwice(Target) then
    Result := Assignment(Target, Binary(Node^.Op, AsValue(CheckDestination(Node^.Destination)), Value))
  else
    Result := Modification(Node^.Op, Target, Value);
end;

function Stepped(Value: PExpression; Operation: TOperation; Amount: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := Value^.Typ;
  Result := IntegerOperation(Operation, AsInteger(Value), Amount);
  if IsWrong(Result) or ((Result^.Kind = ekConstant) and (Typ.Kind = tyInteger)) then
    Exit;
  if Result^.Kind = ekConstant then
    CheckRange(Result, Typ, Typ.Kind in [tyBoolean, tyChar]);
  Result := Resized(Result, Typ);
  if (Result^.Kind = ekConvert) and IsOn(swRangeChecks) then
    Include(Result^.Flags, efRangeCheck);
end;

function IncrementByOperator(Op: TOperator; Target: PExpression): PStatement;
var
  Steps: TSteps;
  Routine: TRoutineSymbol;
begin
  Steps.Clear;
  Routine := FindOperator(Op, [Target]);
  if Routine = nil then
    Exit(NewEvaluation(Expected('an ordinal or a pointer', Target)));
  Target := Repeatable(Target, Steps);
  Steps.Assign(Target, Convert(CallRoutine(Routine, nil, [Target]), Target^.Typ));
  Result := Steps.First;
end;

function Increment(Op: TOperator; Target, Amount: PExpression): PStatement;
const
  Operations: array[opInc..opDec] of TOperation = (poAdd, poSubtract);
  Operators: array[opInc..opDec] of TOperator = (opPlus, opMinus);
var
  Steps: TSteps;
begin
  Steps.Clear;
  Target := Writable(Target);
  if not (Target^.Typ.Kind in OrdinalKinds + [tyPointer, tyVariant, tyCurrency]) then
    Exit(IncrementByOperator(Op, Target));
  if Amount = nil then
    Amount := NewInteger(1);
  if Target^.Typ.Kind in [tyVariant, tyCurrency] then
    Exit(Modification(Operators[Op], Target, Amount));
  Amount := AsValue(Amount);
  if Amount^.Typ.Kind <> tyInteger then
    Exit(NewEvaluation(Expected('an integer', Amount)));
  if Target^.Typ.Kind = tyPointer then
  begin
    if Op = opDec then
      Amount := IntegerUnary(poNegate, Amount);
    Exit(NewModification(Target, poOffset, Stride(Amount, Target^.Typ)));
  end;
  if not IsChecked then
    Exit(NewModification(Target, Operations[Op], Resized(Amount, Target^.Typ)));
  Target := Repeatable(Target, Steps);
  Steps.Assign(Target, Stepped(Target, Operations[Op], Amount));
  Result := Steps.First;
end;

end.
