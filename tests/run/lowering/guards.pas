{ Every way out of `finally` parts and handlers. }
program guards;
{$mode objfpc}{$H+}
type
  TFault = class
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;
  TOther = class(TFault);

constructor TFault.Create(const AName: string);
begin
  Name := AName;
end;

destructor TFault.Destroy;
begin
  Write('~', Name, ' ');
end;

function Ways(Way: Integer): Integer;
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to 2 do
    try
      try
        Inc(Result);
        case Way of
          1: Break;
          2: Continue;
          3: Exit(30);
          4: raise TFault.Create('w');
        end;
        Write('body ');
      finally
        Write('inner', Result, ' ');
      end;
      Write('between ');
    finally
      try
        Write('outer ');
      finally
        Write('last ');
      end;
    end;
  Inc(Result, 100);
end;

function FromHandler(Way: Integer): Integer;
begin
  Result := 1;
  repeat
    try
      Result := 2;
      raise TOther.Create('first');
    except
      on E: TOther do
        case Way of
          0: Exit;
          1: Break;
          2: raise;
          3: raise TFault.Create('second');
        end;
    end;
    Result := 3;
  until True;
  Inc(Result, 10);
end;

procedure RaiseInFinally;
begin
  try
    try
      raise TFault.Create('unmatched');
    except
      on TOther do Write('wrong ');
    end;
  finally
    Write('finally ');
  end;
end;

var
  Way: Integer;
begin
  for Way := 0 to 4 do
    try
      WriteLn(Ways(Way));
    except
      WriteLn('caught');
    end;
  for Way := 0 to 4 do
  begin
    try
      Write(FromHandler(Way));
    except
      on E: TFault do Write('caught ', E.Name, ' ');
    end;
    WriteLn;
  end;
  try
    RaiseInFinally;
  except
    on E: TFault do Write(E.Name, ' ');
  end;
  WriteLn;
end.
