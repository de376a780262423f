{ Finds the range of each integer value, in one walk of the dominator tree.

  A value's range comes from those of its operands. Below a branch, the operands of its test have narrower ranges, and
  the relation between them is known; both are undone when the walk leaves that subtree. At a loop's header the values
  that come round are not known yet. A counter is bounded by its test, if that shows that it cannot wrap, and any other
  value by the form of the last few operations that make it. Nothing is assumed from a declared type.

  Ranges cannot show that an index is below a length. For that the walk also keeps *leads*: how far one value is known
  to lie above another, after taking off the extensions and constant terms that do not wrap. }
unit Opt.RangeWalk;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Vectors, IR.Dominators, IR.Instructions, IR.Opcodes, Opt.Context, Opt.Counters, Opt.Intervals;

type
  TConditions = set of TCondition;

  { What is known of a pair of values. }
  TRelation = record
    Conditions: TConditions;
    { The second is at least the first plus this, as whole numbers; or NoLead. }
    Lead: Integer;
  end;

  TUndo = record
    { The value whose range was narrowed, or NoValue for the relation numbered Relation. }
    Value: TValue;
    Relation: Integer;
    Range: TRange;
    Known: TRelation;
  end;

  TRangeWalk = class(TPass)
  private
    FRanges: specialize TVector<TRange>;
    FIsKnown: TBooleans;
    FRelations: specialize TMap<TRelation>;
    FUndos: specialize TVector<TUndo>;
    FUndoMarks: TIntegers;
    FOpenBlocks: TBlocks;
    procedure Narrow(Value: TValue; const Range: TRange);
    procedure NarrowWithTerm(Value: TValue; const Range: TRange);
    function RelationOf(A, B: TValue): TRelation;
    procedure AddToRelation(A, B: TValue; Conditions: TConditions; Lead: Integer);
    function Stripped(Value: TValue; IsUnsigned: Boolean; out Term: Integer): TValue;
    procedure NoteLead(A: TValue; Condition: TCondition; B: TValue);
    function LeadShows(A: TValue; Condition: TCondition; B: TValue): Boolean;
    procedure Relate(A: TValue; Condition: TCondition; B: TValue);
    procedure Assume(Test: TValue; IsTrue: Boolean);
    procedure AssumeEdge(const Edge: TEdge);
    procedure UndoTo(Mark: Integer);
    function Computed(const Instruction: TInstruction; Depth: Integer): TRange;
    function Estimate(Value: TValue; Depth: Integer): TRange;
    function CounterRange(const Counter: TCounter; out Range: TRange): Boolean;
    procedure BoundCounter(const Counter: TCounter);
    function PhiRange(Phi: TValue): TRange;
    procedure FeedPhis(Block: TBlock);
    procedure VisitBlock(Block: TBlock);
  protected
    Flow: TFlow;
    { At the place that the walk has come to. }
    function RangeOf(Value: TValue): TRange;
    function Judge(A: TValue; Condition: TCondition; B: TValue): TVerdict;
    procedure ReplaceKeepingRange(Value, Replacement: TValue);
    { Called for each integer value and each terminator. It may replace the value, and emit ahead of it. }
    procedure Visit(Value: TValue); virtual; abstract;
    { Called for each counter that never wraps on its way round, before Visit. }
    procedure VisitCounter(const Counter: TCounter); virtual;
    procedure Run; override;
  end;

implementation

uses IR.Arithmetic;

const
  EstimateDepth = 3;
  NoLead = Low(Integer);
  Unrelated: TRelation = (Conditions: []; Lead: NoLead);
  Descending = [cdGreater, cdGreaterOrEqual, cdAbove, cdAboveOrEqual];
  { What follows from each condition. }
  Implied: array[TCondition] of TConditions = (
    [cdEqual, cdLessOrEqual, cdGreaterOrEqual, cdBelowOrEqual, cdAboveOrEqual], [cdNotEqual],
    [cdLess, cdLessOrEqual, cdNotEqual], [cdLessOrEqual], [cdGreater, cdGreaterOrEqual, cdNotEqual], [cdGreaterOrEqual],
    [cdBelow, cdBelowOrEqual, cdNotEqual], [cdBelowOrEqual], [cdAbove, cdAboveOrEqual, cdNotEqual], [cdAboveOrEqual]);

