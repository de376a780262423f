{ The register allocator: one walk over the blocks in their order, which keeps track of what each register holds.

  A value gets a register where it is defined or read, and loses it when another needs it more. So a live range is split
  wherever that helps, and cold code, which is walked last, has to fit in with the hot code. The work is in five parts:

    Codegen.RegisterState   which register to take and which value to give up; keeping that out of loops
    Codegen.BlockEntries    the state at joins and loop headers
    this unit               the operands of one instruction
    Codegen.Edges           the moves between one block's end and the next one's start
    Codegen.Spills          which values share a slot, and where each is stored

  Each step looks at the registers and the operands in hand, never at all that is live, so the time is linear. }
unit Codegen.Allocator;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.BlockEntries, Codegen.Code, Codegen.Registers;

type
  TAllocator = class(TBlockEntries)
  private
    { The operands of the current instruction: those written, then those read. }
    FirstWritten, FirstRead, Stop: POperand;
    { The registers that are filled or overwritten before the instruction reads, and those that it destroys. }
    Reserved, Destroyed: TRegisterSet;
    procedure FindOperands;
    function Dies(Operand: POperand): Boolean; inline;
    function Refuge(Place: TRegister): TRegister;
    procedure Vacate(Place: TRegister; IsOverwritten: Boolean);
    procedure PlaceFixed;
    procedure PlaceRead;
    procedure MakeWay(Value: PVirtualRecord; Allowed, Busy: TRegisterSet); inline;
    procedure SaveEarly(Place: TRegister; Busy: TRegisterSet);
    procedure PlaceWritten(Early, Late, Suggested: TRegisterSet);
    procedure AllocateInstruction;
    procedure LookAhead(From, At: Integer);
    function MayReturnEarly: Boolean;
    procedure PassArguments;
  public
    procedure Run;
  end;

implementation

uses Base.BitSets, Codegen.Liveness, Codegen.RegisterState;

{ Adding an instruction can move the operands, so room for all that one instruction can add is made first. }
procedure TAllocator.FindOperands;
const
  Room = 16 * RegisterLimit;
var
  Instruction: PMachineInstruction;
begin
  if Code.Operands.Count + Room > Length(Code.Operands.Items) then
    Code.Operands.Reserve(Code.Operands.Count + Room);
  Instruction := Code.At(Current);
  FirstWritten := Code.OperandAt(Instruction^.FirstOperand);
  Stop := FirstWritten + Instruction^.OperandCount;
  FirstRead := FirstWritten;
  while (FirstRead <> Stop) and (ofWritten in FirstRead^.Flags) do
    Inc(FirstRead);
end;

function TAllocator.Dies(Operand: POperand): Boolean;
begin
  Result := (ofDies in Operand^.Flags) or (Code.VirtualAt(Operand^.Value)^.Recipe <> None) and
    ((Operand^.NextUse - Number >= ConstantReach) or (ofTied in Operand^.Flags)) and
    (Code.VirtualAt(Operand^.Value)^.ResidentUntil < Number);
end;

{ A register in which the value that Place holds can outlive the instruction, or NoRegister. }
function TAllocator.Refuge(Place: TRegister): TRegister;
var
  Value: TVirtual;
  Safe, Vacant: TRegisterSet;
begin
  Result := NoRegister;
  Value := Holder[Place];
  if Code.VirtualAt(Value)^.Recipe <> None then
    Exit;
  Safe := Banks[Code.VirtualAt(Value)^.Bank] and not (Reserved or Destroyed);
  if IsRare(Code.BlockAt(Block)) or not Has(Dirty, Place) and (Loop = nil) then
    Safe := Safe and CheapRegisters;
  Vacant := Safe and not Occupied;
  if Vacant <> 0 then
    Exit(Choose(Value, Vacant, 0));
  if (Safe = 0) or (Loop = nil) then
    Exit;
  Result := Victim(Safe);
  if not EvictIfIdle(Result) then
    Result := NoRegister;
end;

