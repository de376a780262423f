{ DWARF's numbers, and the writing of its entries.

  An entry is written attribute by attribute. Its abbreviation, the list of those attributes and their forms, is
  gathered on the way and looked up at the end, so no table of them has to be kept in step with the code. }
unit Link.DwarfEntries;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Maps, IR.Descriptions, IR.Fragments, IR.Modules, Link.Layout;

const
  DwarfVersion = 4;

  TagArray = $01; TagEnumeration = $04; TagParameter = $05; TagLabel = $0A; TagBlock = $0B; TagMember = $0D;
  TagPointer = $0F; TagReference = $10; TagCompileUnit = $11; TagStructure = $13; TagRoutineType = $15;
  TagTypedef = $16; TagUnion = $17; TagInheritance = $1C; TagInlinedCall = $1D; TagSet = $20; TagSubrange = $21;
  TagBaseType = $24; TagConstType = $26; TagEnumerator = $28; TagSubprogram = $2E; TagVariable = $34;
  TagVolatileType = $35;

  AtLocation = $02; AtName = $03; AtByteSize = $0B; AtBitSize = $0D; AtLineTable = $10; AtLowAddress = $11;
  AtHighAddress = $12; AtLanguage = $13; AtDirectory = $1B; AtValue = $1C; AtInline = $20; AtLowerBound = $22;
  AtProducer = $25; AtPrototyped = $27; AtBitStride = $2E; AtUpperBound = $2F; AtOrigin = $31; AtAccess = $32;
  AtCount = $37; AtMemberOffset = $38; AtFile = $3A; AtLine = $3B; AtDeclaration = $3C; AtEncoding = $3E;
    AtExternal = $3F;
  AtFrameBase = $40; AtType = $49; AtDataLocation = $50; AtRanges = $55; AtCallFile = $58; AtCallLine = $59;
  AtMain = $6A; AtBitOffset = $6B;

  FormAddress = $01; FormString = $08; FormSigned = $0D; FormUnsigned = $0F; FormReference = $10;
  FormLocalReference = $13; FormSectionOffset = $17; FormExpression = $18; FormPresent = $19;

  { Steps of an expression. }
  DoAddress = $03; DoLoad = $06; DoSigned = $11; DoDuplicate = $12; DoSubtract = $1C; DoNot = $20; DoAdd = $22;
  DoBranch = $28; DoSkip = $2F; DoSmallNumber = $30; DoFrameOffset = $91; DoNothing = $96; DoObjectAddress = $97;
  DoFrameAddress = $9C;

