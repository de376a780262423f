{ Lowers elements, lengths and open arrays, and the operations that make or change a dynamic array.

  An empty counted value is nil and has no header. Its length is read from a constant header instead, chosen without a
  branch, so that the optimizer can share the result or move it out of a loop. }
unit Lower.Arrays;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Checked, Model.Symbols, IR.Instructions, Lower.Code;

{ The element at Index, where the one at First starts the array. }
function ElementOf(Code: TCode; const Start: TLocation; Typ: TType; Index: TValue; First: Int64): TLocation;
function LowerElement(Code: TCode; Expression: PExpression): TLocation;
{ Length or High. }
function LowerExtent(Code: TCode; Expression: PExpression; Primitive: TPrimitive): TValue;
{ Any array or string as the address of its first element and its highest index from zero. }
function LowerOpenArray(Code: TCode; Expression: PExpression; out Bound: TValue): TValue;
{ An owned dynamic array of copies of those elements. }
function CopyElements(Code: TCode; First, Count: TValue; Element: TType): TValue;
{ An ekAggregate, ekConcat or Copy. The result is owned. }
function LowerNewArray(Code: TCode; Expression: PExpression): TValue;
{ SetLength, Insert and Delete. }
procedure LowerArrayChange(Code: TCode; Expression: PExpression);

implementation

uses
  Model.Types, IR.Fragments, IR.Opcodes, Lower.Arithmetic, Lower.Catalog, Lower.Data, Lower.Effects,
  Lower.Expressions, Lower.Frames, Lower.Locations, Lower.Managers, Lower.Shapes, Lower.Statements, Lower.Strings,
  Lower.Temporaries;

