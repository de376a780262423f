{ Conditional constant propagation (Wegman and Zadeck, 1991).

  It assumes that no block runs and that each value is constant, and gives up only what the program contradicts. So it
  finds a value that stays constant round a loop only because the code that would change it never runs. Opt.Simplify
  finds every other constant, and this pass runs only where a loop starts a value at a constant and may keep it there. }
unit Opt.Constants;

{$mode objfpc}{$H+}

interface

uses Base.Chains, Base.Vectors, IR.Instructions, Opt.Context;

type
  TConstants = class(TPass)
  private
    { By value: NoValue while nothing has reached it, then a constant, then the value itself if it varies. }
    FStates: TValues;
    FUsers: TChains;
    FBlockRuns, FEdgeRuns: TBooleans;
    FChanged: TValues;
    FEdges: specialize TVector<TEdge>;
    function IsPromising: Boolean;
    procedure FindUsers;
    function StateOf(Value: TValue): TValue; inline;
    procedure Lower(Value, State: TValue);
    procedure VisitPhi(Phi: TValue; Index: Integer);
    procedure VisitTerminator(const Instruction: TInstruction);
    procedure Visit(Value: TValue);
    procedure Enter(const Edge: TEdge);
    procedure Propagate;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Folding, IR.Opcodes;

function TConstants.IsPromising: Boolean;
var
  Place, Index, Constants, Merges: Integer;
  Phi: TValue;
begin
  for Place := 0 to Context.Order.Order.Count - 1 do
    if Context.Order.IsLoopHeader(Context.Order.Order.Items[Place]) then
    begin
      Phi := Routine.BlockAt(Context.Order.Order.Items[Place])^.First;
      while Routine.At(Phi)^.Op = opPhi do
      begin
        Constants := 0;
        Merges := 0;
        for Index := 0 to Routine.At(Phi)^.C - 1 do
        begin
          Inc(Constants, Ord(Routine.IsConstant(Routine.ListItem(Phi, Index))));
          Inc(Merges, Ord(not (Routine.At(Routine.ListItem(Phi, Index))^.Op in [opConstant, opAdd, opLoad, opCall])));
        end;
        if (Constants > 0) and (Merges > 0) then
          Exit(True);
        Phi := Routine.At(Phi)^.Next;
      end;
    end;
  Result := False;
end;

{ A use is the user, or for a phi the negated user and then the operand's index. }
procedure TConstants.FindUsers;
var
  Value: TValue;
  Index: Integer;
begin
  FUsers.Reset(Routine.Instructions.Count);
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Block <> NoBlock) and
      (Routine.At(Value)^.Op in Computations + [opPhi, opBranch, opSwitch]) then
      for Index := 0 to Routine.OperandCount(Value) - 1 do
        if Routine.At(Value)^.Op <> opPhi then
          FUsers.Add(Routine.Operand(Value, Index), Value)
        else
        begin
          FUsers.Add(Routine.Operand(Value, Index), Index);
          FUsers.Add(Routine.Operand(Value, Index), -Value);
        end;
end;

function TConstants.StateOf(Value: TValue): TValue;
begin
  if Routine.At(Value)^.Op in FloatingOpcodes then
    Result := Value
  else
    Result := FStates.Items[Value];
end;

procedure TConstants.Lower(Value, State: TValue);
begin
  if (State = NoValue) or (State = FStates.Items[Value]) or (FStates.Items[Value] = Value) then
    Exit;
  if (FStates.Items[Value] <> NoValue) or not Routine.IsConstant(State) then
    State := Value;
  FStates.Items[Value] := State;
  FChanged.Add(Value);
end;

procedure TConstants.VisitPhi(Phi: TValue; Index: Integer);
begin
  if FEdgeRuns.Items[Routine.BlockAt(Routine.At(Phi)^.Block)^.Predecessors.Start + Index] then
    Lower(Phi, StateOf(Routine.ListItem(Phi, Index)));
end;

procedure TConstants.VisitTerminator(const Instruction: TInstruction);
var
  Index: Integer;
