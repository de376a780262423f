{ Lowers Boolean expressions as control flow.

  In a condition, `and`, `or` and `not` compute nothing: they only choose where their operands jump. }
unit Lower.Conditions;

{$mode objfpc}{$H+}

interface

uses Model.Checked, IR.Instructions, Lower.Code;

{ For a statement: the condition's temporaries are released on both ways out. }
procedure LowerCondition(Code: TCode; Expression: PExpression; IfTrue, IfFalse: TBlock);
{ The value of an ekAnd or ekOr, given that of its left operand. }
function ShortCircuit(Code: TCode; Expression: PExpression; Left: TValue): TValue;
function LowerComparison(Code: TCode; Expression: PExpression): TValue;

implementation

uses
  Model.Symbols, Model.Types, IR.Opcodes, Lower.Arithmetic, Lower.Effects, Lower.Expressions, Lower.Sets, Lower.Shapes,
  Lower.Strings, Lower.Temporaries;

procedure BranchOn(Code: TCode; Expression: PExpression; IfTrue, IfFalse: TBlock);
var
  Mark: Integer;
  Link: TLink;
  Value: TValue;
begin
  Mark := Code.Links.Count;
  while (Expression^.Kind in [ekAnd, ekOr]) or ((Expression^.Kind = ekUnary) and (Expression^.Operation = poNot)) do
  begin
    Link := Default(TLink);
    Link.Expression := Expression^.Right;
    Link.IfTrue := IfTrue;
    Link.IfFalse := IfFalse;
    if Expression^.Kind = ekUnary then
    begin
      IfTrue := Link.IfFalse;
      IfFalse := Link.IfTrue;
    end
    else
    begin
      Link.Start := Code.NewBlock;
      Code.Links.Add(Link);
      if Expression^.Kind = ekAnd then
        IfTrue := Link.Start
      else
        IfFalse := Link.Start;
    end;
    Expression := Expression^.Left;
  end;
  Value := LowerValue(Code, Expression);
  if Code.Routine.TypeOf(Value) <> vtI32 then
    Value := Code.CompareWith(cdNotEqual, Value, 0);
  Code.MoveTo(Expression^.Position);
  Code.Branch(Value, IfTrue, IfFalse);
  while Code.Links.Count > Mark do
  begin
    Link := Code.Links.Pop;
    if Code.Resume(Link.Start) then
      BranchOn(Code, Link.Expression, Link.IfTrue, Link.IfFalse);
  end;
end;

procedure LowerCondition(Code: TCode; Expression: PExpression; IfTrue, IfFalse: TBlock);
var
  Mark: Integer;
  Held, Failed: TBlock;
begin
  Mark := Code.Busy.Count;
  if MayCall(Expression) then
  begin
    Held := Code.NewBlock;
    Failed := Code.NewBlock;
    BranchOn(Code, Expression, Held, Failed);
    Code.Resume(Held);
    ReleaseAbove(Code, Mark);
    Code.Jump(IfTrue);
    Code.Resume(Failed);
    ReleaseAbove(Code, Mark);
    Code.Jump(IfFalse);
  end
  else
    BranchOn(Code, Expression, IfTrue, IfFalse);
  EndTemporaries(Code, Mark);
end;

function ShortCircuit(Code: TCode; Expression: PExpression; Left: TValue): TValue;
const
  NeedsRight: array[ekAnd..ekOr] of TCondition = (cdNotEqual, cdEqual);
var
  Outcome: TVariable;
  Needed: TValue;
  Done: TBlock;
begin
  Result := Code.Constant(ValueTypeOf(Expression^.Typ), Ord(Expression^.Kind = ekOr));
  Needed := Code.CompareWith(NeedsRight[Expression^.Kind], Left, 0);
  if Code.IsZero(Needed) then
    Exit;
  if Code.Routine.IsConstant(Needed) then
    Exit(LowerValue(Code, Expression^.Right));
  Outcome := Code.NewVariable(ValueTypeOf(Expression^.Typ));
  Code.WriteVariable(Outcome, Result);
  Code.MoveTo(Expression^.Left^.Position);
  Done := Code.SkipUnless(Needed);
  Code.WriteVariable(Outcome, LowerValue(Code, Expression^.Right));
  Code.Enter(Done);
  Result := Code.ReadVariable(Outcome);
end;

function LowerComparison(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Left: TValue;
begin
  Typ := Expression^.Left^.Typ;
  if Typ.Kind in StringKinds then
    Result := LowerStringComparison(Code, Expression)
  else if IsScalar(Typ) then
    Result := LowerChain(Code, Expression)
  else if Typ.Kind = tySet then
    Result := LowerLargeSetComparison(Code, Expression)
  else
  begin
    Left := Code.LoadPointer(LowerAddress(Code, Expression^.Left));
    Result := CompareScalars(Code, Expression^.Operation, Typ, Left,
      Code.LoadPointer(LowerAddress(Code, Expression^.Right)));
  end;
end;

end.
