{ Joins two branches that compare one value with constants, as in `(C >= 'a') and (C <= 'z')`, into one.

  Such a comparison holds on an arc of the circle of integers. If the way past both branches is an arc too, a
  subtraction and one unsigned comparison test for it. Loop counters keep their own tests, which the loop passes read. }
unit Opt.Bounds;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Dominators, IR.Instructions, Opt.Context;

type
  { The values from First upwards to Last, which may lie past the wrap. It is never empty, nor the whole circle. }
  TArc = record
    First, Last: Int64;
  end;

  TBounds = class(TPass)
  private
    FFlow: TFlow;
    function IsCounter(Value: TValue): Boolean;
    function FindArc(Block: TBlock; Side: Integer; out Tested: TValue; out Arc: TArc): Boolean;
    function OnlyTests(Block: TBlock): Boolean;
    function Joins(Block: TBlock; Side, NextSide: Integer): Boolean;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Arithmetic, IR.Opcodes;

{ Fails if the condition always holds, or never. }
function ArcOf(ValueType: TValueType; Condition: TCondition; Bits: Int64; out Arc: TArc): Boolean;
var
  Least: Int64;
begin
  Least := 0;
  if Condition < cdBelow then
    Least := Int64(-1) shl (BitCount(ValueType) - 1);
  Arc.First := Least;
  Arc.Last := Least - 1;
  case SignedConditions[Condition] of
    cdLess, cdNotEqual: Arc.Last := Bits - 1;
    cdLessOrEqual, cdEqual: Arc.Last := Bits;
  end;
  case SignedConditions[Condition] of
    cdGreater, cdNotEqual: Arc.First := Bits + 1;
    cdGreaterOrEqual, cdEqual: Arc.First := Bits;
  end;
  Result := AsUnsigned(ValueType, Arc.Last + 1 - Arc.First) <> 0;
end;

function Holds(ValueType: TValueType; const Arc: TArc; Bits: Int64): Boolean;
begin
  Result := AsUnsigned(ValueType, Bits - Arc.First) <= AsUnsigned(ValueType, Arc.Last - Arc.First);
end;

{ Succeeds where Upper starts within Lower and ends outside it, without coming round to it again. }
function Overlap(ValueType: TValueType; const Lower, Upper: TArc; out Common: TArc): Boolean;
begin
  Common.First := Upper.First;
  Common.Last := Lower.Last;
  Result := Holds(ValueType, Lower, Upper.First) and Holds(ValueType, Upper, Lower.Last) and
    not Holds(ValueType, Upper, Lower.First);
end;

function Intersect(ValueType: TValueType; const One, Other: TArc; out Common: TArc): Boolean;
begin
  Result := Overlap(ValueType, One, Other, Common) or Overlap(ValueType, Other, One, Common);
end;

function TBounds.IsCounter(Value: TValue): Boolean;
begin
  if (Routine.At(Value)^.Op = opAdd) and Routine.IsConstant(Routine.At(Value)^.B) then
    Value := Routine.At(Value)^.A;
  Result := (Routine.At(Value)^.Op = opPhi) and FFlow.IsLoopHeader(Routine.At(Value)^.Block);
end;

{ The values of Tested that take the block's branch to that side. }
function TBounds.FindArc(Block: TBlock; Side: Integer; out Tested: TValue; out Arc: TArc): Boolean;
var
  Test: PInstruction;
  Condition: TCondition;
begin
  Test := Routine.At(Routine.Terminator(Block)^.A);
  Tested := Test^.A;
  if (Routine.Terminator(Block)^.Op <> opBranch) or (Test^.Op <> opCompare) or not Routine.IsConstant(Test^.B) or
    not (Routine.TypeOf(Tested) in IntegerTypes) then
    Exit(False);
  Condition := Test^.Condition;
  if Side = 1 then
    Condition := NegatedConditions[Condition];
  Result := ArcOf(Routine.TypeOf(Tested), Condition, Routine.At(Test^.B)^.Bits, Arc);
end;

function TBounds.OnlyTests(Block: TBlock): Boolean;
begin
  Result := (Routine.PredecessorCount(Block) = 1) and (Routine.Terminator(Block)^.Op = opBranch) and
    (Routine.BlockAt(Block)^.First = Routine.Terminator(Block)^.A) and
    (Routine.Terminator(Block)^.Previous = Routine.Terminator(Block)^.A);
end;

{ The first branch takes over both tests, and the second then always goes on. }
function TBounds.Joins(Block: TBlock; Side, NextSide: Integer): Boolean;
const
  Conditions: array[0..1] of TCondition = (cdBelowOrEqual, cdAbove);
var
  Next: TBlock;
  Tested, NextTested, Test: TValue;
  Arc, NextArc, Common: TArc;
begin
  Next := Routine.Successor(Block, Side);
  Result := OnlyTests(Next) and
    Routine.AreAlike(Routine.SuccessorEdge(Block, 1 - Side), Routine.SuccessorEdge(Next, 1 - NextSide)) and
    FindArc(Block, Side, Tested, Arc) and FindArc(Next, NextSide, NextTested, NextArc) and (Tested = NextTested) and
    Intersect(Routine.TypeOf(Tested), Arc, NextArc, Common) and not IsCounter(Tested) and Context.Permits;
  if not Result then
    Exit;
  Emitter.MoveBefore(Routine.BlockAt(Block)^.Last);
  Test := Emitter.CompareWith(Conditions[Side], Emitter.WithConstant(opAdd, Tested, -Common.First),
    Common.Last - Common.First);
  Routine.Terminator(Block)^.A := Test;
  Routine.KeepOnlySuccessor(Next, NextSide);
end;

procedure TBounds.Run;
var
  Place, Sides: Integer;
begin
  FFlow := Context.Order;
  for Place := 0 to FFlow.Order.Count - 1 do
    if Routine.Terminator(FFlow.Order.Items[Place])^.Op = opBranch then
      for Sides := 0 to 3 do
        if Joins(FFlow.Order.Items[Place], Sides div 2, Sides mod 2) then
          Break;
end;

end.
