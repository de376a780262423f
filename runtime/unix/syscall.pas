{ A system call by its number. }
unit Syscall;

{$mode objfpc}{$H+}{$reexport}

interface

uses Syscall.Numbers;

const
  syscall_nr_read = SystemCalls.Read;
  syscall_nr_write = SystemCalls.Write;
  syscall_nr_close = SystemCalls.Close;
  syscall_nr_ioctl = SystemCalls.DeviceControl;
  syscall_nr_getpid = SystemCalls.ProcessId;
  syscall_nr_futex = SystemCalls.Futex;
  syscall_nr_getrandom = SystemCalls.RandomBytes;
  syscall_nr_clock_gettime = SystemCalls.ClockTime;
  syscall_nr_socket = SystemCalls.Socket;
  syscall_nr_connect = SystemCalls.Connect;
  syscall_nr_accept = SystemCalls.Accept;
  syscall_nr_sendto = SystemCalls.SendTo;
  syscall_nr_recvfrom = SystemCalls.ReceiveFrom;
  syscall_nr_shutdown = SystemCalls.Shutdown;
  syscall_nr_bind = SystemCalls.Bind;
  syscall_nr_listen = SystemCalls.Listen;
  syscall_nr_getsockname = SystemCalls.SocketName;
  syscall_nr_getpeername = SystemCalls.PeerName;
  syscall_nr_socketpair = SystemCalls.SocketPair;
  syscall_nr_setsockopt = SystemCalls.SetSocketOption;
  syscall_nr_getsockopt = SystemCalls.SocketOption;

type
  TSysParam = PtrInt;
  TSysResult = PtrInt;

function Do_SysCall(Number: TSysParam; A: TSysParam = 0; B: TSysParam = 0; C: TSysParam = 0; D: TSysParam = 0;
  E: TSysParam = 0; F: TSysParam = 0): TSysResult;

implementation

uses BaseUnix.Handles;

function Do_SysCall(Number: TSysParam; A: TSysParam; B: TSysParam; C: TSysParam; D: TSysParam; E: TSysParam;
  F: TSysParam): TSysResult;
begin
  Result := PosixCall(Number, A, B, C, D, E, F);
end;

end.
