{ The instructions of ARMv7 that Lathe emits, all in the 32-bit Arm encoding, and the bits and text of their fields.

    d n m s  a register at bit 12, 16, 0 or 8        D N M  a float register there, in the size of the instruction
    S T      one at bit 12 as a single or a double   U      one at bit 0 as a single
    H I J    a single by its number, at 16, 12 or 0  f      the size of a float
    i        a rotated immediate                     h      a shift of the last register, as ShiftField gives it
    w k a    16 bits, 4 bits, and a shift count      c      a condition
    o p q    the offset of a word or byte, of a halfword or signed byte, and of a float
    l u b    the lower and the upper half of an address, and a target, which the linker fills in }
unit Arm32.Forms;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Forms, Codegen.Registers;

const
  R0 = 0; R3 = 3; R7 = 7; Fp = 11; Ip = 12; Sp = 13; Lr = 14; Pc = 15;
  { dN is D0 + N. A single is the lower half of one. }
  D0 = 16;
  Unencodable = -1;

  ccEqual = 0; ccNotEqual = 1; ccAboveOrEqual = 2; ccBelow = 3; ccMinus = 4; ccAbove = 8; ccBelowOrEqual = 9;
  ccGreaterOrEqual = 10; ccLess = 11; ccGreater = 12; ccLessOrEqual = 13; ccAlways = 14;
  ConditionSuffixes: array[0..ccAlways] of string = ('eq', 'ne', 'cs', 'cc', 'mi', 'pl', 'vs', 'vc', 'hi', 'ls', 'ge',
    'lt', 'gt', 'le', '');

type
  TShift = (shLeft, shRight, shSigned, shRotate);

  { Each form with a shifted register is followed by the one with an immediate. }
  TFormName = (
    fmAdd, fmAddImmediate, fmSubtract, fmSubtractImmediate, fmReverse, fmReverseImmediate, fmAnd, fmAndImmediate,
    fmOr, fmOrImmediate, fmXor, fmXorImmediate, fmClear, fmClearImmediate, fmBorrow, fmBorrowImmediate,
    fmMove, fmMoveImmediate, fmNot, fmNotImmediate, fmCompare, fmCompareImmediate, fmTest, fmTestImmediate,
    fmCompareNegated, fmAndSetting, fmInsertFlags, fmMoveIf, fmMoveImmediateIf, fmMoveWide, fmMoveTop, fmMoveLow,
    fmMoveHigh,
    fmShiftLeft, fmShiftRight, fmShiftSigned, fmRotate, fmLeftBy, fmRightBy, fmSignedBy, fmRotateBy,
    fmMultiply, fmMultiplyAdd, fmMultiplySubtract, fmHighSigned, fmHighUnsigned, fmDivideSigned, fmDivideUnsigned,
    fmSigned8, fmUnsigned8, fmSigned16, fmUnsigned16, fmSwapBytes, fmReverseBits, fmLeadingZeros,
    fmLoad, fmLoadByte, fmStore, fmStoreByte, fmLoadIndexed, fmLoadByteIndexed, fmStoreIndexed, fmStoreByteIndexed,
    fmLoadHalf, fmLoadSignedHalf, fmLoadSignedByte, fmStoreHalf, fmLoadExclusive, fmStoreExclusive, fmLoadPair,
    fmStorePair, fmBarrier, fmFromUnsigned, fmToUnsigned,
    fmFloatAdd, fmFloatSubtract, fmFloatMultiply, fmFloatDivide, fmSquareRoot, fmFloatNegate, fmFloatAbsolute,
    fmFloatMoveIf, fmHalfMove, fmFloatCompare, fmTakeFlags, fmToSingle, fmToDouble, fmFromInteger, fmTruncate, fmRound,
    fmBitsOfFloat, fmFloatOfBits, fmBitsOfHalf, fmHalfOfBits, fmFloatLoad, fmFloatStore, fmGetControl, fmSetControl,
    fmJump, fmCall, fmJumpRegister, fmCallRegister, fmSystemCall, fmGetThread, fmSetThread, fmUndefined);

  TFieldEncoder = class(TFormAssembler)
  protected
    function FormAt(Index: Integer): PForm; override;
    function FieldBits(Field: Char; Value: Int64): Cardinal; override;
    function FieldText(Field: Char; Value: Int64): string; override;
  end;

