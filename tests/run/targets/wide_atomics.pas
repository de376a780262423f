{ The 64-bit Interlocked routines carry between the halves while threads contend. }
program Wide_Atomics;

{$mode objfpc}

uses cthreads;

const
  Step = $C0000001;

var
  Total, Token: Int64;

function Work(Parameter: Pointer): PtrInt;
var
  Index: Integer;
begin
  for Index := 1 to 20000 do
  begin
    InterlockedExchangeAdd64(Total, Int64(Step) and $FFFFFFFF);
    InterlockedIncrement64(Total);
  end;
  Result := 0;
end;

var
  Threads: array[0..2] of TThreadID;
  Index: Integer;
begin
  for Index := 0 to High(Threads) do
    Threads[Index] := BeginThread(@Work);
  for Index := 0 to High(Threads) do
    WaitForThreadTerminate(Threads[Index], 0);
  WriteLn(Total);
  Token := $100000002;
  WriteLn(InterlockedCompareExchange64(Token, 7, 2), ' ', InterlockedCompareExchange64(Token, 7, $100000003));
  InterlockedCompareExchange64(Token, -$500000000, $100000002);
  WriteLn(InterlockedExchange64(Token, $300000004));
  WriteLn(Token);
end.
