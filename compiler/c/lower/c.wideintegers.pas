{ Lowers __int128, as two words.

  A value lies in a slot of its own, which nothing changes afterwards, and the optimizer turns such slots into
  registers. Division and the conversions with floats are functions of runtime/c/numbers.h. }
unit C.WideIntegers;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, C.Numbers, C.Tokens, C.Types;

type
  THalves = record
    Lower, Upper: TValue;
  end;

  TWideLowering = class(TNumberLowering)
  private
    function HalvesOf(Value: TValue): THalves;
    function Joined(Lower, Upper: TValue): TValue;
    function Carry(Left, Right: TValue): TValue;
    function Shifted(Operation: TTokenKind; IsSigned: Boolean; const Value: THalves; Count: TValue): TValue;
    function Compared(Operation: TTokenKind; IsSigned: Boolean; const Left, Right: THalves): TValue;
    function Widened(Value: TValue; Source, Target: TType): TValue;
    function ToFloat(Value: TValue; Source, Target: TType): TValue;
  protected
    function Truthful(Value: TValue; Typ: TType): TValue; override;
    function Converted(Value: TValue; Source, Target: TType): TValue; override;
    function Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue; override;
    function Calculated(Operation: TTokenKind; Typ: TType; Left, Right: TValue): TValue; override;
  end;

implementation

uses C.Places;

function TWideLowering.HalvesOf(Value: TValue): THalves;
begin
  Result.Lower := Load(vtI64, wdWhole, Value);
  Result.Upper := Load(vtI64, wdWhole, Value, 8);
end;

function TWideLowering.Joined(Lower, Upper: TValue): TValue;
begin
  Result := NewTemporary(Catalog.Types.Basic[tyInt128]);
  Store(wdWhole, Result, Lower);
  Store(wdWhole, Result, Upper, 8);
end;

{ One if Left is below Right, and otherwise zero. }
function TWideLowering.Carry(Left, Right: TValue): TValue;
begin
  Result := Resize(vtI64, Compare(cdBelow, Left, Right), False);
end;

{ The bits that cross the middle move in two steps, since the IR takes a count modulo 64. }
function TWideLowering.Shifted(Operation: TTokenKind; IsSigned: Boolean; const Value: THalves; Count: TValue): TValue;
var
  IsFar, Rest, Moved, Merged, Filling: TValue;
begin
  IsFar := CompareWith(cdNotEqual, WithConstant(opAnd, Count, 64), 0);
  Rest := WithConstant(opAnd, Unary(opNot, Count), 63);
  Count := WithConstant(opAnd, Count, 63);
  Filling := Constant(vtI64, 0);
  if Operation = tkShiftLeft then
  begin
    Moved := Binary(opShiftLeft, Value.Lower, Count);
    Merged := Binary(opShiftRightUnsigned, WithConstant(opShiftRightUnsigned, Value.Lower, 1), Rest);
    Merged := Binary(opOr, Merged, Binary(opShiftLeft, Value.Upper, Count));
    Merged := Select(IsFar, Moved, Merged);
    Exit(Joined(Select(IsFar, Filling, Moved), Merged));
  end;
  Moved := Binary(IntegerOpcodes[IsSigned, tkShiftRight], Value.Upper, Count);
  Merged := Binary(opShiftLeft, WithConstant(opShiftLeft, Value.Upper, 1), Rest);
  Merged := Binary(opOr, Merged, Binary(opShiftRightUnsigned, Value.Lower, Count));
  Merged := Select(IsFar, Moved, Merged);
  if IsSigned then
    Filling := WithConstant(opShiftRightSigned, Value.Upper, 63);
  Result := Joined(Merged, Select(IsFar, Filling, Moved));
end;

function TWideLowering.Compared(Operation: TTokenKind; IsSigned: Boolean; const Left, Right: THalves): TValue;
var
  ByLower, ByUpper: TValue;
begin
  ByLower := inherited Calculated(Operation, Catalog.Types.IntegerOfSize(8, False), Left.Lower, Right.Lower);
  ByUpper := inherited Calculated(Operation, Catalog.Types.IntegerOfSize(8, IsSigned), Left.Upper, Right.Upper);
  Result := Select(Compare(cdEqual, Left.Upper, Right.Upper), ByLower, ByUpper);
