{ Lowers arithmetic and conversions. A long double of 128 bits is known by its address, and computed by the runtime. }
unit C.Numbers;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, C.Places, C.Tree, C.Types;

type
  TNumberLowering = class(TPlaceLowering)
  private
    function Ask(const Name: AnsiString; ResultType: TValueType; const Operands: array of TValue): TValue;
    function ConvertedQuadruple(Value: TValue; Source, Target: TType): TValue;
    function FloatOf(Typ: TType; Bits: QWord): TValue;
    function UnsignedToFloat(Value: TValue; Target: TType): TValue;
    function FloatToUnsigned(Value: TValue; Source: TType): TValue;
  protected
    { Calls a function of quadruple.h that gives a quadruple. }
    function Compute(const Name: AnsiString; const Operands: array of TValue): TValue;
    function NumberOf(Typ: TType; Bits, Top: Int64): TValue;
    function Truthful(Value: TValue; Typ: TType): TValue;
    function Converted(Value: TValue; Source, Target: TType): TValue;
    function Operate(Expression: PExpression; Left, Right: TValue): TValue;
  end;

implementation

uses Base.SoftFloat, C.Catalog, C.Tokens;

function TNumberLowering.Ask(const Name: AnsiString; ResultType: TValueType; const Operands: array of TValue): TValue;
begin
  Result := Call(ResultType, GlobalValue(Helper(Enclosing.Owner, 'quadruple_' + Name)), Operands);
end;

function TNumberLowering.Compute(const Name: AnsiString; const Operands: array of TValue): TValue;
begin
  Result := NewQuadruple;
  if Length(Operands) = 1 then
    Ask(Name, vtVoid, [Result, Operands[0]])
  else
    Ask(Name, vtVoid, [Result, Operands[0], Operands[1]]);
end;

function TNumberLowering.NumberOf(Typ: TType; Bits, Top: Int64): TValue;
begin
  if not IsQuadruple(Typ) then
    Exit(Routine.Constant(Typ.ValueType, Bits, Top));
  Result := NewQuadruple;
  Store(wdWhole, Result, Constant(vtI64, Bits));
  Store(wdWhole, Result, Constant(vtI64, Top), 8);
end;

function TNumberLowering.ConvertedQuadruple(Value: TValue; Source, Target: TType): TValue;
begin
  if Source.Kind in [tyFloat, tyDouble] then
    Result := Compute('of_double', [Convert(opReinterpret, vtI64, Converted(Value, Source,
      Catalog.Types.Basic[tyDouble]))])
  else if IsQuadruple(Target) then
    Result := Compute('of_integer', [Resize(vtI64, Value, Source.IsSigned), Truth(Source.IsSigned)])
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
  else if not (Target.Kind in ScalarKinds) or (Source.Kind = Target.Kind) then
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

function TNumberLowering.Operate(Expression: PExpression; Left, Right: TValue): TValue;
const
  Conditions: array[tkLess..tkNotEqual] of TCondition = (cdLess, cdGreater, cdLessOrEqual, cdGreaterOrEqual, cdEqual,
    cdNotEqual);
  Names: array[tkStar..tkMinus] of AnsiString = ('multiply', 'divide', '', 'add', 'subtract');
  FloatOpcodes: array[tkStar..tkMinus] of TOpcode = (opFloatMultiply, opFloatDivide, opNothing, opFloatAdd,
    opFloatSubtract);
  Opcodes: array[Boolean, tkStar..tkBar] of TOpcode = (
    (opMultiply, opDivideUnsigned, opRemainderUnsigned, opAdd, opSubtract, opShiftLeft, opShiftRightUnsigned, opAnd,
      opXor, opOr),
    (opMultiply, opDivideSigned, opRemainderSigned, opAdd, opSubtract, opShiftLeft, opShiftRightSigned, opAnd, opXor,
      opOr));
var
  Typ: TType;
begin
  Typ := Expression^.Left^.Typ;
  if IsQuadruple(Typ) and (Expression^.Operation < tkLess) then
    Result := Compute(Names[Expression^.Operation], [Left, Right])
  else if IsQuadruple(Typ) then
    Result := CompareWith(Conditions[Expression^.Operation], Ask('order', vtF64, [Left, Right]), 0)
  else if (Expression^.Operation < tkLess) and (Typ.Kind in FloatKinds) then
    Result := Binary(FloatOpcodes[Expression^.Operation], Left, Right)
  else if Expression^.Operation < tkLess then
    Result := Binary(Opcodes[Typ.IsSigned, Expression^.Operation], Left, Right)
  else if Typ.IsSigned or (Typ.Kind in FloatKinds) then
    Result := Compare(Conditions[Expression^.Operation], Left, Right)
  else
    Result := Compare(UnsignedConditions[Conditions[Expression^.Operation]], Left, Right);
end;

end.
