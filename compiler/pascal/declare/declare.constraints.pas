{ Whether the arguments of a generic are what its type parameters ask for. }
unit Declare.Constraints;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Model.Context, Model.Symbols;

{ Scope binds the parameters, since a constraint may name them. }
procedure CheckConstraints(Context: TContext; Template: TGenericSymbol; const Arguments: TTypes; Scope: TScope;
  Position: TPosition);

implementation

uses Base.Diagnostics, Syntax.Tree, Model.Types, Declare.Names, Declare.Sites;

function Implements(Typ, Intf: TType): Boolean;
var
  Listed: TImplementation;
begin
  while Typ <> nil do
  begin
    for Listed in Typ.Implemented do
      if DescendsFrom(Listed.Intf, Intf) then
        Exit(True);
    Typ := Typ.Parent;
  end;
  Result := False;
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
    else if (Wanted.Kind <> tyError) and not DescendsFrom(Argument, Wanted) and not Implements(Argument, Wanted) and
      not ((tfForward in Argument.Flags) and (Argument.Kind in [tyClass, Wanted.Kind])) then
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
  if IsChecking then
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
