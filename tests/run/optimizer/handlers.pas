{ A handler sees each variable as it was when the exception came, whatever the optimizer did with the loop. }
program Handlers;
{$mode objfpc}
{$macro on}{$ifdef LATHE}{$define apart := noinline}{$else}{$define apart := register}{$endif}

uses SysUtils;

type
  TPoint = record X, Y: Integer; end;

var
  Zero, Steps: Integer;
  Nowhere: PInteger;

procedure RaiseAt(Step, Fatal: Integer);
begin
  if Step = Fatal then
    raise Exception.Create('stop');
end;

procedure Counting;
var
  Index, Sum: Integer;
  Point: TPoint;
begin
  Sum := 0;
  Point.X := 1;
  Point.Y := 2;
  try
    for Index := 1 to 100 do
    begin
      Inc(Sum, Index);
      Inc(Point.X);
      Inc(Steps);
      RaiseAt(Index, 5 + Zero);
      Inc(Point.Y);
    end;
  except
    WriteLn(Sum, ' ', Point.X, ' ', Point.Y, ' ', Steps);
  end;
end;

procedure Faulting;
var
  Index, Seen: Integer;
begin
  Seen := 0;
  try
    for Index := 1 to 10 + Zero do
    begin
      Inc(Seen);
      Inc(Seen, Nowhere^);
    end;
  except
    WriteLn('fault after ', Seen);
  end;
end;

{ Neither loop may load or divide before its test allows it. }
function Guarded(Count, Divisor: Integer): Integer; apart;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 1 to Count do
    Inc(Result, Nowhere^);
  for Index := 1 to Count + 20 do
    if Divisor <> 0 then
      Inc(Result, 100 div Divisor)
    else if Nowhere <> nil then
      Inc(Result, Nowhere^);
end;

procedure UnusedQuotient;
var
  Quotient: Integer;
begin
  Steps := 1;
  Quotient := 1 div Zero;
  Steps := 2;
end;

procedure Retrying;
var
  Tries, Stage: Integer;
begin
  Stage := 0;
  for Tries := 1 to 3 do
    try
      Inc(Stage);
      try
        RaiseAt(Tries, 2 + Zero);
        Inc(Stage, 10);
      finally
        Inc(Stage, 100);
      end;
    except
      Inc(Stage, 1000);
    end;
  WriteLn(Stage);
end;

begin
  Zero := ParamCount;
  Nowhere := PInteger(PtrUInt(Zero));
  Counting;
  Faulting;
  WriteLn(Guarded(Zero, Zero));
  try
    UnusedQuotient;
  except
    on EDivByZero do WriteLn('division at step ', Steps);
  end;
  Retrying;
end.
