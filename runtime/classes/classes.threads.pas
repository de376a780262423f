{ TThread, and the queue through which other threads have the main one run a method. }
unit Classes.Threads;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Basics;

type
  EThread = class(Exception);
  EThreadDestroyCalled = class(EThread);
  EThreadExternalException = class(EThread);
  TThread = class;
  TNotifyCallBack = procedure(Sender: TObject; Data: Pointer);
  TThreadExecuteCallBack = procedure(Data: Pointer);
  TThreadExecuteHandler = procedure of object;
  TSynchronizeProcVar = procedure;
  TThreadMethod = procedure of object;
  { Linux gives the threads of an ordinary process one priority, so this is only kept. }
  TThreadPriority = (tpIdle, tpLowest, tpLower, tpNormal, tpHigher, tpHighest, tpTimeCritical);

  TThread = class
  private
    FMayStart: PRTLEvent;
    FSuspended, FFreeOnTerminate, FExternal: Boolean;
    FIsHeld, FTerminated, FFinished: LongInt;
    FReturnValue: Integer;
    FPriority: TThreadPriority;
    FOnTerminate: TNotifyEvent;
    FFatalException: TObject;
    procedure CallOnTerminate;
    function GetTerminated: Boolean;
    function GetFinished: Boolean;
    procedure SetSuspended(Value: Boolean);
    class function GetCurrentThread: TThread; static;
    class function GetProcessorCount: LongWord; static;
  protected
    FThreadID: TThreadID;
    procedure Execute; virtual; abstract;
    procedure DoTerminate; virtual;
    procedure TerminatedSet; virtual;
    procedure Synchronize(Method: TThreadMethod); overload;
    procedure Queue(Method: TThreadMethod); overload;
    procedure ForceQueue(Method: TThreadMethod); overload;
    property ReturnValue: Integer read FReturnValue write FReturnValue;
    property Terminated: Boolean read GetTerminated;
  public
    constructor Create(CreateSuspended: Boolean; const StackSize: SizeUInt = DefaultStackSize);
    destructor Destroy; override;
    procedure AfterConstruction; override;
    procedure Start;
    procedure Resume;
    { Only a thread can suspend itself. }
    procedure Suspend;
    procedure Terminate;
    function WaitFor: Integer;
    class function CreateAnonymousThread(Routine: TProcedure): TThread; static;
    class function ExecuteInThread(Method: TThreadMethod; AOnTerminate: TNotifyEvent = nil): TThread; static;
    class function ExecuteInThread(Routine: TThreadExecuteCallBack; Data: Pointer = nil;
      AOnTerminate: TNotifyCallBack = nil): TThread; static;
    class procedure Synchronize(Thread: TThread; Method: TThreadMethod); overload;
    class procedure Queue(Thread: TThread; Method: TThreadMethod); overload;
    class procedure ForceQueue(Thread: TThread; Method: TThreadMethod); overload;
    class procedure RemoveQueuedEvents(Thread: TThread; Method: TThreadMethod = nil); overload;
    class procedure RemoveQueuedEvents(Method: TThreadMethod); overload;
    class function CheckTerminated: Boolean; static;
    class procedure Sleep(Milliseconds: Cardinal); static;
    class procedure Yield; static;
    class procedure SpinWait(Iterations: LongWord); static;
    class procedure SetReturnValue(Value: Integer); static;
    class procedure NameThreadForDebugging(const Name: AnsiString; AThreadID: TThreadID = TThreadID(-1)); static;
    class function IsSingleProcessor: Boolean; static;
    class function GetTickCount: LongWord; static;
    class function GetTickCount64: QWord; static;
    class property CurrentThread: TThread read GetCurrentThread;
    class property ProcessorCount: LongWord read GetProcessorCount;
    property ExternalThread: Boolean read FExternal;
    property FatalException: TObject read FFatalException;
    property Finished: Boolean read GetFinished;
    property FreeOnTerminate: Boolean read FFreeOnTerminate write FFreeOnTerminate;
    property Handle: TThreadID read FThreadID;
    property ThreadID: TThreadID read FThreadID;
    property OnTerminate: TNotifyEvent read FOnTerminate write FOnTerminate;
    property Priority: TThreadPriority read FPriority write FPriority;
    property Suspended: Boolean read FSuspended write SetSuspended;
  end;

var
  MainThreadID: TThreadID = 1;
  WakeMainThread: TNotifyEvent;

{ Runs the methods that wait for the main thread, and gives whether there were any. }
function CheckSynchronize(Timeout: LongInt = 0): Boolean;

implementation

type
  TRequest = class
    Thread: TThread;
    Method: TThreadMethod;
    Done: PRTLEvent; { nil if nobody waits }
    Failure: TObject;
  end;

  TRoutineThread = class(TThread)
    Routine: TProcedure;
    Method: TThreadMethod;
    procedure Execute; override;
  end;

  TCallBackThread = class(TThread)
    Routine: TThreadExecuteCallBack;
    Data: Pointer;
    Ended: TNotifyCallBack;
    procedure Execute; override;
    procedure TellEnd(Sender: TObject);
  end;

