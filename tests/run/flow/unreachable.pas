{ One warning for each region that the programmer made unreachable, and none for what a constant switches off. }
program Unreachable;
{$mode objfpc}{$H+}{$goto on}

const
  Tracing = False;
  Finished = True;

procedure Stop; forward;

procedure StopLater(Rounds: Integer);
begin
  if Rounds > 0 then
    StopLater(Rounds - 1)
  else
    Stop;
end;

procedure Stop;
begin
  raise TObject.Create;
end;

procedure StopIfTracing;
begin
  if not Tracing then
    Stop;
end;

procedure Jumps(N: Integer);
label Back, Lost, Done;
begin
  while N < 0 do
  begin
    Continue;
    Inc(N); // warning: unreachable
  end;
  for N in [1, 2] do
  begin
    Break;
    WriteLn('no'); // warning: unreachable
    WriteLn('no');
  end;
  goto Done;
Lost:
  WriteLn('no'); // warning: unreachable
  goto Lost;
Back:
  WriteLn('back');
  Exit;
Done:
  goto Back;
end;

procedure Switches;
begin
  while Tracing do
    WriteLn('no');
  case Tracing of
    True: Exit;
  end;
  if Finished then
    Exit;
  WriteLn('no');
end;

procedure Regions;
begin
  try
    StopLater(2);
    WriteLn('no'); // warning: unreachable
  except
    WriteLn('caught');
  end;
  try
    StopIfTracing;
    WriteLn('no');
  except
  end;
  repeat
    try
      Break;
    finally
      WriteLn('finally');
    end;
    WriteLn('no'); // warning: unreachable
  until False;
  Exit;
  {$push}{$warn unreachable_code off}
  WriteLn('no');
  {$pop}
end;

begin
  Jumps(0);
  Switches;
  Regions;
end.
