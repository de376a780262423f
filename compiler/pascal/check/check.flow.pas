{ Draws the conclusions from the paths through the user's routines, once all of them are checked.

  It warns of unreachable statements and of functions that can end without a result, and tells lowering which routines
  never return. All of it is decided on the checked tree, so it is the same at every level of optimization. }
unit Check.Flow;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Model.Context;

procedure CheckFlow(Context: TContext; TrapsMissingResults, KeepsLabels: Boolean);

{ What keeps control from the first statement that starts in Start..Stop - 1, or an empty string. }
function WhyUnreachable(Context: TContext; Start, Stop: TPosition): AnsiString;

implementation

uses Base.Diagnostics, Base.Maps, Base.Text, Base.Vectors, Model.Checked, Model.Symbols, Model.Types, Model.Warnings,
  Check.Labels, Check.Paths, Check.Results, Check.State;

type
  { A routine, and where its part of the paths' two lists ends. }
  TEntry = record
    Routine: TRoutineSymbol;
    WrittenLimit, SettersLimit: Integer;
  end;
  TEntries = specialize TVector<TEntry>;

{ A region is a run of unreachable statements, in the order of the source. }
procedure WarnOfRegions(Paths: TPaths; First, Limit: Integer);
var
  Index: Integer;
  Statement: PStatement;
begin
  for Index := First to Limit - 1 do
    if not Paths.Reaches(Paths.Written[Index].Point, vwIntended)
      and ((Index = First) or Paths.Reaches(Paths.Written[Index - 1].Point, vwIntended)) then
    begin
      Statement := Paths.Written[Index].Statement;
      Warn(wnUnreachableCode, Statement^.Switches, Statement^.Position, 'unreachable code');
    end;
end;

{ One warning serves all the specializations of a generic. In a trial the result may be of any type, a string too. }
procedure WarnOfResult(Routine: TRoutineSymbol; var Warned: TKeyIndex);
var
  Position: TPosition;
begin
  Position := TBody(Routine.Body).EndPosition;
  if (Routine.ResultVariable.Typ.Kind = tyError) or (Warned.IndexOf(Position) >= 0) then
    Exit;
  Warned.Enter(Position);
  Warn(wnMissingResult, Routine.Statements^.Switches, Position,
    QualifiedName(Routine) + ' can end without setting its result');
end;

procedure HandleMissingResult(Paths: TPaths; Routine: TRoutineSymbol; First, Limit: Integer; Traps: Boolean);
var
  Setters: TStatements;
  Index: Integer;
begin
  ZeroResult(Routine);
  if not Traps then
    Exit;
  Setters.Clear;
  for Index := First to Limit - 1 do
    if Paths.Reaches(Paths.Setters[Index].Point, vwUnset) then
      Setters.Add(Paths.Setters[Index].Statement);
  TrackResult(Routine, Setters);
end;

{ What assembly does cannot be seen, so a routine that has some is taken to return, with its result. }
procedure ListRoutines(Context: TContext; var Entries: TEntries);
var
  Index: Integer;
  Entry: TEntry;
begin
  Entries.Clear;
  Entry := Default(TEntry);
  for Index := 0 to Context.Checked.Count - 1 do
  begin
    Entry.Routine := Context.Checked[Index];
    if (Entry.Routine.Statements <> nil) and not SourceOf(Entry.Routine.Statements^.Position).IsRuntime
      and not (bfHasAssembler in TBody(Entry.Routine.Body).Flags) then
      Entries.Add(Entry);
  end;
end;

function SolvedPaths(var Entries: TEntries; ListsAll: Boolean): TPaths;
var
  Index: Integer;
begin
  Result := TPaths.Create;
  Result.ListsAll := ListsAll;
  for Index := 0 to Entries.Count - 1 do
    Result.Declare(Entries[Index].Routine);
  for Index := 0 to Entries.Count - 1 do
  begin
    Result.Add(Entries[Index].Routine, WatchedResult(Entries[Index].Routine));
    Entries.Items[Index].WrittenLimit := Result.Written.Count;
    Entries.Items[Index].SettersLimit := Result.Setters.Count;
  end;
  Result.Solve;
end;

procedure CheckFlow(Context: TContext; TrapsMissingResults, KeepsLabels: Boolean);
var
  Entries: TEntries;
  Entry, Before: TEntry;
  Paths: TPaths;
  Index: Integer;
  Warned: TKeyIndex;
begin
  Warned.Clear;
  ListRoutines(Context, Entries);
  if KeepsLabels then
    for Index := 0 to Entries.Count - 1 do
      KeepLabels(Entries[Index].Routine);
  Paths := SolvedPaths(Entries, False);
  Before := Default(TEntry);
  for Index := 0 to Entries.Count - 1 do
  begin
    Entry := Entries[Index];
    Here.Position := Entry.Routine.Statements^.Position; { for the nodes that are added }
    EmptyShortResult(Entry.Routine);
    WarnOfRegions(Paths, Before.WrittenLimit, Entry.WrittenLimit);
    if Paths.Reaches(Paths.ExitOf(Entry.Routine), vwUnset) then
    begin
      WarnOfResult(Entry.Routine, Warned);
      HandleMissingResult(Paths, Entry.Routine, Before.SettersLimit, Entry.SettersLimit,
        TrapsMissingResults and not IsQuiet(SourceOf(Entry.Routine.Position)));
    end;
    if not Paths.Reaches(Paths.ExitOf(Entry.Routine), vwPossible) then
      Include(Entry.Routine.Flags, rfNeverReturns);
    Before := Entry;
  end;
  Paths.Free;
end;

function ObstacleText(Statement: PStatement): AnsiString;
const
  Words: array[TStatementKind] of AnsiString = ('', '', '', '', 'if', 'case', 'while', 'repeat', 'for', 'Break',
    'Continue', 'Exit', '', 'goto', 'raise', 'try', 'try', '', '');
  Truths: array[Boolean] of AnsiString = ('False', 'True');
var
  Place: AnsiString;
begin
  Place := ' on line ' + IntegerText(LineOf(Statement^.Position));
  Result := 'the `' + Words[Statement^.Kind] + '`' + Place;
  if Statement^.Kind in [skEvaluate, skAssign] then
    Result := 'the call of ' + QualifiedName(Unconverted(Statement^.Value)^.Symbol) + Place + ' never returns'
  else if Statement^.Kind = skLabel then
    Result := 'no reachable `goto` leads to the label' + Place
  else if Statement^.Kind in [skBreak, skContinue, skExit, skGoto, skRaise] then
    Result := 'it follows ' + Result
  else if (Statement^.Kind in [skIf, skWhile, skRepeat]) and (Statement^.Value^.Kind = ekConstant) then
    Result := 'the test of ' + Result + ' is the constant ' + Truths[Statement^.Value^.Value^.Ordinal <> 0]
  else
    Result := 'no path leads through ' + Result;
end;

function WhyUnreachable(Context: TContext; Start, Stop: TPosition): AnsiString;
var
  Entries: TEntries;
  Paths: TPaths;
  Index: Integer;
  Visit: TVisit;
begin
  ListRoutines(Context, Entries);
  Paths := SolvedPaths(Entries, True);
  Result := '';
  for Index := Paths.Written.Count - 1 downto 0 do
  begin
    Visit := Paths.Written[Index];
    if (Visit.Statement^.Position >= Start) and (Visit.Statement^.Position < Stop)
      and not Paths.Reaches(Visit.Point, vwPossible) then
      Result := ObstacleText(Paths.Obstacle(Visit.Point));
  end;
  Paths.Free;
end;

end.