{ Saves a value that is still needed. It can stay for the instruction to read, unless it is overwritten before that. }
procedure TAllocator.Vacate(Place: TRegister; IsOverwritten: Boolean);
var
  Value: TVirtual;
  Target: TRegister;
  WasDirty: Boolean;
begin
  if EvictIfIdle(Place) then
    Exit;
  Target := Refuge(Place);
  if Target = NoRegister then
  begin
    if IsOverwritten then
      Evict(Place)
    else
      Clean(Place);
    Exit;
  end;
  Value := Holder[Place];
  WasDirty := Has(Dirty, Place);
  Moves.Add(Value, Target, Value, Place);
  Release(Place);
  Occupy(Target, Value, WasDirty);
  Touch(Target);
  if Code.VirtualAt(Value)^.ResidentUntil < Number then
    Code.VirtualAt(Value)^.Preferred := Target;
end;

{ Brings the fixed operands to their registers, and saves what those and the destroyed registers hold. }
procedure TAllocator.PlaceFixed;
var
  Operand: POperand;
  Place: TRegister;
  Results, Overwritten, Dying, ReadFreely, Rest: TRegisterSet;
begin
  Results := 0;
  Overwritten := 0;
  Dying := 0;
  ReadFreely := 0;
  if mfCalls in Code.At(Current)^.Flags then
    Destroyed := (Banks[baInteger] or Banks[baFloat]) and not Code.Facts.Preserved;
  Operand := FirstWritten;
  while Operand <> FirstRead do
  begin
    if ofFixed in Operand^.Flags then
      Results := Results or Only(Operand^.Location);
    if [ofFixed, ofEarly] <= Operand^.Flags then
      Overwritten := Overwritten or Only(Operand^.Location);
    Inc(Operand);
  end;
  while Operand <> Stop do
  begin
    Place := Code.VirtualAt(Operand^.Value)^.Location;
    if ofFixed in Operand^.Flags then
    begin
      Reserved := Reserved or Only(Operand^.Location);
      if Place <> Operand^.Location then
        Overwritten := Overwritten or Only(Operand^.Location);
      Moves.Add(Operand^.Value, Operand^.Location, Operand^.Value, Place);
    end
    else if ofLate in Operand^.Flags then
      Overwritten := Overwritten or Results;
    if Place <> InSlot then
    begin
      Touch(Place);
      if Dies(Operand) then
        Dying := Dying or Only(Place);
      if not (ofFixed in Operand^.Flags) then
        ReadFreely := ReadFreely or Only(Place);
    end;
    Inc(Operand);
  end;
  Reserved := Reserved or Overwritten;
  Destroyed := Destroyed or Results;
  ReleaseAll(Dying and not ReadFreely);
  Rest := Occupied and (Overwritten or Destroyed and not Dying);
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Vacate(Place, Has(Overwritten, Place));
  end;
  if not Moves.IsEmpty then
  begin
    Moves.Emit(Block, Current, Occupied or Reserved);
    TouchAll(Moves.Scratched);
  end;
  Code.UsedRegisters := Code.UsedRegisters or Reserved or Destroyed;
end;

{ Finds a location for each operand that is read and not fixed. }
procedure TAllocator.PlaceRead;
var
  Operand: POperand;
  Value: PVirtualRecord;
  Taken, Allowed: TRegisterSet;
  SlotIsRead: Boolean;
begin
  Taken := Reserved;
  Operand := FirstRead;
  while Operand <> Stop do
  begin
    Value := Code.VirtualAt(Operand^.Value);
    if (Value^.Location <> InSlot) and not (ofFixed in Operand^.Flags) then
      Taken := Taken or Only(Value^.Location);
    Inc(Operand);
  end;
  SlotIsRead := False;
  Operand := FirstRead;
  while Operand <> Stop do
  begin
    Value := Code.VirtualAt(Operand^.Value);
    if Operand^.Flags * [ofFixed, ofInSlot] = [] then
    begin
      if Value^.Location = InSlot then
      begin
        Allowed := Banks[Value^.Bank] and not Taken;
        if (Loop = nil) or not Hoist(Operand^.Value, Allowed and not Destroyed) then
          if (ofMayBeSlot in Operand^.Flags) and not SlotIsRead and (Value^.Recipe = None) and
            ((Operand^.NextUse - Number >= ConstantReach) or (Allowed and CheapRegisters and not Occupied = 0)) then
            SlotIsRead := True
          else
          begin
            if (ofTied in Operand^.Flags) and (Value^.Recipe <> None) then
              Value^.Partner := FirstWritten^.Value;
            Load(Operand^.Value, Allowed);
          end;
        if Value^.Location <> InSlot then
          Taken := Taken or Only(Value^.Location);
      end;
      Operand^.Location := Value^.Location;
    end;
    Inc(Operand);
  end;
