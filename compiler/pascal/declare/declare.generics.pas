{ Generics: a template is a tree, and a specialization is that tree declared again with its parameters bound to types.

  The bindings are a scope just inside the template's own, so the copy sees what the template saw. Each list of
  arguments is specialized once for the whole program. The bodies of a template's methods may be read after it has been
  specialized, so they are kept with the template, and a method claims its own only when it is first needed. }
unit Declare.Generics;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Positions, Base.Vectors, Syntax.Tree, Model.Context, Model.Symbols, Model.Tables, Declare.Sites;

const
  { Past this, specializations are taken to bring each other about without end. }
  MaximumSpecializationDepth = 64;
  { If each brings about two more, they multiply long before they are that deep. So the deeper ones are counted. }
  UncountedDepth = 4;
  MaximumDeepSpecializations = 100000;

type
  TTemplate = class;

  TInstance = class
  public
    Template: TTemplate;
    Arguments: TTypes;
    Symbol: TSymbol;
    { The scope of the bindings. }
    Scope: TScope;
    { Where it is to be declared; nil once that has begun. }
    Site: TSite;
    { The one before it whose arguments have the same hash. }
    Older: TInstance;
  end;
  TInstances = specialize TMap<TInstance>;
  TInstanceList = specialize TVector<TInstance>;

  { A body within a template, and where it stands. Path is what follows the template's name. }
  TDefinition = class
  public
    Node, Path: PNode;
    Scope: TScope;
    Horizon: Integer;
  end;

  TDefinitions = class(TNameTable)
  public
    procedure Add(Site: TSite; Node, Path: PNode);
    function At(Entry: Integer): TDefinition;
  end;

  TTemplate = class(TGenericSymbol)
  public
    { The last serial number that the declaration sees. }
    Horizon: Integer;
    Instances: TInstances;
    Definitions: TDefinitions;
  end;

procedure DeclareGenericType(Site: TSite; Node: PNode);
procedure DeclareGenericRoutine(Site: TSite; Node: PNode);
{ Notes the body of a generic method, whose class is the Structure of Site. }
procedure DefineGenericRoutine(Site: TSite; Node: PNode);
{ Notes the body of a method of a generic type, which Part of its path names. }
procedure AddGenericMethod(Site: TSite; Template: TTemplate; Node, Part: PNode);
{ Reports the faults that a template has whatever its arguments are. }
procedure CheckGeneric(Context: TContext; Template: TTemplate);

{ Gives nil after an error. }
function Instantiate(Context: TContext; Template: TGenericSymbol; const Arguments: TTypes;
  Position: TPosition): TSymbol;
{ Declares the types that no longer wait for a record, and Wanted if it is one that still does. }
procedure ResumeSpecializations(Wanted: TType);
{ Finds the body of a routine that lies in a specialization. }
procedure ClaimDefinition(Context: TContext; Routine: TRoutineSymbol);
{ Whether two headings spell the types of their parameters alike. }
function SameHeadingText(A, B: PNode): Boolean;

var
  { The depth of the specialization whose declaration or body is being read. }
  SpecializationDepth: Integer;

implementation

uses
  Base.Diagnostics, Base.Names, Base.Text, Model.Lookup, Model.Types, Declare.Constraints, Declare.Methods,
  Declare.Routines, Declare.Signatures, Declare.Structures, Declare.Types;

procedure TDefinitions.Add(Site: TSite; Node, Path: PNode);
var
  Definition: TDefinition;
begin
  Definition := TDefinition.Create;
  Definition.Node := Node;
  Definition.Path := Path;
  Definition.Scope := Site.Scope.Module.Scope;
  Definition.Horizon := Site.Context.Serial;
  AddItem(RoutineName(Node), Definition);
end;

function TDefinitions.At(Entry: Integer): TDefinition;
begin
  Result := TDefinition(FEntries[Entry].Item);
end;

function SameTypeText(A, B: PNode): Boolean;
begin
  if (A = nil) or (B = nil) then
    Result := A = B
  else if A^.Kind <> B^.Kind then
    Result := False
  else if A^.Kind = nkArrayType then
    Result := SameTypeText(A^.Element, B^.Element)
  else if A^.Kind = nkSpecialize then
    Result := SameTypeText(A^.Operand, B^.Operand) and SameTypeText(A^.Arguments, B^.Arguments)
  else
    Result := A^.Name = B^.Name;
end;

function SameHeadingText(A, B: PNode): Boolean;
var
  Left, Right: PNode;
begin
  Left := A^.Signature^.Parameters;
  Right := B^.Signature^.Parameters;
  while (Left <> nil) and (Right <> nil) and SameTypeText(Left^.Typ, Right^.Typ) and
    (CountOf(Left^.Names) = CountOf(Right^.Names)) do
  begin
    Left := Left^.Next;
    Right := Right^.Next;
  end;
  Result := (Left = nil) and (Right = nil) and SameTypeText(A^.Signature^.Typ, B^.Signature^.Typ);
end;

function NewTemplate(Site: TSite; Node, Parameters: PNode): TTemplate;
begin
  Result := TTemplate.Create;
  Site.Prepare(Result, syGeneric, Node);
  Result.Declaration := Node;
  Result.Parameters := Parameters;
  Result.Arity := CountOf(Parameters);
  Result.IsRoutine := Node^.Kind = nkRoutine;
  Result.Scope := Site.Scope;
  Result.Horizon := NoHorizon;
  Result.Definitions := TDefinitions.Create;
  if (Site.Scope.Routine <> nil) and Result.IsRoutine then
    Error(Node^.Position, 'a generic routine cannot be nested')
  else if IsSpecialized(Site.Scope) then
    Error(Node^.Position, 'a generic cannot be declared within another')
  else
    Site.Block.Promised.Add(Result);
  Site.Enter(Result);
end;

procedure DeclareGenericType(Site: TSite; Node: PNode);
begin
  if nfForward in Node^.Typ^.Flags then
    Error(Node^.Position, 'a generic cannot be declared forward')
  else if Node^.Typ^.Kind = nkHelperType then
    Error(Node^.Position, 'a helper cannot be generic')
  else if Node^.Typ^.Kind in [nkName, nkRange, nkEnumType, nkStringType, nkPointerType, nkClassOf] then
    Error(Node^.Position, 'this kind of type cannot be generic')
  else
  begin
    ShareEnumerations(Site, Node^.Typ);
    Site.Generics.Add(NewTemplate(Site, Node, Node^.TypeParameters));
  end;
end;

function LastPart(Node: PNode): PNode;
begin
  Result := Node^.Path;
  while Result^.Next <> nil do
    Result := Result^.Next;
end;

procedure CheckParameterNames(Template: TTemplate; Parameter: PNode);
var
  Declared: PNode;
begin
  Declared := Template.Parameters;
  while Parameter <> nil do
  begin
    if Parameter^.Name <> Declared^.Name then
      Error(Parameter^.Position, 'this type parameter was declared as ' + Quoted(Declared^.Spelling))
    else if Parameter^.Constraints <> nil then
      Error(Parameter^.Position, 'constraints belong only where the generic is first declared');
    Parameter := Parameter^.Next;
    Declared := Declared^.Next;
  end;
end;

function ParameterCount(Node: PNode): Integer;
var
  Group: PNode;
begin
  Result := 0;
  Group := Node^.Signature^.Parameters;
  while Group <> nil do
  begin
    Inc(Result, CountOf(Group^.Names));
    Group := Group^.Next;
  end;
end;

{ Gives the body to the generic routine that awaits it, if there is one. }
function CompleteTemplate(Site: TSite; Node: PNode): Boolean;
var
  Namesakes: TSymbolList;
  Index: Integer;
  Candidate, Best: TTemplate;
begin
  Namesakes.Clear;
  Site.ListNamesakes(Node^.Name, Namesakes);
  Best := nil;
  for Index := 0 to Namesakes.Count - 1 do
    if Namesakes[Index].Kind = syGeneric then
    begin
      Candidate := TTemplate(Namesakes[Index]);
      if Candidate.IsRoutine and (Candidate.Definitions.Count = 0) and
        (Candidate.Arity = CountOf(LastPart(Node)^.TypeParameters)) and
        (ParameterCount(Candidate.Declaration) = ParameterCount(Node)) and
        ((Best = nil) or SameHeadingText(Candidate.Declaration, Node)) then
        Best := Candidate;
    end;
  Result := Best <> nil;
  if Result then
  begin
    CheckParameterNames(Best, LastPart(Node)^.TypeParameters);
    Best.Definitions.Add(Site, Node, nil);
  end;
end;

procedure DeclareGenericRoutine(Site: TSite; Node: PNode);
var
  Template: TTemplate;
begin
  if (Node^.Block <> nil) and CompleteTemplate(Site, Node) then
    Exit;
  Template := NewTemplate(Site, Node, Node^.Path^.TypeParameters);
  Template.Horizon := Site.Context.Serial;
  if Node^.Block <> nil then
    Template.Definitions.Add(Site, Node, nil);
  if (Site.Structure <> nil) and ((Site.Structure.Kind = tyInterface) or
    not (Node^.Routine in [rkProcedure, rkFunction]) or (Node^.Signature^.Find(diVirtual) <> nil) or
    (Node^.Signature^.Find(diOverride) <> nil)) then
    Error(Node^.Position, 'a generic method must be a procedure or function that is not virtual');
end;

procedure DefineGenericRoutine(Site: TSite; Node: PNode);
begin
  if not CompleteTemplate(Site, Node) then
    Error(Node^.Position, QuotedType(Site.Structure) + ' declares no such generic method that needs a body');
end;

procedure AddGenericMethod(Site: TSite; Template: TTemplate; Node, Part: PNode);
begin
  if Template.IsRoutine then
    Error(Part^.Position, Quoted(Part^.Spelling) + ' is not a type')
  else if IsDelphi(Node) and (Part^.TypeParameters = nil) then
    Error(Part^.Position, 'the generic ' + Quoted(Part^.Spelling) + ' needs its type parameters here')
  else
  begin
    CheckParameterNames(Template, Part^.TypeParameters);
    Template.Definitions.Add(Site, Node, Part^.Next);
  end;
end;

function IsUnknown(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyError) or (tfUnknown in Typ.Flags);
end;

{ The bindings are older than any horizon. }
function Bind(Context: TContext; Template: TTemplate; const Arguments: TTypes): TScope;
var
  Parameter: PNode;
  Argument: TType;
  Symbol: TSymbol;
begin
  Result := TScope.Create(scBlock, Template.Scope);
  Result.Horizon := Template.Horizon;
  Result.Depth := SpecializationDepth + 1;
  Parameter := Template.Parameters;
  for Argument in Arguments do
  begin
    Symbol := TSymbol.Create;
    Context.Prepare(Symbol, syType, WrittenName(Parameter), Parameter^.Position, Result);
    Symbol.Serial := 0;
    Symbol.Typ := Argument;
    if Result.Table.Find(Symbol.Name) <> nil then
      ReportDuplicate(Symbol.Position, Result.Table.Find(Symbol.Name));
    Result.Table.Add(Symbol);
    Result.IsTrial := Result.IsTrial or IsUnknown(Argument);
    Parameter := Parameter^.Next;
  end;
end;

{ Within itself, a generic's bare name means the specialization, unless it is taken by a plain type. }
procedure NameInstance(Instance: TInstance);
var
  Template: TTemplate;
begin
  Template := Instance.Template;
  Instance.Symbol := TSymbol.Create;
  Instance.Site.Prepare(Instance.Symbol, syType, Template.Declaration);
  Instance.Symbol.Structure := Template.Structure;
  Instance.Symbol.Serial := 0;
  if (Lookup(Template.Scope, Template.Name).Kind = syGeneric) or not IsDelphi(Template.Declaration) then
    Instance.Site.Table.Add(Instance.Symbol);
end;

procedure SpecializeType(Site: TSite; Template: TTemplate; Instance: TInstance);
var
  Index: Integer;
begin
  DefineType(Site, Instance.Symbol, Template.Declaration);
  if Instance.Symbol.Typ.Symbol = Instance.Symbol then
  begin
    Instance.Symbol.Typ.Template := Template;
    Instance.Symbol.Typ.Arguments := Instance.Arguments;
  end;
  for Index := 0 to Site.Table.Count - 1 do
    Site.Table.At(Index).Serial := 0;
end;

procedure SpecializeRoutine(Site: TSite; Template: TTemplate; Instance: TInstance);
var
  Routine: TRoutineSymbol;
begin
  Routine := NewRoutine(Site, Template.Declaration);
  Routine.Visibility := Template.Visibility;
  Routine.Template := Template;
  Routine.Arguments := Instance.Arguments;
  if Routine.Structure <> nil then
    AdoptMethod(Routine);
  Instance.Symbol := Routine;
  Site.Promised.Add(Routine);
end;

{ All pointers to one type are one argument, whatever they are called. A type's identity never changes, so a pointer
  whose target is still to come stays apart. }
procedure Identify(Context: TContext; Typ: TType);
begin
  if Typ.Identity <> nil then
    Exit;
  Typ.Identity := Typ;
  if (Typ.Kind = tyPointer) and (Typ.Original = Typ) and not (tfIncomplete in Typ.Flags) and not IsUnknown(Typ) then
  begin
    Identify(Context, Typ.Element);
    Typ.Identity := Context.PointerTo(Typ.Element.Identity);
  end;
end;

function SameArguments(const A, B: TTypes): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to High(A) do
    if A[Index].Identity <> B[Index].Identity then
      Exit(False);
  Result := True;
end;

function HashOf(const Arguments: TTypes): Int64;
var
  Argument: TType;
begin
  Result := 0;
  for Argument in Arguments do
    Result := Result * 1000003 + Argument.Identity.Number;
end;

function FindInstance(Template: TTemplate; const Arguments: TTypes): TInstance;
begin
  Result := Template.Instances.Get(HashOf(Arguments), nil);
  while (Result <> nil) and not SameArguments(Result.Arguments, Arguments) do
    Result := Result.Older;
end;

function IsAllErrors(const Arguments: TTypes): Boolean;
var
  Argument: TType;
begin
  for Argument in Arguments do
    if Argument.Kind <> tyError then
      Exit(False);
  Result := True;
end;

procedure Complete(Instance: TInstance);
var
  Site: TSite;
  Index, OuterDepth: Integer;
  WasMuted: Boolean;
begin
  Site := Instance.Site;
  Instance.Site := nil;
  OuterDepth := SpecializationDepth;
  SpecializationDepth := Instance.Scope.Depth;
  WasMuted := IsMuted;
  IsMuted := IsMuted and Instance.Scope.IsTrial;
  if Instance.Template.IsRoutine then
    SpecializeRoutine(Site, Instance.Template, Instance)
  else
    SpecializeType(Site, Instance.Template, Instance);
  if not Instance.Template.Module.IsRuntime and (not Instance.Scope.IsTrial or IsAllErrors(Instance.Arguments)) then
    for Index := 0 to Site.Promised.Count - 1 do
      if Site.Promised[Index].Kind = syRoutine then
        Site.Context.Unchecked.Add(TRoutineSymbol(Site.Promised[Index]));
  Site.Free;
  IsMuted := WasMuted;
  SpecializationDepth := OuterDepth;
end;

{ A record may name a list of its own kind, and the list may have a field of that kind. So a class or record waits for
  the sizes of its arguments, until it is needed. }
function MustWait(Instance: TInstance): Boolean;
var
  Argument: TType;
begin
  if not Instance.Template.IsRoutine and (Instance.Template.Declaration^.Typ^.Kind in [nkClassType, nkRecordType]) then
    for Argument in Instance.Arguments do
      if (Argument.Kind in [tyRecord, tyObject]) and (tfIncomplete in Argument.Flags) then
        Exit(True);
  Result := False;
end;

var
  Waiting: TInstanceList;
  DeepCount: Integer;

procedure ResumeSpecializations(Wanted: TType);
var
  Index: Integer;
  Instance: TInstance;
begin
  Index := 0;
  while Index < Waiting.Count do
  begin
    Instance := Waiting[Index];
    Inc(Index);
    if (Instance.Site <> nil) and ((Instance.Symbol.Typ = Wanted) or not MustWait(Instance)) then
      Complete(Instance);
  end;
  while (Waiting.Count > 0) and (Waiting.Last.Site = nil) do
    Waiting.Pop;
end;

function MakeInstance(Context: TContext; Template: TTemplate; const Arguments: TTypes; Position: TPosition): TInstance;
begin
  if SpecializationDepth >= MaximumSpecializationDepth then
    Fatal(Position, 'specializations nest deeper than the limit of ' + IntegerText(MaximumSpecializationDepth));
  Inc(DeepCount, Ord(SpecializationDepth >= UncountedDepth));
  if DeepCount > MaximumDeepSpecializations then
    Fatal(Position, 'specializations bring about more others than the limit of ' +
      IntegerText(MaximumDeepSpecializations));
  Result := TInstance.Create;
  Result.Template := Template;
  Result.Arguments := Copy(Arguments);
  Result.Scope := Bind(Context, Template, Arguments);
  Result.Site := TSite.Create(Context, Result.Scope);
  Result.Older := Template.Instances.Get(HashOf(Arguments), nil);
  Template.Instances.Put(HashOf(Arguments), Result);
  if not Template.IsRoutine then
    NameInstance(Result);
  if MustWait(Result) then
  begin
    StartStructure(Result.Site, Template.Declaration^.Typ, Result.Symbol);
    Waiting.Add(Result);
  end
  else
    Complete(Result);
end;

function Instantiate(Context: TContext; Template: TGenericSymbol; const Arguments: TTypes;
  Position: TPosition): TSymbol;
var
  Instance: TInstance;
  Argument: TType;
begin
  for Argument in Arguments do
    Identify(Context, Argument);
  Instance := FindInstance(TTemplate(Template), Arguments);
  if Instance = nil then
    Instance := MakeInstance(Context, TTemplate(Template), Arguments, Position);
  CheckConstraints(Context, Template, Arguments, Instance.Scope, Position);
  Result := Instance.Symbol;
end;

{ The type within a specialization that a definition's path leads to, or nil. }
function TypeAtPath(Typ: TType; Path: PNode): TType;
var
  Member: TSymbol;
begin
  while (Typ.Kind in StructureKinds) and (Path^.Next <> nil) do
  begin
    Member := Typ.Members.Find(Path^.Name);
    if (Member = nil) or (Member.Kind <> syType) then
      Exit(nil);
    Typ := Member.Typ;
    Path := Path^.Next;
  end;
  if Typ.Kind in StructureKinds then
    Result := Typ
  else
    Result := nil;
end;

{ The site from which a definition sees Scope, a chain of members and bindings. As in fpc, a real specialization also
  sees the overloads, operators and helpers that its unit declares later. }
function SiteOf(Context: TContext; Definition: TDefinition; Scope: TScope): TSite;
var
  Outer: TScope;
begin
  Outer := TScope.CreateView(nil, Definition.Scope);
  if Scope.IsTrial then
    Outer.Horizon := Definition.Horizon;
  Result := TSite.Create(Context, Rebased(Scope, Outer));
end;

procedure DefineMethodOf(Context: TContext; Typ: TType; Definition: TDefinition);
var
  Site: TSite;
begin
  Site := SiteOf(Context, Definition, Typ.Scope);
  DefineMember(Site, Definition.Node);
  Site.Free;
end;

procedure ClaimRoutine(Context: TContext; Routine: TRoutineSymbol; Template: TTemplate);
var
  Definition: TDefinition;
  Site: TSite;
  Signature: TSignature;
begin
  if Template.Definitions.Count = 0 then
    Exit;
  Definition := Template.Definitions.At(0);
  Site := SiteOf(Context, Definition, FindInstance(Template, Routine.Arguments).Scope);
  Signature := SignatureOf(Site, Definition.Node^.Signature);
  if SameParameters(Signature.Parameters, Routine.Signature.Parameters) then
    Define(Site, Routine, Definition.Node, Signature)
  else
    Error(Definition.Node^.Position, 'the heading does not match the earlier declaration');
  Site.Free;
end;

{ All the overloads of a method get their bodies at once. }
procedure ClaimDefinition(Context: TContext; Routine: TRoutineSymbol);
var
  Root: TType;
  Definitions: TDefinitions;
  Entry: Integer;
begin
  if Routine.Template <> nil then
  begin
    ClaimRoutine(Context, Routine, TTemplate(Routine.Template));
    Exit;
  end;
  Root := Routine.Structure;
  while Root.Template = nil do
    Root := Root.Symbol.Structure;
  Definitions := TTemplate(Root.Template).Definitions;
  Entry := Definitions.First(Routine.Name);
  while Entry <> NoEntry do
  begin
    if TypeAtPath(Root, Definitions.At(Entry).Path) = Routine.Structure then
      DefineMethodOf(Context, Routine.Structure, Definitions.At(Entry));
    Entry := Definitions.Next(Entry);
  end;
end;

{ A body that no method claims would otherwise never be read. }
procedure RefuseStrayBodies(Template: TTemplate; Root: TType);
var
  Entry: Integer;
  Definition: TDefinition;
  Typ: TType;
begin
  for Entry := 0 to Template.Definitions.Count - 1 do
  begin
    Definition := Template.Definitions.At(Entry);
    Typ := TypeAtPath(Root, Definition.Path);
    if (Typ = nil) or (Typ.Members.Find(RoutineName(Definition.Node)) = nil) then
      Error(Definition.Node^.Position, Quoted(Template.Spelling) + ' declares no method ' +
        Quoted(Definition.Node^.Spelling));
  end;
end;

{ The trial is a specialization for ErrorType, which suits every use: what is wrong then is always wrong. }
procedure CheckGeneric(Context: TContext; Template: TTemplate);
var
  Arguments: TTypes;
  Index: Integer;
  Trial: TSymbol;
begin
  if Template.Module.IsRuntime then
    Exit;
  Arguments := nil;
  SetLength(Arguments, Template.Arity);
  for Index := 0 to High(Arguments) do
    Arguments[Index] := Context.ErrorType;
  Trial := Instantiate(Context, Template, Arguments, Template.Position);
  CheckConstraintLists(Context, Template, FindInstance(Template, Arguments).Scope);
  if not Template.IsRoutine then
    RefuseStrayBodies(Template, Trial.Typ);
end;

end.
