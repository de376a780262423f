{ Answers whether two memory accesses can touch the same bytes, and whether a call can change a location.

  Pascal programs cast pointers freely, so types say little here. What separates accesses is their owner, their offsets
  from one base, their places within the elements of one array, and the few areas that front ends vouch for. }
unit Opt.Aliases;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Dominators, IR.Instructions, IR.Routines, Opt.Addresses, Opt.Facts;

type
  { Size bytes, Offset bytes from Base, or from the start of Owner if there is no Base. }
  TLocation = record
    Base: TValue;
    Owner: TOwner;
    Offset, Size: Integer;
    Area: Byte;
    { Whether a pointer with no owner can lead here. }
    IsExposed: Boolean;
    { The set of memory, as in Opt.Facts, that a call must write to change it. }
    Memory: QWord;
  end;

  TAliases = class(TAddresses)
  private
    FFacts: TProgramFacts;
    FSlotEscapes: TBooleans;
    { Passes can hide the address of a global that does not escape, in a phi for one. These are the bits of those. }
    FHiddenGlobals: QWord;
    function LiesInHeap(const Location, Other: TLocation): Boolean;
    function StrideOf(const Location: TLocation; out Anchor: TValue): Int64;
    function DifferWithinElements(const First, Second: TLocation): Boolean;
  public
    constructor Create(Facts: TProgramFacts);
    procedure Analyse(Routine: TRoutine; Flow: TFlow);
    function SlotEscapes(Slot: TSlot): Boolean;
    function LocationAt(Address: TValue; Offset, Size: Integer; Flags: Byte = 0): TLocation;
    { What a load reads, or what a store, copy or zeroing writes. }
    function LocationOf(Access: TValue): TLocation;
    function MayOverlap(const First, Second: TLocation): Boolean;
    { The set of memory that a call or intrinsic can write. }
    function WritesOf(Call: TValue): QWord;
    { Whether the location lies within its owner, so that reading it cannot fault. }
    function IsAlwaysReadable(const Location: TLocation): Boolean;
  end;

function IsSameLocation(const First, Second: TLocation): Boolean; inline;
{ Whether all of Inner lies within Outer. }
function Covers(const Outer, Inner: TLocation): Boolean; inline;

implementation

uses IR.Modules, IR.Opcodes;

function IsSameLocation(const First, Second: TLocation): Boolean;
begin
  Result := (First.Base = Second.Base) and (First.Offset = Second.Offset) and (First.Owner = Second.Owner) and
    (First.Size = Second.Size);
end;

function Covers(const Outer, Inner: TLocation): Boolean;
begin
  Result := (Outer.Base = Inner.Base) and (Outer.Owner = Inner.Owner) and (Outer.Offset <= Inner.Offset) and
    (Int64(Inner.Offset) + Inner.Size <= Int64(Outer.Offset) + Outer.Size);
end;

function OffsetsOverlap(const First, Second: TLocation): Boolean; inline;
begin
  Result := (First.Offset < Int64(Second.Offset) + Second.Size) and (Second.Offset < Int64(First.Offset) + First.Size);
end;

{ Whether Location is in a dynamic array or string, and Other in a slot or a declared variable. The elements of a
  constant lie in a global too, but one that the compiler made. }
function TAliases.LiesInHeap(const Location, Other: TLocation): Boolean;
begin
  Result := (Location.Owner = NoOwner) and (Location.Area in [ifElement, ifHeader]) and
    ((Other.Owner < NoOwner) or not (gfGenerated in FFacts.Module.Globals.Items[Other.Owner].Flags)) and
    (Other.Area <> Location.Area);
end;

function AreasMeet(const First, Second: TLocation): Boolean;
begin
  if First.Area = Second.Area then
    Result := (First.Area <> ifField) or OffsetsOverlap(First, Second)
  else if (First.Area = ifPlain) or (Second.Area = ifPlain) then
    Result := not (First.Area xor Second.Area xor ifPlain in [ifHeader, ifReference])
  else
    Result := (First.Area = 0) or (Second.Area = 0);
end;

constructor TAliases.Create(Facts: TProgramFacts);
begin
  inherited Create;
  FFacts := Facts;
end;

procedure TAliases.Analyse(Routine: TRoutine; Flow: TFlow);
var
  Index: Integer;
begin
  Trace(Routine, Flow);
  FSlotEscapes.Reset(Routine.Slots.Count, Routine.CapturesContext);
  FHiddenGlobals := 0;
  for Index := 0 to Escaped.Count - 1 do
    if Escaped.Items[Index] < 0 then
      FSlotEscapes.Items[SlotOfOwner(Escaped.Items[Index])] := True
    else
      FHiddenGlobals := FHiddenGlobals or FFacts.MemoryOf(Escaped.Items[Index]) and not ExposedMemory;
end;

function TAliases.SlotEscapes(Slot: TSlot): Boolean;
begin
  Result := FSlotEscapes.Items[Slot];
end;

function TAliases.LocationAt(Address: TValue; Offset, Size: Integer; Flags: Byte): TLocation;
var
  Instruction: PInstruction;
