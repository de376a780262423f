{ The heap.

  Blocks up to 28 KB are rounded to a size class, and each span (see System.Segments) holds blocks of one class. Each
  thread has a bin for each class: a list of free blocks that it pushes and pops with no lock. An empty bin is refilled
  from a span, and a bin that has grown too full is emptied into the spans that its blocks came from. A span whose
  blocks are all back is free for any class. Larger blocks are whole runs of spans. Every block is aligned to 16. }
unit System.Heap;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TFPCHeapStatus = record
    MaxHeapSize, MaxHeapUsed, CurrHeapSize, CurrHeapUsed, CurrHeapFree: PtrUInt;
  end;

  THeapStatus = record
    TotalAddrSpace, TotalUncommitted, TotalCommitted, TotalAllocated, TotalFree: Cardinal;
    FreeSmall, FreeBig, Unused, Overhead, HeapErrorCode: Cardinal;
  end;

  PMemoryManager = ^TMemoryManager;
  TMemoryManager = record
    NeedLock: Boolean;
    GetMem: function(Size: PtrUInt): Pointer;
    FreeMem: function(Block: Pointer): PtrUInt;
    FreeMemSize: function(Block: Pointer; Size: PtrUInt): PtrUInt;
    AllocMem: function(Size: PtrUInt): Pointer;
    ReAllocMem: function(var Block: Pointer; Size: PtrUInt): Pointer;
    MemSize: function(Block: Pointer): PtrUInt;
    InitThread: procedure;
    DoneThread: procedure;
    RelocateHeap: procedure;
    GetHeapStatus: function: THeapStatus;
    GetFPCHeapStatus: function: TFPCHeapStatus;
  end;

var
  ReturnNilIfGrowHeapFails: Boolean;

function HeapAllocate(Size: PtrUInt): Pointer;
procedure HeapRelease(Block: Pointer);
{ If this raises, Block is as it was. }
function HeapResize(Block: Pointer; Size: PtrUInt): Pointer;

procedure GetMem(out Block: Pointer; Size: PtrUInt); overload;
function GetMem(Size: PtrUInt): Pointer; overload;
procedure FreeMem(Block: Pointer; Size: PtrUInt); overload;
function FreeMem(Block: Pointer): PtrUInt; overload;
function AllocMem(Size: PtrUInt): Pointer;
function ReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
function MemSize(Block: Pointer): PtrUInt;
procedure GetMemory(out Block: Pointer; Size: PtrUInt); overload;
function GetMemory(Size: PtrUInt): Pointer; overload;
procedure FreeMemory(Block: Pointer; Size: PtrUInt); overload;
function FreeMemory(Block: Pointer): PtrUInt; overload;
function ReAllocMemory(Block: Pointer; Size: PtrUInt): Pointer;
function GetFPCHeapStatus: TFPCHeapStatus;
function GetHeapStatus: THeapStatus;

procedure GetMemoryManager(out Manager: TMemoryManager);
procedure SetMemoryManager(const Manager: TMemoryManager);
function IsMemoryManagerSet: Boolean;

{ The heap itself, whichever manager is set. }
function SysGetMem(Size: PtrUInt): Pointer;
function SysFreeMem(Block: Pointer): PtrUInt;
function SysFreeMemSize(Block: Pointer; Size: PtrUInt): PtrUInt;
function SysAllocMem(Size: PtrUInt): Pointer;
function SysReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
function SysMemSize(Block: Pointer): PtrUInt;
function SysGetFPCHeapStatus: TFPCHeapStatus;
function SysGetHeapStatus: THeapStatus;

{ Gives back the blocks that this thread holds for reuse. A thread calls it as it ends. }
procedure EmptyHeapBins;

implementation

uses System.Machine, System.Memory, System.Segments, System.Errors;

const
  { Classes 1 to 64 step by 16 bytes. From there on, four classes share each power of two, and each is one cache line
    larger than a round size. Else the rows of a matrix would all fall into the same few sets of the cache. }
  CacheLine = 64;
  GrainShift = 4;
  LargestFineSize = 1024;
  FineClasses = LargestFineSize shr GrainShift;
  LargestClassSize = 28672 + CacheLine;
  LastClass = FineClasses + 20;

  CarveBytes = 4096;
  BinBytes = 32768;

type
  PBin = ^TBin;
  TBin = record
    First: PPointer;
    Room: SizeInt; { how many more blocks it takes before it is emptied }
  end;

threadvar
  { Bin 0 stays empty and has no room, which sends size zero and all runs down the slow paths. }
  Bins: array[0..LastClass] of TBin;

var
  OpenSpans: array[1..LastClass] of PSpan;
  Lock: LongInt;
  MostUsedBytes: PtrUInt;
  Replaced: Boolean;
  Replacement: TMemoryManager;

