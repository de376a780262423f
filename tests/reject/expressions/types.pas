{ Values of the wrong type, and wrong calls. }
program types;
{$mode objfpc}{$H+}

type
  TColor = (Red, Green);
  TAction = procedure;
  TLeft = class Width: Integer; procedure Draw; end;
  TRight = class end;

procedure TLeft.Draw;
begin
end;

procedure Either(Value: Byte);
begin
end;

procedure Either(Value: Word);
begin
end;

const
  Pair: array[0..1] of Integer = (1, 2, 3); // error: expected 2 elements, but found 3
  Huge = High(QWord) + 1; // error: overflow in a constant expression

var
  Number: Integer;
  Color: TColor;
  Left: TLeft;
  Action: TAction;
  Colors: set of TColor;
begin
  Number := 1.5; // error: expected LongInt, but found Single
  Number := Nubmer; // error: did you mean
  Number := Left.Widht; // error: did you mean 'Width'
  Number := Number div 0; // error: division by zero
  Number := Red + 1; // error: the operator '+' does not apply
  Number := Integer(0.1); // error: cannot cast
  Color := Pred(Red); // error: out of the range
  Colors := [Red, Red]; // error: duplicate element
  Action := @Left.Draw; // error: incompatible types
  Either(Number); // error: cannot tell which overload
  Either('a'); // error: no overload
  Left.Draw(1); // error: wrong number of arguments
  TLeft.Draw; // error: needs an instance
  WriteLn(Left is TRight); // error: are not related
  WriteLn(Number:1:2); // error: only a real number
  WriteLn(Left); // error: can be written
  Length('abc'); // error: a statement is expected
end.
