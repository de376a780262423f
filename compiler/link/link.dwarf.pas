{ Describes a laid-out program to debuggers, in DWARF 4: its routines, and the source line of each address.

  The whole program is one compilation unit with one line table, since inlining mixes its files anyway. This runs
  after layout, so removed code leaves no trace. Addresses are relocations still, since an object file must keep them. }
unit Link.Dwarf;

{$mode objfpc}{$H+}

interface

uses IR.Modules, Link.Layout;

type
  TDebugSection = (dsAbbreviations, dsInformation, dsLines, dsFrames);
  { Facts whose fragments are TElfSection. They are globals only so that relocations can name them. }
  TDebugSections = array[TDebugSection] of TGlobalEntry;

{ The sources' paths are relative to Directory. }
procedure DescribeProgram(Layout: TLayout; const MainPath, Directory: AnsiString; out Sections: TDebugSections);

implementation

uses Base.Maps, Base.Names, Base.Positions, IR.Fragments, Link.DwarfFrames, Link.Format;

const
  SectionNames: array[TDebugSection] of AnsiString = ('.debug_abbrev', '.debug_info', '.debug_line', '.debug_frame');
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
    Sections: TDebugSections;
    Rows: TFragment;
    { The state of the line program. }
    Address: Int64;
    Line, FileNumber: Integer;
    function FileOf(Position: TPosition): Integer;
    procedure AddRow(NewAddress: Int64; Position: TPosition);
    procedure AddSequence(Routine: TGlobalEntry);
    procedure AddEntry(Output: TFragment; Kind: Byte; const Name: AnsiString; Position: TPosition;
      Routine: TGlobalEntry);
    procedure WriteInformation(Output: TFragment; const MainPath, Directory: AnsiString);
    procedure WriteLines(Output: TFragment);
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
    Rows.Bytes.Add8(LineSetFile);
    Rows.Bytes.AddUnsignedLeb(FileNumber);
  end;
  LineStep := LineOf(Position) - Line;
  AddressStep := NewAddress - Address;
  Inc(Line, LineStep);
  Address := NewAddress;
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
  Rows.Bytes.Add8(LineExtended);
  Rows.Bytes.Add8(1 + PointerSize);
  Rows.Bytes.Add8(LineSetAddress);
  Rows.AddAddress(Routine.Index, 0, PointerSize);
  AddRow(Start, Routine.Position);
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
  begin
    Mark := Routine.Fragment.Lines[Index];
    if (Mark.Position <> NoPosition) and ((LineOf(Mark.Position) <> Line) or (FileOf(Mark.Position) <> FileNumber)) then
      AddRow(Start + Mark.Offset, Mark.Position);
  end;
  Rows.Bytes.Add8(LineAdvanceAddress);
  Rows.Bytes.AddUnsignedLeb(Start + Routine.Fragment.Size - Address);
  Rows.Bytes.Add8(LineExtended);
  Rows.Bytes.Add8(1);
  Rows.Bytes.Add8(LineEndSequence);
end;

procedure TDescriber.AddEntry(Output: TFragment; Kind: Byte; const Name: AnsiString; Position: TPosition;
  Routine: TGlobalEntry);
begin
  Output.Bytes.Add8(Kind);
  Output.Bytes.AddZeroTerminated(Name);
  Output.Bytes.AddUnsignedLeb(FileOf(Position));
  Output.Bytes.AddUnsignedLeb(LineOf(Position));
  Output.AddAddress(Routine.Index, Layout.OffsetWithin(Routine, Position) * Ord(Kind = LabelEntry), PointerSize);
end;

{ Also adds each routine's rows. }
procedure TDescriber.WriteInformation(Output: TFragment; const MainPath, Directory: AnsiString);
var
  Index: Integer;
  Routine: TGlobalEntry;
  Place: TNamedPlace;
begin
  Output.Bytes.Add32(0);
  Output.Bytes.Add16(Version);
  Output.AddAddress(Sections[dsAbbreviations].Index, 0, 4);
  Output.Bytes.Add8(PointerSize);
  Output.Bytes.Add8(UnitEntry);
  Output.Bytes.AddZeroTerminated('Lathe');
  Output.Bytes.AddUnsignedLeb(LanguagePascal);
  Output.Bytes.AddZeroTerminated(MainPath);
  Output.Bytes.AddZeroTerminated(Directory);
  if Layout.Sections[skCode].Members.Count > 0 then
    Output.AddAddress(Layout.Sections[skCode].Members[0], 0, PointerSize)
  else
    Output.AddAddress(NoGlobal, 0, PointerSize);
  Output.Bytes.AddUnsignedLeb(Layout.Sections[skCode].Size);
  Output.AddAddress(Sections[dsLines].Index, 0, 4);
  for Index := 0 to Layout.Sections[skCode].Members.Count - 1 do
  begin
    Routine := Layout.Member(skCode, Index);
    if Routine.Position = NoPosition then
      Continue;
    AddEntry(Output, RoutineEntry, Routine.Name, Routine.Position, Routine);
    Output.Bytes.AddUnsignedLeb(Routine.Fragment.Size);
    for Place in Routine.Labels do
      AddEntry(Output, LabelEntry, Place.Name, Place.Position, Routine);
    Output.Bytes.Add8(0);
    AddSequence(Routine);
  end;
  Output.Bytes.Add8(0);
  Output.Bytes.Patch32(0, Output.Bytes.Count - 4);
end;

procedure TDescriber.WriteLines(Output: TFragment);
var
  Index, HeaderStart: Integer;
begin
  Output.Bytes.Add32(0);
  Output.Bytes.Add16(Version);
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
  Output.Bytes.Patch32(0, Output.Bytes.Count - 4);
end;

procedure DescribeProgram(Layout: TLayout; const MainPath, Directory: AnsiString; out Sections: TDebugSections);
var
  Describer: TDescriber;
  Part: TDebugSection;
begin
  for Part := Low(TDebugSection) to High(TDebugSection) do
  begin
    Sections[Part] := Layout.Module.Declare(gkFact, '', SectionNames[Part], NoPosition);
    Sections[Part].Fragment := TElfSection.Create(SectionNames[Part], SectionBits, 0, 1);
  end;
  Describer := TDescriber.Create;
  Describer.Layout := Layout;
  Describer.Sections := Sections;
  Describer.Rows := TFragment.Create(1);
  Describer.PointerSize := Layout.Module.Machine.PointerSize;
  Sections[dsAbbreviations].Fragment.Bytes.AddBytes(@Abbreviations, SizeOf(Abbreviations));
  Describer.WriteInformation(Sections[dsInformation].Fragment, MainPath, Directory);
  Describer.WriteLines(Sections[dsLines].Fragment);
  Describer.Rows.Free;
  Describer.Free;
  DescribeFrames(Layout, Sections[dsFrames]);
end;

end.
