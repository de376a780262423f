{ Replaces a load by the value that was last stored to, or loaded from, the same place.

  This rides on the walk of Opt.Simplify, so that a forwarded pointer makes the addresses built on it equal at once.
  Each block ends with a short list of locations whose contents are known. A join keeps what all its predecessors agree
  on, and a loop's header also drops what the loop can write. The list's limit keeps the time linear. }
unit Opt.Forwarding;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Instructions, IR.Loops, Opt.Aliases, Opt.LoopWrites, Opt.Simplify;

const
  KnownLimit = 16;

type
  { The low bytes of Value are in Location. NoValue means that all its bytes are zero. }
  TKnown = record
    Location: TLocation;
    Value: TValue;
  end;

  TForwarding = class(TSimplify)
  private
    FAliases: TAliases;
    FLoops: TLoops;
    FLoopWrites: TLoopWrites;
    { What is known at the instruction being visited, the oldest first. }
    FKnown: array[0..KnownLimit - 1] of TKnown;
    FCount: Integer;
    { What is known at the end of each block: FEndCounts items of FEnds, from FEndStarts. }
    FEnds: specialize TVector<TKnown>;
    FEndStarts, FEndCounts: TIntegers;
    procedure Learn(const Location: TLocation; Value: TValue);
    procedure Keep(Index: Integer; var Kept: Integer); inline;
    procedure MeetWith(Block: TBlock);
    procedure ForgetLoopWrites(Loop: TLoop);
    procedure Forget(const Written: TLocation);
    procedure ForgetMemory(Memory: QWord);
    function AsLoaded(const Load: TInstruction; Value: TValue): TValue;
    function Forward(Load: TValue): TValue;
  protected
    procedure StartWalk; override;
    procedure StartBlock(Block: TBlock); override;
    function VisitEffect(Value: TValue): TValue; override;
    procedure FinishBlock(Block: TBlock); override;
  end;

implementation

uses IR.Opcodes;

procedure TForwarding.StartWalk;
begin
  if FLoopWrites = nil then
    FLoopWrites := TLoopWrites.Create;
  FAliases := Context.Aliases;
  if Flow.HasCycles then
  begin
    FLoops := Context.Loops;
    FLoopWrites.Find(Routine, FLoops, FAliases);
  end;
  FEnds.Clear;
  FEndStarts.Reset(Routine.Blocks.Count, -1);
  FEndCounts.Reset(Routine.Blocks.Count, 0);
end;

procedure TForwarding.Learn(const Location: TLocation; Value: TValue);
begin
  if FCount = KnownLimit then
  begin
    Dec(FCount);
    Move(FKnown[1], FKnown[0], FCount * SizeOf(TKnown));
  end;
  FKnown[FCount].Location := Location;
  FKnown[FCount].Value := Value;
  Inc(FCount);
end;

procedure TForwarding.Keep(Index: Integer; var Kept: Integer);
begin
  if Kept <> Index then
    FKnown[Kept] := FKnown[Index];
  Inc(Kept);
end;

procedure TForwarding.MeetWith(Block: TBlock);
var
  Index, Other, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
    for Other := FEndStarts.Items[Block] to FEndStarts.Items[Block] + FEndCounts.Items[Block] - 1 do
      if (FEnds.Items[Other].Value = FKnown[Index].Value) and
        IsSameLocation(FEnds.Items[Other].Location, FKnown[Index].Location) then
      begin
        Keep(Index, Kept);
        Break;
      end;
  FCount := Kept;
end;

procedure TForwarding.ForgetLoopWrites(Loop: TLoop);
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
    if not FLoopWrites.MayWrite(Loop, FKnown[Index].Location) then
      Keep(Index, Kept);
  FCount := Kept;
end;

procedure TForwarding.StartBlock(Block: TBlock);
var
  Index: Integer;
  Source: TBlock;
  IsFirst, ComesRound: Boolean;
begin
  FCount := 0;
  if Routine.BlockAt(Block)^.Kind in LandingKinds then
    Exit;
  IsFirst := True;
  ComesRound := False;
  for Index := 0 to Routine.PredecessorCount(Block) - 1 do
  begin
    Source := Routine.Predecessor(Block, Index);
    if Flow.Dominates(Block, Source) then
      ComesRound := True
    else if IsFirst then
    begin
      IsFirst := False;
      FCount := FEndCounts.Items[Source];
      if FCount > 0 then
        Move(FEnds.Items[FEndStarts.Items[Source]], FKnown[0], FCount * SizeOf(TKnown));
    end
    else
      MeetWith(Source);
  end;
  if ComesRound then
    ForgetLoopWrites(FLoops.LoopOf.Items[Block]);
end;

procedure TForwarding.FinishBlock(Block: TBlock);
begin
  FEndStarts.Items[Block] := FEnds.Count;
  FEndCounts.Items[Block] := FCount;
  FEnds.Resize(FEnds.Count + FCount);
  if FCount > 0 then
    Move(FKnown[0], FEnds.Items[FEndStarts.Items[Block]], FCount * SizeOf(TKnown));
end;

procedure TForwarding.Forget(const Written: TLocation);
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
    if not FAliases.MayOverlap(Written, FKnown[Index].Location) then
      Keep(Index, Kept);
  FCount := Kept;
end;

procedure TForwarding.ForgetMemory(Memory: QWord);
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
    if FKnown[Index].Location.Memory and Memory = 0 then
      Keep(Index, Kept);
  FCount := Kept;
end;

function TForwarding.AsLoaded(const Load: TInstruction; Value: TValue): TValue;
begin
  if (Load.ValueType in IntegerTypes) and (Routine.TypeOf(Value) in IntegerTypes) then
    Result := Emitter.Extend(Load.ValueType, Load.Width, Value)
  else if Routine.TypeOf(Value) = Load.ValueType then
    Result := Value
  else if (Load.Width = wdWhole) and (TypeSizes[Routine.TypeOf(Value)] = TypeSizes[Load.ValueType]) then
    Result := Emitter.Convert(opReinterpret, Load.ValueType, Value)
  else
    Result := NoValue;
end;

function TForwarding.Forward(Load: TValue): TValue;
var
  Location: TLocation;
  Instruction: TInstruction;
  Index: Integer;
begin
  Instruction := Routine.At(Load)^;
  Location := FAliases.LocationOf(Load);
  Result := NoValue;
  for Index := FCount - 1 downto 0 do
    if Covers(FKnown[Index].Location, Location) then
    begin
      if (FKnown[Index].Value = NoValue) and (Instruction.ValueType <> vtV128) then
        Result := Emitter.Constant(Instruction.ValueType, 0)
      else if (FKnown[Index].Value <> NoValue) and (FKnown[Index].Location.Offset = Location.Offset) then
        Result := AsLoaded(Instruction, Routine.Resolved(FKnown[Index].Value));
      if Result <> NoValue then
        Exit;
    end;
  Learn(Location, Load);
end;

function TForwarding.VisitEffect(Value: TValue): TValue;
var
  Instruction: PInstruction;
  Location: TLocation;
begin
  Result := NoValue;
  Instruction := Routine.At(Value);
  if Instruction^.Op in [opCall, opIntrinsic] then
    ForgetMemory(FAliases.WritesOf(Value))
  else if Instruction^.Op <> opLoad then
  begin
    Location := FAliases.LocationOf(Value);
    Forget(Location);
    if (Instruction^.Op <> opCopyMemory) and (Instruction^.Flags and ifVolatile = 0) then
      Learn(Location, Instruction^.B);
  end
  else if Instruction^.Flags and ifVolatile = 0 then
    Result := Forward(Value);
end;

end.
