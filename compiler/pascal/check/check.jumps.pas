{ The statements that leave their place: Exit, Break, Continue, Fail, goto and raise.

  A goto may not enter or leave a part of a try statement. Each part is a region with a number; labels and gotos note
  theirs, and are compared when the body ends, since a goto may come first.

  A goto to a label of an enclosing routine is a LongJmp. That routine is checked later, and starts with a SetJmp for
  each such label. No `finally` would run on the way, so the routines from the one to the other may have no try. }
unit Check.Jumps;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

function CheckExit(Argument: PNode): PStatement;
function CheckLoopJump(Kind: TStatementKind): PStatement;
function CheckFail: PStatement;
function CheckRaise(Node: PNode): PStatement;
function CheckGoto(Node: PNode): PStatement;
{ The skLabel for an nkLabelled. }
function CheckLabel(Node: PNode): PStatement;

{ A number that no region has had. }
function NewRegion: Integer;
{ Checks and forgets the gotos of the routine that is being checked. }
procedure ResolveGotos;
{ Puts before the routine's statements what receives the gotos of others. }
function WithLandings(Statements: PStatement): PStatement;
{ An ekLabel. }
function LabelAddress(Symbol: TSymbol): PExpression;

implementation

uses Base.Maps, Base.Positions, Base.Vectors, Syntax.Switches, Model.Lookup, Check.Assignments, Check.Calls,
  Check.Expressions, Check.Names, Check.Nodes, Check.Places, Check.Spelling, Check.State;

type
  TGoto = record
    Routine: TRoutineSymbol;
    Target: TLabelSymbol;
    Region: Integer;
    Position: TPosition;
  end;
  TGotos = specialize TVector<TGoto>;

var
  Gotos: TGotos;
  { The labels with a Landing whose routines are still to be checked. }
  FarLabels: TSymbolList;
  { By the label's serial number. }
  LabelRegions: TIntegerMap;
  RegionCount: Integer;

function NewRegion: Integer;
begin
  Inc(RegionCount);
  Result := RegionCount;
end;

function Refuse(const Message: AnsiString): PStatement;
begin
  Result := NewEvaluation(Wrong(Message));
end;

function CheckExit(Argument: PNode): PStatement;
var
  Steps: TSteps;
  Leave: PStatement;
  Value: PExpression;
begin
  Steps.Clear;
  Leave := NewStatement(skExit);
  if Argument <> nil then
  begin
    if (Here.Routine = nil) or (Here.Routine.ResultVariable = nil) then
      Exit(Refuse('only a function can exit with a value'));
    Value := CheckOperand(Argument);
    Steps.Add(Assignment(NewVariable(Here.Routine.ResultVariable), Value));
  end;
  Steps.Add(Leave);
  Result := Steps.First;
end;

function CheckLoopJump(Kind: TStatementKind): PStatement;
begin
  if Here.LoopDepth = 0 then
    Result := Refuse('Break and Continue can be used only in a loop')
  else
    Result := NewStatement(Kind);
end;

function CheckFail: PStatement;
var
  Own: PExpression;
begin
  if (Here.Routine = nil) or (Here.Routine.Form <> rkConstructor) or (Here.Routine.SelfVariable = nil) then
    Exit(Refuse('Fail can be used only in a constructor'));
  Own := NewVariable(Here.Routine.SelfVariable);
  if Own^.Typ.Kind = tyClass then
  begin
    NoteUse(Own, puAssign);
    Result := NewAssignment(Own, NewOrdinal(0, Own^.Typ));
    Result^.Next := NewStatement(skExit);
  end
  else
  begin
    Result := NewStatement(skExit);
    Result^.Operation := poNot;
  end;
end;

function CheckRaise(Node: PNode): PStatement;
begin
  Result := NewStatement(skRaise);
  if Node^.Operand = nil then
  begin
    if not Here.InHandler then
      Result := Refuse('''raise'' needs an exception, except in a handler');
    Exit;
  end;
  Result^.Value := CheckValue(Node^.Operand);
  if Result^.Value^.Typ.Kind <> tyClass then
    Result^.Value := Expected('an instance of a class', Result^.Value);
  if Node^.Address <> nil then
    Result^.Limit := CheckAs(Node^.Address, Context.PointerType);
  if Node^.Frame <> nil then
    CheckAs(Node^.Frame, Context.PointerType);
end;

function IsOwnLabel(Symbol: TSymbol): Boolean;
begin
  Result := (Symbol.Owner = Here.Scope.Routine) or
    ((Symbol.Owner = nil) and (Symbol.Module = Here.Scope.Module) and (rfUnitBody in Here.Scope.Routine.Flags));
end;

{ An anonymous routine may outlive the one around it, and a unit's initialization has ended when its routines run. }
function MayJumpOutTo(Target: TSymbol): Boolean;
var
  Routine: TRoutineSymbol;
begin
  Routine := Here.Routine;
  while (Routine <> Target.Owner) and not (rfAnonymous in Routine.Flags) do
    Routine := Routine.Owner;
  Result := HasFeature(msNonLocalGoto) and (Routine = Target.Owner) and ((Routine <> nil) or Target.Module.IsProgram);
end;

{ Gives nil after an error. }
function FindLabel(Node: PNode): TLabelSymbol;
var
  Symbol: TSymbol;
begin
  Result := nil;
  Symbol := Lookup(Here.Scope, Node^.Name);
  if Symbol = nil then
    UnknownName(Node)
  else if Symbol.Kind <> syLabel then
    WrongName('', Symbol, ' is not a label')
  else if IsOwnLabel(Symbol) or ((Node^.Kind = nkGoto) and MayJumpOutTo(Symbol)) then
    Result := TLabelSymbol(Symbol)
  else
    WrongName('the label ', Symbol, ' belongs to another routine');
end;

procedure NoteReference(Target: TLabelSymbol);
var
  Jump: TGoto;
begin
  Target.IsUsed := True;
  Jump.Target := Target;
  Jump.Routine := Here.Routine;
  Jump.Region := Here.Region;
  Jump.Position := Here.Position;
  Gotos.Add(Jump);
end;

function NewGoto(Target: TLabelSymbol): PStatement;
begin
  NoteReference(Target);
  Include(Here.BodyFlags, bfHasGoto);
  Result := NewStatement(skGoto);
  Result^.Symbol := Target;
end;

procedure AddLanding(Target: TLabelSymbol);
var
  Home: TScope;
begin
  Home := Target.Module.Scope;
  if Target.Owner <> nil then
    Home := Target.Owner.Scope;
  Target.Landing := Context.NewVariable(Target.Written, Context.RuntimeType('jmp_buf'), Here.Position, Home);
  Include(Target.Landing.Flags, vfSynthetic);
  if Target.Owner <> nil then
    Insert(Target.Landing, Target.Owner.Locals, Length(Target.Owner.Locals));
  FarLabels.Add(Target);
end;

function NewFarGoto(Target: TLabelSymbol): PStatement;
var
  Routine: TRoutineSymbol;
begin
  if Target.Landing = nil then
    AddLanding(Target);
  Routine := Here.Routine;
  while Routine <> Target.Owner do
  begin
    Include(Routine.Flags, rfJumpedOver);
    Routine := Routine.Owner;
  end;
  Result := NewEvaluation(CallRuntime('LongJmp', [NewVariable(Target.Landing), NewOrdinal(1, Context.LongIntType)]));
end;

function CheckGoto(Node: PNode): PStatement;
var
  Target: TLabelSymbol;
begin
  Target := FindLabel(Node);
  if Target = nil then
    Result := nil
  else if IsOwnLabel(Target) then
    Result := NewGoto(Target)
  else
    Result := NewFarGoto(Target);
end;

function WithLandings(Statements: PStatement): PStatement;
var
  Steps: TSteps;
  Index: Integer;
  Target: TLabelSymbol;
begin
  Steps.Clear;
  for Index := FarLabels.Count - 1 downto 0 do
    if IsOwnLabel(FarLabels[Index]) then
    begin
      Target := TLabelSymbol(FarLabels[Index]);
      FarLabels[Index] := FarLabels.Last;
      FarLabels.Pop;
      Here.Position := Target.Landing.Position;
      Steps.Add(NewIf(NewComparison(poNotEqual, CallRuntime('SetJmp', [NewVariable(Target.Landing)]),
        NewOrdinal(0, Context.LongIntType)), NewGoto(Target)));
    end;
  if (bfHasTry in Here.BodyFlags) and ((Steps.First <> nil) or (rfJumpedOver in Here.Routine.Flags)) then
    WrongAt(Here.Routine.Position, 'a goto between routines cannot leave or enter one that has a try statement');
  if Steps.First = nil then
    Exit(Statements);
  Steps.Add(Statements);
  Result := Steps.First;
end;

function LabelAddress(Symbol: TSymbol): PExpression;
begin
  if not IsOwnLabel(Symbol) then
    Exit(WrongName('the label ', Symbol, ' belongs to another routine'));
  if Here.Routine <> nil then
    NoteReference(TLabelSymbol(Symbol));
  Result := NewExpression(ekLabel, Context.PointerType);
  Result^.Symbol := Symbol;
end;

function CheckLabel(Node: PNode): PStatement;
var
  Symbol: TLabelSymbol;
begin
  Symbol := FindLabel(Node);
  if Symbol = nil then
    Exit(nil);
  if Symbol.IsDefined then
    WrongName('the label ', Symbol, ' is defined twice');
  Symbol.IsDefined := True;
  LabelRegions.Put(Symbol.Serial, Here.Region);
  Result := NewStatement(skLabel);
  Result^.Symbol := Symbol;
end;

procedure ResolveGotos;
var
  Jump: TGoto;
begin
  while (Gotos.Count > 0) and (Gotos.Last.Routine = Here.Routine) do
  begin
    Jump := Gotos.Pop;
    Here.Position := Jump.Position;
    if not Jump.Target.IsDefined then
      WrongName('the label ', Jump.Target, ' is not defined')
    else if LabelRegions.Get(Jump.Target.Serial, 0) <> Jump.Region then
      Wrong('a goto cannot jump into or out of a part of a try statement');
  end;
end;

end.
