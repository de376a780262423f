{ Runs the passes over a program, and checks or dumps the IR between them. }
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

uses Base.Diagnostics, Base.Positions, IR.Dominators, IR.Printer, IR.Verifier, Opt.Context, Opt.DeadBlocks, Opt.Facts,
  Opt.Schedule, Opt.Survey;

type
  TWorker = class
  private
    FContext: TContext;
    FPasses: array[0..High(Steps)] of TPass;
    procedure Inspect(const PassName: string);
  public
    constructor Create(Context: TContext);
    procedure RunStage(Stage: TStage; Routine: TRoutine);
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

constructor TWorker.Create(Context: TContext);
var
  Index: Integer;
begin
  inherited Create;
  FContext := Context;
  for Index := 0 to High(Steps) do
    FPasses[Index] := Steps[Index].Pass.Create;
end;

procedure TWorker.Inspect(const PassName: string);
var
  Fault: TFault;
begin
  if FContext.Options.Verify and FindFault(FContext.Routine, Fault) then
    InternalError(PositionText(Fault.Position) + ': bad IR after ' + PassName + ': ' + Fault.Text + #10 +
      TPrinter.Create(FContext.Module).GlobalText(FContext.Module.Globals[FContext.Routine.Global]));
end;

procedure TWorker.RunStage(Stage: TStage; Routine: TRoutine);
var
  Index: Integer;
begin
  FContext.Start(Routine);
  Inspect('lowering');
  FContext.Settle;
  Inspect('variables');
  for Index := 0 to High(Steps) do
    if (Steps[Index].Stage = Stage) and (Steps[Index].Level <= FContext.Options.Level) then
    begin
      FPasses[Index].Apply(FContext);
      Inspect(Steps[Index].Name);
    end;
end;

procedure OptimizeModule(Module: TModule; const Live: TGlobals; const Options: TOptimizerOptions);
var
  Facts: TProgramFacts;
  Worker: TWorker;
  Routines: TGlobals;
  Stage: TStage;
  Index: Integer;
begin
  Facts := TProgramFacts.Create;
  Facts.Module := Module;
  Worker := TWorker.Create(TContext.Create(Module, Facts, Options));
  Routines := Live;
  for Stage := TStage(Ord(Options.Level = 0)) to stLate do
  begin
    if Options.Level > 0 then
      SurveyProgram(Facts, Live, Options.KeepsAll, Routines);
    for Index := 0 to Routines.Count - 1 do
      if Module.Globals[Routines[Index]].Routine <> nil then
        Worker.RunStage(Stage, Module.Globals[Routines[Index]].Routine);
  end;
end;

end.
