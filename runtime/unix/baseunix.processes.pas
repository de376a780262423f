{ The calls that start, end and wait for processes, and those that tell a process about itself.

  Output that is still held back is written before a process is copied, replaced or ended. Lathe's buffer is large, and
  whole lines would otherwise come twice or never. }
unit BaseUnix.Processes;

{$mode objfpc}{$H+}{$packrecords c}{$R-}{$Q-}

interface

uses UnixType;

type
  UtsName = record
    SysName, NodeName, Release, Version, Machine, Domain: array[0..SYS_NMLN - 1] of Char;
  end;
  TUtsName = UtsName;
  PUtsName = ^UtsName;

  tms = record
    tms_utime, tms_stime, tms_cutime, tms_cstime: clock_t;
  end;
  TTms = tms;
  PTms = ^tms;

  rlim_t = cuint64;
  TRLimit = record
    rlim_cur, rlim_max: rlim_t;
  end;
  PRLimit = ^TRLimit;

  timezone = record
    tz_minuteswest, tz_dsttime: cint;
  end;
  TTimeZone = timezone;
  PTimeZone = ^timezone;

  TGrpArr = array[0..0] of TGid;
  PGrpArr = ^TGrpArr;

function FpFork: TPid;
function FpExecve(Path: PChar; Arguments, Environment: PPChar): cint; overload;
function FpExecve(const Path: RawByteString; Arguments, Environment: PPChar): cint; overload;
function FpExecv(Path: PChar; Arguments: PPChar): cint; overload;
function FpExecv(const Path: RawByteString; Arguments: PPChar): cint; overload;
procedure FpExit(Status: cint);
function FpWaitPid(Process: TPid; Status: pcint; Options: cint): TPid; overload;
function FpWaitPid(Process: TPid; var Status: cint; Options: cint): TPid; overload;
function FpWait(var Status: cint): TPid;
function WTermSig(Status: cint): cint;
function WExitStatus(Status: cint): cint;
function WStopSig(Status: cint): cint;
function WIfExited(Status: cint): Boolean;
function WIfSignaled(Status: cint): Boolean;