{ The last word of a counted value's header: a string's length, or an array's highest index. }
function HeaderWord(Code: TCode; Value: TValue; Typ: TType): TValue;
var
  Empty: TGlobal;
  Data: TFragment;
  WhenEmpty: Integer;
begin
  WhenEmpty := -Ord(Typ.Kind = tyDynamicArray);
  if not Code.Catalog.Find(puEmpty, WhenEmpty, Empty) then
  begin
    Data := NewData(Code.PointerSize, Code.PointerSize);
    Data.Bytes.PatchInteger(0, WhenEmpty, Code.PointerSize);
    Empty := Code.Catalog.AddData('empty', Data);
    Code.Catalog.Remember(puEmpty, WhenEmpty, Empty);
  end;
  Value := Code.Select(Code.CompareWith(cdNotEqual, Value, 0), Value,
    Code.Displaced(Code.AddressOf(Empty), Code.PointerSize));
  Result := Code.LoadPointer(Value, -Code.PointerSize, ifHeader);
end;

function CountOf(Code: TCode; Value: TValue; Typ: TType): TValue;
begin
  Result := Code.Displaced(HeaderWord(Code, Value, Typ), Ord(Typ.Kind = tyDynamicArray));
end;

function ElementOf(Code: TCode; const Start: TLocation; Typ: TType; Index: TValue; First: Int64): TLocation;
var
  Element: TType;
begin
  Element := Typ.Element;
  if (tfBitPacked in Typ.Flags) and (PackedBits(Element) <> 8 * Element.Size) then
    Exit(BitsOf(Code, Start, Element, Code.WithConstant(opMultiply, Code.Displaced(Index, -First), PackedBits(Element)),
      PackedBits(Element)));
  if Code.Routine.IsConstant(Index) then
    Exit(PartOf(Code, Start, Element, (Code.Routine.At(Index)^.Bits - First) * Element.Size));
  Result := PartOf(Code, Start, Element, -First * Element.Size);
  Result.Value := Code.Binary(opAdd, Result.Value, Code.WithConstant(opMultiply, Index, Element.Size));
  if Result.Area = ifField then
    Result.Area := 0;
end;

function LowerUnique(Code: TCode; Place: PExpression): TValue;
var
  Location: TLocation;
begin
  Location := LowerLocation(Code, Place);
  Result := LoadFrom(Code, Location);
  if Location.Kind = lkValue then
    Exit;
  Result := Code.CallHelper('StringUnique', [Result]);
  StoreTo(Code, Location, Result);
end;

{ Where the elements start. Count is their number if it is checked. }
function LowerContainer(Code: TCode; Expression: PExpression; out Count: TValue): TLocation;
var
  Container: PExpression;
  Typ: TType;
begin
  Container := Expression^.Left;
  Typ := Container^.Typ;
  Count := NoValue;
  case Typ.Kind of
    tyArray, tyShortString:
      begin
        Result := LowerLocation(Code, Container);
        if Typ.Kind = tyArray then
          Count := Code.PointerConstant(Typ.High - Typ.Low + 1)
        else if efRangeCheck in Expression^.Flags then
          Count := Code.Displaced(CapacityOf(Code, Container), 1);
      end;
    tyOpenArray:
      begin
        Result := InMemory(Typ, LowerOpenArray(Code, Container, Count));
        if efRangeCheck in Expression^.Flags then
          Count := Code.Displaced(Count, 1);
      end;
  else
    if (efWritten in Expression^.Flags) and (Typ.Kind in CountedStrings) then
      Result := InMemory(Typ, LowerUnique(Code, Container))
    else
      Result := InMemory(Typ, LowerValue(Code, Container));
    if Container^.Kind <> ekConvert then
      Result.Area := ifElement;
    if efRangeCheck in Expression^.Flags then
      Count := CountOf(Code, Result.Value, Typ);
  end;
end;

function LowerElement(Code: TCode; Expression: PExpression): TLocation;
var
  Typ: TType;
  Index, Count: TValue;
  First: Int64;
begin
  Typ := Expression^.Left^.Typ;
  Index := NoValue;
  if MayCall(Expression^.Right) and not MayCall(Expression^.Left) then
    Index := LowerIndex(Code, Expression^.Right);
  Result := LowerContainer(Code, Expression, Count);
  if Index = NoValue then
    Index := LowerIndex(Code, Expression^.Right);
  First := Ord(Typ.Kind in CountedStrings);
  if Typ.Kind = tyArray then
    First := Typ.Low;
  if efRangeCheck in Expression^.Flags then
    Code.FailIf(Code.Compare(cdAboveOrEqual, Code.Displaced(Index, -First), Count), 'RangeError');
  Result := ElementOf(Code, Result, Typ, Index, First);
  Result.Typ := Expression^.Typ;
end;

function LowerExtent(Code: TCode; Expression: PExpression; Primitive: TPrimitive): TValue;
var
  Typ: TType;
begin
  Typ := Expression^.Typ;
  case Typ.Kind of
    tyAnsiString, tyUnicodeString, tyDynamicArray: Result := HeaderWord(Code, LowerValue(Code, Expression), Typ);
    tyShortString:
      if Primitive = prHigh then
        Result := CapacityOf(Code, Expression)
      else
        Result := Code.Load(Code.PointerType, wdUnsigned8, LowerAddress(Code, Expression));
  else
    LowerOpenArray(Code, Expression, Result);
  end;
  if (Primitive = prLength) and (Typ.Kind in ArrayKinds) then
    Result := Code.Displaced(Result, 1);
end;

function LowerListedElements(Code: TCode; Aggregate: PExpression): TValue;
var
  Element: TType;
  Index: Integer;
begin
  Element := Aggregate^.Typ.Element;
  if Aggregate^.Count = 0 then
    Exit(Code.PointerConstant(0));
  if IsConstantData(Aggregate) then
    Exit(Code.AddressOf(ConstantData(Code.Catalog, Aggregate)));
  Result := TemporaryRoom(Code, Aggregate^.Count * Element.Size, Element.Alignment);
  for Index := 0 to Aggregate^.Count - 1 do
    LowerBorrowedInto(Code, InMemory(Element, Result, Index * Element.Size), Aggregate^.Operands^[Index]);
end;

function LowerOpenArray(Code: TCode; Expression: PExpression; out Bound: TValue): TValue;
var
  Typ: TType;
begin
  Typ := Expression^.Typ;
  if Expression^.Kind = ekAggregate then
  begin
    Result := LowerListedElements(Code, Expression);
    Bound := Code.PointerConstant(Expression^.Count - 1);
  end
  else if Typ.Kind = tyArray then
  begin
    Result := LowerAddress(Code, Expression);
    Bound := Code.PointerConstant(Typ.High - Typ.Low);
  end
  else if Typ.Kind = tyShortString then
  begin
    Result := LowerAddress(Code, Expression);
    Bound := Code.Displaced(Code.Load(Code.PointerType, wdUnsigned8, Result), -1);
    Result := Code.Displaced(Result, 1);
  end
  else if Typ.Kind <> tyOpenArray then
  begin
    Result := LowerValue(Code, Expression);
    Bound := Code.Displaced(HeaderWord(Code, Result, Typ), -Ord(Typ.Kind in CountedStrings));
  end
  else
    case Expression^.Kind of
      ekVariable:
        begin
          Result := LowerAddress(Code, Expression);
          Bound := BoundOf(Code, TVariableSymbol(Expression^.Symbol));
        end;
      ekPrimitive:
        begin
          Bound := LowerIndex(Code, Expression^.Operands^[1]);
          Result := LowerValue(Code, Expression^.Operands^[0]);
        end;
    else
      if Expression^.Kind = ekSequence then
        LowerSequence(Code, Expression^.Statements);
      Result := LowerOpenArray(Code, Expression^.Left, Bound);
    end;
end;

function CopyElements(Code: TCode; First, Count: TValue; Element: TType): TValue;
begin
  Result := Code.CallHelper('ArrayOfElements',
    [First, Count, Code.PointerConstant(Element.Size), ElementsRoutine(Code, acRetain, Element)]);
end;

function InsertElements(Code: TCode; Owned, Index, First, Bound: TValue; Element: TType): TValue;
var
  Retain: TValue;
begin
  Retain := ElementsRoutine(Code, acRetain, Element);
  Result := Code.CallHelper('ArrayInsert', [Owned, Index, First, Code.Displaced(Bound, 1),
    Code.PointerConstant(Element.Size), Retain, ElementsRoutine(Code, acRelease, Element)]);
end;

function LowerJoinedArrays(Code: TCode; Expression: PExpression): TValue;
var
  Firsts, Bounds: TValues;
  Index: Integer;
  Bound: TValue;
begin
  Firsts.Clear;
  Bounds.Clear;
  for Index := 0 to Expression^.Count - 1 do
  begin
    Firsts.Add(LowerOpenArray(Code, Expression^.Operands^[Index], Bound));
    Bounds.Add(Bound);
  end;
  Result := Code.PointerConstant(0);
  for Index := 0 to Expression^.Count - 1 do
    Result := InsertElements(Code, Result, Code.PointerConstant(Code.Catalog.Context.SizeIntType.High), Firsts[Index],
      Bounds[Index], Expression^.Typ.Element);
end;

function LowerNewArray(Code: TCode; Expression: PExpression): TValue;
var
  Element: TType;
  Start, Count: TValue;
begin
  Element := Expression^.Typ.Element;
  if Expression^.Kind = ekConcat then
    Exit(LowerJoinedArrays(Code, Expression));
  if Expression^.Count = 0 then
    Exit(Code.PointerConstant(0));
  if Expression^.Kind = ekAggregate then
    Exit(CopyElements(Code, LowerListedElements(Code, Expression), Code.PointerConstant(Expression^.Count), Element));
  Count := LowerIndex(Code, Expression^.Operands^[2]);
  Start := LowerIndex(Code, Expression^.Operands^[1]);
  Result := LowerValue(Code, Expression^.Operands^[0]);
  Result := Code.CallHelper('ArrayCopy',
    [Result, Start, Count, Code.PointerConstant(Element.Size), ElementsRoutine(Code, acRetain, Element)]);
end;

procedure Resize(Code: TCode; const Target: TLocation; const Lengths: TArguments; Dimension: Integer);
var
  Element: TType;
  Value, Retain, Release, Prepare: TValue;
  Walk: TWalk;
begin
  Value := LoadFrom(Code, Target);
  if Target.Typ.Kind in CountedStrings then
  begin
    StoreTo(Code, Target, Code.CallHelper(StringHelper(Target.Typ, 'Resize'), [Value, Lengths[Dimension]]));
    Exit;
  end;
  Element := Target.Typ.Element;
  Retain := ElementsRoutine(Code, acRetain, Element);
  Release := ElementsRoutine(Code, acRelease, Element);
  Prepare := ElementsRoutine(Code, acPrepare, Element);
  Value := Code.CallHelper('ArrayResize',
    [Value, Lengths[Dimension], Code.PointerConstant(Element.Size), Retain, Release, Prepare]);
  StoreTo(Code, Target, Value);
  if Dimension = High(Lengths) then
    Exit;
  Walk := OpenWalk(Code, Value, Lengths[Dimension], Element.Size);
  Resize(Code, InMemory(Element, Walk.Item), Lengths, Dimension + 1);
  CloseWalk(Code, Walk);
end;

procedure LowerSetLength(Code: TCode; Expression: PExpression);
var
  Lengths: TArguments;
  Index: Integer;
  Place: PExpression;
  Target: TLocation;
begin
  Lengths := nil;
  SetLength(Lengths, Expression^.Count - 1);
  for Index := 1 to Expression^.Count - 1 do
    Lengths[Index - 1] := LowerIndex(Code, Expression^.Operands^[Index]);
  Place := Expression^.Operands^[0];
  Target := LowerLocation(Code, Place);
  if Place^.Typ.Kind = tyShortString then
  begin
    Code.CallHelper('ShortResize', [AddressAt(Code, Target), Lengths[0], CapacityOf(Code, Place)]);
  end
  else
    Resize(Code, Target, Lengths, 0);
end;

procedure LowerInsert(Code: TCode; Expression: PExpression);
var
  Index, First, Bound: TValue;
  Target: TLocation;
begin
  Index := LowerIndex(Code, Expression^.Operands^[2]);
  First := LowerOpenArray(Code, Expression^.Operands^[0], Bound);
  Target := LowerLocation(Code, Expression^.Operands^[1]);
  StoreTo(Code, Target, InsertElements(Code, LoadFrom(Code, Target), Index, First, Bound, Target.Typ.Element));
end;

procedure LowerDelete(Code: TCode; Expression: PExpression);
var
  Index, Count, Retain, Release: TValue;
  Target: TLocation;
begin
  Count := LowerIndex(Code, Expression^.Operands^[2]);
  Index := LowerIndex(Code, Expression^.Operands^[1]);
  Target := LowerLocation(Code, Expression^.Operands^[0]);
  Retain := ElementsRoutine(Code, acRetain, Target.Typ.Element);
  Release := ElementsRoutine(Code, acRelease, Target.Typ.Element);
  StoreTo(Code, Target, Code.CallHelper('ArrayDelete',
    [LoadFrom(Code, Target), Index, Count, Code.PointerConstant(Target.Typ.Element.Size), Retain, Release]));
end;

procedure LowerArrayChange(Code: TCode; Expression: PExpression);
begin
  case Expression^.Primitive of
    prSetLength: LowerSetLength(Code, Expression);
    prInsert: LowerInsert(Code, Expression);
  else
    LowerDelete(Code, Expression);
  end;
end;

end.
