{ ARM's procedure call standard, with floats in registers.

  Up to four floats of one kind take the lowest run of free registers, so a single may fill the gap that a double has
  left. A variadic function gets everything, and returns everything, in integer registers and memory. }
unit Arm32.Conventions;

{$mode objfpc}{$H+}

interface

uses IR.Conventions;

function Arm32Convention: TConvention;

implementation

uses Base.BitSets, IR.Opcodes;

const
  AllHalves = $FFFF;

type
  TArm32Convention = class(TConvention)
  public
    procedure Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment); override;
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; override;
  end;

procedure TArm32Convention.Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment);
var
  Step, Run, First, Index: Integer;
begin
  if Assignment.IsVariadic or (Shape.UniformFloat = vtVoid) then
  begin
    inherited Assign(Shape, IsNamed, Assignment);
    Exit;
  end;
  Step := TypeSizes[Shape.UniformFloat] div 4;
  Run := (1 shl WordsIn(Shape)) - 1;
  First := 0;
  while (Run shl First) and Assignment.Halves <> 0 do
    Inc(First, Step);
  if Run shl First > AllHalves then
  begin
    Assignment.Halves := AllHalves;
    AddToStack(Shape, Assignment);
    Exit;
  end;
  Assignment.Halves := Assignment.Halves or (Run shl First);
  for Index := 0 to WordsIn(Shape) div Step - 1 do
  begin
    Assignment.Taken[arFloat] := (First + Index * Step) div 2;
    Assignment.Add(arFloat, Shape.UniformFloat, 4 * Step * Index, 4 * Step);
    Assignment.Pieces.Items[Assignment.Pieces.Count - 1].IsUpper := Odd(First + Index * Step);
  end;
  Assignment.Taken[arFloat] := HighestBit(Assignment.Halves) div 2 + 1;
end;

function TArm32Convention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
var
  Index: Integer;
begin
  Result := True;
  if not Assignment.IsVariadic and (Shape.UniformFloat <> vtVoid) then
    for Index := 0 to (Shape.Size - 1) div 8 do
      Assignment.Add(arFloat, vtF64, 8 * Index, 8)
  else if (Shape.Size <= WordSize) or (Shape.Scalar <> vtVoid) then
    AddWords(Shape, Assignment)
  else
    Result := False;
end;

function Arm32Convention: TConvention;
begin
  Result := TArm32Convention.Create(4, 4, 8);
  Result.WideCharIsSigned := False;
  Result.UnnamedBitFieldsAlign := True;
  Result.PairsSingles := True;
  Result.LargestAlignment := 8;
end;

end.
