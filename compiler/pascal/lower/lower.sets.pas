{ Lowers sets, with no help from the runtime.

  A small set is an integer. A large one lives in memory and is combined a word at a time. A set that is written out
  after `in` is never built: its members become comparisons, or one mask when they lie close together. }
unit Lower.Sets;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Checked, Model.Constants, Model.Symbols, IR.Instructions, Lower.Code;

function SmallSetConstant(Code: TCode; const Members: TByteSet; Typ: TType): TValue;
function LowerSmallSet(Code: TCode; Expression: PExpression): TValue;
{ An ekSet or ekBinary. Gives an address. }
function LowerLargeSet(Code: TCode; Expression: PExpression): TValue;
function LowerLargeSetComparison(Code: TCode; Expression: PExpression): TValue;
function LowerSetConversion(Code: TCode; Expression: PExpression): TLocation;
function LowerMembership(Code: TCode; Expression: PExpression): TValue;
{ Include and Exclude. }
procedure LowerSetChange(Code: TCode; Expression: PExpression);

implementation

uses
  Model.Types, IR.Opcodes, Lower.Arithmetic, Lower.Data, Lower.Expressions, Lower.Locations, Lower.Shapes,
  Lower.Temporaries;

const
  { More runs of members than this are looked up in a table. }
  ComparedRunLimit = 3;

function SmallSetConstant(Code: TCode; const Members: TByteSet; Typ: TType): TValue;
var
  Bits: Int64;
begin
  Bits := 0;
  Move(PChar(SetBytes(Members, Typ))^, Bits, Typ.Size);
  Result := Code.Constant(ValueTypeOf(Typ), Bits);
end;

