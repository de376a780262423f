{ Selects the operations on floats and vectors, which share their registers. }
unit AArch64.Floats;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses AArch64.Conditions, IR.Instructions;

type
  TFloatSelector = class(TConditionSelector)
  private
    procedure SelectVectorShift(Value: TValue);
  protected
    function IsFloatImmediate(Size: Integer; Bits: Int64): Boolean; override;
    procedure CheckFloats(Value: TValue; Bias: Integer); override;
    procedure SelectFloat(Value: TValue);
    procedure SelectSplat(Value: TValue);
    procedure SelectVector(Value: TValue);
    procedure SelectEqualBytes(Value: TValue);
  end;

implementation

uses AArch64.Fields, AArch64.Forms, Codegen.Code, Codegen.FormSelector, IR.Opcodes;

function TFloatSelector.IsFloatImmediate(Size: Integer; Bits: Int64): Boolean;
begin
  Result := (Bits = 0) or (Size < 16) and (FloatField(Bits, Size) <> Unencodable);
end;

procedure TFloatSelector.CheckFloats(Value: TValue; Bias: Integer);
var
  Size: Integer;
  Magnitude: TVirtual;
begin
  Size := SizeOfValue(Value);
  if Routine.TypeOf(Value) = vtV128 then
  begin
    Size := LaneSizes[Routine.At(Value)^.Lane];
    Magnitude := Step(fmVectorLeft, Size, vtV128, [VirtualOf(Value)], 1);
    Magnitude := Step(fmVectorRight, Size, vtV128, [Magnitude], 8 * Size - MagnitudeBits);
    Magnitude := Step(fmBitsOfFloat, 4, vtI32, [Step(fmGreatestWord, 4, vtF32, [Magnitude])]);
  end
  else
    Magnitude := Step(fmExtract, Size, vtI32, [Step(fmBitsOfFloat, Size, vtI64, [VirtualOf(Value)])],
      256 * MagnitudeBits + 8 * Size - 1 - MagnitudeBits);
  if Bias <> 0 then
    Magnitude := Step(fmAddImmediate, 4, vtI32, [Magnitude], Bias);
  Start(moCheckFloats);
  Add(Magnitude, []);
end;

procedure TFloatSelector.SelectFloat(Value: TValue);
const
  Arithmetic: array[opFloatAdd..opFloatAbsolute] of TFormName = (fmFloatAdd, fmFloatSubtract, fmFloatMultiply,
    fmFloatDivide, fmSquareRoot, fmFloatNegate, fmFloatAbsolute);
  Resizes: array[vtF32..vtF64] of TFormName = (fmToSingle, fmToDouble);
  FromIntegers: array[vtI32..vtI64] of TFormName = (fmFrom32, fmFrom64);
  ToIntegers: array[vtI32..vtI64] of TFormName = (fmTo32, fmTo64);
  Reinterpretations: array[Boolean] of TFormName = (fmBitsOfFloat, fmFloatOfBits);
var
  Source: PInstruction;
  Target, Left: TVirtual;
  Size: Integer;
begin
  Source := Routine.At(Value);
  Target := VirtualOf(Value);
  Left := VirtualOf(Source^.A);
  Size := SizeOfValue(Source^.A);
  case Source^.Op of
    opFloatAdd..opFloatDivide: Emit(Arithmetic[Source^.Op], Size, Target, [Left, VirtualOf(Source^.B)]);
    opSquareRoot..opFloatAbsolute: Emit(Arithmetic[Source^.Op], Size, Target, [Left]);
    opFloatResize: Emit(Resizes[Source^.ValueType], Size, Target, [Left]);
    opSignedToFloat: Emit(FromIntegers[Routine.TypeOf(Source^.A)], SizeOfValue(Value), Target, [Left]);
    opFloatTruncate: Emit(ToIntegers[Source^.ValueType], Size, Target, [Left]);
    opFloatRound:
      Emit(ToIntegers[Source^.ValueType], Size, Target, [Step(fmFloatRound, Size, Routine.TypeOf(Source^.A), [Left])]);
    opReinterpret: Emit(Reinterpretations[Source^.ValueType in FloatTypes], Size, Target, [Left]);
  end;
end;

procedure TFloatSelector.SelectSplat(Value: TValue);
const
  Splats: array[Boolean] of TFormName = (fmSplat, fmSplatFloat);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Emit(Splats[Source^.Lane >= lnF32], LaneSizes[Source^.Lane], VirtualOf(Value), [VirtualOf(Source^.A)]);
end;

{ The instructions cannot shift left by the lane's whole width, nor right by nothing. }
procedure TFloatSelector.SelectVectorShift(Value: TValue);
const
  Shifting: array[opShiftLeft..opShiftRightSigned] of TFormName = (fmVectorLeft, fmVectorRight, fmVectorSigned);
var
  Source: PInstruction;
  Count, Size: Integer;
  Left: TVirtual;
begin
  Source := Routine.At(Value);
  Size := LaneSizes[Source^.Lane];
  Count := Routine.At(Source^.B)^.Bits;
  Left := VirtualOf(Source^.A);
  if Count > 8 * Size then
    Count := 8 * Size;
  if Count = 0 then
    Emit(fmVectorOr, Size, VirtualOf(Value), [Left, Left])
  else if (Count = 8 * Size) and (TOpcode(Source^.C) = opShiftLeft) then
    Emit(fmVectorZero, Size, VirtualOf(Value), [])
  else
    Emit(Shifting[TOpcode(Source^.C)], Size, VirtualOf(Value), [Left], Count);
end;

procedure TFloatSelector.SelectVector(Value: TValue);
const
  Arithmetic: array[opAdd..opMultiply] of TFormName = (fmVectorAdd, fmVectorSubtract, fmVectorMultiply);
  Bitwise: array[opAnd..opXor] of TFormName = (fmVectorAnd, fmVectorOr, fmVectorXor);
  Floating: array[opFloatAdd..opSquareRoot] of TFormName = (fmVectorFloatAdd, fmVectorFloatSubtract,
    fmVectorFloatMultiply, fmVectorFloatDivide, fmVectorSquareRoot);
var
  Source: PInstruction;
  Op: TOpcode;
  Form: TFormName;
begin
  Source := Routine.At(Value);
  Op := TOpcode(Source^.C);
  case Op of
    opAdd..opMultiply: Form := Arithmetic[Op];
    opAnd..opXor: Form := Bitwise[Op];
    opFloatAdd..opSquareRoot: Form := Floating[Op];
  else
    SelectVectorShift(Value);
    Exit;
  end;
  Emit(Form, LaneSizes[Source^.Lane], VirtualOf(Value), [VirtualOf(Source^.A), VirtualOf(Source^.B)]);
end;

{ Each equal byte keeps one bit of its own, and three rounds of adding neighbours gather those. }
procedure TFloatSelector.SelectEqualBytes(Value: TValue);
const
  OwnBits = Int64($8040201008040201);
var
  Sums: TVirtual;
  Round: Integer;
begin
  Sums := Step(fmVectorEqual, 1, vtV128, [VirtualOf(Routine.At(Value)^.A), VirtualOf(Routine.At(Value)^.B)]);
  Sums := Step(fmVectorAnd, 1, vtV128, [Sums, Step(fmSplat, 8, vtV128, [ConstantVirtual(vtI64, OwnBits)])]);
  for Round := 1 to 3 do
    Sums := Step(fmAddPairs, 1, vtV128, [Sums, Sums]);
  Emit(fmFirstHalfword, 4, VirtualOf(Value), [Sums]);
end;

end.
