{ A site is a place where a list of declarations is being read: one half of a unit, a block, or the members of a type.

  It enters symbols in its scope, refusing a name that is taken, and remembers what has been promised there and must be
  kept by the end: the targets of pointers, and the types and routines that were declared forward. }
unit Declare.Sites;

{$mode objfpc}{$H+}

interface

uses
  Base.Names, Base.Positions, Base.Vectors, Syntax.Tree, Model.Checked, Model.Context, Model.Symbols;

type
  { A pointer or class reference whose Element is named by Target, or is that of Source. }
  TPendingTarget = record
    Typ, Source: TType;
    Target: PNode;
    Scope: TScope;
  end;
  TPendingTargets = specialize TVector<TPendingTarget>;

  TSite = class
  private
    procedure RefuseDuplicate(Symbol: TSymbol);
  public
    Context: TContext;
    Scope: TScope;
    { For the members of a type, the site where the type stands. }
    Outer: TSite;
    Visibility: TVisibility;
    IsInterface: Boolean;
    { Whether the program wrote `published`, as against getting it by default. }
    IsPublishing: Boolean;
    { Whether a type section is open. }
    InTypes: Boolean;
    { nfPacked or nfBitPacked, within such a type: the nameless records in it are packed too. }
    Packing: TNodeFlags;
    Targets: TPendingTargets;
    { Those of the open type section. }
    Generics: TSymbolList;
    { The routines, generics and forward types that this site must complete. }
    Promised: TSymbolList;
    { The locals of a block. }
    Variables: TVariableList;
    constructor Create(AContext: TContext; AScope: TScope; AOuter: TSite = nil);
    { The type whose members are being read, or nil. }
    function Structure: TType;
    function Table: TSymbolTable;
    { The nearest site that is not the inside of a type. }
    function Block: TSite;
    { Gives a new symbol the name and position of Node. }
    procedure Prepare(Symbol: TSymbol; Kind: TSymbolKind; Node: PNode);
    { Enters a symbol, or reports that its name is taken. }
    procedure Enter(Symbol: TSymbol);
    { Adds the symbols of that name that this site, or the interface before it, has entered; the newest first. }
    procedure ListNamesakes(Name: TName; var List: TSymbolList);

    { These report what is wrong. The first gives nil then. }
    function OrdinalOf(Node: PNode): PExpression;
    function IntegerOf(Node: PNode; Least, Greatest: Int64): Int64;
    function TextOf(Node: PNode): AnsiString;
  end;

