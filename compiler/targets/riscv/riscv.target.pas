{ The RISC-V targets, as the driver sees them: RV64GC, and RV32IMAC with soft floats. Both are static, below 2 GiB. }
unit RiscV.Target;

{$mode objfpc}{$H+}

interface

uses Codegen.FormEmitter, Codegen.Generator, IR.Machines, IR.Modules;

type
  TRiscVGenerator = class(TFormGenerator)
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); override;
  end;

function RiscV64Machine: TMachine;
function RiscV32Machine: TMachine;

implementation

uses RiscV.Conventions, Codegen.Registers, IR.Opcodes, RiscV.Emitter, RiscV.Encoder, RiscV.Forms, RiscV.Linkage,
  RiscV.Selector;

const
  ElfCompressed = 1;
  ElfDoubleArguments = 4;

function CommonMachine(const Name: string; PointerType: TValueType): TMachine;
const
  ElfMachineRiscV = 243;
begin
  Result := Default(TMachine);
  Result.Name := Name;
  Result.Convention := RiscVConvention(TypeSizes[PointerType]);
  Result.PointerSize := TypeSizes[PointerType];
  Result.PointerType := PointerType;
  Result.HasLinkRegister := True;
  Result.PatchInstruction := @PatchInstruction;
  Result.Emulator := 'qemu-' + Name;
  Result.ElfMachine := ElfMachineRiscV;
  Result.DwarfStackPointer := Sp;
  Result.DwarfReturnAddress := Ra;
  Result.DwarfSavedRegisters := [S0, S1, S2, 19, 20, 21, 22, 23, 24, 25, 26, S11];
end;

function RiscV64Machine: TMachine;
begin
  Result := CommonMachine('riscv64', vtI64);
  Result.Defines := 'CPU64 CPURISCV CPURISCV64 CPUINT64 FPUFD';
  Result.PassesExtraFloatsAsBits := True;
  Result.Linkage := TRiscVLinkage.Create;
  Result.ElfFlags := ElfCompressed or ElfDoubleArguments;
end;

function RiscV32Machine: TMachine;
begin
  Result := CommonMachine('riscv32', vtI32);
  Result.Defines := 'CPU32 CPURISCV CPURISCV32 CPUINT32';
  Result.IsSoftFloat := True;
  Result.PairsAlignFrom := 8;
  Result.ElfFlags := ElfCompressed;
end;

{ Registers are taken from the lowest, and those from s0 have short instructions, so t0 is left out. So are the
  preserved float registers, which keeps the convention with nothing to save. }
function RegisterFacts(const Machine: TMachine): TRegisterFacts;
begin
  Result := Default(TRegisterFacts);
  Result.StackPointer := Sp;
  Result.Preserve([S0, S1, S2, 19, 20, 21, 22, 23, 24, 25, 26, S11]);
  Result.Allocatable[baInteger] := Span(S0, T6);
  if not Machine.IsSoftFloat then
    Result.Allocatable[baFloat] := (Span(X0, T6) and not Result.Preserved) shl F0;
  Result.Sizes[baInteger] := Machine.PointerSize;
  Result.Sizes[baFloat] := 8;
  Result.PassIn(baInteger, A0, A7);
  Result.PassIn(baFloat, F0 + A0, F0 + A7);
  Result.WordSize := Machine.PointerSize;
  Result.StackAlignment := 16;
end;

constructor TRiscVGenerator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts(Module.Machine);
  Emitter := TRiscVEmitter.Create(Code, Module);
  Selector := TRiscVSelector.Create(Module, Code);
end;

end.
