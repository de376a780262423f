program Values;
{$mode objfpc}{$H+}

type
  TColour = (Red, Green, Blue);
  TColours = set of TColour;
  TPoint = record
    X, Y: Integer;
    Tag: string;
    Marks: array of Byte;
  end;
  TBits = bitpacked record
    Low: 0..7;
    High: 0..31;
  end;
  PLink = ^TLink;
  TLink = record
    Item: Integer;
    Next: PLink;
  end;
  TShape = class
    Name: string;
  end;
  TCircle = class(TShape)
    Radius: Double;
    function Scaled(Factor: Integer): Double;
  end;
  TCounter = object
    Count: Integer;
    procedure Add(Amount: Integer);
  end;

var
  Total: Int64 = -5;
  Grid: array[1..2, TColour] of SmallInt = ((1, 2, 3), (4, 5, 6));
  Circle: TCircle;
  Counter: TCounter;
  NeverNamed: Integer;

function TCircle.Scaled(Factor: Integer): Double;
begin
  Result := Radius * Factor; // scaled
end;

procedure TCounter.Add(Amount: Integer);
begin
  Inc(Count, Amount); // add
end;

procedure NeverCalled;
type
  TNeverUsed = (Nothing);
var
  Idle: TNeverUsed;
begin
  Idle := Nothing;
  NeverNamed := Ord(Idle);
end;

function Twice(N: Integer): Integer;
begin
  Result := 2 * N;
end;

procedure Show(Level: Integer; const Title: string; var Sum: Int64; const Items: array of Integer);
var
  Ratio: Single;
  Long: Extended;
  Price: Currency;
  Flag: Boolean;
  Letter: Char;
  Colour: TColour;
  Colours: TColours;
  Digits: set of Char;
  Short: string[10];
  Wide: UnicodeString;
  Numbers, Empty: array of Integer;
  Words: array of string;
  Table: array of array of Integer;
  Point: TPoint;
  Bits: TBits;
  First, Second: TLink;

  procedure Inner(Depth: Integer);
  begin
    Inc(Sum, Level + Depth + Items[0]); // inner
  end;

begin
  Ratio := 1.5;
  Long := 2.25;
  Price := 3.75;
  Flag := True;
  Letter := 'q';
  Colour := Green;
  Colours := [Red, Blue];
  Digits := ['0'..'9', 'x'];
  Short := 'brief';
  Wide := 'wide';
  Numbers := [10, 20, 30];
  Empty := nil;
  Words := ['one', 'two'];
  Table := [[1], [2, 3]];
  Point.X := 3;
  Point.Y := -4;
  Point.Tag := 'here';
  Point.Marks := [7, 8];
  Bits.Low := 5;
  Bits.High := 17;
  Second.Item := 2;
  First.Next := @Second;
  WriteLn(Title); // filled
  Level := Twice(Level);
  Inner(1);
end;

begin
  Circle := TCircle.Create;
  Circle.Name := 'disc';
  Circle.Radius := 0.5;
  Show(21, 'title', Total, [4, 5]);
  Counter.Add(3);
  WriteLn(Circle.Scaled(Grid[2, Green]):0:1);
end.
