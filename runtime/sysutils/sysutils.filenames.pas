{ Taking paths apart and putting them together. As in fpc, a backslash is read as a separator too. }
unit SysUtils.FileNames;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

const
  PathDelim = DirectorySeparator;
  DriveDelim = DriveSeparator;
  PathSep = PathSeparator;
  MAX_PATH = MaxPathLen;

type
  TFilenameCaseMatch = (mkNone, mkExactMatch, mkSingleMatch, mkAmbiguous);

function IsPathDelimiter(const Path: RawByteString; Index: SizeInt): Boolean;
function ExtractFilePath(const Path: RawByteString): RawByteString;
function ExtractFileName(const Path: RawByteString): RawByteString;
function ExtractFileExt(const Path: RawByteString): RawByteString;
function ExtractFileDrive(const Path: RawByteString): RawByteString;
function ExtractFileDir(const Path: RawByteString): RawByteString;
function ChangeFileExt(const Path, Extension: RawByteString): RawByteString;
function IncludeTrailingPathDelimiter(const Path: RawByteString): RawByteString;
function ExcludeTrailingPathDelimiter(const Path: RawByteString): RawByteString;
function IncludeLeadingPathDelimiter(const Path: RawByteString): RawByteString;
function ExcludeLeadingPathDelimiter(const Path: RawByteString): RawByteString;
function IncludeTrailingBackslash(const Path: RawByteString): RawByteString;
function ExcludeTrailingBackslash(const Path: RawByteString): RawByteString;
function ConcatPaths(const Paths: array of RawByteString): RawByteString;
function SetDirSeparators(const Path: RawByteString): RawByteString;
procedure DoDirSeparators(var Path: RawByteString);
function AnsiCompareFileName(const Left, Right: AnsiString): SizeInt;
function SameFileName(const Left, Right: AnsiString): Boolean;
function ExpandFileName(const Path: RawByteString): RawByteString;
{ Finds a file whose path may differ in the case of its letters. }
function ExpandFileNameCase(const Path: RawByteString; out Match: TFilenameCaseMatch): RawByteString;
function ExpandUNCFileName(const Path: RawByteString): RawByteString;
function ExtractRelativePath(const Base, Target: RawByteString): RawByteString;
function FileSearch(const Name, Folders: RawByteString; TryCurrentFolder: Boolean = True): RawByteString;
function ExeSearch(const Name: RawByteString; const Folders: RawByteString = ''): RawByteString;

function AnsiLowerCaseFileName(const Path: AnsiString): AnsiString;
function AnsiUpperCaseFileName(const Path: AnsiString): AnsiString;
function ExtractShortPathName(const Path: RawByteString): RawByteString;

implementation

uses SysUtils.Files, SysUtils.Processes;

function IsPathDelimiter(const Path: RawByteString; Index: SizeInt): Boolean;
begin
  Result := (Index > 0) and (Index <= Length(Path)) and (Path[Index] in AllowDirectorySeparators);
end;

function LastSeparator(const Path: RawByteString): SizeInt;
begin
  Result := Length(Path);
  while (Result > 0) and not (Path[Result] in AllowDirectorySeparators) and
    not (Path[Result] in AllowDriveSeparators) do
    Dec(Result);
end;

{ A dot that starts the name marks a hidden file, not an extension. }
function ExtensionStart(const Path: RawByteString): SizeInt;
begin
  for Result := Length(Path) downto LastSeparator(Path) + 2 - Ord(FirstDotAtFileNameStartIsExtension) do
    if Path[Result] = ExtensionSeparator then
      Exit;
  Result := Length(Path) + 1;
end;

function ExtractFilePath(const Path: RawByteString): RawByteString;
begin
  Result := Copy(Path, 1, LastSeparator(Path));
end;

function ExtractFileName(const Path: RawByteString): RawByteString;
begin
  Result := Copy(Path, LastSeparator(Path) + 1, Length(Path));
end;

