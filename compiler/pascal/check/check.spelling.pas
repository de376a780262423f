{ Reports an unknown name, with the known one that was most likely meant. }
unit Check.Spelling;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

{ Node has the name. The first looks along the scopes in force; the others in a type or a unit. }
function UnknownName(Node: PNode): PExpression;
function UnknownMember(Node: PNode; Typ: TType): PExpression;
function UnknownInUnit(Node: PNode; Module: TUnitSymbol): PExpression;

implementation

uses Base.Names, Base.Text, Model.Lookup, Model.Suggestions, Model.Types, Check.Nodes, Check.State;

{ Whether an ancestor is a generic's parameter, which could have any member. }
function IsOpenEnded(Typ: TType): Boolean;
begin
  while (Typ <> nil) and not (tfOpenEnded in Typ.Flags) do
    Typ := Typ.Parent;
  Result := Typ <> nil;
end;

function UnknownName(Node: PNode): PExpression;
begin
  if not IsOpenEnded(Here.Scope.Within) then
    Context.Declarer.ReportUnknown(Node, Here.Scope);
  Result := Invalid;
end;

function Report(Node: PNode; const Message: AnsiString; Among: TScope): PExpression;
var
  Nearest: TSymbol;
begin
  Nearest := NearestSymbol(Spelling(Node^.Name), Among);
  if Nearest = nil then
    Result := WrongAt(Node^.Position, Message)
  else
    Result := WrongAt(Node^.Position, Message + '; did you mean ' + Quoted(Nearest.Spelling) + '?');
end;

function UnknownMember(Node: PNode; Typ: TType): PExpression;
var
  Among: TScope;
begin
  if (Typ.Kind = tyError) or IsOpenEnded(Typ) then
    Exit(Invalid);
  if FindMember(Typ, Node^.Name, nil) <> nil then
    Exit(WrongAt(Node^.Position,
      'the member ' + Quoted(Node^.Spelling) + ' of ' + TypeName(Typ) + ' is not visible here'));
  Among := TScope.Create(scWith, nil);
  Among.Structure := Typ;
  Result := Report(Node, TypeName(Typ) + ' has no member ' + Quoted(Node^.Spelling), Among);
end;

function UnknownInUnit(Node: PNode; Module: TUnitSymbol): PExpression;
begin
  Result := Report(Node, 'the unit ' + Module.Spelling + ' has no ' + Quoted(Node^.Spelling),
    TScope.CreateView(Module.Exported, nil));
end;

end.
