{ The locks for readers and writers. Both let in one thread at a time, which is safe and lets a reader become a
  writer. }
unit SysUtils.Locks;

{$mode objfpc}{$H+}

interface

type
  IReadWriteSync = interface
    ['{7B108C52-1D8F-4CDB-9CDF-57E071193D3F}']
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  TSimpleRWSync = class(TInterfacedObject, IReadWriteSync)
  private
    FSection: TRTLCriticalSection;
  public
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  TMultiReadExclusiveWriteSynchronizer = class(TSimpleRWSync);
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

end.
