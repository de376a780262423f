{ The local rules that do in 32 bits what was asked in 64.

  Pascal widens each integer operand to 64 bits, and cuts the result back when it stores it. The low half of a sum,
  product or left shift depends only on the low halves of its operands, so the extensions can go. }
unit Opt.Narrowing;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Builder, IR.Instructions;

{ Returns a value equal to a computation, emitting what that takes, or NoValue if no rule applies. }
function Narrow(Emitter: TEmitter; const Instruction: TInstruction): TValue;

{ The low half of an i64, computed in 32 bits. NoValue if that saves nothing. }
function LowHalf(Emitter: TEmitter; Value: TValue): TValue;

implementation

uses IR.Arithmetic, IR.Opcodes, IR.Routines;

const
  { How far down an expression one rule looks. }
  DepthLimit = 6;

function IsWidened(const Instruction: TInstruction): Boolean; inline;
begin
  Result := (Instruction.Op = opExtend) and (Instruction.ValueType = vtI64);
end;

function HasShortCount(Routine: TRoutine; const Shift: TInstruction): Boolean;
begin
  Result := Routine.IsConstant(Shift.B) and (QWord(Routine.At(Shift.B)^.Bits) < 32);
end;

{ Whether the operation gives the right low half when it is done on low halves. }
function Distributes(Routine: TRoutine; const Instruction: TInstruction): Boolean;
begin
  Result := (Instruction.Op in [opAdd, opSubtract, opMultiply, opAnd, opOr, opXor, opNegate, opNot]) or
    (Instruction.Op = opShiftLeft) and HasShortCount(Routine, Instruction);
end;

{ Whether the value is computed from an extension, through operations that distribute. }
function ComesFromNarrow(Routine: TRoutine; Value: TValue; Depth: Integer): Boolean;
var
  Instruction: PInstruction;
begin
  Instruction := Routine.At(Value);
  Result := IsWidened(Instruction^) or (Depth > 0) and Distributes(Routine, Instruction^) and
    (ComesFromNarrow(Routine, Instruction^.A, Depth - 1) or ComesFromNarrow(Routine, Instruction^.B, Depth - 1));
end;

function Truncated(Emitter: TEmitter; Value: TValue; Depth: Integer): TValue;
var
  Instruction: TInstruction;
begin
  Instruction := Emitter.Routine.At(Value)^;
  if IsWidened(Instruction) or not ComesFromNarrow(Emitter.Routine, Value, Depth) then
    Exit(Emitter.Resize(vtI32, Value, False));
  Result := Truncated(Emitter, Instruction.A, Depth - 1);
  if Instruction.B = NoValue then
    Result := Emitter.Unary(Instruction.Op, Result)
  else
    Result := Emitter.Binary(Instruction.Op, Result, Truncated(Emitter, Instruction.B, Depth - 1));
end;

function LowHalf(Emitter: TEmitter; Value: TValue): TValue;
begin
  Result := NoValue;
  if ComesFromNarrow(Emitter.Routine, Value, DepthLimit) then
    Result := Truncated(Emitter, Value, DepthLimit);
end;

{ Whether the i64 equals its own low half extended by Width, as its form shows. }
function FitsIn(const Instruction: TInstruction; Width: TWidth): Boolean;
begin
  if Instruction.Op = opConstant then
    Result := ExtendBits(Width, Instruction.Bits) = Instruction.Bits
  else if not IsWidened(Instruction) then
    Result := False
  else if Width = wdSigned32 then
    Result := Instruction.Width <> wdUnsigned32
  else
    Result := not (Instruction.Width in SignedWidths);
end;

{ The width by which the result of an i64 operation extends that of the same operation on i32; wdWhole if none does. }
function CommonWidth(Routine: TRoutine; const Instruction, Left, Right: TInstruction): TWidth;
begin
  Result := wdWhole;
  case Instruction.Op of
    opAnd, opOr, opXor, opDivideUnsigned, opRemainderUnsigned:
      if FitsIn(Left, wdUnsigned32) and FitsIn(Right, wdUnsigned32) or
        (Instruction.Op = opAnd) and IsWidened(Left) and FitsIn(Right, wdUnsigned32) then
        Result := wdUnsigned32
      else if not (Instruction.Op in Divisions) and FitsIn(Left, wdSigned32) and FitsIn(Right, wdSigned32) then
        Result := wdSigned32;
    opDivideSigned, opRemainderSigned:
      if FitsIn(Left, wdSigned32) and FitsIn(Right, wdSigned32) and (Right.Op = opConstant) and (Right.Bits > 0) then
        Result := wdSigned32;
    opShiftRightUnsigned:
      if FitsIn(Left, wdUnsigned32) and HasShortCount(Routine, Instruction) then
        Result := wdUnsigned32;
    opShiftRightSigned:
      if FitsIn(Left, wdSigned32) and HasShortCount(Routine, Instruction) then
        Result := wdSigned32;
  end;
end;

function NarrowBinary(Emitter: TEmitter; const Instruction: TInstruction): TValue;
var
  Width: TWidth;
begin
  Width := CommonWidth(Emitter.Routine, Instruction, Emitter.Routine.At(Instruction.A)^,
    Emitter.Routine.At(Instruction.B)^);
  if Width = wdWhole then
    Exit(NoValue);
  Result := Emitter.Resize(vtI32, Instruction.A, False);
  Result := Emitter.Binary(Instruction.Op, Result, Emitter.Resize(vtI32, Instruction.B, False));
  Result := Emitter.Extend(vtI64, Width, Result);
end;

function NarrowCompare(Emitter: TEmitter; const Instruction, Left, Right: TInstruction): TValue;
var
  Condition: TCondition;
begin
  Condition := Instruction.Condition;
  if not (FitsIn(Left, wdSigned32) and FitsIn(Right, wdSigned32)) then
  begin
    if not (FitsIn(Left, wdUnsigned32) and FitsIn(Right, wdUnsigned32)) then
      Exit(NoValue);
    Condition := UnsignedConditions[Condition];
  end;
  Result := Emitter.Resize(vtI32, Instruction.A, False);
  Result := Emitter.Compare(Condition, Result, Emitter.Resize(vtI32, Instruction.B, False));
end;

function Narrow(Emitter: TEmitter; const Instruction: TInstruction): TValue;
var
  Left: TInstruction;
begin
  Result := NoValue;
  Left := Emitter.Routine.At(Instruction.A)^;
  if Left.ValueType <> vtI64 then
    Exit;
  case Instruction.Op of
    opTruncate: Result := LowHalf(Emitter, Instruction.A);
    opExtend:
      begin
        Result := LowHalf(Emitter, Instruction.A);
        if Result <> NoValue then
          Result := Emitter.Extend(Instruction.ValueType, Instruction.Width, Result);
      end;
    opDivideSigned..opShiftRightSigned: Result := NarrowBinary(Emitter, Instruction);
    opCompare: Result := NarrowCompare(Emitter, Instruction, Left, Emitter.Routine.At(Instruction.B)^);
  end;
end;

end.
