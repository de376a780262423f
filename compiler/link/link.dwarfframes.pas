{ Tells debuggers how to find each routine's caller, in DWARF's call frame information.

  It is made from the unwind records, which describe a routine's body. So a backtrace is right at a routine's first
  instruction and all through its body, but not halfway through its prologue or epilogue. }
unit Link.DwarfFrames;

{$mode objfpc}{$H+}

interface

uses IR.Modules, Link.Layout;

procedure DescribeFrames(Layout: TLayout; Section: TGlobalEntry);

implementation

uses Base.Buffers, IR.Fragments, IR.Machines;

const
  RuleDefineFrame = $0C;
  RuleAdvance = $04;
  RuleRemember = $0A;
  RuleRestore = $0B;
  RuleSavedAt = $80; { plus the register }

{ The frame's address, which is the caller's stack pointer, is Base plus Offset. }
procedure DefineFrame(var Output: TByteBuffer; Base: Byte; Offset: Int64);
begin
  Output.Add8(RuleDefineFrame);
  Output.AddUnsignedLeb(Base);
  Output.AddUnsignedLeb(Offset);
end;

{ Depth counts words down from the frame's address. }
procedure SavedAt(var Output: TByteBuffer; Saved: Byte; Depth: Integer);
begin
  Output.Add8(RuleSavedAt + Saved);
  Output.AddUnsignedLeb(Depth);
end;

procedure FinishEntry(var Output: TByteBuffer; Start: Integer; const Machine: TMachine);
begin
  Output.Align(Machine.PointerSize);
  Output.Patch32(Start, Output.Count - Start - 4);
end;

{ The state at a routine's first instruction. }
procedure AddCommonEntry(var Output: TByteBuffer; const Machine: TMachine);
begin
  Output.Add32(0);
  Output.Add32(-1); { marks a common entry }
  Output.Add8(1);   { the version }
  Output.AddZeroTerminated('');
  Output.AddUnsignedLeb(1);
  Output.AddSignedLeb(-Machine.PointerSize);
  Output.Add8(Machine.DwarfReturnAddress);
  DefineFrame(Output, Machine.DwarfStackPointer, Machine.PointerSize * Ord(not Machine.HasLinkRegister));
  if not Machine.HasLinkRegister then
    SavedAt(Output, Machine.DwarfReturnAddress, 1);
  FinishEntry(Output, 0, Machine);
end;

procedure DescribeBody(var Output: TByteBuffer; const Machine: TMachine; Fragment: TFragment);
var
  Index, Depth: Integer;
begin
  if Fragment.Unwind.HasFramePointer then
    DefineFrame(Output, Machine.DwarfSavedRegisters[0], 2 * Machine.PointerSize)
  else
    DefineFrame(Output, Machine.DwarfStackPointer, Fragment.Unwind.FrameSize);
  Depth := 1;
  if Machine.HasLinkRegister and (Fragment.Unwind.FrameSize > 0) then
    SavedAt(Output, Machine.DwarfReturnAddress, Depth);
  for Index := 0 to High(Machine.DwarfSavedRegisters) do
    if Odd(Fragment.Unwind.SavedRegisters shr Index) then
    begin
      Inc(Depth);
      SavedAt(Output, Machine.DwarfSavedRegisters[Index], Depth);
    end;
end;

{ The state at the first instruction is remembered, and brought back for each range that has no frame. }
{ Output is the section's bytes. }
procedure AddRoutineEntry(Section: TGlobalEntry; var Output: TByteBuffer; const Machine: TMachine;
  Routine: TGlobalEntry);
var
  Fragment: TFragment;
  Start, Index, Reached: Integer;
  Range: TLandingRange;

  procedure AdvanceTo(Offset: Integer);
  begin
    Output.Add8(RuleAdvance);
    Output.Add32(Offset - Reached);
    Reached := Offset;
  end;

  procedure EnterBody(Offset: Integer);
  begin
    AdvanceTo(Offset);
    Output.Add8(RuleRemember);
    DescribeBody(Output, Machine, Fragment);
  end;

begin
  Start := Output.Count;
  Output.Add32(0);
  Section.Fragment.AddAddress(Section.Index, 0, 4); { the common entry }
  Section.Fragment.AddAddress(Routine.Index, 0, Machine.PointerSize);
  Fragment := Routine.Fragment;
  Output.AddInteger(Fragment.Size, Machine.PointerSize);
  Reached := 0;
  EnterBody(1);
  for Index := 0 to Fragment.Unwind.Landings.Count - 1 do
  begin
    Range := Fragment.Unwind.Landings[Index];
    if Range.Landing <> NoFrame then
      Continue;
    if Range.Start > Reached then
      AdvanceTo(Range.Start);
    Output.Add8(RuleRestore);
    EnterBody(Range.Stop);
  end;
  FinishEntry(Output, Start, Machine);
end;

{ The start-up code has no caller, and no frame to describe. }
procedure DescribeFrames(Layout: TLayout; Section: TGlobalEntry);
var
  Index: Integer;
  Routine: TGlobalEntry;
begin
  AddCommonEntry(Section.Fragment.Bytes, Layout.Module.Machine);
  for Index := 0 to Layout.Sections[skCode].Members.Count - 1 do
  begin
    Routine := Layout.Member(skCode, Index);
    if Routine.Routine <> nil then
      AddRoutineEntry(Section, Section.Fragment.Bytes, Layout.Module.Machine, Routine);
  end;
end;

end.
