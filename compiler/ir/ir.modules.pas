{ The whole program: a table of the routines and data that front ends have named.

  Naming a symbol is cheap and defines nothing. The driver asks the symbol's definer for a body or for bytes only when
  marking reaches it, and that definition names further symbols. }
unit IR.Modules;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, IR.Fragments, IR.Machines, IR.Routines;

type
  TGlobalKind = (
    gkRoutine,
    gkConstant,     { read-only data }
    gkVariable,     { writable data }
    gkExternal,     { defined outside the program, or nowhere }
    gkFact,         { has no bytes; being live says something, such as "this class has instances" }
    gkUnwindTable); { written by the linker }

  TGlobalFlag = (
    gfNoReturn,
    gfInline,       { the programmer asked for inlining }
    gfNoInline,
    gfCold,         { a path that calls it is rarely taken }
    gfKeep,         { a root of marking }
    gfRuntime,      { part of the runtime, not of the user's source }
    gfGenerated);   { made by the compiler, and declared nowhere }
  TGlobalFlags = set of TGlobalFlag;

  { A place in a routine that gets a symbol: where the code from Position starts. }
  TNamedPlace = record
    Name: string;
    Position: TPosition;
  end;

  TGlobalEntry = class;

  { A front end, as the driver sees it. }
  TDefiner = class
  public
    { Sets the Routine of a routine, or the Fragment of a datum or fact. }
    procedure Define(Global: TGlobalEntry); virtual; abstract;
  end;

  TGlobalEntry = class
  public
    Index: TGlobal;
    { For people: as the source spells it, with its class, and not unique. An external's name is its link name. }
    Name: string;
    { The unit that declares it. }
    Namespace: string;
    Kind: TGlobalKind;
    Flags: TGlobalFlags;
    Position: TPosition;
    Definer: TDefiner;
    { The definer's own note of what this is. }
    Origin: TObject;
    Routine: TRoutine;
    Fragment: TFragment;
    Labels: array of TNamedPlace;
    function QualifiedName: string;
  end;

  TModule = class
  public
    Machine: TMachine;
    { Item 0 is nil, for NoGlobal. }
    Globals: specialize TVector<TGlobalEntry>;
    { Where the process starts. Its one parameter is the initial stack pointer, and it never returns. }
    Entry: TGlobal;
    constructor Create(const AMachine: TMachine);
    function Declare(Kind: TGlobalKind; const Namespace, Name: string; Position: TPosition): TGlobalEntry;
  end;

implementation

function TGlobalEntry.QualifiedName: string;
begin
  if (Namespace = '') or (Kind = gkExternal) then
    Result := Name
  else
    Result := Namespace + '.' + Name;
end;

constructor TModule.Create(const AMachine: TMachine);
begin
  inherited Create;
  Machine := AMachine;
  Globals.Add(nil);
end;

function TModule.Declare(Kind: TGlobalKind; const Namespace, Name: string; Position: TPosition): TGlobalEntry;
begin
  Result := TGlobalEntry.Create;
  Result.Index := Globals.Add(Result);
  Result.Kind := Kind;
  Result.Namespace := Namespace;
  Result.Name := Name;
  Result.Position := Position;
end;

end.
