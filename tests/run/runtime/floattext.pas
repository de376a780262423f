{ Floats print with fpc's digits and layout, and read back. }
program FloatText;

{$mode objfpc}{$H+}

const
  Values: array[0..11] of Double = (0, 2.5, -0.001, 2.675, 1.005, 0.5, 1234.5678, 9.9999, 1e23, 1e300, 4.94e-324, 0.1);
  Texts: array[0..11] of string = ('1.5', ' .5', '1.', '-1e-5', '', '12 ', '1e', 'x5', '-', '$10', '1.e2', '+7E+2');

var
  D, Back: Double;
  S: Single;
  T: string;
  Code: Integer;
begin
  for D in Values do
  begin
    WriteLn(D, '|', D:0:2, '|', D:8:0, '|', D:12, '|', D:0, '|', D:30);
    Str(D, T);
    Val(T, Back, Code);
    WriteLn(Back = D, ' ', Code);
  end;
  S := 1234.5678;
  WriteLn(S, '|', S:0:12, '|', -S:10);
  for T in Texts do
  begin
    Val(T, Back, Code);
    WriteLn('[', T, '] ', Back:12, ' ', Code);
  end;
end.
