{ Int, Frac, Floor and Ceil do not depend on the rounding mode. }
uses Math;

const
  Values: array[0..7] of Double = (0.5, -0.5, 2.5, -2.75, 7, 2147483646.75, -4000000000.5, 1e18);

var
  Mode: TFPURoundingMode;
  Value: Extended;
  Index: Integer;
  Whole, Rest: array[0..7] of Double;
  Lower, Upper: array[0..7] of Int64;
begin
  for Mode := Low(Mode) to High(Mode) do
  begin
    SetRoundMode(Mode);
    for Index := 0 to High(Values) do
    begin
      Value := Values[Index];
      Whole[Index] := Int(Value);
      Rest[Index] := Frac(Value);
      Lower[Index] := Floor64(Value);
      Upper[Index] := Ceil64(Value);
    end;
    SetRoundMode(rmNearest);
    for Index := 0 to High(Values) do
      Write(Abs(Whole[Index]):0:0, '+', Abs(Rest[Index]):0:2, ' ', Lower[Index], '..', Upper[Index], '  ');
    WriteLn;
  end;
end.
