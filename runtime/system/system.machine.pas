{ All that the runtime knows of the CPU, x86-64: its operations, its numbers for system calls, and its frames.

  A routine with the directive `intrinsic` has no body here. The compiler knows it by name (see docs/runtime.md). }
unit System.Machine;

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

type
  { A signal's action as the kernel takes it. }
  TKernelSignalAction = record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
  end;

  { What a routine needs in order to go on after a call. }
  TMachineContext = record
    Registers: array[0..CalleeSavedCount - 1] of PtrUInt; { the frame pointer is first }
    Stack: PPtrUInt;
    Address: Pointer;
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
    RenameAt = 264;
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
    RandomBytes = 318;
    FileStatusAt = 332;
  end;

function SystemCall(Number: PtrInt; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0; E: PtrInt = 0;
  F: PtrInt = 0): PtrInt; intrinsic;

function CaptureContext(out Context): PtrInt; intrinsic;
procedure ResumeContext(const Context; Value: PtrInt); noreturn; intrinsic;
function ReturnAddress: Pointer; intrinsic;
function UnwindTable: Pointer; intrinsic;
function AddressIfLive(Routine: Pointer): Pointer; intrinsic;

{$ifdef LATHE_VECTORS}
{ Bit N is set where byte N of the sixteen at Bytes is Value, or is the same as that at Others. }
function MatchingBytes(Bytes: Pointer; Value: Byte): LongWord; intrinsic;
function EqualBytes(Bytes, Others: Pointer): LongWord; intrinsic;
{$else}
function MatchingBytes(Bytes: PByte; Value: Byte): LongWord;
function EqualBytes(Bytes, Others: PByte): LongWord;
{$endif}

{ Each thread has a block for its thread variables. A program in which nothing asks for their size has no threads. }
function ThreadBlockSize: SizeInt; intrinsic;
function HasThreads: Boolean; intrinsic;
function MainThreadBlock: Pointer; intrinsic;
function ThreadPointer: Pointer; intrinsic;
{ Makes a zeroed block the calling thread's. }
procedure SetThreadPointer(Block: Pointer);

function FloatControl: LongWord; intrinsic;
procedure SetFloatControl(Value: LongWord); intrinsic;
function ExtendedControl: Word; intrinsic;
procedure SetExtendedControl(Value: Word); intrinsic;

procedure CopyForward(Target, Source: Pointer; Count: SizeInt); intrinsic;
procedure FillBytes(Target: Pointer; Count: SizeInt; Value: Byte); intrinsic;

function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt; overload; intrinsic;
function AtomicAdd(var Target: Int64; Value: Int64): Int64; overload; intrinsic;
function AtomicExchange(var Target: LongInt; Value: LongInt): LongInt; overload; intrinsic;
function AtomicExchange(var Target: Int64; Value: Int64): Int64; overload; intrinsic;
function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; overload; intrinsic;
function AtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64; overload; intrinsic;

function LowestBit(Value: QWord): LongWord; intrinsic;
function HighestBit(Value: QWord): LongWord; intrinsic;
function MultiplyHigh(A, B: QWord): QWord; intrinsic;
function ShiftArithmetic(Value: LongInt; Count: LongWord): LongInt; overload; intrinsic;
function ShiftArithmetic(Value: Int64; Count: LongWord): Int64; overload; intrinsic;
function RotateLeft(Value: LongWord; Count: LongWord): LongWord; overload; intrinsic;
function RotateLeft(Value: QWord; Count: LongWord): QWord; overload; intrinsic;
function RotateRight(Value: LongWord; Count: LongWord): LongWord; overload; intrinsic;
function RotateRight(Value: QWord; Count: LongWord): QWord; overload; intrinsic;
function ByteSwap(Value: LongWord): LongWord; overload; intrinsic;
function ByteSwap(Value: QWord): QWord; overload; intrinsic;

{ The state in which a signal struck, from the record that the kernel gives its handler. The address is moved on by one,
  so that it reads like a return address. }
procedure ReadSignalContext(Signal: Pointer; out Context: TMachineContext);
function SignalAddress(Signal: Pointer): Pointer;

procedure StartFloats;
{ Takes over the floating-point modes that the interrupted code had. A handler starts with the kernel's own. }
procedure RestoreFloats(Signal: Pointer);

{ Gives the action what this CPU needs for its handler to return. }
procedure AllowSignalReturn(var Action: TKernelSignalAction);

implementation

const
  { Places in the kernel's ucontext, in words. }
  SignalR12 = 9;
  SignalRbp = 15;
  SignalRbx = 16;
  SignalRsp = 20;
  SignalRip = 21;
  SignalFloatState = 28;

{$ifndef LATHE_VECTORS}
function MatchingBytes(Bytes: PByte; Value: Byte): LongWord;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 15 downto 0 do
    Result := 2 * Result + Ord(Bytes[Index] = Value);
end;

function EqualBytes(Bytes, Others: PByte): LongWord;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 15 downto 0 do
    Result := 2 * Result + Ord(Bytes[Index] = Others[Index]);
end;
{$endif}

procedure SetThreadPointer(Block: Pointer);
const
  ArchitectureControl = 158;
  SetSegmentBase = $1002;
begin
  PPointer(Block)^ := Block;
  SystemCall(ArchitectureControl, SetSegmentBase, PtrInt(Block));
end;

function SignalAddress(Signal: Pointer): Pointer;
begin
  Result := Pointer(PPtrUInt(Signal)[SignalRip] + 1);
end;

procedure ReadSignalContext(Signal: Pointer; out Context: TMachineContext);
var
  Words: PPtrUInt;
  Index: SizeInt;
begin
  Words := Signal;
  Context.Registers[0] := Words[SignalRbp];
  Context.Registers[1] := Words[SignalRbx];
  for Index := 0 to 3 do
    Context.Registers[2 + Index] := Words[SignalR12 + Index];
  Context.Stack := PPtrUInt(Words[SignalRsp]);
  Context.Address := SignalAddress(Signal);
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
