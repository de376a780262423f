{ Reads the specifiers that start a declaration, and with them structures, unions and enumerations. }
unit C.Specifiers;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, C.Attributes, C.Tokens, C.Tree, C.Types;

type
  TSpecifiers = record
    Typ: TType;
    { The keywords that were met. }
    Words: TTokenKinds;
    Attributes: TAttributes;
  end;

  TDeclarator = record
    Name: TName;
    Position: TPosition;
    Typ: TType;
    Attributes: TAttributes;
    { For a function: its parameters, and what computes the sizes of their types. }
    Parameters: ^TSymbol;
    ParameterCount: Integer;
    ParameterSizes: PExpression;
  end;

  TSpecifierParser = class(TAttributeParser)
  private
    function ParseTag(Kind: TTypeKind; var Attributes: TAttributes): TType;
    procedure AddMember(Typ: TType; const Declarator: TDeclarator; Width: Int64);
    procedure ParseMembers(Typ: TType);
    function ParseRecord: TType;
    function HolderOf(Least, Greatest: Int64; IsPacked: Boolean): TType;
    function ParseEnumeration: TType;
    function ParseTypeOrExpression: TType;
    function BasicType(const Words: TTokenKinds; Longs: Integer; Position: TPosition): TType;
    function ParseUnknownName: TType;
  protected
    { Computes the lengths of the variable-length arrays in the types that have been read. }
    Sizes: PExpression;
    function TakeSizes: PExpression;
    procedure ParseDeclarator(const Specifiers: TSpecifiers; out Declarator: TDeclarator); virtual; abstract;
    procedure ParseStaticAssertion;
    procedure RejectSecond(Name: TName; Position: TPosition; Earlier: TSymbol; const Fault: AnsiString);
    { Binds a symbol that has no linkage. }
    procedure Introduce(Symbol: TSymbol);
    procedure ParseSpecifiers(out Specifiers: TSpecifiers);
  end;

const
  QualifierBits: array[tkConst..tkAtomic] of Byte = (quConst, quVolatile, 0, quAtomic);

implementation

uses Base.Diagnostics, C.Layouts, C.Reader, C.Warnings;

function TSpecifierParser.TakeSizes: PExpression;
begin
  Result := Sizes;
  Sizes := nil;
end;

procedure TSpecifierParser.RejectSecond(Name: TName; Position: TPosition; Earlier: TSymbol; const Fault: AnsiString);
begin
  Error(Position, QuotedName(Name) + ' ' + Fault);
  if Earlier.Position <> NoPosition then
    Note(Earlier.Position, 'this is the earlier one');
end;

procedure TSpecifierParser.Introduce(Symbol: TSymbol);
var
  Earlier: TSymbol;
begin
  Earlier := TSymbol(LookupHere(nsOrdinary, Symbol.Name));
  if (Earlier <> nil) and not ((Earlier.Kind = syTypedef) and (Symbol.Kind = syTypedef)
    and AreCompatible(Earlier.Typ, Symbol.Typ)) then
    RejectSecond(Symbol.Name, Symbol.Position, Earlier, 'is declared twice in this scope');
  Bind(nsOrdinary, Symbol.Name, Symbol);
end;

procedure TSpecifierParser.ParseStaticAssertion;
var
  Position: TPosition;
  Holds: Boolean;
  Text: AnsiString;
begin
  Position := Token.Position;
  Advance;
  Expect(tkLeftParenthesis);
  Holds := ParseInteger <> 0;
  Text := '';
  if Accept(tkComma) then
    Text := ': ' + ParseText;
  if not Holds then
    Error(Position, 'the static assertion fails' + Text);
  Expect(tkRightParenthesis);
  Expect(tkSemicolon);
end;

{ Kind is tyUnsignedInt for an enumeration. }
function TSpecifierParser.ParseTag(Kind: TTypeKind; var Attributes: TAttributes): TType;
var
  Name: TToken;
