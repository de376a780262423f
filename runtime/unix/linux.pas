{ fpc's Linux: clocks, epoll, inotify, futexes and the state of the system. }
unit Linux;

{$mode objfpc}{$H+}{$packrecords c}

interface

uses UnixType;

const
  CLOCK_REALTIME = 0;
  CLOCK_MONOTONIC = 1;
  CLOCK_PROCESS_CPUTIME_ID = 2;
  CLOCK_THREAD_CPUTIME_ID = 3;
  CLOCK_MONOTONIC_RAW = 4;
  CLOCK_REALTIME_COARSE = 5;
  CLOCK_MONOTONIC_COARSE = 6;

  O_CLOEXEC = $80000;
  MAP_GROWSDOWN = $100; MAP_DENYWRITE = $800; MAP_EXECUTABLE = $1000; MAP_LOCKED = $2000; MAP_NORESERVE = $4000;
  POLLMSG = $400; POLLREMOVE = $1000; POLLRDHUP = $2000;

  EPOLLIN = 1; EPOLLPRI = 2; EPOLLOUT = 4; EPOLLERR = 8; EPOLLHUP = 16; EPOLLONESHOT = $40000000; EPOLLET = $80000000;
  EPOLL_CTL_ADD = 1; EPOLL_CTL_DEL = 2; EPOLL_CTL_MOD = 3;

  IN_ACCESS = 1; IN_MODIFY = 2; IN_ATTRIB = 4; IN_CLOSE_WRITE = 8; IN_CLOSE_NOWRITE = $10; IN_CLOSE = $18;
  IN_OPEN = $20; IN_MOVED_FROM = $40; IN_MOVED_TO = $80; IN_MOVE = $C0; IN_CREATE = $100; IN_DELETE = $200;
  IN_DELETE_SELF = $400; IN_MOVE_SELF = $800; IN_ALL_EVENTS = $FFF; IN_UNMOUNT = $2000; IN_Q_OVERFLOW = $4000;
  IN_IGNORED = $8000; IN_ONLYDIR = $1000000; IN_DONT_FOLLOW = $2000000; IN_MASK_ADD = $20000000; IN_ISDIR = $40000000;
  IN_ONESHOT = $80000000; IN_CLOEXEC = O_CLOEXEC; IN_NONBLOCK = $800;

  FUTEX_WAIT = 0; FUTEX_WAKE = 1; FUTEX_REQUEUE = 3; FUTEX_CMP_REQUEUE = 4; FUTEX_WAKE_OP = 5;

type
  clockid_t = cint;

  EPoll_Data = record
    case Byte of
      0: (ptr: Pointer);
      1: (fd: cint);
      2: (u32: cuint);
      3: (u64: cuint64);
  end;
  TEPoll_Data = EPoll_Data;
  PEPoll_Data = ^EPoll_Data;

  EPoll_Event = {$if defined(CPUX86_64) or defined(CPUI386)} packed {$endif} record
    Events: cuint32;
    Data: TEPoll_Data;
  end;
  TEPoll_Event = EPoll_Event;
  PEPoll_Event = ^EPoll_Event;

  inotify_event = record
    wd: cint;
    mask, cookie, len: cuint32;
    name: Char;
  end;
  Pinotify_event = ^inotify_event;

  TSysInfo = record
    uptime: clong;
    loads: array[0..2] of culong;
    totalram, freeram, sharedram, bufferram, totalswap, freeswap: culong;
    procs, pad: cushort;
    totalhigh, freehigh: culong;
    mem_unit: cuint;
    _f: array[0..7] of Char;
  end;
  PSysInfo = ^TSysInfo;

function clock_gettime(Clock: clockid_t; Moment: PTimeSpec): cint;
function fdatasync(Handle: cint): cint;
procedure sched_yield;
function clock_getres(Clock: clockid_t; Step: PTimeSpec): cint;
{$ifndef CPUXTENSA}
function Sysinfo(Info: PSysInfo): cint;
function epoll_create(Size: cint): cint;
function epoll_ctl(Poller, Operation, Handle: cint; Event: PEPoll_Event): cint;
function epoll_wait(Poller: cint; Events: PEPoll_Event; Most, Milliseconds: cint): cint;
function inotify_init: cint;
function inotify_init1(Flags: cint): cint;
function inotify_add_watch(Handle: cint; Name: PChar; Mask: cuint32): cint;
function inotify_rm_watch(Handle, Watch: cint): cint;
{$endif}
function futex(Address: Pcint; Operation, Value: cint; Timeout: PTimeSpec): cint; overload;
function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec): cint; overload;

implementation

uses BaseUnix.Handles, Syscall;

const
  { Every 32-bit CPU has the same number for the form with times of 64 bits. }
  ClockStep = {$ifdef CPU64} syscall_nr_clock_getres {$else} 406 {$endif};

function clock_gettime(Clock: clockid_t; Moment: PTimeSpec): cint;
begin
  Result := PosixCall(SystemCalls.ClockTime, Clock, PtrInt(Moment));
end;

function fdatasync(Handle: cint): cint;
begin
  Result := PosixCall(SystemCalls.Synchronize, Handle);
end;

procedure sched_yield;
begin
  SystemCall(SystemCalls.Yield);
end;

function clock_getres(Clock: clockid_t; Step: PTimeSpec): cint;
begin
  Result := PosixCall(ClockStep, Clock, PtrInt(Step));
end;

{$ifndef CPUXTENSA}
function Sysinfo(Info: PSysInfo): cint;
begin
  Result := PosixCall(syscall_nr_sysinfo, PtrInt(Info));
end;

function epoll_create(Size: cint): cint;
begin
  Result := PosixCall(syscall_nr_epoll_create1, 0);
end;

function epoll_ctl(Poller, Operation, Handle: cint; Event: PEPoll_Event): cint;
begin
  Result := PosixCall(syscall_nr_epoll_ctl, Poller, Operation, Handle, PtrInt(Event));
end;

function epoll_wait(Poller: cint; Events: PEPoll_Event; Most, Milliseconds: cint): cint;
begin
  Result := PosixCall(syscall_nr_epoll_pwait, Poller, PtrInt(Events), Most, Milliseconds);
end;

function inotify_init: cint;
begin
  Result := inotify_init1(0);
end;

function inotify_init1(Flags: cint): cint;
begin
  Result := PosixCall(syscall_nr_inotify_init1, Flags);
end;

function inotify_add_watch(Handle: cint; Name: PChar; Mask: cuint32): cint;
begin
  Result := PosixCall(syscall_nr_inotify_add_watch, Handle, PtrInt(Name), PtrInt(Mask));
end;

function inotify_rm_watch(Handle, Watch: cint): cint;
begin
  Result := PosixCall(syscall_nr_inotify_rm_watch, Handle, Watch);
end;
{$endif}

function futex(Address: Pcint; Operation, Value: cint; Timeout: PTimeSpec): cint;
begin
  Result := PosixCall(syscall_nr_futex, PtrInt(Address), Operation, Value, PtrInt(Timeout));
end;

function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec): cint;
begin
  Result := futex(Pcint(@Address), Operation, Value, Timeout);
end;

end.
