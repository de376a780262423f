{ Lowers `asm` blocks, as statements and as whole routines.

  A statement finds each variable that it names in memory; for a reference parameter, that is the address. A whole
  routine finds its parameters where the caller put them. Where Lathe's callers would not put them as fpc's do, the
  text becomes a routine of its own, and the declared one adapts each call to it. }
unit Lower.Assembly;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Lower.Code;

procedure LowerAssemblyStatement(Code: TCode; Statement: PStatement);
procedure LowerAssemblyRoutine(Code: TCode);

implementation

uses Base.BitSets, Syntax.Tree, Model.Assembly, Model.Symbols, Model.Types, IR.Assembly, IR.Fragments, IR.Instructions,
  IR.Modules, IR.Opcodes, Lower.AsmHeadings, Lower.Catalog, Lower.Frames, Lower.Locations, Lower.Shapes;

type
  TBlockBuilder = class
    Code: TCode;
    Block: TAssemblyBlock;
    Arguments: TValues;
    { Nil for a statement. }
    Heading: TAssemblyHeading;
    { The locals of a whole routine that have got room, and the room of each. }
    Placed: TSymbolList;
    Rooms: TValues;
    constructor Create(ACode: TCode; Source: TAssemblySource);
    function RoomOf(Variable: TVariableSymbol): TValue;
    function ParameterNumber(Variable: TVariableSymbol): Integer;
    function AddressOfLocal(Variable: TVariableSymbol): TValue;
    procedure Bind(const Name: TAssemblyName);
    function Finish(Source: TAssemblySource; ResultType: TValueType): TValue;
  end;

{ What assembler text must call to reach the routine. }
function RoutineWithFpcHeading(Catalog: TCatalog; Routine: TRoutineSymbol): TGlobal; forward;

constructor TBlockBuilder.Create(ACode: TCode; Source: TAssemblySource);
var
  Fact: TGlobalEntry;
begin
  inherited Create;
  Code := ACode;
  Block := TAssemblyBlock.Create;
  Block.Text := Source.Text;
  Block.Position := Source.Position;
  Block.IsIntel := Source.IsIntel;
  Fact := Code.Catalog.Module.Globals[Code.Catalog.AddData('assembly', TFragment.Create(1), gkFact)];
  Fact.Origin := Block;
  Arguments.Add(Code.AddressOf(Fact.Index));
end;

function TBlockBuilder.RoomOf(Variable: TVariableSymbol): TValue;
var
  Index: Integer;
begin
  for Index := 0 to Placed.Count - 1 do
    if Placed[Index] = Variable then
      Exit(Rooms[Index]);
  Result := NoValue;
end;

{ The argument that is this parameter of a whole routine, or zero. }
function TBlockBuilder.ParameterNumber(Variable: TVariableSymbol): Integer;
var
  Index: Integer;
begin
  if Heading <> nil then
    for Index := 0 to High(Heading.Slots) do
      if Heading.Slots[Index].Variable = Variable then
        Exit(Index + 1);
  Result := 0;
end;

function TBlockBuilder.AddressOfLocal(Variable: TVariableSymbol): TValue;
var
  Address: TValue;
begin
  if Block.IsWholeRoutine then
  begin
    Result := RoomOf(Variable);
    if Result <> NoValue then
      Exit;
    Result := Code.NewRoom(AlignUp(Variable.Typ.Size, Code.PointerSize), Variable.Alignment);
    Placed.Add(Variable);
    Rooms.Add(Result);
    Exit;
  end;
  Result := AddressAt(Code, LocateVariable(Code, Variable));
  if not IsByAddress(Variable) then
    Exit;
  Address := Result;
  Result := Code.NewRoom(Code.PointerSize, Code.PointerSize);
  Code.Store(wdWhole, Result, Address);
end;

{ A field behind an address is bound only where that address is in a register. }
procedure TBlockBuilder.Bind(const Name: TAssemblyName);
var
  Binding: TBinding;
  Variable: TVariableSymbol;
  IsIndirect: Boolean;
