{ The front end's entry: from the path of a program to its symbols, with all of the user's code checked.

  The runtime's bodies are left for lowering to ask for, through TDeclarer.BodyOf. }
unit Declare.Programs;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Machines, Syntax.Options, Model.Context;

{ The main module is the last of the context's units. The caller must look at ErrorCount. }
function CheckProgram(const Machine: TMachine; Options: TSyntaxOptions; const UnitPaths: TStrings;
  const Path: AnsiString): TContext;

implementation

uses
  Base.Diagnostics, Base.Names, Base.Positions, Base.Text, Syntax.Tree, Model.Checked, Model.Symbols, Check.Bodies,
  Declare.Blocks, Declare.Generics, Declare.Names, Declare.Search, Declare.Sites, Model.Suggestions, Declare.Types,
  Declare.Units;

type
  TProgramDeclarer = class(TDeclarer)
  public
    Context: TContext;
    Loader: TLoader;
    function ResolveType(Node: PNode; Scope: TScope): TType; override;
    function Specialization(Template: TGenericSymbol; const Arguments: TTypes;
      Position: TPosition): TSymbol; override;
    function DeclareAnonymous(Node: PNode; Scope: TScope): TRoutineSymbol; override;
    function BodyOf(Routine: TRoutineSymbol): TBody; override;
    procedure ReportUnknown(Node: PNode; Scope: TScope); override;
  end;

function TProgramDeclarer.ResolveType(Node: PNode; Scope: TScope): TType;
var
  Site: TSite;
begin
  if IsTypeName(Node) then
    Exit(ResolveTypeName(Context, Node, Scope));
  Site := TSite.Create(Context, Scope);
  Result := TypeOfNode(Site, Node);
  Site.Free;
end;

function TProgramDeclarer.Specialization(Template: TGenericSymbol; const Arguments: TTypes;
  Position: TPosition): TSymbol;
begin
  Result := Instantiate(Context, Template, Arguments, Position);
end;

function TProgramDeclarer.DeclareAnonymous(Node: PNode; Scope: TScope): TRoutineSymbol;
begin
  Result := DeclareAnonymousRoutine(Context, Node, Scope);
end;

function TProgramDeclarer.BodyOf(Routine: TRoutineSymbol): TBody;
begin
  Result := CheckedBody(Context, Routine);
end;

{ Whether a name might be a member of an ancestor that is not known. }
function IsOpenEnded(Scope: TScope): Boolean;
begin
  while (Scope <> nil) and ((Scope.Structure = nil) or
    ((Scope.Structure.Kind <> tyError) and not (tfOpenEnded in Scope.Structure.Flags))) do
    Scope := Scope.Parent;
  Result := Scope <> nil;
end;

procedure TProgramDeclarer.ReportUnknown(Node: PNode; Scope: TScope);
const
  { A search reads every name in scope, so a flood of errors gets none. }
  MostSuggestions = 20;
var
  Advice: AnsiString;
  Found: TSymbol;
  WasMuted: Boolean;
begin
  if IsOpenEnded(Scope) then
    Exit;
  Advice := '';
  if (ErrorCount < MostSuggestions) and not Scope.Module.IsRuntime then
  begin
    Found := Loader.StandardUnitWith(Node^.Name);
    if (Found <> nil) and (Scope.Module.UnitNames.Find(Found.Name) = nil) then
      Advice := '; add the unit ' + Found.Spelling + ' to the uses clause'
    else
      Found := NearestSymbol(Spelling(Node^.Name), Scope);
    if (Found <> nil) and (Advice = '') then
      Advice := '; did you mean ' + Quoted(Found.Spelling) + '?';
  end;
  WasMuted := IsMuted;
  IsMuted := False;
  Error(Node^.Position, 'unknown identifier ' + Quoted(Node^.Spelling) + Advice);
  IsMuted := WasMuted;
end;

function CheckProgram(const Machine: TMachine; Options: TSyntaxOptions; const UnitPaths: TStrings;
  const Path: AnsiString): TContext;
var
  Declarer: TProgramDeclarer;
  Search: TUnitSearch;
  Index: Integer;
begin
  Result := TContext.Create(Machine);
  Declarer := TProgramDeclarer.Create;
  Declarer.Context := Result;
  Result.Declarer := Declarer;
  Result.Checker := NewChecker(Result);
  Options.DefineAll(Machine.Defines);
  if Machine.HasExtended then
    Options.Define('FPC_HAS_TYPE_EXTENDED');
  if Machine.HasVectors then
    Options.Define('LATHE_VECTORS');
  if Machine.IsSoftFloat then
    Options.Define('FPUSOFT');
  Options.Packages.CpuName := Machine.Name;
  Search := TUnitSearch.Create(Path, Options.Packages);
  for Index := 0 to UnitPaths.Count - 1 do
    Search.AddPath(UnitPaths[Index]);
  Declarer.Loader := TLoader.Create(Result, Options, Search);
  Declarer.Loader.Load(Path);
  { Checking a body may specialize generics, whose bodies join the list. }
  Index := 0;
  while Index < Result.Unchecked.Count do
  begin
    CheckedBody(Result, Result.Unchecked[Index]);
    Inc(Index);
  end;
end;

end.