type
  TDebugSection = (dsAbbreviations, dsInformation, dsLines, dsRanges, dsFrames);
  { Facts whose fragments are TElfSection. They are globals only so that relocations can name them. }
  TDebugSections = array[TDebugSection] of TGlobalEntry;

  TEntryWriter = class
  private
    Start: Integer;
    Shape, Steps: TByteBuffer;
    Shapes: TKeyIndex;
    function IsKnown(const Place: TDebugPlace): Boolean;
  public
    Layout: TLayout;
    Sections: TDebugSections;
    Output: TFragment;
    PointerSize: Integer;
    constructor Create(ALayout: TLayout; const SomeSections: TDebugSections);
    { Gives the entry's offset. }
    function Open(Tag: Byte; HasChildren: Boolean = False): Integer;
    procedure Close;
    procedure EndChildren;
    { The caller writes the value. }
    procedure AddAttribute(Attribute, Form: Byte);
    { These two write nothing for an empty text, or for False. }
    procedure AddText(Attribute: Byte; const Text: AnsiString);
    procedure AddFlag(Attribute: Byte; IsSet: Boolean);
    procedure AddUnsigned(Attribute: Byte; Value: Int64);
    procedure AddSigned(Attribute: Byte; Value: Int64);
    procedure AddAddress(Attribute: Byte; Target: TGlobal; Offset: Int64);
    { Refers to what will be written next in a section. }
    procedure AddSectionEnd(Attribute: Byte; Section: TDebugSection);
    procedure AddExpression(Attribute: Byte; const Expression: array of Byte);
    { Writes nothing if the place is not known, or was removed. }
    procedure AddPlace(Attribute: Byte; const Place: TDebugPlace);
  end;

implementation

uses Base.Diagnostics, Base.Names;

constructor TEntryWriter.Create(ALayout: TLayout; const SomeSections: TDebugSections);
begin
  inherited Create;
  Layout := ALayout;
  Sections := SomeSections;
  Output := Sections[dsInformation].Fragment;
  PointerSize := Layout.Module.Machine.PointerSize;
end;

function TEntryWriter.Open(Tag: Byte; HasChildren: Boolean): Integer;
begin
  Start := Output.Bytes.Count;
  Output.Bytes.Add8(0);
  Shape.Clear;
  Shape.Add8(Tag);
  Shape.Add8(Ord(HasChildren));
  Result := Start;
end;

procedure TEntryWriter.Close;
const
  MostInOneByte = 127;
var
  Known, Number: Integer;
begin
  Shape.Add16(0);
  Known := Shapes.Count;
  Number := 1 + Shapes.Enter(InternBytes(PChar(@Shape.Bytes[0]), Shape.Count));
  if Number > MostInOneByte then
    InternalError('too many kinds of debugging entries');
  if Number > Known then
  begin
    Sections[dsAbbreviations].Fragment.Bytes.Add8(Number);
    Sections[dsAbbreviations].Fragment.Bytes.AddBuffer(Shape);
  end;
  Output.Bytes.Patch8(Start, Number);
end;

procedure TEntryWriter.EndChildren;
begin
  Output.Bytes.Add8(0);
end;

procedure TEntryWriter.AddAttribute(Attribute, Form: Byte);
begin
  Shape.Add8(Attribute);
  Shape.Add8(Form);
end;

procedure TEntryWriter.AddText(Attribute: Byte; const Text: AnsiString);
begin
  if Text = '' then
    Exit;
  AddAttribute(Attribute, FormString);
  Output.Bytes.AddZeroTerminated(Text);
end;

procedure TEntryWriter.AddFlag(Attribute: Byte; IsSet: Boolean);
begin
  if IsSet then
    AddAttribute(Attribute, FormPresent);
end;

procedure TEntryWriter.AddUnsigned(Attribute: Byte; Value: Int64);
begin
  AddAttribute(Attribute, FormUnsigned);
  Output.Bytes.AddUnsignedLeb(QWord(Value));
end;

procedure TEntryWriter.AddSigned(Attribute: Byte; Value: Int64);
begin
  AddAttribute(Attribute, FormSigned);
  Output.Bytes.AddSignedLeb(Value);
end;

procedure TEntryWriter.AddAddress(Attribute: Byte; Target: TGlobal; Offset: Int64);
begin
  AddAttribute(Attribute, FormAddress);
  Output.AddAddress(Target, Offset, PointerSize);
end;

procedure TEntryWriter.AddSectionEnd(Attribute: Byte; Section: TDebugSection);
begin
  AddAttribute(Attribute, FormSectionOffset);
  Output.AddAddress(Sections[Section].Index, Sections[Section].Fragment.Bytes.Count, 4);
end;

procedure TEntryWriter.AddExpression(Attribute: Byte; const Expression: array of Byte);
begin
  AddAttribute(Attribute, FormExpression);
  Output.Bytes.AddUnsignedLeb(Length(Expression));
  Output.Bytes.AddBytes(@Expression[0], Length(Expression));
end;

function TEntryWriter.IsKnown(const Place: TDebugPlace): Boolean;
begin
  Result := (Place.Global <> NoGlobal) and (Layout.AddressOf(Place.Global) <> 0) and ((Place.Slot = NoSlot) or
    (Layout.Module.Globals[Place.Global].Fragment.SlotOffsets[Place.Slot] <> NotInFrame));
end;

procedure TEntryWriter.AddPlace(Attribute: Byte; const Place: TDebugPlace);
var
  Index: Integer;
begin
  if not IsKnown(Place) then
    Exit;
  Steps.Clear;
  if Place.Slot <> NoSlot then
  begin
    Steps.Add8(DoFrameOffset);
    Steps.AddSignedLeb(Layout.Module.Globals[Place.Global].Fragment.SlotOffsets[Place.Slot] + Place.Offsets[0]);
  end;
  for Index := 1 to High(Place.Offsets) do
  begin
    Steps.Add8(DoLoad);
    if Place.Offsets[Index] = 0 then
      Continue;
    Steps.Add8(DoSigned);
    Steps.AddSignedLeb(Place.Offsets[Index]);
    Steps.Add8(DoAdd);
  end;
  AddAttribute(Attribute, FormExpression);
  Output.Bytes.AddUnsignedLeb(Steps.Count + (1 + PointerSize) * Ord(Place.Slot = NoSlot));
  if Place.Slot = NoSlot then
  begin
    Output.Bytes.Add8(DoAddress);
    Output.AddAddress(Place.Global, Place.Offsets[0], PointerSize);
  end;
  Output.Bytes.AddBuffer(Steps);
end;

end.
