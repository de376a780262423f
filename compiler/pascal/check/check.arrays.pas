{ Arrays: indexing, slices, constructors, and what can be passed as an open array.

  An `array of const` is an open array of TVarRec. What an element only points to gets a temporary. }
unit Check.Arrays;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Subject[Index], for an array, a string or a pointer. }
function Indexed(Subject, Index: PExpression): PExpression;
{ The same for an array or a string, with no checks. }
function ElementAt(Subject, Index: PExpression): PExpression;
{ The first Count elements of an array, as an open one. }
function FirstElements(Subject, Count: PExpression): PExpression;
{ A character of a literal is folded, but has an address too. This gives its place, and any other value as it is. }
function Origin(Value: PExpression): PExpression;
{ Subject[First..Last], an open array. }
function Sliced(Subject, First, Last: PExpression): PExpression;
function AllowsArithmetic(Typ: TType): Boolean;
{ The number of bytes in Count of what a pointer type points to. }
function Stride(Count: PExpression; Typ: TType): PExpression;

{ The items of several lists, as one. }
function JoinLists(const Lists: array of PExpression): PExpression;
function ListToArray(List: PExpression; Target: TType): PExpression;
function ToOpenArray(Value: PExpression; Target: TType): PExpression;
function CopyToDynamicArray(Value: PExpression; Target: TType): PExpression;

implementation

uses Base.Names, Syntax.Switches, Model.Lookup, Model.Types, Check.Casts, Check.Conversions, Check.Inquiries,
  Check.Integers, Check.Loops, Check.Nodes, Check.Ordinals, Check.Places, Check.Procedurals, Check.Ranking, Check.Sets,
  Check.State, Check.Strings, Check.Values;

function ElementAt(Subject, Index: PExpression): PExpression;
begin
  Result := NewExpression(ekIndex, Subject^.Typ.Element, Subject, Resized(Index, Context.SizeIntType));
end;

function Stride(Count: PExpression; Typ: TType): PExpression;
begin
  Result := Resized(Count, Context.SizeIntType);
  if Typ.Element.Size <= 1 then
    Exit;
  if Result^.Kind = ekConstant then
    Result := NewSize(Result^.Value^.Ordinal * Typ.Element.Size)
  else
    Result := NewBinary(poMultiply, Result, NewSize(Typ.Element.Size));
end;

function AllowsArithmetic(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyPointer) and
    (IsOn(swPointerMath) or (tfPointerMath in Typ.Flags) or IsPlainPointer(Typ) or IsCharPointer(Typ));
end;

function IntegerIndex(Index: PExpression): PExpression;
begin
  Result := AsValue(Index);
  if Result^.Typ.Kind <> tyInteger then
    Result := Convert(Result, Context.SizeIntType);
end;

function StaticIndex(Index: PExpression; Typ: TType): PExpression;
begin
  Result := AsValue(Index);
  if not SameOrdinalFamily(Result^.Typ, Typ.Index) or (Typ.Index.Kind = tyBoolean) then
    Result := Convert(Result, Typ.Index)
  else if Result^.Kind = ekConstant then
    CheckRange(Result, Typ.Index);
end;

function CharacterOf(Literal, Index: PExpression): PExpression;
begin
  Result := NewOrdinal(Literal^.Value^.CodeAt(Index^.Value^.Ordinal - 1), Literal^.Typ.Element);
  Result^.Left := ElementAt(Literal, Index);
end;

function Origin(Value: PExpression): PExpression;
begin
  Result := Value;
  if (Value^.Kind = ekConstant) and (Value^.Left <> nil) and (Value^.Left^.Typ = Value^.Typ) then
    Result := Value^.Left;
end;

