{ The parts of an ELF file that only tools read: the table of sections, and the symbols.

  An object file also keeps its relocations here. Each refers to a section, or to a name if the linker that reads it is
  to look that up. }
unit Link.Sections;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Maps, Base.Vectors, IR.Fragments, IR.Modules, Link.Format, Link.Layout;

type
  TElfSections = specialize TVector<TElfSection>;

  TSectionTable = class
  private
    Layout: TLayout;
    Module: TModule;
    WordSize: Integer;
    Sections: TElfSections; { by number }
    Symbols: TElfSection;
    Externals: TIntegerMap; { by name: the symbol }
    procedure AddLoaded(Section: TElfSection; Kind: TSectionKind; Address, Size: Int64);
    function HomeOf(Global: TGlobalEntry): TElfSection;
    function AddSymbolAt(Global: TGlobalEntry; Binding: Integer): Integer;
    procedure AddOwnSymbols(Binding: Integer);
    procedure AddPublishedSymbols;
    function SymbolOf(Target: TGlobal; var Addend: Int64): Integer;
    procedure KeepRelocations(var Image: TByteBuffer; Fragment: TFragment; Home: TElfSection; Offset: Int64;
      var Table: TElfSection);
    procedure KeepAllRelocations(var Image: TByteBuffer);
    procedure WriteHeader(var Image: TByteBuffer; Section: TElfSection; Name: Integer);
  public
    { Starts with the sections that are loaded. }
    constructor Create(ALayout: TLayout);
    procedure Add(Section: TElfSection);
    { An object always needs this, after all its other sections. }
    procedure AddSymbols;
    { Appends the sections that are not loaded, then the table, and points the file's header to that. }
    procedure Write(var Image: TByteBuffer);
  end;

implementation

uses Base.Names;

constructor TSectionTable.Create(ALayout: TLayout);
const
  Names: array[TSectionKind] of AnsiString = ('.text', '', '.rodata', '', '.data', '.bss');
  Flags: array[TSectionKind] of Integer = (FlagExecute, 0, 0, 0, FlagWrite, FlagWrite);
  Kinds: array[Boolean] of Integer = (SectionBits, SectionZeros);
var
  Kind: TSectionKind;
  Index: Integer;
  Global: TGlobalEntry;
begin
  inherited Create;
  Layout := ALayout;
  Module := Layout.Module;
  WordSize := Module.Machine.PointerSize;
  Add(TElfSection.Create('', 0, 0, 0));
  for Kind := Low(TSectionKind) to High(TSectionKind) do
    if SectionNumbers[Kind] <> 0 then
      AddLoaded(TElfSection.Create(Names[Kind], Kinds[Kind = skZeros], FlagAllocate or Flags[Kind],
        Layout.Sections[Kind].Alignment), Kind, Layout.Sections[Kind].Address, Layout.Sections[Kind].Size);
  for Kind := Low(TSectionKind) to High(TSectionKind) do
    if SectionNumbers[Kind] = 0 then
      for Index := 0 to Layout.Sections[Kind].Members.Count - 1 do
      begin
        Global := Layout.Member(Kind, Index);
        AddLoaded(TElfSection(Global.Fragment), Kind, Layout.Addresses[Global.Index], Global.Fragment.Size);
      end;
end;

procedure TSectionTable.Add(Section: TElfSection);
begin
  Section.Number := Sections.Add(Section);
end;

procedure TSectionTable.AddLoaded(Section: TElfSection; Kind: TSectionKind; Address, Size: Int64);
begin
  Section.Address := Address;
  Section.Offset := Address - Layout.Sections[Kind].Address + Layout.Sections[Kind].Offset;
  Section.Extent := Size;
  Add(Section);
end;

function TSectionTable.HomeOf(Global: TGlobalEntry): TElfSection;
begin
  if Global.Fragment is TElfSection then
    Result := TElfSection(Global.Fragment)
  else
    Result := Sections[SectionNumbers[SectionOf(Global)]];
end;

function TSectionTable.AddSymbolAt(Global: TGlobalEntry; Binding: Integer): Integer;
var
  Symbol: TElfSymbol;
  Place: TNamedPlace;
  Start: Int64;
begin
  Symbol := SymbolFor(Module, Global);
  Start := Layout.AddressOf(Global.Index) - Sections[Symbol.Section].Address * Ord(Module.Product = pdObject);
  Symbol.Binding := Binding;
  Symbol.Anchor := NoGlobal;
  Symbol.Value := Start;
  Result := AddSymbol(Symbols, Symbol);
  for Place in Global.Labels do
  begin
    Symbol.Name := Global.QualifiedName + '.' + Place.Name;
    Symbol.Kind := SymbolPlace;
    Symbol.Value := Start + Layout.OffsetWithin(Global, Place.Position);
    Symbol.Size := 0;
    AddSymbol(Symbols, Symbol);
  end;
end;

procedure TSectionTable.AddOwnSymbols(Binding: Integer);
var
  Index: Integer;
  Global: TGlobalEntry;
begin
  for Index := NoGlobal + 1 to Layout.Addresses.Count - 1 do
  begin
    Global := Module.Globals[Index];
    if (Layout.Addresses[Index] <> 0) and ((Global.Kind = gkRoutine) or not (gfGenerated in Global.Flags)) then
      AddSymbolAt(Global, Binding);
  end;
end;

procedure TSectionTable.AddPublishedSymbols;
var
  Index: Integer;
  Global: TGlobalEntry;
begin
  for Index := 0 to Module.Symbols.Count - 1 do
  begin
    Global := Module.Globals[Module.Symbols.Values[Index]];
    if (Layout.AddressOf(Global.Meaning.Target) <> 0)
      and ((Module.Product <> pdObject) or (gfExported in Global.Flags)) then
      Externals.Put(Intern(Global.Name), AddSymbolAt(Global, BindGlobal + Ord(gfWeak in Global.Flags)));
  end;
end;

{ In an object, symbol N stands for section N, and the program's own names must not clash with those of others. }
procedure TSectionTable.AddSymbols;
var
  Symbol: TElfSymbol;
  Index: Integer;
begin
  Symbols := NewSymbolTable(False, WordSize);
  Symbol := Default(TElfSymbol);
  Symbol.Kind := SymbolSection;
  if Module.Product = pdObject then
    for Index := 1 to Sections.Count - 1 do
    begin
      Symbol.Section := Index;
      AddSymbol(Symbols, Symbol);
    end;
  AddOwnSymbols(BindGlobal * Ord(Module.Product <> pdObject));
  AddPublishedSymbols;
  Add(Symbols);
  Add(Symbols.Linked);
end;

function TSectionTable.SymbolOf(Target: TGlobal; var Addend: Int64): Integer;
var
  Global: TGlobalEntry;
  Symbol: TElfSymbol;
begin
  Global := Module.Globals[Target];
  while Global.IsAlias and not (gfExported in Global.Flags) do
  begin
    Inc(Addend, Global.Meaning.Addend);
    Global := Module.Globals[Global.Meaning.Target];
  end;
  if Global.Kind <> gkExternal then
  begin
    Inc(Addend, Layout.AddressOf(Global.Index) - HomeOf(Global).Address);
    Exit(HomeOf(Global).Number);
  end;
  if Externals.Find(Intern(Global.Name), Result) then
    Exit;
  Symbol := Default(TElfSymbol);
  Symbol.Name := Global.Name;
  Symbol.Binding := BindGlobal + Ord(gfWeak in Global.Flags);
  Result := AddSymbol(Symbols, Symbol);
  Externals.Put(Intern(Global.Name), Result);
end;

{ The fragment lies at Offset in Home. Table is made when it is first needed. }
procedure TSectionTable.KeepRelocations(var Image: TByteBuffer; Fragment: TFragment; Home: TElfSection; Offset: Int64;
  var Table: TElfSection);
var
  Index, Symbol: Integer;
  Relocation: TRelocation;
begin
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    if (Relocation.Kind = rkReference) or not Layout.Marking.Counts(Relocation) then
      Continue;
    if Table = nil then
    begin
      Table := NewRelocationTable(Home.Name, Symbols, Module.Machine.Linkage.HasAddends);
      Table.Info := Home.Number;
      Add(Table);
    end;
    Symbol := SymbolOf(Relocation.Target, Relocation.Addend);
    Table.Bytes.AddInteger(Offset + Relocation.Offset, WordSize);
    AddRelocationInfo(Table, Symbol, Module.Machine.Linkage.NumberOf(Relocation.Kind));
    if Module.Machine.Linkage.HasAddends then
      Table.Bytes.AddInteger(Relocation.Addend, WordSize)
    else if Home.Flags and FlagAllocate <> 0 then
      Image.Patch32(Home.Offset + Offset + Relocation.Offset, Relocation.Addend)
    else
      Home.Bytes.Patch32(Relocation.Offset, Relocation.Addend);
  end;
end;

procedure TSectionTable.KeepAllRelocations(var Image: TByteBuffer);
var
  Kind: TSectionKind;
  Index: Integer;
  Global: TGlobalEntry;
  Table: TElfSection;
begin
  for Index := 1 to Sections.Count - 1 do
  begin
    Table := nil;
    KeepRelocations(Image, Sections[Index], Sections[Index], 0, Table);
  end;
  for Kind := Low(TSectionKind) to High(TSectionKind) do
  begin
    Table := nil;
    if SectionNumbers[Kind] <> 0 then
      for Index := 0 to Layout.Sections[Kind].Members.Count - 1 do
      begin
        Global := Layout.Member(Kind, Index);
        KeepRelocations(Image, Global.Fragment, Sections[SectionNumbers[Kind]],
          Layout.Addresses[Global.Index] - Layout.Sections[Kind].Address, Table);
      end;
  end;
end;

procedure TSectionTable.WriteHeader(var Image: TByteBuffer; Section: TElfSection; Name: Integer);
begin
  Image.Add32(Name);
  Image.Add32(Section.Kind);
  Image.AddInteger(Section.Flags, WordSize);
  Image.AddInteger(Section.Address * Ord(Module.Product <> pdObject), WordSize);
  Image.AddInteger(Section.Offset, WordSize);
  Image.AddInteger(Section.Extent, WordSize);
  if Section.Linked = nil then
    Image.Add32(0)
  else
    Image.Add32(Section.Linked.Number);
  Image.Add32(Section.Info);
  Image.AddInteger(Section.Alignment, WordSize);
  Image.AddInteger(Section.EntrySize, WordSize);
end;

procedure TSectionTable.Write(var Image: TByteBuffer);
var
  Names, Section: TElfSection;
  NameOffsets: TIntegers;
  Index: Integer;
begin
  if Module.Product = pdObject then
    KeepAllRelocations(Image);
  Names := TElfSection.Create('.shstrtab', SectionStrings, 0, 1);
  Add(Names);
  NameOffsets.Clear;
  for Index := 0 to Sections.Count - 1 do
    NameOffsets.Add(Names.AddName(Sections[Index].Name));
  Image.AddFill(Layout.Sections[skData].Offset - Image.Count);
  for Index := 1 to Sections.Count - 1 do
  begin
    Section := Sections[Index];
    if Section.Flags and FlagAllocate <> 0 then
      Continue;
    Image.Align(Section.Alignment);
    Section.Offset := Image.Count;
    Section.Extent := Section.Size;
    Image.AddBuffer(Section.Bytes);
    if Module.Product <> pdObject then
      Layout.Patch(Image, Section, Section.Offset, 0);
  end;
  Image.Align(WordSize);
  Image.PatchInteger(24 + 2 * WordSize, Image.Count, WordSize);
  Image.Patch16(FileHeaderSize(WordSize) - 6, SectionHeaderSize(WordSize));
  Image.Patch16(FileHeaderSize(WordSize) - 4, Sections.Count);
  Image.Patch16(FileHeaderSize(WordSize) - 2, Names.Number);
  for Index := 0 to Sections.Count - 1 do
    WriteHeader(Image, Sections[Index], NameOffsets[Index]);
end;

end.
