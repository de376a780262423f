{ Lowers arithmetic and conversions. A long double of 128 bits is known by its address, and computed by the runtime.
  Subclasses add __int128 and the complex types. }
unit C.Numbers;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, C.Places, C.Tokens, C.Tree, C.Types;

const
  { By whether the operands are signed. }
  IntegerOpcodes: array[Boolean, tkStar..tkBar] of TOpcode = (
    (opMultiply, opDivideUnsigned, opRemainderUnsigned, opAdd, opSubtract, opShiftLeft, opShiftRightUnsigned, opAnd,
      opXor, opOr),
    (opMultiply, opDivideSigned, opRemainderSigned, opAdd, opSubtract, opShiftLeft, opShiftRightSigned, opAnd, opXor,
      opOr));

type
  TNumberLowering = class(TPlaceLowering)
  private
    function Ask(const Name: AnsiString; ResultType: TValueType; const Operands: array of TValue): TValue;
    function ConvertedQuadruple(Value: TValue; Source, Target: TType): TValue;
    function FloatOf(Typ: TType; Bits: QWord): TValue;
    function UnsignedToFloat(Value: TValue; Target: TType): TValue;
    function FloatToUnsigned(Value: TValue; Source: TType): TValue;
  protected
    { Calls a function of the runtime, which first takes the address for a result of this type. Returns that. }
    function Compute(Typ: TType; const Name: AnsiString; const Operands: array of TValue): TValue;
    function NumberOf(Typ: TType; Bits, Top: Int64): TValue;
    function Truthful(Value: TValue; Typ: TType): TValue; virtual;
    function Converted(Value: TValue; Source, Target: TType): TValue; virtual;
    { Operation is tkMinus or tkTilde. }
    function Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue; virtual;
    { Typ is that of the left operand. }
    function Calculated(Operation: TTokenKind; Typ: TType; Left, Right: TValue): TValue; virtual;
  end;

implementation

uses Base.SoftFloat, C.Catalog;

function TNumberLowering.Ask(const Name: AnsiString; ResultType: TValueType; const Operands: array of TValue): TValue;
begin
  Result := Call(ResultType, GlobalValue(Helper(Enclosing.Owner, 'quadruple_' + Name)), Operands);
end;

function TNumberLowering.Compute(Typ: TType; const Name: AnsiString; const Operands: array of TValue): TValue;
var
  Arguments: TValues;
  Operand: TValue;
begin
  Result := NewTemporary(Typ);
  Arguments.Reset(1, Result);
  for Operand in Operands do
    Arguments.Add(Operand);
  Call(vtVoid, GlobalValue(Helper(Enclosing.Owner, Name)), Arguments.Items[0..Arguments.Count - 1]);
end;

function TNumberLowering.NumberOf(Typ: TType; Bits, Top: Int64): TValue;
begin
  if Typ.ValueType <> vtVoid then
    Exit(Routine.Constant(Typ.ValueType, Bits, Top));
  Result := NewTemporary(Typ);
  Store(wdWhole, Result, Constant(vtI64, Bits));
  Store(wdWhole, Result, Constant(vtI64, Top), 8);
end;

function TNumberLowering.ConvertedQuadruple(Value: TValue; Source, Target: TType): TValue;
begin
  if Source.Kind in [tyFloat, tyDouble] then
    Result := Compute(Target, 'quadruple_of_double', [Convert(opReinterpret, vtI64, Converted(Value, Source,
      Catalog.Types.Basic[tyDouble]))])
  else if IsQuadruple(Target) then
    Result := Compute(Target, 'quadruple_of_integer', [Resize(vtI64, Value, Source.IsSigned), Truth(Source.IsSigned)])
  else if Target.Kind in FloatKinds then
    Result := Convert(opReinterpret, Target.ValueType, Resize(Catalog.Types.IntegerOfSize(Target.Size, True).ValueType,
      Ask('to_float', vtI64, [Value, Constant(vtI32, 8 * Target.Size)]), False))
  else
    Result := Narrowed(Resize(Target.ValueType, Ask('to_integer', vtI64, [Value]), False), Target);
end;

function TNumberLowering.Truthful(Value: TValue; Typ: TType): TValue;
begin
  if IsQuadruple(Typ) then
    Value := Ask('order', vtF64, [Value, NumberOf(Typ, 0, 0)]);
  Result := CompareWith(cdNotEqual, Value, 0);
end;

function TNumberLowering.FloatOf(Typ: TType; Bits: QWord): TValue;
var
  Flags: TFloatFlags;
  Number: TFloat;
begin
  Flags := [];
  Number := FloatOfUnsigned(FormatOf(Typ), Bits, Flags);
  Result := Routine.Constant(Typ.ValueType, Int64(Number.Bits), Number.Top);
end;

{ A number with its top bit set is halved, with the lost bit kept sticky so that it rounds once. An f80 holds any
  integer exactly, and needs the bit itself. }
function TNumberLowering.UnsignedToFloat(Value: TValue; Target: TType): TValue;
var
  Large, Done: TBlock;
  Outcome: TVariable;
  Lowest, Half: TValue;