function ExtractFileExt(const Path: RawByteString): RawByteString;
begin
  Result := Copy(Path, ExtensionStart(Path), Length(Path));
end;

{ A letter and its separator, or a server and its share. }
function ExtractFileDrive(const Path: RawByteString): RawByteString;
var
  Stop, Names: SizeInt;
begin
  if (Length(Path) >= 2) and (Path[2] in AllowDriveSeparators) then
    Exit(Copy(Path, 1, 2));
  if not IsPathDelimiter(Path, 1) or not IsPathDelimiter(Path, 2) then
    Exit('');
  Stop := 2;
  for Names := 1 to 2 do
    repeat
      Inc(Stop);
    until (Stop > Length(Path)) or IsPathDelimiter(Path, Stop);
  Result := Copy(Path, 1, Stop - 1);
end;

function ExtractFileDir(const Path: RawByteString): RawByteString;
var
  Last: SizeInt;
begin
  Last := LastSeparator(Path);
  Result := Copy(Path, 1, Last - Ord((Last > 1) and IsPathDelimiter(Path, Last) and
    not IsPathDelimiter(Path, Last - 1) and not (Path[Last - 1] in AllowDriveSeparators)));
end;

function ChangeFileExt(const Path, Extension: RawByteString): RawByteString;
begin
  Result := Copy(Path, 1, ExtensionStart(Path) - 1) + Extension;
end;

function IncludeTrailingPathDelimiter(const Path: RawByteString): RawByteString;
begin
  Result := Path + StringOfChar(PathDelim, Ord(not IsPathDelimiter(Path, Length(Path))));
end;

function ExcludeTrailingPathDelimiter(const Path: RawByteString): RawByteString;
begin
  Result := Copy(Path, 1, Length(Path) - Ord(IsPathDelimiter(Path, Length(Path))));
end;

function IncludeLeadingPathDelimiter(const Path: RawByteString): RawByteString;
begin
  Result := StringOfChar(PathDelim, Ord(not IsPathDelimiter(Path, 1))) + Path;
end;

function ExcludeLeadingPathDelimiter(const Path: RawByteString): RawByteString;
begin
  Result := Copy(Path, 1 + Ord(IsPathDelimiter(Path, 1)), Length(Path));
end;

function IncludeTrailingBackslash(const Path: RawByteString): RawByteString;
begin
  Result := IncludeTrailingPathDelimiter(Path);
end;

function ExcludeTrailingBackslash(const Path: RawByteString): RawByteString;
begin
  Result := ExcludeTrailingPathDelimiter(Path);
end;

function ConcatPaths(const Paths: array of RawByteString): RawByteString;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to High(Paths) do
    if Index = 0 then
      Result := Paths[0]
    else
      Result := IncludeTrailingPathDelimiter(Result) + ExcludeLeadingPathDelimiter(Paths[Index]);
end;

function SetDirSeparators(const Path: RawByteString): RawByteString;
var
  Index: SizeInt;
begin
  Result := Path;
  for Index := 1 to Length(Path) do
    if IsPathDelimiter(Path, Index) then
      Result[Index] := PathDelim;
end;

procedure DoDirSeparators(var Path: RawByteString);
begin
  Path := SetDirSeparators(Path);
end;

function AnsiCompareFileName(const Left, Right: AnsiString): SizeInt;
begin
  Result := StringCompare(Left, Right);
end;

function SameFileName(const Left, Right: AnsiString): Boolean;
begin
  Result := Left = Right;
end;

{ Cuts Text at its first Separator, and gives what came before. }
function TakeUpTo(Separator: Char; var Text: RawByteString): RawByteString;
begin
  Result := Copy(Text, 1, Pos(Separator, Text + Separator) - 1);
  Delete(Text, 1, Length(Result) + 1);
end;

function ExpandFileName(const Path: RawByteString): RawByteString;
var
  Rest, Part: RawByteString;
