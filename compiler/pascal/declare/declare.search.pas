{ Finds the file that holds a unit.

  The user's units are looked for beside the main file, in the current folder, along the unit paths, in the
  runtime, and last in fpc's packages. The runtime's own units look only in the runtime, so that a program's `Types` or
  `Math` cannot take their place. }
unit Declare.Search;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, Syntax.Packages;

type
  TUnitSearch = class
  private
    FUserFolders, FRuntimeFolders: TStrings;
    FPackages: TPackages;
  public
    constructor Create(const MainPath: AnsiString; Packages: TPackages);
    { A `*` in the path stands for any characters in the name of one folder. }
    procedure AddPath(const Path: AnsiString);
    { These give an empty path if there is no such unit. The first does so too for a unit of the runtime. }
    function FindUserUnit(const Name: AnsiString): AnsiString;
    function FindRuntimeUnit(const Name: AnsiString): AnsiString;
  end;

implementation

uses Base.Files, Base.Text;

constructor TUnitSearch.Create(const MainPath: AnsiString; Packages: TPackages);
begin
  FPackages := Packages;
  FUserFolders.Add(DirectoryOf(MainPath));
  if DirectoryOf(MainPath) <> '' then
    FUserFolders.Add('');
  FRuntimeFolders.Add(RuntimeFolder);
  ListSubfolders(RuntimeFolder, FRuntimeFolders);
end;

procedure TUnitSearch.AddPath(const Path: AnsiString);
var
  Star, Slash, Index: Integer;
  Folders: TStrings;
  Prefix, Suffix: AnsiString;
begin
  Star := FirstIndexOf('*', Path);
  if Star = 0 then
  begin
    FUserFolders.Add(JoinPath(Path, ''));
    Exit;
  end;
  Slash := FirstIndexOf('/', Path + '/', Star);
  Prefix := Copy(Path, 1, Star - 1);
  Suffix := Copy(Path, Star + 1, Slash - Star - 1) + '/';
  Folders.Clear;
  ListSubfolders(DirectoryOf(Prefix), Folders);
  for Index := 0 to Folders.Count - 1 do
    if StartsWith(Folders[Index], Prefix) and EndsWith(Folders[Index], Suffix) and
      (FirstIndexOf('*', Folders[Index]) = 0) then
      AddPath(Folders[Index] + TextFrom(Path, Slash + 1));
end;

function FindIn(const Folders: TStrings; const Name: AnsiString): AnsiString;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to Folders.Count - 1 do
  begin
    Result := FindSource(Folders[Index], Name + '.pp');
    if Result = '' then
      Result := FindSource(Folders[Index], Name + '.pas');
    if Result <> '' then
      Exit;
  end;
end;

{ fpc keeps a few standard units, such as Variants, beside others that a user may want. They need fpc's own System. }
function IsFpcsOwn(Packages: TPackages; const Path: AnsiString): Boolean;
begin
  Result := (Packages.PackageOf(Path) <> '') or (Pos('rtl-objpas/src/', Path) > 0) or
    (Pos('rtl-console/src/', Path) > 0);
end;

function TUnitSearch.FindUserUnit(const Name: AnsiString): AnsiString;
begin
  Result := FindIn(FUserFolders, Name);
  if (Result <> '') and not IsFpcsOwn(FPackages, Result) then
    Exit;
  if FindRuntimeUnit(Name) <> '' then
    Result := ''
  else if Result = '' then
    Result := FindIn(FPackages.AllFolders, Name);
end;

function TUnitSearch.FindRuntimeUnit(const Name: AnsiString): AnsiString;
begin
  Result := FindIn(FRuntimeFolders, Name);
end;

end.