const
  Forms: array[TFormName] of TForm = (
    (Text: 'add %d, %n, %m%h'; Bits: $E0800000; Wide: 0),
    (Text: 'add %d, %n, %i'; Bits: $E2800000; Wide: 0),
    (Text: 'sub %d, %n, %m%h'; Bits: $E0400000; Wide: 0),
    (Text: 'sub %d, %n, %i'; Bits: $E2400000; Wide: 0),
    (Text: 'rsb %d, %n, %m%h'; Bits: $E0600000; Wide: 0),
    (Text: 'rsb %d, %n, %i'; Bits: $E2600000; Wide: 0),
    (Text: 'and %d, %n, %m%h'; Bits: $E0000000; Wide: 0),
    (Text: 'and %d, %n, %i'; Bits: $E2000000; Wide: 0),
    (Text: 'orr %d, %n, %m%h'; Bits: $E1800000; Wide: 0),
    (Text: 'orr %d, %n, %i'; Bits: $E3800000; Wide: 0),
    (Text: 'eor %d, %n, %m%h'; Bits: $E0200000; Wide: 0),
    (Text: 'eor %d, %n, %i'; Bits: $E2200000; Wide: 0),
    (Text: 'bic %d, %n, %m%h'; Bits: $E1C00000; Wide: 0),
    (Text: 'bic %d, %n, %i'; Bits: $E3C00000; Wide: 0),
    (Text: 'sbc %d, %n, %m%h'; Bits: $E0C00000; Wide: 0),
    (Text: 'sbc %d, %n, %i'; Bits: $E2C00000; Wide: 0),
    (Text: 'mov %d, %m'; Bits: $E1A00000; Wide: 0),
    (Text: 'mov %d, %i'; Bits: $E3A00000; Wide: 0),
    (Text: 'mvn %d, %m'; Bits: $E1E00000; Wide: 0),
    (Text: 'mvn %d, %i'; Bits: $E3E00000; Wide: 0),
    (Text: 'cmp %n, %m%h'; Bits: $E1500000; Wide: 0),
    (Text: 'cmp %n, %i'; Bits: $E3500000; Wide: 0),
    (Text: 'tst %n, %m%h'; Bits: $E1100000; Wide: 0),
    (Text: 'tst %n, %i'; Bits: $E3100000; Wide: 0),
    (Text: 'cmn %n, %i'; Bits: $E3700000; Wide: 0),
    (Text: 'ands %d, %n, %m'; Bits: $E0100000; Wide: 0),
    (Text: 'bfi %d, %m, #0, #5'; Bits: $E7C40010; Wide: 0),
    (Text: 'mov%c %d, %m'; Bits: $01A00000; Wide: 0),
    (Text: 'mov%c %d, %i'; Bits: $03A00000; Wide: 0),
    (Text: 'movw %d, %w'; Bits: $E3000000; Wide: 0),
    (Text: 'movt %d, %w'; Bits: $E3400000; Wide: 0),
    (Text: 'movw %d, ?l'; Bits: $E3000000; Wide: 0),
    (Text: 'movt %d, ?u'; Bits: $E3400000; Wide: 0),
    (Text: 'lsl %d, %m, %s'; Bits: $E1A00010; Wide: 0),
    (Text: 'lsr %d, %m, %s'; Bits: $E1A00030; Wide: 0),
    (Text: 'asr %d, %m, %s'; Bits: $E1A00050; Wide: 0),
    (Text: 'ror %d, %m, %s'; Bits: $E1A00070; Wide: 0),
    (Text: 'lsl %d, %m, %a'; Bits: $E1A00000; Wide: 0),
    (Text: 'lsr %d, %m, %a'; Bits: $E1A00020; Wide: 0),
    (Text: 'asr %d, %m, %a'; Bits: $E1A00040; Wide: 0),
    (Text: 'ror %d, %m, %a'; Bits: $E1A00060; Wide: 0),
    (Text: 'mul %n, %m, %s'; Bits: $E0000090; Wide: 0),
    (Text: 'mla %n, %m, %s, %d'; Bits: $E0200090; Wide: 0),
    (Text: 'mls %n, %m, %s, %d'; Bits: $E0600090; Wide: 0),
    (Text: 'smmul %n, %m, %s'; Bits: $E750F010; Wide: 0),
    (Text: 'umull ip, %n, %m, %s'; Bits: $E080C090; Wide: 0),
    (Text: 'sdiv %n, %m, %s'; Bits: $E710F010; Wide: 0),
    (Text: 'udiv %n, %m, %s'; Bits: $E730F010; Wide: 0),
    (Text: 'sxtb %d, %m'; Bits: $E6AF0070; Wide: 0),
    (Text: 'uxtb %d, %m'; Bits: $E6EF0070; Wide: 0),
    (Text: 'sxth %d, %m'; Bits: $E6BF0070; Wide: 0),
    (Text: 'uxth %d, %m'; Bits: $E6FF0070; Wide: 0),
    (Text: 'rev %d, %m'; Bits: $E6BF0F30; Wide: 0),
    (Text: 'rbit %d, %m'; Bits: $E6FF0F30; Wide: 0),
    (Text: 'clz %d, %m'; Bits: $E16F0F10; Wide: 0),
    (Text: 'ldr %d, [%n%o]'; Bits: $E5100000; Wide: 0),
    (Text: 'ldrb %d, [%n%o]'; Bits: $E5500000; Wide: 0),
    (Text: 'str %d, [%n%o]'; Bits: $E5000000; Wide: 0),
    (Text: 'strb %d, [%n%o]'; Bits: $E5400000; Wide: 0),
    (Text: 'ldr %d, [%n, %m%h]'; Bits: $E7900000; Wide: 0),
    (Text: 'ldrb %d, [%n, %m%h]'; Bits: $E7D00000; Wide: 0),
    (Text: 'str %d, [%n, %m%h]'; Bits: $E7800000; Wide: 0),
    (Text: 'strb %d, [%n, %m%h]'; Bits: $E7C00000; Wide: 0),
    (Text: 'ldrh %d, [%n%p]'; Bits: $E15000B0; Wide: 0),
    (Text: 'ldrsh %d, [%n%p]'; Bits: $E15000F0; Wide: 0),
    (Text: 'ldrsb %d, [%n%p]'; Bits: $E15000D0; Wide: 0),
    (Text: 'strh %d, [%n%p]'; Bits: $E14000B0; Wide: 0),
    (Text: 'ldrex %d, [%n]'; Bits: $E1900F9F; Wide: 0),
    (Text: 'strex %d, %m, [%n]'; Bits: $E1800F90; Wide: 0),
    (Text: 'ldrexd r0, [%n]'; Bits: $E1B00F9F; Wide: 0),
    (Text: 'strexd ip, r2, [%n]'; Bits: $E1A0CF92; Wide: 0),
    (Text: 'dmb ish'; Bits: $F57FF05B; Wide: 0),
    (Text: 'vcvt.?f.u32 %D, %U'; Bits: $EEB80A40; Wide: $100),
    (Text: 'vcvt.u32.?f %S, %M'; Bits: $EEBC0AC0; Wide: $100),
    (Text: 'vadd.?f %D, %N, %M'; Bits: $EE300A00; Wide: $100),
    (Text: 'vsub.?f %D, %N, %M'; Bits: $EE300A40; Wide: $100),
    (Text: 'vmul.?f %D, %N, %M'; Bits: $EE200A00; Wide: $100),
    (Text: 'vdiv.?f %D, %N, %M'; Bits: $EE800A00; Wide: $100),
    (Text: 'vsqrt.?f %D, %M'; Bits: $EEB10AC0; Wide: $100),
    (Text: 'vneg.?f %D, %M'; Bits: $EEB10A40; Wide: $100),
    (Text: 'vabs.?f %D, %M'; Bits: $EEB00AC0; Wide: $100),
    (Text: 'vmov%c.?f %D, %M'; Bits: $0EB00A40; Wide: $100),
    (Text: 'vmov.f32 %I, %J'; Bits: $EEB00A40; Wide: 0),
    (Text: 'vcmp.?f %D, %M'; Bits: $EEB40A40; Wide: $100),
    (Text: 'vmrs APSR_nzcv, fpscr'; Bits: $EEF1FA10; Wide: 0),
    (Text: 'vcvt.f32.f64 %S, %M'; Bits: $EEB70BC0; Wide: 0),
    (Text: 'vcvt.f64.f32 %T, %M'; Bits: $EEB70AC0; Wide: 0),
    (Text: 'vcvt.?f.s32 %D, %U'; Bits: $EEB80AC0; Wide: $100),
    (Text: 'vcvt.s32.?f %S, %M'; Bits: $EEBD0AC0; Wide: $100),
    (Text: 'vcvtr.s32.?f %S, %M'; Bits: $EEBD0A40; Wide: $100),
    (Text: 'vmov %d, %N'; Bits: $EE100A10; Wide: 0),
    (Text: 'vmov %N, %d'; Bits: $EE000A10; Wide: 0),
    (Text: 'vmov %d, %H'; Bits: $EE100A10; Wide: 0),
    (Text: 'vmov %H, %d'; Bits: $EE000A10; Wide: 0),
    (Text: 'vldr %D, [%n%q]'; Bits: $ED100A00; Wide: $100),
    (Text: 'vstr %D, [%n%q]'; Bits: $ED000A00; Wide: $100),
    (Text: 'vmrs %d, fpscr'; Bits: $EEF10A10; Wide: 0),
    (Text: 'vmsr fpscr, %d'; Bits: $EEE10A10; Wide: 0),
    (Text: 'b ?b'; Bits: $EA000000; Wide: 0),
    (Text: 'bl ?b'; Bits: $EB000000; Wide: 0),
    (Text: 'bx %m'; Bits: $E12FFF10; Wide: 0),
    (Text: 'blx %m'; Bits: $E12FFF30; Wide: 0),
    (Text: 'svc 0'; Bits: $EF000000; Wide: 0),
    (Text: 'mrc p15, 0, %d, c13, c0, 2'; Bits: $EE1D0F50; Wide: 0),
    (Text: 'mcr p15, 0, %d, c13, c0, 2'; Bits: $EE0D0F50; Wide: 0),
    (Text: 'udf %k'; Bits: $E7F000F0; Wide: 0));

