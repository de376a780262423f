{ Each way into and out of a try statement. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks;

type
  EFirst = class
    destructor Destroy; override;
  end;
  ESecond = class(EFirst);
  TFragile = class(EFirst)
    constructor Create;
  end;

var
  Log: AnsiString;

destructor EFirst.Destroy;
begin
  Log := Log + '~';
end;

constructor TFragile.Create;
begin
  raise ESecond.Create;
end;

function Throw(Depth: Integer): Integer;
begin
  if Depth = 0 then
    raise EFirst.Create;
  try
    Result := Depth * 2 + Throw(Depth - 1);
  finally
    Log := Log + 'f';
  end;
end;

function Leave: Integer;
var
  Turn: Integer;
begin
  for Turn := 1 to 3 do
    try
      try
        if Turn = 1 then
          Continue;
        Throw(0);
      except
        Exit(Turn);
      end;
    finally
      Log := Log + 'F';
    end;
  Result := 0;
end;

procedure Expect(const Wanted: AnsiString);
begin
  Check(Log = Wanted);
  Log := '';
end;

var
  Nowhere: PInteger;
begin
  try
    Throw(2);
  except
    on ESecond do Log := Log + '2';
    on E: EFirst do Log := Log + '1';
  end;
  Expect('ff1~');
  Check(Leave = 2);
  Expect('F~F');
  try
    try
      try
        Throw(0);
      except
        on ESecond do Log := Log + 'no';
      end;
    except
      Log := Log + 'a';
      raise;
    end;
  except
    try
      TFragile.Create;
    except
      on ESecond do Log := Log + 'b';
    end;
  end;
  Expect('a~b~~');
  try
    Nowhere := nil;
    Nowhere^ := 1;
  except
    Log := 'fault';
  end;
  Expect('fault');
end.
