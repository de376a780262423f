{ The instructions of Xtensa that Lathe emits, and the bits and text of their fields. An instruction has three bytes, or
  two if its lowest four bits are 8 or more.

    r s t  a register at bit 12, 8 or 4       1 2 4  an offset in units of so many bytes    n  that of a narrow access
    i      a signed byte                      m      the same, times 256                    w  twelve signed bits
    l a u  the count of slli, srai and srli   x y    the start and the width for extui      e  the sign's bit for sext
    c      the count of ssai                  p      the word just before, or as patched }
unit Xtensa.Forms;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Forms;

const
  A0 = 0; Sp = 1; A2 = 2; A6 = 6; A8 = 8; A9 = 9; A12 = 12; A15 = 15;
  { These two are not allocated. The macros make far addresses in the second. }
  A10 = 10; A11 = 11;

type
  TFormName = (
    fmAdd, fmAddTwice, fmAddFourTimes, fmAddEightTimes, fmSubtract, fmAnd, fmOr, fmXor, fmNegate, fmMultiply,
    fmMultiplyHalves, fmDivideSigned, fmDivideUnsigned, fmRemainderSigned, fmRemainderUnsigned, fmLeast,
    fmLeastUnsigned, fmMoveIfZero, fmMoveUnlessZero, fmMove, fmMoveImmediate, fmAddImmediate, fmAddHundreds,
    fmCountLeft, fmCountRight, fmCountImmediate, fmShiftLeft, fmShiftRight, fmShiftSigned, fmFunnel, fmLeftBy,
    fmRightBy, fmSignedBy, fmExtract, fmExtendSign, fmLeadingZeros,
    fmLoadByte, fmLoadHalf, fmLoadSignedHalf, fmLoad, fmLoadNarrow, fmStoreByte, fmStoreHalf, fmStore, fmStoreNarrow,
    fmLoadLiteral, fmSetExpected, fmCompareExchange, fmBarrier, fmJumpRegister, fmCallRegister, fmReturn, fmSystemCall,
    fmGetThread, fmSetThread, fmIllegal);

  TFieldEncoder = class(TFormAssembler)
  protected
    function FormAt(Index: Integer): PForm; override;
    function FieldBits(Field: Char; Value: Int64): Cardinal; override;
    function FieldText(Field: Char; Value: Int64): string; override;
    procedure Put(Instruction: Cardinal); override;
  end;

