{ Makes, receives and returns from calls under the C convention, for any front end.

  The IR's calls take scalars, and a target gives each the next register of its bank or else the next word of the
  stack. So once the convention has cut the arguments into pieces, it is enough to list the integer registers, the float
  registers and the stack in that order, with zeros in the gaps. The optimizer then inlines such a call like any other.
  A call of scalars alone keeps its arguments as they are. An aggregate is known here by its address. }
unit IR.Calls;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Builder, IR.Conventions, IR.Instructions, IR.Opcodes;

type
  TPlannedArgument = record
    Shape: TShape;
    IsByReference: Boolean;
    { Its pieces end here. }
    Stop: Integer;
  end;

  { One signature, or one call's. }
  TCallPlan = class
  private
    Convention: TConvention;
    Arguments: specialize TVector<TPlannedArgument>;
    Assignment, Returned: TAssignment;
    Outcome, AddressShape: TShape;
    HasAggregates, HasSingle, HasHiddenAddress: Boolean;
    FloatCount: Integer;
    Form: Byte;
    Cells: TValues;
    CellCounts: array[arInteger..arFloat] of Integer;
    CellTypes: specialize TVector<TValueType>;
    HiddenAddress, SavedRegisters: TValue;
    function CellOf(const Piece: TPiece): Integer;
    function CountCells(TakesAllRegisters: Boolean): Integer;
    function ResultType: TValueType;
    function IsOnePiece(Index, First: Integer): Boolean;
    function Readable(Emitter: TEmitter; Value: TValue; const Shape: TShape): TValue;
    procedure FillCell(Emitter: TEmitter; const Piece: TPiece; Value: TValue);
    function ReadCell(Emitter: TEmitter; const Piece: TPiece): TValue;
    procedure FillCells(Emitter: TEmitter; const Values: array of TValue; Hidden: TValue);
    procedure AddParameters(Builder: TBuilder);
  public
    constructor Create(AConvention: TConvention);
    { No result has the shape of an empty aggregate. }
    procedure Start(const AnOutcome: TShape; IsVariadic: Boolean);
    procedure Add(const Shape: TShape; IsNamed: Boolean = True);
    { Whether the arguments travel just as those of any call in the IR do. }
    function IsPlain: Boolean;
    function Call(Emitter: TEmitter; Callee: TValue; const Values: array of TValue; Flags: Byte = 0): TValue;
    { Gives a new routine its heading, and Values its arguments. An aggregate is the routine's own to change. }
    procedure Receive(Builder: TBuilder; var Values: TValues);
    procedure Return(Builder: TBuilder; Value: TValue);
    { For va_start and va_arg. }
    procedure StartList(Builder: TBuilder; List: TValue);
    function NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue;
  end;

implementation

constructor TCallPlan.Create(AConvention: TConvention);
begin
  inherited Create;
  Convention := AConvention;
  AddressShape := ScalarShape(TValueType(Ord(vtI32) + Ord(Convention.WordSize = 8)), Convention.WordSize,
    Convention.WordSize);
end;

procedure TCallPlan.Start(const AnOutcome: TShape; IsVariadic: Boolean);
var
  Index: Integer;
begin
  Outcome := AnOutcome;
  Arguments.Clear;
  Assignment.Clear;
  Returned.Clear;
  Assignment.IsVariadic := IsVariadic;
  Returned.IsVariadic := IsVariadic;
  HasAggregates := False;
  HasSingle := False;
  FloatCount := 0;
  Form := 0;
  HasHiddenAddress := False;
  if (Outcome.Scalar <> vtVoid) and not (IsVariadic and Convention.PairsSingles and (Outcome.Scalar in FloatTypes))
    or (Outcome.Size = 0) then
    Exit;
  if not Convention.AssignResult(Outcome, Returned) then
  begin
    Form := Convention.MemoryForm;
    HasHiddenAddress := True;
    if Form <> rfApart then
      Convention.Assign(AddressShape, True, Assignment);
    Assignment.Pieces.Clear;
  end
  else if Returned.Pieces.Count > 1 then
  begin
    HasHiddenAddress := True;
    Index := Returned.Pieces.Count;
    Form := ResultForm(Returned.Pieces[0].Leaf.ValueType, Returned.Pieces[1].Leaf.ValueType, Index);
  end;
  HasAggregates := HasHiddenAddress;
end;

procedure TCallPlan.Add(const Shape: TShape; IsNamed: Boolean);
var
  Argument: TPlannedArgument;
begin
  Argument.Shape := Shape;
  Argument.IsByReference := (Shape.Scalar = vtVoid) and Convention.IsByReference(Shape);
  if Argument.IsByReference then
    Convention.Assign(AddressShape, IsNamed, Assignment)
  else if Shape.Size > 0 then
    Convention.Assign(Shape, IsNamed, Assignment);
  Argument.Stop := Assignment.Pieces.Count;
  Arguments.Add(Argument);
  HasAggregates := HasAggregates or (Shape.Scalar = vtVoid);
  HasSingle := HasSingle or (Shape.Scalar = vtF32);
  Inc(FloatCount, Ord(Shape.Scalar in FloatTypes));
end;

function TCallPlan.IsPlain: Boolean;
begin
  Result := not HasAggregates and not Assignment.IsVariadic and (FloatCount <= Convention.Registers[arFloat])
    and not (Convention.PairsSingles and HasSingle and (FloatCount > 1));
end;

{ The address for a result comes first, and has a cell of its own unless it is an ordinary argument. }
function TCallPlan.CellOf(const Piece: TPiece): Integer;
var
  Area: TArea;
begin
  Result := Piece.Cell + Ord(HasHiddenAddress and (Form <> 0) and (Form <> rfPopped));
  for Area := arInteger to arFloat do
    if Area < Piece.Area then
      Inc(Result, CellCounts[Area]);
end;

function TCallPlan.CountCells(TakesAllRegisters: Boolean): Integer;
var
  Area: TArea;
  Stop: TPiece;
begin
  for Area := arInteger to arFloat do
    if TakesAllRegisters or (Area = arInteger) and (Assignment.Taken[arStack] > 0) then
      CellCounts[Area] := Convention.Registers[Area]
    else
      CellCounts[Area] := Assignment.Taken[Area];
  Stop := Default(TPiece);
  Stop.Area := arStack;
  Stop.Cell := Assignment.Taken[arStack];
  Result := CellOf(Stop);
  CellTypes.Reset(Result, AddressShape.Scalar);
  Stop.Area := arFloat;
  Stop.Cell := 0;
  while Stop.Cell < CellCounts[arFloat] do
  begin
    CellTypes[CellOf(Stop)] := vtF64;
    if TakesAllRegisters and (Convention.LongDouble = ldQuadruple) and (Convention is TBankedConvention) then
      CellTypes[CellOf(Stop)] := vtV128;
    Inc(Stop.Cell);
  end;
end;

function TCallPlan.ResultType: TValueType;
begin
  if Returned.Pieces.Count = 1 then
    Result := Returned.Pieces[0].Leaf.ValueType
  else if Returned.Pieces.Count > 1 then
    Result := vtVoid
  else if HasHiddenAddress and (Form <> rfApart) then
    Result := AddressShape.Scalar
  else
    Result := Outcome.Scalar;
end;

{ Whether the argument is a value that goes as it is. }
function TCallPlan.IsOnePiece(Index, First: Integer): Boolean;
begin
  Result := Arguments.Items[Index].IsByReference or (Arguments.Items[Index].Stop = First + 1)
    and (Assignment.Pieces.Items[First].Leaf.ValueType = Arguments.Items[Index].Shape.Scalar);
end;

function Copied(Emitter: TEmitter; Value: TValue; const Shape: TShape): TValue;
begin
  Result := NewStaging(Emitter, Shape);
  if Shape.Scalar = vtVoid then
    Emitter.CopyMemory(Result, Value, Shape.Size)
  else
    Emitter.Store(wdWhole, Result, Value);
end;

{ An address from which whole, aligned words of the value can be read. }
function TCallPlan.Readable(Emitter: TEmitter; Value: TValue; const Shape: TShape): TValue;
begin
  Result := Value;
  if (Shape.Scalar <> vtVoid) or (Shape.Alignment < 4) or Convention.PairsSingles and (Shape.Size mod 8 <> 0) then
    Result := Copied(Emitter, Value, Shape);
end;

procedure TCallPlan.FillCell(Emitter: TEmitter; const Piece: TPiece; Value: TValue);
var
  Cell: Integer;
begin
  Cell := CellOf(Piece);
  if Convention.PairsSingles and (Piece.Leaf.ValueType = vtF32) then
  begin
    Value := Emitter.Resize(vtI64, Emitter.Convert(opReinterpret, vtI32, Value), False);
    if Piece.IsUpper then
      Value := Emitter.Binary(opOr, Emitter.WithConstant(opShiftLeft, Value, 32),
        Emitter.Convert(opReinterpret, vtI64, Cells[Cell]));
    Value := Emitter.Convert(opReinterpret, vtF64, Value);
  end;
  Cells[Cell] := Value;
end;

function TCallPlan.ReadCell(Emitter: TEmitter; const Piece: TPiece): TValue;
begin
  Result := Cells[CellOf(Piece)];
  if Convention.PairsSingles and (Piece.Leaf.ValueType = vtF32) then
    Result := Emitter.Convert(opReinterpret, vtF32, Emitter.Resize(vtI32, Emitter.WithConstant(opShiftRightUnsigned,
      Emitter.Convert(opReinterpret, vtI64, Result), 32 * Ord(Piece.IsUpper)), False));
end;

procedure TCallPlan.FillCells(Emitter: TEmitter; const Values: array of TValue; Hidden: TValue);
var
  Index, First: Integer;
  Value: TValue;
begin
  Cells.Resize(CountCells(False));
  for Index := 0 to Cells.Count - 1 do
    Cells[Index] := Emitter.Constant(CellTypes[Index], 0);
  if HasHiddenAddress then
    Cells[0] := Hidden;
  First := 0;
  for Index := 0 to Arguments.Count - 1 do
  begin
    Value := Values[Index];
    if Arguments.Items[Index].IsByReference then
      Value := Copied(Emitter, Value, Arguments.Items[Index].Shape);
    if IsOnePiece(Index, First) then
      FillCell(Emitter, Assignment.Pieces[First], Value)
    else
    begin
      Value := Readable(Emitter, Value, Arguments.Items[Index].Shape);
      for First := First to Arguments.Items[Index].Stop - 1 do
        FillCell(Emitter, Assignment.Pieces[First], LoadLeaf(Emitter, Value, Assignment.Pieces[First].Leaf));
    end;
    First := Arguments.Items[Index].Stop;
  end;
end;

function TCallPlan.Call(Emitter: TEmitter; Callee: TValue; const Values: array of TValue; Flags: Byte): TValue;
var
  Home, Hidden: TValue;
  Index: Integer;
  Leaf: TLeaf;
begin
  Home := NoValue;
  if HasHiddenAddress or (Returned.Pieces.Count > 0) then
    Home := NewStaging(Emitter, Outcome);
  Hidden := Home;
  if Returned.Pieces.Count > 1 then
    Hidden := NewStaging(Emitter, ScalarShape(vtVoid, ResultStride * Returned.Pieces.Count, ResultStride));
  if IsPlain then
    Result := Emitter.Call(ResultType, Callee, Values[0..Arguments.Count - 1], Flags)
  else
  begin
    FillCells(Emitter, Values, Hidden);
    Result := Emitter.Call(ResultType, Callee, Cells.Items[0..Cells.Count - 1], Flags);
  end;
  Emitter.Routine.At(Result)^.Detail := Form;
  for Index := 0 to Returned.Pieces.Count - 1 do
  begin
    Leaf := Returned.Pieces[Index].Leaf;
    if Hidden <> Home then
      Result := Emitter.Load(Leaf.ValueType, wdWhole, Hidden, ResultStride * Index);
    StoreLeaf(Emitter, Home, Result, Leaf);
  end;
  if Outcome.Scalar = vtVoid then
    Result := Home
  else if Home <> NoValue then
    Result := Emitter.Load(Outcome.Scalar, wdWhole, Home);
end;

procedure TCallPlan.AddParameters(Builder: TBuilder);
var
  Index: Integer;
  Piece: TPiece;
begin
  Cells.Resize(CountCells(Assignment.IsVariadic));
  for Index := 0 to Assignment.Pieces.Count - 1 do
  begin
    Piece := Assignment.Pieces[Index];
    if not Convention.PairsSingles or (Piece.Area <> arFloat) then
      CellTypes[CellOf(Piece)] := Piece.Leaf.ValueType;
  end;
  for Index := 0 to Cells.Count - 1 do
    Cells[Index] := Builder.AddParameter(CellTypes[Index]);
  if HasHiddenAddress then
    HiddenAddress := Cells[0];
end;

procedure TCallPlan.Receive(Builder: TBuilder; var Values: TValues);
var
  Index, First: Integer;
  Shape: TShape;
begin
  Builder.Routine.ResultType := ResultType;
  Builder.Routine.ResultForm := Form;
  Values.Clear;
  if not IsPlain then
    AddParameters(Builder);
  First := 0;
  for Index := 0 to Arguments.Count - 1 do
  begin
    Shape := Arguments.Items[Index].Shape;
    if IsPlain then
      Values.Add(Builder.AddParameter(Shape.Scalar))
    else if IsOnePiece(Index, First) then
      Values.Add(ReadCell(Builder, Assignment.Pieces[First]))
    else
    begin
      Values.Add(NewStaging(Builder, Shape));
      for First := First to Arguments.Items[Index].Stop - 1 do
        StoreLeaf(Builder, Values.Last, ReadCell(Builder, Assignment.Pieces[First]), Assignment.Pieces[First].Leaf);
      if Shape.Scalar <> vtVoid then
        Values[Index] := Builder.Load(Shape.Scalar, wdWhole, Values.Last);
    end;
    First := Arguments.Items[Index].Stop;
  end;
  if Assignment.IsVariadic then
    SavedRegisters := Convention.SaveRegisters(Builder, Cells.Items[CellOf(Default(TPiece))..Cells.Count - 1]);
end;

procedure TCallPlan.Return(Builder: TBuilder; Value: TValue);
var
  Index: Integer;
begin
  if Returned.Pieces.Count > 0 then
    Value := Readable(Builder, Value, Outcome)
  else if HasHiddenAddress then
  begin
    Builder.CopyMemory(HiddenAddress, Value, Outcome.Size);
    Value := HiddenAddress;
  end;
  if Returned.Pieces.Count = 1 then
    Value := LoadLeaf(Builder, Value, Returned.Pieces[0].Leaf)
  else
    for Index := 0 to Returned.Pieces.Count - 1 do
      Builder.Store(wdWhole, HiddenAddress, LoadLeaf(Builder, Value, Returned.Pieces[Index].Leaf),
        ResultStride * Index);
  if ResultType = vtVoid then
    Value := NoValue;
  Builder.Return(Value);
end;

procedure TCallPlan.StartList(Builder: TBuilder; List: TValue);
begin
  Convention.StartList(Builder, List, SavedRegisters, Assignment);
end;

function TCallPlan.NextArgument(Builder: TBuilder; List: TValue; const Shape: TShape): TValue;
begin
  if (Shape.Scalar = vtVoid) and Convention.IsByReference(Shape) then
    Result := Builder.Load(AddressShape.Scalar, wdWhole, Convention.NextArgument(Builder, List, AddressShape))
  else
    Result := Convention.NextArgument(Builder, List, Shape);
end;

end.
