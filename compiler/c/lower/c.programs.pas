{ The front door of the C front end: reads files, offers their names to the linker, and defines globals on demand. }
unit C.Programs;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Vectors, IR.Fragments, IR.Modules, C.Bodies, C.Catalog, C.Debugging, C.Headers, C.Tokens,
  C.Tree;

type
  TCProgram = class(TCatalog)
  private
    Options: TCOptions;
    Lowering: TBodyLowering;
    Describer: TDescriber;
    function Declares(const Name: AnsiString): Boolean;
    function UsesLibrary: Boolean;
    procedure Offer(Symbol: TSymbol);
    procedure ListFlagged(Flag: TSymbolFlag; var Routines: TGlobals);
  public
    Units: specialize TVector<TUnit>;
    constructor Create(AModule: TModule; SomeOptions: TCOptions);
    { Reports the file's errors and warnings, and returns what it includes. }
    function Read(const Path: AnsiString): THeaders;
    { After all the files are read. Other code is any that is not C source: it might start threads. }
    procedure Publish(HasOtherCode: Boolean);
    { The entry of a program that does without the C library. }
    function StaticStart: TGlobal;
    function MainFunction: TGlobal;
    procedure DeclareAll;
    procedure Define(Global: TGlobalEntry); override;
  end;

implementation

uses Base.Diagnostics, Base.Files, Base.Maps, Base.Positions, Base.Text, C.Data, C.Declarations, C.Flow,
  C.Predefined, C.Preprocessor, C.Types;

constructor TCProgram.Create(AModule: TModule; SomeOptions: TCOptions);
begin
  inherited Create;
  Module := AModule;
  Options := SomeOptions;
  Types := TTypes.Create(Module.Machine, IsCharSigned(Module.Machine, Options));
  Lowering := TBodyLowering.Create(Self);
  Describer := TDescriber.Create(Self);
end;

function TCProgram.Read(const Path: AnsiString): THeaders;
var
  Preprocessor: TPreprocessor;
begin
  Preprocessor := TPreprocessor.Create(Module.Machine, Options, Path);
  Units.Add(ParseUnit(Preprocessor, Types, Options, Path));
  Result := Preprocessor.Headers;
  Preprocessor.Free;
  Units.Last.Source := Result.Loaded.Values[0].Source;
  if Module.IsDescribed then
    Describer.NoteTypedefs(Units.Last);
  if ErrorCount = 0 then
    CheckFlow(Units.Last, Options);
end;

function TCProgram.Declares(const Name: AnsiString): Boolean;
var
  Index: Integer;
begin
  Result := False;
  for Index := 0 to Units.Count - 1 do
    Result := Result or Units[Index].Linked.Contains(Intern(Name));
end;

{ Whether a file calls a function, or declares a thread-local object, that none defines. }
function TCProgram.UsesLibrary: Boolean;
var
  IsDefined: TIntegerMap;
  Number, Index: Integer;
  Symbol: TSymbol;
begin
  IsDefined.Clear;
  for Number := 0 to Units.Count - 1 do
    for Index := 0 to Units[Number].Symbols.Count - 1 do
    begin
      Symbol := Units[Number].Symbols[Index];
      if (sfExternal in Symbol.Flags) and (Symbol.Flags * [sfDefined, sfAddressTaken, sfThreadLocal] <> [])
        and not StartsWith(SourceOf(Symbol.Position).Path, RuntimeFolder)
        and (IsDefined.Get(Symbol.LinkName, 0) = 0) then
        IsDefined.Put(Symbol.LinkName, Ord(sfDefined in Symbol.Flags));
    end;
  Result := False;
  for Index := 0 to IsDefined.Count - 1 do
    Result := Result or (IsDefined.Values[Index] = 0);
end;

procedure TCProgram.Offer(Symbol: TSymbol);
var
  Flags: TGlobalFlags;
  Target: TSymbol;
  IsHidden: Boolean;
begin
  Target := Symbol.Owner.Linked.Get(Symbol.AliasName, Symbol);
  if (sfDefined in Symbol.Flags) and ((sfUsed in Symbol.Flags) or (Symbol.Section <> NoName)) then
    OwnGlobalOf(Symbol);
  if not (sfExternal in Symbol.Flags) or not (sfDefined in Target.Flags)
    or (Symbol.Kind = syFunction) and not (sfExternallyDefined in Symbol.Flags) then
    Exit;
  if Options.MergesTentativeDefinitions and (Symbol.Kind = syObject) and not (sfInitialized in Symbol.Flags) then
    Include(Symbol.Flags, sfWeak);
  Flags := [];
  if sfWeak in Symbol.Flags then
    Include(Flags, gfWeak)
  else
    Definitions.Put(Symbol.LinkName, Target);
  IsHidden := (sfHidden in Symbol.Flags) or Options.HidesNames and not (sfVisible in Symbol.Flags);
  if (Module.Product = pdObject) or (Module.Product = pdLibrary) and not IsHidden then
    Include(Flags, gfExported);
  Module.Publish(Spelling(Symbol.LinkName), OwnGlobalOf(Target), Flags);
  if IsHidden and (Module.Product = pdObject) then
    Module.Globals[Module.Symbols.Get(Symbol.LinkName, NoGlobal)].IsHidden := True;
end;

procedure TCProgram.ListFlagged(Flag: TSymbolFlag; var Routines: TGlobals);
var
  Number, Index: Integer;
  Symbol: TSymbol;
begin
  for Number := 0 to Units.Count - 1 do
    for Index := 0 to Units[Number].Symbols.Count - 1 do
    begin
      Symbol := Units[Number].Symbols[Index];
      if (Flag in Symbol.Flags) and (Symbol.Body <> nil) then
      begin
        if Module.Machine.Linkage = nil then
          NotImplemented(Symbol.Position, 'constructors and destructors on ' + Module.Machine.Name);
        Routines.Add(OwnGlobalOf(Symbol));
        if Symbol.Value <> 0 then
          Module.Priorities.Put(Routines.Last, Symbol.Value - 1);
      end;
    end;
end;

procedure TCProgram.Publish(HasOtherCode: Boolean);
var
  Number, Index: Integer;
begin
  HasOtherCode := HasOtherCode or (Module.Product <> pdExecutable);
  MayHaveThreads := (Module.Machine.Linkage <> nil) and (HasOtherCode or UsesLibrary);
  MayHaveStreams := (Module.Machine.Linkage <> nil) and (HasOtherCode or Declares('printf') or Declares('puts'));
  for Number := 0 to Units.Count - 1 do
    for Index := 0 to Units[Number].Symbols.Count - 1 do
      Offer(Units[Number].Symbols[Index]);
  if (Module.Product = pdExecutable) and not Definitions.Contains(Intern('atexit')) then
    Definitions.Put(Intern('atexit'), Helper(Units[0], 'at_exit'));
  ListFlagged(sfConstructor, Module.Initializers);
  ListFlagged(sfDestructor, Module.Finalizers);
end;

function TCProgram.StaticStart: TGlobal;
begin
  Result := GlobalOf(Helper(Units[0], 'start'));
end;

function TCProgram.MainFunction: TGlobal;
begin
  Result := GlobalOf(Helper(Units[0], 'main'));
end;

procedure TCProgram.DeclareAll;
var
  Number, Index: Integer;
  Symbol: TSymbol;
begin
  for Number := 0 to Units.Count - 1 do
    for Index := 0 to Units[Number].Symbols.Count - 1 do
    begin
      Symbol := Units[Number].Symbols[Index];
      if (sfDefined in Symbol.Flags) and not SourceOf(Symbol.Position).IsRuntime then
        OwnGlobalOf(Symbol);
    end;
end;

procedure TCProgram.Define(Global: TGlobalEntry);
begin
  if Global.Kind = gkRoutine then
    Lowering.LowerFunction(Global, Checked.IndexOf(Global.Index) >= 0)
  else
    Global.Fragment := DataOf(Self, TSymbol(Global.Origin));
  if Module.IsDescribed then
    Describer.Describe(Global);
end;

end.
