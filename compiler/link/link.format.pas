{ ELF's numbers and records, for either width, as both the readers and the writers need them. }
unit Link.Format;

{$mode objfpc}{$H+}

interface

uses IR.Fragments;

const
  ElfMagic = #127'ELF';
  FileObject = 1; FileExecutable = 2; FileShared = 3;

  SectionBits = 1; SectionSymbols = 2; SectionStrings = 3; SectionAddendRelocations = 4; SectionHash = 5;
  SectionDynamic = 6; SectionZeros = 8; SectionRelocations = 9; SectionDynamicSymbols = 11; SectionInitializers = 14;
  SectionFinalizers = 15; SectionVersionNames = $6FFFFFFD; SectionVersionNeeds = $6FFFFFFE; SectionVersions = $6FFFFFFF;
  FlagWrite = 1; FlagAllocate = 2; FlagExecute = 4; FlagGroup = $200; FlagThreadLocal = $400;

  BindLocal = 0; BindGlobal = 1; BindWeak = 2;
  SymbolPlace = 0; SymbolObject = 1; SymbolFunction = 2; SymbolSection = 3; SymbolThreadLocal = 6; SymbolChooser = 10;
  InNoSection = 0; InCommon = $FFF2;

type
  { A section that the linker writes itself. Loaded ones are globals too, and get their place like any other. }
  TElfSection = class(TFragment)
  public
    Name: AnsiString;
    Kind, Flags, Info, EntrySize: Integer;
    Linked: TElfSection;
    { Known once the file is laid out. }
    Number: Integer;
    Address, Offset, Extent: Int64;
    constructor Create(const AName: AnsiString; AKind, AFlags, AnAlignment: Integer);
    { For a table of strings: gives the offset. }
    function AddName(const Text: AnsiString): Integer;
  end;

  { Its value is Value bytes past Anchor, or just Value without one. }
  TElfSymbol = record
    Name: AnsiString;
    Binding, Kind, Section: Integer;
    IsHidden: Boolean;
    Anchor: TGlobal;
    Value, Size: Int64;
  end;

function FileHeaderSize(WordSize: Integer): Integer;
function SegmentHeaderSize(WordSize: Integer): Integer;
function SectionHeaderSize(WordSize: Integer): Integer;
function SymbolSize(WordSize: Integer): Integer;

{ With its empty first symbol, and with Linked for the names. }
function NewSymbolTable(IsDynamic: Boolean; WordSize: Integer): TElfSection;
{ Gives its index. The local symbols must come first. }
function AddSymbol(Table: TElfSection; const Symbol: TElfSymbol): Integer;

function NewRelocationTable(const Subject: AnsiString; Symbols: TElfSection; HasAddends: Boolean): TElfSection;
{ The word that says which symbol and which kind of relocation. }
procedure AddRelocationInfo(Table: TElfSection; Symbol, Number: Integer);

implementation

constructor TElfSection.Create(const AName: AnsiString; AKind, AFlags, AnAlignment: Integer);
begin
  inherited Create(AnAlignment);
  Name := AName;
  Kind := AKind;
  Flags := AFlags;
  if Kind = SectionStrings then
    Bytes.Add8(0);
end;

function TElfSection.AddName(const Text: AnsiString): Integer;
begin
  if Text = '' then
    Exit(0);
  Result := Bytes.Count;
  Bytes.AddZeroTerminated(Text);
end;

function FileHeaderSize(WordSize: Integer): Integer;
begin
  Result := 40 + 3 * WordSize;
end;

function SegmentHeaderSize(WordSize: Integer): Integer;
begin
  Result := 8 + 6 * WordSize;
end;

function SectionHeaderSize(WordSize: Integer): Integer;
begin
  Result := 16 + 6 * WordSize;
end;

function SymbolSize(WordSize: Integer): Integer;
begin
  Result := 8 + 2 * WordSize;
end;

function NewSymbolTable(IsDynamic: Boolean; WordSize: Integer): TElfSection;
begin
  if IsDynamic then
  begin
    Result := TElfSection.Create('.dynsym', SectionDynamicSymbols, FlagAllocate, WordSize);
    Result.Linked := TElfSection.Create('.dynstr', SectionStrings, FlagAllocate, 1);
  end
  else
  begin
    Result := TElfSection.Create('.symtab', SectionSymbols, 0, WordSize);
    Result.Linked := TElfSection.Create('.strtab', SectionStrings, 0, 1);
  end;
  Result.EntrySize := SymbolSize(WordSize);
  AddSymbol(Result, Default(TElfSymbol));
end;

function AddSymbol(Table: TElfSection; const Symbol: TElfSymbol): Integer;
var
  WordSize: Integer;

  procedure AddTraits;
  begin
    Table.Bytes.Add8(Symbol.Binding shl 4 or Symbol.Kind);
    Table.Bytes.Add8(2 * Ord(Symbol.IsHidden));
    Table.Bytes.Add16(Symbol.Section);
  end;

begin
  WordSize := Table.Alignment;
  Result := Table.Bytes.Count div Table.EntrySize;
  if Symbol.Binding = BindLocal then
    Table.Info := Result + 1;
  Table.Bytes.Add32(Table.Linked.AddName(Symbol.Name));
  if WordSize = 8 then
    AddTraits;
  Table.AddAddress(Symbol.Anchor, Symbol.Value, WordSize);
  Table.Bytes.AddInteger(Symbol.Size, WordSize);
  if WordSize = 4 then
    AddTraits;
end;

function NewRelocationTable(const Subject: AnsiString; Symbols: TElfSection; HasAddends: Boolean): TElfSection;
begin
  if HasAddends then
    Result := TElfSection.Create('.rela' + Subject, SectionAddendRelocations, Symbols.Flags, Symbols.Alignment)
  else
    Result := TElfSection.Create('.rel' + Subject, SectionRelocations, Symbols.Flags, Symbols.Alignment);
  Result.EntrySize := (2 + Ord(HasAddends)) * Symbols.Alignment;
  Result.Linked := Symbols;
end;

procedure AddRelocationInfo(Table: TElfSection; Symbol, Number: Integer);
begin
  if Table.Alignment = 8 then
    Table.Bytes.Add64(Int64(Symbol) shl 32 or Number)
  else
    Table.Bytes.Add32(Int64(Symbol) shl 8 or Number);
end;

end.
