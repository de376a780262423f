{ Builds type information in the layout of fpc 3.2.2, which the unit TypInfo declares.

  One type's information refers to another's through a cell that holds its address. Each datum here starts with that
  cell, so the information itself lies one pointer further on. Nothing is aligned. }
unit Lower.TypeInfo;

{$mode objfpc}{$H+}{$Q-}

interface

uses Model.Symbols, IR.Fragments, Lower.Catalog;

function TypeInfoCell(Catalog: TCatalog; Typ: TType): TGlobal;
{ As ClassName gives it: `TOuter.TBox<System.Byte>`. }
function NestedName(Typ: TType): AnsiString;

implementation

uses
  Base.Maps, Base.Positions, Base.Text, Syntax.Switches, Syntax.Tree, Model.Checked, Model.Constants, Model.Types,
  IR.Modules, Lower.Data, Lower.Facts, Lower.Interfaces, Lower.Managers, Lower.Shapes, Lower.Tables;

type
  { These have the ordinals of their namesakes in TypInfo. }
  TInfoKind = (ikUnknown, ikInteger, ikChar, ikEnumeration, ikFloat, ikSet, ikMethod, ikSString, ikLString, ikAString,
    ikWString, ikVariant, ikArray, ikRecord, ikInterface, ikClass, ikObject, ikWChar, ikBool, ikInt64, ikQWord,
    ikDynArray, ikInterfaceRaw, ikProcVar, ikUString, ikUChar, ikHelper, ikFile, ikClassRef, ikPointer);
  TAccessKind = (akField, akStatic, akVirtual, akConstant);
  TParameterFlag = (pfVar, pfConst, pfArray, pfAddress, pfReference, pfOut, pfConstRef, pfHidden, pfHigh, pfSelf, pfVmt,
    pfResult);
  TParameterFlags = set of TParameterFlag;

  { A parameter as fpc lists it. The hidden ones are among them. }
  TListedParameter = record
    Flags: TParameterFlags;
    Name: AnsiString;
    Typ: TType;
  end;
  TListedParameters = array of TListedParameter;

  TInfoWriter = class
  private
    Catalog: TCatalog;
    Data: TFragment;
    procedure AddText(const Text: AnsiString);
    procedure AddReference(Typ: TType);
    procedure AddOrdinalType(Size: Integer; Signed: Boolean);
    procedure AddOrdinal(Typ: TType);
    procedure AddEnumeration(Typ: TType);
    procedure AddHeading(Typ: TType);
    procedure AddManagedFields(Typ: TType);
    procedure AddFields(Typ: TType);
    procedure AddArray(Typ: TType);
    procedure AddDynamicArray(Typ: TType);
    procedure AddMethod(Signature: TSignature);
    procedure AddProcedure(Signature: TSignature);
    function AddAccessor(const Accessor: TAccessor; Absent: Integer): Integer;
    procedure AddProperty(Member: TPropertySymbol; NameIndex: Integer);
    procedure AddProperties(Typ: TType);
    procedure AddInterfaceMethod(Owner: TType; Method: TRoutineSymbol);
    procedure AddInterface(Typ: TType);
    procedure AddTypeData(Typ: TType);
  public
    constructor Create(ACatalog: TCatalog; AData: TFragment);
  end;

const
  { In TFloatType, Double and Extended follow Single. }
  FloatSingle = 0;
  FloatComp = 3;
  FloatCurrency = 4;
  Conventions: array[TConvention] of Byte = (0, 0, 1, 3, 2, 4, 12, 11);

function InfoKind(Typ: TType): TInfoKind;
const
  Kinds: array[TTypeKind] of TInfoKind = (ikUnknown, ikUnknown, ikPointer, ikInteger, ikBool, ikChar, ikEnumeration,
    ikFloat, ikFloat, ikFloat, ikPointer, ikSString, ikAString, ikUString, ikSet, ikArray, ikDynArray, ikArray,
    ikRecord, ikObject, ikClass, ikInterface, ikHelper, ikClassRef, ikProcVar, ikUnknown, ikUnknown, ikVariant);
