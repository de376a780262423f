{ The procedure call standard of AArch64.

  Up to four floats of one kind take a register each. Any other aggregate takes one or two integer registers, or else
  goes by reference. The address for a large result has a register of its own. }
unit AArch64.Conventions;

{$mode objfpc}{$H+}

interface

uses IR.Conventions;

function AArch64Convention: TConvention;

implementation

uses Base.BitSets, IR.Instructions, IR.Opcodes;

type
  TAArch64Convention = class(TBankedConvention)
  public
    function IsByReference(const Shape: TShape): Boolean; override;
    procedure Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment); override;
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; override;
  end;

function TAArch64Convention.IsByReference(const Shape: TShape): Boolean;
begin
  Result := (Shape.Size > 16) and (Shape.UniformFloat = vtVoid);
end;

procedure TAArch64Convention.Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment);
var
  Bank: TArea;
  Count, Size, Index: Integer;
begin
  Bank := TArea(Ord(Shape.UniformFloat <> vtVoid));
  Size := TypeSizes[Shape.UniformFloat];
  Count := WordsIn(Shape);
  if Bank = arFloat then
    Count := Shape.Size div Size
  else if Shape.Alignment > WordSize then
    Assignment.Taken[Bank] := AlignUp(Assignment.Taken[Bank], 2);
  if Assignment.Taken[Bank] + Count > Registers[Bank] then
  begin
    Assignment.Taken[Bank] := Registers[Bank];
    AddToStack(Shape, Assignment);
  end
  else if Bank = arInteger then
    AddWords(Shape, Assignment)
  else
    for Index := 0 to Count - 1 do
      Assignment.Add(arFloat, Shape.UniformFloat, Index * Size, Size);
end;

function TAArch64Convention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
begin
  Result := not IsByReference(Shape);
  if Result then
    Assign(Shape, True, Assignment);
end;

function AArch64Convention: TConvention;
var
  Made: TAArch64Convention;
begin
  Made := TAArch64Convention.Create(8, 8, 8);
  Made.WideCharIsSigned := False;
  Made.UnnamedBitFieldsAlign := True;
  Made.LongDouble := ldQuadruple;
  Made.MemoryForm := rfApart;
  Made.DescribeBank(arInteger, 8, 24, 0);
  Made.DescribeBank(arFloat, 16, 28, 0);
  Made.ClosesBanks := True;
  Result := Made;
end;

end.
