{ A float exception raises before the next effect, wherever in an expression it comes about and however it is rounded. }
program Float_Faults;

{$mode objfpc}{$H+}

uses Math, SysUtils;

var
  Huge, Zero, One, Outcome: Double;
  Large: Single;
  Narrow: Single;
  Whole, Least, MinusOne: Int64;
  Small: LongInt;
  Row, Other: array of Double;

procedure Compute(Number: Integer);
var
  Index: Integer;
begin
  case Number of
    0: Outcome := Huge * Huge - One;
    1: Outcome := One / (Huge * Huge);
    2: Outcome := One / (One / Zero);
    3: Outcome := Abs(Sqrt(-One)) + One;
    4: Outcome := (Huge + Huge) * (One / 1024) / Huge;
    5: Narrow := Huge;
    6: Narrow := Large * Large;
    7: Whole := Trunc(Huge);
    8: Whole := Round(Large);
    9: Whole := Trunc(One * 9223372036854775808.0);
    10: Whole := Trunc(One * 9000000000000000000.0);
    11: Outcome := Huge / 2 + One;
    12:
      for Index := 0 to High(Row) do
        Other[Index] := Row[Index] * Row[Index];
    13: Whole := Least div MinusOne;
    14: Whole := Least mod MinusOne;
    15: Whole := (Least + 1) div MinusOne;
    16: Small := LongInt(Least shr 32 + 1) div LongInt(MinusOne) + LongWord(MinusOne) div LongWord(Least shr 62);
  end;
end;

procedure TryAll;
var
  Number: Integer;
begin
  for Number := 0 to 16 do
  try
    Compute(Number);
    Write(' -');
  except
    on EMathError do
      Write(' float');
    on EIntError do
      Write(' integer');
  end;
  WriteLn(' ', Small, ' ', Whole, ' ', Outcome > One, ' ', Narrow > One);
end;

begin
  Huge := 1.5e308;
  Large := 1e30;
  One := ParamCount + 1;
  Least := Low(Int64) + ParamCount;
  MinusOne := ParamCount - 1;
  SetLength(Row, 40);
  SetLength(Other, 40);
  Row[13] := Huge;
  TryAll;
  SetRoundMode(rmTruncate);
  TryAll;
  SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  TryAll;
end.
