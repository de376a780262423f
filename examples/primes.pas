{ The sieve of Eratosthenes, in plain Pascal. }
program Primes;

const
  Limit = 1000000;

var
  IsComposite: array[2..Limit] of Boolean;
  Number, Multiple, Count, Largest: LongInt;

begin
  Count := 0;
  for Number := 2 to Limit do
    if not IsComposite[Number] then
    begin
      Inc(Count);
      Largest := Number;
      for Multiple := 2 to Limit div Number do
        IsComposite[Multiple * Number] := True;
    end;
  WriteLn('There are ', Count, ' primes up to ', Limit, ', and the largest is ', Largest, '.');
end.
