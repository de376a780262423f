{ Each operation on floats gives the bits that IEEE 754 asks for, in each rounding mode, near each edge of the format. }
program Rounding;

{$mode objfpc}{$Q-}{$R-}

uses Math;

var
  Seed: QWord = 88172645463325252;
  Sums: array[0..13] of QWord;

function Next: QWord;
begin
  Seed := Seed xor (Seed shl 13);
  Seed := Seed xor (Seed shr 7);
  Seed := Seed xor (Seed shl 17);
  Result := Seed;
end;

{ Few bits, or all but a few, make ties and long carries likely. }
function Pattern(FractionBits, Bias: Integer): QWord;
var
  Exponent: Integer;
begin
  Result := Next;
  case Next and 3 of
    0: Result := Result shl (Next and 63);
    1: Result := not (Result shr (Next and 63));
  end;
  case Next and 15 of
    0: Exponent := Next and 3;
    1: Exponent := 2 * Bias + 1 - Integer(Next and 3);
    2: Exponent := Next and Bias shl 1;
  else
    Exponent := Bias - 63 + Integer(Next and 127) shr (Next and 3);
  end;
  Result := Result and (QWord(1) shl FractionBits - 1) or QWord(Exponent) shl FractionBits;
  Result := Result or QWord(Bias + 1) * (Next and 1) shl (FractionBits + 1);
end;

procedure Note(Group: Integer; Bits: QWord);
begin
  Sums[Group] := RolQWord(Sums[Group], 7) * 1099511628211 + Bits;
end;

{ Which NaN comes out differs by CPU. }
procedure NoteDouble(Group: Integer; Value: Double);
begin
  if not IsNan(Value) then
    Note(Group, PQWord(@Value)^);
end;

procedure NoteSingle(Group: Integer; Value: Single);
begin
  if not IsNan(Value) then
    Note(Group, PLongWord(@Value)^);
end;

procedure Combine;
var
  A, B: Double;
  S, T: Single;
  Whole: Int64;
begin
  PQWord(@A)^ := Pattern(52, 1023);
  PQWord(@B)^ := Pattern(52, 1023);
  if Next and 3 = 0 then
    PQWord(@B)^ := PQWord(@A)^ + QWord(SarInt64(Int64(Next), 10 + Next mod 54));
  PLongWord(@S)^ := Pattern(23, 127);
  PLongWord(@T)^ := Pattern(23, 127);
  Whole := Int64(Next);
  Whole := SarInt64(Whole, Next and 63);
  NoteDouble(0, A + B); NoteDouble(0, A - B); NoteDouble(0, A - A);
  NoteDouble(1, A * B);
  NoteDouble(2, A / B);
  NoteDouble(3, Sqrt(A));
  NoteSingle(4, S + T); NoteSingle(4, S - T);
  NoteSingle(5, S * T);
  NoteSingle(6, S / T);
  NoteSingle(7, A);
  NoteDouble(8, S); NoteDouble(8, -A); NoteSingle(8, Abs(S));
  NoteDouble(9, Whole); NoteDouble(9, LongInt(Whole));
  NoteSingle(10, Whole);
  if IsNan(A) or IsNan(B) or IsNan(S) then
    Exit;
  Note(11, Ord(A < B) + 2 * Ord(A <= B) + 4 * Ord(A = B) + 8 * Ord(A > S) + 16 * Ord(A >= -B));
  if Abs(A) < 9e18 then
  begin
    Note(12, Trunc(A));
    Note(13, Round(A));
  end;
end;

var
  Mode: TFPURoundingMode;
  Index: Integer;
  Sum: QWord;
begin
  SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  for Mode in TFPURoundingMode do
  begin
    SetRoundMode(Mode);
    for Index := 1 to 10000 do
      Combine;
  end;
  for Sum in Sums do
    WriteLn(HexStr(Sum, 16));
end.
