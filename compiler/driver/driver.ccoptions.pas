{ The options for linking that Lathe shares with cc, so that it can stand in a Makefile. }
unit Driver.CcOptions;

{$mode objfpc}{$H+}

interface

uses Driver.Options;

{ Returns False if Option is not one of these. }
function ApplyCcOption(Options: TOptions; const Option: AnsiString): Boolean;
{ Makes sense of what -Wl and -k have gathered. }
procedure ApplyLinkerWords(Options: TOptions);

implementation

uses Base.Diagnostics, Base.Files, Base.Text;

procedure AddLinkerWords(Options: TOptions; const List: AnsiString);
var
  Start, Stop: SizeInt;
begin
  Start := 1;
  for Stop := 1 to Length(List) + 1 do
    if (Stop > Length(List)) or (List[Stop] in [',', ' ']) or ((List[Stop] = '=') and (List[Start] = '-')) then
    begin
      if Stop > Start then
        Options.LinkerWords.Add(Copy(List, Start, Stop - Start));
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
      '-z', '-rpath-link', '-hash-style': Value;
      '-as-needed', '-no-as-needed', '-gc-sections', '-no-undefined', '-start-group', '-end-group', '-O1', '-s': ;
    else
      if not (StartsWith(Option, '-l') or StartsWith(Option, '-L')) or not ApplyCcOption(Options, Option) then
        UsageError('unknown option for the linker: ''' + Option + '''');
    end;
  end;
end;

function ApplyCcOption(Options: TOptions; const Option: AnsiString): Boolean;
begin
  Result := True;
  case Option of
    '-shared': Include(Options.Flags, ofShared);
    '-fpic': Include(Options.Flags, ofMovableExports);
    '-pie', '-no-pie', '-pipe', '-s', '-l', '-l-': ;
  else
    if StartsWith(Option, '-l:') then
      Options.Requests.Add(LinkRequest(rqFile, TextFrom(Option, 4)))
    else if StartsWith(Option, '-l') then
      Options.Requests.Add(LinkRequest(rqLibrary, TextFrom(Option, 3)))
    else if StartsWith(Option, '-L') then
      Options.Requests.Add(LinkRequest(rqFolder, TextFrom(Option, 3)))
    else if StartsWith(Option, '-Wl,') then
      AddLinkerWords(Options, TextFrom(Option, 5))
    else if StartsWith(Option, '-k') then
      AddLinkerWords(Options, TextFrom(Option, 3))
    else
      Result := False;
  end;
end;

end.
