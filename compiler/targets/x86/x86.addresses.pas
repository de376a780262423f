{ Selects operands: the address modes of x86, its immediates, and the loads that an instruction can do by itself. }
unit X86.Addresses;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Patterns, IR.Instructions, IR.Opcodes, X86.Forms;

type
  { Target + Base + Index * Scale + Offset. A frame object takes the place of the base. }
  TMatch = record
    Kind: TAddressKind;
    Target, Scale: Integer;
    Base, Index: TValue;
    Offset: Int64;
  end;

  TAddressSelector = class(TPatternSelector)
  private
    function CanAbsorb(Value: TValue): Boolean;
    function MatchRegister(Value: TValue; var Match: TMatch): Boolean;
    function MatchIndex(Value: TValue; Scale: Integer; var Match: TMatch): Boolean;
    function MatchSum(Value: TValue; Depth: Integer; var Match: TMatch): Boolean;
    function MatchTerm(Value: TValue; Depth: Integer; var Match: TMatch): Boolean;
  protected
    function Emit(Shape: Integer; Mnemonic: TMnemonic; Size: Integer = 4): PMachineInstruction; inline;
    function IsZeroExtended(Value: TValue): Boolean; override;
    function MatchAddress(Value: TValue; Offset: Integer): TMatch;
    function MatchAccess(Access: TValue): TMatch;
    { The sum that an addition of either width makes, with as much of its operands as fits. }
    function MatchAddition(Value: TValue): TMatch;
    function PlainAddress(Kind: TAddressKind; Target, Offset: Integer): TMatch;
    function LiteralAddress(Constant: TValue): TMatch;
    procedure AddAddress(const Match: TMatch; Flags: TOperandFlags = []);
    function IsImmediate(Value: TValue): Boolean;
    procedure SetImmediate(Value: Int64);
    procedure AddImmediate(Value: TValue);
    { Whether a load that can be folded gives all of the value. }
    function IsWholeLoad(Value: TValue): Boolean;
    { In a register or in memory. }
    procedure AddMemoryOrUse(Value: TValue; Flags: TOperandFlags = []);
    { The same, or an immediate. }
    procedure AddSource(Value: TValue; Flags: TOperandFlags = []);
    function ConstantRecipe(ValueType: TValueType; Bits: Int64): Integer; override;
    function MakeRecipe(Value: TValue): Integer; override;
    procedure Prepare; override;
  end;

const
  FloatMoves: array[vtF32..vtV128] of TMnemonic = (mnMovss, mnMovsd, mnFld, mnMovups);

implementation

uses Base.BitSets, Base.Positions, Codegen.Registers, Codegen.Selector, X86.Shapes;

