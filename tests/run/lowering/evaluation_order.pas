{ Operands that call something come first, as in fpc. }
program evaluation_order;
{$mode objfpc}{$H+}
var
  Count: Integer;
  Items: array of Integer;

function Next(Tag: Integer): Integer;
begin
  Write('f', Tag, ' ');
  Inc(Count);
  Result := Tag;
end;

function Grow: Integer;
begin
  SetLength(Items, 10000);
  Result := 7;
end;

procedure Show(A, B, C: Integer);
begin
  WriteLn(A, ' ', B, ' ', C);
end;

var
  Sum: Integer;
begin
  Show(Next(1), Next(2), Next(3));
  Count := 0;
  Show(Count, Next(2), Count);
  Count := 0;
  Sum := Count + Next(1);
  WriteLn(Sum);
  Sum := Next(1) - Next(2) * Next(3);
  WriteLn(Sum);
  SetLength(Items, 1);
  Items[0] := Grow;
  WriteLn(Items[0]);
  Items[Next(1)] := Next(2);
  WriteLn(Items[1]);
end.