procedure LockHeap;
begin
  if IsMultiThread then
    while AtomicExchange(Lock, 1) <> 0 do
      SystemCall(SystemCalls.Yield);
end;

procedure UnlockHeap;
begin
  if IsMultiThread then
    AtomicExchange(Lock, 0);
end;

{ Rounds Size up to the size of its class. }
function Classify(var Size: SizeInt): SizeInt;
var
  Shift: SizeInt;
begin
  if Size <= LargestFineSize then
  begin
    Result := (Size + 15) shr GrainShift + Ord(Size = 0);
    Size := Result shl GrainShift;
    Exit;
  end;
  Shift := SizeInt(HighestBit(Size - CacheLine - 1)) - 2;
  Result := (Size - CacheLine - 1) shr Shift + 1;
  Size := Result shl Shift + CacheLine;
  Inc(Result, FineClasses + 1 + 4 * (Shift - 9));
end;

procedure OpenSpan(Span: PSpan; SizeClass: SizeInt);
begin
  Span^.Listed := True;
  Span^.Previous := nil;
  Span^.Next := OpenSpans[SizeClass];
  if Span^.Next <> nil then
    Span^.Next^.Previous := Span;
  OpenSpans[SizeClass] := Span;
end;

procedure CloseSpan(Span: PSpan; SizeClass: SizeInt);
begin
  Span^.Listed := False;
  if Span^.Next <> nil then
    Span^.Next^.Previous := Span^.Previous;
  if Span^.Previous <> nil then
    Span^.Previous^.Next := Span^.Next
  else
    OpenSpans[SizeClass] := Span^.Next;
end;

function NewSpan(SizeClass, Size: SizeInt): PSpan;
begin
  Result := TakeRun(SpanSize);
  if Result = nil then
    Exit;
  SegmentOf(Result^.Start)^.SizeClasses[SpanIndexOf(Result^.Start)] := SizeClass;
  Result^.Size := Size;
  Result^.Released := nil;
  Result^.Carved := 0;
  Result^.Used := 0;
  OpenSpan(Result, SizeClass);
end;

{ Lists about a page of fresh blocks, so that a class that is little used touches little memory. }
procedure Carve(Span: PSpan);
var
  Size, Offset, Limit: SizeInt;
  Link: PPointer;
begin
  Size := Span^.Size;
  Offset := Span^.Carved;
  Limit := Offset + CarveBytes;
  if Limit > SpanSize - Size then
    Limit := SpanSize - Size;
  Link := PPointer(@Span^.Released);
  repeat
    Link^ := Span^.Start + Offset;
    Link := PPointer(Span^.Start + Offset);
    Inc(Offset, Size);
  until Offset > Limit;
  Link^ := nil;
  Span^.Carved := Offset;
end;

{ Takes a list of blocks from an open span. }
function TakeBlocks(SizeClass, Size: SizeInt): PPointer;
var
  Span: PSpan;
begin
  Span := OpenSpans[SizeClass];
  if Span = nil then
    Span := NewSpan(SizeClass, Size);
  if Span = nil then
    Exit(nil);
  if Span^.Released = nil then
    Carve(Span);
  Result := Span^.Released;
  Span^.Released := nil;
  Span^.Used := LongWord(Span^.Carved) div LongWord(Size);
  if Span^.Carved + Size > SpanSize then
    CloseSpan(Span, SizeClass);
end;

function AllocateInClass(Size: SizeInt): Pointer;
var
  SizeClass: SizeInt;
  Bin: PBin;
begin
  SizeClass := Classify(Size);
  Bin := @Bins[SizeClass];
  Result := Bin^.First;
  if Result = nil then
  begin
    LockHeap;
    Result := TakeBlocks(SizeClass, Size);
    UnlockHeap;
    if Result = nil then
      Exit;
    Bin^.Room := BinBytes div LongWord(Size);
  end;
  Bin^.First := PPointer(Result)^;
  Inc(Bin^.Room);
end;

function AllocateRun(Size: SizeInt): Pointer;
var
  Span: PSpan;
begin
  LockHeap;
  Span := TakeRun(Size);
  UnlockHeap;
  if Span = nil then
    Exit(nil);
  Result := Span^.Start;
end;

function AllocateSlowly(Size: PtrUInt): Pointer; noinline;
begin
  if Size <= LargestClassSize then
    Result := AllocateInClass(Size)
  else
    Result := AllocateRun(SizeInt(Size));
  if (Result = nil) and not ReturnNilIfGrowHeapFails then
    RaiseError(203, ReturnAddress);
end;

function SysGetMem(Size: PtrUInt): Pointer;
var
  Bin: PBin;
begin
  if Size <= LargestFineSize then
  begin
    Bin := @Bins[(Size + 15) shr GrainShift];
    Result := Bin^.First;
    if Result <> nil then
    begin
      Bin^.First := PPointer(Result)^;
      Inc(Bin^.Room);
      Exit;
    end;
  end;
  Result := AllocateSlowly(Size);
