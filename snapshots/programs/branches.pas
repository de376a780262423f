{ A jump table, a short-circuit condition, a division by a constant, and a call that is inlined. }
program Branches;

{$mode objfpc}

function Smaller(A, B: LongInt): LongInt;
begin
  if A < B then Result := A else Result := B;
end;

function Step(Code, Value: LongInt): LongInt; noinline;
begin
  case Code of
    0: Result := Value + 1;
    1: Result := Value * 8;
    2: Result := Value div 10;
    3: Result := Smaller(Value, 100);
    4, 5: Result := Ord((Value > 0) and (Value mod 2 = 0));
  else
    Result := Value;
  end;
end;

begin
  Halt(Step(ParamCount, ParamCount));
end.
