{ The values and the room that a statement needs until its end.

  An owning temporary is an SSA variable that is zero whenever it owns nothing. So it can be released on every path,
  whether or not that path filled it, and a landing needs no record of how far the statement came. Where the answer is
  plain, the optimizer finds it. Temporaries are used again by later statements, which keeps frames and landings
  small.

  An interface lingers in its temporary until that is used again or the routine ends, and so does a record whose release
  can run the program's code. That is what fpc does, and programs can both see it and depend on it. }
unit Lower.Temporaries;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Instructions, Lower.Code;

function TemporaryRoom(Code: TCode; Size: Int64; Alignment: Integer): TValue;
{ The address of a new aggregate. A managed one starts empty, and is owned until the statement's end. }
function TemporaryAggregate(Code: TCode; Typ: TType): TValue;
{ Keeps an owned counted value until the statement's end, and returns it. }
function Hold(Code: TCode; Owned: TValue; Typ: TType): TValue;
{ Releases an owned value that nobody wants. }
procedure Drop(Code: TCode; Owned: TValue; Typ: TType);
{ If a temporary above the mark owns the aggregate at that address, it stops owning it. }
function Disown(Code: TCode; Mark: Integer; Value: TValue): Boolean;

{ A mark is the count of Code.Busy. The first releases on one path; the second releases and frees for other uses. }
procedure ReleaseAbove(Code: TCode; Mark: Integer);
procedure EndTemporaries(Code: TCode; Mark: Integer);
{ For a landing: releases all that have been taken since the clock showed Since. }
procedure ReleaseTakenSince(Code: TCode; Since: Integer);
{ For the end of the routine. }
procedure ReleaseLingering(Code: TCode);
function HasOwnedTemporaries(Code: TCode): Boolean;

implementation

uses Base.Maps, Model.Types, IR.Opcodes, Lower.Catalog, Lower.Locations, Lower.Managers, Lower.Shapes;

const
  { Room up to this size is never used twice, so that the optimizer can move each use to registers. }
  SmallRoomSize = 32;

{ Returns the index of a free temporary with that key, which may be new. }
function Take(Code: TCode; Key: Int64; Typ: TType): Integer;
var
  Temporary: TTemporary;
begin
  Result := Code.FreeTemporaries.Get(Key, NoTemporary);
  if Result = NoTemporary then
  begin
    Temporary := Default(TTemporary);
    Temporary.Typ := Typ;
    Temporary.Key := Key;
    if Typ <> nil then
      Temporary.Variable := Code.NewVariable(Code.PointerType);
    Result := Code.Temporaries.Add(Temporary);
  end
  else
    Code.FreeTemporaries.Put(Key, Code.Temporaries.Items[Result].NextFree);
  Inc(Code.Clock);
  Code.Temporaries.Items[Result].Taken := Code.Clock;
  Code.Busy.Add(Result);
end;

function RoomOf(Code: TCode; Index: Integer; Size: Int64; Alignment: Integer): TValue;
begin
  if Code.Temporaries.Items[Index].Room = NoValue then
    Code.Temporaries.Items[Index].Room := Code.NewRoom(Size, Alignment);
  Result := Code.Temporaries.Items[Index].Room;
end;

function TemporaryRoom(Code: TCode; Size: Int64; Alignment: Integer): TValue;
begin
  if (Size <= SmallRoomSize) or (Size > High(Integer)) then
    Result := Code.NewRoom(Size, Alignment)
  else
    Result := RoomOf(Code, Take(Code, PairKey(Alignment, Size), nil), Size, Alignment);
end;

procedure Release(Code: TCode; Temporary: TTemporary);
var
  Value: TValue;
  Done: TBlock;
begin
  if (Temporary.Typ = nil) or not Code.IsOpen then
    Exit;
  Value := Code.ReadVariable(Temporary.Variable);
  Code.WriteVariable(Temporary.Variable, Code.PointerConstant(0));
  if IsCounted(Temporary.Typ) then
    ReleaseValue(Code, Value, Temporary.Typ)
  else if Value = Temporary.Room then
    Manage(Code, acRelease, InMemory(Temporary.Typ, Value))
  else
  begin
    Done := Code.SkipUnless(Code.CompareWith(cdNotEqual, Value, 0));
    Manage(Code, acRelease, InMemory(Temporary.Typ, Temporary.Room));
    Code.Enter(Done);
  end;
end;

function Lingers(Code: TCode; Typ: TType): Boolean;
begin
  Result := (Typ <> nil) and (((Typ.Kind = tyInterface) and not (tfFunctionReference in Typ.Flags)) or
    ((Typ.Kind = tyRecord) and (trObservable in TraitsOf(Code.Catalog, Typ))));
end;

function TemporaryAggregate(Code: TCode; Typ: TType): TValue;
var
  Index: Integer;
begin
  if not IsManaged(Typ) then
    Exit(TemporaryRoom(Code, Typ.Size, Typ.Alignment));
  Index := Take(Code, PairKey(0, ManagerKey(Typ)), Typ);
  Result := RoomOf(Code, Index, Typ.Size, Typ.Alignment);
  if Lingers(Code, Typ) then
    Release(Code, Code.Temporaries.Items[Index]);
  InitializeAt(Code, InMemory(Typ, Result));
  Code.WriteVariable(Code.Temporaries.Items[Index].Variable, Result);
end;

function Hold(Code: TCode; Owned: TValue; Typ: TType): TValue;
var
  Index: Integer;
  Old: TValue;
begin
  if Lingers(Code, Typ) then
  begin
    Index := Take(Code, PairKey(0, Typ.Number), Typ);
    Old := Code.ReadVariable(Code.Temporaries.Items[Index].Variable);
  end
  else
  begin
    Index := Take(Code, PairKey(0, ManagerKey(Typ)), Typ);
    Old := Code.PointerConstant(0);
  end;
  Code.WriteVariable(Code.Temporaries.Items[Index].Variable, Owned);
  ReleaseValue(Code, Old, Typ);
  Result := Owned;
end;

procedure MakeFree(Code: TCode; Index: Integer);
var
  Key: Int64;
begin
  Key := Code.Temporaries.Items[Index].Key;
  Code.Temporaries.Items[Index].NextFree := Code.FreeTemporaries.Get(Key, NoTemporary);
  Code.FreeTemporaries.Put(Key, Index);
end;

function Disown(Code: TCode; Mark: Integer; Value: TValue): Boolean;
var
  Position, Index: Integer;
begin
  for Position := Code.Busy.Count - 1 downto Mark do
  begin
    Index := Code.Busy[Position];
    if (Code.Temporaries.Items[Index].Typ <> nil) and (Code.Temporaries.Items[Index].Room = Value) then
    begin
      Code.WriteVariable(Code.Temporaries.Items[Index].Variable, Code.PointerConstant(0));
      Code.Busy[Position] := Code.Busy.Last;
      Code.Busy.Pop;
      MakeFree(Code, Index);
      Exit(True);
    end;
  end;
  Result := False;
end;

procedure Drop(Code: TCode; Owned: TValue; Typ: TType);
begin
  Hold(Code, Owned, Typ);
  Release(Code, Code.Temporaries.Items[Code.Busy.Last]);
  MakeFree(Code, Code.Busy.Pop);
end;

procedure ReleaseAbove(Code: TCode; Mark: Integer);
var
  Position: Integer;
begin
  for Position := Code.Busy.Count - 1 downto Mark do
    if not Lingers(Code, Code.Temporaries.Items[Code.Busy[Position]].Typ) then
      Release(Code, Code.Temporaries.Items[Code.Busy[Position]]);
end;

procedure EndTemporaries(Code: TCode; Mark: Integer);
begin
  ReleaseAbove(Code, Mark);
  while Code.Busy.Count > Mark do
    MakeFree(Code, Code.Busy.Pop);
end;

procedure ReleaseTakenSince(Code: TCode; Since: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Code.Temporaries.Count - 1 do
    if (Code.Temporaries.Items[Index].Taken > Since) and not Lingers(Code, Code.Temporaries.Items[Index].Typ) then
      Release(Code, Code.Temporaries.Items[Index]);
end;

procedure ReleaseLingering(Code: TCode);
var
  Index: Integer;
begin
  for Index := 0 to Code.Temporaries.Count - 1 do
    if Lingers(Code, Code.Temporaries.Items[Index].Typ) then
      Release(Code, Code.Temporaries.Items[Index]);
end;

function HasOwnedTemporaries(Code: TCode): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Code.Temporaries.Count - 1 do
    if Code.Temporaries.Items[Index].Typ <> nil then
      Exit(True);
  Result := False;
end;

end.
