{ All that the compiler asks of the machine that it runs on: files, the clock and processes.

  This is the only unit that asks which compiler builds it. The answer decides how a Linux system call is made; the
  rest is written once, over the calls and structures that are the same on every CPU. }
unit Base.Host;

{$mode objfpc}{$H+}

interface

uses Base.Vectors;

const
  { As --target spells it. }
  HostCpu =
    {$if defined(CPUX86_64)} 'x86_64'
    {$elseif defined(CPUAARCH64)} 'aarch64'
    {$elseif defined(CPURISCV64)} 'riscv64'
    {$elseif defined(CPURISCV32)} 'riscv32'
    {$elseif defined(CPUI386)} 'i386'
    {$elseif defined(CPUARM)} 'arm32'
    {$else} 'xtensa' {$endif};

type
  TFileKind = (fkMissing, fkRegular, fkDirectory, fkSpecial);

function ArgumentCount: Integer;
{ Counts from one. }
function Argument(Index: Integer): AnsiString;
{ Empty if the variable is not set. }
function EnvironmentValue(const Name: AnsiString): AnsiString;

function KindOfFile(const Path: AnsiString): TFileKind;
{ Whether something other than a directory is there. }
function FileExists(const Path: AnsiString): Boolean;
{ Whether both paths lead to one existing file. }
function IsSameFile(const Path, Other: AnsiString): Boolean;
function CurrentDirectory: AnsiString;

{ These return False on failure, and FailureReason then says why. }
function ReadFile(const Path: AnsiString; out Contents: AnsiString): Boolean;
{ Writes the whole file or leaves the old one. }
function WriteFile(const Path, Contents: AnsiString; Executable: Boolean = False): Boolean;
{ The names in a directory, without '.' and '..', sorted by their bytes. }
function ListDirectory(const Path: AnsiString; out Names: TStrings): Boolean;
{ Succeeds if the directory is there already. }
function MakeDirectory(const Path: AnsiString): Boolean;
function FailureReason: AnsiString;

function TryWriteOutput(const Text: AnsiString): Boolean;
procedure WriteError(const Text: AnsiString);

{ Microseconds on a clock that never goes back. }
function Microseconds: Int64;
function SecondsSinceEpoch: Int64;

type
  TThreadWork = procedure(Worker: Integer) of object;

function ProcessorCount: Integer;
{ Calls Work with numbers from zero and below Count, side by side where it can, and waits for all the calls. }
procedure RunOnThreads(Count: Integer; Work: TThreadWork);
{ Adds one to a counter that threads share, and returns what it held. }
function TakeNumber(var Counter: Integer): Integer;
{ A thread that sees the value also sees all that was written before it. }
procedure Publish(var Place: Integer; Value: Integer);
procedure AwaitChange(var Place: Integer; Value: Integer);

{ Replaces this process with an executable image, which needs no file. Returns only on failure. }
procedure Execute(const Image: AnsiString; const Arguments: TStrings);
{ The same under qemu. Emulator is its path and its options. }
procedure Emulate(const Emulator: TStrings; const Image: AnsiString; const Arguments: TStrings);

implementation

uses {$ifndef LATHE} BaseUnix, Syscall, {$endif} Base.Sorting, Base.Text;

const
{$if defined(LATHE)}
  CallRead = SystemCalls.Read; CallWrite = SystemCalls.Write; CallClose = SystemCalls.Close;
  CallGetPid = SystemCalls.ProcessId; CallGetCwd = SystemCalls.CurrentFolder; CallGetDents = SystemCalls.ReadFolder;
  CallClockGetTime = SystemCalls.ClockTime; CallOpenAt = SystemCalls.OpenAt; CallMkdirAt = SystemCalls.MakeFolderAt;
  CallUnlinkAt = SystemCalls.UnlinkAt; CallRenameAt = SystemCalls.RenameAt; CallMemfdCreate = SystemCalls.MemoryFile;
  CallExecveAt = SystemCalls.ExecuteAt; CallStatx = SystemCalls.FileStatusAt; CallYield = SystemCalls.Yield;
  CallFutex = SystemCalls.Futex;
{$elseif defined(CPUX86_64)}
  CallRead = 0; CallWrite = 1; CallClose = 3; CallGetPid = 39; CallGetCwd = 79; CallGetDents = 217;
  CallClockGetTime = 228; CallOpenAt = 257; CallMkdirAt = 258; CallUnlinkAt = 263; CallRenameAt = 316;
  CallMemfdCreate = 319; CallExecveAt = 322; CallStatx = 332; CallYield = 24; CallFutex = 202;
{$else} { the table that newer CPUs share }
  CallRead = 63; CallWrite = 64; CallClose = 57; CallGetPid = 172; CallGetCwd = 17; CallGetDents = 61;
  CallClockGetTime = 113; CallOpenAt = 56; CallMkdirAt = 34; CallUnlinkAt = 35; CallRenameAt = 276;
  CallMemfdCreate = 279; CallExecveAt = 281; CallStatx = 291; CallYield = 124; CallFutex = 98;
{$endif}
  FromCurrentDirectory = -100;
  OpenToRead = 0;
  OpenToWrite = 1;
  OpenAsNew = $C0;
  ErrorInterrupted = 4;
  ErrorTooLarge = 27;

