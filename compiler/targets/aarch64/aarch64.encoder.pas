{ The macros and the jumps of AArch64, and the patching of the instructions that hold addresses. }
unit AArch64.Encoder;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses AArch64.Fields, AArch64.Forms, Base.Buffers, Codegen.Assembler, Codegen.Forms, Codegen.Registers, IR.Modules;

type
  { The instructions that can name an address. }
  TInstructionKind = (ikJump, ikPage, ikAdd, ikAccess);

  TEncoder = class(TFieldEncoder)
  private
    procedure LoadInPieces(Target: TRegister; ASize: Integer; Value: Int64);
  protected
    { The condition of a jump is its instruction, with no distance in it. }
    function JumpSize(Condition: Integer; Distance: Integer): Integer; override;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer); override;
    procedure WritePadding(var Output: TByteBuffer; ASize: Integer); override;
    function JumpName(Condition: Integer): string; override;
  public
    constructor Create(AModule: TModule);
    procedure Emit(Form: TFormName; ASize: Integer; const Values: array of Int64);
    { The first value is the register that is loaded or stored. }
    procedure EmitAccess(Form: TFormName; AKind: TAccessKind; ASize: Integer; const Values: array of Int64);
    { The last three are for the conditions that test a register. }
    procedure JumpIf(Condition: Integer; Target: TLabel; Tested: TRegister = 0; ASize: Integer = 4; Bit: Integer = 0);
    procedure Move(Target, Source: TRegister; ASize: Integer); override;
    procedure AddOffset(Target, Source: TRegister; Offset: Int64); override;
    procedure LoadConstant(Target: TRegister; ASize: Integer; Value: Int64); override;
    procedure LoadAddress(Target: TRegister; const Reference: TReference); override;
    procedure LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel); override;
    procedure Access(AKind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64); override;
    procedure AccessPair(AKind: TAccessKind; ASize: Integer; Lower, Upper, Base: TRegister; Offset: Integer); override;
    function HasPairAccess(ASize: Integer; Offset: Int64): Boolean; override;
    procedure JumpIfUnequal(Left, Right: TRegister; Target: TLabel); override;
    procedure TransferToSymbol(IsCall: Boolean; const Reference: TReference); override;
    procedure TransferToRegister(IsCall: Boolean; Target: TRegister); override;
    procedure GrowStack(Amount: TRegister); override;
    procedure Trap; override;
  end;

function KindOfInstruction(Bits: Cardinal): TInstructionKind;
{ The logarithm of the size that a load or store moves. }
function AccessScale(Bits: Cardinal): Integer;
function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;

implementation

uses Base.BitSets, Base.Text, IR.Fragments;

const
  OnFlags = $54000000;
  OnZero = $34000000;
  OnBit = $36000000;
  JumpKindMask = $7E000000;
  Inverted = $01000000;
  NoOperation = $D503201F;

constructor TEncoder.Create(AModule: TModule);
begin
  inherited Create(AModule);
  StackPointer := Sp;
  LinkRegister := X30;
  Scratch := X16;
  Zero := Xzr;
  CodeAlignment := 4;
  LargestNearFrame := 512;
end;

procedure TEncoder.Emit(Form: TFormName; ASize: Integer; const Values: array of Int64);
begin
  EmitForm(Ord(Form), ASize, Values);
end;

procedure TEncoder.EmitAccess(Form: TFormName; AKind: TAccessKind; ASize: Integer; const Values: array of Int64);
begin
  Kind := AKind;
  IsFloat := (Values[0] >= V0) and (Values[0] <> Xzr);
  Emit(Form, ASize, Values);
end;

procedure TEncoder.JumpIf(Condition: Integer; Target: TLabel; Tested: TRegister; ASize, Bit: Integer);
begin
  if Condition < ccZero then
    Jump(OnFlags or Condition, Target)
  else if Condition < ccBitClear then
    Jump(Integer(OnZero or Int64(Ord(ASize = 8)) shl 31 or Condition and 1 * Inverted or Tested), Target)
  else
    Jump(Integer(OnBit or Int64(Bit shr 5) shl 31 or (Bit and 31) shl 19 or Condition and 1 * Inverted or Tested),
      Target);
end;

function ReachOf(Condition: Integer): Integer;
begin
  if Condition and JumpKindMask = OnBit then
    Result := 16
  else
    Result := 21;
end;

function TEncoder.JumpSize(Condition, Distance: Integer): Integer;
begin
  Result := 4;
  if (Condition <> Always) and not FitsSigned(Distance, ReachOf(Condition)) then
    Result := 8;
end;

