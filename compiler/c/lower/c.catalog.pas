{ Gives C's functions and objects their globals in the module.

  All the files are read before any is lowered, so a name that one declares and another defines leads straight to the
  definition, and can be inlined. Any other name is left to the linker. Equal strings share one constant. }
unit C.Catalog;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Vectors, IR.Fragments, IR.Modules, C.Tree, C.Types;

type
  TCatalog = class(TDefiner)
  private
    Strings, Externals, Twins, ThreadWays: TIntegerMap;
    function DeclareCode(const Name: AnsiString; Code: TFragment): TGlobal;
    function DeclareOwn(Symbol: TSymbol): TGlobal;
    function DeclareExternal(Symbol: TSymbol): TGlobal;
    function DeclareString(Symbol: TSymbol): TGlobal;
  protected
    { By link name: what the files define for each other. }
    Definitions: specialize TMap<TSymbol>;
    { The globals that CheckedTwin has made. }
    Checked: TKeyIndex;
    { For a symbol that is defined, even if weakly. }
    function OwnGlobalOf(Symbol: TSymbol): TGlobal;
  public
    Module: TModule;
    Types: TTypes;
    KeepsVariablesInMemory, KeepsLabels, TrapsMissingResults: Boolean;
    { Without threads, a thread-local object is a plain one. }
    MayHaveThreads: Boolean;
    { Whether the program may have buffered output, and so must end through the C library. }
    MayHaveStreams: Boolean;
    { A function that gives it, once ThreadWayOf has been called. NoGlobal if the intrinsic serves. }
    ThreadPointer: TGlobal;
    { The symbol that defines this one, or else itself. }
    function DefinitionOf(Symbol: TSymbol): TSymbol;
    function GlobalOf(Symbol: TSymbol): TGlobal;
    { A second copy of a function, for callers that use its result: it traps where the first returns zero. }
    function CheckedTwin(Symbol: TSymbol): TGlobal;
    function IsThreadLocal(Symbol: TSymbol): Boolean;
    { For a thread-local object. In an executable: a cell that holds its distance from the thread pointer. Elsewhere: a
      function that gives its address. }
    function ThreadWayOf(Symbol: TSymbol): TGlobal;
  end;

{ A function of runtime/c/support.h. }
function Helper(Translated: TUnit; const Name: AnsiString): TSymbol;

implementation

uses Base.Diagnostics, Base.Positions, Base.Text, IR.Linkage;

function Helper(Translated: TUnit; const Name: AnsiString): TSymbol;
begin
  if not Translated.Linked.Find(Intern('__lathe_' + Name), Result) then
    Fatal(NoPosition, 'the runtime''s c/support.h lacks __lathe_' + Name);
end;

function TCatalog.IsThreadLocal(Symbol: TSymbol): Boolean;
begin
  Result := (sfThreadLocal in DefinitionOf(Symbol).Flags) and MayHaveThreads;
end;

function TCatalog.DeclareCode(const Name: AnsiString; Code: TFragment): TGlobal;
var
  Global: TGlobalEntry;
begin
  if Code = nil then
    Exit(NoGlobal);
  Global := Module.Declare(gkRoutine, '', Name, NoPosition);
  Global.Flags := [gfGenerated];
  Global.Fragment := Code;
  Result := Global.Index;
end;

{ The optimizer must not look into the cell, so it is known by an alias. }
function TCatalog.ThreadWayOf(Symbol: TSymbol): TGlobal;
var
  Datum: TGlobal;
  Outside: TGlobalEntry;
