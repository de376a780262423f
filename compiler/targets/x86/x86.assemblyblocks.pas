{ Selects a block of inline assembly as one instruction, which destroys every register that it could change.

  A block may move the stack pointer, so one that names a local variable gets a frame pointer. }
unit X86.AssemblyBlocks;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, IR.Assembly, IR.Instructions, X86.Arguments, X86.AssemblyEmitter, X86.Vectors;

type
  TAssemblySelector = class(TVectorSelector)
  private
    { By argument, for those that are the routine's parameters: where each arrives. }
    Places: specialize TVector<TArgument>;
    procedure PlaceParameters(Value: TValue; Count: Integer);
    function MeaningOf(Value: TValue; const Binding: TBinding): TArgument;
    function IsReturnedAsItLies(Value: TValue): Boolean;
  protected
    procedure GiveResult(Value: TValue); override;
    procedure SelectAssembly(Value: TValue);
  public
    { It keeps the statements that are read. }
    Emitter: TAssemblyEmitter;
  end;

implementation

uses Codegen.Code, Codegen.Registers, Codegen.Selector, IR.Opcodes, X86.Assembly, X86.AssemblyTemplates,
  X86.Registers, X86.Shapes;

function InFrame(Item: Integer; Offset: Int64): TArgument;
begin
  Result := Memory(NoRegister, Offset);
  Result.Reference := reFrame;
  Result.Target := Item;
end;

{ Code for i386 is written for fpc's convention, and expects its first three words in registers. }
procedure TAssemblySelector.PlaceParameters(Value: TValue; Count: Integer);
const
  Expected: array[0..2] of TRegister = (Rax, Rdx, Rcx);
var
  Cursor: TArgumentCursor;
  Words, Index, Offset, Arguments: Integer;
  Place: TRegister;
begin
  Arguments := Code.AddObject(0, 1);
  Code.Objects.Items[Arguments].IsArgument := True;
  Cursor := Default(TArgumentCursor);
  Places.Reset(1, NoArgument);
  Words := 0;
  for Index := 1 to Count do
  begin
    Place := Assign(Routine.TypeOf(Routine.ListItem(Value, Index)), Cursor, Offset);
    if (WordSize = 4) and (Words < Length(Expected)) and (Routine.TypeOf(Routine.ListItem(Value, Index)) = vtI32) then
    begin
      Place := Expected[Words];
      Inc(Words);
    end;
    if Place = InSlot then
      Places.Add(InFrame(Arguments, Offset))
    else
      Places.Add(InRegister(Place));
  end;
end;

{ Returns NoArgument for what no one operand can reach. }
function TAssemblySelector.MeaningOf(Value: TValue; const Binding: TBinding): TArgument;
var
  Address: PInstruction;
begin
  Result := NoArgument;
  Address := Routine.At(Routine.ListItem(Value, Binding.Argument));
  case Binding.Kind of
    bnNumber: Result := Immediate(Binding.Offset);
    bnParameter: Result := Places[Binding.Argument];
    bnReferent:
      if Places.Items[Binding.Argument].Kind = xkRegister then
        Result := Memory(Places.Items[Binding.Argument].Base, Binding.Offset);
  else
    if Address^.Op = opSlot then
      Result := InFrame(ObjectOf(TSlot(Address^.A)), Address^.C + Binding.Offset)
    else if Address^.Op = opGlobal then
    begin
      Result := AtSymbol(Address^.A, Address^.C + Binding.Offset);
      if Binding.Kind = bnRoutine then
        Result.Kind := xkImmediate;
    end;
  end;
  if Result.Reference = reFrame then
    Code.HasFramePointer := True;
end;

{ An assembler routine's Extended result stays on the x87 stack. A slot for it would move the stack pointer, which
  `nostackframe` promises not to do. }
function TAssemblySelector.IsReturnedAsItLies(Value: TValue): Boolean;
var
  Own: PInstruction;
begin
  Own := Routine.At(Value);
  Result := (Own^.Op = opIntrinsic) and (Own^.Intrinsic = inAssembly) and (Routine.At(Own^.Next)^.Op = opReturn) and
    (Routine.At(Own^.Next)^.A = Value);
end;

procedure TAssemblySelector.GiveResult(Value: TValue);
begin
  if not IsReturnedAsItLies(Value) then
    inherited GiveResult(Value);
end;

procedure TAssemblySelector.SelectAssembly(Value: TValue);
var
  Source: TAssemblyBlock;
  Reader: TAssemblyReader;
  Meaning: TArgument;
  Index: Integer;
  Saved: TRegisterSet;
  Returned: TRegister;
begin
  Source := Module.Globals[Routine.At(Routine.ListItem(Value, 0))^.A].Origin as TAssemblyBlock;
  Saved := 0;
  if Source.IsTemplate then
    Source := Expanded(Source, WordSize, Saved);
  Reader := Emitter.AssemblyReader;
  Reader.ForgetNames;
  PlaceParameters(Value, Source.ParameterCount);
  for Index := 0 to Source.Bindings.Count - 1 do
  begin
    Meaning := MeaningOf(Value, Source.Bindings.Items[Index]);
    if Meaning.Kind <> xkNone then
      Reader.Bind(Source.Bindings.Items[Index].Name, Meaning, Source.Bindings.Items[Index].Size);
  end;
  Start(shAssembly)^.Flags := [mfCalls, mfConstrained];
  Code.At(Current)^.Address.Target := Reader.Statements.Count;
  Code.At(Current)^.Immediate := Reader.Read(Source);
  Code.At(Current)^.Address.Offset := Reader.Statements.Count;
  if Source.IsBare then
    Code.HasFramePointer := False
  else if Reader.HasCall or Has(Reader.Named, Rbp) and not Source.IsWholeRoutine then
    Code.HasFramePointer := True;
  Returned := Code.Facts.Results[BankOf[Routine.TypeOf(Value)]];
  if (Facts.Items[Value].Assigned <> None) and (Returned <> NoRegister) then
    AddFixed(VirtualOf(Value), [ofWritten], Returned);
  Saved := (Saved or Reader.Named) and Code.Facts.Preserved and not Only(Rbp);
  while (Saved <> 0) and not Source.IsWholeRoutine do
    Destroys(TakeRegister(Saved));
  for Index := 1 to Source.ParameterCount do
    if Places.Items[Index].Kind = xkRegister then
      AddFixed(VirtualOf(Routine.ListItem(Value, Index)), [], Places.Items[Index].Base);
  if (Returned = NoRegister) and not IsReturnedAsItLies(Value) then
    TakeResult(Value);
end;

end.
