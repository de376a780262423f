{ Records that lay a floating-point number open: its sign, its exponent and its fraction. }
unit System.FloatRecords;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$R-}{$Q-}

interface

type
  TFloatSpecial = (fsZero, fsNZero, fsDenormal, fsNDenormal, fsPositive, fsNegative, fsInf, fsNInf, fsNaN, fsInvalidOp);

  TSingleRec = packed record
  private
    function GetSign: Boolean;
    procedure SetSign(NewSign: Boolean);
    function GetExp: QWord;
    procedure SetExp(NewExp: QWord);
    function GetFrac: QWord;
    procedure SetFrac(NewFrac: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: Extended;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
    case Byte of
      0: (Bytes: array[0..3] of Byte);
      1: (Words: array[0..1] of Word);
      2: (Data: LongWord);
      3: (Value: Single);
  end;

  TDoubleRec = packed record
  private
    function GetSign: Boolean;
    procedure SetSign(NewSign: Boolean);
    function GetExp: QWord;
    procedure SetExp(NewExp: QWord);
    function GetFrac: QWord;
    procedure SetFrac(NewFrac: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: Extended;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
    case Byte of
      0: (Bytes: array[0..7] of Byte);
      1: (Words: array[0..3] of Word);
      2: (Data: QWord);
      3: (Value: Double);
  end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
  TExtended80Rec = packed record
  private
    function GetSign: Boolean;
    procedure SetSign(NewSign: Boolean);
    function GetExp: QWord;
    procedure SetExp(NewExp: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: Extended;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    case Byte of
      0: (Bytes: array[0..9] of Byte);
      1: (Words: array[0..4] of Word);
      2: (Frac: QWord; _Exp: Word);
      3: (Value: Extended);
  end;
{$endif}

type
  { Turbo Pascal's Real: an exponent biased by 129, then 39 bits of fraction, then the sign. }
  Real48 = array[0..5] of Byte;

function Real2Double(const Value: Real48): Double;
operator :=(const Value: Real48): Double;

implementation

uses System.Types, System.Memory, System.Fractions;

function Classify(Sign: Boolean; Exp, GreatestExp, Frac: QWord): TFloatSpecial;
begin
  if (Exp = GreatestExp) and (Frac <> 0) then
    Exit(fsNaN);
  if Exp = GreatestExp then
    Result := fsInf
  else if Exp <> 0 then
    Result := fsPositive
  else if Frac <> 0 then
    Result := fsDenormal
  else
    Result := fsZero;
  Inc(Result, Ord(Sign));
end;

function Unbiased(Exp, GreatestExp, Frac: QWord): LongInt;
begin
  if (Exp = GreatestExp) or (Exp or Frac = 0) then
    Result := 0
  else
    Result := LongInt(Exp) + Ord(Exp = 0) - LongInt(GreatestExp shr 1);
end;

function TSingleRec.GetSign: Boolean;
begin
  Result := Data shr 31 <> 0;
end;

procedure TSingleRec.SetSign(NewSign: Boolean);
begin
  Data := Data and not (QWord(1) shl 31) or (QWord(Ord(NewSign)) shl 31);
end;

function TSingleRec.GetExp: QWord;
begin
  Result := Data shr 23 and $FF;
end;

procedure TSingleRec.SetExp(NewExp: QWord);
begin
  Data := Data and not (QWord($FF) shl 23) or (NewExp and $FF shl 23);
end;

function TSingleRec.GetFrac: QWord;
begin
  Result := Data and $7FFFFF;
end;

procedure TSingleRec.SetFrac(NewFrac: QWord);
begin
  Data := Data and not QWord($7FFFFF) or (NewFrac and $7FFFFF);
end;

function TSingleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac;
  if IncludeHiddenBit and (Exp <> 0) and (Exp <> $FF) then
    Result := Result or (QWord(1) shl 23);
end;

function TSingleRec.Fraction: Extended;
begin
  Result := System.Fractions.Frac(Value);
end;

function TSingleRec.Exponent: LongInt;
begin
  Result := Unbiased(Exp, $FF, Frac);
end;

function TSingleRec.SpecialType: TFloatSpecial;
begin
  Result := Classify(Sign, Exp, $FF, Mantissa);
end;

procedure TSingleRec.BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
begin
  Sign := NewSign;
  Exp := NewExponent + 127;
  Frac := NewMantissa;
  if (NewMantissa = 0) and (NewExponent = 0) then
  begin
    Exp := 0;
    Frac := 0;
  end;
end;

function TDoubleRec.GetSign: Boolean;
begin
  Result := Data shr 63 <> 0;
end;

procedure TDoubleRec.SetSign(NewSign: Boolean);
begin
  Data := Data and not (QWord(1) shl 63) or (QWord(Ord(NewSign)) shl 63);
end;

function TDoubleRec.GetExp: QWord;
begin
  Result := Data shr 52 and $7FF;
end;

procedure TDoubleRec.SetExp(NewExp: QWord);
begin
  Data := Data and not (QWord($7FF) shl 52) or (NewExp and $7FF shl 52);
end;

function TDoubleRec.GetFrac: QWord;
begin
  Result := Data and $FFFFFFFFFFFFF;
end;

procedure TDoubleRec.SetFrac(NewFrac: QWord);
begin
  Data := Data and not QWord($FFFFFFFFFFFFF) or (NewFrac and $FFFFFFFFFFFFF);
end;

function TDoubleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac;
  if IncludeHiddenBit and (Exp <> 0) and (Exp <> $7FF) then
    Result := Result or (QWord(1) shl 52);
end;

function TDoubleRec.Fraction: Extended;
begin
  Result := System.Fractions.Frac(Value);
end;

function TDoubleRec.Exponent: LongInt;
begin
  Result := Unbiased(Exp, $7FF, Frac);
end;

function TDoubleRec.SpecialType: TFloatSpecial;
begin
  Result := Classify(Sign, Exp, $7FF, Mantissa);
end;

procedure TDoubleRec.BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
begin
  Sign := NewSign;
  Exp := NewExponent + 1023;
  Frac := NewMantissa;
  if (NewMantissa = 0) and (NewExponent = 0) then
  begin
    Exp := 0;
    Frac := 0;
  end;
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
function TExtended80Rec.GetSign: Boolean;
begin
  Result := _Exp shr 15 <> 0;
end;

procedure TExtended80Rec.SetSign(NewSign: Boolean);
begin
  _Exp := _Exp and not (QWord(1) shl 15) or (QWord(Ord(NewSign)) shl 15);
end;

function TExtended80Rec.GetExp: QWord;
begin
  Result := _Exp and $7FFF;
end;

procedure TExtended80Rec.SetExp(NewExp: QWord);
begin
  _Exp := _Exp and not $7FFF or (NewExp and $7FFF);
end;

function TExtended80Rec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac and $7FFFFFFFFFFFFFFF;
  if IncludeHiddenBit and (Exp <> 0) and (Exp <> $7FFF) then
    Result := Result or (QWord(1) shl 63);
end;

function TExtended80Rec.Fraction: Extended;
begin
  Result := System.Fractions.Frac(Value);
end;

function TExtended80Rec.Exponent: LongInt;
begin
  Result := Unbiased(Exp, $7FFF, Frac);
end;

function TExtended80Rec.SpecialType: TFloatSpecial;
begin
  if (Exp <> 0) and (Frac shr 63 = 0) then
    Result := fsInvalidOp
  else
    Result := Classify(Sign, Exp, $7FFF, Mantissa);
end;

procedure TExtended80Rec.BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
begin
  Sign := NewSign;
  Exp := NewExponent + 16383;
  Frac := NewMantissa or (QWord(1) shl 63);
  if (NewMantissa = 0) and (NewExponent = 0) then
  begin
    Exp := 0;
    Frac := 0;
  end;
end;
{$endif}

function Real2Double(const Value: Real48): Double;
var
  Bits: QWord;
begin
  if Value[0] = 0 then
    Exit(0);
  Bits := 0;
  Move(Value[1], Bits, 5);
  Bits := Bits shr 39 shl 63 or QWord(Value[0] - 129 + 1023) shl 52 or Bits shl 25 shr 12;
  Result := PDouble(@Bits)^;
end;

operator :=(const Value: Real48): Double;
begin
  Result := Real2Double(Value);
end;

end.
