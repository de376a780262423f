{ Selects x86 instructions for integer arithmetic, loads and stores, and hands the rest to the units that it builds on.

  The upper half of an i32's register may hold anything, so a truncation is no instruction. Neither is extending with
  zeros what a 32-bit instruction has just computed, since the machine has done that. }
unit X86.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Instructions, IR.Opcodes, X86.Addresses, X86.AssemblyBlocks, X86.Forms;

type
  TX86Selector = class(TAssemblySelector)
  private
    function SelectAsAddress(Value: TValue): Boolean;
    function SelectScaling(Value: TValue): Boolean;
    function SelectBitChange(Value, Bits, Mask: TValue): Boolean;
    procedure SelectBinary(Value: TValue);
    procedure SelectShift(Value: TValue);
    procedure SelectWide(Value: TValue);
    procedure SelectUnary(Value: TValue; Shape: Integer; Mnemonic: TMnemonic);
    procedure StartExtension(Value: TValue; Width: TWidth);
    procedure SelectExtend(Value: TValue);
    procedure SelectLoad(Value: TValue);
    function SelectUpdate(Store: PInstruction; Size: Integer): Boolean;
    procedure StoreValue(Value: TValue; Size: Integer; const Address: TMatch);
    procedure SelectStore(Value: TValue);
  protected
    procedure SelectInstruction(Value: TValue); override;
    procedure StoreArgument(Value: TValue; Offset: Integer); override;
  end;

implementation

uses Base.Diagnostics, Codegen.Code, X86.Registers, X86.Shapes;

const
  Mnemonics: array[opAdd..opHighestBit] of TMnemonic = (mnAdd, mnSub, mnImul, mnImul, mnMul, mnIdiv, mnDiv, mnIdiv,
    mnDiv, mnAnd, mnOr, mnXor, mnShl, mnShr, mnSar, mnRol, mnRor, mnNeg, mnNot, mnBswap, mnBsf, mnBsr);

{ Uses lea if that does more than the one addition. }
function TX86Selector.SelectAsAddress(Value: TValue): Boolean;
const
  Parts = [opAdd, opShiftLeft, opSlot, opGlobal];
var
  Sum: PInstruction;
  Match: TMatch;
begin
  Sum := Routine.At(Value);
  if not (Routine.At(Sum^.A)^.Op in Parts) and not (Routine.At(Sum^.B)^.Op in Parts) or IsWholeLoad(Sum^.A) or
    IsWholeLoad(Sum^.B) then
    Exit(False);
  Match := MatchAddition(Value);
  Result := (Match.Kind <> akNone) and ((Match.Base <> Sum^.A) or (Match.Index <> Sum^.B) and
    not Routine.IsConstant(Sum^.B));
  if not Result then
    Exit;
  Emit(shPlain, mnLea, SizeOfValue(Value));
  AddResult(Value);
  AddAddress(Match, [ofTied]);
end;

function TX86Selector.SelectScaling(Value: TValue): Boolean;
var
  Product: PInstruction;
  Match: TMatch;
  Factor: Int64;
begin
  Product := Routine.At(Value);
  Result := Routine.IsConstant(Product^.B) and IsImmediate(Product^.B);
  if not Result then
    Exit;
  Factor := Routine.At(Product^.B)^.Bits;
  if (Factor = 3) or (Factor = 5) or (Factor = 9) then
  begin
    Match := PlainAddress(akRegisters, None, 0);
    Match.Base := Product^.A;
    Match.Index := Product^.A;
    Match.Scale := Factor - 1;
    Emit(shPlain, mnLea, SizeOfValue(Value));
    AddResult(Value);
    AddAddress(Match);
    Exit;
  end;
  Emit(shPlain, mnImul, SizeOfValue(Value));
  AddResult(Value);
  AddMemoryOrUse(Product^.A);
  SetImmediate(Factor);
end;

{ Matches Bits or (1 shl N), and Bits and not (1 shl N). }
function TX86Selector.SelectBitChange(Value, Bits, Mask: TValue): Boolean;
const
  Changes: array[Boolean] of TMnemonic = (mnBts, mnBtr);
var
  Clears: Boolean;
begin
  Clears := Routine.At(Value)^.Op = opAnd;
  if Clears then
    if Routine.At(Mask)^.Op = opNot then
      Mask := Routine.At(Mask)^.A
    else
      Exit(False);
  Result := (Routine.At(Mask)^.Op = opShiftLeft) and Routine.IsConstantOf(Routine.At(Mask)^.A, 1) and
    (Routine.At(Mask)^.Block = Routine.At(Value)^.Block);
  if not Result then
    Exit;
  Emit(shInPlace, Changes[Clears], SizeOfValue(Value));
  AddResult(Value);
  AddUse(Bits, [ofTied, ofMayBeSlot]);
  AddUse(Routine.At(Mask)^.B, [ofLate]);
end;

procedure TX86Selector.SelectBinary(Value: TValue);
var
  Source: PInstruction;
  Left, Right: TValue;
  Size: Integer;
