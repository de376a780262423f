{ What the runtime knows of AArch64. System.X86 and System.LoadStore explain the names. }
unit System.AArch64;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CalleeSavedCount = 11;

  OpenDirectly = $10000;
  OpenLarge = 0;
  OpenOnlyFolder = $4000;
  OpenWithoutFollowing = $8000;
  MapOffsetUnit = 1;

  SignalRecordOffset = 128;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (52, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51);
  SignalScratchPlace = 39;
  SignalLinkPlace = 53;
  SignalStackPlace = 54;
  SignalAddressPlace = 55;

  FloatTrapBits: array[0..5] of Byte = (1, 0, 2, 4, 8, $10);
  RoundingBits: array[0..3] of LongWord = (0, $800000, $400000, $C00000);
  InitialFloatControl = 7;
  { udf #1 and udf #2 }
  DivisorTrap = 1;
  FloatTrap = 2;

type
  TKernelSignalAction = record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
  end;

implementation

end.
