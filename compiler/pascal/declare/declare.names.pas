{ Resolves the names that stand where a type is expected: `T`, `Unit.T`, `TOuter.TInner` and `TList<T>`.

  A unit's name may hold dots, so the front of a dotted path is first tried as the longest such name. }
unit Declare.Names;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Context, Model.Symbols;

function IsTypeName(Node: PNode): Boolean;
{ What a path of names means, or nil. With Quiet, a name that is not found is no error. }
function ResolvePath(Context: TContext; Node: PNode; Scope: TScope; Quiet: Boolean = False): TSymbol;
{ As a generic with so many parameters, or with none as anything else. }
function IsPathDeclared(Context: TContext; Node: PNode; Scope: TScope; Arity: Integer): Boolean;
{ ErrorType if the path names no type. }
function ResolveTypeName(Context: TContext; Node: PNode; Scope: TScope): TType;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, Model.Lookup, Declare.Generics, Declare.Sites;

function IsTypeName(Node: PNode): Boolean;
begin
  Result := Node^.Kind in [nkName, nkMember, nkSpecialize];
end;

{ The names of a path joined by dots, or nothing if it holds more than names. }
function DottedText(Node: PNode): AnsiString;
begin
  Result := '';
  while Node^.Kind = nkMember do
  begin
    Result := '.' + Spelling(Node^.Name) + Result;
    Node := Node^.Operand;
  end;
  if Node^.Kind = nkName then
    Result := Spelling(Node^.Name) + Result
  else
    Result := '';
end;

function ResolveQualifier(Context: TContext; Node: PNode; Scope: TScope; Quiet: Boolean): TSymbol;
begin
  Result := nil;
  if Node^.Kind = nkMember then
    Result := Scope.Module.UnitNames.Find(Intern(DottedText(Node)));
  if Result = nil then
    Result := ResolvePath(Context, Node, Scope, Quiet);
  if (Result <> nil) and not (Result.Kind in [syUnit, syType]) and (Node^.Kind = nkName) and
    (Scope.Module.UnitNames.Find(Node^.Name) <> nil) then
    Result := Scope.Module.UnitNames.Find(Node^.Name);
end;

{ Prepares the search for the last name of a path. Fails if the path before it is wrong. }
function StartSearch(Context: TContext; Node: PNode; Scope: TScope; Quiet: Boolean; out Search: TSearch): Boolean;
var
  Qualifier: TSymbol;
begin
  if Node^.Kind = nkName then
  begin
    Search.Start(Scope, Node^.Name);
    Exit(True);
  end;
  Qualifier := nil;
  if Node^.Kind = nkMember then
    Qualifier := ResolveQualifier(Context, Node^.Operand, Scope, Quiet)
  else if not Quiet then
    Error(Node^.Position, 'expected the name of a type');
  Result := Qualifier <> nil;
  if not Result then
    Exit;
  if Qualifier.Kind = syUnit then
    StartInUnit(Search, TUnitSymbol(Qualifier), Node^.Name, Scope)
  else if (Qualifier.Kind = syType) and (Qualifier.Typ <> nil) then
  begin
    ResumeSpecializations(Qualifier.Typ);
    { As in fpc, the arguments of a specialized record serve as members where it has none of that name. }
    if (Qualifier.Typ.Template <> nil) and (Qualifier.Typ.Kind = tyRecord) and
      (FindMember(Qualifier.Typ, Node^.Name, Scope) = nil) then
      Search.StartTable(Qualifier.Typ.Scope.Parent.Table, Node^.Name)
    else
      Search.StartMembers(Qualifier.Typ, Node^.Name, Scope);
    Result := Qualifier.Typ.Kind <> tyError;
  end
  else
  begin
    if not Quiet then
      Error(Node^.Operand^.Position, Quoted(Qualifier.Spelling) + ' is not a unit or a complete type');
    Result := False;
  end;
end;

procedure ReportUnknown(Context: TContext; Node: PNode; Scope: TScope);
begin
  if Node^.Kind = nkName then
    Context.Declarer.ReportUnknown(Node, Scope)
  else
    Error(Node^.Position, 'there is no visible member ' + Quoted(Node^.Spelling));
end;

function ResolveSpecialization(Context: TContext; Node: PNode; Scope: TScope): TSymbol;
var
  Search: TSearch;
  Template: TGenericSymbol;
  Arguments: TTypes;
  Argument: PNode;
  Index: Integer;
begin
  Result := nil;
  if not StartSearch(Context, Node^.Operand, Scope, False, Search) then
    Exit;
  Arguments := nil;
  SetLength(Arguments, CountOf(Node^.Arguments));
  Template := FindGeneric(Search, Length(Arguments));
  if Template = nil then
  begin
    if ResolvePath(Context, Node^.Operand, Scope) <> nil then
      Error(Node^.Operand^.Position, Quoted(Node^.Operand^.Spelling) + ' is not a generic with that many parameters');
    Exit;
  end;
  Argument := Node^.Arguments;
  for Index := 0 to High(Arguments) do
  begin
    Arguments[Index] := Context.Declarer.ResolveType(Argument, Scope);
    Argument := Argument^.Next;
  end;
  Result := Instantiate(Context, Template, Arguments, Node^.Operand^.Position);
  if (Result <> nil) and (Result.Typ <> nil) and not IsSpecializedBy(Result.Typ, Scope.Module) then
    Insert(Scope.Module, Result.Typ.Specializers, 0);
end;

function ResolvePath(Context: TContext; Node: PNode; Scope: TScope; Quiet: Boolean): TSymbol;
var
  Search: TSearch;
begin
  if Node^.Kind = nkSpecialize then
    Exit(ResolveSpecialization(Context, Node, Scope));
  if not StartSearch(Context, Node, Scope, Quiet, Search) then
    Exit(nil);
  if not Search.First and not Quiet then
    ReportUnknown(Context, Node, Scope);
  Result := Search.Symbol;
end;

function IsPathDeclared(Context: TContext; Node: PNode; Scope: TScope; Arity: Integer): Boolean;
var
  Search: TSearch;
begin
  if not StartSearch(Context, Node, Scope, True, Search) then
    Result := False
  else if Arity > 0 then
    Result := FindGeneric(Search, Arity) <> nil
  else
    Result := Search.First and (Search.Symbol.Kind <> syGeneric);
end;

{ A field, routine or parameter does not hide a type from the declarations beside it: `Point: Point`. }
function OuterType(Node: PNode; Scope: TScope): TSymbol;
var
  Search: TSearch;
begin
  Search.Start(Scope, Node^.Name);
  while Search.Next and (Search.Symbol.Kind <> syType) do
    if (Search.Symbol.Structure = nil) and not (Search.Symbol.Kind in [syUnit, syRoutine]) and
      not ((Search.Symbol.Kind = syVariable) and (TVariableSymbol(Search.Symbol).Storage = stParameter)) then
      Exit(nil);
  Result := Search.Symbol;
end;

function ResolveTypeName(Context: TContext; Node: PNode; Scope: TScope): TType;
var
  Symbol: TSymbol;
begin
  Result := Context.ErrorType;
  Symbol := ResolvePath(Context, Node, Scope);
  if Symbol = nil then
    Exit;
  if (Symbol.Kind <> syType) and (Node^.Kind = nkName) and (OuterType(Node, Scope) <> nil) then
    Symbol := OuterType(Node, Scope);
  if Symbol.Kind = syGeneric then
    Error(Node^.Position, 'the generic ' + Quoted(Symbol.Spelling) + ' must be specialized to serve as a type')
  else if Symbol.Kind <> syType then
    Error(Node^.Position, 'expected a type, but found ' + Quoted(Symbol.Spelling))
  else if Symbol.Typ = nil then
    Error(Node^.Position, 'the type ' + Quoted(Symbol.Spelling) + ' is not completely defined')
  else
    Result := Symbol.Typ;
end;

end.
