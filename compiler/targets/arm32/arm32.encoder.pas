{ The macros and the jumps of 32-bit Arm, and the patching of the instructions that hold addresses. }
unit Arm32.Encoder;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Arm32.Forms, Base.Buffers, Codegen.Assembler, Codegen.Forms, Codegen.Registers, IR.Modules;

type
  TEncoder = class(TFieldEncoder)
  private
    procedure AccessFloatInWords(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
    procedure AccessFloat(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
  protected
    function JumpSize(Condition: Integer; Distance: Integer): Integer; override;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer); override;
    procedure WritePadding(var Output: TByteBuffer; ASize: Integer); override;
    function JumpName(Condition: Integer): string; override;
  public
    constructor Create(AModule: TModule);
    procedure Emit(Form: TFormName; const Values: array of Int64; ASize: Integer = 4);
    procedure MoveIf(Condition: Integer; Target, Source: TRegister; ASize: Integer);
    procedure AccessIndexed(Kind: TAccessKind; ASize: Integer; Data, Base, Index: TRegister; Shift: Integer);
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

uses Base.BitSets, IR.Fragments;

const
  { An instruction reads the program counter as so far ahead. }
  Prefetch = 8;
  { By whether it stores, and whether it takes one byte. }
  PlainAccesses: array[Boolean, Boolean] of TFormName = ((fmLoad, fmLoadByte), (fmStore, fmStoreByte));

constructor TEncoder.Create(AModule: TModule);
begin
  inherited Create(AModule);
  WideSize := 8;
  StackPointer := Sp;
  LinkRegister := Lr;
  Scratch := Ip;
  Zero := NoRegister;
  CodeAlignment := 4;
  LargestNearFrame := 1024;
end;

procedure TEncoder.Emit(Form: TFormName; const Values: array of Int64; ASize: Integer);
begin
  EmitForm(Ord(Form), ASize, Values);
end;

{ A jump reaches 32 MiB either way. }
function TEncoder.JumpSize(Condition, Distance: Integer): Integer;
begin
  Result := 4;
  if not FitsSigned(Int64(Distance) - Prefetch, 26) then
    Result := 12;
end;

procedure TEncoder.WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer);
const
  AddToPc = $008FF00C;
  WithoutCondition = $0FFFFFFF;
var
  Field: Cardinal;
begin
  if Condition = Always then
    Condition := ccAlways;
  Field := FieldBits('c', Condition);
  if ASize = 4 then
  begin
    Output.Add32(Field or Forms[fmJump].Bits and WithoutCondition or Cardinal((Distance - Prefetch) div 4 and $FFFFFF));
    Exit;
  end;
  Dec(Distance, 8 + Prefetch);
  Output.Add32(Forms[fmMoveWide].Bits or FieldBits('d', Ip) or FieldBits('w', Distance));
  Output.Add32(Forms[fmMoveTop].Bits or FieldBits('d', Ip) or FieldBits('w', Distance shr 16));
  Output.Add32(Field or AddToPc);
end;

procedure TEncoder.WritePadding(var Output: TByteBuffer; ASize: Integer);
const
  NoOperation = $E320F000;
var
  Index: Integer;
begin
  for Index := 1 to ASize div 4 do
    Output.Add32(NoOperation);
end;

function TEncoder.JumpName(Condition: Integer): string;
begin
  Result := 'b';
  if Condition <> Always then
    Result := Result + ConditionSuffixes[Condition];
end;

procedure TEncoder.MoveIf(Condition: Integer; Target, Source: TRegister; ASize: Integer);
const
  Moves: array[Boolean] of TFormName = (fmMoveIf, fmFloatMoveIf);
begin
  if Target <> Source then
    Emit(Moves[Target >= D0], [Condition, Target, Source], ASize);
end;

procedure TEncoder.Move(Target, Source: TRegister; ASize: Integer);
begin
  MoveIf(ccAlways, Target, Source, ASize);
end;

{ Adds eight bits at a time, and so needs no scratch register. }
procedure TEncoder.AddOffset(Target, Source: TRegister; Offset: Int64);
const
  Steps: array[Boolean] of TFormName = (fmAddImmediate, fmSubtractImmediate);
var
  Rest, Piece: Int64;
begin
  if Offset = 0 then
    Move(Target, Source, 4);
  Rest := Abs(Offset);
  while Rest <> 0 do
  begin
    Piece := Rest and (Int64($FF) shl (LowestBit(QWord(Rest)) and not 1));
    Emit(Steps[Offset < 0], [Target, Source, Piece]);
    Source := Target;
    Dec(Rest, Piece);
  end;
end;

procedure TEncoder.LoadConstant(Target: TRegister; ASize: Integer; Value: Int64);
var
  Half: Integer;
begin
  if Target >= D0 then
  begin
    Emit(fmMoveImmediate, [Ip, 0]);
    for Half := 0 to ASize div 4 - 1 do
      Emit(fmHalfOfBits, [2 * (Target - D0) + Half, Ip]);
  end
  else if IsImmediate(Value) then
    Emit(fmMoveImmediate, [Target, Value])
  else if IsImmediate(not Value) then
    Emit(fmNotImmediate, [Target, not Value])
  else
  begin
    Emit(fmMoveWide, [Target, Word(Value)]);
    if Word(Value shr 16) <> 0 then
      Emit(fmMoveTop, [Target, Word(Value shr 16)]);
  end;
end;

