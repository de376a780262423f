{ AArch64 in the toolchain: the code that leads into shared libraries, and the relocations of other compilers. }
unit AArch64.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Linkage;

type
  TAArch64Linkage = class(TLinkage)
  public
    constructor Create;
    function NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer; override;
    function ThreadAccess(Cell, Finder: TGlobal): TFragment; override;
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

implementation

uses AArch64.Encoder, AArch64.Forms;

const
  { The ABI's names for these start with R_AARCH64_. }
  Absolute64 = 257; Absolute32 = 258; Relative32 = 261; Page = 275; AddLow = 277; AccessLow8 = 278; Jump26 = 282;
  Call26 = 283; AccessLow16 = 284; AccessLow64 = 286; AccessLow128 = 299; CellPage = 311; CellLow = 312;
  OffsetPage = 541; OffsetLow = 542; DistanceHigh = 549; DistanceLow = 551; PairPage = 562; PairLoad = 563;
  PairAdd = 564; PairCall = 569; CopyData = 1024; JumpSlot = 1026; Relative = 1027; ThreadOffset = 1030; Pair = 1031;

constructor TAArch64Linkage.Create;
begin
  inherited Create;
  Loader := '/lib/ld-linux-aarch64.so.1';
  Triplet := 'aarch64-linux-gnu';
  HasAddends := True;
  ThreadHeaderSize := 16;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Absolute64;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
  LoaderNumbers[lrThreadOffset] := ThreadOffset;
  LoaderNumbers[lrThreadPair] := Pair;
end;

function TAArch64Linkage.NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer;
const
  Numbers: array[rkAbsolute32..rkRelative32] of Integer = (Absolute32, Absolute64, Relative32);
  Accesses: array[0..4] of Integer = (AccessLow8, AccessLow16, AccessLow16 + 1, AccessLow64, AccessLow128);
  ForPair: array[ikPage..ikAccess] of Integer = (PairPage, PairAdd, PairLoad);
begin
  if Kind <= rkRelative32 then
    Exit(Numbers[Kind]);
  if Kind = rkReference then
    Exit(PairCall * Ord(Role = trPairCell));
  if Role = trPairCell then
    Exit(ForPair[KindOfInstruction(Field)]);
  case KindOfInstruction(Field) of
    ikJump: Result := Jump26 + Field shr 31;
    ikPage: Result := Page;
    ikAdd: Result := AddLow;
  else
    Result := Accesses[AccessScale(Field)];
  end;
end;

function TAArch64Linkage.Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean;
begin
  Result := True;
  Relocation.IsIndirect := (Number = CellPage) or (Number = CellLow);
  case Number of
    OffsetPage, OffsetLow: Relocation.Role := trOffsetCell;
    DistanceHigh..DistanceLow: Relocation.Role := trDistance;
    PairPage..PairAdd, PairCall: Relocation.Role := trPairCell;
  end;
  case Number of
    PairCall: Relocation.Kind := rkReference;
    Absolute64: Relocation.Kind := rkAbsolute64;
    Absolute32: Relocation.Kind := rkAbsolute32;
    Relative32: Relocation.Kind := rkRelative32;
    Jump26, Call26: Relocation.Kind := rkCallInstruction;
    Page, AddLow, AccessLow8, AccessLow16..AccessLow64, AccessLow128, CellPage, CellLow, OffsetPage, OffsetLow,
    DistanceHigh..DistanceLow, PairPage..PairAdd:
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

{ The pair's first word is a function, which gives the datum's distance from the thread pointer. }
function TAArch64Linkage.ThreadAccess(Cell, Finder: TGlobal): TFragment;
begin
  Result := TFragment.Create(4);
  Result.Bytes.Add32($A9BF7BFD); { stp x29, x30, [sp, #-16]! }
  Result.AddInstruction(Forms[fmPage].Bits, rkInstruction, Cell);
  Result.AddInstruction($F9400001, rkInstruction, Cell); { ldr x1, [x0] }
  Result.AddInstruction(Forms[fmAddLow].Bits, rkInstruction, Cell);
  Result.AddInstruction(Forms[fmCallRegister].Bits or 1 shl 5, rkReference, Cell);
  Result.Bytes.Add32(Forms[fmGetThread].Bits or 1);
  Result.Bytes.Add32($8B010000); { add x0, x0, x1 }
  Result.Bytes.Add32($A8C17BFD); { ldp x29, x30, [sp], #16 }
  Result.Bytes.Add32($D65F03C0); { ret }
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
