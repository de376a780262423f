{ The part of instruction selection that all targets share: the walk, edges, parameters, calls and returns.

  The walk meets each use before its definition. An instruction without an effect is selected only if a use has asked
  for its value, so a target folds an operand into an instruction by simply not asking for it. Block N of the IR becomes
  block N of the code. A value that has no use at all was left in for the exception that it can raise. }
unit Codegen.Selector;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Positions, Base.Vectors, Codegen.Code, Codegen.Registers, IR.Instructions, IR.Modules, IR.Opcodes,
  IR.Routines;

type
  TValueFacts = record
    Assigned: TVirtual;
    { All its uses, and those as the address of a load or store with no offset. }
    UseCount, PlainAccesses: Integer;
    { How many instructions that write memory come before it. }
    Epoch: Integer;
    FeedsPhi: Boolean;
    { Whether the check of a later float will show an exception of this one too. }
    IsWatched: Boolean;
  end;

  TArgumentCursor = record
    Taken: array[TBank] of Integer;
    StackSize: Integer;
    { The next argument is the address of a result, and has a register of its own. }
    IsApart: Boolean;
  end;

  TSelector = class
  private
    Postorder, Stack, Remaining, Objects, Arguments: TIntegers;
    AllowsTailCalls: Boolean;
    procedure FindPostorder;
    procedure CountUses;
    procedure Survey(Source: TBlock; var Epoch: Integer);
    procedure DeclareParameters(Source: TBlock);
    procedure SelectEntry;
    procedure PassArguments(Call: PInstruction; var Cursor: TArgumentCursor);
    function AssignResult(Value: TValue; var Cursor: TArgumentCursor): TRegister;
    procedure TakeResults(Part: TValue);
    procedure GiveResults(Parts: TValue);
    procedure FindArguments;
    procedure SelectCall(Value: TValue; Opcode: Integer);
    procedure SelectReturn(Returned: TValue);
    function IsTailCall(Value: TValue): Boolean;
    function SelectTerminator(Source: TBlock): TValue;
    procedure SelectBlock(Source: TBlock);
  protected
    Module: TModule;
    Routine: TRoutine;
    Facts: specialize TVector<TValueFacts>;
    { The IR instruction in hand. What is emitted for it goes into Block, ahead of Before. }
    Root: TValue;
    Block, Before: Integer;
    Position: TPosition;
    { The instruction that Start made last. }
    Current: Integer;

    function VirtualOf(Value: TValue): TVirtual;
    function Temporary(ValueType: TValueType): TVirtual;
    function ObjectOf(Slot: TSlot): Integer;
    function Literal(Size: Integer; Low: Int64; High: Int64 = 0): Integer;
    { Whether the instruction in hand is the only one to need the value, and in the same block. }
    function IsPrivate(Value: TValue): Boolean; inline;
    { Whether the value is a load that the instruction in hand can do by itself. }
    function IsFoldableLoad(Value: TValue): Boolean;

    function Start(Opcode: Integer; Operation: Integer = 0; Size: Integer = 0): PMachineInstruction;
    procedure Add(Value: TVirtual; Flags: TOperandFlags; Location: TRegister = InSlot);
    { The operand is hidden. }
    procedure AddFixed(Value: TVirtual; Flags: TOperandFlags; Location: TRegister);
    procedure AddResult(Value: TValue);
    procedure AddUse(Value: TValue; Flags: TOperandFlags = []);
    procedure MarkAsCall;
    { Whether the value compares and exchanges an i64, whose halves it takes and gives. }
    function IsPairExchange(Value: TValue): Boolean;
    function UpperResultOf(Value: TValue): TVirtual;
    { Returns the next argument's register, or else InSlot and its offset among the arguments on the stack. }
    function Assign(ValueType: TValueType; var Cursor: TArgumentCursor; out Offset: Integer): TRegister;
    { Adds an edge from Block for an edge of the IR. }
    procedure Connect(Source: TBlock; Index: Integer);
    function IsUnlikely(Source: TBlock; Index: Integer): Boolean;

    { May rewrite the IR before its uses are counted. }
    procedure Prepare; virtual;
    { Returns the value that is the same bits in the same register, or else the value itself. }
    function Representative(Value: TValue): TValue; virtual; abstract;
    { Makes an instruction, in no block and with no operands, that gives a floating value. }
    function MakeRecipe(Value: TValue): Integer; virtual; abstract;
    procedure SelectInstruction(Value: TValue); virtual; abstract;
    procedure SelectBranch(Condition: TValue); virtual; abstract;
    procedure SelectSwitch(Source: TBlock); virtual; abstract;
    procedure StoreArgument(Value: TValue; Offset: Integer); virtual; abstract;
    { Completes the current instruction, which has its result and its arguments. }
    procedure AddCallee(Call: PInstruction; const Cursor: TArgumentCursor); virtual; abstract;
    { These three serve a bank that has no registers, and do nothing for a target without one. }
    function CopyToFrame(Value: TValue): TVirtual; virtual;
    procedure GiveResult(Value: TValue); virtual;
    procedure TakeResult(Value: TValue); virtual;
  public
    Code: TCode;
    constructor Create(AModule: TModule; ACode: TCode);
    procedure Run(ARoutine: TRoutine; Optimizes: Boolean);
    { Once the frame is laid out: where a slot lies from its top, or NotInFrame. }
    function OffsetOfSlot(Slot: TSlot; FrameSize: Integer): Integer;
  end;

const
  BankOf: array[TValueType] of TBank = (baInteger, baInteger, baInteger, baFloat, baFloat, baExtended, baFloat);
  StoredSizes: array[TValueType] of Integer = (0, 4, 8, 4, 8, 16, 16);

implementation

uses Base.BitSets, IR.Fragments;

function IsIntrinsic(Instruction: PInstruction; Kind: TIntrinsic): Boolean; inline;
begin
  Result := (Instruction^.Op = opIntrinsic) and (Instruction^.Intrinsic = Kind);
end;

constructor TSelector.Create(AModule: TModule; ACode: TCode);
begin
  inherited Create;
  Module := AModule;
  Code := ACode;
end;

procedure TSelector.Prepare;
begin
end;

function TSelector.CopyToFrame(Value: TValue): TVirtual;
begin
  Result := VirtualOf(Value);
end;

procedure TSelector.GiveResult(Value: TValue);
begin
end;

procedure TSelector.TakeResult(Value: TValue);
begin
end;

function TSelector.Temporary(ValueType: TValueType): TVirtual;
begin
  Result := Code.AddVirtual(BankOf[ValueType], StoredSizes[ValueType]);
end;

{ A vector stands for its first lane, but not in a phi, whose values may share a slot. }
function TSelector.VirtualOf(Value: TValue): TVirtual;
var
  Instruction: PInstruction;
  Same: TValue;
  Recipe: Integer;
begin
  Result := Facts.Items[Value].Assigned;
  if Result <> None then
    Exit;
  Instruction := Routine.At(Value);
  Same := Value;
  if Instruction^.Op in [opExtend, opTruncate] then
    Same := Representative(Value)
  else if (Instruction^.Op = opLane) and Routine.IsConstantOf(Instruction^.B, 0) and
    (Facts.Items[Value].UseCount > 0) and not Facts.Items[Value].FeedsPhi then
    Same := Instruction^.A;
  if Same <> Value then
  begin
    Result := VirtualOf(Same);
    if Code.VirtualAt(Result)^.Size < StoredSizes[Instruction^.ValueType] then
      Code.VirtualAt(Result)^.Size := StoredSizes[Instruction^.ValueType];
    Exit;
  end;
  Result := Temporary(Instruction^.ValueType);
  Facts.Items[Value].Assigned := Result;
  if Instruction^.Op in FloatingOpcodes then
  begin
    Recipe := MakeRecipe(Value);
    Code.VirtualAt(Result)^.Recipe := Recipe;
  end;
end;

function TSelector.OffsetOfSlot(Slot: TSlot; FrameSize: Integer): Integer;
begin
  Result := NotInFrame;
  if Objects[Slot] <> None then
    Result := Code.Objects.Items[Objects[Slot]].Offset - FrameSize;
end;

function TSelector.ObjectOf(Slot: TSlot): Integer;
begin
  if Objects[Slot] = None then
    Objects[Slot] := Code.AddObject(Routine.Slots.Items[Slot].Size, Routine.Slots.Items[Slot].Alignment);
  Result := Objects[Slot];
end;

{ Only the latest few are searched for an equal one, which keeps the time constant. }
function TSelector.Literal(Size: Integer; Low, High: Int64): Integer;
const
  Reach = 32;
var
  Added: TLiteral;
begin
  Result := Code.Literals.Count - 1;
  while (Result > None) and (Result > Code.Literals.Count - Reach) do
  begin
    Added := Code.Literals[Result];
    if (Added.Size = Size) and (Added.Low = Low) and (Added.High = High) then
      Exit;
    Dec(Result);
  end;
  Added.Size := Size;
  Added.Low := Low;
  Added.High := High;
  Result := Code.Literals.Add(Added);
end;

function TSelector.IsPrivate(Value: TValue): Boolean;
begin
  Result := (Facts.Items[Value].UseCount = 1) and (Routine.At(Value)^.Block = Routine.At(Root)^.Block);
end;

function TSelector.IsFoldableLoad(Value: TValue): Boolean;
begin
  Result := (Routine.At(Value)^.Op = opLoad) and IsPrivate(Value) and (Routine.At(Value)^.Flags and ifVolatile = 0) and
    (Facts.Items[Value].Epoch = Facts.Items[Root].Epoch);
end;

function TSelector.Start(Opcode, Operation, Size: Integer): PMachineInstruction;
begin
  Current := Code.AddInstruction(Opcode, Position);
  Code.Link(Current, Block, Before);
  Result := Code.At(Current);
  Result^.Operation := Operation;
  Result^.Size := Size;
end;

procedure TSelector.Add(Value: TVirtual; Flags: TOperandFlags; Location: TRegister);
begin
  Code.AddOperand(Value, Flags, Location);
  Inc(Code.At(Current)^.OperandCount);
end;

procedure TSelector.AddFixed(Value: TVirtual; Flags: TOperandFlags; Location: TRegister);
begin
  Add(Value, Flags + [ofFixed, ofHidden], Location);
  Include(Code.At(Current)^.Flags, mfConstrained);
end;

procedure TSelector.AddResult(Value: TValue);
begin
  Add(VirtualOf(Value), [ofWritten]);
end;

procedure TSelector.AddUse(Value: TValue; Flags: TOperandFlags);
begin
  Add(VirtualOf(Value), Flags);
end;

procedure TSelector.MarkAsCall;
begin
  Code.At(Current)^.Flags := Code.At(Current)^.Flags + [mfCalls, mfConstrained];
  Code.HasCalls := True;
  Code.BlockAt(Block)^.Calls := True;
end;

function TSelector.IsPairExchange(Value: TValue): Boolean;
begin
  Result := IsIntrinsic(Routine.At(Value), inAtomicCompareExchange) and (Routine.At(Value)^.C = 5);
end;

function TSelector.UpperResultOf(Value: TValue): TVirtual;
begin
  if Routine.At(Routine.At(Value)^.Next)^.Op = opUpperResult then
    Result := VirtualOf(Routine.At(Value)^.Next)
  else
    Result := Temporary(vtI32);
end;

procedure TSelector.FindPostorder;
var
  Source, Next: TBlock;
begin
  Postorder.Clear;
  Remaining.Reset(Routine.Blocks.Count, -1);
  Remaining[EntryBlock] := Routine.SuccessorCount(EntryBlock);
  Stack.Add(EntryBlock);
  while Stack.Count > 0 do
  begin
    Source := Stack.Last;
    if Remaining[Source] = 0 then
    begin
      Postorder.Add(Stack.Pop);
      Continue;
    end;
    Dec(Remaining.Items[Source]);
    Next := Routine.Successor(Source, Remaining[Source]);
    if Remaining[Next] < 0 then
    begin
      Remaining[Next] := Routine.SuccessorCount(Next);
      Stack.Add(Next);
    end;
  end;
end;

{ This goes through the table in its own order, which is the quickest way to bring a routine into the cache. }
procedure TSelector.CountUses;
var
  Value: TValue;
  Instruction: PInstruction;
  Index: Integer;
begin
  Facts.Resize(Routine.Instructions.Count);
  FillChar(Facts.Items[0], Facts.Count * SizeOf(TValueFacts), 0);
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Instruction := Routine.At(Value);
    if Instruction^.Op = opCopy then
      Continue;
    Index := FixedOperands[Instruction^.Op];
    if Index > 0 then
      Inc(Facts.Items[Instruction^.A].UseCount);
    if (Instruction^.Op in [opLoad, opStore]) and (Instruction^.C = 0) then
      Inc(Facts.Items[Instruction^.A].PlainAccesses);
    if Index > 1 then
      Inc(Facts.Items[Instruction^.B].UseCount);
    if Index > 2 then
      Inc(Facts.Items[Instruction^.C].UseCount);
    if Instruction^.Op in ListOpcodes then
      for Index := 0 to Instruction^.C - 1 do
      begin
        Inc(Facts.Items[Routine.ListItem(Value, Index)].UseCount);
        if Instruction^.Op = opPhi then
          Facts.Items[Routine.ListItem(Value, Index)].FeedsPhi := True;
      end;
  end;
end;

{ A block is rare if it calls a cold routine, never returns, or leads only to rare blocks. }
procedure TSelector.Survey(Source: TBlock; var Epoch: Integer);
var
  Value: TValue;
  Instruction, Callee: PInstruction;
  Index: Integer;
  Rare: Boolean;
begin
  Rare := Routine.Terminator(Source)^.Op <> opReturn;
  for Index := 0 to Routine.SuccessorCount(Source) - 1 do
    Rare := Rare and Code.BlockAt(Routine.Successor(Source, Index))^.IsRare;
  Value := Routine.BlockAt(Source)^.First;
  while Value <> NoValue do
  begin
    Instruction := Routine.At(Value);
    Facts.Items[Value].Epoch := Epoch;
    if Instruction^.Op in MemoryWriters then
    begin
      Inc(Epoch);
      Callee := Routine.At(Instruction^.A);
      if (Instruction^.Op = opCall) and (Callee^.Op = opGlobal) and (gfCold in Module.Globals[Callee^.A].Flags) then
        Rare := True;
      if (Instruction^.Op = opIntrinsic) and
        not (Instruction^.Intrinsic in [inSystemCall, inGetFloatControl..inFence]) then
        AllowsTailCalls := False;
    end;
    Value := Instruction^.Next;
  end;
  Code.BlockAt(Source)^.IsRare := Rare;
end;

procedure TSelector.DeclareParameters(Source: TBlock);
var
  Value: TValue;
begin
  Code.BlockAt(Source)^.IsLanding := Routine.BlockAt(Source)^.Kind in LandingKinds;
  Code.BlockAt(Source)^.FirstParameter := Code.Operands.Count;
  Value := Routine.BlockAt(Source)^.First;
  while Routine.At(Value)^.Op = opPhi do
  begin
    Code.AddOperand(VirtualOf(Value), [ofWritten], InSlot);
    Inc(Code.BlockAt(Source)^.ParameterCount);
    Value := Routine.At(Value)^.Next;
  end;
end;

function TSelector.IsUnlikely(Source: TBlock; Index: Integer): Boolean;
const
  Against: array[0..1] of Integer = (ifUnlikely, ifLikely);
var
  Last: PInstruction;
begin
  Last := Routine.Terminator(Source);
  if Last^.Op = opTry then
    Exit(Index = 1);
  if (Last^.Op = opBranch) and (Last^.Flags and (ifLikely or ifUnlikely) <> 0) then
    Exit(Last^.Flags and Against[Index] <> 0);
  Result := Code.BlockAt(Routine.Successor(Source, Index))^.IsRare and not Code.BlockAt(Source)^.IsRare;
end;

procedure TSelector.Connect(Source: TBlock; Index: Integer);
var
  Edge: TEdge;
  Phi, Argument: TValue;
  Added, Number: Integer;
begin
  Edge := Routine.SuccessorEdge(Source, Index);
  Arguments.Clear;
  Phi := Routine.BlockAt(Edge.Block)^.First;
  while Routine.At(Phi)^.Op = opPhi do
  begin
    Argument := Routine.ListItem(Phi, Edge.Index);
    if Routine.IsConstant(Argument) and (Code.Facts.Allocatable[BankOf[Routine.TypeOf(Phi)]] = 0) then
      Arguments.Add(CopyToFrame(Argument))
    else
      Arguments.Add(VirtualOf(Argument));
    Phi := Routine.At(Phi)^.Next;
  end;
  Added := Code.AddEdge(Block, Edge.Block);
  Code.EdgeAt(Added)^.IsUnlikely := IsUnlikely(Source, Index);
  Code.EdgeAt(Added)^.FirstArgument := Code.Operands.Count;
  for Number := 0 to Arguments.Count - 1 do
    Code.AddOperand(Arguments[Number], [], InSlot);
end;

function TSelector.Assign(ValueType: TValueType; var Cursor: TArgumentCursor; out Offset: Integer): TRegister;
var
  Bank: TBank;
  Size: Integer;
begin
  Bank := BankOf[ValueType];
  Offset := 0;
  if Cursor.IsApart then
  begin
    Cursor.IsApart := False;
    Exit(Code.Facts.ResultAddress);
  end;
  if Cursor.Taken[Bank] < Code.Facts.Arguments[Bank].Count then
  begin
    Inc(Cursor.Taken[Bank]);
    Exit(Code.Facts.Arguments[Bank].Items[Cursor.Taken[Bank] - 1]);
  end;
  Size := AlignUp(TypeSizes[ValueType], Code.Facts.WordSize);
  Offset := Cursor.StackSize;
  if not Code.Facts.PacksArguments then
    Offset := AlignUp(Offset, Size);
  Cursor.StackSize := Offset + Size;
  Result := InSlot;
end;

{ A parameter on the stack has its slot where the caller put it. }
procedure TSelector.SelectEntry;
var
  Cursor: TArgumentCursor;
  Value: TValue;
  Number, Offset, Slot: Integer;
  Place: TRegister;
begin
  Arguments.Reset(Routine.ParameterTypes.Count, None);
  Value := Routine.BlockAt(EntryBlock)^.First;
  while Routine.At(Value)^.Op = opParameter do
  begin
    Arguments[Routine.At(Value)^.C] := Facts.Items[Value].Assigned;
    Value := Routine.At(Value)^.Next;
  end;
  Block := FirstBlock;
  Before := Code.BlockAt(Block)^.First;
  Position := Routine.Position;
  Start(moEntry);
  Cursor := Default(TArgumentCursor);
  Cursor.IsApart := Routine.ResultForm = rfApart;
  for Number := 0 to Arguments.Count - 1 do
  begin
    Place := Assign(Routine.ParameterTypes[Number], Cursor, Offset);
    if Arguments[Number] = None then
      Continue;
    if Place <> InSlot then
    begin
      AddFixed(Arguments[Number], [ofWritten], Place);
      Continue;
    end;
    Add(Arguments[Number], [ofWritten, ofInSlot]);
    Slot := Code.SlotOf(Arguments[Number]);
    Code.Objects.Items[Slot].IsArgument := True;
    Code.Objects.Items[Slot].Offset := Offset;
  end;
end;

{ Stores those that go on the stack, and leaves each one's register in Arguments. }
procedure TSelector.PassArguments(Call: PInstruction; var Cursor: TArgumentCursor);
var
  Number, Offset: Integer;
  Argument: TValue;
begin
  Arguments.Clear;
  for Number := 0 to Call^.C - 1 do
  begin
    Argument := Routine.Operands[Call^.B + Number];
    Arguments.Add(Assign(Routine.TypeOf(Argument), Cursor, Offset));
    if Arguments.Last = InSlot then
      StoreArgument(Argument, Offset);
  end;
  if Cursor.StackSize > Code.OutgoingSize then
    Code.OutgoingSize := Cursor.StackSize;
end;

function TSelector.AssignResult(Value: TValue; var Cursor: TArgumentCursor): TRegister;
var
  Bank: TBank;
begin
  Bank := BankOf[Routine.TypeOf(Value)];
  if Bank = baFloat then
    Result := Code.Facts.Arguments[Bank].Items[Cursor.Taken[Bank]]
  else if Cursor.Taken[Bank] = 0 then
    Result := Code.Facts.Results[Bank]
  else
    Result := Code.Facts.UpperResult;
  Inc(Cursor.Taken[Bank]);
end;

{ Adds to a call the parts of its result, which follow it. }
procedure TSelector.TakeResults(Part: TValue);
var
  Cursor: TArgumentCursor;
begin
  Cursor := Default(TArgumentCursor);
  while IsIntrinsic(Routine.At(Part), inTakeResult) and (Routine.TypeOf(Part) <> vtF80) do
  begin
    AddFixed(VirtualOf(Part), [ofWritten], AssignResult(Part, Cursor));
    Part := Routine.At(Part)^.Next;
  end;
end;

procedure TSelector.GiveResults(Parts: TValue);
var
  Cursor: TArgumentCursor;
  Index: Integer;
begin
  Cursor := Default(TArgumentCursor);
  if IsIntrinsic(Routine.At(Parts), inGiveResults) and (ResultPart(Routine.ResultForm, 0) <> vtF80) then
    for Index := 0 to Routine.At(Parts)^.C - 1 do
      AddFixed(VirtualOf(Routine.ListItem(Parts, Index)), [], AssignResult(Routine.ListItem(Parts, Index), Cursor));
end;

procedure TSelector.SelectCall(Value: TValue; Opcode: Integer);
var
  Call: PInstruction;
  Cursor: TArgumentCursor;
  Number: Integer;
  Returned: TRegister;
begin
  Call := Routine.At(Value);
  Cursor := Default(TArgumentCursor);
  Cursor.IsApart := Call^.Detail = rfApart;
  PassArguments(Call, Cursor);
  Start(Opcode)^.Operation := Call^.Detail;
  Returned := Code.Facts.Results[BankOf[Call^.ValueType]];
  if Opcode = moCall then
  begin
    MarkAsCall;
    if (Facts.Items[Value].Assigned <> None) and (Returned <> NoRegister) then
      AddFixed(VirtualOf(Value), [ofWritten], Returned);
    if (Routine.At(Call^.Next)^.Op = opUpperResult) and (Facts.Items[Call^.Next].Assigned <> None) then
      AddFixed(VirtualOf(Call^.Next), [ofWritten], Code.Facts.UpperResult);
    TakeResults(Call^.Next);
  end;
  for Number := 0 to Call^.C - 1 do
    if Arguments[Number] <> InSlot then
      AddFixed(VirtualOf(Routine.ListItem(Value, Number)), [], Arguments[Number]);
  AddCallee(Call, Cursor);
  if (Opcode = moCall) and (Returned = NoRegister) then
    TakeResult(Value);
  while IsIntrinsic(Routine.At(Call^.Next), inTakeResult) and (Routine.TypeOf(Call^.Next) = vtF80) do
  begin
    TakeResult(Call^.Next);
    Call := Routine.At(Call^.Next);
  end;
end;

{ Parts of type f80 go on a stack, with the first on top. }
procedure TSelector.SelectReturn(Returned: TValue);
var
  Place: TRegister;
  Index: Integer;
begin
  Place := NoRegister;
  if ResultPart(Routine.ResultForm, 0) = vtF80 then
    for Index := ResultCount(Routine.ResultForm) - 1 downto 0 do
      GiveResult(Routine.ListItem(Routine.At(Root)^.Previous, Index));
  if Returned <> NoValue then
  begin
    Place := Code.Facts.Results[BankOf[Routine.TypeOf(Returned)]];
    if Place = NoRegister then
      GiveResult(Returned);
  end;
  Start(moReturn)^.Operation := Routine.ResultForm;
  GiveResults(Routine.At(Root)^.Previous);
  if Routine.At(Returned)^.Op = opPair then
  begin
    AddFixed(VirtualOf(Routine.At(Returned)^.A), [], Place);
    AddFixed(VirtualOf(Routine.At(Returned)^.B), [], Code.Facts.UpperResult);
  end
  else if Place <> NoRegister then
    AddFixed(VirtualOf(Returned), [], Place);
end;

{ Whether the value is a call that needs no frame, and all that follows it is to return its result. }
function TSelector.IsTailCall(Value: TValue): Boolean;
var
  Call, Last: PInstruction;
  Edge: TEdge;
  Returned: TValue;
  Cursor: TArgumentCursor;
  Number, Offset: Integer;
begin
  Call := Routine.At(Value);
  if not AllowsTailCalls or (Call^.Op <> opCall) or (Routine.BlockAt(Call^.Block)^.Landing <> NoBlock) or
    (Call^.Detail <> 0) or (Routine.ResultForm <> 0) then
    Exit(False);
  Last := Routine.At(Call^.Next);
  Returned := Last^.A;
  if Last^.Op = opJump then
  begin
    Edge := Routine.SuccessorEdge(Call^.Block, 0);
    Last := Routine.At(Routine.FirstAfterPhis(Edge.Block));
    Returned := Last^.A;
    if (Last^.Op = opReturn) and (Routine.At(Returned)^.Op = opPhi) and (Routine.At(Returned)^.Block = Edge.Block) then
      Returned := Routine.ListItem(Returned, Edge.Index);
  end;
  if (Last^.Op <> opReturn) or (Returned <> Value) and
    ((Returned <> NoValue) or (Code.Facts.Results[BankOf[Call^.ValueType]] = NoRegister)) then
    Exit(False);
  Cursor := Default(TArgumentCursor);
  for Number := 0 to Call^.C - 1 do
    Assign(Routine.TypeOf(Routine.ListItem(Value, Number)), Cursor, Offset);
  { An address to jump to needs a register that the epilogue does not restore. }
  Result := (Cursor.StackSize = 0) and ((Routine.At(Call^.A)^.Op = opGlobal) or
    (Cursor.Taken[baInteger] < CountBits(Code.Facts.Allocatable[baInteger] and not Code.Facts.Preserved)));
end;

{ Returns the first instruction that it dealt with. }
function TSelector.SelectTerminator(Source: TBlock): TValue;
var
  Last: PInstruction;
  Index: Integer;
begin
  Result := Routine.BlockAt(Source)^.Last;
  Last := Routine.At(Result);
  if (Last^.Previous <> NoValue) and IsTailCall(Last^.Previous) then
    Result := Last^.Previous;
  Root := Result;
  Position := Routine.At(Root)^.Position;
  if Routine.At(Root)^.Op in [opJump, opBranch, opTry] then
    for Index := 0 to Routine.SuccessorCount(Source) - 1 do
      Connect(Source, Index);
  case Routine.At(Root)^.Op of
    opCall: SelectCall(Root, moTailCall);
    opJump, opTry: Start(moJump);
    opBranch: SelectBranch(Last^.A);
    opSwitch: SelectSwitch(Source);
    opReturn: SelectReturn(Last^.A);
  else
    Start(moTrap);
  end;
end;

procedure TSelector.SelectBlock(Source: TBlock);
var
  Instruction: PInstruction;
begin
  Block := Source;
  Before := None;
  Root := Routine.At(SelectTerminator(Source))^.Previous;
  Block := Source;
  while Root <> NoValue do
  begin
    Instruction := Routine.At(Root);
    if Instruction^.Op in [opPhi, opParameter] then
      Break;
    if (Facts.Items[Root].Assigned <> None) or (Instruction^.Op in MemoryWriters) or
      (Instruction^.Flags and ifVolatile <> 0) or (Facts.Items[Root].UseCount = 0) then
    begin
      Before := Code.BlockAt(Block)^.First;
      Position := Instruction^.Position;
      if Instruction^.Op = opCall then
        SelectCall(Root, moCall)
      else if (Instruction^.Op <> opUpperResult) and not IsIntrinsic(Instruction, inTakeResult) and
        not IsIntrinsic(Instruction, inGiveResults) then
        SelectInstruction(Root);
    end;
    Root := Instruction^.Previous;
  end;
end;

{ Makes the address of the stack arguments that of a slot, which every target can address. }
procedure TSelector.FindArguments;
var
  Value: TValue;
  Reserved, Item: Integer;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if IsIntrinsic(Routine.At(Value), inArguments) then
    begin
      Reserved := Routine.At(Routine.ListItem(Value, 0))^.Bits;
      Item := Code.AddObject(0, 1);
      Code.Objects.Items[Item].IsArgument := True;
      Code.Objects.Items[Item].Offset := -Reserved;
      Code.HomeSize := AlignUp(Reserved, Code.Facts.StackAlignment);
      Code.HasFramePointer := Code.HasFramePointer or (Reserved > 0);
      Objects.Add(Item);
      Routine.Replace(Value, Routine.SlotAddress(Routine.AddSlot(1, 1)));
    end;
  Routine.ResolveCopies;
end;

procedure TSelector.Run(ARoutine: TRoutine; Optimizes: Boolean);
var
  Index, Epoch: Integer;
begin
  Routine := ARoutine;
  Code.Clear;
  Objects.Reset(Routine.Slots.Count, None);
  FindArguments;
  if Optimizes then
    Prepare;
  CountUses;
  { A callee may have been given the address of a slot. }
  AllowsTailCalls := Optimizes;
  for Index := 0 to Routine.Slots.Count - 1 do
    if Routine.Slots.Items[Index].Size > 0 then
      AllowsTailCalls := False;
  for Index := 1 to Routine.Blocks.Count - 1 do
    Code.AddBlock(Routine.BlockAt(Index)^.Landing);
  FindPostorder;
  Epoch := 0;
  for Index := 0 to Postorder.Count - 1 do
  begin
    Survey(Postorder[Index], Epoch);
    DeclareParameters(Postorder[Index]);
  end;
  for Index := 0 to Postorder.Count - 1 do
    SelectBlock(Postorder[Index]);
  SelectEntry;
end;

end.
