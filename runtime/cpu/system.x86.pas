{ What the runtime knows of x86-64: its numbers for system calls, its signal frames, and its two floating-point units. }
unit System.X86;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses System.Types;

const
  CalleeSavedCount = 6;

  { The floating-point state at the start: invalid operations, division by zero and overflow trap. }
  InitialFloatControl = $1900;
  InitialExtendedControl = $1372;

  { Those of Linux's flags for opening a file that differ by CPU. }
  OpenDirectly = $4000;
  OpenLarge = 0;
  OpenOnlyFolder = $10000;
  OpenWithoutFollowing = $20000;

  { MapMemory takes its offset in units of this many bytes. }
  MapOffsetUnit = 1;

  { The kernel's ucontext lies this many bytes above a handler's frame. The places in it count words. }
  SignalRecordOffset = 0;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (15, 16, 9, 10, 11, 12);
  SignalStackPlace = 20;
  SignalAddressPlace = 21;
  { Zero where a call pushes its return address. }
  SignalLinkPlace = 0;

type
  { A signal's action as the kernel takes it. }
  TKernelSignalAction = record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
  end;

  { Linux's numbers for its calls. }
  SystemCalls = record
  const
    Read = 0;
    Write = 1;
    Close = 3;
    Seek = 8;
    MapMemory = 9;
    ProtectMemory = 10;
    UnmapMemory = 11;
    SignalAction = 13;
    SignalMask = 14;
    DeviceControl = 16;
    ReadVector = 19;
    WriteVector = 20;
    Yield = 24;
    RemapMemory = 25;
    AdviseMemory = 28;
    Duplicate = 32;
    Sleep = 35;
    SetTimer = 38;
    ProcessId = 39;
    Socket = 41;
    Connect = 42;
    Accept = 43;
    SendTo = 44;
    ReceiveFrom = 45;
    Shutdown = 48;
    Bind = 49;
    Listen = 50;
    SocketName = 51;
    PeerName = 52;
    SocketPair = 53;
    SetSocketOption = 54;
    SocketOption = 55;
    Clone = 56;
    Execute = 59;
    ExitThread = 60;
    WaitForChild = 61;
    Kill = 62;
    SystemName = 63;
    FileControl = 72;
    LockFile = 73;
    Synchronize = 74;
    Truncate = 77;
    CurrentFolder = 79;
    ChangeFolder = 80;
    CreationMask = 95;
    Times = 100;
    UserId = 102;
    GroupId = 104;
    SetUserId = 105;
    SetGroupId = 106;
    EffectiveUserId = 107;
    EffectiveGroupId = 108;
    ParentId = 110;
    NewSession = 112;
    Groups = 115;
    ProcessGroup = 121;
    SessionId = 124;
    PendingSignals = 127;
    AwaitSignal = 130;
    SignalStack = 131;
    FileSystemStatus = 137;
    Priority = 140;
    SetPriority = 141;
    Futex = 202;
    AllowedProcessors = 204;
    ReadFolder = 217;
    ClockTime = 228;
    ExitProcess = 231;
    OpenAt = 257;
    MakeFolderAt = 258;
    MakeNodeAt = 259;
    ChangeOwnerAt = 260;
    UnlinkAt = 263;
    LinkAt = 265;
    SymbolicLinkAt = 266;
    ReadLinkAt = 267;
    ChangeModeAt = 268;
    AccessAt = 269;
    Select = 270;
    Poll = 271;
    SetTimesAt = 280;
    DuplicateTo = 292;
    Pipe = 293;
    ReadVectorAt = 295;
    WriteVectorAt = 296;
    Limits = 302;
    RenameAt = 316;
    RandomBytes = 318;
    FileStatusAt = 332;
  end;

function ExtendedControl: Word; intrinsic;
procedure SetExtendedControl(Value: Word); intrinsic;

procedure CopyForward(Target, Source: Pointer; Count: SizeInt); intrinsic;
procedure FillBytes(Target: Pointer; Count: SizeInt; Value: Byte); intrinsic;

{ Makes a zeroed block the calling thread's. }
procedure SetThreadPointer(Block: Pointer);

procedure StartFloats;
{ Takes over the floating-point modes that the interrupted code had. A handler starts with the kernel's own. }
procedure RestoreFloats(Signal: Pointer);
{ The cause of the arithmetic fault that an illegal instruction stands for, or zero. }
function TrapCause(Signal: Pointer): LongInt;

{ Gives the action what this CPU needs for its handler to return. }
procedure AllowSignalReturn(var Action: TKernelSignalAction);

implementation

uses System.Machine;

procedure SetThreadPointer(Block: Pointer);
const
  ArchitectureControl = 158;
  SetSegmentBase = $1002;
begin
  PPointer(Block)^ := Block;
  SystemCall(ArchitectureControl, SetSegmentBase, PtrInt(Block));
end;

function TrapCause(Signal: Pointer): LongInt;
begin
  Result := 0;
end;

procedure StartFloats;
begin
  SetFloatControl(InitialFloatControl);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetExtendedControl(InitialExtendedControl);
  {$endif}
end;

procedure RestoreFloats(Signal: Pointer);
const
  SignalFloatState = 28;
  ControlPlace = 6;
  RaisedFlags = $3F;
begin
  SetFloatControl(PLongWord(PPointer(Signal)[SignalFloatState])[ControlPlace] and not RaisedFlags);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetExtendedControl(PWord(PPointer(Signal)[SignalFloatState])^);
  {$endif}
end;

{ The kernel finds the interrupted state at the stack pointer. With no variable and no call, this has no frame. }
procedure ReturnFromSignal;
const
  RestoreState = 15;
begin
  SystemCall(RestoreState);
end;

procedure AllowSignalReturn(var Action: TKernelSignalAction);
const
  WithRestorer = $4000000;
begin
  Action.Flags := Action.Flags or WithRestorer;
  Action.Restorer := @ReturnFromSignal;
end;

end.
