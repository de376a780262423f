{ The types that Unix's calls take.

  Times, offsets and limits have 64 bits on every CPU, as in the forms of the calls that Lathe makes. }
unit UnixType;

{$mode objfpc}{$H+}{$reexport}{$packrecords c}

interface

uses CTypes;

const
  ARG_MAX = 131072;
  NAME_MAX = 255;
  PATH_MAX = 4095;
  SYS_NMLN = 65;
  SIG_MAXSIG = 128;
  _PTHREAD_MUTEX_TIMED_NP = 0; _PTHREAD_MUTEX_RECURSIVE_NP = 1; _PTHREAD_MUTEX_ERRORCHECK_NP = 2;
  _PTHREAD_MUTEX_ADAPTIVE_NP = 3;

type
  dev_t = cuint64;
  TDev = dev_t;
  PDev = ^dev_t;
  ino_t = cuint64;
  TIno = ino_t;
  PIno = ^ino_t;
  mode_t = cuint32;
  TMode = mode_t;
  PMode = ^mode_t;
  nlink_t = cuint32;
  TnLink = nlink_t;
  PnLink = ^nlink_t;
  off_t = cint64;
  TOff = off_t;
  POff = ^off_t;
  pid_t = cint;
  TPid = pid_t;
  PPid = ^pid_t;
  uid_t = cuint32;
  TUid = uid_t;
  PUid = ^uid_t;
  gid_t = cuint32;
  TGid = gid_t;
  PGid = ^gid_t;
  size_t = PtrUInt;
  TSize = size_t;
  PSize = ^size_t;
  ssize_t = PtrInt;
  TSSize = ssize_t;
  PSSize = ^ssize_t;
  clock_t = clong;
  TClock = clock_t;
  PClock = ^clock_t;
  time_t = cint64;
  TTime = time_t;
  PTime = ^time_t;
  socklen_t = cuint32;
  TSockLen = socklen_t;
  PSockLen = ^socklen_t;
  kernel_mode_t = mode_t;
  kernel_uid_t = uid_t;
  kernel_gid_t = gid_t;
  kernel_off_t = clong;
  ipc_pid_t = cint;
  psize_t = ^size_t;
  ptime_t = ^time_t;
  off64_t = off_t;
  TOff64 = off_t;
  wchar_t = cint32;
  pthread_t = culong;
  pwchar_t = ^wchar_t;
  wint_t = cint32;
  ino64_t = ino_t;
  TIOCtlRequest = cint;

  { The C library's objects, each as large as on any CPU. }
  _pthread_fastlock = record __status: clong; __spinlock: cint; end;
  pthread_key_t = cuint;
  pthread_mutex_t = record Reserved: array[1..6] of cint64; end;
  pthread_cond_t = record Reserved: array[1..6] of cint64; end;
  pthread_attr_t = record Reserved: array[1..8] of cint64; end;
  pthread_rwlock_t = record Reserved: array[1..7] of cint64; end;
  pthread_mutexattr_t = record Reserved: array[1..1] of cint64; end;
  pthread_condattr_t = record Reserved: array[1..1] of cint64; end;
  pthread_rwlockattr_t = record Reserved: array[1..1] of cint64; end;
  sem_t = record Reserved: array[1..4] of cint64; end;
  mbstate_t = record Reserved: array[1..1] of cint64; end;
  pmbstate_t = ^mbstate_t;
  sched_param = record __sched_priority: cint; end;

  timeval = record
    tv_sec: time_t;
    tv_usec: cint64;
  end;
  TTimeVal = timeval;
  PTimeVal = ^timeval;

  timespec = record
    tv_sec: time_t;
    tv_nsec: cint64;
  end;
  TTimeSpec = timespec;
  PTimeSpec = ^timespec;

  TStatFS = record
    fstype, bsize: clong;
    blocks, bfree, bavail, files, ffree: cuint64;
    fsid: array[0..1] of cint;
    namelen, frsize, flags: clong;
    spare: array[0..3] of clong;
  end;
  PStatFS = ^TStatFS;

implementation

end.
