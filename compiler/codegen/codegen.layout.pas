{ Settles the order in which the blocks are written, once allocation has added its own.

  A block that only jumps is passed over. Blocks on the edges to one target are merged if they are alike. Each goes
  where it saves a jump: after its source or before its target. Cold ones go to the end. }
unit Codegen.Layout;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code;

type
  TLayout = class
  private
    Code: TCode;
    { By block: where control that enters it first does something. }
    Onward: TIntegers;
    IsPlaced: TBooleans;
    Deferred, Incoming: TIntegers;
    function OnlyJumps(Block: Integer): Boolean;
    procedure SkipEmptyBlocks;
    function IsWaiting(Block: Integer): Boolean; inline;
    function IsSameInstruction(Left, Right: PMachineInstruction): Boolean;
    function HaveSameCode(Left, Right: Integer): Boolean;
    procedure ListEdgeBlocks(Target: Integer);
    procedure MergeEdgeBlocks(Target: Integer);
    function IsBackward(EdgeBlock: Integer): Boolean;
    procedure Place(Block: Integer);
    function FallingFrequency(Target: Integer): Int64;
    procedure PlaceBefore(Target: Integer);
    procedure PlaceAfter(Block, Next: Integer);
    procedure RotateLoop(Last: Integer);
    procedure MarkTargets;
  public
    Blocks: TIntegers;
    { By block: whether something jumps to it; whether it is the top of a loop worth aligning. }
    IsTarget, IsLoopTop: TBooleans;
    constructor Create(ACode: TCode);
    procedure Run;
    function Ends(Block, Opcode: Integer): Boolean;
    function Destination(Block, Edge: Integer): Integer;
  end;

implementation

uses Codegen.Liveness, Codegen.Registers;

constructor TLayout.Create(ACode: TCode);
begin
  inherited Create;
  Code := ACode;
end;

function TLayout.Destination(Block, Edge: Integer): Integer;
begin
  Result := Code.Successor(Block, Edge);
  while Onward.Items[Result] <> Result do
  begin
    Onward.Items[Result] := Onward.Items[Onward.Items[Result]];
    Result := Onward.Items[Result];
  end;
end;

function TLayout.IsWaiting(Block: Integer): Boolean;
begin
  Result := (Onward.Items[Block] = Block) and not IsPlaced.Items[Block];
end;

function TLayout.OnlyJumps(Block: Integer): Boolean;
begin
  Result := (Code.BlockAt(Block)^.First <> None) and (Code.At(Code.BlockAt(Block)^.First)^.Opcode = moJump) and
    not Code.BlockAt(Block)^.IsLanding;
end;

{ In a cycle of such blocks, the last one leads to itself and so stays. }
procedure TLayout.SkipEmptyBlocks;
var
  Block: Integer;
begin
  Onward.Resize(Code.Blocks.Count);
  for Block := 0 to Code.Blocks.Count - 1 do
    Onward[Block] := Block;
  for Block := FirstBlock to Code.Blocks.Count - 1 do
    if OnlyJumps(Block) then
      Onward[Block] := Destination(Block, 0);
end;

function TLayout.IsSameInstruction(Left, Right: PMachineInstruction): Boolean;
var
  Index: Integer;
  First, Second: POperand;
begin
  Result := (Left^.Opcode = Right^.Opcode) and (Left^.Size = Right^.Size) and
    (Left^.OperandCount = Right^.OperandCount);
  for Index := 0 to Left^.OperandCount - 1 do
    if Result then
    begin
      First := Code.OperandAt(Left^.FirstOperand + Index);
      Second := Code.OperandAt(Right^.FirstOperand + Index);
      Result := (First^.Location = Second^.Location) and
        ((First^.Value = Second^.Value) or (First^.Location <> InSlot) and (Left^.Opcode in [moMove, moExchange]));
    end;
end;

{ For two blocks on edges to one target. }
function TLayout.HaveSameCode(Left, Right: Integer): Boolean;
begin
  if (Code.BlockAt(Left)^.IsFrameless <> Code.BlockAt(Right)^.IsFrameless) or
    (Code.BlockAt(Left)^.IsCold <> Code.BlockAt(Right)^.IsCold) then
    Exit(False);
  Left := Code.BlockAt(Left)^.First;
  Right := Code.BlockAt(Right)^.First;
  while (Left <> None) and (Right <> None) and IsSameInstruction(Code.At(Left), Code.At(Right)) do
  begin
    Left := Code.At(Left)^.Next;
    Right := Code.At(Right)^.Next;
  end;
  Result := Left = Right;
