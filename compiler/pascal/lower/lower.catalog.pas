{ The catalog of the IR globals that stand for a Pascal program.

  To name a routine or datum only declares it, with a note of how to define it. The driver asks for the definition if
  marking reaches it. So what a program cannot reach costs no lowering, and in the runtime not even checking. }
unit Lower.Catalog;

{$mode objfpc}{$H+}

interface

uses
  Base.Maps, Base.Positions, Base.Vectors, Model.Context, Model.Symbols, IR.Descriptions, IR.Fragments,
  IR.Instructions, IR.Modules, IR.Routines;

type
  TCatalog = class;
  TDefinition = procedure(Catalog: TCatalog; Global: TGlobalEntry);

  { The families of globals that the compiler makes. Each has keys of its own. }
  TPurpose = (
    puExternal, puCheckingRoutine, puManager, puElementsManager, puAssignment,
    puSlotFact, puInstancesFact, puUsageFact, puTypeInfo,
    puMethodTable, puThunks, puThunk, puDelegateGetter, puClosureTable, puConstruction, puCallback, puAssembly,
    puText, puWideText, puShortText, puData, puEmpty, puWeakAddress, puUnwindTable, puResourceStrings,
    puMainThreadBlock);

  { What a managed type is like. }
  TTrait = (
    trPrepared,    { some part has an Initialize operator }
    trOperators,   { some part has a management operator, so its bytes cannot simply be moved }
    trShared,      { some part is a dynamic array, whose elements a copy shares }
    trObservable); { releasing it can run the program's own code }
  TTraits = set of TTrait;

  { The origin of a global that is made for two things together. }
  TOriginPair = class
  public
    First, Second: TObject;
    constructor Create(AFirst, ASecond: TObject);
  end;

  { An instruction that may be replaced once marking has ended and the whole program is known. }
  TBlankKind = (
    blSlot,            { loads the method Symbol from a table }
    blThreadVariable,  { gives the block that holds the variable Symbol }
    blHasThreads, blThreadBlockSize);
  TBlank = record
    Kind: TBlankKind;
    Routine: TRoutine;
    Value: TValue;
    Symbol: TSymbol;
  end;

  TCatalog = class
  private
    FMade: array[TPurpose] of TIntegerMap;
    FPublicNames: specialize TMap<TSymbol>;
    FPublicCount: Integer;
    function PublicSymbol(LinkName: Integer): TSymbol;
    function DeclareRoutine(Routine: TRoutineSymbol): TGlobal;
    function DeclareVariable(Variable: TVariableSymbol): TGlobal;
    function DeclareSymbol(Symbol: TSymbol; Kind: TGlobalKind; Definition: TDefinition): TGlobalEntry;
    function DeclareExternal(Symbol: TSymbol; LinkName, LibraryName: Integer; IsWeak: Boolean): TGlobal;
  public
    Context: TContext;
    Module: TModule;
    PointerSize: Integer;
    { Whether every variable gets a frame slot, as a debugger likes it. }
    KeepsVariablesInMemory: Boolean;
    { Whether the C library runs the process. }
    IsHosted: Boolean;
    RoutineDefinition, VariableDefinition: TDefinition;
    { By serial number: where a captured variable lies in the shared frame of its routine, and that frame's size;
      and where a thread variable lies in a thread's block. }
    Offsets: specialize TMap<Int64>;
    { By type number: what Lower.Managers has found out. }
    Traits: specialize TMap<TTraits>;
    { By a type's number and a view of it: what Lower.DebugTypes has made. }
    DebugTypes: specialize TMap<TDebugType>;
    { Numbers the TImplementation objects, by their addresses. }
    Ways: TKeyIndex;
    Blanks: specialize TVector<TBlank>;
    { What the thread variables that have been named take together. }
    ThreadBytes: Int64;
    constructor Create(AContext: TContext; AModule: TModule);

    { The global for a routine, or for a variable with stGlobal. }
    function GlobalOf(Symbol: TSymbol): TGlobal;
    { A second copy of a function that can end without a result, which then stops the program. }
    function CheckingCopyOf(Routine: TRoutineSymbol): TGlobal;
    function Helper(const Name: AnsiString): TGlobal;

    function Find(Purpose: TPurpose; Key: Int64; out Global: TGlobal): Boolean;
    procedure Remember(Purpose: TPurpose; Key: Int64; Global: TGlobal);
    { Declares a global of the compiler's own, to be defined on demand. Reports list it beside Near, if given. }
    function Promise(Kind: TGlobalKind; const Name: AnsiString; Near: TSymbol; Definition: TDefinition;
      Origin: TObject): TGlobal;
    { Declares a datum whose bytes are known already. }
    function AddData(const Name: AnsiString; Fragment: TFragment; Kind: TGlobalKind = gkConstant): TGlobal;
  end;

{ Stops the compilation at valid code that cannot be lowered. }
procedure Refuse(Position: TPosition; const Feature: AnsiString); noreturn;
{ Refuses a routine that C code is to call or to supply, if Lathe would pass its arguments otherwise than C does. }
procedure CheckForeignHeading(Routine: TRoutineSymbol);

implementation

uses Base.Diagnostics, Base.Files, Base.Names, Syntax.Switches, Syntax.Tree, Model.Types, Lower.Foreign, Lower.Shapes;

type
  TPromise = class(TDefiner)
  public
    Catalog: TCatalog;
    Definition: TDefinition;
    constructor Create(ACatalog: TCatalog; ADefinition: TDefinition);
    procedure Define(Global: TGlobalEntry); override;
  end;

procedure Refuse(Position: TPosition; const Feature: AnsiString);
begin
  Fatal(Position, 'not implemented: ' + Feature);
end;

constructor TPromise.Create(ACatalog: TCatalog; ADefinition: TDefinition);
begin
  inherited Create;
  Catalog := ACatalog;
  Definition := ADefinition;
end;

procedure TPromise.Define(Global: TGlobalEntry);
begin
  Definition(Catalog, Global);
end;

constructor TOriginPair.Create(AFirst, ASecond: TObject);
begin
  inherited Create;
  First := AFirst;
  Second := ASecond;
end;

constructor TCatalog.Create(AContext: TContext; AModule: TModule);
begin
  inherited Create;
  Context := AContext;
  Module := AModule;
  PointerSize := Module.Machine.PointerSize;
end;

function TCatalog.PublicSymbol(LinkName: Integer): TSymbol;
var
  Symbol: TSymbol;
begin
  while FPublicCount < Context.Kept.Count do
  begin
    Symbol := Context.Kept[FPublicCount];
    Inc(FPublicCount);
    if (Symbol.Kind = syRoutine) and (rfPublic in TRoutineSymbol(Symbol).Flags) then
      FPublicNames.Put(TRoutineSymbol(Symbol).LinkName, Symbol)
    else if (Symbol.Kind = syVariable) and (vfPublic in TVariableSymbol(Symbol).Flags) then
      FPublicNames.Put(TVariableSymbol(Symbol).LinkName, Symbol);
  end;
  Result := FPublicNames.Get(LinkName, nil);
end;

procedure CheckForeignHeading(Routine: TRoutineSymbol);
const
  Proviso = ', unless the record is unmanaged and the routine is cdecl';
var
  Parameters: TVariables;
  Index: Integer;
  Outcome: TType;

  function IsBeyondC(Typ: TType): Boolean;
  begin
    Result := (Typ.Kind in [tyRecord, tyObject])
      and not (IsPlainRecord(Typ) and IsPlain(Routine) and HasForeignRecords(Routine.Signature));
  end;

begin
  if Routine.Signature.Convention = cvMicrosoft then
    Refuse(Routine.Position, 'calls to or from C in Microsoft''s convention');
  Parameters := Routine.Signature.Parameters;
  for Index := 0 to High(Parameters) do
    if IsBeyondC(Parameters[Index].Typ) and (Parameters[Index].Passing in [paValue, paConst]) then
      Refuse(Routine.Position, 'passing a record by value to or from C' + Proviso)
    else if (Parameters[Index].Typ.Kind = tyOpenArray) and (Index < High(Parameters)) then
      Refuse(Routine.Position, 'passing an open array to or from C, other than last');
  Outcome := Routine.Signature.ResultType;
  if (Outcome <> nil) and IsBeyondC(Outcome) then
    Refuse(Routine.Position, 'returning a record to or from C' + Proviso);
end;

function TCatalog.DeclareExternal(Symbol: TSymbol; LinkName, LibraryName: Integer; IsWeak: Boolean): TGlobal;
var
  Definition: TSymbol;
begin
  Definition := PublicSymbol(LinkName);
  if (Definition <> nil) and (Definition <> Symbol) then
    Exit(GlobalOf(Definition));
  if Symbol.Kind = syRoutine then
    CheckForeignHeading(TRoutineSymbol(Symbol));
  if LibraryName <> NoName then
    Module.Requests.Add(LinkRequest(rqLibrary, Spelling(LibraryName), Symbol.Position));
  if Find(puExternal, PairKey(LinkName, Ord(IsWeak)), Result) then
    Exit;
  Result := Module.Declare(gkExternal, Symbol.Module.Spelling, Spelling(LinkName), Symbol.Position).Index;
  if IsWeak then
    Include(Module.Globals[Result].Flags, gfWeak);
  Remember(puExternal, PairKey(LinkName, Ord(IsWeak)), Result);
end;

function TCatalog.DeclareSymbol(Symbol: TSymbol; Kind: TGlobalKind; Definition: TDefinition): TGlobalEntry;
begin
  Result := Module.Declare(Kind, Symbol.Module.Spelling, QualifiedName(Symbol), Symbol.Position);
  Result.Definer := TPromise.Create(Self, Definition);
  Result.Origin := Symbol;
  if Symbol.Module.IsRuntime then
    Include(Result.Flags, gfRuntime);
end;

function TCatalog.DeclareRoutine(Routine: TRoutineSymbol): TGlobal;
var
  Entry: TGlobalEntry;
begin
  if rfAbstract in Routine.Flags then
    Exit(Helper('AbstractError'));
  if rfExternal in Routine.Flags then
    Exit(DeclareExternal(Routine, Routine.LinkName, Routine.LibraryName, rfWeak in Routine.Flags));
  Entry := DeclareSymbol(Routine, gkRoutine, RoutineDefinition);
  if rfNoReturn in Routine.Flags then
    Entry.Flags := Entry.Flags + [gfNoReturn, gfCold];
  if rfNeverReturns in Routine.Flags then
    Include(Entry.Flags, gfNoReturn);
  if rfInline in Routine.Flags then
    Include(Entry.Flags, gfInline);
  if rfNoInline in Routine.Flags then
    Include(Entry.Flags, gfNoInline);
  if rfKeep in Routine.Flags then
    Include(Entry.Flags, gfKeep);
  Result := Entry.Index;
end;

function TCatalog.DeclareVariable(Variable: TVariableSymbol): TGlobal;
begin
  if vfExternal in Variable.Flags then
    Result := DeclareExternal(Variable, Variable.LinkName, Variable.LibraryName, vfWeak in Variable.Flags)
  else if Variable.Flags * [vfReadOnly, vfResource, vfAddressTaken] = [vfReadOnly] then
    Result := DeclareSymbol(Variable, gkConstant, VariableDefinition).Index
  else
    Result := DeclareSymbol(Variable, gkVariable, VariableDefinition).Index;
end;

function TCatalog.GlobalOf(Symbol: TSymbol): TGlobal;
begin
  if Symbol.Lowered = NoGlobal then
    if Symbol.Kind = syRoutine then
      Symbol.Lowered := DeclareRoutine(TRoutineSymbol(Symbol))
    else
      Symbol.Lowered := DeclareVariable(TVariableSymbol(Symbol));
  Result := Symbol.Lowered;
end;

function TCatalog.CheckingCopyOf(Routine: TRoutineSymbol): TGlobal;
begin
  if Find(puCheckingRoutine, Routine.Serial, Result) then
    Exit;
  Result := DeclareRoutine(Routine);
  Remember(puCheckingRoutine, Routine.Serial, Result);
end;

function TCatalog.Helper(const Name: AnsiString): TGlobal;
begin
  Result := GlobalOf(Context.RuntimeSymbol(Name));
end;

function TCatalog.Find(Purpose: TPurpose; Key: Int64; out Global: TGlobal): Boolean;
begin
  Global := FMade[Purpose].Get(Key, NoGlobal);
  Result := Global <> NoGlobal;
end;

procedure TCatalog.Remember(Purpose: TPurpose; Key: Int64; Global: TGlobal);
begin
  FMade[Purpose].Put(Key, Global);
end;

function TCatalog.Promise(Kind: TGlobalKind; const Name: AnsiString; Near: TSymbol; Definition: TDefinition;
  Origin: TObject): TGlobal;
var
  Entry: TGlobalEntry;
begin
  if (Near = nil) or (Near.Module = nil) then
    Entry := Module.Declare(Kind, '', Name, NoPosition)
  else
    Entry := Module.Declare(Kind, Near.Module.Spelling, Name, Near.Position);
  Entry.Flags := [gfGenerated];
  if Assigned(Definition) then
    Entry.Definer := TPromise.Create(Self, Definition);
  Entry.Origin := Origin;
  Result := Entry.Index;
end;

function TCatalog.AddData(const Name: AnsiString; Fragment: TFragment; Kind: TGlobalKind): TGlobal;
begin
  Result := Promise(Kind, Name, nil, nil, nil);
  Module.Globals[Result].Fragment := Fragment;
end;

end.
