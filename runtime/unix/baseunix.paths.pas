{ The calls on the names of files and folders, and what is known of a file.

  Each call takes its path as a PChar, and again as a RawByteString. }
unit BaseUnix.Paths;

{$mode objfpc}{$H+}{$packrecords c}{$R-}{$Q-}

interface

uses UnixType;

type
  { Filled from statx, so it is the same on every CPU. }
  Stat = record
    st_dev, st_ino, st_nlink: cuint64;
    st_mode, st_uid, st_gid: cuint;
    st_rdev: cuint64;
    st_size, st_blksize, st_blocks: cint64;
    st_atime, st_atime_nsec, st_mtime, st_mtime_nsec, st_ctime, st_ctime_nsec: cuint64;
  end;
  TStat = Stat;
  PStat = ^Stat;

  Dirent = record
    d_fileno: cuint64;
    d_off: cint64;
    d_reclen: cushort;
    d_type: cuchar;
    d_name: array[0..NAME_MAX] of Char;
  end;
  TDirent = Dirent;
  PDirent = ^Dirent;

  Dir = record
    dd_fd: cint;
    dd_loc, dd_size: clong;
    dd_buf: array[0..1023] of cuint64;
  end;
  TDir = Dir;
  PDir = ^Dir;

  UTimBuf = record
    actime, modtime: time_t;
  end;
  TUTimBuf = UTimBuf;
  PUTimBuf = ^UTimBuf;

function FpOpen(Path: PChar; Flags: cint; Mode: TMode = &666): cint; overload;
function FpOpen(const Path: RawByteString; Flags: cint; Mode: TMode = &666): cint; overload;
function FpAccess(Path: PChar; Mode: cint): cint; overload;
function FpAccess(const Path: RawByteString; Mode: cint): cint; overload;
function FpChmod(Path: PChar; Mode: TMode): cint; overload;
function FpChmod(const Path: RawByteString; Mode: TMode): cint; overload;
function FpChown(Path: PChar; Owner: TUid; Group: TGid): cint; overload;
function FpChown(const Path: RawByteString; Owner: TUid; Group: TGid): cint; overload;
function FpMkdir(Path: PChar; Mode: TMode): cint; overload;
function FpMkdir(const Path: RawByteString; Mode: TMode): cint; overload;
function FpMkfifo(Path: PChar; Mode: TMode): cint; overload;
function FpMkfifo(const Path: RawByteString; Mode: TMode): cint; overload;
function FpUnlink(Path: PChar): cint; overload;
function FpUnlink(const Path: RawByteString): cint; overload;
function FpRmdir(Path: PChar): cint; overload;
function FpRmdir(const Path: RawByteString): cint; overload;
function FpRename(Old, New: PChar): cint; overload;
function FpRename(const Old, New: RawByteString): cint; overload;
function FpLink(Existing, New: PChar): cint; overload;
function FpLink(const Existing, New: RawByteString): cint; overload;
function FpSymlink(Target, New: PChar): cint;
function FpReadLink(Path, Target: PChar; Size: size_t): cint; overload;
function FpReadLink(const Path: RawByteString): RawByteString; overload;
function FpChdir(Path: PChar): cint; overload;
function FpChdir(const Path: RawByteString): cint; overload;
function FpGetcwd(Path: PChar; Size: TSize): PChar; overload;
function FpGetcwd: RawByteString; overload;
function FpUmask(Mask: TMode): TMode;
function FpUtime(Path: PChar; Times: PUTimBuf): cint; overload;
function FpUtime(const Path: RawByteString; Times: PUTimBuf): cint; overload;

function FpStat(Path: PChar; var Info: Stat): cint; overload;
function FpStat(const Path: RawByteString; var Info: Stat): cint; overload;
function FpLStat(Path: PChar; var Info: Stat): cint; overload;
function FpLStat(const Path: RawByteString; var Info: Stat): cint; overload;
function FpLStat(Path: PChar; Info: PStat): cint; overload;
function FpLStat(const Path: RawByteString; Info: PStat): cint; overload;
function FpFStat(Handle: cint; var Info: Stat): cint; overload;
function FpFStat(var F: Text; var Info: Stat): Boolean; overload;
function FpFStat(var F: file; var Info: Stat): Boolean; overload;
function FpS_ISREG(Mode: TMode): Boolean;
function FpS_ISDIR(Mode: TMode): Boolean;
function FpS_ISLNK(Mode: TMode): Boolean;
function FpS_ISCHR(Mode: TMode): Boolean;
function FpS_ISBLK(Mode: TMode): Boolean;
function FpS_ISFIFO(Mode: TMode): Boolean;
function FpS_ISSOCK(Mode: TMode): Boolean;

function FpOpenDir(Path: PChar): PDir; overload;
function FpOpenDir(const Path: RawByteString): PDir; overload;
function FpReadDir(var Folder: Dir): PDirent;
function FpCloseDir(var Folder: Dir): cint;

implementation

uses BaseUnix.Constants, BaseUnix.Handles;

