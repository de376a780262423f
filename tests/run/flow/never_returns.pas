{ only: lathe }
{ The code after a call of a routine that is found never to return is removed, even at -O0. }
program NeverReturns;
{$mode objfpc}

procedure Missing; external name 'lathe_case_missing';

procedure Finish;
begin
  WriteLn('finished');
  Halt(0);
end;

begin
  Finish;
  Missing; // warning: unreachable
end.
