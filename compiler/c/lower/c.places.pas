{ Lowers the reading and writing of objects: locals, memory, bit-fields and atomic objects.

  From -O1, a scalar local whose address is never taken is a variable of the IR. Any other gets a slot when it is first
  named. An integer narrower than int is held extended, and an aggregate is known by its address. So is a number that
  the IR has no type for, but reading that makes a copy, which later assignments leave alone. }
unit C.Places;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Builder, IR.Instructions, IR.Opcodes, C.Catalog, C.Tree, C.Types;

type
  TPlace = record
    Typ: TType;
    { NoValue for a variable. }
    Address: TValue;
    Variable: TVariable;
    BitField: TMember;
  end;

  TPlaceLowering = class(TBuilder)
  private
    function FlagsOf(Typ: TType): Byte;
    function ThreadAddress(Symbol: TSymbol): TValue;
    function ReadBits(const Spot: TPlace): TValue;
    procedure WriteBits(const Spot: TPlace; Value: TValue);
    procedure CopyNumber(Target, Source: TValue; Typ: TType);
    function AsBits(Value: TValue): TValue;
    function ExchangeNarrow(const Spot: TPlace; Expected, Desired: TValue): TValue;
  protected
    Catalog: TCatalog;
    Enclosing: TSymbol;
    function PointerType: TValueType; inline;
    function Displaced(Address: TValue; Offset: Int64): TValue;
    function AlignedUp(Address: TValue; Alignment: Integer): TValue;
    function NewTemporary(Typ: TType): TValue;
    { The address of a copy. }
    function Stored(Value: TValue; Typ: TType): TValue;
    function GlobalValue(Symbol: TSymbol): TValue;
    { Has a local live at the start of a slot that exists. }
    procedure Adopt(Symbol: TSymbol; Slot: TSlot);
    function PlaceOfSymbol(Symbol: TSymbol): TPlace;
    { At -O0, where a local is declared: makes sure that a debugger can find it. }
    procedure Expose(Symbol: TSymbol);
    { Cuts an integer to its type, or to a bit-field's width. }
    function Narrowed(Value: TValue; Typ: TType; BitField: TMember = nil): TValue;
    function Read(const Spot: TPlace): TValue;
    procedure Write(const Spot: TPlace; Value: TValue);
    { Atomically. Returns what the place held, and in Succeeded whether that had the bits of Expected. }
    function CompareExchange(const Spot: TPlace; Expected, Desired: TValue; out Succeeded: TValue): TValue;
  end;

function InMemory(Typ: TType; Address: TValue): TPlace;

implementation

uses Base.Diagnostics, IR.Conventions, IR.Fragments, IR.Modules;

const
  { The most that a frame aligns a slot on every target. }
  SlotAlignment = 8;
  ExchangeHelpers: array[Boolean] of AnsiString = ('exchange_large', 'exchange_small');

function InMemory(Typ: TType; Address: TValue): TPlace;
begin
  Result.Typ := Typ;
  Result.Address := Address;
  Result.Variable := 0;
  Result.BitField := nil;
end;

function TPlaceLowering.FlagsOf(Typ: TType): Byte;
begin
  Result := ifVolatile * Ord(Typ.Qualifiers and (quVolatile or quAtomic) <> 0)
    + ifUnaligned * Ord(Catalog.Module.Machine.NeedsAlignment and (Typ.Alignment < Typ.Plain.Alignment));
end;

function WidthOf(Typ: TType): TWidth;
begin
  Result := WidthOfSize(Typ.ValueType, Typ.Size, Typ.IsSigned);
end;

function TPlaceLowering.PointerType: TValueType;
begin
  Result := Routine.PointerType;
end;

function TPlaceLowering.Displaced(Address: TValue; Offset: Int64): TValue;
begin
  Result := Address;
  if Offset <> 0 then
    Result := WithConstant(opAdd, Address, Offset);
end;

function TPlaceLowering.AlignedUp(Address: TValue; Alignment: Integer): TValue;
begin
  Result := WithConstant(opAnd, WithConstant(opAdd, Address, Alignment - 1), -Alignment);
end;

function TPlaceLowering.NewTemporary(Typ: TType): TValue;
begin
  Result := NewStaging(Self, ScalarShape(vtVoid, Typ.Size, Typ.Alignment));
end;

function TPlaceLowering.Stored(Value: TValue; Typ: TType): TValue;
begin
  Result := NewTemporary(Typ);
  Write(InMemory(Typ.Plain, Result), Value);
end;

{ Part by part, which lets the optimizer keep each in a register. }
procedure TPlaceLowering.CopyNumber(Target, Source: TValue; Typ: TType);
var
  Part: TType;
  Index: Integer;
begin
  Part := RealType(Typ);
  if Part.ValueType = vtVoid then
    Part := Catalog.Types.SizeType;
  for Index := 0 to Typ.Size div Part.Size - 1 do
    Store(wdWhole, Target, Load(Part.ValueType, wdWhole, Source, Index * Part.Size, FlagsOf(Typ)), Index * Part.Size,
      FlagsOf(Typ));
end;

function TPlaceLowering.GlobalValue(Symbol: TSymbol): TValue;
begin
  Result := Routine.GlobalAddress(Catalog.GlobalOf(Symbol));
  if Symbol.Flags * [sfWeak, sfDefined] = [sfWeak] then { it may be null, which no other address is }
    Result := Load(PointerType, wdWhole, Routine.GlobalAddress(Catalog.Module.DeclareCell(Catalog.GlobalOf(Symbol),
      0).Index), 0, ifVolatile);
end;

function TPlaceLowering.ThreadAddress(Symbol: TSymbol): TValue;
var
  Way: TValue;
begin
  Way := Routine.GlobalAddress(Catalog.ThreadWayOf(Symbol));
  if Catalog.Module.Product <> pdExecutable then
    Exit(Call(PointerType, Way, []));
  if Catalog.ThreadPointer = NoGlobal then
    Result := Intrinsic(inThreadPointer, PointerType, [])
  else
    Result := Call(PointerType, Routine.GlobalAddress(Catalog.ThreadPointer), []);
  Result := Binary(opAdd, Result, Load(PointerType, wdWhole, Way, 0, ifInvariant));
end;

procedure TPlaceLowering.Adopt(Symbol: TSymbol; Slot: TSlot);
begin
  Symbol.Stamp := Routine.Global;
  Symbol.IsInSlot := True;
  Symbol.Home := Slot;
end;

{ The variable of a variable-length array holds its address. }
function TPlaceLowering.PlaceOfSymbol(Symbol: TSymbol): TPlace;
var
  Alignment, Slack: Integer;
begin
  Result := InMemory(Symbol.Typ, NoValue);
  if sfStatic in Symbol.Flags then
  begin
    if Catalog.IsThreadLocal(Symbol) then
      Result.Address := ThreadAddress(Symbol)
    else
      Result.Address := GlobalValue(Symbol);
    Exit;
  end;
  Alignment := AlignmentOf(Symbol);
  Slack := Alignment * Ord(Alignment > Catalog.Module.Machine.Convention.LargestAlignment);
  if Symbol.Stamp <> Routine.Global then
  begin
    Symbol.Stamp := Routine.Global;
    Symbol.IsInSlot := not Symbol.Typ.IsVariable and (Catalog.KeepsVariablesInMemory or Routine.CapturesContext
      or (Symbol.Typ.ValueType = vtVoid) or (sfAddressTaken in Symbol.Flags) or (FlagsOf(Symbol.Typ) <> 0));
    if Symbol.Typ.IsVariable then
      Symbol.Home := NewVariable(PointerType)
    else if not Symbol.IsInSlot then
      Symbol.Home := NewVariable(Symbol.Typ.ValueType)
    else if Slack > 0 then
      Symbol.Home := Routine.AddSlot(Symbol.Typ.Size + Slack, SlotAlignment)
    else
      Symbol.Home := Routine.AddSlot(Symbol.Typ.Size + Ord(Symbol.Typ.Size = 0), Alignment);
  end;
  if Symbol.Typ.IsVariable then
    Result.Address := ReadVariable(Symbol.Home)
  else if not Symbol.IsInSlot then
    Result.Variable := Symbol.Home
  else if Slack > 0 then
    Result.Address := AlignedUp(Routine.SlotAddress(Symbol.Home), Alignment)
  else
    Result.Address := Routine.SlotAddress(Symbol.Home);
end;

procedure TPlaceLowering.Expose(Symbol: TSymbol);
var
  Address: TValue;
begin
  Address := PlaceOfSymbol(Symbol).Address;
  if Routine.At(Address)^.Op = opSlot then
    Exit;
  Symbol.AddressCell := Routine.SlotAddress(Routine.AddSlot(TypeSizes[PointerType], TypeSizes[PointerType]));
  Store(wdWhole, Symbol.AddressCell, Address);
end;

function TPlaceLowering.Narrowed(Value: TValue; Typ: TType; BitField: TMember): TValue;
var
  Width, Spare: Integer;
begin
  Result := Value;
  Width := Typ.Precision;
  if BitField <> nil then
    Width := BitField.Width;
  if Width > 0 then
  begin
    Spare := BitCount(Typ.ValueType) - Width;
    if Typ.IsSigned then
      Result := WithConstant(opShiftRightSigned, WithConstant(opShiftLeft, Value, Spare), Spare)
    else
      Result := WithConstant(opAnd, Value, Int64(High(QWord) shr (64 - Width)));
  end
  else if (Typ.Size < 4) and (Typ.ValueType = vtI32) then
    Result := Extend(vtI32, WidthOf(Typ), Value);
end;

{ A bit-field is reached through exactly the bytes that hold it, in aligned chunks, so its neighbours are left alone. }
function ChunkSize(BitField: TMember; Done: Integer): Integer;
begin
  Result := 4;
  while (8 * (Done + Result - 1) >= BitField.Bit + BitField.Width) or ((BitField.Offset + Done) mod Result <> 0)
    or BitField.IsPacked and (Result > 1) do
    Result := Result div 2;
end;

function TPlaceLowering.ReadBits(const Spot: TPlace): TValue;
var
  Done, Size, Shift: Integer;
  Chunk: TValue;
begin
  Result := Constant(Spot.Typ.ValueType, 0);
  Done := 0;
  while 8 * Done < Spot.BitField.Bit + Spot.BitField.Width do
  begin
    Size := ChunkSize(Spot.BitField, Done);
    Chunk := Load(Spot.Typ.ValueType, WidthOfSize(Spot.Typ.ValueType, Size, False), Spot.Address, Done,
      FlagsOf(Spot.Typ));
    Shift := 8 * Done - Spot.BitField.Bit;
    if Shift < 0 then
      Chunk := WithConstant(opShiftRightUnsigned, Chunk, -Shift)
    else
      Chunk := WithConstant(opShiftLeft, Chunk, Shift);
    Result := Binary(opOr, Result, Chunk);
    Inc(Done, Size);
  end;
  Result := Narrowed(Result, Spot.Typ, Spot.BitField);
end;

procedure TPlaceLowering.WriteBits(const Spot: TPlace; Value: TValue);
var
  Done, Size, Shift: Integer;
  Mask, Whole: Int64;
  Chunk: TValue;
  Width: TWidth;
begin
  Done := 0;
  while 8 * Done < Spot.BitField.Bit + Spot.BitField.Width do
  begin
    Size := ChunkSize(Spot.BitField, Done);
    Width := WidthOfSize(vtI32, Size, False);
    Shift := 8 * Done - Spot.BitField.Bit;
    Whole := (Int64(1) shl (8 * Size)) - 1;
    Mask := Int64(High(QWord) shr (64 - Spot.BitField.Width));
    if Shift < 0 then
    begin
      Chunk := WithConstant(opShiftLeft, Resize(vtI32, Value, False), -Shift);
      Mask := (Mask shl -Shift) and Whole;
    end
    else
    begin
      Chunk := Resize(vtI32, WithConstant(opShiftRightUnsigned, Value, Shift), False);
      Mask := (Mask shr Shift) and Whole;
    end;
    if Mask <> Whole then
    begin
      Chunk := WithConstant(opAnd, Chunk, Mask);
      Chunk := Binary(opOr, Chunk, WithConstant(opAnd, Load(vtI32, Width, Spot.Address, Done, FlagsOf(Spot.Typ)),
        Whole xor Mask));
    end;
    Store(Width, Spot.Address, Chunk, Done, FlagsOf(Spot.Typ));
    Inc(Done, Size);
  end;
end;

function TPlaceLowering.Read(const Spot: TPlace): TValue;
var
  Ignored: TValue;
begin
  if Spot.Address = NoValue then
    Exit(ReadVariable(Spot.Variable));
  if Spot.BitField <> nil then
    Exit(ReadBits(Spot));
  if Spot.Typ.Qualifiers and quAtomic <> 0 then
    if Spot.Typ.ValueType = vtVoid then
    begin
      Result := NewTemporary(Spot.Typ);
      ZeroMemory(Result, Spot.Typ.Size);
      Exit(CompareExchange(Spot, Result, Result, Ignored));
    end
    else if Spot.Typ.Size > TypeSizes[PointerType] then
      Exit(CompareExchange(Spot, Constant(Spot.Typ.ValueType, 0), Constant(Spot.Typ.ValueType, 0), Ignored));
  if (Spot.Typ.ValueType = vtVoid) and (Spot.Typ.Kind in ArithmeticKinds + [tyVector]) then
  begin
    Result := NewTemporary(Spot.Typ);
    Write(InMemory(Spot.Typ, Result), Spot.Address);
    Exit;
  end;
  if Spot.Typ.ValueType = vtVoid then
    Exit(Spot.Address);
  Result := Load(Spot.Typ.ValueType, WidthOf(Spot.Typ), Spot.Address, 0, FlagsOf(Spot.Typ));
  if Spot.Typ.Qualifiers and quAtomic <> 0 then
    Intrinsic(inFence, vtVoid, []);
end;

{ An assignment to an atomic object does not come here, but its initializer does. }
procedure TPlaceLowering.Write(const Spot: TPlace; Value: TValue);
begin
  if Spot.Address = NoValue then
    WriteVariable(Spot.Variable, Value)
  else if Spot.BitField <> nil then
    WriteBits(Spot, Value)
  else if Spot.Typ.ValueType <> vtVoid then
    Store(WidthOf(Spot.Typ), Spot.Address, Value, 0, FlagsOf(Spot.Typ))
  else if Spot.Typ.Kind in ArithmeticKinds then
    CopyNumber(Spot.Address, Value, Spot.Typ)
  else if Spot.Typ.Size > High(Integer) then
    NotImplemented(Position, 'copying an object of more than 2 GiB')
  else
    CopyMemory(Spot.Address, Value, Spot.Typ.Size);
end;

function TPlaceLowering.AsBits(Value: TValue): TValue;
begin
  Result := Value;
  if Routine.TypeOf(Value) in [vtF32, vtF64] then
    Result := Convert(opReinterpret, TValueType(Ord(vtI32) + Ord(Routine.TypeOf(Value) = vtF64)), Value);
end;

function TPlaceLowering.ExchangeNarrow(const Spot: TPlace; Expected, Desired: TValue): TValue;
begin
  Result := Narrowed(Call(vtI32, GlobalValue(Helper(Enclosing.Owner, 'exchange_narrow')), [Spot.Address,
    Constant(vtI32, (1 shl (8 * Spot.Typ.Size)) - 1), Expected, Desired]), Spot.Typ);
end;

function TPlaceLowering.CompareExchange(const Spot: TPlace; Expected, Desired: TValue; out Succeeded: TValue): TValue;
begin
  if RealType(Spot.Typ).ValueType = vtF80 then
    Fatal(Position, 'not implemented: atomic access to ' + TypeText(Spot.Typ.Plain));
  if Spot.Typ.ValueType = vtVoid then
  begin
    Result := Stored(Expected, Spot.Typ);
    Succeeded := Call(vtI32, GlobalValue(Helper(Enclosing.Owner, ExchangeHelpers[Spot.Typ.Size in [1, 2, 4, 8]])),
      [PointerConstant(Spot.Typ.Size), Spot.Address, Result, Desired]);
    Exit;
  end;
  Expected := AsBits(Expected);
  Desired := AsBits(Desired);
  if Spot.Typ.Size < 4 then
    Result := ExchangeNarrow(Spot, Expected, Desired)
  else
    Result := Intrinsic(inAtomicCompareExchange, Routine.TypeOf(Expected), [Spot.Address, Desired, Expected]);
  Succeeded := Compare(cdEqual, Result, Expected);
  if Spot.Typ.Kind in FloatKinds then
    Result := Convert(opReinterpret, Spot.Typ.ValueType, Result);
end;

end.