function TRangeWalk.RangeOf(Value: TValue): TRange;
begin
  Result := Estimate(Value, 1);
end;

{ An extension is looked through, since a test may have narrowed its operand after it was made. }
function TRangeWalk.Estimate(Value: TValue; Depth: Integer): TRange;
var
  Instruction: PInstruction;
begin
  Value := Routine.Resolved(Value);
  Instruction := Routine.At(Value);
  if Instruction^.Op = opConstant then
    Result := Exactly(Instruction^.Bits)
  else if (Value < FIsKnown.Count) and FIsKnown.Items[Value] then
  begin
    Result := FRanges.Items[Value];
    if (Instruction^.Op = opExtend) and (Depth > 0) then
      Result := Intersection(Result, Computed(Instruction^, 0));
  end
  else if Depth > 0 then
    Result := Computed(Instruction^, Depth - 1)
  else
    Result := Anything(Instruction^.ValueType);
  { Only code that cannot run has an empty range. }
  if IsEmpty(Result) then
    Result := Anything(Instruction^.ValueType);
end;

function TRangeWalk.Computed(const Instruction: TInstruction; Depth: Integer): TRange;
begin
  case Instruction.Op of
    opAdd..opRotateRight:
      Result := RangeOfOperation(Instruction.Op, Instruction.ValueType, Estimate(Instruction.A, Depth),
        Estimate(Instruction.B, Depth));
    opNegate..opHighestBit:
      Result := RangeOfOperation(Instruction.Op, Instruction.ValueType, Estimate(Instruction.A, Depth), Exactly(0));
    opExtend: Result := RangeOfExtension(Instruction.Width, Estimate(Instruction.A, Depth));
    opTruncate: Result := RangeOfExtension(wdSigned32, Estimate(Instruction.A, Depth));
    opCompare: Result := Span(0, 1);
    opSelect: Result := Union(Estimate(Instruction.B, Depth), Estimate(Instruction.C, Depth));
    opLoad:
      if Instruction.Flags and ifArea = ifHeader then
        Result := Span(-1, GreatestOf(Instruction.ValueType) - 1)
      else
        Result := RangeOfWidth(Instruction.ValueType, Instruction.Width);
  else
    Result := Anything(Instruction.ValueType);
  end;
end;

function TRangeWalk.RelationOf(A, B: TValue): TRelation;
begin
  Result := FRelations.Get(PairKey(A, B), Unrelated);
end;

{ Gives a value that equals this one less Term, as whole numbers. With IsUnsigned, this one is read without a sign. }
function TRangeWalk.Stripped(Value: TValue; IsUnsigned: Boolean; out Term: Integer): TValue;
var
  Instruction: PInstruction;
  Inner, Added: TRange;
  Steps: Integer;
begin
  Term := 0;
  Result := Routine.Resolved(Value);
  for Steps := 1 to EstimateDepth do
  begin
    Instruction := Routine.At(Result);
    if not (Instruction^.Op in [opAdd, opExtend, opTruncate]) or
      (Instruction^.Op = opAdd) and not Routine.IsConstant(Instruction^.B) then
      Exit;
    Inner := RangeOf(Instruction^.A);
    if Instruction^.Op = opAdd then
    begin
      Added := RangeOf(Instruction^.B);
      if not IsWithin(Added, RangeOfWidth(vtI64, wdSigned16)) or
        not (IsUnsigned and (Steps = 1) and (Inner.Low >= 0) and (Added.Low >= 0) or
        StaysInRange(opAdd, Instruction^.ValueType, Inner, Added)) then
        Exit;
      Inc(Term, Added.Low);
    end
    else if (Instruction^.Op = opTruncate) and not IsWithin(Inner, Anything(vtI32)) or
      (Instruction^.Op = opExtend) and not IsWithin(Inner, RangeOfWidth(vtI64, Instruction^.Width)) then
      Exit;
    Result := Routine.Resolved(Instruction^.A);
  end;
end;

{ A negative B is larger still without its sign, so an unsigned order needs only that A is not negative. }
function TRangeWalk.LeadShows(A: TValue; Condition: TCondition; B: TValue): Boolean;
var
  LeftTerm, RightTerm: Integer;