{ A far jump is the opposite test, which jumps over a plain jump. }
procedure TEncoder.WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer);
begin
  if ASize = 8 then
  begin
    if Condition and JumpKindMask = OnFlags then
      WriteJump(Output, Condition xor 1, 8, 4)
    else
      WriteJump(Output, Condition xor Inverted, 8, 4);
    WriteJump(Output, Always, Distance - 4, 4);
  end
  else if Condition = Always then
    Output.Add32(Forms[fmJump].Bits or Distance div 4 and $3FFFFFF)
  else
    Output.Add32(Condition or (Distance and (1 shl ReachOf(Condition) - 1)) shl 3);
end;

procedure TEncoder.WritePadding(var Output: TByteBuffer; ASize: Integer);
var
  Index: Integer;
begin
  for Index := 1 to ASize div 4 do
    Output.Add32(NoOperation);
end;

function TEncoder.JumpName(Condition: Integer): string;
const
  Tests: array[Boolean] of string = ('bz ', 'bnz ');
begin
  if Condition = Always then
    Exit('b');
  if Condition and JumpKindMask = OnFlags then
    Exit('b.' + ConditionSuffixes[Condition and 15]);
  Result := Tests[Condition and Inverted <> 0] + RegisterName(Condition and 31, 4 + 4 * Ord(Condition < 0)) + ',';
  if Condition and JumpKindMask = OnZero then
    Result := 'c' + Result
  else
    Result := 't' + Result + ' #' + IntegerText(Condition shr 19 and 31 + 32 * Ord(Condition < 0)) + ',';
end;

procedure TEncoder.Move(Target, Source: TRegister; ASize: Integer);
begin
  if ASize = 16 then
    Emit(fmVectorOr, ASize, [Target, Source, Source])
  else if Target >= V0 then
    Emit(fmFloatMove, ASize, [Target, Source])
  else if (Target = Sp) or (Source = Sp) then
    Emit(fmAddImmediate, 8, [Target, Source, 0])
  else
    Emit(fmMove, ASize, [Target, Source]);
end;

procedure TEncoder.AddOffset(Target, Source: TRegister; Offset: Int64);
const
  Steps: array[Boolean] of TFormName = (fmAddImmediate, fmSubtractImmediate);
begin
  if Abs(Offset) > $FFFFFF then
  begin
    LoadConstant(Scratch, 8, Offset);
    if Source = Sp then
      Emit(fmAddToStack, 8, [Target, Scratch])
    else if Target = Sp then
    begin
      Emit(fmAdd, 8, [Scratch, Source, Scratch, 0]);
      Move(Sp, Scratch, 8);
    end
    else
      Emit(fmAdd, 8, [Target, Source, Scratch, 0]);
    Exit;
  end;
  if Abs(Offset) > $FFF then
  begin
    Emit(Steps[Offset < 0], 8, [Target, Source, Abs(Offset) and $FFF000]);
    Source := Target;
  end;
  if (Offset and $FFF <> 0) or (Target <> Source) then
    Emit(Steps[Offset < 0], 8, [Target, Source, Abs(Offset) and $FFF]);
end;

{ The first move gives the halfwords that are most common, all zeros or all ones, for nothing. }
procedure TEncoder.LoadInPieces(Target: TRegister; ASize: Integer; Value: Int64);
const
  Starts: array[Boolean] of TFormName = (fmMoveZeros, fmMoveOnes);
var
  Place, Piece, Balance, Needed: Integer;
  Filler: Int64;
begin
  Balance := 0;
  for Place := 0 to ASize div 2 - 1 do
    Inc(Balance, Ord(Word(Value shr (16 * Place)) = $FFFF) - Ord(Word(Value shr (16 * Place)) = 0));
  Filler := -Ord(Balance > 0);
  Needed := 0;
  for Place := 0 to ASize div 2 - 1 do
    if Word(Value shr (16 * Place)) <> Word(Filler) then
      Needed := Needed or 1 shl Place;
  if (CountBits(Needed) > 1) and (PatternField(Value, ASize) <> Unencodable) then
  begin
    Emit(fmMovePattern, ASize, [Target, Value]);
    Exit;
  end;
  Needed := Needed or Ord(Needed = 0);
  Piece := LowestBit(Needed);
  Emit(Starts[Filler <> 0], ASize, [Target, Filler xor (Value xor Filler) and (Int64($FFFF) shl (16 * Piece))]);
  for Place := Piece + 1 to 3 do
    if Odd(Needed shr Place) then
      Emit(fmMoveKeeping, ASize, [Target, Place shl 16 or Word(Value shr (16 * Place))]);
end;

procedure TEncoder.LoadConstant(Target: TRegister; ASize: Integer; Value: Int64);
begin
  if Target < V0 then
    LoadInPieces(Target, 4 + 4 * Ord((ASize = 8) and (Value shr 32 <> 0)), Value)
  else if Value = 0 then
    Emit(fmVectorZero, ASize, [Target])
  else
    Emit(fmFloatImmediate, ASize, [Target, FloatField(Value, ASize)]);
