{ Parses the members of records, objects, classes, interfaces and helpers. }
unit Syntax.Members;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Syntax.Declarations, Syntax.Reader, Syntax.Tokens, Syntax.Tree;

type
  { Where the reading of one list of members stands. }
  TMemberList = record
    Tail: PLink;
    FieldFlags: TNodeFlags;
    { False after a method or property, where a name could be taken for a directive. }
    TakesFields: Boolean;
  end;

  TMemberParser = class(TDeclarationParser)
  private
    function ParseVisibility: PNode;
    function ParseField(const Flags: TNodeFlags): PNode;
    function ParseVariant: PNode;
    function ParseVariantPart: PNode;
    procedure OpenFields(var List: TMemberList);
    procedure CheckAllowed(Owner: PNode);
    procedure ParseMember(Owner: PNode; var List: TMemberList);
  protected
    function ParseProperty: PNode; override;
    procedure ParseMembers(Owner: PNode); override;
  end;

implementation

uses Syntax.Signatures, Syntax.Switches;

function TMemberParser.ParseVisibility: PNode;
var
  Visibility: TVisibility;
  IsStrict: Boolean;
begin
  IsStrict := Accept(tkStrict);
  if IsStrict and not (Token.Meaning in [tkPrivate, tkProtected]) then
    Demand('''private'' or ''protected''');
  case Token.Meaning of
    tkPrivate: Visibility := viPrivate;
    tkProtected: Visibility := viProtected;
    tkPublic: Visibility := viPublic;
  else
    Visibility := viPublished;
  end;
  if IsStrict then
    Visibility := Pred(Visibility);
  Result := TakeNode(nkVisibility);
  Result^.Variety := Ord(Visibility);
end;

function TMemberParser.ParseField(const Flags: TNodeFlags): PNode;
begin
  Result := NewNode(nkVariable);
  Result^.Flags := Flags;
  Result^.Names := ParseNames;
  Expect(tkColon);
  TypeMayHaveValue := False;
  Result^.Typ := ParseType;
  ParseDirectives(Result, Hints);
  if BeforeDirectiveOf([diStatic], [tkColon, tkComma]) and Accept(tkSemicolon) then
  begin
    ParseDirectives(Result, Hints + [diStatic]);
    Mark(Result, nfClass);
  end;
  if not (Token.Kind in [tkEnd, tkClose]) and not Accept(tkSemicolon) then
    ComplainOf(''';''');
end;

function TMemberParser.ParseVariant: PNode;
var
  Tail: PLink;
begin
  Result := NewNode(nkVariant);
  Result^.Labels := ParseElements;
  Expect(tkColon);
  Expect(tkOpen);
  Tail := @Result^.Second;
  while Token.Kind = tkName do
    Append(Tail, ParseField([]));
  if Token.Kind = tkCase then
    Append(Tail, ParseVariantPart);
  Expect(tkClose);
end;

function TMemberParser.ParseVariantPart: PNode;
var
  Tail: PLink;
begin
  Nest;
  Advance;
  if (Token.Kind = tkName) and (PeekKind = tkColon) then
  begin
    Result := TakeName(nkVariantPart);
    Advance;
  end
  else
    Result := NewNode(nkVariantPart);
  Result^.Typ := ParseType;
  Expect(tkOf);
  Tail := @Result^.First;
  repeat
    Append(Tail, ParseVariant);
  until not Accept(tkSemicolon) or (Token.Kind in [tkEnd, tkClose]);
  if not (Token.Kind in [tkEnd, tkClose]) then
    Demand(''';'' or ''end''');
  Dec(Depth);
end;

function TMemberParser.ParseProperty: PNode;
var
  Tail: PLink;
begin
  Result := TakeName(nkProperty);
  if Token.Kind = tkOpenBracket then
  begin
    if PeekKind = tkCloseBracket then
      Complain('a property''s brackets must hold a parameter');
    Result^.Parameters := ParseParameters(tkCloseBracket);
  end;
  if (Result^.Parameters <> nil) or (Token.Kind = tkColon) then
  begin
    Expect(tkColon);
    Result^.Typ := ParseTypeName;
  end;
  ParseDirectives(Result, [diDispId, diIndex..diWriteOnly] + Hints);
  Expect(tkSemicolon);
  Tail := TailOfDirectives(Result);
  while AtDirectiveOf(Hints + [diDefault, diEnumerator]) and not (PeekKind in [tkColon, tkComma]) do
  begin
    if Token.Meaning = tkDefault then
      Append(Tail, TakeDirective(diDefaultProperty))
    else
      ParseDirective(Tail);
    if not AtDirectiveOf(Hints) then
      Expect(tkSemicolon);
  end;
