program Types;
{$mode objfpc}
type
  TBackwards = 5..1; // error: upper bound is less
  TMixed = 1..'z'; // error: incompatible types
  TWide = set of Word; // error: ordinals in 0..255
  TGaps = (One = 1, Three = 3);
  TByGaps = array[TGaps] of Byte; // error: cannot index an array
  THuge = array[Int64] of Byte; // error: too large
  TLoop = record Inner: TLoop; end; // error: not completely defined
  PLost = ^TLost; // error: unknown identifier 'TLost'
  TTexts = file of AnsiString; // error: typed file cannot hold
  TUnion = record case Byte of 0: (S: AnsiString); end; // error: variant part cannot hold
  TNever = class; // error: never defined
  TGaps = Byte; // error: duplicate identifier 'TGaps'
var
  Count: Integr; // error: did you mean 'Integer'
  Word: array[1..2] of Word; // error: found the variable
begin
end.
