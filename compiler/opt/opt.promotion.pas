{ Moves small frame slots into registers: records, short arrays, and scalars whose address went to an inlined routine.

  A slot qualifies if it is only loaded, stored, copied and zeroed, at constant offsets. Its bytes are cut into cells so
  that each load and store lies within one, and each cell becomes a variable. An access to part of a cell, or as another
  type, becomes shifts and masks, so variant records and casts need no special care. Copies between slots carry the cuts
  from one to the other, and are then done cell by cell. }
unit Opt.Promotion;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Instructions, IR.Opcodes, Opt.Context;

type
  { One byte of a slot. }
  TPlace = record
    { Before cutting: the largest access that starts here. After: the size of this byte's cell. }
    Size: Integer;
    { Of that access or cell; vtVoid for none. Accesses that disagree make an integer. }
    ValueType: TValueType;
    { After cutting: how far into its cell this byte lies. }
    Inset: Integer;
    Variable: TVariable;
  end;

  TPromotion = class(TPass)
  private
    { By slot: where its bytes start in FPlaces, or below zero if it stays in memory. }
    FStarts: TIntegers;
    FIsCopied: TBooleans;
    FPlaces: specialize TVector<TPlace>;
    FAccesses, FCopies: TValues;
    function PlaceOf(Address: TValue; Offset: Integer): Integer;
    function Admit(Address: TValue; Offset, Size: Integer): Boolean;
    procedure NoteAccess(Place, Size: Integer; ValueType: TValueType);
    procedure Examine(Value: TValue);
    procedure ShareAccesses(Target, Source, Size: Integer);
    function CutSlot(Slot: TSlot): Boolean;
    function PieceSize(Place, Limit: Integer): Integer;
    procedure SplitCopy(Value: TValue);
    function CellVariable(Place: Integer): TVariable;
    function Retyped(Value: TValue; ValueType: TValueType): TValue;
    function ReadCell(Place: Integer): TValue;
    procedure RewriteLoad(Value: TValue; Place: Integer);
    procedure RewriteStore(Value: TValue; Place: Integer);
  protected
    procedure Run; override;
  end;

implementation

uses Base.BitSets;

const
  SlotSizeLimit = 128;
  { Copying more cells than this, one by one, costs more than it saves. }
  CopiedCellLimit = 8;
  InMemory = -1;

function IntegerOfSize(Size: Integer): TValueType;
begin
  if Size > 4 then
    Result := vtI64
  else
    Result := vtI32;
end;

function TPromotion.PlaceOf(Address: TValue; Offset: Integer): Integer;
var
  Instruction: PInstruction;
begin
  Instruction := Routine.At(Address);
  if (Instruction^.Op <> opSlot) or (FStarts.Items[Instruction^.A] = InMemory) then
    Result := InMemory
  else
    Result := FStarts.Items[Instruction^.A] + Instruction^.C + Offset;
end;

{ Whether the bytes lie within a slot that may still be promoted. A size of zero stands for any other use. }
function TPromotion.Admit(Address: TValue; Offset, Size: Integer): Boolean;
var
  Instruction: PInstruction;
begin
  Instruction := Routine.At(Address);
  if Instruction^.Op <> opSlot then
    Exit(False);
  if (Size = 0) or (Instruction^.C + Offset < 0) or
    (Int64(Instruction^.C) + Offset + Size > Routine.Slots.Items[Instruction^.A].Size) then
    FStarts.Items[Instruction^.A] := InMemory;
  Result := FStarts.Items[Instruction^.A] <> InMemory;
end;

procedure TPromotion.NoteAccess(Place, Size: Integer; ValueType: TValueType);
begin
  if (FPlaces.Items[Place].ValueType <> vtVoid) and (FPlaces.Items[Place].ValueType <> ValueType) then
    ValueType := vtI64;
  FPlaces.Items[Place].ValueType := ValueType;
  if Size > FPlaces.Items[Place].Size then
    FPlaces.Items[Place].Size := Size;
end;

procedure TPromotion.Examine(Value: TValue);
var
  Instruction: PInstruction;
  ValueType: TValueType;
  Index, Size: Integer;
begin
  Instruction := Routine.At(Value);
  if Instruction^.Op in [opCopyMemory, opZeroMemory] then
  begin
    for Index := 0 to FixedOperands[Instruction^.Op] - 1 do
      if Admit(Routine.Operand(Value, Index), 0, Instruction^.C) then
      begin
        if Instruction^.Op = opCopyMemory then
          FIsCopied.Items[Routine.At(Routine.Operand(Value, Index))^.A] := True;
        if (FCopies.Count = 0) or (FCopies.Last <> Value) then
          FCopies.Add(Value);
      end;
  end
  else if (Instruction^.Op in [opLoad, opStore]) and (Instruction^.Flags and ifVolatile = 0) then
  begin
    ValueType := Instruction^.ValueType;
    if Instruction^.Op = opStore then
      ValueType := Routine.TypeOf(Instruction^.B);
    Admit(Instruction^.B, 0, 0);
    Size := AccessSize(ValueType, Instruction^.Width);
    if not Admit(Instruction^.A, Instruction^.C, Size) then
      Exit;
    NoteAccess(PlaceOf(Instruction^.A, Instruction^.C), Size, ValueType);
    FAccesses.Add(Value);
  end
  else
    for Index := 0 to Routine.OperandCount(Value) - 1 do
      Admit(Routine.Operand(Value, Index), 0, 0);
end;

procedure TPromotion.ShareAccesses(Target, Source, Size: Integer);
var
  Offset: Integer;
begin
  if (Target <> InMemory) and (Source <> InMemory) then
    for Offset := 0 to Size - 1 do
      if (FPlaces.Items[Source + Offset].Size > 0) and (Offset + FPlaces.Items[Source + Offset].Size <= Size) then
        NoteAccess(Target + Offset, FPlaces.Items[Source + Offset].Size, FPlaces.Items[Source + Offset].ValueType);
end;

{ Bytes that are only copied make aligned integer cells. An f80 or a vector cannot be taken apart, so it stays. }
function TPromotion.CutSlot(Slot: TSlot): Boolean;
var
  First, Stop, Place, Inset, Count: Integer;
  Cell: TPlace;
begin
  First := FStarts.Items[Slot];
  Stop := First + Routine.Slots.Items[Slot].Size;
  Count := 0;
  Place := First;
  while Place < Stop do
  begin
    Cell := FPlaces.Items[Place];
    Inset := 1;
    while (Cell.Size = 0) and (Place + Inset < Stop) and (FPlaces.Items[Place + Inset].Size = 0) and
      ((Place + Inset - First) mod 8 <> 0) do
      Inc(Inset);
    if Cell.Size = 0 then
      Cell.Size := 1 shl HighestBit(Inset);
    if Cell.Size > 8 then
      Exit(False);
    if not (Cell.ValueType in FloatTypes) then
      Cell.ValueType := IntegerOfSize(Cell.Size);
    for Inset := 1 to Cell.Size - 1 do
      if Inset + FPlaces.Items[Place + Inset].Size > Cell.Size then
        Exit(False);
    Cell.Variable := -1;
    for Inset := 0 to Cell.Size - 1 do
    begin
      Cell.Inset := Inset;
      FPlaces.Items[Place + Inset] := Cell;
    end;
    Inc(Place, Cell.Size);
    Inc(Count);
  end;
  Result := ((Count <= CopiedCellLimit) or not FIsCopied.Items[Slot]) and Context.Permits;
end;

function TPromotion.PieceSize(Place, Limit: Integer): Integer;
begin
  Result := Limit;
  if (Place <> InMemory) and (FPlaces.Items[Place].Size - FPlaces.Items[Place].Inset < Limit) then
    Result := FPlaces.Items[Place].Size - FPlaces.Items[Place].Inset;
end;

procedure TPromotion.SplitCopy(Value: TValue);
var
  Whole: TInstruction;
  Offset, Size, Place: Integer;
  ValueType: TValueType;
  Piece: TValue;
begin
  Whole := Routine.At(Value)^;
  if (PlaceOf(Whole.A, 0) = InMemory) and (PlaceOf(Whole.B, 0) = InMemory) then
    Exit;
  Emitter.MoveBefore(Value);
  Offset := 0;
  while Offset < Whole.C do
  begin
    Size := 1 shl HighestBit(PieceSize(PlaceOf(Whole.A, Offset),
      PieceSize(PlaceOf(Whole.B, Offset), Whole.C - Offset)));
    Place := PlaceOf(Whole.A, Offset);
    if Place = InMemory then
      Place := PlaceOf(Whole.B, Offset);
    ValueType := IntegerOfSize(Size);
    if FPlaces.Items[Place].Size = Size then
      ValueType := FPlaces.Items[Place].ValueType;
    if Whole.Op = opZeroMemory then
      Piece := Emitter.Constant(ValueType, 0)
    else
    begin
      Piece := Emitter.Load(ValueType, WidthOfSize(ValueType, Size, False), Whole.B, Offset,
        Whole.Flags and ifUnaligned);
      FAccesses.Add(Piece);
    end;
    Emitter.Store(WidthOfSize(ValueType, Size, False), Whole.A, Piece, Offset, Whole.Flags);
    FAccesses.Add(Routine.At(Value)^.Previous);
    Inc(Offset, Size);
  end;
  Routine.Remove(Value);
end;

function TPromotion.CellVariable(Place: Integer): TVariable;
begin
  Dec(Place, FPlaces.Items[Place].Inset);
  if FPlaces.Items[Place].Variable < 0 then
    FPlaces.Items[Place].Variable := Routine.Variables.Add(FPlaces.Items[Place].ValueType);
  Result := FPlaces.Items[Place].Variable;
end;

{ The same low bits as another type. }
function TPromotion.Retyped(Value: TValue; ValueType: TValueType): TValue;
begin
  Result := Value;
  if Routine.TypeOf(Result) = ValueType then
    Exit;
  if Routine.TypeOf(Result) in FloatTypes then
    Result := Emitter.Convert(opReinterpret, IntegerOfSize(TypeSizes[Routine.TypeOf(Result)]), Result);
  Result := Emitter.Resize(IntegerOfSize(TypeSizes[ValueType]), Result, False);
  if ValueType in FloatTypes then
    Result := Emitter.Convert(opReinterpret, ValueType, Result);
end;

function TPromotion.ReadCell(Place: Integer): TValue;
begin
  Result := Emitter.Place(MakeInstruction(opGet, FPlaces.Items[Place].ValueType, NoValue, NoValue,
    CellVariable(Place)));
end;

procedure TPromotion.RewriteLoad(Value: TValue; Place: Integer);
var
  Load: TInstruction;
  Bits: TValue;
begin
  Load := Routine.At(Value)^;
  Bits := ReadCell(Place);
  if FPlaces.Items[Place].Inset > 0 then
    Bits := Emitter.WithConstant(opShiftRightUnsigned, Retyped(Bits, IntegerOfSize(FPlaces.Items[Place].Size)),
      8 * FPlaces.Items[Place].Inset);
  Bits := Retyped(Bits, Load.ValueType);
  if Load.Width <> wdWhole then
    Bits := Emitter.Extend(Load.ValueType, Load.Width, Bits);
  Routine.Replace(Value, Bits);
end;

procedure TPromotion.RewriteStore(Value: TValue; Place: Integer);
var
  Cell: TPlace;
  Size: Integer;
  Mask: Int64;
  Bits: TValue;
begin
  Cell := FPlaces.Items[Place];
  Bits := Routine.At(Value)^.B;
  Size := AccessSize(Routine.TypeOf(Bits), Routine.At(Value)^.Width);
  if Size < Cell.Size then
  begin
    Mask := (Int64(1) shl (8 * Size) - 1) shl (8 * Cell.Inset);
    Bits := Emitter.WithConstant(opShiftLeft, Retyped(Bits, IntegerOfSize(Cell.Size)), 8 * Cell.Inset);
    Bits := Emitter.WithConstant(opAnd, Bits, Mask);
    Bits := Emitter.Binary(opOr, Emitter.WithConstant(opAnd, Retyped(ReadCell(Place), IntegerOfSize(Cell.Size)),
      not Mask), Bits);
  end;
  Bits := Retyped(Bits, Cell.ValueType);
  Emitter.Place(MakeInstruction(opSet, vtVoid, Bits, NoValue, CellVariable(Place)));
  Routine.Remove(Value);
end;

procedure TPromotion.Run;
var
  Slot: TSlot;
  Value: TValue;
  Index, Place: Integer;
  Copied: PInstruction;
begin
  FStarts.Reset(Routine.Slots.Count, InMemory);
  Place := 0;
  for Slot := 0 to Routine.Slots.Count - 1 do
    if (Routine.Slots.Items[Slot].Size > 0) and (Routine.Slots.Items[Slot].Size <= SlotSizeLimit) then
    begin
      FStarts.Items[Slot] := Place;
      Inc(Place, Routine.Slots.Items[Slot].Size);
    end;
  if (Place = 0) or Routine.CapturesContext then
    Exit;
  FPlaces.Reset(Place, Default(TPlace));
  FIsCopied.Reset(Routine.Slots.Count, False);
  FAccesses.Clear;
  FCopies.Clear;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Block <> NoBlock then
      Examine(Value);
  for Index := -FCopies.Count to FCopies.Count - 1 do
  begin
    Copied := Routine.At(FCopies.Items[Abs(Index) - Ord(Index < 0)]);
    ShareAccesses(PlaceOf(Copied^.A, 0), PlaceOf(Copied^.B, 0), Copied^.C);
    ShareAccesses(PlaceOf(Copied^.B, 0), PlaceOf(Copied^.A, 0), Copied^.C);
  end;
  for Slot := 0 to FStarts.Count - 1 do
    if (FStarts.Items[Slot] <> InMemory) and not CutSlot(Slot) then
      FStarts.Items[Slot] := InMemory;
  for Index := 0 to FCopies.Count - 1 do
    SplitCopy(FCopies.Items[Index]);
  for Index := 0 to FAccesses.Count - 1 do
  begin
    Value := FAccesses.Items[Index];
    Place := PlaceOf(Routine.At(Value)^.A, Routine.At(Value)^.C);
    Emitter.MoveBefore(Value);
    if Place = InMemory then
      Continue
    else if Routine.At(Value)^.Op = opLoad then
      RewriteLoad(Value, Place)
    else
      RewriteStore(Value, Place);
  end;
end;

end.
