{ Writes a laid-out program as a static ELF executable, of either width.

  The kernel reads only the program headers, so that is all a plain executable has: code, constants and variables in
  three segments, none both writable and executable, and a request for a stack that is not executable either. Debugging
  appends section headers, symbols and DWARF, and changes none of the loaded code or data. }
unit Link.Elf;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, IR.Fragments, IR.Machines, Link.Dwarf, Link.Layout;

type
  TElfWriter = class
  private
    Layout: TLayout;
    WordSize: Integer;
    SectionTableField: Integer; { where the file header says where the section headers are }
    SectionHeaders, SectionNames, Symbols, SymbolNames: TByteBuffer;
    SectionCount: Integer;
    Debug: TDebugSections;
    procedure WriteFileHeader(Entry: Int64);
    procedure WriteSegment(Kind, Access: Integer; Offset, Address, FileSize, MemorySize: Int64);
    procedure WriteSegments;
    procedure AddSectionHeader(const Name: AnsiString; Kind, Flags: Integer; const Section: TSection);
    procedure AppendSection(const Name: AnsiString; Kind: Integer; var Contents: TByteBuffer);
    procedure AddSymbol(const Name: AnsiString; Kind, Section: Integer; Address, Size: Int64);
    procedure AddSymbols(Kind: TSectionKind);
  public
    Image: TByteBuffer;
    { Writes the executable into Image. }
    constructor Create(ALayout: TLayout; Entry: TGlobal);
    procedure AppendDebugging(const MainPath, Directory: AnsiString);
  end;

{ The room that layout must leave at the start of the file. }
function ElfHeaderSize(const Machine: TMachine): Integer;

implementation

uses IR.Modules;

const
  SegmentCount = 4;
  SegmentLoad = 1; SegmentStack = $6474E551;
  MayExecute = 1; MayWrite = 2; MayRead = 4;

  SectionBits = 1; SectionSymbols = 2; SectionStrings = 3; SectionZeros = 8;
  FlagWrite = 1; FlagAllocate = 2; FlagExecute = 4;
  LoadedNames: array[TSectionKind] of AnsiString = ('.text', '.rodata', '.data', '.bss');
  LoadedKinds: array[TSectionKind] of Integer = (SectionBits, SectionBits, SectionBits, SectionZeros);
  LoadedFlags: array[TSectionKind] of Integer =
    (FlagAllocate or FlagExecute, FlagAllocate, FlagAllocate or FlagWrite, FlagAllocate or FlagWrite);

  SymbolPlace = $10; SymbolObject = $11; SymbolFunction = $12; { all global }

function FileHeaderSize(WordSize: Integer): Integer;
begin
  Result := 40 + 3 * WordSize;
end;

function SegmentHeaderSize(WordSize: Integer): Integer;
begin
  Result := 8 + 6 * WordSize;
end;

function ElfHeaderSize(const Machine: TMachine): Integer;
begin
  Result := FileHeaderSize(Machine.PointerSize) + SegmentCount * SegmentHeaderSize(Machine.PointerSize);
end;

constructor TElfWriter.Create(ALayout: TLayout; Entry: TGlobal);
begin
  inherited Create;
  Layout := ALayout;
  WordSize := Layout.Module.Machine.PointerSize;
  WriteFileHeader(Layout.Addresses[Entry]);
  WriteSegments;
  Layout.Write(Image);
end;

procedure TElfWriter.WriteFileHeader(Entry: Int64);
const
  LittleEndian = 1; CurrentVersion = 1; Executable = 2;
