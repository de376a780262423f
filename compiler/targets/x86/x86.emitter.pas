{ Turns allocated instructions into x86 instructions, now that each operand's place is known.

  Selection leaves two-operand instructions with three, so that the allocator need not know of them. The copy that this
  can need is made here, or avoided by exchanging the operands or by lea. }
unit X86.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Assembler, Codegen.Code, Codegen.Registers, X86.Arguments, X86.AssemblyEmitter, X86.Forms;

type
  { The comparison that the flags held when the code had Offset bytes. Unless IsWhole, only the zero flag did. }
  TKnownFlags = record
    Left, Right: TArgument;
    Size, Offset: Integer;
    IsWhole: Boolean;
  end;

  TX86Emitter = class(TAssemblyEmitter)
  private
    { The instruction in hand, and its operands. Address is the number of the one that its address gave, or -1. }
    Current: PMachineInstruction;
    Arguments: array[0..2] of TArgument;
    Address: Integer;
    FlagsAreLive: Boolean;
    Known: TKnownFlags;
    procedure SetAddressArgument(var Argument: TArgument);
    procedure GatherArguments;
    function ResultBank: TBank;
    procedure Move(Bank: TBank; Size: Integer; const Target, Source: TArgument);
    function EmitAsAddress: Boolean;
    procedure EmitUpdate(Mnemonic: TMnemonic; const Target, Source: TArgument);
    procedure NoteFlags(const Left, Right: TArgument; IsWhole: Boolean);
    function IsComparisonKnown: Boolean;
    procedure EmitCompare;
    procedure EmitInPlace;
    procedure EmitPlain;
    procedure EmitIfAbove;
    procedure EmitConstant;
    procedure EmitDivide;
    procedure EmitSet;
    procedure EmitSelect;
    procedure EmitPrefixed;
    procedure EmitCapture;
    procedure EmitResume;
    procedure EmitAllocate;
    procedure EmitInterrupt;
    procedure EmitTransfer(Mnemonic: TMnemonic);
  protected
    procedure StartRoutine; override;
    procedure EmitInstruction(Instruction: PMachineInstruction); override;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); override;
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); override;
    procedure AlignLoop; override;
  end;

implementation

uses IR.Instructions, X86.Encoder, X86.Registers, X86.Shapes;

procedure TX86Emitter.SetAddressArgument(var Argument: TArgument);
begin
  Argument.Kind := xkMemory;
  Argument.Value := Current^.Address.Offset;
  Argument.Scale := Current^.Address.Scale;
  if Current^.Address.Base >= 0 then
    Argument.Base := Code.OperandAt(Current^.FirstOperand + Current^.Address.Base)^.Location;
  if Current^.Address.Index >= 0 then
    Argument.Index := Code.OperandAt(Current^.FirstOperand + Current^.Address.Index)^.Location;
  case Current^.Address.Kind of
    akFrame: SetFrameArgument(Current^.Address.Target, Argument.Value, Argument);
    akSymbol:
      begin
        Argument.Reference := reSymbol;
        Argument.Target := Current^.Address.Target;
      end;
    akLiteral:
      begin
        Argument.Reference := reLabel;
        Argument.Target := LiteralLabel(Current^.Address.Target);
      end;
  end;
end;

procedure TX86Emitter.GatherArguments;
var
  Index, Count: Integer;
  Operand: POperand;
begin
  Arguments[0] := NoArgument;
  Arguments[1] := NoArgument;
  Arguments[2] := NoArgument;
  Count := 0;
  Operand := Code.OperandAt(Current^.FirstOperand);
  for Index := 1 to Current^.OperandCount do
  begin
    if not (ofHidden in Operand^.Flags) then
    begin
      if Operand^.Location = InSlot then
        SetFrameArgument(Code.VirtualAt(Operand^.Value)^.Slot, 0, Arguments[Count])
      else
      begin
        Arguments[Count].Kind := xkRegister;
        Arguments[Count].Base := Operand^.Location;
      end;
      Inc(Count);
    end;
    Inc(Operand);
  end;
  Address := -1;
  if Current^.Address.Kind <> akNone then
  begin
    Address := Count;
    SetAddressArgument(Arguments[Count]);
    Inc(Count);
  end;
  if mfImmediate in Current^.Flags then
  begin
    Arguments[Count].Kind := xkImmediate;
    Arguments[Count].Value := Current^.Immediate;
    Arguments[Count].Target := Current^.Symbol;
    if mfSymbolic in Current^.Flags then
      Arguments[Count].Reference := reSymbol;
  end;
