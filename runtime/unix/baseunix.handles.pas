{ The error number, and the calls on open files: reading, writing, waiting and mapping. }
unit BaseUnix.Handles;

{$mode objfpc}{$H+}{$packrecords c}{$R-}{$Q-}

interface

uses UnixType;

const
  FD_MAXFDSET = 1024;
  BITSINWORD = 8 * SizeOf(culong);

type
  TFilDes = array[0..1] of cint;
  PFilDes = ^TFilDes;
  TFDSet = array[0..FD_MAXFDSET div BITSINWORD - 1] of culong;
  PFDSet = ^TFDSet;

  pollfd = record
    fd: cint;
    events, revents: cshort;
  end;
  TPollFd = pollfd;
  PPollFd = ^pollfd;

  iovec = record
    iov_base: Pointer;
    iov_len: size_t;
  end;
  TIOVec = iovec;
  PIOVec = ^iovec;

  FLock = record
    l_type, l_whence: cshort;
    l_start, l_len: clong;
    l_pid: pid_t;
  end;

function FpGetErrno: cint;
procedure FpSetErrno(Number: cint);
{ A system call with its result as C has it. }
function PosixCall(Number: PtrInt; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0; E: PtrInt = 0;
  F: PtrInt = 0): PtrInt;

function FpClose(Handle: cint): cint;
function FpRead(Handle: cint; Buffer: PChar; Count: TSize): TSSize; overload;
function FpRead(Handle: cint; var Buffer; Count: TSize): TSSize; overload;
function FpWrite(Handle: cint; Buffer: PChar; Count: TSize): TSSize; overload;
function FpWrite(Handle: cint; const Buffer; Count: TSize): TSSize; overload;
function FpWrite(Handle: cint; const Text: RawByteString): TSSize; overload;
function FpReadV(Handle: cint; Parts: PIOVec; Count: cint): TSSize;
function FpWriteV(Handle: cint; Parts: PIOVec; Count: cint): TSSize;
function FpPRead(Handle: cint; Buffer: PChar; Count: TSize; Offset: TOff): TSSize; overload;
function FpPRead(Handle: cint; var Buffer; Count: TSize; Offset: TOff): TSSize; overload;
function FpPWrite(Handle: cint; Buffer: PChar; Count: TSize; Offset: TOff): TSSize; overload;
function FpPWrite(Handle: cint; const Buffer; Count: TSize; Offset: TOff): TSSize; overload;
function FpLSeek(Handle: cint; Offset: TOff; Whence: cint): TOff;
function FpFTruncate(Handle: cint; Size: TOff): cint;
function FpIOCtl(Handle: cint; Request: TIOCtlRequest; Data: Pointer): cint;
function FpFcntl(Handle, Command: cint; Argument: cint = 0): cint; overload;
function FpFcntl(Handle, Command: cint; var Lock: FLock): cint; overload;
function FpPipe(var Ends: TFilDes): cint;
function FpDup(Handle: cint): cint; overload;
function FpDup2(Handle, Target: cint): cint; overload;
function FpDup(var Old, New: Text): cint; overload;
function FpDup2(var Old, New: Text): cint; overload;
function FpDup2(var Old, New: file): cint; overload;

function FpFD_ZERO(out Handles: TFDSet): cint;
function FpFD_ISSET(Handle: cint; const Handles: TFDSet): cint;
function FpFD_SET(Handle: cint; var Handles: TFDSet): cint;
function FpFD_CLR(Handle: cint; var Handles: TFDSet): cint;
function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Timeout: PTimeVal): cint; overload;
function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Milliseconds: cint): cint; overload;
function FpPoll(Handles: PPollFd; Count: cuint; Milliseconds: clong): cint;

function FpMmap(Start: Pointer; Size: size_t; Protection, Flags, Handle: cint; Offset: off_t): Pointer;
function FpMunmap(Start: Pointer; Size: size_t): cint;
function FpMprotect(Start: Pointer; Size: size_t; Protection: cint): cint;
function PosixResult(Outcome: Int64): Int64;

implementation

uses BaseUnix.Constants;

function FpGetErrno: cint;
begin
  Result := Errno;
end;

procedure FpSetErrno(Number: cint);
begin
  Errno := Number;
end;

function PosixResult(Outcome: Int64): Int64;
begin
  Result := Outcome;
  if (Outcome < 0) and IsKernelError(Outcome) then
  begin
    Errno := -Outcome;
    Result := -1;
  end;
end;

