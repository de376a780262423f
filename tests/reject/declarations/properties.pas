{ only: lathe }
{ Indices that do not fit, and what follows when such a property is used. }
program Properties;
{$mode objfpc}{$modeswitch functionreferences}
type
  TAction = reference to procedure;
  TShelf = class
    function ByNumber(Index: Integer): Integer; virtual; abstract;
    function ByAddress(Index: Pointer): Integer; virtual; abstract;
    property First: Integer index 1 read ByAddress; // error: does not fit the property
    property Last: Integer index Missing read ByNumber; // error: unknown identifier 'Missing'
  end;
var
  Shelf: TShelf;
begin
  WriteLn(Shelf.Last);
  WriteLn(TAction <> nil); // error: expected a value
end.