end;

function TX86Emitter.ResultBank: TBank;
begin
  Result := Code.VirtualAt(Code.OperandAt(Current^.FirstOperand)^.Value)^.Bank;
end;

procedure TX86Emitter.Move(Bank: TBank; Size: Integer; const Target, Source: TArgument);
begin
  if (Target.Kind = xkRegister) and IsRegister(Source, Target.Base) then
    Exit;
  if Bank = baInteger then
    Encoder.Emit(mnMov, Size, Target, Source)
  else if Bank = baExtended then
  begin
    Encoder.Emit(mnFld, 10, Source);
    Encoder.Emit(mnFstp, 10, Target);
  end
  else if Target.Kind = Source.Kind then
    Encoder.Emit(mnMovaps, 4, Target, Source)
  else if Size = 4 then
    Encoder.Emit(mnMovss, 4, Target, Source)
  else if Size = 8 then
    Encoder.Emit(mnMovsd, 4, Target, Source)
  else
    Encoder.Emit(mnMovups, 4, Target, Source);
end;

{ An addition or a small shift into a third register. }
function TX86Emitter.EmitAsAddress: Boolean;
var
  Sum: TArgument;
begin
  if (Arguments[1].Kind <> xkRegister) or (Arguments[2].Kind = xkMemory) or (Arguments[2].Reference <> reNone) then
    Exit(False);
  Sum := Memory(Arguments[1].Base, 0);
  if Current^.Operation = Ord(mnAdd) then
  begin
    Sum.Index := Arguments[2].Base;
    Sum.Value := Arguments[2].Value;
  end
  else if (Current^.Operation = Ord(mnShl)) and (Arguments[2].Kind = xkImmediate) and (Arguments[2].Value = 1) then
    Sum.Index := Sum.Base
  else
    Exit(False);
  Encoder.Emit(mnLea, Current^.Size, Arguments[0], Sum);
  Result := True;
end;

procedure TX86Emitter.EmitUpdate(Mnemonic: TMnemonic; const Target, Source: TArgument);
begin
  if (Mnemonic <> mnAdd) or (Source.Kind <> xkImmediate) or (Source.Reference <> reNone) or
    (Source.Value <> 1) and (Source.Value <> -1) then
    Encoder.Emit(Mnemonic, Current^.Size, Target, Source)
  else if Source.Value = 1 then
    Encoder.Emit(mnInc, Current^.Size, Target)
  else
    Encoder.Emit(mnDec, Current^.Size, Target);
end;

procedure TX86Emitter.NoteFlags(const Left, Right: TArgument; IsWhole: Boolean);
begin
  Known.Left := Left;
  Known.Right := Right;
  Known.Size := Current^.Size;
  Known.IsWhole := IsWhole;
  Known.Offset := Encoder.Bytes.Count;
end;

{ Whether the flags still hold this comparison of a register, as far as the next instruction reads them. }
function TX86Emitter.IsComparisonKnown: Boolean;
var
  Next: PMachineInstruction;
begin
  Next := Code.At(Current^.Next);
  Result := (Known.Offset = Encoder.Bytes.Count) and (Encoder.LastBound < Known.Offset) and
    (Known.Size = Current^.Size) and IsRegister(Arguments[0], Known.Left.Base) and
    (Arguments[1].Kind = Known.Right.Kind) and (Arguments[1].Kind <> xkMemory) and (Arguments[1].Reference = reNone) and
    (Known.Right.Reference = reNone) and (Arguments[1].Base = Known.Right.Base) and
    (Arguments[1].Value = Known.Right.Value) and
    (Known.IsWhole or (Next^.Opcode in [moBranch, shSet, shSelect]) and (Next^.Condition in [ccEqual, ccNotEqual]));
end;

procedure TX86Emitter.EmitCompare;
begin
  if IsComparisonKnown then
    Exit;
  if (Arguments[0].Kind = xkRegister) and (Arguments[1].Kind = xkImmediate) and (Arguments[1].Value = 0) and
    (Arguments[1].Reference = reNone) then
    Encoder.Emit(mnTest, Current^.Size, Arguments[0], Arguments[0])
  else
    Encoder.Emit(mnCmp, Current^.Size, Arguments[0], Arguments[1]);
  if Arguments[0].Kind = xkRegister then
    NoteFlags(Arguments[0], Arguments[1], True);
end;