function PosixCall(Number: PtrInt; A: PtrInt; B: PtrInt; C: PtrInt; D: PtrInt; E: PtrInt; F: PtrInt): PtrInt;
begin
  Result := PosixResult(SystemCall(Number, A, B, C, D, E, F));
end;

function FpClose(Handle: cint): cint;
begin
  Result := PosixCall(SystemCalls.Close, Handle);
end;

function FpRead(Handle: cint; Buffer: PChar; Count: TSize): TSSize;
begin
  Result := PosixCall(SystemCalls.Read, Handle, PtrInt(Buffer), Count);
end;

function FpRead(Handle: cint; var Buffer; Count: TSize): TSSize;
begin
  Result := FpRead(Handle, PChar(@Buffer), Count);
end;

function FpWrite(Handle: cint; Buffer: PChar; Count: TSize): TSSize;
begin
  Result := PosixCall(SystemCalls.Write, Handle, PtrInt(Buffer), Count);
end;

function FpWrite(Handle: cint; const Buffer; Count: TSize): TSSize;
begin
  Result := FpWrite(Handle, PChar(@Buffer), Count);
end;

function FpWrite(Handle: cint; const Text: RawByteString): TSSize;
begin
  Result := FpWrite(Handle, PChar(Text), Length(Text));
end;

function FpReadV(Handle: cint; Parts: PIOVec; Count: cint): TSSize;
begin
  Result := PosixCall(SystemCalls.ReadVector, Handle, PtrInt(Parts), Count);
end;

function FpWriteV(Handle: cint; Parts: PIOVec; Count: cint): TSSize;
begin
  Result := PosixCall(SystemCalls.WriteVector, Handle, PtrInt(Parts), Count);
end;

{ Unlike pread and pwrite, the calls for vectors take an offset in the same way on every CPU. }
function TransferAt(Call: PtrInt; Handle: cint; Buffer: Pointer; Count: TSize; Offset: TOff): TSSize;
var
  Part: iovec;
begin
  Part.iov_base := Buffer;
  Part.iov_len := Count;
  Result := PosixCall(Call, Handle, PtrInt(@Part), 1, PtrInt(Offset), PtrInt(Offset shr 32));
end;

function FpPRead(Handle: cint; Buffer: PChar; Count: TSize; Offset: TOff): TSSize;
begin
  Result := TransferAt(SystemCalls.ReadVectorAt, Handle, Buffer, Count, Offset);
end;

function FpPRead(Handle: cint; var Buffer; Count: TSize; Offset: TOff): TSSize;
begin
  Result := FpPRead(Handle, PChar(@Buffer), Count, Offset);
end;

function FpPWrite(Handle: cint; Buffer: PChar; Count: TSize; Offset: TOff): TSSize;
begin
  Result := TransferAt(SystemCalls.WriteVectorAt, Handle, Buffer, Count, Offset);
end;

function FpPWrite(Handle: cint; const Buffer; Count: TSize; Offset: TOff): TSSize;
begin
  Result := FpPWrite(Handle, PChar(@Buffer), Count, Offset);
end;

function FpLSeek(Handle: cint; Offset: TOff; Whence: cint): TOff;
begin
  Result := PosixResult(KernelSeek(Handle, Offset, Whence));
end;

function FpFTruncate(Handle: cint; Size: TOff): cint;
begin
  Result := PosixResult(KernelTruncate(Handle, Size));
end;

function FpIOCtl(Handle: cint; Request: TIOCtlRequest; Data: Pointer): cint;
begin
  Result := PosixCall(SystemCalls.DeviceControl, Handle, Request, PtrInt(Data));
end;

function FpFcntl(Handle, Command: cint; Argument: cint): cint;
begin
  Result := PosixCall(SystemCalls.FileControl, Handle, Command, Argument);
end;

function FpFcntl(Handle, Command: cint; var Lock: FLock): cint;
begin
  Result := PosixCall(SystemCalls.FileControl, Handle, Command, PtrInt(@Lock));
end;

function FpPipe(var Ends: TFilDes): cint;
begin
  Result := PosixCall(SystemCalls.Pipe, PtrInt(@Ends));
end;

function FpDup(Handle: cint): cint;
begin
  Result := PosixCall(SystemCalls.Duplicate, Handle);
end;

function FpDup2(Handle, Target: cint): cint;
begin
  if Handle <> Target then
    Result := PosixCall(SystemCalls.DuplicateTo, Handle, Target)
  else if FpFcntl(Handle, F_GETFD) < 0 then
    Result := -1
  else
    Result := Target;
