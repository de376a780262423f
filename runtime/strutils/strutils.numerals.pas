{ Numbers in other bases and in Roman numerals, and bytes as hexadecimal digits. }
unit StrUtils.Numerals;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

const
  SInvalidRomanNumeral = '%s is not a valid Roman numeral';

type
  { Strict takes only what IntToRoman writes. Relaxed also takes more of one letter in a row, and DontCare any order. }
  TRomanConversionStrictness = (rcsStrict, rcsRelaxed, rcsDontCare);

function Dec2Numb(Value: LongInt; Width, Base: Byte): AnsiString;
function Numb2Dec(const S: AnsiString; Base: Byte): LongInt;
function Hex2Dec64(const S: AnsiString): Int64;
function Hex2Dec(const S: AnsiString): LongInt;
{ Puts a comma between thousands. }
function Numb2USA(const S: AnsiString): AnsiString;
function IntToBin(Value: Int64; Digits: Integer): AnsiString; overload;
function IntToBin(Value: LongInt; Digits: Integer): AnsiString; overload;
function IntToBin(Value: LongInt; Digits, GroupSize: Integer): AnsiString; overload;

function IntToRoman(Value: LongInt): AnsiString;
function TryRomanToInt(S: AnsiString; out Value: LongInt; Strictness: TRomanConversionStrictness = rcsRelaxed): Boolean;
function RomanToInt(const S: AnsiString; Strictness: TRomanConversionStrictness = rcsRelaxed): LongInt;
function RomanToIntDef(const S: AnsiString; Fallback: LongInt = 0;
  Strictness: TRomanConversionStrictness = rcsRelaxed): LongInt;

procedure BinToHex(Bytes, Digits: PChar; Count: Integer); overload;
{ Gives the number of bytes that it made before the first bad digit. }
function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
function XorString(const Key, Source: ShortString): ShortString;
function XorEncode(const Key, Source: AnsiString): AnsiString;
function XorDecode(const Key, Source: AnsiString): AnsiString;
procedure BinToHex(Bytes: Pointer; Digits: PChar; Count: Integer); overload;
procedure BinToHex(const Bytes; Digits: PChar; Count: Integer); overload;

implementation

uses SysUtils, StrUtils.Editing;

const
  DigitLetters: array[0..35] of Char = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';
  RomanParts: array[0..12] of string[2] = ('M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX', 'V', 'IV', 'I');
  RomanValues: array[0..12] of Word = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);

{ -1 for what is no digit in any base. }
function DigitValue(Digit: Char): Integer;
begin
  Result := IndexByte(DigitLetters, Length(DigitLetters), Ord(UpCase(Digit)));
end;

function Dec2Numb(Value: LongInt; Width, Base: Byte): AnsiString;
begin
  Result := '';
  repeat
    Result := DigitLetters[LongWord(Value) mod Base] + Result;
    Value := LongWord(Value) div Base;
  until Value = 0;
  Result := AddChar('0', Result, Width);
end;

function Numb2Dec(const S: AnsiString; Base: Byte): LongInt;
var
  Digit: Char;
begin
  Result := 0;
  for Digit in S do
    Result := Result * Base + DigitValue(Digit);
end;

function Hex2Dec64(const S: AnsiString): Int64;
begin
  Result := StrToInt64(IfThen(Pos('$', S) = 0, '$') + S);
end;

function Hex2Dec(const S: AnsiString): LongInt;
begin
  Result := StrToInt(IfThen(Pos('$', S) = 0, '$') + S);
end;

function Grouped(const Digits: AnsiString; Size: Integer; Separator: Char): AnsiString;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 1 to Length(Digits) do
  begin
    if (Size > 0) and (Index > 1) and ((Length(Digits) - Index + 1) mod Size = 0) then
      Result := Result + Separator;
    Result := Result + Digits[Index];
  end;
end;

function Numb2USA(const S: AnsiString): AnsiString;
begin
  Result := Grouped(S, 3, ',');
end;

function IntToBin(Value: Int64; Digits: Integer): AnsiString;
begin
  Result := AddChar('0', RightStr(AnsiString(BinStr(Value, 64)), Digits), Digits);
end;

function IntToBin(Value: LongInt; Digits: Integer): AnsiString;
begin
  Result := IntToBin(Int64(LongWord(Value)), Digits);
end;

function IntToBin(Value: LongInt; Digits, GroupSize: Integer): AnsiString;
begin
  Result := Grouped(RightStr(IntToBin(Value, Digits), 32), GroupSize, ' ');
end;

