{ Lowers statements and plain control flow.

  A statement that control cannot reach is not lowered at all, unless a `goto` might lead into it. Loops test at the
  bottom, so that each turn takes one branch. }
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
  Lower.Assignments, Lower.Catalog, Lower.Conditions, Lower.Effects, Lower.Exceptions, Lower.Expressions,
  Lower.Locations, Lower.Shapes, Lower.Temporaries;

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

{ A loop's first block is jumped to from below, so under `goto` it can be reached even if it is not yet. }
procedure EnterLoop(Code: TCode; Top: TBlock);
begin
  if bfHasGoto in Code.BodyFlags then
    Code.Enter(Top)
  else
    Code.Resume(Top);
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

{ A condition that is small is lowered twice: once to enter, and once at the bottom. }
procedure LowerWhile(Code: TCode; Statement: PStatement);
var
  Outer: TLoopExits;
  Top: TBlock;
  TestsTwice: Boolean;
begin
  Outer := OpenLoop(Code);
  Top := Code.NewBlock;
  TestsTwice := not MayCall(Statement^.Value);
  if not TestsTwice then
    Code.Enter(Code.ContinueTo.Block);
  LowerCondition(Code, Statement^.Value, Top, Code.BreakTo.Block);
  EnterLoop(Code, Top);
  LowerStatements(Code, Statement^.Body);
  Code.Position := Statement^.Position;
  if not TestsTwice then
    Code.Jump(Code.ContinueTo.Block)
  else if Code.Resume(Code.ContinueTo.Block) then
    LowerCondition(Code, Statement^.Value, Top, Code.BreakTo.Block);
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
  if Statement^.Value^.Position > 0 then
    Code.Position := Statement^.Value^.Position;
  if Code.Resume(Code.ContinueTo.Block) then
    LowerCondition(Code, Statement^.Value, Code.BreakTo.Block, Top);
  CloseLoop(Code, Outer);
end;

type
  { A `for` loop whose bounds have been evaluated. }
  TCount = record
    Counter: TLocation;
    First, Last: TValue;
    Step: Integer;
    { The comparison that holds between a value of the counter and the last. }
    Within: TOperation;
    Top: TBlock;
  end;

{ Counts in a hidden variable as wide as a pointer, which indexes arrays without being extended, and cannot overflow
  unless it is no wider than the counter. The counter itself keeps its last value. }
procedure LowerCountInRegister(Code: TCode; Statement: PStatement; const Count: TCount);
var
  Typ: TType;
  Hidden, Outer: TVariable;
  Widens: Boolean;
  Value, Last: TValue;
  Home: Integer;
begin
  Typ := Count.Counter.Typ;
  Home := Count.Counter.Home;
  Hidden := Code.NewVariable(Code.PointerType);
  Code.WriteVariable(Hidden, Code.Resize(Code.PointerType, Count.First, IsSigned(Typ)));
  Last := Code.Resize(Code.PointerType, Count.Last, IsSigned(Typ));
  Widens := Typ.Size < Code.PointerSize;
  if not Widens then
    Last := Code.Displaced(Last, Count.Step);
  EnterLoop(Code, Count.Top);
  Code.WriteVariable(Code.Homes.Items[Home].Variable, Code.Resize(ValueTypeOf(Typ), Code.ReadVariable(Hidden), False));
  Outer := Code.Homes.Items[Home].Wide;
  Code.Homes.Items[Home].Wide := Hidden;
  LowerStatements(Code, Statement^.Body);
  Code.Homes.Items[Home].Wide := Outer;
  Code.Position := Statement^.Position;
  if not Code.Resume(Code.ContinueTo.Block) then
    Exit;
  Value := Code.Displaced(Code.ReadVariable(Hidden), Count.Step);
  Code.WriteVariable(Hidden, Value);
  if Widens then
    Value := CompareScalars(Code, Count.Within, Code.Catalog.Context.SizeIntType, Value, Last)
  else
    Value := Code.Compare(cdNotEqual, Value, Last);
  Code.Branch(Value, Count.Top, Code.BreakTo.Block);
end;

{ Other routines can see this counter and change it. And a `goto` into the body skips the evaluation of the bounds. }
procedure LowerCountInPlace(Code: TCode; Statement: PStatement; const Count: TCount);
const
  Before: array[Boolean] of TOperation = (poGreater, poLess);
var
  Last: TVariable;
  Value: TValue;
  Again: TBlock;
begin
  Last := Code.NewVariable(ValueTypeOf(Count.Counter.Typ));
  Code.WriteVariable(Last, Count.Last);
  StoreTo(Code, Count.Counter, Count.First);
  EnterLoop(Code, Count.Top);
  LowerStatements(Code, Statement^.Body);
  Code.Position := Statement^.Position;
  if not Code.Resume(Code.ContinueTo.Block) then
    Exit;
  Value := LoadFrom(Code, Count.Counter);
  Again := Code.NewBlock;
  Code.Branch(CompareScalars(Code, Before[Count.Step > 0], Count.Counter.Typ, Value, Code.ReadVariable(Last)), Again,
    Code.BreakTo.Block, ifLikely);
  Code.Resume(Again);
  StoreTo(Code, Count.Counter, Code.WithConstant(opAdd, Value, Count.Step));
  Code.Jump(Count.Top);
end;

procedure LowerFor(Code: TCode; Statement: PStatement);
const
  Within: array[Boolean] of TOperation = (poGreaterEqual, poLessEqual);
var
  Count: TCount;
  Outer: TLoopExits;
  Mark: Integer;
  Start: TBlock;
begin
  Mark := Code.Busy.Count;
  Count.First := LowerValue(Code, Statement^.Value);
  Count.Last := LowerValue(Code, Statement^.Limit);
  Count.Counter := LowerLocation(Code, Statement^.Target);
  EndTemporaries(Code, Mark);
  Count.Step := 1 - 2 * Ord(Statement^.Operation = poSubtract);
  Count.Within := Within[Count.Step > 0];
  Outer := OpenLoop(Code);
  Start := Code.NewBlock;
  Count.Top := Code.NewBlock;
  Code.Branch(CompareScalars(Code, Count.Within, Count.Counter.Typ, Count.First, Count.Last), Start,
    Code.BreakTo.Block);
  if Code.Resume(Start) or (bfHasGoto in Code.BodyFlags) then
    if (Count.Counter.Kind = lkVariable) and (Count.Counter.Typ.Size <= Code.PointerSize) and
      (Code.Homes.Items[Count.Counter.Home].Symbol.Typ = Count.Counter.Typ) and not (bfHasGoto in Code.BodyFlags) then
      LowerCountInRegister(Code, Statement, Count)
    else
      LowerCountInPlace(Code, Statement, Count);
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
  if Statement^.Position > 0 then
    Code.Position := Statement^.Position;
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
    skExit: Leave(Code, Code.ExitTo);
    skLabel:
      if bfHasGoto in Code.BodyFlags then
        Code.Enter(LabelBlock(Code, Statement^.Symbol));
    skGoto: Code.Jump(LabelBlock(Code, Statement^.Symbol));
    skRaise: LowerRaise(Code, Statement);
    skTryFinally: LowerTryFinally(Code, Statement);
    skTryExcept: LowerTryExcept(Code, Statement);
    skAssembler: Refuse(Statement^.Position, 'inline assembly');
  else
    InternalError('a statement cannot be lowered');
  end;
end;

procedure LowerStatements(Code: TCode; First: PStatement);
var
  Mark: Integer;
begin
  Mark := Code.Busy.Count;
  while (First <> nil) and (Code.IsOpen or (bfHasGoto in Code.BodyFlags)) do
  begin
    LowerStatement(Code, First);
    EndTemporaries(Code, Mark);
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
