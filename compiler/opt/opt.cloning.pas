{ Copies blocks: from another routine to inline it, or within a routine to thread a jump, rotate or unroll a loop.

  Copies are folded as they are made, so a constant argument or counter has its effect at once. }
unit Opt.Cloning;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Builder, IR.Dominators, IR.Instructions, IR.Routines;

type
  TCloner = class
  private
    FEmitter: TEmitter;
    FSource, FTarget: TRoutine;
    FValues: TValues;
    FBlocks: TBlocks;
    FSlots, FGroups, FVariables: TIntegers;
    procedure CloneTerminator(Value: TValue; Instruction: TInstruction);
    procedure CloneEdge(const Edge: TEdge; From: TBlock; IsInside: Boolean);
    procedure DemoteOperand(User: TValue; Index: Integer);
  public
    constructor Create(Emitter: TEmitter);
    { Forgets all earlier copies. The copies go into the emitter's routine. }
    procedure Start(Source: TRoutine);
    { Makes Value, a parameter or phi, stand for Replacement in the copy. }
    procedure Bind(Value, Replacement: TValue);
    function CopyOf(Value: TValue): TValue;
    function BlockCopyOf(Block: TBlock): TBlock; inline;
    { Copies the instructions of a block, after its phis and before its terminator, to the emitter's place. }
    procedure CloneBody(Block: TBlock);
    { Copies blocks, which are listed with each after its dominators. The phis of the first must be bound, and edges to
      it or to blocks that are not listed go to the originals. Without its return, a block stays open. }
    procedure CloneBlocks(const Blocks: array of TBlock; OuterLanding: TBlock; WithReturns: Boolean);
    { A copy of the emitter's routine, in no more memory than it needs. Flow must hold its order. }
    function CloneRoutine(Flow: TFlow): TRoutine;

    { The rest is for copies within a routine. First put the blocks to be copied in groups, numbered from one, then call
      CloseGroups, which makes a variable of each value that is used outside its group. }
    procedure OpenGroups;
    procedure AddToGroup(Block: TBlock; Group: Integer);
    procedure CloseGroups;
    { Gives one predecessor of Blocks[0] its own copy of the group. Returns the copy of that first block. }
    function Duplicate(const Blocks: array of TBlock; Predecessor: Integer): TBlock;
  end;

implementation

uses IR.Opcodes;

constructor TCloner.Create(Emitter: TEmitter);
begin
  inherited Create;
  FEmitter := Emitter;
end;

procedure TCloner.Start(Source: TRoutine);
begin
  FSource := Source;
  FTarget := FEmitter.Routine;
  FValues.Reset(Source.Instructions.Count, NoValue);
  FBlocks.Reset(Source.Blocks.Count, NoBlock);
  FSlots.Reset(Source.Slots.Count, -1);
end;

procedure TCloner.Bind(Value, Replacement: TValue);
begin
  while FValues.Count <= Value do
    FValues.Add(NoValue);
  FValues.Items[Value] := Replacement;
end;

function TCloner.CopyOf(Value: TValue): TValue;
var
  Floating: TInstruction;
begin
  if (Value < FValues.Count) and (FValues.Items[Value] <> NoValue) then
    Exit(FValues.Items[Value]);
  if (FSource = FTarget) or (Value = NoValue) then
    Exit(Value);
  Floating := FSource.At(Value)^;
  if Floating.Op = opSlot then
  begin
    if FSlots.Items[Floating.A] < 0 then
      FSlots.Items[Floating.A] := FTarget.Slots.Add(FSource.Slots.Items[Floating.A]);
    Floating.A := FSlots.Items[Floating.A];
  end;
  Result := FTarget.Floating(Floating);
  FValues.Items[Value] := Result;
end;

function TCloner.BlockCopyOf(Block: TBlock): TBlock;
begin
  Result := NoBlock;
  if Block < FBlocks.Count then
    Result := FBlocks.Items[Block];
end;

procedure TCloner.CloneBody(Block: TBlock);
var
  Value, Item: TValue;
  Instruction: TInstruction;
  Index: Integer;
begin
  Value := FSource.FirstAfterPhis(Block);
  while Value <> FSource.BlockAt(Block)^.Last do
  begin
    Instruction := FSource.At(Value)^;
    if FixedOperands[Instruction.Op] > 0 then
      Instruction.A := CopyOf(Instruction.A);
    if FixedOperands[Instruction.Op] > 1 then
      Instruction.B := CopyOf(Instruction.B);
    if FixedOperands[Instruction.Op] > 2 then
      Instruction.C := CopyOf(Instruction.C)
    else if Instruction.Op in ListOpcodes then
    begin
      Instruction.B := FTarget.ReserveList(Instruction.C);
      for Index := 0 to Instruction.C - 1 do
      begin
        Item := CopyOf(FSource.ListItem(Value, Index));
        FTarget.Operands.Items[Instruction.B + Index] := Item;
      end;
    end;
    FEmitter.Position := Instruction.Position;
    Bind(Value, FEmitter.Emit(Instruction));
    Value := Instruction.Next;
  end;
end;

procedure TCloner.CloneTerminator(Value: TValue; Instruction: TInstruction);
var
  Index: Integer;
begin
  Instruction.A := CopyOf(Instruction.A);
  if Instruction.Op = opSwitch then
  begin
    Instruction.B := FTarget.Cases.Count;
    for Index := 0 to Instruction.C - 1 do
      FTarget.Cases.Add(FSource.Cases[FSource.At(Value)^.B + Index]);
  end;
  FTarget.Insert(Instruction, FEmitter.Block, NoValue);
end;

procedure TCloner.CloneEdge(const Edge: TEdge; From: TBlock; IsInside: Boolean);
var
  Phi, Item: TValue;
begin
  if IsInside then
    FTarget.AddEdge(From, FBlocks.Items[Edge.Block])
  else
    FTarget.AddEdge(From, Edge.Block);
  Phi := FSource.BlockAt(Edge.Block)^.First;
  while FSource.At(Phi)^.Op = opPhi do
  begin
    Item := CopyOf(FSource.ListItem(Phi, Edge.Index));
    if IsInside then
      FTarget.AppendListItem(FValues.Items[Phi], Item)
    else
      FTarget.AppendListItem(Phi, Item);
    Phi := FSource.At(Phi)^.Next;
  end;
end;

procedure TCloner.CloneBlocks(const Blocks: array of TBlock; OuterLanding: TBlock; WithReturns: Boolean);
var
  Block, Landing: TBlock;
  Phi: TValue;
  Index: Integer;
begin
  for Block in Blocks do
  begin
    while FBlocks.Count <= Block do
      FBlocks.Add(NoBlock);
    if FBlocks.Items[Block] = NoBlock then
      FBlocks.Items[Block] := FTarget.AddBlock(OuterLanding);
  end;
  FEmitter.Before := NoValue;
  for Block in Blocks do
  begin
    FEmitter.Block := FBlocks.Items[Block];
    FTarget.BlockAt(FEmitter.Block)^.Kind := FSource.BlockAt(Block)^.Kind;
    Landing := FSource.BlockAt(Block)^.Landing;
    if BlockCopyOf(Landing) <> NoBlock then
      Landing := BlockCopyOf(Landing);
    if Landing <> NoBlock then
      FTarget.BlockAt(FEmitter.Block)^.Landing := Landing;
    Phi := FSource.BlockAt(Block)^.First;
    while (Block <> Blocks[0]) and (FSource.At(Phi)^.Op = opPhi) do
    begin
      Bind(Phi, FTarget.AddPhi(FEmitter.Block, FSource.TypeOf(Phi)));
      Phi := FSource.At(Phi)^.Next;
    end;
    CloneBody(Block);
    if WithReturns or (FSource.Terminator(Block)^.Op <> opReturn) then
      CloneTerminator(FSource.BlockAt(Block)^.Last, FSource.Terminator(Block)^);
  end;
  for Block in Blocks do
    for Index := 0 to FSource.SuccessorCount(Block) - 1 do
      CloneEdge(FSource.SuccessorEdge(Block, Index), FBlocks.Items[Block],
        (FSource.Successor(Block, Index) <> Blocks[0]) and (BlockCopyOf(FSource.Successor(Block, Index)) <> NoBlock));
end;

function TCloner.CloneRoutine(Flow: TFlow): TRoutine;
var
  Source: TRoutine;
  Value: TValue;
  Count: Integer;
begin
  Source := FEmitter.Routine;
  Count := 1;
  for Value := 1 to Source.Instructions.Count - 1 do
    Inc(Count, Ord(not (Source.At(Value)^.Op in [opNothing, opCopy])));
  Result := Source.EmptyTwin;
  Result.Instructions.Reserve(Count);
  Result.Blocks.Reserve(Flow.Order.Count + 1);
  FEmitter.Routine := Result;
  Start(Source);
  FBlocks.Items[EntryBlock] := EntryBlock;
  Value := Source.BlockAt(EntryBlock)^.First;
  while Source.At(Value)^.Op = opParameter do
  begin
    Bind(Value, FTarget.Insert(Source.At(Value)^, EntryBlock, NoValue));
    Value := Source.At(Value)^.Next;
  end;
  CloneBlocks(Flow.Order.Items[0..Flow.Order.Count - 1], NoBlock, True);
  FEmitter.Routine := Source;
end;

procedure TCloner.OpenGroups;
begin
  Start(FEmitter.Routine);
  FGroups.Reset(FTarget.Blocks.Count, 0);
end;

procedure TCloner.AddToGroup(Block: TBlock; Group: Integer);
begin
  FGroups.Items[Block] := Group;
end;

procedure TCloner.DemoteOperand(User: TValue; Index: Integer);
var
  Value, Before: TValue;
  Home: TBlock;
begin
  Value := FTarget.Operand(User, Index);
  Home := FTarget.At(Value)^.Block;
  if FGroups.Items[Home] = 0 then
    Exit;
  Before := User;
  if FTarget.At(User)^.Op = opPhi then
    Before := FTarget.BlockAt(FTarget.Predecessor(FTarget.At(User)^.Block, Index))^.Last;
  if FGroups.Items[FTarget.At(Before)^.Block] = FGroups.Items[Home] then
    Exit;
  if FVariables.Items[Value] < 0 then
  begin
    FVariables.Items[Value] := FTarget.Variables.Add(FTarget.TypeOf(Value));
    if FTarget.At(Value)^.Op = opPhi then
      FTarget.Insert(MakeInstruction(opSet, vtVoid, Value, NoValue, FVariables.Items[Value]), Home,
        FTarget.FirstAfterPhis(Home))
    else
      FTarget.Insert(MakeInstruction(opSet, vtVoid, Value, NoValue, FVariables.Items[Value]), Home,
        FTarget.At(Value)^.Next);
  end;
  Value := FTarget.Insert(MakeInstruction(opGet, FTarget.TypeOf(Value), NoValue, NoValue, FVariables.Items[Value]),
    FTarget.At(Before)^.Block, Before);
  FTarget.SetOperand(User, Index, Value);
end;

procedure TCloner.CloseGroups;
var
  User: TValue;
  Index: Integer;
begin
  FVariables.Reset(FTarget.Instructions.Count, -1);
  for User := 1 to FVariables.Count - 1 do
    if FTarget.At(User)^.Block <> NoBlock then
      for Index := 0 to FTarget.OperandCount(User) - 1 do
        DemoteOperand(User, Index);
end;

function TCloner.Duplicate(const Blocks: array of TBlock; Predecessor: Integer): TBlock;
var
  Value: TValue;
  Block: TBlock;
  Incoming: TEdge;
begin
  Value := FSource.BlockAt(Blocks[0])^.First;
  while FSource.At(Value)^.Op = opPhi do
  begin
    Bind(Value, FSource.ListItem(Value, Predecessor));
    Value := FSource.At(Value)^.Next;
  end;
  Incoming := FSource.PredecessorEdge(Blocks[0], Predecessor);
  CloneBlocks(Blocks, NoBlock, True);
  Result := FBlocks.Items[Blocks[0]];
  FTarget.Redirect(Incoming.Block, Incoming.Index, Result);
  for Block in Blocks do
  begin
    FBlocks.Items[Block] := NoBlock;
    Value := FSource.BlockAt(Block)^.First;
    while Value <> NoValue do
    begin
      Bind(Value, NoValue);
      Value := FSource.At(Value)^.Next;
    end;
  end;
end;

end.
