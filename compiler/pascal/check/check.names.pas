{ Names: plain, after a dot, after `inherited`, and with generic arguments.

  Each gives a designator, which Check.Values turns into a value when its use is known. A member that is named alone
  gets its subject from the scope that held it: the value of a `with`, or Self. }
unit Check.Names;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

{ Before parentheses, a function's own name means the function rather than its result. }
function CheckName(Node: PNode; IsCalled: Boolean): PExpression;
{ What stands before a dot, which may be a unit with dots in its name. }
function CheckQualifier(Node: PNode): PExpression;
{ The member of Subject that Node names. }
function SelectMember(Subject: PExpression; Node: PNode): PExpression;
{ The same for a name that the compiler asks for; nil if there is none. }
function FindNamedMember(Subject: PExpression; const Name: AnsiString): PExpression;
function CheckInherited(Node: PNode): PExpression;
function CheckSpecialization(Node: PNode): PExpression;

{ Warns of a use of what is deprecated. }
procedure WarnOfHints(Symbol: TSymbol);
function VariableValue(Variable: TVariableSymbol): PExpression;
{ The Self of the method that we are in, or nil. }
function EnclosingSelf: TVariableSymbol;
{ Whether a subject has fields of its own, unlike a type or a class reference. }
function IsInstance(Subject: PExpression): Boolean;

implementation

uses
  Base.Diagnostics, Base.Names, Base.Text, Syntax.Switches, Model.Constants, Model.Lookup, Model.Types, Model.Warnings,
  Check.Calls, Check.Conversions, Check.Expressions, Check.Jumps, Check.Nodes, Check.Overloads, Check.Places,
  Check.Properties, Check.Spelling, Check.State, Check.Strings, Check.Values, Check.Variants;

function EnclosingMethod: TRoutineSymbol;
begin
  Result := Here.Scope.Routine;
  while (Result <> nil) and (Result.Structure = nil) do
    Result := Result.Owner;
end;

function EnclosingSelf: TVariableSymbol;
begin
  Result := nil;
  if EnclosingMethod <> nil then
    Result := EnclosingMethod.SelfVariable;
end;

function IsInstance(Subject: PExpression): Boolean;
begin
  Result := (Subject <> nil) and (Subject^.Kind <> ekType) and (Subject^.Typ.Kind <> tyClassReference);
end;

{ A place that was checked elsewhere may be another routine's, so its variable is named anew. }
function Renamed(Place: PExpression): PExpression;
begin
  if Place^.Kind = ekVariable then
    Exit(NewVariable(TVariableSymbol(Place^.Symbol)));
  Result := Duplicate(Place);
  Result^.Position := Here.Position;
  if Place^.Left <> nil then
    Result^.Left := Renamed(Place^.Left);
end;

function Alias(Variable: TVariableSymbol): PExpression;
var
  IsConstant: Boolean;
begin
  if (Variable.Initial = nil) or IsWrong(Variable.Initial) then
    Exit(Invalid);
  Result := Renamed(Variable.Initial);
  if Result^.Kind = ekConstant then
    Result := Dereferenced(Retyped(Result, Context.PointerType), Variable.Typ)
  else if Result^.Typ <> Variable.Typ then
  begin
    IsConstant := IsReadOnly(Result);
    Result := Dereferenced(AddressOf(Result), Variable.Typ);
    if IsConstant and not IsDelphi then
      Include(Result^.Flags, efReadOnly);
  end;
end;

function VariableValue(Variable: TVariableSymbol): PExpression;
begin
  if Variable.Storage = stAbsolute then
    Exit(Alias(Variable));
  Result := NewVariable(Variable);
end;

procedure WarnDeprecated(Symbol: TSymbol; Reason: PNode);
var
  Message: AnsiString;
begin
  Message := Quoted(Symbol.Spelling) + ' is deprecated';
  if (Reason <> nil) and (Reason^.Kind = nkText) then
    Message := Message + ': ' + Reason^.Text;
  Warn(wnDeprecated, Here.Switches, Here.Position, Message);
end;

procedure WarnOfHints(Symbol: TSymbol);
var
  Hint: PNode;
begin
  Hint := Symbol.Directives;
  while (Hint <> nil) and ((Hint^.Kind <> nkDirective) or (Hint^.Directive <> diDeprecated)) do
    Hint := Hint^.Next;
  if (Hint <> nil) and not Here.Scope.Module.IsRuntime then
    WarnDeprecated(Symbol, Hint^.Arguments);
end;

function FieldValue(Field: TSymbol; Subject: PExpression): PExpression;
begin
  if IsInstance(Subject) then
    Result := NewField(Subject, Field)
  else if Here.WantsTypeOnly then
    Result := Dereferenced(NewOrdinal(0, Context.PointerType), Field.Typ)
  else
    Result := WrongName('the field ', Field, ' needs an instance');
end;

function NamedGuid(Symbol: TConstantSymbol): PExpression;
begin
  Result := GuidConstant(Symbol.Value.Text);
end;

function ConstantValue(Symbol: TConstantSymbol): PExpression;
begin
  if Symbol.Value.Kind = ckNone then
    Exit(Invalid);
  if (Symbol.Value.Kind = ckText) and (Symbol.Value.Count > High(Byte)) and not HasFeature(msAnsiStrings) then
    Exit(WrongName('the constant ', Symbol, ' has more than 255 characters, and so needs {$H+}'));
  if Symbol.Typ.Kind = tyRecord then
    Exit(NamedGuid(Symbol));
  Result := NewExpression(ekConstant, Symbol.Typ);
  Result^.Value := @Symbol.Value;
end;

function Designate(var Search: TSearch; Subject: PExpression): PExpression;
const
  Kinds: array[Boolean] of TExpressionKind = (ekBuiltin, ekUnit);
var
  Symbol: TSymbol;
begin
  Symbol := Search.Symbol;
  if (Symbol.Directives <> nil) and (Symbol.Kind <> syRoutine) then
    WarnOfHints(Symbol);
  if (Symbol.Typ = nil) and (Symbol.Kind in [syType, syConstant, syVariable, syField, syProperty]) then
    Exit(WrongName('', Symbol, ' is not completely defined yet'));
  case Symbol.Kind of
    syVariable: Result := VariableValue(TVariableSymbol(Symbol));
    syField: Result := FieldValue(Symbol, Subject);
    syConstant: Result := ConstantValue(TConstantSymbol(Symbol));
    syType: Result := NewExpression(ekType, Symbol.Typ);
    syProperty: Result := NewProperty(Symbol, Subject);
    syRoutine: Result := NewOverloads(Search, Subject);
    syGeneric:
      if TGenericSymbol(Symbol).IsRoutine then
        Result := NewOverloads(Search, Subject)
      else
        Result := WrongName('the generic type ', Symbol, ' must be specialized');
    syLabel: Result := LabelAddress(Symbol);
  else
    Result := NewExpression(Kinds[Symbol.Kind = syUnit], Context.UntypedType);
    Result^.Symbol := Symbol;
  end;
end;

{ The subject of a member that was found in Scope, without a dot. }
function ImpliedSubject(Scope: TScope): PExpression;
var
  Method: TRoutineSymbol;
begin
  if Scope.Kind = scWith then
    Exit(Renamed(Scope.Subject));
  Method := EnclosingMethod;
  if (Method <> nil) and (Method.SelfVariable <> nil) and (Method.Structure = Scope.Structure) then
    Result := VariableValue(Method.SelfVariable)
  else
    Result := NewExpression(ekType, Scope.Structure);
end;

{ The result of the function of that name that we are in, or nil. }
function OwnResult(const Search: TSearch): TVariableSymbol;
var
  Routine: TRoutineSymbol;
begin
  Result := nil;
  if (Search.Scope.Kind = scWith) or (Here.InValue and HasFeature(msClassicProcVars)) then
    Exit;
  Routine := Here.Scope.Routine;
  while (Routine <> nil) and ((Routine.Name <> Search.Symbol.Name) or (Routine.Owner <> Search.Symbol.Owner)) do
    Routine := Routine.Owner;
  if Routine <> nil then
    Result := Routine.ResultVariable;
end;

{ There it is a reserved word. }
function IsFailInConstructor(Node: PNode): Boolean;
begin
  Result := (Here.Routine <> nil) and (Here.Routine.Form = rkConstructor) and (Node^.Name = FoldedName('Fail'));
end;

function CheckName(Node: PNode; IsCalled: Boolean): PExpression;
var
  Search: TSearch;
  Subject: PExpression;
begin
  Focus(Node);
  if IsFailInConstructor(Node) then
    Search.StartTable(Context.Builtins, Node^.Name)
  else
    Search.Start(Here.Scope, Node^.Name);
  if not Search.First then
    Exit(UnknownName(Node));
  Subject := nil;
  if Search.Symbol.Kind in [syField, syRoutine, syProperty, syGeneric] then
  begin
    if (Search.Symbol.Kind in [syRoutine, syGeneric]) and not IsCalled and (OwnResult(Search) <> nil) then
      Exit(VariableValue(OwnResult(Search)));
    if Search.Scope.Structure <> nil then
      Subject := ImpliedSubject(Search.Scope);
  end;
  Result := Designate(Search, Subject);
end;

function IsDottedName(Node: PNode): Boolean;
begin
  while Node^.Kind = nkMember do
    Node := Node^.Operand;
  Result := Node^.Kind = nkName;
end;

function DottedText(Node: PNode): AnsiString;
begin
  Result := Spelling(Node^.Name);
  if Node^.Kind = nkMember then
    Result := DottedText(Node^.Operand) + '.' + Result;
end;

function FirstName(Node: PNode): TName;
begin
  while Node^.Kind = nkMember do
    Node := Node^.Operand;
  Result := Node^.Name;
end;

function UnitNamed(Node: PNode): TSymbol;
begin
  Result := Here.Scope.Module.UnitNames.Find(Intern(DottedText(Node)));
end;

{ The unit whose name has the dots of Node, or nil. }
function DottedUnit(Node: PNode): TSymbol;
begin
  if (Node^.Kind <> nkMember) or not IsDottedName(Node) then
    Exit(nil);
  Result := Lookup(Here.Scope, FirstName(Node));
  if (Result = nil) or (Result.Kind = syUnit) then
    Result := UnitNamed(Node)
  else
    Result := nil;
end;

function CheckQualifier(Node: PNode): PExpression;
var
  Module: TSymbol;
begin
  Module := DottedUnit(Node);
  if Module = nil then
    Exit(CheckDesignator(Node));
  Result := NewExpression(ekUnit, Context.UntypedType);
  Result^.Symbol := Module;
end;

{ The type whose members a subject has. A literal has those of the helper for `string`. }
function MemberType(Subject: PExpression): TType;
begin
  Result := Subject^.Typ;
  if Result.Kind = tyClassReference then
    Result := Result.Element
  else if (Result.Kind = tyNil) or ((Subject^.Kind = ekAddress) and (Result.Symbol = nil)) then
    Result := Context.PointerType
  else if IsTextConstant(Subject) and (CharWidth(Result) = 1) then
    Result := Context.StringType(Here.Switches);
end;

function StartAmongMembers(out Search: TSearch; Subject: PExpression; Name: TName): Boolean;
var
  Typ: TType;
begin
  Typ := MemberType(Subject);
  Search.StartMembers(Typ, Name, Here.Scope);
  Result := Search.First;
  if not Result and (Typ.Kind = tyInteger) and (Typ.Symbol = nil) then
  begin
    Search.StartMembers(Context.IntegerType(Typ.Size, IsSigned(Typ)), Name, Here.Scope);
    Result := Search.First;
  end;
end;

function NamesCode(Typ: TType; Name: TName): Boolean;
begin
  Result := (FindMember(Typ, Name, nil) <> nil) and (FindMember(Typ, Name, nil).Kind = syRoutine);
end;

function SelectMember(Subject: PExpression; Node: PNode): PExpression;
var
  Search: TSearch;
begin
  if Subject^.Kind = ekUnit then
  begin
    Focus(Node);
    StartInUnit(Search, TUnitSymbol(Subject^.Symbol), Node^.Name, Here.Scope);
    if not Search.First then
      Exit(UnknownInUnit(Node, TUnitSymbol(Subject^.Symbol)));
    Exit(Designate(Search, nil));
  end;
  if Subject^.Kind <> ekType then
    Subject := AsValue(Subject)
  else if Subject^.Typ.Kind = tyClassReference then
    Subject := NewExpression(ekType, Subject^.Typ.Element);
  Focus(Node);
  if Subject^.Typ.Kind = tyHelper then
    if not Here.WantsTypeOnly and (Here.Scope.Within <> Subject^.Typ) and NamesCode(Subject^.Typ, Node^.Name) then
      Exit(WrongType('the helper ', Subject^.Typ, ' cannot be used as a type'));
  if StartAmongMembers(Search, Subject, Node^.Name) then
    Result := Designate(Search, Subject)
  else if (Subject^.Typ.Kind = tyPointer) and (Subject^.Kind <> ekType) and HasFeature(msAutoDeref) and
    (Subject^.Typ.Element.Kind in StructureKinds) then
    Result := SelectMember(Dereferenced(Subject, Subject^.Typ.Element), Node)
  else if (Subject^.Typ.Kind = tyVariant) and (Subject^.Kind <> ekType) then
    Result := VariantMember(Subject, Node)
  else
    Result := UnknownMember(Node, MemberType(Subject));
end;

function FindNamedMember(Subject: PExpression; const Name: AnsiString): PExpression;
var
  Search: TSearch;
begin
  Result := nil;
  if StartAmongMembers(Search, Subject, FoldedName(Name)) then
    Result := Designate(Search, Subject);
end;

{ In a helper, `inherited` looks at the extended type itself, then at the helper's ancestors, then at the type's. }
function StartInherited(out Search: TSearch; Structure: TType; Name: TName): Boolean;
var
  Extended: TSearch;
  InExtended: Boolean;
begin
  InExtended := False;
  if Structure.Kind = tyHelper then
  begin
    Extended.StartMembers(Structure.Extended, Name, Here.Scope, False);
    InExtended := Extended.First;
  end;
  Result := (Structure.Parent <> nil) and not (InExtended and (Extended.Symbol.Structure = Structure.Extended));
  if Result then
  begin
    Search.StartMembers(Structure.Parent, Name, Here.Scope, Structure.Kind <> tyHelper);
    Result := Search.First and not (InExtended and (Search.Symbol.Structure.Kind <> tyHelper));
  end;
  if InExtended and not Result then
    Search := Extended;
  Result := Result or InExtended;
end;

function MessageHandler(Method: TRoutineSymbol): TRoutineSymbol;
var
  Typ: TType;
  Entry: Integer;
begin
  Typ := Method.Structure.Parent;
  while Typ <> nil do
  begin
    for Entry := 0 to Typ.Members.Count - 1 do
      if Typ.Members.At(Entry).Kind = syRoutine then
      begin
        Result := TRoutineSymbol(Typ.Members.At(Entry));
        if (rfMessage in Result.Flags) and SameConstant(Result.Message, Method.Message) then
          Exit;
      end;
    Typ := Typ.Parent;
  end;
  Result := nil;
end;

{ `inherited` alone passes the method's own parameters on, and does nothing if no ancestor takes them. }
function CallSameInherited(Method: TRoutineSymbol; Subject: PExpression): PExpression;
var
  Search: TSearch;
  Arguments: PExpression;
  Routine: TRoutineSymbol;
  Index: Integer;
  IsTied: Boolean;
begin
  Arguments := NewExpression(ekList, nil);
  ReserveOperands(Arguments, Length(Method.Signature.Parameters));
  for Index := 0 to Arguments^.Count - 1 do
    Arguments^.Operands^[Index] := VariableValue(Method.Signature.Parameters[Index]);
  Routine := nil;
  if rfMessage in Method.Flags then
  begin
    Routine := MessageHandler(Method);
    if Routine = nil then
      Exit(CallWith(FindNamedMember(Subject, 'DefaultHandler'), [Arguments^.Operands^[0]]));
    Arguments^.Operands^[0] := Dereferenced(AddressOf(Arguments^.Operands^[0]), Routine.Signature.Parameters[0].Typ);
  end
  else if StartInherited(Search, Method.Structure, Method.Name) and (Search.Symbol.Kind = syRoutine) then
  begin
    Result := NewOverloads(Search, Subject);
    Routine := Method.Overridden;
    if Routine = nil then
      Routine := BestOverload(Result, Arguments^.Operands^[0..Arguments^.Count - 1], IsTied);
    if (Routine = nil) and not IsDelphi then
      Routine := TRoutineSymbol(Result^.Symbol);
  end;
  if (Routine = nil) or ((rfAbstract in Routine.Flags) and IsDelphi) then
    Exit(NewExpression(ekSequence, nil));
  Result := SingleOverload(Routine, Subject);
  Include(Result^.Flags, efInherited);
  Result := CallWith(Result, Arguments^.Operands^[0..Arguments^.Count - 1]);
end;

function CheckInherited(Node: PNode): PExpression;
var
  Method: TRoutineSymbol;
  Search: TSearch;
  Subject: PExpression;
begin
  Focus(Node);
  Method := EnclosingMethod;
  if (Method = nil) or (Method.Structure.Kind = tyRecord) then
    Exit(Wrong('''inherited'' can be used only in a method of a class, an object or a helper'));
  if (Method.Structure.Kind = tyHelper) and (Method.Structure.Extended.Kind = tyRecord) and IsDelphi and
    not HasFeature(msTypeHelpers) then
    Exit(Wrong('''inherited'' cannot be used in a record helper in this mode'));
  if Method.SelfVariable = nil then
    Subject := NewExpression(ekType, Method.Structure)
  else
    Subject := VariableValue(Method.SelfVariable);
  if Node^.Name = NoName then
    Exit(CallSameInherited(Method, Subject));
  if not StartInherited(Search, Method.Structure, Node^.Name) then
    Exit(Wrong('no ancestor has a member ' + Quoted(Node^.Spelling)));
  Result := Designate(Search, Subject);
  if Result^.Kind = ekOverloads then
    Include(Result^.Flags, efInherited);
  if (Result^.Kind = ekOverloads) and (Method.Structure.Kind = tyHelper) then
    Include(Result^.Flags, efOfExtended);
end;

function NamesRoutine(var Search: TSearch; Arity: Integer): Boolean;
var
  Template: TGenericSymbol;
begin
  Template := FindGeneric(Search, Arity);
  Result := (Template <> nil) and Template.IsRoutine;
end;

function SpecializeOverloads(Overloads: PExpression; Node: PNode): PExpression;
var
  Arguments: TTypes;
  Argument: PNode;
  Index: Integer;
  Symbol: TSymbol;
begin
  Arguments := nil;
  Argument := Node^.Arguments;
  while Argument <> nil do
  begin
    Insert(Context.Declarer.ResolveType(Argument, Here.Scope), Arguments, Length(Arguments));
    Argument := Argument^.Next;
  end;
  Result := Duplicate(Overloads);
  ReserveOperands(Result, Overloads^.Count);
  Result^.Count := 0;
  for Index := 0 to Overloads^.Count - 1 do
  begin
    Symbol := Candidate(Overloads, Index);
    if (Symbol.Kind <> syGeneric) or (TGenericSymbol(Symbol).Arity <> Length(Arguments)) then
      Continue;
    Result^.Symbol := Context.Declarer.Specialization(TGenericSymbol(Symbol), Arguments, Node^.Position);
    if Result^.Symbol = nil then
      Exit(Invalid);
    SetCandidate(Result, Result^.Count, Result^.Symbol);
    Inc(Result^.Count);
  end;
  if Result^.Count = 0 then
    Result := WrongName('', Overloads^.Symbol, ' is not generic, or takes another number of type arguments');
end;

function CheckSpecialization(Node: PNode): PExpression;
var
  Name: PNode;
  Search: TSearch;
  Subject: PExpression;
begin
  Name := Node^.Operand;
  Focus(Name);
  Subject := nil;
  case Name^.Kind of
    nkInherited: Exit(SpecializeOverloads(CheckInherited(Name), Node));
    nkName: Search.Start(Here.Scope, Name^.Name);
  else
    Subject := CheckQualifier(Name^.Operand);
    if not (Subject^.Kind in [ekType, ekUnit]) then
      Subject := AsValue(Subject);
    if IsWrong(Subject) then
      Exit(Subject);
    if Subject^.Kind = ekUnit then
      StartInUnit(Search, TUnitSymbol(Subject^.Symbol), Name^.Name, Here.Scope)
    else
      Search.StartMembers(MemberType(Subject), Name^.Name, Here.Scope);
  end;
  Focus(Name);
  if not NamesRoutine(Search, CountOf(Node^.Arguments)) then
    Exit(NewExpression(ekType, Context.Declarer.ResolveType(Node, Here.Scope)));
  if (Subject = nil) and (Search.Scope.Structure <> nil) then
    Subject := ImpliedSubject(Search.Scope);
  Result := SpecializeOverloads(NewOverloads(Search, Subject), Node);
end;

end.
