{ Splits each i64 into two i32, for a 32-bit CPU.

  The walk meets each definition before its uses, but for phis, which are filled in last. An argument becomes two, the
  lower half first. A result comes in two registers, for which opUpperResult and opPair stand. Division, atomic
  operations and conversions call helpers, unless the x87 can convert: its operand is then an i64 in the frame, which
  the selector meets only as the load or store of such a conversion. At the end, the halves that nothing needs go. }
unit Codegen.Pairs;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.PairArithmetic, IR.Dominators, IR.Helpers, IR.Instructions, IR.Opcodes, IR.Routines;

type
  TPairSplitter = class(TPairArithmetic)
  private
    Flow: TFlow;
    { By the old values. }
    Halves: specialize TVector<TPair>;
    Phis, Words, Pending: TValues;
    IsNeeded: TBooleans;
    { Sixteen bytes of the frame through which bits change their type, once needed. }
    Passage: TValue;
    function PairOf(Value: TValue): TPair;
    function IsWide(Value: TValue): Boolean;
    function NeedsPadding(WordCount: Integer): Boolean;
    function PassesFloatsAsWords(const Source: TInstruction): Boolean;
    procedure SplitParameters;
    procedure AddWords(const Pair: TPair);
    function CallWithWords(Callee: TValue; ResultType: TValueType; Flags: Byte = 0): TPair;
    function CallWithPair(Helper: THelper; ResultType: TValueType; const Pair: TPair): TPair;
    function ExchangedPair(Value: TValue): TPair;
    function SplitCall(Value: TValue): TPair;
    function Quotient(Op: TOpcode; const Left, Right: TPair): TPair;
    function Loaded(const Access: TInstruction): TPair;
    procedure Stored(const Access: TInstruction; const Pair: TPair);
    function InPassage(Op: TOpcode; Offset: Integer = 0): TInstruction;
    function AsPair(Value: TValue): TPair;
    function AsType(ValueType: TValueType; const Pair: TPair): TValue;
    function ToFloat(ValueType: TValueType; const Pair: TPair): TValue;
    function FromFloat(Op: TOpcode; Value: TValue): TPair;
    function SwitchKey(const Switch: TInstruction): TValue;
    function WideResult(const Source: TInstruction): TPair;
    function NarrowResult(const Source: TInstruction): TValue;
    procedure Split(Value: TValue);
    procedure FillPhis;
    procedure Need(Value: TValue);
    procedure Sweep;
  public
    destructor Destroy; override;
    procedure Run(ARoutine: TRoutine);
  end;

implementation

uses Base.Diagnostics;

destructor TPairSplitter.Destroy;
begin
  Flow.Free;
  inherited Destroy;
end;

function TPairSplitter.IsWide(Value: TValue): Boolean;
begin
  Result := Routine.TypeOf(Value) = vtI64;
end;

{ Of an i32, the lower half is the value itself. }
function TPairSplitter.PairOf(Value: TValue): TPair;
begin
  if not IsWide(Value) then
    Result := MakePair(Value, NoValue)
  else if Routine.IsConstant(Value) then
    Result := ConstantPair(Routine.At(Value)^.Bits)
  else
    Result := Halves[Value];
end;

function TPairSplitter.NeedsPadding(WordCount: Integer): Boolean;
begin
  Result := Odd(WordCount) and (WordCount >= Module.Machine.PairsAlignFrom);
end;

