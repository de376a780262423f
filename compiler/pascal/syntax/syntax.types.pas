{ Parses types, up to the members of those that have any. }
unit Syntax.Types;

{$mode objfpc}{$H+}

interface

uses Syntax.Reader, Syntax.Signatures, Syntax.Tokens, Syntax.Tree;

type
  TTypeParser = class(TSignatureParser)
  private
    function AtEnumeration: Boolean;
    function ParseEnumeration: PNode;
    function ParseNamedType: PNode;
    function ParseArray: PNode;
    function ParseRoutineType: PNode;
    function ParseAncestors: PNode;
    function ParseRecord: PNode;
    function ParseClass(Kind: TNodeKind): PNode;
    function ParseInterfaceType: PNode;
    function ParsePacked: PNode;
  protected
    { The type being read is followed by `=` and a value, if by anything. }
    TypeMayHaveValue: Boolean;
    { With the current token before `helper`. }
    function AtHelper: Boolean;
    function ParseHelper: PNode;
    function ParseType: PNode; override;
    { Reads Owner's Members, and passes its `end`. }
    procedure ParseMembers(Owner: PNode); virtual; abstract;
  end;

implementation

uses Syntax.Expressions, Syntax.Switches;

const
  RoutineTypeDirectives = Conventions + [diFar, diNear, diVarArgs, diNoReturn, diInterrupt];

{ Tells `(A)` and `(A, B)` from the start of a subrange such as `(A + 1)..B`. }
function TTypeParser.AtEnumeration: Boolean;
begin
  Result := (PeekKind = tkName) and ((PeekKind(2) in [tkComma, tkEqual, tkAssign])
    or ((PeekKind(2) = tkClose) and (PeekKind(3) <> tkDotDot) and (BinaryOperator(PeekKind(3)) in [opNone, opEqual])));
end;

function TTypeParser.ParseEnumeration: PNode;
var
  Tail: PLink;
  Value: PNode;
begin
  Result := TakeNode(nkEnumType);
  Tail := @Result^.First;
  repeat
    Value := TakeName(nkEnumValue);
    if Accept(tkEqual) or ((Token.Switches^.Mode in [mdFpc, mdObjFpc]) and Accept(tkAssign)) then
      Value^.Initial := ParseExpression;
    Append(Tail, Value);
  until not Accept(tkComma);
  Expect(tkClose);
end;

{ A type's name, or else a subrange, whose first bound may start like one. }
function TTypeParser.ParseNamedType: PNode;
begin
  if Token.Kind in [tkName, tkString] then
    Result := ParseSelectors(ParseTypeName)
  else
    Result := ParseFactor;
  Result := ParseSteps(Result, lvSum);
  if (Token.Kind = tkDotDot) or not (Result^.Kind in [nkName, nkMember, nkSpecialize, nkCall, nkStringType]) then
    Result := ParseRange(Result, lvSum)
  else if Result^.Kind = nkCall then
    Result^.Kind := nkCodePageType;
end;

function TTypeParser.ParseArray: PNode;
var
  Tail: PLink;
begin
  Result := TakeNode(nkArrayType);
  Tail := @Result^.First;
  if Accept(tkOpenBracket) then
  begin
    repeat
      Nest;
      Append(Tail, ParseType);
    until not Accept(tkComma);
    Expect(tkCloseBracket);
  end;
  Expect(tkOf);
  Result^.Element := ParseType;
end;

function TTypeParser.ParseRoutineType: PNode;
var
  Followers: TTokenKinds;
begin
  if not (Token.Kind in [tkProcedure, tkFunction]) then
    Demand('''procedure'' or ''function''');
  Result := TakeRoutine(nkRoutineType);
  Result^.Signature := ParseSignature(Result);
  ParseDirectives(Result^.Signature, RoutineTypeDirectives);
  if Accept(tkOf) then
  begin
    Expect(tkObject);
    Mark(Result, nfOfObject);
  end
  else if Token.Meaning = tkIs then
  begin
    if not Has(msNestedProcVars) then
      Complain('''is nested'' needs {$modeswitch nestedprocvars}');
    Advance;
    Expect(tkNested);
    Mark(Result, nfIsNested);
  end;
  Followers := [tkColon, tkComma, tkLess];
  if not TypeMayHaveValue then
    Include(Followers, tkEqual);
  repeat
    ParseDirectives(Result^.Signature, RoutineTypeDirectives);
  until not (BeforeDirectiveOf(RoutineTypeDirectives, Followers) and Accept(tkSemicolon));
end;

function TTypeParser.ParseAncestors: PNode;
begin
  if not Accept(tkOpen) then
    Exit(nil);
  Result := ParseTypeNames;
  Expect(tkClose);
end;

function TTypeParser.AtHelper: Boolean;
begin
  Result := (Peek = tkHelper) and (PeekKind(2) in [tkFor, tkOpen]);
end;

function TTypeParser.ParseHelper: PNode;
begin
  Result := NewNode(nkHelperType);
  if Token.Kind = tkRecord then
  begin
    if not Has(msAdvancedRecords) then
      Complain('a record helper needs {$modeswitch advancedrecords}');
    Mark(Result, nfRecordHelper);
  end
  else if Token.Kind = tkType then
  begin
    if not Has(msTypeHelpers) then
      Complain('a type helper needs {$modeswitch typehelpers}');
    Mark(Result, nfTypeHelper);
  end;
  Advance;
  Expect(tkHelper);
  Result^.Ancestors := ParseAncestors;
  Expect(tkFor);
  Result^.Extended := ParseTypeName;
  ParseMembers(Result);
end;

function TTypeParser.ParseRecord: PNode;
begin
  if AtHelper then
    Exit(ParseHelper);
  Result := TakeNode(nkRecordType);
  { In Delphi's mode, `record;` is an empty one. }
  if (Token.Kind <> tkSemicolon) or not InDelphi then
    ParseMembers(Result);
end;

function TTypeParser.ParseClass(Kind: TNodeKind): PNode;
begin
  if (Kind = nkClassType) and AtHelper then
    Exit(ParseHelper);
  Result := TakeNode(Kind);
  if (Kind = nkClassType) and Accept(tkOf) then
  begin
    Result^.Kind := nkClassOf;
    Result^.Element := ParseTypeName;
    Exit;
  end;
  while (Token.Meaning in [tkAbstract, tkSealed]) and not (PeekKind in [tkColon, tkComma]) do
  begin
    if Token.Meaning = tkAbstract then
      Mark(Result, nfAbstract)
    else
      Mark(Result, nfSealed);
    Advance;
  end;
  Result^.Ancestors := ParseAncestors;
  if (Kind = nkObjectType) or (Token.Kind <> tkSemicolon) then
    ParseMembers(Result)
  else if (Result^.Ancestors = nil) and (Result^.Flags = []) then
    Mark(Result, nfForward);
end;

function TTypeParser.ParseInterfaceType: PNode;
begin
  if not Has(msClass) then
    Complain('an interface type needs {$mode objfpc} or {$mode delphi}');
  Result := NewNode(nkInterfaceType);
  if Token.Kind = tkDispInterface then
    Mark(Result, nfDispatch);
  Advance;
  if Token.Kind = tkSemicolon then
  begin
    Mark(Result, nfForward);
    Exit;
  end;
  Result^.Ancestors := ParseAncestors;
  if Accept(tkOpenBracket) then
  begin
    Result^.Guid := ParseExpression;
    Expect(tkCloseBracket);
  end;
  if Token.Kind <> tkSemicolon then
    ParseMembers(Result);
end;

function TTypeParser.ParsePacked: PNode;
var
  Flag: TNodeFlag;
begin
  Flag := nfPacked;
  if Token.Kind = tkBitPacked then
    Flag := nfBitPacked;
  Advance;
  if not (Token.Kind in [tkArray, tkSet, tkFile, tkRecord, tkObject, tkClass]) then
    Demand('an array, set, file, record, object or class');
  Result := ParseType;
  Mark(Result, Flag);
end;

function TTypeParser.ParseType: PNode;
var
  OuterDepth: Integer;
begin
  OuterDepth := Depth;
  Nest;
  case Token.Kind of
    tkString:
      if PeekKind = tkOpen then
        Result := ParseNamedType
      else
        Result := ParseString;
    tkArray: Result := ParseArray;
    tkRecord: Result := ParseRecord;
    tkObject: Result := ParseClass(nkObjectType);
    tkClass: Result := ParseClass(nkClassType);
    tkInterface, tkDispInterface: Result := ParseInterfaceType;
    tkPacked, tkBitPacked: Result := ParsePacked;
    tkProcedure, tkFunction: Result := ParseRoutineType;
    tkCaret:
    begin
      Result := TakeNode(nkPointerType);
      if Token.Kind = tkCaret then
        Result^.Element := ParseType()
      else
        Result^.Element := ParseTypeName;
    end;
    tkSet:
    begin
      Result := TakeNode(nkSetType);
      Expect(tkOf);
      Result^.Element := ParseType();
    end;
    tkFile:
    begin
      Result := TakeNode(nkFileType);
      if Accept(tkOf) then
        Result^.Element := ParseType();
    end;
    tkOpen:
      if AtEnumeration then
        Result := ParseEnumeration
      else
        Result := ParseNamedType;
    tkName:
      if (Token.Meaning = tkReference) and Has(msFunctionReferences) and (PeekKind = tkTo) then
      begin
        Advance;
        Advance;
        Result := ParseRoutineType;
        Mark(Result, nfReference);
      end
      else if (Token.Meaning = tkClass) and (PeekKind <> tkSemicolon) then
        Demand('a type')
      else
        Result := ParseNamedType;
    tkInteger, tkText, tkMinus, tkPlus, tkNot: Result := ParseNamedType;
  else
    Demand('a type');
  end;
  Depth := OuterDepth;
end;

end.
