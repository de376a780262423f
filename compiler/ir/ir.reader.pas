{ Reads the IR's text form, so that a pass or a back end can be tested with no front end.

  Nothing is folded: the routine is exactly as written. A value is written before its uses, except in a phi. }
unit IR.Reader;

{$mode objfpc}{$H+}

interface

uses Base.Positions, IR.Modules;

{ Adds the globals of Source to the module. One that is named and never defined is external. }
procedure ReadModule(Source: TSource; Module: TModule);

implementation

uses Base.Diagnostics, Base.Maps, Base.Names, Base.Vectors, IR.Fragments, IR.Instructions, IR.Opcodes, IR.Printer,
  IR.Routines, IR.Scanner, IR.Verifier;

const
  NumberLimit = 1 shl 24;

type
  { An operand of a phi, which is put in place once all edges are known. }
  TIncoming = record
    Phi, Value: TValue;
    Source: TBlock;
  end;

  TReader = class(TScanner)
  private
    FModule: TModule;
    FRoutine: TRoutine;
    FGlobals, FValues, FBlocks: TIntegerMap;
    FIncoming: specialize TVector<TIncoming>;
    function ReadGlobalName: TGlobalEntry;
    function ReadOffset: Integer;
    function ReadType: TValueType;
    function ReadBlock: TBlock;
    function ReadValueName: TValue;
    function ReadOperand(const Instruction: TInstruction; Index: Integer): TValue;
    procedure ReadFixedOperands(var Instruction: TInstruction);
    procedure ReadList(var Instruction: TInstruction; Value: TValue);
    procedure ReadCases(var Instruction: TInstruction);
    procedure ReadRest(var Instruction: TInstruction; Value: TValue);
    procedure ReadInstruction(Block: TBlock);
    function ReadLabel: TBlock;
    procedure ReadSlot;
    procedure PlaceIncoming;
    procedure ReadRoutine(Global: TGlobalEntry);
    procedure ReadFragment(Global: TGlobalEntry);
    procedure ReadGlobal;
  end;

function TReader.ReadGlobalName: TGlobalEntry;
var
  Name: string;
begin
  Expect('@');
  Name := ReadName;
  if not FGlobals.Contains(Intern(Name)) then
    FGlobals.Put(Intern(Name), FModule.Declare(gkExternal, '', Name, Position).Index);
  Result := FModule.Globals[FGlobals.Get(Intern(Name), NoGlobal)];
end;

function TReader.ReadOffset: Integer;
begin
  Result := 0;
  if Accept('+') or (Peek = '-') then
    Result := ReadNumber(Low(Integer), High(Integer));
end;

function TReader.ReadType: TValueType;
begin
  Result := TValueType(ExpectOneOf(TypeNames, 'a type'));
end;

function TReader.ReadBlock: TBlock;
var
  Number: Integer;
begin
  Expect('b');
  Number := ReadNumber(1, NumberLimit);
  if FBlocks.Count = 0 then
    FBlocks.Put(Number, EntryBlock)
  else if not FBlocks.Contains(Number) then
    FBlocks.Put(Number, FRoutine.AddBlock(NoBlock));
  Result := FBlocks.Get(Number, NoBlock);
end;

function TReader.ReadValueName: TValue;
var
  Name: TName;
begin
  Name := Intern(ReadName);
  if not FValues.Contains(Name) then
    FValues.Put(Name, FRoutine.Instructions.Add(MakeInstruction(opNothing, vtVoid)));
  Result := FValues.Get(Name, NoValue);
end;

function TReader.ReadOperand(const Instruction: TInstruction; Index: Integer): TValue;
var
  Number: Int64;
  Top: Word;
