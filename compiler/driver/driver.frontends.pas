{ Reads the input, in whichever language, into a module whose globals can be defined on demand. }
unit Driver.FrontEnds;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Driver.Options, IR.Fragments, IR.Modules;

type
  TFrontEnd = class
  public
    { False for an input that is only checked. }
    MakesProduct: Boolean;
    { The rules for make that -MD asks for. }
    Rules: AnsiString;
    { Reports the source's errors. Sets the module's entry if the program can start without the C library. }
    procedure Read(Options: TOptions; Module: TModule); virtual;
    { The routine that the C library is to call, for a program that needs that. }
    function HostedMain(Module: TModule): TGlobal; virtual;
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

uses Base.Diagnostics, Base.Files, Check.Flow, Declare.Programs, Driver.Runtime, IR.Reader, Lower.Debugging,
  Lower.Linkage, Lower.Programs, Model.Symbols, Model.Context, Syntax.Phrases;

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
    function HostedMain(Module: TModule): TGlobal; override;
    procedure DeclareAll; override;
    procedure Settle; override;
    function Obstacle(Start, Stop: TPosition): string; override;
  end;

procedure TFrontEnd.Read(Options: TOptions; Module: TModule);
begin
  MakesProduct := True;
end;

function TFrontEnd.HostedMain(Module: TModule): TGlobal;
begin
  Result := Module.Declare(gkExternal, '', 'main', NoPosition).Index;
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
  MakesProduct := Module.Entry <> NoGlobal;
end;

procedure TPascalFrontEnd.Read(Options: TOptions; Module: TModule);
var
  Main: TUnitSymbol;
  Index: Integer;
begin
  ChooseRuntime(Options.Runtime);
  QuietFolder := Options.Syntax.Packages.Tree;
  Context := CheckProgram(Module.Machine, Options.Syntax, Options.UnitPaths, Options.Input);
  StopIfErrors;
  CheckFlow(Context, not (ofNoResultTrap in Options.Flags), ofKeepLabels in Options.Flags);
  Main := Context.Units[High(Context.Units)];
  if Main.IsLibrary and (Module.Product = pdExecutable) then
    Module.Product := pdLibrary
  else if Main.IsProgram and not Main.IsLibrary and (Module.Product = pdLibrary) then
    Fatal(Main.Position, 'a shared library is made from a library or a unit, and this is a program');
  for Index := 0 to Options.Syntax.Requests.Count - 1 do
    Module.Requests.Add(Options.Syntax.Requests[Index]);
  MakesProduct := Main.IsProgram or (Module.Product <> pdExecutable);
  if MakesProduct then
    Lowering := LowerProgram(Context, Module, Options.Level = 0);
end;

function TPascalFrontEnd.HostedMain(Module: TModule): TGlobal;
begin
  Result := HostedMainOf(Lowering);
end;

procedure TPascalFrontEnd.DeclareAll;
begin
  if Lowering <> nil then
    Lowering.DeclareAll;
end;

procedure TPascalFrontEnd.Settle;
begin
  if Lowering = nil then
    Exit;
  Lowering.Settle;
  if Lowering.Module.IsDescribed then
    DescribeVariables(Lowering);
end;

function TPascalFrontEnd.Obstacle(Start, Stop: TPosition): string;
begin
  Result := WhyUnreachable(Context, Start, Stop);
end;

function FrontEndFor(Language: TLanguage): TFrontEnd;
begin
  case Language of
    lgPascal: Result := TPascalFrontEnd.Create;
    lgIr: Result := TIrFrontEnd.Create;
  else
    Result := TFrontEnd.Create;
  end;
end;

end.
