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
    HasTrigraphs: Boolean;
    OnlyOnce: specialize TVector<THeader>;
    procedure AddFolders(const Paths, Standard: TStrings);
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

function IsAmong(const Folder: AnsiString; const Others: TStrings; First: Integer): Boolean;
var
  Index: Integer;
begin
  Result := False;
  for Index := First to Others.Count - 1 do
    Result := Result or IsSameFile(Folder, Others[Index]);
end;

{ A folder counts once, and a system's folder only as that, or #include_next would find a header again. }
procedure THeaders.AddFolders(const Paths, Standard: TStrings);
var
  First, Index: Integer;
begin
  First := Folders.Count;
  for Index := 0 to Paths.Count - 1 do
    if not IsAmong(Paths[Index], Folders, First) and not IsAmong(Paths[Index], Standard, 0) then
      Folders.Add(JoinPath(Paths[Index], ''));
end;

procedure ListSystemFolders(const Machine: TMachine; Options: TCOptions; var Folders: TStrings);
var
  Own: AnsiString;
  Index: Integer;
begin
  for Index := 0 to Options.SystemFolders.Count - 1 do
    Folders.Add(JoinPath(Options.SystemFolders[Index], ''));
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

constructor THeaders.Create(const Machine: TMachine; Options: TCOptions);
var
  Standard: TStrings;
  Index: Integer;
begin
  inherited Create;
  HasTrigraphs := Options.IsStrict;
  Standard.Clear;
  ListSystemFolders(Machine, Options, Standard);
  AddFolders(Options.QuoteFolders, Standard);
  FirstAngled := Folders.Count;
  AddFolders(Options.Folders, Standard);
  FirstSystem := Folders.Count;
  for Index := 0 to Standard.Count - 1 do
    Folders.Add(Standard[Index]);
end;

function WithoutTrigraphs(Place: PChar): AnsiString;
const
  Marks: AnsiString = '=(/)''<!>-';
  Meanings: AnsiString = '#[\]^{|}~';
var
  Text: TTextBuilder;
begin
  Text.Clear;
  while Place^ <> #0 do
    if (Place^ = '?') and (Place[1] = '?') and (FirstIndexOf(Place[2], Marks) > 0) then
    begin
      Text.AddChar(Meanings[FirstIndexOf(Place[2], Marks)]);
      Inc(Place, 3);
    end
    else
    begin
      Text.AddChar(Place^);
      Inc(Place);
    end;
  Result := Text.ToText;
end;

function THeaders.Load(const Path: AnsiString; Folder: Integer; Requester: TPosition): THeader;
var
  Index: Integer;
  Other: TSource;
begin
  if Loaded.Find(Intern(Path), Result) then
  begin
    if Folder <> NoFolder then
      Result.Folder := Folder;
    Exit;
  end;
  Result := THeader.Create;
  Result.Source := LoadSource(Path, Requester);
  if HasTrigraphs and (Folder < FirstSystem) and (Pos('??', Result.Source.Text) > 0) then
    Result.Source := AddSource(Path, WithoutTrigraphs(PChar(Result.Source.Text)), Result.Source.IsRuntime);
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