begin
  if Accept('%') then
    Exit(ReadValueName);
  if Peek = '@' then
  begin
    Number := ReadGlobalName.Index;
    Exit(FRoutine.GlobalAddress(Number, ReadOffset));
  end;
  if Accept('$') then
  begin
    Number := ReadNumber(0, FRoutine.Slots.Count - 1);
    Exit(FRoutine.SlotAddress(Number, ReadOffset));
  end;
  Index := Ord(ExpectedType(FRoutine, Instruction, Index));
  if Peek in ['a'..'z'] then
    Index := Ord(ReadType);
  Number := ReadWideNumber(Top);
  Result := FRoutine.Constant(TValueType(Index), Number, Top);
end;

procedure TReader.ReadFixedOperands(var Instruction: TInstruction);
begin
  if (FixedOperands[Instruction.Op] = 0) or (Instruction.Op = opReturn) and (FRoutine.ResultType = vtVoid) then
    Exit;
  if Instruction.Op in [opLoad, opStore] then
  begin
    Expect('[');
    Instruction.A := ReadOperand(Instruction, 0);
    if Accept(',') then
      Instruction.C := ReadNumber(Low(Integer), High(Integer));
    Expect(']');
  end
  else
    Instruction.A := ReadOperand(Instruction, 0);
  if FixedOperands[Instruction.Op] < 2 then
    Exit;
  Expect(',');
  Instruction.B := ReadOperand(Instruction, 1);
  if FixedOperands[Instruction.Op] < 3 then
    Exit;
  Expect(',');
  Instruction.C := ReadOperand(Instruction, 2);
end;

procedure TReader.ReadList(var Instruction: TInstruction; Value: TValue);
var
  Items: TValues;
  Incoming: TIncoming;
  Index: Integer;
begin
  Items.Clear;
  Expect('(');
  while not Accept(')') do
  begin
    if Items.Count > 0 then
      Expect(',');
    if Instruction.Op <> opPhi then
    begin
      Items.Add(ReadOperand(Instruction, FixedOperands[Instruction.Op] + Items.Count));
      Continue;
    end;
    Incoming.Phi := Value;
    Incoming.Source := ReadBlock;
    Expect(':');
    Incoming.Value := ReadOperand(Instruction, 0);
    FIncoming.Add(Incoming);
    Items.Add(NoValue);
  end;
  Instruction.B := FRoutine.ReserveList(Items.Count);
  Instruction.C := Items.Count;
  for Index := 0 to Items.Count - 1 do
    FRoutine.Operands[Instruction.B + Index] := Items[Index];
end;

procedure TReader.ReadCases(var Instruction: TInstruction);
var
  Successors: TKeyIndex;
  Item: TSwitchCase;
  Index: Integer;
begin
  Successors.Clear;
  Successors.Enter(ReadBlock);
  Instruction.B := FRoutine.Cases.Count;
  while Accept(',') do
  begin
    Item.Low := ReadNumber(Low(Int64), High(Int64));
    Item.High := Item.Low;
    if AcceptWord('to') then
      Item.High := ReadNumber(Item.Low, High(Int64));
    Expect(':');
    Item.Successor := Successors.Enter(ReadBlock);
    FRoutine.Cases.Add(Item);
    Inc(Instruction.C);
  end;
  for Index := 0 to Successors.Count - 1 do
    FRoutine.AddEdge(Instruction.Block, Successors.Keys[Index]);
end;

procedure TReader.ReadRest(var Instruction: TInstruction; Value: TValue);
begin
  if Instruction.Op in [opSet, opCopyMemory, opZeroMemory, opBranch, opSwitch] then
    Expect(',');
  case Instruction.Op of
    opParameter, opGet, opSet: Instruction.C := ReadNumber(0, NumberLimit);
    opCopyMemory, opZeroMemory: Instruction.C := ReadNumber(1, High(Integer));
    opPhi, opCall, opIntrinsic: ReadList(Instruction, Value);
    opSwitch: ReadCases(Instruction);
    opJump, opBranch, opTry:
      repeat
        FRoutine.AddEdge(Instruction.Block, ReadBlock);
      until not Accept(',');
  end;
  if Instruction.Op in [opGet, opSet] then
    while FRoutine.Variables.Count <= Instruction.C do
      FRoutine.Variables.Add(vtI32);
  if Instruction.Op = opGet then
    FRoutine.Variables[Instruction.C] := Instruction.ValueType
  else if Instruction.Op = opSet then
    FRoutine.Variables[Instruction.C] := FRoutine.TypeOf(Instruction.A)
  else if (Instruction.Op = opIntrinsic) and (Instruction.Intrinsic = inCaptureContext) then
    FRoutine.CapturesContext := True;
