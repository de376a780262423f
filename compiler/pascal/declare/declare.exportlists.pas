{ Reads `exports`: the routines and variables that other modules of the process may find by name. }
unit Declare.ExportLists;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Declare.Sites;

procedure DeclareExports(Site: TSite; Node: PNode);

implementation

uses Base.Diagnostics, Base.Names, Model.Context, Model.Symbols, Declare.Names;

function CanBeExported(Symbol: TSymbol): Boolean;
begin
  if Symbol.Kind = syRoutine then
    Result := not TRoutineSymbol(Symbol).HasSelf and (Symbol.Owner = nil)
  else
    Result := (Symbol.Kind = syVariable) and (TVariableSymbol(Symbol).Storage = stGlobal)
      and not (vfThread in TVariableSymbol(Symbol).Flags);
end;

procedure DeclareExport(Site: TSite; Item: PNode);
var
  Entry: TExport;
  Directive: PNode;
begin
  Entry.Symbol := ResolvePath(Site.Context, Item^.Operand, Site.Scope);
  if Entry.Symbol = nil then
    Exit;
  Entry.Name := Entry.Symbol.Written;
  Directive := Item^.Directives;
  while Directive <> nil do
  begin
    if Directive^.Directive = diName then
      Entry.Name := Intern(Site.TextOf(Directive^.Arguments));
    Directive := Directive^.Next;
  end;
  if not CanBeExported(Entry.Symbol) then
    Error(Item^.Position, 'only a global routine or variable can be exported')
  else
    Site.Context.Exported.Add(Entry);
  if Entry.Symbol.Kind = syVariable then
    TVariableSymbol(Entry.Symbol).Flags := TVariableSymbol(Entry.Symbol).Flags + [vfAddressTaken, vfCaptured];
end;

procedure DeclareExports(Site: TSite; Node: PNode);
var
  Item: PNode;
begin
  if Site.Scope.Routine <> nil then
    Error(Node^.Position, 'exports cannot stand in a routine');
  Item := Node^.Items;
  while Item <> nil do
  begin
    DeclareExport(Site, Item);
    Item := Item^.Next;
  end;
end;

end.