begin
  Address := FRoutine.Resolved(Address);
  Instruction := FRoutine.At(Address);
  Result.Base := Address;
  Result.Owner := OwnerOf(Address);
  Result.Offset := Offset;
  Result.Size := Size;
  Result.Area := Flags and ifArea;
  if Result.Area = ifReplaced then
    Result.Area := ifReference;
  if Instruction^.Op in [opGlobal, opSlot] then
  begin
    Result.Base := NoValue;
    Inc(Result.Offset, Instruction^.C);
  end
  else if (Instruction^.Op = opAdd) and FRoutine.IsConstant(Instruction^.B) and (Offset = 0) and
    (QWord(FRoutine.At(Instruction^.B)^.Bits) <= High(Word)) then
  begin
    Result.Base := FRoutine.Resolved(Instruction^.A);
    Result.Offset := FRoutine.At(Instruction^.B)^.Bits;
  end;
  if (Result.Area = ifField) and (Result.Offset <> Offset) then
    Result.Area := ifPlain;
  if Flags and ifInvariant <> 0 then
    Result.Memory := 0
  else if Result.Owner = NoOwner then
    Result.Memory := ExposedMemory or FHiddenGlobals
  else if Result.Owner < 0 then
    Result.Memory := ExposedMemory * Ord(SlotEscapes(SlotOfOwner(Result.Owner)))
  else
    Result.Memory := FFacts.MemoryOf(Result.Owner);
  Result.IsExposed := Result.Memory and (ExposedMemory or FHiddenGlobals) <> 0;
end;

function TAliases.LocationOf(Access: TValue): TLocation;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(Access);
  case Instruction^.Op of
    opLoad:
      Result := LocationAt(Instruction^.A, Instruction^.C, AccessSize(Instruction^.ValueType, Instruction^.Width),
        Instruction^.Flags);
    opStore:
      Result := LocationAt(Instruction^.A, Instruction^.C,
        AccessSize(FRoutine.TypeOf(Instruction^.B), Instruction^.Width), Instruction^.Flags);
  else
    Result := LocationAt(Instruction^.A, 0, Instruction^.C, Instruction^.Flags);
  end;
end;

{ For a base of the form Anchor + Index * Stride. Otherwise zero. }
function TAliases.StrideOf(const Location: TLocation; out Anchor: TValue): Int64;
var
  Scaled: PInstruction;
begin
  Result := 0;
  Anchor := FRoutine.At(Location.Base)^.A;
  if FRoutine.At(Location.Base)^.Op <> opAdd then
    Exit;
  Scaled := FRoutine.At(FRoutine.At(Location.Base)^.B);
  if (Scaled^.Op = opMultiply) and FRoutine.IsConstant(Scaled^.B) then
    Result := FRoutine.At(Scaled^.B)^.Bits
  else if (Scaled^.Op = opShiftLeft) and FRoutine.IsConstant(Scaled^.B) then
    Result := Int64(1) shl FRoutine.At(Scaled^.B)^.Bits;
end;

function TAliases.DifferWithinElements(const First, Second: TLocation): Boolean;
var
  Anchor, OtherAnchor: TValue;
  Stride, Distance: Int64;
begin
  Stride := StrideOf(First, Anchor);
  if (Stride < Int64(First.Size) + Second.Size) or (Stride > High(Word)) or
    (StrideOf(Second, OtherAnchor) <> Stride) or (Anchor <> OtherAnchor) then
    Exit(False);
  Distance := ((Int64(Second.Offset) - First.Offset) mod Stride + Stride) mod Stride;
  Result := (Distance >= First.Size) and (Distance + Second.Size <= Stride);
end;

function TAliases.MayOverlap(const First, Second: TLocation): Boolean;
begin
  if First.Owner <> Second.Owner then
  begin
    if (First.Owner <> NoOwner) and (Second.Owner <> NoOwner) or not First.IsExposed or not Second.IsExposed or
      LiesInHeap(First, Second) or LiesInHeap(Second, First) then
      Exit(False);
  end
  else if First.Base = Second.Base then
    Exit(OffsetsOverlap(First, Second))
  else if (First.Owner = NoOwner) and not (First.IsExposed and Second.IsExposed) then
    Exit(False);
  Result := AreasMeet(First, Second) and not DifferWithinElements(First, Second);
end;

function TAliases.WritesOf(Call: TValue): QWord;
var
  Callee: PInstruction;
begin
  Callee := FRoutine.At(FRoutine.At(Call)^.A);
  if (Callee^.Op = opGlobal) and (Callee^.C = 0) then
    Result := FFacts.Globals.Items[Callee^.A].Writes
  else
    Result := AllMemory;
end;

function TAliases.IsAlwaysReadable(const Location: TLocation): Boolean;
var
  Size: Int64;
begin
  if Location.Base <> NoValue then
    Exit(False);
  if Location.Owner < 0 then
    Size := FRoutine.Slots.Items[SlotOfOwner(Location.Owner)].Size
  else if FFacts.Module.Globals[Location.Owner].Fragment <> nil then
    Size := FFacts.Module.Globals[Location.Owner].Fragment.Size
  else
    Size := 0;
  Result := (Location.Offset >= 0) and (Int64(Location.Offset) + Location.Size <= Size);
end;

end.
