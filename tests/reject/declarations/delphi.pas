program Delphi;
{$mode delphi}
var
  Kind: class of TObject; // error: only in a type section

procedure Show(Number: Integer); forward;
procedure Show(const Text: string); forward;

procedure Show(Number: Integer);
begin
end;

procedure Show(const Text: string); // error: must say `overload`
begin
end;

var
  Count: Integer;
begin
  Inc(Count, 'a'); // error: expected an integer
end.
