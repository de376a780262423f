{ Each way of writing a number, a string, a name and a comment. }
program Literals;

{$mode objfpc}{$H+}

type
  PLetter = ^M;
  M = Char;

const
  Pieces = 'it''s'#32#$41^I'|'#%1000010;
  Largest = 18446744073709551615;
  Squares: array(.1..3.) of Byte = (1, 4, 9);

var
  &Begin, Index, Name, Public, Message: Integer;
  Letter: M = ^[;
  Pointed: PLetter = @Letter;

begin
  WriteLn($FF, ' ', &17, ' ', %101, ' ', $FFFFFFFF, ' ', $FFFFFFFFFFFFFFFF, ' ', Largest);
  WriteLn(1.5:0:1, ' ', 2e2:0:0, ' ', 25E-1:0:1, ' ', 1.e1:0:0);
  WriteLn(Pieces = 'it''s A'#9'|B', ' ', Ord(^m), ' ', Ord(Pointed^), ' ', SizeOf(#$E4), ' ', SizeOf(#$00E4));
  &Begin := 1; Index := 2; Name := 3; Public := 4; Message := 5;
  WriteLn(&Begin + Index + Name + Public + Message, ' ', Squares(.2.));
  { a { nested } comment } (* and (* another *) one *) // and a line { with an opener
  WriteLn('{ not a comment }', ' (* nor this *) // or this');
  WriteLn(1 << 4, ' ', 256 >> 2, ' ', 2 + 3 * 4 - 1, ' ', -7 div 2, ' ', not 5 and 7, ' ', 10 - 4 - 3);
  Index += 3;
  Index *= 2;
  WriteLn(Index);
end.
What follows the end is not read: it's { anything.
