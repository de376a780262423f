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
  { What reflection can read. }
  TReading = (rdParents, rdTypeInfo, rdPublishedMethods, rdPublishedFields, rdMessages,
    rdAnything); { the program reads method tables by its own arithmetic }

function SlotFact(Catalog: TCatalog; Method: TRoutineSymbol): TGlobal;
function InstancesFact(Catalog: TCatalog; Typ: TType): TGlobal;
function ReadingFact(Catalog: TCatalog; Reading: TReading): TGlobal;
procedure Imply(Data: TFragment; Target: TGlobal; Guard: TGlobal = NoGlobal);

{ The fact holds if this point of the routine can be reached. }
procedure Establish(Code: TCode; Fact: TGlobal);
{ These establish what a routine of the runtime reads, and what a cast lets the program read. }
procedure NoteRoutine(Code: TCode);
procedure NoteCast(Code: TCode; Cast: PExpression);

{ Loads a method from the table of a class, object or interface. }
function LoadSlot(Code: TCode; Table: TValue; Method: TRoutineSymbol): TValue;
procedure MakeCallsDirect(Catalog: TCatalog);

implementation

uses
  Base.Maps, Base.Positions, Base.Vectors, Model.Types, IR.Modules, IR.Opcodes, IR.Routines, Lower.Interfaces,
  Lower.Tables;

type
  TReader = record
    Name: AnsiString;
    Reading: TReading;
  end;

  { One method that a slot can hold, and the class in which it does. }
  TAnswer = record
    Holder: TType;
    Target: TGlobal;
  end;

  { The origin of a slot's fact. }
  TSlotAnswers = class
  public
    Answers: specialize TVector<TAnswer>;
    { By the number of a receiver's type: the only target, or NoGlobal. }
    OnlyTargets: TIntegerMap;
  end;

const
  Readers: array[0..7] of TReader = (
    (Name: 'ClassParent'; Reading: rdParents),
    (Name: 'ClassInfo'; Reading: rdTypeInfo),
    (Name: 'DeclaringUnitName'; Reading: rdTypeInfo),
    (Name: 'FindPublishedMethod'; Reading: rdPublishedMethods),
    (Name: 'PublishedMethodName'; Reading: rdPublishedMethods),
    (Name: 'FindPublishedField'; Reading: rdPublishedFields),
    (Name: 'FindNumberedHandler'; Reading: rdMessages),
    (Name: 'FindNamedHandler'; Reading: rdMessages));

  ReadingNames: array[TReading] of AnsiString = ('the parents of classes', 'the type information of classes',
    'published methods', 'published fields', 'message handlers', 'whole method tables');

procedure Imply(Data: TFragment; Target, Guard: TGlobal);
begin
  if Target <> NoGlobal then
    Data.Relocate(0, rkReference, Target, 0, NoPosition, Guard);
end;

procedure DefinePlainFact(Catalog: TCatalog; Global: TGlobalEntry);
var
  Reading: TReading;
begin
  Global.Fragment := TFragment.Create(1);
  if Global.Index = ReadingFact(Catalog, rdAnything) then
    for Reading := Low(TReading) to Pred(rdAnything) do
      Imply(Global.Fragment, ReadingFact(Catalog, Reading));
end;

function ReadingFact(Catalog: TCatalog; Reading: TReading): TGlobal;
begin
  if Catalog.Find(puReadingFact, Ord(Reading), Result) then
    Exit;
  Result := Catalog.Promise(gkFact, 'a reader of ' + ReadingNames[Reading], nil, @DefinePlainFact, nil);
  Catalog.Remember(puReadingFact, Ord(Reading), Result);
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

procedure AddAnswer(Catalog: TCatalog; Fact: TFragment; Holder: TType; Slot: TRoutineSymbol; Target: TGlobal);
var
  Answer: TAnswer;
begin
  Imply(Fact, Target, SlotFact(Catalog, Slot));
  Imply(Fact, Target, ReadingFact(Catalog, rdAnything));
  Answer.Holder := Holder;
  Answer.Target := Target;
  TSlotAnswers(Catalog.Module.Globals[SlotFact(Catalog, Slot)].Origin).Answers.Add(Answer);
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
    Imply(Global.Fragment, InstancesFact(Catalog, Typ.Parent), ReadingFact(Catalog, rdParents));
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
      Establish(Code, ReadingFact(Code.Catalog, Readers[Index].Reading));
end;

{ An instance seen as a pointer to pointers leads to its table too. }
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
  until (Cast^.Kind <> ekConvert) or (From.Kind <> tyPointer);
  if (From.Kind = tyClassReference) or ((From.Kind in [tyClass, tyInterface]) and (Typ.Kind = tyPointer) and
    (Typ.Element.Kind in [tyPointer, tyRecord])) then
    Establish(Code, ReadingFact(Code.Catalog, rdAnything));
end;

function LoadSlot(Code: TCode; Table: TValue; Method: TRoutineSymbol): TValue;
var
  Use: TSlotUse;
begin
  Use.Fact := SlotFact(Code.Catalog, Method);
  Establish(Code, Use.Fact);
  Result := Code.LoadPointer(Table, SlotOffset(Code.Catalog, Method), ifInvariant);
  Use.Routine := Code.Routine;
  Use.Load := Result;
  Use.Receiver := Method.Structure;
  Code.Catalog.SlotUses.Add(Use);
end;

{ An interface can be cast to any other, so all answers count for it. }
function OnlyTarget(Slot: TSlotAnswers; Receiver: TType): TGlobal;
var
  Index: Integer;
  Answer: TAnswer;
begin
  Result := Slot.OnlyTargets.Get(Receiver.Number, -1);
  if Result >= 0 then
    Exit;
  Result := NoGlobal;
  for Index := 0 to Slot.Answers.Count - 1 do
  begin
    Answer := Slot.Answers[Index];
    if (Answer.Target = Result) or ((Answer.Holder <> nil) and not DescendsFrom(Answer.Holder, Receiver)) then
      Continue;
    if Result <> NoGlobal then
    begin
      Result := NoGlobal;
      Break;
    end;
    Result := Answer.Target;
  end;
  Slot.OnlyTargets.Put(Receiver.Number, Result);
end;

{ The table is still read from the instance, so that a call on nil faults as before. }
procedure MakeDirect(const Use: TSlotUse; Target: TGlobal);
var
  Table: PInstruction;
begin
  Table := Use.Routine.At(Use.Routine.At(Use.Load)^.A);
  if Table^.Op = opLoad then
    Table^.Flags := Table^.Flags or ifVolatile;
  Use.Routine.Replace(Use.Load, Use.Routine.GlobalAddress(Target));
end;

procedure MakeCallsDirect(Catalog: TCatalog);
var
  Index: Integer;
  Use: TSlotUse;
  Target: TGlobal;
begin
  if Catalog.Module.Globals[ReadingFact(Catalog, rdAnything)].Fragment <> nil then
    Exit;
  for Index := 0 to Catalog.SlotUses.Count - 1 do
  begin
    Use := Catalog.SlotUses[Index];
    Target := OnlyTarget(TSlotAnswers(Catalog.Module.Globals[Use.Fact].Origin), Use.Receiver);
    if (Target <> NoGlobal) and (Use.Routine.At(Use.Load)^.Op = opLoad) and
      (Catalog.Module.Globals[Target].Routine <> nil) then
      MakeDirect(Use, Target);
  end;
  for Index := 0 to Catalog.SlotUses.Count - 1 do
    Catalog.SlotUses[Index].Routine.ResolveCopies;
end;

end.
