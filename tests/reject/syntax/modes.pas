{ What a mode lacks is refused with the directive that gives it. }
program Modes;

type
  {$packenum 3} // error: $packenum cannot be set to '3'
  TSmall = (One, Two);
  TCounter = record
    procedure Add; // error: add {$modeswitch advancedrecords}
  end;

procedure Step(Size: Byte = 1); // error: needs {$mode objfpc}
begin
end;

begin
  var Count := 1; // error: needs {$mode objfpc}
end.
