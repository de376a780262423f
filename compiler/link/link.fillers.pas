{ Removes the routines and statements that only fill variables which nothing else names.

  A call of such a routine is a joint edge: it keeps the routine once one of its variables is live too. So is each use
  of a global within such a statement. A filler then does not keep itself through its own variables, and neither do two
  keep each other. }
unit Link.Fillers;

{$mode objfpc}{$H+}

interface

uses IR.Modules;

{ After all that the roots reach has been lowered. }
procedure RemoveIdleFillers(Module: TModule);

implementation

uses Base.Vectors, IR.Fragments, IR.Instructions, IR.Opcodes, IR.Routines, Link.Marking;

type
  TCall = record
    Caller: TRoutine;
    Value: TValue;
    Callee: TGlobal;
  end;

  TFillerMarking = class(TMarking)
  protected
    Calls: specialize TVector<TCall>;
    procedure FollowUse(Routine: TRoutine; Value: TValue; Target: TGlobalEntry); override;
    procedure FollowFiller(Routine: TRoutine; Value: TValue; Target: TGlobalEntry);
    procedure SettleFillings(Routine: TRoutine);
  end;

{ The variable of the filling that holds the instruction, or NoGlobal. }
function FilledBy(Routine: TRoutine; Value: TValue): TGlobal;
var
  First, Limit, Middle: Integer;
begin
  First := 0;
  Limit := Routine.Fillings.Count;
  while First < Limit do
  begin
    Middle := (First + Limit) div 2;
    if Value < Routine.Fillings[Middle].Guard then
      Limit := Middle
    else if Value >= Routine.Fillings[Middle].Limit then
      First := Middle + 1
    else
      Exit(Routine.Fillings[Middle].Variable);
  end;
  Result := NoGlobal;
end;

procedure TFillerMarking.FollowUse(Routine: TRoutine; Value: TValue; Target: TGlobalEntry);
begin
  if FilledBy(Routine, Value) <> NoGlobal then
    AddJointEdge(Routine.Global, FilledBy(Routine, Value), Target.Index)
  else if (Target.Fills.Count > 0) and (Routine.At(Value)^.Op = opCall) then
    FollowFiller(Routine, Value, Target)
  else
    inherited FollowUse(Routine, Value, Target);
end;

procedure TFillerMarking.FollowFiller(Routine: TRoutine; Value: TValue; Target: TGlobalEntry);
var
  Call: TCall;
  Index: Integer;
begin
  Call.Caller := Routine;
  Call.Value := Value;
  Call.Callee := Target.Index;
  Calls.Add(Call);
  for Index := 0 to Target.Fills.Count - 1 do
    AddJointEdge(Routine.Global, Target.Fills[Index], Target.Index);
end;

{ A filling that control cannot reach has gone already. }
procedure TFillerMarking.SettleFillings(Routine: TRoutine);
var
  Index: Integer;
  Block: TBlock;
begin
  for Index := 0 to Routine.Fillings.Count - 1 do
  begin
    Block := Routine.At(Routine.Fillings[Index].Guard)^.Block;
    if Block <> NoBlock then
      Routine.KeepOnlySuccessor(Block, Ord(not IsLive(Routine.Fillings[Index].Variable)));
  end;
end;

procedure RemoveIdleFillers(Module: TModule);
var
  Marking: TFillerMarking;
  Index: Integer;
begin
  Marking := TFillerMarking.Create(Module, nil, False);
  Marking.Run;
  for Index := 0 to Marking.Calls.Count - 1 do
    if not Marking.IsLive(Marking.Calls[Index].Callee) then
      Marking.Calls[Index].Caller.Remove(Marking.Calls[Index].Value);
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    if Module.Globals[Index].Routine <> nil then
      Marking.SettleFillings(Module.Globals[Index].Routine);
  Marking.Free;
end;

end.
