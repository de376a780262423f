{ Checks an allocation by running the code on names instead of numbers.

  The allocator's record of a block's start is taken as a claim: these values are in these registers, and the other live
  ones are in their slots. From that claim each block is run, moves copying names between places, and each operand must
  find its own name. Each edge must then bear out its target's claim. So a wrong claim cannot hide a wrong allocation. }
unit Codegen.Checker;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code, Codegen.Liveness, Codegen.Registers, Codegen.RegisterState;

type
  TChange = record
    Place: Integer;
    Before: TVirtual;
  end;

  TAllocationChecker = class
  private
    Code: TCode;
    State: TRegisterState;
    Liveness: TLiveness;
    { By place, which is a register or a slot counted on from the registers: the value that it holds. }
    Contents: TIntegers;
    Changes: specialize TVector<TChange>;
    Live, Guards: TIntegers;
    Fault: string;
    procedure Report(const Text: string; Value: TVirtual; Block: Integer);
    function PlaceOf(Value: TVirtual; Location: TRegister): Integer;
    procedure Put(Place: Integer; Value: TVirtual);
    procedure Undo(Count: Integer);
    function IsClaimedInSlot(Value: TVirtual; Block: Integer): Boolean;
    procedure Assume(Block: Integer);
    procedure CheckOverlaps(Instruction: PMachineInstruction; Block: Integer);
    procedure Execute(Instruction: PMachineInstruction; Block: Integer);
    procedure ExecuteBlock(Block: Integer);
    procedure CheckClaim(Edge: PMachineEdge);
  public
    { Returns what is wrong, or nothing. }
    function Check(AState: TRegisterState; ALiveness: TLiveness): string;
  end;

implementation

uses Base.Text;

procedure TAllocationChecker.Report(const Text: string; Value: TVirtual; Block: Integer);
begin
  if Fault = '' then
    Fault := 'value ' + IntegerText(Value) + ' ' + Text + ' in block ' + IntegerText(Block);
end;

function TAllocationChecker.PlaceOf(Value: TVirtual; Location: TRegister): Integer;
begin
  Result := Location;
  if Location = InSlot then
    Result := RegisterLimit + Code.VirtualAt(Value)^.Slot;
end;

procedure TAllocationChecker.Put(Place: Integer; Value: TVirtual);
var
  Change: TChange;
begin
  if Place = RegisterLimit + None then
    Exit;
  Change.Place := Place;
  Change.Before := Contents[Place];
  Changes.Add(Change);
  Contents[Place] := Value;
  if (Guards[Place] <> None) and (Guards[Place] <> Value) and (Code.VirtualAt(Guards[Place])^.Definition <> None) then
    Report('is overwritten though a landing needs it,', Guards[Place], Code.VirtualAt(Guards[Place])^.Block);
end;

procedure TAllocationChecker.Undo(Count: Integer);
var
  Change: TChange;
begin
  while Changes.Count > Count do
  begin
    Change := Changes.Pop;
    Contents[Change.Place] := Change.Before;
  end;
end;

{ For a value that is live into the block. }
function TAllocationChecker.IsClaimedInSlot(Value: TVirtual; Block: Integer): Boolean;
var
  Rest: TRegisterSet;
begin
  Result := True;
  if vfStored in Code.VirtualAt(Value)^.Flags then
    Exit;
  Rest := State.States.Items[StartOf(Block)].Dirty;
  while Rest <> 0 do
    if State.HolderIn(StartOf(Block), TakeRegister(Rest)) = Value then
      Exit(False);
end;

procedure TAllocationChecker.Assume(Block: Integer);
var
  Rest: TRegisterSet;
  Place: TRegister;
  Index: Integer;
  Parameter: POperand;
begin
  Liveness.Sets.Open(Block);
  Liveness.Sets.ListMembers(Live);
  Rest := State.States.Items[StartOf(Block)].Occupied;
  if (Block = FirstBlock) and (Live.Count > 0) then
    Report('has no definition', Live[0], Block);
  if Code.BlockAt(Block)^.IsLanding and (Rest <> 0) then
    Report('is taken to survive an exception', State.HolderIn(StartOf(Block), TakeRegister(Rest)), Block);
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Put(Place, State.HolderIn(StartOf(Block), Place));
  end;
  for Index := 0 to Live.Count - 1 do
    if IsClaimedInSlot(Live[Index], Block) then
      Put(PlaceOf(Live[Index], InSlot), Live[Index]);
  for Index := 0 to Code.BlockAt(Block)^.ParameterCount - 1 do
  begin
    Parameter := Code.OperandAt(Code.BlockAt(Block)^.FirstParameter + Index);
    if not (ofDies in Parameter^.Flags) then
      Put(PlaceOf(Parameter^.Value, Parameter^.Location), Parameter^.Value);
  end;
end;

procedure TAllocationChecker.CheckOverlaps(Instruction: PMachineInstruction; Block: Integer);
var
  Index, Other: Integer;
  Written, Second: POperand;
begin
  for Index := 0 to Instruction^.OperandCount - 1 do
  begin
    Written := Code.OperandAt(Instruction^.FirstOperand + Index);
    if not (ofWritten in Written^.Flags) or (Written^.Location = InSlot) then
      Continue;
    for Other := Index + 1 to Instruction^.OperandCount - 1 do
    begin
      Second := Code.OperandAt(Instruction^.FirstOperand + Other);
      if (Second^.Location = Written^.Location) and
        ((ofEarly in Written^.Flags) or (Second^.Flags * [ofWritten, ofLate] <> [])) then
        Report('shares a register with a result', Second^.Value, Block);
    end;
  end;
end;

procedure TAllocationChecker.Execute(Instruction: PMachineInstruction; Block: Integer);
var
  Index: Integer;
  Operand: POperand;
begin
  Operand := Code.OperandAt(Instruction^.FirstOperand);
  if Instruction^.Opcode = moMove then
  begin
    Put(PlaceOf(Operand^.Value, Operand^.Location), Contents[PlaceOf(Operand[1].Value, Operand[1].Location)]);
    Exit;
  end;
  if Instruction^.Opcode = moExchange then
  begin
    Index := Contents[Operand^.Location];
    Put(Operand^.Location, Contents[Operand[1].Location]);
    Put(Operand[1].Location, Index);
    Exit;
  end;
  CheckOverlaps(Instruction, Block);
  for Index := 0 to Instruction^.OperandCount - 1 do
  begin
    if Operand[Index].Location <> InSlot then
    begin
      if not Has(Code.Allocatable(Code.VirtualAt(Operand[Index].Value)^.Bank), Operand[Index].Location) then
        Report('is in a register of another kind', Operand[Index].Value, Block);
    end
    else if Operand[Index].Flags * [ofMayBeSlot, ofInSlot] = [] then
      Report('needs a register', Operand[Index].Value, Block);
    if not (ofWritten in Operand[Index].Flags) and
      (Contents[PlaceOf(Operand[Index].Value, Operand[Index].Location)] <> Operand[Index].Value) then
      Report('is not where it is read', Operand[Index].Value, Block);
  end;
  if mfCalls in Instruction^.Flags then
    for Index := 0 to RegisterLimit - 1 do
      if not Has(Code.Facts.Preserved, Index) and (Contents[Index] <> None) then
        Put(Index, None);
  for Index := 0 to Instruction^.OperandCount - 1 do
    if ofWritten in Operand[Index].Flags then
      Put(PlaceOf(Operand[Index].Value, Operand[Index].Location), Operand[Index].Value);
end;

procedure TAllocationChecker.ExecuteBlock(Block: Integer);
var
  Index: Integer;
begin
  Index := Code.BlockAt(Block)^.First;
  while Index <> None do
  begin
    Execute(Code.At(Index), Block);
    Index := Code.At(Index)^.Next;
  end;
end;

procedure TAllocationChecker.CheckClaim(Edge: PMachineEdge);
var
  Rest: TRegisterSet;
  Place: TRegister;
  Index: Integer;
  Value: TVirtual;
  Parameter: POperand;
begin
  Rest := State.States.Items[StartOf(Edge^.Target)].Occupied;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Value := State.HolderIn(StartOf(Edge^.Target), Place);
    if (Code.VirtualAt(Value)^.Block <> Edge^.Target) and (Contents[Place] <> Value) then
      Report('does not arrive in its register', Value, Edge^.Target);
  end;
  Liveness.Sets.Open(Edge^.Target);
  Liveness.Sets.ListMembers(Live);
  for Index := 0 to Live.Count - 1 do
    if (Contents[PlaceOf(Live[Index], InSlot)] <> Live[Index]) and IsClaimedInSlot(Live[Index], Edge^.Target) then
      Report('does not arrive in its slot', Live[Index], Edge^.Target);
  for Index := 0 to Code.BlockAt(Edge^.Target)^.ParameterCount - 1 do
  begin
    Parameter := Code.OperandAt(Code.BlockAt(Edge^.Target)^.FirstParameter + Index);
    Value := Code.OperandAt(Edge^.FirstArgument + Index)^.Value;
    if not (ofDies in Parameter^.Flags) and (Contents[PlaceOf(Parameter^.Value, Parameter^.Location)] <> Value) then
      Report('does not get its argument', Parameter^.Value, Edge^.Target);
  end;
end;

function TAllocationChecker.Check(AState: TRegisterState; ALiveness: TLiveness): string;
var
  Rank, Block, Index, AtEnd: Integer;
  Edge: PMachineEdge;
begin
  State := AState;
  Liveness := ALiveness;
  Code := State.Code;
  Fault := '';
  Contents.Reset(RegisterLimit + Code.Objects.Count, None);
  Guards.Reset(Contents.Count, None);
  for Index := 0 to Liveness.Guarded.Count - 1 do
    Guards[PlaceOf(Liveness.Guarded[Index], InSlot)] := Liveness.Guarded[Index];
  for Rank := 0 to Code.Order.Count - 1 do
  begin
    Block := Code.Order[Rank];
    Assume(Block);
    ExecuteBlock(Block);
    AtEnd := Changes.Count;
    for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
    begin
      Edge := Code.EdgeAt(Code.BlockAt(Block)^.FirstEdge + Index);
      if Code.BlockAt(Edge^.Target)^.IsOnEdge then
      begin
        ExecuteBlock(Edge^.Target);
        Edge := Code.EdgeAt(Code.BlockAt(Edge^.Target)^.FirstEdge);
      end;
      CheckClaim(Edge);
      Undo(AtEnd);
    end;
    Undo(0);
  end;
  Result := Fault;
end;

end.
