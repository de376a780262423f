{ A routine in SSA form: a few arrays of small records, and the edits that keep them consistent.

  Instructions are linked into their blocks by index, and keep no list of their uses. To replace a value, a pass turns
  it into an opCopy of the new one and calls ResolveCopies when it has finished. Adding an instruction or a block can
  move the array, so a pointer into it is good only until then. }
unit IR.Routines;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, IR.Fragments, IR.Instructions, IR.Opcodes, IR.Origins;

type
  TValueTypes = specialize TVector<TValueType>;

  { Instructions, from Guard up to Limit, that have no effect but on a global. Guard is a branch that can skip them. }
  TFilling = record
    Guard, Limit: TValue;
    Variable: TGlobal;
  end;

  TRoutine = class
  private
    { An open hash table of the floating values. }
    FFloating: array of TValue;
    FFloatingCount: Integer;
    FHasCopies: Boolean;
    function FloatingPlace(const Key: TInstruction): Integer;
    procedure GrowFloating;
    procedure AddToEdges(var List: TEdgeList; Block: TBlock; Index: Integer);
    procedure RemovePredecessor(Block: TBlock; Index: Integer);
  public
    Global: TGlobal;
    Position: TPosition;
    PointerType, ResultType: TValueType;
    ParameterTypes: TValueTypes;
    { As for a call: see IR.Instructions. }
    ResultForm: Byte;
    { A call in it can return twice, so it is never inlined and its slots stay in the frame. }
    CapturesContext: Boolean;
    { Whether a read through a bad pointer, or an overflowing float, must raise even if its value is unused. }
    KeepsFaults: Boolean;
    { Set once it is known that the program never changes how floats are rounded. }
    RoundsToNearest: Boolean;
    { Item 0 of these two is unused, for NoValue and NoBlock. The entry block has no predecessor. }
    Instructions: specialize TVector<TInstruction>;
    Blocks: specialize TVector<TBlockRecord>;
    Operands: TValues;
    Edges: specialize TVector<TEdge>;
    Cases: specialize TVector<TSwitchCase>;
    Slots: specialize TVector<TSlotRecord>;
    Variables: TValueTypes;
    { In ascending order. They hold only until the optimizer starts. }
    Fillings: specialize TVector<TFilling>;
    { Nil until something is inlined under -g. Twins share it. }
    Origins: TOrigins;
    { Counts the edits of the control flow, so that an analysis can tell when it is stale. }
    FlowEdits: Integer;
    constructor Create(AGlobal: TGlobal; APointerType: TValueType);

    { A routine with the same heading, and no code. }
    function EmptyTwin: TRoutine;
    { The place in the source, for an instruction's position that may be an inlined one. }
    function InSource(APosition: TPosition): TPosition;
    { Whether the instruction calls Callee directly and fits it, which a call through a cast variable need not. }
    function IsCallOf(const Call: TInstruction; Callee: TRoutine): Boolean;
    { Whether it looks at, or changes, its own frame, and so needs one to itself. }
    function DependsOnItsFrame: Boolean;

    function At(Value: TValue): PInstruction; inline;
    function BlockAt(Block: TBlock): PBlockRecord; inline;
    function TypeOf(Value: TValue): TValueType; inline;
    function Terminator(Block: TBlock): PInstruction; inline;
    function IsConstant(Value: TValue): Boolean; inline;
    function IsConstantOf(Value: TValue; Bits: Int64): Boolean; inline;

    { All the values that an instruction uses: the fixed ones, then its list. }
    function OperandCount(Value: TValue): Integer; inline;
    function Operand(Value: TValue; Index: Integer): TValue;
    procedure SetOperand(Value: TValue; Index: Integer; NewOperand: TValue);
    function ListItem(Value: TValue; Index: Integer): TValue; inline;
    procedure SetListItem(Value: TValue; Index: Integer; Item: TValue); inline;
    procedure AppendListItem(Value, Item: TValue);
    { Returns the start of room for a list of Count values. }
    function ReserveList(Count: Integer): Integer;

    function Floating(const Key: TInstruction): TValue;
    function Constant(ValueType: TValueType; Bits: Int64; SignAndExponent: Word = 0): TValue;
    function GlobalAddress(Target: TGlobal; Offset: Integer = 0): TValue;
    function SlotAddress(Slot: TSlot; Offset: Integer = 0): TValue;
    function AddSlot(Size: Int64; Alignment: Integer): TSlot;

    { Puts a new instruction before another one, or at the block's end for NoValue. }
    function Insert(const Instruction: TInstruction; Block: TBlock; Before: TValue): TValue;
    procedure Link(Value: TValue; Block: TBlock; Before: TValue);
    procedure Unlink(Value: TValue);
    procedure Remove(Value: TValue);
    procedure Replace(Value, Replacement: TValue);
    function Resolved(Value: TValue): TValue;
    procedure ResolveOperands(Value: TValue);
    procedure ResolveCopies;
    { A phi whose operands are all NoValue, for the caller to set. }
    function AddPhi(Block: TBlock; ValueType: TValueType): TValue;
    function FirstAfterPhis(Block: TBlock): TValue;

    function AddBlock(Landing: TBlock): TBlock;
    function PredecessorCount(Block: TBlock): Integer; inline;
    function SuccessorCount(Block: TBlock): Integer; inline;
    function Predecessor(Block: TBlock; Index: Integer): TBlock; inline;
    function Successor(Block: TBlock; Index: Integer): TBlock; inline;
    function PredecessorEdge(Block: TBlock; Index: Integer): TEdge; inline;
    function SuccessorEdge(Block: TBlock; Index: Integer): TEdge; inline;
    { Whether two edges out of blocks lead to one block, and give its phis the same values. }
    function AreAlike(const One, Other: TEdge): Boolean;
    { These two make Source the last predecessor of Target; the caller appends to Target's phis. }
    procedure AddEdge(Source, Target: TBlock);
    procedure Redirect(Source: TBlock; Index: Integer; Target: TBlock);
    { Takes the edge out of both lists and out of the phis. The last edge of each list moves into the gap. }
    procedure RemoveEdge(Source: TBlock; Index: Integer);
    { Puts a new block, which only jumps, on an edge. }
    function SplitEdge(Source: TBlock; Index: Integer): TBlock;
    { Gives Target, which has no successors, those of Source. }
    procedure MoveSuccessors(Source, Target: TBlock);
    { Moves the instructions from First on, and the successors, to a new block. The old one is left open. }
    function SplitBlock(First: TValue): TBlock;
    { The reverse, for a block that jumps to a block with no other predecessor. }
    procedure AbsorbSuccessor(Block: TBlock);
    { Ends an open block with a jump. }
    procedure AddJump(Source, Target: TBlock);
    procedure SwapSuccessors(Block: TBlock);
    { The successor that a branch or switch takes for a value. }
    function Outcome(const Test: TInstruction; Bits: Int64): Integer;
    { Turns the terminator into a jump to one of its successors. }
    procedure KeepOnlySuccessor(Block: TBlock; Index: Integer);
  end;

implementation

const
  FirstFloatingCapacity = 16;

{ Whether a list of this length has used up its room. }
function IsFull(Count: Integer): Boolean; inline;
begin
  Result := Count and (Count - 1) = 0;
end;

constructor TRoutine.Create(AGlobal: TGlobal; APointerType: TValueType);
begin
  inherited Create;
  Global := AGlobal;
  PointerType := APointerType;
  Instructions.Add(MakeInstruction(opNothing, vtVoid));
  Blocks.Add(Default(TBlockRecord));
  AddBlock(NoBlock);
  SetLength(FFloating, FirstFloatingCapacity);
end;

function TRoutine.EmptyTwin: TRoutine;
begin
  Result := TRoutine.Create(Global, PointerType);
  Result.Position := Position;
  Result.Origins := Origins;
  Result.ResultType := ResultType;
  Result.ResultForm := ResultForm;
  Result.ParameterTypes := ParameterTypes;
  Result.CapturesContext := CapturesContext;
  Result.KeepsFaults := KeepsFaults;
  Result.RoundsToNearest := RoundsToNearest;
end;

function TRoutine.InSource(APosition: TPosition): TPosition;
begin
  Result := APosition;
  if IsInlined(Result) then
    Result := Origins.At(Result).Source;
end;

function TRoutine.At(Value: TValue): PInstruction;
begin
  Result := @Instructions.Items[Value];
end;

function TRoutine.BlockAt(Block: TBlock): PBlockRecord;
begin
  Result := @Blocks.Items[Block];
end;

function TRoutine.TypeOf(Value: TValue): TValueType;
begin
  Result := Instructions.Items[Value].ValueType;
end;

function TRoutine.Terminator(Block: TBlock): PInstruction;
begin
  Result := @Instructions.Items[Blocks.Items[Block].Last];
end;

function TRoutine.IsConstant(Value: TValue): Boolean;
begin
  Result := Instructions.Items[Value].Op = opConstant;
end;

function TRoutine.IsConstantOf(Value: TValue; Bits: Int64): Boolean;
begin
  Result := (Instructions.Items[Value].Op = opConstant) and (Instructions.Items[Value].Bits = Bits);
end;

function TRoutine.IsCallOf(const Call: TInstruction; Callee: TRoutine): Boolean;
var
  Index: Integer;
begin
  Result := (Call.Op = opCall) and (At(Call.A)^.Op = opGlobal) and (At(Call.A)^.A = Callee.Global) and
    (At(Call.A)^.C = 0) and (Call.ValueType = Callee.ResultType) and (Call.C = Callee.ParameterTypes.Count);
  if Result then
    for Index := 0 to Call.C - 1 do
      Result := Result and (TypeOf(Operands.Items[Call.B + Index]) = Callee.ParameterTypes.Items[Index]);
end;

function TRoutine.DependsOnItsFrame: Boolean;
var
  Value: TValue;
begin
  for Value := 1 to Instructions.Count - 1 do
    if (At(Value)^.Op = opIntrinsic) and
      (At(Value)^.Intrinsic in [inCaptureContext, inAllocateStack, inFrameAddress, inReturnAddress, inArguments,
      inAssembly]) then
      Exit(True);
  Result := CapturesContext;
end;

function TRoutine.OperandCount(Value: TValue): Integer;
begin
  Result := FixedOperands[Instructions.Items[Value].Op];
  if Instructions.Items[Value].Op in ListOpcodes then
    Inc(Result, Instructions.Items[Value].C)
  else if Instructions.Items[Value].A = NoValue then
    Result := 0;
end;

function TRoutine.Operand(Value: TValue; Index: Integer): TValue;
var
  Instruction: PInstruction;
begin
  Instruction := At(Value);
  if Index >= FixedOperands[Instruction^.Op] then
    Result := Operands.Items[Instruction^.B + Index - FixedOperands[Instruction^.Op]]
  else if Index = 0 then
    Result := Instruction^.A
  else if Index = 1 then
    Result := Instruction^.B
  else
    Result := Instruction^.C;
end;

procedure TRoutine.SetOperand(Value: TValue; Index: Integer; NewOperand: TValue);
var
  Instruction: PInstruction;
begin
  Instruction := At(Value);
  if Index >= FixedOperands[Instruction^.Op] then
    Operands.Items[Instruction^.B + Index - FixedOperands[Instruction^.Op]] := NewOperand
  else if Index = 0 then
    Instruction^.A := NewOperand
  else if Index = 1 then
    Instruction^.B := NewOperand
  else
    Instruction^.C := NewOperand;
end;

function TRoutine.ListItem(Value: TValue; Index: Integer): TValue;
begin
  Result := Operands.Items[Instructions.Items[Value].B + Index];
end;

procedure TRoutine.SetListItem(Value: TValue; Index: Integer; Item: TValue);
begin
  Operands.Items[Instructions.Items[Value].B + Index] := Item;
end;

function TRoutine.ReserveList(Count: Integer): Integer;
var
  Room: Integer;
begin
  Result := Operands.Count;
  Room := 1;
  while Room < Count do
    Room := 2 * Room;
  while Operands.Count < Result + Room do
    Operands.Add(NoValue);
end;

procedure TRoutine.AppendListItem(Value, Item: TValue);
var
  Instruction: PInstruction;
  Start, Index: Integer;
begin
  Instruction := At(Value);
  if IsFull(Instruction^.C) then
  begin
    Start := ReserveList(Instruction^.C + 1);
    for Index := 0 to Instruction^.C - 1 do
      Operands.Items[Start + Index] := Operands.Items[Instruction^.B + Index];
    Instruction^.B := Start;
  end;
  Operands.Items[Instruction^.B + Instruction^.C] := Item;
  Inc(Instruction^.C);
end;

{ Where Key is in the table, or the free place where it belongs. }
function TRoutine.FloatingPlace(const Key: TInstruction): Integer;
var
  Other: PInstruction;
  Hash: QWord;
begin
  Hash := (QWord(Key.Bits) + QWord(Cardinal(Key.C)) * 40503 + QWord(Ord(Key.Op))) * QWord($2545F4914F6CDD1D);
  Result := (Hash xor (Hash shr 29)) shr 33 and High(FFloating);
  while FFloating[Result] <> NoValue do
  begin
    Other := At(FFloating[Result]);
    if (Other^.A = Key.A) and (Other^.B = Key.B) and (Other^.C = Key.C) and (Other^.Op = Key.Op) and
      (Other^.ValueType = Key.ValueType) then
      Exit;
    Result := (Result + 1) and High(FFloating);
  end;
end;

procedure TRoutine.GrowFloating;
var
  Old: array of TValue;
  Value: TValue;
begin
  Old := FFloating;
  FFloating := nil;
  SetLength(FFloating, 4 * Length(Old));
  for Value in Old do
    if Value <> NoValue then
      FFloating[FloatingPlace(Instructions.Items[Value])] := Value;
end;

function TRoutine.Floating(const Key: TInstruction): TValue;
var
  Place: Integer;
begin
  Place := FloatingPlace(Key);
  Result := FFloating[Place];
  if Result <> NoValue then
    Exit;
  Result := Instructions.Add(Key);
  FFloating[Place] := Result;
  Inc(FFloatingCount);
  if 2 * FFloatingCount > Length(FFloating) then
    GrowFloating;
end;

function TRoutine.Constant(ValueType: TValueType; Bits: Int64; SignAndExponent: Word): TValue;
begin
  if TypeSizes[ValueType] = 4 then
    Bits := Integer(Bits);
  Result := Floating(MakeInstruction(opConstant, ValueType, Integer(Bits), Integer(Bits shr 32), SignAndExponent));
end;

function TRoutine.GlobalAddress(Target: TGlobal; Offset: Integer): TValue;
begin
  Result := Floating(MakeInstruction(opGlobal, PointerType, Target, NoValue, Offset));
end;

function TRoutine.SlotAddress(Slot: TSlot; Offset: Integer): TValue;
begin
  Result := Floating(MakeInstruction(opSlot, PointerType, Slot, NoValue, Offset));
end;

function TRoutine.AddSlot(Size: Int64; Alignment: Integer): TSlot;
var
  Slot: TSlotRecord;
begin
  Slot.Size := Size;
  Slot.Alignment := Alignment;
  Result := Slots.Add(Slot);
end;

function TRoutine.Insert(const Instruction: TInstruction; Block: TBlock; Before: TValue): TValue;
begin
  Result := Instructions.Add(Instruction);
  Link(Result, Block, Before);
end;

procedure TRoutine.Link(Value: TValue; Block: TBlock; Before: TValue);
var
  Instruction: PInstruction;
  Owner: PBlockRecord;
begin
  Instruction := At(Value);
  Owner := BlockAt(Block);
  Instruction^.Block := Block;
  Instruction^.Next := Before;
  if Before = NoValue then
  begin
    Instruction^.Previous := Owner^.Last;
    Owner^.Last := Value;
  end
  else
  begin
    Instruction^.Previous := At(Before)^.Previous;
    At(Before)^.Previous := Value;
  end;
  if Instruction^.Previous = NoValue then
    Owner^.First := Value
  else
    At(Instruction^.Previous)^.Next := Value;
end;

{ The instruction keeps its Next and Previous, so that a loop over the block can go on from it. }
procedure TRoutine.Unlink(Value: TValue);
var
  Instruction: PInstruction;
begin
  Instruction := At(Value);
  if Instruction^.Previous = NoValue then
    BlockAt(Instruction^.Block)^.First := Instruction^.Next
  else
    At(Instruction^.Previous)^.Next := Instruction^.Next;
  if Instruction^.Next = NoValue then
    BlockAt(Instruction^.Block)^.Last := Instruction^.Previous
  else
    At(Instruction^.Next)^.Previous := Instruction^.Previous;
  Instruction^.Block := NoBlock;
end;

procedure TRoutine.Remove(Value: TValue);
begin
  Unlink(Value);
  At(Value)^.Op := opNothing;
end;

procedure TRoutine.Replace(Value, Replacement: TValue);
begin
  if At(Value)^.Block <> NoBlock then
    Unlink(Value);
  At(Value)^.Op := opCopy;
  At(Value)^.A := Replacement;
  FHasCopies := True;
end;

function TRoutine.Resolved(Value: TValue): TValue;
var
  Copied: PInstruction;
begin
  Result := Value;
  while At(Result)^.Op = opCopy do
    Result := At(Result)^.A;
  while Value <> Result do
  begin
    Copied := At(Value);
    Value := Copied^.A;
    Copied^.A := Result;
  end;
end;

procedure TRoutine.ResolveOperands(Value: TValue);
var
  Instruction: PInstruction;
  Index, Fixed: Integer;
begin
  Instruction := At(Value);
  Fixed := FixedOperands[Instruction^.Op];
  if (Fixed > 0) and (At(Instruction^.A)^.Op = opCopy) then
    Instruction^.A := Resolved(Instruction^.A);
  if (Fixed > 1) and (At(Instruction^.B)^.Op = opCopy) then
    Instruction^.B := Resolved(Instruction^.B);
  if Fixed > 2 then
    Instruction^.C := Resolved(Instruction^.C)
  else if Instruction^.Op in ListOpcodes then
    for Index := Instruction^.B to Instruction^.B + Instruction^.C - 1 do
      if At(Operands.Items[Index])^.Op = opCopy then
        Operands.Items[Index] := Resolved(Operands.Items[Index]);
end;

procedure TRoutine.ResolveCopies;
var
  Value: TValue;
begin
  if FHasCopies then
    for Value := 1 to Instructions.Count - 1 do
      if At(Value)^.Block <> NoBlock then
        ResolveOperands(Value);
  FHasCopies := False;
end;

function TRoutine.AddPhi(Block: TBlock; ValueType: TValueType): TValue;
var
  Start: Integer;
begin
  Start := ReserveList(BlockAt(Block)^.Predecessors.Count);
  Result := Insert(MakeInstruction(opPhi, ValueType, NoValue, Start, BlockAt(Block)^.Predecessors.Count), Block,
    BlockAt(Block)^.First);
end;

function TRoutine.FirstAfterPhis(Block: TBlock): TValue;
begin
  Result := BlockAt(Block)^.First;
  while At(Result)^.Op in [opPhi, opParameter] do
    Result := At(Result)^.Next;
end;

function TRoutine.AddBlock(Landing: TBlock): TBlock;
begin
  Result := Blocks.Add(Default(TBlockRecord));
  BlockAt(Result)^.Kind := bkPlain;
  BlockAt(Result)^.Landing := Landing;
end;

function TRoutine.PredecessorCount(Block: TBlock): Integer;
begin
  Result := Blocks.Items[Block].Predecessors.Count;
end;

function TRoutine.SuccessorCount(Block: TBlock): Integer;
begin
  Result := Blocks.Items[Block].Successors.Count;
end;

function TRoutine.Predecessor(Block: TBlock; Index: Integer): TBlock;
begin
  Result := Edges.Items[Blocks.Items[Block].Predecessors.Start + Index].Block;
end;

function TRoutine.Successor(Block: TBlock; Index: Integer): TBlock;
begin
  Result := Edges.Items[Blocks.Items[Block].Successors.Start + Index].Block;
end;

function TRoutine.PredecessorEdge(Block: TBlock; Index: Integer): TEdge;
begin
  Result := Edges.Items[Blocks.Items[Block].Predecessors.Start + Index];
end;

function TRoutine.SuccessorEdge(Block: TBlock; Index: Integer): TEdge;
begin
  Result := Edges.Items[Blocks.Items[Block].Successors.Start + Index];
end;

procedure TRoutine.AddToEdges(var List: TEdgeList; Block: TBlock; Index: Integer);
var
  Start, Moved: Integer;
begin
  Inc(FlowEdits);
  { A list never has room for fewer than two. }
  if IsFull(List.Count) and (List.Count <> 1) then
  begin
    Start := Edges.Count;
    Edges.Resize(Start + 2 * (List.Count + Ord(List.Count = 0)));
    for Moved := 0 to List.Count - 1 do
      Edges.Items[Start + Moved] := Edges.Items[List.Start + Moved];
    List.Start := Start;
  end;
  Edges.Items[List.Start + List.Count].Block := Block;
  Edges.Items[List.Start + List.Count].Index := Index;
  Inc(List.Count);
end;

function TRoutine.AreAlike(const One, Other: TEdge): Boolean;
var
  Phi: TValue;
begin
  Result := One.Block = Other.Block;
  Phi := BlockAt(One.Block)^.First;
  while Result and (At(Phi)^.Op = opPhi) do
  begin
    Result := ListItem(Phi, One.Index) = ListItem(Phi, Other.Index);
    Phi := At(Phi)^.Next;
  end;
end;

procedure TRoutine.AddEdge(Source, Target: TBlock);
begin
  AddToEdges(BlockAt(Source)^.Successors, Target, PredecessorCount(Target));
  AddToEdges(BlockAt(Target)^.Predecessors, Source, SuccessorCount(Source) - 1);
end;

procedure TRoutine.RemovePredecessor(Block: TBlock; Index: Integer);
var
  Last: Integer;
  Moved: TEdge;
  Phi: TValue;
begin
  Inc(FlowEdits);
  Last := PredecessorCount(Block) - 1;
  Moved := PredecessorEdge(Block, Last);
  Edges.Items[BlockAt(Block)^.Predecessors.Start + Index] := Moved;
  Edges.Items[BlockAt(Moved.Block)^.Successors.Start + Moved.Index].Index := Index;
  BlockAt(Block)^.Predecessors.Count := Last;
  Phi := BlockAt(Block)^.First;
  while At(Phi)^.Op = opPhi do
  begin
    SetListItem(Phi, Index, ListItem(Phi, Last));
    At(Phi)^.C := Last;
    Phi := At(Phi)^.Next;
  end;
end;

procedure TRoutine.Redirect(Source: TBlock; Index: Integer; Target: TBlock);
var
  Edge: TEdge;
begin
  Edge := SuccessorEdge(Source, Index);
  RemovePredecessor(Edge.Block, Edge.Index);
  Edge.Block := Target;
  Edge.Index := PredecessorCount(Target);
  Edges.Items[BlockAt(Source)^.Successors.Start + Index] := Edge;
  AddToEdges(BlockAt(Target)^.Predecessors, Source, Index);
end;

procedure TRoutine.RemoveEdge(Source: TBlock; Index: Integer);
var
  Edge: TEdge;
  Last: Integer;
begin
  Edge := SuccessorEdge(Source, Index);
  RemovePredecessor(Edge.Block, Edge.Index);
  Last := SuccessorCount(Source) - 1;
  if Index < Last then
  begin
    Edge := SuccessorEdge(Source, Last);
    Edges.Items[BlockAt(Source)^.Successors.Start + Index] := Edge;
    Edges.Items[BlockAt(Edge.Block)^.Predecessors.Start + Edge.Index].Index := Index;
  end;
  BlockAt(Source)^.Successors.Count := Last;
end;

function TRoutine.SplitEdge(Source: TBlock; Index: Integer): TBlock;
var
  Old, Half: TEdge;
begin
  Old := SuccessorEdge(Source, Index);
  Result := AddBlock(BlockAt(Old.Block)^.Landing);
  Insert(MakeInstruction(opJump, vtVoid), Result, NoValue);
  AddToEdges(BlockAt(Result)^.Predecessors, Source, Index);
  AddToEdges(BlockAt(Result)^.Successors, Old.Block, Old.Index);
  Half.Block := Result;
  Half.Index := 0;
  Edges.Items[BlockAt(Source)^.Successors.Start + Index] := Half;
  Edges.Items[BlockAt(Old.Block)^.Predecessors.Start + Old.Index] := Half;
end;

procedure TRoutine.MoveSuccessors(Source, Target: TBlock);
var
  Index: Integer;
  Edge: TEdge;
begin
  Inc(FlowEdits);
  BlockAt(Target)^.Successors := BlockAt(Source)^.Successors;
  BlockAt(Source)^.Successors.Count := 0;
  for Index := 0 to SuccessorCount(Target) - 1 do
  begin
    Edge := SuccessorEdge(Target, Index);
    Edges.Items[BlockAt(Edge.Block)^.Predecessors.Start + Edge.Index].Block := Target;
  end;
end;

function TRoutine.SplitBlock(First: TValue): TBlock;
var
  Old: TBlock;
  Next: TValue;
begin
  Old := At(First)^.Block;
  Result := AddBlock(BlockAt(Old)^.Landing);
  MoveSuccessors(Old, Result);
  repeat
    Next := At(First)^.Next;
    Unlink(First);
    Link(First, Result, NoValue);
    First := Next;
  until First = NoValue;
end;

procedure TRoutine.AbsorbSuccessor(Block: TBlock);
var
  Next: TBlock;
  Value: TValue;
begin
  Next := Successor(Block, 0);
  while At(BlockAt(Next)^.First)^.Op = opPhi do
    Replace(BlockAt(Next)^.First, ListItem(BlockAt(Next)^.First, 0));
  Remove(BlockAt(Block)^.Last);
  RemoveEdge(Block, 0);
  MoveSuccessors(Next, Block);
  repeat
    Value := BlockAt(Next)^.First;
    Unlink(Value);
    Link(Value, Block, NoValue);
  until BlockAt(Next)^.First = NoValue;
end;

procedure TRoutine.AddJump(Source, Target: TBlock);
begin
  Insert(MakeInstruction(opJump, vtVoid), Source, NoValue);
  AddEdge(Source, Target);
end;

procedure TRoutine.SwapSuccessors(Block: TBlock);
var
  First, Second: TEdge;
  Branch: PInstruction;
begin
  First := SuccessorEdge(Block, 0);
  Second := SuccessorEdge(Block, 1);
  Edges.Items[BlockAt(Block)^.Successors.Start] := Second;
  Edges.Items[BlockAt(Block)^.Successors.Start + 1] := First;
  Edges.Items[BlockAt(First.Block)^.Predecessors.Start + First.Index].Index := 1;
  Edges.Items[BlockAt(Second.Block)^.Predecessors.Start + Second.Index].Index := 0;
  Branch := Terminator(Block);
  if Branch^.Flags and (ifLikely or ifUnlikely) <> 0 then
    Branch^.Flags := Branch^.Flags xor (ifLikely or ifUnlikely);
end;

function TRoutine.Outcome(const Test: TInstruction; Bits: Int64): Integer;
var
  First, Last, Middle: Integer;
begin
  if Test.Op = opBranch then
    Exit(Ord(Bits = 0));
  First := Test.B;
  Last := Test.B + Test.C - 1;
  while First <= Last do
  begin
    Middle := (First + Last) div 2;
    if Bits < Cases.Items[Middle].Low then
      Last := Middle - 1
    else if Bits > Cases.Items[Middle].High then
      First := Middle + 1
    else
      Exit(Cases.Items[Middle].Successor);
  end;
  Result := 0;
end;

procedure TRoutine.KeepOnlySuccessor(Block: TBlock; Index: Integer);
var
  Jump: PInstruction;
begin
  while SuccessorCount(Block) > Index + 1 do
    RemoveEdge(Block, SuccessorCount(Block) - 1);
  while SuccessorCount(Block) > 1 do
    RemoveEdge(Block, SuccessorCount(Block) - 2);
  Jump := Terminator(Block);
  Jump^.Op := opJump;
  Jump^.Flags := 0;
  Jump^.A := NoValue;
  Jump^.B := NoValue;
  Jump^.C := NoValue;
end;

end.
