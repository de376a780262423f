{ The facts about a target that code outside targets/ may depend on. }
unit IR.Machines;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, IR.Conventions, IR.Linkage, IR.Opcodes;

type
  { Makes the instruction at Offset, whose address is Place, name Target. Returns False if it cannot reach that far. }
  TInstructionPatcher = function(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;

  TMachine = record
    { As --target spells it. }
    Name: string;
    { The conditional symbols that Pascal defines for the CPU, with spaces between them. }
    Defines: string;
    PointerSize: Integer;
    PointerType: TValueType;
    { Whether vtF80 exists. Without it, Extended is Double. }
    HasExtended: Boolean;
    { Whether vtV128 exists. }
    HasVectors: Boolean;
    { Whether floats are held in integer registers, and computed by the runtime. }
    IsSoftFloat: Boolean;
    { On a 32-bit CPU: once arguments have taken this many words, an i64 starts at an even one. }
    PairsAlignFrom: Integer;
    { On a 32-bit CPU: whether an instruction compares and exchanges an i64. }
    HasPairExchange: Boolean;
    { Whether a load or store faults at an address that is no multiple of its size. }
    NeedsAlignment: Boolean;
    { Whether a call leaves the return address in a register, and pushes nothing. }
    HasLinkRegister: Boolean;
    { Whether C code may overwrite the register that says which float exceptions are masked. }
    LosesFloatMask: Boolean;
    { Whether the floats that a C function takes beyond its parameters go as integers of the same bits. }
    PassesExtraFloatsAsBits: Boolean;
    { Nil if the code has no rkInstruction or rkCallInstruction. }
    PatchInstruction: TInstructionPatcher;
    { The command, with spaces between its words, that runs a program on another CPU. }
    Emulator: string;
    Convention: TConvention;
    ElfMachine: Word;
    ElfFlags: Cardinal;
    { Nil for a target that makes only static programs. }
    Linkage: TLinkage;
    { Whether code must run at any address. The driver sets this for objects and shared libraries. }
    IsPositionIndependent: Boolean;
    { DWARF's numbers for registers. The saved ones are in the unwind record's order, the frame pointer first. }
    DwarfStackPointer, DwarfReturnAddress: Byte;
    DwarfSavedRegisters: array of Byte;
  end;

implementation

end.
