{ Reads and writes scalars wherever they are: in memory, in an SSA variable, or in a field of bits.

  Nothing here counts references. A location keeps its constant offset apart from its base, so a chain of fields and
  constant indices costs no instruction until the one that loads or stores. }
unit Lower.Locations;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Symbols, IR.Instructions, Lower.Code;

function InMemory(Typ: TType; Address: TValue; Offset: Integer = 0): TLocation;
function OfValue(Typ: TType; Value: TValue): TLocation;
{ The part of a location in memory that lies Offset bytes further on. }
function PartOf(Code: TCode; const Whole: TLocation; Typ: TType; Offset: Int64): TLocation;
{ BitCount bits of a location in memory, from the bit whose number is the pointer-wide FirstBit. }
function BitsOf(Code: TCode; const Whole: TLocation; Typ: TType; FirstBit: TValue; BitCount: Integer): TLocation;
{ The same bytes, seen as another type. }
function Retyped(Code: TCode; const Location: TLocation; Typ: TType): TLocation;

function AddressAt(Code: TCode; const Location: TLocation): TValue;
{ The flags that tell the optimizer where in memory an access to the location can lie. }
function AreaOf(Code: TCode; const Location: TLocation): Byte;
{ The same, with what the code generator must know. }
function FlagsOf(Code: TCode; const Location: TLocation): Byte;
function LoadFrom(Code: TCode; const Location: TLocation): TValue;
procedure StoreTo(Code: TCode; const Location: TLocation; Value: TValue);

{ Cuts an integer to the size of a type, and extends it again as that type is held. }
function Normalized(Code: TCode; Value: TValue; Typ: TType): TValue;
{ The same bits as another scalar type of that size. }
function Reinterpreted(Code: TCode; Value: TValue; From, Typ: TType): TValue;

implementation

uses Model.Types, IR.Opcodes, Lower.Catalog, Lower.Shapes;

const
  { Offsets stay well inside the 32 bits that the IR has for them. }
  OffsetLimit = 1 shl 30;

function InMemory(Typ: TType; Address: TValue; Offset: Integer): TLocation;
begin
  Result.Kind := lkMemory;
  Result.Typ := Typ;
  Result.Value := Address;
  Result.Offset := Offset;
  Result.Area := UnknownArea;
  Result.IsPacked := False;
  Result.Home := 0;
  Result.FirstBit := NoValue;
  Result.BitCount := 0;
end;

function OfValue(Typ: TType; Value: TValue): TLocation;
begin
  Result := InMemory(Typ, Value);
  Result.Kind := lkValue;
end;

function IsPacked(Typ: TType): Boolean;
begin
  Result := (tfPacked in Typ.Flags) and (Typ.Kind in [tyRecord, tyObject, tyClass]);
end;

function PartOf(Code: TCode; const Whole: TLocation; Typ: TType; Offset: Int64): TLocation;
begin
  Inc(Offset, Whole.Offset);
  if (Offset > -OffsetLimit) and (Offset < OffsetLimit) then
  begin
    Result := InMemory(Typ, Whole.Value, Offset);
    Result.Area := Whole.Area;
  end
  else
    Result := InMemory(Typ, Code.Displaced(Whole.Value, Offset));
  Result.IsPacked := Whole.IsPacked or IsPacked(Whole.Typ) or
    (Whole.Typ.Kind = tyRecord) and (Whole.Typ.Alignment < Typ.Alignment);
end;

function BitsOf(Code: TCode; const Whole: TLocation; Typ: TType; FirstBit: TValue; BitCount: Integer): TLocation;
begin
  Result := InMemory(Typ, Code.Binary(opAdd, Whole.Value, Code.WithConstant(opShiftRightSigned, FirstBit, 3)),
    Whole.Offset);
  Result.Kind := lkBits;
  Result.FirstBit := Code.WithConstant(opAnd, Code.Resize(vtI32, FirstBit, False), 7);
  Result.BitCount := BitCount;
end;

function Normalized(Code: TCode; Value: TValue; Typ: TType): TValue;
begin
  Result := Code.Extend(ValueTypeOf(Typ), WidthOf(Typ), Value);
