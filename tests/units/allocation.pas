{ Allocates random code for machines with few registers, and has the checker judge the result. Then it spoils the
  result, and the checker must notice. }
program Allocation;

{$mode objfpc}{$H+}

uses Base.Positions, Base.Vectors, Codegen.Allocator, Codegen.Checker, Codegen.Code, Codegen.Edges, Codegen.Liveness,
  Codegen.Order, Codegen.Registers, Codegen.Spills;

const
  Computation = moFirstOfTarget;

var
  Code: TCode;
  Seed: Cardinal;
  { The present value of each variable, and the variables that each block takes as parameters. }
  Variables, Carried: TIntegers;

function Below(Limit: Integer): Integer;
begin
  Seed := Cardinal((QWord(Seed) * 1664525 + 1013904223) and $FFFFFFFF);
  Result := (Seed shr 8) mod Cardinal(Limit);
end;

function Start(Block, Opcode: Integer): Integer;
begin
  Result := Code.AddInstruction(Opcode, NoPosition);
  Code.Link(Result, Block, None);
end;

procedure Add(Instruction: Integer; Value: TVirtual; Flags: TOperandFlags; Location: TRegister = InSlot);
begin
  Code.AddOperand(Value, Flags, Location);
  Inc(Code.At(Instruction)^.OperandCount);
  if ofFixed in Flags then
    Include(Code.At(Instruction)^.Flags, mfConstrained);
end;

function AnyValue: TVirtual;
begin
  Result := Variables[Below(Variables.Count)];
end;

{ A call, a division, a shift, or plain arithmetic. }
procedure AddComputation(Block: Integer);
const
  Kinds: array[0..3] of TOperandFlags = ([], [ofTied, ofMayBeSlot], [ofLate, ofMayBeSlot], [ofLate]);
var
  Instruction: Integer;
  Defined: TVirtual;
begin
  Instruction := Start(Block, Computation);
  Defined := Code.AddVirtual(baInteger, 8);
  case Below(12) of
    0:
      begin
        Code.At(Instruction)^.Flags := [mfCalls];
        Add(Instruction, Defined, [ofWritten, ofFixed], 0);
        Add(Instruction, AnyValue, [ofFixed], 1);
        Add(Instruction, AnyValue, [ofFixed], 2);
      end;
    1:
      begin
        Add(Instruction, Defined, [ofWritten, ofFixed], 0);
        Add(Instruction, Code.AddVirtual(baInteger, 8), [ofWritten, ofFixed, ofEarly], 2);
        Add(Instruction, AnyValue, [ofFixed], 0);
      end;
    2:
      begin
        Add(Instruction, Defined, [ofWritten]);
        Add(Instruction, AnyValue, [ofFixed, ofLate], 1);
      end;
  else
    Add(Instruction, Defined, [ofWritten]);
    Add(Instruction, AnyValue, Kinds[Below(4)]);
  end;
  Add(Instruction, AnyValue, Kinds[Below(4)]);
  Variables[Carried[Below(Carried.Count)]] := Defined;
end;

procedure Connect(Source, Target: Integer);
var
  Edge, Index: Integer;
begin
  Edge := Code.AddEdge(Source, Target);
  Code.EdgeAt(Edge)^.IsUnlikely := Below(10) = 0;
  Code.EdgeAt(Edge)^.FirstArgument := Code.Operands.Count;
  for Index := 0 to Carried.Count - 1 do
    Code.AddOperand(Variables[Carried[Index]], [], InSlot);
end;

{ Some variables never change, and a few of those are constants. The others are parameters of every block. }
procedure DefineVariables;
var
  Index, Recipe: Integer;
begin
  Variables.Clear;
  Carried.Clear;
  for Index := 0 to Below(14) do
  begin
    Variables.Add(Code.AddVirtual(baInteger, 8));
    if (Index > 0) and (Below(5) = 0) then
    begin
      Recipe := Code.AddInstruction(Computation, NoPosition);
      Code.VirtualAt(Variables.Last)^.Recipe := Recipe;
      Continue;
    end;
    Add(Start(FirstBlock, Computation), Variables.Last, [ofWritten]);
    if (Index = 0) or (Below(2) = 0) then
      Carried.Add(Index);
  end;