function IndexString(Subject, Index: PExpression): PExpression;
begin
  if IsOn(swZeroBasedStrings) and (Subject^.Typ.Kind <> tyShortString) then
    Index := IntegerOperation(poAdd, Index, NewInteger(1));
  if Index^.Kind = ekConstant then
  begin
    if IsTextConstant(Subject) and (Index^.Value^.Ordinal >= 1) and
      (Index^.Value^.Ordinal <= Subject^.Value^.Count) then
      Exit(CharacterOf(Subject, Index));
    if (Subject^.Typ.Kind = tyShortString) and not (tfOpenString in Subject^.Typ.Flags) then
      CheckRange(Index, Context.NewSubrange(Context.ByteType, 0, Subject^.Typ.High));
    if (Index^.Value^.Ordinal = 0) and (Subject^.Typ.Kind <> tyShortString) then
    begin
      if not IsTextConstant(Subject) then
        Exit(Wrong('a counted string has no element 0: use Length or SetLength'));
      Exit(NewOrdinal(Subject^.Value^.Count and 255, Subject^.Typ.Element));
    end;
  end;
  Result := ElementAt(Subject, Index);
end;

function IndexPointer(Subject, Index: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := Subject^.Typ;
  if HasFeature(msAutoDeref) and (Typ.Element.Kind in [tyArray, tyDynamicArray]) then
    Exit(Indexed(Dereferenced(Subject, Typ.Element), Index));
  if not AllowsArithmetic(Typ) then
    Exit(WrongType('a value of type ', Typ, ' can be indexed only under $pointermath on'));
  Index := IntegerIndex(Index);
  if IsWrong(Index) then
    Exit(Index);
  Result := Dereferenced(Displaced(Subject, Stride(Index, Typ)), Typ.Element);
end;

function Indexed(Subject, Index: PExpression): PExpression;
begin
  if (Subject^.Kind = ekConstant) and (Subject^.Typ.Kind = tyChar) then
    Subject := ConvertText(Subject, CommonString([Subject]));
  case Subject^.Typ.Kind of
    tyPointer: Exit(IndexPointer(Subject, Index));
    tyArray: Index := StaticIndex(Index, Subject^.Typ);
    tyDynamicArray, tyOpenArray, tyShortString, tyAnsiString, tyUnicodeString: Index := IntegerIndex(Index);
  else
    Exit(WrongType('a value of type ', Subject^.Typ, ' cannot be indexed'));
  end;
  if IsWrong(Index) then
    Exit(Index);
  if (Subject^.Typ.Kind = tyDynamicArray) and (Index^.Kind = ekConstant) and IsOn(swRangeChecks) then
    CheckRange(Index, Context.SizeUIntType);
  { Cut to an address's size, or read with a sign, the index could seem to be in range. }
  if IsOn(swRangeChecks) and (Index^.Kind <> ekConstant) and (Index^.Typ.Kind = tyInteger) and
    ((Subject^.Typ.Kind <> tyArray) or (Subject^.Typ.High <= Context.SizeIntType.High)) and
    ((Index^.Typ.Size > Context.SizeIntType.Size) or (Subject^.Typ.Kind = tyArray) and (Subject^.Typ.Low < 0)) then
    Index := ConvertOrdinal(Index, Context.SizeIntType);
  if Subject^.Typ.Kind in StringKinds then
    Result := IndexString(Subject, Index)
  else
    Result := ElementAt(Subject, Index);
  if (Result^.Kind = ekIndex) and IsOn(swRangeChecks) then
    Include(Result^.Flags, efRangeCheck);
end;

function NewSlice(Start, HighIndex: PExpression): PExpression;
begin
  Result := NewPrimitive(prSlice, Context.NewOpenArray(Start^.Typ),
    [AddressOf(Start), Resized(HighIndex, Context.SizeIntType)]);
end;

function Sliced(Subject, First, Last: PExpression): PExpression;
var
  Steps: TSteps;
  Start: PExpression;
begin
  Steps.Clear;
  First := AsValue(First);
  Last := AsValue(Last);
  if not IsOrdinal(First^.Typ) then
    Exit(Expected('an ordinal', First));
  if not SameOrdinalFamily(First^.Typ, Last^.Typ) then
    Exit(Mismatch(Last, First^.Typ));
  if (Subject^.Typ.Kind = tyOpenArray) and not IsPlace(Subject) then
    Exit(Wrong('a slice has no slices'));
  if not IsPlace(Subject) and (Subject^.Typ.Kind <> tyPointer) then
    Subject := Steps.Hold(Subject);
  if HasEffects(First) then
    First := Steps.Hold(First);
  Start := Indexed(Subject, First);
  if IsWrong(Start) then
    Exit(Start);
  if IsBitPacked(Start) then
    Exit(Wrong('a bitpacked array has no slices'));
  Exclude(Start^.Flags, efRangeCheck);
  Result := Steps.Yield(NewSlice(Start,
    NewBinary(poSubtract, Resized(Last, Context.SizeIntType), Resized(First, Context.SizeIntType))));
end;

function FirstElements(Subject, Count: PExpression): PExpression;
begin
  Result := NewSlice(ElementAt(Subject, NewSize(Subject^.Typ.Low)), IntegerOperation(poSubtract, Count, NewSize(1)));
end;

function JoinLists(const Lists: array of PExpression): PExpression;
var
  List: PExpression;
  Count, Index: Integer;
begin
  Count := 0;
  for List in Lists do
    if List^.Kind = ekList then
      Inc(Count, List^.Count)
    else
      Exit(Expected('a dynamic array', List));
  Result := NewExpression(ekList, Context.UntypedType);
  ReserveOperands(Result, Count);
  Count := 0;
  for List in Lists do
    for Index := 0 to List^.Count - 1 do
    begin
      Result^.Operands^[Count] := List^.Operands^[Index];
      Inc(Count);
    end;
end;

type
  { Which of TVarRec's fields takes a value, and whether it takes the address of a copy. }
  TVariantForm = record
    Name: AnsiString;
    Indirect: Boolean;
  end;

function FormOf(const Name: AnsiString; Indirect: Boolean = False): TVariantForm;
begin
  Result.Name := Name;
  Result.Indirect := Indirect;
end;

function PointerForm(Typ: TType): TVariantForm;
begin
  if not IsCharPointer(Typ) then
    Result := FormOf('Pointer')
  else if CharWidth(Typ) = 1 then
    Result := FormOf('PChar')
  else
    Result := FormOf('PWideChar');
end;

{ The name is empty for a type that cannot be an element. }
function VariantFormOf(Typ: TType): TVariantForm;
const
  Characters: array[1..2] of AnsiString = ('Char', 'WideChar');
  Wide: array[Boolean] of AnsiString = ('QWord', 'Int64');
begin
  case Typ.Kind of
    tyInteger:
      if Typ.Size = 8 then
        Result := FormOf(Wide[IsSigned(Typ)], True)
      else
        Result := FormOf('Integer');
    tyEnum: Result := FormOf('Integer');
    tyBoolean: Result := FormOf('Boolean');
    tyChar: Result := FormOf(Characters[Typ.Size]);
    tyFloat, tyComp: Result := FormOf('Extended', True);
    tyCurrency: Result := FormOf('Currency', True);
    tyVariant: Result := FormOf('Variant', True);
    tyShortString: Result := FormOf('String', True);
    tyAnsiString: Result := FormOf('AnsiString');
    tyUnicodeString: Result := FormOf('UnicodeString');
    tyNil, tyPointer, tyRoutine: Result := PointerForm(Typ);
    tyClass: Result := FormOf('Object');
    tyClassReference: Result := FormOf('Class');
    tyInterface: Result := FormOf('Interface');
  else
    Result := FormOf('');
  end;
end;

function FieldValue(Field: TSymbol; Value: PExpression): PExpression;
begin
  Result := NewExpression(ekFieldValue, Field.Typ, Value);
  Result^.Symbol := Field;
end;

function AsVariantRecord(Value: PExpression; Typ: TType): PExpression;
var
  Steps: TSteps;
  Form: TVariantForm;
  Field, Tag: TSymbol;
begin
  Steps.Clear;
  Value := AsValue(Value);
  if IsCharArray(Value^.Typ) and (Value^.Typ.Low = 0) and IsPlace(Value) then
    Value := Convert(Value, Context.PointerTo(Value^.Typ.Element))
  else if IsCharArray(Value^.Typ) then
    Value := ConvertText(Value, CommonString([Value]));
  Form := VariantFormOf(Value^.Typ);
  if Form.Name = '' then
    Exit(Expected('a value that an array of const can hold', Value));
  Field := FindMember(Typ, FoldedName('V' + Form.Name), nil);
  Tag := FindMember(Typ, FoldedName('VType'), nil);
  if Form.Indirect then
  begin
    Value := AddressOf(Steps.Hold(Convert(Value, Field.Typ.Element)));
    Value := Steps.Yield(Value);
  end
  else if Value^.Typ.Kind = tyRoutine then
    Value := CodeAddress(Value, Field.Typ)
  else if Value^.Typ.Kind in StringKinds then
    Value := Reinterpreted(Value, Field.Typ);
  Result := WithOperands(ekAggregate, Typ, [
    FieldValue(Tag, Resized(RuntimeConstant('vt' + Form.Name), Tag.Typ)),
    FieldValue(Field, Cast(Value, Field.Typ))]);
end;

function ListToArray(List: PExpression; Target: TType): PExpression;
var
  Index: Integer;
begin
  if (Target.Kind = tyDynamicArray) and (List^.Count = 0) then
    Exit(NewOrdinal(0, Target));
  Result := NewExpression(ekAggregate, Target);
  ReserveOperands(Result, List^.Count);
  for Index := 0 to List^.Count - 1 do
    if (tfArrayOfConst in Target.Flags) and (List^.Operands^[Index]^.Typ <> Target.Element) then
      Result^.Operands^[Index] := AsVariantRecord(List^.Operands^[Index], Target.Element)
    else
      Result^.Operands^[Index] := Convert(List^.Operands^[Index], Target.Element);
  if Target.Kind = tyOpenArray then
    Result := NewConversion(cvOpenArray, Result, Target);
end;

function LiteralToOpenArray(Literal: PExpression; Target: TType): PExpression;
var
  Count: Integer;
begin
  Count := TextOfWidth(Literal, Target.Element.Size).Count;
  if Count = 0 then
    Count := 1;
  Result := ConvertText(Literal, Context.NewArray(Context.NewSubrange(Context.LongIntType, 0, Count - 1),
    Target.Element));
  Result := NewConversion(cvOpenArray, Result, Target);
end;

function ToOpenArray(Value: PExpression; Target: TType): PExpression;
begin
  if (Value^.Typ.Kind in ArrayKinds) and (EqualTypes(Value^.Typ.Element, Target.Element) or
    ((Value^.Typ.Element.Kind = tyAnsiString) and (Target.Element.Kind = tyAnsiString))) then
  begin
    if tfBitPacked in Value^.Typ.Flags then
      Exit(WrongAt(Value^.Position, 'a bitpacked array cannot be passed as an open array'));
    if Value^.Typ.Kind = tyArray then
      NoteUse(Value, puBorrow);
    Result := NewConversion(cvOpenArray, Value, Target);
  end
  else if IsTextConstant(Value) and (Target.Element.Kind = tyChar) then
    Result := LiteralToOpenArray(Value, Target)
  else if IsPlace(Value) then
    Result := NewConversion(cvOpenArray, NewSlice(Value, NewSize(0)), Target)
  else
    Result := ListToArray(WithOperands(ekList, Context.UntypedType, [Value]), Target);
end;

function CopyToDynamicArray(Value: PExpression; Target: TType): PExpression;
var
  Steps: TSteps;
  Counter, Count: PExpression;
begin
  Steps.Clear;
  if IsTextConstant(Value) and (Value^.Value^.Count = 0) then
    Exit(NewOrdinal(0, Target));
  if IsTextConstant(Value) then
    Value := LiteralToOpenArray(Value, Target)^.Left;
  Value := Pinned(Value, Steps);
  Count := LengthOf(Value);
  Result := Steps.Hold(NewOrdinal(0, Target));
  Counter := NewTemporary(Context.SizeIntType);
  Steps.Evaluate(NewPrimitive(prSetLength, nil, [Result, Count]));
  Steps.Add(NewLoop(Counter, NewSize(0), NewBinary(poSubtract, Count, NewSize(1)),
    NewAssignment(ElementAt(Result, Counter),
    Convert(ElementAt(Value, NewBinary(poAdd, Counter, NewSize(Value^.Typ.Low))), Target.Element))));
  Result := Steps.Yield(Result);
end;

end.
