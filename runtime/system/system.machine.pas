{ The operations of the machine. What differs by CPU is in the units of runtime/cpu that this one passes on.

  A routine with the directive `intrinsic` has no body here. The compiler knows it by name (see docs/runtime.md). }
unit System.Machine;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  {$if defined(CPUX86_64)} System.X86, System.X64Calls,
  {$elseif defined(CPUI386)} System.X86, System.I386Calls,
  {$elseif defined(CPUAARCH64)} System.AArch64, System.CommonCalls, System.LoadStore,
  {$elseif defined(CPURISCV)} System.RiscV, System.CommonCalls, System.LoadStore,
  {$elseif defined(CPUARM)} System.Arm32, System.ArmCalls, System.LoadStore,
  {$elseif defined(CPUXTENSA)} System.Xtensa, System.XtensaCalls, System.LoadStore,
  {$endif}
  System.Types;

type
  { What a routine needs in order to go on after a call. }
  TMachineContext = record
    Registers: array[0..CalleeSavedCount - 1] of PtrUInt; { the frame pointer is first }
    Stack: PPtrUInt;
    Address: Pointer;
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

function FloatControl: LongWord; intrinsic;
procedure SetFloatControl(Value: LongWord); intrinsic;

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

implementation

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

function SignalAddress(Signal: Pointer): Pointer;
begin
  Result := Pointer(PPtrUInt(Signal)[SignalAddressPlace] + 1);
end;

procedure ReadSignalContext(Signal: Pointer; out Context: TMachineContext);
var
  Index: SizeInt;
begin
  for Index := 0 to CalleeSavedCount - 1 do
    Context.Registers[Index] := PPtrUInt(Signal)[SignalSavedPlaces[Index]];
  Context.Stack := PPointer(Signal)[SignalStackPlace];
  Context.Address := SignalAddress(Signal);
end;

end.
