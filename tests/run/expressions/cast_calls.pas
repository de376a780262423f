{ In Delphi's mode a cast of a function variable calls it, and `with` reads a plain variable each time. }
program Cast_Calls;
{$mode delphi}
type
  TCell = class
    Number: Integer;
  end;

function Greeting: AnsiString;
begin
  Result := 'hello';
end;

var
  Source: function: AnsiString = Greeting;
  Cell, First: TCell;
begin
  WriteLn(PChar(Source));
  Cell := TCell.Create;
  First := Cell;
  with Cell do
  begin
    Cell := TCell.Create;
    Number := 1;
  end;
  WriteLn(First.Number, Cell.Number);
end.
