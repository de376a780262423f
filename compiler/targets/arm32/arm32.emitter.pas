{ Emits the Arm instructions that shared code cannot: branches, conditional moves, checks and intrinsics.

  The thread register that programs may write, and that the C library leaves alone, holds the address of the thread's
  block. Its five low bits are the float flags that trap, and the next is set if the CPU is known to divide. }
unit Arm32.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Arm32.Encoder, Arm32.Forms, Arm32.Selector, Codegen.Assembler, Codegen.Code, Codegen.Emitter,
  Codegen.FormEmitter, IR.Modules, IR.Opcodes;

type
  TArm32Emitter = class(TFormEmitter)
  private
    Encoder: TEncoder;
    Selector: TArm32Selector;
    procedure ArrangeFloats(Signature: Integer; Packs: Boolean);
    procedure EmitAtomic(Intrinsic: TIntrinsic);
    procedure EmitPairExchange;
    procedure EmitDivide;
    procedure DivideAsFloats(Form: TFormName; Done: TLabel);
    procedure EmitIntrinsic(Intrinsic: TIntrinsic);
  protected
    procedure StartRoutine; override;
    procedure EmitInstruction(Instruction: PMachineInstruction); override;
    procedure EmitOwn; override;
    procedure EmitAside(const Aside: TAside); override;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); override;
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); override;
    procedure AlignLoop; override;
  public
    constructor Create(ACode: TCode; Module: TModule; ASelector: TArm32Selector);
  end;

implementation

uses Arm32.Conditions, Base.BitSets, Codegen.Forms, Codegen.FormSelector;

const
  { As System.Arm32 has them. }
  DivisorTrap = 1;
  FloatTrap = 2;
  FloatFlags = $1F;
  Divides = $20;
  InexactFlag = $10;
  RoundingMode = $C00000;
  { The values of a moDivide. }
  Quotient = 0; Floats = 1; Dividend = 3; Divisor = 4;

constructor TArm32Emitter.Create(ACode: TCode; Module: TModule; ASelector: TArm32Selector);
begin
  Selector := ASelector;
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
end;

{ The allocator gives each float argument a whole register, but the convention puts two singles in one. So they are
  packed just before a call, and spread out again at the entry. }
procedure TArm32Emitter.ArrangeFloats(Signature: Integer; Packs: Boolean);
var
  Places: array[0..7] of Integer;
  Count, Step, Index, Halves, Taken: Integer;
  Ends: array[Boolean] of Integer;
begin
  Count := HighestBit(Signature);
  Taken := 0;
  for Index := 0 to Count - 1 do
  begin
    Halves := 3 - 2 * (Signature shr Index and 1);
    Places[Index] := 0;
    while Taken shr Places[Index] and Halves <> 0 do
      Inc(Places[Index], CountBits(Halves));
    Taken := Taken or Halves shl Places[Index];
  end;
  for Step := 0 to Count - 1 do
  begin
    Index := Step;
    if not Packs then
      Index := Count - 1 - Step;
    Ends[False] := 2 * Index;
    Ends[True] := Places[Index];
    if not Odd(Signature shr Index) then
      Encoder.Move(D0 + Ends[Packs] div 2, D0 + Ends[not Packs] div 2, 8)
    else if Ends[False] <> Ends[True] then
      Encoder.Emit(fmHalfMove, [Ends[Packs], Ends[not Packs]]);
  end;
end;

procedure TArm32Emitter.StartRoutine;
begin
  inherited StartRoutine;
  ArrangeFloats(Selector.OwnSignature, False);
end;

procedure TArm32Emitter.EmitInstruction(Instruction: PMachineInstruction);
begin
  if Instruction^.Opcode in [moCall, moTailCall] then
    ArrangeFloats(Instruction^.Size shl 8 or Instruction^.Operation, True);
  inherited EmitInstruction(Instruction);
end;

