{ Makes loop counters cheap to use.

  A 32-bit counter that cannot wrap is widened to a pointer's size, so that indexing needs no extension. A test of the
  counter before its step, as `for` makes, becomes a test after it, so that the loop ends in one compare and branch. }
unit Opt.Induction;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Instructions, IR.Opcodes, Opt.Counters, Opt.RangeWalk;

type
  TPlan = record
    Counter: TCounter;
    { Whether the limit is invariant, and whether it leaves room for one more step. }
    HasFixedLimit, HasRoom: Boolean;
    { Whether the counter starts on the near side of its limit. }
    StartsInside: Boolean;
  end;

  TInduction = class(TRangeWalk)
  private
    FPlans: specialize TVector<TPlan>;
    { By value: its signed extension as a widened counter gives it, and whether the unsigned one is the same. }
    FWidened: TValues;
    FIsNatural: TBooleans;
    procedure MoveStepBeforeTest(const Counter: TCounter);
    function Wide(Value: TValue): TValue;
    function Widen(var Plan: TPlan): Boolean;
    procedure RewriteTest(const Plan: TPlan; WasWidened: Boolean);
    procedure ReplaceExtensions;
  protected
    procedure Visit(Value: TValue); override;
    procedure VisitCounter(const Counter: TCounter); override;
    procedure Run; override;
  end;

implementation

uses IR.Arithmetic, Opt.Intervals, Opt.LoopShape;

procedure TInduction.Visit(Value: TValue);
begin
  if Routine.TypeOf(Value) = vtI32 then
    FIsNatural.Items[Value] := RangeOf(Value).Low >= 0;
end;

procedure TInduction.VisitCounter(const Counter: TCounter);
const
  Inside: array[Boolean] of TCondition = (cdGreaterOrEqual, cdLessOrEqual);
var
  Plan: TPlan;
  ValueType: TValueType;
begin
  ValueType := Routine.TypeOf(Counter.Phi);
  Plan := Default(TPlan);
  Plan.Counter := Counter;
  Plan.HasFixedLimit := HasFixedLimit(Routine, Flow, Counter);
  if Counter.Step > 0 then
    Plan.HasRoom := RangeOf(Counter.Limit).High < GreatestOf(ValueType)
  else
    Plan.HasRoom := RangeOf(Counter.Limit).Low > LeastOf(ValueType);
  Plan.StartsInside := Judge(Counter.Start, Inside[Counter.Step > 0], Counter.Limit) = veAlways;
  FPlans.Add(Plan);
end;

{ The step uses only the phi, so it can stand anywhere in the loop. }
procedure TInduction.MoveStepBeforeTest(const Counter: TCounter);
var
  Block: TBlock;
begin
  Block := Routine.At(Counter.Branch)^.Block;
  if Flow.Dominates(Routine.At(Counter.Next)^.Block, Block) then
    Exit;
  Routine.Unlink(Counter.Next);
  Routine.Link(Counter.Next, Block, Counter.Branch);
end;

function TInduction.Wide(Value: TValue): TValue;
begin
  Result := FWidened.Items[Value];
  if Result = NoValue then
    Result := Emitter.Resize(vtI64, Routine.Resolved(Value), True);
end;

function TInduction.Widen(var Plan: TPlan): Boolean;
var
  Narrow: TCounter;
  Header: TBlock;
