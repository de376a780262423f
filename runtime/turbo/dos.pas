{ Turbo Pascal's Dos, as fpc has it on Unix: files, the clock, the environment and other programs.

  A fault is left in DosError. The unit does without SysUtils, which would turn run-time errors into exceptions. }
unit Dos;

{$mode objfpc}{$H-}{$R-}{$Q-}{$reexport}

interface

uses Dos.Times;

const
  FileNameLen = 255;

  ReadOnly = $01;
  Hidden = $02;
  SysFile = $04;
  VolumeId = $08;
  Directory = $10;
  Archive = $20;
  AnyFile = $3F;

  fmClosed = System.fmClosed;
  fmInput = System.fmInput;
  fmOutput = System.fmOutput;
  fmInOut = System.fmInOut;

type
  ComStr = string[FileNameLen];
  PathStr = string[FileNameLen];
  DirStr = string[FileNameLen];
  NameStr = string[FileNameLen];
  ExtStr = string[FileNameLen];
  FileRec = System.FileRec;
  TextRec = System.TextRec;

  SearchRec = record
    Attr: Byte;
    Time: LongInt;
    Size: Int64;
    Mode: Word;
    Name: string[FileNameLen];
    SearchAttr: Byte;
    SearchSpec, SearchDir: PathStr;
    DirPtr: Pointer;
  end;

var
  DosError: SmallInt;

procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
function FExpand(const Path: PathStr): PathStr;
{ The folders are parted by colons or semicolons. }
function FSearch(Path: PathStr; Folders: string): PathStr;
function GetShortName(var Path: string): Boolean;
function GetLongName(var Path: string): Boolean;

procedure FindClose(var Found: SearchRec);
{ The folder is closed at its end, since programs for Turbo Pascal know no FindClose. }
procedure FindNext(var Found: SearchRec);
procedure FindFirst(const Path: PathStr; Attr: Word; var Found: SearchRec);

procedure GetFAttr(var F; var Attr: Word);
{ Unix has no such attributes, so this only checks its arguments. }
procedure SetFAttr(var F; Attr: Word);
procedure GetFTime(var F; var Time: LongInt);
procedure SetFTime(var F; Time: LongInt);

{ Gives the number by which DiskFree and DiskSize know the path. }
function AddDisk(const Path: string): Byte;
function DiskFree(Drive: Byte): Int64;
function DiskSize(Drive: Byte): Int64;

