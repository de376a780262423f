{ Tidies the control flow: drops regions that cannot raise, jumps past empty blocks, and joins blocks in a line. }
unit Opt.Jumps;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, Opt.Context;

type
  TJumps = class(TPass)
  private
    FFlow: TFlow;
    FRaises: TBooleans;
    { By phi: how often it is used. Counted only when first needed. }
    FUses: TIntegers;
    function Raises(Block: TBlock): Boolean;
    procedure DropQuietRegions;
    procedure CountUses;
    procedure CountUse(Value: TValue; Change: Integer);
    procedure UncountEdge(Block: TBlock; Index: Integer);
    function OnlyPassesOn(Block: TBlock): Boolean;
    procedure Bypass(Block: TBlock);
    procedure FoldPointlessBranch(Block: TBlock);
    procedure AbsorbSuccessors(Block: TBlock);
  protected
    function KeepsLoopShapes: Boolean; virtual;
    procedure Run; override;
  end;

  { Once no loop pass is left to run, a loop may have many ways in and round. }
  TLastJumps = class(TJumps)
  protected
    function KeepsLoopShapes: Boolean; override;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

function TJumps.KeepsLoopShapes: Boolean;
begin
  Result := True;
end;

function TLastJumps.KeepsLoopShapes: Boolean;
begin
  Result := False;
end;

{ Whether the block can come to its landing. A fault that skips a cleanup only leaks, unless a handler around it
  waits. }
function TJumps.Raises(Block: TBlock): Boolean;
var
  Value: TValue;
begin
  Value := Routine.BlockAt(Block)^.First;
  repeat
    if MayRaise(Routine, Routine.At(Value)^) and ((Routine.At(Value)^.Op = opCall) or IsGuarded(Routine, Block)) then
      Exit(True);
    Value := Routine.At(Value)^.Next;
  until Value = NoValue;
  Result := False;
end;

{ An inner landing lies in the outer region and unwinds by a call, so the outer one stays until the next run. }
procedure TJumps.DropQuietRegions;
var
  Place: Integer;
  Block, Landing: TBlock;
begin
  FRaises.Reset(Routine.Blocks.Count, False);
  FRaises.Items[NoBlock] := True;
  for Place := 0 to FFlow.Order.Count - 1 do
  begin
    Landing := Routine.BlockAt(FFlow.Order.Items[Place])^.Landing;
    if not FRaises.Items[Landing] then
      FRaises.Items[Landing] := Raises(FFlow.Order.Items[Place]);
  end;
  for Place := 0 to FFlow.Order.Count - 1 do
  begin
    Block := FFlow.Order.Items[Place];
    while not FRaises.Items[Routine.BlockAt(Block)^.Landing] do
      Routine.BlockAt(Block)^.Landing := Routine.BlockAt(Routine.BlockAt(Block)^.Landing)^.Landing;
    if (Routine.Terminator(Block)^.Op = opTry) and not FRaises.Items[Routine.Successor(Block, 1)] then
      if Context.Permits then
        Routine.KeepOnlySuccessor(Block, 0)
      else
        FRaises.Items[Routine.Successor(Block, 1)] := True;
  end;
end;

procedure TJumps.CountUses;
var
  Value: TValue;
  Index: Integer;
begin
  FUses.Reset(Routine.Instructions.Count, 0);
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Block <> NoBlock then
      for Index := 0 to Routine.OperandCount(Value) - 1 do
        Inc(FUses.Items[Routine.Operand(Value, Index)]);
end;

procedure TJumps.CountUse(Value: TValue; Change: Integer);
begin
  if FUses.Count > 0 then
    Inc(FUses.Items[Value], Change);
end;

procedure TJumps.UncountEdge(Block: TBlock; Index: Integer);
var
  Phi: TValue;
begin
  Phi := Routine.BlockAt(Block)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    CountUse(Routine.ListItem(Phi, Index), -1);
    Phi := Routine.At(Phi)^.Next;
  end;
end;

{ Whether the block does nothing but jump, and its phis serve only those of its successor. }
function TJumps.OnlyPassesOn(Block: TBlock): Boolean;
var
  Value: TValue;
  Edge: TEdge;
  OtherUses, Index: Integer;
