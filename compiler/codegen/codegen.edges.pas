{ Adds the moves, loads and stores that take the registers from one block's end to the next one's start.

  They go at the end of a source that has no other edge. Otherwise they get a block of their own on the edge. }
unit Codegen.Edges;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Liveness, Codegen.RegisterState;

procedure ConnectEdges(State: TRegisterState; Liveness: TLiveness);

implementation

uses Codegen.Code, Codegen.Registers;

{ The live set of the edge's target must be open. }
procedure ConnectEdge(State: TRegisterState; Liveness: TLiveness; Index: Integer);
var
  Code: TCode;
  Edge: TMachineEdge;
  Ending, Starting, Host: Integer;
  { The registers whose values must also be in their slots. }
  ToStore: TRegisterSet;

  procedure Locate(IsLocated: Boolean);
  var
    Rest: TRegisterSet;
    Place: TRegister;
  begin
    Rest := State.States.Items[Ending].Occupied;
    while Rest <> 0 do
    begin
      Place := TakeRegister(Rest);
      if IsLocated then
        Code.VirtualAt(State.HolderIn(Ending, Place))^.Location := Place
      else
        Code.VirtualAt(State.HolderIn(Ending, Place))^.Location := InSlot;
    end;
  end;

  procedure CarryLiveValues;
  var
    Rest: TRegisterSet;
    Place, From: TRegister;
    Value: TVirtual;
  begin
    ToStore := 0;
    Rest := State.States.Items[Ending].Dirty;
    while Rest <> 0 do
    begin
      Place := TakeRegister(Rest);
      if Liveness.Sets.Contains(State.HolderIn(Ending, Place)) then
        ToStore := ToStore or Only(Place);
    end;
    Rest := State.States.Items[Starting].Occupied;
    while Rest <> 0 do
    begin
      Place := TakeRegister(Rest);
      Value := State.HolderIn(Starting, Place);
      if Code.VirtualAt(Value)^.Block = Edge.Target then
        Continue;
      From := Code.VirtualAt(Value)^.Location;
      State.Moves.Add(Value, Place, Value, From);
      if (From <> InSlot) and Has(State.States.Items[Starting].Dirty, Place) then
        ToStore := ToStore and not Only(From);
    end;
  end;

  procedure PassArguments;
  var
    Number: Integer;
    Parameter: TOperand;
    Argument: TVirtual;
    From: TRegister;
  begin
    for Number := 0 to Code.BlockAt(Edge.Target)^.ParameterCount - 1 do
    begin
      Parameter := Code.Operands[Code.BlockAt(Edge.Target)^.FirstParameter + Number];
      if ofDies in Parameter.Flags then
        Continue;
      Argument := Code.OperandAt(Edge.FirstArgument + Number)^.Value;
      From := Code.VirtualAt(Argument)^.Location;
      if (Parameter.Location <> InSlot) or (Code.SlotOf(Parameter.Value) <> Code.VirtualAt(Argument)^.Slot) then
        State.Moves.Add(Parameter.Value, Parameter.Location, Argument, From)
      else if From <> InSlot then
        ToStore := ToStore or Only(From) and State.States.Items[Ending].Dirty;
    end;
  end;

var
  Place: TRegister;
begin
  Code := State.Code;
  Edge := Code.Edges[Index];
  Ending := EndOf(Edge.Source);
  Starting := StartOf(Edge.Target);
  Locate(True);
  CarryLiveValues;
  PassArguments;
  Locate(False);
  if (ToStore = 0) and State.Moves.IsEmpty then
    Exit;
  Host := Code.HostOfEdge(Index);
  while ToStore <> 0 do
  begin
    Place := TakeRegister(ToStore);
    State.Spill(State.HolderIn(Ending, Place), Place, Host, Code.BlockAt(Host)^.Last, Edge.Frequency);
  end;
  State.Moves.Emit(Host, Code.BlockAt(Host)^.Last, State.States.Items[Starting].Occupied);
end;

procedure ConnectEdges(State: TRegisterState; Liveness: TLiveness);
var
  Code: TCode;
  Rank, Block, Edge: Integer;
begin
  Code := State.Code;
  for Rank := 1 to Code.Order.Count - 1 do
  begin
    Block := Code.Order[Rank];
    if (Code.BlockAt(Block)^.IncomingCount = 1) and (Code.BlockAt(Block)^.ParameterCount = 0) then
      Continue;
    Liveness.Sets.Open(Block);
    Edge := Code.BlockAt(Block)^.FirstIncoming;
    while Edge <> None do
    begin
      ConnectEdge(State, Liveness, Edge);
      Edge := Code.EdgeAt(Edge)^.NextIncoming;
    end;
  end;
end;

end.
