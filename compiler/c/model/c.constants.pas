{ Folds one node whose operands are constants, and finds what the linker can compute: a symbol plus an offset. }
unit C.Constants;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.SoftFloat, Base.Wide, C.Tree;

function IsConstant(Expression: PExpression): Boolean; inline;
{ For a constant. }
function IsTrue(Expression: PExpression): Boolean;
procedure SetFloat(Expression: PExpression; const Value: TFloat);
procedure SetQuadruple(Expression: PExpression; const Bits: TWide);
{ Turns the node into a constant if it can, and returns it. }
function Fold(Expression: PExpression): PExpression;
{ For one of a single integer, which is a constant. }
procedure FoldPrimitive(Expression: PExpression);
{ Symbol is nil for a plain number. }
function FindAddress(Expression: PExpression; out Symbol: TSymbol; out Offset: Int64): Boolean;

implementation

uses Base.BitSets, IR.Arithmetic, IR.Opcodes, C.Conditions, C.Quadruples, C.Tokens, C.Types;

function IsConstant(Expression: PExpression): Boolean;
begin
  Result := Expression^.Kind in [ekInteger, ekFloat];
end;

function IsTrue(Expression: PExpression): Boolean;
begin
  if Expression^.Kind = ekFloat then
    Result := FloatClass(Expression^.Float) <> fcZero
  else
    Result := Expression^.Bits <> 0;
end;

procedure SetInteger(Expression: PExpression; Bits: Int64);
begin
  Expression^.Kind := ekInteger;
  Expression^.Bits := Normalized(Expression^.Typ, Bits);
  Expression^.Left := nil;
end;

procedure SetQuadruple(Expression: PExpression; const Bits: TWide);
begin
  Expression^.Bits := Int64(Bits.Lower);
  Expression^.Top := Int64(Bits.Upper);
end;

procedure SetFloat(Expression: PExpression; const Value: TFloat);
begin
  Expression^.Kind := ekFloat;
  Expression^.Bits := Int64(Value.Bits);
  Expression^.Top := Value.Top;
  if IsQuadruple(Expression^.Typ) then
    SetQuadruple(Expression, QuadrupleOfFloat(Value));
  Expression^.Left := nil;
end;

{ A value out of range gives the nearest that is in range, as with gcc. }
function Truncated(const Value: TFloat; Target: TType): Int64;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  if Target.IsSigned then
    Result := FloatToInteger(Value, frTowardZero, Flags)
  else
    Result := Int64(FloatToUnsigned(Value, frTowardZero, Flags));
  if FloatClass(Value) = fcNaN then
    Result := 0
  else if (flInvalid in Flags) or (Normalized(Target, Result) <> Result) then
    Result := ((Int64(Ord(Target.IsSigned)) shl (8 * Target.Size - 1)) - 1) xor -Int64(Ord(FloatIsNegative(Value)));
end;

procedure FoldConversion(Expression: PExpression);
var
  Source: PExpression;
  Flags: TFloatFlags;
begin
  Source := Expression^.Left;
  Flags := [];
  if Expression^.Typ.Kind = tyBool then
    SetInteger(Expression, Ord(IsTrue(Source)))
  else if IsQuadruple(Source^.Typ) and IsQuadruple(Expression^.Typ) then
    Expression^ := Source^
  else if IsQuadruple(Source^.Typ) and not (Expression^.Typ.Kind in FloatKinds) then
    SetInteger(Expression, Truncated(FloatOfQuadruple(ffExtended, WideOf(QWord(Source^.Top), QWord(Source^.Bits)),
      False), Expression^.Typ))
  else if not (Expression^.Typ.Kind in FloatKinds) and (Source^.Kind = ekFloat) then
    SetInteger(Expression, Truncated(Source^.Float, Expression^.Typ))
  else if not (Expression^.Typ.Kind in FloatKinds) then
    SetInteger(Expression, Source^.Bits)
  else if Source^.Kind = ekFloat then
    SetFloat(Expression, FloatConvert(FormatOf(Expression^.Typ), Source^.Float, Flags))
  else if Source^.Typ.IsSigned then
    SetFloat(Expression, FloatOfInteger(FormatOf(Expression^.Typ), Source^.Bits, Flags))
  else
    SetFloat(Expression, FloatOfUnsigned(FormatOf(Expression^.Typ), QWord(Source^.Bits), Flags));
end;

procedure FoldFloats(Expression: PExpression; const Left, Right: TFloat);
const
  Holds: array[tkLess..tkNotEqual] of set of TFloatOrder = ([foLess], [foGreater], [foLess, foEqual],
    [foGreater, foEqual], [foEqual], [foLess, foGreater, foUnordered]);
var
  Flags: TFloatFlags;
begin
  Flags := [];
  case Expression^.Operation of
    tkPlus: SetFloat(Expression, FloatAdd(Left, Right, Flags));
    tkMinus: SetFloat(Expression, FloatSubtract(Left, Right, Flags));
    tkStar: SetFloat(Expression, FloatMultiply(Left, Right, Flags));
    tkSlash: SetFloat(Expression, FloatDivide(Left, Right, Flags));
  else
    SetInteger(Expression, Ord(FloatCompare(Left, Right) in Holds[Expression^.Operation]));
  end;
end;

procedure FoldBinary(Expression: PExpression);
var
  Left, Right: PExpression;
