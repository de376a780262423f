{ Follows the paths through a file's functions, to warn of unreachable code and missing results as for Pascal.

  The paths form one graph for Base.Reachability to mark. A call of a function that the file defines is a joint edge
  that also needs that function's exit, so one marking also finds those that never return. Each point has a node in
  three views. A statement expression that lies deep in another is taken to be reached from its function's entry. }
unit C.Flow;

{$mode objfpc}{$H+}

interface

uses Base.Positions, C.Tokens, C.Tree;

procedure CheckFlow(Translated: TUnit; Options: TCOptions);
{ What keeps control from the first statement that starts in Start..Stop - 1, or an empty string. }
function WhyUnreachable(Translated: TUnit; Start, Stop: TPosition): AnsiString;

implementation

uses Base.Maps, Base.Names, Base.Reachability, Base.Text, Base.Vectors, C.Constants, C.Types, C.Warnings;

type
  TView = (
    vwPossible,  { can control come here? Lowering relies on this, so it assumes nothing }
    vwIntended,  { could it, if the constant conditions had other values? Only an endless loop stays endless }
    vwExpected); { can it, if a switch that names every value of an enumeration takes some case? }
  TViews = set of TView;
  TPoint = Integer;

  TVisit = record
    Statement: PStatement;
    Point: TPoint;
  end;

  TPaths = class
    Graph: TReachability;
    PointCount: Integer;
    { By function: its exit. The next point is where it leaves without a result. }
    Exits: TIntegerMap;
    Current, FirstLabel, Leaving, AnyLabel: TPoint;
    Visits: specialize TVector<TVisit>;
    IsQuiet: Boolean;
    constructor Create(Translated: TUnit);
    destructor Destroy; override;
    function NewPoints(Count: Integer = 1): TPoint;
    function Reaches(Point: TPoint; View: TView): Boolean;
    procedure Connect(Source, Target: TPoint; Views: TViews = [vwPossible..vwExpected]);
    procedure Fork(Source: TPoint; Views: TViews = [vwPossible..vwExpected]);
    procedure Enter(Point: TPoint);
    procedure WalkCall(Callee: TSymbol);
    procedure WalkValue(Value: PExpression);
    procedure WalkIf(Statement: PStatement);
    procedure WalkLoop(Statement: PStatement);
    procedure WalkSwitch(Statement: PStatement);
    procedure Walk(Statement: PStatement);
    procedure WalkFunction(Symbol: TSymbol);
  end;

const
  ViewCount = 3;
  Nowhere = 0;

function ViewsWhen(Test: PExpression; Outcome: Boolean): TViews;
begin
  Result := [vwPossible..vwExpected];
  if IsConstant(Test) and (IsTrue(Test) <> Outcome) then
    Result := [vwIntended];
end;

function TPaths.NewPoints(Count: Integer): TPoint;
begin
  Result := PointCount;
  Inc(PointCount, Count);
end;

function TPaths.Reaches(Point: TPoint; View: TView): Boolean;
begin
  Result := Graph.IsLive(ViewCount * Point + Ord(View));
end;

procedure TPaths.Connect(Source, Target: TPoint; Views: TViews);
var
  View: TView;
begin
  if Source <> Nowhere then
    for View in Views do
      Graph.AddEdge(ViewCount * Source + Ord(View), ViewCount * Target + Ord(View));
end;

procedure TPaths.Fork(Source: TPoint; Views: TViews);
begin
  Current := Source;
  if Views = [vwPossible..vwExpected] then
    Exit;
  Current := NewPoints;
  Connect(Source, Current, Views);
end;

procedure TPaths.Enter(Point: TPoint);
begin
  Connect(Current, Point);
  Current := Point;
end;

procedure TPaths.WalkCall(Callee: TSymbol);
var
  Before, Return: TPoint;
  View: TView;
begin
  if sfNoReturn in Callee.Flags then
    Current := Nowhere
  else if (Callee.Body <> nil) and not (sfWeak in Callee.Flags) and Exits.Find(Callee.Name, Return) then
  begin
    Before := Current;
    Current := NewPoints;
    for View := Low(TView) to High(TView) do
      Graph.AddJointEdge(ViewCount * Before + Ord(View), ViewCount * Return + Ord(View),
        ViewCount * Current + Ord(View));
  end;
end;

procedure TPaths.WalkValue(Value: PExpression);
var
  Before, Join: TPoint;
begin
  if Value = nil then
    Exit;
  case Value^.Kind of
    ekCall:
      if CalleeOf(Value) <> nil then
        WalkCall(CalleeOf(Value));
    ekPrimitive:
      if Value^.Primitive in [prUnreachable, prTrap] then
        Current := Nowhere;
    ekConvert: WalkValue(Value^.Left);
    ekComma: WalkValue(Value^.Right);
    ekConditional:
      begin
        Before := Current;
        Join := NewPoints;
        repeat
          WalkValue(Value^.Right);
          Enter(Join);
          Current := Before;
          Value := Value^.Other;
        until Value^.Kind <> ekConditional;
        WalkValue(Value);
        Enter(Join);
      end;
    ekStatements:
      if not (efVisited in Value^.Flags) then
      begin
        Include(Value^.Flags, efVisited);
        Walk(Value^.Statement);
      end;
  end;
end;

procedure TPaths.WalkIf(Statement: PStatement);
var
  Before, Join: TPoint;
begin
  Join := NewPoints;
  repeat
    Before := Current;
    Fork(Before, ViewsWhen(Statement^.Value, True));
    Walk(Statement^.Body);
    Connect(Current, Join);
    Fork(Before, ViewsWhen(Statement^.Value, False));
    Statement := Statement^.Alternative;
  until (Statement = nil) or (Statement^.Kind <> skIf);
  Walk(Statement);
  Enter(Join);
end;

procedure TPaths.WalkLoop(Statement: PStatement);
var
  Top, Test: TPoint;
begin
  Top := NewPoints;
  Test := FirstLabel + Statement^.Target + 1;
  if Statement^.Kind = skDo then
    Connect(Current, Top)
  else
    Connect(Current, Test);
  if Statement^.Value = nil then
    Connect(Test, Top)
  else
  begin
    Connect(Test, Top, ViewsWhen(Statement^.Value, True));
    if ViewsWhen(Statement^.Value, False) <> [vwIntended] then
      Connect(Test, FirstLabel + Statement^.Target);
  end;
  Current := Top;
  Walk(Statement^.Body);
  Connect(Current, Test);
  Current := FirstLabel + Statement^.Target;
end;

procedure TPaths.WalkSwitch(Statement: PStatement);
var
  Arm: PArm;
begin
  Arm := Statement^.Arms;
  while Arm <> nil do
  begin
    Connect(Current, FirstLabel + Arm^.Target);
    Arm := Arm^.Next;
  end;
  if Statement^.NamesEveryValue and not Statement^.HasDefault then
    Connect(Current, FirstLabel + Statement^.Target, [vwPossible, vwIntended])
  else
    Connect(Current, FirstLabel + Statement^.Target + Ord(Statement^.HasDefault));
  Current := Nowhere;
  Walk(Statement^.Body);
  Enter(FirstLabel + Statement^.Target);
end;

procedure TPaths.Walk(Statement: PStatement);
var
  Visit: TVisit;
begin
  while Statement <> nil do
  begin
    Visit.Statement := Statement;
    Visit.Point := Current;
    if not IsQuiet and not (Statement^.Kind in [skBlock, skLabel]) then
      Visits.Add(Visit);
    case Statement^.Kind of
      skEvaluate: WalkValue(Statement^.Value);
      skBlock:
        begin
          Walk(Statement^.Body);
          WalkValue(Statement^.Value);
        end;
      skIf: WalkIf(Statement);
      skWhile, skDo: WalkLoop(Statement);
      skSwitch: WalkSwitch(Statement);
      skLabel: Enter(FirstLabel + Statement^.Target);
      skGoto:
        if Statement^.Value = nil then
          Connect(Current, FirstLabel + Statement^.Target)
        else
          Connect(Current, AnyLabel);
      skReturn:
        begin
          WalkValue(Statement^.Value);
          Connect(Current, Leaving + Ord(Statement^.Value = nil));
        end;
    end;
    if Statement^.Kind in [skGoto, skReturn] then
      Current := Nowhere;
    Statement := Statement^.Next;
  end;
end;

procedure TPaths.WalkFunction(Symbol: TSymbol);
var
  Body: TBody;
  Entry: TPoint;
  View: TView;
  Index: Integer;
begin
  Body := Symbol.Body;
  Leaving := Exits.Get(Symbol.Name, Nowhere);
  Connect(Leaving + 1, Leaving);
  FirstLabel := NewPoints(Body.Labels.Count);
  AnyLabel := NewPoints;
  for Index := 0 to Body.AddressedLabels.Count - 1 do
    Connect(AnyLabel, FirstLabel + Body.AddressedLabels.Keys[Index]);
  Entry := NewPoints;
  for View := Low(TView) to High(TView) do
    Graph.AddRoot(ViewCount * Entry + Ord(View));
  for Index := 0 to Body.StatementExpressions.Count - 1 do
    Exclude(Body.StatementExpressions[Index]^.Flags, efVisited);
  Current := Entry;
  IsQuiet := False;
  Walk(Body.Statements);
  Connect(Current, Leaving + 1);
  IsQuiet := True;
  for Index := 0 to Body.StatementExpressions.Count - 1 do
  begin
    Current := Entry;
    WalkValue(Body.StatementExpressions[Index]);
  end;
end;

constructor TPaths.Create(Translated: TUnit);
var
  Index: Integer;
begin
  inherited Create;
  Graph := TReachability.Create;
  PointCount := Nowhere + 1;
  for Index := 0 to Translated.Symbols.Count - 1 do
    if Translated.Symbols[Index].Body <> nil then
      Exits.Put(Translated.Symbols[Index].Name, NewPoints(2));
  for Index := 0 to Translated.Symbols.Count - 1 do
    if Translated.Symbols[Index].Body <> nil then
      WalkFunction(Translated.Symbols[Index]);
  Graph.Finish;
end;

destructor TPaths.Destroy;
begin
  Graph.Free;
  inherited Destroy;
end;

{ A run of unreachable statements gets one warning, at the first that is not quiet. }
procedure WarnOfRegions(Paths: TPaths; Options: TCOptions);
var
  Index: Integer;
  Visit: TVisit;
  HasWarned: Boolean;
begin
  HasWarned := False;
  for Index := 0 to Paths.Visits.Count - 1 do
  begin
    Visit := Paths.Visits[Index];
    if Paths.Reaches(Visit.Point, vwIntended) then
      HasWarned := False
    else if not HasWarned and not Visit.Statement^.IsQuiet then
    begin
      Warn(Options, wnUnreachableCode, Visit.Statement^.Position, 'unreachable code');
      HasWarned := True;
    end;
  end;
end;

procedure CheckFlow(Translated: TUnit; Options: TCOptions);
var
  Paths: TPaths;
  Index: Integer;
  Symbol: TSymbol;
  Leaving: TPoint;
begin
  Paths := TPaths.Create(Translated);
  WarnOfRegions(Paths, Options);
  for Index := 0 to Paths.Exits.Count - 1 do
  begin
    Symbol := Translated.Linked.Get(Paths.Exits.KeyAt(Index), nil);
    Leaving := Paths.Exits.Values[Index];
    if not Paths.Reaches(Leaving, vwPossible) and not (sfWeak in Symbol.Flags) then
      Include(Symbol.Flags, sfNoReturn);
    if Paths.Reaches(Leaving + 1, vwExpected) and (Symbol.Typ.Base.Kind <> tyVoid)
      and (Symbol.Name <> Intern('main')) then
    begin
      Warn(Options, wnMissingResult, Symbol.Body.EndPosition, Spelling(Symbol.Name)
        + ' can end without returning a result');
      Include(Symbol.Flags, sfMissesResult);
    end;
  end;
  Paths.Free;
end;

function ObstacleText(Statement: PStatement): AnsiString;
const
  Words: array[TStatementKind] of AnsiString = ('call', '', '', '`if`', 'loop', 'loop', '`switch`', '', 'jump',
    '`return`', '');
  Truths: array[Boolean] of AnsiString = ('false', 'true');
begin
  Result := 'the ' + Words[Statement^.Kind] + ' on line ' + IntegerText(LineOf(Statement^.Position));
  if Statement^.Kind = skEvaluate then
    Result := Result + ' never returns'
  else if Statement^.Kind in [skGoto, skReturn] then
    Result := 'it follows ' + Result
  else if (Statement^.Kind <> skSwitch) and (Statement^.Value <> nil) and IsConstant(Statement^.Value) then
    Result := 'the test of ' + Result + ' is always ' + Truths[IsTrue(Statement^.Value)]
  else
    Result := 'no path leads past ' + Result;
end;

function WhyUnreachable(Translated: TUnit; Start, Stop: TPosition): AnsiString;
var
  Paths: TPaths;
  Index: Integer;
  Visit: TVisit;
  LastReached: PStatement;
begin
  Paths := TPaths.Create(Translated);
  Result := '';
  LastReached := nil;
  for Index := 0 to Paths.Visits.Count - 1 do
  begin
    Visit := Paths.Visits[Index];
    if Paths.Reaches(Visit.Point, vwPossible) then
      LastReached := Visit.Statement
    else if (Result = '') and (LastReached <> nil) and (Visit.Statement^.Position >= Start)
      and (Visit.Statement^.Position < Stop) then
      Result := ObstacleText(LastReached);
  end;
  Paths.Free;
end;

end.
