{ Finds and loads the files that one C file includes.

  The system's headers count as part of the runtime, so they get no warnings and no place among the unused. A header is
  loaded once, however often it is included, and one that a condition encloses whole is not even scanned again. }
unit C.Headers;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Machines, C.Tokens;

const
  NoFolder = -1;

type
  THeader = class
  public
    Source: TSource;
    { The place in the search at which it was found. }
    Folder: Integer;
    { While this macro is defined, the header stands for nothing. }
    Guard: TName;
    IsOnce: Boolean;
  end;

  THeaders = class
  private
    Folders: TStrings;
    FirstAngled, FirstSystem: Integer;
    OnlyOnce: specialize TVector<THeader>;
    procedure AddFolders(const Paths: TStrings);
  public
    { By the name of the path, in the order of loading. }
    Loaded: specialize TMap<THeader>;
    constructor Create(const Machine: TMachine; Options: TCOptions);
    function Load(const Path: AnsiString; Folder: Integer; Requester: TPosition): THeader;
    { Name has its quotes or angle brackets. Gives an empty string if there is no such file. }
    function Find(const Name: AnsiString; Includer: THeader; IsNext: Boolean; out Folder: Integer): AnsiString;
    procedure IncludeOnce(Header: THeader);
  end;

implementation

uses Base.Files, Base.Host, Base.Text;

procedure THeaders.AddFolders(const Paths: TStrings);
var
  Index: Integer;
begin
  for Index := 0 to Paths.Count - 1 do
    Folders.Add(JoinPath(Paths[Index], ''));
end;

constructor THeaders.Create(const Machine: TMachine; Options: TCOptions);
var
  Own: AnsiString;
begin
  inherited Create;
  AddFolders(Options.QuoteFolders);
  FirstAngled := Folders.Count;
  AddFolders(Options.Folders);
  FirstSystem := Folders.Count;
  AddFolders(Options.SystemFolders);
  if Options.OmitsSystemFolders then
    Exit;
  Folders.Add(RuntimeFolder + 'c/include/');
  if Machine.Linkage = nil then
    Exit;
  { The host's own headers suit another CPU only if that has its part among them. }
  Own := Options.SystemRoot + '/usr/include/' + Machine.Linkage.Triplet + '/';
  Folders.Add(Options.SystemRoot + '/usr/' + Machine.Linkage.Triplet + '/include/');
  if (Options.SystemRoot = '') and (Machine.Name <> HostCpu) and (KindOfFile(Own) <> fkDirectory) then
    Exit;
  Folders.Add(Options.SystemRoot + '/usr/local/include/');
  Folders.Add(Own);
  Folders.Add(Options.SystemRoot + '/usr/include/');
  if Options.SystemRoot <> '' then
    Folders.Add(Options.SystemRoot + '/include/');
end;

function THeaders.Load(const Path: AnsiString; Folder: Integer; Requester: TPosition): THeader;
var
  Index: Integer;
  Other: TSource;
begin
  if Loaded.Find(Intern(Path), Result) then
    Exit;
  Result := THeader.Create;
  Result.Source := LoadSource(Path, Requester);
  Result.Source.IsRuntime := Result.Source.IsRuntime or (Folder >= FirstSystem)
    or (Folder = NoFolder) and (Requester <> NoPosition) and SourceOf(Requester).IsRuntime;
  Result.Folder := Folder;
  Loaded.Put(Intern(Path), Result);
  for Index := 0 to OnlyOnce.Count - 1 do
  begin
    Other := OnlyOnce[Index].Source;
    if (Length(Other.Text) = Length(Result.Source.Text)) and IsSameFile(Other.Path, Path) then
      Result.IsOnce := True;
  end;
end;

function THeaders.Find(const Name: AnsiString; Includer: THeader; IsNext: Boolean; out Folder: Integer): AnsiString;
var
  Bare: AnsiString;

  function IsThere(const Path: AnsiString): Boolean;
  begin
    Result := Loaded.Contains(Intern(Path)) or SourceExists(Path);
  end;

begin
  Bare := Copy(Name, 2, Length(Name) - 2);
  Folder := NoFolder;
  Result := JoinPath(DirectoryOf(Includer.Source.Path), Bare);
  if (Name[1] = '"') and not IsNext and IsThere(Result) then
    Exit;
  Folder := FirstAngled * Ord(Name[1] = '<');
  if IsNext and (Includer.Folder <> NoFolder) then
    Folder := Includer.Folder + 1;
  while Folder < Folders.Count do
  begin
    Result := JoinPath(Folders[Folder], Bare);
    if IsThere(Result) then
      Exit;
    Inc(Folder);
  end;
  Result := '';
end;

procedure THeaders.IncludeOnce(Header: THeader);
begin
  Header.IsOnce := True;
  OnlyOnce.Add(Header);
end;

end.
