{ Retains, releases and assigns managed values.

  A counted scalar takes one call of the runtime. For a record or array, where fpc interprets type information, this
  generates a routine for each type and action. It is an ordinary routine, so it can be inlined or removed. }
unit Lower.Managers;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Fragments, IR.Instructions, Lower.Catalog, Lower.Code;

type
  TAction = (
    acRetain,    { the bytes have been copied, and the copy becomes an owner }
    acRelease,   { gives up what is owned, and leaves the bytes as they are }
    acClear,     { zeroes the managed parts }
    acPrepare);  { calls the Initialize operators of a cleared value }

  { A loop over the elements of an array. Item is the address of the one at hand. }
  TWalk = record
    Item, Stop: TValue;
    Cursor: TVariable;
    Size: Int64;
    Top, Done: TBlock;
  end;

function TraitsOf(Catalog: TCatalog; Typ: TType): TTraits;

function OpenWalk(Code: TCode; First, Count: TValue; Size: Int64): TWalk;
procedure CloseWalk(Code: TCode; const Walk: TWalk);

procedure RetainValue(Code: TCode; Value: TValue; Typ: TType);
procedure ReleaseValue(Code: TCode; Value: TValue; Typ: TType);
{ These four do nothing to a type that is not managed. Only InitializeAt may zero the parts that are not. }
procedure Manage(Code: TCode; Action: TAction; const Location: TLocation);
procedure InitializeParts(Code: TCode; const Location: TLocation);
procedure InitializeAt(Code: TCode; const Location: TLocation);
procedure FinalizeAt(Code: TCode; const Location: TLocation);
{ Stores an owned value, and releases the one that it replaces. }
procedure ReplaceValue(Code: TCode; const Target: TLocation; Owned: TValue);
{ Copies any aggregate over a valid one. }
procedure AssignAggregate(Code: TCode; Typ: TType; Target, Source: TValue; Area: Byte = 0);

{ The address of a TElementsRoutine, or nil if there is nothing to do. }
function ElementsRoutine(Code: TCode; Action: TAction; Element: TType): TValue;
{ A routine that does the action to the fields of an instance, or NoGlobal if there is nothing to do. }
function FieldsRoutine(Catalog: TCatalog; Action: TAction; Typ: TType): TGlobal;
{ Adds those of a record or object, inherited ones first. }
procedure ListManagedFields(Typ: TType; var Fields: TVariableList);
{ A number that types share when they are managed alike. }
function ManagerKey(Typ: TType): Integer;

implementation

uses Base.Maps, Model.Types, IR.Modules, IR.Opcodes, Lower.Locations, Lower.Shapes;

const
  ActionNames: array[TAction] of AnsiString = ('retain', 'release', 'clear', 'prepare');
  { Up to this size, zeroing a whole value is cheaper than finding its managed parts. }
  SmallValueSize = 128;

type
  TManagerOrigin = class
  public
    Action: TAction;
    Typ: TType;
  end;

function FieldTraits(Catalog: TCatalog; Typ: TType): TTraits;
var
  Field: TVariableSymbol;
begin
  Result := [];
  while Typ <> nil do
  begin
    for Field in Typ.Fields do
      Result := Result + TraitsOf(Catalog, Field.Typ);
    Typ := Typ.Parent;
  end;
end;

function OwnTraits(Typ: TType): TTraits;
var
  Operation: TManagementOperator;
begin
  Result := [];
  for Operation in TManagementOperator do
    if Typ.Management[Operation] <> nil then
      Include(Result, trOperators);
  if Typ.Management[moInitialize] <> nil then
    Include(Result, trPrepared);
  if (Typ.Management[moFinalize] <> nil) or (Typ.Kind in [tyInterface, tyVariant]) then
    Include(Result, trObservable);
end;

function TraitsOf(Catalog: TCatalog; Typ: TType): TTraits;
begin
  if not IsManaged(Typ) then
    Exit([]);
  if Catalog.Traits.Find(Typ.Number, Result) then
    Exit;
  { A record can hold a dynamic array of itself, which is then taken to be observable. }
  Catalog.Traits.Put(Typ.Number, [trObservable]);
  case Typ.Kind of
    tyArray, tyOpenArray: Result := TraitsOf(Catalog, Typ.Element);
    tyDynamicArray: Result := TraitsOf(Catalog, Typ.Element) * [trObservable] + [trShared];
    tyRecord, tyObject: Result := OwnTraits(Typ) + FieldTraits(Catalog, Typ);
  else
    Result := OwnTraits(Typ);
  end;
  Catalog.Traits.Put(Typ.Number, Result);
end;

