{ Gives each live fragment its address, then copies the fragments into the image and patches their relocations.

  This is where dead code is removed: what marking did not reach gets no place. The sections follow one another in the
  file with no padding to a page. Each segment is mapped one page further on than its offset instead, so that it gets
  its own protection and the file stays small. }
unit Link.Layout;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Positions, Base.Sorting, IR.Fragments, IR.Modules, Link.Folding, Link.Format, Link.Marking;

const
  ImageBases: array[TProduct] of Integer = ($400000, 0, 0);
  PageSize = $10000; { the largest that any target's kernel uses }

type
  TSectionKind = (
    skCode,
    skTables,    { what the linker writes for the loader; each is a section of its own in the file }
    skConstants,
    skLists,     { the same, but writable }
    skThreadData, skThreadZeros, { the model of each thread's block. Its zeros take no room here }
    skData, skZeros);

  TSection = record
    Members: TGlobals; { in the order of their addresses }
    Offset, Address, Size: Int64;
    Alignment: Integer;
  end;

  TLayout = class
  private
    procedure Distribute;
    procedure Arrange(Kind: TSectionKind);
    function AlignmentOf(Kind: TSectionKind): Integer;
    procedure AlignNamedSections;
    procedure Place(Kind: TSectionKind; Offset, Displacement: Int64);
    function RelocatedValue(const Relocation: TRelocation; Address: Int64): Int64;
  public
    Module: TModule;
    Marking: TMarking;
    Folding: TFolding;
    Sections: array[TSectionKind] of TSection;
    Addresses: TKeys; { by global; zero for one that has no place }
    { The file's first HeaderSize bytes are left for the headers. }
    constructor Create(AModule: TModule; AMarking: TMarking; AFolding: TFolding; HeaderSize: Integer);
    function Member(Kind: TSectionKind; Index: Integer): TGlobalEntry;
    { Where the code from Position starts in a routine. }
    function OffsetWithin(Routine: TGlobalEntry; Position: TPosition): Int64;
    { Follows aliases. Zero for what has no place here. }
    function AddressOf(Global: TGlobal): Int64;
    function ThreadBlockSize: Int64;
    { For a fragment that lies at Offset in the image, and at Address in memory. }
    procedure Patch(var Image: TByteBuffer; Fragment: TFragment; Offset: Integer; Address: Int64);
    { Appends the sections to the headers. An object's relocations are left as they are. }
    procedure Write(var Image: TByteBuffer);
  end;

const
  { In the file's table of sections. }
  SectionNumbers: array[TSectionKind] of Integer = (1, 0, 2, 0, 5, 6, 3, 4);
  ThreadSections = [skThreadData, skThreadZeros];

function SectionOf(Global: TGlobalEntry): TSectionKind;
{ The global that an alias leads to, with the offset in it added to Offset. }
function Unaliased(Module: TModule; Global: TGlobal; var Offset: Int64): TGlobalEntry;
{ Describes a global that has a place, or an alias of one. }
function SymbolFor(Module: TModule; Global: TGlobalEntry): TElfSymbol;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Maps, Base.Names, Base.Vectors, IR.Linkage, Link.Unwinding;

const
  AddressLimit = High(Integer); { code names data by 32-bit addresses and displacements }

function SectionOf(Global: TGlobalEntry): TSectionKind;
const
  { By whether it is thread-local, and whether it is all zeros. }
  Variables: array[Boolean, Boolean] of TSectionKind = ((skData, skZeros), (skThreadData, skThreadZeros));
var
  Index: Integer;
begin
  if Global.Kind = gkRoutine then
    Exit(skCode);
  if Global.Fragment is TElfSection then
    if Global.Kind = gkVariable then
      Exit(skLists)
    else
      Exit(skTables);
  if Global.Kind <> gkVariable then
    Exit(skConstants);
  for Index := 0 to Global.Fragment.Bytes.Count - 1 do
    if Global.Fragment.Bytes.Bytes[Index] <> 0 then
      Exit(Variables[Global.Role = trDatum, False]);
  Result := Variables[Global.Role = trDatum, (Global.Fragment.Relocations.Count = 0) and (Global.Section = NoName)];
end;

function Unaliased(Module: TModule; Global: TGlobal; var Offset: Int64): TGlobalEntry;
begin
  Result := Module.Globals[Global];
  while Result.IsAlias do
  begin
    Inc(Offset, Result.Meaning.Addend);
    Result := Module.Globals[Result.Meaning.Target];
  end;
end;

function SymbolFor(Module: TModule; Global: TGlobalEntry): TElfSymbol;
var
  Holder: TGlobalEntry;
  Offset: Int64;
begin
  Offset := 0;
  Holder := Unaliased(Module, Global.Index, Offset);
  Result.Name := Global.QualifiedName;
  Result.Binding := BindGlobal + Ord(gfWeak in Global.Flags);
  Result.Kind := SymbolObject + Ord(Holder.Kind = gkRoutine);
  if Holder.Role = trDatum then
    Result.Kind := SymbolThreadLocal;
  Result.IsHidden := Global.IsHidden;
  Result.Section := SectionNumbers[SectionOf(Holder)];
  Result.Anchor := Global.Index;
  Result.Value := 0;
  Result.Size := Global.Fragment.Size;
  if Result.Size = 0 then
    Result.Size := Holder.Fragment.Size - Offset;
end;

constructor TLayout.Create(AModule: TModule; AMarking: TMarking; AFolding: TFolding; HeaderSize: Integer);
var
  Kind: TSectionKind;
  Offset, Displacement: Int64;
  Global: TGlobal;
begin
  inherited Create;
  Module := AModule;
  Marking := AMarking;
  Folding := AFolding;
  Addresses.Reset(Module.Globals.Count, 0);
  Distribute;
  Offset := HeaderSize;
  Displacement := ImageBases[Module.Product];
  for Kind := Low(TSectionKind) to High(TSectionKind) do
  begin
    Arrange(Kind);
    if Kind in [skTables, skLists] then
      Inc(Displacement, PageSize);
    Place(Kind, Offset, Displacement);
    if Kind <> skThreadZeros then
      Offset := Sections[Kind].Offset + Sections[Kind].Size;
  end;
  for Global := NoGlobal + 1 to Addresses.Count - 1 do
    Addresses[Global] := Addresses[Folding.Holder(Global)];
end;

function TLayout.Member(Kind: TSectionKind; Index: Integer): TGlobalEntry;
begin
  Result := Module.Globals[Sections[Kind].Members[Index]];
end;

function TLayout.OffsetWithin(Routine: TGlobalEntry; Position: TPosition): Int64;
var
  Index: Integer;
begin
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
    if Routine.Fragment.Lines[Index].Position = Position then
      Exit(Routine.Fragment.Lines[Index].Offset);
  Result := 0;
end;

function TLayout.AddressOf(Global: TGlobal): Int64;
begin
  Result := 0;
  Global := Unaliased(Module, Global, Result).Index;
  if Global < Addresses.Count then
    Inc(Result, Addresses[Global]);
end;

function TLayout.ThreadBlockSize: Int64;
begin
  Result := Sections[skThreadZeros].Address + Sections[skThreadZeros].Size - Sections[skThreadData].Address;
end;

procedure TLayout.Distribute;
var
  Live: TGlobals;
  Index: Integer;
  Global: TGlobalEntry;
begin
  Live.Clear;
  Marking.ListLive(Live);
  for Index := 0 to Live.Count - 1 do
  begin
    Global := Module.Globals[Live[Index]];
    if (Global.Kind in [gkExternal, gkFact]) or (Folding.Holder(Global.Index) <> Global.Index) then
      Continue;
    if (Global.Fragment = nil) and (Global.Kind <> gkUnwindTable) then
      InternalError(Global.QualifiedName + ' is live but was never emitted');
    Sections[SectionOf(Global)].Members.Add(Global.Index);
  end;
end;

{ Cold routines go last. Data goes by falling alignment, which leaves few gaps, and zeros by rising size, which keeps
  the small variables in few cache lines. The named sections end the data, each with its members in order. }
procedure TLayout.Arrange(Kind: TSectionKind);
var
  Keys: TKeys;
  Order: TIntegers;
  Unsorted: TGlobals;
  Named: TKeyIndex;
  Index: Integer;
  Global: TGlobalEntry;
begin
  Keys.Clear;
  Order.Clear;
  Unsorted.Clear;
  Named := Default(TKeyIndex);
  for Index := 0 to Sections[Kind].Members.Count - 1 do
  begin
    Global := Member(Kind, Index);
    if Global.Kind = gkUnwindTable then
      Global.Fragment := UnwindTableFor(Module, Sections[skCode].Members);
    Order.Add(Unsorted.Add(Global.Index));
    case Kind of
      skCode: Keys.Add(Ord(gfCold in Global.Flags));
      skZeros: Keys.Add(Global.Fragment.Size);
    else
      Keys.Add(-Global.Fragment.Alignment);
    end;
    if Global.Section <> NoName then
      Keys[Index] := 3 * Int64(Named.Enter(Global.Section)) + 1 - Ord(Global.Name = SectionBounds[0])
        + Ord(Global.Name = SectionBounds[1]);
  end;
  SortByKey(Order, Keys.Items);
  for Index := 0 to Order.Count - 1 do
    Sections[Kind].Members[Index] := Unsorted[Order[Index]];
  if Named.Count > 0 then
    AlignNamedSections;
end;

{ Each starts as aligned as any member, so that no gap follows its first bound. }
procedure TLayout.AlignNamedSections;
var
  Index: Integer;
  First, Global: TGlobalEntry;
begin
  First := Member(skData, 0);
  for Index := 1 to Sections[skData].Members.Count - 1 do
  begin
    Global := Member(skData, Index);
    if Global.Section <> First.Section then
      First := Global
    else if Global.Fragment.Alignment > First.Fragment.Alignment then
      First.Fragment.Alignment := Global.Fragment.Alignment;
  end;
end;

function TLayout.AlignmentOf(Kind: TSectionKind): Integer;
var
  Index: Integer;
begin
  Result := 1;
  if Kind = skThreadData then
    Result := AlignmentOf(skThreadZeros);
  for Index := 0 to Sections[Kind].Members.Count - 1 do
    if Member(Kind, Index).Fragment.Alignment > Result then
      Result := Member(Kind, Index).Fragment.Alignment;
end;

{ Displacement is an address less its offset in the file. }
procedure TLayout.Place(Kind: TSectionKind; Offset, Displacement: Int64);
var
  Index, Alignment: Integer;
  Address: Int64;
  Global: TGlobalEntry;
begin
  Alignment := AlignmentOf(Kind);
  Address := AlignUp(Offset + Displacement, Alignment);
  Sections[Kind].Alignment := Alignment;
  Sections[Kind].Address := Address;
  Sections[Kind].Offset := Address - Displacement;
  for Index := 0 to Sections[Kind].Members.Count - 1 do
  begin
    Global := Member(Kind, Index);
    if Global.Fragment.Alignment > 1 then
      Address := AlignUp(Address, Global.Fragment.Alignment);
    if Global.Fragment.Size > AddressLimit - Address then
      Fatal(Global.Position, 'with ''' + Global.Name + ''', the program and its variables pass the limit of 2 GiB');
    Addresses[Global.Index] := Address;
    Inc(Address, Global.Fragment.Size);
  end;
  Sections[Kind].Size := Address - Sections[Kind].Address;
end;

function TLayout.RelocatedValue(const Relocation: TRelocation; Address: Int64): Int64;
var
  Target, Holder: TGlobalEntry;
  Ignored: Int64;
begin
  Target := Module.Globals[Relocation.Target];
  if Target.Role = trModel then
    Exit(AddressOf(Target.Meaning.Target) + Relocation.Addend);
  if Target.Role = trDistance then
  begin
    Result := AlignUp(Module.Machine.Linkage.ThreadHeaderSize, Sections[skThreadData].Alignment);
    if Result = 0 then
      Result := -AlignUp(ThreadBlockSize, Sections[skThreadData].Alignment);
    Exit(Result + RelocatedValue(Target.Meaning, 0) + Relocation.Addend);
  end;
  Result := AddressOf(Relocation.Target);
  if (Result = 0) and not (Target.Kind in [gkExternal, gkFact]) then
    InternalError('live code refers to ' + Target.QualifiedName + ', which was removed');
  Ignored := 0;
  Holder := Unaliased(Module, Target.Index, Ignored);
  if (Holder.Role = trDatum) and (Holder.Kind <> gkExternal) then
    Dec(Result, Sections[skThreadData].Address);
  Inc(Result, Relocation.Addend);
  if Relocation.Kind in [rkRelative32, rkCall32] then
    Dec(Result, Address + Relocation.Offset);
end;

procedure TLayout.Patch(var Image: TByteBuffer; Fragment: TFragment; Offset: Integer; Address: Int64);
var
  Index: Integer;
  Relocation: TRelocation;
  Value: Int64;
begin
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    if (Relocation.Kind = rkReference) or not Marking.Counts(Relocation) then
      Continue;
    Value := RelocatedValue(Relocation, Address);
    if Relocation.Kind = rkAbsolute64 then
      Image.Patch64(Offset + Relocation.Offset, Value)
    else if Relocation.Kind in [rkInstruction, rkCallInstruction] then
    begin
      if not Module.Machine.PatchInstruction(Image, Offset + Relocation.Offset, Address + Relocation.Offset, Value) then
        Error(Relocation.Position, 'this address lies beyond the reach of the instruction that needs it');
    end
    else if (Value >= Low(Integer)) and (Value <= High(Integer)) then
      Image.Patch32(Offset + Relocation.Offset, Value)
    else
      Error(Relocation.Position, 'this address lies beyond the limit of 2 GiB');
  end;
end;

procedure TLayout.Write(var Image: TByteBuffer);
var
  Kind: TSectionKind;
  Index, Offset: Integer;
  Global: TGlobalEntry;
begin
  Image.Reserve(Sections[skZeros].Offset);
  for Kind := skCode to skData do
    for Index := 0 to Sections[Kind].Members.Count * Ord(Kind <> skThreadZeros) - 1 do
    begin
      Global := Member(Kind, Index);
      Offset := Addresses[Global.Index] - Sections[Kind].Address + Sections[Kind].Offset;
      Image.AddFill(Offset - Image.Count);
      Image.AddBuffer(Global.Fragment.Bytes);
      Image.AddFill(Global.Fragment.ZeroTail);
      if Module.Product <> pdObject then
        Patch(Image, Global.Fragment, Offset, Addresses[Global.Index]);
    end;
  Image.AddFill(Sections[skData].Offset + Sections[skData].Size - Image.Count);
end;

end.
