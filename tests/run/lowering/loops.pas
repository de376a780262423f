{ Counters at the ends of their types, and their values after a loop. }
program loops;
{$mode objfpc}{$goto on}
var
  Global: Integer;

procedure Edges;
var
  B: Byte;
  I, Turns: Integer;
  L: Int64;
  Q: QWord;
  C: Cardinal;
  Flag: Boolean;
begin
  Turns := 0;
  for B := 0 to 255 do Inc(Turns);
  for B := 255 downto 0 do Inc(Turns);
  for I := High(Integer) - 2 to High(Integer) do Inc(Turns);
  for I := Low(Integer) + 2 downto Low(Integer) do Inc(Turns);
  for L := High(Int64) - 2 to High(Int64) do Inc(Turns);
  for Q := High(QWord) - 2 to High(QWord) do Inc(Turns);
  for Q := 2 downto 0 do Inc(Turns);
  for C := High(Cardinal) - 1 to High(Cardinal) do Inc(Turns);
  for Flag := True downto False do Inc(Turns);
  for I := 1 to ParamCount do Inc(Turns);
  WriteLn(Turns);
  for I := 1 to 10 do
  begin
    if Odd(I) then Continue;
    if I > 5 then Break;
    Write(I, ' ');
  end;
  WriteLn(I);
end;

procedure Jumps;
label Again, Done;
var
  I, N: Integer;
begin
  N := 0;
Again:
  for I := 1 to 5 do
  begin
    Inc(N, I);
    if N > 20 then goto Done;
  end;
  goto Again;
Done:
  WriteLn(N, ' ', I);
end;

function Name(Value: Cardinal): Char;
begin
  case Value of
    0..9: Result := 'a';
    $7FFFFFF0..$80000010: Result := 'b';
    $FFFFFFFF: Result := 'c';
  else
    Result := 'd';
  end;
end;

function WideName(Value: QWord): Char;
begin
  case Value of
    1: Result := 'a';
    QWord($7FFFFFFFFFFFFFFF): Result := 'b';
    High(QWord): Result := 'c';
  else
    Result := 'd';
  end;
end;

begin
  Edges;
  Jumps;
  for Global := 3 downto 1 do Write(Global);
  WriteLn;
  WriteLn(Name(3), Name($80000000), Name($FFFFFFFF), Name(10));
  WriteLn(WideName(1), WideName(High(Int64)), WideName(High(QWord)), WideName(0));
end.
