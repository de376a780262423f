{ Tables, bit tests and searches, at the edges of their ranges. }
program Switches;
{$mode objfpc}

function Sparse(X: Int64): Integer; {$ifdef LATHE}noinline;{$endif}
begin
  case X of
    Low(Int64)..-5000000000: Result := 1;
    -3, -1, 1: Result := 2;
    100..104, 110: Result := 3;
    200: Result := 4;
    201: Result := 5;
    203: Result := 6;
    204, 206: Result := 7;
    207: Result := 8;
    5000000000: Result := 9;
    High(Int64): Result := 10;
  else
    Result := 0;
  end;
end;

function Letter(C: Char): Integer; {$ifdef LATHE}noinline;{$endif}
begin
  case C of
    'a', 'e', 'i', 'o', 'u': Result := 1;
    'b'..'d', 'y': Result := 2;
  else
    Result := 0;
  end;
end;

function Unsigned(X: Cardinal): Integer; {$ifdef LATHE}noinline;{$endif}
begin
  case X of
    1: Result := 11;
    2: Result := 12;
    3: Result := 13;
    5: Result := 15;
    6: Result := 16;
    $7FFFFFFF..$80000000: Result := 17;
    $FFFFFFFF: Result := 18;
  else
    Result := 0;
  end;
end;

const
  Wide: array[0..7] of Int64 = (Low(Int64), -5000000000, -4999999999, 4294967496, 5000000000, 5000000001,
    High(Int64) - 1, High(Int64));
  Narrow: array[0..9] of Cardinal = (0, 1, 4, 6, 7, $7FFFFFFE, $7FFFFFFF, $80000000, $80000001, $FFFFFFFF);
var
  X: Int64;
  N: Cardinal;
  C: Char;
begin
  for X in Wide do
    Write(Sparse(X), ' ');
  WriteLn;
  for X := -5 to 210 do
    if Sparse(X) <> 0 then
      Write(X, ':', Sparse(X), ' ');
  WriteLn;
  for C := #0 to #255 do
    if Letter(C) <> 0 then
      Write(C, Letter(C));
  WriteLn;
  for N in Narrow do
    Write(Unsigned(N), ' ');
  WriteLn;
end.
