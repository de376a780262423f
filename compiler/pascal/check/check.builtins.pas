{ The built-in routines: how many arguments each takes, who checks it, and those that compute or change an ordinal. }
unit Check.Builtins;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

{ Callee is an ekBuiltin. A procedure gives an expression without a type. }
function CallBuiltin(Callee: PExpression; Arguments: PNode): PExpression;

implementation

uses Base.Positions, Base.SoftFloat, Base.Text, Syntax.Switches, Model.Builtins, Model.Symbols, Model.Types,
  Check.Arrays, Check.Assignments, Check.Calls, Check.Collections, Check.Constructors, Check.Conversions,
  Check.Expressions, Check.Inquiries, Check.Integers, Check.Jumps, Check.Nodes, Check.Operators, Check.Ordinals,
  Check.Places, Check.Procedurals, Check.Reals, Check.State, Check.Transfers, Check.Values;

function TakesCount(Builtin: TBuiltin; Count: Integer): Boolean;
begin
  case Builtin of
    biPi, biBreak, biContinue, biFail: Result := Count = 0;
    biExit: Result := Count <= 1;
    biNew, biDispose: Result := (Count in [1, 2]) or ((Count > 2) and IsStandard);
    biInc, biDec, biInitialize, biFinalize, biAssert: Result := Count in [1, 2];
    biInclude, biExclude, biSlice, biPtr, biStr: Result := Count = 2;
    biCopy: Result := Count in [1..3];
    biVal: Result := Count in [2, 3];
    biInsert, biDelete, biPack, biUnpack: Result := Count = 3;
    biWrite, biWriteLn, biRead, biReadLn: Result := True;
    biConcat: Result := Count >= 1;
    biSetLength, biWriteStr, biReadStr: Result := Count >= 2;
  else
    Result := Count = 1;
  end;
end;

function Neighbour(Value: PExpression; Operation: TOperation): PExpression;
begin
  if not IsOrdinal(Value^.Typ) then
    Exit(Expected('an ordinal', Value));
  if (tfHasGaps in Value^.Typ.Host.Flags) and not IsDelphi then
    Exit(Wrong('Succ and Pred do not apply to an enumeration with gaps'));
  Result := Stepped(Value, Operation, NewInteger(1));
end;

function AsFloat(Value: PExpression): PExpression;
begin
  Result := Value;
  if Value^.Typ.Kind <> tyFloat then
    Result := Convert(Value, Context.ExtendedType);
end;

function AsNumber(Value: PExpression): PExpression;
begin
  Result := Value;
  if (Value^.Typ.Kind = tyFloat) and (Value^.Kind = ekConstant) then
    Result := Convert(Value, Context.ExtendedType)
  else if Value^.Typ.Kind <> tyInteger then
    Result := AsFloat(Value);
end;

function AsWhole(Value: PExpression): PExpression;
begin
  Result := Value;
  if Value^.Typ.Kind <> tyInteger then
    Result := Convert(Value, Context.Int64Type);
end;

function Magnitude(Value: PExpression): PExpression;
begin
  if Value^.Typ.Kind = tyInteger then
    Result := IntegerUnary(poAbsolute, Value)
  else
    Result := RealUnary(poAbsolute, Value);
end;

function Square(Value: PExpression): PExpression;
var
  Steps: TSteps;
begin
  Steps.Clear;
  if not (Value^.Kind in [ekConstant, ekVariable]) then
    Value := Steps.Hold(Value);
  Result := Binary(opTimes, Value, Value);
  if (Value^.Typ.Kind = tyInteger) and (Value^.Kind <> ekConstant) and Covers(Context.LongIntType, Value^.Typ) then
    Result := ConvertOrdinal(Result, Context.LongIntType);
  Result := Steps.Yield(Result);
end;

function SquareRoot(Value: PExpression): PExpression;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  if Value^.Kind = ekConstant then
  begin
    Result := NewReal(FloatSquareRoot(FloatOf(Convert(Value, Context.ExtendedType)), Flags), Context.ExtendedType);
    if not (flInvalid in Flags) or (Here.Routine = nil) then
      Exit;
  end;
  Result := NewPrimitive(prSquareRoot, Value^.Typ, [Value]);
end;

