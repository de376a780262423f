{ Obeys directives: conditionals, symbols and macros, includes, modes and messages.

  Each module starts from the symbols of the command line and keeps its own changes to them. A directive takes effect
  when the scanner reaches it, which is one token ahead of the parser. }
unit Syntax.Directives;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors, Syntax.Conditions, Syntax.Listeners, Syntax.Settings,
  Syntax.Switches, Syntax.Tokens;

type
  TConditional = record
    Position: TPosition;
    WasTaken, HasElse: Boolean;
  end;
  TConditionals = specialize TVector<TConditional>;
  TSavedSwitches = specialize TVector<PSwitches>;

  TDirectiveReader = class(TConditionScope)
  private
    Directive: TDirectiveText;
    Place: TPosition;
    Symbols: TIntegerMap;
    Conditionals: TConditionals;
    Saved: TSavedSwitches;
    IncludePaths: TStrings;
    ModuleFolder: AnsiString;
    HasMode: Boolean;
    function ReadName: AnsiString;
    function Folder: AnsiString;
    function Holds(const Name: AnsiString): Boolean;
    function EnterBranch(const Name: AnsiString): Boolean;
    procedure SkipBranches;
    procedure ObeyConditional(const Name: AnsiString);
    procedure DefineSymbol;
    procedure SetSymbol(const Name: AnsiString; IsDefined: Boolean);
    procedure DefineModeSymbols;
    procedure ObeyMode(const Name: AnsiString);
    procedure ObeyLetters(Letter: AnsiString);
    procedure ObeyWarn;
    procedure ObeyMessage(const Severity: AnsiString);
    procedure ObeyLinkLibrary;
    procedure ObeyPaths(const Kind: AnsiString);
    procedure ObeySetting(const Name: AnsiString);
    procedure PopSwitches;
    function FindInclude(const Name: AnsiString): AnsiString;
    procedure IncludeFile(Name: AnsiString);
    procedure InsertValue(var Token: TToken; const Name: AnsiString);
  protected
    Listener: TListener;
    { The mode can no longer change. }
    IsPastHeading: Boolean;
    { As in fpc, nothing counts as declared before a unit's `interface` or a program's first declaration. }
    SeesSystem: Boolean;
    WantsKeep, WantsReexport: Boolean;
    { For %CURRENTROUTINE%, as spelled. }
    RoutineName: TName;
    procedure Open(Source: TSource);
    { Finds, in the text after the module's end, the $endif of each conditional that is still open. }
    procedure CloseConditionals;
    function SymbolValue(Name: TName): TName; override;
    function ExpandMacro(const Token: TToken): Boolean; override;
    function ObeyDirective(var Token: TToken): Boolean; override;
  end;

implementation

uses Base.Diagnostics, Base.Files, Base.Host, Base.Text, Syntax.Insertions, Syntax.Options, Syntax.Packages;

const
  { Directives that are for other systems, or for choices that Lathe makes itself. }
  IdleDirectives = ' appid appname apptype asmcpu checklowaddrloads checkpointer codealign copyright d debuginfo ' +
    'denypackageunit description e endregion extension externalsym f fputype frameworkpath g hint hints hppemit ' +
    'hugecode hugepointernormalization ieeeerrors imagebase importeddata info k l libexport libprefix ' +
    'libsuffix linkframework localsymbols m maxfpuregisters maxstacksize memory methodinfo ' +
    'minstacksize mmx n namespace nodefine note notes o optimization output_format pascalmainname pic ' +
    'profile r referenceinfo region resource rtti s safefpuexceptions saturation screenname setpeflags ' +
    'setpeoptflags setpeosversion setpesubsysversion setpeuserversion smartlink stackchecking stackframes static ' +
    'syscall targetswitch threading threadname u varparacopyoutcheck varpropsetter version w wait weakpackageunit y ';
  IncludeExtensions: array[0..3] of AnsiString = ('', '.inc', '.pp', '.pas');

function OpensConditional(const Name: AnsiString): Boolean;
begin
  Result := (Name = 'ifdef') or (Name = 'ifndef') or (Name = 'if') or (Name = 'ifopt');
end;

function ClosesConditional(const Name: AnsiString): Boolean;
begin
  Result := (Name = 'endif') or (Name = 'ifend');
end;

procedure TDirectiveReader.Open(Source: TSource);
var
  Package: AnsiString;
  Index: Integer;
begin
  ModuleFolder := DirectoryOf(Source.Path);
  Package := Options.Packages.PackageOf(Source.Path);
  if Source.IsRuntime then
    SetSwitches(DefaultSwitches)
  else if Package = '' then
    SetSwitches(Options.Switches)
  else
  begin
    SetSwitches(PackageSwitches(Package));
    Options.Packages.ListFolders(Package, IncludePaths);
    for Index := 0 to Options.UserSymbols.Count - 1 do
      SetSymbol(Options.UserSymbols[Index], False);
  end;
  DefineModeSymbols;
  PushSource(Source, NoPosition);
end;

{ With Cursor at a directive, reads it and returns its name. }
function TDirectiveReader.ReadName: AnsiString;
begin
  Place := PositionOf(Cursor);
  Directive.Text := ReadDirective;
  Directive.Index := 1;
  Result := '';
  if Directive.Current > ' ' then
    Result := Directive.ReadWord;
end;

function TDirectiveReader.Folder: AnsiString;
begin
  Result := DirectoryOf(SourceOf(Place).Path);
end;

function TDirectiveReader.SymbolValue(Name: TName): TName;
begin
  if not Symbols.Find(Name, Result) then
    Result := Options.Symbols.Get(Name, Undefined);
end;

function TDirectiveReader.Holds(const Name: AnsiString): Boolean;
var
  Subject: AnsiString;
begin
  if (Name = 'if') or (Name = 'elseif') then
    Exit(ConditionHolds(Directive.ReadRest, Place));
  Subject := Directive.ReadWord;
  Result := False;
  if Subject = '' then
    Report(Place, 'expected a name after $' + Name)
  else if Name = 'ifopt' then
    Result := LetterIsOn(Switches^, Subject[1]) = (Directive.ReadState = 'on')
  else
    Result := (SymbolValue(Intern(Subject)) <> Undefined) = (Name = 'ifdef');
end;

{ Returns whether the code after this conditional directive is compiled. }
function TDirectiveReader.EnterBranch(const Name: AnsiString): Boolean;
var
  Current: TConditional;
begin
  Current := Default(TConditional);
  Current.Position := Place;
  if not OpensConditional(Name) then
  begin
    if Conditionals.Count = 0 then
      Fatal(Place, 'this $' + Name + ' belongs to no $if');
    Current := Conditionals.Pop;
    if ClosesConditional(Name) then
      Exit(True);
    if Current.HasElse then
      Report(Place, 'this $' + Name + ' follows an $else');
    Current.HasElse := Name = 'else';
  end;
  Result := not Current.WasTaken and (Current.HasElse or Holds(Name));
  Current.WasTaken := Current.WasTaken or Result;
  Conditionals.Add(Current);
end;

procedure TDirectiveReader.SkipBranches;
var
  Depth: Integer;
  Name: AnsiString;
begin
  Depth := 0;
  while SkipToDirective do
  begin
    Name := ReadName;
    if OpensConditional(Name) then
      Inc(Depth)
    else if Depth > 0 then
      Dec(Depth, Ord(ClosesConditional(Name)))
    else if (ClosesConditional(Name) or (Name = 'else') or (Name = 'elseif')) and EnterBranch(Name) then
      Exit;
  end;
  Fatal(Conditionals.Last.Position, 'this conditional has no $endif');
end;

procedure TDirectiveReader.ObeyConditional(const Name: AnsiString);
begin
  if not EnterBranch(Name) then
    SkipBranches;
end;

procedure TDirectiveReader.CloseConditionals;
begin
  while Conditionals.Count > 0 do
    SkipBranches;
end;

procedure TDirectiveReader.SetSymbol(const Name: AnsiString; IsDefined: Boolean);
begin
  if Name = '' then
    Report(Place, 'expected the name of a symbol')
  else if IsDefined then
    Symbols.Put(Intern(Name), NoName)
  else
    Symbols.Put(Intern(Name), Undefined);
end;

procedure TDirectiveReader.DefineSymbol;
var
  Name, Value: AnsiString;
begin
  Name := Directive.ReadWord;
  SetSymbol(Name, True);
  Directive.SkipBlanks;
  if not (swMacros in Switches^.Enabled) or (Copy(Directive.Text, Directive.Index, 2) <> ':=') then
    Exit;
  if MeaningOf(Intern(Name)) in Reserved then
    Report(Place, 'a reserved word cannot be a macro');
  Inc(Directive.Index, 2);
  Value := Directive.ReadRest;
  { An empty macro still has a value. }
  if Value = '' then
    Value := ' ';
  Symbols.Put(Intern(Name), Intern(Value));
end;

function TDirectiveReader.ExpandMacro(const Token: TToken): Boolean;
begin
  Result := Substitute(Token, SymbolValue(Token.Name));
end;

procedure TDirectiveReader.DefineModeSymbols;
begin
  HasMacros := swMacros in Switches^.Enabled;
  SetSymbol('fpc_objfpc', Switches^.Mode = mdObjFpc);
  SetSymbol('fpc_delphi', Switches^.Mode = mdDelphi);
  SetSymbol('fpc_tp', Switches^.Mode = mdTurbo);
  SetSymbol('fpc_iso', Switches^.Mode = mdIso);
  SetSymbol('fpc_unicodestrings', msUnicodeStrings in Switches^.Features);
  if msUnicodeStrings in Switches^.Features then
    SetSymbol('unicode', True);
end;

procedure TDirectiveReader.ObeyMode(const Name: AnsiString);
var
  Changed: TSwitches;
  Value: AnsiString;
begin
  if IsPastHeading then
  begin
    Warning(Place, '$' + Name + ' is ignored here: it must come before the module''s first declaration');
    Exit;
  end;
  Changed := Switches^;
  Value := Directive.ReadWord;
  if Name = 'modeswitch' then
  begin
    if StartsWith(Value, 'objectivec') then
      NotImplemented(Place, 'Objective Pascal')
    else if not SetModeSwitch(Changed, Value, Directive.ReadState <> 'off') then
      Warning(Place, 'unknown mode switch ''' + Value + '''');
  end
  else
  begin
    if HasMode then
      Report(Place, 'this module has a mode already');
    HasMode := True;
    case Value of
      'fpc', 'default': Changed.SetMode(mdFpc);
      'objfpc': Changed.SetMode(mdObjFpc);
      'delphi', 'delphiunicode': Changed.SetMode(mdDelphi);
      'tp': Changed.SetMode(mdTurbo);
      'iso': Changed.SetMode(mdIso);
      'macpas', 'extendedpascal': Fatal(Place, 'not implemented: mode ' + Value);
    else
      Report(Place, 'unknown mode ''' + Value + '''; expected fpc, objfpc, delphi, delphiunicode, tp or iso');
    end;
    if Value = 'delphiunicode' then
      Changed.Features := Changed.Features + [msUnicodeStrings, msSystemCodePage];
  end;
  SetSwitches(Changed);
  DefineModeSymbols;
end;

{ A list such as R+,Q-. }
procedure TDirectiveReader.ObeyLetters(Letter: AnsiString);
var
  Changed: TSwitches;
begin
  Changed := Switches^;
  repeat
    if (Length(Letter) = 1) and (Directive.Current in ['+', '-']) then
      SetLetter(Changed, Letter[1], Directive.ReadState = 'on')
    else
      ApplySetting(Changed, Letter, Directive.ReadState);
    if Directive.Current <> ',' then
      Break;
    Inc(Directive.Index);
    Letter := Directive.ReadWord;
  until False;
  SetSwitches(Changed);
end;

procedure TDirectiveReader.ObeyWarn;
var
  Changed: TSwitches;
  Setting: PWarningSetting;
begin
  Changed := Switches^;
  Setting := Options.Arena.Allocate(SizeOf(TWarningSetting));
  Setting^.Name := Intern(Directive.ReadWord);
  Setting^.Earlier := Changed.Warnings;
  case Directive.ReadState of
    'on': Setting^.State := wsOn;
    'off': Setting^.State := wsOff;
    'error': Setting^.State := wsError;
    'default': Setting^.State := wsDefault;
  else
    Report(Place, 'expected on, off or error after the name of the warning');
  end;
  Changed.Warnings := Setting;
  SetSwitches(Changed);
end;

procedure TDirectiveReader.ObeyMessage(const Severity: AnsiString);
var
  Text: AnsiString;
begin
  Text := Directive.ReadRest;
  if StartsWith(Text, '''') and EndsWith(Text, '''') then
    Text := Copy(Text, 2, Length(Text) - 2);
  case Severity of
    'fatal', 'stop': Fatal(Place, Text);
    'error': Error(Place, Text);
    'warning', 'warn':
      if swWarnings in Switches^.Enabled then
        Warning(Place, Text);
  end;
end;

{ The name may be followed by ', static' or ', shared'. }
procedure TDirectiveReader.ObeyLinkLibrary;
var
  Name, Kind: AnsiString;
begin
  Name := Directive.ReadPath;
  Kind := ToLower(TextFrom(Name, FirstIndexOf(',', Name + ',')) + Directive.ReadRest);
  Name := Copy(Name, 1, FirstIndexOf(',', Name + ',') - 1);
  if EndsWith(Kind, 'static') and (ExtensionOf(Name) = '') then
    Name := Name + '.a';
  Options.Requests.Add(LinkRequest(rqLibrary, Name, Place));
end;

procedure TDirectiveReader.ObeyPaths(const Kind: AnsiString);
var
  List, Path: AnsiString;
begin
  List := Directive.ReadPath + ';';
  while List <> '' do
  begin
    Path := JoinPath(Folder, Copy(List, 1, FirstIndexOf(';', List) - 1));
    List := TextFrom(List, FirstIndexOf(';', List) + 1);
    if Kind = 'unitpath' then
      Listener.AddUnitPath(Path)
    else if Kind = 'includepath' then
      IncludePaths.Add(Path)
    else
      Options.Requests.Add(LinkRequest(rqFolder, Path));
  end;
end;

procedure TDirectiveReader.ObeySetting(const Name: AnsiString);
var
  Changed: TSwitches;
  Value: AnsiString;
  Setting: AnsiString;
begin
  Changed := Switches^;
  if Name = 'codepage' then
    Value := ToLower(Directive.ReadPath)
  else
    Value := Directive.ReadState;
  Setting := Name;
  if (Name = 'codealign') and EndsWith(Value, 'min') and (Directive.Current = '=') then
  begin
    Inc(Directive.Index);
    Setting := Name + ' ' + Value;
    Value := Directive.ReadWord;
    if Value = '0' then
      Value := 'default';
  end;
  case ApplySetting(Changed, Setting, Value) of
    srDone: SetSwitches(Changed);
    srUnknownValue: Report(Place, '$' + Name + ' cannot be set to ''' + Value + '''');
    srUnknownName:
      if (Pos(' ' + Name + ' ', IdleDirectives) = 0) and (swWarnings in Switches^.Enabled) then
        Warning(Place, 'unknown directive $' + Name);
  end;
  HasMacros := swMacros in Switches^.Enabled;
end;

{ The mode is not among what $push saves. }
procedure TDirectiveReader.PopSwitches;
var
  Restored: TSwitches;
begin
  if Saved.Count = 0 then
    Fatal(Place, 'this $pop has no $push');
  Restored := Saved.Pop^;
  Restored.Mode := Switches^.Mode;
  Restored.Features := Switches^.Features - [msAnsiStrings] + Restored.Features * [msAnsiStrings];
  SetSwitches(Restored);
  HasMacros := swMacros in Switches^.Enabled;
end;

function TDirectiveReader.FindInclude(const Name: AnsiString): AnsiString;
var
  Index: Integer;
begin
  Result := FindSource(Folder, Name);
  for Index := 0 to IncludePaths.Count - 1 do
    if Result = '' then
      Result := FindSource(IncludePaths[Index], Name);
  for Index := 0 to Options.IncludePaths.Count - 1 do
    if Result = '' then
      Result := FindSource(Options.IncludePaths[Index], Name);
  if Result = '' then
    Result := FindSource(ModuleFolder, Name);
  if Result = '' then
    Result := FindSource('', Name);
end;

procedure TDirectiveReader.IncludeFile(Name: AnsiString);
var
  Extension, Path: AnsiString;
begin
  if StartsWith(Name, '*.') then
    Name := WithoutExtension(FileNameOf(SourceOf(Place).Path)) + TextFrom(Name, 2);
  for Extension in IncludeExtensions do
  begin
    Path := FindInclude(Name + Extension);
    if Path <> '' then
    begin
      PushSource(LoadSource(Path, Place), Place);
      Exit;
    end;
  end;
  Fatal(Place, 'cannot find the include file ''' + Name + '''; name its folder with -Fi');
end;

{ For $I %NAME%. }
procedure TDirectiveReader.InsertValue(var Token: TToken; const Name: AnsiString);

  procedure SetNumber(const Digits: AnsiString);
  begin
    Token.Kind := tkInteger;
    Token.IsUnsigned := False;
    ParseNatural(Digits, Token.Value);
  end;

begin
  case ToLower(Name) of
    'fpcversion': SetText(Token, '3.2.2');
    'fpcdate': SetText(Token, '2021/05/15');
    'fpctarget', 'fpctargetcpu': SetText(Token, Options.Packages.CpuName);
    'fpctargetos': SetText(Token, 'Linux');
    'date': SetText(Token, BuildDate);
    'time': SetText(Token, BuildTime);
    'file': SetText(Token, FileNameOf(SourceOf(Place).Path));
    'currentroutine': SetText(Token, Spelling(RoutineName));
    'line': SetText(Token, IntegerText(LineOf(Place)));
    'linenum': SetNumber(IntegerText(LineOf(Place)));
    'dateyear': SetNumber(Copy(BuildDate, 1, 4));
    'datemonth': SetNumber(Copy(BuildDate, 6, 2));
    'dateday': SetNumber(Copy(BuildDate, 9, 2));
    'timehour': SetNumber(Copy(BuildTime, 1, 2));
    'timeminute': SetNumber(Copy(BuildTime, 4, 2));
    'timesecond': SetNumber(Copy(BuildTime, 7, 2));
  else
    SetText(Token, EnvironmentValue(Name));
  end;
end;

function TDirectiveReader.ObeyDirective(var Token: TToken): Boolean;
var
  Name, Path: AnsiString;
begin
  Result := False;
  Name := ReadName;
  if ((Length(Name) = 1) and (Directive.Current in ['+', '-'])) or (Directive.Current = ',') then
    ObeyLetters(Name)
  else
    case Name of
      'ifdef', 'ifndef', 'if', 'ifopt', 'else', 'elseif', 'endif', 'ifend': ObeyConditional(Name);
      'define': DefineSymbol;
      'undef': SetSymbol(Directive.ReadWord, False);
      'mode', 'modeswitch': ObeyMode(Name);
      'push': Saved.Add(Switches);
      'pop': PopSwitches;
      'warn': ObeyWarn;
      'message': ObeyMessage(Directive.ReadWord);
      'fatal', 'stop', 'error', 'warning': ObeyMessage(Name);
      'l', 'link': Options.Requests.Add(LinkRequest(rqFile, Directive.ReadPath, Place));
      'linklib': ObeyLinkLibrary;
      'unitpath', 'includepath', 'librarypath', 'objectpath': ObeyPaths(Name);
      'keep': WantsKeep := True;
      'reexport': WantsReexport := True;
      'embed':
      begin
        SetText(Token, ArchiveOf(JoinPath(Folder, Directive.ReadPath), Place));
        Result := True;
      end;
      'i', 'include':
      begin
        Path := Directive.ReadPath;
        Result := StartsWith(Path, '%');
        if Result then
          InsertValue(Token, Copy(Path, 2, Length(Path) - 2))
        else
          IncludeFile(Path);
      end;
    else
      ObeySetting(Name);
    end;
end;

end.
