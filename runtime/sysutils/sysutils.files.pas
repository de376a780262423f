{ Files by handle and by name, and searching folders. A routine that fails says so in its result, and GetLastOSError
  says why. }
unit SysUtils.Files;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses SysUtils.Basics, SysUtils.Encodings;

const
  fmOpenRead = 0;
  fmOpenWrite = 1;
  fmOpenReadWrite = 2;
  fmShareCompat = 0;
  fmShareExclusive = $10;
  fmShareDenyWrite = $20;
  fmShareDenyRead = $30;
  fmShareDenyNone = $40;

  fsFromBeginning = 0;
  fsFromCurrent = 1;
  fsFromEnd = 2;
  feInvalidHandle = THandle(-1);

  faReadOnly = $1;
  faHidden = $2;
  faSysFile = $4;
  faVolumeId = $8;
  faDirectory = $10;
  faArchive = $20;
  faNormal = $80;
  faTemporary = $100;
  faCompressed = $800;
  faEncrypted = $4000;
  faVirtual = $10000;
  faSymLink = $400;
  faAnyFile = $1FF;

type
  TSearchRec = record
    Time: LongInt;
    Size: Int64;
    Attr: LongInt;
    Name: RawByteString;
    ExcludeAttr: LongInt;
    FindHandle: Pointer;
    Mode: LongInt;
    function TimeStamp: TDateTime;
  end;
  TRawByteSearchRec = TSearchRec;

  TUnicodeSearchRec = record
  private
    FInner: TSearchRec;
  public
    Name: UnicodeString;
    function TimeStamp: TDateTime;
    property Time: LongInt read FInner.Time;
    property Size: Int64 read FInner.Size;
    property Attr: LongInt read FInner.Attr;
    property Mode: LongInt read FInner.Mode;
  end;

procedure FileClose(Handle: THandle);
function DirectoryExists(const Path: RawByteString; FollowLink: Boolean = True): Boolean;
function FileExists(const Path: RawByteString; FollowLink: Boolean = True): Boolean;
function FileOpen(const Path: RawByteString; Mode: Integer): THandle;
function FileCreate(const Path: RawByteString; Rights: Integer = &666): THandle; overload;
function FileCreate(const Path: RawByteString; ShareMode, Rights: Integer): THandle; overload;
function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
function FileSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
function FileTruncate(Handle: THandle; Size: Int64): Boolean;
function FileFlush(Handle: THandle): Boolean;
function GetFileHandle(var F: file): THandle; overload;
function GetFileHandle(var F: Text): THandle; overload;
function GetFileContents(const Path: RawByteString): TBytes;
function GetFileAsString(const Path: RawByteString): RawByteString; overload;

function DeleteFile(const Path: RawByteString): Boolean;
function RenameFile(const OldPath, NewPath: RawByteString): Boolean;
function FileIsReadOnly(const Path: RawByteString): Boolean;
function FileAge(const Path: RawByteString): LongInt; overload;
function FileAge(const Path: RawByteString; out Modified: TDateTime; FollowLink: Boolean = True): Boolean; overload;
function FileGetDate(Handle: THandle): LongInt;
function FileSetDate(const Path: RawByteString; Age: LongInt): LongInt; overload;
function FileSetDate(Handle: THandle; Age: LongInt): LongInt; overload;
function FileGetAttr(const Path: RawByteString): LongInt;
{ Unix has no such attributes, so this always fails. }
function FileSetAttr(const Path: RawByteString; Attr: LongInt): LongInt;

function GetCurrentDir: AnsiString;
function SetCurrentDir(const Path: RawByteString): Boolean;
function CreateDir(const Path: RawByteString): Boolean;
function RemoveDir(const Path: RawByteString): Boolean;
function ForceDirectories(const Path: RawByteString): Boolean;
function DiskSize(Drive: Byte): Int64;
function DiskFree(Drive: Byte): Int64;

function FindNext(var Found: TSearchRec): LongInt; overload;
procedure FindClose(var Found: TSearchRec); overload;
function FindFirst(const Path: RawByteString; Attr: LongInt; out Found: TSearchRec): LongInt; overload;

