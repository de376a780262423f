{ Lowers GNU's `asm`. The operands pass through the cells of one slot, as IR.Assembly describes.

  An empty template only hides its operands from the optimizer. Volatile cells do that, on every target. }
unit C.AssemblyBlocks;

{$mode objfpc}{$H+}

interface

uses IR.Assembly, IR.Instructions, C.Calls, C.Places, C.Tree;

type
  TAssemblyLowering = class(TCallLowering)
  private
    procedure EmitBlock(Source: TAssemblyBlock; Cells: TValue);
  protected
    procedure LowerAssembly(Source: TAssemblyBlock; Operands: PExpression);
  end;

implementation

uses Base.Diagnostics, IR.Conventions, IR.Fragments, IR.Modules, IR.Opcodes, C.Types;

function IsEmpty(Source: TAssemblyBlock): Boolean;
var
  Character: Char;
begin
  Result := True;
  for Character in Source.Text do
    Result := Result and (Character <= ' ');
end;

{ Whether the optimizer must assume that it reads and writes memory. }
function IsBarrier(Source: TAssemblyBlock): Boolean;
var
  Index: Integer;
begin
  Result := False;
  for Index := 0 to Source.Clobbers.Count - 1 do
    Result := Result or (Source.Clobbers[Index] = 'memory');
  for Index := 0 to Source.Operands.Count - 1 do
    Result := Result or (Source.Operands[Index].Form = tfMemory);
end;

procedure TAssemblyLowering.EmitBlock(Source: TAssemblyBlock; Cells: TValue);
var
  Fact: TGlobalEntry;
begin
  if IsEmpty(Source) and not IsBarrier(Source) then
    Exit;
  if (Catalog.Module.Machine.Linkage <> nil) and Catalog.Module.Machine.Linkage.HasAssembler then
  begin
    Fact := Catalog.Module.Declare(gkFact, '', 'assembly', Source.Position);
    Fact.Flags := [gfGenerated];
    Fact.Fragment := TFragment.Create(1);
    Fact.Origin := Source;
    Intrinsic(inAssembly, vtVoid, [Routine.GlobalAddress(Fact.Index), Cells]);
  end
  else if IsEmpty(Source) then
    Intrinsic(inFence, vtVoid, [])
  else
    NotImplemented(Source.Position, 'inline assembly for ' + Catalog.Module.Machine.Name);
end;

procedure TAssemblyLowering.LowerAssembly(Source: TAssemblyBlock; Operands: PExpression);
var
  Cells: TValue;
  Outputs: array of TPlace;

  function Cell(Index: Integer): TPlace;
  begin
    Result := InMemory(Qualified(Operands^.Argument(Index)^.Typ.Plain, quVolatile),
      Displaced(Cells, OperandStride * Source.CellOf(Index)));
  end;

  function IsWritten(Index: Integer): Boolean;
  begin
    Result := Source.Operands[Index].IsOutput and (Source.Operands[Index].Form = tfValue);
  end;

var
  Index: Integer;
  Value: TValue;
begin
  Cells := NewStaging(Self, ScalarShape(vtVoid, OperandStride * Source.Operands.Count, OperandStride));
  SetLength(Outputs, Source.Operands.Count);
  for Index := 0 to Source.Operands.Count - 1 do
  begin
    Value := NoValue;
    if IsWritten(Index) then
      Outputs[Index] := PlaceOf(Operands^.Argument(Index))
    else if Source.Operands[Index].Form <> tfConstant then
      Value := Lower(Operands^.Argument(Index));
    if IsWritten(Index) and ('+' in LettersOf(Source.Operands[Index].Constraint)) then
      Value := Read(Outputs[Index]);
    if (Value <> NoValue) and (Source.CellOf(Index) <> Index) then { the output may be the wider }
      ZeroMemory(Cell(Index).Address, OperandStride);
    if Value <> NoValue then
      Write(Cell(Index), Value);
  end;
  EmitBlock(Source, Cells);
  for Index := 0 to Source.Operands.Count - 1 do
    if IsWritten(Index) then
      Write(Outputs[Index], Read(Cell(Index)));
end;

end.
