{ Sends, blocks and handles signals. The records are fpc's, and are copied to and from the kernel's. }
unit BaseUnix.Signals;

{$mode objfpc}{$H+}{$packrecords c}{$R-}{$Q-}

interface

uses UnixType, BaseUnix.Constants;

type
  sigset_t = array[0..SIG_MAXSIG div (8 * SizeOf(culong)) - 1] of culong;
  SigSet = sigset_t;
  TSigSet = sigset_t;
  PSigSet = ^sigset_t;

  TSigInfo = record
    si_signo, si_errno, si_code: cint;
    _sifields: record
      case Byte of
        0: (_pad: array[0..27] of cint);
        1: (_kill: record _pid: pid_t; _uid: uid_t; end);
        2: (_sigchld: record _pid: pid_t; _uid: uid_t; _status: cint; _utime, _stime: clock_t; end);
        3: (_sigfault: record _addr: Pointer; end);
        4: (_sigpoll: record _band: clong; _fd: cint; end);
    end;
  end;
  PSigInfo = ^TSigInfo;

  { Its fields differ by CPU, and are not declared. }
  TSigContext = record
  end;
  PSigContext = ^TSigContext;

  SignalHandler = procedure(Signal: cint); cdecl;
  SignalHandler_t = SignalHandler;
  PSignalHandler = ^SignalHandler;
  SigActionHandler = procedure(Signal: cint; Info: PSigInfo; Context: PSigContext); cdecl;
  SigActionHandler_t = SigActionHandler;
  SigRestorerHandler = procedure; cdecl;
  TSignalHandler = SignalHandler;
  TSigActionHandler = SigActionHandler;

  SigActionRec = record
    sa_handler: SigActionHandler;
    sa_flags: culong;
    sa_restorer: SigRestorerHandler;
    sa_mask: sigset_t;
  end;
  TSigActionRec = SigActionRec;
  PSigActionRec = ^SigActionRec;

function FpSigEmptySet(var Signals: TSigSet): cint;
function FpSigFillSet(var Signals: TSigSet): cint;
function FpSigIsMember(const Signals: TSigSet; Signal: cint): cint;
function FpSigAddSet(var Signals: TSigSet; Signal: cint): cint;
function FpSigDelSet(var Signals: TSigSet; Signal: cint): cint;
function FpSigProcMask(How: cint; Signals, Previous: PSigSet): cint; overload;
function FpSigProcMask(How: cint; constref Signals: TSigSet; var Previous: TSigSet): cint; overload;
function FpSigPending(var Signals: TSigSet): cint;
function FpSigSuspend(constref Blocked: TSigSet): cint;

function FpSigAction(Signal: cint; Action, Previous: PSigActionRec): cint;
function FpSignal(Signal: cint; Handler: SignalHandler): SignalHandler;
function FpKill(Process: TPid; Signal: cint): cint;
function FpPause: cint;
function FpAlarm(Seconds: cuint): cuint;

implementation

uses BaseUnix.Handles;

const
  KernelSetSize = SizeOf(QWord);

type
  TSignalBits = bitpacked array[1..SIG_MAXSIG] of Boolean;

function FpSigEmptySet(var Signals: TSigSet): cint;
begin
  FillChar(Signals, SizeOf(Signals), 0);
  Result := 0;
end;

function FpSigFillSet(var Signals: TSigSet): cint;
begin
  FillChar(Signals, SizeOf(Signals), $FF);
  Result := 0;
end;

function FpSigIsMember(const Signals: TSigSet; Signal: cint): cint;
begin
  if (Signal < 1) or (Signal > SIG_MAXSIG) then
    Exit(-1);
  Result := Ord(TSignalBits(Signals)[Signal]);
end;

function ChangeMember(var Signals: TSigSet; Signal: cint; Wanted: Boolean): cint;
begin
  if FpSigIsMember(Signals, Signal) < 0 then
    Exit(-1);
  TSignalBits(Signals)[Signal] := Wanted;
  Result := 0;
end;

function FpSigAddSet(var Signals: TSigSet; Signal: cint): cint;
begin
  Result := ChangeMember(Signals, Signal, True);
end;

function FpSigDelSet(var Signals: TSigSet; Signal: cint): cint;
begin
  Result := ChangeMember(Signals, Signal, False);
end;

function FpSigProcMask(How: cint; Signals, Previous: PSigSet): cint;
begin
  Result := PosixCall(SystemCalls.SignalMask, How, PtrInt(Signals), PtrInt(Previous), KernelSetSize);
end;

function FpSigProcMask(How: cint; constref Signals: TSigSet; var Previous: TSigSet): cint;
begin
  Result := FpSigProcMask(How, @Signals, @Previous);
end;

function FpSigPending(var Signals: TSigSet): cint;
begin
  Result := PosixCall(SystemCalls.PendingSignals, PtrInt(@Signals), KernelSetSize);
end;

function FpSigSuspend(constref Blocked: TSigSet): cint;
begin
  Result := PosixCall(SystemCalls.AwaitSignal, PtrInt(@Blocked), KernelSetSize);
end;

function FpSigAction(Signal: cint; Action, Previous: PSigActionRec): cint;
var
  Wanted, Old: TKernelSignalAction;
  Given: Pointer;
begin
  Given := nil;
  if Action <> nil then
  begin
    Wanted := Default(TKernelSignalAction);
    Wanted.Handler := Pointer(Action^.sa_handler);
    Wanted.Flags := Action^.sa_flags;
    Move(Action^.sa_mask, Wanted.Blocked, KernelSetSize);
    AllowSignalReturn(Wanted);
    Given := @Wanted;
  end;
  Result := PosixCall(SystemCalls.SignalAction, Signal, PtrInt(Given), PtrInt(@Old), KernelSetSize);
  if (Result < 0) or (Previous = nil) then
    Exit;
  Previous^ := Default(SigActionRec);
  Previous^.sa_handler := SigActionHandler(Old.Handler);
  Previous^.sa_flags := Old.Flags;
  Move(Old.Blocked, Previous^.sa_mask, KernelSetSize);
end;

function FpSignal(Signal: cint; Handler: SignalHandler): SignalHandler;
var
  Action: SigActionRec;
begin
  Action := Default(SigActionRec);
  Action.sa_handler := SigActionHandler(Handler);
  if FpSigAction(Signal, @Action, @Action) < 0 then
    Exit(SignalHandler(SIG_ERR));
  Result := SignalHandler(Action.sa_handler);
end;

function FpKill(Process: TPid; Signal: cint): cint;
begin
  Result := PosixCall(SystemCalls.Kill, Process, Signal);
end;

function FpPause: cint;
begin
  Result := FpPoll(nil, 0, -1);
end;

function FpAlarm(Seconds: cuint): cuint;
var
  Timer, Previous: record
    Interval: array[0..1] of clong;
    Seconds, Microseconds: clong;
  end;
begin
  FillChar(Timer, SizeOf(Timer), 0);
  Timer.Seconds := Seconds;
  SystemCall(SystemCalls.SetTimer, 0, PtrInt(@Timer), PtrInt(@Previous));
  Result := Previous.Seconds + Ord(Previous.Microseconds > 0);
end;

end.
