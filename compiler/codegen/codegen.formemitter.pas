{ Emits what Codegen.FormSelector selects, and the frames of a CPU whose calls leave the return address in a register.

  A routine that has a frame at all saves the return address at its top and the preserved registers under that, just
  where a CPU that pushes them has them. So one unwinder serves both kinds. }
unit Codegen.FormEmitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Assembler, Codegen.Code, Codegen.Emitter, Codegen.Forms, Codegen.Generator, Codegen.Registers,
  IR.Fragments;

type
  TAccess = record
    Kind: TAccessKind;
    Size: Integer;
    Data, Base: TRegister;
    Offset: Int64;
  end;

  TFormEmitter = class(TEmitter)
  private
    { The next instruction, if its work is done already. }
    Paired: PMachineInstruction;
    function UpperSize: Integer;
    procedure AccessSaved(Kind: TAccessKind);
    procedure EmitEpilogue;
    procedure EmitMove;
    procedure EmitConstant;
    function IsAccess(Instruction: PMachineInstruction; out Access: TAccess): Boolean;
    function IsFloat(Place: TRegister): Boolean;
    function ArePaired(const Lower, Upper: TAccess): Boolean;
    procedure EmitAccess(const Access: TAccess; Next: PMachineInstruction);
    procedure EmitRepeat;
    procedure AccessContext(Kind: TAccessKind; Context: TRegister);
    procedure EmitCapture;
    procedure EmitResume;
    procedure EmitTransfer(IsCall: Boolean);
    procedure EmitOther(Instruction: PMachineInstruction);
  protected
    Macros: TFormAssembler;
    { The instruction in hand: its registers in order, then Immediate and Symbol. }
    Current: PMachineInstruction;
    Values: array[0..7] of Int64;
    procedure Gather(Instruction: PMachineInstruction);
    { Gets each opcode from moIntrinsic on, and an access that has an index. }
    procedure EmitOwn; virtual; abstract;
    procedure StartRoutine; override;
    procedure EmitPrologue; override;
    procedure EmitInstruction(Instruction: PMachineInstruction); override;
  public
    constructor Create(ACode: TCode; AnAssembler: TFormAssembler);
  end;

  TFormGenerator = class(TGenerator)
  public
    function StartFragment: TFragment; override;
  end;

implementation

uses Base.BitSets, Codegen.FormSelector, IR.Opcodes;

constructor TFormEmitter.Create(ACode: TCode; AnAssembler: TFormAssembler);
begin
  inherited Create(ACode, AnAssembler);
  Macros := AnAssembler;
end;

procedure TFormEmitter.StartRoutine;
begin
  Macros.Alignment := Macros.CodeAlignment;
end;

procedure TFormEmitter.Gather(Instruction: PMachineInstruction);
var
  Index, Count: Integer;
  Operand: POperand;
begin
  Current := Instruction;
  Count := 0;
  Operand := Code.OperandAt(Current^.FirstOperand);
  for Index := 1 to Current^.OperandCount + CountBits(Current^.Zeros) do
    if Odd(Current^.Zeros shr Count) then
    begin
      Values[Count] := Macros.Zero;
      Inc(Count);
    end
    else
    begin
      Values[Count] := Operand^.Location;
      Inc(Count, Ord(not (ofHidden in Operand^.Flags)));
      Inc(Operand);
    end;
  Values[Count] := Current^.Immediate;
  Values[Count + 1] := Current^.Symbol;
end;

{ The part of the frame that is taken before the registers are saved. }
function TFormEmitter.UpperSize: Integer;
begin
  if Frame.TotalSize <= Macros.LargestNearFrame then
    Result := Frame.TotalSize
  else
    Result := AlignUp(Frame.TotalSize - Frame.LocalSize, Code.Facts.StackAlignment);
end;

procedure TFormEmitter.AccessSaved(Kind: TAccessKind);
var
  Saved, Waiting: TRegister;
  Offset: Integer;
begin
  Waiting := Macros.LinkRegister;
  Offset := UpperSize - Code.Facts.WordSize;
  for Saved in Code.Facts.SavingOrder do
    if Has(Frame.Saved, Saved) then
    begin
      Dec(Offset, Code.Facts.WordSize);
      if Waiting = NoRegister then
        Waiting := Saved
      else
      begin
        Macros.AccessPair(Kind, Code.Facts.WordSize, Saved, Waiting, Macros.StackPointer, Offset);
        Waiting := NoRegister;
      end;
    end;
  if Waiting <> NoRegister then
    Macros.Access(Kind, Code.Facts.WordSize, Waiting, Macros.StackPointer, Offset);
end;

procedure TFormEmitter.EmitPrologue;
begin
  if Frame.TotalSize = 0 then
    Exit;
  Macros.AddOffset(Macros.StackPointer, Macros.StackPointer, -UpperSize - Code.HomeSize);
  NoteFrame(UpperSize, 0);
  AccessSaved(acStore);
  NoteFrame(UpperSize, 1 + CountBits(Frame.Saved));
  if Code.HasFramePointer then
    Macros.AddOffset(Code.Facts.FramePointer, Macros.StackPointer, UpperSize - 2 * Code.Facts.WordSize);
  Macros.AddOffset(Macros.StackPointer, Macros.StackPointer, UpperSize - Frame.TotalSize);
