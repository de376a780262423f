{ Where fields and elements lie, as fpc places them.

  A field starts at a multiple of its alignment, or of the $packrecords limit if that is less, and the whole is padded
  in the same way. A record's own alignment is the greatest that one of its fields really got. So a packed record that
  begins with an Int64 is still aligned to eight bytes within another record. }
unit Declare.Layouts;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}

interface

uses Syntax.Tree, Model.Symbols;

const
  GreatestAlignment = 64;

type
  TLayout = record
  private
    procedure PlaceBits(Field: TVariableSymbol);
  public
    { The bytes in use, and in a bitpacked record the bits. A size that has overflowed is negative. }
    Size, Bits: Int64;
    Alignment: Integer;
    { What $codealign has asked of the start, which does not pad the end. }
    Demanded: Integer;
    { No field is aligned to more than this. }
    Limit: Integer;
    InBits: Boolean;
    procedure Start(ALimit: Integer; AInBits: Boolean);
    { Makes room for a value, and gives its offset. }
    function Reserve(Bytes: Int64; Wanted: Integer): Int64;
    { Least is what $codealign asks of every field. }
    procedure Place(Field: TVariableSymbol; Least: Integer);
    { Grows to cover another layout that starts at the same place. }
    procedure Overlay(const Other: TLayout);
    { Appends a variant part that was laid out from zero, and moves its fields, which are those from First on.
      Under a limit it starts at a multiple of that, whatever it holds. }
    procedure Append(const Variants: TLayout; const Fields: TVariableList; First: Integer);
    function PaddedSize: Int64;
  end;

function IsBitPacked(Node: PNode): Boolean;
{ The limit that $packrecords sets for a type. }
function AlignmentLimit(Node: PNode): Integer;
{ Sets the size of a static array. Fails if that would be above Greatest. }
function LayOutArray(Typ: TType; InBits: Boolean; Greatest: Int64): Boolean;

implementation

uses Syntax.Switches, Model.Types;

function Lesser(A, B: Integer): Integer;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function RoundUp(Value: Int64; Step: Integer): Int64;
begin
  Result := (Value + Step - 1) and not Int64(Step - 1);
end;

function IsBitPacked(Node: PNode): Boolean;
begin
  Result := (nfBitPacked in Node^.Flags) or ((nfPacked in Node^.Flags) and (swBitPacking in Node^.Switches^.Enabled));
end;

function AlignmentLimit(Node: PNode): Integer;
begin
  Result := Node^.Switches^.PackRecords;
  if (Result = 0) or (Result = PackLikeC) then
    Result := GreatestAlignment;
end;

{ The bytes of the least integer that can be loaded to read so many bits from any position. }
function LoadSize(Bits: Integer): Integer;
begin
  if Bits in [1, 2, 4, 8] then
    Result := 1
  else if Bits in [3, 5..7, 9, 10, 12, 16] then
    Result := 2
  else if Bits in [11, 13..15, 17..26, 28, 32] then
    Result := 4
  else
    Result := 8;
end;

function LayOutArray(Typ: TType; InBits: Boolean; Greatest: Int64): Boolean;
var
  Count, Step: Int64;
begin
  InBits := InBits and IsOrdinal(Typ.Element);
  if InBits then
    Step := PackedBits(Typ.Element)
  else
    Step := Typ.Element.Size;
  Count := Typ.High - Typ.Low + 1;
  Result := (Count > 0) and ((Step = 0) or (Count <= Greatest div Step));
  Typ.Size := Count * Step;
  if InBits then
  begin
    Include(Typ.Flags, tfBitPacked);
    Typ.Size := (Typ.Size - 1) div 8 + 1;
    Typ.Alignment := LoadSize(Step);
  end;
end;

procedure TLayout.Start(ALimit: Integer; AInBits: Boolean);
begin
  Size := 0;
  Bits := 0;
  Alignment := 1;
  Demanded := 1;
  Limit := ALimit;
  InBits := AInBits;
end;

function TLayout.Reserve(Bytes: Int64; Wanted: Integer): Int64;
begin
  if Size < 0 then
    Exit(0);
  Result := RoundUp(Size, Lesser(Wanted, Limit));
  Size := Result + Bytes;
  Bits := 8 * Size;
  while Result mod Wanted <> 0 do
    Wanted := Wanted div 2;
  if Wanted > Alignment then
    Alignment := Wanted;
end;

procedure TLayout.PlaceBits(Field: TVariableSymbol);
begin
  Field.BitOffset := Bits;
  Field.Offset := Bits div 8;
  Field.BitSize := PackedBits(Field.Typ);
  Inc(Bits, Field.BitSize);
  Size := (Bits + 7) div 8;
  if (Field.BitOffset mod 8 = 0) and (Field.BitSize = 8 * Field.Typ.Size) then
    Field.BitSize := 0;
end;

procedure TLayout.Place(Field: TVariableSymbol; Least: Integer);
begin
  if InBits and IsOrdinal(Field.Typ) then
    PlaceBits(Field)
  else
  begin
    if Least > 1 then
    begin
      Size := RoundUp(Size, Least);
      Demanded := Least;
    end;
    Field.Offset := Reserve(Field.Typ.Size, Field.Typ.Alignment);
    Field.BitOffset := 8 * Field.Offset;
  end;
end;

procedure TLayout.Overlay(const Other: TLayout);
begin
  if (Size >= 0) and ((Other.Size > Size) or (Other.Size < 0)) then
    Size := Other.Size;
  if Other.Bits > Bits then
    Bits := Other.Bits;
  if Other.Alignment > Alignment then
    Alignment := Other.Alignment;
  if Other.Demanded > Demanded then
    Demanded := Other.Demanded;
end;

procedure TLayout.Append(const Variants: TLayout; const Fields: TVariableList; First: Integer);
var
  Offset: Int64;
  Index: Integer;
begin
  if Variants.Demanded > Demanded then
    Demanded := Variants.Demanded;
  Size := RoundUp(Size, Variants.Demanded);
  if Limit < GreatestAlignment then
    Size := RoundUp(Size, Limit);
  Offset := Reserve(Variants.Size, Variants.Alignment);
  for Index := First to Fields.Count - 1 do
  begin
    Inc(Fields.Items[Index].Offset, Offset);
    Inc(Fields.Items[Index].BitOffset, 8 * Offset);
  end;
end;

function TLayout.PaddedSize: Int64;
begin
  Result := RoundUp(Size, Lesser(Alignment, Limit));
end;

end.
