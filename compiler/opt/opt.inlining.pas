{ Replaces calls by the bodies of their routines, across units and without being asked.

  Callees are finished first and are frozen from then on, so a body is judged by its size after its own inlining, and
  threads can read it. How large it may be depends on the call: one in a loop, one with constant arguments, and a
  routine's only call are worth more, and one on a cold path is worth nothing. }
unit Opt.Inlining;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Modules, IR.Origins, IR.Routines, Opt.Context;

type
  TInlining = class(TPass)
  private
    FCalleeFlow: TFlow;
    FOrigins: TOriginMap;
    FCalls: TValues;
    FIsCold: TBooleans;
    FOwnSize, FGrowth: Integer;
    FFrameGrowth: Int64;
    function CalleeOf(Call: TValue): TRoutine;
    function Worth(Call: TValue; Callee: TGlobalEntry; InLoop: Boolean): Integer;
    function SizeLimit(Call: TValue; Callee: TGlobalEntry): Integer;
    procedure Consider(Call: TValue);
    procedure ChooseCalls;
    function JoinReturns(Callee: TRoutine; Rest: TBlock): TValue;
    procedure CopyBody(Call: TValue; Callee: TRoutine);
  protected
    procedure Expand(Call: TValue; Callee: TRoutine);
    procedure Run; override;
  end;

  { Inlines a small recursive routine into itself, once. That spares the calls at the leaves, which are most of them. }
  TSelfInlining = class(TInlining)
  protected
    procedure Run; override;
  end;

implementation

uses Base.Host, IR.Opcodes, Opt.Costs, Opt.Facts;

const
  { Sizes of bodies, as Opt.Costs measures them. }
  PlainLimits: array[1..3] of Integer = (0, 14, 30);
  LoopLimits: array[1..3] of Integer = (0, 70, 140);
  AskedLimit = 120;
  { By whether the call is in a loop. }
  OnlyCallLimits: array[Boolean] of Integer = (150, 400);
  { The growth, for each -O level, that all the calls of one routine share. Most calls of a popular routine stand in
    code that seldom runs, so only those in loops and in small routines get the larger share. }
  Budgets: array[Boolean] of Integer = (150, 2000);
  SmallCallerSize = 60;
  RecursiveLimit = 32;
  ConstantBonus = 6;
  { A body that calls nothing leaves its caller all the registers. }
  LeafBonus = 20;
  { Past this much growth, a routine takes only bodies that are no larger than their calls. }
  GrowthLimit = 2500;
  { In bytes. Slots are not shared, and a recursive routine pays for them at each level. }
  FrameGrowthLimit = 512;

function TInlining.CalleeOf(Call: TValue): TRoutine;
var
  Address: PInstruction;
begin
  Address := Routine.At(Routine.At(Call)^.A);
  if (Address^.Op <> opGlobal) or (Address^.C <> 0) or (Context.Facts.Globals.Items[Address^.A].Level = 0) or
    (Context.Facts.Globals.Items[Address^.A].Level >= Context.Facts.Globals.Items[Routine.Global].Level) then
    Exit(nil);
  AwaitChange(Context.Facts.Globals.Items[Address^.A].InlineSize, NotFrozen);
  Result := Context.Module.Globals.Items[Address^.A].Routine;
  if not Routine.IsCallOf(Routine.At(Call)^, Result) then
    Result := nil;
end;

{ What a call that may run often is worth, before the callee's other calls are thought of. }
function TInlining.Worth(Call: TValue; Callee: TGlobalEntry; InLoop: Boolean): Integer;
var
  Index: Integer;
begin
  if gfInline in Callee.Flags then
    Result := AskedLimit
  else if InLoop then
    Result := LoopLimits[Context.Options.Level]
  else
    Result := PlainLimits[Context.Options.Level];
  if Context.Facts.Globals.Items[Callee.Index].IsLeaf and (Context.Options.Level > 1) then
    Inc(Result, LeafBonus);
  for Index := 0 to Routine.At(Call)^.C - 1 do
    if Routine.At(Routine.ListItem(Call, Index))^.Op in [opConstant, opSlot] then
      Inc(Result, ConstantBonus);
end;

function TInlining.SizeLimit(Call: TValue; Callee: TGlobalEntry): Integer;
var
  Calls, Share: Integer;
  InLoop: Boolean;
begin
  Result := 3 + Routine.At(Call)^.C;
  if (FGrowth > GrowthLimit) or (gfCold in Callee.Flags) then
    Exit;
  InLoop := Context.Order.HasCycles and (Context.Loops.DepthOf(Routine.At(Call)^.Block) > 0);
  Calls := Context.Facts.Globals.Items[Callee.Index].CallCount;
  if (Calls = 1) and not Context.Facts.Globals.Items[Callee.Index].Escapes and not Context.Options.KeepsAll then
    Exit(OnlyCallLimits[InLoop]);
  if FIsCold.Items[Routine.At(Call)^.Block] or (gfNoReturn in Callee.Flags) then
    Exit;
  Share := Budgets[InLoop or (gfInline in Callee.Flags) or (FOwnSize <= SmallCallerSize)] * Context.Options.Level div
    (Calls + 1);
  if Share > Worth(Call, Callee, InLoop) then
    Share := Worth(Call, Callee, InLoop);
  Inc(Result, Share);
end;

procedure TInlining.Consider(Call: TValue);
var
  Callee: TRoutine;
  Size: Integer;
  FrameSize: Int64;
  Slot: TSlot;
begin
  Callee := CalleeOf(Call);
  if Callee = nil then
    Exit;
  Size := Context.Facts.Globals.Items[Callee.Global].InlineSize;
  if Size > SizeLimit(Call, Context.Module.Globals[Callee.Global]) then
    Exit;
  FrameSize := 0;
  for Slot := 0 to Callee.Slots.Count - 1 do
    Inc(FrameSize, Callee.Slots.Items[Slot].Size);
  if (FFrameGrowth + FrameSize > FrameGrowthLimit) or not Context.Permits then
    Exit;
  Inc(FFrameGrowth, FrameSize);
  Inc(FGrowth, Size - Routine.At(Call)^.C);
  FCalls.Add(Call);
end;

procedure TInlining.ChooseCalls;
var
  Place, Index: Integer;
  Block: TBlock;
  Value: TValue;
  IsCold: Boolean;
begin
  FIsCold.Reset(Routine.Blocks.Count, True);
  for Place := 0 to Context.Order.Order.Count - 1 do
  begin
    Block := Context.Order.Order.Items[Place];
    IsCold := Block <> EntryBlock;
    for Index := 0 to Routine.PredecessorCount(Block) - 1 do
      IsCold := IsCold and FIsCold.Items[Routine.Predecessor(Block, Index)];
    FIsCold.Items[Block] := IsCold or LooksCold(Routine, Block);
    Value := Routine.BlockAt(Block)^.First;
    repeat
      if Routine.At(Value)^.Op = opCall then
        Consider(Value);
      Value := Routine.At(Value)^.Next;
    until Value = NoValue;
  end;
end;

{ Sends the copies of the callee's returns to Rest, and gives the result there. }
function TInlining.JoinReturns(Callee: TRoutine; Rest: TBlock): TValue;
var
  Place: Integer;
  Block: TBlock;
  Item: TValue;
begin
  Result := NoValue;
  if Callee.ResultType <> vtVoid then
    Result := Routine.AddPhi(Rest, Callee.ResultType);
  for Place := 0 to FCalleeFlow.Order.Count - 1 do
  begin
    Block := FCalleeFlow.Order.Items[Place];
    if Callee.Terminator(Block)^.Op <> opReturn then
      Continue;
    Routine.AddJump(Context.Cloner.BlockCopyOf(Block), Rest);
    Item := Context.Cloner.CopyOf(Callee.Terminator(Block)^.A);
    if Result <> NoValue then
      Routine.AppendListItem(Result, Item);
  end;
end;

procedure TInlining.CopyBody(Call: TValue; Callee: TRoutine);
var
  Value: TValue;
  Block, Rest: TBlock;
begin
  Context.Cloner.Start(Callee);
  Value := Callee.BlockAt(EntryBlock)^.First;
  while Callee.At(Value)^.Op = opParameter do
  begin
    Context.Cloner.Bind(Value, Routine.ListItem(Call, Callee.At(Value)^.C));
    Value := Callee.At(Value)^.Next;
  end;
  if Callee.Terminator(EntryBlock)^.Op = opReturn then
  begin
    Emitter.MoveBefore(Call);
    Context.Cloner.CloneBody(EntryBlock);
    Routine.Replace(Call, Context.Cloner.CopyOf(Callee.Terminator(EntryBlock)^.A));
    Exit;
  end;
  Block := Routine.At(Call)^.Block;
  Rest := Routine.SplitBlock(Call);
  if FCalleeFlow = nil then
    FCalleeFlow := TFlow.Create;
  FCalleeFlow.FindOrder(Callee);
  Context.Cloner.CloneBlocks(FCalleeFlow.Order.Items[0..FCalleeFlow.Order.Count - 1], Routine.BlockAt(Block)^.Landing,
    False);
  Routine.AddJump(Block, Context.Cloner.BlockCopyOf(EntryBlock));
  Routine.Replace(Call, JoinReturns(Callee, Rest));
end;

procedure TInlining.Expand(Call: TValue; Callee: TRoutine);
var
  First, Value: TValue;
begin
  if not Context.Module.IsDescribed then
  begin
    CopyBody(Call, Callee);
    Exit;
  end;
  if FOrigins = nil then
    FOrigins := TOriginMap.Create;
  if Routine.Origins = nil then
    Routine.Origins := TOrigins.Create;
  FOrigins.Start(Callee.Global, Routine.At(Call)^.Position, Callee.Origins, Routine.Origins);
  First := Routine.Instructions.Count;
  CopyBody(Call, Callee);
  for Value := First to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Block <> NoBlock then
      Routine.At(Value)^.Position := FOrigins.CopyOf(Routine.At(Value)^.Position);
end;

{ The last call goes first, so that splitting a block moves each instruction once. }
procedure TInlining.Run;
begin
  FOwnSize := InlineSizeOf(Context.Module, Routine, Context.Order);
  FGrowth := 0;
  FFrameGrowth := 0;
  ChooseCalls;
  while FCalls.Count > 0 do
  begin
    Expand(FCalls.Last, CalleeOf(FCalls.Last));
    FCalls.Pop;
  end;
end;

procedure TSelfInlining.Run;
var
  Call: TValue;
  Twin: TRoutine;
begin
  if (Context.Facts.Globals.Items[Routine.Global].CallCount < 2) or (Routine.Slots.Count > 0) or
    (InlineSizeOf(Context.Module, Routine, Context.Order) > RecursiveLimit) then
    Exit;
  for Call := 1 to Routine.Instructions.Count - 1 do
    if Routine.IsCallOf(Routine.At(Call)^, Routine) and Context.Permits then
      FCalls.Add(Call);
  if FCalls.Count = 0 then
    Exit;
  Twin := Context.Cloner.CloneRoutine(Context.Order);
  while FCalls.Count > 0 do
    Expand(FCalls.Pop, Twin);
  Twin.Free;
end;

end.
