{ Lowers joining, comparing and converting strings, mostly as calls of the runtime.

  `S := S + T` hands the runtime the reference that S owns, so the string can grow in place. }
unit Lower.Strings;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, IR.Instructions, Lower.Code;

{ The runtime's routine for an operation on strings of this kind. }
function StringHelper(Typ: TType; const Operation: AnsiString): AnsiString;

{ Of counted strings. The result is owned. }
function LowerConcatenation(Code: TCode; Expression: PExpression): TValue;
{ Lowers the assignment if it only appends to its target, and says whether it did. }
function LowerAppend(Code: TCode; Target, Value: PExpression): Boolean;
function LowerStringComparison(Code: TCode; Expression: PExpression): TValue;
function LowerToCountedString(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;
{ A concatenation or conversion that gives a short string or an array of characters. Gives an address. }
function LowerToCharacters(Code: TCode; Expression: PExpression): TValue;
procedure LowerShortInto(Code: TCode; Target, Capacity: TValue; Expression: PExpression);
{ How many characters the short string in this place can hold. }
function CapacityOf(Code: TCode; Place: PExpression): TValue;

implementation

uses
  Model.Constants, Model.Types, IR.Opcodes, Lower.Arithmetic, Lower.Arrays, Lower.Data, Lower.Effects,
  Lower.Expressions, Lower.Frames, Lower.Locations, Lower.Managers, Lower.Shapes, Lower.Temporaries;

const
  { A short string up to this size is copied whole, whatever its length. }
  WholeCopyLimit = 32;

function StringHelper(Typ: TType; const Operation: AnsiString): AnsiString;
begin
  case Typ.Kind of
    tyShortString: Result := 'Short' + Operation;
    tyUnicodeString: Result := 'Unicode' + Operation;
  else
    Result := 'String' + Operation;
  end;
end;

function NamesCodePage(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyAnsiString) and (Typ.CodePage <> 0) and (Typ.CodePage <> RawCodePage);
end;

function InCodePage(Code: TCode; Owned: TValue; Typ: TType): TValue;
begin
  if NamesCodePage(Typ) then
    Result := Code.CallHelper('StringSetPage', [Owned, Code.Constant(vtI32, Typ.CodePage)])
  else
    Result := Owned;
end;

{ One operand of a concatenation, as a borrowed string. }
function LowerPart(Code: TCode; Part: PExpression): TValue;
var
  Text: TStaticValue;
begin
  if Part^.Typ.Kind <> tyChar then
    Result := LowerValue(Code, Part)
  else if Part^.Typ.Size > 1 then
    Result := Hold(Code, Code.CallHelper('WideCharToUnicode', [LowerValue(Code, Part)]),
      Code.Catalog.Context.UnicodeStringType)
  else if Part^.Kind <> ekConstant then
    Result := Code.CallHelper('CharToString', [LowerValue(Code, Part)])
  else
  begin
    Text := TextValue(Code.Catalog, TextConstant(Chr(Part^.Value^.Ordinal)), Code.Catalog.Context.AnsiStringType);
    Result := Code.Displaced(Code.AddressOf(Text.Target), Text.Offset);
  end;
end;

{ Puts the operands from First on in an array, and gives its address. }
function LowerParts(Code: TCode; Expression: PExpression; First: Integer): TValue;
var
  Index: Integer;
  Calling: Boolean;
begin
  Result := TemporaryRoom(Code, (Expression^.Count - First) * Code.PointerSize, Code.PointerSize);
  for Calling := True downto False do
    for Index := First to Expression^.Count - 1 do
      if MayCall(Expression^.Operands^[Index]) = Calling then
        Code.Store(wdWhole, Result, LowerPart(Code, Expression^.Operands^[Index]), (Index - First) * Code.PointerSize);
end;

procedure LowerPair(Code: TCode; Left, Right: PExpression; out First, Second: TValue);

  function LowerOne(Part: PExpression): TValue;
  begin
    if Part^.Typ.Kind = tyShortString then
      Result := LowerAddress(Code, Part)
    else
      Result := LowerPart(Code, Part);
  end;

begin
  if MayCall(Left) and not MayCall(Right) then
  begin
    First := LowerOne(Left);
    Second := LowerOne(Right);
  end
  else
  begin
    Second := LowerOne(Right);
    First := LowerOne(Left);
  end;
end;

function LowerConcatenation(Code: TCode; Expression: PExpression): TValue;
var
  Left, Right: TValue;
begin
  if Expression^.Count = 2 then
  begin
    LowerPair(Code, Expression^.Operands^[0], Expression^.Operands^[1], Left, Right);
    Result := Code.CallHelper(StringHelper(Expression^.Typ, 'Concat'), [Left, Right]);
  end
  else
    Result := Code.CallHelper(StringHelper(Expression^.Typ, 'ConcatAll'),
      [LowerParts(Code, Expression, 0), Code.PointerConstant(Expression^.Count)]);
  Result := InCodePage(Code, Result, Expression^.Typ);
end;

function LowerAppend(Code: TCode; Target, Value: PExpression): Boolean;
const
  Operations: array[Boolean] of AnsiString = ('Append', 'AppendChar');
var
  Typ: TType;
  Tail, Grown: TValue;
  Location: TLocation;
begin
  Typ := Target^.Typ;
  Result := (Value^.Kind = ekConcat) and (Typ.Kind in CountedStrings) and (Value^.Count > 1) and
    IsSame(Target, Value^.Operands^[0]);
  if not Result then
    Exit;
  if Value^.Count = 2 then
    Tail := LowerValue(Code, Value^.Operands^[1])
  else
    Tail := LowerParts(Code, Value, 1);
  Location := LowerLocation(Code, Target);
  if Value^.Count = 2 then
    Grown := Code.CallHelper(StringHelper(Typ, Operations[Value^.Operands^[1]^.Typ.Kind = tyChar]),
      [LoadFrom(Code, Location), Tail])
  else
    Grown := Code.CallHelper(StringHelper(Typ, 'AppendAll'),
      [LoadFrom(Code, Location), Tail, Code.PointerConstant(Value^.Count - 1)]);
  StoreTo(Code, Location, InCodePage(Code, Grown, Typ));
end;

function LowerStringComparison(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Left, Right: TValue;
begin
  Typ := Expression^.Left^.Typ;
  LowerPair(Code, Expression^.Left, Expression^.Right, Left, Right);
  if Code.IsZero(Left) or Code.IsZero(Right) then
    Result := CompareScalars(Code, Expression^.Operation, Typ, Left, Right)
  else if Expression^.Operation = poEqual then
    Result := Code.CallHelper(StringHelper(Typ, 'Equal'), [Left, Right])
  else if Expression^.Operation = poNotEqual then
    Result := Code.LogicalNot(Code.CallHelper(StringHelper(Typ, 'Equal'), [Left, Right]))
  else
    Result := CompareScalars(Code, Expression^.Operation, Code.Catalog.Context.SizeIntType,
      Code.CallHelper(StringHelper(Typ, 'Compare'), [Left, Right]), Code.PointerConstant(0));
end;

function IsWide(Typ: TType): Boolean;
begin
  if Typ.Kind = tyChar then
    Result := Typ.Size > 1
  else
    Result := Typ.Element.Size > 1;
end;

{ Any source of characters as the counted string of its own width. }
function LowerAsCounted(Code: TCode; Source: PExpression; out IsOwned: Boolean): TValue;
const
  FromCharacter: array[Boolean] of AnsiString = ('CharToString', 'WideCharToUnicode');
  FromPointer: array[Boolean] of AnsiString = ('PCharToString', 'PWideCharToUnicode');
  FromArray: array[Boolean] of AnsiString = ('CharsToString', 'WideCharsToUnicode');
var
  Typ: TType;
  First, Bound: TValue;
begin
  Typ := Source^.Typ;
  IsOwned := (Typ.Kind <> tyChar) or IsWide(Typ);
  case Typ.Kind of
    tyAnsiString, tyUnicodeString: Result := LowerCounted(Code, Source, IsOwned);
    tyShortString: Result := Code.CallHelper('ShortToString', [LowerAddress(Code, Source)]);
    tyChar: Result := Code.CallHelper(FromCharacter[IsWide(Typ)], [LowerValue(Code, Source)]);
    tyPointer: Result := Code.CallHelper(FromPointer[IsWide(Typ)], [LowerValue(Code, Source)]);
  else
    First := LowerOpenArray(Code, Source, Bound);
    Result := Code.CallHelper(FromArray[IsWide(Typ)], [First, Bound, Code.Truth(Typ.Low = 0)]);
  end;
end;

function LowerInWidth(Code: TCode; Source: PExpression; Wide: Boolean; out IsOwned: Boolean): TValue;
const
  ToOtherWidth: array[Boolean] of AnsiString = ('UnicodeToString', 'StringToUnicode');
begin
  Result := LowerAsCounted(Code, Source, IsOwned);
  if IsWide(Source^.Typ) = Wide then
    Exit;
  if IsOwned then
    Hold(Code, Result, Code.Catalog.Context.AnsiStringType);
  Result := Code.CallHelper(ToOtherWidth[Wide], [Result]);
  IsOwned := True;
end;

function LowerBorrowedInWidth(Code: TCode; Source: PExpression; Wide: Boolean): TValue;
var
  IsOwned: Boolean;
begin
  Result := LowerInWidth(Code, Source, Wide, IsOwned);
  if IsOwned then
    Hold(Code, Result, Code.Catalog.Context.AnsiStringType);
end;

function LowerToCountedString(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;
var
  Source, Target: TType;
begin
  Source := Expression^.Left^.Typ;
  Target := Expression^.Typ;
  IsOwned := True;
  if NamesCodePage(Target) and IsWide(Source) then
    Exit(Code.CallHelper('UnicodeToPage',
      [LowerBorrowedInWidth(Code, Expression^.Left, True), Code.Constant(vtI32, Target.CodePage)]));
  Result := LowerInWidth(Code, Expression^.Left, IsWide(Target), IsOwned);
  if (Target.Kind <> tyAnsiString) or (Target.CodePage = RawCodePage) or (Source.CodePage = Target.CodePage) or
    not NamesCodePage(Target) and not NamesCodePage(Source) then
    Exit;
  if not IsOwned then
    RetainValue(Code, Result, Target);
  Result := Code.CallHelper('StringConvertPage', [Result, Code.Constant(vtI32, Target.CodePage)]);
  IsOwned := True;
end;

function NewShortString(Code: TCode): TValue;
begin
  Result := TemporaryAggregate(Code, Code.Catalog.Context.ShortStringType);
end;

{ Any source of characters as a short string, which may be the source itself. }
function LowerAsShort(Code: TCode; Source: PExpression): TValue;
var
  Value: TValue;
begin
  if Source^.Typ.Kind = tyShortString then
    Result := LowerAddress(Code, Source)
  else if (Source^.Typ.Kind = tyChar) and not IsWide(Source^.Typ) then
  begin
    Result := TemporaryRoom(Code, 2, 1);
    Code.Store(wdUnsigned8, Result, LowerValue(Code, Source), 1);
    Code.Store(wdUnsigned8, Result, Code.Constant(vtI32, 1));
  end
  else
  begin
    Value := LowerBorrowedInWidth(Code, Source, False);
    Result := NewShortString(Code);
    Code.CallHelper('StringToShort', [Result, Value]);
  end;
end;

{ Two temporaries take turns, since a result must not overlap its operands. }
function LowerShortConcatenation(Code: TCode; Expression: PExpression): TValue;
var
  Rooms: array[Boolean] of TValue;
  Index: Integer;
begin
  Rooms[True] := NewShortString(Code);
  if Expression^.Count > 2 then
    Rooms[False] := NewShortString(Code);
  Result := LowerAsShort(Code, Expression^.Operands^[0]);
  for Index := 1 to Expression^.Count - 1 do
  begin
    Code.CallHelper('ShortConcat', [Rooms[Odd(Index)], Result, LowerAsShort(Code, Expression^.Operands^[Index])]);
    Result := Rooms[Odd(Index)];
  end;
end;

function LowerToCharacters(Code: TCode; Expression: PExpression): TValue;
const
  ToArray: array[Boolean] of AnsiString = ('StringToChars', 'UnicodeToWideChars');
var
  Typ: TType;
  Value: TValue;
begin
  Typ := Expression^.Typ;
  if Expression^.Kind = ekConcat then
    Exit(LowerShortConcatenation(Code, Expression));
  if Typ.Kind = tyArray then
  begin
    Value := LowerBorrowedInWidth(Code, Expression^.Left, IsWide(Typ));
    Result := TemporaryAggregate(Code, Typ);
    Code.CallHelper(ToArray[IsWide(Typ)], [Result, Code.PointerConstant(Typ.High - Typ.Low), Value]);
    Exit;
  end;
  Result := LowerAsShort(Code, Expression^.Left);
  if (Typ.High < 255) and (Expression^.Left^.Typ.Kind <> tyChar) then
  begin
    Value := Result;
    Result := TemporaryAggregate(Code, Typ);
    Code.CallHelper('ShortAssign', [Result, Code.PointerConstant(Typ.High), Value]);
  end;
end;

procedure LowerShortInto(Code: TCode; Target, Capacity: TValue; Expression: PExpression);
var
  Size: Int64;
begin
  if Expression^.Kind = ekConstant then
    Size := Expression^.Value^.Count + 1
  else if (Expression^.Kind = ekConvert) and (Expression^.Left^.Typ.Kind = tyChar) then
    Size := 2
  else if Expression^.Kind in [ekField, ekIndex] then
    Size := Expression^.Typ.Size
  else
    Size := High(Int64);
  if Code.Routine.IsConstant(Capacity) and (Size <= WholeCopyLimit) and (Size <= Expression^.Typ.Size) and
    (Size <= Code.Routine.At(Capacity)^.Bits + 1) then
    Code.CopyMemory(Target, LowerAddress(Code, Expression), Size)
  else
    Code.CallHelper('ShortAssign', [Target, Capacity, LowerAddress(Code, Expression)]);
end;

function CapacityOf(Code: TCode; Place: PExpression): TValue;
begin
  if (Place^.Kind = ekVariable) and HasBound(TVariableSymbol(Place^.Symbol)) then
    Result := BoundOf(Code, TVariableSymbol(Place^.Symbol))
  else
    Result := Code.PointerConstant(Place^.Typ.High);
end;

end.
