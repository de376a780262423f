{ Parses the sections that declare labels, constants, types and variables, and whole routines.

  A declaration goes into a list, or at a module's outermost level to the listener. That happens before its semicolon is
  passed, since a directive after it may ask about it. Until then, and for local ones always, this unit answers such
  questions from the declarations themselves. }
unit Syntax.Declarations;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Vectors, Syntax.Listeners, Syntax.Reader, Syntax.Tokens, Syntax.Tree, Syntax.Types;

type
  TNodes = specialize TVector<PNode>;

  { In the routines here, a Tail of nil stands for the listener. }
  TDeclarationParser = class(TTypeParser)
  private
    Unlisted: TNodes;
    { Those of all the module's generics, since a method's heading need not repeat them. }
    TypeParameters: TNodes;
    function IsTypeParameter(Path: PNode): Boolean;
    procedure Deliver(Declaration: PNode; var Tail: PLink);
    procedure ParseLabels(var Tail: PLink);
    procedure ParseConstant(IsResource: Boolean; var Tail: PLink);
    procedure ParseTypeDeclaration(var Tail: PLink);
    procedure ParseVariable(IsThread: Boolean; var Tail: PLink);
    procedure ParseExports(var Tail: PLink);
    function ParseBlock: PNode;
    function TryHeading: PNode;
    procedure ParseRoutine(HasBodies: Boolean; var Tail: PLink);
    procedure ParseSections(HasBodies: Boolean; var Tail: PLink);
    procedure TakeKeep(Declaration: PNode);
    procedure Finish(Declaration: PNode; var Tail: PLink);
  protected
    { The section being read: tkConst, tkType and so on, or tkNone. }
    Section: TTokenKind;
    InMembers: Boolean;
    function AtVisibility: Boolean;
    { Reads one declaration of the current Section. }
    procedure ParseSectionItem(var Tail: PLink);
    procedure CloseSection(var Tail: PLink);
    { From the property's name on. }
    function ParseProperty: PNode; virtual; abstract;
    procedure ParseDeclarations(HasBodies: Boolean; var Tail: PLink);
    function ParseAnonymous: PNode; override;
    procedure Introduce(Declaration: PNode); override;
    function IsDeclared(Path: PNode; Arity: Integer): Boolean; override;
    function Evaluate(Question: PNode): TAnswer; override;
  end;

implementation

uses Syntax.Conditions, Syntax.Signatures, Syntax.Switches;

const
  SectionWords = [tkConst, tkResourceString, tkType, tkVar, tkThreadVar, tkProperty];
  { Words that end a list of declarations. }
  Enders = [tkEndOfFile, tkBegin, tkAsm, tkEnd, tkImplementation, tkInitialization, tkFinalization];
  VariableDirectives = [diCVar, diExport, diExternal, diWeakExternal, diPublic, diSection];

function Declares(Declaration: PNode; Name: TName): Boolean;
var
  Item: PNode;
begin
  if not (Declaration^.Kind in [nkVariable, nkParameter]) then
    Exit(Declaration^.Name = Name);
  Item := Declaration^.Names;
  while (Item <> nil) and (Item^.Name <> Name) do
    Item := Item^.Next;
  Result := Item <> nil;
end;

procedure TDeclarationParser.Introduce(Declaration: PNode);
begin
  if Declaration^.Kind = nkTypeParameter then
    TypeParameters.Add(Declaration)
  else
    Unlisted.Add(Declaration);
end;

function TDeclarationParser.IsTypeParameter(Path: PNode): Boolean;
var
  Index: Integer;
begin
  if Path^.Kind = nkName then
    for Index := TypeParameters.Count - 1 downto 0 do
      if TypeParameters[Index]^.Name = Path^.Name then
        Exit(not Listener.IsDeclared(Path, 0));
  Result := False;
end;

function TDeclarationParser.IsDeclared(Path: PNode; Arity: Integer): Boolean;
var
  Index: Integer;
begin
  if Path^.Kind = nkName then
    for Index := 0 to Unlisted.Count - 1 do
      if Declares(Unlisted[Index], Path^.Name) then
        Exit(True);
  Result := SeesSystem and Listener.IsDeclared(Path, Arity);
end;

{ Rewrites a question about an unlisted name into one about what that name was declared as. }
function TDeclarationParser.Evaluate(Question: PNode): TAnswer;
var
  Subject, Declaration: PNode;
  Index: Integer;
begin
  Subject := Question;
  if Question^.Kind = nkCall then
    Subject := Question^.Arguments;
  for Index := Unlisted.Count - 1 downto 0 do
  begin
    Declaration := Unlisted[Index];
    if (Subject^.Kind <> nkName) or not Declares(Declaration, Subject^.Name) then
      Continue;
    if (Declaration^.Kind = nkConstant) and (Declaration^.Typ = nil) then
      Subject := Declaration^.Initial
    else if (Question^.Kind = nkCall) and (Declaration^.Kind <> nkRoutine) then
      Subject := Declaration^.Typ
    else
      Subject := nil;
    if Subject = nil then
      Exit(Answer(akUnknown, 0));
  end;
  { A generic is read once, so as in fpc its parameters have no size. }
  if (Question^.Kind = nkCall) and IsTypeParameter(Subject) then
    Exit(Answer(akInteger, 0));
  if Question^.Kind = nkCall then
    Question^.Arguments := Subject
  else
    Question := Subject;
  Result := Listener.Evaluate(Question);
end;

procedure TDeclarationParser.Deliver(Declaration: PNode; var Tail: PLink);
begin
  if Tail <> nil then
    Append(Tail, Declaration)
  else
  begin
    Unlisted.Clear;
    if not Failed then
      Listener.Declare(Declaration);
  end;
end;

procedure TDeclarationParser.Finish(Declaration: PNode; var Tail: PLink);
begin
  if Token.Kind <> tkSemicolon then
  begin
    { A missing semicolon is common, and needs no skipping. }
    if not (Token.Kind in SectionWords + RoutineWords + Enders + [tkName]) then
      Demand(''';''');
    ComplainOf(''';''');
  end;
  Deliver(Declaration, Tail);
  Accept(tkSemicolon);
end;

procedure TDeclarationParser.TakeKeep(Declaration: PNode);
begin
  if WantsKeep then
    Mark(Declaration, nfKeep);
  WantsKeep := False;
end;

procedure TDeclarationParser.ParseLabels(var Tail: PLink);
var
  Labels: PNode;
  Names: PLink;
begin
  if not (swGoto in Token.Switches^.Enabled) then
    Complain('''label'' needs {$goto on}');
  Labels := TakeNode(nkLabels);
  Names := @Labels^.First;
  repeat
    Append(Names, TakeLabel(nkName));
  until not Accept(tkComma);
  Finish(Labels, Tail);
end;

procedure TDeclarationParser.ParseConstant(IsResource: Boolean; var Tail: PLink);
var
  Constant: PNode;
begin
  Constant := TakeName(nkConstant);
  Introduce(Constant);
  if IsResource then
    Mark(Constant, nfResource)
  else if Accept(tkColon) then
  begin
    TypeMayHaveValue := True;
    Constant^.Typ := ParseType;
  end;
  Expect(tkEqual);
  if Constant^.Typ = nil then
    Constant^.Initial := ParseExpression
  else
    Constant^.Initial := ParseInitial;
  ParseDirectives(Constant, Hints);
  if (Constant^.Typ <> nil) and not InMembers then
    while BeforeDirectiveOf([diCVar, diExport, diPublic, diSection], [tkColon, tkEqual]) and Accept(tkSemicolon) do
      ParseDirectives(Constant, VariableDirectives);
  Finish(Constant, Tail);
end;

procedure TDeclarationParser.ParseTypeDeclaration(var Tail: PLink);
var
  Declaration: PNode;
  IsGeneric: Boolean;
begin
  IsGeneric := (Token.Meaning = tkGeneric) and not InDelphi and (PeekKind = tkName);
  if IsGeneric then
    Advance;
  Declaration := TakeName(nkType);
  TakeKeep(Declaration);
  Introduce(Declaration);
  if IsGeneric or (InDelphi and (Token.Kind = tkLess)) then
    Declaration^.TypeParameters := ParseTypeParameters;
  Expect(tkEqual);
  TypeMayHaveValue := False;
  if (Token.Kind = tkType) and AtHelper then
    Declaration^.Typ := ParseHelper
  else
  begin
    if Accept(tkType) then
      Mark(Declaration, nfDistinct);
    Declaration^.Typ := ParseType;
  end;
  ParseDirectives(Declaration, Hints);
  if Declaration^.Typ^.Kind = nkRoutineType then
    while BeforeDirectiveOf(Hints + Conventions, [tkEqual, tkLess]) and Accept(tkSemicolon) do
    begin
      ParseDirectives(Declaration^.Typ^.Signature, Conventions);
      ParseDirectives(Declaration, Hints);
    end
  else if (Declaration^.Typ^.Kind = nkPointerType) and BeforeDirectiveOf([diFar, diNear], [tkEqual, tkLess]) then
  begin
    Advance;
    Advance;
  end;
  Finish(Declaration, Tail);
end;

procedure TDeclarationParser.ParseVariable(IsThread: Boolean; var Tail: PLink);
var
  Variable, Initial: PNode;
begin
  Variable := NewNode(nkVariable);
  if IsThread then
    Mark(Variable, nfThread);
  Variable^.Names := ParseNames;
  Introduce(Variable);
  Expect(tkColon);
  TypeMayHaveValue := True;
  Variable^.Typ := ParseType;
  ParseDirectives(Variable, Hints + VariableDirectives + [diAbsolute]);
  if Token.Kind = tkEqual then
  begin
    if (Variable^.Names^.Next <> nil) or IsThread or (Token.Switches^.Mode = mdTurbo) then
      Complain('only a single variable that is no threadvar can have an initial value, and not in mode tp');
    Initial := TakeDirective(diInitial);
    Initial^.Arguments := ParseInitial;
    TailOfDirectives(Variable)^ := Initial;
    ParseDirectives(Variable, Hints);
  end;
  while BeforeDirectiveOf(VariableDirectives, [tkColon, tkComma]) and Accept(tkSemicolon) do
    ParseDirectives(Variable, VariableDirectives + Hints);
  Finish(Variable, Tail);
end;

procedure TDeclarationParser.ParseExports(var Tail: PLink);
var
  List, Item: PNode;
  Items: PLink;
begin
  List := TakeNode(nkExports);
  Items := @List^.First;
  repeat
    Item := NewNode(nkExport);
    Item^.Operand := ParseTypeName;
    ParseDirectives(Item, [diName, diIndex]);
    Accept(tkResident);
    Append(Items, Item);
  until not Accept(tkComma);
  Finish(List, Tail);
end;

function TDeclarationParser.ParseBlock: PNode;
var
  Tail: PLink;
begin
  Nest;
  Result := NewNode(nkBlock);
  Tail := @Result^.First;
  ParseDeclarations(True, Tail);
  if Token.Kind = tkAsm then
  begin
    Result^.Body := ParseAssembler;
    Result^.Value := Token.Position;
  end
  else
  begin
    Result^.Body := ParseCompound;
    Result^.Value := Result^.Body^.Finish;
  end;
  Dec(Depth);
end;

function TDeclarationParser.ParseAnonymous: PNode;
begin
  Result := TakeRoutine(nkAnonymous);
  Result^.Signature := ParseSignature(Result);
  ParseDirectives(Result^.Signature, Conventions);
  Result^.Block := ParseBlock;
end;

{ After a broken heading, gives an empty one, so that the block is still read as a routine's. }
function TDeclarationParser.TryHeading: PNode;
begin
  try
    Result := ParseRoutineHeading(False);
  except
    on TSyntaxError do
    begin
      repeat
        SkipTo(Enders + RoutineWords + [tkSemicolon, tkClose]);
        if Accept(tkClose) then
          SkipTo(Enders + [tkSemicolon]);
      until not Accept(tkSemicolon) or (Token.Kind <> tkName) and (PeekKind(3) <> tkName);
      Result := NewNode(nkRoutine);
      Result^.Signature := NewNode(nkSignature);
    end;
  end;
end;

procedure TDeclarationParser.ParseRoutine(HasBodies: Boolean; var Tail: PLink);
var
  Routine, Signature: PNode;
  Known: Integer;
  OuterName: TName;
  IsKept: Boolean;
begin
  Known := Unlisted.Count;
  IsKept := WantsKeep;
  WantsKeep := False;
  Routine := TryHeading;
  Signature := Routine^.Signature;
  if IsKept then
    Mark(Routine, nfKeep);
  if not HasBodies or (Signature^.Find(diForward) <> nil) or (Signature^.Find(diExternal) <> nil)
    or (Signature^.Find(diWeakExternal) <> nil) or (Signature^.Find(diIntrinsic) <> nil) then
  begin
    Unlisted.Count := Known;
    Introduce(Routine);
    Deliver(Routine, Tail);
    Exit;
  end;
  TakeKeep(Routine);
  OuterName := RoutineName;
  RoutineName := Routine^.Value;
  Routine^.Block := ParseBlock;
  RoutineName := OuterName;
  Unlisted.Count := Known;
  Introduce(Routine);
  Finish(Routine, Tail);
end;

function TDeclarationParser.AtVisibility: Boolean;
begin
  Result := (Token.Meaning in [tkPrivate, tkProtected, tkPublic, tkPublished, tkStrict])
    and not (PeekKind in [tkColon, tkComma, tkEqual]);
end;

procedure TDeclarationParser.ParseSectionItem(var Tail: PLink);
begin
  case Section of
    tkConst, tkResourceString: ParseConstant(Section = tkResourceString, Tail);
    tkType: ParseTypeDeclaration(Tail);
    tkVar, tkThreadVar: ParseVariable(Section = tkThreadVar, Tail);
    tkProperty: Deliver(ParseProperty, Tail);
  else
    Demand('a declaration or ''begin''');
  end;
end;

procedure TDeclarationParser.CloseSection(var Tail: PLink);
begin
  if Section = tkType then
    Deliver(NewNode(nkEndOfTypes), Tail);
  Section := tkNone;
end;

procedure TDeclarationParser.ParseSections(HasBodies: Boolean; var Tail: PLink);
begin
  repeat
    if (Token.Kind = tkName) and not AtHeading then
    begin
      ParseSectionItem(Tail);
      Continue;
    end;
    if not (Token.Kind in SectionWords + Enders + RoutineWords + [tkName, tkClass, tkLabel, tkExports]) then
      Demand('a declaration or ''begin''');
    CloseSection(Tail);
    if Token.Kind in SectionWords then
    begin
      Section := Token.Kind;
      Advance;
      ParseSectionItem(Tail);
    end
    else if Token.Kind in Enders then
      Exit
    else if Token.Kind = tkLabel then
      ParseLabels(Tail)
    else if Token.Kind = tkExports then
      ParseExports(Tail)
    else
      ParseRoutine(HasBodies, Tail);
  until False;
end;

procedure TDeclarationParser.ParseDeclarations(HasBodies: Boolean; var Tail: PLink);
var
  OuterDepth: Integer;
  OuterSection: TTokenKind;
begin
  OuterDepth := Depth;
  OuterSection := Section;
  Section := tkNone;
  repeat
    try
      ParseSections(HasBodies, Tail);
      Break;
    except
      on TSyntaxError do
      begin
        Depth := OuterDepth;
        SkipTo(Enders - [tkEnd] + SectionWords + RoutineWords + [tkSemicolon]);
        Accept(tkSemicolon);
      end;
    end;
  until False;
  Section := OuterSection;
end;

end.
