{ Lowers function references, and the frames that outlive their routines for them. See System.Closures.

  A reference holds a procedural value, and its Invoke is a thunk that calls that. A frame that escapes is the contents
  of a block of the same kind, which the routine and each reference into it keep alive. }
unit Lower.Closures;

{$mode objfpc}{$H+}

interface

uses Model.Checked, IR.Instructions, Lower.Code;

{ The address of a shared frame on the heap, which the routine owns. }
function NewEscapingFrame(Code: TCode; Size: Int64): TValue;
{ The result is owned. }
function LowerToReference(Code: TCode; Expression: PExpression): TValue;

implementation

uses
  Base.Maps, Model.Symbols, Model.Types, IR.Fragments, IR.Modules, IR.Opcodes, Lower.Catalog, Lower.Data,
  Lower.Expressions, Lower.Facts, Lower.Frames, Lower.Locations, Lower.Managers, Lower.Foreign, Lower.Shapes;

const
  UnknownMethods: array[0..2] of AnsiString = ('ClosureQuery', 'ClosureRetain', 'ClosureRelease');

function HeaderSize(Catalog: TCatalog): Integer;
begin
  Result := Catalog.Context.RuntimeType('TClosure').Size;
end;

{ A method pointer's Self takes the place of the reference. Otherwise that goes, and a frame may come last. }
procedure DefineInvoke(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Invoke: TRoutineSymbol;
  Kind: TRoutineKind;
  Arguments: TArguments;
  SelfIndex: Integer;
  Contents, Outcome: TValue;
begin
  Invoke := TRoutineSymbol(TOriginPair(Global.Origin).First);
  Kind := TType(TOriginPair(Global.Origin).Second).RoutineKind;
  Code := TCode.Create(Catalog, Global);
  Arguments := Code.TakeHeading(Invoke);
  SelfIndex := Ord(HasResultAddress(Invoke.Signature));
  Contents := Code.Displaced(Arguments[SelfIndex], HeaderSize(Catalog));
  if Kind = rtMethod then
    Arguments[SelfIndex] := Code.LoadPointer(Contents, Code.PointerSize)
  else
    Delete(Arguments, SelfIndex, 1);
  if Kind = rtNested then
    Insert(Code.LoadPointer(Contents, Code.PointerSize), Arguments, Length(Arguments));
  Outcome := CallWith(Code, Catalog.Module.Machine, TType(TOriginPair(Global.Origin).Second).Signature, Kind = rtPlain,
    Code.Routine.ResultType, Code.LoadPointer(Contents), Arguments);
  Code.Close(Outcome);
end;

procedure DefineTable(Catalog: TCatalog; Global: TGlobalEntry);
var
  Intf: TType;
  Slot: TRoutineSymbol;
  Target: TGlobal;
begin
  Intf := TType(TOriginPair(Global.Origin).First);
  Global.Fragment := NewData(Length(Intf.Slots) * Catalog.PointerSize, Catalog.PointerSize);
  for Slot in Intf.Slots do
  begin
    if Slot.Slot <= High(UnknownMethods) then
      Target := Catalog.Helper(UnknownMethods[Slot.Slot])
    else if Slot.Signature = Intf.Signature then
      Target := Catalog.Promise(gkRoutine, QualifiedName(Slot), Slot, @DefineInvoke,
        TOriginPair.Create(Slot, TOriginPair(Global.Origin).Second))
    else
      Target := Catalog.Helper('AbstractError');
    PutAddress(Catalog, Global.Fragment, Slot.Slot * Catalog.PointerSize, Target, 0, Target);
    AddAnswer(Catalog, Global.Fragment, nil, Slot, Target);
  end;
end;

{ Held is the type of the procedural value, or nil for a frame. }
function NewClosure(Code: TCode; Intf, Held: TType; Size: Int64; Outer: TValue; Release: TGlobal): TValue;
var
  Key: Int64;
  Table: TGlobal;
begin
  Key := PairKey(Intf.Number, 0);
  if Held <> nil then
    Key := PairKey(Intf.Number, Ord(Held.RoutineKind));
  if not Code.Catalog.Find(puClosureTable, Key, Table) then
  begin
    Table := Code.Catalog.Promise(gkConstant, TypeName(Intf) + '$closure', Intf.Symbol, @DefineTable,
      TOriginPair.Create(Intf, Held));
    Code.Catalog.Remember(puClosureTable, Key, Table);
  end;
  Result := Code.CallHelper('NewClosure',
    [Code.AddressOf(Table), Code.PointerConstant(Size), Outer, Code.AddressOf(Release)]);
end;

procedure DefineFrameRelease(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Frame: TValue;
  Variable: TVariableSymbol;
begin
  Code := TCode.Create(Catalog, Global);
  Frame := Code.AddParameter(Code.PointerType);
  for Variable in CapturedVariables(TRoutineSymbol(Global.Origin)) do
    if IsOwnedByFrame(Variable) then
      Manage(Code, acRelease, InMemory(Variable.Typ, Frame, Catalog.Offsets.Get(Variable.Serial, 0)));
  Code.Close;
end;

function NewEscapingFrame(Code: TCode; Size: Int64): TValue;
var
  Unknown: TType;
  Release: TGlobal;
  Outer: TValue;
  Variable: TVariableSymbol;
begin
  Release := NoGlobal;
  for Variable in CapturedVariables(Code.Symbol) do
    if (Release = NoGlobal) and IsOwnedByFrame(Variable) and IsManaged(Variable.Typ) then
      Release := Code.Catalog.Promise(gkRoutine, QualifiedName(Code.Symbol) + '$release', Code.Symbol,
        @DefineFrameRelease, Code.Symbol);
  Outer := Code.PointerConstant(0);
  if IsNested(Code.Symbol) then
    Outer := Code.OuterFrame;
  Unknown := Code.Catalog.Context.RuntimeType('IUnknown');
  Result := NewClosure(Code, Unknown, nil, Size, Outer, Release);
  Code.Owned.Add(OfValue(Unknown, Result));
  Result := Code.Displaced(Result, HeaderSize(Code.Catalog));
end;

function LowerToReference(Code: TCode; Expression: PExpression): TValue;
var
  Held: TType;
  Pair, Target, Environment, Outer: TValue;
  Outcome: TVariable;
  Done: TBlock;
begin
  Held := Expression^.Left^.Typ;
  Outer := Code.PointerConstant(0);
  Environment := Outer;
  if Held.RoutineKind = rtPlain then
    Target := LowerValue(Code, Expression^.Left)
  else
  begin
    Pair := LowerAddress(Code, Expression^.Left);
    Target := Code.LoadPointer(Pair);
    Environment := Code.LoadPointer(Pair, Code.PointerSize);
  end;
  if Held.RoutineKind = rtNested then
    Outer := Environment;
  Outcome := Code.NewVariable(Code.PointerType);
  Code.WriteVariable(Outcome, Code.PointerConstant(0));
  Done := Code.SkipUnless(Code.CompareWith(cdNotEqual, Target, 0), ifLikely);
  Result := NewClosure(Code, Expression^.Typ, Held, 2 * Code.PointerSize, Outer, NoGlobal);
  Code.Store(wdWhole, Result, Target, HeaderSize(Code.Catalog));
  Code.Store(wdWhole, Result, Environment, HeaderSize(Code.Catalog) + Code.PointerSize);
  Code.WriteVariable(Outcome, Result);
  Code.Enter(Done);
  Result := Code.ReadVariable(Outcome);
end;

end.
