{ The system calls whose arguments differ by CPU, each in one form. All give an error as a negative number. }
unit System.Kernel;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  { Seconds and nanoseconds. }
  TKernelTime = array[0..1] of Int64;

function KernelSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
function KernelTruncate(Handle: THandle; Size: Int64): PtrInt;
{ Call is statfs with a path, or fstatfs with a handle. Status is a struct statfs64. }
function KernelFileSystemStatus(Call, Subject: PtrInt; Status: Pointer): PtrInt;
function KernelSleep(Wanted, Remaining: Pointer): PtrInt;
{ As waitpid does. }
function KernelWait(Process: LongInt; Status: PLongInt; Options: LongInt): PtrInt;
{ Zeroed private memory that can be read and written, or nil. }
function KernelMap(Size: SizeInt; IsReserved: Boolean): Pointer;
{ On a 32-bit CPU an address can look negative too. }
function IsKernelError(Outcome: PtrInt): Boolean; inline;

implementation

uses System.Machine;

function IsKernelError(Outcome: PtrInt): Boolean;
const
  LastError = 4095;
begin
  Result := (Outcome < 0) and (Outcome >= -LastError);
end;

function KernelSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
{$ifdef CPU64}
begin
  Result := SystemCall(SystemCalls.Seek, Handle, Offset, Origin);
end;
{$else}
var
  Reached: Int64;
begin
  Result := SystemCall(SystemCalls.Seek, Handle, PtrInt(Offset shr 32), PtrInt(Offset), PtrInt(@Reached), Origin);
  if Result = 0 then
    Result := Reached;
end;
{$endif}

{ A 64-bit CPU ignores the upper half, and some of the others want the two halves at an even place. }
function KernelTruncate(Handle: THandle; Size: Int64): PtrInt;
begin
  {$if defined(CPUARM) or defined(CPUXTENSA)}
  Result := SystemCall(SystemCalls.Truncate, Handle, 0, PtrInt(Size), PtrInt(Size shr 32));
  {$else}
  Result := SystemCall(SystemCalls.Truncate, Handle, PtrInt(Size), PtrInt(Size shr 32));
  {$endif}
end;

function KernelFileSystemStatus(Call, Subject: PtrInt; Status: Pointer): PtrInt;
begin
  {$ifdef CPU64}
  Result := SystemCall(Call, Subject, PtrInt(Status));
  {$else}
  Result := SystemCall(Call, Subject, {$ifdef CPUI386} 84 {$else} 88 {$endif}, PtrInt(Status));
  {$endif}
end;

function KernelSleep(Wanted, Remaining: Pointer): PtrInt;
const
  MonotonicClock = 1;
begin
  Result := SystemCall(SystemCalls.Sleep, MonotonicClock, 0, PtrInt(Wanted), PtrInt(Remaining));
end;

{ Only waitid is on every CPU. }
function KernelWait(Process: LongInt; Status: PLongInt; Options: LongInt): PtrInt;
const
  AnyChild = 0; OneChild = 1; OneGroup = 2;
  ThatExited = 4;
  Exited = 1; Killed = 2; Dumped = 3; Continued = 6;
var
  Info: record
    Signal, Error, Cause: LongInt;
    Child: record
      Process, User, Status: LongInt;
      Rest: array[0..27] of PtrInt;
    end;
  end;
  Kind: PtrInt;
begin
  if Process = -1 then
    Kind := AnyChild
  else if Process > 0 then
    Kind := OneChild
  else
    Kind := OneGroup;
  Info.Child.Process := 0;
  Result := SystemCall(SystemCalls.WaitForChild, Kind, Abs(Process), PtrInt(@Info), Options or ThatExited);
  if Result = 0 then
    Result := Info.Child.Process;
  if (Result > 0) and (Status <> nil) then
    case Info.Cause of
      Exited: Status^ := Info.Child.Status shl 8;
      Killed: Status^ := Info.Child.Status;
      Dumped: Status^ := Info.Child.Status or $80;
      Continued: Status^ := $FFFF;
    else
      Status^ := Info.Child.Status shl 8 or $7F;
    end;
end;

function KernelMap(Size: SizeInt; IsReserved: Boolean): Pointer;
const
  ReadAndWrite = 3;
  PrivateAndAnonymous = {$ifdef CPUXTENSA} $802 {$else} $22 {$endif};
  Unreserved = {$ifdef CPUXTENSA} $400 {$else} $4000 {$endif};
begin
  Result := Pointer(SystemCall(SystemCalls.MapMemory, 0, Size, ReadAndWrite,
    PrivateAndAnonymous or Unreserved * Ord(not IsReserved), -1));
  if IsKernelError(PtrInt(Result)) then
    Result := nil;
end;

end.