end;

function FpDup(var Old, New: Text): cint;
begin
  TextRec(New) := TextRec(Old);
  TextRec(New).BufPtr := Pointer(@TextRec(New).Buffer);
  TextRec(New).BufSize := SizeOf(TextRec(New).Buffer);
  TextRec(New).BufPos := 0;
  TextRec(New).BufEnd := 0;
  Result := FpDup(TextRec(Old).Handle);
  TextRec(New).Handle := Result;
end;

function FpDup2(var Old, New: Text): cint;
begin
  if TextRec(Old).Mode = fmOutput then
    Flush(Old);
  if TextRec(New).Mode = fmOutput then
    Flush(New);
  Result := FpDup2(TextRec(Old).Handle, TextRec(New).Handle);
end;

function FpDup2(var Old, New: file): cint;
begin
  Result := FpDup2(FileRec(Old).Handle, FileRec(New).Handle);
end;

function FpFD_ZERO(out Handles: TFDSet): cint;
begin
  Handles := Default(TFDSet);
  Result := 0;
end;

function FpFD_ISSET(Handle: cint; const Handles: TFDSet): cint;
begin
  if cuint(Handle) >= FD_MAXFDSET then
    Exit(-1);
  Result := Handles[Handle div BITSINWORD] shr (Handle mod BITSINWORD) and 1;
end;

function ChangeMember(Handle: cint; var Handles: TFDSet; Wanted: cint): cint;
begin
  Result := FpFD_ISSET(Handle, Handles);
  if Result < 0 then
    Exit;
  if Result <> Wanted then
    Handles[Handle div BITSINWORD] := Handles[Handle div BITSINWORD] xor (culong(1) shl (Handle mod BITSINWORD));
  Result := 0;
end;

function FpFD_SET(Handle: cint; var Handles: TFDSet): cint;
begin
  Result := ChangeMember(Handle, Handles, 1);
end;

function FpFD_CLR(Handle: cint; var Handles: TFDSet): cint;
begin
  Result := ChangeMember(Handle, Handles, 0);
end;

{ Nil, which stands for no limit, if the time is negative. }
function TimeLimit(Milliseconds: clong; out Limit: timespec): PTimeSpec;
begin
  if Milliseconds < 0 then
    Exit(nil);
  Limit.tv_sec := Milliseconds div 1000;
  Limit.tv_nsec := Milliseconds mod 1000 * 1000000;
  Result := @Limit;
end;

function Select(Count: cint; Readable, Writable, Failed: PFDSet; Limit: PTimeSpec): cint;
begin
  Result := PosixCall(SystemCalls.Select, Count, PtrInt(Readable), PtrInt(Writable), PtrInt(Failed), PtrInt(Limit));
end;

function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Timeout: PTimeVal): cint;
var
  Limit: timespec;
begin
  if Timeout = nil then
    Exit(Select(Count, Readable, Writable, Failed, nil));
  Limit.tv_sec := Timeout^.tv_sec + Timeout^.tv_usec div 1000000;
  Limit.tv_nsec := Timeout^.tv_usec mod 1000000 * 1000;
  Result := Select(Count, Readable, Writable, Failed, @Limit);
  Timeout^.tv_sec := Limit.tv_sec;
  Timeout^.tv_usec := Limit.tv_nsec div 1000;
end;

function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Milliseconds: cint): cint;
var
  Limit: timespec;
begin
  Result := Select(Count, Readable, Writable, Failed, TimeLimit(Milliseconds, Limit));
end;

function FpPoll(Handles: PPollFd; Count: cuint; Milliseconds: clong): cint;
var
  Limit: timespec;
begin
  Result := PosixCall(SystemCalls.Poll, PtrInt(Handles), Count, PtrInt(TimeLimit(Milliseconds, Limit)));
end;

function FpMmap(Start: Pointer; Size: size_t; Protection, Flags, Handle: cint; Offset: off_t): Pointer;
begin
  Result := Pointer(PosixCall(SystemCalls.MapMemory, PtrInt(Start), Size, Protection, Flags, Handle,
    Offset div MapOffsetUnit));
end;

function FpMunmap(Start: Pointer; Size: size_t): cint;
begin
  Result := PosixCall(SystemCalls.UnmapMemory, PtrInt(Start), Size);
end;

function FpMprotect(Start: Pointer; Size: size_t; Protection: cint): cint;
begin
  Result := PosixCall(SystemCalls.ProtectMemory, PtrInt(Start), Size, Protection);
end;

end.
