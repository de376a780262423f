{ Writes one unit's table of lines: a program for DWARF's little machine, with a sequence of rows for each routine.

  The runtime's LineInfo reads these tables too, and knows only the instructions that are used here. }
unit Link.DwarfLines;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Positions, IR.Fragments, IR.Modules, Link.DwarfScopes;

type
  TLineTable = class
  private
    PointerSize: Integer;
    Files: TKeyIndex; { the names of the paths }
    LastSource: TSource;
    LastFile: Integer;
    Rows: TFragment;
    { The state of the machine. }
    Offset, Line, FileNumber: Integer;
    procedure AddRow(NewOffset: Integer; Position: TPosition);
  public
    constructor Create(APointerSize: Integer);
    destructor Destroy; override;
    function FileOf(Position: TPosition): Integer;
    procedure AddRoutine(Routine: TGlobalEntry; Tree: TScopeTree);
    procedure AppendTo(Output: TFragment);
  end;

implementation

uses Base.Names, Link.DwarfEntries;

const
  { An instruction from FirstSpecial on advances both the address and the line, and adds a row. }
  LineExtended = 0; LineAdvanceAddress = 2; LineAdvanceLine = 3; LineSetFile = 4; LineEndPrologue = 10;
  LineEndSequence = 1; LineSetAddress = 2;
  FirstSpecial = 13;
  LineBase = -5;
  LineRange = 14;
  OperandCounts: array[1..FirstSpecial - 1] of Byte = (0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1);

constructor TLineTable.Create(APointerSize: Integer);
begin
  inherited Create;
  PointerSize := APointerSize;
  Rows := TFragment.Create(1);
end;

destructor TLineTable.Destroy;
begin
  Rows.Free;
  inherited Destroy;
end;

function TLineTable.FileOf(Position: TPosition): Integer;
begin
  if SourceOf(Position) <> LastSource then
  begin
    LastSource := SourceOf(Position);
    LastFile := Files.Enter(Intern(LastSource.Path)) + 1;
  end;
  Result := LastFile;
end;

procedure TLineTable.AddRow(NewOffset: Integer; Position: TPosition);
var
  LineStep, AddressStep: Integer;
begin
  if FileOf(Position) <> FileNumber then
  begin
    FileNumber := FileOf(Position);
    Rows.Bytes.Add8(LineSetFile);
    Rows.Bytes.AddUnsignedLeb(FileNumber);
  end;
  LineStep := LineOf(Position) - Line;
  AddressStep := NewOffset - Offset;
  Inc(Line, LineStep);
  Offset := NewOffset;
  if (LineStep < LineBase) or (LineStep >= LineBase + LineRange) then
  begin
    Rows.Bytes.Add8(LineAdvanceLine);
    Rows.Bytes.AddSignedLeb(LineStep);
    LineStep := 0;
  end;
  if AddressStep >= (256 - FirstSpecial) div LineRange then
  begin
    Rows.Bytes.Add8(LineAdvanceAddress);
    Rows.Bytes.AddUnsignedLeb(AddressStep);
    AddressStep := 0;
  end;
  Rows.Bytes.Add8(FirstSpecial + LineStep - LineBase + LineRange * AddressStep);
end;

{ The prologue is the code that has the heading's position. A debugger stops after it, with the parameters in place. }
procedure TLineTable.AddRoutine(Routine: TGlobalEntry; Tree: TScopeTree);
var
  Index: Integer;
  Mark: TLineMark;
  InPrologue: Boolean;
begin
  Offset := 0;
  Line := 1;
  FileNumber := 1;
  Rows.Bytes.Add8(LineExtended);
  Rows.Bytes.Add8(1 + PointerSize);
  Rows.Bytes.Add8(LineSetAddress);
  Rows.AddAddress(Routine.Index, 0, PointerSize);
  AddRow(0, Routine.Description.Position);
  InPrologue := True;
  for Index := 0 to Tree.Lines.Count - 1 do
  begin
    Mark := Tree.Lines[Index];
    if InPrologue and (Mark.Position <> Routine.Description.Position) then
    begin
      InPrologue := False;
      Rows.Bytes.Add8(LineEndPrologue);
      AddRow(Mark.Offset, Mark.Position);
    end
    else if (LineOf(Mark.Position) <> Line) or (FileOf(Mark.Position) <> FileNumber) then
      AddRow(Mark.Offset, Mark.Position);
  end;
  Rows.Bytes.Add8(LineAdvanceAddress);
  Rows.Bytes.AddUnsignedLeb(Routine.Fragment.Size - Offset);
  Rows.Bytes.Add8(LineExtended);
  Rows.Bytes.Add8(1);
  Rows.Bytes.Add8(LineEndSequence);
end;

procedure TLineTable.AppendTo(Output: TFragment);
var
  Index, Start, HeaderStart: Integer;
begin
  Output.Bytes.Add32(0);
  Start := Output.Bytes.Count;
  Output.Bytes.Add16(DwarfVersion);
  Output.Bytes.Add32(0);
  HeaderStart := Output.Bytes.Count;
  Output.Bytes.Add8(1); { the unit of addresses }
  Output.Bytes.Add8(1); { operations in an instruction }
  Output.Bytes.Add8(1); { rows are statements }
  Output.Bytes.Add8(LineBase);
  Output.Bytes.Add8(LineRange);
  Output.Bytes.Add8(FirstSpecial);
  Output.Bytes.AddBytes(@OperandCounts, SizeOf(OperandCounts));
  Output.Bytes.Add8(0); { no list of directories }
  for Index := 0 to Files.Count - 1 do
  begin
    Output.Bytes.AddZeroTerminated(Spelling(Files.Keys[Index]));
    Output.Bytes.AddFill(3); { no directory, time or size }
  end;
  Output.Bytes.Add8(0);
  Output.Bytes.Patch32(HeaderStart - 4, Output.Bytes.Count - HeaderStart);
  for Index := 0 to Rows.Relocations.Count - 1 do
    Output.Relocate(Output.Bytes.Count + Rows.Relocations[Index].Offset, Rows.Relocations[Index].Kind,
      Rows.Relocations[Index].Target, 0, NoPosition);
  Output.Bytes.AddBuffer(Rows.Bytes);
  Output.Bytes.Patch32(Start - 4, Output.Bytes.Count - Start);
end;

end.
