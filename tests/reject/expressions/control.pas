{ Statements that lead nowhere, or to two places. }
program control;
{$mode objfpc}{$H+}{$goto on}

label Inside, Nowhere;

procedure Quiet;
begin
  Exit(1); // error: only a function
end;

var
  Number: Integer;
  Text: string;
begin
  Break; // error: only in a loop
  raise; // error: except in a handler
  goto Nowhere; // error: is not defined
  goto Inside; // error: part of a try statement
  try
    Inside: raise Number; // error: an instance of a class
  finally
  end;
  case Number of
    1..5: ;
    5: ; // error: duplicate case label
    9..7: ; // error: below its lower bound
    Number: ; // error: a constant is expected
  end;
  case Text of
    'a'..'c': ;
    'bb': ; // error: duplicate case label
  end;
  for Number in 5 do ; // error: a value with an enumerator
  with Number do ; // error: a record, an object or a class
end.
