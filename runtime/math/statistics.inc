{ The statistics of the float TNumber, for an array or a PNumber and a count: headings or, under Bodies, routines. }
{$ifndef Bodies}
function MinValue(const Data: array of TNumber): TNumber; overload;
function MaxValue(const Data: array of TNumber): TNumber; overload;
function Sum(const Data: array of TNumber): Float; overload;
function SumOfSquares(const Data: array of TNumber): Float; overload;
procedure SumsAndSquares(const Data: array of TNumber; var Total, Squares: Float); overload;
function Mean(const Data: array of TNumber): Float; overload;
function Norm(const Data: array of TNumber): Float; overload;
function TotalVariance(const Data: array of TNumber): Float; overload;
function Variance(const Data: array of TNumber): Float; overload;
function PopnVariance(const Data: array of TNumber): Float; overload;
function StdDev(const Data: array of TNumber): Float; overload;
function PopnStdDev(const Data: array of TNumber): Float; overload;
procedure MeanAndStdDev(const Data: array of TNumber; var Average, Deviation: Float); overload;
procedure MomentSkewKurtosis(const Data: array of TNumber; out M1, M2, M3, M4, Skew, Kurtosis: Float); overload;
function MinValue(Data: PNumber; Count: Integer): TNumber; overload;
function MaxValue(Data: PNumber; Count: Integer): TNumber; overload;
function Sum(Data: PNumber; Count: Integer): Float; overload;
function SumOfSquares(Data: PNumber; Count: Integer): Float; overload;
procedure SumsAndSquares(Data: PNumber; Count: Integer; var Total, Squares: Float); overload;
function Mean(Data: PNumber; Count: Integer): Float; overload;
function Norm(Data: PNumber; Count: Integer): Float; overload;
function TotalVariance(Data: PNumber; Count: Integer): Float; overload;
function Variance(Data: PNumber; Count: Integer): Float; overload;
function PopnVariance(Data: PNumber; Count: Integer): Float; overload;
function StdDev(Data: PNumber; Count: Integer): Float; overload;
function PopnStdDev(Data: PNumber; Count: Integer): Float; overload;
procedure MeanAndStdDev(Data: PNumber; Count: Integer; var Average, Deviation: Float); overload;
procedure MomentSkewKurtosis(Data: PNumber; Count: Integer; out M1, M2, M3, M4, Skew, Kurtosis: Float); overload;
{$else}
function MinValue(const Data: array of TNumber): TNumber;
begin
  Result := specialize Extreme<TNumber>(Data, False);
end;

function MaxValue(const Data: array of TNumber): TNumber;
begin
  Result := specialize Extreme<TNumber>(Data, True);
end;

function Sum(const Data: array of TNumber): Float;
begin
  Result := specialize Moment<TNumber>(Data, 0, 1);
end;

function SumOfSquares(const Data: array of TNumber): Float;
begin
  Result := specialize Moment<TNumber>(Data, 0, 2);
end;

procedure SumsAndSquares(const Data: array of TNumber; var Total, Squares: Float);
begin
  Total := Sum(Data);
  Squares := SumOfSquares(Data);
end;

function Mean(const Data: array of TNumber): Float;
begin
  Result := Sum(Data) / Length(Data);
end;

function Norm(const Data: array of TNumber): Float;
begin
  Result := Sqrt(SumOfSquares(Data));
end;

function TotalVariance(const Data: array of TNumber): Float;
begin
  Result := specialize Moment<TNumber>(Data, Mean(Data), 2);
end;

function Variance(const Data: array of TNumber): Float;
begin
  Result := TotalVariance(Data) / (High(Data) + Ord(High(Data) = 0));
end;

function PopnVariance(const Data: array of TNumber): Float;
begin
  Result := TotalVariance(Data) / Length(Data);
end;

function StdDev(const Data: array of TNumber): Float;
begin
  Result := Sqrt(Variance(Data));
end;

function PopnStdDev(const Data: array of TNumber): Float;
begin
  Result := Sqrt(PopnVariance(Data));
end;

procedure MeanAndStdDev(const Data: array of TNumber; var Average, Deviation: Float);
begin
  Average := Mean(Data);
  Deviation := StdDev(Data);
end;

procedure MomentSkewKurtosis(const Data: array of TNumber; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data);
  M2 := PopnVariance(Data);
  M3 := specialize Moment<TNumber>(Data, M1, 3) / Length(Data);
  M4 := specialize Moment<TNumber>(Data, M1, 4) / Length(Data);
  Skew := M3 / (M2 * Sqrt(M2));
  Kurtosis := M4 / Sqr(M2);
end;

function MinValue(Data: PNumber; Count: Integer): TNumber;
begin
  Result := MinValue(Data[0..Count - 1]);
end;

function MaxValue(Data: PNumber; Count: Integer): TNumber;
begin
  Result := MaxValue(Data[0..Count - 1]);
end;

function Sum(Data: PNumber; Count: Integer): Float;
begin
  Result := Sum(Data[0..Count - 1]);
end;

function SumOfSquares(Data: PNumber; Count: Integer): Float;
begin
  Result := SumOfSquares(Data[0..Count - 1]);
end;

procedure SumsAndSquares(Data: PNumber; Count: Integer; var Total, Squares: Float);
begin
  SumsAndSquares(Data[0..Count - 1], Total, Squares);
end;

function Mean(Data: PNumber; Count: Integer): Float;
begin
  Result := Mean(Data[0..Count - 1]);
end;

function Norm(Data: PNumber; Count: Integer): Float;
begin
  Result := Norm(Data[0..Count - 1]);
end;

function TotalVariance(Data: PNumber; Count: Integer): Float;
begin
  Result := TotalVariance(Data[0..Count - 1]);
end;

function Variance(Data: PNumber; Count: Integer): Float;
begin
  Result := Variance(Data[0..Count - 1]);
end;

function PopnVariance(Data: PNumber; Count: Integer): Float;
begin
  Result := PopnVariance(Data[0..Count - 1]);
end;

function StdDev(Data: PNumber; Count: Integer): Float;
begin
  Result := StdDev(Data[0..Count - 1]);
end;

function PopnStdDev(Data: PNumber; Count: Integer): Float;
begin
  Result := PopnStdDev(Data[0..Count - 1]);
end;

procedure MeanAndStdDev(Data: PNumber; Count: Integer; var Average, Deviation: Float);
begin
  MeanAndStdDev(Data[0..Count - 1], Average, Deviation);
end;

procedure MomentSkewKurtosis(Data: PNumber; Count: Integer; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  MomentSkewKurtosis(Data[0..Count - 1], M1, M2, M3, M4, Skew, Kurtosis);
end;
{$endif}
