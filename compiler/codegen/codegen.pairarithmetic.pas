{ The operations on an i64, written on its two halves.

  A carry is a comparison, and a shift by a variable count chooses its result, so no operation needs flags or a branch.
  Everything is folded as it is written, which makes short work of a half that is a constant. }
unit Codegen.PairArithmetic;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Rewriter, IR.Instructions, IR.Opcodes;

type
  TPair = record
    Lower, Upper: TValue;
  end;

  TPairArithmetic = class(TRewriter)
  private
    function Carry(Left, Right: TValue): TValue;
    function WideProduct(Left, Right: TValue): TPair;
    function Funnel(Op: TOpcode; Main, Other, Count: TValue): TValue;
    function Chosen(Condition: TValue; const IfTrue, IfFalse: TPair): TPair;
    function UnsignedUpperProduct(const Left, Right: TPair): TPair;
  protected
    function Extended32(Value: TValue; Signed: Boolean): TPair;
    function ConstantPair(Bits: Int64): TPair;
    { Whether the upper half only extends the lower. }
    function IsNarrow(const Pair: TPair; Signed: Boolean): Boolean;
    function Sum(const Left, Right: TPair): TPair;
    function Difference(const Left, Right: TPair): TPair;
    function Bitwise(Op: TOpcode; const Left, Right: TPair): TPair;
    function Product(const Left, Right: TPair): TPair;
    function UpperProduct(const Left, Right: TPair; Signed: Boolean): TPair;
    function Shifted(Op: TOpcode; const Pair: TPair; Count: TValue): TPair;
    function Rotated(Op: TOpcode; const Pair: TPair; Count: TValue): TPair;
    function FoundBit(Op: TOpcode; const Pair: TPair): TPair;
    function Selected(Condition: TValue; const IfTrue, IfFalse: TPair): TPair;
    function Compared(Condition: TCondition; const Left, Right: TPair): TValue;
  end;

function MakePair(Lower, Upper: TValue): TPair;

implementation

function MakePair(Lower, Upper: TValue): TPair;
begin
  Result.Lower := Lower;
  Result.Upper := Upper;
end;

function TPairArithmetic.Extended32(Value: TValue; Signed: Boolean): TPair;
begin
  if Signed then
    Result := MakePair(Value, WithConstant(opShiftRightSigned, Value, 31))
  else
    Result := MakePair(Value, Constant(vtI32, 0));
end;

function TPairArithmetic.ConstantPair(Bits: Int64): TPair;
begin
  Result.Lower := Constant(vtI32, Bits);
  Result.Upper := Constant(vtI32, Bits shr 32);
end;

function TPairArithmetic.IsNarrow(const Pair: TPair; Signed: Boolean): Boolean;
var
  Upper: PInstruction;
begin
  if not Signed then
    Exit(Routine.IsConstantOf(Pair.Upper, 0));
  if Routine.IsConstant(Pair.Lower) then
    Exit(Routine.IsConstantOf(Pair.Upper, -Ord(Routine.At(Pair.Lower)^.Bits < 0)));
  Upper := Routine.At(Pair.Upper);
  Result := (Upper^.Op = opShiftRightSigned) and (Upper^.A = Pair.Lower) and Routine.IsConstantOf(Upper^.B, 31);
end;

{ Whether Left is below Right. }
function TPairArithmetic.Carry(Left, Right: TValue): TValue;
begin
  if Routine.IsConstantOf(Right, 0) then
    Result := Right
  else
    Result := Compare(cdBelow, Left, Right);
end;

{ The carry is added last, where a CPU with flags can see it. }
function TPairArithmetic.Sum(const Left, Right: TPair): TPair;
var
  Lower, Upper: TValue;
begin
  Lower := Binary(opAdd, Left.Lower, Right.Lower);
  Upper := Binary(opAdd, Left.Upper, Right.Upper);
  Result := MakePair(Lower, Binary(opAdd, Upper, Carry(Lower, Right.Lower)));
end;

function TPairArithmetic.Difference(const Left, Right: TPair): TPair;
var
  Lower, Upper: TValue;
begin
  Upper := Binary(opSubtract, Left.Upper, Right.Upper);
  Upper := Binary(opSubtract, Upper, Carry(Left.Lower, Right.Lower));
  Lower := Binary(opSubtract, Left.Lower, Right.Lower);
  Result := MakePair(Lower, Upper);
end;

function TPairArithmetic.Bitwise(Op: TOpcode; const Left, Right: TPair): TPair;
var
  Lower: TValue;
begin
  Lower := Binary(Op, Left.Lower, Right.Lower);
  Result := MakePair(Lower, Binary(Op, Left.Upper, Right.Upper));
end;

function TPairArithmetic.WideProduct(Left, Right: TValue): TPair;
begin
  Result.Lower := Binary(opMultiply, Left, Right);
  Result.Upper := Binary(opMultiplyHighUnsigned, Left, Right);
end;

function TPairArithmetic.Product(const Left, Right: TPair): TPair;
var
  Lower, Upper: TValue;
begin
  Lower := Binary(opMultiply, Left.Lower, Right.Lower);
  if IsNarrow(Left, True) and IsNarrow(Right, True) then
    Exit(MakePair(Lower, Binary(opMultiplyHighSigned, Left.Lower, Right.Lower)));
  Upper := Binary(opMultiplyHighUnsigned, Left.Lower, Right.Lower);
  Upper := Binary(opAdd, Upper, Binary(opMultiply, Left.Lower, Right.Upper));
  Result := MakePair(Lower, Binary(opAdd, Upper, Binary(opMultiply, Left.Upper, Right.Lower)));
end;

{ No step can overflow: a product of two halves has room for two more halves. }
function TPairArithmetic.UnsignedUpperProduct(const Left, Right: TPair): TPair;
var
  Lowest, First, Second, Top: TPair;
