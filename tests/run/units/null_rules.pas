{ How Null compares under each rule, and dynamic arrays as variants. }
{$mode objfpc}{$H+}
uses SysUtils, Variants;

var
  Rule: TNullCompareRule;
  Nothing, One, Row: Variant;
  Bytes: TBytes;
  Grid: array of array of Integer;
begin
  Nothing := Null;
  One := 1;
  for Rule in [ncrStrict, ncrLoose] do
  begin
    NullEqualityRule := Rule;
    NullMagnitudeRule := Rule;
    WriteLn(Nothing = Null, ' ', Nothing <> One, ' ', Nothing < One, ' ', One <= Nothing, ' ', Nothing >= Null);
  end;
  NullEqualityRule := ncrError;
  try
    WriteLn(Nothing = One);
  except
    on EVariantError do
      WriteLn('refused');
  end;

  Bytes := [4, 5, 6];
  DynArrayToVariant(Row, Pointer(Bytes), TypeInfo(TBytes));
  WriteLn(VarType(Row) = varArray or varByte, ' ', VarArrayHighBound(Row, 1), ' ', Row[2]);
  DynArrayFromVariant(Pointer(Bytes), VarArrayOf([7, 8]), TypeInfo(TBytes));
  WriteLn(Length(Bytes), ' ', Bytes[1]);
  Grid := [[1, 2], [3, 4]];
  DynArrayToVariant(Row, Pointer(Grid), TypeInfo(Grid));
  Grid := nil;
  DynArrayFromVariant(Pointer(Grid), Row, TypeInfo(Grid));
  WriteLn(Row[1, 0], Grid[0, 1]);
end.