end;

function Reinterpreted(Code: TCode; Value: TValue; From, Typ: TType): TValue;
begin
  if (From.Kind = tyFloat) <> (Typ.Kind = tyFloat) then
    Result := Code.Convert(opReinterpret, ValueTypeOf(Typ), Value)
  else if WidthOf(From) <> WidthOf(Typ) then
    Result := Normalized(Code, Value, Typ)
  else
    Result := Value;
end;

function Retyped(Code: TCode; const Location: TLocation; Typ: TType): TLocation;
begin
  if (Location.Kind in [lkVariable, lkValue]) and not (IsScalar(Typ) and (Typ.Size = Location.Typ.Size)) then
    Exit(InMemory(Typ, AddressAt(Code, Location)));
  if Location.Kind = lkValue then
    Exit(OfValue(Typ, Reinterpreted(Code, Location.Value, Location.Typ, Typ)));
  Result := Location;
  Result.Typ := Typ;
  Result.Area := UnknownArea;
  Result.IsPacked := Location.IsPacked or (Location.Typ.Alignment < Typ.Alignment) and (Location.Typ.Size > 0);
end;

function AddressAt(Code: TCode; const Location: TLocation): TValue;
begin
  if Location.Kind = lkMemory then
    Exit(Code.Displaced(Location.Value, Location.Offset));
  if Location.Kind = lkVariable then
  begin
    Include(Code.Homes.Items[Location.Home].Symbol.Flags, vfPassedByReference);
    Code.MustRetry := True;
  end;
  Result := Code.NewRoom(Location.Typ.Size, Location.Typ.Alignment);
  StoreTo(Code, InMemory(Location.Typ, Result), LoadFrom(Code, Location));
end;

{ How many bytes a field of bits can touch. }
function ByteCount(Code: TCode; const Location: TLocation): Integer;
begin
  if Code.Routine.IsConstant(Location.FirstBit) then
    Result := (Code.Routine.At(Location.FirstBit)^.Bits + Location.BitCount + 7) div 8
  else if Location.BitCount in [1, 2, 4] then
    Result := 1
  else
    Result := (Location.BitCount + 14) div 8;
end;

