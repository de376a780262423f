{ Finds what a name means: along a chain of scopes, or among the members of a type.

  Every question is one walk, from the innermost meaning outwards, that TSearch makes step by step. To look a name up is
  to take the first step. To gather overloads is to go on for as long as the routines found say `overload`.

  A type's members come in this order: those of its helper and the helper's ancestors, its own, and then the same for
  each ancestor. A member that may not be seen from where the question is asked is passed over. }
unit Model.Lookup;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Base.Names, Syntax.Tree, Model.Symbols;

type
  TSearch = record
  private
    Name: TName;
    From: TScope;
    Horizon: Integer;
    Entry: Integer;
    { The type whose members are being searched, the helper of it that is, and the link that gave that helper. }
    Current, Helper, LastHelper: TType;
    UsesHelpers: Boolean;
    { The type through which the members are reached. }
    Through: TType;
    procedure Open(NewTable: TSymbolTable);
    procedure EnterType(Typ: TType);
    procedure EnterScope(NewScope: TScope);
    function NextTable: Boolean;
  public
    { The meaning that Next found, the table that holds it, and the link that led there (nil for StartMembers). }
    Symbol: TSymbol;
    Table: TSymbolTable;
    Scope: TScope;
    procedure Start(AScope: TScope; AName: TName);
    { With nil for AFrom, all members are visible and no helper is. }
    procedure StartMembers(Typ: TType; AName: TName; AFrom: TScope; WithHelpers: Boolean = True);
    procedure StartTable(ATable: TSymbolTable; AName: TName);
    function Next: Boolean;
    { Like a first Next, but passes over generic types if something else of that name stands beside them. }
    function First: Boolean;
    { Adds Symbol and its overloads to a list: routines and generic routines, the innermost first. }
    procedure GatherOverloads(var List: TSymbolList);
  end;

{ These give nil if there is none. }
function Lookup(Scope: TScope; Name: TName): TSymbol;
function FindMember(Typ: TType; Name: TName; From: TScope): TSymbol;
function FindGeneric(var Search: TSearch; Arity: Integer): TGenericSymbol;

{ Starts the search for `Module.Name`. A unit sees its own implementation. }
procedure StartInUnit(out Search: TSearch; Module: TUnitSymbol; Name: TName; From: TScope);
function FindInUnit(Module: TUnitSymbol; Name: TName; From: TScope): TSymbol;

function IsVisible(Member: TSymbol; From: TScope; Through: TType = nil): Boolean;
{ Whether that unit has written the specialization that Typ is or lies in. }
function IsSpecializedBy(Typ: TType; Module: TUnitSymbol): Boolean;
{ The helper for exactly that type that is in force, or nil. With Previous, the one that it hides. }
function FindHelper(Typ: TType; From: TScope; Previous: TType = nil): TType;

