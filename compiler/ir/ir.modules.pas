{ The whole program: a table of the routines and data that front ends have named.

  Naming a symbol is cheap and defines nothing. The driver asks the symbol's definer for a body or for bytes only when
  marking reaches it, and that definition names further symbols. }
unit IR.Modules;

{$mode objfpc}{$H+}

interface

uses Base.Files, Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Descriptions, IR.Fragments, IR.Helpers,
  IR.Linkage, IR.Machines, IR.Routines;

type
  TGlobalKind = (
    gkRoutine,
    gkConstant,     { read-only data }
    gkVariable,     { writable data }
    gkExternal,     { a link name: an alias of another global, or defined outside the program, or nowhere }
    gkFact,         { has no bytes; being live says something, such as "this class has instances" }
    gkUnwindTable); { written by the linker }

  TGlobalFlag = (
    gfNoReturn,
    gfInline,       { the programmer asked for inlining }
    gfNoInline,
    gfCold,         { a path that calls it is rarely taken }
    gfKeep,         { a root of marking }
    gfRuntime,      { part of the runtime, not of the user's source }
    gfGenerated,    { made by the compiler, and declared nowhere }
    gfWeak,         { an external that may stay undefined, as nil; a published name that another may override }
    gfInterposable, { a routine whose address the loader decides if it is exported, as in C }
    gfExported);    { a published name that is visible outside the product }
  TGlobalFlags = set of TGlobalFlag;

  { A place in a routine that gets a symbol: where the code from Position starts. }
  TNamedPlace = record
    Name: string;
    Position: TPosition;
  end;

  TGlobalEntry = class;

  { A front end, as the driver sees it. }
  TDefiner = class
  public
    { Sets the Routine of a routine, or the Fragment of a datum or fact. }
    procedure Define(Global: TGlobalEntry); virtual; abstract;
  end;

  TGlobalEntry = class
  public
    Index: TGlobal;
    { For people: as the source spells it, with its class, and not unique. An external's name is its link name. }
    Name: string;
    { The unit that declares it. }
    Namespace: string;
    Kind: TGlobalKind;
    Flags: TGlobalFlags;
    Role: TThreadRole;
    { For a name that an object exports: a library that takes in the object does not. }
    IsHidden: Boolean;
    { The variables of one section lie side by side, whichever files they come from. }
    Section: TName;
    Position: TPosition;
    Definer: TDefiner;
    { The definer's own note of what this is. }
    Origin: TObject;
    Routine: TRoutine;
    Fragment: TFragment;
    Labels: array of TNamedPlace;
    { Nil unless the module IsDescribed. }
    Description: TDescription;
    { If there are any, this routine gives no result, always returns, and has no effect but on these variables. }
    Fills: TGlobals;
    function QualifiedName: string;
    { An alias stands for the place Offset bytes into Target. Its fragment has that one reference, and its size. }
    procedure MakeAlias(Target: TGlobal; Offset: Int64; Size: Int64 = 0);
    function IsAlias: Boolean;
    function Meaning: TRelocation;
  end;

  TProduct = (pdExecutable, pdLibrary, pdObject);

  TModule = class
  public
    Machine: TMachine;
    { Item 0 is nil, for NoGlobal. }
    Globals: specialize TVector<TGlobalEntry>;
    { Where the process starts. Its one parameter is the initial stack pointer, and it never returns. }
    Entry: TGlobal;
    { NoGlobal for those that the machine does not need. }
    Helpers: array[THelper] of TGlobal;
    Product: TProduct;
    { Whether float exceptions must raise even on a CPU that only sets flags for them. }
    ChecksFloats: Boolean;
    { Whether the product is to carry information for debuggers. }
    IsDescribed: Boolean;
    { From a link name, interned, to the alias that publishes it. }
    Symbols: TIntegerMap;
    Requests: TLinkRequests;
    { Routines, with gfKeep, that the C library or the loader calls before the program starts and after it ends. }
    Initializers, Finalizers: TGlobals;
    { By those of them that have one: the lower, the sooner it starts and the later it ends. }
    Priorities: TIntegerMap;
    constructor Create(const AMachine: TMachine);
    procedure KeepHelpers(AreKept: Boolean);
    function Declare(Kind: TGlobalKind; const Namespace, Name: string; Position: TPosition): TGlobalEntry;
    { A constant that holds an address. }
    function DeclareCell(Target: TGlobal; Offset: Int64): TGlobalEntry;
    { A global that has one of the roles that refer to a thread-local datum. An object leaves its bytes to the linker. }
    function DeclareForThreads(Role: TThreadRole; Datum: TGlobal; Offset: Int64): TGlobal;
    { Keeps a variable in a named section, which lies between the symbols __start_NAME and __stop_NAME. }
    procedure AddToSection(Member: TGlobalEntry; const Name: string);
    { Lets externals of that name find a definition. Flags may hold gfWeak and gfExported. }
    procedure Publish(const Name: string; Target: TGlobal; Flags: TGlobalFlags; Offset: Int64 = 0; Size: Int64 = 0);
    { Makes a published name visible outside the product, and so a root. }
    procedure ExportName(Alias: TGlobal);
  end;

const
  { The names of the two empty variables that bound a section. }
  SectionBounds: array[0..1] of string = ('__start_', '__stop_');

implementation

uses Base.Diagnostics;

function TGlobalEntry.QualifiedName: string;
begin
  if (Namespace = '') or (Kind = gkExternal) then
    Result := Name
  else
    Result := Namespace + '.' + Name;
end;

procedure TGlobalEntry.MakeAlias(Target: TGlobal; Offset, Size: Int64);
begin
  Fragment := TFragment.Create(1);
  Fragment.ZeroTail := Size;
  Fragment.Relocate(0, rkReference, Target, Offset, NoPosition);
end;

function TGlobalEntry.IsAlias: Boolean;
begin
  Result := (Kind = gkExternal) and (Fragment <> nil);
end;

function TGlobalEntry.Meaning: TRelocation;
begin
  Result := Fragment.Relocations[0];
end;

constructor TModule.Create(const AMachine: TMachine);
begin
  inherited Create;
  Machine := AMachine;
  Globals.Add(nil);
end;

procedure TModule.KeepHelpers(AreKept: Boolean);
var
  Helper: THelper;
begin
  for Helper := Low(THelper) to High(THelper) do
    if Helpers[Helper] <> NoGlobal then
      if AreKept then
        Include(Globals[Helpers[Helper]].Flags, gfKeep)
      else
        Exclude(Globals[Helpers[Helper]].Flags, gfKeep);
end;

function TModule.Declare(Kind: TGlobalKind; const Namespace, Name: string; Position: TPosition): TGlobalEntry;
begin
  Result := TGlobalEntry.Create;
  Result.Index := Globals.Add(Result);
  Result.Kind := Kind;
  Result.Namespace := Namespace;
  Result.Name := Name;
  Result.Position := Position;
end;

function TModule.DeclareCell(Target: TGlobal; Offset: Int64): TGlobalEntry;
begin
  Result := Declare(gkConstant, '', 'the address of ' + Globals[Target].Name, NoPosition);
  Result.Flags := [gfGenerated];
  Result.Fragment := TFragment.Create(Machine.PointerSize);
  Result.Fragment.AddAddress(Target, Offset, Machine.PointerSize);
end;

function TModule.DeclareForThreads(Role: TThreadRole; Datum: TGlobal; Offset: Int64): TGlobal;
var
  Cell: TGlobalEntry;
begin
  Cell := DeclareCell(Datum, Offset);
  Cell.Role := Role;
  Cell.Kind := gkVariable;
  if (Role <= trDistance) or (Product = pdObject) then
    Cell.Kind := gkFact;
  Cell.Fragment.ZeroTail := Machine.PointerSize * Ord(Role >= trPairCell);
  Result := Cell.Index;
end;

procedure TModule.AddToSection(Member: TGlobalEntry; const Name: string);
var
  Prefix: string;
  Bound: TGlobalEntry;
begin
  Member.Kind := gkVariable;
  Member.Section := Intern(Name);
  Include(Member.Flags, gfKeep);
  for Prefix in SectionBounds do
    if (Product <> pdObject) and not Symbols.Contains(Intern(Prefix + Name)) then
    begin
      Bound := Declare(gkVariable, '', Prefix, NoPosition);
      Bound.Flags := [gfGenerated, gfKeep];
      Bound.Section := Member.Section;
      Bound.Fragment := TFragment.Create(1);
      Publish(Prefix + Name, Bound.Index, []);
    end;
end;

procedure TModule.Publish(const Name: string; Target: TGlobal; Flags: TGlobalFlags; Offset, Size: Int64);
var
  Earlier, Alias: TGlobalEntry;
begin
  Earlier := Globals[Symbols.Get(Intern(Name), NoGlobal)];
  if (Earlier <> nil) and not (gfWeak in Earlier.Flags + Flags) and (Earlier.Meaning.Target <> Target) then
    Error(Globals[Target].Position, 'the symbol ''' + Name + ''' is defined in both ' + Earlier.Namespace + ' and '
      + Globals[Target].Namespace);
  if (Earlier = nil) or (gfWeak in Earlier.Flags - Flags) then
  begin
    if Earlier <> nil then
      Earlier.Flags := Earlier.Flags - [gfExported];
    Alias := Declare(gkExternal, Globals[Target].Namespace, Name, Globals[Target].Position);
    Alias.Flags := Flags * [gfWeak];
    Alias.MakeAlias(Target, Offset, Size);
    Symbols.Put(Intern(Name), Alias.Index);
  end;
  if gfExported in Flags then
    ExportName(Symbols.Get(Intern(Name), NoGlobal));
end;

{ Marking looks for roots only among new globals, so a new one keeps the alias. }
procedure TModule.ExportName(Alias: TGlobal);
var
  Keeper: TGlobalEntry;
begin
  if gfExported in Globals[Alias].Flags then
    Exit;
  Include(Globals[Alias].Flags, gfExported);
  Keeper := Declare(gkFact, '', 'the export of ' + Globals[Alias].Name, Globals[Alias].Position);
  Keeper.Flags := [gfKeep, gfGenerated];
  Keeper.MakeAlias(Alias, 0);
end;

end.
