{ targets: x86_64 }
program att;
{$mode objfpc}{$H+}{$asmmode att}
type
  TPair = record First: LongInt; Second: Int64; end;
  TBytes = array[0..15] of Byte;
var
  Total: Int64;

function Widen(P: Pointer; Index: Int64): Int64; assembler; nostackframe;
asm
  movsbq 1(%rdi,%rsi,2), %rax
  imulq $10, %rax, %rax
end;

function CountDown(N: Int64): Int64; assembler; nostackframe;
asm
  movq %rdi, %rcx
  xorl %eax, %eax
  jrcxz .Ldone
  .balign 16
.Lagain:
  addq %rcx, %rax
  loop .Lagain
.Ldone:
end;

function Matches(const Bytes: TBytes; Wanted: LongInt): LongInt; assembler; nostackframe;
asm
  movd %esi, %xmm1
  punpcklbw %xmm1, %xmm1
  pshuflw $0, %xmm1, %xmm1
  pshufd $0, %xmm1, %xmm1
  movdqu (%rdi), %xmm0
  pcmpeqb %xmm1, %xmm0
  pmovmskb %xmm0, %eax
end;

function HasSse2: Boolean;
var
  Features: LongWord;
begin
  asm
    movl $1, %eax
    cpuid
    movl %edx, Features
  end ['rax', 'rbx', 'rcx', 'rdx'];
  Result := Features and (1 shl 26) <> 0;
end;

procedure Fill(var Pair: TPair);
begin
  asm
    movq Pair, %rdx
    movq $-5, TPair.Second(%rdx)
    movl $0x10, %eax
    lock
    xaddl %eax, TPair.First(%rdx)
    cltq
    movq %rax, Total(%rip)
    .byte 0x48, 0xff, 0x42, 8
  end ['rax', 'rdx'];
end;

const
  Bytes: TBytes = (1, 2, 3, 254, 5, 1, 7, 8, 9, 10, 11, 12, 13, 14, 15, 1);
var
  Pair: TPair;
begin
  WriteLn(Widen(@Bytes, 1), ' ', CountDown(0), ' ', CountDown(10), ' ', Matches(Bytes, 1), ' ', HasSse2);
  Pair.First := 7;
  Fill(Pair);
  WriteLn(Pair.First, ' ', Pair.Second, ' ', Total);
end.