{ The address of one of those bytes. Past the field's end it is that of the last, since no other need exist. }
function ByteAddress(Code: TCode; const Location: TLocation; Index: Integer): TValue;
var
  Last: TValue;
begin
  if 8 * Index < Location.BitCount then
    Exit(Code.Displaced(Location.Value, Index));
  Last := Code.WithConstant(opAdd, Location.FirstBit, Location.BitCount - 1);
  Last := Code.WithConstant(opShiftRightUnsigned, Last, 3);
  Result := Code.Binary(opAdd, Location.Value, Code.Resize(Code.PointerType, Last, False));
end;

{ A byte moves by 8 * Index - FirstBit. That takes two shifts, since it can be 64. }
function LoadBits(Code: TCode; const Location: TLocation): TValue;
const
  Shifts: array[Boolean] of TOpcode = (opShiftRightUnsigned, opShiftRightSigned);
var
  Index: Integer;
  Part: TValue;
begin
  Result := Code.Load(vtI64, wdUnsigned8, Location.Value, Location.Offset);
  Result := Code.Binary(opShiftRightUnsigned, Result, Location.FirstBit);
  for Index := 1 to ByteCount(Code, Location) - 1 do
  begin
    Part := Code.Load(vtI64, wdUnsigned8, ByteAddress(Code, Location, Index), Location.Offset);
    Part := Code.WithConstant(opShiftLeft, Part, 8 * Index - 7);
    Part := Code.Binary(opShiftLeft, Part, Code.WithConstant(opXor, Location.FirstBit, 7));
    Result := Code.Binary(opOr, Result, Part);
  end;
  Result := Code.WithConstant(opShiftLeft, Result, 64 - Location.BitCount);
  Result := Code.WithConstant(Shifts[IsSigned(Location.Typ) and (Location.Typ.Low < 0)], Result,
    64 - Location.BitCount);
  Result := Code.Resize(ValueTypeOf(Location.Typ), Result, False);
end;

procedure StoreBits(Code: TCode; const Location: TLocation; Value: TValue);
var
  Index: Integer;
  Mask, Address, Old, Changed: TValue;

  function InByte(Bits: TValue): TValue;
  begin
    if Index = 0 then
      Exit(Code.Binary(opShiftLeft, Bits, Location.FirstBit));
    Result := Code.WithConstant(opShiftRightUnsigned, Bits, 8 * Index - 7);
    Result := Code.Binary(opShiftRightUnsigned, Result, Code.WithConstant(opXor, Location.FirstBit, 7));
  end;

begin
  Mask := Code.Constant(vtI64, Int64(High(QWord) shr (64 - Location.BitCount)));
  Value := Code.Resize(vtI64, Value, False);
  for Index := 0 to ByteCount(Code, Location) - 1 do
  begin
    Address := ByteAddress(Code, Location, Index);
    Old := Code.Load(vtI64, wdUnsigned8, Address, Location.Offset);
    Changed := Code.Binary(opXor, Old, InByte(Value));
    Changed := Code.Binary(opAnd, Changed, InByte(Mask));
    Code.Store(wdUnsigned8, Address, Code.Binary(opXor, Old, Changed), Location.Offset);
  end;
end;

{ A counted variable can be cast to such a type and passed by reference. }
function MayHoldPointer(Code: TCode; Typ: TType): Boolean;
begin
  Result := (Typ.Size = TypeSizes[Code.PointerType]) and not (IsScalar(Typ) and (ValueTypeOf(Typ) in FloatTypes));
end;

function AreaOf(Code: TCode; const Location: TLocation): Byte;
begin
  if Location.Area = UnknownArea then
    Result := 0
  else if Location.Typ.Kind in CountedStrings + [tyDynamicArray] then
    Result := ifReference
  else if IsManaged(Location.Typ) and not IsScalar(Location.Typ) then
    Result := 0
  else if (Location.Area = ifElement) or (Location.Area = ifField) and IsScalar(Location.Typ) then
    Result := Location.Area
  else if MayHoldPointer(Code, Location.Typ) then
    Result := 0
  else
    Result := ifPlain;
end;

function FlagsOf(Code: TCode; const Location: TLocation): Byte;
begin
  Result := AreaOf(Code, Location);
  if Code.Catalog.Module.Machine.NeedsAlignment and (Location.IsPacked or IsPacked(Location.Typ) or
    not IsScalar(Location.Typ) and (Location.Typ.Alignment < Code.Catalog.Module.Machine.PointerSize)) then
    Result := Result or ifUnaligned;
end;

function LoadFrom(Code: TCode; const Location: TLocation): TValue;
var
  Own: TType;
begin
  case Location.Kind of
    lkMemory:
      Result := Code.Load(ValueTypeOf(Location.Typ), WidthOf(Location.Typ), Location.Value, Location.Offset,
        FlagsOf(Code, Location));
    lkVariable:
      begin
        Result := Code.ReadVariable(Code.Homes.Items[Location.Home].Variable);
        Own := Code.Homes.Items[Location.Home].Symbol.Typ;
        if Own <> Location.Typ then
          Result := Reinterpreted(Code, Result, Own, Location.Typ);
      end;
    lkValue: Result := Location.Value;
  else
    Result := LoadBits(Code, Location);
  end;
end;

procedure StoreToVariable(Code: TCode; const Home: THome; Value: TValue; Typ: TType);
begin
  if Home.Symbol.Typ <> Typ then
    Value := Reinterpreted(Code, Value, Typ, Home.Symbol.Typ);
  Code.WriteVariable(Home.Variable, Value);
end;

procedure StoreTo(Code: TCode; const Location: TLocation; Value: TValue);
begin
  case Location.Kind of
    lkMemory:
      Code.Store(WidthOf(Location.Typ), Location.Value, Value, Location.Offset, FlagsOf(Code, Location));
    lkVariable: StoreToVariable(Code, Code.Homes.Items[Location.Home], Value, Location.Typ);
    lkBits: StoreBits(Code, Location, Value);
  else
    Refuse(Code.Position, 'changing a value that is held nowhere');
  end;
end;

end.
