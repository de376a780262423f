{ 32-bit Arm in the toolchain: the code that leads into shared libraries, and the relocations of data. }
unit Arm32.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Linkage;

type
  TArm32Linkage = class(TLinkage)
  public
    constructor Create;
    function ThreadPointer: TFragment; override;
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

implementation

uses Arm32.Forms;

const
  { The ABI's names for these start with R_ARM_. }
  Absolute32 = 2; Relative32 = 3; ThreadOffset = 19; CopyData = 20; JumpSlot = 22; Relative = 23;

constructor TArm32Linkage.Create;
begin
  inherited Create;
  Loader := '/lib/ld-linux-armhf.so.3';
  Triplet := 'arm-linux-gnueabihf';
  MakesOnlyExecutables := True;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Absolute32;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
  LoaderNumbers[lrThreadOffset] := ThreadOffset;
end;

function TArm32Linkage.ThreadPointer: TFragment;
begin
  Result := TFragment.Create(4);
  Result.Bytes.Add32($EE1D0F70); { mrc p15, 0, r0, c13, c0, 3 }
  Result.Bytes.Add32($E12FFF1E); { bx lr }
end;

function TArm32Linkage.Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean;
begin
  Result := Number in [Absolute32, Relative32];
  Relocation.IsIndirect := False;
  if Number = Absolute32 then
    Relocation.Kind := rkAbsolute32
  else
    Relocation.Kind := rkRelative32;
end;

procedure AddAddress(Code: TFragment; Place: Cardinal; Target: TGlobal);
begin
  Code.AddInstruction(Forms[fmMoveLow].Bits or Place shl 12, rkInstruction, Target);
  Code.AddInstruction(Forms[fmMoveHigh].Bits or Place shl 12, rkInstruction, Target);
end;

function TArm32Linkage.Stub(Cell: TGlobal): TFragment;
begin
  Result := TFragment.Create(4);
  AddAddress(Result, Ip, Cell);
  Result.Bytes.Add32($E59CF000); { ldr pc, [ip] }
end;

function TArm32Linkage.HostedStart(Main, Starter: TGlobal): TFragment;
const
  Opening: array[0..8] of Cardinal = (
    $E3A0B000, $E3A0E000,  { mov fp, #0; mov lr, #0 }
    $E59D1000, $E28D2004,  { ldr r1, [sp]; add r2, sp, #4: argc and argv }
    $E24DD004,             { sub sp, sp, #4: keeps the stack aligned }
    $E52D2004,             { push r2: the end of the stack }
    $E52D0004,             { push r0: what the loader wants called at the end }
    $E3A03000, $E52D3004); { mov r3, #0; push r3 }
var
  Instruction: Cardinal;
begin
  Result := TFragment.Create(4);
  for Instruction in Opening do
    Result.Bytes.Add32(Instruction);
  AddAddress(Result, R0, Main);
  Result.AddInstruction(Forms[fmCall].Bits, rkCallInstruction, Starter);
  Result.Bytes.Add32(Forms[fmUndefined].Bits);
end;

end.