function FpGetPid: TPid;
function FpGetPPid: TPid;
function FpGetPgrp: TPid;
function FpGetSid(Process: TPid): TPid;
function FpSetSid: TPid;
function FpGetUid: TUid;
function FpGetEUid: TUid;
function FpGetGid: TGid;
function FpGetEGid: TGid;
function FpSetUid(User: TUid): cint;
function FpSetGid(Group: TGid): cint;
function FpGetGroups(Count: cint; var Groups: TGrpArr): cint;
function FpUname(var Name: UtsName): cint;
function FpGetRLimit(Resource: cint; Limit: PRLimit): cint;
function FpSetRLimit(Resource: cint; Limit: PRLimit): cint;
{ As in fpc, this is the kernel's own figure: 20 less the nice value. }
function FpGetPriority(Which, Who: cint): cint;
function FpSetPriority(Which, Who, Nice: cint): cint;
function FpNice(Increase: cint): cint;
function FpGetEnv(const Name: RawByteString): PChar;

{ Zone is ignored: Linux keeps none. }
function FpSetTimeOfDay(Moment: PTimeVal; Zone: PTimeZone): cint;
function FpTimes(var Used: tms): TClock;
function FpTime(Target: ptime_t = nil): time_t; overload;
function FpTime(var Target: time_t): time_t; overload;
function FpNanoSleep(Wanted, Remaining: PTimeSpec): cint;
{ Gives the seconds that remain, if a signal came first. }
function FpSleep(Seconds: cuint): cuint;

implementation

uses System.Kernel, System.Handles, BaseUnix.Constants, BaseUnix.Handles;

function FpFork: TPid;
begin
  FlushStandardFiles;
  Result := PosixCall(SystemCalls.Clone, SIGCHLD);
end;

function FpExecve(Path: PChar; Arguments, Environment: PPChar): cint;
begin
  FlushStandardFiles;
  Result := PosixCall(SystemCalls.Execute, PtrInt(Path), PtrInt(Arguments), PtrInt(Environment));
end;

function FpExecve(const Path: RawByteString; Arguments, Environment: PPChar): cint;
begin
  Result := FpExecve(PChar(Path), Arguments, Environment);
end;

function FpExecv(Path: PChar; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

function FpExecv(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

procedure FpExit(Status: cint);
begin
  FlushStandardFiles;
  SystemCall(SystemCalls.ExitProcess, Status);
end;

function FpWaitPid(Process: TPid; Status: pcint; Options: cint): TPid;
begin
  Result := PosixResult(KernelWait(Process, Status, Options));
end;

function FpWaitPid(Process: TPid; var Status: cint; Options: cint): TPid;
begin
  Result := FpWaitPid(Process, @Status, Options);
end;

function FpWait(var Status: cint): TPid;
begin
  Result := FpWaitPid(-1, Status, 0);
end;

function WTermSig(Status: cint): cint;
begin
  Result := Status and $7F;
end;

function WExitStatus(Status: cint): cint;
begin
  Result := Status shr 8 and $FF;
end;

function WStopSig(Status: cint): cint;
begin
  Result := WExitStatus(Status);
end;

function WIfExited(Status: cint): Boolean;
begin
  Result := WTermSig(Status) = 0;
end;

function WIfSignaled(Status: cint): Boolean;
begin
  Result := (WTermSig(Status) <> 0) and (WTermSig(Status) <> $7F);
end;

function FpGetPid: TPid;
begin
  Result := SystemCall(SystemCalls.ProcessId);
end;

function FpGetPPid: TPid;
begin
  Result := SystemCall(SystemCalls.ParentId);
end;

function FpGetPgrp: TPid;
begin
  Result := SystemCall(SystemCalls.ProcessGroup);
end;

function FpGetSid(Process: TPid): TPid;
begin
  Result := PosixCall(SystemCalls.SessionId, Process);
end;

function FpSetSid: TPid;
begin
  Result := PosixCall(SystemCalls.NewSession);
end;

function FpGetUid: TUid;
begin
  Result := SystemCall(SystemCalls.UserId);
end;

function FpGetEUid: TUid;
begin
  Result := SystemCall(SystemCalls.EffectiveUserId);
end;

function FpGetGid: TGid;
begin
  Result := SystemCall(SystemCalls.GroupId);
end;

function FpGetEGid: TGid;
begin
  Result := SystemCall(SystemCalls.EffectiveGroupId);
end;

function FpSetUid(User: TUid): cint;
begin
  Result := PosixCall(SystemCalls.SetUserId, User);
end;

function FpSetGid(Group: TGid): cint;
begin
  Result := PosixCall(SystemCalls.SetGroupId, Group);
end;

function FpGetGroups(Count: cint; var Groups: TGrpArr): cint;
begin
  Result := PosixCall(SystemCalls.Groups, Count, PtrInt(@Groups));
end;

function FpUname(var Name: UtsName): cint;
begin
  Result := PosixCall(SystemCalls.SystemName, PtrInt(@Name));
end;

function FpGetRLimit(Resource: cint; Limit: PRLimit): cint;
begin
  Result := PosixCall(SystemCalls.Limits, 0, Resource, 0, PtrInt(Limit));
end;

function FpSetRLimit(Resource: cint; Limit: PRLimit): cint;
begin
  Result := PosixCall(SystemCalls.Limits, 0, Resource, PtrInt(Limit));
end;

function FpGetPriority(Which, Who: cint): cint;
begin
  Result := PosixCall(SystemCalls.Priority, Which, Who);
end;

function FpSetPriority(Which, Who, Nice: cint): cint;
begin
  Result := PosixCall(SystemCalls.SetPriority, Which, Who, Nice);
end;

function FpNice(Increase: cint): cint;
begin
  Result := FpSetPriority(PRIO_PROCESS, 0, 20 - FpGetPriority(PRIO_PROCESS, 0) + Increase);
end;

function FpGetEnv(const Name: RawByteString): PChar;
var
  Entry: PPChar;
begin
  Entry := envp;
  while Entry^ <> nil do
  begin
    if (CompareChar0(Entry^^, PChar(Name)^, Length(Name)) = 0) and (Entry^[Length(Name)] = '=') then
      Exit(Entry^ + Length(Name) + 1);
    Inc(Entry);
  end;
  Result := nil;
end;

function FpTimes(var Used: tms): TClock;
begin
  Result := PosixCall(SystemCalls.Times, PtrInt(@Used));
end;

function FpTime(Target: ptime_t): time_t;
var
  Moment: timespec;
begin
  SystemCall(SystemCalls.ClockTime, 0, PtrInt(@Moment));
  Result := Moment.tv_sec;
  if Target <> nil then
    Target^ := Result;
end;

function FpTime(var Target: time_t): time_t;
begin
  Result := FpTime(@Target);
end;

function FpNanoSleep(Wanted, Remaining: PTimeSpec): cint;
begin
  Result := PosixResult(KernelSleep(Wanted, Remaining));
end;

function FpSleep(Seconds: cuint): cuint;
var
  Span: timespec;
begin
  Span.tv_sec := Seconds;
  Span.tv_nsec := 0;
  Result := 0;
  if FpNanoSleep(@Span, @Span) < 0 then
    Result := Span.tv_sec;
end;

function FpSetTimeOfDay(Moment: PTimeVal; Zone: PTimeZone): cint;
const
  RealTimeClock = 0;
var
  Stamp: TKernelTime;
begin
  if Moment = nil then
    Exit(0);
  if (Moment^.tv_usec < 0) or (Moment^.tv_usec > 999999) then
    Exit(PosixResult(-ESysEINVAL));
  Stamp[0] := Moment^.tv_sec;
  Stamp[1] := Moment^.tv_usec * 1000;
  Result := PosixCall(SystemCalls.SetClockTime, RealTimeClock, PtrInt(@Stamp));
end;

end.
