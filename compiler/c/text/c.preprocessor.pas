{ Obeys C's directives, and gives the tokens that are left, expanded, one at a time.

  It reads a stack of files. Four lie above the user's at first: the target's macros, predefined.h and support.h from
  runtime/c, and what the command line defines. #line changes what __LINE__ and __FILE__ give; messages name the real
  place. }
unit C.Preprocessor;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Machines, C.Conditions, C.Headers, C.Macros, C.Scanner,
  C.Tokens;

type
  TDirective = (drIf, drIfDefined, drIfUndefined, drElseIf, drElseIfDefined, drElseIfUndefined, drElse, drEndIf,
    drDefine, drUndefine, drInclude, drIncludeNext, drLine, drError, drWarning, drPragma, drIdent, drUnknown);

  TOpenFile = record
    Header: THeader;
    Scanner: TScanner;
    { How many conditions were open at its start. }
    Conditions: Integer;
    { Counts the tokens and directives outside any condition. A guarded file has just one. }
    OuterItems: Integer;
    Guard: TName;
    LineShift: Integer;
    PresumedPath: TName;
  end;

  TOpenCondition = record
    Position: TPosition;
    IsDecided, HasElse: Boolean;
  end;

  TPreprocessor = class(TConditionReader)
  private
    Top: TOpenFile;
    Outer: specialize TVector<TOpenFile>;
    Conditions: specialize TVector<TOpenCondition>;
    Directives: TIntegerMap;
    { For push_macro: pairs of a name and its macro. }
    PushedNames: TIntegers;
    PushedMacros: specialize TVector<TMacro>;
    Counter: Integer;
    procedure Enter(Header: THeader);
    procedure EnterText(const Path, Text: AnsiString);
    function Leave: Boolean;
    function ReadDirective(out Name: TToken): TDirective;
    function ReadMacroName(out Name: TToken): Boolean;
    function ReadLineText: AnsiString;
    function ReadHeaderName: AnsiString;
    function Test(Directive: TDirective): Boolean;
    function Chooses(Directive: TDirective; Position: TPosition): Boolean;
    procedure SkipGroups;
    procedure IncludeFile(Position: TPosition; IsNext: Boolean);
    procedure SetLine(Number: TToken);
    function ObeyPragma(const Text: AnsiString; var Token: TToken): Boolean;
    function Obey(var Token: TToken): Boolean;
    function ComputeInquiry(const Name: TToken): Boolean;
    function ComputePragma(var Token: TToken): Boolean;
  protected
    procedure Fetch(out Token: TToken); override;
    function Compute(var Token: TToken): Boolean; override;
  public
    Headers: THeaders;
    { The names for which __has_attribute and __has_builtin hold. }
    Features: TKeyIndex;
    constructor Create(const Machine: TMachine; Options: TCOptions; const Path: AnsiString);
  end;

