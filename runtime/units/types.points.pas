{ Points and sizes in the plane, with whole or fractional coordinates. }
unit Types.Points;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  PSmallPoint = ^TSmallPoint;
  TSmallPoint = packed record
    X, Y: SmallInt;
  end;

  PPoint = ^TPoint;
  TPoint = packed record
    X, Y: LongInt;
    constructor Create(AX, AY: LongInt); overload;
    constructor Create(const Other: TPoint); overload;
    class function Zero: TPoint; static;
    class function PointInCircle(const Point, Center: TPoint; Radius: Integer): Boolean; static;
    function Add(const Other: TPoint): TPoint;
    function Subtract(const Other: TPoint): TPoint;
    function Distance(const Other: TPoint): ValReal;
    function Angle(const Other: TPoint): Single;
    function IsZero: Boolean;
    procedure SetLocation(const Other: TPoint); overload;
    procedure SetLocation(AX, AY: LongInt); overload;
    procedure Offset(const Other: TPoint); overload;
    procedure Offset(DX, DY: LongInt); overload;
    class operator =(const Left, Right: TPoint): Boolean;
    class operator +(const Left, Right: TPoint): TPoint;
    class operator -(const Left, Right: TPoint): TPoint;
    class operator :=(const Small: TSmallPoint): TPoint;
    class operator Explicit(const Point: TPoint): TSmallPoint;
  end;
  tagPOINT = TPoint;

  PSize = ^TSize;
  TSize = packed record
    CX, CY: LongInt;
    constructor Create(AX, AY: LongInt); overload;
    constructor Create(const Other: TSize); overload;
    function Add(const Other: TSize): TSize;
    function Subtract(const Other: TSize): TSize;
    function Distance(const Other: TSize): Double;
    function IsZero: Boolean;
    class operator =(const Left, Right: TSize): Boolean;
    class operator +(const Left, Right: TSize): TSize;
    class operator -(const Left, Right: TSize): TSize;
    property Width: LongInt read CX write CX;
    property Height: LongInt read CY write CY;
  end;
  tagSIZE = TSize;

  PPointF = ^TPointF;
  TPointF = packed record
    X, Y: Single;
    function Add(const Other: TPointF): TPointF;
    function Subtract(const Other: TPointF): TPointF;
    function Scale(Factor: Single): TPointF;
    function Distance(const Other: TPointF): Single;
    function DotProduct(const Other: TPointF): Single;
    function Length: Single;
    function IsZero: Boolean;
    function Ceiling: TPoint;
    function Floor: TPoint;
    function Truncate: TPoint;
    function Round: TPoint;
    procedure SetLocation(const Other: TPointF); overload;
    procedure SetLocation(AX, AY: Single); overload;
    procedure Offset(const Other: TPointF); overload;
    procedure Offset(DX, DY: Single); overload;
    class operator =(const Left, Right: TPointF): Boolean;
    class operator +(const Left, Right: TPointF): TPointF;
    class operator -(const Left, Right: TPointF): TPointF;
    class operator -(const Point: TPointF): TPointF;
    class operator *(const Left, Right: TPointF): Single;
    class operator *(const Point: TPointF; Factor: Single): TPointF;
    class operator *(Factor: Single; const Point: TPointF): TPointF;
  end;

function Point(X, Y: Integer): TPoint;
function PointF(X, Y: Single): TPointF;
function Size(Width, Height: Integer): TSize; overload;

implementation

function Point(X, Y: Integer): TPoint;
begin
  Result.X := X;
  Result.Y := Y;
end;

function PointF(X, Y: Single): TPointF;
begin
  Result.X := X;
  Result.Y := Y;
end;

function Size(Width, Height: Integer): TSize;
begin
  Result.CX := Width;
  Result.CY := Height;
end;

constructor TPoint.Create(AX, AY: LongInt);
begin
  SetLocation(AX, AY);
end;

constructor TPoint.Create(const Other: TPoint);
begin
  Self := Other;
end;

class function TPoint.Zero: TPoint;
begin
  Result := Point(0, 0);
end;

class function TPoint.PointInCircle(const Point, Center: TPoint; Radius: Integer): Boolean;
begin
  Result := Point.Distance(Center) <= Radius;
end;

function TPoint.Add(const Other: TPoint): TPoint;
begin
  Result := Point(X + Other.X, Y + Other.Y);
end;

function TPoint.Subtract(const Other: TPoint): TPoint;
begin
  Result := Point(X - Other.X, Y - Other.Y);
end;

function TPoint.Distance(const Other: TPoint): ValReal;
begin
  Result := Sqrt(Sqr(ValReal(X) - Other.X) + Sqr(ValReal(Y) - Other.Y));
end;

function TPoint.Angle(const Other: TPoint): Single;
var
  Way: TPoint;
begin
  Way := Subtract(Other);
  if (Way.Y = 0) and (Way.X <= 0) then
    Result := Pi * Ord(Way.X < 0)
  else
    Result := 2 * ArcTan(Way.Y / (Distance(Other) + Way.X));
end;

