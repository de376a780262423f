program Loops;
{$mode objfpc}

type
  TPoint = record X, Y, SpeedX, SpeedY, Mass: Double; end;
  TPoints = array of TPoint;
  TNumbers = array of Double;
  TWorker = class Done: Boolean; Rounds: Integer; end;

procedure Scale(var Numbers: TNumbers; Factor: Double); noinline; // has 1: vector xf64 fmul
var
  Index: Integer;
begin
  for Index := 0 to High(Numbers) do
    Numbers[Index] := Numbers[Index] * Factor;
end;

procedure Advance(var Points: TPoints; Time: Double); noinline; // has 1: vector xf64 fadd // has 1: store
var
  Index: Integer;
begin
  for Index := 0 to High(Points) do
    with Points[Index] do
    begin
      X := X + SpeedX * Time;
      Y := Y + SpeedY * Time;
    end;
end;

{ Adding in another order would change the bits. }
function Total(const Numbers: TNumbers): Double; noinline; // lacks: vector
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to High(Numbers) do
    Result := Result + Numbers[Index];
end;

function Unrolled(X: Integer): Integer; noinline; // lacks: phi // lacks: slot
var
  Powers: array[0..3] of Integer;
  Index: Integer;
begin
  Powers[0] := 1;
  for Index := 1 to 3 do
    Powers[Index] := Powers[Index - 1] * X;
  Result := Powers[3];
end;

{ Another thread may set the flag. }
procedure Poll(Worker: TWorker); noinline; // has 2: load u8
begin
  while not Worker.Done do
    Inc(Worker.Rounds);
end;

var
  Numbers: TNumbers;
  Points: TPoints;
begin
  SetLength(Numbers, ParamCount);
  Scale(Numbers, 2);
  SetLength(Points, ParamCount);
  Advance(Points, ParamCount);
  Poll(TWorker.Create);
  WriteLn(Total(Numbers), Unrolled(ParamCount));
end.
