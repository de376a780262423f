{ The calling conventions of RISC-V: LP64D, and ILP32, which has no float registers.

  A structure that is one or two floats, or a float and an integer, takes a register for each while there are enough.
  Anything else takes up to two integer registers, or goes by reference. }
unit RiscV.Conventions;

{$mode objfpc}{$H+}

interface

uses IR.Conventions;

function RiscVConvention(WordSize: Integer): TConvention;

implementation

uses IR.Opcodes;

type
  TRiscVConvention = class(TConvention)
  private
    function AddLeaves(const Shape: TShape; var Assignment: TAssignment): Boolean;
  public
    procedure Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment); override;
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; override;
  end;

function TRiscVConvention.AddLeaves(const Shape: TShape; var Assignment: TAssignment): Boolean;
var
  Floats, Index: Integer;
  Leaf: TLeaf;
begin
  Floats := Ord(Shape.FirstLeaves[0].ValueType in FloatTypes) + Ord(Shape.FirstLeaves[1].ValueType in FloatTypes);
  Result := (Floats > 0) and (Shape.LeafCount <= 2) and not Shape.HasUnion and not Shape.HasPointer
    and not (vtV128 in Shape.LeafTypes) and (Assignment.Taken[arFloat] + Floats <= Registers[arFloat])
    and (Assignment.Taken[arInteger] + Shape.LeafCount - Floats <= Registers[arInteger]);
  for Index := 0 to Shape.LeafCount * Ord(Result) - 1 do
  begin
    Leaf := Shape.FirstLeaves[Index];
    if Leaf.ValueType = vtI32 then
      Leaf.ValueType := vtI64;
    Assignment.Add(TArea(Ord(Leaf.ValueType in FloatTypes)), Leaf.ValueType, Leaf.Offset, Leaf.Size);
  end;
end;

procedure TRiscVConvention.Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment);
begin
  if IsNamed and AddLeaves(Shape, Assignment) then
    Exit;
  if IsNamed and (Assignment.Taken[arInteger] < Registers[arInteger]) then
    AddWords(Shape, Assignment)
  else
    inherited Assign(Shape, IsNamed, Assignment);
end;

function TRiscVConvention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
begin
  Result := not IsByReference(Shape);
  if Result then
    Assign(Shape, True, Assignment);
end;

function RiscVConvention(WordSize: Integer): TConvention;
begin
  Result := TRiscVConvention.Create(WordSize, 8, 8 * Ord(WordSize = 8));
  Result.LargestByValue := 2 * WordSize;
  if WordSize = 8 then
    Result.LongDouble := ldQuadruple;
end;

end.
