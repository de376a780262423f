{ Comparing, limiting and rounding, with an overload for each kind of number so that none is converted on the way. }
unit Math.Ranges;

{$mode objfpc}{$H+}{$macro on}

interface

uses Math.Control;

type
  TValueRelationship = -1..1;
  TValueSign = -1..1;
  TRoundToRange = -37..37;

const
  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;
  NegativeValue = -1;
  ZeroValue = 0;
  PositiveValue = 1;

{$define TNumber := Integer}{$include order.inc}
{$define TNumber := Int64}{$include order.inc}
{$define TNumber := QWord}{$include order.inc}
{$define TNumber := Single}{$include order.inc}
{$define TNumber := Double}{$include order.inc}
{$define TNumber := Extended}{$include order.inc}

function InRange(Value, Least, Most: Integer): Boolean; overload;
function EnsureRange(Value, Least, Most: Integer): Integer; overload;
function IfThen(Condition: Boolean; WhenTrue: Integer; WhenFalse: Integer = 0): Integer; overload;
function InRange(Value, Least, Most: Int64): Boolean; overload;
function EnsureRange(Value, Least, Most: Int64): Int64; overload;
function IfThen(Condition: Boolean; WhenTrue: Int64; WhenFalse: Int64 = 0): Int64; overload;
function InRange(Value, Least, Most: Double): Boolean; overload;
function EnsureRange(Value, Least, Most: Double): Double; overload;
function IfThen(Condition: Boolean; WhenTrue: Double; WhenFalse: Double = 0): Double; overload;

function CompareValue(A, B: Integer): TValueRelationship; overload;
function CompareValue(A, B: Int64): TValueRelationship; overload;
function CompareValue(A, B: QWord): TValueRelationship; overload;

{ An Epsilon of zero stands for what suits the type. }
{$define TNumber := Single}{$include nearness.inc}
{$define TNumber := Double}{$include nearness.inc}
{$define TNumber := Extended}{$include nearness.inc}

function Floor64(X: Double): Int64; overload;
function Ceil64(X: Double): Int64; overload;
function Floor(X: Double): Integer; overload;
function Ceil(X: Double): Integer; overload;
function Floor64(X: Extended): Int64; overload;
function Ceil64(X: Extended): Int64; overload;
function Floor(X: Extended): Integer; overload;
function Ceil(X: Extended): Integer; overload;
function RoundTo(X: Single; Digits: TRoundToRange): Single; overload;
function SimpleRoundTo(X: Single; Digits: TRoundToRange = -2): Single; overload;
function FMod(A, B: Single): Single; overload;
function RoundTo(X: Double; Digits: TRoundToRange): Double; overload;
function SimpleRoundTo(X: Double; Digits: TRoundToRange = -2): Double; overload;
function FMod(A, B: Double): Double; overload;
function RoundTo(X: Extended; Digits: TRoundToRange): Extended; overload;
function SimpleRoundTo(X: Extended; Digits: TRoundToRange = -2): Extended; overload;
function FMod(A, B: Extended): Extended; overload;
operator mod(const A, B: Float): Float;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: Word); overload;
procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: SmallInt); overload;
procedure DivMod(Dividend: DWord; Divisor: DWord; var Quotient, Remainder: DWord); overload;
procedure DivMod(Dividend: LongInt; Divisor: LongInt; var Quotient, Remainder: LongInt); overload;
function RandomRange(First, Limit: Integer): Integer; overload;
function RandomRange(First, Limit: Int64): Int64; overload;
function RandomFrom(const Values: array of Integer): Integer; overload;
function RandomFrom(const Values: array of Int64): Int64; overload;
function RandomFrom(const Values: array of Double): Double; overload;

implementation

uses Math.Functions;

const
  SingleResolution = 1e-4;
  DoubleResolution = 1e-12;
  ExtendedResolution = 1e-16;

function InRange(Value, Least, Most: Integer): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(Value, Least, Most: Integer): Integer;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; WhenTrue: Integer; WhenFalse: Integer): Integer;
begin
  if Condition then
    Result := WhenTrue
  else
    Result := WhenFalse;
end;

function InRange(Value, Least, Most: Int64): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(Value, Least, Most: Int64): Int64;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; WhenTrue: Int64; WhenFalse: Int64): Int64;
begin
  if Condition then
    Result := WhenTrue
  else
    Result := WhenFalse;
end;

