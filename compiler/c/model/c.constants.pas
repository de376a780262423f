{ Folds one node whose operands are constants, and finds what the linker can compute: a symbol plus an offset.

  A complex constant is an ekComplex of two constants. }
unit C.Constants;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Decimals, Base.SoftFloat, C.Tree;

function IsConstant(Expression: PExpression): Boolean; inline;
function IsComplexConstant(Expression: PExpression): Boolean;
{ For a constant. }
function IsTrue(Expression: PExpression): Boolean;
procedure SetFloat(Expression: PExpression; const Value: TFloat);
{ Rounds the number to the expression's type. }
procedure SetNumber(Expression: PExpression; const Number: TBinaryNumber);
{ Turns the node into a constant if it can, and returns it. }
function Fold(Expression: PExpression): PExpression;
{ For one of a single integer, which is a constant. }
procedure FoldPrimitive(Expression: PExpression);
{ Symbol is nil for a plain number. }
function FindPlace(Place: PExpression; out Symbol: TSymbol; out Offset: Int64): Boolean;
function FindAddress(Expression: PExpression; out Symbol: TSymbol; out Offset: Int64): Boolean;

implementation

uses Base.BitSets, Base.Wide, IR.Arithmetic, IR.Opcodes, C.Conditions, C.Quadruples, C.Tokens, C.Types,
  C.WideConstants;

function IsConstant(Expression: PExpression): Boolean;
begin
  Result := Expression^.Kind in [ekInteger, ekFloat];
end;

function IsComplexConstant(Expression: PExpression): Boolean;
begin
  Result := (Expression^.Kind = ekComplex) and IsConstant(Expression^.Left) and IsConstant(Expression^.Right);
end;

function IsTrue(Expression: PExpression): Boolean;
begin
  if Expression^.Kind = ekFloat then
    Result := FloatClass(Expression^.Float) <> fcZero
  else
    Result := Expression^.Bits or Expression^.Top <> 0;
end;

procedure SetInteger(Expression: PExpression; Bits: Int64);
begin
  Expression^.Kind := ekInteger;
  Expression^.Bits := Normalized(Expression^.Typ, Bits);
  Expression^.Left := nil;
end;

{ For an integer of any size, or a quadruple. }
procedure SetWide(Expression: PExpression; const Bits: TWide);
begin
  SetInteger(Expression, Int64(Bits.Lower));
  if Expression^.Typ.ValueType = vtVoid then
    Expression^.Top := Int64(Bits.Upper);
  if Expression^.Typ.Kind in FloatKinds then
    Expression^.Kind := ekFloat;
end;

procedure SetFloat(Expression: PExpression; const Value: TFloat);
begin
  Expression^.Kind := ekFloat;
  Expression^.Bits := Int64(Value.Bits);
  Expression^.Top := Value.Top;
  if IsQuadruple(Expression^.Typ) then
    SetWide(Expression, QuadrupleOfFloat(Value));
  Expression^.Left := nil;
end;

procedure SetNumber(Expression: PExpression; const Number: TBinaryNumber);
var
  Flags: TFloatFlags;
  Value: TFloat;
begin
  Flags := [];
  Value := FloatOfScaled(FormatOf(Expression^.Typ), Number.Significand.Upper, Number.Significand.Lower, Number.Scale,
    Flags);
  if Number.Negative then
    Value := FloatNegate(Value);
  SetFloat(Expression, Value);
  if IsQuadruple(Expression^.Typ) then
    SetWide(Expression, QuadrupleOf(Number));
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
  Quadruple: TWide;
begin
  Source := Expression^.Left;
  Flags := [];
  if Expression^.Typ.Kind = tyBool then
    SetInteger(Expression, Ord(IsTrue(Source)))
  else if (Source^.Kind = ekInteger) and (Expression^.Typ.Kind in FloatKinds) then
    SetNumber(Expression, NumberOfWide(Source^.Wide, Source^.Typ.IsSigned))
  else if (Source^.Kind = ekInteger) or IsQuadruple(Source^.Typ) and IsQuadruple(Expression^.Typ) then
    SetWide(Expression, Source^.Wide)
  else if Expression^.Typ.Kind in FloatKinds then
    SetFloat(Expression, FloatConvert(FormatOf(Expression^.Typ), Source^.Float, Flags))
  else
  begin
    Quadruple := Source^.Wide;
    if not IsQuadruple(Source^.Typ) then
      Quadruple := QuadrupleOfFloat(Source^.Float);
    if Expression^.Typ.Kind in WideKinds then
      SetWide(Expression, WideOfQuadruple(Quadruple))
    else
      SetInteger(Expression, Truncated(FloatOfQuadruple(ffExtended, Quadruple, False), Expression^.Typ));
  end;
end;

procedure FoldFloats(Expression, Left, Right: PExpression);
const
  Holds: array[tkLess..tkNotEqual] of set of TFloatOrder = ([foLess], [foGreater], [foLess, foEqual],
    [foGreater, foEqual], [foEqual], [foLess, foGreater, foUnordered]);
begin
  if IsQuadruple(Expression^.Typ) then
    SetWide(Expression, CalculateQuadruple(Expression^.Operation, Left^.Wide, Right^.Wide))
  else if Expression^.Operation < tkLess then
    SetFloat(Expression, CalculateFloat(Expression^.Operation, Left^.Float, Right^.Float))
  else if IsQuadruple(Left^.Typ) then
    SetInteger(Expression, Ord(CompareQuadruples(Left^.Wide, Right^.Wide) in Holds[Expression^.Operation]))
  else
    SetInteger(Expression, Ord(FloatCompare(Left^.Float, Right^.Float) in Holds[Expression^.Operation]));
end;

procedure FoldBinary(Expression: PExpression);
var
  Left, Right: PExpression;
begin
  Left := Expression^.Left;
  Right := Expression^.Right;
  if Left^.Kind = ekFloat then
    FoldFloats(Expression, Left, Right)
  else if not IsTrue(Right) and (Expression^.Operation in [tkSlash, tkPercent]) then
    Exit
  else if Left^.Typ.Kind in WideKinds then
    SetWide(Expression, CalculateWide(Expression^.Operation, Left^.Wide, Right^.Wide, Left^.Typ.IsSigned))
  else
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
  Result := (Expression^.Kind = ekInteger) and not (Expression^.Typ.Kind in WideKinds) or
    (Expression^.Kind = ekAddress) and FindPlace(Expression^.Left, Symbol, Part);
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

{ A new constant: Left as Typ if there is no operation, and otherwise the operation on one or two constants. }
function Folded(Typ: TType; Left: PExpression; Operation: TTokenKind = tkEnd; Right: PExpression = nil): PExpression;
const
  Kinds: array[0..2] of TExpressionKind = (ekConvert, ekUnary, ekBinary);
begin
  New(Result);
  Result^ := Default(TExpression);
  Result^.Kind := Kinds[Ord(Operation <> tkEnd) + Ord(Right <> nil)];
  Result^.Typ := Typ;
  Result^.Operation := Operation;
  Result^.Position := Left^.Position;
  Result^.Left := Left;
  Result^.Right := Right;
  Fold(Result);
end;

{ Fails if it is no constant. The imaginary part of a real number is nil. }
function FindParts(Number: PExpression; out Real, Imaginary: PExpression): Boolean;
begin
  Result := IsConstant(Number) or IsComplexConstant(Number);
  Real := Number;
  Imaginary := nil;
  if Number^.Kind <> ekComplex then
    Exit;
  Real := Number^.Left;
  Imaginary := Number^.Right;
end;

{ Changes A + Bi by C + Di. A part that is nil takes no part, as at run time. }
procedure CalculateParts(Operation: TTokenKind; var A, B: PExpression; C, D: PExpression);

  function Combined(Left: PExpression; Operation: TTokenKind; Right: PExpression): PExpression;
  begin
    if (Left <> nil) and (Right <> nil) then
      Result := Folded(Left^.Typ, Left, Operation, Right)
    else if Operation in [tkStar, tkSlash] then
      Result := nil
    else if Right = nil then
      Result := Left
    else if Operation = tkPlus then
      Result := Right
    else
      Result := Folded(Right^.Typ, Right, tkMinus);
  end;

var
  Real: PExpression;
begin
  if (Operation = tkSlash) and (D <> nil) then
  begin
    CalculateParts(tkStar, A, B, C, Combined(nil, tkMinus, D));
    C := Combined(Combined(C, tkStar, C), tkPlus, Combined(D, tkStar, D));
  end;
  Real := Combined(A, Operation, C);
  case Operation of
    tkStar:
      begin
        Real := Combined(Real, tkMinus, Combined(B, tkStar, D));
        B := Combined(Combined(A, tkStar, D), tkPlus, Combined(B, tkStar, C));
      end;
    tkSlash: B := Combined(B, tkSlash, C);
  else
    B := Combined(B, Operation, D);
  end;
  A := Real;
end;

{ A product or quotient of parts that are very large, very small or not numbers is left to the runtime's more careful
  methods. So is a comparison. }
procedure FoldComplex(Expression: PExpression);

  function IsModerate(Part: PExpression): Boolean;
  begin
    Result := (Part = nil) or (FloatClass(Folded(Part^.Typ, Part, tkStar, Part)^.Float) = fcFinite) or not IsTrue(Part);
  end;

var
  A, B, C, D: PExpression;
  Part: TType;
begin
  Part := RealType(Expression^.Typ);
  if not FindParts(Expression^.Left, A, B) or not (Part.Kind in RealKinds - [tyBool]) then
    Exit;
  if Expression^.Kind = ekBinary then
  begin
    if (Expression^.Operation >= tkLess) or not FindParts(Expression^.Right, C, D) or (B <> nil) and (D <> nil)
      and (Expression^.Operation in [tkStar, tkSlash]) and not (IsModerate(A) and IsModerate(B) and IsModerate(C)
      and IsModerate(D) and (IsTrue(C) or IsTrue(D))) then
      Exit;
    CalculateParts(Expression^.Operation, A, B, C, D);
  end
  else if Expression^.Kind = ekUnary then
  begin
    B := Folded(Part, B, tkMinus);
    if Expression^.Operation = tkMinus then
      A := Folded(Part, A, tkMinus);
  end;
  A := Folded(Part, A);
  if Expression^.Typ.Kind <> tyComplex then
  begin
    Expression^ := A^;
    Exit;
  end;
  Expression^.Kind := ekComplex;
  Expression^.Left := A;
  Expression^.Right := Folded(Part, A);
  if B <> nil then
    Expression^.Right := Folded(Part, B)
  else
    SetFloat(Expression^.Right, FloatOfBits(FormatOf(Part), 0));
end;

function Fold(Expression: PExpression): PExpression;
var
  Left: PExpression;
  Ones: QWord;
  Symbol: TSymbol;
  Offset: Int64;
begin
  Result := Expression;
  Left := Expression^.Left;
  Ones := QWord(-Int64(Ord(Expression^.Operation = tkTilde)));
  if Expression^.Kind = ekAddress then
    FoldAddress(Expression)
  else if (Expression^.Kind <> ekLogical) and ((Left^.Kind = ekComplex) or (Expression^.Typ.Kind = tyComplex)
    or (Expression^.Kind = ekBinary) and (Expression^.Right^.Kind = ekComplex)) then
    FoldComplex(Expression)
  else if not IsConstant(Left) then
  begin
    if (Expression^.Kind = ekBinary) and (Expression^.Operation in [tkMinus, tkEqual, tkNotEqual])
      and (Left^.Kind in [ekAddress, ekConvert]) then
      FoldAddresses(Expression)
    else if (Expression^.Typ.Kind = tyBool) and (Left^.Kind = ekAddress) and FindPlace(Left^.Left, Symbol, Offset)
      and (Symbol <> nil) and not (sfWeak in Symbol.Flags) then
      SetInteger(Expression, 1);
  end
  else if Expression^.Kind = ekBinary then
  begin
    if IsConstant(Expression^.Right) then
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
    SetWide(Expression, CalculateWide(tkMinus, WideOf(Ones, Ones), Left^.Wide, False));
end;

end.
