{ Decides which values share a slot, and where each value is stored.

  A block parameter that lives in the frame should have the slot of its arguments, or each edge would copy within the
  frame. So parameters and arguments are joined into webs, and a member leaves its web if another is live where it is
  defined. In SSA form, that finds every pair that overlaps.

  A value never changes, so one store at its definition can stand for all those that the allocator made. It does when
  it runs less often than they do together. }
unit Codegen.Spills;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.BitSets, Base.Vectors, Codegen.Code, Codegen.Liveness, Codegen.RegisterState;

type
  TSpillPlanner = class
  private
    Code: TCode;
    Liveness: TLiveness;
    { By value: another in its web, or itself at the root; the block that it was last joined to a parameter of. }
    Webs, JoinedAt: TIntegers;
    { The roots of the webs with a parameter in the frame, and the values that are still in such a web. }
    Wanted, Members: TBitSet;
    function Root(Value: TVirtual): TVirtual;
    function CanShare(Value: TVirtual): Boolean;
    procedure JoinWebs(Block: Integer);
    procedure FindMembers;
    procedure CheckDefinition(Value: TVirtual);
    procedure RemoveOverlaps(Block: Integer);
    procedure StoreAtDefinition(Value: TVirtual);
  public
    constructor Create(ACode: TCode; ALiveness: TLiveness);
    procedure ShareSlots;
    procedure PlaceStores(State: TRegisterState);
  end;

implementation

uses Base.Sorting, Codegen.LiveSets, Codegen.Registers;

constructor TSpillPlanner.Create(ACode: TCode; ALiveness: TLiveness);
begin
  inherited Create;
  Code := ACode;
  Liveness := ALiveness;
end;

function TSpillPlanner.Root(Value: TVirtual): TVirtual;
begin
  Result := Value;
  while Webs[Result] <> Result do
  begin
    Webs[Result] := Webs[Webs[Result]];
    Result := Webs[Result];
  end;
end;

function TSpillPlanner.CanShare(Value: TVirtual): Boolean;
var
  Candidate: PVirtualRecord;
begin
  Candidate := Code.VirtualAt(Value);
  Result := (Candidate^.Recipe = None) and not (vfGuarded in Candidate^.Flags) and
    ((Candidate^.Slot = None) or not Code.Objects.Items[Candidate^.Slot].IsArgument);
end;

{ An argument that lives on, that two parameters take, or that is another parameter of the block is sure to overlap.
  It would only tie two webs together. }
procedure TSpillPlanner.JoinWebs(Block: Integer);
var
  Target: PMachineBlock;
  Edge, Index: Integer;
  Parameter, Argument: TVirtual;
  Source: PVirtualRecord;
begin
  Target := Code.BlockAt(Block);
  Liveness.Sets.Open(Block);
  for Index := 0 to Target^.ParameterCount - 1 do
  begin
    Parameter := Code.OperandAt(Target^.FirstParameter + Index)^.Value;
    Edge := Target^.FirstIncoming;
    while (Edge <> None) and CanShare(Parameter) do
    begin
      Argument := Code.OperandAt(Code.EdgeAt(Edge)^.FirstArgument + Index)^.Value;
      Source := Code.VirtualAt(Argument);
      if CanShare(Argument) and not Liveness.Sets.Contains(Argument) and (JoinedAt[Argument] <> Block) and
        ((Source^.Block <> Block) or (Source^.Definition <> None)) then
      begin
        JoinedAt[Argument] := Block;
        Webs[Root(Argument)] := Root(Parameter);
      end;
      Edge := Code.EdgeAt(Edge)^.NextIncoming;
    end;
  end;
end;

procedure TSpillPlanner.FindMembers;
var
  Value: TVirtual;
  Candidate: PVirtualRecord;
begin
  Wanted.Reset(Code.Virtuals.Count);
  Members.Reset(Code.Virtuals.Count + 64);
  for Value := 1 to Code.Virtuals.Count - 1 do
  begin
    Candidate := Code.VirtualAt(Value);
    if (Candidate^.Block <> None) and (Candidate^.Definition = None) and CanShare(Value) and
      (Code.OperandAt(Candidate^.DefiningOperand)^.Location = InSlot) then
      Wanted.Include(Root(Value));
  end;
  for Value := 1 to Code.Virtuals.Count - 1 do
    if Wanted.Contains(Root(Value)) then
      Members.Include(Value);
end;

{ The values that are live after the definition must be open. Among too many, it is taken to overlap. }
procedure TSpillPlanner.CheckDefinition(Value: TVirtual);
const
  SearchLimit = 500;
var
  Sets: TLiveSets;
  Place, Index, Searched: Integer;
  Web: TVirtual;
  Bits: QWord;