begin
  Outcome := NewVariable(Target.ValueType);
  WriteVariable(Outcome, Convert(opSignedToFloat, Target.ValueType, Value));
  Large := NewBlock;
  Done := NewBlock;
  Branch(CompareWith(cdLess, Value, 0), Large, Done, ifUnlikely);
  Enter(Large);
  Lowest := WithConstant(opAnd, Value, 1);
  Half := WithConstant(opShiftRightUnsigned, Value, 1);
  if Target.ValueType <> vtF80 then
    Half := Binary(opOr, Half, Lowest);
  Half := Convert(opSignedToFloat, Target.ValueType, Half);
  Result := Binary(opFloatAdd, Half, Half);
  if Target.ValueType = vtF80 then
    Result := Binary(opFloatAdd, Result, Convert(opSignedToFloat, vtF80, Lowest));
  WriteVariable(Outcome, Result);
  Enter(Done);
  Result := ReadVariable(Outcome);
end;

function TNumberLowering.FloatToUnsigned(Value: TValue; Source: TType): TValue;
var
  Small, Large, Done: TBlock;
  Outcome: TVariable;
  Limit: TValue;
begin
  Outcome := NewVariable(vtI64);
  Limit := FloatOf(Source, QWord(1) shl 63);
  Small := NewBlock;
  Large := NewBlock;
  Done := NewBlock;
  Branch(Compare(cdGreaterOrEqual, Value, Limit), Large, Small, ifUnlikely);
  Enter(Small);
  WriteVariable(Outcome, Convert(opFloatTruncate, vtI64, Value));
  Jump(Done);
  Enter(Large);
  WriteVariable(Outcome, WithConstant(opXor, Convert(opFloatTruncate, vtI64, Binary(opFloatSubtract, Value, Limit)),
    Low(Int64)));
  Enter(Done);
  Result := ReadVariable(Outcome);
end;

function TNumberLowering.Converted(Value: TValue; Source, Target: TType): TValue;
begin
  if Target.Kind = tyVoid then
    Result := NoValue
  else if not (Target.Kind in ScalarKinds) or (Source.Kind = Target.Kind) and (Target.Precision = 0)
    or (Target.Kind in WideKinds) then
    Result := Value
  else if Target.Kind = tyBool then
    Result := Truthful(Value, Source)
  else if IsQuadruple(Source) or IsQuadruple(Target) then
    Result := ConvertedQuadruple(Value, Source, Target)
  else if (Source.Kind in FloatKinds) and (Target.Kind in FloatKinds) then
  begin
    Result := Value;
    if Source.ValueType <> Target.ValueType then
      Result := Convert(opFloatResize, Target.ValueType, Value);
  end
  else if Target.Kind in FloatKinds then
  begin
    if Source.IsSigned or (Source.Size < 4) then
      Result := Convert(opSignedToFloat, Target.ValueType, Value)
    else if Source.Size = 4 then
      Result := Convert(opSignedToFloat, Target.ValueType, Resize(vtI64, Value, False))
    else
      Result := UnsignedToFloat(Value, Target);
  end
  else if not (Source.Kind in FloatKinds) then
    Result := Narrowed(Resize(Target.ValueType, Value, Source.IsSigned or (Source.Kind = tyPointer)), Target)
  else if Target.IsSigned or (Target.Size < 4) then
    Result := Narrowed(Convert(opFloatTruncate, Target.ValueType, Value), Target)
  else if Target.Size = 4 then
    Result := Resize(vtI32, Convert(opFloatTruncate, vtI64, Value), False)
  else
    Result := FloatToUnsigned(Value, Source);
end;

function TNumberLowering.Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue;
const
  Opcodes: array[Boolean] of TOpcode = (opNegate, opNot);
begin
  if IsQuadruple(Typ) then
    Result := Compute(Typ, 'quadruple_negate', [Value])
  else if Typ.Kind in FloatKinds then
    Result := Unary(opFloatNegate, Value)
  else
    Result := Narrowed(Unary(Opcodes[Operation = tkTilde], Value), Typ);
end;

function TNumberLowering.Calculated(Operation: TTokenKind; Typ: TType; Left, Right: TValue): TValue;
const
  Conditions: array[tkLess..tkNotEqual] of TCondition = (cdLess, cdGreater, cdLessOrEqual, cdGreaterOrEqual, cdEqual,
    cdNotEqual);
  Names: array[tkStar..tkMinus] of AnsiString = ('quadruple_multiply', 'quadruple_divide', '', 'quadruple_add',
    'quadruple_subtract');
  FloatOpcodes: array[tkStar..tkMinus] of TOpcode = (opFloatMultiply, opFloatDivide, opNothing, opFloatAdd,
    opFloatSubtract);
begin
  if IsQuadruple(Typ) and (Operation < tkLess) then
    Result := Compute(Typ, Names[Operation], [Left, Right])
  else if IsQuadruple(Typ) then
    Result := CompareWith(Conditions[Operation], Ask('order', vtF64, [Left, Right]), 0)
  else if (Operation < tkLess) and (Typ.Kind in FloatKinds) then
    Result := Binary(FloatOpcodes[Operation], Left, Right)
  else if Operation < tkLess then
    Result := Narrowed(Binary(IntegerOpcodes[Typ.IsSigned, Operation], Left, Right), Typ)
  else if Typ.IsSigned or (Typ.Kind in FloatKinds) then
    Result := Compare(Conditions[Operation], Left, Right)
  else
    Result := Compare(UnsignedConditions[Conditions[Operation]], Left, Right);
end;

end.
