{ flags: -Futests/run/declarations/units }
{ Units may use each other from their implementations, and are found in any letter case. }
program Unit_Order;
{$mode objfpc}{$unitpath units}
uses ORDER.first, Order.Second;
begin
  WriteLn(Shared, ' ', Order.First.Shared, ' ', Describe(1), ' ', Describe('c'));
end.