procedure TX86Emitter.EmitInPlace;
var
  Mnemonic: TMnemonic;
  Defined: PVirtualRecord;
begin
  Mnemonic := TMnemonic(Current^.Operation);
  if not IsRegister(Arguments[1], Arguments[0].Base) then
  begin
    if IsRegister(Arguments[2], Arguments[0].Base) then
      Arguments[2] := Arguments[1]
    else if EmitAsAddress then
      Exit
    else
    begin
      Defined := Code.VirtualAt(Code.OperandAt(Current^.FirstOperand)^.Value);
      if Defined^.Bank = baInteger then
        Move(baInteger, Current^.Size, Arguments[0], Arguments[1])
      else
        Move(Defined^.Bank, Defined^.Size, Arguments[0], Arguments[1]);
    end;
  end;
  EmitUpdate(Mnemonic, Arguments[0], Arguments[2]);
  if Mnemonic in [mnAdd..mnXor] then
    NoteFlags(Arguments[0], Immediate(0), False);
end;

procedure TX86Emitter.EmitPlain;
begin
  if Current^.Operation = Ord(mnCmp) then
    EmitCompare
  else
    Encoder.Emit(TMnemonic(Current^.Operation), Current^.Size, Arguments[0], Arguments[1], Arguments[2]);
end;

procedure TX86Emitter.EmitIfAbove;
var
  Skip: TLabel;
begin
  Skip := Encoder.NewLabel;
  Encoder.Jump(ccBelowOrEqual, Skip);
  EmitPlain;
  Encoder.Bind(Skip);
end;

