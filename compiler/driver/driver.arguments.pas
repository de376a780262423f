{ Reads the command line, and the files of options that it names, into TOptions.

  A mistake here is a wrong call: it stops the compiler with status 2, before any source is read. }
unit Driver.Arguments;

{$mode objfpc}{$H+}

interface

uses Driver.Options;

function ReadCommandLine: TOptions;

implementation

uses
  Base.Diagnostics, Base.Files, Base.Host, Base.Names, Base.Text, Base.Vectors, C.Warnings, Driver.CcOptions,
  Driver.COptions, Driver.FpcOptions, Link.Format, Link.Search, Model.Warnings, Syntax.Options, Syntax.Switches;

const
  FlagSpellings: array[TOptionFlag] of AnsiString = (
    '-g', '--run', '--emit=ir', '--emit=asm', '--no-dce', '--unused', '--keep-labels', '--no-result-trap', '--verify',
    '--time', '--help', '--version', '-c', '--shared', '-static', '-rdynamic', '-fPIC');
  PascalExtensions: array[0..4] of AnsiString = ('.pas', '.pp', '.dpr', '.lpr', '.p');
  NestingLimit = 16;

type
  TArgumentReader = class
    Options: TOptions;
    { The option that waits for the next argument as its value, or an empty string. }
    Waiting: AnsiString;
    Nesting: Integer;
    { The first -W that names no warning of Pascal's, which is a mistake if there is only Pascal. }
    UnknownWarning: AnsiString;
    procedure TakeLinkerInput(const Path: AnsiString);
    procedure TakeCSource(const Path: AnsiString);
    procedure Take(const Argument: AnsiString);
    function TakeFlag(const Argument: AnsiString): Boolean;
    function TakeNamedValue(const Name, Value: AnsiString): Boolean;
    procedure TakeWarning(const Name: AnsiString; State: TWarningState);
    function TakeOption(const Argument: AnsiString): Boolean;
    procedure TakeFile(const Path: AnsiString);
    procedure TakeDirective(const Directive, Operand: AnsiString; var Skipping: Integer);
    procedure ChooseInput;
  end;

function Natural(const Name, Value: AnsiString): Int64;
begin
  if not ParseNatural(Value, Result) then
    UsageError(Name + ' needs a whole number, not ''' + Value + '''');
end;

{ The index of Value among Choices. }
function Choice(const Name, Value: AnsiString; const Choices: array of AnsiString): Integer;
var
  Index: Integer;
  List: AnsiString;
begin
  List := '';
  for Index := 0 to High(Choices) do
  begin
    if Value = Choices[Index] then
      Exit(Index);
    List := List + ' ' + Choices[Index];
  end;
  Result := -1;
  UsageError(Name + ' does not take ''' + Value + '''; it takes:' + List);
end;

function Trimmed(const Text: AnsiString): AnsiString;
var
  First, Last: SizeInt;
begin
  First := 1;
  Last := Length(Text);
  while (First <= Last) and (Text[First] <= ' ') do
    Inc(First);
  while (First <= Last) and (Text[Last] <= ' ') do
    Dec(Last);
  Result := Copy(Text, First, Last - First + 1);
end;

function TArgumentReader.TakeFlag(const Argument: AnsiString): Boolean;
var
  Flag: TOptionFlag;
begin
  for Flag := Low(TOptionFlag) to High(TOptionFlag) do
    if Argument = FlagSpellings[Flag] then
    begin
      Include(Options.Flags, Flag);
      Exit(True);
    end;
  Result := False;
end;

function TArgumentReader.TakeNamedValue(const Name, Value: AnsiString): Boolean;
begin
  Result := True;
  if Value = '' then
    UsageError(Name + '= needs a value')
  else if Name = '--dce-report' then
    Options.Report := TReportFormat(Ord(rfText) + Choice(Name, Value, ['text', 'json', 'html']))
  else if Name = '--messages' then
    MessageForm := TMessageForm(Choice(Name, Value, ['plain', 'fpc', 'json']))
  else if Name = '--why-live' then
    Options.WhyLive.Add(Value)
  else if Name = '--why-removed' then
    Options.WhyRemoved := Value
  else if Name = '--map' then
    Options.MapPath := Value
  else if Name = '--dump-passes' then
    Options.DumpFolder := Value
  else if Name = '--opt-limit' then
    Options.TransformationLimit := Natural(Name, Value)
  else if Name = '--jobs' then
    Options.Jobs := Natural(Name, Value)
  else if Name = '--sysroot' then
    Options.SystemRoot := Value
  else if Name = '--runtime' then
    Options.Runtime := Value
  else if Name = '--fpc-source' then
    Options.Syntax.Packages.Tree := JoinPath(Value, '')
  else if Name = '--emit' then
    Include(Options.Flags, TOptionFlag(Ord(ofEmitIr) + Choice(Name, Value, ['ir', 'asm'])))
  else if Name = '--target' then
    Options.Target := Value
  else
    Result := False;
end;

procedure TArgumentReader.TakeWarning(const Name: AnsiString; State: TWarningState);
var
  Setting: PWarningSetting;
  Wanted, Known: AnsiString;
begin
  Wanted := ToLower(Name);
  while FirstIndexOf('-', Wanted) > 0 do
    Wanted[FirstIndexOf('-', Wanted)] := '_';
  SetWarning(Options.C, Name, State = wsError);
  if UnknownWarning = '' then
    UnknownWarning := Wanted;
  for Known in WarningNames do
    if Known = UnknownWarning then
      UnknownWarning := '';
  Setting := Options.Syntax.Arena.Allocate(SizeOf(TWarningSetting));
  Setting^.Name := Intern(Wanted);
  Setting^.State := State;
  Setting^.Earlier := Options.Syntax.Switches.Warnings;
  Options.Syntax.Switches.Warnings := Setting;
end;

function TArgumentReader.TakeOption(const Argument: AnsiString): Boolean;
var
  Equal: SizeInt;
begin
  Result := True;
  Equal := FirstIndexOf('=', Argument);
  if (Argument = '-o') or (Argument = '-L') or (Argument = '-l') and (Options.CSources.Count > 0)
    or (Argument = '-Xlinker') or AwaitsValue(Argument) then
    Waiting := Argument
  else if StartsWith(Argument, '-o') then
    Options.Output := TextFrom(Argument, 3)
  else if (Argument = '-h') or (Argument = '-?') then
    Include(Options.Flags, ofHelp)
  else if Argument = '--dce-report' then
    Options.Report := rfText
  else if Argument = '-w' then
    WarningsAreHidden := True
  else if Argument = '-Werror' then
    WarningsAreErrors := True
  else if StartsWith(Argument, '-Wno-error') then
    WarningsAreErrors := WarningsAreErrors and (Equal > 0)
  else if StartsWith(Argument, '-Werror=') then
    TakeWarning(TextFrom(Argument, Equal + 1), wsError)
  else if StartsWith(Argument, '-Wno-') then
    TakeWarning(TextFrom(Argument, Length('-Wno-') + 1), wsOff)
  else if StartsWith(Argument, '--') and (Equal > 0) then
    Result := TakeNamedValue(Copy(Argument, 1, Equal - 1), TextFrom(Argument, Equal + 1))
  else
    Result := ApplyCOption(Options, Argument) or ApplyCcOption(Options, Argument) or ApplyFpcOption(Options, Argument);
end;

{ Makefiles have many other extensions for objects. }
function IsForLinker(const Path: AnsiString): Boolean;
var
  Contents: AnsiString;
begin
  Result := EndsWith(Path, '.o') or IsLibraryName(Path) or (ExtensionOf(Path) <> '') and (ExtensionOf(Path) <> '.c')
    and (KindOfFile(Path) = fkRegular) and ReadFile(Path, Contents) and StartsWith(Contents, ElfMagic);
end;

procedure TArgumentReader.TakeLinkerInput(const Path: AnsiString);
begin
  if not FileExists(Path) then
    UsageError('cannot read ''' + Path + ''': there is no such file');
  AddRequest(Options, rqFile, Path);
  Options.HasLinkerInput := True;
end;

procedure TArgumentReader.TakeCSource(const Path: AnsiString);
begin
  if not FileExists(Path) then
    UsageError('cannot read ''' + Path + ''': there is no such file');
  Options.CSources.Add(Path);
end;

procedure TArgumentReader.Take(const Argument: AnsiString);
var
  Whole: AnsiString;
begin
  if Argument = '' then
    UsageError('an argument is empty');
  Whole := Waiting + Argument;
  Waiting := '';
  if Whole[1] = '@' then
    TakeFile(TextFrom(Whole, 2))
  else if Whole = '-' then
    Options.CSources.Add('/dev/stdin')
  else if Whole[1] = '-' then
  begin
    if not TakeFlag(Whole) and not TakeOption(Whole) then
      UsageError('unknown option ''' + Whole + '''; lathe --help lists the options');
  end
  else if IsForLinker(Whole) then
    TakeLinkerInput(Whole)
  else if Options.TakesAllAsC or IsNameOfC(Whole) or EndsWith(Whole, '.S') then
    TakeCSource(Whole)
  else if Options.Input = '' then
    Options.Input := Whole
  else
    UsageError('there are two inputs, ''' + Options.Input + ''' and ''' + Whole
      + '''; name only the program, and its units are found');
end;

{ A line of an options file that starts with '#'. Skipping counts the open conditions from the one that failed. }
procedure TArgumentReader.TakeDirective(const Directive, Operand: AnsiString; var Skipping: Integer);
var
  IsDefined: Boolean;
begin
  IsDefined := Options.Syntax.Symbols.Get(FoldedName(Operand), Undefined) <> Undefined;
  if (Directive = '#ifdef') or (Directive = '#ifndef') then
    Inc(Skipping, Ord((Skipping > 0) or (IsDefined <> (Directive = '#ifdef'))))
  else if (Directive = '#else') and (Skipping <= 1) then
    Skipping := 1 - Skipping
  else if Directive = '#endif' then
    Dec(Skipping, Ord(Skipping > 0))
  else if Skipping > 0 then
    Exit
  else if Directive = '#define' then
    Options.Syntax.Define(Operand)
  else if Directive = '#undef' then
    Options.Syntax.Undefine(Operand)
  else if Directive = '#include' then
    TakeFile(Operand);
end;

{ In fpc's format: one argument a line, with conditions and comments that start with '#'. }
procedure TArgumentReader.TakeFile(const Path: AnsiString);
var
  Text, Line: AnsiString;
  Start, Stop, Space: SizeInt;
  Skipping: Integer;
begin
  if not ReadFile(Path, Text) then
    UsageError('cannot read the options in ''' + Path + ''': ' + FailureReason);
  Options.OptionFiles.Add(Path);
  Inc(Nesting);
  if Nesting > NestingLimit then
    UsageError('files of options nest deeper than ' + IntegerText(NestingLimit) + ' at ''' + Path + '''');
  Text := Text + #10;
  Start := 1 + Length(ByteOrderMark) * Ord(StartsWith(Text, ByteOrderMark));
  Skipping := 0;
  while Start <= Length(Text) do
  begin
    Stop := FirstIndexOf(#10, Text, Start);
    Line := Trimmed(Copy(Text, Start, Stop - Start));
    Start := Stop + 1;
    Space := FirstIndexOf(' ', Line + ' ');
    if StartsWith(Line, '#') then
      TakeDirective(ToLower(Copy(Line, 1, Space - 1)), Trimmed(TextFrom(Line, Space)), Skipping)
    else if (Line <> '') and (Line[1] <> ';') and (Skipping = 0) then
      Take(Line);
  end;
  Dec(Nesting);
end;

{ As with fpc, a name without an extension stands for the Pascal file of that name. }
procedure TArgumentReader.ChooseInput;
var
  Extension: AnsiString;
  IsKnown: Boolean;
begin
  Options.C.SystemRoot := Options.SystemRoot;
  if (Options.Preprocessing * [ppOnlyText, ppOnlyRules] <> []) and (Options.CSources.Count = 0) then
    UsageError('-E and -M need a C file');
  if Options.HasLinkerInput and (ofObject in Options.Flags) and not Options.JoinsObjects then
    UsageError('-c makes an object from source, and links nothing');
  if (Options.Input = '') and (Options.CSources.Count > 0) then
  begin
    Options.Language := lgC;
    Options.Input := Options.CSources[0];
    Exit;
  end;
  if Options.HasLinkerInput and (Options.Input = '') then
  begin
    Options.Language := lgNone;
    Exit;
  end;
  if Options.Input = '' then
    UsageError('there is no input; lathe --help shows how to call it');
  if (UnknownWarning <> '') and (Options.CSources.Count = 0) then
    Choice('-W', UnknownWarning, WarningNames);
  IsKnown := ToLower(ExtensionOf(Options.Input)) = '.ir';
  if IsKnown then
    Options.Language := lgIr;
  for Extension in PascalExtensions do
  begin
    if (ExtensionOf(Options.Input) = '') and FileExists(Options.Input + Extension) then
      Options.Input := Options.Input + Extension;
    IsKnown := IsKnown or (ToLower(ExtensionOf(Options.Input)) = Extension);
  end;
  case KindOfFile(Options.Input) of
    fkMissing: UsageError('cannot read ''' + Options.Input + ''': ' + FailureReason);
    fkDirectory: UsageError('cannot read ''' + Options.Input + ''': it is a directory');
  else
    if not IsKnown then
      UsageError('cannot tell the language of ''' + Options.Input + '''; Pascal ends in .pas, .pp, .dpr or .lpr,'
        + ' and C in .c');
  end;
end;

function ReadCommandLine: TOptions;
var
  Reader: TArgumentReader;
  Index: Integer;
  ForProgram: Boolean;
begin
  Result := TOptions.Create;
  Reader := TArgumentReader.Create;
  Reader.Options := Result;
  ForProgram := False;
  for Index := 1 to ArgumentCount do
    if ForProgram then
      Result.RunArguments.Add(Argument(Index))
    else if Argument(Index) = '--' then
      ForProgram := True
    else
      Reader.Take(Argument(Index));
  if Reader.Waiting <> '' then
    UsageError(Reader.Waiting + ' needs a value');
  if ForProgram and not (ofRun in Result.Flags) then
    UsageError('the arguments after -- are for the program, and need --run');
  if ofKeepLabels in Result.Flags then { a debugger's jump needs symbols, and every variable in memory }
  begin
    Include(Result.Flags, ofDebug);
    Result.Level := 0;
  end;
  if (Result.Flags * [ofHelp, ofVersion] = []) and (Result.Question = '') then
    Reader.ChooseInput;
  ApplyLinkerWords(Result);
  Reader.Free;
end;

end.