begin
  Source := Routine.At(Value);
  if SelectWithCarry(Value) or (Source^.Op = opAdd) and SelectAsAddress(Value) or
    (Source^.Op = opMultiply) and SelectScaling(Value) then
    Exit;
  Left := Source^.A;
  Right := Source^.B;
  if (Source^.Op in [opAnd, opOr]) and (SelectBitChange(Value, Left, Right) or SelectBitChange(Value, Right, Left)) then
    Exit;
  if (Source^.Op in Commutative) and not IsImmediate(Right) and not IsWholeLoad(Right) and
    (IsImmediate(Left) or IsWholeLoad(Left)) then
  begin
    Left := Source^.B;
    Right := Source^.A;
  end;
  Size := SizeOfValue(Value);
  if (Source^.Op = opAnd) and Routine.IsConstant(Right) and (Routine.At(Right)^.Bits shr 32 = 0) then
    Size := 4;
  Emit(shInPlace, Mnemonics[Source^.Op], Size);
  AddResult(Value);
  AddUse(Left, [ofTied, ofMayBeSlot]);
  if (Source^.Op <> opMultiply) and (IsImmediate(Right) or (Size = 4) and Routine.IsConstant(Right)) then
    AddImmediate(Right)
  else if (Source^.Op in Commutative) and not IsWholeLoad(Right) then
    AddUse(Right, [ofTied, ofMayBeSlot])
  else
    AddMemoryOrUse(Right, [ofLate]);
end;

procedure TX86Selector.SelectShift(Value: TValue);
var
  Source: PInstruction;
begin
  Source := Routine.At(Value);
  Emit(shInPlace, Mnemonics[Source^.Op], SizeOfValue(Value));
  AddResult(Value);
  AddUse(Source^.A, [ofTied, ofMayBeSlot]);
  if Routine.IsConstant(Source^.B) then
    SetImmediate(Routine.At(Source^.B)^.Bits and (BitCount(Source^.ValueType) - 1))
  else
    AddShown(ShiftCount(Source), Rcx, [ofLate]);
end;

{ Division and the upper half of a product, which work on rdx and rax. }
procedure TX86Selector.SelectWide(Value: TValue);
var
  Source: PInstruction;
  InRax, InRdx: TVirtual;
  Left, Right: TValue;
begin
  Source := Routine.At(Value);
  InRax := Temporary(Source^.ValueType);
  InRdx := VirtualOf(Value);
  if Source^.Op in [opDivideSigned, opDivideUnsigned] then
  begin
    InRdx := InRax;
    InRax := VirtualOf(Value);
  end;
  Left := Source^.A;
  Right := Source^.B;
  if Source^.Op in Divisions then
  begin
    Emit(shDivide, Mnemonics[Source^.Op], SizeOfValue(Value));
    AddFixed(InRdx, [ofWritten, ofEarly], Rdx);
  end
  else
  begin
    Emit(shPlain, Mnemonics[Source^.Op], SizeOfValue(Value));
    AddFixed(InRdx, [ofWritten], Rdx);
    if Routine.IsConstant(Right) then
    begin
      Left := Source^.B;
      Right := Source^.A;
    end;
  end;
  AddFixed(InRax, [ofWritten], Rax);
  AddFixed(VirtualOf(Left), [], Rax);
  AddMemoryOrUse(Right);
end;

procedure TX86Selector.SelectUnary(Value: TValue; Shape: Integer; Mnemonic: TMnemonic);
begin
  Emit(Shape, Mnemonic, SizeOfValue(Value));
  AddResult(Value);
  AddUse(Routine.At(Value)^.A, [ofTied, ofMayBeSlot]);
end;

procedure TX86Selector.StartExtension(Value: TValue; Width: TWidth);
begin
  if (Width = wdSigned32) and (Routine.TypeOf(Value) = vtI64) then
    Emit(shPlain, mnMovsxd, 8)
  else if Width in [wdSigned32, wdUnsigned32] then
    Emit(shPlain, mnMov)
  else if Width in SignedWidths then
    Emit(shExtend, mnMovsx, SizeOfValue(Value))^.Condition := WidthSizes[Width]
  else
    Emit(shExtend, mnMovzx)^.Condition := WidthSizes[Width];
  AddResult(Value);
end;

procedure TX86Selector.SelectExtend(Value: TValue);
var
  Source: PInstruction;
  Width: TWidth;
begin
  Source := Routine.At(Value);
  if IsExtendingLoad(Source, Width) then
  begin
    StartExtension(Value, Width);
    AddAddress(MatchAccess(Source^.A));
    Exit;
  end;
  StartExtension(Value, Source^.Width);
  AddUse(Source^.A, [ofMayBeSlot]);
end;

procedure TX86Selector.SelectLoad(Value: TValue);
var
  Load: PInstruction;
