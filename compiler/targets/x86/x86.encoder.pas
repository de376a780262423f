{ Encodes one x86 instruction from its mnemonic and operands, by the first form in X86.Forms that fits.

  The listing is made here too, from the same form, so it cannot differ from the bytes. }
unit X86.Encoder;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Codegen.Assembler, IR.Fragments, IR.Modules, X86.Arguments, X86.Forms;

type
  PArgument = ^TArgument;
  TArguments = array[0..2] of PArgument;

  TEncoder = class(TAssembler)
  private
    Module: TModule;
    procedure PutByte(Value: Integer); inline;
    procedure PutField(const Argument: TArgument; Size: Integer; Kind: TRelocationKind; Adjustment: Integer);
    procedure PutAddress(Field: Integer; const Address: TArgument; Following: Integer);
    procedure ListInstruction(Mnemonic: Integer; const Form: TForm; Size: Integer; const Arguments: TArguments);
    procedure RefuseOperands(Mnemonic: Integer);
    procedure EmitByExchange(Mnemonic: TMnemonic; const Form: TForm; Size: Integer; const Arguments: TArguments);
  protected
    function JumpSize(Condition: Integer; Distance: Integer): Integer; override;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, Size: Integer); override;
    procedure WritePadding(var Output: TByteBuffer; Size: Integer); override;
    function JumpName(Condition: Integer): string; override;
  public
    Table: TFormTable;
    WordSize: Integer;
    { For the next instruction that has one in its name. }
    NextCondition: Integer;
    constructor Create(AModule: TModule);
    destructor Destroy; override;
    function Fits(const Form: TForm; Size: Integer; const Arguments: TArguments): Boolean;
    { Fails, and writes nothing, if ah or its kin meets a register that needs REX, or if i386 would need REX. }
    function Encode(Mnemonic: Integer; const Form: TForm; Size: Integer; const Arguments: TArguments): Boolean;
    procedure Emit(Mnemonic: TMnemonic; Size: Integer; const First, Second, Third: TArgument); overload;
    procedure Emit(Mnemonic: TMnemonic; Size: Integer; const First, Second: TArgument); overload; inline;
    procedure Emit(Mnemonic: TMnemonic; Size: Integer; const First: TArgument); overload; inline;
    procedure Emit(Mnemonic: TMnemonic); overload;
    procedure EmitData(const Item: TArgument; Size: Integer);
    { A call or a jump to a symbol or a label. }
    procedure Transfer(Mnemonic: TMnemonic; const Target: TArgument);
  end;

implementation

uses Base.BitSets, Base.Diagnostics, Codegen.Registers, X86.Registers;

const
  Rex = $40;
  RexWide = 8;
  RexRegister = 4;
  RexIndex = 2;
  RexBase = 1;
  LongestInstruction = 15;

constructor TEncoder.Create(AModule: TModule);
begin
  inherited Create;
  Module := AModule;
  WordSize := Module.Machine.PointerSize;
  Table := TFormTable.Create(WordSize);
end;

destructor TEncoder.Destroy;
begin
  Table.Free;
  inherited Destroy;
end;

{ A number fits if it does with or without a sign, except that 4 bytes are extended to 8 with their sign. }
function ImmediatePatterns(const Argument: TArgument; Size: Integer): TPatterns;
var
  Value: Int64;
begin
  if Argument.Reference <> reNone then
  begin
    if Size < 4 then
      Exit([]);
    Exit([paImmediate]);
  end;
  Result := [paQuad];
  Value := Argument.Value;
  if (Value >= -128) and (Value <= 255) then
    Include(Result, paAnyByte);
  if Value = 1 then
    Include(Result, paOne);
  if (Size < 8) and (Value shr (8 * Size - 1) = 1) then
    Dec(Value, Int64(1) shl (8 * Size));
  if (Value >= -128) and (Value <= 127) then
    Result := Result + [paSignedByte, paImmediate]
  else if (Size = 2) and (SmallInt(Value) = Value) or (Size >= 4) and (Integer(Value) = Value) then
    Include(Result, paImmediate);
end;

function PatternsOf(const Argument: TArgument; Size: Integer): TPatterns;
const
  General = [paRegister, paSecondRegister, paRegisterOrMemory, paByte, paHalf, paDouble];
  ByKind: array[TArgumentKind] of TPatterns = ([paNone], General, [paRegister, paRegisterOrMemory, paByte], [paStack],
    [paRegisterOrMemory, paMemory, paVectorOrMemory, paByte, paHalf, paDouble], []);
begin
  Result := ByKind[Argument.Kind];
  case Argument.Kind of
    xkRegister:
      if Argument.Base >= Xmm0 then
        Result := [paVector, paVectorOrMemory, paSecondVector]
      else if Argument.Base = Rax then
        Include(Result, paAccumulator)
      else if Argument.Base = Rcx then
        Include(Result, paCount);
    xkStack:
      if Argument.Base = 0 then
        Include(Result, paStackTop);
    xkImmediate:
      Result := ImmediatePatterns(Argument, Size);
  end;
  if Argument.Size = 2 then
    Exclude(Result, paByte);
