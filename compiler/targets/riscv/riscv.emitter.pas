{ Emits the RISC-V instructions that shared code cannot: branches, choices, checks and intrinsics. }
unit RiscV.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Assembler, Codegen.Code, Codegen.Emitter, Codegen.FormEmitter, Codegen.FormSelector, IR.Modules,
  IR.Opcodes, RiscV.Encoder;

const
  { The result, the two sides of Condition, and what to give if it holds and if not. }
  moChoose = moFirstOfMachine;
  { A comparison that is skipped for a NaN, which it would count as an invalid operation. }
  moQuietForm = moFirstOfMachine + 1;

type
  TRiscVEmitter = class(TFormEmitter)
  private
    Encoder: TEncoder;
    procedure EmitChoose;
    procedure EmitCompareExchange;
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

uses Codegen.Forms, RiscV.Forms;

const
  FloatFlags = $1F;
  InexactFlag = 1;
  RoundingMode = $E0;
  { The flags for underflow and inexact results, and the rounding mode. }
  UnusualControl = RoundingMode or 3;

constructor TRiscVEmitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
end;

procedure TRiscVEmitter.EmitChoose;
var
  Kept: Integer;
  Done: TLabel;
begin
  Kept := Ord(Values[0] = Values[4]);
  if Values[0] <> Values[3 + Kept] then
    Encoder.Move(Values[0], Values[3], Current^.Size);
  Done := Encoder.NewLabel;
  Encoder.JumpIf(Current^.Condition xor Kept, Values[1], Values[2], Done);
  Encoder.Move(Values[0], Values[4 - Kept], Current^.Size);
  Encoder.Bind(Done);
end;

procedure TRiscVEmitter.EmitCompareExchange;
const
  Old = 0; Address = 1; Given = 2; Expected = 3;
var
  Again, Done: TLabel;
begin
  Again := Encoder.NewLabel;
  Done := Encoder.NewLabel;
  Encoder.Bind(Again);
  Encoder.Emit(fmLoadReserved, Current^.Size, [Values[Old], Values[Address]]);
  Encoder.JumpIf(ccNotEqual, Values[Old], Values[Expected], Done);
  Encoder.Emit(fmStoreConditional, Current^.Size, [T1, Values[Given], Values[Address]]);
  Encoder.JumpIf(ccNotEqual, T1, X0, Again);
  Encoder.Bind(Done);
end;

{ The flag for inexact results starts out set unless it traps, since an emulator is much faster then. }
procedure TRiscVEmitter.EmitSetControl;
begin
  Encoder.Emit(fmAndImmediate, 8, [T1, Values[0], UnusualControl]);
  Encoder.Emit(fmIsNotZero, 8, [T1, T1]);
  Encoder.Emit(fmShiftLeftBy, 8, [T1, T1, 63]);
  Encoder.Emit(fmAndImmediate, 8, [Gp, Values[0], FloatFlags]);
  Encoder.Emit(fmOrImmediate, 8, [Gp, Gp, MagnitudeLimit]);
  Encoder.Emit(fmOr, 8, [Gp, Gp, T1]);
  Encoder.Emit(fmAndImmediate, 8, [T1, Values[0], RoundingMode or InexactFlag]);
  Encoder.Emit(fmXorImmediate, 8, [T1, T1, InexactFlag]);
  Encoder.Emit(fmSetControl, 8, [T1]);
end;

procedure TRiscVEmitter.EmitFloatCheck;
var
  Aside: TAside;
begin
  Aside := AddAside(Current);
  Encoder.JumpIf(ccGreaterOrEqual, Values[0], Gp, Aside.Start);
  Encoder.Bind(Aside.Back);
end;

procedure TRiscVEmitter.EmitAside(const Aside: TAside);
const
  Traps: array[moCheckDivisor..moCheckFloats] of TFormName = (fmDivisorTrap, fmFloatTrap);
begin
  if Aside.Instruction^.Opcode = moCheckFloats then
  begin
    Encoder.Emit(fmGetFlags, 8, [T1]);
    Encoder.Emit(fmAnd, 8, [T1, T1, Gp]);
    Encoder.JumpIf(ccEqual, T1, X0, Aside.Back);
  end;
  Encoder.Emit(Traps[Aside.Instruction^.Opcode], 8, []);
end;

procedure TRiscVEmitter.EmitIntrinsic(Intrinsic: TIntrinsic);
begin
  case Intrinsic of
    inSystemCall: Encoder.Emit(fmSystemCall, 8, []);
    inGetFloatControl:
      begin
        Encoder.Emit(fmGetControl, 8, Values);
        Encoder.Emit(fmAndImmediate, 8, [Values[0], Values[0], not FloatFlags]);
        if Current^.Immediate <> 0 then
        begin
          Encoder.Emit(fmAndImmediate, 8, [T1, Gp, FloatFlags]);
          Encoder.Emit(fmOr, 8, [Values[0], Values[0], T1]);
        end;
      end;
    inSetFloatControl: EmitSetControl;
    inAtomicAdd: Encoder.Emit(fmAtomicAdd, Current^.Size, [Values[0], Values[2], Values[1]]);
    inAtomicExchange: Encoder.Emit(fmAtomicExchange, Current^.Size, [Values[0], Values[2], Values[1]]);
    inAtomicCompareExchange: EmitCompareExchange;
    inFence: Encoder.Emit(fmFence, 8, []);
    inThreadPointer: Encoder.Move(Values[0], Tp, 8);
    inSetThreadPointer: Encoder.Move(Tp, Values[0], 8);
  end;
end;

procedure TRiscVEmitter.EmitOwn;
begin
  case Current^.Opcode of
    moChoose: EmitChoose;
    moQuietForm:
      begin
        Encoder.Emit(fmFloatEqual, Current^.Size, [T1, Values[1], Values[1]]);
        Encoder.Emit(fmFloatEqual, Current^.Size, [Values[0], Values[2], Values[2]]);
        Encoder.Emit(fmAnd, 8, [Values[0], Values[0], T1]);
        Encoder.Emit(fmSkipIfZero, 8, Values);
        Encoder.EmitForm(Current^.Operation, Current^.Size, Values);
      end;
    moIntrinsic: EmitIntrinsic(TIntrinsic(Current^.Operation));
    moCheckDivisor: Encoder.JumpIf(ccEqual, Values[0], X0, AddAside(Current).Start);
    moCheckFloats: EmitFloatCheck;
  end;
end;

procedure TRiscVEmitter.EmitConditionalJump(Condition: Integer; Target: TLabel);
begin
  Gather(Branch);
  Encoder.JumpIf(Condition, Values[0], Values[1], Target);
end;

procedure TRiscVEmitter.EmitTableJump(Instruction: PMachineInstruction; Table: TLabel);
begin
  Gather(Instruction);
  Encoder.LoadAddress(T1, LabelReference(Table));
  Encoder.Emit(fmShiftLeftBy, 8, [T2, Values[0], 2]);
  Encoder.Emit(fmAdd, 8, [T1, T1, T2]);
  Encoder.Access(acLoadSigned, 4, T1, T1, 0);
  Encoder.TransferToRegister(False, T1);
end;

procedure TRiscVEmitter.AlignLoop;
begin
  Encoder.Align(4, 2);
end;

end.
