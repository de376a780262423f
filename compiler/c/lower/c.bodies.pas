{ Lowers statements, and so whole functions.

  Each label has a block, made when it is first named, so a jump into any statement needs nothing special, and code that
  nothing reaches goes with the dead blocks. The address of a label is a small number, and a computed goto is a
  switch. }
unit C.Bodies;

{$mode objfpc}{$H+}

interface

uses Base.Maps, IR.Calls, IR.Instructions, IR.Modules, C.AssemblyBlocks, C.Catalog, C.Tree;

type
  TBodyLowering = class(TAssemblyLowering)
  private
    Body: TBody;
    Labels: TBlocks;
    Dispatcher: TBlock;
    Destination, Outcome: TVariable;
    { By a cleanup and a goal: the block that makes that call, and goes on from there. }
    Ways: TIntegerMap;
    IsChecked: Boolean;
    { Under --keep-labels: a slot that is written at each label, so that the label has code of its own. }
    Marker: TValue;
    function BlockOf(Target: Integer): TBlock;
    procedure CleanUp(Inner, Outer: PCleanup);
    function Leave(Inner, Outer: PCleanup; Goal: Integer): Boolean;
    procedure DeclareArray(Statement: PStatement);
    procedure LowerIf(Statement: PStatement);
    procedure LowerLoop(Statement: PStatement);
    procedure LowerSwitch(Statement: PStatement);
    procedure LowerGoto(Statement: PStatement);
    procedure LowerDispatch;
    procedure ReturnNothing;
    function Kept(Value: PExpression; HasCleanups: Boolean): TValue;
    procedure LowerReturn(Statement: PStatement);
    procedure LowerStatements(Statement: PStatement);
    procedure ReceiveParameters;
    procedure KeepLabels(Global: TGlobalEntry);
  protected
    function LowerBlock(Statement: PStatement): TValue; override;
  public
    constructor Create(ACatalog: TCatalog);
    { A checked function traps if it ends without a result. }
    procedure LowerFunction(Global: TGlobalEntry; AnIsChecked: Boolean);
  end;

implementation

uses Base.Names, IR.Arithmetic, IR.Builder, IR.Conventions, IR.Fragments, IR.Opcodes, IR.Routines, C.Layouts, C.Places,
  C.Types;

const
  MissingResultStatus = 240;
  { Goals that are no labels. }
  ReturnWithValue = -1;
  ReturnWithout = -2;

constructor TBodyLowering.Create(ACatalog: TCatalog);
begin
  inherited Create;
  Catalog := ACatalog;
  OwnPlan := TCallPlan.Create(Catalog.Module.Machine.Convention);
  Plan := TCallPlan.Create(Catalog.Module.Machine.Convention);
end;

function TBodyLowering.BlockOf(Target: Integer): TBlock;
begin
  if Labels[Target] = NoBlock then
    Labels[Target] := NewBlock;
  Result := Labels[Target];
end;

procedure TBodyLowering.CleanUp(Inner, Outer: PCleanup);
begin
  while (Inner <> nil) and (Inner <> Outer) do
  begin
    Discard(Inner^.Call);
    Inner := Inner^.Outer;
  end;
end;

{ Makes the calls on the way to a goal, which is usually a label. Gives False if it has joined an earlier way there. }
function TBodyLowering.Leave(Inner, Outer: PCleanup; Goal: Integer): Boolean;
var
  Way: Integer;
begin
  while (Inner <> nil) and (Inner <> Outer) do
  begin
    if Ways.Find(PairKey(Inner^.Number, Goal), Way) then
    begin
      Jump(Way);
      Exit(False);
    end;
    Way := NewBlock;
    Ways.Put(PairKey(Inner^.Number, Goal), Way);
    Enter(Way);
    Discard(Inner^.Call);
    Inner := Inner^.Outer;
  end;
  Result := True;
end;

{ The array's last instance is dead when control comes here again, so its room is used again. The room at least doubles
  when it grows, so the stack holds no more than four times the largest size, and no exit need give any back. }
procedure TBodyLowering.DeclareArray(Statement: PStatement);
var
  Size, Doubled: TValue;
  Room: TVariable;
  Grow, Done: TBlock;
  Alignment: Integer;
