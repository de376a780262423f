{ The paths that control can take through the user's routines, as one graph for Base.Reachability to mark.

  A point is a place between statements. A call of a user's routine is a joint edge that also needs that routine's exit,
  so one marking finds the routines that never return, through any recursion. Each point has a node in three views,
  which ask different questions of the same statements and differ in what they assume. }
unit Check.Paths;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Reachability, Base.Vectors, Model.Checked, Model.Symbols;

type
  TView = (
    vwPossible, { can control come here? Lowering relies on this, so it assumes nothing }
    vwIntended, { could it, if the constant conditions had other values? Only an endless loop stays endless }
    vwUnset);   { can it, with the result not set? A case that names every value of its type takes some arm }
  TViews = set of TView;
  TPoint = Integer;

  TVisit = record
    Statement: PStatement;
    Point: TPoint; { just before it }
  end;
  TVisits = specialize TVector<TVisit>;

  TJumpTargets = array[skBreak..skExit] of TPoint;

  TPaths = class
  private
    Graph: TReachability;
    Origins: TVisits; { by point: the statement that made it }
    AtHand: TVisit;
    Points: TIntegerMap; { by serial number: a routine's exit, or a label }
    Current: TPoint;
    Targets: TJumpTargets;
    Watched: TSymbol;
    function NewPoint: TPoint;
    procedure Connect(Source, Target: TPoint; Views: TViews);
    procedure ConnectJointly(First, Second, Target: TPoint);
    procedure Fork(Source: TPoint; Views: TViews);
    function LabelPoint(Symbol: TSymbol): TPoint;
    procedure Visit(Statement: PStatement);
    procedure WalkCall(Value: PExpression);
    procedure WalkIf(Statement: PStatement);
    procedure WalkCase(Statement: PStatement);
    procedure WalkLoop(Statement: PStatement);
    function WalkGuarded(First: PStatement): TPoint;
    procedure WalkTryFinally(Statement: PStatement);
    procedure WalkTryExcept(Statement: PStatement);
    procedure Walk(First: PStatement);
  public
    { In the order of the source: the first statement that the programmer wrote at each point, and the statements that
      set the watched result. }
    Written, Setters: TVisits;
    { When set, Written holds every statement that the programmer wrote. }
    ListsAll: Boolean;
    constructor Create;
    destructor Destroy; override;
    { All routines must be declared before the first is added. }
    procedure Declare(Routine: TRoutineSymbol);
    { AWatched is its result, or nil. }
    procedure Add(Routine: TRoutineSymbol; AWatched: TSymbol);
    procedure Solve;
    function Reaches(Point: TPoint; View: TView): Boolean;
    function ExitOf(Routine: TRoutineSymbol): TPoint;
    { The statement that control reaches, but that does not let it come to this point. }
    function Obstacle(Point: TPoint): PStatement;
  end;

function Unconverted(Value: PExpression): PExpression;

implementation

uses Syntax.Switches, Syntax.Tree, Check.Results;

const
  AllViews = [Low(TView)..High(TView)];

function Unconverted(Value: PExpression): PExpression;
begin
  Result := Value;
  while Result^.Kind = ekConvert do
    Result := Result^.Left;
end;

function NodeOf(Point: TPoint; View: TView): Integer;
begin
  Result := Point * (Ord(High(TView)) + 1) + Ord(View);
end;

{ One constant is enough to keep a chain of `and` from being true, or a chain of `or` from being false. }
function RulesOut(Condition: PExpression; Outcome: Boolean): Boolean;
const
  Chains: array[Boolean] of TExpressionKind = (ekOr, ekAnd);
begin
  while Condition^.Kind = Chains[Outcome] do
  begin
    if RulesOut(Condition^.Right, Outcome) then
      Exit(True);
    Condition := Condition^.Left;
  end;
  Result := (Condition^.Kind = ekConstant) and ((Condition^.Value^.Ordinal <> 0) <> Outcome);
end;

{ The views in which a condition can have this outcome. }
function Allowing(Condition: PExpression; Outcome: Boolean): TViews;
begin
  if RulesOut(Condition, Outcome) then
    Result := [vwIntended]
  else
    Result := AllViews;
end;

{ The views in which a loop's condition can have the outcome that ends it. }
function Ending(Condition: PExpression; Outcome: Boolean): TViews;
begin
  Result := Allowing(Condition, Outcome);
  if (Result <> AllViews) and (Condition^.Kind = ekConstant) then
    Result := [];
end;

{ The views in which a `for` loop can skip its body. }
function Skipping(Loop: PStatement): TViews;
begin
  Result := AllViews;
  if (Loop^.Value^.Kind = ekConstant) and (Loop^.Limit^.Kind = ekConstant)
    and ((Loop^.Value^.Value^.Ordinal = Loop^.Limit^.Value^.Ordinal)
    or ((Loop^.Value^.Value^.Ordinal > Loop^.Limit^.Value^.Ordinal) = (Loop^.Operation = poSubtract))) then
    Exclude(Result, vwUnset);
end;

function NamesEveryValue(Statement: PStatement): Boolean;
var
  Selector: PExpression;
  Missing, First, Last: Int64;
  Index: Integer;
begin
  Selector := Statement^.Value;
  while (Selector^.Kind = ekConvert) and (Selector^.Conversion = cvOrdinal)
    and (Selector^.Left^.Typ.Size < Selector^.Typ.Size) do
    Selector := Selector^.Left;
  First := Selector^.Typ.Low;
  Last := Selector^.Typ.High;
  if Selector^.Kind = ekConstant then
  begin
    First := Selector^.Value^.Ordinal;
    Last := First;
  end
  else if Selector^.Typ.Size > 4 then
    Exit(False);
  Missing := Last - First + 1;
  if (Selector^.Typ.Kind = tyEnum) and (Length(Selector^.Typ.Host.Values) < Missing) then
    Missing := Length(Selector^.Typ.Host.Values);
  for Index := 0 to Statement^.Table^.RangeCount - 1 do
    if (Statement^.Table^.Ranges^[Index].Low <= First) and (Statement^.Table^.Ranges^[Index].High >= Last) then
      Missing := 0
    else if (Statement^.Table^.Ranges^[Index].Low >= First) and (Statement^.Table^.Ranges^[Index].High <= Last) then
      Dec(Missing, Statement^.Table^.Ranges^[Index].High - Statement^.Table^.Ranges^[Index].Low + 1);
  Result := Missing <= 0;
end;

constructor TPaths.Create;
begin
  inherited Create;
  Graph := TReachability.Create;
end;

destructor TPaths.Destroy;
begin
  Graph.Free;
  inherited Destroy;
end;

function TPaths.NewPoint: TPoint;
begin
  Result := Origins.Add(AtHand);
end;

procedure TPaths.Connect(Source, Target: TPoint; Views: TViews);
var
  View: TView;
begin
  if Watched = nil then
    Exclude(Views, vwUnset);
  for View := Low(TView) to High(TView) do
    if View in Views then
      Graph.AddEdge(NodeOf(Source, View), NodeOf(Target, View));
end;

procedure TPaths.ConnectJointly(First, Second, Target: TPoint);
var
  View: TView;
begin
  for View := Low(TView) to High(TView) do
    Graph.AddJointEdge(NodeOf(First, View), NodeOf(Second, View), NodeOf(Target, View));
end;

{ Goes on at a new point. }
procedure TPaths.Fork(Source: TPoint; Views: TViews);
begin
  Current := NewPoint;
  Connect(Source, Current, Views);
end;

function TPaths.LabelPoint(Symbol: TSymbol): TPoint;
begin
  if not Points.Find(Symbol.Serial, Result) then
  begin
    Result := NewPoint;
    Points.Put(Symbol.Serial, Result);
  end;
end;

procedure TPaths.Visit(Statement: PStatement);
begin
  AtHand.Statement := Statement;
  AtHand.Point := Current;
  if not (sfSynthetic in Statement^.Flags) and (ListsAll or (Written.Count = 0) or (Written.Last.Point <> Current)) then
    Written.Add(AtHand);
  if (Watched <> nil) and SetsResult(Statement, Watched) then
  begin
    Setters.Add(AtHand);
    Fork(Current, AllViews - [vwUnset]);
  end;
end;

procedure TPaths.WalkCall(Value: PExpression);
var
  Before, Returned: TPoint;
begin
  Value := Unconverted(Value);
  if (Value^.Kind <> ekCall) or (Value^.Dispatch <> dkStatic) then
    Exit;
  Before := Current;
  if rfNoReturn in TRoutineSymbol(Value^.Symbol).Flags then
    Current := NewPoint
  else if Points.Find(Value^.Symbol.Serial, Returned) then
  begin
    Current := NewPoint;
    Graph.AddJointEdge(NodeOf(Before, vwPossible), NodeOf(Returned, vwPossible), NodeOf(Current, vwPossible));
    Graph.AddJointEdge(NodeOf(Before, vwIntended), NodeOf(Returned, vwIntended), NodeOf(Current, vwIntended));
    if Watched <> nil then
      Graph.AddJointEdge(NodeOf(Before, vwUnset), NodeOf(Returned, vwPossible), NodeOf(Current, vwUnset));
  end;
end;

procedure TPaths.WalkIf(Statement: PStatement);
var
  Test, Other, Done: TPoint;
  IsChained: Boolean;
begin
  Done := NewPoint;
  repeat
    Test := Current;
    Fork(Test, Allowing(Statement^.Value, False));
    Other := Current;
    Fork(Test, Allowing(Statement^.Value, True));
    Walk(Statement^.Body);
    Connect(Current, Done, AllViews);
    Current := Other;
    Statement := Statement^.Alternative;
    IsChained := (Statement <> nil) and (Statement^.Kind = skIf) and (Statement^.Next = nil);
    if IsChained then
      Visit(Statement);
  until not IsChained;
  Walk(Statement);
  Connect(Current, Done, AllViews);
  Current := Done;
end;

procedure TPaths.WalkCase(Statement: PStatement);
var
  Test, Done: TPoint;
  Index: Integer;
begin
  Test := Current;
  Done := NewPoint;
  for Index := 0 to Statement^.Table^.ArmCount - 1 do
  begin
    AtHand := Origins[Done];
    Fork(Test, AllViews);
    Walk(Statement^.Table^.Arms^[Index]);
    Connect(Current, Done, AllViews);
  end;
  AtHand := Origins[Done];
  if (Watched <> nil) and NamesEveryValue(Statement) then
    Fork(Test, AllViews - [vwUnset])
  else
    Fork(Test, AllViews);
  Walk(Statement^.Alternative);
  Connect(Current, Done, AllViews);
  Current := Done;
end;

procedure TPaths.WalkLoop(Statement: PStatement);
var
  Outer: TJumpTargets;
  Top, Again, Done: TPoint;
  Entering, Leaving: TViews;
begin
  Outer := Targets;
  Again := NewPoint;
  Done := NewPoint;
  Targets[skContinue] := Again;
  Targets[skBreak] := Done;
  Entering := AllViews;
  case Statement^.Kind of
    skWhile:
      begin
        Entering := Allowing(Statement^.Value, True);
        Leaving := Ending(Statement^.Value, False);
        Connect(Current, Done, Leaving);
      end;
    skRepeat: Leaving := Ending(Statement^.Value, True);
  else
    Leaving := AllViews;
    Connect(Current, Done, Skipping(Statement));
  end;
  Fork(Current, Entering);
  Top := Current;
  Walk(Statement^.Body);
  Connect(Current, Again, AllViews);
  Connect(Again, Top, AllViews);
  Connect(Again, Done, Leaving);
  Current := Done;
  Targets := Outer;
end;

{ Walks the first part of a try statement, and gives the first point from which it can raise. }
function TPaths.WalkGuarded(First: PStatement): TPoint;
begin
  while (First <> nil) and (First^.Kind = skAssign) and (First^.Target^.Kind = ekVariable)
    and (First^.Value^.Kind = ekConstant) do
  begin
    Visit(First);
    First := First^.Next;
  end;
  Result := Current;
  Walk(First);
end;

{ Each way out of the first part goes on only if the second part ends. }
procedure TPaths.WalkTryFinally(Statement: PStatement);
var
  Outer, Inner: TJumpTargets;
  Kind: TStatementKind;
  Start, Ended, Done: TPoint;
begin
  Outer := Targets;
  Done := NewPoint;
  for Kind := Low(Inner) to High(Inner) do
    Inner[Kind] := NewPoint;
  Targets := Inner;
  Start := WalkGuarded(Statement^.Body);
  Ended := Current;
  Targets := Outer;
  Fork(Start, AllViews);
  Walk(Statement^.Alternative);
  for Kind := Low(Inner) to High(Inner) do
    ConnectJointly(Inner[Kind], Current, Outer[Kind]);
  ConnectJointly(Ended, Current, Done);
  Current := Done;
end;

procedure TPaths.WalkTryExcept(Statement: PStatement);
var
  Start, Done: TPoint;
  Handler: PStatement;
begin
  Done := NewPoint;
  Start := WalkGuarded(Statement^.Body);
  Connect(Current, Done, AllViews);
  Handler := Statement^.Handlers;
  while Handler <> nil do
  begin
    Fork(Start, AllViews);
    Walk(Handler^.Body);
    Connect(Current, Done, AllViews);
    Handler := Handler^.Next;
  end;
  if sfCatchesAll in Statement^.Flags then
  begin
    Fork(Start, AllViews);
    Walk(Statement^.Alternative);
    Connect(Current, Done, AllViews);
  end;
  Current := Done;
end;

procedure TPaths.Walk(First: PStatement);
begin
  while First <> nil do
  begin
    Visit(First);
    case First^.Kind of
      skBlock: Walk(First^.Body);
      skEvaluate, skAssign: WalkCall(First^.Value);
      skIf: WalkIf(First);
      skCase: WalkCase(First);
      skWhile, skRepeat, skFor: WalkLoop(First);
      skTryFinally: WalkTryFinally(First);
      skTryExcept: WalkTryExcept(First);
      skBreak, skContinue, skExit: Connect(Current, Targets[First^.Kind], AllViews);
      skLabel:
        begin
          Connect(Current, LabelPoint(First^.Symbol), AllViews);
          Current := LabelPoint(First^.Symbol);
          Origins[Current] := AtHand;
        end;
      skGoto:
        if sfForDebugger in First^.Flags then
          Connect(Current, LabelPoint(First^.Symbol), AllViews - [vwUnset])
        else
          Connect(Current, LabelPoint(First^.Symbol), AllViews);
    end;
    if First^.Kind in [skBreak, skContinue, skExit, skGoto, skRaise] then
      Current := NewPoint;
    First := First^.Next;
  end;
end;

procedure TPaths.Declare(Routine: TRoutineSymbol);
begin
  Points.Put(Routine.Serial, NewPoint);
end;

function TPaths.ExitOf(Routine: TRoutineSymbol): TPoint;
begin
  Result := Points.Get(Routine.Serial, 0);
end;

procedure TPaths.Add(Routine: TRoutineSymbol; AWatched: TSymbol);
var
  View: TView;
begin
  Watched := AWatched;
  Targets[skBreak] := NewPoint; { for a try statement outside any loop }
  Targets[skContinue] := Targets[skBreak];
  Targets[skExit] := ExitOf(Routine);
  Current := NewPoint;
  for View := Low(TView) to High(TView) do
    if (View <> vwUnset) or (Watched <> nil) then
      Graph.AddRoot(NodeOf(Current, View));
  if Routine.Signature.Convention = cvSafeCall then { it returns from an exception too }
    Connect(Current, ExitOf(Routine), AllViews - [vwUnset]);
  Walk(TBody(Routine.Body).Statements);
  Connect(Current, ExitOf(Routine), AllViews);
end;

function TPaths.Obstacle(Point: TPoint): PStatement;
begin
  while not Reaches(Origins[Point].Point, vwPossible) and (Origins[Point].Point < Point) do
    Point := Origins[Point].Point;
  Result := Origins[Point].Statement;
end;

procedure TPaths.Solve;
begin
  Graph.Finish;
end;

function TPaths.Reaches(Point: TPoint; View: TView): Boolean;
begin
  Result := Graph.IsLive(NodeOf(Point, View));
end;

end.
