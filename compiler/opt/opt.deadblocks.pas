{ Removes the blocks that control cannot reach.

  A jump from a dead block proves nothing, so this follows edges from the entry instead of counting them. Marking
  finishes before anything is removed. A landing is reached through the opTry of its region, like any other block. }
unit Opt.DeadBlocks;

{$mode objfpc}{$H+}

interface

uses IR.Dominators, IR.Routines;

{ Flow must hold the routine's order, and still does afterwards. }
procedure RemoveDeadBlocks(Routine: TRoutine; Flow: TFlow);

implementation

uses IR.Instructions;

procedure RemoveDeadBlocks(Routine: TRoutine; Flow: TFlow);
var
  Block: TBlock;
begin
  for Block := EntryBlock to Routine.Blocks.Count - 1 do
    if not Flow.IsReachable(Block) then
    begin
      while Routine.SuccessorCount(Block) > 0 do
        Routine.RemoveEdge(Block, Routine.SuccessorCount(Block) - 1);
      while Routine.BlockAt(Block)^.First <> NoValue do
        Routine.Remove(Routine.BlockAt(Block)^.First);
      Routine.BlockAt(Block)^.Kind := bkRemoved;
    end;
end;

end.
