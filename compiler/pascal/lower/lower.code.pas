{ The state of lowering one routine, on top of the IR's builder.

  The other units of this folder each know one part of the language and pass a TCode between them. This one holds what
  they share: where variables and temporaries live, and which loops and `try` statements are open. }
unit Lower.Code;

{$mode objfpc}{$H+}

interface

uses
  Base.Maps, Base.Positions, Base.Vectors, Syntax.Tree, Model.Checked, Model.Symbols, IR.Builder, IR.Calls,
  IR.Fragments, IR.Instructions, IR.Modules, IR.Opcodes, IR.Routines, Lower.Catalog;

const
  NoVariable = -1;
  NoTemporary = -1;
  { Memory that was reached through a pointer or a cast, and so can be anything. }
  UnknownArea = 255;

type
  TArguments = array of TValue;

  TLocationKind = (
    lkMemory,    { Offset bytes past the address Value }
    lkVariable,  { the SSA variable of Home }
    lkValue,     { the scalar Value itself, which cannot be written }
    lkBits);     { BitCount bits that start FirstBit, which is below 8, into the byte that lkMemory would name }

  { Where a value of the type Typ is. }
  TLocation = record
    Kind: TLocationKind;
    Typ: TType;
    Value: TValue;
    Offset: Integer;
    { The area of memory, for what is no string or dynamic array itself; or UnknownArea. }
    Area: Byte;
    { Whether it lies in something that need not be aligned as well as its type. }
    IsPacked: Boolean;
    Home: Integer;
    FirstBit: TValue;
    BitCount: Integer;
  end;

  { Where one of the routine's own variables lives. The symbol's Lowered is the index of this record. }
  THome = record
    Symbol: TVariableSymbol;
    Location: TLocation;
    Variable: TVariable;
    { The highest index of an open array or string. }
    Bound: TValue;
    { Where a debugger finds it at -O0; or else its address, and then its bound. }
    Cell: TLocation;
  end;

  { Room, or ownership, that a statement needs until its end. }
  TTemporary = record
    { What it owns, or nil if it is only room. }
    Typ: TType;
    { Holds the counted value, or the address of the managed aggregate. It is zero whenever nothing is owned. }
    Variable: TVariable;
    Room: TValue;
    { Temporaries with one key can stand in for each other. }
    Key: Int64;
    NextFree: Integer;
    { The value of TCode.Clock when it was last taken. }
    Taken: Integer;
  end;

  { A place to jump to, and how many guards are open there. }
  TDestination = record
    Block: TBlock;
    Depth: Integer;
  end;

  { Code that must run on each way out of a region: a `finally` part, or the end of a handler. A jump that leaves the
    region notes its route in Selector and goes to Start. So the code exists once, however many ways out there are. }
  TGuard = class
  public
    Start: TBlock;
    Selector: TVariable;
    Routes: specialize TVector<TDestination>;
  end;

  { One step of a long chain of operations, which is walked with a stack instead of by recursion. }
  TLink = record
    Expression: PExpression;
    { Arithmetic: whether only the low 32 bits of the result and of the operands are wanted. }
    Narrow, NarrowOperands: Boolean;
    Right: TValue;
    { Conditions: where the right operand is tested, and where that leads. }
    Start, IfTrue, IfFalse: TBlock;
  end;

  TCode = class(TBuilder)
  private
    { For a routine that takes its arguments as C does: its plan, and where it builds a record that it returns. }
    OwnPlan: TCallPlan;
    OwnResult: TValue;
    function TakeForeignHeading(Signature: TSignature): TArguments;
  public
    Catalog: TCatalog;
    PointerType: TValueType;
    PointerSize: Integer;
    { Nil in a routine that the compiler makes. }
    Symbol: TRoutineSymbol;
    BodyFlags: TBodyFlags;

    Homes: specialize TVector<THome>;
    { The managed variables that the routine releases when it ends. }
    Owned: specialize TVector<TLocation>;
    { Set on finding that a variable needs an address after all. The routine is then lowered again. }
    MustRetry: Boolean;
    { The frame that nested routines share with this one, and that of the routine around it. }
    SharedFrame, OuterFrame: TValue;
    { At -O0: the slots where a debugger finds those two, unless they are in the frame anyway. }
    SharedFrameCell, OuterFrameCell: TValue;

    Temporaries: specialize TVector<TTemporary>;
    { The temporaries in use, innermost last; and for each key, the first that is free. }
    Busy: TIntegers;
    FreeTemporaries: TIntegerMap;
    Clock: Integer;

    Guards: specialize TVector<TGuard>;
    BreakTo, ContinueTo, ExitTo: TDestination;
    { In the constructor of an object: whether it has run Fail. }
    HasFailed: TVariable;
    { Whether the statements at hand are being lowered twice. }
    IsDuplicating: Boolean;
    Labels: TIntegerMap;
    Links: specialize TVector<TLink>;

    { Gives the global a new, empty routine. }
    constructor Create(ACatalog: TCatalog; Global: TGlobalEntry);
    { Returns if control is still here, finishes the routine and frees the builder. }
    procedure Close(Value: TValue = NoValue);

    procedure NoteBlank(Kind: TBlankKind; Value: TValue; Subject: TSymbol);
    { Asks for the routine to be lowered again with no variable in a register. }
    procedure KeepVariablesInMemory;

    { What the checker added may have no position, and then keeps that of what came before. }
    procedure MoveTo(NewPosition: TPosition);
    { Enters a block if control can reach it, and says whether it can. }
    function Resume(Target: TBlock): Boolean;
    function Destination(Target: TBlock): TDestination;
    { What follows runs only if the condition holds, until the result is resumed. }
    function SkipUnless(Condition: TValue; Flags: Byte = 0): TBlock;
    { Calls a helper that never returns if the condition holds. }
    procedure FailIf(Condition: TValue; const Helper: AnsiString);

    function IsZero(Value: TValue): Boolean;
    function Displaced(Address: TValue; Offset: Int64): TValue;
    function AddressOf(Global: TGlobal): TValue;
    function NewRoom(Size: Int64; Alignment: Integer): TValue;
    function LoadPointer(Address: TValue; Offset: Integer = 0; Flags: Byte = 0): TValue;

    function ArgumentTypeOf(Parameter: TVariableSymbol): TValueType;
    function ResultTypeOf(Signature: TSignature): TValueType;
    { A constructor gives Self, or nil if it fails. }
    function ResultTypeOfRoutine(Callee: TRoutineSymbol): TValueType;
    function CallAt(Target: TValue; Callee: TRoutineSymbol; const Arguments: array of TValue): TValue;
    function CallRoutine(Callee: TRoutineSymbol; const Arguments: array of TValue): TValue;
    function CallHelper(const Name: AnsiString; const Arguments: array of TValue): TValue;
    { Gives the routine being built the parameters and result of that one, in the order of Lower.Shapes. }
    function TakeHeading(Model: TRoutineSymbol): TArguments;
    { Returns, with the value of a scalar result. }
    procedure Leave(Value: TValue);
  end;

