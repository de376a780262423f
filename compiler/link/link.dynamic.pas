{ Binds the live imports and the exports, and tells Link.Loader what the dynamic loader must do for them.

  A call of an import goes through a stub, whose cell the loader fills before the program starts. An executable has
  fixed addresses, so there the stub also serves as the function's address, and an imported variable is copied into the
  program. A shared library can be loaded anywhere: the loader patches each address in its data, which must therefore be
  writable. }
unit Link.Dynamic;

{$mode objfpc}{$H+}

interface

uses IR.Modules, Link.Marking;

{ OwnName is what a library calls itself, and RunPath lists folders for the loader to search. Either may be empty. }
procedure LinkDynamically(Module: TModule; Marking: TMarking; const OwnName, RunPath: AnsiString);

implementation

uses Base.BitSets, Base.Diagnostics, Base.Maps, Base.Names, Base.Positions, IR.Fragments, IR.Linkage, Link.Format,
  Link.Inputs, Link.Layout, Link.Libraries, Link.Loader, Link.Symbols;

type
  TBinder = class
    Module: TModule;
    Marking: TMarking;
    Tables: TLoaderTables;
    Live: TGlobals;
    { By the global of an import or export: its dynamic symbol, and its stub. }
    Symbols, Stubs: TIntegerMap;
    AddressIsTaken: TKeyIndex;
    { By a library and an address in it: the variable that takes the place of what is there. }
    Copies: TIntegerMap;
    function Add(Kind: TGlobalKind; const Name: AnsiString; Fragment: TFragment): TGlobal;
    function Binding(Target: TGlobal): TGlobalEntry;
    function ImportSymbol(Global: TGlobalEntry; Anchor: TGlobal): Integer;
    function StubFor(Global: TGlobalEntry): TGlobal;
    function CopyFor(Global: TGlobalEntry): TGlobal;
    procedure NoteUses(User: TGlobalEntry);
    procedure BindInExecutable(Global: TGlobalEntry);
    procedure BindInLibrary(User: TGlobalEntry; var Relocation: TRelocation);
    procedure BindThreadCell(Cell: TGlobalEntry);
    procedure ExportSymbol(Global: TGlobalEntry);
    procedure Run;
  end;

function IsFunction(Global: TGlobalEntry): Boolean;
var
  Source: TImport;
begin
  Source := TImport(Global.Origin);
  Result := (Source.Provider = nil) or (Source.Provider.Symbol(Source.Index).Kind <> SymbolObject);
end;

function TBinder.Add(Kind: TGlobalKind; const Name: AnsiString; Fragment: TFragment): TGlobal;
var
  Global: TGlobalEntry;
begin
  Global := Module.Declare(Kind, '', Name, NoPosition);
  Global.Flags := [gfGenerated];
  Global.Fragment := Fragment;
  Result := Global.Index;
  Marking.AddRoot(Result);
end;