end;

function TEncoder.Fits(const Form: TForm; Size: Integer; const Arguments: TArguments): Boolean;
var
  Index: Integer;
begin
  Result := (Form.Sizes shr Size) and 1 <> 0;
  for Index := 0 to 2 do
    Result := Result and (Form.Patterns[Index] in PatternsOf(Arguments[Index]^, Size));
end;

procedure TEncoder.PutByte(Value: Integer);
begin
  Bytes.Bytes[Bytes.Count] := Byte(Value);
  Inc(Bytes.Count);
end;

procedure TEncoder.PutField(const Argument: TArgument; Size: Integer; Kind: TRelocationKind; Adjustment: Integer);
var
  Value: Int64;
  Index: Integer;
begin
  Value := 0;
  case Argument.Reference of
    reNone: Value := Argument.Value;
    reSymbol: ReferToSymbol(Kind, Argument.Target, Argument.Value - Adjustment);
    reLabel: ReferToLabel(Kind, Argument.Target, Argument.Value - Adjustment);
  end;
  for Index := 1 to Size do
  begin
    PutByte(Byte(Value));
    Value := Value shr 8;
  end;
end;

{ ModRM and what follows it. Following is the size of the immediate, which rip-relative addresses count from. }
procedure TEncoder.PutAddress(Field: Integer; const Address: TArgument; Following: Integer);
const
  ScaleBits: array[1..8] of Byte = (0, $40, 0, $80, 0, 0, 0, $C0);
  Modes: array[0..4] of Byte = (0, $40, 0, 0, $80);
  HasSib = 4;
  NoIndex = 4 shl 3;
  NoBase = 5;
var
  Size, Sib: Integer;
begin
  Sib := NoIndex;
  if Address.Index <> NoRegister then
    Sib := ScaleBits[Address.Scale] or (Address.Index and 7) shl 3;
  if Address.Base = NoRegister then
  begin
    if (Address.Index = NoRegister) and ((Address.Reference <> reNone) or (WordSize = 4)) then
    begin
      PutByte(Field or NoBase);
      if WordSize = 8 then
        PutField(Address, 4, rkRelative32, 4 + Following)
      else
        PutField(Address, 4, rkAbsolute32, 0);
      Exit;
    end;
    PutByte(Field or HasSib);
    PutByte(Sib or NoBase);
    PutField(Address, 4, rkAbsolute32, 0);
    Exit;
  end;
  if (Address.Reference <> reNone) or (ShortInt(Address.Value) <> Address.Value) then
    Size := 4
  else
    Size := Ord((Address.Value <> 0) or (Address.Base and 7 = NoBase));
  if (Address.Index = NoRegister) and (Address.Base and 7 <> HasSib) then
    PutByte(Modes[Size] or Field or Address.Base and 7)
  else
  begin
    PutByte(Modes[Size] or Field or HasSib);
    PutByte(Sib or Address.Base and 7);
  end;
  if Size = 1 then
    PutByte(Byte(Address.Value))
  else if Size = 4 then
    PutField(Address, 4, rkAbsolute32, 0);
end;

function ImmediateSize(Pattern: TPattern; Size: Integer): Integer; inline;
begin
  Result := 1;
  if Pattern = paQuad then
    Result := 8
  else if Pattern = paImmediate then
    if Size > 4 then
      Result := 4
    else
      Result := Size;
end;

{ The number that stands for a register. Adds the bits of REX that it needs, and -1 for one that forbids REX. }
function FieldOf(const Argument: TArgument; IsByte: Boolean; Extension: Integer; var Prefix: Integer): Integer; inline;
begin
  Result := Argument.Base and 7;
  if Argument.Base and 8 <> 0 then
    Prefix := Prefix or Rex or Extension
  else if IsByte then
    if Argument.Kind = xkHighByte then
    begin
      Inc(Result, 4);
      Prefix := Prefix or Low(Integer);
    end
    else if Result >= 4 then
      Prefix := Prefix or Rex;
end;

function TEncoder.Encode(Mnemonic: Integer; const Form: TForm; Size: Integer; const Arguments: TArguments): Boolean;
var
  Prefix, Field, Other, Last, Following, Index: Integer;
  Address: PArgument;