type
  TPathBuffer = array[0..PATH_MAX] of Char;

  TKernelTime = record
    Seconds: Int64;
    Nanoseconds, Unused: LongWord;
  end;

  TKernelStatus = record
    Known, BlockSize: LongWord;
    Attributes: QWord;
    Links, User, Group: LongWord;
    Mode: Word;
    Node, Size, Blocks, KnownAttributes: QWord;
    Accessed, Born, Changed, Modified: TKernelTime;
    SpecialMajor, SpecialMinor, DeviceMajor, DeviceMinor: LongWord;
    Unused: array[0..13] of QWord;
  end;

function PathCall(Number: PtrInt; Path: PChar; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0): PtrInt;
begin
  Result := PosixCall(Number, AT_FDCWD, PtrInt(Path), A, B, C);
end;

function FpOpen(Path: PChar; Flags: cint; Mode: TMode): cint;
begin
  Result := PathCall(SystemCalls.OpenAt, Path, Flags or O_LARGEFILE, Mode);
end;

function FpOpen(const Path: RawByteString; Flags: cint; Mode: TMode): cint;
begin
  Result := FpOpen(PChar(Path), Flags, Mode);
end;

function FpAccess(Path: PChar; Mode: cint): cint;
begin
  Result := PathCall(SystemCalls.AccessAt, Path, Mode);
end;

function FpAccess(const Path: RawByteString; Mode: cint): cint;
begin
  Result := FpAccess(PChar(Path), Mode);
end;

function FpChmod(Path: PChar; Mode: TMode): cint;
begin
  Result := PathCall(SystemCalls.ChangeModeAt, Path, Mode);
end;

