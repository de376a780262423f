{ Compares marking with a plain fixpoint on seeded random graphs, whose edges arrive before and during the marking. }
program Reachability;

{$mode objfpc}{$H+}

uses Base.Reachability;

type
  TEdge = record
    First, Second, Target: Integer;
    IsLate: Boolean; { added only when First is handed out }
  end;

var
  Edges: array of TEdge;
  Expected: array of Boolean;

procedure Check(Holds: Boolean; const What: string);
begin
  if Holds then
    Exit;
  WriteLn(What, ' at seed ', RandSeed);
  Halt(1);
end;

procedure MakeGraph(NodeCount: Integer);
var
  Index: Integer;
begin
  SetLength(Edges, Random(3 * NodeCount));
  for Index := 0 to High(Edges) do
  begin
    Edges[Index].First := Random(NodeCount);
    Edges[Index].Second := NoNode;
    if Random(3) = 0 then
      Edges[Index].Second := Random(NodeCount);
    Edges[Index].Target := Random(NodeCount);
    Edges[Index].IsLate := Random(2) = 0;
  end;
  Expected := nil;
  SetLength(Expected, NodeCount);
end;

procedure MarkPlainly;
var
  Edge: TEdge;
  Round: Integer;
begin
  Expected[0] := True;
  for Round := 1 to Length(Expected) do
    for Edge in Edges do
      if Expected[Edge.First] and ((Edge.Second = NoNode) or Expected[Edge.Second]) then
        Expected[Edge.Target] := True;
end;

{ Each reason must be an edge of the graph, from nodes that were live earlier. An edge's position is its index. }
procedure CheckReasons(Graph: TReachability);
var
  Seen: array of Boolean = nil;
  Index: Integer;
  Reason: TReason;
  Edge: TEdge;
begin
  SetLength(Seen, Length(Expected));
  Seen[0] := True;
  for Index := 1 to Graph.Live.Count - 1 do
  begin
    Reason := Graph.ReasonFor(Graph.Live[Index]);
    Edge := Edges[Reason.Position];
    Check((Edge.Target = Graph.Live[Index]) and (Reason.Source + Reason.Partner = Edge.First + Edge.Second)
      and Seen[Reason.Source] and ((Reason.Partner = NoNode) or Seen[Reason.Partner]), 'a false reason');
    Check(not Seen[Edge.Target], 'a node marked twice');
    Seen[Edge.Target] := True;
  end;
end;

procedure CompareOnce;
var
  Graph: TReachability;
  Index, Node: Integer;
begin
  MakeGraph(1 + Random(40));
  MarkPlainly;
  Graph := TReachability.Create;
  for Index := 0 to High(Edges) do
    if not Edges[Index].IsLate then
      Graph.AddJointEdge(Edges[Index].First, Edges[Index].Second, Edges[Index].Target, Index);
  Graph.AddRoot(0);
  while Graph.Next(Node) do
    for Index := 0 to High(Edges) do
      if Edges[Index].IsLate and (Edges[Index].First = Node) then
        Graph.AddJointEdge(Node, Edges[Index].Second, Edges[Index].Target, Index);
  for Node := 0 to High(Expected) do
    Check(Graph.IsLive(Node) = Expected[Node], 'a wrong verdict');
  CheckReasons(Graph);
  Graph.Free;
end;

{ A method that repeats rounds would need a million of them here, and one that recurses a million frames. }
procedure MarkLongChain;
const
  Last = 1000000;
var
  Graph: TReachability;
  Node: Integer;
begin
  Graph := TReachability.Create;
  for Node := Last downto 1 do
    Graph.AddJointEdge(0, Node - 1, Node);
  Graph.AddRoot(0);
  Graph.Finish;
  Check(Graph.IsLive(Last), 'a broken chain');
  Graph.Free;
end;

var
  Seed: Integer;
begin
  for Seed := 1 to 2000 do
  begin
    RandSeed := Seed;
    CompareOnce;
  end;
  MarkLongChain;
end.
