{ Decides what the registers hold at the start of a block.

  A block with one predecessor goes on where that one ended. A join follows its most frequent predecessor, and keeps the
  values that most of the others have in a register too. A loop's header also moves what the loop reads out of the
  registers that it destroys. Whatever an edge does not yet provide, Codegen.Edges adds to it later. }
unit Codegen.BlockEntries;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Registers, Codegen.RegisterState;

type
  TBlockEntries = class(TRegisterState)
  private
    function IsKnown(Edge: PMachineEdge): Boolean; inline;
    function LeadingEdge: PMachineEdge;
    procedure Inherit(Source: Integer; IsJoin: Boolean);
    procedure FollowMajority;
    function Shelter(Bank: TBank): TRegisterSet;
    procedure LeaveContested;
    function PlaceAtEnd(Source: Integer; Value: TVirtual): TRegister;
    function ArrivesInRegister(Index: Integer): Boolean;
    function PlaceParameter(Index: Integer; Leader: PMachineEdge; IsHeader: Boolean): TRegister;
    procedure PlaceParameters(Leader: PMachineEdge; IsHeader: Boolean);
    procedure SettleResidents;
  protected
    { Gives a register to a value at its definition. }
    procedure Define(Place: TRegister; Value: TVirtual);
    procedure EnterBlock(Entered: Integer);
  public
    HasParametersInSlots: Boolean;
  end;

const
  { A constant keeps its register only if it is read again within this many instructions. }
  ConstantReach = 12;

implementation

uses Base.BitSets, Codegen.Liveness;

function TBlockEntries.IsKnown(Edge: PMachineEdge): Boolean;
begin
  Result := Code.BlockAt(Edge^.Source)^.Rank < Code.BlockAt(Block)^.Rank;
end;

{ Of edges that are as frequent, the one with most in registers leads: it is the one that made no call. }
function TBlockEntries.LeadingEdge: PMachineEdge;
var
  Index: Integer;
  Edge: PMachineEdge;
  Score, Best: Int64;
begin
  Index := Code.BlockAt(Block)^.FirstIncoming;
  Result := Code.EdgeAt(Index);
  if Result^.NextIncoming = None then
    Exit;
  Best := -1;
  while Index <> None do
  begin
    Edge := Code.EdgeAt(Index);
    Index := Edge^.NextIncoming;
    if not IsKnown(Edge) then
      Continue;
    Score := Edge^.Frequency * (4 + CountBits(States.Items[EndOf(Edge^.Source)].Occupied));
    if Score > Best then
    begin
      Best := Score;
      Result := Edge;
    end;
  end;
end;

procedure TBlockEntries.Inherit(Source: Integer; IsJoin: Boolean);
var
  Rest: TRegisterSet;
  Place: TRegister;
  Value: TVirtual;
  Held: PVirtualRecord;
  Stays: Boolean;
begin
  Rest := States.Items[EndOf(Source)].Occupied;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Value := HolderIn(EndOf(Source), Place);
    Held := Code.VirtualAt(Value);
    if Held^.Recipe = None then
      Stays := Liveness.Sets.Contains(Value)
    else
      Stays := (Held^.ResidentUntil >= Number) or not IsJoin and (Held^.NextUse - Number < ConstantReach) or
        Code.BlockAt(Block)^.IsCold and (Held^.ResidentUntil >= Code.BlockAt(Source)^.Start);
    if Stays then
      Occupy(Place, Value, Has(States.Items[EndOf(Source)].Dirty, Place));
  end;
end;

{ Keeping a value that an edge lacks costs a load there, which is wasted unless the value is soon read. }
procedure TBlockEntries.FollowMajority;
var
  Support: array[0..RegisterLimit - 1] of Int64;
  Total: Int64;
  Index, State: Integer;
  Edge: PMachineEdge;
  Rest: TRegisterSet;
  Place, Here: TRegister;
begin
  Rest := Occupied;
  while Rest <> 0 do
    Support[TakeRegister(Rest)] := 0;
  Total := 0;
  Index := Code.BlockAt(Block)^.FirstIncoming;
  while Index <> None do
  begin
    Edge := Code.EdgeAt(Index);
    Index := Edge^.NextIncoming;
    if not IsKnown(Edge) then
      Continue;
    Inc(Total, Edge^.Frequency);
    State := EndOf(Edge^.Source);
    Rest := States.Items[State].Occupied;
    while Rest <> 0 do
    begin
      Place := TakeRegister(Rest);
      Here := Code.VirtualAt(HolderIn(State, Place))^.Location;
      if Here = InSlot then
        Continue;
      Inc(Support[Here], Edge^.Frequency);
      if Has(States.Items[State].Dirty, Place) then
        Dirty := Dirty or Only(Here);
    end;
  end;
  Rest := Occupied;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    if (4 * Support[Place] >= 3 * Total) or (Code.VirtualAt(Holder[Place])^.ResidentUntil >= Number) then
      Continue;
    Touch(Place);
    Release(Place);
  end;
