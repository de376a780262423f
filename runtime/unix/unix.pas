{ fpc's Unix: running programs, pipes as Pascal files, locks and the time of day, on top of BaseUnix. }
unit Unix;

{$mode objfpc}{$H+}{$reexport}{$R-}{$Q-}

interface

uses UnixType, BaseUnix.Constants;

const
  { Older names for the constants of BaseUnix. }
  Open_RdOnly = O_RDONLY; Open_WrOnly = O_WRONLY; Open_RdWr = O_RDWR; Open_Creat = O_CREAT; Open_Excl = O_EXCL;
  Open_NoCtty = O_NOCTTY; Open_Trunc = O_TRUNC; Open_Append = O_APPEND; Open_NonBlock = O_NONBLOCK;
  Open_NDelay = O_NDELAY; Open_Sync = O_SYNC; Open_Direct = O_DIRECT; Open_LargeFile = O_LARGEFILE;
  Open_Directory = O_DIRECTORY; Open_NoFollow = O_NOFOLLOW; Open_Accmode = 3;
  STAT_IFMT = S_IFMT; STAT_IFSOCK = S_IFSOCK; STAT_IFLNK = S_IFLNK; STAT_IFREG = S_IFREG; STAT_IFBLK = S_IFBLK;
  STAT_IFDIR = S_IFDIR; STAT_IFCHR = S_IFCHR; STAT_IFIFO = S_IFIFO; STAT_ISUID = S_ISUID; STAT_ISGID = S_ISGID;
  STAT_ISVTX = S_ISVTX; STAT_IRWXU = S_IRWXU; STAT_IRUSR = S_IRUSR; STAT_IWUSR = S_IWUSR; STAT_IXUSR = S_IXUSR;
  STAT_IRWXG = S_IRWXG; STAT_IRGRP = S_IRGRP; STAT_IWGRP = S_IWGRP; STAT_IXGRP = S_IXGRP; STAT_IRWXO = S_IRWXO;
  STAT_IROTH = S_IROTH; STAT_IWOTH = S_IWOTH; STAT_IXOTH = S_IXOTH;
  Wait_NoHang = WNOHANG; Wait_UnTraced = WUNTRACED; Wait_Any = -1; Wait_MyPGRP = 0;

  P_IN = 1;
  P_OUT = 2;

  LOCK_SH = 1;
  LOCK_EX = 2;
  LOCK_NB = 4;
  LOCK_UN = 8;

type
  TFSearchOption = (NoCurrentDirectory, CurrentDirectoryFirst, CurrentDirectoryLast);

function FSearch(const Name, Folders: RawByteString; Option: TFSearchOption = CurrentDirectoryFirst): RawByteString;
function FpExecVPE(const Path: RawByteString; Arguments, Environment: PPChar): cint;
function FpExecVP(const Path: RawByteString; Arguments: PPChar): cint;
function FpExecV(const Path: RawByteString; Arguments: PPChar): cint;
function FpExecLE(const Path: RawByteString; const Arguments: array of RawByteString; Environment: PPChar): cint;
function FpExecL(const Path: RawByteString; const Arguments: array of RawByteString): cint;
function FpExecLPE(const Path: RawByteString; const Arguments: array of RawByteString; Environment: PPChar): cint;
function FpExecLP(const Path: RawByteString; const Arguments: array of RawByteString): cint;
{ Gives the exit code, or the negated number of the signal that ended the process. }
function WaitProcess(Process: cint): cint;
{ Gives the status for WExitStatus and its kin. The keyboard's signals go to the command alone. }
function FpSystem(const Command: RawByteString): cint;
function WIfStopped(Status: cint): Boolean;
function W_ExitCode(Code, Signal: cint): cint;
function W_StopCode(Signal: cint): cint;

function AssignPipe(var Reading, Writing: cint): cint; overload;
function AssignPipe(var Reading, Writing: Text): cint; overload;
function AssignPipe(var Reading, Writing: file): cint; overload;
{ Direction is R to read the command's output, or W to write its input. }
function POpen(var F: Text; const Command: RawByteString; Direction: Char): cint; overload;
function POpen(var F: file; const Command: RawByteString; Direction: Char): cint; overload;
function PClose(var F: Text): cint; overload;
function PClose(var F: file): cint; overload;

function FpFlock(Handle, Mode: cint): cint; overload;
function FpFlock(var F: Text; Mode: cint): cint; overload;
function FpFlock(var F: file; Mode: cint): cint; overload;
function FpFSync(Handle: cint): cint;
function FpStatFS(Path: PChar; Info: PStatFS): cint; overload;
function FpStatFS(const Path: RawByteString; Info: PStatFS): cint; overload;
function FpFStatFS(Handle: cint; Info: PStatFS): cint;
{ Zone is left alone: Linux keeps none. }
function FpGetTimeOfDay(Moment: PTimeVal; Zone: Pointer): cint;
function GetHostName: AnsiString;
function GetDomainName: AnsiString;
procedure SigRaise(Signal: cint);

implementation

uses BaseUnix;

const
  CouldNotRun = 127;
  CloseOnExecute = 1;

function FSearch(const Name, Folders: RawByteString; Option: TFSearchOption): RawByteString;
var
  Rest: RawByteString;
  Info: Stat;
begin
  if Pos('/', Name) > 0 then
    Exit(Name);
  case Option of
    CurrentDirectoryFirst: Rest := '.:' + Folders + ':';
    CurrentDirectoryLast: Rest := Folders + ':.:';
  else
    Rest := Folders + ':';
  end;
  while Rest <> '' do
  begin
    Result := Copy(Rest, 1, Pos(':', Rest) - 1);
    Delete(Rest, 1, Length(Result) + 1);
    if Result = '' then
      Continue;
    if Result[Length(Result)] <> '/' then
      Result := Result + '/';
    Result := Result + Name;
    if (FpStat(Result, Info) = 0) and not FpS_ISDIR(Info.st_mode) then
      Exit;
  end;
  Result := '';
end;

function FpExecVPE(const Path: RawByteString; Arguments, Environment: PPChar): cint;
begin
  Result := FpExecve(FSearch(Path, FpGetEnv('PATH'), NoCurrentDirectory), Arguments, Environment);
end;

function FpExecVP(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecVPE(Path, Arguments, envp);
end;

function FpExecV(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

function Execute(const Path, Name: RawByteString; const Arguments: array of RawByteString; Environment: PPChar): cint;
var
  Words: array of PChar;
  Index: SizeInt;
begin
  SetLength(Words, Length(Arguments) + 2);
  Words[0] := PChar(Name);
  for Index := 0 to High(Arguments) do
    Words[Index + 1] := PChar(Arguments[Index]);
  Result := FpExecve(Path, PPChar(Words), Environment);
end;

function FpExecLE(const Path: RawByteString; const Arguments: array of RawByteString; Environment: PPChar): cint;
begin
  Result := Execute(Path, Path, Arguments, Environment);
end;

function FpExecL(const Path: RawByteString; const Arguments: array of RawByteString): cint;
begin
  Result := FpExecLE(Path, Arguments, envp);
end;

function FpExecLPE(const Path: RawByteString; const Arguments: array of RawByteString; Environment: PPChar): cint;
begin
  Result := Execute(FSearch(Path, FpGetEnv('PATH'), NoCurrentDirectory), Path, Arguments, Environment);
end;

function FpExecLP(const Path: RawByteString; const Arguments: array of RawByteString): cint;
begin
  Result := FpExecLPE(Path, Arguments, envp);
end;

procedure BecomeShell(const Command: RawByteString);
begin
  FpExecL('/bin/sh', ['-c', Command]);
  FpExit(CouldNotRun);
end;

{ The status as the kernel gives it, or -1. }
function AwaitStatus(Process: TPid): cint;
begin
  while FpWaitPid(Process, @Result, 0) < 0 do
    if Errno <> ESysEINTR then
      Exit(-1);
end;

function WaitProcess(Process: cint): cint;
begin
  Result := AwaitStatus(Process);
  if Result < 0 then
    Exit;
  if WIfExited(Result) then
    Result := WExitStatus(Result)
  else
    Result := -Result;
end;

function FpSystem(const Command: RawByteString): cint;
var
  Ignore, Interrupt, Quit: SigActionRec;
  Child: TPid;
begin
  if Command = '' then
    Exit(1);
  Ignore := Default(SigActionRec);
  Ignore.sa_handler := SigActionHandler(SIG_IGN);
  FpSigAction(SIGINT, @Ignore, @Interrupt);
  FpSigAction(SIGQUIT, @Ignore, @Quit);
  Child := FpFork;
  Result := -1;
  if Child > 0 then
    Result := AwaitStatus(Child);
  FpSigAction(SIGINT, @Interrupt, nil);
  FpSigAction(SIGQUIT, @Quit, nil);
  if Child = 0 then
    BecomeShell(Command);
end;

function WIfStopped(Status: cint): Boolean;
begin
  Result := Status and $FF = $7F;
end;

function W_ExitCode(Code, Signal: cint): cint;
begin
  Result := Code shl 8 or Signal;
end;

function W_StopCode(Signal: cint): cint;
begin
  Result := W_ExitCode(Signal, $7F);
end;

{ An empty name stands for a standard file, which sets up the driver; only the handle is then another. }
procedure Attach(var F: Text; Handle: cint; Writing: Boolean);
begin
  Assign(F, '');
  if Writing then
    Rewrite(F)
  else
    Reset(F);
  TextRec(F).Handle := Handle;
end;

procedure Attach(var F: file; Handle: cint; Writing: Boolean);
begin
  Assign(F, '');
  FileRec(F).Handle := Handle;
  FileRec(F).RecSize := 1;
  FileRec(F).Mode := fmInput + Ord(Writing);
end;

function AssignPipe(var Reading, Writing: cint): cint;
var
  Ends: TFilDes;
begin
  Result := FpPipe(Ends);
  Reading := Ends[0];
  Writing := Ends[1];
end;

function AssignPipe(var Reading, Writing: Text): cint;
var
  Ends: TFilDes;
begin
  Result := FpPipe(Ends);
  if Result < 0 then
    Exit;
  Attach(Reading, Ends[0], False);
  Attach(Writing, Ends[1], True);
end;

function AssignPipe(var Reading, Writing: file): cint;
var
  Ends: TFilDes;
begin
  Result := FpPipe(Ends);
  if Result < 0 then
    Exit;
  Attach(Reading, Ends[0], False);
  Attach(Writing, Ends[1], True);
end;

{ Gives this process's end of a pipe to or from the command, or -1. }
function StartCommand(const Command: RawByteString; Direction: Char; out Child: TPid): cint;
var
  Ends: TFilDes;
  Ours: cint;
begin
  Errno := ESysENOEXEC;
  if not (UpCase(Direction) in ['R', 'W']) or (FpPipe(Ends) < 0) then
    Exit(-1);
  Ours := Ord(UpCase(Direction) = 'W');
  Result := Ends[Ours];
  FpFcntl(Result, F_SETFD, CloseOnExecute);
  Child := FpFork;
  if Child = 0 then
    FpDup2(Ends[1 - Ours], 1 - Ours);
  if (Child <> 0) or (Ends[1 - Ours] <> 1 - Ours) then
    FpClose(Ends[1 - Ours]);
  if Child = 0 then
    BecomeShell(Command);
  if Child < 0 then
  begin
    FpClose(Result);
    Result := -1;
  end;
end;

function POpen(var F: Text; const Command: RawByteString; Direction: Char): cint;
var
  Child: TPid;
begin
  Result := StartCommand(Command, Direction, Child);
  if Result < 0 then
    Exit;
  Attach(F, Result, UpCase(Direction) = 'W');
  PPid(@TextRec(F).UserData)^ := Child;
  Result := 0;
end;

function POpen(var F: file; const Command: RawByteString; Direction: Char): cint;
var
  Child: TPid;
begin
  Result := StartCommand(Command, Direction, Child);
  if Result < 0 then
    Exit;
  Attach(F, Result, UpCase(Direction) = 'W');
  PPid(@FileRec(F).UserData)^ := Child;
  Result := 0;
end;

function PClose(var F: Text): cint;
begin
  Close(F);
  Result := WaitProcess(PPid(@TextRec(F).UserData)^);
end;

function PClose(var F: file): cint;
begin
  Close(F);
  Result := WaitProcess(PPid(@FileRec(F).UserData)^);
end;

function FpFlock(Handle, Mode: cint): cint;
begin
  Result := PosixCall(SystemCalls.LockFile, Handle, Mode);
end;

function FpFlock(var F: Text; Mode: cint): cint;
begin
  Result := FpFlock(TextRec(F).Handle, Mode);
end;

function FpFlock(var F: file; Mode: cint): cint;
begin
  Result := FpFlock(FileRec(F).Handle, Mode);
end;

function FpFSync(Handle: cint): cint;
begin
  Result := PosixCall(SystemCalls.Synchronize, Handle);
end;

function FpStatFS(Path: PChar; Info: PStatFS): cint;
begin
  Result := PosixResult(KernelFileSystemStatus(SystemCalls.FileSystemStatus, PtrInt(Path), Info));
end;

function FpStatFS(const Path: RawByteString; Info: PStatFS): cint;
begin
  Result := FpStatFS(PChar(Path), Info);
end;

function FpFStatFS(Handle: cint; Info: PStatFS): cint;
begin
  Result := PosixResult(KernelFileSystemStatus(SystemCalls.OpenFileSystemStatus, Handle, Info));
end;

function FpGetTimeOfDay(Moment: PTimeVal; Zone: Pointer): cint;
begin
  Result := PosixCall(SystemCalls.ClockTime, 0, PtrInt(Moment));
  Moment^.tv_usec := Moment^.tv_usec div 1000;
end;

function GetHostName: AnsiString;
var
  Name: UtsName;
begin
  FpUname(Name);
  Result := Name.NodeName;
end;

function GetDomainName: AnsiString;
var
  Name: UtsName;
begin
  FpUname(Name);
  Result := Name.Domain;
end;

procedure SigRaise(Signal: cint);
begin
  FpKill(FpGetPid, Signal);
end;

end.
