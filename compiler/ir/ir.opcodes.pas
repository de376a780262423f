{ The operations of the IR, and what each pass may assume about them.

  An instruction has the operands A, B and C. Integers have no sign of their own and wrap; the operation says how
  they are read. A pointer is an integer of the target's width, and a truth value is an i32 that is 0 or 1. Narrower
  integers exist only in memory and as the low bits that opExtend reads. }
unit IR.Opcodes;

{$mode objfpc}{$H+}{$packenum 1}

interface

type
  TValueType = (vtVoid, vtI32, vtI64, vtF32, vtF64, vtF80, vtV128);

  { The part of a value that a load, store or extension moves. A store is always wdWhole or unsigned. }
  TWidth = (wdWhole, wdSigned8, wdUnsigned8, wdSigned16, wdUnsigned16, wdSigned32, wdUnsigned32);

  TLane = (ln8, ln16, ln32, ln64, lnF32, lnF64);

  { Less and Greater are for signed integers and floats, Below and Above for unsigned integers.
    Only cdNotEqual holds when a float is not a number. }
  TCondition = (cdEqual, cdNotEqual, cdLess, cdLessOrEqual, cdGreater, cdGreaterOrEqual,
    cdBelow, cdBelowOrEqual, cdAbove, cdAboveOrEqual);

  { Machine operations that passes treat as calls of an unknown routine. docs/runtime.md gives their arguments. }
  TIntrinsic = (inSystemCall, inCaptureContext, inResumeContext, inGetFloatControl, inSetFloatControl,
    inGetExtendedControl, inSetExtendedControl,
    inCopyForward, inFillBytes, inAtomicAdd, inAtomicExchange, inAtomicCompareExchange, inFence,
    inAllocateStack, inFrameAddress, inReturnAddress, inThreadPointer, inSetThreadPointer,
    inArguments,    { the address of the stack arguments, less a constant number of bytes that it reserves there }
    inTakeResult, inGiveResults, { see Codegen.Results }
    inAssembly);  { see IR.Assembly }

  TOpcode = (
    opNothing,        { a removed instruction }

    { These float: they are in no block, exist once in a routine, and are made where they are needed. }
    opConstant,       { Bits: an integer, sign-extended, or a float's bits; an f80 has sign and exponent in C }
    opGlobal,         { the address of global A, plus C bytes }
    opSlot,           { the address of frame slot A, plus C bytes }

    opParameter,      { parameter number C; parameters come first in the entry block }
    opPhi,            { list: one value for each predecessor, in their order; phis come first in a block }
    opCopy,           { what a replaced instruction becomes, outside any block, until its uses are pointed at A }
    opGet,            { the value of variable C; IR.Variables removes these two }
    opSet,            { variable C := A }

    opAdd, opSubtract, opMultiply,
    opMultiplyHighSigned, opMultiplyHighUnsigned,
    opDivideSigned, opDivideUnsigned, opRemainderSigned, opRemainderUnsigned,
    opAnd, opOr, opXor,
    { B is an i32, taken modulo the width of A. }
    opShiftLeft, opShiftRightUnsigned, opShiftRightSigned, opRotateLeft, opRotateRight,
    opNegate, opNot, opSwapBytes,
    opLowestBit,      { the number of the lowest set bit of A, which is not zero; of A's type }
    opHighestBit,
    opExtend,         { the low Width of A, an integer of either type, made an integer of either type }
    opTruncate,       { the low half of an i64 }

    opFloatAdd, opFloatSubtract, opFloatMultiply, opFloatDivide, opSquareRoot,
    opFloatNegate, opFloatAbsolute,
    opFloatResize,    { a float to another float type }
    opSignedToFloat,
    opFloatTruncate,  { a float to a signed integer, toward zero }
    opFloatRound,     { the same in the current rounding mode }
    opReinterpret,    { the same bits: i32 and f32, or i64 and f64 }

    opSplat,          { a vector with A in each Lane }
    opVector,         { the operation numbered C on each Lane of A and B; a shift has a constant i32 for B }
    opLane,           { the double in the Lane of A that the constant i32 B numbers }
    opEqualBytes,     { an i32 with bit N set where byte N of two vectors is the same }

    opCompare,        { whether A Condition B }
    opSelect,         { B if the i32 A is not zero, else C }

    opLoad,           { Width from address A plus C bytes }
    opStore,          { Width of B to address A plus C bytes }
    opCopyMemory,     { C bytes to address A from address B, which is the same or does not overlap }
    opZeroMemory,     { C bytes at address A }

    opCall,           { list: the arguments for the routine at address A }
    opIntrinsic,      { list: the arguments for Intrinsic }

    { Only the code generator makes these two, for a result in two registers. }
    opUpperResult,    { the upper half of the result of call A, which it follows directly }
    opPair,           { the i64 with the lower half A and the upper half B, for opReturn }

    { A block ends with one of these. }
    opJump,
    opBranch,         { to successor 0 if the i32 A is not zero, else to successor 1 }
    opSwitch,         { to the successor of the case that holds A, else to successor 0; cases B to B + C - 1 }
    opTry,            { to successor 0, the start of a region; successor 1 is the region's landing }
    opReturn,         { with A, unless the routine has no result }
    opUnreachable);   { control never comes here }

  TOpcodes = set of TOpcode;

const
  FloatingOpcodes = [opConstant, opGlobal, opSlot];
  Terminators = [opJump..opUnreachable];
  ListOpcodes = [opPhi, opCall, opIntrinsic];
  Divisions = [opDivideSigned..opRemainderUnsigned];
  Shifts = [opShiftLeft..opRotateRight];
  { Float operations are left out, since swapping their operands changes which NaN comes out. }
  Commutative = [opAdd, opMultiply, opMultiplyHighSigned, opMultiplyHighUnsigned, opAnd, opOr, opXor];
  { The result depends on the operands alone, though some can trap. }
  Computations = [opAdd..opSelect];
  { These raise when the matching floating-point exception is unmasked, as some are in Pascal. }
  TrappingFloatOpcodes = [opFloatAdd..opSquareRoot, opFloatResize, opFloatTruncate, opFloatRound];
  MemoryWriters = [opStore..opIntrinsic];

  IntegerTypes = [vtI32, vtI64];
  FloatTypes = [vtF32, vtF64, vtF80];
  SignedWidths = [wdSigned8, wdSigned16, wdSigned32];

  TypeSizes: array[TValueType] of Integer = (0, 4, 8, 4, 8, 10, 16);
  WidthSizes: array[TWidth] of Integer = (0, 1, 1, 2, 2, 4, 4);
  LaneSizes: array[TLane] of Integer = (1, 2, 4, 8, 4, 8);
  { What opVector can do. opSquareRoot takes its operand twice. }
  LaneOpcodes: array[TLane] of TOpcodes = (
    [opAdd, opSubtract, opAnd, opOr, opXor],
    [opAdd, opSubtract, opMultiply, opAnd..opShiftRightSigned],
    [opAdd, opSubtract, opMultiply, opAnd..opShiftRightSigned],
    [opAdd, opSubtract, opAnd..opShiftRightUnsigned],
    [opFloatAdd..opSquareRoot], [opFloatAdd..opSquareRoot]);
  UnsignedWidths: array[TWidth] of TWidth = (wdWhole, wdUnsigned8, wdUnsigned8, wdUnsigned16, wdUnsigned16,
    wdUnsigned32, wdUnsigned32);

  { How many of A, B and C are values. }
  FixedOperands: array[TOpcode] of Byte = (
    0, 0, 0, 0, 0, 0, 1, 0, 1,
    2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1,
    2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 2, 2, 2, 2, 3, 1, 2, 2, 1, 1, 0, 1, 2,
    0, 1, 1, 0, 1, 0);

  { The condition that holds with the operands exchanged. }
  SwappedConditions: array[TCondition] of TCondition = (cdEqual, cdNotEqual, cdGreater, cdGreaterOrEqual,
    cdLess, cdLessOrEqual, cdAbove, cdAboveOrEqual, cdBelow, cdBelowOrEqual);
  { The opposite condition, for integers. }
  NegatedConditions: array[TCondition] of TCondition = (cdNotEqual, cdEqual, cdGreaterOrEqual, cdGreater,
    cdLessOrEqual, cdLess, cdAboveOrEqual, cdAbove, cdBelowOrEqual, cdBelow);
  SignedConditions: array[TCondition] of TCondition = (cdEqual, cdNotEqual, cdLess, cdLessOrEqual,
    cdGreater, cdGreaterOrEqual, cdLess, cdLessOrEqual, cdGreater, cdGreaterOrEqual);
  UnsignedConditions: array[TCondition] of TCondition = (cdEqual, cdNotEqual, cdBelow, cdBelowOrEqual,
    cdAbove, cdAboveOrEqual, cdBelow, cdBelowOrEqual, cdAbove, cdAboveOrEqual);

  TypeNames: array[TValueType] of string = ('void', 'i32', 'i64', 'f32', 'f64', 'f80', 'v128');
  WidthNames: array[TWidth] of string = ('', 's8', 'u8', 's16', 'u16', 's32', 'u32');
  LaneNames: array[TLane] of string = ('x8', 'x16', 'x32', 'x64', 'xf32', 'xf64');
  ConditionNames: array[TCondition] of string = ('eq', 'ne', 'lt', 'le', 'gt', 'ge', 'ult', 'ule', 'ugt', 'uge');
  IntrinsicNames: array[TIntrinsic] of string = ('syscall', 'capture', 'resume', 'getfloatcontrol',
    'setfloatcontrol', 'getextendedcontrol', 'setextendedcontrol',
    'copyforward', 'fillbytes', 'atomicadd', 'atomicexchange', 'atomiccompareexchange', 'fence',
    'allocate', 'frameaddress', 'returnaddress', 'threadpointer', 'setthreadpointer', 'arguments', 'takeresult',
    'giveresults', 'assembly');
  OpcodeNames: array[TOpcode] of string = (
    'nothing', 'constant', 'global', 'slot', 'parameter', 'phi', 'copy', 'get', 'set',
    'add', 'sub', 'mul', 'smulhigh', 'umulhigh', 'sdiv', 'udiv', 'srem', 'urem', 'and', 'or', 'xor',
    'shl', 'shr', 'sar', 'rol', 'ror', 'neg', 'not', 'swapbytes', 'lowestbit', 'highestbit', 'extend', 'truncate',
    'fadd', 'fsub', 'fmul', 'fdiv', 'sqrt', 'fneg', 'fabs', 'fresize', 'tofloat', 'ftruncate', 'fround', 'reinterpret',
    'splat', 'vector', 'lane', 'equalbytes',
    'compare', 'select', 'load', 'store', 'copymemory', 'zeromemory', 'call', 'intrinsic', 'upperresult', 'pair',
    'jump', 'branch', 'switch', 'try', 'return', 'unreachable');

{ The bytes that an access of this width moves for a value of this type. }
function AccessSize(ValueType: TValueType; Width: TWidth): Integer; inline;

{ The width of an integer of Size bytes that is held in a value of this type. }
function WidthOfSize(ValueType: TValueType; Size: Integer; Signed: Boolean): TWidth;

function BitCount(ValueType: TValueType): Integer; inline;

implementation

function AccessSize(ValueType: TValueType; Width: TWidth): Integer;
begin
  if Width = wdWhole then
    Result := TypeSizes[ValueType]
  else
    Result := WidthSizes[Width];
end;

function WidthOfSize(ValueType: TValueType; Size: Integer; Signed: Boolean): TWidth;
begin
  if Size >= TypeSizes[ValueType] then
    Exit(wdWhole);
  case Size of
    1: Result := wdSigned8;
    2: Result := wdSigned16;
  else
    Result := wdSigned32;
  end;
  if not Signed then
    Result := UnsignedWidths[Result];
end;

function BitCount(ValueType: TValueType): Integer;
begin
  Result := 8 * TypeSizes[ValueType];
end;

end.
