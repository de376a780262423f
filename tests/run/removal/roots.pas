{ only: lathe }
{ The directive $keep makes a root of the routine or class that follows it. }
program roots;
{$mode objfpc}{$H+}
type
  {$keep}
  TProbe = class
    procedure Plain;
    procedure Dynamic; virtual;
  end;
  TOther = class
    procedure Plain;
  end;

procedure TProbe.Plain; begin WriteLn('KEPT method'); end;
procedure TProbe.Dynamic; begin WriteLn('KEPT virtual method'); end;
procedure TOther.Plain; begin WriteLn('DEAD method'); end;
procedure Helper; begin WriteLn('KEPT callee'); end;
{$keep}
procedure Dump; begin Helper; end;
procedure Unused; begin WriteLn('DEAD routine'); end;

begin
  WriteLn('done');
end.