function TPoint.IsZero: Boolean;
begin
  Result := (X = 0) and (Y = 0);
end;

procedure TPoint.SetLocation(const Other: TPoint);
begin
  Self := Other;
end;

procedure TPoint.SetLocation(AX, AY: LongInt);
begin
  Self := Point(AX, AY);
end;

procedure TPoint.Offset(const Other: TPoint);
begin
  Self := Add(Other);
end;

procedure TPoint.Offset(DX, DY: LongInt);
begin
  Self := Add(Point(DX, DY));
end;

class operator TPoint.=(const Left, Right: TPoint): Boolean;
begin
  Result := (Left.X = Right.X) and (Left.Y = Right.Y);
end;

class operator TPoint.+(const Left, Right: TPoint): TPoint;
begin
  Result := Left.Add(Right);
end;

class operator TPoint.-(const Left, Right: TPoint): TPoint;
begin
  Result := Left.Subtract(Right);
end;

class operator TPoint.:=(const Small: TSmallPoint): TPoint;
begin
  Result := Point(Small.X, Small.Y);
end;

class operator TPoint.Explicit(const Point: TPoint): TSmallPoint;
begin
  Result.X := Point.X;
  Result.Y := Point.Y;
end;

constructor TSize.Create(AX, AY: LongInt);
begin
  Self := Size(AX, AY);
end;

constructor TSize.Create(const Other: TSize);
begin
  Self := Other;
end;

function TSize.Add(const Other: TSize): TSize;
begin
  Result := Size(CX + Other.CX, CY + Other.CY);
end;

function TSize.Subtract(const Other: TSize): TSize;
begin
  Result := Size(CX - Other.CX, CY - Other.CY);
end;

function TSize.Distance(const Other: TSize): Double;
begin
  Result := Point(CX, CY).Distance(Point(Other.CX, Other.CY));
end;

function TSize.IsZero: Boolean;
begin
  Result := (CX = 0) and (CY = 0);
end;

class operator TSize.=(const Left, Right: TSize): Boolean;
begin
  Result := (Left.CX = Right.CX) and (Left.CY = Right.CY);
end;

class operator TSize.+(const Left, Right: TSize): TSize;
begin
  Result := Left.Add(Right);
end;

class operator TSize.-(const Left, Right: TSize): TSize;
begin
  Result := Left.Subtract(Right);
end;

function TPointF.Add(const Other: TPointF): TPointF;
begin
  Result := PointF(X + Other.X, Y + Other.Y);
end;

function TPointF.Subtract(const Other: TPointF): TPointF;
begin
  Result := PointF(X - Other.X, Y - Other.Y);
end;

function TPointF.Scale(Factor: Single): TPointF;
begin
  Result := PointF(X * Factor, Y * Factor);
end;

function TPointF.Distance(const Other: TPointF): Single;
begin
  Result := Subtract(Other).Length;
end;

function TPointF.DotProduct(const Other: TPointF): Single;
begin
  Result := X * Other.X + Y * Other.Y;
end;

function TPointF.Length: Single;
begin
  Result := Sqrt(DotProduct(Self));
end;

function TPointF.IsZero: Boolean;
begin
  Result := (X = 0) and (Y = 0);
end;

function TPointF.Ceiling: TPoint;
begin
  Result := Truncate + Point(Ord(Frac(X) > 0), Ord(Frac(Y) > 0));
end;

function TPointF.Floor: TPoint;
begin
  Result := Truncate - Point(Ord(Frac(X) < 0), Ord(Frac(Y) < 0));
end;

function TPointF.Truncate: TPoint;
begin
  Result := Point(Trunc(X), Trunc(Y));
end;

function TPointF.Round: TPoint;
begin
  Result := Point(System.Round(X), System.Round(Y));
end;

procedure TPointF.SetLocation(const Other: TPointF);
begin
  Self := Other;
end;

procedure TPointF.SetLocation(AX, AY: Single);
begin
  Self := PointF(AX, AY);
end;

procedure TPointF.Offset(const Other: TPointF);
begin
  Self := Add(Other);
end;

procedure TPointF.Offset(DX, DY: Single);
begin
  Self := Add(PointF(DX, DY));
end;

class operator TPointF.=(const Left, Right: TPointF): Boolean;
begin
  Result := (Left.X = Right.X) and (Left.Y = Right.Y);
end;

class operator TPointF.+(const Left, Right: TPointF): TPointF;
begin
  Result := Left.Add(Right);
end;

class operator TPointF.-(const Left, Right: TPointF): TPointF;
begin
  Result := Left.Subtract(Right);
end;

class operator TPointF.-(const Point: TPointF): TPointF;
begin
  Result := Point.Scale(-1);
end;

class operator TPointF.*(const Left, Right: TPointF): Single;
begin
  Result := Left.DotProduct(Right);
end;

class operator TPointF.*(const Point: TPointF; Factor: Single): TPointF;
begin
  Result := Point.Scale(Factor);
end;

class operator TPointF.*(Factor: Single; const Point: TPointF): TPointF;
begin
  Result := Point.Scale(Factor);
end;

end.