implementation

uses IR.Conventions, Lower.Foreign, Lower.Shapes;

constructor TCode.Create(ACatalog: TCatalog; Global: TGlobalEntry);
begin
  inherited Create;
  Catalog := ACatalog;
  PointerType := Catalog.Module.Machine.PointerType;
  PointerSize := Catalog.PointerSize;
  Global.Routine := TRoutine.Create(Global.Index, PointerType);
  Global.Routine.KeepsFaults := not (gfRuntime in Global.Flags);
  Global.Routine.Position := Global.Position;
  Start(Global.Routine);
end;

procedure TCode.Close(Value: TValue);
begin
  if Routine.ResultType = vtVoid then
    Value := NoValue;
  Return(Value);
  Finish;
  OwnPlan.Free;
  Free;
end;

procedure TCode.NoteBlank(Kind: TBlankKind; Value: TValue; Subject: TSymbol);
var
  Blank: TBlank;
begin
  Blank.Kind := Kind;
  Blank.Routine := Routine;
  Blank.Value := Value;
  Blank.Symbol := Subject;
  Catalog.Blanks.Add(Blank);
end;

procedure TCode.KeepVariablesInMemory;
var
  Index: Integer;
begin
  for Index := 0 to Homes.Count - 1 do
    if Homes.Items[Index].Location.Kind = lkVariable then
    begin
      Include(Homes.Items[Index].Symbol.Flags, vfAddressTaken);
      MustRetry := True;
    end;
end;

procedure TCode.MoveTo(NewPosition: TPosition);
begin
  if NewPosition <> NoPosition then
    Position := NewPosition;
end;

function TCode.Resume(Target: TBlock): Boolean;
begin
  Result := IsOpen or IsJumpedTo(Target);
  if Result then
    Enter(Target);
end;

function TCode.Destination(Target: TBlock): TDestination;
begin
  Result.Block := Target;
  Result.Depth := Guards.Count;
end;

function TCode.SkipUnless(Condition: TValue; Flags: Byte): TBlock;
var
  Guarded: TBlock;
begin
  Guarded := NewBlock;
  Result := NewBlock;
  Branch(Condition, Guarded, Result, Flags);
  Resume(Guarded);
end;

procedure TCode.FailIf(Condition: TValue; const Helper: AnsiString);
var
  Passed: TBlock;
begin
  if IsZero(Condition) then
    Exit;
  Passed := SkipUnless(Condition, ifUnlikely);
  CallHelper(Helper, []);
  Resume(Passed);
