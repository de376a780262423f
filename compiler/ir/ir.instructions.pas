{ The records that a routine is made of. They hold indices and no pointers, so a routine is copied by moving bytes. }
unit IR.Instructions;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Base.Positions, Base.Vectors, IR.Opcodes;

type
  { An instruction, and the value that it computes. }
  TValue = type Integer;
  TBlock = type Integer;
  TSlot = type Integer;
  TVariable = type Integer;

  TValues = specialize TVector<TValue>;
  TBlocks = specialize TVector<TBlock>;

const
  NoValue = 0;
  NoBlock = 0;
  EntryBlock = 1;

  { Bits of TInstruction.Flags. }
  ifVolatile = 1;   { a load or store that happens exactly as written }
  ifInvariant = 2;  { a load from memory that no longer changes, such as a method table }
  ifLikely = 4;     { a branch that nearly always goes to successor 0 }
  ifUnlikely = 8;   { a branch that nearly always goes to successor 1 }
  ifVariadic = 16;  { a call of a C function that takes any number of arguments }
  ifUnaligned = 16; { a memory access that may lie at an odd address; set only for a machine that NeedsAlignment }
  { Bits 5 to 7 of a memory access's flags hold its area. Accesses in two different areas never overlap, and one with no
    area may overlap any. }
  ifElement = 32;   { in the elements of a dynamic array or string, and no counted reference itself }
  ifHeader = 64;    { the count or length of a dynamic array or string }
  ifReference = 96; { a variable, field or element that holds a dynamic array or string }
  ifField = 128;    { any other field of a class instance, where A is the instance and C the field's offset }
  ifPlain = 160;    { in any area but ifHeader and ifReference }
  ifReplaced = 192; { as ifReference, for a load whose value is only released, since it is being replaced }
  ifArea = 224;

  { Result forms, for a call's Detail and its routine. With any but zero, the first argument is an address for the
    result. Others than these two say that it comes back in several registers: see Codegen.Results. }
  rfApart = 1;      { the address has a register of its own }
  rfPopped = 2;     { the callee takes the address off the stack }
  ResultStride = 16;

type
  { 32 bytes, two to a cache line. IR.Opcodes says what A, B and C mean. A list is C values in the routine's Operands,
    starting at B. }
  TInstruction = record
    Op: TOpcode;
    ValueType: TValueType;
    { The ordinal of the Width, Lane, Condition or Intrinsic; a call's result form. }
    Detail: Byte;
    Flags: Byte;
    A, B, C: TValue;
    Block: TBlock;
    Previous, Next: TValue;
    Position: TPosition;
    function Width: TWidth; inline;
    function Lane: TLane; inline;
    function Condition: TCondition; inline;
    function Intrinsic: TIntrinsic; inline;
    { The payload of a constant, which lies in A and B. }
    function Bits: Int64; inline;
  end;
  PInstruction = ^TInstruction;

  { One end of an edge: the block at the other end, and this edge's place in that block's opposite list.
    So the phi operand for an edge is found without a search. }
  TEdge = record
    Block: TBlock;
    Index: Integer;
  end;

  { Count edges in the routine's Edges, from Start. There is room up to the next power of two. }
  TEdgeList = record
    Start, Count: Integer;
  end;

  TBlockKind = (
    bkRemoved,
    bkPlain,
    { Entered when an exception leaves a block of its region. Its one predecessor ends with the region's opTry, and it
      has no phis: it sees values from before the region, and memory as the region left it. }
    bkLanding,
    { A landing that only releases counted values, and so can go when its region calls nothing. }
    bkCleanup);

  TBlockRecord = record
    First, Last: TValue;
    Predecessors, Successors: TEdgeList;
    { Where an exception in this block goes; NoBlock for the caller. A landing itself lies outside its region. }
    Landing: TBlock;
    Kind: TBlockKind;
  end;
  PBlockRecord = ^TBlockRecord;

  { The cases of one switch are in signed order and do not overlap. An i32 is compared sign-extended. }
  TSwitchCase = record
    Low, High: Int64;
    Successor: Integer;
  end;

  TSlotRecord = record
    { Zero once nothing uses the slot. }
    Size: Int64;
    Alignment: Integer;
  end;

const
  LandingKinds = [bkLanding, bkCleanup];

function MakeInstruction(Op: TOpcode; ValueType: TValueType; A: TValue = NoValue; B: TValue = NoValue;
  C: TValue = NoValue; Detail: Integer = 0): TInstruction; inline;

{ The form of a result of two to four parts, which lie ResultStride apart. Those after the second have its type. }
function ResultForm(First, Second: TValueType; Count: Integer): Byte;
{ Zero for the other forms. }
function ResultCount(Form: Byte): Integer; inline;
function ResultPart(Form: Byte; Index: Integer): TValueType;

implementation

function ResultForm(First, Second: TValueType; Count: Integer): Byte;
begin
  Result := (Count - 1) shl 6 + Ord(Second) shl 3 + Ord(First);
end;

function ResultCount(Form: Byte): Integer;
begin
  Result := Form shr 6 + Ord(Form shr 6 > 0);
end;

function ResultPart(Form: Byte; Index: Integer): TValueType;
begin
  Result := TValueType((Form shr (3 * Ord(Index > 0))) and 7);
end;

function TInstruction.Width: TWidth;
begin
  Result := TWidth(Detail);
end;

function TInstruction.Lane: TLane;
begin
  Result := TLane(Detail);
end;

function TInstruction.Condition: TCondition;
begin
  Result := TCondition(Detail);
end;

function TInstruction.Intrinsic: TIntrinsic;
begin
  Result := TIntrinsic(Detail);
end;

function TInstruction.Bits: Int64;
begin
  Result := Int64(B) shl 32 or Int64(Cardinal(A));
end;

function MakeInstruction(Op: TOpcode; ValueType: TValueType; A, B, C: TValue; Detail: Integer): TInstruction;
begin
  Result.Op := Op;
  Result.ValueType := ValueType;
  Result.Detail := Detail;
  Result.Flags := 0;
  Result.A := A;
  Result.B := B;
  Result.C := C;
  Result.Block := NoBlock;
  Result.Previous := NoValue;
  Result.Next := NoValue;
  Result.Position := NoPosition;
end;

end.
