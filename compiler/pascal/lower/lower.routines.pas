{ Lowers a whole routine: its parameters and locals, its body, and the release of what it owns.

  The body is a region whose landing releases the same things as the plain end does. A routine that owns nothing never
  enters that landing, and so has none. }
unit Lower.Routines;

{$mode objfpc}{$H+}

interface

uses IR.Modules, Lower.Catalog;

procedure DefineRoutine(Catalog: TCatalog; Global: TGlobalEntry);

implementation

uses
  Base.Diagnostics, Syntax.Switches, Syntax.Tree, Model.Checked, Model.Symbols, Model.Types, IR.Instructions,
  IR.Opcodes, Lower.Arrays, Lower.Assembly, Lower.Assignments, Lower.Code, Lower.Data, Lower.Debugging,
  Lower.Exceptions, Lower.Facts, Lower.Frames, Lower.Intrinsics, Lower.Locations, Lower.Managers, Lower.Shapes,
  Lower.Statements, Lower.Temporaries;

function PlaceOwn(Code: TCode; Variable: TVariableSymbol): TLocation;
begin
  Result := PlaceVariable(Code, Variable, not Code.Catalog.KeepsVariablesInMemory);
end;

procedure ReceiveOpenArray(Code: TCode; Parameter: TVariableSymbol; First, Bound: TValue);
begin
  if Parameter.Passing = paValue then
  begin
    First := CopyElements(Code, First, Code.Displaced(Bound, 1), Parameter.Typ.Element);
    Code.Owned.Add(OfValue(Code.Catalog.Context.NewDynamicArray(Parameter.Typ.Element), First));
  end;
  BindVariable(Code, Parameter, First, Bound);
end;

procedure ReceiveValue(Code: TCode; Parameter: TVariableSymbol; Argument: TValue);
var
  Typ: TType;
  Location: TLocation;
begin
  Typ := Parameter.Typ;
  Location := PlaceOwn(Code, Parameter);
  if IsOrdinal(Typ) and not PassesAddress(Parameter) then
    StoreTo(Code, Location, Normalized(Code, Argument, Typ))
  else if not PassesAddress(Parameter) then
    StoreTo(Code, Location, Argument)
  else if Typ.Kind = tyShortString then
    Code.CallHelper('ShortAssign', [AddressAt(Code, Location), Code.PointerConstant(Typ.High), Argument])
  else
    Code.CopyMemory(AddressAt(Code, Location), Argument, Typ.Size);
  if IsOwnedByFrame(Parameter) then
    Manage(Code, acRetain, Location)
  else if IsManaged(Typ) and (Parameter.Storage = stParameter) and (Parameter.Passing = paValue) then
  begin
    Manage(Code, acRetain, Location);
    Code.Owned.Add(Location);
  end;
end;

procedure ReceiveArguments(Code: TCode; const Arguments: TArguments);
var
  Next: Integer;
  Parameter: TVariableSymbol;

  procedure Receive(Parameter: TVariableSymbol);
  begin
    if Parameter.Typ.Kind = tyOpenArray then
      ReceiveOpenArray(Code, Parameter, Arguments[Next], Arguments[Next + 1])
    else if HasBound(Parameter) then
      BindVariable(Code, Parameter, Arguments[Next], Arguments[Next + 1])
    else if IsByAddress(Parameter) then
      BindVariable(Code, Parameter, Arguments[Next])
    else
      ReceiveValue(Code, Parameter, Arguments[Next]);
    Inc(Next, 1 + Ord(HasBound(Parameter)));
  end;

begin
  if IsNested(Code.Symbol) then
    Code.OuterFrame := Arguments[High(Arguments)];
  OpenSharedFrame(Code);
  Next := 0;
  if HasResultAddress(Code.Symbol.Signature) then
    Receive(Code.Symbol.ResultVariable);
  if Code.Symbol.HasSelf then
    Receive(Code.Symbol.SelfVariable);
  for Parameter in Code.Symbol.Signature.Parameters do
    Receive(Parameter);
end;

function HasScalarResult(Routine: TRoutineSymbol): Boolean;
begin
  Result := (Routine.Signature.ResultType <> nil) and IsScalar(Routine.Signature.ResultType);
end;

procedure PlaceLocals(Code: TCode; const Locals: array of TVariableSymbol);
var
  Variable: TVariableSymbol;
  Location: TLocation;
begin
  for Variable in Locals do
  begin
    Location := PlaceOwn(Code, Variable);
    InitializeAt(Code, Location);
    if IsManaged(Variable.Typ) and not IsOwnedByFrame(Variable) then
      Code.Owned.Add(Location);
  end;
end;

