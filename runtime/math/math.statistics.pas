{ Sums, extremes and moments of arrays. One generic routine serves each, whatever the elements. }
unit Math.Statistics;

{$mode objfpc}{$H+}

interface

uses Math.Control;

function MinValue(const Data: array of Integer): Integer; overload;
function MaxValue(const Data: array of Integer): Integer; overload;
function MinValue(const Data: array of Single): Single; overload;
function MaxValue(const Data: array of Single): Single; overload;
function MinValue(const Data: array of Double): Double; overload;
function MaxValue(const Data: array of Double): Double; overload;
function MinValue(const Data: array of Extended): Extended; overload;
function MaxValue(const Data: array of Extended): Extended; overload;
function MinIntValue(const Data: array of Integer): Integer;
function MaxIntValue(const Data: array of Integer): Integer;
function SumInt(const Data: array of Integer): Int64; overload;
function Mean(const Data: array of Integer): Float; overload;
function SumInt(const Data: array of Int64): Int64; overload;
function Mean(const Data: array of Int64): Float; overload;

function Sum(const Data: array of Single): Float; overload;
function SumOfSquares(const Data: array of Single): Float; overload;
procedure SumsAndSquares(const Data: array of Single; var Total, Squares: Float); overload;
function Mean(const Data: array of Single): Float; overload;
function Norm(const Data: array of Single): Float; overload;
function TotalVariance(const Data: array of Single): Float; overload;
function Variance(const Data: array of Single): Float; overload;
function PopnVariance(const Data: array of Single): Float; overload;
function StdDev(const Data: array of Single): Float; overload;
function PopnStdDev(const Data: array of Single): Float; overload;
procedure MeanAndStdDev(const Data: array of Single; var Average, Deviation: Float); overload;
procedure MomentSkewKurtosis(const Data: array of Single; out M1, M2, M3, M4, Skew, Kurtosis: Float); overload;

function Sum(const Data: array of Double): Float; overload;
function SumOfSquares(const Data: array of Double): Float; overload;
procedure SumsAndSquares(const Data: array of Double; var Total, Squares: Float); overload;
function Mean(const Data: array of Double): Float; overload;
function Norm(const Data: array of Double): Float; overload;
function TotalVariance(const Data: array of Double): Float; overload;
function Variance(const Data: array of Double): Float; overload;
function PopnVariance(const Data: array of Double): Float; overload;
function StdDev(const Data: array of Double): Float; overload;
function PopnStdDev(const Data: array of Double): Float; overload;
procedure MeanAndStdDev(const Data: array of Double; var Average, Deviation: Float); overload;
procedure MomentSkewKurtosis(const Data: array of Double; out M1, M2, M3, M4, Skew, Kurtosis: Float); overload;

function Sum(const Data: array of Extended): Float; overload;
function SumOfSquares(const Data: array of Extended): Float; overload;
procedure SumsAndSquares(const Data: array of Extended; var Total, Squares: Float); overload;
function Mean(const Data: array of Extended): Float; overload;
function Norm(const Data: array of Extended): Float; overload;
function TotalVariance(const Data: array of Extended): Float; overload;
function Variance(const Data: array of Extended): Float; overload;
function PopnVariance(const Data: array of Extended): Float; overload;
function StdDev(const Data: array of Extended): Float; overload;
function PopnStdDev(const Data: array of Extended): Float; overload;
procedure MeanAndStdDev(const Data: array of Extended; var Average, Deviation: Float); overload;
procedure MomentSkewKurtosis(const Data: array of Extended; out M1, M2, M3, M4, Skew, Kurtosis: Float); overload;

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

function MinValue(const Data: array of Single): Single;
begin
  Result := specialize Extreme<Single>(Data, False);
end;

function MaxValue(const Data: array of Single): Single;
begin
  Result := specialize Extreme<Single>(Data, True);
end;

function MinValue(const Data: array of Double): Double;
begin
  Result := specialize Extreme<Double>(Data, False);
end;

function MaxValue(const Data: array of Double): Double;
begin
  Result := specialize Extreme<Double>(Data, True);
end;

function MinValue(const Data: array of Extended): Extended;
begin
  Result := specialize Extreme<Extended>(Data, False);
end;

function MaxValue(const Data: array of Extended): Extended;
begin
  Result := specialize Extreme<Extended>(Data, True);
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

function Sum(const Data: array of Single): Float;
begin
  Result := specialize Moment<Single>(Data, 0, 1);
end;

function SumOfSquares(const Data: array of Single): Float;
begin
  Result := specialize Moment<Single>(Data, 0, 2);
end;

procedure SumsAndSquares(const Data: array of Single; var Total, Squares: Float);
begin
  Total := Sum(Data);
  Squares := SumOfSquares(Data);
end;

function Mean(const Data: array of Single): Float;
begin
  Result := Sum(Data) / Length(Data);
end;

function Norm(const Data: array of Single): Float;
begin
  Result := Sqrt(SumOfSquares(Data));
end;

