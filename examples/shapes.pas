{ Classes, and what Lathe leaves out. Nothing makes a TTriangle or asks for a perimeter, so none of that code is in the
  executable, although method tables name it. Try --dce-report, --unused and --why-live=TCircle.Area. }
program Shapes;

{$mode objfpc}{$H+}

type
  TShape = class
    Size: Double;
    constructor Create(ASize: Double);
    function Area: Double; virtual; abstract;
    function Perimeter: Double; virtual; abstract;
  end;

  TCircle = class(TShape)
    function Area: Double; override;
    function Perimeter: Double; override;
  end;

  TTriangle = class(TShape)
    function Area: Double; override;
    function Perimeter: Double; override;
  end;

constructor TShape.Create(ASize: Double);
begin
  Size := ASize;
end;

function TCircle.Area: Double;
begin
  Result := Pi * Sqr(Size);
end;

function TCircle.Perimeter: Double;
begin
  Result := 2 * Pi * Size;
end;

function TTriangle.Area: Double;
begin
  Result := Sqrt(3) / 4 * Sqr(Size);
end;

function TTriangle.Perimeter: Double;
begin
  Result := 3 * Size;
end;

var
  Shape: TShape;

begin
  Shape := TCircle.Create(2);
  try
    WriteLn('A ', Shape.ClassName, ' of size 2 has the area ', Shape.Area:0:3, '.');
  finally
    Shape.Free;
  end;
end.
