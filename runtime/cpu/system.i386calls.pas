{ Linux's numbers for system calls on i386, in the forms that take times and offsets of 64 bits. }
unit System.I386Calls;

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
    AdviseMemory = 219; ReadFolder = 220; FileControl = 221; AllowedProcessors = 242; ExitProcess = 252;
    FileSystemStatus = 268; OpenFileSystemStatus = 269; WaitForChild = 284; OpenAt = 295; MakeFolderAt = 296;
    MakeNodeAt = 297; ChangeOwnerAt = 298; UnlinkAt = 301; LinkAt = 303; SymbolicLinkAt = 304; ReadLinkAt = 305;
    ChangeModeAt = 306; AccessAt = 307; DuplicateTo = 330; Pipe = 331; ReadVectorAt = 333; WriteVectorAt = 334;
    Limits = 340; RenameAt = 353; RandomBytes = 355; MemoryFile = 356; ExecuteAt = 358; Socket = 359; SocketPair = 360;
    Bind = 361; Connect = 362; Listen = 363; Accept = 364; SocketOption = 365; SetSocketOption = 366; SocketName = 367;
    PeerName = 368; SendTo = 369; ReceiveFrom = 371; Shutdown = 373; FileStatusAt = 383; ClockTime = 403;
    SetClockTime = 404; Sleep = 407; SetTimesAt = 412; Select = 413; Poll = 414; Futex = 422;
  end;

implementation

end.
