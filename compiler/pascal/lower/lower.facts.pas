{ Decides which virtual methods a program can call.

  A method table keeps no method alive: it holds those that are alive for another reason, and nil for the rest. That
  reason is a pair of facts, which are globals without bytes that marking reaches like any other. Code that calls
  through a slot names the slot's fact. Code that lets a class reference out of its sight names the fact that the class
  has instances, and that one refers to each of the class's methods, guarded by the fact of its slot.

  Slots are told apart by number and name, not by class, since programs cast between the specializations of a generic.
  Once marking has ended, a call that only one method can answer is made direct. }
unit Lower.Facts;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, IR.Fragments, IR.Instructions, Lower.Catalog, Lower.Code;

type
  { What a program can be found to use. }
  TUsage = (
    ugParents, ugTypeInfo, ugPublishedMethods, ugPublishedFields, ugMessages,
    ugForeignInterfaces,  { interfaces whose tables the compiler did not make }
    ugAnything,           { method tables, by arithmetic of its own; this implies all those before }
    ugThreads);

function SlotFact(Catalog: TCatalog; Method: TRoutineSymbol): TGlobal;
function InstancesFact(Catalog: TCatalog; Typ: TType): TGlobal;
function UsageFact(Catalog: TCatalog; Usage: TUsage): TGlobal;
{ Once marking has ended. }
function Holds(Catalog: TCatalog; Usage: TUsage): Boolean;
procedure Imply(Data: TFragment; Target: TGlobal; Guard: TGlobal = NoGlobal);
{ While Data is live, Target can be in that slot: of the class Holder, or of an interface if that is nil. }
procedure AddAnswer(Catalog: TCatalog; Data: TFragment; Holder: TType; Slot: TRoutineSymbol; Target: TGlobal);

{ The fact holds if this point of the routine can be reached. }
procedure Establish(Code: TCode; Fact: TGlobal);
{ These establish what a routine of the runtime reads, and what a cast lets the program read. }
procedure NoteRoutine(Code: TCode);
procedure NoteCast(Code: TCode; Cast: PExpression);
procedure NoteExternalCall(Code: TCode; Signature: TSignature);

{ Loads a method from the table of a class, object or interface. }
function LoadSlot(Code: TCode; Table: TValue; Method: TRoutineSymbol): TValue;
procedure MakeCallsDirect(Catalog: TCatalog);

implementation

uses
  Base.Maps, Base.Positions, Model.Types, IR.Modules, IR.Opcodes, IR.Routines, Lower.Interfaces, Lower.Tables;