begin
  Advance;
  ParseAttributes(Attributes);
  Name := MakeToken(tkEnd, NoName, Token.Position);
  Result := nil;
  if Token.Kind <> tkLeftBrace then
  begin
    Name.Name := ExpectName;
    Result := TType(Lookup(nsTag, Name.Name));
    if Token.Kind in [tkLeftBrace, tkSemicolon] then
      Result := TType(LookupHere(nsTag, Name.Name));
  end;
  if (Result <> nil) and (Result.Kind <> Kind) and ([Result.Kind, Kind] * RecordKinds <> []) then
    RejectTypes(Name.Position, 'this tag belongs to %', Result)
  else if (Result <> nil) and (Token.Kind = tkLeftBrace) and (Result.IsComplete or (Result.Members.Count > 0)) then
    RejectTypes(Name.Position, 'there is a definition of % already', Result)
  else if Result <> nil then
    Exit;
  Result := NewType(Kind, nil, Unknown, 1);
  Result.Tag := Name.Name;
  Result.IsEnumeration := not (Kind in RecordKinds);
  if Result.IsEnumeration then
    Result.ValueType := Types.Int.ValueType;
  if Name.Name <> NoName then
    Bind(nsTag, Name.Name, Result);
end;

procedure TSpecifierParser.AddMember(Typ: TType; const Declarator: TDeclarator; Width: Int64);
var
  Member: TMember;
begin
  Member := TMember.Create;
  Member.Name := Declarator.Name;
  Member.Position := Declarator.Position;
  Member.Typ := Declarator.Typ;
  Member.Width := NoWidth;
  Member.Alignment := Declarator.Attributes.Alignment;
  Member.IsPacked := sfPacked in Declarator.Attributes.Flags;
  if (Typ.Members.Count > 0) and not Typ.Members.Last.Typ.IsComplete then
    Error(Typ.Members.Last.Position, 'an array without a length must be the last member');
  if Member.Typ.IsVariable then
    NotImplemented(Member.Position, 'a variable-length array as a member')
  else if not Member.Typ.IsComplete and (Member.Typ.Kind <> tyArray) then
    Member.Typ := RejectTypes(Member.Position, 'a member cannot have the incomplete type %', Member.Typ)^.Typ
  else if Width = Low(Int64) then
    Member.Width := NoWidth
  else if not (Member.Typ.Kind in IntegerKinds) then
    RejectTypes(Member.Position, 'a bit-field must be an integer, and this is %', Member.Typ)
  else if Member.Typ.Kind in WideKinds then
    NotImplemented(Member.Position, 'a bit-field of 128-bit type')
  else if (Width < Ord(Member.Name <> NoName)) or (Width > 8 * Member.Typ.Size) then
    RejectTypes(Member.Position, 'a bit-field of type % cannot have this width', Member.Typ)
  else
    Member.Width := Width;
  Member.Index := Typ.Members.Add(Member);
end;

procedure TSpecifierParser.ParseMembers(Typ: TType);
var
  Specifiers: TSpecifiers;
  Declarator: TDeclarator;
  Width: Int64;
begin
  if not StartsType(Token) and not (Token.Kind in [tkIdentifier, tkExtension]) then
    Fail('a member or ''}''');
  ParseSpecifiers(Specifiers);
  repeat
    ParseDeclarator(Specifiers, Declarator);
    Width := Low(Int64);
    if Accept(tkColon) then
      Width := ParseInteger;
    ParseAttributes(Declarator.Attributes);
    if (Declarator.Name <> NoName) or (Width <> Low(Int64))
      or (Declarator.Typ.Kind in RecordKinds) and (Declarator.Typ.Plain.Tag = NoName) then
      AddMember(Typ, Declarator, Width);
  until not Accept(tkComma);
  if Token.Kind <> tkRightBrace then
    Expect(tkSemicolon);
end;

function TSpecifierParser.ParseRecord: TType;
var
  Attributes: TAttributes;
  Limit: Integer;