end;

procedure TReader.ReadInstruction(Block: TBlock);
var
  Instruction: TInstruction;
  Value: TValue;
  Choice: Integer;
begin
  Instruction := MakeInstruction(opNothing, vtVoid);
  Instruction.Position := Position;
  Instruction.Block := Block;
  if Accept('%') then
  begin
    Value := ReadValueName;
    if FRoutine.At(Value)^.Op <> opNothing then
      Fatal(Instruction.Position, 'the value is defined twice');
    Expect(':');
    Instruction.ValueType := ReadType;
    Expect('=');
  end
  else
    Value := FRoutine.Instructions.Add(Instruction);
  Instruction.Op := TOpcode(ExpectOneOf(OpcodeNames, 'an operation'));
  case Instruction.Op of
    opCall:
      if AcceptWord('form') then
        Instruction.Detail := ReadNumber(1, High(Byte));
    opCompare: Choice := ExpectOneOf(ConditionNames, 'a condition');
    opSplat..opLane: Choice := ExpectOneOf(LaneNames, 'a lane');
    opIntrinsic: Choice := ExpectOneOf(IntrinsicNames, 'an intrinsic');
  else
    Choice := AcceptOneOf(WidthNames);
  end;
  if Choice > 0 then
    Instruction.Detail := Choice;
  if Instruction.Op = opVector then
    Instruction.C := ExpectOneOf(OpcodeNames, 'an operation');
  ReadFixedOperands(Instruction);
  ReadRest(Instruction, Value);
  while Peek in ['a'..'z'] do
    Instruction.Flags := Instruction.Flags or InstructionFlags[ExpectOneOf(InstructionFlagNames, 'a flag')];
  FRoutine.At(Value)^ := Instruction;
  FRoutine.Link(Value, Block, NoValue);
end;

function TReader.ReadLabel: TBlock;
var
  Kind: Integer;
  Landing: TBlock;
begin
  Result := ReadBlock;
  Expect(':');
  Kind := AcceptOneOf(BlockKindNames);
  if Kind >= 0 then
    FRoutine.BlockAt(Result)^.Kind := TBlockKind(Kind);
  if AcceptWord('raises') then
  begin
    Landing := ReadBlock;
    FRoutine.BlockAt(Result)^.Landing := Landing;
  end;
end;

procedure TReader.ReadSlot;
var
  Slot: TSlot;
begin
  Expect('$');
  Slot := ReadNumber(0, NumberLimit);
  while FRoutine.Slots.Count <= Slot do
    FRoutine.AddSlot(0, 1);
  Expect(',');
  FRoutine.Slots.Items[Slot].Size := ReadNumber(1, High(Integer));
  ExpectOneOf(['align'], '''align''');
  FRoutine.Slots.Items[Slot].Alignment := ReadNumber(1, NumberLimit);
  SkipLineEnds;
end;

procedure TReader.PlaceIncoming;
var
  Number, Index: Integer;
  Phi: PInstruction;
begin
  for Number := 0 to FIncoming.Count - 1 do
  begin
    Phi := FRoutine.At(FIncoming[Number].Phi);
    if Phi^.C <> FRoutine.PredecessorCount(Phi^.Block) then
      Fatal(Phi^.Position, 'a phi needs one value for each predecessor');
    Index := 0;
    while (Index < Phi^.C) and ((FRoutine.Predecessor(Phi^.Block, Index) <> FIncoming[Number].Source) or
      (FRoutine.ListItem(FIncoming[Number].Phi, Index) <> NoValue)) do
      Inc(Index);
    if Index = Phi^.C then
      Fatal(Phi^.Position, 'the phi names a block that is no predecessor');
    FRoutine.SetListItem(FIncoming[Number].Phi, Index, FIncoming[Number].Value);
  end;