begin
  Prefix := 0;
  if (Size = 8) and (Form.Flags * [ffSized, ffNoWide] = [ffSized]) or (ffWide in Form.Flags) then
    Prefix := Rex or RexWide;
  Last := Form.Opcode[Form.OpcodeSize - 1] - Ord((Size = 1) and (ffTakesBytes in Form.Flags));
  if ffAddsCondition in Form.Flags then
    Inc(Last, NextCondition);
  Field := Form.Extension;
  if ffAddsRegister in Form.Flags then
    Inc(Last, FieldOf(Arguments[Form.RegisterOperand]^, Size = 1, RexBase, Prefix))
  else if Form.RegisterOperand >= 0 then
    Field := FieldOf(Arguments[Form.RegisterOperand]^, Size = 1, RexRegister, Prefix);
  Address := nil;
  Other := 0;
  if Form.MemoryOperand >= 0 then
  begin
    Address := Arguments[Form.MemoryOperand];
    if Address^.Kind <> xkMemory then
      Other := FieldOf(Address^, (Size = 1) or (Form.Patterns[Form.MemoryOperand] = paByte), RexBase, Prefix)
    else
    begin
      if Address^.Base >= R8 then
        Prefix := Prefix or Rex or RexBase;
      if Address^.Index >= R8 then
        Prefix := Prefix or Rex or RexIndex;
    end;
  end;
  Result := (Prefix >= 0) and (WordSize = 8) or (Prefix and Rex = 0);
  if not Result then
    Exit;
  if Bytes.Count + LongestInstruction > Length(Bytes.Bytes) then
    Bytes.Reserve(LongestInstruction);
  if (Size = 2) and (ffSized in Form.Flags) then
    PutByte($66);
  if Form.Prefix <> 0 then
  begin
    PutByte(Form.Prefix);
    if Form.Prefix > High(Byte) then
      PutByte(Form.Prefix shr 8);
  end;
  if Prefix > 0 then
    PutByte(Prefix);
  for Index := 0 to Form.OpcodeSize - 2 do
    PutByte(Form.Opcode[Index]);
  PutByte(Last);
  Following := 0;
  if Form.ImmediateOperand >= 0 then
    Following := ImmediateSize(Form.Patterns[Form.ImmediateOperand], Size);
  if Address <> nil then
    if Address^.Kind = xkMemory then
      PutAddress(Field shl 3, Address^, Following)
    else
      PutByte($C0 or Field shl 3 or Other);
  if Following > 0 then
    PutField(Arguments[Form.ImmediateOperand]^, Following, rkAbsolute32, 0);
  if IsListing then
    ListInstruction(Mnemonic, Form, Size, Arguments);
end;

procedure TEncoder.ListInstruction(Mnemonic: Integer; const Form: TForm; Size: Integer; const Arguments: TArguments);
var
  Text: string;
  Index, Shown: Integer;
begin
  Text := Table.Definitions.Items[Mnemonic].Name;
  if ffAddsCondition in Form.Flags then
    Text := Text + ConditionSuffixes[NextCondition];
  for Index := 0 to 2 do
    if Form.Patterns[Index] <> paNone then
    begin
      if Index > 0 then
        Text := Text + ',';
      Shown := SizeOfPattern(Form, Index, Size);
      if (Arguments[Index]^.Kind = xkMemory) and (Form.Patterns[Index] = paRegisterOrMemory) and
        (Form.RegisterOperand >= 0) and (Form.Prefix = 0) then
        Shown := 0;
      Text := Text + ' ' + ArgumentText(Arguments[Index]^, Shown, Module);
    end;
  List(Text);
end;

procedure TEncoder.RefuseOperands(Mnemonic: Integer);
begin
  InternalError('no form of ' + Table.Definitions.Items[Mnemonic].Name + ' takes the operands that were selected');
end;

{ On i386 only four registers have a byte. Another changes places with one of them for a moment, which keeps the flags.
  That one is not preserved, so a fault in between loses nothing. }
procedure TEncoder.EmitByExchange(Mnemonic: TMnemonic; const Form: TForm; Size: Integer; const Arguments: TArguments);
var
  Renamed: array[0..2] of TArgument;
  Named: TRegisterSet;
  Lacking, Lender: TRegister;
  Index: Integer;
begin
  Named := 0;
  Lacking := NoRegister;
  for Index := 0 to 2 do
  begin
    Renamed[Index] := Arguments[Index]^;
    Named := Named or Only(Renamed[Index].Base and 63) or Only(Renamed[Index].Index and 63);
    if (Renamed[Index].Kind = xkRegister) and (Renamed[Index].Base > Rbx) and
      (SizeOfPattern(Form, Index, Size) = 1) then
      Lacking := Renamed[Index].Base;
  end;
  if Lacking = NoRegister then
    RefuseOperands(Ord(Mnemonic));
  Lender := LowestBit(not Named);
  for Index := 0 to 2 do
  begin
    if Renamed[Index].Base = Lacking then
      Renamed[Index].Base := Lender;
    if Renamed[Index].Index = Lacking then
      Renamed[Index].Index := Lender;
  end;
  Emit(mnXchg, 4, InRegister(Lender), InRegister(Lacking), NoArgument);
  Emit(Mnemonic, Size, Renamed[0], Renamed[1], Renamed[2]);
  Emit(mnXchg, 4, InRegister(Lender), InRegister(Lacking), NoArgument);
