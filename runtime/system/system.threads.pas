{ Threads, straight on the kernel's clone.

  One mapping holds a thread's stack and, above it, the block of its thread variables. It is given back once the thread
  has both ended and been closed. }
unit System.Threads;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  DefaultStackSize = 4 * 1024 * 1024;

type
  TThreadFunc = function(Parameter: Pointer): PtrInt;

var
  { Starts a thread of the C library, in a process that has that. }
  SpawnThread: function(Routine, Parameter: Pointer; StackSize: SizeInt): Boolean;

threadvar
  { Tells apart the threads that C code started. }
  ForeignThreadId: TThreadID;

function GetCurrentThreadId: TThreadID;
property ThreadID: TThreadID read GetCurrentThreadId;
procedure ThreadSwitch;
function GetCPUCount: LongWord;
property CPUCount: LongWord read GetCPUCount;
{ The running thread's stack lies between StackBottom and StackTop. }
function StackLength: SizeUInt;
function StackBottom: Pointer;

procedure EndThread(ExitCode: DWord = 0); noreturn;
{ These give zero if no thread could be started. }
function BeginThread(Routine: TThreadFunc; Parameter: Pointer; var Id: TThreadID;
  StackSize: SizeUInt = DefaultStackSize): TThreadID; overload;
function BeginThread(Routine: TThreadFunc; Parameter: Pointer = nil): TThreadID; overload;
function BeginThread(Attributes: Pointer; StackSize: SizeUInt; Routine: TThreadFunc; Parameter: Pointer; Flags: DWord;
  var Id: TThreadID): TThreadID; overload;
{ Lets go of a thread, which may still be running. }
function CloseThread(Id: TThreadID): DWord;
{ Gives the thread's result and closes it. As with fpc on Linux, there is no time limit. }
function WaitForThreadTerminate(Id: TThreadID; TimeoutMs: LongInt): DWord;

function GetThreadID: TThreadID;
{ Linux gives the threads of an ordinary process one priority. }
function ThreadSetPriority(Id: TThreadID; Priority: LongInt): Boolean;
function ThreadGetPriority(Id: TThreadID): LongInt;

implementation

uses
  System.Machine, System.Kernel, System.Heap, System.Errors, System.Startup, System.Handles, System.Locks,
    System.Frames;

const
  PageSize = 4096;
  StackMargin = 16 * PageSize; { beyond the size that a thread asks for }
  Forever = High(Cardinal);

type
  PThread = ^TThread;
  TThread = record
    Next: PThread;
    Id: TThreadID;
    Running: LongInt; { the kernel's number for it, which the kernel clears at its end }
    Detached: Boolean;
    Routine: TThreadFunc;
    Parameter: Pointer;
    Outcome: PtrInt;
    Mapping, MappingSize, StackSize: PtrInt;
    Block: Pointer;
    Home: TMachineContext; { where a thread of the C library goes to end }
  end;

var
  Lock: TRTLCriticalSection; { guards the next three }
  Threads, Starting: PThread;
  LastId: TThreadID;
  StartingState: LongInt; { 1 until the new thread has read Starting, then 0; or -1 if there is none }

threadvar
  Current: PThread;

function GetCurrentThreadId: TThreadID;
begin
  if Current = nil then
    Exit(1 + ForeignThreadId);
  Result := Current^.Id;
end;

procedure ThreadSwitch;
begin
  SystemCall(SystemCalls.Yield);
end;

function GetCPUCount: LongWord;
var
  Allowed: array[0..127] of Byte;
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to 8 * SystemCall(SystemCalls.AllowedProcessors, 0, SizeOf(Allowed), PtrInt(@Allowed)) - 1 do
    Inc(Result, (Allowed[Index shr 3] shr (Index and 7)) and 1);
  Inc(Result, Ord(Result = 0));
end;

function StackLength: SizeUInt;
const
  StackLimit = 3;
var
  Limits: array[0..1] of QWord;
begin
  if Current <> nil then
    Exit(Current^.StackSize - StackMargin);
  Result := PtrUInt(StackTop);
  if (SystemCall(SystemCalls.Limits, 0, StackLimit, 0, PtrInt(@Limits)) = 0) and (Limits[0] < Result) then
    Result := Limits[0];
end;

function StackBottom: Pointer;
begin
  Result := Pointer(PtrUInt(StackTop) - StackLength);
end;

procedure EndThread(ExitCode: DWord);
begin
  if Current = nil then
    Halt(ExitCode);
  Inc(Current^.Outcome, ExitCode);
  FlushStandardFiles;
  EmptyHeapBins;
  if Assigned(SpawnThread) then
    ResumeContext(Current^.Home, 1);
  repeat
    SystemCall(SystemCalls.ExitThread);
  until False;
end;

procedure RunThread(Thread: PThread); noreturn; noinline;
var
  Mark: PtrUInt;
begin
  StackTop := @Mark;
  Current := Thread;
  SysInitFPU;
  OpenStandardFiles;
  ShareStandardOutput;
  Thread^.Outcome := Thread^.Routine(Thread^.Parameter);
  EndThread;
end;

{ This does for itself what the kernel does at the end of the other threads. }
function RunHostedThread(Thread: PThread): Pointer; cdecl;
const
  Wake = 1;
begin
  if CaptureContext(Thread^.Home) = 0 then
    RunThread(Thread);
  Current := nil;
  AtomicExchange(Thread^.Running, 0);
  SystemCall(SystemCalls.Futex, PtrInt(@Thread^.Running), Wake, High(LongInt));
  Result := nil;
end;

{ No thread variable can be used yet. }
procedure EnterThread; noreturn; noinline;
var
  Thread: PThread;
begin
  Thread := Starting;
  AtomicExchange(StartingState, 0);
  SetThreadPointer(Thread^.Block);
  RunThread(Thread);
end;

{ The new thread comes out of the system call on its own stack, where this routine's frame is not. So it uses nothing of
  the frame. }
procedure Spawn(Stack: PtrInt; Running: PLongInt); noinline;
const
  ShareEverything = $50F00;
  NoteStartAndEnd = $300000;
var
  Context: TMachineContext;
begin
  { After a call the frame is in place, so the stack pointer is aligned here as the new one is. }
  CaptureContext(Context);
  if SystemCall(SystemCalls.Clone, ShareEverything or NoteStartAndEnd, Stack, PtrInt(Running), PtrInt(Running),
    PtrInt(Running)) = 0 then
    EnterThread;
end;

{ From the bottom: a page that faults, the stack, and the variables. }
function MapThread(Thread: PThread; StackSize: PtrInt): Boolean;
begin
  Thread^.MappingSize := StackSize + ThreadBlockSize;
  Thread^.Mapping := PtrInt(KernelMap(Thread^.MappingSize, False));
  if Thread^.Mapping = 0 then
    Exit(False);
  SystemCall(SystemCalls.ProtectMemory, Thread^.Mapping, PageSize, 0);
  Thread^.Block := Pointer(Thread^.Mapping + StackSize);
  Result := True;
end;

procedure ForgetEndedThreads;
var
  Link: ^PThread;
  Thread: PThread;
begin
  Link := @Threads;
  while Link^ <> nil do
  begin
    Thread := Link^;
    if Thread^.Detached and (AtomicAdd(Thread^.Running, 0) = 0) then
    begin
      Link^ := Thread^.Next;
      SystemCall(SystemCalls.UnmapMemory, Thread^.Mapping, Thread^.MappingSize);
      Dispose(Thread);
    end
    else
      Link := @Thread^.Next;
  end;
end;

function Start(Thread: PThread; StackSize: PtrInt): TThreadID;
const
  FrameRoom = 512;
begin
  EnterCriticalSection(Lock);
  ForgetEndedThreads;
  Inc(LastId);
  Thread^.Id := LastId + 1;
  Thread^.StackSize := StackSize;
  Thread^.Next := Threads;
  Threads := Thread;
  Starting := Thread;
  StartingState := -1;
  if Assigned(SpawnThread) then
  begin
    Thread^.Running := 1;
    if SpawnThread(@RunHostedThread, Thread, StackSize) then
      StartingState := 0
    else
      Thread^.Running := 0;
  end
  else if MapThread(Thread, StackSize) then
  begin
    StartingState := 1;
    Spawn(Thread^.Mapping + StackSize - FrameRoom, @Thread^.Running);
    if AtomicAdd(Thread^.Running, 0) = 0 then
      AtomicCompareExchange(StartingState, -1, 1);
  end;
  while AtomicAdd(StartingState, 0) = 1 do
    ThreadSwitch;
  Thread^.Detached := StartingState < 0;
  Result := Thread^.Id * Ord(not Thread^.Detached);
  LeaveCriticalSection(Lock);
end;

function BeginThread(Routine: TThreadFunc; Parameter: Pointer; var Id: TThreadID; StackSize: SizeUInt): TThreadID;
var
  Thread: PThread;
begin
  ShareStandardOutput;
  IsMultiThread := True;
  Thread := AllocMem(SizeOf(TThread));
  Thread^.Routine := Routine;
  Thread^.Parameter := Parameter;
  if StackSize = 0 then
    StackSize := DefaultStackSize;
  Result := Start(Thread, (PtrInt(StackSize) + StackMargin) and -PageSize);
  Id := Result;
end;

function BeginThread(Routine: TThreadFunc; Parameter: Pointer): TThreadID;
begin
  BeginThread(Routine, Parameter, Result);
end;

function BeginThread(Attributes: Pointer; StackSize: SizeUInt; Routine: TThreadFunc; Parameter: Pointer; Flags: DWord;
  var Id: TThreadID): TThreadID;
begin
  Result := BeginThread(Routine, Parameter, Id, StackSize);
end;

function Find(Id: TThreadID): PThread;
begin
  EnterCriticalSection(Lock);
  Result := Threads;
  while (Result <> nil) and ((Result^.Id <> Id) or Result^.Detached) do
    Result := Result^.Next;
  LeaveCriticalSection(Lock);
end;

function CloseThread(Id: TThreadID): DWord;
var
  Thread: PThread;
begin
  EnterCriticalSection(Lock);
  Thread := Find(Id);
  if Thread <> nil then
    Thread^.Detached := True;
  ForgetEndedThreads;
  LeaveCriticalSection(Lock);
  Result := 0;
end;

function WaitForThreadTerminate(Id: TThreadID; TimeoutMs: LongInt): DWord;
var
  Thread: PThread;
  Number: LongInt;
begin
  Thread := Find(Id);
  if Thread = nil then
    Exit(0);
  Number := AtomicAdd(Thread^.Running, 0);
  if Number <> 0 then
    WaitWhileEqual(Thread^.Running, Number, Forever, True);
  Result := DWord(Thread^.Outcome);
  CloseThread(Id);
end;

function GetThreadID: TThreadID;
begin
  Result := GetCurrentThreadId;
end;

function ThreadSetPriority(Id: TThreadID; Priority: LongInt): Boolean;
begin
  Result := False;
end;

function ThreadGetPriority(Id: TThreadID): LongInt;
begin
  Result := 0;
end;

end.
