{ Selects floating-point arithmetic: SSE2 for f32 and f64, and the x87 for f80.

  An f80 value lives in the frame. The x87 stack is used only within one expression, and is empty between them. }
unit X86.Floats;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, IR.Instructions, IR.Opcodes, X86.Addresses, X86.Forms;

type
  TFloatSelector = class(TAddressSelector)
  private
    procedure PushConstant(Value: TValue);
    procedure PushConverted(Source: TValue; Mnemonic: TMnemonic);
    procedure PushComputed(Value: TValue; Depth: Integer);
    procedure TakeFromScratch(Value: TValue);
    procedure SelectArithmetic(Value: TValue);
    procedure SelectSignChange(Value: TValue);
    procedure SelectReinterpret(Value: TValue);
    procedure SelectConversion(Value: TValue);
  protected
    { Sixteen bytes of the frame that hold nothing from one IR instruction to the next. }
    function Scratch(Offset: Integer): TMatch;
    procedure OnMemory(Mnemonic: TMnemonic; Size: Integer; const Match: TMatch);
    function MoveFor(ValueType: TValueType): TMnemonic;
    procedure Push(Value: TValue; Depth: Integer = 0);
    procedure PopInto(Value: TVirtual);
    procedure PopConverted(Value: TValue; const Target: TMatch);
    procedure SelectFloat(Value: TValue);
    { Returns the condition code that holds if the comparison does. }
    function CompareFloats(Comparison: TValue): Integer;
    function CopyToFrame(Value: TValue): TVirtual; override;
    procedure GiveResult(Value: TValue); override;
    procedure TakeResult(Value: TValue); override;
  end;

implementation

uses Codegen.Registers, X86.Registers, X86.Shapes;

const
  { The stack has eight places, and a comparison or a binary operation needs two. }
  DeepestExpression = 5;
  ExtendedOpcodes = [opFloatAdd..opSignedToFloat];

function TFloatSelector.Scratch(Offset: Integer): TMatch;
begin
  if Code.Scratch = None then
    Code.Scratch := Code.AddObject(16, 8);
  Result := PlainAddress(akFrame, Code.Scratch, Offset);
end;

procedure TFloatSelector.OnMemory(Mnemonic: TMnemonic; Size: Integer; const Match: TMatch);
begin
  Emit(shPlain, Mnemonic, Size);
  AddAddress(Match);
end;

function TFloatSelector.MoveFor(ValueType: TValueType): TMnemonic;
begin
  if ValueType in IntegerTypes then
    Result := mnMov
  else
    Result := FloatMoves[ValueType];
end;

procedure TFloatSelector.PushConstant(Value: TValue);
const
  ExponentOfOne = $3FFF;
var
  Constant: PInstruction;
begin
  Constant := Routine.At(Value);
  if (Constant^.Bits = 0) and (Constant^.C = 0) then
    Emit(shPlain, mnFldz)
  else if (Constant^.Bits = Low(Int64)) and (Constant^.C = ExponentOfOne) then
    Emit(shPlain, mnFld1)
  else
    OnMemory(mnFld, 10, LiteralAddress(Value));
end;

{ The x87 reads other types only from memory. }
procedure TFloatSelector.PushConverted(Source: TValue; Mnemonic: TMnemonic);
var
  Size: Integer;
begin
  Size := SizeOfValue(Source);
  if IsWholeLoad(Source) then
  begin
    OnMemory(Mnemonic, Size, MatchAccess(Source));
    Exit;
  end;
  Emit(shToMemory, MoveFor(Routine.TypeOf(Source)), Size);
  AddUse(Source);
  AddAddress(Scratch(0));
  OnMemory(Mnemonic, Size, Scratch(0));
end;

procedure TFloatSelector.PushComputed(Value: TValue; Depth: Integer);
const
  Mnemonics: array[opFloatAdd..opFloatAbsolute] of TMnemonic = (mnFaddp, mnFsubp, mnFmulp, mnFdivp, mnFsqrt, mnFchs,
    mnFabs);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if Source^.Op = opSignedToFloat then
    PushConverted(Source^.A, mnFild)
  else if Source^.Op = opFloatResize then
    PushConverted(Source^.A, mnFld)
  else
  begin
    Push(Source^.A, Depth + 1);
    if Source^.Op <= opFloatDivide then
      Push(Source^.B, Depth + 1);
    Emit(shPlain, Mnemonics[Source^.Op]);
  end;
end;

