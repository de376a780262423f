{ The order of a routine's blocks, and which of them dominate which.

  Dominators come from the Semi-NCA algorithm (Georgiadis, 2005), which stays close to linear on every shape of graph.
  The tree is then numbered in preorder, so that a dominance test is two comparisons. A change to the control flow
  makes all of this stale. }
unit IR.Dominators;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Routines;

type
  TFlow = class
  private
    FRoutine: TRoutine;
    { The depth-first search. These are indexed by a block's number in its preorder, from one. }
    FVisited: TBlocks;
    FParents, FSemi, FBest, FAncestors: TIntegers;
    FVisitNumbers, FStack, FCursors: TIntegers;
    FIsHeader: TBooleans;
    function Evaluate(Number, Linked: Integer): Integer;
    procedure FindSemidominators;
    procedure NumberTree;
  public
    { The blocks that control can reach, in reverse postorder: each comes after its dominators. }
    Order: TBlocks;
    { By block: its place in Order, or -1 if control cannot reach it. }
    Places: TIntegers;
    HasCycles: Boolean;
    { By block: its immediate dominator. }
    Dominators: TBlocks;
    { The dominator tree in preorder, with siblings as in Order. }
    TreeOrder: TBlocks;
    { By block: its place in TreeOrder, and the size of its subtree, which follows it there. }
    TreePlaces, TreeSizes: TIntegers;
    { Sets only Order, Places and HasCycles. }
    procedure FindOrder(Routine: TRoutine);
    { Sets the rest, after FindOrder. }
    procedure AddDominators;
    procedure FindDominators(Routine: TRoutine);
    function IsReachable(Block: TBlock): Boolean; inline;
    { Whether an edge led back to the block when the order was found. }
    function IsLoopHeader(Block: TBlock): Boolean; inline;
    { A block dominates itself. }
    function Dominates(Upper, Lower: TBlock): Boolean; inline;
  end;

implementation

function TFlow.IsReachable(Block: TBlock): Boolean;
begin
  Result := Places.Items[Block] >= 0;
end;

function TFlow.IsLoopHeader(Block: TBlock): Boolean;
begin
  Result := FIsHeader.Items[Block];
end;

function TFlow.Dominates(Upper, Lower: TBlock): Boolean;
begin
  Result := Cardinal(TreePlaces.Items[Lower] - TreePlaces.Items[Upper]) < Cardinal(TreeSizes.Items[Upper]);
end;

{ Successors are searched from the last, so that the first one follows its block in Order. }
procedure TFlow.FindOrder(Routine: TRoutine);
var
  Block, Next: TBlock;
  Top, Vacant, Index: Integer;

  procedure Visit(Target: TBlock; Parent: Integer);
  begin
    FVisitNumbers.Items[Target] := FVisited.Add(Target);
    FParents.Add(Parent);
    FStack.Add(Target);
    FCursors.Add(Routine.SuccessorCount(Target));
  end;

begin
  FRoutine := Routine;
  FVisitNumbers.Reset(Routine.Blocks.Count, 0);
  FVisited.Reset(1, NoBlock);
  FParents.Reset(1, 0);
  Order.Resize(Routine.Blocks.Count);
  Vacant := Order.Count;
  Places.Reset(Routine.Blocks.Count, -1);
  FIsHeader.Reset(Routine.Blocks.Count, False);
  HasCycles := False;
  Visit(EntryBlock, 0);
  while FStack.Count > 0 do
  begin
    Top := FStack.Count - 1;
    Block := FStack.Items[Top];
    if FCursors.Items[Top] = 0 then
    begin
      Dec(Vacant);
      Order.Items[Vacant] := Block;
      Places.Items[Block] := Vacant;
      FStack.Count := Top;
      FCursors.Count := Top;
      Continue;
    end;
    Dec(FCursors.Items[Top]);
    Next := Routine.Successor(Block, FCursors.Items[Top]);
    if FVisitNumbers.Items[Next] = 0 then
      Visit(Next, FVisitNumbers.Items[Block])
    else if not IsReachable(Next) then
    begin
      FIsHeader.Items[Next] := True;
      HasCycles := True;
    end;
  end;
  Order.Count := FVisited.Count - 1;
  for Index := 0 to Order.Count - 1 do
  begin
    Order.Items[Index] := Order.Items[Vacant + Index];
    Places.Items[Order.Items[Index]] := Index;
  end;
end;

{ The least semidominator on the path up from Number through the blocks numbered above Linked. Shortens the path. }
function TFlow.Evaluate(Number, Linked: Integer): Integer;
var
  Lower, Upper: Integer;
begin
  if Number <= Linked then
    Exit(Number);
  Upper := Number;
  while FAncestors.Items[Upper] > Linked do
  begin
    FStack.Add(Upper);
    Upper := FAncestors.Items[Upper];
  end;
  while FStack.Count > 0 do
  begin
    Lower := FStack.Pop;
    if FBest.Items[Upper] < FBest.Items[Lower] then
      FBest.Items[Lower] := FBest.Items[Upper];
    FAncestors.Items[Lower] := FAncestors.Items[Upper];
    Upper := Lower;
  end;
  Result := FBest.Items[Number];
end;

procedure TFlow.FindSemidominators;
var
  Number, Index, Source, Least: Integer;
  Block: TBlock;
begin
  FSemi.Resize(FVisited.Count);
  FBest.Resize(FVisited.Count);
  FAncestors.Resize(FVisited.Count);
  for Number := FVisited.Count - 1 downto 2 do
  begin
    Block := FVisited.Items[Number];
    Least := FParents.Items[Number];
    for Index := 0 to FRoutine.PredecessorCount(Block) - 1 do
    begin
      Source := FVisitNumbers.Items[FRoutine.Predecessor(Block, Index)];
      if Source = 0 then
        Continue;
      Source := Evaluate(Source, Number);
      if Source < Least then
        Least := Source;
    end;
    FSemi.Items[Number] := Least;
    FBest.Items[Number] := Least;
    FAncestors.Items[Number] := FParents.Items[Number];
  end;
end;

procedure TFlow.NumberTree;
var
  Index: Integer;
  Block, Parent: TBlock;
begin
  TreeSizes.Reset(Places.Count, 0);
  TreePlaces.Reset(Places.Count, -1);
  TreeOrder.Resize(Order.Count);
  for Index := Order.Count - 1 downto 0 do
  begin
    Block := Order.Items[Index];
    Inc(TreeSizes.Items[Block]);
    Inc(TreeSizes.Items[Dominators.Items[Block]], TreeSizes.Items[Block]);
  end;
  { FVisitNumbers now holds the place of each block's next child. }
  FVisitNumbers.Items[NoBlock] := 0;
  for Index := 0 to Order.Count - 1 do
  begin
    Block := Order.Items[Index];
    Parent := Dominators.Items[Block];
    TreePlaces.Items[Block] := FVisitNumbers.Items[Parent];
    TreeOrder.Items[TreePlaces.Items[Block]] := Block;
    Inc(FVisitNumbers.Items[Parent], TreeSizes.Items[Block]);
    FVisitNumbers.Items[Block] := TreePlaces.Items[Block] + 1;
  end;
end;

procedure TFlow.AddDominators;
var
  Number, Dominator: Integer;
begin
  FindSemidominators;
  Dominators.Reset(Places.Count, NoBlock);
  { Each entry of FParents rises from the search tree's parent to the dominator. }
  for Number := 2 to FVisited.Count - 1 do
  begin
    Dominator := FParents.Items[Number];
    while Dominator > FSemi.Items[Number] do
      Dominator := FParents.Items[Dominator];
    FParents.Items[Number] := Dominator;
    Dominators.Items[FVisited.Items[Number]] := FVisited.Items[Dominator];
  end;
  NumberTree;
end;

procedure TFlow.FindDominators(Routine: TRoutine);
begin
  FindOrder(Routine);
  AddDominators;
end;

end.
