{ Turns floats into the integers with the same bits, and their operations into calls, for a CPU that has none.

  A difference is a sum with one sign changed. The helpers compute in double precision only. That has more than twice
  the digits of a single, so rounding a sum, product, quotient or root first to the one and then to the other gives the
  correctly rounded single. }
unit Codegen.SoftFloats;

{$mode objfpc}{$H+}

interface

uses Codegen.Rewriter, IR.Instructions, IR.Routines;

type
  TFloatSoftener = class(TRewriter)
  private
    function Widened(Value: TValue): TValue;
    function Arithmetic(const Source: TInstruction): TValue;
    function SignChange(const Source: TInstruction): TValue;
    function Comparison(const Source: TInstruction): TValue;
    function Softened(const Source: TInstruction): TValue;
    procedure Retype;
  public
    procedure Run(ARoutine: TRoutine);
  end;

implementation

uses IR.Helpers, IR.Opcodes;

const
  Carriers: array[TValueType] of TValueType = (vtVoid, vtI32, vtI64, vtI32, vtI64, vtF80, vtV128);

function TFloatSoftener.Widened(Value: TValue): TValue;
begin
  Result := Value;
  if Routine.TypeOf(Value) = vtF32 then
    Result := Convert(opFloatResize, vtF64, Value);
  if (Result <> Value) and (Routine.At(Result)^.Op = opFloatResize) then
  begin
    Routine.Remove(Result);
    Result := CallHelper(heWiden, vtF64, [Value]);
  end;
end;

function TFloatSoftener.Arithmetic(const Source: TInstruction): TValue;
const
  Helpers: array[opFloatAdd..opFloatDivide] of THelper = (heAdd, heAdd, heMultiply, heDivide);
var
  Right: TValue;
begin
  Result := Widened(Source.A);
  if Source.Op = opSquareRoot then
    Result := CallHelper(heSquareRoot, vtF64, [Result])
  else if Source.Op <> opFloatResize then
  begin
    Right := Widened(Source.B);
    if Source.Op = opFloatSubtract then
      Right := SignChange(MakeInstruction(opFloatNegate, vtF64, Right));
    Result := CallHelper(Helpers[Source.Op], vtF64, [Result, Right]);
  end;
  if Source.ValueType = vtF32 then
    Result := CallHelper(heNarrow, vtF32, [Result]);
end;

function TFloatSoftener.SignChange(const Source: TInstruction): TValue;
var
  Sign: Int64;
begin
  Sign := Int64(1) shl (BitCount(Source.ValueType) - 1);
  Result := Convert(opReinterpret, Carriers[Source.ValueType], Source.A);
  if Source.Op = opFloatNegate then
    Result := WithConstant(opXor, Result, Sign)
  else
    Result := WithConstant(opAnd, Result, not Sign);
  Result := Convert(opReinterpret, Source.ValueType, Result);
end;

{ The helper's answer is positive for a NaN too, so "greater" is asked the other way round. }
function TFloatSoftener.Comparison(const Source: TInstruction): TValue;
var
  Left, Right: TValue;
begin
  Left := Widened(Source.A);
  Right := Widened(Source.B);
  if Source.Condition in [cdGreater, cdGreaterOrEqual] then
    Result := CompareWith(SwappedConditions[Source.Condition], CallHelper(heOrder, vtI32, [Right, Left]), 0)
  else
    Result := CompareWith(Source.Condition, CallHelper(heOrder, vtI32, [Left, Right]), 0);
end;

function TFloatSoftener.Softened(const Source: TInstruction): TValue;
const
  FromInteger: array[vtF32..vtF64] of THelper = (heIntegerToSingle, heIntegerToDouble);
  ToInteger: array[opFloatTruncate..opFloatRound] of THelper = (heTruncate, heRound);
begin
  case Source.Op of
    opFloatNegate, opFloatAbsolute: Result := SignChange(Source);
    opSignedToFloat:
      Result := CallHelper(FromInteger[Source.ValueType], Source.ValueType, [Resize(vtI64, Source.A, True)]);
    opFloatTruncate, opFloatRound:
      Result := Resize(Source.ValueType, CallHelper(ToInteger[Source.Op], vtI64, [Widened(Source.A)]), True);
    opCompare: Result := Comparison(Source);
  else
    Result := Arithmetic(Source);
  end;
end;

procedure TFloatSoftener.Retype;
var
  Value: TValue;
  Source: TInstruction;
  Index: Integer;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Source := Routine.At(Value)^;
    if (Source.Op = opConstant) and (Source.ValueType in FloatTypes) then
      Routine.Replace(Value, Constant(Carriers[Source.ValueType], Source.Bits))
    else if Source.Op = opReinterpret then
      Routine.Replace(Value, Source.A)
    else
      Routine.At(Value)^.ValueType := Carriers[Source.ValueType];
  end;
  for Index := 0 to Routine.ParameterTypes.Count - 1 do
    Routine.ParameterTypes[Index] := Carriers[Routine.ParameterTypes[Index]];
  Routine.ResultType := Carriers[Routine.ResultType];
end;

procedure TFloatSoftener.Run(ARoutine: TRoutine);
const
  Controls: array[inGetFloatControl..inSetFloatControl] of THelper = (heGetControl, heSetControl);
var
  Value: TValue;
  Source: TInstruction;
begin
  Routine := ARoutine;
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Source := Routine.At(Value)^;
    if (Source.Op in [opFloatAdd..opFloatRound]) or
      (Source.Op = opCompare) and (Routine.TypeOf(Source.A) in FloatTypes) then
    begin
      MoveBefore(Value);
      Routine.Replace(Value, Softened(Source));
    end
    else if (Source.Op = opIntrinsic) and (Source.Intrinsic in [inGetFloatControl, inSetFloatControl]) then
    begin
      Source.Op := opCall;
      Source.A := HelperAddress(Controls[Source.Intrinsic]);
      Routine.At(Value)^ := Source;
    end;
  end;
  Routine.ResolveCopies;
  Retype;
  Routine.ResolveCopies;
end;

end.
