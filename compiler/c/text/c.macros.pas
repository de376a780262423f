{ Defines macros, and expands them.

  An expansion is pushed back onto a stack of pending tokens, above a mark, and read again from there. A macro is
  disabled until its mark is popped, and its name is painted if it is met meanwhile. That gives the standard's result
  with no set on each token. An argument is expanded by pushing it above an end mark, at most once for each use of the
  macro. A token from a macro's body takes the position of the macro's name. }
unit C.Macros;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, Base.Vectors, C.Tokens;

type
  TMacro = class
  public
    { Its body is Count tokens of Bodies, from First. }
    First, Count, ParameterCount: Integer;
    HasParameters, IsVariadic, IsDisabled: Boolean;
    { The preprocessor works out what it stands for. }
    IsComputed: Boolean;
    Position: TPosition;
  end;

  { Ranges of Work. Expanded is -1 until it is needed. }
  TArgument = record
    Start, Stop, Expanded, ExpandedStop: Integer;
  end;

  TExpander = class
  private
    Macros: specialize TVector<TMacro>; { by name }
    Bodies, Pending, Work, Output: TTokens;
    Arguments: specialize TVector<TArgument>;
    Parameters: TIntegers;              { by name: its number plus one, while a macro is being defined }
    Depth: Integer;
    function ReadParameters(Macro: TMacro; var Token: TToken; var Names: TIntegers): Boolean;
    procedure ReadBody(Macro: TMacro; var Token: TToken);
    function IsSameMacro(Left, Right: TMacro): Boolean;
    function CollectArguments(Macro: TMacro; const Name: TToken): Boolean;
    procedure ExpandArgument(Number: Integer);
    function Stringized(const Argument: TArgument; Position: TPosition): TToken;
    procedure Paste(Index: Integer);
    procedure Substitute(Macro: TMacro; From, Stop, Base: Integer; Position: TPosition);
    function Expand(Macro: TMacro; var Name: TToken): Boolean;
  protected
    { The next token of the text, with the directives before it obeyed. }
    procedure Fetch(out Token: TToken); virtual; abstract;
    { Replaces the name of a computed macro by its value, or returns False if it stands for nothing. }
    function Compute(var Token: TToken): Boolean; virtual; abstract;
    procedure NextUnexpanded(out Token: TToken);
    procedure PushBack(const Token: TToken);
    procedure SetMacro(Name: TName; Macro: TMacro);
    { Reads the rest of a #define. }
    procedure Define(const Name: TToken);
  public
    function MacroNamed(Name: TName): TMacro; inline;
    function DefinitionText(Name: TName): AnsiString;
    procedure Next(out Token: TToken);
  end;

implementation

uses Base.Diagnostics, Base.Text, C.Scanner;

const
  { Stands for an empty argument beside ##. }
  tkPlacemarker = tkEnd;
  { A few lines can ask for more tokens than there is memory. }
  ExpansionLimit = 1 shl 24;

function TExpander.MacroNamed(Name: TName): TMacro;
begin
  Result := nil;
  if Name < Macros.Count then
    Result := Macros.Items[Name];
end;

procedure TExpander.SetMacro(Name: TName; Macro: TMacro);
begin
  while Macros.Count <= Name do
    Macros.Add(nil);
  Macros[Name] := Macro;
end;

function TExpander.ReadParameters(Macro: TMacro; var Token: TToken; var Names: TIntegers): Boolean;
begin
  Fetch(Token);
  while (Token.Kind in [tkIdentifier, tkEllipsis]) and not Macro.IsVariadic do
  begin
    if Token.Kind = tkEllipsis then
      Names.Add(Intern('__VA_ARGS__'))
    else
    begin
      Names.Add(Token.Name);
      Fetch(Token);
    end;
    Macro.IsVariadic := Token.Kind = tkEllipsis;
    if Macro.IsVariadic then
      Fetch(Token);
    if Token.Kind <> tkComma then
      Break;
    Fetch(Token);
  end;
  Macro.HasParameters := True;
  Macro.ParameterCount := Names.Count;
  Result := Token.Kind = tkRightParenthesis;
  if Result then
    Fetch(Token)
  else
    Error(Token.Position, 'expected a parameter of the macro or '')'', but found ' + Described(Token));
end;

procedure TExpander.ReadBody(Macro: TMacro; var Token: TToken);
var
  Option, Open, Index: Integer;
begin
  Macro.First := Bodies.Count;
  Option := -1;
  Open := 0;
  while Token.Kind <> tkEnd do
  begin
    if (Token.Kind = tkIdentifier) and (Token.Name < Parameters.Count) and (Parameters[Token.Name] > 0) then
    begin
      Token.Kind := tkParameter;
      Token.Name := Parameters[Token.Name] - 1;
    end
    else if Macro.IsVariadic and (Option < 0) and (Token.Name = Intern('__VA_OPT__')) then
    begin
      Option := Bodies.Add(Token);
      Fetch(Token);
      Open := 1;
      Fetch(Token);
      Continue;
    end;
    Inc(Open, Ord(Token.Kind = tkLeftParenthesis) - Ord(Token.Kind = tkRightParenthesis));
    if (Option >= 0) and (Open = 0) then
    begin
      Bodies.Items[Option].Kind := tkOption;
      Bodies.Items[Option].Name := Bodies.Count - Option - 1;
      Option := -1;
    end
    else
      Bodies.Add(Token);
    Fetch(Token);
  end;
  Macro.Count := Bodies.Count - Macro.First;
  for Index := Macro.First to Bodies.Count - 1 do
    if (Bodies[Index].Kind = tkPaste) and ((Index = Macro.First) or (Index = Bodies.Count - 1)) then
      Fatal(Bodies[Index].Position, '''##'' cannot stand at either end of a macro')
    else if (Bodies[Index].Kind = tkHash) and Macro.HasParameters
      and ((Index = Bodies.Count - 1) or (Bodies[Index + 1].Kind <> tkParameter)) then
      Fatal(Bodies[Index].Position, '''#'' must be followed by a parameter of the macro');
end;

function TExpander.IsSameMacro(Left, Right: TMacro): Boolean;
var
  Index: Integer;
begin
  Result := (Left.Count = Right.Count) and (Left.ParameterCount = Right.ParameterCount);
  for Index := 0 to Left.Count - 1 do
    Result := Result and (Bodies[Left.First + Index].Kind = Bodies[Right.First + Index].Kind)
      and (Bodies[Left.First + Index].Name = Bodies[Right.First + Index].Name);
end;

procedure TExpander.Define(const Name: TToken);
var
  Macro, Earlier: TMacro;
  Token: TToken;
  Names: TIntegers;
  Index: Integer;
begin
  Macro := TMacro.Create;
  Macro.Position := Name.Position;
  Names.Clear;
  Fetch(Token);
  if (Token.Kind = tkLeftParenthesis) and (Token.Flags = 0) and not ReadParameters(Macro, Token, Names) then
    Exit;
  for Index := 0 to Names.Count - 1 do
  begin
    while Parameters.Count <= Names[Index] do
      Parameters.Add(0);
    if Parameters[Names[Index]] > 0 then
      Error(Name.Position, 'the macro has two parameters named ' + QuotedName(Names[Index]));
    Parameters[Names[Index]] := Index + 1;
  end;
  ReadBody(Macro, Token);
  for Index := 0 to Names.Count - 1 do
    Parameters[Names[Index]] := 0;
  Earlier := MacroNamed(Name.Name);
  if (Earlier <> nil) and not IsSameMacro(Earlier, Macro) and not SourceOf(Name.Position).IsRuntime
    and not Earlier.IsComputed and not SourceOf(Earlier.Position).IsRuntime then
  begin
    Warning(Name.Position, 'the macro ' + QuotedName(Name.Name) + ' is defined again, differently');
    Note(Earlier.Position, 'this is its earlier definition');
  end;
  SetMacro(Name.Name, Macro);
end;

{ Parameters get numbered names, since their own are not kept. }
function TExpander.DefinitionText(Name: TName): AnsiString;
var
  Macro: TMacro;
  Index: Integer;
begin
  Macro := MacroNamed(Name);
  Result := '#define ' + Spelling(Name) + Copy('(', 1, Ord(Macro.HasParameters));
  for Index := 0 to Macro.ParameterCount - 1 do
    Result := Result + Copy(',', 1, Ord(Index > 0)) + '__' + IntegerText(Index);
  Result := Result + Copy('...', 1, 3 * Ord(Macro.IsVariadic)) + Copy(')', 1, Ord(Macro.HasParameters));
  for Index := Macro.First to Macro.First + Macro.Count - 1 do
  begin
    Result := Result + Copy(' ', 1, Ord((Index = Macro.First) or (Bodies[Index].Flags <> 0)));
    if Bodies[Index].Kind = tkParameter then
      Result := Result + '__' + IntegerText(Bodies[Index].Name)
    else if Bodies[Index].Kind <> tkOption then
      Result := Result + TokenText(Bodies[Index]);
  end;
end;

procedure TExpander.PushBack(const Token: TToken);
begin
  Pending.Add(Token);
end;

procedure TExpander.NextUnexpanded(out Token: TToken);
var
  Macro: TMacro;
begin
  while Pending.Count > 0 do
  begin
    Token := Pending.Pop;
    if not (Token.Kind in [tkIdentifier, tkEndOfMacro]) then
      Exit;
    Macro := MacroNamed(Token.Name);
    if Token.Kind = tkIdentifier then
    begin
      if (Macro <> nil) and Macro.IsDisabled then
        Token.Flags := Token.Flags or tfPainted;
      Exit;
    end;
    if Macro <> nil then
      Macro.IsDisabled := False;
  end;
  Fetch(Token);
end;

{ Reads what follows the opening parenthesis. }
function TExpander.CollectArguments(Macro: TMacro; const Name: TToken): Boolean;
var
  Token: TToken;
  Argument: TArgument;
  Base, Open: Integer;
begin
  Base := Arguments.Count;
  Argument.Start := Work.Count;
  Argument.Expanded := -1;
  Argument.ExpandedStop := -1;
  Open := 0;
  repeat
    NextUnexpanded(Token);
    if Token.Kind = tkEnd then
      Fatal(Name.Position, 'the arguments of the macro ' + QuotedName(Name.Name) + ' have no end');
    Inc(Open, Ord(Token.Kind = tkLeftParenthesis) - Ord(Token.Kind = tkRightParenthesis));
    if Open > NestingLimit then
      Fatal(Token.Position, 'parentheses nest deeper than the limit of ' + IntegerText(NestingLimit));
    if (Open < 0) or (Open = 0) and (Token.Kind = tkComma)
      and not (Macro.IsVariadic and (Arguments.Count - Base = Macro.ParameterCount - 1)) then
    begin
      Argument.Stop := Work.Count;
      if (Macro.ParameterCount > 0) or (Argument.Stop > Argument.Start) then
        Arguments.Add(Argument);
      Argument.Start := Work.Count;
    end
    else
      Work.Add(Token);
  until Open < 0;
  if Macro.IsVariadic and (Arguments.Count - Base = Macro.ParameterCount - 1) then
    Arguments.Add(Argument);
  Result := Arguments.Count - Base = Macro.ParameterCount;
  if not Result then
    Error(Name.Position, 'the macro ' + QuotedName(Name.Name) + ' takes ' + IntegerText(Macro.ParameterCount)
      + ' arguments, and is given ' + IntegerText(Arguments.Count - Base));
end;

procedure TExpander.ExpandArgument(Number: Integer);
var
  Index, Start: Integer;
  Token: TToken;
begin
  if Arguments.Items[Number].Expanded >= 0 then
    Exit;
  Pending.Add(MakeToken(tkEnd, NoName, NoPosition));
  for Index := Arguments.Items[Number].Stop - 1 downto Arguments.Items[Number].Start do
    Pending.Add(Work.Items[Index]);
  Start := Work.Count;
  Next(Token);
  while Token.Kind <> tkEnd do
  begin
    Work.Add(Token);
    if Work.Count > ExpansionLimit then
      Fatal(Token.Position, 'a macro''s argument grows past the limit of ' + IntegerText(ExpansionLimit) + ' tokens');
    Next(Token);
  end;
  Arguments.Items[Number].Expanded := Start;
  Arguments.Items[Number].ExpandedStop := Work.Count;
end;

function TExpander.Stringized(const Argument: TArgument; Position: TPosition): TToken;
var
  Text: TTextBuilder;
  Part: AnsiString;
  Index: Integer;
begin
  Text.Clear;
  for Index := Argument.Start to Argument.Stop - 1 do
  begin
    if (Index > Argument.Start) and (Work[Index].Flags and tfSpaced <> 0) then
      Text.AddChar(' ');
    Part := TokenText(Work[Index]);
    if Work[Index].Kind in [tkCharacter, tkString] then
    begin
      Part := StringLiteral(Part);
      Part := Copy(Part, 2, Length(Part) - 2);
    end;
    Text.Add(Part);
  end;
  Result := MakeToken(tkString, Intern('"' + Text.ToText + '"'), Position);
end;

{ Joins the token of the output at Index to the one before it. }
procedure TExpander.Paste(Index: Integer);
var
  Left, Right: PToken;
  Joined: TToken;
begin
  Left := @Output.Items[Index - 1];
  Right := @Output.Items[Index];
  Joined := Left^;
  if Left^.Kind = tkPlacemarker then
    Joined := Right^
  else if (Right^.Kind <> tkPlacemarker) and not ScanText(TokenText(Left^) + TokenText(Right^), Joined) then
  begin
    Error(Left^.Position, 'pasting ' + Described(Left^) + ' and ' + Described(Right^) + ' gives no single token');
    Exit;
  end;
  Joined.Flags := Left^.Flags and not tfPainted;
  Right^ := Joined;
  Left^.Kind := tkPlacemarker;
end;

{ Appends what a range of Bodies stands for to the output. The macro's arguments start at Base. }
procedure TExpander.Substitute(Macro: TMacro; From, Stop, Base: Integer; Position: TPosition);
var
  Token: TToken;
  Argument: TArgument;
  Start, Index: Integer;
  Pastes: Boolean;
begin
  while From < Stop do
  begin
    Pastes := (Bodies.Items[From].Kind = tkPaste) and (From + 1 < Stop);
    Inc(From, Ord(Pastes) + 1);
    Token := Bodies.Items[From - 1];
    Token.Position := Position;
    Token.Flags := Token.Flags or tfExpanded;
    Start := Output.Count;
    if (Token.Kind = tkHash) and Macro.HasParameters then
    begin
      Output.Add(Stringized(Arguments[Base + Bodies[From].Name], Position));
      Inc(From);
    end
    else if Token.Kind = tkOption then
    begin
      ExpandArgument(Base + Macro.ParameterCount - 1);
      Argument := Arguments[Base + Macro.ParameterCount - 1];
      if Argument.ExpandedStop > Argument.Expanded then
        Substitute(Macro, From, From + Token.Name, Base, Position);
      Inc(From, Token.Name);
    end
    else if Token.Kind = tkParameter then
    begin
      Argument := Arguments.Items[Base + Token.Name];
      if not Pastes and ((From = Stop) or (Bodies.Items[From].Kind <> tkPaste)) then
      begin
        ExpandArgument(Base + Token.Name);
        Argument.Start := Arguments.Items[Base + Token.Name].Expanded;
        Argument.Stop := Arguments.Items[Base + Token.Name].ExpandedStop;
      end
      else if Pastes and Macro.IsVariadic and (Token.Name = Macro.ParameterCount - 1)
        and (Bodies[From - 3].Kind = tkComma) then
      begin { GNU's way to drop a comma before no arguments }
        Pastes := False;
        if Argument.Start = Argument.Stop then
          Output.Items[Start - 1].Kind := tkPlacemarker
        else
          Token.Flags := Work[Argument.Start].Flags;
      end;
      for Index := Argument.Start to Argument.Stop - 1 do
        Output.Add(Work.Items[Index]);
    end
    else
      Output.Add(Token);
    if Output.Count = Start then
      Output.Add(MakeToken(tkPlacemarker, NoName, Position));
    Output.Items[Start].Flags := Output.Items[Start].Flags and not tfSpaced or Token.Flags and tfSpaced;
    if Pastes and (Start > 0) then
      Paste(Start);
  end;
end;

{ Returns False if the name stays, for want of arguments. }
function TExpander.Expand(Macro: TMacro; var Name: TToken): Boolean;
var
  Token: TToken;
  ArgumentBase, WorkBase, OutputBase, Index, Bottom: Integer;
begin
  if Macro.HasParameters then
  begin
    NextUnexpanded(Token);
    if Token.Kind <> tkLeftParenthesis then
    begin
      PushBack(Token);
      Exit(False);
    end;
  end;
  Inc(Depth);
  if Depth > NestingLimit then
    Fatal(Name.Position, 'macros nest deeper than the limit of ' + IntegerText(NestingLimit));
  ArgumentBase := Arguments.Count;
  WorkBase := Work.Count;
  OutputBase := Output.Count;
  if not Macro.HasParameters or CollectArguments(Macro, Name) then
    Substitute(Macro, Macro.First, Macro.First + Macro.Count, ArgumentBase, Name.Position);
  Macro.IsDisabled := True;
  Bottom := Pending.Add(MakeToken(tkEndOfMacro, Name.Name, Name.Position));
  for Index := Output.Count - 1 downto OutputBase do
    if Output.Items[Index].Kind <> tkPlacemarker then
      Pending.Add(Output.Items[Index]);
  Index := Pending.Count - 1;
  if Index > Bottom then
    Pending.Items[Index].Flags := Pending.Items[Index].Flags and not tfSpaced or Name.Flags and tfSpaced;
  Arguments.Count := ArgumentBase;
  Work.Count := WorkBase;
  Output.Count := OutputBase;
  Dec(Depth);
  Result := True;
end;

procedure TExpander.Next(out Token: TToken);
var
  Macro: TMacro;
begin
  repeat
    NextUnexpanded(Token);
    if (Token.Kind <> tkIdentifier) or (Token.Flags and tfPainted <> 0) then
      Exit;
    Macro := MacroNamed(Token.Name);
    if Macro = nil then
      Exit;
    if Macro.IsComputed then
    begin
      if Compute(Token) then
        Exit;
    end
    else if not Expand(Macro, Token) then
      Exit;
  until False;
end;

end.
