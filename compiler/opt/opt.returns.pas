{ Finds the routines that never return, and cuts off the code after their calls. It runs at every -O level.

  This is marking again. Control spreads from each routine's entry, and waits at a call until it has come to a return of
  the callee. Whatever still waits at the end waits for ever, so two routines that only call each other never return. }
unit Opt.Returns;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Modules;

procedure CutAfterEndlessCalls(Module: TModule; const Globals: TGlobals);

implementation

uses Base.Chains, Base.Vectors, IR.Instructions, IR.Opcodes, IR.Routines;

type
  { A place that control has come to. }
  TPoint = record
    Routine: TRoutine;
    Value: TValue;
  end;

  TReturnFinder = class
  private
    FReturns: TBooleans;
    { By routine: where its blocks start in FIsEntered. }
    FFirstBlocks: TIntegers;
    FIsEntered: TBooleans;
    FPending, FCalls: specialize TVector<TPoint>;
    { By callee: the FCalls that wait for it. }
    FWaiting: TChains;
    procedure Resume(Routine: TRoutine; Value: TValue);
    procedure Enter(Routine: TRoutine; Block: TBlock);
    procedure NoteReturn(Global: TGlobal);
    procedure Advance(Point: TPoint);
    procedure Cut(const Call: TPoint);
  end;

procedure TReturnFinder.Resume(Routine: TRoutine; Value: TValue);
var
  Point: TPoint;
begin
  Point.Routine := Routine;
  Point.Value := Value;
  FPending.Add(Point);
end;

procedure TReturnFinder.Enter(Routine: TRoutine; Block: TBlock);
begin
  if FIsEntered.Items[FFirstBlocks.Items[Routine.Global] + Block] then
    Exit;
  FIsEntered.Items[FFirstBlocks.Items[Routine.Global] + Block] := True;
  Resume(Routine, Routine.BlockAt(Block)^.First);
end;

procedure TReturnFinder.NoteReturn(Global: TGlobal);
var
  Link: Integer;
  Call: TPoint;
begin
  FReturns.Items[Global] := True;
  Link := FWaiting.Heads.Items[Global];
  FWaiting.Heads.Items[Global] := 0;
  while Link <> 0 do
  begin
    Call := FCalls.Items[FWaiting.Values.Items[Link]];
    Resume(Call.Routine, Call.Routine.At(Call.Value)^.Next);
    Link := FWaiting.Links.Items[Link];
  end;
end;

procedure TReturnFinder.Advance(Point: TPoint);
var
  Instruction, Callee: PInstruction;
  Index: Integer;
begin
  repeat
    Instruction := Point.Routine.At(Point.Value);
    if Instruction^.Op = opCall then
    begin
      Callee := Point.Routine.At(Instruction^.A);
      if (Callee^.Op = opGlobal) and not FReturns.Items[Callee^.A] then
      begin
        FWaiting.Add(Callee^.A, FCalls.Add(Point));
        Exit;
      end;
    end;
    Point.Value := Instruction^.Next;
  until Point.Value = NoValue;
  if Instruction^.Op = opReturn then
    NoteReturn(Point.Routine.Global);
  for Index := 0 to Point.Routine.SuccessorCount(Instruction^.Block) - 1 do
    Enter(Point.Routine, Point.Routine.Successor(Instruction^.Block, Index));
end;

procedure TReturnFinder.Cut(const Call: TPoint);
var
  Instruction: TInstruction;
begin
  Instruction := Call.Routine.At(Call.Value)^;
  if FReturns.Items[Call.Routine.At(Instruction.A)^.A] or (Call.Routine.At(Instruction.Next)^.Op = opUnreachable) then
    Exit;
  Call.Routine.SplitBlock(Instruction.Next);
  Call.Routine.Insert(MakeInstruction(opUnreachable, vtVoid), Instruction.Block, NoValue);
end;

procedure CutAfterEndlessCalls(Module: TModule; const Globals: TGlobals);
var
  Finder: TReturnFinder;
  Index, BlockCount: Integer;
  Routine: TRoutine;
begin
  Finder := TReturnFinder.Create;
  Finder.FReturns.Reset(Module.Globals.Count, True);
  Finder.FFirstBlocks.Resize(Module.Globals.Count);
  Finder.FWaiting.Reset(Module.Globals.Count);
  BlockCount := 0;
  for Index := 0 to Globals.Count - 1 do
  begin
    Routine := Module.Globals[Globals[Index]].Routine;
    if Routine = nil then
      Continue;
    Finder.FReturns[Routine.Global] := False;
    Finder.FFirstBlocks[Routine.Global] := BlockCount;
    Inc(BlockCount, Routine.Blocks.Count);
    Finder.Resume(Routine, Routine.BlockAt(EntryBlock)^.First);
  end;
  Finder.FIsEntered.Reset(BlockCount, False);
  while Finder.FPending.Count > 0 do
    Finder.Advance(Finder.FPending.Pop);
  for Index := 0 to Finder.FCalls.Count - 1 do
    Finder.Cut(Finder.FCalls[Index]);
  Finder.Free;
end;

end.
