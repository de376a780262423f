{ The start and the end of a program, and its arguments.

  Every program carries the first two, so they use no heap, class or string. }
unit System.Startup;

{$mode objfpc}{$H+}

interface

uses System.Types;

var
  argc: LongInt;
  argv: PPChar;
  envp: PPChar;
  ExitCode: LongInt;
  ExitProc: CodePointer;
  InitializedUnits: LongInt;
  IsLibrary: Boolean;
  { The C library's `exit`, in a program that it started. }
  LeaveHost: procedure(Status: LongInt); cdecl;
  IsConsole: Boolean = True;

threadvar
  { A place in the thread's first frame, where unwinding ends. }
  StackTop: Pointer;

procedure InitializeUnits; intrinsic;
procedure MainProgram; intrinsic;
procedure FinalizeUnits; intrinsic;

procedure StartProgram(Stack: PPointer); noreturn;
procedure EndUnits;
procedure Halt(Code: LongInt = 0); noreturn;
procedure AddExitProc(Routine: TProcedure);

function ParamCount: LongInt;
function ParamStr(Index: LongInt): AnsiString;
function GetProcessID: SizeUInt;

function CmdLine: PChar;
procedure SysFlushStdIO;
{ Memory is flat, so every segment is zero. }
function CSeg: Word;
function DSeg: Word;
function SSeg: Word;
{ Linux has no such handler, which the result of minus one says. }
function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;
procedure EmptyMethod;

implementation

uses System.Machine, System.Strings, System.Errors, System.Handles;

procedure StartProgram(Stack: PPointer);
var
  Mark: PtrUInt;
begin
  {$ifdef LATHE_THREADS}
  if HasThreads and not Assigned(LeaveHost) then
    SetThreadPointer(MainThreadBlock);
  {$endif}
  StackTop := @Mark;
  argc := PLongInt(Stack)^;
  argv := PPChar(Stack + 1);
  envp := argv + argc + 1;
  {$ifdef CPUARM}
  AllowDivision(PPointer(envp));
  {$endif}
  StartFloats;
  CatchFaults;
  OpenStandardFiles;
  InitializeUnits;
  MainProgram;
  Halt(ExitCode);
end;

{ An exit procedure or a finalization may halt again, and then the rest still run. }
procedure EndUnits;
var
  Routine: CodePointer;
begin
  while ExitProc <> nil do
  begin
    InOutRes := 0;
    Routine := ExitProc;
    ExitProc := nil;
    TProcedure(Routine)();
  end;
  FinalizeUnits;
  FlushStandardFiles;
end;

procedure Halt(Code: LongInt);
begin
  ExitCode := Code;
  EndUnits;
  if ErrorAddr <> nil then
    ReportError;
  if ExitCode > MaxExitCode then
    ExitCode := MaxExitCode;
  if Assigned(LeaveHost) then
    LeaveHost(ExitCode);
  repeat
    SystemCall(SystemCalls.ExitProcess, ExitCode);
  until False;
end;

type
  PAddedExit = ^TAddedExit;
  TAddedExit = record
    Routine: TProcedure;
    EarlierExitProc: CodePointer;
    Earlier: PAddedExit;
  end;

var
  AddedExits: PAddedExit;

procedure RunAddedExit;
var
  Added: TAddedExit;
begin
  Added := AddedExits^;
  Dispose(AddedExits);
  AddedExits := Added.Earlier;
  ExitProc := Added.EarlierExitProc;
  Added.Routine();
end;

procedure AddExitProc(Routine: TProcedure);
var
  Added: PAddedExit;
begin
  New(Added);
  Added^.Routine := Routine;
  Added^.EarlierExitProc := ExitProc;
  Added^.Earlier := AddedExits;
  AddedExits := Added;
  ExitProc := @RunAddedExit;
end;

function ParamCount: LongInt;
begin
  Result := argc - 1;
end;

function ExecutablePath: AnsiString;
var
  Path: array[0..MaxPathLen - 1] of Char;
  Link: PChar;
begin
  Link := '/proc/self/exe';
  Result := BytesToString(@Path,
    SystemCall(SystemCalls.ReadLinkAt, CurrentFolderHandle, PtrInt(Link), PtrInt(@Path), SizeOf(Path)));
end;

function ParamStr(Index: LongInt): AnsiString;
begin
  Result := '';
  if Index = 0 then
    Result := ExecutablePath;
  if (Result = '') and (Index >= 0) and (Index < argc) then
    Result := PCharToString(argv[Index]);
end;

function GetProcessID: SizeUInt;
begin
  Result := SystemCall(SystemCalls.ProcessId);
end;

function CmdLine: PChar;
const
  Line: AnsiString = '';
var
  Index: LongInt;
  Quote: AnsiString;
begin
  if Line = '' then
    for Index := 0 to argc - 1 do
    begin
      Quote := StringOfChar('"', Ord(Pos(' ', PCharToString(argv[Index])) > 0));
      Line := Line + StringOfChar(' ', Ord(Index > 0)) + Quote + PCharToString(argv[Index]) + Quote;
    end;
  Result := PChar(Line);
end;

procedure SysFlushStdIO;
begin
  FlushStandardFiles;
end;

function CSeg: Word;
begin
  Result := 0;
end;

function DSeg: Word;
begin
  Result := 0;
end;

function SSeg: Word;
begin
  Result := 0;
end;

function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;
begin
  Result := TCtrlBreakHandler(Pointer(-1));
end;

procedure EmptyMethod;
begin
end;

end.
