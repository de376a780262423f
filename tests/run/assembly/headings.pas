{ targets: x86_64 }
program Headings;
{$mode objfpc}{$H+}{$asmmode intel}{$modeswitch advancedrecords}
type
  TPair = record A, B: LongInt; end;
  TThree = record A, B, C: Byte; end;
  TMixed = record Count: Int64; Ratio: Double; end;
  TVector = record X, Y, Z, W: Single; end;
  TLarge = record
    A, B, C: Int64;
    function Reversed: TLarge;
  end;

function Swapped(P: TPair): TPair; assembler; nostackframe;
asm
  mov rax, rdi
  rol rax, 32
end;

function Rotated(const T: TThree): TThree; assembler; nostackframe;
asm
  mov eax, edi
  shl eax, 8
  shr edi, 16
  mov al, dil
end;

function Product(Extra: Int64; const M: TMixed): Double; assembler; nostackframe;
asm
  add rsi, rdi
  cvtsi2sd xmm1, rsi
  mulsd xmm0, xmm1
end;

function TLarge.Reversed: TLarge; assembler; nostackframe;
asm
  mov rax, [rdi + 16]
  mov [rsi], rax
  mov rax, [rdi + 8]
  mov [rsi + 8], rax
  mov rax, [rdi]
  mov [rsi + 16], rax
end;

procedure Repeated(var Target: string; Count: LongInt);
begin
  Target := StringOfChar('x', Count);
end;

function Crosses(Count: LongInt): string; assembler; nostackframe;
asm
  jmp Repeated
end;

function Scaled(const V: TVector; By: Single): TVector; assembler; nostackframe; ms_abi_default;
asm
  movups xmm0, dqword ptr [V]
  movss xmm1, dword ptr [By]
  shufps xmm1, xmm1, 0
  mulps xmm0, xmm1
  movups dqword ptr [Result], xmm0
end;

function Weighted(A, B, C, D, E: Int64): Int64; assembler; nostackframe; ms_abi_default;
asm
  lea rax, [rcx + 2 * rdx]
  lea rax, [rax + 4 * r8]
  lea rax, [rax + 8 * r9]
  sub rax, [rsp + 40]
end;

function SwappedTwice(P: TPair): TPair; assembler; nostackframe;
asm
  rol rdi, 32
  jmp Swapped
end;

const
  Pair: TPair = (A: 1; B: 2);
  Three: TThree = (A: 1; B: 2; C: 3);
  Mixed: TMixed = (Count: 3; Ratio: 1.5);
  Vector: TVector = (X: 1; Y: 2; Z: 3; W: 4);
  Large: TLarge = (A: 1; B: 2; C: 3);
begin
  with Swapped(Pair) do WriteLn(A, B);
  with SwappedTwice(Pair) do WriteLn(A, B);
  with Rotated(Three) do WriteLn(A, B, C);
  WriteLn(Product(1, Mixed):0:1);
  with Large.Reversed do WriteLn(A, B, C);
  WriteLn(Crosses(3));
  with Scaled(Vector, 2) do WriteLn(X:2:0, Y:2:0, Z:2:0, W:2:0);
  WriteLn(Weighted(1, 10, 100, 1000, 5));
end.
