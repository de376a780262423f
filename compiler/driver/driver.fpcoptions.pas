{ The options that Lathe shares with fpc, so that it can stand in fpc's place.

  Those that change what a program means are obeyed or refused. Those that only steer fpc's own machinery, such as smart
  linking, unit files and verbosity, are accepted and mean nothing. }
unit Driver.FpcOptions;

{$mode objfpc}{$H+}

interface

uses Driver.Options;

{ Returns False if Option is not one of fpc's. }
function ApplyFpcOption(Options: TOptions; const Option: AnsiString): Boolean;

implementation

uses Base.Diagnostics, Base.Files, Base.Text, Base.Vectors, Syntax.Settings, Syntax.Switches;

procedure AddPaths(var Paths: TStrings; const List: AnsiString; Separator: Char = ';');
var
  Start, Stop: SizeInt;
begin
  Start := 1;
  while Start <= Length(List) do
  begin
    Stop := FirstIndexOf(Separator, List + Separator, Start);
    if Stop > Start then
      Paths.Add(Copy(List, Start, Stop - Start));
    Start := Stop + 1;
  end;
end;

function ApplyPath(Options: TOptions; const Text: AnsiString): Boolean;
begin
  Result := Text <> '';
  if Result then
    case Text[1] of
      'u': AddPaths(Options.UnitPaths, TextFrom(Text, 2));
      'i': AddPaths(Options.Syntax.IncludePaths, TextFrom(Text, 2));
      'a': AddPaths(Options.Syntax.FirstUnits, TextFrom(Text, 2), ',');
      'l', 'o': Options.Requests.Add(LinkRequest(rqFolder, TextFrom(Text, 2)));
      'E': Options.OutputFolder := TextFrom(Text, 2);
      'N': AddPaths(Options.Syntax.UnitScopes, TextFrom(Text, 2), ',');
      'c': Result := SetCodePage(Options.Syntax.Switches, ToLower(TextFrom(Text, 2)));
    else
      Result := Text[1] in ['U', 'D', 'L', 'e', 'r'];
    end;
end;

function ApplyDefinition(Options: TOptions; const Text: AnsiString): Boolean;
var
  Name: AnsiString;
begin
  Name := Copy(Text, 1, FirstIndexOf(':', Text + ':') - 1);
  Options.Syntax.Define(Name, TextFrom(Text, Length(Name + ':=') + 1));
  Options.Syntax.UserSymbols.Add(ToLower(Name));
  Result := Text <> '';
end;

function ApplyMode(var Switches: TSwitches; const Name: AnsiString): Boolean;
const
  Names: array[TMode] of AnsiString = ('fpc', 'objfpc', 'delphi', 'tp', 'iso');
var
  Mode: TMode;
  Chosen: TModeSwitches;
begin
  if ToLower(Name) = 'delphiunicode' then
  begin
    Switches.SetMode(mdDelphi);
    Switches.Features := Switches.Features + [msUnicodeStrings, msSystemCodePage];
    Exit(True);
  end;
  for Mode := Low(TMode) to High(TMode) do
    if ToLower(Name) = Names[Mode] then
    begin
      Chosen := Switches.Features * [msAnsiStrings]; { -Sh holds whichever comes first }
      Switches.SetMode(Mode);
      Switches.Features := Switches.Features + Chosen;
      Exit(True);
    end;
  Result := False;
end;

{ One letter of -S. Rest is what follows it, and is emptied by a letter that takes it as its value. }
function ApplySyntaxLetter(var Switches: TSwitches; Letter: Char; Enable: Boolean; var Rest: AnsiString): Boolean;
begin
  Result := True;
  case Letter of
    '2': ApplyMode(Switches, 'objfpc');
    'd': ApplyMode(Switches, 'delphi');
    'o': ApplyMode(Switches, 'tp');
    'a': SetSwitch(Switches, swAssertions, Enable);
    'c': SetSwitch(Switches, swCOperators, Enable);
    'g': SetSwitch(Switches, swGoto, Enable);
    'i': SetSwitch(Switches, swInline, Enable);
    'j': SetSwitch(Switches, swWritableConstants, Enable);
    'm': SetSwitch(Switches, swMacros, Enable);
    'y': SetSwitch(Switches, swTypedAddress, Enable);
    'h': SetFeature(Switches, msAnsiStrings, Enable);
    'x': SetFeature(Switches, msExceptions, Enable);
    'e': WarningsAreErrors := (FirstIndexOf('w', Rest) > 0) and not EndsWith(Rest, '-');
    'I': SetSwitch(Switches, swCorbaInterfaces, ToLower(Rest) = 'corba');
  else
    Result := Letter in ['s', 't', 'v'];
  end;
  if Letter in ['e', 'I'] then
    Rest := '';
end;

{ One letter of -C, likewise. }
function ApplyCodeLetter(var Switches: TSwitches; Letter: Char; Enable: Boolean; var Rest: AnsiString): Boolean;
begin
  Result := True;
  case Letter of
    'i': SetSwitch(Switches, swIoChecks, Enable);
    'o': SetSwitch(Switches, swOverflowChecks, Enable);
    'r': SetSwitch(Switches, swRangeChecks, Enable);
    'R':
      begin
        SetSwitch(Switches, swRangeChecks, Enable);
        SetSwitch(Switches, swObjectChecks, Enable);
      end;
    'F': Switches.FloatPrecision := 32 + 32 * Ord(Rest = '64');
  else
    Result := Letter in ['3', 'f', 'g', 'h', 'O', 'p', 's', 't', 'X'];
  end;
  if Letter in ['f', 'F', 'h', 'p', 's'] then
    Rest := '';
end;

type
  TLetterReader = function(var Switches: TSwitches; Letter: Char; Enable: Boolean; var Rest: AnsiString): Boolean;

{ A run of letters, each of which a minus sign can switch off, as in -Cro-i. }
function ApplyLetters(var Switches: TSwitches; Letters: AnsiString; Reader: TLetterReader): Boolean;
var
  Letter: Char;
  Enable: Boolean;
begin
  Result := Letters <> '';
  while Result and (Letters <> '') do
  begin
    Letter := Letters[1];
    Enable := Copy(Letters, 2, 1) <> '-';
    Letters := TextFrom(Letters, 2);
    if not Enable or StartsWith(Letters, '+') then
      Letters := TextFrom(Letters, 2);
    Result := Reader(Switches, Letter, Enable, Letters);
  end;
end;

function ApplyLevel(Options: TOptions; const Text: AnsiString): Boolean;
begin
  Result := True;
  if Text = '' then
    Options.Level := 1
  else
    case Text[1] of
      '0'..'3': Options.Level := Ord(Text[1]) - Ord('0');
      '4': Options.Level := 3;
      '-': Options.Level := 0;
      's': Options.Level := 1;
    else
      Result := Text[1] in ['a', 'o', 'p'];
    end;
end;

procedure ApplyDebugging(Options: TOptions; const Text: AnsiString);
begin
  if Text = '-' then
    Exclude(Options.Flags, ofDebug)
  else
    Include(Options.Flags, ofDebug);
  if EndsWith(Text, '-') or StartsWith(Text, 'o') then
    Exit;
  if FirstIndexOf('h', Text) > 0 then
    Options.Syntax.FirstUnits.Add('HeapTrc');
  if FirstIndexOf('l', Text) > 0 then
    Options.Syntax.FirstUnits.Add('LineInfo');
end;

function ApplyFpcOption(Options: TOptions; const Option: AnsiString): Boolean;
var
  Text: AnsiString;
begin
  Result := Length(Option) >= 2;
  if not Result then
    Exit;
  Text := TextFrom(Option, 3);
  case Option[2] of
    'C': Result := ApplyLetters(Options.Syntax.Switches, Text, @ApplyCodeLetter);
    'S': Result := ApplyLetters(Options.Syntax.Switches, Text, @ApplySyntaxLetter);
    'F': Result := ApplyPath(Options, Text);
    'I': AddPaths(Options.Syntax.IncludePaths, Text);
    'M': Result := ApplyMode(Options.Syntax.Switches, Text);
    'O': Result := ApplyLevel(Options, Text);
    'R': SetSwitch(Options.Syntax.Switches, swIntelAssembler, ToLower(Text) = 'intel');
    'd': Result := ApplyDefinition(Options, Text);
    'u': Options.Syntax.Undefine(Text);
    'g': ApplyDebugging(Options, Text);
    'P': Options.Target := ToLower(Text);
    'T': Result := ToLower(Text) = 'linux';
    'B', 'b', 'n': Result := (Text = '') or (Text = '-');
  else
    Result := Option[2] in ['v', 'X'];
  end;
end;

end.