end;

function TCode.IsZero(Value: TValue): Boolean;
begin
  Result := Routine.IsConstantOf(Value, 0);
end;

function TCode.Displaced(Address: TValue; Offset: Int64): TValue;
begin
  if Offset = 0 then
    Result := Address
  else
    Result := WithConstant(opAdd, Address, Offset);
end;

function TCode.AddressOf(Global: TGlobal): TValue;
begin
  if Global = NoGlobal then
    Result := PointerConstant(0)
  else if gfWeak in Catalog.Module.Globals[Global].Flags then { it may be nil, which no other address is }
    Result := LoadPointer(AddressOf(Catalog.Module.DeclareCell(Global, 0).Index), 0, ifVolatile)
  else
    Result := Routine.GlobalAddress(Global);
end;

function TCode.NewRoom(Size: Int64; Alignment: Integer): TValue;
begin
  if Size > High(Integer) div 2 then
    Refuse(Position, 'a local variable of more than 1 GiB');
  Result := Routine.SlotAddress(Routine.AddSlot(Size + Ord(Size = 0), Alignment));
end;

function TCode.LoadPointer(Address: TValue; Offset: Integer; Flags: Byte): TValue;
begin
  Result := Load(PointerType, wdWhole, Address, Offset, Flags);
end;

function TCode.ArgumentTypeOf(Parameter: TVariableSymbol): TValueType;
begin
  if PassesAddress(Parameter) then
    Result := PointerType
  else
    Result := ValueTypeOf(Parameter.Typ);
end;

function TCode.ResultTypeOf(Signature: TSignature): TValueType;
begin
  if (Signature.ResultType <> nil) and IsScalar(Signature.ResultType) then
    Result := ValueTypeOf(Signature.ResultType)
  else
    Result := vtVoid;
end;

function TCode.ResultTypeOfRoutine(Callee: TRoutineSymbol): TValueType;
begin
  if (Callee.Form = rkConstructor) and Callee.HasSelf then
    Result := PointerType
  else
    Result := ResultTypeOf(Callee.Signature);
end;

function TCode.CallAt(Target: TValue; Callee: TRoutineSymbol; const Arguments: array of TValue): TValue;
begin
  Result := CallWith(Self, Catalog.Module.Machine, Callee.Signature, IsPlain(Callee), ResultTypeOfRoutine(Callee),
    Target,
    Arguments);
end;

function TCode.CallRoutine(Callee: TRoutineSymbol; const Arguments: array of TValue): TValue;
begin
  Result := CallAt(AddressOf(Catalog.GlobalOf(Callee)), Callee, Arguments);
  if rfNoReturn in Callee.Flags then
    Unreachable;
end;

function TCode.CallHelper(const Name: AnsiString; const Arguments: array of TValue): TValue;
begin
  Result := CallRoutine(Catalog.Context.RuntimeRoutine(Name), Arguments);
end;

function TCode.TakeForeignHeading(Signature: TSignature): TArguments;
var
  Values: TValues;
begin
  OwnPlan := PlanFor(Catalog.Module.Machine, Signature, []);
  Values.Clear;
  OwnPlan.Receive(Self, Values);
  Result := Copy(Values.Items, 0, Values.Count);
  if not HasResultAddress(Signature) then
    Exit;
  OwnResult := NewStaging(Self, ShapeOf(Catalog.Module.Machine, Signature.ResultType));
  Insert(OwnResult, Result, 0);
end;

procedure TCode.Leave(Value: TValue);
begin
  if OwnResult <> NoValue then
    Value := OwnResult;
  if OwnPlan = nil then
    Return(Value)
  else
    OwnPlan.Return(Self, Value);
end;

function TCode.TakeHeading(Model: TRoutineSymbol): TArguments;
var
  Count: Integer;
  Parameter: TVariableSymbol;

  procedure Take(ValueType: TValueType);
  begin
    Result[Count] := AddParameter(ValueType);
    Inc(Count);
  end;

begin
  if IsPlain(Model) and NeedsPlan(Catalog.Module.Machine, Model.Signature) then
    Exit(TakeForeignHeading(Model.Signature));
  Result := nil;
  SetLength(Result, Ord(HasResultAddress(Model.Signature)) + Ord(Model.HasSelf) + ArgumentCount(Model.Signature) +
    Ord(IsNested(Model)));
  Routine.ResultType := ResultTypeOfRoutine(Model);
  Count := 0;
  if HasResultAddress(Model.Signature) then
    Take(PointerType);
  if Model.HasSelf then
    Take(PointerType);
  for Parameter in Model.Signature.Parameters do
  begin
    Take(ArgumentTypeOf(Parameter));
    if HasBound(Parameter) then
      Take(PointerType);
  end;
  if IsNested(Model) then
    Take(PointerType);
end;

end.