begin
  Lowest := Extended32(Binary(opMultiplyHighUnsigned, Left.Lower, Right.Lower), False);
  First := Sum(WideProduct(Left.Upper, Right.Lower), Lowest);
  Second := WideProduct(Left.Lower, Right.Upper);
  Second := Sum(Second, Extended32(First.Lower, False));
  Top := WideProduct(Left.Upper, Right.Upper);
  Top := Sum(Top, Extended32(First.Upper, False));
  Result := Sum(Top, Extended32(Second.Upper, False));
end;

{ Read without its sign, a negative factor is too large by 2^64, and so the upper half by the other factor. }
function TPairArithmetic.UpperProduct(const Left, Right: TPair; Signed: Boolean): TPair;
var
  Top: TPair;
  Sign: TValue;
begin
  Top := UnsignedUpperProduct(Left, Right);
  if not Signed then
    Exit(Top);
  Sign := WithConstant(opShiftRightSigned, Left.Upper, 31);
  Top := Difference(Top, Bitwise(opAnd, Right, MakePair(Sign, Sign)));
  Sign := WithConstant(opShiftRightSigned, Right.Upper, 31);
  Result := Difference(Top, Bitwise(opAnd, Left, MakePair(Sign, Sign)));
end;

{ Main shifted without its sign, with bits of Other moving in. They go in two steps, so that a count of zero works. }
function TPairArithmetic.Funnel(Op: TOpcode; Main, Other, Count: TValue): TValue;
const
  Opposites: array[opShiftLeft..opShiftRightUnsigned] of TOpcode = (opShiftRightUnsigned, opShiftLeft);
begin
  Other := WithConstant(Opposites[Op], Other, 1);
  Other := Binary(Opposites[Op], Other, Unary(opNot, Count));
  Result := Binary(opOr, Binary(Op, Main, Count), Other);
end;

function TPairArithmetic.Selected(Condition: TValue; const IfTrue, IfFalse: TPair): TPair;
var
  Lower: TValue;
begin
  Lower := Select(Condition, IfTrue.Lower, IfFalse.Lower);
  Result := MakePair(Lower, Select(Condition, IfTrue.Upper, IfFalse.Upper));
end;

{ By whether a shift count reaches into the other half. }
function TPairArithmetic.Chosen(Condition: TValue; const IfTrue, IfFalse: TPair): TPair;
begin
  Result := Selected(WithConstant(opAnd, Condition, 32), IfTrue, IfFalse);
end;

function TPairArithmetic.Shifted(Op: TOpcode; const Pair: TPair; Count: TValue): TPair;
var
  Short, Long: TPair;
begin
  if Op = opShiftLeft then
  begin
    Short.Upper := Funnel(Op, Pair.Upper, Pair.Lower, Count);
    Short.Lower := Binary(Op, Pair.Lower, Count);
    Long := MakePair(Constant(vtI32, 0), Short.Lower);
  end
  else
  begin
    Short.Lower := Funnel(opShiftRightUnsigned, Pair.Lower, Pair.Upper, Count);
    Short.Upper := Binary(Op, Pair.Upper, Count);
    Long := MakePair(Short.Upper, Extended32(Pair.Upper, Op = opShiftRightSigned).Upper);
  end;
  Result := Chosen(Count, Long, Short);
end;

function TPairArithmetic.Rotated(Op: TOpcode; const Pair: TPair; Count: TValue): TPair;
const
  Directions: array[opRotateLeft..opRotateRight] of TOpcode = (opShiftLeft, opShiftRightUnsigned);
var
  Turned: TPair;
begin
  Turned := Chosen(Count, MakePair(Pair.Upper, Pair.Lower), Pair);
  Result.Lower := Funnel(Directions[Op], Turned.Lower, Turned.Upper, Count);
  Result.Upper := Funnel(Directions[Op], Turned.Upper, Turned.Lower, Count);
end;

function TPairArithmetic.FoundBit(Op: TOpcode; const Pair: TPair): TPair;
var
  IsUpper, Found: TValue;
begin
  if Routine.IsConstantOf(Pair.Upper, 0) then
    IsUpper := Pair.Upper
  else if Op = opLowestBit then
    IsUpper := CompareWith(cdEqual, Pair.Lower, 0)
  else
    IsUpper := CompareWith(cdNotEqual, Pair.Upper, 0);
  Found := Unary(Op, Select(IsUpper, Pair.Upper, Pair.Lower));
  Result := Extended32(Binary(opAdd, Found, WithConstant(opShiftLeft, IsUpper, 5)), False);
end;

function TPairArithmetic.Compared(Condition: TCondition; const Left, Right: TPair): TValue;
var
  Differing: TPair;
  Lower, Upper: TValue;
begin
  if IsNarrow(Left, True) and IsNarrow(Right, True) then
    Exit(Compare(Condition, Left.Lower, Right.Lower));
  if Condition in [cdEqual, cdNotEqual] then
  begin
    Differing := Bitwise(opXor, Left, Right);
    Exit(CompareWith(Condition, Binary(opOr, Differing.Lower, Differing.Upper), 0));
  end;
  { Where the lower half of the bound is the least or the greatest there is, the upper halves decide. }
  if Routine.IsConstantOf(Right.Lower, -Ord(UnsignedConditions[Condition] in [cdBelowOrEqual, cdAbove])) then
    Exit(Compare(Condition, Left.Upper, Right.Upper));
  Lower := Compare(UnsignedConditions[Condition], Left.Lower, Right.Lower);
  Upper := Compare(Condition, Left.Upper, Right.Upper);
  Result := Select(Compare(cdEqual, Left.Upper, Right.Upper), Lower, Upper);
end;

end.
