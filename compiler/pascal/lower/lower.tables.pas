{ Builds the method tables of classes and objects, in fpc's layout: see docs/runtime.md.

  Most of a table's words are guarded, and stay nil unless Lower.Facts finds that the program can use them. }
unit Lower.Tables;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Fragments, Lower.Catalog;

function MethodTable(Catalog: TCatalog; Typ: TType): TGlobal;
{ Where a table holds a virtual method. }
function SlotOffset(Catalog: TCatalog; Method: TRoutineSymbol): Integer;

implementation

uses
  Syntax.Tree, Model.Constants, Model.Types, IR.Modules, Lower.Data, Lower.Facts, Lower.Interfaces, Lower.Managers,
  Lower.TypeInfo;

type
  { The words that come before the virtual methods of a class. An object's table has only the first three. }
  TTableWord = (twSize, twNegatedSize, twParentCell, twName, twNumberedMessages, twPublishedMethods, twPublishedFields,
    twTypeInfo, twReleaseFields, twParent, twInterfaces, twNamedMessages);

function HeaderSize(Catalog: TCatalog; Typ: TType): Integer;
begin
  if Typ.Kind = tyObject then
    Result := Ord(twName) * Catalog.PointerSize
  else if Typ.Kind = tyInterface then
    Result := 0
  else
    Result := (Ord(High(TTableWord)) + 1) * Catalog.PointerSize;
end;

function SlotOffset(Catalog: TCatalog; Method: TRoutineSymbol): Integer;
begin
  Result := HeaderSize(Catalog, Method.Structure) + Method.Slot * Catalog.PointerSize;
end;

function IsListed(Member: TSymbol; List: TTableWord): Boolean;
begin
  case List of
    twPublishedFields: Result := (Member.Kind = syField) and (Member.Visibility = viPublished);
    twPublishedMethods: Result := (Member.Kind = syRoutine) and (Member.Visibility = viPublished);
  else
    Result := (Member.Kind = syRoutine) and (rfMessage in TRoutineSymbol(Member).Flags) and
      ((TRoutineSymbol(Member).Message.Kind = ckOrdinal) = (List = twNumberedMessages));
  end;
end;

procedure AddMember(Catalog: TCatalog; Data: TFragment; Member: TSymbol; List: TTableWord);
begin
  case List of
    twNumberedMessages: AddWord(Catalog, Data, NoGlobal, TRoutineSymbol(Member).Message.Ordinal and $FFFFFFFF);
    twNamedMessages: AddWord(Catalog, Data, ShortText(Catalog, TRoutineSymbol(Member).Message.Text));
  else
    AddWord(Catalog, Data, ShortText(Catalog, Member.Spelling));
  end;
  if Member.Kind = syField then
    AddWord(Catalog, Data, NoGlobal, TVariableSymbol(Member).Offset)
  else
    AddWord(Catalog, Data, Catalog.GlobalOf(Member));
end;

{ As in fpc, a list starts with a count of 32 bits. It lies so far into its word that the rest is aligned. }
function CountOffset(Catalog: TCatalog): Integer;
begin
  Result := Catalog.PointerSize - SizeOf(LongWord);
end;

function FieldClass(Catalog: TCatalog; Field: TSymbol): TGlobal;
begin
  if Field.Typ.Kind <> tyClass then
    Exit(NoGlobal);
  Result := MethodTable(Catalog, Field.Typ);
end;

{ A count, a key and a value for each member, and for fields the class of each. NoGlobal if there is none. }
function MemberList(Catalog: TCatalog; Typ: TType; List: TTableWord): TGlobal;
var
  Data: TFragment;
  Index, Count: Integer;
begin
  Count := 0;
  for Index := 0 to Typ.Members.Count - 1 do
    Inc(Count, Ord(IsListed(Typ.Members.At(Index), List)));
  if Count = 0 then
    Exit(NoGlobal);
  Data := TFragment.Create(Catalog.PointerSize);
  AddWord(Catalog, Data, NoGlobal, Int64(Count) shl (8 * CountOffset(Catalog)));
  for Index := 0 to Typ.Members.Count - 1 do
    if IsListed(Typ.Members.At(Index), List) then
      AddMember(Catalog, Data, Typ.Members.At(Index), List);
  for Index := 0 to Typ.Members.Count - 1 do
    if (List = twPublishedFields) and IsListed(Typ.Members.At(Index), List) then
      AddWord(Catalog, Data, FieldClass(Catalog, Typ.Members.At(Index)));
  Result := Catalog.AddData(TypeName(Typ) + '$members', Data);
end;

procedure PutClassWords(Catalog: TCatalog; Global: TGlobalEntry; Typ: TType);

  procedure Put(Place: TTableWord; Target: TGlobal; Guard: TGlobal = NoGlobal; Addend: Int64 = 0);
  begin
    PutAddress(Catalog, Global.Fragment, Ord(Place) * Catalog.PointerSize, Target, Addend, Guard);
  end;

  procedure PutList(List: TTableWord; Usage: TUsage);
  var
    Members: TGlobal;
  begin
    Members := MemberList(Catalog, Typ, List);
    if Members <> NoGlobal then
      Put(List, Members, UsageFact(Catalog, Usage), CountOffset(Catalog));
  end;

begin
  if Typ.Parent <> nil then
  begin
    Put(twParentCell, Global.Index, NoGlobal, Ord(twParent) * Catalog.PointerSize);
    Put(twParent, MethodTable(Catalog, Typ.Parent));
  end;
  Put(twName, ShortText(Catalog, NestedName(Typ)));
  Put(twTypeInfo, TypeInfoCell(Catalog, Typ), UsageFact(Catalog, ugTypeInfo), Catalog.PointerSize);
  Put(twReleaseFields, FieldsRoutine(Catalog, acRelease, Typ), InstancesFact(Catalog, Typ));
  Put(twInterfaces, InterfaceList(Catalog, Typ), InstancesFact(Catalog, Typ));
  PutList(twNumberedMessages, ugMessages);
  PutList(twNamedMessages, ugMessages);
  PutList(twPublishedMethods, ugPublishedMethods);
  PutList(twPublishedFields, ugPublishedFields);
end;

procedure DefineMethodTable(Catalog: TCatalog; Global: TGlobalEntry);
var
  Typ: TType;
  Size: Int64;
  Method: TRoutineSymbol;
begin
  Typ := TType(Global.Origin);
  Global.Fragment := NewData(HeaderSize(Catalog, Typ) + Length(Typ.Slots) * Catalog.PointerSize, Catalog.PointerSize);
  Size := Typ.Size;
  if Typ.Kind = tyClass then
  begin
    Size := Typ.InstanceBytes;
    PutClassWords(Catalog, Global, Typ);
  end;
  PutAddress(Catalog, Global.Fragment, Ord(twSize) * Catalog.PointerSize, NoGlobal, Size);
  PutAddress(Catalog, Global.Fragment, Ord(twNegatedSize) * Catalog.PointerSize, NoGlobal, -Size);
  for Method in Typ.Slots do
    PutAddress(Catalog, Global.Fragment, SlotOffset(Catalog, Method), Catalog.GlobalOf(Method), 0,
      Catalog.GlobalOf(Method));
end;

function MethodTable(Catalog: TCatalog; Typ: TType): TGlobal;
begin
  if Catalog.Find(puMethodTable, Typ.Number, Result) then
    Exit;
  Result := Catalog.Promise(gkConstant, TypeName(Typ) + '$table', Typ.Symbol, @DefineMethodTable, Typ);
  Catalog.Remember(puMethodTable, Typ.Number, Result);
end;

end.
