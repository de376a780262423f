{ The x86-64 target, as the driver sees it: Linux, System V, static and linked below 2 GiB. }
unit X86.Target;

{$mode objfpc}{$H+}

interface

uses Codegen.Generator, IR.Fragments, IR.Machines, IR.Modules;

type
  TX86Generator = class(TGenerator)
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); override;
    function StartFragment: TFragment; override;
  end;

function X86Machine: TMachine;

implementation

uses IR.Opcodes, X86.Arguments, X86.Emitter, X86.Encoder, X86.Forms, X86.Linkage, X86.Registers, X86.Selector;

function X86Machine: TMachine;
const
  ElfMachineX86_64 = 62;
begin
  Result := Default(TMachine);
  Result.Name := 'x86_64';
  Result.Defines := 'CPU64 CPUX86_64 CPUAMD64 CPUX64 CPUATHLON64 FPUSSE64 CPUX86_HAS_CMOV CPUX86_HAS_SSE2 ' +
    'CPUX86_HAS_SSEUNIT CPUINT64 FPC_HAS_RIP_RELATIVE';
  Result.PointerSize := 8;
  Result.PointerType := vtI64;
  Result.HasExtended := True;
  Result.HasVectors := True;
  Result.ElfMachine := ElfMachineX86_64;
  Result.Linkage := TX86Linkage.Create;
  Result.DwarfStackPointer := 7;
  Result.DwarfReturnAddress := 16;
  Result.DwarfSavedRegisters := [6, 3, 12, 13, 14, 15];
end;

constructor TX86Generator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts;
  Emitter := TX86Emitter.Create(Code, Module);
  Selector := TX86Selector.Create(Module, Code);
  TX86Selector(Selector).Emitter := TX86Emitter(Emitter);
end;

{ The kernel leaves the stack aligned for a call. }
function TX86Generator.StartFragment: TFragment;
var
  Encoder: TEncoder;
begin
  Encoder := TEncoder.Create(Module);
  Encoder.IsListing := Options.Listing;
  Encoder.Start(0);
  Encoder.Emit(mnMov, 8, InRegister(Rdi), InRegister(Rsp));
  Encoder.Transfer(mnCall, AtSymbol(Module.Entry));
  Result := Encoder.Finish(NoGlobal);
  Encoder.Free;
end;

end.
