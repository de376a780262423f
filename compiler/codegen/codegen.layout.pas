{ Settles the order in which the blocks are written, once allocation has added its own.

  A block that only jumps is passed over. A block on an edge goes just before its target, a back edge's last, so that
  it falls through. Cold ones go to the end. }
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
    Deferred: TIntegers;
    function OnlyJumps(Block: Integer): Boolean;
    procedure SkipEmptyBlocks;
    procedure Place(Block: Integer);
    procedure PlaceEdgeBlocks(Target: Integer; Backward: Boolean);
    procedure PlaceReturns(Block, Next: Integer);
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

uses Codegen.Liveness;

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

procedure TLayout.Place(Block: Integer);
begin
  if Onward[Block] = Block then
    Blocks.Add(Block);
end;

procedure TLayout.PlaceEdgeBlocks(Target: Integer; Backward: Boolean);
var
  Index: Integer;
  Edge: PMachineEdge;
begin
  Index := Code.BlockAt(Target)^.FirstIncoming;
  while Index <> None do
  begin
    Edge := Code.EdgeAt(Index);
    Index := Edge^.NextIncoming;
    if (Edge^.Target = Target) or (Code.BlockAt(Edge^.Target)^.EdgeCount = 0) or
      ((Code.BlockAt(Edge^.Source)^.Rank >= Code.BlockAt(Target)^.Rank) <> Backward) then
      Continue;
    if Code.BlockAt(Edge^.Target)^.IsCold and not Code.BlockAt(Target)^.IsCold then
      Deferred.Add(Edge^.Target)
    else
      Place(Edge^.Target);
  end;
end;

{ An early return on an edge follows its branch, unless another successor does. }
procedure TLayout.PlaceReturns(Block, Next: Integer);
var
  Index, Target: Integer;
  FallsOn: Boolean;
begin
  FallsOn := False;
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
    FallsOn := FallsOn or (Code.Successor(Block, Index) = Next) and not Code.BlockAt(Next)^.IsCold;
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
  begin
    Target := Code.Successor(Block, Index);
    if not Code.BlockAt(Target)^.IsOnEdge or (Code.BlockAt(Target)^.EdgeCount > 0) then
      Continue;
    if FallsOn then
      Deferred.Add(Target)
    else
      Place(Target);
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
begin
  SkipEmptyBlocks;
  Blocks.Clear;
  Deferred.Clear;
  for Index := 0 to Code.Order.Count - 1 do
  begin
    Block := Code.Order[Index];
    PlaceEdgeBlocks(Block, False);
    PlaceEdgeBlocks(Block, True);
    Place(Block);
    if Code.BlockAt(Block)^.IsFrameless then
      PlaceReturns(Block, Code.Order[(Index + 1) mod Code.Order.Count]);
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