begin
  Datum := GlobalOf(Symbol);
  Result := ThreadWays.Get(Datum, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Outside := Module.Declare(gkExternal, '', '__tls_get_addr', Symbol.Position);
  Result := Outside.Index;
  if Module.Product <> pdExecutable then
    Result := DeclareCode(Spelling(Symbol.Name) + '$address',
      Module.Machine.Linkage.ThreadAccess(Module.DeclareForThreads(trPairCell, Datum, 0), Outside.Index))
  else
  begin
    Outside.Name := Spelling(Symbol.Name) + '$offset';
    Outside.MakeAlias(Module.DeclareForThreads(trOffsetCell, Datum, 0), 0);
    if ThreadWays.Count = 0 then
      ThreadPointer := DeclareCode('the thread pointer', Module.Machine.Linkage.ThreadPointer);
  end;
  ThreadWays.Put(Datum, Result);
end;

function TCatalog.DefinitionOf(Symbol: TSymbol): TSymbol;
begin
  Result := Symbol;
  if (Symbol.AliasName <> NoName) and not (sfWeak in Symbol.Flags) then
    Result := Symbol.Owner.Linked.Get(Symbol.AliasName, Symbol)
  else if Symbol.Flags * [sfExternal, sfDefined] = [sfExternal] then
    Result := Definitions.Get(Symbol.LinkName, Symbol);
end;

function TCatalog.DeclareOwn(Symbol: TSymbol): TGlobal;
var
  Global: TGlobalEntry;

  procedure Mark(Flag: TGlobalFlag; IsSet: Boolean);
  begin
    if IsSet then
      Include(Global.Flags, Flag);
  end;

begin
  Global := Module.Declare(gkVariable, WithoutExtension(FileNameOf(Symbol.Owner.Path)), Spelling(Symbol.Name),
    Symbol.Position);
  if Symbol.Kind = syFunction then
    Global.Kind := gkRoutine
  else if IsReadOnly(Symbol.Typ) and not IsThreadLocal(Symbol) then
    Global.Kind := gkConstant;
  if Symbol.Name = NoName then
    Global.Name := 'a compound literal';
  Mark(gfGenerated, Symbol.Name = NoName);
  Mark(gfRuntime, SourceOf(Symbol.Position).IsRuntime);
  Mark(gfNoReturn, sfNoReturn in Symbol.Flags);
  Mark(gfInline, Symbol.Flags * [sfInline, sfAlwaysInline] <> []);
  Mark(gfNoInline, sfNoInline in Symbol.Flags);
  Mark(gfInterposable, Symbol.Kind = syFunction);
  Mark(gfCold, sfCold in Symbol.Flags);
  Mark(gfKeep, Symbol.Flags * [sfUsed, sfConstructor, sfDestructor] <> []);
  if IsThreadLocal(Symbol) then
    Global.Role := trDatum
  else if (Symbol.Section <> NoName) and (Symbol.Kind = syObject) then
    Module.AddToSection(Global, Spelling(Symbol.Section));
  Global.Definer := Self;
  Global.Origin := Symbol;
  Result := Global.Index;
end;

function TCatalog.DeclareExternal(Symbol: TSymbol): TGlobal;
var
  Global: TGlobalEntry;
  Key: Int64;
begin
  Key := PairKey(Symbol.LinkName, Ord(sfWeak in Symbol.Flags));
  Result := Externals.Get(Key, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Global := Module.Declare(gkExternal, '', Spelling(Symbol.LinkName), Symbol.Position);
  if IsThreadLocal(Symbol) then
    Global.Role := trDatum;
  if sfWeak in Symbol.Flags then
    Include(Global.Flags, gfWeak);
  Result := Global.Index;
  Externals.Put(Key, Result);
end;

function TCatalog.DeclareString(Symbol: TSymbol): TGlobal;
var
  Global: TGlobalEntry;
  Key: Int64;
begin
  Key := PairKey(Intern(Symbol.Text), Symbol.Typ.Alignment);
  Result := Strings.Get(Key, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Global := Module.Declare(gkConstant, '', 'a string', Symbol.Position);
  Global.Flags := [gfGenerated];
  Global.Fragment := TFragment.Create(Symbol.Typ.Alignment);
  Global.Fragment.Bytes.AddText(Symbol.Text);
  Result := Global.Index;
  Strings.Put(Key, Result);
end;

{ Another definition may override a weak one, so the linker is asked. }
function TCatalog.GlobalOf(Symbol: TSymbol): TGlobal;
begin
  Symbol := DefinitionOf(Symbol);
  if (sfExternal in Symbol.Flags) and (sfWeak in Symbol.Flags) or not (sfDefined in Symbol.Flags) then
    Exit(DeclareExternal(Symbol));
  Result := OwnGlobalOf(Symbol);
end;

function TCatalog.OwnGlobalOf(Symbol: TSymbol): TGlobal;
begin
  if Symbol.Global <> NoGlobal then
    Exit(Symbol.Global);
  if sfString in Symbol.Flags then
    Symbol.Global := DeclareString(Symbol)
  else
    Symbol.Global := DeclareOwn(Symbol);
  Result := Symbol.Global;
end;

function TCatalog.CheckedTwin(Symbol: TSymbol): TGlobal;
begin
  Result := Twins.Get(OwnGlobalOf(Symbol), NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Result := DeclareOwn(Symbol);
  Twins.Put(Symbol.Global, Result);
  Checked.Enter(Result);
end;

end.
