{ More live values than registers, carried round loops that call, divide, shift and exchange them. }
program Pressure;
{$mode objfpc}{$Q-}{$R-}

function Mix(A, B, C, D, E, F, G: Int64; X: Double; H: LongInt): Int64; {$ifdef LATHE}noinline;{$endif}
begin
  Result := A + 2 * B + 3 * C + 4 * D + 5 * E + 6 * F + 7 * G + Trunc(X) + H;
end;

function Churn(Seed: Int64): Int64;
var
  V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15, V16, V17, V18, V19, V20, V21, V22, V23,
  Spare: Int64;
  X, Y: Double;
  Wide: Extended;
  Round, Inner: Integer;
begin
  V0 := Seed + 0; V1 := Seed + 1; V2 := Seed + 2; V3 := Seed + 3;
  V4 := Seed + 4; V5 := Seed + 5; V6 := Seed + 6; V7 := Seed + 7;
  V8 := Seed + 8; V9 := Seed + 9; V10 := Seed + 10; V11 := Seed + 11;
  V12 := Seed + 12; V13 := Seed + 13; V14 := Seed + 14; V15 := Seed + 15;
  V16 := Seed + 16; V17 := Seed + 17; V18 := Seed + 18; V19 := Seed + 19;
  V20 := Seed + 20; V21 := Seed + 21; V22 := Seed + 22; V23 := Seed + 23;
  X := Seed; Y := 1; Wide := 0;
  for Round := 1 to 50 do
  begin
    Spare := V0;
    V0 := V1; V1 := V2; V2 := V3; V3 := V4;
    V4 := V5; V5 := V6; V6 := V7; V7 := V8;
    V8 := V9; V9 := V10; V10 := V11; V11 := V12;
    V12 := V13; V13 := V14; V14 := V15; V15 := V16;
    V16 := V17; V17 := V18; V18 := V19; V19 := V20;
    V20 := V21; V21 := V22; V22 := V23; V23 := Spare;
    for Inner := 0 to V3 and 3 do
      V5 := (V5 + V7 div (V9 and 15 + 1) + V11 shl (V13 and 7)) and $FFFFF;
    if Odd(V1) then
      V2 := Mix(V8, V6, V4, V2, V10, V12, V14, X, Round) and $FFFFF
    else if V15 > V16 then
      Wide := Wide + V17;
    X := Y + V18;
    Y := V19 mod 7;
  end;
  Result := Trunc(Wide + X + Y);
  Result := Result * 3 + V0; Result := Result * 3 + V1; Result := Result * 3 + V2; Result := Result * 3 + V3;
  Result := Result * 3 + V4; Result := Result * 3 + V5; Result := Result * 3 + V6; Result := Result * 3 + V7;
  Result := Result * 3 + V8; Result := Result * 3 + V9; Result := Result * 3 + V10; Result := Result * 3 + V11;
  Result := Result * 3 + V12; Result := Result * 3 + V13; Result := Result * 3 + V14; Result := Result * 3 + V15;
  Result := Result * 3 + V16; Result := Result * 3 + V17; Result := Result * 3 + V18; Result := Result * 3 + V19;
  Result := Result * 3 + V20; Result := Result * 3 + V21; Result := Result * 3 + V22; Result := Result * 3 + V23;
end;

begin
  WriteLn(Churn(1), ' ', Churn(1000));
end.