{ What a reference means to the loader: an import, an exported name, or else the program's own global. }
function TBinder.Binding(Target: TGlobal): TGlobalEntry;
begin
  Result := Module.Globals[Target];
  while Result.IsAlias and not IsImport(Result) and not (gfExported in Result.Flags) do
    Result := Module.Globals[Result.Meaning.Target];
end;

{ With an anchor, the rest of the process is to take that for the function's address. }
function TBinder.ImportSymbol(Global: TGlobalEntry; Anchor: TGlobal): Integer;
var
  Symbol: TElfSymbol;
begin
  if Symbols.Find(Global.Index, Result) then
    Exit;
  Symbol := Default(TElfSymbol);
  Symbol.Name := Global.Name;
  Symbol.Binding := BindGlobal + Ord(gfWeak in Global.Flags);
  if TImport(Global.Origin).Provider <> nil then
    Symbol.Kind := SymbolObject + Ord(IsFunction(Global));
  if Global.Role = trDatum then
    Symbol.Kind := SymbolThreadLocal;
  Symbol.Anchor := Anchor;
  Result := Tables.Enter(Symbol, TImport(Global.Origin).Provider, TImport(Global.Origin).Index);
  Symbols.Put(Global.Index, Result);
end;

function TBinder.StubFor(Global: TGlobalEntry): TGlobal;
var
  Cell, Anchor: TGlobal;
begin
  Result := Stubs.Get(Global.Index, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Cell := Add(gkVariable, Global.Name + '$cell', TFragment.Create(Module.Machine.PointerSize));
  Module.Globals[Cell].Fragment.ZeroTail := Module.Machine.PointerSize;
  Result := Add(gkRoutine, Global.Name + '$stub', Module.Machine.Linkage.Stub(Cell));
  Stubs.Put(Global.Index, Result);
  Anchor := NoGlobal;
  if AddressIsTaken.IndexOf(Global.Index) >= 0 then
    Anchor := Result;
  Tables.Patch(Cell, 0, lrJumpSlot, ImportSymbol(Global, Anchor), NoGlobal, 0);
end;

{ The library must find the copy under each name that it has for the variable. }
function TBinder.CopyFor(Global: TGlobalEntry): TGlobal;
const
  GreatestAlignment = 64;
var
  Provider: TSharedLibrary;
  Original, Other: TInputSymbol;
  Symbol: TElfSymbol;
  Index, Number: Integer;
begin
  Provider := TImport(Global.Origin).Provider;
  Original := Provider.Symbol(TImport(Global.Origin).Index);
  Result := Copies.Get(PairKey(Intern(Provider.Path), Integer(Original.Value)), NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Result := Add(gkVariable, Global.Name, TFragment.Create(1 shl LowestBit(QWord(Original.Value) or GreatestAlignment)));
  Module.Globals[Result].Fragment.ZeroTail := Original.Size and High(Int64);
  Copies.Put(PairKey(Intern(Provider.Path), Integer(Original.Value)), Result);
  for Index := 0 to Provider.Definitions.Count - 1 do
  begin
    Other := Provider.Symbol(Provider.Definitions.Values[Index]);
    if (Other.Value <> Original.Value) or (Other.Kind <> SymbolObject) then
      Continue;
    Symbol := SymbolFor(Module, Module.Globals[Result]);
    Symbol.Name := Other.Name;
    Number := Tables.Enter(Symbol, Provider, Provider.Definitions.Values[Index]);
    if Other.Name = Global.Name then
      Tables.Patch(Result, 0, lrCopy, Number, NoGlobal, 0);
  end;
end;

procedure TBinder.NoteUses(User: TGlobalEntry);
var
  Index: Integer;
begin
  for Index := 0 to User.Fragment.Relocations.Count - 1 do
    if not (User.Fragment.Relocations[Index].Kind in [rkCall32, rkCallInstruction, rkReference]) then
      AddressIsTaken.Enter(Binding(User.Fragment.Relocations[Index].Target).Index);
end;

procedure TBinder.BindInExecutable(Global: TGlobalEntry);
begin
  if Global.Role = trDatum then
    Exit;
  if IsFunction(Global) then
    Global.MakeAlias(StubFor(Global), 0)
  else
    Global.MakeAlias(CopyFor(Global), 0);
end;

procedure TBinder.BindInLibrary(User: TGlobalEntry; var Relocation: TRelocation);
var
  Target: TGlobalEntry;
  IsAddress: Boolean;
  Offset: Int64;
begin
  Target := Binding(Relocation.Target);
  IsAddress := Relocation.Kind = AddressKinds[Module.Machine.PointerSize = 8];
  Offset := 0;
  if (Relocation.Kind = rkReference) or (Unaliased(Module, Target.Index, Offset).Role = trDatum)
    or ((Target.Kind = gkExternal) and not Target.IsAlias and not IsImport(Target)) then
    Exit;
  if IsAddress and (User.Kind <> gkRoutine) then
  begin
    if IsImport(Target) then
      Tables.Patch(User.Index, Relocation.Offset, lrAddress, ImportSymbol(Target, NoGlobal), NoGlobal,
        Relocation.Addend)
    else if gfExported in Target.Flags then
      Tables.Patch(User.Index, Relocation.Offset, lrAddress, Symbols.Get(Target.Index, 0), NoGlobal, Relocation.Addend)
    else
      Tables.Patch(User.Index, Relocation.Offset, lrRelative, 0, Relocation.Target, Relocation.Addend);
  end
  else if (Relocation.Kind in [rkAbsolute32, rkAbsolute64]) or (Target.Role = trDistance)
    or IsImport(Target) and not IsFunction(Target) then
    Error(Relocation.Position, User.QualifiedName + ' needs a fixed address for ' + Target.QualifiedName
      + ', which a shared library does not have; compile it with -fPIC')
  else if IsImport(Target) then
    Relocation.Target := StubFor(Target);
end;

{ Without a symbol, the loader takes the addend for an offset in this product's own block. }
procedure TBinder.BindThreadCell(Cell: TGlobalEntry);
var
  Datum: TGlobalEntry;
  Symbol: Integer;
  Anchor: TGlobal;
begin
  Datum := Binding(Cell.Meaning.Target);
  Anchor := Cell.Meaning.Target;
  Symbol := Symbols.Get(Datum.Index, 0) * Ord(Cell.Role <> trBlockCell);
  if IsImport(Datum) then
    Symbol := ImportSymbol(Datum, NoGlobal);
  if Symbol <> 0 then
    Anchor := NoGlobal;
  if Cell.Role = trOffsetCell then
    Tables.Patch(Cell.Index, 0, lrThreadOffset, Symbol, Anchor, Cell.Meaning.Addend)
  else
    Tables.Patch(Cell.Index, 0, lrThreadPair, Symbol, Anchor, Cell.Meaning.Addend);
  if (Cell.Role = trPairCell) and (Module.Machine.Linkage.LoaderNumbers[lrThreadPairRest] <> 0) then
    Tables.Patch(Cell.Index, Module.Machine.PointerSize, lrThreadPairRest, Symbol, Anchor, Cell.Meaning.Addend);
  if Symbol <> 0 then { a loader may add to what the cell holds }
    Cell.Fragment.Relocations.Items[0].Kind := rkReference;
end;

procedure TBinder.ExportSymbol(Global: TGlobalEntry);
begin
  Symbols.Put(Global.Index, Tables.Enter(SymbolFor(Module, Global), nil, 0));
end;

{ A datum that the loader patches changes its section, so that is settled before any symbol says where it lies. }
procedure TBinder.Run;
var
  Index, Entry: Integer;
  Global: TGlobalEntry;
begin
  for Index := 0 to Live.Count - 1 do
  begin
    Global := Module.Globals[Live[Index]];
    if (Global.Fragment <> nil) and (Module.Product = pdExecutable) then
      NoteUses(Global)
    else if (Global.Kind = gkConstant) and Global.Fragment.HoldsAddresses then
      Global.Kind := gkVariable;
  end;
  for Index := 0 to Live.Count - 1 do
    if gfExported in Module.Globals[Live[Index]].Flags then
      ExportSymbol(Module.Globals[Live[Index]]);
  for Index := 0 to Live.Count - 1 do
  begin
    Global := Module.Globals[Live[Index]];
    if Global.Role >= trOffsetCell then
      BindThreadCell(Global)
    else if (Module.Product = pdExecutable) and IsImport(Global) then
      BindInExecutable(Global)
    else if (Module.Product = pdLibrary) and (Global.Fragment <> nil) then
      for Entry := 0 to Global.Fragment.Relocations.Count - 1 do
        if Marking.Counts(Global.Fragment.Relocations[Entry]) then
          BindInLibrary(Global, Global.Fragment.Relocations.Items[Entry]);
  end;
end;

procedure LinkDynamically(Module: TModule; Marking: TMarking; const OwnName, RunPath: AnsiString);
var
  Binder: TBinder;
begin
  Binder := TBinder.Create;
  Binder.Module := Module;
  Binder.Marking := Marking;
  Binder.Tables := TLoaderTables.Create(Module, Marking);
  Marking.ListLive(Binder.Live);
  Binder.Run;
  Binder.Tables.Finish(OwnName, RunPath);
  Marking.Run;
  Binder.Free;
end;

end.
