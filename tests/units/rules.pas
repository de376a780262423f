{ The optimizer must keep what the IR interpreter computes.

  First comes every pair of integer operations, with constants that make the rules fire, for all 8-bit inputs and the
  edges of the wider types. Then come seeded random routines with branches and loops. An argument multiplies their
  number. }
program Rules;

{$mode objfpc}{$H+}{$Q-}{$R-}

uses IR.Builder, IR.Fragments, IR.Instructions, IR.Interpreter, IR.Machines, IR.Modules, IR.Opcodes, IR.Printer,
  IR.Routines, Opt.Passes, Opt.Settings;

const
  Constants: array[0..24] of Int64 = (0, 1, -1, 2, 3, 7, 8, -8, 10, 14, 31, 32, 63, 255, 256, 1000000007, -5, 65535,
    High(LongInt), Low(LongInt), 4294967295, 4294967296, High(Int64), Low(Int64), High(LongInt) - 1);
  VariableCount = 6;
  BatchSize = 200;

var
  Builder: TBuilder;
  Interpreter: TInterpreter;
  Module: TModule;
  Live: TGlobals;
  Compared: Int64;
  Shrunk: Integer;

function NewModule: TModule;
var
  Machine: TMachine;
begin
  Machine := Default(TMachine);
  Machine.PointerType := TValueType(1 + Ord(Random(4) > 0));
  Machine.PointerSize := TypeSizes[Machine.PointerType];
  Result := TModule.Create(Machine);
end;

function AnyConstant(ValueType: TValueType): TValue;
begin
  if Random(3) = 0 then
    Result := Builder.Constant(ValueType, Random(20) - 4)
  else
    Result := Builder.Constant(ValueType, Constants[Random(Length(Constants))]);
end;

