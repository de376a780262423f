{ Lowers the routines that the runtime declares `intrinsic`. Each is known by its name: see docs/runtime.md. }
unit Lower.Intrinsics;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Instructions, Lower.Code;

function CallIntrinsic(Code: TCode; Callee: TRoutineSymbol; const Arguments: TArguments): TValue;

implementation

uses Base.Names, IR.Fragments, IR.Modules, IR.Opcodes, Lower.Catalog, Lower.Data, Lower.Startup, Lower.Threads;

type
  TMachineOperation = record
    Name: AnsiString;
    Kind: TIntrinsic;
  end;

  TComputation = record
    Name: AnsiString;
    Op: TOpcode;
  end;

const
  MachineOperations: array[0..17] of TMachineOperation = (
    (Name: 'SystemCall'; Kind: inSystemCall),
    (Name: 'CaptureContext'; Kind: inCaptureContext),
    (Name: 'SetJmp'; Kind: inCaptureContext),
    (Name: 'ResumeContext'; Kind: inResumeContext),
    (Name: 'FloatControl'; Kind: inGetFloatControl),
    (Name: 'SetFloatControl'; Kind: inSetFloatControl),
    (Name: 'ExtendedControl'; Kind: inGetExtendedControl),
    (Name: 'SetExtendedControl'; Kind: inSetExtendedControl),
    (Name: 'CopyForward'; Kind: inCopyForward),
    (Name: 'FillBytes'; Kind: inFillBytes),
    (Name: 'AtomicAdd'; Kind: inAtomicAdd),
    (Name: 'AtomicExchange'; Kind: inAtomicExchange),
    (Name: 'AtomicCompareExchange'; Kind: inAtomicCompareExchange),
    (Name: 'ThreadPointer'; Kind: inThreadPointer),
    (Name: 'SetThreadPointer'; Kind: inSetThreadPointer),
    (Name: 'Fence'; Kind: inFence),
    (Name: 'FrameAddress'; Kind: inFrameAddress),
    (Name: 'ReturnAddress'; Kind: inReturnAddress));

  Computations: array[0..6] of TComputation = (
    (Name: 'LowestBit'; Op: opLowestBit),
    (Name: 'HighestBit'; Op: opHighestBit),
    (Name: 'ByteSwap'; Op: opSwapBytes),
    (Name: 'MultiplyHigh'; Op: opMultiplyHighUnsigned),
    (Name: 'ShiftArithmetic'; Op: opShiftRightSigned),
    (Name: 'RotateLeft'; Op: opRotateLeft),
    (Name: 'RotateRight'; Op: opRotateRight));

function UnwindTable(Catalog: TCatalog): TGlobal;
begin
  if Catalog.Find(puUnwindTable, 0, Result) then
    Exit;
  Result := Catalog.Promise(gkUnwindTable, 'unwind table', nil, nil, nil);
  Catalog.Remember(puUnwindTable, 0, Result);
end;

{ Reads a cell whose relocation counts only if its target is live anyway. }
function AddressIfLive(Code: TCode; Address: TValue): TValue;
var
  Target, Cell: TGlobal;
  Data: TFragment;
begin
  if Code.Routine.At(Address)^.Op <> opGlobal then
    Exit(Address);
  Target := TGlobal(Code.Routine.At(Address)^.A);
  if not Code.Catalog.Find(puWeakAddress, Target, Cell) then
  begin
    Data := NewData(Code.PointerSize, Code.PointerSize);
    PutAddress(Code.Catalog, Data, 0, Target, 0, Target);
    Cell := Code.Catalog.AddData(Code.Catalog.Module.Globals[Target].Name + '$if_live', Data);
    Code.Catalog.Remember(puWeakAddress, Target, Cell);
  end;
  Result := Code.LoadPointer(Code.AddressOf(Cell));
end;

{ A string is listed only if it is live anyway. }
function ResourceStringTable(Catalog: TCatalog): TGlobal;
var
  Module: TUnitSymbol;
  Index, Start: Integer;
  Variable: TVariableSymbol;
  Data: TFragment;