{ The number of a member's bit. Read as unsigned, it is too great for any ordinal that the set cannot hold. }
function BitNumber(Code: TCode; Member: PExpression; Typ: TType): TValue;
begin
  Result := Code.WithConstant(opSubtract, LowerValue(Code, Member), Typ.SetBase);
end;

function Fits(Code: TCode; Bit: TValue; Member, Typ: TType): TValue;
begin
  if (Member.Size = 1) and not IsSigned(Member) and (Typ.Size = SizeOf(TByteSet)) then
    Result := Code.Truth(True)
  else
    Result := Code.CompareWith(cdBelow, Bit, 8 * Typ.Size);
end;

function SingleBit(Code: TCode; ValueType: TValueType; Bit: TValue): TValue;
begin
  Result := Code.Binary(opShiftLeft, Code.Constant(ValueType, 1), Bit);
end;

function BitAt(Code: TCode; Bits, Bit: TValue): TValue;
begin
  Result := Code.WithConstant(opAnd, Code.Resize(vtI32, Code.Binary(opShiftRightUnsigned, Bits, Bit), False), 1);
end;

function ByteOf(Code: TCode; Address, Bit: TValue): TValue;
begin
  Result := Code.Binary(opAdd, Address,
    Code.Resize(Code.PointerType, Code.WithConstant(opShiftRightUnsigned, Bit, 3), False));
end;

function SmallRange(Code: TCode; Range: PExpression; Typ: TType): TValue;
var
  First, Last, Ones: TValue;
begin
  First := Code.Resize(vtI32, BitNumber(Code, Range^.Left, Typ), True);
  Last := Code.Resize(vtI32, BitNumber(Code, Range^.Right, Typ), True);
  Ones := Code.Constant(ValueTypeOf(Typ), -1);
  Result := Code.Binary(opShiftLeft, Ones, First);
  Result := Code.Binary(opAnd, Result, Code.Binary(opShiftRightUnsigned, Ones, Code.Unary(opNot, Last)));
  Result := Code.Select(Code.Compare(cdLessOrEqual, First, Last), Result, Code.Constant(ValueTypeOf(Typ), 0));
end;

function ConstantMembers(Expression: PExpression): TByteSet;
begin
  if Expression^.Value = nil then
    Result := []
  else
    Result := Expression^.Value^.Members;
end;

function LowerSmallSet(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Index: Integer;
  Member: PExpression;
begin
  Typ := Expression^.Typ;
  Result := SmallSetConstant(Code, ConstantMembers(Expression), Typ);
  for Index := 0 to Expression^.Count - 1 do
  begin
    Member := Expression^.Operands^[Index];
    if Member^.Kind = ekRange then
      Result := Code.Binary(opOr, Result, SmallRange(Code, Member, Typ))
    else
      Result := Code.Binary(opOr, Result, SingleBit(Code, ValueTypeOf(Typ), BitNumber(Code, Member, Typ)));
  end;
  Result := Normalized(Code, Result, Typ);
end;

{ An ordinal outside the set is cut to a byte, as in fpc, and ignored if it is still outside. }
procedure ChangeBit(Code: TCode; Address, Bit: TValue; Typ: TType; Operation: TOperation);
var
  Done: TBlock;
  Mask: TValue;
begin
  Bit := Code.Extend(vtI32, wdUnsigned8, Bit);
  Done := Code.SkipUnless(Fits(Code, Bit, Code.Catalog.Context.ByteType, Typ), ifLikely);
  Address := ByteOf(Code, Address, Bit);
  Mask := SingleBit(Code, vtI32, Code.WithConstant(opAnd, Bit, 7));
  Code.Store(wdUnsigned8, Address, Operate(Code, Operation, Typ, Code.Load(vtI32, wdUnsigned8, Address), Mask));
  Code.Enter(Done);
end;

procedure IncludeRange(Code: TCode; Address: TValue; Range: PExpression; Typ: TType);
var
  First, Last, Bit: TValue;
  Counter: TVariable;
  Top, Done: TBlock;
begin
  First := Code.Resize(vtI32, BitNumber(Code, Range^.Left, Typ), True);
  Last := Code.Resize(vtI32, BitNumber(Code, Range^.Right, Typ), True);
  Counter := Code.NewVariable(vtI32);
  Code.WriteVariable(Counter, First);
  Top := Code.NewBlock;
  Done := Code.NewBlock;
  Code.Branch(Code.Compare(cdLessOrEqual, First, Last), Top, Done);
  Code.Enter(Top);
  Bit := Code.ReadVariable(Counter);
  ChangeBit(Code, Address, Bit, Typ, poAdd);
  Code.WriteVariable(Counter, Code.WithConstant(opAdd, Bit, 1));
  Code.Branch(Code.Compare(cdLess, Bit, Last), Top, Done);
  Code.Enter(Done);
end;

procedure BuildLargeSet(Code: TCode; Address: TValue; Expression: PExpression);
var
  Typ: TType;
  Index: Integer;
  Member: PExpression;
begin
  Typ := Expression^.Typ;
  if ConstantMembers(Expression) = [] then
    Code.ZeroMemory(Address, Typ.Size)
  else
    Code.CopyMemory(Address, Code.AddressOf(SharedData(Code.Catalog, SetBytes(ConstantMembers(Expression), Typ))),
      Typ.Size);
  for Index := 0 to Expression^.Count - 1 do
  begin
    Member := Expression^.Operands^[Index];
    if Member^.Kind = ekRange then
      IncludeRange(Code, Address, Member, Typ)
    else
      ChangeBit(Code, Address, BitNumber(Code, Member, Typ), Typ, poAdd);
  end;
end;

{ The widest unsigned integer that fits in the bytes of a set from Offset on. }
function WordAt(Code: TCode; Typ: TType; Offset: Integer): TType;
var
  Size: Integer;
begin
  Size := Code.PointerSize;
  while Offset + Size > Typ.Size do
    Size := Size div 2;
  Result := Code.Catalog.Context.IntegerType(Size, False);
end;

function CombinedWord(Code: TCode; Operation: TOperation; Typ: TType; Left, Right: TValue; Offset: Integer): TValue;
begin
  Left := LoadFrom(Code, InMemory(WordAt(Code, Typ, Offset), Left, Offset));
  Right := LoadFrom(Code, InMemory(WordAt(Code, Typ, Offset), Right, Offset));
  Result := Operate(Code, Operation, Typ, Left, Right);
end;

function LowerLargeSet(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Mark, Offset: Integer;
  Link: TLink;
  Left, Right: TValue;
begin
  Typ := Expression^.Typ;
  Result := TemporaryRoom(Code, Typ.Size, Typ.Alignment);
  if Expression^.Kind = ekSet then
  begin
    BuildLargeSet(Code, Result, Expression);
    Exit;
  end;
  Mark := Code.Links.Count;
  Link := Default(TLink);
  while Expression^.Kind = ekBinary do
  begin
    Link.Expression := Expression;
    Code.Links.Add(Link);
    Expression := Expression^.Left;
  end;
  Left := LowerAddress(Code, Expression);
  while Code.Links.Count > Mark do
  begin
    Expression := Code.Links.Pop.Expression;
    Right := LowerAddress(Code, Expression^.Right);
    Offset := 0;
    while Offset < Typ.Size do
    begin
      StoreTo(Code, InMemory(WordAt(Code, Typ, Offset), Result, Offset),
        CombinedWord(Code, Expression^.Operation, Typ, Left, Right, Offset));
      Inc(Offset, WordAt(Code, Typ, Offset).Size);
    end;
    Left := Result;
  end;
end;

function LowerLargeSetComparison(Code: TCode; Expression: PExpression): TValue;
var
  Typ: TType;
  Left, Right, Difference: TValue;
  Offset: Integer;
begin
  Typ := Expression^.Left^.Typ;
  Left := LowerAddress(Code, Expression^.Left);
  Right := LowerAddress(Code, Expression^.Right);
  Result := Code.PointerConstant(0);
  Offset := 0;
  while Offset < Typ.Size do
  begin
    case Expression^.Operation of
      poLessEqual: Difference := CombinedWord(Code, poSubtract, Typ, Left, Right, Offset);
      poGreaterEqual: Difference := CombinedWord(Code, poSubtract, Typ, Right, Left, Offset);
    else
      Difference := CombinedWord(Code, poXor, Typ, Left, Right, Offset);
    end;
    Result := Code.Binary(opOr, Result, Code.Resize(Code.PointerType, Difference, False));
    Inc(Offset, WordAt(Code, Typ, Offset).Size);
  end;
  if Expression^.Operation = poNotEqual then
    Result := Code.CompareWith(cdNotEqual, Result, 0)
  else
    Result := Code.CompareWith(cdEqual, Result, 0);
end;

{ The base of a set is a multiple of eight, so the common part is made of whole bytes. }
function LowerSetConversion(Code: TCode; Expression: PExpression): TLocation;
var
  From, Typ: TType;
  Source: TLocation;
  First, Stop: Integer;
begin
  From := Expression^.Left^.Typ;
  Typ := Expression^.Typ;
  Source := LowerLocation(Code, Expression^.Left);
  if IsScalar(From) then
    Source := OfValue(From, LoadFrom(Code, Source));
  if IsScalar(From) and IsScalar(Typ) and (From.SetBase = Typ.SetBase) then
    Exit(OfValue(Typ, Normalized(Code, Code.Resize(ValueTypeOf(Typ), Source.Value, False), Typ)));
  Source := InMemory(From, AddressAt(Code, Source));
  Result := InMemory(Typ, TemporaryRoom(Code, Typ.Size, Typ.Alignment));
  Code.ZeroMemory(Result.Value, Typ.Size);
  First := From.SetBase div 8;
  Stop := First + From.Size;
  if Typ.SetBase div 8 > First then
    First := Typ.SetBase div 8;
  if Typ.SetBase div 8 + Typ.Size < Stop then
    Stop := Typ.SetBase div 8 + Typ.Size;
  if First < Stop then
    Code.CopyMemory(Code.Displaced(Result.Value, First - Typ.SetBase div 8),
      Code.Displaced(Source.Value, First - From.SetBase div 8), Stop - First);
end;

function IsInMemorySet(Code: TCode; Address, Bit, Inside: TValue): TValue;
begin
  Bit := Code.Select(Inside, Code.Resize(vtI32, Bit, False), Code.Constant(vtI32, 0));
  Result := Code.Load(vtI32, wdUnsigned8, ByteOf(Code, Address, Bit));
  Result := Code.Binary(opAnd, BitAt(Code, Result, Code.WithConstant(opAnd, Bit, 7)), Inside);
end;

function IsInMask(Code: TCode; Value: TValue; const Members: TByteSet; First, Last: Integer): TValue;
var
  Mask: QWord;
  Member: Integer;
begin
  if Last < 8 * Code.PointerSize then
    First := 0;
  Mask := 0;
  for Member := First to Last do
    if Member in Members then
      Mask := Mask or (QWord(1) shl (Member - First));
  Value := Code.WithConstant(opSubtract, Value, First);
  Result := BitAt(Code, Code.PointerConstant(Int64(Mask)), Value);
  Result := Code.Binary(opAnd, Result, Code.CompareWith(cdBelowOrEqual, Value, Last - First));
end;

function IsInConstantSet(Code: TCode; Value: TValue; Typ: TType; const Members: TByteSet): TValue;
var
  Firsts, Lasts: array[0..127] of Integer;
  Runs, Index: Integer;
  Bytes: AnsiString;
begin
  Runs := 0;
  for Index := 0 to 255 do
    if Index in Members then
    begin
      if (Index = 0) or not (Index - 1 in Members) then
      begin
        Firsts[Runs] := Index;
        Inc(Runs);
      end;
      Lasts[Runs - 1] := Index;
    end;
  if (Runs > 2) and (Lasts[Runs - 1] - Firsts[0] < 8 * Code.PointerSize) then
    Exit(IsInMask(Code, Value, Members, Firsts[0], Lasts[Runs - 1]));
  if Runs > ComparedRunLimit then
  begin
    Bytes := '';
    SetLength(Bytes, SizeOf(TByteSet));
    Move(Members, Bytes[1], SizeOf(TByteSet));
    Result := Code.Truth(True);
    if (Typ.Size > 1) or IsSigned(Typ) then
      Result := InRange(Code, Value, 0, 255);
    Exit(IsInMemorySet(Code, Code.AddressOf(SharedData(Code.Catalog, Bytes)), Value, Result));
  end;
  Result := Code.Truth(False);
  for Index := 0 to Runs - 1 do
    Result := Code.Binary(opOr, Result, InRange(Code, Value, Firsts[Index], Lasts[Index]));
end;

function LowerWide(Code: TCode; Expression: PExpression): TValue;
begin
  Result := Code.Resize(vtI64, LowerValue(Code, Expression), IsSigned(Expression^.Typ));
end;

function IsInWrittenSet(Code: TCode; Value: TValue; Typ: TType; Members: PExpression): TValue;
var
  Index: Integer;
  Member: PExpression;
  Found: TValue;
begin
  Result := IsInConstantSet(Code, Value, Typ, ConstantMembers(Members));
  for Index := 0 to Members^.Count - 1 do
  begin
    Value := Code.Resize(vtI64, Value, IsSigned(Typ));
    Member := Members^.Operands^[Index];
    if Member^.Kind = ekRange then
    begin
      Found := Code.Compare(cdGreaterOrEqual, Value, LowerWide(Code, Member^.Left));
      Found := Code.Binary(opAnd, Found, Code.Compare(cdLessOrEqual, Value, LowerWide(Code, Member^.Right)));
    end
    else
      Found := Code.Compare(cdEqual, Value, LowerWide(Code, Member));
    Result := Code.Binary(opOr, Result, Found);
  end;
end;

function LowerMembership(Code: TCode; Expression: PExpression): TValue;
var
  Members: PExpression;
  Bit, Inside: TValue;
begin
  Members := Expression^.Right;
  if Members^.Kind in [ekConstant, ekSet] then
    Exit(IsInWrittenSet(Code, LowerValue(Code, Expression^.Left), Expression^.Left^.Typ, Members));
  Bit := BitNumber(Code, Expression^.Left, Members^.Typ);
  Inside := Fits(Code, Bit, Expression^.Left^.Typ, Members^.Typ);
  if IsScalar(Members^.Typ) then
    Result := Code.Binary(opAnd, BitAt(Code, LowerValue(Code, Members), Bit), Inside)
  else
    Result := IsInMemorySet(Code, LowerAddress(Code, Members), Bit, Inside);
end;

procedure LowerSetChange(Code: TCode; Expression: PExpression);
const
  Operations: array[prInclude..prExclude] of TOperation = (poAdd, poSubtract);
var
  Typ: TType;
  Bit: TValue;
  Target: TLocation;
begin
  Typ := Expression^.Operands^[0]^.Typ;
  Bit := BitNumber(Code, Expression^.Operands^[1], Typ);
  Target := LowerLocation(Code, Expression^.Operands^[0]);
  if IsScalar(Typ) then
  begin
    Bit := Normalized(Code, SingleBit(Code, ValueTypeOf(Typ), Bit), Typ);
    StoreTo(Code, Target, Operate(Code, Operations[Expression^.Primitive], Typ, LoadFrom(Code, Target), Bit));
  end
  else
    ChangeBit(Code, AddressAt(Code, Target), Bit, Typ, Operations[Expression^.Primitive]);
end;

end.
