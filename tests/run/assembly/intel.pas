{ targets: x86_64 }
program intel;
{$mode objfpc}{$H+}{$asmmode intel}
type
  TPair = record First: LongInt; Second: Int64; end;
  TCounter = class
    Count: Int64;
    function Next: Int64;
  end;
const
  Step = 3;
  Table: array[0..3] of Word = (10, 20, 30, 40);
var
  Total: LongInt;

function Sum(A, B: LongInt): LongInt; assembler; nostackframe;
asm
  lea eax, [edi + esi + Step]
end;

function Named(A: Int64; B: Byte): Int64; assembler;
asm
  mov eax, B
  movzx eax, al
  add rax, A
end;

function Seventh(A, B, C, D, E, F, G: Int64): Int64; assembler;
asm
  mov rax, G
  sub rax, F
end;

function IsOdd(A: LongInt): Boolean; assembler; nostackframe;
asm
  mov eax, $7F00
  test edi, 1
  setnz al
  ret
end;

function Second(var Pair: TPair): Int64; assembler;
asm
  mov rax, [rdi].TPair.Second
  add rax, qword ptr [rdi + TPair.Second]
  add rax, type TPair
  sub rax, TPair(rdi).&Second
  add rax, TPair([rdi]).Second
end;

function TCounter.Next: Int64; assembler;
asm
  inc qword ptr [rdi + TCounter.Count]
  mov rax, [rdi + TCounter.Count]
end;

function Hypotenuse(A, B: Double): Double; assembler; nostackframe;
asm
  mulsd xmm0, xmm0
  mulsd xmm1, xmm1
  addsd xmm0, xmm1
  sqrtsd xmm0, xmm0
end;

function Twice(A: LongInt): LongInt;
begin
  Result := 2 * A;
end;

function Triangle(N: LongInt): LongInt;
var
  Pair: TPair;
begin
  Pair.Second := 100;
  asm
    xor ebx, ebx
    mov ecx, N
  @again:
    add ebx, ecx
    dec ecx
    jnz @again
    push rbx; push rbx
    add ebx, dword ptr Pair.Second
    mov edi, ebx
    call Twice
    pop rbx; pop rbx
    mov Result, eax
    add dword ptr [rip + Total], ebx
    lea rax, [rip + Table]
    movzx eax, word ptr [rax + 2 * 2]
    add [rip + Total], eax
  end ['rax', 'rbx', 'rcx', 'rdi'];
end;

function Root(A: Extended): Extended;
begin
  asm
    fld A
    fsqrt
    fld1
    fsubp st(1), st
    fstp Result
  end;
end;

var
  Pair: TPair;
  Counter: TCounter;
  Index: Integer;
begin
  WriteLn(Sum(1, 2), ' ', Named(1000, 200), ' ', Seventh(1, 2, 3, 4, 5, 6, 70), ' ', IsOdd(3), ' ', IsOdd(4));
  Pair.Second := 21;
  WriteLn(Second(Pair), ' ', Hypotenuse(3, 4):0:1, ' ', Root(81):0:1);
  Counter := TCounter.Create;
  for Index := 1 to 3 do
    WriteLn(Counter.Next, ' ', Triangle(Index), ' ', Total);
end.