begin
  Result := Kinds[Typ.Kind];
  if IsUnsigned64(Typ) then
    Result := ikQWord
  else if (Result = ikInteger) and (Typ.Size = 8) then
    Result := ikInt64
  else if (Result = ikChar) and (Typ.Size > 1) then
    Result := ikWChar
  else if tfCorba in Typ.Flags then
    Result := ikInterfaceRaw
  else if (Result = ikProcVar) and (Typ.RoutineKind = rtMethod) then
    Result := ikMethod;
end;

{ A part of one of the runtime's units, such as Classes.Lists, goes by the name of the whole. }
function UnitNameOf(Typ: TType): AnsiString;
begin
  if (Typ.Symbol = nil) or (Typ.Symbol.Module = nil) then
    Exit('System');
  Result := Typ.Symbol.Module.Spelling;
  if Typ.Symbol.Module.Position = NoPosition then
    Result := 'Program';
  if Typ.Symbol.Module.IsRuntime then
    Result := Copy(Result, 1, Pos('.', Result + '.') - 1);
end;

function ReflectedName(Typ: TType): AnsiString;
var
  Argument: TType;
  Separator: Char;
begin
  if Typ.Kind = tyUntyped then
    Exit('$formal');
  if Typ.Symbol = nil then
    Exit('');
  Result := Typ.Symbol.Spelling;
  Separator := '<';
  for Argument in Typ.Arguments do
  begin
    Result := Result + Separator + UnitNameOf(Argument) + '.' + NestedName(Argument);
    Separator := ',';
  end;
  if Typ.Arguments <> nil then
    Result := Result + '>';
end;

function NestedName(Typ: TType): AnsiString;
begin
  Result := ReflectedName(Typ);
  if (Typ.Symbol <> nil) and (Typ.Symbol.Structure <> nil) then
    Result := NestedName(Typ.Symbol.Structure) + '.' + Result;
end;

constructor TInfoWriter.Create(ACatalog: TCatalog; AData: TFragment);
begin
  inherited Create;
  Catalog := ACatalog;
  Data := AData;
end;

procedure TInfoWriter.AddText(const Text: AnsiString);
begin
  Data.Bytes.Add8(Length(Copy(Text, 1, 255)));
  Data.Bytes.AddText(Copy(Text, 1, 255));
end;

procedure TInfoWriter.AddHeading(Typ: TType);
begin
  Data.Bytes.Add8(Ord(InfoKind(Typ)));
  AddText(ReflectedName(Typ));
end;

procedure TInfoWriter.AddReference(Typ: TType);
begin
  if (Typ = nil) or (Typ.Kind = tyUntyped) then
    AddWord(Catalog, Data, NoGlobal)
  else
    AddWord(Catalog, Data, TypeInfoCell(Catalog, Typ));
end;

procedure TInfoWriter.AddOrdinalType(Size: Integer; Signed: Boolean);
begin
  case Size of
    1: Data.Bytes.Add8(1 - Ord(Signed));
    2: Data.Bytes.Add8(3 - Ord(Signed));
    4: Data.Bytes.Add8(5 - Ord(Signed));
    8: Data.Bytes.Add8(7 - Ord(Signed));
  else
    Data.Bytes.Add8(1);
  end;
end;

procedure TInfoWriter.AddOrdinal(Typ: TType);
var
  Size: Integer;
begin
  AddOrdinalType(Typ.Size, IsSigned(Typ));
  Size := 4 + 4 * Ord(Typ.Size = 8);
  if (tfAllOnes in Typ.Flags) and (Size = 4) then
    Typ := Catalog.Context.LongIntType;
  Data.Bytes.AddInteger(Typ.Low, Size);
  Data.Bytes.AddInteger(Typ.High, Size);
end;

procedure TInfoWriter.AddEnumeration(Typ: TType);
var
  Value: TSymbol;
begin
  AddOrdinal(Typ);
  if Typ.Host = Typ then
    AddReference(nil)
  else
    AddReference(Typ.Host);
  for Value in Typ.Host.Values do
    if (TConstantSymbol(Value).Value.Ordinal >= Typ.Low) and (TConstantSymbol(Value).Value.Ordinal <= Typ.High) then
      AddText(Value.Spelling);
  AddText(UnitNameOf(Typ));
  AddText('');
end;

{ A second description, of the managed fields alone. It starts with nil where the first points to it. }
function ManagedFieldsInfo(Catalog: TCatalog; Typ: TType): TGlobal;
var
  Writer: TInfoWriter;
begin
  Writer := TInfoWriter.Create(Catalog, TFragment.Create(Catalog.PointerSize));
  Writer.AddHeading(Typ);
  Writer.AddManagedFields(Typ);
  Result := Catalog.AddData(TypeName(Typ) + '$managed', Writer.Data);
  Writer.Free;
end;

function OperatorTable(Catalog: TCatalog; Typ: TType): TGlobal;
var
  Data: TFragment;
  Operation: TManagementOperator;
begin
  Data := TFragment.Create(Catalog.PointerSize);
  for Operation in TManagementOperator do
    if Typ.Management[Operation] = nil then
      AddWord(Catalog, Data, NoGlobal)
    else
      AddWord(Catalog, Data, Catalog.GlobalOf(Typ.Management[Operation]));
  if Data.Relocations.Count > 0 then
    Exit(Catalog.AddData(TypeName(Typ) + '$operators', Data));
  Data.Free;
  Result := NoGlobal;
end;

procedure TInfoWriter.AddManagedFields(Typ: TType);
var
  Fields: TVariableList;
  Index: Integer;
begin
  AddWord(Catalog, Data, NoGlobal);
  Data.Bytes.Add32(Typ.Size);
  AddWord(Catalog, Data, OperatorTable(Catalog, Typ));
  Fields.Clear;
  ListManagedFields(Typ, Fields);
  Data.Bytes.Add32(Fields.Count);
  for Index := 0 to Fields.Count - 1 do
  begin
    AddReference(Fields[Index].Typ);
    AddWord(Catalog, Data, NoGlobal, Fields[Index].Offset);
  end;
end;

procedure TInfoWriter.AddFields(Typ: TType);
var
  Field: TVariableSymbol;
begin
  AddWord(Catalog, Data, ManagedFieldsInfo(Catalog, Typ));
  Data.Bytes.Add32(Typ.Size);
  Data.Bytes.Add32(Length(Typ.Fields) + Ord(Typ.Parent <> nil));
  if Typ.Parent <> nil then
  begin
    AddReference(Typ.Parent);
    AddWord(Catalog, Data, NoGlobal);
  end;
  for Field in Typ.Fields do
  begin
    AddReference(Field.Typ);
    AddWord(Catalog, Data, NoGlobal, Field.Offset);
  end;
end;

procedure TInfoWriter.AddArray(Typ: TType);
var
  Element: TType;
  Count: Int64;
  Dimensions: Integer;
begin
  Element := Typ;
  Count := 1;
  Dimensions := 0;
  while Element.Kind = tyArray do
  begin
    Count := Count * (Element.High - Element.Low + 1);
    Inc(Dimensions);
    Element := Element.Element;
  end;
  AddWord(Catalog, Data, NoGlobal, Typ.Size);
  AddWord(Catalog, Data, NoGlobal, Count);
  AddReference(Element);
  Data.Bytes.Add8(Dimensions);
  while Typ <> Element do
  begin
    AddReference(Typ.Index);
    Typ := Typ.Element;
  end;
end;

{ The VType that a variant holding this type has, or -1. }
function VariantTypeOf(Typ: TType): Integer;
const
  Integers: array[Boolean, 1..8] of ShortInt = ((17, 18, 0, 19, 0, 0, 0, 21), (16, 2, 0, 3, 0, 0, 0, 20));
begin
  case Typ.Kind of
    tyInteger: Result := Integers[IsSigned(Typ), Typ.Size];
    tyFloat: Result := 4 + Ord(Typ.Size > 4);
    tyCurrency: Result := 6;
    tyBoolean: Result := 11;
    tyVariant: Result := 12;
    tyAnsiString: Result := $100;
    tyUnicodeString: Result := $102;
  else
    Result := -1;
  end;
end;

procedure TInfoWriter.AddDynamicArray(Typ: TType);
begin
  AddWord(Catalog, Data, NoGlobal, Typ.Element.Size);
  AddReference(Typ.Element);
  Data.Bytes.Add32(VariantTypeOf(Typ.Element));
  if IsManaged(Typ.Element) then
    AddReference(Typ.Element)
  else
    AddReference(nil);
  AddText(UnitNameOf(Typ));
end;

function ListParameters(Catalog: TCatalog; Signature: TSignature; HasSelf: Boolean): TListedParameters;
const
  Passings: array[TPassing] of TParameterFlags = ([], [pfConst], [pfVar], [pfOut], [pfConstRef]);
var
  Parameter: TVariableSymbol;

  procedure List(Flags: TParameterFlags; const Name: AnsiString; Typ: TType);
  begin
    if Typ.Kind in [tyClass, tyInterface] then
      Include(Flags, pfAddress);
    SetLength(Result, Length(Result) + 1);
    Result[High(Result)].Flags := Flags;
    Result[High(Result)].Name := Name;
    Result[High(Result)].Typ := Typ;
  end;

begin
  Result := nil;
  if HasSelf then
    List([pfHidden, pfSelf], '$self', Catalog.Context.PointerType);
  if (Signature.ResultType <> nil) and (IsManaged(Signature.ResultType) or (Signature.ResultType.Size > 16)) then
    List([pfVar, pfHidden, pfResult], '$result', Signature.ResultType);
  for Parameter in Signature.Parameters do
  begin
    if Parameter.Typ.Kind = tyOpenArray then
      List(Passings[Parameter.Passing] + [pfArray, pfReference], Parameter.Spelling, Parameter.Typ.Element)
    else
      List(Passings[Parameter.Passing], Parameter.Spelling, Parameter.Typ);
    if HasBound(Parameter) then
      List([pfConst, pfHidden, pfHigh], '$high' + ToUpper(Parameter.Spelling), Catalog.Context.SizeIntType);
  end;
end;

function FlagBits(Flags: TParameterFlags): Integer;
var
  Flag: TParameterFlag;
begin
  Result := 0;
  for Flag in Flags do
    Inc(Result, 1 shl Ord(Flag));
end;

procedure TInfoWriter.AddMethod(Signature: TSignature);
var
  Parameters: TListedParameters;
  Index: Integer;
begin
  Parameters := ListParameters(Catalog, Signature, True);
  Data.Bytes.Add8(Ord(Signature.ResultType <> nil));
  Data.Bytes.Add8(Length(Parameters));
  for Index := 0 to High(Parameters) do
  begin
    Data.Bytes.Add16(FlagBits(Parameters[Index].Flags));
    AddText(Parameters[Index].Name);
    AddText(ReflectedName(Parameters[Index].Typ));
  end;
  if Signature.ResultType <> nil then
  begin
    AddText(ReflectedName(Signature.ResultType));
    AddReference(Signature.ResultType);
  end;
  Data.Bytes.Add8(Conventions[Signature.Convention]);
  for Index := 0 to High(Parameters) do
    AddReference(Parameters[Index].Typ);
end;

procedure TInfoWriter.AddProcedure(Signature: TSignature);
var
  Parameters: TListedParameters;
  Index: Integer;
begin
  Parameters := ListParameters(Catalog, Signature, False);
  Data.Bytes.Add8(0);
  Data.Bytes.Add8(Conventions[Signature.Convention]);
  AddReference(Signature.ResultType);
  Data.Bytes.Add8(Length(Parameters));
  for Index := 0 to High(Parameters) do
  begin
    Data.Bytes.Add16(FlagBits(Parameters[Index].Flags));
    AddReference(Parameters[Index].Typ);
    AddText(Parameters[Index].Name);
  end;
end;

{ Returns the TAccessKind. An accessor that is missing is the constant Absent. }
function TInfoWriter.AddAccessor(const Accessor: TAccessor; Absent: Integer): Integer;
var
  Offset: Int64;
  Field: TVariableSymbol;
begin
  if Accessor.Path <> nil then
  begin
    Offset := Accessor.Offset;
    for Field in Accessor.Path do
      Inc(Offset, Field.Offset);
    AddWord(Catalog, Data, NoGlobal, Offset);
    Result := Ord(akField);
  end
  else if Accessor.Method = nil then
  begin
    AddWord(Catalog, Data, NoGlobal, Absent);
    Result := Ord(akConstant);
  end
  else if rfVirtual in Accessor.Method.Flags then
  begin
    AddWord(Catalog, Data, NoGlobal, SlotOffset(Catalog, Accessor.Method));
    Imply(Data, SlotFact(Catalog, Accessor.Method));
    Result := Ord(akVirtual);
  end
  else
  begin
    AddWord(Catalog, Data, Catalog.GlobalOf(Accessor.Method));
    Result := Ord(akStatic);
  end;
end;

{ Where none is given, fpc has zero for a string or a float, unless it is `nodefault`. Low stands for none. }
function DefaultOf(Member: TPropertySymbol): Int64;
var
  Members: TByteSet;
begin
  if not (pfHasDefault in Member.Flags) then
    if (Member.Typ.Kind in [tyShortString, tyAnsiString, tyUnicodeString, tyFloat]) and
      not (pfNoDefault in Member.Flags) then
      Exit(0)
    else
      Exit(Low(LongInt));
  if Member.DefaultValue.Kind <> ckSet then
    Exit(Member.DefaultValue.Ordinal);
  Members := Member.DefaultValue.Members;
  Result := PLongInt(@Members)^;
end;

procedure TInfoWriter.AddProperty(Member: TPropertySymbol; NameIndex: Integer);
const
  IndexedBit = 64;
var
  Kinds: Integer;
begin
  AddReference(Member.Typ);
  Kinds := AddAccessor(Member.Reader, 0);
  Inc(Kinds, AddAccessor(Member.Writer, 0) shl 2);
  Inc(Kinds, AddAccessor(Member.Stored, Ord(not (pfNotStored in Member.Flags))) shl 4);
  if pfIndexed in Member.Flags then
  begin
    Inc(Kinds, IndexedBit);
    Data.Bytes.Add32(PExpression(Member.IndexValue)^.Value^.Ordinal);
  end
  else
    Data.Bytes.Add32(0);
  Data.Bytes.Add32(DefaultOf(Member));
  Data.Bytes.Add16(NameIndex);
  Data.Bytes.Add8(Kinds);
  AddText(Member.Spelling);
end;

function IsPublishedProperty(Member: TSymbol): Boolean;
begin
  Result := (Member.Kind = syProperty) and (TPropertySymbol(Member).Parameters = nil) and
    ((Member.Visibility = viPublished) or
    ((Member.Structure.Kind = tyInterface) and (Member.Structure.Flags * [tfPublishes, tfCorba] = [tfPublishes])));
end;

{ Numbers the names of published properties, from the first ancestor's on. }
procedure NumberProperties(Typ: TType; var Names: TKeyIndex);
var
  Index: Integer;
begin
  if Typ.Parent <> nil then
    NumberProperties(Typ.Parent, Names);
  for Index := 0 to Typ.Members.Count - 1 do
    if IsPublishedProperty(Typ.Members.At(Index)) then
      Names.Enter(Typ.Members.At(Index).Name);
end;

{ A class or helper tells how many it has in all, and its unit, before it lists its own. }
procedure TInfoWriter.AddProperties(Typ: TType);
var
  Names: TKeyIndex;
  Index, Count: Integer;
begin
  Names.Clear;
  NumberProperties(Typ, Names);
  if Typ.Kind <> tyInterface then
  begin
    Data.Bytes.Add16(Names.Count);
    AddText(UnitNameOf(Typ));
  end;
  Count := 0;
  for Index := 0 to Typ.Members.Count - 1 do
    Inc(Count, Ord(IsPublishedProperty(Typ.Members.At(Index))));
  Data.Bytes.Add16(Count);
  for Index := 0 to Typ.Members.Count - 1 do
    if IsPublishedProperty(Typ.Members.At(Index)) then
      AddProperty(TPropertySymbol(Typ.Members.At(Index)), Names.IndexOf(Typ.Members.At(Index).Name));
end;

{ Unlike fpc's, this does not tell which registers and how much stack a call takes. }
procedure TInfoWriter.AddInterfaceMethod(Owner: TType; Method: TRoutineSymbol);
var
  Parameters: TListedParameters;
  Index: Integer;
begin
  Parameters := ListParameters(Catalog, Method.Signature, True);
  Parameters[0].Typ := Owner;
  Include(Parameters[0].Flags, pfAddress);
  AddReference(Method.Signature.ResultType);
  Data.Bytes.Add8(Conventions[Method.Signature.Convention]);
  Data.Bytes.Add8(Ord(Method.Signature.ResultType <> nil));
  Data.Bytes.Add16(Length(Parameters));
  AddText(Method.Spelling);
  for Index := 0 to High(Parameters) do
  begin
    AddReference(Parameters[Index].Typ);
    Data.Bytes.Add16(FlagBits(Parameters[Index].Flags));
    AddText(Parameters[Index].Name);
  end;
end;

procedure TInfoWriter.AddInterface(Typ: TType);
const
  HasGuid = 1;
  HasText = 8;
  NoMethodList = $FFFF;
var
  First, Index: Integer;
begin
  AddReference(Typ.Parent);
  Data.Bytes.Add8(HasGuid + HasText * Ord(tfCorba in Typ.Flags));
  Data.Bytes.AddText(GuidBytes(Typ));
  AddText(UnitNameOf(Typ));
  if tfCorba in Typ.Flags then
    AddText(Typ.Guid);
  AddProperties(Typ);
  First := 0;
  if Typ.Parent <> nil then
    First := Length(Typ.Parent.Slots);
  Data.Bytes.Add16(Length(Typ.Slots) - First);
  if not (tfPublishes in Typ.Flags) or (tfCorba in Typ.Flags) then
  begin
    Data.Bytes.Add16(NoMethodList);
    Exit;
  end;
  Data.Bytes.Add16(Length(Typ.Slots) - First);
  for Index := First to High(Typ.Slots) do
    AddInterfaceMethod(Typ, Typ.Slots[Index]);
end;

procedure TInfoWriter.AddTypeData(Typ: TType);
begin
  case Typ.Kind of
    tyInteger, tyBoolean, tyChar: AddOrdinal(Typ);
    tyEnum: AddEnumeration(Typ);
    tyFloat: Data.Bytes.Add8(FloatSingle + Ord(Typ.Size > 4) + Ord(Typ.Size > 8));
    tyComp: Data.Bytes.Add8(FloatComp);
    tyCurrency: Data.Bytes.Add8(FloatCurrency);
    tyShortString: Data.Bytes.Add8(Typ.High);
    tyAnsiString: Data.Bytes.Add16(Typ.CodePage);
    tyPointer, tyClassReference: AddReference(Typ.Element);
    tyArray: AddArray(Typ);
    tyDynamicArray: AddDynamicArray(Typ);
    tyRecord, tyObject: AddFields(Typ);
    tyInterface: AddInterface(Typ);
    tySet:
      begin
        AddOrdinalType(Typ.Size, False);
        AddWord(Catalog, Data, NoGlobal, Typ.Size);
        AddReference(Typ.Element);
      end;
    tyClass:
      begin
        AddWord(Catalog, Data, MethodTable(Catalog, Typ));
        Imply(Data, InstancesFact(Catalog, Typ));
        AddReference(Typ.Parent);
        AddProperties(Typ);
      end;
    tyHelper:
      begin
        AddReference(Typ.Parent);
        AddReference(Typ.Extended);
        AddProperties(Typ);
      end;
    tyRoutine:
      if Typ.RoutineKind = rtMethod then
        AddMethod(Typ.Signature)
      else
        AddProcedure(Typ.Signature);
  end;
end;

procedure DefineTypeInfo(Catalog: TCatalog; Global: TGlobalEntry);
var
  Writer: TInfoWriter;
  Typ: TType;
begin
  Typ := TType(Global.Origin);
  Global.Fragment := TFragment.Create(Catalog.PointerSize);
  AddWord(Catalog, Global.Fragment, Global.Index, Catalog.PointerSize);
  Writer := TInfoWriter.Create(Catalog, Global.Fragment);
  Writer.AddHeading(Typ);
  Writer.AddTypeData(Typ);
  Writer.Free;
end;

function TypeInfoCell(Catalog: TCatalog; Typ: TType): TGlobal;
begin
  if Catalog.Find(puTypeInfo, Typ.Number, Result) then
    Exit;
  Result := Catalog.Promise(gkConstant, TypeName(Typ) + '$info', Typ.Symbol, @DefineTypeInfo, Typ);
  Catalog.Remember(puTypeInfo, Typ.Number, Result);
end;

end.
