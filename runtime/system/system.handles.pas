{ Files as the kernel has them, and the driver that joins a text file to one.

  A routine that fails leaves fpc's number for the fault in InOutRes. The standard files are set up here, as records, so
  that a program that only starts and ends needs nothing else of text files. }
unit System.Handles;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CurrentFolderHandle = -100;

  OpenToRead = 0;
  OpenToWrite = 1;
  OpenToUpdate = 2;
  OpenCreating = $40;
  OpenTruncating = $200;
  OpenAppending = $400;

  SeekFromStart = 0;
  SeekFromHere = 1;
  SeekFromEnd = 2;

type
  TTextRoutine = procedure(var F: TextRec);

threadvar
  InputRecord, OutputRecord, ErrorRecord: TextRec;

{ Passes on the result of a system call, and notes it in InOutRes if it is an error. }
function Checked(Outcome: Int64): Int64;
function OpenHandle(Name: PChar; Flags: PtrInt): THandle;
procedure CloseHandle(Handle: THandle);
{ One read, which may give less than was asked. }
function ReadHandle(Handle: THandle; Bytes: Pointer; Count: SizeInt): SizeInt;
function WriteHandle(Handle: THandle; Bytes: Pointer; Count: SizeInt): SizeInt;

{ The OpenFunc of a text file with a name. }
procedure OpenTextHandle(var F: TextRec);

