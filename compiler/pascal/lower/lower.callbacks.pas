{ The address of a nested routine as a plain pointer, which Turbo Pascal's collections call with their caller's frame.

  Such a caller passes a frame first, and finds it by walking the stack. Here a nested routine takes its frame last, and
  that is no place on the stack that a walk would find. So taking the address notes the frame in a thread variable, and
  gives a thunk that passes that one instead. The thunk puts the variable back after the call, since a recursive call
  may have taken the address anew. }
unit Lower.Callbacks;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Instructions, Lower.Code;

{ Whether fpc would give it its frame first. }
function NeedsCallbackThunk(Routine: TRoutineSymbol): Boolean;
function CallbackAddress(Code: TCode; Routine: TRoutineSymbol): TValue;

implementation

uses Syntax.Switches, IR.Fragments, IR.Modules, Model.Types, Lower.Catalog, Lower.Frames, Lower.Locations, Lower.Shapes,
  Lower.Threads;

function NeedsCallbackThunk(Routine: TRoutineSymbol): Boolean;
begin
  Result := IsNested(Routine) and not (rfAnonymous in Routine.Flags) and
    not (msNestedProcVars in Routine.Declaration^.Switches^.Features);
end;

procedure DefineThunk(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Routine: TRoutineSymbol;
  Cell: TVariableSymbol;
  Arguments: TArguments;
  Parameter: TVariableSymbol;
  Frame, Outcome: TValue;
begin
  Routine := TRoutineSymbol(TOriginPair(Global.Origin).First);
  Cell := TVariableSymbol(TOriginPair(Global.Origin).Second);
  Code := TCode.Create(Catalog, Global);
  Code.Routine.ResultType := Code.ResultTypeOfRoutine(Routine);
  Arguments := nil;
  if HasResultAddress(Routine.Signature) then
    Insert(Code.AddParameter(Code.PointerType), Arguments, 0);
  Code.AddParameter(Code.PointerType);
  for Parameter in Routine.Signature.Parameters do
  begin
    Insert(Code.AddParameter(Code.ArgumentTypeOf(Parameter)), Arguments, Length(Arguments));
    if HasBound(Parameter) then
      Insert(Code.AddParameter(Code.PointerType), Arguments, Length(Arguments));
  end;
  Frame := LoadFrom(Code, LocateThreadVariable(Code, Cell));
  Insert(Frame, Arguments, Length(Arguments));
  Outcome := Code.CallRoutine(Routine, Arguments);
  if Code.IsOpen then
    StoreTo(Code, LocateThreadVariable(Code, Cell), Frame);
  Code.Close(Outcome);
end;

function CallbackAddress(Code: TCode; Routine: TRoutineSymbol): TValue;
var
  Thunk: TGlobal;
  Cell: TVariableSymbol;
begin
  if not Code.Catalog.Find(puCallback, Routine.Serial, Thunk) then
  begin
    Cell := Code.Catalog.Context.NewVariable(Routine.Written, Code.Catalog.Context.PointerType, Routine.Position,
      Routine.Module.Scope);
    Cell.Flags := [vfThread, vfSynthetic, vfAssigned, vfCaptured, vfAddressTaken];
    Thunk := Code.Catalog.Promise(gkRoutine, QualifiedName(Routine) + '$callback', Routine, @DefineThunk,
      TOriginPair.Create(Routine, Cell));
    Code.Catalog.Remember(puCallback, Routine.Serial, Thunk);
  end;
  Cell := TVariableSymbol(TOriginPair(Code.Catalog.Module.Globals[Thunk].Origin).Second);
  StoreTo(Code, LocateThreadVariable(Code, Cell), FrameOf(Code, Routine.Owner));
  Result := Code.AddressOf(Thunk);
end;

end.
