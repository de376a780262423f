{ Runs a routine that only computes and branches, so that a test can compare it before and after a pass. }
unit IR.Interpreter;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Routines;

type
  TInterpreter = class
  private
    FRoutine: TRoutine;
    { By value, as constants. }
    FValues, FIncoming: specialize TVector<TInstruction>;
    function ValueOf(Value: TValue): PInstruction;
    function Compute(Value: TValue): Boolean;
    function Follow(const Edge: TEdge): TValue;
  public
    { Fails where the routine traps, takes more than StepLimit steps, touches memory or calls. }
    function Run(Routine: TRoutine; const Arguments: array of Int64; StepLimit: Integer; out Outcome: Int64): Boolean;
  end;

implementation

uses IR.Arithmetic, IR.Opcodes;

function TInterpreter.ValueOf(Value: TValue): PInstruction;
begin
  Result := FRoutine.At(Value);
  if Result^.Block <> NoBlock then
    Result := @FValues.Items[Value];
end;

function TInterpreter.Compute(Value: TValue): Boolean;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(Value);
  Result := (Instruction^.Op in Computations) and (ValueOf(Instruction^.A)^.Op = opConstant);
  if Instruction^.Op = opSelect then
    FValues.Items[Value] := ValueOf(FRoutine.Operand(Value, 1 + Ord(ValueOf(Instruction^.A)^.Bits = 0)))^
  else if Result then
    { The search for a bit of zero gives some number, and does not trap. }
    Result := Evaluate(Instruction^, ValueOf(Instruction^.A)^, ValueOf(Instruction^.B)^, True, FValues.Items[Value]) or
      (Instruction^.Op in [opLowestBit, opHighestBit]);
end;

{ Sets the phis all at once, and returns the instruction after them. }
function TInterpreter.Follow(const Edge: TEdge): TValue;
var
  Index: Integer;
begin
  FIncoming.Clear;
  Result := FRoutine.BlockAt(Edge.Block)^.First;
  while FRoutine.At(Result)^.Op = opPhi do
  begin
    FIncoming.Add(ValueOf(FRoutine.ListItem(Result, Edge.Index))^);
    Result := FRoutine.At(Result)^.Next;
  end;
  Result := FRoutine.BlockAt(Edge.Block)^.First;
  for Index := 0 to FIncoming.Count - 1 do
  begin
    FValues.Items[Result] := FIncoming.Items[Index];
    Result := FRoutine.At(Result)^.Next;
  end;
end;

function TInterpreter.Run(Routine: TRoutine; const Arguments: array of Int64; StepLimit: Integer;
  out Outcome: Int64): Boolean;
var
  Value, Next: TValue;
  Instruction: PInstruction;
  Step: Integer;
begin
  FRoutine := Routine;
  FValues.Resize(Routine.Instructions.Count);
  Outcome := 0;
  Next := Routine.BlockAt(EntryBlock)^.First;
  for Step := 1 to StepLimit do
  begin
    Value := Next;
    Instruction := Routine.At(Value);
    Next := Instruction^.Next;
    case Instruction^.Op of
      opParameter: FValues.Items[Value] := ConstantOf(Instruction^.ValueType, Arguments[Instruction^.C]);
      opJump, opTry: Next := Follow(Routine.SuccessorEdge(Instruction^.Block, 0));
      opBranch, opSwitch:
        Next := Follow(Routine.SuccessorEdge(Instruction^.Block,
          Routine.Outcome(Instruction^, ValueOf(Instruction^.A)^.Bits)));
      opReturn:
        begin
          Outcome := ValueOf(Instruction^.A)^.Bits;
          Exit(True);
        end;
    else
      if not Compute(Value) then
        Break;
    end;
  end;
  Result := False;
end;

end.