function EnvCount: LongInt;
function EnvStr(Index: LongInt): string;
function GetEnv(const Name: string): string;
{ No shell sees the command line. }
procedure Exec(const Path: PathStr; const CommandLine: ComStr);
function DosExitCode: Word;
{ The kernel's: the major number in the low byte. }
function DosVersion: Word;

{ These have no effect on Unix. }
procedure SwapVectors;
procedure GetCBreak(var Checking: Boolean);
procedure SetCBreak(Checking: Boolean);
procedure GetVerify(var Verify: Boolean);
procedure SetVerify(Verify: Boolean);
procedure GetIntVec(Number: Byte; var Vector: Pointer);
procedure SetIntVec(Number: Byte; Vector: Pointer);
procedure Keep(ExitCode: Word);

implementation

uses BaseUnix, Unix;

const
  FileNotFound = 2;
  PathNotFound = 3;
  AccessDenied = 5;
  InvalidHandle = 6;
  NotEnoughMemory = 8; { which fpc gives for any program that does not start }
  NoMoreFiles = 18;
  CouldNotRun = 127;

var
  LastExitCode: Word;
  Verifying: Boolean = True;
  Disks: array[0..26] of PChar = ('.', '/fd0/.', '/fd1/.', '/.', nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil,
    nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil);
  DiskCount: Byte = 4;

procedure Report(Succeeded: Boolean; Fault: SmallInt);
begin
  DosError := Fault * Ord(not Succeeded);
end;

procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
var
  Slash, Dot: Integer;
begin
  Slash := Length(Path);
  while (Slash > 0) and not (Path[Slash] in ['/', '\']) do
    Dec(Slash);
  Dot := Length(Path);
  while (Dot > Slash) and (Path[Dot] <> '.') do
    Dec(Dot);
  if Dot = Slash then
    Dot := Length(Path) + 1;
  Dir := Copy(Path, 1, Slash);
  Name := Copy(Path, Slash + 1, Dot - Slash - 1);
  Ext := Copy(Path, Dot, FileNameLen);
end;

function Rooted(const Path: AnsiString): AnsiString;
begin
  if (Path = '~') or (Copy(Path, 1, 2) = '~/') then
    Result := FpGetEnv('HOME') + Copy(Path, 2, FileNameLen)
  else if Copy(Path, 1, 1) = '/' then
    Result := Path
  else
    Result := FpGetcwd + '/' + Path;
end;

function FExpand(const Path: PathStr): PathStr;
var
  Whole, Part: AnsiString;
  Letter: Char;
begin
  Whole := '';
  Part := '';
  for Letter in Rooted(Path) + '/' do
    if not (Letter in ['/', '\']) then
      Part := Part + Letter
    else
    begin
      if Part = '..' then
        repeat
          Part := Copy(Whole, Length(Whole), 1);
          Delete(Whole, Length(Whole), 1);
        until (Part = '/') or (Part = '')
      else if (Part <> '') and (Part <> '.') then
        Whole := Whole + '/' + Part;
      Part := '';
    end;
  if (Whole = '') or (Path = '') or (Path[Length(Path)] in ['/', '\']) then
    Whole := Whole + '/';
  Result := Whole;
end;

function FSearch(Path: PathStr; Folders: string): PathStr;
var
  Info: Stat;
begin
  if (FpStat(Path, Info) = 0) and not FpS_ISDIR(Info.st_mode) then
    Exit(Path);
  while Pos(';', Folders) > 0 do
    Folders[Pos(';', Folders)] := ':';
  Result := '';
  if Pos('/', Path) = 0 then
    Result := Unix.FSearch(Path, Folders, NoCurrentDirectory);
end;

function GetShortName(var Path: string): Boolean;
begin
  Result := True;
end;

function GetLongName(var Path: string): Boolean;
begin
  Result := True;
end;

function Matches(Name, Pattern: PChar): Boolean;
var
  AfterStar, Retry: PChar;
begin
  AfterStar := nil;
  Retry := nil;
  while Name^ <> #0 do
    if Pattern^ = '*' then
    begin
      Inc(Pattern);
      AfterStar := Pattern;
      Retry := Name;
    end
    else if Pattern^ in ['?', Name^] then
    begin
      Inc(Pattern);
      Inc(Name);
    end
    else if AfterStar = nil then
      Exit(False)
    else
    begin
      Inc(Retry);
      Name := Retry;
      Pattern := AfterStar;
    end;
  while Pattern^ = '*' do
    Inc(Pattern);
  Result := Pattern^ = #0;
end;

function AttributesOf(const Info: Stat; const Name: string): Byte;
begin
  Result := Directory * Ord(FpS_ISDIR(Info.st_mode)) + ReadOnly * Ord(Info.st_mode and S_IWUSR = 0);
  if (Name <> '') and (Name[1] = '.') then
    Inc(Result, Hidden);
end;

function PackedTime(const Info: Stat): LongInt;
var
  Parts: DateTime;
begin
  UnixDateToDT(Info.st_mtime, Parts);
  PackTime(Parts, Result);
end;

function Accepts(var Found: SearchRec; const Name: string): Boolean;
var
  Info: Stat;
begin
  Result := (FpStat(Found.SearchDir + Name, Info) = 0) and (AttributesOf(Info, Name) and not Found.SearchAttr = 0);
  if not Result then
    Exit;
  Found.Name := Name;
  Found.Attr := AttributesOf(Info, Name);
  Found.Size := Info.st_size;
  Found.Mode := Info.st_mode;
  Found.Time := PackedTime(Info);
end;

procedure FindClose(var Found: SearchRec);
begin
  if Found.DirPtr <> nil then
    FpCloseDir(PDir(Found.DirPtr)^);
  Found.DirPtr := nil;
end;

procedure FindNext(var Found: SearchRec);
var
  Entry: PDirent;
begin
  DosError := 0;
  while Found.DirPtr <> nil do
  begin
    Entry := FpReadDir(PDir(Found.DirPtr)^);
    if Entry = nil then
      FindClose(Found)
    else if Matches(Entry^.d_name, PChar(AnsiString(Found.SearchSpec))) and Accepts(Found, Entry^.d_name) then
      Exit;
  end;
  DosError := NoMoreFiles;
end;

procedure FindFirst(const Path: PathStr; Attr: Word; var Found: SearchRec);
var
  Extension: ExtStr;
begin
  Found := Default(SearchRec);
  Found.SearchAttr := Attr or Archive or ReadOnly;
  FSplit(Path, Found.SearchDir, Found.SearchSpec, Extension);
  Found.SearchSpec := Found.SearchSpec + Extension;
  if Path = '' then
    DosError := PathNotFound
  else if Pos('*', Path) + Pos('?', Path) = 0 then
    Report(Accepts(Found, Found.SearchSpec), NoMoreFiles)
  else
  begin
    Found.DirPtr := FpOpenDir(Found.SearchDir + '.');
    FindNext(Found);
  end;
end;

{ F is a text file or any other, and both keep their names in one place. }
function NameOf(var F): AnsiString;
begin
  Result := FileRec(F).Name;
end;

procedure GetFAttr(var F; var Attr: Word);
var
  Info: Stat;
begin
  Attr := 0;
  Report(FpStat(NameOf(F), Info) = 0, PathNotFound);
  if DosError = 0 then
    Attr := AttributesOf(Info, NameOf(F));
end;

procedure SetFAttr(var F; Attr: Word);
begin
  Report(Attr and VolumeId = 0, AccessDenied);
end;

procedure GetFTime(var F; var Time: LongInt);
var
  Info: Stat;
begin
  Time := 0;
  Report(FpFStat(FileRec(F).Handle, Info) = 0, InvalidHandle);
  if DosError = 0 then
    Time := PackedTime(Info);
end;

procedure SetFTime(var F; Time: LongInt);
var
  Parts: DateTime;
  Times: UTimBuf;
begin
  UnpackTime(Time, Parts);
  Times.actime := FpTime;
  Times.modtime := DTToUnixDate(Parts);
  Report(FpUtime(NameOf(F), @Times) = 0, FileNotFound);
end;

function AddDisk(const Path: string): Byte;
begin
  Result := DiskCount;
  Disks[Result] := AllocMem(Length(Path) + 1);
  Move(Path[1], Disks[Result]^, Length(Path));
  Inc(DiskCount);
  if DiskCount > High(Disks) then
    DiskCount := 4;
end;

function Examine(Drive: Byte; out Info: TStatFS): Boolean;
begin
  Result := (Drive <= High(Disks)) and (FpStatFS(Disks[Drive], @Info) = 0);
end;

function DiskFree(Drive: Byte): Int64;
var
  Info: TStatFS;
begin
  Result := -1;
  if Examine(Drive, Info) then
    Result := Int64(Info.bavail) * Info.bsize;
end;

function DiskSize(Drive: Byte): Int64;
var
  Info: TStatFS;
begin
  Result := -1;
  if Examine(Drive, Info) then
    Result := Int64(Info.blocks) * Info.bsize;
end;

function EnvCount: LongInt;
begin
  Result := 0;
  while envp[Result] <> nil do
    Inc(Result);
end;

function EnvStr(Index: LongInt): string;
begin
  Result := '';
  if (Index >= 1) and (Index <= EnvCount) then
    Result := envp[Index - 1];
end;

function GetEnv(const Name: string): string;
begin
  Result := FpGetEnv(Name);
end;

{ Splits at blanks outside quotes. }
function WordsOf(const Line: string): specialize TArray<RawByteString>;
var
  Letter: Char;
  Quote: Char = #0;
  InWord: Boolean = False;
begin
  Result := nil;
  for Letter in Line do
  begin
    if not InWord and (Letter > ' ') then
      SetLength(Result, Length(Result) + 1);
    InWord := (Letter > ' ') or (Quote <> #0);
    if Letter = Quote then
      Quote := #0
    else if (Quote = #0) and (Letter in ['"', '''']) then
      Quote := Letter
    else if InWord then
      Result[High(Result)] := Result[High(Result)] + Letter;
  end;
end;

procedure Exec(const Path: PathStr; const CommandLine: ComStr);
var
  Child: TPid;
begin
  LastExitCode := CouldNotRun;
  Child := FpFork;
  if Child = 0 then
  begin
    FpExecL(Path, WordsOf(CommandLine));
    FpExit(CouldNotRun);
  end;
  if Child > 0 then
    LastExitCode := WaitProcess(Child);
  Report(LastExitCode <> CouldNotRun, NotEnoughMemory);
end;

function DosExitCode: Word;
begin
  Result := LastExitCode;
end;

function DosVersion: Word;
var
  Name: UtsName;
  Letter: Char;
  Numbers: array[0..1] of Byte = (0, 0);
  Index: Integer = 0;
begin
  FpUname(Name);
  for Letter in Name.Release do
    if not (Letter in ['0'..'9']) then
      Inc(Index)
    else if Index <= High(Numbers) then
      Numbers[Index] := 10 * Numbers[Index] + Ord(Letter) - Ord('0');
  Result := Numbers[0] + Numbers[1] shl 8;
end;

procedure SwapVectors;
begin
end;

procedure GetCBreak(var Checking: Boolean);
begin
  Checking := True;
end;

procedure SetCBreak(Checking: Boolean);
begin
end;

procedure GetVerify(var Verify: Boolean);
begin
  Verify := Verifying;
end;

procedure SetVerify(Verify: Boolean);
begin
  Verifying := Verify;
end;

procedure GetIntVec(Number: Byte; var Vector: Pointer);
begin
  Vector := nil;
end;

procedure SetIntVec(Number: Byte; Vector: Pointer);
begin
end;

procedure Keep(ExitCode: Word);
begin
end;

end.
