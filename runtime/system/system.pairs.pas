{ The operations on 64-bit integers that a 32-bit CPU leaves to the runtime. The code generator calls them by name. }
unit System.Pairs;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

function PairDivideSigned(Dividend, Divisor: Int64): Int64;
function PairDivideUnsigned(Dividend, Divisor: QWord): QWord;
function PairRemainderSigned(Dividend, Divisor: Int64): Int64;
function PairRemainderUnsigned(Dividend, Divisor: QWord): QWord;

function PairAtomicAdd(var Target: Int64; Value: Int64): Int64;
function PairAtomicExchange(var Target: Int64; Value: Int64): Int64;
{ For a CPU that has no instruction for it. It takes a lock, and so is atomic only with respect to these three. }
function PairAtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64;

implementation

uses System.Types, System.Machine, System.Errors;

var
  Lock: LongInt;

{ One step of long division in base 2^16: brings Digit down to Rest. The divisor has its top bit set, so the guess from
  its upper half is too large by two at most (Knuth's algorithm D). }
function DivideStep(var Rest: LongWord; Digit, Divisor: LongWord): LongWord; inline;
var
  Upper, Lower, Left: LongWord;
begin
  Upper := Divisor shr 16;
  Lower := Divisor and $FFFF;
  Result := Rest div Upper;
  Left := Rest - Result * Upper;
  while (Left <= $FFFF) and ((Result > $FFFF) or (LongWord(Result * Lower) > LongWord(Left shl 16 or Digit))) do
  begin
    Dec(Result);
    Inc(Left, Upper);
  end;
  Rest := LongWord(Rest shl 16 or Digit) - LongWord(Result * Divisor);
end;

{ The quotient must fit. }
function DivideByWord(Dividend: QWord; Divisor: LongWord): LongWord;
var
  Shift, Rest: LongWord;
begin
  Shift := 31 - HighestBit(Divisor);
  Dividend := Dividend shl Shift;
  Divisor := Divisor shl Shift;
  Rest := LongWord(Dividend shr 32);
  Result := DivideStep(Rest, LongWord(Dividend) shr 16, Divisor) shl 16;
  Result := Result or DivideStep(Rest, LongWord(Dividend) and $FFFF, Divisor);
end;

{ With a divisor of two words, its top 32 bits give a quotient that is right or too large by one. }
function PairDivideUnsigned(Dividend, Divisor: QWord): QWord;
var
  Upper, Shift: LongWord;
begin
  if Divisor shr 32 = 0 then
  begin
    if Dividend shr 32 = 0 then
      Exit(LongWord(Dividend) div LongWord(Divisor));
    Upper := LongWord(Dividend shr 32) div LongWord(Divisor);
    Dec(Dividend, QWord(LongWord(Upper * LongWord(Divisor))) shl 32);
    Exit(QWord(Upper) shl 32 or DivideByWord(Dividend, LongWord(Divisor)));
  end;
  Shift := HighestBit(Divisor shr 32);
  Upper := DivideByWord(Dividend shr 1, LongWord(Divisor shr 1 shr Shift)) shr Shift;
  Result := Upper - LongWord(Ord(Upper <> 0));
  if Dividend - Result * Divisor >= Divisor then
    Inc(Result);
end;

function PairRemainderUnsigned(Dividend, Divisor: QWord): QWord;
begin
  Result := Dividend - PairDivideUnsigned(Dividend, Divisor) * Divisor;
end;

function PairDivideSigned(Dividend, Divisor: Int64): Int64;
begin
  Result := Int64(PairDivideUnsigned(QWord(Abs(Dividend)), QWord(Abs(Divisor))));
  if Dividend xor Divisor < 0 then
    Result := -Result
  else if Result < 0 then
    DivideError;
end;

function PairRemainderSigned(Dividend, Divisor: Int64): Int64;
begin
  Result := Dividend - PairDivideSigned(Dividend, Divisor) * Divisor;
end;

function PairAtomicAdd(var Target: Int64; Value: Int64): Int64;
begin
  repeat
    Result := Target;
  until AtomicCompareExchange(Target, Result + Value, Result) = Result;
end;

function PairAtomicExchange(var Target: Int64; Value: Int64): Int64;
begin
  repeat
    Result := Target;
  until AtomicCompareExchange(Target, Value, Result) = Result;
end;

{ A bad address faults before the lock is taken. }
function PairAtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64;
begin
  AtomicAdd(PLongInt(@Target)^, 0);
  while AtomicExchange(Lock, 1) <> 0 do
    SystemCall(SystemCalls.Yield);
  Result := Target;
  if Result = Expected then
    Target := Value;
  AtomicExchange(Lock, 0);
end;

end.