begin
  if Catalog.Find(puResourceStrings, 0, Result) then
    Exit;
  Data := NewData(Catalog.PointerSize, Catalog.PointerSize);
  for Module in Catalog.Context.Units do
    for Index := 0 to Module.Globals.Count - 1 do
    begin
      Variable := Module.Globals[Index];
      if not (vfResource in Variable.Flags) then
        Continue;
      Start := Data.Bytes.Count;
      Data.Bytes.AddFill(2 * Catalog.PointerSize);
      PutAddress(Catalog, Data, Start, Catalog.GlobalOf(Variable), 0, Catalog.GlobalOf(Variable));
      PutAddress(Catalog, Data, Start + Catalog.PointerSize,
        ShortText(Catalog, Spelling(Module.Name) + '.' + Spelling(Variable.Name)), 0, Catalog.GlobalOf(Variable));
    end;
  Data.Bytes.Patch32(0, Data.Bytes.Count div (2 * Catalog.PointerSize));
  Result := Catalog.AddData('resource strings', Data);
  Catalog.Remember(puResourceStrings, 0, Result);
end;

function Compute(Code: TCode; Op: TOpcode; const Arguments: TArguments): TValue;
begin
  if Length(Arguments) = 1 then
    Result := Code.Unary(Op, Arguments[0])
  else
    Result := Code.Binary(Op, Arguments[0], Arguments[1]);
end;

{ Compares the sixteen bytes at an address with a vector. }
function EqualBytes(Code: TCode; Address, Others: TValue): TValue;
begin
  Result := Code.Emit(MakeInstruction(opEqualBytes, vtI32, Code.Load(vtV128, wdWhole, Address), Others));
end;

function CallIntrinsic(Code: TCode; Callee: TRoutineSymbol; const Arguments: TArguments): TValue;
var
  Name: AnsiString;
  Index: Integer;
begin
  Name := Callee.Spelling;
  for Index := 0 to High(Computations) do
    if Computations[Index].Name = Name then
      Exit(Code.Resize(Code.ResultTypeOfRoutine(Callee), Compute(Code, Computations[Index].Op, Arguments), False));
  for Index := 0 to High(MachineOperations) do
    if MachineOperations[Index].Name = Name then
    begin
      Result := Code.Intrinsic(MachineOperations[Index].Kind, Code.ResultTypeOfRoutine(Callee), Arguments);
      if rfNoReturn in Callee.Flags then
        Code.Unreachable;
      if Name = 'SetJmp' then
        Code.KeepVariablesInMemory;
      Exit;
    end;
  Result := NoValue;
  if Name = 'UnwindTable' then
    Result := Code.AddressOf(UnwindTable(Code.Catalog))
  else if Name = 'ResourceStringTable' then
    Result := Code.AddressOf(ResourceStringTable(Code.Catalog))
  else if Name = 'AddressIfLive' then
    Result := AddressIfLive(Code, Arguments[0])
  else if Name = 'EqualBytes' then
    Result := EqualBytes(Code, Arguments[0], Code.Load(vtV128, wdWhole, Arguments[1]))
  else if Name = 'MatchingBytes' then
    Result := EqualBytes(Code, Arguments[0],
      Code.Emit(MakeInstruction(opSplat, vtV128, Arguments[1], NoValue, NoValue, Ord(ln8))))
  else if Name = 'HasThreads' then
    Result := HasThreads(Code)
  else if Name = 'ThreadBlockSize' then
    Result := ThreadBlockSize(Code)
  else if Name = 'MainThreadBlock' then
    Result := Code.AddressOf(MainThreadBlock(Code.Catalog))
  else if Name = 'InitializeUnits' then
    InitializeUnits(Code)
  else if Name = 'MainProgram' then
    RunMainProgram(Code)
  else if Name = 'FinalizeUnits' then
    FinalizeUnits(Code)
  else
    Refuse(Callee.Position, 'the intrinsic ' + Name);
end;

end.