{ Widening is exact, so it can wait until after a call. That saves storing an f80, which is slow. }
procedure TFloatSelector.Push(Value: TValue; Depth: Integer);
begin
  if Routine.IsConstant(Value) then
    PushConstant(Value)
  else if IsFoldableLoad(Value) then
    OnMemory(mnFld, 10, MatchAccess(Value))
  else if (Routine.At(Value)^.Op in ExtendedOpcodes) and IsPrivate(Value) and (Depth < DeepestExpression) and
    ((Facts.Items[Value].Epoch = Facts.Items[Root].Epoch) or (Routine.At(Value)^.Op = opFloatResize)) then
    PushComputed(Value, Depth)
  else
  begin
    Emit(shPlain, mnFld, 10);
    AddUse(Value, [ofInSlot]);
  end;
end;

procedure TFloatSelector.PopInto(Value: TVirtual);
begin
  Emit(shPlain, mnFstp, 10);
  Add(Value, [ofWritten, ofInSlot]);
end;

{ Truncation sets the rounding mode for one store, unless the float is out of range: that would raise before the mode
  was put back. An exception waits for the next x87 instruction, hence fwait. }
procedure TFloatSelector.PopConverted(Value: TValue; const Target: TMatch);
const
  TowardZero = $0C00;
  SingleBias = 127;
var
  Op: TOpcode;
begin
  Op := Routine.At(Value)^.Op;
  if Op = opFloatTruncate then
  begin
    OnMemory(mnFnstcw, 2, Scratch(8));
    OnMemory(mnFnstcw, 2, Scratch(12));
    OnMemory(mnOr, 2, Scratch(12));
    SetImmediate(TowardZero);
    Emit(shOnStack, mnFld);
    Emit(shPlain, mnFabs);
    OnMemory(mnFld, 4, PlainAddress(akLiteral, Literal(4, (SingleBias + 8 * SizeOfValue(Value) - 1) shl 23), 0));
    Emit(shPlain, mnFucomip);
    Emit(shOnStack, mnFstp);
    Emit(shIfAbove, mnFldcw, 2);
    AddAddress(Scratch(12));
  end;
  if Op = opFloatResize then
    OnMemory(mnFstp, SizeOfValue(Value), Target)
  else
    OnMemory(mnFistp, SizeOfValue(Value), Target);
  if Op = opFloatTruncate then
    OnMemory(mnFldcw, 2, Scratch(8));
  Emit(shPlain, mnFwait);
end;

procedure TFloatSelector.TakeFromScratch(Value: TValue);
begin
  Emit(shPlain, MoveFor(Routine.TypeOf(Value)), SizeOfValue(Value));
  AddResult(Value);
  AddAddress(Scratch(0));
end;

function TFloatSelector.CopyToFrame(Value: TValue): TVirtual;
begin
  Result := Temporary(vtF80);
  Push(Value);
  PopInto(Result);
end;

procedure TFloatSelector.GiveResult(Value: TValue);
begin
  if Routine.TypeOf(Value) = vtF80 then
    Push(Value)
  else
    PushConverted(Value, mnFld);
end;

procedure TFloatSelector.TakeResult(Value: TValue);
begin
  if Facts.Items[Value].Assigned = None then
    Emit(shOnStack, mnFstp)
  else if Routine.TypeOf(Value) = vtF80 then
    PopInto(VirtualOf(Value))
  else
  begin
    OnMemory(mnFstp, SizeOfValue(Value), Scratch(0));
    TakeFromScratch(Value);
  end;
end;

{ The operands keep their order unless one is a number, since it decides which of two NaNs comes out. }
procedure TFloatSelector.SelectArithmetic(Value: TValue);
const
  Mnemonics: array[opFloatAdd..opFloatDivide] of TMnemonic = (mnAddss, mnSubss, mnMulss, mnDivss);
var
  Source: PInstruction;
  Left, Right: TValue;
begin
  Source := Routine.At(Value);
  Left := Source^.A;
  Right := Source^.B;
  if (Source^.Op in [opFloatAdd, opFloatMultiply]) and Routine.IsConstant(Left) then
  begin
    Left := Source^.B;
    Right := Source^.A;
  end;
  Start(shInPlace, Ord(Mnemonics[Source^.Op]) + Ord(Source^.ValueType = vtF64), 4);
  AddResult(Value);
  AddUse(Left, [ofTied, ofMayBeSlot]);
  if Right = Left then
    AddUse(Right)
  else
    AddMemoryOrUse(Right, [ofLate]);
