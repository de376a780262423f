{ Rectangles. One holds its left and top edges, but not its right and bottom ones. }
unit Types.Rectangles;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Types.Points;

type
  PRect = ^TRect;
  TRect = packed record
  private
    function GetWidth: LongInt;
    function GetHeight: LongInt;
    function GetSize: TSize;
    procedure SetWidth(Value: LongInt);
    procedure SetHeight(Value: LongInt);
    procedure SetSize(const Value: TSize);
    function GetLocation: TPoint;
  public
    constructor Create(const Origin: TPoint); overload;
    constructor Create(const Origin: TPoint; AWidth, AHeight: LongInt); overload;
    constructor Create(ALeft, ATop, ARight, ABottom: LongInt); overload;
    constructor Create(const First, Second: TPoint; Normalize: Boolean = False); overload;
    constructor Create(const Other: TRect; Normalize: Boolean = False); overload;
    class operator =(const A, B: TRect): Boolean;
    class operator +(const A, B: TRect): TRect;
    class operator *(const A, B: TRect): TRect;
    class function Empty: TRect; static;
    class function Intersect(const A, B: TRect): TRect; static; overload;
    class function Union(const A, B: TRect): TRect; static; overload;
    class function Union(const Points: array of TPoint): TRect; static; overload;
    procedure Intersect(const Other: TRect); overload;
    procedure Union(const Other: TRect); overload;
    procedure NormalizeRect;
    function IsEmpty: Boolean;
    function Contains(const Point: TPoint): Boolean; overload;
    function Contains(const Other: TRect): Boolean; overload;
    function IntersectsWith(const Other: TRect): Boolean;
    procedure Offset(DX, DY: LongInt); overload;
    procedure Offset(const Way: TPoint); overload;
    procedure SetLocation(const Point: TPoint); overload;
    procedure SetLocation(X, Y: LongInt); overload;
    procedure Inflate(DX, DY: LongInt); overload;
    procedure Inflate(DL, DT, DR, DB: LongInt); overload;
    function CenterPoint: TPoint;
    property Width: LongInt read GetWidth write SetWidth;
    property Height: LongInt read GetHeight write SetHeight;
    property Size: TSize read GetSize write SetSize;
    property Location: TPoint read GetLocation write SetLocation;
    case Byte of
      0: (Left, Top, Right, Bottom: LongInt);
      1: (TopLeft, BottomRight: TPoint);
      2: (Vector: array[0..3] of LongInt);
  end;

  PRectF = ^TRectF;
  TRectF = packed record
  private
    function GetWidth: Single;
    function GetHeight: Single;
    procedure SetWidth(Value: Single);
    procedure SetHeight(Value: Single);
  public
    procedure Offset(DX, DY: Single);
    property Width: Single read GetWidth write SetWidth;
    property Height: Single read GetHeight write SetHeight;
    case Byte of
      0: (Left, Top, Right, Bottom: Single);
      1: (TopLeft, BottomRight: TPointF);
  end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
function RectF(Left, Top, Right, Bottom: Single): TRectF;
function Bounds(Left, Top, Width, Height: Integer): TRect;
function Size(const Area: TRect): TSize; overload;
function EqualRect(const A, B: TRect): Boolean;
function PtInRect(const Area: TRect; const Point: TPoint): Boolean;
function IsRectEmpty(const Area: TRect): Boolean;
function CenterPoint(const Area: TRect): TPoint;
function IntersectRect(var Area: TRect; const A, B: TRect): Boolean;
function UnionRect(var Area: TRect; const A, B: TRect): Boolean;
function OffsetRect(var Area: TRect; DX, DY: Integer): Boolean;
function InflateRect(var Area: TRect; DX, DY: Integer): Boolean;

implementation

function Least(A, B: LongInt): LongInt;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function Greatest(A, B: LongInt): LongInt;
begin
  Result := A xor B xor Least(A, B);
end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
begin
  Result.TopLeft := Point(Left, Top);
  Result.BottomRight := Point(Right, Bottom);
end;

function RectF(Left, Top, Right, Bottom: Single): TRectF;
begin
  Result.TopLeft := PointF(Left, Top);
  Result.BottomRight := PointF(Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: Integer): TRect;
begin
  Result := Rect(Left, Top, Left + Width, Top + Height);
end;

function Size(const Area: TRect): TSize;
begin
  Result := Area.Size;
end;

function EqualRect(const A, B: TRect): Boolean;
begin
  Result := A = B;
end;

function PtInRect(const Area: TRect; const Point: TPoint): Boolean;
begin
  Result := Area.Contains(Point);
end;

function IsRectEmpty(const Area: TRect): Boolean;
begin
  Result := Area.IsEmpty;
end;

function CenterPoint(const Area: TRect): TPoint;
begin
  Result := Area.CenterPoint;
end;

function UnlessEmpty(const Area: TRect): TRect;
begin
  if Area.IsEmpty then
    Result := TRect.Empty
  else
    Result := Area;
end;

function IntersectRect(var Area: TRect; const A, B: TRect): Boolean;
begin
  Area := A * B;
  Result := not Area.IsEmpty;
end;

function UnionRect(var Area: TRect; const A, B: TRect): Boolean;
begin
  Area := A + B;
  Result := not Area.IsEmpty;
end;

function OffsetRect(var Area: TRect; DX, DY: Integer): Boolean;
begin
  Area.Offset(DX, DY);
  Result := True;
end;