function ManagerKey(Typ: TType): Integer;
begin
  if Typ.Kind in CountedStrings then
    Result := -1
  else if Typ.Kind = tyInterface then
    Result := -2
  else if (Typ.Kind = tyDynamicArray) and not IsManaged(Typ.Element) then
    Result := -3
  else
    Result := Typ.Number;
end;

function IsNeeded(Catalog: TCatalog; Action: TAction; Typ: TType): Boolean;
begin
  Result := IsManaged(Typ) and ((Action <> acPrepare) or (trPrepared in TraitsOf(Catalog, Typ)));
end;

function OpenWalk(Code: TCode; First, Count: TValue; Size: Int64): TWalk;
begin
  Result.Size := Size;
  Result.Stop := Code.Binary(opAdd, First, Code.WithConstant(opMultiply, Count, Size));
  Result.Cursor := Code.NewVariable(Code.PointerType);
  Code.WriteVariable(Result.Cursor, First);
  Result.Top := Code.NewBlock;
  Result.Done := Code.NewBlock;
  Code.Branch(Code.CompareWith(cdGreater, Count, 0), Result.Top, Result.Done);
  Code.Enter(Result.Top);
  Result.Item := Code.ReadVariable(Result.Cursor);
end;

procedure CloseWalk(Code: TCode; const Walk: TWalk);
var
  Next: TValue;
begin
  Next := Code.Displaced(Walk.Item, Walk.Size);
  Code.WriteVariable(Walk.Cursor, Next);
  Code.Branch(Code.Compare(cdBelow, Next, Walk.Stop), Walk.Top, Walk.Done);
  Code.Enter(Walk.Done);
end;

procedure ManageElements(Code: TCode; Action: TAction; Element: TType; First, Count: TValue);
var
  Walk: TWalk;
begin
  Walk := OpenWalk(Code, First, Count, Element.Size);
  Manage(Code, Action, InMemory(Element, Walk.Item));
  CloseWalk(Code, Walk);
end;

procedure ManageFields(Code: TCode; Action: TAction; Typ: TType; Address: TValue);
var
  Field: TVariableSymbol;
begin
  while Typ <> nil do
  begin
    for Field in Typ.Fields do
      Manage(Code, Action, PartOf(Code, InMemory(Typ, Address), Field.Typ, Field.Offset));
    Typ := Typ.Parent;
  end;
end;

procedure CallOperator(Code: TCode; Typ: TType; Operation: TManagementOperator; Address: TValue);
begin
  if Typ.Management[Operation] <> nil then
    Code.CallRoutine(Typ.Management[Operation], [Address]);
end;

procedure ManageVariant(Code: TCode; Action: TAction; Typ: TType; Address: TValue);
begin
  case Action of
    acRetain: Code.CallHelper('VariantRetain', [Address]);
    acRelease: Code.CallHelper('VariantRelease', [Address]);
  else
    Code.ZeroMemory(Address, Typ.Size);
  end;
end;

