{ The opcodes of selected x86 code. Each is a shape: a way to turn an instruction's operands into those of its
  Operation, which is a mnemonic. The operands are the visible ones in order, then the address, then the immediate. }
unit X86.Shapes;

{$mode objfpc}{$H+}

interface

uses Codegen.Code;

const
  { The operands as they stand. }
  shPlain = moFirstOfTarget;
  { The address first. }
  shToMemory = shPlain + 1;
  { Result := A op B, where the machine has A := A op B. B is late unless the two can be exchanged. }
  shInPlace = shPlain + 2;
  { The result's register is cleared first, since the instruction would wait for its upper part. }
  shPartial = shPlain + 3;
  { The immediate, in the shortest way. }
  shConstant = shPlain + 4;
  { rax by the operand, with rdx set up first. }
  shDivide = shPlain + 5;
  { Result := whether Condition holds. A compound condition has a second result to work in. }
  shSet = shPlain + 6;
  { Result := A if Condition holds, else B. }
  shSelect = shPlain + 7;
  { Result := A, and then Operation, locked, on the address and the result. }
  shExchange = shPlain + 8;
  shCapture = shPlain + 9;
  shResume = shPlain + 10;
  shAllocate = shPlain + 11;
  { Operation on st(0). }
  shOnStack = shPlain + 12;
  { From Condition bytes to Size. }
  shExtend = shPlain + 13;
  { A string instruction with rep, or else one on memory with lock. }
  shPrefixed = shPlain + 14;
  { The assembly statements from Address.Target up to Address.Offset, which have Immediate labels. }
  shAssembly = shPlain + 15;
  { Result := the first word of the segment fs. }
  shThreadPointer = shPlain + 16;
  { i386's way into the kernel. The sixth argument goes from xmm0 to ebp, which waits in xmm1. }
  shInterrupt = shPlain + 17;
  { As shPlain, if the flags say "above". }
  shIfAbove = shPlain + 18;

implementation

end.
