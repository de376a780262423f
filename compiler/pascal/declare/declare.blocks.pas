{ Reads a list of declarations, and takes a routine from its heading to a checked body.

  A routine's block is not looked at until its body is asked for. Then its parameters and locals are entered, the
  routines nested in it are checked, and last its own statements. }
unit Declare.Blocks;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Context, Model.Symbols, Declare.Sites;

procedure DeclareOne(Site: TSite; Node: PNode);
{ Nil for a routine that has no body. }
function CheckedBody(Context: TContext; Routine: TRoutineSymbol): TBody;
function DeclareAnonymousRoutine(Context: TContext; Node: PNode; Scope: TScope): TRoutineSymbol;

implementation

uses
  Base.Diagnostics, Base.Names, Syntax.Switches, Declare.ExportLists, Declare.Generics, Declare.Properties,
  Declare.Routines, Declare.Signatures, Declare.Types, Declare.Variables;

procedure DeclareOne(Site: TSite; Node: PNode);
begin
  case Node^.Kind of
    nkLabels: DeclareLabels(Site, Node);
    nkConstant: DeclareConstant(Site, Node);
    nkType: DeclareType(Site, Node);
    nkEndOfTypes: EndTypeSection(Site);
    nkVariable: DeclareVariables(Site, Node);
    nkProperty: DeclareProperty(Site, Node);
    nkRoutine: DeclareRoutine(Site, Node);
  else
    DeclareExports(Site, Node);
  end;
end;

procedure DeclareSelf(Site: TSite; Routine: TRoutineSymbol);
var
  Typ: TType;
  Variable: TVariableSymbol;
begin
  Typ := Routine.Structure;
  if Typ.Kind = tyHelper then
    Typ := Typ.Extended;
  if rfClassMethod in Routine.Flags then
    Typ := Site.Context.ClassReferenceTo(Typ);
  Variable := Site.Context.NewVariable(Intern('Self'), Typ, Routine.Position, Site.Scope);
  Variable.Storage := stSelf;
  if not (Typ.Kind in [tyClass, tyInterface]) and not (rfClassMethod in Routine.Flags) then
    Variable.Passing := paVar;
  Routine.SelfVariable := Variable;
  if Site.Table.Find(Variable.Name) = nil then
    Site.Enter(Variable);
end;

