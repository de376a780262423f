{ Integer constants, as whole numbers from Low(Int64) to High(QWord).

  They are folded exactly, as a sign and a magnitude, and the result takes the smallest type that holds it. That is why
  `200 + 200` is a SmallInt whatever its operands were. }
unit Check.Integers;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Model.Checked, Model.Symbols;

{ Bits is a QWord if Unsigned is set. }
function NewInteger(Bits: Int64; Unsigned: Boolean = False): PExpression;
{ Cuts Bits to the size of an ordinal or pointer type, and extends it again by that type's sign. }
function Wrapped(Bits: Int64; Typ: TType): Int64;

{ These take ordinal constants. }
function IsNegative(Constant: PExpression): Boolean;
function FitsIn(Constant: PExpression; Typ: TType): Boolean;
function ConstantText(Constant: PExpression): AnsiString;
{ -1, 0 or 1. }
function CompareOrdinals(Left, Right: PExpression): Integer;
{ Typ is the type that the operation would have at run time. }
function FoldIntegers(Operation: TOperation; Left, Right: PExpression; Typ: TType): PExpression;
function FoldNegation(Constant: PExpression): PExpression;

{ Whether each value of the ordinal type Inner is one of Outer. }
function Covers(Outer, Inner: TType): Boolean;

implementation

uses Base.Text, Base.Wide, Model.Types, Check.Nodes, Check.State;

type
  TExact = record
    Magnitude: QWord;
    Negative: Boolean;
  end;

function NewInteger(Bits: Int64; Unsigned: Boolean): PExpression;
var
  Typ: TType;
begin
  if Unsigned and (Bits < 0) then
    Typ := Context.QWordType
  else if (Bits >= -128) and (Bits <= 127) then
    Typ := Context.ShortIntType
  else if (Bits >= 0) and (Bits <= 255) then
    Typ := Context.ByteType
  else if (Bits >= -32768) and (Bits <= 32767) then
    Typ := Context.SmallIntType
  else if (Bits >= 0) and (Bits <= 65535) then
    Typ := Context.WordType
  else if (Bits >= Low(LongInt)) and (Bits <= High(LongInt)) then
    Typ := Context.LongIntType
  else if (Bits >= 0) and (Bits <= High(LongWord)) then
    Typ := Context.LongWordType
  else
    Typ := Context.Int64Type;
  Result := NewOrdinal(Bits, Typ);
end;

function Wrapped(Bits: Int64; Typ: TType): Int64;
var
  Span: Int64;
begin
  if Typ.Size >= 8 then
    Exit(Bits);
  Span := Int64(1) shl (8 * Typ.Size);
  Result := Bits and (Span - 1);
  if IsSigned(Typ) and (2 * Result >= Span) then
    Result := Result - Span;
end;

function Compare(A: Int64; TypeOfA: TType; B: Int64; TypeOfB: TType): Integer;
var
  AIsHuge, BIsHuge: Boolean;
begin
  AIsHuge := (A < 0) and IsUnsigned64(TypeOfA);
  BIsHuge := (B < 0) and IsUnsigned64(TypeOfB);
  if AIsHuge <> BIsHuge then
    Result := Ord(AIsHuge) - Ord(BIsHuge)
  else
    Result := Ord(A > B) - Ord(A < B);
end;

function CompareOrdinals(Left, Right: PExpression): Integer;
begin
  Result := Compare(Left^.Value^.Ordinal, Left^.Typ, Right^.Value^.Ordinal, Right^.Typ);
end;

function IsNegative(Constant: PExpression): Boolean;
begin
  Result := (Constant^.Value^.Ordinal < 0) and not IsUnsigned64(Constant^.Typ);
end;

function FitsIn(Constant: PExpression; Typ: TType): Boolean;
begin
  Result := (Compare(Constant^.Value^.Ordinal, Constant^.Typ, Typ.Low, Typ) >= 0) and
    (Compare(Constant^.Value^.Ordinal, Constant^.Typ, Typ.High, Typ) <= 0);
end;

function Covers(Outer, Inner: TType): Boolean;
begin
  Result := (Compare(Inner.Low, Inner, Outer.Low, Outer) >= 0) and (Compare(Inner.High, Inner, Outer.High, Outer) <= 0);
end;

function ConstantText(Constant: PExpression): AnsiString;
begin
  if IsNegative(Constant) then
    Result := IntegerText(Constant^.Value^.Ordinal)
  else
    Result := UnsignedText(QWord(Constant^.Value^.Ordinal));
end;

function ExactOf(Constant: PExpression): TExact;
begin
  Result.Negative := IsNegative(Constant);
  if Result.Negative then
    Result.Magnitude := QWord(-Constant^.Value^.Ordinal)
  else
    Result.Magnitude := QWord(Constant^.Value^.Ordinal);
end;

function Overflowed: PExpression;
begin
  Result := Wrong('overflow in a constant expression');
end;

function NewExact(Magnitude: QWord; Negative: Boolean): PExpression;
begin
  if not Negative then
    Result := NewInteger(Int64(Magnitude), True)
  else if Magnitude <= QWord(1) shl 63 then
    Result := NewInteger(-Int64(Magnitude))
  else
    Result := Overflowed;
end;

function Sum(const A, B: TExact): PExpression;
begin
  if A.Negative <> B.Negative then
  begin
    if A.Magnitude >= B.Magnitude then
      Result := NewExact(A.Magnitude - B.Magnitude, A.Negative)
    else
      Result := NewExact(B.Magnitude - A.Magnitude, B.Negative);
  end
  else if A.Magnitude + B.Magnitude < A.Magnitude then
    Result := Overflowed
  else
    Result := NewExact(A.Magnitude + B.Magnitude, A.Negative);
end;

function Product(const A, B: TExact): PExpression;
var
  Wide: TWide;
begin
  Wide := WideProduct(A.Magnitude, B.Magnitude);
  if Wide.Upper <> 0 then
    Result := Overflowed
  else
    Result := NewExact(Wide.Lower, A.Negative <> B.Negative);
end;

function FoldIntegers(Operation: TOperation; Left, Right: PExpression; Typ: TType): PExpression;
var
  A, B: TExact;
  LeftBits, RightBits: Int64;
begin
  A := ExactOf(Left);
  B := ExactOf(Right);
  LeftBits := Left^.Value^.Ordinal;
  RightBits := Right^.Value^.Ordinal;
  case Operation of
    poAdd: Result := Sum(A, B);
    poSubtract:
      begin
        B.Negative := not B.Negative;
        Result := Sum(A, B);
      end;
    poMultiply: Result := Product(A, B);
    poDivide: Result := NewExact(A.Magnitude div B.Magnitude, A.Negative <> B.Negative);
    poModulo: Result := NewExact(A.Magnitude mod B.Magnitude, A.Negative);
    poAnd: Result := NewInteger(LeftBits and RightBits, IsUnsigned64(Typ));
    poOr: Result := NewInteger(LeftBits or RightBits, IsUnsigned64(Typ));
    poXor: Result := NewInteger(LeftBits xor RightBits, IsUnsigned64(Typ));
    poShiftLeft: Result := NewInteger(LeftBits shl (RightBits and 63), not IsSigned(Typ) and (Left^.Typ.Size <> 4));
  else
    Result := NewInteger(LeftBits shr (RightBits and 63), IsUnsigned64(Typ));
  end;
end;

function FoldNegation(Constant: PExpression): PExpression;
var
  Value: TExact;
begin
  Value := ExactOf(Constant);
  Result := NewExact(Value.Magnitude, not Value.Negative);
end;

end.