end;

procedure TEncoder.LoadAddress(Target: TRegister; const Reference: TReference);
begin
  Refer(rkInstruction, Reference);
  Emit(fmPage, 8, [Target]);
  Refer(rkInstruction, Reference);
  Emit(fmAddLow, 8, [Target, Target]);
end;

procedure TEncoder.LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel);
begin
  Refer(rkInstruction, LabelReference(Literal));
  Emit(fmPage, 8, [Scratch]);
  Refer(rkInstruction, LabelReference(Literal));
  EmitAccess(fmLow, acLoad, ASize, [Target, Scratch]);
end;

procedure TEncoder.Access(AKind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
begin
  if (Offset and (ASize - 1) = 0) and (QWord(Offset) < QWord($1000 * ASize)) then
    EmitAccess(fmScaled, AKind, ASize, [Data, Base, Offset])
  else if FitsSigned(Offset, 9) then
    EmitAccess(fmUnscaled, AKind, ASize, [Data, Base, Offset])
  else
  begin
    LoadConstant(Scratch, 8, Offset);
    EmitAccess(fmIndexed, AKind, ASize, [Data, Base, Scratch, 0]);
  end;
end;

function TEncoder.HasPairAccess(ASize: Integer; Offset: Int64): Boolean;
begin
  Result := (ASize >= 4) and (Offset and (ASize - 1) = 0) and FitsSigned(Offset div ASize, 7);
end;

procedure TEncoder.AccessPair(AKind: TAccessKind; ASize: Integer; Lower, Upper, Base: TRegister; Offset: Integer);
const
  Pairs: array[Boolean] of TFormName = (fmLoadPair, fmStorePair);
begin
  EmitAccess(Pairs[AKind = acStore], AKind, ASize, [Lower, Upper, Base, Offset]);
end;

procedure TEncoder.JumpIfUnequal(Left, Right: TRegister; Target: TLabel);
begin
  Emit(fmCompare, 8, [Left, Right]);
  JumpIf(ccNotEqual, Target);
end;

procedure TEncoder.TransferToSymbol(IsCall: Boolean; const Reference: TReference);
const
  Transfers: array[Boolean] of TFormName = (fmJump, fmCall);
begin
  Refer(rkCallInstruction, Reference);
  Emit(Transfers[IsCall], 8, []);
end;

procedure TEncoder.TransferToRegister(IsCall: Boolean; Target: TRegister);
begin
  if IsCall then
    Emit(fmCallRegister, 8, [Target])
  else if Target = LinkRegister then
    Emit(fmReturn, 8, [])
  else
    Emit(fmJumpRegister, 8, [Target]);
end;

procedure TEncoder.GrowStack(Amount: TRegister);
begin
  Emit(fmSubtractFromStack, 8, [Scratch, Amount]);
  Emit(fmAndImmediate, 8, [Sp, Scratch, -16]);
end;

procedure TEncoder.Trap;
begin
  Emit(fmUndefined, 4, [0]);
end;

function KindOfInstruction(Bits: Cardinal): TInstructionKind;
begin
  if Bits and $7FFFFFFF = Forms[fmJump].Bits then
    Result := ikJump
  else if Bits shr 24 = Forms[fmPage].Bits shr 24 then
    Result := ikPage
  else if Bits shr 24 = Forms[fmAddLow].Bits shr 24 then
    Result := ikAdd
  else
    Result := ikAccess;
end;

function AccessScale(Bits: Cardinal): Integer;
const
  WholeVector = $04800000;
begin
  Result := Bits shr 30 + 4 * Ord(Bits and WholeVector = WholeVector);
end;

function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;
const
  ShiftedAdd = 22;
var
  Bits, Field: Int64;
begin
  Bits := Image.ReadInteger(Offset, 4);
  Result := True;
  case KindOfInstruction(Bits) of
    ikJump:
      begin
        Result := FitsSigned(Target - Place, 28);
        Field := (Target - Place) div 4 and $3FFFFFF;
      end;
    ikPage:
      begin
        Field := (Target and -$1000 - Place and -$1000) div $1000;
        Result := FitsSigned(Field, 21);
        Field := (Field and 3) shl 29 or (Field and $1FFFFC) shl 3;
      end;
    ikAdd: Field := (Target shr (12 * (Bits shr ShiftedAdd and 1)) and $FFF) shl 10;
  else
    Field := (Target and $FFF) shr AccessScale(Bits) shl 10;
  end;
  Image.Patch32(Offset, Bits or Field);
end;

end.