function FileGetSymLinkTarget(const Path: RawByteString; out Target: RawByteString): Boolean;
function FindFirst(const Path: UnicodeString; Attr: LongInt; out Found: TUnicodeSearchRec): LongInt; overload;
function FindNext(var Found: TUnicodeSearchRec): LongInt; overload;
procedure FindClose(var Found: TUnicodeSearchRec); overload;
function GetFileAsString(const Path: RawByteString; Encoding: TEncoding): RawByteString; overload;

implementation

uses SysUtils.Exceptions, SysUtils.Dates, SysUtils.FileNames, SysUtils.Processes;

const
  Here = -100;
  Interrupted = -4;
  KindMask = &170000;
  FolderKind = &40000;
  PlainKind = &100000;
  LinkKind = &120000;
  OpenCreating = $40;
  OpenTruncating = $200;

type
  { The start of Linux's statx, which is the same on every CPU. }
  TStatus = record
    Before: array[0..27] of Byte;
    Mode: Word;
    Node, Size: Int64;
    Between: array[0..7] of Int64;
    Modified: Int64;
    After: array[0..16] of Int64;
  end;

function GetStatus(const Path: RawByteString; FollowLink: Boolean; out Status: TStatus;
  Handle: THandle = Here): Boolean;
const
  NoFollowing = $100;
  EmptyPath = $1000;
  BasicFields = $7FF;
begin
  Result := OSResult(SystemCall(SystemCalls.FileStatusAt, Handle, PtrInt(PChar(Path)),
    NoFollowing * Ord(not FollowLink) + EmptyPath * Ord(Handle <> Here), BasicFields, PtrInt(@Status))) = 0;
end;

function Open(const Path: RawByteString; Flags, Rights: PtrInt): THandle;
begin
  repeat
    Result := SystemCall(SystemCalls.OpenAt, Here, PtrInt(PChar(Path)), Flags or OpenLarge, Rights);
  until Result <> Interrupted;
  Result := OSResult(Result);
end;

procedure FileClose(Handle: THandle);
begin
  SystemCall(SystemCalls.Close, Handle);
end;

{ Sharing is advisory: only programs that also ask for it are kept out. }
function Shared(Handle: THandle; Mode: Integer): THandle;
const
  SharedLock = 1;
  ExclusiveLock = 2;
  WithoutWaiting = 4;
  WouldWait = -11;
var
  Lock: PtrInt;
begin
  Result := Handle;
  Lock := SharedLock;
  if Mode and $F0 in [fmShareCompat, fmShareExclusive] then
    Lock := ExclusiveLock;
  if (Handle >= 0) and (SystemCall(SystemCalls.LockFile, Handle, Lock or WithoutWaiting) = WouldWait) then
  begin
    FileClose(Handle);
    Result := OSResult(WouldWait);
  end;
end;

function DirectoryExists(const Path: RawByteString; FollowLink: Boolean): Boolean;
var
  Status: TStatus;
begin
  Result := GetStatus(Path, True, Status) and (Status.Mode and KindMask = FolderKind);
end;

function FileExists(const Path: RawByteString; FollowLink: Boolean): Boolean;
var
  Status: TStatus;
begin
  Result := GetStatus(Path, FollowLink, Status) and (Status.Mode and KindMask <> FolderKind);
end;

function FileOpen(const Path: RawByteString; Mode: Integer): THandle;
const
  IsAFolder = -21;
begin
  if DirectoryExists(Path) then
    Exit(OSResult(IsAFolder));
  Result := Shared(Open(Path, Mode and 3, 0), Mode);
end;

function FileCreate(const Path: RawByteString; Rights: Integer): THandle;
begin
  Result := Open(Path, fmOpenReadWrite or OpenCreating or OpenTruncating, Rights);
end;

{ The file is emptied only once it is ours. }
function FileCreate(const Path: RawByteString; ShareMode, Rights: Integer): THandle;
begin
  Result := Shared(Open(Path, fmOpenReadWrite or OpenCreating, Rights), ShareMode);
  if Result >= 0 then
    KernelTruncate(Result, 0);
end;

function Transfer(Call: PtrInt; Handle: THandle; Buffer: Pointer; Count: LongInt): LongInt;
begin
  repeat
    Result := SystemCall(Call, Handle, PtrInt(Buffer), Count);
  until Result <> Interrupted;
  Result := OSResult(Result);
end;

function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
begin
  Result := Transfer(SystemCalls.Read, Handle, @Buffer, Count);
end;

function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
begin
  Result := Transfer(SystemCalls.Write, Handle, @Buffer, Count);
end;

function FileSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
begin
  Result := OSResult(KernelSeek(Handle, Offset, Origin));
end;

function FileTruncate(Handle: THandle; Size: Int64): Boolean;
begin
  Result := OSResult(KernelTruncate(Handle, Size)) = 0;
end;

function FileFlush(Handle: THandle): Boolean;
begin
  Result := OSResult(SystemCall(SystemCalls.Synchronize, Handle)) = 0;
end;

function GetFileHandle(var F: file): THandle;
begin
  Result := FileRec(F).Handle;
end;

function GetFileHandle(var F: Text): THandle;
begin
  Result := TextRec(F).Handle;
end;

function GetFileContents(const Path: RawByteString): TBytes;
const
  Step = 65536;
var
  Handle: THandle;
  Size, Count: SizeInt;
begin
  Handle := FileOpen(Path, fmOpenRead or fmShareDenyWrite);
  if Handle < 0 then
    raise EFileNotFoundException.Create('File not found: ' + Path);
  Size := 0;
  repeat
    SetLength(Result, Size + Step);
    Count := FileRead(Handle, Result[Size], Step);
    Inc(Size, Count);
  until Count <= 0;
  FileClose(Handle);
  if Count < 0 then
    RaiseLastOSError;
  SetLength(Result, Size);
end;

function GetFileAsString(const Path: RawByteString): RawByteString;
var
  Bytes: TBytes;
begin
  Bytes := GetFileContents(Path);
  Result := BytesToString(Pointer(Bytes), Length(Bytes));
end;

function CallOnPath(Call: PtrInt; const Path: RawByteString; Argument: PtrInt; Another: PtrInt = 0): Boolean;
begin
  Result := OSResult(SystemCall(Call, Here, PtrInt(PChar(Path)), Argument, Another)) = 0;
end;

function DeleteFile(const Path: RawByteString): Boolean;
begin
  Result := CallOnPath(SystemCalls.UnlinkAt, Path, 0);
end;

function RenameFile(const OldPath, NewPath: RawByteString): Boolean;
begin
  Result := CallOnPath(SystemCalls.RenameAt, OldPath, Here, PtrInt(PChar(NewPath)));
end;

function FileIsReadOnly(const Path: RawByteString): Boolean;
const
  MayWrite = 2;
begin
  Result := not CallOnPath(SystemCalls.AccessAt, Path, MayWrite);
end;

function FileAge(const Path: RawByteString): LongInt;
var
  Status: TStatus;
begin
  if not GetStatus(Path, True, Status) or (Status.Mode and KindMask = FolderKind) then
    Exit(-1);
  Result := Status.Modified;
end;

function FileAge(const Path: RawByteString; out Modified: TDateTime; FollowLink: Boolean): Boolean;
var
  Status: TStatus;
begin
  Result := GetStatus(Path, FollowLink, Status);
  if Result then
    Modified := FileDateToDateTime(Status.Modified);
end;

function FileGetDate(Handle: THandle): LongInt;
var
  Status: TStatus;
begin
  if not GetStatus('', True, Status, Handle) then
    Exit(-1);
  Result := Status.Modified;
end;

function FileSetDate(const Path: RawByteString; Age: LongInt): LongInt;
var
  Times: array[0..3] of Int64 = (0, 0, 0, 0);
begin
  Times[0] := Age;
  Times[2] := Age;
  if CallOnPath(SystemCalls.SetTimesAt, Path, PtrInt(@Times)) then
    Exit(0);
  Result := GetLastOSError;
end;

function FileSetDate(Handle: THandle; Age: LongInt): LongInt;
var
  Times: array[0..3] of Int64 = (0, 0, 0, 0);
begin
  Times[0] := Age;
  Times[2] := Age;
  Result := -SystemCall(SystemCalls.SetTimesAt, Handle, 0, PtrInt(@Times));
end;

function Attributes(const Path: RawByteString; Mode: Word): LongInt;
const
  OwnerMayWrite = &200;
var
  Name: RawByteString;
begin
  Name := ExtractFileName(Path);
  Result := faArchive + faReadOnly * Ord(Mode and OwnerMayWrite = 0) +
    faHidden * Ord((Length(Name) > 1) and (Name[1] = '.') and (Name[2] <> '.'));
  case Mode and KindMask of
    FolderKind: Inc(Result, faDirectory);
    LinkKind: Inc(Result, faSymLink + faDirectory * Ord(DirectoryExists(Path)));
    PlainKind: ;
  else
    Inc(Result, faSysFile);
  end;
end;

function FileGetAttr(const Path: RawByteString): LongInt;
var
  Status: TStatus;
begin
  if not GetStatus(Path, False, Status) then
    Exit(-1);
  Result := Attributes(Path, Status.Mode);
end;

function FileSetAttr(const Path: RawByteString; Attr: LongInt): LongInt;
begin
  Result := -1;
end;

function GetCurrentDir: AnsiString;
begin
  GetDir(0, Result);
end;

function SetCurrentDir(const Path: RawByteString): Boolean;
begin
  Result := OSResult(SystemCall(SystemCalls.ChangeFolder, PtrInt(PChar(Path)))) = 0;
end;

function CreateDir(const Path: RawByteString): Boolean;
begin
  Result := CallOnPath(SystemCalls.MakeFolderAt, SetDirSeparators(Path), &777);
end;

function RemoveDir(const Path: RawByteString): Boolean;
const
  RemoveFolder = $200;
begin
  Result := CallOnPath(SystemCalls.UnlinkAt, SetDirSeparators(Path), RemoveFolder);
end;

function ForceDirectories(const Path: RawByteString): Boolean;
var
  Index: SizeInt;
begin
  if Path = '' then
    raise EInOutError.Create('Cannot create empty directory');
  for Index := 2 to Length(Path) + 1 do
    if (Index > Length(Path)) or IsPathDelimiter(Path, Index) then
      CreateDir(Copy(Path, 1, Index - 1));
  Result := DirectoryExists(SetDirSeparators(Path));
end;

function DiskBytes(Drive: Byte; Field: SizeInt): Int64;
const
  Folders: array[Boolean] of PChar = ('.', '/');
var
  Status: record
    Kind, BlockSize: PtrInt;
    Counts: array[2..14] of Int64;
  end;
begin
  if OSResult(KernelFileSystemStatus(SystemCalls.FileSystemStatus, PtrInt(Folders[Drive <> 0]), @Status)) < 0 then
    Exit(-1);
  Result := Status.BlockSize * Status.Counts[Field];
end;

function DiskSize(Drive: Byte): Int64;
begin
  Result := DiskBytes(Drive, 2);
end;

function DiskFree(Drive: Byte): Int64;
begin
  Result := DiskBytes(Drive, 4);
end;

type
  TSearch = class
    Folder, Mask: RawByteString;
    Wanted: LongInt;
    Names: array of RawByteString;
    Next: SizeInt;
    procedure ListFolder;
  end;

{ On a mismatch, the last star takes one more character. }
function Matches(Name, Mask: PChar): Boolean;
var
  AfterStar, Resume: PChar;
begin
  AfterStar := nil;
  Resume := nil;
  while (Name^ <> #0) or (Mask^ = '*') do
    if Mask^ = '*' then
    begin
      Inc(Mask);
      AfterStar := Mask;
      Resume := Name;
    end
    else if (Mask^ = Name^) or (Mask^ = '?') then
    begin
      Inc(Mask);
      Inc(Name);
    end
    else if AfterStar = nil then
      Exit(False)
    else
    begin
      Inc(Resume);
      Name := Resume;
      Mask := AfterStar;
    end;
  Result := Mask^ = #0;
end;

procedure TSearch.ListFolder;
const
  LengthPlace = 16;
  NamePlace = 19;
var
  Entries: array[0..8191] of Char;
  Handle: THandle;
  Size, Offset: SizeInt;
begin
  Handle := Open(Folder + '.', fmOpenRead, 0);
  repeat
    Size := SystemCall(SystemCalls.ReadFolder, Handle, PtrInt(@Entries), SizeOf(Entries));
    Offset := 0;
    while Offset < Size do
    begin
      if Matches(@Entries[Offset + NamePlace], PChar(Mask)) then
        Insert(PCharToString(@Entries[Offset + NamePlace]), Names, Length(Names));
      Inc(Offset, PWord(@Entries[Offset + LengthPlace])^);
    end;
  until Size <= 0;
  FileClose(Handle);
end;

function TSearchRec.TimeStamp: TDateTime;
begin
  Result := FileDateToDateTime(Time);
end;

function FindNext(var Found: TSearchRec): LongInt;
var
  Search: TSearch;
  Status: TStatus;
begin
  Search := TSearch(Found.FindHandle);
  while (Search <> nil) and (Search.Next < Length(Search.Names)) do
  begin
    Found.Name := Search.Names[Search.Next];
    Inc(Search.Next);
    if not GetStatus(Search.Folder + Found.Name, Search.Wanted and faSymLink = 0, Status) then
      Continue;
    Found.Attr := Attributes(Search.Folder + Found.Name, Status.Mode);
    Found.Time := Status.Modified;
    Found.Size := Status.Size;
    Found.Mode := Status.Mode;
    if Found.Attr and not Search.Wanted = 0 then
      Exit(0);
  end;
  Result := -1;
end;

procedure FindClose(var Found: TSearchRec);
begin
  FreeAndNil(Found.FindHandle);
end;

function FindFirst(const Path: RawByteString; Attr: LongInt; out Found: TSearchRec): LongInt;
var
  Search: TSearch;
begin
  Search := TSearch.Create;
  Found.FindHandle := Search;
  Search.Folder := ExtractFilePath(Path);
  Search.Mask := ExtractFileName(Path);
  Search.Wanted := Attr or faArchive or faReadOnly;
  if (Pos('*', Search.Mask) > 0) or (Pos('?', Search.Mask) > 0) then
    Search.ListFolder
  else
    Search.Names := [Search.Mask];
  Result := FindNext(Found);
  if Result <> 0 then
    FindClose(Found);
end;

function FileGetSymLinkTarget(const Path: RawByteString; out Target: RawByteString): Boolean;
begin
  SetLength(Target, MaxPathLen);
  SetLength(Target, OSResult(SystemCall(SystemCalls.ReadLinkAt, Here, PtrInt(PChar(Path)), PtrInt(Target),
    MaxPathLen)));
  Result := Target <> '';
end;

function TUnicodeSearchRec.TimeStamp: TDateTime;
begin
  Result := FInner.TimeStamp;
end;

function FindFirst(const Path: UnicodeString; Attr: LongInt; out Found: TUnicodeSearchRec): LongInt;
begin
  Result := FindFirst(FileSystemName(Path), Attr, Found.FInner);
  Found.Name := UTF8Decode(Found.FInner.Name);
end;

function FindNext(var Found: TUnicodeSearchRec): LongInt;
begin
  Result := FindNext(Found.FInner);
  Found.Name := UTF8Decode(Found.FInner.Name);
end;

procedure FindClose(var Found: TUnicodeSearchRec);
begin
  FindClose(Found.FInner);
end;

function GetFileAsString(const Path: RawByteString; Encoding: TEncoding): RawByteString;
begin
  Result := Encoding.GetAnsiString(GetFileContents(Path));
end;

end.
