{ Lowers complex arithmetic to that of the two parts.

  A real operand stays real, since an imaginary zero would change the signs of zeros and turn infinities into NaNs.
  The product and quotient of two complex numbers are functions of runtime/c/numbers.h. }
unit C.ComplexNumbers;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, IR.Opcodes, C.Tokens, C.Tree, C.Types, C.WideIntegers;

type
  TComplexLowering = class(TWideLowering)
  private
    function OperateOnParts(Operation: TTokenKind; LeftType, RightType: TType; Left, Right: TValue): TValue;
  protected
    { The real part has index 0. A real number is its own, and has zero for the other. }
    function PartOf(Value: TValue; Typ: TType; Index: Integer): TValue;
    function NewComplex(Typ: TType; Real, Imaginary: TValue): TValue;
    function Truthful(Value: TValue; Typ: TType): TValue; override;
    function Converted(Value: TValue; Source, Target: TType): TValue; override;
    function Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue; override;
    function Operate(Expression: PExpression; Left, Right: TValue): TValue; virtual;
  end;

implementation

uses C.Places;

function TComplexLowering.PartOf(Value: TValue; Typ: TType; Index: Integer): TValue;
begin
  if Typ.Kind = tyComplex then
    Result := Read(InMemory(RealType(Typ), Displaced(Value, Index * RealType(Typ).Size)))
  else if Index = 0 then
    Result := Value
  else
    Result := NumberOf(Typ, 0, 0);
end;

function TComplexLowering.NewComplex(Typ: TType; Real, Imaginary: TValue): TValue;
begin
  Result := NewTemporary(Typ);
  Write(InMemory(RealType(Typ), Result), Real);
  Write(InMemory(RealType(Typ), Displaced(Result, RealType(Typ).Size)), Imaginary);
end;

function TComplexLowering.Truthful(Value: TValue; Typ: TType): TValue;
begin
  if Typ.Kind <> tyComplex then
    Exit(inherited Truthful(Value, Typ));
  Result := Truthful(PartOf(Value, Typ, 0), RealType(Typ));
  Result := Binary(opOr, Result, Truthful(PartOf(Value, Typ, 1), RealType(Typ)));
end;

function TComplexLowering.Converted(Value: TValue; Source, Target: TType): TValue;
begin
  if (Source.Kind <> tyComplex) and (Target.Kind <> tyComplex) or (Target.Kind in [tyVoid, tyBool]) then
    Exit(inherited Converted(Value, Source, Target));
  Result := Converted(PartOf(Value, Source, 0), RealType(Source), RealType(Target));
  if Target.Kind = tyComplex then
    Result := NewComplex(Target, Result, Converted(PartOf(Value, Source, 1), RealType(Source), RealType(Target)));
end;

{ A tilde gives the conjugate. }
function TComplexLowering.Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue;
begin
  if Typ.Kind <> tyComplex then
    Exit(inherited Negated(Operation, Typ, Value));
  Result := PartOf(Value, Typ, 0);
  if Operation = tkMinus then
    Result := Negated(tkMinus, RealType(Typ), Result);
  Result := NewComplex(Typ, Result, Negated(tkMinus, RealType(Typ), PartOf(Value, Typ, 1)));
end;

function TComplexLowering.OperateOnParts(Operation: TTokenKind; LeftType, RightType: TType; Left, Right: TValue):
  TValue;
var
  Part: TType;
  Real, Imaginary: TValue;
  IsScaling: Boolean;
begin
  Part := RealType(LeftType);
  Real := PartOf(Left, LeftType, 0);
  Real := Calculated(Operation, Part, Real, PartOf(Right, RightType, 0));
  IsScaling := Operation in [tkStar, tkSlash];
  Left := PartOf(Left, LeftType, Ord(not IsScaling or (LeftType.Kind = tyComplex)));
  Right := PartOf(Right, RightType, Ord(not IsScaling or (RightType.Kind = tyComplex)));
  if not (Operation in [tkPlus, tkMinus]) or (LeftType.Kind = RightType.Kind) then
    Imaginary := Calculated(Operation, Part, Left, Right)
  else if LeftType.Kind = tyComplex then
    Imaginary := Left
  else if Operation = tkPlus then
    Imaginary := Right
  else
    Imaginary := Negated(tkMinus, Part, Right);
  case Operation of
    tkEqual: Result := Binary(opAnd, Real, Imaginary);
    tkNotEqual: Result := Binary(opOr, Real, Imaginary);
  else
    Result := NewComplex(Catalog.Types.Complex[Part.Kind], Real, Imaginary);
  end;
end;

function TComplexLowering.Operate(Expression: PExpression; Left, Right: TValue): TValue;
const
  Names: array[tkStar..tkSlash, tyFloat..tyLongDouble] of AnsiString = (
    ('multiply_float', 'multiply_double', 'multiply_long'), ('divide_float', 'divide_double', 'divide_long'));
var
  LeftType, RightType: TType;
begin
  LeftType := Expression^.Left^.Typ;
  RightType := Expression^.Right^.Typ;
  if (LeftType.Kind <> tyComplex) and (RightType.Kind <> tyComplex) then
    Result := Calculated(Expression^.Operation, LeftType, Left, Right)
  else if (Expression^.Operation in [tkStar, tkSlash]) and (LeftType.Kind = RightType.Kind) then
    Result := Compute(LeftType, Names[Expression^.Operation, RealType(LeftType).Kind], [Left, Right])
  else
    Result := OperateOnParts(Expression^.Operation, LeftType, RightType, Left, Right);
end;

end.
