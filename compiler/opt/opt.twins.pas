{ Computes two neighbouring doubles, such as the X and Y of a point, in the two lanes of one vector.

  Two stores to neighbouring places start a plan, which follows their operands back in step. Twins that are the same
  operation become one on vectors, twins that load neighbours become one load, and a value that is its own twin fills
  both lanes. Any other twins end the plan. What else uses a twin gets its lane, and that counts against the gain.

  A vector that is loaded just after its halves were stored must wait for them. So this keeps to loops, and away from
  the frame. As in Opt.Vectors, a try is left alone. }
unit Opt.Twins;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Instructions, Opt.Aliases, Opt.Context;

type
  TTwins = record
    Lanes: array[0..1] of TValue;
    { The lane that comes last in the block. }
    Later: Integer;
    { The places in the plan of the twins for A and B, or -1; how many of the plan's operands are these twins. }
    Operands: array[0..1] of Integer;
    Users: Integer;
    Vector: TValue;
  end;

  TTwinning = class(TPass)
  private
    FAliases: TAliases;
    FUses: TIntegers;
    FStores: TValues;
    { Operands come before their users. }
    FPlan: specialize TVector<TTwins>;
    function IsCandidate(Value: TValue): Boolean;
    procedure Count(Value: TValue; Change: Integer);
    procedure CountUses;
    function Reaches(First, Last: TValue): Boolean;
    function IsTouched(First, Last, Access: TValue): Boolean;
    function AreNeighbours(Lower, Upper: TValue): Boolean;
    function Admits(var Twins: TTwins): Boolean;
    function Plan(Lower, Upper: TValue; Depth: Integer): Integer;
    function Pays: Boolean;
    function Add(Instruction: TInstruction; Before: TValue): TValue;
    function VectorFor(Place: Integer; User: TValue): TValue;
    procedure Build(var Twins: TTwins);
    function IsUsedBefore(Value, Stop: TValue): Boolean;
    procedure Retire(const Twins: TTwins; Lane: Integer);
    function Combines(Lower, Upper: TValue): Boolean;
    procedure VisitStore(Store: TValue);
  protected
    procedure Run; override;
  end;

implementation

uses IR.Loops, IR.Opcodes, Opt.Effects;

const
  LaneSize = 8;
  { How many instructions may lie between twins; how deep and how large a plan may be. }
  Reach = 48;
  DepthLimit = 10;
  PlanLimit = 48;
  Refused = -1;

function TTwinning.IsCandidate(Value: TValue): Boolean;
begin
  Result := (Routine.At(Value)^.Op = opStore) and (Routine.TypeOf(Routine.At(Value)^.B) = vtF64);
end;

procedure TTwinning.Count(Value: TValue; Change: Integer);
var
  Index: Integer;
begin
  while FUses.Count < Routine.Instructions.Count do
    FUses.Add(0);
  for Index := 0 to Routine.OperandCount(Value) - 1 do
    Inc(FUses.Items[Routine.Resolved(Routine.Operand(Value, Index))], Change);
end;

procedure TTwinning.CountUses;
var
  Value: TValue;
begin
  FUses.Clear;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Block <> NoBlock then
      Count(Value, 1);
end;

{ Whether Last follows soon, with no call or copy between. }
function TTwinning.Reaches(First, Last: TValue): Boolean;
var
  Steps: Integer;
begin
  for Steps := 0 to Reach do
  begin
    First := Routine.At(First)^.Next;
    if (First = Last) or (First = NoValue) or (Routine.At(First)^.Op > opStore) then
      Break;
  end;
  Result := First = Last;
end;

{ Whether the access cannot move past what lies between the two. }
function TTwinning.IsTouched(First, Last, Access: TValue): Boolean;
var
  Between: PInstruction;
begin
  Result := False;
  First := Routine.At(First)^.Next;
  while (First <> Last) and not Result do
  begin
    Between := Routine.At(First);
    if Between^.Op in [opLoad, opStore] then
      Result := (Between^.Flags and ifVolatile <> 0) or (opStore in [Between^.Op, Routine.At(Access)^.Op]) and
        FAliases.MayOverlap(FAliases.LocationOf(First), FAliases.LocationOf(Access));
    First := Between^.Next;
  end;
end;

function TTwinning.AreNeighbours(Lower, Upper: TValue): Boolean;
var
  First, Second: TLocation;
begin
  First := FAliases.LocationOf(Lower);
  Second := FAliases.LocationOf(Upper);
  Dec(Second.Offset, LaneSize);
  Result := IsSameLocation(First, Second) and (First.Owner >= 0) and
    ((Routine.At(Lower)^.Flags or Routine.At(Upper)^.Flags) and ifVolatile = 0);
end;

{ A vector is loaded where the first twin was, and computed or stored where the last was. }
function TTwinning.Admits(var Twins: TTwins): Boolean;
var
  Op: TOpcode;
  First, Last: TValue;
begin
  Op := Routine.At(Twins.Lanes[0])^.Op;
  if not (Op in LaneOpcodes[lnF64] + [opLoad, opStore]) or (Routine.At(Twins.Lanes[1])^.Op <> Op) or
    IsGuarded(Routine, Routine.At(Twins.Lanes[0])^.Block) then
    Exit(False);
  Twins.Later := Ord(Reaches(Twins.Lanes[0], Twins.Lanes[1]));
  First := Twins.Lanes[1 - Twins.Later];
  Last := Twins.Lanes[Twins.Later];
  Result := Reaches(First, Last);
  if Result and (Op = opLoad) then
    Result := AreNeighbours(Twins.Lanes[0], Twins.Lanes[1]) and not IsTouched(First, Last, Last)
  else if Result and (Op = opStore) then
    Result := not IsTouched(First, Last, First);
end;

{ Returns the place of the twins in the plan. An operation can have only one twin. }
function TTwinning.Plan(Lower, Upper: TValue; Depth: Integer): Integer;
var
  Twins: TTwins;
  Op: TOpcode;
  Index: Integer;
begin
  Twins := Default(TTwins);
  Twins.Lanes[0] := Routine.Resolved(Lower);
  Twins.Lanes[1] := Routine.Resolved(Upper);
  Lower := Twins.Lanes[0];
  Upper := Twins.Lanes[1];
  Op := Routine.At(Lower)^.Op;
  for Index := 0 to FPlan.Count - 1 do
    if (FPlan[Index].Lanes[0] = Lower) and (FPlan[Index].Lanes[1] = Upper) then
    begin
      Inc(FPlan.Items[Index].Users);
      Exit(Index);
    end
    else if (Op <> opLoad) and (Lower <> Upper) and (FPlan[Index].Operands[0] >= 0) and
      ((FPlan[Index].Lanes[0] = Lower) or (FPlan[Index].Lanes[0] = Upper) or (FPlan[Index].Lanes[1] = Lower) or
      (FPlan[Index].Lanes[1] = Upper)) then
      Exit(Refused);
  Twins.Operands[0] := -1;
  Twins.Operands[1] := -1;
  Twins.Users := 1;
  if (Op = opLane) and (Routine.At(Upper)^.Op = opLane) and (Routine.At(Lower)^.A = Routine.At(Upper)^.A) and
    Routine.IsConstantOf(Routine.At(Lower)^.B, 0) and Routine.IsConstantOf(Routine.At(Upper)^.B, 1) then
    Twins.Vector := Routine.At(Lower)^.A
  else if Lower <> Upper then
  begin
    if (Depth > DepthLimit) or (FPlan.Count > PlanLimit) or not Admits(Twins) then
      Exit(Refused);
    if Op <> opLoad then
      for Index := Ord(Op = opStore) to FixedOperands[Op] - 1 do
      begin
        Twins.Operands[Index] := Plan(Routine.Operand(Lower, Index), Routine.Operand(Upper, Index), Depth + 1);
        if Twins.Operands[Index] = Refused then
          Exit(Refused);
      end;
  end;
  Result := FPlan.Add(Twins);
end;

{ Counts the instructions that are saved in the block of the stores. A mere copy is left as it is. }
function TTwinning.Pays: Boolean;
const
  LeastGain = 3;
var
  Index, Gain: Integer;
  Twins: TTwins;
  Lower: PInstruction;
  IsShared: array[0..1] of Boolean;
begin
  Gain := 0;
  for Index := 0 to FPlan.Count - 1 do
  begin
    Twins := FPlan[Index];
    Lower := Routine.At(Twins.Lanes[0]);
    if (Lower^.Block <> Routine.At(FPlan.Last.Lanes[0])^.Block) or (Twins.Vector <> NoValue) then
      Continue;
    IsShared[0] := FUses[Twins.Lanes[0]] > Twins.Users;
    IsShared[1] := FUses[Twins.Lanes[1]] > Twins.Users;
    if Twins.Lanes[0] = Twins.Lanes[1] then
      Dec(Gain)
    else
      Inc(Gain, 1 - Ord(IsShared[1]) - Ord(IsShared[0] and (Lower^.Op = opLoad)));
  end;
  Result := Gain >= LeastGain;
end;

function TTwinning.Add(Instruction: TInstruction; Before: TValue): TValue;
begin
  Instruction.Position := Routine.At(Before)^.Position;
  Result := Routine.Insert(Instruction, Routine.At(Before)^.Block, Before);
  Count(Result, 1);
end;

{ A value from another block, perhaps outside the loop, fills its vector there. }
function TTwinning.VectorFor(Place: Integer; User: TValue): TValue;
var
  Scalar: TValue;
  Block: TBlock;
begin
  Result := FPlan[Place].Vector;
  if Result <> NoValue then
    Exit;
  Scalar := FPlan[Place].Lanes[0];
  Block := Routine.At(Scalar)^.Block;
  if (Block <> NoBlock) and (Block <> Routine.At(User)^.Block) then
    User := Routine.BlockAt(Block)^.Last;
  Result := Add(MakeInstruction(opSplat, vtV128, Scalar, NoValue, NoValue, Ord(lnF64)), User);
end;

procedure TTwinning.Build(var Twins: TTwins);
var
  Lane: Integer;
  Anchor, Left: TValue;
  Made: TInstruction;
begin
  if (Twins.Vector <> NoValue) or (Twins.Lanes[0] = Twins.Lanes[1]) then
    Exit;
  Lane := Twins.Later xor Ord(Routine.At(Twins.Lanes[0])^.Op = opLoad);
  Anchor := Twins.Lanes[Lane];
  Made := Routine.At(Anchor)^;
  if Made.Op in [opLoad, opStore] then
  begin
    Dec(Made.C, LaneSize * Lane);
    if Made.Flags <> Routine.At(Twins.Lanes[1 - Lane])^.Flags then
      Made.Flags := 0;
    if Made.Op = opLoad then
      Made.ValueType := vtV128
    else
      Made.B := VectorFor(Twins.Operands[1], Anchor);
  end
  else
  begin
    Left := VectorFor(Twins.Operands[0], Anchor);
    Made := MakeInstruction(opVector, vtV128, Left, Left, Ord(Made.Op), Ord(lnF64));
    if Twins.Operands[1] >= 0 then
      Made.B := VectorFor(Twins.Operands[1], Anchor);
  end;
  Twins.Vector := Add(Made, Anchor);
end;

function TTwinning.IsUsedBefore(Value, Stop: TValue): Boolean;
var
  User: TValue;
  Index: Integer;
begin
  Result := False;
  User := Value;
  repeat
    User := Routine.At(User)^.Next;
    for Index := 0 to Routine.OperandCount(User) - 1 do
      Result := Result or (Routine.Operand(User, Index) = Value);
  until User = Stop;
end;

{ A twin that is still wanted stays if it is a load, or is wanted before the vector is there. }
procedure TTwinning.Retire(const Twins: TTwins; Lane: Integer);
var
  Scalar, Taken: TValue;
begin
  Scalar := Twins.Lanes[Lane];
  if Routine.At(Scalar)^.Block = NoBlock then
    Exit;
  if FUses[Scalar] = 0 then
  begin
    Count(Scalar, -1);
    Routine.Remove(Scalar);
  end
  else if (Routine.At(Scalar)^.Op in LaneOpcodes[lnF64]) and
    ((Lane = Twins.Later) or not IsUsedBefore(Scalar, Twins.Vector)) then
  begin
    Taken := Add(MakeInstruction(opLane, vtF64, Twins.Vector, Emitter.Constant(vtI32, Lane), NoValue, Ord(lnF64)),
      Routine.At(Twins.Vector)^.Next);
    FUses[Taken] := FUses[Scalar];
    Count(Scalar, -1);
    Routine.Replace(Scalar, Taken);
  end;
end;

function TTwinning.Combines(Lower, Upper: TValue): Boolean;
var
  Index, Lane: Integer;
begin
  FPlan.Clear;
  Result := AreNeighbours(Lower, Upper) and (Plan(Lower, Upper, 0) <> Refused) and Pays and Context.Permits;
  if not Result then
    Exit;
  for Index := 0 to FPlan.Count - 1 do
    Build(FPlan.Items[Index]);
  for Index := FPlan.Count - 1 downto 0 do
    if FPlan[Index].Vector <> NoValue then
      for Lane := 0 to 1 do
        Retire(FPlan[Index], Lane);
end;

{ Tries a store with those that follow soon. }
procedure TTwinning.VisitStore(Store: TValue);
var
  Other: TValue;
  Steps: Integer;
begin
  Other := Store;
  for Steps := 0 to Reach do
  begin
    Other := Routine.At(Other)^.Next;
    if Other = NoValue then
      Exit;
    if not IsCandidate(Other) then
      Continue;
    if FAliases = nil then
    begin
      FAliases := Context.Aliases;
      CountUses;
    end;
    if Combines(Store, Other) or Combines(Other, Store) then
      Exit;
  end;
end;

procedure TTwinning.Run;
var
  Loops: TLoops;
  Index: Integer;
  Value: TValue;
begin
  if not Context.Order.HasCycles or not Context.Module.Machine.HasVectors then
    Exit;
  FAliases := nil;
  FStores.Clear;
  Loops := Context.Loops;
  for Index := 0 to Loops.Blocks.Count - 1 do
    if Loops.DepthOf(Loops.Blocks[Index]) > 0 then
    begin
      Value := Routine.BlockAt(Loops.Blocks[Index])^.First;
      while Value <> NoValue do
      begin
        if IsCandidate(Value) then
          FStores.Add(Value);
        Value := Routine.At(Value)^.Next;
      end;
    end;
  for Index := 0 to FStores.Count - 1 do
    if IsCandidate(FStores[Index]) then
      VisitStore(FStores[Index]);
end;

end.
