{ Operations on the bits of integers, under fpc's names: shifts, rotations, scans and byte order. }
unit System.Bits;

{$mode objfpc}{$H+}

interface

uses System.Types;

function SarShortInt(Value: ShortInt; Count: Byte = 1): ShortInt;
function SarSmallInt(Value: SmallInt; Count: Byte = 1): SmallInt;
function SarLongInt(Value: LongInt; Count: Byte = 1): LongInt;
function SarInt64(Value: Int64; Count: Byte = 1): Int64;

function RolByte(Value: Byte; Count: Byte = 1): Byte;
function RolWord(Value: Word; Count: Byte = 1): Word;
function RolDWord(Value: DWord; Count: Byte = 1): DWord;
function RolQWord(Value: QWord; Count: Byte = 1): QWord;
function RorByte(Value: Byte; Count: Byte = 1): Byte;
function RorWord(Value: Word; Count: Byte = 1): Word;
function RorDWord(Value: DWord; Count: Byte = 1): DWord;
function RorQWord(Value: QWord; Count: Byte = 1): QWord;

{ The place of the lowest or highest bit that is set, or 255. }
function BsfQWord(Value: QWord): Cardinal;
function BsfDWord(Value: DWord): Cardinal;
function BsfWord(Value: Word): Cardinal;
function BsfByte(Value: Byte): Byte;
function BsrQWord(Value: QWord): Cardinal;
function BsrDWord(Value: DWord): Cardinal;
function BsrWord(Value: Word): Cardinal;
function BsrByte(Value: Byte): Byte;

function PopCnt(Value: QWord): QWord; overload;
function PopCnt(Value: DWord): DWord; overload;
function PopCnt(Value: Word): Word; overload;
function PopCnt(Value: Byte): Byte; overload;

function SwapEndian(Value: SmallInt): SmallInt; overload;
function SwapEndian(Value: Word): Word; overload;
function SwapEndian(Value: LongInt): LongInt; overload;
function SwapEndian(Value: DWord): DWord; overload;
function SwapEndian(Value: Int64): Int64; overload;
function SwapEndian(Value: QWord): QWord; overload;
function BEtoN(Value: SmallInt): SmallInt; overload;
function BEtoN(Value: Word): Word; overload;
function BEtoN(Value: LongInt): LongInt; overload;
function BEtoN(Value: DWord): DWord; overload;
function BEtoN(Value: Int64): Int64; overload;
function BEtoN(Value: QWord): QWord; overload;
function NtoBE(Value: SmallInt): SmallInt; overload;
function NtoBE(Value: Word): Word; overload;
function NtoBE(Value: LongInt): LongInt; overload;
function NtoBE(Value: DWord): DWord; overload;
function NtoBE(Value: Int64): Int64; overload;
function NtoBE(Value: QWord): QWord; overload;
function LEtoN(Value: SmallInt): SmallInt; overload;
function LEtoN(Value: Word): Word; overload;
function LEtoN(Value: LongInt): LongInt; overload;
function LEtoN(Value: DWord): DWord; overload;
function LEtoN(Value: Int64): Int64; overload;
function LEtoN(Value: QWord): QWord; overload;
function NtoLE(Value: SmallInt): SmallInt; overload;
function NtoLE(Value: Word): Word; overload;
function NtoLE(Value: LongInt): LongInt; overload;
function NtoLE(Value: DWord): DWord; overload;
function NtoLE(Value: Int64): Int64; overload;
function NtoLE(Value: QWord): QWord; overload;

implementation

uses System.Machine;

function SarShortInt(Value: ShortInt; Count: Byte): ShortInt;
begin
  Result := ShiftArithmetic(LongInt(Value), Count and 7);
end;

function SarSmallInt(Value: SmallInt; Count: Byte): SmallInt;
begin
  Result := ShiftArithmetic(LongInt(Value), Count and 15);
end;

function SarLongInt(Value: LongInt; Count: Byte): LongInt;
begin
  Result := ShiftArithmetic(Value, Count);
end;

function SarInt64(Value: Int64; Count: Byte): Int64;
begin
  Result := ShiftArithmetic(Value, Count);
end;

function RolByte(Value: Byte; Count: Byte): Byte;
begin
  Result := Byte((Value shl (Count and 7)) or (Value shr (8 - Count and 7)));
end;

function RolWord(Value: Word; Count: Byte): Word;
begin
  Result := Word((Value shl (Count and 15)) or (Value shr (16 - Count and 15)));
end;

function RolDWord(Value: DWord; Count: Byte): DWord;
begin
  Result := RotateLeft(Value, Count);
end;

function RolQWord(Value: QWord; Count: Byte): QWord;
begin
  Result := RotateLeft(Value, Count);
end;

function RorByte(Value: Byte; Count: Byte): Byte;
begin
  Result := Byte((Value shr (Count and 7)) or (Value shl (8 - Count and 7)));
end;

function RorWord(Value: Word; Count: Byte): Word;
begin
  Result := Word((Value shr (Count and 15)) or (Value shl (16 - Count and 15)));
end;

function RorDWord(Value: DWord; Count: Byte): DWord;
begin
  Result := RotateRight(Value, Count);
end;

function RorQWord(Value: QWord; Count: Byte): QWord;
begin
  Result := RotateRight(Value, Count);
end;

function BsfQWord(Value: QWord): Cardinal;
begin
  if Value = 0 then
    Exit(255);
  Result := LowestBit(Value);
end;

function BsfDWord(Value: DWord): Cardinal;
begin
  Result := BsfQWord(Value);
end;

function BsfWord(Value: Word): Cardinal;
begin
  Result := BsfQWord(Value);
end;

function BsfByte(Value: Byte): Byte;
begin
  Result := BsfQWord(Value);
end;

function BsrQWord(Value: QWord): Cardinal;
begin
  if Value = 0 then
    Exit(255);
  Result := HighestBit(Value);
end;

function BsrDWord(Value: DWord): Cardinal;
begin
  Result := BsrQWord(Value);
end;

function BsrWord(Value: Word): Cardinal;
begin
  Result := BsrQWord(Value);
end;

function BsrByte(Value: Byte): Byte;
begin
  Result := BsrQWord(Value);
end;

function PopCnt(Value: QWord): QWord;
begin
  Dec(Value, (Value shr 1) and $5555555555555555);
  Value := (Value and $3333333333333333) + ((Value shr 2) and $3333333333333333);
  Result := (((Value + Value shr 4) and $0F0F0F0F0F0F0F0F) * $0101010101010101) shr 56;
end;

function PopCnt(Value: DWord): DWord;
begin
  Result := PopCnt(QWord(Value));
end;

function PopCnt(Value: Word): Word;
begin
  Result := PopCnt(QWord(Value));
end;

function PopCnt(Value: Byte): Byte;
begin
  Result := PopCnt(QWord(Value));
end;

function SwapEndian(Value: SmallInt): SmallInt;
begin
  Result := SmallInt(SwapEndian(Word(Value)));
end;

function SwapEndian(Value: Word): Word;
begin
  Result := RolWord(Value, 8);
end;

function SwapEndian(Value: LongInt): LongInt;
begin
  Result := LongInt(ByteSwap(DWord(Value)));
end;

function SwapEndian(Value: DWord): DWord;
begin
  Result := ByteSwap(Value);
end;

function SwapEndian(Value: Int64): Int64;
begin
  Result := Int64(ByteSwap(QWord(Value)));
end;

function SwapEndian(Value: QWord): QWord;
begin
  Result := ByteSwap(Value);
end;

function BEtoN(Value: SmallInt): SmallInt;
begin
  Result := SwapEndian(Value);
end;

function BEtoN(Value: Word): Word;
begin
  Result := SwapEndian(Value);
end;

function BEtoN(Value: LongInt): LongInt;
begin
  Result := SwapEndian(Value);
end;

function BEtoN(Value: DWord): DWord;
begin
  Result := SwapEndian(Value);
end;

function BEtoN(Value: Int64): Int64;
begin
  Result := SwapEndian(Value);
end;

function BEtoN(Value: QWord): QWord;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: SmallInt): SmallInt;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: Word): Word;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: LongInt): LongInt;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: DWord): DWord;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: Int64): Int64;
begin
  Result := SwapEndian(Value);
end;

function NtoBE(Value: QWord): QWord;
begin
  Result := SwapEndian(Value);
end;

function LEtoN(Value: SmallInt): SmallInt;
begin
  Result := Value;
end;

function LEtoN(Value: Word): Word;
begin
  Result := Value;
end;

function LEtoN(Value: LongInt): LongInt;
begin
  Result := Value;
end;

function LEtoN(Value: DWord): DWord;
begin
  Result := Value;
end;

function LEtoN(Value: Int64): Int64;
begin
  Result := Value;
end;

function LEtoN(Value: QWord): QWord;
begin
  Result := Value;
end;

function NtoLE(Value: SmallInt): SmallInt;
begin
  Result := Value;
end;

function NtoLE(Value: Word): Word;
begin
  Result := Value;
end;

function NtoLE(Value: LongInt): LongInt;
begin
  Result := Value;
end;

function NtoLE(Value: DWord): DWord;
begin
  Result := Value;
end;

function NtoLE(Value: Int64): Int64;
begin
  Result := Value;
end;

function NtoLE(Value: QWord): QWord;
begin
  Result := Value;
end;

end.