begin
  if (Routine.At(Routine.FirstAfterPhis(Block))^.Op <> opJump) or (Routine.BlockAt(Block)^.Kind <> bkPlain) then
    Exit(False);
  Edge := Routine.SuccessorEdge(Block, 0);
  for Index := 0 to Routine.PredecessorCount(Block) - 1 do
    if Routine.Terminator(Routine.Predecessor(Block, Index))^.Op = opTry then
      Exit(False);
  if (Edge.Block = Block) or
    (Routine.PredecessorCount(Block) > 1) and FFlow.IsLoopHeader(Edge.Block) and KeepsLoopShapes then
    Exit(False);
  OtherUses := 0;
  Value := Routine.BlockAt(Block)^.First;
  while Routine.At(Value)^.Op = opPhi do
  begin
    if FUses.Count = 0 then
      CountUses;
    Inc(OtherUses, FUses.Items[Value]);
    Value := Routine.At(Value)^.Next;
  end;
  Value := Routine.BlockAt(Edge.Block)^.First;
  while (OtherUses > 0) and (Routine.At(Value)^.Op = opPhi) do
  begin
    Dec(OtherUses, Ord(Routine.At(Routine.ListItem(Value, Edge.Index))^.Block = Block));
    Value := Routine.At(Value)^.Next;
  end;
  Result := OtherUses = 0;
end;

procedure TJumps.Bypass(Block: TBlock);
var
  Incoming: TEdge;
  Target: TBlock;
  Phi, Item: TValue;
  Last: Integer;
begin
  Target := Routine.Successor(Block, 0);
  for Last := Routine.PredecessorCount(Block) - 1 downto 0 do
  begin
    Phi := Routine.BlockAt(Target)^.First;
    while Routine.At(Phi)^.Op = opPhi do
    begin
      Item := Routine.ListItem(Phi, Routine.SuccessorEdge(Block, 0).Index);
      if Routine.At(Item)^.Block = Block then
        Item := Routine.ListItem(Item, Last);
      CountUse(Item, 1);
      Routine.AppendListItem(Phi, Item);
      Phi := Routine.At(Phi)^.Next;
    end;
    Incoming := Routine.PredecessorEdge(Block, Last);
    UncountEdge(Block, Last);
    Routine.Redirect(Incoming.Block, Incoming.Index, Target);
  end;
  UncountEdge(Target, Routine.SuccessorEdge(Block, 0).Index);
  Routine.RemoveEdge(Block, 0);
end;

procedure TJumps.FoldPointlessBranch(Block: TBlock);
begin
  if (Routine.Terminator(Block)^.Op = opBranch) and
    Routine.AreAlike(Routine.SuccessorEdge(Block, 0), Routine.SuccessorEdge(Block, 1)) and Context.Permits then
    Routine.KeepOnlySuccessor(Block, 0);
end;

procedure TJumps.AbsorbSuccessors(Block: TBlock);
var
  Next: TBlock;
begin
  while (Routine.Terminator(Block)^.Op = opJump) and (Routine.SuccessorCount(Block) = 1) do
  begin
    Next := Routine.Successor(Block, 0);
    if (Routine.PredecessorCount(Next) <> 1) or (Next = Block) or
      (Routine.BlockAt(Next)^.Landing <> Routine.BlockAt(Block)^.Landing) then
      Exit;
    Routine.AbsorbSuccessor(Block);
  end;
end;

{ Going backwards, each block finds its successors already at their final places, so no edge moves twice. }
procedure TJumps.Run;
var
  Place: Integer;
  Block: TBlock;
begin
  FFlow := Context.Order;
  DropQuietRegions;
  FFlow := Context.Order;
  FUses.Clear;
  for Place := FFlow.Order.Count - 1 downto 0 do
  begin
    Block := FFlow.Order.Items[Place];
    FoldPointlessBranch(Block);
    if (Block <> EntryBlock) and OnlyPassesOn(Block) and Context.Permits then
      Bypass(Block);
  end;
  for Place := 0 to FFlow.Order.Count - 1 do
    AbsorbSuccessors(FFlow.Order.Items[Place]);
end;

end.
