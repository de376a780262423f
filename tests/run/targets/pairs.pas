{ Each operation on 64-bit integers, over operands that stress the border between their halves. }
program Pairs;

{$mode objfpc}{$Q-}{$R-}

uses SysUtils;

var
  Seed: QWord = 88172645463325252;
  Sums: array[0..15] of QWord;

function Next: QWord;
begin
  Seed := Seed xor (Seed shl 13);
  Seed := Seed xor (Seed shr 7);
  Seed := Seed xor (Seed shl 17);
  Result := Seed;
end;

function Operand: QWord;
var
  Kind, Count: Integer;
begin
  Kind := Next and 7;
  Count := Next and 63;
  case Kind of
    0: Result := QWord(1) shl Count;
    1: Result := QWord(1) shl Count - 1;
    2: Result := High(QWord) shl Count;
    3: Result := not (Next shr Count);
  else
    Result := Next shr Count;
  end;
end;

procedure Note(Group: Integer; Value: QWord);
begin
  Sums[Group] := RolQWord(Sums[Group], 7) * 1099511628211 + Value;
end;

{ Pairs at odd and even places, in registers, across their end and on the stack. }
function Mixed(A: LongInt; B: Int64; C: LongInt; D: Int64; E: Int64; F: LongInt; G: Int64): Int64;
  {$ifdef LATHE} noinline; {$endif}
begin
  Result := A + 3 * B + 5 * Int64(C) + 7 * D + 11 * E + 13 * Int64(F) + 17 * G;
end;

function Classified(Value: Int64): Integer; {$ifdef LATHE} noinline; {$endif}
begin
  case Value of
    Low(Int64)..-4294967297: Result := 1;
    -1, 0: Result := 2;
    4294967295..4294967296: Result := 3;
    High(Int64): Result := 4;
  else
    case Value of
      -8..-2, 1: Result := 5;
      2, 4, 7, 8, 15: Result := 6;
    else
      Result := 7;
    end;
  end;
end;

procedure Combine(A, B: QWord);
var
  S, T, Shared: Int64;
  Count: Integer;
begin
  S := Int64(A);
  T := Int64(B);
  Count := B and 63;
  Note(0, A + B); Note(0, A - B); Note(0, -S); Note(0, A + $FFFFFFFF); Note(0, 5 - A);
  Note(1, A * B); Note(1, Int64(LongInt(S)) * LongInt(T)); Note(1, QWord(LongWord(A)) * LongWord(B));
  if B <> 0 then
  begin
    Note(2, A div B); Note(2, A mod B);
    if T <> -1 then
    begin
      Note(3, S div T); Note(3, S mod T);
    end;
  end;
  Note(4, A div 10); Note(4, S div 1000000007); Note(4, S mod 7); Note(4, S div -4294967297); Note(4, S div 16);
  Note(5, A shl Count); Note(5, A shr Count); Note(5, SarInt64(S, Count));
  Note(6, A shl 32); Note(6, A shr 33); Note(6, SarInt64(S, 31)); Note(6, SarInt64(S, 63)); Note(6, A shl 1);
  Note(7, RolQWord(A, Count)); Note(7, RorQWord(A, Count)); Note(7, RorQWord(A, 32)); Note(7, SwapEndian(A));
  Note(8, BsfQWord(A)); Note(8, BsrQWord(A)); Note(8, PopCnt(A));
  Note(9, Ord(A < B) + 2 * Ord(A <= B) + 4 * Ord(S < T) + 8 * Ord(S >= T) + 16 * Ord(A = B) + 32 * Ord(S > T));
  Note(10, Ord(S < 0) + 2 * Ord(S > 0) + 4 * Ord(A > $FFFFFFFF) + 8 * Ord(S <= -1) + 16 * Ord(A >= $100000000));
  Note(11, Mixed(LongInt(S), S, LongInt(T), T, S xor T, Count, not S));
  Note(12, Classified(S));
  Shared := S;
  Note(13, InterlockedExchangeAdd64(Shared, T)); Note(13, InterlockedCompareExchange64(Shared, S, S + T));
  Note(13, InterlockedExchange64(Shared, T)); Note(13, Shared);
  try
    {$Q+} Note(14, S * T); {$Q-}
  except
    on EIntOverflow do Note(15, A);
  end;
end;

var
  Index: Integer;
  A: QWord;
begin
  for Index := 1 to 20000 do
  begin
    A := Operand;
    Combine(A, Operand);
  end;
  for A in Sums do
    WriteLn(HexStr(A, 16));
  try
    WriteLn(Int64(Seed) div ParamCount);
  except
    on EDivByZero do WriteLn('division by zero');
  end;
end.
