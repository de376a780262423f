{ The local rules for memory accesses: constants come out of addresses, and out of data that never changes. }
unit Opt.AccessRules;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Builder, IR.Instructions, Opt.Facts;

{ For a load, store, copy or zeroing. Returns a value that does the same, emitting what that takes, or NoValue. }
function RewriteAccess(Emitter: TEmitter; Facts: TProgramFacts; Instruction: TInstruction): TValue;

implementation

uses IR.Arithmetic, IR.Folding, IR.Fragments, IR.Opcodes, IR.Routines, Opt.Narrowing;

const
  DepthLimit = 4;
  { Finding the relocation at an offset takes a search, so larger tables are left alone. }
  RelocationLimit = 256;

{ The constant term of a sum that may be nested and scaled, as in Table + (Index + 1) * 8. }
function ConstantTerm(Routine: TRoutine; Value: TValue; Depth: Integer): Int64;
var
  Instruction: PInstruction;
begin
  Result := 0;
  Instruction := Routine.At(Value);
  if Instruction^.Op = opConstant then
    Result := Instruction^.Bits
  else if Instruction^.Op in [opGlobal, opSlot] then
    Result := Instruction^.C
  else if Depth = 0 then
    Exit
  else if Instruction^.Op = opAdd then
    Result := ConstantTerm(Routine, Instruction^.A, Depth - 1) + ConstantTerm(Routine, Instruction^.B, Depth - 1)
  else if (Instruction^.Op in [opMultiply, opShiftLeft]) and Routine.IsConstant(Instruction^.B) then
    EvaluateInteger(Instruction^.Op, Instruction^.ValueType, ConstantTerm(Routine, Instruction^.A, Depth - 1),
      Routine.At(Instruction^.B)^.Bits, Result);
end;

function WithoutConstantTerm(Emitter: TEmitter; Value: TValue; Depth: Integer): TValue;
var
  Instruction: TInstruction;
begin
  Instruction := Emitter.Routine.At(Value)^;
  if ConstantTerm(Emitter.Routine, Value, Depth) = 0 then
    Exit(Value);
  case Instruction.Op of
    opConstant: Exit(Emitter.Constant(Instruction.ValueType, 0));
    opGlobal, opSlot: Exit(Emitter.WithConstant(opSubtract, Value, Instruction.C));
    opAdd: Instruction.B := WithoutConstantTerm(Emitter, Instruction.B, Depth - 1);
  end;
  Result := Emitter.Binary(Instruction.Op, WithoutConstantTerm(Emitter, Instruction.A, Depth - 1), Instruction.B);
end;

function LoadAddress(Emitter: TEmitter; Facts: TProgramFacts; const Load: TInstruction;
  const Relocation: TRelocation): TValue;
begin
  Result := NoValue;
  if (Relocation.Offset = Load.C) and (Load.ValueType = Emitter.Routine.PointerType) and (Load.Width = wdWhole) and
    (Relocation.Kind in [rkAbsolute32, rkAbsolute64]) and
    (RelocationSizes[Relocation.Kind] = TypeSizes[Load.ValueType]) and
    (Relocation.Guard <> Relocation.Target) and Facts.Globals[Relocation.Target].IsLive and
    IsOffset(Relocation.Addend) then
    Result := Emitter.Routine.GlobalAddress(Relocation.Target, Relocation.Addend);
end;

function LoadConstant(Emitter: TEmitter; Facts: TProgramFacts; const Load: TInstruction; Data: TFragment): TValue;
var
  Size, Index: Integer;
  Bits: Int64;
