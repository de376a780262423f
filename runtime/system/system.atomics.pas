{ Atomic updates, under fpc's names.

  Increment and Decrement give the new value, and the others the old. Each is also a full barrier. }
unit System.Atomics;

{$mode objfpc}{$H+}

interface

uses System.Types;

function InterlockedIncrement(var Target: LongInt): LongInt; overload;
function InterlockedDecrement(var Target: LongInt): LongInt; overload;
function InterlockedExchange(var Target: LongInt; Value: LongInt): LongInt; overload;
function InterlockedExchangeAdd(var Target: LongInt; Value: LongInt): LongInt; overload;
function InterlockedCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; overload;

function InterlockedIncrement(var Target: Cardinal): Cardinal; overload;
function InterlockedDecrement(var Target: Cardinal): Cardinal; overload;
function InterlockedExchange(var Target: Cardinal; Value: Cardinal): Cardinal; overload;
function InterlockedExchangeAdd(var Target: Cardinal; Value: Cardinal): Cardinal; overload;
function InterlockedCompareExchange(var Target: Cardinal; Value, Expected: Cardinal): Cardinal; overload;

function InterlockedIncrement(var Target: Pointer): Pointer; overload;
function InterlockedDecrement(var Target: Pointer): Pointer; overload;
function InterlockedExchange(var Target: Pointer; Value: Pointer): Pointer; overload;
function InterlockedExchangeAdd(var Target: Pointer; Value: Pointer): Pointer; overload;
function InterlockedCompareExchange(var Target: Pointer; Value, Expected: Pointer): Pointer; overload;

function InterlockedIncrement64(var Target: Int64): Int64; overload;
function InterlockedDecrement64(var Target: Int64): Int64; overload;
function InterlockedExchange64(var Target: Int64; Value: Int64): Int64; overload;
function InterlockedExchangeAdd64(var Target: Int64; Value: Int64): Int64; overload;
function InterlockedCompareExchange64(var Target: Int64; Value, Expected: Int64): Int64; overload;

function InterlockedIncrement64(var Target: QWord): QWord; overload;
function InterlockedDecrement64(var Target: QWord): QWord; overload;
function InterlockedExchange64(var Target: QWord; Value: QWord): QWord; overload;
function InterlockedExchangeAdd64(var Target: QWord; Value: QWord): QWord; overload;
function InterlockedCompareExchange64(var Target: QWord; Value, Expected: QWord): QWord; overload;

function InterlockedCompareExchangePointer(var Target: Pointer; Value, Expected: Pointer): Pointer;

procedure ReadWriteBarrier;
procedure ReadBarrier;
procedure WriteBarrier;
procedure ReadDependencyBarrier;

implementation

uses System.Machine;

function InterlockedIncrement(var Target: LongInt): LongInt;
begin
  Result := AtomicAdd(Target, 1) + 1;
end;

function InterlockedDecrement(var Target: LongInt): LongInt;
begin
  Result := AtomicAdd(Target, -1) - 1;
end;

function InterlockedExchange(var Target: LongInt; Value: LongInt): LongInt;
begin
  Result := AtomicExchange(Target, Value);
end;

function InterlockedExchangeAdd(var Target: LongInt; Value: LongInt): LongInt;
begin
  Result := AtomicAdd(Target, Value);
end;

function InterlockedCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt;
begin
  Result := AtomicCompareExchange(Target, Value, Expected);
end;

function InterlockedIncrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), 1) + 1);
end;

function InterlockedDecrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), -1) - 1);
end;

function InterlockedExchange(var Target: Cardinal; Value: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicExchange(LongInt(Target), LongInt(Value)));
end;

function InterlockedExchangeAdd(var Target: Cardinal; Value: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), LongInt(Value)));
end;

function InterlockedCompareExchange(var Target: Cardinal; Value, Expected: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicCompareExchange(LongInt(Target), LongInt(Value), LongInt(Expected)));
end;

function InterlockedIncrement(var Target: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), 1) + 1);
end;

function InterlockedDecrement(var Target: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), -1) - 1);
end;

function InterlockedExchange(var Target: Pointer; Value: Pointer): Pointer;
begin
  Result := Pointer(AtomicExchange(PtrInt(Target), PtrInt(Value)));
end;

function InterlockedExchangeAdd(var Target: Pointer; Value: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), PtrInt(Value)));
end;

function InterlockedCompareExchange(var Target: Pointer; Value, Expected: Pointer): Pointer;
begin
  Result := Pointer(AtomicCompareExchange(PtrInt(Target), PtrInt(Value), PtrInt(Expected)));
end;

function InterlockedIncrement64(var Target: Int64): Int64;
begin
  Result := AtomicAdd(Target, 1) + 1;
end;

function InterlockedDecrement64(var Target: Int64): Int64;
begin
  Result := AtomicAdd(Target, -1) - 1;
end;

function InterlockedExchange64(var Target: Int64; Value: Int64): Int64;
begin
  Result := AtomicExchange(Target, Value);
end;

function InterlockedExchangeAdd64(var Target: Int64; Value: Int64): Int64;
begin
  Result := AtomicAdd(Target, Value);
end;

function InterlockedCompareExchange64(var Target: Int64; Value, Expected: Int64): Int64;
begin
  Result := AtomicCompareExchange(Target, Value, Expected);
end;

function InterlockedIncrement64(var Target: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), 1) + 1);
end;

function InterlockedDecrement64(var Target: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), -1) - 1);
end;

function InterlockedExchange64(var Target: QWord; Value: QWord): QWord;
begin
  Result := QWord(AtomicExchange(Int64(Target), Int64(Value)));
end;

function InterlockedExchangeAdd64(var Target: QWord; Value: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), Int64(Value)));
end;

function InterlockedCompareExchange64(var Target: QWord; Value, Expected: QWord): QWord;
begin
  Result := QWord(AtomicCompareExchange(Int64(Target), Int64(Value), Int64(Expected)));
end;

function InterlockedCompareExchangePointer(var Target: Pointer; Value, Expected: Pointer): Pointer;
begin
  Result := InterlockedCompareExchange(Target, Value, Expected);
end;

procedure ReadWriteBarrier;
var
  Scratch: LongInt;
begin
  AtomicExchange(Scratch, 0);
end;

procedure ReadBarrier;
begin
  ReadWriteBarrier;
end;

procedure WriteBarrier;
begin
  ReadWriteBarrier;
end;

procedure ReadDependencyBarrier;
begin
  ReadWriteBarrier;
end;

end.
