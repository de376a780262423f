{ The driver's side of linking: which externals lead where, how the product starts, and its bytes.

  A program stays static unless live code needs the C library or the loader. Then it is hosted: it starts through the C
  library, as a C program does, so that both sides are set up and shut down properly. }
unit Driver.Linking;

{$mode objfpc}{$H+}

interface

uses Codegen.Generator, Driver.FrontEnds, Driver.Options, IR.Fragments, IR.Modules, Link.Layout, Link.Marking,
  Link.Symbols;

type
  TLinker = class
  private
    Options: TOptions;
    Module: TModule;
    Start: TGlobal;
    IsHosted: Boolean;
    Script: AnsiString;
    function AddStart(Code: TFragment): TGlobal;
    procedure CheckSymbols(Emitted: TMarking);
  public
    { Nil for an object that is made from source alone, and for a target that makes only static programs. }
    Resolver: TResolver;
    Layout: TLayout;
    Image: AnsiString;
    { The image's size up to the end of its headers, and of all that is loaded. }
    HeaderSize, LoadedSize: Integer;
    { After the front end has read the source. Loads the objects. }
    constructor Create(AnOptions: TOptions; AModule: TModule);
    procedure Resolve(Global: TGlobalEntry);
    { After marking has reached its fixpoint. Returns whether it must go on. }
    function ChooseStart(FrontEnd: TFrontEnd): Boolean;
    procedure Link(Emitted: TMarking; Generator: TGenerator);
  end;

implementation

uses Base.Diagnostics, Base.Files, Base.Host, Base.Positions, Link.DwarfFrames, Link.Dynamic, Link.Elf, Link.Folding,
  Link.Format, Link.Loader, Link.Visibility;

constructor TLinker.Create(AnOptions: TOptions; AModule: TModule);
var
  Index: Integer;
begin
  inherited Create;
  Options := AnOptions;
  Module := AModule;
  if Module.Machine.Linkage = nil then
  begin
    if (Module.Product <> pdExecutable) or (Options.Requests.Count > 0) then
      UsageError('the target ' + Module.Machine.Name + ' has no objects or libraries');
    Exit;
  end;
  if Module.Machine.Linkage.MakesOnlyExecutables and (Module.Product <> pdExecutable) then
    UsageError('not implemented: making an object or a library for ' + Module.Machine.Name);
  if (Module.Product = pdObject) and not Options.JoinsObjects then
    Exit;
  Resolver := TResolver.Create(Module, Options.SystemRoot);
  Resolver.Search.PrefersArchives := ofStatic in Options.Flags;
  Resolver.AllowsUndefined := (Module.Product = pdLibrary) and (Options.Language <> lgPascal)
    and not Options.ForbidsUndefined;
  Resolver.ExportsMembers := not Options.HidesArchives and ((ofExportAll in Options.Flags)
    or (Module.Product <> pdExecutable) and (Options.Language <> lgPascal));
  Resolver.TakeRequests;
  for Index := 0 to Options.WholeArchives.Count - 1 do
    Resolver.TakeWhole(Options.WholeArchives[Index]);
  for Index := 0 to Options.Requests.Count - 1 do
    if (Options.Requests[Index].Kind = rqLibrary) and (Resolver.Search.Find(Options.Requests[Index]) = '') then
      UsageError('cannot find the library ''' + Options.Requests[Index].Name + '''; name its folder with -L');
  if ofExportAll in Options.Flags then
    for Index := 0 to Module.Symbols.Count - 1 do
      Module.ExportName(Module.Symbols.Values[Index]);
  if Options.VersionScript = '' then
    Exit;
  if not ReadFile(Options.VersionScript, Script) then
    UsageError('cannot read ''' + Options.VersionScript + ''': ' + FailureReason);
  Options.OptionFiles.Add(Options.VersionScript);
  ApplyVersionScript(Module, Script);
end;

procedure TLinker.Resolve(Global: TGlobalEntry);
begin
  if Resolver <> nil then
    Resolver.Resolve(Global)
  else
    BindToPublished(Module, Global);
end;

function TLinker.AddStart(Code: TFragment): TGlobal;
var
  Global: TGlobalEntry;
begin
  Global := Module.Declare(gkRoutine, '', '_start', NoPosition);
  Global.Flags := [gfGenerated, gfKeep];
  Global.Fragment := Code;
  Result := Global.Index;
end;

function TLinker.ChooseStart(FrontEnd: TFrontEnd): Boolean;
var
  Starter: TGlobalEntry;
begin
  Result := (Resolver <> nil) and (Module.Product = pdExecutable) and FrontEnd.MakesProduct
    and (Resolver.NeedsLoader or (Module.Entry = NoGlobal)
    or (Module.Initializers.Count + Module.Finalizers.Count > 0));
  if not Result then
    Exit;
  IsHosted := True;
  Module.Requests.Add(LinkRequest(rqLibrary, 'c'));
  Starter := Module.Declare(gkExternal, '', '__libc_start_main', NoPosition);
  Start := AddStart(Module.Machine.Linkage.HostedStart(FrontEnd.HostedMain(Module), Starter.Index));
end;

procedure TLinker.CheckSymbols(Emitted: TMarking);
var
  Index: Integer;
  Global: TGlobalEntry;
begin
  if Module.Product = pdObject then
    Exit;
  Emitted.ReportUndefined;
  if (ErrorCount > 0) and (Resolver <> nil) then
    for Index := 0 to Resolver.Missing.Count - 1 do
      Note(Resolver.Missing[Index].Position, 'the library ''' + Resolver.Missing[Index].Name + ''' was not found');
  StopIfErrors;
  for Index := 0 to Emitted.Live.Count - 1 do
  begin
    Global := Module.Globals[Emitted.Live[Index]];
    if (ofStatic in Options.Flags) and IsImport(Global) then
      Fatal(Global.Position, 'the program cannot be static: it needs ''' + Global.Name + ''' from a shared library');
  end;
end;

{ The addresses in an object's constants will be patched by the loader of whatever it becomes part of. }
procedure PrepareObject(Module: TModule; Emitted: TMarking);
var
  Index, Kind: Integer;
  Global: TGlobalEntry;
  List: TElfSection;
begin
  for Index := 0 to Emitted.Live.Count - 1 do
  begin
    Global := Module.Globals[Emitted.Live[Index]];
    if (Global.Kind = gkConstant) and Global.Fragment.HoldsAddresses then
      Global.Kind := gkVariable;
  end;
  for Kind := SectionInitializers to SectionFinalizers do
    for List in RoutineLists(Module, Kind) do
      AddLoadedSection(Module, Emitted, List);
end;

procedure TLinker.Link(Emitted: TMarking; Generator: TGenerator);
var
  Folding: TFolding;
  Frames: TLoadedFrames;
  Writer: TElfWriter;
  IsDynamic: Boolean;
begin
  if (Module.Product = pdExecutable) and not IsHosted then
    Start := AddStart(Generator.StartFragment);
  Emitted.Run;
  CheckSymbols(Emitted);
  if Script <> '' then { for the members of archives, which have come since }
    ApplyVersionScript(Module, Script);
  Folding := TFolding.Create(Module, Emitted);
  if (Options.Level > 0) and not Emitted.KeepsAll then
    Folding.Run;
  Frames := TLoadedFrames.Create;
  if Module.Product <> pdExecutable then
    Frames.AddTables(Module, Emitted, Folding);
  IsDynamic := IsHosted or (Module.Product = pdLibrary);
  if IsDynamic then
    LinkDynamically(Module, Emitted, Options.OwnName, Options.RunPath)
  else if Module.Product = pdObject then
    PrepareObject(Module, Emitted);
  HeaderSize := ElfHeaderSize(Module, IsDynamic);
  Layout := TLayout.Create(Module, Emitted, Folding, HeaderSize);
  Frames.FillIndex(Layout);
  Frames.Free;
  Writer := TElfWriter.Create(Layout, Start, IsDynamic);
  StopIfErrors;
  LoadedSize := Writer.Image.Count;
  Writer.AppendSections(CurrentDirectory);
  Image := Writer.Image.ToText;
  Writer.Free;
end;

end.
