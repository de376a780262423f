{ Finds what the allocator must know of each value: where it is live, when it is next read, and where it wants to be.

  One backward pass finds what is live without going round a loop. In SSA form, what is live at a loop's header is live
  in all of the loop, so one forward pass completes the sets (Brandner et al., 2011). Only irreducible cycles need
  iteration. Constants with a recipe are left out, since they can be made anywhere. }
unit Codegen.Liveness;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.BitSets, Base.Vectors, Codegen.Code, Codegen.LiveSets, Codegen.Order, Codegen.Registers;

type
  TLiveness = class
  private
    Code: TCode;
    Crossing: TBitSet;
    { By value: the operand that named it last, while instructions are numbered. }
    LastOperand: TIntegers;
    Members: TIntegers;
    Number: Integer;
    procedure ScanWritten(Operand: POperand); inline;
    procedure ScanCall;
    procedure ScanInstruction(Instruction: PMachineInstruction; IsRare: Boolean);
    function ScanBlock(Block: Integer): Boolean;
    procedure SpreadThroughLoops(Order: TBlockOrder);
    procedure FindLiveSets(Order: TBlockOrder);
    procedure MarkGuarded(Landing: Integer);
    procedure NumberOperands(First, Count, Block, Instruction: Integer);
    procedure NumberArguments(Edge: PMachineEdge);
    procedure NoteConstraints(Instruction: PMachineInstruction; Block: PMachineBlock);
    procedure NumberBlock(Block: Integer);
    procedure SummarizeLoops;
  public
    Sets: TLiveSets;
    { The values that are live into a landing. }
    Guarded: TIntegers;
    constructor Create(ACode: TCode);
    destructor Destroy; override;
    procedure Run(Order: TBlockOrder);
    { Opens the set of the values that are live at the end of a block. }
    procedure OpenEnd(Block: Integer);
  end;

