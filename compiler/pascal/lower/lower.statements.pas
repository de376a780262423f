{ Lowers statements and plain control flow.

  A statement that control cannot reach is not lowered at all, unless a `goto` might lead into it. }
unit Lower.Statements;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Checked, Lower.Code;

procedure LowerStatements(Code: TCode; First: PStatement);
{ The statements within an expression. What they hold lasts as long as that expression's own statement. }
procedure LowerSequence(Code: TCode; First: PStatement);

implementation

uses
  Base.Diagnostics, Model.Symbols, Model.Types, IR.Builder, IR.Instructions, IR.Opcodes, Lower.Arithmetic,
  Lower.Assembly, Lower.Assignments, Lower.Catalog, Lower.Conditions, Lower.Effects, Lower.Exceptions,
  Lower.Expressions, Lower.Fillers, Lower.Locations, Lower.Shapes, Lower.Temporaries;

type
  TLoopExits = record
    BreakTo, ContinueTo: TDestination;
  end;

{ Starts a loop, and returns the exits of the one around it. }
function OpenLoop(Code: TCode): TLoopExits;
begin
  Result.BreakTo := Code.BreakTo;
  Result.ContinueTo := Code.ContinueTo;
  Code.BreakTo := Code.Destination(Code.NewBlock);
  Code.ContinueTo := Code.Destination(Code.NewBlock);
end;

procedure CloseLoop(Code: TCode; const Outer: TLoopExits);
begin
  Code.Resume(Code.BreakTo.Block);
  Code.BreakTo := Outer.BreakTo;
  Code.ContinueTo := Outer.ContinueTo;
end;

procedure LowerIf(Code: TCode; Statement: PStatement);
var
  Taken, Other, Done: TBlock;
begin
  Done := Code.NewBlock;
  repeat
    Taken := Code.NewBlock;
    Other := Done;
    if Statement^.Alternative <> nil then
      Other := Code.NewBlock;
    Code.Position := Statement^.Position;
    if Code.IsOpen then
      LowerCondition(Code, Statement^.Value, Taken, Other);
    Code.Resume(Taken);
    LowerStatements(Code, Statement^.Body);
    Code.Jump(Done);
    Statement := Statement^.Alternative;
    if Statement <> nil then
      Code.Resume(Other);
  until (Statement = nil) or (Statement^.Kind <> skIf) or (Statement^.Next <> nil);
  LowerStatements(Code, Statement);
  Code.Resume(Done);
end;

{ A switch compares signed numbers. So an unsigned selector is widened, or has its top bit flipped. }
function LowerSelector(Code: TCode; Selector: PExpression; out Flip: Int64): TValue;
var
  Mark: Integer;
begin
  Mark := Code.Busy.Count;
  Result := LowerValue(Code, Selector);
  EndTemporaries(Code, Mark);
  Flip := 0;
  if IsUnsigned64(Selector^.Typ) then
  begin
    Flip := Low(Int64);
    Result := Code.WithConstant(opXor, Result, Flip);
  end
  else if (Selector^.Typ.Size = 4) and (Selector^.Typ.High > High(Integer)) then
    Result := Code.Resize(vtI64, Result, False);
end;

procedure LowerCase(Code: TCode; Statement: PStatement);
var
  Table: PCaseTable;
  Starts: TBlocks;
  Arms: TSwitchArms;
  Arm: TSwitchArm;
  Selector: TValue;
  Other, Done: TBlock;
  Flip: Int64;
  Index: Integer;
begin
  Table := Statement^.Table;
  Selector := LowerSelector(Code, Statement^.Value, Flip);
  Starts.Clear;
  for Index := 0 to Table^.ArmCount - 1 do
    Starts.Add(Code.NewBlock);
  Arms.Clear;
  for Index := 0 to Table^.RangeCount - 1 do
  begin
    Arm.Low := Table^.Ranges^[Index].Low xor Flip;
    Arm.High := Table^.Ranges^[Index].High xor Flip;
    Arm.Target := Starts[Table^.Ranges^[Index].Arm];
    Arms.Add(Arm);
  end;
  Other := Code.NewBlock;
  Done := Code.NewBlock;
  Code.Switch(Selector, Arms, Other);
  for Index := 0 to Table^.ArmCount - 1 do
  begin
    Code.Resume(Starts[Index]);
    LowerStatements(Code, Table^.Arms^[Index]);
    Code.Jump(Done);
  end;
  Code.Resume(Other);
  LowerStatements(Code, Statement^.Alternative);
  Code.Resume(Done);
end;

procedure LowerWhile(Code: TCode; Statement: PStatement);
var
  Outer: TLoopExits;
  Body: TBlock;
begin
  Outer := OpenLoop(Code);
  Body := Code.NewBlock;
  Code.Enter(Code.ContinueTo.Block);
  LowerCondition(Code, Statement^.Value, Body, Code.BreakTo.Block);
  Code.Resume(Body);
  LowerStatements(Code, Statement^.Body);
  Code.Position := Statement^.Position;
  Code.Jump(Code.ContinueTo.Block);
  CloseLoop(Code, Outer);
end;

procedure LowerRepeat(Code: TCode; Statement: PStatement);
var
  Outer: TLoopExits;
  Top: TBlock;
begin
  Outer := OpenLoop(Code);
  Top := Code.NewBlock;
  Code.Enter(Top);
  LowerStatements(Code, Statement^.Body);
  Code.MoveTo(Statement^.Value^.Position);
  if Code.Resume(Code.ContinueTo.Block) then
    LowerCondition(Code, Statement^.Value, Code.BreakTo.Block, Top);
  CloseLoop(Code, Outer);
end;

{ The counter is tested before it is stepped, so it never passes the limit. That is kept in a variable because a `goto`
  into the body skips its evaluation. }
procedure LowerFor(Code: TCode; Statement: PStatement);
const
  Within: array[Boolean] of TOperation = (poGreaterEqual, poLessEqual);
  Before: array[Boolean] of TOperation = (poGreater, poLess);
var
  Counter: TLocation;
  Value, Last: TValue;
  Limit: TVariable;
  Ascends: Boolean;
  Outer: TLoopExits;
  Mark: Integer;
  Top: TBlock;

  procedure ProceedIf(Operation: TOperation; Flags: Byte);
  var
    Next: TBlock;
  begin
    Next := Code.NewBlock;
    Code.Branch(CompareScalars(Code, Operation, Counter.Typ, Value, Code.ReadVariable(Limit)), Next, Code.BreakTo.Block,
      Flags);
    Code.Resume(Next);
  end;

begin
  Mark := Code.Busy.Count;
  Value := LowerValue(Code, Statement^.Value);
  Last := LowerValue(Code, Statement^.Limit);
  Counter := LowerLocation(Code, Statement^.Target);
  EndTemporaries(Code, Mark);
  Limit := Code.NewVariable(ValueTypeOf(Counter.Typ));
  Code.WriteVariable(Limit, Last);
  Ascends := Statement^.Operation <> poSubtract;
  Outer := OpenLoop(Code);
  ProceedIf(Within[Ascends], 0);
  if Code.IsOpen then
    StoreTo(Code, Counter, Value);
  Top := Code.NewBlock;
  if Code.IsOpen or (bfHasGoto in Code.BodyFlags) then
    Code.Enter(Top);
  LowerStatements(Code, Statement^.Body);
  Code.Position := Statement^.Position;
  if Code.Resume(Code.ContinueTo.Block) then
  begin
    Value := LoadFrom(Code, Counter);
    ProceedIf(Before[Ascends], ifLikely);
    StoreTo(Code, Counter, Code.WithConstant(opAdd, Value, 2 * Ord(Ascends) - 1));
    Code.Jump(Top);
  end;
  CloseLoop(Code, Outer);
end;

function LabelBlock(Code: TCode; Symbol: TSymbol): TBlock;
begin
  Result := Code.Labels.Get(Symbol.Serial, NoBlock);
  if Result = NoBlock then
  begin
    Result := Code.NewBlock;
    Code.Labels.Put(Symbol.Serial, Result);
  end;
end;

procedure LowerStatement(Code: TCode; Statement: PStatement);
begin
  Code.MoveTo(Statement^.Position);
  case Statement^.Kind of
    skBlock: LowerStatements(Code, Statement^.Body);
    skEvaluate: LowerEffects(Code, Statement^.Value);
    skAssign: LowerAssignment(Code, Statement^.Target, Statement^.Value);
    skModify: LowerModification(Code, Statement);
    skIf: LowerIf(Code, Statement);
    skCase: LowerCase(Code, Statement);
    skWhile: LowerWhile(Code, Statement);
    skRepeat: LowerRepeat(Code, Statement);
    skFor: LowerFor(Code, Statement);
    skBreak: Leave(Code, Code.BreakTo);
    skContinue: Leave(Code, Code.ContinueTo);
    skExit:
      begin
        if Statement^.Operation = poNot then
          Code.WriteVariable(Code.HasFailed, Code.Truth(True));
        Leave(Code, Code.ExitTo);
      end;
    skLabel:
      if bfHasGoto in Code.BodyFlags then
        Code.Enter(LabelBlock(Code, Statement^.Symbol));
    skGoto: Code.Jump(LabelBlock(Code, Statement^.Symbol));
    skRaise: LowerRaise(Code, Statement);
    skTryFinally: LowerTryFinally(Code, Statement);
    skTryExcept: LowerTryExcept(Code, Statement);
    skAssembler: LowerAssemblyStatement(Code, Statement);
  else
    InternalError('a statement cannot be lowered');
  end;
end;

function OpensFilling(Code: TCode; Statement: PStatement): Boolean;
var
  Variable: TVariableSymbol;
begin
  Variable := FilledVariable(Code.Catalog, Statement);
  Result := (Variable <> nil) and Code.IsOpen and not Code.Catalog.KeepsVariablesInMemory;
  if Result then
  begin
    Code.MoveTo(Statement^.Position);
    Code.OpenFilling(Code.Catalog.GlobalOf(Variable));
  end;
end;

procedure LowerStatements(Code: TCode; First: PStatement);
var
  Mark: Integer;
  IsFilling: Boolean;
begin
  Mark := Code.Busy.Count;
  while (First <> nil) and (Code.IsOpen or (bfHasGoto in Code.BodyFlags)) do
  begin
    IsFilling := OpensFilling(Code, First);
    LowerStatement(Code, First);
    EndTemporaries(Code, Mark);
    if IsFilling then
      Code.CloseFilling;
    First := First^.Next;
  end;
end;

procedure LowerSequence(Code: TCode; First: PStatement);
begin
  while First <> nil do
  begin
    LowerStatement(Code, First);
    First := First^.Next;
  end;
end;

end.
