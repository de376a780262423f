{ Units: their order, their names, and a finalization that clears the exit status. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks, Ring.First, Ring.Second;

begin
  Check(Order = '21');
  Check(IsEven(10) and IsOdd(7) and not IsOdd(4));
  Check((Name = 'second') and (Ring.First.Name = 'first') and (System.Length(Name) = 6));
  ExitCode := 99;
end.
