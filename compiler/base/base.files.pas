{ Source files, whether they lie on disk or inside the compiler.

  The built-in runtime appears as a folder whose path starts with BuiltInFolder, so that a front end searches for units
  and include files in one way. }
unit Base.Files;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors;

type
  TRequestKind = (
    rqLibrary, { as -l takes it, or a library's file name }
    rqFile,    { an object, archive or shared library }
    rqFolder); { where to look for the others }

  { Something that the source or the command line wants linked. }
  TLinkRequest = record
    Kind: TRequestKind;
    Name: AnsiString;
    Position: TPosition;
  end;
  TLinkRequests = specialize TVector<TLinkRequest>;

const
  BuiltInFolder = '<runtime>/';

var
  { Where the runtime's source is, with a slash at the end: BuiltInFolder, or a folder on disk. }
  RuntimeFolder: AnsiString;

{ The archive holds, for each file, its path, #0, its length in decimal, #0, and its contents. }
procedure MountBuiltInFiles(const Archive: AnsiString);

function SourceExists(const Path: AnsiString): Boolean;
{ The path of the file that Name means in Folder, in any letter case, or an empty string. }
function FindSource(const Folder, Name: AnsiString): AnsiString;
{ Stops with an error at Requester if the file cannot be read. Each call gives the text new positions. }
function LoadSource(const Path: AnsiString; Requester: TPosition = NoPosition): TSource;
{ The paths of the folders directly in Folder, in order, each with a slash at the end. }
procedure ListSubfolders(const Folder: AnsiString; var Paths: TStrings);

function LinkRequest(Kind: TRequestKind; const Name: AnsiString; Position: TPosition = NoPosition): TLinkRequest;

implementation

uses Base.Diagnostics, Base.Host, Base.Maps, Base.Names, Base.Text;

type
  TBuiltInFile = record
    Start, Size: Integer;
  end;
  TBuiltInFiles = specialize TMap<TBuiltInFile>;

var
  BuiltInText: AnsiString;
  BuiltInFiles: TBuiltInFiles; { by the name of the path }
  ListedFolders: TKeyIndex;
  ListedFiles: TIntegerMap;    { from a folder's name and a folded file name to the file's real name }

procedure MountBuiltInFiles(const Archive: AnsiString);
var
  Cursor: SizeInt;

  function NextField: AnsiString;
  begin
    Result := Copy(Archive, Cursor, FirstIndexOf(#0, Archive, Cursor) - Cursor);
    Inc(Cursor, Length(Result) + 1);
  end;

var
  Path: AnsiString;
  Size: Int64;
  Entry: TBuiltInFile;
begin
  BuiltInText := Archive;
  Cursor := 1;
  while Cursor <= Length(Archive) do
  begin
    Path := BuiltInFolder + NextField;
    if not ParseNatural(NextField, Size) then
      InternalError('the built-in runtime is damaged');
    Entry.Start := Cursor;
    Entry.Size := Size;
    BuiltInFiles.Put(Intern(Path), Entry);
    Inc(Cursor, Size);
  end;
end;

function IsBuiltIn(const Path: AnsiString): Boolean;
begin
  Result := StartsWith(Path, BuiltInFolder);
end;

function SourceExists(const Path: AnsiString): Boolean;
begin
  if IsBuiltIn(Path) then
    Result := BuiltInFiles.Contains(Intern(Path))
  else
    Result := FileExists(Path);
end;

{ Folder is empty or ends with a slash. }
procedure ListNames(const Folder: AnsiString; var Names: TStrings);
var
  Index: Integer;
  Name: AnsiString;
begin
  Names.Clear;
  if not IsBuiltIn(Folder) then
    ListDirectory(Folder + '.', Names)
  else
    for Index := 0 to BuiltInFiles.Count - 1 do
    begin
      Name := Spelling(BuiltInFiles.KeyAt(Index));
      if not StartsWith(Name, Folder) then
        Continue;
      Name := TextFrom(Name, Length(Folder) + 1);
      Name := Copy(Name, 1, FirstIndexOf('/', Name + '/') - 1);
      if (Names.Count = 0) or (Names.Last <> Name) then
        Names.Add(Name);
    end;
end;

{ Lists each folder once, so that a search through many folders costs few system calls. }
procedure RememberListing(Folder: TName);
var
  Names: TStrings;
  Index: Integer;
begin
  if ListedFolders.IndexOf(Folder) >= 0 then
    Exit;
  ListedFolders.Enter(Folder);
  Names.Clear;
  ListNames(Spelling(Folder), Names);
  for Index := 0 to Names.Count - 1 do
    ListedFiles.Put(PairKey(Folder, FoldedName(Names[Index])), Intern(Names[Index]));
end;

function FindSource(const Folder, Name: AnsiString): AnsiString;
var
  Parent, Listed: TName;
begin
  Result := JoinPath(Folder, Name);
  Parent := Intern(DirectoryOf(Result));
  RememberListing(Parent);
  if not ListedFiles.Find(PairKey(Parent, FoldedName(FileNameOf(Name))), Listed) then
    Exit('');
  if not SourceExists(Result) then
    Result := Spelling(Parent) + Spelling(Listed);
  if not SourceExists(Result) then
    Result := '';
end;

function LoadSource(const Path: AnsiString; Requester: TPosition): TSource;
var
  Text: AnsiString;
  Entry: TBuiltInFile;
begin
  if BuiltInFiles.Find(Intern(Path), Entry) then
    Text := Copy(BuiltInText, Entry.Start, Entry.Size)
  else if not ReadFile(Path, Text) then
    Fatal(Requester, 'cannot read ''' + Path + ''': ' + FailureReason);
  Result := AddSource(Path, Text, StartsWith(Path, RuntimeFolder));
  if Result = nil then
    Fatal(Requester, 'the sources together are larger than the limit of 2 GiB');
end;

procedure ListSubfolders(const Folder: AnsiString; var Paths: TStrings);
var
  Names: TStrings;
  Index: Integer;
  Path: AnsiString;
begin
  Names.Clear;
  ListNames(JoinPath(Folder, ''), Names);
  for Index := 0 to Names.Count - 1 do
  begin
    Path := JoinPath(Folder, Names[Index]);
    if (IsBuiltIn(Path) and not SourceExists(Path)) or (KindOfFile(Path) = fkDirectory) then
      Paths.Add(Path + '/');
  end;
end;

function LinkRequest(Kind: TRequestKind; const Name: AnsiString; Position: TPosition): TLinkRequest;
begin
  Result.Kind := Kind;
  Result.Name := Name;
  Result.Position := Position;
end;

end.