begin
  PlaceOfSymbol(Statement^.Symbol);
  Alignment := AlignmentOf(Statement^.Symbol);
  Size := Displaced(Lower(Statement^.Value), Alignment);
  Room := NewVariable(PointerType);
  Grow := NewBlock;
  Done := NewBlock;
  Branch(Compare(cdAbove, Size, ReadVariable(Room)), Grow, Done);
  Enter(Grow);
  Doubled := WithConstant(opShiftLeft, ReadVariable(Room), 1);
  Size := Select(Compare(cdAbove, Size, Doubled), Size, Doubled);
  WriteVariable(Room, Size);
  WriteVariable(Statement^.Symbol.Home, AlignedUp(Allocate(Size), Alignment));
  Enter(Done);
end;

procedure TBodyLowering.LowerIf(Statement: PStatement);
var
  IfTrue, IfFalse, Done: TBlock;
begin
  Done := NewBlock;
  repeat
    Position := Statement^.Position;
    IfTrue := NewBlock;
    IfFalse := Done;
    if Statement^.Alternative <> nil then
      IfFalse := NewBlock;
    BranchOn(Statement^.Value, IfTrue, IfFalse);
    Enter(IfTrue);
    LowerStatements(Statement^.Body);
    Jump(Done);
    Statement := Statement^.Alternative;
    if Statement <> nil then
      Enter(IfFalse);
  until (Statement = nil) or (Statement^.Kind <> skIf);
  LowerStatements(Statement);
  Enter(Done);
end;

procedure TBodyLowering.LowerLoop(Statement: PStatement);
var
  Top, Inside: TBlock;
begin
  Top := NewBlock;
  Enter(Top);
  if (Statement^.Kind = skWhile) and (Statement^.Value <> nil) then
  begin
    Inside := NewBlock;
    BranchOn(Statement^.Value, Inside, BlockOf(Statement^.Target));
    Enter(Inside);
  end;
  LowerStatements(Statement^.Body);
  if Labels[Statement^.Target + 1] <> NoBlock then
    Enter(BlockOf(Statement^.Target + 1));
  Position := Statement^.Position;
  if Statement^.Step <> nil then
    Discard(Statement^.Step);
  if Statement^.Kind = skDo then
  begin
    Position := Statement^.Value^.Position;
    BranchOn(Statement^.Value, Top, BlockOf(Statement^.Target));
  end;
  Jump(Top);
  Enter(BlockOf(Statement^.Target));
end;

