{ Linux's numbers for system calls on Xtensa, in the forms that take times and offsets of 64 bits.

  Futex is the exception, since qemu lacks its newer form. }
unit System.XtensaCalls;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  SystemCalls = record
  const
    Close = 9; Duplicate = 10; Read = 12; Write = 13; Seek = 17; ReadVector = 24; WriteVector = 25; Synchronize = 26;
    Truncate = 29; ChangeFolder = 41; CurrentFolder = 43; LockFile = 56; CreationMask = 58; ReadFolder = 60;
    FileControl = 61; DeviceControl = 66; MapMemory = 80; UnmapMemory = 81; ProtectMemory = 82; RemapMemory = 88;
    AdviseMemory = 91; Socket = 96; SetSocketOption = 97; SocketOption = 98; Shutdown = 99; Bind = 100; Connect = 101;
    Listen = 102; SocketName = 104; PeerName = 105; SendTo = 110; ReceiveFrom = 111; SocketPair = 112; Clone = 116;
    Execute = 117; ExitThread = 118; ExitProcess = 119; ProcessId = 120; WaitForChild = 122; Kill = 123;
    NewSession = 128; SessionId = 129; Priority = 132; SetPriority = 133; SetTimer = 134; SetUserId = 136; UserId = 137;
    SetGroupId = 138; GroupId = 139; EffectiveUserId = 140; EffectiveGroupId = 141; ProcessGroup = 149; ParentId = 150;
    Times = 154; AllowedProcessors = 157; FileSystemStatus = 186; OpenFileSystemStatus = 187; Futex = 191; Groups = 196;
    SystemName = 208; Yield = 219; SignalStack = 224; SignalAction = 226; SignalMask = 227; PendingSignals = 228;
    AwaitSignal = 231; OpenAt = 288; MakeFolderAt = 289; MakeNodeAt = 290; UnlinkAt = 291; LinkAt = 293;
    SymbolicLinkAt = 294; ReadLinkAt = 295; ChangeOwnerAt = 297; ChangeModeAt = 300; AccessAt = 301; DuplicateTo = 310;
    Pipe = 311; ReadVectorAt = 317; WriteVectorAt = 318; Limits = 330; Accept = 333; RenameAt = 336; RandomBytes = 338;
    MemoryFile = 339; ExecuteAt = 341; FileStatusAt = 351; ClockTime = 403; SetClockTime = 404; Sleep = 407;
    SetTimesAt = 412; Select = 413; Poll = 414;
  end;

implementation

end.
