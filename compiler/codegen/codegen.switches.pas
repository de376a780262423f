{ Selects a switch as jump tables, bit tests and a binary search among them.

  The sorted cases are gathered into clusters from left to right. A run of cases that fits in a word and has few targets
  becomes one bit test for each target, and a dense run becomes a table. The search knows the range that is left at each
  step, and leaves out the comparisons that this decides. }
unit Codegen.Switches;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Codegen.Code, Codegen.Selector, IR.Instructions, IR.Opcodes;

type
  TClusterKind = (ckRange, ckBits, ckTable);

  TCluster = record
    Kind: TClusterKind;
    FirstCase, LastCase: Integer;
    Low, High: Int64;
  end;

  TSwitchSelector = class(TSelector)
  private
    Origin: TBlock;
    Selector: TVirtual;
    SelectorType: TValueType;
    Clusters: specialize TVector<TCluster>;
    { By successor: the block that leads there, once made; its edge in the table being made, or -1. }
    Destinations, TableEdges: TIntegers;
    function Destination(Successor: Integer): Integer;
    function NewBlock: Integer;
    procedure Fork(WhenTrue, WhenFalse: Integer);
    procedure JumpTo(Target: Integer);
    function BitRun(First, Last: Integer): Integer;
    function DenseRun(First, Last: Integer): Integer;
    procedure FindClusters(First, Last: Integer);
    procedure SelectBits(const Cluster: TCluster; Index: TVirtual);
    procedure SelectTable(const Cluster: TCluster; Index: TVirtual);
    procedure SelectCluster(Cluster: TCluster; Low, High: Int64; Outside: Integer);
    procedure Search(First, Last: Integer; Low, High: Int64);
  protected
    procedure SelectSwitch(Source: TBlock); override;
    { Each of these three ends the block, whose edges are added apart. }
    procedure BranchOnConstant(Value: TVirtual; ValueType: TValueType; Condition: TCondition;
      Constant: Int64); virtual; abstract;
    procedure BranchOnBit(Index: TVirtual; Mask: Int64); virtual; abstract;
    procedure JumpThroughTable(Index: TVirtual; FirstEntry, Count: Integer); virtual; abstract;
    { The difference, extended with zeros to a word. }
    function SubtractConstant(Value: TValue; Constant: Int64): TVirtual; virtual; abstract;
  end;

implementation

const
  DefaultSuccessor = 0;
  LeastBitCases = 3;
  MostBitTargets = 2;
  LeastTableCases = 5;
  { A table may have this many entries for each case, and a few more. }
  Sparseness = 8;
  TableAllowance = 32;

{ The edges of a block that has arguments to pass must be its own, so a successor with phis gets a block before it. }
function TSwitchSelector.Destination(Successor: Integer): Integer;
var
  Resumed: Integer;
begin
  Result := Destinations[Successor];
  if Result <> None then
    Exit;
  Result := Routine.Successor(Origin, Successor);
  if (Code.BlockAt(Result)^.ParameterCount > 0) or IsUnlikely(Origin, Successor) then
  begin
    Resumed := Block;
    Result := NewBlock;
    Block := Result;
    Connect(Origin, Successor);
    Start(moJump);
    Code.BlockAt(Result)^.IsRare := IsUnlikely(Origin, Successor);
    Block := Resumed;
  end;
  Destinations[Successor] := Result;
end;

function TSwitchSelector.NewBlock: Integer;
begin
  Result := Code.AddBlock(Routine.BlockAt(Origin)^.Landing);
end;

procedure TSwitchSelector.Fork(WhenTrue, WhenFalse: Integer);
var
  Edge: Integer;
begin
  Edge := Code.AddEdge(Block, WhenTrue);
  Code.AddEdge(Block, WhenFalse);
  Code.EdgeAt(Edge)^.IsUnlikely := Code.BlockAt(WhenTrue)^.IsRare and not Code.BlockAt(Origin)^.IsRare;
  Code.EdgeAt(Edge + 1)^.IsUnlikely := Code.BlockAt(WhenFalse)^.IsRare and not Code.BlockAt(Origin)^.IsRare;
end;

procedure TSwitchSelector.JumpTo(Target: Integer);
begin
  Code.AddEdge(Block, Target);
  Start(moJump);
end;

{ The last case of the longest run from First that bit tests can serve. }
function TSwitchSelector.BitRun(First, Last: Integer): Integer;
var
  Targets: array[1..MostBitTargets] of Integer;
  Count, Known: Integer;
  Next: TSwitchCase;