end;

{ The vacant registers that the loop leaves alone. If there is none, one is taken from a value that it does not read. }
function TBlockEntries.Shelter(Bank: TBank): TRegisterSet;
var
  Rest, Idle: TRegisterSet;
  Place: TRegister;
begin
  Rest := Banks[Bank] and not Loop^.Contested;
  Result := Rest and not Occupied;
  if Result <> 0 then
    Exit;
  Idle := 0;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    if not IsReadIn(Code.VirtualAt(Holder[Place]), Loop) then
      Idle := Idle or Only(Place);
  end;
  if Idle = 0 then
    Exit;
  Place := Victim(Idle);
  Touch(Place);
  Release(Place);
  Result := Only(Place);
end;

procedure TBlockEntries.LeaveContested;
var
  Rest, Vacant: TRegisterSet;
  Place, Refuge: TRegister;
  Value: TVirtual;
  Held: PVirtualRecord;
  WasDirty: Boolean;
begin
  Rest := Occupied and Loop^.Contested;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Value := Holder[Place];
    Held := Code.VirtualAt(Value);
    if Held^.DefinedAt = Number then
      Continue;
    Vacant := 0;
    if IsReadIn(Held, Loop) and (Held^.Recipe = None) then
      Vacant := Shelter(Held^.Bank)
    else if Has(Dirty, Place) and (Rest = 0) then
      Vacant := Banks[Held^.Bank] and not Loop^.Contested and not Occupied;
    if (Vacant = 0) and IsReadIn(Held, Loop) and not CallsOften(Code, Loop) then
      Continue;
    WasDirty := Has(Dirty, Place);
    Touch(Place);
    Release(Place);
    if Vacant = 0 then
      Continue;
    Refuge := Choose(Value, Vacant, 0);
    Touch(Refuge);
    Occupy(Refuge, Value, WasDirty);
  end;
end;

function TBlockEntries.PlaceAtEnd(Source: Integer; Value: TVirtual): TRegister;
var
  Rest: TRegisterSet;
begin
  Rest := States.Items[EndOf(Source)].Occupied;
  while Rest <> 0 do
  begin
    Result := TakeRegister(Rest);
    if HolderIn(EndOf(Source), Result) = Value then
      Exit;
  end;
  Result := InSlot;
end;