end;

procedure TFloatSelector.SelectSignChange(Value: TValue);
var
  Source: PInstruction;
  Mask: Int64;
begin
  Source := Routine.At(Value);
  Mask := Int64(1) shl (8 * SizeOfValue(Value) - 1);
  if Source^.Op = opFloatNegate then
    Emit(shInPlace, mnXorps)
  else
  begin
    Emit(shInPlace, mnAndps);
    Mask := not Mask;
  end;
  AddResult(Value);
  AddUse(Source^.A, [ofTied, ofMayBeSlot]);
  AddAddress(PlainAddress(akLiteral, Literal(16, Mask), 0));
end;

procedure TFloatSelector.SelectReinterpret(Value: TValue);
const
  Mnemonics: array[Boolean] of TMnemonic = (mnMovd, mnMovq);
var
  Source: TValue;
begin
  Source := Routine.At(Value)^.A;
  if IsWholeLoad(Source) then
  begin
    Emit(shPlain, MoveFor(Routine.TypeOf(Value)), SizeOfValue(Value));
    AddResult(Value);
    AddAddress(MatchAccess(Source));
    Exit;
  end;
  Emit(shPlain, Mnemonics[SizeOfValue(Value) = 8], SizeOfValue(Value));
  AddResult(Value);
  AddUse(Source);
end;

{ Each mnemonic for f32 is followed by the one for f64. }
procedure TFloatSelector.SelectConversion(Value: TValue);
var
  Source: PInstruction;
  IntoDouble, FromDouble: Integer;
begin
  Source := Routine.At(Value);
  IntoDouble := Ord(Source^.ValueType = vtF64);
  FromDouble := Ord(Routine.TypeOf(Source^.A) = vtF64);
  case Source^.Op of
    opSquareRoot: Start(shPartial, Ord(mnSqrtss) + IntoDouble, 4);
    opFloatResize: Start(shPartial, Ord(mnCvtss2sd) + FromDouble, 4);
    opSignedToFloat: Start(shPartial, Ord(mnCvtsi2ss) + IntoDouble, SizeOfValue(Source^.A));
    opFloatRound: Start(shPlain, Ord(mnCvtss2si) + FromDouble, SizeOfValue(Value));
    opFloatTruncate: Start(shPlain, Ord(mnCvttss2si) + FromDouble, SizeOfValue(Value));
  end;
  AddResult(Value);
  if Source^.Op in [opSquareRoot, opFloatResize] then
    AddMemoryOrUse(Source^.A, [ofTied])
  else
    AddMemoryOrUse(Source^.A);
end;

procedure TFloatSelector.SelectFloat(Value: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  if Source^.ValueType = vtF80 then
  begin
    PushComputed(Value, 0);
    PopInto(VirtualOf(Value));
  end
  else if Routine.TypeOf(Source^.A) = vtF80 then
  begin
    Push(Source^.A);
    PopConverted(Value, Scratch(0));
    TakeFromScratch(Value);
  end
  else
    case Source^.Op of
      opFloatAdd..opFloatDivide: SelectArithmetic(Value);
      opFloatNegate, opFloatAbsolute: SelectSignChange(Value);
      opReinterpret: SelectReinterpret(Value);
    else
      SelectConversion(Value);
    end;
end;

{ Only "above" and "above or equal" fail for a NaN, so "less" is asked the other way round. }
function TFloatSelector.CompareFloats(Comparison: TValue): Integer;
const
  Codes: array[cdEqual..cdGreaterOrEqual] of Integer = (ccOrderedAndEqual, ccUnorderedOrUnequal, ccAbove,
    ccAboveOrEqual, ccAbove, ccAboveOrEqual);
var
  Source: PInstruction;
  Left, Right: TValue;
begin
  Source := Routine.At(Comparison);
  Result := Codes[Source^.Condition];
  Left := Source^.A;
  Right := Source^.B;
  if Source^.Condition in [cdLess, cdLessOrEqual] then
  begin
    Left := Source^.B;
    Right := Source^.A;
  end;
  if Routine.TypeOf(Left) = vtF80 then
  begin
    Push(Right, 1);
    Push(Left, 1);
    Emit(shPlain, mnFucomip);
    Emit(shOnStack, mnFstp);
    Exit;
  end;
  Start(shPlain, Ord(mnUcomiss) + Ord(Routine.TypeOf(Left) = vtF64), 4);
  AddUse(Left);
  AddMemoryOrUse(Right);
end;

end.
