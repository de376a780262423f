{ Fields, floats, and a value that is computed twice. }
program Records;

{$mode objfpc}

type
  TBody = record
    Place, Speed: Double;
  end;

procedure Advance(var Body: TBody; Force, Time: Double); noinline;
begin
  Body.Speed := Body.Speed + Force * Time;
  Body.Place := Body.Place + Body.Speed * Time - Force * Time / 2;
end;

var
  Ball: TBody;

begin
  Advance(Ball, ParamCount, 0.5);
  Halt(Trunc(Ball.Place));
end.
