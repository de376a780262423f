{ Encodes the statements of inline assembly, now that the frame is laid out and labels can be made. }
unit X86.AssemblyEmitter;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, X86.Assembly, X86.Frames;

type
  TAssemblyEmitter = class(TFrameEmitter)
  private
    Reader: TAssemblyReader;
    procedure EmitAssemblyJump(const Statement: TAssemblyStatement);
    procedure EmitStatement(var Statement: TAssemblyStatement);
  protected
    procedure EmitAssembly(Block: PMachineInstruction);
  public
    destructor Destroy; override;
    { Made when it is first needed. }
    function AssemblyReader: TAssemblyReader;
  end;

implementation

uses Base.Diagnostics, Codegen.Assembler, X86.Arguments, X86.Encoder, X86.Forms;

destructor TAssemblyEmitter.Destroy;
begin
  Reader.Free;
  inherited Destroy;
end;

function TAssemblyEmitter.AssemblyReader: TAssemblyReader;
begin
  if Reader = nil then
    Reader := TAssemblyReader.Create(Encoder);
  Result := Reader;
end;

{ A conditional jump cannot reach a symbol, and a counted one not far, so these go over a plain jump. }
procedure TAssemblyEmitter.EmitAssemblyJump(const Statement: TAssemblyStatement);
const
  ShortJumpSize = 2;
var
  Skip: TLabel;
begin
  if (Statement.Kind = asJump) and (Statement.Arguments[0].Reference = reLabel) then
  begin
    Encoder.Jump(Statement.Condition, Statement.Arguments[0].Target);
    Exit;
  end;
  Skip := Encoder.NewLabel;
  if Statement.Kind = asCountedJump then
  begin
    Encoder.EmitData(Immediate(Statement.Condition + ShortJumpSize shl 8), 2);
    Encoder.Jump(Always, Skip);
    Encoder.Jump(Always, Statement.Arguments[0].Target);
  end
  else
  begin
    if Statement.Condition <> Always then
      Encoder.Jump(Statement.Condition xor 1, Skip);
    Encoder.Transfer(mnJmp, Statement.Arguments[0]);
  end;
  Encoder.Bind(Skip);
end;

procedure TAssemblyEmitter.EmitStatement(var Statement: TAssemblyStatement);
const
  Refusals: array[Boolean] of string = ('i386 has no such register',
    'ah, bh, ch and dh cannot go with the other operand');
var
  Operands: TArguments;
  Index: Integer;
begin
  for Index := 0 to High(Operands) do
    Operands[Index] := @Statement.Arguments[Index];
  Encoder.NextCondition := Statement.Condition;
  case Statement.Kind of
    asInstruction:
      if not Encoder.Encode(Statement.Definition, Encoder.Table.Forms.Items[Statement.Form], Statement.Size,
        Operands) then
        Error(Statement.Position, Refusals[WordSize = 8]);
    asLabel: Encoder.Bind(Operands[0]^.Target);
    asJump, asCountedJump: EmitAssemblyJump(Statement);
    asCall: Encoder.Transfer(mnCall, Operands[0]^);
    asData: Encoder.EmitData(Operands[0]^, Statement.Size);
    asAlignment: Encoder.Align(Statement.Size, Statement.Size);
  end;
end;

procedure TAssemblyEmitter.EmitAssembly(Block: PMachineInstruction);
var
  FirstLabel: TLabel;
  Number, Index: Integer;
  Statement: TAssemblyStatement;
  Argument: PArgument;
begin
  FirstLabel := Encoder.NewLabel;
  for Index := 2 to Block^.Immediate do
    Encoder.NewLabel;
  for Number := Block^.Address.Target to Block^.Address.Offset - 1 do
  begin
    Statement := Reader.Statements[Number];
    for Index := 0 to High(Statement.Arguments) do
    begin
      Argument := @Statement.Arguments[Index];
      if Argument^.Reference = reLabel then
        Inc(Argument^.Target, FirstLabel)
      else if Argument^.Reference = reFrame then
      begin
        SetFrameArgument(Argument^.Target, Argument^.Value, Argument^);
        Argument^.Reference := reNone;
      end;
    end;
    MoveTo(Statement.Position);
    EmitStatement(Statement);
  end;
end;

end.
