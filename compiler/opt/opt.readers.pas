{ Finds the variables that live code reads, for those whose address never escapes.

  A load counts only if something observable needs its value. A store to such a variable is observable only once the
  variable is known to be read, so a counter that is only counted up, or a table that only fills another unread table,
  stays unmarked. The load of a string that is about to be replaced is no reading either. }
unit Opt.Readers;

{$mode objfpc}{$H+}

interface

uses Base.Chains, Base.Vectors, IR.Fragments, IR.Instructions, IR.Routines, Opt.Addresses, Opt.Facts;

type
  TReaderFinder = class
  private
    FFacts: TProgramFacts;
    { The values of all the routines are numbered in a row. These two are indexed so. }
    FIsNeeded: TBooleans;
    FSources: TGlobals;
    FRoutines: specialize TVector<TRoutine>;
    FFirstNumbers: TIntegers;
    { Both hold pairs of a value and the index of its routine. By variable, FWaiting has the stores to it. }
    FPending: TIntegers;
    FWaiting: TChains;
    procedure Need(Owner: Integer; Value: TValue); inline;
    procedure NoteRead(Global: TGlobal);
    procedure NeedOperands(Owner: Integer; Value: TValue);
  public
    constructor Create(Facts: TProgramFacts);
    { For each live routine that loads from a variable. Addresses must have traced it. }
    procedure Add(Routine: TRoutine; Addresses: TAddresses);
    { Sets IsRead, once it is known which globals escape. }
    procedure Mark;
  end;

implementation

uses IR.Opcodes, Opt.Effects;

constructor TReaderFinder.Create(Facts: TProgramFacts);
begin
  inherited Create;
  FFacts := Facts;
  FWaiting.Reset(Facts.Globals.Count);
end;

procedure TReaderFinder.Need(Owner: Integer; Value: TValue);
begin
  if FIsNeeded.Items[FFirstNumbers.Items[Owner] + Value] then
    Exit;
  FIsNeeded.Items[FFirstNumbers.Items[Owner] + Value] := True;
  FPending.Add(Value);
  FPending.Add(Owner);
end;

procedure TReaderFinder.Add(Routine: TRoutine; Addresses: TAddresses);
var
  Owner, First: Integer;
  Value: TValue;
  Instruction: PInstruction;
begin
  Owner := FRoutines.Add(Routine);
  First := FIsNeeded.Count;
  FFirstNumbers.Add(First);
  for Value := 0 to Routine.Instructions.Count - 1 do
  begin
    Instruction := Routine.At(Value);
    FIsNeeded.Add(False);
    FSources.Add(NoGlobal);
    if Instruction^.Block = NoBlock then
      Continue;
    if Instruction^.Op = opCopyMemory then
      FSources.Items[First + Value] := Addresses.OwnerOf(Instruction^.B)
    else if (Instruction^.Op = opLoad) and (Instruction^.Flags and ifArea <> ifReplaced) then
      FSources.Items[First + Value] := Addresses.OwnerOf(Instruction^.A);
    if (Instruction^.Op in [opStore..opZeroMemory]) and (Addresses.OwnerOf(Instruction^.A) > NoOwner) and
      not IsGuarded(Routine, Instruction^.Block) then
    begin
      FWaiting.Add(Addresses.OwnerOf(Instruction^.A), Value);
      FWaiting.Add(Addresses.OwnerOf(Instruction^.A), Owner);
    end
    else if (Instruction^.Op = opSet) or IsObservable(Routine, Instruction^) then
      Need(Owner, Value);
  end;
end;

procedure TReaderFinder.NoteRead(Global: TGlobal);
var
  Link: Integer;
begin
  FFacts.Globals.Items[Global].IsRead := True;
  Link := FWaiting.Heads.Items[Global];
  FWaiting.Heads.Items[Global] := 0;
  while Link <> 0 do
  begin
    Need(FWaiting.Values.Items[Link], FWaiting.Values.Items[FWaiting.Links.Items[Link]]);
    Link := FWaiting.Links.Items[FWaiting.Links.Items[Link]];
  end;
end;

procedure TReaderFinder.NeedOperands(Owner: Integer; Value: TValue);
var
  Index: Integer;
begin
  if FSources.Items[FFirstNumbers.Items[Owner] + Value] > NoOwner then
    NoteRead(FSources.Items[FFirstNumbers.Items[Owner] + Value]);
  for Index := 0 to FRoutines.Items[Owner].OperandCount(Value) - 1 do
    if FRoutines.Items[Owner].At(FRoutines.Items[Owner].Operand(Value, Index))^.Block <> NoBlock then
      Need(Owner, FRoutines.Items[Owner].Operand(Value, Index));
end;

procedure TReaderFinder.Mark;
var
  Global: TGlobal;
  Owner: Integer;
begin
  for Global := 1 to FFacts.Globals.Count - 1 do
    if not FFacts.IsWriteOnly(Global) then
      NoteRead(Global);
  while FPending.Count > 0 do
  begin
    Owner := FPending.Pop;
    NeedOperands(Owner, FPending.Pop);
  end;
end;

end.
