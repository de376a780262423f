{ BaseUnix and Unix: files, folders, pipes, processes and signals, in the test's own folder. }
program Posix;
{$mode objfpc}{$H+}
uses BaseUnix, Unix;

var
  Caught: Integer;

procedure Note(Signal: cint); cdecl;
begin
  Caught := Signal;
end;

procedure Files;
var
  Handle: cint;
  Info: Stat;
  Bytes: array[0..3] of Char;
  Times: UTimBuf;
  Folder: PDir;
  Count: Integer;
  Mapped: PChar;
begin
  WriteLn(FpOpen('missing', O_RDONLY), ' ', FpGetErrno = ESysENOENT);
  FpUmask(&22);
  Handle := FpOpen('data', O_RDWR or O_CREAT, &660);
  WriteLn(FpWrite(Handle, PChar('abcdefgh'), 8), FpLSeek(Handle, 1, SEEK_SET), FpRead(Handle, Bytes, 4), Bytes);
  WriteLn(FpPRead(Handle, Bytes, 4, 3), Bytes, FpFTruncate(Handle, 6), FpFlock(Handle, LOCK_EX));
  Mapped := FpMmap(nil, 6, PROT_READ, MAP_PRIVATE, Handle, 0);
  WriteLn(Mapped, FpMunmap(Mapped, 6), FpMmap(nil, 6, PROT_READ, MAP_PRIVATE, 99, 0) = MAP_FAILED);
  Times.actime := 1000;
  Times.modtime := 2000;
  FpUtime('data', @Times);
  FpLink('data', 'second');
  FpFStat(Handle, Info);
  WriteLn(Info.st_size, ' ', OctStr(Info.st_mode, 6), ' ', Info.st_mtime, ' ', Info.st_nlink, FpClose(Handle));
  WriteLn(FpMkdir('folder', &755), FpRename('second', 'folder/moved'), FpSymlink('folder', 'link'), FpReadLink('link'));
  WriteLn(FpLStat('link', Info), FpS_ISLNK(Info.st_mode), FpStat('link', Info), FpS_ISDIR(Info.st_mode));
  WriteLn(FpChmod('data', &700), FpAccess('data', X_OK), FpRmdir('folder'), FpGetErrno = ESysENOTEMPTY);
  Folder := FpOpenDir('folder');
  Count := 0;
  while FpReadDir(Folder^) <> nil do
    Inc(Count);
  WriteLn(Count, FpCloseDir(Folder^), ' ', FSearch('moved', 'none:folder'), ' ', FpGetEnv('UNSET') = nil);
end;

procedure Processes;
var
  Ends: TFilDes;
  Ready: TFDSet;
  Child: TPid;
  Status: cint;
  Pipe: Text;
  Line: string;
begin
  FpPipe(Ends);
  FpFD_ZERO(Ready);
  FpFD_SET(Ends[0], Ready);
  WriteLn(FpSelect(Ends[0] + 1, @Ready, nil, nil, 1), FpFD_ISSET(Ends[0], Ready));
  Flush(Output);
  Child := FpFork;
  if Child = 0 then
  begin
    FpWrite(Ends[1], PChar('x'), 1);
    FpExecL('/bin/sh', ['-c', 'exit 7']);
  end;
  FpFD_SET(Ends[0], Ready);
  WriteLn(FpSelect(Ends[0] + 1, @Ready, nil, nil, nil), FpFD_ISSET(Ends[0], Ready));
  WriteLn(FpWaitPid(Child, @Status, 0) = Child, WIfExited(Status), WExitStatus(Status));
  WriteLn(FpSystem('exit 3'));
  Flush(Output);
  POpen(Pipe, 'read line; echo "<$line>" > reply; exit 2', 'W');
  WriteLn(Pipe, 'sent');
  WriteLn(PClose(Pipe));
  Flush(Output);
  POpen(Pipe, 'read line < reply; echo "$line"', 'R');
  ReadLn(Pipe, Line);
  WriteLn(Line, PClose(Pipe));
end;

procedure Signals;
var
  Blocked: TSigSet;
  Running: cuint;
begin
  WriteLn(FpSignal(SIGUSR1, @Note) = SignalHandler(SIG_DFL));
  FpSigEmptySet(Blocked);
  FpSigAddSet(Blocked, SIGUSR1);
  FpSigProcMask(SIG_BLOCK, @Blocked, nil);
  FpKill(FpGetPid, SIGUSR1);
  WriteLn(Caught, FpSigIsMember(Blocked, SIGUSR1), FpSigIsMember(Blocked, SIGUSR2));
  FpSigProcMask(SIG_UNBLOCK, @Blocked, nil);
  Running := FpAlarm(100);
  WriteLn(Caught, ' ', FpAlarm(Running) > 90);
end;

begin
  Files;
  Processes;
  Signals;
end.
