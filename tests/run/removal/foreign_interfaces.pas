{ A table that the program builds itself answers too, so the call is not made direct. }
program foreign_interfaces;
{$mode objfpc}{$H+}
type
  IGreeter = interface
    procedure Greet;
  end;
  TGreeter = class(TInterfacedObject, IGreeter)
    procedure Greet;
  end;

procedure TGreeter.Greet; begin WriteLn('LIVE class'); end;
function Count(Instance: Pointer): LongInt; cdecl; begin Result := -1; end;
procedure Greet(Instance: Pointer); begin WriteLn('LIVE table of its own'); end;
procedure Unused; begin WriteLn('DEAD routine'); end;

const
  Table: array[0..3] of CodePointer = (nil, @Count, @Count, @Greet);
  Instance: Pointer = @Table;
var
  Greeter: IGreeter;
begin
  Greeter := TGreeter.Create;
  Greeter.Greet;
  Greeter := IGreeter(@Instance);
  Greeter.Greet;
end.