{ A symbol's address fits in 32 bits, since the program is linked low. }
procedure TX86Emitter.EmitConstant;
var
  Size: Integer;
begin
  Size := Current^.Size;
  if (mfSymbolic in Current^.Flags) and (Current^.Immediate >= 0) or (Current^.Immediate shr 32 = 0) then
    Size := 4;
  if Arguments[0].Base >= Xmm0 then
    Encoder.Emit(mnXorps, 4, Arguments[0], Arguments[0])
  else if (Current^.Immediate = 0) and not FlagsAreLive and not (mfSymbolic in Current^.Flags) then
    Encoder.Emit(mnXor, 4, Arguments[0], Arguments[0])
  else
    Encoder.Emit(mnMov, Size, Arguments[0], Arguments[1]);
end;

procedure TX86Emitter.EmitDivide;
begin
  if Current^.Operation = Ord(mnDiv) then
    Encoder.Emit(mnXor, 4, InRegister(Rdx), InRegister(Rdx))
  else if Current^.Size = 8 then
    Encoder.Emit(mnCqo)
  else
    Encoder.Emit(mnCdq);
  Encoder.Emit(TMnemonic(Current^.Operation), Current^.Size, Arguments[0]);
end;

procedure TX86Emitter.EmitSet;
const
  Joins: array[Boolean] of TMnemonic = (mnAnd, mnOr);
var
  IsNegated: Boolean;
begin
  Encoder.NextCondition := Current^.Condition;
  if Current^.Condition < ccOrderedAndEqual then
    Encoder.Emit(mnSet, 1, Arguments[0])
  else
  begin
    IsNegated := Current^.Condition = ccUnorderedOrUnequal;
    Encoder.NextCondition := ccEqual xor Ord(IsNegated);
    Encoder.Emit(mnSet, 1, Arguments[0]);
    Encoder.NextCondition := ccNoParity xor Ord(IsNegated);
    Encoder.Emit(mnSet, 1, Arguments[1]);
    Encoder.Emit(Joins[IsNegated], 1, Arguments[0], Arguments[1]);
  end;
  Encoder.Emit(mnMovzx, 4, Arguments[0], Arguments[0]);
end;

{ Only integers have a conditional move. The others jump over a plain one. }
procedure TX86Emitter.EmitSelect;
var
  Condition, Moved: Integer;
  Skip: TLabel;
  WasKnown: Boolean;
begin
  WasKnown := (Known.Offset = Encoder.Bytes.Count) and (Encoder.LastBound < Known.Offset);
  Condition := Current^.Condition;
  Moved := 1;
  if (Arguments[0].Kind = xkRegister) and IsRegister(Arguments[1], Arguments[0].Base) then
  begin
    Condition := Condition xor 1;
    Moved := 2;
  end;
  Move(ResultBank, Current^.Size, Arguments[0], Arguments[3 - Moved]);
  if ResultBank = baInteger then
  begin
    Encoder.NextCondition := Condition;
    Encoder.Emit(mnCmov, Current^.Size, Arguments[0], Arguments[Moved]);
    if WasKnown and (Arguments[0].Base <> Known.Left.Base) and (Arguments[0].Base <> Known.Right.Base) then
      Known.Offset := Encoder.Bytes.Count;
    Exit;
  end;
  Skip := Encoder.NewLabel;
  Encoder.Jump(Condition xor 1, Skip);
  Move(ResultBank, Current^.Size, Arguments[0], Arguments[Moved]);
  Encoder.Bind(Skip);
end;

procedure TX86Emitter.EmitPrefixed;
begin
  if TMnemonic(Current^.Operation) in [mnMovsb, mnStosb] then
    Encoder.Emit(mnRep)
  else
    Encoder.Emit(mnLock);
  if Current^.Operation = Ord(mnCmpxchg8b) then
    Arguments[1] := Memory(Rsi, 0);
  Encoder.Emit(TMnemonic(Current^.Operation), Current^.Size, Arguments[1], Arguments[0]);
end;

{ A context is the preserved registers, the stack pointer and the address at which to go on. }
procedure TX86Emitter.EmitCapture;
var
  Index: Integer;
  Resumed: TLabel;
  Context: TRegister;
begin
  Context := ContextRegister(WordSize);
  for Index := 0 to High(Code.Facts.SavingOrder) do
    Encoder.Emit(mnMov, WordSize, Memory(Context, WordSize * Index), InRegister(Code.Facts.SavingOrder[Index]));
  Encoder.Emit(mnMov, WordSize, Memory(Context, WordSize * Length(Code.Facts.SavingOrder)), InRegister(Rsp));
  Resumed := Encoder.NewLabel;
  Encoder.Emit(mnLea, WordSize, InRegister(Rax), AtLabel(Resumed));
  Encoder.Emit(mnMov, WordSize, Memory(Context, WordSize * (Length(Code.Facts.SavingOrder) + 1)), InRegister(Rax));
  Encoder.Emit(mnXor, 4, InRegister(Rax), InRegister(Rax));
  Encoder.Bind(Resumed);
end;

{ The address is read first, since the context may lie in the stack that is given up. }
procedure TX86Emitter.EmitResume;
var
  Index: Integer;
  Context: TRegister;
begin
  Context := ContextRegister(WordSize);
  for Index := 0 to High(Code.Facts.SavingOrder) do
    Encoder.Emit(mnMov, WordSize, InRegister(Code.Facts.SavingOrder[Index]), Memory(Context, WordSize * Index));
  Encoder.Emit(mnMov, WordSize, InRegister(Rcx), Memory(Context, WordSize * (Length(Code.Facts.SavingOrder) + 1)));
  Encoder.Emit(mnMov, WordSize, InRegister(Rsp), Memory(Context, WordSize * Length(Code.Facts.SavingOrder)));
  Encoder.Emit(mnJmp, WordSize, InRegister(Rcx));
end;

procedure TX86Emitter.EmitAllocate;
begin
  Encoder.Emit(mnSub, WordSize, InRegister(Rsp), Arguments[1]);
  Encoder.Emit(mnAnd, WordSize, InRegister(Rsp), Immediate(-16));
  Encoder.Emit(mnLea, WordSize, Arguments[0], Memory(Rsp, Code.OutgoingSize));
end;

procedure TX86Emitter.EmitInterrupt;
begin
  Encoder.Emit(mnMovd, 4, InRegister(Xmm0 + 1), InRegister(Rbp));
  Encoder.Emit(mnMovd, 4, InRegister(Rbp), InRegister(Xmm0));
  Encoder.Emit(mnInt, 4, Immediate($80));
  Encoder.Emit(mnMovd, 4, InRegister(Rbp), InRegister(Xmm0 + 1));
end;

procedure TX86Emitter.EmitTransfer(Mnemonic: TMnemonic);
begin
  if Arguments[0].Kind = xkImmediate then
    Encoder.Transfer(Mnemonic, Arguments[0])
  else
    Encoder.Emit(Mnemonic, WordSize, Arguments[0]);
end;

procedure TX86Emitter.EmitInstruction(Instruction: PMachineInstruction);
var
  Mnemonic: TMnemonic;
begin
  Current := Instruction;
  Mnemonic := TMnemonic(Current^.Operation);
  GatherArguments;
  case Current^.Opcode of
    moMove: Move(ResultBank, Current^.Size, Arguments[0], Arguments[1]);
    moExchange: Encoder.Emit(mnXchg, WordSize, Arguments[0], Arguments[1]);
    moCall:
      begin
        EmitTransfer(mnCall);
        if Current^.Operation = rfPopped then
          Encoder.Emit(mnPush, WordSize, InRegister(Rax));
      end;
    moReturn:
      begin
        EmitEpilogue(True);
        if Current^.Operation = rfPopped then
          Encoder.Emit(mnRet, 2, Immediate(WordSize))
        else
          Encoder.Emit(mnRet);
      end;
    moTailCall:
      begin
        EmitEpilogue(False);
        EmitTransfer(mnJmp);
      end;
    moTrap:
      if Code.At(Current^.Previous)^.Opcode <> moCall then
        Encoder.Emit(mnUd2);
    shPlain: EmitPlain;
    shIfAbove: EmitIfAbove;
    shToMemory: EmitUpdate(Mnemonic, Arguments[Address], Arguments[1 - Address]);
    shInPlace: EmitInPlace;
    shPartial:
      begin
        if not IsRegister(Arguments[1], Arguments[0].Base) then
          Encoder.Emit(mnXorps, 4, Arguments[0], Arguments[0]);
        EmitPlain;
      end;
    shConstant: EmitConstant;
    shDivide: EmitDivide;
    shSet: EmitSet;
    shSelect: EmitSelect;
    shExchange:
      begin
        Move(baInteger, Current^.Size, Arguments[0], Arguments[1]);
        if Mnemonic <> mnXchg then
          Encoder.Emit(mnLock);
        Encoder.Emit(Mnemonic, Current^.Size, Arguments[2], Arguments[0]);
      end;
    shExtend:
      begin
        Arguments[1].Size := Current^.Condition;
        EmitPlain;
      end;
    shPrefixed: EmitPrefixed;
    shAssembly: EmitAssembly(Current);
    shInterrupt: EmitInterrupt;
    shCapture: EmitCapture;
    shResume: EmitResume;
    shThreadPointer:
      begin
        Encoder.Emit(mnFs);
        Encoder.Emit(mnMov, WordSize, Arguments[0], Memory(NoRegister, 0));
      end;
    shAllocate: EmitAllocate;
    shOnStack: Encoder.Emit(Mnemonic, 10, OnStack(0));
  end;
  if not (mfAdded in Current^.Flags) then
    FlagsAreLive := mfLeavesFlags in Current^.Flags;
end;

procedure TX86Emitter.EmitConditionalJump(Condition: Integer; Target: TLabel);
var
  Skip: TLabel;
begin
  FlagsAreLive := False;
  case Condition of
    ccOrderedAndEqual:
      begin
        Skip := Encoder.NewLabel;
        Encoder.Jump(ccParity, Skip);
        Encoder.Jump(ccEqual, Target);
        Encoder.Bind(Skip);
      end;
    ccUnorderedOrUnequal:
      begin
        Encoder.Jump(ccNotEqual, Target);
        Encoder.Jump(ccParity, Target);
      end;
  else
    Encoder.Jump(Condition, Target);
  end;
end;

procedure TX86Emitter.EmitTableJump(Instruction: PMachineInstruction; Table: TLabel);
var
  Entry, Scratch, Place: TArgument;
begin
  Scratch := InRegister(Code.OperandAt(Instruction^.FirstOperand)^.Location);
  Entry := AtLabel(Table);
  Entry.Index := Code.OperandAt(Instruction^.FirstOperand + 1)^.Location;
  Entry.Scale := 4;
  if IsPositionIndependent then
  begin
    Encoder.Emit(mnLea, WordSize, Scratch, AtLabel(Table));
    Place := Memory(Scratch.Base, 0);
    Place.Index := Entry.Index;
    Place.Scale := 8;
    Encoder.Emit(mnLea, WordSize, Scratch, Place);
    Encoder.Emit(mnAdd, WordSize, Scratch, Memory(Scratch.Base, 0));
  end
  else
    Encoder.Emit(mnMov, 4, Scratch, Entry);
  Encoder.Emit(mnJmp, WordSize, Scratch);
end;

procedure TX86Emitter.StartRoutine;
begin
  FlagsAreLive := False;
  Known.Offset := 0;
end;

procedure TX86Emitter.AlignLoop;
begin
  Encoder.Align(16, 10);
end;

end.
