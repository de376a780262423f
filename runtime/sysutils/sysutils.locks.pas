{ Locks for readers and writers.

  Many threads may read while none writes. A reader may go on to write: it gives up reading while it waits, so
  BeginWrite tells it whether another wrote in between. Of two readers that do so at once, the second gets an
  exception, as in fpc. }
unit SysUtils.Locks;

{$mode objfpc}{$H+}

interface

uses SysUtils.Exceptions;

type
  TMREWException = class(Exception);

  IReadWriteSync = interface
    ['{7B108C52-1D8F-4CDB-9CDF-57E071193D3F}']
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  { Lets in one thread at a time. }
  TSimpleRWSync = class(TInterfacedObject, IReadWriteSync)
  private
    FSection: TRTLCriticalSection;
  public
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  TMultiReadExclusiveWriteSynchronizer = class(TInterfacedObject, IReadWriteSync)
  private
    FGuard: TRTLCriticalSection; { over the rest }
    FReaders: array of TThreadID; { once for each BeginRead }
    FWriter: TThreadID;
    FWriteDepth, FWrites, FChanges: LongInt;
    FWriterHadRead: Boolean;
    function IsReading: Boolean;
    procedure PutBackReads(Count: SizeInt);
    function TakeOutReads(Most: SizeInt): SizeInt;
    procedure AwaitChange;
    procedure Announce;
  public
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;
  TMREWSync = TMultiReadExclusiveWriteSynchronizer;

implementation

procedure TSimpleRWSync.BeginRead;
begin
  EnterCriticalSection(FSection);
end;

procedure TSimpleRWSync.EndRead;
begin
  LeaveCriticalSection(FSection);
end;

function TSimpleRWSync.BeginWrite: Boolean;
begin
  BeginRead;
  Result := True;
end;

procedure TSimpleRWSync.EndWrite;
begin
  EndRead;
end;

function TMultiReadExclusiveWriteSynchronizer.TakeOutReads(Most: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := High(FReaders) downto 0 do
    if (Result < Most) and (FReaders[Index] = GetCurrentThreadId) then
    begin
      Delete(FReaders, Index, 1);
      Inc(Result);
    end;
end;

procedure TMultiReadExclusiveWriteSynchronizer.PutBackReads(Count: SizeInt);
var
  Done: SizeInt;
begin
  for Done := 1 to Count do
    Insert(GetCurrentThreadId, FReaders, 0);
end;

function TMultiReadExclusiveWriteSynchronizer.IsReading: Boolean;
var
  Reader: TThreadID;
begin
  for Reader in FReaders do
    if Reader = GetCurrentThreadId then
      Exit(True);
  Result := False;
end;

procedure TMultiReadExclusiveWriteSynchronizer.AwaitChange;
var
  Seen: LongInt;
begin
  Seen := FChanges;
  LeaveCriticalSection(FGuard);
  WaitWhileEqual(FChanges, Seen, High(Cardinal));
  EnterCriticalSection(FGuard);
end;

procedure TMultiReadExclusiveWriteSynchronizer.Announce;
begin
  InterlockedIncrement(FChanges);
  WakeWaiters(FChanges, High(LongInt));
end;

procedure TMultiReadExclusiveWriteSynchronizer.BeginRead;
begin
  EnterCriticalSection(FGuard);
  while (FWriter <> 0) and (FWriter <> GetCurrentThreadId) and not IsReading do
    AwaitChange;
  Insert(GetCurrentThreadId, FReaders, Length(FReaders));
  LeaveCriticalSection(FGuard);
end;

procedure TMultiReadExclusiveWriteSynchronizer.EndRead;
var
  WasReading: Boolean;
begin
  EnterCriticalSection(FGuard);
  WasReading := TakeOutReads(1) = 1;
  if (FReaders = nil) and (FWriter <> 0) then
    Announce;
  LeaveCriticalSection(FGuard);
  if not WasReading then
    raise TMREWException.Create('EndRead called before BeginRead');
end;

{ FWriter is claimed before the readers have left, which keeps new ones out; but one that reads already may read
  again. }
function TMultiReadExclusiveWriteSynchronizer.BeginWrite: Boolean;
var
  Reads, Writes: SizeInt;
begin
  EnterCriticalSection(FGuard);
  Reads := TakeOutReads(High(SizeInt));
  Writes := FWrites;
  if (Reads > 0) and FWriterHadRead then
  begin
    PutBackReads(Reads);
    LeaveCriticalSection(FGuard);
    raise TMREWException.Create('Deadlock detected');
  end;
  if Reads > 0 then
    Announce;
  while (FWriter <> 0) and (FWriter <> GetCurrentThreadId) do
    AwaitChange;
  FWriter := GetCurrentThreadId;
  FWriterHadRead := Reads > 0;
  while FReaders <> nil do
    AwaitChange;
  Result := FWrites = Writes;
  Inc(FWriteDepth);
  FWriterHadRead := False;
  PutBackReads(Reads);
  LeaveCriticalSection(FGuard);
end;

procedure TMultiReadExclusiveWriteSynchronizer.EndWrite;
begin
  if FWriter <> GetCurrentThreadId then
    raise TMREWException.Create('EndWrite called before BeginWrite');
  EnterCriticalSection(FGuard);
  Dec(FWriteDepth);
  if FWriteDepth = 0 then
  begin
    Inc(FWrites);
    FWriter := 0;
    Announce;
  end;
  LeaveCriticalSection(FGuard);
end;

end.
