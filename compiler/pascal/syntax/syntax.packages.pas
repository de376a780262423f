{ The packages in Free Pascal's source tree, where a unit is sought when nothing else has it.

  fpc ships these compiled, so its users never name their folders, and a program's flags never reach them. To match
  that, this knows how the tree is laid out and how each package is built. Nothing is read until a unit is missing. }
unit Syntax.Packages;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, Syntax.Switches;

type
  TPackages = class
  private
    FFolders: TStrings;
    procedure AddFolders(const Folder: AnsiString; var Folders: TStrings);
  public
    { The top of the tree, with a slash at the end. }
    Tree: AnsiString;
    { What %FPCTARGETCPU% gives, which also names folders. }
    CpuName: AnsiString;
    { The package that holds a file, or an empty string. The units of fpc's own runtime count as the package `rtl`. }
    function PackageOf(const Path: AnsiString): AnsiString;
    { Adds those that serve Linux, the most particular first. }
    procedure ListFolders(const Package: AnsiString; var Folders: TStrings);
    function AllFolders: TStrings;
  end;

function PackageSwitches(const Package: AnsiString): TSwitches;

implementation

uses Base.Files, Base.Text;

const
  OtherSystems = ' aix ami-extra amicommon amiga amunits android aros arosunits beos bsd cocoaint darwin dragonfly ' +
    'dummy emx freebsd go32v2 haiku iosxlocale libgbafpc libndsfpc libogcfpc macos macosx morphos morphunits msdos ' +
    'netbsd netware netwcomn netwlibc nvapi objcrtl openbsd os2 os2commn os2units os4units palmunits solaris ' +
    'tosunits univint watcom win win16 win32 win64 winall wince winceunits winunits-base winunits-jedi ';
  NoLibraries = ' demo examples exampletests tests ide httpd13 httpd20 ';
  ObjectModePackages = ' fcl-db fcl-process fcl-stl fcl-xml pastojs ';
  RuntimeFolders: array[0..4] of AnsiString = ('linux/', 'unix/', 'inc/', 'objpas/', 'charmaps/');

function IsAmong(const Name, Names: AnsiString): Boolean;
begin
  Result := Pos(' ' + Name + ' ', Names) > 0;
end;

function NameOfFolder(const Folder: AnsiString): AnsiString;
begin
  Result := FileNameOf(Copy(Folder, 1, Length(Folder) - 1));
end;

function IsWanted(const Folder: AnsiString): Boolean;
begin
  Result := not IsAmong(NameOfFolder(Folder), OtherSystems + NoLibraries);
end;

procedure TPackages.AddFolders(const Folder: AnsiString; var Folders: TStrings);
var
  Inner: TStrings;
  Index: Integer;
begin
  Folders.Add(Folder);
  Inner.Clear;
  ListSubfolders(Folder, Inner);
  for Index := 0 to Inner.Count - 1 do
    if IsWanted(Inner[Index]) then
      AddFolders(Inner[Index], Folders);
end;

procedure TPackages.ListFolders(const Package: AnsiString; var Folders: TStrings);
var
  Source, Name: AnsiString;
begin
  if Package = 'rtl' then
  begin
    for Name in RuntimeFolders do
      Folders.Add(Tree + 'rtl/' + Name);
    Exit;
  end;
  Source := Tree + 'packages/' + Package + '/src/';
  Folders.Add(Source + CpuName + '/');
  Folders.Add(Source + 'linux/');
  Folders.Add(Source + 'unix/');
  AddFolders(Source, Folders);
end;

function TPackages.AllFolders: TStrings;
var
  Packages: TStrings;
  Index: Integer;
begin
  if FFolders.Count = 0 then
  begin
    Packages.Clear;
    ListSubfolders(Tree + 'packages/', Packages);
    for Index := 0 to Packages.Count - 1 do
      if IsWanted(Packages[Index]) then
        ListFolders(NameOfFolder(Packages[Index]), FFolders);
    ListFolders('rtl', FFolders);
  end;
  Result := FFolders;
end;

function TPackages.PackageOf(const Path: AnsiString): AnsiString;
var
  Rest: AnsiString;
begin
  Result := '';
  if StartsWith(Path, Tree + 'rtl/') then
    Result := 'rtl'
  else if StartsWith(Path, Tree + 'packages/') then
  begin
    Rest := TextFrom(Path, Length(Tree + 'packages/') + 1);
    if StartsWith(TextFrom(Rest, FirstIndexOf('/', Rest) + 1), 'src/') then
      Result := Copy(Rest, 1, FirstIndexOf('/', Rest) - 1);
  end;
end;

function PackageSwitches(const Package: AnsiString): TSwitches;
begin
  Result := DefaultSwitches;
  if IsAmong(Package, ObjectModePackages) then
  begin
    Result.SetMode(mdObjFpc);
    Include(Result.Features, msAnsiStrings);
  end;
end;

end.