begin
  Attributes := Default(TAttributes);
  Result := ParseTag(TTypeKind(Ord(tyStruct) + Ord(Token.Kind = tkUnion)), Attributes);
  Limit := Packing;
  if not Accept(tkLeftBrace) then
    Exit;
  Nest;
  while not Accept(tkRightBrace) do
    if Token.Kind = tkStaticAssert then
      ParseStaticAssertion
    else if not Accept(tkSemicolon) then
      ParseMembers(Result);
  Dec(Nesting);
  ParseAttributes(Attributes);
  LayOut(Result, Types.Machine.Convention, sfPacked in Attributes.Flags, Attributes.Alignment, Limit);
  Attributed(Result, Attributes);
end;

function TSpecifierParser.HolderOf(Least, Greatest: Int64; IsPacked: Boolean): TType;
var
  Size: Integer;
begin
  Size := 4 - 3 * Ord(IsPacked);
  repeat
    Result := Types.IntegerOfSize(Size, Least < 0);
    Size := 2 * Size;
  until (Normalized(Result, Least) = Least) and (Normalized(Result, Greatest) = Greatest);
end;

function TSpecifierParser.ParseEnumeration: TType;
var
  Attributes: TAttributes;
  Symbol: TSymbol;
  Value, Least, Greatest: Int64;
  Given: PExpression;
  IsUnsigned: Boolean;
begin
  Attributes := Default(TAttributes);
  Result := ParseTag(tyUnsignedInt, Attributes);
  if not Accept(tkLeftBrace) then
    Exit;
  Value := 0;
  Least := 0;
  Greatest := 0;
  IsUnsigned := False;
  repeat
    Symbol := NewSymbol(syEnumerator, Token.Name, Types.Int, Token.Position);
    ExpectName;
    SkipAttributes;
    if Accept(tkAssign) then
    begin
      Given := ParseConditional;
      Value := ValueOf(Given);
      IsUnsigned := not Given^.Typ.IsSigned;
    end;
    Symbol.Value := Value;
    if IsUnsigned and (Value < 0) then { it needs all 64 bits }
      Symbol.Typ := Types.IntegerOfSize(8, False)
    else if Normalized(Types.Int, Value) <> Value then
      Symbol.Typ := HolderOf(Value, Value, False);
    Introduce(Symbol);
    if IsUnsigned and (Value < 0) then
      Greatest := High(Int64)
    else if Value < Least then
      Least := Value
    else if Value > Greatest then
      Greatest := Value;
    Inc(Value);
    Result.Enumerators.Add(Symbol);
  until not Accept(tkComma) or (Token.Kind = tkRightBrace);
  Expect(tkRightBrace);
  ParseAttributes(Attributes);
  Result.Become(Attributed(HolderOf(Least, Greatest, sfPacked in Attributes.Flags), Attributes));
end;

{ The keyword and then, in parentheses, either. }
function TSpecifierParser.ParseTypeOrExpression: TType;
begin
  Advance;
  Expect(tkLeftParenthesis);
  Nest;
  if StartsType(Token) then
    Result := ParseTypeName
  else
    Result := ParseExpression^.Typ;
  Dec(Nesting);
  Expect(tkRightParenthesis);
end;

function TSpecifierParser.BasicType(const Words: TTokenKinds; Longs: Integer; Position: TPosition): TType;
var
  Kind: TTypeKind;
  Main: TTokenKinds;
begin
  Main := Words * [tkVoid..tkInt128] - [tkSigned, tkUnsigned, tkComplex];
  Kind := tyError;
  if Words * [tkVoid..tkInt128] = [tkComplex] then
    Kind := tyDouble
  else if Main <= [tkInt, tkLong] then
    Kind := TTypeKind(Ord(tyInt) + 2 * (Longs mod 3))
  else if Main <= [tkInt, tkShort] then
    Kind := tyShort
  else if Main = [tkChar] then
    Kind := TTypeKind(Ord(tyChar) + Ord(Words * [tkSigned, tkUnsigned] <> []))
  else if Main = [tkInt128] then
    Kind := tyInt128
  else if Words * [tkSigned, tkUnsigned] <> [] then
    Kind := tyError
  else if Main = [tkVoid] then
    Kind := tyVoid
  else if Main = [tkBool] then
    Kind := tyBool
  else if Main = [tkFloat] then
    Kind := tyFloat
  else if Main - [tkLong] = [tkDouble] then
    Kind := TTypeKind(Ord(tyDouble) + Ord(Longs > 0));
  if (Kind = tyError) or (Longs > 2) or ([tkSigned, tkUnsigned] <= Words) then
    Exit(Reject(Position, 'these words do not make a type')^.Typ);
  Result := Types.Basic[TTypeKind(Ord(Kind) + Ord(tkUnsigned in Words))];
  if (tkComplex in Words) and (Kind in FloatKinds) then
    Result := Types.Complex[Kind]
  else if tkComplex in Words then
    Result := OpaqueType('_Complex int', 2 * Result.Size, Result.Alignment);
