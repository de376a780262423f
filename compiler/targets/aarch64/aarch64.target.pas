{ The AArch64 target, as the driver sees it: Linux, the standard calling convention, static and linked below 2 GiB. }
unit AArch64.Target;

{$mode objfpc}{$H+}

interface

uses Codegen.FormEmitter, Codegen.Generator, IR.Machines, IR.Modules;

type
  TAArch64Generator = class(TFormGenerator)
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); override;
  end;

function AArch64Machine: TMachine;

implementation

uses AArch64.Conventions, AArch64.Emitter, AArch64.Encoder, AArch64.Forms, AArch64.Linkage, AArch64.Selector,
  Codegen.Registers,
  IR.Opcodes;

function AArch64Machine: TMachine;
const
  ElfMachineAArch64 = 183;
begin
  Result := Default(TMachine);
  Result.Name := 'aarch64';
  Result.Convention := AArch64Convention;
  Result.Defines := 'CPU64 CPUAARCH64 CPUINT64 FPUVFP';
  Result.PointerSize := 8;
  Result.PointerType := vtI64;
  Result.HasVectors := True;
  Result.HasLinkRegister := True;
  Result.LosesFloatMask := True;
  Result.PatchInstruction := @PatchInstruction;
  Result.Emulator := 'qemu-aarch64';
  Result.Linkage := TAArch64Linkage.Create;
  Result.ElfMachine := ElfMachineAArch64;
  Result.DwarfStackPointer := Sp;
  Result.DwarfReturnAddress := X30;
  Result.DwarfSavedRegisters := [X29, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28];
end;

{ A call preserves only half of each of v8 to v15. Leaving them alone keeps the convention with nothing to save. }
function RegisterFacts: TRegisterFacts;
begin
  Result := Default(TRegisterFacts);
  Result.StackPointer := Sp;
  Result.Preserve([X29, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28]);
  Result.Allocatable[baInteger] := Span(X0, 15) or Result.Preserved;
  Result.Allocatable[baFloat] := Span(V0, V0 + 7) or Span(V0 + 16, V0 + 31);
  Result.Sizes[baInteger] := 8;
  Result.Sizes[baFloat] := 16;
  Result.PassIn(baInteger, X0, X0 + 7);
  Result.PassIn(baFloat, V0, V0 + 7);
  Result.ResultAddress := X0 + 8;
  Result.WordSize := 8;
  Result.StackAlignment := 16;
end;

constructor TAArch64Generator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts;
  Emitter := TAArch64Emitter.Create(Code, Module);
  Selector := TAArch64Selector.Create(Module, Code);
end;

end.
