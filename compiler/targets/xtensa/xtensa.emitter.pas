{ Emits the Xtensa instructions that shared code cannot: the pool, branches, conditional moves, blocks and intrinsics. }
unit Xtensa.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Assembler, Codegen.Code, Codegen.FormEmitter, IR.Modules, IR.Opcodes, Xtensa.Encoder;

type
  TXtensaEmitter = class(TFormEmitter)
  private
    procedure Pool(Instruction: PMachineInstruction);
    procedure EmitLoop(Step, Size: Integer);
    procedure EmitBlock;
    procedure EmitAtomic(Intrinsic: TIntrinsic);
    procedure EmitIntrinsic(Intrinsic: TIntrinsic);
  protected
    procedure StartRoutine; override;
    procedure EmitOwn; override;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); override;
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); override;
    procedure AlignLoop; override;
  public
    Encoder: TEncoder;
    constructor Create(ACode: TCode; Module: TModule);
  end;

implementation

uses Base.Positions, Codegen.Forms, Codegen.FormSelector, IR.Fragments, Xtensa.Conditions, Xtensa.Forms, Xtensa.Jumps;

constructor TXtensaEmitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
end;

procedure TXtensaEmitter.Pool(Instruction: PMachineInstruction);
begin
  Encoder.Position := Instruction^.Position;
  if mfSymbolic in Instruction^.Flags then
    Encoder.AddToPool(SymbolReference(TGlobal(Instruction^.Symbol), Instruction^.Immediate))
  else if Instruction^.Opcode <> moConstant then
    Exit
  else if Instruction^.Address.Kind = akSymbol then
    Encoder.AddToPool(SymbolReference(TGlobal(Instruction^.Address.Target), Instruction^.Address.Offset))
  else if (Instruction^.Address.Kind = akNone) and not IsNear(Integer(Instruction^.Immediate)) then
    Encoder.AddToPool(SymbolReference(NoGlobal, Instruction^.Immediate));
end;

{ A routine with more instructions might end beyond the reach of its pool. }
procedure TXtensaEmitter.StartRoutine;
const
  MostPooledInstructions = 4000;
var
  Block, Index: Integer;
  Heading: TPosition;
begin
  Heading := Encoder.Position;
  inherited StartRoutine;
  Encoder.ForgetPool;
  if Code.Instructions.Count > MostPooledInstructions then
    Exit;
  for Block := FirstBlock to Code.Blocks.Count - 1 do
  begin
    Index := Code.BlockAt(Block)^.First;
    while Index <> None do
    begin
      Pool(Code.At(Index));
      Index := Code.At(Index)^.Next;
    end;
  end;
  Encoder.Position := Heading;
  Encoder.ClosePool;
end;

{ Moves the cursors on until the first has gone Size from its start. With one cursor, it stores zeros. }
procedure TXtensaEmitter.EmitLoop(Step, Size: Integer);
var
  Cursors, Cursor: Integer;
  Again: TLabel;
begin
  Cursors := Current^.Operation;
  Encoder.AddOffset(A11, Values[Cursors], Size);
  Again := Encoder.NewLabel;
  Encoder.Bind(Again);
  if Cursors = 2 then
    Encoder.Access(acLoad, Step, A10, Values[1], 0);
  Encoder.Access(acStore, Step, A10, Values[0], 0);
  for Cursor := 0 to Cursors - 1 do
    Encoder.AddOffset(Values[Cursor], Values[Cursor], Step);
  Encoder.JumpIfUnequal(Values[0], A11, Again);
end;

procedure TXtensaEmitter.EmitBlock;
var
  Cursors, Cursor: Integer;
  ByBytes, Done: TLabel;
begin
  Cursors := Current^.Operation;
  ByBytes := Encoder.NewLabel;
  Done := Encoder.NewLabel;
  for Cursor := 0 to Cursors - 1 do
    Encoder.Move(Values[Cursor], Values[Cursors + Cursor], 4);
  if Cursors = 1 then
    Encoder.LoadConstant(A10, 4, 0);
  if Current^.Immediate >= 4 then
  begin
    Encoder.Emit(fmOr, [A11, Values[0], Values[Cursors - 1]]);
    Encoder.Emit(fmExtract, [A11, A11, 0, 2]);
    Encoder.JumpIf(teNotZero, A11, 0, ByBytes);
    EmitLoop(4, Current^.Immediate and -4);
    if Current^.Immediate and 3 = 0 then
      Encoder.Jump(Always, Done);
  end;
  Encoder.Bind(ByBytes);
  EmitLoop(1, Current^.Immediate);
  Encoder.Bind(Done);
end;

{ s32c1i stores if memory holds what is expected, and gives what it held. }
procedure TXtensaEmitter.EmitAtomic(Intrinsic: TIntrinsic);
const
  Old = 0; Address = 1; Given = 2; Expected = 3;
var
  Again: TLabel;
begin
  Again := Encoder.NewLabel;
  Encoder.Bind(Again);
  if Intrinsic = inAtomicCompareExchange then
    Encoder.Emit(fmSetExpected, [Values[Expected]])
  else
  begin
    Encoder.Access(acLoad, 4, A10, Values[Address], 0);
    Encoder.Emit(fmSetExpected, [A10]);
  end;
  if Intrinsic = inAtomicAdd then
    Encoder.Emit(fmAdd, [Values[Old], A10, Values[Given]])
  else
    Encoder.Move(Values[Old], Values[Given], 4);
  Encoder.Emit(fmCompareExchange, Values);
  if Intrinsic <> inAtomicCompareExchange then
    Encoder.JumpIfUnequal(Values[Old], A10, Again);
end;

procedure TXtensaEmitter.EmitIntrinsic(Intrinsic: TIntrinsic);
begin
  case Intrinsic of
    inSystemCall:
      begin
        Encoder.Move(A10, A6, 4);
        Encoder.Move(A6, A2, 4);
        Encoder.Move(A2, A10, 4);
        Encoder.Emit(fmSystemCall, []);
        Encoder.Move(A6, A10, 4);
      end;
    inFence: Encoder.Emit(fmBarrier, []);
    inThreadPointer: Encoder.Emit(fmGetThread, Values);
    inSetThreadPointer: Encoder.Emit(fmSetThread, Values);
  else
    EmitAtomic(Intrinsic);
  end;
end;

procedure TXtensaEmitter.EmitOwn;
begin
  case Current^.Opcode of
    moIntrinsic: EmitIntrinsic(TIntrinsic(Current^.Operation));
    moBlock: EmitBlock;
    moSelect:
      begin
        if Values[0] <> Values[1] then
          Encoder.Emit(fmMoveUnlessZero, [Values[0], Values[1], Values[3]]);
        if Values[0] <> Values[2] then
          Encoder.Emit(fmMoveIfZero, [Values[0], Values[2], Values[3]]);
      end;
  end;
end;

procedure TXtensaEmitter.EmitConditionalJump(Condition: Integer; Target: TLabel);
begin
  Gather(Branch);
  Encoder.JumpIf(TTest(Condition), Values[0], Values[1], Target);
end;

procedure TXtensaEmitter.EmitTableJump(Instruction: PMachineInstruction; Table: TLabel);
begin
  Gather(Instruction);
  Encoder.LoadAddress(A10, LabelReference(Table));
  Encoder.Emit(fmAddFourTimes, [A10, Values[0], A10]);
  Encoder.Access(acLoad, 4, A10, A10, 0);
  Encoder.TransferToRegister(False, A10);
end;

{ Padding would have to run, and no instruction has one byte. }
procedure TXtensaEmitter.AlignLoop;
begin
end;

end.
