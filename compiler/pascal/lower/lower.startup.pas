{ The code that starts and ends the units, in their order.

  InitializedUnits counts the started units that have something to end. So a program that stops during an
  initialization, or during a finalization, ends exactly the units that still need it. }
unit Lower.Startup;

{$mode objfpc}{$H+}

interface

uses Lower.Code;

procedure InitializeUnits(Code: TCode);
procedure RunMainProgram(Code: TCode);
procedure FinalizeUnits(Code: TCode);

implementation

uses Base.Names, Model.Symbols, Model.Types, IR.Instructions, IR.Opcodes, Lower.Catalog, Lower.Frames, Lower.Locations,
  Lower.Managers;

function IsOrdinaryGlobal(Variable: TVariableSymbol): Boolean;
begin
  Result := (Variable.Storage = stGlobal) and (Variable.Flags * [vfReadOnly, vfExternal, vfThread] = []);
end;

function HasTrait(Code: TCode; Variable: TVariableSymbol; Trait: TTrait): Boolean;
begin
  Result := IsOrdinaryGlobal(Variable) and (Trait in TraitsOf(Code.Catalog, Variable.Typ));
end;

function TracesHeap(Code: TCode): Boolean;
var
  Module: TUnitSymbol;
begin
  Result := False;
  for Module in Code.Catalog.Context.Units do
    Result := Result or Module.IsRuntime and (Module.Name = FoldedName('HeapTrc'));
end;

{ A global is released only if the program could tell. }
function IsReleased(Code: TCode; Variable: TVariableSymbol): Boolean;
begin
  Result := HasTrait(Code, Variable, trObservable) or
    IsOrdinaryGlobal(Variable) and IsManaged(Variable.Typ) and TracesHeap(Code);
end;

function HasEnding(Code: TCode; Module: TUnitSymbol): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Module.Globals.Count - 1 do
    if IsReleased(Code, Module.Globals[Index]) then
      Exit(True);
  Result := (Module.Finalizer <> nil) or (Module.ClassDestructors <> nil);
end;

function Counter(Code: TCode): TLocation;
begin
  Result := LocateVariable(Code, TVariableSymbol(Code.Catalog.Context.RuntimeSymbol('InitializedUnits')));
end;

procedure SetCounter(Code: TCode; Count: Integer);
begin
  StoreTo(Code, Counter(Code), Normalized(Code, Code.Constant(vtI32, Count), Counter(Code).Typ));
end;

procedure InitializeUnit(Code: TCode; Module: TUnitSymbol);
var
  Index: Integer;
  Routine: TRoutineSymbol;
begin
  for Index := 0 to Module.Globals.Count - 1 do
    if HasTrait(Code, Module.Globals[Index], trPrepared) and (Module.Globals[Index].Initial = nil) then
      Manage(Code, acPrepare, LocateVariable(Code, Module.Globals[Index]));
  for Routine in Module.ClassConstructors do
    Code.CallRoutine(Routine, []);
  if (Module.Initializer <> nil) and not Module.IsProgram then
    Code.CallRoutine(Module.Initializer, []);
end;

procedure InitializeUnits(Code: TCode);
var
  Module: TUnitSymbol;
  Count: Integer;
begin
  Count := 0;
  for Module in Code.Catalog.Context.Units do
  begin
    InitializeUnit(Code, Module);
    if HasEnding(Code, Module) then
    begin
      Inc(Count);
      SetCounter(Code, Count);
    end;
  end;
end;

procedure RunMainProgram(Code: TCode);
var
  Module: TUnitSymbol;
begin
  for Module in Code.Catalog.Context.Units do
    if Module.IsProgram and (Module.Initializer <> nil) then
      Code.CallRoutine(Module.Initializer, []);
end;

procedure FinalizeUnit(Code: TCode; Module: TUnitSymbol);
var
  Index: Integer;
begin
  if Module.Finalizer <> nil then
    Code.CallRoutine(Module.Finalizer, []);
  for Index := High(Module.ClassDestructors) downto 0 do
    Code.CallRoutine(Module.ClassDestructors[Index], []);
  for Index := 0 to Module.Globals.Count - 1 do
    if IsReleased(Code, Module.Globals[Index]) then
      FinalizeAt(Code, LocateVariable(Code, Module.Globals[Index]));
end;

procedure FinalizeUnits(Code: TCode);
var
  Module: TUnitSymbol;
  Count, Index: Integer;
  Done: TBlock;
begin
  Count := 0;
  for Module in Code.Catalog.Context.Units do
    Inc(Count, Ord(HasEnding(Code, Module)));
  for Index := High(Code.Catalog.Context.Units) downto 0 do
  begin
    Module := Code.Catalog.Context.Units[Index];
    if not HasEnding(Code, Module) then
      Continue;
    Done := Code.SkipUnless(Code.CompareWith(cdGreaterOrEqual, LoadFrom(Code, Counter(Code)), Count));
    Dec(Count);
    SetCounter(Code, Count);
    FinalizeUnit(Code, Module);
    Code.Enter(Done);
  end;
end;

end.
