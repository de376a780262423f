{ Builds the tables through which a class implements its interfaces.

  An interface is the address of a word inside the instance, and that word points to a table of thunks. A thunk finds
  the instance again and calls the method, which the optimizer may inline into it.

  The thunks of IUnknown read that word's offset from just before the table. So one set serves every class with the same
  methods, and in most programs counting a reference is a direct call. }
unit Lower.Interfaces;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Fragments, IR.Instructions, Lower.Catalog, Lower.Code;

{ The TInterfaceTable of a class, or NoGlobal if it needs none. }
function InterfaceList(Catalog: TCatalog; Typ: TType): TGlobal;
{ The routine in one slot of an interface. }
function Thunk(Catalog: TCatalog; Way: TImplementation; Slot: Integer): TGlobal;
{ The 16 bytes of an interface's TGuid, which are zero if it has none. }
function GuidBytes(Intf: TType): AnsiString;
{ An instance, or nil, as one of its interfaces. }
function InterfaceOf(Code: TCode; Instance: TValue; Way: TImplementation; out IsOwned: Boolean): TValue;

implementation

uses Base.Maps, Base.Text, Model.Types, IR.Modules, IR.Opcodes, Lower.Data, Lower.Facts, Lower.Managers, Lower.Shapes;

const
  GuidSize = 16;
  UnknownSlotCount = 3;

{ Whether a property supplies the interface itself, so that the instance has no word for it. }
function IsDelegated(Way: TImplementation): Boolean;
begin
  Result := (Way.Delegate <> nil) and (Way.Methods = nil);
end;

function CodeOfMethod(Code: TCode; Instance: TValue; Method: TRoutineSymbol): TValue;
begin
  if Method.Flags * [rfVirtual, rfFinal] = [rfVirtual] then
    Result := LoadSlot(Code, Code.LoadPointer(Instance), Method)
  else
    Result := Code.AddressOf(Code.Catalog.GlobalOf(Method));
end;

{ A method's result is owned, and a field is borrowed. }
function ReadDelegate(Code: TCode; Instance: TValue; Delegate: TPropertySymbol): TValue;
var
  Field: TVariableSymbol;
begin
  if Delegate.Reader.Method <> nil then
    Exit(Code.Call(Code.PointerType, CodeOfMethod(Code, Instance, Delegate.Reader.Method), [Instance]));
  Result := Code.Displaced(Instance, Delegate.Reader.Offset);
  for Field in Delegate.Reader.Path do
    Result := Code.Displaced(Result, Field.Offset);
  Result := Code.LoadPointer(Result);
end;

procedure DefineGetter(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Way: TImplementation;
  Value: TValue;
  IsOwned: Boolean;
begin
  Way := TImplementation(Global.Origin);
  Code := TCode.Create(Catalog, Global);
  Code.Routine.ResultType := Code.PointerType;
  Value := ReadDelegate(Code, Code.AddParameter(Code.PointerType), Way.Delegate);
  IsOwned := Way.Delegate.Reader.Method <> nil;
  if Way.Delegate.Typ.Kind = tyClass then
    Value := InterfaceOf(Code, Value, FindImplementation(Way.Delegate.Typ, Way.Intf), IsOwned);
  if IsManaged(Way.Intf) and not IsOwned then
    RetainValue(Code, Value, Way.Intf);
  Code.Close(Value);
end;

{ A function from the instance to that property's interface, owned. }
function DelegateGetter(Catalog: TCatalog; Way: TImplementation): TGlobal;
begin
  if Catalog.Find(puDelegateGetter, PairKey(Way.Delegate.Serial, Way.Intf.Number), Result) then
    Exit;
  Result := Catalog.Promise(gkRoutine, QualifiedName(Way.Delegate) + '$get', Way.Delegate, @DefineGetter, Way);
  Catalog.Remember(puDelegateGetter, PairKey(Way.Delegate.Serial, Way.Intf.Number), Result);
end;

function InterfaceOf(Code: TCode; Instance: TValue; Way: TImplementation; out IsOwned: Boolean): TValue;
var
  Outcome: TVariable;
  Done: TBlock;
begin
  IsOwned := IsDelegated(Way);
  if not IsOwned then
    Exit(Code.Select(Code.CompareWith(cdNotEqual, Instance, 0), Code.Displaced(Instance, Way.Offset), Instance));
  Outcome := Code.NewVariable(Code.PointerType);
  Code.WriteVariable(Outcome, Instance);
  Done := Code.SkipUnless(Code.CompareWith(cdNotEqual, Instance, 0), ifLikely);
  Result := Code.Call(Code.PointerType, Code.AddressOf(DelegateGetter(Code.Catalog, Way)), [Instance]);
  Code.WriteVariable(Outcome, Result);
  Code.Enter(Done);
  Result := Code.ReadVariable(Outcome);
end;

{ Whether the method belongs to the instance in the delegating property, rather than to the class itself. }
function IsDelegatesMethod(Way: TImplementation; Method: TRoutineSymbol): Boolean;
begin
  Result := (Way.Delegate <> nil) and DescendsFrom(Way.Delegate.Typ, Method.Structure);
end;

{ The origin has no TImplementation if the thunk is shared. }
procedure DefineThunk(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Method: TRoutineSymbol;
  Way: TImplementation;
  Arguments: TArguments;
  Instance: TValue;
  SelfIndex: Integer;
begin
  Method := TRoutineSymbol(TOriginPair(Global.Origin).First);
  Way := TImplementation(TOriginPair(Global.Origin).Second);
  Code := TCode.Create(Catalog, Global);
  Arguments := Code.TakeHeading(Method);
  SelfIndex := Ord(HasResultAddress(Method.Signature));
  Instance := Arguments[SelfIndex];
  if Way = nil then
    Instance := Code.Binary(opSubtract, Instance,
      Code.LoadPointer(Code.LoadPointer(Instance), -Code.PointerSize, ifInvariant))
  else
    Instance := Code.Displaced(Instance, -Way.Offset);
  if (Way <> nil) and IsDelegatesMethod(Way, Method) then
    Instance := ReadDelegate(Code, Instance, Way.Delegate);
  Arguments[SelfIndex] := Instance;
  Code.Close(Code.Call(Code.Routine.ResultType, CodeOfMethod(Code, Instance, Method), Arguments));
end;

function Thunk(Catalog: TCatalog; Way: TImplementation; Slot: Integer): TGlobal;
var
  Method: TRoutineSymbol;
  Key: Int64;
begin
  Method := Way.Methods[Slot];
  if Way.Delegate <> nil then
    Key := PairKey(-1 - Catalog.Ways.Enter(PtrInt(Way)), Slot)
  else if IsManaged(Way.Intf) and (Slot < UnknownSlotCount) then
  begin
    Key := PairKey(Method.Serial, 0);
    Way := nil;
  end
  else
    Key := PairKey(Method.Serial, Way.Offset);
  if Catalog.Find(puThunk, Key, Result) then
    Exit;
  Result := Catalog.Promise(gkRoutine, QualifiedName(Method) + '$thunk', Method, @DefineThunk,
    TOriginPair.Create(Method, Way));
  Catalog.Remember(puThunk, Key, Result);
end;

procedure DefineThunks(Catalog: TCatalog; Global: TGlobalEntry);
var
  Way: TImplementation;
  Slot: Integer;
begin
  Way := TImplementation(Global.Origin);
  Global.Fragment := NewData((Length(Way.Methods) + 1) * Catalog.PointerSize, Catalog.PointerSize);
  PutAddress(Catalog, Global.Fragment, 0, NoGlobal, Way.Offset);
  for Slot := 0 to High(Way.Methods) do
    PutAddress(Catalog, Global.Fragment, (Slot + 1) * Catalog.PointerSize, Thunk(Catalog, Way, Slot), 0,
      Thunk(Catalog, Way, Slot));
end;

function Thunks(Catalog: TCatalog; Typ: TType; Way: TImplementation): TGlobal;
begin
  if Catalog.Find(puThunks, PairKey(Typ.Number, Way.Intf.Number), Result) then
    Exit;
  Result := Catalog.Promise(gkConstant, TypeName(Typ) + '$' + TypeName(Way.Intf), Typ.Symbol, @DefineThunks, Way);
  Catalog.Remember(puThunks, PairKey(Typ.Number, Way.Intf.Number), Result);
end;

function GuidBytes(Intf: TType): AnsiString;
begin
  if Intf.Flags * [tfHasGuid, tfCorba] = [tfHasGuid] then
    Result := Intf.Guid
  else
    Result := Repeated(#0, GuidSize);
end;

function IdentityText(Intf: TType): AnsiString;
const
  { The first three fields are little-endian. Zero stands for a hyphen. }
  Order: array[0..19] of Byte = (4, 3, 2, 1, 0, 6, 5, 0, 8, 7, 0, 9, 10, 0, 11, 12, 13, 14, 15, 16);
var
  Place: Byte;
begin
  if (tfCorba in Intf.Flags) or not (tfHasGuid in Intf.Flags) then
    Exit(Intf.Guid);
  Result := '{';
  for Place in Order do
    if Place = 0 then
      Result := Result + '-'
    else
      Result := Result + ToUpper(HexText(Ord(Intf.Guid[Place]), 2));
  Result := Result + '}';
end;

procedure AddEntry(Catalog: TCatalog; Data: TFragment; Typ: TType; Way: TImplementation);
var
  Guid, Table, Getter: TGlobal;
begin
  Guid := NoGlobal;
  Table := NoGlobal;
  Getter := NoGlobal;
  if not (tfCorba in Way.Intf.Flags) then
    Guid := SharedData(Catalog, GuidBytes(Way.Intf));
  if IsDelegated(Way) then
    Getter := DelegateGetter(Catalog, Way)
  else
    Table := Thunks(Catalog, Typ, Way);
  AddWord(Catalog, Data, Guid);
  AddWord(Catalog, Data, Table, Catalog.PointerSize * Ord(Table <> NoGlobal));
  AddWord(Catalog, Data, NoGlobal, Way.Offset);
  AddWord(Catalog, Data, ShortText(Catalog, IdentityText(Way.Intf)));
  AddWord(Catalog, Data, Getter);
end;

function InterfaceList(Catalog: TCatalog; Typ: TType): TGlobal;
var
  Data: TFragment;
  Prepare: TGlobal;
  Ancestor: TType;
  Way: TImplementation;
  Count: Integer;
begin
  Prepare := FieldsRoutine(Catalog, acPrepare, Typ);
  Data := NewData(Catalog.PointerSize, Catalog.PointerSize);
  AddWord(Catalog, Data, Prepare);
  Count := 0;
  Ancestor := Typ;
  while Ancestor <> nil do
  begin
    for Way in Ancestor.Implemented do
      AddEntry(Catalog, Data, Ancestor, Way);
    Inc(Count, Length(Ancestor.Implemented));
    Ancestor := Ancestor.Parent;
  end;
  PutAddress(Catalog, Data, 0, NoGlobal, Count);
  if (Count > 0) or (Prepare <> NoGlobal) then
    Exit(Catalog.AddData(TypeName(Typ) + '$interfaces', Data));
  Data.Free;
  Result := NoGlobal;
end;

end.
