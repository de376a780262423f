{ The bits and the text of each field that AArch64.Forms names, and which values the immediate ones can hold. }
unit AArch64.Fields;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Forms, Codegen.Registers;

const
  Unencodable = -1;

type
  TFieldEncoder = class(TFormAssembler)
  private
    function AccessBits: Cardinal;
    function AccessName(const Middle: string): string;
    function WideMoveBits(Value: Int64): Cardinal;
    function Masked(Value: Int64): QWord;
  protected
    { The load or store in hand. }
    Kind: TAccessKind;
    IsFloat: Boolean;
    function FormAt(Index: Integer): PForm; override;
    function FieldBits(Field: Char; Value: Int64): Cardinal; override;
    function FieldText(Field: Char; Value: Int64): string; override;
  end;

function RegisterName(Number: TRegister; Size: Integer): string;
function IsArithmeticImmediate(Value: Int64): Boolean;
{ These two give the field, or Unencodable. }
function PatternField(Value: Int64; Size: Integer): Integer;
function FloatField(Bits: Int64; Size: Integer): Integer;

implementation

uses AArch64.Forms, Base.BitSets, Base.Text;

function RegisterName(Number: TRegister; Size: Integer): string;
const
  IntegerPrefixes: array[Boolean] of Char = ('w', 'x');
  FloatPrefixes: array[0..4] of Char = ('b', 'h', 's', 'd', 'q');
begin
  if Number = Sp then
    Result := 'sp'
  else if Number = Xzr then
    Result := IntegerPrefixes[Size = 8] + 'zr'
  else if Number < V0 then
    Result := IntegerPrefixes[Size = 8] + IntegerText(Number)
  else
    Result := FloatPrefixes[LowestBit(Size)] + IntegerText(Number - V0);
end;

function IsArithmeticImmediate(Value: Int64): Boolean;
begin
  Result := (Value and not $FFF = 0) or (Value and not $FFF000 = 0);
end;

{ A pattern is a run of ones, rotated within an element, and repeated. }
function PatternField(Value: Int64; Size: Integer): Integer;
var
  Bits, Starts: QWord;
  Element, Ones: Integer;
begin
  Bits := QWord(Value);
  if Size < 8 then
    Bits := QWord(Cardinal(Bits)) * $100000001;
  Starts := Bits and not (Bits shl 1 or Bits shr 63);
  if not IsPowerOfTwo(CountBits(Starts)) or (Starts = 0) then
    Exit(Unencodable);
  Element := 64 div CountBits(Starts);
  if (Element < 64) and (Bits <> Bits shr Element or Bits shl (64 - Element)) then
    Exit(Unencodable);
  Ones := CountBits(Bits) div CountBits(Starts);
  Result := Ord(Element = 64) shl 12 or (-LowestBit(Starts) and (Element - 1)) shl 6 or -2 * Element and $3F or
    (Ones - 1);
end;

{ A sign, an exponent from -3 to 4, and four bits of fraction. }
function FloatField(Bits: Int64; Size: Integer): Integer;
var
  Fraction, Exponent: Integer;
begin
  Fraction := 23;
  Exponent := Bits shr Fraction and $FF - $7F;
  if Size = 8 then
  begin
    Fraction := 52;
    Exponent := Bits shr Fraction and $7FF - $3FF;
  end;
  if (Exponent < -3) or (Exponent > 4) or (Bits shl (68 - Fraction) <> 0) then
    Exit(Unencodable);
  Result := (Bits shr (8 * Size - 1) and 1) shl 7 or ((Exponent - 1) and 7) shl 4 or Bits shr (Fraction - 4) and 15;
end;

function FloatText(Field: Integer): string;
var
  Scaled: Integer; { in 128ths }
begin
  Scaled := (16 + Field and 15) shl ((Field shr 4 + 4) and 7);
  Result := Repeated('-', Field shr 7) + IntegerText(Scaled div 128) + '.' +
    TextFrom(IntegerText((128 + Scaled mod 128) * 78125), 2);
end;

function TFieldEncoder.FormAt(Index: Integer): PForm;
begin
  Result := @Forms[TFormName(Index)];
end;

function TFieldEncoder.Masked(Value: Int64): QWord;
begin
  Result := QWord(Value);
  if Size < 8 then
    Result := Cardinal(Value);
end;

function TFieldEncoder.AccessBits: Cardinal;
begin
  Result := Cardinal(LowestBit(Size) and 3) shl 30 or Cardinal(Ord(IsFloat)) shl 26;
  if Kind = acLoad then
    Result := Result or 1 shl 22;
  if (Kind = acLoadSigned) or (Size = 16) then
    Result := Result or 1 shl 23;
end;

function TFieldEncoder.AccessName(const Middle: string): string;
const
  Starts: array[Boolean] of string = ('ld', 'st');
  Ends: array[0..2] of string = ('b', 'h', 'w');