function FpChmod(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpChmod(PChar(Path), Mode);
end;

function FpChown(Path: PChar; Owner: TUid; Group: TGid): cint;
begin
  Result := PathCall(SystemCalls.ChangeOwnerAt, Path, Owner, Group);
end;

function FpChown(const Path: RawByteString; Owner: TUid; Group: TGid): cint;
begin
  Result := FpChown(PChar(Path), Owner, Group);
end;

function FpMkdir(Path: PChar; Mode: TMode): cint;
begin
  Result := PathCall(SystemCalls.MakeFolderAt, Path, Mode);
end;

function FpMkdir(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpMkdir(PChar(Path), Mode);
end;

function FpMkfifo(Path: PChar; Mode: TMode): cint;
begin
  Result := PathCall(SystemCalls.MakeNodeAt, Path, Mode or S_IFIFO);
end;

function FpMkfifo(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpMkfifo(PChar(Path), Mode);
end;

function FpUnlink(Path: PChar): cint;
begin
  Result := PathCall(SystemCalls.UnlinkAt, Path);
end;

function FpUnlink(const Path: RawByteString): cint;
begin
  Result := FpUnlink(PChar(Path));
end;

function FpRmdir(Path: PChar): cint;
begin
  Result := PathCall(SystemCalls.UnlinkAt, Path, AT_REMOVEDIR);
end;

function FpRmdir(const Path: RawByteString): cint;
begin
  Result := FpRmdir(PChar(Path));
end;

function FpRename(Old, New: PChar): cint;
begin
  Result := PathCall(SystemCalls.RenameAt, Old, AT_FDCWD, PtrInt(New));
end;

function FpRename(const Old, New: RawByteString): cint;
begin
  Result := FpRename(PChar(Old), PChar(New));
end;

function FpLink(Existing, New: PChar): cint;
begin
  Result := PathCall(SystemCalls.LinkAt, Existing, AT_FDCWD, PtrInt(New));
end;

function FpLink(const Existing, New: RawByteString): cint;
begin
  Result := FpLink(PChar(Existing), PChar(New));
end;

function FpSymlink(Target, New: PChar): cint;
begin
  Result := PosixCall(SystemCalls.SymbolicLinkAt, PtrInt(Target), AT_FDCWD, PtrInt(New));
end;

function FpReadLink(Path, Target: PChar; Size: size_t): cint;
begin
  Result := PathCall(SystemCalls.ReadLinkAt, Path, PtrInt(Target), Size);
end;

function FpReadLink(const Path: RawByteString): RawByteString;
var
  Target: TPathBuffer;
begin
  Target := Default(TPathBuffer);
  FpReadLink(PChar(Path), @Target[0], PATH_MAX);
  Result := PChar(@Target[0]);
end;

function FpChdir(Path: PChar): cint;
begin
  Result := PosixCall(SystemCalls.ChangeFolder, PtrInt(Path));
end;

function FpChdir(const Path: RawByteString): cint;
begin
  Result := FpChdir(PChar(Path));
end;

function FpGetcwd(Path: PChar; Size: TSize): PChar;
begin
  Result := Path;
  if PosixCall(SystemCalls.CurrentFolder, PtrInt(Path), Size) < 0 then
    Result := nil;
end;

function FpGetcwd: RawByteString;
var
  Path: TPathBuffer;
begin
  Result := FpGetcwd(@Path[0], SizeOf(Path));
end;

function FpUmask(Mask: TMode): TMode;
begin
  Result := PosixCall(SystemCalls.CreationMask, Mask);
end;

function FpUtime(Path: PChar; Times: PUTimBuf): cint;
var
  Stamps: array[0..1] of timespec;
begin
  if Times = nil then
    Exit(PathCall(SystemCalls.SetTimesAt, Path));
  FillChar(Stamps, SizeOf(Stamps), 0);
  Stamps[0].tv_sec := Times^.actime;
  Stamps[1].tv_sec := Times^.modtime;
  Result := PathCall(SystemCalls.SetTimesAt, Path, PtrInt(@Stamps));
end;

function FpUtime(const Path: RawByteString; Times: PUTimBuf): cint;
begin
  Result := FpUtime(PChar(Path), Times);
end;

function DeviceNumber(Major, Minor: QWord): QWord;
begin
  Result := (Minor and $FF) or (Major shl 8) or (Minor shr 8 shl 20);
end;

function GetStatus(Handle: cint; Path: PChar; Flags: cint; out Info: Stat): cint;
const
  BasicFields = $7FF;
var
  Status: TKernelStatus;
begin
  Result := PosixCall(SystemCalls.FileStatusAt, Handle, PtrInt(Path), Flags, BasicFields, PtrInt(@Status));
  if Result < 0 then
    Exit;
  Info.st_dev := DeviceNumber(Status.DeviceMajor, Status.DeviceMinor);
  Info.st_rdev := DeviceNumber(Status.SpecialMajor, Status.SpecialMinor);
  Info.st_ino := Status.Node;
  Info.st_nlink := Status.Links;
  Info.st_mode := Status.Mode;
  Info.st_uid := Status.User;
  Info.st_gid := Status.Group;
  Info.st_size := Status.Size;
  Info.st_blksize := Status.BlockSize;
  Info.st_blocks := Status.Blocks;
  Info.st_atime := Status.Accessed.Seconds;
  Info.st_atime_nsec := Status.Accessed.Nanoseconds;
  Info.st_mtime := Status.Modified.Seconds;
  Info.st_mtime_nsec := Status.Modified.Nanoseconds;
  Info.st_ctime := Status.Changed.Seconds;
  Info.st_ctime_nsec := Status.Changed.Nanoseconds;
end;

function FpStat(Path: PChar; var Info: Stat): cint;
begin
  Result := GetStatus(AT_FDCWD, Path, 0, Info);
end;

function FpStat(const Path: RawByteString; var Info: Stat): cint;
begin
  Result := FpStat(PChar(Path), Info);
end;

function FpLStat(Path: PChar; var Info: Stat): cint;
begin
  Result := GetStatus(AT_FDCWD, Path, AT_SYMLINK_NOFOLLOW, Info);
end;

function FpLStat(const Path: RawByteString; var Info: Stat): cint;
begin
  Result := FpLStat(PChar(Path), Info);
end;

function FpLStat(Path: PChar; Info: PStat): cint;
begin
  Result := FpLStat(Path, Info^);
end;

function FpLStat(const Path: RawByteString; Info: PStat): cint;
begin
  Result := FpLStat(PChar(Path), Info);
end;

function FpFStat(Handle: cint; var Info: Stat): cint;
begin
  Result := GetStatus(Handle, '', AT_EMPTY_PATH, Info);
end;

function FpFStat(var F: Text; var Info: Stat): Boolean;
begin
  Result := FpFStat(TextRec(F).Handle, Info) = 0;
end;

function FpFStat(var F: file; var Info: Stat): Boolean;
begin
  Result := FpFStat(FileRec(F).Handle, Info) = 0;
end;

function FpS_ISREG(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFREG;
end;

function FpS_ISDIR(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFDIR;
end;

function FpS_ISLNK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFLNK;
end;

function FpS_ISCHR(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFCHR;
end;

function FpS_ISBLK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFBLK;
end;

function FpS_ISFIFO(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFIFO;
end;

function FpS_ISSOCK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFSOCK;
end;

function FpOpenDir(Path: PChar): PDir;
var
  Handle: cint;
begin
  Handle := FpOpen(Path, O_RDONLY or O_DIRECTORY);
  if Handle < 0 then
    Exit(nil);
  New(Result);
  Result^.dd_fd := Handle;
  Result^.dd_loc := 0;
  Result^.dd_size := 0;
end;

function FpOpenDir(const Path: RawByteString): PDir;
begin
  Result := FpOpenDir(PChar(Path));
end;

function FpReadDir(var Folder: Dir): PDirent;
begin
  if Folder.dd_loc >= Folder.dd_size then
  begin
    Folder.dd_loc := 0;
    Folder.dd_size := PosixCall(SystemCalls.ReadFolder, Folder.dd_fd, PtrInt(@Folder.dd_buf), SizeOf(Folder.dd_buf));
    if Folder.dd_size <= 0 then
      Exit(nil);
  end;
  Result := PDirent(PByte(@Folder.dd_buf) + Folder.dd_loc);
  Inc(Folder.dd_loc, Result^.d_reclen);
end;

function FpCloseDir(var Folder: Dir): cint;
begin
  Result := FpClose(Folder.dd_fd);
  Dispose(PDir(@Folder));
end;

end.
