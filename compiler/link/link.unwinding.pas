{ Writes the table that the runtime's unwinder searches; docs/runtime.md gives its format.

  A row holds until the next begins, so a run of routines with the same frame and no landing shares one row. The table
  is an ordinary fragment whose addresses are relocations, so it is made before any address is known. }
unit Link.Unwinding;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, IR.Modules;

{ Routines must be in the order of their addresses. }
function UnwindTableFor(Module: TModule; const Routines: TGlobals): TFragment;

implementation

uses Base.Positions;

const
  FieldSize = 4;
  FramePointerBit = Cardinal($80000000);
  NoLanding = -1;

type
  TTableWriter = class
    Table: TFragment;
    RowCount, ReturnAddressSize: Integer;
    LastFrameSize, LastSaved: Int64;
    LastLanding: Integer;
    procedure AddAddress(Routine: TGlobal; Offset: Integer);
    procedure AddRow(Routine: TGlobalEntry; Start, Landing: Integer);
    procedure AddRoutine(Routine: TGlobalEntry);
    procedure Finish(LastRoutine: TGlobalEntry);
  end;

{ An address as its distance from the table's start. }
procedure TTableWriter.AddAddress(Routine: TGlobal; Offset: Integer);
begin
  Table.Relocate(Table.Bytes.Count, rkRelative32, Routine, Offset + Table.Bytes.Count, NoPosition);
  Table.Bytes.Add32(0);
end;

procedure TTableWriter.AddRow(Routine: TGlobalEntry; Start, Landing: Integer);
var
  FrameSize, Saved: Int64;
begin
  FrameSize := Routine.Fragment.Unwind.FrameSize;
  Saved := Routine.Fragment.Unwind.SavedRegisters;
  if Routine.Fragment.Unwind.HasFramePointer then
  begin
    FrameSize := 0;
    Saved := Saved or FramePointerBit;
  end;
  if Landing = NoFrame then
  begin
    FrameSize := ReturnAddressSize;
    Saved := 0;
    Landing := NoLanding;
  end;
  if (RowCount > 0) and (Landing = NoLanding) and (LastLanding = NoLanding) and (FrameSize = LastFrameSize)
    and (Saved = LastSaved) then
    Exit;
  AddAddress(Routine.Index, Start);
  if Landing = NoLanding then
    Table.Bytes.Add32(0)
  else
    AddAddress(Routine.Index, Landing);
  Table.Bytes.Add32(FrameSize);
  Table.Bytes.Add32(Saved);
  Inc(RowCount);
  LastFrameSize := FrameSize;
  LastSaved := Saved;
  LastLanding := Landing;
end;

procedure TTableWriter.AddRoutine(Routine: TGlobalEntry);
var
  Index, Covered: Integer;
  Range: TLandingRange;
begin
  Covered := 0;
  for Index := 0 to Routine.Fragment.Unwind.Landings.Count - 1 do
  begin
    Range := Routine.Fragment.Unwind.Landings[Index];
    if Range.Start = Range.Stop then
      Continue;
    if Range.Start > Covered then
      AddRow(Routine, Covered, NoLanding);
    AddRow(Routine, Range.Start, Range.Landing);
    Covered := Range.Stop;
  end;
  if Covered < Routine.Fragment.Size then
    AddRow(Routine, Covered, NoLanding);
end;

procedure TTableWriter.Finish(LastRoutine: TGlobalEntry);
begin
  AddAddress(LastRoutine.Index, LastRoutine.Fragment.Size);
  Table.Bytes.AddFill(3 * FieldSize);
  Table.Bytes.Patch32(0, RowCount + 1);
end;

function UnwindTableFor(Module: TModule; const Routines: TGlobals): TFragment;
var
  Writer: TTableWriter;
  Index: Integer;
begin
  Result := TFragment.Create(FieldSize);
  Result.Bytes.Add32(0);
  Writer := TTableWriter.Create;
  Writer.Table := Result;
  Writer.ReturnAddressSize := Module.Machine.PointerSize * Ord(not Module.Machine.HasLinkRegister);
  for Index := 0 to Routines.Count - 1 do
    Writer.AddRoutine(Module.Globals[Routines[Index]]);
  Writer.Finish(Module.Globals[Routines.Last]);
  Writer.Free;
end;

end.
