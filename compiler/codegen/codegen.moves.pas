{ Turns moves that happen at once into a sequence.

  A move is made when nothing still has to read its target. What then remains are cycles, and each is opened by setting
  one value aside. A move within the frame goes through a spare register; if there is none, one is borrowed. }
unit Codegen.Moves;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code, Codegen.Registers;

type
  TMove = record
    Target, Source: TVirtual;
    Into, From: TRegister;
    { The two ends as places: a register's number, or a slot's counted on from the registers. }
    TargetPlace, SourcePlace: Integer;
    IsDone: Boolean;
  end;

  TParallelMove = class
  private
    Code: TCode;
    Moves: specialize TVector<TMove>;
    { By place: how many moves have still to read it, and the number of the move that writes it plus one. }
    Readers, Writer: TIntegers;
    Ready: TIntegers;
    Spare: TRegisterSet;
    Block, Before: Integer;
    { Values whose slots hold what opens a cycle, and a borrowed register. }
    Aside, Borrowed: array[TBank] of TVirtual;
    function PlaceOf(Value: TVirtual; Location: TRegister): Integer;
    function Scratch(var Value: TVirtual; Bank: TBank; Size: Integer): TVirtual;
    procedure Put(Instruction: Integer);
    procedure Fetch(const Move: TMove; Into: TRegister);
    procedure MoveWithinFrame(const Move: TMove);
    procedure Release(Place: Integer);
    procedure MakeReadyMoves;
    function ExchangeInCycle(var Move: TMove): Boolean;
    procedure OpenCycle(var Move: TMove);
  public
    { The spare registers that the last Emit opened cycles with. }
    Scratched: TRegisterSet;
    constructor Create(ACode: TCode);
    procedure StartRoutine;
    { A source with a recipe that is in no register is made anew. }
    procedure Add(Target: TVirtual; Into: TRegister; Source: TVirtual; From: TRegister);
    function IsEmpty: Boolean;
    { Kept names the registers whose contents matter afterwards, whether or not a move writes them. }
    procedure Emit(ABlock, ABefore: Integer; Kept: TRegisterSet);
  end;

implementation

uses Base.BitSets;

const
  Nowhere = RegisterLimit + None;

constructor TParallelMove.Create(ACode: TCode);
begin
  inherited Create;
  Code := ACode;
end;

procedure TParallelMove.StartRoutine;
var
  Bank: TBank;
begin
  for Bank := Low(TBank) to High(TBank) do
  begin
    Aside[Bank] := None;
    Borrowed[Bank] := None;
  end;
end;

function TParallelMove.IsEmpty: Boolean;
begin
  Result := Moves.Count = 0;
end;

{ The two tables are all zeros between uses, so they only ever grow. }
function TParallelMove.PlaceOf(Value: TVirtual; Location: TRegister): Integer;
begin
  if Location <> InSlot then
    Result := Location
  else if Code.VirtualAt(Value)^.Recipe <> None then
    Result := Nowhere
  else
    Result := RegisterLimit + Code.SlotOf(Value);
  while Readers.Count <= Result do
  begin
    Readers.Add(0);
    Writer.Add(0);
  end;
end;

procedure TParallelMove.Add(Target: TVirtual; Into: TRegister; Source: TVirtual; From: TRegister);
var
  Move: TMove;
begin
  if (Into = From) and (Into <> InSlot) then
    Exit;
  Move.TargetPlace := PlaceOf(Target, Into);
  Move.SourcePlace := PlaceOf(Source, From);
  if Move.TargetPlace = Move.SourcePlace then
    Exit;
  Move.Target := Target;
  Move.Source := Source;
  Move.Into := Into;
  Move.From := From;
  Move.IsDone := False;
  Inc(Readers.Items[Move.SourcePlace]);
  Writer[Move.TargetPlace] := Moves.Add(Move) + 1;
end;

function TParallelMove.Scratch(var Value: TVirtual; Bank: TBank; Size: Integer): TVirtual;
begin
  if (Value = None) or (Code.VirtualAt(Value)^.Size < Size) then
    Value := Code.AddVirtual(Bank, Size);
  Result := Value;
end;

procedure TParallelMove.Put(Instruction: Integer);
begin
  Code.Link(Instruction, Block, Before);
end;

procedure TParallelMove.Fetch(const Move: TMove; Into: TRegister);
begin
  if (Move.From = InSlot) and (Code.VirtualAt(Move.Source)^.Recipe <> None) then
    Put(Code.AddRemake(Move.Source, Into))
  else
    Put(Code.AddMove(Move.Target, Into, Move.Source, Move.From));
end;

procedure TParallelMove.MoveWithinFrame(const Move: TMove);
var
  Bank: TBank;
  Carrier: TRegister;
  Saved: TVirtual;
begin
  Bank := Code.VirtualAt(Move.Target)^.Bank;
  Carrier := LowestBit(Narrowed(Code.Allocatable(Bank), Spare));
  Saved := None;
  if not Has(Spare, Carrier) then
  begin
    Saved := Scratch(Borrowed[Bank], Bank, Code.Facts.Sizes[Bank]);
    Put(Code.AddMove(Saved, InSlot, Saved, Carrier));
  end;
  Fetch(Move, Carrier);
  Put(Code.AddMove(Move.Target, InSlot, Move.Target, Carrier));
  if Saved <> None then
    Put(Code.AddMove(Saved, Carrier, Saved, InSlot));
