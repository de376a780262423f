{ The System V conventions of x86-64 and i386.

  On x86-64, each half of an aggregate of up to 16 bytes goes in a float register if it holds only floats, and otherwise
  in an integer one. One that does not fit whole goes on the stack, as everything does on i386. }
unit X86.Conventions;

{$mode objfpc}{$H+}

interface

uses IR.Conventions;

function X86Convention: TConvention;
function I386Convention: TConvention;

implementation

uses IR.Instructions, IR.Opcodes;

type
  TX86Convention = class(TBankedConvention)
  public
    procedure Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment); override;
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; override;
  end;

  TI386Convention = class(TConvention)
  public
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; override;
  end;

function FitsRegisters(const Shape: TShape): Boolean;
begin
  Result := (Shape.Size <= 16) and not Shape.IsMisaligned and not (vtF80 in Shape.LeafTypes);
end;

procedure AddHalves(const Shape: TShape; var Assignment: TAssignment);
var
  Half: Integer;
  IsWide: Boolean;
begin
  if Shape.LeafTypes = [vtV128] then
  begin
    Assignment.Add(arFloat, vtV128, 0, 16);
    Exit;
  end;
  for Half := 0 to Ord(Shape.Size > 8) do
  begin
    IsWide := Shape.Size > 8 * Half + 4;
    if (Shape.IntegerBytes shr (8 * Half)) and $FF <> 0 then
      Assignment.Add(arInteger, TValueType(Ord(vtI32) + Ord(IsWide)), 8 * Half, 4 + 4 * Ord(IsWide))
    else if (Shape.FloatBytes shr (8 * Half)) and $FF <> 0 then
      Assignment.Add(arFloat, TValueType(Ord(vtF32) + Ord(IsWide)), 8 * Half, 4 + 4 * Ord(IsWide));
  end;
end;

procedure TX86Convention.Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment);
var
  First: Integer;
begin
  First := Assignment.Pieces.Count;
  if FitsRegisters(Shape) then
  begin
    AddHalves(Shape, Assignment);
    if (Assignment.Taken[arInteger] <= Registers[arInteger]) and (Assignment.Taken[arFloat] <= Registers[arFloat]) then
      Exit;
  end;
  while Assignment.Pieces.Count > First do
    Dec(Assignment.Taken[Assignment.Pieces.Pop.Area]);
  AddToStack(Shape, Assignment);
end;

function TX86Convention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
var
  Part: Integer;
begin
  Result := True;
  if ((Shape.Size = 16) or Shape.IsComplex) and (Shape.LeafTypes = [vtF80]) then
    for Part := 0 to Ord(Shape.IsComplex) do
      Assignment.Add(arFloat, vtF80, 16 * Part, 16)
  else if FitsRegisters(Shape) then
    AddHalves(Shape, Assignment)
  else
    Result := False;
end;

function TI386Convention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
var
  Part: Integer;
begin
  Result := Shape.IsComplex and (Shape.Size = 8);
  for Part := 0 to 2 * Ord(Result) - 1 do
    Assignment.Add(arInteger, vtI32, 4 * Part, 4);
end;

function X86Convention: TConvention;
var
  Made: TX86Convention;
begin
  Made := TX86Convention.Create(8, 6, 8);
  Made.CharIsSigned := True;
  Made.LongDouble := ldExtended;
  Made.DescribeBank(arInteger, 16, 0, 48);
  Made.DescribeBank(arFloat, 16, 4, 176);
  Made.StackField := 8;
  Result := Made;
end;

function I386Convention: TConvention;
begin
  Result := TI386Convention.Create(4, 0, 0);
  Result.CharIsSigned := True;
  Result.LongDouble := ldExtended;
  Result.ScalarAlignment := 4;
  Result.MemoryForm := rfPopped;
end;

end.