end;

procedure ReturnBlock(Block: PPointer; SizeClass: SizeInt);
var
  Span: PSpan;
begin
  Span := SpanOf(Block);
  Block^ := Span^.Released;
  Span^.Released := Block;
  Dec(Span^.Used);
  if not Span^.Listed then
    OpenSpan(Span, SizeClass);
  if Span^.Used = 0 then
  begin
    CloseSpan(Span, SizeClass);
    ReturnRun(Block);
  end;
end;

procedure EmptyBin(SizeClass: SizeInt);
var
  Block, Next: PPointer;
begin
  Block := Bins[SizeClass].First;
  Bins[SizeClass].First := nil;
  while Block <> nil do
  begin
    Next := Block^;
    ReturnBlock(Block, SizeClass);
    Block := Next;
  end;
end;

procedure EmptyHeapBins;
var
  SizeClass: SizeInt;
begin
  LockHeap;
  for SizeClass := 1 to LastClass do
    EmptyBin(SizeClass);
  UnlockHeap;
end;

procedure ReleaseSlowly(Block: Pointer); noinline;
var
  SizeClass, Size: SizeInt;
begin
  SizeClass := SegmentOf(Block)^.SizeClasses[SpanIndexOf(Block)];
  Size := SpanOf(Block)^.Size;
  if (Size = 0) or (SizeClass = 0) and (Block <> Pointer(SpanOf(Block)^.Start)) then
    RaiseError(204, ReturnAddress);
  LockHeap;
  if SizeClass = 0 then
    ReturnRun(Block)
  else
  begin
    EmptyBin(SizeClass);
    ReturnBlock(Block, SizeClass);
    Bins[SizeClass].Room := BinBytes div LongWord(Size);
  end;
  UnlockHeap;
end;

procedure ReleaseOwnBlock(Block: Pointer); inline;
var
  Bin: PBin;
begin
  Bin := @Bins[SegmentOf(Block)^.SizeClasses[SpanIndexOf(Block)]];
  if Bin^.Room > 0 then
  begin
    Dec(Bin^.Room);
    PPointer(Block)^ := Bin^.First;
    Bin^.First := Block;
  end
  else
    ReleaseSlowly(Block);
end;

function SysMemSize(Block: Pointer): PtrUInt;
begin
  if Block = nil then
    Exit(0);
  Result := SpanOf(Block)^.Size;
end;

function SysFreeMem(Block: Pointer): PtrUInt;
begin
  if Block = nil then
    Exit(0);
  Result := SpanOf(Block)^.Size;
  ReleaseOwnBlock(Block);
end;

function SysFreeMemSize(Block: Pointer; Size: PtrUInt): PtrUInt;
begin
  Result := SysFreeMem(Block);
end;

function SysAllocMem(Size: PtrUInt): Pointer;
begin
  Result := SysGetMem(Size);
  if (Result <> nil) and (Size <= LargestRun) then
    FillByte(Result^, Size, 0);
end;

{ A block that grows at all grows by a quarter, so that growing by small steps takes linear time. }
function ResizeOwnBlock(Block: Pointer; Size: PtrUInt): Pointer;
var
  Kept: PtrUInt;
begin
  Kept := SpanOf(Block)^.Size;
  if (Size <= Kept) and (Size + 16 >= Kept div 2) then
    Exit(Block);
  if Size < Kept then
    Kept := Size
  else if Size < Kept + Kept div 4 then
    Size := Kept + Kept div 4;
  if (Size > LargestClassSize) and (SpanOf(Block)^.Size > LargestClassSize) then
  begin
    LockHeap;
    Result := ResizeRun(Block, SizeInt(Size));
    UnlockHeap;
    if Result <> nil then
      Exit;
  end;
  Result := SysGetMem(Size);
  if Result = nil then
    Exit;
  Move(Block^, Result^, Kept);
  ReleaseOwnBlock(Block);
end;

function SysReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
begin
  Result := nil;
  if Size = 0 then
    SysFreeMem(Block)
  else if Block = nil then
    Result := SysGetMem(Size)
  else
    Result := ResizeOwnBlock(Block, Size);
  Block := Result;
end;

function UsedBytes(Segment: PSegment): SizeInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to SpansPerSegment - 1 do
    if Segment^.SizeClasses[Index] = 0 then
      Inc(Result, Segment^.Spans[Index].Size)
    else
      Inc(Result, Segment^.Spans[Index].Size * Segment^.Spans[Index].Used);
end;

{ Counts when asked, so that allocating keeps no tally. The peak of use is therefore the highest that was ever seen
  here. }
function SysGetFPCHeapStatus: TFPCHeapStatus;
var
  Segment: PSegment;
