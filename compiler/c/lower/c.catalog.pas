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
    Strings, Externals, Twins: TIntegerMap;
    function DeclareOwn(Symbol: TSymbol): TGlobal;
    function DeclareExternal(Symbol: TSymbol): TGlobal;
    function DeclareString(Symbol: TSymbol): TGlobal;
  protected
    { By link name: what the files define for each other. }
    Definitions: specialize TMap<TSymbol>;
    { The globals that CheckedTwin has made. }
    Checked: TKeyIndex;
    function LinkNameOf(Symbol: TSymbol): AnsiString;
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
    { The symbol that defines this one, or else itself. }
    function DefinitionOf(Symbol: TSymbol): TSymbol;
    function GlobalOf(Symbol: TSymbol): TGlobal;
    { A second copy of a function, for callers that use its result: it traps where the first returns zero. }
    function CheckedTwin(Symbol: TSymbol): TGlobal;
    function IsThreadLocal(Symbol: TSymbol): Boolean;
  end;

{ A function of runtime/c/support.h. }
function Helper(Translated: TUnit; const Name: AnsiString): TSymbol;

implementation

uses Base.Diagnostics, Base.Positions, Base.Text;

function Helper(Translated: TUnit; const Name: AnsiString): TSymbol;
begin
  if not Translated.Linked.Find(Intern('__lathe_' + Name), Result) then
    Fatal(NoPosition, 'the runtime''s c/support.h lacks __lathe_' + Name);
end;

function TCatalog.IsThreadLocal(Symbol: TSymbol): Boolean;
begin
  Result := MayHaveThreads and (sfThreadLocal in Symbol.Flags);
end;

{ Other compilers' thread-local data is not like ours, so the two must not find each other. }
function TCatalog.LinkNameOf(Symbol: TSymbol): AnsiString;
begin
  Result := Spelling(Symbol.LinkName);
  if IsThreadLocal(Symbol) then
    Result := Result + '.thread';
end;

function TCatalog.DefinitionOf(Symbol: TSymbol): TSymbol;
begin
  Result := Symbol;
  if (Symbol.AliasName <> NoName) and not (sfWeak in Symbol.Flags) then
    Result := Symbol.Owner.Linked.Get(Symbol.AliasName, Symbol)
  else if Symbol.Flags * [sfExternal, sfDefined] = [sfExternal] then
    Result := Definitions.Get(Symbol.LinkName, Symbol);
end;

function IsReadOnly(Typ: TType): Boolean;
begin
  while Typ.Kind = tyArray do
    Typ := Typ.Base;
  Result := Typ.Qualifiers = quConst;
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
  Mark(gfCold, sfCold in Symbol.Flags);
  Mark(gfKeep, Symbol.Flags * [sfUsed, sfConstructor, sfDestructor] <> []);
  Global.Definer := Self;
  Global.Origin := Symbol;
  Result := Global.Index;
end;

function TCatalog.DeclareExternal(Symbol: TSymbol): TGlobal;
var
  Global: TGlobalEntry;
  Key: Int64;
begin
  Key := PairKey(Intern(LinkNameOf(Symbol)), Ord(sfWeak in Symbol.Flags));
  Result := Externals.Get(Key, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Global := Module.Declare(gkExternal, '', LinkNameOf(Symbol), Symbol.Position);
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