{ Also serves the fields of an instance, when the type is a class. }
procedure DefineManager(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Action: TAction;
  Typ: TType;
  Address: TValue;
begin
  Action := TManagerOrigin(Global.Origin).Action;
  Typ := TManagerOrigin(Global.Origin).Typ;
  Code := TCode.Create(Catalog, Global);
  Address := Code.AddParameter(Code.PointerType);
  if Action = acRelease then
    CallOperator(Code, Typ, moFinalize, Address);
  case Typ.Kind of
    tyArray: ManageElements(Code, Action, Typ.Element, Address, Code.PointerConstant(Typ.High - Typ.Low + 1));
    tyVariant: ManageVariant(Code, Action, Typ, Address);
  else
    ManageFields(Code, Action, Typ, Address);
  end;
  if Action = acRetain then
    CallOperator(Code, Typ, moAddRef, Address)
  else if Action = acPrepare then
    CallOperator(Code, Typ, moInitialize, Address);
  Code.Close;
end;

procedure DefineElementsManager(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  First: TValue;
begin
  Code := TCode.Create(Catalog, Global);
  First := Code.AddParameter(Code.PointerType);
  ManageElements(Code, TManagerOrigin(Global.Origin).Action, TManagerOrigin(Global.Origin).Typ, First,
    Code.AddParameter(Code.PointerType));
  Code.Close;
end;

function Manager(Catalog: TCatalog; Purpose: TPurpose; Action: TAction; Typ: TType; const Suffix: AnsiString;
  Definition: TDefinition): TGlobal;
var
  Origin: TManagerOrigin;
begin
  if Catalog.Find(Purpose, PairKey(ManagerKey(Typ), Ord(Action)), Result) then
    Exit;
  Origin := TManagerOrigin.Create;
  Origin.Action := Action;
  Origin.Typ := Typ;
  Result := Catalog.Promise(gkRoutine, TypeName(Typ) + '$' + ActionNames[Action] + Suffix, Typ.Symbol, Definition,
    Origin);
  Catalog.Remember(Purpose, PairKey(ManagerKey(Typ), Ord(Action)), Result);
end;

function ElementsRoutine(Code: TCode; Action: TAction; Element: TType): TValue;
begin
  if IsNeeded(Code.Catalog, Action, Element) then
    Result := Code.AddressOf(Manager(Code.Catalog, puElementsManager, Action, Element, '_all', @DefineElementsManager))
  else
    Result := Code.PointerConstant(0);
end;

{ A class that adds no such field shares the routine of its parent. }
function FieldsRoutine(Catalog: TCatalog; Action: TAction; Typ: TType): TGlobal;
var
  Field: TVariableSymbol;
begin
  while Typ <> nil do
  begin
    for Field in Typ.Fields do
      if IsNeeded(Catalog, Action, Field.Typ) then
        Exit(Manager(Catalog, puManager, Action, Typ, '', @DefineManager));
    Typ := Typ.Parent;
  end;
  Result := NoGlobal;
end;

{ Nil and literals need no counting. }
function IsImmortal(Code: TCode; Value: TValue; Typ: TType): Boolean;
begin
  Result := Code.IsZero(Value) or ((Code.Routine.At(Value)^.Op = opGlobal) and (Typ.Kind <> tyInterface));
end;

procedure RetainValue(Code: TCode; Value: TValue; Typ: TType);
begin
  if IsImmortal(Code, Value, Typ) then
    Exit;
  if Typ.Kind = tyInterface then
    Code.CallHelper('InterfaceRetain', [Value])
  else
    Code.CallHelper('CountedRetain', [Value]);
end;

procedure ReleaseValue(Code: TCode; Value: TValue; Typ: TType);
begin
  if IsImmortal(Code, Value, Typ) then
    Exit;
  case Typ.Kind of
    tyInterface: Code.CallHelper('InterfaceRelease', [Value]);
    tyDynamicArray: Code.CallHelper('ArrayRelease', [Value, ElementsRoutine(Code, acRelease, Typ.Element)]);
  else
    Code.CallHelper('StringRelease', [Value]);
  end;
end;

procedure Manage(Code: TCode; Action: TAction; const Location: TLocation);
begin
  if not IsNeeded(Code.Catalog, Action, Location.Typ) then
    Exit;
  if not IsCounted(Location.Typ) then
    Code.Call(vtVoid, Code.AddressOf(Manager(Code.Catalog, puManager, Action, Location.Typ, '', @DefineManager)),
      [AddressAt(Code, Location)])
  else if Action = acRetain then
    RetainValue(Code, LoadFrom(Code, Location), Location.Typ)
  else if Action = acRelease then
    ReleaseValue(Code, LoadFrom(Code, Location), Location.Typ)
  else
    StoreTo(Code, Location, Code.PointerConstant(0));
end;

procedure InitializeParts(Code: TCode; const Location: TLocation);
begin
  Manage(Code, acClear, Location);
  Manage(Code, acPrepare, Location);
end;

procedure InitializeAt(Code: TCode; const Location: TLocation);
begin
  if IsManaged(Location.Typ) and not IsCounted(Location.Typ) and (Location.Typ.Size <= SmallValueSize) then
    Code.ZeroMemory(AddressAt(Code, Location), Location.Typ.Size)
  else
    Manage(Code, acClear, Location);
  Manage(Code, acPrepare, Location);
end;

procedure FinalizeAt(Code: TCode; const Location: TLocation);
begin
  if IsCounted(Location.Typ) then
    ReplaceValue(Code, Location, Code.PointerConstant(0))
  else
  begin
    Manage(Code, acRelease, Location);
    Manage(Code, acClear, Location);
  end;
end;

procedure ReplaceValue(Code: TCode; const Target: TLocation; Owned: TValue);
var
  Old: TValue;
begin
  { A variable that is only replaced goes with its stores. That would leak any value that needs releasing. }
  if (Target.Kind = lkMemory) and (AreaOf(Code, Target) = ifReference) and IsImmortal(Code, Owned, Target.Typ) and
    not (trObservable in TraitsOf(Code.Catalog, Target.Typ)) then
    Old := Code.Load(Code.PointerType, wdWhole, Target.Value, Target.Offset, ifReplaced)
  else
    Old := LoadFrom(Code, Target);
  StoreTo(Code, Target, Owned);
  ReleaseValue(Code, Old, Target.Typ);
end;

procedure AssignElements(Code: TCode; Typ: TType; Target, Source: TValue);
var
  Walk: TWalk;
  Distance, Item: TValue;
begin
  Distance := Code.Binary(opSubtract, Source, Target);
  Walk := OpenWalk(Code, Target, Code.PointerConstant(Typ.High - Typ.Low + 1), Typ.Element.Size);
  Item := Code.Binary(opAdd, Walk.Item, Distance);
  if IsCounted(Typ.Element) then
  begin
    Item := Code.LoadPointer(Item);
    RetainValue(Code, Item, Typ.Element);
    ReplaceValue(Code, InMemory(Typ.Element, Walk.Item), Item);
  end
  else
    AssignAggregate(Code, Typ.Element, Walk.Item, Item);
  CloseWalk(Code, Walk);
end;

procedure ListManagedFields(Typ: TType; var Fields: TVariableList);
var
  Field: TVariableSymbol;
begin
  if Typ.Parent <> nil then
    ListManagedFields(Typ.Parent, Fields);
  for Field in Typ.Fields do
    if IsManaged(Field.Typ) then
      Fields.Add(Field);
end;

{ The old values are released last, since the source may be owned by one of them. }
procedure AssignFields(Code: TCode; Typ: TType; Target, Source: TValue);
var
  Fields: TVariableList;
  Field: TVariableSymbol;
  Olds: TValues;
  Index: Integer;
  Copied: Int64;

  procedure CopyUpTo(Stop: Int64);
  begin
    Code.CopyMemory(Code.Displaced(Target, Copied), Code.Displaced(Source, Copied), Stop - Copied);
  end;

begin
  Fields.Clear;
  ListManagedFields(Typ, Fields);
  Olds.Reset(Fields.Count, NoValue);
  Copied := 0;
  for Index := 0 to Fields.Count - 1 do
  begin
    Field := Fields[Index];
    if IsCounted(Field.Typ) then
    begin
      RetainValue(Code, Code.LoadPointer(Source, Field.Offset), Field.Typ);
      Olds[Index] := Code.LoadPointer(Target, Field.Offset);
    end
    else
    begin
      CopyUpTo(Field.Offset);
      AssignAggregate(Code, Field.Typ, Code.Displaced(Target, Field.Offset), Code.Displaced(Source, Field.Offset));
      Copied := Field.Offset + Field.Typ.Size;
    end;
  end;
  CopyUpTo(Typ.Size);
  for Index := 0 to Fields.Count - 1 do
    if Olds[Index] <> NoValue then
      ReleaseValue(Code, Olds[Index], Fields[Index].Typ);
end;

procedure AssignVariant(Code: TCode; Typ: TType; Target, Source: TValue);
var
  Old: TValue;
begin
  Old := Code.NewRoom(Typ.Size, Typ.Alignment);
  Code.CopyMemory(Old, Target, Typ.Size);
  Code.CopyMemory(Target, Source, Typ.Size);
  ManageVariant(Code, acRetain, Typ, Target);
  ManageVariant(Code, acRelease, Typ, Old);
end;

procedure DefineAssignment(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Typ: TType;
  Target, Source: TValue;
begin
  Typ := TType(Global.Origin);
  Code := TCode.Create(Catalog, Global);
  Target := Code.AddParameter(Code.PointerType);
  Source := Code.AddParameter(Code.PointerType);
  if Typ.Management[moCopy] <> nil then
    Code.CallRoutine(Typ.Management[moCopy], [Source, Target])
  else
    case Typ.Kind of
      tyArray: AssignElements(Code, Typ, Target, Source);
      tyVariant: AssignVariant(Code, Typ, Target, Source);
    else
      AssignFields(Code, Typ, Target, Source);
    end;
  Code.Close;
end;

function Assignment(Catalog: TCatalog; Typ: TType): TGlobal;
begin
  if Catalog.Find(puAssignment, Typ.Number, Result) then
    Exit;
  Result := Catalog.Promise(gkRoutine, TypeName(Typ) + '$assign', Typ.Symbol, @DefineAssignment, Typ);
  Catalog.Remember(puAssignment, Typ.Number, Result);
end;

procedure AssignAggregate(Code: TCode; Typ: TType; Target, Source: TValue; Area: Byte);
begin
  if IsManaged(Typ) then
    Code.Call(vtVoid, Code.AddressOf(Assignment(Code.Catalog, Typ)), [Target, Source])
  else if Typ.Size > High(Integer) then
    Code.CallHelper('Move', [Source, Target, Code.PointerConstant(Typ.Size)])
  else
    Code.CopyMemory(Target, Source, Typ.Size, Area);
end;

end.
