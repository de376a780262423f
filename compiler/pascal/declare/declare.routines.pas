{ The headings of routines and methods: their directives, their overloads, and which earlier heading a body belongs to.

  A body is only noted here, with the scope that it stands in. Declare.Blocks reads it later, if it is ever needed. }
unit Declare.Routines;

{$mode objfpc}{$H+}

interface

uses Base.Names, Syntax.Tree, Model.Symbols, Declare.Sites;

{ An nkRoutine in a unit or a block. }
procedure DeclareRoutine(Site: TSite; Node: PNode);
{ An nkRoutine among members. Gives nil for a generic one. }
function DeclareMethod(Site: TSite; Node: PNode): TRoutineSymbol;
{ Reports the routines that the site promised and did not define. }
procedure CheckPromises(Site: TSite);

{ The routine for a heading, entered nowhere. }
function NewRoutine(Site: TSite; Node: PNode): TRoutineSymbol;
{ The name under which a heading is entered. }
function RoutineName(Node: PNode): TName;
function NeedsBody(Routine: TRoutineSymbol): Boolean;
procedure ReportMissingBody(Symbol: TSymbol);
{ Gives a routine the definition in Node, which stands at Site. }
procedure Define(Site: TSite; Routine: TRoutineSymbol; Node: PNode; Signature: TSignature);
{ Gives the definition in Node to the member of Site's type that it is for. That is nil after an error. }
function DefineMember(Site: TSite; Node: PNode): TRoutineSymbol;
{ The scopes of a type's members and generic arguments, moved so that they lie in Outer. }
function Rebased(Scope, Outer: TScope): TScope;

implementation

uses
  Base.Diagnostics, Base.Positions, Base.Text, Syntax.Switches, Model.Checked, Model.Constants, Model.Lookup,
  Model.Types, Declare.Generics, Declare.Methods, Declare.Operators, Declare.Signatures;

const
  { Conversions, and the operators that Delphi has in a logical and a bitwise form. }
  ToldApartByResult = [opImplicit, opExplicit, opAnd, opOr, opXor];

function RoutineName(Node: PNode): TName;
begin
  if Node^.Routine = rkOperator then
    Result := OperatorName(Node^.Op)
  else if (nfClass in Node^.Flags) and (Node^.Routine = rkConstructor) then
    Result := Intern('class constructor')
  else if (nfClass in Node^.Flags) and (Node^.Routine = rkDestructor) then
    Result := Intern('class destructor')
  else
    Result := Node^.Name;
end;

function NeedsBody(Routine: TRoutineSymbol): Boolean;
begin
  Result := (Routine.Definition = nil) and (Routine.Flags * [rfAbstract, rfExternal, rfIntrinsic] = []);
end;

procedure ReportMissingBody(Symbol: TSymbol);
begin
  Error(Symbol.Position, Quoted(QualifiedName(Symbol)) + ' is declared, but has no body');
end;

function FlagsOf(Directive: TDirective): TRoutineFlags;
begin
  case Directive of
    diAbstract: Result := [rfAbstract];
    diAssembler: Result := [rfAssembler];
    diVirtual, diDynamic: Result := [rfVirtual];
    diOverride: Result := [rfVirtual, rfOverride];
    diFinal: Result := [rfFinal];
    diReintroduce: Result := [rfReintroduce];
    diStatic: Result := [rfStatic];
    diMessage: Result := [rfMessage];
    diOverload: Result := [rfOverload];
    diInline: Result := [rfInline];
    diNoInline: Result := [rfNoInline];
    diNoReturn: Result := [rfNoReturn];
    diNoStackFrame: Result := [rfNoStackFrame];
    diLocal: Result := [rfLocal];
    diIoCheck: Result := [rfIoCheck];
    diIntrinsic: Result := [rfIntrinsic];
    diExternal: Result := [rfExternal];
    diWeakExternal: Result := [rfExternal, rfWeak];
    diPublic, diAlias: Result := [rfPublic];
  else
    Result := [];
  end;
end;

procedure ReadMessage(Site: TSite; Routine: TRoutineSymbol; Node: PNode);
var
  Value: PExpression;
begin
  Value := Site.Context.Checker.Constant(Node, Site.Scope, nil);
  if Value^.Kind <> ekConstant then
    Exit;
  if Value^.Typ.Kind in StringKinds + [tyChar] then
    Value := Site.Context.Checker.Constant(Node, Site.Scope, Site.Context.AnsiStringType)
  else if Value^.Typ.Kind <> tyInteger then
    Error(Node^.Position, 'a message must be an integer or a string');
  Routine.Message := Value^.Value^;
end;

const
  MethodFlags = [rfAbstract, rfVirtual, rfOverride, rfFinal, rfReintroduce, rfStatic, rfMessage];

procedure ReadDirective(Site: TSite; Routine: TRoutineSymbol; Node: PNode; IsRepeated: Boolean);
var
  Flags: TRoutineFlags;
begin
  Flags := FlagsOf(Node^.Directive);
  if (Flags * MethodFlags <> []) and ((Routine.Structure = nil) or IsRepeated) then
    Error(Node^.Position, 'this directive belongs only where a method is declared')
  else if (Node^.Directive = diForward) and (Site.IsInterface or (Site.Structure <> nil)) then
    Error(Node^.Position, 'a heading here is forward already, and cannot say so')
  else if (Node^.Directive = diLocal) and
    (Site.IsInterface or (Routine.Module.Exported.Find(Routine.Name) = Routine)) then
    Error(Node^.Position, 'a routine of the interface cannot be local')
  else if ((Node^.Directive = diCDecl) and (Routine.Form in [rkConstructor, rkDestructor])) or
    ((Node^.Directive = diStatic) and (Routine.Form = rkOperator)) then
    Error(Node^.Position, 'this directive is not allowed on this kind of routine')
  else if (Flags * Routine.Flags * [rfVirtual] <> []) or
    ((Flags + Routine.Flags) * [rfInline, rfNoInline] = [rfInline, rfNoInline]) then
    Error(Node^.Position, 'this directive conflicts with an earlier one')
  else if (Flags * [rfExternal, rfPublic] <> []) and (Routine.Owner <> nil) then
    Error(Node^.Position, 'this directive is not allowed on a nested routine')
  else
    Routine.Flags := Routine.Flags + Flags;
  case Node^.Directive of
    diExternal, diWeakExternal:
      if Node^.Arguments <> nil then
        Routine.LibraryName := Intern(Site.TextOf(Node^.Arguments));
    diName, diAlias: Routine.LinkName := Intern(Site.TextOf(Node^.Arguments));
    diMessage: ReadMessage(Site, Routine, Node^.Arguments);
  end;
end;

procedure ReadDirectives(Site: TSite; Routine: TRoutineSymbol; Node: PNode);
var
  Directive: PNode;
  WasKept: Boolean;
begin
  WasKept := Routine.Flags * [rfKeep, rfPublic] <> [];
  Directive := Node^.Signature^.Directives;
  while Directive <> nil do
  begin
    { The body of a method may repeat `static`. }
    if (Node = Routine.Declaration) or (FlagsOf(Directive^.Directive) * [rfStatic] * Routine.Flags = []) then
      ReadDirective(Site, Routine, Directive, Node <> Routine.Declaration);
    Directive := Directive^.Next;
  end;
  if nfKeep in Node^.Flags then
    Include(Routine.Flags, rfKeep);
  if (Routine.Flags * [rfExternal, rfPublic] <> []) and (Routine.LinkName = NoName) then
    Routine.LinkName := Routine.Written;
  if not WasKept and (Routine.Flags * [rfKeep, rfPublic] <> []) and not Site.Scope.IsTrial then
    Site.Context.Kept.Add(Routine);
end;

function NewHeading(Site: TSite; Node: PNode; Signature: TSignature): TRoutineSymbol;
var
  Parameter: TVariableSymbol;
begin
  Result := TRoutineSymbol.Create;
  Site.Prepare(Result, syRoutine, Node);
  Result.Name := RoutineName(Node);
  { The bindings of a generic method lie between it and its class. }
  if Site.Scope.Kind = scBlock then
    Result.Structure := Site.Scope.Parent.Structure;
  Result.Form := Node^.Routine;
  Result.Declaration := Node;
  Result.Directives := Node^.Signature^.Directives;
  Result.Signature := Signature;
  for Parameter in Signature.Parameters do
    Parameter.Owner := Result;
  if nfClass in Node^.Flags then
    Include(Result.Flags, rfClassMethod);
  if (nfClass in Node^.Flags) and (Result.Form in [rkConstructor, rkDestructor, rkOperator]) then
    Include(Result.Flags, rfStatic);
  if IsSpecialized(Site.Scope) then
    Include(Result.Flags, rfSpecialized);
  ReadDirectives(Site, Result, Node);
  if (Result.Form = rkFunction) and (Signature.ResultType = nil) then
  begin
    Error(Node^.Position, 'the function ' + Quoted(Result.Spelling) + ' needs a result type');
    Signature.ResultType := Site.Context.ErrorType;
  end;
  if Result.Form = rkOperator then
  begin
    Result.Op := Node^.Op;
    Result.Written := Result.Name;
    Include(Result.Flags, rfOverload);
    if not IsSpecialized(Site.Scope) then
      CheckOperator(Result);
  end;
end;

function NewRoutine(Site: TSite; Node: PNode): TRoutineSymbol;
begin
  Result := NewHeading(Site, Node, SignatureOf(Site, Node^.Signature));
end;

{ Types of the same make but with names of their own tell overloads apart. }
function IsOneType(A, B: TType): Boolean;
begin
  Result := (A = B) or ((A.Kind = tyOpenArray) and SameType(A, B) and (A.Element = B.Element));
end;

{ Two overloads must differ in more than how their parameters are passed. }
function AreTwins(A, B: TRoutineSymbol): Boolean;
var
  Index: Integer;
  Left, Right: TType;
begin
  if (Length(A.Signature.Parameters) <> Length(B.Signature.Parameters)) or
    (A.Signature.SpreadsList <> B.Signature.SpreadsList) then
    Exit(False);
  for Index := 0 to High(A.Signature.Parameters) do
  begin
    Left := A.Signature.Parameters[Index].Typ;
    Right := B.Signature.Parameters[Index].Typ;
    if not IsOneType(Left, Right) or (Left.Kind = tyError) then
      Exit(False);
  end;
  Result := not (A.Op in ToldApartByResult) or SameType(A.Signature.ResultType, B.Signature.ResultType);
end;

{ Outside a type, fpc notices only once the earlier of the two has its body. }
function LacksOverload(Routine, Earlier: TRoutineSymbol): Boolean;
begin
  Result := (Routine.Declaration^.Switches^.Mode in [mdDelphi, mdTurbo]) and
    ((Routine.Flags * [rfOverload, rfOverride] = []) or (Earlier.Flags * [rfOverload, rfOverride] = []));
  if Routine.Structure = nil then
    Result := Result and not NeedsBody(Earlier)
  else
    Result := Result and not (rfOverload in Routine.Flags + Earlier.Flags);
end;

{ Position is that of the heading at hand, which may be the routine's second. }
procedure CheckOverload(Routine: TRoutineSymbol; const Namesakes: TSymbolList; Position: TPosition);
var
  Index: Integer;
  Other: TRoutineSymbol;
begin
  for Index := 0 to Namesakes.Count - 1 do
    if (Namesakes[Index].Kind = syRoutine) and (Namesakes[Index].Serial < Routine.Serial) then
    begin
      Other := TRoutineSymbol(Namesakes[Index]);
      if (Position = Routine.Position) and AreTwins(Routine, Other) then
        Error(Routine.Position, Quoted(Routine.Spelling) + ' is already declared with these parameters')
      else if LacksOverload(Routine, Other) then
        Error(Position, 'each routine named ' + Quoted(Routine.Spelling) + ' must say `overload` in this mode')
      else
        Continue;
      Note(Other.Position, 'the other one is here');
      Exit;
    end;
end;

procedure EnterRoutine(Site: TSite; Routine: TRoutineSymbol; const Namesakes: TSymbolList);
const
  { Each call compares them all. }
  MostOverloads = 2000;
begin
  if Namesakes.Count >= MostOverloads then
    Fatal(Routine.Position, Quoted(Routine.Spelling) + ' has more overloads than the limit of 2,000');
  { The arguments of a generic can make twins of headings that differ. }
  if not IsSpecialized(Site.Scope) and not Routine.Module.IsRuntime then
    CheckOverload(Routine, Namesakes, Routine.Position);
  Site.Enter(Routine);
end;

function DeclareMethod(Site: TSite; Node: PNode): TRoutineSymbol;
var
  Namesakes: TSymbolList;
  Parameter: TVariableSymbol;
begin
  if Node^.Path^.TypeParameters <> nil then
  begin
    DeclareGenericRoutine(Site, Node);
    Exit(nil);
  end;
  Result := NewRoutine(Site, Node);
  for Parameter in Result.Signature.Parameters do
    RefuseHiding(Parameter, Site.Structure, Node);
  Namesakes.Clear;
  Site.ListNamesakes(Result.Name, Namesakes);
  EnterRoutine(Site, Result, Namesakes);
  AdoptMethod(Result);
  if NeedsBody(Result) then
    Site.Block.Promised.Add(Result);
end;

{ Where the mode allows, a definition may leave out the parameters and the result. }
function IsAbbreviated(Node: PNode): Boolean;
begin
  Result := not (msRepeatForward in Node^.Switches^.Features) and (Node^.Signature^.Parameters = nil) and
    not (nfParentheses in Node^.Signature^.Flags);
end;

{ Of the routines in Namesakes that have no body, the one that a definition with that signature is for, or nil. }
function FindHeading(const Namesakes: TSymbolList; Node: PNode; Signature: TSignature): TRoutineSymbol;
var
  Index: Integer;
  Candidate: TRoutineSymbol;
begin
  Result := nil;
  for Index := Namesakes.Count - 1 downto 0 do
    if (Namesakes[Index].Kind = syRoutine) and NeedsBody(TRoutineSymbol(Namesakes[Index])) then
    begin
      Candidate := TRoutineSymbol(Namesakes[Index]);
      if SameParameters(Candidate.Signature.Parameters, Signature.Parameters) and
        (not (Candidate.Op in ToldApartByResult) or SameSignature(Candidate.Signature, Signature)) then
      begin
        if SameHeadingText(Candidate.Declaration, Node) then
          Exit(Candidate);
        if Result = nil then
          Result := Candidate;
      end
      else if IsAbbreviated(Node) and not (rfOverload in Candidate.Flags) and
        (Node^.Signature^.Find(diOverload) = nil) then
        Exit(Candidate);
    end;
end;

procedure ReportMismatch(Routine: TRoutineSymbol; Position: TPosition; const Part: AnsiString);
begin
  Error(Position, 'the heading does not match the earlier declaration of ' + Quoted(Routine.Spelling) + Part);
  Note(Routine.Position, 'it was declared here');
end;

{ The definition may leave the value out. }
function SameDefault(Defined, Declared: PExpression): Boolean;
begin
  Result := (Defined = nil) or ((Declared <> nil) and ((Defined^.Kind <> ekConstant) or
    (Declared^.Kind <> ekConstant) or SameConstant(Defined^.Value^, Declared^.Value^)));
end;

{ fpc cannot tell one parameter of a generic from another here, and programs have come to name the wrong one. }
function HasResultOfArgument(Routine: TRoutineSymbol): Boolean;
begin
  Result := (rfSpecialized in Routine.Flags) and (Routine.Structure <> nil) and (Routine.Form = rkFunction) and
    (not Routine.Structure.Scope.IsTrial or (Routine.Signature.ResultType.Kind = tyError) or
    (tfUnknown in Routine.Signature.ResultType.Flags));
end;

procedure CompareHeadings(Routine: TRoutineSymbol; Node: PNode; Signature: TSignature);
var
  Index: Integer;
  Parameter: TVariableSymbol;
begin
  if (Routine.Form <> Node^.Routine) or ((rfClassMethod in Routine.Flags) <> (nfClass in Node^.Flags)) then
    ReportMismatch(Routine, Node^.Position, ': it is another kind of routine')
  else if not SameType(Routine.Signature.ResultType, Signature.ResultType) and
    not (IsAbbreviated(Node) and (Signature.ResultType = nil)) and not HasResultOfArgument(Routine) then
    ReportMismatch(Routine, Node^.Position, ': the result differs')
  else if (Signature.Convention <> Routine.Signature.Convention) and
    (Signature.Convention <> Node^.Switches^.Convention) and (Signature.Convention <> cvDefault) and
    not (IsDelphi(Node) and (Routine.Signature.Convention = cvDefault)) then
    ReportMismatch(Routine, Node^.Position, ': the calling convention differs')
  else if IsDelphi(Node) and (Routine.Structure = nil) and not (rfOverload in Routine.Flags) and
    (Node^.Signature^.Find(diOverload) <> nil) and (Routine.Module.Exported.Find(Routine.Name) = Routine) then
    ReportMismatch(Routine, Node^.Position, ', which does not say `overload`')
  else
    for Index := 0 to High(Signature.Parameters) do
    begin
      Parameter := Signature.Parameters[Index];
      if Parameter.Name <> Routine.Signature.Parameters[Index].Name then
        ReportMismatch(Routine, Parameter.Position, ': this parameter has another name')
      else if not SameDefault(Parameter.Initial, Routine.Signature.Parameters[Index].Initial) then
        ReportMismatch(Routine, Parameter.Position, ': this parameter has another default value');
    end;
end;

procedure CheckDefinable(Routine: TRoutineSymbol; Node: PNode);
begin
  if (rfNoStackFrame in Routine.Flags) and (Node^.Block^.Body^.Kind <> nkAssembler) then
    Error(Node^.Position, 'only an assembler routine can do without a stack frame');
  if Routine.Signature.SpreadsList then
    Error(Node^.Position, 'a cdecl routine with an array of const must be external')
  else if Routine.Signature.HasVarArgs then
    Error(Node^.Position, 'only an external routine can take variable arguments');
end;

procedure Define(Site: TSite; Routine: TRoutineSymbol; Node: PNode; Signature: TSignature);
begin
  if Node <> Routine.Declaration then
  begin
    CompareHeadings(Routine, Node, Signature);
    ReadDirectives(Site, Routine, Node);
  end;
  if Node^.Block = nil then
  begin
    if (Node <> Routine.Declaration) and NeedsBody(Routine) then
      Error(Node^.Position, Quoted(Routine.Spelling) + ' is already declared forward');
    Exit;
  end;
  CheckDefinable(Routine, Node);
  Routine.Definition := Node;
  Routine.Outer := Site.Scope;
  Routine.Horizon := Site.Context.Serial;
  if Routine.Owner <> nil then
    Routine.Owner.Nested.Add(Routine)
  else if not Routine.Module.IsRuntime and not IsSpecialized(Site.Scope) then
    Site.Context.Unchecked.Add(Routine);
end;

function DefineMember(Site: TSite; Node: PNode): TRoutineSymbol;
var
  Namesakes: TSymbolList;
  Signature: TSignature;
begin
  Signature := SignatureOf(Site, Node^.Signature);
  Namesakes.Clear;
  Site.ListNamesakes(RoutineName(Node), Namesakes);
  Result := FindHeading(Namesakes, Node, Signature);
  if Result <> nil then
    Define(Site, Result, Node, Signature)
  else
    Error(Node^.Position, QuotedType(Site.Structure) + ' declares no method ' +
      Quoted(Node^.Spelling + SignatureText(Signature)) + ' that needs a body');
end;

function Rebased(Scope, Outer: TScope): TScope;
begin
  if Scope.Kind in [scUnit, scRoutine] then
    Exit(Outer);
  Result := TScope.CreateView(Scope.Table, Rebased(Scope.Parent, Outer));
  Result.Kind := Scope.Kind;
  Result.Structure := Scope.Structure;
  Result.Within := Scope.Within;
  Result.Depth := Scope.Depth;
  Result.IsTrial := Scope.IsTrial;
end;

{ The type or generic that one part of a method's path names. Typ is the type before it, or nil. }
function PathSymbol(Site: TSite; Typ: TType; Part: PNode): TSymbol;
var
  Search, Nearest: TSearch;
begin
  if Typ = nil then
    Search.Start(Site.Scope, Part^.Name)
  else
    Search.StartTable(Typ.Members, Part^.Name);
  if Part^.TypeParameters <> nil then
    Result := FindGeneric(Search, CountOf(Part^.TypeParameters))
  else
  begin
    { A generic of this unit is meant even where another unit has a plain type of that name. }
    Nearest := Search;
    if Search.First and (Search.Symbol.Module <> Site.Scope.Module) and Nearest.Next then
      Search := Nearest;
    Result := Search.Symbol;
  end;
  if Result = nil then
    Error(Part^.Position, 'unknown type ' + Quoted(Part^.Spelling))
  else if (Result.Kind = syType) and (Result.Typ.Kind = tyError) then
    Result := nil
  else if (Result.Module <> Site.Scope.Module) or
    not ((Result.Kind = syGeneric) or ((Result.Kind = syType) and (Result.Typ.Kind in StructureKinds))) then
  begin
    Error(Part^.Position, Quoted(Part^.Spelling) + ' is not a type of this unit that can have methods');
    Result := nil;
  end;
end;

procedure DefineMethod(Outer: TSite; Node: PNode);
var
  Part: PNode;
  Symbol: TSymbol;
  Typ: TType;
  Site: TSite;
begin
  Typ := nil;
  Part := Node^.Path;
  while Part^.Next <> nil do
  begin
    Symbol := PathSymbol(Outer, Typ, Part);
    if Symbol = nil then
      Exit;
    if Symbol.Kind = syGeneric then
    begin
      AddGenericMethod(Outer, TTemplate(Symbol), Node, Part);
      Exit;
    end;
    Typ := Symbol.Typ;
    Part := Part^.Next;
  end;
  Site := TSite.Create(Outer.Context, Rebased(Typ.Scope, Outer.Scope));
  if Part^.TypeParameters <> nil then
    DefineGenericRoutine(Site, Node)
  else
    DefineMember(Site, Node);
  Site.Free;
end;

procedure DeclareRoutine(Site: TSite; Node: PNode);
var
  Namesakes: TSymbolList;
  Signature: TSignature;
  Routine: TRoutineSymbol;
begin
  if Node^.Path^.Next <> nil then
  begin
    if Site.IsInterface then
      Error(Node^.Position, 'a method cannot be defined in a unit''s interface')
    else
      DefineMethod(Site, Node);
    Exit;
  end;
  if (nfClass in Node^.Flags) or (Node^.Routine in [rkConstructor, rkDestructor]) then
  begin
    Error(Node^.Position, 'only a method can be a constructor, a destructor or a class method');
    Exit;
  end;
  if Node^.Path^.TypeParameters <> nil then
  begin
    DeclareGenericRoutine(Site, Node);
    Exit;
  end;
  Signature := SignatureOf(Site, Node^.Signature);
  Namesakes.Clear;
  Site.ListNamesakes(RoutineName(Node), Namesakes);
  Routine := nil;
  if not Site.IsInterface then
    Routine := FindHeading(Namesakes, Node, Signature);
  if Routine = nil then
  begin
    Routine := NewHeading(Site, Node, Signature);
    EnterRoutine(Site, Routine, Namesakes);
    if Node^.Block = nil then
      Site.Promised.Add(Routine);
  end
  else if (Node^.Signature^.Find(diOverload) = nil) and not Routine.Module.IsRuntime then
    CheckOverload(Routine, Namesakes, Node^.Position);
  Define(Site, Routine, Node, Signature);
end;

procedure CheckPromises(Site: TSite);
var
  Index: Integer;
  Symbol: TSymbol;
begin
  for Index := 0 to Site.Promised.Count - 1 do
  begin
    Symbol := Site.Promised[Index];
    if Symbol.Kind = syGeneric then
      CheckGeneric(Site.Context, TTemplate(Symbol))
    else if (Symbol.Kind = syRoutine) and NeedsBody(TRoutineSymbol(Symbol)) then
      ReportMissingBody(Symbol)
    else if (Symbol.Kind = syType) and (tfForward in Symbol.Typ.Flags) then
      Error(Symbol.Position, 'the type ' + Quoted(Symbol.Spelling) + ' is declared forward, but never defined');
  end;
end;

end.
