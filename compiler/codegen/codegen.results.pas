{ Puts into registers the results that the IR passes through memory.

  A call with a result form takes the address of a buffer first, and the callee fills it. That keeps one result for each
  call, so the optimizer need not know. Here, just before selection, the address is dropped: the caller stores what it
  finds in the registers, and the callee loads them from a buffer of its own. }
unit Codegen.Results;

{$mode objfpc}{$H+}

interface

uses IR.Routines;

procedure PutResultsInRegisters(Routine: TRoutine);

implementation

uses IR.Builder, IR.Instructions, IR.Opcodes;

procedure TakeResults(Emitter: TEmitter; Call: TValue);
var
  Form: Byte;
  Buffer: TValue;
  Parts: array[0..3] of TValue;
  Index: Integer;
begin
  Form := Emitter.Routine.At(Call)^.Detail;
  Buffer := Emitter.Routine.ListItem(Call, 0);
  Emitter.Routine.At(Call)^.Detail := 0;
  Inc(Emitter.Routine.At(Call)^.B);
  Dec(Emitter.Routine.At(Call)^.C);
  Emitter.MoveBefore(Emitter.Routine.At(Call)^.Next);
  Emitter.Position := Emitter.Routine.At(Call)^.Position;
  for Index := 0 to ResultCount(Form) - 1 do
    Parts[Index] := Emitter.Intrinsic(inTakeResult, ResultPart(Form, Index), []);
  for Index := 0 to ResultCount(Form) - 1 do
    Emitter.Store(wdWhole, Buffer, Parts[Index], ResultStride * Index);
end;

procedure GiveResults(Emitter: TEmitter; Return, Buffer: TValue);
var
  Form: Byte;
  Parts: array[0..3] of TValue;
  Index: Integer;
begin
  Form := Emitter.Routine.ResultForm;
  Emitter.MoveBefore(Return);
  for Index := 0 to ResultCount(Form) - 1 do
    Parts[Index] := Emitter.Load(ResultPart(Form, Index), wdWhole, Buffer, ResultStride * Index);
  Emitter.Intrinsic(inGiveResults, vtVoid, Parts[0..ResultCount(Form) - 1]);
end;

{ Returns the buffer that stands for the first parameter. }
function DropAddress(Routine: TRoutine): TValue;
var
  Types: TValueTypes;
  Index: Integer;
  Value, Next: TValue;
begin
  Result := Routine.SlotAddress(Routine.AddSlot(ResultStride * ResultCount(Routine.ResultForm), ResultStride));
  Types.Clear;
  for Index := 1 to Routine.ParameterTypes.Count - 1 do
    Types.Add(Routine.ParameterTypes[Index]);
  Routine.ParameterTypes := Types;
  Value := Routine.BlockAt(EntryBlock)^.First;
  while Routine.At(Value)^.Op = opParameter do
  begin
    Next := Routine.At(Value)^.Next;
    Dec(Routine.At(Value)^.C);
    if Routine.At(Value)^.C < 0 then
      Routine.Replace(Value, Result);
    Value := Next;
  end;
  Routine.ResolveCopies;
end;

procedure PutResultsInRegisters(Routine: TRoutine);
var
  Emitter: TEmitter;
  Value, Buffer: TValue;
  Instruction: PInstruction;
begin
  Emitter := TEmitter.Create;
  Emitter.Routine := Routine;
  Buffer := NoValue;
  if ResultCount(Routine.ResultForm) > 0 then
    Buffer := DropAddress(Routine);
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Instruction := Routine.At(Value);
    if (Instruction^.Op = opCall) and (ResultCount(Instruction^.Detail) > 0) then
      TakeResults(Emitter, Value)
    else if (Instruction^.Op = opReturn) and (Buffer <> NoValue) then
      GiveResults(Emitter, Value, Buffer);
  end;
  Emitter.Free;
end;

end.
