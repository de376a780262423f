{ Integers and the values of enumerations as text, on plain buffers. Write and Str, and Read and Val, share these. }
unit System.Numerals;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TDigitBuffer = array[0..23] of Char;

{ These fill the end of Buffer, and give the number of characters. }
function UnsignedImage(Value: QWord; out Buffer: TDigitBuffer): SizeInt;
function SignedImage(Value: Int64; out Buffer: TDigitBuffer): SizeInt;

{ Gives zero, or the place, from one, of the first wrong character. Digits in another base than ten are a pattern of
  bits, which a signed target of Size bytes may read as negative. }
function ParseInteger(Chars: PChar; Length, Size: SizeInt; Signed: Boolean; out Value: Int64): SizeInt;

{ Names lists an enumeration: 'red,green,blue=7,grey'. A value without a name gives ''. }
function EnumerationName(Value: Int64; const Names: RawByteString): RawByteString;
function ParseEnumeration(const Text, Names: RawByteString; out Value: Int64): SizeInt;

implementation

uses System.Machine, System.Strings;

const
  DigitPairs: array[0..199] of Char =
    '00010203040506070809101112131415161718192021222324252627282930313233343536373839404142434445464748495051525354' +
    '555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899';

function UnsignedImage(Value: QWord; out Buffer: TDigitBuffer): SizeInt;
const
  Inverse25 = QWord($28F5C28F5C28F5C3); { two to the 66th over 25 }
var
  Next: PChar;
  Rest: QWord;
begin
  Next := PChar(@Buffer) + SizeOf(Buffer);
  repeat
    Rest := MultiplyHigh(Value shr 2, Inverse25) shr 2;
    Dec(Next, 2);
    PWord(Next)^ := PWord(@DigitPairs)[Value - 100 * Rest];
    Value := Rest;
  until Value = 0;
  Result := PChar(@Buffer) + SizeOf(Buffer) - Next - Ord(Next^ = '0');
end;

function SignedImage(Value: Int64; out Buffer: TDigitBuffer): SizeInt;
var
  Sign: Int64;
begin
  Sign := ShiftArithmetic(Value, 63);
  Result := UnsignedImage(QWord((Value xor Sign) - Sign), Buffer);
  Buffer[High(Buffer) - Result] := '-';
  Dec(Result, Sign);
end;

function DigitValue(Digit: Char): QWord;
begin
  case Digit of
    '0'..'9': Result := Ord(Digit) - Ord('0');
    'A'..'F': Result := Ord(Digit) - Ord('A') + 10;
    'a'..'f': Result := Ord(Digit) - Ord('a') + 10;
  else
    Result := 16;
  end;
end;

function ScanBase(Chars: PChar; Length: SizeInt; var Index: SizeInt): QWord;
begin
  Result := 10;
  if (Index + 1 < Length) and (Chars[Index] = '0') and (Chars[Index + 1] in ['x', 'X']) then
    Inc(Index);
  if Index < Length then
    case Chars[Index] of
      '$', 'x', 'X': Result := 16;
      '&': Result := 8;
      '%': Result := 2;
    end;
  Inc(Index, Ord(Result <> 10));
end;

function ParseInteger(Chars: PChar; Length, Size: SizeInt; Signed: Boolean; out Value: Int64): SizeInt;
var
  Index, Unused: SizeInt;
  Base, Digit, Magnitude, Limit: QWord;
  Negative: Boolean;
begin
  Value := 0;
  Index := 0;
  while (Index < Length) and (Chars[Index] in [' ', #9]) do
    Inc(Index);
  Negative := (Index < Length) and (Chars[Index] = '-');
  if (Index < Length) and (Chars[Index] in ['+', '-']) then
    Inc(Index);
  Base := ScanBase(Chars, Length, Index);
  if (Index = Length) or (Chars[Index] = #0) or Negative and not Signed then
    Exit(Index + 1);
  Limit := High(QWord);
  if Size <= SizeOf(PtrUInt) then { as with fpc, a small target takes the low bits of any word }
    Limit := High(PtrUInt);
  if Signed and (Base = 10) then
    Limit := Limit shr 1 + QWord(Ord(Negative));
  Magnitude := 0;
  { All but the last digit of a short decimal number cannot overflow. }
  if (Base = 10) and (Length - Index < 10) then
    while (Index < Length - 1) and (Chars[Index] in ['0'..'9']) and (Chars[Index + 1] <> #0) do
    begin
      Magnitude := Magnitude * 10 + QWord(Ord(Chars[Index]) - Ord('0'));
      Inc(Index);
    end;
  repeat
    Digit := DigitValue(Chars[Index]);
    Inc(Index);
    if (Digit >= Base) or (MultiplyHigh(Magnitude, Base) <> 0) or (Magnitude * Base > Limit - Digit) then
      Exit(Index);
    Magnitude := Magnitude * Base + Digit;
  until (Index = Length) or (Chars[Index] = #0);
  Value := Int64(Magnitude);
  Unused := 64 - 8 * Size;
  if Negative then
    Value := -Value
  else if Signed and (Base <> 10) and (Magnitude <= High(QWord) shr Unused) then
    Value := ShiftArithmetic(Value shl Unused, Unused);
  Result := 0;
end;

type
  TNameCursor = record
    Next, Name: PChar;
    NameLength: SizeInt;
    Value: Int64;
  end;

function FirstName(const Names: RawByteString): TNameCursor;
begin
  Result.Next := PChar(Names);
  Result.Value := -1;
end;

function NextName(var Cursor: TNameCursor): Boolean;
var
  Next, Number: PChar;
begin
  Next := Cursor.Next;
  Result := Next^ <> #0;
  Cursor.Name := Next;
  while not (Next^ in [#0, ',', '=']) do
    Inc(Next);
  Cursor.NameLength := Next - Cursor.Name;
  Inc(Cursor.Value);
  if Next^ = '=' then
  begin
    Number := Next + 1;
    while not (Next^ in [#0, ',']) do
      Inc(Next);
    ParseInteger(Number, Next - Number, SizeOf(Int64), True, Cursor.Value);
  end;
  Cursor.Next := Next + Ord(Next^ = ',');
end;

function EnumerationName(Value: Int64; const Names: RawByteString): RawByteString;
var
  Cursor: TNameCursor;
begin
  Cursor := FirstName(Names);
  while NextName(Cursor) do
    if Cursor.Value = Value then
      Exit(BytesToString(Cursor.Name, Cursor.NameLength));
  Result := '';
end;

function ParseEnumeration(const Text, Names: RawByteString; out Value: Int64): SizeInt;
var
  Cursor: TNameCursor;
  First, Same: SizeInt;
begin
  Value := 0;
  First := 1;
  while (First <= Length(Text)) and (Text[First] = ' ') do
    Inc(First);
  Result := First;
  Cursor := FirstName(Names);
  while NextName(Cursor) do
  begin
    Same := 0;
    while (Same < Cursor.NameLength) and (First + Same <= Length(Text)) and
      (UpCase(Text[First + Same]) = UpCase(Cursor.Name[Same])) do
      Inc(Same);
    if (Same = Cursor.NameLength) and (First + Same > Length(Text)) then
    begin
      Value := Cursor.Value;
      Exit(0);
    end;
    if First + Same > Result then
      Result := First + Same;
  end;
end;

end.
