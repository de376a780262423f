{ only: lathe }
{ Of two readers that both go on to write, one gets an exception. }
{$mode objfpc}{$H+}
uses cthreads, SysUtils;

var
  Lock: TMultiReadExclusiveWriteSynchronizer;
  Readers, Refusals: LongInt;

function Upgrade(Unused: Pointer): PtrInt;
begin
  Lock.BeginRead;
  InterlockedIncrement(Readers);
  while InterlockedExchangeAdd(Readers, 0) < 2 do
    Sleep(1);
  try
    Lock.BeginWrite;
    Lock.EndWrite;
  except
    on TMREWException do
      InterlockedIncrement(Refusals);
  end;
  Lock.EndRead;
  Result := 0;
end;

var
  Other: TThreadID;
begin
  Lock := TMultiReadExclusiveWriteSynchronizer.Create;
  Other := BeginThread(@Upgrade);
  Upgrade(nil);
  WaitForThreadTerminate(Other, 0);
  WriteLn(Refusals);
end.
