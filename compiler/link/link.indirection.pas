{ Makes position-independent code read the addresses that only the loader knows.

  Code cannot be patched once loaded, so each such address is loaded from a cell in the data. That goes for externals,
  and for what a shared library exports: a program moves such a variable to its own memory, and takes its own stub for
  the address of such a function. A call needs no cell: the linker gives it a stub. }
unit Link.Indirection;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Modules;

procedure LoadUnknownAddresses(Module: TModule; const Live: TGlobals; ExportsCanMove: Boolean);

implementation

uses Base.Maps, IR.Instructions, IR.Opcodes, IR.Routines;

type
  TRewriter = class
    Module: TModule;
    Names: TIntegerMap; { from an exported global to its published name }
    Cells: TIntegerMap;
    function CellFor(Target: TGlobal): TGlobal;
    procedure RewriteOperand(Routine: TRoutine; User: TValue; Index: Integer);
    procedure RewriteRoutine(Routine: TRoutine);
    procedure RewriteData(Data: TFragment);
  end;

function TRewriter.CellFor(Target: TGlobal): TGlobal;
begin
  Result := Cells.Get(Target, NoGlobal);
  if Result <> NoGlobal then
    Exit;
  Result := Module.DeclareCell(Target, 0).Index;
  Cells.Put(Target, Result);
end;

procedure TRewriter.RewriteOperand(Routine: TRoutine; User: TValue; Index: Integer);
var
  Address, Load: TInstruction;
  Target: TGlobal;
  Block: TBlock;
  Before, Value: TValue;
begin
  Address := Routine.At(Routine.Operand(User, Index))^;
  if (Address.Op <> opGlobal) or ((Routine.At(User)^.Op = opCall) and (Index = 0)) then
    Exit;
  Target := Names.Get(Address.A, Address.A);
  if Module.Globals[Target].Kind <> gkExternal then
    Exit;
  Block := Routine.At(User)^.Block;
  Before := User;
  if Routine.At(User)^.Op = opPhi then
  begin
    Block := Routine.Predecessor(Block, Index);
    Before := Routine.BlockAt(Block)^.Last;
  end;
  Load := MakeInstruction(opLoad, Routine.PointerType, Routine.GlobalAddress(CellFor(Target)));
  Load.Position := Routine.At(User)^.Position;
  Value := Routine.Insert(Load, Block, Before);
  if Address.C <> 0 then
    Value := Routine.Insert(MakeInstruction(opAdd, Routine.PointerType, Value,
      Routine.Constant(Routine.PointerType, Address.C)), Block, Before);
  Routine.SetOperand(User, Index, Value);
end;

{ Inline assembly names its globals as they are. }
procedure TRewriter.RewriteRoutine(Routine: TRoutine);
var
  Block: TBlock;
  Value: TValue;
  Index: Integer;
begin
  for Block := EntryBlock to Routine.Blocks.Count - 1 do
  begin
    if Routine.BlockAt(Block)^.Kind = bkRemoved then
      Continue;
    Value := Routine.BlockAt(Block)^.First;
    while Value <> NoValue do
    begin
      if (Routine.At(Value)^.Op <> opIntrinsic) or (Routine.At(Value)^.Intrinsic <> inAssembly) then
        for Index := 0 to Routine.OperandCount(Value) - 1 do
          RewriteOperand(Routine, Value, Index);
      Value := Routine.At(Value)^.Next;
    end;
  end;
end;

procedure TRewriter.RewriteData(Data: TFragment);
var
  Index: Integer;
begin
  for Index := 0 to Data.Relocations.Count - 1 do
    Data.Relocations.Items[Index].Target := Names.Get(Data.Relocations[Index].Target, Data.Relocations[Index].Target);
end;

procedure LoadUnknownAddresses(Module: TModule; const Live: TGlobals; ExportsCanMove: Boolean);
var
  Rewriter: TRewriter;
  Index: Integer;
  Global, Named: TGlobalEntry;
begin
  Rewriter := TRewriter.Create;
  Rewriter.Module := Module;
  for Index := 0 to Live.Count - 1 do
  begin
    Global := Module.Globals[Live[Index]];
    if not ExportsCanMove or not (gfExported in Global.Flags) then
      Continue;
    Named := Module.Globals[Global.Meaning.Target];
    if (Named.Kind = gkVariable) and not (gfGenerated in Named.Flags) { not a whole section of an object }
      or (gfInterposable in Named.Flags) then
      Rewriter.Names.Put(Named.Index, Global.Index);
  end;
  for Index := 0 to Live.Count - 1 do
  begin
    Global := Module.Globals[Live[Index]];
    if Global.Routine <> nil then
      Rewriter.RewriteRoutine(Global.Routine)
    else if Global.Kind in [gkConstant, gkVariable] then
      Rewriter.RewriteData(Global.Fragment);
  end;
  Rewriter.Free;
end;

end.
