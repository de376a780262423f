{ Removes the loops that are sure to end, do nothing that can be seen, and leave no value behind.

  Such a loop is what remains when the stores of one that filled an unread table have gone. }
unit Opt.EmptyLoops;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, Opt.Context, Opt.Counters;

type
  TEmptyLoops = class(TPass)
  private
    FLoops: TLoops;
    FMatters: TBooleans;
    FCounters: specialize TVector<TCounter>;
    function IsSureToEnd(Loop: TLoop): Boolean;
    function HasEffect(Block: TBlock): Boolean;
    procedure Keep(Loop: TLoop; UpTo: TBlock);
    procedure KeepThoseWithResults;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

function TEmptyLoops.IsSureToEnd(Loop: TLoop): Boolean;
const
  Conditions: array[Boolean] of TCondition = (cdGreater, cdLess);
var
  Phi: TValue;
  Counter: TCounter;
begin
  Result := False;
  Phi := Routine.BlockAt(FLoops.Loops.Items[Loop].Header)^.First;
  while not Result and (Routine.At(Phi)^.Op = opPhi) do
  begin
    Result := FindCounter(Routine, Context.Dominators, Phi, Counter) and (Counter.Branch <> NoValue) and
      (Abs(Counter.Step) = 1) and not FLoops.Contains(Loop, Routine.At(Counter.Limit)^.Block) and
      (Counter.Condition in [cdNotEqual, Conditions[Counter.Step > 0],
      UnsignedConditions[Conditions[Counter.Step > 0]]]) and
      not FLoops.Contains(Loop, Routine.Successor(Routine.At(Counter.Branch)^.Block, 1 - Counter.Side));
    FCounters.Items[Loop] := Counter;
    Phi := Routine.At(Phi)^.Next;
  end;
end;

{ Leaving the loop by another way than its counter's test is an effect, and so is a cycle that is no natural loop. }
function TEmptyLoops.HasEffect(Block: TBlock): Boolean;
var
  Value: TValue;
  Loop: TLoop;
  Index: Integer;
begin
  Loop := FLoops.LoopOf.Items[Block];
  Result := Context.Order.IsLoopHeader(Block) and (FLoops.Loops.Items[Loop].Header <> Block);
  Value := Routine.BlockAt(Block)^.First;
  while not Result and (Value <> Routine.BlockAt(Block)^.Last) do
  begin
    Result := IsObservable(Routine, Routine.At(Value)^);
    Value := Routine.At(Value)^.Next;
  end;
  for Index := 0 to Routine.SuccessorCount(Block) - 1 do
    if not FLoops.Contains(Loop, Routine.Successor(Block, Index)) then
      if Value <> FCounters.Items[Loop].Branch then
        Result := True
      else
        Keep(FLoops.Loops.Items[Loop].Parent, Routine.Successor(Block, Index));
end;

{ Keeps the loop and those around it, up to the first that holds the block. }
procedure TEmptyLoops.Keep(Loop: TLoop; UpTo: TBlock);
begin
  while (Loop <> NoLoop) and not FLoops.Contains(Loop, UpTo) do
  begin
    FMatters.Items[Loop] := True;
    Loop := FLoops.Loops.Items[Loop].Parent;
  end;
end;

procedure TEmptyLoops.KeepThoseWithResults;
var
  Value: TValue;
  Index: Integer;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Block <> NoBlock then
      for Index := 0 to Routine.OperandCount(Value) - 1 do
        Keep(FLoops.LoopOf.Items[Routine.At(Routine.Operand(Value, Index))^.Block], Routine.At(Value)^.Block);
end;

{ The first round then leaves at its test, and the other passes clear up the rest. }
procedure TEmptyLoops.Run;
var
  Loop: TLoop;
  Place: Integer;
  AnyIsEmpty: Boolean;
begin
  if not Context.Order.HasCycles or Context.Loops.AreTooDeep then
    Exit;
  FLoops := Context.Loops;
  FMatters.Reset(FLoops.Loops.Count, False);
  FMatters.Items[NoLoop] := True;
  FCounters.Resize(FLoops.Loops.Count);
  for Loop := 1 to FLoops.Loops.Count - 1 do
    if not IsSureToEnd(Loop) then
      Keep(Loop, NoBlock);
  for Place := 0 to FLoops.Blocks.Count - 1 do
    if (FLoops.LoopOf.Items[FLoops.Blocks.Items[Place]] <> NoLoop) and HasEffect(FLoops.Blocks.Items[Place]) then
      Keep(FLoops.LoopOf.Items[FLoops.Blocks.Items[Place]], NoBlock);
  AnyIsEmpty := False;
  for Loop := 1 to FLoops.Loops.Count - 1 do
    AnyIsEmpty := AnyIsEmpty or not FMatters.Items[Loop];
  if AnyIsEmpty then
    KeepThoseWithResults;
  for Loop := 1 to FLoops.Loops.Count - 1 do
    if not FMatters.Items[Loop] and Context.Permits then
      Routine.KeepOnlySuccessor(Routine.At(FCounters.Items[Loop].Branch)^.Block, 1 - FCounters.Items[Loop].Side);
end;

end.
