{ The fields, the macros and the jumps of RISC-V, and the patching of the instructions that hold addresses. }
unit RiscV.Encoder;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Codegen.Assembler, Codegen.Forms, Codegen.Registers, IR.Modules, RiscV.Forms;

type
  TEncoder = class(TFormAssembler)
  protected
    function FormAt(Index: Integer): PForm; override;
    function FieldBits(Field: Char; Value: Int64): Cardinal; override;
    function FieldText(Field: Char; Value: Int64): string; override;
    procedure Put(Instruction: Cardinal); override;
    { The condition of a jump is its instruction, with no distance in it. }
    function JumpSize(Condition: Integer; Distance: Integer): Integer; override;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer); override;
    procedure WritePadding(var Output: TByteBuffer; ASize: Integer); override;
    function JumpName(Condition: Integer): string; override;
  public
    constructor Create(AModule: TModule);
    procedure Emit(Form: TFormName; ASize: Integer; const Values: array of Int64);
    procedure JumpIf(Condition: Integer; Left, Right: TRegister; Target: TLabel);
    procedure Move(Target, Source: TRegister; ASize: Integer); override;
    procedure AddOffset(Target, Source: TRegister; Offset: Int64); override;
    procedure LoadConstant(Target: TRegister; ASize: Integer; Value: Int64); override;
    procedure LoadAddress(Target: TRegister; const Reference: TReference); override;
    procedure LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel); override;
    procedure Access(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64); override;
    procedure JumpIfUnequal(Left, Right: TRegister; Target: TLabel); override;
    procedure TransferToSymbol(IsCall: Boolean; const Reference: TReference); override;
    procedure TransferToRegister(IsCall: Boolean; Target: TRegister); override;
    procedure GrowStack(Amount: TRegister); override;
    procedure Trap; override;
  end;

function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;

implementation

uses Base.BitSets, Base.Text, IR.Fragments, RiscV.Compression;

const
  BranchOpcode = $63;
  JumpOpcode = $6F;
  Inverted = $1000;
  ShortNoOperation = $0001;

{ A value is the sum of these two, and the lower is signed. }
function LowerPart(Value: Int64): Int64;
begin
  Result := (Value and $FFF xor $800) - $800;
end;

function UpperPart(Value: Int64): Int64;
begin
  Result := Value - LowerPart(Value);
end;

constructor TEncoder.Create(AModule: TModule);
begin
  inherited Create(AModule);
  StackPointer := Sp;
  LinkRegister := Ra;
  Scratch := T1;
  Zero := X0;
  CodeAlignment := 2;
  LargestNearFrame := 2032;
end;

function TEncoder.FormAt(Index: Integer): PForm;
begin
  Result := @Forms[TFormName(Index)];
end;

function TEncoder.FieldBits(Field: Char; Value: Int64): Cardinal;
begin
  case Field of
    'd': Result := (Value and 31) shl 7;
    'n': Result := (Value and 31) shl 15;
    'm': Result := (Value and 31) shl 20;
    't': Result := (Value and 31) * $108000;
    'i', 'h': Result := (Value and $FFF) shl 20;
    's': Result := (Value and $FE0) shl 20 or (Value and 31) shl 7;
    'u': Result := Value and $FFFFF000;
    'b': Result := LowestBit(Size) shl 12;
  else
    Result := 0;
  end;
end;

function TEncoder.FieldText(Field: Char; Value: Int64): string;
const
  Accesses: array[0..3] of Char = ('b', 'h', 'w', 'd');
  Floats: array[Boolean] of Char = ('s', 'd');
begin
  case Field of
    'd', 'n', 'm', 't': Result := RegisterName(Value);
    'u': Result := '0x' + HexText(Value shr 12 and $FFFFF);
    'w': Result := Repeated('w', Ord(Size < WideSize));
    'f': Result := Floats[Size = 8];
    'b', 'B': Result := Accesses[LowestBit(Size)];
    'H': Result := '%hi(' + ReferredText + ')';
    'L': Result := '%lo(' + ReferredText + ')';
    'P': Result := '%pcrel_hi(' + ReferredText + ')';
    'p': Result := '%pcrel_lo(' + ReferredText + ')';
  else
    Result := IntegerText(Value);
  end;
end;

procedure TEncoder.Put(Instruction: Cardinal);
var
  Short: Cardinal;
