{ Copying and clearing a TVarData, and the integers that an OleVariant takes from a variant. }
{$mode objfpc}{$H+}
uses Variants;

procedure ShowOle(const Value: Variant);
var
  Ole: OleVariant;
begin
  Ole := Value;
  Write(VarType(Ole), '=', Ole, ' ');
end;

var
  Source: Variant;
  Data: TVarData;
  Words: AnsiString;
  Small, Large: Int64;
  Unsigned: QWord;
  Middle: LongWord;
  Ole: OleVariant;
  AsDouble: Boolean;
  Count: SizeInt;
begin
  Words := StringOfChar('x', 3);
  Source := Words;
  Data := Default(TVarData);
  VarCopyProc(Data, TVarData(Source));
  Source := 1;
  WriteLn(Assigned(VarClearProc), ' ', Variant(Data));
  Count := StringRefCount(Words);
  VarClearProc(Data);
  WriteLn(Data.VType, ' ', Count - StringRefCount(Words));

  Small := -5;
  Large := Int64(5) shl 40;
  Unsigned := Large;
  Middle := High(Middle);
  for AsDouble in Boolean do
  begin
    OleVariantInt64AsDouble := AsDouble;
    ShowOle(Small);
    ShowOle(Large);
    ShowOle(Unsigned);
    ShowOle(Middle);
    Ole := Large;
    WriteLn(VarType(Ole));
  end;
end.