begin
  Binding.Name := Name.Name;
  Binding.Kind := bnNumber;
  Binding.Argument := 0;
  Binding.Offset := Name.Offset;
  Binding.Size := Name.Size;
  if (Name.Symbol <> nil) and (Name.Symbol.Kind = syRoutine) then
  begin
    Binding.Kind := bnRoutine;
    Binding.Argument := Arguments.Add(Code.AddressOf(RoutineWithFpcHeading(Code.Catalog, TRoutineSymbol(Name.Symbol))));
  end
  else if Name.Symbol <> nil then
  begin
    Variable := TVariableSymbol(Name.Symbol);
    Binding.Argument := ParameterNumber(Variable);
    if (Binding.Argument > 0) and (Heading.Slots[Binding.Argument - 1].Kind = slPiece) then
    begin
      if Name.HasField then
        Exit;
      Binding.Kind := bnParameter;
      Block.Bindings.Add(Binding);
      Exit;
    end;
    IsIndirect := IsByAddress(Variable) and ((Heading = nil) or (Binding.Argument > 0)) or
      (Variable.Typ.Kind = tyClass) or (Binding.Argument > 0) and not IsScalar(Variable.Typ);
    if Name.HasField and IsIndirect and
      ((Binding.Argument = 0) or IsByAddress(Variable) and (Variable.Typ.Kind = tyClass)) then
      Exit;
    if IsIndirect and not Name.HasField then
      Binding.Size := Code.PointerSize;
    Binding.Kind := bnVariable;
    if Binding.Argument > 0 then
      Binding.Kind := TBindingKind(Ord(bnParameter) + Ord(Name.HasField))
    else if Variable.Storage = stGlobal then
      Binding.Argument := Arguments.Add(Code.AddressOf(Code.Catalog.GlobalOf(Variable)))
    else
      Binding.Argument := Arguments.Add(AddressOfLocal(Variable));
  end;
  Block.Bindings.Add(Binding);
end;

function TBlockBuilder.Finish(Source: TAssemblySource; ResultType: TValueType): TValue;
var
  Index: Integer;
begin
  for Index := 0 to Source.Names.Count - 1 do
    Bind(Source.Names.Items[Index]);
  Result := Code.Intrinsic(inAssembly, ResultType, Arguments.Items[0..Arguments.Count - 1]);
end;

procedure LowerAssemblyStatement(Code: TCode; Statement: PStatement);
var
  Builder: TBlockBuilder;
begin
  Builder := TBlockBuilder.Create(Code, TAssemblySource(Statement^.Source));
  Builder.Finish(TAssemblySource(Statement^.Source), vtVoid);
  Builder.Free;
end;

{ If the block names Result, that is a variable, and otherwise the register. }
procedure LowerText(Code: TCode; Heading: TAssemblyHeading; const Arguments: TArguments);
var
  Builder: TBlockBuilder;
  Routine: TRoutineSymbol;
  Outcome, Room: TValue;
  IsNarrow: Boolean;
  Source: TAssemblySource;
begin
  Routine := Code.Symbol;
  Source := TAssemblySource(TBody(Routine.Body).Statements^.Source);
  Builder := TBlockBuilder.Create(Code, Source);
  Builder.Heading := Heading;
  for Outcome in Arguments do
    Builder.Arguments.Add(Outcome);
  Builder.Block.IsWholeRoutine := True;
  Builder.Block.IsBare := rfNoStackFrame in Routine.Flags;
  Builder.Block.ParameterCount := Length(Arguments);
  IsNarrow := (Routine.Signature.ResultType <> nil) and (Code.Routine.ResultType = vtI32);
  if IsNarrow then
    Builder.Block.ResultWidth := WidthOf(Routine.Signature.ResultType);
  Outcome := Builder.Finish(Source, Code.Routine.ResultType);
  Room := Builder.RoomOf(Routine.ResultVariable);
  Builder.Free;
  if Code.Routine.ResultType = vtVoid then
    Outcome := NoValue
  else if (Room <> NoValue) and (Heading.PieceResult <> vtVoid) then
    Outcome := Code.Load(Heading.PieceResult, wdWhole, Room)
  else if Room <> NoValue then
    Outcome := LoadFrom(Code, InMemory(Routine.Signature.ResultType, Room))
  else if IsNarrow then
    Outcome := Normalized(Code, Outcome, Routine.Signature.ResultType);
  Code.Return(Outcome);
end;

function TextResultType(Code: TCode; Heading: TAssemblyHeading): TValueType;
var
  Outcome: TType;