begin
  Short := Compressed(Instruction);
  if IsReferring or (Short = Incompressible) then
    Bytes.Add32(Instruction)
  else
    Bytes.Add16(Short);
end;

procedure TEncoder.Emit(Form: TFormName; ASize: Integer; const Values: array of Int64);
begin
  EmitForm(Ord(Form), ASize, Values);
end;

procedure TEncoder.JumpIf(Condition: Integer; Left, Right: TRegister; Target: TLabel);
begin
  Jump(BranchOpcode or Condition shl 12 or Left shl 15 or Right shl 20, Target);
end;

function TEncoder.JumpSize(Condition, Distance: Integer): Integer;
const
  { What a test for zero in a common register has in common. }
  ShortMask = $01FC6000;
  ShortBits = $00040000;
begin
  if Condition = Always then
    Result := 8 - 4 * Ord(FitsSigned(Distance, 21)) - 2 * Ord(FitsSigned(Distance, 12))
  else if FitsSigned(Distance, 9) and (Condition and ShortMask = ShortBits) then
    Result := 2
  else if FitsSigned(Distance, 13) then
    Result := 4
  else
    Result := 12 - 4 * Ord(FitsSigned(Int64(Distance) - 4, 21));
end;

procedure WritePlainJump(var Output: TByteBuffer; Distance, Size: Integer);
begin
  case Size of
    2: Output.Add16($A001 or Scattered(Distance, 12, [11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5]));
    4: Output.Add32(JumpOpcode or Scattered(Distance, 31, [20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 11]) or
      Distance and $FF000);
  else
    Output.Add32(Forms[fmFar].Bits or T1 shl 7 or UpperPart(Distance));
    Output.Add32(Forms[fmJumpFar].Bits or T1 shl 15 or LowerPart(Distance) shl 20);
  end;
end;

{ A far jump is the opposite test, which jumps over a plain jump. }
procedure TEncoder.WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer);
begin
  if Condition = Always then
    WritePlainJump(Output, Distance, ASize)
  else if ASize = 2 then
    Output.Add16($C001 or (Condition and Inverted) shl 1 or (Condition shr 15 and 7) shl 7 or
      Scattered(Distance, 12, [8, 4, 3]) or Scattered(Distance, 6, [7, 6, 2, 1, 5]))
  else if ASize = 4 then
    Output.Add32(Condition or Scattered(Distance, 31, [12, 10, 9, 8, 7, 6, 5]) or
      Scattered(Distance, 11, [4, 3, 2, 1, 11]))
  else
  begin
    WriteJump(Output, Condition xor Inverted, ASize, 4);
    WritePlainJump(Output, Distance - 4, ASize - 4);
  end;
end;

procedure TEncoder.WritePadding(var Output: TByteBuffer; ASize: Integer);
var
  Index: Integer;
begin
  for Index := 1 to ASize div 2 do
    Output.Add16(ShortNoOperation);
end;

function TEncoder.JumpName(Condition: Integer): string;
const
  Names: array[0..7] of string = ('beq', 'bne', '', '', 'blt', 'bge', 'bltu', 'bgeu');
begin
  if Condition = Always then
    Exit('j');
  Result := Names[Condition shr 12 and 7] + ' ' + RegisterName(Condition shr 15 and 31) + ', ' +
    RegisterName(Condition shr 20 and 31) + ',';
end;

procedure TEncoder.Move(Target, Source: TRegister; ASize: Integer);
begin
  if Target >= F0 then
    Emit(fmFloatMove, ASize, [Target, Source])
  else if Source = X0 then
    Emit(fmSmall, ASize, [Target, 0])
  else
    Emit(fmMove, ASize, [Target, Source]);
end;

procedure TEncoder.AddOffset(Target, Source: TRegister; Offset: Int64);
begin
  if not FitsSigned(Offset, 12) then
  begin
    LoadConstant(Scratch, WideSize, Offset);
    Emit(fmAdd, WideSize, [Target, Source, Scratch]);
  end
  else if Offset <> 0 then
    Emit(fmAddImmediate, WideSize, [Target, Source, Offset])
  else if Target <> Source then
    Move(Target, Source, WideSize);
end;

{ A long constant is a shorter one, shifted, plus twelve bits. }
procedure TEncoder.LoadConstant(Target: TRegister; ASize: Integer; Value: Int64);
var
  Shift: Integer;
