{ Emits the AArch64 instructions that shared code cannot: branches, indexed accesses, checks and intrinsics. }
unit AArch64.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses AArch64.Encoder, Codegen.Assembler, Codegen.Code, Codegen.Emitter, Codegen.FormEmitter, IR.Modules, IR.Opcodes;

type
  TAArch64Emitter = class(TFormEmitter)
  private
    Encoder: TEncoder;
    procedure EmitIndexed;
    procedure EmitAtomic(Intrinsic: TIntrinsic);
    procedure EmitSetControl;
    procedure EmitFloatCheck;
    procedure EmitIntrinsic(Intrinsic: TIntrinsic);
  protected
    procedure EmitOwn; override;
    procedure EmitAside(const Aside: TAside); override;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); override;
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); override;
    procedure AlignLoop; override;
  public
    constructor Create(ACode: TCode; Module: TModule);
  end;

implementation

uses AArch64.Forms, Base.BitSets, Codegen.Forms, Codegen.FormSelector;

const
  { As System.AArch64 has them. }
  DivisorTrap = 1;
  FloatTrap = 2;
  FloatFlags = $1F;
  InexactFlag = $10;
  { The flags for underflow and inexact results, and the rounding mode. }
  UnusualControl = $C00018;

constructor TAArch64Emitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
end;

procedure TAArch64Emitter.EmitIndexed;
var
  Form: TFormName;
begin
  case TWidth(Current^.Condition) of
    wdSigned32: Form := fmIndexedSigned;
    wdUnsigned32: Form := fmIndexedUnsigned;
  else
    Form := fmIndexed;
  end;
  Values[3] := LowestBit(Current^.Address.Scale);
  Encoder.EmitAccess(Form, TAccessKind(Current^.Operation), Current^.Size, Values);
end;

procedure TAArch64Emitter.EmitAtomic(Intrinsic: TIntrinsic);
const
  Old = 0; Address = 1; Given = 2; Expected = 3;
var
  Again, Done: TLabel;
begin
  Again := Encoder.NewLabel;
  Done := Encoder.NewLabel;
  Encoder.Bind(Again);
  Encoder.Emit(fmLoadExclusive, Current^.Size, [Values[Old], Values[Address]]);
  if Intrinsic = inAtomicAdd then
  begin
    Encoder.Emit(fmAdd, Current^.Size, [X16, Values[Old], Values[Given], 0]);
    Values[Given] := X16;
  end
  else if Intrinsic = inAtomicCompareExchange then
  begin
    Encoder.Emit(fmCompare, Current^.Size, [Values[Old], Values[Expected]]);
    Encoder.JumpIf(ccNotEqual, Done);
  end;
  Encoder.Emit(fmStoreExclusive, Current^.Size, [X17, Values[Given], Values[Address]]);
  Encoder.JumpIf(ccNotZero, Again, X17);
  Encoder.Bind(Done);
  Encoder.Emit(fmBarrier, 0, []);
end;

{ The flag for inexact results starts out set unless it traps, since an emulator is much faster then. }
procedure TAArch64Emitter.EmitSetControl;
begin
  Encoder.LoadConstant(X16, 4, UnusualControl);
  Encoder.Emit(fmTest, 4, [Values[0], X16]);
  Encoder.Emit(fmSet, 4, [X16, ccNotEqual]);
  Encoder.Emit(fmAndImmediate, 4, [X18, Values[0], FloatFlags]);
  Encoder.Emit(fmOrImmediate, 4, [X18, X18, MagnitudeLimit]);
  Encoder.Emit(fmOr, 8, [X18, X18, X16, 63]);
  Encoder.Emit(fmAndImmediate, 4, [X16, Values[0], not FloatFlags]);
  Encoder.Emit(fmSetControl, 8, [X16]);
  Encoder.LoadConstant(X16, 4, InexactFlag);
  Encoder.Emit(fmAndNot, 4, [X16, X16, X18, 0]);
  Encoder.Emit(fmSetFlags, 8, [X16]);
end;

procedure TAArch64Emitter.EmitFloatCheck;
var
  Aside: TAside;
begin
  Aside := AddAside(Current);
  Encoder.Emit(fmCompare, 8, [Values[0], X18]);
  Encoder.JumpIf(ccGreaterOrEqual, Aside.Start);
  Encoder.Bind(Aside.Back);
end;

procedure TAArch64Emitter.EmitAside(const Aside: TAside);
const
  Traps: array[moCheckDivisor..moCheckFloats] of Integer = (DivisorTrap, FloatTrap);
begin
  if Aside.Instruction^.Opcode = moCheckFloats then
  begin
    Encoder.Emit(fmGetFlags, 8, [X16]);
    Encoder.Emit(fmAnd, 4, [X16, X16, X18, 0]);
    Encoder.JumpIf(ccZero, Aside.Back, X16);
  end;
  Encoder.Emit(fmUndefined, 4, [Traps[Aside.Instruction^.Opcode]]);
end;

procedure TAArch64Emitter.EmitIntrinsic(Intrinsic: TIntrinsic);
begin
  case Intrinsic of
    inSystemCall: Encoder.Emit(fmSystemCall, 0, []);
    inGetFloatControl:
      begin
        Encoder.Emit(fmGetControl, 8, Values);
        if Current^.Immediate <> 0 then
        begin
          Encoder.Emit(fmAndImmediate, 4, [X16, X18, FloatFlags]);
          Encoder.Emit(fmOr, 4, [Values[0], Values[0], X16, 0]);
        end;
      end;
    inSetFloatControl: EmitSetControl;
    inFence: Encoder.Emit(fmBarrier, 0, []);
    inThreadPointer: Encoder.Emit(fmGetThread, 8, Values);
    inSetThreadPointer: Encoder.Emit(fmSetThread, 8, Values);
  else
    EmitAtomic(Intrinsic);
  end;
end;

procedure TAArch64Emitter.EmitOwn;
begin
  case Current^.Opcode of
    moAccess: EmitIndexed;
    moIntrinsic: EmitIntrinsic(TIntrinsic(Current^.Operation));
    moCheckDivisor: Encoder.JumpIf(ccZero, AddAside(Current).Start, Values[0], Current^.Size);
    moCheckFloats: EmitFloatCheck;
  end;
end;

procedure TAArch64Emitter.EmitConditionalJump(Condition: Integer; Target: TLabel);
begin
  Gather(Branch);
  Encoder.JumpIf(Condition, Target, Values[0], Branch^.Size, Branch^.Immediate);
end;

procedure TAArch64Emitter.EmitTableJump(Instruction: PMachineInstruction; Table: TLabel);
begin
  Gather(Instruction);
  Encoder.LoadAddress(X16, LabelReference(Table));
  if IsPositionIndependent then
  begin
    Encoder.Emit(fmAdd, 8, [X16, X16, Values[0], 3]);
    Encoder.EmitAccess(fmIndexed, acLoad, 8, [X17, X16, Xzr, 0]);
    Encoder.Emit(fmAdd, 8, [X16, X16, X17, 0]);
  end
  else
    Encoder.EmitAccess(fmIndexed, acLoad, 4, [X16, X16, Values[0], 2]);
  Encoder.TransferToRegister(False, X16);
end;

procedure TAArch64Emitter.AlignLoop;
begin
  Encoder.Align(16, 8);
end;

end.
