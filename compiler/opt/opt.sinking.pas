{ Moves computations down to where they are needed. It runs last, since value numbering would undo some of it.

  A computation that only one arm of a branch uses goes into that arm. A comparison is repeated beside each branch or
  select in another block, because comparing again costs less than keeping a truth value in a register. }
unit Opt.Sinking;

{$mode objfpc}{$H+}

interface

uses IR.Dominators, IR.Instructions, Opt.Context;

type
  TSinking = class(TPass)
  private
    FFlow: TFlow;
    { By value: the one block that holds all its uses so far, NoBlock if it has none, or Scattered. }
    FUsers: TBlocks;
    procedure RepeatComparison(User: TValue);
    procedure NoteUse(Value: TValue; Block: TBlock); inline;
    procedure NotePhiUses(Block: TBlock);
    function CanSink(const Instruction: TInstruction; Target: TBlock): Boolean;
    procedure VisitBlock(Block: TBlock);
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

const
  Scattered = -1;

procedure TSinking.RepeatComparison(User: TValue);
var
  Test: TInstruction;
  Twin: TValue;
begin
  Test := Routine.At(Routine.At(User)^.A)^;
  if (Test.Op <> opCompare) or (Test.Block = Routine.At(User)^.Block) or not IsSpeculable(Routine, Test) or
    not Context.Permits then
    Exit;
  Twin := Routine.Insert(Test, Routine.At(User)^.Block, User);
  Routine.At(User)^.A := Twin;
  FUsers.Add(NoBlock);
end;

procedure TSinking.NoteUse(Value: TValue; Block: TBlock);
begin
  if (FUsers.Items[Value] = NoBlock) or (FUsers.Items[Value] = Block) then
    FUsers.Items[Value] := Block
  else
    FUsers.Items[Value] := Scattered;
end;

procedure TSinking.NotePhiUses(Block: TBlock);
var
  Phi: TValue;
  Index: Integer;
begin
  Phi := Routine.BlockAt(Block)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    for Index := 0 to Routine.At(Phi)^.C - 1 do
      NoteUse(Routine.ListItem(Phi, Index), Routine.Predecessor(Block, Index));
    Phi := Routine.At(Phi)^.Next;
  end;
end;

{ A block with one way in, from here, runs no more often than this one. }
function TSinking.CanSink(const Instruction: TInstruction; Target: TBlock): Boolean;
begin
  Result := (Target > NoBlock) and (Target <> Instruction.Block) and (Routine.PredecessorCount(Target) = 1) and
    (Routine.Predecessor(Target, 0) = Instruction.Block) and (Routine.Terminator(Instruction.Block)^.Op <> opTry) and
    IsSpeculable(Routine, Instruction) and Context.IsRepeatable(Instruction);
end;

{ Going backwards, an instruction is reached after all its users have found their places. }
procedure TSinking.VisitBlock(Block: TBlock);
var
  Value, Previous: TValue;
  Index: Integer;
begin
  Value := Routine.BlockAt(Block)^.Last;
  while not (Routine.At(Value)^.Op in [opNothing, opPhi]) do
  begin
    if Routine.At(Value)^.Op in [opBranch, opSelect] then
      RepeatComparison(Value);
    Previous := Routine.At(Value)^.Previous;
    if CanSink(Routine.At(Value)^, FUsers.Items[Value]) and Context.Permits then
    begin
      Routine.Unlink(Value);
      Routine.Link(Value, FUsers.Items[Value], Routine.FirstAfterPhis(FUsers.Items[Value]));
    end;
    for Index := 0 to Routine.OperandCount(Value) - 1 do
      NoteUse(Routine.Operand(Value, Index), Routine.At(Value)^.Block);
    Value := Previous;
  end;
end;

procedure TSinking.Run;
var
  Place: Integer;
begin
  FFlow := Context.Order;
  if FFlow.Order.Count = 1 then
    Exit;
  FUsers.Reset(Routine.Instructions.Count, NoBlock);
  for Place := 0 to FFlow.Order.Count - 1 do
    NotePhiUses(FFlow.Order.Items[Place]);
  for Place := FFlow.Order.Count - 1 downto 0 do
    VisitBlock(FFlow.Order.Items[Place]);
end;

end.
