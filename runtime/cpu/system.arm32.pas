{ What the runtime knows of 32-bit Arm. System.X86 and System.LoadStore explain the names. }
unit System.Arm32;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CalleeSavedCount = 8;

  OpenDirectly = $10000;
  OpenLarge = $20000;
  OpenOnlyFolder = $4000;
  OpenWithoutFollowing = $8000;
  MapOffsetUnit = 4096;

  SignalRecordOffset = 128;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (19, 12, 13, 14, 15, 16, 17, 18);
  SignalScratchPlace = 20;
  SignalStackPlace = 21;
  SignalLinkPlace = 22;
  SignalAddressPlace = 23;

  FloatTrapBits: array[0..5] of Byte = (1, 0, 2, 4, 8, $10);
  RoundingBits: array[0..3] of LongWord = (0, $800000, $400000, $C00000);
  InitialFloatControl = 7;
  { udf #1 and udf #2 }
  DivisorTrap = $E7F000F1;
  FloatTrap = $E7F000F2;

type
  TKernelSignalAction = packed record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
  end;

{ Lets the compiled code use sdiv and udiv, if the kernel's notes after the environment say that the CPU has them. }
procedure AllowDivision(Environment: PPointer);

implementation

uses System.Machine;

procedure AllowDivision(Environment: PPointer);
const
  Capabilities = 16;
  CanDivide = 1 shl 17;
  { As Arm32.Emitter has it. }
  Divides = $20;
var
  Note: PPtrUInt;
begin
  while Environment^ <> nil do
    Inc(Environment);
  Note := PPtrUInt(Environment + 1);
  while (Note[0] <> 0) and (Note[0] <> Capabilities) do
    Inc(Note, 2);
  if (Note[0] = Capabilities) and (Note[1] and CanDivide <> 0) then
    SetThreadPointer(Pointer(PtrUInt(ThreadPointer) or Divides));
end;

end.
