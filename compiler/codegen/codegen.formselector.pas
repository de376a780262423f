{ Selection as far as it is the same on all CPUs that compute only in registers: memory, constants, calls, intrinsics.

  Such a CPU traps neither on a division by zero nor on a float exception, so checks are added. Float exceptions leave
  sticky flags, but reading those waits for the whole pipeline. The usual exceptions also leave an infinity or a NaN,
  which later operations pass on. So only the last result of a chain is looked at, and the flags only if that is huge. }
unit Codegen.FormSelector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Forms, Codegen.Patterns, Codegen.Registers, Codegen.Selector, IR.Instructions, IR.Opcodes;

const
  moForm = moFirstOfTarget;  { the form in Operation. Its values are the operands, then Immediate, then Symbol. }
  moConstant = moForm + 1;   { Immediate, or what Address names: a literal's value, a symbol's or an object's address }
  moAccess = moForm + 2;     { of the kind in Operation }
  moRepeat = moForm + 3;     { copies or clears Immediate bytes in a loop, Size at a time }
  moCapture = moForm + 4;
  moResume = moForm + 5;
  moAllocate = moForm + 6;
  { The target's emitter has the rest. }
  moIntrinsic = moForm + 7;  { the one in Operation, with its result first; Immediate is Module.ChecksFloats }
  moCheckDivisor = moForm + 8;
  moCheckFloats = moForm + 9;  { unless it reads a magnitude, and that is below the thread's limit }
  moFirstOfMachine = moForm + 10;

  { A float's magnitude is the bits that follow its sign. The limit is this plus the flags that trap, or less than any
    if the thread rounds or traps in such a way that an exception can leave a finite result. }
  MagnitudeBits = 11;
  MagnitudeLimit = $700;
  HugeMagnitude = MagnitudeLimit + $20;

type
  { A register or a frame object, plus Offset or else plus Index times Scale. }
  TMatch = record
    Kind: TAddressKind;
    Target, Offset, Scale: Integer;
    Base, Index: TValue;
    { How much of the index counts. }
    IndexWidth: TWidth;
  end;

  TFormSelector = class(TPatternSelector)
  private
    function MatchAddress(Value: TValue; Offset: Integer): TMatch;
    function MatchAccess(Value: TValue; Size: Integer): TMatch;
    procedure EmitAccess(Kind: TAccessKind; Size: Integer; Data: TVirtual; const Match: TMatch);
    procedure EmitLoad(Target, Load: TValue; Width: TWidth);
    procedure SelectStore(Store: PInstruction);
    function ChunkType(IsCopy: Boolean): TValueType;
    function SelectRepeat(Source: PInstruction; Chunk: TValueType): Integer;
    procedure SelectMemory(Source: PInstruction);
    procedure SelectFixed(Value: TValue; const Places: array of TRegister);
    procedure SelectFrameIntrinsic(Value: TValue);
    procedure SelectIntrinsic(Value: TValue);
    procedure Watch(Operand: TValue);
    procedure CheckFloat(Value: TValue);
  protected
    { The subclass sets these. A system call has its number in the first register, and its result in the second. }
    SystemCallRegisters: array of TRegister;
    TailCallRegister: TRegister;
    HasZeroRegister: Boolean;
    { Whether an i32 fills its register with copies of its sign. }
    ExtendsSigns: Boolean;

    { None stands for the zero register. }
    function VirtualOrZero(Value: TValue): TVirtual;
    procedure AddOrZero(Value: TVirtual; Flags: TOperandFlags = []);
    { Target is None for a form without a result. }
    procedure EmitForm(Form, Size: Integer; Target: TVirtual; const Sources: array of TVirtual; Immediate: Int64 = 0;
      Second: Integer = 0);
    procedure CheckDivisor(Divisor: TValue);
    { Whether the division may be that of the least i64 by -1, which must raise. }
    function MayOverflow(Division: PInstruction): Boolean;
    { Whether the instruction in hand should do the value's work too, which keeps that one's operands alive. }
    function CanAbsorb(Value: TValue; Op: TOpcode): Boolean;
    { Whether the value is a sum that only accesses with no offset use, each of which can add for itself. }
    function CanIndex(Value: TValue): Boolean;

    { Whether an instruction makes this float with no literal. }
    function IsFloatImmediate(Size: Integer; Bits: Int64): Boolean; virtual;
    { May take the base of an address with no offset apart. }
    procedure MatchIndex(var Match: TMatch; Size: Integer); virtual;
    procedure SelectComputation(Value: TValue); virtual; abstract;
    { Emits a moCheckFloats. The magnitude is that of the float, or of a vector's greatest, plus Bias. By default
      there is none, and the check gets a register to work in. }
    procedure CheckFloats(Value: TValue; Bias: Integer); virtual;

    function ConstantRecipe(ValueType: TValueType; Bits: Int64): Integer; override;
    function MakeRecipe(Value: TValue): Integer; override;
    procedure SelectInstruction(Value: TValue); override;
    procedure StoreArgument(Value: TValue; Offset: Integer); override;
    procedure AddCallee(Call: PInstruction; const Cursor: TArgumentCursor); override;
    procedure JumpThroughTable(Index: TVirtual; FirstEntry, Count: Integer); override;
  end;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Positions;

const
  MostUnrolledChunks = 12;
  { Offsets stay this small, so that adding a frame offset cannot overflow. }
  OffsetBits = 29;

function TFormSelector.IsFloatImmediate(Size: Integer; Bits: Int64): Boolean;
begin
  Result := Bits = 0;
end;

procedure TFormSelector.MatchIndex(var Match: TMatch; Size: Integer);
begin
end;

function TFormSelector.ConstantRecipe(ValueType: TValueType; Bits: Int64): Integer;
var
  Added: PMachineInstruction;
begin
  Result := Code.AddInstruction(moConstant, NoPosition);
  Added := Code.At(Result);
  Added^.Size := TypeSizes[ValueType];
  Added^.Immediate := Bits;
  if (ValueType in IntegerTypes) or IsFloatImmediate(Added^.Size, Bits) then
    Exit;
  Added^.Address.Kind := akLiteral;
  Added^.Address.Target := Literal(Added^.Size, Bits);
end;

function TFormSelector.MakeRecipe(Value: TValue): Integer;
var
  Source: PInstruction;
  Address: ^TAddress;
begin
  Source := Routine.At(Value);
  Result := ConstantRecipe(Source^.ValueType, Source^.Bits);
  if Source^.Op = opConstant then
    Exit;
  Address := @Code.At(Result)^.Address;
  Address^.Kind := akSymbol;
  Address^.Target := Source^.A;
  Address^.Offset := Source^.C;
  if Source^.Op = opSlot then
  begin
    Address^.Kind := akFrame;
    Address^.Target := ObjectOf(TSlot(Source^.A));
  end;
end;

function TFormSelector.VirtualOrZero(Value: TValue): TVirtual;
begin
  if HasZeroRegister and (Routine.TypeOf(Value) in IntegerTypes) and Routine.IsConstantOf(Value, 0) then
    Result := None
  else
    Result := VirtualOf(Value);
end;

procedure TFormSelector.AddOrZero(Value: TVirtual; Flags: TOperandFlags);
var
  Instruction: PMachineInstruction;
  Place: Integer;
begin
  if Value <> None then
  begin
    Add(Value, Flags);
    Exit;
  end;
  Instruction := Code.At(Current);
  Place := Instruction^.OperandCount + CountBits(Instruction^.Zeros);
  Instruction^.Zeros := Instruction^.Zeros or 1 shl Place;
end;

procedure TFormSelector.EmitForm(Form, Size: Integer; Target: TVirtual; const Sources: array of TVirtual;
  Immediate: Int64; Second: Integer);
var
  Index: Integer;
begin
  Start(moForm, Form, Size)^.Immediate := Immediate;
  Code.At(Current)^.Symbol := Second;
  if Target <> None then
    Add(Target, [ofWritten]);
  for Index := 0 to High(Sources) do
    if (Index = 0) and (Code.VirtualAt(Sources[Index])^.Recipe = None) then
      AddOrZero(Sources[Index], [ofTied])
    else
      AddOrZero(Sources[Index]);
end;

procedure TFormSelector.CheckDivisor(Divisor: TValue);
begin
  if Routine.IsConstant(Divisor) and not Routine.IsConstantOf(Divisor, 0) then
    Exit;
  Start(moCheckDivisor, 0, SizeOfValue(Divisor));
  AddUse(Divisor);
end;

function TFormSelector.MayOverflow(Division: PInstruction): Boolean;
begin
  Result := (Division^.Op in [opDivideSigned, opRemainderSigned]) and (Division^.ValueType = vtI64) and
    (not Routine.IsConstant(Division^.B) or Routine.IsConstantOf(Division^.B, -1)) and
    (Routine.At(Division^.A)^.Op <> opExtend) and
    (not Routine.IsConstant(Division^.A) or Routine.IsConstantOf(Division^.A, Low(Int64)));
end;

function TFormSelector.CanAbsorb(Value: TValue; Op: TOpcode): Boolean;
begin
  Result := (Routine.At(Value)^.Op = Op) and not Facts.Items[Value].FeedsPhi and
    (Routine.At(Value)^.Block = Routine.At(Root)^.Block);
end;

function TFormSelector.CanIndex(Value: TValue): Boolean;
begin
  Result := CanAbsorb(Value, opAdd) and (Facts.Items[Value].PlainAccesses = Facts.Items[Value].UseCount);
end;

function TFormSelector.MatchAddress(Value: TValue; Offset: Integer): TMatch;
const
  NearBits = 12;
var
  Base: PInstruction;
begin
  Result := Default(TMatch);
  Result.Kind := akRegisters;
  Base := Routine.At(Value);
  if CanAbsorb(Value, opAdd) and Routine.IsConstant(Base^.B) and
    FitsSigned(Routine.At(Base^.B)^.Bits + Offset, NearBits) then
  begin
    Offset := Routine.At(Base^.B)^.Bits + Offset;
    Value := Base^.A;
    Base := Routine.At(Value);
  end;
  Result.Offset := Offset;
  if (Base^.Op = opSlot) and FitsSigned(Int64(Offset) + Base^.C, OffsetBits) then
  begin
    Result.Kind := akFrame;
    Result.Target := ObjectOf(TSlot(Base^.A));
    Inc(Result.Offset, Base^.C);
  end
  else
    Result.Base := Value;
end;

function TFormSelector.MatchAccess(Value: TValue; Size: Integer): TMatch;
begin
  Result := MatchAddress(Routine.At(Value)^.A, Routine.At(Value)^.C);
  if (Result.Kind = akRegisters) and (Result.Offset = 0) then
    MatchIndex(Result, Size);
end;

procedure TFormSelector.EmitAccess(Kind: TAccessKind; Size: Integer; Data: TVirtual; const Match: TMatch);
var
  Added: PMachineInstruction;
begin
  Added := Start(moAccess, Ord(Kind), Size);
  Added^.Address.Kind := Match.Kind;
  Added^.Address.Target := Match.Target;
  Added^.Address.Offset := Match.Offset;
  Added^.Address.Scale := Match.Scale;
  Added^.Condition := Ord(Match.IndexWidth);
  if Kind = acStore then
    AddOrZero(Data)
  else
    Add(Data, [ofWritten]);
  if Match.Base <> NoValue then
    AddUse(Match.Base);
  if Match.Index <> NoValue then
    AddUse(Match.Index);
end;

procedure TFormSelector.EmitLoad(Target, Load: TValue; Width: TWidth);
const
  Kinds: array[Boolean] of TAccessKind = (acLoad, acLoadSigned);
var
  Size: Integer;
  IsSigned: Boolean;
begin
  Size := AccessSize(Routine.TypeOf(Target), Width);
  IsSigned := Width in SignedWidths;
  if Size = SizeOfValue(Target) then
    IsSigned := ExtendsSigns and (Routine.TypeOf(Target) = vtI32);
  EmitAccess(Kinds[IsSigned], Size, VirtualOf(Target), MatchAccess(Load, Size));
end;

procedure TFormSelector.SelectStore(Store: PInstruction);
var
  Size: Integer;
begin
  Size := AccessSize(Routine.TypeOf(Store^.B), Store^.Width);
  EmitAccess(acStore, Size, VirtualOrZero(LowPart(Store^.B, Size)), MatchAccess(Root, Size));
end;

{ An integer takes a whole word, since the callee treats the place as that value's slot. }
procedure TFormSelector.StoreArgument(Value: TValue; Offset: Integer);
var
  Match: TMatch;
  Size: Integer;
begin
  Match := Default(TMatch);
  Match.Kind := akFrame;
  Match.Offset := Offset;
  Size := SizeOfValue(Value);
  if Routine.TypeOf(Value) in IntegerTypes then
    Size := WordSize;
  EmitAccess(acStore, Size, VirtualOrZero(Value), Match);
end;

function TFormSelector.ChunkType(IsCopy: Boolean): TValueType;
begin
  if IsCopy and Module.Machine.HasVectors then
    Result := vtV128
  else
    Result := Routine.PointerType;
end;

{ The operands are the carrier, the end of the target, the two cursors, and the two addresses. Returns the bytes done. }
function TFormSelector.SelectRepeat(Source: PInstruction; Chunk: TValueType): Integer;
var
  Index: Integer;
begin
  Result := Source^.C and -TypeSizes[Chunk];
  Start(moRepeat, Ord(Source^.Op), TypeSizes[Chunk])^.Immediate := Result;
  Add(Temporary(Chunk), [ofWritten, ofEarly]);
  for Index := 0 to FixedOperands[Source^.Op] do
    Add(Temporary(Routine.PointerType), [ofWritten, ofEarly]);
  AddUse(Source^.A);
  if Source^.Op = opCopyMemory then
    AddUse(Source^.B);
end;

{ Chunks go two at a time, which a CPU may do in one instruction. }
procedure TFormSelector.SelectMemory(Source: PInstruction);
var
  IsCopy: Boolean;
  Chunk: TValueType;
  Done, Size, Last, Index: Integer;
  Carriers: array[0..1] of TVirtual;
begin
  IsCopy := Source^.Op = opCopyMemory;
  Chunk := ChunkType(IsCopy);
  Size := TypeSizes[Chunk];
  Done := 0;
  if Source^.C > MostUnrolledChunks * Size then
    Done := SelectRepeat(Source, Chunk);
  Carriers[0] := None;
  if not IsCopy and not HasZeroRegister then
    Carriers[0] := ConstantVirtual(Chunk, 0);
  Carriers[1] := Carriers[0];
  while Done < Source^.C do
  begin
    while Size > Source^.C - Done do
      Size := Size shr 1;
    if Size <= WordSize then
      Chunk := Routine.PointerType;
    Last := Ord(Done + 2 * Size <= Source^.C);
    if IsCopy then
      for Index := 0 to Last do
      begin
        Carriers[Index] := Temporary(Chunk);
        EmitAccess(acLoad, Size, Carriers[Index], MatchAddress(Source^.B, Done + Index * Size));
      end;
    for Index := 0 to Last do
      EmitAccess(acStore, Size, Carriers[Index], MatchAddress(Source^.A, Done + Index * Size));
    Inc(Done, (Last + 1) * Size);
  end;
end;

procedure TFormSelector.AddCallee(Call: PInstruction; const Cursor: TArgumentCursor);
var
  Callee: PInstruction;
begin
  Callee := Routine.At(Call^.A);
  if Callee^.Op = opGlobal then
  begin
    Include(Code.At(Current)^.Flags, mfSymbolic);
    Code.At(Current)^.Symbol := Callee^.A;
    Code.At(Current)^.Immediate := Callee^.C;
  end
  else if Code.At(Current)^.Opcode = moTailCall then
    AddShown(Call^.A, TailCallRegister)
  else
    AddUse(Call^.A);
end;

procedure TFormSelector.JumpThroughTable(Index: TVirtual; FirstEntry, Count: Integer);
begin
  StartTableJump(FirstEntry, Count);
  Add(Index, []);
end;

{ The result comes back in the register of the first argument of a call. }
procedure TFormSelector.SelectFixed(Value: TValue; const Places: array of TRegister);
var
  Index: Integer;
begin
  if Routine.TypeOf(Value) = vtVoid then
    AddFixed(Temporary(Routine.PointerType), [ofWritten], Places[1])
  else
    AddFixed(VirtualOf(Value), [ofWritten], Places[1]);
  for Index := 0 to Routine.At(Value)^.C - 1 do
    AddFixed(VirtualOf(Routine.ListItem(Value, Index)), [], Places[Index]);
end;

procedure TFormSelector.SelectFrameIntrinsic(Value: TValue);
var
  Match: TMatch;
begin
  Code.HasCalls := True;
  Match := Default(TMatch);
  Match.Kind := akFrame;
  Match.Target := ArgumentsObject;
  Match.Offset := -WordSize;
  EmitAccess(acLoad, WordSize, VirtualOf(Value), Match);
  if Routine.At(Value)^.Intrinsic = inFrameAddress then
  begin
    Code.HasFramePointer := True;
    Code.At(Current)^.Opcode := moConstant;
    Code.At(Current)^.Address.Offset := -2 * WordSize;
  end;
end;

procedure TFormSelector.SelectIntrinsic(Value: TValue);
var
  Source: PInstruction;
  Index: Integer;
  First: TRegister;
begin
  Source := Routine.At(Value);
  First := Code.Facts.Arguments[baInteger].Items[0];
  case Source^.Intrinsic of
    inSystemCall:
      begin
        Start(moIntrinsic, Ord(inSystemCall));
        SelectFixed(Value, SystemCallRegisters);
      end;
    inCaptureContext:
      begin
        Start(moCapture);
        MarkAsCall;
        SelectFixed(Value, [First + 1, First]);
      end;
    inResumeContext:
      begin
        Start(moResume);
        SelectFixed(Value, [First + 1, First]);
      end;
    inFrameAddress, inReturnAddress: SelectFrameIntrinsic(Value);
    inAllocateStack:
      begin
        Code.HasFramePointer := True;
        Start(moAllocate);
        AddResult(Value);
        AddUse(Routine.ListItem(Value, 0));
      end;
    inGetFloatControl, inSetFloatControl, inAtomicAdd..inFence, inThreadPointer, inSetThreadPointer:
      begin
        Start(moIntrinsic, Ord(Source^.Intrinsic), SizeOfValue(Value))^.Immediate := Ord(Module.ChecksFloats);
        if Source^.ValueType <> vtVoid then
          Add(VirtualOf(Value), [ofWritten, ofEarly]);
        for Index := 0 to Source^.C - 1 do
          AddUse(Routine.ListItem(Value, Index));
      end;
  else
    Fatal(Position, 'not implemented for ' + Module.Machine.Name + ': ' + IntrinsicNames[Source^.Intrinsic]);
  end;
end;

procedure TFormSelector.CheckFloats(Value: TValue; Bias: Integer);
begin
  Start(moCheckFloats);
  Add(Temporary(vtI32), [ofWritten]);
end;

procedure TFormSelector.Watch(Operand: TValue);
begin
  if (Routine.At(Operand)^.Block = Routine.At(Root)^.Block) and
    (Facts.Items[Operand].Epoch = Facts.Items[Root].Epoch) then
    Facts.Items[Operand].IsWatched := True;
end;

{ The uses of the value have been selected already. An infinite divisor is the one operand that is not passed on. For a
  conversion to an integer, the operand is looked at, and counts as huge from half the integer's range on. }
procedure TFormSelector.CheckFloat(Value: TValue);
var
  Source: PInstruction;
  Places: Integer;
begin
  Source := Routine.At(Value);
  Watch(Source^.A);
  if (Source^.Op in [opFloatAdd..opFloatMultiply]) or
    (Source^.Op = opVector) and (TOpcode(Source^.C) < opFloatDivide) then
    Watch(Source^.B);
  Places := BitCount(Source^.ValueType) - 2;
  if not (Source^.ValueType in IntegerTypes) then
  begin
    if not Facts.Items[Value].IsWatched then
      CheckFloats(Value, 0);
  end
  else if Routine.TypeOf(Source^.A) = vtF64 then
    CheckFloats(Source^.A, HugeMagnitude - (1023 + Places))
  else
    CheckFloats(Source^.A, HugeMagnitude - (127 + Places) shl (MagnitudeBits - 8));
end;

procedure TFormSelector.SelectInstruction(Value: TValue);
var
  Source: PInstruction;
  Width: TWidth;
begin
  Source := Routine.At(Value);
  case Source^.Op of
    opLoad: EmitLoad(Value, Value, Source^.Width);
    opStore: SelectStore(Source);
    opCopyMemory, opZeroMemory: SelectMemory(Source);
    opIntrinsic: SelectIntrinsic(Value);
    opExtend, opTruncate:
      if Representative(Value) <> Value then
        Exit
      else if (Source^.Op = opExtend) and IsExtendingLoad(Source, Width) then
        EmitLoad(Value, Source^.A, Width)
      else
        SelectComputation(Value);
  else
    SelectComputation(Value);
    if Module.ChecksFloats and
      ((Source^.Op in TrappingFloatOpcodes) or (Source^.Op = opVector) and (Source^.Lane >= lnF32)) then
      CheckFloat(Value);
  end;
end;

end.
