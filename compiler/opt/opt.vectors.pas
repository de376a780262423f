{ Puts a vector loop ahead of each simple counted loop that Opt.Lanes admits.

  The vector loop always leaves at least one round to the original, which therefore still makes every value that later
  code uses. It is skipped if a store comes within one vector of another access, which is tested before the loop. }
unit Opt.Vectors;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, Opt.Context, Opt.Lanes;

type
  TVectors = class(TPass)
  private
    FLanes: TLaneAnalysis;
    FHeader, FSetup: TBlock;
    FPhis: TValues;
    { By value of the original loop: its form in the code being made. }
    FForms: TValues;
    function FormOf(Value: TValue): TValue;
    function LanesOf(Value: TValue): TValue;
    function Operation(Op: TOpcode; ValueType: TValueType; A, B: TValue): TValue;
    function VectorForm(Instruction: TInstruction): TValue;
    procedure EmitBody(WithLanes: Boolean);
    function FirstAddress(Access: TValue): TValue;
    function AccessesAreApart: TValue;
    function Gathered(Phi, Lanes: TValue): TValue;
    procedure EmitLoop(Stop: TValue; Finish: TBlock);
    procedure HandOver(Finish, Join: TBlock);
    procedure Vectorize;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Dominators, IR.Loops, Opt.Effects, Opt.LoopShape;

function TVectors.FormOf(Value: TValue): TValue;
begin
  Result := Value;
  if FLanes.RoleOf(Value) <> roInvariant then
    Result := FForms.Items[Value];
end;

function TVectors.LanesOf(Value: TValue): TValue;
begin
  Result := FormOf(Value);
  if FLanes.RoleOf(Value) = roInvariant then
    Result := Routine.Insert(MakeInstruction(opSplat, vtV128, Value, NoValue, NoValue,
      Ord(FLanes.LaneOf(Routine.TypeOf(Value)))), FSetup, Routine.BlockAt(FSetup)^.Last);
end;

function TVectors.Operation(Op: TOpcode; ValueType: TValueType; A, B: TValue): TValue;
begin
  Result := Emitter.Place(MakeInstruction(opVector, vtV128, A, B, Ord(Op), Ord(FLanes.LaneOf(ValueType))));
end;

function TVectors.VectorForm(Instruction: TInstruction): TValue;
begin
  if Instruction.Op in [opLoad, opStore] then
  begin
    Instruction.A := FormOf(Instruction.A);
    Instruction.Detail := Ord(wdWhole);
    if Instruction.Op = opLoad then
      Instruction.ValueType := vtV128
    else
      Instruction.B := LanesOf(Instruction.B);
    Exit(Emitter.Place(Instruction));
  end;
  Result := LanesOf(Instruction.A);
  if Instruction.Op = opSquareRoot then
    Result := Operation(opSquareRoot, Instruction.ValueType, Result, Result)
  else if Instruction.Op in Shifts then
    Result := Operation(Instruction.Op, Instruction.ValueType, Result, Instruction.B)
  else if not (Instruction.Op in [opExtend, opTruncate]) then
    Result := Operation(Instruction.Op, Instruction.ValueType, Result, LanesOf(Instruction.B));
end;

{ The forms of the phis must be set. }
procedure TVectors.EmitBody(WithLanes: Boolean);
var
  Value: TValue;
  Instruction: TInstruction;
begin
  Value := Routine.FirstAfterPhis(FHeader);
  while Value <> Routine.BlockAt(FHeader)^.Last do
  begin
    Instruction := Routine.At(Value)^;
    Emitter.Position := Instruction.Position;
    if FLanes.RoleOf(Value) = roStepping then
      FForms.Items[Value] := Emitter.Binary(Instruction.Op, FormOf(Instruction.A), FormOf(Instruction.B))
    else if WithLanes and (FLanes.RoleOf(Value) <> roOther) then
      FForms.Items[Value] := VectorForm(Instruction);
    Value := Instruction.Next;
  end;
end;

function TVectors.FirstAddress(Access: TValue): TValue;
begin
  Result := Emitter.WithConstant(opAdd, FormOf(Routine.At(Access)^.A), Routine.At(Access)^.C);
end;

{ All accesses have one stride, so their distances never change. Only a later access just ahead of an earlier one would
  see, or make, a write in the wrong order. }
function TVectors.AccessesAreApart: TValue;
var
  Earlier, Later: Integer;
  First, Second, Distance: TValue;
begin
  Result := Emitter.Truth(True);
  for Later := 1 to FLanes.Accesses.Count - 1 do
    for Earlier := 0 to Later - 1 do
    begin
      First := FLanes.Accesses[Earlier];
      Second := FLanes.Accesses[Later];
      if (Routine.At(First)^.Op = opLoad) and (Routine.At(Second)^.Op = opLoad) then
        Continue;
      Distance := FirstAddress(Second);
      Distance := Emitter.WithConstant(opAdd, Emitter.Binary(opSubtract, Distance, FirstAddress(First)), -1);
      Result := Emitter.Binary(opAnd, Result, Emitter.CompareWith(cdAboveOrEqual, Distance, VectorSize - 1));
    end;
end;

function TVectors.Gathered(Phi, Lanes: TValue): TValue;
var
  Scratch: TValue;
  Lane: Integer;
begin
  Scratch := Routine.SlotAddress(Routine.AddSlot(VectorSize, 8));
  Emitter.Store(wdWhole, Scratch, Lanes);
  Result := Routine.ListItem(Phi, FLanes.Counter.EntryIndex);
  for Lane := 0 to VectorSize div FLanes.LaneSize - 1 do
    Result := Emitter.Binary(FLanes.GatheringOf(Phi), Result,
      Emitter.Load(Routine.TypeOf(Phi), wdWhole, Scratch, Lane * FLanes.LaneSize));
