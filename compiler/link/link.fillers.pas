{ Removes the calls of routines that only fill variables which nothing else names.

  A call of such a routine is a joint edge: it keeps the routine once one of its variables is live too. So a filler does
  not keep itself through its own variables, and neither do two keep each other. }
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
  end;

procedure TFillerMarking.FollowUse(Routine: TRoutine; Value: TValue; Target: TGlobalEntry);
var
  Call: TCall;
  Index: Integer;
begin
  if (Target.Fills.Count = 0) or (Routine.At(Value)^.Op <> opCall) then
  begin
    inherited FollowUse(Routine, Value, Target);
    Exit;
  end;
  Call.Caller := Routine;
  Call.Value := Value;
  Call.Callee := Target.Index;
  Calls.Add(Call);
  for Index := 0 to Target.Fills.Count - 1 do
    AddJointEdge(Routine.Global, Target.Fills[Index], Target.Index);
end;

function HasFillers(Module: TModule): Boolean;
var
  Index: Integer;
begin
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    if Module.Globals[Index].Fills.Count > 0 then
      Exit(True);
  Result := False;
end;

procedure RemoveIdleFillers(Module: TModule);
var
  Marking: TFillerMarking;
  Index: Integer;
begin
  if not HasFillers(Module) then
    Exit;
  Marking := TFillerMarking.Create(Module, nil, False);
  Marking.Run;
  for Index := 0 to Marking.Calls.Count - 1 do
    if not Marking.IsLive(Marking.Calls[Index].Callee) then
      Marking.Calls[Index].Caller.Remove(Marking.Calls[Index].Value);
  Marking.Free;
end;

end.
