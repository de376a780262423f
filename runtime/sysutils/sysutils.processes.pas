{ The process and its surroundings: the environment, the command line, other programs, and the kernel's errors. }
unit SysUtils.Processes;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TExecuteFlags = set of (ExecInheritsHandles);
  TTerminateProc = function: Boolean;

const
  SwitchChars = ['-'];
  ConfigExtension: AnsiString = '.cfg';
  SysConfigDir: AnsiString = '';

type
  TGetAppNameEvent = function: AnsiString;
  TGetVendorNameEvent = TGetAppNameEvent;
  TGetTempDirEvent = function(Global: Boolean): AnsiString;
  TGetTempFileEvent = function(const Folder, Prefix: AnsiString): AnsiString;

var
  OnGetApplicationName, OnGetVendorName: TGetAppNameEvent;
  OnGetTempDir: TGetTempDirEvent;
  OnGetTempFile: TGetTempFileEvent;

function GetLastOSError: Integer;
{ The result of a system call as C has it: -1 for an error, whose number is kept. }
function OSResult(Outcome: Int64): Int64;
function SysErrorMessage(Number: Integer): AnsiString;
procedure RaiseLastOSError(Number: Integer); noreturn; overload;
procedure RaiseLastOSError; noreturn; overload;
procedure CheckOSError(Number: Integer);

function GetEnvironmentVariableCount: Integer;
function GetEnvironmentString(Index: Integer): AnsiString;
function GetEnvironmentVariable(const Name: AnsiString): AnsiString;
function FindCmdLineSwitch(const Switch: AnsiString; const Chars: TSysCharSet; IgnoreCase: Boolean): Boolean; overload;
function FindCmdLineSwitch(const Switch: AnsiString; IgnoreCase: Boolean = False): Boolean; overload;
function ApplicationName: AnsiString;
function VendorName: AnsiString;
function GetTempDir(Global: Boolean = True): AnsiString;
function GetUserDir: AnsiString;
function GetTempFileName(const Folder: AnsiString = ''; const Prefix: AnsiString = ''): AnsiString;
function GetAppConfigDir(Global: Boolean): AnsiString;
function GetAppConfigFile(Global: Boolean; SubDir: Boolean = False): AnsiString;

procedure Sleep(Milliseconds: Cardinal);
procedure Beep;
function ExecuteProcess(const Path: RawByteString; const Arguments: array of RawByteString;
  Flags: TExecuteFlags = []): Integer; overload;
{ The command line is split at blanks outside double quotes. No shell sees it. }
function ExecuteProcess(const Path, CommandLine: RawByteString; Flags: TExecuteFlags = []): Integer; overload;
procedure AddTerminateProc(Routine: TTerminateProc);
function CallTerminateProcs: Boolean;
{ As in fpc on Linux, no module has a name. }
function GetModuleName(Module: HMODULE): AnsiString;

implementation

uses Errors, SysUtils.Exceptions, SysUtils.Strings, SysUtils.Formats, SysUtils.FileNames, SysUtils.Files;

const
  Interrupted = -4;

function GetLastOSError: Integer;
begin
  Result := Errno;
end;

function OSResult(Outcome: Int64): Int64;
begin
  if Outcome >= 0 then
    Exit(Outcome);
  Errno := -Outcome;
  Result := -1;
end;

function SysErrorMessage(Number: Integer): AnsiString;
begin
  Result := StrError(Number);
end;

procedure RaiseLastOSError(Number: Integer);
var
  Error: EOSError;
begin
  Error := EOSError.Create('System error, (OS Code ' + StrSigned(Number) + '):' + LineEnding + SysErrorMessage(Number));
  Error.ErrorCode := Number;
  raise Error;
end;

procedure RaiseLastOSError;
begin
  RaiseLastOSError(Errno);
end;

procedure CheckOSError(Number: Integer);
begin
  if Number <> 0 then
    RaiseLastOSError(Number);
end;

function GetEnvironmentVariableCount: Integer;
begin
  Result := 0;
  while envp[Result] <> nil do
    Inc(Result);
end;

function GetEnvironmentString(Index: Integer): AnsiString;
begin
  if (Index < 1) or (Index > GetEnvironmentVariableCount) then
    Exit('');
  Result := envp[Index - 1];
end;

function GetEnvironmentVariable(const Name: AnsiString): AnsiString;
var
  Index: Integer;
begin
  for Index := 0 to GetEnvironmentVariableCount - 1 do
    if (CompareChar0(envp[Index]^, PChar(Name)^, Length(Name)) = 0) and (envp[Index][Length(Name)] = '=') then
      Exit(envp[Index] + Length(Name) + 1);
  Result := '';
end;

function FindCmdLineSwitch(const Switch: AnsiString; const Chars: TSysCharSet; IgnoreCase: Boolean): Boolean;
var
  Index: Integer;
begin
  for Index := 1 to ParamCount do
    if (argv[Index]^ in Chars) and
      ((Switch = PCharToString(argv[Index] + 1)) or IgnoreCase and SameText(Switch, argv[Index] + 1)) then
      Exit(True);
  Result := False;
end;

function FindCmdLineSwitch(const Switch: AnsiString; IgnoreCase: Boolean): Boolean;
begin
  Result := FindCmdLineSwitch(Switch, SwitchChars, IgnoreCase);
end;

function ApplicationName: AnsiString;
begin
  if Assigned(OnGetApplicationName) then
    Exit(OnGetApplicationName());
  Result := ChangeFileExt(ExtractFileName(ParamStr(0)), '');
end;

function VendorName: AnsiString;
begin
  if Assigned(OnGetVendorName) then
    Exit(OnGetVendorName());
  Result := '';
end;

{ The first of these variables that is set, or else Fallback, as a folder. }
function FolderFrom(const Variables: array of AnsiString; const Fallback: AnsiString): AnsiString;
var
  Name: AnsiString;
begin
  for Name in Variables do
    if GetEnvironmentVariable(Name) <> '' then
      Exit(IncludeTrailingPathDelimiter(GetEnvironmentVariable(Name)));
  Result := Fallback;
end;

function GetTempDir(Global: Boolean): AnsiString;
begin
  if not Assigned(OnGetTempDir) then
    Exit(FolderFrom(['TEMP', 'TMP', 'TMPDIR'], '/tmp/'));
  Result := OnGetTempDir(Global);
  if Result <> '' then
    Result := IncludeTrailingPathDelimiter(Result);
end;

function GetUserDir: AnsiString;
begin
  Result := FolderFrom(['HOME'], GetTempDir);
end;

function GetTempFileName(const Folder: AnsiString; const Prefix: AnsiString): AnsiString;
var
  Start: AnsiString;
  Number: Integer;
begin
  if Assigned(OnGetTempFile) then
    Exit(OnGetTempFile(Folder, Prefix));
  Start := GetTempDir;
  if Folder <> '' then
    Start := IncludeTrailingPathDelimiter(Folder);
  Start := Start + Prefix + Copy('TMP', 1, 3 * Ord(Prefix = ''));
  Number := 0;
  repeat
    Result := Format('%s%.5d.tmp', [Start, Number]);
    Inc(Number);
  until FileGetAttr(Result) < 0;
end;

function ConfigurationHome(Global: Boolean): AnsiString;
begin
  Result := FolderFrom(['XDG_CONFIG_HOME'], GetUserDir + '.config/');
  if Global then
    Result := IncludeTrailingPathDelimiter(SysConfigDir + Copy('/etc', 1, 4 * Ord(SysConfigDir = '')));
  if VendorName <> '' then
    Result := Result + VendorName + PathDelim;
end;

function GetAppConfigDir(Global: Boolean): AnsiString;
begin
  Result := ConfigurationHome(Global) + ApplicationName + PathDelim;
end;

function GetAppConfigFile(Global: Boolean; SubDir: Boolean): AnsiString;
begin
  if SubDir then
    Exit(GetAppConfigDir(Global) + ApplicationName + ConfigExtension);
  Result := ConfigurationHome(Global) + ApplicationName + ConfigExtension;
end;

procedure Sleep(Milliseconds: Cardinal);
var
  Time: TKernelTime;
begin
  Time[0] := Milliseconds div 1000;
  Time[1] := Milliseconds mod 1000 * 1000000;
  while KernelSleep(@Time, @Time) = Interrupted do ;
end;

procedure Beep;
begin
  Write(#7);
  Flush(Output);
end;

function ExecuteProcess(const Path: RawByteString; const Arguments: array of RawByteString;
  Flags: TExecuteFlags): Integer;
const
  ChildEnded = 17;
  CouldNotRun = 127;
var
  Words: array of PChar;
  Index: Integer;
  Child: PtrInt;
  Status: LongInt;
  Error: EOSError;
begin
  Words := [PChar(Path), nil];
  for Index := 0 to High(Arguments) do
    Insert(PChar(Arguments[Index]), Words, Index + 1);
  Flush(Output);
  Child := SystemCall(SystemCalls.Clone, ChildEnded);
  if Child = 0 then
  begin
    SystemCall(SystemCalls.Execute, PtrInt(Words[0]), PtrInt(Words), PtrInt(envp));
    SystemCall(SystemCalls.ExitProcess, CouldNotRun);
  end;
  Status := CouldNotRun shl 8;
  while (Child > 0) and (KernelWait(Child, @Status, 0) = Interrupted) do ;
  Result := Status shr 8 - Status and $7F;
  if (Result >= 0) and (Result <> CouldNotRun) then
    Exit;
  Error := EOSError.CreateFmt('Failed to execute "%s", error code: %d', [Path, Result]);
  Error.ErrorCode := Result;
  raise Error;
end;

function ExecuteProcess(const Path, CommandLine: RawByteString; Flags: TExecuteFlags): Integer;
var
  Words: array of RawByteString;
  Letter: Char;
  Quoted, InWord: Boolean;
begin
  Quoted := False;
  InWord := False;
  for Letter in CommandLine do
  begin
    if not InWord and (Letter > ' ') then
      SetLength(Words, Length(Words) + 1);
    InWord := Quoted or (Letter > ' ');
    if Letter = '"' then
      Quoted := not Quoted
    else if InWord then
      Words[High(Words)] := Words[High(Words)] + Letter;
  end;
  Result := ExecuteProcess(Path, Words, Flags);
end;

var
  TerminateProcs: array of TTerminateProc;

procedure AddTerminateProc(Routine: TTerminateProc);
begin
  Insert(Routine, TerminateProcs, 0);
end;

function CallTerminateProcs: Boolean;
var
  Routine: TTerminateProc;
begin
  for Routine in TerminateProcs do
    if not Routine() then
      Exit(False);
  Result := True;
end;

function GetModuleName(Module: HMODULE): AnsiString;
begin
  Result := '';
end;

end.
