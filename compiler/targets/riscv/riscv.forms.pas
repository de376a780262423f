{ The registers of RISC-V, and the instructions that the compiler uses. The letters of their fields are:

    d n m     the result and the two sources; t is both sources at once
    i s u h   an immediate, a store's offset, an upper immediate, and the count of a shift
    w f       the suffix of an operation on half a register, and that of a float's size
    b B       the size of an access, and the same with no bits
    H L P p   the upper and the lower part of an address that the linker fills in, and those of a distance }
unit RiscV.Forms;

{$mode objfpc}{$H+}

interface

uses Codegen.Forms;

const
  X0 = 0; Ra = 1; Sp = 2;
  { These four are not allocated. The first holds the limit of magnitudes, plus the float flags that trap. }
  Gp = 3; Tp = 4; T1 = 6; T2 = 7;
  S0 = 8; S1 = 9; A0 = 10; A1 = 11; A7 = 17; S2 = 18; S11 = 27; T3 = 28; T6 = 31;
  F0 = 32;

  { As a branch encodes them. }
  ccEqual = 0; ccNotEqual = 1; ccLess = 4; ccGreaterOrEqual = 5; ccBelow = 6; ccAboveOrEqual = 7;

type
  TFormName = (fmAdd, fmSubtract, fmMultiply, fmHighSigned, fmHighUnsigned, fmDivideSigned, fmDivideUnsigned,
    fmRemainderSigned, fmRemainderUnsigned, fmAnd, fmOr, fmXor, fmShiftLeft, fmShiftRight, fmShiftSigned, fmLess,
    fmBelow, fmAddImmediate, fmAndImmediate, fmOrImmediate, fmXorImmediate, fmLessImmediate, fmBelowImmediate,
    fmShiftLeftBy, fmShiftRightBy, fmShiftSignedBy, fmMove, fmSmall, fmUpper, fmNegate, fmNot, fmIsZero, fmIsNotZero,
    fmSignedWord, fmLoad, fmLoadUnsigned, fmStore, fmFloatLoad, fmFloatStore, fmHigh, fmAddLow, fmLoadLow, fmFar,
    fmJumpFar, fmJumpRegister, fmCallRegister, fmReturn, fmSkipIfZero, fmAtomicAdd, fmAtomicExchange,
    fmLoadReserved, fmStoreConditional, fmFence, fmSystemCall, fmTrap, fmDivisorTrap, fmFloatTrap, fmGetControl,
    fmSetControl, fmGetFlags, fmFloatAdd, fmFloatSubtract, fmFloatMultiply, fmFloatDivide, fmSquareRoot,
    fmFloatNegate, fmFloatAbsolute, fmFloatMove, fmToSingle, fmToDouble, fmFrom32, fmFrom64, fmTruncate32, fmTruncate64,
    fmRound32, fmRound64, fmBitsOfFloat, fmFloatOfBits, fmFloatEqual, fmFloatLess, fmFloatLessOrEqual);

