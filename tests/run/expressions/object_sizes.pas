{ SizeOf asks the method table of an object that was passed, and `+=` names its target twice. }
{$coperators on}
type
  TShape = object
    constructor Init;
  end;
  TPolygon = object(TShape)
    Corners: array[1..4] of Int64;
    constructor Init;
  end;

constructor TShape.Init;
begin
end;

constructor TPolygon.Init;
begin
end;

function IsPolygon(var Shape: TShape): Boolean;
begin
  IsPolygon := SizeOf(Shape) = SizeOf(TPolygon);
end;

var
  Calls: Integer;

function Next: Integer;
begin
  Inc(Calls);
  Next := 1;
end;

var
  Shape: TShape;
  Polygon: TPolygon;
begin
  Shape.Init;
  Polygon.Init;
  WriteLn(IsPolygon(Shape), ' ', IsPolygon(Polygon));
  Polygon.Corners[Next] += 5;
  WriteLn(Calls, ' ', Polygon.Corners[1]);
end.
