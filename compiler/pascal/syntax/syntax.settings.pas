{ What the directives that only set something do to the switches: $R+, $mode, $packrecords and their kin.

  Names and values come in lower case. Each routine returns False for a value that it does not know. }
unit Syntax.Settings;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$packenum 1}

interface

uses Syntax.Switches;

type
  { The text of a directive, and how far it has been read. }
  TDirectiveText = record
    Text: AnsiString;
    Index: Integer;
    { The next character, or #0. }
    function Current: Char;
    procedure SkipBlanks;
    { Letters, digits and underscores, in lower case. }
    function ReadWord: AnsiString;
    { A word, or a sign as 'on' or 'off'. }
    function ReadState: AnsiString;
    { Up to a blank, or between quotes. }
    function ReadPath: AnsiString;
    function ReadRest: AnsiString;
  end;

  TSettingResult = (srDone, srUnknownName, srUnknownValue);

procedure SetSwitch(var Switches: TSwitches; Switch: TSwitch; IsOn: Boolean);
procedure SetFeature(var Switches: TSwitches; Feature: TModeSwitch; IsOn: Boolean);
{ For the letter of a directive such as $R+. }
procedure SetLetter(var Switches: TSwitches; Letter: Char; IsOn: Boolean);
function LetterIsOn(const Switches: TSwitches; Letter: Char): Boolean;
function SetModeSwitch(var Switches: TSwitches; const Name: AnsiString; IsOn: Boolean): Boolean;
function SetCodePage(var Switches: TSwitches; const Value: AnsiString): Boolean;
function ApplySetting(var Switches: TSwitches; const Name, Value: AnsiString): TSettingResult;

implementation

uses Base.Text, Syntax.Literals;

const
  Blanks = [#9..#13, ' '];
  SwitchLetters: array[swRangeChecks..swExtendedSyntax] of Char =
    ('r', 'q', 'i', 'b', 'c', ' ', 't', 'j', 'm', 'p', 'v', 'x');
  { Empty for a switch that is not set by a name and `on` or `off`. }
  SwitchNames: array[TSwitch] of AnsiString = (
    'rangechecks', 'overflowchecks', 'iochecks', 'booleval', 'assertions', 'objectchecks', 'typedaddress',
    'writeableconst', 'typeinfo', 'openstrings', 'varstringchecks', 'extendedsyntax', 'goto', 'inline', 'macro',
    'coperators', 'scopedenums', 'pointermath', 'bitpacking', 'warnings', '', '', 'zerobasedstrings',
    'implicitexceptions', 'excessprecision');
  ModeSwitchNames: array[TModeSwitch] of AnsiString = (
    'class', 'objpas', 'result', 'pchartostring', 'cvar', 'nestedcomments', 'classicprocvars', 'macprocvars',
    'repeatforward', 'pointertoprocvar', 'autoderef', 'initfinal', 'ansistrings', 'out', 'defaultparameters',
    'hintdirective', 'duplicatelocals', 'properties', 'defaultinline', 'exceptions', 'advancedrecords',
    'nestedprocvars', 'nonlocalgoto', 'isounaryminus', 'systemcodepage', 'finalfields', 'unicodestrings',
    'typehelpers', 'cblocks', 'isoio', 'isoprogramparas', 'isomod', 'arrayoperators', 'multihelpers',
    'arraytodynarray', 'prefixedattributes', 'anonymousfunctions', 'functionreferences');
  ConventionNames: array[TConvention] of AnsiString =
    ('default', 'register', 'cdecl', 'stdcall', 'pascal', 'safecall', 'ms_abi_default', 'sysv_abi_default');

function TDirectiveText.Current: Char;
begin
  if Index > Length(Text) then
    Exit(#0);
  Result := Text[Index];
end;

procedure TDirectiveText.SkipBlanks;
begin
  while Current in Blanks do
    Inc(Index);
end;

function TDirectiveText.ReadWord: AnsiString;
var
  Start: Integer;
begin
  SkipBlanks;
  Start := Index;
  while Current in NameCharacters do
    Inc(Index);
  Result := ToLower(Copy(Text, Start, Index - Start));
end;

function TDirectiveText.ReadState: AnsiString;
begin
  SkipBlanks;
  case Current of
    '+': Result := 'on';
    '-': Result := 'off';
  else
    Exit(ReadWord);
  end;
  Inc(Index);
end;

function TDirectiveText.ReadPath: AnsiString;
var
  Start: Integer;
  Quote: Char;
begin
  SkipBlanks;
  Quote := Current;
  if Quote in ['''', '"'] then
    Inc(Index)
  else
    Quote := #0;
  Start := Index;
  while (Current <> Quote) and (Current <> #0) and ((Quote <> #0) or not (Current in Blanks)) do
    Inc(Index);
  Result := Copy(Text, Start, Index - Start);
  for Start := 1 to Length(Result) do
    if Result[Start] = '\' then
      Result[Start] := '/';
end;

function TDirectiveText.ReadRest: AnsiString;
var
  Last: Integer;
begin
  SkipBlanks;
  Last := Length(Text);
  while (Last >= Index) and (Text[Last] in Blanks) do
    Dec(Last);
  Result := Copy(Text, Index, Last - Index + 1);
end;

procedure SetSwitch(var Switches: TSwitches; Switch: TSwitch; IsOn: Boolean);
begin
  if IsOn then
    Include(Switches.Enabled, Switch)
  else
    Exclude(Switches.Enabled, Switch);
end;

procedure SetFeature(var Switches: TSwitches; Feature: TModeSwitch; IsOn: Boolean);
begin
  if IsOn then
    Include(Switches.Features, Feature)
  else
    Exclude(Switches.Features, Feature);
end;

procedure SetLetter(var Switches: TSwitches; Letter: Char; IsOn: Boolean);
var
  Switch: TSwitch;
begin
  case Letter of
    'a': Switches.PackRecords := 1 + 3 * Ord(IsOn);
    'z': Switches.PackEnum := 1 + 3 * Ord(IsOn);
    'h': SetFeature(Switches, msAnsiStrings, IsOn);
  else
    for Switch := Low(SwitchLetters) to High(SwitchLetters) do
      if SwitchLetters[Switch] = Letter then
        SetSwitch(Switches, Switch, IsOn);
  end;
end;

function LetterIsOn(const Switches: TSwitches; Letter: Char): Boolean;
var
  Switch: TSwitch;
begin
  for Switch := Low(SwitchLetters) to High(SwitchLetters) do
    if SwitchLetters[Switch] = Letter then
      Exit(Switch in Switches.Enabled);
  case Letter of
    'a': Result := Switches.PackRecords <> 1;
    'z': Result := Switches.PackEnum = 4;
    'h': Result := msAnsiStrings in Switches.Features;
  else
    Result := False;
  end;
end;

function SetModeSwitch(var Switches: TSwitches; const Name: AnsiString; IsOn: Boolean): Boolean;
var
  Feature: TModeSwitch;
begin
  for Feature := Low(TModeSwitch) to High(TModeSwitch) do
    if ModeSwitchNames[Feature] = Name then
    begin
      SetFeature(Switches, Feature, IsOn);
      if IsOn and (Feature = msUnicodeStrings) then
        Include(Switches.Features, msAnsiStrings);
      Exit(True);
    end;
  Result := False;
end;

{ Takes a power of two up to Greatest, or a word for the usual size. }
function SetSize(var Size: Byte; const Value: AnsiString; Greatest, Usual: Integer): Boolean;
var
  Number: Int64;
begin
  if (Value = 'default') or (Value = 'normal') or (Value = 'fixed') then
    Number := Usual
  else if not ParseNatural(Value, Number) or (Number = 0) or (Number > Greatest) or (Number and (Number - 1) <> 0) then
    Exit(False);
  Size := Number;
  Result := True;
end;

function SetAlignment(var Switches: TSwitches; const Value: AnsiString): Boolean;
begin
  Result := True;
  case Value of
    'c', 'power': Switches.PackRecords := PackLikeC;
    'on', 'off': SetLetter(Switches, 'a', Value = 'on');
    'mac68k': Switches.PackRecords := 2;
    'reset': Switches.PackRecords := 0;
  else
    Result := SetSize(Switches.PackRecords, Value, 32, 0);
  end;
end;

function SetConvention(var Switches: TSwitches; const Value: AnsiString): Boolean;
var
  Convention: TConvention;
begin
  for Convention := Low(TConvention) to High(TConvention) do
    if ConventionNames[Convention] = Value then
      Switches.Convention := Convention;
  Result := (ConventionNames[Switches.Convention] = Value) or (Value = 'winapi') or (Value = 'oldfpccall');
end;

function SetCodePage(var Switches: TSwitches; const Value: AnsiString): Boolean;
var
  Number: Int64;
begin
  if (Value = 'utf8') or (Value = 'utf-8') then
    Number := Utf8CodePage
  else if StartsWith(Value, '8859-') and ParseNatural(TextFrom(Value, 6), Number) then
    Inc(Number, 28590)
  else if not ParseNatural(TextFrom(Value, 1 + 2 * Ord(StartsWith(Value, 'cp'))), Number) then
    Exit(False);
  Result := Number <= High(Word);
  if Result then
    Switches.CodePage := Number;
end;

function SetChoice(var Switches: TSwitches; Switch: TSwitch; IsOn, IsOff: Boolean): Boolean;
begin
  Result := IsOn or IsOff;
  SetSwitch(Switches, Switch, IsOn);
end;

function ApplySetting(var Switches: TSwitches; const Name, Value: AnsiString): TSettingResult;
var
  Switch: TSwitch;
  IsKnown: Boolean;
begin
  case Name of
    'packrecords', 'align', 'a': IsKnown := SetAlignment(Switches, Value);
    'a1', 'a2', 'a4', 'a8', 'a16': IsKnown := SetAlignment(Switches, TextFrom(Name, 2));
    'packenum', 'minenumsize', 'z': IsKnown := SetSize(Switches.PackEnum, Value, 4, 4);
    'z1', 'z2', 'z4': IsKnown := SetSize(Switches.PackEnum, TextFrom(Name, 2), 4, 4);
    'codealign recordmin': IsKnown := SetSize(Switches.LeastAlignment[alFields], Value, 64, 0);
    'codealign varmin': IsKnown := SetSize(Switches.LeastAlignment[alGlobals], Value, 64, 0);
    'codealign constmin': IsKnown := SetSize(Switches.LeastAlignment[alConstants], Value, 64, 0);
    'codealign localmin': IsKnown := SetSize(Switches.LeastAlignment[alLocals], Value, 64, 0);
    'packset': IsKnown := SetSize(Switches.PackSet, Value, 8, 0);
    'minfpconstprec': IsKnown := SetSize(Switches.FloatPrecision, Value, 64, 32) and (Switches.FloatPrecision >= 32);
    'calling': IsKnown := SetConvention(Switches, Value);
    'codepage': IsKnown := SetCodePage(Switches, Value);
    'interfaces':
      IsKnown := SetChoice(Switches, swCorbaInterfaces, Value = 'corba', (Value = 'com') or (Value = 'default'));
    'asmmode':
      IsKnown := SetChoice(Switches, swIntelAssembler, Value = 'intel',
        (Value = 'att') or (Value = 'gas') or (Value = 'default') or (Value = 'standard'));
    'longstrings':
    begin
      SetLetter(Switches, 'h', Value = 'on');
      IsKnown := (Value = 'on') or (Value = 'off');
    end;
  else
    Switch := Low(TSwitch);
    while (Switch < High(TSwitch)) and (SwitchNames[Switch] <> Name) do
      Inc(Switch);
    if (Name = '') or (SwitchNames[Switch] <> Name) then
      Exit(srUnknownName);
    IsKnown := SetChoice(Switches, Switch, Value = 'on', Value = 'off');
  end;
  if IsKnown then
    Result := srDone
  else
    Result := srUnknownValue;
end;

end.
