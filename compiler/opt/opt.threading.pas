{ Jump threading: lets a predecessor that decides a block's test go straight to the outcome.

  Inlining a Boolean function leaves a join that merges constants, and a branch on the merged value. Each predecessor
  that brings a constant, or a comparison of its own, gets a copy of the small block, in which the test folds. A loop's
  header is left alone, since a copy would give the loop a second way in. }
unit Opt.Threading;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, Opt.Context;

type
  TThreading = class(TPass)
  private
    FCandidates: TBlocks;
    function TestedPhi(Block: TBlock): TValue;
    function Decides(Phi: TValue; Predecessor: Integer): Boolean;
    function IsCandidate(Block: TBlock): Boolean;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Costs;

const
  SizeLimit = 6;
  { Each copy adds an operand to every phi further on. }
  PredecessorLimit = 16;

{ The phi of this block that its test depends on, with nothing but constants beside it; or NoValue. }
function TThreading.TestedPhi(Block: TBlock): TValue;
var
  Instruction: PInstruction;
begin
  Result := Routine.Terminator(Block)^.A;
  Instruction := Routine.At(Result);
  while (Instruction^.Block = Block) and (Instruction^.Op in Computations - [opSelect]) and
    ((Instruction^.B = NoValue) or Routine.IsConstant(Instruction^.B)) do
  begin
    Result := Instruction^.A;
    Instruction := Routine.At(Result);
  end;
  if (Instruction^.Block <> Block) or (Instruction^.Op <> opPhi) then
    Result := NoValue;
end;

function TThreading.Decides(Phi: TValue; Predecessor: Integer): Boolean;
begin
  Result := (Routine.At(Routine.ListItem(Phi, Predecessor))^.Op in FloatingOpcodes + [opCompare]) and
    (Routine.Terminator(Routine.Predecessor(Routine.At(Phi)^.Block, Predecessor))^.Op <> opTry);
end;

function TThreading.IsCandidate(Block: TBlock): Boolean;
var
  Phi: TValue;
  Index: Integer;
begin
  Result := False;
  if (Routine.PredecessorCount(Block) < 2) or (Routine.PredecessorCount(Block) > PredecessorLimit) or
    not (Routine.Terminator(Block)^.Op in [opBranch, opSwitch]) or Context.Order.IsLoopHeader(Block) then
    Exit;
  Phi := TestedPhi(Block);
  if (Phi <> NoValue) and (SizeOfBlock(Routine, Block) <= SizeLimit) then
    for Index := 0 to Routine.PredecessorCount(Block) - 1 do
      Result := Result or Decides(Phi, Index);
end;

procedure TThreading.Run;
var
  Place, Index: Integer;
  Block, Twin: TBlock;
  Phi: TValue;
  Test: PInstruction;
begin
  FCandidates.Clear;
  for Place := 0 to Context.Order.Order.Count - 1 do
    if IsCandidate(Context.Order.Order.Items[Place]) then
      FCandidates.Add(Context.Order.Order.Items[Place]);
  if FCandidates.Count = 0 then
    Exit;
  Context.Cloner.OpenGroups;
  for Place := 0 to FCandidates.Count - 1 do
    Context.Cloner.AddToGroup(FCandidates.Items[Place], Place + 1);
  Context.Cloner.CloseGroups;
  for Place := 0 to FCandidates.Count - 1 do
  begin
    Block := FCandidates.Items[Place];
    Phi := TestedPhi(Block);
    if Routine.PredecessorCount(Block) <= 2 * PredecessorLimit then
      for Index := Routine.PredecessorCount(Block) - 1 downto 0 do
        if Decides(Phi, Index) and Context.Permits then
        begin
          Twin := Context.Cloner.Duplicate([Block], Index);
          Test := Routine.Terminator(Twin);
          if Routine.IsConstant(Test^.A) then
            Routine.KeepOnlySuccessor(Twin, Routine.Outcome(Test^, Routine.At(Test^.A)^.Bits));
        end;
  end;
end;

end.