end;

{ A name where a type should be, with another name after it. It is declared, so that it is reported once. }
function TSpecifierParser.ParseUnknownName: TType;
begin
  Result := Reject(Token.Position, 'there is no type ' + QuotedName(Token.Name))^.Typ;
  if Lookup(nsOrdinary, Token.Name) = nil then
    Bind(nsOrdinary, Token.Name, NewSymbol(syTypedef, Token.Name, Result, Token.Position));
  Advance;
end;

procedure TSpecifierParser.ParseSpecifiers(out Specifiers: TSpecifiers);
var
  Position: TPosition;
  Qualifiers: Byte;
  Longs: Integer;
  Words: TTokenKinds;

  procedure Found(Typ: TType);
  begin
    if Specifiers.Typ <> nil then
      Error(Position, 'this declaration has two types; is a '';'' missing?');
    Specifiers.Typ := Typ;
  end;

  procedure ParseAlignment;
  begin
    if Peek^.Kind <> tkLeftParenthesis then
      Fail('''(''');
    Advance;
    Advance;
    if StartsType(Token) then
      RaiseAlignment(Specifiers.Attributes, ParseTypeName.Alignment)
    else
      RaiseAlignment(Specifiers.Attributes, ParseInteger);
    Expect(tkRightParenthesis);
  end;

begin
  Specifiers := Default(TSpecifiers);
  Position := Token.Position;
  Qualifiers := 0;
  Longs := 0;
  Words := [];
  repeat
    case Token.Kind of
      tkVoid..tkInt128, tkAutoType, tkTypedef..tkNoreturn, tkExtension:
        begin
          Inc(Longs, Ord(Token.Kind = tkLong));
          Include(Words, Token.Kind);
          Advance;
        end;
      tkStruct, tkUnion: Found(ParseRecord);
      tkEnum: Found(ParseEnumeration);
      tkTypeof: Found(ParseTypeOrExpression);
      tkConst..tkAtomic:
        begin
          Qualifiers := Qualifiers or QualifierBits[Token.Kind];
          if (Token.Kind = tkAtomic) and (Peek^.Kind = tkLeftParenthesis) then
            Found(ParseTypeOrExpression)
          else
            Advance;
        end;
      tkAttribute: ParseAttributes(Specifiers.Attributes);
      tkAlignas: ParseAlignment;
    else
      if (Token.Kind <> tkIdentifier) or (Specifiers.Typ <> nil) or (Words * [tkVoid..tkAutoType] <> []) then
        Break;
      if IsTypedefName(Token) then
      begin
        Found(TSymbol(Lookup(nsOrdinary, Token.Name)).Typ);
        Advance;
      end
      else if Peek^.Kind in [tkIdentifier, tkStar] then
        Found(ParseUnknownName)
      else
        Break;
    end;
  until False;
  Specifiers.Words := Words;
  if (Specifiers.Typ = nil) and (Words * [tkVoid..tkAutoType] = []) and (Options.Year >= 1999)
    and (Token.Kind in [tkIdentifier, tkStar]) then
    Warn(Options, wnImplicitInt, Token.Position, 'no type is given, so it is ''int''');
  if (Specifiers.Typ = nil) or (Words * [tkVoid..tkInt128] <> []) then
    Found(BasicType(Words, Longs, Position));
  Specifiers.Typ := Qualified(Specifiers.Typ, Qualifiers);
  if tkNoreturn in Words then
    Include(Specifiers.Attributes.Flags, sfNoReturn);
end;

end.
