{ Variants: their kinds, conversions, operators, arrays and errors. }
program variant_values;
{$mode objfpc}{$H+}

uses SysUtils, Variants;

procedure Show(const Value: Variant);
begin
  Write(VarType(Value), ':', VarToStr(Value), ' ');
end;

function Pick(Value: LongInt): string; begin Result := 'integer'; end;
function Pick(const Value: string): string; begin Result := 'string'; end;

var
  A, B, Table: Variant;
  Numbers: array of Integer;
  Grid: array of array of Integer;
  Count: Integer;
begin
  Show(1); Show(200); Show(1 / 3); Show(1e20); Show('text'); Show(True); Show(Currency(1.25)); Show(Null);
  WriteLn;
  A := 6;
  B := '12';
  Show(A + A); Show(A + B); Show(B + B); Show(A / 4); Show(B div A); Show(A * MaxInt); Show(A + Null); Show(A shl 2);
  WriteLn;
  Count := B;
  WriteLn(Count, ' ', A < B, ' ', B = '12', ' ', A > Null, ' ', Length(B), ' ', Pick(B), ' ', VarIsEmpty(Table));

  Table := VarArrayCreate([0, 1, 1, 2], varInteger);
  Table[1, 2] := B;
  A := Table;
  A[1, 2] := 3;
  WriteLn(Table[1, 2], ' ', A[1, 2], ' ', VarArrayHighBound(Table, 2));
  Numbers := VarArrayOf([1, '2', 3.0]);
  Table := Numbers;
  VarArrayRedim(Table, 3);
  WriteLn(Numbers[1], ' ', VarType(Table), ' ', Table[2], ' ', Table[3]);
  SetLength(Grid, 2, 3);
  Grid[1, 2] := 9;
  A := Grid;
  Grid := nil;
  Grid := A;
  WriteLn(A[1, 2], ' ', Length(Grid[0]), ' ', Grid[1, 2]);

  try
    Count := Null;
  except
    on Failure: EVariantTypeCastError do
      WriteLn(Failure.Message);
  end;
  try
    Count := Table[4];
  except
    on EVariantError do
      WriteLn('out of bounds');
  end;
end.
