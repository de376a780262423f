{ What the passes of one thread share while they work on a routine.

  Between passes a routine is settled: control reaches every block, and no opCopy, opGet or opSet is left. A pass may
  leave any of those behind, and Settle clears them up. A pass object is reused from routine to routine, so that its
  arrays are allocated once. }
unit Opt.Context;

{$mode objfpc}{$H+}

interface

uses IR.Builder, IR.Dominators, IR.Instructions, IR.Loops, IR.Modules, IR.Opcodes, IR.Routines, IR.Variables,
  Opt.Aliases, Opt.Cloning, Opt.Facts, Opt.Journal, Opt.Settings;

type
  TContext = class
  private
    FFlow: TFlow;
    FLoops: TLoops;
    FAliases: TAliases;
    FVariables: TVariableRemover;
    { The routine's FlowEdits when each analysis was made. }
    FOrderEdits, FDominatorEdits, FLoopEdits: Integer;
    FFloatModeVaries: Boolean;
  public
    Module: TModule;
    Facts: TProgramFacts;
    Options: TOptimizerOptions;
    Journal: TJournal;
    Routine: TRoutine;
    Emitter: TEmitter;
    Cloner: TCloner;
    { How many transformations this context has permitted. }
    Transformations: Int64;
    constructor Create(AModule: TModule; AFacts: TProgramFacts; const AnOptions: TOptimizerOptions);
    procedure Start(ARoutine: TRoutine);
    procedure StartPass(const Name: string);
    procedure Settle;
    { These bring an analysis up to date. A pass that edits the control flow may go on using the stale one. }
    function Order: TFlow;
    function Dominators: TFlow;
    function Loops: TLoops;
    { Analyses the routine afresh. }
    function Aliases: TAliases;
    { Whether a computation gives the same anywhere in the routine. A float one need not, if a call can set the mode. }
    function IsRepeatable(const Instruction: TInstruction): Boolean; inline;
    { A pass asks before each transformation, and may be told no under --opt-limit. }
    function Permits: Boolean; inline;
    function HasPermitsLeft: Boolean; inline;
  end;

  TPass = class
  protected
    Context: TContext;
    Routine: TRoutine;
    Emitter: TEmitter;
    { Routine.Replace, which also tells the journal of a comparison that folds. }
    procedure ReplaceValue(Value, Replacement: TValue);
    procedure Run; virtual; abstract;
  public
    procedure Apply(AContext: TContext);
  end;
  TPassClass = class of TPass;

implementation

uses Opt.DeadBlocks;

constructor TContext.Create(AModule: TModule; AFacts: TProgramFacts; const AnOptions: TOptimizerOptions);
begin
  inherited Create;
  Module := AModule;
  Facts := AFacts;
  Options := AnOptions;
  Journal := Options.Journal;
  Emitter := TEmitter.Create;
  Cloner := TCloner.Create(Emitter);
  FFlow := TFlow.Create;
  FLoops := TLoops.Create;
  FAliases := TAliases.Create(AFacts);
  FVariables := TVariableRemover.Create;
end;

procedure TContext.Start(ARoutine: TRoutine);
begin
  Routine := ARoutine;
  Emitter.Routine := ARoutine;
  if Options.Level > 0 then
  begin
    Routine.RoundsToNearest := not Facts.SetsFloatMode;
    FFloatModeVaries := Facts.SetsFloatMode and (Facts.Globals.Items[Routine.Global].Writes = AllMemory);
  end;
  FOrderEdits := -1;
  FDominatorEdits := -1;
  FLoopEdits := -1;
  if Journal <> nil then
    Journal.StartRoutine(Routine);
end;

procedure TContext.StartPass(const Name: string);
begin
  if Journal <> nil then
    Journal.StartPass(Name);
end;

function TContext.Order: TFlow;
begin
  Result := FFlow;
  if FOrderEdits = Routine.FlowEdits then
    Exit;
  FFlow.FindOrder(Routine);
  RemoveDeadBlocks(Routine, FFlow);
  FOrderEdits := Routine.FlowEdits;
end;

function TContext.Dominators: TFlow;
begin
  Result := Order;
  if FDominatorEdits <> Routine.FlowEdits then
    FFlow.AddDominators;
  FDominatorEdits := Routine.FlowEdits;
end;

function TContext.Loops: TLoops;
begin
  Result := FLoops;
  if FLoopEdits <> Routine.FlowEdits then
    FLoops.Find(Routine, Dominators);
  FLoopEdits := Routine.FlowEdits;
end;

function TContext.Aliases: TAliases;
begin
  Result := FAliases;
  FAliases.Analyse(Routine, Order);
end;

procedure TContext.Settle;
begin
  Order;
  if Routine.Variables.Count > 0 then
    FVariables.Run(Routine, Dominators);
  Routine.ResolveCopies;
end;

function TContext.IsRepeatable(const Instruction: TInstruction): Boolean;
begin
  Result := not FFloatModeVaries or not (Instruction.Op in TrappingFloatOpcodes + [opSignedToFloat]);
end;

function TContext.HasPermitsLeft: Boolean;
begin
  Result := not Options.IsLimited or (Transformations < Options.Limit);
end;

function TContext.Permits: Boolean;
begin
  Result := HasPermitsLeft;
  Inc(Transformations, Ord(Result));
end;

procedure TPass.ReplaceValue(Value, Replacement: TValue);
begin
  if (Context.Journal <> nil) and (Routine.At(Value)^.Op = opCompare) and Routine.IsConstant(Replacement) then
    Context.Journal.NoteFolding(Routine.At(Value)^, Routine.At(Replacement)^.Bits <> 0);
  Routine.Replace(Value, Replacement);
end;

procedure TPass.Apply(AContext: TContext);
begin
  Context := AContext;
  Routine := AContext.Routine;
  Emitter := AContext.Emitter;
  Run;
  Context.Settle;
end;

end.
