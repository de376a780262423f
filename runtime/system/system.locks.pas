{ Critical sections and events, on the kernel's futex. A section makes no system call unless a thread has to wait. }
unit System.Locks;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  PRTLCriticalSection = ^TRTLCriticalSection;
  TRTLCriticalSection = record
    State: LongInt; { free, taken, or taken with others waiting }
    Depth: LongInt;
    Owner: Pointer;
  end;

  PEventState = ^TEventState;
  TEventState = record
    IsSet, Waiters: LongInt;
    StaysSet, Abandoned: Boolean;
  end;
  PRTLEvent = PEventState;

{ Waits for at most Timeout milliseconds, or without end for High(Cardinal). Gives whether Place has changed. }
function WaitWhileEqual(var Place: LongInt; Value: LongInt; Timeout: Cardinal; WakerIsKernel: Boolean = False): Boolean;
procedure WakeWaiters(var Place: LongInt; Count: LongInt);

procedure InitCriticalSection(out Section: TRTLCriticalSection);
procedure DoneCriticalSection(var Section: TRTLCriticalSection);
function TryEnterCriticalSection(var Section: TRTLCriticalSection): LongInt;
procedure EnterCriticalSection(var Section: TRTLCriticalSection);
procedure LeaveCriticalSection(var Section: TRTLCriticalSection);

function BasicEventCreate(Attributes: Pointer; ManualReset, InitialState: Boolean; const Name: AnsiString): PEventState;
procedure BasicEventDestroy(Event: PEventState);
procedure BasicEventResetEvent(Event: PEventState);
procedure BasicEventSetEvent(Event: PEventState);
{ Gives 0 if the event was set, 1 if the time ran out, and 2 if it was destroyed meanwhile. }
function BasicEventWaitFor(Timeout: Cardinal; Event: PEventState): LongInt;

function RTLEventCreate: PRTLEvent;
procedure RTLEventDestroy(Event: PRTLEvent);
procedure RTLEventSetEvent(Event: PRTLEvent);
procedure RTLEventResetEvent(Event: PRTLEvent);
procedure RTLEventWaitFor(Event: PRTLEvent); overload;
procedure RTLEventWaitFor(Event: PRTLEvent; Timeout: LongInt); overload;

implementation

uses System.Machine, System.Kernel, System.Startup;

const
  Forever = High(Cardinal);
  WaitCall = 128;
  WakeCall = 129;
  Free = 0;
  Taken = 1;
  Contested = 2;

function Milliseconds: Int64;
const
  MonotonicClock = 1;
var
  Time: TKernelTime;
begin
  SystemCall(SystemCalls.ClockTime, MonotonicClock, PtrInt(@Time));
  Result := Time[0] * 1000 + Time[1] div 1000000;
end;

function WaitWhileEqual(var Place: LongInt; Value: LongInt; Timeout: Cardinal; WakerIsKernel: Boolean): Boolean;
var
  Deadline, Left: Int64;
  Time: {$ifdef CPUXTENSA} array[0..1] of PtrInt {$else} TKernelTime {$endif};
begin
  Deadline := 0;
  if Timeout <> Forever then
    Deadline := Milliseconds + Timeout;
  while AtomicAdd(Place, 0) = Value do
  begin
    Left := Forever;
    if Timeout <> Forever then
      Left := Deadline - Milliseconds;
    if Left <= 0 then
      Exit(False);
    Time[0] := Left div 1000;
    Time[1] := Left mod 1000 * 1000000;
    SystemCall(SystemCalls.Futex, PtrInt(@Place), WaitCall * Ord(not WakerIsKernel), Value, PtrInt(@Time));
  end;
  Result := True;
end;

procedure WakeWaiters(var Place: LongInt; Count: LongInt);
begin
  SystemCall(SystemCalls.Futex, PtrInt(@Place), WakeCall, Count);
end;

procedure InitCriticalSection(out Section: TRTLCriticalSection);
begin
  Section := Default(TRTLCriticalSection);
end;

procedure DoneCriticalSection(var Section: TRTLCriticalSection);
begin
  Section := Default(TRTLCriticalSection);
end;

{ StackTop tells the threads apart. }
function TryEnterCriticalSection(var Section: TRTLCriticalSection): LongInt;
begin
  if (Section.Owner <> StackTop) and (AtomicCompareExchange(Section.State, Taken, Free) <> Free) then
    Exit(0);
  Section.Owner := StackTop;
  Inc(Section.Depth);
  Result := 1;
end;

procedure EnterCriticalSection(var Section: TRTLCriticalSection);
begin
  if TryEnterCriticalSection(Section) <> 0 then
    Exit;
  while AtomicExchange(Section.State, Contested) <> Free do
    WaitWhileEqual(Section.State, Contested, Forever);
  Section.Owner := StackTop;
  Section.Depth := 1;
end;

procedure LeaveCriticalSection(var Section: TRTLCriticalSection);
begin
  Dec(Section.Depth);
  if Section.Depth > 0 then
    Exit;
  Section.Owner := nil;
  if AtomicExchange(Section.State, Free) = Contested then
    WakeWaiters(Section.State, 1);
end;

function BasicEventCreate(Attributes: Pointer; ManualReset, InitialState: Boolean; const Name: AnsiString): PEventState;
begin
  New(Result);
  Result^.IsSet := Ord(InitialState);
  Result^.Waiters := 0;
  Result^.Abandoned := False;
  Result^.StaysSet := ManualReset;
end;

procedure BasicEventDestroy(Event: PEventState);
begin
  if Event = nil then
    Exit;
  Event^.Abandoned := AtomicAdd(Event^.IsSet, 0) = 0;
  Event^.StaysSet := True;
  BasicEventSetEvent(Event);
  while AtomicAdd(Event^.Waiters, 0) > 0 do
    SystemCall(SystemCalls.Yield);
  Dispose(Event);
end;

procedure BasicEventResetEvent(Event: PEventState);
begin
  AtomicExchange(Event^.IsSet, 0);
end;

procedure BasicEventSetEvent(Event: PEventState);
begin
  { Once it is set, a waiter may destroy it. So nothing more of it is read. }
  if AtomicExchange(Event^.IsSet, 1) = 0 then
    WakeWaiters(Event^.IsSet, High(LongInt));
end;

function BasicEventWaitFor(Timeout: Cardinal; Event: PEventState): LongInt;
begin
  AtomicAdd(Event^.Waiters, 1);
  repeat
    Result := Ord(not WaitWhileEqual(Event^.IsSet, 0, Timeout));
  until (Result = 1) or Event^.StaysSet or (AtomicExchange(Event^.IsSet, 0) = 1);
  if Event^.Abandoned then
    Result := 2;
  AtomicAdd(Event^.Waiters, -1);
end;

function RTLEventCreate: PRTLEvent;
begin
  Result := BasicEventCreate(nil, False, False, '');
end;

procedure RTLEventDestroy(Event: PRTLEvent);
begin
  BasicEventDestroy(Event);
end;

procedure RTLEventSetEvent(Event: PRTLEvent);
begin
  BasicEventSetEvent(Event);
end;

procedure RTLEventResetEvent(Event: PRTLEvent);
begin
  BasicEventResetEvent(Event);
end;

procedure RTLEventWaitFor(Event: PRTLEvent);
begin
  BasicEventWaitFor(Forever, Event);
end;

procedure RTLEventWaitFor(Event: PRTLEvent; Timeout: LongInt);
begin
  BasicEventWaitFor(Timeout, Event);
end;

end.
