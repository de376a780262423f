{ targets: x86_64 i386 aarch64 riscv64 }
{ Waiting with epoll for inotify to tell of a new file, and a system call by its name. }
{$mode objfpc}{$H+}
uses BaseUnix, Linux, Syscall;

var
  Poller, Watcher: cint;
  Event: TEPoll_Event;
  Buffer: array[0..255] of Byte;
begin
  Watcher := inotify_init;
  inotify_add_watch(Watcher, '.', IN_CREATE);
  Poller := epoll_create(1);
  Event.Events := EPOLLIN;
  Event.Data.u64 := 77;
  WriteLn(epoll_ctl(Poller, EPOLL_CTL_ADD, Watcher, @Event), ' ', epoll_wait(Poller, @Event, 1, 0));
  FpClose(FpOpen('made', O_CREAT or O_WRONLY, &600));
  Event.Data.u64 := 0;
  WriteLn(epoll_wait(Poller, @Event, 1, -1), ' ', Event.Data.u64);
  FpRead(Watcher, Buffer, SizeOf(Buffer));
  WriteLn(Pinotify_event(@Buffer)^.mask = IN_CREATE, ' ', PChar(@Pinotify_event(@Buffer)^.name));
  WriteLn(Do_SysCall(syscall_nr_getppid) = FpGetPPid);
  FpUnlink('made');
end.
