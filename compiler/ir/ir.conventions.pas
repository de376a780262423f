{ What a platform's C ABI says beyond the passing of scalars: the sizes that C leaves open, where each part of a
  structure goes in a call, and how a variadic function finds its arguments.

  An argument is cut into pieces, each of which has a cell: a register of one bank, or a word of the stack. IR.Calls
  turns the cells into plain arguments. This class is the commonest rule, under which all arguments form one stream of
  words whose first few are in registers. A target overrides what differs. }
unit IR.Conventions;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Base.Vectors, IR.Builder, IR.Instructions, IR.Opcodes;

const
  { No ABI looks into a larger aggregate. }
  LargestInRegisters = 64;

type
  TLongDouble = (ldDouble, ldExtended, ldQuadruple);

  TLeaf = record
    ValueType: TValueType;
    Offset, Size: Integer;
  end;

  { What an ABI needs to know of a type. The scalars within an aggregate are its leaves. }
  TShape = record
    { vtVoid for an aggregate. }
    Scalar: TValueType;
    Size: Int64;
    Alignment: Integer;
    HasUnion, HasPointer, IsMisaligned, IsComplex: Boolean;
    LeafTypes: set of TValueType;
    { Bit N is set if byte N lies in a leaf of that kind. }
    IntegerBytes, FloatBytes: Int64;
    LeafCount: Integer;
    FirstLeaves: array[0..1] of TLeaf;
    { A bit-field has the type vtVoid, and a quadruple vtV128. }
    procedure AddLeaf(ValueType: TValueType; Offset, ASize: Integer);
    { The type of its floats, if it is up to four of one kind and nothing else. Otherwise vtVoid. }
    function UniformFloat: TValueType;
  end;

  TArea = (arInteger, arFloat, arStack);

  TPiece = record
    Leaf: TLeaf;
    Area: TArea;
    Cell: Integer;
    { A single in the upper half of a double's register. }
    IsUpper: Boolean;
  end;

  { The arguments so far. }
  TAssignment = record
    Pieces: specialize TVector<TPiece>;
    Taken: array[TArea] of Integer;
    { For conventions that fill gaps: the halves of float registers that are taken. }
    Halves: Integer;
    IsVariadic: Boolean;
    procedure Clear;
    { Gives a leaf the area's next cell. }
    procedure Add(Area: TArea; ValueType: TValueType; Offset, Size: Integer);
  end;

  TConvention = class
  protected
    { Cuts a shape into words, which fill the integer registers that are left and then go on the stack. }
    procedure AddWords(const Shape: TShape; var Assignment: TAssignment);
    procedure AddToStack(const Shape: TShape; var Assignment: TAssignment);
    function WordsIn(const Shape: TShape): Integer;
    { Takes the next argument from the stream that the pointer at Cursor runs through. }
    function TakeFromStack(Builder: TBuilder; Cursor: TValue; const Shape: TShape): TValue;
  public
    WordSize: Integer;
    Registers: array[arInteger..arFloat] of Integer;
    CharIsSigned, WideCharIsSigned, UnnamedBitFieldsAlign: Boolean;
    LongDouble: TLongDouble;
    { The most that a scalar is aligned, in a structure and on the stack. }
    ScalarAlignment: Integer;
    { What the attribute `aligned` gives without a number. }
    LargestAlignment: Integer;
    { Whether two singles share a double's register. }
    PairsSingles: Boolean;
    { The result form, as in IR.Instructions, of a call whose result is in memory. }
    MemoryForm: Byte;
    { A larger aggregate is passed as the address of a copy. Zero if none is. }
    LargestByValue: Integer;
    constructor Create(AWordSize, IntegerRegisters, FloatRegisters: Integer);
    function LongDoubleSize: Integer;
    function AlignmentOf(ScalarSize: Integer): Integer;
    function IsByReference(const Shape: TShape): Boolean; virtual;
    procedure Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment); virtual;
    { For an aggregate. Returns False if it is returned in memory. }
    function AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean; virtual;

    { Stores what the argument registers held at a variadic routine's entry, and returns where. }
    function SaveRegisters(Builder: TBuilder; const Values: array of TValue): TValue; virtual;
    procedure StartList(Builder: TBuilder; List, Saved: TValue; const Named: TAssignment); virtual;
    { Returns the argument's address. }
    function NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue; virtual;
  end;

  { A va_list that has a cursor for each bank as well as one for the stack. These are offsets within it. }
  TBankedConvention = class(TConvention)
  private
    BaseFields, OffsetFields, Limits: array[arInteger..arFloat] of Integer;
  public
    StackField: Integer;
    { Whether an argument that does not fit its bank closes that to later ones. }
    ClosesBanks: Boolean;
    { The bank's next register is saved at the sum of two fields, and it has none once the second reaches the limit. }
    procedure DescribeBank(Bank: TArea; BaseField, OffsetField, Limit: Integer);
    function SaveRegisters(Builder: TBuilder; const Values: array of TValue): TValue; override;
    procedure StartList(Builder: TBuilder; List, Saved: TValue; const Named: TAssignment); override;
    function NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue; override;
  end;

function ScalarShape(Scalar: TValueType; Size: Int64; Alignment: Integer): TShape;
{ The address of a new slot, with room to round the size up to whole words. }
function NewStaging(Emitter: TEmitter; const Shape: TShape): TValue;
function LoadLeaf(Emitter: TEmitter; Address: TValue; const Leaf: TLeaf): TValue;
procedure StoreLeaf(Emitter: TEmitter; Address, Value: TValue; const Leaf: TLeaf);

implementation

uses Base.BitSets;

const
  SavedSizes: array[arInteger..arFloat] of Integer = (8, 16);

function ScalarShape(Scalar: TValueType; Size: Int64; Alignment: Integer): TShape;
begin
  Result := Default(TShape);
  Result.Scalar := Scalar;
  Result.Size := Size;
  Result.Alignment := Alignment;
  if Scalar <> vtVoid then
    Result.AddLeaf(Scalar, 0, Size);
end;

procedure TShape.AddLeaf(ValueType: TValueType; Offset, ASize: Integer);
begin
  IsMisaligned := IsMisaligned or (ValueType <> vtVoid) and (Offset mod ASize <> 0);
  if ValueType = vtVoid then
    ValueType := TValueType(Ord(vtI32) + Ord(ASize > 4));
  Include(LeafTypes, ValueType);
  if ValueType in IntegerTypes then
    IntegerBytes := IntegerBytes or (((Int64(1) shl ASize) - 1) shl Offset)
  else
    FloatBytes := FloatBytes or (((Int64(1) shl ASize) - 1) shl Offset);
  if LeafCount <= High(FirstLeaves) then
  begin
    FirstLeaves[LeafCount].ValueType := ValueType;
    FirstLeaves[LeafCount].Offset := Offset;
    FirstLeaves[LeafCount].Size := ASize;
  end;
  Inc(LeafCount);
end;

function TShape.UniformFloat: TValueType;
begin
  Result := FirstLeaves[0].ValueType;
  if not (Result in [vtF32, vtF64, vtV128]) or (LeafTypes <> [Result]) or (Size > 4 * TypeSizes[Result])
    or (CountBits(FloatBytes) <> Size) then
    Result := vtVoid;
end;

procedure TAssignment.Clear;
var
  Area: TArea;
begin
  Pieces.Clear;
  for Area := Low(TArea) to High(TArea) do
    Taken[Area] := 0;
  Halves := 0;
  IsVariadic := False;
end;

procedure TAssignment.Add(Area: TArea; ValueType: TValueType; Offset, Size: Integer);
var
  Piece: TPiece;
begin
  Piece.Leaf.ValueType := ValueType;
  Piece.Leaf.Offset := Offset;
  Piece.Leaf.Size := Size;
  Piece.Area := Area;
  Piece.Cell := Taken[Area];
  Piece.IsUpper := False;
  Pieces.Add(Piece);
  Inc(Taken[Area]);
end;

function NewStaging(Emitter: TEmitter; const Shape: TShape): TValue;
begin
  Result := Emitter.Routine.SlotAddress(Emitter.Routine.AddSlot(AlignUp(Shape.Size + Ord(Shape.Size = 0), 8),
    8 + 8 * Ord(Shape.Alignment > 8)));
end;

function LoadLeaf(Emitter: TEmitter; Address: TValue; const Leaf: TLeaf): TValue;
begin
  Result := Emitter.Load(Leaf.ValueType, WidthOfSize(Leaf.ValueType, Leaf.Size, False), Address, Leaf.Offset);
end;

procedure StoreLeaf(Emitter: TEmitter; Address, Value: TValue; const Leaf: TLeaf);
begin
  Emitter.Store(WidthOfSize(Leaf.ValueType, Leaf.Size, False), Address, Value, Leaf.Offset);
end;

constructor TConvention.Create(AWordSize, IntegerRegisters, FloatRegisters: Integer);
begin
  inherited Create;
  WordSize := AWordSize;
  Registers[arInteger] := IntegerRegisters;
  Registers[arFloat] := FloatRegisters;
  ScalarAlignment := 2 * WordSize;
  LargestAlignment := 16;
  WideCharIsSigned := True;
end;

function TConvention.LongDoubleSize: Integer;
const
  Sizes: array[TLongDouble] of Integer = (8, 10, 16);
begin
  Result := AlignUp(Sizes[LongDouble], ScalarAlignment);
end;

function TConvention.AlignmentOf(ScalarSize: Integer): Integer;
begin
  Result := ScalarSize;
  if Result > ScalarAlignment then
    Result := ScalarAlignment;
end;

function TConvention.WordsIn(const Shape: TShape): Integer;
begin
  Result := AlignUp(Shape.Size, WordSize) div WordSize;
end;

{ Only a true i32 is passed as one, since a target may count on how the caller has extended that. }
procedure TConvention.AddWords(const Shape: TShape; var Assignment: TAssignment);
const
  Areas: array[Boolean] of TArea = (arStack, arInteger);
var
  Index: Integer;
  ValueType: TValueType;
begin
  ValueType := TValueType(Ord(vtI32) + Ord((WordSize = 8) and (Shape.Scalar <> vtI32)));
  for Index := 0 to WordsIn(Shape) - 1 do
    Assignment.Add(Areas[Assignment.Taken[arInteger] < Registers[arInteger]], ValueType, Index * WordSize,
      4 + 4 * Ord((WordSize = 8) and (Shape.Size > 8 * Index + 4)));
end;

procedure TConvention.AddToStack(const Shape: TShape; var Assignment: TAssignment);
var
  Taken: Integer;
begin
  if AlignmentOf(Shape.Alignment) > WordSize then
    Assignment.Taken[arStack] := AlignUp(Assignment.Taken[arStack], 2);
  Taken := Assignment.Taken[arInteger];
  Assignment.Taken[arInteger] := Registers[arInteger];
  AddWords(Shape, Assignment);
  Assignment.Taken[arInteger] := Taken;
end;

function TConvention.IsByReference(const Shape: TShape): Boolean;
begin
  Result := (LargestByValue > 0) and (Shape.Size > LargestByValue);
end;

procedure TConvention.Assign(const Shape: TShape; IsNamed: Boolean; var Assignment: TAssignment);
begin
  if AlignmentOf(Shape.Alignment) > WordSize then
    Assignment.Taken[arInteger] := AlignUp(Assignment.Taken[arInteger], 2);
  if (Assignment.Taken[arStack] > 0) and (Assignment.Taken[arInteger] + WordsIn(Shape) > Registers[arInteger]) then
    Assignment.Taken[arInteger] := Registers[arInteger];
  if Assignment.Taken[arInteger] < Registers[arInteger] then
    AddWords(Shape, Assignment)
  else
    AddToStack(Shape, Assignment);
end;

function TConvention.AssignResult(const Shape: TShape; var Assignment: TAssignment): Boolean;
begin
  Result := False;
end;

{ The registers go just under the arguments on the stack, which makes the stream whole. }
function TConvention.SaveRegisters(Builder: TBuilder; const Values: array of TValue): TValue;
var
  Index: Integer;
begin
  Result := Builder.Intrinsic(inArguments, Builder.Routine.PointerType,
    [Builder.Constant(vtI32, Registers[arInteger] * WordSize)]);
  for Index := 0 to Registers[arInteger] - 1 do
    Builder.Store(wdWhole, Result, Values[Index], Index * WordSize);
end;

procedure TConvention.StartList(Builder: TBuilder; List, Saved: TValue; const Named: TAssignment);
begin
  Builder.Store(wdWhole, List, Builder.WithConstant(opAdd, Saved, WordSize * (Named.Taken[arInteger]
    + Named.Taken[arStack])));
end;

function TConvention.TakeFromStack(Builder: TBuilder; Cursor: TValue; const Shape: TShape): TValue;
begin
  Result := Builder.Load(Builder.Routine.PointerType, wdWhole, Cursor);
  if AlignmentOf(Shape.Alignment) > WordSize then
    Result := Builder.WithConstant(opAnd, Builder.WithConstant(opAdd, Result, 2 * WordSize - 1), -2 * WordSize);
  Builder.Store(wdWhole, Cursor, Builder.WithConstant(opAdd, Result, WordsIn(Shape) * WordSize));
end;

function TConvention.NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue;
begin
  Result := TakeFromStack(Builder, List, Shape);
end;

procedure TBankedConvention.DescribeBank(Bank: TArea; BaseField, OffsetField, Limit: Integer);
begin
  BaseFields[Bank] := BaseField;
  OffsetFields[Bank] := OffsetField;
  Limits[Bank] := Limit;
end;

function TBankedConvention.SaveRegisters(Builder: TBuilder; const Values: array of TValue): TValue;
var
  Index, Offset: Integer;
begin
  Result := NewStaging(Builder, ScalarShape(vtVoid, 8 * Registers[arInteger] + 16 * Registers[arFloat], 16));
  Offset := 0;
  for Index := 0 to Registers[arInteger] + Registers[arFloat] - 1 do
  begin
    Builder.Store(wdWhole, Result, Values[Index], Offset);
    Inc(Offset, SavedSizes[TArea(Ord(Index >= Registers[arInteger]))]);
  end;
end;

procedure TBankedConvention.StartList(Builder: TBuilder; List, Saved: TValue; const Named: TAssignment);
var
  Bank: TArea;
  Stack: TValue;
begin
  Stack := Builder.Intrinsic(inArguments, vtI64, [Builder.Constant(vtI32, 0)]);
  Builder.Store(wdWhole, List, Builder.WithConstant(opAdd, Stack, WordSize * Named.Taken[arStack]), StackField);
  for Bank := arInteger to arFloat do
  begin
    Saved := Builder.WithConstant(opAdd, Saved, Registers[Bank] * SavedSizes[Bank]);
    Builder.Store(wdWhole, List, Builder.WithConstant(opAdd, Saved, -Limits[Bank]), BaseFields[Bank]);
    Builder.Store(wdWhole, List, Builder.Constant(vtI32, Limits[Bank] - (Registers[Bank] - Named.Taken[Bank])
      * SavedSizes[Bank]), OffsetFields[Bank]);
  end;
end;

{ The argument takes the cells that it would take as the first one, counted from the list's cursors. }
function TBankedConvention.NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue;
var
  Alone: TAssignment;
  Bank: TArea;
  Offsets, Stops: array[arInteger..arFloat] of TValue;
  Fits, Source: TValue;
  InRegisters, OnStack, Done: TBlock;
  Address: TVariable;
  Index: Integer;
  Piece: TPiece;
begin
  Alone.Clear;
  Assign(Shape, False, Alone);
  if Alone.Taken[arStack] > 0 then
    Exit(TakeFromStack(Builder, Builder.WithConstant(opAdd, List, StackField), Shape));
  Fits := Builder.Truth(True);
  for Bank := arInteger to arFloat do
    if Alone.Taken[Bank] > 0 then
    begin
      Offsets[Bank] := Builder.Load(vtI32, wdWhole, List, OffsetFields[Bank]);
      if ClosesBanks and (Shape.Alignment > WordSize) then
        Offsets[Bank] := Builder.WithConstant(opAnd, Builder.WithConstant(opAdd, Offsets[Bank], 15), -16);
      Stops[Bank] := Builder.WithConstant(opAdd, Offsets[Bank], Alone.Taken[Bank] * SavedSizes[Bank]);
      Fits := Builder.Binary(opAnd, Fits, Builder.CompareWith(cdLessOrEqual, Stops[Bank], Limits[Bank]));
    end;
  Address := Builder.NewVariable(vtI64);
  InRegisters := Builder.NewBlock;
  OnStack := Builder.NewBlock;
  Done := Builder.NewBlock;
  Builder.Branch(Fits, InRegisters, OnStack);
  Builder.Enter(InRegisters);
  Result := NewStaging(Builder, Shape);
  for Index := 0 to Alone.Pieces.Count - 1 do
  begin
    Piece := Alone.Pieces[Index];
    Source := Builder.Binary(opAdd, Builder.Load(vtI64, wdWhole, List, BaseFields[Piece.Area]),
      Builder.Resize(vtI64, Offsets[Piece.Area], True));
    Builder.Store(wdWhole, List, Stops[Piece.Area], OffsetFields[Piece.Area]);
    if Shape.Scalar <> vtVoid then
      Result := Source
    else
      StoreLeaf(Builder, Result, Builder.Load(Piece.Leaf.ValueType, wdWhole, Source, Piece.Cell
        * SavedSizes[Piece.Area]), Piece.Leaf);
  end;
  Builder.WriteVariable(Address, Result);
  Builder.Jump(Done);
  Builder.Enter(OnStack);
  for Bank := arInteger to arFloat do
    if ClosesBanks and (Alone.Taken[Bank] > 0) then
      Builder.Store(wdWhole, List, Builder.Constant(vtI32, Limits[Bank]), OffsetFields[Bank]);
  Builder.WriteVariable(Address, TakeFromStack(Builder, Builder.WithConstant(opAdd, List, StackField), Shape));
  Builder.Enter(Done);
  Result := Builder.ReadVariable(Address);
end;

end.
