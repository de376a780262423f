{ The kind of the result when variants of different kinds meet. }
{$mode objfpc}
uses Variants;
var
  Early, Late, Money, Large, Three, Half: Variant;
begin
  Early := VarFromDateTime(40000);
  Late := VarFromDateTime(40002.5);
  Money := Currency(1.5);
  Large := Int64(1) shl 40;
  Three := 3;
  Half := 2.0;
  WriteLn(VarToStr(Late - Early), ' ', VarType(Late - Three));
  WriteLn(VarType(Three / Money), ' ', VarType(Money / Three), ' ', VarToStr(Large shl Half));
end.