var
  Lock: TRTLCriticalSection;
  Requests: array of TRequest;
  { Set when the main thread has something new to look at: a request, or a thread's end. }
  News: TEventState;

threadvar
  Current: TThread;

function IsMainThread: Boolean;
begin
  Result := GetCurrentThreadId = MainThreadID;
end;

function Post(Thread: TThread; Method: TThreadMethod; Done: PRTLEvent): TRequest;
begin
  Result := TRequest.Create;
  Result.Thread := Thread;
  Result.Method := Method;
  Result.Done := Done;
  EnterCriticalSection(Lock);
  Insert(Result, Requests, Length(Requests));
  LeaveCriticalSection(Lock);
  RTLEventSetEvent(@News);
  if Assigned(WakeMainThread) then
    WakeMainThread(Thread);
end;

function TakeRequest: TRequest;
begin
  EnterCriticalSection(Lock);
  Result := nil;
  if Requests <> nil then
    Result := Requests[0];
  Delete(Requests, 0, 1);
  LeaveCriticalSection(Lock);
end;

procedure Serve(Request: TRequest);
var
  Method: TThreadMethod;
begin
  Method := Request.Method;
  if Request.Done = nil then
  begin
    Request.Free;
    Method();
    Exit;
  end;
  try
    Method();
  except
    Request.Failure := TObject(AcquireExceptionObject);
  end;
  RTLEventSetEvent(Request.Done);
end;

function CheckSynchronize(Timeout: LongInt): Boolean;
var
  Request: TRequest;
begin
  if not IsMainThread then
    raise EThread.Create('CheckSynchronize called from non-main thread');
  RTLEventWaitFor(@News, Timeout);
  Result := False;
  repeat
    Request := TakeRequest;
    if Request = nil then
      Exit;
    Result := True;
    Serve(Request);
  until False;
end;

function Run(Parameter: Pointer): PtrInt;
var
  Thread: TThread absolute Parameter;
  FreesItself: Boolean;
begin
  Current := Thread;
  RTLEventWaitFor(Thread.FMayStart);
  try
    if not Thread.Terminated then
      Thread.Execute;
  except
    Thread.FFatalException := TObject(AcquireExceptionObject);
  end;
  Result := Thread.FReturnValue;
  Thread.DoTerminate;
  FreesItself := Thread.FFreeOnTerminate;
  InterlockedExchange(Thread.FFinished, 1);
  RTLEventSetEvent(@News);
  if FreesItself then
    Thread.Free;
end;

procedure TRoutineThread.Execute;
begin
  if Assigned(Routine) then
    Routine()
  else
    Method();
end;

constructor TThread.Create(CreateSuspended: Boolean; const StackSize: SizeUInt);
begin
  FSuspended := CreateSuspended;
  FIsHeld := 1;
  FPriority := tpNormal;
  FMayStart := RTLEventCreate;
  if BeginThread(@Run, Self, FThreadID, StackSize) = 0 then
    raise EThread.Create('Failed to create new thread');
end;

procedure TThread.AfterConstruction;
begin
  if not FSuspended then
    Start;
end;

destructor TThread.Destroy;
begin
  if (FThreadID <> 0) and not FExternal then
    if Current = Self then
      CloseThread(FThreadID)
    else
    begin
      FFreeOnTerminate := False;
      Terminate;
      Start;
      WaitFor;
    end;
  RemoveQueuedEvents(Self);
  RTLEventDestroy(FMayStart);
  FFatalException.Free;
end;

procedure TThread.Start;
begin
  FSuspended := False;
  if InterlockedExchange(FIsHeld, 0) <> 0 then
    RTLEventSetEvent(FMayStart);
end;

procedure TThread.Suspend;
begin
  if Current = Self then
  begin
    InterlockedExchange(FIsHeld, 1);
    FSuspended := True;
    RTLEventWaitFor(FMayStart);
  end
  else if not FSuspended then
    raise EThread.Create('A running thread cannot be suspended');
end;

procedure TThread.Resume;
begin
  Start;
end;

procedure TThread.SetSuspended(Value: Boolean);
begin
  if not Value then
    Start
  else
    Suspend;
end;

procedure TThread.Terminate;
begin
  InterlockedExchange(FTerminated, 1);
  TerminatedSet;
end;

procedure TThread.TerminatedSet;
begin
end;

{ These are read anew each time, since a loop waits for another thread to set them. }
function TThread.GetTerminated: Boolean;
begin
  Result := InterlockedExchangeAdd(FTerminated, 0) <> 0;
end;

function TThread.GetFinished: Boolean;
begin
  Result := InterlockedExchangeAdd(FFinished, 0) <> 0;
end;

function TThread.WaitFor: Integer;
begin
  while IsMainThread and not Finished do
    CheckSynchronize(100);
  WaitForThreadTerminate(FThreadID, 0);
  Result := FReturnValue;
end;

procedure TThread.CallOnTerminate;
begin
  FOnTerminate(Self);
end;

procedure TThread.DoTerminate;
begin
  if Assigned(FOnTerminate) then
    Synchronize(@CallOnTerminate);
end;

class procedure TThread.Synchronize(Thread: TThread; Method: TThreadMethod);
var
  Done: PRTLEvent;
  Request: TRequest;
  Failure: TObject;
begin
  if IsMainThread then
  begin
    Method();
    Exit;
  end;
  Done := RTLEventCreate;
  Request := Post(Thread, Method, Done);
  RTLEventWaitFor(Done);
  RTLEventDestroy(Done);
  Failure := Request.Failure;
  Request.Free;
  if Failure <> nil then
    raise Failure;
end;

class procedure TThread.ForceQueue(Thread: TThread; Method: TThreadMethod);
begin
  Post(Thread, Method, nil);
end;

class procedure TThread.Queue(Thread: TThread; Method: TThreadMethod);
begin
  if IsMainThread then
    Method()
  else
    ForceQueue(Thread, Method);
end;

procedure TThread.Synchronize(Method: TThreadMethod);
begin
  Synchronize(Self, Method);
end;

procedure TThread.Queue(Method: TThreadMethod);
begin
  Queue(Self, Method);
end;

class procedure TThread.RemoveQueuedEvents(Method: TThreadMethod);
begin
  RemoveQueuedEvents(nil, Method);
end;

{ Removes what Thread queued, and every call of Method. }
class procedure TThread.RemoveQueuedEvents(Thread: TThread; Method: TThreadMethod);
var
  Index: Integer;
begin
  EnterCriticalSection(Lock);
  for Index := High(Requests) downto 0 do
    if (Requests[Index].Done = nil) and ((Thread <> nil) and (Requests[Index].Thread = Thread) or
      CompareMem(@TMethod(Requests[Index].Method), @TMethod(Method), SizeOf(TMethod))) then
    begin
      Requests[Index].Free;
      Delete(Requests, Index, 1);
    end;
  LeaveCriticalSection(Lock);
end;

class function TThread.CreateAnonymousThread(Routine: TProcedure): TThread;
begin
  Result := TRoutineThread.Create(True);
  TRoutineThread(Result).Routine := Routine;
  Result.FreeOnTerminate := True;
end;

class function TThread.ExecuteInThread(Method: TThreadMethod; AOnTerminate: TNotifyEvent): TThread;
begin
  Result := CreateAnonymousThread(nil);
  TRoutineThread(Result).Method := Method;
  Result.OnTerminate := AOnTerminate;
  Result.Start;
end;

{ A thread that no TThread started gets one that only stands for it. }
class function TThread.GetCurrentThread: TThread;
begin
  if Current = nil then
  begin
    Current := TThread(TRoutineThread.NewInstance);
    Current.FExternal := True;
    Current.FThreadID := GetCurrentThreadId;
  end;
  Result := Current;
end;

class function TThread.CheckTerminated: Boolean;
begin
  Result := CurrentThread.Terminated;
end;

class function TThread.GetProcessorCount: LongWord;
begin
  Result := GetCPUCount;
end;

class procedure TThread.Sleep(Milliseconds: Cardinal);
begin
  SysUtils.Sleep(Milliseconds);
end;

class procedure TThread.Yield;
begin
  ThreadSwitch;
end;

class function TThread.GetTickCount64: QWord;
begin
  Result := SysUtils.GetTickCount64;
end;

procedure TCallBackThread.Execute;
begin
  Routine(Data);
end;

procedure TCallBackThread.TellEnd(Sender: TObject);
begin
  Ended(Sender, Data);
end;

class function TThread.ExecuteInThread(Routine: TThreadExecuteCallBack; Data: Pointer;
  AOnTerminate: TNotifyCallBack): TThread;
var
  Thread: TCallBackThread absolute Result;
begin
  Thread := TCallBackThread.Create(True);
  Thread.Routine := Routine;
  Thread.Data := Data;
  Thread.Ended := AOnTerminate;
  if Assigned(AOnTerminate) then
    Thread.OnTerminate := @Thread.TellEnd;
  Thread.FreeOnTerminate := True;
  Thread.Start;
end;

procedure TThread.ForceQueue(Method: TThreadMethod);
begin
  ForceQueue(Self, Method);
end;

class procedure TThread.SpinWait(Iterations: LongWord);
var
  Left: LongInt;
begin
  Left := Iterations;
  while InterlockedDecrement(Left) > 0 do
    ;
end;

class procedure TThread.SetReturnValue(Value: Integer);
begin
  CurrentThread.FReturnValue := Value;
end;

{ As in fpc 3.2.2 on Linux, the name is dropped. }
class procedure TThread.NameThreadForDebugging(const Name: AnsiString; AThreadID: TThreadID);
begin
end;

class function TThread.IsSingleProcessor: Boolean;
begin
  Result := ProcessorCount = 1;
end;

class function TThread.GetTickCount: LongWord;
begin
  Result := LongWord(GetTickCount64);
end;

end.
