{ Counts checks, and halts with the number of the first that fails. }
unit Checks;

{$mode objfpc}{$H+}

interface

procedure Check(Holds: Boolean);

implementation

var
  Count: Integer;

procedure Check(Holds: Boolean);
begin
  Inc(Count);
  if not Holds then
    Halt(Count);
end;

end.