type
  TReader = record
    Name: AnsiString;
    Usage: TUsage;
  end;

  { The origin of a slot's fact. }
  TSlotAnswers = class
  public
    { By ReceiverKey: the only method that can answer, or NoGlobal if several can. }
    OnlyTargets: TIntegerMap;
  end;

const
  Readers: array[0..7] of TReader = (
    (Name: 'ClassParent'; Usage: ugParents),
    (Name: 'ClassInfo'; Usage: ugTypeInfo),
    (Name: 'DeclaringUnitName'; Usage: ugTypeInfo),
    (Name: 'FindPublishedMethod'; Usage: ugPublishedMethods),
    (Name: 'PublishedMethodName'; Usage: ugPublishedMethods),
    (Name: 'FindPublishedField'; Usage: ugPublishedFields),
    (Name: 'FindNumberedHandler'; Usage: ugMessages),
    (Name: 'FindNamedHandler'; Usage: ugMessages));

  UsageNames: array[TUsage] of AnsiString = ('the parents of classes', 'the type information of classes',
    'published methods', 'published fields', 'message handlers', 'foreign interfaces', 'whole method tables',
    'threads');

procedure Imply(Data: TFragment; Target, Guard: TGlobal);
begin
  if Target <> NoGlobal then
    Data.Relocate(0, rkReference, Target, 0, NoPosition, Guard);
end;

procedure DefinePlainFact(Catalog: TCatalog; Global: TGlobalEntry);
var
  Usage: TUsage;
begin
  Global.Fragment := TFragment.Create(1);
  if Global.Index = UsageFact(Catalog, ugAnything) then
    for Usage := Low(TUsage) to Pred(ugAnything) do
      Imply(Global.Fragment, UsageFact(Catalog, Usage));
end;

function UsageFact(Catalog: TCatalog; Usage: TUsage): TGlobal;
begin
  if Catalog.Find(puUsageFact, Ord(Usage), Result) then
    Exit;
  Result := Catalog.Promise(gkFact, 'a use of ' + UsageNames[Usage], nil, @DefinePlainFact, nil);
  Catalog.Remember(puUsageFact, Ord(Usage), Result);
end;

function Holds(Catalog: TCatalog; Usage: TUsage): Boolean;
begin
  Result := Catalog.Module.Globals[UsageFact(Catalog, Usage)].Fragment <> nil;
end;

function SlotFact(Catalog: TCatalog; Method: TRoutineSymbol): TGlobal;
var
  Key: Int64;
begin
  Key := PairKey(Method.Name, 2 * Method.Slot + Ord(Method.Structure.Kind = tyInterface));
  if Catalog.Find(puSlotFact, Key, Result) then
    Exit;
  Result := Catalog.Promise(gkFact, 'a virtual call of ' + Method.Spelling, nil, @DefinePlainFact, TSlotAnswers.Create);
  Catalog.Remember(puSlotFact, Key, Result);
end;

{ An interface can be cast to any other, and an object constructed as its ancestor, so all of them share one key. }
function ReceiverKey(Receiver: TType): Integer;
begin
  if (Receiver = nil) or (Receiver.Kind in [tyInterface, tyObject]) then
    Result := -1
  else
    Result := Receiver.Original.Number;
end;

{ The answer counts for each ancestor too. An entry changes at most twice, so the walks together take linear time. }
procedure NoteAnswer(Slot: TSlotAnswers; Holder: TType; Target: TGlobal);
var
  Known: Integer;
begin
  repeat
    if not Slot.OnlyTargets.Find(ReceiverKey(Holder), Known) then
      Slot.OnlyTargets.Put(ReceiverKey(Holder), Target)
    else if (Known = Target) or (Known = NoGlobal) then
      Exit
    else
      Slot.OnlyTargets.Put(ReceiverKey(Holder), NoGlobal);
    if Holder <> nil then
      Holder := Holder.Parent;
  until Holder = nil;
end;

procedure AddAnswer(Catalog: TCatalog; Data: TFragment; Holder: TType; Slot: TRoutineSymbol; Target: TGlobal);
begin
  Imply(Data, Target, SlotFact(Catalog, Slot));
  Imply(Data, Target, UsageFact(Catalog, ugAnything));
  NoteAnswer(TSlotAnswers(Catalog.Module.Globals[SlotFact(Catalog, Slot)].Origin), Holder, Target);
end;

procedure AddInterfaceAnswers(Catalog: TCatalog; Fact: TFragment; Typ: TType);
var
  Way: TImplementation;
  Index: Integer;
begin
  while Typ <> nil do
  begin
    for Way in Typ.Implemented do
      for Index := 0 to High(Way.Methods) do
        AddAnswer(Catalog, Fact, nil, Way.Intf.Slots[Index], Thunk(Catalog, Way, Index));
    Typ := Typ.Parent;
  end;
end;

procedure DefineInstancesFact(Catalog: TCatalog; Global: TGlobalEntry);
var
  Typ: TType;
  Method: TRoutineSymbol;
begin
  Typ := TType(Global.Origin);
  Global.Fragment := TFragment.Create(1);
  for Method in Typ.Slots do
    AddAnswer(Catalog, Global.Fragment, Typ, Method, Catalog.GlobalOf(Method));
  if Typ.Kind <> tyClass then
    Exit;
  AddInterfaceAnswers(Catalog, Global.Fragment, Typ);
  if Typ.Parent <> nil then
    Imply(Global.Fragment, InstancesFact(Catalog, Typ.Parent), UsageFact(Catalog, ugParents));
end;

function InstancesFact(Catalog: TCatalog; Typ: TType): TGlobal;
begin
  if Catalog.Find(puInstancesFact, Typ.Number, Result) then
    Exit;
  Result := Catalog.Promise(gkFact, 'an instance of ' + TypeName(Typ), nil, @DefineInstancesFact, Typ);
  Catalog.Remember(puInstancesFact, Typ.Number, Result);
end;

{ Nothing uses the instruction, so it goes once marking has seen it. }
procedure Establish(Code: TCode; Fact: TGlobal);
begin
  if Code.IsOpen then
    Code.Place(MakeInstruction(opNot, Code.PointerType, Code.AddressOf(Fact)));
end;

procedure NoteRoutine(Code: TCode);
var
  Index: Integer;
  Name: AnsiString;
begin
  if not Code.Symbol.Module.IsRuntime then
    Exit;
  Name := Code.Symbol.Spelling;
  for Index := 0 to High(Readers) do
    if Readers[Index].Name = Name then
      Establish(Code, UsageFact(Code.Catalog, Readers[Index].Usage));
end;

function LeadsToInterface(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyInterface) or ((Typ.Kind = tyPointer) and (Typ.Element.Kind = tyInterface));
end;

{ An instance leads to its table if it is seen as a pointer to something that can hold an address. }
function RevealsTable(Code: TCode; Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyPointer) and ((Typ.Element.Kind in [tyPointer, tyRecord, tyArray]) or
    ((Typ.Element.Kind = tyInteger) and (Typ.Element.Size = Code.Catalog.PointerSize)));
end;

procedure NoteCast(Code: TCode; Cast: PExpression);
var
  From, Typ: TType;
begin
  Typ := Cast^.Typ;
  if (Typ.Kind in [tyClass, tyClassReference]) or Code.Symbol.Module.IsRuntime then
    Exit;
  repeat
    Cast := Cast^.Left;
    From := Cast^.Typ;
  until (Cast^.Kind <> ekConvert) or not (From.Kind in [tyPointer, tyInteger]);
  if (From.Kind = tyClassReference) or ((From.Kind in [tyClass, tyInterface]) and RevealsTable(Code, Typ)) then
    Establish(Code, UsageFact(Code.Catalog, ugAnything))
  else if (LeadsToInterface(From) <> LeadsToInterface(Typ)) and (Cast^.Kind <> ekConstant) then
    Establish(Code, UsageFact(Code.Catalog, ugForeignInterfaces));
end;

{ Code from outside can call any method of an interface that it is given, and can give back one of its own. }
procedure NoteExternalCall(Code: TCode; Signature: TSignature);
var
  Parameter: TVariableSymbol;
begin
  Establish(Code, UsageFact(Code.Catalog, ugForeignInterfaces));
  for Parameter in Signature.Parameters do
    if LeadsToInterface(Parameter.Typ) then
      Establish(Code, UsageFact(Code.Catalog, ugAnything));
end;

function LoadSlot(Code: TCode; Table: TValue; Method: TRoutineSymbol): TValue;
begin
  Establish(Code, SlotFact(Code.Catalog, Method));
  Result := Code.LoadPointer(Table, SlotOffset(Code.Catalog, Method), ifInvariant);
  Code.NoteBlank(blSlot, Result, Method);
end;

function OnlyTarget(Slot: TSlotAnswers; Receiver: TType): TGlobal;
begin
  Result := Slot.OnlyTargets.Get(ReceiverKey(Receiver), NoGlobal);
end;

{ The table is still read from the instance, so that a call on nil faults as before. }
procedure MakeDirect(const Blank: TBlank; Target: TGlobal);
var
  Table: PInstruction;
begin
  Table := Blank.Routine.At(Blank.Routine.At(Blank.Value)^.A);
  if Table^.Op = opLoad then
    Table^.Flags := Table^.Flags or ifVolatile;
  Blank.Routine.Replace(Blank.Value, Blank.Routine.GlobalAddress(Target));
end;

procedure MakeCallsDirect(Catalog: TCatalog);
const
  Obstacles: array[Boolean] of TUsage = (ugAnything, ugForeignInterfaces);
var
  Index: Integer;
  Blank: TBlank;
  Method: TRoutineSymbol;
  Target: TGlobal;
begin
  for Index := 0 to Catalog.Blanks.Count - 1 do
  begin
    Blank := Catalog.Blanks[Index];
    Method := TRoutineSymbol(Blank.Symbol);
    if (Blank.Kind <> blSlot) or (Blank.Routine.At(Blank.Value)^.Op <> opLoad) or
      Holds(Catalog, Obstacles[Method.Structure.Kind = tyInterface]) then
      Continue;
    Target := OnlyTarget(TSlotAnswers(Catalog.Module.Globals[SlotFact(Catalog, Method)].Origin), Method.Structure);
    if (Target <> NoGlobal) and (Catalog.Module.Globals[Target].Routine <> nil) then
      MakeDirect(Blank, Target);
  end;
end;

end.