const
  Forms: array[TFormName] of TForm = (
    (Text: 'add.n %r, %s, %t'; Bits: $00000A; Wide: 0),
    (Text: 'addx2 %r, %s, %t'; Bits: $900000; Wide: 0),
    (Text: 'addx4 %r, %s, %t'; Bits: $A00000; Wide: 0),
    (Text: 'addx8 %r, %s, %t'; Bits: $B00000; Wide: 0),
    (Text: 'sub %r, %s, %t'; Bits: $C00000; Wide: 0),
    (Text: 'and %r, %s, %t'; Bits: $100000; Wide: 0),
    (Text: 'or %r, %s, %t'; Bits: $200000; Wide: 0),
    (Text: 'xor %r, %s, %t'; Bits: $300000; Wide: 0),
    (Text: 'neg %r, %t'; Bits: $600000; Wide: 0),
    (Text: 'mull %r, %s, %t'; Bits: $820000; Wide: 0),
    (Text: 'mul16u %r, %s, %t'; Bits: $C10000; Wide: 0),
    (Text: 'quos %r, %s, %t'; Bits: $D20000; Wide: 0),
    (Text: 'quou %r, %s, %t'; Bits: $C20000; Wide: 0),
    (Text: 'rems %r, %s, %t'; Bits: $F20000; Wide: 0),
    (Text: 'remu %r, %s, %t'; Bits: $E20000; Wide: 0),
    (Text: 'min %r, %s, %t'; Bits: $430000; Wide: 0),
    (Text: 'minu %r, %s, %t'; Bits: $630000; Wide: 0),
    (Text: 'moveqz %r, %s, %t'; Bits: $830000; Wide: 0),
    (Text: 'movnez %r, %s, %t'; Bits: $930000; Wide: 0),
    (Text: 'mov.n %t, %s'; Bits: $00000D; Wide: 0),
    (Text: 'movi %t, %w'; Bits: $00A002; Wide: 0),
    (Text: 'addi %t, %s, %i'; Bits: $00C002; Wide: 0),
    (Text: 'addmi %t, %s, %m'; Bits: $00D002; Wide: 0),
    (Text: 'ssl %s'; Bits: $401000; Wide: 0),
    (Text: 'ssr %s'; Bits: $400000; Wide: 0),
    (Text: 'ssai %c'; Bits: $404000; Wide: 0),
    (Text: 'sll %r, %s'; Bits: $A10000; Wide: 0),
    (Text: 'srl %r, %t'; Bits: $910000; Wide: 0),
    (Text: 'sra %r, %t'; Bits: $B10000; Wide: 0),
    (Text: 'src %r, %s, %t'; Bits: $810000; Wide: 0),
    (Text: 'slli %r, %s, %l'; Bits: $010000; Wide: 0),
    (Text: 'srli %r, %t, %u'; Bits: $410000; Wide: 0),
    (Text: 'srai %r, %t, %a'; Bits: $210000; Wide: 0),
    (Text: 'extui %r, %t, %x, %y'; Bits: $040000; Wide: 0),
    (Text: 'sext %r, %s, %e'; Bits: $230000; Wide: 0),
    (Text: 'nsau %t, %s'; Bits: $40F000; Wide: 0),
    (Text: 'l8ui %t, %s, %1'; Bits: $000002; Wide: 0),
    (Text: 'l16ui %t, %s, %2'; Bits: $001002; Wide: 0),
    (Text: 'l16si %t, %s, %2'; Bits: $009002; Wide: 0),
    (Text: 'l32i %t, %s, %4'; Bits: $002002; Wide: 0),
    (Text: 'l32i.n %t, %s, %n'; Bits: $000008; Wide: 0),
    (Text: 's8i %t, %s, %1'; Bits: $004002; Wide: 0),
    (Text: 's16i %t, %s, %2'; Bits: $005002; Wide: 0),
    (Text: 's32i %t, %s, %4'; Bits: $006002; Wide: 0),
    (Text: 's32i.n %t, %s, %n'; Bits: $000009; Wide: 0),
    (Text: 'l32r %t, ?p'; Bits: $000001; Wide: 0),
    (Text: 'wsr.scompare1 %t'; Bits: $130C00; Wide: 0),
    (Text: 's32c1i %t, %s, 0'; Bits: $00E002; Wide: 0),
    (Text: 'memw'; Bits: $0020C0; Wide: 0),
    (Text: 'jx %s'; Bits: $0000A0; Wide: 0),
    (Text: 'callx0 %s'; Bits: $0000C0; Wide: 0),
    (Text: 'ret.n'; Bits: $00F00D; Wide: 0),
    (Text: 'syscall'; Bits: $005000; Wide: 0),
    (Text: 'rur.threadptr %r'; Bits: $E30E70; Wide: 0),
    (Text: 'wur.threadptr %t'; Bits: $F3E700; Wide: 0),
    (Text: 'ill'; Bits: $000000; Wide: 0));

function SizeOfInstruction(Instruction: Cardinal): Integer;

implementation

uses Base.Text;

function SizeOfInstruction(Instruction: Cardinal): Integer;
begin
  Result := 3 - Ord(Instruction and 8 <> 0);
end;

function TFieldEncoder.FormAt(Index: Integer): PForm;
begin
  Result := @Forms[TFormName(Index)];
end;

function TFieldEncoder.FieldBits(Field: Char; Value: Int64): Cardinal;
begin
  case Field of
    'r': Result := Value shl 12;
    's', 'u': Result := Value shl 8;
    't': Result := Value shl 4;
    '1', '2', '4': Result := (Value div (Ord(Field) - Ord('0'))) shl 16;
    'n': Result := (Value div 4) shl 12;
    'i': Result := (Value and $FF) shl 16;
    'm': Result := (Value and $FF00) shl 8;
    'w': Result := (Value and $FF) shl 16 or Value and $F00;
    'l': Result := ((32 - Value) and 15) shl 4 or ((32 - Value) and 16) shl 16;
    'a': Result := (Value and 15) shl 8 or (Value and 16) shl 16;
    'x': Result := (Value and 15) shl 8 or (Value and 16) shl 12;
    'y': Result := (Value - 1) shl 20;
    'e': Result := (Value - 7) shl 4;
    'c': Result := (Value and 15) shl 8 or Value and 16;
    'p': Result := $FFFF00;
  else
    Result := 0;
  end;
end;

function TFieldEncoder.FieldText(Field: Char; Value: Int64): string;
begin
  case Field of
    'r', 's', 't': Result := 'a' + IntegerText(Value);
    'p': Result := ReferredText;
  else
    Result := IntegerText(Value);
  end;
end;

procedure TFieldEncoder.Put(Instruction: Cardinal);
begin
  Bytes.AddInteger(Instruction, SizeOfInstruction(Instruction));
end;

end.