begin
  Left := Expression^.Left;
  Right := Expression^.Right;
  if Left^.Kind = ekFloat then
    FoldFloats(Expression, Left^.Float, Right^.Float)
  else if (Right^.Bits <> 0) or not (Expression^.Operation in [tkSlash, tkPercent]) then
    SetInteger(Expression, Calculate(Expression^.Operation, Left^.Bits, Right^.Bits, not Left^.Typ.IsSigned));
end;

procedure FoldPrimitive(Expression: PExpression);
const
  Opcodes: array[prSwapBytes..prHighestBit] of TOpcode = (opSwapBytes, opLowestBit, opHighestBit);
var
  Bits: Int64;
begin
  Bits := Expression^.Argument(0)^.Bits;
  if Expression^.Primitive = prExpect then
    SetInteger(Expression, Bits)
  else if Expression^.Primitive = prCountBits then
    SetInteger(Expression, CountBits(QWord(Bits)))
  else if EvaluateInteger(Opcodes[Expression^.Primitive], Expression^.Typ.ValueType,
    Wrapped(Expression^.Typ.ValueType, Bits), 0, Bits) then
    SetInteger(Expression, Bits);
end;

function FindPlace(Place: PExpression; out Symbol: TSymbol; out Offset: Int64): Boolean;
var
  Inner: Int64;
begin
  Offset := 0;
  Symbol := nil;
  while Place^.Kind = ekMember do
  begin
    Inc(Offset, Place^.Member.Offset);
    Place := Place^.Left;
  end;
  if Place^.Kind = ekSymbol then
    Symbol := Place^.Symbol;
  if Place^.Kind <> ekDereference then
    Exit((Symbol <> nil) and (Symbol.Flags * [sfStatic, sfThreadLocal] = [sfStatic]));
  Result := FindAddress(Place^.Left, Symbol, Inner);
  Inc(Offset, Inner);
end;

function FindAddress(Expression: PExpression; out Symbol: TSymbol; out Offset: Int64): Boolean;
var
  Other: TSymbol;
  Part: Int64;
begin
  Offset := 0;
  Symbol := nil;
  repeat
    if (Expression^.Kind = ekBinary) and (Expression^.Operation in [tkPlus, tkMinus]) then
    begin
      if not FindAddress(Expression^.Right, Other, Part) or (Other <> nil) then
        Exit(False);
      Offset := Calculate(Expression^.Operation, Offset, Part, False);
    end
    else if (Expression^.Kind <> ekConvert) or (Expression^.Typ.ValueType <> Expression^.Left^.Typ.ValueType)
      or (Expression^.Typ.Size <> Expression^.Left^.Typ.Size) then
      Break;
    Expression := Expression^.Left;
  until False;
  Part := Expression^.Bits;
  Result := (Expression^.Kind = ekInteger) or (Expression^.Kind = ekAddress)
    and FindPlace(Expression^.Left, Symbol, Part);
  Inc(Offset, Part);
end;

{ The address of a member at address zero is the old way to write offsetof. }
procedure FoldAddress(Expression: PExpression);
var
  Place: PExpression;
  Offset: Int64;
begin
  Place := Expression^.Left;
  Offset := 0;
  while Place^.Kind = ekMember do
  begin
    Inc(Offset, Place^.Member.Offset);
    Place := Place^.Left;
  end;
  if (Place^.Kind = ekDereference) and (Place^.Left^.Kind = ekInteger) then
    SetInteger(Expression, Place^.Left^.Bits + Offset);
end;

{ Two addresses within one object have a known distance, and only a weak symbol can be null. }
procedure FoldAddresses(Expression: PExpression);
var
  First, Second: TSymbol;
  Left, Right: Int64;
begin
  if not FindAddress(Expression^.Right, Second, Right) or not FindAddress(Expression^.Left, First, Left) then
    Exit;
  if First = Second then
    SetInteger(Expression, Calculate(Expression^.Operation, Left, Right, False))
  else if (Expression^.Operation <> tkMinus) and (Second = nil) and (Right = 0) and (Left = 0)
    and not (sfWeak in First.Flags) then
    SetInteger(Expression, Ord(Expression^.Operation = tkNotEqual));
end;

function Fold(Expression: PExpression): PExpression;
var
  Left: PExpression;
begin
  Result := Expression;
  Left := Expression^.Left;
  if Expression^.Kind = ekAddress then
    FoldAddress(Expression)
  else if not IsConstant(Left) then
  begin
    if (Expression^.Kind = ekBinary) and (Expression^.Operation in [tkMinus, tkEqual, tkNotEqual])
      and (Left^.Kind in [ekAddress, ekConvert]) then
      FoldAddresses(Expression);
  end
  else if Expression^.Kind = ekBinary then
  begin
    if IsConstant(Expression^.Right) and not IsQuadruple(Left^.Typ) then
      FoldBinary(Expression);
  end
  else if Expression^.Kind = ekLogical then
  begin
    if IsTrue(Left) = (Expression^.Operation = tkOr) then
      SetInteger(Expression, Ord(IsTrue(Left)))
    else if IsConstant(Expression^.Right) then
      SetInteger(Expression, Ord(IsTrue(Expression^.Right)));
  end
  else if Expression^.Kind = ekConvert then
  begin
    if Expression^.Typ.Kind in ScalarKinds then
      FoldConversion(Expression);
  end
  else if IsQuadruple(Left^.Typ) then
  begin
    Expression^ := Left^;
    Expression^.Top := Left^.Top xor Low(Int64);
  end
  else if Left^.Kind = ekFloat then
    SetFloat(Expression, FloatNegate(Left^.Float))
  else
    SetInteger(Expression, (not Left^.Bits) + Ord(Expression^.Operation = tkMinus));
end;

end.
