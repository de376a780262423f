{ The 32-bit Arm target, as the driver sees it: ARMv7, hard floats, and Linux. }
unit Arm32.Target;

{$mode objfpc}{$H+}

interface

uses Codegen.FormEmitter, Codegen.Generator, IR.Machines, IR.Modules;

type
  TArm32Generator = class(TFormGenerator)
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); override;
  end;

function Arm32Machine: TMachine;

implementation

uses Arm32.Conventions, Arm32.Emitter, Arm32.Encoder, Arm32.Forms, Arm32.Linkage, Arm32.Selector, Codegen.Registers,
  IR.Opcodes;

function Arm32Machine: TMachine;
const
  ElfMachineArm = 40;
  FifthAbiWithHardFloats = $05000400;
begin
  Result := Default(TMachine);
  Result.Name := 'arm32';
  Result.Convention := Arm32Convention;
  Result.Defines := 'CPU32 CPUARM CPUARM32 CPUARMV7A CPUINT32 FPUVFPV3_D16 FPC_ARMHF FPC_ABI_EABIHF';
  Result.PointerSize := 4;
  Result.PointerType := vtI32;
  Result.HasPairExchange := True;
  Result.HasLinkRegister := True;
  Result.PatchInstruction := @PatchInstruction;
  Result.Emulator := 'qemu-arm';
  Result.ElfMachine := ElfMachineArm;
  Result.Linkage := TArm32Linkage.Create;
  Result.ElfFlags := FifthAbiWithHardFloats;
  Result.DwarfStackPointer := Sp;
  Result.DwarfReturnAddress := Lr;
  Result.DwarfSavedRegisters := [Fp, 4, 5, 6, 7, 8, 9, 10];
end;

{ A call preserves d8 to d15. Leaving them alone keeps the convention with nothing to save. }
function RegisterFacts: TRegisterFacts;
begin
  Result := Default(TRegisterFacts);
  Result.StackPointer := Sp;
  Result.Preserve([Fp, 4, 5, 6, 7, 8, 9, 10]);
  Result.Allocatable[baInteger] := Span(R0, R3) or Result.Preserved;
  Result.Allocatable[baFloat] := Span(D0, D0 + 7);
  Result.Sizes[baInteger] := 4;
  Result.Sizes[baFloat] := 8;
  Result.PassIn(baInteger, R0, R3);
  Result.PassIn(baFloat, D0, D0 + 7);
  Result.WordSize := 4;
  Result.StackAlignment := 8;
end;

constructor TArm32Generator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts;
  Selector := TArm32Selector.Create(Module, Code);
  Emitter := TArm32Emitter.Create(Code, Module, TArm32Selector(Selector));
end;

end.
