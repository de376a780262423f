{ The jumps of Xtensa. The condition of one is its instruction, with no distance in it.

  A conditional jump reaches 128 bytes, or 2 KiB if it tests for zero, and a plain one 128 KiB. A jump that must go
  further is the opposite test, over a plain one. The longest learns its own address from a call, and adds to that. }
unit Xtensa.Jumps;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Codegen.Assembler, Codegen.Registers, Xtensa.Forms;

type
  { Each is followed by its opposite. }
  TTest = (teEqual, teNotEqual, teLess, teNotLess, teBelow, teNotBelow, teBitClear, teBitSet, teAny, teNone,
    teZero, teNotZero, teNegative, teNotNegative, teEqualTo, teNotEqualTo, teLessThan, teNotLessThan);

  TJumpEncoder = class(TFieldEncoder)
  private
    procedure WriteFarJump(var Output: TByteBuffer; Distance: Integer);
  protected
    function JumpSize(Condition: Integer; Distance: Integer): Integer; override;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer); override;
    procedure WritePadding(var Output: TByteBuffer; ASize: Integer); override;
    function JumpName(Condition: Integer): string; override;
  public
    { Right is a register, or from teEqualTo on the number of a constant. }
    procedure JumpIf(Test: TTest; Left: TRegister; Right: Integer; Target: TLabel);
  end;

{ Its number among the sixteen constants that a jump can compare with, or -1. }
function ConstantNumber(Value: Int64): Integer;

implementation

uses Base.Text, Codegen.Forms;

const
  Tests: array[TTest] of Integer = ($1007, $9007, $2007, $A007, $3007, $B007, $5007, $D007, $8007, $0007,
    $16, $56, $96, $D6, $26, $66, $A6, $E6);
  TestNames: array[TTest] of string = ('beq', 'bne', 'blt', 'bge', 'bltu', 'bgeu', 'bbc', 'bbs', 'bany', 'bnone',
    'beqz', 'bnez', 'bltz', 'bgez', 'beqi', 'bnei', 'blti', 'bgei');
  Constants: array[0..15] of Integer = (-1, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256);
  { The test's ordinal lies above the instruction. }
  TestShift = 24;
  { A distance counts from this far after the start of its instruction. }
  Prefetch = 4;
  PlainJump = 6;
  PlainBits = 18;
  FarSize = 33;

function ConstantNumber(Value: Int64): Integer;
begin
  Result := High(Constants);
  while (Result >= 0) and (Constants[Result] <> Value) do
    Dec(Result);
end;

function TestOf(Condition: Integer): TTest;
begin
  Result := TTest(Condition shr TestShift);
end;

function ReachOf(Condition: Integer): Integer;
begin
  Result := 8 + 4 * Ord(TestOf(Condition) in [teZero..teNotNegative]);
end;

{ The condition holds the operands' fields, and the test apart from them. }
procedure TJumpEncoder.JumpIf(Test: TTest; Left: TRegister; Right: Integer; Target: TLabel);
var
  Fields: Integer;
begin
  Fields := FieldBits('s', Left);
  if Test < teZero then
    Inc(Fields, FieldBits('t', Right))
  else if Test >= teEqualTo then
    Inc(Fields, FieldBits('r', Right));
  Jump(Ord(Test) shl TestShift or Fields, Target);
end;

function TJumpEncoder.JumpSize(Condition, Distance: Integer): Integer;
begin
  Result := 0;
  if Condition <> Always then
  begin
    Result := 3;
    if FitsSigned(Int64(Distance) - Prefetch, ReachOf(Condition)) then
      Exit;
  end;
  if FitsSigned(Int64(Distance) - Result - Prefetch, PlainBits) then
    Inc(Result, 3)
  else
    Inc(Result, FarSize);
end;

{ A call goes to a multiple of four. The bytes that this skips are left out of those at the end. }
procedure TJumpEncoder.WriteFarJump(var Output: TByteBuffer; Distance: Integer);
const
  CallInstruction = 5;

  procedure Add(Form: TFormName; Fields: Cardinal);
  begin
    Output.AddInteger(Forms[Form].Bits or Fields, SizeOfInstruction(Forms[Form].Bits));
  end;

  procedure AddToSum(Half: Integer);
  begin
    Add(fmAddHundreds, FieldBits('t', A11) or FieldBits('s', A11) or FieldBits('m', Half - ShortInt(Half)));
    Add(fmAddImmediate, FieldBits('t', A11) or FieldBits('s', A11) or FieldBits('i', Half));
  end;

var
  First, Lower: Integer;
begin
  First := Output.Count;
  Add(fmMove, FieldBits('t', A10) or FieldBits('s', A0));
  Output.AddInteger(CallInstruction or Ord(Output.Count and 3 > 1) shl 6, 3);
  Dec(Distance, Output.Count - First);
  Output.Align(4);
  Lower := ShortInt(Distance) + SmallInt(Distance - ShortInt(Distance));
  Add(fmMoveImmediate, FieldBits('t', A11) or FieldBits('w', ShortInt((Distance - Lower) div $10000)));
  Add(fmAddHundreds, FieldBits('t', A11) or FieldBits('s', A11) or FieldBits('m', (Distance - Lower) div $10000 + 128));
  Add(fmLeftBy, FieldBits('r', A11) or FieldBits('s', A11) or FieldBits('l', 16));
  AddToSum(Lower);
  Add(fmAdd, FieldBits('r', A11) or FieldBits('s', A11) or FieldBits('t', A0));
  Add(fmMove, FieldBits('t', A0) or FieldBits('s', A10));
  Add(fmJumpRegister, FieldBits('s', A11));
  Output.AddFill(First + FarSize - Output.Count);
end;

procedure TJumpEncoder.WriteJump(var Output: TByteBuffer; Condition, Distance, ASize: Integer);
begin
  if Condition = Always then
    if ASize = FarSize then
      WriteFarJump(Output, Distance)
    else
      Output.AddInteger(PlainJump or (Distance - Prefetch) shl (24 - PlainBits), 3)
  else if ASize = 3 then
    Output.AddInteger(Tests[TestOf(Condition)] or Condition or (Distance - Prefetch) shl (24 - ReachOf(Condition)), 3)
  else
  begin
    WriteJump(Output, Condition xor 1 shl TestShift, ASize, 3);
    WriteJump(Output, Always, Distance - 3, ASize - 3);
  end;
end;

{ Only data is aligned, so padding never runs. }
procedure TJumpEncoder.WritePadding(var Output: TByteBuffer; ASize: Integer);
begin
  Output.AddFill(ASize);
end;

function TJumpEncoder.JumpName(Condition: Integer): string;
begin
  if Condition = Always then
    Exit('j');
  Result := TestNames[TestOf(Condition)] + ' ' + FieldText('s', Condition shr 8 and 15) + ',';
  if TestOf(Condition) < teZero then
    Result := Result + ' ' + FieldText('t', Condition shr 4 and 15) + ','
  else if TestOf(Condition) >= teEqualTo then
    Result := Result + ' ' + IntegerText(Constants[Condition shr 12 and 15]) + ',';
end;

end.