end;

procedure TFormEmitter.EmitEpilogue;
begin
  if not HasFrame or (Frame.TotalSize = 0) then
    Exit;
  if Code.HasFramePointer then
    Macros.AddOffset(Macros.StackPointer, Code.Facts.FramePointer, 2 * Code.Facts.WordSize - UpperSize)
  else
    Macros.AddOffset(Macros.StackPointer, Macros.StackPointer, Frame.TotalSize - UpperSize);
  NoteFrame(UpperSize, 1 + CountBits(Frame.Saved));
  AccessSaved(acLoad);
  Macros.AddOffset(Macros.StackPointer, Macros.StackPointer, UpperSize + Code.HomeSize);
  NoteFrame(0, 0);
end;

{ Whether the instruction is a load or store with no index, be it a move to or from a slot. An integer moves as a whole
  word, so that what is known about the upper half of an i32 stays true. }
function TFormEmitter.IsAccess(Instruction: PMachineInstruction; out Access: TAccess): Boolean;
const
  Kinds: array[0..1] of TAccessKind = (acStore, acLoad);
var
  InFrame: Integer;
  Moved: PVirtualRecord;
begin
  Result := (Instruction^.Opcode = moMove) or (Instruction^.Opcode = moAccess) and (Instruction^.Address.Scale = 0);
  if not Result then
    Exit;
  Gather(Instruction);
  Access.Size := Current^.Size;
  Access.Offset := Current^.Address.Offset;
  if Current^.Opcode = moAccess then
  begin
    Access.Kind := TAccessKind(Current^.Operation);
    Access.Data := Values[0];
    Access.Base := Values[1];
    if Current^.Address.Kind = akFrame then
      Access.Base := FrameBase(Current^.Address.Target, Access.Offset);
    Exit;
  end;
  InFrame := Ord(Values[0] <> InSlot);
  Result := Values[InFrame] = InSlot;
  if not Result then
    Exit;
  Moved := Code.VirtualAt(Code.OperandAt(Current^.FirstOperand + InFrame)^.Value);
  if Moved^.Bank = baInteger then
    Access.Size := Code.Facts.WordSize;
  Access.Kind := Kinds[InFrame];
  Access.Data := Values[1 - InFrame];
  Access.Base := FrameBase(Moved^.Slot, Access.Offset);
end;

function TFormEmitter.ArePaired(const Lower, Upper: TAccess): Boolean;
begin
  Result := (Lower.Kind = Upper.Kind) and (Lower.Kind <> acLoadSigned) and (Lower.Size = Upper.Size) and
    (Lower.Base = Upper.Base) and (Lower.Offset + Lower.Size = Upper.Offset) and
    (IsFloat(Lower.Data) = IsFloat(Upper.Data)) and Macros.HasPairAccess(Lower.Size, Lower.Offset);
end;

function TFormEmitter.IsFloat(Place: TRegister): Boolean;
begin
  Result := (Place <> Macros.Zero) and Has(Code.Facts.Allocatable[baFloat], Place);
end;

