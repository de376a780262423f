{ Whether the arguments of a generic are what its type parameters ask for. }
unit Declare.Constraints;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Model.Context, Model.Symbols;

{ Scope binds the parameters, since a constraint may name them. The first reports what no argument could satisfy. }
procedure CheckConstraintLists(Context: TContext; Template: TGenericSymbol; Scope: TScope);
procedure CheckConstraints(Context: TContext; Template: TGenericSymbol; const Arguments: TTypes; Scope: TScope;
  Position: TPosition);

implementation

uses Base.Diagnostics, Base.Text, Syntax.Tree, Model.Types, Declare.Names, Declare.Sites;

{ Of a forward type, only the root is known. }
function Satisfies(Argument, Wanted: TType): Boolean;
begin
  Result := DescendsFrom(Argument, Wanted) or (FindImplementation(Argument, Wanted) <> nil) or
    (tfOpenEnded in Argument.Flags) or
    ((tfForward in Argument.Flags) and (Argument.Kind = Wanted.Kind) and (Wanted.Parent = nil));
end;

{ What Argument should be and is not, or nothing. }
function Shortfall(Context: TContext; Constraint: PNode; Argument: TType; Scope: TScope): AnsiString;
var
  Wanted: TType;
begin
  Result := '';
  if Constraint^.Kind <> nkConstraint then
  begin
    Wanted := ResolveTypeName(Context, Constraint, Scope);
    if (Wanted.Kind in [tyClass, tyInterface]) and not Satisfies(Argument, Wanted) then
      Result := 'a kind of ' + QuotedType(Wanted);
  end
  else if nfRecord in Constraint^.Flags then
  begin
    if not (Argument.Kind in OrdinalKinds + RealKinds + [tyRecord]) then
      Result := 'a record';
  end
  else if Argument.Kind <> tyClass then
    Result := 'a class';
end;

var
  { A constraint may specialize the very generic that it constrains. }
  IsChecking: Boolean;

{ A parameter is a record, or else has at most one class and any number of interfaces. }
procedure CheckList(Context: TContext; Constraint: PNode; Scope: TScope);
var
  Seen, Asked: TNodeFlags;
begin
  Seen := [];
  while Constraint <> nil do
  begin
    Asked := Constraint^.Flags;
    if Constraint^.Kind <> nkConstraint then
      case ResolveTypeName(Context, Constraint, Scope).Kind of
        tyClass: Asked := [nfClass];
        tyInterface, tyError: ;
      else
        Error(Constraint^.Position, 'a constraint must be a class or an interface');
      end;
    if (Asked * Seen <> []) or (nfRecord in Seen) or ((nfRecord in Asked) and (Seen <> [])) then
      Error(Constraint^.Position, 'this constraint conflicts with an earlier one');
    Seen := Seen + Asked;
    Constraint := Constraint^.Next;
  end;
end;

procedure CheckConstraintLists(Context: TContext; Template: TGenericSymbol; Scope: TScope);
var
  Parameter: PNode;
begin
  Parameter := Template.Parameters;
  while Parameter <> nil do
  begin
    if (Parameter^.Next = nil) or (Parameter^.Next^.Constraints <> Parameter^.Constraints) then
      CheckList(Context, Parameter^.Constraints, Scope);
    Parameter := Parameter^.Next;
  end;
end;

procedure CheckConstraints(Context: TContext; Template: TGenericSymbol; const Arguments: TTypes; Scope: TScope;
  Position: TPosition);
var
  Parameter, Constraint: PNode;
  Argument: TType;
  Wanted: AnsiString;
begin
  if IsChecking or Scope.IsTrial then
    Exit;
  IsChecking := True;
  Parameter := Template.Parameters;
  for Argument in Arguments do
  begin
    Constraint := Parameter^.Constraints;
    while Constraint <> nil do
    begin
      Wanted := Shortfall(Context, Constraint, Argument, Scope);
      if (Wanted <> '') and (Argument.Kind <> tyError) then
        Error(Position, 'the argument for ' + Quoted(Parameter^.Spelling) + ' must be ' + Wanted + ', but is ' +
          QuotedType(Argument));
      Constraint := Constraint^.Next;
    end;
    Parameter := Parameter^.Next;
  end;
  IsChecking := False;
end;

end.
