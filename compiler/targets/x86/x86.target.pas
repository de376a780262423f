{ The x86-64 and i386 targets, as the driver sees them: Linux, static and linked below 2 GiB. }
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
function I386Machine: TMachine;

implementation

uses X86.Conventions, IR.Opcodes, X86.Arguments, X86.Emitter, X86.Encoder, X86.Forms, X86.Linkage, X86.Registers,
  X86.Selector;

function CommonMachine(const Name: string; PointerType: TValueType): TMachine;
begin
  Result := Default(TMachine);
  Result.Name := Name;
  Result.PointerSize := TypeSizes[PointerType];
  Result.PointerType := PointerType;
  Result.HasExtended := True;
  Result.HasVectors := True;
  Result.Emulator := 'qemu-' + Name;
end;

function X86Machine: TMachine;
const
  ElfMachineX86_64 = 62;
begin
  Result := CommonMachine('x86_64', vtI64);
  Result.Convention := X86Convention;
  Result.Defines := 'CPU64 CPUX86_64 CPUAMD64 CPUX64 CPUATHLON64 FPUSSE64 CPUX86_HAS_CMOV CPUX86_HAS_SSE2 ' +
    'CPUX86_HAS_SSEUNIT CPUINT64 FPC_HAS_RIP_RELATIVE';
  Result.ElfMachine := ElfMachineX86_64;
  Result.Linkage := TX86Linkage.Create;
  Result.DwarfStackPointer := 7;
  Result.DwarfReturnAddress := 16;
  Result.DwarfSavedRegisters := [6, 3, 12, 13, 14, 15];
end;

function I386Machine: TMachine;
const
  ElfMachine386 = 3;
begin
  Result := CommonMachine('i386', vtI32);
  Result.Convention := I386Convention;
  Result.Defines := 'CPU32 CPUI386 CPU386 CPU86 CPU87 CPUX86 FPUSSE2 CPUX86_HAS_CMOV CPUX86_HAS_SSE2 ' +
    'CPUX86_HAS_SSEUNIT CPUINT32';
  Result.PairsAlignFrom := High(Integer);
  Result.HasPairExchange := True;
  Result.ElfMachine := ElfMachine386;
  Result.Linkage := TI386Linkage.Create;
  Result.DwarfStackPointer := Rsp;
  Result.DwarfReturnAddress := 8;
  Result.DwarfSavedRegisters := [Rbp, Rbx, Rsi, Rdi];
end;

constructor TX86Generator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create(AModule, SomeOptions);
  Code.Facts := RegisterFacts(Module.Machine.PointerSize);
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
  Encoder.Emit(mnMov, Encoder.WordSize, InRegister(Rdi), InRegister(Rsp));
  if Encoder.WordSize = 4 then
  begin
    Encoder.Emit(mnSub, 4, InRegister(Rsp), Immediate(Code.Facts.StackAlignment - 4));
    Encoder.Emit(mnPush, 4, InRegister(Rdi));
  end;
  Encoder.Transfer(mnCall, AtSymbol(Module.Entry));
  Result := Encoder.Finish(NoGlobal);
  Encoder.Free;
end;

end.
