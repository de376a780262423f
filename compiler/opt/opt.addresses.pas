{ Follows the addresses of slots and globals through a routine.

  An address belongs to the slot or global that it was computed from by addition. If it is used in any other way than to
  load, store or call, its owner escapes: from then on any pointer might lead there. }
unit Opt.Addresses;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Routines;

type
  { A global's index, or a negative number for a slot. }
  TOwner = type Integer;

const
  NoOwner = 0;

type
  TAddresses = class
  private
    FOwners: TIntegers;
    function OwnerOfSum(const Sum: TInstruction): TOwner;
    procedure Escape(Value: TValue); inline;
    procedure Follow(Value: TValue);
  protected
    FRoutine: TRoutine;
  public
    { The owners that escape in the routine, with repeats. }
    Escaped: TIntegers;
    procedure Trace(Routine: TRoutine; Flow: TFlow);
    { A pass that adds to a traced address asks here too. }
    function OwnerOf(Value: TValue): TOwner;
  end;

function OwnerOfSlot(Slot: TSlot): TOwner; inline;
function SlotOfOwner(Owner: TOwner): TSlot; inline;

implementation

uses IR.Opcodes;

function OwnerOfSlot(Slot: TSlot): TOwner;
begin
  Result := not Slot;
end;

function SlotOfOwner(Owner: TOwner): TSlot;
begin
  Result := not Owner;
end;

function TAddresses.OwnerOfSum(const Sum: TInstruction): TOwner;
begin
  Result := OwnerOf(Sum.B);
  if Result = NoOwner then
    Result := OwnerOf(Sum.A)
  else if (Sum.Op = opSubtract) or (OwnerOf(Sum.A) <> NoOwner) then
    Result := NoOwner;
end;

function TAddresses.OwnerOf(Value: TValue): TOwner;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(Value);
  case Instruction^.Op of
    opGlobal: Result := Instruction^.A;
    opSlot: Result := OwnerOfSlot(Instruction^.A);
    opCopy: Result := OwnerOf(FRoutine.Resolved(Value));
    opAdd, opSubtract:
      if Value < FOwners.Count then
        Result := FOwners.Items[Value]
      else
        Result := OwnerOfSum(Instruction^);
  else
    Result := NoOwner;
  end;
end;

procedure TAddresses.Escape(Value: TValue);
begin
  if (FRoutine.At(Value)^.Op in [opGlobal, opSlot]) or (FOwners.Items[Value] <> NoOwner) then
    Escaped.Add(OwnerOf(Value));
end;

procedure TAddresses.Follow(Value: TValue);
var
  Instruction: PInstruction;
  Index: Integer;
begin
  Instruction := FRoutine.At(Value);
  case Instruction^.Op of
    opLoad, opCopyMemory, opZeroMemory, opCompare, opPhi, opJump, opBranch, opGet: ;
    opStore: Escape(Instruction^.B);
    opAdd, opSubtract:
      begin
        FOwners.Items[Value] := OwnerOfSum(Instruction^);
        if FOwners.Items[Value] <> NoOwner then
          Exit;
        Escape(Instruction^.A);
        Escape(Instruction^.B);
      end;
  else
    for Index := Ord(Instruction^.Op = opCall) to FRoutine.OperandCount(Value) - 1 do
      Escape(FRoutine.Operand(Value, Index));
  end;
end;

{ Phis come last, since their operands need not come before them. }
procedure TAddresses.Trace(Routine: TRoutine; Flow: TFlow);
var
  Place, Index: Integer;
  Value: TValue;
begin
  FRoutine := Routine;
  FOwners.Reset(Routine.Instructions.Count, NoOwner);
  Escaped.Clear;
  for Place := 0 to Flow.Order.Count - 1 do
  begin
    Value := Routine.BlockAt(Flow.Order.Items[Place])^.First;
    repeat
      Follow(Value);
      Value := Routine.At(Value)^.Next;
    until Value = NoValue;
  end;
  for Place := 1 to Flow.Order.Count - 1 do
  begin
    Value := Routine.BlockAt(Flow.Order.Items[Place])^.First;
    while Routine.At(Value)^.Op = opPhi do
    begin
      if Routine.TypeOf(Value) = Routine.PointerType then
        for Index := 0 to Routine.At(Value)^.C - 1 do
          Escape(Routine.ListItem(Value, Index));
      Value := Routine.At(Value)^.Next;
    end;
  end;
end;

end.