{ Variables in registers start as zero. Saying so in the body's first block lets its first assignments see it. }
procedure StartLocals(Code: TCode);
var
  Variable: TVariableSymbol;
  Index: Integer;
  Home: THome;
begin
  for Index := 0 to Code.Homes.Count - 1 do
  begin
    Home := Code.Homes[Index];
    if (Home.Location.Kind = lkVariable) and IsManaged(Home.Symbol.Typ) and
      (Home.Symbol.Storage in [stLocal, stResult]) then
      StoreTo(Code, Home.Location, Code.PointerConstant(0));
  end;
  for Variable in Code.Symbol.Locals do
    if Variable.Initial <> nil then
    begin
      AssignTo(Code, LocateVariable(Code, Variable), Variable.Initial);
      EndTemporaries(Code, 0);
    end;
end;

procedure ReleaseOwned(Code: TCode);
var
  Index: Integer;
begin
  ReleaseLingering(Code);
  for Index := 0 to Code.Owned.Count - 1 do
    Manage(Code, acRelease, Code.Owned[Index]);
end;

{ Only the copy that Catalog.CheckingCopyOf names does this. }
procedure CheckResult(Code: TCode; Body: TBody);
var
  Passed: TBlock;
begin
  if (Body.ResultIsSet = nil) or (Code.Routine.Global = Code.Symbol.Lowered) then
    Exit;
  Passed := Code.SkipUnless(Code.CompareWith(cdEqual, LoadFrom(Code, LocateVariable(Code, Body.ResultIsSet)), 0),
    ifUnlikely);
  Code.CallHelper('MissingResult', [Code.AddressOf(SharedData(Code.Catalog, QualifiedName(Code.Symbol) + #0))]);
  Code.Resume(Passed);
end;

procedure LowerReturn(Code: TCode; Body: TBody);
var
  Routine: TRoutineSymbol;
  Outcome: TValue;
begin
  Routine := Code.Symbol;
  CheckResult(Code, Body);
  ReleaseOwned(Code);
  if HasScalarResult(Routine) then
    Outcome := LoadFrom(Code, LocateVariable(Code, Routine.ResultVariable))
  else if (Code.Routine.ResultType = vtVoid) or (Routine.Form <> rkConstructor) then
    Outcome := NoValue
  else if SelfIsAddress(Routine) then
    Outcome := Code.Select(Code.ReadVariable(Code.HasFailed), Code.PointerConstant(0),
      AddressAt(Code, LocateVariable(Code, Routine.SelfVariable)))
  else
    Outcome := LoadFrom(Code, LocateVariable(Code, Routine.SelfVariable));
  Code.Leave(Outcome);
end;

procedure LowerCleanup(Code: TCode; Landing: TBlock);
var
  OwnsResult: Boolean;
begin
  OwnsResult := HasScalarResult(Code.Symbol) and IsManaged(Code.Symbol.Signature.ResultType);
  if not OwnsResult and (Code.Owned.Count = 0) and not HasOwnedTemporaries(Code) then
    Exit;
  Code.Enter(Landing);
  ReleaseTakenSince(Code, 0);
  ReleaseOwned(Code);
  if OwnsResult then
    Manage(Code, acRelease, LocateVariable(Code, Code.Symbol.ResultVariable));
  Code.CallHelper('ResumeUnwinding', []);
end;

procedure LowerBody(Code: TCode; Body: TBody);
var
  Routine: TRoutineSymbol;
  Landing: TBlock;
begin
  Routine := Code.Symbol;
  Code.BodyFlags := Body.Flags;
  ReceiveArguments(Code, Code.TakeHeading(Routine));
  if HasScalarResult(Routine) then
    StoreTo(Code, PlaceOwn(Code, Routine.ResultVariable), Code.Constant(Code.Routine.ResultType, 0));
  PlaceLocals(Code, Routine.Locals);
  PlaceLocals(Code, Body.Temporaries);
  if Routine.Form = rkConstructor then
    Code.HasFailed := Code.NewVariable(vtI32);
  Code.ExitTo := Code.Destination(Code.NewBlock);
  Landing := Code.OpenRegion(bkCleanup);
  NoteRoutine(Code);
  StartLocals(Code);
  if Routine.Signature.Convention = cvSafeCall then
    LowerSafeCall(Code, Body.Statements)
  else
    LowerStatements(Code, Body.Statements);
  Code.Jump(Code.ExitTo.Block);
  Code.CloseRegion;
  Code.Position := Body.EndPosition;
  if Code.Resume(Code.ExitTo.Block) then
    LowerReturn(Code, Body);
  LowerCleanup(Code, Landing);
end;

{ An intrinsic needs a body only if its address is taken, or if nothing is removed. }
procedure DefineIntrinsic(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
begin
  Code := TCode.Create(Catalog, Global);
  Code.Close(CallIntrinsic(Code, TRoutineSymbol(Global.Origin), Code.TakeHeading(TRoutineSymbol(Global.Origin))));
end;

procedure ListLabels(Global: TGlobalEntry; Body: TBody);
var
  Index: Integer;
begin
  SetLength(Global.Labels, Length(Body.KeptLabels));
  for Index := 0 to High(Body.KeptLabels) do
  begin
    Global.Labels[Index].Name := Body.KeptLabels[Index]^.Symbol.Spelling;
    Global.Labels[Index].Position := Body.KeptLabels[Index]^.Position;
  end;
end;

procedure DefineRoutine(Catalog: TCatalog; Global: TGlobalEntry);
var
  Routine: TRoutineSymbol;
  Body: TBody;
  Code: TCode;
  MustRetry: Boolean;
  BlankCount: Integer;
begin
  Routine := TRoutineSymbol(Global.Origin);
  if rfIntrinsic in Routine.Flags then
  begin
    DefineIntrinsic(Catalog, Global);
    Exit;
  end;
  Body := Catalog.Context.Declarer.BodyOf(Routine);
  StopIfErrors;
  if Body = nil then
    Fatal(Routine.Position, QualifiedName(Routine) + ' has no body');
  ListLabels(Global, Body);
  BlankCount := Catalog.Blanks.Count;
  repeat
    Global.Routine.Free;
    Catalog.Blanks.Resize(BlankCount);
    Code := TCode.Create(Catalog, Global);
    Code.Symbol := Routine;
    if (Routine.Statements <> nil) and (Routine.Statements^.Kind = nkAssembler) then
      LowerAssemblyRoutine(Code)
    else
      LowerBody(Code, Body);
    if Catalog.Module.IsDescribed and not (gfRuntime in Global.Flags) then
      DescribeRoutine(Code, Global);
    MustRetry := Code.MustRetry;
    Code.Close;
  until not MustRetry;
end;

end.
