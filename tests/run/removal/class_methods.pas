{ A class method lets its class escape only if it looks at Self. }
program class_methods;
{$mode objfpc}{$H+}
type
  TBase = class
    procedure Show; virtual;
    class procedure Greet; virtual;
    class function Make: TBase;
  end;
  TIgnoring = class(TBase)
    procedure Show; override;
  end;
  TMaking = class(TBase)
    procedure Show; override;
    class procedure Greet; override;
  end;

procedure TBase.Show; begin WriteLn('LIVE base'); end;
class procedure TBase.Greet; begin WriteLn('LIVE greeting'); end;
class function TBase.Make: TBase; begin Result := Create; end;
procedure TIgnoring.Show; begin WriteLn('DEAD without an instance'); end;
procedure TMaking.Show; begin WriteLn('LIVE through an implicit Self'); end;

class procedure TMaking.Greet;
  procedure Inner; begin Make.Show; end;
begin
  Inner;
end;

begin
  TIgnoring.Greet;
  TMaking.Greet;
end.
