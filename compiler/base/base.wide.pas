{ Unsigned numbers of 128 bits, as soft float needs them.

  Where a result is not exact its lowest bit is sticky: it is set if anything was lost, which is all that rounding has
  to know about the lost part. }
unit Base.Wide;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

type
  TWide = record
    Upper, Lower: QWord;
  end;

function WideOf(Upper, Lower: QWord): TWide;
procedure AddWide(var Total: TWide; const Part: TWide);
procedure SubtractWide(var Total: TWide; const Part: TWide);
procedure ShiftRightSticky(var Value: TWide; Count: Integer);
{ Doubles the value, and brings in a bit at the bottom. }
procedure ShiftIn(var Value: TWide; Bit: Boolean);
{ Shifts a value that is not zero until its top bit is set, and returns how far. }
function Normalize(var Value: TWide): Integer;
function WideProduct(Left, Right: QWord): TWide;
{ Dividend / Divisor * 2^127, sticky. Both must have their top bit set. }
function WideQuotient(Dividend, Divisor: QWord): TWide;
{ The whole root in Upper. Lower only tells whether the fraction is zero, under a half or over it. }
function WideRoot(const Radicand: TWide): TWide;

implementation

function WideOf(Upper, Lower: QWord): TWide;
begin
  Result.Upper := Upper;
  Result.Lower := Lower;
end;

function IsBelow(const Left, Right: TWide): Boolean;
begin
  Result := (Left.Upper < Right.Upper) or ((Left.Upper = Right.Upper) and (Left.Lower < Right.Lower));
end;

procedure AddWide(var Total: TWide; const Part: TWide);
begin
  Total.Lower := Total.Lower + Part.Lower;
  Total.Upper := Total.Upper + Part.Upper + QWord(Ord(Total.Lower < Part.Lower));
end;

procedure SubtractWide(var Total: TWide; const Part: TWide);
begin
  Total.Upper := Total.Upper - Part.Upper - QWord(Ord(Total.Lower < Part.Lower));
  Total.Lower := Total.Lower - Part.Lower;
end;

procedure ShiftRightSticky(var Value: TWide; Count: Integer);
var
  Step: Integer;
  Lost: QWord;
begin
  if Count > 128 then
    Count := 128;
  while Count > 0 do
  begin
    Step := (Count - 1) mod 63 + 1;
    Lost := QWord(Ord(Value.Lower shl (64 - Step) <> 0));
    Value.Lower := (Value.Upper shl (64 - Step)) or (Value.Lower shr Step) or Lost;
    Value.Upper := Value.Upper shr Step;
    Dec(Count, Step);
  end;
end;

procedure ShiftIn(var Value: TWide; Bit: Boolean);
begin
  Value.Upper := (Value.Upper shl 1) or (Value.Lower shr 63);
  Value.Lower := (Value.Lower shl 1) or QWord(Ord(Bit));
end;

function Normalize(var Value: TWide): Integer;
begin
  Result := 0;
  while Value.Upper shr 63 = 0 do
  begin
    ShiftIn(Value, False);
    Inc(Result);
  end;
end;

function WideProduct(Left, Right: QWord): TWide;
var
  LeftLow, RightLow, Cross: QWord;
begin
  LeftLow := Cardinal(Left);
  RightLow := Cardinal(Right);
  Result := WideOf((Left shr 32) * (Right shr 32), LeftLow * RightLow);
  Cross := (Left shr 32) * RightLow;
  AddWide(Result, WideOf(Cross shr 32, Cross shl 32));
  Cross := LeftLow * (Right shr 32);
  AddWide(Result, WideOf(Cross shr 32, Cross shl 32));
end;

function WideQuotient(Dividend, Divisor: QWord): TWide;
var
  Step: Integer;
  Carry, Fits: Boolean;
begin
  Result := WideOf(0, 0);
  Carry := False;
  for Step := 1 to 127 do
  begin
    Fits := Carry or (Dividend >= Divisor);
    if Fits then
      Dividend := Dividend - Divisor;
    ShiftIn(Result, Fits);
    Carry := Dividend shr 63 <> 0;
    Dividend := Dividend shl 1;
  end;
  ShiftIn(Result, Carry or (Dividend <> 0));
end;

function WideRoot(const Radicand: TWide): TWide;
var
  Bit: Integer;
  Trial: QWord;
  Rest: TWide;
begin
  Result := WideOf(0, 0);
  for Bit := 63 downto 0 do
  begin
    Trial := Result.Upper or (QWord(1) shl Bit);
    if not IsBelow(Radicand, WideProduct(Trial, Trial)) then
      Result.Upper := Trial;
  end;
  Rest := Radicand;
  SubtractWide(Rest, WideProduct(Result.Upper, Result.Upper));
  if IsBelow(WideOf(0, Result.Upper), Rest) then { (R + 1/2)^2 = R^2 + R + 1/4 }
    Result.Lower := High(QWord)
  else
    Result.Lower := QWord(Ord(Rest.Lower <> 0));
end;

end.
