{ Removes the stores that nothing can read.

  Those are the stores to a slot or global that is never read and whose address never escapes, and within a block, the
  ones that are overwritten, or whose slot dies, before a load, a call or a fault could see them. }
unit Opt.DeadStores;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, Opt.Aliases, Opt.Context;

const
  OverwrittenLimit = 8;

type
  TDeadStores = class(TPass)
  private
    FAliases: TAliases;
    FSlotIsRead: TBooleans;
    { What the rest of the block writes before anything reads it. }
    FOverwritten: array[0..OverwrittenLimit - 1] of TLocation;
    FCount: Integer;
    { Whether the routine returns before anything more is read. }
    FFrameIsDead: Boolean;
    procedure FindReadSlots;
    function IsDead(const Location: TLocation): Boolean;
    procedure NoteRead(const Location: TLocation);
    procedure NotePossibleFault(const Location: TLocation);
    procedure ProbeSource(Copy: TValue);
    procedure VisitAccess(Value: TValue);
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Addresses, Opt.Effects;

procedure TDeadStores.FindReadSlots;
var
  Value: TValue;
  Owner: TOwner;
begin
  FSlotIsRead.Reset(Routine.Slots.Count, False);
  if Routine.Slots.Count > 0 then
    for Value := 1 to Routine.Instructions.Count - 1 do
      if Routine.At(Value)^.Op in [opLoad, opCopyMemory] then
      begin
        Owner := FAliases.OwnerOf(Routine.Operand(Value, Ord(Routine.At(Value)^.Op = opCopyMemory)));
        if Owner < NoOwner then
          FSlotIsRead.Items[SlotOfOwner(Owner)] := True;
      end;
end;

function TDeadStores.IsDead(const Location: TLocation): Boolean;
var
  Index: Integer;
begin
  if Location.Owner < NoOwner then
    Result := FFrameIsDead or
      not FSlotIsRead.Items[SlotOfOwner(Location.Owner)] and not FAliases.SlotEscapes(SlotOfOwner(Location.Owner))
  else
    Result := (Location.Owner > NoOwner) and Context.Facts.IsWriteOnly(Location.Owner);
  for Index := 0 to FCount - 1 do
    Result := Result or Covers(FOverwritten[Index], Location);
end;

procedure TDeadStores.NoteRead(const Location: TLocation);
var
  Index: Integer;
begin
  FFrameIsDead := FFrameIsDead and (Location.Owner > NoOwner);
  for Index := FCount - 1 downto 0 do
    if FAliases.MayOverlap(FOverwritten[Index], Location) then
    begin
      Dec(FCount);
      FOverwritten[Index] := FOverwritten[FCount];
    end;
end;

{ A handler sees all earlier stores, except that one through the same pointer would have faulted first. }
procedure TDeadStores.NotePossibleFault(const Location: TLocation);
var
  Index: Integer;
begin
  for Index := FCount - 1 downto 0 do
    if FOverwritten[Index].Base <> Location.Base then
    begin
      Dec(FCount);
      FOverwritten[Index] := FOverwritten[FCount];
    end;
end;

{ Leaves a load that faults where the copy would have. }
procedure TDeadStores.ProbeSource(Copy: TValue);
begin
  Emitter.MoveBefore(Copy);
  if FAliases.OwnerOf(Routine.At(Copy)^.B) = NoOwner then
    Emitter.Load(vtI32, wdUnsigned8, Routine.At(Copy)^.B);
end;

procedure TDeadStores.VisitAccess(Value: TValue);
var
  Instruction: TInstruction;
  Location: TLocation;
begin
  Instruction := Routine.At(Value)^;
  Location := FAliases.LocationOf(Value);
  if (Instruction.Op <> opLoad) and IsDead(Location) and
    not (MayRaise(Routine, Instruction) and IsGuarded(Routine, Instruction.Block)) and Context.Permits then
  begin
    if (Instruction.Op = opCopyMemory) and Routine.KeepsFaults then
      ProbeSource(Value);
    Routine.Remove(Value);
    Exit;
  end;
  if Location.Base <> NoValue then
    NotePossibleFault(Location);
  if Instruction.Op = opLoad then
    NoteRead(Location)
  else if Instruction.Op = opCopyMemory then
  begin
    FCount := 0;
    FFrameIsDead := False;
  end
  else if FCount < OverwrittenLimit then
  begin
    FOverwritten[FCount] := Location;
    Inc(FCount);
  end;
end;

procedure TDeadStores.Run;
var
  Place: Integer;
  Block: PBlockRecord;
  Value: TValue;
  Instruction: PInstruction;
begin
  FAliases := Context.Aliases;
  FindReadSlots;
  for Place := 0 to Context.Order.Order.Count - 1 do
  begin
    Block := Routine.BlockAt(Context.Order.Order.Items[Place]);
    Value := Block^.Last;
    FCount := 0;
    FFrameIsDead := (Routine.At(Value)^.Op = opReturn) and (Block^.Landing = NoBlock);
    repeat
      Instruction := Routine.At(Value);
      if (Instruction^.Op in [opLoad..opZeroMemory]) and (Instruction^.Flags and ifVolatile = 0) then
        VisitAccess(Value)
      else if (Instruction^.Op = opLoad) or MayRaise(Routine, Instruction^) then
      begin
        FCount := 0;
        FFrameIsDead := False;
      end;
      Value := Routine.At(Value)^.Previous;
    until Value = NoValue;
  end;
end;

end.