{ Instructions are placed as they are, so that the builder's folding is tested too. }
function Operation(Op: TOpcode; A, B: TValue): TValue;
var
  ValueType: TValueType;
begin
  ValueType := Builder.Routine.TypeOf(A);
  B := Builder.Resize(ValueType, B, Random(2) = 0);
  case Op of
    opShiftLeft..opRotateRight: B := Builder.Resize(vtI32, B, False);
    opNegate..opHighestBit: B := NoValue;
    opExtend:
      if Random(2) = 0 then
        Exit(Builder.Place(MakeInstruction(Op, vtI32, A, NoValue, NoValue, 1 + Random(4))))
      else
        Exit(Builder.Place(MakeInstruction(Op, vtI64, A, NoValue, NoValue, 1 + Random(6))));
    opTruncate: Exit(Builder.Resize(TValueType(3 - Ord(ValueType)), A, Random(2) = 0));
    opCompare: Exit(Builder.Place(MakeInstruction(Op, vtI32, A, B, NoValue, Random(10))));
    opAdd..opMultiply:
      if Random(8) = 0 then
        Exit(Builder.Overflowed(Op, A, B, Builder.Binary(Op, A, B), Random(2) = 0));
    opSelect: Exit(Builder.Place(MakeInstruction(Op, ValueType, Operation(opCompare, A, B), AnyConstant(ValueType),
      B)));
  end;
  Result := Builder.Place(MakeInstruction(Op, ValueType, A, B));
end;

function AnyOpcode: TOpcode;
const
  Frequent: array[0..7] of TOpcode = (opAdd, opSubtract, opAnd, opExtend, opTruncate, opCompare, opSelect, opAdd);
begin
  if Random(2) = 0 then
    Result := Frequent[Random(8)]
  else
    Result := TOpcode(Ord(opAdd) + Random(Ord(opTruncate) - Ord(opAdd) + 1));
end;

function Expression(Depth: Integer): TValue;
begin
  if (Depth = 0) or (Random(5) = 0) then
    Exit(Builder.ReadVariable(Random(VariableCount)));
  Result := Expression(Depth - 1);
  if Random(2) = 0 then
    Result := Operation(AnyOpcode, Result, AnyConstant(Builder.Routine.TypeOf(Result)))
  else
    Result := Operation(AnyOpcode, Result, Expression(Depth - 1));
end;

procedure Assign(Variable: TVariable; Value: TValue);
begin
  Builder.WriteVariable(Variable, Builder.Resize(Builder.Routine.Variables[Variable], Value, Random(2) = 0));
end;

procedure Statements(Depth: Integer); forward;

procedure CountedLoop(Depth: Integer);
var
  Counter: TVariable;
  Limit, Tested: TValue;
  Body, Again, Done: TBlock;
  Step: Integer;
begin
  Counter := Random(VariableCount);
  Step := (1 + Random(3) div 2) * (1 - 2 * Random(2));
  if Random(2) = 0 then
    Assign(Counter, AnyConstant(vtI64));
  Limit := Builder.ReadVariable(Random(VariableCount));
  if Random(2) = 0 then
    Limit := Builder.WithConstant(opAdd, Builder.ReadVariable(Counter), Random(9) * Step);
  Limit := Builder.Resize(Builder.Routine.Variables[Counter], Limit, True);
  Body := Builder.NewBlock;
  Again := Builder.NewBlock;
  Done := Builder.NewBlock;
  if Random(2) = 0 then
    Builder.Branch(Operation(opCompare, Builder.ReadVariable(Counter), Limit), Body, Done);
  Builder.Enter(Body);
  if Random(2) = 0 then
    Statements(Depth - 1);
  Tested := Builder.WithConstant(opAdd, Builder.ReadVariable(Counter), Step * Random(2));
  Builder.Branch(Operation(opCompare, Tested, Limit), Again, Done);
  Builder.Enter(Again);
  if Random(2) = 0 then
    Statements(Depth - 1);
  Assign(Counter, Builder.WithConstant(opAdd, Builder.ReadVariable(Counter), Step));
  Builder.Jump(Body);
  Builder.Enter(Done);
end;

procedure TestAgainstConstants(Tested: TValue; IfTrue, IfFalse: TBlock);
var
  Next: TBlock;
begin
  while Random(2) = 0 do
  begin
    Next := Builder.NewBlock;
    if Random(2) = 0 then
      Builder.Branch(Operation(opCompare, Tested, AnyConstant(vtI64)), Next, IfFalse)
    else
      Builder.Branch(Operation(opCompare, Tested, AnyConstant(vtI64)), IfTrue, Next);
    Builder.Enter(Next);
  end;
  Builder.Branch(Operation(opCompare, Tested, AnyConstant(vtI64)), IfTrue, IfFalse);
end;

procedure Choice(Depth: Integer);
var
  IfTrue, IfFalse, Done: TBlock;
  Left: TValue;
begin
  IfTrue := Builder.NewBlock;
  IfFalse := Builder.NewBlock;
  Done := Builder.NewBlock;
  Left := Expression(Random(2));
  if Random(2) = 0 then
    TestAgainstConstants(Left, IfTrue, IfFalse)
  else
    Builder.Branch(Operation(opCompare, Left, Expression(0)), IfTrue, IfFalse);
  Builder.Enter(IfTrue);
  Statements(Depth - 1);
  Builder.Jump(Done);
  Builder.Enter(IfFalse);
  if Random(2) = 0 then
    Statements(Depth - 1);
  Builder.Enter(Done);
end;

procedure Statements(Depth: Integer);
var
  Count: Integer;
begin
  for Count := 0 to Random(3) do
    case Random(3 + 3 * Ord(Depth > 0)) of
      0, 1: Assign(Random(VariableCount), Expression(Random(4)));
      2: Assign(Random(VariableCount), AnyConstant(vtI64));
      3, 4: Choice(Depth);
      5: CountedLoop(Depth);
    end;
end;

{ Outer is opNothing for a random routine. }
procedure Build(Target: TModule; Outer, Inner: TOpcode);
var
  Global: TGlobalEntry;
  X, Y, Value: TValue;
  Variable: TVariable;
begin
  Global := Target.Declare(gkRoutine, '', 'f', 0);
  Global.Routine := TRoutine.Create(Global.Index, Target.Machine.PointerType);
  Global.Routine.ResultType := vtI64;
  Builder.Start(Global.Routine);
  X := Builder.AddParameter(TValueType(1 + Random(2)));
  Y := Builder.AddParameter(TValueType(1 + Random(2)));
  if Outer = opNothing then
  begin
    for Variable := 0 to VariableCount - 1 do
      Assign(Builder.NewVariable(TValueType(1 + Random(2))), X + Random(2) * (Y - X));
    Statements(3);
    Value := Builder.Constant(vtI64, 0);
    for Variable := 0 to Random(VariableCount) do
      Value := Builder.Binary(opAdd, Builder.WithConstant(opMultiply, Value, 31),
        Builder.Resize(vtI64, Builder.ReadVariable(Variable), True));
  end
  else
  begin
    if Random(2) = 0 then
      X := Operation(opExtend, X, X);
    if Random(3) > 0 then
      Y := AnyConstant(vtI64);
    Value := Operation(Inner, X, Y);
    case Random(4) of
      0: Value := Operation(Outer, X, Value);
      1: Value := Operation(Outer, Value, X + Random(2) * (Y - X));
    else
      Value := Operation(Outer, Value, AnyConstant(vtI64));
    end;
  end;
  Builder.Return(Builder.Resize(vtI64, Value, True));
  Builder.Finish;
end;

procedure Optimize(Target: TModule; Level: Integer);
var
  Options: TOptimizerOptions;
begin
  Options := Default(TOptimizerOptions);
  Options.Level := Level;
  Options.Verify := True;
  Options.KeepsAll := True;
  OptimizeModule(Target, Live, Options);
end;

procedure CompareAt(Plain: TModule; Global: TGlobal; X, Y: Int64);
var
  Expected, Outcome: Int64;
begin
  if not Interpreter.Run(Plain.Globals[Global].Routine, [X, Y], 600, Expected) then
    Exit;
  Inc(Compared);
  if Interpreter.Run(Module.Globals[Global].Routine, [X, Y], 100000, Outcome) and (Outcome = Expected) then
    Exit;
  WriteLn('for ', X, ' and ', Y, ' expected ', Expected, ' but got ', Outcome);
  Write(TPrinter.Create(Plain).GlobalText(Plain.Globals[Global]));
  Write(TPrinter.Create(Module).GlobalText(Module.Globals[Global]));
  Halt(1);
end;

function Size(Routine: TRoutine): Integer;
var
  Value: TValue;
begin
  Result := 0;
  for Value := 1 to Routine.Instructions.Count - 1 do
    Inc(Result, Ord(Routine.At(Value)^.Block <> NoBlock));
end;

function BuildBatch(Seed: Cardinal; Outer: TOpcode): TModule;
var
  Index: Integer;
begin
  RandSeed := Seed;
  Result := NewModule;
  Live.Clear;
  for Index := 1 to BatchSize do
  begin
    case Index mod 25 of
      0..22: Build(Result, Outer, TOpcode(Ord(opAdd) + Index mod 25));
      23: Build(Result, Outer, opCompare);
      24: Build(Result, Outer, opSelect);
    end;
    Live.Add(Index);
  end;
end;

procedure CheckBatch(Seed: Cardinal; Outer: TOpcode);
var
  Plain: TModule;
  Global: TGlobal;
  X: Int64;
begin
  Plain := BuildBatch(Seed, Outer);
  if Outer = opNothing then
    Optimize(Plain, 0);
  Module := BuildBatch(Seed, Outer);
  Optimize(Module, 2 + Seed mod 2);
  for Global := 1 to BatchSize do
  begin
    Inc(Shrunk, Ord(Size(Module.Globals[Global].Routine) < Size(Plain.Globals[Global].Routine)));
    if Outer <> opNothing then
      for X := -128 to 255 do
        CompareAt(Plain, Global, X, Random(384) - 128);
    for X := 0 to 3 * Length(Constants) - 1 do
      CompareAt(Plain, Global, Constants[X div 3] + X mod 3 - 1, Constants[Random(Length(Constants))]);
    Plain.Globals[Global].Routine.Free;
    Module.Globals[Global].Routine.Free;
  end;
end;

var
  Round, Scale, Code: Integer;
  Outer: TOpcode;
begin
  Val(ParamStr(1), Scale, Code);
  if Code <> 0 then
    Scale := 1;
  Builder := TBuilder.Create;
  Interpreter := TInterpreter.Create;
  for Round := 1 to 2 * Scale do
    for Outer in [opAdd..opTruncate, opCompare, opSelect] do
      CheckBatch(100 * Round + Ord(Outer), Outer);
  for Round := 1 to 30 * Scale do
    CheckBatch(Round, opNothing);
  if (Compared < 3000000) or (Shrunk < 5000) then
  begin
    WriteLn('only ', Compared, ' comparisons, and ', Shrunk, ' routines made smaller');
    Halt(1);
  end;
end.
