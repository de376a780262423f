{ Lowers expressions.

  A long chain such as `a + b + c` leans left, and is walked with a stack rather than by recursion. A condition is
  lowered straight to branches. A value of type void is NoValue. }
unit C.Values;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, C.Places, C.Tree, C.Types, C.Vectors;

type
  TValueLowering = class(TVectorLowering)
  private
    Spine: TExpressions;
    Previous: TValue;
    function LowerChain(Expression: PExpression): TValue;
    procedure BranchOnLogical(Test: PExpression; IfTrue, IfFalse: TBlock; Flags: Byte);
    function LowerLogical(Expression: PExpression): TValue;
    function LowerConditional(Expression: PExpression; IsUsed: Boolean): TValue;
    function NewValue(Assignment: PExpression; Old, Operand: TValue): TValue;
    function LowerAtomicAssignment(Assignment: PExpression; const Spot: TPlace; Operand: TValue): TValue;
    function LowerAssignment(Assignment: PExpression): TValue;
  protected
    function LowerCall(Expression: PExpression; IsUsed: Boolean): TValue; virtual; abstract;
    function LowerPrimitive(Expression: PExpression): TValue; virtual; abstract;
    function LowerBlock(Statement: PStatement): TValue; virtual; abstract;
    { What stands for a value of this type in a variable. }
    function CarrierOf(Typ: TType): TValueType;
    procedure InitializeLocal(Symbol: TSymbol);
    function PlaceOf(Expression: PExpression): TPlace;
    function Lower(Expression: PExpression): TValue;
    procedure Discard(Expression: PExpression);
    procedure BranchOn(Test: PExpression; IfTrue, IfFalse: TBlock; Flags: Byte = 0);
  end;

implementation

uses Base.Diagnostics, C.Constants, C.Tokens;

function TValueLowering.CarrierOf(Typ: TType): TValueType;
begin
  Result := Typ.ValueType;
  if Result = vtVoid then
    Result := PointerType;
end;

function TValueLowering.LowerChain(Expression: PExpression): TValue;
var
  First: Integer;
begin
  First := Spine.Count;
  while (Expression^.Kind = ekBinary) or (Expression^.Kind = ekConvert) and (Expression^.Typ.Kind <> tyVoid) do
  begin
    Spine.Add(Expression);
    Expression := Expression^.Left;
  end;
  Result := Lower(Expression);
  while Spine.Count > First do
  begin
    Expression := Spine.Pop;
    if Expression^.Kind = ekConvert then
      Result := Converted(Result, Expression^.Left^.Typ, Expression^.Typ)
    else
      Result := Operate(Expression, Result, Lower(Expression^.Right));
  end;
end;

procedure TValueLowering.BranchOnLogical(Test: PExpression; IfTrue, IfFalse: TBlock; Flags: Byte);
var
  First: Integer;
  Operation: TTokenKind;
  Next: TBlock;
begin
  First := Spine.Count;
  Operation := Test^.Operation;
  while (Test^.Kind = ekLogical) and (Test^.Operation = Operation) do
  begin
    Spine.Add(Test^.Right);
    Test := Test^.Left;
  end;
  while Spine.Count > First do
  begin
    Next := NewBlock;
    if Operation = tkAnd then
      BranchOn(Test, Next, IfFalse, Flags and ifLikely)
    else
      BranchOn(Test, IfTrue, Next, Flags and ifUnlikely);
    Enter(Next);
    Test := Spine.Pop;
  end;
  BranchOn(Test, IfTrue, IfFalse, Flags);
end;

{ Whether the expression is zero exactly when its Left is. }
function KeepsTruth(Test: PExpression): Boolean;
begin
  Result := (Test^.Kind = ekConvert) and ((Test^.Typ.Kind = tyBool) or (Test^.Typ.Size >= Test^.Left^.Typ.Size)
    and not (Test^.Left^.Typ.Kind in FloatKinds + [tyComplex, tyVector]));
end;

procedure TValueLowering.BranchOn(Test: PExpression; IfTrue, IfFalse: TBlock; Flags: Byte);
const
  Hints: array[Boolean] of Byte = (ifUnlikely, ifLikely);
