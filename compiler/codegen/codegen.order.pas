{ Finds the loops, guesses how often each block runs, and puts the blocks in order.

  Loops are found innermost first by walking back from their back edges, with finished loops collapsed into their
  headers (Tarjan, 1974). A cycle with two entries is not taken for a loop. The order is a reverse postorder in which
  each loop is in one piece, and the blocks that only unlikely edges reach are then moved to the end. A block comes
  after its dominators and after one of its predecessors, which is what the allocator needs. }
unit Codegen.Order;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code;

type
  TBlockOrder = class
  private
    Code: TCode;
    Preorder, Postorder, Stack, Body: TIntegers;
    { By block: its place in Preorder, and that of its last descendant; the edges not yet followed. }
    Entered, LastBelow, Remaining: TIntegers;
    { By block: the header of a finished loop around it, or itself; the header whose walk saw it last. }
    Collapsed, SeenBy: TIntegers;
    { By block: the next member of the same loop, where a header stands for its whole loop. By loop: the first. }
    NextMember, FirstMember: TIntegers;
    IrreducibleCount: Integer;
    procedure Search;
    procedure ForgetUnreached;
    function Dominated(Block, Header: Integer): Boolean; inline;
    function Outermost(Block: Integer): Integer;
    function CollectBody(Header: Integer): Boolean;
    procedure MakeLoop(Header: Integer);
    procedure FindLoops;
    procedure Flatten;
    function LeavesLoop(Edge: PMachineEdge): Boolean;
    procedure Weigh(Block: Integer);
    procedure Distribute(Block: Integer);
    procedure PutColdLast;
  public
    { The blocks before the cold ones are moved. Only back edges and irreducible cycles lead backwards in it. }
    Topological: TIntegers;
    constructor Create(ACode: TCode);
    procedure Run;
    function IsReducible: Boolean;
  end;

implementation

