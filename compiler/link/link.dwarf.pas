{ Describes a laid-out program to debuggers, in DWARF 4: its routines, and the source line of each address.

  The whole program is one compilation unit with one line table, since inlining mixes its files anyway. Addresses are
  final when this runs, so nothing here needs a relocation, and removed code leaves no trace. }
unit Link.Dwarf;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Link.Layout;

type
  TDebugSection = (dsAbbreviations, dsInformation, dsLines, dsFrames);
  TDebugSections = array[TDebugSection] of TByteBuffer;

const
  DebugSectionNames: array[TDebugSection] of AnsiString =
    ('.debug_abbrev', '.debug_info', '.debug_line', '.debug_frame');

{ The sources' paths are relative to Directory. }
procedure DescribeProgram(Layout: TLayout; const MainPath, Directory: AnsiString; var Sections: TDebugSections);

implementation

uses Base.Maps, Base.Names, Base.Positions, IR.Fragments, IR.Modules, Link.DwarfFrames;

const
  Version = 4;
  LanguagePascal = 9;

  TagLabel = $0A; TagCompileUnit = $11; TagSubprogram = $2E;
  AtName = $03; AtLineTable = $10; AtLowAddress = $11; AtHighAddress = $12; AtLanguage = $13; AtDirectory = $1B;
  AtProducer = $25; AtFile = $3A; AtLine = $3B; AtExternal = $3F;
  FormAddress = $01; FormString = $08; FormUnsigned = $0F; FormSectionOffset = $17; FormPresent = $19;

  UnitEntry = 1;
  RoutineEntry = 2;
  LabelEntry = 3;
  Abbreviations: array[0..49] of Byte = (
    UnitEntry, TagCompileUnit, 1, AtProducer, FormString, AtLanguage, FormUnsigned, AtName, FormString,
    AtDirectory, FormString, AtLowAddress, FormAddress, AtHighAddress, FormUnsigned, AtLineTable, FormSectionOffset,
    0, 0,
    RoutineEntry, TagSubprogram, 1, AtName, FormString, AtExternal, FormPresent, AtFile, FormUnsigned,
    AtLine, FormUnsigned, AtLowAddress, FormAddress, AtHighAddress, FormUnsigned,
    0, 0,
    LabelEntry, TagLabel, 0, AtName, FormString, AtFile, FormUnsigned, AtLine, FormUnsigned, AtLowAddress, FormAddress,
    0, 0,
    0);

  { The line program. An opcode from FirstSpecial on advances both the address and the line, and adds a row. }
  LineExtended = 0; LineAdvanceAddress = 2; LineAdvanceLine = 3; LineSetFile = 4;
  LineEndSequence = 1; LineSetAddress = 2;
  FirstSpecial = 13;
  LineBase = -5;
  LineRange = 14;
  OperandCounts: array[1..FirstSpecial - 1] of Byte = (0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1);

type
  TDescriber = class
    Layout: TLayout;
    PointerSize: Integer;
    Files: TKeyIndex; { the names of the paths }
    LastSource: TSource;
    LastFile: Integer;
    Rows: TByteBuffer;
    { The state of the line program. }
    Address: Int64;
    Line, FileNumber: Integer;
    function FileOf(Position: TPosition): Integer;
    procedure AddRow(NewAddress: Int64; Position: TPosition);
    procedure AddSequence(Routine: TGlobalEntry);
    procedure AddEntry(var Output: TByteBuffer; Kind: Byte; const Name: AnsiString; Position: TPosition; Start: Int64);
    procedure WriteInformation(var Output: TByteBuffer; const MainPath, Directory: AnsiString);
    procedure WriteLines(var Output: TByteBuffer);
  end;

function TDescriber.FileOf(Position: TPosition): Integer;
begin
  if SourceOf(Position) <> LastSource then
  begin
    LastSource := SourceOf(Position);
    LastFile := Files.Enter(Intern(LastSource.Path)) + 1;
  end;
  Result := LastFile;
end;

procedure TDescriber.AddRow(NewAddress: Int64; Position: TPosition);
var
  LineStep, AddressStep: Integer;
begin
  if FileOf(Position) <> FileNumber then
  begin
    FileNumber := FileOf(Position);
    Rows.Add8(LineSetFile);
    Rows.AddUnsignedLeb(FileNumber);
  end;
  LineStep := LineOf(Position) - Line;
  AddressStep := NewAddress - Address;
  Inc(Line, LineStep);
  Address := NewAddress;
  if (LineStep < LineBase) or (LineStep >= LineBase + LineRange) then
  begin
    Rows.Add8(LineAdvanceLine);
    Rows.AddSignedLeb(LineStep);
    LineStep := 0;
  end;
  if AddressStep >= (256 - FirstSpecial) div LineRange then
  begin
    Rows.Add8(LineAdvanceAddress);
    Rows.AddUnsignedLeb(AddressStep);
    AddressStep := 0;
  end;
  Rows.Add8(FirstSpecial + LineStep - LineBase + LineRange * AddressStep);
end;

{ The first row is the routine's heading. Debuggers take the second for the end of the prologue. }
procedure TDescriber.AddSequence(Routine: TGlobalEntry);
var
  Start: Int64;
  Index: Integer;
  Mark: TLineMark;
begin
  Start := Layout.Addresses[Routine.Index];
  Address := Start;
  Line := 1;
  FileNumber := 1;
  Rows.Add8(LineExtended);
  Rows.Add8(1 + PointerSize);
  Rows.Add8(LineSetAddress);
  Rows.AddInteger(Start, PointerSize);
  AddRow(Start, Routine.Position);
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
  begin
    Mark := Routine.Fragment.Lines[Index];
    if (Mark.Position <> NoPosition) and ((LineOf(Mark.Position) <> Line) or (FileOf(Mark.Position) <> FileNumber)) then
      AddRow(Start + Mark.Offset, Mark.Position);
  end;
  Rows.Add8(LineAdvanceAddress);
  Rows.AddUnsignedLeb(Start + Routine.Fragment.Size - Address);
  Rows.Add8(LineExtended);
  Rows.Add8(1);
  Rows.Add8(LineEndSequence);
end;

procedure TDescriber.AddEntry(var Output: TByteBuffer; Kind: Byte; const Name: AnsiString; Position: TPosition;
  Start: Int64);
begin
  Output.Add8(Kind);
  Output.AddZeroTerminated(Name);
  Output.AddUnsignedLeb(FileOf(Position));
  Output.AddUnsignedLeb(LineOf(Position));
  Output.AddInteger(Start, PointerSize);
end;

{ Also adds each routine's rows. }
procedure TDescriber.WriteInformation(var Output: TByteBuffer; const MainPath, Directory: AnsiString);
var
  Index: Integer;
  Routine: TGlobalEntry;
  Place: TNamedPlace;
begin
  Output.Add32(0);
  Output.Add16(Version);
  Output.Add32(0); { where the abbreviations start }
  Output.Add8(PointerSize);
  Output.Add8(UnitEntry);
  Output.AddZeroTerminated('Lathe');
  Output.AddUnsignedLeb(LanguagePascal);
  Output.AddZeroTerminated(MainPath);
  Output.AddZeroTerminated(Directory);
  Output.AddInteger(Layout.Sections[skCode].Address, PointerSize);
  Output.AddUnsignedLeb(Layout.Sections[skCode].Size);
  Output.Add32(0); { where the line table starts }
  for Index := 0 to Layout.Sections[skCode].Members.Count - 1 do
  begin
    Routine := Layout.Member(skCode, Index);
    if Routine.Position = NoPosition then
      Continue;
    AddEntry(Output, RoutineEntry, Routine.Name, Routine.Position, Layout.Addresses[Routine.Index]);
    Output.AddUnsignedLeb(Routine.Fragment.Size);
    for Place in Routine.Labels do
      AddEntry(Output, LabelEntry, Place.Name, Place.Position, Layout.AddressWithin(Routine, Place.Position));
    Output.Add8(0);
    AddSequence(Routine);
  end;
  Output.Add8(0);
  Output.Patch32(0, Output.Count - 4);
end;

procedure TDescriber.WriteLines(var Output: TByteBuffer);
var
  Index, HeaderStart: Integer;
begin
  Output.Add32(0);
  Output.Add16(Version);
  Output.Add32(0);
  HeaderStart := Output.Count;
  Output.Add8(1); { the unit of addresses }
  Output.Add8(1); { operations in an instruction }
  Output.Add8(1); { rows are statements }
  Output.Add8(LineBase);
  Output.Add8(LineRange);
  Output.Add8(FirstSpecial);
  Output.AddBytes(@OperandCounts, SizeOf(OperandCounts));
  Output.Add8(0); { no list of directories }
  for Index := 0 to Files.Count - 1 do
  begin
    Output.AddZeroTerminated(Spelling(Files.Keys[Index]));
    Output.AddFill(3); { no directory, time or size }
  end;
  Output.Add8(0);
  Output.Patch32(HeaderStart - 4, Output.Count - HeaderStart);
  Output.AddBuffer(Rows);
  Output.Patch32(0, Output.Count - 4);
end;

procedure DescribeProgram(Layout: TLayout; const MainPath, Directory: AnsiString; var Sections: TDebugSections);
var
  Describer: TDescriber;
begin
  Describer := TDescriber.Create;
  Describer.Layout := Layout;
  Describer.PointerSize := Layout.Module.Machine.PointerSize;
  Sections[dsAbbreviations].AddBytes(@Abbreviations, SizeOf(Abbreviations));
  Describer.WriteInformation(Sections[dsInformation], MainPath, Directory);
  Describer.WriteLines(Sections[dsLines]);
  Describer.Free;
  DescribeFrames(Layout, Sections[dsFrames]);
end;

end.
