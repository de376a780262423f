{ Four slips of syntax, each of which gets one message. }
program Misspelt;

type
  TPoint = record
    X, Y Integer;
  end;

var
  Total: Integer
  Point: TPoint;

begin
  Total := (1 + 2;
  if Total > 2 then
    WriteLn('large');
  else
    WriteLn('small');
end.