begin
  if Target >= F0 then
    Emit(fmFloatOfBits, ASize, [Target, X0])
  else if FitsSigned(Value, 12) then
    Emit(fmSmall, ASize, [Target, Value])
  else if FitsSigned(Value, 32) then
  begin
    Emit(fmUpper, 4, [Target, UpperPart(Value)]);
    if LowerPart(Value) <> 0 then
      Emit(fmAddImmediate, 4, [Target, Target, LowerPart(Value)]);
  end
  else if IsPowerOfTwo(QWord(Value) + 1) then
  begin
    Emit(fmSmall, 8, [Target, -1]);
    Emit(fmShiftRightBy, 8, [Target, Target, 63 - HighestBit(Value)]);
  end
  else
  begin
    Shift := LowestBit(QWord(UpperPart(Value)));
    LoadConstant(Target, 8, UpperPart(Value) div (Int64(1) shl Shift));
    Emit(fmShiftLeftBy, 8, [Target, Target, Shift]);
    AddOffset(Target, Target, LowerPart(Value));
  end;
end;

procedure TEncoder.LoadAddress(Target: TRegister; const Reference: TReference);
begin
  Refer(rkInstruction, Reference);
  Emit(fmHigh, WideSize, [Target]);
  Refer(rkInstruction, Reference);
  Emit(fmAddLow, WideSize, [Target, Target]);
end;

procedure TEncoder.LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel);
begin
  Refer(rkInstruction, LabelReference(Literal));
  Emit(fmHigh, WideSize, [Scratch]);
  Refer(rkInstruction, LabelReference(Literal));
  Emit(fmLoadLow, ASize, [Target, Scratch]);
end;

procedure TEncoder.Access(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
const
  Accesses: array[Boolean, TAccessKind] of TFormName =
    ((fmLoadUnsigned, fmLoad, fmStore), (fmFloatLoad, fmFloatLoad, fmFloatStore));
begin
  if UpperPart(Offset) <> 0 then
  begin
    LoadConstant(Scratch, WideSize, UpperPart(Offset));
    Emit(fmAdd, WideSize, [Scratch, Scratch, Base]);
    Base := Scratch;
  end;
  if (Kind = acLoad) and (ASize = WideSize) then
    Kind := acLoadSigned;
  Emit(Accesses[Data >= F0, Kind], ASize, [Data, LowerPart(Offset), Base]);
end;

procedure TEncoder.JumpIfUnequal(Left, Right: TRegister; Target: TLabel);
begin
  JumpIf(ccNotEqual, Left, Right, Target);
end;

{ One relocation completes both instructions. }
procedure TEncoder.TransferToSymbol(IsCall: Boolean; const Reference: TReference);
const
  Carriers: array[Boolean] of TRegister = (T1, Ra);
  Links: array[Boolean] of TRegister = (X0, Ra);
begin
  Refer(rkCallInstruction, Reference);
  Emit(fmFar, WideSize, [Carriers[IsCall]]);
  IsReferring := True;
  Emit(fmJumpFar, WideSize, [Links[IsCall], Carriers[IsCall]]);
end;

procedure TEncoder.TransferToRegister(IsCall: Boolean; Target: TRegister);
begin
  if IsCall then
    Emit(fmCallRegister, WideSize, [Target])
  else if Target = LinkRegister then
    Emit(fmReturn, WideSize, [])
  else
    Emit(fmJumpRegister, WideSize, [Target]);
end;

procedure TEncoder.GrowStack(Amount: TRegister);
begin
  Emit(fmSubtract, WideSize, [Scratch, Sp, Amount]);
  Emit(fmAndImmediate, WideSize, [Sp, Scratch, -16]);
end;

procedure TEncoder.Trap;
begin
  Emit(fmTrap, WideSize, []);
end;

function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;

  procedure Complete(At: Integer; Field: Int64);
  begin
    Image.Patch32(At, Image.ReadInteger(At, 4) or Field);
  end;

var
  Opcode: Integer;
begin
  Opcode := Image.Bytes[Offset] and $7F;
  if Opcode = Forms[fmFar].Bits then
  begin
    Dec(Target, Place);
    Complete(Offset + 4, LowerPart(Target) shl 20);
  end;
  if (Opcode = Forms[fmFar].Bits) or (Opcode = Forms[fmHigh].Bits) then
    Complete(Offset, UpperPart(Target))
  else
    Complete(Offset, LowerPart(Target) shl 20);
  Result := FitsSigned(UpperPart(Target), 32);
end;

end.
