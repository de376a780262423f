{ Lowers `asm` blocks, as statements and as whole routines.

  A statement finds each variable that it names in memory; for a reference parameter, that is the address. A whole
  routine finds its parameters where the caller put them. Its author counted on fpc's calling convention, so a heading
  for which Lathe's is another is refused. }
unit Lower.Assembly;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Lower.Code;

procedure LowerAssemblyStatement(Code: TCode; Statement: PStatement);
procedure LowerAssemblyRoutine(Code: TCode; Statement: PStatement);

implementation

uses Syntax.Tree, Model.Assembly, Model.Symbols, IR.Assembly, IR.Fragments, IR.Instructions, IR.Modules, IR.Opcodes,
  Lower.Catalog, Lower.Frames, Lower.Foreign, Lower.Locations, Lower.Shapes;

type
  TBlockBuilder = class
    Code: TCode;
    Block: TAssemblyBlock;
    Arguments: TValues;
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
  Parameter: TVariableSymbol;
begin
  if not Block.IsWholeRoutine or (Variable.Storage in [stGlobal, stLocal]) then
    Exit(0);
  Result := Ord(HasResultAddress(Code.Symbol.Signature));
  if Variable.Storage = stResult then
    Exit;
  Inc(Result, Ord(Code.Symbol.HasSelf));
  if Variable.Storage = stSelf then
    Exit;
  for Parameter in Code.Symbol.Signature.Parameters do
  begin
    if Parameter = Variable then
      Exit(Result + 1);
    Inc(Result, 1 + Ord(HasBound(Parameter)));
  end;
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
    Result := Code.NewRoom(Variable.Typ.Size, Variable.Typ.Alignment);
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
    Binding.Argument := Arguments.Add(Code.AddressOf(Code.Catalog.GlobalOf(Name.Symbol)));
  end
  else if Name.Symbol <> nil then
  begin
    Variable := TVariableSymbol(Name.Symbol);
    Binding.Argument := ParameterNumber(Variable);
    IsIndirect := IsByAddress(Variable) or (Variable.Typ.Kind = tyClass) or
      (Binding.Argument > 0) and not IsScalar(Variable.Typ);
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

{ fpc passes a small record or set in registers, and a counted result by its address, after Self. }
procedure CheckHeading(Routine: TRoutineSymbol);

  function IsSmallAggregate(Typ: TType): Boolean;
  begin
    Result := not IsScalar(Typ) and (Typ.Kind in [tyRecord, tyObject, tySet, tyRoutine]) and (Typ.Size <= 16);
  end;

var
  Parameter: TVariableSymbol;
  Outcome: TType;
begin
  for Parameter in Routine.Signature.Parameters do
    if (Parameter.Passing in [paValue, paConst]) and IsSmallAggregate(Parameter.Typ) or
      (Parameter.Passing = paValue) and (Parameter.Typ.Kind in [tyRecord, tyObject]) then
      Refuse(Parameter.Position, 'this kind of parameter in an assembler routine');
  Outcome := Routine.Signature.ResultType;
  if (Outcome <> nil) and (IsCounted(Outcome) or IsSmallAggregate(Outcome) or
    Routine.HasSelf and not IsScalar(Outcome)) then
    Refuse(Routine.Position, 'this kind of result in an assembler routine');
  if IsNested(Routine) and (Length(Routine.Signature.Parameters) > 0) then
    Refuse(Routine.Position, 'a nested assembler routine with parameters');
end;

{ If the block names Result, that is a variable, and otherwise the register. }
procedure LowerAssemblyRoutine(Code: TCode; Statement: PStatement);
var
  Builder: TBlockBuilder;
  Routine: TRoutineSymbol;
  Outcome, Room: TValue;
begin
  Routine := Code.Symbol;
  CheckHeading(Routine);
  if IsPlain(Routine) and HasForeignRecords(Routine.Signature) then
    Refuse(Routine.Position, 'an assembler routine that takes or returns a record as C does');
  Builder := TBlockBuilder.Create(Code, TAssemblySource(Statement^.Source));
  for Outcome in Code.TakeHeading(Routine) do
    Builder.Arguments.Add(Outcome);
  Builder.Block.IsWholeRoutine := True;
  Builder.Block.IsBare := rfNoStackFrame in Routine.Flags;
  Builder.Block.ParameterCount := Builder.Arguments.Count - 1;
  if (Routine.Signature.ResultType <> nil) and (Code.Routine.ResultType = vtI32) then
    Builder.Block.ResultWidth := WidthOf(Routine.Signature.ResultType);
  Outcome := Builder.Finish(TAssemblySource(Statement^.Source), Code.Routine.ResultType);
  Room := Builder.RoomOf(Routine.ResultVariable);
  Builder.Free;
  if Code.Routine.ResultType = vtVoid then
    Outcome := NoValue
  else if Room <> NoValue then
    Outcome := LoadFrom(Code, InMemory(Routine.Signature.ResultType, Room))
  else if (Routine.Signature.ResultType <> nil) and (Code.Routine.ResultType = vtI32) then
    Outcome := Normalized(Code, Outcome, Routine.Signature.ResultType);
  Code.Return(Outcome);
end;

end.
