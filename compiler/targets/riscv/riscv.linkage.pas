{ 64-bit RISC-V in the toolchain: the code that leads into shared libraries, and the relocations of data. }
unit RiscV.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Linkage;

type
  TRiscVLinkage = class(TLinkage)
  public
    constructor Create;
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

implementation

uses RiscV.Forms;

const
  { The ABI's names for these start with R_RISCV_. }
  Absolute32 = 1; Absolute64 = 2; Relative = 3; CopyData = 4; JumpSlot = 5; ThreadOffset = 11; Relative32 = 57;
  Numbers: array[rkAbsolute32..rkRelative32] of Integer = (Absolute32, Absolute64, Relative32);

constructor TRiscVLinkage.Create;
begin
  inherited Create;
  Loader := '/lib/ld-linux-riscv64-lp64d.so.1';
  Triplet := 'riscv64-linux-gnu';
  HasAddends := True;
  MakesOnlyExecutables := True;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Absolute64;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
  LoaderNumbers[lrThreadOffset] := ThreadOffset;
end;

function TRiscVLinkage.Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean;
var
  Kind: TRelocationKind;
begin
  Relocation.IsIndirect := False;
  for Kind := Low(Numbers) to High(Numbers) do
  begin
    Relocation.Kind := Kind;
    if Numbers[Kind] = Number then
      Exit(True);
  end;
  Result := False;
end;

function TRiscVLinkage.Stub(Cell: TGlobal): TFragment;
begin
  Result := TFragment.Create(2);
  Result.AddInstruction(Forms[fmHigh].Bits or T1 shl 7, rkInstruction, Cell);
  Result.AddInstruction($00033303, rkInstruction, Cell); { ld t1, 0(t1) }
  Result.Bytes.Add32(Forms[fmJumpRegister].Bits or T1 shl 15);
end;

function TRiscVLinkage.HostedStart(Main, Starter: TGlobal): TFragment;
const
  Opening: array[0..5] of Cardinal = (
    $00050793,             { mv a5, a0: what the loader wants called at the end }
    $00013583, $00810613,  { ld a1, 0(sp); addi a2, sp, 8: argc and argv }
    $00010813,             { mv a6, sp: the end of the stack }
    $00000693, $00000713); { li a3, 0; li a4, 0 }
var
  Instruction: Cardinal;
begin
  Result := TFragment.Create(2);
  for Instruction in Opening do
    Result.Bytes.Add32(Instruction);
  Result.AddInstruction(Forms[fmHigh].Bits or A0 shl 7, rkInstruction, Main);
  Result.AddInstruction(Forms[fmAddLow].Bits or A0 shl 7 or A0 shl 15, rkInstruction, Main);
  Result.AddInstruction(Forms[fmFar].Bits or Ra shl 7, rkCallInstruction, Starter);
  Result.Bytes.Add32(Forms[fmJumpFar].Bits or Ra shl 7 or Ra shl 15);
  Result.Bytes.Add32(Forms[fmTrap].Bits);
end;

end.