{ The name under which the overloads of an operator are declared. No identifier can spell it. }
function OperatorName(Op: TOperator): TName;
{ Adds the overloads that the operands' records declare, and then those in scope. Right may be nil. }
procedure GatherOperators(Op: TOperator; Left, Right: TType; From: TScope; var List: TSymbolList);

implementation

uses Syntax.Switches, Model.Tables, Model.Types;

{ The type around a nested type, or nil. }
function Enclosing(Typ: TType): TType;
begin
  if Typ.Symbol = nil then
    Result := nil
  else
    Result := Typ.Symbol.Structure;
end;

{ Whether the code of Typ, or of a type around it, inherits the protected members of Ancestor. It does not reach them
  through another branch of the family. }
function Inherits(Typ, Ancestor, Through: TType): Boolean;
begin
  while Typ <> nil do
  begin
    if (DescendsFrom(Typ, Ancestor) and ((Through = nil) or (Through.Kind <> Typ.Kind) or
      DescendsFrom(Typ, Through) or DescendsFrom(Through, Typ))) or
      ((Typ.Kind = tyHelper) and DescendsFrom(Typ.Extended, Ancestor)) then
      Exit(True);
    Typ := Enclosing(Typ);
  end;
  Result := False;
end;

function LiesIn(Typ, Outer: TType): Boolean;
begin
  while (Typ <> nil) and (Typ <> Outer) do
    Typ := Enclosing(Typ);
  Result := Typ <> nil;
end;

{ A unit sees the protected members that its own classes inherit. }
function IsDeclaredIn(Typ: TType; Module: TUnitSymbol): Boolean;
begin
  Result := (Typ <> nil) and (Typ.Symbol <> nil) and (Typ.Symbol.Module = Module);
end;

function IsSpecializedBy(Typ: TType; Module: TUnitSymbol): Boolean;
var
  Specializer: TUnitSymbol;
begin
  while (Typ <> nil) and (Typ.Template = nil) do
    Typ := Enclosing(Typ);
  if Typ <> nil then
    for Specializer in Typ.Specializers do
      if Specializer = Module then
        Exit(True);
  Result := False;
end;

{ fpc copies a generic into the unit that specializes it, and with it those that it uses, so they see into each other. }
function SharesUnit(Member: TSymbol; From: TScope): Boolean;
begin
  Result := (Member.Module = From.Module) or (not Member.Module.IsRuntime and
    (IsSpecializedBy(Member.Structure, From.Module) or ((From.Depth > 0) and (Member.Structure.Scope.Depth > 0))));
end;

function IsVisible(Member: TSymbol; From: TScope; Through: TType): Boolean;
begin
  if (From = nil) or (Member.Structure = nil) then
    Exit(True);
  case Member.Visibility of
    viStrictPrivate: Result := LiesIn(From.Within, Member.Structure);
    viPrivate: Result := SharesUnit(Member, From);
    viStrictProtected: Result := Inherits(From.Within, Member.Structure, Through);
    viProtected:
      Result := SharesUnit(Member, From) or IsDeclaredIn(Through, From.Module) or
        Inherits(From.Within, Member.Structure, Through);
  else
    Result := True;
  end;
end;

function HelperIn(Table: TSymbolTable; Typ: TType; From: TScope; Horizon: Integer; var Previous: TType): TType;
var
  Index: Integer;
begin
  for Index := High(Table.Helpers) downto 0 do
  begin
    Result := Table.Helpers[Index];
    if Result = Previous then
      Previous := nil
    else if (Previous = nil) and (Result.Extended = Typ) and (Result.Symbol.Serial <= Horizon) and
      IsVisible(Result.Symbol, From) then
      Exit;
  end;
  Result := nil;
end;

function FindHelper(Typ: TType; From: TScope; Previous: TType): TType;
var
  Horizon: Integer;
  Link: TScope;
begin
  Result := nil;
  if not (tfHelped in Typ.Flags) then
    Exit;
  Horizon := NoHorizon;
  Link := From;
  while (Link <> nil) and (Result = nil) do
  begin
    if Link.Table <> nil then
      Result := HelperIn(Link.Table, Typ, From, Horizon, Previous);
    if Link.Horizon < Horizon then
      Horizon := Link.Horizon;
    Link := Link.Parent;
  end;
end;

{ Of the links beyond Scope, the first that has the name, or else the last. }
function FirstImport(Scope: TScope; Name: TName): TScope;
begin
  Result := Scope.Shortcuts.Find(Name);
  if Result <> nil then
    Exit;
  Result := Scope.Parent;
  while (Result.Parent <> nil) and (Result.Table.First(Name) = NoEntry) do
    Result := Result.Parent;
  Scope.Shortcuts.Add(Name, Result);
end;

procedure TSearch.Open(NewTable: TSymbolTable);
begin
  Table := NewTable;
  if Table = nil then
    Entry := NoEntry
  else
    Entry := Table.First(Name);
end;

procedure TSearch.EnterType(Typ: TType);
begin
  Current := Typ;
  Helper := nil;
  if Typ.Kind = tyHelper then
  begin
    Helper := Typ;
    Current := Typ.Extended;
  end
  else if UsesHelpers then
    Helper := FindHelper(Typ, From);
  LastHelper := Helper;
  if Helper <> nil then
    Open(Helper.Members)
  else
    Open(Typ.Members);
end;

procedure TSearch.EnterScope(NewScope: TScope);
begin
  Scope := NewScope;
  Current := nil;
  Through := Scope.Structure;
  if Through <> nil then
    EnterType(Through)
  else
    Open(Scope.Table);
end;

function TSearch.NextTable: Boolean;
begin
  Result := True;
  if (Current <> nil) and (Helper <> nil) then
  begin
    Helper := Helper.Parent;
    if (Helper = nil) and UsesHelpers and (msMultiHelpers in From.Module.Switches^.Features) then
    begin
      LastHelper := FindHelper(Current, From, LastHelper);
      Helper := LastHelper;
    end;
    if Helper <> nil then
      Open(Helper.Members)
    else
      Open(Current.Members);
  end
  else if (Current <> nil) and (Current.Parent <> nil) then
    EnterType(Current.Parent)
  else if (Scope <> nil) and (Scope.Parent <> nil) then
  begin
    if Scope.Horizon < Horizon then
      Horizon := Scope.Horizon;
    if Scope.Shortcuts = nil then
      EnterScope(Scope.Parent)
    else
      EnterScope(FirstImport(Scope, Name));
  end
  else
    Result := False;
end;

procedure TSearch.Start(AScope: TScope; AName: TName);
begin
  Name := AName;
  From := AScope;
  Horizon := NoHorizon;
  UsesHelpers := True;
  Symbol := nil;
  EnterScope(AScope);
end;

procedure TSearch.StartTable(ATable: TSymbolTable; AName: TName);
begin
  Name := AName;
  From := nil;
  Horizon := NoHorizon;
  Scope := nil;
  Current := nil;
  Symbol := nil;
  Open(ATable);
end;

procedure TSearch.StartMembers(Typ: TType; AName: TName; AFrom: TScope; WithHelpers: Boolean);
begin
  StartTable(nil, AName);
  From := AFrom;
  UsesHelpers := WithHelpers and (From <> nil);
  Through := Typ;
  EnterType(Typ);
end;

function TSearch.Next: Boolean;
begin
  repeat
    while Entry <> NoEntry do
    begin
      Symbol := Table.At(Entry);
      Entry := Table.Next(Entry);
      if Current = nil then
      begin
        if Symbol.Serial <= Horizon then
          Exit(True);
      end
      else if IsVisible(Symbol, From, Through) then
        Exit(True);
    end;
  until not NextTable;
  Symbol := nil;
  Result := False;
end;

function IsGenericType(Symbol: TSymbol): Boolean;
begin
  Result := (Symbol.Kind = syGeneric) and not TGenericSymbol(Symbol).IsRoutine;
end;

{ Whether an inner routine with the same parameters is in the list already. }
{ A routine with more default values stays in reach for the calls that need them. }
function IsHidden(Routine: TRoutineSymbol; const List: TSymbolList; First, Last: Integer): Boolean;
var
  Index: Integer;
begin
  for Index := First to Last do
    if (List[Index].Kind = syRoutine) and
      SameParameters(TRoutineSymbol(List[Index]).Signature.Parameters, Routine.Signature.Parameters) and
      (TRoutineSymbol(List[Index]).Signature.Required <= Routine.Signature.Required) then
      Exit(True);
  Result := False;
end;

{ The two halves of a unit count as one scope. }
function IsSameLevel(A, B: TSymbol): Boolean;
begin
  Result := (A.Module = B.Module) and (A.Structure = B.Structure) and (A.Owner = B.Owner);
end;

procedure TSearch.GatherOverloads(var List: TSymbolList);
var
  Oldest, Inner: Integer;
  Leader: TSymbol;
  LeaderTable: TSymbolTable;
  StartScope: TScope;
  GoesOn: Boolean;
begin
  Oldest := List.Count;
  Inner := Oldest;
  Leader := Symbol;
  LeaderTable := Table;
  StartScope := Scope;
  GoesOn := False;
  repeat
    if (Table <> LeaderTable) and not IsSameLevel(Symbol, Leader) then
    begin
      if not GoesOn or ((Scope <> StartScope) and ((Leader.Structure <> nil) or (Current <> nil))) then
        Exit;
      Inner := List.Count;
      Leader := Symbol;
      LeaderTable := Table;
      GoesOn := False;
    end;
    if Symbol.Kind = syRoutine then
    begin
      GoesOn := GoesOn or (rfOverload in TRoutineSymbol(Symbol).Flags);
      if not IsHidden(TRoutineSymbol(Symbol), List, Oldest, Inner - 1) then
        List.Add(Symbol);
    end
    else if (Symbol.Kind = syGeneric) and not IsGenericType(Symbol) then
    begin
      GoesOn := GoesOn or (TGenericSymbol(Symbol).Declaration^.Signature^.Find(diOverload) <> nil);
      List.Add(Symbol);
    end
    else
      GoesOn := True;
  until (not GoesOn and (Entry = NoEntry) and (Table <> Leader.Module.Hidden)) or not Next;
end;

function TSearch.First: Boolean;
var
  Ahead: TSearch;
begin
  Result := Next;
  if not Result or not IsGenericType(Symbol) then
    Exit;
  Ahead := Self;
  while Ahead.Next do
    if not IsGenericType(Ahead.Symbol) and ((Ahead.Table = Table) or (Ahead.Symbol.Kind = syType)) then
    begin
      Self := Ahead;
      Exit;
    end;
end;

function Lookup(Scope: TScope; Name: TName): TSymbol;
var
  Search: TSearch;
begin
  Search.Start(Scope, Name);
  Search.First;
  Result := Search.Symbol;
end;

function FindMember(Typ: TType; Name: TName; From: TScope): TSymbol;
var
  Search: TSearch;
begin
  Search.StartMembers(Typ, Name, From);
  Search.First;
  Result := Search.Symbol;
end;

function FindGeneric(var Search: TSearch; Arity: Integer): TGenericSymbol;
begin
  while Search.Next do
    if (Search.Symbol.Kind = syGeneric) and (TGenericSymbol(Search.Symbol).Arity = Arity) then
      Exit(TGenericSymbol(Search.Symbol));
  Result := nil;
end;

procedure StartInUnit(out Search: TSearch; Module: TUnitSymbol; Name: TName; From: TScope);
begin
  if (From <> nil) and (From.Module = Module) then
    Search.Start(Module.OwnScope, Name)
  else
    Search.StartTable(Module.Exported, Name);
end;

function FindInUnit(Module: TUnitSymbol; Name: TName; From: TScope): TSymbol;
var
  Search: TSearch;
begin
  StartInUnit(Search, Module, Name, From);
  Search.First;
  Result := Search.Symbol;
end;

var
  OperatorNames: array[TOperator] of TName;

function OperatorName(Op: TOperator): TName;
const
  Words: array[TOperator] of AnsiString = ('', '+', '-', '*', '/', 'div', 'mod', '**', 'and', 'or', 'xor', 'shl', 'shr',
    '><', '=', '<>', '<', '<=', '>', '>=', 'in', 'is', 'as', 'not', '@', '@@', ':=', 'explicit', 'inc', 'dec',
    'enumerator', 'initialize', 'finalize', 'addref', 'copy');
begin
  if OperatorNames[Op] = NoName then
    OperatorNames[Op] := Intern('operator ' + Words[Op]);
  Result := OperatorNames[Op];
end;

{ In the order of the source, since the first wins among equals. }
procedure GatherAll(var Search: TSearch; var List: TSymbolList);
var
  Symbol: TSymbol;
begin
  if not Search.Next then
    Exit;
  Symbol := Search.Symbol;
  GatherAll(Search, List);
  List.Add(Symbol);
end;

procedure GatherOperators(Op: TOperator; Left, Right: TType; From: TScope; var List: TSymbolList);
var
  Search: TSearch;
begin
  if (Left <> nil) and (Left.Kind = tyRecord) then
  begin
    Search.StartTable(Left.Members, OperatorName(Op));
    GatherAll(Search, List);
  end;
  if (Right <> nil) and (Right.Kind = tyRecord) and ((Left = nil) or (Right.Members <> Left.Members)) then
  begin
    Search.StartTable(Right.Members, OperatorName(Op));
    GatherAll(Search, List);
  end;
  Search.Start(From, OperatorName(Op));
  while Search.Next do
    if Search.Symbol.Structure = nil then
      List.Add(Search.Symbol);
end;

end.
