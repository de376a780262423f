{ Lowers operations on integers, floats and small sets, and the conversions between them.

  A chain such as `a + b - c` leans to the left and can be as long as the program, so its spine is walked with a stack.
  Pascal computes in 64 bits and usually cuts the result to 32. On the way down, each link learns whether only the low
  half is wanted, and is then computed in 32 bits from the start. }
unit Lower.Arithmetic;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Checked, Model.Symbols, IR.Instructions, Lower.Code;

function LowerChain(Code: TCode; Expression: PExpression; Narrow: Boolean = False): TValue;
{ Without checks, and not yet cut to the type's size. }
function Operate(Code: TCode; Operation: TOperation; Typ: TType; Left, Right: TValue): TValue;
function CompareScalars(Code: TCode; Operation: TOperation; Typ: TType; Left, Right: TValue): TValue;
{ Whether Low <= Value <= High, in the arithmetic of the value's width. }
function InRange(Code: TCode; Value: TValue; Low, High: Int64): TValue;

implementation

uses
  Model.Constants, Model.Types, IR.Opcodes, Lower.Conditions, Lower.Effects, Lower.Expressions, Lower.Facts,
  Lower.Locations, Lower.Shapes;

const
  { The low half of the result depends only on the low halves of the operands. }
  LowHalfOperations = [poAdd, poSubtract, poMultiply, poAnd, poOr, poXor, poNegate, poNot];

function InRange(Code: TCode; Value: TValue; Low, High: Int64): TValue;
begin
  if Low = High then
    Result := Code.CompareWith(cdEqual, Value, Low)
  else
    Result := Code.CompareWith(cdBelowOrEqual, Code.WithConstant(opSubtract, Value, Low), High - Low);
end;

function OperateOnIntegers(Code: TCode; Operation: TOperation; Signed: Boolean; Left, Right: TValue): TValue;
const
  Quotients: array[Boolean] of TOpcode = (opDivideUnsigned, opDivideSigned);
  Remainders: array[Boolean] of TOpcode = (opRemainderUnsigned, opRemainderSigned);
var
  Op: TOpcode;
begin
  case Operation of
    poAdd, poOffset: Op := opAdd;
    poSubtract: Op := opSubtract;
    poMultiply: Op := opMultiply;
    poDivide: Op := Quotients[Signed];
    poModulo: Op := Remainders[Signed];
    poAnd: Op := opAnd;
    poOr: Op := opOr;
    poShiftLeft: Op := opShiftLeft;
    poShiftRight: Op := opShiftRightUnsigned;
  else
    Op := opXor;
  end;
  Result := Code.Binary(Op, Left, Right);
end;

function Operate(Code: TCode; Operation: TOperation; Typ: TType; Left, Right: TValue): TValue;
begin
  if Typ.Kind = tyFloat then
    case Operation of
      poAdd: Result := Code.Binary(opFloatAdd, Left, Right);
      poSubtract: Result := Code.Binary(opFloatSubtract, Left, Right);
      poMultiply: Result := Code.Binary(opFloatMultiply, Left, Right);
    else
      Result := Code.Binary(opFloatDivide, Left, Right);
    end
  else if Typ.Kind = tySet then
    case Operation of
      poAdd: Result := Code.Binary(opOr, Left, Right);
      poSubtract: Result := Code.Binary(opAnd, Left, Code.Unary(opNot, Right));
      poMultiply: Result := Code.Binary(opAnd, Left, Right);
    else
      Result := Code.Binary(opXor, Left, Right);
    end
  else
    Result := OperateOnIntegers(Code, Operation, IsSigned(Typ), Left, Right);
end;

function CompareScalars(Code: TCode; Operation: TOperation; Typ: TType; Left, Right: TValue): TValue;
const
  Conditions: array[Boolean, poEqual..poGreaterEqual] of TCondition = (
    (cdEqual, cdNotEqual, cdBelow, cdBelowOrEqual, cdAbove, cdAboveOrEqual),
    (cdEqual, cdNotEqual, cdLess, cdLessOrEqual, cdGreater, cdGreaterOrEqual));
begin
  if (Typ.Kind = tySet) and (Operation = poLessEqual) then
    Result := Code.CompareWith(cdEqual, Operate(Code, poSubtract, Typ, Left, Right), 0)
  else if (Typ.Kind = tySet) and (Operation = poGreaterEqual) then
    Result := CompareScalars(Code, poLessEqual, Typ, Right, Left)
  else
    Result := Code.Compare(Conditions[IsSigned(Typ) or (Typ.Kind = tyFloat), Operation], Left, Right);
end;

procedure CheckOverflow(Code: TCode; Operation: TOperation; Typ: TType; Left, Right, Outcome: TValue);
const
  Opcodes: array[poAdd..poMultiply] of TOpcode = (opAdd, opSubtract, opMultiply);
begin
  if Typ.Size < 4 then
    Code.FailIf(Code.Compare(cdNotEqual, Outcome, Normalized(Code, Outcome, Typ)), 'OverflowError')
  else
    Code.FailIf(Code.Overflowed(Opcodes[Operation], Left, Right, Outcome, IsSigned(Typ)), 'OverflowError');
end;

function IsChecked(Expression: PExpression): Boolean;
begin
  Result := (efOverflowCheck in Expression^.Flags) and not (Expression^.Typ.Kind in [tyFloat, tySet]);
end;

function ApplyBinary(Code: TCode; Expression: PExpression; Left, Right: TValue): TValue;
begin
  Result := Operate(Code, Expression^.Operation, Expression^.Typ, Left, Right);
  if IsChecked(Expression) and (Expression^.Operation in [poAdd..poMultiply]) then
    CheckOverflow(Code, Expression^.Operation, Expression^.Typ, Left, Right, Result);
  if (Expression^.Typ.Size < 4) and not (Expression^.Operation in [poAnd, poOr, poXor]) then
    Result := Normalized(Code, Result, Expression^.Typ);
end;

function ApplyUnary(Code: TCode; Expression: PExpression; Operand: TValue): TValue;
var
  Typ: TType;
begin
  Typ := Expression^.Typ;
  if (Typ.Kind = tyFloat) and (Expression^.Operation = poNegate) then
    Exit(Code.Unary(opFloatNegate, Operand));
  if Typ.Kind = tyFloat then
    Exit(Code.Unary(opFloatAbsolute, Operand));
  if Typ.Kind = tyBoolean then
    Exit(Code.Resize(ValueTypeOf(Typ), Code.LogicalNot(Operand), False));
  if Expression^.Operation = poNot then
    Result := Code.Unary(opNot, Operand)
  else if Expression^.Operation = poNegate then
  begin
    Result := Code.Unary(opNegate, Operand);
    if IsChecked(Expression) then
      CheckOverflow(Code, poSubtract, Typ, Code.Constant(ValueTypeOf(Typ), 0), Operand, Result);
  end
  else if IsSigned(Typ) then
    Result := Code.Select(Code.CompareWith(cdLess, Operand, 0), Code.Unary(opNegate, Operand), Operand)
  else
    Result := Operand;
  if Typ.Size < 4 then
    Result := Normalized(Code, Result, Typ);
end;

{ Compares in 64 bits, read by the sign of From. The target's bounds are first cut to what that reading can express. }
procedure CheckRange(Code: TCode; Value: TValue; From, Typ: TType);
var
  Low, High: Int64;
  IsEmpty, Fits: Boolean;
begin
  if not IsOrdinal(From) or not IsOrdinal(Typ) then
    Exit;
  Low := Typ.Low;
  High := Typ.High;
  IsEmpty := False;
  if IsUnsigned64(From) and not IsUnsigned64(Typ) then
  begin
    IsEmpty := High < 0;
    if Low < 0 then
      Low := 0;
  end
  else if IsUnsigned64(Typ) and not IsUnsigned64(From) then
  begin
    IsEmpty := Low < 0;
    if High < 0 then
      High := System.High(Int64);
  end;
  if IsUnsigned64(From) then
    Fits := (QWord(From.Low) >= QWord(Low)) and (QWord(From.High) <= QWord(High))
  else
    Fits := (From.Low >= Low) and (From.High <= High);
  if IsEmpty then
    Code.FailIf(Code.Truth(True), 'RangeError')
  else if not Fits then
    Code.FailIf(Code.LogicalNot(InRange(Code, Code.Resize(vtI64, Value, IsSigned(From)), Low, High)), 'RangeError');
end;

function ConvertOrdinal(Code: TCode; Link: TLink; Value: TValue): TValue;
var
  From, Typ: TType;
begin
  From := Link.Expression^.Left^.Typ;
  Typ := Link.Expression^.Typ;
  if not IsOrdinal(From) then
    NoteCast(Code, Link.Expression);
  if efRangeCheck in Link.Expression^.Flags then
    CheckRange(Code, Value, From, Typ);
  if Link.Narrow and (Typ.Size >= 4) then
    Result := Value
  else if Typ.Size >= 4 then
    Result := Code.Resize(ValueTypeOf(Typ), Value, IsSigned(From))
  else if (WidthOf(From) = WidthOf(Typ)) or ((From.Size < Typ.Size) and (IsSigned(Typ) or not IsSigned(From))) then
    Result := Value
  else
    Result := Normalized(Code, Value, Typ);
end;

{ A number of 2^63 or more is halved, keeping its last bit for the rounding, and doubled again. Extended holds all 64
  bits, so there it is enough to add back what reading it as signed took away. }
function UnsignedToFloat(Code: TCode; Value: TValue; Target: TValueType): TValue;
const
  ExponentOfTwoTo64 = $403F;
var
  Outcome: TVariable;
  Done: TBlock;
  Half: TValue;
begin
  Outcome := Code.NewVariable(Target);
  Result := Code.Convert(opSignedToFloat, Target, Value);
  Code.WriteVariable(Outcome, Result);
  Done := Code.SkipUnless(Code.CompareWith(cdLess, Value, 0), ifUnlikely);
  if Target = vtF80 then
    Result := Code.Binary(opFloatAdd, Result, Code.Routine.Constant(vtF80, Low(Int64), ExponentOfTwoTo64))
  else
  begin
    Half := Code.WithConstant(opShiftRightUnsigned, Value, 1);
    Half := Code.Convert(opSignedToFloat, Target, Code.Binary(opOr, Half, Code.WithConstant(opAnd, Value, 1)));
    Result := Code.Binary(opFloatAdd, Half, Half);
  end;
  Code.WriteVariable(Outcome, Result);
  Code.Enter(Done);
  Result := Code.ReadVariable(Outcome);
end;

function ApplyConversion(Code: TCode; Link: TLink; Value: TValue): TValue;
var
  From: TType;
  Target: TValueType;
begin
  From := Link.Expression^.Left^.Typ;
  Target := ValueTypeOf(Link.Expression^.Typ);
  case Link.Expression^.Conversion of
    cvOrdinal: Result := ConvertOrdinal(Code, Link, Value);
    cvReinterpret: Result := Reinterpreted(Code, Value, From, Link.Expression^.Typ);
    cvIntegerToFloat:
      if IsUnsigned64(From) then
        Result := UnsignedToFloat(Code, Value, Target)
      else
        Result := Code.Convert(opSignedToFloat, Target, Code.Resize(vtI64, Value, IsSigned(From)));
  else
    if Target = ValueTypeOf(From) then
      Result := Value
    else
      Result := Code.Convert(opFloatResize, Target, Value);
  end;
end;

function IsLink(Expression: PExpression): Boolean;
begin
  case Expression^.Kind of
    ekUnary, ekBinary, ekAnd, ekOr: Result := True;
    ekCompare: Result := IsScalar(Expression^.Left^.Typ) and not (Expression^.Left^.Typ.Kind in StringKinds);
    ekConvert:
      Result := (Expression^.Conversion in [cvOrdinal, cvIntegerToFloat, cvFloat]) or
        ((Expression^.Conversion = cvReinterpret) and (Expression^.Left^.Kind in [ekUnary, ekBinary]) and
        IsScalar(Expression^.Left^.Typ) and (Expression^.Left^.Typ.Size = Expression^.Typ.Size));
  else
    Result := False;
  end;
end;

function NeedsOnlyLowHalves(Expression: PExpression; Narrow: Boolean): Boolean;
begin
  if Expression^.Kind = ekConvert then
    Exit((Expression^.Conversion = cvOrdinal) and not (efRangeCheck in Expression^.Flags) and
      (Narrow or (Expression^.Typ.Size <= 4)));
  if not Narrow or (Expression^.Typ.Kind <> tyInteger) or IsChecked(Expression) then
    Exit(False);
  if Expression^.Operation = poShiftLeft then
    Result := (Expression^.Right^.Kind = ekConstant) and (QWord(Expression^.Right^.Value^.Ordinal) < 32)
  else
    Result := Expression^.Operation in LowHalfOperations;
end;

function Apply(Code: TCode; Link: TLink; Left: TValue): TValue;
var
  Expression: PExpression;
begin
  Expression := Link.Expression;
  if (Expression^.Kind in [ekBinary, ekCompare]) and (Link.Right = NoValue) then
    Link.Right := LowerChain(Code, Expression^.Right, Link.NarrowOperands);
  if Expression^.Kind = ekCompare then
    Code.MoveTo(Expression^.Position);
  case Expression^.Kind of
    ekAnd, ekOr: Result := ShortCircuit(Code, Expression, Left);
    ekUnary: Result := ApplyUnary(Code, Expression, Left);
    ekBinary: Result := ApplyBinary(Code, Expression, Left, Link.Right);
    ekCompare: Result := CompareScalars(Code, Expression^.Operation, Expression^.Left^.Typ, Left, Link.Right);
  else
    Result := ApplyConversion(Code, Link, Left);
  end;
  if Link.Narrow then
    Result := Code.Resize(vtI32, Result, False);
end;

function LowerChain(Code: TCode; Expression: PExpression; Narrow: Boolean): TValue;
var
  Mark: Integer;
  Link: TLink;
begin
  Mark := Code.Links.Count;
  while IsLink(Expression) do
  begin
    Link := Default(TLink);
    Link.Expression := Expression;
    Link.Narrow := Narrow;
    Narrow := NeedsOnlyLowHalves(Expression, Narrow);
    Link.NarrowOperands := Narrow;
    if (Expression^.Kind in [ekBinary, ekCompare]) and IsPlainRead(Expression^.Left, Narrow) and
      MayCall(Expression^.Right) then
      Link.Right := LowerChain(Code, Expression^.Right, Narrow);
    Code.Links.Add(Link);
    Expression := Expression^.Left;
  end;
  Result := LowerValue(Code, Expression);
  if Narrow then
    Result := Code.Resize(vtI32, Result, False);
  while Code.Links.Count > Mark do
    Result := Apply(Code, Code.Links.Pop, Result);
end;

end.
