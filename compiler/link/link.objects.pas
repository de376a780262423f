{ Takes an object file into the module.

  Each loaded section becomes a global, whose bytes and relocations are read only if marking reaches it, and each
  visible symbol becomes a published name. So another compiler's code is marked and removed like Lathe's own, a section
  at a time. Its frames are not described to the unwinder, and its debugging information is left out. }
unit Link.Objects;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Modules, Link.Inputs;

{ With IsExported, what the object makes visible is visible outside the product too. }
procedure LoadObject(Input: TElfInput; Module: TModule; IsExported: Boolean);

implementation

uses Base.BitSets, Base.Maps, Base.Names, Base.Positions, Base.Text, Base.Vectors, IR.Fragments, IR.Linkage,
  Link.Format, Link.Layout;

type
  TObjectFile = class(TDefiner)
    Input: TElfInput;
    Module: TModule;
    { By section: its global, and the section that holds its relocations. }
    Globals: TGlobals;
    RelocationTables: TIntegers;
    { By symbol, once asked for: the external of its name. }
    Externals: TGlobals;
    { By a symbol and a role. A plain cell holds the symbol's address. }
    Cells: TIntegerMap;
    function Declare(Kind: TGlobalKind; const Name: AnsiString): TGlobalEntry;
    procedure DeclareSection(Index: Integer);
    function SectionOfSymbol(const Symbol: TInputSymbol): TGlobal;
    function Locate(Index: Int64; var Addend: Int64): TGlobal;
    function CellFor(Index: Int64; Role: TThreadRole): TGlobal;
    procedure ReadRelocation(Fragment: TFragment; Entry: Int64; HasAddend: Boolean);
    function ReadFragment(Index: Integer): TFragment;
    procedure Define(Global: TGlobalEntry); override;
    procedure ReadRoutineList(Index: Integer; var List: TGlobals);
    procedure PublishSymbol(const Symbol: TInputSymbol; Flags: TGlobalFlags);
  end;

  TSectionOrigin = class
    Index: Integer;
  end;

function TObjectFile.Declare(Kind: TGlobalKind; const Name: AnsiString): TGlobalEntry;
begin
  Result := Module.Declare(Kind, FileNameOf(Input.Path), Name, NoPosition);
  Result.Flags := [gfGenerated];
end;

procedure TObjectFile.DeclareSection(Index: Integer);
var
  Section: TInputSection;
  Global: TGlobalEntry;
begin
  Section := Input.Sections[Index];
  if (Section.Kind in [SectionRelocations, SectionAddendRelocations]) and (Input.SectionAt(Section.Info).Size > 0) then
    RelocationTables[Section.Info] := Index;
  if (Section.Flags and FlagAllocate = 0) or (Section.Name = '.eh_frame')
    or ((Section.Kind <> SectionBits) and (Section.Kind <> SectionZeros)) then
    Exit;
  if Section.Flags and FlagExecute <> 0 then
    Global := Declare(gkRoutine, Section.Name)
  else if Section.Flags and (FlagWrite or FlagThreadLocal) <> 0 then
    Global := Declare(gkVariable, Section.Name)
  else
    Global := Declare(gkConstant, Section.Name);
  if (Global.Kind = gkVariable) and (Section.Flags and FlagThreadLocal <> 0) then
    Global.Role := trDatum
  else if (Global.Kind <> gkRoutine) and (FirstIndexOf('.', Section.Name) = 0) and (Section.Name <> '') then
    Module.AddToSection(Global, Section.Name);
  Global.Definer := Self;
  Global.Origin := TSectionOrigin.Create;
  TSectionOrigin(Global.Origin).Index := Index;
  Globals[Index] := Global.Index;
end;

{ NoGlobal if it lies in nothing that is loaded. }
function TObjectFile.SectionOfSymbol(const Symbol: TInputSymbol): TGlobal;
begin
  Result := NoGlobal;
  if (Symbol.Section < Globals.Count) and (Symbol.Kind <> SymbolChooser) then
    Result := Globals[Symbol.Section];
end;

{ A visible symbol is looked up by its name even here, since another object may override it. }
function TObjectFile.Locate(Index: Int64; var Addend: Int64): TGlobal;
var
  Symbol: TInputSymbol;
begin
  Symbol := Input.Symbol(Index);
  if Symbol.Binding = BindLocal then
  begin
    Inc(Addend, Symbol.Value);
    Result := SectionOfSymbol(Symbol);
    if Result = NoGlobal then
      Input.Refuse('not implemented: the kind of section that holds ''' + Symbol.Name + '''');
    Exit;
  end;
  if Externals[Index] = NoGlobal then
  begin
    Externals[Index] := Declare(gkExternal, Symbol.Name).Index;
    if Symbol.Kind = SymbolThreadLocal then
      Module.Globals[Externals[Index]].Role := trDatum;
    if Symbol.Binding = BindWeak then
      Include(Module.Globals[Externals[Index]].Flags, gfWeak);
  end;
  Result := Externals[Index];
end;

function TObjectFile.CellFor(Index: Int64; Role: TThreadRole): TGlobal;
var
  Offset: Int64;
  Target: TGlobal;
begin
  Offset := 0;
  Target := Locate(Index, Offset);
  Result := Cells.Get(PairKey(Index, Ord(Role)), NoGlobal);
  if Result <> NoGlobal then
    Exit;
  if Role = trNone then
    Result := Module.DeclareCell(Target, Offset).Index
  else
    Result := Module.DeclareForThreads(Role, Target, Offset);
  Cells.Put(PairKey(Index, Ord(Role)), Result);
end;

procedure TObjectFile.ReadRelocation(Fragment: TFragment; Entry: Int64; HasAddend: Boolean);
var
  Offset, Number, Symbol, Addend: Int64;
  NumberSize: Integer;
  Meaning: TObjectRelocation;
  Target: TGlobal;
begin
  NumberSize := 1 + 3 * Ord(Input.WordSize = 8);
  Offset := Input.NumberAt(Entry, Input.WordSize);
  Number := Input.NumberAt(Entry + Input.WordSize, NumberSize);
  Symbol := Input.NumberAt(Entry + Input.WordSize + NumberSize, Input.WordSize - NumberSize);
  if Number = 0 then
    Exit;
  Meaning := Default(TObjectRelocation);
  if not Module.Machine.Linkage.Translate(Integer(Number), Meaning) then
    Input.Refuse('not implemented: relocations of type ' + IntegerText(Number));
  if (Module.Product = pdObject) and (Input.Symbol(Symbol).Kind = SymbolThreadLocal) then
    Input.Refuse('not implemented: joining objects that have thread-local data');
  if (Offset < 0) or (Offset > Fragment.Bytes.Count - RelocationSizes[Meaning.Kind]) then
    Input.Refuse('the file is damaged');
  if HasAddend then
    Addend := Input.NumberAt(Entry + 2 * Input.WordSize, Input.WordSize)
  else
    Addend := Fragment.Bytes.ReadInteger(Offset, RelocationSizes[Meaning.Kind]);
  if Input.WordSize = 4 then
    Addend := Integer(Addend);
  if Meaning.IsIndirect or (Meaning.Role <> trNone) then
    Target := CellFor(Symbol, Meaning.Role)
  else
    Target := Locate(Symbol, Addend);
  Fragment.Relocate(Offset, Meaning.Kind, Target, Addend, NoPosition);
end;

function CheckedAlignment(Input: TElfInput; Alignment: Int64): Integer;
begin
  if (Alignment <> 0) and (not IsPowerOfTwo(QWord(Alignment)) or (QWord(Alignment) > PageSize)) then
    Input.Refuse('it asks for an alignment of ' + IntegerText(Alignment));
  Result := Alignment + Ord(Alignment = 0);
end;

function TObjectFile.ReadFragment(Index: Integer): TFragment;
var
  Section, Table: TInputSection;
  HasAddends: Boolean;
  EntrySize, Entry: Integer;
begin
  Section := Input.Sections[Index];
  Result := TFragment.Create(CheckedAlignment(Input, Section.Alignment));
  if Section.Size < 0 then
    Input.Refuse('the file is damaged')
  else if Section.Kind = SectionZeros then
    Result.ZeroTail := Section.Size
  else
    Result.Bytes.AddBytes(Input.BytesAt(Section.Offset, Section.Size), Section.Size);
  if RelocationTables[Index] = 0 then
    Exit;
  Table := Input.Sections[RelocationTables[Index]];
  HasAddends := Table.Kind = SectionAddendRelocations;
  EntrySize := (2 + Ord(HasAddends)) * Input.WordSize;
  for Entry := 0 to Table.Size div EntrySize - 1 do
    ReadRelocation(Result, Table.Offset + Entry * EntrySize, HasAddends);
end;

procedure TObjectFile.Define(Global: TGlobalEntry);
begin
  Global.Fragment := ReadFragment(TSectionOrigin(Global.Origin).Index);
end;

{ A number after the section's name is the priority. }
procedure TObjectFile.ReadRoutineList(Index: Integer; var List: TGlobals);
var
  Priority: Int64;
  Addresses: TFragment;
  Entry: Integer;
  Routine: TGlobalEntry;
begin
  Addresses := ReadFragment(Index);
  for Entry := 0 to Addresses.Relocations.Count - 1 do
  begin
    Routine := Declare(gkExternal, Input.Sections[Index].Name);
    Routine.MakeAlias(Addresses.Relocations[Entry].Target, Addresses.Relocations[Entry].Addend);
    Include(Routine.Flags, gfKeep);
    List.Add(Routine.Index);
    if ParseNatural(TextFrom(Routine.Name, Length('.init_array.') + 1), Priority) then
      Module.Priorities.Put(Routine.Index, Word(Priority));
  end;
end;

{ Each user of a common variable, or of a group of sections, has a copy: the first serves them all. }
procedure TObjectFile.PublishSymbol(const Symbol: TInputSymbol; Flags: TGlobalFlags);
var
  Common: TGlobalEntry;
begin
  if Symbol.IsHidden and (Module.Product <> pdObject) then
    Exclude(Flags, gfExported);
  if Symbol.Section = InCommon then
  begin
    Common := Declare(gkVariable, Symbol.Name);
    Common.Fragment := TFragment.Create(CheckedAlignment(Input, Symbol.Value));
    Common.Fragment.ZeroTail := Symbol.Size and High(Int64);
    Module.Publish(Symbol.Name, Common.Index, Flags + [gfWeak]);
  end
  else if SectionOfSymbol(Symbol) <> NoGlobal then
  begin
    if (Symbol.Binding <> BindGlobal) or (Input.Sections[Symbol.Section].Flags and FlagGroup <> 0) then
      Include(Flags, gfWeak);
    Module.Publish(Symbol.Name, SectionOfSymbol(Symbol), Flags, Symbol.Value, Symbol.Size);
    if Symbol.IsHidden and (Module.Product = pdObject) then
      Module.Globals[Module.Symbols.Get(Intern(Symbol.Name), NoGlobal)].IsHidden := True;
  end;
end;

procedure LoadObject(Input: TElfInput; Module: TModule; IsExported: Boolean);
const
  Visibilities: array[Boolean] of TGlobalFlags = ([], [gfExported]);
var
  Loaded: TObjectFile;
  Index: Integer;
begin
  Input.ReadSections(SectionSymbols);
  Loaded := TObjectFile.Create;
  Loaded.Input := Input;
  Loaded.Module := Module;
  Loaded.Globals.Reset(Length(Input.Sections), NoGlobal);
  Loaded.RelocationTables.Reset(Length(Input.Sections), 0);
  Loaded.Externals.Reset(Input.SymbolCount, NoGlobal);
  for Index := 1 to High(Input.Sections) do
    Loaded.DeclareSection(Index);
  for Index := 1 to Input.SymbolCount - 1 do
    if Input.Symbol(Index).Binding <> BindLocal then
      Loaded.PublishSymbol(Input.Symbol(Index), Visibilities[IsExported]);
  for Index := 1 to High(Input.Sections) do
    if Input.Sections[Index].Kind = SectionInitializers then
      Loaded.ReadRoutineList(Index, Module.Initializers)
    else if Input.Sections[Index].Kind = SectionFinalizers then
      Loaded.ReadRoutineList(Index, Module.Finalizers);
end;

end.
