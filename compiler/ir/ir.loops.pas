{ The natural loops of a routine, as a tree.

  A loop is a header and the blocks that reach one of its back edges without passing it. Headers are taken from the
  innermost outwards, and each walk back from a latch steps over the loops already found, so a block is visited once.
  A cycle with two ways in has no header and counts as no loop. }
unit IR.Loops;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Routines;

type
  TLoop = type Integer;

const
  { Stands for the routine outside all loops. }
  NoLoop = 0;

type
  TLoopRecord = record
    Header: TBlock;
    Parent: TLoop;
    Depth: Integer;
    IsInnermost: Boolean;
    { Its blocks, those of inner loops too, are Blocks[First] to Blocks[First + Count - 1]. }
    First, Count: Integer;
  end;

  TLoops = class
  private
    FPending: TBlocks;
    FOutermost, FCursors: TIntegers;
    function Outermost(Loop: TLoop): TLoop;
    procedure Gather(Routine: TRoutine; Flow: TFlow; Header: TBlock);
    procedure ListBlocks(Flow: TFlow);
  public
    { An inner loop comes before the loop that holds it. }
    Loops: specialize TVector<TLoopRecord>;
    { By block: the innermost loop that holds it. }
    LoopOf: specialize TVector<TLoop>;
    { The blocks in reverse postorder, except that those of each loop stand together, the header first. }
    Blocks: TBlocks;
    { By block: its place in Blocks. }
    Places: TIntegers;
    { Whether they nest so deeply that a pass which takes each value through each level should leave them alone. }
    AreTooDeep: Boolean;
    { Flow must hold the routine's dominators. }
    procedure Find(Routine: TRoutine; Flow: TFlow);
    function Contains(Loop: TLoop; Block: TBlock): Boolean; inline;
    function DepthOf(Block: TBlock): Integer; inline;
    { Where the loop's blocks end in Blocks. }
    function LastPlace(Loop: TLoop): Integer; inline;
  end;

implementation

const
  DepthLimit = 50;

function TLoops.Contains(Loop: TLoop; Block: TBlock): Boolean;
begin
  Result := (Block < Places.Count) and
    (Cardinal(Places.Items[Block] - Loops.Items[Loop].First) < Cardinal(Loops.Items[Loop].Count));
end;

function TLoops.DepthOf(Block: TBlock): Integer;
begin
  Result := Loops.Items[LoopOf.Items[Block]].Depth;
end;

function TLoops.LastPlace(Loop: TLoop): Integer;
begin
  Result := Loops.Items[Loop].First + Loops.Items[Loop].Count - 1;
end;

function TLoops.Outermost(Loop: TLoop): TLoop;
begin
  Result := Loop;
  while FOutermost.Items[Result] <> Result do
  begin
    FOutermost.Items[Result] := FOutermost.Items[FOutermost.Items[Result]];
    Result := FOutermost.Items[Result];
  end;
end;

{ Makes the loop whose latches are in FPending. }
procedure TLoops.Gather(Routine: TRoutine; Flow: TFlow; Header: TBlock);
var
  Loop, Inner: TLoop;
  Block: TBlock;
  Index: Integer;
begin
  Loop := Loops.Add(Default(TLoopRecord));
  FOutermost.Add(Loop);
  Loops.Items[Loop].Header := Header;
  Loops.Items[Loop].IsInnermost := True;
  Loops.Items[Loop].Count := 1;
  LoopOf.Items[Header] := Loop;
  while FPending.Count > 0 do
  begin
    Block := FPending.Pop;
    Inner := Outermost(LoopOf.Items[Block]);
    if (Inner = Loop) or not Flow.IsReachable(Block) then
      Continue;
    if Inner = NoLoop then
    begin
      LoopOf.Items[Block] := Loop;
      Inc(Loops.Items[Loop].Count);
    end
    else
    begin
      Loops.Items[Inner].Parent := Loop;
      FOutermost.Items[Inner] := Loop;
      Inc(Loops.Items[Loop].Count, Loops.Items[Inner].Count);
      Loops.Items[Loop].IsInnermost := False;
      Block := Loops.Items[Inner].Header;
    end;
    for Index := 0 to Routine.PredecessorCount(Block) - 1 do
      FPending.Add(Routine.Predecessor(Block, Index));
  end;
end;

procedure TLoops.ListBlocks(Flow: TFlow);
var
  Index: Integer;
  Block: TBlock;
  Loop, Parent: TLoop;
begin
  AreTooDeep := False;
  Blocks.Resize(Flow.Order.Count);
  Places.Reset(LoopOf.Count, -1);
  FCursors.Reset(Loops.Count, 0);
  Loops.Items[NoLoop].Count := Blocks.Count;
  for Index := 0 to Flow.Order.Count - 1 do
  begin
    Block := Flow.Order.Items[Index];
    Loop := LoopOf.Items[Block];
    if Loops.Items[Loop].Header = Block then
    begin
      Parent := Loops.Items[Loop].Parent;
      Loops.Items[Loop].Depth := Loops.Items[Parent].Depth + 1;
      AreTooDeep := AreTooDeep or (Loops.Items[Loop].Depth > DepthLimit);
      Loops.Items[Loop].First := FCursors.Items[Parent];
      FCursors.Items[Loop] := FCursors.Items[Parent];
      Inc(FCursors.Items[Parent], Loops.Items[Loop].Count);
    end;
    Places.Items[Block] := FCursors.Items[Loop];
    Blocks.Items[FCursors.Items[Loop]] := Block;
    Inc(FCursors.Items[Loop]);
  end;
end;

procedure TLoops.Find(Routine: TRoutine; Flow: TFlow);
var
  Place, Index: Integer;
  Header: TBlock;
begin
  Loops.Reset(1, Default(TLoopRecord));
  FOutermost.Reset(1, NoLoop);
  LoopOf.Reset(Routine.Blocks.Count, NoLoop);
  for Place := Flow.Order.Count - 1 downto 0 do
  begin
    Header := Flow.Order.Items[Place];
    for Index := 0 to Routine.PredecessorCount(Header) - 1 do
      if Flow.Dominates(Header, Routine.Predecessor(Header, Index)) then
        FPending.Add(Routine.Predecessor(Header, Index));
    if FPending.Count > 0 then
      Gather(Routine, Flow, Header);
  end;
  ListBlocks(Flow);
end;

end.
