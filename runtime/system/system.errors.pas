{ Run-time errors, with fpc's numbers.

  An error goes first to ErrorProc, through which SysUtils turns it into an exception. Failing that, handlers see it as
  an exception without an object, and if none ends it the program stops. A hardware fault takes the same path from its
  signal handler, which never returns. }
unit System.Errors;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TErrorProc = procedure(Number: LongInt; Address: CodePointer; Frame: Pointer);
  TAbstractErrorProc = procedure;
  TAssertErrorProc = procedure(const Message, FileName: ShortString; Line: LongInt; Address: Pointer);

  TRuntimeError = (reNone, reOutOfMemory, reInvalidPtr, reDivByZero, reRangeError, reIntOverflow, reInvalidOp,
    reZeroDivide, reOverflow, reUnderflow, reInvalidCast, reAccessViolation, rePrivInstruction, reControlBreak,
    reStackOverflow, reVarTypeCast, reVarInvalidOp, reVarDispatch, reVarArrayCreate, reVarNotArray, reVarArrayBounds,
    reAssertionFailed, reExternalException, reIntfCastError, reSafeCallError, reQuit, reCodesetConversion,
    reNoDynLibsSupport, reThreadError);

const
  RuntimeErrorExitCodes: array[TRuntimeError] of Byte = (0, 203, 204, 200, 201, 215, 207, 208, 205, 206, 219, 216, 218,
    217, 202, 220, 221, 222, 223, 224, 225, 227, 212, 228, 229, 233, 234, 235, 236);

var
  ErrorProc: TErrorProc;
  AbstractErrorProc: TAbstractErrorProc;
  AssertErrorProc: TAssertErrorProc;
  ErrorTraceProc: TProcedure;
  ErrorCode: Word;
  ErrorAddr: CodePointer;

threadvar
  InOutRes: Word;
  { The number of the last error from the kernel, where a unit such as SysUtils keeps it. }
  Errno: LongInt;

