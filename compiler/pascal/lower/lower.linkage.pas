{ What a Pascal module offers to the linker, and how it starts when the C library or the loader is in charge. }
unit Lower.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, Lower.Catalog;

{ Publishes the public and the exported symbols, and sets the roots of a library or an object. }
procedure PublishSymbols(Catalog: TCatalog);
{ The routine that the C library calls as `main`. }
function HostedMainOf(Catalog: TCatalog): TGlobal;

implementation

uses Base.Names, Model.Symbols, IR.Modules, Lower.Facts;

function KeptHelper(Catalog: TCatalog; const Name: AnsiString): TGlobal;
begin
  Result := Catalog.Helper(Name);
  Include(Catalog.Module.Globals[Result].Flags, gfKeep);
end;

{ The C library owns the thread pointer, so thread variables must be found through it. Its threads may call in without
  the program starting any, which is what the unit CThreads declares. }
procedure ShareThreads(Catalog: TCatalog);
var
  Rules: TFragment;
  Each: TUnitSymbol;
begin
  Catalog.IsHosted := True;
  Rules := TFragment.Create(1);
  Imply(Rules, Catalog.Helper('HostedThreadBlock'), UsageFact(Catalog, ugThreads));
  for Each in Catalog.Context.Units do
    if Each.Name = FoldedName('CThreads') then
      Imply(Rules, UsageFact(Catalog, ugThreads));
  Include(Catalog.Module.Globals[Catalog.AddData('the use of the C library', Rules, gkFact)].Flags, gfKeep);
end;

function HostedMainOf(Catalog: TCatalog): TGlobal;
begin
  ShareThreads(Catalog);
  Result := Catalog.Helper('HostedMain');
end;

procedure Publish(Catalog: TCatalog; Symbol: TSymbol; Name: TName; IsExported: Boolean);
const
  Visibilities: array[Boolean] of TGlobalFlags = ([], [gfExported]);
begin
  if IsExported and (Symbol.Kind = syRoutine) then
    CheckForeignHeading(TRoutineSymbol(Symbol));
  if Catalog.Module.Globals[Catalog.GlobalOf(Symbol)].Kind <> gkExternal then
    Catalog.Module.Publish(Spelling(Name), Catalog.GlobalOf(Symbol), Visibilities[IsExported]);
end;

{ A library shows only what its `exports` name. A unit has no such list, so what is public there stands for it. }
procedure PublishSymbols(Catalog: TCatalog);
var
  Main: TUnitSymbol;
  Index: Integer;
  Symbol: TSymbol;
  ShowsPublic: Boolean;
begin
  Main := Catalog.Context.Units[High(Catalog.Context.Units)];
  ShowsPublic := (Catalog.Module.Product = pdObject) or not Main.IsProgram;
  for Index := 0 to Catalog.Context.Kept.Count - 1 do
  begin
    Symbol := Catalog.Context.Kept[Index];
    if (Symbol.Kind = syRoutine) and (rfPublic in TRoutineSymbol(Symbol).Flags) then
      Publish(Catalog, Symbol, TRoutineSymbol(Symbol).LinkName, ShowsPublic and not Symbol.Module.IsRuntime)
    else if (Symbol.Kind = syVariable) and (vfPublic in TVariableSymbol(Symbol).Flags) then
      Publish(Catalog, Symbol, TVariableSymbol(Symbol).LinkName, ShowsPublic and not Symbol.Module.IsRuntime);
  end;
  for Index := 0 to Catalog.Context.Exported.Count - 1 do
    Publish(Catalog, Catalog.Context.Exported[Index].Symbol, Catalog.Context.Exported[Index].Name, True);
  if Catalog.Module.Product = pdExecutable then
    Catalog.Module.Entry := Catalog.Helper('StartProgram')
  else if Main.IsProgram and not Main.IsLibrary then
    Catalog.Module.Publish('main', HostedMainOf(Catalog), [gfExported])
  else
  begin
    ShareThreads(Catalog);
    Catalog.Module.Initializers.Add(KeptHelper(Catalog, 'StartLibrary'));
    Catalog.Module.Finalizers.Add(KeptHelper(Catalog, 'StopLibrary'));
  end;
end;

end.
