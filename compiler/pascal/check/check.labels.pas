{ Makes the programmer's labels entry points, for --keep-labels.

  Each gets a jump that depends on a variable which is never true, so that nothing later needs to know about labels in
  order to keep their code. A jump cannot enter a part of a try statement, so it stands at the start of the label's own
  part. A store to the same variable follows the label: its line mark is how the linker finds the address. }
unit Check.Labels;

{$mode objfpc}{$H+}

interface

uses Model.Symbols;

procedure KeepLabels(Routine: TRoutineSymbol);

implementation

uses Base.Names, Model.Checked, Check.Nodes, Check.State;

type
  TLabelKeeper = class
    Routine: TRoutineSymbol;
    Never: TVariableSymbol;
    { The jumps for the part that is being searched. }
    Jumps: PStatement;
    procedure AddJump(Target: TSymbol);
    procedure Keep(Place: PStatement);
    procedure SearchTry(Statement: PStatement);
    procedure Search(First: PStatement);
    procedure SearchPart(var First: PStatement);
  end;

procedure TLabelKeeper.AddJump(Target: TSymbol);
var
  Jump: PStatement;
begin
  if Never = nil then
  begin
    Never := Context.NewVariable(Intern('never'), Context.BooleanType, 0, Routine.Module.Scope);
    Never.Flags := [vfSynthetic, vfAssigned, vfCaptured, vfAddressTaken];
  end;
  Here.Position := Routine.Statements^.Position;
  Jump := NewIf(NewVariable(Never), NewStatement(skGoto));
  Jump^.Body^.Symbol := Target;
  Include(Jump^.Body^.Flags, sfForDebugger);
  Jump^.Next := Jumps;
  Jumps := Jump;
  Include(TBody(Routine.Body).Flags, bfHasGoto);
end;

procedure TLabelKeeper.Keep(Place: PStatement);
var
  Marker: PStatement;
begin
  AddJump(Place^.Symbol);
  Here.Position := Place^.Position;
  Marker := NewAssignment(NewVariable(Never), NewBoolean(False));
  Marker^.Next := Place^.Next;
  Place^.Next := Marker;
  Insert(Place, TBody(Routine.Body).KeptLabels, Length(TBody(Routine.Body).KeptLabels));
end;

{ A try statement that holds a label must stay reachable itself, so it gets a label of its own. }
procedure TLabelKeeper.SearchTry(Statement: PStatement);
var
  Known: Integer;
  Handler, Original: PStatement;
  Entry: TLabelSymbol;
begin
  Known := Length(TBody(Routine.Body).KeptLabels);
  SearchPart(Statement^.Body);
  Handler := Statement^.Handlers;
  while Handler <> nil do
  begin
    SearchPart(Handler^.Body);
    Handler := Handler^.Next;
  end;
  SearchPart(Statement^.Alternative);
  if Length(TBody(Routine.Body).KeptLabels) = Known then
    Exit;
  Entry := TLabelSymbol.Create;
  Context.Prepare(Entry, syLabel, NoName, Statement^.Position, Routine.Scope);
  AddJump(Entry);
  Original := NewStatement(skBlock);
  Original^ := Statement^;
  Original^.Next := nil;
  Statement^.Kind := skBlock;
  Statement^.Flags := [sfSynthetic];
  Statement^.Body := NewStatement(skLabel);
  Statement^.Body^.Symbol := Entry;
  Statement^.Body^.Next := Original;
end;

procedure TLabelKeeper.Search(First: PStatement);
var
  Index: Integer;
begin
  while First <> nil do
  begin
    if First^.Kind = skLabel then
      Keep(First)
    else if First^.Kind in [skTryFinally, skTryExcept] then
      SearchTry(First)
    else
    begin
      Search(First^.Body);
      if First^.Kind = skCase then
        for Index := 0 to First^.Table^.ArmCount - 1 do
          Search(First^.Table^.Arms^[Index]);
      if First^.Next = nil then { loops through `else if` }
      begin
        First := First^.Alternative;
        Continue;
      end;
      Search(First^.Alternative);
    end;
    First := First^.Next;
  end;
end;

procedure TLabelKeeper.SearchPart(var First: PStatement);
var
  Outer, Block: PStatement;
begin
  Outer := Jumps;
  Jumps := nil;
  Search(First);
  if Jumps <> nil then
  begin
    Block := NewStatement(skBlock);
    Block^.Body := Jumps;
    Block^.Next := First;
    First := Block;
  end;
  Jumps := Outer;
end;

procedure KeepLabels(Routine: TRoutineSymbol);
var
  Keeper: TLabelKeeper;
begin
  Keeper := TLabelKeeper.Create;
  Keeper.Routine := Routine;
  Keeper.SearchPart(TBody(Routine.Body).Statements);
  Keeper.Free;
end;

end.