begin
  Outcome := Code.Symbol.Signature.ResultType;
  if (Outcome <> nil) and (IsCounted(Outcome) or not IsScalar(Outcome)) then
    Result := Heading.PieceResult
  else
    Result := Code.ResultTypeOfRoutine(Code.Symbol);
end;

procedure DefineText(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Heading: TAssemblyHeading;
  Arguments: TArguments;
  Slot: TArgumentSlot;
begin
  Code := TCode.Create(Catalog, Global);
  Code.Symbol := TRoutineSymbol(TOriginPair(Global.Origin).First);
  Heading := TAssemblyHeading(TOriginPair(Global.Origin).Second);
  Code.Routine.ResultType := TextResultType(Code, Heading);
  Arguments := nil;
  for Slot in Heading.Slots do
    Insert(Code.AddParameter(Slot.ValueType), Arguments, Length(Arguments));
  LowerText(Code, Heading, Arguments);
  Code.Close;
end;

function RoutineWithFpcHeading(Catalog: TCatalog; Routine: TRoutineSymbol): TGlobal;
var
  Heading: TAssemblyHeading;
begin
  if Catalog.Find(puAssembly, Routine.Serial, Result) then
    Exit;
  if (rfExternal in Routine.Flags) or IsNested(Routine) or (Catalog.Context.Declarer.BodyOf(Routine) = nil) then
    Exit(Catalog.GlobalOf(Routine));
  Heading := TAssemblyHeading.Create(Catalog, Routine);
  if not Heading.NeedsAdapter then
    Result := Catalog.GlobalOf(Routine)
  else if Routine.Statements^.Kind = nkAssembler then
    Result := Catalog.Promise(gkRoutine, QualifiedName(Routine) + '$text', Routine, @DefineText,
      TOriginPair.Create(Routine, Heading))
  else
    Refuse(Routine.Position, 'naming a Pascal routine with this kind of heading in assembler');
  Catalog.Remember(puAssembly, Routine.Serial, Result);
end;

function SlotValue(Code: TCode; const Slot: TArgumentSlot; const Arguments: TArguments): TValue;
begin
  case Slot.Kind of
    slPadding: Result := Code.Constant(Slot.ValueType, 0);
    slArgument: Result := Arguments[Slot.Argument];
  else
    Result := Code.NewRoom(Code.PointerSize, Code.PointerSize);
    Code.ZeroMemory(Result, Code.PointerSize);
  end;
  if Slot.Kind = slPiece then
  begin
    Code.CopyMemory(Result, Code.Displaced(Arguments[Slot.Argument], Slot.Offset), Slot.Size);
    Result := Code.Load(Slot.ValueType, wdWhole, Result);
  end;
end;

procedure LowerAdapter(Code: TCode; Heading: TAssemblyHeading; const Arguments: TArguments);
var
  Values: TArguments;
  Slot: TArgumentSlot;
  Room, Outcome: TValue;
begin
  Values := nil;
  Room := NoValue;
  for Slot in Heading.Slots do
  begin
    Insert(SlotValue(Code, Slot, Arguments), Values, Length(Values));
    if Slot.Kind = slRoom then
      Room := Values[High(Values)];
  end;
  Outcome := Code.Call(TextResultType(Code, Heading), Code.AddressOf(RoutineWithFpcHeading(Code.Catalog, Code.Symbol)),
    Values);
  if Room <> NoValue then
    Outcome := Code.LoadPointer(Room)
  else if Heading.PieceResult <> vtVoid then
  begin
    Room := Code.NewRoom(Code.PointerSize, Code.PointerSize);
    Code.Store(wdWhole, Room, Outcome);
    Code.CopyMemory(Arguments[0], Room, Code.Symbol.Signature.ResultType.Size);
  end;
  if Code.ResultTypeOfRoutine(Code.Symbol) = vtVoid then
    Outcome := NoValue;
  Code.Leave(Outcome);
end;

procedure LowerAssemblyRoutine(Code: TCode);
var
  Heading: TAssemblyHeading;
begin
  Heading := TAssemblyHeading.Create(Code.Catalog, Code.Symbol);
  if Heading.NeedsAdapter then
    LowerAdapter(Code, Heading, Code.TakeHeading(Code.Symbol))
  else
    LowerText(Code, Heading, Code.TakeHeading(Code.Symbol));
  Heading.Free;
end;

end.
