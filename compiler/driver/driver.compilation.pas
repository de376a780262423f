{ One run of the compiler: the phases in their order.

    read -> mark the IR, defining what is reached -> optimize -> mark the fragments, encoding what is reached
         -> fold -> lay out -> write -> report -> run

  The reports come after the output is written, since they look at dead code too and must not change a byte of it. }
unit Driver.Compilation;

{$mode objfpc}{$H+}

interface

uses Driver.Options;

{ Returns only on success. }
procedure Compile(Options: TOptions);

implementation

uses
  Base.Diagnostics, Base.Files, Base.Host, Base.Positions, Base.Text, Base.Vectors, Codegen.Generator, Driver.CFrontEnd,
  Driver.FrontEnds,
  Driver.Inventory, Driver.JsonReport, Driver.Linking, Driver.Removals, Driver.Reports, Driver.Targets, Driver.Timing,
  Driver.Treemap, IR.Fragments, IR.Helpers, IR.Modules, IR.Printer, Link.Fillers, Link.Indirection, Link.Marking,
  Opt.Journal, Opt.Passes, Opt.Settings;

type
  TCompilation = class
  private
    Options: TOptions;
    Target: TTarget;
    Timer: TTimer;
    Module: TModule;
    FrontEnd: TFrontEnd;
    Journal: TJournal;
    Generators: array of TGenerator; { one for each thread }
    Unencoded: TGlobals;
    Taken: Integer;
    Reached, Emitted: TMarking;
    Linker: TLinker;
    procedure Define(Global: TGlobalEntry);
    procedure Generate(Global: TGlobalEntry);
    function NewMarking(Supply: TSupplier): TMarking;
    procedure Lower;
    function ThreadCount: Integer;
    procedure OptimizeHelpers(const Live: TGlobals);
    procedure Optimize;
    function MarkAgain(Supply: TSupplier): TMarking;
    procedure PrintIr;
    procedure GenerateShare(Worker: Integer);
    procedure Emit;
    procedure PrintAssembly;
    function OutputPath: AnsiString;
    procedure Save(const Path, Contents: AnsiString; Executable: Boolean);
    procedure MeasureDeadCode;
    procedure Report;
    procedure Run;
    procedure SaveRules(const Rules: AnsiString);
    procedure Preprocess;
    procedure Build;
  end;

procedure TCompilation.Define(Global: TGlobalEntry);
begin
  if (Global.Kind = gkExternal) and not Global.IsAlias and (Emitted = nil) then
    Linker.Resolve(Global)
  else if (Global.Definer <> nil) and (Global.Routine = nil) and (Global.Fragment = nil) then
    Global.Definer.Define(Global);
  if Global.Routine <> nil then
    Prepare(Global.Routine);
end;

procedure TCompilation.Generate(Global: TGlobalEntry);
begin
  if (Global.Routine <> nil) and (Global.Fragment = nil) then
    Generators[0].Generate(Global);
end;

function TCompilation.NewMarking(Supply: TSupplier): TMarking;
begin
  Result := TMarking.Create(Module, Supply, (ofKeepDeadCode in Options.Flags) or not FrontEnd.MakesProduct);
end;

procedure TCompilation.Lower;
begin
  if ofKeepDeadCode in Options.Flags then
    FrontEnd.DeclareAll;
  Reached := NewMarking(@Define);
  Reached.Run;
  if Linker.ChooseStart(FrontEnd) then
    Reached.Run;
  StopIfErrors;
  FrontEnd.Settle;
  if (Options.Level > 0) and not Reached.KeepsAll then
    RemoveIdleFillers(Module);
end;

{ Starting a thread costs more than a small program does. }
function TCompilation.ThreadCount: Integer;
const
  GlobalsPerThread = 100;
begin
  Result := 1 + Reached.Live.Count div GlobalsPerThread;
  if (Options.Jobs = 0) and (Result > ProcessorCount) then
    Result := ProcessorCount
  else if (Options.Jobs > 0) and (Result > Options.Jobs) then
    Result := Options.Jobs;
end;

{ They stand for instructions, which a debugger need not look into, and would be ten times slower as they are written. }
procedure TCompilation.OptimizeHelpers(const Live: TGlobals);
var
  Settings: TOptimizerOptions;
