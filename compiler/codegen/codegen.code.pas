{ A routine as machine instructions, from selection until encoding.

  The code is still in SSA form: a virtual register has one definition, and a block has parameters where the IR has
  phis. An instruction's opcode means something only to its target. What the shared code needs to know is in the
  operands: which are read or written, and where each may be. Allocation fills in each operand's location, and adds
  moves. Condition flags are not modelled: they live between neighbours, and no added move changes them.

  Item 0 of each table is unused. Adding an item can move its table, so a pointer is good only until then. }
unit Codegen.Code;

{$mode objfpc}{$H+}{$packenum 1}{$Q-}{$R-}

interface

uses Base.Positions, Base.Vectors, Codegen.Registers;

const
  None = 0;
  FirstBlock = 1;
  { As a place in the numbering of instructions. }
  Never = High(Integer);
  { How often the first block runs, in the unit of all frequencies. }
  EntryFrequency = 1024;

  { The opcodes that every target has. }
  moEntry = 0;      { defines the parameters }
  moMove = 1;       { operand 1 to operand 0 }
  moCall = 2;
  moJump = 3;
  moBranch = 4;     { along edge 0 if Condition holds, else along edge 1. Flipping bit 0 negates a condition. }
  moJumpTable = 5;  { along the edge named by entry [operand] of the Address.Offset entries from Address.Target }
  moReturn = 6;
  moTailCall = 7;
  moTrap = 8;
  moPrologue = 9;   { builds the frame }
  moExchange = 10;  { swaps two integer registers, if the target's facts say that it can }
  moFirstOfTarget = 11;

type
  TVirtual = Integer;

  TOperandFlag = (
    ofWritten,
    ofFixed,      { must be in the register that Location names from the start }
    ofMayBeSlot,  { may be read from the frame; the allocator does so for one operand at most }
    ofInSlot,     { is always in the frame }
    ofTied,       { is best in the same register as the result }
    ofLate,       { is read after the results are written, and so shares no register with them }
    ofEarly,      { is written before the others are read, and so shares no register with them }
    ofHidden,     { is implied by the instruction, or is part of its address }
    ofDies);      { nothing reads the value afterwards; liveness sets this }
  TOperandFlags = set of TOperandFlag;

  TOperand = record
    Value: TVirtual;
    { The number of the instruction that reads the value next, in the order of the blocks. }
    NextUse: Integer;
    Location: TRegister;
    Flags: TOperandFlags;
  end;
  POperand = ^TOperand;

  { What Target indexes: nothing, the frame objects, the module's symbols or the literals. }
  TAddressKind = (akNone, akRegisters, akFrame, akSymbol, akLiteral);

  TAddress = record
    Kind: TAddressKind;
    Scale: Byte;
    { Operand numbers, or -1. }
    Base, Index: ShortInt;
    Target, Offset: Integer;
  end;

  TMachineFlag = (
    mfConstrained,  { has a fixed operand, or calls }
    mfCalls,        { destroys every register that is not preserved }
    mfImmediate,    { has an Immediate }
    mfSymbolic,     { the Immediate is added to the address of Symbol }
    mfLeavesFlags,  { the next selected instruction reads the condition flags }
    mfAdded);       { by the allocator }
  TMachineFlags = set of TMachineFlag;

  TMachineInstruction = record
    Opcode: Byte;
    { These three are for the target to use as it likes. }
    Operation, Size, Condition: Byte;
    Flags: TMachineFlags;
    { The written operands come first. }
    FirstOperand, OperandCount: Integer;
    Previous, Next: Integer;
    Position: TPosition;
    Symbol: Integer;
    Immediate: Int64;
    Address: TAddress;
    { Bit N: argument N is the register that reads as zero, and has no operand. }
    Zeros: Byte;
  end;
  PMachineInstruction = ^TMachineInstruction;

  TVirtualFlag = (
    vfCrossesCall,  { is live across a call that is not rare }
    vfGuarded,      { is live into a landing }
    vfStored);      { is in its slot from its definition on }
  TVirtualFlags = set of TVirtualFlag;

  TVirtualRecord = record
    Bank: TBank;
    Size: Byte;
    { Where the allocator has it at the moment, and where it would like it. }
    Location, Preferred: ShortInt;
    Flags: TVirtualFlags;
    { For a constant: an instruction outside any block that makes it from nothing. It then has no definition. }
    Recipe: Integer;
    { A value that it turns into, and should share a register with. }
    Partner: TVirtual;
    Block: Integer;
    { The defining instruction, or None for a block's parameter; the defining operand; the instruction's number. }
    Definition, DefiningOperand, DefinedAt: Integer;
    { Numbers of instructions, which follow the allocator's walk. }
    NextUse, LastUse, LoadedAt, ResidentUntil: Integer;
    Slot: Integer;
    { The summed frequency of the places where the allocator had to store it. }
    StoreCost: Int64;
  end;
  PVirtualRecord = ^TVirtualRecord;

  TMachineEdge = record
    Source, Target: Integer;
    { One operand for each parameter of Target. }
    FirstArgument: Integer;
    NextIncoming: Integer;
    { Until the blocks are ordered: how many times as likely as a plain edge this one is, less one. }
    Frequency: Int64;
    IsUnlikely: Boolean;
  end;
  PMachineEdge = ^TMachineEdge;

  TMachineBlock = record
    First, Last: Integer;
    FirstEdge, EdgeCount: Integer;
    FirstIncoming, IncomingCount: Integer;
    FirstParameter, ParameterCount: Integer;
    { Where an exception in this block goes. }
    Landing: Integer;
    { The innermost loop, and the block's place in Order. }
    Loop, Rank: Integer;
    { The numbers of its parameters' definition and of its last instruction. }
    Start, Stop: Integer;
    Frequency: Int64;
    IsLanding, IsCold, Calls: Boolean;
    { Whether it seldom runs for a reason of its own, such as that it raises; whether it starts with no frame. }
    IsRare, IsFrameless: Boolean;
    { Made after allocation, for the moves of one edge. It is not in Order. }
    IsOnEdge: Boolean;
  end;
  PMachineBlock = ^TMachineBlock;

  TLoop = record
    Header, Parent: Integer;
    { The instructions of the loop, but for the cold blocks of a loop that is not cold itself. }
    Start, Stop: Integer;
    CallFrequency: Int64;
    { The registers that most iterations destroy or need for fixed operands. }
    Contested: TRegisterSet;
    IsCold, IsInnermost: Boolean;
  end;
  PLoop = ^TLoop;

  TFrameObject = record
    Size: Int64;
    Alignment: Integer;
    { From the stack pointer, once the frame is laid out. An argument's is from the first argument on the stack. }
    Offset: Integer;
    IsArgument: Boolean;
  end;

  TLiteral = record
    Low, High: Int64;
    Size: Integer;
  end;

  TCode = class
  private
    { All zeros: copying these is the quickest way to clear a record. }
    BlankInstruction: TMachineInstruction;
    BlankVirtual: TVirtualRecord;
    BlankBlock: TMachineBlock;
    BlankEdge: TMachineEdge;
  public
    Facts: TRegisterFacts;
    Instructions: specialize TVector<TMachineInstruction>;
    Operands: specialize TVector<TOperand>;
    Virtuals: specialize TVector<TVirtualRecord>;
    Blocks: specialize TVector<TMachineBlock>;
    Edges: specialize TVector<TMachineEdge>;
    Loops: specialize TVector<TLoop>;
    Objects: specialize TVector<TFrameObject>;
    Literals: specialize TVector<TLiteral>;
    { The entries of jump tables: edges, counted from their block's first. }
    TableEntries: TIntegers;
    { The blocks, each loop in one piece and cold code last. }
    Order: TIntegers;
    { The bytes of arguments that calls pass on the stack. }
    OutgoingSize: Integer;
    { The bytes under the stack arguments, and above the frame, that a variadic routine keeps for its registers. }
    HomeSize: Integer;
    { A frame object for the target's own use, or None. }
    Scratch: Integer;
    HasCalls, HasFramePointer: Boolean;
    UsedRegisters: TRegisterSet;
    procedure Clear;

    function At(Instruction: Integer): PMachineInstruction; inline;
    function OperandAt(Operand: Integer): POperand; inline;
    function VirtualAt(Value: TVirtual): PVirtualRecord; inline;
    function BlockAt(Block: Integer): PMachineBlock; inline;
    function EdgeAt(Edge: Integer): PMachineEdge; inline;
    function LoopAt(Loop: Integer): PLoop; inline;
    function Successor(Block, Index: Integer): Integer; inline;
    function Allocatable(Bank: TBank): TRegisterSet;

    function AddVirtual(Bank: TBank; Size: Integer): TVirtual;
    function AddObject(Size: Int64; Alignment: Integer): Integer;
    function AddBlock(Landing: Integer): Integer;
    { A block's edges must be added one after another. }
    function AddEdge(Source, Target: Integer): Integer;
    { A block that runs just when the edge is taken, and ends with a jump: the source, or a new one on the edge. }
    function HostOfEdge(Edge: Integer): Integer;
    { The new instruction is in no block, and the operands added next are its own. }
    function AddInstruction(Opcode: Integer; Position: TPosition): Integer;
    function AddOperand(Value: TVirtual; Flags: TOperandFlags; Location: TRegister): Integer;
    { Puts an instruction before another, or at the block's end for None. }
    procedure Link(Instruction, Block, Before: Integer);
    procedure Unlink(Instruction, Block: Integer);

    { These two make an instruction for the allocator, in no block. Each value gives the slot of its own end. }
    function AddMove(Target: TVirtual; Into: TRegister; Source: TVirtual; From: TRegister): Integer;
    function AddRemake(Value: TVirtual; Into: TRegister): Integer;
    { The value's slot, which is made when first asked for. }
    function SlotOf(Value: TVirtual): Integer;
  end;

implementation

function TCode.At(Instruction: Integer): PMachineInstruction;
begin
  Result := @Instructions.Items[Instruction];
end;

function TCode.OperandAt(Operand: Integer): POperand;
begin
  Result := @Operands.Items[Operand];
end;

function TCode.VirtualAt(Value: TVirtual): PVirtualRecord;
begin
  Result := @Virtuals.Items[Value];
end;

function TCode.BlockAt(Block: Integer): PMachineBlock;
begin
  Result := @Blocks.Items[Block];
end;

function TCode.EdgeAt(Edge: Integer): PMachineEdge;
begin
  Result := @Edges.Items[Edge];
end;

function TCode.LoopAt(Loop: Integer): PLoop;
begin
  Result := @Loops.Items[Loop];
end;

function TCode.Successor(Block, Index: Integer): Integer;
begin
  Result := Edges.Items[Blocks.Items[Block].FirstEdge + Index].Target;
end;

procedure TCode.Clear;
begin
  Instructions.Reset(1, BlankInstruction);
  Operands.Resize(1);
  Virtuals.Reset(1, BlankVirtual);
  Blocks.Reset(1, BlankBlock);
  Edges.Resize(1);
  Loops.Resize(1);
  Objects.Resize(1);
  Literals.Resize(1);
  TableEntries.Clear;
  OutgoingSize := 0;
  HomeSize := 0;
  Scratch := None;
  HasCalls := False;
  HasFramePointer := False;
  UsedRegisters := 0;
end;

function TCode.Allocatable(Bank: TBank): TRegisterSet;
begin
  Result := Facts.Allocatable[Bank];
  if HasFramePointer then
    Result := Result and not Only(Facts.FramePointer);
end;

function TCode.AddVirtual(Bank: TBank; Size: Integer): TVirtual;
var
  Added: PVirtualRecord;
begin
  Result := Virtuals.Add(BlankVirtual);
  Added := VirtualAt(Result);
  Added^.Bank := Bank;
  Added^.Size := Size;
  Added^.Location := InSlot;
  Added^.Preferred := NoRegister;
  Added^.NextUse := Never;
end;

function TCode.AddObject(Size: Int64; Alignment: Integer): Integer;
var
  Added: TFrameObject;
begin
  Added.Size := Size;
  Added.Alignment := Alignment;
  Added.Offset := 0;
  Added.IsArgument := False;
  Result := Objects.Add(Added);
end;

function TCode.AddBlock(Landing: Integer): Integer;
begin
  Result := Blocks.Add(BlankBlock);
  Blocks.Items[Result].Landing := Landing;
end;

function TCode.AddEdge(Source, Target: Integer): Integer;
var
  Added: PMachineEdge;
begin
  Result := Edges.Add(BlankEdge);
  Added := EdgeAt(Result);
  Added^.Source := Source;
  Added^.Target := Target;
  Added^.NextIncoming := BlockAt(Target)^.FirstIncoming;
  BlockAt(Target)^.FirstIncoming := Result;
  Inc(BlockAt(Target)^.IncomingCount);
  if BlockAt(Source)^.EdgeCount = 0 then
    BlockAt(Source)^.FirstEdge := Result;
  Inc(BlockAt(Source)^.EdgeCount);
end;

{ A new block's edge is not entered among the target's, where the old one still stands for it. }
function TCode.HostOfEdge(Edge: Integer): Integer;
var
  Onward: TMachineEdge;
  Source, Added: PMachineBlock;
begin
  Onward := Edges[Edge];
  Source := BlockAt(Onward.Source);
  if (Source^.EdgeCount = 1) and (At(Source^.Last)^.Opcode = moJump) then
    Exit(Onward.Source);
  Result := AddBlock(Source^.Landing);
  Added := BlockAt(Result);
  Added^.IsCold := Onward.IsUnlikely or BlockAt(Onward.Source)^.IsCold;
  Added^.Frequency := Onward.Frequency;
  Added^.IsOnEdge := True;
  Added^.FirstIncoming := Edge;
  Added^.IncomingCount := 1;
  Onward.Source := Result;
  Added^.FirstEdge := Edges.Add(Onward);
  Added^.EdgeCount := 1;
  EdgeAt(Edge)^.Target := Result;
  Link(AddInstruction(moJump, NoPosition), Result, None);
end;

function TCode.AddInstruction(Opcode: Integer; Position: TPosition): Integer;
var
  Added: PMachineInstruction;
begin
  Result := Instructions.Add(BlankInstruction);
  Added := At(Result);
  Added^.Opcode := Opcode;
  Added^.Position := Position;
  Added^.FirstOperand := Operands.Count;
end;

function TCode.AddOperand(Value: TVirtual; Flags: TOperandFlags; Location: TRegister): Integer;
var
  Added: POperand;
begin
  Result := Operands.Count;
  if Result = Length(Operands.Items) then
    Operands.Reserve(Result + 1);
  Operands.Count := Result + 1;
  Added := OperandAt(Result);
  Added^.Value := Value;
  Added^.NextUse := Never;
  Added^.Location := Location;
  Added^.Flags := Flags;
end;

procedure TCode.Link(Instruction, Block, Before: Integer);
var
  Owner: PMachineBlock;
  After: Integer;
begin
  Owner := BlockAt(Block);
  if Before = None then
  begin
    After := Owner^.Last;
    Owner^.Last := Instruction;
  end
  else
  begin
    After := At(Before)^.Previous;
    At(Before)^.Previous := Instruction;
  end;
  if After = None then
    Owner^.First := Instruction
  else
    At(After)^.Next := Instruction;
  At(Instruction)^.Previous := After;
  At(Instruction)^.Next := Before;
end;

procedure TCode.Unlink(Instruction, Block: Integer);
var
  Before, After: Integer;
begin
  Before := At(Instruction)^.Previous;
  After := At(Instruction)^.Next;
  if Before = None then
    BlockAt(Block)^.First := After
  else
    At(Before)^.Next := After;
  if After = None then
    BlockAt(Block)^.Last := Before
  else
    At(After)^.Previous := Before;
end;

function TCode.AddMove(Target: TVirtual; Into: TRegister; Source: TVirtual; From: TRegister): Integer;
begin
  if Into = InSlot then
    SlotOf(Target);
  Result := AddInstruction(moMove, NoPosition);
  At(Result)^.Flags := [mfAdded];
  At(Result)^.Size := VirtualAt(Target)^.Size;
  At(Result)^.OperandCount := 2;
  AddOperand(Target, [ofWritten], Into);
  AddOperand(Source, [], From);
end;

function TCode.AddRemake(Value: TVirtual; Into: TRegister): Integer;
var
  Added: PMachineInstruction;
begin
  Result := Instructions.Add(Instructions.Items[VirtualAt(Value)^.Recipe]);
  Added := At(Result);
  Include(Added^.Flags, mfAdded);
  Added^.OperandCount := 1;
  Added^.FirstOperand := AddOperand(Value, [ofWritten], Into);
end;

function TCode.SlotOf(Value: TVirtual): Integer;
var
  Size: Integer;
begin
  Result := VirtualAt(Value)^.Slot;
  if Result <> None then
    Exit;
  Size := VirtualAt(Value)^.Size;
  if Size < Facts.WordSize then
    Size := Facts.WordSize;
  Result := AddObject(Size, Size);
  VirtualAt(Value)^.Slot := Result;
end;

end.