{ Whether some edge that is known has the parameter's argument anywhere but in a slot. }
function TBlockEntries.ArrivesInRegister(Index: Integer): Boolean;
var
  Incoming: Integer;
  Edge: PMachineEdge;
  Argument: TVirtual;
begin
  Incoming := Code.BlockAt(Block)^.FirstIncoming;
  while Incoming <> None do
  begin
    Edge := Code.EdgeAt(Incoming);
    Argument := Code.OperandAt(Edge^.FirstArgument + Index)^.Value;
    if IsKnown(Edge) and
      ((Code.VirtualAt(Argument)^.Recipe <> None) or (PlaceAtEnd(Edge^.Source, Argument) <> InSlot)) then
      Exit(True);
    Incoming := Edge^.NextIncoming;
  end;
  Result := False;
end;

{ Returns a vacant register for a parameter, or InSlot. }
function TBlockEntries.PlaceParameter(Index: Integer; Leader: PMachineEdge; IsHeader: Boolean): TRegister;
var
  Value: TVirtual;
  Parameter: PVirtualRecord;
  Vacant, Suggested: TRegisterSet;
begin
  Value := Code.OperandAt(Code.BlockAt(Block)^.FirstParameter + Index)^.Value;
  Parameter := Code.VirtualAt(Value);
  if (Banks[Parameter^.Bank] = 0) or not IsHeader and not ArrivesInRegister(Index) then
    Exit(InSlot);
  Vacant := 0;
  if IsHeader then
    Vacant := Shelter(Parameter^.Bank);
  if Vacant = 0 then
    Vacant := Banks[Parameter^.Bank] and not Occupied;
  if Vacant = 0 then
  begin
    Result := Victim(Banks[Parameter^.Bank]);
    if Distance(Holder[Result]) <= Distance(Value) then
      Exit(InSlot);
    Touch(Result);
    Release(Result);
    Exit;
  end;
  Suggested := 0;
  Result := PlaceAtEnd(Leader^.Source, Code.OperandAt(Leader^.FirstArgument + Index)^.Value);
  if Result <> InSlot then
    Suggested := Only(Result);
  Result := Choose(Value, Vacant, Suggested);
end;

procedure TBlockEntries.Define(Place: TRegister; Value: TVirtual);
var
  Defined, Partner: PVirtualRecord;
begin
  Defined := Code.VirtualAt(Value);
  Touch(Place);
  Occupy(Place, Value, not (vfStored in Defined^.Flags));
  if Defined^.Partner = None then
    Exit;
  Partner := Code.VirtualAt(Defined^.Partner);
  if (Partner^.Definition = None) and (Partner^.Preferred = NoRegister) then
    Partner^.Preferred := Place;
end;

{ Parameters that can have the register they prefer go first, so that no other takes it. }
procedure TBlockEntries.PlaceParameters(Leader: PMachineEdge; IsHeader: Boolean);
var
  Entered: PMachineBlock;
  Index: Integer;
  Operand: POperand;
  Place: TRegister;
  Favoured: Boolean;
begin
  Entered := Code.BlockAt(Block);
  for Favoured := True downto False do
    for Index := 0 to Entered^.ParameterCount - 1 do
    begin
      Operand := Code.OperandAt(Entered^.FirstParameter + Index);
      Place := Code.VirtualAt(Operand^.Value)^.Preferred;
      if (ofDies in Operand^.Flags) or (Code.VirtualAt(Operand^.Value)^.Location <> InSlot) or
        Favoured and ((Place = NoRegister) or Has(Occupied, Place)) then
        Continue;
      Place := PlaceParameter(Index, Leader, IsHeader);
      if Place <> InSlot then
        Define(Place, Operand^.Value);
    end;
  if IsHeader then
    LeaveContested;
  for Index := Entered^.FirstParameter to Entered^.FirstParameter + Entered^.ParameterCount - 1 do
  begin
    Operand := Code.OperandAt(Index);
    Operand^.Location := Code.VirtualAt(Operand^.Value)^.Location;
    if (Operand^.Location = InSlot) and not (ofDies in Operand^.Flags) then
      HasParametersInSlots := True;
  end;
end;

{ What a header has in a register should be back there when the loop ends. }
procedure TBlockEntries.SettleResidents;
var
  Rest: TRegisterSet;
  Place: TRegister;
  Held: PVirtualRecord;
begin
  Rest := Occupied;
  while Rest <> 0 do
  begin
    Place := TakeRegister(Rest);
    Held := Code.VirtualAt(Holder[Place]);
    Held^.Preferred := Place;
    if Held^.ResidentUntil < Loop^.Stop then
      Held^.ResidentUntil := Loop^.Stop;
  end;
end;

procedure TBlockEntries.EnterBlock(Entered: Integer);
var
  Entry: PMachineBlock;
  Leader: PMachineEdge;
  IsHeader: Boolean;
begin
  ReleaseAll(Occupied);
  Block := Entered;
  Entry := Code.BlockAt(Block);
  Number := Entry^.Start;
  Loop := Code.LoopAt(Entry^.Loop);
  if (Entry^.Loop = None) or (Loop^.IsCold <> Entry^.IsCold) then
    Loop := nil;
  IsHeader := (Loop <> nil) and (Loop^.Header = Block);
  Residences := 0;
  if (Loop <> nil) and not IsHeader then
    Residences := States.Items[StartOf(Loop^.Header)].Occupied;
  if Entry^.IsLanding then
    TouchAll(Banks[baInteger] or Banks[baFloat])
  else if Block <> FirstBlock then
  begin
    Leader := LeadingEdge;
    Liveness.Sets.Open(Block);
    Inherit(Leader^.Source, Entry^.IncomingCount > 1);
    if (Entry^.IncomingCount > 1) and (Occupied <> 0) then
      FollowMajority;
    if (Entry^.ParameterCount > 0) or IsHeader then
      PlaceParameters(Leader, IsHeader);
  end;
  if IsHeader then
  begin
    SettleResidents;
    Residences := Occupied;
  end;
  RecordState(StartOf(Block));
end;

end.
