{ Builds and leaves a frame, and addresses what is in it. docs/runtime.md gives the order of the pushes. }
unit X86.Frames;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Emitter, IR.Modules, X86.Arguments, X86.Encoder, X86.Registers;

type
  TFrameEmitter = class(TEmitter)
  protected
    Encoder: TEncoder;
    WordSize: Integer;
    procedure SetFrameArgument(Item: Integer; Offset: Int64; var Argument: TArgument);
    procedure EmitPrologue; override;
    procedure EmitEpilogue(MayUseRcx: Boolean);
  public
    constructor Create(ACode: TCode; Module: TModule);
  end;

implementation

uses Base.BitSets, Codegen.Registers, X86.Forms;

constructor TFrameEmitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
  WordSize := Module.Machine.PointerSize;
end;

procedure TFrameEmitter.SetFrameArgument(Item: Integer; Offset: Int64; var Argument: TArgument);
begin
  Argument.Kind := xkMemory;
  Argument.Base := FrameBase(Item, Offset);
  Argument.Value := Offset;
end;

procedure TFrameEmitter.EmitPrologue;
var
  Saved: TRegister;
  Words: Integer;
begin
  Words := 1;
  for Saved in Code.Facts.SavingOrder do
    if Has(Frame.Saved, Saved) then
    begin
      Encoder.Emit(mnPush, WordSize, InRegister(Saved));
      Inc(Words);
      NoteFrame(Words * WordSize, Words);
      if (Saved = Rbp) and Code.HasFramePointer then
        Encoder.Emit(mnMov, WordSize, InRegister(Rbp), InRegister(Rsp));
    end;
  if Frame.LocalSize = WordSize then
    Encoder.Emit(mnPush, WordSize, InRegister(Rax))
  else if Frame.LocalSize > 0 then
    Encoder.Emit(mnSub, WordSize, InRegister(Rsp), Immediate(Frame.LocalSize));
end;

procedure TFrameEmitter.EmitEpilogue(MayUseRcx: Boolean);
var
  Index, Words: Integer;
begin
  if not HasFrame then
    Exit;
  if Code.HasFramePointer then
    Encoder.Emit(mnLea, WordSize, InRegister(Rsp), Memory(Rbp, WordSize * (1 - CountBits(Frame.Saved))))
  else if (Frame.LocalSize = WordSize) and MayUseRcx then
    Encoder.Emit(mnPop, WordSize, InRegister(Rcx))
  else if Frame.LocalSize > 0 then
    Encoder.Emit(mnAdd, WordSize, InRegister(Rsp), Immediate(Frame.LocalSize));
  Words := 1 + CountBits(Frame.Saved);
  NoteFrame(Words * WordSize, Words);
  for Index := High(Code.Facts.SavingOrder) downto 0 do
    if Has(Frame.Saved, Code.Facts.SavingOrder[Index]) then
    begin
      Encoder.Emit(mnPop, WordSize, InRegister(Code.Facts.SavingOrder[Index]));
      Dec(Words);
      NoteFrame(Words * WordSize, Words);
    end;
end;

end.
