{ Reads GNU's attributes. Those that only advise are skipped, and those that would change a program's meaning are either
  obeyed or refused. This class also declares what the parser's later classes supply to the earlier ones. }
unit C.Attributes;

{$mode objfpc}{$H+}

interface

uses Base.Names, C.Reader, C.Tree, C.Types;

type
  TAttributes = record
    Flags: TSymbolFlags;
    Alignment, Priority, VectorSize: Integer;
    Mode, AliasName, LinkName, Section: TName;
    Cleanup: PExpression;
  end;

  TAttributeParser = class(TReader)
  private
    function ParseArgumentName: TName;
    function ParseSection: TName;
    procedure ParseAttribute(var Attributes: TAttributes);
    function WithMode(Typ: TType; Mode: TName): TType;
  protected
    function ParseExpression: PExpression; virtual; abstract;
    function ParseAssignment: PExpression; virtual; abstract;
    function ParseConditional: PExpression; virtual; abstract;
    function ParseTypeName: TType; virtual; abstract;
    { Gives 1 after an error. }
    function ValueOf(Expression: PExpression): Int64;
    function ParseInteger: Int64;
    procedure RaiseAlignment(var Attributes: TAttributes; Alignment: Int64);
    { Adjacent plain strings, without the terminator. }
    function ParseText: AnsiString;
    procedure ParseAttributes(var Attributes: TAttributes);
    procedure SkipAttributes;
    { Applies those attributes that make another type. }
    function Attributed(Typ: TType; const Attributes: TAttributes): TType;
  end;

const
  FlagNames: array[sfNoReturn..sfTransparent] of AnsiString = ('noreturn', 'returns_twice', 'noinline',
    'always_inline', 'gnu_inline', 'cold', 'weak', 'used', 'visibility', 'constructor', 'destructor', 'packed',
    'transparent_union');
  OtherAttributeNames: array[0..9] of AnsiString = ('aligned', 'alias', 'cleanup', 'mode', 'section', 'unused',
    'format', 'fallthrough', 'const', 'pure');

implementation

uses Base.BitSets, Base.Buffers, Base.Diagnostics, Base.Positions, Base.Text, IR.Conventions, C.Literals,
  C.Preprocessor, C.Tokens;

const
  AlignmentLimit = 1 shl 16;
  LargestVector = 256;

function TAttributeParser.ValueOf(Expression: PExpression): Int64;
begin
  Expression := Decayed(Expression);
  if (Expression^.Kind = ekInteger) and (Expression^.Typ.Kind in IntegerKinds) then
    Exit(Expression^.Bits);
  RejectTypes(Expression^.Position, 'this must be an integer constant', Expression^.Typ);
  Result := 1;
end;

function TAttributeParser.ParseInteger: Int64;
begin
  Result := ValueOf(ParseConditional);
end;

procedure TAttributeParser.RaiseAlignment(var Attributes: TAttributes; Alignment: Int64);
begin
  if (Alignment < 0) or (Alignment > AlignmentLimit) or (Alignment and (Alignment - 1) <> 0) then
    Error(Token.Position, 'an alignment must be a power of two, and at most 65,536')
  else if Alignment > Attributes.Alignment then
    Attributes.Alignment := Alignment;
end;

function TAttributeParser.ParseText: AnsiString;
var
  Units: TByteBuffer;
begin
  Units.Clear;
  if Token.Kind <> tkString then
    Fail('a string');
  while Token.Kind = tkString do
  begin
    AddUnits(Token, enPlain, Units);
    Advance;
  end;
  Result := Units.ToText;
end;

function TAttributeParser.ParseArgumentName: TName;
begin
  if Token.Kind = tkString then
    Result := Intern(ParseText)
  else
    Result := Intern(BareName(ExpectName));
end;

{ A name with a dot only says where to put things, unless it is one that the loader reads. }
function TAttributeParser.ParseSection: TName;
const
  Special: array[0..6] of AnsiString = ('.init', '.fini', '.preinit', '.ctors', '.dtors', '.interp', '.note');
var
  Position: TPosition;
  Name, Prefix: AnsiString;
begin
  Position := Token.Position;
  Name := ParseText;
  for Prefix in Special do
    if StartsWith(Name, Prefix) then
      NotImplemented(Position, 'the section ''' + Name + '''');
  Result := NoName;
  if FirstIndexOf('.', Name) = 0 then
    Result := Intern(Name);
end;

{ Some conventions differ from the usual one only where that passes everything on the stack. }
function IsRefused(const Name: AnsiString; Convention: TConvention): Boolean;
begin
  case Name of
    'ifunc', 'weakref', 'naked', 'ms_abi', 'ms_struct', 'interrupt', 'scalar_storage_order': Result := True;
    'regparm', 'stdcall', 'fastcall': Result := Convention.Registers[arInteger] = 0;
  else
    Result := False;
  end;
end;

procedure TAttributeParser.ParseAttribute(var Attributes: TAttributes);
var
  Name: AnsiString;
  Flag: TSymbolFlag;
begin
  Name := BareName(Token.Name);
  { A system header may declare what nobody uses. }
  if IsRefused(Name, Types.Machine.Convention) and SourceOf(Token.Position).IsRuntime then
    Include(Attributes.Flags, sfUnsupported)
  else if IsRefused(Name, Types.Machine.Convention) then
    NotImplemented(Token.Position, 'the attribute ''' + Name + '''');
  for Flag := Low(FlagNames) to High(FlagNames) do
    if Name = FlagNames[Flag] then
      Include(Attributes.Flags, Flag);
  Advance;
  if Token.Kind <> tkLeftParenthesis then
  begin
    if Name = 'aligned' then
      RaiseAlignment(Attributes, Types.Machine.Convention.LargestAlignment);
    Exit;
  end;
  case Name of
    'aligned', 'constructor', 'destructor', 'vector_size', 'mode', 'alias', 'visibility', 'cleanup', 'section': Advance;
  else
    SkipParentheses;
    Exit;
  end;
  case Name of
    'aligned': RaiseAlignment(Attributes, ParseInteger);
    'vector_size': Attributes.VectorSize := ParseInteger;
    'mode': Attributes.Mode := ParseArgumentName;
    'alias': Attributes.AliasName := ParseArgumentName;
    'section': Attributes.Section := ParseSection;
    'cleanup': Attributes.Cleanup := ParseAssignment;
    'visibility':
      if ParseArgumentName = Intern('hidden') then
        Attributes.Flags := Attributes.Flags - [sfVisible] + [sfHidden];
  else
    Attributes.Priority := ParseInteger + 1;
  end;
  Expect(tkRightParenthesis);
end;

{ In GNU's parentheses, or in C23's brackets, where another compiler's are skipped. }
procedure TAttributeParser.ParseAttributes(var Attributes: TAttributes);
const
  Closers: array[Boolean] of TTokenKind = (tkRightParenthesis, tkRightBracket);
var
  InBrackets, IsOurs: Boolean;
begin
  while Token.Kind = tkAttribute do
  begin
    InBrackets := Token.Name = NoName;
    Advance;
    if not InBrackets then
    begin
      Expect(tkLeftParenthesis);
      Expect(tkLeftParenthesis);
    end;
    repeat
      IsOurs := True;
      if (Token.Kind = tkIdentifier) and (Peek^.Kind = tkColon) then
      begin
        IsOurs := BareName(ExpectName) = 'gnu';
        Expect(tkColon);
        Expect(tkColon);
      end;
      if IsOurs and ((Token.Kind = tkIdentifier) or (Token.Kind >= tkVoid)) then
        ParseAttribute(Attributes)
      else if not IsOurs and Accept(tkIdentifier) and (Token.Kind = tkLeftParenthesis) then
        SkipParentheses;
    until not Accept(tkComma);
    Expect(Closers[InBrackets]);
    Expect(Closers[InBrackets]);
  end;
end;

procedure TAttributeParser.SkipAttributes;
var
  Ignored: TAttributes;
begin
  Ignored := Default(TAttributes);
  ParseAttributes(Ignored);
end;

function TAttributeParser.WithMode(Typ: TType; Mode: TName): TType;
var
  Size: Integer;
begin
  case Spelling(Mode) of
    'QI', 'byte': Size := 1;
    'HI': Size := 2;
    'SI': Size := 4;
    'DI': Size := 8;
    'word', 'pointer': Size := Types.Machine.PointerSize;
    'TI': Exit(Qualified(Types.Basic[TTypeKind(Ord(tyInt128) + Ord(not Typ.IsSigned))], Typ.Qualifiers));
    'SF': Exit(Types.Basic[tyFloat]);
    'DF': Exit(Types.Basic[tyDouble]);
  else
    Exit(OpaqueType('mode ' + Spelling(Mode), 16, 16));
  end;
  Result := Qualified(Types.IntegerOfSize(Size, Typ.IsSigned), Typ.Qualifiers);
end;

function TAttributeParser.Attributed(Typ: TType; const Attributes: TAttributes): TType;
begin
  Result := Typ;
  if Attributes.Mode <> NoName then
    Result := WithMode(Typ, Attributes.Mode);
  if (Attributes.VectorSize <> 0) and (Result.Kind in [tyChar..tyDouble] - WideKinds)
    and (Attributes.VectorSize >= Result.Size) and (Attributes.VectorSize <= LargestVector)
    and IsPowerOfTwo(Attributes.VectorSize) then
    Result := Qualified(Types.VectorOf(Result, Attributes.VectorSize), Typ.Qualifiers)
  else if Attributes.VectorSize > 0 then
    Result := OpaqueType('such a vector', Attributes.VectorSize, 1 shl LowestBit(Attributes.VectorSize or 16));
  if sfTransparent in Attributes.Flags then
    Typ.Plain.IsTransparent := (Typ.Kind = tyUnion) and (Typ.Plain.Members.Count > 0);
end;

end.
