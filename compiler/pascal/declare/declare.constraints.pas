{ Whether the arguments of a generic are what its type parameters ask for. }
unit Declare.Constraints;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Model.Context, Model.Symbols;

{ Scope binds the parameters, since a constraint may name them. }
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
    if not (Wanted.Kind in [tyClass, tyInterface, tyError]) then
      Error(Constraint^.Position, 'a constraint must be a class or an interface')
    else if (Wanted.Kind <> tyError) and not Satisfies(Argument, Wanted) then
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