{ Eight bits, rotated by an even count. Gives the field, or Unencodable. }
function ImmediateField(Value: Int64): Integer;
function IsImmediate(Value: Int64): Boolean;
function ShiftField(Shift: TShift; Count: Integer): Integer;

implementation

uses Base.Text;

function ImmediateField(Value: Int64): Integer;
var
  Turned: Cardinal;
  Turn: Integer;
begin
  Turned := Cardinal(Value);
  for Turn := 0 to 15 do
  begin
    if Turned <= High(Byte) then
      Exit(Turn shl 8 or Integer(Turned));
    Turned := Turned shl 2 or Turned shr 30;
  end;
  Result := Unencodable;
end;

function IsImmediate(Value: Int64): Boolean;
begin
  Result := ImmediateField(Value) <> Unencodable;
end;

function ShiftField(Shift: TShift; Count: Integer): Integer;
begin
  Result := Count shl 7 or Ord(Shift) shl 5;
end;

function TFieldEncoder.FormAt(Index: Integer): PForm;
begin
  Result := @Forms[TFormName(Index)];
end;

function TFieldEncoder.FieldBits(Field: Char; Value: Int64): Cardinal;
const
  Upward = 1 shl 23;
begin
  case Field of
    'd', 'D', 'S', 'T': Result := (Value and 15) shl 12;
    'n', 'N': Result := (Value and 15) shl 16;
    'm', 'M', 'U', 'k': Result := Value and 15;
    's': Result := Value shl 8;
    'H': Result := (Value shr 1) shl 16 or (Value and 1) shl 7;
    'I': Result := (Value shr 1) shl 12 or (Value and 1) shl 22;
    'J': Result := Value shr 1 or (Value and 1) shl 5;
    'i': Result := ImmediateField(Value);
    'h': Result := Value;
    'a': Result := Value shl 7;
    'w': Result := (Value and $F000) shl 4 or Value and $FFF;
    'c': Result := Value shl 28;
    'o': Result := Upward * Ord(Value >= 0) or Abs(Value);
    'p': Result := Upward * Ord(Value >= 0) or (Abs(Value) and $F0) shl 4 or Abs(Value) and 15;
    'q': Result := Upward * Ord(Value >= 0) or Abs(Value) shr 2;
  else
    Result := 0;
  end;
