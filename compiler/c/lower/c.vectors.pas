{ Lowers GNU's vectors, a lane at a time. A scalar operand stands in every lane. }
unit C.Vectors;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, IR.Opcodes, C.ComplexNumbers, C.Places, C.Tokens, C.Tree, C.Types;

type
  TVectorLowering = class(TComplexLowering)
  private
    function Lane(Vector: TValue; Typ: TType; Index: Integer): TPlace;
    function LaneValue(Value: TValue; Typ: TType; Index: Integer): TValue;
  protected
    function Converted(Value: TValue; Source, Target: TType): TValue; override;
    function Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue; override;
    function Operate(Expression: PExpression; Left, Right: TValue): TValue; override;
  end;

implementation

function TVectorLowering.Lane(Vector: TValue; Typ: TType; Index: Integer): TPlace;
begin
  Result := InMemory(Typ.Base, Displaced(Vector, Index * Typ.Base.Size));
end;

function TVectorLowering.LaneValue(Value: TValue; Typ: TType; Index: Integer): TValue;
begin
  Result := Value;
  if Typ.Kind = tyVector then
    Result := Read(Lane(Value, Typ, Index));
end;

{ A cast keeps the bits. }
function TVectorLowering.Converted(Value: TValue; Source, Target: TType): TValue;
begin
  if ((Source.Kind = tyVector) = (Target.Kind = tyVector)) or (Target.Kind = tyVoid) then
    Result := inherited Converted(Value, Source, Target)
  else if Target.Kind = tyVector then
    Result := Stored(Value, Source)
  else
    Result := Read(InMemory(Target, Value));
end;

function TVectorLowering.Negated(Operation: TTokenKind; Typ: TType; Value: TValue): TValue;
var
  Index: Integer;
begin
  if Typ.Kind <> tyVector then
    Exit(inherited Negated(Operation, Typ, Value));
  Result := NewTemporary(Typ);
  for Index := 0 to Typ.Count - 1 do
    Write(Lane(Result, Typ, Index), Negated(Operation, Typ.Base, LaneValue(Value, Typ, Index)));
end;

{ A comparison that holds fills its lane with ones. }
function TVectorLowering.Operate(Expression: PExpression; Left, Right: TValue): TValue;
var
  Index: Integer;
  Element: TType;
  Value: TValue;
begin
  if Expression^.Typ.Kind <> tyVector then
    Exit(inherited Operate(Expression, Left, Right));
  Element := Expression^.Left^.Typ;
  if Element.Kind = tyVector then
    Element := Element.Base;
  Result := NewTemporary(Expression^.Typ);
  for Index := 0 to Expression^.Typ.Count - 1 do
  begin
    Value := LaneValue(Left, Expression^.Left^.Typ, Index);
    Value := Calculated(Expression^.Operation, Element, Value, LaneValue(Right, Expression^.Right^.Typ, Index));
    if Expression^.Operation >= tkLess then
      Value := Unary(opNegate, Resize(Expression^.Typ.Base.ValueType, Value, False));
    Write(Lane(Result, Expression^.Typ, Index), Value);
  end;
end;

end.