end;

function TWideLowering.Truthful(Value: TValue; Typ: TType): TValue;
var
  Halves: THalves;
begin
  if not (Typ.Kind in WideKinds) then
    Exit(inherited Truthful(Value, Typ));
  Halves := HalvesOf(Value);
  Result := CompareWith(cdNotEqual, Binary(opOr, Halves.Lower, Halves.Upper), 0);
end;

function TWideLowering.Widened(Value: TValue; Source, Target: TType): TValue;
var
  Longest: TType;
begin
  Longest := Catalog.Types.Basic[tyLongDouble];
  if Source.Kind in FloatKinds then
    Exit(Compute(Target, 'wide_of_float', [Stored(Converted(Value, Source, Longest), Longest)]));
  Value := Resize(vtI64, Value, Source.IsSigned);
  if Source.IsSigned or (Source.Kind = tyPointer) then
    Result := Joined(Value, WithConstant(opShiftRightSigned, Value, 63))
  else
    Result := Joined(Value, Constant(vtI64, 0));
end;

function TWideLowering.ToFloat(Value: TValue; Source, Target: TType): TValue;
var
  Longest: TType;
begin
  Longest := Catalog.Types.Basic[tyLongDouble];
  Value := Compute(Longest, 'wide_to_float', [Value, Truth(Source.IsSigned), Truth(Target.Kind <> tyLongDouble)]);
  Result := Converted(Read(InMemory(Longest, Value)), Longest, Target);
end;

function TWideLowering.Converted(Value: TValue; Source, Target: TType): TValue;
begin
  if ((Source.Kind in WideKinds) = (Target.Kind in WideKinds)) or (Target.Kind in [tyVoid, tyBool]) then
    Result := inherited Converted(Value, Source, Target)
  else if Target.Kind in WideKinds then
    Result := Widened(Value, Source, Target)
  else if Target.Kind in FloatKinds then
    Result := ToFloat(Value, Source, Target)
  else
    Result := Converted(Load(vtI64, wdWhole, Value), Catalog.Types.SizeType, Target);
end;

{ Both are subtractions: from zero, and from all ones. }
function TWideLowering.Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue;
begin
  if Typ.Kind in WideKinds then
    Result := Calculated(tkMinus, Typ, NumberOf(Typ, -Ord(Operation = tkTilde), -Ord(Operation = tkTilde)), Value)
  else
    Result := inherited Negated(Operation, Typ, Value);
end;

function TWideLowering.Calculated(Operation: TTokenKind; Typ: TType; Left, Right: TValue): TValue;
var
  First, Second: THalves;
  Lower, Upper: TValue;
begin
  if not (Typ.Kind in WideKinds) then
    Exit(inherited Calculated(Operation, Typ, Left, Right));
  if Operation in [tkSlash, tkPercent] then
    Exit(Compute(Typ, 'wide_divide', [Left, Right, Truth(Typ.IsSigned), Truth(Operation = tkPercent)]));
  First := HalvesOf(Left);
  if Operation in [tkShiftLeft, tkShiftRight] then
    Exit(Shifted(Operation, Typ.IsSigned, First, Resize(vtI32, Right, False)));
  Second := HalvesOf(Right);
  if Operation >= tkLess then
    Exit(Compared(Operation, Typ.IsSigned, First, Second));
  Lower := Binary(IntegerOpcodes[False, Operation], First.Lower, Second.Lower);
  if Operation = tkStar then
  begin
    Upper := Binary(opMultiplyHighUnsigned, First.Lower, Second.Lower);
    Upper := Binary(opAdd, Upper, Binary(opMultiply, First.Lower, Second.Upper));
    Upper := Binary(opAdd, Upper, Binary(opMultiply, First.Upper, Second.Lower));
  end
  else
    Upper := Binary(IntegerOpcodes[False, Operation], First.Upper, Second.Upper);
  case Operation of
    tkPlus: Upper := Binary(opAdd, Upper, Carry(Lower, First.Lower));
    tkMinus: Upper := Binary(opSubtract, Upper, Carry(First.Lower, Second.Lower));
  end;
  Result := Joined(Lower, Upper);
end;

end.