begin
  while KeepsTruth(Test) do
    Test := Test^.Left;
  if Test^.Kind = ekLogical then
    BranchOnLogical(Test, IfTrue, IfFalse, Flags)
  else if (Test^.Kind = ekPrimitive) and (Test^.Primitive = prExpect) and (Test^.Argument(1)^.Kind = ekInteger) then
    BranchOn(Test^.Argument(0), IfTrue, IfFalse, Hints[IsTrue(Test^.Argument(1))])
  else if (Test^.Kind <> ekBinary) or not (Test^.Operation in [tkEqual, tkNotEqual])
    or (Test^.Right^.Kind <> ekInteger) or IsTrue(Test^.Right) or (Test^.Left^.Kind = ekBinary) then
    Branch(Truthful(Lower(Test), Test^.Typ), IfTrue, IfFalse, Flags)
  else if Test^.Operation = tkNotEqual then
    BranchOn(Test^.Left, IfTrue, IfFalse, Flags)
  else
    BranchOn(Test^.Left, IfFalse, IfTrue, (ifLikely + ifUnlikely - Flags) * Ord(Flags <> 0));
end;

function TValueLowering.LowerLogical(Expression: PExpression): TValue;
var
  Arms: array[Boolean] of TBlock;
  Done: TBlock;
  Outcome: TVariable;
  Holds: Boolean;
begin
  Outcome := NewVariable(vtI32);
  Arms[True] := NewBlock;
  Arms[False] := NewBlock;
  Done := NewBlock;
  BranchOn(Expression, Arms[True], Arms[False]);
  for Holds := True downto False do
  begin
    Enter(Arms[Holds]);
    WriteVariable(Outcome, Truth(Holds));
    Jump(Done);
  end;
  Enter(Done);
  Result := ReadVariable(Outcome);
end;

function TValueLowering.LowerConditional(Expression: PExpression; IsUsed: Boolean): TValue;
var
  IfTrue, IfFalse, Done: TBlock;
  Outcome: TVariable;

  procedure Give(Arm: PExpression);
  begin
    if IsUsed then
      WriteVariable(Outcome, Lower(Arm))
    else
      Discard(Arm);
    Jump(Done);
  end;

begin
  Outcome := NewVariable(CarrierOf(Expression^.Typ));
  Done := NewBlock;
  repeat
    IfTrue := NewBlock;
    IfFalse := NewBlock;
    if Expression^.Right = nil then
    begin
      Result := Lower(Expression^.Left);
      Branch(Truthful(Result, Expression^.Left^.Typ), IfTrue, IfFalse);
      Enter(IfTrue);
      if IsUsed then
        WriteVariable(Outcome, Converted(Result, Expression^.Left^.Typ, Expression^.Typ));
      Jump(Done);
    end
    else
    begin
      BranchOn(Expression^.Left, IfTrue, IfFalse);
      Enter(IfTrue);
      Give(Expression^.Right);
    end;
    Enter(IfFalse);
    Expression := Expression^.Other;
  until Expression^.Kind <> ekConditional;
  Give(Expression);
  Enter(Done);
  Result := ReadVariable(Outcome);
end;

{ The operation of a compound assignment, under any conversion of its outcome. }
function OperationOf(Assignment: PExpression): PExpression;
begin
  Result := Assignment^.Right;
  while Result^.Kind = ekConvert do
    Result := Result^.Left;
end;

function TValueLowering.NewValue(Assignment: PExpression; Old, Operand: TValue): TValue;
var
  Operation: PExpression;
begin
  if not (efReads in Assignment^.Flags) then
    Exit(Operand);
  Operation := OperationOf(Assignment);
  Previous := Old;
  Result := Converted(Operate(Operation, Lower(Operation^.Left), Operand), Operation^.Typ, Assignment^.Typ);
end;

function TValueLowering.LowerAtomicAssignment(Assignment: PExpression; const Spot: TPlace; Operand: TValue): TValue;
var
  Old, Succeeded: TValue;
  Seen: TVariable;
  Again, Done: TBlock;
