{ Describes Pascal's routines and variables to debuggers.

  Only at -O0 does each local have a place, which always holds its value. A nested routine also lists the variables that
  it shares with the routines around it, since a debugger would not know how to find those. }
unit Lower.Debugging;

{$mode objfpc}{$H+}

interface

uses IR.Modules, Lower.Catalog, Lower.Code;

{ Once the body is lowered. }
procedure DescribeRoutine(Code: TCode; Global: TGlobalEntry);
{ Once marking has ended. }
procedure DescribeVariables(Catalog: TCatalog);

implementation

uses Base.Maps, Model.Symbols, IR.Descriptions, IR.Fragments, IR.Instructions, Lower.DebugTypes, Lower.Facts,
  Lower.Frames, Lower.Shapes;

function IsInstance(Variable: TVariableSymbol): Boolean;
begin
  Result := (Variable.Storage = stSelf) and (Variable.Typ.Kind in [tyRecord, tyObject, tyClass]);
end;

{ gdb takes Self to mean a pointer that is named `this`, and finds the fields there by their bare names. }
function NameOf(Variable: TVariableSymbol): string;
begin
  if IsInstance(Variable) then
    Result := 'this'
  else if Variable.Storage = stResult then
    Result := 'Result'
  else
    Result := Variable.Spelling;
end;

{ Cell holds the variable, or its address and then its bound. }
procedure AddVariable(Code: TCode; Description: TDescription; Variable: TVariableSymbol; Cell: TDebugPlace);
var
  Typ: TDebugType;
begin
  if not Code.Catalog.KeepsVariablesInMemory then
    Cell := Nowhere;
  Typ := DebugTypeOfVariable(Code.Catalog, Variable.Typ);
  if Variable.Typ.Kind = tyOpenArray then
  begin
    Typ := VaryingArray(Code.Catalog, Variable.Typ, exPlace);
    Typ.Bound := Cell;
    Typ.Bound.Offsets := Copy(Cell.Offsets);
    Inc(Typ.Bound.Offsets[High(Cell.Offsets)], Code.PointerSize);
  end;
  if Typ = nil then
    Typ := DebugTypeOf(Code.Catalog, Code.Catalog.Context.PointerType)
  else if IsInstance(Variable) then
    Typ := TDebugType.Create(dkPointer, DebugTypeOfInstance(Code.Catalog, Variable.Typ))
  else if IsByAddress(Variable) then
    Cell := Followed(Cell);
  Description.AddVariable(NameOf(Variable), Typ, Variable.Position, Cell,
    (Variable.Owner = Code.Symbol) and (Variable.Storage in [stSelf, stParameter]));
end;

function PlaceOf(Code: TCode; const Cell: TLocation): TDebugPlace;
begin
  if (Code.SharedFrameCell <> NoValue) and (Cell.Value = Code.SharedFrame) then
    Result := Followed(PlaceAt(Code.Routine, Code.SharedFrameCell), Cell.Offset)
  else
    Result := PlaceAt(Code.Routine, Cell.Value, Cell.Offset);
end;

function IsDeclared(Variable: TVariableSymbol): Boolean;
begin
  Result := (Variable.Storage in [stSelf, stResult]) or not (vfSynthetic in Variable.Flags);
end;

procedure AddOuterVariables(Code: TCode; Description: TDescription; var Names: TKeyIndex);
var
  Outer: TRoutineSymbol;
  Link: TDebugPlace;
  Variable: TVariableSymbol;
begin
  Outer := Code.Symbol;
  Link := PlaceAt(Code.Routine, Code.OuterFrameCell);
  while IsNested(Outer) do
  begin
    Outer := Outer.Owner;
    for Variable in CapturedVariables(Outer) do
      if IsDeclared(Variable) and (Names.IndexOf(Variable.Name) < 0) then
      begin
        Names.Enter(Variable.Name);
        AddVariable(Code, Description, Variable, Followed(Link, Code.Catalog.Offsets.Get(Variable.Serial, 0)));
      end;
    Link := Followed(Link);
  end;
end;

function IsExported(Symbol: TSymbol): Boolean;
begin
  Result := (Symbol.Owner = nil) and (Symbol.Module.IsProgram or (Symbol.Structure <> nil) or
    (Symbol.Module.Exported.Find(Symbol.Name) <> nil));
end;

procedure DescribeRoutine(Code: TCode; Global: TGlobalEntry);
var
  Routine: TRoutineSymbol;
  Description: TDescription;
  Names: TKeyIndex;
  Index: Integer;
  Home: THome;
begin
  Routine := Code.Symbol;
  Description := TDescription.Create(slPascal, Routine.Module.Source, Global.Name, Routine.Position,
    DebugTypeOf(Code.Catalog, Routine.Signature.ResultType));
  Global.Description := Description;
  if IsNested(Routine) and not (rfAnonymous in Routine.Flags) then
    Description.Name := Routine.Spelling;
  if Routine.Definition <> nil then
    Description.Position := Routine.Definition^.Position;
  Description.IsMain := Routine.Module.IsProgram and not Routine.Module.IsLibrary and
    (Routine = Routine.Module.Initializer);
  Names.Clear;
  for Index := 0 to Code.Homes.Count - 1 do
  begin
    Home := Code.Homes[Index];
    if not IsDeclared(Home.Symbol) then
      Continue;
    Names.Enter(Home.Symbol.Name);
    AddVariable(Code, Description, Home.Symbol, PlaceOf(Code, Home.Cell));
  end;
  if Code.Catalog.KeepsVariablesInMemory then
    AddOuterVariables(Code, Description, Names);
end;

procedure DescribeVariables(Catalog: TCatalog);
var
  Index: Integer;
  Global: TGlobalEntry;
  Variable: TVariableSymbol;
begin
  for Index := NoGlobal + 1 to Catalog.Module.Globals.Count - 1 do
  begin
    Global := Catalog.Module.Globals[Index];
    if not (Global.Origin is TVariableSymbol) or (Global.Flags * [gfRuntime, gfGenerated] <> []) then
      Continue;
    Variable := TVariableSymbol(Global.Origin);
    Global.Description := TDescription.Create(slPascal, Variable.Module.Source, Variable.Spelling, Variable.Position,
      DebugTypeOfVariable(Catalog, Variable.Typ));
    Global.Description.IsPublic := IsExported(Variable);
    Global.Description.IsElsewhere := (vfThread in Variable.Flags) and Holds(Catalog, ugThreads);
  end;
end;

end.
