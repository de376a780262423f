{ Ping and Pong name each other, and nothing else names either. }
program Dead;

var
  Rallies: LongInt;

procedure Pong; forward;

procedure Ping;
begin
  Inc(Rallies);
  Pong;
end;

procedure Pong;
begin
  Ping;
end;

function Twice(Value: LongInt): LongInt; noinline;
begin
  Twice := 2 * Value;
end;

begin
  Halt(Twice(ParamCount));
end.