function IntToRoman(Value: LongInt): AnsiString;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to High(RomanParts) do
    while Value >= RomanValues[Index] do
    begin
      Result := Result + RomanParts[Index];
      Dec(Value, RomanValues[Index]);
    end;
end;

function LetterValue(Letter: Char): Integer;
var
  Index: Integer;
begin
  for Index := 0 to High(RomanParts) do
    if RomanParts[Index] = Letter then
      Exit(RomanValues[Index]);
  Result := 0;
end;

{ A letter before a greater one is taken away. Zero, if any is not Roman. }
function SumOfLetters(const S: AnsiString): LongInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 1 to Length(S) do
    if LetterValue(S[Index]) = 0 then
      Exit(0)
    else if LetterValue(S[Index]) < LetterValue(PChar(S)[Index]) then
      Dec(Result, LetterValue(S[Index]))
    else
      Inc(Result, LetterValue(S[Index]));
end;

{ Whether the parts never rise, and none but M, C, X and I comes twice or is followed by what it could have held. }
function IsOrdered(const S: AnsiString): Boolean;
var
  Index: Integer;
  Next: PChar;
begin
  Next := PChar(S);
  Index := 0;
  while Index <= High(RomanParts) do
    if StrLComp(Next, @RomanParts[Index][1], Length(RomanParts[Index])) <> 0 then
      Inc(Index)
    else
    begin
      Inc(Next, Length(RomanParts[Index]));
      if Index mod 4 <> 0 then
        Index := Index div 4 * 4 + 4 + Index mod 2;
    end;
  Result := Next^ = #0;
end;

function TryRomanToInt(S: AnsiString; out Value: LongInt; Strictness: TRomanConversionStrictness): Boolean;
var
  Negative: Boolean;
begin
  Negative := (PChar(S)^ = '-') and (Strictness = rcsDontCare);
  S := UpperCase(Copy(S, 1 + Ord(Negative), MaxInt));
  Value := SumOfLetters(S);
  case Strictness of
    rcsStrict: Result := (Value < 4000) and (IntToRoman(Value) = S);
    rcsRelaxed: Result := IsOrdered(S);
  else
    Result := True;
  end;
  Result := Result and ((Value <> 0) or (S = ''));
  Value := Value * Ord(Result) * (1 - 2 * Ord(Negative));
end;

function RomanToInt(const S: AnsiString; Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(S, Result, Strictness) and (Strictness <> rcsDontCare) then
    raise EConvertError.CreateFmt(SInvalidRomanNumeral, [S]);
end;

function RomanToIntDef(const S: AnsiString; Fallback: LongInt; Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(S, Result, Strictness) then
    Result := Fallback;
end;

procedure BinToHex(Bytes, Digits: PChar; Count: Integer);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
  begin
    Digits[2 * Index] := DigitLetters[Ord(Bytes[Index]) shr 4];
    Digits[2 * Index + 1] := DigitLetters[Ord(Bytes[Index]) and 15];
  end;
end;

function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
begin
  Result := 0;
  while (Result < Count) and (DigitValue(Digits[0]) in [0..15]) and (DigitValue(Digits[1]) in [0..15]) do
  begin
    Bytes[Result] := Chr(DigitValue(Digits[0]) shl 4 + DigitValue(Digits[1]));
    Inc(Digits, 2);
    Inc(Result);
  end;
end;

function Masked(const Key, Source: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Result := Source;
  if Key <> '' then
    for Index := 1 to Length(Source) do
      Result[Index] := Chr(Ord(Source[Index]) xor Ord(Key[1 + (Index - 1) mod Length(Key)]));
end;

function XorString(const Key, Source: ShortString): ShortString;
begin
  Result := Masked(Key, Source);
end;

function XorEncode(const Key, Source: AnsiString): AnsiString;
begin
  SetLength(Result, 2 * Length(Source));
  BinToHex(PChar(Masked(Key, Source)), PChar(Result), Length(Source));
  Result := LowerCase(Result);
end;

function XorDecode(const Key, Source: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 1 to Length(Source) div 2 do
    Result := Result + Chr(StrToIntDef('$' + Copy(Source, 2 * Index - 1, 2), Ord(' ')));
  Result := Masked(Key, Result);
end;

procedure BinToHex(Bytes: Pointer; Digits: PChar; Count: Integer);
begin
  BinToHex(PChar(Bytes), Digits, Count);
end;

procedure BinToHex(const Bytes; Digits: PChar; Count: Integer);
begin
  BinToHex(PChar(@Bytes), Digits, Count);
end;

end.
