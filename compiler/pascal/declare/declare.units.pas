{ Loads a program and all the units that it uses, and puts them in the order of their initialization.

  An interface needs the interfaces that it uses, so those are read depth first, and a cycle among them is an error.
  Implementations wait in a queue until then, which is why they may use each other freely. Both walks keep their own
  stacks, so a chain of units can be of any length. }
unit Declare.Units;

{$mode objfpc}{$H+}

interface

uses
  Base.Maps, Base.Names, Base.Positions, Base.Vectors, Syntax.Options, Syntax.Parser, Syntax.Tree, Model.Context,
  Model.Symbols, Declare.Listeners, Declare.Search;

type
  { A unit or program while it is being read. }
  TModule = class(TUnitSymbol)
  public
    Parser: TParser;
    Listener: TModuleListener;
    { The units that it uses, the latest innermost. }
    Imports: TScope;
    { The next entry to load of its current `uses` clause. }
    NextUse: PNode;
    { How many of UsedUnits the walk for the order has passed, once it has been here. }
    Visited: Integer;
  end;
  TModules = specialize TVector<TModule>;
  TModuleMap = specialize TMap<TModule>;

  TLoader = class
  private
    FContext: TContext;
    FOptions: TSyntaxOptions;
    FSearch: TUnitSearch;
    FUserUnits, FRuntimeUnits: TModuleMap;
    FSystem: TModule;
    { Those whose interface has been read, in that order. }
    FLoaded: TModules;
    function Open(const Path: AnsiString; Requester: TPosition): TModule;
    procedure ReadHeading(Module: TModule);
    function RuntimeUnit(Name: TName; Requester: TPosition): TModule;
    function LoadedRuntimeUnit(const Name: AnsiString): TModule;
    function UnitNamed(User: TModule; Name: TName; const Written: AnsiString; Use: PNode): TModule;
    function UnitFor(User: TModule; Use: PNode): TModule;
    procedure ReadInterface(Module: TModule);
    procedure ReadUses(Root: TModule);
    function UnitBody(Module: TModule; Statements: PNode; const Name: AnsiString): TRoutineSymbol;
    procedure ReadImplementation(Module: TModule);
    procedure OrderUnits(Main: TModule);
  public
    constructor Create(Context: TContext; Options: TSyntaxOptions; Search: TUnitSearch);
    { Fills in Context.Units, and stops the compiler after a syntax error or a missing unit. }
    procedure Load(const Path: AnsiString);
    { The unit of the runtime that exports a name, or nil. This is for messages, and reads units that are not used. }
    function StandardUnitWith(Name: TName): TUnitSymbol;
  end;

implementation

uses Base.Diagnostics, Base.Files, Base.Text, Syntax.Switches, Model.Suggestions, Declare.Routines, Declare.Sites;

constructor TLoader.Create(Context: TContext; Options: TSyntaxOptions; Search: TUnitSearch);
begin
  FContext := Context;
  FOptions := Options;
  FSearch := Search;
end;

procedure StopIfFailed(Module: TModule);
begin
  if Module.Parser.Failed then
    StopIfErrors;
end;

{ The two halves come first, then the names of units, then what those units export. }
procedure BuildScope(Module: TModule);
var
  Scope: TScope;
begin
  Scope := TScope.CreateView(Module.UnitNames, Module.Imports);
  Scope.Shortcuts := TScopeTable.Create;
  Scope := TScope.CreateView(Module.Exported, Scope);
  if Module.IsProgram or (Module.State = usImplementation) then
    Scope := TScope.CreateView(Module.Hidden, Scope);
  Module.Scope := Scope;
  Module.Listener.Site.Scope := Scope;
end;

{ The unit is then initialized first, though its names are not seen. }
procedure DependOn(Module, Used: TModule);
begin
  SetLength(Module.UsedUnits, Length(Module.UsedUnits) + 1);
  Module.UsedUnits[High(Module.UsedUnits)] := Used;
end;

procedure Import(Module, Used: TModule);
begin
  DependOn(Module, Used);
  Module.UnitNames.Add(Used);
  Module.Imports := TScope.CreateView(Used.Exported, Module.Imports);
