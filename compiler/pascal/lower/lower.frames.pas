{ Decides where a routine's variables live, and finds them again.

  A scalar whose address nobody needs is an SSA variable. The variables that nested routines use, and only those, lie
  together in one slot: the shared frame. Its address is a nested routine's last argument, and its first word leads to
  the shared frame of the routine further out. For a parameter that came by its address, the frame holds that address,
  and after it the bound if there is one. A frame that a function reference can reach is on the heap. }
unit Lower.Frames;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, IR.Instructions, Lower.Code;

{ Whether the routine works on the caller's memory for this variable. }
function IsByAddress(Variable: TVariableSymbol): Boolean;

function CapturedVariables(Routine: TRoutineSymbol): TVariables;
{ Whether it lies in a frame that escapes, and so is released with that frame rather than when its routine ends. }
function IsOwnedByFrame(Variable: TVariableSymbol): Boolean;

{ Makes the shared frame, once Code.OuterFrame is known. }
procedure OpenSharedFrame(Code: TCode);
{ The shared frame of the routine being lowered or of one around it. }
function FrameOf(Code: TCode; Routine: TRoutineSymbol): TValue;

{ Finds room for a variable of the routine's own. }
function PlaceVariable(Code: TCode; Variable: TVariableSymbol; InRegister: Boolean): TLocation;
{ Notes where a variable with IsByAddress is. }
procedure BindVariable(Code: TCode; Variable: TVariableSymbol; Address: TValue; Bound: TValue = NoValue);

function LocateVariable(Code: TCode; Variable: TVariableSymbol): TLocation;
{ The highest index of a parameter with HasBound. }
function BoundOf(Code: TCode; Variable: TVariableSymbol): TValue;

implementation

uses Base.BitSets, Syntax.Tree, IR.Opcodes, Lower.Catalog, Lower.Closures, Lower.Locations, Lower.Shapes, Lower.Threads;

const
  FrameAlignment = 16;

function IsOwnedByFrame(Variable: TVariableSymbol): Boolean;
begin
  Result := (vfCaptured in Variable.Flags) and (rfFrameEscapes in Variable.Owner.Flags) and
    (Variable.Storage in [stLocal, stParameter]) and not (Variable.Passing in [paVar, paOut]) and
    not (Variable.Typ.Kind in [tyOpenArray, tyUntyped]);
end;

function IsByAddress(Variable: TVariableSymbol): Boolean;
begin
  case Variable.Storage of
    stResult: Result := not IsScalar(Variable.Typ);
    stParameter, stSelf:
      Result := PassesAddress(Variable) and not IsOwnedByFrame(Variable) and
        ((Variable.Passing <> paValue) or (Variable.Typ.Kind in [tyOpenArray, tyUntyped]));
  else
    Result := False;
  end;
end;

function CapturedVariables(Routine: TRoutineSymbol): TVariables;
var
  List: TVariableList;

  procedure Add(const Variables: array of TVariableSymbol);
  var
    Variable: TVariableSymbol;
  begin
    for Variable in Variables do
      if (Variable <> nil) and (vfCaptured in Variable.Flags) then
        List.Add(Variable);
  end;

begin
  List.Clear;
  Add([Routine.SelfVariable, Routine.ResultVariable]);
  Add(Routine.Signature.Parameters);
  Add(Routine.Locals);
  Add(TBody(Routine.Body).Temporaries);
  Result := Copy(List.Items, 0, List.Count);
end;

{ Gives the captured variables their offsets, unless that has been done. }
function SharedFrameSize(Catalog: TCatalog; Routine: TRoutineSymbol): Int64;
var
  Variable: TVariableSymbol;
begin
  if Catalog.Offsets.Find(Routine.Serial, Result) then
    Exit;
  Result := Ord(IsNested(Routine)) * Catalog.PointerSize;
  for Variable in CapturedVariables(Routine) do
  begin
    if IsByAddress(Variable) then
      Result := AlignUp(Result, Catalog.PointerSize)
    else
      Result := AlignUp(Result, Variable.Alignment);
    Catalog.Offsets.Put(Variable.Serial, Result);
    if IsByAddress(Variable) then
      Inc(Result, (1 + Ord(HasBound(Variable))) * Catalog.PointerSize)
    else
      Inc(Result, Variable.Typ.Size);
  end;
  Catalog.Offsets.Put(Routine.Serial, Result);
end;

{ At -O0, a slot that holds these pointers for a debugger, with or without -g. }
function CellWith(Code: TCode; First: TValue; Second: TValue = NoValue): TValue;
begin
  if not Code.Catalog.KeepsVariablesInMemory or Code.Symbol.Module.IsRuntime then
    Exit(NoValue);
  Result := Code.NewRoom((1 + Ord(Second <> NoValue)) * Code.PointerSize, Code.PointerSize);
  Code.Store(wdWhole, Result, First);
  if Second <> NoValue then
    Code.Store(wdWhole, Result, Second, Code.PointerSize);
end;

procedure OpenSharedFrame(Code: TCode);
var
  Size: Int64;
begin
  Code.SharedFrame := Code.PointerConstant(0);
  if IsNested(Code.Symbol) then
    Code.OuterFrameCell := CellWith(Code, Code.OuterFrame);
  if not (rfHasNested in Code.Symbol.Flags) then
    Exit;
  Size := SharedFrameSize(Code.Catalog, Code.Symbol);
  if (Size > 0) and (rfFrameEscapes in Code.Symbol.Flags) then
  begin
    Code.SharedFrame := NewEscapingFrame(Code, Size);
    Code.SharedFrameCell := CellWith(Code, Code.SharedFrame);
  end
  else if Size > 0 then
    Code.SharedFrame := Code.NewRoom(Size, FrameAlignment);
  if IsNested(Code.Symbol) then
    Code.Store(wdWhole, Code.SharedFrame, Code.OuterFrame);
end;

function FrameOf(Code: TCode; Routine: TRoutineSymbol): TValue;
var
  Current: TRoutineSymbol;
begin
  if Routine = Code.Symbol then
    Exit(Code.SharedFrame);
  Result := Code.OuterFrame;
  Current := Code.Symbol.Owner;
  while Current <> Routine do
  begin
    Result := Code.LoadPointer(Result);
    Current := Current.Owner;
  end;
end;

{ The cell of a captured variable: its value, or its address. }
function CapturedCell(Code: TCode; Variable: TVariableSymbol): TLocation;
begin
  SharedFrameSize(Code.Catalog, Variable.Owner);
  Result := InMemory(Variable.Typ, FrameOf(Code, Variable.Owner), Code.Catalog.Offsets.Get(Variable.Serial, 0));
end;

procedure AddHome(Code: TCode; Variable: TVariableSymbol; const Location, Cell: TLocation; Bound: TValue);
var
  Home: THome;
begin
  Home.Symbol := Variable;
  Home.Location := Location;
  Home.Variable := NoVariable;
  if Location.Kind = lkVariable then
    Home.Variable := Code.NewVariable(ValueTypeOf(Variable.Typ));
  Home.Bound := Bound;
  Home.Cell := Cell;
  Variable.Lowered := Code.Homes.Add(Home);
end;

function PlaceVariable(Code: TCode; Variable: TVariableSymbol; InRegister: Boolean): TLocation;
begin
  if vfCaptured in Variable.Flags then
    Result := CapturedCell(Code, Variable)
  else if InRegister and IsScalar(Variable.Typ) and (Variable.Flags * [vfAddressTaken, vfPassedByReference] = []) then
  begin
    Result := InMemory(Variable.Typ, NoValue);
    Result.Kind := lkVariable;
    Result.Home := Code.Homes.Count;
  end
  else
    Result := InMemory(Variable.Typ, Code.NewRoom(Variable.Typ.Size, Variable.Alignment));
  AddHome(Code, Variable, Result, Result, NoValue);
end;

procedure BindVariable(Code: TCode; Variable: TVariableSymbol; Address, Bound: TValue);
var
  Cell: TLocation;
begin
  if vfCaptured in Variable.Flags then
  begin
    Cell := CapturedCell(Code, Variable);
    Code.Store(wdWhole, Cell.Value, Address, Cell.Offset);
    if Bound <> NoValue then
      Code.Store(wdWhole, Cell.Value, Bound, Cell.Offset + Code.PointerSize);
  end
  else
    Cell := InMemory(Variable.Typ, CellWith(Code, Address, Bound));
  AddHome(Code, Variable, InMemory(Variable.Typ, Address), Cell, Bound);
end;

function FindVariable(Code: TCode; Variable: TVariableSymbol): TLocation;
begin
  if vfThread in Variable.Flags then
    Exit(LocateThreadVariable(Code, Variable));
  if Variable.Storage = stGlobal then
    Exit(InMemory(Variable.Typ, Code.AddressOf(Code.Catalog.GlobalOf(Variable))));
  if Variable.Owner = Code.Symbol then
    Exit(Code.Homes.Items[Variable.Lowered].Location);
  Result := CapturedCell(Code, Variable);
  if IsByAddress(Variable) then
    Result := InMemory(Variable.Typ, Code.LoadPointer(Result.Value, Result.Offset));
end;

function LocateVariable(Code: TCode; Variable: TVariableSymbol): TLocation;
begin
  Result := FindVariable(Code, Variable);
  Result.Area := 0;
end;

function BoundOf(Code: TCode; Variable: TVariableSymbol): TValue;
var
  Cell: TLocation;
begin
  if Variable.Owner = Code.Symbol then
    Exit(Code.Homes.Items[Variable.Lowered].Bound);
  Cell := CapturedCell(Code, Variable);
  Result := Code.LoadPointer(Cell.Value, Cell.Offset + Code.PointerSize);
end;

end.