{ An error that the program may catch. A nil Address stands for the caller's. }
procedure RaiseError(Number: LongInt; Address: Pointer); noreturn; noinline;
{ An error that it may not. }
procedure StopWithError(Number: LongInt; Address: Pointer); noreturn;

procedure RangeError; noreturn; noinline;
procedure OverflowError; noreturn; noinline;
procedure DivideError; noreturn; noinline;
procedure ObjectCheckError; noreturn; noinline;
procedure CastError; noreturn; noinline;
procedure AbstractError; noreturn; noinline;
procedure MissingResult(Name: PChar); noreturn; noinline;
procedure AssertFailed(const Message, FileName: ShortString; Line: LongInt); noinline;
procedure CheckIO;

procedure RunError(Number: Word = 0); noreturn; noinline;
procedure Error(Kind: TRuntimeError); noreturn; noinline;
function IOResult: Word;

procedure CatchFaults;
{ Says that the program stopped with ErrorCode at ErrorAddr. }
procedure ReportError;

implementation

uses System.Machine, System.Unwinding, System.Exceptions, System.Startup;

const
  IllegalInstruction = 4;
  BusError = 7;
  ArithmeticFault = 8;
  SegmentationFault = 11;

{ These write straight to the handle, so that a program that writes nothing carries no text files. }
procedure Report(Chars: PChar);
var
  Count: SizeInt;
begin
  Count := 0;
  while Chars[Count] <> #0 do
    Inc(Count);
  SystemCall(SystemCalls.Write, StdErrorHandle, PtrInt(Chars), Count);
end;

procedure ReportNumber(Value, Base: PtrUInt; LeastDigits: SizeInt);
var
  Digits: array[0..23] of Char;
  First, Digit: SizeInt;
begin
  First := High(Digits);
  Digits[First] := #0;
  repeat
    Digit := Value mod Base;
    Value := Value div Base;
    if Digit > 9 then
      Inc(Digit, Ord('A') - Ord('9') - 1);
    Dec(First);
    Digits[First] := Chr(Ord('0') + Digit);
  until (Value = 0) and (High(Digits) - First >= LeastDigits);
  Report(@Digits[First]);
end;

procedure ReportError;
begin
  Report('Runtime error ');
  ReportNumber(ErrorCode, 10, 1);
  Report(' at $');
  ReportNumber(PtrUInt(ErrorAddr), 16, 2 * SizeOf(Pointer));
  Report(#10#0);
  if Assigned(ErrorTraceProc) then
    ErrorTraceProc();
end;

procedure StopWithError(Number: LongInt; Address: Pointer);
begin
  ErrorCode := Number;
  ErrorAddr := Address;
  if Number > MaxExitCode then
    Number := MaxExitCode;
  Halt(Number);
end;

procedure RaiseError(Number: LongInt; Address: Pointer);
type
  TUnwind = procedure(Address: Pointer);
var
  Unwinder: Pointer;
begin
  if Address = nil then
    Address := ReturnAddress;
  if Assigned(ErrorProc) then
    ErrorProc(Number, Address, nil);
  ErrorCode := Number;
  Unwinder := AddressIfLive(@Unwind);
  if Unwinder <> nil then
    TUnwind(Unwinder)(Address);
  StopWithError(Number, Address);
end;

procedure RangeError;
begin
  RaiseError(201, ReturnAddress);
end;

procedure OverflowError;
begin
  RaiseError(215, ReturnAddress);
end;

procedure DivideError;
begin
  RaiseError(200, ReturnAddress);
end;

procedure ObjectCheckError;
begin
  RaiseError(210, ReturnAddress);
end;

procedure CastError;
begin
  RaiseError(219, ReturnAddress);
end;

procedure AbstractError;
begin
  if Assigned(AbstractErrorProc) then
    AbstractErrorProc();
  RaiseError(211, ReturnAddress);
end;

procedure MissingResult(Name: PChar);
begin
  Report(Name);
  Report(' ended without setting its result'#10);
  StopWithError(240, ReturnAddress);
end;

procedure ReportShort(Text: PByte);
begin
  SystemCall(SystemCalls.Write, StdErrorHandle, PtrInt(Text + 1), Text^);
end;

procedure AssertFailed(const Message, FileName: ShortString; Line: LongInt);
begin
  if Assigned(AssertErrorProc) then
  begin
    AssertErrorProc(Message, FileName, Line, ReturnAddress);
    Exit;
  end;
  if Length(Message) = 0 then
    Report('Assertion failed');
  ReportShort(PByte(@Message));
  Report(' (');
  ReportShort(PByte(@FileName));
  Report(', line ');
  ReportNumber(Line, 10, 1);
  Report(').'#10#10);
  Halt(227);
end;

procedure RunError(Number: Word);
begin
  StopWithError(Number, ReturnAddress);
end;

procedure Error(Kind: TRuntimeError);
begin
  StopWithError(RuntimeErrorExitCodes[Kind], ReturnAddress);
end;

function IOResult: Word;
begin
  Result := InOutRes;
  InOutRes := 0;
end;

procedure InputOutputError; noreturn; noinline;
begin
  RaiseError(IOResult, ReturnAddress);
end;

procedure CheckIO;
begin
  if InOutRes <> 0 then
    InputOutputError;
end;

type
  PSignalInfo = ^TSignalInfo;
  TSignalInfo = record
    Number, ErrorNumber, Cause: LongInt;
    Address: PtrUInt;
  end;

function FaultError(const Info: TSignalInfo; Signal: Pointer): LongInt;
const
  { By cause: integer division and overflow, then float division, overflow, underflow, inexact result, invalid
    operation. }
  ArithmeticErrors: array[0..7] of Byte = (207, 200, 215, 208, 205, 206, 207, 207);
begin
  if Info.Number = ArithmeticFault then
    Result := ArithmeticErrors[Info.Cause and 7]
  else if (Info.Number = IllegalInstruction) and (TrapCause(Signal) <> 0) then
    Result := ArithmeticErrors[TrapCause(Signal)]
  else if Info.Number = BusError then
    Result := 214
  else
    Result := 216;
end;

function IsStackOverflow(const Info: TSignalInfo; Signal: Pointer): Boolean;
const
  RedZone = 256;
var
  Context: TMachineContext;
begin
  ReadSignalContext(Signal, Context);
  Result := (Info.Number = SegmentationFault) and (Info.Address + RedZone >= PtrUInt(Context.Stack)) and
    (Info.Address < PtrUInt(StackTop));
end;

{ The stack may run out in the middle of a prologue, from where there is no unwinding. }
procedure HandleFault(Number: LongInt; Info: PSignalInfo; Signal: Pointer); cdecl;
begin
  SignalReturn := PPointer(PByte(Signal) - SignalRecordOffset)[-1];
  {$ifdef CPUXTENSA}
  if (Number = BusError) and EmulateAccess(Signal) then
    Exit;
  {$endif}
  RestoreFloats(Signal);
  if IsStackOverflow(Info^, Signal) then
    StopWithError(202, SignalAddress(Signal));
  RaiseError(FaultError(Info^, Signal), SignalAddress(Signal));
end;

var
  { The first thread's handlers run here, since its own stack may be what failed. }
  HandlerStack: array[0..262143] of Byte;

procedure CatchFaults;
const
  OnOwnStack = $8000000;
  WithInfo = $4;
  StayUnblocked = $40000000;
  Faults: array[0..3] of Byte = (IllegalInstruction, BusError, ArithmeticFault, SegmentationFault);
var
  Action: TKernelSignalAction;
  Stack: array[0..2] of PtrInt; { its start, flags and size }
  Index: SizeInt;
begin
  Stack[0] := PtrInt(@HandlerStack);
  Stack[1] := 0;
  Stack[2] := SizeOf(HandlerStack);
  SystemCall(SystemCalls.SignalStack, PtrInt(@Stack));
  Action := Default(TKernelSignalAction);
  Action.Handler := @HandleFault;
  Action.Flags := WithInfo or OnOwnStack or StayUnblocked;
  AllowSignalReturn(Action);
  for Index := 0 to High(Faults) do
    SystemCall(SystemCalls.SignalAction, Faults[Index], PtrInt(@Action), 0, SizeOf(Action.Blocked));
end;

end.