{ Only the x87's CPU passes floats to a variadic function as it does to any other. }
function TPairSplitter.PassesFloatsAsWords(const Source: TInstruction): Boolean;
begin
  Result := (Source.Op = opCall) and (Source.Flags and ifVariadic <> 0) and not Module.Machine.HasExtended;
end;

procedure TPairSplitter.SplitParameters;
var
  Types: TValueTypes;
  Numbers: TIntegers;
  Index, WordCount: Integer;
  Value: TValue;
begin
  Types.Clear;
  Numbers.Clear;
  WordCount := 0;
  for Index := 0 to Routine.ParameterTypes.Count - 1 do
  begin
    if Routine.ParameterTypes[Index] <> vtI64 then
    begin
      Numbers.Add(Types.Add(Routine.ParameterTypes[Index]));
      Inc(WordCount, Ord(Types.Last = vtI32));
      Continue;
    end;
    if NeedsPadding(WordCount) then
    begin
      Types.Add(vtI32);
      Inc(WordCount);
    end;
    Numbers.Add(Types.Add(vtI32));
    Types.Add(vtI32);
    Inc(WordCount, 2);
  end;
  Routine.ParameterTypes := Types;
  Value := Routine.BlockAt(EntryBlock)^.First;
  while Routine.At(Value)^.Op = opParameter do
  begin
    Routine.At(Value)^.C := Numbers[Routine.At(Value)^.C];
    Value := Routine.At(Value)^.Next;
  end;
end;

procedure TPairSplitter.AddWords(const Pair: TPair);
var
  Index, WordCount: Integer;
begin
  if Pair.Upper = NoValue then
  begin
    Words.Add(Pair.Lower);
    Exit;
  end;
  WordCount := 0;
  for Index := 0 to Words.Count - 1 do
    Inc(WordCount, Ord(Routine.TypeOf(Words[Index]) = vtI32));
  if NeedsPadding(WordCount) then
    Words.Add(Constant(vtI32, 0));
  Words.Add(Pair.Lower);
  Words.Add(Pair.Upper);
end;

function TPairSplitter.CallWithWords(Callee: TValue; ResultType: TValueType; Flags: Byte): TPair;
begin
  Result := MakePair(Call(ResultType, Callee, Copy(Words.Items, 0, Words.Count), Flags), NoValue);
  Words.Clear;
  if ResultType <> vtI64 then
    Exit;
  Routine.At(Result.Lower)^.ValueType := vtI32;
  Result.Upper := Place(MakeInstruction(opUpperResult, vtI32, Result.Lower));
end;

function TPairSplitter.CallWithPair(Helper: THelper; ResultType: TValueType; const Pair: TPair): TPair;
begin
  AddWords(Pair);
  Result := CallWithWords(HelperAddress(Helper), ResultType);
end;

{ The selector knows it by its five arguments. }
function TPairSplitter.ExchangedPair(Value: TValue): TPair;
var
  Given, Expected: TPair;
begin
  Words.Clear;
  Given := PairOf(Routine.ListItem(Value, 1));
  Expected := PairOf(Routine.ListItem(Value, 2));
  Result.Lower := Intrinsic(inAtomicCompareExchange, vtI32,
    [Routine.ListItem(Value, 0), Given.Lower, Given.Upper, Expected.Lower, Expected.Upper]);
  Result.Upper := Place(MakeInstruction(opUpperResult, vtI32, Result.Lower));
end;

function TPairSplitter.SplitCall(Value: TValue): TPair;
const
  Atomics: array[inAtomicAdd..inAtomicCompareExchange] of THelper = (heAtomicAdd, heAtomicExchange,
    heAtomicCompareExchange);
var
  Source: TInstruction;
  Index: Integer;
begin
  Source := Routine.At(Value)^;
  for Index := 0 to Source.C - 1 do
    if PassesFloatsAsWords(Source) and (Routine.TypeOf(Routine.ListItem(Value, Index)) = vtF64) then
      AddWords(AsPair(Routine.ListItem(Value, Index)))
    else
      AddWords(PairOf(Routine.ListItem(Value, Index)));
  if (Source.Op = opIntrinsic) and (Source.Intrinsic = inAssembly) then
    Fatal(Position, 'not implemented: an assembler routine with a 64-bit parameter or result on a 32-bit CPU');
  if (Source.Op = opIntrinsic) and (Source.Intrinsic = inAtomicCompareExchange) and Module.Machine.HasPairExchange then
    Exit(ExchangedPair(Value));
  if Source.Op = opIntrinsic then
    Source.A := HelperAddress(Atomics[Source.Intrinsic]);
  Result := CallWithWords(Source.A, Source.ValueType, Source.Flags);
end;

function TPairSplitter.Quotient(Op: TOpcode; const Left, Right: TPair): TPair;
const
  Helpers: array[opDivideSigned..opRemainderUnsigned] of THelper = (heDivideSigned, heDivideUnsigned,
    heRemainderSigned, heRemainderUnsigned);
  Unsigned: array[opDivideSigned..opRemainderUnsigned] of TOpcode = (opDivideUnsigned, opDivideUnsigned,
    opRemainderUnsigned, opRemainderUnsigned);
begin
  if IsNarrow(Left, False) and IsNarrow(Right, False) then
    Exit(Extended32(Binary(Unsigned[Op], Left.Lower, Right.Lower), False));
  AddWords(Left);
  Result := CallWithPair(Helpers[Op], vtI64, Right);
end;

function TPairSplitter.Loaded(const Access: TInstruction): TPair;
var
  Lower: TValue;
begin
  Lower := Load(vtI32, Access.Width, Access.A, Access.C, Access.Flags);
  if Access.Width = wdWhole then
    Result := MakePair(Lower, Load(vtI32, wdWhole, Access.A, Access.C + 4, Access.Flags))
  else
    Result := Extended32(Lower, Access.Width in SignedWidths);
end;

procedure TPairSplitter.Stored(const Access: TInstruction; const Pair: TPair);
begin
  Store(Access.Width, Access.A, Pair.Lower, Access.C, Access.Flags);
  if Access.Width = wdWhole then
    Store(wdWhole, Access.A, Pair.Upper, Access.C + 4, Access.Flags);
end;

function TPairSplitter.InPassage(Op: TOpcode; Offset: Integer): TInstruction;
begin
  if Passage = NoValue then
    Passage := Routine.SlotAddress(Routine.AddSlot(16, 8));
  Result := MakeInstruction(Op, vtVoid, Passage, NoValue, Offset);
end;

function TPairSplitter.AsPair(Value: TValue): TPair;
begin
  Store(wdWhole, InPassage(opStore).A, Value);
  Result := Loaded(InPassage(opLoad));
end;

{ A vector gets the bits twice. }
function TPairSplitter.AsType(ValueType: TValueType; const Pair: TPair): TValue;
begin
  Stored(InPassage(opStore), Pair);
  if ValueType = vtV128 then
    Stored(InPassage(opStore, 8), Pair);
  Result := Load(ValueType, wdWhole, Passage);
end;

function TPairSplitter.ToFloat(ValueType: TValueType; const Pair: TPair): TValue;
begin
  if IsNarrow(Pair, True) then
    Result := Convert(opSignedToFloat, ValueType, Pair.Lower)
  else if Module.Machine.HasExtended then
    Result := Convert(opFloatResize, ValueType, Convert(opSignedToFloat, vtF80, AsType(vtI64, Pair)))
  else if ValueType = vtF64 then
    Result := AsType(vtF64, CallWithPair(heIntegerToDouble, vtI64, Pair))
  else
    Result := Convert(opReinterpret, vtF32, CallWithPair(heIntegerToSingle, vtI32, Pair).Lower);
end;

function TPairSplitter.FromFloat(Op: TOpcode; Value: TValue): TPair;
const
  Helpers: array[opFloatTruncate..opFloatRound] of THelper = (heTruncate, heRound);
begin
  if Module.Machine.HasExtended then
    Result := AsPair(Place(MakeInstruction(Op, vtI64, Convert(opFloatResize, vtF80, Value))))
  else
    Result := CallWithPair(Helpers[Op], vtI64, AsPair(Convert(opFloatResize, vtF64, Value)));
end;

{ An i32 that leads to the same successor. If the cases do not fit in one, it is the number of the case. }
function TPairSplitter.SwitchKey(const Switch: TInstruction): TValue;
var
  Pair, Offset: TPair;
  Number: Integer;
  Item: TSwitchCase;
  Fits: TValue;
begin
  Pair := PairOf(Switch.A);
  Result := Constant(vtI32, High(Integer));
  if (Switch.C = 0) or (Routine.Cases[Switch.B].Low >= Low(Integer)) and
    (Routine.Cases[Switch.B + Switch.C - 1].High < High(Integer)) then
  begin
    if IsNarrow(Pair, True) then
      Exit(Pair.Lower);
    Fits := Compare(cdEqual, Pair.Upper, Extended32(Pair.Lower, True).Upper);
    Exit(Select(Fits, Pair.Lower, Result));
  end;
  for Number := Switch.B to Switch.B + Switch.C - 1 do
  begin
    Item := Routine.Cases[Number];
    Offset := Sum(Pair, ConstantPair(-Item.Low));
    Fits := Compared(cdBelowOrEqual, Offset, ConstantPair(Item.High - Item.Low));
    Result := Select(Fits, Constant(vtI32, Number), Result);
    Routine.Cases.Items[Number].Low := Number;
    Routine.Cases.Items[Number].High := Number;
  end;
end;

function TPairSplitter.WideResult(const Source: TInstruction): TPair;
var
  Left, Right: TPair;
begin
  Left := PairOf(Source.A);
  Right := MakePair(NoValue, NoValue);
  if FixedOperands[Source.Op] > 1 then
    Right := PairOf(Source.B);
  case Source.Op of
    opAdd: Result := Sum(Left, Right);
    opSubtract: Result := Difference(Left, Right);
    opMultiply: Result := Product(Left, Right);
    opMultiplyHighSigned, opMultiplyHighUnsigned: Result := UpperProduct(Left, Right, Source.Op = opMultiplyHighSigned);
    opDivideSigned..opRemainderUnsigned: Result := Quotient(Source.Op, Left, Right);
    opAnd..opXor: Result := Bitwise(Source.Op, Left, Right);
    opShiftLeft..opShiftRightSigned: Result := Shifted(Source.Op, Left, Source.B);
    opRotateLeft, opRotateRight: Result := Rotated(Source.Op, Left, Source.B);
    opNegate: Result := Difference(ConstantPair(0), Left);
    opNot: Result := Bitwise(opXor, Left, ConstantPair(-1));
    opSwapBytes:
      begin
        Result.Lower := Unary(opSwapBytes, Left.Upper);
        Result.Upper := Unary(opSwapBytes, Left.Lower);
      end;
    opLowestBit, opHighestBit: Result := FoundBit(Source.Op, Left);
    opExtend: Result := Extended32(Extend(vtI32, Source.Width, Left.Lower), Source.Width in SignedWidths);
    opFloatTruncate, opFloatRound: Result := FromFloat(Source.Op, Source.A);
    opReinterpret: Result := AsPair(Source.A);
    opSelect: Result := Selected(Source.A, Right, PairOf(Source.C));
    opLoad: Result := Loaded(Source);
  else
    InternalError('an i64 cannot be split');
  end;
end;

function TPairSplitter.NarrowResult(const Source: TInstruction): TValue;
var
  Pair: TPair;
begin
  Pair := PairOf(Source.A);
  case Source.Op of
    opExtend: Result := Extend(vtI32, Source.Width, Pair.Lower);
    opSignedToFloat: Result := ToFloat(Source.ValueType, Pair);
    opReinterpret: Result := AsType(vtF64, Pair);
    opCompare: Result := Compared(Source.Condition, Pair, PairOf(Source.B));
    opSplat:
      if Source.Lane = ln64 then
        Result := AsType(vtV128, Pair)
      else
        Result := Place(MakeInstruction(opSplat, vtV128, Pair.Lower, NoValue, NoValue, Source.Detail));
  else
    Result := Pair.Lower;
  end;
end;

{ An old i64 stays in its block until the sweep, since its uses ask for its type. }
procedure TPairSplitter.Split(Value: TValue);
var
  Source: TInstruction;
  Pair: TPair;
  Index: Integer;
  HasWide: Boolean;
  Made: TValue;
begin
  Routine.ResolveOperands(Value);
  Source := Routine.At(Value)^;
  HasWide := IsWide(Value) or PassesFloatsAsWords(Source);
  for Index := 0 to Routine.OperandCount(Value) - 1 do
    HasWide := HasWide or IsWide(Routine.Operand(Value, Index));
  if not HasWide then
    Exit;
  MoveBefore(Value);
  Pair := MakePair(NoValue, NoValue);
  case Source.Op of
    opParameter:
      begin
        Pair.Lower := Place(MakeInstruction(opParameter, vtI32, NoValue, NoValue, Source.C));
        Pair.Upper := Place(MakeInstruction(opParameter, vtI32, NoValue, NoValue, Source.C + 1));
      end;
    opPhi:
      begin
        Phis.Add(Value);
        Pair.Lower := Routine.AddPhi(Block, vtI32);
        Pair.Upper := Routine.AddPhi(Block, vtI32);
      end;
    opCall, opIntrinsic: Pair := SplitCall(Value);
    opStore: Stored(Source, PairOf(Source.B));
    opSwitch, opReturn:
      begin
        Pair := PairOf(Source.A);
        if Source.Op = opSwitch then
          Made := SwitchKey(Source)
        else
          Made := Place(MakeInstruction(opPair, vtI64, Pair.Lower, Pair.Upper));
        Routine.At(Value)^.A := Made;
        Exit;
      end;
  else
    if IsWide(Value) then
      Pair := WideResult(Source)
    else
      Pair.Lower := NarrowResult(Source);
  end;
  if IsWide(Value) then
    Halves[Value] := Pair
  else if Source.ValueType = vtVoid then
    Routine.Remove(Value)
  else
    Routine.Replace(Value, Pair.Lower);
end;

procedure TPairSplitter.FillPhis;
var
  Number, Index: Integer;
  Pair: TPair;
begin
  for Number := 0 to Phis.Count - 1 do
    for Index := 0 to Routine.At(Phis[Number])^.C - 1 do
    begin
      Pair := PairOf(Routine.ListItem(Phis[Number], Index));
      Routine.SetListItem(Halves[Phis[Number]].Lower, Index, Pair.Lower);
      Routine.SetListItem(Halves[Phis[Number]].Upper, Index, Pair.Upper);
    end;
end;

procedure TPairSplitter.Need(Value: TValue);
begin
  if not IsNeeded[Value] then
    Pending.Add(Value);
  IsNeeded[Value] := True;
end;

{ What can fault stays, as the optimizer left it. The lower half of a load is enough for that. }
procedure TPairSplitter.Sweep;
const
  Effects = MemoryWriters + Terminators + Divisions + TrappingFloatOpcodes;
var
  Value: TValue;
  Source: PInstruction;
  Index: Integer;
begin
  IsNeeded.Reset(Routine.Instructions.Count, False);
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Source := Routine.At(Value);
    if (Value < Halves.Count) and IsWide(Value) then
    begin
      if (Source^.Op = opLoad) and (Halves[Value].Lower <> NoValue) then
        Need(Halves[Value].Lower);
    end
    else if (Source^.Op in Effects) or
      (Source^.Op = opLoad) and ((Value < Halves.Count) or (Source^.Flags and ifVolatile <> 0)) then
      Need(Value);
  end;
  while Pending.Count > 0 do
  begin
    Value := Pending.Pop;
    for Index := 0 to Routine.OperandCount(Value) - 1 do
      Need(Routine.Operand(Value, Index));
  end;
  for Value := 1 to Routine.Instructions.Count - 1 do
    if not IsNeeded[Value] and (Routine.At(Value)^.Block <> NoBlock) then
      Routine.Remove(Value);
end;

procedure TPairSplitter.Run(ARoutine: TRoutine);
var
  Index: Integer;
  Value: TValue;
begin
  Routine := ARoutine;
  if Flow = nil then
    Flow := TFlow.Create;
  Flow.FindOrder(Routine);
  Halves.Reset(Routine.Instructions.Count, MakePair(NoValue, NoValue));
  Phis.Clear;
  Passage := NoValue;
  SplitParameters;
  for Index := 0 to Flow.Order.Count - 1 do
  begin
    Value := Routine.BlockAt(Flow.Order[Index])^.First;
    while Value <> NoValue do
    begin
      Split(Value);
      Value := Routine.At(Value)^.Next;
    end;
  end;
  FillPhis;
  Routine.ResolveCopies;
  Sweep;
end;

end.
