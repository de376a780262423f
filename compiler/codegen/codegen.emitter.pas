{ Writes allocated code: the blocks with the jumps between them, then the asides, the jump tables and the literals.

  Label N is block N. A target encodes each instruction, and the code that enters and leaves a frame. }
unit Codegen.Emitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Positions, Base.Vectors, Codegen.Assembler, Codegen.Code, Codegen.Frames, Codegen.Layout,
  Codegen.Registers, IR.Fragments, IR.Modules;

type
  { The rare part of an instruction, which is written after all blocks. }
  TAside = record
    Instruction: PMachineInstruction;
    Start, Back, Landing: TLabel;
    HasFrame: Boolean;
  end;

  TEmitter = class
  private
    Layout: TLayout;
    { By a block that ends with a jump through a table: the table's label. }
    Tables: TIntegerMap;
    { Whether some code runs with no frame, other than the prologue at the entry. }
    IsShrunk: Boolean;
    Asides: specialize TVector<TAside>;
    function SavedMask: Cardinal;
    procedure ListHeading(Global: TGlobalEntry);
    procedure NoteSettledFrame(IsBuilt: Boolean);
    procedure EmitJump(Target, Next: Integer);
    procedure EmitBranch(Condition, Block, Next: Integer);
    function IsShort(Block, Limit: Integer): Boolean;
    function TableBlock(Block: Integer): Integer;
    procedure EmitJumpOrCopy(Source, Next: Integer);
    function TableOf(Block: Integer): TLabel;
    procedure EmitInstructions(Block, Next: Integer);
    procedure EmitBlock(Block, Next: Integer);
    procedure EmitAsides;
    procedure EmitTable(Block: Integer; Table: TLabel);
    procedure EmitLiterals(Size: Integer);
  protected
    Code: TCode;
    Output: TAssembler;
    Frame: TFrame;
    { Whether the prologue has run, at the instruction in hand. }
    HasFrame: Boolean;
    { The moBranch that a conditional jump is emitted for. }
    Branch: PMachineInstruction;
    function LiteralLabel(Literal: Integer): TLabel;
    { Adds the object's place to Offset. No object stands for the arguments that calls pass on the stack. }
    function FrameBase(Item: Integer; var Offset: Int64): TRegister; inline;
    { Says where in the source the next instructions come from. }
    procedure MoveTo(Position: TPosition); inline;
    { For each step of a prologue or epilogue: says what the frame is like now, as a TFrameMark does. }
    procedure NoteFrame(Depth, SavedWords: Integer);
    { Has EmitAside called later. The caller jumps to Start, and binds Back if control can return. }
    function AddAside(Instruction: PMachineInstruction): TAside;
    procedure EmitAside(const Aside: TAside); virtual;
    procedure StartRoutine; virtual;
    procedure EmitPrologue; virtual; abstract;
    { Never gets moEntry, moPrologue, moJump, moBranch or moJumpTable. }
    procedure EmitInstruction(Instruction: PMachineInstruction); virtual; abstract;
    procedure EmitConditionalJump(Condition: Integer; Target: TLabel); virtual; abstract;
    { Each entry of the table is an address in 32 bits. In position-independent code it is the distance from the entry,
      which is negative, in 64. }
    procedure EmitTableJump(Instruction: PMachineInstruction; Table: TLabel); virtual; abstract;
    procedure AlignLoop; virtual; abstract;
  public
    FavoursSpeed, MarksLines, MarksFrames, IsPositionIndependent: Boolean;
    { The emitter owns the assembler. }
    constructor Create(ACode: TCode; AnAssembler: TAssembler);
    destructor Destroy; override;
    function Run(Global: TGlobalEntry; const AFrame: TFrame; IsListing: Boolean): TFragment;
  end;

implementation

uses Base.BitSets, Base.Text;

const
  MostCopiedCases = 300;

constructor TEmitter.Create(ACode: TCode; AnAssembler: TAssembler);
begin
  inherited Create;
  Code := ACode;
  Output := AnAssembler;
  Layout := TLayout.Create(Code);
end;

destructor TEmitter.Destroy;
begin
  Layout.Free;
  Output.Free;
  inherited Destroy;
end;

function TEmitter.LiteralLabel(Literal: Integer): TLabel;
begin
  Result := Code.Blocks.Count + Literal;
end;

function TEmitter.FrameBase(Item: Integer; var Offset: Int64): TRegister;
begin
  Result := Code.Facts.StackPointer;
  if Item = None then
    Exit;
  Inc(Offset, Code.Objects.Items[Item].Offset);
  if Code.HasFramePointer then
  begin
    Result := Code.Facts.FramePointer;
    Dec(Offset, Frame.TotalSize - 2 * Code.Facts.WordSize);
  end;
end;

function TEmitter.SavedMask: Cardinal;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to High(Code.Facts.SavingOrder) do
    if Has(Frame.Saved, Code.Facts.SavingOrder[Index]) then
      Inc(Result, 1 shl Index);
end;

procedure TEmitter.ListHeading(Global: TGlobalEntry);
begin
  Output.Listing.AddLine(Global.QualifiedName + ':');
end;

procedure TEmitter.MoveTo(Position: TPosition);
begin
  if (Position = NoPosition) or (Position = Output.Position) then
    Exit;
  Output.Position := Position;
  if MarksLines then
    Output.MarkLine;
end;

procedure TEmitter.NoteFrame(Depth, SavedWords: Integer);
begin
  if MarksFrames then
    Output.MarkFrame(Depth, SavedWords);
end;

procedure TEmitter.NoteSettledFrame(IsBuilt: Boolean);
begin
  if not MarksFrames then
    Exit;
  if not IsBuilt or (Frame.TotalSize = 0) then
    NoteFrame(Code.Facts.ReturnAddressSize, Ord(Code.Facts.ReturnAddressSize > 0))
  else if Code.HasFramePointer then
    NoteFrame(ByFramePointer, 1 + CountBits(Frame.Saved))
  else
    NoteFrame(Frame.TotalSize, 1 + CountBits(Frame.Saved));
end;

procedure TEmitter.StartRoutine;
begin
end;

procedure TEmitter.EmitJump(Target, Next: Integer);
begin
  if Target <> Next then
    Output.Jump(Always, Target);
end;

{ When neither target comes next, the more frequent one gets the conditional jump, and so needs only that. }
procedure TEmitter.EmitBranch(Condition, Block, Next: Integer);
var
  Taken, Edge: Integer;
begin
  Branch := Code.At(Code.BlockAt(Block)^.Last);
  Edge := Code.BlockAt(Block)^.FirstEdge;
  Taken := Ord((Layout.Destination(Block, 0) = Next) or (Layout.Destination(Block, 1) <> Next) and
    (Code.EdgeAt(Edge + 1)^.Frequency > Code.EdgeAt(Edge)^.Frequency));
  EmitConditionalJump(Condition xor Taken, Layout.Destination(Block, Taken));
  EmitJump(Layout.Destination(Block, 1 - Taken), Next);
end;

function TEmitter.IsShort(Block, Limit: Integer): Boolean;
var
  Index: Integer;
begin
  Index := Code.BlockAt(Block)^.First;
  while (Index <> None) and (Limit > 0) and (Code.At(Index)^.Opcode <> moPrologue) do
  begin
    Index := Code.At(Index)^.Next;
    Dec(Limit);
  end;
  Result := Index = None;
end;

{ The block that a dispatch jumps through a table from, if Block is that or only tests the index first; else None. }
function TEmitter.TableBlock(Block: Integer): Integer;
const
  LongestDispatch = 12;
begin
  Result := Block;
  if Layout.Ends(Block, moBranch) then
    Result := Layout.Destination(Block, 0);
  if not Layout.Ends(Result, moJumpTable) or not IsShort(Result, LongestDispatch) or
    not IsShort(Block, LongestDispatch) then
    Result := None;
end;

{ Writes a copy of the target instead of a jump to it, where that is worth the room: for a short way out, and for an
  interpreter's dispatch, whose jump is predicted better when each case has its own. }
procedure TEmitter.EmitJumpOrCopy(Source, Next: Integer);
const
  LongestReturn = 3;
var
  Target, Dispatcher: Integer;
begin
  Target := Layout.Destination(Source, 0);
  if FavoursSpeed and (Target <> Next) and not Code.BlockAt(Source)^.IsCold then
  begin
    if Layout.Ends(Target, moReturn) and IsShort(Target, LongestReturn - CountBits(Frame.Saved)) and
      (Code.BlockAt(Source)^.Landing = Code.BlockAt(Target)^.Landing) then
    begin
      EmitInstructions(Target, None);
      Exit;
    end;
    Dispatcher := TableBlock(Target);
    if (Dispatcher <> None) and (Code.BlockAt(Target)^.Rank < Code.BlockAt(Source)^.Rank) and
      (Code.BlockAt(Dispatcher)^.EdgeCount <= MostCopiedCases) then
    begin
      if Dispatcher <> Target then
        EmitInstructions(Target, Dispatcher);
      EmitInstructions(Dispatcher, None);
      Exit;
    end;
  end;
  EmitJump(Target, Next);
end;

function TEmitter.TableOf(Block: Integer): TLabel;
begin
  if Tables.Find(Block, Result) then
    Exit;
  Result := Output.NewLabel;
  Tables.Put(Block, Result);
end;

procedure TEmitter.EmitInstructions(Block, Next: Integer);
var
  Index: Integer;
  Instruction: PMachineInstruction;
begin
  HasFrame := not Code.BlockAt(Block)^.IsFrameless;
  if HasFrame then
    Output.SetLanding(Code.BlockAt(Block)^.Landing)
  else if IsShrunk then
    Output.SetLanding(NoFrame);
  NoteSettledFrame(HasFrame and (Block <> FirstBlock));
  Index := Code.BlockAt(Block)^.First;
  while Index <> None do
  begin
    Instruction := Code.At(Index);
    MoveTo(Instruction^.Position);
    case Instruction^.Opcode of
      moEntry: StartRoutine;
      moPrologue:
        begin
          EmitPrologue;
          HasFrame := True;
          NoteSettledFrame(True);
          Output.SetLanding(Code.BlockAt(Block)^.Landing);
        end;
      moJump: EmitJumpOrCopy(Block, Next);
      moBranch: EmitBranch(Instruction^.Condition, Block, Next);
      moJumpTable: EmitTableJump(Instruction, TableOf(Block));
    else
      EmitInstruction(Instruction);
    end;
    Index := Instruction^.Next;
  end;
end;

procedure TEmitter.EmitBlock(Block, Next: Integer);
begin
  if FavoursSpeed and Layout.IsLoopTop[Block] then
    AlignLoop;
  if Layout.IsTarget[Block] then
    Output.Bind(Block);
  EmitInstructions(Block, Next);
end;

function TEmitter.AddAside(Instruction: PMachineInstruction): TAside;
begin
  Result.Instruction := Instruction;
  Result.Start := Output.NewLabel;
  Result.Back := Output.NewLabel;
  Result.Landing := Output.Landing;
  Result.HasFrame := HasFrame;
  Asides.Add(Result);
end;

procedure TEmitter.EmitAside(const Aside: TAside);
begin
end;

procedure TEmitter.EmitAsides;
var
  Index: Integer;
begin
  for Index := 0 to Asides.Count - 1 do
  begin
    Output.Bind(Asides[Index].Start);
    Output.SetLanding(Asides[Index].Landing);
    NoteSettledFrame(Asides[Index].HasFrame);
    MoveTo(Asides[Index].Instruction^.Position);
    EmitAside(Asides[Index]);
  end;
  Asides.Clear;
end;

procedure TEmitter.EmitTable(Block: Integer; Table: TLabel);
const
  Kinds: array[Boolean] of TRelocationKind = (rkAbsolute32, rkRelative32);
var
  Entries: TAddress;
  Entry: Integer;
  Target: TLabel;
begin
  Entries := Code.At(Code.BlockAt(Block)^.Last)^.Address;
  Output.Align(4, 4);
  Output.Bind(Table);
  for Entry := Entries.Target to Entries.Target + Entries.Offset - 1 do
  begin
    Target := Layout.Destination(Block, Code.TableEntries[Entry]);
    Output.ReferToLabel(Kinds[IsPositionIndependent], Target, 0);
    Output.Bytes.Add32(0);
    if IsPositionIndependent then
      Output.Bytes.Add32(-1);
    if Output.IsListing then
      Output.List('.long ' + LabelName(Target));
  end;
end;

procedure TEmitter.EmitLiterals(Size: Integer);
var
  Index: Integer;
  Literal: TLiteral;
  IsAligned: Boolean;
begin
  IsAligned := False;
  for Index := 1 to Code.Literals.Count - 1 do
  begin
    Literal := Code.Literals[Index];
    if Literal.Size <> Size then
      Continue;
    if not IsAligned then
      Output.Align(Size, Size);
    IsAligned := True;
    Output.Bind(LiteralLabel(Index));
    if Size = 4 then
      Output.Bytes.Add32(Literal.Low)
    else
      Output.Bytes.Add64(Literal.Low);
    if Size = 16 then
      Output.Bytes.Add64(Literal.High);
    if Output.IsListing then
      case Size of
        4: Output.List('.long 0x' + HexText(Cardinal(Literal.Low)));
        8: Output.List('.quad 0x' + HexText(QWord(Literal.Low)));
        16: Output.List('.quad 0x' + HexText(QWord(Literal.Low)) + ', 0x' + HexText(QWord(Literal.High)));
      end;
  end;
end;

function TEmitter.Run(Global: TGlobalEntry; const AFrame: TFrame; IsListing: Boolean): TFragment;
var
  Index: Integer;
begin
  Frame := AFrame;
  Layout.Run;
  Tables.Clear;
  IsShrunk := Code.At(Code.At(Code.BlockAt(FirstBlock)^.First)^.Next)^.Opcode <> moPrologue;
  Output.IsListing := IsListing;
  Output.Start(Code.Blocks.Count + Code.Literals.Count);
  if IsListing then
    ListHeading(Global);
  Layout.Blocks.Add(None);
  for Index := 0 to Layout.Blocks.Count - 2 do
    EmitBlock(Layout.Blocks[Index], Layout.Blocks[Index + 1]);
  EmitAsides;
  Output.SetLanding(NoLabel);
  for Index := 0 to Tables.Count - 1 do
    EmitTable(Tables.KeyAt(Index), Tables.Values[Index]);
  if Code.Literals.Count > 1 then
    for Index := 4 downto 2 do
      EmitLiterals(1 shl Index);
  Result := Output.Finish(Global.Index);
  Result.Unwind.FrameSize := Frame.TotalSize;
  Result.Unwind.SavedRegisters := SavedMask;
  Result.Unwind.HasFramePointer := Code.HasFramePointer;
end;

end.
