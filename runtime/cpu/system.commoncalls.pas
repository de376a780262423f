{ The numbers for system calls that Linux gives to all its newer CPUs. }
unit System.CommonCalls;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  SystemCalls = record
  const
    CurrentFolder = 17;
    Duplicate = 23;
    DuplicateTo = 24;
    FileControl = 25;
    DeviceControl = 29;
    LockFile = 32;
    MakeNodeAt = 33;
    MakeFolderAt = 34;
    UnlinkAt = 35;
    SymbolicLinkAt = 36;
    LinkAt = 37;
    FileSystemStatus = 43;
    OpenFileSystemStatus = 44;
    Truncate = 46;
    AccessAt = 48;
    ChangeFolder = 49;
    ChangeModeAt = 53;
    ChangeOwnerAt = 54;
    OpenAt = 56;
    Close = 57;
    Pipe = 59;
    ReadFolder = 61;
    Seek = 62;
    Read = 63;
    Write = 64;
    ReadVector = 65;
    WriteVector = 66;
    ReadVectorAt = 69;
    WriteVectorAt = 70;
    Select = {$ifdef CPU64} 72 {$else} 413 {$endif};
    Poll = {$ifdef CPU64} 73 {$else} 414 {$endif};
    ReadLinkAt = 78;
    Synchronize = 82;
    SetTimesAt = {$ifdef CPU64} 88 {$else} 412 {$endif};
    ExitThread = 93;
    ExitProcess = 94;
    Futex = {$ifdef CPU64} 98 {$else} 422 {$endif};
    Sleep = {$ifdef CPU64} 115 {$else} 407 {$endif};
    SetTimer = 103;
    SetClockTime = {$ifdef CPU64} 112 {$else} 404 {$endif};
    ClockTime = {$ifdef CPU64} 113 {$else} 403 {$endif};
    AllowedProcessors = 123;
    Yield = 124;
    Kill = 129;
    SignalStack = 132;
    AwaitSignal = 133;
    SignalAction = 134;
    SignalMask = 135;
    PendingSignals = 136;
    SetPriority = 140;
    Priority = 141;
    SetGroupId = 144;
    SetUserId = 146;
    Times = 153;
    ProcessGroup = 155;
    SessionId = 156;
    NewSession = 157;
    Groups = 158;
    SystemName = 160;
    CreationMask = 166;
    ProcessId = 172;
    ParentId = 173;
    UserId = 174;
    EffectiveUserId = 175;
    GroupId = 176;
    EffectiveGroupId = 177;
    Socket = 198;
    SocketPair = 199;
    Bind = 200;
    Listen = 201;
    Accept = 202;
    Connect = 203;
    SocketName = 204;
    PeerName = 205;
    SendTo = 206;
    ReceiveFrom = 207;
    SetSocketOption = 208;
    SocketOption = 209;
    Shutdown = 210;
    UnmapMemory = 215;
    RemapMemory = 216;
    Clone = 220;
    Execute = 221;
    MapMemory = 222;
    ProtectMemory = 226;
    AdviseMemory = 233;
    WaitForChild = 95;
    MemoryFile = 279;
    ExecuteAt = 281;
    Limits = 261;
    RenameAt = 276;
    RandomBytes = 278;
    FileStatusAt = 291;
  end;

implementation

end.
