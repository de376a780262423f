{ What each register holds at the allocator's place in its walk, and the choices of what to take and what to give up.

  A live value is in one register or in its slot, or in both; a register is dirty when the slot lacks its value. The
  state is recorded at both ends of each block.

  A register is quiet in a loop when nothing has touched it since the header. Its contents can then still be changed in
  all the states recorded since, and the loop's entry edge will do the work. That is how a value that the loop does not
  read is spilled before the loop, and how one that it does read is loaded there, with no estimate of pressure. }
unit Codegen.RegisterState;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code, Codegen.Liveness, Codegen.Moves, Codegen.Registers;

type
  TRecordedState = record
    Occupied, Dirty: TRegisterSet;
  end;

  { A store that is dropped if it proves cheaper to store the value once, where it is defined. }
  TSpill = record
    Instruction, Block: Integer;
  end;

  TRegisterState = class
  private
    { By register: the number of the last instruction that read or wrote it. }
    Touched: array[0..RegisterLimit - 1] of Integer;
    { Stride holders for each of States. }
    RecordedHolders: TIntegers;
    Stride: Integer;
    function QuietRegisters(Candidates: TRegisterSet; Within: PLoop): TRegisterSet;
    procedure Rewrite(Within: PLoop; Place: TRegister; Value: TVirtual);
    function Wish(Value: TVirtual; Vacant: TRegisterSet; out Crosses: Boolean): TRegister;
    function EvictBeforeLoop(Place: TRegister): Boolean;
    function HoistingPlace(Value: TVirtual; Allowed: TRegisterSet; Within: PLoop): TRegister;
  protected
    Liveness: TLiveness;
    Holder: array[0..RegisterLimit - 1] of TVirtual;
    Occupied, Dirty: TRegisterSet;
    Banks: array[TBank] of TRegisterSet;
    { Where the walk is: the block, its loop or nil, the instruction and its number. }
    Block: Integer;
    Loop: PLoop;
    Current, Number: Integer;
    { The registers that hold something at the loop's header, and so must again at its end. }
    Residences: TRegisterSet;
    ColdStart: Integer;
    { The number of the block's next instruction with fixed operands, or Never, and their registers. }
    ConstrainedAt: Integer;
    Constrained: TRegisterSet;
    { Set while the routine may yet return with no frame. A value then takes a preserved register only at a call. }
    DefersSaving: Boolean;
    procedure StartRoutine;
    function OuterLoop(Inner: PLoop): PLoop;
    function IsReadIn(Value: PVirtualRecord; Within: PLoop): Boolean; inline;
    procedure Touch(Place: TRegister); inline;
    procedure TouchAll(Places: TRegisterSet);
    procedure Occupy(Place: TRegister; Value: TVirtual; IsDirty: Boolean);
    procedure Release(Place: TRegister); inline;
    procedure ReleaseAll(Places: TRegisterSet);
    procedure RecordState(State: Integer);
    procedure Clean(Place: TRegister);
    procedure Evict(Place: TRegister);
    function EvictIfIdle(Place: TRegister): Boolean;
    function Distance(Value: TVirtual): Int64;
    function Victim(Candidates: TRegisterSet): TRegister;
    function CheapRegisters: TRegisterSet; inline;
    function Choose(Value: TVirtual; Vacant, Suggested: TRegisterSet): TRegister;
    function Obtain(Value: TVirtual; Allowed, Suggested: TRegisterSet): TRegister;
    function Hoist(Value: TVirtual; Allowed: TRegisterSet): Boolean;
    procedure Load(Value: TVirtual; Allowed: TRegisterSet);
  public
    Code: TCode;
    Moves: TParallelMove;
    { Indexed by StartOf and EndOf. }
    States: specialize TVector<TRecordedState>;
    Spills: specialize TVector<TSpill>;
    constructor Create(ACode: TCode; ALiveness: TLiveness);
    destructor Destroy; override;
    function HolderIn(State: Integer; Place: TRegister): TVirtual; inline;
    procedure Spill(Value: TVirtual; Place: TRegister; InBlock, Before: Integer; Frequency: Int64);
  end;

function StartOf(Block: Integer): Integer; inline;
function EndOf(Block: Integer): Integer; inline;

implementation

uses Base.BitSets, Base.Diagnostics;

const
  { Added to the distance of a use for each loop that control leaves on the way, and for a use in cold code. }
  Far = 1 shl 20;
  { How many loops outward, and how many partners onward, a choice looks. }
  LoopReach = 4;
  PartnerReach = 6;

function StartOf(Block: Integer): Integer;
begin
  Result := 2 * Block;
end;

function EndOf(Block: Integer): Integer;
begin
  Result := 2 * Block + 1;
end;

constructor TRegisterState.Create(ACode: TCode; ALiveness: TLiveness);
begin
  inherited Create;
  Code := ACode;
  Liveness := ALiveness;
  Moves := TParallelMove.Create(Code);
end;

destructor TRegisterState.Destroy;
begin
  Moves.Free;
  inherited Destroy;
end;

procedure TRegisterState.StartRoutine;
var
  Bank: TBank;
  All: TRegisterSet;
  Index: Integer;
begin
  All := 0;
  for Bank := Low(TBank) to High(TBank) do
  begin
    Banks[Bank] := Code.Allocatable(Bank);
    All := All or Banks[Bank];
  end;
  Stride := HighestBit(All) + 1;
  for Index := 0 to Stride - 1 do
    Touched[Index] := 0;
  States.Resize(2 * Code.Blocks.Count);
  RecordedHolders.Resize(States.Count * Stride);
  Spills.Clear;
  Moves.StartRoutine;
  Occupied := 0;
  Dirty := 0;
  ColdStart := Never;
  Index := Code.Order.Count - 1;
  while Code.BlockAt(Code.Order[Index])^.IsCold do
  begin
    ColdStart := Code.BlockAt(Code.Order[Index])^.Start;
    Dec(Index);
  end;
end;

function TRegisterState.HolderIn(State: Integer; Place: TRegister): TVirtual;
begin
  Result := RecordedHolders.Items[State * Stride + Place];
end;

function TRegisterState.OuterLoop(Inner: PLoop): PLoop;
begin
  Result := Code.LoopAt(Inner^.Parent);
  if (Inner^.Parent = None) or (Result^.IsCold <> Inner^.IsCold) then
    Result := nil;
end;

function TRegisterState.IsReadIn(Value: PVirtualRecord; Within: PLoop): Boolean;
begin
  Result := (Value^.NextUse <= Within^.Stop) or (Value^.LastUse >= Within^.Start);
end;

function TRegisterState.CheapRegisters: TRegisterSet;
begin
  Result := Code.UsedRegisters or not Code.Facts.Preserved;
end;

procedure TRegisterState.Touch(Place: TRegister);
begin
  Touched[Place] := Number;
end;

procedure TRegisterState.TouchAll(Places: TRegisterSet);
begin
  while Places <> 0 do
    Touched[TakeRegister(Places)] := Number;
end;

procedure TRegisterState.Occupy(Place: TRegister; Value: TVirtual; IsDirty: Boolean);
begin
  Holder[Place] := Value;
  Code.VirtualAt(Value)^.Location := Place;
  Occupied := Occupied or Only(Place);
  Code.UsedRegisters := Code.UsedRegisters or Only(Place);
  if IsDirty then
    Dirty := Dirty or Only(Place);
end;

procedure TRegisterState.Release(Place: TRegister);
begin
  Code.VirtualAt(Holder[Place])^.Location := InSlot;
  Occupied := Occupied and not Only(Place);
  Dirty := Dirty and Occupied;
end;

procedure TRegisterState.ReleaseAll(Places: TRegisterSet);
var
  Place: TRegister;
begin
  Places := Places and Occupied;
  while Places <> 0 do
  begin
    Place := TakeRegister(Places);
    Release(Place);
  end;
end;

procedure TRegisterState.RecordState(State: Integer);
var
  Rest: TRegisterSet;
  Place: TRegister;
begin
  States.Items[State].Occupied := Occupied;
  States.Items[State].Dirty := Dirty;
  Rest := Occupied;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    RecordedHolders.Items[State * Stride + Place] := Holder[Place];
  end;
end;

procedure TRegisterState.Spill(Value: TVirtual; Place: TRegister; InBlock, Before: Integer; Frequency: Int64);
var
  Added: TSpill;
begin
  Added.Instruction := Code.AddMove(Value, InSlot, Value, Place);
  Added.Block := InBlock;
  Code.Link(Added.Instruction, InBlock, Before);
  Spills.Add(Added);
  Inc(Code.VirtualAt(Value)^.StoreCost, Frequency);
end;

procedure TRegisterState.Clean(Place: TRegister);
begin
  Touch(Place);
  if not Has(Dirty, Place) then
    Exit;
  Spill(Holder[Place], Place, Block, Current, Code.BlockAt(Block)^.Frequency);
  Dirty := Dirty and not Only(Place);
end;

function TRegisterState.QuietRegisters(Candidates: TRegisterSet; Within: PLoop): TRegisterSet;
var
  Place: TRegister;
begin
  Result := 0;
  while Candidates <> 0 do
  begin
    Place := TakeRegister(Candidates);
    if Touched[Place] < Within^.Start then
      Result := Result or Only(Place);
  end;
end;

{ Makes a quiet register hold a clean value, or nothing, in all states from the loop's header to this block's start. }
procedure TRegisterState.Rewrite(Within: PLoop; Place: TRegister; Value: TVirtual);
var
  Rank, State: Integer;
  Recorded: ^TRecordedState;
begin
  for Rank := Code.BlockAt(Within^.Header)^.Rank to Code.BlockAt(Block)^.Rank do
    for State := StartOf(Code.Order[Rank]) to EndOf(Code.Order[Rank]) do
    begin
      Recorded := @States.Items[State];
      Recorded^.Dirty := Recorded^.Dirty and not Only(Place);
      Recorded^.Occupied := Recorded^.Occupied and not Only(Place);
      if Value <> None then
        Recorded^.Occupied := Recorded^.Occupied or Only(Place);
      RecordedHolders.Items[State * Stride + Place] := Value;
    end;
  Residences := States.Items[StartOf(Loop^.Header)].Occupied;
end;

{ A value that a later part of the loop reads stays until here, unless this block runs in every iteration anyway. }
function TRegisterState.EvictBeforeLoop(Place: TRegister): Boolean;
var
  Within, Found: PLoop;
  Reach: Integer;
begin
  Found := nil;
  Within := Loop;
  Reach := LoopReach;
  while (Within <> nil) and (Reach > 0) and (Touched[Place] < Within^.Start) do
  begin
    if IsReadIn(Code.VirtualAt(Holder[Place]), Within) and
      ((Found <> nil) or (2 * Code.BlockAt(Block)^.Frequency <= Code.BlockAt(Within^.Header)^.Frequency)) then
      Break;
    Found := Within;
    Within := OuterLoop(Within);
    Dec(Reach);
  end;
  Result := Found <> nil;
  if not Result then
    Exit;
  Rewrite(Found, Place, None);
  Release(Place);
end;

procedure TRegisterState.Evict(Place: TRegister);
begin
  if EvictBeforeLoop(Place) then
    Exit;
  Clean(Place);
  Release(Place);
end;

{ Frees the register if that costs the loop nothing. }
function TRegisterState.EvictIfIdle(Place: TRegister): Boolean;
begin
  Result := (Loop <> nil) and not IsReadIn(Code.VirtualAt(Holder[Place]), Loop) and EvictBeforeLoop(Place);
end;

{ About how many instructions run before the value is read again. }
function TRegisterState.Distance(Value: TVirtual): Int64;
var
  Held: PVirtualRecord;
  Within: PLoop;
  Reach: Integer;
begin
  Held := Code.VirtualAt(Value);
  Result := 0;
  Within := Loop;
  Reach := LoopReach;
  while (Within <> nil) and (Reach > 0) and (Held^.NextUse > Within^.Stop) do
  begin
    if (Held^.DefinedAt < Within^.Start) and (Held^.LastUse >= Within^.Start) then
      Exit(Result + (Within^.Stop - Number) + (Held^.LastUse - Within^.Start));
    Inc(Result, Far);
    Within := OuterLoop(Within);
    Dec(Reach);
  end;
  if (Held^.NextUse >= ColdStart) and (Number < ColdStart) then
    Inc(Result, LoopReach * Far);
  Inc(Result, Held^.NextUse - Number);
end;

{ The register whose value is needed last (Belady, 1966), counting what it costs to get each back. A value that the
  loop changes costs a store and a load in each iteration; any other, a load at most. }
function TRegisterState.Victim(Candidates: TRegisterSet): TRegister;
var
  Place: TRegister;
  Score, Best: Int64;
  Held: PVirtualRecord;
begin
  if Candidates = 0 then
    InternalError('an instruction needs more registers than there are');
  Result := NoRegister;
  Best := Low(Int64);
  while Candidates <> 0 do
  begin
    Place := TakeRegister(Candidates);
    Held := Code.VirtualAt(Holder[Place]);
    Score := Distance(Holder[Place]) + 1;
    if Held^.Recipe <> None then
      Score := Score * 6
    else if not Has(Dirty, Place) or (Loop <> nil) and (Held^.DefinedAt < Loop^.Start) then
      Score := Score * 3;
    if Score > Best then
    begin
      Best := Score;
      Result := Place;
    end;
  end;
end;

{ The suitable register that the value or a partner prefers, or NoRegister. One at a loop's header counts most. }
function TRegisterState.Wish(Value: TVirtual; Vacant: TRegisterSet; out Crosses: Boolean): TRegister;
var
  Link: PVirtualRecord;
  Reach: Integer;
begin
  Result := NoRegister;
  Crosses := False;
  Link := Code.VirtualAt(Value);
  for Reach := 1 to PartnerReach do
  begin
    if (vfCrossesCall in Link^.Flags) and not Crosses and not DefersSaving then
    begin
      Crosses := True;
      Vacant := Narrowed(Vacant, Code.Facts.Preserved or Residences);
    end;
    if (Link^.Preferred <> NoRegister) and Has(Vacant, Link^.Preferred) then
    begin
      if (Loop = nil) or (Link^.ResidentUntil >= Number) then
        Exit(Link^.Preferred);
      if Result = NoRegister then
        Result := Link^.Preferred;
    end;
    if Link^.Partner = None then
      Break;
    Link := Code.VirtualAt(Link^.Partner);
  end;
end;

{ Picks one of the vacant registers: the one wished for, a preserved one if the value must outlive a call, a suggested
  one, or else one that nothing else is likely to want. }
function TRegisterState.Choose(Value: TVirtual; Vacant, Suggested: TRegisterSet): TRegister;
var
  Crosses: Boolean;
begin
  Result := Wish(Value, Vacant, Crosses);
  if Result <> NoRegister then
    Exit;
  if Crosses then
    Vacant := Narrowed(Vacant, Code.Facts.Preserved)
  else if (Code.VirtualAt(Value)^.NextUse >= ConstrainedAt) and (Number < ConstrainedAt) then
    Vacant := Narrowed(Vacant, CheapRegisters and not Constrained);
  if Vacant and Suggested <> 0 then
    Exit(LowestBit(Narrowed(Vacant and Suggested, not Residences)));
  Vacant := Narrowed(Narrowed(Vacant, CheapRegisters), not Residences);
  if not Crosses then
    Vacant := Narrowed(Vacant, not Code.Facts.Preserved);
  Result := LowestBit(Vacant);
end;

{ Returns an allowed register that is vacant, if need be by emptying one. }
function TRegisterState.Obtain(Value: TVirtual; Allowed, Suggested: TRegisterSet): TRegister;
begin
  if Allowed and not Occupied <> 0 then
    Result := Choose(Value, Allowed and not Occupied, Suggested)
  else
  begin
    Result := Victim(Allowed);
    Evict(Result);
  end;
  Touch(Result);
end;

{ A register that could have held the value since the loop's header, or NoRegister. }
function TRegisterState.HoistingPlace(Value: TVirtual; Allowed: TRegisterSet; Within: PLoop): TRegister;
var
  Wanted: PVirtualRecord;
  Quiet, Rest: TRegisterSet;
  Place: TRegister;
begin
  Result := NoRegister;
  Wanted := Code.VirtualAt(Value);
  if (Wanted^.DefinedAt >= Within^.Start) or (Wanted^.LoadedAt >= Within^.Start) or
    (4 * Code.BlockAt(Block)^.Frequency < Code.BlockAt(Within^.Header)^.Frequency) then
    Exit;
  Rest := States.Items[StartOf(Within^.Header)].Occupied;
  while Rest <> 0 do
    if HolderIn(StartOf(Within^.Header), TakeRegister(Rest)) = Value then
      Exit;
  Quiet := QuietRegisters(Allowed and not Within^.Contested, Within);
  if Wanted^.Recipe <> None then
  begin
    if not Within^.IsInnermost or (Within^.CallFrequency > 0) then
      Exit;
    Quiet := Quiet and CheapRegisters and not Occupied;
  end;
  if Quiet and not Occupied <> 0 then
    Exit(HighestBit(Narrowed(Quiet and not Occupied, CheapRegisters)));
  while Quiet <> 0 do
  begin
    Place := TakeRegister(Quiet);
    if not IsReadIn(Code.VirtualAt(Holder[Place]), Within) then
      Exit(Place);
  end;
end;

{ Has the value loaded before the outermost loop that has a register to spare for it, if there is one. }
function TRegisterState.Hoist(Value: TVirtual; Allowed: TRegisterSet): Boolean;
var
  Within, Found: PLoop;
  Place, Candidate: TRegister;
  Reach: Integer;
begin
  Found := nil;
  Place := NoRegister;
  Within := Loop;
  for Reach := 1 to LoopReach do
  begin
    if Within = nil then
      Break;
    Candidate := HoistingPlace(Value, Allowed, Within);
    if Candidate = NoRegister then
      Break;
    Found := Within;
    Place := Candidate;
    Within := OuterLoop(Within);
  end;
  Result := Found <> nil;
  if not Result then
    Exit;
  ReleaseAll(Only(Place));
  Rewrite(Found, Place, Value);
  Occupy(Place, Value, False);
  Touch(Place);
  Code.VirtualAt(Value)^.Preferred := Place;
  Code.VirtualAt(Value)^.LoadedAt := Number;
  Code.VirtualAt(Value)^.ResidentUntil := Found^.Stop;
end;

procedure TRegisterState.Load(Value: TVirtual; Allowed: TRegisterSet);
var
  Place: TRegister;
begin
  Place := Obtain(Value, Allowed, 0);
  if Code.VirtualAt(Value)^.Recipe <> None then
    Code.Link(Code.AddRemake(Value, Place), Block, Current)
  else
    Code.Link(Code.AddMove(Value, Place, Value, InSlot), Block, Current);
  Occupy(Place, Value, False);
  Code.VirtualAt(Value)^.LoadedAt := Number;
end;

end.