end;

procedure TEncoder.Emit(Mnemonic: TMnemonic; Size: Integer; const First, Second, Third: TArgument);
var
  Arguments: TArguments;
  FirstPatterns, SecondPatterns, ThirdPatterns: TPatterns;
  Form, Last: PForm;
begin
  Arguments[0] := @First;
  Arguments[1] := @Second;
  Arguments[2] := @Third;
  FirstPatterns := PatternsOf(First, Size);
  SecondPatterns := PatternsOf(Second, Size);
  ThirdPatterns := [paNone];
  if Third.Kind <> xkNone then
    ThirdPatterns := PatternsOf(Third, Size);
  Form := @Table.Forms.Items[Table.Definitions.Items[Ord(Mnemonic)].FirstForm];
  Last := @Table.Forms.Items[Table.Definitions.Items[Ord(Mnemonic)].LastForm];
  while not ((Form^.Patterns[1] in SecondPatterns) and (Form^.Patterns[0] in FirstPatterns) and
    (Form^.Patterns[2] in ThirdPatterns) and ((Form^.Sizes shr Size) and 1 <> 0)) do
  begin
    if Form = Last then
      RefuseOperands(Ord(Mnemonic));
    Inc(Form);
  end;
  if not Encode(Ord(Mnemonic), Form^, Size, Arguments) then
    EmitByExchange(Mnemonic, Form^, Size, Arguments);
end;

procedure TEncoder.Emit(Mnemonic: TMnemonic; Size: Integer; const First, Second: TArgument);
begin
  Emit(Mnemonic, Size, First, Second, NoArgument);
end;

procedure TEncoder.Emit(Mnemonic: TMnemonic; Size: Integer; const First: TArgument);
begin
  Emit(Mnemonic, Size, First, NoArgument, NoArgument);
end;

procedure TEncoder.Emit(Mnemonic: TMnemonic);
begin
  Emit(Mnemonic, 4, NoArgument, NoArgument, NoArgument);
end;

procedure TEncoder.EmitData(const Item: TArgument; Size: Integer);
const
  Kinds: array[Boolean] of TRelocationKind = (rkAbsolute32, rkAbsolute64);
  Directives: array[0..3] of string = ('.byte ', '.word ', '.long ', '.quad ');
begin
  Bytes.Reserve(Size);
  PutField(Item, Size, Kinds[Size = 8], 0);
  if IsListing then
    List(Directives[LowestBit(Size)] + ArgumentText(Item, 0, Module));
end;

procedure TEncoder.Transfer(Mnemonic: TMnemonic; const Target: TArgument);

  procedure ListTransfer;
  begin
    List(Table.Definitions.Items[Ord(Mnemonic)].Name + ' ' + ReferenceText(Target, Module));
  end;

const
  Kinds: array[Boolean] of TRelocationKind = (rkCall32, rkRelative32);
begin
  Bytes.Reserve(LongestInstruction);
  PutByte($E8 + Ord(Mnemonic = mnJmp));
  PutField(Target, 4, Kinds[Target.Reference = reLabel], 4);
  if IsListing then
    ListTransfer;
end;

function TEncoder.JumpSize(Condition: Integer; Distance: Integer): Integer;
begin
  if (Distance >= -126) and (Distance <= 129) then
    Result := 2
  else
    Result := 6 - Ord(Condition = Always);
end;

procedure TEncoder.WriteJump(var Output: TByteBuffer; Condition, Distance, Size: Integer);
begin
  if Size = 2 then
  begin
    if Condition = Always then
      Output.Add8($EB)
    else
      Output.Add8($70 + Condition);
    Output.Add8(Distance - Size);
    Exit;
  end;
  if Condition = Always then
    Output.Add8($E9)
  else
    Output.Add16($800F + Condition shl 8);
  Output.Add32(Distance - Size);
end;

{ The long forms of nop that the manual recommends. }
procedure TEncoder.WritePadding(var Output: TByteBuffer; Size: Integer);
const
  Nops: array[1..8] of Int64 = ($90, $9066, $1F0F, $401F0F, $441F0F, $441F0F66, $801F0F, $841F0F);
var
  Part: Integer;
begin
  while Size > 0 do
  begin
    Part := Size;
    if Part > High(Nops) then
      Part := High(Nops);
    Output.AddInteger(Nops[Part], Part);
    Dec(Size, Part);
  end;
end;

function TEncoder.JumpName(Condition: Integer): string;
begin
  if Condition = Always then
    Result := 'jmp'
  else
    Result := 'j' + ConditionSuffixes[Condition];
end;

end.
