{ Recognizes the counters of loops: phis that grow by a constant each time round, while a test holds. }
unit Opt.Counters;

{$mode objfpc}{$H+}

interface

uses IR.Dominators, IR.Instructions, IR.Opcodes, IR.Routines;

type
  TCounter = record
    Phi, Start, Next: TValue;
    Step: Int64;
    { The places of the way in, and of the way round, among the header's predecessors. }
    EntryIndex, BackIndex: Integer;
    { The loop comes round only if Tested Condition Limit holds, where Tested is Phi or Next. Branch is the terminator
      that tests it, and Side its successor in that case. Branch is NoValue if no such test is found. }
    Branch, Tested, Limit: TValue;
    Condition: TCondition;
    Side: Integer;
  end;

{ Flow must hold the dominators. }
function FindCounter(Routine: TRoutine; Flow: TFlow; Phi: TValue; out Counter: TCounter): Boolean;
function HasFixedLimit(Routine: TRoutine; Flow: TFlow; const Counter: TCounter): Boolean;

implementation

const
  { How many dominators of the latch are searched for the test. }
  SearchLimit = 12;

function MatchTest(Routine: TRoutine; const Edge: TEdge; var Counter: TCounter): Boolean;
var
  Test: PInstruction;
begin
  Test := Routine.At(Routine.Resolved(Routine.Terminator(Edge.Block)^.A));
  if (Routine.Terminator(Edge.Block)^.Op <> opBranch) or (Test^.Op <> opCompare) then
    Exit(False);
  Counter.Tested := Routine.Resolved(Test^.A);
  Counter.Limit := Routine.Resolved(Test^.B);
  Counter.Condition := Test^.Condition;
  if (Counter.Limit = Counter.Phi) or (Counter.Limit = Counter.Next) then
  begin
    Counter.Limit := Counter.Tested;
    Counter.Tested := Routine.Resolved(Test^.B);
    Counter.Condition := SwappedConditions[Counter.Condition];
  end;
  if Edge.Index = 1 then
    Counter.Condition := NegatedConditions[Counter.Condition];
  Counter.Side := Edge.Index;
  Result := (Counter.Tested = Counter.Phi) or (Counter.Tested = Counter.Next);
  if Result then
    Counter.Branch := Routine.BlockAt(Edge.Block)^.Last;
end;

procedure FindTest(Routine: TRoutine; Flow: TFlow; Header: TBlock; var Counter: TCounter);
var
  Block: TBlock;
  Steps: Integer;
begin
  Counter.Branch := NoValue;
  if MatchTest(Routine, Routine.PredecessorEdge(Header, Counter.BackIndex), Counter) then
    Exit;
  Block := Routine.Predecessor(Header, Counter.BackIndex);
  for Steps := 1 to SearchLimit do
  begin
    if (Block = Header) or
      (Routine.PredecessorCount(Block) = 1) and MatchTest(Routine, Routine.PredecessorEdge(Block, 0), Counter) then
      Exit;
    Block := Flow.Dominators.Items[Block];
  end;
  if (Routine.Terminator(Header)^.Op = opBranch) and (Routine.SuccessorCount(Header) = 2) then
    for Steps := 0 to 1 do
    begin
      Block := Routine.Successor(Header, Steps);
      if (Routine.PredecessorCount(Block) = 1) and
        Flow.Dominates(Block, Routine.Predecessor(Header, Counter.BackIndex)) then
        MatchTest(Routine, Routine.PredecessorEdge(Block, 0), Counter);
    end;
end;

function FindCounter(Routine: TRoutine; Flow: TFlow; Phi: TValue; out Counter: TCounter): Boolean;
var
  Header: TBlock;
  Next: PInstruction;
begin
  Counter := Default(TCounter);
  Header := Routine.At(Phi)^.Block;
  if (Routine.PredecessorCount(Header) <> 2) or not (Routine.TypeOf(Phi) in IntegerTypes) then
    Exit(False);
  Counter.Phi := Phi;
  Counter.BackIndex := Ord(Flow.Dominates(Header, Routine.Predecessor(Header, 1)));
  Counter.EntryIndex := 1 - Counter.BackIndex;
  Counter.Start := Routine.Resolved(Routine.ListItem(Phi, Counter.EntryIndex));
  Counter.Next := Routine.Resolved(Routine.ListItem(Phi, Counter.BackIndex));
  Next := Routine.At(Counter.Next);
  Result := Flow.Dominates(Header, Routine.Predecessor(Header, Counter.BackIndex)) and (Next^.Op = opAdd) and
    (Routine.Resolved(Next^.A) = Phi) and Routine.IsConstant(Next^.B);
  if not Result then
    Exit;
  Counter.Step := Routine.At(Next^.B)^.Bits;
  Result := (Counter.Step <> 0) and (Counter.Step >= -High(Word)) and (Counter.Step <= High(Word));
  if Result then
    FindTest(Routine, Flow, Header, Counter);
end;

function HasFixedLimit(Routine: TRoutine; Flow: TFlow; const Counter: TCounter): Boolean;
var
  Home: TBlock;
begin
  Home := Routine.At(Counter.Limit)^.Block;
  Result := (Home = NoBlock) or not Flow.Dominates(Routine.At(Counter.Phi)^.Block, Home);
end;

end.