begin
  Image.AddText(#127'ELF');
  Image.Add8(WordSize div 4);
  Image.Add8(LittleEndian);
  Image.Add8(CurrentVersion);
  Image.Align(16);
  Image.Add16(Executable);
  Image.Add16(Layout.Module.Machine.ElfMachine);
  Image.Add32(CurrentVersion);
  Image.AddInteger(Entry, WordSize);
  Image.AddInteger(FileHeaderSize(WordSize), WordSize);
  SectionTableField := Image.Count;
  Image.AddInteger(0, WordSize);
  Image.Add32(Layout.Module.Machine.ElfFlags);
  Image.Add16(FileHeaderSize(WordSize));
  Image.Add16(SegmentHeaderSize(WordSize));
  Image.Add16(SegmentCount);
  Image.AddFill(6); { the size and count of section headers, and which section names them }
end;

{ An empty segment becomes a header that loaders skip. }
procedure TElfWriter.WriteSegment(Kind, Access: Integer; Offset, Address, FileSize, MemorySize: Int64);
begin
  if (Kind = SegmentLoad) and (MemorySize = 0) then
  begin
    Image.AddFill(SegmentHeaderSize(WordSize));
    Exit;
  end;
  Image.Add32(Kind);
  if WordSize = 8 then
    Image.Add32(Access);
  Image.AddInteger(Offset, WordSize);
  Image.AddInteger(Address, WordSize);
  Image.AddInteger(Address, WordSize);
  Image.AddInteger(FileSize, WordSize);
  Image.AddInteger(MemorySize, WordSize);
  if WordSize = 4 then
    Image.Add32(Access);
  Image.AddInteger(PageSize * Ord(Kind = SegmentLoad), WordSize);
end;

procedure TElfWriter.WriteSegments;
var
  Code, Constants, Data, Zeros: TSection;
begin
  Code := Layout.Sections[skCode];
  Constants := Layout.Sections[skConstants];
  Data := Layout.Sections[skData];
  Zeros := Layout.Sections[skZeros];
  WriteSegment(SegmentLoad, MayRead or MayExecute, 0, ImageBase, Code.Offset + Code.Size, Code.Offset + Code.Size);
  WriteSegment(SegmentLoad, MayRead, Constants.Offset, Constants.Address, Constants.Size, Constants.Size);
  WriteSegment(SegmentLoad, MayRead or MayWrite, Data.Offset, Data.Address, Data.Size,
    Zeros.Address + Zeros.Size - Data.Address);
  WriteSegment(SegmentStack, MayRead or MayWrite, 0, 0, 0, 0);
end;

{ A symbol table's names must be the next section. }
procedure TElfWriter.AddSectionHeader(const Name: AnsiString; Kind, Flags: Integer; const Section: TSection);
var
  IsSymbols: Integer;
begin
  IsSymbols := Ord(Kind = SectionSymbols);
  SectionHeaders.Add32(SectionNames.Count);
  SectionNames.AddZeroTerminated(Name);
  Inc(SectionCount);
  SectionHeaders.Add32(Kind);
  SectionHeaders.AddInteger(Flags, WordSize);
  SectionHeaders.AddInteger(Section.Address, WordSize);
  SectionHeaders.AddInteger(Section.Offset, WordSize);
  SectionHeaders.AddInteger(Section.Size, WordSize);
  SectionHeaders.Add32(IsSymbols * SectionCount);
  SectionHeaders.Add32(IsSymbols); { the first global symbol }
  SectionHeaders.AddInteger(Section.Alignment, WordSize);
  SectionHeaders.AddInteger(IsSymbols * (8 + 2 * WordSize), WordSize);
end;

procedure TElfWriter.AppendSection(const Name: AnsiString; Kind: Integer; var Contents: TByteBuffer);
var
  Section: TSection;
begin
  Image.Align(WordSize);
  Section.Address := 0;
  Section.Offset := Image.Count;
  Section.Size := Contents.Count;
  Section.Alignment := WordSize;
  if @Contents = @SectionNames then { it is about to hold its own name too }
    Inc(Section.Size, Length(Name) + 1);
  AddSectionHeader(Name, Kind, 0, Section);
  Image.AddBuffer(Contents);
end;

procedure TElfWriter.AddSymbol(const Name: AnsiString; Kind, Section: Integer; Address, Size: Int64);
begin
  Symbols.Add32(SymbolNames.Count);
  SymbolNames.AddZeroTerminated(Name);
  if WordSize = 4 then
  begin
    Symbols.Add32(Address);
    Symbols.Add32(Size);
  end;
  Symbols.Add16(Kind);
  Symbols.Add16(Section);
  if WordSize = 8 then
  begin
    Symbols.Add64(Address);
    Symbols.Add64(Size);
  end;
end;

{ The section's header must be the next. }
procedure TElfWriter.AddSymbols(Kind: TSectionKind);
const
  SymbolKinds: array[Boolean] of Integer = (SymbolObject, SymbolFunction);
var
  Index: Integer;
  Global: TGlobalEntry;
  Place: TNamedPlace;
begin
  for Index := NoGlobal + 1 to Layout.Addresses.Count - 1 do
  begin
    Global := Layout.Module.Globals[Index];
    if (Layout.Addresses[Index] = 0) or (SectionOf(Global) <> Kind) then
      Continue;
    if (Kind = skCode) or not (gfGenerated in Global.Flags) then
      AddSymbol(Global.QualifiedName, SymbolKinds[Kind = skCode], SectionCount, Layout.Addresses[Index],
        Global.Fragment.Size);
    for Place in Global.Labels do
      AddSymbol(Global.QualifiedName + '.' + Place.Name, SymbolPlace, SectionCount,
        Layout.AddressWithin(Global, Place.Position), 0);
  end;
end;

procedure TElfWriter.AppendDebugging(const MainPath, Directory: AnsiString);
var
  Kind: TSectionKind;
  Part: TDebugSection;
  HeaderSize: Integer;
begin
  HeaderSize := 16 + 6 * WordSize;
  SectionHeaders.AddFill(HeaderSize);
  SectionNames.Add8(0);
  SectionCount := 1;
  AddSymbol('', 0, 0, 0, 0);
  for Kind := Low(TSectionKind) to High(TSectionKind) do
  begin
    AddSymbols(Kind);
    AddSectionHeader(LoadedNames[Kind], LoadedKinds[Kind], LoadedFlags[Kind], Layout.Sections[Kind]);
  end;
  DescribeProgram(Layout, MainPath, Directory, Debug);
  for Part := Low(TDebugSection) to High(TDebugSection) do
    AppendSection(DebugSectionNames[Part], SectionBits, Debug[Part]);
  AppendSection('.symtab', SectionSymbols, Symbols);
  AppendSection('.strtab', SectionStrings, SymbolNames);
  AppendSection('.shstrtab', SectionStrings, SectionNames);
  Image.Align(WordSize);
  Image.PatchInteger(SectionTableField, Image.Count, WordSize);
  Image.Patch16(FileHeaderSize(WordSize) - 6, HeaderSize);
  Image.Patch16(FileHeaderSize(WordSize) - 4, SectionCount);
  Image.Patch16(FileHeaderSize(WordSize) - 2, SectionCount - 1);
  Image.AddBuffer(SectionHeaders);
end;

end.
