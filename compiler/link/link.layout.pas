{ Gives each live fragment its address, then copies the fragments into the image and patches their relocations.

  This is where dead code is removed: what marking did not reach gets no place. The sections follow one another in the
  file with no padding to a page. Each segment is mapped one page further on than its offset instead, so that it gets
  its own protection and the file stays small. }
unit Link.Layout;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Positions, Base.Sorting, IR.Fragments, IR.Modules, Link.Folding, Link.Marking;

const
  ImageBase = $400000;
  PageSize = $10000; { the largest that any target's kernel uses }

type
  TSectionKind = (skCode, skConstants, skData, skZeros);

  TSection = record
    Members: TGlobals; { in the order of their addresses }
    Offset, Address, Size: Int64;
    Alignment: Integer;
  end;

  TLayout = class
  private
    procedure Distribute;
    procedure Arrange(Kind: TSectionKind);
    procedure Place(Kind: TSectionKind; Offset, Displacement: Int64);
    procedure Patch(var Image: TByteBuffer; Global: TGlobalEntry; Offset: Integer);
  public
    Module: TModule;
    Marking: TMarking;
    Folding: TFolding;
    Sections: array[TSectionKind] of TSection;
    Addresses: TKeys; { by global; zero for one that has no place }
    { The file's first HeaderSize bytes are left for the headers. }
    constructor Create(AModule: TModule; AMarking: TMarking; AFolding: TFolding; HeaderSize: Integer);
    function Member(Kind: TSectionKind; Index: Integer): TGlobalEntry;
    { The address of the code from Position, or zero if the routine has none. }
    function AddressWithin(Routine: TGlobalEntry; Position: TPosition): Int64;
    { Appends the sections to the headers. }
    procedure Write(var Image: TByteBuffer);
  end;

function SectionOf(Global: TGlobalEntry): TSectionKind;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Vectors, Link.Unwinding;

const
  AddressLimit = High(Integer); { code names data by 32-bit addresses and displacements }

function SectionOf(Global: TGlobalEntry): TSectionKind;
var
  Index: Integer;
begin
  if Global.Kind = gkRoutine then
    Exit(skCode);
  if Global.Kind <> gkVariable then
    Exit(skConstants);
  for Index := 0 to Global.Fragment.Bytes.Count - 1 do
    if Global.Fragment.Bytes.Bytes[Index] <> 0 then
      Exit(skData);
  if Global.Fragment.Relocations.Count > 0 then
    Exit(skData);
  Result := skZeros;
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
  Displacement := ImageBase;
  for Kind := Low(TSectionKind) to High(TSectionKind) do
  begin
    Arrange(Kind);
    if Kind in [skConstants, skData] then
      Inc(Displacement, PageSize);
    Place(Kind, Offset, Displacement);
    Offset := Sections[Kind].Offset + Sections[Kind].Size;
  end;
  for Global := NoGlobal + 1 to Addresses.Count - 1 do
    Addresses[Global] := Addresses[Folding.Holder(Global)];
end;

function TLayout.Member(Kind: TSectionKind; Index: Integer): TGlobalEntry;
begin
  Result := Module.Globals[Sections[Kind].Members[Index]];
end;

function TLayout.AddressWithin(Routine: TGlobalEntry; Position: TPosition): Int64;
var
  Index: Integer;
begin
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
    if Routine.Fragment.Lines[Index].Position = Position then
      Exit(Addresses[Routine.Index] + Routine.Fragment.Lines[Index].Offset);
  Result := 0;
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
  the small variables in few cache lines. }
procedure TLayout.Arrange(Kind: TSectionKind);
var
  Keys: TKeys;
  Order: TIntegers;
  Unsorted: TGlobals;
  Index: Integer;
  Global: TGlobalEntry;
begin
  Keys.Clear;
  Order.Clear;
  Unsorted.Clear;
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
  end;
  SortByKey(Order, Keys.Items);
  for Index := 0 to Order.Count - 1 do
    Sections[Kind].Members[Index] := Unsorted[Order[Index]];
end;

{ Displacement is an address less its offset in the file. }
procedure TLayout.Place(Kind: TSectionKind; Offset, Displacement: Int64);
var
  Index, Alignment: Integer;
  Address: Int64;
  Global: TGlobalEntry;
begin
  Alignment := 1;
  for Index := 0 to Sections[Kind].Members.Count - 1 do
    if Member(Kind, Index).Fragment.Alignment > Alignment then
      Alignment := Member(Kind, Index).Fragment.Alignment;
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

procedure TLayout.Patch(var Image: TByteBuffer; Global: TGlobalEntry; Offset: Integer);
var
  Index: Integer;
  Relocation: TRelocation;
  Value: Int64;
begin
  for Index := 0 to Global.Fragment.Relocations.Count - 1 do
  begin
    Relocation := Global.Fragment.Relocations[Index];
    if (Relocation.Kind = rkReference) or not Marking.Counts(Relocation) then
      Continue;
    if Addresses[Relocation.Target] = 0 then
      InternalError(Global.QualifiedName + ' refers to ' + Module.Globals[Relocation.Target].QualifiedName
        + ', which was removed');
    Value := Addresses[Relocation.Target] + Relocation.Addend;
    if Relocation.Kind in [rkRelative32, rkCall32] then
      Dec(Value, Addresses[Global.Index] + Relocation.Offset);
    if Relocation.Kind = rkAbsolute64 then
      Image.Patch64(Offset + Relocation.Offset, Value)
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
    for Index := 0 to Sections[Kind].Members.Count - 1 do
    begin
      Global := Member(Kind, Index);
      Offset := Addresses[Global.Index] - Sections[Kind].Address + Sections[Kind].Offset;
      Image.AddFill(Offset - Image.Count);
      Image.AddBuffer(Global.Fragment.Bytes);
      Image.AddFill(Global.Fragment.ZeroTail);
      Patch(Image, Global, Offset);
    end;
end;

end.