const
  Iterations = 8;
  HighestFrequency = Int64(1) shl 40;
  { The weights by which a block's frequency is shared among its edges. }
  PlainWeight = 7 * 32;
  ExitWeight = 32;
  UnlikelyWeight = 1;
  { Each failed search can cost a walk over the routine, so the search for loops stops after this many. }
  IrreducibleLimit = 16;

constructor TBlockOrder.Create(ACode: TCode);
begin
  inherited Create;
  Code := ACode;
end;

function TBlockOrder.IsReducible: Boolean;
begin
  Result := IrreducibleCount = 0;
end;

{ Edges are followed last to first, so that the first one's target comes next in the reverse postorder. }
procedure TBlockOrder.Search;

  procedure Enter(Block: Integer);
  begin
    Entered.Items[Block] := Preorder.Add(Block);
    Remaining.Items[Block] := Code.BlockAt(Block)^.EdgeCount;
    Stack.Add(Block);
  end;

var
  Block, Next: Integer;
begin
  Entered.Reset(Code.Blocks.Count, -1);
  LastBelow.Resize(Code.Blocks.Count);
  Remaining.Resize(Code.Blocks.Count);
  Preorder.Clear;
  Postorder.Clear;
  Enter(FirstBlock);
  while Stack.Count > 0 do
  begin
    Block := Stack.Last;
    if Remaining[Block] = 0 then
    begin
      LastBelow[Block] := Preorder.Count - 1;
      Postorder.Add(Stack.Pop);
      Continue;
    end;
    Dec(Remaining.Items[Block]);
    Next := Code.Successor(Block, Remaining[Block]);
    if Entered[Next] < 0 then
      Enter(Next);
  end;
end;

{ Selection can leave a block with no way in. Its edges must not count. }
procedure TBlockOrder.ForgetUnreached;
var
  Index: Integer;
  Target: PMachineBlock;
  Link: ^Integer;
begin
  for Index := 1 to Preorder.Count - 1 do
  begin
    Target := Code.BlockAt(Preorder[Index]);
    Link := @Target^.FirstIncoming;
    while Link^ <> None do
      if Entered[Code.EdgeAt(Link^)^.Source] >= 0 then
        Link := @Code.EdgeAt(Link^)^.NextIncoming
      else
      begin
        Link^ := Code.EdgeAt(Link^)^.NextIncoming;
        Dec(Target^.IncomingCount);
      end;
  end;
end;

{ Whether Block lies below Header in the search tree, as it must if Header dominates it. }
function TBlockOrder.Dominated(Block, Header: Integer): Boolean;
begin
  Result := (Entered.Items[Block] >= Entered.Items[Header]) and (Entered.Items[Block] <= LastBelow.Items[Header]);
end;

function TBlockOrder.Outermost(Block: Integer): Integer;
begin
  Result := Block;
  while Collapsed[Result] <> Result do
  begin
    Collapsed[Result] := Collapsed[Collapsed[Result]];
    Result := Collapsed[Result];
  end;
end;

{ Fills Body, the header first. Fails if there is no back edge, or a way into the cycle that avoids the header. }
function TBlockOrder.CollectBody(Header: Integer): Boolean;
var
  Done, Edge, Source: Integer;
begin
  Result := False;
  Body.Clear;
  Body.Add(Header);
  SeenBy[Header] := Header;
  Done := 0;
  while Done < Body.Count do
  begin
    Edge := Code.BlockAt(Body[Done])^.FirstIncoming;
    while Edge <> None do
    begin
      Source := Code.EdgeAt(Edge)^.Source;
      Edge := Code.EdgeAt(Edge)^.NextIncoming;
      if Dominated(Source, Header) then
      begin
        Result := True;
        Source := Outermost(Source);
        if SeenBy[Source] <> Header then
          Body.Add(Source);
        SeenBy[Source] := Header;
      end
      else if Done > 0 then
      begin
        Inc(IrreducibleCount);
        Exit(False);
      end;
    end;
    Inc(Done);
  end;
end;

procedure TBlockOrder.MakeLoop(Header: Integer);
var
  Loop: TLoop;
  Number, Index: Integer;
  Member: PMachineBlock;
begin
  Loop := Default(TLoop);
  Loop.Header := Header;
  Loop.IsInnermost := True;
  Number := Code.Loops.Add(Loop);
  for Index := 0 to Body.Count - 1 do
  begin
    Collapsed[Body[Index]] := Header;
    Member := Code.BlockAt(Body[Index]);
    if Member^.Loop = None then
      Member^.Loop := Number
    else
    begin
      Code.LoopAt(Member^.Loop)^.Parent := Number;
      Code.LoopAt(Number)^.IsInnermost := False;
    end;
  end;
end;

procedure TBlockOrder.FindLoops;
var
  Index, Block: Integer;
begin
  IrreducibleCount := 0;
  SeenBy.Reset(Code.Blocks.Count, None);
  Collapsed.Resize(Code.Blocks.Count);
  for Block := 0 to Code.Blocks.Count - 1 do
    Collapsed[Block] := Block;
  for Index := Preorder.Count - 1 downto 1 do
  begin
    Block := Preorder[Index];
    if (Code.BlockAt(Block)^.IncomingCount > 1) and (IrreducibleCount < IrreducibleLimit) and CollectBody(Block) then
      MakeLoop(Block);
  end;
end;

procedure TBlockOrder.Flatten;
var
  Index, Block, Loop: Integer;
begin
  NextMember.Resize(Code.Blocks.Count);
  FirstMember.Reset(Code.Loops.Count, None);
  for Index := 0 to Postorder.Count - 1 do
  begin
    Block := Postorder[Index];
    Loop := Code.BlockAt(Block)^.Loop;
    if (Loop <> None) and (Code.LoopAt(Loop)^.Header = Block) then
      Loop := Code.LoopAt(Loop)^.Parent;
    NextMember[Block] := FirstMember[Loop];
    FirstMember[Loop] := Block;
  end;
  Topological.Clear;
  Stack.Add(FirstMember[None]);
  while Stack.Count > 0 do
  begin
    Block := Stack.Pop;
    if Block = None then
      Continue;
    Code.BlockAt(Block)^.Rank := Topological.Add(Block);
    Stack.Add(NextMember[Block]);
    Loop := Code.BlockAt(Block)^.Loop;
    if (Loop <> None) and (Code.LoopAt(Loop)^.Header = Block) then
      Stack.Add(FirstMember[Loop]);
  end;
end;

function TBlockOrder.LeavesLoop(Edge: PMachineEdge): Boolean;
var
  From, Into: Integer;
begin
  From := Code.BlockAt(Edge^.Source)^.Loop;
  Into := Code.BlockAt(Edge^.Target)^.Loop;
  if (From = None) or (From = Into) then
    Exit(False);
  Result := (Into = None) or (Code.LoopAt(Into)^.Parent <> From);
end;

{ Sets a block's frequency and temperature from the edges that lead forward to it. }
procedure TBlockOrder.Weigh(Block: Integer);
var
  Target, Source: PMachineBlock;
  Edge: PMachineEdge;
  Index: Integer;
begin
  Target := Code.BlockAt(Block);
  Target^.IsCold := True;
  Index := Target^.FirstIncoming;
  while Index <> None do
  begin
    Edge := Code.EdgeAt(Index);
    Source := Code.BlockAt(Edge^.Source);
    if Source^.Rank < Target^.Rank then
    begin
      Inc(Target^.Frequency, Edge^.Frequency);
      Target^.IsCold := Target^.IsCold and (Edge^.IsUnlikely or Source^.IsCold);
    end;
    Index := Edge^.NextIncoming;
  end;
  if (Target^.Loop <> None) and (Code.LoopAt(Target^.Loop)^.Header = Block) then
  begin
    Target^.Frequency := Target^.Frequency * Iterations;
    Code.LoopAt(Target^.Loop)^.IsCold := Target^.IsCold;
  end;
  if Target^.Frequency > HighestFrequency then
    Target^.Frequency := HighestFrequency;
end;

procedure TBlockOrder.Distribute(Block: Integer);
var
  Source: PMachineBlock;
  Edge: PMachineEdge;
  Index: Integer;
  Total, Limit: Int64;
begin
  Source := Code.BlockAt(Block);
  Total := 0;
  for Index := Source^.FirstEdge to Source^.FirstEdge + Source^.EdgeCount - 1 do
  begin
    Edge := Code.EdgeAt(Index);
    { That a loop nearly always goes round again does not make what follows it cold. }
    if Edge^.IsUnlikely and not Code.BlockAt(Edge^.Target)^.IsRare and not Code.BlockAt(Edge^.Target)^.IsLanding then
      Edge^.IsUnlikely := not LeavesLoop(Edge);
    if Edge^.IsUnlikely then
      Edge^.Frequency := UnlikelyWeight
    else if LeavesLoop(Edge) then
      Edge^.Frequency := ExitWeight
    else
      Edge^.Frequency := PlainWeight * (Edge^.Frequency + 1);
    Inc(Total, Edge^.Frequency);
  end;
  for Index := Source^.FirstEdge to Source^.FirstEdge + Source^.EdgeCount - 1 do
  begin
    Edge := Code.EdgeAt(Index);
    Limit := HighestFrequency;
    if LeavesLoop(Edge) then
      Limit := Code.BlockAt(Code.LoopAt(Source^.Loop)^.Header)^.Frequency div Iterations;
    if Source^.EdgeCount = 1 then
      Edge^.Frequency := Source^.Frequency
    else
      Edge^.Frequency := Source^.Frequency * Edge^.Frequency div Total;
    if Edge^.Frequency > Limit then
      Edge^.Frequency := Limit;
    if Edge^.Frequency = 0 then
      Edge^.Frequency := 1;
  end;
end;

procedure TBlockOrder.PutColdLast;
var
  Cold: Boolean;
  Index: Integer;
begin
  Code.Order.Clear;
  for Cold := False to True do
    for Index := 0 to Topological.Count - 1 do
      if Code.BlockAt(Topological[Index])^.IsCold = Cold then
        Code.BlockAt(Topological[Index])^.Rank := Code.Order.Add(Topological[Index]);
end;

procedure TBlockOrder.Run;
var
  Index: Integer;
begin
  Search;
  ForgetUnreached;
  FindLoops;
  Flatten;
  Code.BlockAt(FirstBlock)^.Frequency := EntryFrequency;
  Distribute(FirstBlock);
  for Index := 1 to Topological.Count - 1 do
  begin
    Weigh(Topological[Index]);
    Distribute(Topological[Index]);
  end;
  PutColdLast;
end;

end.
