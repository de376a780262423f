{ Reads declarations and function definitions, and so a whole file.

  All the declarations of a name that has linkage share one symbol, which takes the fullest type that any of them
  gives. }
unit C.Declarations;

{$mode objfpc}{$H+}

interface

uses C.Preprocessor, C.Tokens, C.Tree, C.Types;

{ Reports the file's errors. }
function ParseUnit(Preprocessor: TPreprocessor; Types: TTypes; Options: TCOptions; const Path: AnsiString): TUnit;

implementation

uses Base.Diagnostics, Base.Names, Base.Positions, Base.Text, C.Reader, C.Specifiers, C.Statements, C.Warnings;

type
  TParser = class(TStatementParser)
  private
    function LinkedSymbol(const Declarator: TDeclarator; IsInternal: Boolean): TSymbol;
    function DeclareLinked(const Words: TTokenKinds; const Declarator: TDeclarator): TSymbol;
    procedure DeclareTypedef(const Declarator: TDeclarator);
    procedure ParseStaticInitializer(Symbol: TSymbol; Position: TPosition);
    procedure AddCleanup(Symbol: TSymbol; Routine: PExpression);
    procedure DeclareLocal(const Words: TTokenKinds; const Declarator: TDeclarator; var List: TStatementList);
    procedure Declare(const Words: TTokenKinds; const Declarator: TDeclarator; var List: TStatementList);
    procedure ParseOldParameters(Body: TBody);
    procedure ChooseSignature(Symbol: TSymbol; Written: TType);
    procedure ParseDefinition(const Words: TTokenKinds; const Declarator: TDeclarator);
    procedure ParseDeclarationOrRecover;
    procedure DeclareAlias(Name: TName; Target: TSymbol; Flags: TSymbolFlags);
    procedure FinishNames;
    procedure Finish(Symbol: TSymbol);
  protected
    function DeclareImplicitly: TSymbol; override;
    procedure ParseDeclaration(var List: TStatementList); override;
  public
    function Parse(APreprocessor: TPreprocessor; SomeTypes: TTypes; SomeOptions: TCOptions;
      const Path: AnsiString): TUnit;
  end;

function ReturnsTwice(Name: TName): Boolean;
begin
  case Spelling(Name) of
    'setjmp', '_setjmp', 'sigsetjmp', '__sigsetjmp', 'vfork', 'getcontext': Result := True;
  else
    Result := False;
  end;
end;

procedure TakeAttributes(Symbol: TSymbol; const Declarator: TDeclarator);
begin
  Symbol.Flags := Symbol.Flags + Declarator.Attributes.Flags;
  if Declarator.Attributes.Alignment > Symbol.Alignment then
    Symbol.Alignment := Declarator.Attributes.Alignment;
  if Declarator.Attributes.LinkName <> NoName then
  begin
    Symbol.LinkName := Declarator.Attributes.LinkName;
    Include(Symbol.Flags, sfHasAssemblyName);
  end;
  if Declarator.Attributes.AliasName <> NoName then
    Symbol.AliasName := Declarator.Attributes.AliasName;
  if Declarator.Attributes.Section <> NoName then
    Symbol.Section := Declarator.Attributes.Section;
  if Declarator.Attributes.Priority <> 0 then
    Symbol.Value := Declarator.Attributes.Priority;
end;

function TParser.LinkedSymbol(const Declarator: TDeclarator; IsInternal: Boolean): TSymbol;
const
  Kinds: array[Boolean] of TSymbolKind = (syObject, syFunction);

  procedure RejectType;
  begin
    RejectSecond(Declarator.Name, Declarator.Position, Result, 'is declared as ' + TypeText(Declarator.Typ)
      + ', and was declared as ' + TypeText(Result.Typ));
  end;

begin
  if Translated.Linked.Find(Declarator.Name, Result) then
  begin
    if IsInternal and (sfExternal in Result.Flags) then
      RejectSecond(Declarator.Name, Declarator.Position, Result, 'is static here, and was not');
    if AreCompatible(Result.Typ, Declarator.Typ) and (Result.Kind = Kinds[Declarator.Typ.Kind = tyFunction]) then
    begin
      if not Result.Typ.IsComplete and not Result.Typ.HasPrototype then
        Result.Typ := Declarator.Typ;
      Exit;
    end;
    RejectType;
  end;
  Result := NewSymbol(Kinds[Declarator.Typ.Kind = tyFunction], Declarator.Name, Declarator.Typ, Declarator.Position);
  Result.Flags := [sfStatic];
  if not IsInternal then
    Include(Result.Flags, sfExternal);
  if (Result.Kind = syFunction) and ReturnsTwice(Result.Name) then
    Include(Result.Flags, sfReturnsTwice);
  Translated.Linked.Put(Declarator.Name, Result);
  Translated.Symbols.Add(Result);
end;

{ An inline function is defined for other files too if a declaration lacks `inline` or has `extern`. GNU's old rule,
  which gnu_inline asks for, reads `extern` the other way. }
function TParser.DeclareLinked(const Words: TTokenKinds; const Declarator: TDeclarator): TSymbol;
var
  Earlier: TSymbol;
  IsOldRule: Boolean;
begin
  if tkRegister in Words then
    NotImplemented(Declarator.Position, 'a global register variable');
  Result := LinkedSymbol(Declarator, tkStatic in Words);
  Earlier := TSymbol(LookupHere(nsOrdinary, Declarator.Name));
  if (Earlier <> nil) and (Translated.Linked.Get(Declarator.Name, nil) = Result) and not (sfStatic in Earlier.Flags)
    and (Earlier.Typ.Kind <> tyError) then
    RejectSecond(Declarator.Name, Declarator.Position, Earlier, 'is declared twice in this scope');
  Bind(nsOrdinary, Declarator.Name, Result);
  TakeAttributes(Result, Declarator);
  if (Visibilities.Count > 0) and (Result.Flags * [sfHidden, sfVisible] = []) then
    Include(Result.Flags, Visibilities.Last);
  if tkThreadLocal in Words then
    Include(Result.Flags, sfThreadLocal);
  IsOldRule := (sfGnuInline in Result.Flags) or (Options.Year < 1999) or Options.HasOldInline;
  if tkInline in Words then
    Include(Result.Flags, sfInline);
  if IsOldRule and (tkInline in Words) and (tkExtern in Words) then
    Exclude(Result.Flags, sfExternallyDefined)
  else if (Depth = 0) and (IsOldRule or not (tkInline in Words) or (tkExtern in Words))
    and not (IsOldRule and (Token.Kind <> tkLeftBrace) and (Result.Body <> nil)) then
    Include(Result.Flags, sfExternallyDefined);
end;

{ A function of the C library has its proper type even so, if support.h knows it. }
function TParser.DeclareImplicitly: TSymbol;
var
  Declarator: TDeclarator;
  Known: TSymbol;
begin
  if Options.Year >= 1999 then
    Warn(Options, wnImplicitFunction, Token.Position, 'the function ' + QuotedName(Token.Name) + ' is not declared');
  Declarator := Default(TDeclarator);
  Declarator.Name := Token.Name;
  Declarator.Position := Token.Position;
  Declarator.Typ := NewType(tyFunction, Types.Int, 1, 1);
  if Translated.Linked.Find(Token.Name, Known) or Translated.Linked.Find(Intern('__builtin_' + Spelling(Token.Name)),
    Known) then
  begin
    Declarator.Typ := Known.Typ;
    Declarator.Attributes.Flags := Known.Flags * [sfNoReturn];
  end;
  Result := DeclareLinked([], Declarator);
end;

procedure TParser.DeclareTypedef(const Declarator: TDeclarator);
var
  Typ: TType;
begin
  Typ := Declarator.Typ;
  if Declarator.Attributes.Alignment > 0 then
    Typ := Realigned(Typ, Declarator.Attributes.Alignment);
  Translated.Typedefs.Add(NewSymbol(syTypedef, Declarator.Name, Typ, Declarator.Position));
  Introduce(Translated.Typedefs.Last);
end;

procedure TParser.ParseStaticInitializer(Symbol: TSymbol; Position: TPosition);
begin
  if sfInitialized in Symbol.Flags then
    RejectSecond(Symbol.Name, Position, Symbol, 'is defined twice');
  Symbol.Position := Position;
  Include(Symbol.Flags, sfDefined);
  IsInStaticInitializer := True;
  ParseInitializer(Symbol);
  IsInStaticInitializer := False;
end;

procedure TParser.AddCleanup(Symbol: TSymbol; Routine: PExpression);
var
  Cleanup: PCleanup;
begin
  Cleanup := Translated.Arena.Allocate(SizeOf(TCleanup));
  Cleanup^.Call := CheckCall(Routine, Arguments.Add(CheckAddress(Named(Symbol, Symbol.Position), Symbol.Position)),
    Symbol.Position);
  Cleanup^.Outer := Around.Cleanup;
  Cleanup^.Number := Enclosing.Body.Locals.Count;
  Around.Cleanup := Cleanup;
end;

procedure TParser.DeclareLocal(const Words: TTokenKinds; const Declarator: TDeclarator; var List: TStatementList);
var
  Symbol: TSymbol;
  Value: PExpression;
begin
  Symbol := NewSymbol(syObject, Declarator.Name, Declarator.Typ, Declarator.Position);
  TakeAttributes(Symbol, Declarator);
  if tkAutoType in Words then
  begin
    Expect(tkAssign);
    Value := Decayed(ParseAssignment);
    Symbol.Typ := Qualified(Value^.Typ.Plain, Symbol.Typ.Qualifiers);
    SetInitial(Symbol, Value);
  end;
  Introduce(Symbol);
  Symbol.Block := Around.Block;
  Enclosing.Body.Locals.Add(Symbol);
  if tkStatic in Words then
  begin
    Symbol.Flags := Symbol.Flags + [sfStatic, sfDefined];
    if tkThreadLocal in Words then
      Include(Symbol.Flags, sfThreadLocal);
    Translated.Symbols.Add(Symbol);
    if Accept(tkAssign) then
      ParseStaticInitializer(Symbol, Symbol.Position);
    Exit;
  end;
  if Accept(tkAssign) then
    ParseInitializer(Symbol);
  if not Symbol.Typ.IsComplete then
    Symbol.Typ := RejectTypes(Symbol.Position, 'a variable cannot have the incomplete type %', Symbol.Typ)^.Typ;
  AddStatement(List, NewStatement(skDeclare));
  List.Last^.Symbol := Symbol;
  List.Last^.Position := Symbol.Position;
  List.Last^.IsQuiet := List.Last^.IsQuiet or (Symbol.Initial = nil);
  if Symbol.Typ.IsVariable then
    List.Last^.Value := SizeOfType(Symbol.Typ, Symbol.Position);
  if Declarator.Attributes.Cleanup <> nil then
    AddCleanup(Symbol, Declarator.Attributes.Cleanup);
end;

procedure TParser.Declare(const Words: TTokenKinds; const Declarator: TDeclarator; var List: TStatementList);
var
  Symbol: TSymbol;
begin
  if Sizes <> nil then
    AddStatement(List, NewStatement(skEvaluate, TakeSizes));
  if tkTypedef in Words then
    DeclareTypedef(Declarator)
  else if (Depth > 0) and not (tkExtern in Words) and (Declarator.Typ.Kind <> tyFunction) then
    DeclareLocal(Words, Declarator, List)
  else
  begin
    Symbol := DeclareLinked(Words, Declarator);
    if (Symbol.Kind = syObject) and not (tkExtern in Words) then
      Include(Symbol.Flags, sfDefined);
    if (Symbol.Kind = syObject) and (Depth = 0) and Accept(tkAssign) then
      ParseStaticInitializer(Symbol, Declarator.Position);
  end;
end;

procedure TParser.ParseOldParameters(Body: TBody);
var
  Specifiers: TSpecifiers;
  Declarator: TDeclarator;
  Index: Integer;
begin
  OpenScope;
  for Index := 0 to Body.Parameters.Count - 1 do
    Bind(nsOrdinary, Body.Parameters[Index].Name, Body.Parameters[Index]);
  while StartsType(Token) do
  begin
    ParseSpecifiers(Specifiers);
    repeat
      ParseDeclarator(Specifiers, Declarator);
      if LookupHere(nsOrdinary, Declarator.Name) = nil then
        Error(Declarator.Position, 'there is no parameter ' + QuotedName(Declarator.Name))
      else
        TSymbol(Lookup(nsOrdinary, Declarator.Name)).Typ := Adjusted(Declarator.Typ);
    until not Accept(tkComma);
    Expect(tkSemicolon);
  end;
  CloseScope;
end;

{ An old-style definition gets its arguments promoted, unless a prototype came before it. }
procedure TParser.ChooseSignature(Symbol: TSymbol; Written: TType);
var
  Body: TBody;
  Index: Integer;
  Typ: TType;
begin
  Body := Symbol.Body;
  Body.Signature := Symbol.Typ;
  if not Symbol.Typ.HasPrototype or (Length(Symbol.Typ.Parameters) <> Body.Parameters.Count) then
  begin
    Body.Signature := NewType(tyFunction, Written.Base, 1, 1);
    SetLength(Body.Signature.Parameters, Body.Parameters.Count);
  end;
  for Index := 0 to Body.Parameters.Count - 1 do
  begin
    Typ := Body.Parameters[Index].Typ;
    if not Typ.IsComplete or (Typ.Kind = tyOpaque) then
      RejectTypes(Body.Parameters[Index].Position, 'a parameter cannot have the incomplete type %', Typ);
    if Typ.Kind = tyFloat then
      Typ := Types.Basic[tyDouble];
    if not Body.Signature.HasPrototype then
      Body.Signature.Parameters[Index] := PromotedType(Typ)
    else if (Typ.Kind in ScalarKinds) <> (Body.Signature.Parameters[Index].Kind in ScalarKinds) then
      Error(Body.Parameters[Index].Position, 'this parameter does not agree with the prototype');
  end;
  if (Written.Base.Size = Unknown) or (Written.Base.Kind = tyOpaque) then
    RejectTypes(Symbol.Position, 'a function cannot return the incomplete type %', Written.Base);
end;

procedure TParser.ParseDefinition(const Words: TTokenKinds; const Declarator: TDeclarator);
var
  Symbol: TSymbol;
  Index: Integer;
begin
  Symbol := DeclareLinked(Words, Declarator);
  if (Symbol.Body <> nil) and not (sfGnuInline in Symbol.Flags) then
    RejectSecond(Symbol.Name, Declarator.Position, Symbol, 'is defined twice');
  Include(Symbol.Flags, sfDefined);
  Symbol.Position := Declarator.Position;
  Symbol.Body := TBody.Create;
  for Index := 0 to Declarator.ParameterCount - 1 do
    Symbol.Body.Parameters.Add(Declarator.Parameters[Index]);
  ParseOldParameters(Symbol.Body);
  ChooseSignature(Symbol, Declarator.Typ);
  Enclosing := Symbol;
  ParseBody(Sequence(Declarator.ParameterSizes, TakeSizes));
  Enclosing := nil;
end;

procedure TParser.ParseDeclaration(var List: TStatementList);
var
  Specifiers: TSpecifiers;
  Declarator: TDeclarator;
begin
  if Token.Kind = tkStaticAssert then
  begin
    ParseStaticAssertion;
    Exit;
  end;
  ParseSpecifiers(Specifiers);
  if Accept(tkSemicolon) then
    Exit;
  repeat
    ParseDeclarator(Specifiers, Declarator);
    if Declarator.Name = NoName then
      Fail('a name to declare');
    if (Declarator.Typ.Kind = tyFunction) and ((Token.Kind = tkLeftBrace)
      or StartsType(Token) and not Declarator.Typ.HasPrototype and (Declarator.ParameterCount > 0)) then
    begin
      if Depth > 0 then
        Fail(''';'' (a function cannot be defined within another)');
      ParseDefinition(Specifiers.Words, Declarator);
      Exit;
    end;
    Declare(Specifiers.Words, Declarator, List);
  until not Accept(tkComma);
  Expect(tkSemicolon);
end;

procedure TParser.ParseDeclarationOrRecover;
var
  Point: TRecoveryPoint;
  Ignored: TStatementList;
begin
  Point := RecoveryPoint;
  Ignored := Default(TStatementList);
  try
    if Token.Kind = tkAsm then
      ParseOuterAssembly
    else if StartsType(Token) or (Token.Kind in [tkIdentifier, tkStar, tkExtension, tkStaticAssert]) then
      ParseDeclaration(Ignored)
    else
      Fail('a declaration');
  except
    on ESyntaxError do
    begin
      Enclosing := nil;
      IsInStaticInitializer := False;
      Recover(Point);
    end;
  end;
end;

procedure TParser.DeclareAlias(Name: TName; Target: TSymbol; Flags: TSymbolFlags);
var
  Alias: TSymbol;
begin
  Alias := Translated.Linked.Get(Name, nil);
  if Alias = nil then
    Alias := Translated.Symbols[Translated.Symbols.Add(NewSymbol(Target.Kind, Name, Target.Typ, Target.Position))];
  Alias.Flags := Alias.Flags + Flags + [sfStatic, sfExternal, sfExternallyDefined];
  if Alias <> Target then
    Alias.AliasName := Target.Name;
  if Target.AliasName <> NoName then
    Alias.AliasName := Target.AliasName;
end;

{ Obeys .symver and #pragma weak, which may come before the declarations that they are about. }
procedure TParser.FinishNames;
var
  Index: Integer;
  Version: TSymbolVersion;
  Target: TSymbol;
begin
  for Index := 0 to Translated.Versions.Count - 1 do
  begin
    Version := Translated.Versions[Index];
    if not Translated.Linked.Find(Version.Target, Target) then
      Continue;
    if not (sfDefined in Target.Flags) and (Target.AliasName = NoName) then
      NotImplemented(Version.Position, 'choosing the version of a library''s symbol')
    else if Version.Name <> NoName then
      DeclareAlias(Version.Name, Target, Target.Flags * [sfVisible]);
  end;
  for Index := 0 to WeakNames.Count - 1 do
    if Translated.Linked.Find(WeakNames.Values[Index], Target) then
      DeclareAlias(WeakNames.KeyAt(Index), Target, [sfWeak]);
end;

{ An array that is defined and never given a length has one element. }
procedure TParser.Finish(Symbol: TSymbol);
var
  Target: TSymbol;
begin
  if (Symbol.AliasName <> NoName)
    and not (Translated.Linked.Find(Symbol.AliasName, Target) and (sfDefined in Target.Flags)) then
    Error(Symbol.Position, 'this is an alias of ' + QuotedName(Symbol.AliasName) + ', which the file does not define');
  if (Symbol.Kind <> syObject) or not (sfDefined in Symbol.Flags) then
    Exit;
  if Symbol.Typ.IsVariable then
    Error(Symbol.Position, 'a static array must have a constant length')
  else if (Symbol.Typ.Kind = tyArray) and not Symbol.Typ.IsComplete then
    Symbol.Typ := ArrayOf(Symbol.Typ.Base, 1)
  else if not Symbol.Typ.IsComplete then
    RejectTypes(Symbol.Position, 'a variable cannot have the incomplete type %', Symbol.Typ);
end;

function TParser.Parse(APreprocessor: TPreprocessor; SomeTypes: TTypes; SomeOptions: TCOptions; const Path: AnsiString):
  TUnit;
var
  Index: Integer;
begin
  Preprocessor := APreprocessor;
  Types := SomeTypes;
  Options := SomeOptions;
  Translated := TUnit.Create;
  Translated.Path := Path;
  DeclareBuiltins;
  Start;
  while Token.Kind <> tkEnd do
    if EndsWith(Path, '.S') and not SourceOf(Token.Position).IsRuntime then
      ParseAssemblyFile
    else if not Accept(tkSemicolon) then
      ParseDeclarationOrRecover;
  FinishNames;
  for Index := 0 to Translated.Symbols.Count - 1 do
    Finish(Translated.Symbols[Index]);
  Result := Translated;
end;

function ParseUnit(Preprocessor: TPreprocessor; Types: TTypes; Options: TCOptions; const Path: AnsiString): TUnit;
var
  Parser: TParser;
begin
  Parser := TParser.Create;
  Result := Parser.Parse(Preprocessor, Types, Options, Path);
  Parser.Free;
end;

end.
