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
    OwnSymbols: TIntegerMap; { by a thread-local global, which a relocation cannot reach through its section }
    Named: specialize TMap<TElfSection>;
    Tables: specialize TMap<TElfSection>; { of relocations, by the number of their subject }
    procedure AddLoaded(Section: TElfSection; Kind: TSectionKind; Address, Size: Int64);
    procedure SplitOffNamedSections;
    function HomeOf(Global: TGlobalEntry): TElfSection;
    function AddSymbolAt(Global: TGlobalEntry; Binding: Integer): Integer;
    procedure AddOwnSymbols(Binding: Integer);
    procedure AddPublishedSymbols;
    function SymbolOf(Target: TGlobal; var Addend: Int64): Integer;
    procedure KeepRelocations(Fragment: TFragment; Home: TElfSection; Offset: Int64);
    procedure KeepAllRelocations;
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

uses Base.Names, IR.Linkage;

constructor TSectionTable.Create(ALayout: TLayout);
const
  Usual: array[1..6] of TSectionKind = (skCode, skConstants, skData, skZeros, skThreadData, skThreadZeros);
  Names: array[1..6] of AnsiString = ('.text', '.rodata', '.data', '.bss', '.tdata', '.tbss');
  Flags: array[1..6] of Integer = (FlagExecute, 0, FlagWrite, FlagWrite, FlagWrite or FlagThreadLocal,
    FlagWrite or FlagThreadLocal);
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
  for Index := 1 to High(Usual) - 2 * Ord(Layout.ThreadBlockSize = 0) do
  begin
    Kind := Usual[Index];
    AddLoaded(TElfSection.Create(Names[Index], Kinds[Kind in [skZeros, skThreadZeros]], FlagAllocate or Flags[Index],
      Layout.Sections[Kind].Alignment), Kind, Layout.Sections[Kind].Address, Layout.Sections[Kind].Size);
  end;
  if Module.Product = pdObject then
    SplitOffNamedSections;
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

procedure TSectionTable.SplitOffNamedSections;
var
  Index: Integer;
  Global: TGlobalEntry;
  Data, Section: TElfSection;
begin
  Data := Sections[SectionNumbers[skData]];
  for Index := 0 to Layout.Sections[skData].Members.Count - 1 do
  begin
    Global := Layout.Member(skData, Index);
    if Global.Section = NoName then
      Continue;
    if Named.Count = 0 then
      Data.Extent := Layout.Addresses[Global.Index] - Data.Address;
    if not Named.Find(Global.Section, Section) then
    begin
      Section := TElfSection.Create(Spelling(Global.Section), SectionBits, Data.Flags, Global.Fragment.Alignment);
      AddLoaded(Section, skData, Layout.Addresses[Global.Index], 0);
      Named.Put(Global.Section, Section);
    end;
    Section.Extent := Layout.Addresses[Global.Index] + Global.Fragment.Size - Section.Address;
  end;
end;

function TSectionTable.HomeOf(Global: TGlobalEntry): TElfSection;
begin
  if Global.Fragment is TElfSection then
    Result := TElfSection(Global.Fragment)
  else if not Named.Find(Global.Section, Result) then
    Result := Sections[SectionNumbers[SectionOf(Global)]];
end;

function TSectionTable.AddSymbolAt(Global: TGlobalEntry; Binding: Integer): Integer;
var
  Symbol: TElfSymbol;
  Place: TNamedPlace;
  Start: Int64;
  Home: TElfSection;
begin
  Symbol := SymbolFor(Module, Global);
  Start := 0;
  Home := HomeOf(Unaliased(Module, Global.Index, Start));
  Start := Layout.AddressOf(Global.Index);
  if Module.Product = pdObject then
  begin
    Symbol.Section := Home.Number;
    Dec(Start, Home.Address);
  end
  else if Symbol.Kind = SymbolThreadLocal then
    Dec(Start, Layout.Sections[skThreadData].Address);
  Symbol.Binding := Binding;
  Symbol.Anchor := NoGlobal;
  Symbol.Value := Start;
  Result := AddSymbol(Symbols, Symbol);
  if Global.Role = trDatum then
    OwnSymbols.Put(Global.Index, Result);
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
  if Global.Role > trDatum then
    Global := Module.Globals[Global.Meaning.Target];
  while Global.IsAlias and not (gfExported in Global.Flags) do
  begin
    Inc(Addend, Global.Meaning.Addend);
    Global := Module.Globals[Global.Meaning.Target];
  end;
  if OwnSymbols.Find(Global.Index, Result) then
    Exit;
  if Global.Kind <> gkExternal then
  begin
    Inc(Addend, Layout.AddressOf(Global.Index) - HomeOf(Global).Address);
    Exit(HomeOf(Global).Number);
  end;
  if Externals.Find(Intern(Global.Name), Result) then
    Exit;
  Symbol := Default(TElfSymbol);
  Symbol.Name := Global.Name;
  Symbol.Kind := SymbolThreadLocal * Ord(Global.Role = trDatum);
  Symbol.Binding := BindGlobal + Ord(gfWeak in Global.Flags);
  Result := AddSymbol(Symbols, Symbol);
  Externals.Put(Intern(Global.Name), Result);
end;

{ The fragment lies at Offset in Home. }
procedure TSectionTable.KeepRelocations(Fragment: TFragment; Home: TElfSection; Offset: Int64);
var
  Index, Symbol, Number: Integer;
  Table: TElfSection;
  Relocation: TRelocation;
begin
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    Number := Module.Machine.Linkage.NumberOf(Relocation.Kind, Module.Globals[Relocation.Target].Role,
      Fragment.Bytes.ReadInteger(Relocation.Offset, 4 * Ord(Relocation.Kind <> rkReference)));
    if (Number = 0) or not Layout.Marking.Counts(Relocation) then
      Continue;
    if not Tables.Find(Home.Number, Table) then
    begin
      Table := NewRelocationTable(Home.Name, Symbols, True);
      Table.Info := Home.Number;
      Add(Table);
      Tables.Put(Home.Number, Table);
    end;
    Symbol := SymbolOf(Relocation.Target, Relocation.Addend);
    Table.Bytes.AddInteger(Offset + Relocation.Offset, WordSize);
    AddRelocationInfo(Table, Symbol, Number);
    Table.Bytes.AddInteger(Relocation.Addend, WordSize);
  end;
end;

procedure TSectionTable.KeepAllRelocations;
var
  Kind: TSectionKind;
  Index: Integer;
  Global: TGlobalEntry;
begin
  for Index := 1 to Sections.Count - 1 do
    KeepRelocations(Sections[Index], Sections[Index], 0);
  for Kind := Low(TSectionKind) to High(TSectionKind) do
    if SectionNumbers[Kind] <> 0 then
      for Index := 0 to Layout.Sections[Kind].Members.Count - 1 do
      begin
        Global := Layout.Member(Kind, Index);
        KeepRelocations(Global.Fragment, HomeOf(Global), Layout.Addresses[Global.Index] - HomeOf(Global).Address);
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
    KeepAllRelocations;
  Names := TElfSection.Create('.shstrtab', SectionStrings, 0, 1);
  Add(Names);
  NameOffsets.Clear;
  for Index := 0 to Sections.Count - 1 do
    NameOffsets.Add(Names.AddName(Sections[Index].Name));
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
