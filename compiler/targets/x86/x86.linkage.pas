{ x86 in the toolchain: the System V ABI's relocations, and the code that leads into shared libraries. }
unit X86.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Linkage;

type
  TX86Linkage = class(TLinkage)
  public
    constructor Create;
    function NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer; override;
    function ThreadAccess(Cell, Finder: TGlobal): TFragment; override;
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

  TI386Linkage = class(TLinkage)
  public
    constructor Create;
    function ThreadPointer: TFragment; override;
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; override;
    function Stub(Cell: TGlobal): TFragment; override;
    function HostedStart(Main, Starter: TGlobal): TFragment; override;
  end;

implementation

uses Base.Positions;

const
  { The ABI's names for these start with R_X86_64_. }
  Direct64 = 1; Pc32 = 2; Plt32 = 4; CopyData = 5; JumpSlot = 7; Relative = 8; GotPcRel = 9; Direct32 = 10;
  Direct32Signed = 11; ThreadModule = 16; BlockOffset64 = 17; ThreadOffset64 = 18; GeneralDynamic = 19;
  LocalDynamic = 20; BlockOffset32 = 21; GotThreadOffset = 22; ThreadOffset32 = 23; GotPcRelX = 41; RexGotPcRelX = 42;
  I386ThreadOffset = 14;

constructor TX86Linkage.Create;
begin
  inherited Create;
  Loader := '/lib64/ld-linux-x86-64.so.2';
  Triplet := 'x86_64-linux-gnu';
  HasAddends := True;
  HasAssembler := True;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Direct64;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
  LoaderNumbers[lrThreadOffset] := ThreadOffset64;
  LoaderNumbers[lrThreadPair] := ThreadModule;
  LoaderNumbers[lrThreadPairRest] := BlockOffset64;
end;

function TX86Linkage.NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer;
begin
  if Role = trPairCell then
    Exit(GeneralDynamic);
  case Kind of
    rkAbsolute32: Result := Direct32Signed;
    rkAbsolute64: Result := Direct64;
    rkRelative32: Result := Pc32;
    rkCall32: Result := Plt32;
  else
    Result := 0;
  end;
end;

function TX86Linkage.Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean;
begin
  Result := True;
  Relocation.IsIndirect := Number in [GotPcRel, GotPcRelX, RexGotPcRelX];
  case Number of
    GeneralDynamic: Relocation.Role := trPairCell;
    LocalDynamic: Relocation.Role := trBlockCell;
    GotThreadOffset: Relocation.Role := trOffsetCell;
    ThreadOffset32: Relocation.Role := trDistance;
  end;
  case Number of
    Direct32, Direct32Signed, BlockOffset32, ThreadOffset32: Relocation.Kind := rkAbsolute32;
    Direct64, BlockOffset64: Relocation.Kind := rkAbsolute64;
    Pc32, GotPcRel, GotPcRelX, RexGotPcRelX, GeneralDynamic, LocalDynamic, GotThreadOffset:
      Relocation.Kind := rkRelative32;
    Plt32: Relocation.Kind := rkCall32;
  else
    Result := False;
  end;
end;

{ An instruction that ends with an address, or with a displacement from the next. }
procedure AddReferring(Code: TFragment; const Opcode: AnsiString; Kind: TRelocationKind; Target: TGlobal);
begin
  Code.Bytes.AddText(Opcode);
  Code.Relocate(Code.Bytes.Count, Kind, Target, -4 * Ord(Kind <> rkAbsolute32), NoPosition);
  Code.Bytes.Add32(0);
end;

function TX86Linkage.Stub(Cell: TGlobal): TFragment;
begin
  Result := TFragment.Create(8);
  AddReferring(Result, #$FF#$25, rkRelative32, Cell); { jmp [Cell] }
end;

function TX86Linkage.HostedStart(Main, Starter: TGlobal): TFragment;
begin
  Result := TFragment.Create(1);
  Result.Bytes.AddText(
    #$31#$ED +             { xor ebp, ebp }
    #$49#$89#$D1 +         { mov r9, rdx: what the loader wants called at the end }
    #$5E +                 { pop rsi: argc }
    #$48#$89#$E2 +         { mov rdx, rsp: argv }
    #$48#$83#$E4#$F0 +     { and rsp, -16 }
    #$50#$54 +             { push rax; push rsp: the end of the stack }
    #$45#$31#$C0#$31#$C9); { xor r8d, r8d; xor ecx, ecx }
  AddReferring(Result, #$48#$8D#$3D, rkRelative32, Main); { lea rdi, [Main] }
  AddReferring(Result, #$E8, rkCall32, Starter);
  Result.Bytes.AddText(#$0F#$0B); { ud2 }
end;

function TX86Linkage.ThreadAccess(Cell, Finder: TGlobal): TFragment;
begin
  Result := TFragment.Create(16);
  AddReferring(Result, #$50#$66#$48#$8D#$3D, rkRelative32, Cell); { push rax; lea rdi, [Cell] }
  AddReferring(Result, #$66#$66#$48#$E8, rkCall32, Finder);
  Result.Bytes.AddText(#$59#$C3); { pop rcx; ret }
end;

{ i386 has the numbers of x86-64 for these, with its own word in the place of 64 bits. }
constructor TI386Linkage.Create;
begin
  inherited Create;
  Loader := '/lib/ld-linux.so.2';
  Triplet := 'i386-linux-gnu';
  MakesOnlyExecutables := True;
  HasAssembler := True;
  LoaderNumbers[lrRelative] := Relative;
  LoaderNumbers[lrAddress] := Direct64;
  LoaderNumbers[lrJumpSlot] := JumpSlot;
  LoaderNumbers[lrCopy] := CopyData;
  LoaderNumbers[lrThreadOffset] := I386ThreadOffset;
end;

function TI386Linkage.ThreadPointer: TFragment;
begin
  Result := TFragment.Create(8);
  Result.Bytes.AddText(#$65#$A1#0#0#0#0#$C3); { mov eax, gs:[0]; ret }
end;

function TI386Linkage.Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean;
begin
  Result := Number in [Direct64, Pc32, Plt32];
  Relocation.IsIndirect := False;
  if Number = Direct64 then
    Relocation.Kind := rkAbsolute32
  else
    Relocation.Kind := rkRelative32;
end;

function TI386Linkage.Stub(Cell: TGlobal): TFragment;
begin
  Result := TFragment.Create(8);
  AddReferring(Result, #$FF#$25, rkAbsolute32, Cell); { jmp [Cell] }
end;

function TI386Linkage.HostedStart(Main, Starter: TGlobal): TFragment;
begin
  Result := TFragment.Create(1);
  Result.Bytes.AddText(
    #$31#$ED +      { xor ebp, ebp }
    #$5E#$89#$E1 +  { pop esi; mov ecx, esp: argc and argv }
    #$83#$E4#$F0 +  { and esp, -16 }
    #$50#$54 +      { push eax; push esp: the end of the stack }
    #$52#$55#$55 +  { push edx: what the loader wants called at the end; then two zeros }
    #$51#$56);      { push ecx; push esi }
  AddReferring(Result, #$68, rkAbsolute32, Main); { push Main }
  AddReferring(Result, #$E8, rkCall32, Starter);
  Result.Bytes.AddText(#$0F#$0B); { ud2 }
end;

end.