begin
  if (Spot.Typ.Size >= 4) and (Spot.Typ.ValueType in IntegerTypes) and (Routine.TypeOf(Operand) = Spot.Typ.ValueType)
    and (not (efReads in Assignment^.Flags) or (OperationOf(Assignment)^.Operation in [tkPlus, tkMinus])) then
  begin
    if not (efReads in Assignment^.Flags) then
      Old := Intrinsic(inAtomicExchange, Spot.Typ.ValueType, [Spot.Address, Operand])
    else if OperationOf(Assignment)^.Operation = tkPlus then
      Old := Intrinsic(inAtomicAdd, Spot.Typ.ValueType, [Spot.Address, Operand])
    else
      Old := Intrinsic(inAtomicAdd, Spot.Typ.ValueType, [Spot.Address, Unary(opNegate, Operand)]);
    Result := NewValue(Assignment, Old, Operand);
  end
  else
  begin
    Seen := NewVariable(CarrierOf(Spot.Typ));
    WriteVariable(Seen, Read(Spot));
    Again := NewBlock;
    Done := NewBlock;
    Enter(Again);
    Old := ReadVariable(Seen);
    Result := NewValue(Assignment, Old, Operand);
    WriteVariable(Seen, CompareExchange(Spot, Old, Result, Succeeded));
    Branch(Succeeded, Done, Again, ifLikely);
    Enter(Done);
  end;
  if efGivesPrevious in Assignment^.Flags then
    Result := Old;
end;

{ As with gcc, the right side comes before the place, unless it is a bare call. }
function TValueLowering.LowerAssignment(Assignment: PExpression): TValue;
var
  Spot: TPlace;
  Operand, Old: TValue;
begin
  if Assignment^.Right^.Kind = ekCall then
    Spot := PlaceOf(Assignment^.Left);
  if efReads in Assignment^.Flags then
    Operand := Lower(OperationOf(Assignment)^.Right)
  else
    Operand := Lower(Assignment^.Right);
  if Assignment^.Right^.Kind <> ekCall then
    Spot := PlaceOf(Assignment^.Left);
  if Spot.Typ.Qualifiers and quAtomic <> 0 then
    Exit(LowerAtomicAssignment(Assignment, Spot, Operand));
  Old := NoValue;
  if Assignment^.Flags * [efReads, efGivesPrevious] <> [] then
    Old := Read(Spot);
  Result := NewValue(Assignment, Old, Operand);
  Write(Spot, Result);
  if efGivesPrevious in Assignment^.Flags then
    Result := Old
  else if Spot.BitField <> nil then
    Result := Narrowed(Result, Spot.Typ, Spot.BitField);
end;

procedure TValueLowering.InitializeLocal(Symbol: TSymbol);
var
  Whole, Part: TPlace;
  Initial: PInitial;
  Size: Int64;
begin
  Whole := PlaceOfSymbol(Symbol);
  Initial := Symbol.Initial;
  if (Symbol.Typ.ValueType <> vtVoid) and (Initial = nil) then
    Write(Whole, Constant(Symbol.Typ.ValueType, 0))
  else if (Initial = nil) or (Initial^.Typ.Size < Symbol.Typ.Size) or (Initial^.BitField <> nil) then
    ZeroMemory(Whole.Address, Symbol.Typ.Size);
  while Initial <> nil do
  begin
    Part := Whole;
    Part.Typ := Initial^.Typ;
    Part.BitField := Initial^.BitField;
    Part.Address := Displaced(Whole.Address, Initial^.Offset);
    if (Initial^.Offset or AlignmentOf(Symbol)) mod Part.Typ.Alignment <> 0 then
      Part.Typ := Realigned(Part.Typ, 1);
    Size := Part.Typ.Size;
    if Initial^.Value = nil then
      ZeroMemory(Part.Address, Size)
    else if Initial^.Offset + Size * Ord(Part.BitField = nil) > Symbol.Typ.Size then
      Error(Initial^.Value^.Position, 'only a static object can have values for an array without a length')
    else if Part.Typ.Kind <> tyArray then
      Write(Part, Lower(Initial^.Value))
    else
    begin
      if Size > Initial^.Value^.Typ.Size then
        Size := Initial^.Value^.Typ.Size;
      CopyMemory(Part.Address, Lower(Initial^.Value), Size);
      ZeroMemory(Displaced(Part.Address, Size), Part.Typ.Size - Size);
    end;
    Initial := Initial^.Next;
  end;
