{ Lowers calls and the primitives.

  Arguments are evaluated from the last to the first, as gcc does on x86. A few functions of the C library are done in
  place, unless the program defines its own. }
unit C.Calls;

{$mode objfpc}{$H+}

interface

uses IR.Calls, IR.Instructions, C.Tree, C.Types, C.Values;

type
  TCallLowering = class(TValueLowering)
  private
    Arguments: TValues;
    function LowerArguments(Expression: PExpression): Integer;
    function CallWith(Expression: PExpression; Callee: TValue; First: Integer): TValue;
    function LowerSquareRoot(Expression: PExpression; First: Integer): TValue;
    function LowerInPlace(Expression: PExpression; First: Integer): TValue;
    function TryExchange(Typ: TType; Address, Expected, Desired: TValue): TValue;
  protected
    { For the function's own signature, and for the call in hand. }
    OwnPlan, Plan: TCallPlan;
    function Allocate(Size: TValue): TValue;
    function LowerCall(Expression: PExpression; IsUsed: Boolean): TValue; override;
    function LowerPrimitive(Expression: PExpression): TValue; override;
  end;

implementation

uses Base.Names, IR.Opcodes, C.Catalog, C.Layouts, C.Places;

{ Returns where the values start in Arguments. }
function TCallLowering.LowerArguments(Expression: PExpression): Integer;
var
  Index: Integer;
  Value: TValue;
begin
  Result := Arguments.Count;
  Arguments.Resize(Result + Expression^.Bits + 1);
  for Index := Expression^.Bits - 1 downto 0 do
  begin
    Value := Lower(Expression^.Argument(Index));
    Arguments[Result + Index] := Value;
  end;
end;

{ Others' code need not extend a narrow result. }
function TCallLowering.CallWith(Expression: PExpression; Callee: TValue; First: Integer): TValue;
var
  Signature: TType;
  Index: Integer;
begin
  Signature := Expression^.Left^.Typ.Base;
  Plan.Start(ShapeOf(Signature.Base), Signature.IsVariadic);
  for Index := 0 to Expression^.Bits - 1 do
    Plan.Add(ShapeOf(Expression^.Argument(Index)^.Typ),
      not Signature.IsVariadic or (Index < Length(Signature.Parameters)));
  Result := Plan.Call(Self, Callee, Arguments.Items[First..Arguments.Count - 1],
    ifVariadic * Ord(Signature.IsVariadic or not Signature.HasPrototype
    and not Catalog.Module.Machine.Convention.PairsSingles));
  if Signature.Base.Size = 0 then
    Result := PointerConstant(0);
  Result := Narrowed(Result, Signature.Base);
end;

{ The library is still called for a negative number, since it sets errno. }
function TCallLowering.LowerSquareRoot(Expression: PExpression; First: Integer): TValue;
var
  Outcome: TVariable;
  Usual, Negative, Done: TBlock;
begin
  Outcome := NewVariable(Expression^.Typ.ValueType);
  Usual := NewBlock;
  Negative := NewBlock;
  Done := NewBlock;
  Branch(CompareWith(cdLess, Arguments[First], 0), Negative, Usual, ifUnlikely);
  Enter(Usual);
  WriteVariable(Outcome, Unary(opSquareRoot, Arguments[First]));
  Jump(Done);
  Enter(Negative);
  WriteVariable(Outcome, CallWith(Expression, Lower(Expression^.Left), First));
  Enter(Done);
  Result := ReadVariable(Outcome);
end;

{ Gives NoValue if the function must be called. }
function TCallLowering.LowerInPlace(Expression: PExpression; First: Integer): TValue;
const
  LargestInPlace = 256;
var
  Value: TValue;
  Size: Int64;
begin
  Result := NoValue;
  Value := Arguments[First];
  if (Expression^.Bits = 1) and (Expression^.Typ.Kind = tyPointer) and (Expression^.Argument(0)^.Typ.Kind <= tyLongLong)
    and (Spelling(CalleeOf(Expression).LinkName) = 'alloca') then
    Exit(Allocate(Converted(Value, Expression^.Argument(0)^.Typ, Catalog.Types.SizeType)));
  if (Expression^.Bits = 1) and (Expression^.Argument(0)^.Typ.Kind = tyComplex)
    and (Expression^.Typ = RealType(Expression^.Argument(0)^.Typ)) then
    case Spelling(CalleeOf(Expression).LinkName) of
      'creal', 'crealf', 'creall': Exit(PartOf(Value, Expression^.Argument(0)^.Typ, 0));
      'cimag', 'cimagf', 'cimagl': Exit(PartOf(Value, Expression^.Argument(0)^.Typ, 1));
    end;
  if (Expression^.Bits = 0) or (Routine.TypeOf(Value) <> Expression^.Typ.ValueType) then
    Exit;
  Size := -1;
  if (Expression^.Bits = 3) and (Expression^.Argument(2)^.Kind = ekInteger) and (Expression^.Typ.Kind = tyPointer)
    and (Expression^.Argument(2)^.Bits <= LargestInPlace) then
    Size := Expression^.Argument(2)^.Bits;
  case Spelling(CalleeOf(Expression).LinkName) of
    'sqrt', 'sqrtf':
      if (Expression^.Typ.Kind in FloatKinds) and not Catalog.Module.Machine.IsSoftFloat then
        Result := LowerSquareRoot(Expression, First);
    'fabs', 'fabsf', 'fabsl':
      if Expression^.Typ.Kind in FloatKinds then
        Result := Unary(opFloatAbsolute, Value);
    'abs', 'labs', 'llabs':
      if Expression^.Typ.IsSigned then
        Result := Select(CompareWith(cdLess, Value, 0), Unary(opNegate, Value), Value);
    'memcpy':
      if (Size >= 0) and (Expression^.Argument(1)^.Typ.Kind = tyPointer) then
      begin
        CopyMemory(Value, Arguments[First + 1], Size);
        Result := Value;
      end;
    'memset':
      if (Size >= 0) and Routine.IsConstantOf(Arguments[First + 1], 0) then
      begin
        ZeroMemory(Value, Size);
        Result := Value;
      end;
  end;
end;

function TCallLowering.LowerCall(Expression: PExpression; IsUsed: Boolean): TValue;
var
  Symbol: TSymbol;
  Callee: TValue;
  First: Integer;
begin
  Symbol := CalleeOf(Expression);
  if Symbol <> nil then
    Symbol := Catalog.DefinitionOf(Symbol);
  if IsUsed and (Symbol <> nil) and Catalog.TrapsMissingResults
    and (Symbol.Flags * [sfMissesResult, sfWeak] = [sfMissesResult]) then
    Callee := Routine.GlobalAddress(Catalog.CheckedTwin(Symbol))
  else
    Callee := Lower(Expression^.Left);
  First := LowerArguments(Expression);
  Result := NoValue;
  if (Symbol <> nil) and not (sfDefined in Symbol.Flags) then
    Result := LowerInPlace(Expression, First);
  if Result = NoValue then
    Result := CallWith(Expression, Callee, First);
  Arguments.Count := First;
  if (Symbol <> nil) and (sfNoReturn in Symbol.Flags + CalleeOf(Expression).Flags) then
    Unreachable;
end;

function TCallLowering.Allocate(Size: TValue): TValue;
begin
  Result := Intrinsic(inAllocateStack, PointerType, [AlignedUp(Size, 16)]);
end;

{ Expected is an address, which gets what the object held if that was something else. }
function TCallLowering.TryExchange(Typ: TType; Address, Expected, Desired: TValue): TValue;
var
  Found: TValue;
  Failed, Done: TBlock;
begin
  Found := CompareExchange(InMemory(Typ, Address), Read(InMemory(Typ, Expected)), Desired, Result);
  Failed := NewBlock;
  Done := NewBlock;
  Branch(Result, Done, Failed);
  Enter(Failed);
  Write(InMemory(Typ, Expected), Found);
  Enter(Done);
end;

function TCallLowering.LowerPrimitive(Expression: PExpression): TValue;
const
  Opcodes: array[prSwapBytes..prAbsolute] of TOpcode = (opSwapBytes, opLowestBit, opHighestBit,
    opMultiplyHighUnsigned, opFloatAbsolute);
var
  First: Integer;
  Value, Ignored: TValue;
begin
  First := LowerArguments(Expression);
  Value := Arguments[First];
  Result := NoValue;
  case Expression^.Primitive of
    prExpect: Result := Value;
    prUnreachable: Unreachable;
    prTrap:
      begin
        Call(vtVoid, GlobalValue(Helper(Enclosing.Owner, 'trap')), []);
        Unreachable;
      end;
    prAllocate: Result := Allocate(Value);
    prStartArguments: OwnPlan.StartList(Self, Value);
    prNextArgument: Result := Read(InMemory(Expression^.Typ, Plan.NextArgument(Self, Value, ShapeOf(Expression^.Typ))));
    prCountBits: Result := Call(vtI64, GlobalValue(Helper(Enclosing.Owner, 'population')), [Value]);
    prMultiplyHigh: Result := Binary(opMultiplyHighUnsigned, Value, Arguments[First + 1]);
    prCompareExchange:
      Result := CompareExchange(InMemory(Expression^.Typ, Value), Arguments[First + 1], Arguments[First + 2], Ignored);
    prTryExchange:
      Result := TryExchange(Expression^.Argument(2)^.Typ, Value, Arguments[First + 1], Arguments[First + 2]);
    prFence: Intrinsic(inFence, vtVoid, []);
    prFrameAddress: Result := Intrinsic(inFrameAddress, PointerType, []);
    prReturnAddress: Result := Intrinsic(inReturnAddress, PointerType, []);
    prSystemCall: Result := Intrinsic(inSystemCall, PointerType, Arguments.Items[First..Arguments.Count - 2]);
  else
    if IsQuadruple(Expression^.Typ) then
      Result := Compute(Expression^.Typ, 'quadruple_absolute', [Value])
    else
      Result := Unary(Opcodes[Expression^.Primitive], Value);
  end;
  Arguments.Count := First;
end;

end.