end;

{ Lists in Incoming the blocks on the target's edges that are still to be placed and lead on to it. }
procedure TLayout.ListEdgeBlocks(Target: Integer);
var
  Index, Block: Integer;
begin
  Incoming.Clear;
  Index := Code.BlockAt(Target)^.FirstIncoming;
  while Index <> None do
  begin
    Block := Code.EdgeAt(Index)^.Target;
    if (Block <> Target) and IsWaiting(Block) and (Code.BlockAt(Block)^.EdgeCount > 0) then
      Incoming.Add(Block);
    Index := Code.EdgeAt(Index)^.NextIncoming;
  end;
end;

procedure TLayout.MergeEdgeBlocks(Target: Integer);
const
  MostKinds = 8;
var
  Index, Kinds, Kind, Block: Integer;
begin
  ListEdgeBlocks(Target);
  Kinds := 0;
  for Index := 0 to Incoming.Count - 1 do
  begin
    Block := Incoming[Index];
    Kind := 0;
    while (Kind < Kinds) and not HaveSameCode(Incoming[Kind], Block) do
      Inc(Kind);
    if Kind < Kinds then
    begin
      Onward[Block] := Incoming[Kind];
      Inc(Code.BlockAt(Incoming[Kind])^.Frequency, Code.BlockAt(Block)^.Frequency);
    end
    else if Kinds < MostKinds then
    begin
      Incoming[Kinds] := Block;
      Inc(Kinds);
    end;
  end;
end;

function TLayout.IsBackward(EdgeBlock: Integer): Boolean;
begin
  Result := Code.BlockAt(Code.EdgeAt(Code.BlockAt(EdgeBlock)^.FirstIncoming)^.Source)^.Rank >=
    Code.BlockAt(Code.Successor(EdgeBlock, 0))^.Rank;
end;

procedure TLayout.Place(Block: Integer);
begin
  if IsWaiting(Block) then
    Blocks.Add(Block);
  IsPlaced[Block] := True;
end;

{ How often the block that was placed last goes straight to the target. }
function TLayout.FallingFrequency(Target: Integer): Int64;
var
  Last: PMachineBlock;
  Index: Integer;
begin
  Result := 0;
  if Blocks.Count = 0 then
    Exit;
  Last := Code.BlockAt(Blocks.Last);
  if Last^.EdgeCount <= 2 then
    for Index := 0 to Last^.EdgeCount - 1 do
      if Destination(Blocks.Last, Index) = Target then
        Result := Code.EdgeAt(Last^.FirstEdge + Index)^.Frequency;
end;

{ The most frequent one goes last and falls through, unless it would get in the way of a more frequent edge. }
procedure TLayout.PlaceBefore(Target: Integer);
var
  Index, Best: Integer;
  Falling: Int64;
begin
  ListEdgeBlocks(Target);
  Falling := FallingFrequency(Target);
  Best := None;
  for Index := 0 to Incoming.Count - 1 do
    if (Code.BlockAt(Incoming[Index])^.Frequency > Code.BlockAt(Best)^.Frequency) and
      (Code.BlockAt(Incoming[Index])^.IsCold <= Code.BlockAt(Target)^.IsCold) then
      Best := Incoming[Index];
  if 2 * Code.BlockAt(Best)^.Frequency < Falling then
    Best := None;
  for Index := 0 to Incoming.Count - 1 do
    if (Best = None) or (Code.BlockAt(Incoming[Index])^.IsCold > Code.BlockAt(Target)^.IsCold) then
      Deferred.Add(Incoming[Index])
    else if Incoming[Index] <> Best then
      Place(Incoming[Index]);
  if Best <> None then
    Place(Best);
end;

{ A branch whose targets both lie elsewhere can at least fall into a block on one of its edges. }
procedure TLayout.PlaceAfter(Block, Next: Integer);
var
  Index, Target: Integer;
  Falls: Boolean;
  OnEdge: PMachineBlock;
begin
  Falls := not Ends(Block, moBranch);
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
    if not Falls then
      Falls := (Destination(Block, Index) = Onward[Next]) and
        (Code.BlockAt(Next)^.IsCold = Code.BlockAt(Block)^.IsCold);
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
  begin
    Target := Code.Successor(Block, Index);
    OnEdge := Code.BlockAt(Target);
    if not OnEdge^.IsOnEdge or not IsWaiting(Target) then
      Continue;
    if not Falls and (OnEdge^.IsCold = Code.BlockAt(Block)^.IsCold) and
      ((OnEdge^.EdgeCount = 0) or not IsBackward(Target)) then
    begin
      Place(Target);
      Falls := True;
    end
    else if OnEdge^.EdgeCount = 0 then
      Deferred.Add(Target);
  end;
end;

function TLayout.Ends(Block, Opcode: Integer): Boolean;
begin
  Result := Code.At(Code.BlockAt(Block)^.Last)^.Opcode = Opcode;
end;

{ A loop that ends by jumping to its top has the blocks after its last way out moved to the front. Each iteration then
  takes one jump less, and entering the loop takes one more. }
procedure TLayout.RotateLoop(Last: Integer);
const
  Reach = 16;
var
  Top, Exiting, Index: Integer;
begin
  if not Ends(Blocks[Last], moJump) or Code.BlockAt(Blocks[Last])^.IsCold then
    Exit;
  Top := Code.BlockAt(Destination(Blocks[Last], 0))^.Rank;
  if (Top >= Last) or (Top <= 0) or (Last - Top > Reach) then
    Exit;
  Exiting := Last - 1;
  while not (Ends(Blocks[Exiting], moBranch) and
    ((Destination(Blocks[Exiting], 0) = Blocks[Last + 1]) or (Destination(Blocks[Exiting], 1) = Blocks[Last + 1]))) do
  begin
    if Exiting = Top then
      Exit;
    Dec(Exiting);
  end;
  Deferred.Clear;
  for Index := Exiting + 1 to Last do
    Deferred.Add(Blocks[Index]);
  for Index := Top to Exiting do
    Deferred.Add(Blocks[Index]);
  for Index := Top to Last do
  begin
    Blocks[Index] := Deferred[Index - Top];
    Code.BlockAt(Blocks[Index])^.Rank := Index;
  end;
end;

procedure TLayout.MarkTargets;
var
  Index, Block, Edge, Target: Integer;
  Source: PMachineBlock;
begin
  IsTarget.Reset(Code.Blocks.Count, False);
  IsLoopTop.Reset(Code.Blocks.Count, False);
  for Index := 0 to Blocks.Count - 1 do
  begin
    Block := Blocks[Index];
    Source := Code.BlockAt(Block);
    if Source^.IsLanding then
      IsTarget[Block] := True;
    for Edge := 0 to Source^.EdgeCount - 1 do
    begin
      Target := Destination(Block, Edge);
      if (Code.BlockAt(Target)^.Rank <> Index + 1) or Ends(Block, moJumpTable) or
        Ends(Destination(Block, 0), moJumpTable) or
        (Edge = 1) and (Target = Destination(Block, 0)) then
        IsTarget[Target] := True;
      if (Code.BlockAt(Target)^.Rank <= Index) and not Source^.IsCold and (Source^.Loop <> None) and
        Code.LoopAt(Source^.Loop)^.IsInnermost and (Source^.Frequency >= 2 * EntryFrequency) and
        not CallsOften(Code, Code.LoopAt(Source^.Loop)) then
        IsLoopTop[Target] := True;
    end;
  end;
end;

procedure TLayout.Run;
var
  Index, Block: Integer;
  HasEdgeBlocks: Boolean;
begin
  SkipEmptyBlocks;
  IsPlaced.Reset(Code.Blocks.Count, False);
  HasEdgeBlocks := Code.BlockAt(Code.Blocks.Count - 1)^.IsOnEdge;
  if HasEdgeBlocks then
    for Index := 1 to Code.Order.Count - 1 do
      MergeEdgeBlocks(Code.Order[Index]);
  Blocks.Clear;
  Deferred.Clear;
  for Index := 0 to Code.Order.Count - 1 do
  begin
    Block := Code.Order[Index];
    if HasEdgeBlocks then
      PlaceBefore(Block);
    Place(Block);
    if HasEdgeBlocks then
      PlaceAfter(Block, Code.Order[(Index + 1) mod Code.Order.Count]);
  end;
  for Index := 0 to Deferred.Count - 1 do
    Place(Deferred[Index]);
  for Index := 0 to Blocks.Count - 1 do
    Code.BlockAt(Blocks[Index])^.Rank := Index;
  if Code.Loops.Count > 1 then
    for Index := 1 to Blocks.Count - 2 do
      RotateLoop(Index);
  MarkTargets;
end;

end.