begin
  EmptyHeapBins;
  LockHeap;
  Result.CurrHeapUsed := 0;
  Segment := Segments;
  while Segment <> nil do
  begin
    Inc(Result.CurrHeapUsed, UsedBytes(Segment));
    Segment := Segment^.Next;
  end;
  if Result.CurrHeapUsed > MostUsedBytes then
    MostUsedBytes := Result.CurrHeapUsed;
  Result.MaxHeapUsed := MostUsedBytes;
  Result.MaxHeapSize := MostMappedBytes;
  Result.CurrHeapSize := MappedBytes;
  Result.CurrHeapFree := Result.CurrHeapSize - Result.CurrHeapUsed;
  UnlockHeap;
end;

function SysGetHeapStatus: THeapStatus;
var
  Status: TFPCHeapStatus;
begin
  Status := SysGetFPCHeapStatus;
  Result := Default(THeapStatus);
  Result.TotalAddrSpace := Cardinal(Status.CurrHeapSize);
  Result.TotalAllocated := Cardinal(Status.CurrHeapUsed);
  Result.TotalFree := Cardinal(Status.CurrHeapFree);
end;

procedure GetMemoryManager(out Manager: TMemoryManager);
begin
  Manager := Replacement;
  if Replaced then
    Exit;
  Manager.GetMem := @SysGetMem;
  Manager.FreeMem := @SysFreeMem;
  Manager.FreeMemSize := @SysFreeMemSize;
  Manager.AllocMem := @SysAllocMem;
  Manager.ReAllocMem := @SysReAllocMem;
  Manager.MemSize := @SysMemSize;
  Manager.GetHeapStatus := @SysGetHeapStatus;
  Manager.GetFPCHeapStatus := @SysGetFPCHeapStatus;
end;

procedure SetMemoryManager(const Manager: TMemoryManager);
begin
  Replacement := Manager;
  Replaced := True;
end;

function IsMemoryManagerSet: Boolean;
begin
  Result := Replaced and ((Pointer(Replacement.GetMem) <> Pointer(@SysGetMem)) or
    (Pointer(Replacement.FreeMem) <> Pointer(@SysFreeMem)));
end;

function HeapAllocate(Size: PtrUInt): Pointer;
begin
  if Replaced then
    Exit(Replacement.GetMem(Size));
  Result := SysGetMem(Size);
end;

procedure HeapRelease(Block: Pointer);
begin
  if Replaced then
    Replacement.FreeMem(Block)
  else if Block <> nil then
    ReleaseOwnBlock(Block);
end;

function HeapResize(Block: Pointer; Size: PtrUInt): Pointer;
begin
  Result := ReAllocMem(Block, Size);
end;

procedure GetMem(out Block: Pointer; Size: PtrUInt);
begin
  Block := HeapAllocate(Size);
end;

function GetMem(Size: PtrUInt): Pointer;
begin
  Result := HeapAllocate(Size);
end;

procedure FreeMem(Block: Pointer; Size: PtrUInt);
begin
  if Replaced then
    Replacement.FreeMemSize(Block, Size)
  else
    HeapRelease(Block);
end;

function FreeMem(Block: Pointer): PtrUInt;
begin
  if Replaced then
    Exit(Replacement.FreeMem(Block));
  Result := SysFreeMem(Block);
end;

function AllocMem(Size: PtrUInt): Pointer;
begin
  if Replaced then
    Exit(Replacement.AllocMem(Size));
  Result := SysAllocMem(Size);
end;

function ReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
begin
  if Replaced then
    Exit(Replacement.ReAllocMem(Block, Size));
  Result := SysReAllocMem(Block, Size);
end;

function MemSize(Block: Pointer): PtrUInt;
begin
  if Replaced then
    Exit(Replacement.MemSize(Block));
  Result := SysMemSize(Block);
end;

procedure GetMemory(out Block: Pointer; Size: PtrUInt);
begin
  Block := HeapAllocate(Size);
end;

function GetMemory(Size: PtrUInt): Pointer;
begin
  Result := HeapAllocate(Size);
end;

procedure FreeMemory(Block: Pointer; Size: PtrUInt);
begin
  FreeMem(Block, Size);
end;

function FreeMemory(Block: Pointer): PtrUInt;
begin
  Result := FreeMem(Block);
end;

function ReAllocMemory(Block: Pointer; Size: PtrUInt): Pointer;
begin
  Result := HeapResize(Block, Size);
end;

function GetFPCHeapStatus: TFPCHeapStatus;
begin
  if Replaced then
    Exit(Replacement.GetFPCHeapStatus());
  Result := SysGetFPCHeapStatus;
end;

function GetHeapStatus: THeapStatus;
begin
  if Replaced then
    Exit(Replacement.GetHeapStatus());
  Result := SysGetHeapStatus;
end;

end.
