{ Loop rotation: moves the test of a `while` loop to its bottom, behind a copy that guards the way in.

  Each time round then takes one branch instead of two, and the body is sure to run once the loop is entered, which is
  what lets its loads be hoisted. }
unit Opt.Rotation;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, Opt.Context;

type
  TRotation = class(TPass)
  private
    FLoops: TLoops;
    FChosen: TIntegers;
    function Leaves(Loop: TLoop; Block: TBlock): Boolean;
    function IsWorthRotating(Loop: TLoop): Boolean;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Costs, Opt.Counters, Opt.LoopShape;

const
  HeaderSizeLimit = 14;

function TRotation.Leaves(Loop: TLoop; Block: TBlock): Boolean;
begin
  Result := (Routine.Terminator(Block)^.Op = opBranch) and
    (FLoops.Contains(Loop, Routine.Successor(Block, 0)) <> FLoops.Contains(Loop, Routine.Successor(Block, 1)));
end;

{ A `for` loop ends with its test and then a latch that only counts, and needs no rotation. }
function TRotation.IsWorthRotating(Loop: TLoop): Boolean;
var
  Header, Latch: TBlock;
  Phi: TValue;
  Counter: TCounter;
begin
  Header := FLoops.Loops.Items[Loop].Header;
  Latch := LatchOf(Context, FLoops, Loop);
  Result := Leaves(Loop, Header) and not Leaves(Loop, Latch) and (SizeOfBlock(Routine, Header) <= HeaderSizeLimit);
  if not Result or (Routine.PredecessorCount(Latch) <> 1) or (SizeOfBlock(Routine, Latch) > 2) then
    Exit;
  Phi := Routine.BlockAt(Header)^.First;
  while Result and (Routine.At(Phi)^.Op = opPhi) do
  begin
    Result := not FindCounter(Routine, Context.Dominators, Phi, Counter) or
      (Counter.Branch <> Routine.BlockAt(Routine.Predecessor(Latch, 0))^.Last);
    Phi := Routine.At(Phi)^.Next;
  end;
end;

procedure TRotation.Run;
var
  Loop: TLoop;
  Index: Integer;
begin
  if not Context.Order.HasCycles then
    Exit;
  FLoops := ShapeLoops(Context);
  FChosen.Clear;
  for Loop := 1 to FLoops.Loops.Count - 1 do
    if IsWorthRotating(Loop) and Context.Permits then
      FChosen.Add(Loop);
  if FChosen.Count = 0 then
    Exit;
  Context.Cloner.OpenGroups;
  for Index := 0 to FChosen.Count - 1 do
    Context.Cloner.AddToGroup(FLoops.Loops.Items[FChosen[Index]].Header, Index + 1);
  Context.Cloner.CloseGroups;
  for Index := 0 to FChosen.Count - 1 do
    Context.Cloner.Duplicate([FLoops.Loops.Items[FChosen[Index]].Header],
      EntryIndexOf(Context, FLoops, FChosen[Index]));
end;

end.
