{ What surrounds the call of a constructor, and New and Dispose.

  Called on a class or a type, a constructor makes a new value. Called on a value, it constructs that one again; an
  object's then tells whether it succeeded. }
unit Check.Constructors;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

{ Gives Self to the call of a constructor, and makes it yield what it constructed. }
function CompleteConstruction(Call, Subject: PExpression): PExpression;

function CheckNew(Arguments: PNode): PExpression;
function CheckDispose(Arguments: PNode): PExpression;

implementation

uses Base.Names, Syntax.Switches, Model.Lookup, Model.Symbols, Model.Types, Model.Warnings, Check.Calls,
  Check.Expressions, Check.Names, Check.Nodes, Check.Places, Check.Ranking, Check.Standard, Check.State, Check.Values;

{ A constructor that is called on a record yields that record. }
function ConstructAgain(Call: PExpression): PExpression;
var
  Steps: TSteps;
begin
  Steps.Clear;
  Call^.Typ := nil;
  Call^.Left := Pinned(Call^.Left, Steps);
  Steps.Evaluate(Call);
  Result := Steps.Yield(Call^.Left);
end;

procedure WarnOfAbstract(Typ: TType);
begin
  Warn(wnAbstractClass, Here.Switches, Here.Position, 'this makes an instance of the abstract class ' + TypeName(Typ));
end;

function CompleteConstruction(Call, Subject: PExpression): PExpression;
begin
  if (Subject^.Kind = ekType) and (Subject^.Typ.Kind = tyHelper) then
    Subject := NewExpression(ekType, Subject^.Typ.Extended);
  if (Subject^.Kind = ekType) and (Subject^.Typ.Kind = tyObject) then
    Exit(WrongName('', Call^.Symbol, ' needs an instance'));
  if (Subject^.Typ.Kind = tyClassReference) and (Call^.Dispatch = dkStatic) and
    (rfVirtual in TRoutineSymbol(Call^.Symbol).Flags) then
  begin
    { `inherited Create` in a class method: an instance of this class, with the ancestor's constructor. }
    Exclude(Call^.Flags, efInherited);
    Subject := Reinterpreted(AsValue(FindNamedMember(Subject, 'NewInstance')), Subject^.Typ.Element);
  end;
  Result := Call;
  Result^.Typ := Subject^.Typ;
  if Subject^.Typ.Kind = tyClassReference then
    Result^.Typ := Subject^.Typ.Element;
  if not IsInstance(Subject) then
  begin
    Include(Result^.Flags, efAllocates);
    if (Subject^.Kind = ekType) and (tfAbstract in Subject^.Typ.Flags) then
      WarnOfAbstract(Subject^.Typ);
    if Subject^.Kind <> ekType then
      Result^.Left := Subject
    else if Result^.Typ.Kind = tyClass then
      Result^.Left := NewClass(Result^.Typ);
    Exit;
  end;
  Result^.Left := Subject;
  if Subject^.Typ.Kind = tyClass then
    Exit;
  NoteUse(Subject, puChange);
  if Subject^.Typ.Kind = tyObject then
    Result^.Typ := Context.BooleanType
  else
    Result := ConstructAgain(Call);
end;

{ The second argument of New or Dispose, which names a method of Instance. }
function CallOn(Instance: PExpression; Node: PNode; Form: TRoutineWord): PExpression;
const
  Words: array[rkConstructor..rkDestructor] of AnsiString = ('a constructor', 'a destructor');
var
  Name, Arguments: PNode;
begin
  Name := Node;
  Arguments := nil;
  if Node^.Kind = nkCall then
  begin
    Name := Node^.Operand;
    Arguments := Node^.Arguments;
  end;
  Focus(Name);
  if Instance^.Typ.Kind <> tyObject then
    Exit(Wrong('only a pointer to an object takes a second argument'));
  if not (Name^.Kind in [nkName, nkMember]) then
    Exit(Wrong('expected the name of ' + Words[Form]));
  Result := SelectMember(Instance, Name);
  if IsWrong(Result) then
    Exit;
  if (Result^.Kind <> ekOverloads) or (TRoutineSymbol(Result^.Symbol).Form <> Form) then
    Exit(Wrong('expected the name of ' + Words[Form]));
  Result := CheckCall(Result, Arguments);
end;

function IsTypedPointer(Value: PExpression): Boolean;
begin
  Result := (Value^.Typ.Kind = tyPointer) and (not IsPlainPointer(Value^.Typ) or HasFeature(msClassicProcVars));
  if not Result then
    Expected('a typed pointer', Value);
end;

{ Standard Pascal lets New and Dispose name the variants that will be used. A record gets room for them all. }
procedure CheckTags(Tag: PNode);
begin
  while Tag <> nil do
  begin
    CheckConstant(Tag, nil);
    Tag := Tag^.Next;
  end;
end;

function CheckNew(Arguments: PNode): PExpression;
var
  Steps: TSteps;
  Target, Block, Instance, Succeeded: PExpression;
  Undo: PStatement;
begin
  Steps.Clear;
  Target := CheckDesignator(Arguments);
  if Target^.Kind <> ekType then
    Target := UsePlace(AsUncalled(Target), puAssign);
  if not IsTypedPointer(Target) then
    Exit(Invalid);
  Block := Steps.Hold(Reinterpreted(CallRuntime('HeapAllocate', [NewSize(Target^.Typ.Element.Size)]), Target^.Typ));
  Instance := Dereferenced(Block, Target^.Typ.Element);
  if IsManaged(Instance^.Typ) then
    Steps.Evaluate(NewPrimitive(prInitialize, nil, [Instance]));
  Steps.Add(ClearFiles(Instance));
  if IsStandard then
    CheckTags(Arguments^.Next)
  else if Arguments^.Next <> nil then
  begin
    Succeeded := CallOn(Instance, Arguments^.Next, rkConstructor);
    Undo := NewEvaluation(CallRuntime('HeapRelease', [Block]));
    Undo^.Next := NewAssignment(Block, NewOrdinal(0, Block^.Typ));
    Steps.Add(NewIf(Succeeded, nil, Undo));
  end;
  if Target^.Kind = ekType then
    Exit(Steps.Yield(Block));
  Steps.Assign(Target, Block);
  Result := Steps.Yield(nil);
end;

function CheckDispose(Arguments: PNode): PExpression;
var
  Steps, Release: TSteps;
  Block, Instance: PExpression;
begin
  Steps.Clear;
  Release.Clear;
  Block := CheckValue(Arguments);
  if not IsTypedPointer(Block) then
    Exit(Invalid);
  Block := Steps.Hold(Block);
  Instance := Dereferenced(Block, Block^.Typ.Element);
  if IsStandard then
    CheckTags(Arguments^.Next)
  else if Arguments^.Next <> nil then
    Release.Evaluate(CallOn(Instance, Arguments^.Next, rkDestructor));
  if IsManaged(Instance^.Typ) then
    Release.Evaluate(NewPrimitive(prFinalize, nil, [Instance]));
  if Release.First <> nil then
    Steps.Add(NewIf(NewComparison(poNotEqual, Block, NewOrdinal(0, Block^.Typ)), Release.First));
  Steps.Evaluate(CallRuntime('HeapRelease', [Block]));
  Result := Steps.Yield(nil);
end;

end.
