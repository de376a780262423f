{ What may not be changed, or has no address. }
program places;
{$mode objfpc}{$H+}

type
  TPoint = record X: Integer; end;
  TShape = class
    FOrigin: TPoint;
    FCount: Integer;
    property Origin: TPoint read FOrigin write FOrigin;
    property Count: Integer read FCount;
  end;

function Name: string;
begin
  Result := 'abc';
end;

procedure Change(var Value: Integer);
begin
end;

procedure Read(const Text: string; const Point: TPoint; const Bytes);
begin
  Text[1] := 'a'; // error: which is constant
  with Point do
    X := 1; // error: which is constant
end;

var
  Shape: TShape;
  Index: Integer;
  Small: Byte;
begin
  Shape.Origin.X := 1; // error: a variable is expected
  Shape.Count := 1; // error: cannot be written
  Change(Shape.Count); // error: a variable is expected
  Name[1] := 'x'; // error: a variable is expected
  Change(Small); // error: must match exactly
  Integer(Small) := 1; // error: a variable is expected
  Read('', Shape.Origin, Index + 1); // error: a variable is expected
  for Index := 1 to 2 do
    Inc(Index); // error: counts a for loop
  for Shape.FCount := 1 to 2 do ; // error: must be a plain variable
end.