begin
  if (Instruction.Op in [opBranch, opSwitch]) and Routine.IsConstant(StateOf(Instruction.A)) then
    FEdges.Add(Routine.SuccessorEdge(Instruction.Block,
      Routine.Outcome(Instruction, Routine.At(StateOf(Instruction.A))^.Bits)))
  else
    for Index := 0 to Routine.SuccessorCount(Instruction.Block) - 1 do
      FEdges.Add(Routine.SuccessorEdge(Instruction.Block, Index));
end;

{ The operands dominate the instruction, so none of them is still unreached. }
procedure TConstants.Visit(Value: TValue);
var
  Instruction: TInstruction;
  Outcome: TValue;
begin
  Instruction := Routine.At(Value)^;
  if Instruction.Op in Terminators then
  begin
    VisitTerminator(Instruction);
    Exit;
  end;
  Outcome := NoValue;
  if Instruction.Op = opSelect then
  begin
    if Routine.IsConstant(StateOf(Instruction.A)) then
      Outcome := StateOf(Routine.Operand(Value, 1 + Ord(Routine.IsConstantOf(StateOf(Instruction.A), 0))));
  end
  else if Instruction.Op in Computations then
  begin
    Instruction.A := StateOf(Instruction.A);
    Instruction.B := StateOf(Instruction.B);
    if Routine.IsConstant(Instruction.A) and ((Instruction.B = NoValue) or Routine.IsConstant(Instruction.B)) then
      Outcome := Fold(Routine, Instruction);
  end;
  if Outcome = NoValue then
    Outcome := Value;
  Lower(Value, Outcome);
end;

procedure TConstants.Enter(const Edge: TEdge);
var
  Value: TValue;
begin
  if Edge.Block <> EntryBlock then
    FEdgeRuns.Items[Routine.BlockAt(Edge.Block)^.Predecessors.Start + Edge.Index] := True;
  Value := Routine.BlockAt(Edge.Block)^.First;
  while Routine.At(Value)^.Op = opPhi do
  begin
    VisitPhi(Value, Edge.Index);
    Value := Routine.At(Value)^.Next;
  end;
  if FBlockRuns.Items[Edge.Block] then
    Exit;
  FBlockRuns.Items[Edge.Block] := True;
  repeat
    Visit(Value);
    Value := Routine.At(Value)^.Next;
  until Value = NoValue;
end;

procedure TConstants.Propagate;
var
  Link: Integer;
  User: TValue;
begin
  while (FEdges.Count > 0) or (FChanged.Count > 0) do
    if FChanged.Count = 0 then
      Enter(FEdges.Pop)
    else
    begin
      Link := FUsers.Heads.Items[FChanged.Pop];
      while Link <> 0 do
      begin
        User := FUsers.Values.Items[Link];
        if User < 0 then
        begin
          Link := FUsers.Links.Items[Link];
          VisitPhi(-User, FUsers.Values.Items[Link]);
        end
        else if FBlockRuns.Items[Routine.At(User)^.Block] then
          Visit(User);
        Link := FUsers.Links.Items[Link];
      end;
    end;
end;

{ Replacing the values is enough: the branches on them fold in the next Opt.Simplify. }
procedure TConstants.Run;
var
  Start: TEdge;
  Place: Integer;
  Value: TValue;
begin
  if not Context.Order.HasCycles or not IsPromising then
    Exit;
  FindUsers;
  FStates.Reset(Routine.Instructions.Count, NoValue);
  FBlockRuns.Reset(Routine.Blocks.Count, False);
  FEdgeRuns.Reset(Routine.Edges.Count, False);
  Start.Block := EntryBlock;
  Start.Index := 0;
  Enter(Start);
  Propagate;
  for Place := 0 to Context.Order.Order.Count - 1 do
  begin
    Value := Routine.BlockAt(Context.Order.Order.Items[Place])^.First;
    repeat
      if Routine.IsConstant(FStates.Items[Value]) and Context.Permits then
        ReplaceValue(Value, FStates.Items[Value]);
      Value := Routine.At(Value)^.Next;
    until Value = NoValue;
  end;
end;

end.
