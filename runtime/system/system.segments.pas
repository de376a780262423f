{ The lower half of the heap: memory from the kernel, handed out in runs of spans.

  A segment is 4 MB, aligned to its size, and cut into 64 spans. Its header describes them all, so a block needs no
  header of its own: masking its address finds what it is. (Headers at the start of each span would all compete for one
  set of the cache.) A block too large for a run is a mapping of its own, behind the same header.

  The caller holds the heap's lock. }
unit System.Segments;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  SpanShift = 16;
  SpanSize = 1 shl SpanShift;
  SpansPerSegment = 64;
  SegmentSize = SpanSize * SpansPerSegment;
  LargestRun = SegmentSize div 2;

type
  PSpan = ^TSpan;
  TSpan = record
    Size: SizeInt; { of a block. A run is one block, described by its first span; other spans have zero }
    Start: PByte;
    Next, Previous: PSpan; { among the spans of a size class that have blocks to give }
    Released: PPointer;    { a list through the blocks that came back }
    Carved: SizeInt;       { bytes from Start that were ever handed out }
    Used: SizeInt;         { blocks that are out }
    Listed: Boolean;
  end;

  PSegment = ^TSegment;
  TSegment = record
    SizeClasses: array[0..SpansPerSegment - 1] of Byte; { zero for a run or a mapping }
    Vacant: QWord;                                      { a bit for each span }
    Size: SizeInt;
    IsMapping: Boolean;
    Next, Previous: PSegment;
    Spans: array[0..SpansPerSegment - 1] of TSpan;
  end;

var
  Segments: PSegment;
  MappedBytes, MostMappedBytes: SizeInt;

function SegmentOf(Block: Pointer): PSegment; inline;
function SpanIndexOf(Block: Pointer): SizeInt; inline;
function SpanOf(Block: Pointer): PSpan; inline;

{ A run or a mapping of at least Size bytes, or nil. Only a mapping, which Size over LargestRun gets, is zeroed. }
function TakeRun(Size: SizeInt): PSpan;
procedure ReturnRun(Block: Pointer);

{ Changes the size of a run or mapping where that needs no copy. Gives the block's address, or nil. }
function ResizeRun(Block: Pointer; Size: SizeInt): Pointer;

implementation

uses System.Machine, System.Kernel;

const
  PageSize = 4096;
  HeaderSize = 2 * PageSize;
  AllVacant = High(QWord) - 1; { the first span holds the header }
  SpareSegmentLimit = 4;
  AddressSpaceLimit = High(SizeInt) - 2 * SegmentSize;

var
  SpareSegments: SizeInt;
  Rover: PSegment; { where the last search ended }

function SegmentOf(Block: Pointer): PSegment;
begin
  Result := PSegment(PtrInt(Block) and -SegmentSize);
end;

function SpanIndexOf(Block: Pointer): SizeInt;
begin
  Result := (PtrInt(Block) shr SpanShift) and (SpansPerSegment - 1);
end;

function SpanOf(Block: Pointer): PSpan;
begin
  Result := @SegmentOf(Block)^.Spans[SpanIndexOf(Block)];
end;

function MapAligned(Size: SizeInt): PSegment;
var
  Start, Aligned: PtrInt;
begin
  Start := PtrInt(KernelMap(Size + SegmentSize, True));
  if Start = 0 then
    Exit(nil);
  Aligned := (Start + SegmentSize) and -SegmentSize;
  SystemCall(SystemCalls.UnmapMemory, Start, Aligned - Start);
  SystemCall(SystemCalls.UnmapMemory, Aligned + Size, Start + SegmentSize - Aligned);
  Result := PSegment(Aligned);
end;

{ A program that has outgrown one segment gains more from fewer page faults than it loses to larger pages. }
procedure Enlist(Segment: PSegment; Size: SizeInt);
const
  UseHugePages = 14;
begin
  Inc(MappedBytes, Size);
  if MappedBytes > SegmentSize then
    SystemCall(SystemCalls.AdviseMemory, PtrInt(Segment), Size, UseHugePages);
  if MappedBytes > MostMappedBytes then
    MostMappedBytes := MappedBytes;
  Segment^.Size := Size;
  Segment^.Previous := nil;
  Segment^.Next := Segments;
  if Segments <> nil then
    Segments^.Previous := Segment;
  Segments := Segment;
end;

procedure Delist(Segment: PSegment);
begin
  Dec(MappedBytes, Segment^.Size);
  if Rover = Segment then
    Rover := Segment^.Next;
  if Segment^.Next <> nil then
    Segment^.Next^.Previous := Segment^.Previous;
  if Segment^.Previous <> nil then
    Segment^.Previous^.Next := Segment^.Next
  else
    Segments := Segment^.Next;
end;

function MappingSize(Size: SizeInt): SizeInt;
begin
  Result := (Size + HeaderSize + PageSize - 1) and -PageSize;
end;

function DescribeMapping(Segment: PSegment; Size: SizeInt): PSpan;
begin
  Enlist(Segment, Size);
  Segment^.IsMapping := True;
  Result := @Segment^.Spans[0];
  Result^.Start := PByte(Segment) + HeaderSize;
  Result^.Size := Size - HeaderSize;
end;

function TakeMapping(Size: SizeInt): PSpan;
var
  Segment: PSegment;
begin
  Segment := MapAligned(MappingSize(Size));
  if Segment = nil then
    Exit(nil);
  Result := DescribeMapping(Segment, MappingSize(Size));
end;

function SpanCount(Size: SizeInt): SizeInt;
begin
  Result := (Size + SpanSize - 1) shr SpanShift;
end;

function RunBits(First, Count: SizeInt): QWord;
begin
  Result := ((QWord(1) shl Count) - 1) shl First;
end;

{ The bits at which Count vacant spans begin. }
function RunStarts(Vacant: QWord; Count: SizeInt): QWord;
begin
  Result := Vacant;
  while (Count > 1) and (Result <> 0) do
  begin
    Result := Result and (Result shr 1);
    Dec(Count);
  end;
end;

function SegmentWithRoom(Count: SizeInt): PSegment;
begin
  Result := Rover;
  repeat
    if Result <> nil then
    begin
      if RunStarts(Result^.Vacant, Count) <> 0 then
        Exit;
      Result := Result^.Next;
    end
    else
      Result := Segments;
  until Result = Rover;
  Result := MapAligned(SegmentSize);
  if Result = nil then
    Exit;
  Enlist(Result, SegmentSize);
  Result^.Vacant := AllVacant;
  Inc(SpareSegments);
end;

function TakeRun(Size: SizeInt): PSpan;
var
  Segment: PSegment;
  First, Count: SizeInt;
begin
  if PtrUInt(Size) > AddressSpaceLimit then
    Exit(nil);
  if Size > LargestRun then
    Exit(TakeMapping(Size));
  Count := SpanCount(Size);
  Segment := SegmentWithRoom(Count);
  if Segment = nil then
    Exit(nil);
  Rover := Segment;
  if Segment^.Vacant = AllVacant then
    Dec(SpareSegments);
  First := LowestBit(RunStarts(Segment^.Vacant, Count));
  Segment^.Vacant := Segment^.Vacant and not RunBits(First, Count);
  Result := @Segment^.Spans[First];
  Result^.Start := PByte(Segment) + First * SpanSize;
  Result^.Size := Count * SpanSize;
end;

procedure ReturnRun(Block: Pointer);
var
  Segment: PSegment;
  First: SizeInt;
begin
  Segment := SegmentOf(Block);
  if not Segment^.IsMapping then
  begin
    First := SpanIndexOf(Block);
    Segment^.Vacant := Segment^.Vacant or RunBits(First, SpanCount(Segment^.Spans[First].Size));
    Segment^.Spans[First].Size := 0;
    Segment^.SizeClasses[First] := 0;
    if Segment^.Vacant <> AllVacant then
      Exit;
    if SpareSegments < SpareSegmentLimit then
    begin
      Inc(SpareSegments);
      Exit;
    end;
  end;
  Delist(Segment);
  SystemCall(SystemCalls.UnmapMemory, PtrInt(Segment), Segment^.Size);
end;

{ The kernel moves the pages, where it cannot add to them. The new place is reserved first so that it is aligned. }
function ResizeMapping(Segment: PSegment; Size: SizeInt): Pointer;
const
  MoveToFixedPlace = 3;
var
  Place: PSegment;
  OldSize: SizeInt;
begin
  OldSize := Segment^.Size;
  Delist(Segment);
  Place := Segment;
  if IsKernelError(SystemCall(SystemCalls.RemapMemory, PtrInt(Segment), OldSize, Size)) then
  begin
    Place := MapAligned(Size);
    if (Place = nil) or IsKernelError(
      SystemCall(SystemCalls.RemapMemory, PtrInt(Segment), OldSize, Size, MoveToFixedPlace, PtrInt(Place))) then
    begin
      if Place <> nil then
        SystemCall(SystemCalls.UnmapMemory, PtrInt(Place), Size);
      Enlist(Segment, OldSize);
      Exit(nil);
    end;
  end;
  Result := DescribeMapping(Place, Size)^.Start;
end;

function ResizeRun(Block: Pointer; Size: SizeInt): Pointer;
var
  Segment: PSegment;
  First: SizeInt;
  Available, Wanted: QWord;
begin
  Segment := SegmentOf(Block);
  if (PtrUInt(Size) > AddressSpaceLimit) or (Segment^.IsMapping <> (Size > LargestRun)) then
    Exit(nil);
  if Segment^.IsMapping then
    Exit(ResizeMapping(Segment, MappingSize(Size)));
  First := SpanIndexOf(Block);
  Available := Segment^.Vacant or RunBits(First, SpanCount(Segment^.Spans[First].Size));
  Wanted := RunBits(First, SpanCount(Size));
  if (First + SpanCount(Size) > SpansPerSegment) or (Wanted and not Available <> 0) then
    Exit(nil);
  Segment^.Vacant := Available and not Wanted;
  Segment^.Spans[First].Size := SpanCount(Size) * SpanSize;
  Result := Block;
end;

end.