begin
  Count := 1;
  Targets[Count] := Routine.Cases[First].Successor;
  Result := First - 1;
  while Result < Last do
  begin
    Next := Routine.Cases[Result + 1];
    if QWord(Next.High - Routine.Cases[First].Low) >= QWord(8 * Code.Facts.WordSize) then
      Break;
    Known := Count;
    while (Known > 0) and (Targets[Known] <> Next.Successor) do
      Dec(Known);
    if Known = 0 then
    begin
      if Count = MostBitTargets then
        Break;
      Inc(Count);
      Targets[Count] := Next.Successor;
    end;
    Inc(Result);
  end;
end;

function TSwitchSelector.DenseRun(First, Last: Integer): Integer;
begin
  if QWord(Routine.Cases[Last].High - Routine.Cases[First].Low) < QWord(Sparseness) * QWord(Last - First + 1) then
    Exit(Last);
  Result := First - 1;
  while (Result < Last) and (QWord(Routine.Cases[Result + 1].High - Routine.Cases[First].Low) <
    QWord(Sparseness * (Result + 1 - First) + TableAllowance)) do
    Inc(Result);
end;

procedure TSwitchSelector.FindClusters(First, Last: Integer);
var
  Cluster: TCluster;
  Bits, Dense: Integer;
begin
  Clusters.Clear;
  while First <= Last do
  begin
    Bits := BitRun(First, Last);
    Dense := DenseRun(First, Last);
    Cluster.Kind := ckRange;
    Cluster.FirstCase := First;
    Cluster.LastCase := First;
    if (Dense > Bits) and (Dense - First + 1 >= LeastTableCases) then
    begin
      Cluster.Kind := ckTable;
      Cluster.LastCase := Dense;
    end
    else if Bits - First + 1 >= LeastBitCases then
    begin
      Cluster.Kind := ckBits;
      Cluster.LastCase := Bits;
    end;
    Cluster.Low := Routine.Cases[First].Low;
    Cluster.High := Routine.Cases[Cluster.LastCase].High;
    Clusters.Add(Cluster);
    First := Cluster.LastCase + 1;
  end;
end;

procedure TSwitchSelector.SelectBits(const Cluster: TCluster; Index: TVirtual);
var
  Masks: array[Boolean] of QWord;
  Successors: array[Boolean] of Integer;
  Number, Bit, Next: Integer;
  IsSecond: Boolean;
begin
  Masks[False] := 0;
  Masks[True] := 0;
  for Number := Cluster.FirstCase to Cluster.LastCase do
  begin
    IsSecond := Routine.Cases[Number].Successor <> Routine.Cases[Cluster.FirstCase].Successor;
    Successors[IsSecond] := Routine.Cases[Number].Successor;
    for Bit := Routine.Cases[Number].Low - Cluster.Low to Routine.Cases[Number].High - Cluster.Low do
      Masks[IsSecond] := Masks[IsSecond] or (QWord(1) shl Bit);
  end;
  if Masks[True] <> 0 then
  begin
    Next := NewBlock;
    Fork(Destination(Successors[True]), Next);
    BranchOnBit(Index, Int64(Masks[True]));
    Block := Next;
  end;
  Next := Destination(DefaultSuccessor);
  Fork(Destination(Successors[False]), Next);
  BranchOnBit(Index, Int64(Masks[False]));
end;

procedure TSwitchSelector.SelectTable(const Cluster: TCluster; Index: TVirtual);
var
  First, Number, Entry, Successor, Edge: Integer;
begin
  First := Code.TableEntries.Count;
  for Number := Cluster.FirstCase to Cluster.LastCase do
  begin
    while Code.TableEntries.Count - First < Routine.Cases[Number].Low - Cluster.Low do
      Code.TableEntries.Add(DefaultSuccessor);
    while Code.TableEntries.Count - First <= Routine.Cases[Number].High - Cluster.Low do
      Code.TableEntries.Add(Routine.Cases[Number].Successor);
  end;
  for Entry := First to Code.TableEntries.Count - 1 do
  begin
    Destination(Code.TableEntries[Entry]);
    TableEdges[Code.TableEntries[Entry]] := -1;
  end;
  for Entry := First to Code.TableEntries.Count - 1 do
  begin
    Successor := Code.TableEntries[Entry];
    if TableEdges[Successor] < 0 then
    begin
      TableEdges[Successor] := Code.BlockAt(Block)^.EdgeCount;
      Edge := Code.AddEdge(Block, Destinations[Successor]);
      Code.EdgeAt(Edge)^.IsUnlikely := IsUnlikely(Origin, Successor);
    end;
    Code.TableEntries[Entry] := TableEdges[Successor];
  end;
  JumpThroughTable(Index, First, Code.TableEntries.Count - First);