end;

{ At `var`, `threadvar`, or `class` before one of them. }
procedure TMemberParser.OpenFields(var List: TMemberList);
begin
  List.FieldFlags := [];
  List.TakesFields := True;
  if Accept(tkClass) then
    List.FieldFlags := [nfClass];
  if (Token.Kind = tkThreadVar) and (List.FieldFlags = []) then
    Complain('a threadvar among members must be a ''class threadvar''');
  if Token.Kind = tkThreadVar then
    Include(List.FieldFlags, nfThread);
  if not (Token.Kind in [tkVar, tkThreadVar]) then
    Demand('a method, ''property'' or ''var'' after ''class''');
  Advance;
end;

{ For a member that is no field. }
procedure TMemberParser.CheckAllowed(Owner: PNode);
begin
  if (Owner^.Kind = nkRecordType) and not Has(msAdvancedRecords) then
    Complain('in this mode a record holds only fields; add {$modeswitch advancedrecords}')
  else if (Owner^.Kind = nkInterfaceType) and not (Token.Kind in [tkProcedure, tkFunction, tkProperty]) then
    Complain('an interface holds only procedures, functions and properties');
end;

procedure TMemberParser.ParseMember(Owner: PNode; var List: TMemberList);
var
  Member: PNode;
begin
  if (Token.Kind = tkName) and not AtVisibility and not AtHeading then
  begin
    if Section <> tkNone then
      ParseSectionItem(List.Tail)
    else
    begin
      if Owner^.Kind = nkInterfaceType then
        CheckAllowed(Owner)
      else if not List.TakesFields then
        Complain('a field cannot follow a method or property; put ''var'' or a visibility before it');
      Append(List.Tail, ParseField(List.FieldFlags));
    end;
    Exit;
  end;
  CloseSection(List.Tail);
  if (Token.Kind = tkCase) and (Owner^.Kind = nkRecordType) then
  begin
    Append(List.Tail, ParseVariantPart);
    Exit;
  end;
  if not (Token.Kind in RoutineWords + [tkName, tkClass, tkProperty, tkConst, tkType, tkVar, tkThreadVar]) then
    Demand('a member or ''end''');
  CheckAllowed(Owner);
  List.FieldFlags := [];
  List.TakesFields := False;
  if AtHeading then
    Append(List.Tail, ParseRoutineHeading(True))
  else if Token.Kind = tkName then
  begin
    Append(List.Tail, ParseVisibility);
    List.TakesFields := True;
  end
  else if Accept(tkProperty) then
    Append(List.Tail, ParseProperty)
  else if (Token.Kind = tkClass) and (PeekKind = tkProperty) then
  begin
    Advance;
    Advance;
    Member := ParseProperty;
    Mark(Member, nfClass);
    Append(List.Tail, Member);
  end
  else if Token.Kind in [tkConst, tkType] then
  begin
    Section := Token.Kind;
    Advance;
  end
  else
    OpenFields(List);
end;

procedure TMemberParser.ParseMembers(Owner: PNode);
var
  List: TMemberList;
  OuterDepth: Integer;
  OuterSection: TTokenKind;
  WasInMembers: Boolean;
begin
  List.Tail := @Owner^.Second;
  List.FieldFlags := [];
  List.TakesFields := True;
  OuterDepth := Depth;
  OuterSection := Section;
  WasInMembers := InMembers;
  Section := tkNone;
  InMembers := True;
  while not (Token.Kind in [tkEnd, tkBegin, tkImplementation, tkEndOfFile]) do
    try
      ParseMember(Owner, List);
    except
      on TSyntaxError do
      begin
        Depth := OuterDepth;
        SkipTo([tkSemicolon, tkEnd, tkBegin, tkImplementation]);
        Accept(tkSemicolon);
        List.TakesFields := True;
      end;
    end;
  CloseSection(List.Tail);
  Section := OuterSection;
  InMembers := WasInMembers;
  Expect(tkEnd);
end;

end.