begin
  Rest := SetDirSeparators(Path);
  if (Pos('~/', Rest + '/') = 1) and (GetEnvironmentVariable('HOME') <> '') then
    Rest := GetEnvironmentVariable('HOME') + Copy(Rest, 2, Length(Rest));
  if not IsPathDelimiter(Rest, 1) then
    Rest := GetCurrentDir + PathDelim + Rest;
  Result := '';
  while Rest <> '' do
  begin
    Part := TakeUpTo(PathDelim, Rest);
    if Part = '..' then
      SetLength(Result, LastSeparator(Result) - 1)
    else if (Part <> '') and (Part <> '.') then
      Result := Result + PathDelim + Part;
  end;
  if (Result = '') or (Path = '') or IsPathDelimiter(Path, Length(Path)) then
    Result := Result + PathDelim;
end;

function ExpandUNCFileName(const Path: RawByteString): RawByteString;
begin
  Result := ExpandFileName(Path);
end;

function ExtractRelativePath(const Base, Target: RawByteString): RawByteString;
var
  Index, Shared: SizeInt;
begin
  Shared := 0;
  for Index := 1 to LastSeparator(Base) do
    if (Index > Length(Target)) or (Base[Index] <> Target[Index]) then
      Break
    else if IsPathDelimiter(Base, Index) then
      Shared := Index;
  Result := Copy(Target, Shared + 1, Length(Target));
  for Index := Shared + 1 to Length(Base) do
    if IsPathDelimiter(Base, Index) then
      Result := '../' + Result;
end;

function FileSearch(const Name, Folders: RawByteString; TryCurrentFolder: Boolean): RawByteString;
var
  Rest: RawByteString;
begin
  if TryCurrentFolder and FileExists(Name) then
    Exit(Name);
  Rest := SetDirSeparators(Folders);
  while Rest <> '' do
  begin
    Result := TakeUpTo(PathSep, Rest);
    if (Result <> '') and FileExists(IncludeTrailingPathDelimiter(Result) + Name) then
      Exit(IncludeTrailingPathDelimiter(Result) + Name);
  end;
  Result := '';
end;

function ExeSearch(const Name: RawByteString; const Folders: RawByteString): RawByteString;
begin
  if Folders = '' then
    Exit(FileSearch(Name, GetEnvironmentVariable('PATH'), False));
  Result := FileSearch(Name, Folders, False);
end;

function AnsiLowerCaseFileName(const Path: AnsiString): AnsiString;
begin
  Result := LowerCase(Path);
end;

function AnsiUpperCaseFileName(const Path: AnsiString): AnsiString;
begin
  Result := UpCase(Path);
end;

function ExtractShortPathName(const Path: RawByteString): RawByteString;
begin
  Result := Path;
end;

function ExpandFileNameCase(const Path: RawByteString; out Match: TFilenameCaseMatch): RawByteString;
var
  Folder, Name: RawByteString;
  FolderMatch: TFilenameCaseMatch;
  Found: TSearchRec;
begin
  Result := ExpandFileName(Path);
  Folder := ExtractFilePath(Result);
  Name := ExtractFileName(Result);
  Match := mkExactMatch;
  if FindFirst(Result, faAnyFile, Found) = 0 then
  begin
    FindClose(Found);
    Exit(Folder + Found.Name);
  end;
  Match := mkNone;
  FolderMatch := mkExactMatch;
  if not DirectoryExists(Folder) and (Length(Folder) > 1) then
    Folder := ExpandFileNameCase(ExcludeTrailingPathDelimiter(Folder), FolderMatch) + PathDelim;
  if FindFirst(Folder + AllFilesMask, faAnyFile, Found) = 0 then
    repeat
      if UpCase(Found.Name) <> UpCase(Name) then
        Continue;
      if Match = mkNone then
        Result := Folder + Found.Name;
      if (Match = mkNone) and (FolderMatch <> mkAmbiguous) then
        Match := mkSingleMatch
      else
        Match := mkAmbiguous;
    until FindNext(Found) <> 0;
  FindClose(Found);
end;

end.
