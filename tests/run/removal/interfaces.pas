{ A method of an interface stays if it is called through one, and its class has instances. }
program interfaces;
{$mode objfpc}{$H+}
type
  IShape = interface
    ['{8D3F1C52-0B7A-4E60-9C11-52A1D07E4B01}']
    procedure Draw;
    procedure Erase;
  end;
  INamed = interface
    ['{8D3F1C52-0B7A-4E60-9C11-52A1D07E4B02}']
    function Name: string;
  end;
  TCircle = class(TInterfacedObject, IShape, INamed)
    procedure Draw; virtual;
    procedure Erase;
    function Name: string;
  end;
  TRing = class(TCircle)
    procedure Draw; override;
  end;
  TSquare = class(TInterfacedObject, IShape)
    procedure Draw;
    procedure Erase;
  end;
  TFrame = class(TInterfacedObject, IShape)
    FInner: IShape;
    property Inner: IShape read FInner implements IShape;
  end;

procedure TCircle.Draw; begin WriteLn('DEAD overridden in the only class with instances'); end;
procedure TCircle.Erase; begin WriteLn('DEAD method that no call names'); end;
function TCircle.Name: string; begin Result := 'LIVE after a query'; end;
procedure TRing.Draw; begin WriteLn('LIVE override behind an interface'); end;
procedure TSquare.Draw; begin WriteLn('DEAD class without instances'); end;
procedure TSquare.Erase; begin end;

var
  Shape: IShape;
  Frame: TFrame;
begin
  Shape := TRing.Create;
  Shape.Draw;
  WriteLn((Shape as INamed).Name, ' ', Shape is TSquare);
  Frame := TFrame.Create;
  Frame.FInner := Shape;
  Shape := Frame;
  Shape.Draw;
end.
