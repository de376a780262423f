{ The helpers behind Str and Val, and numbers in other bases. }
unit System.Conversions;

{$mode objfpc}{$H+}

interface

uses System.Types, System.FloatText;

function StrSigned(Value: Int64; Width: SizeInt = 0): RawByteString;
function StrUnsigned(Value: QWord; Width: SizeInt = 0): RawByteString;
function StrBoolean(Value: Boolean; Width: SizeInt = 0): RawByteString;
function StrEnum(Value: Int64; const Names: RawByteString; Width: SizeInt = 0): RawByteString;
function StrSingle(Value: Single; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals): RawByteString;
function StrDouble(Value: Double; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals): RawByteString;
function StrExtended(Value: Extended; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals): RawByteString;
function StrCurrency(Value: Currency; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals): RawByteString;

function ValSigned(const S: RawByteString; Size: SizeInt; out Code: SizeInt): Int64;
function ValUnsigned(const S: RawByteString; Size: SizeInt; out Code: SizeInt): QWord;
function ValFloat(const S: RawByteString; Size: SizeInt; out Code: SizeInt): ValReal;
function ValCurrency(const S: RawByteString; Size: SizeInt; out Code: SizeInt): Currency;
function ValEnum(const S, Names: RawByteString; out Code: SizeInt): Int64;

function HexStr(Value: LongInt; Digits: Byte): ShortString; overload;
function HexStr(Value: Int64; Digits: Byte): ShortString; overload;
function HexStr(Value: QWord; Digits: Byte): ShortString; overload;
function HexStr(Value: Pointer): ShortString; overload;
function OctStr(Value: LongInt; Digits: Byte): ShortString; overload;
function OctStr(Value: Int64; Digits: Byte): ShortString; overload;
function OctStr(Value: QWord; Digits: Byte): ShortString; overload;
function BinStr(Value: LongInt; Digits: Byte): ShortString; overload;
function BinStr(Value: Int64; Digits: Byte): ShortString; overload;
function BinStr(Value: QWord; Digits: Byte): ShortString; overload;

implementation

uses System.Memory, System.Strings, System.Numerals, System.Errors;

function Padded(Chars: PChar; Length, Width: SizeInt): RawByteString;
begin
  if Width <= Length then
    Exit(BytesToString(Chars, Length));
  Result := StringOfChar(' ', Width);
  Move(Chars^, PChar(Pointer(Result))[Width - Length], Length);
end;

function StrSigned(Value: Int64; Width: SizeInt): RawByteString;
var
  Buffer: TDigitBuffer;
  Length: SizeInt;
begin
  Length := SignedImage(Value, Buffer);
  Result := Padded(@Buffer[SizeOf(Buffer) - Length], Length, Width);
end;

function StrUnsigned(Value: QWord; Width: SizeInt): RawByteString;
var
  Buffer: TDigitBuffer;
  Length: SizeInt;
begin
  Length := UnsignedImage(Value, Buffer);
  Result := Padded(@Buffer[SizeOf(Buffer) - Length], Length, Width);
end;

function StrBoolean(Value: Boolean; Width: SizeInt): RawByteString;
begin
  if Value then
    Result := Padded('TRUE', 4, Width)
  else
    Result := Padded('FALSE', 5, Width);
end;

{ Unlike all else, a name is padded on the right. }
function StrEnum(Value: Int64; const Names: RawByteString; Width: SizeInt): RawByteString;
begin
  Result := EnumerationName(Value, Names);
  if Result = '' then
    RaiseError(107, nil);
  Result := Result + StringOfChar(' ', Width - Length(Result));
end;

function FloatString(Value: Pointer; Size, Width, Decimals: SizeInt): RawByteString;
var
  Image: TFloatImage;
begin
  FloatImage(Value, Size, Width, Decimals, Image);
  Result := Padded(@Image.Chars[0], Image.Length, Width);
end;

function StrSingle(Value: Single; Width, Decimals: SizeInt): RawByteString;
begin
  Result := FloatString(@Value, SizeOf(Value), Width, Decimals);
end;

function StrDouble(Value: Double; Width, Decimals: SizeInt): RawByteString;
begin
  Result := FloatString(@Value, SizeOf(Value), Width, Decimals);
end;

function StrExtended(Value: Extended; Width, Decimals: SizeInt): RawByteString;
begin
  Result := FloatString(@Value, SizeOf(Value), Width, Decimals);
end;

function StrCurrency(Value: Currency; Width, Decimals: SizeInt): RawByteString;
var
  Image: TFloatImage;
begin
  CurrencyImage(PInt64(@Value)^, Width, Decimals, Image);
  Result := Padded(@Image.Chars[0], Image.Length, Width);
end;

function ValSigned(const S: RawByteString; Size: SizeInt; out Code: SizeInt): Int64;
begin
  Code := ParseInteger(Pointer(S), Length(S), Size, True, Result);
end;

function ValUnsigned(const S: RawByteString; Size: SizeInt; out Code: SizeInt): QWord;
var
  Value: Int64;
begin
  Code := ParseInteger(Pointer(S), Length(S), Size, False, Value);
  Result := QWord(Value);
end;

{ Rounds once, to the target's own precision, and then widens exactly. }
function ValFloat(const S: RawByteString; Size: SizeInt; out Code: SizeInt): ValReal;
var
  Value: ValReal;
begin
  Code := ParseFloat(Pointer(S), Length(S), @Value, Size);
  if Size = SizeOf(Single) then
    Result := PSingle(@Value)^
  else if Size = SizeOf(Double) then
    Result := PDouble(@Value)^
  else
    Result := Value;
end;

function ValCurrency(const S: RawByteString; Size: SizeInt; out Code: SizeInt): Currency;
var
  Scaled: Int64;
begin
  Code := ParseCurrency(Pointer(S), Length(S), Scaled);
  Result := PCurrency(@Scaled)^;
end;

function ValEnum(const S, Names: RawByteString; out Code: SizeInt): Int64;
begin
  Code := ParseEnumeration(S, Names, Result);
end;

function InBase(Value: QWord; Digits: Byte; BitsPerDigit: SizeInt): ShortString;
const
  Symbols: array[0..15] of Char = '0123456789ABCDEF';
var
  Index: SizeInt;
begin
  Result[0] := Chr(Digits);
  for Index := Digits downto 1 do
  begin
    Result[Index] := Symbols[Value and QWord(1 shl BitsPerDigit - 1)];
    Value := Value shr BitsPerDigit;
  end;
end;

function HexStr(Value: Pointer): ShortString;
begin
  Result := InBase(PtrUInt(Value), 2 * SizeOf(Value), 4);
end;

function HexStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := InBase(LongWord(Value), Digits, 4);
end;

function HexStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := InBase(QWord(Value), Digits, 4);
end;

function HexStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := InBase(Value, Digits, 4);
end;

function OctStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := InBase(LongWord(Value), Digits, 3);
end;

function OctStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := InBase(QWord(Value), Digits, 3);
end;

function OctStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := InBase(Value, Digits, 3);
end;

function BinStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := InBase(LongWord(Value), Digits, 1);
end;

function BinStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := InBase(QWord(Value), Digits, 1);
end;

function BinStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := InBase(Value, Digits, 1);
end;

end.