end;

procedure TReader.ReadRoutine(Global: TGlobalEntry);
var
  Block: TBlock;
  Fault: TFault;
begin
  FRoutine := TRoutine.Create(Global.Index, FModule.Machine.PointerType);
  FRoutine.Position := Global.Position;
  Global.Routine := FRoutine;
  FValues.Clear;
  FBlocks.Clear;
  FIncoming.Clear;
  Expect('(');
  while not Accept(')') do
  begin
    if FRoutine.ParameterTypes.Count > 0 then
      Expect(',');
    FRoutine.ParameterTypes.Add(ReadType);
  end;
  Expect(':');
  FRoutine.ResultType := ReadType;
  if AcceptWord('form') then
    FRoutine.ResultForm := ReadNumber(1, High(Byte));
  SkipLineEnds;
  while AcceptWord('slot') do
    ReadSlot;
  repeat
    Block := ReadLabel;
    repeat
      SkipLineEnds;
      ReadInstruction(Block);
    until FRoutine.Terminator(Block)^.Op in Terminators;
    SkipLineEnds;
  until Peek <> 'b';
  PlaceIncoming;
  if FindFault(FRoutine, Fault) then
    Fatal(Fault.Position, Fault.Text);
end;

procedure TReader.ReadFragment(Global: TGlobalEntry);
var
  Fragment: TFragment;
  Kind, Offset: Integer;
  Target: TGlobal;
begin
  Fragment := TFragment.Create(ReadNumber(1, NumberLimit));
  Global.Fragment := Fragment;
  SkipLineEnds;
  if AcceptWord('bytes') then
  begin
    Fragment.Bytes.AddText(ReadName);
    SkipLineEnds;
  end;
  if AcceptWord('zeros') then
  begin
    Fragment.ZeroTail := ReadNumber(0, High(Integer));
    SkipLineEnds;
  end;
  Kind := AcceptOneOf(RelocationNames);
  while Kind >= 0 do
  begin
    Offset := ReadNumber(0, Fragment.Bytes.Count - RelocationSizes[TRelocationKind(Kind)]);
    Expect(',');
    Target := ReadGlobalName.Index;
    Fragment.Relocate(Offset, TRelocationKind(Kind), Target, ReadOffset, Global.Position);
    if AcceptWord('if') then
      Fragment.Relocations.Items[Fragment.Relocations.Count - 1].Guard := ReadGlobalName.Index;
    SkipLineEnds;
    Kind := AcceptOneOf(RelocationNames);
  end;
end;

procedure TReader.ReadGlobal;
var
  Global: TGlobalEntry;
  Kind: TGlobalKind;
  Start: TPosition;
begin
  Start := Position;
  Kind := TGlobalKind(ExpectOneOf(GlobalKindNames, 'the kind of a global'));
  Global := ReadGlobalName;
  if Global.Kind <> gkExternal then
    Fatal(Start, 'the global is defined twice');
  Global.Kind := Kind;
  Global.Position := Start;
  if AcceptWord('entry') then
    FModule.Entry := Global.Index;
  while (Peek in ['a'..'z']) and (PeekWord <> 'align') do
    Include(Global.Flags, TGlobalFlag(ExpectOneOf(GlobalFlagNames, 'a flag')));
  if Kind = gkRoutine then
    ReadRoutine(Global)
  else if Kind in [gkExternal, gkUnwindTable] then
    SkipLineEnds
  else if ExpectOneOf(['align'], '''align''') = 0 then
    ReadFragment(Global);
end;

procedure ReadModule(Source: TSource; Module: TModule);
var
  Reader: TReader;
begin
  Reader := TReader.Create(Source);
  Reader.FModule := Module;
  while Reader.Accept(#10) do ;
  while Reader.Peek <> #0 do
    Reader.ReadGlobal;
  Reader.Free;
end;

end.
