{ The facts about a target that code outside targets/ may depend on. }
unit IR.Machines;

{$mode objfpc}{$H+}

interface

uses IR.Linkage, IR.Opcodes;

type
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
