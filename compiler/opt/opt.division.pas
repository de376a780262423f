{ Divides by a constant with a multiplication and shifts (Granlund and Montgomery, 1994).

  This runs late, since the other passes reason better about a division than about its expansion. }
unit Opt.Division;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, Opt.Context;

type
  TDivision = class(TPass)
  private
    function HighProduct(Dividend: TValue; Factor: Int64; Shift: Integer; Signed: Boolean): TValue;
    function UnsignedQuotient(Dividend: TValue; Divisor: QWord): TValue;
    function SignedQuotient(Dividend: TValue; Divisor: QWord): TValue;
    function Expanded(const Division: TInstruction): TValue;
  protected
    procedure Run; override;
  end;

implementation

uses Base.BitSets, IR.Arithmetic, IR.Opcodes, Opt.Effects;

{ The low 64 bits of the ceiling of 2^Exponent / Divisor. Excess is how far their product then passes 2^Exponent. }
function Reciprocal(Exponent: Integer; Divisor: QWord; out Excess: QWord): QWord;
var
  Remainder: QWord;
  Step: Integer;
  Fits: Boolean;
begin
  Result := 0;
  Remainder := 1;
  for Step := 1 to Exponent do
  begin
    Fits := Remainder >= Divisor - Remainder;
    Result := 2 * Result + QWord(Ord(Fits));
    Remainder := 2 * Remainder - Divisor * QWord(Ord(Fits));
  end;
  Excess := Divisor - Remainder;
  Inc(Result);
end;

{ The upper half of Dividend * Factor, shifted right. A 64-bit machine gets that of two i32 from one plain product. }
function TDivision.HighProduct(Dividend: TValue; Factor: Int64; Shift: Integer; Signed: Boolean): TValue;
const
  ShiftsRight: array[Boolean] of TOpcode = (opShiftRightUnsigned, opShiftRightSigned);
  Products: array[Boolean] of TOpcode = (opMultiplyHighUnsigned, opMultiplyHighSigned);
var
  ValueType: TValueType;
begin
  ValueType := Routine.TypeOf(Dividend);
  if ValueType < Routine.PointerType then
  begin
    Result := Emitter.WithConstant(opMultiply, Emitter.Resize(vtI64, Dividend, Signed), Factor);
    Exit(Emitter.Resize(vtI32, Emitter.WithConstant(ShiftsRight[Signed], Result, 32 + Shift), False));
  end;
  Result := Emitter.WithConstant(Products[Signed], Dividend, Factor);
  if Signed and (Wrapped(ValueType, Factor) < 0) then
    Result := Emitter.Binary(opAdd, Result, Dividend);
  Result := Emitter.WithConstant(ShiftsRight[Signed], Result, Shift);
end;

function TDivision.UnsignedQuotient(Dividend: TValue; Divisor: QWord): TValue;
var
  Bits, Shift: Integer;
  Factor, Excess: QWord;
  Half: TValue;
begin
  Bits := BitCount(Routine.TypeOf(Dividend));
  Shift := HighestBit(Divisor);
  if IsPowerOfTwo(Divisor) then
    Exit(Emitter.WithConstant(opShiftRightUnsigned, Dividend, Shift));
  Factor := Reciprocal(Bits + Shift, Divisor, Excess);
  if Excess <= QWord(1) shl Shift then
    Exit(HighProduct(Dividend, Int64(Factor), Shift, False));
  { A dividend whose top bit is zero allows twice the excess, and so any. }
  if not Odd(Divisor) then
  begin
    Half := Emitter.WithConstant(opShiftRightUnsigned, Dividend, 1);
    Exit(HighProduct(Half, Int64(Factor), Shift - 1, False));
  end;
  if Routine.TypeOf(Dividend) < Routine.PointerType then
  begin
    Result := HighProduct(Emitter.Resize(vtI64, Dividend, False), Int64(Reciprocal(64, Divisor, Excess)), 0, False);
    Exit(Emitter.Resize(vtI32, Result, False));
  end;
  { The exact factor has one bit too many, so the dividend is added in, in a way that cannot overflow. }
  Factor := AsUnsigned(Routine.TypeOf(Dividend), Int64(Reciprocal(Bits + Shift + 1, Divisor, Excess)));
  Result := HighProduct(Dividend, Int64(Factor), 0, False);
  Half := Emitter.WithConstant(opShiftRightUnsigned, Emitter.Binary(opSubtract, Dividend, Result), 1);
  Result := Emitter.WithConstant(opShiftRightUnsigned, Emitter.Binary(opAdd, Half, Result), Shift);
end;

function TDivision.SignedQuotient(Dividend: TValue; Divisor: QWord): TValue;
var
  Bits, Shift: Integer;
  Factor, Excess: QWord;
  Sign: TValue;
begin
  Bits := BitCount(Routine.TypeOf(Dividend));
  Shift := HighestBit(Divisor);
  Sign := Emitter.WithConstant(opShiftRightSigned, Dividend, Bits - 1);
  if IsPowerOfTwo(Divisor) then
  begin
    Result := Emitter.Binary(opAdd, Dividend, Emitter.WithConstant(opShiftRightUnsigned, Sign, Bits - Shift));
    Exit(Emitter.WithConstant(opShiftRightSigned, Result, Shift));
  end;
  Factor := Reciprocal(Bits + Shift - 1, Divisor, Excess);
  if Excess <= QWord(1) shl Shift then
    Dec(Shift)
  else
    Factor := Reciprocal(Bits + Shift, Divisor, Excess);
  Result := Emitter.Binary(opSubtract, HighProduct(Dividend, Int64(Factor), Shift, True), Sign);
end;

function TDivision.Expanded(const Division: TInstruction): TValue;
var
  Divisor: Int64;
begin
  Divisor := Routine.At(Division.B)^.Bits;
  if Division.Op in [opDivideUnsigned, opRemainderUnsigned] then
    Result := UnsignedQuotient(Division.A, AsUnsigned(Division.ValueType, Divisor))
  else if Divisor > 0 then
    Result := SignedQuotient(Division.A, QWord(Divisor))
  else
    Result := Emitter.Unary(opNegate, SignedQuotient(Division.A, QWord(-Divisor)));
  if Division.Op in [opRemainderSigned, opRemainderUnsigned] then
    Result := Emitter.Binary(opSubtract, Division.A, Emitter.Binary(opMultiply, Result, Division.B));
end;

procedure TDivision.Run;
var
  Value: TValue;
  Division: TInstruction;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if Routine.At(Value)^.Op in Divisions then
    begin
      Division := Routine.At(Value)^;
      if MayRaise(Routine, Division) or Routine.IsConstantOf(Division.B, 1) or not Context.Permits then
        Continue;
      Emitter.MoveBefore(Value);
      Routine.Replace(Value, Expanded(Division));
    end;
end;

end.
