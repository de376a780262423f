{ Arrays in variants. The compiler reads `V[I, J]` as the property VariantItem. }
unit System.VariantArrays;

{$mode objfpc}{$H+}

interface

uses System.Types, System.VariantData;

{ Bounds has the lowest and the highest index of each dimension. }
function VariantOfArray(const Bounds: array of SizeInt; Kind: TVarType): Variant;
function VariantElements(const Value: Variant): PVarArray;
{ Dimensions count from 1. }
function VariantBound(const Value: Variant; Dimension: LongInt): TVarArrayBound;

function VarArrayGet(const Value: Variant; const Indices: array of LongInt): Variant;
procedure VarArrayPut(var Value: Variant; const Item: Variant; const Indices: array of LongInt);
procedure VarArrayRedim(var Value: Variant; HighBound: SizeInt);
procedure SetVariantItem(const Value: Variant; const Indices: array of LongInt; const Item: Variant);

property VariantItem[const Value: Variant; const Indices: array of LongInt]: Variant
  read VarArrayGet write SetVariantItem;

implementation

uses System.Memory, System.Heap, System.Variants;

function VariantOfArray(const Bounds: array of SizeInt; Kind: TVarType): Variant;
var
  Elements: PVarArray;
  Count, Dimension: SizeInt;
begin
  Count := Length(Bounds) div 2;
  if (Count = 0) or Odd(Length(Bounds)) or (VariantValueSize(Kind) = 0) or (Kind >= varString) then
    RefuseVariant(VariantCreationFailure);
  for Dimension := 0 to Count - 1 do
    if Bounds[2 * Dimension + 1] < Bounds[2 * Dimension] - 1 then
      RefuseVariant(VariantCreationFailure);
  Elements := AllocMem(VariantArraySize(Count));
  Elements^.DimCount := Count;
  Elements^.ElementSize := VariantValueSize(Kind);
  for Dimension := 0 to Count - 1 do
  begin
    Elements^.Bounds[Count - 1 - Dimension].LowBound := Bounds[2 * Dimension];
    Elements^.Bounds[Count - 1 - Dimension].ElementCount := Bounds[2 * Dimension + 1] - Bounds[2 * Dimension] + 1;
  end;
  Elements^.Data := AllocMem(VariantArrayCount(Elements) * Elements^.ElementSize);
  TVarData(Result).VType := Kind or varArray;
  TVarData(Result).VArray := Elements;
end;

function VariantElements(const Value: Variant): PVarArray;
begin
  if VariantTarget(Value).VType and varArray = 0 then
    RefuseVariant(VariantNoArrayFailure);
  Result := VariantTarget(Value).VArray;
end;

function VariantBound(const Value: Variant; Dimension: LongInt): TVarArrayBound;
var
  Elements: PVarArray;
begin
  Elements := VariantElements(Value);
  if (Dimension < 1) or (Dimension > Elements^.DimCount) then
    RefuseVariant(VariantBoundsFailure);
  Result := Elements^.Bounds[Elements^.DimCount - Dimension];
end;

function ElementKind(const Value: Variant): TVarType;
begin
  Result := VariantTarget(Value).VType and varTypeMask;
end;

function ElementAddress(const Value: Variant; const Indices: array of LongInt): PByte;
var
  Elements: PVarArray;
  Bound: TVarArrayBound;
  Offset, Dimension: SizeInt;
begin
  Elements := VariantElements(Value);
  if Length(Indices) <> Elements^.DimCount then
    RefuseVariant(VariantBoundsFailure);
  Offset := 0;
  for Dimension := High(Indices) downto 0 do
  begin
    Bound := Elements^.Bounds[High(Indices) - Dimension];
    if (Indices[Dimension] < Bound.LowBound) or (Indices[Dimension] - Bound.LowBound >= Bound.ElementCount) then
      RefuseVariant(VariantBoundsFailure);
    Offset := Offset * Bound.ElementCount + Indices[Dimension] - Bound.LowBound;
  end;
  Result := PByte(Elements^.Data) + Offset * Elements^.ElementSize;
end;

function VarArrayGet(const Value: Variant; const Indices: array of LongInt): Variant;
var
  View: TVarData;
begin
  View := VariantView(ElementKind(Value), ElementAddress(Value, Indices));
  Result := Variant(View);
end;

procedure SetVariantItem(const Value: Variant; const Indices: array of LongInt; const Item: Variant);
var
  Address: PByte;
  Kind: TVarType;
  Converted: Variant;
begin
  Address := ElementAddress(Value, Indices);
  Kind := ElementKind(Value);
  if Kind = varVariant then
    PVariant(Address)^ := Item
  else
  begin
    VarCast(Converted, Item, Kind);
    ReleaseVariantValues(Kind, Address, 1);
    Move(TVarData(Converted).VInt64, Address^, VariantValueSize(Kind));
    TVarData(Converted).VType := varEmpty;
  end;
end;

procedure VarArrayPut(var Value: Variant; const Item: Variant; const Indices: array of LongInt);
begin
  SetVariantItem(Value, Indices, Item);
end;

procedure VarArrayRedim(var Value: Variant; HighBound: SizeInt);
var
  Elements: PVarArray;
  OldCount, Count, Size: SizeInt;
begin
  Elements := VariantElements(Value);
  if HighBound < Elements^.Bounds[0].LowBound - 1 then
    RefuseVariant(VariantBoundsFailure);
  Size := Elements^.ElementSize;
  OldCount := VariantArrayCount(Elements);
  Elements^.Bounds[0].ElementCount := HighBound - Elements^.Bounds[0].LowBound + 1;
  Count := VariantArrayCount(Elements);
  ReleaseVariantValues(ElementKind(Value), PByte(Elements^.Data) + Count * Size, OldCount - Count);
  ReallocMem(Elements^.Data, Count * Size);
  FillChar(PByte(Elements^.Data)[OldCount * Size], (Count - OldCount) * Size, 0);
end;

end.
