{ Tells other tools how to find each routine's caller, in DWARF's call frame information.

  An object or a library runs among code that may unwind through it, so it always loads this, as .eh_frame. An
  executable has it only for debuggers, as .debug_frame. The two differ in little more than how they give addresses.

  The rules come from the frame marks that the emitter leaves, and from the machine's numbers for its registers. }
unit Link.DwarfFrames;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Fragments, IR.Modules, Link.Folding, Link.Format, Link.Layout, Link.Marking;

const
  FrameIndexName = '.eh_frame_hdr';

type
  { .eh_frame; and in a library, the index by which an unwinder finds an address in it. }
  TLoadedFrames = class
  private
    Table: TGlobal;
    Index: TElfSection;
    Routines: TGlobals;
    Entries: TIntegers; { where each routine is in the table }
  public
    { Before layout. }
    procedure AddTables(Module: TModule; Marking: TMarking; Folding: TFolding);
    procedure FillIndex(Layout: TLayout);
  end;

{ Writes .debug_frame. }
procedure DescribeFrames(Layout: TLayout; Section: TGlobalEntry);

implementation

uses Base.Positions, Base.Sorting, IR.Machines, Link.Loader;

const
  RuleAdvanceFar = $04; RuleDefineFrame = $0C; RuleDefineOffset = $0E;
  { These have their operand added to them. }
  RuleAdvance = $40; RuleSavedAt = $80; RuleRestore = $C0;

  { How a loaded table gives a number. }
  AsUnsigned32 = $03; AsDistance32 = $1B; AsOffsetInIndex32 = $3B;
  IndexHeaderSize = 12;

type
  TFrameWriter = class
    Machine: TMachine;
    Output: TFragment;
    { The global of .debug_frame, or NoGlobal for .eh_frame. }
    Section: TGlobal;
    { What holds at the instruction in hand, and the register in each word from the frame's top. }
    State: TFrameMark;
    Registers: TIntegers;
    constructor Create(const AMachine: TMachine; AnOutput: TFragment; ASection: TGlobal);
    procedure ListRegisters(Fragment: TFragment);
    procedure Advance(Offset: Integer);
    procedure ChangeTo(const Mark: TFrameMark);
    procedure FinishEntry(Start: Integer);
    procedure AddCommonEntry(const First: TFrameMark);
    function AddRoutine(Routine: TGlobalEntry): Integer;
  end;

{ A stub, the start-up code and the code from other tools' objects have no marks. }
function HasFrames(Global: TGlobalEntry): Boolean;
begin
  Result := (Global.Kind = gkRoutine) and (Global.Fragment.Frames.Count > 0);
end;

constructor TFrameWriter.Create(const AMachine: TMachine; AnOutput: TFragment; ASection: TGlobal);
begin
  inherited Create;
  Machine := AMachine;
  Output := AnOutput;
  Section := ASection;
end;

procedure TFrameWriter.ListRegisters(Fragment: TFragment);
var
  Index: Integer;
begin
  Registers.Reset(1, Machine.DwarfReturnAddress);
  for Index := 0 to High(Machine.DwarfSavedRegisters) do
    if Odd(Fragment.Unwind.SavedRegisters shr Index) then
      Registers.Add(Machine.DwarfSavedRegisters[Index]);
end;

procedure TFrameWriter.Advance(Offset: Integer);
begin
  if Offset - State.Offset >= RuleAdvance then
  begin
    Output.Bytes.Add8(RuleAdvanceFar);
    Output.Bytes.Add32(Offset - State.Offset);
  end
  else if Offset > State.Offset then
    Output.Bytes.Add8(RuleAdvance + Offset - State.Offset);
end;

{ The frame's address is its top, which is the caller's stack pointer. A frame pointer lies two words under that. }
procedure TFrameWriter.ChangeTo(const Mark: TFrameMark);
var
  Index: Integer;
begin
  if (Mark.Depth = State.Depth) and (Mark.SavedWords = State.SavedWords) then
    Exit;
  Advance(Mark.Offset);
  if Mark.Depth = ByFramePointer then
  begin
    Output.Bytes.Add8(RuleDefineFrame);
    Output.Bytes.AddUnsignedLeb(Machine.DwarfSavedRegisters[0]);
    Output.Bytes.AddUnsignedLeb(2 * Machine.PointerSize);
  end
  else
  begin
    if State.Depth = ByFramePointer then
    begin
      Output.Bytes.Add8(RuleDefineFrame);
      Output.Bytes.AddUnsignedLeb(Machine.DwarfStackPointer);
    end
    else
      Output.Bytes.Add8(RuleDefineOffset);
    Output.Bytes.AddUnsignedLeb(Mark.Depth);
  end;
  for Index := State.SavedWords to Mark.SavedWords - 1 do
  begin
    Output.Bytes.Add8(RuleSavedAt + Registers[Index]);
    Output.Bytes.AddUnsignedLeb(Index + 1);
  end;
  for Index := Mark.SavedWords to State.SavedWords - 1 do
    Output.Bytes.Add8(RuleRestore + Registers[Index]);
  State := Mark;
end;

procedure TFrameWriter.FinishEntry(Start: Integer);
begin
  Output.Bytes.Align(Machine.PointerSize);
  Output.Bytes.Patch32(Start, Output.Bytes.Count - Start - 4);
end;

{ Every routine starts in the same state. }
procedure TFrameWriter.AddCommonEntry(const First: TFrameMark);
const
  Version = 1;
begin
  Output.Bytes.Add32(0);
  Output.Bytes.Add32(-Ord(Section <> NoGlobal)); { marks a common entry }
  Output.Bytes.Add8(Version);
  if Section = NoGlobal then
    Output.Bytes.AddText('zR'); { announces the form of addresses }
  Output.Bytes.Add8(0);
  Output.Bytes.AddUnsignedLeb(1);
  Output.Bytes.AddSignedLeb(-Machine.PointerSize);
  Output.Bytes.Add8(Machine.DwarfReturnAddress);
  if Section = NoGlobal then
  begin
    Output.Bytes.Add8(1);
    Output.Bytes.Add8(AsDistance32);
  end;
  State.Depth := ByFramePointer; { so that the stack pointer is named }
  ChangeTo(First);
  FinishEntry(0);
end;

{ Gives the entry's offset. }
function TFrameWriter.AddRoutine(Routine: TGlobalEntry): Integer;
var
  Index: Integer;
begin
  ListRegisters(Routine.Fragment);
  if Output.Bytes.Count = 0 then
    AddCommonEntry(Routine.Fragment.Frames[0]);
  Result := Output.Bytes.Count;
  Output.Bytes.Add32(0);
  if Section = NoGlobal then
  begin
    Output.Bytes.Add32(Output.Bytes.Count); { back to the common entry }
    Output.Relocate(Output.Bytes.Count, rkRelative32, Routine.Index, 0, NoPosition);
    Output.Bytes.Add32(0);
    Output.Bytes.Add32(Routine.Fragment.Size);
    Output.Bytes.Add8(0); { nothing further is announced }
  end
  else
  begin
    Output.AddAddress(Section, 0, 4);
    Output.AddAddress(Routine.Index, 0, Machine.PointerSize);
    Output.Bytes.AddInteger(Routine.Fragment.Size, Machine.PointerSize);
  end;
  State := Routine.Fragment.Frames[0];
  for Index := 1 to Routine.Fragment.Frames.Count - 1 do
    if Routine.Fragment.Frames[Index].Offset < Routine.Fragment.Size then
      ChangeTo(Routine.Fragment.Frames[Index]);
  FinishEntry(Result);
end;

procedure DescribeFrames(Layout: TLayout; Section: TGlobalEntry);
var
  Writer: TFrameWriter;
  Index: Integer;
begin
  Writer := TFrameWriter.Create(Layout.Module.Machine, Section.Fragment, Section.Index);
  for Index := 0 to Layout.Sections[skCode].Members.Count - 1 do
    if HasFrames(Layout.Member(skCode, Index)) then
      Writer.AddRoutine(Layout.Member(skCode, Index));
  Writer.Free;
end;

procedure TLoadedFrames.AddTables(Module: TModule; Marking: TMarking; Folding: TFolding);
var
  Writer: TFrameWriter;
  Frames: TElfSection;
  Live: TGlobals;
  Place: Integer;
begin
  Frames := TElfSection.Create('.eh_frame', SectionBits, FlagAllocate, Module.Machine.PointerSize);
  Writer := TFrameWriter.Create(Module.Machine, Frames, NoGlobal);
  Live.Clear;
  Marking.ListLive(Live);
  for Place := 0 to Live.Count - 1 do
    if HasFrames(Module.Globals[Live[Place]]) and (Folding.Holder(Live[Place]) = Live[Place]) then
    begin
      Routines.Add(Live[Place]);
      Entries.Add(Writer.AddRoutine(Module.Globals[Live[Place]]));
    end;
  Writer.Free;
  if Routines.Count = 0 then
    Exit;
  Table := AddLoadedSection(Module, Marking, Frames);
  if Module.Product = pdObject then
    Exit;
  Frames.Bytes.Add32(0);
  Index := TElfSection.Create(FrameIndexName, SectionBits, FlagAllocate, 4);
  Index.Bytes.AddFill(IndexHeaderSize + 8 * Routines.Count);
  AddLoadedSection(Module, Marking, Index);
end;

{ The index lists each routine and its entry, in the order of their addresses. }
procedure TLoadedFrames.FillIndex(Layout: TLayout);
const
  Version = 1;
var
  Order: TIntegers;
  Addresses: TKeys;
  Place, Offset: Integer;
begin
  if Index = nil then
    Exit;
  Index.Bytes.Patch32(0, Version or AsDistance32 shl 8 or AsUnsigned32 shl 16 or AsOffsetInIndex32 shl 24);
  Index.Relocate(4, rkRelative32, Table, 0, NoPosition);
  Index.Bytes.Patch32(8, Routines.Count);
  Order.Clear;
  Addresses.Clear;
  for Place := 0 to Routines.Count - 1 do
    Order.Add(Addresses.Add(Layout.Addresses[Routines[Place]]));
  SortByKey(Order, Addresses.Items);
  for Place := 0 to Order.Count - 1 do
  begin
    Offset := IndexHeaderSize + 8 * Place;
    Index.Relocate(Offset, rkRelative32, Routines[Order[Place]], Offset, NoPosition);
    Index.Relocate(Offset + 4, rkRelative32, Table, Entries[Order[Place]] + Offset + 4, NoPosition);
  end;
end;

end.