function InflateRect(var Area: TRect; DX, DY: Integer): Boolean;
begin
  Area.Inflate(DX, DY);
  Result := True;
end;

constructor TRect.Create(const Origin: TPoint);
begin
  Self := Bounds(Origin.X, Origin.Y, 0, 0);
end;

constructor TRect.Create(const Origin: TPoint; AWidth, AHeight: LongInt);
begin
  Self := Bounds(Origin.X, Origin.Y, AWidth, AHeight);
end;

constructor TRect.Create(ALeft, ATop, ARight, ABottom: LongInt);
begin
  Self := Rect(ALeft, ATop, ARight, ABottom);
end;

constructor TRect.Create(const First, Second: TPoint; Normalize: Boolean);
begin
  Self := TRect.Create(Rect(First.X, First.Y, Second.X, Second.Y), Normalize);
end;

constructor TRect.Create(const Other: TRect; Normalize: Boolean);
begin
  Self := Other;
  if Normalize then
    NormalizeRect;
end;

function TRect.GetWidth: LongInt;
begin
  Result := Right - Left;
end;

function TRect.GetHeight: LongInt;
begin
  Result := Bottom - Top;
end;

function TRect.GetSize: TSize;
begin
  Result := TSize.Create(Width, Height);
end;

function TRect.GetLocation: TPoint;
begin
  Result := TopLeft;
end;

procedure TRect.SetWidth(Value: LongInt);
begin
  Right := Left + Value;
end;

procedure TRect.SetHeight(Value: LongInt);
begin
  Bottom := Top + Value;
end;

procedure TRect.SetSize(const Value: TSize);
begin
  Self := Bounds(Left, Top, Value.CX, Value.CY);
end;

class operator TRect.=(const A, B: TRect): Boolean;
begin
  Result := (A.TopLeft = B.TopLeft) and (A.BottomRight = B.BottomRight);
end;

class operator TRect.+(const A, B: TRect): TRect;
begin
  Result := Union(A, B);
end;

class operator TRect.*(const A, B: TRect): TRect;
begin
  Result := Intersect(A, B);
end;

class function TRect.Empty: TRect;
begin
  Result := Rect(0, 0, 0, 0);
end;

class function TRect.Intersect(const A, B: TRect): TRect;
begin
  Result := UnlessEmpty(Rect(Greatest(A.Left, B.Left), Greatest(A.Top, B.Top), Least(A.Right, B.Right), Least(A.Bottom,
    B.Bottom)));
end;

function Around(const A, B: TRect): TRect;
begin
  Result := Rect(Least(A.Left, B.Left), Least(A.Top, B.Top), Greatest(A.Right, B.Right), Greatest(A.Bottom, B.Bottom));
end;

class function TRect.Union(const A, B: TRect): TRect;
begin
  Result := UnlessEmpty(Around(A, B));
end;

class function TRect.Union(const Points: array of TPoint): TRect;
var
  Point: TPoint;
begin
  if Length(Points) = 0 then
    Exit(Empty);
  Result := TRect.Create(Points[0]);
  for Point in Points do
    Result := Around(Result, TRect.Create(Point));
end;

procedure TRect.Intersect(const Other: TRect);
begin
  Self := Self * Other;
end;

procedure TRect.Union(const Other: TRect);
begin
  Self := Self + Other;
end;

procedure TRect.NormalizeRect;
begin
  Self := Around(TRect.Create(TopLeft), TRect.Create(BottomRight));
end;

function TRect.IsEmpty: Boolean;
begin
  Result := (Right <= Left) or (Bottom <= Top);
end;

function TRect.Contains(const Point: TPoint): Boolean;
begin
  Result := (Point.X >= Left) and (Point.X < Right) and (Point.Y >= Top) and (Point.Y < Bottom);
end;

function TRect.Contains(const Other: TRect): Boolean;
begin
  Result := Around(Self, Other) = Self;
end;

function TRect.IntersectsWith(const Other: TRect): Boolean;
begin
  Result := (Left < Other.Right) and (Other.Left < Right) and (Top < Other.Bottom) and (Other.Top < Bottom);
end;

procedure TRect.Offset(DX, DY: LongInt);
begin
  Inflate(-DX, -DY, DX, DY);
end;

procedure TRect.Offset(const Way: TPoint);
begin
  Offset(Way.X, Way.Y);
end;

procedure TRect.SetLocation(const Point: TPoint);
begin
  Offset(Point - TopLeft);
end;

procedure TRect.SetLocation(X, Y: LongInt);
begin
  Offset(X - Left, Y - Top);
end;

procedure TRect.Inflate(DX, DY: LongInt);
begin
  Inflate(DX, DY, DX, DY);
end;

procedure TRect.Inflate(DL, DT, DR, DB: LongInt);
begin
  Self := Rect(Left - DL, Top - DT, Right + DR, Bottom + DB);
end;

function TRect.CenterPoint: TPoint;
begin
  Result := Point(Left + Width div 2, Top + Height div 2);
end;

function TRectF.GetWidth: Single;
begin
  Result := Right - Left;
end;

function TRectF.GetHeight: Single;
begin
  Result := Bottom - Top;
end;

procedure TRectF.SetWidth(Value: Single);
begin
  Right := Left + Value;
end;

procedure TRectF.SetHeight(Value: Single);
begin
  Bottom := Top + Value;
end;

procedure TRectF.Offset(DX, DY: Single);
begin
  TopLeft.Offset(DX, DY);
  BottomRight.Offset(DX, DY);
end;

end.
