{ What the runtime knows of x86, at either width: its signal frames, its thread pointer, and its two floating-point
  units. }
unit System.X86;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CalleeSavedCount = {$ifdef CPU64} 6 {$else} 4 {$endif};

  { The floating-point state at the start: invalid operations, division by zero and overflow trap. }
  InitialFloatControl = $1900;
  InitialExtendedControl = $1372;

  { Those of Linux's flags for opening a file that differ by CPU. }
  OpenDirectly = $4000;
  OpenLarge = {$ifdef CPU64} 0 {$else} $8000 {$endif};
  OpenOnlyFolder = $10000;
  OpenWithoutFollowing = $20000;

  { MapMemory takes its offset in units of this many bytes. }
  MapOffsetUnit = {$ifdef CPU64} 1 {$else} 4096 {$endif};

  { The kernel's ucontext lies this many bytes above a handler's frame. The places in it count words. }
{$ifdef CPU64}
  SignalRecordOffset = 0;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (15, 16, 9, 10, 11, 12);
  SignalStackPlace = 20;
  SignalAddressPlace = 21;
{$else}
  SignalRecordOffset = 140;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (11, 13, 10, 9);
  SignalStackPlace = 12;
  SignalAddressPlace = 19;
{$endif}
  { Zero where a call pushes its return address. }
  SignalLinkPlace = 0;

type
  { A signal's action as the kernel takes it. }
  TKernelSignalAction = packed record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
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

{$ifdef CPU64}
procedure SetThreadPointer(Block: Pointer);
const
  ArchitectureControl = 158;
  SetSegmentBase = $1002;
begin
  PPointer(Block)^ := Block;
  SystemCall(ArchitectureControl, SetSegmentBase, PtrInt(Block));
end;
{$else}
var
  { The kernel chooses one for the first thread, and each of the others has its own with that number. }
  SegmentNumber: LongInt = -1;

procedure LoadSegment(Selector: LongWord); assembler; nostackframe;
asm
  .byte 0x8e, 0xe0 { mov fs, eax }
end;

procedure SetThreadPointer(Block: Pointer);
const
  SetThreadArea = 243;
  AllPages = $FFFFF;
  UsableAndInPages = $51;
var
  Segment: array[0..3] of LongInt;
begin
  PPointer(Block)^ := Block;
  Segment[0] := SegmentNumber;
  Segment[1] := PtrInt(Block);
  Segment[2] := AllPages;
  Segment[3] := UsableAndInPages;
  SystemCall(SetThreadArea, PtrInt(@Segment));
  SegmentNumber := Segment[0];
  LoadSegment(8 * SegmentNumber + 3);
end;
{$endif}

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
  SignalFloatState = {$ifdef CPU64} 28 {$else} 24 {$endif};
  ControlPlace = {$ifdef CPU64} 6 {$else} 34 {$endif};
  RaisedFlags = $3F;
  ControlBits = $1F7F;
begin
  SetFloatControl(PLongWord(PPointer(Signal)[SignalFloatState])[ControlPlace] and not RaisedFlags);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetExtendedControl(PWord(PPointer(Signal)[SignalFloatState])^ and ControlBits);
  {$endif}
end;

{$ifdef CPU64}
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
{$else}
{ The kernel has code of its own for that. }
procedure AllowSignalReturn(var Action: TKernelSignalAction);
begin
end;
{$endif}

end.
