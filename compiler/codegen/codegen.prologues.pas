{ Decides where a routine builds its frame (shrink-wrapping).

  A block needs the frame if it calls, or touches a slot or a preserved register, and so does every block after it. If a
  return can be reached without such a block, the prologue goes on the edges that lead into them instead of at the
  entry. A short returning block that both kinds of path share is copied, so that the early way out has no epilogue. }
unit Codegen.Prologues;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code;

type
  TProloguePlanner = class
  private
    Code: TCode;
    { By block: whether it needs the frame itself, and whether it runs with one. }
    Needs, IsFramed: TBooleans;
    Work, Frameless, Entries, Exits: TIntegers;
    function NeedsFrame(Block: Integer): Boolean;
    procedure SpreadFrames;
    function IsBareReturn(Block: Integer): Boolean;
    function FindBorder: Boolean;
    procedure AddPrologue(Block, Before: Integer);
    procedure EnterFrame(Edge: Integer);
    procedure ReturnEarly(Edge: Integer);
  public
    constructor Create(ACode: TCode);
    procedure Run(MayShrink: Boolean);
  end;

implementation

uses Base.Positions, Codegen.Registers;

const
  MostPrologues = 3;
  LongestCopy = 6;

constructor TProloguePlanner.Create(ACode: TCode);
begin
  inherited Create;
  Code := ACode;
end;

function TProloguePlanner.NeedsFrame(Block: Integer): Boolean;
var
  Index, Number: Integer;
  Instruction: PMachineInstruction;
  Place: TRegister;
begin
  Result := True;
  if (Code.BlockAt(Block)^.Landing <> None) or Code.BlockAt(Block)^.IsLanding then
    Exit;
  Index := Code.BlockAt(Block)^.First;
  while Index <> None do
  begin
    Instruction := Code.At(Index);
    if (mfCalls in Instruction^.Flags) or (Instruction^.Address.Kind = akFrame) then
      Exit;
    if Instruction^.Opcode <> moEntry then
      for Number := Instruction^.FirstOperand to Instruction^.FirstOperand + Instruction^.OperandCount - 1 do
      begin
        Place := Code.OperandAt(Number)^.Location;
        if (Place = InSlot) or Has(Code.Facts.Preserved, Place) then
          Exit;
      end;
    Index := Instruction^.Next;
  end;
  Result := False;
end;

procedure TProloguePlanner.SpreadFrames;
var
  Block, Index, Next: Integer;
begin
  Work.Clear;
  Needs.Resize(Code.Blocks.Count);
  IsFramed.Resize(Code.Blocks.Count);
  for Block := FirstBlock to Code.Blocks.Count - 1 do
  begin
    Needs[Block] := NeedsFrame(Block);
    IsFramed[Block] := Needs[Block];
    if Needs[Block] then
      Work.Add(Block);
  end;
  while Work.Count > 0 do
  begin
    Block := Work.Pop;
    for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
    begin
      Next := Code.Successor(Block, Index);
      if not IsFramed[Next] then
        Work.Add(Next);
      IsFramed[Next] := True;
    end;
  end;
end;

{ Whether a few instructions that need no frame lead straight from the block's start to a return. They go in Work. }
function TProloguePlanner.IsBareReturn(Block: Integer): Boolean;
var
  Index, Steps: Integer;
begin
  Result := False;
  Work.Clear;
  Index := Code.BlockAt(Block)^.First;
  for Steps := 1 to LongestCopy do
  begin
    if Needs[Block] then
      Break;
    if Code.At(Index)^.Opcode = moJump then
    begin
      Block := Code.Successor(Block, 0);
      Index := Code.BlockAt(Block)^.First;
      Continue;
    end;
    Work.Add(Index);
    if Code.At(Index)^.Opcode in [moReturn, moTailCall] then
      Exit(True);
    Index := Code.At(Index)^.Next;
    if Index = None then
      Break;
  end;
end;

{ Lists the edges that leave the blocks with no frame. Returns whether it pays to do without one there. }
function TProloguePlanner.FindBorder: Boolean;
var
  Done, Block, Index, Next: Integer;
  Bare: PMachineBlock;
begin
  Result := False;
  Entries.Clear;
  Exits.Clear;
  Frameless.Reset(1, FirstBlock);
  Code.BlockAt(FirstBlock)^.IsFrameless := True;
  Done := 0;
  while Done < Frameless.Count do
  begin
    Block := Frameless[Done];
    Inc(Done);
    Bare := Code.BlockAt(Block);
    if (Code.At(Bare^.Last)^.Opcode in [moReturn, moTailCall]) and not Bare^.IsCold then
      Result := True;
    for Index := Bare^.FirstEdge to Bare^.FirstEdge + Bare^.EdgeCount - 1 do
    begin
      Next := Code.EdgeAt(Index)^.Target;
      if not IsFramed[Next] then
      begin
        if not Code.BlockAt(Next)^.IsFrameless then
          Frameless.Add(Next);
        Code.BlockAt(Next)^.IsFrameless := True;
      end
      else if not IsBareReturn(Next) then
        Entries.Add(Index)
      else
      begin
        Exits.Add(Index);
        Result := Result or not (Bare^.IsCold or Code.EdgeAt(Index)^.IsUnlikely);
      end;
    end;
  end;
  Result := Result and (Entries.Count <= MostPrologues);
end;

procedure TProloguePlanner.AddPrologue(Block, Before: Integer);
begin
  Code.Link(Code.AddInstruction(moPrologue, NoPosition), Block, Before);
  Code.BlockAt(Block)^.IsFrameless := True;
end;

procedure TProloguePlanner.EnterFrame(Edge: Integer);
var
  Block: Integer;
begin
  Block := Code.EdgeAt(Edge)^.Target;
  if Code.BlockAt(Block)^.IncomingCount = 1 then
    AddPrologue(Block, Code.BlockAt(Block)^.First)
  else
  begin
    Block := Code.HostOfEdge(Edge);
    AddPrologue(Block, Code.BlockAt(Block)^.Last);
  end;
end;

procedure TProloguePlanner.ReturnEarly(Edge: Integer);
var
  Host, Index: Integer;
begin
  IsBareReturn(Code.EdgeAt(Edge)^.Target);
  Host := Code.HostOfEdge(Edge);
  Code.BlockAt(Host)^.IsFrameless := True;
  Code.BlockAt(Host)^.EdgeCount := 0;
  Code.Unlink(Code.BlockAt(Host)^.Last, Host);
  for Index := 0 to Work.Count - 1 do
    Code.Link(Code.Instructions.Add(Code.Instructions.Items[Work[Index]]), Host, None);
end;

procedure TProloguePlanner.Run(MayShrink: Boolean);
var
  Index: Integer;
begin
  Frameless.Clear;
  if MayShrink and not Code.HasFramePointer and not NeedsFrame(FirstBlock) then
  begin
    SpreadFrames;
    if FindBorder then
    begin
      for Index := 0 to Exits.Count - 1 do
        ReturnEarly(Exits[Index]);
      for Index := 0 to Entries.Count - 1 do
        EnterFrame(Entries[Index]);
      Exit;
    end;
  end;
  for Index := 0 to Frameless.Count - 1 do
    Code.BlockAt(Frameless[Index])^.IsFrameless := False;
  AddPrologue(FirstBlock, Code.At(Code.BlockAt(FirstBlock)^.First)^.Next);
end;

end.
