{ Selects vector operations, with nothing beyond SSE2. A vector's slot is aligned, so it can be an operand. }
unit X86.Vectors;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, IR.Instructions, X86.Forms, X86.Intrinsics;

type
  TVectorSelector = class(TIntrinsicSelector)
  private
    { These two define Target, or a new value for None, and return it. }
    function Combine(Mnemonic: TMnemonic; Left, Right: TVirtual; Target: TVirtual = None): TVirtual;
    function Shuffle(Source: TVirtual; Pattern: Integer; Target: TVirtual = None): TVirtual;
    procedure MultiplyDoublewords(Left, Right, Target: TVirtual);
  protected
    procedure SelectSplat(Value: TValue);
    procedure SelectVector(Value: TValue);
    procedure SelectLane(Value: TValue);
    procedure SelectEqualBytes(Value: TValue);
  end;

implementation

uses IR.Opcodes, X86.Addresses, X86.Shapes;

function TVectorSelector.Combine(Mnemonic: TMnemonic; Left, Right, Target: TVirtual): TVirtual;
const
  Exchangeable = [mnPaddb..mnPaddq, mnPmullw, mnPmuludq, mnPand..mnPcmpeqb];
begin
  Result := Target;
  if Result = None then
    Result := Temporary(vtV128);
  Emit(shInPlace, Mnemonic);
  Add(Result, [ofWritten]);
  Add(Left, [ofTied, ofMayBeSlot]);
  if (Mnemonic in Exchangeable) or (Left = Right) then
    Add(Right, [ofTied, ofMayBeSlot])
  else
    Add(Right, [ofLate, ofMayBeSlot]);
end;

function TVectorSelector.Shuffle(Source: TVirtual; Pattern: Integer; Target: TVirtual): TVirtual;
begin
  Result := Target;
  if Result = None then
    Result := Temporary(vtV128);
  Emit(shPlain, mnPshufd);
  Add(Result, [ofWritten]);
  Add(Source, [ofTied]);
  SetImmediate(Pattern);
end;

procedure TVectorSelector.SelectSplat(Value: TValue);
const
  Repeaters: array[TLane] of Int64 = ($0101010101010101, $0001000100010001, $100000001, 1, $100000001, 1);
  FirstDoubleword = $00;
  FirstQuadword = $44;
var
  Source: TValue;
  Lane: TLane;
  Bits: Int64;
  Part: TVirtual;
begin
  Source := Routine.At(Value)^.A;
  Lane := Routine.At(Value)^.Lane;
  if Routine.IsConstant(Source) then
  begin
    Bits := Int64(QWord(Routine.At(Source)^.Bits) and (High(QWord) shr (64 - 8 * LaneSizes[Lane]))) * Repeaters[Lane];
    Emit(shPlain, mnMovaps);
    AddResult(Value);
    AddAddress(PlainAddress(akLiteral, Literal(16, Bits, Bits), 0));
    Exit;
  end;
  Part := VirtualOf(Source);
  if Routine.TypeOf(Source) in IntegerTypes then
  begin
    Part := Temporary(vtV128);
    if Lane = ln64 then
      Emit(shPlain, mnMovq, 8)
    else
      Emit(shPlain, mnMovd);
    Add(Part, [ofWritten]);
    AddUse(Source);
  end;
  if Lane = ln8 then
    Part := Combine(mnPunpcklbw, Part, Part);
  if Lane <= ln16 then
    Part := Combine(mnPunpcklwd, Part, Part);
  if LaneSizes[Lane] = 8 then
    Shuffle(Part, FirstQuadword, VirtualOf(Value))
  else
    Shuffle(Part, FirstDoubleword, VirtualOf(Value));
end;

{ pmuludq multiplies the even lanes, so the odd ones are moved there for a second product. }
procedure TVectorSelector.MultiplyDoublewords(Left, Right, Target: TVirtual);
const
  OddLanes = $F5;
  EvenLanesFirst = $08;
var
  Odds, Evens: TVirtual;
begin
  Odds := Shuffle(Left, OddLanes);
  Odds := Combine(mnPmuludq, Odds, Shuffle(Right, OddLanes));
  Evens := Shuffle(Combine(mnPmuludq, Left, Right), EvenLanesFirst);
  Combine(mnPunpckldq, Evens, Shuffle(Odds, EvenLanesFirst), Target);
end;

{ The mnemonics for one operation stand in the order of their lanes. }
procedure TVectorSelector.SelectVector(Value: TValue);
const
  Bitwise: array[opAnd..opXor] of TMnemonic = (mnPand, mnPor, mnPxor);
  Shifting: array[opShiftLeft..opShiftRightSigned] of TMnemonic = (mnPsllw, mnPsrlw, mnPsraw);
  Floating: array[opFloatAdd..opSquareRoot] of TMnemonic = (mnAddps, mnSubps, mnMulps, mnDivps, mnSqrtps);
var
  Source: PInstruction;
  Op: TOpcode;
  Mnemonic: TMnemonic;
  Left: TVirtual;
begin
  Source := Routine.At(Value);
  Op := TOpcode(Source^.C);
  Left := VirtualOf(Source^.A);
  case Op of
    opAdd: Mnemonic := TMnemonic(Ord(mnPaddb) + Ord(Source^.Lane));
    opSubtract: Mnemonic := TMnemonic(Ord(mnPsubb) + Ord(Source^.Lane));
    opMultiply: Mnemonic := mnPmullw;
    opAnd..opXor: Mnemonic := Bitwise[Op];
    opShiftLeft..opShiftRightSigned: Mnemonic := TMnemonic(Ord(Shifting[Op]) + Ord(Source^.Lane) - Ord(ln16));
  else
    Mnemonic := TMnemonic(Ord(Floating[Op]) + Ord(Source^.Lane = lnF64));
  end;
  if (Op = opMultiply) and (Source^.Lane = ln32) then
    MultiplyDoublewords(Left, VirtualOf(Source^.B), VirtualOf(Value))
  else if Op in Shifts then
  begin
    Emit(shInPlace, Mnemonic);
    AddResult(Value);
    Add(Left, [ofTied, ofMayBeSlot]);
    SetImmediate(Routine.At(Source^.B)^.Bits);
  end
  else if Op = opSquareRoot then
  begin
    Emit(shPlain, Mnemonic);
    AddResult(Value);
    Add(Left, [ofTied, ofMayBeSlot]);
  end
  else
    Combine(Mnemonic, Left, VirtualOf(Source^.B), VirtualOf(Value));
end;

procedure TVectorSelector.SelectLane(Value: TValue);
const
  Patterns: array[0..1] of Integer = ($44, $EE);
begin
  Shuffle(VirtualOf(Routine.At(Value)^.A), Patterns[Routine.At(Routine.At(Value)^.B)^.Bits], VirtualOf(Value));
end;

procedure TVectorSelector.SelectEqualBytes(Value: TValue);
var
  Equal: TVirtual;
begin
  Equal := VirtualOf(Routine.At(Value)^.A);
  Equal := Combine(mnPcmpeqb, Equal, VirtualOf(Routine.At(Value)^.B));
  Emit(shPlain, mnPmovmskb);
  AddResult(Value);
  Add(Equal, []);
end;

end.
