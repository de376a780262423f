{ Emits the Arm instructions that shared code cannot: branches, conditional moves, checks and intrinsics. }
unit Arm32.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Arm32.Encoder, Codegen.Assembler, Codegen.Code, Codegen.FormEmitter, IR.Modules, IR.Opcodes;

type
  TArm32Emitter = class(TFormEmitter)
  private
    Encoder: TEncoder;
    procedure EmitAtomic(Intrinsic: TIntrinsic);
    procedure EmitIntrinsic(Intrinsic: TIntrinsic);
    procedure TrapUnless(Condition, Number: Integer);
  protected
    procedure EmitOwn; override;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); override;
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); override;
    procedure AlignLoop; override;
  public
    constructor Create(ACode: TCode; Module: TModule);
  end;

implementation

uses Arm32.Conditions, Arm32.Forms, Base.BitSets, Codegen.Forms, Codegen.FormSelector;

const
  { As System.Arm32 has them. }
  DivisorTrap = 1;
  FloatTrap = 2;
  FloatFlags = $FF;
  RoundingMode = $C00000;

constructor TArm32Emitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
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

procedure TArm32Emitter.EmitIntrinsic(Intrinsic: TIntrinsic);
begin
  case Intrinsic of
    inSystemCall: Encoder.Emit(fmSystemCall, []);
    inGetFloatControl:
      begin
        Encoder.Emit(fmGetControl, [Ip]);
        Encoder.Emit(fmAndImmediate, [Ip, Ip, RoundingMode]);
        Encoder.Emit(fmOr, [Values[0], Ip, TrapMask, 0]);
      end;
    inSetFloatControl:
      begin
        Encoder.Emit(fmAndImmediate, [TrapMask, Values[0], FloatFlags]);
        Encoder.Emit(fmAndImmediate, [Ip, Values[0], RoundingMode]);
        Encoder.Emit(fmSetControl, [Ip]);
      end;
    inFence: Encoder.Emit(fmBarrier, []);
    inThreadPointer: Encoder.Emit(fmGetThread, Values);
    inSetThreadPointer: Encoder.Emit(fmSetThread, Values);
  else
    EmitAtomic(Intrinsic);
  end;
end;

procedure TArm32Emitter.TrapUnless(Condition, Number: Integer);
begin
  Encoder.Emit(fmSkipIf, [Condition]);
  Encoder.Emit(fmUndefined, [Number]);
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
        TrapUnless(ccNotEqual, DivisorTrap);
      end;
    moCheckFloats:
      begin
        Encoder.Emit(fmGetControl, [Ip]);
        Encoder.Emit(fmAndSetting, [Ip, Ip, TrapMask]);
        TrapUnless(ccEqual, FloatTrap);
      end;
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
