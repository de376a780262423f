{ Builds and leaves an x86-64 frame, and addresses what is in it. docs/runtime.md gives the order of the pushes. }
unit X86.Frames;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Emitter, IR.Modules, X86.Arguments, X86.Encoder;

type
  TFrameEmitter = class(TEmitter)
  protected
    Encoder: TEncoder;
    procedure SetFrameArgument(Item: Integer; Offset: Int64; var Argument: TArgument);
    procedure EmitPrologue; override;
    procedure EmitEpilogue(MayUseRcx: Boolean);
    function SavedMask: Cardinal; override;
  public
    constructor Create(ACode: TCode; Module: TModule);
  end;

implementation

uses Base.BitSets, Codegen.Registers, X86.Forms, X86.Registers;

constructor TFrameEmitter.Create(ACode: TCode; Module: TModule);
begin
  Encoder := TEncoder.Create(Module);
  inherited Create(ACode, Encoder);
end;

{ No object stands for the arguments that calls pass on the stack. }
procedure TFrameEmitter.SetFrameArgument(Item: Integer; Offset: Int64; var Argument: TArgument);
begin
  Argument.Kind := xkMemory;
  Argument.Base := Rsp;
  Argument.Value := Offset;
  if Item = None then
    Exit;
  Inc(Argument.Value, Code.Objects.Items[Item].Offset);
  if Code.HasFramePointer then
  begin
    Argument.Base := Rbp;
    Dec(Argument.Value, Frame.TotalSize - 16);
  end;
end;

procedure TFrameEmitter.EmitPrologue;
var
  Saved: TRegister;
begin
  for Saved in PreservedRegisters do
    if Has(Frame.Saved, Saved) then
    begin
      Encoder.Emit(mnPush, 8, InRegister(Saved));
      if (Saved = Rbp) and Code.HasFramePointer then
        Encoder.Emit(mnMov, 8, InRegister(Rbp), InRegister(Rsp));
    end;
  if Frame.LocalSize = 8 then
    Encoder.Emit(mnPush, 8, InRegister(Rax))
  else if Frame.LocalSize > 0 then
    Encoder.Emit(mnSub, 8, InRegister(Rsp), Immediate(Frame.LocalSize));
end;

procedure TFrameEmitter.EmitEpilogue(MayUseRcx: Boolean);
var
  Index: Integer;
begin
  if not HasFrame then
    Exit;
  if Code.HasFramePointer then
    Encoder.Emit(mnLea, 8, InRegister(Rsp), Memory(Rbp, 8 - 8 * CountBits(Frame.Saved)))
  else if (Frame.LocalSize = 8) and MayUseRcx then
    Encoder.Emit(mnPop, 8, InRegister(Rcx))
  else if Frame.LocalSize > 0 then
    Encoder.Emit(mnAdd, 8, InRegister(Rsp), Immediate(Frame.LocalSize));
  for Index := High(PreservedRegisters) downto 0 do
    if Has(Frame.Saved, PreservedRegisters[Index]) then
      Encoder.Emit(mnPop, 8, InRegister(PreservedRegisters[Index]));
end;

function TFrameEmitter.SavedMask: Cardinal;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to High(PreservedRegisters) do
    if Has(Frame.Saved, PreservedRegisters[Index]) then
      Inc(Result, 1 shl Index);
end;

end.