begin
  if Condition in Descending then
    Exit(LeadShows(B, SwappedConditions[Condition], A));
  if (Condition < cdLess) or (Condition >= cdBelow) and (RangeOf(A).Low < 0) then
    Exit(False);
  A := Stripped(A, False, LeftTerm);
  B := Stripped(B, Condition >= cdBelow, RightTerm);
  Result := RelationOf(A, B).Lead >= LeftTerm - RightTerm + Ord(Condition in [cdLess, cdBelow]);
end;

function TRangeWalk.Judge(A: TValue; Condition: TCondition; B: TValue): TVerdict;
var
  Known: TConditions;
begin
  if (A > B) and not Routine.IsConstant(B) then
    Exit(Judge(B, SwappedConditions[Condition], A));
  Known := RelationOf(A, B).Conditions;
  if Condition in Known then
    Result := veAlways
  else if NegatedConditions[Condition] in Known then
    Result := veNever
  else
    Result := Verdict(RangeOf(A), Condition, RangeOf(B));
  if (Result <> veUnknown) or Routine.IsConstant(B) then
    Exit;
  if LeadShows(A, Condition, B) then
    Result := veAlways
  else if LeadShows(A, NegatedConditions[Condition], B) then
    Result := veNever;
end;

procedure TRangeWalk.ReplaceKeepingRange(Value, Replacement: TValue);
begin
  Routine.Replace(Value, Replacement);
  if (Replacement < FIsKnown.Count) or Routine.IsConstant(Replacement) then
    Exit;
  while FIsKnown.Count < Replacement do
    FIsKnown.Add(False);
  FIsKnown.Add(True);
  FRanges.Resize(FIsKnown.Count);
  FRanges.Items[Replacement] := FRanges.Items[Value];
end;

procedure TRangeWalk.Narrow(Value: TValue; const Range: TRange);
var
  Undo: TUndo;
begin
  if (Value >= FIsKnown.Count) or not FIsKnown.Items[Value] or IsEmpty(Range) then
    Exit;
  Undo.Value := Value;
  Undo.Range := FRanges.Items[Value];
  FUndos.Add(Undo);
  FRanges.Items[Value] := Range;
end;

{ A check of an interval tests a sum with a constant, and what it tells of is the other term. }
procedure TRangeWalk.NarrowWithTerm(Value: TValue; const Range: TRange);
var
  Sum: PInstruction;
begin
  Narrow(Value, Range);
  Sum := Routine.At(Value);
  if (Sum^.Op = opAdd) and Routine.IsConstant(Sum^.B) and not IsEmpty(Range) then
    Narrow(Routine.Resolved(Sum^.A),
      Intersection(RangeOf(Sum^.A), RangeOfOperation(opSubtract, Sum^.ValueType, Range, RangeOf(Sum^.B))));
end;

procedure TRangeWalk.AddToRelation(A, B: TValue; Conditions: TConditions; Lead: Integer);
var
  Undo: TUndo;
  Known: TRelation;
begin
  Known := RelationOf(A, B);
  Undo.Value := NoValue;
  Undo.Known := Known;
  Known.Conditions := Known.Conditions + Conditions;
  if Lead > Known.Lead then
    Known.Lead := Lead;
  FRelations.Put(PairKey(A, B), Known);
  Undo.Relation := FRelations.IndexOf(PairKey(A, B));
  FUndos.Add(Undo);
end;

procedure TRangeWalk.NoteLead(A: TValue; Condition: TCondition; B: TValue);
var
  LeftTerm, RightTerm: Integer;
begin
  if Condition in Descending then
    NoteLead(B, SwappedConditions[Condition], A)
  else if (Condition in [cdLess, cdLessOrEqual]) or (Condition >= cdBelow) and (RangeOf(B).Low >= 0) then
  begin
    A := Stripped(A, False, LeftTerm);
    B := Stripped(B, False, RightTerm);
    AddToRelation(A, B, [], LeftTerm - RightTerm + Ord(Condition in [cdLess, cdBelow]));
  end;
end;

procedure TRangeWalk.Relate(A: TValue; Condition: TCondition; B: TValue);
begin
  if Routine.IsConstant(A) or Routine.IsConstant(B) then
    Exit;
  if A > B then
    AddToRelation(B, A, Implied[SwappedConditions[Condition]], NoLead)
  else
    AddToRelation(A, B, Implied[Condition], NoLead);
  NoteLead(A, Condition, B);
end;

procedure TRangeWalk.Assume(Test: TValue; IsTrue: Boolean);
var
  Comparison: TInstruction;
  Condition: TCondition;
  Left, Right: TRange;