end;

{ Whether the place is, or is part of, a member that packing may have moved. }
function IsPacked(Place: PExpression): Boolean;
begin
  while Place^.Kind in [ekMember, ekDereference] do
  begin
    if (Place^.Kind = ekMember) and (Place^.Member.IsPacked or (Place^.Left^.Typ.Alignment < Place^.Typ.Alignment)) then
      Exit(True);
    Place := Place^.Left;
    while Place^.Kind = ekBinary do
      Place := Place^.Left;
    if Place^.Kind = ekAddress then
      Place := Place^.Left
    else if Place^.Typ.Kind = tyPointer then
      Break;
  end;
  Result := False;
end;

function TValueLowering.PlaceOf(Expression: PExpression): TPlace;
begin
  case Expression^.Kind of
    ekSymbol, ekLiteral:
      begin
        if Expression^.Kind = ekLiteral then
          InitializeLocal(Expression^.Symbol);
        Result := PlaceOfSymbol(Expression^.Symbol);
      end;
    ekDereference: Result := InMemory(Expression^.Typ, Lower(Expression^.Left));
    ekMember:
      begin
        Result := InMemory(Expression^.Typ, Displaced(PlaceOf(Expression^.Left).Address, Expression^.Member.Offset));
        if IsBitField(Expression) then
          Result.BitField := Expression^.Member;
      end;
  else
    Result := InMemory(Expression^.Typ, Lower(Expression));
  end;
  if Catalog.Module.Machine.NeedsAlignment and IsPacked(Expression) then
    Result.Typ := Realigned(Result.Typ, 1);
end;

procedure TValueLowering.Discard(Expression: PExpression);
var
  First: Integer;
begin
  First := Spine.Count;
  Spine.Add(Expression);
  while Spine.Count > First do
  begin
    Expression := Spine.Pop;
    if Expression^.Kind = ekComma then
      Spine.Add(Expression^.Right);
    if Expression^.Kind in [ekComma, ekConvert] then
      Spine.Add(Expression^.Left)
    else if Expression^.Kind = ekCall then
      LowerCall(Expression, False)
    else if Expression^.Kind = ekConditional then
      LowerConditional(Expression, False)
    else
      Lower(Expression);
  end;
end;

function TValueLowering.Lower(Expression: PExpression): TValue;
begin
  Result := NoValue;
  case Expression^.Kind of
    ekInteger, ekFloat: Result := NumberOf(Expression^.Typ, Expression^.Bits, Expression^.Top);
    ekComplex:
      begin
        Result := Lower(Expression^.Left);
        Result := NewComplex(Expression^.Typ, Result, Lower(Expression^.Right));
      end;
    ekSymbol..ekLiteral: Result := Read(PlaceOf(Expression));
    ekAddress: Result := PlaceOf(Expression^.Left).Address;
    ekConvert, ekBinary:
      if Expression^.Typ.Kind = tyVoid then
        Discard(Expression^.Left)
      else
        Result := LowerChain(Expression);
    ekUnary: Result := Negated(Expression^.Operation, Expression^.Typ, Lower(Expression^.Left));
    ekLogical: Result := LowerLogical(Expression);
    ekComma:
      begin
        Discard(Expression^.Left);
        Result := Lower(Expression^.Right);
      end;
    ekConditional: Result := LowerConditional(Expression, Expression^.Typ.Kind <> tyVoid);
    ekAssign: Result := LowerAssignment(Expression);
    ekPrevious: Result := Previous;
    ekCall: Result := LowerCall(Expression, True);
    ekPrimitive: Result := LowerPrimitive(Expression);
    ekStatements: Result := LowerBlock(Expression^.Statement);
  end;
end;

end.
