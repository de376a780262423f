{ The Xtensa target, as the driver sees it: Linux, the call0 convention and soft floats, on a core such as the DC232B. }
unit Xtensa.Target;

{$mode objfpc}{$H+}

interface

uses Codegen.FormEmitter, Codegen.Generator, IR.Fragments, IR.Machines, IR.Modules;

type
  TXtensaGenerator = class(TFormGenerator)
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); override;
    function StartFragment: TFragment; override;
  end;

function XtensaMachine: TMachine;

implementation

uses IR.Conventions, Codegen.Registers, IR.Opcodes, Xtensa.Emitter, Xtensa.Encoder, Xtensa.Forms, Xtensa.Selector;

function XtensaMachine: TMachine;
const
  ElfMachineXtensa = 94;
  HasInstructionsAndLiterals = $300;
begin
  Result := Default(TMachine);
  Result.Name := 'xtensa';
  Result.Convention := TConvention.Create(4, 6, 0);
  Result.Defines := 'CPU32 CPUXTENSA CPUINT32 FPC_ABI_CALL0';
  Result.PointerSize := 4;
  Result.PointerType := vtI32;
  Result.IsSoftFloat := True;
  Result.NeedsAlignment := True;
  Result.HasLinkRegister := True;
  Result.PatchInstruction := @PatchInstruction;
  Result.Emulator := 'qemu-xtensa -xtensa-abi-call0';
  Result.ElfMachine := ElfMachineXtensa;
  Result.ElfFlags := HasInstructionsAndLiterals;
  Result.DwarfStackPointer := Sp;
  Result.DwarfReturnAddress := A0;
  Result.DwarfSavedRegisters := [A15, A12, 13, 14];
end;

function RegisterFacts: TRegisterFacts;
begin
  Result := Default(TRegisterFacts);
  Result.StackPointer := Sp;
  Result.Preserve([A15, A12, 13, 14]);
  Result.Allocatable[baInteger] := Span(A2, A9) or Result.Preserved;
  Result.Sizes[baInteger] := 4;
  Result.PassIn(baInteger, A2, A2 + 5);
  Result.WordSize := 4;
  Result.StackAlignment := 16;
end;

constructor TXtensaGenerator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts;
  Emitter := TXtensaEmitter.Create(Code, Module);
  Selector := TXtensaSelector.Create(Module, Code);
end;

function TXtensaGenerator.StartFragment: TFragment;
begin
  TXtensaEmitter(Emitter).Encoder.ForgetPool;
  Result := inherited StartFragment;
end;

end.