begin
  Narrow(Test, Restricted(RangeOf(Test), TCondition(Ord(IsTrue)), Exactly(0)));
  Comparison := Routine.At(Test)^;
  if (Comparison.Op <> opCompare) or not (Routine.TypeOf(Comparison.A) in IntegerTypes) then
    Exit;
  Condition := Comparison.Condition;
  if not IsTrue then
    Condition := NegatedConditions[Condition];
  Left := RangeOf(Comparison.A);
  Right := RangeOf(Comparison.B);
  NarrowWithTerm(Comparison.A, Restricted(Left, Condition, Right));
  if Routine.IsConstant(Comparison.B) then
    Exit;
  NarrowWithTerm(Comparison.B, Restricted(Right, SwappedConditions[Condition], Left));
  Relate(Comparison.A, Condition, Comparison.B);
end;

procedure TRangeWalk.AssumeEdge(const Edge: TEdge);
begin
  if Routine.Terminator(Edge.Block)^.Op = opBranch then
    Assume(Routine.Terminator(Edge.Block)^.A, Edge.Index = 0);
end;

procedure TRangeWalk.UndoTo(Mark: Integer);
begin
  while FUndos.Count > Mark do
  begin
    Dec(FUndos.Count);
    if FUndos.Items[FUndos.Count].Value = NoValue then
      FRelations.Values[FUndos.Items[FUndos.Count].Relation] := FUndos.Items[FUndos.Count].Known
    else
      FRanges.Items[FUndos.Items[FUndos.Count].Value] := FUndos.Items[FUndos.Count].Range;
  end;
end;

{ Fails if the counter might wrap. Downward counting is mirrored into upward by complementing each number. }
function TRangeWalk.CounterRange(const Counter: TCounter; out Range: TRange): Boolean;
var
  ValueType: TValueType;
  Limit: TRange;
  Condition: TCondition;
  Step, Last: Int64;
begin
  ValueType := Routine.TypeOf(Counter.Phi);
  Range := RangeOf(Counter.Start);
  Limit := RangeOf(Counter.Limit);
  Condition := Counter.Condition;
  Step := Abs(Counter.Step);
  if (Condition in [cdBelow, cdBelowOrEqual]) and (Limit.Low >= 0) and (Range.Low >= 0) and (Counter.Step > 0) then
    Condition := SignedConditions[Condition];
  if Counter.Step < 0 then
  begin
    Range := Span(not Range.High, not Range.Low);
    Limit := Span(not Limit.High, not Limit.Low);
    Condition := SwappedConditions[Condition];
  end;
  if (Condition = cdNotEqual) and (Step = 1) and Routine.IsConstant(Counter.Limit) and
    (Range.High < Limit.Low + Ord(Counter.Tested = Counter.Phi)) then
    Condition := cdLess;
  if not (Condition in [cdLess, cdLessOrEqual]) or (Limit.High = LeastOf(ValueType)) then
    Exit(False);
  { Last becomes the greatest value to which the step is added. }
  Last := Limit.High - Ord(Condition = cdLess);
  if (Counter.Tested = Counter.Next) and (Range.High > Last) then
    Last := Range.High;
  Result := Last <= GreatestOf(ValueType) - Step;
  if Counter.Tested = Counter.Phi then
    Inc(Last, Step);
  if Range.High > Last then
    Last := Range.High;
  if Counter.Step > 0 then
    Range := Span(Range.Low, Last)
  else
    Range := Span(not Last, not Range.Low);
end;

{ A counter that does not wrap stays below where it came down from, or below the limit that it steps up to. }
procedure TRangeWalk.BoundCounter(const Counter: TCounter);
begin
  if Counter.Step < 0 then
    NoteLead(Counter.Phi, cdLessOrEqual, Counter.Start)
  else if (Counter.Step = 1) and (Counter.Tested = Counter.Phi) and (Counter.Condition = cdLess) and
    HasFixedLimit(Routine, Flow, Counter) and (Judge(Counter.Start, cdLessOrEqual, Counter.Limit) = veAlways) then
    NoteLead(Counter.Phi, cdLessOrEqual, Counter.Limit);
end;

{ FeedPhis has gathered what comes from the blocks that were visited. }
function TRangeWalk.PhiRange(Phi: TValue): TRange;
var
  Block: TBlock;
  Counter: TCounter;
  Index: Integer;