end;

function TFieldEncoder.FieldText(Field: Char; Value: Int64): string;
const
  LastNames: array[10..Pc] of string = ('sl', 'fp', 'ip', 'sp', 'lr', 'pc');
  ShiftNames: array[TShift] of string = ('lsl', 'lsr', 'asr', 'ror');
begin
  Result := '';
  case Field of
    'd', 'n', 'm', 's':
      if Value < Low(LastNames) then
        Result := 'r' + IntegerText(Value)
      else
        Result := LastNames[Value];
    'D', 'N', 'M', 'S', 'T', 'U':
      if (Field = 'T') or (Size = 8) and not (Field in ['S', 'U']) then
        Result := 'd' + IntegerText(Value - D0)
      else
        Result := 's' + IntegerText(2 * (Value - D0));
    'H', 'I', 'J': Result := 's' + IntegerText(Value);
    'f': Result := 'f' + IntegerText(8 * Size);
    'i', 'w', 'k', 'a': Result := '#' + IntegerText(Integer(Value));
    'h':
      if Value <> 0 then
        Result := ', ' + ShiftNames[TShift(Value shr 5 and 3)] + ' #' + IntegerText(Value shr 7);
    'c': Result := ConditionSuffixes[Value];
    'o', 'p', 'q':
      if Value <> 0 then
        Result := ', #' + IntegerText(Value);
    'l': Result := '#:lower16:' + ReferredText;
    'u': Result := '#:upper16:' + ReferredText;
    'b': Result := ReferredText;
  end;
end;

end.