end;

function TLoader.Open(const Path: AnsiString; Requester: TPosition): TModule;
begin
  Result := TModule.Create;
  FContext.Prepare(Result, syUnit, Intern(WithoutExtension(FileNameOf(Path))), NoPosition, nil);
  Result.Module := Result;
  Result.Source := LoadSource(Path, Requester);
  Result.IsRuntime := Result.Source.IsRuntime;
  Result.IsSystem := Result.IsRuntime and StartsWith(Spelling(Result.Name) + '.', 'system.');
  Result.Switches := @FOptions.Switches;
  Result.Exported := TSymbolTable.Create;
  Result.Hidden := TSymbolTable.Create;
  Result.UnitNames := TSymbolTable.Create;
  Result.Imports := TScope.CreateView(FContext.Builtins, nil);
  Result.Imports.Module := Result;
  Result.OwnScope := TScope.CreateView(Result.Hidden, TScope.CreateView(Result.Exported, nil));
  Result.Listener := TModuleListener.Create(TSite.Create(FContext, nil), FSearch);
  Result.Parser := TParser.Create(FOptions, Result.Listener, Result.Source);
  if not Result.IsSystem then
    Import(Result, FSystem);
  BuildScope(Result);
  ReadHeading(Result);
end;

procedure TLoader.ReadHeading(Module: TModule);
var
  Index: Integer;
  Heading: PNode;
begin
  Module.Parser.ParseHeading;
  StopIfFailed(Module);
  Heading := Module.Parser.Module;
  Module.Switches := Heading^.Switches;
  Module.Directives := Heading^.Directives;
  Module.Parameters := Heading^.Names;
  Module.IsProgram := not (nfUnit in Heading^.Flags);
  Module.NextUse := Module.Parser.UsedUnits;
  Module.IsLibrary := nfLibrary in Heading^.Flags;
  if Heading^.Name <> NoName then
  begin
    Module.Name := Heading^.Name;
    Module.Written := WrittenName(Heading);
    Module.Position := Heading^.Position;
    Module.UnitNames.Add(Module);
  end;
  if (msObjPas in Module.Switches^.Features) and not Module.IsSystem and (Module.Name <> FoldedName('ObjPas')) then
    Import(Module, LoadedRuntimeUnit('ObjPas'));
  if (msUnicodeStrings in Module.Switches^.Features) and not Module.IsRuntime then
    Import(Module, LoadedRuntimeUnit('UUChar'));
  if (msIsoIo in Module.Switches^.Features) and not Module.IsRuntime then
    Import(Module, LoadedRuntimeUnit('ISO7185'));
  if Module.IsProgram then
    for Index := 0 to FOptions.FirstUnits.Count - 1 do
      DependOn(Module, LoadedRuntimeUnit(FOptions.FirstUnits[Index]));
end;

function TLoader.RuntimeUnit(Name: TName; Requester: TPosition): TModule;
var
  Path: AnsiString;
begin
  if FRuntimeUnits.Find(Name, Result) then
    Exit;
  Path := FSearch.FindRuntimeUnit(Spelling(Name));
  if Path = '' then
    Exit(nil);
  Result := Open(Path, Requester);
  FRuntimeUnits.Put(Name, Result);
end;

function TLoader.LoadedRuntimeUnit(const Name: AnsiString): TModule;
begin
  Result := RuntimeUnit(FoldedName(Name), NoPosition);
  if Result = nil then
    Fatal(NoPosition, 'cannot find the unit ' + Name + ' in the runtime ' + Quoted(RuntimeFolder));
  if Result.State = usHeading then
    ReadUses(Result);
end;

{ For `uses Name in 'path'`, which may be written with backslashes. }
function FindNamedUnit(Use: PNode): AnsiString;
var
  Path: AnsiString;
  Index: Integer;
begin
  Path := Use^.Operand^.Text;
  for Index := 1 to Length(Path) do
    if Path[Index] = '\' then
      Path[Index] := '/';
  Result := FindSource(DirectoryOf(SourceOf(Use^.Position).Path), Path);
  if Result = '' then
    Result := FindSource('', Path);
end;