const
  WideInteger = $00000008;
  WideFloat = $02000000;

  Forms: array[TFormName] of TForm = (
    (Text: 'add?w %d, %n, %m'; Bits: $0000003B; Wide: WideInteger),
    (Text: 'sub?w %d, %n, %m'; Bits: $4000003B; Wide: WideInteger),
    (Text: 'mul?w %d, %n, %m'; Bits: $0200003B; Wide: WideInteger),
    (Text: 'mulh %d, %n, %m'; Bits: $02001033; Wide: 0),
    (Text: 'mulhu %d, %n, %m'; Bits: $02003033; Wide: 0),
    (Text: 'div?w %d, %n, %m'; Bits: $0200403B; Wide: WideInteger),
    (Text: 'divu?w %d, %n, %m'; Bits: $0200503B; Wide: WideInteger),
    (Text: 'rem?w %d, %n, %m'; Bits: $0200603B; Wide: WideInteger),
    (Text: 'remu?w %d, %n, %m'; Bits: $0200703B; Wide: WideInteger),
    (Text: 'and %d, %n, %m'; Bits: $00007033; Wide: 0),
    (Text: 'or %d, %n, %m'; Bits: $00006033; Wide: 0),
    (Text: 'xor %d, %n, %m'; Bits: $00004033; Wide: 0),
    (Text: 'sll?w %d, %n, %m'; Bits: $0000103B; Wide: WideInteger),
    (Text: 'srl?w %d, %n, %m'; Bits: $0000503B; Wide: WideInteger),
    (Text: 'sra?w %d, %n, %m'; Bits: $4000503B; Wide: WideInteger),
    (Text: 'slt %d, %n, %m'; Bits: $00002033; Wide: 0),
    (Text: 'sltu %d, %n, %m'; Bits: $00003033; Wide: 0),
    (Text: 'addi?w %d, %n, %i'; Bits: $0000001B; Wide: WideInteger),
    (Text: 'andi %d, %n, %i'; Bits: $00007013; Wide: 0),
    (Text: 'ori %d, %n, %i'; Bits: $00006013; Wide: 0),
    (Text: 'xori %d, %n, %i'; Bits: $00004013; Wide: 0),
    (Text: 'slti %d, %n, %i'; Bits: $00002013; Wide: 0),
    (Text: 'sltiu %d, %n, %i'; Bits: $00003013; Wide: 0),
    (Text: 'slli?w %d, %n, %h'; Bits: $0000101B; Wide: WideInteger),
    (Text: 'srli?w %d, %n, %h'; Bits: $0000501B; Wide: WideInteger),
    (Text: 'srai?w %d, %n, %h'; Bits: $4000501B; Wide: WideInteger),
    (Text: 'mv %d, %n'; Bits: $00000013; Wide: 0),
    (Text: 'li %d, %i'; Bits: $00000013; Wide: 0),
    (Text: 'lui %d, %u'; Bits: $00000037; Wide: 0),
    (Text: 'neg?w %d, %m'; Bits: $4000003B; Wide: WideInteger),
    (Text: 'not %d, %n'; Bits: $FFF04013; Wide: 0),
    (Text: 'seqz %d, %n'; Bits: $00103013; Wide: 0),
    (Text: 'snez %d, %m'; Bits: $00003033; Wide: 0),
    (Text: 'sext.w %d, %n'; Bits: $0000001B; Wide: 0),
    (Text: 'l?b %d, %i(%n)'; Bits: $00000003; Wide: 0),
    (Text: 'l?bu %d, %i(%n)'; Bits: $00004003; Wide: 0),
    (Text: 's?b %m, %s(%n)'; Bits: $00000023; Wide: 0),
    (Text: 'fl?b %d, %i(%n)'; Bits: $00000007; Wide: 0),
    (Text: 'fs?b %m, %s(%n)'; Bits: $00000027; Wide: 0),
    (Text: 'lui %d, ?H'; Bits: $00000037; Wide: 0),
    (Text: 'addi %d, %n, ?L'; Bits: $00000013; Wide: 0),
    (Text: 'fl?b %d, ?L(%n)'; Bits: $00000007; Wide: 0),
    (Text: 'auipc %d, ?P'; Bits: $00000017; Wide: 0),
    (Text: 'jalr %d, ?p(%n)'; Bits: $00000067; Wide: 0),
    (Text: 'jr %n'; Bits: $00000067; Wide: 0),
    (Text: 'jalr %n'; Bits: $000000E7; Wide: 0),
    (Text: 'ret'; Bits: $00008067; Wide: 0),
    (Text: 'beqz %n, .+8'; Bits: $00000463; Wide: 0),
    (Text: 'amoadd.?b.aqrl %d, %m, (%n)'; Bits: $0600002F; Wide: 0),
    (Text: 'amoswap.?b.aqrl %d, %m, (%n)'; Bits: $0E00002F; Wide: 0),
    (Text: 'lr.?b.aqrl %d, (%n)'; Bits: $1600002F; Wide: 0),
    (Text: 'sc.?b.aqrl %d, %m, (%n)'; Bits: $1E00002F; Wide: 0),
    (Text: 'fence'; Bits: $0FF0000F; Wide: 0),
    (Text: 'ecall'; Bits: $00000073; Wide: 0),
    (Text: 'csrw instret, zero'; Bits: $C0201073; Wide: 0),
    (Text: 'unimp'; Bits: $C0001073; Wide: 0),
    (Text: 'csrw time, zero'; Bits: $C0101073; Wide: 0),
    (Text: 'frcsr %d'; Bits: $00302073; Wide: 0),
    (Text: 'fscsr %n'; Bits: $00301073; Wide: 0),
    (Text: 'frflags %d'; Bits: $00102073; Wide: 0),
    (Text: 'fadd.?f %d, %n, %m'; Bits: $00007053; Wide: WideFloat),
    (Text: 'fsub.?f %d, %n, %m'; Bits: $08007053; Wide: WideFloat),
    (Text: 'fmul.?f %d, %n, %m'; Bits: $10007053; Wide: WideFloat),
    (Text: 'fdiv.?f %d, %n, %m'; Bits: $18007053; Wide: WideFloat),
    (Text: 'fsqrt.?f %d, %n'; Bits: $58007053; Wide: WideFloat),
    (Text: 'fneg.?f %d, %t'; Bits: $20001053; Wide: WideFloat),
    (Text: 'fabs.?f %d, %t'; Bits: $20002053; Wide: WideFloat),
    (Text: 'fmv.?f %d, %t'; Bits: $20000053; Wide: WideFloat),
    (Text: 'fcvt.s.d %d, %n'; Bits: $40107053; Wide: 0),
    (Text: 'fcvt.d.s %d, %n'; Bits: $42000053; Wide: 0),
    (Text: 'fcvt.?f.w %d, %n'; Bits: $D0007053; Wide: $02007000),
    (Text: 'fcvt.?f.l %d, %n'; Bits: $D0207053; Wide: WideFloat),
    (Text: 'fcvt.w.?f %d, %n, rtz'; Bits: $C0001053; Wide: WideFloat),
    (Text: 'fcvt.l.?f %d, %n, rtz'; Bits: $C0201053; Wide: WideFloat),
    (Text: 'fcvt.w.?f %d, %n'; Bits: $C0007053; Wide: WideFloat),
    (Text: 'fcvt.l.?f %d, %n'; Bits: $C0207053; Wide: WideFloat),
    (Text: 'fmv.x.?B %d, %n'; Bits: $E0000053; Wide: WideFloat),
    (Text: 'fmv.?B.x %d, %n'; Bits: $F0000053; Wide: WideFloat),
    (Text: 'feq.?f %d, %n, %m'; Bits: $A0002053; Wide: WideFloat),
    (Text: 'flt.?f %d, %n, %m'; Bits: $A0001053; Wide: WideFloat),
    (Text: 'fle.?f %d, %n, %m'; Bits: $A0000053; Wide: WideFloat));

function RegisterName(Number: Integer): string;

implementation

uses Base.Text;

function RegisterName(Number: Integer): string;
const
  Special: array[X0..Tp] of string = ('zero', 'ra', 'sp', 'gp', 'tp');
var
  IsFloat: Boolean;
begin
  if Number <= Tp then
    Exit(Special[Number]);
  IsFloat := Number >= F0;
  Number := Number mod F0;
  case Number of
    X0..T2: Result := 't' + IntegerText(Number - 5 * Ord(not IsFloat));
    S0, S1: Result := 's' + IntegerText(Number - S0);
    A0..A7: Result := 'a' + IntegerText(Number - A0);
    S2..S11: Result := 's' + IntegerText(Number - S2 + 2);
  else
    Result := 't' + IntegerText(Number - T3 + 3 + 5 * Ord(IsFloat));
  end;
  if IsFloat then
    Result := 'f' + Result;
end;

end.
