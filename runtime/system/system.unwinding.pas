{ Walks the stack by the table that the linker writes (see docs/runtime.md).

  A context stands for a routine that waits in a call. Its row says how large its frame is and which registers it saved,
  which gives the context of its caller. A fault's handler is a frame like any other, except that its "caller" is read
  from the record that the kernel left above it. }
unit System.Unwinding;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Machine;

type
  PUnwindRow = ^TUnwindRow;
  TUnwindRow = record
    Start: LongInt;
    Landing: LongInt;
    FrameSize: LongWord;
    Saved: LongWord;
  end;

var
  { The return address that the kernel gives a fault's handler, once one has run. }
  SignalReturn: Pointer;

{ Nil where the walk must end. }
function RowOf(const Context: TMachineContext): PUnwindRow;
{ The stack pointer of the caller: it is fixed for as long as the routine runs, and is greater for older frames. }
function FrameEnd(const Context: TMachineContext; Row: PUnwindRow): PPtrUInt;
procedure StepToCaller(var Context: TMachineContext; Row: PUnwindRow);

implementation

uses System.Startup;

const
  HasFramePointer = LongWord(1) shl 31;
  RecentRowCount = 256;

var
  { By a hash of the address. An entry is checked before use, so threads can share them. }
  RecentRows: array[0..RecentRowCount - 1] of PUnwindRow;

function SearchRows(Offset: PtrInt): PUnwindRow;
var
  Count, Half: SizeInt;
begin
  Count := SizeInt(PLongWord(UnwindTable)^) - 1;
  Result := PUnwindRow(PLongWord(UnwindTable) + 1);
  if (Offset < Result^.Start) or (Offset >= Result[Count].Start) then
    Exit(nil);
  while Count > 1 do
  begin
    Half := Count shr 1;
    if Result[Half].Start <= Offset then
      Inc(Result, Half);
    Dec(Count, Half);
  end;
end;

function RowAt(Address: Pointer): PUnwindRow;
var
  Offset, Slot: PtrInt;
begin
  Offset := PtrInt(Address) - 1 - PtrInt(UnwindTable);
  Slot := (PtrInt(Address) shr 2) and (RecentRowCount - 1);
  Result := RecentRows[Slot];
  if (Result = nil) or (Offset < Result[0].Start) or (Offset >= Result[1].Start) then
  begin
    Result := SearchRows(Offset);
    RecentRows[Slot] := Result;
  end;
end;

function FrameEnd(const Context: TMachineContext; Row: PUnwindRow): PPtrUInt;
begin
  if Row^.Saved and HasFramePointer <> 0 then
    Result := PPtrUInt(Context.Registers[0]) + 2
  else
    Result := PPtrUInt(PByte(Context.Stack) + Row^.FrameSize);
end;

function RowOf(const Context: TMachineContext): PUnwindRow;
begin
  if PtrUInt(Context.Stack) > PtrUInt(StackTop) then
    Exit(nil);
  Result := RowAt(Context.Address);
  if (Result <> nil) and (Result^.FrameSize or Result^.Saved = 0) then { another compiler's code }
    Result := nil;
end;

procedure PopReturnAddress(var Context: TMachineContext; Stack: PPtrUInt); inline;
begin
  Context.Stack := Stack;
  Context.Address := Pointer(Stack[-1]);
end;

{ A fault outside all code came from calling a bad address, and then the return address is where the call left it. So it
  is in code that has no frame, on a CPU with a link register. }
procedure StepOutOfSignal(var Context: TMachineContext); noinline;
var
  Signal: PPointer;
  Row: PUnwindRow;
begin
  Signal := PPointer(PByte(Context.Stack) + SignalRecordOffset);
  ReadSignalContext(Signal, Context);
  Row := RowAt(Context.Address);
  if (Row <> nil) and (Row^.FrameSize or Row^.Saved <> 0) then
    Exit;
  if SignalLinkPlace <> 0 then
    Context.Address := Signal[SignalLinkPlace]
  else
    PopReturnAddress(Context, Context.Stack + 1);
end;

procedure StepToCaller(var Context: TMachineContext; Row: PUnwindRow);
var
  Slot: PPtrUInt;
  Saved: LongWord;
begin
  PopReturnAddress(Context, FrameEnd(Context, Row));
  Slot := Context.Stack - 1;
  Saved := Row^.Saved and not HasFramePointer;
  while Saved <> 0 do
  begin
    Dec(Slot);
    Context.Registers[LowestBit(Saved)] := Slot^;
    Saved := Saved and (Saved - 1);
  end;
  if Context.Address = SignalReturn then
    StepOutOfSignal(Context);
end;

end.
