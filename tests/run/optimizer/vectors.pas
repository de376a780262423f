{ Loops that can run in vector lanes, for every short length and every small distance between their arrays. }
program Vectors;
{$mode objfpc}{$Q-}{$R-}
{$macro on}{$ifdef LATHE}{$define apart := noinline}{$else}{$define apart := register}{$endif}

var
  Memory: array[0..1023] of Byte;
  Sum: Cardinal;

procedure AddBytes(Target, Source: PByte; Count: Integer); apart;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    Target[I] := Target[I] + Source[I] xor 5;
end;

procedure ScaleWords(Target: PWord; Source: PSmallInt; Count: Integer); apart;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    Target[I] := Source[I] * 3 + Target[I] shr 2;
end;

procedure ShiftCardinals(Target, Source: PCardinal; Count: SizeInt); apart;
var
  I: SizeInt;
begin
  for I := 1 to Count do
  begin
    Target[I] := Source[I - 1] * Source[I] + Cardinal(Count);
    Source[I] := Source[I] shr 3;
  end;
end;

function Total(Source: PInteger; Count: Integer): Integer; apart;
var
  Mixed: Integer;
begin
  Result := 7;
  Mixed := 1;
  while Count > 0 do
  begin
    Result := Result - Source^;
    Mixed := Mixed xor Source^;
    Inc(Source);
    Dec(Count);
  end;
  Inc(Result, Mixed);
end;

function WideTotal(Source: PInt64; Count: Integer): Int64; apart;
var
  I: Integer;
begin
  Result := 3;
  for I := 0 to Count - 1 do
    Result := Result + Source[I] shl 1;
end;

procedure Blend(var Numbers: array of Double; Distance, Count: Integer); apart;
var
  I: Integer;
begin
  for I := 8 to 7 + Count do
    Numbers[I] := Sqrt(Numbers[I + Distance]) / 4 + Numbers[I] * 0.5;
end;

procedure Digest(Bytes: PByte; Count: Integer);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    Sum := Sum * 31 + Bytes[I];
end;

var
  Count, Distance, I: Integer;
  Numbers: array[0..63] of Double;
begin
  for Count := -1 to 40 do
  begin
    for Distance := -20 to 20 do
    begin
      for I := 0 to High(Memory) do
        Memory[I] := I * 37 + Count;
      AddBytes(@Memory[64], @Memory[64 + Distance], Count);
      ScaleWords(@Memory[256], @Memory[256 + 2 * (Distance div 2)], Count);
      ShiftCardinals(@Memory[512], @Memory[512 + 4 * (Distance div 4)], Count);
      Inc(Sum, Cardinal(Total(@Memory[512], Count)) + Cardinal(WideTotal(@Memory[256], Count)));
      Digest(@Memory, SizeOf(Memory));
      for I := 0 to High(Numbers) do
        Numbers[I] := I;
      Blend(Numbers, Distance div 5, Count);
      Digest(@Numbers, SizeOf(Numbers));
    end;
    if Count mod 8 = 0 then
      WriteLn(Sum);
  end;
end.
