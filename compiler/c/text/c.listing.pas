{ What the preprocessor can write for other tools: the expanded text, the macros, and a rule for make. }
unit C.Listing;

{$mode objfpc}{$H+}

interface

uses C.Headers, C.Preprocessor;

{ Reads the rest of the file. Markers say which line of which file the text comes from. }
function ExpandedText(Preprocessor: TPreprocessor; HasMarkers: Boolean): AnsiString;
function MacrosText(Preprocessor: TPreprocessor): AnsiString;
{ With empty rules, make goes on when a header is gone. }
function DependencyText(Headers: THeaders; const Target: AnsiString; HasSystemHeaders, HasEmptyRules: Boolean):
  AnsiString;
function EscapedForMake(const Path: AnsiString): AnsiString;

implementation

uses Base.Files, Base.Names, Base.Positions, Base.Text, C.Scanner, C.Tokens;

{ Whether two tokens would be read otherwise if nothing stood between them. }
function WouldJoin(const Left, Right: TToken): Boolean;
var
  Joined: TToken;
begin
  Joined := Left;
  Result := ((Left.Flags or Right.Flags) and tfExpanded <> 0) or (Right.Position <> Left.Position
    + Length(TokenText(Left)));
  Result := Result and ((Left.Kind in [tkSlash, tkDot]) and (Right.Kind in [tkSlash, tkStar, tkDot, tkStarAssign])
    or ScanText(TokenText(Left) + TokenText(Right)[1], Joined) or (Left.Kind = tkIdentifier) and
      (Right.Kind <= tkOther));
end;

{ Scripts make dependencies of the paths in line markers, and know this one for no file. }
function MarkedPath(Source: TSource): AnsiString;
begin
  Result := Source.Path;
  if StartsWith(Result, BuiltInFolder) then
    Result := '<built-in>';
end;

function ExpandedText(Preprocessor: TPreprocessor; HasMarkers: Boolean): AnsiString;
const
  LongestGap = 8;
var
  Text: TTextBuilder;
  Token, Previous: TToken;
  Source: TSource;
  Line, Gap: Integer;
begin
  Text.Clear;
  Source := nil;
  Line := 0;
  Previous := Default(TToken);
  repeat
    Preprocessor.Next(Token);
  until DirectoryOf(SourceOf(Token.Position).Path) <> RuntimeFolder + 'c/';
  while Token.Kind <> tkEnd do
  begin
    Gap := LineOf(Token.Position) - Line;
    if (SourceOf(Token.Position) <> Source) or (Gap > LongestGap) or (Gap <= 0)
      and ((tkPragma in [Token.Kind, Previous.Kind]) or (Token.Flags and tfStartsLine <> 0) and (Gap < 0)) then
    begin
      Source := SourceOf(Token.Position);
      Inc(Line, Gap);
      Text.Add(Repeated(#10, Ord(Text.Count > 0)));
      if HasMarkers then
        Text.AddLine('# ' + IntegerText(Line) + ' ' + StringLiteral(MarkedPath(Source)));
    end
    else if Gap > 0 then
    begin
      Inc(Line, Gap);
      Text.Add(Repeated(#10, Gap));
    end
    else if (Token.Flags and tfSpaced <> 0) or WouldJoin(Previous, Token) then
      Text.AddChar(' ');
    if Token.Kind = tkPragma then
      Text.Add('#pragma ');
    Text.Add(TokenText(Token));
    Previous := Token;
    Preprocessor.Next(Token);
  end;
  Text.AddLine;
  Result := Text.ToText;
end;

function MacrosText(Preprocessor: TPreprocessor): AnsiString;
var
  Text: TTextBuilder;
  Name: TName;
begin
  Text.Clear;
  for Name := 1 to NameCount - 1 do
    if (Preprocessor.MacroNamed(Name) <> nil) and not Preprocessor.MacroNamed(Name).IsComputed then
      Text.AddLine(Preprocessor.DefinitionText(Name));
  Result := Text.ToText;
end;

function EscapedForMake(const Path: AnsiString): AnsiString;
var
  Character: Char;
begin
  Result := '';
  for Character in Path do
    case Character of
      ' ', #9, '#': Result := Result + '\' + Character;
      '$': Result := Result + '$$';
    else
      Result := Result + Character;
    end;
end;

function DependencyText(Headers: THeaders; const Target: AnsiString; HasSystemHeaders, HasEmptyRules: Boolean):
  AnsiString;
var
  Rule, EmptyRules: TTextBuilder;
  Index: Integer;
  Source: TSource;
begin
  Rule.Clear;
  EmptyRules.Clear;
  Rule.Add(Target + ':');
  for Index := 0 to Headers.Loaded.Count - 1 do
  begin
    Source := Headers.Loaded.Values[Index].Source;
    if StartsWith(Source.Path, RuntimeFolder) or Source.IsRuntime and not HasSystemHeaders then
      Continue;
    Rule.Add(Copy(' \'#10, 1, 3 * Ord(Index > 0)) + ' ' + EscapedForMake(Source.Path));
    if HasEmptyRules and (Index > 0) then
      EmptyRules.AddLine(EscapedForMake(Source.Path) + ':');
  end;
  Result := Rule.ToText + #10 + EmptyRules.ToText;
end;

end.
