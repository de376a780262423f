{ Raising and catching.

  Each thread has a stack of the exceptions in flight. Raising pushes one and unwinds to the nearest landing, whose code
  either ends the handler or resumes unwinding. An object is freed when the last entry that holds it is dropped, so
  `raise;` and `raise E` need no special care. Entries that a jump or a second exception left behind are recognized by
  the depth of the frame in which they last landed. }
unit System.Exceptions;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Objects;

type
  PExceptObject = ^TExceptObject;
  TExceptObject = record
    FObject: TObject;
    Addr: CodePointer;
    Next: PExceptObject;
    RefCount: LongInt; { above zero once the program has taken the object over }
    FrameCount: LongInt;
    Frames: PCodePointer;
    LandedIn: PtrUInt;
  end;

  TExceptProc = procedure(Obj: TObject; Addr: CodePointer; FrameCount: LongInt; Frames: PCodePointer);

var
  { Reports an exception that nothing caught. }
  ExceptProc: TExceptProc;
  RaiseProc: TExceptProc;
  { Sets the Frames of a new entry, on the heap. Raising is cheap because there is none by default. }
  NoteCallersProc: procedure(Entry: PExceptObject);
  RaiseMaxFrameCount: LongInt = 16;

procedure RaiseObject(Instance: TObject; Address: Pointer); noreturn;
procedure RaiseAgain; noreturn;
procedure ResumeUnwinding; noreturn;
function CaughtObject: TObject;
procedure EndHandler;
procedure AbandonHandler; noreturn;
{ At the landing of a safecall routine, whose Self is Instance or nil. }
procedure HandleSafeCall(Instance: TObject);

{ Unwinds to the next landing. If Address is not nil, it first pushes an exception without an object, which is how
  handlers see a run-time error. A program in which this is dead has no landings. }
procedure Unwind(Address: Pointer); noreturn;

function RaiseList: PExceptObject;
function AcquireExceptionObject: Pointer;
procedure ReleaseExceptionObject;

implementation

uses System.Machine, System.Heap, System.Unwinding, System.Errors, System.Startup;

threadvar
  InFlight: PExceptObject;

function IsHeldElsewhere(Instance: TObject): Boolean;
var
  Entry: PExceptObject;
begin
  Entry := InFlight;
  while (Entry <> nil) and (Entry^.FObject <> Instance) do
    Entry := Entry^.Next;
  Result := Entry <> nil;
end;

procedure Drop(var Link: PExceptObject);
var
  Entry: PExceptObject;
  Instance: TObject;
begin
  Entry := Link;
  Link := Entry^.Next;
  Instance := Entry^.FObject;
  if (Entry^.RefCount > 0) or IsHeldElsewhere(Instance) then
    Instance := nil;
  if Entry^.Frames <> nil then
    HeapRelease(Entry^.Frames);
  HeapRelease(Entry);
  Instance.Free;
end;

procedure Unhandled; noreturn; noinline;
begin
  if InFlight^.FObject = nil then
    StopWithError(ErrorCode, InFlight^.Addr);
  if not Assigned(ExceptProc) then
    StopWithError(217, InFlight^.Addr);
  ExceptProc(InFlight^.FObject, InFlight^.Addr, InFlight^.FrameCount, InFlight^.Frames);
  Halt(217);
end;

procedure Push(Instance: TObject; Address: Pointer);
var
  Entry: PExceptObject;
begin
  Entry := HeapAllocate(SizeOf(TExceptObject));
  Entry^ := Default(TExceptObject);
  Entry^.FObject := Instance;
  Entry^.Addr := Address;
  Entry^.Next := InFlight;
  InFlight := Entry;
  if Assigned(NoteCallersProc) then
    NoteCallersProc(Entry);
end;

procedure Unwind(Address: Pointer);
var
  Context: TMachineContext;
  Row: PUnwindRow;
  Entry: PExceptObject;
begin
  if Address <> nil then
    Push(nil, Address);
  CaptureContext(Context);
  repeat
    Row := RowOf(Context);
    if Row = nil then
      Unhandled;
    if Row^.Landing <> 0 then
      Break;
    StepToCaller(Context, Row);
  until False;
  Entry := InFlight;
  Entry^.LandedIn := PtrUInt(FrameEnd(Context, Row));
  while (Entry^.Next <> nil) and (Entry^.Next^.LandedIn < Entry^.LandedIn) do
    Drop(Entry^.Next);
  Context.Address := PByte(UnwindTable) + Row^.Landing;
  ResumeContext(Context, 0);
end;

procedure RaiseObject(Instance: TObject; Address: Pointer);
begin
  if Address = nil then
    Address := ReturnAddress;
  Push(Instance, Address);
  if Assigned(RaiseProc) then
    RaiseProc(Instance, Address, InFlight^.FrameCount, InFlight^.Frames);
  ResumeUnwinding;
end;

procedure ResumeUnwinding;
begin
  Unwind(nil);
end;

procedure RaiseAgain;
begin
  Push(InFlight^.FObject, InFlight^.Addr);
  ResumeUnwinding;
end;

function CaughtObject: TObject;
begin
  Result := InFlight^.FObject;
end;

{ A handler may be a program's only landing, so this keeps Unwind alive. }
procedure EndHandler;
begin
  if InFlight = nil then
    Unwind(ReturnAddress);
  Drop(InFlight);
end;

procedure AbandonHandler;
begin
  Drop(InFlight^.Next);
  ResumeUnwinding;
end;

procedure HandleSafeCall(Instance: TObject);
const
  SafeCallError = 229;
var
  Status: HRESULT;
begin
  Status := E_UNEXPECTED;
  if Instance <> nil then
    Status := Instance.SafeCallException(InFlight^.FObject, InFlight^.Addr);
  EndHandler;
  if Status < 0 then
    RaiseError(SafeCallError, ReturnAddress);
end;

function RaiseList: PExceptObject;
begin
  Result := InFlight;
end;

procedure CountAcquisition(Change: LongInt);
var
  Entry: PExceptObject;
begin
  if InFlight = nil then
    RunError(231);
  Entry := InFlight;
  repeat
    if (Entry^.FObject = InFlight^.FObject) and (Entry^.RefCount + Change >= 0) then
      Inc(Entry^.RefCount, Change);
    Entry := Entry^.Next;
  until Entry = nil;
end;

function AcquireExceptionObject: Pointer;
begin
  CountAcquisition(1);
  Result := Pointer(InFlight^.FObject);
end;

procedure ReleaseExceptionObject;
begin
  CountAcquisition(-1);
end;

end.
