{ Unrolls small inner loops that run a known, small number of times.

  The first round is peeled off again and again. The counter is a constant in each copy, so the tests fold, the loop
  that remains is never entered, and a short array that it indexed can move into registers. }
unit Opt.Unrolling;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, Opt.Context, Opt.Counters;

type
  TUnrolling = class(TPass)
  private
    FLoops: TLoops;
    FChosen, FRounds: TIntegers;
    function RoundsOf(const Counter: TCounter): Integer;
    function RoundsOfLoop(Loop: TLoop): Integer;
    function SizeOfLoop(Loop: TLoop): Integer;
    procedure Unroll(Loop: TLoop; Rounds: Integer);
  protected
    procedure Run; override;
  end;

implementation

uses IR.Arithmetic, IR.Opcodes, Opt.Costs, Opt.LoopShape;

const
  RoundLimit = 16;
  Unknown = RoundLimit + 1;
  { Of all the copies together. }
  SizeLimits: array[2..3] of Integer = (140, 320);

{ How often the header is entered at most. }
function TUnrolling.RoundsOf(const Counter: TCounter): Integer;
var
  Tested: Int64;
begin
  if not Routine.IsConstant(Counter.Start) or not Routine.IsConstant(Counter.Limit) then
    Exit(Unknown);
  Tested := Routine.At(Counter.Start)^.Bits;
  Result := 1;
  repeat
    if (Result > 1) or (Counter.Tested = Counter.Next) then
      EvaluateInteger(opAdd, Routine.TypeOf(Counter.Phi), Tested, Counter.Step, Tested);
    if not ConditionHolds(Counter.Condition, Tested, Routine.At(Counter.Limit)^.Bits) then
      Exit;
    Inc(Result);
  until Result = Unknown;
end;

function TUnrolling.RoundsOfLoop(Loop: TLoop): Integer;
var
  Phi: TValue;
  Counter: TCounter;
begin
  Result := Unknown;
  Phi := Routine.BlockAt(FLoops.Loops.Items[Loop].Header)^.First;
  while (Result = Unknown) and (Routine.At(Phi)^.Op = opPhi) do
  begin
    if FindCounter(Routine, Context.Dominators, Phi, Counter) and (Counter.Branch <> NoValue) then
      Result := RoundsOf(Counter);
    Phi := Routine.At(Phi)^.Next;
  end;
end;

{ Beside a call, the loop's own cost is nothing, so such a loop counts as too large. }
function TUnrolling.SizeOfLoop(Loop: TLoop): Integer;
var
  Place: Integer;
  Value: TValue;
begin
  Result := 0;
  for Place := FLoops.Loops.Items[Loop].First to FLoops.LastPlace(Loop) do
  begin
    Inc(Result, SizeOfBlock(Routine, FLoops.Blocks.Items[Place]));
    Value := Routine.BlockAt(FLoops.Blocks.Items[Place])^.First;
    repeat
      if Routine.At(Value)^.Op in [opCall, opIntrinsic, opTry] then
        Exit(High(Word));
      Value := Routine.At(Value)^.Next;
    until Value = NoValue;
  end;
end;

{ The latch of each copy takes the place of the way in that the copy took over. }
procedure TUnrolling.Unroll(Loop: TLoop; Rounds: Integer);
var
  EntryIndex, Round: Integer;
begin
  EntryIndex := EntryIndexOf(Context, FLoops, Loop);
  for Round := 1 to Rounds do
    Context.Cloner.Duplicate(FLoops.Blocks.Items[FLoops.Loops.Items[Loop].First..FLoops.LastPlace(Loop)], EntryIndex);
end;

procedure TUnrolling.Run;
var
  Loop: TLoop;
  Index, Place, Rounds: Integer;
begin
  if not Context.Order.HasCycles then
    Exit;
  FLoops := ShapeLoops(Context);
  FChosen.Clear;
  FRounds.Clear;
  for Loop := 1 to FLoops.Loops.Count - 1 do
    if FLoops.Loops.Items[Loop].IsInnermost then
    begin
      Rounds := RoundsOfLoop(Loop);
      if (Rounds = Unknown) or (Rounds * SizeOfLoop(Loop) > SizeLimits[Context.Options.Level]) or
        not Context.Permits then
        Continue;
      FChosen.Add(Loop);
      FRounds.Add(Rounds);
    end;
  if FChosen.Count = 0 then
    Exit;
  Context.Cloner.OpenGroups;
  for Index := 0 to FChosen.Count - 1 do
    for Place := FLoops.Loops.Items[FChosen[Index]].First to FLoops.LastPlace(FChosen[Index]) do
      Context.Cloner.AddToGroup(FLoops.Blocks.Items[Place], Index + 1);
  Context.Cloner.CloseGroups;
  for Index := 0 to FChosen.Count - 1 do
    Unroll(FChosen[Index], FRounds[Index]);
end;

end.
