{ The registers of AArch64, and the instructions that the compiler uses. The letters of their fields are:

    d n m a   a register of the instruction's size, at bit 0, 5, 16 and 10; p is n and m at once
    z b x     the same for 64 bits;  u w v for 32 bits;  f g h for a float;  D N M for the bare number
    i l       an immediate for arithmetic, and a repeating pattern;  Z J K the constant that a wide move makes
    s e       how the last register is shifted (64 times the kind, plus the count) or extended (8 times, likewise)
    L r S F   the count of a shift left, right or around, and a bit field (256 times its length, plus its start)
    c C       a condition, and one that is encoded as its opposite
    A U R     the name of a load or store, that of an unscaled one, and its register;  Q B the size of a pair, and
              its second register
    o O P I   its offset: scaled, unscaled, for a pair; and the shift of its index
    T t V E   the lanes of a vector, whose size is the instruction's;  < > the count of a vector's shift;
              k the number of a lane;  W the count of a shift left that follows an extension
    G y       a float's eight-bit form, and the address that the linker fills in }
unit AArch64.Forms;

{$mode objfpc}{$H+}

interface

uses Codegen.Forms;

const
  X0 = 0; X8 = 8; X9 = 9;
  { These three are not allocated. The last holds the limit of magnitudes, plus the float flags that trap. }
  X16 = 16; X17 = 17; X18 = 18;
  X29 = 29; X30 = 30; Sp = 31;
  V0 = 32;
  { The hardware calls this 31 too. }
  Xzr = 95;

  ccEqual = 0; ccNotEqual = 1; ccAboveOrEqual = 2; ccBelow = 3; ccMinus = 4; ccAbove = 8; ccBelowOrEqual = 9;
  ccGreaterOrEqual = 10; ccLess = 11; ccGreater = 12; ccLessOrEqual = 13;
  { These test a register and not the flags. }
  ccZero = 16; ccNotZero = 17; ccBitClear = 18; ccBitSet = 19;
  ConditionSuffixes: array[0..13] of string = ('eq', 'ne', 'cs', 'cc', 'mi', 'pl', 'vs', 'vc', 'hi', 'ls', 'ge', 'lt',
    'gt', 'le');

type
  TFormName = (fmAdd, fmSubtract, fmAnd, fmOr, fmXor, fmAndNot, fmOrNot, fmXorNot, fmAddImmediate, fmSubtractImmediate,
    fmAndImmediate, fmOrImmediate, fmXorImmediate, fmAddExtended, fmAddToStack, fmSubtractFromStack, fmCompare,
    fmCompareImmediate, fmCompareNegated, fmTest, fmTestImmediate, fmSelect, fmSet, fmMove, fmMoveZeros, fmMoveOnes,
    fmMoveKeeping, fmMovePattern, fmNegate, fmNot, fmSwapBytes, fmReverseBits, fmLeadingZeros, fmMultiply,
    fmMultiplyAdd, fmMultiplySubtract, fmHighSigned, fmHighUnsigned, fmLongSigned, fmLongUnsigned, fmDivideSigned,
    fmDivideUnsigned, fmShiftLeft, fmShiftRight, fmShiftSigned, fmRotate, fmShiftLeftBy, fmShiftRightBy,
    fmShiftSignedBy, fmRotateBy, fmExtract, fmWidenSigned, fmWidenUnsigned,
    fmSigned8, fmUnsigned8, fmSigned16, fmUnsigned16, fmSigned32, fmUnsigned32,
    fmScaled, fmUnscaled, fmLow, fmIndexed, fmIndexedSigned, fmIndexedUnsigned, fmLoadPair, fmStorePair,
    fmLoadExclusive, fmStoreExclusive, fmBarrier, fmPage, fmAddLow, fmJump, fmCall, fmJumpRegister, fmCallRegister,
    fmReturn, fmUndefined, fmSystemCall, fmGetControl, fmSetControl, fmGetFlags,
    fmSetFlags, fmGetThread, fmSetThread, fmFloatAdd, fmFloatSubtract, fmFloatMultiply, fmFloatDivide, fmSquareRoot,
    fmFloatNegate, fmFloatAbsolute, fmToSingle, fmToDouble, fmFrom32, fmFrom64, fmTo32, fmTo64, fmFloatRound,
    fmBitsOfFloat, fmFloatOfBits, fmFloatMove, fmFloatImmediate, fmFloatCompare, fmFloatSelect, fmVectorZero,
    fmVectorAdd, fmVectorSubtract, fmVectorMultiply, fmVectorAnd, fmVectorOr, fmVectorXor, fmVectorLeft, fmVectorRight,
    fmVectorSigned, fmVectorFloatAdd, fmVectorFloatSubtract, fmVectorFloatMultiply, fmVectorFloatDivide,
    fmVectorSquareRoot, fmSplat, fmSplatFloat, fmVectorEqual, fmAddPairs, fmGreatestWord,
    fmLane, fmFirstHalfword);

const
  WideInteger = $80000000;
  WideField = $80400000;
  WideFloat = $00400000;

  Forms: array[TFormName] of TForm = (
    (Text: 'add %d, %n, %m%s'; Bits: $0B000000; Wide: WideInteger),
    (Text: 'sub %d, %n, %m%s'; Bits: $4B000000; Wide: WideInteger),
    (Text: 'and %d, %n, %m%s'; Bits: $0A000000; Wide: WideInteger),
    (Text: 'orr %d, %n, %m%s'; Bits: $2A000000; Wide: WideInteger),
    (Text: 'eor %d, %n, %m%s'; Bits: $4A000000; Wide: WideInteger),
    (Text: 'bic %d, %n, %m%s'; Bits: $0A200000; Wide: WideInteger),
    (Text: 'orn %d, %n, %m%s'; Bits: $2A200000; Wide: WideInteger),
    (Text: 'eon %d, %n, %m%s'; Bits: $4A200000; Wide: WideInteger),
    (Text: 'add %d, %n, #%i'; Bits: $11000000; Wide: WideInteger),
    (Text: 'sub %d, %n, #%i'; Bits: $51000000; Wide: WideInteger),
    (Text: 'and %d, %n, #%l'; Bits: $12000000; Wide: WideInteger),
    (Text: 'orr %d, %n, #%l'; Bits: $32000000; Wide: WideInteger),
    (Text: 'eor %d, %n, #%l'; Bits: $52000000; Wide: WideInteger),
    (Text: 'add %z, %b, %v, %e'; Bits: $8B200000; Wide: 0),
    (Text: 'add %z, sp, %x'; Bits: $8B2063E0; Wide: 0),
    (Text: 'sub %z, sp, %x'; Bits: $CB2063E0; Wide: 0),
    (Text: 'cmp %n, %m'; Bits: $6B00001F; Wide: WideInteger),
    (Text: 'cmp %n, #%i'; Bits: $7100001F; Wide: WideInteger),
    (Text: 'cmn %n, #%i'; Bits: $3100001F; Wide: WideInteger),
    (Text: 'tst %n, %m'; Bits: $6A00001F; Wide: WideInteger),
    (Text: 'tst %n, #%l'; Bits: $7200001F; Wide: WideInteger),
    (Text: 'csel %d, %n, %m, %c'; Bits: $1A800000; Wide: WideInteger),
    (Text: 'cset %d, %C'; Bits: $1A9F07E0; Wide: WideInteger),
    (Text: 'mov %d, %m'; Bits: $2A0003E0; Wide: WideInteger),
    (Text: 'mov %d, #%Z'; Bits: $52800000; Wide: WideInteger),
    (Text: 'mov %d, #%J'; Bits: $12800000; Wide: WideInteger),
    (Text: 'movk %d, #%K'; Bits: $72800000; Wide: WideInteger),
    (Text: 'mov %d, #%l'; Bits: $320003E0; Wide: WideInteger),
    (Text: 'neg %d, %m'; Bits: $4B0003E0; Wide: WideInteger),
    (Text: 'mvn %d, %m'; Bits: $2A2003E0; Wide: WideInteger),
    (Text: 'rev %d, %n'; Bits: $5AC00800; Wide: $80000400),
    (Text: 'rbit %d, %n'; Bits: $5AC00000; Wide: WideInteger),
    (Text: 'clz %d, %n'; Bits: $5AC01000; Wide: WideInteger),
    (Text: 'mul %d, %n, %m'; Bits: $1B007C00; Wide: WideInteger),
    (Text: 'madd %d, %n, %m, %a'; Bits: $1B000000; Wide: WideInteger),
    (Text: 'msub %d, %n, %m, %a'; Bits: $1B008000; Wide: WideInteger),
    (Text: 'smulh %z, %b, %x'; Bits: $9B407C00; Wide: 0),
    (Text: 'umulh %z, %b, %x'; Bits: $9BC07C00; Wide: 0),
    (Text: 'smull %z, %w, %v'; Bits: $9B207C00; Wide: 0),
    (Text: 'umull %z, %w, %v'; Bits: $9BA07C00; Wide: 0),
    (Text: 'sdiv %d, %n, %m'; Bits: $1AC00C00; Wide: WideInteger),
    (Text: 'udiv %d, %n, %m'; Bits: $1AC00800; Wide: WideInteger),
    (Text: 'lsl %d, %n, %m'; Bits: $1AC02000; Wide: WideInteger),
    (Text: 'lsr %d, %n, %m'; Bits: $1AC02400; Wide: WideInteger),
    (Text: 'asr %d, %n, %m'; Bits: $1AC02800; Wide: WideInteger),
    (Text: 'ror %d, %n, %m'; Bits: $1AC02C00; Wide: WideInteger),
    (Text: 'lsl %d, %n, #%L'; Bits: $53000000; Wide: WideField),
    (Text: 'lsr %d, %n, #%r'; Bits: $53000000; Wide: WideField),
    (Text: 'asr %d, %n, #%r'; Bits: $13000000; Wide: WideField),
    (Text: 'ror %d, %p, #%S'; Bits: $13800000; Wide: WideField),
    (Text: 'ubfx %d, %n, #%F'; Bits: $53000000; Wide: WideField),
    (Text: 'sbfiz %z, %b, #%W, #32'; Bits: $93407C00; Wide: 0),
    (Text: 'ubfiz %z, %b, #%W, #32'; Bits: $D3407C00; Wide: 0),
    (Text: 'sxtb %d, %w'; Bits: $13001C00; Wide: WideField),
    (Text: 'uxtb %u, %w'; Bits: $53001C00; Wide: 0),
    (Text: 'sxth %d, %w'; Bits: $13003C00; Wide: WideField),
    (Text: 'uxth %u, %w'; Bits: $53003C00; Wide: 0),
    (Text: 'sxtw %z, %w'; Bits: $93407C00; Wide: 0),
    (Text: 'mov %u, %v'; Bits: $2A0003E0; Wide: 0),
    (Text: '?A %R, [%b%o]'; Bits: $39000000; Wide: 0),
    (Text: '?U %R, [%b%O]'; Bits: $38000000; Wide: 0),
    (Text: '?A %R, [%b, #:lo12:?y]'; Bits: $39000000; Wide: 0),
    (Text: '?A %R, [%b, %x, lsl #%I]'; Bits: $38206800; Wide: 0),
    (Text: '?A %R, [%b, %v, sxtw #%I]'; Bits: $3820C800; Wide: 0),
    (Text: '?A %R, [%b, %v, uxtw #%I]'; Bits: $38204800; Wide: 0),
    (Text: 'ldp?Q %R, %B, [%b%P]'; Bits: $29400000; Wide: 0),
    (Text: 'stp?Q %R, %B, [%b%P]'; Bits: $29000000; Wide: 0),
    (Text: 'ldaxr %d, [%b]'; Bits: $885FFC00; Wide: $40000000),
    (Text: 'stlxr %v, %d, [%b]'; Bits: $8800FC00; Wide: $40000000),
    (Text: 'dmb ish'; Bits: $D5033BBF; Wide: 0),
    (Text: 'adrp %z, ?y'; Bits: $90000000; Wide: 0),
    (Text: 'add %z, %b, #:lo12:?y'; Bits: $91000000; Wide: 0),
    (Text: 'b ?y'; Bits: $14000000; Wide: 0),
    (Text: 'bl ?y'; Bits: $94000000; Wide: 0),
    (Text: 'br %b'; Bits: $D61F0000; Wide: 0),
    (Text: 'blr %b'; Bits: $D63F0000; Wide: 0),
    (Text: 'ret'; Bits: $D65F03C0; Wide: 0),
    (Text: 'udf #%D'; Bits: $00000000; Wide: 0),
    (Text: 'svc #0'; Bits: $D4000001; Wide: 0),
    (Text: 'mrs %z, fpcr'; Bits: $D53B4400; Wide: 0),
    (Text: 'msr fpcr, %z'; Bits: $D51B4400; Wide: 0),
    (Text: 'mrs %z, fpsr'; Bits: $D53B4420; Wide: 0),
    (Text: 'msr fpsr, %z'; Bits: $D51B4420; Wide: 0),
    (Text: 'mrs %z, tpidr_el0'; Bits: $D53BD040; Wide: 0),
    (Text: 'msr tpidr_el0, %z'; Bits: $D51BD040; Wide: 0),
    (Text: 'fadd %f, %g, %h'; Bits: $1E202800; Wide: WideFloat),
    (Text: 'fsub %f, %g, %h'; Bits: $1E203800; Wide: WideFloat),
    (Text: 'fmul %f, %g, %h'; Bits: $1E200800; Wide: WideFloat),
    (Text: 'fdiv %f, %g, %h'; Bits: $1E201800; Wide: WideFloat),
    (Text: 'fsqrt %f, %g'; Bits: $1E21C000; Wide: WideFloat),
    (Text: 'fneg %f, %g'; Bits: $1E214000; Wide: WideFloat),
    (Text: 'fabs %f, %g'; Bits: $1E20C000; Wide: WideFloat),
    (Text: 'fcvt s%D, d%N'; Bits: $1E624000; Wide: 0),
    (Text: 'fcvt d%D, s%N'; Bits: $1E22C000; Wide: 0),
    (Text: 'scvtf %f, %w'; Bits: $1E220000; Wide: WideFloat),
    (Text: 'scvtf %f, %b'; Bits: $9E220000; Wide: WideFloat),
    (Text: 'fcvtzs %u, %g'; Bits: $1E380000; Wide: WideFloat),
    (Text: 'fcvtzs %z, %g'; Bits: $9E380000; Wide: WideFloat),
    (Text: 'frinti %f, %g'; Bits: $1E27C000; Wide: WideFloat),
    (Text: 'fmov %d, %g'; Bits: $1E260000; Wide: WideField),
    (Text: 'fmov %f, %n'; Bits: $1E270000; Wide: WideField),
    (Text: 'fmov %f, %g'; Bits: $1E204000; Wide: WideFloat),
    (Text: 'fmov %f, #%G'; Bits: $1E201000; Wide: WideFloat),
    (Text: 'fcmp %g, %h'; Bits: $1E202000; Wide: WideFloat),
    (Text: 'fcsel %f, %g, %h, %c'; Bits: $1E200C00; Wide: WideFloat),
    (Text: 'movi v%D.2d, #0'; Bits: $6F00E400; Wide: 0),
    (Text: 'add v%D.?T, v%N.?T, v%M.?T'; Bits: $4E208400; Wide: 0),
    (Text: 'sub v%D.?T, v%N.?T, v%M.?T'; Bits: $6E208400; Wide: 0),
    (Text: 'mul v%D.?T, v%N.?T, v%M.?T'; Bits: $4E209C00; Wide: 0),
    (Text: 'and v%D.16b, v%N.16b, v%M.16b'; Bits: $4E201C00; Wide: 0),
    (Text: 'orr v%D.16b, v%N.16b, v%M.16b'; Bits: $4EA01C00; Wide: 0),
    (Text: 'eor v%D.16b, v%N.16b, v%M.16b'; Bits: $6E201C00; Wide: 0),
    (Text: 'shl v%D.?t, v%N.?t, #%<'; Bits: $4F005400; Wide: 0),
    (Text: 'ushr v%D.?t, v%N.?t, #%>'; Bits: $6F000400; Wide: 0),
    (Text: 'sshr v%D.?t, v%N.?t, #%>'; Bits: $4F000400; Wide: 0),
    (Text: 'fadd v%D.?t, v%N.?t, v%M.?t'; Bits: $4E20D400; Wide: WideFloat),
    (Text: 'fsub v%D.?t, v%N.?t, v%M.?t'; Bits: $4EA0D400; Wide: WideFloat),
    (Text: 'fmul v%D.?t, v%N.?t, v%M.?t'; Bits: $6E20DC00; Wide: WideFloat),
    (Text: 'fdiv v%D.?t, v%N.?t, v%M.?t'; Bits: $6E20FC00; Wide: WideFloat),
    (Text: 'fsqrt v%D.?t, v%N.?t'; Bits: $6EA1F800; Wide: WideFloat),
    (Text: 'dup v%D.?V, %n'; Bits: $4E000C00; Wide: 0),
    (Text: 'dup v%D.?V, v%N.?E[0]'; Bits: $4E000400; Wide: 0),
    (Text: 'cmeq v%D.16b, v%N.16b, v%M.16b'; Bits: $6E208C00; Wide: 0),
    (Text: 'addp v%D.16b, v%N.16b, v%M.16b'; Bits: $4E20BC00; Wide: 0),
    (Text: 'umaxv s%D, v%N.4s'; Bits: $6EB0A800; Wide: 0),
    (Text: 'mov d%D, v%N.d[%k]'; Bits: $5E080400; Wide: 0),
    (Text: 'umov %u, v%N.h[0]'; Bits: $0E023C00; Wide: 0));

implementation

end.
