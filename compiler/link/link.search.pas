{ Finds the files that a program asks to be linked with.

  A library is libNAME.so or libNAME.a in the first folder that has either, as with ld. Failing that it is a
  libNAME.so.N, so that calling a library takes no development package. }
unit Link.Search;

{$mode objfpc}{$H+}

interface

uses Base.Files, Base.Vectors, IR.Machines;

type
  TLibrarySearch = class
  private
    SystemFolders: TStrings;
    function Folder(Index: Integer): AnsiString;
    function FindVersioned(const Stem: AnsiString): AnsiString;
    function FindAmong(const Names: array of AnsiString): AnsiString;
  public
    { These come before the system's. }
    Folders: TStrings;
    Root: AnsiString;
    PrefersArchives: Boolean;
    constructor Create(const Machine: TMachine; const ARoot: AnsiString);
    { Gives the path, or an empty string. }
    function Find(const Request: TLinkRequest): AnsiString;
    { Appends what a linker script such as libc.so stands for. }
    procedure ExpandScript(const Script: AnsiString; const Origin: TLinkRequest; var Requests: TLinkRequests);
  end;

{ Whether it is that of an archive or a shared library. }
function IsLibraryName(const Path: AnsiString): Boolean;

implementation

uses Base.Host, Base.Positions, Base.Text;

function IsLibraryName(const Path: AnsiString): Boolean;
begin
  Result := EndsWith(Path, '.a') or (Pos('.so.', FileNameOf(Path) + '.') > 0);
end;

constructor TLibrarySearch.Create(const Machine: TMachine; const ARoot: AnsiString);
const
  Patterns: array[0..9] of AnsiString = ('/usr/local/lib/?', '/usr/lib/?', '/lib/?', '/usr/?/lib', '/usr/local/lib',
    '/usr/lib64', '/lib64', '/usr/lib', '/lib', '/usr/lib/gcc/?');
var
  Pattern: AnsiString;
  Mark: SizeInt;
begin
  inherited Create;
  Root := ARoot;
  for Pattern in Patterns do
  begin
    Mark := FirstIndexOf('?', Pattern);
    if Mark = 0 then
      SystemFolders.Add(Root + Pattern)
    else
      SystemFolders.Add(Root + Copy(Pattern, 1, Mark - 1) + Machine.Linkage.Triplet + TextFrom(Pattern, Mark + 1));
  end;
  ListSubfolders(SystemFolders.Pop, SystemFolders); { gcc keeps libgcc.a under its version }
  ListSubfolders('/usr/lib/gcc-cross/' + Machine.Linkage.Triplet, SystemFolders); { and in no root for another CPU }
end;

function TLibrarySearch.Folder(Index: Integer): AnsiString;
begin
  if Index < Folders.Count then
    Result := Folders[Index]
  else
    Result := SystemFolders[Index - Folders.Count];
end;

function IsFile(const Path: AnsiString): Boolean;
begin
  Result := KindOfFile(Path) = fkRegular;
end;

function TLibrarySearch.FindAmong(const Names: array of AnsiString): AnsiString;
var
  Index: Integer;
  Name: AnsiString;
begin
  for Index := 0 to Folders.Count + SystemFolders.Count - 1 do
    for Name in Names do
      if IsFile(JoinPath(Folder(Index), Name)) then
        Exit(JoinPath(Folder(Index), Name));
  Result := '';
end;

{ The one with the highest number. }
function TLibrarySearch.FindVersioned(const Stem: AnsiString): AnsiString;
var
  Index, Entry: Integer;
  Names: TStrings;
  Number, Highest: Int64;
begin
  Result := '';
  Highest := -1;
  for Index := 0 to Folders.Count + SystemFolders.Count - 1 do
    if (Result = '') and ListDirectory(Folder(Index), Names) then
      for Entry := 0 to Names.Count - 1 do
        if StartsWith(Names[Entry], Stem) and ParseNatural(TextFrom(Names[Entry], Length(Stem) + 1), Number)
          and (Number > Highest) then
        begin
          Highest := Number;
          Result := JoinPath(Folder(Index), Names[Entry]);
        end;
end;

function TLibrarySearch.Find(const Request: TLinkRequest): AnsiString;
var
  Name: AnsiString;
begin
  Name := Request.Name;
  if Request.Kind = rqFile then
  begin
    if (ExtensionOf(Name) = '') and (Request.Position <> NoPosition) then
      Name := Name + '.o';
    if (Request.Position <> NoPosition) and IsFile(JoinPath(DirectoryOf(SourceOf(Request.Position).Path), Name)) then
      Exit(JoinPath(DirectoryOf(SourceOf(Request.Position).Path), Name));
    if IsFile(Name) then
      Exit(Name);
    Exit(FindAmong([Name]));
  end;
  if (DirectoryOf(Name) <> '') and IsFile(Name) then
    Exit(Name);
  if IsLibraryName(Name) then
    Result := FindAmong([Name, 'lib' + Name])
  else if PrefersArchives then
    Result := FindAmong(['lib' + Name + '.a', Name + '.a', 'lib' + Name + '.so'])
  else
    Result := FindAmong(['lib' + Name + '.so', 'lib' + Name + '.a', Name + '.so', Name + '.a']);
  if EndsWith(Name, '.so') then
    Name := WithoutExtension(Name);
  if Result = '' then
    Result := FindVersioned('lib' + Name + '.so.');
  if Result = '' then
    Result := FindVersioned(Name + '.so.');
end;

procedure TLibrarySearch.ExpandScript(const Script: AnsiString; const Origin: TLinkRequest;
  var Requests: TLinkRequests);
const
  Separators = [#0..' ', '(', ')', ','];
var
  Start, Stop: SizeInt;
  Token: AnsiString;
  InComment, InList: Boolean;
begin
  InComment := False;
  InList := False;
  Start := 1;
  for Stop := 1 to Length(Script) + 1 do
    if (Stop > Length(Script)) or (Script[Stop] in Separators) then
    begin
      Token := Copy(Script, Start, Stop - Start);
      Start := Stop + 1;
      if InComment or StartsWith(Token, '/*') then
        InComment := not EndsWith(Token, '*/')
      else if (Token = 'GROUP') or (Token = 'INPUT') or (Token = 'OUTPUT_FORMAT') then
        InList := Token <> 'OUTPUT_FORMAT'
      else if InList and StartsWith(Token, '-l') then
        Requests.Add(LinkRequest(rqLibrary, TextFrom(Token, 3), Origin.Position))
      else if InList and StartsWith(Token, '/') and IsFile(Root + Token) then
        Requests.Add(LinkRequest(rqLibrary, Root + Token, Origin.Position))
      else if InList and (Token <> '') and (Token <> 'AS_NEEDED') then
        Requests.Add(LinkRequest(rqLibrary, Token, Origin.Position));
    end;
end;

end.