begin
  Settings := Default(TOptimizerOptions);
  Settings.Level := 2;
  Settings.KeepsAll := Reached.KeepsAll;
  Settings.OnlyHelpers := True;
  OptimizeModule(Module, Live, Settings);
end;

procedure TCompilation.Optimize;
var
  Settings: TOptimizerOptions;
  Live: TGlobals;
begin
  Settings := Default(TOptimizerOptions);
  Settings.Level := Options.Level;
  Settings.Verify := ofVerify in Options.Flags;
  Settings.Jobs := ThreadCount;
  if (Options.DumpFolder <> '') or (Options.WhyRemoved <> '') then
    Journal := TJournal.Create;
  if Options.WhyRemoved <> '' then
    WatchLine(Journal, Options.WhyRemoved);
  Settings.Journal := Journal;
  Settings.DumpFolder := Options.DumpFolder;
  Settings.IsLimited := Options.TransformationLimit <> High(Int64);
  Settings.Limit := Options.TransformationLimit;
  Settings.KeepsAll := Reached.KeepsAll;
  if (Options.DumpFolder <> '') and not MakeDirectory(Options.DumpFolder) then
    UsageError('cannot make the folder ''' + Options.DumpFolder + ''': ' + FailureReason);
  Live.Clear;
  Reached.ListLive(Live);
  if (Options.Level = 0) and (Module.Helpers[heDivideSigned] <> NoGlobal) then
    OptimizeHelpers(Live);
  OptimizeModule(Module, Live, Settings);
  Module.KeepHelpers(False);
end;

{ The facts that the source's IR established stay true, though the optimizer drops the instructions that named them. }
function TCompilation.MarkAgain(Supply: TSupplier): TMarking;
var
  Index: Integer;
begin
  Result := NewMarking(Supply);
  for Index := 0 to Reached.Live.Count - 1 do
    if Module.Globals[Reached.Live[Index]].Kind = gkFact then
      Result.AddRoot(Reached.Live[Index]);
  Result.Run;
end;

procedure TCompilation.PrintIr;
var
  Printer: TPrinter;
  Live: TGlobals;
  Index: Integer;
begin
  Live.Clear;
  MarkAgain(nil).ListLive(Live);
  Printer := TPrinter.Create(Module);
  for Index := 0 to Live.Count - 1 do
    WriteOutput(Printer.GlobalText(Module.Globals[Live[Index]]));
  Printer.Free;
end;

procedure TCompilation.GenerateShare(Worker: Integer);
var
  Index: Integer;
begin
  Index := TakeNumber(Taken);
  while Index < Unencoded.Count do
  begin
    if Module.Globals[Unencoded[Index]].Routine <> nil then
      Generators[Worker].Generate(Module.Globals[Unencoded[Index]]);
    Index := TakeNumber(Taken);
  end;
end;

{ Threads encode what the IR still reaches. The last marking then follows the machine code alone. }
procedure TCompilation.Emit;
var
  Settings: TGeneratorOptions;
  Worker: Integer;
begin
  Settings := Default(TGeneratorOptions);
  Settings.Level := Options.Level;
  Settings.Verify := ofVerify in Options.Flags;
  Settings.Listing := ofEmitAssembly in Options.Flags;
  if Module.Machine.IsPositionIndependent then
  begin
    MarkAgain(nil).ListLive(Unencoded);
    LoadUnknownAddresses(Module, Unencoded, (Module.Product = pdLibrary) or (ofMovableExports in Options.Flags));
  end;
  SetLength(Generators, ThreadCount);
  for Worker := 0 to High(Generators) do
    Generators[Worker] := Target.Generator.Create(Module, Settings);
  MarkAgain(nil).ListLive(Unencoded);
  RunOnThreads(Length(Generators), @GenerateShare);
  Emitted := MarkAgain(@Generate);
end;

procedure TCompilation.PrintAssembly;
var
  Live: TGlobals;
  Index: Integer;
begin
  Live.Clear;
  Emitted.ListLive(Live);
  for Index := 0 to Live.Count - 1 do
    if Module.Globals[Live[Index]].Routine <> nil then
      WriteOutput(Module.Globals[Live[Index]].Fragment.Listing);
end;

{ Empty if the program is only to be run. }
function TCompilation.OutputPath: AnsiString;
var
  Stem: AnsiString;
begin
  Result := Options.Output;
  if (DirectoryOf(Result) <> '') or ((Result = '') and (ofRun in Options.Flags)) then
    Exit;
  if Result <> '' then
    Exit(JoinPath(Options.OutputFolder, Result));
  Stem := WithoutExtension(FileNameOf(Options.Input));
  case Module.Product of
    pdExecutable: Result := Stem;
    pdLibrary: Result := 'lib' + Stem + '.so';
    pdObject: Result := Stem + '.o';
  end;
  if Stem = '' then
    Result := 'a.out';
  if (Options.OutputFolder = '') and ((Options.Language <> lgC) or (Module.Product <> pdObject)) then
    Result := DirectoryOf(Options.Input) + Result
  else
    Result := JoinPath(Options.OutputFolder, Result);
end;

procedure TCompilation.Save(const Path, Contents: AnsiString; Executable: Boolean);
var
  Inputs: TStrings;
  Index: Integer;
begin
  Inputs.Clear;
  if KindOfFile(Path) = fkRegular then
  begin
    for Index := 0 to SourceCount - 1 do
      Inputs.Add(SourceNumbered(Index).Path);
    for Index := 0 to Options.OptionFiles.Count - 1 do
      Inputs.Add(Options.OptionFiles[Index]);
    for Index := 0 to Options.Requests.Count - 1 do
      if Options.Requests[Index].Kind = rqFile then
        Inputs.Add(Options.Requests[Index].Name);
    if (Linker <> nil) and (Linker.Resolver <> nil) then
      for Index := 0 to Linker.Resolver.Paths.Count - 1 do
        Inputs.Add(Linker.Resolver.Paths[Index]);
  end;
  for Index := 0 to Inputs.Count - 1 do
    if IsSameFile(Path, Inputs[Index]) then
      UsageError('the output ''' + Path + ''' would overwrite the input ''' + Inputs[Index] + '''');
  if not WriteFile(Path, Contents, Executable) then
    UsageError('cannot write ''' + Path + ''': ' + FailureReason);
end;

{ Encodes the routines that are not in the output, only to learn their sizes. They are not optimized. }
procedure TCompilation.MeasureDeadCode;
var
  Everything: TMarking;
  Dead: TGlobals;
  Index: Integer;
begin
  Everything := TMarking.Create(Module, @Define, True);
  Everything.Run;
  Dead.Clear;
  for Index := 0 to Everything.Live.Count - 1 do
    if not Emitted.IsLive(Everything.Live[Index]) then
      Dead.Add(Everything.Live[Index]);
  OptimizeModule(Module, Dead, Default(TOptimizerOptions));
  for Index := 0 to Dead.Count - 1 do
    Generate(Module.Globals[Dead[Index]]);
end;

procedure TCompilation.Report;
var
  Inventory: TInventory;
  Index: Integer;
  Answer: AnsiString;
begin
  FrontEnd.DeclareAll;
  Inventory := TInventory.Create(Reached, Linker.Layout);
  if Options.WhyRemoved <> '' then
    WriteOutput(RemovalReport(Journal, FrontEnd, Module, Reached, Emitted));
  if ofUnused in Options.Flags then
    WriteOutput(UnusedReport(Inventory));
  for Index := 0 to Options.WhyLive.Count - 1 do
  begin
    Answer := WhyLiveReport(Inventory, Options.WhyLive[Index]);
    if Answer = '' then
      UsageError('no routine or datum is named ''' + Options.WhyLive[Index] + '''');
    WriteOutput(Answer);
  end;
  if Options.Report = rfNone then
    Exit;
  MeasureDeadCode;
  Inventory.Count(Linker.HeaderSize, Linker.LoadedSize, Length(Linker.Image));
  case Options.Report of
    rfJson: WriteOutput(JsonReport(Inventory, Options.Input));
    rfHtml: WriteOutput(TreemapPage(JsonReport(Inventory, Options.Input)));
  else
    WriteOutput(TextReport(Inventory));
  end;
end;

procedure TCompilation.Run;
var
  Arguments: TStrings;
  Index: Integer;
begin
  if not FrontEnd.MakesProduct or (Module.Product <> pdExecutable) then
    UsageError('''' + Options.Input + ''' is not a program, so it cannot be run');
  Arguments.Reset(1, Options.Output);
  if Options.Output = '' then
    Arguments[0] := WithoutExtension(Options.Input);
  for Index := 0 to Options.RunArguments.Count - 1 do
    Arguments.Add(Options.RunArguments[Index]);
  if RunsNatively(Target) then
    Execute(Linker.Image, Arguments);
  { That returns only if it fails, as when the program's loader lies under the system root alone. }
  if not RunsNatively(Target) or (Options.SystemRoot <> '') then
    Emulate(EmulatorOf(Target, Options.SystemRoot), Linker.Image, Arguments);
  UsageError('cannot run the program: ' + FailureReason);
end;

procedure TCompilation.SaveRules(const Rules: AnsiString);
begin
  if Options.RulesPath <> '' then
    Save(Options.RulesPath, Rules, False)
  else if Options.Output <> '' then
    Save(WithoutExtension(Options.Output) + '.d', Rules, False)
  else
    Save(WithoutExtension(FileNameOf(Options.Input)) + '.d', Rules, False);
end;

procedure TCompilation.Preprocess;
var
  Text, Rules: AnsiString;
begin
  Text := PreprocessedText(Options, Module.Machine, Rules);
  if (ppRules in Options.Preprocessing) or (Options.RulesPath <> '') then
    SaveRules(Rules);
  if (Options.Output <> '') and (Options.Output <> '-') then
    Save(Options.Output, Text, False)
  else if (Options.RulesPath = '') or not (ppOnlyRules in Options.Preprocessing) then
    WriteOutput(Text);
end;

procedure TCompilation.Build;
var
  Index: Integer;
begin
  Timer.Enter(phCheck);
  for Index := 0 to Options.Requests.Count - 1 do
    Module.Requests.Add(Options.Requests[Index]);
  FrontEnd.Read(Options, Module);
  StopIfErrors;
  Timer.Enter(phLower);
  Module.Machine.IsPositionIndependent := Module.Product <> pdExecutable;
  Linker := TLinker.Create(Options, Module);
  Lower;
  Timer.Enter(phOptimize);
  Optimize;
  if ofEmitIr in Options.Flags then
    PrintIr;
  Timer.Enter(phGenerate);
  Emit;
  if ofEmitAssembly in Options.Flags then
    PrintAssembly;
  if not FrontEnd.MakesProduct then
    Exit;
  Timer.Enter(phLink);
  Linker.Link(Emitted, Generators[0]);
  Timer.Enter(phReport);
  if FrontEnd.Rules <> '' then
    SaveRules(FrontEnd.Rules);
  if Options.MapPath <> '' then
    Save(Options.MapPath, MapReport(Linker.Layout), False);
  if OutputPath <> '' then
    Save(OutputPath, Linker.Image, Module.Product <> pdObject);
  if (ofUnused in Options.Flags) or (Options.WhyLive.Count > 0) or (Options.WhyRemoved <> '') or
    (Options.Report <> rfNone) then
    Report;
end;

procedure CompileOnce(Options: TOptions);
var
  Compilation: TCompilation;
begin
  Compilation := TCompilation.Create;
  Compilation.Options := Options;
  Compilation.Target := TargetNamed(Options.Target);
  Compilation.Module := TModule.Create(Compilation.Target.Machine);
  Compilation.Module.IsDescribed := ofDebug in Options.Flags;
  if ofObject in Options.Flags then
    Compilation.Module.Product := pdObject
  else if ofShared in Options.Flags then
    Compilation.Module.Product := pdLibrary;
  if Options.CSources.Count > 0 then
    Compilation.FrontEnd := TCFrontEnd.Create
  else
    Compilation.FrontEnd := FrontEndFor(Options.Language);
  if Options.Preprocessing * [ppOnlyText, ppOnlyRules] <> [] then
    Compilation.Preprocess
  else
    Compilation.Build;
  if ofTime in Options.Flags then
    WriteError(Compilation.Timer.Summary);
  if ofRun in Options.Flags then
    Compilation.Run;
end;

{ As with cc, -c without -o makes an object of each C file. }
procedure Compile(Options: TOptions);
var
  Sources: TStrings;
  Index: Integer;
begin
  if (Options.Language <> lgC) or not (ofObject in Options.Flags) or (Options.Output <> '') then
  begin
    CompileOnce(Options);
    Exit;
  end;
  Sources := Options.CSources;
  for Index := 0 to Sources.Count - 1 do
  begin
    Options.Input := Sources[Index];
    Options.CSources := Default(TStrings);
    Options.CSources.Add(Options.Input);
    CompileOnce(Options);
  end;
end;

end.
