{ Runs the optimizer over a program, on several threads.

  Threads take routines in the order of their levels, callees first. A routine reads no other but the frozen bodies of
  lower levels, waiting for one if it must, so the result is the same for any number of threads. }
unit Opt.Passes;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Modules, IR.Routines, Opt.Settings;

{ Removes the dead blocks of a routine that a front end has just made, so that marking does not follow them. }
procedure Prepare(Routine: TRoutine);

{ Live lists the globals that marking reached. A routine that no call or address names any longer is left unfinished, so
  the caller marks again before it generates code. }
procedure OptimizeModule(Module: TModule; const Live: TGlobals; const Options: TOptimizerOptions);

implementation

uses Base.Host, Base.Sorting, Base.Vectors, IR.Dominators, IR.Helpers, Opt.Context, Opt.DeadBlocks, Opt.Facts,
  Opt.Returns, Opt.Schedule, Opt.Survey, Opt.Workers;

type
  TOptimizer = class
  private
    FFacts: TProgramFacts;
    FWorkers: array of TWorker;
    FStage: TStage;
    FRoutines: TIntegers;
    FTaken: Integer;
    function HasLowerLevel(Left, Right: Integer): Boolean;
    procedure Work(Worker: Integer);
    procedure RunStage(const Live: TGlobals; const Options: TOptimizerOptions);
  end;

var
  { Only the thread that marks uses it. }
  PreparingFlow: TFlow;

procedure Prepare(Routine: TRoutine);
begin
  if PreparingFlow = nil then
    PreparingFlow := TFlow.Create;
  PreparingFlow.FindOrder(Routine);
  RemoveDeadBlocks(Routine, PreparingFlow);
end;

function TOptimizer.HasLowerLevel(Left, Right: Integer): Boolean;
begin
  Result := FFacts.Globals.Items[Left].Level < FFacts.Globals.Items[Right].Level;
end;

procedure TOptimizer.Work(Worker: Integer);
var
  Index: Integer;
begin
  Index := TakeNumber(FTaken);
  while Index < FRoutines.Count do
  begin
    FWorkers[Worker].RunStage(FStage, FFacts.Module.Globals[FRoutines[Index]].Routine);
    Index := TakeNumber(FTaken);
  end;
end;

function LiesWithHelpers(Module: TModule; Global: TGlobal): Boolean;
var
  Helper: TGlobal;
begin
  Result := False;
  for Helper in Module.Helpers do
    if (Helper <> NoGlobal) and (Module.Globals[Helper].Namespace = Module.Globals[Global].Namespace) then
      Exit(True);
end;

procedure TOptimizer.RunStage(const Live: TGlobals; const Options: TOptimizerOptions);
var
  Index: Integer;
begin
  if Options.Level > 0 then
    SurveyProgram(FFacts, Live, Options.KeepsAll);
  FRoutines.Clear;
  for Index := 0 to Live.Count - 1 do
    if (FFacts.Module.Globals[Live[Index]].Routine <> nil) and
      ((Options.Level = 0) or FFacts.Globals[Live[Index]].IsLive) then
      if not Options.OnlyHelpers or LiesWithHelpers(FFacts.Module, Live[Index]) then
        FRoutines.Add(Live[Index])
      else
        FFacts.Globals.Items[Live[Index]].InlineSize := High(Integer);
  if FStage = stEarly then
    Sort(FRoutines, @HasLowerLevel);
  FTaken := 0;
  RunOnThreads(Length(FWorkers), @Work);
end;

procedure OptimizeModule(Module: TModule; const Live: TGlobals; const Options: TOptimizerOptions);
var
  Optimizer: TOptimizer;
  Stage: TStage;
  Index: Integer;
begin
  CutAfterEndlessCalls(Module, Live);
  Optimizer := TOptimizer.Create;
  Optimizer.FFacts := TProgramFacts.Create;
  Optimizer.FFacts.Module := Module;
  { Counting transformations and keeping a journal both need one fixed order. }
  if (Options.Jobs < 1) or Options.IsLimited or (Options.Journal <> nil) then
    SetLength(Optimizer.FWorkers, 1)
  else
    SetLength(Optimizer.FWorkers, Options.Jobs);
  for Index := 0 to High(Optimizer.FWorkers) do
    Optimizer.FWorkers[Index] := TWorker.Create(TContext.Create(Module, Optimizer.FFacts, Options));
  for Stage := FirstStages[Options.Level] to stLate do
  begin
    Optimizer.FStage := Stage;
    Optimizer.RunStage(Live, Options);
  end;
  if Options.DumpFolder <> '' then
    Optimizer.FWorkers[0].WriteDumps;
end;

end.
