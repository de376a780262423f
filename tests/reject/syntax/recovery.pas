{ Each slip gets one message, and the next is still found. }
program Recovery;

{$mode objfpc}

const
  A = ; // error: expected an expression but found ';'
  B = 2;

type
  TThing = class
    Field Integer; // error: expected ':' but found 'Integer'
    procedure Go;
    Late: Byte; // error: a field cannot follow a method
  end;

procedure First(X: Integer; Y Integer; Z: Byte); // error: expected ':'
begin
  X := (1 + 2; // error: expected ')'
  Y := 3
  Z := 4; // error: expected ';' but found 'Z'
  if X > 1 begin // error: expected 'then'
    Y := 2;
  end;
  case X of
    1: Y := * 2; // error: expected an expression
    2: Y := 3;
  end;
  if X > 1 then Y := 1;
  else Y := 2; // error: remove the ';' before it
  for X := 1 upto 3 do ; // error: expected 'to' or 'downto'
end;

begin
  WriteLn(1 ? 2); // error: the character '?' has no meaning here
  WriteLn($10000000000000000); // error: does not fit in 64 bits
  WriteLn(#$110000); // error: above $10FFFF
end; // error: expected '.'
