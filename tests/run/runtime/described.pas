{ Values are managed through their type information alone. }
program Described;

{$mode objfpc}{$H+}

type
  TItem = record
    Number: Integer;
    Name: string;
    Pair: array[0..1] of string;
    Tail: Byte;
  end;
  TGrid = array of array of TItem;

var
  Grid: TGrid;
  Lengths: array[0..1] of SizeInt = (2, 3);
  Name: string;
  Held: SizeInt;
begin
  Name := StringOfChar('n', 3);
  DynArraySetLength(Pointer(Grid), TypeInfo(TGrid), 2, @Lengths[0]);
  Grid[0, 0].Number := 7;
  Grid[0, 0].Name := Name;
  Grid[0, 0].Pair[1] := Name;
  Grid[0, 0].Tail := 9;
  CopyArray(@Grid[1, 2], @Grid[0, 0], TypeInfo(TItem), 1);
  WriteLn(DynArrayDim(TypeInfo(TGrid)), Length(Grid[1]), Grid[1, 2].Number, Grid[1, 2].Pair[1], Grid[1, 2].Tail);
  Held := StringRefCount(Name);
  FinalizeArray(@Grid[0, 0], TypeInfo(TItem), 1);
  Write(Held - StringRefCount(Name));
  DynArrayClear(Pointer(Grid), TypeInfo(TGrid));
  WriteLn(Held - StringRefCount(Name));
end.