end;

procedure TAllocator.SaveEarly(Place: TRegister; Busy: TRegisterSet);
var
  Value: TVirtual;
  Vacant: TRegisterSet;
  Target: TRegister;
begin
  Value := Holder[Place];
  Vacant := Banks[Code.VirtualAt(Value)^.Bank] and Code.Facts.Preserved and not (Occupied or Busy);
  if (Vacant = 0) or not (vfCrossesCall in Code.VirtualAt(Value)^.Flags) or not Has(Dirty, Place) or
    not Code.BlockAt(Block)^.Calls or IsRare(Code.BlockAt(Block)) then
    Exit;
  Target := Choose(Value, Vacant, 0);
  Code.Link(Code.AddMove(Value, Target, Value, Place), Block, Current);
  Release(Place);
  Occupy(Target, Value, True);
  Touch(Target);
end;

{ If an argument's register holds a value that the call will drive out anyway, that one goes now. The argument is then
  computed in place. }
procedure TAllocator.MakeWay(Value: PVirtualRecord; Allowed, Busy: TRegisterSet);
begin
  if (Value^.Preferred <> NoRegister) and (Loop = nil) and not (vfCrossesCall in Value^.Flags) and
    Has(Allowed and Occupied and Constrained and not Code.Facts.Preserved, Value^.Preferred) and
    (ConstrainedAt <> Never) and (Number < ConstrainedAt) then
    SaveEarly(Value^.Preferred, Busy);
end;

{ Early and Late are the registers that an early result and any result must avoid. }
procedure TAllocator.PlaceWritten(Early, Late, Suggested: TRegisterSet);
var
  Operand: POperand;
  Taken, Allowed, Unread: TRegisterSet;
begin
  Taken := Late or Destroyed;
  Unread := 0;
  Operand := FirstWritten;
  while Operand <> FirstRead do
  begin
    if ofInSlot in Operand^.Flags then
      Code.SlotOf(Operand^.Value)
    else
    begin
      if not (ofFixed in Operand^.Flags) then
      begin
        Allowed := Banks[Code.VirtualAt(Operand^.Value)^.Bank] and not Taken;
        if ofEarly in Operand^.Flags then
          Allowed := Allowed and not Early;
        MakeWay(Code.VirtualAt(Operand^.Value), Allowed, Early or Taken);
        Operand^.Location := Obtain(Operand^.Value, Allowed, Suggested);
      end;
      Define(Operand^.Location, Operand^.Value);
      Taken := Taken or Only(Operand^.Location);
      if ofDies in Operand^.Flags then
        Unread := Unread or Only(Operand^.Location);
    end;
    Inc(Operand);
  end;
  if Unread <> 0 then
    ReleaseAll(Unread);
end;

procedure TAllocator.AllocateInstruction;
var
  Operand: POperand;
  Value: PVirtualRecord;
  WasRead, Late, Suggested, Freed: TRegisterSet;
