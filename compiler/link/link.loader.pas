{ Writes the tables that the dynamic loader reads: symbols with their hash and versions, relocations, and the list that
  leads to them all. They are ordinary fragments whose addresses are relocations, so they are made before layout. }
unit Link.Loader;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Sorting, Base.Vectors, IR.Fragments, IR.Linkage, IR.Modules, Link.Format, Link.Libraries,
  Link.Marking;

type
  TElfSections = array of TElfSection;

  TLoaderTables = class
  private
    Module: TModule;
    Marking: TMarking;
    WordSize: Integer;
    Symbols, Versions, Patches, Directory: TElfSection;
    Names: TStrings;      { of the symbols }
    Libraries: TKeyIndex; { the names under which they are loaded }
    Ranks: TKeys;         { of the libraries }
    Needs: TKeyIndex;     { pairs of a library's index and a version's name }
    function Add(Section: TElfSection): TGlobal;
    procedure AddEntry(Tag: Int64; Anchor: TGlobal; Value: Int64);
    function HashTable: TElfSection;
    procedure AddNeeds(Table: TElfSection; Provider: Integer);
    procedure AddVersions;
    procedure AddLibraries;
    procedure AddRoutineList(Kind, Tag: Integer);
  public
    constructor Create(AModule: TModule; AMarking: TMarking);
    { Gives the symbol's number. Provider, if there is one, defines it as its symbol Index. }
    function Enter(const Symbol: TElfSymbol; Provider: TSharedLibrary; Index: Integer): Integer;
    { Has the loader patch a word of Holder. The addend is Addend bytes past Anchor, or just Addend without one. }
    procedure Patch(Holder: TGlobal; Offset: Integer; Kind: TLoaderRelocation; Symbol: Integer; Anchor: TGlobal;
      Addend: Int64);
    procedure Finish(const OwnName, RunPath: AnsiString);
  end;

{ Makes a section a live global. }
function AddLoadedSection(Module: TModule; Marking: TMarking; Section: TElfSection): TGlobal;
{ The addresses of the module's initializers or finalizers, as Kind says, by priority. An object gets a section for
  each priority, and any other product at most one. }
function RoutineLists(Module: TModule; Kind: Integer): TElfSections;

implementation

uses Base.Names, Base.Positions, Base.Text;

const
  TagNeeded = 1; TagHash = 4; TagStrings = 5; TagSymbols = 6; TagAddendRelocations = 7; TagStringsSize = 10;
  TagSymbolSize = 11; TagOwnName = 14; TagRelocations = 17; TagDebug = 21; TagInitializers = 25; TagFinalizers = 26;
  TagRunPath = 29; TagFlags = 30; TagVersions = $6FFFFFF0; TagVersionNeeds = $6FFFFFFE; TagVersionNeedCount = $6FFFFFFF;
  BindNow = 8;
  AnyVersion = 1;
  NeedSize = 16;
  DefaultPriority = 65535;

function AddLoadedSection(Module: TModule; Marking: TMarking; Section: TElfSection): TGlobal;
const
  Kinds: array[Boolean] of TGlobalKind = (gkConstant, gkVariable);
var
  Global: TGlobalEntry;
begin
  Global := Module.Declare(Kinds[Section.Flags and FlagWrite <> 0], '', Section.Name, NoPosition);
  Global.Flags := [gfGenerated];
  Global.Fragment := Section;
  Result := Global.Index;
  Marking.AddRoot(Result);
end;

function NewRoutineList(Module: TModule; Kind, Priority: Integer): TElfSection;
const
  Names: array[SectionInitializers..SectionFinalizers] of AnsiString = ('.init_array', '.fini_array');
begin
  Result := TElfSection.Create(Names[Kind], Kind, FlagAllocate or FlagWrite, Module.Machine.PointerSize);
  Result.EntrySize := Module.Machine.PointerSize;
  if (Module.Product = pdObject) and (Priority <> DefaultPriority) then
    Result.Name := Result.Name + '.' + IntegerText(Priority);
end;

function RoutineLists(Module: TModule; Kind: Integer): TElfSections;
var
  Routines: TGlobals;
  Priorities: TKeys;
  Order: TIntegers;
  Index: Integer;
begin
  if Kind = SectionInitializers then
    Routines := Module.Initializers
  else
    Routines := Module.Finalizers;
  Priorities.Clear;
  for Index := 0 to Routines.Count - 1 do
    Priorities.Add(Module.Priorities.Get(Routines[Index], DefaultPriority));
  ListIndices(Order, Routines.Count);
  SortByKey(Order, Priorities.Items);
  Result := nil;
  for Index := 0 to Order.Count - 1 do
  begin
    if (Index = 0) or (Module.Product = pdObject) and (Priorities[Order[Index]] <> Priorities[Order[Index - 1]]) then
    begin
      SetLength(Result, Length(Result) + 1);
      Result[High(Result)] := NewRoutineList(Module, Kind, Priorities[Order[Index]]);
    end;
    Result[High(Result)].AddAddress(Routines[Order[Index]], 0, Module.Machine.PointerSize);
  end;
end;

function ElfHash(const Name: AnsiString): Cardinal;
var
  Character: Char;
begin
  Result := 0;
  for Character in Name do
  begin
    Result := Cardinal(Result shl 4 + Cardinal(Ord(Character)));
    Result := (Result xor ((Result shr 24) and $F0)) and $0FFFFFFF;
  end;
end;

constructor TLoaderTables.Create(AModule: TModule; AMarking: TMarking);
begin
  inherited Create;
  Module := AModule;
  Marking := AMarking;
  WordSize := Module.Machine.PointerSize;
  Symbols := NewSymbolTable(True, WordSize);
  Names.Add('');
  Versions := TElfSection.Create('.gnu.version', SectionVersions, FlagAllocate, 2);
  Versions.Linked := Symbols;
  Versions.EntrySize := 2;
  Versions.Bytes.Add16(0);
  Patches := NewRelocationTable('.dyn', Symbols, Module.Machine.Linkage.HasAddends);
  Directory := TElfSection.Create('.dynamic', SectionDynamic, FlagAllocate or FlagWrite, WordSize);
  Directory.Linked := Symbols.Linked;
  Directory.EntrySize := 2 * WordSize;
end;

function TLoaderTables.Enter(const Symbol: TElfSymbol; Provider: TSharedLibrary; Index: Integer): Integer;
var
  Version, Number: Integer;
begin
  Result := AddSymbol(Symbols, Symbol);
  Names.Add(Symbol.Name);
  Version := AnyVersion;
  if Provider <> nil then
  begin
    Number := Libraries.Enter(Intern(Provider.LoadName));
    if Number = Ranks.Count then
      Ranks.Add(Provider.Rank);
    if Provider.VersionOf(Index) <> '' then
      Version := AnyVersion + 1 + Needs.Enter(PairKey(Number, Intern(Provider.VersionOf(Index))));
  end;
  Versions.Bytes.Add16(Version);
end;

{ Without an addend here, the loader finds it in the word itself, where layout has put it. }
procedure TLoaderTables.Patch(Holder: TGlobal; Offset: Integer; Kind: TLoaderRelocation; Symbol: Integer;
  Anchor: TGlobal; Addend: Int64);
begin
  if Module.Globals[Holder].Role = trDatum then
    Holder := Module.DeclareForThreads(trModel, Holder, 0);
  Patches.AddAddress(Holder, Offset, WordSize);
  AddRelocationInfo(Patches, Symbol, Module.Machine.Linkage.LoaderNumbers[Kind]);
  if Module.Machine.Linkage.HasAddends then
    Patches.AddAddress(Anchor, Addend, WordSize);
end;

function TLoaderTables.Add(Section: TElfSection): TGlobal;
begin
  Result := AddLoadedSection(Module, Marking, Section);
end;

procedure TLoaderTables.AddEntry(Tag: Int64; Anchor: TGlobal; Value: Int64);
begin
  Directory.Bytes.AddInteger(Tag, WordSize);
  Directory.AddAddress(Anchor, Value, WordSize);
end;

{ As many buckets as symbols, then a link for each symbol. }
function TLoaderTables.HashTable: TElfSection;
var
  Index, Bucket: Integer;
begin
  Result := TElfSection.Create('.hash', SectionHash, FlagAllocate, 4);
  Result.Linked := Symbols;
  Result.EntrySize := 4;
  Result.Bytes.Add32(Names.Count);
  Result.Bytes.Add32(Names.Count);
  Result.Bytes.AddFill(8 * Names.Count);
  for Index := 1 to Names.Count - 1 do
  begin
    Bucket := 4 * (2 + Integer(ElfHash(Names[Index])) mod Names.Count);
    Result.Bytes.Patch32(4 * (2 + Names.Count + Index), Result.Bytes.ReadInteger(Bucket, 4));
    Result.Bytes.Patch32(Bucket, Index);
  end;
end;

{ A heading for the library, then its versions. Each links to the next of its kind; the last link is zero. }
procedure TLoaderTables.AddNeeds(Table: TElfSection; Provider: Integer);
var
  Own: TIntegers;
  Index: Integer;
  Name: AnsiString;
begin
  Own.Clear;
  for Index := 0 to Needs.Count - 1 do
    if Needs.Keys[Index] shr 32 = Provider then
      Own.Add(Index);
  if Own.Count = 0 then
    Exit;
  Inc(Table.Info);
  Table.Bytes.Add16(1);
  Table.Bytes.Add16(Own.Count);
  Table.Bytes.Add32(Symbols.Linked.AddName(Spelling(Libraries.Keys[Provider])));
  Table.Bytes.Add32(NeedSize);
  if Table.Bytes.Count div NeedSize + 1 + Own.Count - Table.Info < Needs.Count then
    Table.Bytes.Add32(NeedSize * (1 + Own.Count))
  else
    Table.Bytes.Add32(0);
  for Index := 0 to Own.Count - 1 do
  begin
    Name := Spelling(Integer(Needs.Keys[Own[Index]]));
    Table.Bytes.Add32(ElfHash(Name));
    Table.Bytes.Add16(0);
    Table.Bytes.Add16(AnyVersion + 1 + Own[Index]);
    Table.Bytes.Add32(Symbols.Linked.AddName(Name));
    Table.Bytes.Add32(NeedSize * Ord(Index < Own.Count - 1));
  end;
end;

procedure TLoaderTables.AddVersions;
var
  Table: TElfSection;
  Index: Integer;
begin
  if Needs.Count = 0 then
    Exit;
  Table := TElfSection.Create('.gnu.version_r', SectionVersionNeeds, FlagAllocate, WordSize);
  Table.Linked := Symbols.Linked;
  for Index := 0 to Libraries.Count - 1 do
    AddNeeds(Table, Index);
  AddEntry(TagVersions, Add(Versions), 0);
  AddEntry(TagVersionNeeds, Add(Table), 0);
  AddEntry(TagVersionNeedCount, NoGlobal, Table.Info);
end;

procedure TLoaderTables.AddLibraries;
var
  Order: TIntegers;
  Index: Integer;
begin
  Order.Clear;
  ListIndices(Order, Libraries.Count);
  SortByKey(Order, Ranks.Items);
  for Index := 0 to Order.Count - 1 do
    AddEntry(TagNeeded, NoGlobal, Symbols.Linked.AddName(Spelling(Libraries.Keys[Order[Index]])));
end;

procedure TLoaderTables.AddRoutineList(Kind, Tag: Integer);
var
  List: TElfSection;
  Holder: TGlobal;
  Index: Integer;
begin
  for List in RoutineLists(Module, Kind) do
  begin
    Holder := Add(List);
    if Module.Product = pdLibrary then
      for Index := 0 to List.Relocations.Count - 1 do
        Patch(Holder, List.Relocations[Index].Offset, lrRelative, 0, List.Relocations[Index].Target, 0);
    AddEntry(Tag, Holder, 0);
    AddEntry(Tag + 2, NoGlobal, List.Size);
  end;
end;

procedure TLoaderTables.Finish(const OwnName, RunPath: AnsiString);
const
  RelocationTags: array[Boolean] of Integer = (TagRelocations, TagAddendRelocations);
var
  Tag: Integer;
  Loader: TElfSection;
begin
  if Module.Product = pdExecutable then
  begin
    Loader := TElfSection.Create('.interp', SectionBits, FlagAllocate, 1);
    Loader.Bytes.AddZeroTerminated(Module.Machine.Linkage.Loader);
    Add(Loader);
    AddEntry(TagDebug, NoGlobal, 0);
  end;
  AddLibraries;
  if OwnName <> '' then
    AddEntry(TagOwnName, NoGlobal, Symbols.Linked.AddName(OwnName));
  if RunPath <> '' then
    AddEntry(TagRunPath, NoGlobal, Symbols.Linked.AddName(RunPath));
  AddRoutineList(SectionInitializers, TagInitializers);
  AddRoutineList(SectionFinalizers, TagFinalizers);
  AddVersions;
  AddEntry(TagHash, Add(HashTable), 0);
  AddEntry(TagSymbols, Add(Symbols), 0);
  AddEntry(TagSymbolSize, NoGlobal, Symbols.EntrySize);
  AddEntry(TagStrings, Add(Symbols.Linked), 0);
  AddEntry(TagStringsSize, NoGlobal, Symbols.Linked.Size);
  Tag := RelocationTags[Module.Machine.Linkage.HasAddends];
  AddEntry(Tag, Add(Patches), 0);
  AddEntry(Tag + 1, NoGlobal, Patches.Size);
  AddEntry(Tag + 2, NoGlobal, Patches.EntrySize);
  AddEntry(TagFlags, NoGlobal, BindNow);
  AddEntry(0, NoGlobal, 0);
  Add(Directory);
end;

end.
