{ The front door of lowering: gives the driver a program's entry and its other roots, and on request all its symbols. }
unit Lower.Programs;

{$mode objfpc}{$H+}

interface

uses Model.Context, IR.Modules, Lower.Catalog;

type
  TProgramLowering = class(TCatalog)
  public
    { Declares a global for every routine, variable and class of every unit, whether or not anything names it. }
    procedure DeclareAll;
    { Uses what is known once marking has ended. }
    procedure Settle;
  end;

{ Sets Module.Entry, and declares the globals that have gfKeep. }
function LowerProgram(Context: TContext; Module: TModule; KeepsVariablesInMemory: Boolean): TProgramLowering;

implementation

uses
  Model.Checked, Model.Symbols, Model.Types, IR.Fragments, IR.Helpers, Lower.Data, Lower.Facts, Lower.Fillers,
  Lower.Linkage, Lower.Managers, Lower.Routines, Lower.Shapes, Lower.Tables, Lower.Threads;

procedure Keep(Catalog: TCatalog; Symbol: TSymbol);
var
  Index: Integer;
  Method: TRoutineSymbol;

  procedure KeepGlobal(Global: TGlobal);
  begin
    Include(Catalog.Module.Globals[Global].Flags, gfKeep);
  end;

begin
  if (Symbol.Kind = syRoutine) and (rfKeep in TRoutineSymbol(Symbol).Flags) then
    KeepGlobal(Catalog.GlobalOf(Symbol));
  if Symbol.Kind <> syType then
    Exit;
  KeepGlobal(MethodTable(Catalog, Symbol.Typ));
  KeepGlobal(InstancesFact(Catalog, Symbol.Typ));
  for Method in Symbol.Typ.Slots do
    KeepGlobal(Catalog.GlobalOf(Method));
  for Index := 0 to Symbol.Typ.Members.Count - 1 do
    if Symbol.Typ.Members.At(Index).Kind = syRoutine then
      KeepGlobal(Catalog.GlobalOf(Symbol.Typ.Members.At(Index)));
end;

function IsPrivateToMainBlock(Catalog: TCatalog; Variable: TVariableSymbol): Boolean;
const
  Shared = [vfCaptured, vfAddressTaken, vfPassedByReference, vfTypedConstant, vfResource, vfThread, vfExternal,
    vfPublic];
begin
  Result := (Variable.Storage = stGlobal) and (Variable.Structure = nil) and (Variable.Initial = nil) and
    (Variable.Flags * Shared = []) and (vfAssigned in Variable.Flags) and IsScalar(Variable.Typ) and
    (TraitsOf(Catalog, Variable.Typ) <= [trShared]) and (Variable.Readings > 0);
end;

{ Small programs do their work in the main block. The variables that only it uses can be in registers like locals.
  One that is never read stays a global, and so goes with its stores. }
procedure LocalizeVariables(Catalog: TCatalog; Main: TUnitSymbol);
var
  Locals: TVariableList;
  Index: Integer;
  Variable: TVariableSymbol;
begin
  Locals.Clear;
  for Variable in Main.Initializer.Locals do
    Locals.Add(Variable);
  for Index := 0 to Main.Globals.Count - 1 do
  begin
    Variable := Main.Globals[Index];
    if not IsPrivateToMainBlock(Catalog, Variable) then
      Continue;
    Variable.Storage := stLocal;
    Variable.Owner := Main.Initializer;
    Variable.Initial := AllocMem(SizeOf(TExpression));
    PExpression(Variable.Initial)^.Kind := ekZero;
    PExpression(Variable.Initial)^.Typ := Variable.Typ;
    Locals.Add(Variable);
  end;
  Main.Initializer.Locals := Copy(Locals.Items, 0, Locals.Count);
end;

function LowerProgram(Context: TContext; Module: TModule; KeepsVariablesInMemory: Boolean): TProgramLowering;
var
  Index: Integer;
  Helper: THelper;
begin
  Result := TProgramLowering.Create(Context, Module);
  Result.KeepsVariablesInMemory := KeepsVariablesInMemory;
  Result.RoutineDefinition := @DefineRoutine;
  Result.VariableDefinition := @DefineVariable;
  if not KeepsVariablesInMemory and (Module.Product = pdExecutable) then
    LocalizeVariables(Result, Context.Units[High(Context.Units)]);
  PublishSymbols(Result);
  FindFillers(Result);
  for Index := 0 to Context.Kept.Count - 1 do
    Keep(Result, Context.Kept[Index]);
  for Helper in HelpersOf(Module.Machine) do
    Module.Helpers[Helper] := Result.Helper(HelperNames[Helper]);
  Module.KeepHelpers(True);
end;

procedure DeclareTable(Catalog: TCatalog; Table: TSymbolTable); forward;

procedure DeclareRoutine(Catalog: TCatalog; Routine: TRoutineSymbol);
begin
  if (Routine = nil) or (Routine.Flags * [rfAbstract, rfExternal, rfIntrinsic] <> []) or
    ((Routine.Structure <> nil) and (Routine.Structure.Kind = tyInterface)) then
    Exit;
  Catalog.GlobalOf(Routine);
  if (Routine.Scope <> nil) and (Routine.Scope.Kind = scRoutine) then
    DeclareTable(Catalog, Routine.Scope.Table);
end;

procedure DeclareType(Catalog: TCatalog; Typ: TType);
begin
  if Typ.Kind = tyClass then
    MethodTable(Catalog, Typ);
  if Typ.Kind in StructureKinds then
    DeclareTable(Catalog, Typ.Members);
end;

procedure DeclareTable(Catalog: TCatalog; Table: TSymbolTable);
var
  Index: Integer;
  Symbol: TSymbol;
begin
  for Index := 0 to Table.Count - 1 do
  begin
    Symbol := Table.At(Index);
    if Symbol.Kind = syRoutine then
      DeclareRoutine(Catalog, TRoutineSymbol(Symbol))
    else if (Symbol.Kind = syType) and (Symbol.Typ.Symbol = Symbol) and (Symbol.Typ.Original = Symbol.Typ) then
      DeclareType(Catalog, Symbol.Typ)
    else if (Symbol.Kind = syVariable) and (TVariableSymbol(Symbol).Storage = stGlobal) and
      not (vfExternal in TVariableSymbol(Symbol).Flags) then
      Catalog.GlobalOf(Symbol);
  end;
end;

procedure TProgramLowering.Settle;
var
  Index: Integer;
begin
  if not KeepsVariablesInMemory then
    MakeCallsDirect(Self);
  SettleThreads(Self);
  for Index := 0 to Blanks.Count - 1 do
    Blanks[Index].Routine.ResolveCopies;
end;

procedure TProgramLowering.DeclareAll;
var
  Each: TUnitSymbol;
begin
  for Each in Context.Units do
  begin
    if (Each.Spelling = 'System.Hosted') or (Each.Spelling = 'System.Libraries') then { these need the C library }
      Continue;
    DeclareTable(Self, Each.Exported);
    DeclareTable(Self, Each.Hidden);
    DeclareRoutine(Self, Each.Initializer);
    DeclareRoutine(Self, Each.Finalizer);
  end;
end;

end.