procedure TEncoder.LoadAddress(Target: TRegister; const Reference: TReference);
begin
  Refer(rkInstruction, Reference);
  Emit(fmMoveLow, [Target]);
  Refer(rkInstruction, Reference);
  Emit(fmMoveHigh, [Target]);
end;

procedure TEncoder.LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel);
begin
  LoadAddress(Ip, LabelReference(Literal));
  Emit(fmFloatLoad, [Target, Ip, 0], ASize);
end;

procedure TEncoder.AccessFloatInWords(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
var
  Half: Integer;
begin
  for Half := 0 to ASize div 4 - 1 do
  begin
    if Kind = acStore then
      Emit(fmBitsOfHalf, [Ip, 2 * (Data - D0) + Half]);
    Emit(PlainAccesses[Kind = acStore, False], [Ip, Base, Offset + 4 * Half]);
    if Kind <> acStore then
      Emit(fmHalfOfBits, [2 * (Data - D0) + Half, Ip]);
  end;
end;

{ vldr and vstr fault at an odd address, which a packed record can give. So only the frame is reached with them, and all
  else through the scratch register. A routine that has a frame has saved lr, and can use it for a far address. }
procedure TEncoder.AccessFloat(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
const
  Direct: array[Boolean] of TFormName = (fmFloatLoad, fmFloatStore);
begin
  if (Base = Sp) and (Offset and not $3FC = 0) then
    Emit(Direct[Kind = acStore], [Data, Base, Offset], ASize)
  else if Abs(Offset) < $FF8 then
    AccessFloatInWords(Kind, ASize, Data, Base, Offset)
  else if Base = Sp then
  begin
    AddOffset(Lr, Sp, Offset);
    AccessFloatInWords(Kind, ASize, Data, Lr, 0);
  end
  else
  begin
    AddOffset(Base, Base, Offset);
    AccessFloatInWords(Kind, ASize, Data, Base, 0);
    AddOffset(Base, Base, -Offset);
  end;
end;

function IsPlainAccess(Kind: TAccessKind; Size: Integer): Boolean;
begin
  Result := (Size = 4) or (Size = 1) and (Kind <> acLoadSigned);
end;

procedure TEncoder.Access(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
const
  Halfwords: array[TAccessKind] of TFormName = (fmLoadHalf, fmLoadSignedHalf, fmStoreHalf);
  Reaches: array[Boolean] of Integer = ($100, $1000);
var
  Near: Int64;
begin
  if Data >= D0 then
  begin
    AccessFloat(Kind, ASize, Data, Base, Offset);
    Exit;
  end;
  Near := Offset mod Reaches[IsPlainAccess(Kind, ASize)];
  if Near <> Offset then
  begin
    AddOffset(Ip, Base, Offset - Near);
    Base := Ip;
  end;
  if IsPlainAccess(Kind, ASize) then
    Emit(PlainAccesses[Kind = acStore, ASize = 1], [Data, Base, Near])
  else if ASize = 1 then
    Emit(fmLoadSignedByte, [Data, Base, Near])
  else
    Emit(Halfwords[Kind], [Data, Base, Near]);
end;

procedure TEncoder.AccessIndexed(Kind: TAccessKind; ASize: Integer; Data, Base, Index: TRegister; Shift: Integer);
const
  Indexed: array[fmLoad..fmStoreByte] of TFormName = (fmLoadIndexed, fmLoadByteIndexed, fmStoreIndexed,
    fmStoreByteIndexed);
begin
  if IsPlainAccess(Kind, ASize) then
    Emit(Indexed[PlainAccesses[Kind = acStore, ASize = 1]], [Data, Base, Index, ShiftField(shLeft, Shift)])
  else
  begin
    Emit(fmAdd, [Ip, Base, Index, ShiftField(shLeft, Shift)]);
    Access(Kind, ASize, Data, Ip, 0);
  end;
end;

procedure TEncoder.JumpIfUnequal(Left, Right: TRegister; Target: TLabel);
begin
  Emit(fmCompare, [Left, Right, 0]);
  Jump(ccNotEqual, Target);
end;

procedure TEncoder.TransferToSymbol(IsCall: Boolean; const Reference: TReference);
const
  Transfers: array[Boolean] of TFormName = (fmJump, fmCall);
begin
  Refer(rkCallInstruction, Reference);
  Emit(Transfers[IsCall], []);
end;

procedure TEncoder.TransferToRegister(IsCall: Boolean; Target: TRegister);
const
  Transfers: array[Boolean] of TFormName = (fmJumpRegister, fmCallRegister);
begin
  Emit(Transfers[IsCall], [Target]);
end;

procedure TEncoder.GrowStack(Amount: TRegister);
begin
  Emit(fmSubtract, [Ip, Sp, Amount, 0]);
  Emit(fmClearImmediate, [Sp, Ip, 7]);
end;

procedure TEncoder.Trap;
begin
  Emit(fmUndefined, [0]);
end;

function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;
var
  Bits, Field: Int64;
begin
  Bits := Image.ReadInteger(Offset, 4);
  if Bits shr 25 = Forms[fmJump].Bits shr 25 then
  begin
    Result := FitsSigned(Target - Place - Prefetch, 26);
    Field := (Target - Place - Prefetch) div 4 and $FFFFFF;
  end
  else
  begin
    Result := FitsSigned(Target, 33);
    if Bits shr 20 = Forms[fmMoveHigh].Bits shr 20 then
      Target := Target shr 16;
    Field := (Target and $F000) shl 4 or Target and $FFF;
  end;
  Image.Patch32(Offset, Bits or Field);
end;

end.
