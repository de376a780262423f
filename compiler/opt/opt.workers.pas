{ One thread's part of the optimizer: it runs a stage's passes over a routine, and checks or dumps the IR after each. }
unit Opt.Workers;

{$mode objfpc}{$H+}

interface

uses Base.Text, IR.Printer, IR.Routines, Opt.Context, Opt.Schedule;

type
  TWorker = class
  private
    FContext: TContext;
    FPasses: array[0..High(Steps)] of TPass;
    FPrinter: TPrinter;
    { Item 0 is the IR as it came from the front end, and item N + 1 the IR after step N. }
    FDumps: array[0..High(Steps) + 1] of TTextBuilder;
    procedure Verify(const PassName: string);
    procedure Inspect(Number: Integer);
  public
    constructor Create(Context: TContext);
    procedure RunStage(Stage: TStage; Routine: TRoutine);
    procedure WriteDumps;
  end;

implementation

uses Base.Diagnostics, Base.Host, Base.Positions, IR.Verifier;

function DumpName(Number: Integer): string;
begin
  if Number = 0 then
    Result := 'variables'
  else
    Result := Steps[Number - 1].Name;
end;

constructor TWorker.Create(Context: TContext);
var
  Index: Integer;
begin
  inherited Create;
  FContext := Context;
  FPrinter := TPrinter.Create(Context.Module);
  for Index := 0 to High(Steps) do
    FPasses[Index] := Steps[Index].Pass.Create;
end;

procedure TWorker.Verify(const PassName: string);
var
  Fault: TFault;
begin
  if FContext.Options.Verify and FindFault(FContext.Routine, Fault) then
    InternalError(PositionText(Fault.Position) + ': bad IR after ' + PassName + ': ' + Fault.Text + #10 +
      FPrinter.GlobalText(FContext.Module.Globals[FContext.Routine.Global]));
end;

procedure TWorker.Inspect(Number: Integer);
begin
  if FContext.Options.Verify then
    Verify(DumpName(Number));
  if FContext.Journal = nil then
    Exit;
  FContext.Journal.FinishPass;
  if FContext.Options.DumpFolder = '' then
    Exit;
  FPrinter.Remarks := FContext.Journal.Remarks;
  FDumps[Number].Add(FContext.Journal.Notes + FPrinter.GlobalText(FContext.Module.Globals[FContext.Routine.Global]));
end;

procedure TWorker.RunStage(Stage: TStage; Routine: TRoutine);
var
  Index: Integer;
begin
  FContext.Start(Routine);
  if Stage = FirstStages[FContext.Options.Level] then
  begin
    Verify('lowering');
    FContext.StartPass(DumpName(0));
    FContext.Settle;
    Inspect(0);
  end;
  for Index := 0 to High(Steps) do
    if (Steps[Index].Stage = Stage) and (Steps[Index].Level <= FContext.Options.Level) then
    begin
      FContext.StartPass(Steps[Index].Name);
      FPasses[Index].Apply(FContext);
      Inspect(Index + 1);
    end;
end;

procedure TWorker.WriteDumps;
var
  Number: Integer;
  Path: string;
begin
  for Number := 0 to High(FDumps) do
  begin
    Path := JoinPath(FContext.Options.DumpFolder, Copy(IntegerText(100 + Number), 2, 2) + '-' + DumpName(Number) +
      '.ir');
    if (FDumps[Number].Count > 0) and not WriteFile(Path, FDumps[Number].ToText) then
      UsageError('cannot write ''' + Path + ''': ' + FailureReason);
  end;
end;

end.
