{ What an x86 processor can do. On other CPUs each answer is False. }
unit CPU;

{$mode objfpc}{$ifdef CPUX86_64}{$asmmode intel}{$endif}

interface

function is_sse3_cpu: Boolean;
function InterlockedCompareExchange128Support: Boolean;
function POPCNTSupport: Boolean;
function AESSupport: Boolean;
function AVXSupport: Boolean;
function AVX2Support: Boolean;
function FMASupport: Boolean;

implementation

type
  TRegister = (rgEax, rgEbx, rgEcx, rgEdx);
  TAnswer = array[TRegister] of LongWord;

{$ifdef CPUX86_64}
procedure Ask(Leaf: LongWord; out Answer: TAnswer); assembler; nostackframe;
asm
  push rbx
  mov eax, edi
  xor ecx, ecx
  cpuid
  mov [rsi], eax
  mov [rsi + 4], ebx
  mov [rsi + 8], ecx
  mov [rsi + 12], edx
  pop rbx
end;

function SavedState: LongWord; assembler; nostackframe;
asm
  xor ecx, ecx
  xgetbv
end;
{$else}
procedure Ask(Leaf: LongWord; out Answer: TAnswer);
begin
  Answer := Default(TAnswer);
end;

function SavedState: LongWord;
begin
  Result := 0;
end;
{$endif}

function HasBit(Leaf: LongWord; Place: TRegister; Bit: Integer): Boolean;
var
  Answer: TAnswer;
begin
  Ask(0, Answer);
  if Answer[rgEax] < Leaf then
    Exit(False);
  Ask(Leaf, Answer);
  Result := Odd(Answer[Place] shr Bit);
end;

function is_sse3_cpu: Boolean;
begin
  Result := HasBit(1, rgEcx, 0);
end;

function InterlockedCompareExchange128Support: Boolean;
begin
  Result := HasBit(1, rgEcx, 13);
end;

function POPCNTSupport: Boolean;
begin
  Result := HasBit(1, rgEcx, 23);
end;

function AESSupport: Boolean;
begin
  Result := HasBit(1, rgEcx, 25);
end;

{ The kernel must also save the wider registers. }
function AVXSupport: Boolean;
begin
  Result := HasBit(1, rgEcx, 27) and HasBit(1, rgEcx, 28) and (SavedState and 6 = 6);
end;

function AVX2Support: Boolean;
begin
  Result := AVXSupport and HasBit(7, rgEbx, 5);
end;

function FMASupport: Boolean;
begin
  Result := AVXSupport and HasBit(1, rgEcx, 12);
end;

end.
