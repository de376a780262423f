{ Writes the types that debugging entries name.

  Each type is written once for the whole product, at the end of the first unit that needs it. To name a type only puts
  it in a queue, and the references are filled in last. }
unit Link.DwarfTypes;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Descriptions, Link.DwarfEntries;

type
  TDebugTypes = specialize TVector<TDebugType>;

  TTypeWriter = class(TEntryWriter)
  private
    Waiting: TDebugTypes;
    { The references so far: what each names, and where it is. }
    Named: TDebugTypes;
    Fields: TIntegers;
    procedure Want(Typ: TDebugType);
    procedure WriteIndex(Typ: TDebugType);
    procedure WriteAncestor(Ancestor: TDebugType);
    procedure WriteMember(Kind: TDebugKind; const Member: TDebugMember);
    procedure WriteHeading(Typ: TDebugType; HasChildren: Boolean);
    procedure WriteType(Typ: TDebugType);
  public
    { Writes nothing for nil. }
    procedure AddType(Typ: TDebugType);
    procedure WriteWaitingTypes;
    procedure ResolveReferences;
  end;

implementation

uses Base.Positions, IR.Fragments;

const
  Tags: array[TDebugKind] of Byte = (TagBaseType, TagBaseType, TagBaseType, TagBaseType, TagBaseType, TagBaseType,
    TagBaseType, TagEnumeration, TagSubrange, TagSet, TagTypedef, TagConstType, TagVolatileType,
    TagPointer, TagReference, TagArray, TagStructure, TagUnion, TagRoutineType);
  Encodings: array[dkSigned..dkWideCharacter] of Byte = ($05, $07, $02, $04, $06, $08, $10);

procedure TTypeWriter.Want(Typ: TDebugType);
begin
  if (Typ = nil) or Typ.IsWanted then
    Exit;
  Typ.IsWanted := True;
  Waiting.Add(Typ);
end;

procedure TTypeWriter.AddType(Typ: TDebugType);
begin
  if Typ = nil then
    Exit;
  Want(Typ);
  AddAttribute(AtType, FormReference);
  Named.Add(Typ);
  Fields.Add(Output.Bytes.Count);
  Output.Bytes.Add32(0);
end;

procedure TTypeWriter.WriteIndex(Typ: TDebugType);
const
  ToElements: array[exHeader..exIndirect] of Byte = (DoNothing, DoLoad);
begin
  Open(TagSubrange);
  AddType(Typ.Index);
  AddSigned(AtLowerBound, Typ.Low);
  case Typ.Extent of
    exFixed: AddSigned(AtUpperBound, Typ.High);
    exPlace: AddPlace(AtUpperBound, Followed(Typ.Bound));
    exCounted: AddPlace(AtCount, Followed(Typ.Bound));
    exHeader, exIndirect: { if the elements' address is zero then -1, else the word before it }
      AddExpression(AtUpperBound, [DoObjectAddress, ToElements[Typ.Extent], DoDuplicate, DoBranch, 4, 0, DoNot,
        DoSkip, 3, 0, DoSmallNumber + PointerSize, DoSubtract, DoLoad]);
  end;
  Close;
end;

procedure TTypeWriter.WriteAncestor(Ancestor: TDebugType);
const
  ForAll = 1;
begin
  Open(TagInheritance);
  AddType(Ancestor);
  AddUnsigned(AtMemberOffset, 0);
  AddUnsigned(AtAccess, ForAll);
  Close;
end;

procedure TTypeWriter.WriteMember(Kind: TDebugKind; const Member: TDebugMember);
begin
  case Kind of
    dkEnumeration: Open(TagEnumerator);
    dkRoutine: Open(TagParameter);
  else
    Open(TagMember);
  end;
  AddText(AtName, Member.Name);
  AddType(Member.Typ);
  if Kind = dkEnumeration then
    AddSigned(AtValue, Member.Value)
  else if Member.Bits > 0 then
  begin
    AddUnsigned(AtBitOffset, Member.Value);
    AddUnsigned(AtBitSize, Member.Bits);
  end
  else if Kind <> dkRoutine then
    AddUnsigned(AtMemberOffset, Member.Value);
  Close;
end;

procedure TTypeWriter.WriteHeading(Typ: TDebugType; HasChildren: Boolean);
begin
  Typ.Entry := Open(Tags[Typ.Kind], HasChildren);
  AddText(AtName, Typ.Name);
  if Typ.Kind <> dkRecord then
    AddType(Typ.Target);
  if Typ.Kind in [dkPointer, dkReference] then
    AddUnsigned(AtByteSize, PointerSize)
  else if Typ.Size < 0 then
    AddFlag(AtDeclaration, True)
  else if Typ.Kind in [dkSigned..dkEnumeration, dkSet, dkRecord, dkUnion] then
    AddUnsigned(AtByteSize, Typ.Size);
  if Typ.Kind <= High(Encodings) then
    AddUnsigned(AtEncoding, Encodings[Typ.Kind]);
  if Typ.Extent = exIndirect then
    AddExpression(AtDataLocation, [DoObjectAddress, DoLoad]);
  if Typ.Kind = dkRange then
  begin
    AddSigned(AtLowerBound, Typ.Low);
    AddSigned(AtUpperBound, Typ.High);
  end;
  if Typ.ElementBits > 0 then
    AddUnsigned(AtBitStride, Typ.ElementBits);
  AddFlag(AtPrototyped, Typ.Kind = dkRoutine);
  Close;
end;

procedure TTypeWriter.WriteType(Typ: TDebugType);
var
  HasAncestor, HasChildren: Boolean;
  Index: Integer;
begin
  Typ.Complete;
  Want(Typ.Companion);
  HasAncestor := (Typ.Kind = dkRecord) and (Typ.Target <> nil);
  HasChildren := HasAncestor or (Typ.Kind = dkArray) or (Typ.Members.Count > 0);
  WriteHeading(Typ, HasChildren);
  if HasAncestor then
    WriteAncestor(Typ.Target);
  if Typ.Kind = dkArray then
    WriteIndex(Typ);
  for Index := 0 to Typ.Members.Count - 1 do
    WriteMember(Typ.Kind, Typ.Members[Index]);
  if HasChildren then
    EndChildren;
end;

procedure TTypeWriter.WriteWaitingTypes;
begin
  while Waiting.Count > 0 do
    WriteType(Waiting.Pop);
end;

procedure TTypeWriter.ResolveReferences;
var
  Index: Integer;
begin
  for Index := 0 to Named.Count - 1 do
    Output.Relocate(Fields[Index], rkAbsolute32, Sections[dsInformation].Index, Named[Index].Entry, NoPosition);
end;

end.