{ Does the next instruction's access too, if one instruction can. }
procedure TFormEmitter.EmitAccess(const Access: TAccess; Next: PMachineInstruction);
var
  Other: TAccess;
begin
  if FavoursSpeed and Macros.HasPairAccess(Access.Size, 0) and IsAccess(Next, Other) and
    ((Access.Kind = acStore) or (Access.Data <> Other.Base) and (Access.Data <> Other.Data)) then
  begin
    Paired := Next;
    if ArePaired(Access, Other) then
      Macros.AccessPair(Access.Kind, Access.Size, Access.Data, Other.Data, Access.Base, Access.Offset)
    else if ArePaired(Other, Access) then
      Macros.AccessPair(Access.Kind, Access.Size, Other.Data, Access.Data, Access.Base, Other.Offset)
    else
      Paired := nil;
  end;
  if Paired = nil then
    Macros.Access(Access.Kind, Access.Size, Access.Data, Access.Base, Access.Offset);
end;

procedure TFormEmitter.EmitMove;
var
  Size: Integer;
begin
  Size := Code.Facts.WordSize;
  if IsFloat(Values[0]) then
    Size := Current^.Size;
  if Values[0] <> Values[1] then
    Macros.Move(Values[0], Values[1], Size);
end;

procedure TFormEmitter.EmitConstant;
var
  Offset: Int64;
  Base: TRegister;
begin
  Offset := Current^.Address.Offset;
  case Current^.Address.Kind of
    akNone: Macros.LoadConstant(Values[0], Current^.Size, Current^.Immediate);
    akLiteral: Macros.LoadLiteral(Values[0], Current^.Size, LiteralLabel(Current^.Address.Target));
    akSymbol: Macros.LoadAddress(Values[0], SymbolReference(TGlobal(Current^.Address.Target), Offset));
  else
    Base := FrameBase(Current^.Address.Target, Offset);
    Macros.AddOffset(Values[0], Base, Offset);
  end;
end;

procedure TFormEmitter.EmitRepeat;
const
  Carrier = 0; Stop = 1; Target = 2; Source = 3;
var
  Cursors, Cursor: Integer;
  Again: TLabel;
begin
  Cursors := FixedOperands[TOpcode(Current^.Operation)];
  for Cursor := Target to Target + Cursors - 1 do
    Macros.Move(Values[Cursor], Values[Cursor + Cursors], Code.Facts.WordSize);
  Macros.AddOffset(Values[Stop], Values[Target], Current^.Immediate);
  if Cursors = 1 then
    Macros.LoadConstant(Values[Carrier], Current^.Size, 0);
  Again := Macros.NewLabel;
  Macros.Bind(Again);
  if Cursors = 2 then
    Macros.Access(acLoad, Current^.Size, Values[Carrier], Values[Source], 0);
  Macros.Access(acStore, Current^.Size, Values[Carrier], Values[Target], 0);
  for Cursor := Target to Target + Cursors - 1 do
    Macros.AddOffset(Values[Cursor], Values[Cursor], Current^.Size);
  Macros.JumpIfUnequal(Values[Target], Values[Stop], Again);
end;

{ A context is the preserved registers, the stack pointer and the address. Scratch and the link register carry the
  last two. }
procedure TFormEmitter.AccessContext(Kind: TAccessKind; Context: TRegister);
var
  Index, WordSize: Integer;
begin
  WordSize := Code.Facts.WordSize;
  for Index := 0 to High(Code.Facts.SavingOrder) do
    Macros.Access(Kind, WordSize, Code.Facts.SavingOrder[Index], Context, Index * WordSize);
  Macros.AccessPair(Kind, WordSize, Macros.Scratch, Macros.LinkRegister, Context,
    Length(Code.Facts.SavingOrder) * WordSize);
end;

procedure TFormEmitter.EmitCapture;
var
  Resumed: TLabel;
begin
  Resumed := Macros.NewLabel;
  Macros.LoadAddress(Macros.LinkRegister, LabelReference(Resumed));
  Macros.Move(Macros.Scratch, Macros.StackPointer, Code.Facts.WordSize);
  AccessContext(acStore, Code.Facts.Arguments[baInteger].Items[1]);
  Macros.LoadConstant(Code.Facts.Arguments[baInteger].Items[0], Code.Facts.WordSize, 0);
  Macros.Bind(Resumed);
end;

{ The stack pointer is set last, since the context may lie in the stack that is given up. }
procedure TFormEmitter.EmitResume;
begin
  AccessContext(acLoad, Code.Facts.Arguments[baInteger].Items[1]);
  Macros.Move(Macros.StackPointer, Macros.Scratch, Code.Facts.WordSize);
  Macros.TransferToRegister(False, Macros.LinkRegister);
end;

procedure TFormEmitter.EmitTransfer(IsCall: Boolean);
begin
  if not IsCall then
    EmitEpilogue;
  if Current^.Opcode = moReturn then
    Macros.TransferToRegister(False, Macros.LinkRegister)
  else if mfSymbolic in Current^.Flags then
    Macros.TransferToSymbol(IsCall, SymbolReference(TGlobal(Current^.Symbol), Current^.Immediate))
  else
    Macros.TransferToRegister(IsCall, Values[0]);
end;

procedure TFormEmitter.EmitInstruction(Instruction: PMachineInstruction);
var
  Access: TAccess;
begin
  if Instruction = Paired then
    Paired := nil
  else if IsAccess(Instruction, Access) then
    EmitAccess(Access, Code.At(Instruction^.Next))
  else
    EmitOther(Instruction);
end;

procedure TFormEmitter.EmitOther(Instruction: PMachineInstruction);
begin
  Gather(Instruction);
  case Current^.Opcode of
    moForm: Macros.EmitForm(Current^.Operation, Current^.Size, Values);
    moMove: EmitMove;
    moConstant: EmitConstant;
    moCall, moTailCall, moReturn: EmitTransfer(Current^.Opcode = moCall);
    moTrap:
      if Code.At(Current^.Previous)^.Opcode <> moCall then
        Macros.Trap;
    moRepeat: EmitRepeat;
    moCapture: EmitCapture;
    moResume: EmitResume;
    moAllocate:
      begin
        Macros.GrowStack(Values[1]);
        Macros.AddOffset(Values[0], Macros.StackPointer, Code.OutgoingSize);
      end;
  else
    EmitOwn;
  end;
end;

{ The kernel leaves the stack aligned for a call. }
function TFormGenerator.StartFragment: TFragment;
var
  Macros: TFormAssembler;
begin
  Macros := TFormEmitter(Emitter).Macros;
  Macros.Start(0);
  Macros.Alignment := Macros.CodeAlignment;
  Macros.Move(Code.Facts.Arguments[baInteger].Items[0], Macros.StackPointer, Code.Facts.WordSize);
  Macros.TransferToSymbol(True, SymbolReference(Module.Entry));
  Result := Macros.Finish(NoGlobal);
end;

end.
