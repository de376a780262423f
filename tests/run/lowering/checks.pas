{ Range and overflow checks, at the edges of signed and unsigned types. }
program checks;
{$mode objfpc}{$H+}{$R+}{$Q+}
uses SysUtils;
type
  TColour = (Red, Green, Blue);

procedure Attempt(Number, Zero: Integer);
var
  Small: Byte;
  Signed: Int64;
  Unsigned: QWord;
  Fixed: array[1..3] of Byte;
  Empty: array of Byte;
  Text: string;
  Colour: TColour;
begin
  Empty := nil;
  Text := '';
  Colour := Blue;
  Signed := High(Int64) - Zero;
  Unsigned := Zero;
  case Number of
    0: Small := Zero - 1;
    1: Small := Zero + 255;
    2: Unsigned := Zero - 1;
    3: Fixed[Zero] := 1;
    4: Fixed[Zero + 3] := 1;
    5: Empty[Zero] := 1;
    6: Text[Zero + 1] := 'a';
    7: Colour := Succ(Colour);
    8: Signed := Signed + 1;
    9: Signed := Signed * Signed;
    10: Signed := -(not Signed);
    11: Unsigned := Unsigned - 1;
    12: Signed := not Unsigned;
    13: Unsigned := Signed;
  end;
end;

var
  Number: Integer;
begin
  for Number := 0 to 13 do
    try
      Attempt(Number, ParamCount);
      WriteLn(Number, ' passes');
    except
      on Fault: Exception do WriteLn(Number, ' ', Fault.ClassName);
    end;
end.
