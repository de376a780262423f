{ Turns a short `if` that only chooses values into conditional moves.

  Both arms then always run, so they must be small and unable to fault. A branch with a known bias stays: it is
  predicted well, and a conditional move would lengthen the chain of dependences for nothing. }
unit Opt.Selects;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, Opt.Context;

type
  TSelects = class(TPass)
  private
    function ArmCost(Arm: TBlock): Integer;
    function EdgeToJoin(Block: TBlock; Side: Integer): TEdge;
    function ChoiceCost(const IfTrue, IfFalse: TEdge): Integer;
    function IsShort(Block: TBlock): Boolean;
    procedure HoistArm(Block: TBlock; Side: Integer; Join: TBlock);
    procedure Convert(Block: TBlock);
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

const
  CostLimit = 6;
  TooCostly = CostLimit + 1;

function TSelects.ArmCost(Arm: TBlock): Integer;
var
  Instruction: PInstruction;
begin
  if (Routine.PredecessorCount(Arm) <> 1) or (Routine.Terminator(Arm)^.Op <> opJump) then
    Exit(TooCostly);
  Result := 0;
  Instruction := Routine.At(Routine.BlockAt(Arm)^.First);
  while (Instruction^.Op <> opJump) and (Result < TooCostly) do
  begin
    if not IsSpeculable(Routine, Instruction^) or (Instruction^.Op in Divisions) then
      Exit(TooCostly);
    Inc(Result, Ord(Instruction^.Op <> opTruncate));
    Instruction := Routine.At(Instruction^.Next);
  end;
end;

{ Where one side of the branch leads, after the arm that it may have. }
function TSelects.EdgeToJoin(Block: TBlock; Side: Integer): TEdge;
begin
  Result := Routine.SuccessorEdge(Block, Side);
  if ArmCost(Result.Block) < TooCostly then
    Result := Routine.SuccessorEdge(Result.Block, 0);
end;

function TSelects.ChoiceCost(const IfTrue, IfFalse: TEdge): Integer;
var
  Phi: TValue;
begin
  Result := 0;
  Phi := Routine.BlockAt(IfTrue.Block)^.First;
  while (Routine.At(Phi)^.Op = opPhi) and (Result < TooCostly) do
  begin
    if Routine.ListItem(Phi, IfTrue.Index) <> Routine.ListItem(Phi, IfFalse.Index) then
      if Routine.TypeOf(Phi) in IntegerTypes then
        Inc(Result, 2)
      else
        Result := TooCostly;
    Phi := Routine.At(Phi)^.Next;
  end;
end;

{ Only a short block can be part of an outer arm. Moving longer ones up a chain of choices would take quadratic time. }
function TSelects.IsShort(Block: TBlock): Boolean;
var
  Value: TValue;
  Count: Integer;
begin
  Value := Routine.BlockAt(Block)^.First;
  for Count := 1 to 2 * CostLimit do
    Value := Routine.At(Value)^.Next;
  Result := Value = NoValue;
end;

procedure TSelects.HoistArm(Block: TBlock; Side: Integer; Join: TBlock);
var
  Arm: TBlock;
  Value: TValue;
begin
  Arm := Routine.Successor(Block, Side);
  while (Arm <> Join) and (Routine.BlockAt(Arm)^.First <> Routine.BlockAt(Arm)^.Last) do
  begin
    Value := Routine.BlockAt(Arm)^.First;
    Routine.Unlink(Value);
    Routine.Link(Value, Block, Routine.BlockAt(Block)^.Last);
  end;
end;

procedure TSelects.Convert(Block: TBlock);
var
  IfTrue, IfFalse: TEdge;
  Cost, Side: Integer;
  Phi: TValue;
begin
  IfTrue := EdgeToJoin(Block, 0);
  IfFalse := EdgeToJoin(Block, 1);
  if IfTrue.Block <> IfFalse.Block then
    Exit;
  Cost := ChoiceCost(IfTrue, IfFalse);
  for Side := 0 to 1 do
    if Routine.Successor(Block, Side) <> IfTrue.Block then
      Inc(Cost, ArmCost(Routine.Successor(Block, Side)));
  if (Cost > CostLimit) or not Context.Permits then
    Exit;
  for Side := 0 to 1 do
    HoistArm(Block, Side, IfTrue.Block);
  Emitter.MoveBefore(Routine.BlockAt(Block)^.Last);
  Phi := Routine.BlockAt(IfTrue.Block)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    Routine.SetListItem(Phi, IfTrue.Index, Emitter.Select(Routine.Terminator(Block)^.A,
      Routine.ListItem(Phi, IfTrue.Index), Routine.ListItem(Phi, IfFalse.Index)));
    Phi := Routine.At(Phi)^.Next;
  end;
  if Routine.Successor(Block, 1) <> IfTrue.Block then
    Routine.RemoveEdge(Routine.Successor(Block, 1), 0);
  Routine.KeepOnlySuccessor(Block, 0);
  if Routine.Successor(Block, 0) <> IfTrue.Block then
    Routine.AbsorbSuccessor(Block);
  if (Routine.PredecessorCount(IfTrue.Block) = 1) and IsShort(IfTrue.Block) and
    (Routine.BlockAt(IfTrue.Block)^.Landing = Routine.BlockAt(Block)^.Landing) then
    Routine.AbsorbSuccessor(Block);
end;

{ Inner choices come later in the order, so going backwards turns them into arms of the outer ones. }
procedure TSelects.Run;
var
  Place: Integer;
  Order: TBlocks;
begin
  Order := Context.Order.Order;
  for Place := Order.Count - 1 downto 0 do
    if (Routine.Terminator(Order.Items[Place])^.Op = opBranch) and
      (Routine.Terminator(Order.Items[Place])^.Flags = 0) then
      Convert(Order.Items[Place]);
end;

end.