begin
  FindOperands;
  Reserved := 0;
  Destroyed := 0;
  if mfConstrained in Code.At(Current)^.Flags then
    PlaceFixed;
  if FirstRead <> Stop then
    PlaceRead;
  WasRead := 0;
  Late := 0;
  Suggested := 0;
  Freed := Destroyed;
  Operand := FirstRead;
  while Operand <> Stop do
  begin
    Value := Code.VirtualAt(Operand^.Value);
    Value^.NextUse := Operand^.NextUse;
    Value^.LastUse := Number;
    if Operand^.Location <> InSlot then
    begin
      Touch(Operand^.Location);
      WasRead := WasRead or Only(Operand^.Location);
      if ofLate in Operand^.Flags then
        Late := Late or Only(Operand^.Location);
      if ofTied in Operand^.Flags then
        Suggested := Suggested or Only(Operand^.Location);
    end;
    if (Value^.Location <> InSlot) and Dies(Operand) then
      Freed := Freed or Only(Value^.Location);
    Inc(Operand);
  end;
  ReleaseAll(Freed);
  if Loop <> nil then
    TouchAll(Destroyed);
  if FirstWritten <> FirstRead then
    PlaceWritten(WasRead, Late, Suggested);
end;

{ Finds the next instruction with fixed operands, starting at From, whose number is At. }
procedure TAllocator.LookAhead(From, At: Integer);
var
  Index: Integer;
  Instruction: PMachineInstruction;
begin
  ConstrainedAt := Never;
  while From <> None do
  begin
    Instruction := Code.At(From);
    if mfConstrained in Instruction^.Flags then
    begin
      ConstrainedAt := At;
      Constrained := 0;
      for Index := Instruction^.FirstOperand to Instruction^.FirstOperand + Instruction^.OperandCount - 1 do
        if ofFixed in Code.OperandAt(Index)^.Flags then
          Constrained := Constrained or Only(Code.OperandAt(Index)^.Location);
      Exit;
    end;
    From := Instruction^.Next;
    Inc(At);
  end;
end;

{ Whether nothing has needed a frame so far, and this block can branch to a return. }
function TAllocator.MayReturnEarly: Boolean;
var
  Index, Next: Integer;
begin
  Result := False;
  if (Code.UsedRegisters and Code.Facts.Preserved <> 0) or (Spills.Count > 0) or (Loop <> nil) or
    (Code.BlockAt(Block)^.EdgeCount <> 2) or Code.BlockAt(Block)^.Calls then
    Exit;
  for Index := 0 to 1 do
  begin
    Next := Code.Successor(Block, Index);
    if (Code.BlockAt(Next)^.EdgeCount = 1) and not Code.BlockAt(Next)^.Calls then
      Next := Code.Successor(Next, 0);
    if (Code.At(Code.BlockAt(Next)^.Last)^.Opcode = moReturn) and not Code.BlockAt(Next)^.Calls then
      Exit(True);
  end;
end;

{ The arguments of edges are placed later, but they count as uses here. }
procedure TAllocator.PassArguments;
var
  Index, Argument: Integer;
  Edge: PMachineEdge;
  Operand: POperand;
begin
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
  begin
    Edge := Code.EdgeAt(Code.BlockAt(Block)^.FirstEdge + Index);
    for Argument := 0 to Code.BlockAt(Edge^.Target)^.ParameterCount - 1 do
    begin
      Operand := Code.OperandAt(Edge^.FirstArgument + Argument);
      Code.VirtualAt(Operand^.Value)^.NextUse := Operand^.NextUse;
      Code.VirtualAt(Operand^.Value)^.LastUse := Number;
    end;
  end;
end;

procedure TAllocator.Run;
var
  Rank: Integer;
begin
  StartRoutine;
  HasParametersInSlots := False;
  for Rank := 0 to Code.Order.Count - 1 do
  begin
    ConstrainedAt := Never;
    DefersSaving := False;
    EnterBlock(Code.Order[Rank]);
    DefersSaving := Code.HasCalls and MayReturnEarly;
    Current := Code.BlockAt(Block)^.First;
    LookAhead(Current, Number + 1);
    while Current <> None do
    begin
      Inc(Number);
      if (Code.At(Current)^.OperandCount > 0) or (mfConstrained in Code.At(Current)^.Flags) then
        AllocateInstruction;
      Current := Code.At(Current)^.Next;
      if Number = ConstrainedAt then
        LookAhead(Current, Number + 1);
    end;
    PassArguments;
    RecordState(EndOf(Block));
  end;
  ReleaseAll(Occupied);
end;

end.