begin
  Block := Routine.At(Phi)^.Block;
  if FindCounter(Routine, Flow, Phi, Counter) and (Counter.Branch <> NoValue) and CounterRange(Counter, Result) then
  begin
    BoundCounter(Counter);
    VisitCounter(Counter);
    Exit;
  end;
  Result := FRanges.Items[Phi];
  for Index := 0 to Routine.PredecessorCount(Block) - 1 do
    if Flow.Dominates(Block, Routine.Predecessor(Block, Index)) then
      Result := Union(Result, Estimate(Routine.ListItem(Phi, Index), EstimateDepth))
    else if Flow.TreePlaces.Items[Routine.Predecessor(Block, Index)] > Flow.TreePlaces.Items[Block] then
      Exit(Anything(Routine.TypeOf(Phi)));
end;

procedure TRangeWalk.FeedPhis(Block: TBlock);
var
  Index, Mark: Integer;
  Edge, Back: TEdge;
  Phi: TValue;
begin
  for Index := 0 to Routine.SuccessorCount(Block) - 1 do
  begin
    Edge := Routine.SuccessorEdge(Block, Index);
    Phi := Routine.BlockAt(Edge.Block)^.First;
    if (Routine.At(Phi)^.Op <> opPhi) or (Flow.TreePlaces.Items[Edge.Block] <= Flow.TreePlaces.Items[Block]) then
      Continue;
    Mark := FUndos.Count;
    Back.Block := Block;
    Back.Index := Index;
    AssumeEdge(Back);
    repeat
      if Routine.TypeOf(Phi) in IntegerTypes then
        FRanges.Items[Phi] := Union(FRanges.Items[Phi], RangeOf(Routine.ListItem(Phi, Edge.Index)));
      Phi := Routine.At(Phi)^.Next;
    until Routine.At(Phi)^.Op <> opPhi;
    UndoTo(Mark);
  end;
end;

procedure TRangeWalk.VisitCounter(const Counter: TCounter);
begin
end;

procedure TRangeWalk.VisitBlock(Block: TBlock);
var
  Value: TValue;
  Index, Entries: Integer;
  Entry: TEdge;
begin
  Entries := 0;
  for Index := 0 to Routine.PredecessorCount(Block) - 1 do
    if not Flow.Dominates(Block, Routine.Predecessor(Block, Index)) then
    begin
      Entry := Routine.PredecessorEdge(Block, Index);
      Inc(Entries);
    end;
  if Entries = 1 then
    AssumeEdge(Entry);
  Value := Routine.BlockAt(Block)^.First;
  repeat
    Routine.ResolveOperands(Value);
    if Routine.TypeOf(Value) in IntegerTypes then
    begin
      if Routine.At(Value)^.Op = opPhi then
        FRanges.Items[Value] := PhiRange(Value)
      else
        FRanges.Items[Value] := Computed(Routine.At(Value)^, 1);
      FIsKnown.Items[Value] := True;
      if Context.Journal <> nil then
        Context.Journal.NoteRange(Value, FRanges.Items[Value]);
      Visit(Value);
    end
    else if Routine.At(Value)^.Op in Terminators then
      Visit(Value);
    Value := Routine.At(Value)^.Next;
  until Value = NoValue;
  FeedPhis(Block);
end;

procedure TRangeWalk.Run;
var
  Place: Integer;
  Block: TBlock;
  Value: TValue;
begin
  Flow := Context.Dominators;
  FRanges.Resize(Routine.Instructions.Count);
  FIsKnown.Reset(Routine.Instructions.Count, False);
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Op = opPhi then
      FRanges.Items[Value] := Nothing;
  FRelations.Clear;
  FUndos.Clear;
  FUndoMarks.Clear;
  FOpenBlocks.Clear;
  for Place := 0 to Flow.TreeOrder.Count - 1 do
  begin
    Block := Flow.TreeOrder.Items[Place];
    while (FOpenBlocks.Count > 0) and (FOpenBlocks.Last <> Flow.Dominators.Items[Block]) do
    begin
      FOpenBlocks.Pop;
      UndoTo(FUndoMarks.Pop);
    end;
    FOpenBlocks.Add(Block);
    FUndoMarks.Add(FUndos.Count);
    VisitBlock(Block);
  end;
end;

end.