type
  { The kernel's struct statx. }
  TFileStatus = record
    Mask, BlockSize: Cardinal;
    Attributes: QWord;
    Links, User, Group: Cardinal;
    Mode, Padding: Word;
    Inode, Size: Int64;
    Unused: array[0..10] of QWord;
    Device: QWord;
    Spare: array[0..13] of QWord;
  end;

var
  LastFailure: Integer;
  { How many threads sleep in AwaitChange. }
  Sleepers: Integer;

{$ifndef LATHE}
function SystemCall(Number, A, B, C, D, E: PtrInt): PtrInt;
begin
  Result := Do_SysCall(Number, A, B, C, D, E);
  if Result = -1 then
    Result := -FpGetErrno;
end;
{$endif}

{ Returns a negative number on failure. }
function Call(Number: PtrInt; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0; E: PtrInt = 0): PtrInt;
begin
  repeat
    Result := SystemCall(Number, A, B, C, D, E);
  until Result <> -ErrorInterrupted;
  if Result < 0 then
    LastFailure := -Result;
end;

function AddressOf(const Text: AnsiString): PtrInt;
begin
  Result := PtrInt(PChar(Text));
end;

function FailureReason: AnsiString;
begin
  case LastFailure of
    1, 13: Result := 'permission denied';
    2: Result := 'no such file or directory';
    16: Result := 'it is in use';
    17: Result := 'it exists already';
    20: Result := 'not a directory';
    21: Result := 'it is a directory';
    ErrorTooLarge: Result := 'the file is too large';
    28: Result := 'no space left on the device';
    30: Result := 'the file system is read-only';
    36: Result := 'the name is too long';
  else
    Result := 'system error ' + IntegerText(LastFailure);
  end;
end;

function ArgumentCount: Integer;
begin
  Result := argc - 1;
end;

function TextAt(Start: PChar): AnsiString;
var
  Size: SizeInt;
begin
  Size := 0;
  while Start[Size] <> #0 do
    Inc(Size);
  Result := TextOfBytes(Start, Size);
end;

function Argument(Index: Integer): AnsiString;
begin
  Result := TextAt(argv[Index]);
end;

function EnvironmentValue(const Name: AnsiString): AnsiString;
var
  Index: Integer;
begin
  Index := 0;
  while envp[Index] <> nil do
  begin
    if StartsWith(TextAt(envp[Index]), Name + '=') then
      Exit(TextAt(envp[Index] + Length(Name) + 1));
    Inc(Index);
  end;
  Result := '';
end;

function ReadStatus(const Path: AnsiString; out Status: TFileStatus): Boolean;
const
  BasicFields = $7FF;
begin
  Result := Call(CallStatx, FromCurrentDirectory, AddressOf(Path), 0, BasicFields, PtrInt(@Status)) = 0;
end;

function KindOfFile(const Path: AnsiString): TFileKind;
var
  Status: TFileStatus;
begin
  if not ReadStatus(Path, Status) then
    Exit(fkMissing);
  case Status.Mode shr 12 of
    4: Result := fkDirectory;
    8: Result := fkRegular;
  else
    Result := fkSpecial;
  end;
end;

function FileExists(const Path: AnsiString): Boolean;
begin
  Result := KindOfFile(Path) in [fkRegular, fkSpecial];
end;

function IsSameFile(const Path, Other: AnsiString): Boolean;
var
  First, Second: TFileStatus;
begin
  Result := ReadStatus(Path, First) and ReadStatus(Other, Second) and (First.Inode = Second.Inode)
    and (First.Device = Second.Device);
end;

function CurrentDirectory: AnsiString;
var
  Buffer: array[0..4095] of Char;
begin
  Result := TextOfBytes(@Buffer[0], Call(CallGetCwd, PtrInt(@Buffer), SizeOf(Buffer)) - 1);
end;

{ Reads a file, or the entries of a directory, to the end. }
function ReadAll(const Path: AnsiString; Reader: PtrInt; out Contents: AnsiString): Boolean;
const
  Step = 16384;
  SizeLimit = 1 shl 28;
var
  Handle, Size, Got: PtrInt;
begin
  Contents := '';
  Handle := Call(CallOpenAt, FromCurrentDirectory, AddressOf(Path), OpenToRead);
  if Handle < 0 then
    Exit(False);
  Size := 0;
  repeat
    if Length(Contents) - Size < Step then
      SetLength(Contents, 2 * Size + 2 * Step);
    Got := Call(Reader, Handle, AddressOf(Contents) + Size, Length(Contents) - Size);
    if Got > 0 then
      Inc(Size, Got);
  until (Got <= 0) or (Size > SizeLimit);
  if Got > 0 then
    LastFailure := ErrorTooLarge;
  Call(CallClose, Handle);
  SetLength(Contents, Size);
  Result := Got = 0;
end;

function ReadFile(const Path: AnsiString; out Contents: AnsiString): Boolean;
begin
  Result := ReadAll(Path, CallRead, Contents);
end;

function ListDirectory(const Path: AnsiString; out Names: TStrings): Boolean;
const
  SizeOffset = 16; { in the kernel's struct linux_dirent64 }
  NameOffset = 19;
var
  Entries, Name: AnsiString;
  Offset: SizeInt;
begin
  Names.Clear;
  Result := ReadAll(Path, CallGetDents, Entries);
  Offset := 0;
  while Offset < Length(Entries) do
  begin
    Name := TextAt(PChar(Entries) + Offset + NameOffset);
    if (Name <> '.') and (Name <> '..') then
      Names.Add(Name);
    Inc(Offset, PWord(PChar(Entries) + Offset + SizeOffset)^);
  end;
  SortStrings(Names);
end;

function MakeDirectory(const Path: AnsiString): Boolean;
begin
  Result := (KindOfFile(Path) = fkDirectory) or (Call(CallMkdirAt, FromCurrentDirectory, AddressOf(Path), $1FF) = 0);
end;

function WriteAll(Handle: PtrInt; const Text: AnsiString): Boolean;
var
  Done, Written: PtrInt;
begin
  Done := 0;
  while Done < Length(Text) do
  begin
    Written := Call(CallWrite, Handle, AddressOf(Text) + Done, Length(Text) - Done);
    if Written <= 0 then
      Exit(False);
    Inc(Done, Written);
  end;
  Result := True;
end;

function WriteAndClose(Handle: PtrInt; const Contents: AnsiString): Boolean;
begin
  if Handle < 0 then
    Exit(False);
  Result := WriteAll(Handle, Contents);
  Result := (Call(CallClose, Handle) = 0) and Result;
end;

function WriteFile(const Path, Contents: AnsiString; Executable: Boolean): Boolean;
const
  Permissions: array[Boolean] of Integer = ($1B6, $1FF); { rw and rwx for all, less the umask }
var
  Draft: AnsiString;
  Handle: PtrInt;
begin
  if KindOfFile(Path) = fkSpecial then { such as /dev/null, which must not be replaced }
    Exit(WriteAndClose(Call(CallOpenAt, FromCurrentDirectory, AddressOf(Path), OpenToWrite), Contents));
  Draft := DirectoryOf(Path) + '.lathe-' + IntegerText(Call(CallGetPid)) + '-' + IntegerText(Microseconds);
  Handle := Call(CallOpenAt, FromCurrentDirectory, AddressOf(Draft), OpenToWrite or OpenAsNew, Permissions[Executable]);
  Result := WriteAndClose(Handle, Contents)
    and (Call(CallRenameAt, FromCurrentDirectory, AddressOf(Draft), FromCurrentDirectory, AddressOf(Path)) = 0);
  if not Result and (Handle >= 0) then
    Call(CallUnlinkAt, FromCurrentDirectory, AddressOf(Draft));
end;

function TryWriteOutput(const Text: AnsiString): Boolean;
begin
  Result := WriteAll(1, Text);
end;

procedure WriteError(const Text: AnsiString);
begin
  WriteAll(2, Text);
end;

function MicrosecondsOn(Clock: Integer): Int64;
var
  Time: array[0..1] of Int64; { seconds and nanoseconds }
begin
  Call(CallClockGetTime, Clock, PtrInt(@Time));
  Result := Time[0] * 1000000 + Time[1] div 1000;
end;

function Microseconds: Int64;
const
  MonotonicClock = 1;
begin
  Result := MicrosecondsOn(MonotonicClock);
end;

function SecondsSinceEpoch: Int64;
const
  WallClock = 0;
begin
  Result := MicrosecondsOn(WallClock) div 1000000;
end;

{$ifdef LATHE_THREADS}
type
  TWorker = record
    Work: TThreadWork;
    Number: Integer;
    Thread: TThreadID;
  end;

function ProcessorCount: Integer;
begin
  Result := GetCPUCount;
end;

function RunWorker(Worker: Pointer): PtrInt;
begin
  TWorker(Worker^).Work(TWorker(Worker^).Number);
  Result := 0;
end;

{ The workers share out their work as they go, so one that cannot be started is not missed. }
procedure RunOnThreads(Count: Integer; Work: TThreadWork);
const
  StackSize = 64 * 1024 * 1024;
var
  Workers: array of TWorker;
  Index: Integer;
begin
  SetLength(Workers, Count);
  for Index := 1 to Count - 1 do
  begin
    Workers[Index].Work := Work;
    Workers[Index].Number := Index;
    BeginThread(@RunWorker, @Workers[Index], Workers[Index].Thread, StackSize);
  end;
  Work(0);
  for Index := 1 to Count - 1 do
    WaitForThreadTerminate(Workers[Index].Thread, 0);
  IsMultiThread := False;
end;
{$else}
function ProcessorCount: Integer;
begin
  Result := 1;
end;

procedure RunOnThreads(Count: Integer; Work: TThreadWork);
begin
  Work(0);
end;
{$endif}

function TakeNumber(var Counter: Integer): Integer;
begin
  Result := InterlockedIncrement(Counter) - 1;
end;

procedure Publish(var Place: Integer; Value: Integer);
const
  FutexWake = 129;
begin
  InterlockedExchange(Place, Value);
  if InterlockedCompareExchange(Sleepers, 0, 0) > 0 then
    Call(CallFutex, PtrInt(@Place), FutexWake, High(Integer));
end;

{ Most waits are over sooner than a thread could sleep and wake. }
procedure AwaitChange(var Place: Integer; Value: Integer);
const
  FutexWait = 128;
  Patience = 40;
var
  Tries: Integer;
begin
  Tries := 0;
  while InterlockedCompareExchange(Place, Value, Value) = Value do
    if Tries < Patience then
    begin
      Inc(Tries);
      Call(CallYield);
    end
    else
    begin
      InterlockedIncrement(Sleepers);
      Call(CallFutex, PtrInt(@Place), FutexWait, Value);
      InterlockedDecrement(Sleepers);
    end;
end;

procedure ExecuteAt(Folder: PtrInt; const Path: AnsiString; const Arguments: TStrings);
const
  EmptyPath = $1000;
var
  Addresses: array of PtrInt;
  Index: Integer;
begin
  Addresses := nil;
  SetLength(Addresses, Arguments.Count + 1);
  for Index := 0 to Arguments.Count - 1 do
    Addresses[Index] := AddressOf(Arguments.Items[Index]);
  Call(CallExecveAt, Folder, AddressOf(Path), PtrInt(Pointer(Addresses)), PtrInt(envp), EmptyPath * Ord(Path = ''));
end;

procedure Execute(const Image: AnsiString; const Arguments: TStrings);
const
  CloseOnExecute = 1;
var
  Handle: PtrInt;
begin
  Handle := Call(CallMemfdCreate, AddressOf('lathe'), CloseOnExecute);
  if (Handle >= 0) and WriteAll(Handle, Image) then
    ExecuteAt(Handle, '', Arguments);
end;

procedure Emulate(const Emulator: TStrings; const Image: AnsiString; const Arguments: TStrings);
var
  Handle: PtrInt;
  Command: TStrings;
  Index: Integer;
begin
  Handle := Call(CallMemfdCreate, AddressOf('lathe'));
  if (Handle < 0) or not WriteAll(Handle, Image) then
    Exit;
  Command.Clear;
  for Index := 0 to Emulator.Count - 1 do
    Command.Add(Emulator[Index]);
  Command.Add('-0');
  Command.Add(Arguments[0]);
  Command.Add('/proc/self/fd/' + IntegerText(Handle));
  for Index := 1 to Arguments.Count - 1 do
    Command.Add(Arguments[Index]);
  ExecuteAt(FromCurrentDirectory, Emulator[0], Command);
end;

end.