begin
  Narrow := Plan.Counter;
  Result := Routine.TypeOf(Narrow.Phi) < Routine.PointerType;
  if not Result then
    Exit;
  Header := Routine.At(Narrow.Phi)^.Block;
  Emitter.MoveBefore(Routine.BlockAt(Routine.Predecessor(Header, Narrow.EntryIndex))^.Last);
  Plan.Counter.Phi := Routine.AddPhi(Header, vtI64);
  Routine.SetListItem(Plan.Counter.Phi, Narrow.EntryIndex, Wide(Narrow.Start));
  if Plan.HasFixedLimit then
    Plan.Counter.Limit := Wide(Narrow.Limit);
  Emitter.MoveBefore(Narrow.Next);
  Plan.Counter.Next := Emitter.WithConstant(opAdd, Plan.Counter.Phi, Narrow.Step);
  Routine.SetListItem(Plan.Counter.Phi, Narrow.BackIndex, Plan.Counter.Next);
  Routine.Replace(Narrow.Next, Emitter.Resize(vtI32, Plan.Counter.Next, True));
  Emitter.MoveBefore(Routine.FirstAfterPhis(Header));
  Routine.Replace(Narrow.Phi, Emitter.Resize(vtI32, Plan.Counter.Phi, True));
  FWidened.Items[Narrow.Phi] := Plan.Counter.Phi;
  Plan.Counter.Tested := Plan.Counter.Phi;
  if Narrow.Tested = Narrow.Next then
  begin
    Plan.Counter.Tested := Plan.Counter.Next;
    FWidened.Items[Narrow.Next] := Plan.Counter.Next;
  end;
end;

procedure TInduction.RewriteTest(const Plan: TPlan; WasWidened: Boolean);
var
  Counter: TCounter;
  Test: TValue;
begin
  Counter := Plan.Counter;
  if not Plan.HasFixedLimit or not WasWidened and (Counter.Tested = Counter.Next) then
    Exit;
  if (Counter.Tested = Counter.Phi) and (Abs(Counter.Step) = 1) and (Counter.Condition in [cdLess, cdGreater]) and
    (WasWidened or Plan.StartsInside) and
    (Routine.SuccessorCount(Routine.Successor(Routine.At(Counter.Branch)^.Block, Counter.Side)) = 1) then
  begin
    MoveStepBeforeTest(Counter);
    Counter.Tested := Counter.Next;
    Counter.Condition := Succ(Counter.Condition);
    if not WasWidened and not Plan.HasRoom then
    begin
      Emitter.MoveBefore(Routine.BlockAt(Routine.Predecessor(Routine.At(Counter.Phi)^.Block,
        Counter.EntryIndex))^.Last);
      Counter.Limit := Emitter.WithConstant(opAdd, Counter.Limit, Counter.Step);
      Counter.Condition := cdNotEqual;
    end;
  end;
  if Counter.Side = 1 then
    Counter.Condition := NegatedConditions[Counter.Condition];
  Emitter.MoveBefore(Counter.Branch);
  Test := Emitter.Compare(Counter.Condition, Counter.Tested, Counter.Limit);
  Routine.At(Counter.Branch)^.A := Test;
end;

{ Of two equal extensions the unsigned one is the cheaper, and often free. }
procedure TInduction.ReplaceExtensions;
var
  Value, Narrow: TValue;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Op = opExtend) and (Routine.At(Value)^.A < FWidened.Count) then
    begin
      Narrow := Routine.At(Value)^.A;
      if (FWidened.Items[Narrow] <> NoValue) and ((Routine.At(Value)^.Width = wdSigned32) or
        (Routine.At(Value)^.Width = wdUnsigned32) and FIsNatural.Items[Narrow]) then
        Routine.Replace(Value, FWidened.Items[Narrow])
      else if (Routine.At(Value)^.Width = wdSigned32) and FIsNatural.Items[Narrow] and Context.Permits then
        Routine.At(Value)^.Detail := Ord(wdUnsigned32);
    end;
end;

procedure TInduction.Run;
var
  Index: Integer;
  Plan: TPlan;
  WasWidened: Boolean;
begin
  if not Context.Order.HasCycles then
    Exit;
  ShapeLoops(Context);
  FPlans.Clear;
  FIsNatural.Reset(Routine.Instructions.Count, False);
  FWidened.Reset(Routine.Instructions.Count, NoValue);
  inherited Run;
  for Index := 0 to FPlans.Count - 1 do
    if Context.Permits then
    begin
      Plan := FPlans[Index];
      WasWidened := Widen(Plan);
      RewriteTest(Plan, WasWidened);
    end;
  ReplaceExtensions;
end;

end.
