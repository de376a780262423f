{ Gives each loop one way in, through a block that only jumps to its header, and one way round. }
unit Opt.LoopShape;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, IR.Loops, Opt.Context;

{ Returns the loops, up to date. Each header then has two predecessors. }
function ShapeLoops(Context: TContext): TLoops;

{ For a shaped loop: the places of the way in and the way round among its header's predecessors. }
function EntryIndexOf(Context: TContext; Loops: TLoops; Loop: TLoop): Integer;
function PreheaderOf(Context: TContext; Loops: TLoops; Loop: TLoop): TBlock;
function LatchOf(Context: TContext; Loops: TLoops; Loop: TLoop): TBlock;

implementation

uses IR.Opcodes, IR.Routines;

{ Leads the edges to the header from inside the loop, or from outside, through one new block. }
procedure Funnel(Routine: TRoutine; Loops: TLoops; Loop: TLoop; FromInside: Boolean);
var
  Header, Junction: TBlock;
  Phi, Merged: TValue;
  Index: Integer;
  Edge: TEdge;
  Merges: TValues;
begin
  Header := Loops.Loops.Items[Loop].Header;
  Junction := Routine.AddBlock(Routine.BlockAt(Header)^.Landing);
  Merges.Clear;
  Phi := Routine.BlockAt(Header)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    Merged := Routine.AddPhi(Junction, Routine.TypeOf(Phi));
    Merges.Add(Merged);
    for Index := Routine.PredecessorCount(Header) - 1 downto 0 do
      if Loops.Contains(Loop, Routine.Predecessor(Header, Index)) = FromInside then
        Routine.AppendListItem(Merged, Routine.ListItem(Phi, Index));
    Phi := Routine.At(Phi)^.Next;
  end;
  for Index := Routine.PredecessorCount(Header) - 1 downto 0 do
  begin
    Edge := Routine.PredecessorEdge(Header, Index);
    if Loops.Contains(Loop, Edge.Block) = FromInside then
      Routine.Redirect(Edge.Block, Edge.Index, Junction);
  end;
  Routine.AddJump(Junction, Header);
  Phi := Routine.BlockAt(Header)^.First;
  for Index := 0 to Merges.Count - 1 do
  begin
    Routine.AppendListItem(Phi, Merges[Index]);
    Phi := Routine.At(Phi)^.Next;
  end;
end;

procedure ShapeLoop(Routine: TRoutine; Loops: TLoops; Loop: TLoop);
var
  Header: TBlock;
  Index, Latches: Integer;
  Entry: TEdge;
begin
  Header := Loops.Loops.Items[Loop].Header;
  Latches := 0;
  for Index := 0 to Routine.PredecessorCount(Header) - 1 do
    if Loops.Contains(Loop, Routine.Predecessor(Header, Index)) then
      Inc(Latches)
    else
      Entry := Routine.PredecessorEdge(Header, Index);
  if Routine.PredecessorCount(Header) > Latches + 1 then
    Funnel(Routine, Loops, Loop, False)
  else if (Routine.SuccessorCount(Entry.Block) > 1) or
    (Routine.BlockAt(Entry.Block)^.Landing <> Routine.BlockAt(Header)^.Landing) then
    Routine.SplitEdge(Entry.Block, Entry.Index);
  if Latches > 1 then
    Funnel(Routine, Loops, Loop, True);
end;

function ShapeLoops(Context: TContext): TLoops;
var
  Loop: TLoop;
begin
  Result := Context.Loops;
  for Loop := 1 to Result.Loops.Count - 1 do
    ShapeLoop(Context.Routine, Result, Loop);
  Result := Context.Loops;
end;

function EntryIndexOf(Context: TContext; Loops: TLoops; Loop: TLoop): Integer;
begin
  Result := Ord(Loops.Contains(Loop, Context.Routine.Predecessor(Loops.Loops.Items[Loop].Header, 0)));
end;

function PreheaderOf(Context: TContext; Loops: TLoops; Loop: TLoop): TBlock;
begin
  Result := Context.Routine.Predecessor(Loops.Loops.Items[Loop].Header, EntryIndexOf(Context, Loops, Loop));
end;

function LatchOf(Context: TContext; Loops: TLoops; Loop: TLoop): TBlock;
begin
  Result := Context.Routine.Predecessor(Loops.Loops.Items[Loop].Header, 1 - EntryIndexOf(Context, Loops, Loop));
end;

end.