function TotalVariance(const Data: array of Single): Float;
begin
  Result := specialize Moment<Single>(Data, Mean(Data), 2);
end;

function Variance(const Data: array of Single): Float;
begin
  Result := TotalVariance(Data) / (High(Data) + Ord(High(Data) = 0));
end;

function PopnVariance(const Data: array of Single): Float;
begin
  Result := TotalVariance(Data) / Length(Data);
end;

function StdDev(const Data: array of Single): Float;
begin
  Result := Sqrt(Variance(Data));
end;

function PopnStdDev(const Data: array of Single): Float;
begin
  Result := Sqrt(PopnVariance(Data));
end;

procedure MeanAndStdDev(const Data: array of Single; var Average, Deviation: Float);
begin
  Average := Mean(Data);
  Deviation := StdDev(Data);
end;

procedure MomentSkewKurtosis(const Data: array of Single; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data);
  M2 := PopnVariance(Data);
  M3 := specialize Moment<Single>(Data, M1, 3) / Length(Data);
  M4 := specialize Moment<Single>(Data, M1, 4) / Length(Data);
  Skew := M3 / (M2 * Sqrt(M2));
  Kurtosis := M4 / Sqr(M2);
end;

function Sum(const Data: array of Double): Float;
begin
  Result := specialize Moment<Double>(Data, 0, 1);
end;

function SumOfSquares(const Data: array of Double): Float;
begin
  Result := specialize Moment<Double>(Data, 0, 2);
end;

procedure SumsAndSquares(const Data: array of Double; var Total, Squares: Float);
begin
  Total := Sum(Data);
  Squares := SumOfSquares(Data);
end;

function Mean(const Data: array of Double): Float;
begin
  Result := Sum(Data) / Length(Data);
end;

function Norm(const Data: array of Double): Float;
begin
  Result := Sqrt(SumOfSquares(Data));
end;

function TotalVariance(const Data: array of Double): Float;
begin
  Result := specialize Moment<Double>(Data, Mean(Data), 2);
end;

function Variance(const Data: array of Double): Float;
begin
  Result := TotalVariance(Data) / (High(Data) + Ord(High(Data) = 0));
end;

function PopnVariance(const Data: array of Double): Float;
begin
  Result := TotalVariance(Data) / Length(Data);
end;

function StdDev(const Data: array of Double): Float;
begin
  Result := Sqrt(Variance(Data));
end;

function PopnStdDev(const Data: array of Double): Float;
begin
  Result := Sqrt(PopnVariance(Data));
end;

procedure MeanAndStdDev(const Data: array of Double; var Average, Deviation: Float);
begin
  Average := Mean(Data);
  Deviation := StdDev(Data);
end;

procedure MomentSkewKurtosis(const Data: array of Double; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data);
  M2 := PopnVariance(Data);
  M3 := specialize Moment<Double>(Data, M1, 3) / Length(Data);
  M4 := specialize Moment<Double>(Data, M1, 4) / Length(Data);
  Skew := M3 / (M2 * Sqrt(M2));
  Kurtosis := M4 / Sqr(M2);
end;

function Sum(const Data: array of Extended): Float;
begin
  Result := specialize Moment<Extended>(Data, 0, 1);
end;

function SumOfSquares(const Data: array of Extended): Float;
begin
  Result := specialize Moment<Extended>(Data, 0, 2);
end;

procedure SumsAndSquares(const Data: array of Extended; var Total, Squares: Float);
begin
  Total := Sum(Data);
  Squares := SumOfSquares(Data);
end;

function Mean(const Data: array of Extended): Float;
begin
  Result := Sum(Data) / Length(Data);
end;

function Norm(const Data: array of Extended): Float;
begin
  Result := Sqrt(SumOfSquares(Data));
end;

function TotalVariance(const Data: array of Extended): Float;
begin
  Result := specialize Moment<Extended>(Data, Mean(Data), 2);
end;

function Variance(const Data: array of Extended): Float;
begin
  Result := TotalVariance(Data) / (High(Data) + Ord(High(Data) = 0));
end;

function PopnVariance(const Data: array of Extended): Float;
begin
  Result := TotalVariance(Data) / Length(Data);
end;

function StdDev(const Data: array of Extended): Float;
begin
  Result := Sqrt(Variance(Data));
end;

function PopnStdDev(const Data: array of Extended): Float;
begin
  Result := Sqrt(PopnVariance(Data));
end;

procedure MeanAndStdDev(const Data: array of Extended; var Average, Deviation: Float);
begin
  Average := Mean(Data);
  Deviation := StdDev(Data);
end;

procedure MomentSkewKurtosis(const Data: array of Extended; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data);
  M2 := PopnVariance(Data);
  M3 := specialize Moment<Extended>(Data, M1, 3) / Length(Data);
  M4 := specialize Moment<Extended>(Data, M1, 4) / Length(Data);
  Skew := M3 / (M2 * Sqrt(M2));
  Kurtosis := M4 / Sqr(M2);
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

end.
