{ The macros of Xtensa, and its literals.

  An address or a large constant can only be loaded, from a word that lies up to 256 KiB before the load. So a routine
  starts with a pool of those that it is known to need, and jumps over it. Any other gets a pool of its own. }
unit Xtensa.Encoder;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Base.Maps, Codegen.Assembler, Codegen.Forms, Codegen.Registers, IR.Modules, Xtensa.Forms,
  Xtensa.Jumps;

type
  TEncoder = class(TJumpEncoder)
  private
    { The labels of the words in the routine's pool. }
    Pooled: TIntegerMap;
    { Where the open pool ends, or NoLabel. }
    PoolEnd: TLabel;
    function AddWord(const Reference: TReference): TLabel;
  public
    constructor Create(AModule: TModule);
    procedure Emit(Form: TFormName; const Values: array of Int64);
    procedure ForgetPool;
    { A reference to NoGlobal is a number. }
    procedure AddToPool(const Reference: TReference);
    procedure ClosePool;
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

{ Whether two instructions make the constant, with no literal. }
function IsNear(Value: Int64): Boolean;
function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;

implementation

uses Base.Text, IR.Fragments;

constructor TEncoder.Create(AModule: TModule);
begin
  inherited Create(AModule);
  StackPointer := Sp;
  LinkRegister := A0;
  Scratch := A10;
  Zero := NoRegister;
  CodeAlignment := 4;
  LargestNearFrame := 112;
end;

procedure TEncoder.Emit(Form: TFormName; const Values: array of Int64);
begin
  EmitForm(Ord(Form), 4, Values);
end;

function KeyOf(const Reference: TReference): Int64;
begin
  Result := Int64(2 * Reference.Target + Ord(Reference.IsLabel)) shl 32 or Cardinal(Reference.Offset);
end;

function TEncoder.AddWord(const Reference: TReference): TLabel;
begin
  if PoolEnd = NoLabel then
  begin
    PoolEnd := NewLabel;
    Jump(Always, PoolEnd);
    Align(4, 4);
  end;
  Result := NewLabel;
  Bind(Result);
  if Reference.Target = NoGlobal then
  begin
    Bytes.Add32(Reference.Offset);
    if IsListing then
      List('.long ' + IntegerText(Integer(Reference.Offset)));
    Exit;
  end;
  Refer(rkAbsolute32, Reference);
  Bytes.Add32(0);
  if IsListing then
    List('.long ' + ReferredText);
end;

procedure TEncoder.ForgetPool;
begin
  Pooled.Clear;
end;

procedure TEncoder.AddToPool(const Reference: TReference);
begin
  if Pooled.Get(KeyOf(Reference), NoLabel) = NoLabel then
    Pooled.Put(KeyOf(Reference), AddWord(Reference));
end;

procedure TEncoder.ClosePool;
begin
  if PoolEnd <> NoLabel then
    Bind(PoolEnd);
  PoolEnd := NoLabel;
end;

procedure TEncoder.LoadAddress(Target: TRegister; const Reference: TReference);
var
  Literal: TLabel;
begin
  if Pooled.Find(KeyOf(Reference), Literal) then
    Refer(rkInstruction, LabelReference(Literal))
  else
  begin
    Literal := AddWord(Reference);
    ClosePool;
    Referred := LabelReference(Literal);
  end;
  Emit(fmLoadLiteral, [Target]);
end;

procedure TEncoder.LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel);
begin
  LoadAddress(Target, LabelReference(Literal));
  Access(acLoad, ASize, Target, Target, 0);
end;

function IsNear(Value: Int64): Boolean;
begin
  Result := FitsSigned(Value - ShortInt(Value), 16);
end;

procedure TEncoder.LoadConstant(Target: TRegister; ASize: Integer; Value: Int64);
begin
  Value := Integer(Value);
  if FitsSigned(Value, 12) then
    Emit(fmMoveImmediate, [Target, Value])
  else if IsNear(Value) then
  begin
    Emit(fmMoveImmediate, [Target, ShortInt(Value)]);
    Emit(fmAddHundreds, [Target, Target, Value - ShortInt(Value)]);
  end
  else
    LoadAddress(Target, SymbolReference(NoGlobal, Value));
end;

procedure TEncoder.Move(Target, Source: TRegister; ASize: Integer);
begin
  if Target <> Source then
    Emit(fmMove, [Target, Source]);
end;

{ The target is written once, since it may be the stack pointer. }
procedure TEncoder.AddOffset(Target, Source: TRegister; Offset: Int64);
begin
  if Offset = 0 then
    Move(Target, Source, 4)
  else if FitsSigned(Offset, 8) then
    Emit(fmAddImmediate, [Target, Source, Offset])
  else if not IsNear(Offset) then
  begin
    LoadConstant(A11, 4, Offset);
    Emit(fmAdd, [Target, Source, A11]);
  end
  else if ShortInt(Offset) = 0 then
    Emit(fmAddHundreds, [Target, Source, Offset])
  else
  begin
    Emit(fmAddHundreds, [A11, Source, Offset - ShortInt(Offset)]);
    Emit(fmAddImmediate, [Target, A11, ShortInt(Offset)]);
  end;
end;

procedure TEncoder.Access(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64);
const
  Accesses: array[TAccessKind, 0..2] of TFormName = ((fmLoadByte, fmLoadHalf, fmLoad),
    (fmLoadByte, fmLoadSignedHalf, fmLoad), (fmStoreByte, fmStoreHalf, fmStore));
var
  Form: TFormName;
  Near: Int64;
begin
  if Offset and not ($FF * ASize) <> 0 then
  begin
    Near := Offset and ($100 - ASize) * Ord(Offset > 0);
    AddOffset(A11, Base, Offset - Near);
    Base := A11;
    Offset := Near;
  end;
  Form := Accesses[Kind, ASize div 2];
  if (ASize = 4) and (Offset < 64) then
    Form := Succ(Form);
  Emit(Form, [Data, Base, Offset]);
  if (Kind = acLoadSigned) and (ASize = 1) then
    Emit(fmExtendSign, [Data, Data, 7]);
end;

procedure TEncoder.JumpIfUnequal(Left, Right: TRegister; Target: TLabel);
begin
  JumpIf(teNotEqual, Left, Right, Target);
end;

{ A direct call reaches only 512 KiB. }
procedure TEncoder.TransferToSymbol(IsCall: Boolean; const Reference: TReference);
begin
  LoadAddress(A10, Reference);
  TransferToRegister(IsCall, A10);
end;

procedure TEncoder.TransferToRegister(IsCall: Boolean; Target: TRegister);
begin
  if IsCall then
    Emit(fmCallRegister, [Target])
  else if Target = LinkRegister then
    Emit(fmReturn, [])
  else
    Emit(fmJumpRegister, [Target]);
end;

procedure TEncoder.GrowStack(Amount: TRegister);
begin
  Emit(fmSubtract, [A10, Sp, Amount]);
  Emit(fmRightBy, [A10, A10, 4]);
  Emit(fmLeftBy, [Sp, A10, 4]);
end;

procedure TEncoder.Trap;
begin
  Emit(fmIllegal, []);
end;

{ Only l32r is patched. }
function PatchInstruction(var Image: TByteBuffer; Offset: Integer; Place, Target: Int64): Boolean;
var
  Words: Int64;
begin
  Words := (Target - (Place + 3) and -4) div 4;
  Result := (Words < 0) and (Words >= -$10000);
  Image.Patch16(Offset + 1, Word(Words));
end;

end.