function InRange(Value, Least, Most: Double): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(Value, Least, Most: Double): Double;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; WhenTrue: Double; WhenFalse: Double): Double;
begin
  if Condition then
    Result := WhenTrue
  else
    Result := WhenFalse;
end;

function CompareValue(A, B: Integer): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(A, B: Int64): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(A, B: QWord): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function Floor64(X: Double): Int64;
begin
  Result := Trunc(X);
  Dec(Result, Ord(X < Result));
end;

function Ceil64(X: Double): Int64;
begin
  Result := Trunc(X);
  Inc(Result, Ord(X > Result));
end;

function Floor(X: Double): Integer;
begin
  Result := Floor64(X);
end;

function Ceil(X: Double): Integer;
begin
  Result := Ceil64(X);
end;

function Floor64(X: Extended): Int64;
begin
  Result := Trunc(X);
  Dec(Result, Ord(X < Result));
end;

function Ceil64(X: Extended): Int64;
begin
  Result := Trunc(X);
  Inc(Result, Ord(X > Result));
end;

function Floor(X: Extended): Integer;
begin
  Result := Floor64(X);
end;

function Ceil(X: Extended): Integer;
begin
  Result := Ceil64(X);
end;

function RoundTo(X: Single; Digits: TRoundToRange): Single;
var
  Step: Single;
begin
  Step := IntPower(10, Digits);
  Result := Round(X / Step) * Step;
end;

function SimpleRoundTo(X: Single; Digits: TRoundToRange): Single;
var
  Scale: Single;
begin
  Scale := IntPower(10, -Digits);
  Result := Int(X * Scale + 0.5 * Sign(X)) / Scale;
end;

function FMod(A, B: Single): Single;
begin
  Result := A - B * Int(A / B);
end;

function RoundTo(X: Double; Digits: TRoundToRange): Double;
var
  Step: Double;
begin
  Step := IntPower(10, Digits);
  Result := Round(X / Step) * Step;
end;

function SimpleRoundTo(X: Double; Digits: TRoundToRange): Double;
var
  Scale: Double;
begin
  Scale := IntPower(10, -Digits);
  Result := Int(X * Scale + 0.5 * Sign(X)) / Scale;
end;

function FMod(A, B: Double): Double;
begin
  Result := A - B * Int(A / B);
end;

function RoundTo(X: Extended; Digits: TRoundToRange): Extended;
var
  Step: Extended;
begin
  Step := IntPower(10, Digits);
  Result := Round(X / Step) * Step;
end;

function SimpleRoundTo(X: Extended; Digits: TRoundToRange): Extended;
var
  Scale: Extended;
begin
  Scale := IntPower(10, -Digits);
  Result := Int(X * Scale + 0.5 * Sign(X)) / Scale;
end;

function FMod(A, B: Extended): Extended;
begin
  Result := A - B * Int(A / B);
end;

operator mod(const A, B: Float): Float;
begin
  Result := FMod(A, B);
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: Word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: SmallInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: DWord; Divisor: DWord; var Quotient, Remainder: DWord);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: LongInt; Divisor: LongInt; var Quotient, Remainder: LongInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

function RandomRange(First, Limit: Integer): Integer;
begin
  Result := Min(First, Limit) + Random(Abs(Limit - First));
end;

function RandomRange(First, Limit: Int64): Int64;
begin
  Result := Min(First, Limit) + Random(Abs(Limit - First));
end;

function RandomFrom(const Values: array of Integer): Integer;
begin
  Result := Values[Random(Integer(Length(Values)))];
end;

function RandomFrom(const Values: array of Int64): Int64;
begin
  Result := Values[Random(Integer(Length(Values)))];
end;

function RandomFrom(const Values: array of Double): Double;
begin
  Result := Values[Random(Integer(Length(Values)))];
end;

{$define Bodies}
{$define TNumber := Integer}{$include order.inc}
{$define TNumber := Int64}{$include order.inc}
{$define TNumber := QWord}{$include order.inc}
{$define TNumber := Single}{$include order.inc}
{$define TNumber := Double}{$include order.inc}
{$define TNumber := Extended}{$include order.inc}
{$define TNumber := Single}{$define Resolution := SingleResolution}{$include nearness.inc}
{$define TNumber := Double}{$define Resolution := DoubleResolution}{$include nearness.inc}
{$define TNumber := Extended}{$define Resolution := ExtendedResolution}{$include nearness.inc}

end.