begin
  Result := Starts[Kind = acStore] + Middle + Repeated('s', Ord(Kind = acLoadSigned));
  if (Size < 4) or (Kind = acLoadSigned) then
    Result := Result + Ends[LowestBit(Size)];
end;

{ At most one halfword of the value is not zero. }
function TFieldEncoder.WideMoveBits(Value: Int64): Cardinal;
var
  Place: Integer;
begin
  Place := 0;
  if Masked(Value) <> 0 then
    Place := LowestBit(Masked(Value)) div 16;
  Result := Place shl 21 or Masked(Value) shr (16 * Place) shl 5;
end;

function TFieldEncoder.FieldBits(Field: Char; Value: Int64): Cardinal;
var
  Last: Integer;
begin
  Last := 8 * Size - 1;
  case Field of
    'd', 'z', 'u', 'f', 'D', 'R': Result := Value and 31;
    'n', 'b', 'w', 'g', 'N': Result := (Value and 31) shl 5;
    'm', 'x', 'v', 'h', 'M': Result := (Value and 31) shl 16;
    'a', 'B': Result := (Value and 31) shl 10;
    'p': Result := (Value and 31) * $10020;
    'i':
      if Value <= $FFF then
        Result := Value shl 10
      else
        Result := Value shr 2 or 1 shl 22;
    'l': Result := PatternField(Value, Size) shl 10;
    'Z': Result := WideMoveBits(Value);
    'J': Result := WideMoveBits(not Value);
    'K': Result := Value shl 5;
    's': Result := Value shr 6 shl 22 or (Value and 63) shl 10;
    'e', 'S': Result := Value shl 10;
    'L': Result := (-Value and Last) shl 16 or (Last - Value) shl 10;
    'r': Result := Value shl 16 or Last shl 10;
    'F': Result := (Value and 255) shl 16 or (Value and 255 + Value shr 8 - 1) shl 10;
    'c': Result := Value shl 12;
    'C': Result := (Value xor 1) shl 12;
    'A', 'U': Result := AccessBits;
    'o': Result := Value shr LowestBit(Size) shl 10;
    'O': Result := (Value and $1FF) shl 12;
    'P': Result := (Value div Size and $7F) shl 15;
    'Q': Result := Cardinal(LowestBit(Size) - 2) shl (31 - Ord(IsFloat)) or Cardinal(Ord(IsFloat)) shl 26;
    'I': Result := Ord(Value > 0) shl 12;
    'T': Result := LowestBit(Size) shl 22;
    'V': Result := Size shl 16;
    '<': Result := (8 * Size + Value) shl 16;
    '>': Result := (16 * Size - Value) shl 16;
    'G': Result := Value shl 13;
    'W': Result := (-Value and 63) shl 16;
    'k': Result := Value shl 20;
  else
    Result := 0;
  end;
end;

function TFieldEncoder.FieldText(Field: Char; Value: Int64): string;
const
  ShiftNames: array[0..2] of string = ('lsl', 'lsr', 'asr');
  ExtensionNames: array[0..6] of string = ('uxtb', 'uxth', 'uxtw', '', 'sxtb', 'sxth', 'sxtw');
  Lanes: array[0..3] of string = ('16b', '8h', '4s', '2d');
begin
  Result := '';
  case Field of
    'd', 'n', 'm', 'a', 'B', 'p', 'f', 'g', 'h': Result := RegisterName(Value, Size);
    'z', 'b', 'x': Result := RegisterName(Value, 8);
    'u', 'w', 'v': Result := RegisterName(Value, 4);
    'D', 'N', 'M': Result := IntegerText(Value and 31);
    'R':
      if Kind = acLoadSigned then
        Result := RegisterName(Value, 8)
      else
        Result := RegisterName(Value, Size);
    'i':
      if Value <= $FFF then
        Result := IntegerText(Value)
      else
        Result := IntegerText(Value shr 12) + ', lsl #12';
    'l', 'Z', 'J': Result := '0x' + HexText(Masked(Value));
    'K': Result := '0x' + HexText(Value and $FFFF) + ', lsl #' + IntegerText(Value shr 16 * 16);
    's':
      if Value <> 0 then
        Result := ', ' + ShiftNames[Value shr 6] + ' #' + IntegerText(Value and 63);
    'e': Result := ExtensionNames[Value shr 3] + ' #' + IntegerText(Value and 7);
    'F': Result := IntegerText(Value and 255) + ', #' + IntegerText(Value shr 8);
    'c', 'C': Result := ConditionSuffixes[Value];
    'A': Result := AccessName('r');
    'U': Result := AccessName('ur');
    'o', 'O', 'P':
      if Value <> 0 then
        Result := ', #' + IntegerText(Value);
    'T', 't', 'V': Result := Lanes[LowestBit(Size)];
    'E': Result := TextFrom(Lanes[LowestBit(Size)], 2);
    'G': Result := FloatText(Value);
    'Q': ;
    'y': Result := ReferredText;
  else
    Result := IntegerText(Value);
  end;
end;

end.
