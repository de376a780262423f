{ The names of files and folders, and what can be done by name alone. }
unit System.Paths;

{$mode objfpc}{$H+}{$I-}

interface

uses System.Types;

var
  AllowDirectorySeparators: set of Char = ['\', '/'];
  FirstDotAtFileNameStartIsExtension: Boolean = False;
  AllowDriveSeparators: set of Char = [];
  FileNameCaseSensitive: Boolean = True;
  FileNameCasePreserving: Boolean = True;

procedure MkDir(const Path: RawByteString); iocheck;
procedure RmDir(const Path: RawByteString); iocheck;
procedure ChDir(const Path: RawByteString); iocheck;
procedure GetDir(Drive: Byte; var Path: RawByteString); overload;
procedure GetDir(Drive: Byte; var Path: OpenString); overload;
procedure GetDir(Drive: Byte; var Path: UnicodeString); overload;

{ For the files of all kinds, whose records keep a name and a mode. }
function FileSystemName(const Name: UnicodeString): RawByteString;
procedure StoreFileName(var Target: array of Char; const Name: RawByteString);
procedure EraseClosedFile(Mode: LongInt; const Name: array of Char);
procedure RenameClosedFile(Mode: LongInt; var Name: array of Char; const NewName: RawByteString);

implementation

uses System.Machine, System.Strings, System.Unicode, System.Errors, System.Handles;

const
  FileNotFound = 2;
  PathNotFound = 3;

function FileSystemName(const Name: UnicodeString): RawByteString;
begin
  Result := UTF8Encode(Name);
end;

function WithSlashes(const Name: RawByteString): RawByteString;
var
  Index: SizeInt;
begin
  Result := Name;
  for Index := 1 to Length(Name) do
    if (Name[Index] <> DirectorySeparator) and (Name[Index] in AllowDirectorySeparators) then
      Result[Index] := DirectorySeparator;
end;

{ A name that is cut short would name another file. One too long to keep becomes one that the kernel finds too long. }
procedure StoreFileName(var Target: array of Char; const Name: RawByteString);
begin
  if Length(Name) < Length(Target) then
    StringToChars(Target, WithSlashes(Name))
  else
    StringToChars(Target, StringOfChar('?', High(Target)));
end;

function IsClosed(Mode: LongInt): Boolean;
begin
  if (InOutRes = 0) and (Mode <> fmClosed) then
    InOutRes := 102;
  Result := InOutRes = 0;
end;

procedure EraseClosedFile(Mode: LongInt; const Name: array of Char);
const
  IsAFolder = -21;
begin
  if IsClosed(Mode) and
    (Checked(SystemCall(SystemCalls.UnlinkAt, CurrentFolderHandle, PtrInt(@Name[0]), 0)) = IsAFolder) then
    InOutRes := FileNotFound;
end;

procedure RenameClosedFile(Mode: LongInt; var Name: array of Char; const NewName: RawByteString);
var
  Path: RawByteString;
begin
  Path := WithSlashes(NewName);
  if IsClosed(Mode) and (Checked(SystemCall(SystemCalls.RenameAt, CurrentFolderHandle, PtrInt(@Name[0]),
    CurrentFolderHandle, PtrInt(PChar(Path)))) = 0) then
    StoreFileName(Name, Path);
end;

procedure FolderCall(Call: PtrInt; const Path: RawByteString; Argument: PtrInt);
var
  Name: RawByteString;
begin
  Name := WithSlashes(Path);
  if (Name = '') or (InOutRes <> 0) then
    Exit;
  if Call = SystemCalls.ChangeFolder then
    Checked(SystemCall(Call, PtrInt(PChar(Name))))
  else
    Checked(SystemCall(Call, CurrentFolderHandle, PtrInt(PChar(Name)), Argument));
  if (InOutRes = FileNotFound) and (Call = SystemCalls.ChangeFolder) then
    InOutRes := PathNotFound;
end;

procedure MkDir(const Path: RawByteString);
begin
  FolderCall(SystemCalls.MakeFolderAt, Path, &777);
end;

procedure RmDir(const Path: RawByteString);
const
  RemoveFolder = $200;
begin
  if Path = '.' then
    InOutRes := 16;
  FolderCall(SystemCalls.UnlinkAt, Path, RemoveFolder);
end;

procedure ChDir(const Path: RawByteString);
begin
  FolderCall(SystemCalls.ChangeFolder, Path, 0);
end;

function CurrentFolder: RawByteString;
var
  Buffer: array[0..MaxPathLen - 1] of Char;
begin
  Result := BytesToString(@Buffer, SystemCall(SystemCalls.CurrentFolder, PtrInt(@Buffer), SizeOf(Buffer)) - 1);
end;

procedure GetDir(Drive: Byte; var Path: RawByteString);
begin
  Path := CurrentFolder;
end;

procedure GetDir(Drive: Byte; var Path: OpenString);
begin
  Path := CurrentFolder;
end;

procedure GetDir(Drive: Byte; var Path: UnicodeString);
begin
  Path := UTF8Decode(CurrentFolder);
end;

end.