begin
  Size := AccessSize(Load.ValueType, Load.Width);
  if (Data = nil) or (Size > 8) or (Load.C < 0) or (Load.C + Size > Data.Size) or
    (Data.Relocations.Count > RelocationLimit) then
    Exit(NoValue);
  for Index := 0 to Data.Relocations.Count - 1 do
    if (Data.Relocations.Items[Index].Kind <> rkReference) and
      (Data.Relocations.Items[Index].Offset < Load.C + Size) and
      (Load.C < Data.Relocations.Items[Index].Offset + RelocationSizes[Data.Relocations.Items[Index].Kind]) then
      Exit(LoadAddress(Emitter, Facts, Load, Data.Relocations.Items[Index]));
  Bits := 0;
  for Index := Load.C + Size - 1 downto Load.C do
  begin
    Bits := Bits shl 8;
    if Index < Data.Bytes.Count then
      Bits := Bits or Data.Bytes.Bytes[Index];
  end;
  Result := Emitter.Constant(Load.ValueType, ExtendBits(Load.Width, Bits));
end;

{ A copy or zeroing that one register can do. }
function RewriteBlock(Emitter: TEmitter; const Instruction: TInstruction): TValue;
var
  ValueType: TValueType;
  Width: TWidth;
begin
  ValueType := vtI32;
  if Instruction.C = 8 then
    ValueType := Emitter.Routine.PointerType;
  if (Instruction.C > TypeSizes[ValueType]) or (Instruction.C = 3) then
    Exit(NoValue);
  Width := WidthOfSize(ValueType, Instruction.C, False);
  if Instruction.Op = opCopyMemory then
    Result := Emitter.Load(ValueType, Width, Instruction.B, 0, Instruction.Flags and ifUnaligned)
  else
    Result := Emitter.Constant(ValueType, 0);
  Result := Emitter.Emit(MakeInstruction(opStore, vtVoid, Instruction.A, Result, 0, Ord(Width)));
  Emitter.Routine.At(Result)^.Flags := Instruction.Flags;
end;

{ Whether the address is that of a variable which nothing reads, or of an element of one. }
function IsInUnreadVariable(Routine: TRoutine; Facts: TProgramFacts; Value: TValue; Depth: Integer): Boolean;
var
  Address: PInstruction;
begin
  Address := Routine.At(Value);
  if Address^.Op = opGlobal then
    Exit(Facts.IsWriteOnly(Address^.A));
  Result := (Address^.Op = opAdd) and (Depth > 0) and (IsInUnreadVariable(Routine, Facts, Address^.A, Depth - 1) or
    IsInUnreadVariable(Routine, Facts, Address^.B, Depth - 1));
end;

function RewriteAccess(Emitter: TEmitter; Facts: TProgramFacts; Instruction: TInstruction): TValue;
var
  Address: TInstruction;
  Term: Int64;
begin
  Result := NoValue;
  if Instruction.Op in [opCopyMemory, opZeroMemory] then
    Exit(RewriteBlock(Emitter, Instruction));
  Address := Emitter.Routine.At(Instruction.A)^;
  if (Instruction.Op = opLoad) and (Address.Op = opGlobal) and (Address.C = 0) and Facts.IsConstant(Address.A) then
    Exit(LoadConstant(Emitter, Facts, Instruction, Facts.Module.Globals[Address.A].Fragment));
  if (Instruction.Flags and ifArea = ifReplaced) and
    IsInUnreadVariable(Emitter.Routine, Facts, Instruction.A, DepthLimit) then
    Exit(Emitter.Constant(Instruction.ValueType, 0));
  Term := 0;
  if (Address.Op = opAdd) and (Instruction.Flags and ifArea <> ifField) then
    Term := ConstantTerm(Emitter.Routine, Instruction.A, DepthLimit);
  if (Term <> 0) and IsOffset(Term) and IsOffset(Term + Instruction.C) then
  begin
    Instruction.A := WithoutConstantTerm(Emitter, Instruction.A, DepthLimit);
    Inc(Instruction.C, Term);
    Exit(Emitter.Emit(Instruction));
  end;
  if (Instruction.Op = opLoad) or (Instruction.Width = wdWhole) or (Emitter.Routine.TypeOf(Instruction.B) <> vtI64) then
    Exit;
  Instruction.B := LowHalf(Emitter, Instruction.B);
  Instruction.Detail := Ord(WidthOfSize(vtI32, WidthSizes[Instruction.Width], False));
  if Instruction.B <> NoValue then
    Result := Emitter.Emit(Instruction);
end;

end.