{ The IR's cases are signed, so a range of unsigned ones may fall in two. }
procedure TBodyLowering.LowerSwitch(Statement: PStatement);
var
  Arms: TSwitchArms;
  Arm: TSwitchArm;
  Each: PArm;
  ValueType: TValueType;
  Value: TValue;
begin
  Value := Lower(Statement^.Value);
  ValueType := Routine.TypeOf(Value);
  Arms.Clear;
  Each := Statement^.Arms;
  while Each <> nil do
  begin
    Arm.Target := BlockOf(Each^.Target);
    Arm.Low := Wrapped(ValueType, Each^.Low);
    if Wrapped(ValueType, Each^.High) < Arm.Low then
    begin
      Arm.High := GreatestOf(ValueType);
      Arms.Add(Arm);
      Arm.Low := LeastOf(ValueType);
    end;
    Arm.High := Wrapped(ValueType, Each^.High);
    Arms.Add(Arm);
    Each := Each^.Next;
  end;
  Switch(Value, Arms, BlockOf(Statement^.Target + Ord(Statement^.HasDefault)));
  LowerStatements(Statement^.Body);
  Enter(BlockOf(Statement^.Target));
end;

procedure TBodyLowering.LowerGoto(Statement: PStatement);
begin
  if Statement^.Value = nil then
  begin
    if Leave(Statement^.Cleanup, Body.Labels[Statement^.Target], Statement^.Target) then
      Jump(BlockOf(Statement^.Target));
    Exit;
  end;
  if Dispatcher = NoBlock then
  begin
    Dispatcher := NewBlock;
    Destination := NewVariable(PointerType);
  end;
  WriteVariable(Destination, Lower(Statement^.Value));
  Jump(Dispatcher);
end;

procedure TBodyLowering.LowerDispatch;
var
  Arms: TSwitchArms;
  Arm: TSwitchArm;
  Index: Integer;
  Nowhere: TBlock;
begin
  Arms.Clear;
  for Index := 0 to Body.AddressedLabels.Count - 1 do
  begin
    Arm.Low := Index + 1;
    Arm.High := Index + 1;
    Arm.Target := BlockOf(Body.AddressedLabels.Keys[Index]);
    Arms.Add(Arm);
  end;
  Nowhere := NewBlock;
  Enter(Dispatcher);
  Switch(ReadVariable(Destination), Arms, Nowhere);
  Enter(Nowhere);
end;

procedure TBodyLowering.ReturnNothing;
var
  Typ: TType;
  Value: TValue;
  Name: TSymbol;
begin
  Typ := Enclosing.Typ.Base;
  if IsChecked then
  begin
    Name := TSymbol.Create;
    Name.Flags := [sfStatic, sfDefined, sfString];
    Name.Typ := Catalog.Types.Basic[tyChar];
    Name.Text := Spelling(Enclosing.Name) + ' ended without returning a result'#10;
    Call(vtVoid, GlobalValue(Helper(Enclosing.Owner, 'missing_result')), [GlobalValue(Name),
      PointerConstant(Length(Name.Text))]);
    if Catalog.MayHaveStreams then
      Call(vtVoid, GlobalValue(Helper(Enclosing.Owner, 'exit')), [Constant(vtI32, MissingResultStatus)])
    else
      Call(vtVoid, GlobalValue(Helper(Enclosing.Owner, 'halt')), [Constant(vtI32, MissingResultStatus)]);
    Unreachable;
    Exit;
  end;
  Value := NoValue;
  if Typ.ValueType <> vtVoid then
    Value := Constant(Typ.ValueType, 0)
  else if Typ.Kind <> tyVoid then
  begin
    Value := NewStaging(Self, ShapeOf(Typ));
    ZeroMemory(Value, Typ.Size);
  end;
  OwnPlan.Return(Self, Value);
end;

{ Lowers a value that must survive the cleanups that follow it. }
function TBodyLowering.Kept(Value: PExpression; HasCleanups: Boolean): TValue;
var
  Source: TValue;
begin
  Result := Lower(Value);
  if not HasCleanups or not (Value^.Typ.Kind in RecordKinds) then
    Exit;
  Source := Result;
  Result := NewStaging(Self, ShapeOf(Value^.Typ));
  CopyMemory(Result, Source, Value^.Typ.Size);
end;

procedure TBodyLowering.LowerReturn(Statement: PStatement);
var
  Value: TValue;
begin
  Value := NoValue;
  if (Statement^.Value <> nil) and (Enclosing.Typ.Base.Kind = tyVoid) then
    Discard(Statement^.Value)
  else if Statement^.Value <> nil then
    Value := Kept(Statement^.Value, Statement^.Cleanup <> nil);
  if Value = NoValue then
  begin
    if Leave(Statement^.Cleanup, nil, ReturnWithout) then
      ReturnNothing;
  end
  else if Statement^.Cleanup = nil then
    OwnPlan.Return(Self, Value)
  else
  begin
    WriteVariable(Outcome, Value);
    if Leave(Statement^.Cleanup, nil, ReturnWithValue) then
      OwnPlan.Return(Self, ReadVariable(Outcome));
  end;
end;

function TBodyLowering.LowerBlock(Statement: PStatement): TValue;
begin
  LowerStatements(Statement^.Body);
  Result := NoValue;
  if Statement^.Value <> nil then
    Result := Kept(Statement^.Value, Statement^.Cleanup <> nil);
  CleanUp(Statement^.Cleanup, Body.Labels[Statement^.Target]);
end;

procedure TBodyLowering.LowerStatements(Statement: PStatement);
begin
  while Statement <> nil do
  begin
    Position := Statement^.Position;
    case Statement^.Kind of
      skEvaluate: Discard(Statement^.Value);
      skDeclare:
        begin
          if Statement^.Value <> nil then
            DeclareArray(Statement)
          else if sfInitialized in Statement^.Symbol.Flags then
            InitializeLocal(Statement^.Symbol);
          if Catalog.KeepsVariablesInMemory then
            Expose(Statement^.Symbol);
        end;
      skBlock: LowerBlock(Statement);
      skIf: LowerIf(Statement);
      skWhile, skDo: LowerLoop(Statement);
      skSwitch: LowerSwitch(Statement);
      skLabel:
        begin
          Enter(BlockOf(Statement^.Target));
          if (Marker <> NoValue) and (Statement^.Symbol <> nil) then
            Store(wdWhole, Marker, Truth(False), 0, ifVolatile);
        end;
      skGoto: LowerGoto(Statement);
      skReturn: LowerReturn(Statement);
      skAssembly: LowerAssembly(Statement^.Assembly, Statement^.Value);
    end;
    Statement := Statement^.Next;
  end;
end;

procedure TBodyLowering.ReceiveParameters;
var
  Values: TValues;
  Index: Integer;
  Parameter: TSymbol;
  Arrival: TType;
begin
  OwnPlan.Start(ShapeOf(Body.Signature.Base), Body.Signature.IsVariadic);
  for Arrival in Body.Signature.Parameters do
    OwnPlan.Add(ShapeOf(Arrival));
  Values.Clear;
  OwnPlan.Receive(Self, Values);
  for Index := 0 to Values.Count - 1 do
  begin
    Parameter := Body.Parameters[Index];
    Arrival := Body.Signature.Parameters[Index];
    if (Arrival.ValueType = vtVoid) and (Routine.At(Values[Index])^.Op = opSlot)
      and (AlignmentOf(Parameter) <= Catalog.Module.Machine.Convention.LargestAlignment) then
      Adopt(Parameter, Routine.At(Values[Index])^.A)
    else
      Write(PlaceOfSymbol(Parameter), Converted(Narrowed(Values[Index], Arrival), Arrival, Parameter.Typ));
  end;
end;

{ A test that no pass can decide, and that always fails, leads to each label. }
procedure TBodyLowering.KeepLabels(Global: TGlobalEntry);
var
  Index: Integer;
  Statement: PStatement;
  Next: TBlock;
begin
  SetLength(Global.Labels, Body.NamedLabels.Count);
  Marker := Routine.SlotAddress(Routine.AddSlot(4, 4));
  for Index := 0 to Body.NamedLabels.Count - 1 do
  begin
    Statement := Body.NamedLabels[Index];
    Global.Labels[Index].Name := Spelling(Statement^.Symbol.Name);
    Global.Labels[Index].Position := Statement^.Position;
    Store(wdWhole, Marker, Truth(False), 0, ifVolatile);
    Next := NewBlock;
    Branch(Load(vtI32, wdWhole, Marker, 0, ifVolatile), BlockOf(Statement^.Target), Next);
    Enter(Next);
  end;
end;

procedure TBodyLowering.LowerFunction(Global: TGlobalEntry; AnIsChecked: Boolean);
begin
  Enclosing := TSymbol(Global.Origin);
  Body := Enclosing.Body;
  IsChecked := AnIsChecked;
  Global.Routine := TRoutine.Create(Global.Index, Catalog.Module.Machine.PointerType);
  Global.Routine.Position := Enclosing.Position;
  Global.Routine.CapturesContext := Body.CallsSetJump;
  Start(Global.Routine);
  Labels.Reset(Body.Labels.Count, NoBlock);
  Dispatcher := NoBlock;
  Marker := NoValue;
  Ways.Clear;
  ReceiveParameters;
  Outcome := NewVariable(CarrierOf(Enclosing.Typ.Base));
  if Catalog.KeepsLabels then
    KeepLabels(Global);
  LowerStatements(Body.Statements);
  Position := Body.EndPosition;
  if IsOpen then
    ReturnNothing;
  if Dispatcher <> NoBlock then
    LowerDispatch;
  Finish;
end;

end.