end;

procedure MakeCode;
var
  Last, Block, Index: Integer;
begin
  Code.Clear;
  Last := 2 + Below(12);
  for Block := FirstBlock to Last do
    Code.AddBlock(None);
  DefineVariables;
  for Block := FirstBlock to Last do
  begin
    Code.BlockAt(Block)^.FirstParameter := Code.Operands.Count;
    if Block > FirstBlock then
      for Index := 0 to Carried.Count - 1 do
      begin
        Variables[Carried[Index]] := Code.AddVirtual(baInteger, 8);
        Code.AddOperand(Variables[Carried[Index]], [ofWritten], InSlot);
        Inc(Code.BlockAt(Block)^.ParameterCount);
      end;
    for Index := 1 to Below(6) do
      AddComputation(Block);
    if Block = Last then
      Add(Start(Block, moReturn), AnyValue, [ofFixed], 0)
    else
    begin
      Connect(Block, Block + 1);
      if Below(3) > 0 then
        Connect(Block, 2 + Below(Last - 1));
      Start(Block, moJump + Code.BlockAt(Block)^.EdgeCount - 1);
    end;
  end;
end;

{ Sends the first added move or remake that writes a register to another one. }
function Spoil: Boolean;
var
  Index: Integer;
  Target: POperand;
begin
  for Index := 1 to Code.Instructions.Count - 1 do
  begin
    Target := Code.OperandAt(Code.At(Index)^.FirstOperand);
    if (mfAdded in Code.At(Index)^.Flags) and (Target^.Location <> InSlot) then
    begin
      Target^.Location := Target^.Location xor 1;
      Exit(True);
    end;
  end;
  Result := False;
end;

var
  Order: TBlockOrder;
  Liveness: TLiveness;
  Allocator: TAllocator;
  Spills: TSpillPlanner;
  Checker: TAllocationChecker;
  Trial, Spoiled, Noticed: Integer;
  Fault: string;
begin
  Code := TCode.Create;
  Order := TBlockOrder.Create(Code);
  Liveness := TLiveness.Create(Code);
  Allocator := TAllocator.Create(Code, Liveness);
  Spills := TSpillPlanner.Create(Code, Liveness);
  Checker := TAllocationChecker.Create;
  Code.Facts.WordSize := 8;
  Code.Facts.Sizes[baInteger] := 8;
  Spoiled := 0;
  Noticed := 0;
  for Trial := 1 to 20000 do
  begin
    Seed := Trial;
    Code.Facts.Allocatable[baInteger] := Only(5 + Trial mod 8) - 1;
    Code.Facts.Preserved := Code.Facts.Allocatable[baInteger] and $AA8;
    Code.Facts.HasExchange := Trial mod 3 = 0;
    MakeCode;
    Order.Run;
    Liveness.Run(Order);
    Allocator.Run;
    if Allocator.HasParametersInSlots then
      Spills.ShareSlots;
    ConnectEdges(Allocator, Liveness);
    Spills.PlaceStores(Allocator);
    Fault := Checker.Check(Allocator, Liveness);
    if Fault <> '' then
    begin
      WriteLn('trial ', Trial, ': ', Fault);
      Halt(1);
    end;
    if Spoil then
    begin
      Inc(Spoiled);
      Inc(Noticed, Ord(Checker.Check(Allocator, Liveness) <> ''));
    end;
  end;
  { A value that was moved to safety is now and then dropped again before it is read. }
  if (Spoiled < 10000) or (Noticed < Spoiled * 9 div 10) then
  begin
    WriteLn('the checker noticed ', Noticed, ' of ', Spoiled, ' faults');
    Halt(1);
  end;
end.
