{ The text form of the IR, which IR.Reader reads back. docs/ir.md describes it.

  Blocks and values are numbered afresh in the order of printing, so that the text shows what a routine does and not
  how the passes arrived there. }
unit IR.Printer;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Text, Base.Vectors, IR.Dominators, IR.Fragments, IR.Instructions, IR.Modules, IR.Opcodes,
  IR.Routines;

const
  GlobalKindNames: array[TGlobalKind] of string = ('routine', 'constant', 'variable', 'external', 'fact',
    'unwindtable');
  GlobalFlagNames: array[TGlobalFlag] of string = ('noreturn', 'inline', 'noinline', 'cold', 'keep', 'runtime',
    'generated', 'weak', 'interposable', 'exported');
  InstructionFlagNames: array[0..11] of string = ('volatile', 'invariant', 'likely', 'unlikely', 'variadic',
    'unaligned', 'element', 'header', 'reference', 'field', 'plain', 'replaced');
  InstructionFlags: array[0..11] of Byte = (ifVolatile, ifInvariant, ifLikely, ifUnlikely, ifVariadic, ifUnaligned,
    ifElement, ifHeader, ifReference, ifField, ifPlain, ifReplaced);
  { Two flags share a bit. By whether an instruction is a call: the name that does not fit it. }
  OtherNames: array[Boolean] of string = ('variadic', 'unaligned');
  RelocationNames: array[TRelocationKind] of string = ('absolute32', 'absolute64', 'relative32', 'call32',
    'instruction', 'callinstruction', 'reference');
  BlockKindNames: array[TBlockKind] of string = ('', '', 'landing', 'cleanup');
  NameCharacters = ['A'..'Z', 'a'..'z', '0'..'9', '_', '.', '#'];

type
  TPrinter = class
  private
    FModule: TModule;
    FRoutine: TRoutine;
    FFlow: TFlow;
    FText: TTextBuilder;
    FNumbers: TIntegers;
    FNames: TStrings;
    FNameCounts: TIntegerMap;
    function BlockText(Block: TBlock): string;
    procedure AddOperand(Value: TValue; Index: Integer);
    procedure AddAddress(Value: TValue);
    procedure AddList(Value: TValue);
    procedure AddSuccessors(Value: TValue);
    procedure AddOperands(Value: TValue);
    procedure AddInstruction(Value: TValue);
    procedure AddBlock(Block: TBlock);
    procedure AddRoutine;
    procedure AddFragment(Fragment: TFragment);
  public
    { By value: a comment for the end of its line. May be shorter than the routine. }
    Remarks: TStrings;
    constructor Create(Module: TModule);
    destructor Destroy; override;
    { With its @, and distinct from the name of every other global. }
    function GlobalName(Global: TGlobal): string;
    function GlobalText(Global: TGlobalEntry): string;
    { How the routine printed last shows a value. }
    function ValueText(Value: TValue; Expected: TValueType = vtVoid): string;
  end;

{ The type of a constant that is written without one, as operand Index. Only the operands before it are looked at. }
function ExpectedType(Routine: TRoutine; const Instruction: TInstruction; Index: Integer): TValueType;

implementation

uses Base.Names, IR.Arithmetic;

function ExpectedType(Routine: TRoutine; const Instruction: TInstruction; Index: Integer): TValueType;
begin
  if (Instruction.Op in Shifts) and (Index = 1) or (Instruction.Op = opSelect) and (Index = 0) then
    Result := vtI32
  else if Instruction.Op in [opPhi, opAdd..opHighestBit, opFloatAdd..opFloatAbsolute, opSelect] then
    Result := Instruction.ValueType
  else if (Instruction.Op = opCompare) and (Index = 1) then
    Result := Routine.TypeOf(Instruction.A)
  else if Instruction.Op = opReturn then
    Result := Routine.ResultType
  else
    Result := vtI32;
end;

