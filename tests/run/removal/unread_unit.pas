unit unread_unit;
{$mode objfpc}{$H+}

interface

var
  Banner, Greeting: string;

procedure Unused;

implementation

procedure Unused; begin WriteLn('DEAD routine'); end;

initialization
  Banner := 'GONE with the initialization';
  Greeting := 'LIVE from the initialization';
end.