{ The whole part of a 32-bit integer's root, and the nearest integer, are the same in Double, which is faster. }
function WithQuickRoot(Value: PExpression): PExpression;
var
  Whole: PExpression;
begin
  Result := Value;
  if (Value^.Kind <> ekPrimitive) or (Value^.Primitive <> prSquareRoot) then
    Exit;
  Whole := Value^.Operands^[0];
  if (Whole^.Kind <> ekConvert) or (Whole^.Conversion <> cvIntegerToFloat) then
    Exit;
  Whole := Whole^.Left;
  if (Whole^.Kind = ekConvert) and (Whole^.Conversion = cvOrdinal) and (Whole^.Left^.Typ.Size <= 4) and
    (Value^.Typ.Size > Context.DoubleType.Size) then
    Result := SquareRoot(Convert(Whole, Context.DoubleType));
end;

{ Lo, Hi and Swap. The halves of a Byte are its nibbles, but Swap widens it, as all three do a ShortInt. }
function Halves(Builtin: TBuiltin; Value: PExpression): PExpression;
var
  Steps: TSteps;
  Size: Integer;
  Bits, Upper: PExpression;
begin
  Steps.Clear;
  Size := Value^.Typ.Size;
  if (Size = 1) and (IsSigned(Value^.Typ) or (Builtin = biSwap)) then
    Size := 2;
  Bits := Resized(Value, Context.IntegerType(Size, False));
  if (Builtin = biSwap) and (Bits^.Kind <> ekConstant) then
    Bits := Steps.Hold(Bits);
  Upper := IntegerOperation(poShiftRight, Bits, NewInteger(4 * Size));
  case Builtin of
    biLo: Result := IntegerOperation(poAnd, Bits, NewInteger((Int64(1) shl (4 * Size)) - 1));
    biHi: Result := Upper;
  else
    Result := IntegerOperation(poOr, IntegerOperation(poShiftLeft, Bits, NewInteger(4 * Size)), Upper);
    Exit(Steps.Yield(Resized(Result, Context.IntegerType(Size, IsSigned(Value^.Typ)))));
  end;
  Result := Resized(Result, Context.IntegerType((Size + 1) div 2, False));
end;

function Arithmetic(Builtin: TBuiltin; Value: PExpression): PExpression;
begin
  case Builtin of
    biAbs, biSqr: Value := AsNumber(Value);
    biSqrt: Value := AsFloat(Value);
    biTrunc, biRound: Value := WithQuickRoot(AsFloat(Value));
    biChr, biOdd, biLo, biHi, biSwap: Value := AsWhole(Value);
  end;
  if IsWrong(Value) then
    Exit(Value);
  case Builtin of
    biOrd:
      if IsOrdinal(Value^.Typ) then
        Result := AsInteger(Value)
      else
        Result := Expected('an ordinal', Value);
    biChr: Result := Resized(ConvertOrdinal(Value, Context.ByteType), Context.CharType);
    biPred: Result := Neighbour(Value, poSubtract);
    biSucc: Result := Neighbour(Value, poAdd);
    biAbs: Result := Magnitude(Value);
    biSqr: Result := Square(Value);
    biSqrt: Result := SquareRoot(Value);
    biOdd:
      Result := OrdinalComparison(poNotEqual,
        IntegerOperation(poAnd, Value, NewOrdinal(1, IntegerFor(Value^.Typ))), NewInteger(0));
    biTrunc: Result := RealToInteger(prTruncate, Value);
    biRound: Result := RealToInteger(prRound, Value);
  else
    Result := Halves(Builtin, Value);
  end;
end;

function IsAssigned(Value: PExpression): PExpression;
begin
  Value := AsUncalled(Value);
  if Value^.Typ.Kind = tyRoutine then
    Value := CodeAddress(Value, Context.PointerType);
  if Value^.Typ.Kind in [tyNil, tyPointer, tyClass, tyInterface, tyClassReference, tyDynamicArray] then
    Result := Binary(opNotEqual, Value, NewOrdinal(0, Context.NilType))
  else
    Result := Expected('a pointer, an instance or a procedural value', Value);
end;

function ChangeMember(Primitive: TPrimitive; Members, Member: PExpression): PExpression;
begin
  if Members^.Typ.Kind <> tySet then
    Exit(Expected('a set', Members));
  Members := UsePlace(Members, puAssign);
  if IsWrong(Members) then
    Exit(Members);
  Result := NewPrimitive(Primitive, nil, [Members, Convert(Member, Members^.Typ.Element)]);
end;

function Assertion(const Arguments: array of PExpression): PExpression;
var
  Steps: TSteps;
  Condition, Message: PExpression;
begin
  Steps.Clear;
  Condition := Convert(Arguments[0], Context.BooleanType);
  if High(Arguments) = 0 then
    Message := NewText('')
  else
    Message := Convert(Arguments[1], Context.ShortStringType);
  if IsOn(swAssertions) and not IsWrong(Condition) then
    Steps.Add(NewIf(BooleanNegation(Condition), NewEvaluation(CallRuntime('AssertFailed',
      [Message, NewText(FileNameOf(SourceOf(Here.Position).Path)), NewInteger(LineOf(Here.Position))]))));
  Result := Steps.Yield(nil);
end;

function Perform(Statements: PStatement): PExpression;
begin
  Result := NewExpression(ekSequence, nil);
  Result^.Statements := Statements;
end;

function CallWithOperands(Builtin: TBuiltin; const Arguments: array of PExpression): PExpression;
const
  Steps: array[biInc..biDec] of TOperator = (opInc, opDec);
  Members: array[biInclude..biExclude] of TPrimitive = (prInclude, prExclude);
begin
  case Builtin of
    biOrd..biRound: Result := Arithmetic(Builtin, AsValue(Arguments[0]));
    biPi: Result := RealLiteral('3.14159265358979323846264338327950288');
    biAssigned: Result := IsAssigned(Arguments[0]);
    biSeg: Result := NewOrdinal(0, Context.SmallIntType);
    biPtr: Result := Resized(Convert(Arguments[1], Context.SizeIntType), Context.PointerType);
    biAligned, biUnaligned: Result := AsValue(Arguments[0]);
    biInc, biDec:
      if High(Arguments) = 0 then
        Result := Perform(Increment(Steps[Builtin], Arguments[0], nil))
      else
        Result := Perform(Increment(Steps[Builtin], Arguments[0], Arguments[1]));
    biInclude, biExclude: Result := ChangeMember(Members[Builtin], Arguments[0], Arguments[1]);
    biAssert: Result := Assertion(Arguments);
  else
    Result := CallOnCollection(Builtin, Arguments);
  end;
end;

function AddressOfArgument(Argument: PNode): PExpression;
begin
  Result := AsValue(TakeAddress(opAddress, CheckDesignator(Argument)));
  Result := Convert(Result, Context.PointerType);
end;

function CallBuiltin(Callee: PExpression; Arguments: PNode): PExpression;
var
  Builtin: TBuiltin;
  WasInValue: Boolean;
begin
  Builtin := TBuiltinSymbol(Callee^.Symbol).Builtin;
  Here.Position := Callee^.Position;
  if not TakesCount(Builtin, CountOf(Arguments)) then
    Exit(WrongName('wrong number of arguments for ', Callee^.Symbol, ''));
  WasInValue := Here.InValue;
  Here.InValue := True;
  case Builtin of
    biSizeOf..biIsManagedType: Result := Inquire(Builtin, Arguments);
    biAddr: Result := AddressOfArgument(Arguments);
    biOfs: Result := Resized(AddressOfArgument(Arguments), Context.SizeUIntType);
    biNew: Result := CheckNew(Arguments);
    biDispose: Result := CheckDispose(Arguments);
    biExit: Result := Perform(CheckExit(Arguments));
    biBreak: Result := Perform(CheckLoopJump(skBreak));
    biContinue: Result := Perform(CheckLoopJump(skContinue));
    biFail: Result := Perform(CheckFail);
    biWrite..biVal: Result := CheckTransfer(Builtin, Arguments);
  else
    Result := CheckArguments(Arguments);
    if IsWrong(Result) then
      Result := Invalid
    else
      Result := CallWithOperands(Builtin, Result^.Operands^[0..Result^.Count - 1]);
  end;
  Here.InValue := WasInValue;
end;

end.