const
  { Those that messages suggest, the likeliest first. }
  StandardUnits: array[0..14] of AnsiString = ('SysUtils', 'Classes', 'Math', 'StrUtils', 'Types', 'TypInfo',
    'Variants', 'DateUtils', 'fgl', 'Contnrs', 'SyncObjs', 'CTypes', 'Crt', 'Dos', 'BaseUnix');

function AdviceForUnit(const Name: AnsiString): AnsiString;
var
  Candidate: AnsiString;
begin
  for Candidate in StandardUnits do
    if IsNear(Name, Candidate) then
      Exit('did you mean ' + Quoted(Candidate) + '?');
  Result := 'name the folder of its source with -Fu';
end;

{ Gives nil if there is no such unit. }
function TLoader.UnitNamed(User: TModule; Name: TName; const Written: AnsiString; Use: PNode): TModule;
var
  Path: AnsiString;
begin
  if not User.IsRuntime and FUserUnits.Find(Name, Result) then
    Exit;
  Path := '';
  if Use^.Operand <> nil then
    Path := FindNamedUnit(Use);
  if (Path = '') and not User.IsRuntime and (User.UnitNames.Find(Name) = nil) then
    Path := FSearch.FindUserUnit(Written);
  if (Path = '') or StartsWith(Path, RuntimeFolder) then
    Result := RuntimeUnit(Name, Use^.Position)
  else
    Result := Open(Path, Use^.Position);
  if Result = nil then
    Exit;
  if Result.IsProgram or (Result.Name <> Name) then
    Fatal(Use^.Position, Quoted(Result.Source.Path) + ' does not hold the unit ' + Quoted(Written));
  if not User.IsRuntime then
    FUserUnits.Put(Name, Result);
end;

function TLoader.UnitFor(User: TModule; Use: PNode): TModule;
var
  Index: Integer;
  Scoped: AnsiString;
begin
  Result := UnitNamed(User, Use^.Name, Use^.Spelling, Use);
  for Index := 0 to FOptions.UnitScopes.Count - 1 do
    if Result = nil then
    begin
      Scoped := FOptions.UnitScopes[Index] + '.' + Use^.Spelling;
      Result := UnitNamed(User, FoldedName(Scoped), Scoped, Use);
      if Result <> nil then
        User.UnitNames.AddAs(Use^.Name, Result);
    end;
  if Result = nil then
    Fatal(Use^.Position, 'cannot find the unit ' + Quoted(Use^.Spelling) + '; ' + AdviceForUnit(Use^.Spelling));
end;

{ What the unit declares itself hides what it passes on, unless they are overloads. }
procedure Reexport(Module: TModule; Table: TSymbolTable);
var
  Index: Integer;
  Own: TSymbol;
  Helper: TType;
begin
  for Index := 0 to Table.Count - 1 do
  begin
    Own := Module.Exported.Find(Table.At(Index).Name);
    if (Own = nil) or (Own.Module <> Module) or (Own.Kind = syRoutine) then
      Module.Exported.Add(Table.At(Index));
  end;
  for Helper in Table.Helpers do
    Module.Exported.AddHelper(Helper);
end;

procedure TLoader.ReadInterface(Module: TModule);
var
  Use: PNode;
begin
  Use := Module.Parser.UsedUnits;
  Module.Listener.Site.IsInterface := True;
  Module.Parser.ParseInterface;
  StopIfFailed(Module);
  Module.Listener.Site.IsInterface := False;
  if Module.IsSystem and (Module.Name = FoldedName('System')) then
    Reexport(Module, FContext.Builtins);
  if nfReexport in Module.Parser.Module^.Flags then
    while Use <> nil do
    begin
      Reexport(Module, TModule(Module.UnitNames.Find(Use^.Name)).Exported);
      Use := Use^.Next;
    end;
  Module.State := usImplementation;
  Module.NextUse := Module.Parser.UsedUnits;
  FLoaded.Add(Module);
end;