{ Where the mode has no Result, the variable is still reached through the function's name. }
procedure DeclareResult(Site: TSite; Routine: TRoutineSymbol);
var
  Node, Heading: PNode;
  Name: TName;
begin
  Node := Routine.Definition;
  Heading := Node^.Signature;
  if Heading^.Name <> NoName then
    Name := WrittenName(Heading)
  else
    Name := Intern('Result');
  Routine.ResultVariable := Site.Context.NewVariable(Name, Routine.Signature.ResultType, Node^.Position, Site.Scope);
  Routine.ResultVariable.Storage := stResult;
  if (Heading^.Name <> NoName) or (msResult in Node^.Switches^.Features) or (Routine.Form = rkOperator) then
    if not (msDuplicateLocals in Node^.Switches^.Features) or (Site.Table.Find(Folded(Name)) = nil) then
      Site.Enter(Routine.ResultVariable);
  if (Heading^.Name <> NoName) and (msResult in Node^.Switches^.Features) and
    (Site.Table.Find(FoldedName('Result')) = nil) then
    Site.Table.AddAs(FoldedName('Result'), Routine.ResultVariable);
end;

{ Outside the modes of Delphi and Turbo Pascal, a function's name stands for its result, so no local may take it. }
procedure RefuseOwnName(Routine: TRoutineSymbol);
var
  Local: TSymbol;
begin
  Local := Routine.Scope.Table.Find(Routine.Name);
  if (Local <> nil) and (Local <> Routine.ResultVariable) and (Local.Kind <> syRoutine) and
    not (msDuplicateLocals in Routine.Definition^.Switches^.Features) then
    ReportDuplicate(Local.Position, Routine);
end;

procedure CheckFrameSize(const Locals: TVariableList);
var
  Index: Integer;
  Room: Int64;
begin
  Room := High(LongInt) - 65535;
  for Index := 0 to Locals.Count - 1 do
  begin
    Dec(Room, Locals[Index].Typ.Size);
    if Room < 0 then
    begin
      Error(Locals[Index].Position, 'the local variables together are larger than the limit of 2 GiB');
      Exit;
    end;
  end;
end;

procedure RefuseGlobalOnly(Node: PNode);
begin
  if (Node^.Kind = nkProperty) or (Node^.Flags * [nfThread, nfResource] <> []) or
    ((Node^.Kind = nkRoutine) and (Node^.Routine = rkOperator)) or ((Node^.Kind = nkVariable) and
    ((Node^.Find(diExternal) <> nil) or (Node^.Find(diPublic) <> nil))) then
    Error(Node^.Position, 'this kind of declaration cannot be local to a routine');
end;

procedure DeclareLocals(Context: TContext; Routine: TRoutineSymbol);
var
  Site: TSite;
  Parameter: TVariableSymbol;
  Node: PNode;
begin
  Site := TSite.Create(Context, Routine.Scope);
  for Parameter in Routine.Signature.Parameters do
    Site.Table.Add(Parameter);
  if Routine.HasSelf then
    DeclareSelf(Site, Routine);
  if Routine.Signature.ResultType <> nil then
    DeclareResult(Site, Routine);
  Node := Routine.Definition^.Block^.Declarations;
  while Node <> nil do
  begin
    RefuseGlobalOnly(Node);
    DeclareOne(Site, Node);
    Node := Node^.Next;
  end;
  CheckPromises(Site);
  if Routine.Signature.ResultType <> nil then
    RefuseOwnName(Routine);
  CheckFrameSize(Site.Variables);
  Routine.Locals := Copy(Site.Variables.Items, 0, Site.Variables.Count);
  Routine.Statements := Routine.Definition^.Block^.Body;
  Site.Free;
end;

procedure Check(Context: TContext; Routine: TRoutineSymbol);
var
  Index, OuterDepth: Integer;
  WasMuted: Boolean;
begin
  Routine.Scope := TScope.Create(scRoutine, Routine.Outer);
  Routine.Scope.Routine := Routine;
  Routine.Scope.Horizon := Routine.Horizon;
  OuterDepth := SpecializationDepth;
  SpecializationDepth := Routine.Scope.Depth;
  { Whether a body's types agree may depend on the arguments, so a trial reports only names that are not declared. }
  WasMuted := IsMuted;
  IsMuted := Routine.Scope.IsTrial;
  if not (rfUnitBody in Routine.Flags) then
    DeclareLocals(Context, Routine);
  Include(Routine.Flags, rfLocalsDeclared);
  if Routine.Nested.Count > 0 then
    Include(Routine.Flags, rfHasNested);
  for Index := 0 to Routine.Nested.Count - 1 do
    CheckedBody(Context, Routine.Nested[Index]);
  Routine.Body := Context.Checker.CheckBody(Routine);
  if not Routine.Scope.IsTrial then
    Context.Checked.Add(Routine);
  IsMuted := WasMuted;
  SpecializationDepth := OuterDepth;
end;

function CheckedBody(Context: TContext; Routine: TRoutineSymbol): TBody;
begin
  if not (rfChecked in Routine.Flags) then
  begin
    Include(Routine.Flags, rfChecked);
    if (rfSpecialized in Routine.Flags) and (Routine.Owner = nil) and NeedsBody(Routine) then
    begin
      ClaimDefinition(Context, Routine);
      if NeedsBody(Routine) then
        ReportMissingBody(Routine);
    end;
    if Routine.Outer <> nil then
      Check(Context, Routine);
  end;
  Result := TBody(Routine.Body);
end;

function DeclareAnonymousRoutine(Context: TContext; Node: PNode; Scope: TScope): TRoutineSymbol;
var
  Site: TSite;
  Parameter: TVariableSymbol;
begin
  Site := TSite.Create(Context, Scope);
  Result := TRoutineSymbol.Create;
  Context.Prepare(Result, syRoutine, Intern('anonymous routine'), Node^.Position, Scope);
  Result.Structure := nil;
  Result.Owner := Scope.Routine;
  Result.Form := Node^.Routine;
  Result.Flags := [rfAnonymous];
  Result.Declaration := Node;
  Result.Signature := SignatureOf(Site, Node^.Signature);
  for Parameter in Result.Signature.Parameters do
    Parameter.Owner := Result;
  Define(Site, Result, Node, Result.Signature);
  if Result.Owner <> nil then
    Include(Result.Owner.Flags, rfHasNested);
  Site.Free;
  CheckedBody(Context, Result);
end;

end.
