{ Lays out structures and unions as the System V ABIs do, and describes a type to the calling convention.

  A bit-field goes at the next free bit, unless it would then span more aligned units than its type does. }
unit C.Layouts;

{$mode objfpc}{$H+}

interface

uses IR.Conventions, C.Types;

{ Packing is what #pragma pack allows a member's alignment to be, or zero. }
procedure LayOut(Typ: TType; Convention: TConvention; IsPacked: Boolean; Alignment, Packing: Integer);
function ShapeOf(Typ: TType): TShape;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Names, IR.Opcodes, C.Tokens;

function Larger(Left, Right: Int64): Int64;
begin
  Result := Left;
  if Right > Left then
    Result := Right;
end;

procedure EnterNames(Typ: TType; Member: TMember);
var
  Index: Integer;

  procedure Enter(Name: TName);
  begin
    if Typ.Names.Contains(Name) then
      Error(Member.Position, 'there are two members named ' + QuotedName(Name));
    Typ.Names.Put(Name, Member.Index);
  end;

begin
  if Member.Name <> NoName then
    Enter(Member.Name)
  else
    for Index := 0 to Member.Typ.Plain.Names.Count - 1 do
      Enter(Member.Typ.Plain.Names.KeyAt(Index));
end;

function IsConstant(Typ: TType): Boolean;
begin
  while Typ.Kind = tyArray do
    Typ := Typ.Base;
  Result := (Typ.Qualifiers and quConst <> 0) or Typ.Plain.HasConstMember;
end;

function AlignmentOf(Member: TMember; Packing: Integer): Integer;
begin
  Result := Member.Typ.Alignment;
  if Member.Width = 0 then
    Exit;
  if Member.IsPacked then
    Result := 1;
  Result := Larger(Result, Member.Alignment);
  if (Packing > 0) and (Result > Packing) then
    Result := Packing;
end;

function MustMove(Member: TMember; Bit: Int64; Packing: Integer): Boolean;
begin
  Result := (Member.Width <= 0) or (Member.Alignment > 0) or not Member.IsPacked and (Packing = 0)
    and (Bit mod (8 * Member.Typ.Alignment) + Member.Width > 8 * Member.Typ.Size);
end;

procedure LayOut(Typ: TType; Convention: TConvention; IsPacked: Boolean; Alignment, Packing: Integer);
var
  Index: Integer;
  Member: TMember;
  Bit, Stop: Int64;
begin
  Stop := 0;
  Alignment := Larger(Alignment, 1);
  for Index := 0 to Typ.Members.Count - 1 do
  begin
    Member := Typ.Members[Index];
    Member.IsPacked := Member.IsPacked or IsPacked;
    Bit := Stop * Ord(Typ.Kind = tyStruct);
    if MustMove(Member, Bit, Packing) then
      Bit := AlignUp(Bit, 8 * AlignmentOf(Member, Packing));
    Member.Offset := Bit div 8;
    Member.Bit := Bit mod 8;
    if Member.Width = NoWidth then
      Stop := Larger(Stop, Bit + 8 * Larger(Member.Typ.Size, 0))
    else
      Stop := Larger(Stop, Bit + Member.Width);
    if Stop > 8 * SizeLimit then
      Fatal(Member.Position, 'the structure is too large');
    if (Member.Width = NoWidth) or (Member.Name <> NoName) or Convention.UnnamedBitFieldsAlign then
      Alignment := Larger(Alignment, AlignmentOf(Member, Packing));
    Typ.HasConstMember := Typ.HasConstMember or IsConstant(Member.Typ);
    EnterNames(Typ, Member);
  end;
  Typ.OwnAlignment := Alignment;
  Typ.Bytes := AlignUp(Stop, 8 * Alignment) div 8;
end;

procedure AddVector(var Shape: TShape; Typ: TType; Offset: Integer);
var
  Index: Integer;
begin
  if Typ.Carrier <> vtVoid then
    Shape.AddLeaf(Typ.Carrier, Offset, Typ.Size)
  else
    for Index := 0 to Typ.Size - 1 do
      Shape.AddLeaf(vtVoid, Offset + Index, 1);
end;

procedure AddLeaves(var Shape: TShape; Typ: TType; Offset: Integer);
var
  Index: Integer;
  Member: TMember;
begin
  if Typ.Size <= 0 then
    Exit;
  Shape.HasUnion := Shape.HasUnion or (Typ.Kind = tyUnion);
  Shape.HasPointer := Shape.HasPointer or (Typ.Kind = tyPointer);
  if Typ.Kind = tyArray then
    for Index := 0 to Typ.Count - 1 do
      AddLeaves(Shape, Typ.Base, Offset + Index * Typ.Base.Size)
  else if Typ.Kind = tyVector then
    AddVector(Shape, Typ.Plain, Offset)
  else if IsQuadruple(Typ) then
    Shape.AddLeaf(vtV128, Offset, Typ.Size)
  else if Typ.Kind in WideKinds then
    for Index := 0 to 1 do
      Shape.AddLeaf(vtI64, Offset + 8 * Index, 8)
  else if not (Typ.Kind in RecordKinds + [tyComplex]) then
    Shape.AddLeaf(Typ.ValueType, Offset, Typ.Size);
  for Index := 0 to Typ.Plain.Members.Count - 1 do
  begin
    Member := Typ.Plain.Members[Index];
    if Member.Width = NoWidth then
      AddLeaves(Shape, Member.Typ, Offset + Member.Offset)
    else if Member.Width > 0 then
      Shape.AddLeaf(vtVoid, Offset + Member.Offset, (Member.Bit + Member.Width + 7) div 8);
  end;
end;

function ShapeOf(Typ: TType): TShape;
begin
  Result := ScalarShape(Typ.ValueType, Typ.Size * Ord(Typ.Kind <> tyVoid), Typ.Plain.Alignment);
  Result.IsComplex := Typ.Kind = tyComplex;
  if (Typ.ValueType = vtVoid) and (Typ.Kind <> tyVoid) and (Typ.Size <= LargestInRegisters) then
    AddLeaves(Result, Typ, 0);
end;

end.
