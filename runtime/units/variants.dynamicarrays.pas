{ Between variant arrays and dynamic arrays whose type is known only when the program runs. }
unit Variants.DynamicArrays;

{$mode objfpc}{$H+}

interface

procedure DynArrayToVariant(var V: Variant; const DynArray: Pointer; Info: Pointer);
procedure DynArrayFromVariant(var DynArray: Pointer; const V: Variant; Info: Pointer);

implementation

uses TypInfo.Layout, Variants.Errors;

type
  { The innermost elements of an array. }
  TElement = record
    Info: PTypeInfo;
    Size: SizeInt;
    Kind: TVarType;
  end;

function ElementOf(Info: PTypeInfo): TElement;
begin
  repeat
    Result.Info := GetTypeData(Info)^.elType2;
    Result.Size := GetTypeData(Info)^.elSize;
    Result.Kind := TVarType(GetTypeData(Info)^.varType);
    Info := Result.Info;
  until Info^.Kind <> tkDynArray;
  if Info^.Kind in [tkAString, tkWString, tkUString] then
    Result.Kind := varOleStr
  else if not (Info^.Kind in [tkVariant, tkInteger, tkInt64, tkQWord, tkBool, tkFloat]) or
    (Result.Size > SizeOf(Double)) and (Info^.Kind = tkFloat) then
    VarCastError;
end;

procedure Transfer(const Element: TElement; Place: Pointer; var Item: Variant; IsStoring: Boolean);
begin
  case Element.Info^.Kind of
    tkAString: if IsStoring then PAnsiString(Place)^ := Item else Item := PAnsiString(Place)^;
    tkWString, tkUString: if IsStoring then PUnicodeString(Place)^ := Item else Item := PUnicodeString(Place)^;
    tkVariant: if IsStoring then PVariant(Place)^ := Item else Item := PVariant(Place)^;
    tkBool: if IsStoring then PBoolean(Place)^ := Item else Item := PBoolean(Place)^;
  else
    if IsStoring then
    begin
      VarCast(Item, Item, Element.Kind);
      Move(TVarData(Item).VInt64, Place^, Element.Size);
    end
    else
    begin
      TVarData(Item).VType := Element.Kind;
      Move(Place^, TVarData(Item).VInt64, Element.Size);
    end;
  end;
end;

{ Visits each element of the dimensions from Depth on. }
procedure TransferAll(Row: Pointer; const V: Variant; const Element: TElement; var Indices: array of LongInt;
  Depth: Integer; IsStoring: Boolean);
var
  Index: SizeInt;
  Item: Variant;
begin
  for Index := 0 to DynArraySize(Row) - 1 do
  begin
    Indices[Depth] := VariantBound(V, Depth + 1).LowBound + Index;
    if Depth < High(Indices) then
      TransferAll(PPointer(Row)[Index], V, Element, Indices, Depth + 1, IsStoring)
    else
    begin
      if IsStoring then
        Item := VarArrayGet(V, Indices);
      Transfer(Element, PByte(Row) + Index * Element.Size, Item, IsStoring);
      if not IsStoring then
        SetVariantItem(V, Indices, Item);
    end;
  end;
end;

procedure DynArrayToVariant(var V: Variant; const DynArray: Pointer; Info: Pointer);
var
  Bounds: array of SizeInt;
  Indices: array of LongInt;
  Last: SizeInt;
begin
  Bounds := nil;
  for Last in DynArrayBounds(DynArray, Info) do
    Bounds := Concat(Bounds, [0, Last]);
  V := VariantOfArray(Bounds, ElementOf(Info).Kind);
  SetLength(Indices, DynArrayDim(Info));
  TransferAll(DynArray, V, ElementOf(Info), Indices, 0, False);
end;

procedure DynArrayFromVariant(var DynArray: Pointer; const V: Variant; Info: Pointer);
var
  Lengths: array of SizeInt;
  Indices: array of LongInt;
  Depth: Integer;
begin
  SetLength(Lengths, DynArrayDim(Info));
  SetLength(Indices, Length(Lengths));
  for Depth := 0 to High(Lengths) do
    Lengths[Depth] := VariantBound(V, Depth + 1).ElementCount;
  DynArraySetLength(DynArray, Info, Length(Lengths), @Lengths[0]);
  TransferAll(DynArray, V, ElementOf(Info), Indices, 0, True);
end;

end.