end;

{ Afterwards the form of each phi is its value after the last round. }
procedure TVectors.EmitLoop(Stop: TValue; Finish: TBlock);
var
  Index: Integer;
  Phi, First, Next: TValue;
begin
  Emitter.Block := Routine.AddBlock(Routine.BlockAt(FHeader)^.Landing);
  Routine.AddJump(FSetup, Emitter.Block);
  for Index := 0 to FPhis.Count - 1 do
  begin
    Phi := FPhis[Index];
    First := FForms.Items[Phi];
    if FLanes.RoleOf(Phi) = roGathering then
      First := LanesOf(Emitter.Constant(Routine.TypeOf(Phi), 0));
    FForms.Items[Phi] := Routine.AddPhi(Emitter.Block, Routine.TypeOf(First));
    Routine.SetListItem(FForms.Items[Phi], 0, First);
  end;
  EmitBody(True);
  for Index := 0 to FPhis.Count - 1 do
  begin
    Phi := FPhis[Index];
    Next := Routine.ListItem(Phi, FLanes.Counter.BackIndex);
    if FLanes.RoleOf(Phi) = roGathering then
      Next := FormOf(Next)
    else
      Next := Emitter.WithConstant(opAdd, FForms.Items[Phi],
        Routine.At(Routine.At(Next)^.B)^.Bits * (VectorSize div FLanes.LaneSize));
    Routine.AppendListItem(FForms.Items[Phi], Next);
    FForms.Items[Phi] := Next;
  end;
  Emitter.Place(MakeInstruction(opBranch, vtVoid, Emitter.Compare(cdLess, FForms.Items[FLanes.Counter.Phi], Stop)));
  Routine.AddEdge(Emitter.Block, Emitter.Block);
  Routine.AddEdge(Emitter.Block, Finish);
end;

{ Join already has the edge that skips the vector loop. }
procedure TVectors.HandOver(Finish, Join: TBlock);
var
  Index: Integer;
  Phi, Reached, Merged: TValue;
begin
  Emitter.Block := Finish;
  for Index := 0 to FPhis.Count - 1 do
  begin
    Phi := FPhis[Index];
    Reached := FForms.Items[Phi];
    if FLanes.RoleOf(Phi) = roGathering then
      Reached := Gathered(Phi, Reached);
    Merged := Routine.AddPhi(Join, Routine.TypeOf(Phi));
    Routine.SetListItem(Merged, 0, Routine.ListItem(Phi, FLanes.Counter.EntryIndex));
    Routine.AppendListItem(Merged, Reached);
    Routine.SetListItem(Phi, FLanes.Counter.EntryIndex, Merged);
  end;
  Routine.AddJump(Finish, Join);
end;

procedure TVectors.Vectorize;
var
  Guard, Join, Finish: TBlock;
  Phi, Stop, Test: TValue;
begin
  FPhis.Clear;
  Phi := Routine.BlockAt(FHeader)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    FPhis.Add(Phi);
    FForms.Items[Phi] := Routine.ListItem(Phi, FLanes.Counter.EntryIndex);
    Phi := Routine.At(Phi)^.Next;
  end;
  Guard := Routine.Predecessor(FHeader, FLanes.Counter.EntryIndex);
  Join := Routine.SplitBlock(Routine.BlockAt(Guard)^.Last);
  FSetup := Routine.AddBlock(Routine.BlockAt(FHeader)^.Landing);
  Finish := Routine.AddBlock(Routine.BlockAt(FHeader)^.Landing);
  Emitter.Block := Guard;
  Emitter.Before := NoValue;
  EmitBody(False);
  { A round of the vector loop starts below Stop. The first test shows that the subtraction does not wrap. }
  Stop := Emitter.WithConstant(opAdd, FLanes.Counter.Limit,
    Ord(FLanes.Counter.Condition = cdLessOrEqual) - VectorSize div FLanes.LaneSize);
  Test := Emitter.Compare(cdLess, Stop, FLanes.Counter.Limit);
  Test := Emitter.Binary(opAnd, Test, Emitter.Compare(cdLess, FLanes.Counter.Start, Stop));
  Emitter.Place(MakeInstruction(opBranch, vtVoid, Emitter.Binary(opAnd, Test, AccessesAreApart)));
  Routine.AddEdge(Guard, FSetup);
  Routine.AddEdge(Guard, Join);
  EmitLoop(Stop, Finish);
  HandOver(Finish, Join);
end;

{ A handler could tell from memory that a round had run ahead of a fault, so loops in a try are left alone. }
procedure TVectors.Run;
var
  Loops: TLoops;
  Loop: TLoop;
  Flow: TFlow;
begin
  if not Context.Order.HasCycles or not Context.Module.Machine.HasVectors then
    Exit;
  if FLanes = nil then
    FLanes := TLaneAnalysis.Create;
  Loops := ShapeLoops(Context);
  Flow := Context.Dominators;
  FLanes.Start(Routine);
  FForms.Resize(Routine.Instructions.Count);
  for Loop := 1 to Loops.Loops.Count - 1 do
  begin
    FHeader := Loops.Loops.Items[Loop].Header;
    if (Loops.Loops.Items[Loop].Count = 1) and not IsGuarded(Routine, FHeader) and FLanes.Admits(Flow, FHeader) and
      Context.Permits then
      Vectorize;
  end;
end;

end.