end;

{ One reader of the place is done. After the last, the move that writes it can be made. }
procedure TParallelMove.Release(Place: Integer);
begin
  Dec(Readers.Items[Place]);
  if (Readers[Place] = 0) and (Writer[Place] <> 0) then
    Ready.Add(Writer[Place] - 1);
end;

procedure TParallelMove.MakeReadyMoves;
var
  Move: ^TMove;
begin
  while Ready.Count > 0 do
  begin
    Move := @Moves.Items[Ready.Pop];
    if Move^.Into <> InSlot then
    begin
      Fetch(Move^, Move^.Into);
      Spare := Spare and not Only(Move^.Into);
    end
    else if (Move^.From <> InSlot) or (Code.Allocatable(Code.VirtualAt(Move^.Target)^.Bank) = 0) then
      Fetch(Move^, InSlot)
    else
      MoveWithinFrame(Move^);
    Move^.IsDone := True;
    Writer[Move^.TargetPlace] := 0;
    Release(Move^.SourcePlace);
  end;
end;

{ Makes one move of a cycle by an exchange, after which the cycle's next move finds its value in this one's source. }
function TParallelMove.ExchangeInCycle(var Move: TMove): Boolean;
var
  Next: ^TMove;
  Exchange: Integer;
begin
  Result := Code.Facts.HasExchange and (Move.Into <> InSlot) and (Move.From <> InSlot) and
    Has(Code.Facts.Allocatable[baInteger], Move.Into);
  if not Result then
    Exit;
  Exchange := Code.AddMove(Move.Target, Move.Into, Move.Source, Move.From);
  Code.At(Exchange)^.Opcode := moExchange;
  Put(Exchange);
  Move.IsDone := True;
  Writer[Move.Into] := 0;
  Readers[Move.Into] := 0;
  Next := @Moves.Items[0];
  while Next^.IsDone or (Next^.From <> Move.Into) do
    Inc(Next);
  Next^.From := Move.From;
  Next^.SourcePlace := Move.From;
  if Next^.Into <> Next^.From then
    Exit;
  Next^.IsDone := True;
  Writer[Next^.Into] := 0;
  Readers[Next^.Into] := 0;
end;

{ Sets the source of one move aside, and so lets the whole cycle be made. }
procedure TParallelMove.OpenCycle(var Move: TMove);
var
  Opening: TMove;
  Bank: TBank;
  WasSpare: TRegisterSet;
begin
  Bank := Code.VirtualAt(Move.Target)^.Bank;
  WasSpare := Spare;
  Opening := Move;
  if Spare and Code.Allocatable(Bank) <> 0 then
    Opening.Into := LowestBit(Spare and Code.Allocatable(Bank))
  else
  begin
    Opening.Into := InSlot;
    Opening.Target := Scratch(Aside[Bank], Bank, Code.VirtualAt(Move.Target)^.Size);
  end;
  if (Opening.Into = InSlot) and (Opening.From = InSlot) and (Code.Allocatable(Bank) <> 0) then
    MoveWithinFrame(Opening)
  else
    Fetch(Opening, Opening.Into);
  if Opening.Into <> InSlot then
  begin
    Spare := Spare and not Only(Opening.Into);
    Scratched := Scratched or Only(Opening.Into);
  end;
  Move.Source := Opening.Target;
  Move.From := Opening.Into;
  Move.SourcePlace := PlaceOf(Move.Source, Move.From);
  Inc(Readers.Items[Move.SourcePlace]);
  Release(Opening.SourcePlace);
  MakeReadyMoves;
  Spare := WasSpare;
end;

procedure TParallelMove.Emit(ABlock, ABefore: Integer; Kept: TRegisterSet);
var
  Index: Integer;
  IntoFrame: Boolean;
begin
  Block := ABlock;
  Before := ABefore;
  Scratched := 0;
  Spare := not Kept and (Code.UsedRegisters or not Code.Facts.Preserved);
  for Index := 0 to Moves.Count - 1 do
    if Moves.Items[Index].Into <> InSlot then
      Spare := Spare or Only(Moves.Items[Index].Into);
  for Index := 0 to Moves.Count - 1 do
    if Moves.Items[Index].From <> InSlot then
      Spare := Spare and not Only(Moves.Items[Index].From);
  { Ready is a stack. Moves into the frame go first, while the registers that others will fill are still spare. }
  for IntoFrame := False to True do
    for Index := Moves.Count - 1 downto 0 do
      if ((Moves.Items[Index].Into = InSlot) = IntoFrame) and (Readers[Moves.Items[Index].TargetPlace] = 0) then
        Ready.Add(Index);
  MakeReadyMoves;
  for Index := 0 to Moves.Count - 1 do
    if not Moves.Items[Index].IsDone and not ExchangeInCycle(Moves.Items[Index]) then
      OpenCycle(Moves.Items[Index]);
  Moves.Clear;
end;

end.
