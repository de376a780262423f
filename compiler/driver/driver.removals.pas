{ Answers --why-removed: puts the optimizer's journal into the words of the source. }
unit Driver.Removals;

{$mode objfpc}{$H+}

interface

uses Driver.FrontEnds, IR.Modules, Link.Marking, Opt.Journal;

{ Request is FILE:LINE, where FILE is the end of a loaded source's path. }
procedure WatchLine(Journal: TJournal; const Request: string);

{ Reached is the marking that followed the source, and Emitted the one that followed the machine code. }
function RemovalReport(Journal: TJournal; FrontEnd: TFrontEnd; Module: TModule; Reached, Emitted: TMarking): string;

implementation

uses Base.Diagnostics, Base.Host, Base.Positions, Base.Text, IR.Opcodes, Opt.Intervals;

procedure WatchLine(Journal: TJournal; const Request: string);
var
  Path: string;
  Line: Int64;
  Index: Integer;
  Source: TSource;
begin
  Path := Copy(Request, 1, LastIndexOf(':', Request) - 1);
  if (Path = '') or not ParseNatural(TextFrom(Request, Length(Path) + 2), Line) then
    UsageError('--why-removed takes FILE:LINE, not ''' + Request + '''');
  for Index := 0 to SourceCount - 1 do
  begin
    Source := SourceNumbered(Index);
    if not EndsWith('/' + Source.Path, '/' + Path) and not IsSameFile(Source.Path, Path) then
      Continue;
    if (Line < 1) or (Line > Source.LineAt(Source.Start + Length(Source.Text))) then
      UsageError('''' + Path + ''' has no line ' + IntegerText(Line));
    Journal.WatchStart := Source.LineStart(Line);
    Journal.WatchStop := Journal.WatchStart + Length(Source.RestOfLine(Journal.WatchStart)) + 1;
    Exit;
  end;
  UsageError('''' + Path + ''' is not a source of this program');
end;

{ Says of one operand what keeps it from the other. }
function RangeFact(const Name: string; const Range, Other: TRange): string;
begin
  if HasHole(Range) and (Other.Low >= Range.HoleLow) and (Other.High <= Range.HoleHigh) then
    Result := Name + ' is never ' + Copy('in ', 1, 3 * Ord(Range.HoleLow < Range.HoleHigh)) +
      RangeText(Span(Range.HoleLow, Range.HoleHigh))
  else if Range.Low = Range.High then
    Result := Name + ' is always ' + RangeText(Range)
  else if (Other.Low = Other.High) and (Other.Low > Range.Low) and (Other.Low < Range.High) then
    Result := Name + ' never has the bits $' + ToUpper(HexText(QWord(Other.Low) and Range.Zeros))
  else
    Result := Name + ' is always in ' + RangeText(Range);
end;

function IsLiteral(const Operand: string): Boolean;
begin
  Result := (Operand = '') or (Operand[1] in ['0'..'9', '$', '#', '''', '-']) and (Pos(' ', Operand) = 0);
end;

{ Folding puts a constant on the right, wherever the source has it. }
function IsMirrored(const Left, Relation: string; Condition: TCondition): Boolean;
begin
  if Condition in [cdEqual, cdNotEqual] then
    Result := IsLiteral(Left)
  else
    Result := (Relation[1] = '<') <> (Condition in [cdLess, cdLessOrEqual, cdBelow, cdBelowOrEqual]);
end;

function RangeFacts(const Left, Right: string; const Decision: TDecision): string;
begin
  Result := RangeFact(Left, Decision.Left, Decision.Right);
  if not IsLiteral(Right) then
    Result := Result + ' and ' + RangeFact(Right, Decision.Right, Decision.Left);
end;

function TestFact(FrontEnd: TFrontEnd; const Removal: TRemoval): string;
const
  Outcomes: array[Boolean] of string = ('false', 'true');
var
  Left, Relation, Right: string;
begin
  FrontEnd.Quote(Removal.Test, Left, Relation, Right);
  if Relation = '' then
    Exit('a test in `' + Left + '` on line ' + IntegerText(LineOf(Removal.Test)) + ' always goes the same way');
  Result := 'the test `' + Left + ' ' + Relation + ' ' + Right + '`';
  if Removal.Decision.Ground = grUnknown then
    Exit(Result + ' always goes the same way');
  Result := Result + ' is always ' + Outcomes[Removal.Decision.IsTrue] + ', since ';
  if (Removal.Decision.Ground = grSameValue) and IsLiteral(Right) then
    Result := Result + Left + ' is always ' + Right
  else if Removal.Decision.Ground = grSameValue then
    Result := Result + Left + ' and ' + Right + ' are the same value'
  else if Removal.Decision.Ground = grRelation then
    Result := Result + 'an earlier test of ' + Left + ' and ' + Right + ' decides it'
  else if IsMirrored(Left, Relation, Removal.Decision.Condition) then
    Result := Result + RangeFacts(Right, Left, Removal.Decision)
  else
    Result := Result + RangeFacts(Left, Right, Removal.Decision);
end;

function PassFact(const Pass: string): string;
begin
  if Pass = 'dead-values' then
    Result := 'nothing uses its value'
  else if Pass = 'dead-stores' then
    Result := 'nothing reads what it stores'
  else if Pass = 'inlining' then
    Result := 'the body of the routine that it calls took its place'
  else if (Pass = 'variables') or (Pass = 'promotion') then
    Result := 'it only gives a name to a value that is known already'
  else
    Result := 'its value is known without it';
end;

function RemovalText(FrontEnd: TFrontEnd; Module: TModule; const Removal: TRemoval): string;
var
  Pass: string;
begin
  Pass := Removal.Decision.Pass;
  if Pass = '' then
    Pass := Removal.Pass;
  Result := 'removed by the pass ''' + Pass + ''' in ' + Module.Globals[Removal.Routine].Name + ': ';
  if Removal.Test = NoPosition then
    Result := Result + PassFact(Pass)
  else
    Result := Result + TestFact(FrontEnd, Removal);
end;

{ For a line that the optimizer never saw. Its routine is taken to be the last that starts above it. }
function EarlyFate(Journal: TJournal; Module: TModule; Reached: TMarking): string;
var
  Index: Integer;
  Global, Nearest: TGlobalEntry;
begin
  Nearest := nil;
  for Index := 1 to Module.Globals.Count - 1 do
  begin
    Global := Module.Globals[Index];
    if (Global.Kind = gkRoutine) and (Global.Position >= SourceOf(Journal.WatchStart).Start) and
      (Global.Position < Journal.WatchStop) and ((Nearest = nil) or (Global.Position > Nearest.Position)) then
      Nearest := Global;
  end;
  if (Nearest <> nil) and not Reached.IsLive(Nearest.Index) then
    Result := 'removed by marking: nothing reaches ' + Nearest.Name
  else if (Nearest <> nil) and (Nearest.Fills.Count > 0) and (Journal.CountWatched(Nearest.Routine) > 0) then
    Result := 'removed by marking: ' + Nearest.QualifiedName + ' only fills variables that nothing else uses'
  else
    Result := 'this line has no code';
end;

function RemovalReport(Journal: TJournal; FrontEnd: TFrontEnd; Module: TModule; Reached, Emitted: TMarking): string;
var
  Prefix, Line, Obstacle: string;
  Index: Integer;
  Global: TGlobalEntry;
begin
  Prefix := SourceOf(Journal.WatchStart).Path + ':' + IntegerText(LineOf(Journal.WatchStart)) + ': ';
  Obstacle := FrontEnd.Obstacle(Journal.WatchStart, Journal.WatchStop);
  Result := '';
  if Obstacle <> '' then
    Result := Prefix + 'removed by the pass ''dead-blocks'': ' + Obstacle + #10
  else if Journal.Holders.Count = 0 then
    Result := Prefix + EarlyFate(Journal, Module, Reached) + #10;
  for Index := 0 to Journal.Removals.Count - 1 do
  begin
    Line := Prefix + RemovalText(FrontEnd, Module, Journal.Removals[Index]) + #10;
    if (Pos(Line, Result) = 0) and ((Result = '') or (Journal.Removals[Index].Test <> NoPosition)) then
      Result := Result + Line;
  end;
  for Index := 0 to Emitted.Live.Count - 1 do
  begin
    Global := Module.Globals[Emitted.Live[Index]];
    if (Global.Routine <> nil) and (Journal.CountWatched(Global.Routine) > 0) then
      Result := Result + Prefix + 'code of this line is kept in ' + Global.Name + #10;
  end;
  if Result = '' then
    Result := Prefix + 'removed with ' + Module.Globals[Journal.Holders[0]].Name +
      ': each call of it is gone, or was inlined with arguments that leave nothing of this line'#10;
end;

end.
