{ The options for linking that Lathe shares with cc, and the questions that scripts ask,
  so that it can stand in a Makefile. }
unit Driver.CcOptions;

{$mode objfpc}{$H+}

interface

uses Base.Files, Driver.Options;

{ Returns False if Option is not one of these. }
function ApplyCcOption(Options: TOptions; const Option: AnsiString): Boolean;
procedure AddRequest(Options: TOptions; Kind: TRequestKind; const Name: AnsiString);
{ What -dumpmachine and its kin print. }
function AnswerOf(Options: TOptions): AnsiString;
{ Makes sense of what -Wl and -k have gathered. }
procedure ApplyLinkerWords(Options: TOptions);

implementation

uses Base.Diagnostics, Base.Text, Driver.Targets, IR.Machines, Link.Search;

procedure AddRequest(Options: TOptions; Kind: TRequestKind; const Name: AnsiString);
begin
  if (Kind = rqLibrary) and Options.TakesOnlyArchives then
    Options.Requests.Add(LinkRequest(rqFile, 'lib' + Name + '.a'))
  else
    Options.Requests.Add(LinkRequest(Kind, Name));
  if Options.TakesWholeArchives then
    Options.WholeArchives.Add(Options.Requests.Last);
end;

{ The words whose place among the inputs matters are obeyed at once. }
procedure AddLinkerWord(Options: TOptions; const Given: AnsiString);
begin
  case TextFrom(Given, 1 + Ord(StartsWith(Given, '--'))) of
    '-whole-archive', '-no-whole-archive': Options.TakesWholeArchives := Pos('-no-', Given) = 0;
    '-Bstatic', '-Bdynamic': Options.TakesOnlyArchives := EndsWith(Given, 'static');
  else
    if StartsWith(Given, '-l') or StartsWith(Given, '-L') then
      ApplyCcOption(Options, Given)
    else if EndsWith(Given, '.a') or EndsWith(Given, '.o') then
      AddRequest(Options, rqFile, Given)
    else
      Options.LinkerWords.Add(Given);
  end;
end;

procedure AddLinkerWords(Options: TOptions; const List: AnsiString);
var
  Start, Stop: SizeInt;
begin
  Start := 1;
  for Stop := 1 to Length(List) + 1 do
    if (Stop > Length(List)) or (List[Stop] in [',', ' ']) or ((List[Stop] = '=') and (List[Start] = '-')) then
    begin
      if Stop > Start then
        AddLinkerWord(Options, Copy(List, Start, Stop - Start));
      Start := Stop + 1;
    end;
end;

{ The others that are accepted ask for what Lathe does anyway. }
procedure ApplyLinkerWords(Options: TOptions);
var
  Index: Integer;
  Option: AnsiString;

  function Value: AnsiString;
  begin
    if Index = Options.LinkerWords.Count then
      UsageError('the linker''s option ' + Option + ' needs a value');
    Result := Options.LinkerWords[Index];
    Inc(Index);
  end;

begin
  Index := 0;
  while Index < Options.LinkerWords.Count do
  begin
    Option := Value;
    case TextFrom(Option, 1 + Ord(StartsWith(Option, '--'))) of
      '-rpath', '-R': Options.RunPath := Options.RunPath + Repeated(':', Ord(Options.RunPath <> '')) + Value;
      '-soname', '-h': Options.OwnName := Value;
      '-E', '-export-dynamic': Include(Options.Flags, ofExportAll);
      '-nostdlib':
        if not Options.JoinsObjects then
          UsageError('not implemented: -nostdlib; a program that calls no library is linked with none');
      '-exclude-libs': Options.HidesArchives := Value <> '';
      '-Map': Options.MapPath := Value;
      '-version-script': Options.VersionScript := Value;
      '-no-undefined': Options.ForbidsUndefined := True;
      '-z': Options.ForbidsUndefined := (Value = 'defs') or Options.ForbidsUndefined;
      '-rpath-link', '-hash-style', '-sort-section': Value;
      '-as-needed', '-no-as-needed', '-gc-sections', '-start-group', '-end-group', '-O1', '-O2', '-s', '-S', '-x',
      '-Bsymbolic-functions', '-enable-new-dtags', '-allow-shlib-undefined', '-fatal-warnings', '-warn-common',
      '-sort-common', '-build-id', '-default-symver', '-verbose': ;
    else
      UsageError('unknown option for the linker: ''' + Option + '''');
    end;
  end;
end;

{ As with gcc, a name that is not found is given back. }
function AnswerOf(Options: TOptions): AnsiString;
var
  Machine: TMachine;
  Name: AnsiString;
begin
  Machine := TargetNamed(Options.Target).Machine;
  Name := TextFrom(Options.Question, FirstIndexOf('=', Options.Question + '=') + 1);
  Result := '';
  if Options.Question = '-dumpversion' then
    Result := '4.2.1' { as runtime/c/predefined.h has it }
  else if (Name = '') and (Machine.Linkage = nil) then
    Result := Machine.Name + '-linux'
  else if Name = '' then
    Result := Machine.Linkage.Triplet
  else if StartsWith(Options.Question, '-print-file') and (Machine.Linkage <> nil) then
    Result := TLibrarySearch.Create(Machine, Options.SystemRoot).Find(LinkRequest(rqFile, Name));
  if Result = '' then
    Result := Name;
end;

function ApplyCcOption(Options: TOptions; const Option: AnsiString): Boolean;
begin
  Result := True;
  case Option of
    '-shared': Include(Options.Flags, ofShared);
    '-r':
      begin
        Include(Options.Flags, ofObject);
        Options.JoinsObjects := True;
      end;
    '-nostdlib': Options.LinkerWords.Add(Option);
    '-fpic': Include(Options.Flags, ofMovableExports);
    '-pie', '-no-pie', '-pipe', '-s', '-l', '-l-', '-static-libgcc': ;
    '-dumpversion', '-dumpmachine', '-print-multiarch': Options.Question := Option;
  else
    if StartsWith(Option, '-l:') then
      AddRequest(Options, rqFile, TextFrom(Option, 4))
    else if StartsWith(Option, '-l') then
      AddRequest(Options, rqLibrary, TextFrom(Option, 3))
    else if StartsWith(Option, '-L') then
      Options.Requests.Add(LinkRequest(rqFolder, TextFrom(Option, 3)))
    else if StartsWith(Option, '-Wl,') then
      AddLinkerWords(Options, TextFrom(Option, 5))
    else if StartsWith(Option, '-Xlinker') then
      AddLinkerWords(Options, TextFrom(Option, Length('-Xlinker') + 1))
    else if StartsWith(Option, '-print-file-name=') or StartsWith(Option, '-print-prog-name=') then
      Options.Question := Option
    else if StartsWith(Option, '-k') then
      AddLinkerWords(Options, TextFrom(Option, 3))
    else
      Result := False;
  end;
end;

end.
