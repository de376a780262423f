{ Writes a laid-out module as an ELF file of either width: an executable, a shared library or an object.

  The kernel reads only the program headers, so that is all a plain executable has: code, constants and variables in
  three segments, none both writable and executable, and a request for a stack that is not executable either. Debugging
  appends section headers, symbols and DWARF, and changes none of the loaded code or data. }
unit Link.Elf;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, IR.Fragments, IR.Modules, Link.Layout;

type
  TElfWriter = class
  private
    Layout: TLayout;
    Module: TModule;
    WordSize: Integer;
    IsDynamic: Boolean;
    procedure WriteFileHeader(Entry: Int64);
    procedure WriteSegment(Kind, Access: Integer; Offset, Address, FileSize, MemorySize: Int64);
    procedure WriteLoad(Access: Integer; First, LastInFile, Last: TSectionKind);
    procedure WriteTableSegment(Kind, Access: Integer; Among: TSectionKind; const Name: AnsiString);
    procedure WriteSegments;
  public
    Image: TByteBuffer;
    { Writes what is loaded into Image. Entry may be NoGlobal. }
    constructor Create(ALayout: TLayout; Entry: TGlobal; AIsDynamic: Boolean);
    { Appends what tools need of this product. The sources' paths are relative to Directory. }
    procedure AppendSections(const Directory: AnsiString);
  end;

{ The room that layout must leave at the start of the file. }
function ElfHeaderSize(Module: TModule; IsDynamic: Boolean): Integer;

implementation

uses Link.Dwarf, Link.DwarfEntries, Link.DwarfFrames, Link.Format, Link.Sections;

const
  SegmentLoad = 1; SegmentDynamic = 2; SegmentLoader = 3; SegmentThreads = 7;
  SegmentFrames = $6474E550; SegmentStack = $6474E551;
  MayExecute = 1; MayWrite = 2; MayRead = 4;

function SegmentCount(Module: TModule; IsDynamic: Boolean): Integer;
begin
  Result := (4 + 3 * Ord(IsDynamic) + Ord(Module.Product = pdLibrary)) * Ord(Module.Product <> pdObject);
end;

function ElfHeaderSize(Module: TModule; IsDynamic: Boolean): Integer;
begin
  Result := FileHeaderSize(Module.Machine.PointerSize)
    + SegmentCount(Module, IsDynamic) * SegmentHeaderSize(Module.Machine.PointerSize);
end;

constructor TElfWriter.Create(ALayout: TLayout; Entry: TGlobal; AIsDynamic: Boolean);
begin
  inherited Create;
  Layout := ALayout;
  Module := Layout.Module;
  WordSize := Module.Machine.PointerSize;
  IsDynamic := AIsDynamic;
  WriteFileHeader(Layout.Addresses[Entry]);
  if Module.Product <> pdObject then
    WriteSegments;
  Layout.Write(Image);
end;

procedure TElfWriter.WriteFileHeader(Entry: Int64);
const
  LittleEndian = 1; CurrentVersion = 1;
  Kinds: array[TProduct] of Integer = (FileExecutable, FileShared, FileObject);
begin
  Image.AddText(ElfMagic);
  Image.Add8(WordSize div 4);
  Image.Add8(LittleEndian);
  Image.Add8(CurrentVersion);
  Image.Align(16);
  Image.Add16(Kinds[Module.Product]);
  Image.Add16(Module.Machine.ElfMachine);
  Image.Add32(CurrentVersion);
  Image.AddInteger(Entry, WordSize);
  Image.AddInteger(FileHeaderSize(WordSize) * Ord(Module.Product <> pdObject), WordSize);
  Image.AddInteger(0, WordSize); { where the section headers are }
  Image.Add32(Module.Machine.ElfFlags);
  Image.Add16(FileHeaderSize(WordSize));
  Image.Add16(SegmentHeaderSize(WordSize));
  Image.Add16(SegmentCount(Module, IsDynamic));
  Image.AddFill(6); { their size and count, and which section names them }
end;

{ An empty segment becomes a header that loaders skip. }
procedure TElfWriter.WriteSegment(Kind, Access: Integer; Offset, Address, FileSize, MemorySize: Int64);
begin
  if (Kind <> SegmentStack) and (MemorySize = 0) then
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
  Image.AddInteger(PageSize * Ord(Kind = SegmentLoad)
    + Layout.Sections[skThreadData].Alignment * Ord(Kind = SegmentThreads), WordSize);
end;

{ The code's segment starts with the headers. }
procedure TElfWriter.WriteLoad(Access: Integer; First, LastInFile, Last: TSectionKind);
var
  Offset, Address: Int64;
begin
  Offset := Layout.Sections[First].Offset * Ord(First <> skCode);
  Address := Layout.Sections[First].Address - Layout.Sections[First].Offset + Offset;
  WriteSegment(SegmentLoad, Access, Offset, Address,
    Layout.Sections[LastInFile].Address + Layout.Sections[LastInFile].Size - Address,
    Layout.Sections[Last].Address + Layout.Sections[Last].Size - Address);
end;

procedure TElfWriter.WriteTableSegment(Kind, Access: Integer; Among: TSectionKind; const Name: AnsiString);
var
  Index: Integer;
  Address, Size: Int64;
begin
  Address := 0;
  Size := 0;
  for Index := 0 to Layout.Sections[Among].Members.Count - 1 do
    if Layout.Member(Among, Index).Name = Name then
    begin
      Address := Layout.Addresses[Layout.Sections[Among].Members[Index]];
      Size := Layout.Member(Among, Index).Fragment.Size;
    end;
  WriteSegment(Kind, Access, Address - Layout.Sections[Among].Address + Layout.Sections[Among].Offset, Address,
    Size, Size);
end;

procedure TElfWriter.WriteSegments;
begin
  if IsDynamic then
    WriteTableSegment(SegmentLoader, MayRead, skTables, '.interp');
  WriteLoad(MayRead or MayExecute, skCode, skCode, skCode);
  WriteLoad(MayRead, skTables, skConstants, skConstants);
  WriteLoad(MayRead or MayWrite, skLists, skData, skZeros);
  if IsDynamic then
    WriteTableSegment(SegmentDynamic, MayRead or MayWrite, skLists, '.dynamic');
  if Module.Product = pdLibrary then
    WriteTableSegment(SegmentFrames, MayRead, skTables, FrameIndexName);
  if IsDynamic then
    WriteSegment(SegmentThreads, MayRead, Layout.Sections[skThreadData].Offset, Layout.Sections[skThreadData].Address,
      Layout.Sections[skThreadData].Size, Layout.ThreadBlockSize);
  WriteSegment(SegmentStack, MayRead or MayWrite, 0, 0, 0, 0);
end;

procedure TElfWriter.AppendSections(const Directory: AnsiString);
var
  Table: TSectionTable;
  Debug: TDebugSections;
  Part: TGlobalEntry;
begin
  if not Module.IsDescribed and not IsDynamic and (Module.Product = pdExecutable) then
    Exit;
  Table := TSectionTable.Create(Layout);
  if Module.IsDescribed then
  begin
    DescribeProgram(Layout, Directory, Debug);
    for Part in Debug do
      if Part.Fragment.Size > 0 then
        Table.Add(TElfSection(Part.Fragment));
  end;
  if Module.Product = pdObject then { its absence would ask for an executable stack }
    Table.Add(TElfSection.Create('.note.GNU-stack', SectionBits, 0, 1));
  if Module.IsDescribed or (Module.Product = pdObject) then
    Table.AddSymbols;
  Table.Write(Image);
  Table.Free;
end;

end.
