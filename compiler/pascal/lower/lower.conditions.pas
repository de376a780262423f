{ Lowers Boolean expressions as control flow.

  `and`, `or` and `not` compute nothing: they only choose where their operands jump. A value is made from the jumps only
  where the program stores one. }
unit Lower.Conditions;

{$mode objfpc}{$H+}

interface

uses Model.Checked, IR.Instructions, Lower.Code;

{ For a statement: the condition's temporaries are released on both ways out. }
procedure LowerCondition(Code: TCode; Expression: PExpression; IfTrue, IfFalse: TBlock);
function LowerTruth(Code: TCode; Expression: PExpression): TValue;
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

function LowerTruth(Code: TCode; Expression: PExpression): TValue;
var
  Outcome: TVariable;
  Targets: array[Boolean] of TBlock;
  Done: TBlock;
  Truth: Boolean;
begin
  Outcome := Code.NewVariable(ValueTypeOf(Expression^.Typ));
  Targets[True] := Code.NewBlock;
  Targets[False] := Code.NewBlock;
  Done := Code.NewBlock;
  BranchOn(Code, Expression, Targets[True], Targets[False]);
  for Truth := True downto False do
    if Code.Resume(Targets[Truth]) then
    begin
      Result := Code.Constant(ValueTypeOf(Expression^.Typ), Ord(Truth));
      if not Code.IsJumpedTo(Targets[not Truth]) then
        Exit;
      Code.WriteVariable(Outcome, Result);
      Code.Jump(Done);
    end;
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
