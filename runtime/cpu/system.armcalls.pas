{ Linux's numbers for system calls on 32-bit Arm, in the forms that take times and offsets of 64 bits. }
unit System.ArmCalls;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  SystemCalls = record
  const
    ExitThread = 1; Read = 3; Write = 4; Close = 6; Execute = 11; ChangeFolder = 12; ProcessId = 20; Kill = 37;
    Duplicate = 41; Times = 43; DeviceControl = 54; CreationMask = 60; ParentId = 64; NewSession = 66; UnmapMemory = 91;
    Priority = 96; SetPriority = 97; SetTimer = 104; Synchronize = 118; Clone = 120; SystemName = 122;
    ProtectMemory = 125; ProcessGroup = 132; Seek = 140; LockFile = 143; ReadVector = 145; WriteVector = 146;
    SessionId = 147; Yield = 158; RemapMemory = 163; SignalAction = 174; SignalMask = 175; PendingSignals = 176;
    AwaitSignal = 179; CurrentFolder = 183; SignalStack = 186; MapMemory = 192; Truncate = 194; UserId = 199;
    GroupId = 200; EffectiveUserId = 201; EffectiveGroupId = 202; Groups = 205; SetUserId = 213; SetGroupId = 214;
    ReadFolder = 217; AdviseMemory = 220; FileControl = 221; AllowedProcessors = 242; ExitProcess = 248;
    FileSystemStatus = 266; OpenFileSystemStatus = 267; WaitForChild = 280; Socket = 281; Bind = 282; Connect = 283;
    Listen = 284; SocketName = 286; PeerName = 287; SocketPair = 288; SendTo = 290; ReceiveFrom = 292; Shutdown = 293;
    SetSocketOption = 294; SocketOption = 295; OpenAt = 322; MakeFolderAt = 323; MakeNodeAt = 324; ChangeOwnerAt = 325;
    UnlinkAt = 328; LinkAt = 330; SymbolicLinkAt = 331; ReadLinkAt = 332; ChangeModeAt = 333; AccessAt = 334;
    DuplicateTo = 358; Pipe = 359; ReadVectorAt = 361; WriteVectorAt = 362; Accept = 366; Limits = 369; RenameAt = 382;
    RandomBytes = 384; MemoryFile = 385; ExecuteAt = 387; FileStatusAt = 397; ClockTime = 403; SetClockTime = 404;
    Sleep = 407; SetTimesAt = 412; Select = 413; Poll = 414; Futex = 422;
  end;

implementation

end.
