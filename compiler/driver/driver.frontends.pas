{ Reads the input, in whichever language, into a module whose globals can be defined on demand. }
unit Driver.FrontEnds;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Driver.Options, IR.Modules;

type
  TFrontEnd = class
  public
    { Reports the source's errors, and sets the module's entry if the input is a whole program. }
    procedure Read(Options: TOptions; Module: TModule); virtual; abstract;
    { Declares the globals that nothing has named, for those who want the dead ones too. }
    procedure DeclareAll; virtual;
    { Called once all that is reached has been defined. }
    procedure Settle; virtual;
    { The source text of the test at a position. Relation is empty unless it is a comparison. }
    procedure Quote(Position: TPosition; out Left, Relation, Right: string); virtual;
    { What in the source keeps control from a statement in Start..Stop - 1, or an empty string. }
    function Obstacle(Start, Stop: TPosition): string; virtual;
  end;

function FrontEndFor(Language: TLanguage): TFrontEnd;

implementation

uses Base.Diagnostics, Base.Files, Check.Flow, Declare.Programs, Driver.Runtime, IR.Reader, Lower.Programs,
  Model.Context, Syntax.Phrases;

type
  TIrFrontEnd = class(TFrontEnd)
  public
    procedure Read(Options: TOptions; Module: TModule); override;
  end;

  TPascalFrontEnd = class(TFrontEnd)
  private
    Context: TContext;
    Lowering: TProgramLowering;
  public
    procedure Read(Options: TOptions; Module: TModule); override;
    procedure DeclareAll; override;
    procedure Settle; override;
    function Obstacle(Start, Stop: TPosition): string; override;
  end;

procedure TFrontEnd.DeclareAll;
begin
end;

procedure TFrontEnd.Settle;
begin
end;

procedure TFrontEnd.Quote(Position: TPosition; out Left, Relation, Right: string);
begin
  QuoteTest(Position, Left, Relation, Right);
end;

function TFrontEnd.Obstacle(Start, Stop: TPosition): string;
begin
  Result := '';
end;

procedure TIrFrontEnd.Read(Options: TOptions; Module: TModule);
begin
  ReadModule(LoadSource(Options.Input), Module);
end;

procedure TPascalFrontEnd.Read(Options: TOptions; Module: TModule);
begin
  ChooseRuntime(Options.Runtime);
  Options.Syntax.CpuName := Module.Machine.Name;
  Options.Syntax.WantsBacktraces := ofDebug in Options.Flags;
  Context := CheckProgram(Module.Machine, Options.Syntax, Options.UnitPaths, Options.Input);
  StopIfErrors;
  CheckFlow(Context, not (ofNoResultTrap in Options.Flags), ofKeepLabels in Options.Flags);
  if Context.Units[High(Context.Units)].IsProgram then
    Lowering := LowerProgram(Context, Module, Options.Level = 0);
end;

procedure TPascalFrontEnd.DeclareAll;
begin
  if Lowering <> nil then
    Lowering.DeclareAll;
end;

procedure TPascalFrontEnd.Settle;
begin
  if Lowering <> nil then
    Lowering.Settle;
end;

function TPascalFrontEnd.Obstacle(Start, Stop: TPosition): string;
begin
  Result := WhyUnreachable(Context, Start, Stop);
end;

function FrontEndFor(Language: TLanguage): TFrontEnd;
begin
  if Language = lgIr then
    Result := TIrFrontEnd.Create
  else
    Result := TPascalFrontEnd.Create;
end;

end.
