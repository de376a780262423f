{ What the runtime knows of RISC-V, at either width. System.X86 and System.LoadStore explain the names. }
unit System.RiscV;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CalleeSavedCount = 12;

  OpenDirectly = $4000;
  OpenLarge = {$ifdef CPU64} 0 {$else} $8000 {$endif};
  OpenOnlyFolder = $10000;
  OpenWithoutFollowing = $20000;
  MapOffsetUnit = {$ifdef CPU64} 1 {$else} 4096 {$endif};

  SignalRecordOffset = 128;
  { The registers follow in their order, with the address in the place of x0. }
  SignalAddressPlace = {$ifdef CPU64} 22 {$else} 40 {$endif};
  SignalLinkPlace = SignalAddressPlace + 1;
  SignalStackPlace = SignalAddressPlace + 2;
  SignalScratchPlace = SignalAddressPlace + 6;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte =
    {$ifdef CPU64} (30, 31, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49)
    {$else} (48, 49, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67) {$endif};

  FloatTrapBits: array[0..5] of Byte = ($10, 0, 8, 4, 2, 1);
  RoundingBits: array[0..3] of LongWord = (0, $40, $60, $20);
  InitialFloatControl = $1C;
  { Writes to two counters that can only be read. }
  DivisorTrap = $C0001073;
  FloatTrap = $C0101073;

type
  TKernelSignalAction = record
    Handler: Pointer;
    Flags: PtrUInt;
    Blocked: QWord;
    { Some versions of qemu take the record to be a word longer. }
    Spare: PtrUInt;
  end;

implementation

end.
