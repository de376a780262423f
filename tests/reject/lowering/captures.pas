{ only: lathe }
program captures;
{$mode delphi}
type
  TAction = reference to procedure;

procedure Keep(var Total: Integer; const Values: array of Integer; out Action: TAction);
begin
  Action := procedure begin Inc(Total); end; // error: cannot capture 'Total'
  Action := procedure begin WriteLn(Values[0]); end; // error: cannot capture 'Values'
  Action := procedure(Value: Integer) begin end; // error: incompatible types
end;

begin
end.
