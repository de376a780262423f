{ Annuities. Each routine solves for one term of: Present * Growth + Payment * Accumulation + Future = 0. }
unit Math.Finance;

{$mode objfpc}{$H+}

interface

uses Math.Control;

type
  TPaymentTime = (ptEndOfPeriod, ptStartOfPeriod);

function FutureValue(Rate: Float; Periods: Integer; Payment, Present: Float; Time: TPaymentTime): Float;
function PresentValue(Rate: Float; Periods: Integer; Payment, Future: Float; Time: TPaymentTime): Float;
function Payment(Rate: Float; Periods: Integer; Present, Future: Float; Time: TPaymentTime): Float;
function NumberOfPeriods(Rate, Payment, Present, Future: Float; Time: TPaymentTime): Float;
function InterestRate(Periods: Integer; Payment, Present, Future: Float; Time: TPaymentTime): Float;

implementation

uses Math.Functions;

{ What a payment of one in each period has become at the end. }
function Accumulation(Rate: Float; Periods: Integer; Time: TPaymentTime): Float;
begin
  if Rate = 0 then
    Exit(Periods);
  Result := (IntPower(1 + Rate, Periods) - 1) / Rate * (1 + Rate * Ord(Time));
end;

function FutureValue(Rate: Float; Periods: Integer; Payment, Present: Float; Time: TPaymentTime): Float;
begin
  Result := -(Present * IntPower(1 + Rate, Periods) + Payment * Accumulation(Rate, Periods, Time));
end;

function PresentValue(Rate: Float; Periods: Integer; Payment, Future: Float; Time: TPaymentTime): Float;
begin
  Result := -(Future + Payment * Accumulation(Rate, Periods, Time)) / IntPower(1 + Rate, Periods);
end;

function Payment(Rate: Float; Periods: Integer; Present, Future: Float; Time: TPaymentTime): Float;
begin
  Result := -(Future + Present * IntPower(1 + Rate, Periods)) / Accumulation(Rate, Periods, Time);
end;

function NumberOfPeriods(Rate, Payment, Present, Future: Float; Time: TPaymentTime): Float;
begin
  if Rate = 0 then
    Exit(-(Present + Future) / Payment);
  Payment := Payment * (1 + Rate * Ord(Time));
  Result := LogN(1 + Rate, (Payment - Future * Rate) / (Payment + Present * Rate));
end;

{ By Newton's method, with a difference for the slope. }
function InterestRate(Periods: Integer; Payment, Present, Future: Float; Time: TPaymentTime): Float;
const
  Step = 1e-7;
var
  Round: Integer;
  Value: Float;
begin
  Result := 0.05;
  for Round := 1 to 50 do
  begin
    Value := FutureValue(Result, Periods, Payment, Present, Time);
    Result := Result + (Future - Value) * Step / (FutureValue(Result + Step, Periods, Payment, Present, Time) - Value);
  end;
end;

end.
