{ Removes the instructions whose values nothing observable needs, and the slots that nothing names.

  Marking starts from what has an effect and follows operands, so a counter that only feeds itself goes too. }
unit Opt.DeadValues;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, Opt.Context;

type
  TDeadValues = class(TPass)
  private
    FIsLive, FSlotIsLive: TBooleans;
    FPending: TValues;
    procedure Mark(Value: TValue); inline;
    procedure MarkOperands;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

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

procedure TDeadValues.Run;
var
  Value: TValue;
  Slot: TSlot;
begin
  FIsLive.Reset(Routine.Instructions.Count, False);
  FSlotIsLive.Reset(Routine.Slots.Count, False);
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Block <> NoBlock) and IsObservable(Routine, Routine.At(Value)^) then
      Mark(Value);
  MarkOperands;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if not FIsLive.Items[Value] and (Routine.At(Value)^.Block <> NoBlock) then
      Routine.Remove(Value);
  for Slot := 0 to Routine.Slots.Count - 1 do
    if not FSlotIsLive.Items[Slot] then
      Routine.Slots.Items[Slot].Size := 0;
end;

end.
