{ Applies the local rules until none fires, numbers values, and folds constant branches and trivial phis.

  The walk follows the dominator tree, so an instruction's operands are final when it is reached, and whatever a rule
  emits is visited next. A computation that equals a dominating one is replaced by it. A block whose last edge has gone
  gives up its own edges when the walk reaches it, so a whole chain of consequences takes one walk. Only a phi at a
  loop's header can change after its uses were seen, and only that calls for another walk. }
unit Opt.Simplify;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, Opt.Context;

type
  TSimplify = class(TPass)
  private
    { An open hash table of the computations seen, with room for twice the routine. }
    FSeen: TValues;
    FSeenCount: Integer;
    FPhis: TValues;
    FIsVisited: TBooleans;
    function Numbered(Value: TValue): TValue;
    function SimplifyPhi(Phi: TValue): Boolean;
    procedure SimplifyBranch(Block: TBlock);
    function Improved(Value: TValue): TValue;
    procedure VisitBlock(Block: TBlock);
    function IsEntered(Block: TBlock): Boolean;
    function Walk: Boolean;
  protected
    Flow: TFlow;
    { These let a descendant follow the walk. VisitEffect may return a better value for an access or call. }
    procedure StartWalk; virtual;
    procedure StartBlock(Block: TBlock); virtual;
    function VisitEffect(Value: TValue): TValue; virtual;
    procedure FinishBlock(Block: TBlock); virtual;
    procedure Run; override;
  end;

implementation

uses IR.Folding, IR.Opcodes, Opt.AccessRules, Opt.Rules;

const
  { Each walk settles one more level of nested loops. The limit keeps the time linear. }
  WalkLimit = 8;

function IsSameComputation(const First, Second: TInstruction): Boolean; inline;
begin
  Result := (First.Op = Second.Op) and (First.ValueType = Second.ValueType) and (First.C = Second.C) and
    ((First.A = Second.A) and (First.B = Second.B) and (First.Detail = Second.Detail) or
    (First.A = Second.B) and (First.B = Second.A) and ((First.Op in Commutative) or
    (First.Op = opCompare) and (First.Condition = SwappedConditions[Second.Condition])));
end;

procedure TSimplify.StartWalk;
begin
end;

procedure TSimplify.StartBlock(Block: TBlock);
begin
end;

function TSimplify.VisitEffect(Value: TValue): TValue;
begin
  Result := NoValue;
end;

procedure TSimplify.FinishBlock(Block: TBlock);
begin
end;

{ Returns a dominating equal of the value, or enters the value. An equal that does not dominate it never will again. }
function TSimplify.Numbered(Value: TValue): TValue;
var
  Instruction, Other: PInstruction;
  Place: Integer;
begin
  Instruction := Routine.At(Value);
  Place := (QWord(Instruction^.A * Int64(Instruction^.B + 1) + Instruction^.B + Ord(Instruction^.Op) shl 20 +
    Instruction^.C) * QWord($2545F4914F6CDD1D)) shr 34 and (FSeen.Count - 1);
  while FSeen.Items[Place] <> NoValue do
  begin
    Other := Routine.At(FSeen.Items[Place]);
    if IsSameComputation(Instruction^, Other^) then
    begin
      if (FSeen.Items[Place] <> Value) and Flow.Dominates(Other^.Block, Instruction^.Block) then
        Exit(FSeen.Items[Place]);
      FSeen.Items[Place] := Value;
      Exit(NoValue);
    end;
    Place := (Place + 1) and (FSeen.Count - 1);
  end;
  if 4 * FSeenCount < 3 * FSeen.Count then
  begin
    FSeen.Items[Place] := Value;
    Inc(FSeenCount);
  end;
  Result := NoValue;
end;

function TSimplify.SimplifyPhi(Phi: TValue): Boolean;
var
  Index: Integer;
  Only, Item: TValue;
begin
  Only := NoValue;
  for Index := 0 to Routine.At(Phi)^.C - 1 do
  begin
    Item := Routine.Resolved(Routine.ListItem(Phi, Index));
    if (Item = Phi) or (Item = Only) then
      Continue;
    if Only <> NoValue then
      Exit(False);
    Only := Item;
  end;
  Result := (Only <> NoValue) and Context.Permits;
  if Result then
    Routine.Replace(Phi, Only);
end;

procedure TSimplify.SimplifyBranch(Block: TBlock);
var
  Test: PInstruction;
begin
  Test := Routine.At(Routine.Terminator(Block)^.A);
  if Test^.Op = opConstant then
  begin
    if not Context.Permits then
      Exit;
    Routine.KeepOnlySuccessor(Block, Routine.Outcome(Routine.Terminator(Block)^, Test^.Bits));
    if Context.Journal <> nil then
      Context.Journal.NoteCut(Routine.Terminator(Block)^.Position);
  end
  else if (Routine.Terminator(Block)^.Op = opBranch) and (Test^.Op = opCompare) and
    (Test^.Condition in [cdEqual, cdNotEqual]) and IsTruthValue(Routine, Test^.A) and
    Routine.IsConstantOf(Test^.B, 0) and
    Context.Permits then
  begin
    Routine.Terminator(Block)^.A := Test^.A;
    if Test^.Condition = cdEqual then
      Routine.SwapSuccessors(Block);
  end;
end;

{ A better value for a computation or memory access, or NoValue. The instruction itself may be rewritten. }
function TSimplify.Improved(Value: TValue): TValue;
var
  Instruction: TInstruction;
begin
  Instruction := Routine.At(Value)^;
  Result := Fold(Routine, Instruction);
  if Result <> NoValue then
    Exit;
  Routine.At(Value)^ := Instruction;
  Emitter.MoveBefore(Value);
  if Instruction.Op in Computations then
  begin
    if Context.IsRepeatable(Instruction) then
      Result := Numbered(Value);
    if Result = NoValue then
      Result := Rewrite(Emitter, Instruction);
  end
  else if Instruction.Flags and ifVolatile = 0 then
    Result := RewriteAccess(Emitter, Context.Facts, Instruction);
end;

procedure TSimplify.VisitBlock(Block: TBlock);
var
  Value, Previous, Better: TValue;
begin
  Value := Routine.BlockAt(Block)^.First;
  repeat
    Routine.ResolveOperands(Value);
    Previous := Routine.At(Value)^.Previous;
    Better := NoValue;
    case Routine.At(Value)^.Op of
      opPhi:
        if not SimplifyPhi(Value) then
          FPhis.Add(Value);
      opAdd..opZeroMemory:
        if Context.HasPermitsLeft then
          Better := Improved(Value);
      opBranch, opSwitch: SimplifyBranch(Block);
    end;
    if (Better = NoValue) and (Routine.At(Value)^.Op in [opLoad..opIntrinsic]) and Context.HasPermitsLeft then
      Better := VisitEffect(Value);
    if (Better = NoValue) or not Context.Permits then
      Value := Routine.At(Value)^.Next
    else
    begin
      ReplaceValue(Value, Better);
      if Previous = NoValue then
        Value := Routine.BlockAt(Block)^.First
      else
        Value := Routine.At(Previous)^.Next;
    end;
  until Value = NoValue;
end;

{ Whether an edge leads here from a block that the walk has visited. If none ever can, the block gives up its edges. }
function TSimplify.IsEntered(Block: TBlock): Boolean;
var
  Index: Integer;
  IsDead: Boolean;
begin
  IsDead := True;
  for Index := 0 to Routine.PredecessorCount(Block) - 1 do
    if FIsVisited.Items[Routine.Predecessor(Block, Index)] then
      Exit(True)
    else if not Flow.Dominates(Block, Routine.Predecessor(Block, Index)) then
      IsDead := False;
  while IsDead and (Routine.SuccessorCount(Block) > 0) do
    Routine.RemoveEdge(Block, Routine.SuccessorCount(Block) - 1);
  Result := False;
end;

{ Returns whether another walk could find more. }
function TSimplify.Walk: Boolean;
var
  Place, Size: Integer;
  Block: TBlock;
begin
  Flow := Context.Dominators;
  StartWalk;
  Size := 64;
  while Size < Routine.Instructions.Count + Routine.Instructions.Count div 2 do
    Size := 2 * Size;
  FSeen.Reset(Size, NoValue);
  FSeenCount := 0;
  FPhis.Clear;
  FIsVisited.Reset(Routine.Blocks.Count, False);
  for Place := 0 to Flow.TreeOrder.Count - 1 do
  begin
    Block := Flow.TreeOrder.Items[Place];
    if (Place = 0) or IsEntered(Block) then
    begin
      StartBlock(Block);
      VisitBlock(Block);
      FinishBlock(Block);
      FIsVisited.Items[Block] := True;
    end;
  end;
  Result := False;
  for Place := FPhis.Count - 1 downto 0 do
    if SimplifyPhi(FPhis.Items[Place]) then
      Result := True;
end;

procedure TSimplify.Run;
var
  Walks: Integer;
begin
  Walks := 1;
  while Walk and (Walks < WalkLimit) do
    Inc(Walks);
end;

end.
