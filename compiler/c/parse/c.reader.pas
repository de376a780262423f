{ The parser's view of the tokens and of the names in scope, and its way out of a syntax error.

  Each name has one entry that holds its innermost meaning, and a log undoes a scope when it closes, so a lookup is an
  index. A syntax error raises an exception, which the enclosing statement or declaration catches to skip ahead. }
unit C.Reader;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors, C.Operators, C.Preprocessor, C.Tokens, C.Tree, C.Types;

type
  ESyntaxError = class
  end;

  TNamespace = (nsOrdinary, nsTag, nsLabel);

  TBinding = record
    Meaning: TObject;
    Depth: Integer;
  end;

  TNameEntry = record
    Keyword: TTokenKind;
    Bindings: array[TNamespace] of TBinding;
  end;
  PNameEntry = ^TNameEntry;

  THiddenBinding = record
    Name: TName;
    Namespace: TNamespace;
    Binding: TBinding;
  end;

  { What must be put back after a syntax error. }
  TRecoveryPoint = record
    Depth, Nesting, Braces, ArgumentCount: Integer;
  end;

  TReader = class(TOperatorChecker)
  private
    Entries: specialize TVector<TNameEntry>;
    Hidden: specialize TVector<THiddenBinding>;
    ScopeStarts, Packings: TIntegers;
    Following, Held: TToken;
    HasFollowing, HasHeld: Boolean;
    { How many braces have been opened and not closed. }
    Braces: Integer;
    PreviousEnd: TToken;
    function Entry(Name: TName): PNameEntry; inline;
    procedure GrowEntries;
    procedure Take(out Taken: TToken);
    procedure ObeyPack(const Text: AnsiString; Position: TPosition);
    procedure Obey(const Pragma: TToken);
    procedure FailToFind(Kind: TTokenKind);
  protected
    Preprocessor: TPreprocessor;
    Token: TToken;
    Nesting: Integer;
    { What #pragma pack has set, or zero. }
    Packing: Integer;
    Visibilities: specialize TVector<TSymbolFlag>;
    { From each name that #pragma weak gives to the one that it stands for, which may be itself. }
    WeakNames: TIntegerMap;
    procedure Start;
    procedure Advance;
    function Peek: PToken;
    function Accept(Kind: TTokenKind): Boolean; inline;
    procedure Expect(Kind: TTokenKind); inline;
    function ExpectName: TName;
    procedure Fail(const Expected: AnsiString);
    { From an opening parenthesis to just past its partner. }
    procedure SkipParentheses;
    procedure Nest;
    function RecoveryPoint: TRecoveryPoint;
    { Skips to the end of the statement or declaration that began at the point. }
    procedure Recover(const Point: TRecoveryPoint);

    { Zero at file scope. }
    function Depth: Integer; inline;
    procedure OpenScope;
    procedure CloseScope;
    procedure Bind(Namespace: TNamespace; Name: TName; Meaning: TObject);
    function Lookup(Namespace: TNamespace; Name: TName): TObject; inline;
    { Only in the innermost scope. }
    function LookupHere(Namespace: TNamespace; Name: TName): TObject;
    function IsTypedefName(const Candidate: TToken): Boolean;
    function StartsType(const Candidate: TToken): Boolean;
  end;

implementation

uses Base.Diagnostics, Base.Text;

type
  TSynonym = record
    Text: AnsiString;
    Kind: TTokenKind;
  end;

const
  Synonyms: array[0..17] of TSynonym = (
    (Text: '__const'; Kind: tkConst), (Text: '__const__'; Kind: tkConst), (Text: '__volatile'; Kind: tkVolatile),
    (Text: '__volatile__'; Kind: tkVolatile), (Text: '__signed'; Kind: tkSigned), (Text: '__signed__'; Kind: tkSigned),
    (Text: '__restrict'; Kind: tkRestrict), (Text: '__inline'; Kind: tkInline), (Text: '__typeof'; Kind: tkTypeof),
    (Text: '__attribute'; Kind: tkAttribute), (Text: '__asm'; Kind: tkAsm), (Text: '__alignof'; Kind: tkAlignof),
    (Text: '__alignof__'; Kind: tkAlignof), (Text: '__thread'; Kind: tkThreadLocal),
    (Text: '__complex__'; Kind: tkComplex), (Text: '__complex'; Kind: tkComplex), (Text: '__real'; Kind: tkReal),
    (Text: '__imag'; Kind: tkImaginary));

procedure TReader.GrowEntries;
var
  Known: Integer;
begin
  Known := Entries.Count;
  Entries.Resize(NameCount + NameCount div 2);
  FillChar(Entries.Items[Known], (Entries.Count - Known) * SizeOf(TNameEntry), 0);
end;

function TReader.Entry(Name: TName): PNameEntry;
begin
  if Name >= Entries.Count then
    GrowEntries;
  Result := @Entries.Items[Name];
end;

procedure TReader.Start;
var
  Kind: TTokenKind;
  Index: Integer;

  procedure Reserve(const Text: AnsiString; Kind: TTokenKind; IsWanted: Boolean = True);
  var
    Name: TName;
  begin
    Name := Intern(Text);
    if IsWanted then
      Entry(Name)^.Keyword := Kind;
  end;

begin
  for Kind := tkVoid to High(TTokenKind) do
    Reserve(TokenSpellings[Kind], Kind);
  for Index := 0 to High(Synonyms) do
    Reserve(Synonyms[Index].Text, Synonyms[Index].Kind);
  Reserve('restrict', tkRestrict, Options.Year >= 1999);
  Reserve('inline', tkInline, (Options.Year >= 1999) or not Options.IsStrict);
  Reserve('typeof', tkTypeof, not Options.IsStrict);
  Reserve('asm', tkAsm, not Options.IsStrict);
  Advance;
end;

procedure TReader.ObeyPack(const Text: AnsiString; Position: TPosition);
var
  Digits: AnsiString;
  Character: Char;
  Value: Int64;
begin
  Digits := '';
  for Character in Text do
    if Character in ['0'..'9'] then
      Digits := Digits + Character;
  if Pos('push', Text) > 0 then
    Packings.Add(Packing)
  else if (Pos('pop', Text) > 0) and (Packings.Count > 0) then
    Packing := Packings.Pop
  else
    Packing := 0;
  if ParseNatural(Digits, Value) and (Value <= 16) and (Value and (Value - 1) = 0) then
    Packing := Value
  else if Digits <> '' then
    Error(Position, '#pragma pack takes 1, 2, 4, 8 or 16');
end;

procedure TReader.Obey(const Pragma: TToken);
const
  Flags: array[Boolean] of TSymbolFlag = (sfHidden, sfVisible);
var
  Text: AnsiString;
  Character: Char;
  Equal: SizeInt;
begin
  Text := '';
  for Character in Spelling(Pragma.Name) do
    if Character <> ' ' then
      Text := Text + Character;
  Equal := FirstIndexOf('=', Text + '=');
  if StartsWith(Text, 'pack(') then
    ObeyPack(Text, Pragma.Position)
  else if StartsWith(Text, 'GCCvisibilitypush(') then
    Visibilities.Add(Flags[(Pos('default', Text) > 0) or (Pos('protected', Text) > 0)])
  else if (Text = 'GCCvisibilitypop') and (Visibilities.Count > 0) then
    Visibilities.Pop
  else if StartsWith(Spelling(Pragma.Name), 'weak ') then
    WeakNames.Put(Intern(Copy(Text, 5, Equal - 5)),
      Intern(TextFrom(Text, 5 + (Equal - 4) * Ord(Equal <= Length(Text)))));
end;

{ Two left brackets can only open attributes, and become a tkAttribute that has no name. }
procedure TReader.Take(out Taken: TToken);
begin
  if HasHeld then
    Taken := Held
  else
    Preprocessor.Next(Taken);
  HasHeld := False;
  while Taken.Kind = tkPragma do
  begin
    Obey(Taken);
    Preprocessor.Next(Taken);
  end;
  if (Taken.Kind = tkIdentifier) and (Entry(Taken.Name)^.Keyword <> tkEnd) then
    Taken.Kind := Entry(Taken.Name)^.Keyword
  else if Taken.Kind = tkLeftBracket then
  begin
    Preprocessor.Next(Held);
    HasHeld := Held.Kind <> tkLeftBracket;
    if not HasHeld then
      Taken := MakeToken(tkAttribute, NoName, Taken.Position);
  end;
end;

procedure TReader.Advance;
begin
  Inc(Braces, Ord(Token.Kind = tkLeftBrace) - Ord(Token.Kind = tkRightBrace));
  PreviousEnd := Token;
  if HasFollowing then
    Token := Following
  else
    Take(Token);
  HasFollowing := False;
end;

function TReader.Peek: PToken;
begin
  if not HasFollowing then
    Take(Following);
  HasFollowing := True;
  Result := @Following;
end;

function TReader.Accept(Kind: TTokenKind): Boolean;
begin
  Result := Token.Kind = Kind;
  if Result then
    Advance;
end;

procedure TReader.Fail(const Expected: AnsiString);
begin
  Error(Token.Position, 'expected ' + Expected + ', but found ' + Described(Token));
  raise ESyntaxError.Create;
end;

{ A semicolon that is missing at the end of a line is reported there, and the next line is read as usual. }
procedure TReader.FailToFind(Kind: TTokenKind);
begin
  if (Kind <> tkSemicolon) or (Token.Flags and tfStartsLine = 0) or (PreviousEnd.Flags and tfExpanded <> 0) then
    Fail('''' + TokenSpellings[Kind] + '''');
  Error(PreviousEnd.Position + Length(TokenText(PreviousEnd)), 'expected '';'' after ' + Described(PreviousEnd));
end;

procedure TReader.Expect(Kind: TTokenKind);
begin
  if Token.Kind = Kind then
    Advance
  else
    FailToFind(Kind);
end;

function TReader.ExpectName: TName;
begin
  if Token.Kind <> tkIdentifier then
    Fail('a name');
  Result := Token.Name;
  Advance;
end;

procedure TReader.SkipParentheses;
var
  Open: Integer;
begin
  Expect(tkLeftParenthesis);
  Open := 1;
  while Open > 0 do
  begin
    if Token.Kind = tkEnd then
      Fail(''')''');
    Inc(Open, Ord(Token.Kind = tkLeftParenthesis) - Ord(Token.Kind = tkRightParenthesis));
    Advance;
  end;
end;

procedure RefuseNesting(Position: TPosition);
begin
  Fatal(Position, 'this nests deeper than the limit of ' + IntegerText(NestingLimit));
end;

procedure TReader.Nest;
begin
  Inc(Nesting);
  if Nesting > NestingLimit then
    RefuseNesting(Token.Position);
end;

function TReader.Depth: Integer;
begin
  Result := ScopeStarts.Count;
end;

function TReader.RecoveryPoint: TRecoveryPoint;
begin
  Result.Depth := Depth;
  Result.Nesting := Nesting;
  Result.Braces := Braces;
  Result.ArgumentCount := Arguments.Count;
end;

procedure TReader.Recover(const Point: TRecoveryPoint);
var
  Skipped: TTokenKind;
begin
  while Depth > Point.Depth do
    CloseScope;
  Nesting := Point.Nesting;
  Arguments.Count := Point.ArgumentCount;
  repeat
    if Token.Kind = tkEnd then
      StopIfErrors;
    if (Token.Kind = tkRightBrace) and (Braces <= Point.Braces) and (Depth > 0) then
      Exit;
    Skipped := Token.Kind;
    Advance;
  until (Braces <= Point.Braces) and ((Skipped = tkSemicolon) or (Skipped = tkRightBrace)
    and (Token.Flags and tfStartsLine <> 0) and (Token.Kind <> tkElse));
end;

procedure TReader.OpenScope;
begin
  ScopeStarts.Add(Hidden.Count);
end;

procedure TReader.CloseScope;
var
  Undone: THiddenBinding;
begin
  while Hidden.Count > ScopeStarts.Last do
  begin
    Undone := Hidden.Pop;
    Entry(Undone.Name)^.Bindings[Undone.Namespace] := Undone.Binding;
  end;
  ScopeStarts.Pop;
end;

procedure TReader.Bind(Namespace: TNamespace; Name: TName; Meaning: TObject);
var
  Undone: THiddenBinding;
begin
  Undone.Name := Name;
  Undone.Namespace := Namespace;
  Undone.Binding := Entry(Name)^.Bindings[Namespace];
  if Depth > 0 then
    Hidden.Add(Undone);
  Entry(Name)^.Bindings[Namespace].Meaning := Meaning;
  Entry(Name)^.Bindings[Namespace].Depth := Depth;
end;

function TReader.Lookup(Namespace: TNamespace; Name: TName): TObject;
begin
  Result := Entry(Name)^.Bindings[Namespace].Meaning;
end;

function TReader.LookupHere(Namespace: TNamespace; Name: TName): TObject;
begin
  Result := nil;
  if Entry(Name)^.Bindings[Namespace].Depth = Depth then
    Result := Lookup(Namespace, Name);
end;

function TReader.IsTypedefName(const Candidate: TToken): Boolean;
begin
  Result := (Candidate.Kind = tkIdentifier) and (Lookup(nsOrdinary, Candidate.Name) <> nil)
    and (TSymbol(Lookup(nsOrdinary, Candidate.Name)).Kind = syTypedef);
end;

function TReader.StartsType(const Candidate: TToken): Boolean;
begin
  Result := (Candidate.Kind in [tkVoid..tkNoreturn]) or IsTypedefName(Candidate);
end;

end.
