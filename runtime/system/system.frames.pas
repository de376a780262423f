{ What programs may ask about the stack and the FPU: jumps out of routines, callers' addresses, the control word.

  Routines keep no frame pointer, so callers are found with the unwind table, and a "frame" is the stack pointer that a
  routine had at a call. }
unit System.Frames;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Machine;

type
  jmp_buf = TMachineContext;
  PJmp_buf = ^jmp_buf;
  TBackTraceStrFunc = function(Address: CodePointer): ShortString;

function SysBackTraceStr(Address: CodePointer): ShortString;

var
  BackTraceStrFunc: TBackTraceStrFunc = @SysBackTraceStr;
  DefaultMXCSR: LongWord = InitialFloatControl;
  Default8087CW: Word = InitialExtendedControl;
  Max_Frame_Dump: Word = 8;

function SetJmp(var Context: jmp_buf): LongInt; intrinsic;
procedure LongJmp(var Context: jmp_buf; Value: LongInt); noreturn;

function Get_Frame: Pointer; noinline;
function Get_Pc_Addr: CodePointer; noinline;
function Get_Caller_Addr(Frame: Pointer; Address: CodePointer = nil): CodePointer;
function Get_Caller_Frame(Frame: Pointer; Address: CodePointer = nil): Pointer;
procedure Get_Caller_StackInfo(var Frame: Pointer; var Address: CodePointer);
function CaptureBacktrace(Skip, Count: SizeInt; Frames: PCodePointer): SizeInt; noinline;
procedure Dump_Stack(var F: Text; Frame: Pointer; Address: CodePointer = nil);
procedure DumpBacktrace(var F: Text; Address: CodePointer; Count: LongInt; Callers: PCodePointer);
procedure DumpExceptionBackTrace(var F: Text);
function SPtr: Pointer;

function GetMXCSR: LongWord;
procedure SetMXCSR(Value: LongWord);
function Get8087CW: Word;
procedure Set8087CW(Value: Word);
{ Both units of the FPU at once. Bits 0 to 5 mask exceptions, 8 and 9 give the precision, 10 and 11 the rounding. }
function GetFloatMode: Word;
procedure SetFloatMode(Mode: Word);
procedure SysInitFPU;
procedure SysResetFPU;

function GetSSECSR: LongWord;
procedure SetSSECSR(Value: LongWord);

implementation

uses System.Unwinding, System.Exceptions, System.Conversions;

procedure LongJmp(var Context: jmp_buf; Value: LongInt);
begin
  ResumeContext(Context, Value + Ord(Value = 0));
end;

function Step(var Context: TMachineContext): Boolean;
var
  Row: PUnwindRow;
begin
  Row := RowOf(Context);
  if Row <> nil then
    StepToCaller(Context, Row);
  Result := (Row <> nil) and (RowOf(Context) <> nil);
end;

function Get_Frame: Pointer;
var
  Context: TMachineContext;
begin
  CaptureContext(Context);
  Step(Context);
  Result := Context.Stack;
end;

function Get_Pc_Addr: CodePointer;
begin
  Result := ReturnAddress;
end;

procedure Get_Caller_StackInfo(var Frame: Pointer; var Address: CodePointer);
var
  Context: TMachineContext;
begin
  CaptureContext(Context);
  while (Frame <> nil) and Step(Context) do
    if PtrUInt(Context.Stack) > PtrUInt(Frame) then
    begin
      Frame := Context.Stack;
      Address := Context.Address;
      Exit;
    end;
  Frame := nil;
  Address := nil;
end;

function Get_Caller_Addr(Frame: Pointer; Address: CodePointer): CodePointer;
begin
  Get_Caller_StackInfo(Frame, Address);
  Result := Address;
end;

function Get_Caller_Frame(Frame: Pointer; Address: CodePointer): Pointer;
begin
  Get_Caller_StackInfo(Frame, Address);
  Result := Frame;
end;

function CaptureBacktrace(Skip, Count: SizeInt; Frames: PCodePointer): SizeInt;
var
  Context: TMachineContext;
begin
  CaptureContext(Context);
  Result := 0;
  while (Result < Count) and Step(Context) do
    if Skip >= 0 then
      Dec(Skip)
    else
    begin
      Frames[Result] := Context.Address;
      Inc(Result);
    end;
end;

function SysBackTraceStr(Address: CodePointer): ShortString;
begin
  Result := '  $' + HexStr(Address);
end;

procedure Dump_Stack(var F: Text; Frame: Pointer; Address: CodePointer);
var
  Shown: SizeInt;
begin
  for Shown := 1 to Max_Frame_Dump do
  begin
    Get_Caller_StackInfo(Frame, Address);
    if Frame = nil then
      Break;
    WriteLn(F, BackTraceStrFunc(Address));
  end;
end;

procedure DumpBacktrace(var F: Text; Address: CodePointer; Count: LongInt; Callers: PCodePointer);
var
  Index: LongInt;
begin
  WriteLn(F, BackTraceStrFunc(Address));
  for Index := 0 to Count - 1 do
    WriteLn(F, BackTraceStrFunc(Callers[Index]));
end;

procedure DumpExceptionBackTrace(var F: Text);
begin
  if RaiseList <> nil then
    DumpBacktrace(F, RaiseList^.Addr, RaiseList^.FrameCount, RaiseList^.Frames);
end;

function SPtr: Pointer;
begin
  Result := Get_Frame;
end;

function GetMXCSR: LongWord;
begin
  Result := FloatControl;
end;

procedure SetMXCSR(Value: LongWord);
begin
  DefaultMXCSR := Value;
  SetFloatControl(Value);
end;

function Get8087CW: Word;
begin
  Result := ExtendedControl;
end;

procedure Set8087CW(Value: Word);
begin
  Default8087CW := Value;
  SetExtendedControl(Value);
end;

function GetFloatMode: Word;
begin
  Result := ExtendedControl;
end;

procedure SetFloatMode(Mode: Word);
const
  Unchanged = $8040;
begin
  Set8087CW(Mode);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetMXCSR(FloatControl and Unchanged or (Mode and $3F) shl 7 or (Mode and $C00) shl 3);
  {$endif}
end;

procedure SysInitFPU;
begin
  SetExtendedControl(Default8087CW);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetFloatControl(DefaultMXCSR);
  {$endif}
end;

procedure SysResetFPU;
const
  RaisedFlags = $3F;
begin
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  SetFloatControl(FloatControl and not RaisedFlags);
  {$endif}
  SetExtendedControl(ExtendedControl);
end;

function GetSSECSR: LongWord;
begin
  Result := GetMXCSR;
end;

procedure SetSSECSR(Value: LongWord);
begin
  SetMXCSR(Value);
end;

end.