begin
  Load := Routine.At(Value);
  if Load^.ValueType = vtF80 then
  begin
    OnMemory(mnFld, 10, MatchAccess(Value));
    PopInto(VirtualOf(Value));
    Exit;
  end;
  if Load^.Width <> wdWhole then
    StartExtension(Value, Load^.Width)
  else
  begin
    Emit(shPlain, MoveFor(Load^.ValueType), SizeOfValue(Value));
    AddResult(Value);
  end;
  AddAddress(MatchAccess(Value));
end;

{ Matches a store of what an operation makes of a load from the same place. }
function TX86Selector.SelectUpdate(Store: PInstruction; Size: Integer): Boolean;

  function IsSamePlace(Value: TValue): Boolean;
  var
    Load: PInstruction;
  begin
    Value := LowPart(Value, Size);
    Load := Routine.At(Value);
    Result := IsFoldableLoad(Value) and (Load^.A = Store^.A) and (Load^.C = Store^.C) and
      (AccessSize(Load^.ValueType, Load^.Width) = Size);
  end;

var
  Value, Other: TValue;
  Update: PInstruction;
begin
  Value := LowPart(Store^.B, Size);
  Update := Routine.At(Value);
  if not (Update^.Op in [opAdd, opSubtract, opAnd, opOr, opXor]) or not IsPrivate(Value) then
    Exit(False);
  if IsSamePlace(Update^.A) then
    Other := Update^.B
  else if (Update^.Op in Commutative) and IsSamePlace(Update^.B) then
    Other := Update^.A
  else
    Exit(False);
  StoreValue(Other, Size, MatchAddress(Store^.A, Store^.C));
  Code.At(Current)^.Operation := Ord(Mnemonics[Update^.Op]);
  Result := True;
end;

procedure TX86Selector.StoreValue(Value: TValue; Size: Integer; const Address: TMatch);
var
  Source: PInstruction;
begin
  if Routine.TypeOf(Value) = vtF80 then
  begin
    Push(Value);
    OnMemory(mnFstp, 10, Address);
    Exit;
  end;
  Value := LowPart(Value, Size);
  Source := Routine.At(Value);
  if (Size > WordSize) and (Source^.ValueType = vtI64) then { see Codegen.Pairs }
  begin
    Push(Source^.A);
    PopConverted(Value, Address);
    Exit;
  end;
  if (Source^.Op = opConstant) and ((Size <= 4) or (Size = WordSize) and (Integer(Source^.Bits) = Source^.Bits)) then
  begin
    Emit(shToMemory, mnMov, Size);
    case Size of
      1: SetImmediate(ShortInt(Source^.Bits));
      2: SetImmediate(SmallInt(Source^.Bits));
    else
      SetImmediate(Integer(Source^.Bits));
    end;
  end
  else if (Size = WordSize) and IsImmediate(Value) then
  begin
    Emit(shToMemory, mnMov, Size);
    AddImmediate(Value);
  end
  else
  begin
    Emit(shToMemory, MoveFor(Source^.ValueType), Size);
    AddUse(Value);
  end;
  AddAddress(Address);
end;

procedure TX86Selector.SelectStore(Value: TValue);
var
  Store: PInstruction;
  Size: Integer;
begin
  Store := Routine.At(Value);
  Size := AccessSize(Routine.TypeOf(Store^.B), Store^.Width);
  if (Store^.Flags and ifVolatile <> 0) or not SelectUpdate(Store, Size) then
    StoreValue(Store^.B, Size, MatchAccess(Value));
end;

procedure TX86Selector.StoreArgument(Value: TValue; Offset: Integer);
begin
  StoreValue(Value, SizeOfValue(Value), PlainAddress(akFrame, None, Offset));
end;

procedure TX86Selector.SelectInstruction(Value: TValue);
var
  Op: TOpcode;
begin
  Op := Routine.At(Value)^.Op;
  case Op of
    opAdd..opMultiply, opAnd..opXor: SelectBinary(Value);
    opMultiplyHighSigned..opRemainderUnsigned: SelectWide(Value);
    opShiftLeft..opRotateRight: SelectShift(Value);
    opNegate..opSwapBytes: SelectUnary(Value, shInPlace, Mnemonics[Op]);
    opLowestBit, opHighestBit: SelectUnary(Value, shPlain, Mnemonics[Op]);
    opExtend: SelectExtend(Value);
    opFloatAdd..opReinterpret: SelectFloat(Value);
    opSplat: SelectSplat(Value);
    opVector: SelectVector(Value);
    opLane: SelectLane(Value);
    opEqualBytes: SelectEqualBytes(Value);
    opCompare: SelectCompare(Value);
    opSelect: SelectSelect(Value);
    opLoad: SelectLoad(Value);
    opStore: SelectStore(Value);
    opCopyMemory: SelectCopy(Value);
    opZeroMemory: SelectZero(Value);
    opIntrinsic:
      if Routine.At(Value)^.Intrinsic = inAssembly then
        SelectAssembly(Value)
      else
        SelectIntrinsic(Value);
  else
    InternalError('an IR instruction cannot be selected');
  end;
end;

end.
