{ The right operand says in what units a distance counts. }
program PointerDistances;
{$mode objfpc}
var
  Items: array[0..31] of LongInt;
  Third: PLongInt;
  Plain: Pointer;
begin
  Third := @Items[2];
  Plain := @Items[10];
  WriteLn(@Items[10] - Third, ' ', Third - @Items[0], ' ', Plain - Third, ' ', Third - Plain);
end.