{ Whether a call in this block is too rare to be worth saving a preserved register at the routine's start. }
function IsRare(Block: PMachineBlock): Boolean; inline;
{ Whether so many iterations make a call that the loop's values belong in preserved registers. }
function CallsOften(Code: TCode; Loop: PLoop): Boolean;

implementation

function IsRare(Block: PMachineBlock): Boolean;
begin
  Result := Block^.IsCold or (Block^.Frequency < EntryFrequency div 16);
end;

function CallsOften(Code: TCode; Loop: PLoop): Boolean;
begin
  Result := 4 * Loop^.CallFrequency >= Code.BlockAt(Loop^.Header)^.Frequency;
end;

constructor TLiveness.Create(ACode: TCode);
begin
  inherited Create;
  Code := ACode;
  Sets := TLiveSets.Create;
end;

destructor TLiveness.Destroy;
begin
  Sets.Free;
  inherited Destroy;
end;

procedure TLiveness.OpenEnd(Block: Integer);
var
  Index, Argument: Integer;
  Edge: PMachineEdge;
  Value: TVirtual;
begin
  Sets.Clear;
  for Index := 0 to Code.BlockAt(Block)^.EdgeCount - 1 do
  begin
    Edge := Code.EdgeAt(Code.BlockAt(Block)^.FirstEdge + Index);
    Sets.Unite(Edge^.Target);
    for Argument := 0 to Code.BlockAt(Edge^.Target)^.ParameterCount - 1 do
    begin
      Value := Code.OperandAt(Edge^.FirstArgument + Argument)^.Value;
      if Code.VirtualAt(Value)^.Recipe = None then
        Sets.Include(Value);
    end;
  end;
end;

procedure TLiveness.ScanWritten(Operand: POperand);
begin
  if Sets.Contains(Operand^.Value) then
    Exclude(Operand^.Flags, ofDies)
  else
    Include(Operand^.Flags, ofDies);
  Sets.Exclude(Operand^.Value);
end;

procedure TLiveness.ScanCall;
var
  Place, Index: Integer;
begin
  Sets.Compact;
  for Place := 0 to Sets.Listed.Count - 1 do
  begin
    Index := Sets.Listed.Items[Place];
    Crossing.Words[Index] := Crossing.Words[Index] or Sets.Words.Items[Index];
  end;
end;

procedure TLiveness.ScanInstruction(Instruction: PMachineInstruction; IsRare: Boolean);
var
  First, Operand, Stop: POperand;
  Value: PVirtualRecord;
begin
  First := Code.OperandAt(Instruction^.FirstOperand);
  Stop := First + Instruction^.OperandCount;
  Operand := First;
  while (Operand <> Stop) and (ofWritten in Operand^.Flags) do
  begin
    ScanWritten(Operand);
    Inc(Operand);
  end;
  if (mfCalls in Instruction^.Flags) and not IsRare then
    ScanCall;
  while Operand <> Stop do
  begin
    Value := Code.VirtualAt(Operand^.Value);
    if Sets.Contains(Operand^.Value) then
      Exclude(Operand^.Flags, ofDies)
    else if Value^.Recipe = None then
    begin
      Include(Operand^.Flags, ofDies);
      Sets.Include(Operand^.Value);
    end;
    Inc(Operand);
  end;
end;

{ Returns whether the block's set grew. }
function TLiveness.ScanBlock(Block: Integer): Boolean;
var
  Scanned: PMachineBlock;
  Index: Integer;
  Rare: Boolean;
begin
  Scanned := Code.BlockAt(Block);
  Rare := IsRare(Scanned);
  OpenEnd(Block);
  Index := Scanned^.Last;
  while Index <> None do
  begin
    ScanInstruction(Code.At(Index), Rare);
    Index := Code.At(Index)^.Previous;
  end;
  for Index := Scanned^.FirstParameter to Scanned^.FirstParameter + Scanned^.ParameterCount - 1 do
    ScanWritten(Code.OperandAt(Index));
  Result := Sets.Store(Block);
end;

procedure TLiveness.SpreadThroughLoops(Order: TBlockOrder);
var
  Index, Block, Loop: Integer;
begin
  for Index := 0 to Order.Topological.Count - 1 do
  begin
    Block := Order.Topological[Index];
    Loop := Code.BlockAt(Block)^.Loop;
    if (Loop <> None) and (Code.LoopAt(Loop)^.Header = Block) then
      Loop := Code.LoopAt(Loop)^.Parent;
    if Loop = None then
      Continue;
    Sets.Open(Block);
    Sets.Unite(Code.LoopAt(Loop)^.Header);
    Sets.Store(Block);
  end;
end;

procedure TLiveness.FindLiveSets(Order: TBlockOrder);
var
  Index: Integer;
  Grew: Boolean;
begin
  repeat
    Grew := False;
    for Index := Order.Topological.Count - 1 downto 0 do
      if ScanBlock(Order.Topological[Index]) then
        Grew := True;
  until Order.IsReducible or not Grew;
  if not Order.IsReducible or (Code.Loops.Count = 1) then
    Exit;
  SpreadThroughLoops(Order);
  for Index := 0 to Order.Topological.Count - 1 do
    if Code.BlockAt(Order.Topological[Index])^.Loop <> None then
      ScanBlock(Order.Topological[Index]);
end;

procedure TLiveness.MarkGuarded(Landing: Integer);
var
  Index: Integer;
begin
  Sets.Open(Landing);
  Sets.ListMembers(Members);
  for Index := 0 to Members.Count - 1 do
    if not (vfGuarded in Code.VirtualAt(Members[Index])^.Flags) then
    begin
      Code.VirtualAt(Members[Index])^.Flags := Code.VirtualAt(Members[Index])^.Flags + [vfGuarded, vfStored];
      Guarded.Add(Members[Index]);
    end;
end;

procedure TLiveness.NumberOperands(First, Count, Block, Instruction: Integer);
var
  Index, Previous: Integer;
  Operand: POperand;
  Value: PVirtualRecord;
begin
  for Index := First to First + Count - 1 do
  begin
    Operand := Code.OperandAt(Index);
    Value := Code.VirtualAt(Operand^.Value);
    if ofWritten in Operand^.Flags then
    begin
      Value^.Block := Block;
      Value^.Definition := Instruction;
      Value^.DefiningOperand := Index;
      Value^.DefinedAt := Number;
      if Crossing.Contains(Operand^.Value) then
        Include(Value^.Flags, vfCrossesCall);
      Continue;
    end;
    Previous := LastOperand.Items[Operand^.Value];
    LastOperand.Items[Operand^.Value] := Index;
    if Previous = None then
      Value^.NextUse := Number
    else
      Code.OperandAt(Previous)^.NextUse := Number;
    if ([ofTied, ofDies] <= Operand^.Flags) and (Value^.Partner = None) then
      Value^.Partner := Code.OperandAt(First)^.Value
    else if (ofFixed in Operand^.Flags) and (Value^.Preferred = NoRegister) and (Value^.Recipe = None) and
      (Code.BlockAt(Block)^.IsCold = Code.BlockAt(Value^.Block)^.IsCold) then
      Value^.Preferred := Operand^.Location;
  end;
end;

{ An argument's partner is the parameter that it becomes. A parameter that goes round a loop matters most. }
procedure TLiveness.NumberArguments(Edge: PMachineEdge);
var
  Target: PMachineBlock;
  Index: Integer;
  Value: PVirtualRecord;
begin
  Target := Code.BlockAt(Edge^.Target);
  NumberOperands(Edge^.FirstArgument, Target^.ParameterCount, Edge^.Source, None);
  for Index := 0 to Target^.ParameterCount - 1 do
  begin
    Value := Code.VirtualAt(Code.OperandAt(Edge^.FirstArgument + Index)^.Value);
    if (Value^.Recipe = None) and ((Value^.Partner = None) or (Target^.Loop <> None) and
      (Target^.Loop = Code.BlockAt(Value^.Block)^.Loop) and not Target^.IsCold) then
      Value^.Partner := Code.OperandAt(Target^.FirstParameter + Index)^.Value;
  end;
end;

procedure TLiveness.NoteConstraints(Instruction: PMachineInstruction; Block: PMachineBlock);
var
  Loop: PLoop;
  Index: Integer;
begin
  Loop := Code.LoopAt(Block^.Loop);
  if mfCalls in Instruction^.Flags then
    Inc(Loop^.CallFrequency, Block^.Frequency)
  else
    for Index := Instruction^.FirstOperand to Instruction^.FirstOperand + Instruction^.OperandCount - 1 do
      if ofFixed in Code.OperandAt(Index)^.Flags then
        Loop^.Contested := Loop^.Contested or Only(Code.OperandAt(Index)^.Location);
end;

procedure TLiveness.NumberBlock(Block: Integer);
var
  Numbered: PMachineBlock;
  Instruction: PMachineInstruction;
  Index: Integer;
  InLoop: Boolean;
begin
  Numbered := Code.BlockAt(Block);
  InLoop := (Numbered^.Loop <> None) and (Code.LoopAt(Numbered^.Loop)^.IsCold = Numbered^.IsCold);
  Inc(Number);
  Numbered^.Start := Number;
  NumberOperands(Numbered^.FirstParameter, Numbered^.ParameterCount, Block, None);
  Index := Numbered^.First;
  while Index <> None do
  begin
    Inc(Number);
    Instruction := Code.At(Index);
    NumberOperands(Instruction^.FirstOperand, Instruction^.OperandCount, Block, Index);
    if InLoop and (mfConstrained in Instruction^.Flags) then
      NoteConstraints(Instruction, Numbered);
    Index := Instruction^.Next;
  end;
  for Index := Numbered^.FirstEdge to Numbered^.FirstEdge + Numbered^.EdgeCount - 1 do
    NumberArguments(Code.EdgeAt(Index));
  Numbered^.Stop := Number;
  if InLoop then
    Code.LoopAt(Numbered^.Loop)^.Stop := Number;
end;

{ An inner loop comes before the loop around it. }
procedure TLiveness.SummarizeLoops;
var
  Index: Integer;
  Loop, Parent: PLoop;
begin
  for Index := 1 to Code.Loops.Count - 1 do
  begin
    Loop := Code.LoopAt(Index);
    Loop^.Start := Code.BlockAt(Loop^.Header)^.Start;
    Parent := Code.LoopAt(Loop^.Parent);
    if (Loop^.Parent <> None) and (Parent^.IsCold = Loop^.IsCold) then
    begin
      Inc(Parent^.CallFrequency, Loop^.CallFrequency);
      Parent^.Contested := Parent^.Contested or Loop^.Contested;
      if Loop^.Stop > Parent^.Stop then
        Parent^.Stop := Loop^.Stop;
    end;
    if CallsOften(Code, Loop) then
      Loop^.Contested := Loop^.Contested or not Code.Facts.Preserved;
  end;
end;

procedure TLiveness.Run(Order: TBlockOrder);
var
  Index: Integer;
begin
  Sets.Reset(Code.Blocks.Count, Code.Virtuals.Count);
  Crossing.Reset(Code.Virtuals.Count + 64);
  FindLiveSets(Order);
  LastOperand.Reset(Code.Virtuals.Count, None);
  Number := 0;
  Guarded.Clear;
  for Index := 0 to Code.Order.Count - 1 do
  begin
    NumberBlock(Code.Order[Index]);
    if Code.BlockAt(Code.Order[Index])^.IsLanding then
      MarkGuarded(Code.Order[Index]);
  end;
  SummarizeLoops;
end;

end.