end;

{ The selector is known to be in Low..High. }
procedure TSwitchSelector.SelectCluster(Cluster: TCluster; Low, High: Int64; Outside: Integer);
var
  Inside: Integer;
  Index: TVirtual;
begin
  if Cluster.Kind = ckRange then
    Inside := Destination(Routine.Cases[Cluster.FirstCase].Successor)
  else
    Inside := NewBlock;
  { Starting from zero saves the subtraction. }
  if (Cluster.Kind = ckTable) and (Cluster.Low > 0) and (Cluster.Low < 4) and (Clusters.Count = 1) or
    (Cluster.Kind = ckBits) and (Cluster.Low > 0) and (Cluster.High < 8 * Code.Facts.WordSize) and
    (Clusters.Count = 1) then
    Cluster.Low := 0;
  Index := None;
  if Cluster.Kind <> ckRange then
    Index := SubtractConstant(Routine.Terminator(Origin)^.A, Cluster.Low);
  if (Cluster.Low <= Low) and (Cluster.High >= High) then
    JumpTo(Inside)
  else
  begin
    Fork(Inside, Outside);
    if Cluster.Kind = ckTable then
      Code.EdgeAt(Code.BlockAt(Block)^.FirstEdge)^.Frequency := LeastTableCases;
    if Cluster.Low = Cluster.High then
      BranchOnConstant(Selector, SelectorType, cdEqual, Cluster.Low)
    else if Cluster.Low <= Low then
      BranchOnConstant(Selector, SelectorType, cdLessOrEqual, Cluster.High)
    else if Cluster.High >= High then
      BranchOnConstant(Selector, SelectorType, cdGreaterOrEqual, Cluster.Low)
    else
    begin
      if Index = None then
        Index := SubtractConstant(Routine.Terminator(Origin)^.A, Cluster.Low);
      BranchOnConstant(Index, SelectorType, cdBelowOrEqual, Cluster.High - Cluster.Low);
    end;
  end;
  Block := Inside;
  if Cluster.Kind = ckBits then
    SelectBits(Cluster, Index)
  else if Cluster.Kind = ckTable then
    SelectTable(Cluster, Index);
end;

procedure TSwitchSelector.Search(First, Last: Integer; Low, High: Int64);
const
  LongestChain = 3;
var
  Middle, Left, Right: Integer;
begin
  if Last - First < LongestChain then
  begin
    for Middle := First to Last do
    begin
      if Middle = Last then
        Right := Destination(DefaultSuccessor)
      else
        Right := NewBlock;
      SelectCluster(Clusters[Middle], Low, High, Right);
      if Clusters[Middle].Low <= Low then
        Low := Clusters[Middle].High + 1;
      Block := Right;
    end;
    Exit;
  end;
  Middle := (First + Last + 1) div 2;
  Left := NewBlock;
  Right := NewBlock;
  Fork(Left, Right);
  BranchOnConstant(Selector, SelectorType, cdLess, Clusters[Middle].Low);
  Block := Left;
  Search(First, Middle - 1, Low, Clusters[Middle].Low - 1);
  Block := Right;
  Search(Middle, Last, Clusters[Middle].Low, High);
end;

procedure TSwitchSelector.SelectSwitch(Source: TBlock);
var
  Switch: PInstruction;
begin
  Origin := Source;
  Switch := Routine.Terminator(Source);
  SelectorType := Routine.TypeOf(Switch^.A);
  Selector := VirtualOf(Switch^.A);
  Destinations.Reset(Routine.SuccessorCount(Source), None);
  TableEdges.Resize(Destinations.Count);
  FindClusters(Switch^.B, Switch^.B + Switch^.C - 1);
  if Clusters.Count = 0 then
    JumpTo(Destination(DefaultSuccessor))
  else if SelectorType = vtI32 then
    Search(0, Clusters.Count - 1, Low(Integer), High(Integer))
  else
    Search(0, Clusters.Count - 1, Low(Int64), High(Int64));
end;

end.
