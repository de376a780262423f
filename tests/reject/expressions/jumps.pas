program Jumps;
{$mode objfpc}{$modeswitch nonlocalgoto}
label Done, Absent, Unplaced;

procedure Guarded; // error: that has a try statement
  procedure Leave;
  begin
    goto Done;
  end;
begin
  try Leave; finally end;
end;

procedure Lost;
begin
  goto Absent; // error: is not defined
end;

begin
  WriteLn(@Unplaced = nil); // error: is not defined
Done:
end.
