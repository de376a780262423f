{ Random numbers: the Mersenne Twister MT19937 (Matsumoto and Nishimura, 1998), drawn on as fpc does, so that a seed
  gives the same numbers. Seeding inverts RandSeed, which is how a later assignment of the same seed is noticed. }
unit System.Twister;

{$mode objfpc}{$H+}

interface

uses System.Types;

var
  RandSeed: Cardinal;

procedure Randomize;
function Random(Limit: LongInt): LongInt; overload;
function Random(Limit: Int64): Int64; overload;
function Random: Extended; overload;

implementation

uses System.Machine;

const
  StateSize = 624;
  Middle = 397;

var
  State: array[0..StateSize - 1] of LongWord;
  Unused: SizeInt; { how many words at the end of State are still to be drawn }
  Seeded: Boolean;
  KnownSeed: Cardinal;

procedure Seed;
var
  Index: SizeInt;
begin
  State[0] := RandSeed;
  for Index := 1 to StateSize - 1 do
    State[Index] := LongWord(1812433253 * (State[Index - 1] xor (State[Index - 1] shr 30)) + Index);
  RandSeed := not RandSeed;
  KnownSeed := RandSeed;
  Seeded := True;
end;

procedure Twist(Index, Next, Far: SizeInt); inline;
var
  Joined: LongWord;
begin
  Joined := (State[Index] and $80000000) or (State[Next] and $7FFFFFFF);
  State[Index] := State[Far] xor (Joined shr 1) xor LongWord((Joined and 1) * $9908B0DF);
end;

procedure Refill; noinline;
var
  Index: SizeInt;
begin
  if not Seeded or (RandSeed <> KnownSeed) then
    Seed;
  for Index := 0 to StateSize - Middle - 1 do
    Twist(Index, Index + 1, Index + Middle);
  for Index := StateSize - Middle to StateSize - 2 do
    Twist(Index, Index + 1, Index + Middle - StateSize);
  Twist(StateSize - 1, 0, Middle - 1);
  Unused := StateSize;
end;

function Draw: LongWord;
begin
  if (Unused = 0) or (RandSeed <> KnownSeed) then
    Refill;
  Result := State[StateSize - Unused];
  Dec(Unused);
  Result := Result xor (Result shr 11);
  Result := Result xor LongWord((Result shl 7) and $9D2C5680);
  Result := Result xor LongWord((Result shl 15) and $EFC60000);
  Result := Result xor (Result shr 18);
end;

procedure Randomize;
var
  Time: record
    Seconds, Nanoseconds: Int64;
  end;
begin
  SystemCall(SystemCalls.ClockTime, 0, PtrInt(@Time));
  RandSeed := Cardinal(Time.Seconds xor Time.Nanoseconds);
end;

function Random(Limit: LongInt): LongInt;
begin
  Result := LongInt((Int64(Draw) * (Limit + Ord(Limit < 0))) shr 32);
end;

function Random(Limit: Int64): Int64;
begin
  Result := Draw;
  Result := Result or (Int64(Draw and $7FFFFFFF) shl 32);
  if Limit = 0 then
    Exit(0);
  Result := Result mod Limit;
end;

function Random: Extended;
const
  Scale: Double = 1 / 4294967296;
begin
  Result := Int64(Draw) * Scale;
end;

end.
