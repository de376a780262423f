{ Removes the instructions whose values nothing observable needs, and the slots that nothing names.

  Marking starts from what has an effect and follows operands, so a counter that only feeds itself goes too. A load that
  is wanted only for its fault goes if a live access through the same pointer always comes first. }
unit Opt.DeadValues;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, Opt.Context;

type
  TDeadValues = class(TPass)
  private
    FIsLive, FSlotIsLive: TBooleans;
    FPending, FProbes: TValues;
    { By pointer: the last live access through it, in the order of the dominator tree. }
    FAccesses: TValues;
    procedure Mark(Value: TValue); inline;
    procedure MarkOperands;
    function HasDeadProbe: Boolean;
    procedure MarkProbes;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Dominators, IR.Opcodes, Opt.Effects;

procedure TDeadValues.Mark(Value: TValue);
begin
  if not FIsLive.Items[Value] then
  begin
    FIsLive.Items[Value] := True;
    FPending.Add(Value);
  end;
end;

procedure TDeadValues.MarkOperands;
var
  Instruction: PInstruction;
  Index, Fixed: Integer;
begin
  while FPending.Count > 0 do
  begin
    Instruction := Routine.At(FPending.Pop);
    Fixed := FixedOperands[Instruction^.Op];
    if Fixed > 0 then
      Mark(Instruction^.A);
    if Fixed > 1 then
      Mark(Instruction^.B);
    if Fixed > 2 then
      Mark(Instruction^.C)
    else if Instruction^.Op in ListOpcodes then
      for Index := Instruction^.B to Instruction^.B + Instruction^.C - 1 do
        Mark(Routine.Operands.Items[Index])
    else if Instruction^.Op = opSlot then
      FSlotIsLive.Items[Instruction^.A] := True;
  end;
end;

function TDeadValues.HasDeadProbe: Boolean;
begin
  while (FProbes.Count > 0) and FIsLive.Items[FProbes.Last] do
    FProbes.Pop;
  Result := FProbes.Count > 0;
end;

procedure TDeadValues.MarkProbes;
var
  Flow: TFlow;
  Place: Integer;
  Value, Earlier: TValue;
  Access: PInstruction;
begin
  Flow := Context.Dominators;
  FAccesses.Reset(Routine.Instructions.Count, NoValue);
  for Place := 0 to Flow.TreeOrder.Count - 1 do
  begin
    Value := Routine.BlockAt(Flow.TreeOrder.Items[Place])^.First;
    repeat
      Access := Routine.At(Value);
      if Access^.Op in [opLoad, opStore] then
      begin
        Earlier := FAccesses.Items[Access^.A];
        if ((Earlier = NoValue) or not Flow.Dominates(Routine.At(Earlier)^.Block, Access^.Block)) and
          (FIsLive.Items[Value] or IsObservable(Routine, Access^)) then
        begin
          FAccesses.Items[Access^.A] := Value;
          Mark(Value);
          MarkOperands;
        end;
      end;
      Value := Access^.Next;
    until Value = NoValue;
  end;
end;

procedure TDeadValues.Run;
var
  Value: TValue;
  Slot: TSlot;
begin
  FIsLive.Reset(Routine.Instructions.Count, False);
  FSlotIsLive.Reset(Routine.Slots.Count, False);
  FProbes.Clear;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Block <> NoBlock) and IsObservable(Routine, Routine.At(Value)^) then
      if (Routine.At(Value)^.Op = opLoad) and (Routine.At(Value)^.Flags and ifVolatile = 0) then
        FProbes.Add(Value)
      else
        Mark(Value);
  MarkOperands;
  if HasDeadProbe then
    MarkProbes;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if not FIsLive.Items[Value] and (Routine.At(Value)^.Block <> NoBlock) then
      Routine.Remove(Value);
  for Slot := 0 to Routine.Slots.Count - 1 do
    if not FSlotIsLive.Items[Slot] then
      Routine.Slots.Items[Slot].Size := 0;
end;

end.