{ Reads the interfaces of all that Root's current `uses` clause needs, and then its own, if that is still to do. }
procedure TLoader.ReadUses(Root: TModule);
var
  Stack: TModules;
  Module, Used: TModule;
begin
  Stack.Clear;
  Stack.Add(Root);
  while Stack.Count > 0 do
  begin
    Module := Stack.Last;
    if Module.State = usHeading then
      Module.State := usInterface;
    if Module.NextUse = nil then
    begin
      BuildScope(Stack.Pop);
      if (Module.State = usInterface) and not Module.IsProgram then
        ReadInterface(Module);
      Continue;
    end;
    Used := UnitFor(Module, Module.NextUse);
    if Used.State = usInterface then
      Fatal(Module.NextUse^.Position, 'circular unit reference between ' + Quoted(Module.Spelling) + ' and ' +
        Quoted(Used.Spelling));
    if Module.UnitNames.Find(Used.Name) <> nil then
      Error(Module.NextUse^.Position, 'duplicate identifier ' + Quoted(Used.Spelling));
    Import(Module, Used);
    Module.NextUse := Module.NextUse^.Next;
    if Used.State = usHeading then
      Stack.Add(Used);
  end;
end;

function TLoader.UnitBody(Module: TModule; Statements: PNode; const Name: AnsiString): TRoutineSymbol;
begin
  if (Statements = nil) or
    (not Module.IsProgram and (Statements^.Kind = nkCompound) and (Statements^.Statements = nil)) then
    Exit(nil);
  Result := TRoutineSymbol.Create;
  FContext.Prepare(Result, syRoutine, Intern(Name), Statements^.Position, Module.Scope);
  Result.Flags := [rfUnitBody];
  Result.Signature := TSignature.Create;
  Result.Statements := Statements;
  Result.Outer := Module.Scope;
  Result.Horizon := NoHorizon;
  if not Module.IsRuntime then
    FContext.Unchecked.Add(Result);
end;

procedure TLoader.ReadImplementation(Module: TModule);
begin
  Module.Parser.ParseImplementation;
  StopIfFailed(Module);
  CheckPromises(Module.Listener.Site);
  if Module.IsProgram then
    Module.Initializer := UnitBody(Module, Module.Parser.MainBlock, 'main')
  else
    Module.Initializer := UnitBody(Module, Module.Parser.MainBlock, 'initialization');
  Module.Finalizer := UnitBody(Module, Module.Parser.FinalBlock, 'finalization');
  Module.State := usComplete;
end;

{ A unit comes after all that it uses, but for those that a cycle has already entered. }
procedure TLoader.OrderUnits(Main: TModule);
var
  Stack: TModules;
  Module, Used: TModule;
  Count: Integer;
begin
  SetLength(FContext.Units, FLoaded.Count + 1);
  Count := 0;
  Stack.Clear;
  Stack.Add(Main);
  while Stack.Count > 0 do
  begin
    Module := Stack.Last;
    Inc(Module.Visited);
    if Module.Visited > Length(Module.UsedUnits) then
    begin
      FContext.Units[Count] := Stack.Pop;
      Inc(Count);
      Continue;
    end;
    Used := TModule(Module.UsedUnits[Module.Visited - 1]);
    if Used.Visited = 0 then
      Stack.Add(Used);
  end;
  SetLength(FContext.Units, Count);
end;

procedure TLoader.Load(const Path: AnsiString);
var
  Main: TModule;
  Index: Integer;
begin
  FSystem := LoadedRuntimeUnit('System');
  Main := Open(Path, NoPosition);
  if not Main.IsProgram then
    FUserUnits.Put(Main.Name, Main);
  ReadUses(Main);
  Index := 0;
  while Index < FLoaded.Count do
  begin
    ReadUses(FLoaded[Index]);
    ReadImplementation(FLoaded[Index]);
    Inc(Index);
  end;
  if Main.IsProgram then
    ReadImplementation(Main);
  OrderUnits(Main);
end;

function TLoader.StandardUnitWith(Name: TName): TUnitSymbol;
var
  Candidate: AnsiString;
begin
  for Candidate in StandardUnits do
    if RuntimeUnit(FoldedName(Candidate), NoPosition) <> nil then
    begin
      Result := LoadedRuntimeUnit(Candidate);
      if Result.Exported.Find(Name) <> nil then
        Exit;
    end;
  Result := nil;
end;

end.
