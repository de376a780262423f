{ The checker as declarations see it: each entry sets up a site of its own, and puts the outer one back. }
unit Check.Bodies;

{$mode objfpc}{$H+}

interface

uses Model.Context;

function NewChecker(AContext: TContext): TChecker;

implementation

uses Syntax.Switches, Syntax.Tree, Model.Checked, Model.Symbols, Check.Expressions, Check.Initials, Check.Jumps,
  Check.Ranking, Check.Standard, Check.State, Check.Statements, Check.Values;

type
  TBodyChecker = class(TChecker)
  public
    function Expression(Node: PNode; Scope: TScope): PExpression; override;
    function Constant(Node: PNode; Scope: TScope; Expected: TType): PExpression; override;
    function Initial(Node: PNode; Scope: TScope; Typ: TType): PExpression; override;
    function Converts(Value: PExpression; Typ: TType; Node: PNode; Scope: TScope): Boolean; override;
    function CheckBody(Routine: TRoutineSymbol): TBody; override;
  end;

function NewChecker(AContext: TContext): TChecker;
begin
  Context := AContext;
  Result := TBodyChecker.Create;
end;

{ Gives the site that was left. }
function Enter(Node: PNode; Scope: TScope): TSite;
begin
  Result := Here;
  Here := Default(TSite);
  Here.Scope := Scope;
  Here.InValue := True;
  Here.FirstTemporary := Temporaries.Count;
  if Node <> nil then
    Focus(Node);
end;

procedure Leave(const Outer: TSite);
begin
  Temporaries.Count := Here.FirstTemporary;
  Here := Outer;
end;

function TBodyChecker.Expression(Node: PNode; Scope: TScope): PExpression;
var
  Outer: TSite;
begin
  Outer := Enter(Node, Scope);
  Result := CheckDesignator(Node);
  if Result^.Kind <> ekType then
    Result := AsUncalled(Result);
  Leave(Outer);
end;

function TBodyChecker.Constant(Node: PNode; Scope: TScope; Expected: TType): PExpression;
var
  Outer: TSite;
begin
  Outer := Enter(Node, Scope);
  Result := CheckConstant(Node, Expected);
  Leave(Outer);
end;

function TBodyChecker.Converts(Value: PExpression; Typ: TType; Node: PNode; Scope: TScope): Boolean;
var
  Outer: TSite;
begin
  Outer := Enter(Node, Scope);
  Result := NativeLevel(Value, Typ) <> lvNone;
  Leave(Outer);
end;

function TBodyChecker.Initial(Node: PNode; Scope: TScope; Typ: TType): PExpression;
var
  Outer: TSite;
begin
  Outer := Enter(Node, Scope);
  Result := CheckInitial(Node, Typ);
  Leave(Outer);
end;

function TBodyChecker.CheckBody(Routine: TRoutineSymbol): TBody;
var
  Outer: TSite;
  Index: Integer;
begin
  Outer := Enter(Routine.Statements, Routine.Scope);
  Here.Routine := Routine;
  Result := TBody.Create;
  Result.Statements := CheckStatement(Routine.Statements);
  Result.Statements := WithLandings(Result.Statements);
  ResolveGotos;
  if (Routine.Statements <> nil) and HasFeature(msIsoIo) and Routine.Module.IsProgram then
    Result.Statements := WithFiles(Result.Statements);
  Result.Flags := Here.BodyFlags;
  Result.EndPosition := Routine.Position;
  if (Routine.Statements <> nil) and (Routine.Statements^.Kind = nkCompound) then
    Result.EndPosition := Routine.Statements^.Finish;
  SetLength(Result.Temporaries, Temporaries.Count - Here.FirstTemporary);
  for Index := 0 to High(Result.Temporaries) do
    Result.Temporaries[Index] := Temporaries[Here.FirstTemporary + Index];
  Leave(Outer);
end;

end.