begin
  Sets := Liveness.Sets;
  Sets.Exclude(Value);
  if not Members.Contains(Value) then
    Exit;
  Web := Root(Value);
  Searched := 0;
  Sets.Compact;
  for Place := 0 to Sets.Listed.Count - 1 do
  begin
    Index := Sets.Listed[Place];
    Bits := Sets.Words[Index] and Members.Words[Index];
    while Bits <> 0 do
    begin
      Inc(Searched);
      if (Webs.Items[Index * 64 + LowestBit(Bits)] = Web) or (Searched > SearchLimit) then
      begin
        Members.Exclude(Value);
        Exit;
      end;
      Bits := Bits and (Bits - 1);
    end;
  end;
end;

procedure TSpillPlanner.RemoveOverlaps(Block: Integer);
var
  Index, Number: Integer;
  Instruction: PMachineInstruction;
  Operand: POperand;
begin
  Liveness.OpenEnd(Block);
  Index := Code.BlockAt(Block)^.Last;
  while Index <> None do
  begin
    Instruction := Code.At(Index);
    if not (mfAdded in Instruction^.Flags) then
      for Number := Instruction^.FirstOperand to Instruction^.FirstOperand + Instruction^.OperandCount - 1 do
      begin
        Operand := Code.OperandAt(Number);
        if ofEarly in Operand^.Flags then
          Members.Exclude(Operand^.Value);
        if ofWritten in Operand^.Flags then
          CheckDefinition(Operand^.Value)
        else if Members.Contains(Operand^.Value) then
          Liveness.Sets.Include(Operand^.Value);
      end;
    Index := Instruction^.Previous;
  end;
  for Number := 0 to Code.BlockAt(Block)^.ParameterCount - 1 do
    CheckDefinition(Code.OperandAt(Code.BlockAt(Block)^.FirstParameter + Number)^.Value);
end;

procedure TSpillPlanner.ShareSlots;
var
  Rank: Integer;
  Value, Web: TVirtual;
begin
  ListIndices(Webs, Code.Virtuals.Count);
  JoinedAt.Reset(Code.Virtuals.Count, None);
  for Rank := 0 to Code.Order.Count - 1 do
    if Code.BlockAt(Code.Order[Rank])^.ParameterCount > 0 then
      JoinWebs(Code.Order[Rank]);
  FindMembers;
  for Value := 1 to Code.Virtuals.Count - 1 do
    Webs[Value] := Root(Value);
  for Rank := 0 to Code.Order.Count - 1 do
    RemoveOverlaps(Code.Order[Rank]);
  { From here on, JoinedAt holds each web's slot. }
  JoinedAt.Reset(Code.Virtuals.Count, None);
  for Value := 1 to Code.Virtuals.Count - 1 do
    if Members.Contains(Value) then
    begin
      Web := Webs[Value];
      if JoinedAt[Web] = None then
        JoinedAt[Web] := Code.SlotOf(Value);
      Code.VirtualAt(Value)^.Slot := JoinedAt[Web];
    end;
end;

procedure TSpillPlanner.StoreAtDefinition(Value: TVirtual);
var
  Stored: PVirtualRecord;
  Place: TRegister;
  Before: Integer;
begin
  Stored := Code.VirtualAt(Value);
  Include(Stored^.Flags, vfStored);
  Place := Code.OperandAt(Stored^.DefiningOperand)^.Location;
  if Place = InSlot then
    Exit;
  if Stored^.Definition = None then
    Before := Code.BlockAt(Stored^.Block)^.First
  else
    Before := Code.At(Stored^.Definition)^.Next;
  Code.Link(Code.AddMove(Value, InSlot, Value, Place), Stored^.Block, Before);
end;

procedure TSpillPlanner.PlaceStores(State: TRegisterState);
var
  Index: Integer;
  Value: TVirtual;
  Spilled: PVirtualRecord;
begin
  for Index := 0 to Liveness.Guarded.Count - 1 do
    StoreAtDefinition(Liveness.Guarded[Index]);
  for Index := 0 to State.Spills.Count - 1 do
  begin
    Value := Code.OperandAt(Code.At(State.Spills.Items[Index].Instruction)^.FirstOperand)^.Value;
    Spilled := Code.VirtualAt(Value);
    if not (vfStored in Spilled^.Flags) and (Spilled^.StoreCost >= Code.BlockAt(Spilled^.Block)^.Frequency) then
      StoreAtDefinition(Value);
    if vfStored in Spilled^.Flags then
      Code.Unlink(State.Spills.Items[Index].Instruction, State.Spills.Items[Index].Block);
  end;
end;

end.
