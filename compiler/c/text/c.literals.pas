{ The values of numbers, characters and strings, from their spellings. The preprocessor and the parser both ask. }
unit C.Literals;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Base.Decimals, C.Tokens;

type
  TIntegerLiteral = record
    Value: QWord;
    IsDecimal, IsUnsigned: Boolean;
    Longs: Integer;
  end;

  TEncoding = (enPlain, enUtf16, enUtf32, enWide);

const
  UnitSizes: array[TEncoding] of Integer = (1, 2, 4, 4);

function IsFloatLiteral(const Text: AnsiString): Boolean;
{ These report what is wrong, and go on with some value. }
function ReadInteger(const Token: TToken): TIntegerLiteral;
{ Text is the token's without its suffix. }
function ReadFloat(const Token: TToken; const Text: AnsiString): TBinaryNumber;
function EncodingOf(const Token: TToken): TEncoding;
{ Appends the code units of a string or character literal. }
procedure AddUnits(const Token: TToken; Encoding: TEncoding; var Units: TByteBuffer);
function CharacterValue(const Token: TToken; CharIsSigned: Boolean): Int64;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, Base.Wide;

function DigitValue(Character: Char): Integer;
begin
  case Character of
    '0'..'9': Result := Ord(Character) - Ord('0');
    'a'..'f': Result := Ord(Character) - Ord('a') + 10;
    'A'..'F': Result := Ord(Character) - Ord('A') + 10;
  else
    Result := 16;
  end;
end;

function IsHexadecimal(Text: PChar): Boolean;
begin
  Result := (Text^ = '0') and (Text[1] in ['x', 'X']);
end;

function IsFloatLiteral(const Text: AnsiString): Boolean;
var
  Character: Char;
begin
  for Character in Text do
    if (Character in ['.', 'p', 'P']) or (Character in ['e', 'E']) and not IsHexadecimal(PChar(Text)) then
      Exit(True);
  Result := False;
end;

procedure RejectNumber(const Token: TToken);
begin
  Error(Token.Position, Described(Token) + ' is not a valid number');
end;

function ReadInteger(const Token: TToken): TIntegerLiteral;
var
  Text: AnsiString;
  Place: PChar;
  Radix: QWord;
  IsTooLarge: Boolean;
begin
  Result := Default(TIntegerLiteral);
  Text := Spelling(Token.Name);
  Place := PChar(Text);
  Radix := 10 - 2 * Ord(Place^ = '0');
  if IsHexadecimal(Place) and (DigitValue(Place[2]) < 16) then
    Radix := 16
  else if (Place^ = '0') and (Place[1] in ['b', 'B']) and (DigitValue(Place[2]) < 2) then
    Radix := 2;
  Inc(Place, 2 * Ord((Radix = 2) or (Radix = 16)));
  Result.IsDecimal := Radix = 10;
  IsTooLarge := False;
  while QWord(DigitValue(Place^)) < Radix do
  begin
    if Result.Value shr 59 <> 0 then
      IsTooLarge := IsTooLarge or (Result.Value > (High(QWord) - QWord(DigitValue(Place^))) div Radix);
    Result.Value := Result.Value * Radix + QWord(DigitValue(Place^));
    Inc(Place);
  end;
  Result.IsUnsigned := Place^ in ['u', 'U'];
  Inc(Place, Ord(Result.IsUnsigned));
  if Place^ in ['l', 'L'] then
    Result.Longs := 1 + Ord(Place[1] = Place^);
  Inc(Place, Result.Longs);
  if not Result.IsUnsigned and (Place^ in ['u', 'U']) then
  begin
    Result.IsUnsigned := True;
    Inc(Place);
  end;
  if Place^ <> #0 then
    RejectNumber(Token)
  else if IsTooLarge then
    Error(Token.Position, 'this number does not fit in 64 bits');
end;

{ The significand keeps 128 bits, the last one sticky. }
function ParseHexadecimalFloat(const Text: AnsiString; out Number: TBinaryNumber): Boolean;
const
  HugeExponent = 100000;
var
  Place: PChar;
  Upper, Lower: QWord;
  Scale, Exponent: Int64;
  HasPoint: Boolean;
begin
  Place := PChar(Text) + 2;
  Upper := 0;
  Lower := 0;
  Scale := 64;
  HasPoint := False;
  while (DigitValue(Place^) < 16) or (Place^ = '.') and not HasPoint do
  begin
    if Place^ = '.' then
      HasPoint := True
    else if Upper shr 60 = 0 then
    begin
      Upper := Upper shl 4 or Lower shr 60;
      Lower := Lower shl 4 or QWord(DigitValue(Place^));
      Dec(Scale, 4 * Ord(HasPoint));
    end
    else
    begin
      Lower := Lower or QWord(Ord(Place^ <> '0'));
      Inc(Scale, 4 * Ord(not HasPoint));
    end;
    Inc(Place);
  end;
  Exponent := 0;
  Result := (Place^ in ['p', 'P'])
    and ParseNatural(TextFrom(Text, Place - PChar(Text) + 2 + Ord(Place[1] in ['+', '-'])), Exponent);
  if Exponent > HugeExponent then
    Exponent := HugeExponent;
  if Result and (Place[1] = '-') then
    Exponent := -Exponent;
  Number.Significand := WideOf(Upper, Lower);
  Number.Scale := Scale + Exponent;
  Number.Negative := False;
end;

function ReadFloat(const Token: TToken; const Text: AnsiString): TBinaryNumber;
var
  IsValid: Boolean;
begin
  if IsHexadecimal(PChar(Text)) then
    IsValid := ParseHexadecimalFloat(Text, Result)
  else
    IsValid := ParseDecimal(Text, Result);
  if not IsValid then
    RejectNumber(Token);
end;

function EncodingOf(const Token: TToken): TEncoding;
var
  Text: AnsiString;
begin
  Text := Spelling(Token.Name);
  Result := enPlain;
  if Text[1] = 'L' then
    Result := enWide
  else if Text[1] = 'U' then
    Result := enUtf32
  else if (Text[1] = 'u') and (Text[2] <> '8') then
    Result := enUtf16;
end;

procedure AddCodePoint(Code: Int64; Encoding: TEncoding; var Units: TByteBuffer);
var
  Following: Integer;
begin
  if (Encoding = enUtf16) and (Code > $FFFF) then
  begin
    Units.Add16($D800 + (Code - $10000) shr 10);
    Units.Add16($DC00 + Code and $3FF);
  end
  else if (Encoding <> enPlain) or (Code < $80) then
    Units.AddInteger(Code, UnitSizes[Encoding])
  else
  begin
    Following := 1 + Ord(Code >= $800) + Ord(Code >= $10000);
    Units.Add8(($FF80 shr Following) or (Code shr (6 * Following)));
    for Following := Following - 1 downto 0 do
      Units.Add8($80 or (Code shr (6 * Following)) and $3F);
  end;
end;

function ReadCodePoint(var Place: PChar): Int64;
var
  Following: Integer;
begin
  Result := Ord(Place^);
  Following := Ord(Result >= $C0) + Ord(Result >= $E0) + Ord(Result >= $F0);
  if Following > 0 then
    Result := Result and ($3F shr Following);
  Inc(Place);
  while (Following > 0) and (Ord(Place^) and $C0 = $80) do
  begin
    Result := Result shl 6 or Ord(Place^) and $3F;
    Inc(Place);
    Dec(Following);
  end;
end;

function ReadDigits(var Place: PChar; Radix, Most: Integer): Int64;
begin
  Result := 0;
  while (Most > 0) and (DigitValue(Place^) < Radix) do
  begin
    Result := Result * Radix + DigitValue(Place^);
    Inc(Place);
    Dec(Most);
  end;
end;

{ Place is just past the backslash. }
procedure AddEscape(const Token: TToken; var Place: PChar; Encoding: TEncoding; var Units: TByteBuffer);
const
  Names: AnsiString = 'abeEfnrtv';
  Meanings: AnsiString = #7#8#27#27#12#10#13#9#11;
var
  Letter: Char;
begin
  Letter := Place^;
  Inc(Place, Ord(not (Letter in ['0'..'7'])));
  if (Letter in ['x', 'u', 'U']) and (DigitValue(Place^) = 16) then
    Error(Token.Position, 'the escape \' + Letter + ' needs hexadecimal digits');
  case Letter of
    '0'..'7': Units.AddInteger(ReadDigits(Place, 8, 3), UnitSizes[Encoding]);
    'x': Units.AddInteger(ReadDigits(Place, 16, High(Integer)), UnitSizes[Encoding]);
    'u', 'U': AddCodePoint(ReadDigits(Place, 16, 4 + 4 * Ord(Letter = 'U')), Encoding, Units);
  else
    if FirstIndexOf(Letter, Names) > 0 then
      Letter := Meanings[FirstIndexOf(Letter, Names)];
    Units.AddInteger(Ord(Letter), UnitSizes[Encoding]);
  end;
end;

procedure AddUnits(const Token: TToken; Encoding: TEncoding; var Units: TByteBuffer);
var
  Text: AnsiString;
  Place, Stop: PChar;
begin
  Text := Spelling(Token.Name);
  Stop := PChar(Text) + Length(Text) - 1;
  Place := PChar(Text) + FirstIndexOf(Stop^, Text);
  while Place < Stop do
    if Place^ = '\' then
    begin
      Inc(Place);
      AddEscape(Token, Place, Encoding, Units);
    end
    else if Encoding <> enPlain then
      AddCodePoint(ReadCodePoint(Place), Encoding, Units)
    else
    begin
      Units.Add8(Ord(Place^));
      Inc(Place);
    end;
end;

function CharacterValue(const Token: TToken; CharIsSigned: Boolean): Int64;
var
  Units: TByteBuffer;
  Encoding: TEncoding;
  Index: Integer;
begin
  Units.Clear;
  Encoding := EncodingOf(Token);
  AddUnits(Token, Encoding, Units);
  Result := 0;
  if Units.Count = 0 then
    Error(Token.Position, 'this character constant is empty')
  else if Encoding <> enPlain then
    Result := Units.ReadInteger(Units.Count - UnitSizes[Encoding], UnitSizes[Encoding])
  else if (Units.Count = 1) and CharIsSigned then
    Result := ShortInt(Units.Bytes[0])
  else
    for Index := 0 to Units.Count - 1 do
      Result := LongInt(Result shl 8 + Units.Bytes[Index]);
end;

end.