const
  { Offsets stay this small, so that adding a frame offset or a symbol's address cannot overflow. }
  OffsetLimit = 1 shl 29;
  DepthLimit = 3;

function TAddressSelector.Emit(Shape: Integer; Mnemonic: TMnemonic; Size: Integer): PMachineInstruction;
begin
  Result := Start(Shape, Ord(Mnemonic), Size);
end;

function TAddressSelector.IsZeroExtended(Value: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Result := (Source^.ValueType = vtI32) and (Source^.Op in [opAdd..opExtend, opFloatTruncate..opLoad]) and
    ((Source^.Op <> opExtend) or (WidthSizes[Source^.Width] < 4));
end;

function TAddressSelector.PlainAddress(Kind: TAddressKind; Target, Offset: Integer): TMatch;
begin
  Result.Kind := Kind;
  Result.Target := Target;
  Result.Scale := 1;
  Result.Base := NoValue;
  Result.Index := NoValue;
  Result.Offset := Offset;
end;

function TAddressSelector.LiteralAddress(Constant: TValue): TMatch;
var
  Source: PInstruction;
begin
  Source := Routine.At(Constant);
  Result := PlainAddress(akLiteral, Literal(StoredSizes[Source^.ValueType], Source^.Bits, Source^.C), 0);
end;

function Displace(var Match: TMatch; Amount: Int64): Boolean;
begin
  Result := (Amount > -OffsetLimit) and (Amount < OffsetLimit) and (Match.Offset + Amount > -OffsetLimit) and
    (Match.Offset + Amount < OffsetLimit);
  if Result then
    Inc(Match.Offset, Amount);
end;

{ Taking a sum apart keeps its operands alive. That is bad for one that steps a loop variable, and for a sum of two
  registers that was computed elsewhere, perhaps outside this loop. }
function TAddressSelector.CanAbsorb(Value: TValue): Boolean;
var
  Sum: PInstruction;
begin
  Sum := Routine.At(Value);
  Result := not Facts.Items[Value].FeedsPhi and ((Sum^.Block = Routine.At(Root)^.Block) or
    (Routine.At(Sum^.B)^.Op in FloatingOpcodes) or (Routine.At(Sum^.A)^.Op in FloatingOpcodes));
end;

function TAddressSelector.MatchRegister(Value: TValue; var Match: TMatch): Boolean;
begin
  Result := True;
  if (Match.Base = NoValue) and (Match.Kind <> akFrame) then
    Match.Base := Value
  else if Match.Index = NoValue then
    Match.Index := Value
  else
    Result := False;
end;

function TAddressSelector.MatchIndex(Value: TValue; Scale: Integer; var Match: TMatch): Boolean;
var
  Sum: PInstruction;
begin
  Result := Match.Index = NoValue;
  if not Result then
    Exit;
  Sum := Routine.At(Value);
  if (Sum^.Op = opAdd) and Routine.IsConstant(Sum^.B) and CanAbsorb(Value) and
    Displace(Match, Routine.At(Sum^.B)^.Bits * Scale) then
    Value := Sum^.A;
  Match.Index := Value;
  Match.Scale := Scale;
end;

function TAddressSelector.MatchSum(Value: TValue; Depth: Integer; var Match: TMatch): Boolean;
var
  Saved: TMatch;
  Sum: PInstruction;
begin
  Sum := Routine.At(Value);
  Saved := Match;
  if MatchTerm(Sum^.A, Depth + 1, Match) and MatchTerm(Sum^.B, Depth + 1, Match) then
    Exit(True);
  Match := Saved;
  if MatchTerm(Sum^.B, Depth + 1, Match) and MatchTerm(Sum^.A, DepthLimit, Match) then
    Exit(True);
  Match := Saved;
  if MatchTerm(Sum^.A, DepthLimit, Match) and MatchTerm(Sum^.B, DepthLimit, Match) then
    Exit(True);
  Match := Saved;
  Result := False;
end;

function TAddressSelector.MatchTerm(Value: TValue; Depth: Integer; var Match: TMatch): Boolean;
var
  Term: PInstruction;
begin
  Term := Routine.At(Value);
  case Term^.Op of
    opConstant:
      if Displace(Match, Term^.Bits) then
        Exit(True);
    opGlobal:
      if (Match.Kind = akRegisters) and (not Module.Machine.IsPositionIndependent or (Depth = 0)) and
        Displace(Match, Term^.C) then
      begin
        Match.Kind := akSymbol;
        Match.Target := Term^.A;
        Exit(True);
      end;
    opSlot:
      if (Match.Kind = akRegisters) and ((Match.Base = NoValue) or (Match.Index = NoValue)) and
        Displace(Match, Term^.C) then
      begin
        if Match.Base <> NoValue then
          Match.Index := Match.Base;
        Match.Base := NoValue;
        Match.Kind := akFrame;
        Match.Target := ObjectOf(TSlot(Term^.A));
        Exit(True);
      end;
    opAdd:
      if (Depth < DepthLimit) and CanAbsorb(Value) and MatchSum(Value, Depth, Match) then
        Exit(True);
    opShiftLeft:
      if (Depth <= DepthLimit) and Routine.IsConstant(Term^.B) and (QWord(Routine.At(Term^.B)^.Bits - 1) < 3) and
        not Facts.Items[Value].FeedsPhi and MatchIndex(Term^.A, 1 shl Routine.At(Term^.B)^.Bits, Match) then
        Exit(True);
  end;
  Result := MatchRegister(Value, Match);
end;

function TAddressSelector.MatchAddress(Value: TValue; Offset: Integer): TMatch;
begin
  Result := PlainAddress(akRegisters, None, Offset);
  MatchTerm(Value, 0, Result);
end;

function TAddressSelector.MatchAccess(Access: TValue): TMatch;
begin
  Result := MatchAddress(Routine.At(Access)^.A, Routine.At(Access)^.C);
end;

{ A part that is needed elsewhere is computed anyway, so only a private one or a shift is worth taking in. }
function TAddressSelector.MatchAddition(Value: TValue): TMatch;

  function DepthFor(Part: TValue): Integer;
  begin
    Result := DepthLimit + 1 - 2 * Ord(IsPrivate(Part) or (Routine.At(Part)^.Op = opShiftLeft));
  end;

var
  Sum: PInstruction;
begin
  Sum := Routine.At(Value);
  Result := PlainAddress(akRegisters, None, 0);
  if not (MatchTerm(Sum^.A, DepthFor(Sum^.A), Result) and MatchTerm(Sum^.B, DepthFor(Sum^.B), Result)) then
    Result.Kind := akNone;
end;

procedure TAddressSelector.AddAddress(const Match: TMatch; Flags: TOperandFlags);
var
  Address: TAddress;
begin
  Address.Kind := Match.Kind;
  Address.Target := Match.Target;
  Address.Offset := Match.Offset;
  Address.Scale := Match.Scale;
  Address.Base := -1;
  Address.Index := -1;
  if Match.Base <> NoValue then
  begin
    Address.Base := Code.At(Current)^.OperandCount;
    AddUse(Match.Base, Flags + [ofHidden]);
  end;
  if Match.Index <> NoValue then
  begin
    Address.Index := Code.At(Current)^.OperandCount;
    AddUse(Match.Index, Flags + [ofHidden]);
  end;
  Code.At(Current)^.Address := Address;
end;

function TAddressSelector.IsImmediate(Value: TValue): Boolean;
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Result := (Source^.Op = opConstant) and (Source^.ValueType in IntegerTypes) and
    (Integer(Source^.Bits) = Source^.Bits) or (Source^.Op = opGlobal) and (Cardinal(Source^.C) < OffsetLimit) and
    not Module.Machine.IsPositionIndependent;
end;

procedure TAddressSelector.SetImmediate(Value: Int64);
begin
  Include(Code.At(Current)^.Flags, mfImmediate);
  Code.At(Current)^.Immediate := Value;
end;

procedure TAddressSelector.AddImmediate(Value: TValue);
begin
  if Routine.IsConstant(Value) then
  begin
    SetImmediate(Routine.At(Value)^.Bits);
    Exit;
  end;
  SetImmediate(Routine.At(Value)^.C);
  Include(Code.At(Current)^.Flags, mfSymbolic);
  Code.At(Current)^.Symbol := Routine.At(Value)^.A;
end;

{ SSE arithmetic on vectors wants its memory aligned, which a load does not promise. }
function TAddressSelector.IsWholeLoad(Value: TValue): Boolean;
begin
  Result := IsFoldableLoad(Value) and (Routine.At(Value)^.Width = wdWhole) and (Routine.TypeOf(Value) <> vtV128);
end;

procedure TAddressSelector.AddMemoryOrUse(Value: TValue; Flags: TOperandFlags);
begin
  if IsWholeLoad(Value) then
    AddAddress(MatchAccess(Value), Flags - [ofTied])
  else if Routine.IsConstant(Value) and (Routine.TypeOf(Value) in FloatTypes) and (Routine.At(Value)^.Bits <> 0) then
    AddAddress(LiteralAddress(Value))
  else
    AddUse(Value, Flags + [ofMayBeSlot]);
end;

procedure TAddressSelector.AddSource(Value: TValue; Flags: TOperandFlags);
begin
  if IsImmediate(Value) then
    AddImmediate(Value)
  else
    AddMemoryOrUse(Value, Flags);
end;

function TAddressSelector.ConstantRecipe(ValueType: TValueType; Bits: Int64): Integer;
begin
  Result := Code.AddInstruction(shConstant, NoPosition);
  Code.At(Result)^.Size := TypeSizes[ValueType];
  Code.At(Result)^.Flags := [mfImmediate];
  Code.At(Result)^.Immediate := Bits;
end;

{ A stride such as 24 becomes a product that lea makes, and a shift that an address takes in. }
procedure TAddressSelector.Prepare;
var
  Value, Smaller, Count: TValue;
  Product: TInstruction;
  Factor: Int64;
  Places: Integer;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Op = opMultiply) and Routine.IsConstant(Routine.At(Value)^.B) then
    begin
      Product := Routine.At(Value)^;
      Factor := Routine.At(Product.B)^.Bits;
      Places := LowestBit(QWord(Factor) or 16);
      if (Product.ValueType <> Routine.PointerType) or (Places = 0) or (Places > 3) or (QWord(Factor) > 72) or
        not (Factor shr Places in [3, 5, 9]) then
        Continue;
      Product.B := Routine.Constant(Product.ValueType, Factor shr Places);
      Smaller := Routine.Insert(Product, Product.Block, Value);
      Count := Routine.Constant(vtI32, Places);
      Routine.At(Value)^.Op := opShiftLeft;
      Routine.At(Value)^.A := Smaller;
      Routine.At(Value)^.B := Count;
    end;
end;

function TAddressSelector.MakeRecipe(Value: TValue): Integer;
var
  Source: PInstruction;
  Interrupted: Integer;
begin
  Source := Routine.At(Value);
  if (Source^.Op = opConstant) and ((Source^.ValueType in IntegerTypes) or (Source^.Bits = 0)) then
    Exit(ConstantRecipe(Source^.ValueType, Source^.Bits));
  Interrupted := Current;
  Result := Code.AddInstruction(shPlain, NoPosition);
  Current := Result;
  Code.At(Result)^.Size := WordSize;
  Code.At(Result)^.Operation := Ord(mnLea);
  if IsImmediate(Value) then
  begin
    Code.At(Result)^.Opcode := shConstant;
    AddImmediate(Value);
  end
  else if Source^.Op = opGlobal then
    AddAddress(PlainAddress(akSymbol, Source^.A, Source^.C))
  else if Source^.Op = opSlot then
    AddAddress(PlainAddress(akFrame, ObjectOf(TSlot(Source^.A)), Source^.C))
  else
  begin
    Code.At(Result)^.Operation := Ord(FloatMoves[Source^.ValueType]);
    AddAddress(LiteralAddress(Value));
  end;
  Current := Interrupted;
end;

end.