{ An attribute's name, without the underscores that may enclose it. }
function BareName(Name: TName): AnsiString;

implementation

uses Base.Diagnostics, Base.Files, Base.Text, C.Literals, C.Predefined;

const
  DirectiveNames: array[drIf..drIdent] of AnsiString = ('if', 'ifdef', 'ifndef', 'elif', 'elifdef', 'elifndef',
    'else', 'endif', 'define', 'undef', 'include', 'include_next', 'line', 'error', 'warning', 'pragma', 'ident');
  ComputedNames: array[0..12] of AnsiString = ('__LINE__', '__FILE__', '__BASE_FILE__', '__COUNTER__', '__DATE__',
    '__TIME__', '__INCLUDE_LEVEL__', '_Pragma', '__has_include', '__has_include_next', '__has_attribute',
    '__has_builtin', '__FILE_NAME__');
  IncludeLimit = 200;

function BareName(Name: TName): AnsiString;
begin
  Result := Spelling(Name);
  if StartsWith(Result, '__') and EndsWith(Result, '__') then
    Result := Copy(Result, 3, Length(Result) - 4);
end;

constructor TPreprocessor.Create(const Machine: TMachine; Options: TCOptions; const Path: AnsiString);
var
  Directive: TDirective;
  Name: AnsiString;
begin
  inherited Create;
  CharIsSigned := IsCharSigned(Machine, Options);
  for Directive := drIf to drIdent do
    Directives.Put(Intern(DirectiveNames[Directive]), Ord(Directive));
  for Name in ComputedNames do
  begin
    SetMacro(Intern(Name), TMacro.Create);
    MacroNamed(Intern(Name)).IsComputed := True;
  end;
  Headers := THeaders.Create(Machine, Options);
  Enter(Headers.Load(Path, NoFolder, NoPosition));
  EnterText('<command line>', Options.Preamble + Options.Includes);
  if EndsWith(Path, '.S') then
    EnterText('<command line>', '#define __ASSEMBLER__ 1'#10);
  Enter(Headers.Load(RuntimeFolder + 'c/support.h', NoFolder, NoPosition));
  Enter(Headers.Load(RuntimeFolder + 'c/predefined.h', NoFolder, NoPosition));
  EnterText('<target>', PredefinedText(Machine, Options));
  Top.Header.Source.IsRuntime := True;
end;

procedure TPreprocessor.Enter(Header: THeader);
begin
  if Top.Header <> nil then
    Outer.Add(Top);
  Top := Default(TOpenFile);
  Top.Header := Header;
  Top.Scanner.Open(Header.Source);
  Top.Conditions := Conditions.Count;
  Top.PresumedPath := Intern(Header.Source.Path);
end;

procedure TPreprocessor.EnterText(const Path, Text: AnsiString);
var
  Header: THeader;
begin
  Header := THeader.Create;
  Header.Source := AddSource(Path, Text);
  Header.Folder := NoFolder;
  Enter(Header);
end;

{ Returns False at the end of the user's file. }
function TPreprocessor.Leave: Boolean;
begin
  if Conditions.Count > Top.Conditions then
    Fatal(Conditions.Last.Position, 'this condition has no #endif');
  if Top.OuterItems = 1 then
    Top.Header.Guard := Top.Guard;
  Result := Outer.Count > 0;
  if Result then
    Top := Outer.Pop;
end;

function TPreprocessor.ReadDirective(out Name: TToken): TDirective;
begin
  Top.Scanner.IsInDirective := True;
  Fetch(Name);
  Result := TDirective(Directives.Get(Name.Name, Ord(drUnknown)));
end;

function TPreprocessor.ReadMacroName(out Name: TToken): Boolean;
begin
  Fetch(Name);
  Result := Name.Kind = tkIdentifier;
  if not Result then
    Error(Name.Position, 'expected the name of a macro');
end;

function TPreprocessor.ReadLineText: AnsiString;
var
  Token: TToken;
  Text: TTextBuilder;
begin
  Text.Clear;
  Fetch(Token);
  while Token.Kind <> tkEnd do
  begin
    if (Text.Count > 0) and (Token.Flags <> 0) then
      Text.AddChar(' ');
    Text.Add(TokenText(Token));
    Fetch(Token);
  end;
  Result := Text.ToText;
end;

function TPreprocessor.ReadHeaderName: AnsiString;
var
  Token: TToken;
begin
  Result := Top.Scanner.ScanHeaderName;
  if Result <> '' then
    Exit;
  Next(Token);
  Result := TokenText(Token);
  if Token.Kind = tkLess then
    repeat
      Next(Token);
      Result := Result + TokenText(Token);
    until Token.Kind in [tkGreater, tkEnd];
  if not (Token.Kind in [tkString, tkGreater]) or (Length(Result) < 3) then
    Fatal(Token.Position, 'expected "FILE" or <FILE>');
end;

function TPreprocessor.Test(Directive: TDirective): Boolean;
var
  Name: TToken;
begin
  if Directive in [drIf, drElseIf] then
    Exit(ReadCondition);
  if Directive = drElse then
    Exit(True);
  Result := ReadMacroName(Name) and ((MacroNamed(Name.Name) <> nil) = (Directive in [drIfDefined, drElseIfDefined]));
  if (Directive = drIfUndefined) and (Conditions.Count = Top.Conditions + 1) then
    Top.Guard := Name.Name;
end;

{ Obeys a directive of the innermost condition, and returns whether the text after it counts. }
function TPreprocessor.Chooses(Directive: TDirective; Position: TPosition): Boolean;
var
  Open: TOpenCondition;
begin
  Open := Default(TOpenCondition);
  Open.Position := Position;
  if Directive > drIfUndefined then
  begin
    if Conditions.Count = Top.Conditions then
      Fatal(Position, 'this #' + DirectiveNames[Directive] + ' has no #if');
    Open := Conditions.Pop;
    if Directive = drEndIf then
      Exit(True);
    if Open.HasElse then
      Error(Position, 'this #' + DirectiveNames[Directive] + ' comes after the #else');
    Inc(Top.OuterItems, Ord(Conditions.Count = Top.Conditions));
  end;
  Open.HasElse := Directive = drElse;
  Conditions.Add(Open);
  Result := not Open.IsDecided and Test(Directive);
  Conditions.Items[Conditions.Count - 1].IsDecided := Open.IsDecided or Result;
end;

procedure TPreprocessor.SkipGroups;
var
  Token: TToken;
  Directive: TDirective;
  Inner: Integer;
begin
  Inner := 0;
  repeat
    Top.Scanner.SkipToDirective;
    Top.Scanner.Scan(Token);
    if Token.Kind = tkEnd then
      Exit;
    Directive := ReadDirective(Token);
    if Directive <= drIfUndefined then
      Inc(Inner)
    else if Inner > 0 then
      Dec(Inner, Ord(Directive = drEndIf))
    else if (Directive <= drEndIf) and Chooses(Directive, Token.Position) then
      Exit;
  until False;
end;

procedure TPreprocessor.IncludeFile(Position: TPosition; IsNext: Boolean);
var
  Name, Path: AnsiString;
  Folder: Integer;
  Header: THeader;
  Token: TToken;
begin
  Name := ReadHeaderName;
  repeat
    NextUnexpanded(Token);
  until Token.Kind = tkEnd;
  Top.Scanner.IsInDirective := False;
  Path := Headers.Find(Name, Top.Header, IsNext, Folder);
  if Path = '' then
    Fatal(Position, 'cannot find the header ' + Name);
  if Outer.Count >= IncludeLimit then
    Fatal(Position, 'headers nest deeper than the limit of ' + IntegerText(IncludeLimit));
  Header := Headers.Load(Path, Folder, Position);
  if not Header.IsOnce and (MacroNamed(Header.Guard) = nil) then
    Enter(Header);
end;

procedure TPreprocessor.SetLine(Number: TToken);
var
  Token: TToken;
begin
  if Number.Kind <> tkNumber then
    Next(Number);
  if Number.Kind <> tkNumber then
    Fatal(Number.Position, 'expected the number of a line');
  Next(Token);
  if Token.Kind = tkString then
    Top.PresumedPath := Intern(Copy(TokenText(Token), 2, Length(TokenText(Token)) - 2));
  while Token.Kind <> tkEnd do
    Next(Token);
  Top.LineShift := Int64(ReadInteger(Number).Value) - LineOf(Top.Scanner.Position) - 1;
end;

{ Returns True if the pragma is not the preprocessor's, and then Token stands for it. }
function TPreprocessor.ObeyPragma(const Text: AnsiString; var Token: TToken): Boolean;
var
  Name: TName;
  Index: Integer;
begin
  Result := False;
  Index := FirstIndexOf('"', Text);
  Name := Intern(Copy(Text, Index + 1, LastIndexOf('"', Text) - Index - 1));
  if Text = 'once' then
    Headers.IncludeOnce(Top.Header)
  else if StartsWith(Text, 'push_macro') then
  begin
    PushedNames.Add(Name);
    PushedMacros.Add(MacroNamed(Name));
  end
  else if StartsWith(Text, 'pop_macro') then
  begin
    Index := PushedNames.Count - 1;
    while (Index >= 0) and (PushedNames[Index] <> Name) do
      Dec(Index);
    if Index < 0 then
      Exit;
    SetMacro(Name, PushedMacros[Index]);
    PushedNames[Index] := NoName;
  end
  else
  begin
    Token := MakeToken(tkPragma, Intern(Text), Token.Position);
    Result := Text <> '';
  end;
end;

{ Token is the '#'. Returns whether the directive has left a token there. }
function TPreprocessor.Obey(var Token: TToken): Boolean;
var
  Name: TToken;
  Directive: TDirective;
begin
  Result := False;
  Directive := ReadDirective(Name);
  case Directive of
    drIf..drEndIf:
      if not Chooses(Directive, Name.Position) then
        SkipGroups;
    drDefine:
      if ReadMacroName(Name) then
        Define(Name);
    drUndefine:
      if ReadMacroName(Name) then
        SetMacro(Name.Name, nil);
    drInclude, drIncludeNext:
      begin
        IncludeFile(Name.Position, Directive = drIncludeNext);
        Exit;
      end;
    drLine: SetLine(Name);
    drError: Error(Name.Position, '#error ' + ReadLineText);
    drWarning: Warning(Name.Position, '#warning ' + ReadLineText);
    drPragma: Result := ObeyPragma(ReadLineText, Token);
    drUnknown:
      if Name.Kind = tkNumber then
        SetLine(Name)
      else if Name.Kind <> tkEnd then
        Error(Name.Position, 'there is no directive #' + TokenText(Name));
  end;
  Top.Scanner.SkipLine;
  Top.Scanner.IsInDirective := False;
end;

procedure TPreprocessor.Fetch(out Token: TToken);
begin
  repeat
    Top.Scanner.Scan(Token);
    if Top.Scanner.IsInDirective then
      Exit;
    if Token.Kind = tkEnd then
    begin
      if not Leave then
        Exit;
      Continue;
    end;
    if Conditions.Count = Top.Conditions then
      Inc(Top.OuterItems);
    if (Token.Kind <> tkHash) or (Token.Flags and tfStartsLine = 0) or Obey(Token) then
      Exit;
  until False;
end;

function TPreprocessor.ComputeInquiry(const Name: TToken): Boolean;
var
  Token: TToken;
  Folder, Open: Integer;
begin
  Next(Token);
  if Token.Kind <> tkLeftParenthesis then
    Fatal(Name.Position, QuotedName(Name.Name) + ' needs an argument');
  if StartsWith(Spelling(Name.Name), '__has_include') then
    Result := Headers.Find(ReadHeaderName, Top.Header, EndsWith(Spelling(Name.Name), 'next'), Folder) <> ''
  else
  begin
    NextUnexpanded(Token);
    Result := (Features.IndexOf(Intern(BareName(Token.Name))) >= 0)
      or StartsWith(TokenText(Token), '__builtin_') and (MacroNamed(Token.Name) <> nil);
  end;
  Open := 1;
  while (Open > 0) and (Token.Kind <> tkEnd) do
  begin
    NextUnexpanded(Token);
    Inc(Open, Ord(Token.Kind = tkLeftParenthesis) - Ord(Token.Kind = tkRightParenthesis));
  end;
end;

function TPreprocessor.ComputePragma(var Token: TToken): Boolean;
var
  Parts: array[0..2] of TToken;
  Index: Integer;
  Text: AnsiString;
begin
  for Index := 0 to 2 do
    Next(Parts[Index]);
  if (Parts[0].Kind <> tkLeftParenthesis) or (Parts[1].Kind <> tkString) or (Parts[2].Kind <> tkRightParenthesis) then
    Fatal(Token.Position, '_Pragma needs a string in parentheses');
  Text := TokenText(Parts[1]);
  Text := Copy(Text, 2, Length(Text) - 2);
  Index := FirstIndexOf('\', Text);
  while Index > 0 do
  begin
    Delete(Text, Index, 1);
    Index := FirstIndexOf('\', Text, Index + 1);
  end;
  Result := ObeyPragma(Text, Token);
end;

function TPreprocessor.Compute(var Token: TToken): Boolean;
var
  Text: AnsiString;
begin
  case Spelling(Token.Name) of
    '_Pragma': Exit(ComputePragma(Token));
    '__LINE__': Text := IntegerText(LineOf(Token.Position) + Top.LineShift);
    '__FILE__': Text := StringLiteral(Spelling(Top.PresumedPath));
    '__FILE_NAME__': Text := StringLiteral(FileNameOf(Spelling(Top.PresumedPath)));
    '__BASE_FILE__': Text := StringLiteral(Headers.Loaded.Values[0].Source.Path);
    '__DATE__': Text := StringLiteral(DateText);
    '__TIME__': Text := StringLiteral(TimeText);
    '__INCLUDE_LEVEL__': Text := IntegerText(Outer.Count);
    '__COUNTER__':
      begin
        Text := IntegerText(Counter);
        Inc(Counter);
      end;
  else
    Text := IntegerText(Ord(ComputeInquiry(Token)));
  end;
  ScanText(Text, Token);
  Result := True;
end;

end.