{ The scratch register takes the store's verdict, so a sum is made in the result and then undone. }
procedure TArm32Emitter.EmitAtomic(Intrinsic: TIntrinsic);
const
  Old = 0; Address = 1; Given = 2; Expected = 3;
var
  Again, Done: TLabel;
  Stored: Integer;
begin
  Again := Encoder.NewLabel;
  Done := Encoder.NewLabel;
  Stored := Given;
  Encoder.Emit(fmBarrier, []);
  Encoder.Bind(Again);
  Encoder.Emit(fmLoadExclusive, Values);
  if Intrinsic = inAtomicAdd then
  begin
    Encoder.Emit(fmAdd, [Values[Old], Values[Old], Values[Given], 0]);
    Stored := Old;
  end
  else if Intrinsic = inAtomicCompareExchange then
    Encoder.JumpIfUnequal(Values[Old], Values[Expected], Done);
  Encoder.Emit(fmStoreExclusive, [Ip, Values[Stored], Values[Address]]);
  Encoder.Emit(fmCompareImmediate, [Ip, 0]);
  Encoder.Jump(ccNotEqual, Again);
  if Intrinsic = inAtomicAdd then
    Encoder.Emit(fmSubtract, [Values[Old], Values[Old], Values[Given], 0]);
  Encoder.Bind(Done);
  Encoder.Emit(fmBarrier, []);
end;

procedure TArm32Emitter.EmitPairExchange;
const
  Address = 0; Expected = 1;
var
  Again, Done: TLabel;
begin
  Again := Encoder.NewLabel;
  Done := Encoder.NewLabel;
  Encoder.Emit(fmBarrier, []);
  Encoder.Bind(Again);
  Encoder.Emit(fmLoadPair, [Values[Address]]);
  Encoder.JumpIfUnequal(R0, Values[Expected], Done);
  Encoder.JumpIfUnequal(R0 + 1, Values[Expected + 1], Done);
  Encoder.Emit(fmStorePair, [Values[Address]]);
  Encoder.Emit(fmCompareImmediate, [Ip, 0]);
  Encoder.Jump(ccNotEqual, Again);
  Encoder.Bind(Done);
  Encoder.Emit(fmBarrier, []);
end;

{ Not every ARMv7 divides integers. }
procedure TArm32Emitter.EmitDivide;
var
  Aside: TAside;
begin
  Aside := AddAside(Current);
  Encoder.Emit(fmGetThread, [Ip]);
  Encoder.Emit(fmTestImmediate, [Ip, Divides]);
  Encoder.Jump(ccEqual, Aside.Start);
  Encoder.Emit(TFormName(Current^.Operation), [Values[Quotient], Values[Dividend], Values[Divisor]]);
  Encoder.Bind(Aside.Back);
end;

{ A quotient of doubles has digits enough to be truncated rightly. Only that of the least integer by -1 would not fit. }
procedure TArm32Emitter.DivideAsFloats(Form: TFormName; Done: TLabel);
const
  Widenings: array[fmDivideSigned..fmDivideUnsigned] of TFormName = (fmFromInteger, fmFromUnsigned);
  Narrowings: array[fmDivideSigned..fmDivideUnsigned] of TFormName = (fmTruncate, fmToUnsigned);
var
  Index: Integer;
begin
  for Index := 0 to 1 do
  begin
    Encoder.Emit(fmFloatOfBits, [Values[Floats + Index], Values[Dividend + Index]]);
    Encoder.Emit(Widenings[Form], [Values[Floats + Index], Values[Floats + Index]], 8);
  end;
  if Form = fmDivideSigned then
  begin
    Encoder.Emit(fmCompareNegated, [Values[Divisor], 1]);
    Encoder.Emit(fmReverseImmediate, [Values[Quotient], Values[Dividend], 0]);
    Encoder.Jump(ccEqual, Done);
  end;
  Encoder.Emit(fmFloatDivide, [Values[Floats], Values[Floats], Values[Floats + 1]], 8);
  Encoder.Emit(Narrowings[Form], [Values[Floats], Values[Floats]], 8);
  Encoder.Emit(fmBitsOfFloat, [Values[Quotient], Values[Floats]]);
  Encoder.Jump(Always, Done);
end;

procedure TArm32Emitter.EmitAside(const Aside: TAside);
begin
  Gather(Aside.Instruction);
  case Current^.Opcode of
    moDivide: DivideAsFloats(TFormName(Current^.Operation), Aside.Back);
    moCheckDivisor: Encoder.Emit(fmUndefined, [DivisorTrap]);
    moCheckFloats: Encoder.Emit(fmUndefined, [FloatTrap]);
  end;
end;

{ The flag for inexact results starts out set unless it traps, since an emulator is much faster then. }
procedure TArm32Emitter.EmitIntrinsic(Intrinsic: TIntrinsic);
begin
  case Intrinsic of
    inSystemCall: Encoder.Emit(fmSystemCall, []);
    inGetFloatControl:
      begin
        Encoder.Emit(fmGetControl, [Ip]);
        Encoder.Emit(fmAndImmediate, [Ip, Ip, RoundingMode]);
        Encoder.Emit(fmGetThread, Values);
        Encoder.Emit(fmInsertFlags, [Ip, Values[0]]);
        Encoder.Move(Values[0], Ip, 4);
      end;
    inSetFloatControl:
      begin
        Encoder.Emit(fmGetThread, [Ip]);
        Encoder.Emit(fmInsertFlags, [Ip, Values[0]]);
        Encoder.Emit(fmSetThread, [Ip]);
        Encoder.LoadConstant(Ip, 4, RoundingMode or InexactFlag);
        Encoder.Emit(fmAnd, [Ip, Ip, Values[0], 0]);
        Encoder.Emit(fmXorImmediate, [Ip, Ip, InexactFlag]);
        Encoder.Emit(fmSetControl, [Ip]);
      end;
    inFence: Encoder.Emit(fmBarrier, []);
    inThreadPointer:
      begin
        Encoder.Emit(fmGetThread, Values);
        Encoder.Emit(fmClearImmediate, [Values[0], Values[0], FloatFlags or Divides]);
      end;
    inSetThreadPointer:
      begin
        Encoder.Emit(fmGetThread, [Ip]);
        Encoder.Emit(fmAndImmediate, [Ip, Ip, FloatFlags or Divides]);
        Encoder.Emit(fmOr, [Ip, Ip, Values[0], 0]);
        Encoder.Emit(fmSetThread, [Ip]);
      end;
  else
    EmitAtomic(Intrinsic);
  end;
end;

procedure TArm32Emitter.EmitOwn;
begin
  case Current^.Opcode of
    moAccess:
      Encoder.AccessIndexed(TAccessKind(Current^.Operation), Current^.Size, Values[0], Values[1], Values[2],
        LowestBit(Current^.Address.Scale));
    moIntrinsic: EmitIntrinsic(TIntrinsic(Current^.Operation));
    moCheckDivisor:
      begin
        Encoder.Emit(fmCompareImmediate, [Values[0], 0]);
        Encoder.Jump(ccEqual, AddAside(Current).Start);
      end;
    moCheckFloats:
      begin
        Encoder.Emit(fmGetControl, [Ip]);
        Encoder.Emit(fmGetThread, Values);
        Encoder.Emit(fmAndImmediate, [Ip, Ip, FloatFlags]);
        Encoder.Emit(fmAndSetting, [Ip, Ip, Values[0]]);
        Encoder.Jump(ccNotEqual, AddAside(Current).Start);
      end;
    moDivide: EmitDivide;
    moExchangePair: EmitPairExchange;
    moSet:
      begin
        Encoder.Emit(fmMoveImmediate, [Values[0], 0]);
        Encoder.Emit(fmMoveImmediateIf, [Current^.Condition, Values[0], 1]);
      end;
    moSelect:
      begin
        Encoder.MoveIf(Current^.Condition, Values[0], Values[1], Current^.Size);
        Encoder.MoveIf(Current^.Condition xor 1, Values[0], Values[2], Current^.Size);
      end;
  end;
end;

procedure TArm32Emitter.EmitConditionalJump(Condition: Integer; Target: TLabel);
begin
  Encoder.Jump(Condition, Target);
end;

procedure TArm32Emitter.EmitTableJump(Instruction: PMachineInstruction; Table: TLabel);
begin
  Gather(Instruction);
  Encoder.LoadAddress(Ip, LabelReference(Table));
  Encoder.AccessIndexed(acLoad, 4, Pc, Ip, Values[0], 2);
end;

procedure TArm32Emitter.AlignLoop;
begin
  Encoder.Align(8, 4);
end;

end.