{ A node's name as the source spells it. }
function WrittenName(Node: PNode): TName; inline;
function QuotedType(Typ: TType): AnsiString;
function IsDelphi(Node: PNode): Boolean;
{ Whether code in that scope is a copy of a generic. }
function IsSpecialized(Scope: TScope): Boolean;
procedure ReportDuplicate(Position: TPosition; Earlier: TSymbol);

implementation

uses Base.Diagnostics, Base.Text, Syntax.Switches, Model.Constants, Model.Lookup, Model.Tables, Model.Types;

function WrittenName(Node: PNode): TName;
begin
  Result := TName(Node^.Value);
end;

function QuotedType(Typ: TType): AnsiString;
begin
  Result := Quoted(TypeName(Typ));
end;

function IsDelphi(Node: PNode): Boolean;
begin
  Result := Node^.Switches^.Mode = mdDelphi;
end;

function IsSpecialized(Scope: TScope): Boolean;
begin
  Result := Scope.Depth > 0;
end;

procedure ReportDuplicate(Position: TPosition; Earlier: TSymbol);
begin
  Error(Position, 'duplicate identifier ' + Quoted(Earlier.Spelling));
  if Earlier.Position <> NoPosition then
    Note(Earlier.Position, 'it was first declared here');
end;

constructor TSite.Create(AContext: TContext; AScope: TScope; AOuter: TSite);
begin
  Context := AContext;
  Scope := AScope;
  Outer := AOuter;
  Visibility := viPublic;
end;

function TSite.Structure: TType;
begin
  Result := Scope.Structure;
end;

function TSite.Table: TSymbolTable;
begin
  if Structure <> nil then
    Result := Structure.Members
  else
    Result := Scope.Table;
end;

function TSite.Block: TSite;
begin
  Result := Self;
  while Result.Outer <> nil do
    Result := Result.Outer;
end;

procedure TSite.Prepare(Symbol: TSymbol; Kind: TSymbolKind; Node: PNode);
begin
  Context.Prepare(Symbol, Kind, WrittenName(Node), Node^.Position, Scope);
  Symbol.Visibility := Visibility;
end;

procedure ListEntries(Table: TSymbolTable; Name: TName; Module: TUnitSymbol; var List: TSymbolList);
var
  Entry: Integer;
begin
  Entry := Table.First(Name);
  while Entry <> NoEntry do
  begin
    if Table.At(Entry).Module = Module then
      List.Add(Table.At(Entry));
    Entry := Table.Next(Entry);
  end;
end;

procedure TSite.ListNamesakes(Name: TName; var List: TSymbolList);
begin
  ListEntries(Table, Name, Scope.Module, List);
  if Table = Scope.Module.Hidden then
    ListEntries(Scope.Module.Exported, Name, Scope.Module, List);
end;

function IsRoutineLike(Symbol: TSymbol): Boolean;
begin
  Result := (Symbol.Kind = syRoutine) or ((Symbol.Kind = syGeneric) and TGenericSymbol(Symbol).IsRoutine);
end;

{ Whether two overloads differ is for Declare.Routines to say. }
function MayShareName(A, B: TSymbol): Boolean;
begin
  if IsRoutineLike(A) and IsRoutineLike(B) then
    Result := True
  else if (A.Kind = syGeneric) and (B.Kind = syGeneric) then
    Result := TGenericSymbol(A).Arity <> TGenericSymbol(B).Arity
  else if (A.Kind = syGeneric) and not IsRoutineLike(A) then
    Result := IsDelphi(TGenericSymbol(A).Declaration)
  else
    Result := (B.Kind = syGeneric) and not IsRoutineLike(B) and IsDelphi(TGenericSymbol(B).Declaration);
end;

function Rival(Table: TSymbolTable; Symbol: TSymbol): TSymbol;
var
  Entry: Integer;
begin
  Entry := Table.First(Symbol.Name);
  while Entry <> NoEntry do
  begin
    Result := Table.At(Entry);
    if (Result.Module = Symbol.Module) and not MayShareName(Result, Symbol) then
      Exit;
    if Result.Kind = syRoutine then
      Break;
    Entry := Table.Next(Entry);
  end;
  Result := nil;
end;

{ But for the classes of Delphi's mode, only a method or a property may hide an inherited member. }
function InheritedRival(Symbol: TSymbol; Scope: TScope): TSymbol;
var
  Search: TSearch;
begin
  Result := nil;
  if (Symbol.Structure.Parent = nil) or (Symbol.Structure.Kind = tyHelper) or IsRoutineLike(Symbol) or
    (Symbol.Kind = syProperty) or IsSpecialized(Scope) or
    ((Scope.Module.Switches^.Mode = mdDelphi) and (Symbol.Structure.Kind = tyClass)) then
    Exit;
  Search.StartMembers(Symbol.Structure.Parent, Symbol.Name, Scope, False);
  if Search.Next then
    Result := Search.Symbol;
end;

{ Outside the modes of Delphi and Turbo Pascal, only a routine may bear the name of a unit in scope. }
function UnitRival(Symbol: TSymbol): TSymbol;
begin
  Result := nil;
  if not (msDuplicateLocals in Symbol.Module.Switches^.Features) and not IsRoutineLike(Symbol) then
    Result := Symbol.Module.UnitNames.Find(Symbol.Name);
  if Result = Symbol.Module then
    if not Symbol.Module.IsProgram or (Symbol.Module.Position = NoPosition) then
      Result := nil;
end;

procedure TSite.RefuseDuplicate(Symbol: TSymbol);
var
  Earlier: TSymbol;
begin
  Earlier := Rival(Table, Symbol);
  if (Earlier = nil) and (Table = Scope.Module.Hidden) then
    Earlier := Rival(Scope.Module.Exported, Symbol);
  if (Earlier = nil) and (Structure <> nil) then
    Earlier := InheritedRival(Symbol, Scope);
  if (Earlier = nil) and (Scope.Kind = scUnit) then
    Earlier := UnitRival(Symbol);
  if Earlier <> nil then
    ReportDuplicate(Symbol.Position, Earlier);
end;

procedure TSite.Enter(Symbol: TSymbol);
begin
  RefuseDuplicate(Symbol);
  Table.Add(Symbol);
  if IsInterface and Scope.Module.IsSystem then
    Context.Runtime.Add(Symbol);
end;

function TSite.OrdinalOf(Node: PNode): PExpression;
begin
  Result := Context.Checker.Constant(Node, Scope, nil);
  if (Result^.Kind <> ekConstant) or (Result^.Typ.Kind = tyError) then
    Exit(nil);
  if not IsOrdinal(Result^.Typ) then
  begin
    Error(Node^.Position, 'expected an ordinal constant, but found ' + QuotedType(Result^.Typ));
    Result := nil;
  end;
end;

function TSite.IntegerOf(Node: PNode; Least, Greatest: Int64): Int64;
var
  Value: PExpression;
begin
  Result := Least;
  Value := OrdinalOf(Node);
  if Value = nil then
    Exit;
  if Value^.Typ.Kind <> tyInteger then
    Error(Node^.Position, 'expected an integer, but found ' + QuotedType(Value^.Typ))
  else if (Value^.Value^.Ordinal < Least) or (Value^.Value^.Ordinal > Greatest) then
    Error(Node^.Position, 'this must lie between ' + IntegerText(Least) + ' and ' + IntegerText(Greatest))
  else
    Result := Value^.Value^.Ordinal;
end;

function TSite.TextOf(Node: PNode): AnsiString;
var
  Value: PExpression;
begin
  Result := '';
  Value := Context.Checker.Constant(Node, Scope, Context.AnsiStringType);
  if (Value^.Kind = ekConstant) and (Value^.Value^.Kind = ckText) then
    Result := Value^.Value^.Text;
end;

end.
