{ AArch64 in the toolchain: the code that leads into shared libraries, and the relocations of other compilers. }
unit AArch64.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Linkage;

type
  TAArch64Linkage = class(TLinkage)
  public
    constructor Create;
    function NumberOf(Kind: TRelocationKind): Integer; override;
    function Translate(Number: Integer; out Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

implementation

uses AArch64.Forms;

const
  { The ABI's names for these start with R_AARCH64_. }
  Absolute64 = 257; Absolute32 = 258; Relative32 = 261; Page = 275; AddLow = 277; AccessLow8 = 278; Jump26 = 282;
  Call26 = 283; AccessLow16 = 284; AccessLow64 = 286; AccessLow128 = 299; CellPage = 311; CellLow = 312;
  CopyData = 1024; JumpSlot = 1026; Relative = 1027;

constructor TAArch64Linkage.Create;
begin
  inherited Create;
  Loader := '/lib/ld-linux-aarch64.so.1';
  Triplet := 'aarch64-linux-gnu';
  HasAddends := True;
  MakesOnlyExecutables := True;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Absolute64;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
end;

function TAArch64Linkage.NumberOf(Kind: TRelocationKind): Integer;
const
  Numbers: array[rkAbsolute32..rkRelative32] of Integer = (Absolute32, Absolute64, Relative32);
begin
  Result := Numbers[Kind];
end;

function TAArch64Linkage.Translate(Number: Integer; out Relocation: TObjectRelocation): Boolean;
begin
  Result := True;
  Relocation.IsIndirect := (Number = CellPage) or (Number = CellLow);
  case Number of
    Absolute64: Relocation.Kind := rkAbsolute64;
    Absolute32: Relocation.Kind := rkAbsolute32;
    Relative32: Relocation.Kind := rkRelative32;
    Jump26, Call26: Relocation.Kind := rkCallInstruction;
    Page, AddLow, AccessLow8, AccessLow16..AccessLow64, AccessLow128, CellPage, CellLow:
      Relocation.Kind := rkInstruction;
  else
    Result := False;
  end;
end;

function TAArch64Linkage.Stub(Cell: TGlobal): TFragment;
begin
  Result := TFragment.Create(4);
  Result.AddInstruction(Forms[fmPage].Bits or X16, rkInstruction, Cell);
  Result.AddInstruction($F9400210, rkInstruction, Cell); { ldr x16, [x16] }
  Result.Bytes.Add32(Forms[fmJumpRegister].Bits or X16 shl 5);
end;

function TAArch64Linkage.HostedStart(Main, Starter: TGlobal): TFragment;
const
  Opening: array[0..7] of Cardinal = (
    $D280001D, $D280001E,  { mov x29, #0; mov x30, #0 }
    $AA0003E5,             { mov x5, x0: what the loader wants called at the end }
    $F94003E1, $910023E2,  { ldr x1, [sp]; add x2, sp, #8: argc and argv }
    $910003E6,             { mov x6, sp: the end of the stack }
    $D2800003, $D2800004); { mov x3, #0; mov x4, #0 }
var
  Instruction: Cardinal;
begin
  Result := TFragment.Create(4);
  for Instruction in Opening do
    Result.Bytes.Add32(Instruction);
  Result.AddInstruction(Forms[fmPage].Bits, rkInstruction, Main);
  Result.AddInstruction(Forms[fmAddLow].Bits, rkInstruction, Main);
  Result.AddInstruction(Forms[fmCall].Bits, rkCallInstruction, Starter);
  Result.Bytes.Add32(Forms[fmUndefined].Bits);
end;

end.
