{ An exception does not leave a safecall routine: its instance turns it into a status. }
program safe_calls;
{$mode objfpc}{$H+}
uses SysUtils;
type
  TServer = class
    Status: HRESULT;
    procedure Serve; safecall;
    function SafeCallException(Fault: TObject; Address: Pointer): HRESULT; override;
  end;

procedure TServer.Serve; safecall;
begin
  raise Exception.Create('inside');
end;

function TServer.SafeCallException(Fault: TObject; Address: Pointer): HRESULT;
begin
  WriteLn(Exception(Fault).Message);
  Result := Status;
end;

var
  Server: TServer;
begin
  Server := TServer.Create;
  Server.Serve;
  Server.Status := E_NOTIMPL;
  try
    Server.Serve;
  except
    on Fault: Exception do WriteLn(Fault.ClassName);
  end;
end.