function OffsetText(Offset: Int64): string;
begin
  if Offset > 0 then
    Result := '+' + IntegerText(Offset)
  else if Offset < 0 then
    Result := IntegerText(Offset)
  else
    Result := '';
end;

{ Any bytes, between quotes. A byte that is not plain is a backslash and two hexadecimal digits. }
function QuotedText(const Bytes: string): string;
var
  Character: Char;
begin
  Result := '"';
  for Character in Bytes do
    if Character in [' '..'~'] - ['"', '\'] then
      Result := Result + Character
    else
      Result := Result + '\' + HexText(Ord(Character), 2);
  Result := Result + '"';
end;

constructor TPrinter.Create(Module: TModule);
begin
  inherited Create;
  FModule := Module;
  FFlow := TFlow.Create;
end;

destructor TPrinter.Destroy;
begin
  FFlow.Free;
  inherited Destroy;
end;

{ Namesakes are numbered in the order in which they are first printed. }
function TPrinter.GlobalName(Global: TGlobal): string;
var
  Count: Integer;
  Character: Char;
begin
  while FNames.Count <= Global do
    FNames.Add('');
  Result := FNames[Global];
  if Result <> '' then
    Exit;
  Result := FModule.Globals[Global].QualifiedName;
  Count := FNameCounts.Get(Intern(Result), 0) + 1;
  FNameCounts.Put(Intern(Result), Count);
  if (Count > 1) or (Result = '') then
    Result := Result + '#' + IntegerText(Count);
  Count := 0;
  for Character in Result do
    Inc(Count, Ord(not (Character in NameCharacters)));
  if Count > 0 then
    Result := QuotedText(Result);
  Result := '@' + Result;
  FNames[Global] := Result;
end;

function TPrinter.BlockText(Block: TBlock): string;
begin
  Result := 'b' + IntegerText(FFlow.Places[Block] + 1);
end;

function TPrinter.ValueText(Value: TValue; Expected: TValueType): string;
var
  Instruction: PInstruction;
begin
  Instruction := FRoutine.At(FRoutine.Resolved(Value));
  case Instruction^.Op of
    opGlobal: Exit(GlobalName(Instruction^.A) + OffsetText(Instruction^.C));
    opSlot: Exit('$' + IntegerText(Instruction^.A) + OffsetText(Instruction^.C));
    opConstant: ;
  else
    Exit('%' + IntegerText(FNumbers[FRoutine.Resolved(Value)]));
  end;
  if Instruction^.ValueType in IntegerTypes then
    Result := IntegerText(Instruction^.Bits)
  else if Instruction^.C = 0 then
    Result := '0x' + HexText(AsUnsigned(Instruction^.ValueType, Instruction^.Bits))
  else
    Result := '0x' + HexText(Instruction^.C) + HexText(QWord(Instruction^.Bits), 16);
  if Instruction^.ValueType <> Expected then
    Result := TypeNames[Instruction^.ValueType] + ' ' + Result;
end;

procedure TPrinter.AddOperand(Value: TValue; Index: Integer);
begin
  FText.Add(ValueText(FRoutine.Operand(Value, Index), ExpectedType(FRoutine, FRoutine.At(Value)^, Index)));
end;

procedure TPrinter.AddAddress(Value: TValue);
begin
  FText.Add(' [');
  AddOperand(Value, 0);
  if FRoutine.At(Value)^.C <> 0 then
    FText.Add(', ' + IntegerText(FRoutine.At(Value)^.C));
  FText.Add(']');
end;

procedure TPrinter.AddList(Value: TValue);
var
  Instruction: PInstruction;
  Index, Count: Integer;
begin
  Instruction := FRoutine.At(Value);
  Count := 0;
  FText.Add('(');
  for Index := 0 to Instruction^.C - 1 do
  begin
    if (Instruction^.Op = opPhi) and not FFlow.IsReachable(FRoutine.Predecessor(Instruction^.Block, Index)) then
      Continue;
    if Count > 0 then
      FText.Add(', ');
    Inc(Count);
    if Instruction^.Op = opPhi then
      FText.Add(BlockText(FRoutine.Predecessor(Instruction^.Block, Index)) + ': ');
    AddOperand(Value, FixedOperands[Instruction^.Op] + Index);
  end;
  FText.Add(')');
end;

procedure TPrinter.AddSuccessors(Value: TValue);
var
  Instruction: PInstruction;
  Index: Integer;
  Item: TSwitchCase;
begin
  Instruction := FRoutine.At(Value);
  for Index := 0 to FRoutine.SuccessorCount(Instruction^.Block) - 1 do
    if (Index = 0) or (Instruction^.Op <> opSwitch) then
      FText.Add(Repeated(',', Ord((Index > 0) or (Instruction^.A <> NoValue))) + ' ' +
        BlockText(FRoutine.Successor(Instruction^.Block, Index)));
  if Instruction^.Op = opSwitch then
    for Index := Instruction^.B to Instruction^.B + Instruction^.C - 1 do
    begin
      Item := FRoutine.Cases[Index];
      FText.Add(', ' + IntegerText(Item.Low));
      if Item.High <> Item.Low then
        FText.Add(' to ' + IntegerText(Item.High));
      FText.Add(': ' + BlockText(FRoutine.Successor(Instruction^.Block, Item.Successor)));
    end;
end;

procedure TPrinter.AddOperands(Value: TValue);
var
  Instruction: PInstruction;
  Index: Integer;
begin
  Instruction := FRoutine.At(Value);
  for Index := 0 to FixedOperands[Instruction^.Op] - 1 do
    if (Index = 0) and (Instruction^.Op in [opLoad, opStore]) then
      AddAddress(Value)
    else if Instruction^.A <> NoValue then
    begin
      FText.Add(Repeated(',', Ord(Index > 0)) + ' ');
      AddOperand(Value, Index);
    end;
  case Instruction^.Op of
    opParameter, opGet: FText.Add(' ' + IntegerText(Instruction^.C));
    opSet, opCopyMemory, opZeroMemory: FText.Add(', ' + IntegerText(Instruction^.C));
    opPhi, opCall, opIntrinsic: AddList(Value);
    opJump..opTry: AddSuccessors(Value);
  end;
end;

procedure TPrinter.AddInstruction(Value: TValue);
var
  Instruction: PInstruction;
  Index: Integer;
begin
  Instruction := FRoutine.At(Value);
  FText.Add('  ');
  if Instruction^.ValueType <> vtVoid then
    FText.Add(ValueText(Value) + ': ' + TypeNames[Instruction^.ValueType] + ' = ');
  FText.Add(OpcodeNames[Instruction^.Op]);
  if Instruction^.Op = opCompare then
    FText.Add(' ' + ConditionNames[Instruction^.Condition])
  else if Instruction^.Op = opIntrinsic then
    FText.Add(' ' + IntrinsicNames[Instruction^.Intrinsic])
  else if Instruction^.Op in [opSplat, opLane] then
    FText.Add(' ' + LaneNames[Instruction^.Lane])
  else if Instruction^.Op = opVector then
    FText.Add(' ' + LaneNames[Instruction^.Lane] + ' ' + OpcodeNames[TOpcode(Instruction^.C)])
  else if (Instruction^.Op = opCall) and (Instruction^.Detail <> 0) then
    FText.Add(' form ' + IntegerText(Instruction^.Detail))
  else if Instruction^.Detail <> 0 then
    FText.Add(' ' + WidthNames[Instruction^.Width]);
  AddOperands(Value);
  for Index := 0 to High(InstructionFlagNames) do
    if ((Instruction^.Flags and not ifArea and InstructionFlags[Index] <> 0) or
      (Instruction^.Flags and ifArea = InstructionFlags[Index])) and
      (InstructionFlagNames[Index] <> OtherNames[Instruction^.Op = opCall]) then
      FText.Add(' ' + InstructionFlagNames[Index]);
  if (Value < Remarks.Count) and (Remarks[Value] <> '') then
    FText.Add('  ; ' + Remarks[Value]);
  FText.AddLine;
end;

procedure TPrinter.AddBlock(Block: TBlock);
var
  Value: TValue;
begin
  FText.Add(BlockText(Block) + ':');
  if FRoutine.BlockAt(Block)^.Kind in LandingKinds then
    FText.Add(' ' + BlockKindNames[FRoutine.BlockAt(Block)^.Kind]);
  if FRoutine.BlockAt(Block)^.Landing <> NoBlock then
    FText.Add(' raises ' + BlockText(FRoutine.BlockAt(Block)^.Landing));
  FText.AddLine;
  Value := FRoutine.BlockAt(Block)^.First;
  while Value <> NoValue do
  begin
    AddInstruction(Value);
    Value := FRoutine.At(Value)^.Next;
  end;
end;

procedure TPrinter.AddRoutine;
var
  Index, Count: Integer;
  Value: TValue;
begin
  FFlow.FindOrder(FRoutine);
  FNumbers.Reset(FRoutine.Instructions.Count, 0);
  Count := 0;
  for Index := 0 to FFlow.Order.Count - 1 do
  begin
    Value := FRoutine.BlockAt(FFlow.Order[Index])^.First;
    while Value <> NoValue do
    begin
      Inc(Count, Ord(FRoutine.TypeOf(Value) <> vtVoid));
      FNumbers[Value] := Count;
      Value := FRoutine.At(Value)^.Next;
    end;
  end;
  FText.Add(' (');
  for Index := 0 to FRoutine.ParameterTypes.Count - 1 do
    FText.Add(Copy(', ', 1, 2 * Ord(Index > 0)) + TypeNames[FRoutine.ParameterTypes[Index]]);
  FText.Add('): ' + TypeNames[FRoutine.ResultType]);
  if FRoutine.ResultForm <> 0 then
    FText.Add(' form ' + IntegerText(FRoutine.ResultForm));
  FText.AddLine;
  for Index := 0 to FRoutine.Slots.Count - 1 do
    if FRoutine.Slots[Index].Size > 0 then
      FText.AddLine('  slot $' + IntegerText(Index) + ', ' + IntegerText(FRoutine.Slots[Index].Size) + ' align ' +
        IntegerText(FRoutine.Slots[Index].Alignment));
  for Index := 0 to FFlow.Order.Count - 1 do
    AddBlock(FFlow.Order[Index]);
end;

procedure TPrinter.AddFragment(Fragment: TFragment);
var
  Index: Integer;
  Relocation: TRelocation;
begin
  FText.AddLine(' align ' + IntegerText(Fragment.Alignment));
  if Fragment.Bytes.Count > 0 then
    FText.AddLine('  bytes ' + QuotedText(Fragment.Bytes.ToText));
  if Fragment.ZeroTail > 0 then
    FText.AddLine('  zeros ' + IntegerText(Fragment.ZeroTail));
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    FText.Add('  ' + RelocationNames[Relocation.Kind] + ' ' + IntegerText(Relocation.Offset) + ', ' +
      GlobalName(Relocation.Target) + OffsetText(Relocation.Addend));
    if Relocation.Guard <> NoGlobal then
      FText.Add(' if ' + GlobalName(Relocation.Guard));
    FText.AddLine;
  end;
end;

function TPrinter.GlobalText(Global: TGlobalEntry): string;
var
  Flag: TGlobalFlag;
begin
  FText.Clear;
  FText.Add(GlobalKindNames[Global.Kind] + ' ' + GlobalName(Global.Index));
  if Global.Index = FModule.Entry then
    FText.Add(' entry');
  for Flag in Global.Flags do
    FText.Add(' ' + GlobalFlagNames[Flag]);
  FRoutine := Global.Routine;
  if FRoutine <> nil then
    AddRoutine
  else if Global.Fragment <> nil then
    AddFragment(Global.Fragment)
  else
    FText.AddLine;
  FText.AddLine;
  Result := FText.ToText;
end;

end.
