{ Sums, extremes and moments of arrays. Those of the floats are written once, and included for each. }
unit Math.Statistics;

{$mode objfpc}{$H+}{$macro on}

interface

uses Math.Control;

function MinValue(const Data: array of Integer): Integer; overload;
function MaxValue(const Data: array of Integer): Integer; overload;
function MinIntValue(const Data: array of Integer): Integer;
function MaxIntValue(const Data: array of Integer): Integer;
function SumInt(const Data: array of Integer): Int64; overload;
function Mean(const Data: array of Integer): Float; overload;
function SumInt(const Data: array of Int64): Int64; overload;
function Mean(const Data: array of Int64): Float; overload;
function SumInt(Data: PInteger; Count: Integer): Int64; overload;
function SumInt(Data: PInt64; Count: Integer): Int64; overload;
function Mean(Data: PInteger; Count: Integer): Float; overload;
function Mean(Data: PInt64; Count: Integer): Float; overload;
function MinValue(Data: PInteger; Count: Integer): Integer; overload;
function MaxValue(Data: PInteger; Count: Integer): Integer; overload;

{$define TNumber := Single}{$define PNumber := PSingle}{$include statistics.inc}
{$define TNumber := Double}{$define PNumber := PDouble}{$include statistics.inc}
{$define TNumber := Extended}{$define PNumber := PExtended}{$include statistics.inc}

{ A normal deviate, by Marsaglia's polar method. }
function RandG(Average, Deviation: Float): Float;

implementation

{ The sum of each element's distance from Centre, to the power Degree. }
generic function Moment<T>(const Data: array of T; Centre: Float; Degree: Integer): Float;
var
  Index, Factor: SizeInt;
  Term: Float;
begin
  Result := 0;
  for Index := 0 to High(Data) do
  begin
    Term := Data[Index] - Centre;
    for Factor := 2 to Degree do
      Term := Term * (Data[Index] - Centre);
    Result := Result + Term;
  end;
end;

generic function Extreme<T>(const Data: array of T; Greatest: Boolean): T;
var
  Index: SizeInt;
begin
  Result := Data[0];
  for Index := 1 to High(Data) do
    if (Data[Index] > Result) = Greatest then
      Result := Data[Index];
end;

function MinValue(const Data: array of Integer): Integer;
begin
  Result := specialize Extreme<Integer>(Data, False);
end;

function MaxValue(const Data: array of Integer): Integer;
begin
  Result := specialize Extreme<Integer>(Data, True);
end;

function MinIntValue(const Data: array of Integer): Integer;
begin
  Result := MinValue(Data);
end;

function MaxIntValue(const Data: array of Integer): Integer;
begin
  Result := MaxValue(Data);
end;

function SumInt(const Data: array of Integer): Int64;
var
  Value: Integer;
begin
  Result := 0;
  for Value in Data do
    Inc(Result, Value);
end;

function Mean(const Data: array of Integer): Float;
begin
  Result := SumInt(Data);
  Result := Result / Length(Data);
end;

function SumInt(const Data: array of Int64): Int64;
var
  Value: Int64;
begin
  Result := 0;
  for Value in Data do
    Inc(Result, Value);
end;

function Mean(const Data: array of Int64): Float;
begin
  Result := SumInt(Data);
  Result := Result / Length(Data);
end;

function RandG(Average, Deviation: Float): Float;
var
  X, Radius: Float;
begin
  repeat
    X := 2 * Random - 1;
    Radius := Sqr(X) + Sqr(2 * Random - 1);
  until (Radius < 1) and (Radius > 0);
  Result := Sqrt(-2 * Ln(Radius) / Radius) * X * Deviation + Average;
end;

function SumInt(Data: PInteger; Count: Integer): Int64;
begin
  Result := SumInt(Data[0..Count - 1]);
end;

function SumInt(Data: PInt64; Count: Integer): Int64;
begin
  Result := SumInt(Data[0..Count - 1]);
end;

function Mean(Data: PInteger; Count: Integer): Float;
begin
  Result := Mean(Data[0..Count - 1]);
end;

function Mean(Data: PInt64; Count: Integer): Float;
begin
  Result := Mean(Data[0..Count - 1]);
end;

function MinValue(Data: PInteger; Count: Integer): Integer;
begin
  Result := MinValue(Data[0..Count - 1]);
end;

function MaxValue(Data: PInteger; Count: Integer): Integer;
begin
  Result := MaxValue(Data[0..Count - 1]);
end;

{$define Bodies}
{$define TNumber := Single}{$define PNumber := PSingle}{$include statistics.inc}
{$define TNumber := Double}{$define PNumber := PDouble}{$include statistics.inc}
{$define TNumber := Extended}{$define PNumber := PExtended}{$include statistics.inc}

end.
