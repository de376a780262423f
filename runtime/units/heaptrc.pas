{ Counts the blocks that a program allocates, and says at its end how many it did not free. It keeps no trace of each.

  The unit must come first in the program's `uses`. Its presence makes the compiler release all global strings and
  arrays at the end, so that they are not taken for leaks. }
unit HeapTrc;

{$mode objfpc}{$H+}

interface

var
  UseHeapTrace: Boolean = True;
  HaltOnNotReleased: Boolean;
  GlobalSkipIfNoLeaks: Boolean;

procedure SetHeapTraceOutput(const Name: ShortString);
procedure DumpHeap(SkipIfNoLeaks: Boolean = False);

implementation

type
  TTally = record
    Blocks, Bytes: Int64;
  end;

var
  Inner: TMemoryManager;
  Allocated, Freed: TTally;
  ReportName: ShortString;

function Counted(var Tally: TTally; Block: Pointer): Pointer;
begin
  Result := Block;
  if Block = nil then
    Exit;
  InterlockedIncrement64(Tally.Blocks);
  InterlockedExchangeAdd64(Tally.Bytes, Int64(Inner.MemSize(Block)));
end;

function TracedGetMem(Size: PtrUInt): Pointer;
begin
  Result := Counted(Allocated, Inner.GetMem(Size));
end;

function TracedAllocMem(Size: PtrUInt): Pointer;
begin
  Result := Counted(Allocated, Inner.AllocMem(Size));
end;

function TracedFreeMem(Block: Pointer): PtrUInt;
begin
  Result := Inner.FreeMem(Counted(Freed, Block));
end;

function TracedFreeMemSize(Block: Pointer; Size: PtrUInt): PtrUInt;
begin
  Result := TracedFreeMem(Block);
end;

function TracedReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
begin
  Counted(Freed, Block);
  Result := Counted(Allocated, Inner.ReAllocMem(Block, Size));
end;

procedure Report(var F: Text; const Unfreed: TTally);
begin
  WriteLn(F, 'Heap dump by heaptrc unit of ', argv[0]);
  WriteLn(F, Allocated.Blocks, ' memory blocks allocated : ', Allocated.Bytes);
  WriteLn(F, Allocated.Blocks - Unfreed.Blocks, ' memory blocks freed     : ', Allocated.Bytes - Unfreed.Bytes);
  WriteLn(F, Unfreed.Blocks, ' unfreed memory blocks : ', Unfreed.Bytes);
end;

procedure SetHeapTraceOutput(const Name: ShortString);
begin
  ReportName := Name;
end;

procedure DumpHeap(SkipIfNoLeaks: Boolean);
var
  Unfreed: TTally;
  F: Text;
begin
  Unfreed.Blocks := Allocated.Blocks - Freed.Blocks;
  Unfreed.Bytes := Allocated.Bytes - Freed.Bytes;
  if SkipIfNoLeaks and (Unfreed.Blocks = 0) then
    Exit;
  if ReportName = '' then
    Report(StdErr, Unfreed)
  else
  begin
    Assign(F, ReportName);
    Rewrite(F);
    Report(F, Unfreed);
    Close(F);
  end;
end;

procedure Install;
var
  Traced: TMemoryManager;
begin
  GetMemoryManager(Inner);
  Traced := Inner;
  Traced.GetMem := @TracedGetMem;
  Traced.AllocMem := @TracedAllocMem;
  Traced.FreeMem := @TracedFreeMem;
  Traced.FreeMemSize := @TracedFreeMemSize;
  Traced.ReAllocMem := @TracedReAllocMem;
  SetMemoryManager(Traced);
end;

initialization
  Install;
finalization
  SetMemoryManager(Inner);
  if UseHeapTrace then
    DumpHeap(GlobalSkipIfNoLeaks);
  if HaltOnNotReleased and (Allocated.Blocks <> Freed.Blocks) then
    ExitCode := 203;

end.
