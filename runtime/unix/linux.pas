{ The part of fpc's Linux that portable programs use: clocks, and giving way to other threads. }
unit Linux;

{$mode objfpc}{$H+}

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

type
  clockid_t = cint;

function clock_gettime(Clock: clockid_t; Moment: PTimeSpec): cint;
function fdatasync(Handle: cint): cint;
procedure sched_yield;

implementation

uses BaseUnix.Handles;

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

end.
