{ An interface that a function returns lives on in its temporary, until that is used again or the routine ends. }
program lingering;
{$mode objfpc}{$H+}
type
  TItem = class(TInterfacedObject)
    Number: Integer;
    destructor Destroy; override;
  end;
var
  Shared, OnlyMain: IUnknown;

destructor TItem.Destroy;
begin
  Write('~', Number, ' ');
  Flush(Output);
end;

function Make(Number: Integer): IUnknown;
var
  Item: TItem;
begin
  Item := TItem.Create;
  Item.Number := Number;
  Result := Item;
end;

procedure Use(const Item: IUnknown); begin end;
procedure Clear(var Item: IUnknown); begin Item := nil; end;

procedure Arguments;
var
  Own: IUnknown;
  I: Integer;
begin
  Own := Make(9);
  for I := 1 to 2 do
  begin
    Use(Make(I));
    Write('used ');
  end;
  Make(3);
  Write('end ');
end;

procedure Assignments;
var
  Own: IUnknown;
begin
  Own := Make(1);
  Own := nil;
  Write('local ');
  Shared := Make(2);
  Shared := nil;
  Write('global ');
end;

procedure ByReference;
var
  Own: IUnknown;
begin
  Own := Make(1);
  Clear(Own);
  Write('cleared ');
end;

procedure InTry;
var
  Own: IUnknown;
begin
  try
    Own := Make(1);
    Own := nil;
    Use(Make(2));
    raise TObject.Create;
  except
    Write('caught ');
  end;
end;

begin
  Arguments;
  WriteLn;
  Assignments;
  WriteLn;
  ByReference;
  WriteLn;
  InTry;
  WriteLn;
  OnlyMain := Make(1);
  OnlyMain := nil;
  WriteLn('main');
end.
