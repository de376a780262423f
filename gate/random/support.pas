{ What every random program uses: its types, and the checksum through which it is observed. }
unit Support;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

type
  TShortIntArray = array[0..31] of ShortInt;
  TShortIntList = array of ShortInt;
  TByteArray = array[0..31] of Byte;
  TByteList = array of Byte;
  TSmallIntArray = array[0..31] of SmallInt;
  TSmallIntList = array of SmallInt;
  TWordArray = array[0..31] of Word;
  TWordList = array of Word;
  TLongIntArray = array[0..31] of LongInt;
  TLongIntList = array of LongInt;
  TLongWordArray = array[0..31] of LongWord;
  TLongWordList = array of LongWord;
  TInt64Array = array[0..31] of Int64;
  TInt64List = array of Int64;
  TQWordArray = array[0..31] of QWord;
  TQWordList = array of QWord;
  TSet = set of Byte;

  EFault = class
    Code: Int64;
    constructor Create(ACode: Int64);
  end;
  EOther = class(EFault);

var
  Checksum: Int64;

{ Gives its argument, where fpc must not see what that is. }
function Opaque(Value: Int64): Int64;
procedure Mix(Value: Int64);
procedure MixFloat(Value: Double);
procedure MixBytes(const Data; Size: SizeInt);
procedure MixText(const Text: AnsiString);
procedure Scatter(var Data; Size, Seed: LongInt);
{ Keeps a float small enough that no expression over it can overflow. }
function Tame(Value: Double): Double;
procedure Shorten(var Text: AnsiString);
function CharacterOf(const Text: AnsiString; Index: SizeInt): Char;

implementation

constructor EFault.Create(ACode: Int64);
begin
  Code := ACode;
end;

function Opaque(Value: Int64): Int64;
begin
  Result := Value;
end;

procedure Mix(Value: Int64);
begin
  Checksum := (Checksum xor Value) * 1099511628211;
  Checksum := Checksum + Checksum shr 29 + 1;
end;

procedure MixFloat(Value: Double);
begin
  Mix(PInt64(@Value)^);
end;

procedure MixBytes(const Data; Size: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Size - 1 do
    Mix(PByte(@Data)[Index]);
end;

procedure MixText(const Text: AnsiString);
begin
  Mix(Length(Text));
  MixBytes(PChar(Text)^, Length(Text));
end;

procedure Scatter(var Data; Size, Seed: LongInt);
var
  Index: LongInt;
begin
  for Index := 0 to Size - 1 do
    PByte(@Data)[Index] := Byte((Index + Seed) * (Index + 77) * Seed shr 2);
end;

function Tame(Value: Double): Double;
begin
  if Abs(Value) < 1000000 then
    Result := Value
  else
    Result := 1.25;
end;

procedure Shorten(var Text: AnsiString);
begin
  if Length(Text) > 40 then
    Delete(Text, 3, Length(Text) - 20);
end;

function CharacterOf(const Text: AnsiString; Index: SizeInt): Char;
begin
  if Index < Length(Text) then
    Result := Text[Index + 1]
  else
    Result := '.';
end;

end.
