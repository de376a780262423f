{ Linux's numbers for system calls on x86-64. }
unit System.X64Calls;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  SystemCalls = record
  const
    Read = 0; Write = 1; Close = 3; Seek = 8; MapMemory = 9; ProtectMemory = 10; UnmapMemory = 11; SignalAction = 13;
    SignalMask = 14; DeviceControl = 16; ReadVector = 19; WriteVector = 20; Yield = 24; RemapMemory = 25;
    AdviseMemory = 28; Duplicate = 32; SetTimer = 38; ProcessId = 39; Socket = 41; Connect = 42; Accept = 43;
    SendTo = 44; ReceiveFrom = 45; Shutdown = 48; Bind = 49; Listen = 50; SocketName = 51; PeerName = 52;
    SocketPair = 53; SetSocketOption = 54; SocketOption = 55; Clone = 56; Execute = 59; ExitThread = 60; Kill = 62;
    SystemName = 63; FileControl = 72; LockFile = 73; Synchronize = 74; Truncate = 77; CurrentFolder = 79;
    ChangeFolder = 80; CreationMask = 95; Times = 100; UserId = 102; GroupId = 104; SetUserId = 105; SetGroupId = 106;
    EffectiveUserId = 107; EffectiveGroupId = 108; ParentId = 110; NewSession = 112; Groups = 115; ProcessGroup = 121;
    SessionId = 124; PendingSignals = 127; AwaitSignal = 130; SignalStack = 131; FileSystemStatus = 137;
    OpenFileSystemStatus = 138; Priority = 140; SetPriority = 141; Futex = 202; AllowedProcessors = 204;
    ReadFolder = 217; SetClockTime = 227; ClockTime = 228; Sleep = 230; ExitProcess = 231; WaitForChild = 247;
    OpenAt = 257; MakeFolderAt = 258; MakeNodeAt = 259; ChangeOwnerAt = 260; UnlinkAt = 263; LinkAt = 265;
    SymbolicLinkAt = 266; ReadLinkAt = 267; ChangeModeAt = 268; AccessAt = 269; Select = 270; Poll = 271;
    SetTimesAt = 280; DuplicateTo = 292; Pipe = 293; ReadVectorAt = 295; WriteVectorAt = 296; Limits = 302;
    RenameAt = 316; RandomBytes = 318; MemoryFile = 319; ExecuteAt = 322; FileStatusAt = 332;
  end;

implementation

end.