procedure OpenStandardFiles;
procedure FlushStandardFiles;
{ From now on this thread's output is not held back, so that it keeps its order with that of others. }
procedure ShareStandardOutput;

implementation

uses System.Machine, System.Errors;

const
  Interrupted = -4;
  TryAgain = -11;

threadvar
  InputBuffer, OutputBuffer: array[0..32767] of Char;

function ErrorNumber(KernelError: PtrInt): Word; noinline;
const
  Translations: array[0..17, 0..1] of Byte = ((1, 5), (2, 2), (4, 100), (5, 101), (9, 6), (12, 217), (13, 5), (14, 217),
    (16, 5), (17, 5), (20, 5), (21, 5), (22, 218), (23, 4), (24, 4), (28, 101), (30, 5), (36, 3));
  BrokenPipe = 32;
  NotEmpty = 39;
var
  Index: SizeInt;
begin
  for Index := 0 to High(Translations) do
    if Translations[Index, 0] = KernelError then
      Exit(Translations[Index, 1]);
  Result := KernelError;
  if (KernelError = BrokenPipe) or (KernelError = NotEmpty) then
    Result := 5;
end;

function Checked(Outcome: Int64): Int64;
begin
  if Outcome < 0 then
    InOutRes := ErrorNumber(-Outcome);
  Result := Outcome;
end;

function OpenHandle(Name: PChar; Flags: PtrInt): THandle;
const
  ReadableAndWritable = &666;
begin
  repeat
    Result := SystemCall(SystemCalls.OpenAt, CurrentFolderHandle, PtrInt(Name), Flags or OpenLarge,
      ReadableAndWritable);
  until Result <> Interrupted;
  if Checked(Result) < 0 then
    Result := UnusedHandle;
end;

procedure CloseHandle(Handle: THandle);
begin
  if Handle > StdErrorHandle then
    Checked(SystemCall(SystemCalls.Close, Handle));
end;

function Transfer(Call: PtrInt; Handle: THandle; Bytes: Pointer; Count: SizeInt): SizeInt; noinline;
begin
  repeat
    Result := SystemCall(Call, Handle, PtrInt(Bytes), Count);
  until (Result <> Interrupted) and (Result <> TryAgain);
  if Checked(Result) < 0 then
    Result := 0;
end;

function ReadHandle(Handle: THandle; Bytes: Pointer; Count: SizeInt): SizeInt;
begin
  Result := Transfer(SystemCalls.Read, Handle, Bytes, Count);
end;

function WriteHandle(Handle: THandle; Bytes: Pointer; Count: SizeInt): SizeInt;
var
  Written: SizeInt;
begin
  Result := 0;
  while Result < Count do
  begin
    Written := Transfer(SystemCalls.Write, Handle, PByte(Bytes) + Result, Count - Result);
    if Written = 0 then
      Break;
    Inc(Result, Written);
  end;
end;

procedure WriteBuffer(var F: TextRec);
begin
  if WriteHandle(F.Handle, F.BufPtr, F.BufPos) < F.BufPos then
    InOutRes := 101;
  F.BufPos := 0;
end;

{ Whoever is to type the input must first see the question. }
procedure ReadBuffer(var F: TextRec);
begin
  if F.Handle = StdInputHandle then
    FlushStandardFiles;
  F.BufEnd := ReadHandle(F.Handle, F.BufPtr, F.BufSize);
  F.BufPos := 0;
end;

procedure CloseTextHandle(var F: TextRec);
begin
  CloseHandle(F.Handle);
  F.Handle := UnusedHandle;
end;

function IsTerminal(Handle: THandle): Boolean;
const
  GetAttributes = $5401;
var
  Attributes: array[0..63] of Byte;
begin
  Result := SystemCall(SystemCalls.DeviceControl, Handle, GetAttributes, PtrInt(@Attributes)) = 0;
end;

{ What goes to a terminal or to the error stream is shown at the end of each statement. }
procedure StartWriting(var F: TextRec);
begin
  F.Mode := fmOutput;
  F.InOutFunc := @WriteBuffer;
  F.FlushFunc := nil;
  if (F.Handle = StdErrorHandle) or IsTerminal(F.Handle) then
    F.FlushFunc := @WriteBuffer;
end;

procedure OpenTextHandle(var F: TextRec);
var
  Flags: PtrInt;
begin
  case F.Mode of
    fmInput: Flags := OpenToRead;
    fmOutput: Flags := OpenToWrite or OpenCreating or OpenTruncating;
  else
    Flags := OpenToWrite or OpenAppending;
  end;
  if F.Name[0] = #0 then
    F.Handle := Ord(F.Mode <> fmInput)
  else
    F.Handle := OpenHandle(@F.Name[0], Flags);
  F.CloseFunc := @CloseTextHandle;
  F.InOutFunc := @ReadBuffer;
  F.FlushFunc := nil;
  if F.Mode <> fmInput then
    StartWriting(F);
end;

{ OpenFunc and CloseFunc stay nil, which stands for this driver's. }
procedure OpenStandardFiles;
begin
  InputRecord.Mode := fmInput;
  InputRecord.BufPtr := Pointer(@InputBuffer);
  InputRecord.BufSize := SizeOf(InputBuffer);
  InputRecord.InOutFunc := @ReadBuffer;
  OutputRecord.Handle := StdOutputHandle;
  OutputRecord.BufPtr := Pointer(@OutputBuffer);
  OutputRecord.BufSize := SizeOf(OutputBuffer);
  StartWriting(OutputRecord);
  ErrorRecord.Handle := StdErrorHandle;
  ErrorRecord.BufPtr := Pointer(@ErrorRecord.Buffer);
  ErrorRecord.BufSize := SizeOf(ErrorRecord.Buffer);
  StartWriting(ErrorRecord);
end;

procedure FlushPending(var F: TextRec); noinline;
begin
  if (F.Mode = fmOutput) and (F.BufPos > 0) then
    TTextRoutine(F.InOutFunc)(F);
end;

procedure FlushStandardFiles;
begin
  FlushPending(OutputRecord);
  FlushPending(ErrorRecord);
end;

procedure ShareStandardOutput;
begin
  FlushPending(OutputRecord);
  if (OutputRecord.Mode = fmOutput) and (OutputRecord.Handle = StdOutputHandle) then
    OutputRecord.FlushFunc := OutputRecord.InOutFunc;
end;

end.
