{ Selects calls, the intrinsics, and the copying and clearing of memory. }
unit X86.Intrinsics;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Registers, Codegen.Selector, IR.Instructions, IR.Opcodes, X86.Conditions, X86.Forms;

type
  TIntrinsicSelector = class(TConditionSelector)
  private
    procedure AddFixedResult(Value: TValue);
    procedure AddFixedList(Value: TValue; const Places: array of TRegister);
    procedure Repeats(Mnemonic: TMnemonic; Target, Source, Count: TVirtual);
    function CarrierFor(Size: Integer): TValueType;
    procedure SelectSystemCall(Value: TValue);
    procedure SelectAtomic(Value: TValue);
    procedure SelectControl(Value: TValue);
    procedure SelectFrameIntrinsic(Value: TValue);
  protected
    procedure Destroys(Place: TRegister);
    procedure SelectIntrinsic(Value: TValue);
    procedure SelectCopy(Value: TValue);
    procedure SelectZero(Value: TValue);
    procedure AddCallee(Call: PInstruction; const Cursor: TArgumentCursor); override;
  end;

implementation

uses X86.Addresses, X86.Registers, X86.Shapes;

const
  { Larger blocks go through rep, which takes some thirty cycles to start. }
  LargestUnrolled = 256;

procedure TIntrinsicSelector.Destroys(Place: TRegister);
begin
  AddFixed(Temporary(Routine.PointerType), [ofWritten], Place);
end;

procedure TIntrinsicSelector.AddFixedResult(Value: TValue);
begin
  if Routine.TypeOf(Value) = vtVoid then
    Destroys(Rax)
  else
    AddFixed(VirtualOf(Value), [ofWritten], Rax);
end;

procedure TIntrinsicSelector.AddFixedList(Value: TValue; const Places: array of TRegister);
var
  Index: Integer;
begin
  for Index := 0 to Routine.At(Value)^.C - 1 do
    AddFixed(VirtualOf(Routine.ListItem(Value, Index)), [], Places[Index]);
end;

