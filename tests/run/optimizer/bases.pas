{ One place in memory, reached by two ways that the optimizer could take for different. }
program Bases;
{$mode objfpc}{$H+}{$J+}

type
  IBump = interface
    function Bump(Other: TObject): Integer;
  end;

  TBump = class(TInterfacedObject, IBump)
    Count: Integer;
    function Bump(Other: TObject): Integer;
  end;

  TCell = class
    Value: Integer;
  end;

  TNumbers = array of Integer;

const
  Table: TNumbers = (1, 2, 3);

var
  Pool: array[0..7] of Int64;

function TBump.Bump(Other: TObject): Integer;
begin
  Count := 1;
  TBump(Other).Count := 2;
  Result := Count;
end;

function InPool(Start: PByte; Other: TCell): Integer; {$ifdef LATHE} noinline; {$endif}
begin
  TCell(Start + 16).Value := 1;
  Other.Value := 2;
  Result := TCell(Start + 16).Value;
end;

function InTable(const Numbers: TNumbers): Integer; {$ifdef LATHE} noinline; {$endif}
begin
  Result := Numbers[1];
  PInteger(Table)[1] := 7;
  Result := 10 * Result + Numbers[1];
end;

var
  Instance: TBump;
  Intf: IBump;
begin
  Instance := TBump.Create;
  Intf := Instance;
  WriteLn(Intf.Bump(Instance), ' ', InPool(@Pool, TCell(@Pool[2])), ' ', InTable(Table));
end.
