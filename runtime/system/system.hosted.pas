{ How a program or library starts, ends and has threads in a process that the C library runs.

  The compiler names these only when live code needs that library anyway. There the thread pointer is not ours: a
  thread's block of variables hangs on a POSIX key, and is made when the thread first runs Pascal code. So a thread that
  C started can call in too. }
unit System.Hosted;

{$mode objfpc}{$H+}

interface

uses System.Types;

function HostedMain(Count: LongInt; Arguments: PPChar): LongInt; cdecl;
procedure StartLibrary(Count: LongInt; Arguments, Environment: PPChar); cdecl;
procedure StopLibrary; cdecl;
{ Stands for the thread pointer. }
function HostedThreadBlock: Pointer; noinline;

implementation

uses System.Machine, System.Startup, System.Handles, System.Heap, System.Threads;

procedure CExit(Status: LongInt); cdecl; external 'c' name 'exit';
function CAllocate(Count, Size: SizeInt): Pointer; cdecl; external 'c' name 'calloc';
procedure CRelease(Block: Pointer); cdecl; external 'c' name 'free';
function MakeKey(out Key: LongWord; Ending: Pointer): LongInt; cdecl; external 'c' name 'pthread_key_create';
function DropKey(Key: LongWord): LongInt; cdecl; external 'c' name 'pthread_key_delete';
function ValueOfKey(Key: LongWord): Pointer; cdecl; external 'c' name 'pthread_getspecific';
function SetKey(Key: LongWord; Value: Pointer): LongInt; cdecl; external 'c' name 'pthread_setspecific';
function StartAttributes(out Attributes): LongInt; cdecl; external 'c' name 'pthread_attr_init';
function SetStackSize(var Attributes; Size: SizeInt): LongInt; cdecl; external 'c' name 'pthread_attr_setstacksize';
function StartThread(out Id: PtrUInt; var Attributes; Routine, Parameter: Pointer): LongInt; cdecl;
  external 'c' name 'pthread_create';
function DetachThread(Id: PtrUInt): LongInt; cdecl; external 'c' name 'pthread_detach';

const
  BlockAlignment = 64;

var
  BlockKey: LongWord;
  { Set once there is a key. }
  GiveUpKey: TProcedure;

{ The C library has cleared the key, and the thread's variables are needed once more. }
procedure EndHostedThread(Block: PPointer); cdecl;
begin
  SetKey(BlockKey, Block);
  FlushStandardFiles;
  EmptyHeapBins;
  SetKey(BlockKey, nil);
  CRelease(Block^);
end;

function SpawnHostedThread(Routine, Parameter: Pointer; StackSize: SizeInt): Boolean;
var
  Attributes: array[0..15] of Int64;
  Id: PtrUInt;
begin
  StartAttributes(Attributes);
  SetStackSize(Attributes, StackSize);
  Result := StartThread(Id, Attributes, Routine, Parameter) = 0;
  if Result then
    DetachThread(Id);
end;

procedure DeleteKey;
begin
  DropKey(BlockKey);
end;

{ The first call comes before any other thread can run Pascal code. A block starts with the address to release. }
function NewThreadBlock: PPointer; noinline;
var
  Room: Pointer;
  IsFirst: Boolean;
begin
  IsFirst := not Assigned(GiveUpKey);
  if IsFirst then
    MakeKey(BlockKey, @EndHostedThread);
  GiveUpKey := @DeleteKey;
  SpawnThread := @SpawnHostedThread;
  IsMultiThread := True;
  Room := CAllocate(1, ThreadBlockSize + BlockAlignment);
  Result := PPointer((PtrUInt(Room) + BlockAlignment) and not PtrUInt(BlockAlignment - 1));
  Result^ := Room;
  SetKey(BlockKey, Result);
  if IsFirst then
    Exit;
  ForeignThreadId := TThreadID(Result);
  StackTop := Pointer(High(PtrUInt));
  OpenStandardFiles;
  ShareStandardOutput;
end;

function HostedThreadBlock: Pointer;
begin
  Result := nil;
  if Assigned(GiveUpKey) then
    Result := ValueOfKey(BlockKey);
  if Result = nil then
    Result := NewThreadBlock;
end;

{ The kernel left the count of arguments just before them. }
function HostedMain(Count: LongInt; Arguments: PPChar): LongInt; cdecl;
begin
  LeaveHost := @CExit;
  StartProgram(PPointer(Arguments) - 1);
end;

{ The host keeps its own signals and floating-point state. Unwinding ends at the first frame that is not ours. }
procedure StartLibrary(Count: LongInt; Arguments, Environment: PPChar); cdecl;
begin
  IsLibrary := True;
  StackTop := Pointer(High(PtrUInt));
  argc := Count;
  argv := Arguments;
  envp := Environment;
  OpenStandardFiles;
  InitializeUnits;
  MainProgram;
  FlushStandardFiles;
end;

procedure StopLibrary; cdecl;
begin
  EndUnits;
  if Assigned(GiveUpKey) then
    GiveUpKey();
end;

end.
