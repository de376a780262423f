{ Marks what can be reached from the roots of a graph that is discovered as it is marked.

  Nodes are small numbers that the caller chooses. Next hands out each live node once, in the order of marking, and the
  caller then adds that node's edges; so the search is breadth first, and each node's chain of reasons is a shortest
  one. A joint edge keeps its target once both of its sources are live: a virtual method needs both a call through its
  slot and an instance of its class. An edge waits on one dead source at a time, so marking takes linear time. }
unit Base.Reachability;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors;

const
  NoNode = -1;

type
  { Why a node is live. A root has no source, and only a joint edge has a partner. }
  TReason = record
    Source, Partner: Integer;
    Position: TPosition;
  end;

  TReachabilityNode = record
    Reason: TReason;
    FirstWaiting: Integer; { an index into the waiting edges, or NoNode }
    IsLive: Boolean;
  end;
  TReachabilityNodes = specialize TVector<TReachabilityNode>;

  TWaitingEdge = record
    Partner, Target, Next: Integer;
    Position: TPosition;
  end;
  TWaitingEdges = specialize TVector<TWaitingEdge>;

  TReachability = class
  private
    Nodes: TReachabilityNodes;
    Waiting: TWaitingEdges;
    Visited: Integer;
    procedure Admit(Node: Integer);
    procedure Mark(Node, Source, Partner: Integer; Position: TPosition);
    procedure Wait(Source, Partner, Target: Integer; Position: TPosition);
  public
    { The live nodes, in the order of marking. }
    Live: TIntegers;
    procedure AddRoot(Node: Integer; Position: TPosition = NoPosition);
    { Edges may be added at any time, whether their sources are live or not. }
    procedure AddEdge(Source, Target: Integer; Position: TPosition = NoPosition);
    procedure AddJointEdge(First, Second, Target: Integer; Position: TPosition = NoPosition);
    { Hands out a live node that it has not handed out yet. False means that the fixpoint is reached. }
    function Next(out Node: Integer): Boolean;
    { Reaches the fixpoint of the edges that are there. }
    procedure Finish;
    function IsLive(Node: Integer): Boolean;
    function ReasonFor(Node: Integer): TReason;
  end;

implementation

procedure TReachability.Admit(Node: Integer);
var
  Index, Known: Integer;
begin
  Known := Nodes.Count;
  if Node < Known then
    Exit;
  Nodes.Resize(Node + 1);
  for Index := Known to Node do
    Nodes.Items[Index].FirstWaiting := NoNode;
end;

function TReachability.IsLive(Node: Integer): Boolean;
begin
  Result := (Node < Nodes.Count) and Nodes.Items[Node].IsLive;
end;

function TReachability.ReasonFor(Node: Integer): TReason;
begin
  Result := Nodes.Items[Node].Reason;
end;

procedure TReachability.Mark(Node, Source, Partner: Integer; Position: TPosition);
begin
  if IsLive(Node) then
    Exit;
  Admit(Node);
  Nodes.Items[Node].IsLive := True;
  Nodes.Items[Node].Reason.Source := Source;
  Nodes.Items[Node].Reason.Partner := Partner;
  Nodes.Items[Node].Reason.Position := Position;
  Live.Add(Node);
end;

procedure TReachability.Wait(Source, Partner, Target: Integer; Position: TPosition);
var
  Edge: TWaitingEdge;
begin
  Admit(Source);
  Edge.Partner := Partner;
  Edge.Target := Target;
  Edge.Position := Position;
  Edge.Next := Nodes.Items[Source].FirstWaiting;
  Nodes.Items[Source].FirstWaiting := Waiting.Add(Edge);
end;

procedure TReachability.AddRoot(Node: Integer; Position: TPosition);
begin
  Mark(Node, NoNode, NoNode, Position);
end;

procedure TReachability.AddEdge(Source, Target: Integer; Position: TPosition);
begin
  AddJointEdge(Source, NoNode, Target, Position);
end;

procedure TReachability.AddJointEdge(First, Second, Target: Integer; Position: TPosition);
begin
  if not IsLive(First) then
    Wait(First, Second, Target, Position)
  else if (Second <> NoNode) and not IsLive(Second) then
    Wait(Second, First, Target, Position)
  else
    Mark(Target, First, Second, Position);
end;

function TReachability.Next(out Node: Integer): Boolean;
var
  Index: Integer;
  Edge: TWaitingEdge;
begin
  Node := NoNode;
  Result := Visited < Live.Count;
  if not Result then
    Exit;
  Node := Live[Visited];
  Inc(Visited);
  Index := Nodes.Items[Node].FirstWaiting;
  while Index <> NoNode do
  begin
    Edge := Waiting[Index];
    AddJointEdge(Node, Edge.Partner, Edge.Target, Edge.Position);
    Index := Edge.Next;
  end;
end;

procedure TReachability.Finish;
var
  Node: Integer;
begin
  repeat
  until not Next(Node);
end;

end.