{ A variadic callee is told how many vector registers are in use. A tail call's frame is gone when it jumps. }
procedure TIntrinsicSelector.AddCallee(Call: PInstruction; const Cursor: TArgumentCursor);
const
  SpareRegisters: array[Boolean] of TRegister = (Rcx, R11);
begin
  if (Call^.Flags and ifVariadic <> 0) and (WordSize = 8) then
    AddFixed(ConstantVirtual(vtI32, Cursor.Taken[baFloat]), [], Rax);
  if Routine.At(Call^.A)^.Op = opGlobal then
    AddImmediate(Call^.A)
  else if Code.At(Current)^.Opcode = moTailCall then
    AddShown(Call^.A, SpareRegisters[WordSize = 8])
  else
    AddMemoryOrUse(Call^.A);
end;

procedure TIntrinsicSelector.Repeats(Mnemonic: TMnemonic; Target, Source, Count: TVirtual);
begin
  Emit(shPrefixed, Mnemonic);
  Destroys(Rdi);
  Destroys(Rcx);
  if Mnemonic = mnMovsb then
  begin
    Destroys(Rsi);
    AddFixed(Source, [], Rsi);
  end
  else
    AddFixed(Source, [], Rax);
  AddFixed(Target, [], Rdi);
  AddFixed(Count, [], Rcx);
end;

function ChunkSize(Remaining: Integer): Integer;
begin
  Result := 16;
  while Result > Remaining do
    Result := Result shr 1;
end;

function TIntrinsicSelector.CarrierFor(Size: Integer): TValueType;
begin
  if Size <= WordSize then
    Result := Routine.PointerType
  else if Size = 8 then
    Result := vtF64
  else
    Result := vtV128;
end;

procedure TIntrinsicSelector.SelectCopy(Value: TValue);
var
  Copying: PInstruction;
  Target, Source: TMatch;
  Remaining, Size: Integer;
  Carrier: TVirtual;
  CarrierType: TValueType;
begin
  Copying := Routine.At(Value);
  Remaining := Copying^.C;
  if Remaining > LargestUnrolled then
  begin
    Repeats(mnMovsb, VirtualOf(Copying^.A), VirtualOf(Copying^.B), ConstantVirtual(Routine.PointerType, Remaining));
    Exit;
  end;
  Target := MatchAddress(Copying^.A, 0);
  Source := MatchAddress(Copying^.B, 0);
  while Remaining > 0 do
  begin
    Size := ChunkSize(Remaining);
    CarrierType := CarrierFor(Size);
    Carrier := Temporary(CarrierType);
    if Size < 4 then
      Emit(shExtend, mnMovzx)^.Condition := Size
    else
      Emit(shPlain, MoveFor(CarrierType), Size);
    Add(Carrier, [ofWritten]);
    AddAddress(Source);
    Emit(shToMemory, MoveFor(CarrierType), Size);
    Add(Carrier, []);
    AddAddress(Target);
    Inc(Source.Offset, Size);
    Inc(Target.Offset, Size);
    Dec(Remaining, Size);
  end;
end;

procedure TIntrinsicSelector.SelectZero(Value: TValue);
var
  Target: TMatch;
  Remaining, Size: Integer;
  Zeros: TVirtual;
begin
  Remaining := Routine.At(Value)^.C;
  if Remaining > LargestUnrolled then
  begin
    Repeats(mnStosb, VirtualOf(Routine.At(Value)^.A), ConstantVirtual(vtI32, 0),
      ConstantVirtual(Routine.PointerType, Remaining));
    Exit;
  end;
  Target := MatchAddress(Routine.At(Value)^.A, 0);
  Zeros := ConstantVirtual(vtV128, 0);
  while Remaining > 0 do
  begin
    Size := ChunkSize(Remaining);
    if Size > WordSize then
    begin
      Emit(shToMemory, MoveFor(CarrierFor(Size)));
      Add(Zeros, []);
    end
    else
    begin
      Emit(shToMemory, mnMov, Size);
      SetImmediate(0);
    end;
    AddAddress(Target);
    Inc(Target.Offset, Size);
    Dec(Remaining, Size);
  end;
end;

{ i386 wants a sixth argument in ebp, which may be the frame pointer and so cannot be an operand. }
procedure TIntrinsicSelector.SelectSystemCall(Value: TValue);
const
  Places: array[0..5] of TRegister = (Rax, Rbx, Rcx, Rdx, Rsi, Rdi);
var
  Sixth: TVirtual;
  Index: Integer;
begin
  if WordSize = 8 then
  begin
    Emit(shPlain, mnSyscall);
    AddFixedResult(Value);
    Destroys(Rcx);
    Destroys(R11);
    AddFixedList(Value, [Rax, Rdi, Rsi, Rdx, R10, R8, R9]);
    Exit;
  end;
  Sixth := ConstantVirtual(vtF32, 0);
  if Routine.At(Value)^.C > Length(Places) then
  begin
    Sixth := Temporary(vtF32);
    Emit(shPlain, mnMovd);
    Add(Sixth, [ofWritten]);
    AddUse(Routine.ListItem(Value, Length(Places)));
  end;
  Start(shInterrupt);
  AddFixedResult(Value);
  AddFixed(Temporary(vtF32), [ofWritten], Xmm0 + 1);
  AddFixed(Sixth, [], Xmm0);
  for Index := 0 to High(Places) do
    if Index < Routine.At(Value)^.C then
      AddFixed(VirtualOf(Routine.ListItem(Value, Index)), [], Places[Index]);
end;

procedure TIntrinsicSelector.SelectAtomic(Value: TValue);
const
  Mnemonics: array[Boolean] of TMnemonic = (mnXchg, mnXadd);
var
  Address: TMatch;
  Stored: TValue;
begin
  if IsPairExchange(Value) then
  begin
    Emit(shPrefixed, mnCmpxchg8b);
    AddFixedResult(Value);
    AddFixed(UpperResultOf(Value), [ofWritten], Rdx);
    AddFixedList(Value, [Rsi, Rbx, Rcx, Rax, Rdx]);
    Exit;
  end;
  Address := MatchAddress(Routine.ListItem(Value, 0), 0);
  Stored := Routine.ListItem(Value, 1);
  if Routine.At(Value)^.Intrinsic = inAtomicCompareExchange then
  begin
    Emit(shPrefixed, mnCmpxchg, SizeOfValue(Stored));
    AddFixedResult(Value);
    AddFixed(VirtualOf(Routine.ListItem(Value, 2)), [], Rax);
    AddUse(Stored);
    AddAddress(Address);
    Exit;
  end;
  Emit(shExchange, Mnemonics[Routine.At(Value)^.Intrinsic = inAtomicAdd], SizeOfValue(Stored));
  AddResult(Value);
  AddUse(Stored, [ofTied, ofMayBeSlot]);
  AddAddress(Address, [ofLate]);
end;

{ The control registers are reached only through memory. A pending x87 exception would be raised by unmasking it. }
procedure TIntrinsicSelector.SelectControl(Value: TValue);
var
  Intrinsic: TIntrinsic;
begin
  Intrinsic := Routine.At(Value)^.Intrinsic;
  if Intrinsic in [inGetFloatControl, inGetExtendedControl] then
  begin
    if Intrinsic = inGetFloatControl then
    begin
      OnMemory(mnStmxcsr, 4, Scratch(0));
      Emit(shPlain, mnMov);
    end
    else
    begin
      OnMemory(mnFnstcw, 2, Scratch(0));
      Emit(shExtend, mnMovzx)^.Condition := 2;
    end;
    AddResult(Value);
    AddAddress(Scratch(0));
    Exit;
  end;
  Emit(shToMemory, mnMov);
  AddUse(Routine.ListItem(Value, 0));
  AddAddress(Scratch(0));
  if Intrinsic = inSetFloatControl then
    OnMemory(mnLdmxcsr, 4, Scratch(0))
  else
  begin
    Emit(shPlain, mnFnclex);
    OnMemory(mnFldcw, 2, Scratch(0));
  end;
end;

procedure TIntrinsicSelector.SelectFrameIntrinsic(Value: TValue);
var
  Intrinsic: TIntrinsic;
begin
  Intrinsic := Routine.At(Value)^.Intrinsic;
  if Intrinsic <> inReturnAddress then
    Code.HasFramePointer := True;
  if Intrinsic = inAllocateStack then
  begin
    Start(shAllocate);
    AddResult(Value);
    AddUse(Routine.ListItem(Value, 0));
    Exit;
  end;
  if Intrinsic = inReturnAddress then
    Emit(shPlain, mnMov, WordSize)
  else
    Emit(shPlain, mnLea, WordSize);
  AddResult(Value);
  AddAddress(PlainAddress(akFrame, ArgumentsObject, -WordSize * (1 + Ord(Intrinsic = inFrameAddress))));
end;

procedure TIntrinsicSelector.SelectIntrinsic(Value: TValue);

  function Argument(Index: Integer): TVirtual;
  begin
    Result := VirtualOf(Routine.ListItem(Value, Index));
  end;

begin
  case Routine.At(Value)^.Intrinsic of
    inSystemCall: SelectSystemCall(Value);
    inCaptureContext:
      begin
        Start(shCapture);
        MarkAsCall;
        AddFixedResult(Value);
        AddFixedList(Value, [ContextRegister(WordSize)]);
      end;
    inResumeContext:
      begin
        Start(shResume);
        AddFixedList(Value, [ContextRegister(WordSize), Rax]);
      end;
    inGetFloatControl..inSetExtendedControl: SelectControl(Value);
    inCopyForward: Repeats(mnMovsb, Argument(0), Argument(1), Argument(2));
    inFillBytes: Repeats(mnStosb, Argument(0), Argument(2), Argument(1));
    inAtomicAdd, inAtomicExchange, inAtomicCompareExchange: SelectAtomic(Value);
    inThreadPointer:
      begin
        Start(shThreadPointer);
        AddResult(Value);
      end;
    inFence: Emit(shPlain, mnMfence);
    inAllocateStack, inFrameAddress, inReturnAddress: SelectFrameIntrinsic(Value);
  end;
end;

end.
